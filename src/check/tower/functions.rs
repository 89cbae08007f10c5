//! Inverses, powers and the elementary functions of forms. Each refuses an argument at which it may have no value.

use super::{Divisors, Generator, Sort, Tower, monomial};
use crate::arithmetic::fraction::whole;
use crate::derivation::{AtomId, Form, Signs};
use crate::limits::{DEGREE, ORDER, STEP};
use crate::rejection::{Rejection, Result, out_of_scope};
use crate::term::Function;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// Smaller prime factors are split off a number.
const TRIAL_DIVISORS: u32 = 200;

/// Bases, each with its exponent.
pub type Pieces = Vec<(Form, BigRational)>;

fn fraction(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

/// The lowest power of each generator in the terms of a form, and the form divided by them.
pub(super) fn without_monomial(form: &Form, tower: &Tower) -> Result<(Vec<(AtomId, i32)>, Form)> {
    let mut lowest = BTreeMap::new();
    for atom in form.atoms() {
        let power = |monomial: &Vec<(AtomId, i32)>| monomial.iter().find(|it| it.0 == atom).map_or(0, |it| it.1);
        lowest.entry(atom).or_insert_with(|| form.monomials().map(power).min().unwrap_or(0));
    }
    tower.work.spend_on(lowest.len(), form.size())?;
    let common: Vec<_> = lowest.into_iter().filter(|factor| factor.1 != 0).collect();
    let rest = tower.times(form, &Form::monomial(common.iter().map(|&(atom, power)| (atom, -power)).collect()))?;
    Ok((common, rest))
}

impl Tower<'_> {
    /// A form other than 0 as a product of powers of −1, of primes, of generators and of one sum, which is not negative
    /// at 0 if that can be seen. An exponent is an integer, or else its base is positive.
    pub fn pieces(&self, form: &Form) -> Result<Pieces> {
        let (common, rest) = without_monomial(&self.reduced(form)?, self)?;
        if rest.is_zero() {
            return Ok(vec![(rest, BigRational::one())]);
        }
        let (mut content, mut rest) = rest.primitive();
        if rest.as_constant().is_none() && self.start(&rest).and_then(|start| self.signs(&start)) == Ok(Signs::NEGATIVE)
        {
            (content, rest) = (-content, -&rest);
        }
        let mut pieces = Pieces::from_iter(content.is_negative().then(|| (Form::integer(-1), BigRational::one())));
        for (mut n, sign) in [(content.numer().abs(), 1), (content.denom().clone(), -1)] {
            for p in 2..TRIAL_DIVISORS {
                let mut count = 0;
                while !n.is_one() && (&n % p).is_zero() {
                    self.work.spend(STEP + n.bits())?;
                    (n, count) = (n / p, count + sign);
                }
                pieces.extend((count != 0).then(|| (Form::integer(p), whole(count))));
            }
            pieces.extend((!n.is_one()).then(|| (Form::integer(n), whole(sign))));
        }
        for (atom, power) in common {
            pieces.push(match self.get(atom) {
                Generator::Inverse(u) => (u, whole(-power)),
                Generator::Root(u, index) => (u, fraction(power.into(), index.into())),
                _ => (atom.into(), whole(power)),
            });
        }
        pieces.extend(rest.as_constant().is_none().then(|| (rest, BigRational::one())));
        Ok(pieces)
    }

    /// For what is to stand under a division, a root or a logarithm.
    fn allow_singularity(&self, form: &Form) -> Result<()> {
        if self.divisors.get() == Divisors::Constant && self.is_series(form) {
            return out_of_scope("an integrand has a quotient, a root or a logarithm of its variable");
        }
        Ok(())
    }

    pub fn require_positive(&self, form: &Form) -> Result<()> {
        self.allow_singularity(form)?;
        match self.signs(&self.start(form)?)? {
            Signs::POSITIVE => Ok(()),
            _ => out_of_scope("the argument of a root or a logarithm is not shown to be positive"),
        }
    }

    fn inverse_of_piece(&self, piece: &Form) -> Result<Form> {
        if let Some(c) = piece.as_constant() {
            return if c.is_zero() {
                Err(Rejection::Undefined("division by zero"))
            } else {
                Ok(Form::rational(&c.recip()))
            };
        }
        self.allow_singularity(piece)?;
        if self.divisors.get() != Divisors::Any && !self.is_nonzero(piece)? {
            return out_of_scope("a divisor is not shown to differ from 0");
        }
        Ok(match piece.as_atom() {
            Some(atom) if self.is_sign(atom) => piece.clone(),
            Some(atom) if self.relation(atom)?.is_none() => monomial(atom, -1),
            _ => self.place(Generator::Inverse(piece.clone()))?.into(),
        })
    }

    /// Whether it is a power of −1.
    pub fn is_sign(&self, atom: AtomId) -> bool {
        matches!(self.get(atom), Generator::Power(base, _) if base == Form::integer(-1))
    }

    fn power_of_piece(&self, piece: &Form, exponent: &BigRational) -> Result<Form> {
        let floor = exponent.floor();
        let base = if floor.is_negative() { self.inverse_of_piece(piece)? } else { piece.clone() };
        let (power, rest) = (base.raised(DEGREE.admit(floor.numer().abs())?, self.work)?, exponent - floor);
        if rest.is_zero() {
            return Ok(power);
        }
        self.require_positive(piece)?;
        let index = u32::try_from(ORDER.admit(rest.denom())?).unwrap_or(1);
        let root = Form::from(self.place(Generator::Root(piece.clone(), index))?);
        self.times(&power, &root.raised(ORDER.admit(rest.numer())?, self.work)?)
    }

    pub fn rational_power(&self, form: &Form, exponent: &BigRational) -> Result<Form> {
        if exponent.is_integer() && !exponent.is_negative() {
            return form.raised(DEGREE.admit(exponent.numer())?, self.work);
        }
        if form.is_zero() && exponent.is_positive() {
            return Ok(form.clone());
        }
        let power = |(piece, own): &(Form, BigRational)| {
            // (x²)^(1/2) is not x.
            if !exponent.is_integer() {
                self.require_positive(piece)?;
            }
            self.power_of_piece(piece, &(own * exponent))
        };
        self.product(self.pieces(form)?.iter().map(power))
    }

    pub fn raised(&self, form: &Form, exponent: i64) -> Result<Form> {
        self.rational_power(form, &whole(exponent))
    }

    pub fn inverse(&self, form: &Form) -> Result<Form> {
        self.raised(form, -1)
    }

    fn is_polynomial_in(&self, form: &Form, test: impl Fn(Sort) -> bool) -> bool {
        form.monomials().flatten().all(|&(atom, power)| power > 0 && self.sort(atom).is_some_and(&test))
    }

    /// Whether it is a polynomial in natural numbers with integer coefficients.
    pub fn is_integer(&self, form: &Form) -> bool {
        form.denominator().is_one() && self.is_polynomial_in(form, |sort| matches!(sort, Sort::Natural(_)))
    }

    fn is_exponent(&self, form: &Form) -> bool {
        self.is_polynomial_in(form, |sort| matches!(sort, Sort::Natural(_) | Sort::Real))
    }

    /// It splits by the pieces of the base and the terms of the exponent. That is right for integers from 0 on, and for
    /// other exponents if the base allows a division or a root.
    pub fn power(&self, base: &Form, exponent: &Form) -> Result<Form> {
        if !self.is_exponent(exponent) {
            return out_of_scope("an exponent is not a polynomial in the variables");
        }
        let mut power = self.rational_power(base, &exponent.constant_term())?;
        if exponent.as_constant().is_some() {
            return Ok(power);
        }
        for (piece, own) in self.pieces(base)? {
            if !self.is_integer(exponent) {
                self.require_positive(&piece)?;
            }
            for (symbols, c) in exponent.terms().filter(|term| !term.0.is_empty()) {
                let symbols = Form::monomial(symbols.clone());
                let generator = match piece.as_atom().map(|atom| self.get(atom)) {
                    Some(Generator::Power(u, inner)) => Generator::Power(u, self.times(&inner, &symbols)?),
                    _ => Generator::Power(piece.clone(), symbols),
                };
                power = self.times(&power, &self.power_of_piece(&self.place(generator)?.into(), &(c * &own))?)?;
            }
        }
        Ok(power)
    }

    /// Γ(x + 1), for an x that the caller has shown to exceed −1. A constant is moved to between −1 and 0.
    pub fn factorial(&self, x: &Form) -> Result<Form> {
        let Some(c) = x.as_constant() else {
            return Ok(self.place(Generator::Function(Function::Factorial, x.clone()))?.into());
        };
        let (steps, low) = (DEGREE.admit(c.ceil().numer())?, &c - c.ceil());
        let first = match Form::rational(&low) {
            _ if low.is_zero() => Form::integer(1),
            _ if low == fraction(-1, 2) => self.rational_power(&self.place(Generator::Pi)?.into(), &fraction(1, 2))?,
            low => self.place(Generator::Function(Function::Factorial, low))?.into(),
        };
        self.product((1..=steps).map(|step| Ok(Form::rational(&(&low + whole(step))))).chain([Ok(first)]))
    }

    /// The sine at this many twelfths of π, if it is ±√k/2.
    fn plain_sine(&self, twelfths: &BigInt) -> Result<Option<Form>> {
        let turn = (twelfths % 24_i32).to_i64().unwrap_or(0).rem_euclid(24);
        let Some(k) = [0, 2, 3, 4, 6].iter().position(|&acute| acute == (turn % 12).min(12 - turn % 12)) else {
            return Ok(None);
        };
        let root = self.rational_power(&Form::integer(k), &fraction(1, 2))?;
        Ok(Some(root.scaled(&fraction(if turn < 12 { 1 } else { -1 }, 2))))
    }

    /// ζ(2) = π²/6 and (m + 1/2)·ζ(2m) = Σ ζ(2j)·ζ(2m − 2j), for 0 < j < m.
    fn zeta(&self, s: usize) -> Result<Form> {
        if s % 2 == 1 {
            return Ok(self.place(Generator::Function(Function::Zeta, Form::integer(s)))?.into());
        }
        let mut values = vec![monomial(self.place(Generator::Pi)?, 2).scaled(&fraction(1, 6))];
        for m in 2..=s / 2 {
            let sum = self.sum(values.iter().zip(values.iter().rev()).map(|(a, b)| self.times(a, b)))?;
            values.push(sum.scaled(&(whole(2) / whole(2 * m + 1))));
        }
        Ok(values.swap_remove(s / 2 - 1))
    }

    pub fn function(&self, function: Function, u: &Form) -> Result<Form> {
        let (u, pi) = (&self.reduced(u)?, self.place(Generator::Pi)?);
        let kept = |function, u: &Form| self.place(Generator::Function(function, u.clone())).map(Form::from);
        // A function of a series needs it to have no pole.
        if !matches!(function, Function::Sqrt) {
            self.start(u)?;
        }
        match function {
            Function::Sqrt => self.rational_power(u, &fraction(1, 2)),
            Function::Exp if u.is_zero() => Ok(Form::integer(1)),
            Function::Exp if self.is_exponent(u) => self.power(&kept(function, &Form::integer(1))?, u),
            Function::Exp => {
                let (content, primitive) = u.primitive();
                self.rational_power(&kept(function, &primitive)?, &content)
            }
            Function::Log => self.sum(self.pieces(u)?.iter().map(|(piece, own)| {
                self.require_positive(piece)?;
                Ok(match piece.as_atom().map(|atom| self.get(atom)) {
                    Some(Generator::Function(Function::Exp, inner)) => inner.scaled(own),
                    _ => kept(function, piece)?.scaled(own),
                })
            })),
            Function::Sin | Function::Cos => {
                let twelfths = self.times(u, &monomial(pi, -1))?.scaled(&whole(12)).as_integer();
                let twelfths = twelfths.map(|n| n + if function == Function::Cos { 6 } else { 0 });
                match twelfths.map(|n| self.plain_sine(&n)).transpose()?.flatten() {
                    Some(value) => Ok(value),
                    // The sine comes first, since the relation of the cosine has it.
                    None => kept(Function::Sin, u).and_then(|_| kept(function, u)),
                }
            }
            Function::Tan => self.over(&self.function(Function::Sin, u)?, &self.function(Function::Cos, u)?),
            Function::Arctan => {
                for (square, part) in [(whole(0), 0), (fraction(1, 3), 2), (whole(1), 3), (whole(3), 4)] {
                    let root = self.rational_power(&Form::rational(&square), &fraction(1, 2))?;
                    for sign in [1, -1] {
                        if self.vanishes(&(u - &root.scaled(&whole(sign))))? {
                            return Ok(Form::from(pi).scaled(&fraction(sign * part, 12)));
                        }
                    }
                }
                kept(function, u)
            }
            Function::Zeta if let Some(s) = u.as_integer().filter(|s| *s > BigInt::one()) => self.zeta(ORDER.admit(s)?),
            Function::CatalanConstant => kept(function, &Form::integer(0)),
            Function::Floor | Function::Ceil if self.is_integer(u) => Ok(u.clone()),
            // Binet's formula.
            Function::Fibonacci if self.is_integer(u) => {
                let phi = self.golden_ratio()?;
                let small = self.times(&self.power(&Form::integer(-1), u)?, &self.power(&phi, &-u)?)?;
                self.over(&(&self.power(&phi, u)? - &small), &(&phi.scaled(&whole(2)) - 1))
            }
            _ => Err(Rejection::OutOfScope(format!("`{}` cannot be read at such an argument", function.name()))),
        }
    }

    pub fn golden_ratio(&self) -> Result<Form> {
        Ok((&self.function(Function::Sqrt, &Form::integer(5))? + 1).scaled(&fraction(1, 2)))
    }

    /// The one power series in the first variable that is a root of the polynomial and has this start.
    pub fn implicit(&self, coefficients: Vec<Form>, start: &Form) -> Result<Form> {
        let Some((&x, leading)) = self.variables.first().zip(coefficients.last()).filter(|_| !self.is_series(start))
        else {
            return out_of_scope("an implicit series stands outside a coefficient");
        };
        coefficients.iter().try_for_each(|c| self.allow_singularity(c))?;
        let first = coefficients.iter().map(|c| self.substitute(c, x, &Form::integer(0)));
        let [value, slope] = self.with_slope(&first.collect::<Result<Vec<_>>>()?, start)?;
        if !self.vanishes(&value)? || !self.is_nonzero(&slope)? {
            return out_of_scope("the start of an implicit series is not shown to be a simple root");
        }
        if coefficients.iter().all(|c| !self.mentions(c, x)) {
            return Ok(start.clone());
        }
        self.inverse(leading)?;
        Ok(self.place(Generator::Implicit(coefficients, start.clone()))?.into())
    }

    /// The value of a polynomial and of its derivative, by Horner's rule.
    pub(super) fn with_slope(&self, coefficients: &[Form], at: &Form) -> Result<[Form; 2]> {
        coefficients.iter().rev().try_fold([Form::integer(0), Form::integer(0)], |[value, slope], c| {
            Ok([&self.times(&value, at)? + c, &self.times(&slope, at)? + &value])
        })
    }
}
