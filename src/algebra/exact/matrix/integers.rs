//! The determinant of an integer matrix, modulo primes up to Hadamard's bound.
//!
//! The denominator of a solution of A·x = b divides the determinant, and for a random b it is nearly all of it. Dixon's
//! lifting finds it from one factorisation modulo a prime, and a few more primes give the rest (Abbott, Bronstein and
//! Mulders).

use super::Matrix;
use crate::exact::limits::MATRIX_WORK;
use crate::exact::modular::{PrimeField, chinese_remainders};
use crate::exact::random::Random;
use crate::exact::ring::{Integers, Ring};
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result, budget};

/// Smaller matrices are left to Bareiss.
const MODULAR_FROM: usize = 12;

/// The lifting keeps its residuals in two words, so it takes entries up to this size.
const LIFTED_BITS: u64 = 48;

/// The right side and the weights of the unknowns are drawn up to this number.
const DRAWN: u64 = 15;

/// P·A = L·U modulo a prime, with a unit diagonal in L. Crout's order makes each entry one inner product.
struct Lu {
    field: PrimeField,
    /// The row of A that stands at each place.
    sources: Vec<usize>,
    /// The rows of L before the diagonal, and those of U after it.
    lower: Vec<Vec<u64>>,
    upper: Vec<Vec<u64>>,
    inverse_pivots: Vec<u64>,
    determinant: u64,
}

impl Lu {
    /// `None` if the matrix is singular modulo the prime.
    fn of(matrix: &Matrix<Integers>, field: PrimeField) -> Result<Option<Self>> {
        let (rows, order) = (matrix.mapped(field, |entry| field.reduce_integer(entry)).rows, matrix.width);
        let (sources, lower) = ((0..order).collect(), vec![Vec::new(); order]);
        let mut lu = Self { field, sources, lower, upper: Vec::new(), inverse_pivots: Vec::new(), determinant: 1 };
        let mut columns_of_upper = vec![Vec::new(); order];
        for k in 0..order {
            budget::poll()?;
            let reduced = |lu: &Self, i: usize, j: usize| {
                field.add(rows[lu.sources[i]][j], field.negate(field.dot(&lu.lower[i], &columns_of_upper[j])))
            };
            let mut column: Vec<_> = (k..order).map(|i| reduced(&lu, i, k)).collect();
            let Some(found) = column.iter().position(|&entry| entry != 0) else { return Ok(None) };
            column.swap(0, found);
            lu.sources.swap(k, k + found);
            lu.lower.swap(k, k + found);
            lu.determinant =
                field.multiply(lu.determinant, if found > 0 { field.negate(column[0]) } else { column[0] });
            let (row, inverse) =
                ((k + 1..order).map(|j| reduced(&lu, k, j)).collect::<Vec<_>>(), field.invert(column[0]));
            columns_of_upper[k + 1..].iter_mut().zip(&row).for_each(|(column, &entry)| column.push(entry));
            lu.lower[k + 1..].iter_mut().zip(&column[1..]).for_each(|(row, &c)| row.push(field.multiply(c, inverse)));
            lu.upper.push(row);
            lu.inverse_pivots.push(inverse);
        }
        Ok(Some(lu))
    }

    fn solve(&self, right: &[u64]) -> Vec<u64> {
        let (field, mut x) = (self.field, Vec::new());
        for (row, &source) in self.lower.iter().zip(&self.sources) {
            x.push(field.add(right[source], field.negate(field.dot(row, &x))));
        }
        for (i, row) in self.upper.iter().enumerate().rev() {
            x[i] = field.multiply(field.add(x[i], field.negate(field.dot(row, &x[i + 1..]))), self.inverse_pivots[i]);
        }
        x
    }
}

