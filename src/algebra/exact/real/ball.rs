//! Ball arithmetic on integers. Each result contains the exact result for all members of the
//! operands, and keeps at most the number of significant bits asked for.

use crate::exact::integer::numerator;
use crate::exact::limits::NUMBER_BITS;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Natural, Rational, Result, undefined};
use malachite::base::num::arithmetic::traits::{FloorRoot, ShrRound};
use malachite::base::rounding_modes::RoundingMode;
use std::cmp::Ordering;

/// The reals within radius·2^exponent of middle·2^exponent.
#[derive(Clone, Debug)]
pub struct Ball {
    middle: Integer,
    radius: Natural,
    exponent: i64,
}

/// Bits of the middle far below the radius carry nothing.
const RADIUS_BITS: u64 = 48;

/// No ball is larger than 2 to this power, or smaller than its inverse, so exponents never overflow.
const EXPONENT_RANGE: i64 = 1 << 50;

fn shift_up(n: Natural, places: u64) -> Natural {
    n.shr_round(places, RoundingMode::Ceiling).0
}

impl From<Integer> for Ball {
    fn from(middle: Integer) -> Self {
        Self { middle, radius: Natural::ZERO, exponent: 0 }
    }
}

impl Ball {
    pub fn of(n: i64) -> Self {
        Integer::from(n).into()
    }

    /// top/bottom, which need not be in lowest terms.
    pub fn quotient(top: Integer, bottom: Integer, bits: u64) -> Result<Self> {
        Self::from(top).rounded(bits + 2).over(&Self::from(bottom).rounded(bits + 2), bits)
    }

    pub fn rational(x: &Rational, bits: u64) -> Result<Self> {
        Self::quotient(numerator(x), x.denominator_ref().into(), bits)
    }

    /// The same reals or more, written with this exponent.
    fn rescaled(&self, exponent: i64) -> Self {
        let places = exponent.abs_diff(self.exponent);
        if exponent <= self.exponent {
            return Self { middle: &self.middle << places, radius: &self.radius << places, exponent };
        }
        let is_exact = self.middle.trailing_zeros().is_none_or(|zeros| zeros >= places);
        let radius = shift_up(self.radius.clone(), places) + Natural::from(!is_exact);
        Self { middle: &self.middle >> places, radius, exponent }
    }

    pub fn rounded(self, bits: u64) -> Self {
        let excess = self.middle.significant_bits().saturating_sub(bits);
        match excess.max(self.radius.significant_bits().saturating_sub(RADIUS_BITS)) {
            0 => self,
            excess => self.rescaled(self.exponent + excess as i64),
        }
    }

    /// Every member is less than 2 to this power in size.
    pub fn magnitude(&self) -> i64 {
        if self.is_zero() {
            return -EXPONENT_RANGE;
        }
        (self.middle.unsigned_abs_ref() + &self.radius).significant_bits() as i64 + self.exponent
    }

    /// The radius is less than 2 to this power.
    pub fn uncertainty(&self) -> i64 {
        if self.radius == 0 { -EXPONENT_RANGE } else { self.radius.significant_bits() as i64 + self.exponent }
    }

    pub fn is_zero(&self) -> bool {
        self.middle == 0 && self.radius == 0
    }

    /// The sign that all members share.
    pub fn sign(&self) -> Result<Ordering> {
        if self.radius == 0 || *self.middle.unsigned_abs_ref() > self.radius {
            Ok(self.middle.sign())
        } else {
            Err(Error::Imprecise)
        }
    }

    /// Whether all members are.
    pub fn is_positive(&self) -> bool {
        self.middle > self.radius
    }

    /// The floor that all members share.
    pub fn floor(&self) -> Result<Integer> {
        if self.uncertainty() > 0 {
            return Err(Error::Imprecise);
        }
        NUMBER_BITS.admit(self.magnitude().max(0))?;
        let radius = Integer::from(&self.radius);
        let (low, high) = ((&self.middle - &radius) << self.exponent, (&self.middle + radius) << self.exponent);
        if low == high { Ok(low) } else { Err(Error::Imprecise) }
    }

