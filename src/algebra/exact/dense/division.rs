//! Division with remainder, arithmetic modulo a polynomial, and Euclid's algorithm.
//!
//! The quotient, reversed, is the reversed dividend over the reversed divisor as a series. So where coefficients do not
//! grow, a division costs a few products (Sieveking and Kung).

use super::Dense;
use crate::exact::ring::{Field, Ring};
use crate::exact::traits::*;
use crate::exact::{Natural, Result};
use malachite::base::num::logic::traits::BitAccess;

/// Long division is faster while the quotient or the divisor is shorter.
const NEWTON_FROM: usize = 32;

impl<R: Ring> Dense<R> {
    /// The quotient and the remainder. The divisor's leading coefficient must be a unit.
    pub fn divided(&self, divisor: &Self) -> Result<[Self; 2]> {
        let length = self.length().saturating_sub(divisor.degree());
        if R::HAS_FIXED_SIZE && length.min(divisor.length()) >= NEWTON_FROM {
            return self.divided_by_reciprocal(divisor, &divisor.reversed().series_reciprocal(length)?);
        }
        let (ring, unit) = (&self.ring, self.ring.over(&self.ring.of(1), &divisor.leading())?);
        let division = self.long_division(divisor, |top| ring.times(top, &unit).map(Some))?;
        Ok(division.expect("a unit divides"))
    }

    pub fn remainder(&self, divisor: &Self) -> Result<Self> {
        self.divided(divisor).map(|[_, remainder]| remainder)
    }

    /// The quotient, if the divisor goes into it. The divisor must not be zero.
    pub fn quotient(&self, divisor: &Self) -> Result<Option<Self>> {
        let leading = divisor.leading();
        let division = self.long_division(divisor, |top| self.ring.quotient(top, &leading))?;
        Ok(division.filter(|[_, remainder]| remainder.is_zero()).map(|[quotient, _]| quotient))
    }

    /// The quotient by what is known to be a factor.
    pub fn over_factor(&self, factor: &Self) -> Result<Self> {
        Ok(self.quotient(factor)?.expect("a factor divides"))
    }

    /// Divides by a factor of positive degree as often as it goes, and says how often. It must not be zero itself.
    pub fn remove(&mut self, factor: &Self) -> Result<usize> {
        let mut count = 0;
        while let Some(quotient) = self.quotient(factor)? {
            (*self, count) = (quotient, count + 1);
        }
        Ok(count)
    }

    /// `digit` divides a coefficient by the divisor's leading one, and ends the division if it cannot.
    fn long_division(
        &self,
        divisor: &Self,
        digit: impl Fn(&R::Element) -> Result<Option<R::Element>>,
    ) -> Result<Option<[Self; 2]>> {
        let (mut rest, lower) = (self.coefficients.clone(), &divisor.coefficients[..divisor.degree()]);
        let mut quotient = vec![self.ring.of(0); rest.len().saturating_sub(lower.len())];
        for shift in (0..quotient.len()).rev() {
            let top = rest.pop().expect("the dividend is longer than the quotient");
            if !self.ring.is_zero(&top) {
                let Some(digit) = digit(&top)? else { return Ok(None) };
                self.ring.subtract_scaled(&mut rest[shift..], &digit, lower)?;
                quotient[shift] = digit;
            }
        }
        Ok(Some([self.with(quotient), self.with(rest)]))
    }

    /// 1/p modulo x^length, by Newton's iteration. The constant coefficient must be a unit.
    pub fn series_reciprocal(&self, length: usize) -> Result<Self> {
        if length <= 1 {
            return Ok(self.with(vec![self.ring.over(&self.ring.of(1), &self.coefficient(0))?]).truncated(length));
        }
        let half = length.div_ceil(2);
        let known = self.series_reciprocal(half)?;
        // p·known = 1 + x^half·error, so the next coefficients are those of −known·error.
        let product = self.ring.convolution(&self.coefficients, &known.coefficients, length)?;
        let correction = self.ring.convolution(&known.coefficients, &product[half..], length - half)?;
        let mut coefficients = known.coefficients;
        coefficients.resize(half, self.ring.of(0));
        coefficients.extend(correction.iter().map(|c| self.ring.negative(c)));
        Ok(self.with(coefficients))
    }

    /// The series reciprocal of the reversed divisor must be known as far as the quotient is long.
    fn divided_by_reciprocal(&self, divisor: &Self, reciprocal: &Self) -> Result<[Self; 2]> {
        let length = self.length().saturating_sub(divisor.degree());
        let top: Vec<_> = self.coefficients.iter().rev().take(length).cloned().collect();
        let mut quotient = self.ring.convolution(&top, &reciprocal.coefficients, length)?;
        quotient.reverse();
        let quotient = self.with(quotient);
        let remainder =
            self.truncated(divisor.degree()).minus(&quotient.times_truncated(divisor, divisor.degree())?)?;
        Ok([quotient, remainder])
    }
}

