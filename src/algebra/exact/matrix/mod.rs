//! Matrices over any ring. Those of rational numbers go to the methods that work modulo primes.

mod characteristic;
mod determinant;
mod hankel;
mod integers;

pub use hankel::hankel_determinants;

use super::budget::Budget;
use super::limits::{MATRIX_WORK, VALUE_WORDS};
use super::linear::{self, KernelVector, row_reduce};
use super::ring::{Field, Ring};
use super::traits::*;
use super::{Integer, Rational, Result, invalid, undefined};

/// Rows of one length.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<R: Ring> {
    ring: R,
    rows: Vec<Vec<R::Element>>,
    width: usize,
}

/// The length that all the rows must have.
pub fn common_width<T>(rows: &[Vec<T>]) -> Result<usize> {
    let width = rows.first().map_or(0, Vec::len);
    match rows.iter().map(Vec::len).zip(1..).find(|(length, _)| *length != width) {
        Some((length, row)) => invalid(format!(
            "the matrix is ragged: its rows must be of equal length, but row 1 has length {width} and row {row} has length {length}"
        )),
        None => Ok(width),
    }
}

impl<R: Ring> Matrix<R> {
    pub fn new(ring: R, rows: Vec<Vec<R::Element>>) -> Result<Self> {
        Ok(Self { ring, width: common_width(&rows)?, rows })
    }

    /// From the entry for each row and column.
    pub fn tabulated(ring: R, [height, width]: [usize; 2], entry: impl Fn(usize, usize) -> R::Element) -> Self {
        let rows = (0..height).map(|i| (0..width).map(|j| entry(i, j)).collect()).collect();
        Self { ring, rows, width }
    }

    pub fn identity(ring: R, order: usize) -> Self {
        Self::tabulated(ring.clone(), [order; 2], |i, j| ring.of((i == j).into()))
    }

    pub fn rows(&self) -> &[Vec<R::Element>] {
        &self.rows
    }

    pub fn into_rows(self) -> Vec<Vec<R::Element>> {
        self.rows
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.rows.len(), self.width]
    }

    /// The number of rows of a matrix that must be square.
    pub fn order(&self) -> Result<usize> {
        let [height, width] = self.shape();
        if height == width {
            Ok(width)
        } else {
            invalid(format!("the matrix must be square, but it is {height} by {width}"))
        }
    }

    pub fn mapped<S: Ring>(&self, ring: S, image: impl Fn(&R::Element) -> S::Element) -> Matrix<S> {
        Matrix::tabulated(ring, self.shape(), |i, j| image(&self.rows[i][j]))
    }

    pub fn transposed(&self) -> Self {
        Self::tabulated(self.ring.clone(), [self.width, self.rows.len()], |i, j| self.rows[j][i].clone())
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let ([height, inner], [other_height, width]) = (self.shape(), other.shape());
        if inner != other_height {
            return invalid(format!(
                "a {height} by {inner} matrix cannot be multiplied by a {other_height} by {width} one"
            ));
        }
        MATRIX_WORK.admit(height * inner * width)?;
        VALUE_WORDS.admit(2 * height * width)?;
        let (columns, mut memory) = (other.transposed().rows, Budget::new(VALUE_WORDS));
        let mut entry = |row: &[R::Element], column: &[R::Element]| {
            let entry = self.ring.inner_product(row, column)?;
            memory.spend(self.ring.words(&entry)).map(|()| entry)
        };
        let rows = self.rows.iter().map(|row| columns.iter().map(|column| entry(row, column)).collect());
        Ok(Self { ring: self.ring.clone(), rows: rows.collect::<Result<_>>()?, width })
    }
}

impl<F: Field> Matrix<F> {
    fn rational_rows(&self) -> Option<Vec<Vec<Rational>>> {
        self.rows.iter().map(|row| self.ring.to_rationals(row)).collect()
    }

