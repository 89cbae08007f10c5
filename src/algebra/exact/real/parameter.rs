//! A real constant that a method can have to whatever precision it finds that it needs.

use super::Ball;
use crate::exact::limits::SPECIAL_WORK;
use crate::exact::primes::sieve::small_primes;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget};

/// Roots up to this index are quicker than a logarithm and an exponential.
const LARGEST_ROOT: u64 = 8;

/// However few its bits, a term costs as much as one with so many.
const TERM_OVERHEAD: u64 = 4096;

pub enum Parameter<'a> {
    Rational(Rational),
    /// It gives a ball with about so many significant bits.
    Enclosed(Box<dyn Fn(u64) -> Result<Ball> + 'a>),
}

impl Parameter<'_> {
    pub fn ball(&self, bits: u64) -> Result<Ball> {
        match self {
            Self::Rational(x) => Ball::rational(x, bits),
            Self::Enclosed(enclose) => enclose(bits),
        }
    }

    /// 1 − x.
    pub fn complement(&self) -> Parameter<'_> {
        match self {
            Self::Rational(x) => Parameter::Rational(Rational::ONE - x),
            Self::Enclosed(enclose) => {
                Parameter::Enclosed(Box::new(|bits| Ok(Ball::of(1).minus(&enclose(bits)?, bits))))
            }
        }
    }

    /// 1⁻ˢ, 2⁻ˢ, ..., count⁻ˢ, where this is s. Only primes are raised to the power.
    pub fn inverse_powers(&self, count: u64, bits: u64) -> Result<Vec<Ball>> {
        admit_terms(count, bits)?;
        let s = self.ball(bits + 64)?;
        let are_negligible = s.minus(&Ball::of(bits as i64), 64).is_positive();
        let of_prime = |prime: u64| {
            let prime = Ball::from(Integer::from(prime));
            match self {
                _ if are_negligible => Ok(Ball::of(0).widened(-(bits as i64), bits)),
                Self::Rational(s)
                    if let Ok(top) = u64::try_from(s.numerator_ref())
                        && let Ok(index @ ..=LARGEST_ROOT) = u64::try_from(s.denominator_ref()) =>
                {
                    let power = prime.power(top, bits)?;
                    let power = if index == 1 { power } else { power.root(index, bits)? };
                    if *s < 0 { Ok(power) } else { Ball::of(1).over(&power, bits) }
                }
                _ => prime.real_power(&s.negative(), bits),
            }
        };
        let mut powers = vec![Ball::of(1)];
        for k in 2..=count {
            budget::poll()?;
            powers.push(match small_primes().iter().take_while(|&&p| p * p <= k).find(|&&p| k % p == 0) {
                Some(&p) => powers[p as usize - 1].times(&powers[(k / p) as usize - 1], bits)?,
                None => of_prime(k)?,
            });
        }
        Ok(powers)
    }
}

/// The number of terms, if so many with so many bits are within the limit.
pub(super) fn admit_terms(count: impl TryInto<u64>, bits: u64) -> Result<u64> {
    let count = SPECIAL_WORK.admit(count)? as u64;
    SPECIAL_WORK.admit(count.saturating_mul(bits + TERM_OVERHEAD)).map(|_| count)
}
