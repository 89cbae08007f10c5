//! Commutative rings and fields, over which polynomials, series and matrices are written once.
//!
//! A ring is a value, since residues need their modulus, and its elements are plain data. An operation may refuse an
//! oversized result. A ring overrides the operations on whole rows where it knows a faster way.

mod numbers;
mod residues;

pub use numbers::{CommonDenominator, Integers, Rationals};
pub use residues::Residues;

use super::{Rational, Result, budget};
use std::fmt::Debug;

pub trait Ring: Clone + Debug + PartialEq {
    type Element: Clone + Debug + PartialEq;

    /// Whether all elements have one size, so that Newton's iteration divides faster than long division.
    const HAS_FIXED_SIZE: bool = false;

    fn of(&self, integer: i64) -> Self::Element;

    /// Whether it is written as zero. See also [`Field::vanishes`].
    fn is_zero(&self, a: &Self::Element) -> bool;

    fn negative(&self, a: &Self::Element) -> Self::Element;

    fn plus(&self, a: &Self::Element, b: &Self::Element) -> Result<Self::Element>;

    fn times(&self, a: &Self::Element, b: &Self::Element) -> Result<Self::Element>;

    /// a/b, if b divides a. The divisor must not be zero.
    fn quotient(&self, a: &Self::Element, b: &Self::Element) -> Result<Option<Self::Element>>;

    /// About the machine words that it takes.
    fn words(&self, a: &Self::Element) -> u64;

    fn minus(&self, a: &Self::Element, b: &Self::Element) -> Result<Self::Element> {
        self.plus(a, &self.negative(b))
    }

    /// The quotient by a known divisor, which in a field is anything but zero.
    fn over(&self, a: &Self::Element, b: &Self::Element) -> Result<Self::Element> {
        Ok(self.quotient(a, b)?.expect("a divisor divides"))
    }

    fn raised(&self, a: &Self::Element, exponent: usize) -> Result<Self::Element> {
        (0..usize::BITS - exponent.leading_zeros()).rev().try_fold(self.of(1), |power, place| {
            let square = self.times(&power, &power)?;
            if exponent >> place & 1 == 1 { self.times(&square, a) } else { Ok(square) }
        })
    }

    /// target −= factor·source, as far as both reach.
    fn subtract_scaled(
        &self,
        target: &mut [Self::Element],
        factor: &Self::Element,
        source: &[Self::Element],
    ) -> Result<()> {
        budget::poll()?;
        for (entry, other) in target.iter_mut().zip(source).filter(|(_, other)| !self.is_zero(other)) {
            *entry = self.minus(entry, &self.times(factor, other)?)?;
        }
        Ok(())
    }

    /// Σ a(i)·b(i), as far as both reach.
    fn inner_product(&self, a: &[Self::Element], b: &[Self::Element]) -> Result<Self::Element> {
        budget::poll()?;
        a.iter().zip(b).try_fold(self.of(0), |sum, (a, b)| self.plus(&sum, &self.times(a, b)?))
    }

    /// The first `length` coefficients of the product of two polynomials.
    fn convolution(&self, a: &[Self::Element], b: &[Self::Element], length: usize) -> Result<Vec<Self::Element>> {
        schoolbook_convolution(self, a, b, length)
    }
}

/// A ring in which everything but zero divides.
pub trait Field: Ring {
    /// Whether it is zero, however it is written. A pivot is tested so.
    fn vanishes(&self, a: &Self::Element) -> Result<bool> {
        Ok(self.is_zero(a))
    }

    /// The elements as rational numbers, if they all are. Those have faster methods.
    fn to_rationals(&self, _: &[Self::Element]) -> Option<Vec<Rational>> {
        None
    }

    /// The denominator must not be zero in the field.
    fn of_rational(&self, x: Rational) -> Self::Element;
}

/// Takes one product for each pair of nonzero coefficients.
pub fn schoolbook_convolution<R: Ring>(
    ring: &R,
    a: &[R::Element],
    b: &[R::Element],
    length: usize,
) -> Result<Vec<R::Element>> {
    let mut product = vec![ring.of(0); length];
    let right: Vec<_> = b.iter().enumerate().filter(|(_, c)| !ring.is_zero(c)).collect();
    for (i, left) in a.iter().enumerate().filter(|(_, c)| !ring.is_zero(c)) {
        budget::poll()?;
        for &(j, right) in right.iter().take_while(|(j, _)| i + j < length) {
            product[i + j] = ring.plus(&product[i + j], &ring.times(left, right)?)?;
        }
    }
    Ok(product)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Integer;
    use crate::exact::modular::PrimeField;
    use testing::check;

    fn agrees_with_the_schoolbook<R: Ring>(ring: R, a: &[R::Element], b: &[R::Element], length: u8) -> bool {
        ring.convolution(a, b, length.into()) == schoolbook_convolution(&ring, a, b, length.into())
    }

    #[test]
    fn every_ring_convolves_as_the_schoolbook_does() {
        fn property(a: Vec<(i64, u8)>, b: Vec<(i64, u8)>, length: u8) -> bool {
            fn holds<R: Ring>(ring: R, sides: [&[(i64, u8)]; 2], length: u8) -> bool {
                let [a, b] = sides.map(|side| side.iter().map(|&(c, _)| ring.of(c)).collect::<Vec<_>>());
                agrees_with_the_schoolbook(ring, &a, &b, length)
            }
            let fractions = |side: &[(i64, u8)]| -> Vec<_> {
                side.iter().map(|&(top, bottom)| Rational::from_signeds(top, i64::from(bottom) + 1)).collect()
            };
            holds(Integers, [&a, &b], length)
                && holds(Residues::new(Integer::from(3_i64.pow(39))), [&a, &b], length)
                && [2, 8191, (1 << 60) - 93].into_iter().all(|prime| holds(PrimeField { prime }, [&a, &b], length))
                && agrees_with_the_schoolbook(Rationals, &fractions(&a), &fractions(&b), length)
        }
        check(120, property as fn(_, _, _) -> _);
    }
}