/// A polynomial of positive degree that is prepared for many reductions.
pub struct Modulus<R: Ring> {
    polynomial: Dense<R>,
    reciprocal: Option<Dense<R>>,
}

impl<R: Ring> Modulus<R> {
    /// The leading coefficient must be a unit.
    pub fn new(polynomial: &Dense<R>) -> Result<Self> {
        let is_long = R::HAS_FIXED_SIZE && polynomial.length() >= NEWTON_FROM;
        let reciprocal = is_long.then(|| polynomial.reversed().series_reciprocal(polynomial.degree())).transpose()?;
        Ok(Self { polynomial: polynomial.clone(), reciprocal })
    }

    pub fn reduce(&self, a: &Dense<R>) -> Result<Dense<R>> {
        match &self.reciprocal {
            Some(reciprocal) if a.degree() < 2 * self.polynomial.degree() => {
                a.divided_by_reciprocal(&self.polynomial, reciprocal).map(|[_, remainder]| remainder)
            }
            _ => a.remainder(&self.polynomial),
        }
    }

    pub fn times(&self, a: &Dense<R>, b: &Dense<R>) -> Result<Dense<R>> {
        self.reduce(&a.times(b)?)
    }

    pub fn power(&self, a: &Dense<R>, exponent: &Natural) -> Result<Dense<R>> {
        let (a, Some(top)) = (self.reduce(a)?, exponent.significant_bits().checked_sub(1)) else {
            return Ok(a.monomial(0));
        };
        (0..top).rev().try_fold(a.clone(), |power, place| {
            let square = self.times(&power, &power)?;
            if exponent.get_bit(place) { self.times(&square, &a) } else { Ok(square) }
        })
    }
}

impl<F: Field> Dense<F> {
    /// The monic greatest common divisor, by Euclid's algorithm. One of the two must not be zero.
    ///
    /// Fractions swell on the way, so the integers and the rationals have a `gcd` of their own.
    pub fn euclid(&self, other: &Self) -> Result<Self> {
        let (mut a, mut b) = (self.clone(), other.clone());
        while !b.is_zero() {
            (b, a) = (a.remainder(&b)?, b);
        }
        a.monic()
    }

    /// The inverse modulo a polynomial of positive degree, if the two are coprime.
    pub fn inverse_modulo(&self, modulus: &Self) -> Result<Option<Self>> {
        // Each remainder is congruent to its cofactor times this polynomial.
        let mut previous = (modulus.clone(), self.with(Vec::new()));
        let mut current = (self.remainder(modulus)?, self.monomial(0));
        while !current.0.is_zero() {
            // Monic remainders keep fractions short.
            let unit = self.ring.over(&self.ring.of(1), &current.0.leading())?;
            current = (current.0.scaled(&unit)?, current.1.scaled(&unit)?);
            let [quotient, remainder] = previous.0.divided(&current.0)?;
            let cofactor = previous.1.minus(&quotient.times(&current.1)?)?;
            (previous, current) = (current, (remainder, cofactor));
        }
        Ok((previous.0.degree() == 0).then_some(previous.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::modular::PrimeField;
    use testing::check;

    const FIELD: PrimeField = PrimeField { prime: 10_007 };

    fn modular(coefficients: &[i64]) -> Dense<PrimeField> {
        Dense::over(FIELD, coefficients.iter().map(|&c| FIELD.of(c)).chain([1]).collect())
    }

    #[test]
    fn a_planted_quotient_and_remainder_are_found() {
        fn property(quotient: Vec<i64>, divisor: Vec<i64>, remainder: Vec<i64>) -> bool {
            let (quotient, divisor) = (modular(&quotient), modular(&divisor).scaled(&5).unwrap());
            let remainder = modular(&remainder).truncated(divisor.degree());
            let dividend = quotient.times(&divisor).unwrap().plus(&remainder).unwrap();
            dividend.divided(&divisor).unwrap() == [quotient, remainder]
        }
        check(120, property as fn(_, _, _) -> _);
    }

    #[test]
    fn an_inverse_multiplies_to_one_unless_there_is_a_common_factor() {
        fn property(a: Vec<i64>, m: Vec<i64>, shares: bool) -> bool {
            let (a, m) = (modular(&a), modular(&m).times(&modular(&[3])).unwrap());
            let a = if shares { a.times(&modular(&[3])).unwrap() } else { a };
            match a.inverse_modulo(&m).unwrap() {
                Some(inverse) => Modulus::new(&m).unwrap().times(&a, &inverse).unwrap() == a.monomial(0),
                None => a.euclid(&m).unwrap().degree() > 0,
            }
        }
        check(80, property as fn(_, _, _) -> _);
    }
}
