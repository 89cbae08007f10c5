//! The partition numbers. A run of them comes from Euler's pentagonal theorem,
//! p(n) = p(n − 1) + p(n − 2) − p(n − 5) − p(n − 7) + …, and a single large one from Rademacher's series.
//!
//! The table grows once the series has cost about as much as that would, so neither way is ever much the worse choice.

mod rademacher;

use super::limits::PARTITIONED;
use super::traits::*;
use super::{Integer, Result, budget};
use std::sync::{Mutex, PoisonError};

/// The table ends here, at 100 MB.
const LAST_KEPT: usize = 500_000;

/// One value from the series costs about as much as so many entries of the table.
const ENTRIES_PER_SERIES: usize = 500;

struct Table {
    values: Vec<Integer>,
    /// The work on single values since it last grew, in entries.
    spent: usize,
}

impl Table {
    fn extend_to(&mut self, n: usize) -> Result<()> {
        for m in self.values.len()..=n {
            budget::poll()?;
            let mut count = Integer::from(m == 0);
            let pentagonal = (1..).flat_map(|k: usize| [(k, k * (3 * k - 1) / 2), (k, k * (3 * k + 1) / 2)]);
            for (k, step) in pentagonal.take_while(|&(_, step)| step <= m) {
                if k.odd() { count += &self.values[m - step] } else { count -= &self.values[m - step] }
            }
            self.values.push(count);
            self.spent = 0;
        }
        Ok(())
    }
}

/// It is 0 for a negative number.
pub fn partitions(n: &Integer) -> Result<Integer> {
    static TABLE: Mutex<Table> = Mutex::new(Table { values: Vec::new(), spent: 0 });
    if *n < 0 {
        return Ok(Integer::ZERO);
    }
    let n = PARTITIONED.admit(n)?;
    if n <= LAST_KEPT {
        let mut table = TABLE.lock().unwrap_or_else(PoisonError::into_inner);
        if n < table.values.len() + table.spent + ENTRIES_PER_SERIES {
            return table.extend_to(n).map(|()| table.values[n].clone());
        }
        table.spent += ENTRIES_PER_SERIES;
    }
    rademacher::partitions(n as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_are_the_ways_to_make_change_with_every_coin() {
        let mut ways = [0_u64; 200];
        ways[0] = 1;
        for coin in 1..ways.len() {
            (coin..ways.len()).for_each(|n| ways[n] += ways[n - coin]);
        }
        assert!((0..ways.len()).all(|n| partitions(&n.into()).unwrap() == ways[n]));
    }

    #[test]
    fn the_series_agrees_with_the_table() {
        let mut table = Table { values: Vec::new(), spent: 0 };
        table.extend_to(10_000).unwrap();
        for n in (100..140).chain((140..10_000).step_by(397)) {
            assert_eq!(rademacher::partitions(n as u64).unwrap(), table.values[n], "{n}");
        }
    }

    #[test]
    fn a_large_value_satisfies_ramanujans_congruences() {
        // 24n ≡ 1 modulo 5³, 7² and 11.
        let modulus = 125 * 49 * 11;
        let n = (200_000..).find(|n| 24 * n % modulus == 1).unwrap();
        assert!(rademacher::partitions(n).unwrap().divisible_by(Integer::from(modulus)));
    }
}
