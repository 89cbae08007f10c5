//! Triangles from Heegner points, for square-free n that is 5, 6 or 7 modulo 8.
//!
//! The modular curve X₀(32) is isogenous to y² = x³ − x. Its points with complex multiplication by
//! Q(√−n), one for each ideal class, add up to a point whose imaginary part lies on n·y² = x³ − x. This is
//! Heegner's construction as Monsky extended it. It works at level 32 for every n, and not at the
//! conductor of the twist, which is about n² times that.
//!
//! In the variable w = 4τ the elliptic logarithm is F(w) = Σ aₖ/k·e^(πikw/2), where Σ aₖqᵏ = η(4τ)²η(8τ)².
//! Up to torsion F(w + 1) = i·F(w) and F(−1/2w) = −F(w), so every point moves to Im w ≥ 1/2, where a
//! term of the series is worth more than 4 bits.
//!
//! The sum is a multiple of the generator: by Gross and Zagier's formula and Birch and Swinnerton-Dyer's,
//! 2^(ω(n) − 1) times the root of the order of the Tate–Shafarevich group. Dividing by that first
//! shortens the point. Its coordinate is then read from a continued fraction, at rising precision.

use super::Triangle;
use super::lemniscate::{Complex, Lemniscate};
use algebra::exact::budget::{self, Budget};
use algebra::exact::parallel;
use algebra::exact::real::Ball;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Result};
use itertools::Itertools;
use malachite::rational::rational::arithmetic::traits::Approximate;

const FIRST_BITS: u64 = 256;

/// The roots of the order of the Tate–Shafarevich group that are tried. If the true one is missing, a
/// multiple of the generator is found instead, at a higher precision.
const SHA_ROOTS: [i64; 4] = [4, 3, 2, 1];

/// The term i^turns·F(w), with w = (−b + √−d)/2a for the discriminant −d.
struct Point {
    a: i128,
    b: i128,
    turns: i128,
}

impl Point {
    /// The same term up to torsion, with |Re w| ≤ 1/2 and |w|² ≥ 1/2.
    fn reduced(mut a: i128, mut b: i128, d: i128) -> Self {
        let mut turns = 0;
        loop {
            let shift = (a + b).div_euclid(2 * a);
            (b, turns) = (b - 2 * a * shift, turns - shift);
            let c = (b * b + d) / (4 * a);
            if 2 * c >= a {
                return Self { a, b, turns: turns.rem_euclid(4) };
            }
            (a, b, turns) = (2 * c, -b, turns + 2);
        }
    }
}

/// A point for each class of quadratic forms of discriminant −d.
struct Orbit {
    d: i64,
    points: Vec<Point>,
}

impl Orbit {
    /// A form with odd first coefficient is composed with a fixed form whose first coefficient is `norm`,
    /// by moving its middle coefficient to that of the fixed form, `residue`, modulo 8·`norm`.
    fn new(n: i64) -> Self {
        let (d, norm, residue) = match n % 8 {
            5 => (4 * n, 2, 2),
            6 => (4 * n, 2, 4),
            _ => (n, 8, (1..64_i64).find(|b| (b * b + n) % 128 == 0).expect("−n is a 2-adic square")),
        };
        let point = |[a, b, c]: [i64; 3]| {
            let (a, b) = if a.odd() {
                (a, b)
            } else if c.odd() {
                (c, -b)
            } else {
                (a + b + c, b + 2 * c)
            };
            let b = (0..).map(|k| b + 2 * a * k).find(|b| (b - residue) % (8 * norm) == 0).expect("a is odd");
            Point::reduced((norm * a).into(), b.into(), d.into())
        };
        Self { d, points: reduced_forms(d).map(point).collect() }
    }

    /// The elliptic logarithm, on y² = x³ − x, of the sum less its conjugate.
    fn logarithm(&self, curve: &Lemniscate) -> Result<Ball> {
        let (bits, coefficients) = (curve.bits, newform(curve.bits as usize / 4));
        let root = Ball::of(self.d).root(2, bits)?;
        let term = |&Point { a, b, turns }: &Point| {
            budget::poll()?;
            let unit = curve.pi.over(&Integer::from(4 * a).into(), bits)?;
            let size = unit.times(&root, bits)?.negative().exp(bits)?;
            let direction = Complex::on_circle(&unit.times(&Integer::from(2 * a * turns - b).into(), bits)?, bits)?;
            let q = direction.map(|part| part.times(&size, bits))?;
            // The size of q⁴ is e^(−π√d/a), and π/log 2 > 4.5.
            let terms = (2 * i128::from(bits) * a / (9 * i128::from(self.d.isqrt()))) as usize + 1;
            Ok(series(&q, &coefficients[..terms.min(coefficients.len())], bits)?.imaginary)
        };
        let terms: Vec<Ball> = parallel::try_map(&self.points, term)?;
        Ok(terms.iter().fold(Ball::of(0), |sum, term| sum.plus(term, bits)).shifted(2))
    }
}

/// The forms ax² + bxy + cy² of discriminant −d with −a < b ≤ a ≤ c, and b ≥ 0 if a = c.
fn reduced_forms(d: i64) -> impl Iterator<Item = [i64; 3]> {
    let pairs =
        (1..=(d / 3).isqrt()).flat_map(move |a| (1 - a..=a).filter(move |b| (b + d).even()).map(move |b| (a, b)));
    let forms = pairs.filter(move |(a, b)| (b * b + d) % (4 * a) == 0).map(move |(a, b)| [a, b, (b * b + d) / (4 * a)]);
    forms.filter(|&[a, b, c]| a < c || a == c && b >= 0)
}

