//! Triangles of integers in which each row follows from the one before, for someone who asks many times.
//!
//! One far entry is quickest by an explicit sum. Once such sums have cost as much as the rows up to there would, the
//! rows are computed, and the last few are kept. So a single entry does not pay for a triangle, and a loop over all
//! entries takes one step for each.

use super::call::{Call, Memory, factorial_words, product};
use crate::exact::traits::*;
use crate::exact::{Integer, Result, budget};

/// The rows before this one are all kept, in about 5 MB.
const FIRST_ROWS: usize = 256;

/// Beyond them so many are kept, since an identity mostly reads a few neighbouring rows.
const LATER_ROWS: usize = 4;

/// A longer row is not kept. This one takes about 200 MB.
const LAST_ROW: u64 = 10_000;

#[derive(Default)]
pub(super) struct Triangle {
    first: Vec<Vec<Integer>>,
    /// The latest last. Row n has n + 1 entries.
    later: Vec<Vec<Integer>>,
    /// The word operations of the explicit sums since a row was last computed.
    spent: u64,
}

/// A triangle whose row 0 is [1].
pub(super) struct Rule {
    pub kept: fn(&mut Memory) -> &mut Triangle,
    pub next_row: fn(&[Integer]) -> Vec<Integer>,
}

impl Triangle {
    /// The kept row that is nearest to row n without being past it.
    fn nearest(&self, n: usize) -> Option<&Vec<Integer>> {
        let later = self.later.iter().filter(|row| row.len() <= n + 1).max_by_key(|row| row.len());
        self.first.get(n).or(later).or(self.first.last())
    }

    fn row(&mut self, n: usize, next_row: fn(&[Integer]) -> Vec<Integer>) -> Result<&[Integer]> {
        while self.first.len() < FIRST_ROWS.min(n + 1) {
            self.first.push(self.first.last().map_or_else(|| vec![Integer::ONE], |row| next_row(row)));
        }
        let start = self.nearest(n).expect("there is a first row");
        if start.len() <= n {
            let mut row = next_row(start);
            while row.len() <= n {
                budget::poll()?;
                row = next_row(&row);
            }
            self.later.drain(..(self.later.len() + 1).saturating_sub(LATER_ROWS));
            self.later.push(row);
        }
        Ok(self.nearest(n).expect("the row is kept"))
    }
}

impl Rule {
    /// Entry k ≤ n of row n, from the rows or from an explicit method that takes so many word operations.
    pub fn entry(
        &self,
        call: &mut Call,
        [n, k]: [u64; 2],
        operations: &[u64],
        explicit: impl FnOnce() -> Result<Integer>,
    ) -> Result<Integer> {
        let triangle = (self.kept)(call.memory);
        if n <= LAST_ROW {
            let reached = triangle.nearest(n as usize).map_or(0, |row| row.len() as u64 - 1);
            let by_rows = product(&[n - reached, n + reached, 10 + factorial_words(n)]);
            if by_rows <= triangle.spent.saturating_add(product(operations)) {
                triangle.spent = triangle.spent.saturating_sub(by_rows);
                call.charge(&[by_rows])?;
                return Ok((self.kept)(call.memory).row(n as usize, self.next_row)?[k as usize].clone());
            }
        }
        call.admit(operations)?;
        let triangle = (self.kept)(call.memory);
        triangle.spent = triangle.spent.saturating_add(product(operations));
        explicit()
    }
}
