//! Gaussian elimination modulo a prime, one column at a time.
//!
//! This is Crout's order of the LU factorisation: each entry is one dot product with a single reduction,
//! and nothing is spent on the columns after the first that depends on the others.

use crate::exact::modular::PrimeField;

struct Row {
    /// Its place in a column.
    place: usize,
    /// The multiples of the earlier pivot rows that are subtracted from it.
    lower: Vec<u64>,
}

struct Pivot {
    above: Vec<u64>,
    inverse: u64,
}

pub struct Elimination {
    field: PrimeField,
    /// The pivot rows come first.
    rows: Vec<Row>,
    pivots: Vec<Pivot>,
}

impl Elimination {
    /// Only the first `rows` entries of each column count.
    pub fn new(field: PrimeField, rows: usize) -> Self {
        let all = (0..rows).map(|place| Row { place, lower: Vec::with_capacity(rows) }).collect();
        Self { field, rows: all, pivots: Vec::new() }
    }

    /// Keeps an independent column. Of another it returns the weights that make it from those kept.
    pub fn push(&mut self, column: &[u64]) -> Option<Vec<u64>> {
        let (field, rank) = (self.field, self.pivots.len());
        let mut reduced = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            reduced.push(field.add(column[row.place], field.negate(field.dot(&row.lower, &reduced))));
        }
        let Some(found) = (rank..reduced.len()).find(|&i| reduced[i] != 0) else {
            reduced.truncate(rank);
            for (j, pivot) in self.pivots.iter().enumerate().rev() {
                let weight = field.multiply(reduced[j], pivot.inverse);
                field.subtract_multiple(&mut reduced[..j], weight, &pivot.above);
                reduced[j] = weight;
            }
            return Some(reduced);
        };
        self.rows.swap(rank, found);
        reduced.swap(rank, found);
        let inverse = field.invert(reduced[rank]);
        for (row, &entry) in self.rows.iter_mut().zip(&reduced).skip(rank + 1) {
            row.lower.push(field.multiply(entry, inverse));
        }
        reduced.truncate(rank);
        self.pivots.push(Pivot { above: reduced, inverse });
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::linear::row_reduce;
    use crate::exact::random::Random;
    use itertools::Itertools;

    #[test]
    fn the_weights_are_the_columns_of_the_reduced_echelon_form() {
        let (field, mut random) = (PrimeField { prime: 3 }, Random::new(1));
        for (height, width) in (1..8).cartesian_product(1..12) {
            let mut rows = (0..height).map(|_| (0..width).map(|_| random.up_to(2)).collect_vec()).collect_vec();
            let column = |rows: &[Vec<u64>], j: usize| rows.iter().map(|row| row[j]).collect_vec();
            let mut elimination = Elimination::new(field, height);
            let found = (0..width).map(|j| elimination.push(&column(&rows, j))).collect_vec();
            let pivots = row_reduce(&field, &mut rows, width).unwrap();
            for (j, weights) in found.into_iter().enumerate() {
                assert_eq!(weights, pivots.binary_search(&j).err().map(|rank| column(&rows[..rank], j)));
            }
        }
    }
}
