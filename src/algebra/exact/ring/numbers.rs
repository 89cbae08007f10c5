//! The integers and the rationals. Their long products are malachite's, which take quasi-linear time.

use super::{Field, Ring};
use crate::exact::integer::{common_denominator, height, numerator};
use crate::exact::limits::{NUMBER_BITS, VALUE_WORDS};
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result, budget, parallel};
use malachite::base::num::arithmetic::traits::{AddMulAssign, SubMulAssign};
use malachite::base::polynomial::{MulTruncated, Polynomial};
use malachite::integer_polynomial::IntegerPolynomial;

/// With a factor of so few nonzero terms, the terms are multiplied one by one.
const FEW_TERMS: usize = 8;

/// From so many bits in all, fractions are reduced on all cores.
const PARALLEL_BITS: u64 = 1 << 19;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integers;

impl Integers {
    /// The bits of the largest.
    pub fn height(all: &[Integer]) -> u64 {
        all.iter().map(SignificantBits::significant_bits).max().unwrap_or(0)
    }

    /// [`Ring::convolution`] without a limit on its size.
    fn product(a: &[Integer], b: &[Integer], length: usize) -> Vec<Integer> {
        let (a, b) = (&a[..a.len().min(length)], &b[..b.len().min(length)]);
        let is_sparse = |side: &[Integer]| side.iter().filter(|c| **c != 0).nth(FEW_TERMS).is_none();
        if let Some((sparse, other)) = [(a, b), (b, a)].into_iter().find(|(side, _)| is_sparse(side)) {
            let mut product = vec![Integer::ZERO; length];
            for (shift, c) in sparse.iter().enumerate().filter(|(_, c)| **c != 0) {
                product[shift..].iter_mut().zip(other).for_each(|(entry, other)| entry.add_mul_assign(c, other));
            }
            return product;
        }
        let [a, b] = [a, b].map(|side| IntegerPolynomial::from_coefficients_asc(side.to_vec()));
        let mut product = a.mul_truncated(b, length as u64).into_coefficients_asc();
        product.resize(length, Integer::ZERO);
        product
    }
}

impl Ring for Integers {
    type Element = Integer;

    fn of(&self, integer: i64) -> Integer {
        integer.into()
    }

    fn is_zero(&self, a: &Integer) -> bool {
        *a == 0
    }

    fn negative(&self, a: &Integer) -> Integer {
        -a
    }

    fn plus(&self, a: &Integer, b: &Integer) -> Result<Integer> {
        Ok(a + b)
    }

    fn times(&self, a: &Integer, b: &Integer) -> Result<Integer> {
        NUMBER_BITS.admit(a.significant_bits() + b.significant_bits()).map(|_| a * b)
    }

    fn quotient(&self, a: &Integer, b: &Integer) -> Result<Option<Integer>> {
        let (quotient, remainder) = a.div_mod(b);
        Ok((remainder == 0).then_some(quotient))
    }

    fn words(&self, a: &Integer) -> u64 {
        4 + a.significant_bits() / 64
    }

    fn subtract_scaled(&self, target: &mut [Integer], factor: &Integer, source: &[Integer]) -> Result<()> {
        target.iter_mut().zip(source).for_each(|(entry, other)| entry.sub_mul_assign(factor, other));
        budget::poll()
    }

    fn inner_product(&self, a: &[Integer], b: &[Integer]) -> Result<Integer> {
        let mut sum = Integer::ZERO;
        a.iter().zip(b).for_each(|(a, b)| sum.add_mul_assign(a, b));
        budget::poll().and(NUMBER_BITS.admit(sum.significant_bits())).map(|_| sum)
    }

    fn convolution(&self, a: &[Integer], b: &[Integer], length: usize) -> Result<Vec<Integer>> {
        budget::poll()?;
        VALUE_WORDS.admit((length as u64).saturating_mul(4 + (Self::height(a) + Self::height(b)) / 64))?;
        Ok(Self::product(a, b, length))
    }
}

/// Fractions over one denominator, not in lowest terms. Sums and products of them need no gcd for each.
#[derive(Clone, Debug)]
pub struct CommonDenominator {
    pub numerators: Vec<Integer>,
    pub denominator: Natural,
}

