//! The zeta function at integers, and Catalan's constant.

use super::Ball;
use super::hypergeometric::Hypergeometric;
use crate::exact::limits::SLOW_SERIES_BITS;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, budget};

/// (k + top/bottom)^exponent.
fn factor(top: i32, bottom: i32, exponent: u64) -> Univariate {
    Univariate::with_root(&Rational::from_signeds(-top, bottom)).pow(exponent)
}

fn polynomial(coefficients: [i32; 3]) -> Univariate {
    Univariate::new(coefficients.map(Rational::from).to_vec())
}

/// Pilehrood's series, 64·G = Σ 256^k (580k² − 184k + 15)/(k³ (2k − 1) C(6k, 3k) C(6k, 4k) C(4k, 2k)).
pub fn catalan(bits: u64) -> Result<Ball> {
    let (top, bottom) = (factor(0, 1, 3) * factor(-1, 2, 1), factor(5, 6, 2) * factor(1, 6, 2));
    let series = Hypergeometric { weight: polynomial([15, -184, 580]), top, bottom, start: 1 };
    series.geometric_sum(&(&Rational::from_signeds(4, 729)).into(), bits)?.over(&Ball::of(450), bits)
}

/// Amdeberhan and Zeilberger's series, 64·ζ(3) = Σ (−1)^(k−1) (205k² − 160k + 32) (k − 1)!¹⁰/(2k − 1)!⁵.
fn apery(bits: u64) -> Result<Ball> {
    let (top, bottom) = (factor(0, 1, 5), factor(1, 2, 5));
    let series = Hypergeometric { weight: polynomial([32, -160, 205]), top, bottom, start: 1 };
    Ok(series.geometric_sum(&(&Rational::from_signeds(-1, 1024)).into(), bits)?.shifted(-6))
}

/// ζ(s) for s ≥ 2.
pub fn zeta(s: u64, bits: u64) -> Result<Ball> {
    match s {
        3 => apery(bits),
        _ if s > bits + 2 => Ok(Ball::of(1).widened(-(bits as i64), bits)),
        _ => alternating_zeta(s, bits)?.over(&Ball::of(1).minus(&Ball::of(2).shifted(-(s as i64)), bits), bits),
    }
}

/// Σ (−1)^k/(k + 1)^s by Cohen, Rodriguez Villegas and Zagier's first algorithm, which is off by at most
/// 1/d, where d is the Chebyshev value Tₙ(3). Each division below loses less than another 1/d.
fn alternating_zeta(s: u64, bits: u64) -> Result<Ball> {
    let n = SLOW_SERIES_BITS.admit(bits)? as u64 * 2 / 5 + 16;
    let (d, _) = (0..n).fold((Integer::ONE, Integer::from(3)), |(d, next), _| {
        let after = &next * Integer::from(6) - d;
        (next, after)
    });
    let (mut b, mut c, mut sum) = (Integer::from(-1), -&d, Integer::ZERO);
    for k in (0..n).take_while(|k| u64::from((k + 1).ilog2()) * s <= d.significant_bits()) {
        budget::poll()?;
        c = &b - c;
        sum += &c / Integer::from(k + 1).pow(s);
        b = (b * -Integer::from(2 * (n + k) * (n - k))).div_exact(Integer::from((2 * k + 1) * (k + 1)));
    }
    let bits = bits + 32;
    Ball::from(sum).widened(i64::from(n.ilog2()) + 2, bits).over(&d.into(), bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlap(a: &Ball, b: &Ball, bits: u64) -> bool {
        let gap = a.minus(b, 2 * bits);
        gap.contains(&Rational::ZERO) && gap.uncertainty() < 12 - bits as i64
    }

    #[test]
    fn the_fast_series_agree_with_the_defining_ones() {
        let defining = |top, bottom, z: i32, bits| {
            Hypergeometric { weight: Univariate::one(), top, bottom, start: 1 }.slow_sum(&z.into(), bits).unwrap()
        };
        for bits in [30, 400] {
            assert!(overlap(&catalan(bits).unwrap(), &defining(factor(-1, 2, 2), factor(1, 2, 2), -1, bits), bits));
            for s in [2, 3, 5, 17, 35] {
                assert!(overlap(&zeta(s, bits).unwrap(), &defining(factor(0, 1, s), factor(1, 1, s), 1, bits), bits));
            }
        }
    }
}
