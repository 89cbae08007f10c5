//! Binomials, and the coefficients of powers of polynomials, modulo a power m = pᵉ of the base (Rowland and Zeilberger).
//!
//! Such a number is the constant term of Q·F, where Q is a Laurent polynomial, and F is a product of Laurent polynomials
//! whose exponents are the numbers on the tracks. One more digit on each track turns F into Fᵖ·D, where D is the product with
//! those digits as exponents. A state holds the middle coefficients of F^(pʲ) for each j < e. Those of the next state follow
//! from them, since F(x)^(pᵉ) ≡ F(xᵖ)^(pᵉ⁻¹) modulo m.
//!
//! If the degrees of Q and of the product of the polynomials are at most q and d in size, the coefficients up to ±(q + pʲ·d)
//! are enough at level j: D^(pʲ) has degree at most pʲ·(p − 1)·d, which makes just the width of the next level.

use super::linear::Whole;
use super::relation::Relation;
use super::residues::Residues;
use super::statement::{Locals, Translator};
use super::terms::{Branch, Branches};
use crate::arithmetic::integer;
use crate::arithmetic::word::converted;
use crate::certificate::automatic::Classes;
use crate::limits::{MEMORY, WINDOW, Work};
use crate::rejection::{Result, out_of_scope};
use crate::term::{Identifier, Term};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The coefficients that are not 0, by their exponents.
type Laurent = BTreeMap<i64, u64>;

fn monomial(exponent: i64, coefficient: u64) -> Laurent {
    crate::ordered::singleton((exponent, coefficient))
}

fn degree(p: &Laurent) -> i64 {
    p.keys().map(|exponent| exponent.abs()).max().unwrap_or(0)
}

fn small(n: &BigInt) -> Result<i64> {
    WINDOW.admit(n.abs()).map(|_| n.to_i64().unwrap_or(0))
}

#[derive(Clone, Copy)]
struct Ring<'a> {
    classes: Classes,
    work: &'a Work,
}

impl Ring<'_> {
    fn sum(self, terms: impl IntoIterator<Item = (i64, u64)>) -> Result<Laurent> {
        let mut sum = Laurent::new();
        for (exponent, c) in terms {
            self.work.spend(40)?;
            let total = sum.entry(exponent).or_default();
            *total = self.classes.of(*total + c).into();
        }
        sum.retain(|_, c| *c != 0);
        WINDOW.admit(degree(&sum)).map(|_| sum)
    }

    fn times(self, a: &Laurent, b: &Laurent) -> Result<Laurent> {
        self.sum(a.iter().flat_map(|(i, x)| b.iter().map(move |(j, y)| (i + j, x * y))))
    }

    fn power(self, p: &Laurent, exponent: i64) -> Result<Laurent> {
        (0..exponent).try_fold(monomial(0, 1), |power, _| self.times(&power, p))
    }

    /// A polynomial in x with integer coefficients.
    fn read(self, term: &Term, x: &Identifier) -> Result<Laurent> {
        let parts = |all: &[Term]| all.iter().map(|part| self.read(part, x)).collect::<Result<Vec<_>>>();
        match term {
            Term::Integer(n) => {
                Ok(monomial(0, self.classes.of_integer(&integer::read(n, self.work)?).unwrap_or(0).into()))
            }
            Term::Symbol(name) if name == x => Ok(monomial(1, 1)),
            Term::Negative(p) => self.times(&self.read(p, x)?, &monomial(0, self.classes.modulus.0 as u64 - 1)),
            Term::Sum(all) => self.sum(parts(all)?.into_iter().flatten()),
            Term::Product(all) => parts(all)?.iter().try_fold(monomial(0, 1), |product, p| self.times(&product, p)),
            Term::Power(p, exponent)
                if let Term::Integer(n) = &**exponent
                    && !n.is_negative() =>
            {
                self.power(&self.read(p, x)?, small(&integer::read(n, self.work)?)?)
            }
            _ => out_of_scope("a series is not a product of powers of polynomials"),
        }
    }
}

