//! Lenstra's elliptic curve method, on Montgomery curves with Suyama's parameters.
//!
//! Modulo a prime factor p, a curve is a group of about p points. Stage one multiplies a point by
//! every prime power up to a bound. If the group's order has no larger factor, the result is the
//! point at infinity and p divides its z. Stage two allows one more prime q = m·WHEEL ± j, up to a
//! hundred times the bound: then the multiples by m·WHEEL and by j have the same x modulo p.
//! The time depends on the size of p and hardly on the number. The curves are the same in every run.

use super::residues::Residues;
use super::sieve::primes_in;
use crate::exact::budget::{self, Budget};
use crate::exact::parallel;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result, integer};
use malachite::base::num::arithmetic::traits::ModInverse;
use malachite::base::num::logic::traits::BitIterable;

/// Bounds with their numbers of curves, for factors of about 15, 20, 25 and 30 digits.
const LEVELS: [(u64, u64); 4] = [(2000, 24), (11_000, 96), (50_000, 304), (250_000, 1 << 40)];
const WHEEL: u64 = 2 * 3 * 5 * 7 * 11;
/// So many curves are paid for together and run in parallel, whatever the number of threads.
const BATCH: u64 = 8;

/// A proper factor of the modulus, which is not a prime power, if one of so many curves finds it.
pub fn find_factor<R: Residues>(ring: &R, most_curves: u64, budget: &mut Budget) -> Result<Option<Natural>> {
    let (mut parameter, mut left) = (6, most_curves);
    for (bound, curves) in LEVELS {
        let curves = curves.min(left);
        if curves == 0 {
            break;
        }
        left -= curves;
        let plan = Plan::new(bound)?;
        for _ in 0..curves / BATCH {
            budget.spend(BATCH * plan.multiplications() * ring.cost())?;
            let attempt = |parameter| match try_curve(ring, parameter, &plan) {
                Ok(common) if common == 1 || common == *ring.modulus() => None,
                outcome => Some(outcome),
            };
            if let Some(outcome) = parallel::find_map(parameter..parameter + BATCH, attempt) {
                return outcome.map(Some);
            }
            parameter += BATCH;
        }
    }
    Ok(None)
}

/// What the curves of one level share.
struct Plan {
    /// The product of the prime powers up to the bound.
    multiplier: Natural,
    /// For m = 1, 2, ..., the places j/2 of the odd j for which m·WHEEL + j or m·WHEEL − j is prime.
    pairs: Vec<Vec<u16>>,
}

impl Plan {
    fn new(bound: u64) -> Result<Self> {
        let primes = primes_in(2..=bound)?;
        let power = |place: u64| Integer::from(primes[place as usize].pow(bound.ilog(primes[place as usize])));
        let mut pairs = vec![Vec::new(); (100 * bound / WHEEL + 1) as usize];
        for prime in primes_in(bound + 1..=100 * bound)? {
            let m = (prime + WHEEL / 2) / WHEEL;
            pairs[m as usize - 1].push((prime.abs_diff(m * WHEEL) / 2) as u16);
        }
        for places in &mut pairs {
            places.sort_unstable();
            places.dedup();
        }
        Ok(Self { multiplier: integer::product(0..primes.len() as u64, &power)?.unsigned_abs(), pairs })
    }

    fn multiplications(&self) -> u64 {
        let stage_two: usize = self.pairs.iter().map(|places| places.len() + 10).sum();
        11 * self.multiplier.significant_bits() + 3 * WHEEL + stage_two as u64
    }
}

/// A point up to sign, whose abscissa is x/z.
#[derive(Clone)]
struct Point<Residue> {
    x: Residue,
    z: Residue,
}

/// B·y² = x³ + A·x² + x.
struct Curve<'a, R: Residues> {
    ring: &'a R,
    /// (A + 2)/4.
    shape: R::Residue,
}

impl<R: Residues> Curve<'_, R> {
    fn double(&self, p: &Point<R::Residue>) -> Point<R::Residue> {
        let ring = self.ring;
        let (sum, difference) = (ring.add(&p.x, &p.z), ring.subtract(&p.x, &p.z));
        let (plus, minus) = (ring.multiply(&sum, &sum), ring.multiply(&difference, &difference));
        let cross = ring.subtract(&plus, &minus);
        let z = ring.multiply(&cross, &ring.add(&minus, &ring.multiply(&self.shape, &cross)));
        Point { x: ring.multiply(&plus, &minus), z }
    }

    /// p + q, given p − q.
    fn add(&self, p: &Point<R::Residue>, q: &Point<R::Residue>, gap: &Point<R::Residue>) -> Point<R::Residue> {
        let ring = self.ring;
        let u = ring.multiply(&ring.subtract(&p.x, &p.z), &ring.add(&q.x, &q.z));
        let v = ring.multiply(&ring.add(&p.x, &p.z), &ring.subtract(&q.x, &q.z));
        let (sum, difference) = (ring.add(&u, &v), ring.subtract(&u, &v));
        Point {
            x: ring.multiply(&gap.z, &ring.multiply(&sum, &sum)),
            z: ring.multiply(&gap.x, &ring.multiply(&difference, &difference)),
        }
    }

    /// By Montgomery's ladder, which keeps two neighbouring multiples. The multiplier is positive.
    fn multiple(&self, p: &Point<R::Residue>, multiplier: &Natural) -> Result<Point<R::Residue>> {
        let (mut low, mut high) = (p.clone(), self.double(p));
        for bit in multiplier.bits().rev().skip(1) {
            budget::poll()?;
            let middle = self.add(&low, &high, p);
            (low, high) = if bit { (middle, self.double(&high)) } else { (self.double(&low), middle) };
        }
        Ok(low)
    }

    /// So many points `stride` apart, from the first two.
    fn progression(
        &self,
        first: [Point<R::Residue>; 2],
        stride: &Point<R::Residue>,
        count: usize,
    ) -> Result<Vec<Point<R::Residue>>> {
        let mut points = Vec::from(first);
        for place in 2..count {
            budget::poll()?;
            points.push(self.add(&points[place - 1], stride, &points[place - 2]));
        }
        Ok(points)
    }
}

