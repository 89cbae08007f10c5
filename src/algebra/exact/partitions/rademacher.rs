//! The series of Hardy, Ramanujan and Rademacher, with Selberg's form of its exponential sums:
//!
//! p(n) = 4/(24n − 1) · Σₖ Sₖ·U(C/k), where C = π·√(24n − 1)/6, U(x) = cosh x − (sinh x)/x, and
//! Sₖ = Σ (−1)ˡ·cos((6l + 1)π/(6k)) over the l modulo 2k with (3l² + l)/2 ≡ −n (mod k).
//!
//! Rademacher showed that N terms leave less than
//! 44π²/(225·√3·√N) + (π·√2/75)·√(N/(n − 1))·sinh(π·√(2n/3)/N).
//! Each term is a ball with only the bits that its size needs, and p(n) is the one integer in their widened sum.

use crate::exact::real::{Ball, pi::pi};
use crate::exact::{Integer, Result, budget, parallel};

/// The bits after the point in each term, beyond those that the number of terms uses up.
const GUARD: u64 = 12;

/// For n ≥ 100.
pub fn partitions(n: u64) -> Result<Integer> {
    let mut count = 32 + n.isqrt() / 4;
    while remainder_bound(n, count)?.magnitude() > -2 {
        count += count / 8;
    }
    // U(x) < eˣ, and C < 2.6·(√n + 1).
    let bits_of_term = |k: u64| 15 * (n.isqrt() + 1) / (4 * k) + 2 * u64::from(count.ilog2()) + GUARD;
    let bits = bits_of_term(1) + 32;
    let (pi, discriminant) = (pi(bits)?, whole(24 * n - 1));
    let c = pi.times(&discriminant.root(2, bits)?, bits)?.over(&whole(6), bits)?;
    let terms = parallel::try_map(1..=count, |k| {
        budget::poll()?;
        let (bits, sum) = (bits_of_term(k), selberg_sum(n, k, &pi, bits_of_term(k))?);
        if sum.is_zero() {
            return Ok(sum);
        }
        // The exponential turns the absolute error of x into a relative one.
        let x = c.clone().rounded(bits + 32).over(&whole(k), bits + 32)?;
        sum.times(&cosh_minus_sinh_over(&x, bits)?, bits)
    })?;
    let sum = terms.iter().rev().fold(Ball::of(0), |sum, term| sum.plus(term, bits));
    sum.shifted(2).over(&discriminant, bits)?.widened(-2, bits).only_integer()
}

fn whole(n: u64) -> Ball {
    Integer::from(n).into()
}

/// At least Rademacher's bound, since its constants are below 9/8 and 1/16, π·√(2/3) < 13/5 and sinh x < eˣ/2.
fn remainder_bound(n: u64, count: u64) -> Result<Ball> {
    let bits = 32;
    let root = |top: u64, bottom: u64| whole(top).over(&whole(bottom), bits)?.root(2, bits);
    let growth = root(169 * n, 25 * count * count)?.exp(bits)?;
    Ok(root(81, 64 * count)?.plus(&root(count, n - 1)?.times(&growth, bits)?.shifted(-5), bits))
}

fn cosh_minus_sinh_over(x: &Ball, bits: u64) -> Result<Ball> {
    let rising = x.exp(bits)?;
    let falling = Ball::of(1).over(&rising, bits)?;
    Ok(rising.plus(&falling, bits).minus(&rising.minus(&falling, bits).over(x, bits)?, bits).shifted(-1))
}

fn selberg_sum(n: u64, k: u64, pi: &Ball, bits: u64) -> Result<Ball> {
    // The residues of n + (3l² + l)/2, and of its rise 3l + 2 to the next l.
    let (mut residue, mut rise, three) = (n % k, 2 % k, 3 % k);
    let add = |a: u64, b: u64| if a + b >= k { a + b - k } else { a + b };
    let mut sum = Ball::of(0);
    for l in 0..2 * k {
        if residue == 0 {
            let cosine = cosine_of_part(6 * l + 1, 6 * k, pi, bits)?;
            sum = if l % 2 == 0 { sum.plus(&cosine, bits) } else { sum.minus(&cosine, bits) };
        }
        (residue, rise) = (add(residue, rise), add(rise, three));
    }
    Ok(sum)
}

/// cos(π·top/bottom).
fn cosine_of_part(top: u64, bottom: u64, pi: &Ball, bits: u64) -> Result<Ball> {
    let angle = pi.clone().rounded(bits + 8).times(&whole(top), bits + 8)?.over(&whole(bottom), bits + 8)?;
    angle.sin_cos(bits).map(|[_, cos]| cos)
}
