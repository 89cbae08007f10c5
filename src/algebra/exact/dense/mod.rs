//! Polynomials in one unnamed variable over any ring, with every coefficient written out.
//!
//! [`Univariate`](super::univariate::Univariate) is the case of the rationals. For several variables see
//! [`Polynomial`](super::polynomial::Polynomial).

mod division;
mod integers;
mod resultant;

pub use division::Modulus;

use super::ring::Ring;
use super::{Result, budget};

/// From the constant coefficient up. The last is not zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dense<R: Ring> {
    ring: R,
    coefficients: Vec<R::Element>,
}

impl<R: Ring + Default> Default for Dense<R> {
    fn default() -> Self {
        Self::zero()
    }
}

impl<R: Ring + Default> Dense<R> {
    /// From the constant coefficient up.
    pub fn new(coefficients: Vec<R::Element>) -> Self {
        Self::over(R::default(), coefficients)
    }

    pub fn zero() -> Self {
        Self::new(Vec::new())
    }

    pub fn one() -> Self {
        Self::new(vec![R::default().of(1)])
    }

    /// x + shift.
    pub fn linear(shift: R::Element) -> Self {
        Self::new(vec![shift, R::default().of(1)])
    }
}

impl<R: Ring> Dense<R> {
    /// From the constant coefficient up.
    pub fn over(ring: R, mut coefficients: Vec<R::Element>) -> Self {
        coefficients.truncate(coefficients.iter().rposition(|c| !ring.is_zero(c)).map_or(0, |last| last + 1));
        Self { ring, coefficients }
    }

    /// Another polynomial over the same ring.
    pub fn with(&self, coefficients: Vec<R::Element>) -> Self {
        Self::over(self.ring.clone(), coefficients)
    }

    /// x^power over the same ring.
    pub fn monomial(&self, power: usize) -> Self {
        let mut coefficients = vec![self.ring.of(0); power];
        coefficients.push(self.ring.of(1));
        self.with(coefficients)
    }

    /// With each coefficient taken to another ring.
    pub fn mapped<S: Ring>(&self, ring: S, image: impl Fn(&R::Element) -> S::Element) -> Dense<S> {
        Dense::over(ring, self.coefficients.iter().map(image).collect())
    }

    pub fn ring(&self) -> &R {
        &self.ring
    }

    pub fn coefficients(&self) -> &[R::Element] {
        &self.coefficients
    }

    pub fn into_coefficients(self) -> Vec<R::Element> {
        self.coefficients
    }

    pub fn coefficient(&self, power: usize) -> R::Element {
        self.coefficients.get(power).cloned().unwrap_or_else(|| self.ring.of(0))
    }

    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The number of coefficients: one more than the degree, and 0 for the zero polynomial.
    pub fn length(&self) -> usize {
        self.coefficients.len()
    }

    /// Zero for the zero polynomial.
    pub fn degree(&self) -> usize {
        self.length().saturating_sub(1)
    }

    /// Zero for the zero polynomial.
    pub fn leading(&self) -> R::Element {
        self.coefficient(self.degree())
    }

    /// Modulo x^length.
    pub fn truncated(&self, length: usize) -> Self {
        self.with(self.coefficients[..length.min(self.length())].to_vec())
    }

    /// x^degree·p(1/x).
    pub fn reversed(&self) -> Self {
        self.with(self.coefficients.iter().rev().cloned().collect())
    }

    /// p(x^step), for a positive step.
    pub fn inflated(&self, step: usize) -> Self {
        let mut spread = vec![self.ring.of(0); self.degree() * step + 1];
        spread.iter_mut().step_by(step).zip(&self.coefficients).for_each(|(entry, c)| *entry = c.clone());
        self.with(spread)
    }

    /// The value, by Horner's rule.
    pub fn at(&self, x: &R::Element) -> Result<R::Element> {
        let ring = &self.ring;
        self.coefficients.iter().rev().try_fold(ring.of(0), |sum, c| {
            budget::poll()?;
            ring.plus(&ring.times(&sum, x)?, c)
        })
    }

