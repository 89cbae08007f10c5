//! The roots of a square-free polynomial that are not real, by the iteration of Ehrlich and Aberth.
//!
//! All n roots are approximated at once, from circles that the Newton polygon gives (Bini). Some root lies within
//! n·|p/p′| of each approximation. Once those discs are far apart, each holds exactly one.

use super::refinement::{distance_to_root, newton_step};
use super::{Complex, Region, with_enough_bits};
use crate::exact::dense::Dense;
use crate::exact::real::Ball;
use crate::exact::ring::Integers;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Error, Rational, Result};

/// So many sweeps, and one for each bit, are made before the precision is doubled.
const SWEEPS: u64 = 20;

/// The repulsion of the other approximations only steers, so it needs few bits.
const STEERING_BITS: u64 = 30;

/// Points on circles, as many on each as its edge of the upper hull of (i, log |aᵢ|) is wide.
fn starting_points(p: &Dense<Integers>) -> Result<Vec<Complex>> {
    let mut hull: Vec<(i64, i64)> = Vec::new();
    for (x, c) in (0..).zip(p.coefficients()).filter(|(_, c)| **c != 0) {
        let y = c.significant_bits() as i64;
        while let [.., (x0, y0), (x1, y1)] = hull[..]
            && (y1 - y0) * (x - x0) <= (y - y0) * (x1 - x0)
        {
            hull.pop();
        }
        hull.push((x, y));
    }
    let (mut points, log_two) = (Vec::new(), Ball::of(2).log(STEERING_BITS)?);
    for edge in hull.windows(2) {
        let (count, drop) = (edge[1].0 - edge[0].0, edge[0].1 - edge[1].1);
        let radius = log_two.times(&Ball::quotient(drop.into(), count.into(), 60)?, 60)?.centre().exp(STEERING_BITS)?;
        for i in 0..count {
            // About a whole turn, from an angle that keeps the points from being symmetric.
            let angle = Rational::from_signeds(44 * i, 7 * count) + Rational::from_signeds(7 * edge[1].0 + 3, 10);
            let [imaginary, real] = Ball::rational(&angle, STEERING_BITS)?.centre().sin_cos(STEERING_BITS)?;
            points.push(Complex { real, imaginary }.times(&radius.clone().into(), STEERING_BITS)?.centre());
        }
    }
    Ok(points)
}

/// Moves a point by N/(1 − N·Σ 1/(z − other)), where N is its Newton step. Returns whether it may be improved further.
fn improve(p: &Dense<Integers>, points: &mut [Complex], i: usize, bits: u64) -> Result<bool> {
    let one = Complex::from(Ball::of(1));
    let correction = newton_step(p, &points[i], bits).and_then(|step| {
        if !step.excludes_zero() {
            return Err(Error::Imprecise);
        }
        let mut repulsion = Complex::from(Ball::of(0));
        for other in points[..i].iter().chain(&points[i + 1..]) {
            let gap = points[i].minus(other, bits).times(&one, STEERING_BITS)?;
            repulsion = repulsion.plus(&one.over(&gap, STEERING_BITS)?, STEERING_BITS);
        }
        step.over(&one.minus(&step.centre().times(&repulsion.centre(), bits)?, bits).centre(), bits)
    });
    match correction {
        Ok(correction) => {
            points[i] = points[i].minus(&correction.centre(), bits).centre();
            Ok(correction.magnitude() > points[i].magnitude() - bits as i64 + 4)
        }
        // Rounding hides the value, or two points have met.
        Err(Error::Imprecise | Error::Undefined(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

/// The regions above the real line, if all the discs are small enough.
fn certified(p: &Dense<Integers>, points: &[Complex], bits: u64) -> Result<Option<Vec<Region>>> {
    // Newton's iteration converges from a disc that is 5n² times its radius away from the other roots (Renegar).
    let (margin, mut regions) = (2 * p.degree().significant_bits() as i64 + 6, Vec::new());
    for (i, z) in points.iter().enumerate() {
        let gaps = points[..i].iter().chain(&points[i + 1..]).map(|other| z.minus(other, bits));
        let least_size = |gap: Complex| if gap.excludes_zero() { gap.centre().magnitude() - 3 } else { i64::MIN / 2 };
        let separation = gaps.map(least_size).min().expect("the roots come in pairs");
        let radius = separation - margin;
        if distance_to_root(p, &newton_step(p, z, bits)?) > radius {
            return Ok(None);
        }
        if z.imaginary.widened(radius, bits).sign().is_ok_and(|sign| sign.is_gt()) {
            let rounded = |part: &Ball| Rational::from(part.scaled_middle(-radius)) << radius;
            regions.push(Region::Complex { centre: [rounded(&z.real), rounded(&z.imaginary)], separation });
        }
    }
    regions.arrange();
    Ok(Some(regions))
}

/// The regions of the roots above the real line, whose number is known. The polynomial must not be zero at 0.
pub(super) fn upper_roots(p: &Dense<Integers>, count: usize) -> Result<Vec<Region>> {
    let mut points = starting_points(p)?;
    with_enough_bits(|bits| {
        // A product of rectangles loses up to half a bit, and Horner's rule makes one for each degree.
        let (bits, mut moving) = (bits + p.degree() as u64, Vec::from_iter(0..points.len()));
        for _ in 0..SWEEPS + bits {
            for i in std::mem::take(&mut moving) {
                moving.extend(improve(p, &mut points, i, bits)?.then_some(i));
            }
        }
        Ok(certified(p, &points, bits)?.filter(|regions| regions.len() == count))
    })
}
