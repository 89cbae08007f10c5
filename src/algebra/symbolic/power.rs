//! Powers and roots.
//!
//! A root of a positive rational splits into roots of primes. In a formula no root stands to its
//! own index or more, and no square root of an integer stands in a constant denominator. Sums of square
//! roots of integers thus have one normal form, since the roots of primes are independent.

use super::{Atom, Formula, Head, Scalar};
use crate::exact::limits::{DEGREE, NUMBER_BITS};
use crate::exact::polynomial::Polynomial;
use crate::exact::primes::partial_factors;
use crate::exact::quadratic::Quadratic;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Natural, Rational, Result, integer, undefined};

/// The positive integer of which the atom is the square root.
pub(super) fn integer_radicand(atom: &Atom) -> Option<Natural> {
    atom.as_root().filter(|(_, index)| *index == 2)?.0.integer()?.try_into().ok()
}

pub(super) fn reduce_roots(formula: Formula) -> Result<Scalar> {
    let (top, bottom) = (formula.numerator(), formula.denominator());
    for atom in formula.variables() {
        let Some((radicand, index)) = atom.as_root() else { continue };
        if top.degree_in(atom).max(bottom.degree_in(atom)) >= index {
            let reduce = |polynomial: &Polynomial<Atom>| {
                Scalar::sum(polynomial.coefficients_in(atom).into_iter().map(|(power, coefficient)| {
                    let rest = coefficient.times(&Polynomial::variable_power(atom.clone(), power % index))?;
                    Scalar::from_polynomial(rest)?.times(&radicand.integer_power(&(power / index).into())?)
                }))
            };
            return reduce(top)?.over(&reduce(bottom)?);
        }
    }
    if let Some(root) =
        bottom.variables().iter().find(|atom| integer_radicand(atom).is_some() || atom.is_imaginary_unit())
        && let Some(rationalised) = rationalised(&formula, root)?
    {
        return Ok(rationalised);
    }
    Ok(super::algebraic::reduced(&formula)?.unwrap_or_else(|| Scalar::narrowed(formula)))
}

/// The formula with the root taken out of its denominator, unless that would give it a pole where the
/// conjugate of the denominator vanishes, as 1/(x + √2) = (x − √2)/(x² − 2) has at √2.
fn rationalised(formula: &Formula, root: &Atom) -> Result<Option<Scalar>> {
    let bottom = formula.denominator();
    let conjugate = bottom.substitute(root, &Polynomial::variable(root.clone()).negative())?;
    let expand = |part: &Polynomial<Atom>| Scalar::from_polynomial(part.times(&conjugate)?);
    let candidate = match expand(formula.numerator())?.over(&expand(bottom)?) {
        // The conjugate is a constant that is zero in disguise.
        Err(Error::Undefined(_)) => return Ok(None),
        candidate => candidate?,
    };
    let new_bottom = candidate.formula()?.denominator().clone();
    let added = new_bottom.over_factor(&new_bottom.gcd(bottom)?)?;
    Ok(added.variables().iter().all(Atom::is_constant).then_some(candidate))
}

/// √(a ± b√d) = √((a + r)/2) ± √((a − r)/2) for a positive number whose norm is a square r².
fn denested_root(x: &Quadratic) -> Result<Option<Scalar>> {
    let (a, b) = (x.rational_part(), x.root_part());
    let norm = (&a).square() - (&b).square() * Rational::from(x.radicand());
    let Some(r) = (norm > 0).then(|| norm.checked_sqrt()).flatten() else { return Ok(None) };
    let [larger, smaller] = [&a + &r, a - r].map(|twice| Scalar::from(Quadratic::root_of(&(twice >> 1_u32))));
    if b > 0 { larger.plus(&smaller) } else { larger.minus(&smaller) }.map(Some)
}