    pub fn negative(&self) -> Self {
        self.mapped(self.ring.clone(), |c| self.ring.negative(c))
    }

    pub fn scaled(&self, factor: &R::Element) -> Result<Self> {
        Ok(self.with(self.coefficients.iter().map(|c| self.ring.times(c, factor)).collect::<Result<_>>()?))
    }

    /// The leading coefficient must be a unit.
    pub fn monic(&self) -> Result<Self> {
        self.scaled(&self.ring.over(&self.ring.of(1), &self.leading())?)
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let (long, short) = if self.length() >= other.length() { (self, other) } else { (other, self) };
        let mut sum = long.coefficients.clone();
        for (entry, c) in sum.iter_mut().zip(&short.coefficients) {
            *entry = self.ring.plus(entry, c)?;
        }
        Ok(self.with(sum))
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&other.negative())
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        self.times_truncated(other, usize::MAX)
    }

    /// The product modulo x^length.
    pub fn times_truncated(&self, other: &Self, length: usize) -> Result<Self> {
        let length = length.min(self.degree() + other.length());
        Ok(self.with(self.ring.convolution(&self.coefficients, &other.coefficients, length)?))
    }

    /// This times all the factors, in a balanced tree.
    pub fn times_all(&self, factors: &[Self]) -> Result<Self> {
        match factors {
            [] => Ok(self.clone()),
            [only] => self.times(only),
            _ => {
                let (left, right) = factors.split_at(factors.len() / 2);
                self.times_all(left)?.times(&right[0].times_all(&right[1..])?)
            }
        }
    }

    pub fn derivative(&self) -> Result<Self> {
        let scaled =
            self.coefficients.iter().zip(0..).skip(1).map(|(c, power)| self.ring.times(c, &self.ring.of(power)));
        Ok(self.with(scaled.collect::<Result<_>>()?))
    }

    /// p(x + shift), by Horner's rule repeated.
    pub fn shifted(&self, shift: &R::Element) -> Result<Self> {
        let (ring, mut moved) = (&self.ring, self.coefficients.clone());
        for done in 1..moved.len() {
            budget::poll()?;
            for i in (done..moved.len()).rev() {
                moved[i - 1] = ring.plus(&moved[i - 1], &ring.times(&moved[i], shift)?)?;
            }
        }
        Ok(self.with(moved))
    }

    /// The sums of the 0th, 1st, 2nd, ... powers of the roots of a monic polynomial, by Newton's identities.
    pub fn power_sums(&self, count: usize) -> Result<Vec<R::Element>> {
        let length = self.degree();
        let slope = self.derivative()?;
        let reversed_slope = self.with((0..length).rev().map(|power| slope.coefficient(power)).collect());
        let sums = reversed_slope.times_truncated(&self.reversed().series_reciprocal(count)?, count)?;
        Ok((0..count).map(|power| sums.coefficient(power)).collect())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::exact::ring::Integers;
    use crate::exact::{Integer, traits::*};
    use testing::check;

    pub fn integral<T: Copy + Into<Integer>>(coefficients: &[T]) -> Dense<Integers> {
        Dense::new(coefficients.iter().map(|&c| c.into()).collect())
    }

    #[test]
    fn a_shifted_polynomial_has_the_shifted_values() {
        fn property(p: Vec<i8>, shift: i8, x: i8) -> bool {
            let (p, shift, x) = (integral(&p), Integer::from(shift), Integer::from(x));
            p.shifted(&shift).unwrap().at(&x) == p.at(&(x + shift))
        }
        check(12, property as fn(_, _, _) -> _);
    }

    #[test]
    fn power_sums_are_those_of_planted_roots() {
        fn property(roots: Vec<i8>) -> bool {
            let factors: Vec<_> = roots.iter().map(|&root| Dense::<Integers>::linear(-Integer::from(root))).collect();
            let sum = |power: u64| roots.iter().map(|&root| Integer::from(root).pow(power)).sum::<Integer>();
            Dense::one().times_all(&factors).unwrap().power_sums(12).unwrap() == (0..12).map(sum).collect::<Vec<_>>()
        }
        check(8, property as fn(_) -> _);
    }
}
