//! The generalised hypergeometric series ₚF_q(a; b; z) = Σ (a₁)ₖ⋯(aₚ)ₖ/((b₁)ₖ⋯(b_q)ₖ) · zᵏ/k!.
//!
//! With rational parameters it is a sum of `hypergeometric.rs` or `kummer.rs`. With others it is added term by term.

use super::Ball;
use super::hypergeometric::Hypergeometric;
use super::parameter::admit_terms;
use super::splitting::{Step, split};
use crate::exact::integer::{height, numerator};
use crate::exact::limits::SERIES_BITS;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, budget};

/// The series with its terms numbered from 1. No parameter may be 0 or a negative integer.
pub fn series(upper: &[Rational], lower: &[Rational]) -> Hypergeometric {
    let with_factor = |product: Univariate, a: &Rational| product * Univariate::with_root(&(Rational::ONE - a));
    let top = upper.iter().fold(Univariate::one(), with_factor);
    let bottom = lower.iter().chain([&Rational::ONE]).fold(Univariate::one(), with_factor);
    Hypergeometric { weight: Univariate::one(), top, bottom, start: 1 }
}

/// The sum of the terms up to zᵈᵉᵍʳᵉᵉ, in which no lower parameter may have reached 0.
pub fn partial_sum(upper: &[Rational], lower: &[Rational], z: &Rational, degree: u64) -> Result<Rational> {
    let bits_each = upper.iter().chain(lower).chain([z]).map(|x| height(x) + degree.significant_bits()).sum::<u64>();
    SERIES_BITS.admit(degree.saturating_mul(bits_each))?;
    let step = |k: u64| {
        let product = |all: &[Rational]| all.iter().map(|a| a + Rational::from(k - 1)).product::<Rational>();
        let ratio = if k == 0 { Rational::ONE } else { z * product(upper) / (product(lower) * Rational::from(k)) };
        Step { top: numerator(&ratio), bottom: ratio.into_denominator().into(), weight: Integer::ONE }
    };
    let run = split(0..degree + 1, &step)?;
    Ok(Rational::from_integers(run.total, run.bottom))
}

/// The sum of a series with p ≤ q, or with p = q + 1 and |z| < 1.
pub fn term_by_term(upper: &[Ball], lower: &[Ball], z: &Ball, bits: u64) -> Result<Ball> {
    let (bits, mut term, mut sum) = (bits + 32, Ball::of(1), Ball::of(0));
    let lower = [lower, &[Ball::of(1)]].concat();
    // The terms do not fall before the index has passed the parameters, and z or a root of it.
    let sizes = upper.iter().chain(&lower).map(Ball::magnitude);
    let of_z = z.magnitude() / (lower.len() - upper.len()).max(1) as i64;
    admit_terms(1_u64 << sizes.fold(of_z, i64::max).clamp(0, 62), bits)?;
    for k in 0.. {
        budget::poll()?;
        let index = Ball::from(Integer::from(admit_terms(k, bits)?));
        let is_negligible = term.is_zero() || term.magnitude() < sum.magnitude() - bits as i64;
        if is_negligible && let Some(room) = room_below_one(upper, &lower, z, &index)? {
            return Ok(sum.widened(term.bound().over(&room, 64)?.magnitude(), bits));
        }
        let product =
            |all: &[Ball], first: Ball| all.iter().try_fold(first, |x, a| x.times(&a.plus(&index, bits), bits));
        sum = sum.plus(&term, bits);
        term = product(upper, term.times(z, bits)?)?.over(&product(&lower, Ball::of(1))?, bits)?;
    }
    unreachable!("the limit ends the loop")
}

/// 1 − r, for an r < 1 that bounds the ratio of the terms from the index n on, if r = |z|·Π(n + |a|)/Π(n − |b|) is one.
/// That falls as n grows, since there are at least as many factors below as above.
fn room_below_one(upper: &[Ball], lower: &[Ball], z: &Ball, n: &Ball) -> Result<Option<Ball>> {
    let mut ratio = upper.iter().try_fold(z.bound(), |ratio, a| ratio.times(&n.plus(&a.bound(), 64), 64))?;
    for divisor in lower.iter().map(|b| n.minus(&b.bound(), 64)) {
        if !divisor.is_positive() {
            return Ok(None);
        }
        ratio = ratio.over(&divisor, 64)?;
    }
    Ok(Some(Ball::of(1).minus(&ratio, 64)).filter(Ball::is_positive))
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn both_ways_to_the_sum_agree_with_a_long_partial_sum() {
        fn property(seeds: Vec<i8>, cut: u8, z: i8) -> Result<bool> {
            let all: Vec<_> = seeds.iter().map(|seed| Rational::from_signeds(i32::from(seed / 4) | 1, 6)).collect();
            let (upper, lower) = all.split_at(usize::from(cut) % (all.len().div_ceil(2) + 1));
            let z = Rational::from_signeds(i32::from(z) | 1, if upper.len() > lower.len() { 400 } else { 16 });
            let slow = Ball::rational(&partial_sum(upper, lower, &z, 200)?, 300)?.widened(-150, 300);
            let balls = |all: &[Rational]| all.iter().map(|x| Ball::rational(x, 200)).collect::<Result<Vec<_>>>();
            let by_terms = term_by_term(&balls(upper)?, &balls(lower)?, &Ball::rational(&z, 200)?, 100)?;
            Ok(by_terms.agrees_with(&slow, 60)
                && series(upper, lower).geometric_sum(&(&z).into(), 100)?.agrees_with(&slow, 60))
        }
        check(6, property as fn(_, _, _) -> _);
    }
}
