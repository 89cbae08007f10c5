//! The gamma function, the derivatives of its logarithm, and Euler's constant.
//!
//! An argument is moved up to a large z by Γ(x + 1) = x·Γ(x). There, log Γ(z) and its derivatives have Euler and
//! Maclaurin's series, of which the first is Stirling's. For z > 0 the remainder of each is less than the first term
//! that is left out. A short fraction has a convergent series instead, which is summed by binary splitting.

use super::Ball;
use super::parameter::admit_terms;
use super::pi::pi;
use super::splitting::{Step, split};
use crate::exact::bernoulli::bernoulli;
use crate::exact::integer::{factorial, numerator};
use crate::exact::limits::SLOW_SERIES_BITS;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Rational, Result, budget};

/// Extra bits against the rounding errors of a long sum or product.
const GUARD: u64 = 32;

/// Γ(x), which is imprecise on a ball that reaches a pole.
pub fn gamma(x: &Ball, bits: u64) -> Result<Ball> {
    // The exponential turns the absolute error of z·log z into a relative one.
    let bits = bits + GUARD + 2 * x.magnitude().clamp(0, 64) as u64;
    if x.sign()?.is_lt() {
        // Γ(x)·Γ(1 − x) = π/sin(πx).
        let (reflected, pi) = (gamma(&Ball::of(1).minus(x, bits), bits)?, pi(bits)?);
        let [sine, _] = pi.times(x, bits)?.sin_cos(bits)?;
        return pi.over(&sine.times(&reflected, bits)?, bits);
    }
    let (mut z, mut rising) = (x.clone(), Ball::of(1));
    for _ in 0..steps_up(x, 0, bits)? {
        budget::poll()?;
        (rising, z) = (rising.times(&z, bits)?, z.plus(&Ball::of(1), bits));
    }
    // log Γ(z) = (z − 1/2)·log z − z + log √(2π) + Σ B(2j)/(2j)! · (2j − 2)!/z^(2j−1).
    let leading = z.minus(&Ball::of(1).shifted(-1), bits).times(&z.log(bits)?, bits)?.minus(&z, bits);
    let correction = corrections(Ball::of(1).over(&z, bits)?, 0, &z, 0, bits)?;
    let root = pi(bits)?.shifted(1).root(2, bits)?;
    leading.plus(&correction, bits).exp(bits)?.times(&root, bits)?.over(&rising, bits)
}

/// ψ(x) = Γ′(x)/Γ(x) for order 0, and else that derivative of it.
pub fn polygamma(order: u64, x: &Ball, bits: u64) -> Result<Ball> {
    let (bits, one) = (bits + GUARD + order.significant_bits(), Ball::of(1));
    if order == 0 && x.sign()?.is_lt() {
        // ψ(x) = ψ(1 − x) − π·cot(πx).
        let pi = pi(bits)?;
        let [sin, cos] = pi.times(x, bits)?.sin_cos(bits)?;
        return Ok(polygamma(0, &one.minus(x, bits), bits)?.minus(&pi.times(&cos, bits)?.over(&sin, bits)?, bits));
    }
    // But for a factor, it is Hurwitz's Σ (x + k)⁻ˢ with s = order + 1. For order 0, −log z stands for the integral.
    let s = order + 1;
    let term = |z: &Ball| one.over(z, bits)?.power(s, bits);
    let (mut z, mut sum) = (x.clone(), Ball::of(0));
    for _ in 0..steps_up(x, s, bits)? {
        budget::poll()?;
        (sum, z) = (sum.plus(&term(&z)?, bits), z.plus(&one, bits));
    }
    let last = term(&z)?;
    let integral = match order {
        0 => z.log(bits)?.negative(),
        _ => last.times(&z, bits)?.over(&Integer::from(order).into(), bits)?,
    };
    let slope = last.times(&Integer::from(s).into(), bits)?.over(&z, bits)?;
    let correction = corrections(slope, s, &z, integral.magnitude(), bits)?;
    let hurwitz = sum.plus(&integral, bits).plus(&last.shifted(-1), bits).plus(&correction, bits);
    let size = hurwitz.times(&Integer::from(factorial(&order.into())?).into(), bits)?;
    Ok(if order.even() { size.negative() } else { size })
}

/// How often to add 1 to x, so that it is positive and the series for the exponent s reaches so many bits.
fn steps_up(x: &Ball, s: u64, bits: u64) -> Result<u64> {
    let goal = Integer::from(bits / 2 + s);
    if x.minus(&goal.clone().into(), 64).is_positive() {
        return Ok(0);
    }
    if x.uncertainty() > 0 {
        return Err(Error::Imprecise);
    }
    admit_terms(&(goal - x.scaled_middle(0)).max(Integer::ZERO), bits)
}

/// Σ B(2j)/(2j)! · dⱼ with its remainder, where d₁ is given and dⱼ₊₁ = dⱼ·(s + 2j − 1)(s + 2j)/z². It stops at a term
/// that is so many bits below 2^scale. As z is beyond s + bits/2, one comes before the terms begin to grow.
fn corrections(first: Ball, s: u64, z: &Ball, scale: i64, bits: u64) -> Result<Ball> {
    let inverse_square = Ball::of(1).over(&z.times(z, bits)?, bits)?;
    let (mut weight, mut sum) = (first.shifted(-1), Ball::of(0));
    // Later terms are smaller, and so need fewer bits.
    let mut needed = bits;
    for n in (2..bits).step_by(2) {
        budget::poll()?;
        let term = weight.times(&Ball::rational(&bernoulli(n)?, needed)?, needed)?;
        let Ok(above @ 1..) = u64::try_from(term.magnitude() - scale + bits as i64) else {
            return Ok(sum.widened(term.magnitude() + 1, bits));
        };
        (sum, needed) = (sum.plus(&term, bits), above + GUARD);
        let [top, bottom] = [(s + n - 1) * (s + n), (n + 1) * (n + 2)].map(|n| Ball::from(Integer::from(n)));
        let ratio = inverse_square.clone().rounded(needed).times(&top, needed)?.over(&bottom, needed)?;
        weight = weight.times(&ratio, needed)?;
    }
    Err(Error::Imprecise)
}

