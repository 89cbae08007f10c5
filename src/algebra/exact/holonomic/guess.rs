//! Finding a recurrence from terms.
//!
//! A recurrence is also one of any higher order and degree, so for a bound on the unknowns only the orders
//! at which the degree must drop are tried. The bound grows geometrically, so the time depends on the size of
//! the answer and not on the number of terms. What is returned has been checked exactly against all terms.

use super::{Operator, PRecursive};
use crate::exact::ansatz::{Ansatz, Column, Data, MARGIN, Relation, SPARE_EQUATIONS, Variable};
use crate::exact::modular::PrimeField;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result};

const HIGHEST_ORDER: usize = 40;
const FIRST_BOUND: usize = 32;

/// A recurrence of lower order is sought with up to so many times the coefficients of the one at hand.
const LOWER_ORDER_FACTOR: usize = 3;

/// Lattice reduction is tried with about so many more unknowns than equations, and up to this order.
const EXCESSES: [usize; 2] = [4, 10];
const HIGHEST_ORDER_WITH_LITTLE_DATA: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Homogeneous,
    Inhomogeneous,
    /// Homogeneous, and true from the first term on with zeros before it, which gives more equations.
    /// That is so when the generating function has a homogeneous differential equation of the same size.
    Padded,
}

pub struct Guessed {
    pub sequence: PRecursive,
    pub relation: Relation,
    /// The number of equations that hold beyond those that it took.
    pub spare: usize,
}

pub struct Guesser<'a> {
    pub data: Data<'a>,
    /// The index of the first term.
    pub offset: &'a Integer,
    pub variant: Variant,
}

type Solver = fn(&Ansatz, Data) -> Result<Option<Relation>>;

