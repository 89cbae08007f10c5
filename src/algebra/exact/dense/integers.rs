//! Polynomials with integer coefficients: contents, exact division and greatest common divisors.
//!
//! Short coefficients are packed as the digits of one long number, so that its division and gcd do the work
//! (Kronecker; Char, Geddes and Gonnet). Long ones are taken modulo primes (Collins, Brown). Either way a gcd is
//! confirmed by division.

use super::Dense;
use crate::exact::modular::{Image, PrimeField, lift};
use crate::exact::ring::{CommonDenominator, Integers};
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result, undecided};
use malachite::base::polynomial::{BitPack, BitUnpack, Polynomial};
use malachite::integer_polynomial::IntegerPolynomial;
use std::cmp::Reverse;

/// Long division is faster while the quotient or the divisor is shorter.
const PACKED_FROM: usize = 16;

/// Room in each digit for a quotient with larger coefficients, or for a stray integer factor of a gcd.
const SPARE_BITS: u64 = 16;

impl Dense<Integers> {
    /// The bits of the largest coefficient.
    pub fn height(&self) -> u64 {
        Integers::height(&self.coefficients)
    }

    /// With coprime coefficients, the leading one positive.
    pub fn primitive(&self) -> Self {
        let mut content = Natural::ZERO;
        for c in self.coefficients.iter().rev() {
            content = content.gcd(c.unsigned_abs_ref());
            if content == 1 {
                break;
            }
        }
        let content = Integer::from_sign_and_abs(self.leading() > 0, content);
        if content == 1 { self.clone() } else { self.mapped(Integers, |c| c.div_exact(&content)) }
    }

    pub fn modulo(&self, field: PrimeField) -> Dense<PrimeField> {
        self.mapped(field, |c| field.reduce_integer(c))
    }

    /// The value at 2^bits.
    fn packed(&self, bits: u64) -> Integer {
        IntegerPolynomial::from_coefficients_asc(self.coefficients.clone()).bit_pack(bits)
    }

    /// The polynomial with that value whose coefficients are below 2^(bits − 1) in size.
    fn unpacked(value: Integer, bits: u64) -> Self {
        Self::new(IntegerPolynomial::bit_unpack(value, bits).into_coefficients_asc())
    }

    /// [`Dense::quotient`] in quasi-linear time.
    pub fn divide_exactly(&self, divisor: &Self) -> Result<Option<Self>> {
        if self.length().saturating_sub(divisor.degree()).min(divisor.length()) >= PACKED_FROM {
            let length_bits = divisor.length().significant_bits();
            let bits = self.height().max(divisor.height()) + length_bits + SPARE_BITS;
            let (quotient, remainder) = self.packed(bits).div_mod(divisor.packed(bits));
            if remainder != 0 {
                return Ok(None);
            }
            // The product has the right value. If its coefficients fit the digits, it is the same polynomial.
            let quotient = Self::unpacked(quotient, bits);
            if quotient.height() + divisor.height() + length_bits < bits || quotient.times(divisor)? == *self {
                return Ok(Some(quotient));
            }
        }
        self.quotient(divisor)
    }

