//! The search for smooth values of one family of polynomials.
//!
//! Each prime adds its logarithm to a byte for every value that it divides. Only a value whose byte comes near its own
//! logarithm is computed and divided.

use super::factor_base::FactorBase;
use super::polynomials::Family;
use super::relations::Relation;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result, budget};
use malachite::base::num::arithmetic::traits::DivExactAssign;

/// Smaller primes take the longest to sieve with and tell the least.
const LEAST_SIEVED: u32 = 50;

/// The bits allowed for those primes, for prime powers, and for values below the largest.
const ALLOWANCE: u64 = 14;

/// What the base leaves of a value may be this many times its largest prime. That is less than its square, so it is prime.
const LARGE_PRIME_RATIO: u64 = 100;

/// The bytes start so that those of promising values reach this bit.
const MARK: u8 = 0x80;

/// So many bytes are tested for the mark at once.
const STRIDE: usize = 64;

/// The relations from all polynomials whose A has the primes at these places.
pub fn relations_of_family(base: &FactorBase, factors: &[usize]) -> Result<Vec<Relation>> {
    let large_bound = LARGE_PRIME_RATIO * base.largest();
    let value_bits = base.number.significant_bits() / 2 + u64::from(base.half_width.ilog2());
    let threshold = (value_bits - large_bound.significant_bits() - ALLOWANCE).min(MARK.into()) as u8;
    let mut logs: Vec<_> = base.primes.iter().map(|entry| entry.log).collect();
    factors.iter().for_each(|&place| logs[place] = 0);

    let (mut family, mut found) = (Family::new(base, factors), Vec::new());
    // The spare byte at the end takes the additions that miss the range.
    let mut bytes = vec![0; 2 * base.half_width as usize + 1];
    loop {
        budget::poll()?;
        bytes.fill(MARK - threshold);
        add_logarithms(&mut bytes, base, &family.zeros, &logs);
        for (row, stretch) in bytes.as_chunks::<STRIDE>().0.iter().enumerate() {
            if stretch.iter().fold(0, |all, byte| all | byte) >= MARK {
                let marked = (0..STRIDE).filter(|&i| stretch[i] >= MARK).map(|i| (row * STRIDE + i) as u32);
                found.extend(marked.filter_map(|position| relation_at(position, base, &family, factors, large_bound)));
            }
        }
        if !family.advance() {
            return Ok(found);
        }
    }
}

fn add_logarithms(bytes: &mut [u8], base: &FactorBase, zeros: &[[u32; 2]], logs: &[u8]) {
    let width = bytes.len() - 1;
    let first = base.primes.partition_point(|entry| entry.prime < LEAST_SIEVED);
    for ((entry, zeros), &log) in base.primes.iter().zip(zeros).zip(logs).skip(first) {
        let prime = entry.prime as usize;
        let (mut low, mut high) = (zeros[0].min(zeros[1]) as usize, zeros[0].max(zeros[1]) as usize);
        // The number of rounds hardly changes from one prime to the next, so the processor foresees it.
        let mut room = width;
        while room >= prime {
            bytes[low] = bytes[low].wrapping_add(log);
            bytes[high] = bytes[high].wrapping_add(log);
            (low, high, room) = (low.wrapping_add(prime), high.wrapping_add(prime), room - prime);
        }
        for last in [low.min(width), high.min(width)] {
            bytes[last] = bytes[last].wrapping_add(log);
        }
    }
}

/// The relation at x = position − M, if the base leaves at most one large prime of the value.
fn relation_at(position: u32, base: &FactorBase, family: &Family, factors: &[usize], bound: u64) -> Option<Relation> {
    let root = &family.a * (Integer::from(position) - Integer::from(base.half_width)) + &family.b;
    let value = ((&root).square() - &base.number).div_exact(&family.a);
    let (is_negative, twos) = (value < 0, value.trailing_zeros()?);
    let (mut rest, mut places) = (value.unsigned_abs() >> twos, factors.to_vec());
    let mut divide_out = |place: usize| {
        let prime = Natural::from(base.primes[place].prime);
        while (&rest).divisible_by(&prime) {
            rest.div_exact_assign(&prime);
            places.push(place);
        }
    };
    factors.iter().for_each(|&place| divide_out(place));
    for (place, (entry, zeros)) in base.primes.iter().zip(&family.zeros).enumerate() {
        let ahead = position.wrapping_add(entry.prime);
        if entry.divides(ahead.wrapping_sub(zeros[0])) || entry.divides(ahead.wrapping_sub(zeros[1])) {
            divide_out(place);
        }
    }
    let large = u64::try_from(&rest).ok().filter(|large| *large <= bound)?;
    Some(Relation { root: root.unsigned_abs(), is_negative, twos, places, large })
}