impl Matrix<Integers> {
    /// The bits of Hadamard's bound on all minors, if each row had one more entry of this size.
    pub(super) fn hadamard_bits(&self, extra: u64) -> Result<u64> {
        let squared_norm = |row: &Vec<Integer>| Ok(Integers.inner_product(row, row)? + Integer::from(extra * extra));
        Ok(self.rows.iter().map(squared_norm).product::<Result<Integer>>()?.significant_bits().div_ceil(2))
    }

    pub fn determinant(&self) -> Result<Integer> {
        if self.order()? < MODULAR_FROM {
            return self.bareiss();
        }
        MATRIX_WORK.admit(self.width.pow(3))?;
        let divisor = Integer::from(self.divisor_of_determinant()?);
        let cofactor = |field: PrimeField| {
            let Some(divisor @ 1..) = Some(field.reduce_integer(&divisor)) else { return Ok(None) };
            let determinant = Lu::of(self, field)?.map_or(0, |lu| lu.determinant);
            Ok(Some(vec![field.multiply(determinant, field.invert(divisor))]))
        };
        let bits = (self.hadamard_bits(0)? + 1).saturating_sub(divisor.significant_bits());
        Ok(chinese_remainders(bits, &cofactor)?.remove(0) * &divisor)
    }

    /// The denominator of a random combination of the unknowns, or 1 where lifting does not apply.
    fn divisor_of_determinant(&self) -> Result<Natural> {
        let word = |entry: &Integer| i64::try_from(entry).ok().filter(|_| entry.significant_bits() <= LIFTED_BITS);
        let rows = self.rows.iter().map(|row| row.iter().map(word).collect()).collect::<Option<Vec<Vec<_>>>>();
        let field = PrimeField::all().next().expect("there are primes");
        let Some(rows) = rows else { return Ok(Natural::ONE) };
        let Some(lu) = Lu::of(self, field)? else { return Ok(Natural::ONE) };
        let mut random = Random::new(0);
        let [right, weights] = [(); 2].map(|()| rows.iter().map(|_| random.up_to(DRAWN)).collect::<Vec<_>>());
        // By Cramer's rule, this bounds the numerator and the denominator.
        let bits = self.hadamard_bits(DRAWN)? + (DRAWN * self.width as u64).significant_bits();
        let mut residual: Vec<i128> = right.into_iter().map(i128::from).collect();
        let (mut combination, mut modulus) = (Natural::ZERO, Natural::ONE);
        while modulus.significant_bits() <= 2 * bits + 2 {
            budget::poll()?;
            let prime = i128::from(field.prime);
            let digits = lu.solve(&residual.iter().map(|r| r.rem_euclid(prime) as u64).collect::<Vec<_>>());
            for (entry, row) in residual.iter_mut().zip(&rows) {
                let image: i128 = row.iter().zip(&digits).map(|(&a, &x)| i128::from(a) * i128::from(x as i64)).sum();
                *entry = (*entry - image) / prime;
            }
            let digit: u128 = digits.iter().zip(&weights).map(|(&x, &weight)| u128::from(x) * u128::from(weight)).sum();
            combination += &modulus * Natural::from(digit);
            modulus *= Natural::from(field.prime);
        }
        let fraction = Rational::reconstruct(combination % &modulus, modulus);
        Ok(fraction.expect("the modulus is beyond Cramer's bound").into_denominator())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn the_modular_determinant_is_that_of_bareiss() {
        fn property(seed: u64, bits: u8, is_singular: bool) -> bool {
            let (mut random, bits) = (Random::new(seed), bits % 62 + 1);
            let mut entry = || Integer::from(random.up_to(1 << bits)) - Integer::from(1_u64 << (bits - 1));
            let mut rows: Vec<Vec<_>> = (0..13).map(|_| (0..13).map(|_| entry()).collect()).collect();
            if is_singular {
                rows[3] = rows[5].iter().zip(&rows[7]).map(|(a, b)| a - b).collect();
            }
            let matrix = Matrix::new(Integers, rows).unwrap();
            matrix.determinant() == matrix.bareiss()
        }
        check(100, property as fn(_, _, _) -> _);
    }
}
