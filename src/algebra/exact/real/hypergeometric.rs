//! Infinite sums of weight(k)·u(k) over k ≥ start, where u(start) = 1 and
//! u(k + 1) = u(k)·z·top(k)/bottom(k). The head is summed by binary splitting, and the tail is bounded.

use super::Ball;
use super::splitting::both;
use crate::exact::integer::{common_denominator, numerator};
use crate::exact::limits::SERIES_TERMS;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, budget};
use std::ops::Range;

/// Top and bottom are monic, and have no integer root from `start` ≥ 1 on.
#[derive(Clone, Debug)]
pub struct Hypergeometric {
    pub weight: Univariate,
    pub top: Univariate,
    pub bottom: Univariate,
    pub start: u64,
}

/// The constant z as a quotient, so that a rational one stays short.
pub struct Argument {
    pub top: Ball,
    pub bottom: Ball,
}

impl From<&Rational> for Argument {
    fn from(z: &Rational) -> Self {
        Self { top: numerator(z).into(), bottom: Integer::from(z.denominator_ref()).into() }
    }
}

/// The terms before some index n: their sum, and u(n).
pub(super) struct Head {
    pub sum: Ball,
    pub next: Ball,
}

/// A run of terms whose first u is 1: the next u is top/bottom, and the sum is total/bottom.
struct Run {
    top: Ball,
    bottom: Ball,
    total: Ball,
}

/// A polynomial times a number that makes its coefficients whole.
fn whole(polynomial: &Univariate, scale: &Rational) -> Vec<Integer> {
    polynomial.coefficients().iter().map(|c| numerator(&(c * scale))).collect()
}

fn at(coefficients: &[Integer], k: u64) -> Integer {
    coefficients.iter().rev().fold(Integer::ZERO, |sum, c| sum * Integer::from(k) + c)
}

/// Σ |cᵢ|·nⁱ/n^degree. For k ≥ n, a polynomial of at most that degree is at most this times k^degree.
pub(super) fn spread(polynomial: &Univariate, degree: u64, n: u64) -> Rational {
    let sizes = polynomial.coefficients().iter().cloned().rev().map(Abs::abs);
    sizes.fold(Rational::ZERO, |sum, c| sum * Rational::from(n) + c) / Rational::from(n).pow(degree)
}

pub(super) fn degree(polynomial: &Univariate) -> u64 {
    polynomial.degree() as u64
}

fn run(range: Range<u64>, bits: u64, step: &(impl Fn(u64) -> Result<Run> + Sync)) -> Result<Run> {
    if range.end - range.start == 1 {
        return step(range.start);
    }
    budget::poll()?;
    let (middle, parallel) = (range.start.midpoint(range.end), range.end - range.start >= 1024);
    let (left, right) = both(parallel, || run(range.start..middle, bits, step), || run(middle..range.end, bits, step));
    let (left, right) = (left?, right?);
    let (total, (top, bottom)) = both(
        parallel,
        || Ok(left.total.times(&right.bottom, bits)?.plus(&left.top.times(&right.total, bits)?, bits)),
        || (left.top.times(&right.top, bits), left.bottom.times(&right.bottom, bits)),
    );
    total.and_then(|total| Ok(Run { top: top?, bottom: bottom?, total }))
}

impl Hypergeometric {
    /// The terms below `end`, which must be past the start.
    pub(super) fn head(&self, z: &Argument, end: u64, bits: u64) -> Result<Head> {
        SERIES_TERMS.admit(end - self.start)?;
        let scale = |all: Vec<Rational>| Rational::from(common_denominator(&all));
        let common = scale([self.top.coefficients().to_vec(), self.bottom.coefficients().to_vec()].concat());
        let weight_scale = scale(self.weight.coefficients().to_vec());
        let (top, bottom) = (whole(&self.top, &common), whole(&self.bottom, &common));
        let weight = whole(&self.weight, &weight_scale);
        let step = |k| {
            let bottom = z.bottom.times(&at(&bottom, k).into(), bits)?;
            let total = bottom.times(&at(&weight, k).into(), bits)?;
            Ok(Run { top: z.top.times(&at(&top, k).into(), bits)?, bottom, total })
        };
        let Run { top, bottom, total } = run(self.start..end, bits, &step)?;
        let divisor = bottom.times(&numerator(&weight_scale).into(), bits)?;
        let (sum, next) = both(bits > 1 << 16, || total.over(&divisor, bits), || top.over(&bottom, bits));
        Ok(Head { sum: sum?, next: next? })
    }

