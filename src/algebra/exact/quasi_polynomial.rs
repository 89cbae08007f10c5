//! Quasi-polynomials: one polynomial for each residue of the index.

use super::traits::*;
use super::univariate::Univariate;
use super::{Integer, Rational, Result};

/// The value at n is that of `parts[n mod period]` at n. The period is the least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuasiPolynomial {
    parts: Vec<Univariate>,
}

impl QuasiPolynomial {
    /// There must be at least one part.
    pub fn new(mut parts: Vec<Univariate>) -> Self {
        let length = parts.len();
        let repeats = |&period: &usize| length.is_multiple_of(period) && parts[period..] == parts[..length - period];
        parts.truncate((1..length).find(repeats).unwrap_or(length));
        Self { parts }
    }

    pub fn parts(&self) -> &[Univariate] {
        &self.parts
    }

    pub fn period(&self) -> usize {
        self.parts.len()
    }

    /// The largest degree of a part, where the zero polynomial counts as 0.
    pub fn degree(&self) -> usize {
        self.parts.iter().map(Univariate::degree).max().unwrap_or(0)
    }

    pub fn part_at(&self, index: &Integer) -> &Univariate {
        let residue = index.mod_op(Integer::from(self.period()));
        &self.parts[usize::try_from(&residue).expect("a residue is less than the period")]
    }

    pub fn value(&self, index: &Integer) -> Result<Rational> {
        self.part_at(index).at(&index.into())
    }

    /// (1 − x^period)^(degree + 1), a denominator of the generating function.
    pub fn denominator(&self) -> Univariate {
        let mut cycle = vec![Rational::ZERO; self.period() + 1];
        (cycle[0], cycle[self.period()]) = (Rational::ONE, -Rational::ONE);
        Univariate::new(cycle).pow(self.degree() as u64 + 1)
    }
}
