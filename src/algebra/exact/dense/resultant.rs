//! Resultants. Over any integral domain they come from the subresultant remainder sequence (Collins, Brown), in which
//! every division is exact. Over the integers that is run modulo primes, up to Hadamard's bound.

use super::Dense;
use crate::exact::modular::{PrimeField, chinese_remainders};
use crate::exact::ring::{Field, Integers, Ring};
use crate::exact::traits::*;
use crate::exact::{Integer, Result};

impl<R: Ring> Dense<R> {
    /// The remainder of leading^(δ + 1) times this, where δ is the difference of the degrees.
    fn pseudo_remainder(&self, divisor: &Self) -> Result<Self> {
        let (ring, leading, lower) = (&self.ring, divisor.leading(), &divisor.coefficients[..divisor.degree()]);
        let mut rest = self.coefficients.clone();
        while rest.len() > lower.len()
            && let Some(top) = rest.pop()
        {
            rest = rest.iter().map(|c| ring.times(c, &leading)).collect::<Result<_>>()?;
            let shift = rest.len() - lower.len();
            ring.subtract_scaled(&mut rest[shift..], &top, lower)?;
        }
        Ok(self.with(rest))
    }

    /// The determinant of Sylvester's matrix. It is zero if either polynomial is.
    pub fn resultant(&self, other: &Self) -> Result<R::Element> {
        let ring = &self.ring;
        let swaps_sign = |a: &Self, b: &Self| a.degree().odd() && b.degree().odd();
        let [mut a, mut b] =
            if self.degree() >= other.degree() { [self, other] } else { [other, self] }.map(Clone::clone);
        let mut is_negated = self.degree() < other.degree() && swaps_sign(self, other);
        // `principal` is the leading coefficient of the last subresultant, as if it had no gap in its degree.
        let (mut leading, mut principal) = (ring.of(1), ring.of(1));
        let next_principal = |leading: &R::Element, principal: &R::Element, gap: usize| match gap {
            0 => Ok(principal.clone()),
            _ => ring.over(&ring.raised(leading, gap)?, &ring.raised(principal, gap - 1)?),
        };
        while b.degree() > 0 {
            let gap = a.degree() - b.degree();
            is_negated ^= swaps_sign(&a, &b);
            let divisor = ring.times(&leading, &ring.raised(&principal, gap)?)?;
            let remainder = a.pseudo_remainder(&b)?.coefficients;
            let remainder = remainder.iter().map(|c| ring.over(c, &divisor)).collect::<Result<_>>()?;
            (b, a) = (self.with(remainder), b);
            leading = a.leading();
            principal = next_principal(&leading, &principal, gap)?;
        }
        if a.is_zero() || b.is_zero() {
            return Ok(ring.of(0));
        }
        let size = next_principal(&b.leading(), &principal, a.degree())?;
        Ok(if is_negated { ring.negative(&size) } else { size })
    }
}

impl<F: Field> Dense<F> {
    /// By Euclid's algorithm: res(a, b) = ± lead(b)^(deg a − deg r)·res(b, r), where r = a mod b.
    fn euclidean_resultant(&self, other: &Self) -> Result<F::Element> {
        let (field, mut a, mut b) = (&self.ring, self.clone(), other.clone());
        let mut product = field.of(1);
        while b.degree() > 0 {
            let remainder = a.remainder(&b)?;
            let factor = field.raised(&b.leading(), a.degree().saturating_sub(remainder.degree()))?;
            product = field.times(&product, &factor)?;
            if a.degree().odd() && b.degree().odd() {
                product = field.negative(&product);
            }
            (a, b) = (b, remainder);
        }
        field.times(&product, &field.raised(&b.leading(), a.degree())?)
    }
}

impl Dense<Integers> {
    /// [`Dense::resultant`], modulo primes.
    pub fn modular_resultant(&self, other: &Self) -> Result<Integer> {
        if self.is_zero() || other.is_zero() {
            return Ok(Integer::ZERO);
        }
        let squared_norm_bits =
            |p: &Self| Ok(Integers.inner_product(&p.coefficients, &p.coefficients)?.significant_bits());
        let bits = squared_norm_bits(self)? * other.degree() as u64 + squared_norm_bits(other)? * self.degree() as u64;
        let image = |field: PrimeField| {
            let (a, b) = (self.modulo(field), other.modulo(field));
            let is_lucky = a.length() == self.length() && b.length() == other.length();
            is_lucky.then(|| Ok(vec![a.euclidean_resultant(&b)?])).transpose()
        };
        Ok(chinese_remainders(bits / 2 + 1, &image)?.remove(0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::integral;
    use super::*;
    use crate::exact::matrix::Matrix;
    use testing::check;

    fn sylvester(a: &Dense<Integers>, b: &Dense<Integers>) -> Matrix<Integers> {
        let size = a.degree() + b.degree();
        let rows = |p: &Dense<Integers>, count: usize| -> Vec<Vec<Integer>> {
            let entry = |row: usize, column| (row + p.degree()).checked_sub(column).map(|power| p.coefficient(power));
            (0..count).map(|row| (0..size).map(|column| entry(row, column).unwrap_or_default()).collect()).collect()
        };
        Matrix::new(Integers, [rows(a, b.degree()), rows(b, a.degree())].concat()).unwrap()
    }

    #[test]
    fn both_resultants_are_the_determinant_of_sylvester() {
        fn property(a: Vec<i8>, b: Vec<i8>) -> bool {
            // Small coefficients make gaps in the degrees, and common factors.
            let [a, b] = [a, b].map(|p| integral(&p.iter().map(|c| c % 2).chain([2]).collect::<Vec<_>>()));
            let expected = sylvester(&a, &b).bareiss().unwrap();
            a.resultant(&b).unwrap() == expected && a.modular_resultant(&b).unwrap() == expected
        }
        check(9, property as fn(_, _) -> _);
    }
}