impl CommonDenominator {
    pub fn of(all: &[Rational]) -> Self {
        // In a series the last denominator tends to be a multiple of the others.
        let denominator = common_denominator(all.iter().rev());
        let scaled = |x: &Rational| {
            if *x.denominator_ref() == denominator {
                numerator(x)
            } else {
                numerator(x) * Integer::from((&denominator).div_exact(x.denominator_ref()))
            }
        };
        Self { numerators: all.iter().map(scaled).collect(), denominator }
    }

    pub fn convolution(&self, other: &Self, length: usize) -> Result<Self> {
        let numerators = Integers.convolution(&self.numerators, &other.numerators, length)?;
        Ok(Self { numerators, denominator: &self.denominator * &other.denominator })
    }

    /// Removes and returns those from this place on.
    pub fn split_off(&mut self, place: usize) -> Self {
        Self { numerators: self.numerators.split_off(place), denominator: self.denominator.clone() }
    }

    /// The sums of those at the same places. There must be equally many.
    pub fn plus(self, other: Self) -> Self {
        let (own, others) = (&self.denominator, &other.denominator);
        let denominator = if own.divisible_by(others) { own.clone() } else { own.lcm(others) };
        let [left, right] = [self, other].map(|side| side.expanded_to(&denominator));
        Self { numerators: left.into_iter().zip(right).map(|(a, b)| a + b).collect(), denominator }
    }

    /// The numerators over a multiple of the denominator.
    fn expanded_to(mut self, multiple: &Natural) -> Vec<Integer> {
        let factor = Integer::from(multiple.div_exact(&self.denominator));
        if factor != 1 {
            self.numerators.iter_mut().for_each(|top| *top *= &factor);
        }
        self.numerators
    }

    pub fn into_rationals(self) -> Vec<Rational> {
        let Self { numerators, denominator } = self;
        if denominator == 1 {
            return numerators.into_iter().map(Rational::from).collect();
        }
        let is_large = denominator.significant_bits() * numerators.len() as u64 >= PARALLEL_BITS;
        let reduced = |top: Integer| Rational::from_integers(top, Integer::from(&denominator));
        if is_large { parallel::map(numerators, reduced) } else { numerators.into_iter().map(reduced).collect() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rationals;

impl Rationals {
    /// [`Ring::convolution`] without a limit on its size.
    pub(crate) fn product(a: &[Rational], b: &[Rational], length: usize) -> Vec<Rational> {
        let [a, b] = [a, b].map(CommonDenominator::of);
        let numerators = Integers::product(&a.numerators, &b.numerators, length);
        CommonDenominator { numerators, denominator: a.denominator * b.denominator }.into_rationals()
    }
}

impl Ring for Rationals {
    type Element = Rational;

    fn of(&self, integer: i64) -> Rational {
        integer.into()
    }

    fn is_zero(&self, a: &Rational) -> bool {
        *a == 0
    }

    fn negative(&self, a: &Rational) -> Rational {
        -a
    }

    fn plus(&self, a: &Rational, b: &Rational) -> Result<Rational> {
        Ok(a + b)
    }

    fn minus(&self, a: &Rational, b: &Rational) -> Result<Rational> {
        Ok(a - b)
    }

    fn times(&self, a: &Rational, b: &Rational) -> Result<Rational> {
        NUMBER_BITS.admit(height(a) + height(b)).map(|_| a * b)
    }

    fn quotient(&self, a: &Rational, b: &Rational) -> Result<Option<Rational>> {
        Ok(Some(a / b))
    }

    fn words(&self, a: &Rational) -> u64 {
        8 + a.significant_bits() / 64
    }

    fn convolution(&self, a: &[Rational], b: &[Rational], length: usize) -> Result<Vec<Rational>> {
        let [a, b] = [a, b].map(|side| CommonDenominator::of(&side[..side.len().min(length)]));
        Ok(a.convolution(&b, length)?.into_rationals())
    }
}

impl Field for Rationals {
    fn to_rationals(&self, all: &[Rational]) -> Option<Vec<Rational>> {
        Some(all.to_vec())
    }

    fn of_rational(&self, x: Rational) -> Rational {
        x
    }
}
