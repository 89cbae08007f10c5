//! Ever tighter enclosures of one simple root. Newton's iteration proposes them, and each is then confirmed.

use super::{Complex, with_enough_bits};
use crate::exact::dense::Dense;
use crate::exact::real::Ball;
use crate::exact::ring::Integers;
use crate::exact::traits::*;
use crate::exact::{Error, Rational, Result, budget};
use std::cmp::Ordering;

/// p(z)/p′(z), with both from one pass of Horner's rule.
pub(super) fn newton_step(p: &Dense<Integers>, z: &Complex, bits: u64) -> Result<Complex> {
    let (mut value, mut slope) = (Complex::from(Ball::of(0)), Complex::from(Ball::of(0)));
    for c in p.coefficients().iter().rev() {
        budget::poll()?;
        slope = slope.times(z, bits)?.plus(&value, bits);
        value = value.times(z, bits)?.plus(&Ball::from(c.clone()).into(), bits);
    }
    if slope.excludes_zero() { value.over(&slope, bits) } else { Err(Error::Imprecise) }
}

/// Some root is within 2 to this power of a point with this Newton step, since p′/p = Σ 1/(z − root).
pub(super) fn distance_to_root(p: &Dense<Integers>, step: &Complex) -> i64 {
    step.magnitude() + p.degree().significant_bits() as i64
}

fn sign_at(p: &Dense<Integers>, x: &Rational) -> Result<Ordering> {
    with_enough_bits(|extra| {
        let bits = x.numerator_ref().significant_bits() + extra;
        let x = Ball::rational(x, bits)?;
        let step = |sum: Ball, c: &crate::exact::Integer| Ok(sum.times(&x, bits)?.plus(&c.clone().into(), bits));
        p.coefficients().iter().rev().try_fold(Ball::of(0), step)?.sign().map(Some)
    })
}

/// The only root between two numbers, of a polynomial without rational roots. Newton's guess is taken if the signs on
/// both sides of it confirm it, and then the next is trusted twice as far. Otherwise the interval is halved (Abbott).
pub(super) fn real(p: &Dense<Integers>, [mut low, mut high]: [Rational; 2], bits: u64) -> Result<Ball> {
    let (left, mut gain) = (sign_at(p, &low)?, 2);
    loop {
        budget::poll()?;
        let middle = (&low + &high) >> 1_u32;
        let width = (&high - &low).floor_log_base_2_abs();
        let known = if middle == 0 { 0 } else { (middle.floor_log_base_2_abs() - width).max(0) as u64 };
        if known >= bits {
            return Ok(Ball::rational(&middle, bits + 8)?.widened(width, bits + 8));
        }
        let reach = width - gain.min(bits + 2 - known) as i64;
        let guess = with_enough_bits(|extra| {
            let precision = known + gain + extra;
            let x = Complex::from(Ball::rational(&middle, precision)?.centre());
            match newton_step(p, &x, precision) {
                // The slope may be zero here.
                Err(Error::Imprecise) if extra > p.height() + p.degree() as u64 => Ok(Some(x.real)),
                step => Ok(Some(x.minus(&step?, precision).real).filter(|next| next.uncertainty() < reach)),
            }
        })?;
        let (guess, radius) = (Rational::from(guess.scaled_middle(2 - reach)) << (reach - 2), Rational::ONE << reach);
        let (below, above) = ((&guess - &radius).max(low.clone()), (guess + radius).min(high.clone()));
        if below < above && sign_at(p, &below)? == left && sign_at(p, &above)? != left {
            (low, high, gain) = (below, above, (2 * gain).min(bits));
        } else {
            (low, high) = if sign_at(p, &middle)? == left { (middle, high) } else { (low, middle) };
            gain = (gain / 2).max(2);
        }
    }
}

/// The root next to a centre, where no other is within 2^(separation − 1).
pub(super) fn complex(p: &Dense<Integers>, centre: &[Rational; 2], separation: i64, bits: u64) -> Result<Complex> {
    with_enough_bits(|extra| {
        let mut known = centre.iter().map(|part| part.numerator_ref().significant_bits()).max().unwrap_or(0).max(32);
        let (start, most) = (Complex::rational(centre, known + extra)?, known.max(bits));
        let mut z = start.centre();
        for _ in 0..8 + most.significant_bits() {
            known = (2 * known).min(most);
            let step = newton_step(p, &z, known + extra)?;
            let distance = distance_to_root(p, &step);
            let is_ours = distance.max(z.minus(&start, known + extra).magnitude()) < separation - 2;
            if is_ours && distance < z.magnitude() - bits as i64 {
                return Ok(Some(z.widened(distance, bits + 8)));
            }
            z = z.minus(&step, known + extra).centre();
        }
        Ok(None)
    })
}
