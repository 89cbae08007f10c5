//! Linear relations with polynomial coefficients among features of a sequence, such as its shifts or the
//! powers of its generating function.
//!
//! The unknowns are ordered by degree and then by feature, so the first column that depends on those before
//! it gives the relation of least degree. Columns that are independent modulo one prime are independent, so
//! a failure costs one elimination in words. A relation is lifted from several primes, and is then only very
//! likely: whoever uses it checks it exactly.

mod approximants;
mod elimination;
mod little_data;

use super::integer::{clear_denominators, height};
use super::modular::{Image, PrimeField, lift};
use super::traits::*;
use super::univariate::Univariate;
use super::{Error, Integer, Rational, Result, budget, undecided};
use elimination::Elimination;
use std::cell::Cell;

/// So many equations must hold beyond those that determine a relation.
pub const SPARE_EQUATIONS: usize = 2;

/// More equations than unknowns by this many are enough to search with.
pub const MARGIN: usize = 8;

/// From so many unknowns on, a faster test comes before the elimination.
const MANY_UNKNOWNS: usize = 48;

/// Lifted numbers are believed once the modulus has this many bits more than they need.
const SAFETY_BITS: u64 = 20;
const MOST_PRIMES: u64 = 200;

/// Consecutive terms, with their images modulo a prime.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub terms: &'a [Rational],
    pub field: PrimeField,
    pub residues: &'a [u64],
}

impl Data<'_> {
    /// The first terms, or all if there are fewer.
    pub fn start(self, count: usize) -> Self {
        let count = count.min(self.terms.len());
        Self { terms: &self.terms[..count], field: self.field, residues: &self.residues[..count] }
    }
}

/// The variable of the polynomial coefficients.
pub enum Variable {
    /// A feature lists values at consecutive n, from this one on.
    Index(Integer),
    /// A feature lists the coefficients of a power series in x.
    Series,
}

pub type Column = Vec<u64>;

pub struct Ansatz<'a> {
    /// Columns of one length, from the terms modulo any prime. There is at least one.
    pub features: &'a dyn Fn(PrimeField, &[u64]) -> Vec<Column>,
    pub variable: Variable,
    pub most_unknowns: usize,
}

/// Coprime integers, in the order of the unknowns. The last is not zero.
#[derive(Clone, Debug)]
pub struct Relation {
    pub coefficients: Vec<Integer>,
    features: usize,
    /// The number of equations that it took to find.
    pub equations: usize,
}

impl Relation {
    /// The coefficient of each feature.
    pub fn polynomials(&self) -> Vec<Univariate> {
        let of = |feature| self.coefficients.iter().skip(feature).step_by(self.features).map(Rational::from).collect();
        (0..self.features).map(|feature| Univariate::new(of(feature))).collect()
    }
}

impl Ansatz<'_> {
    /// The column of each unknown in turn.
    fn columns(&self, field: PrimeField, features: Vec<Column>) -> impl Iterator<Item = Column> {
        let first = if let Variable::Index(first) = &self.variable { Some(field.reduce_integer(first)) } else { None };
        let mut queue = std::collections::VecDeque::from(features);
        let next = move || {
            let column = queue.pop_front()?;
            queue.push_back(match first {
                Some(first) => (first..).zip(&column).map(|(n, &entry)| field.multiply(n, entry)).collect(),
                None => std::iter::once(0).chain(column.iter().copied()).take(column.len()).collect(),
            });
            Some(column)
        };
        std::iter::from_fn(next).take(self.most_unknowns)
    }

    /// The weights that make the first dependent column from those before it.
    fn dependence(&self, field: PrimeField, features: Vec<Column>) -> Result<Option<Vec<u64>>> {
        let rows = features[0].len();
        let unknowns = self.most_unknowns.min((rows + 1).saturating_sub(SPARE_EQUATIONS));
        if unknowns >= MANY_UNKNOWNS.max(4 * features.len())
            && approximants::first_dependent(field, &self.variable, &features, unknowns)?.is_none()
        {
            return Ok(None);
        }
        let mut elimination = Elimination::new(field, rows);
        for column in self.columns(field, features).take(unknowns) {
            budget::poll()?;
            if let Some(weights) = elimination.push(&column) {
                return Ok(Some(weights));
            }
        }
        Ok(None)
    }

    /// The relation with the fewest unknowns, unless its numbers are much longer than the terms.
    pub fn solve(&self, data: Data) -> Result<Option<Relation>> {
        let columns = (self.features)(data.field, data.residues);
        let features = columns.len();
        let Some(first) = self.dependence(data.field, columns)? else { return Ok(None) };
        let most_primes = MOST_PRIMES.min(3 + data.terms.iter().map(height).max().unwrap_or(0) / 15);
        let primes = Cell::new(0);
        let image = |field: PrimeField| {
            let weights = if field.prime == data.field.prime {
                Some(first.clone())
            } else {
                let residues: Option<Vec<_>> = data.terms.iter().map(|x| field.reduce(x)).collect();
                let Some(residues) = residues else { return Ok(None) };
                self.dependence(field, (self.features)(field, &residues))?
            };
            primes.set(primes.get() + 1);
            match weights.filter(|_| primes.get() <= most_primes) {
                Some(weights) => Ok(Some(Image { profile: weights.len(), residues: weights })),
                None => undecided("there is no short relation"),
            }
        };
        let believe = |&equations: &usize, mut weights: Vec<Rational>| {
            weights.push(-Rational::ONE);
            let coefficients = clear_denominators(&weights);
            let is_short = coefficients.iter().all(|c| 2 * c.significant_bits() + SAFETY_BITS <= 60 * primes.get());
            Ok(is_short.then_some(Relation { coefficients, features, equations }))
        };
        lift(image, believe).or_else(|error| if let Error::Undecided(_) = error { Ok(None) } else { Err(error) })
    }
}
