//! The Gaussian factors of x + i, whose angle is arctan(1/x), for all x up to a bound.
//!
//! An odd prime p divides x² + 1 just when x ≡ ±r modulo p, where r < p/2 is a root of −1. The sign
//! says which of the two Gaussian primes over p divides x + i, and the other does not. So modulo π/4
//! the angle is Σ ±e·θ(p) over the powers p^e in x² + 1, and unique factorisation makes the θ(p)
//! independent.
//!
//! The sieve needs no test for primes. Once the primes of all smaller x are divided out, the odd
//! part of x² + 1 has only primes above 2x left, so it is 1 or a prime with the root x.

use algebra::exact::sorting::Arrange;
use algebra::exact::{Result, budget};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    /// The place of the prime among those that are kept, in increasing order.
    pub prime: usize,
    /// Negative for the conjugate.
    pub exponent: i8,
}

/// The angle arctan(1/denominator), with its factors from the largest prime down.
pub struct Angle {
    pub denominator: u64,
    pub factors: Vec<Factor>,
}

pub struct SmoothAngles {
    pub primes: Vec<u64>,
    /// By increasing largest prime.
    pub angles: Vec<Angle>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SplitPrime {
    prime: u64,
    root: u64,
}

impl SplitPrime {
    /// Each x ≤ bound whose x² + 1 it divides, with the sign of x ≡ ±root.
    fn multiples(&self, bound: u64) -> impl Iterator<Item = (usize, i8)> + use<> {
        let step = self.prime as usize;
        let from = move |first: u64, sign| (first as usize..=bound as usize).step_by(step).map(move |x| (x, sign));
        from(self.root, 1).chain(from(self.prime - self.root, -1))
    }

    fn remove_from(&self, n: &mut u64) -> i8 {
        let mut exponent = 0;
        while n.is_multiple_of(self.prime) {
            (*n, exponent) = (*n / self.prime, exponent + 1);
        }
        exponent
    }
}

/// The angles with 2 ≤ x ≤ bound < 2^32, but for those with a prime that is above `largest_prime`
/// or that divides no other x² + 1 in the range, and so cannot cancel.
pub fn smooth_angles(bound: u64, largest_prime: u64) -> Result<SmoothAngles> {
    let mut rest: Vec<u64> = (0..=bound).map(|x| (x * x + 1) >> (x % 2)).collect();
    let (mut is_smooth, mut kept) = (vec![true; rest.len()], Vec::new());
    for root in 2..=bound {
        let split = SplitPrime { prime: rest[root as usize], root };
        if split.prime == 1 {
            continue;
        }
        budget::poll()?;
        let is_kept = split.prime <= largest_prime && split.prime - root <= bound;
        for (x, _) in split.multiples(bound) {
            split.remove_from(&mut rest[x]);
            is_smooth[x] &= is_kept;
        }
        kept.extend(is_kept.then_some(split));
    }
    kept.sort_unstable();

    let (mut angles, mut places) = (Vec::new(), rest);
    for denominator in (2..=bound).filter(|&x| is_smooth[x as usize]) {
        places[denominator as usize] = angles.len() as u64;
        angles.push(Angle { denominator, factors: Vec::new() });
    }
    for (prime, split) in kept.iter().enumerate().rev() {
        budget::poll()?;
        for (x, sign) in split.multiples(bound).filter(|&(x, _)| is_smooth[x]) {
            let exponent = sign * split.remove_from(&mut ((x as u64).pow(2) + 1));
            angles[places[x] as usize].factors.push(Factor { prime, exponent });
        }
    }
    angles.arrange_by_key(|angle| angle.factors[0].prime);
    Ok(SmoothAngles { primes: kept.iter().map(|split| split.prime).collect(), angles })
}

#[cfg(test)]
mod tests {
    use super::*;
    use malachite::base::num::factorization::traits::Factor as _;

    #[test]
    fn the_sieve_agrees_with_factoring_each_number() {
        for (bound, largest_prime) in [(0, 99), (2, 99), (3, 99), (500, 61), (500, u64::MAX)] {
            let odd_factors = |x: u64| (x * x + 1).factor().into_iter().filter(|&(p, _)| p > 2);
            let is_kept = |p: u64| p <= largest_prime && (2..=bound).filter(|y| (y * y + 1) % p == 0).count() > 1;
            let signed = |x: u64| odd_factors(x).map(move |(p, e)| (p, e as i8 * if x % p <= p / 2 { 1 } else { -1 }));
            let slow = (2..=bound).filter(|&x| odd_factors(x).all(|(p, _)| is_kept(p)));
            let slow: Vec<(u64, Vec<_>)> = slow.map(|x| (x, signed(x).collect())).collect();

            let SmoothAngles { primes, angles } = smooth_angles(bound, largest_prime).unwrap();
            let listed = |angle: &Angle| angle.factors.iter().rev().map(|f| (primes[f.prime], f.exponent)).collect();
            let mut fast: Vec<(u64, Vec<_>)> = angles.iter().map(|angle| (angle.denominator, listed(angle))).collect();
            fast.sort();
            assert_eq!(fast, slow);
        }
    }
}
