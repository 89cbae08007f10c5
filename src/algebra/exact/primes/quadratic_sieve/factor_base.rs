//! The primes that can divide u² − kN, which are those modulo which kN is a square, and the choice of k.

use super::super::sieve::{primes_in, small_primes};
use crate::exact::modular::PrimeField;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result};
use malachite::base::num::arithmetic::traits::{JacobiSymbol, ModPowerOf2Inverse, ModSqrt};

pub struct FactorBase {
    /// kN.
    pub number: Integer,
    /// The odd ones, in increasing order.
    pub primes: Vec<BasePrime>,
    /// Each polynomial is sieved from minus this number up to it.
    pub half_width: u32,
}

pub struct BasePrime {
    pub prime: u32,
    /// A square root of kN.
    pub root: u32,
    /// The nearest integer to its logarithm to the base 2.
    pub log: u8,
    /// Its inverse modulo 2^32.
    inverse: u32,
    largest_quotient: u32,
}

impl BasePrime {
    fn new(prime: u32, root: u32) -> Self {
        let inverse = prime.mod_power_of_2_inverse(32).expect("the prime is odd");
        let log = u64::from(prime).pow(2).ilog2().div_ceil(2) as u8;
        Self { prime, root, log, inverse, largest_quotient: u32::MAX / prime }
    }

    pub fn field(&self) -> PrimeField {
        PrimeField { prime: self.prime.into() }
    }

    /// Multiplying by the inverse permutes the words, and takes the multiples of the prime to their quotients.
    #[inline(always)]
    pub fn divides(&self, n: u32) -> bool {
        n.wrapping_mul(self.inverse) <= self.largest_quotient
    }
}

impl FactorBase {
    pub fn new(n: &Natural, size: usize) -> Result<Self> {
        let number = Integer::from(n * Natural::from(multiplier(n)));
        let with_root = |prime: u64| {
            let root = PrimeField { prime }.reduce_integer(&number).mod_sqrt(prime)?;
            Some(BasePrime::new(prime as u32, root as u32))
        };
        // Half of all primes will do, and of the numbers in this range more than one in 14 is prime.
        let primes = primes_in(3..=40 * size as u64)?.into_iter().filter_map(with_root).take(size).collect();
        let half_width = match n.significant_bits() {
            ..=180 => 1 << 14,
            181..=215 => 1 << 15,
            _ => 1 << 16,
        };
        Ok(Self { number, primes, half_width })
    }

    pub fn largest(&self) -> u64 {
        self.primes.last().map_or(2, |last| last.prime.into())
    }
}

/// Knuth and Schroeppel's choice: the k for which small primes are expected to take most out of u² − kN, less the
/// factor √k by which it grows.
fn multiplier(n: &Natural) -> u64 {
    let n = Integer::from(n);
    let residue = |modulus: u64| PrimeField { prime: modulus }.reduce_integer(&n);
    let residues: Vec<_> = small_primes()[1..200].iter().map(|&prime| (prime, residue(prime))).collect();
    let merit = |k: u64| {
        let of_two = match k * residue(8) % 8 {
            1 => 2.0,
            5 => 1.0,
            _ => 0.5,
        };
        let of_odd_prime = |&(prime, residue): &(u64, u64)| {
            let exponent = match (k * residue % prime).jacobi_symbol(prime) {
                1 => 2.0 / (prime - 1) as f64,
                0 => 1.0 / prime as f64,
                _ => 0.0,
            };
            exponent * (prime as f64).log2()
        };
        of_two + residues.iter().map(of_odd_prime).sum::<f64>() - (k as f64).log2() / 2.0
    };
    let square_free = (1..75_u64).step_by(2).filter(|k| [9, 25, 49].iter().all(|square| k % square != 0));
    square_free.map(|k| (merit(k), k)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |(_, k)| k)
}
