//! Primes and factors.
//!
//! [`is_prime`] tests one number, [`sieve`] lists primes, [`counting`] counts them, and a
//! [`Factorisation`] gives the multiplicative functions. A large prime is only a probable one, and
//! whoever reports an answer asks [`is_only_probable`] whether to say so.

pub mod counting;
mod elliptic;
mod factorisation;
mod multiplicative;
pub mod powers;
mod primality;
mod quadratic_sieve;
mod residues;
mod rho;
pub mod sieve;
pub mod table;

pub use factorisation::{Factorisation, PrimePower};
pub use multiplicative::has_evident_square_factor;
pub use primality::{is_only_probable, is_prime, next_prime, previous_prime, primes_among};

use super::Natural;
use super::traits::*;
use crate::exact::sorting::Arrange;
use malachite::base::num::factorization::traits::{Factor, IsPrime, Primes};

const TRIAL_BOUND: u64 = 1 << 14;

/// The primes below 2^60, largest first.
pub fn word_primes() -> impl Iterator<Item = u64> {
    (0..1_u64 << 59).rev().map(|half| 2 * half + 1).filter(IsPrime::is_prime)
}

/// Coprime bases with exponents whose product is n ≥ 1. Every base is prime, except perhaps one
/// beyond a machine word that has no small factor and is not a square.
pub fn partial_factors(n: &Natural) -> Vec<(Natural, u64)> {
    let (mut rest, mut factors) = (n.clone(), Vec::new());
    if u64::try_from(&rest).is_err() {
        for prime in u64::primes_less_than(&TRIAL_BOUND).map(Natural::from) {
            let exponent = remove(&mut rest, &prime);
            factors.extend((exponent > 0).then_some((prime, exponent)));
        }
    }
    let mut multiplicity = 1;
    while rest > 1
        && let Some(root) = (&rest).checked_sqrt()
    {
        (rest, multiplicity) = (root, 2 * multiplicity);
    }
    match u64::try_from(&rest) {
        Ok(0 | 1) => {}
        Ok(word) => factors.extend(word.factor().into_iter().map(|(p, e)| (p.into(), multiplicity * u64::from(e)))),
        Err(_) => factors.push((rest, multiplicity)),
    }
    factors.arrange();
    factors
}

/// Divides out every factor `base` ≥ 2 of a nonzero number, and counts them.
pub fn remove(n: &mut Natural, base: &Natural) -> u64 {
    if !(&*n).divisible_by(base) {
        return 0;
    }
    *n /= base;
    let pairs = remove(n, &base.square());
    let odd_one = (&*n).divisible_by(base);
    if odd_one {
        *n /= base;
    }
    1 + 2 * pairs + u64::from(odd_one)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn partial_factors_multiply_back() {
        fn property(a: u64, b: u32, exponent: u8) -> bool {
            let n = Natural::from(a.max(1)) * Natural::from(b.max(1)).pow(u64::from(exponent % 9));
            partial_factors(&n).into_iter().map(|(base, exponent)| base.pow(exponent)).product::<Natural>() == n
        }
        check(100, property as fn(_, _, _) -> _);
    }
}
