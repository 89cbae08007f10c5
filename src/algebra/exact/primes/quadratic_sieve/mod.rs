//! The self-initialising quadratic sieve (Pomerance; Alford and Pomerance; Contini), with one large prime.
//!
//! For a small multiplier k, it looks for numbers u such that u² − kN is a product of primes from a factor base. Some
//! of these relations multiply to a congruence X² ≡ Y² (mod N), and then gcd(X − Y, N) is a proper factor at least
//! half of the time. The time depends on the size of N and not on its factors. The result is a gcd with N, so no
//! estimate made here can make it wrong. The polynomials are the same in every run, whatever the number of threads.

mod dependencies;
mod factor_base;
mod polynomials;
mod relations;
mod sieving;

use crate::exact::budget::Budget;
use crate::exact::limits::SIEVED_VALUES;
use crate::exact::traits::*;
use crate::exact::{Natural, Result, parallel};
use factor_base::FactorBase;
use polynomials::LeadingCoefficients;
use relations::Relations;
use std::ops::RangeInclusive;

/// The bits of the numbers that it takes. Smaller ones have too few polynomials, and fall to elliptic curves at once.
pub const BITS: RangeInclusive<u64> = 100..=270;

/// The primes in the factor base for so many bits, as found by timing. Sizes in between are interpolated.
const BASE_SIZES: [(u64, u64); 7] =
    [(100, 200), (133, 500), (166, 1500), (200, 4500), (233, 11_000), (266, 24_000), (270, 26_000)];

/// So many families of polynomials are paid for together and sieved in parallel.
const BATCH: usize = 8;

/// Each relation beyond the size of the base gives another congruence of squares.
const SURPLUS: usize = 32;

fn base_size(bits: u64) -> usize {
    let above = BASE_SIZES.partition_point(|&(known, _)| known < bits).max(1);
    let ((low, few), (high, many)) = (BASE_SIZES[above - 1], BASE_SIZES[above]);
    (few + (many - few) * (bits - low) / (high - low)) as usize
}

/// A proper factor of an odd composite whose size is in [`BITS`], and that is not a prime power.
pub fn find_factor(n: &Natural) -> Result<Natural> {
    let base = FactorBase::new(n, base_size(n.significant_bits()))?;
    let (mut leading, mut relations) = (LeadingCoefficients::new(&base), Relations::default());
    let (mut budget, mut wanted) = (Budget::new(SIEVED_VALUES), base.primes.len() + SURPLUS);
    loop {
        while relations.complete().len() < wanted {
            let batch = (0..BATCH).map(|_| leading.next(&mut budget)).collect::<Result<Vec<_>>>()?;
            for found in parallel::try_map(batch, |factors| sieving::relations_of_family(&base, &factors))? {
                found.into_iter().for_each(|relation| relations.insert(relation));
            }
        }
        for subset in dependencies::among(relations.complete(), base.primes.len())? {
            let factor = relations.common_factor(&subset, &base, n);
            if factor != 1 && factor != *n {
                return Ok(factor);
            }
        }
        wanted = relations.complete().len() + SURPLUS;
    }
}

#[cfg(test)]
mod tests {
    use super::super::next_prime;
    use super::*;
    use crate::exact::random::Random;

    #[test]
    fn a_planted_prime_is_found() {
        let mut random = Random::new(1);
        let mut prime = |bits: u64| {
            let least = Natural::ONE << bits;
            next_prime(&(random.natural_up_to(&least) + least)).unwrap()
        };
        for bits in (100..=130).step_by(2) {
            let small = 17 + bits * 7 % 40;
            let (p, q) = (prime(small), prime(bits - small));
            assert!([&p, &q].contains(&&find_factor(&(&p * &q)).unwrap()), "{p} * {q}");
        }
    }

    #[test]
    fn a_repeated_prime_is_no_obstacle() {
        let [p, q] = [35_u8, 40].map(|bits| next_prime(&(Natural::ONE << bits)).unwrap());
        let n = &p * &p * q;
        let factor = find_factor(&n).unwrap();
        assert!(factor > 1 && factor < n && n.divisible_by(factor));
    }
}
