//! Identities and congruences for the coefficients of eta quotients, by Sturm's bound.
//!
//! **Theorem.** The claim holds. It says that Σ c·[q^(a·n + b)] f is 0, or a multiple of a prime power m, for all n.
//!
//! Each f is a power of q times powers of E(d) = Π (1 − q^(d·k)). The generating function of one term is U(a) of a series,
//! where U(a) keeps every a-th coefficient. A factor h(q) outside U(a) is a factor h(q^a) inside, and h is a unit. With h,
//! and a filler that is 1 modulo m, each series must meet the conditions of Gordon, Hughes, Newman and Ligozat. It is then
//! a holomorphic modular form on Γ₀(N), and stays one under U(a) if a divides N. All have one weight k and one character. By
//! Sturm's theorem their sum is 0, or 0 modulo m, if it is so up to the power k/12 times the index of the group.

use crate::arithmetic::integer::{self, multiply};
use crate::certificate::q_series::Multiplier;
use crate::derivation::{AtomId, Form};
use crate::limits::{DEGREE, ETA_LEVEL, ETA_TERMS, Work};
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Decimal, Fold, FoldOperator, Identifier, Pattern, Relation, Term, Theorem};
use crate::tower::{Generator, Scope, Tower, monomial};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// The exponent of each E(d), by d.
pub type Exponents = BTreeMap<i64, i64>;

/// weight·[q^(step·n)] q^shift·Π E(d)^r(d).
#[derive(Clone)]
pub struct EtaTerm {
    pub weight: BigRational,
    pub step: i64,
    pub shift: i64,
    pub exponents: Exponents,
}

/// The sum of the terms is 0 for all n, or a multiple of the modulus.
pub struct EtaClaim {
    pub terms: Vec<EtaTerm>,
    pub modulus: Option<i64>,
}