impl Scalar {
    pub fn integer_power(&self, exponent: &Integer) -> Result<Self> {
        if let (Self::Small(base), Ok(exponent)) = (self, u32::try_from(exponent))
            && let Some(power) = base.checked_pow(exponent)
        {
            return Ok(Self::Small(power));
        }
        if let Some(base) = self.rational() {
            return Ok(integer::power(&base, exponent)?.into());
        }
        if self.has_conditions() {
            return Self::keeping_conditions(&[self], |x| x[0].integer_power(exponent));
        }
        if *exponent < 0 {
            return self.reciprocal()?.integer_power(&-exponent);
        }
        if let Some(formula) = self
            .as_formula()
            .filter(|formula| formula.variables().all(|atom| atom.as_root().is_none() && atom.as_algebraic().is_none()))
        {
            return Self::from_formula(formula.power(DEGREE.admit(exponent)? as u64)?);
        }
        // Roots reduce at each step, which keeps the intermediate results short.
        let bits = match self {
            Self::Quadratic(x) => x.bits().max(x.radicand().significant_bits() / 2),
            _ => self.size(),
        };
        if !self.is_constant() {
            DEGREE.admit(exponent)?;
        }
        let exponent = NUMBER_BITS.admit(exponent)? as u64;
        NUMBER_BITS.admit(exponent.saturating_mul(bits))?;
        (0..exponent.significant_bits()).rev().try_fold(Self::ONE, |power, place| {
            let square = power.times(&power)?;
            if exponent >> place & 1 == 1 { square.times(self) } else { Ok(square) }
        })
    }

    /// An exponent that is not an integer needs a base that is not negative.
    pub fn power(&self, exponent: &Self) -> Result<Self> {
        if let (Self::Small(base), Self::Small(exponent @ 0..64)) = (self, exponent)
            && let Some(power) = base.checked_pow(*exponent as u32)
        {
            return Ok(Self::Small(power));
        }
        if self.has_conditions() || exponent.has_conditions() {
            return Self::keeping_conditions(&[self, exponent], |x| x[0].power(&x[1]));
        }
        if let Some(exponent) = exponent.disguised_integer()? {
            return self.integer_power(&exponent);
        }
        if *self == Self::ONE {
            return Ok(Self::ONE);
        }
        if self.is_constant() && exponent.is_constant() {
            exponent.require_real()?;
            if self.sign()?.is_lt() {
                return undefined(format!("a root or irrational power of the negative number {self} is not real"));
            }
            if self.is_zero() {
                return if exponent.sign()?.is_gt() { Ok(Self::ZERO) } else { Err(Error::division_by_zero()) };
            }
        }
        match exponent.rational() {
            Some(exponent) => self
                .root(DEGREE.admit(exponent.denominator_ref())? as u32)?
                .integer_power(&integer::numerator(&exponent)),
            None => Head::Power.keep(&[self, exponent]),
        }
    }

    fn root(&self, index: u32) -> Result<Self> {
        if let (Self::Quadratic(x), 2) = (self, index)
            && let Some(root) = denested_root(x)?
        {
            return Ok(root);
        }
        let Some(radicand) = self.rational() else { return Head::Root(index).keep(&[self]) };
        if index == 2 {
            return Ok(Quadratic::root_of(&radicand).into());
        }
        if let Some(root) = (&*radicand).checked_root(u64::from(index)) {
            return Ok(root.into());
        }
        let signed =
            |part: &Natural, sign: i64| partial_factors(part).into_iter().map(move |(base, e)| (base, sign * e as i64));
        Self::product(signed(radicand.numerator_ref(), 1).chain(signed(radicand.denominator_ref(), -1)).map(
            |(base, exponent)| {
                let exponent = Rational::from_signeds(exponent, index.into());
                let (whole, base) = ((&exponent).floor(), Self::from(base));
                let (top, bottom) = (exponent - Rational::from(&whole)).into_numerator_and_denominator();
                let root =
                    if top == 0 { Self::ONE } else { Head::Root(DEGREE.admit(&bottom)? as u32).keep(&[&base])? };
                base.integer_power(&whole)?.times(&root.integer_power(&top.into())?)
            },
        ))
    }
}