    /// Primitive, with a positive leading coefficient. It is zero only if both are.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        let (a, b) = (self.primitive(), other.primitive());
        if a.is_zero() || b.is_zero() {
            return Ok(if a.is_zero() { b } else { a });
        }
        if a.degree() == 0 || b.degree() == 0 {
            return Ok(Self::one());
        }
        // One prime shows most polynomials to be coprime, in time quadratic in the degree.
        let height = a.height().max(b.height());
        if height < 64 + a.length().min(b.length()) as u64 / 8
            && let Some(gcd) = a.heuristic_gcd(&b, height + SPARE_BITS)?
        {
            return Ok(gcd);
        }
        a.modular_gcd(&b)
    }

    fn divides_both(&self, a: &Self, b: &Self) -> Result<bool> {
        Ok(self.degree() == 0 || a.divide_exactly(self)?.is_some() && b.divide_exactly(self)?.is_some())
    }

    /// The base is over twice as large as any root. So a common divisor that is read off its digits is the greatest.
    fn heuristic_gcd(&self, other: &Self, bits: u64) -> Result<Option<Self>> {
        let value = self.packed(bits).unsigned_abs().gcd(other.packed(bits).unsigned_abs());
        let candidate = Self::unpacked(value.into(), bits).primitive();
        Ok(candidate.divides_both(self, other)?.then_some(candidate))
    }

    /// An image has at least the degree of the gcd. So a common divisor of that degree is the greatest.
    fn modular_gcd(&self, other: &Self) -> Result<Self> {
        let image = |field: PrimeField| {
            let (a, b) = (self.modulo(field), other.modulo(field));
            if a.degree() < self.degree() || b.degree() < other.degree() {
                return Ok(None);
            }
            let gcd = a.euclid(&b)?;
            Ok(Some(Image { profile: Reverse(gcd.degree()), residues: gcd.coefficients }))
        };
        let confirm = |_: &_, monic: Vec<_>| {
            let candidate = Self::new(CommonDenominator::of(&monic).numerators);
            Ok(candidate.divides_both(self, other)?.then_some(candidate))
        };
        lift(image, confirm)?.map_or_else(|| undecided("too many primes were unlucky for this gcd"), Ok)
    }

    /// Primitive, coprime and square-free parts of positive degree, each with the power to which it divides a nonzero
    /// polynomial (Yun).
    pub fn square_free_parts(&self) -> Result<Vec<(Self, usize)>> {
        let over = |a: &Self, b: &Self| a.divide_exactly(b).map(|quotient| quotient.expect("a gcd divides"));
        let (mut rest, mut parts) = (self.primitive(), Vec::new());
        let mut slope = rest.derivative()?;
        // From multiplicity 1 on, `rest` has the factors of at least that multiplicity, and `slope` those of just that.
        for multiplicity in 0.. {
            if rest.degree() == 0 {
                break;
            }
            let part = rest.gcd(&slope)?;
            rest = over(&rest, &part)?;
            slope = over(&slope, &part)?.minus(&rest.derivative()?)?;
            parts.extend((multiplicity > 0 && part.degree() > 0).then_some((part, multiplicity)));
        }
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::integral;
    use super::*;
    use crate::exact::univariate::Univariate;
    use testing::check;

    #[test]
    fn both_gcds_agree_with_euclid_on_a_planted_factor() {
        fn property(common: Vec<i16>, a: Vec<i8>, b: Vec<i8>) -> bool {
            let common = integral(&[&common[..], &[3]].concat());
            let [a, b] = [a, b].map(|p| integral(&[&p[..], &[2]].concat()).times(&common).unwrap().primitive());
            let expected = Univariate::from(&a).euclid(&Univariate::from(&b)).unwrap().primitive();
            a.gcd(&b).unwrap() == expected && a.modular_gcd(&b).unwrap() == expected
        }
        check(22, property as fn(_, _, _) -> _);
    }

    #[test]
    fn packed_division_agrees_with_long_division() {
        fn property(a: Vec<i16>, b: Vec<i16>, spoiler: Vec<i8>, scale: bool) -> bool {
            let (a, b) = (integral(&a), integral(&[&b[..], &[1]].concat()));
            let dividend = a.times(&b).unwrap().plus(&integral(&spoiler[..spoiler.len() % 2])).unwrap();
            let divisor = b.scaled(&Integer::from(1 + u8::from(scale))).unwrap();
            dividend.divide_exactly(&divisor) == dividend.quotient(&divisor)
        }
        check(60, property as fn(_, _, _, _) -> _);
    }

    #[test]
    fn square_free_parts_have_their_multiplicities() {
        let (a, b, c) = (integral(&[1, 2]), integral(&[-2, 0, 1]), integral(&[0, 1]));
        let product = a.times_all(&[&b, &b, &b, &c, &c, &c, &c].map(Clone::clone)).unwrap().negative();
        assert_eq!(product.square_free_parts().unwrap(), [(a, 1), (b, 3), (c, 4)]);
    }
}
