//! The nth prime and the number of primes, for someone who asks many times.
//!
//! One answer is quickest by counting. Once the answers so far have cost as much as sieving would, the primes are sieved
//! and kept. So a loop over n takes linear time, and a single question no more memory than before.

use super::counting;
use super::sieve::primes_in;
use crate::exact::Result;

/// The primes are kept up to this number at most, in 400 MB.
const LAST_KEPT: u64 = 2_000_000_000;

/// They are sieved in stretches of this length.
const STRETCH: u64 = 1 << 22;

#[derive(Default)]
pub struct PrimeTable {
    /// All up to `sieved`.
    primes: Vec<u32>,
    sieved: u64,
    /// The work of counting since the table last grew, in numbers that could have been sieved instead.
    spent: u64,
}

impl PrimeTable {
    pub fn nth_prime(&mut self, n: u64) -> Result<u64> {
        if let Some(&prime) = n.checked_sub(1).and_then(|place| self.primes.get(place as usize)) {
            return Ok(prime.into());
        }
        let prime = counting::nth_prime(n)?;
        self.note_count_to(prime).map(|()| prime)
    }

    pub fn prime_count(&mut self, n: u64) -> Result<u64> {
        if n <= self.sieved {
            return Ok(self.primes.partition_point(|&prime| u64::from(prime) <= n) as u64);
        }
        let count = counting::prime_count(n)?;
        self.note_count_to(n).map(|()| count)
    }

    fn note_count_to(&mut self, reached: u64) -> Result<()> {
        if reached > LAST_KEPT {
            return Ok(());
        }
        // Counting takes about n^(3/4) steps.
        self.spent += reached / reached.isqrt().isqrt().max(1);
        let goal = LAST_KEPT.min(reached + reached / 4 + 1000);
        if self.sieved + self.spent >= goal {
            while self.sieved < goal {
                let end = goal.min(self.sieved + STRETCH);
                self.primes.extend(primes_in(self.sieved + 1..=end)?.into_iter().map(|prime| prime as u32));
                self.sieved = end;
            }
            self.spent = 0;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_are_those_of_a_list_of_the_primes_and_come_from_the_table_in_the_end() {
        let (primes, mut table) = (primes_in(1..=200_000).unwrap(), PrimeTable::default());
        for (n, &prime) in (1..).zip(&primes) {
            assert_eq!(table.nth_prime(n).unwrap(), prime);
            assert_eq!([prime - 1, prime].map(|x| table.prime_count(x).unwrap()), [n - 1, n]);
        }
        assert!(table.sieved >= 190_000);
    }
}
