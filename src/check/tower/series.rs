//! Derivatives of forms, their values at 0, and their Laurent series.

use super::functions::without_monomial;
use super::{Generator, Tower, by_powers, monomial};
use crate::arithmetic::fraction::whole;
use crate::derivation::{AtomId, Form};
use crate::limits::SERIES_TERMS;
use crate::rejection::{Result, out_of_scope};
use crate::term::Function;
use std::collections::BTreeSet;

impl Tower<'_> {
    fn varying(&self, form: &Form, x: AtomId) -> BTreeSet<AtomId> {
        BTreeSet::from_iter(form.atoms().filter(|&atom| self.mentions(&atom.into(), x)))
    }

    fn derivative_of_generator(&self, atom: AtomId, x: AtomId) -> Result<Form> {
        let (this, square) = (Form::from(atom), monomial(atom, 2));
        let (u, outer) = match self.get(atom) {
            Generator::Free(..) => return Ok(Form::integer(1)),
            Generator::Implicit(coefficients, _) => {
                let slopes = coefficients.iter().map(|c| self.derivative(c, x)).collect::<Result<Vec<_>>>()?;
                return self.over(&-&self.with_slope(&slopes, &this)?[0], &self.with_slope(&coefficients, &this)?[1]);
            }
            Generator::Inverse(u) => (u, -&square),
            Generator::Root(u, index) => (u.clone(), self.over(&this, &u.scaled(&whole(index)))?),
            Generator::Power(u, exponent) => (u.clone(), self.over(&self.times(&this, &exponent)?, &u)?),
            Generator::Tree(u) => (u.clone(), self.over(&square, &(&Form::integer(1) - &self.times(&u, &this)?))?),
            Generator::Function(Function::Exp, u) => (u, this),
            Generator::Function(Function::Log, u) => (u.clone(), self.inverse(&u)?),
            Generator::Function(Function::Sin, u) => (u.clone(), self.function(Function::Cos, &u)?),
            Generator::Function(Function::Cos, u) => (u.clone(), -&self.function(Function::Sin, &u)?),
            Generator::Function(Function::Arctan, u) => (u.clone(), self.inverse(&(&self.times(&u, &u)? + 1))?),
            _ => return out_of_scope("a part of a series has no derivative here"),
        };
        self.times(&outer, &self.derivative(&u, x)?)
    }

    pub fn derivative(&self, form: &Form, x: AtomId) -> Result<Form> {
        self.sum(self.varying(form, x).into_iter().map(|atom| {
            let parts = by_powers(form, atom, self.work)?.into_iter().filter(|part| part.0 != 0);
            let partial = self.sum(parts.map(|(n, c)| self.times(&c.scaled(&whole(n)), &monomial(atom, n - 1))))?;
            self.times(&partial, &self.deeper(|| self.derivative_of_generator(atom, x))?)
        }))
    }

    /// With 0 or a constant multiple of x in place of the variable x. At 0 it fails unless each part has a value there.
    pub fn substitute(&self, form: &Form, x: AtomId, value: &Form) -> Result<Form> {
        let inner = |u: &Form| self.deeper(|| self.substitute(u, x, value));
        let image = |atom: AtomId| match self.get(atom) {
            Generator::Free(..) => Ok(value.clone()),
            Generator::Inverse(u) => self.inverse(&inner(&u)?),
            Generator::Root(u, index) => self.rational_power(&inner(&u)?, &whole(index).recip()),
            Generator::Function(function, u) => self.function(function, &inner(&u)?),
            Generator::Power(base, exponent) => self.power(&inner(&base)?, &exponent),
            Generator::Tree(_) if value.is_zero() => Ok(Form::integer(1)),
            Generator::Tree(u) => Ok(self.place(Generator::Tree(inner(&u)?))?.into()),
            Generator::Implicit(all, start) => self.implicit(all.iter().map(inner).collect::<Result<_>>()?, &start),
            _ => out_of_scope("a part of a series has no value at 0 here"),
        };
        let images = self.varying(form, x).into_iter().map(|atom| Ok((atom, image(atom)?)));
        let images = images.collect::<Result<Vec<_>>>()?;
        self.sum(form.terms().map(|(factors, c)| {
            let factor = |&(atom, power): &(AtomId, i32)| match images.iter().find(|image| image.0 == atom) {
                Some((_, image)) => self.raised(image, power.into()),
                None => Ok(monomial(atom, power)),
            };
            Ok(self.product(factors.iter().map(factor))?.scaled(&c))
        }))
    }

    /// The value where each variable in turn is 0.
    pub(super) fn start(&self, form: &Form) -> Result<Form> {
        let mut variables = self.variables.iter().filter(|&&x| self.mentions(form, x));
        variables.try_fold(form.clone(), |form, &x| self.substitute(&form, x, &Form::integer(0)))
    }

    /// As [`Self::fraction`], and with no negative exponent either.
    pub(super) fn regular_fraction(&self, form: &Form) -> Result<[Form; 2]> {
        let mut parts = self.fraction(form)?;
        for place in 0..2 {
            let below = without_monomial(&parts[place], self)?.0.into_iter().filter(|factor| factor.1 < 0);
            let scale = Form::monomial(below.map(|(atom, power)| (atom, -power)).collect());
            parts = [self.times(&parts[0], &scale)?, self.times(&parts[1], &scale)?];
        }
        Ok(parts)
    }

    /// The coefficients of x⁰, x¹, ..., by Taylor's formula.
    pub(super) fn taylor(&self, mut form: Form, x: AtomId) -> impl Iterator<Item = Result<Form>> {
        (0_u64..).map(move |order| {
            if SERIES_TERMS.admit(order)? > 0 {
                form = self.reduced(&self.derivative(&form, x)?)?.scaled(&whole(order).recip());
            }
            self.substitute(&form, x, &Form::integer(0))
        })
    }

    /// The terms of the Laurent series in x below a power, each with its exponent.
    pub fn expansion(&self, form: &Form, x: AtomId, end: i64) -> Result<Vec<(i64, Form)>> {
        let [mut top, mut bottom] = self.regular_fraction(form)?.map(|part| self.taylor(part, x));
        let next = |all: &mut dyn Iterator<Item = Result<Form>>| all.next().expect("a series has no end");
        let (mut lowest, mut divisor) = (0, vec![next(&mut bottom)?]);
        while self.vanishes(&divisor[0])? {
            (lowest, divisor[0]) = (lowest - 1, next(&mut bottom)?);
        }
        let (reciprocal, mut terms) = (self.inverse(&divisor[0])?, Vec::<(i64, Form)>::new());
        for power in lowest..end {
            if power > lowest {
                divisor.push(next(&mut bottom)?);
            }
            let known = self.sum(terms.iter().rev().zip(&divisor[1..]).map(|((_, a), b)| self.times(a, b)))?;
            terms.push((power, self.times(&(&next(&mut top)? - &known), &reciprocal)?));
        }
        Ok(terms)
    }

    pub fn coefficient(&self, form: &Form, x: AtomId, index: i64) -> Result<Form> {
        Ok(self.expansion(form, x, index + 1)?.pop().map_or(Form::integer(0), |(_, last)| last))
    }
}