impl Guesser<'_> {
    /// The place of the first equation. Zeros at the start give none.
    fn first(&self, order: usize) -> usize {
        let zeros = self.data.terms.iter().take_while(|a| **a == 0).count();
        if self.variant == Variant::Padded { zeros } else { zeros.max(order) }
    }

    fn equations(&self, order: usize) -> usize {
        self.data.terms.len().saturating_sub(self.first(order))
    }

    /// The unknowns of each degree.
    fn width(&self, order: usize) -> usize {
        order + 1 + usize::from(self.variant == Variant::Inhomogeneous)
    }

    fn attempt(&self, order: usize, most_unknowns: usize, solve: Solver) -> Result<Option<Guessed>> {
        let (first, is_inhomogeneous) = (self.first(order), self.variant == Variant::Inhomogeneous);
        let features = |_: PrimeField, a: &[u64]| -> Vec<Column> {
            let lagged = |lag: usize| (first..a.len()).map(|n| n.checked_sub(lag).map_or(0, |m| a[m])).collect();
            is_inhomogeneous.then(|| vec![1; a.len() - first]).into_iter().chain((0..=order).map(lagged)).collect()
        };
        let variable = Variable::Index(self.offset + Integer::from(first));
        let start = self.data.start(first + most_unknowns + MARGIN);
        let Some(relation) = solve(&Ansatz { features: &features, variable, most_unknowns }, start)? else {
            return Ok(None);
        };
        let mut coefficients = relation.polynomials();
        let inhomogeneous = if is_inhomogeneous { coefficients.remove(0) } else { Univariate::zero() };
        let Some(operator) = Operator::new(coefficients, inhomogeneous) else { return Ok(None) };
        let spare = self.equations(order) - relation.equations;
        let sequence = PRecursive::fitting(operator, self.offset, self.data.terms, first)?;
        Ok(sequence.map(|sequence| Guessed { sequence, relation, spare }))
    }

    /// A recurrence with at most so many unknown numbers, and with more equations than that.
    pub fn search(&self, most_unknowns: usize) -> Result<Option<Guessed>> {
        let most_unknowns = most_unknowns.min(self.data.terms.len());
        let mut bound = FIRST_BOUND.min(most_unknowns);
        loop {
            let unknowns = |order| bound.min((self.equations(order) + 1).saturating_sub(SPARE_EQUATIONS));
            let powers = |order| if order > HIGHEST_ORDER { 0 } else { unknowns(order) / self.width(order) };
            for order in (1..=HIGHEST_ORDER).filter(|&order| powers(order) > powers(order + 1).max(1)) {
                if let Some(found) = self.attempt(order, unknowns(order), |ansatz, data| ansatz.solve(data))? {
                    return Ok(Some(found));
                }
            }
            if bound == most_unknowns {
                return Ok(None);
            }
            bound = (bound * 3 / 2).min(most_unknowns);
        }
    }

    /// A recurrence with small coefficients, and with more unknown numbers than there are equations.
    pub fn search_with_little_data(&self, most_unknowns: usize) -> Result<Option<Guessed>> {
        for excess in EXCESSES {
            let used = |order| self.equations(order).saturating_sub(SPARE_EQUATIONS);
            let powers = |order| most_unknowns.min(used(order) + excess) / self.width(order);
            for order in (1..=HIGHEST_ORDER_WITH_LITTLE_DATA).filter(|&order| powers(order) > powers(order + 1).max(1))
            {
                let unknowns = powers(order) * self.width(order);
                if used(order) > order
                    && unknowns > used(order) + 1
                    && let Some(found) = self.attempt(order, unknowns, |a, data| a.solve_with_little_data(data))?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}

/// The first prime that divides no denominator, and the terms modulo it.
pub fn reduced(terms: &[Rational]) -> (PrimeField, Vec<u64>) {
    let reduce = |field: PrimeField| Some((field, terms.iter().map(|x| field.reduce(x)).collect::<Option<Vec<_>>>()?));
    PrimeField::all().find_map(reduce).expect("some prime divides no denominator")
}

/// The recurrence with the fewest coefficients often has more than the least order. It gives as many terms as
/// it takes to find one of lower order and higher degree.
pub fn of_least_order(mut sequence: PRecursive, offset: &Integer) -> Result<PRecursive> {
    while sequence.operator.order() > 1 {
        let order = sequence.operator.order() - 1;
        let unknowns = LOWER_ORDER_FACTOR * (order + 1) * (sequence.operator.degree() + 1);
        let terms = sequence.terms(sequence.regular() + unknowns + 2 * MARGIN)?;
        let (field, residues) = reduced(&terms);
        let data = Data { terms: &terms, field, residues: &residues };
        let guesser = Guesser { data, offset, variant: Variant::Homogeneous };
        match guesser.attempt(order, unknowns, |ansatz, data| ansatz.solve(data))? {
            Some(lower) => sequence = lower.sequence,
            None => break,
        }
    }
    Ok(sequence)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::holonomic::tests::planted;
    use crate::exact::random::Random;
    use itertools::Itertools;

    #[test]
    fn planted_recurrences_are_found_from_many_terms_and_from_few() {
        let (mut random, field) = (Random::new(1), PrimeField::all().next().unwrap());
        for (order, degree) in [(1, 6), (2, 4), (3, 4), (5, 7)] {
            let unknowns = (order + 1) * (degree + 1);
            let (operator, terms) = planted(&mut random, order, degree, unknowns + 20);
            let residues = terms.iter().map(|x| field.reduce(x).unwrap()).collect_vec();
            let data = Data { terms: &terms, field, residues: &residues };
            let zero = Integer::from(0);
            let from = |count| Guesser { data: data.start(count), offset: &zero, variant: Variant::Homogeneous };
            assert_eq!(from(terms.len()).search(100).unwrap().unwrap().sequence.operator, operator);
            let few = from(order + unknowns - 2);
            assert!(few.search(100).unwrap().is_none());
            assert_eq!(few.search_with_little_data(100).unwrap().unwrap().sequence.terms(terms.len()).unwrap(), terms);
        }
    }
}