/// An N with e⁻ᴺ < 2⁻ᵇⁱᵗˢ.
fn cut_off(bits: u64) -> Result<u64> {
    Ok(SLOW_SERIES_BITS.admit(bits)? as u64 * 7 / 10 + 1)
}

/// Γ(x) for 0 < x ≤ 1, by cutting Euler's integral at N: it is Nˣ·e⁻ᴺ·(Σ Nᵏ/(x(x + 1)⋯(x + k)) + θ), with 0 < θ < 1/N.
/// From k = 3N on, the terms are below 1/x and fall by a factor of 3, so with θ they add up to less than 4/x.
pub fn gamma_of_fraction(x: &Rational, bits: u64) -> Result<Ball> {
    let bits = bits + GUARD;
    let (n, top, bottom) = (cut_off(bits)?, numerator(x), Integer::from(x.denominator_ref()));
    let step = |k: u64| Step {
        top: &bottom * Integer::from(if k == 0 { 1 } else { n }),
        bottom: &top + &bottom * Integer::from(k),
        weight: Integer::ONE,
    };
    let rest = Ball::rational(&x.reciprocal(), 64)?.magnitude() + 2;
    let sum = split(0..3 * n, &step)?.sum(bits)?.widened(rest, bits);
    let n = Ball::from(Integer::from(n));
    sum.times(&n.log(bits)?.times(&Ball::rational(x, bits)?, bits)?.minus(&n, bits).exp(bits)?, bits)
}

/// Sweeney's formula: γ = Σ (−1)^(k−1)·Nᵏ/(k·k!) − log N − E₁(N), where 0 < E₁(N) < e⁻ᴺ. From k = 3.6·N on, the terms
/// alternate, fall, and are below e⁻ᴺ too.
pub fn euler_gamma(bits: u64) -> Result<Ball> {
    let bits = bits + GUARD;
    let n = cut_off(bits)?;
    let step = |k: u64| Step {
        top: if k == 1 { n.into() } else { -Integer::from(n * (k - 1)) },
        bottom: (k * k).into(),
        weight: Integer::ONE,
    };
    let sum = split(1..n * 18 / 5 + 2, &step)?.sum(bits)?;
    Ok(sum.minus(&Ball::from(Integer::from(n)).log(bits)?, bits).widened(1 - bits as i64, bits))
}

#[cfg(test)]
mod tests {
    use super::super::constants::zeta;
    use super::*;
    use testing::check;

    fn ball(x: &Rational) -> Ball {
        Ball::rational(x, 1200).unwrap()
    }

    #[test]
    fn stirlings_series_agrees_with_the_convergent_one() {
        fn property(top: u8, excess: u8, shift: i8, bits: u8) -> Result<bool> {
            let top = u32::from(top) + 1;
            let (x, bits) = (Rational::from_unsigneds(top, top + u32::from(excess) + 1), u64::from(bits) + 8);
            let product = |range: std::ops::Range<i8>| range.map(|k| &x + Rational::from(k)).product::<Rational>();
            let moved = gamma_of_fraction(&x, bits)?.times(&ball(&(product(0..shift) / product(shift..0))), 400)?;
            Ok(gamma(&ball(&(&x + Rational::from(shift))), bits)?.agrees_with(&moved, bits))
        }
        check(100, property as fn(_, _, _, _) -> _);
    }

    #[test]
    fn classical_values_are_enclosed_tightly() {
        for bits in [10, 64, 1000] {
            let (half, root) = (Rational::from_signeds(1, 2), pi(1200).unwrap().root(2, 1200).unwrap());
            assert!(gamma_of_fraction(&half, bits).unwrap().agrees_with(&root, bits));
            assert!(gamma(&ball(&half), bits).unwrap().agrees_with(&root, bits));
            let exact = Integer::from(factorial(&999.into()).unwrap());
            assert!(gamma(&Ball::of(1000), bits).unwrap().agrees_with(&exact.into(), bits));
            assert!(
                polygamma(0, &Ball::of(1), bits).unwrap().agrees_with(&euler_gamma(bits).unwrap().negative(), bits)
            );
            for (order, factor) in [(1, 1), (2, -2), (9, 362_880)] {
                let exact = zeta(order + 1, 1200).unwrap().times(&Ball::of(factor), 1200).unwrap();
                assert!(polygamma(order, &Ball::of(1), bits).unwrap().agrees_with(&exact, bits));
            }
        }
    }

    #[test]
    fn polygamma_is_the_slope_of_what_comes_before_it() {
        fn property(top: i16, order: u8) -> Result<bool> {
            let (x, order) = (Rational::from_signeds(i32::from(top / 16) | 1, 14), u64::from(order % 5));
            let step = Rational::ONE >> 100_u32;
            let before =
                |x: Rational| if order == 0 { gamma(&ball(&x), 200) } else { polygamma(order - 1, &ball(&x), 200) };
            let slope = before(&x + &step)?.minus(&before(&x - &step)?, 200).shifted(99);
            let slope = if order == 0 { slope.over(&before(x.clone())?, 200)? } else { slope };
            Ok(polygamma(order, &ball(&x), 60)?.agrees_with(&slope.widened(slope.magnitude() - 80, 200), 40))
        }
        check(100, property as fn(_, _) -> _);
    }
}