/// Each x/z by one inversion in all, or else the factor that prevents it.
fn abscissas<R: Residues>(ring: &R, points: &[Point<R::Residue>]) -> std::result::Result<Vec<R::Residue>, Natural> {
    let (mut product, mut quotients) = (ring.reduce(&Natural::ONE), Vec::new());
    for point in points {
        quotients.push(ring.multiply(&point.x, &product));
        product = ring.multiply(&product, &point.z);
    }
    let inverse = Some(ring.lift(&product)).filter(|n| *n != 0).and_then(|n| n.mod_inverse(ring.modulus()));
    let mut inverse = ring.reduce(&inverse.ok_or_else(|| ring.common_factor(&product))?);
    for (quotient, point) in quotients.iter_mut().zip(points).rev() {
        *quotient = ring.multiply(quotient, &inverse);
        inverse = ring.multiply(&inverse, &point.z);
    }
    Ok(quotients)
}

/// A divisor of the modulus, which is trivial if the curve fails.
fn try_curve<R: Residues>(ring: &R, parameter: u64, plan: &Plan) -> Result<Natural> {
    let (u, v) = (Natural::from(parameter * parameter - 5), Natural::from(4 * parameter));
    let fraction = |x: Natural, z: Natural| Point { x: ring.reduce(&x), z: ring.reduce(&z) };
    // Suyama's (A + 2)/4 = (v − u)³(3u + v)/(16u³v), where u > v.
    let size = fraction((&u - &v).pow(3) * (Natural::from(3_u8) * &u + &v), ((&u).pow(3) * &v) << 4_u8);
    let curve = match abscissas(ring, &[size]) {
        Ok(size) => Curve { ring, shape: ring.subtract(&ring.reduce(&Natural::ZERO), &size[0]) },
        Err(factor) => return Ok(factor),
    };
    let point = curve.multiple(&fraction(u.pow(3), v.pow(3)), &plan.multiplier)?;
    match ring.common_factor(&point.z) {
        common if common == 1 => stage_two(&curve, &point, plan),
        common => Ok(common),
    }
}

fn stage_two<R: Residues>(curve: &Curve<R>, point: &Point<R::Residue>, plan: &Plan) -> Result<Natural> {
    let (ring, small_count) = (curve.ring, (WHEEL / 4 + 1) as usize);
    let (twice, turn) = (curve.double(point), curve.multiple(point, &WHEEL.into())?);
    let mut points = curve.progression([point.clone(), curve.add(&twice, point, point)], &twice, small_count)?;
    points.extend(curve.progression([turn.clone(), curve.double(&turn)], &turn, plan.pairs.len())?);
    let all = match abscissas(ring, &points) {
        Ok(all) => all,
        Err(factor) => return Ok(factor),
    };
    let mut product = ring.reduce(&Natural::ONE);
    for (large, places) in all[small_count..].iter().zip(&plan.pairs) {
        budget::poll()?;
        for &place in places {
            product = ring.multiply(&product, &ring.subtract(large, &all[usize::from(place)]));
        }
    }
    Ok(ring.common_factor(&product))
}

#[cfg(test)]
mod tests {
    use super::super::residues::Plain;
    use super::super::{Factorisation, next_prime};
    use super::*;
    use malachite::base::num::arithmetic::traits::JacobiSymbol;

    /// The order of the curve's group modulo p, by counting its points.
    fn group_order(parameter: u64, p: u64) -> u64 {
        let field = crate::exact::modular::PrimeField { prime: p };
        let over = |a: u64, b: u64| field.multiply(a, field.invert(b % p));
        let (u, v) = (parameter * parameter - 5, 4 * parameter);
        let a = field.negate((over((u - v).pow(3) * (3 * u + v), 4 * u.pow(3) * v) + 2) % p);
        let symbol = |x: u64| i64::from((((x + a) * x + 1) % p * x % p).jacobi_symbol(p));
        (p + 1).strict_add_signed(symbol(over(u.pow(3), v.pow(3))) * (0..p).map(symbol).sum::<i64>())
    }

    #[test]
    fn a_curve_finds_a_prime_modulo_which_its_order_is_smooth_but_for_one_factor() {
        let (p, plan) = (400_009_u64, Plan::new(2000).unwrap());
        let n = Natural::from(p) * next_prime(&(Natural::ONE << 100_u8)).unwrap();
        let mut by_stage_two = 0;
        for parameter in 6..30 {
            let order = Natural::from(group_order(parameter, p));
            let left = &order / (&order).gcd(&plan.multiplier);
            assert!(order.divisible_by(Natural::from(12_u8)));
            if left == 1 || Factorisation::of(&left).unwrap().big_omega() == 1 && left > 2000 {
                assert_eq!(try_curve(&Plain(&n), parameter, &plan), Ok(p.into()), "{parameter}");
                by_stage_two += usize::from(left != 1);
            }
        }
        assert!(by_stage_two > 0);
    }
}
