//! Trying a statement at one point, with the engine's arithmetic.

use super::order::{Range, visit_box};
use crate::predicates::{self, Grounds};
use algebra::exact::budget::Budget;
use algebra::exact::limits::Limit;
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Result, undefined};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use check::ordered::Inserted;
use check::term::{Bound, Identifier, Relation, Theorem};
use itertools::Itertools;
use std::fmt::Display;
use std::ops::ControlFlow;

/// A statement that is being tried at points. All of them draw on one budget, until another is set.
pub struct Trial<'a> {
    theorem: &'a Theorem,
    pub variables: Vec<Identifier>,
    /// The box that the conditions with a constant side leave for the variables.
    pub ranges: Vec<Range>,
    pub evaluator: Evaluator<'a>,
}

impl<'a> Trial<'a> {
    pub fn new(theorem: &'a Theorem) -> Result<Self> {
        let variables = theorem.variables();
        let mut evaluator = Evaluator::new(theorem);
        evaluator.oracle = Some(predicates::answer);
        let mut ranges = vec![Range { low: Integer::ZERO, high: None }; variables.len()];
        for Bound { variable, relation, constant } in theorem.bounds() {
            let constant = evaluator.number(constant, &mut Vec::new())?;
            let place = variables.binary_search(variable).expect("a bound is on a free variable");
            ranges[place] = ranges[place].intersection(range_where(relation, &constant)?);
        }
        // A search without an end should not take longer for the kind of its numbers.
        evaluator.weighs_numbers = ranges.iter().any(|range| range.high.is_none());
        Ok(Self { theorem, variables, ranges, evaluator })
    }

    pub fn is_finite(&self) -> bool {
        self.ranges.iter().all(|range| range.high.is_some())
    }

    /// Replaces what is left of the budget.
    pub fn allow(&mut self, steps: Limit) {
        self.evaluator.budget = Budget::new(steps);
    }

    /// Whether the point is a counterexample. If the statement is undefined there, the error names the point.
    pub fn fails_at(&mut self, point: &[Integer]) -> Result<bool> {
        self.evaluator.budget.spend(point.len() as u64)?;
        let values = point.iter().cloned().map(Scalar::from);
        self.evaluator.move_to(self.variables.iter().cloned().zip(values).inserted());
        match self.fails_here() {
            Err(Error::Undefined(cause)) => {
                undefined(format!("the statement is undefined{}: {cause}", at_point(&self.variables, point)))
            }
            other => other,
        }
    }

    /// A condition is evaluated only where those before it hold, and the statement only where all do.
    fn fails_here(&mut self) -> Result<bool> {
        for condition in &self.theorem.conditions {
            if !self.evaluator.truth(condition, &mut Vec::new())? {
                return Ok(false);
            }
        }
        Ok(!self.evaluator.truth(&self.theorem.statement, &mut Vec::new())?)
    }

    /// For the predicates that the checker will meet at a counterexample, and before it if it is the least.
    pub fn grounds(mut self, counterexample: &[Integer], least: bool) -> Result<Grounds> {
        let mut outcome = self.fails_at(counterexample);
        if least && outcome.is_ok() {
            _ = visit_box(&self.ranges.clone(), &mut |point| {
                if point == counterexample {
                    return ControlFlow::Break(());
                }
                outcome = self.fails_at(point);
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        outcome?;
        predicates::grounds(&self.evaluator.questions)
    }
}

/// The least range that has every non-negative integer in this relation to the constant.
fn range_where(relation: Relation, constant: &Scalar) -> Result<Range> {
    let floor = constant.floor()?;
    let ceiling = -constant.negative().floor()?;
    let (low, high) = match relation {
        Relation::Equal => (ceiling, Some(floor)),
        Relation::Unequal => (Integer::ZERO, None),
        Relation::Less => (Integer::ZERO, Some(ceiling - Integer::ONE)),
        Relation::AtMost => (Integer::ZERO, Some(floor)),
        Relation::Greater => (floor + Integer::ONE, None),
        Relation::AtLeast => (ceiling, None),
    };
    Ok(Range { low, high })
}

/// Like " at m = 1, n = 2", or nothing if there are no variables.
pub fn at_point(variables: &[Identifier], point: &[impl Display]) -> String {
    let place = variables.iter().zip(point).map(|(name, value)| format!("{name} = {value}")).join(", ");
    if point.is_empty() { place } else { format!(" at {place}") }
}