impl<'a> Translator<'a> {
    /// Of a binomial or a coefficient.
    pub fn coefficient(
        &mut self,
        term: &'a Term,
        classes: Classes,
        locals: &mut Locals<'a>,
    ) -> Result<Branches<Residues>> {
        let (ring, mut fixed) = (Ring { classes, work: self.system.work }, monomial(0, 1));
        // The last exponent is the index.
        let (mut bases, mut exponents) = (Vec::new(), Vec::new());
        if let Term::Coefficient(of) = term {
            for factor in if let Term::Product(all) = &of.series { &all[..] } else { std::slice::from_ref(&of.series) }
            {
                match factor {
                    Term::Power(base, exponent) if !exponent.free_symbols().contains(&of.variable) => {
                        bases.push(ring.read(base, &of.variable)?);
                        exponents.push(&**exponent);
                    }
                    _ => fixed = ring.times(&fixed, &ring.read(factor, &of.variable)?)?,
                }
            }
            exponents.push(&of.index);
        } else {
            bases.push(ring.sum([(0, 1), (1, 1)])?);
            exponents = term.children();
        }
        let values = self.numbers(exponents, locals)?;
        self.each(values, |this, values| {
            let mut forms = Vec::new();
            for (place, value) in values.iter().enumerate() {
                let index = value.split(this.system)?.whole().filter(|_| place == bases.len()).cloned();
                forms.push(index.map_or_else(|| this.natural(value), |value| Ok(Branch { given: Vec::new(), value }))?);
            }
            let residues =
                this.constant_terms(ring, &fixed, &bases, &forms.iter().map(|form| &form.value).collect::<Vec<_>>())?;
            Ok(vec![Branch { given: forms.into_iter().flat_map(|form| form.given).collect(), value: residues }])
        })
    }

    /// Of fixed·∏ base^exponent/x^index.
    fn constant_terms(
        &mut self,
        ring: Ring,
        fixed: &Laurent,
        bases: &[Laurent],
        exponents: &[&Whole],
    ) -> Result<Residues> {
        let (system, work, modulus) = (self.system, ring.work, converted::<i64>(ring.classes.modulus.0)?);
        let p = system.base().filter(|&p| (2..p).all(|d| p % d != 0)).map(i64::from);
        let Some((p, levels)) = p.and_then(|p| Some((p, (1..=16).find(|&e| p.checked_pow(e) == Some(modulus))?)))
        else {
            return out_of_scope("a binomial is read only modulo a power of the base, and that a prime");
        };
        let (mut fixed, mut factors) = (fixed.clone(), BTreeMap::new());
        for (place, form) in exponents.iter().enumerate() {
            let power = |n: &BigInt| {
                bases.get(place).map_or_else(|| Ok(monomial(-small(n)?, 1)), |base| ring.power(base, small(n)?))
            };
            fixed = ring.times(&fixed, &power(&form.constant)?)?;
            for (track, c) in &form.terms {
                let factor = factors.entry(*track).or_insert_with(|| monomial(0, 1));
                *factor = ring.times(factor, &power(c)?)?;
            }
        }
        let valid = system.universe(system.mask_of(&factors.keys().copied().collect::<Vec<_>>())?)?;
        let width = |level: u32| degree(&fixed) + p.pow(level) * factors.values().map(degree).sum::<i64>();
        let widths = (0..levels)
            .map(|level| WINDOW.admit(width(level)).and_then(converted::<i64>))
            .collect::<Result<Vec<_>>>()?;
        let mut steps = Vec::new();
        for &(letter, _) in &valid.nodes[0].moves {
            let with_digit =
                |d, (&track, factor)| ring.times(&d, &ring.power(factor, system.digit(letter, track).into())?);
            let mut powers = vec![factors.iter().try_fold(monomial(0, 1), with_digit)?];
            for level in 1..levels as usize {
                powers.push(ring.power(&powers[level - 1], p)?);
            }
            steps.push((letter, powers));
        }

        type State = Rc<[Vec<u32>]>;
        let place = |level: usize, exponent: i64| usize::try_from(exponent + widths[level]).unwrap_or(usize::MAX);
        let at = |state: &State, level: usize, exponent: i64| match state.get(level) {
            Some(own) => u64::from(own[place(level, exponent)]),
            None if exponent % p == 0 => u64::from(state[level - 1][place(level - 1, exponent / p)]),
            None => 0,
        };
        let product_at = |state: &State, level: usize, factor: &Laurent, exponent: i64| {
            ring.classes.of(factor.iter().map(|(own, c)| c * at(state, level, exponent - own)).sum())
        };
        let start: State =
            widths.iter().map(|&w| (-w..=w).map(|exponent| u32::from(exponent == 0)).collect()).collect();
        let (size, mut stored) = (start.iter().map(Vec::len).sum::<usize>(), 0);
        Relation::explore(valid.tracks, start, work, |state: &State, moves| {
            for (letter, powers) in &steps {
                work.spend_on(size, 8 + 4 * powers.iter().map(Laurent::len).max().unwrap_or(0) as u64)?;
                let row = |(level, &w): (usize, &i64)| {
                    (-w..=w).map(|e| product_at(state, level + 1, &powers[level], e)).collect()
                };
                moves.push((*letter, widths.iter().enumerate().map(row).collect()));
            }
            stored = MEMORY.admit(stored + size)?;
            Ok(Some(product_at(state, 0, &fixed, 0)))
        })
    }
}