/// a₁, a₅, a₉, ...: each is the sum of the Gaussian integers of that norm that are 1 modulo 2 + 2i.
fn newform(count: usize) -> Vec<i64> {
    let (mut coefficients, side) = (vec![0; count], (4 * count).isqrt() as i64);
    for (x, y) in (-side..=side).cartesian_product(-side..=side) {
        if y.even()
            && (x + y).rem_euclid(4) == 1
            && let Some(sum) = coefficients.get_mut((x * x + y * y) as usize / 4)
        {
            *sum += x;
        }
    }
    coefficients
}

/// Σ aₖ/k·qᵏ over k = 1, 5, 9, ..., in blocks, so that few products have two long factors.
fn series(q: &Complex, coefficients: &[i64], bits: u64) -> Result<Complex> {
    let square = q.times(q, bits)?;
    let (step, width, mut powers) = (square.times(&square, bits)?, coefficients.len().isqrt(), vec![Complex::of(1)]);
    for place in 0..width {
        powers.push(powers[place].times(&step, bits)?);
    }
    let mut sum = Complex::of(0);
    for (block, coefficients) in coefficients.chunks(width).enumerate().rev() {
        sum = sum.times(&powers[width], bits)?;
        for (place, &coefficient) in coefficients.iter().enumerate().filter(|(_, coefficient)| **coefficient != 0) {
            let (top, bottom) = (Ball::of(coefficient), Ball::of(4 * (block * width + place) as i64 + 1));
            sum = sum.plus(&powers[place].map(|part| part.times(&top, bits)?.over(&bottom, bits))?, bits);
        }
    }
    sum.times(q, bits)
}

/// The triangle whose shape is the simplest fraction near s/r, if it has the area n.
fn recognise(shape: &Ball, n: u64) -> Result<Option<Triangle>> {
    let known = shape.uncertainty().min(0).unsigned_abs();
    let fraction = shape.middle()?.approximate(&(Natural::ONE << (known / 2).saturating_sub(1)));
    Ok(Triangle::of_shape(fraction.denominator_ref(), fraction.numerator_ref(), n))
}

/// For the product of these distinct primes. `None` if the sum is a torsion point, as for rank 3.
pub(super) fn triangle(primes: &[u64], budget: &mut Budget) -> Result<Option<Triangle>> {
    let n: u64 = primes.iter().product();
    budget.spend(n.saturating_mul(20))?;
    let orbit = Orbit::new(n as i64);
    let indices = SHA_ROOTS.map(|root| root << (primes.len() - 1));
    let divisions = indices.iter().flat_map(|&index| (0..index).map(move |offset| (index, offset))).collect_vec();
    let mut bits = FIRST_BITS;
    loop {
        budget.spend((orbit.points.len() + divisions.len()) as u64 * (100_000 + bits * bits / 10))?;
        let curve = Lemniscate::new(bits)?;
        let (angle, quarter_turn) = (curve.angle(&orbit.logarithm(&curve)?)?, curve.pi.clone().shifted(-1));
        // If sl² vanishes at twice the angle, as far as the precision shows, the sum gives no triangle.
        let is_torsion = curve.sine_squared(&angle.clone().shifted(1))?.magnitude() < -(bits as i64);
        if is_torsion {
            return Ok(None);
        }
        let divided = |&(index, offset): &(i64, i64)| {
            budget::poll()?;
            let whole = angle.plus(&quarter_turn.times(&Ball::of(offset), bits)?, bits);
            recognise(&curve.sine_squared(&whole.over(&Ball::of(index), bits)?)?, n)
        };
        let found = parallel::try_map(&divisions, divided)?;
        if let Some(triangle) = found.into_iter().flatten().min_by_key(Triangle::height) {
            return Ok(Some(triangle));
        }
        bits *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::super::SquareClass;
    use super::super::descent::Descent;
    use super::*;
    use algebra::exact::limits::TRIANGLE_STEPS;

    #[test]
    fn heegner_points_and_descent_give_the_same_triangles() {
        for n in (5_u64..100).filter(|n| n % 8 >= 5) {
            let (class, budget) = (SquareClass::of(&n.into()), &mut Budget::new(TRIANGLE_STEPS));
            let Some(primes) = class.primes.filter(|_| class.root == 1) else { continue };
            let slow = Descent::new(&primes, budget).unwrap().search(1024, budget).unwrap();
            assert!(slow.is_some(), "{n}");
            assert_eq!(triangle(&primes, budget).unwrap(), slow, "{n}");
        }
    }

    #[test]
    fn the_sum_vanishes_on_a_curve_of_rank_three() {
        assert_eq!(triangle(&[2, 3, 11, 19], &mut Budget::new(TRIANGLE_STEPS)), Ok(None));
    }

    #[test]
    fn the_newform_is_the_product_of_etas() {
        let mut product = vec![0_i64; 60];
        product[0] = 1;
        for degree in (1..60_usize).flat_map(|k| [k, k, 2 * k, 2 * k]) {
            (degree..60).rev().for_each(|i| product[i] -= product[i - degree]);
        }
        assert_eq!(newform(60), product);
    }
}