fn small(n: &BigInt) -> Result<i64> {
    DEGREE.admit(n.abs()).map(|_| n.to_i64().unwrap_or(0))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn divisors(n: i64) -> impl Iterator<Item = i64> {
    (1..=n).filter(move |d| n % d == 0)
}

fn primes(n: i64) -> impl Iterator<Item = i64> {
    divisors(n).filter(|&d| divisors(d).take(2).last() == Some(d) && d > 1)
}

/// Whether the definition is the recursion that Euler's pentagonal theorem gives for the coefficients of 1/E(1).
fn is_partition_function(theorem: &Theorem, p: &Identifier) -> bool {
    let recursion = format!(
        "if n == floor(n) then (if n < 0 then 0 else if n == 0 then 1 else sum((-1)^(k + 1)*({p}(n - k*(3*k - 1)/2) + \
         {p}(n - k*(3*k + 1)/2)), k = 1..floor(sqrt(n)))) else 1/0"
    );
    matches!(theorem.definition(p).map(|definition| &definition.cases[..]), Some([case])
        if case.parameters == [Pattern::Symbol(Identifier::fixed("n"))] && case.body.to_string() == recursion)
}

/// Π (1 − q^(first + step·k)) over k ≥ 0.
fn progression(tower: &Tower, first: i32, step: i32) -> Result<Form> {
    let q = tower.variables[0];
    Ok(tower.place(Generator::Pochhammer(monomial(q, first), monomial(q, step)))?.into())
}

/// An infinite product of factors 1 ± q^(a·k + b), where 1 + y is (1 − y²)/(1 − y).
fn infinite_product(tower: &Tower, fold: &Fold, scope: &Scope) -> Result<Form> {
    let (q, k, from) = (tower.variables[0], tower.natural()?, tower.read_integer(&fold.from, scope)?);
    let power = tower.place(Generator::Power(q.into(), k.into()))?;
    let factors = tower.factors(&fold.body, &scope.with(&fold.variable, &from + &k.into()))?;
    tower.product(factors.iter().filter(|(factor, _)| *factor != Form::integer(1)).map(|(factor, exponent)| {
        let rest = factor - 1;
        let product = match &rest.terms().collect::<Vec<_>>()[..] {
            [(powers, c)]
                if let [(x, b @ 1..), (y, a @ 1..)] = powers[..]
                    && (x, y) == (q, power)
                    && c.abs().is_one() =>
            {
                let minus = progression(tower, b, a)?;
                if c.is_negative() { minus } else { tower.over(&progression(tower, 2 * b, 2 * a)?, &minus)? }
            }
            _ => return out_of_scope("a factor of an infinite product is not 1 + q^(a*k + b) or 1 - q^(a*k + b)"),
        };
        tower.raised(&product, *exponent)
    }))
}

/// The power of q and the exponents of the E(d) in a monomial. The exponent of 1 − qⁿ is periodic, and must be Σ r(d) over
/// the divisors d of n and of the period.
fn eta_quotient(tower: &Tower, factors: &[(AtomId, i32)]) -> Result<(i64, Exponents)> {
    let (mut shift, mut progressions, mut period) = (0, Vec::new(), 1);
    let power = |form: &Form| form.monomials().flatten().map(|factor| i64::from(factor.1)).sum::<i64>();
    for &(atom, exponent) in factors {
        match tower.get(atom) {
            _ if atom == tower.variables[0] => shift = exponent.into(),
            Generator::Pochhammer(z, w) if power(&z) <= power(&w) => {
                period *= power(&w) / gcd(period, power(&w));
                ETA_LEVEL.admit(period)?;
                progressions.push((power(&z), power(&w), i64::from(exponent)));
            }
            _ => return out_of_scope("a series is not a sum of eta quotients"),
        }
    }
    let mut exponents = Exponents::new();
    for n in 1..=period {
        tower.work.spend_on(progressions.len() + exponents.len(), 16)?;
        let own: i64 = progressions.iter().filter(|(b, a, _)| (n - b) % a == 0).map(|it| it.2).sum();
        let missing = own - exponents.iter().filter(|(d, _)| n % **d == 0).map(|(_, r)| r).sum::<i64>();
        if missing != 0 && period % n != 0 {
            return out_of_scope("an infinite product is not an eta quotient");
        }
        exponents.extend((missing != 0).then_some((n, missing)));
    }
    Ok((shift, exponents))
}

pub(crate) fn read(claim: &Theorem, work: &Work) -> Result<EtaClaim> {
    let tower = &Tower::new(claim, 1, work)?;
    let (Term::Compare(left, Relation::Equal, right), [(_, n)]) = (&claim.statement, &tower.globals[..]) else {
        return out_of_scope("the statement is not one equation in one variable");
    };
    let products = |term: &Term, scope: &Scope| match term {
        Term::Fold(fold) if fold.operator == FoldOperator::Product && fold.is_limit() => {
            infinite_product(tower, fold, scope).map(Some)
        }
        _ => Ok(None),
    };
    let coefficients = |term: &Term, scope: &Scope| {
        let (series, index) = match term {
            Term::Coefficient(of) => {
                let names = scope.with(&of.variable, tower.variables[0].into()).names;
                (tower.read(&of.series, &Scope { names, slacks: Vec::new(), reader: &products })?, &of.index)
            }
            Term::Call(name, arguments)
                if let [index] = &arguments[..]
                    && is_partition_function(claim, name) =>
            {
                (tower.inverse(&progression(tower, 1, 1)?)?, index)
            }
            _ => return Ok(None),
        };
        Ok(Some(tower.place(Generator::Coefficient(series, tower.read_integer(index, scope)?))?.into()))
    };
    let scope = &Scope { reader: &coefficients, ..Scope::default() };
    let (difference, modulus) = match (&**left, &**right) {
        (Term::Mod(x, m), zero)
            if *zero == 0.into()
                && let Term::Integer(m) = &**m
                && !m.is_negative() =>
        {
            (tower.read(x, scope)?, Some(small(&integer::read(m, work)?)?))
        }
        _ => (&tower.read(left, scope)? - &tower.read(right, scope)?, None),
    };

    let mut terms = Vec::new();
    for (factors, c) in difference.terms() {
        let Some(Generator::Coefficient(series, index)) =
            Form::monomial(factors.clone()).as_atom().map(|atom| tower.get(atom))
        else {
            return out_of_scope("the statement is not linear in coefficients of series");
        };
        let (offset, slope) =
            (index.constant_term(), index.terms().next_back().map_or_else(BigRational::zero, |it| it.1));
        if !slope.is_positive() || index != &n.scaled(&slope) + &Form::rational(&offset) {
            return out_of_scope("an index is not linear and increasing");
        }
        for (factors, own) in series.terms() {
            let (shift, exponents) = eta_quotient(tower, factors)?;
            let (weight, step) = (own * &c, small(slope.numer())?);
            require(modulus.is_none() || weight.is_integer(), "a congruence has a fraction")?;
            terms.push(EtaTerm { weight, step, shift: shift - small(offset.numer())?, exponents });
        }
    }
    Ok(EtaClaim { terms, modulus })
}

/// The first coefficients of Π E(d)^r(d), from its logarithmic derivative.
fn coefficients(exponents: &Exponents, count: usize, work: &Work) -> Result<Vec<BigInt>> {
    let mut logarithmic = vec![BigInt::ZERO; count];
    for (&d, &r) in exponents {
        let d = ETA_LEVEL.admit(d)?;
        for part in (d..count).step_by(d) {
            work.spend_on(count / part, 64)?;
            (part..count).step_by(part).for_each(|n| logarithmic[n] -= BigInt::from(r) * part);
        }
    }
    let mut all = vec![BigInt::one()];
    for n in 1..count {
        let sum: Result<BigInt> = all.iter().rev().zip(&logarithmic[1..]).map(|(a, b)| multiply(a, b, work)).sum();
        all.push(sum? / n);
    }
    Ok(all)
}

/// Twice the weight, and the parity of each prime of the level in Π d^r(d), which gives the character.
pub fn modular_type(term: &EtaTerm, level: i64) -> Result<(i64, Vec<bool>)> {
    let EtaTerm { step, shift, exponents, .. } = term;
    let total = |weight: &dyn Fn(i64) -> i64| {
        exponents.iter().map(|(&d, &r)| i128::from(weight(d)) * i128::from(r)).sum::<i128>()
    };
    require(exponents.keys().chain([step]).all(|d| level % d == 0), "the level is not a multiple of each step")?;
    let is_modular =
        total(&|d| d) == 24 * i128::from(*shift) && total(&|d| level / d) % 24 == 0 && total(&|_| 1) % 2 == 0;
    require(is_modular, "an eta quotient is not shown to be modular")?;
    let is_holomorphic = divisors(level).all(|cusp| total(&|d| gcd(cusp, d).pow(2) * (level / d)) >= 0);
    require(is_holomorphic, "an eta quotient has a pole at a cusp")?;
    let valuation =
        |p: i64, d: i64| std::iter::successors(Some(d), |d| (d % p == 0).then(|| d / p)).skip(1).map(|_| 1).sum();
    let character = primes(level).map(|p| total(&|d| valuation(p, d)) % 2 == 0).collect();
    Ok((small(&total(&|_| 1).into())?, character))
}

impl EtaClaim {
    /// The terms with the multiplier and the filler inside them.
    pub fn multiplied(&self, multiplier: &Multiplier, work: &Work) -> Result<Vec<EtaTerm>> {
        let number = |n: &Decimal| small(&integer::read(n, work)?);
        let (shift, filler) = (number(&multiplier.shift)?, small(&multiplier.filler.0.into())?);
        let mut common = Vec::new();
        if let Some(m) = self.modulus {
            work.spend_on(DEGREE.admit(m)?, 64)?;
            let [p] = primes(m).collect::<Vec<_>>()[..] else {
                return out_of_scope("the modulus is not a prime power");
            };
            common.extend([(1, filler * m), (p, -filler * m / p)]);
        }
        let multiplied = |term: &EtaTerm| {
            let mut term = term.clone();
            term.shift += term.step * shift;
            let mut all = common.clone();
            for (d, r) in &multiplier.product {
                all.push((term.step * small(&ETA_LEVEL.admit(d.0)?.into())?, number(r)?));
            }
            for (d, r) in all.into_iter().filter(|(_, r)| *r != 0) {
                let exponent = term.exponents.entry(d).or_default();
                *exponent = small(&(*exponent + r).into())?;
            }
            if term.exponents.contains_key(&0) { malformed("a product has E(0)") } else { Ok(term) }
        };
        work.spend_on(self.terms.len(), 1024 * multiplier.product.len() as u64)?;
        self.terms.iter().map(multiplied).collect()
    }
}

/// The last power that Sturm's theorem needs.
pub fn sturm_bound(twice_weight: i64, level: i64) -> i64 {
    twice_weight * primes(level).fold(level, |index, p| index / p * (p + 1)) / 24
}

pub(crate) fn check(claim: &Theorem, multiplier: &Multiplier, work: &Work) -> Result<()> {
    super::require_defined_conditions(claim)?;
    let (stated, level) = (read(claim, work)?, small(&ETA_LEVEL.admit(multiplier.level.0)?.max(1).into())?);
    let (terms, mut common) = (stated.multiplied(multiplier, work)?, None);
    let mut sums = Vec::<BigRational>::new();
    for term in &terms {
        work.spend_on(ETA_LEVEL.admit(level)?, 64 * (1 + term.exponents.len() as u64))?;
        let own = modular_type(term, level)?;
        require(*common.get_or_insert(own.clone()) == own, "the modular forms differ in weight or character")?;
        let bound = sturm_bound(own.0.max(0), level);
        sums.resize(ETA_TERMS.admit(bound + 1)?, BigRational::zero());
        let all = coefficients(&term.exponents, ETA_TERMS.admit((term.step * bound - term.shift).max(0) + 1)?, work)?;
        for (sum, n) in sums.iter_mut().zip(0..) {
            if let Ok(place) = usize::try_from(term.step * n - term.shift) {
                *sum += &term.weight * &all[place];
            }
        }
    }
    let vanishes = |sum: &BigRational| stated.modulus.map_or(sum.is_zero(), |m| (sum.numer() % m).is_zero());
    require(sums.iter().all(vanishes), "the statement fails below Sturm's bound")
}
