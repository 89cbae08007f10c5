//! Determinants and their like for matrices of numbers and formulas.
//!
//! Each row is cleared of its denominators. What is left is a matrix of integers, or of polynomials in the atoms. A
//! determinant is a polynomial identity, so it does not matter if those atoms are related.

use super::dense::ScalarPolynomial;
use super::{Atom, Scalar, Scalars};
use crate::exact::limits::PERMANENT_ORDER;
use crate::exact::matrix::{Matrix, hankel_determinants};
use crate::exact::polynomial::{Polynomial, Polynomials};
use crate::exact::ring::{CommonDenominator, Field, Integers};
use crate::exact::sorting::Arranged;
use crate::exact::{Integer, Result};
use check::term::Identifier;
use itertools::Itertools;

/// Up to this order, a matrix in three or more atoms is expanded by minors.
const LAPLACE_ORDER: usize = 14;

enum Cleared {
    Integers(Matrix<Integers>),
    Polynomials(Matrix<Polynomials>, Vec<Atom>),
}

impl Matrix<Scalars> {
    /// Applies a function that is linear in each row.
    fn multilinear(&self, function: impl Fn(Cleared) -> Result<Scalar>) -> Result<Scalar> {
        self.order()?;
        let entries = self.rows().iter().flatten();
        if let Some(rows) = self.rows().iter().map(|row| Scalars.to_rationals(row)).collect::<Option<Vec<_>>>() {
            let (rows, scales): (Vec<_>, Vec<_>) =
                rows.iter().map(|row| CommonDenominator::of(row)).map(|row| (row.numerators, row.denominator)).unzip();
            return function(Cleared::Integers(Matrix::new(Integers, rows)?))?
                .over(&Scalar::product(scales.into_iter().map(|scale| Ok(scale.into())))?);
        }
        let conditions = entries.flat_map(|entry| entry.split_conditions().1).collect_vec();
        let (mut rows, mut scales) = (Vec::new(), Vec::new());
        for row in self.rows() {
            let row: Vec<_> = row
                .iter()
                .map(|entry| Ok(entry.split_conditions().0.formula()?.into_owned()))
                .collect::<Result<_>>()?;
            let mut common = Polynomial::constant(1);
            for bottom in row.iter().map(|entry| entry.denominator()) {
                common = common.times(&bottom.over_factor(&bottom.gcd(&common)?)?)?;
            }
            rows.push(
                row.iter()
                    .map(|entry| entry.numerator().times(&common.over_factor(entry.denominator())?))
                    .collect::<Result<Vec<_>>>()?,
            );
            scales.push(Scalar::from_polynomial(common));
        }
        let atoms = rows.iter().flatten().flat_map(Polynomial::variables).cloned().arranged().dedup().collect_vec();
        let numbered = Matrix::tabulated(Polynomials, self.shape(), |i, j| rows[i][j].numbered(&atoms));
        function(Cleared::Polynomials(numbered, atoms))?.over(&Scalar::product(scales)?)?.provided(&conditions)
    }

    pub fn determinant(&self) -> Result<Scalar> {
        self.multilinear(|cleared| match cleared {
            Cleared::Integers(matrix) => matrix.determinant().map(Scalar::from),
            Cleared::Polynomials(matrix, atoms) => {
                let by_minors = atoms.len() >= 3 && matrix.order()? <= LAPLACE_ORDER;
                Scalar::from_polynomial(if by_minors { matrix.laplace() } else { matrix.bareiss() }?.named(&atoms))
            }
        })
    }

    pub fn permanent(&self) -> Result<Scalar> {
        let order = self.order()?;
        if order > 64 {
            return Err(PERMANENT_ORDER.exceeded());
        }
        let is_sparse = 4 * self.rows().iter().flatten().filter(|entry| !entry.is_zero()).count() < order * order;
        self.multilinear(|cleared| match cleared {
            Cleared::Integers(matrix) => {
                if is_sparse { matrix.permanent_by_minors() } else { matrix.glynn() }.map(Scalar::from)
            }
            Cleared::Polynomials(matrix, atoms) => Scalar::from_polynomial(matrix.permanent_by_minors()?.named(&atoms)),
        })
    }

    /// det(x·I − A).
    pub fn characteristic_polynomial(&self, x: &Identifier) -> Result<Scalar> {
        let (order, symbol) = (self.order()?, Scalar::symbol(x.clone()));
        let Some(entries) = Scalars.to_rationals(&self.rows().concat()) else {
            let row = |(i, row): (usize, &Vec<Scalar>)| {
                row.iter()
                    .enumerate()
                    .map(|(j, entry)| if i == j { symbol.minus(entry) } else { Ok(entry.negative()) })
                    .collect()
            };
            return Self::new(Scalars, self.rows().iter().enumerate().map(row).collect::<Result<_>>()?)?.determinant();
        };
        // The eigenvalues of d·A are d times those of A.
        let CommonDenominator { numerators, denominator } = CommonDenominator::of(&entries);
        let scaled = Matrix::tabulated(Integers, [order; 2], |i, j| numerators[i * order + j].clone())
            .characteristic_polynomial()?;
        let denominator = Scalar::from(denominator);
        let coefficient = |(power, c): (usize, &Integer)| {
            Scalar::from(c.clone()).over(&denominator.integer_power(&(order - power).into())?)
        };
        ScalarPolynomial::new(scaled.coefficients().iter().enumerate().map(coefficient).try_collect()?).in_symbol(x)
    }
}

/// The determinants of a(i + j) for 0 ≤ i, j < n, for each n ≥ 1 that the terms reach.
pub fn hankel_transform(terms: &[Scalar]) -> Result<Vec<Scalar>> {
    if let Some(terms) = Scalars.to_rationals(terms) {
        return Ok(hankel_determinants(&terms)?.into_iter().map(Scalar::from).collect());
    }
    (1..=terms.len().div_ceil(2))
        .map(|n| Matrix::tabulated(Scalars, [n; 2], |i, j| terms[i + j].clone()).determinant())
        .collect()
}