    /// A bound on the tail from n on, as a multiple of |u(n)|, if the terms fall geometrically from there.
    /// The weight grows by at most ((n + 1)/n)^degree a step.
    fn tail_factor(&self, z_size: &Rational, n: u64) -> Option<Rational> {
        let (top, bottom, weight) = (degree(&self.top), degree(&self.bottom), degree(&self.weight));
        let least_bottom = Rational::from(2) - spread(&self.bottom, bottom, n);
        if least_bottom <= 0 || top > bottom {
            return None;
        }
        let ratio = z_size * spread(&self.top, bottom, n) / least_bottom;
        let room = Rational::ONE - ratio * Rational::from_unsigneds(n + 1, n).pow(weight);
        (room > 0).then(|| spread(&self.weight, 0, n) / room)
    }

    /// The sum, if the ratio of the terms tends to a limit below 1 in size.
    pub fn geometric_sum(&self, z: &Argument, bits: u64) -> Result<Ball> {
        let z_size = z.top.over(&z.bottom, 128)?.bound().middle()?;
        if degree(&self.top) == degree(&self.bottom) && z_size >= 1 {
            return Err(SERIES_TERMS.exceeded());
        }
        let mut end = self.estimated_end(&z_size, bits)?;
        let factor = loop {
            SERIES_TERMS.admit(end - self.start)?;
            match self.tail_factor(&z_size, end) {
                Some(factor) => break factor,
                None => end += end / 2 + 1,
            }
        };
        let bits = bits + 32;
        let Head { sum, next } = self.head(z, end, bits)?;
        Ok(sum.widened(next.magnitude() + Ball::rational(&factor, 32)?.magnitude(), bits))
    }

    /// About where the terms have fallen by so many bits. Only the tightness of the sum depends on it.
    fn estimated_end(&self, z_size: &Rational, bits: u64) -> Result<u64> {
        let size = |x: &Rational| if *x == 0 { -1e9 } else { x.abs().approx_log() / std::f64::consts::LN_2 };
        let (mut k, mut fallen) = (self.start, 0.0);
        while fallen < (bits + 16 + (degree(&self.weight) + 1) * u64::from(k.ilog2())) as f64 {
            let stride = 1 + (k - self.start) / 256;
            let middle = Rational::from(k + stride / 2);
            let ratio = z_size * self.top.evaluate(&middle) / self.bottom.evaluate(&middle);
            (fallen, k) = (fallen - size(&ratio) * stride as f64, k + stride);
            SERIES_TERMS.admit(k - self.start)?;
        }
        Ok(k)
    }
}

/// A power kⁱ and its image top(k)·(k + 1)ⁱ − before(k)·kⁱ of this degree. The image times u(k) is the
/// difference of before(k)·kⁱ·u(k), which tends to 0 if a series with a weight of that degree converges.
pub(super) fn image_of_degree(top: &Univariate, before: &Univariate, wanted: u64) -> Option<(Univariate, Univariate)> {
    let order = degree(before);
    let cancels = degree(top) == order && top.leading() == before.leading();
    let exponent = (wanted + u64::from(cancels)).checked_sub(order)?;
    let power = Univariate::with_root(&Rational::ZERO).pow(exponent);
    let image = top * Univariate::linear(Rational::ONE).pow(exponent) - before * &power;
    (image.length() as u64 == wanted + 1).then_some((power, image))
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    fn monic(roots: &[(u8, u8)]) -> Univariate {
        let factor =
            |&(top, bottom): &(u8, u8)| Univariate::with_root(&-Rational::from_unsigneds(top % 20, bottom % 3 + 1));
        roots.iter().map(factor).fold(Univariate::one(), |product, factor| product * factor)
    }

    #[test]
    fn sums_agree_with_adding_many_terms() {
        fn property(roots: Vec<(u8, u8)>, cut: u8, z: i8) -> Result<bool> {
            let (top, rest) = roots.split_at(usize::from(cut) % (roots.len() / 2 + 1));
            let (bottom, weight) = rest.split_at(top.len().max(rest.len() / 2));
            let series = Hypergeometric { weight: monic(weight), top: monic(top), bottom: monic(bottom), start: 1 };
            let z = Rational::from_signeds(i32::from(z) | 1, 300);
            let (mut u, mut sum) = (Ball::of(1), Ball::of(0));
            for k in (1..700).map(Rational::from) {
                sum = sum.plus(&u.times(&Ball::rational(&series.weight.evaluate(&k), 400)?, 400)?, 400);
                let ratio = &z * series.top.evaluate(&k) / series.bottom.evaluate(&k);
                u = u.times(&Ball::rational(&ratio, 400)?, 400)?;
            }
            let fast = series.geometric_sum(&(&z).into(), 150)?;
            Ok(fast.contains(&sum.middle()?) && fast.uncertainty() < fast.magnitude() - 100)
        }
        check(7, property as fn(_, _, _) -> _);
    }
}