    /// A basis of the vectors that it sends to zero, by increasing free column.
    pub fn kernel(&self) -> Result<Vec<KernelVector<F::Element>>> {
        let field = &self.ring;
        VALUE_WORDS.admit(8 * self.width * self.width)?;
        MATRIX_WORK.admit(self.rows.len() * self.width * self.width.min(self.rows.len()))?;
        if let Some(rows) = self.rational_rows() {
            let converted = |KernelVector { free_column, entries }: KernelVector| KernelVector {
                free_column,
                entries: entries.into_iter().map(|x| field.of_rational(x)).collect(),
            };
            return Ok(linear::kernel(&rows, self.width)?.into_iter().map(converted).collect());
        }
        let mut rows = self.rows.clone();
        let pivots = row_reduce(field, &mut rows, self.width)?;
        let vector = |free_column: usize| {
            let mut entries = vec![field.of(0); self.width];
            entries[free_column] = field.of(1);
            pivots.iter().zip(&rows).for_each(|(&pivot, row)| entries[pivot] = field.negative(&row[free_column]));
            KernelVector { free_column, entries }
        };
        Ok((0..self.width).filter(|column| pivots.binary_search(column).is_err()).map(vector).collect())
    }

    pub fn rank(&self) -> Result<usize> {
        // The narrow way round has the smaller kernel.
        let narrow = if self.width > self.rows.len() { &self.transposed() } else { self };
        Ok(narrow.width - narrow.kernel()?.len())
    }

    /// The kernel of [A | −I] consists of the pairs (x, A·x).
    pub fn inverse(&self) -> Result<Self> {
        let (field, order) = (&self.ring, self.order()?);
        let entry =
            |i: usize, j: usize| self.rows[i].get(j).cloned().unwrap_or_else(|| field.of(-i64::from(j == order + i)));
        let basis = Self::tabulated(field.clone(), [order, 2 * order], entry).kernel()?;
        if basis.iter().any(|vector| vector.free_column < order) {
            return undefined("the matrix is singular, and has no inverse");
        }
        Ok(Self::tabulated(field.clone(), [order; 2], |i, j| basis[j].entries[i].clone()))
    }

    pub fn power(&self, exponent: &Integer) -> Result<Self> {
        let identity = Self::identity(self.ring.clone(), self.order()?);
        let base = if *exponent < 0 { &self.inverse()? } else { self };
        let (exponent, mut power) = (exponent.unsigned_abs_ref(), identity);
        for place in (0..exponent.significant_bits()).rev() {
            // Entries that have grown this long double with each squaring that is left.
            let longest = power.rows.iter().flatten().map(|entry| self.ring.words(entry)).max().unwrap_or(0);
            let is_growing = longest > 1 << 12 && longest > 4 * self.width as u64 * exponent.significant_bits();
            if is_growing {
                VALUE_WORDS.admit((longest * self.width.pow(2) as u64).saturating_mul(1 << place.min(40)))?;
            }
            power = power.times(&power)?;
            if (exponent >> place).odd() {
                power = power.times(base)?;
            }
        }
        Ok(power)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::exact::ring::{Integers, Rationals};
    use testing::check;

    /// The largest square matrix that the entries fill.
    pub fn square<T: Copy + Into<Integer>>(entries: &[T]) -> Matrix<Integers> {
        let order = entries.len().isqrt();
        Matrix::tabulated(Integers, [order; 2], |i, j| entries[i * order + j].into())
    }

    #[test]
    fn a_planted_inverse_is_found_and_a_singular_matrix_has_none() {
        fn property(entries: Vec<i8>) -> bool {
            let whole = square(&entries.iter().map(|c| c % 3).collect::<Vec<_>>());
            let matrix = whole.mapped(Rationals, |c| Rational::from(c) / Rational::from(7));
            match matrix.inverse() {
                Ok(inverse) => {
                    inverse.times(&matrix).unwrap() == Matrix::identity(Rationals, matrix.width)
                        && inverse.power(&(-1).into()).unwrap() == matrix
                }
                Err(error) => {
                    error.is_undefined() && whole.bareiss().unwrap() == 0 && matrix.rank().unwrap() < matrix.width
                }
            }
        }
        check(40, property as fn(_) -> _);
    }

    #[test]
    fn a_power_is_a_repeated_product() {
        fn property(entries: Vec<i8>, exponent: u8) -> bool {
            let matrix = square(&entries).mapped(Rationals, |c| c.into());
            let product =
                (0..exponent % 20).fold(Matrix::identity(Rationals, matrix.width), |p, _| p.times(&matrix).unwrap());
            matrix.power(&(exponent % 20).into()).unwrap() == product
        }
        check(12, property as fn(_, _) -> _);
    }
}
