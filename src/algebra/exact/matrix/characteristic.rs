//! The characteristic polynomial of an integer matrix, from its Hessenberg form modulo primes.

use super::Matrix;
use crate::exact::Result;
use crate::exact::dense::Dense;
use crate::exact::limits::MATRIX_WORK;
use crate::exact::modular::{PrimeField, chinese_remainders};
use crate::exact::ring::{Integers, Ring};

impl Matrix<PrimeField> {
    /// Makes it zero below the subdiagonal, by similarities.
    fn reduce_to_hessenberg(&mut self) -> Result<()> {
        let (field, rows) = (self.ring, &mut self.rows);
        for below in 1..self.width {
            let Some(found) = (below..self.width).find(|&i| rows[i][below - 1] != 0) else { continue };
            rows.swap(below, found);
            rows.iter_mut().for_each(|row| row.swap(below, found));
            let (pivot_row, inverse) = (rows[below].clone(), field.invert(rows[below][below - 1]));
            let factors: Vec<_> = rows[below + 1..].iter().map(|row| field.multiply(row[below - 1], inverse)).collect();
            for (row, factor) in rows[below + 1..].iter_mut().zip(&factors) {
                field.subtract_scaled(&mut row[below - 1..], factor, &pivot_row[below - 1..])?;
            }
            // The inverse operation, on the columns.
            rows.iter_mut().for_each(|row| row[below] = field.add(row[below], field.dot(&row[below + 1..], &factors)));
        }
        Ok(())
    }

    /// That of each leading block follows from the earlier ones, by expansion along its last column.
    fn characteristic_coefficients(mut self) -> Result<Vec<u64>> {
        self.reduce_to_hessenberg()?;
        let (field, mut known) = (self.ring, vec![vec![1]]);
        for last in 0..self.width {
            let (mut next, mut subdiagonal) = ([&[0], &known[last][..]].concat(), 1);
            for i in (0..=last).rev() {
                field.subtract_scaled(&mut next, &field.multiply(subdiagonal, self.rows[i][last]), &known[i])?;
                subdiagonal = field.multiply(subdiagonal, self.rows[i][i.saturating_sub(1)]);
            }
            known.push(next);
        }
        Ok(known.swap_remove(self.width))
    }
}

impl Matrix<Integers> {
    /// det(x·I − A). A coefficient is a sum of fewer than 2ⁿ minors.
    pub fn characteristic_polynomial(&self) -> Result<Dense<Integers>> {
        let bits = self.order()? as u64 + self.hadamard_bits(1)?;
        MATRIX_WORK.admit((self.width.pow(3) as u64).saturating_mul(1 + bits / 600))?;
        let image = |field: PrimeField| self.mapped(field, |c| field.reduce_integer(c)).characteristic_coefficients();
        Ok(Dense::new(chinese_remainders(bits, &|field| image(field).map(Some))?))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::square;
    use super::*;
    use crate::exact::Integer;
    use testing::check;

    #[test]
    fn its_values_are_determinants() {
        fn property(entries: Vec<i8>, x: i16) -> bool {
            let matrix = square(&entries.iter().map(|c| c % 3).collect::<Vec<_>>());
            let entry = |i: usize, j: usize| Integer::from(if i == j { x } else { 0 }) - &matrix.rows[i][j];
            matrix.characteristic_polynomial().unwrap().at(&x.into())
                == Matrix::tabulated(Integers, matrix.shape(), entry).bareiss()
        }
        check(70, property as fn(_, _) -> _);
    }
}
