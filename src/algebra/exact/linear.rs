//! Linear systems over the rationals, solved modulo primes and confirmed exactly.
//!
//! The rank over ℚ is at least the rank modulo any prime. So once the lifted kernel vectors are
//! seen to be in the exact kernel, they span it.

use super::integer::clear_denominators;
use super::modular::{Image, PrimeField, lift};
use super::ring::Field;
use super::traits::*;
use super::{Integer, Rational, Result, budget, undecided};
use std::cmp::Reverse;

/// Brings the rows to reduced echelon form over any field, and returns the pivot columns. The smallest entry of a column
/// is its pivot.
pub fn row_reduce<F: Field>(field: &F, rows: &mut [Vec<F::Element>], columns: usize) -> Result<Vec<usize>> {
    let (mut pivots, mut column) = (Vec::new(), 0);
    while column < columns {
        let rank = pivots.len();
        let candidates = (rank..rows.len()).filter(|&i| !field.is_zero(&rows[i][column]));
        let Some(best) = candidates.min_by_key(|&i| field.words(&rows[i][column])) else {
            column += 1;
            continue;
        };
        if field.vanishes(&rows[best][column])? {
            rows[best][column] = field.of(0);
            continue;
        }
        rows.swap(rank, best);
        let mut pivot_row = std::mem::take(&mut rows[rank]);
        let inverse = field.over(&field.of(1), &pivot_row[column])?;
        for entry in &mut pivot_row[column + 1..] {
            *entry = field.times(entry, &inverse)?;
        }
        pivot_row[column] = field.of(1);
        for row in rows.iter_mut().filter(|row| row.get(column).is_some_and(|entry| !field.is_zero(entry))) {
            let factor = row[column].clone();
            field.subtract_scaled(&mut row[column..], &factor, &pivot_row[column..])?;
        }
        rows[rank] = pivot_row;
        pivots.push(column);
        column += 1;
    }
    Ok(pivots)
}

/// A vector of the kernel that is 1 in its free column and 0 in the other free columns.
pub struct KernelVector<T = Rational> {
    pub free_column: usize,
    pub entries: Vec<T>,
}

/// A basis of the vectors that every row annihilates, by increasing free column.
pub fn kernel(rows: &[Vec<Rational>], columns: usize) -> Result<Vec<KernelVector>> {
    let rows: Vec<_> = rows.iter().map(|row| clear_denominators(row)).collect();
    let free_columns = |pivots: &[usize]| (0..columns).filter(|c| pivots.binary_search(c).is_err()).collect::<Vec<_>>();
    let image = |field: PrimeField| {
        let reduce = |row: &Vec<Integer>| row.iter().map(|entry| field.reduce_integer(entry)).collect();
        let mut reduced: Vec<Vec<_>> = rows.iter().map(reduce).collect();
        let pivots = row_reduce(&field, &mut reduced, columns)?;
        let column = |free: usize| reduced[..pivots.len()].iter().map(move |row| field.negate(row[free]));
        let residues = free_columns(&pivots).into_iter().flat_map(column).collect();
        Ok(Some(Image { profile: (pivots.len(), Reverse(pivots)), residues }))
    };
    let confirm = |(_, Reverse(pivots)): &(usize, Reverse<Vec<usize>>), lifted: Vec<Rational>| {
        let (mut lifted, mut basis) = (lifted.into_iter(), Vec::new());
        for free_column in free_columns(pivots) {
            budget::poll()?;
            let mut entries = vec![Rational::ZERO; columns];
            entries[free_column] = Rational::ONE;
            pivots.iter().zip(&mut lifted).for_each(|(&pivot, entry)| entries[pivot] = entry);
            let scaled = clear_denominators(&entries);
            if rows.iter().any(|row| row.iter().zip(&scaled).map(|(a, x)| a * x).sum::<Integer>() != 0) {
                return Ok(None);
            }
            basis.push(KernelVector { free_column, entries });
        }
        Ok(Some(basis))
    };
    lift(image, confirm)?.map_or_else(|| undecided("too many primes were unlucky for this linear system"), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    fn rank_by_fractions(mut rows: Vec<Vec<Rational>>) -> usize {
        let Some(row) = rows.pop() else { return 0 };
        let Some(column) = row.iter().position(|entry| *entry != 0) else { return rank_by_fractions(rows) };
        for other in &mut rows {
            let factor = &other[column] / &row[column];
            other.iter_mut().zip(&row).for_each(|(entry, pivot)| *entry -= &factor * pivot);
        }
        1 + rank_by_fractions(rows)
    }

    #[test]
    fn the_kernel_has_the_dimension_that_plain_elimination_gives() {
        fn property(entries: Vec<(i64, u8)>, columns: u8, sparse: bool) -> bool {
            let columns = usize::from(columns % 7) + 1;
            let entry = |&(top, bottom): &(i64, u8)| {
                if sparse { Rational::from(top % 2) } else { Rational::from(top) / Rational::from(bottom.max(1)) }
            };
            let rows: Vec<Vec<_>> = entries.chunks_exact(columns).map(|row| row.iter().map(entry).collect()).collect();
            let basis = kernel(&rows, columns).unwrap();
            let annihilated = |v: &KernelVector| {
                rows.iter().all(|row| row.iter().zip(&v.entries).map(|(a, x)| a * x).sum::<Rational>() == 0)
            };
            basis.iter().all(annihilated) && basis.len() + rank_by_fractions(rows) == columns
        }
        check(40, property as fn(_, _, _) -> _);
    }

    #[test]
    fn an_unlucky_first_prime_does_not_enlarge_the_kernel() {
        let prime = Rational::from(PrimeField::all().next().unwrap().prime);
        let rows = [vec![Rational::ONE, Rational::ONE], vec![Rational::ONE, prime + Rational::ONE]];
        assert!(kernel(&rows, 2).unwrap().is_empty());
    }
}