    /// The value of a number that is known to be an integer, if all members round to the same one.
    pub fn only_integer(&self) -> Result<Integer> {
        self.plus(&Self::of(1).shifted(-1), self.magnitude().max(0) as u64 + 8).floor()
    }

    /// The floor of the middle times 2^places.
    pub fn scaled_middle(&self, places: i64) -> Integer {
        &self.middle << (self.exponent + places)
    }

    /// The middle as a fraction.
    pub fn middle(&self) -> Result<Rational> {
        NUMBER_BITS.admit(self.exponent.unsigned_abs())?;
        Ok(Rational::from(&self.middle) << self.exponent)
    }

    /// Integers below and above all members times 2^places.
    pub fn scaled_ends(&self, places: i64) -> [Integer; 2] {
        let (radius, shift) = (Integer::from(&self.radius), self.exponent + places);
        [(&self.middle - &radius) << shift, -((-&self.middle - radius) << shift)]
    }

    /// The middle alone.
    pub fn centre(&self) -> Self {
        Self { middle: self.middle.clone(), radius: Natural::ZERO, exponent: self.exponent }
    }

    /// The radius alone.
    pub fn radius(&self) -> Self {
        Self { middle: (&self.radius).into(), radius: Natural::ZERO, exponent: self.exponent }
    }

    /// Wider on each side by the size of any member of the other.
    pub fn with_radius(&self, other: &Self, bits: u64) -> Self {
        let Self { middle, exponent, .. } = other.bound();
        self.plus(&Self { middle: Integer::ZERO, radius: middle.unsigned_abs(), exponent }, bits)
    }

    /// One number that no member exceeds in size.
    pub fn bound(&self) -> Self {
        let size = self.middle.unsigned_abs_ref() + &self.radius;
        Self { middle: size.into(), radius: Natural::ZERO, exponent: self.exponent }
    }

    /// Contains both balls and all that lies between.
    pub fn hull(&self, other: &Self, bits: u64) -> Self {
        self.plus(other, bits).shifted(-1).with_radius(&self.minus(other, bits).shifted(-1), bits)
    }

    /// Wider by 2^power on each side.
    pub fn widened(&self, power: i64, bits: u64) -> Self {
        self.plus(&Self { middle: Integer::ZERO, radius: Natural::ONE, exponent: power }, bits)
    }

    /// Times 2^places.
    pub fn shifted(mut self, places: i64) -> Self {
        self.exponent += places;
        self
    }

    pub fn negative(&self) -> Self {
        Self { middle: -&self.middle, radius: self.radius.clone(), exponent: self.exponent }
    }

