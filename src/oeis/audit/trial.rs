//! A claim against the entry's terms, index by index.

use super::claim::Claim;
use super::definition::{listed, scope, shift};
use super::token::Reading;
use crate::entry::Entry;
use algebra::exact::{Error, Rational, Result};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use check::term::{Definition, Identifier};

/// A claim that fails at first is said to hold later only if it holds so often after its last failure.
const LATER_AGREEMENTS: usize = 4;

pub struct Trial {
    /// The first index after all failures.
    pub from: i64,
    /// At how many indices from there it holds.
    pub agreements: usize,
    /// The last of those.
    pub last: i64,
    pub failures: Vec<i64>,
    /// No failure comes after an agreement.
    pub fails_only_at_first: bool,
}

impl Trial {
    pub fn holds_later(&self) -> bool {
        self.agreements >= LATER_AGREEMENTS.max(self.failures.len())
    }
}

/// The stated start, or else the first index past the initial values; but none that needs a term before the first.
fn start(claim: &Claim, entry: &Entry) -> i64 {
    let shifts: Vec<_> = claim.indices().filter_map(shift).collect();
    let highest = shifts.iter().max().copied().unwrap_or(0);
    let past_initial = claim.initial.iter().map(|(index, _)| index + 1 - highest).max();
    let least = claim.from.unwrap_or(past_initial.map_or(entry.offset, |past| past.max(entry.offset - highest)));
    least.max(entry.offset - shifts.iter().min().copied().unwrap_or(0))
}

/// The values of the sides at an index, if they are rational numbers.
pub fn sides_at(claim: &Claim, sequence: Definition, index: i64) -> Option<Vec<Rational>> {
    let theorem = scope(Some(sequence), &claim.sides);
    let n = Identifier::fixed("n");
    let values = Evaluator::new(&theorem).numbers(&claim.sides, &mut vec![(&n, Scalar::Small(index))]).ok()?;
    values.iter().map(|value| Some(value.rational()?.into_owned())).collect()
}

/// `cautious` is the claim with no value where conventions differ: only where it fails is there a failure.
pub fn run(claim: &Claim, cautious: &Claim, entry: &Entry) -> Result<Reading<Trial>> {
    let (statement, cautious, n) = (claim.as_printed(), cautious.as_printed(), Identifier::fixed("n"));
    let theorem = scope(Some(listed(entry)), std::slice::from_ref(&statement));
    let mut evaluator = Evaluator::new(&theorem);
    let first = start(claim, entry);
    let mut trial = Trial { from: first, agreements: 0, last: first, failures: Vec::new(), fails_only_at_first: true };
    let mut gap = None;
    for index in (first..=claim.last.unwrap_or(i64::MAX)).take(entry.terms.len()) {
        if claim.parity.is_some_and(|parity| index.rem_euclid(2) != parity) {
            continue;
        }
        let mut locals = vec![(&n, Scalar::Small(index))];
        // The author of a congruence would read a fraction as an inverse, and not take its remainder.
        if claim.modulus.is_some()
            && evaluator
                .numbers(&claim.sides, &mut locals.clone())
                .is_ok_and(|all| all.iter().any(|x| x.integer().is_none()))
        {
            return Ok(Err(format!("a side of the congruence is no integer at n = {index}")));
        }
        evaluator.has_lacked_a_case = false;
        let truth = evaluator.truth(&statement, &mut locals);
        let needs_an_unlisted_term = evaluator.has_lacked_a_case;
        let truth = match truth {
            Ok(false) => evaluator.truth(&cautious, &mut locals).map_err(|error| match error {
                Error::Undefined(_) => {
                    Error::Undefined("conventions differ at a negative argument, or in rounding a half".into())
                }
                other => other,
            }),
            other => other,
        };
        let is_begun = trial.agreements + trial.failures.len() > 0;
        match (truth, gap) {
            (Ok(_), Some(gap)) => return Ok(Err(format!("at n = {gap} it needs a term that does not exist"))),
            (Ok(true), None) => (trial.agreements, trial.last) = (trial.agreements + 1, index),
            (Ok(false), None) => {
                trial.failures.push(index);
                trial.fails_only_at_first &= trial.agreements == 0;
                (trial.from, trial.agreements) = (index + 1, 0);
            }
            (Err(Error::Undefined(_)), _) if needs_an_unlisted_term => {
                if is_begun {
                    gap.get_or_insert(index);
                } else if claim.indices().any(|index| shift(index).is_none()) {
                    trial.from = index + 1;
                }
            }
            (Err(Error::Undefined(_)), _) if !is_begun && claim.from.is_none() && index < first + 3 => {
                trial.from = index + 1;
            }
            (Err(stop @ Error::Stopped(_)), _) => return Err(stop),
            (Err(Error::Limit { .. }), _) if is_begun => break,
            (Err(error), _) => return Ok(Err(format!("it has no value at n = {index}: {error}"))),
        }
    }
    if trial.agreements + trial.failures.len() == 0 && trial.from > first {
        return Ok(Err("it has no value at the listed terms".into()));
    }
    Ok(Ok(trial))
}
