//! The signs that a form can have, from those of its terms, and from enclosures of the constants in it.

use super::functions::without_monomial;
use super::{BITS, Divisors, Generator, Sort, Tower, by_powers, monomial};
use crate::arithmetic::interval::{Interval, Reals};
use crate::arithmetic::number::Number;
use crate::derivation::{AtomId, Form, Monomial, Signs};
use crate::rejection::{Result, out_of_scope};
use crate::term::Function;
use num_rational::BigRational;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// A series is taken for a divisor if one of so many coefficients is not zero.
const LEADING_TERMS: usize = 16;

impl Tower<'_> {
    fn enclosure(&self, form: &Form, reals: Reals) -> Result<Number> {
        form.terms().try_fold(Number::of(0), |sum, (monomial, c)| {
            let term = monomial.iter().try_fold(Number::from(c), |product, &(atom, power)| {
                let of = |u: &Form| self.deeper(|| self.enclosure(u, reals));
                let value = match self.get(atom) {
                    Generator::Pi => Number::Enclosed(reals.pi()?),
                    Generator::Free(Sort::Error, _) => {
                        Number::Enclosed(Interval { low: reals.integer(-1).low, high: reals.integer(1).high })
                    }
                    Generator::Inverse(u) => Number::of(1).over(&of(&u)?, reals)?,
                    Generator::Root(u, n) => of(&u)?.power(&BigRational::new(1.into(), n.into()).into(), reals)?,
                    Generator::Function(f @ Function::CatalanConstant, _) => Number::apply(f, &[], reals)?,
                    Generator::Function(f, u) if f != Function::Factorial => Number::apply(f, &[of(&u)?], reals)?,
                    _ => return out_of_scope("a constant cannot be enclosed"),
                };
                product.times(&value.power(&Number::of(power), reals)?, reals)
            })?;
            sum.plus(&term, reals)
        })
    }

    /// Whether it depends on no symbol.
    fn is_closed(&self, form: &Form) -> bool {
        !self.depends(form, |symbol| self.sort(symbol) != Some(Sort::Error))
    }

    /// The sign of a constant, if an enclosure shows it.
    fn enclosed_sign(&self, form: &Form) -> Result<Option<Signs>> {
        let reals = Reals::new(BITS, self.work)?;
        let sign = self.enclosure(form, reals).and_then(|x| x.sign(reals)).ok().filter(|sign| sign.is_ne());
        Ok(sign.map(|sign| if sign == Ordering::Less { Signs::NEGATIVE } else { Signs::POSITIVE }))
    }

    fn signs_of_generator(&self, atom: AtomId) -> Result<Signs> {
        Ok(match self.get(atom) {
            Generator::Free(Sort::Natural(0) | Sort::Real, _) => Signs::NON_NEGATIVE,
            Generator::Free(Sort::Natural(_), _) | Generator::Pi | Generator::Root(..) => Signs::POSITIVE,
            Generator::Function(Function::Exp | Function::Factorial, _) | Generator::SelfPower(..) => Signs::POSITIVE,
            Generator::Inverse(u) => self.signs(&u)?.and(Signs::NONZERO),
            Generator::Power(base, _) => self.signs(&base)?.or(Signs::POSITIVE),
            Generator::Pochhammer(z, _) if !self.is_generic(&z) => Signs::NONZERO,
            _ if self.is_closed(&atom.into()) => self.enclosed_sign(&atom.into())?.unwrap_or(Signs::ANY),
            _ => Signs::ANY,
        })
    }

    /// A positive number that the generator is never below, if it has one. Otherwise 0.
    fn least(&self, atom: AtomId) -> Result<u32> {
        Ok(match self.get(atom) {
            Generator::Free(Sort::Natural(least), _) => least,
            Generator::Power(base, _) => Signs::NON_NEGATIVE.has(self.signs(&(&base - 1))?).into(),
            _ => 0,
        })
    }

    /// Each generator with a least value is written as that plus an excess, and the terms are gathered by their symbols.
    fn signs_of_polynomial(&self, form: &Form) -> Result<Signs> {
        let (common, mut rest) = without_monomial(form, self)?;
        let mut outer = Signs::POSITIVE;
        for (atom, power) in common {
            outer = outer.times(self.signs_of_generator(atom)?.raised(power.unsigned_abs() as usize));
        }
        let mut signs = BTreeMap::new();
        for atom in BTreeSet::from_iter(rest.atoms()) {
            let least = i64::from(self.least(atom)?);
            signs.insert(atom, if least > 0 { Signs::NON_NEGATIVE } else { self.signs_of_generator(atom)? });
            if least > 0 {
                let moved = &monomial(atom, 1) + least;
                let parts = by_powers(&rest, atom, self.work)?;
                rest = self.sum(parts.iter().map(|(&power, c)| self.times(c, &self.raised(&moved, power.into())?)))?;
            }
        }
        let of_monomial = |monomial: &Monomial| {
            let factors = monomial.iter().map(|(atom, power)| signs[atom].raised(power.unsigned_abs() as usize));
            factors.fold(Signs::POSITIVE, Signs::times)
        };
        let mut groups = BTreeMap::<Monomial, Vec<Form>>::new();
        for (monomial, c) in rest.terms() {
            let (closed, open) = monomial.iter().partition(|factor| self.is_closed(&factor.0.into()));
            groups.entry(open).or_default().push(Form::term(closed, &c));
        }
        let mut total = Signs::ZERO;
        for (open, constants) in groups {
            let constant = Form::sum(&constants, self.work)?;
            let termwise = constant.terms().map(|(monomial, c)| Signs::of(&c).times(of_monomial(monomial)));
            let own = match termwise.fold(Signs::ZERO, Signs::plus) {
                Signs::ANY => self.enclosed_sign(&constant)?.unwrap_or(Signs::ANY),
                own => own,
            };
            total = total.plus(own.times(of_monomial(&open)));
        }
        Ok(outer.times(total))
    }

    /// All that it can have, and perhaps more. A series has any.
    pub fn signs(&self, form: &Form) -> Result<Signs> {
        if let Some(c) = form.as_constant() {
            return Ok(Signs::of(&c));
        }
        if self.is_series(form) {
            return Ok(Signs::ANY);
        }
        if self.vanishes(form)? {
            return Ok(Signs::ZERO);
        }
        let [top, bottom] =
            self.fraction(form)?.map(|part| self.deeper(|| self.signs_of_polynomial(&self.reduced(&part)?)));
        Ok(top?.times(bottom?.and(Signs::NONZERO)))
    }

    pub fn is_generic(&self, form: &Form) -> bool {
        self.depends(form, |symbol| self.sort(symbol) == Some(Sort::Real))
    }

    /// Whether it is a polynomial in q^m, for some q > 1 and a real m, that has a coefficient other than 0.
    fn is_generically_nonzero(&self, form: &Form) -> Result<bool> {
        let generic = form.atoms().find(|&atom| self.is_generic(&atom.into()));
        let Some((atom, Generator::Power(q, m))) = generic.map(|atom| (atom, self.get(atom))) else { return Ok(false) };
        let (Some(m), parts) = (m.as_atom(), by_powers(form, atom, self.work)?) else { return Ok(false) };
        if self.is_generic(&q)
            || self.signs(&(&q - 1))? != Signs::POSITIVE
            || parts.values().any(|c| self.mentions(c, m))
        {
            return Ok(false);
        }
        parts.values().try_fold(false, |found, c| Ok(found || self.is_nonzero(c)?))
    }

    /// Whether it is shown not to be zero, as a number or as a series.
    pub(super) fn is_nonzero(&self, form: &Form) -> Result<bool> {
        let allows_generic = self.divisors.get() == Divisors::Generic;
        match form.as_atom().map(|atom| self.get(atom)) {
            Some(Generator::Power(base, _)) => return self.deeper(|| self.is_nonzero(&base)),
            Some(Generator::Pochhammer(z, _)) => return Ok(allows_generic || !self.is_generic(&z)),
            _ => {}
        }
        let Some(&x) = self.variables.iter().find(|&&x| self.mentions(form, x)) else {
            let is_sure = !self.signs(form)?.has(Signs::ZERO);
            return Ok(is_sure || allows_generic && self.is_generically_nonzero(&self.fraction(form)?[0])?);
        };
        let [top, _] = self.regular_fraction(form)?;
        for coefficient in self.taylor(top, x).take(LEADING_TERMS) {
            if self.deeper(|| self.is_nonzero(&coefficient?))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
