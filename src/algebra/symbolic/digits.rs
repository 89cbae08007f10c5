//! The decimal digits of constants.

use super::Scalar;
use crate::exact::limits::NUMBER_BITS;
use crate::exact::real::{Ball, splitting::both};
use crate::exact::{Error, Integer, Result, budget};

/// For a fraction. Other constants take more.
const PEAK_BYTES_PER_DIGIT: u64 = 8;

/// From so many digits on, two threads write one half each.
const PARALLEL_DIGITS: u64 = 20_000;

impl Scalar {
    /// The first `count` ≥ 1 significant digits of a constant, cut off and not rounded.
    pub fn digits(&self, count: u64) -> Result<Digits> {
        NUMBER_BITS.admit(count.saturating_mul(10) / 3)?;
        budget::foresee_memory(count * PEAK_BYTES_PER_DIGIT)?;
        let sign = self.sign()?;
        if sign.is_eq() {
            return Ok(Digits { is_negative: false, digits: "0".repeat(count as usize), exponent: 0, is_exact: true });
        }
        let size = if sign.is_lt() { self.negative() } else { self.clone() };
        // 0.30103 is close to log 2, and the loop mends the estimate.
        let magnitude = size.settle("the size", None, |ball| ball.sign().map(|_| ball.magnitude()))?;
        let mut exponent = ((i128::from(magnitude) - 1) * 30_103).div_euclid(100_000) as i64 - 1;
        loop {
            let places = count as i64 - 1 - exponent;
            let (mut digits, is_whole) =
                size.shifted_digits(places, if count < PARALLEL_DIGITS { 0 } else { count / 2 })?;
            if let Some(extra) = digits.len().checked_sub(count as usize) {
                let rest = digits.split_off(count as usize);
                let is_exact = rest.bytes().all(|digit| digit == b'0') && is_whole;
                return Ok(Digits { is_negative: sign.is_lt(), digits, exponent: exponent + extra as i64, is_exact });
            }
            exponent -= count as i64 - digits.len() as i64;
        }
    }

    /// The digits of ⌊x·10^places⌋ for a positive x, and whether nothing was cut off. The last `low` digits
    /// come from the fraction that the others leave, which spares a long division.
    fn shifted_digits(&self, places: i64, low: u64) -> Result<(String, bool)> {
        let written = |n: &Integer| if *n == 0 { String::new() } else { n.to_string() };
        if low == 0 || self.expanded()?.rational().is_some() {
            let scaled = self.times(&Self::Small(10).integer_power(&places.into())?)?;
            return Ok((written(&scaled.floor()?), scaled.expanded()?.algebraic_integer()?.is_some()));
        }
        let bits = (2 * low + 8) * 3322 / 1000 + 64;
        let ball = match self.enclosure(bits) {
            Err(Error::Imprecise) => return self.shifted_digits(places, 0),
            ball => ball?,
        };
        let power = |n: u64| Ok(Ball::of(5).power(n, bits)?.shifted(n as i64));
        let high_places = places - low as i64;
        let (high_scale, low_scale): (Result<_>, Result<_>) =
            both(true, || power(high_places.unsigned_abs()), || power(low));
        let (high_scale, low_scale) = (high_scale?, low_scale?);
        let halves = |ball: &Ball| {
            let scaled = if high_places < 0 { ball.over(&high_scale, bits) } else { ball.times(&high_scale, bits) }?;
            let high = scaled.floor()?;
            let rest =
                || scaled.minus(&high.clone().into(), bits).times(&low_scale, bits)?.floor().map(|n| written(&n));
            let (high, rest) = both(true, || written(&high), rest);
            rest.map(|rest| high + &"0".repeat(low as usize - rest.len()) + &rest)
        };
        match halves(&ball) {
            Err(Error::Imprecise) => self.shifted_digits(places, 0),
            digits => Ok((digits?, false)),
        }
    }
}

/// ±d.ddd × 10^exponent.
pub struct Digits {
    pub is_negative: bool,
    pub digits: String,
    pub exponent: i64,
    /// Whether no other digit than 0 follows.
    pub is_exact: bool,
}

impl std::fmt::Display for Digits {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (sign, more) = (if self.is_negative { "-" } else { "" }, if self.is_exact { "" } else { "..." });
        let point = |whole: &str, fraction: &str| {
            let fraction = if self.is_exact { fraction.trim_end_matches('0') } else { fraction };
            format!("{sign}{whole}{}{fraction}{more}", if fraction.is_empty() { "" } else { "." })
        };
        match self.exponent {
            zeros @ -8..0 => f.write_str(&point("0", &("0".repeat((-zeros - 1) as usize) + &self.digits))),
            places @ 0.. if (places as usize) < self.digits.len() => {
                let (whole, fraction) = self.digits.split_at(places as usize + 1);
                f.write_str(&point(whole, fraction))
            }
            exponent => write!(f, "{}*10^{exponent}", point(&self.digits[..1], &self.digits[1..])),
        }
    }
}