    pub fn plus(&self, other: &Self, bits: u64) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self }.clone().rounded(bits);
        }
        let finest_needed = self.magnitude().max(other.magnitude()) - bits as i64 - 2;
        let exponent = self.exponent.min(other.exponent).max(finest_needed);
        let (a, b) = (self.rescaled(exponent), other.rescaled(exponent));
        Self { middle: a.middle + b.middle, radius: a.radius + b.radius, exponent }.rounded(bits)
    }

    pub fn minus(&self, other: &Self, bits: u64) -> Self {
        self.plus(&other.negative(), bits)
    }

    fn within_range(self) -> Result<Self> {
        if self.exponent.abs() < EXPONENT_RANGE / 2 { Ok(self) } else { Err(NUMBER_BITS.exceeded()) }
    }

    pub fn times(&self, other: &Self, bits: u64) -> Result<Self> {
        let radius = (self.middle.unsigned_abs_ref() + &self.radius) * &other.radius
            + other.middle.unsigned_abs_ref() * &self.radius;
        Self { middle: &self.middle * &other.middle, radius, exponent: self.exponent + other.exponent }
            .rounded(bits)
            .within_range()
    }

    /// With a/b computed, a member (a + δ)/(b + ε) is off by at most (|δ| + |a/b|·|ε|)/(|b| − |ε|).
    pub fn over(&self, divisor: &Self, bits: u64) -> Result<Self> {
        if divisor.sign()?.is_eq() {
            return Err(Error::division_by_zero());
        }
        if divisor.radius == 0 && divisor.middle == 1 {
            return self.clone().shifted(-divisor.exponent).rounded(bits).within_range();
        }
        let places = (bits + divisor.middle.significant_bits() + 2).saturating_sub(self.middle.significant_bits());
        let middle = (&self.middle << places) / &divisor.middle;
        let spread = (&self.radius << places) + (middle.unsigned_abs_ref() + Natural::ONE) * &divisor.radius;
        let radius = spread / (divisor.middle.unsigned_abs_ref() - &divisor.radius) + Natural::from(2_u32);
        Self { middle, radius, exponent: self.exponent - divisor.exponent - places as i64 }.rounded(bits).within_range()
    }

    pub fn power(&self, exponent: u64, bits: u64) -> Result<Self> {
        if exponent <= 1 {
            return Ok(if exponent == 0 { Self::of(1) } else { self.clone() });
        }
        let half = self.power(exponent / 2, bits)?;
        let even = half.times(&half, bits)?;
        if exponent % 2 == 1 { even.times(self, bits) } else { Ok(even) }
    }

    /// A root moves by a smaller fraction of itself than its radicand does.
    pub fn root(&self, index: u64, bits: u64) -> Result<Self> {
        match self.sign()? {
            Ordering::Less => return undefined("a root of a negative number is not real"),
            Ordering::Equal => return Ok(self.clone()),
            Ordering::Greater => {}
        }
        let wanted = NUMBER_BITS.admit(bits.saturating_mul(index))? as u64;
        let finest = self.exponent - wanted.saturating_sub(self.middle.significant_bits()) as i64;
        let exponent = finest.div_euclid(index as i64);
        let root = self.rescaled(exponent * index as i64).middle.unsigned_abs().floor_root(index);
        let radius = (&root + Natural::ONE) * &self.radius / self.middle.unsigned_abs_ref() + Natural::from(2_u32);
        Ok(Self { middle: root.into(), radius, exponent }.rounded(bits))
    }

    /// Whether the two overlap, and both have about so many significant bits.
    #[cfg(test)]
    pub fn agrees_with(&self, other: &Self, bits: u64) -> bool {
        let gap = self.minus(other, 4 * bits + 2000);
        gap.contains(&Rational::ZERO) && gap.uncertainty() < self.magnitude() + 4 - bits as i64
    }

    #[cfg(test)]
    pub fn contains(&self, x: &Rational) -> bool {
        (x - self.middle().unwrap()).abs() <= Rational::from(&self.radius) << self.exponent
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn arithmetic_contains_the_exact_result_and_is_tight() {
        fn property(x: (i64, u32), y: (i64, u32), bits: u8) -> Result<bool> {
            let bits = u64::from(bits) + 8;
            let [x, y] = [x, y].map(|(top, bottom)| Rational::from(top | 1) / Rational::from(bottom | 1));
            let (a, b) = (Ball::rational(&x, bits)?, Ball::rational(&y, bits)?);
            let is_good = |ball: Ball, exact: Rational| {
                ball.contains(&exact) && ball.uncertainty() < ball.magnitude() + 9 - bits as i64
            };
            Ok(a.plus(&b, bits).contains(&(&x + &y))
                && is_good(a.times(&b, bits)?, &x * &y)
                && is_good(a.over(&b, bits)?, &x / &y)
                && is_good(Ball::rational(&(&x).pow(6_u64), bits)?.root(3, bits)?, (&x).square())
                && a.floor().ok().is_none_or(|floor| floor == (&x).floor()))
        }
        check(100, property as fn(_, _, _) -> _);
    }
}
