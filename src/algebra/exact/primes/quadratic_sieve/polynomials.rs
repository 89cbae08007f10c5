//! The polynomials ((Ax + B)² − kN)/A, where B² ≡ kN (mod A).
//!
//! With A near √(2kN)/M, the values for |x| ≤ M are at most about M·√(kN/2). If A is a product of s primes of the base,
//! then B is ±B₁ ± ⋯ ± Bₛ, with a summand for each. A Gray code passes through the 2^(s−1) choices by one change of
//! sign at a time, which moves the zeros modulo every prime by a step that is known beforehand.

use super::factor_base::{BasePrime, FactorBase};
use crate::exact::budget::Budget;
use crate::exact::random::{DEFAULT_SEED, Random};
use crate::exact::traits::*;
use crate::exact::{Integer, Result};
use std::collections::HashSet;
use std::ops::Range;

/// Smaller factors of A give more polynomials, but are missed in the sieve.
const LARGEST_USUAL_FACTOR: u64 = 3000;

/// A source of values of A, each as the places of its primes in the base.
pub struct LeadingCoefficients<'a> {
    base: &'a FactorBase,
    target: Integer,
    factor_count: u64,
    /// All factors but the last are drawn from these places.
    pool: Range<usize>,
    used: HashSet<Vec<usize>>,
    random: Random,
}

impl<'a> LeadingCoefficients<'a> {
    pub fn new(base: &'a FactorBase) -> Self {
        let target = (&base.number << 1_u32).floor_sqrt() / Integer::from(base.half_width);
        let most = LARGEST_USUAL_FACTOR.min(base.largest() / 3);
        let factor_count = (3..).find(|&count| (&target).floor_root(count) <= most).expect("the roots tend to 1");
        let usual = (&target).floor_root(factor_count);
        let middle = base.primes.partition_point(|entry| entry.prime < usual);
        let pool = middle * 2 / 3..(middle * 3 / 2 + 10).min(base.primes.len());
        Self { base, target, factor_count, pool, used: HashSet::new(), random: Random::new(DEFAULT_SEED) }
    }

    /// One that has not come before. The budget is charged for all the values of its family.
    pub fn next(&mut self, budget: &mut Budget) -> Result<Vec<usize>> {
        let primes = &self.base.primes;
        loop {
            budget.spend(u64::from(self.base.half_width) << self.factor_count)?;
            let mut draw = || self.pool.start + self.random.up_to(self.pool.len() as u64 - 1) as usize;
            let mut places: Vec<_> = (1..self.factor_count).map(|_| draw()).collect();
            // The last factor brings the product close to the target.
            let missing = &self.target / product(self.base, &places);
            places.push(primes.partition_point(|entry| entry.prime < missing).min(primes.len() - 1));
            places.sort_unstable();
            let are_distinct = places.is_sorted_by(|a, b| a < b);
            if are_distinct && places.iter().all(|&place| primes[place].root != 0) && self.used.insert(places.clone()) {
                return Ok(places);
            }
        }
    }
}

fn product(base: &FactorBase, places: &[usize]) -> Integer {
    places.iter().map(|&place| Integer::from(base.primes[place].prime)).product()
}

/// The polynomials with one A, and the present one among them.
pub struct Family<'a> {
    base: &'a FactorBase,
    pub a: Integer,
    pub b: Integer,
    /// For each prime, the two residues of x + M at which it divides the value. They mean nothing for a factor of A.
    pub zeros: Vec<[u32; 2]>,
    summands: Vec<Integer>,
    /// For each summand Bⱼ, the residues of 2Bⱼ/A.
    steps: Vec<Vec<u32>>,
    index: u32,
}

impl<'a> Family<'a> {
    pub fn new(base: &'a FactorBase, factors: &[usize]) -> Self {
        let a = product(base, factors);
        // A root of kN modulo one factor of A, and 0 modulo the others.
        let summand = |entry: &BasePrime| {
            let (field, others) = (entry.field(), &a / Integer::from(entry.prime));
            let multiple = field.multiply(entry.root.into(), field.invert(field.reduce_integer(&others)));
            others * Integer::from(multiple)
        };
        let summands: Vec<_> = factors.iter().map(|&place| summand(&base.primes[place])).collect();
        let b = summands.iter().sum();
        let (mut zeros, mut steps) = (Vec::new(), vec![Vec::new(); summands.len()]);
        for entry in &base.primes {
            let (field, prime) = (entry.field(), u64::from(entry.prime));
            let inverse = Some(field.reduce_integer(&a)).filter(|a| *a != 0).map_or(0, |a| field.invert(a));
            let mut b_over_a = 0;
            for (summand, steps) in summands.iter().zip(&mut steps) {
                let part = field.reduce_integer(summand) * inverse % prime;
                b_over_a = field.add(b_over_a, part);
                steps.push(field.add(part, part) as u32);
            }
            // x = (±root − B)/A.
            let (centre, gap) =
                (u64::from(base.half_width) + prime - b_over_a, u64::from(entry.root) * inverse % prime);
            zeros.push([centre + gap, centre + prime - gap].map(|zero| (zero % prime) as u32));
        }
        Self { base, a, b, zeros, summands, steps, index: 0 }
    }

    /// Moves on to the next polynomial, if there is one. The last sign stays, since −B gives the same values as B.
    pub fn advance(&mut self) -> bool {
        self.index += 1;
        let changed = self.index.trailing_zeros() as usize;
        if changed + 1 == self.summands.len() {
            return false;
        }
        let (b_falls, change) = (self.index >> (changed + 1) & 1 == 0, &self.summands[changed] << 1_u32);
        self.b += if b_falls { -change } else { change };
        for ((zeros, entry), &step) in self.zeros.iter_mut().zip(&self.base.primes).zip(&self.steps[changed]) {
            let rise = if b_falls { step } else { entry.prime.wrapping_sub(step) };
            for zero in zeros {
                let moved = zero.wrapping_add(rise);
                *zero = moved.min(moved.wrapping_sub(entry.prime));
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Natural;
    use crate::exact::limits::SIEVED_VALUES;

    #[test]
    fn every_polynomial_of_a_family_vanishes_at_its_zeros() {
        let base = FactorBase::new(&((Natural::ONE << 128_u8) + Natural::ONE), 300).unwrap();
        let factors = LeadingCoefficients::new(&base).next(&mut Budget::new(SIEVED_VALUES)).unwrap();
        let (mut family, mut seen) = (Family::new(&base, &factors), HashSet::new());
        while seen.insert(family.b.clone()) {
            for (place, entry) in base.primes.iter().enumerate().filter(|(place, _)| !factors.contains(place)) {
                for zero in family.zeros[place] {
                    let u = &family.a * (Integer::from(zero) - Integer::from(base.half_width)) + &family.b;
                    assert!((u.square() - &base.number).divisible_by(&family.a * Integer::from(entry.prime)));
                }
            }
            family.advance();
        }
        assert_eq!(seen.len(), 1 << (factors.len() - 1));
    }
}
