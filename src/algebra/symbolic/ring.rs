//! The numbers and formulas as a field, so that polynomials, series and matrices may have them as entries.

use super::Scalar;
use crate::exact::ring::{Field, Rationals, Ring, schoolbook_convolution};
use crate::exact::{Rational, Result};

/// Shorter factors are not worth converting to rationals.
const CONVERTED_FROM: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scalars;

impl Ring for Scalars {
    type Element = Scalar;

    fn of(&self, integer: i64) -> Scalar {
        Scalar::Small(integer)
    }

    fn is_zero(&self, a: &Scalar) -> bool {
        a.is_zero()
    }

    fn negative(&self, a: &Scalar) -> Scalar {
        a.negative()
    }

    fn plus(&self, a: &Scalar, b: &Scalar) -> Result<Scalar> {
        a.plus(b)
    }

    fn minus(&self, a: &Scalar, b: &Scalar) -> Result<Scalar> {
        a.minus(b)
    }

    fn times(&self, a: &Scalar, b: &Scalar) -> Result<Scalar> {
        a.times(b)
    }

    fn quotient(&self, a: &Scalar, b: &Scalar) -> Result<Option<Scalar>> {
        a.over(b).map(Some)
    }

    fn words(&self, a: &Scalar) -> u64 {
        a.words()
    }

    fn convolution(&self, a: &[Scalar], b: &[Scalar], length: usize) -> Result<Vec<Scalar>> {
        let rationals = |side: &[Scalar]| {
            side.iter().filter(|c| !c.is_zero()).nth(CONVERTED_FROM)?;
            self.to_rationals(&side[..side.len().min(length)])
        };
        match rationals(a).and_then(|a| Some((a, rationals(b)?))) {
            Some((a, b)) => Ok(Rationals.convolution(&a, &b, length)?.into_iter().map(Scalar::from).collect()),
            None => schoolbook_convolution(self, a, b, length),
        }
    }
}

impl Field for Scalars {
    fn vanishes(&self, a: &Scalar) -> Result<bool> {
        a.equals(&Scalar::ZERO)
    }

    fn to_rationals(&self, all: &[Scalar]) -> Option<Vec<Rational>> {
        all.iter().map(|x| x.rational().map(|x| x.into_owned())).collect()
    }

    fn of_rational(&self, x: Rational) -> Scalar {
        x.into()
    }
}
