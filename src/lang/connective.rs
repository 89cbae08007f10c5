//! `and`, `or`, `not` and `implies`, on truth values and on those values of a subject that they combine.

use super::Interpreter;
use super::error::Result;
use super::object::{Connect, Logic};
use super::truth::Truth;
use super::value::Value;
use algebra::exact::limits::LIST_LENGTH;
use algebra::symbolic::Scalar;
use std::rc::Rc;

/// An `and` or an `or` under way.
pub struct Connective {
    /// The truth value that settles it: true for `or`.
    decisive: bool,
    is_settled: bool,
    /// The formulas that a part told apart, if the result rests on that.
    generic: Option<Rc<[Scalar; 2]>>,
    /// The parts that are no truth values.
    open: Vec<Value>,
}

impl Connective {
    pub fn new(decisive: bool) -> Self {
        Self { decisive, is_settled: false, generic: None, open: Vec::new() }
    }

    /// Returns whether more parts could change the result.
    pub fn take(&mut self, it: &mut Interpreter, part: &Value) -> Result<bool> {
        if connectives(part).is_some() {
            LIST_LENGTH.admit(self.open.len() + 1)?;
            self.open.push(part.clone());
        } else {
            let truth = it.generic_truth_of(part)?;
            self.is_settled = truth.holds == self.decisive;
            self.generic = if self.is_settled { truth.generic } else { self.generic.take().or(truth.generic) };
        }
        Ok(!self.is_settled)
    }

    pub fn value(&self) -> Result<Value> {
        let truth = Truth { holds: self.is_settled == self.decisive, generic: self.generic.clone() };
        let Some(connect) = self.open.first().and_then(connectives).filter(|_| !self.is_settled) else {
            return Ok(truth.into());
        };
        truth.certain()?;
        connect(if self.decisive { Logic::Or } else { Logic::And }, &self.open)
    }
}

fn connectives(value: &Value) -> Option<Connect> {
    if let Value::Object(object) = value { object.connectives() } else { None }
}

impl Interpreter {
    pub(crate) fn negation(&mut self, value: Value) -> Result<Value> {
        match connectives(&value) {
            Some(connect) => connect(Logic::Not, &[value]),
            None => Ok(self.generic_truth_of(&value)?.negated().into()),
        }
    }
}
