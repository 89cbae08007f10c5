//! The closure properties: operators for sums, products and substitutions of solutions.
//!
//! A solution f and its images under ∂ span a space of finite dimension over the rational functions, on which ∂ acts by
//! a matrix. The same holds for what is built from solutions, and the first linear relation between its images is its
//! operator. A recurrence that is found so may fail at the finitely many indices where a factor was cancelled.

use super::{Action, OreOperator};
use crate::exact::limits::OPERATOR_ORDER;
use crate::exact::matrix::Matrix;
use crate::exact::ring::Ring;
use crate::exact::{Result, invalid};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Scalar, Scalars};
use itertools::Itertools;

type Rows = Vec<Vec<Scalar>>;

/// The vector with 1 at these places.
fn marked(length: usize, places: &[usize]) -> Vec<Scalar> {
    (0..length).map(|place| Scalar::Small(places.contains(&place).into())).collect()
}

impl OreOperator {
    /// Row i is ∂^(i + 1) f, in the basis f, ∂f, ...
    fn companion(&self) -> Result<Rows> {
        self.require_nonzero()?;
        let (order, monic) = (self.order(), self.coefficients.monic()?);
        let last = (order > 0).then(|| monic.coefficients()[..order].iter().map(Scalar::negative).collect());
        Ok((1..order).map(|i| marked(order, &[i])).chain(last).collect())
    }

    /// The least operator that annihilates a vector, where ∂ takes the basis to these rows.
    fn annihilator(&self, start: Vec<Scalar>, rows: &Rows) -> Result<Self> {
        if rows.is_empty() {
            return Ok(self.with(ScalarPolynomial::one()));
        }
        let mut images = vec![start];
        for last in 0..rows.len() {
            let acted: Vec<_> = images[last].iter().map(|c| self.action.on(c, &self.variable)).try_collect()?;
            let (mut next, weights) = match self.action {
                Action::Shift => (marked(rows.len(), &[]), &acted),
                Action::Derivative => (acted.clone(), &images[last]),
            };
            for (weight, row) in weights.iter().zip(rows) {
                Scalars.subtract_scaled(&mut next, &weight.negative(), row)?;
            }
            images.push(next);
        }
        let relation = Matrix::new(Scalars, images)?.transposed().kernel()?.swap_remove(0);
        self.with(ScalarPolynomial::new(relation.entries)).primitive()
    }

    /// The least common left multiple, which annihilates every sum of a solution of each.
    pub fn lclm(&self, other: &Self) -> Result<Self> {
        self.require_same_kind(other)?;
        let (first, second) = (self.order(), other.order());
        let upper = self.companion()?.into_iter().map(|row| [row, marked(second, &[])].concat());
        let lower = other.companion()?.into_iter().map(|row| [marked(first, &[]), row].concat());
        self.annihilator(marked(OPERATOR_ORDER.admit(first + second)?, &[0, first]), &upper.chain(lower).collect())
    }

    /// The least operator that annihilates every product of a solution of each.
    pub fn symmetric_product(&self, other: &Self) -> Result<Self> {
        self.require_same_kind(other)?;
        OPERATOR_ORDER.admit(self.order() * other.order())?;
        let (a, b) = (self.companion()?, other.companion()?);
        let pairs = (0..a.len()).cartesian_product(0..b.len()).collect_vec();
        let only_if = |holds: bool, entry: &Scalar| if holds { entry.clone() } else { Scalar::ZERO };
        let entry = |(i, j): (usize, usize), (k, l): (usize, usize)| match self.action {
            Action::Shift => a[i][k].times(&b[j][l]),
            Action::Derivative => only_if(j == l, &a[i][k]).plus(&only_if(i == k, &b[j][l])),
        };
        let rows = pairs.iter().map(|&row| pairs.iter().map(|&column| entry(row, column)).collect());
        self.annihilator(marked(pairs.len(), &[0]), &rows.collect::<Result<_>>()?)
    }

    /// The operator for f(g(x)), where f is a solution. For a recurrence, g is u·n + v with integers u ≥ 1 and v.
    pub fn composed(&self, inner: &Scalar) -> Result<Self> {
        let (x, companion) = (&self.variable, self.companion()?);
        let at = |point: &Scalar, scale: &Scalar| {
            let rows =
                companion.iter().map(|row| row.iter().map(|entry| entry.at(x, point.clone())?.times(scale)).collect());
            Matrix::new(Scalars, rows.collect::<Result<_>>()?)
        };
        let action = match (self.action, inner.derivative(x)?) {
            (Action::Derivative, slope) if !slope.is_zero() && ScalarPolynomial::fraction(inner, x)?.is_some() => {
                at(inner, &slope)?
            }
            (Action::Derivative, _) => {
                return invalid(format!("expected a rational function of {x} that is not constant"));
            }
            (Action::Shift, Scalar::Small(steps @ 1..)) if inner.at(x, Scalar::ZERO)?.integer().is_some() => {
                let step = |so_far: Matrix<_>, i: usize| at(&inner.plus(&i.into())?, &Scalar::ONE)?.times(&so_far);
                (0..OPERATOR_ORDER.admit(steps)?).try_fold(Matrix::identity(Scalars, self.order()), step)?
            }
            (Action::Shift, _) => return invalid(format!("expected u*{x} + v, with integers u >= 1 and v")),
        };
        self.annihilator(marked(self.order(), &[0]), &action.into_rows())
    }
}
