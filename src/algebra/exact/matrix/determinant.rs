//! Determinants and permanents over any ring.

use super::Matrix;
use crate::exact::Result;
use crate::exact::budget::Budget;
use crate::exact::limits::{MATRIX_WORK, PERMANENT_ORDER, VALUE_WORDS};
use crate::exact::ring::Ring;
use std::collections::BTreeMap;

impl<R: Ring> Matrix<R> {
    /// The determinant over an integral domain, by Bareiss's elimination. Every entry on the way is a minor, so the
    /// division by the previous pivot is exact.
    pub fn bareiss(&self) -> Result<R::Element> {
        MATRIX_WORK.admit(self.order()?.pow(3))?;
        let (ring, mut rows) = (&self.ring, self.rows.clone());
        let (mut previous, mut is_negated) = (ring.of(1), false);
        // Each step removes the last row and the last column.
        while let Some(last) = rows.len().checked_sub(1) {
            let candidates = (0..=last).filter(|&i| !ring.is_zero(&rows[i][last]));
            let Some(best) = candidates.min_by_key(|&i| ring.words(&rows[i][last])) else { return Ok(ring.of(0)) };
            is_negated ^= best != last;
            let pivot_row = rows.swap_remove(best);
            let mut memory = Budget::new(VALUE_WORDS);
            for row in &mut rows {
                let factor = row.pop().expect("the matrix is square");
                for (entry, above) in row.iter_mut().zip(&pivot_row) {
                    let minor = ring.minus(&ring.times(entry, &pivot_row[last])?, &ring.times(&factor, above)?)?;
                    *entry = ring.over(&minor, &previous)?;
                    memory.spend(ring.words(entry))?;
                }
            }
            previous = pivot_row[last].clone();
        }
        Ok(if is_negated { ring.negative(&previous) } else { previous })
    }

    /// The determinant by Laplace's expansion, with each minor of the first rows computed once. It needs no division,
    /// and so suits entries in many variables. The order must be at most 64.
    pub fn laplace(&self) -> Result<R::Element> {
        self.expansion(|columns, column| (columns >> column).count_ones() % 2 == 1)
    }

    /// The same expansion without signs. Only the nonzero minors are kept, so a sparse or banded matrix may be large.
    pub fn permanent_by_minors(&self) -> Result<R::Element> {
        self.expansion(|_, _| false)
    }

    /// `is_negated` tells the sign with which a column joins a set of columns.
    fn expansion(&self, is_negated: impl Fn(u64, usize) -> bool) -> Result<R::Element> {
        assert!(self.order()? <= 64, "a set of columns is one word");
        let (ring, mut minors) = (&self.ring, BTreeMap::from([(0_u64, self.ring.of(1))]));
        let support =
            |row: &Vec<R::Element>| (0..row.len()).filter(|&j| !ring.is_zero(&row[j])).fold(0, |set, j| set | 1 << j);
        for (place, row) in self.rows.iter().enumerate() {
            // A column that no later row can take must be taken by now.
            let later: u64 = self.rows[place + 1..].iter().map(support).fold(0, |all, set| all | set);
            let (mut larger, mut memory) = (BTreeMap::new(), Budget::new(VALUE_WORDS));
            for (columns, minor) in minors {
                for (column, entry) in row.iter().enumerate().filter(|(_, entry)| !ring.is_zero(entry)) {
                    let joined = columns | 1 << column;
                    if joined != columns && (joined | later).count_ones() as usize == self.width {
                        let product = ring.times(&minor, entry)?;
                        memory.spend(ring.words(&product))?;
                        let sum = larger.entry(joined).or_insert_with(|| ring.of(0));
                        *sum = if is_negated(columns, column) {
                            ring.minus(sum, &product)
                        } else {
                            ring.plus(sum, &product)
                        }?;
                    }
                }
            }
            minors = larger;
        }
        Ok(minors.into_values().next().unwrap_or_else(|| ring.of(0)))
    }

    /// The permanent by Glynn's formula, 2^(1 − n)·Σ δ₁⋯δₙ·Πⱼ Σᵢ δᵢ·aᵢⱼ over all signs with δₙ = 1. They are taken in
    /// Gray's order, so that one row changes at a time. It must be possible to divide by 2.
    pub fn glynn(&self) -> Result<R::Element> {
        let (ring, order) = (&self.ring, PERMANENT_ORDER.admit(self.order()?)?);
        let Some(free) = order.checked_sub(1) else { return Ok(ring.of(1)) };
        let (mut sums, mut total, steps) = (vec![ring.of(0); order], ring.of(0), [ring.of(-2), ring.of(2)]);
        self.rows.iter().try_for_each(|row| ring.subtract_scaled(&mut sums, &ring.of(-1), row))?;
        for step in 0..1_u64 << free {
            if step > 0 {
                let row = step.trailing_zeros();
                let turns_negative = (step ^ step >> 1) >> row & 1;
                ring.subtract_scaled(&mut sums, &steps[turns_negative as usize], &self.rows[row as usize])?;
            }
            let product = sums[1..].iter().try_fold(sums[0].clone(), |product, sum| ring.times(&product, sum))?;
            total = if step % 2 == 0 { ring.plus(&total, &product) } else { ring.minus(&total, &product) }?;
        }
        ring.over(&total, &ring.of(1 << free))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::square;
    use crate::exact::Integer;
    use itertools::Itertools;
    use testing::check;

    #[test]
    fn every_method_gives_the_sum_over_permutations() {
        fn property(entries: Vec<i8>) -> bool {
            let matrix = square(&entries.iter().map(|c| c % 4).collect_vec());
            let (mut determinant, mut permanent) = (Integer::from(0), Integer::from(0));
            for image in (0..matrix.width).permutations(matrix.width) {
                let product: Integer = image.iter().zip(&matrix.rows).map(|(&j, row)| &row[j]).product();
                let inversions = image.iter().tuple_combinations().filter(|(a, b)| a > b).count();
                determinant += if inversions % 2 == 0 { product.clone() } else { -&product };
                permanent += product;
            }
            [matrix.bareiss(), matrix.laplace(), matrix.determinant()].iter().all(|d| *d == Ok(determinant.clone()))
                && [matrix.glynn(), matrix.permanent_by_minors()].iter().all(|p| *p == Ok(permanent.clone()))
        }
        check(40, property as fn(_) -> _);
    }
}
