//! Evaluating a statement point by point, by increasing sum and then lexicographically. That finds
//! the smallest counterexample or undefined point, and proves a statement about a finite box.

mod confirmation;
mod far;
mod order;
mod probes;
mod trial;

pub(crate) use confirmation::refutation;
pub(crate) use far::refute_far_out;
pub(crate) use probes::{end_of_failures, refute_at_landmarks, require_defined_at_zeros};
pub(crate) use trial::at_point;

use super::{Obstacle, Verdict, is_recursive};
use algebra::exact::limits::{CALL_DEPTH, Limit};
use algebra::exact::{Error, Integer, Result};
use algebra::functions;
use check::term::{Relation, Term, Theorem};
use order::{Point, visit_box};
use std::ops::ControlFlow;
use trial::Trial;

/// From a counterexample on, so many points are searched for one where the statement is undefined.
const LOOKAHEAD: usize = 100;

/// The steps that the lookahead may take.
const LOOKAHEAD_STEPS: Limit = Limit { name: "the steps after a counterexample", most: 30_000 };

/// So many points are tried before a statement goes to the automata.
pub(super) const FIRST_POINTS: usize = 2000;

/// And for at most so many steps, since the search in order goes on after the other methods.
const FIRST_STEPS: Limit = Limit { name: "the steps at the first points", most: 400_000 };

/// A recursion that does not end at an index below this is taken to start later.
const LATEST_BASE_CASE: u32 = 10;

/// What the search through points makes of a statement.
pub(super) struct Searched {
    pub verdict: Verdict,
    /// If the search gave up without a counterexample: how many points it had tried. Otherwise 0.
    pub agreements: usize,
}

impl From<Verdict> for Searched {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, agreements: 0 }
    }
}

/// What a walk through the points in their order has met.
#[derive(Default)]
struct Walk {
    /// The points that are no counterexample.
    agreements: usize,
    least_counterexample: Option<Point>,
    /// The point that could not be evaluated, and why. Without it or a counterexample, the box is exhausted.
    halt: Option<(Point, Error)>,
}

fn walk(trial: &mut Trial) -> Walk {
    let mut walk = Walk::default();
    let mut lookahead = LOOKAHEAD;
    _ = visit_box(&trial.ranges.clone(), &mut |point| {
        match trial.fails_at(point) {
            Ok(false) => walk.agreements += 1,
            Ok(true) if walk.least_counterexample.is_some() => {}
            Ok(true) => {
                walk.least_counterexample = Some(point.to_vec());
                trial.allow(LOOKAHEAD_STEPS);
            }
            Err(error) => {
                walk.halt = Some((point.to_vec(), error));
                return ControlFlow::Break(());
            }
        }
        if walk.least_counterexample.is_some() {
            lookahead -= 1;
        }
        if lookahead == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    walk
}

/// Goes through the points until the budget ends. It is an error if the statement is undefined at one of them.
pub(super) fn search(theorem: &Theorem) -> Result<Searched> {
    let mut trial = Trial::new(theorem)?;
    let Walk { agreements, least_counterexample, halt } = walk(&mut trial);
    match (least_counterexample, halt) {
        // An undefined point is an error even if a counterexample comes before it.
        (_, Some((_, error))) if Obstacle::of_error(&error).is_none() => Err(error),
        (Some(point), _) => refutation(theorem, &point, true).map(Searched::from),
        (None, None) => confirmation::exhaustion(theorem, &trial).map(Searched::from),
        (None, Some((point, error))) => {
            if let Some(far) = probes::far_counterexample(theorem)? {
                return refutation(theorem, &far, false).map(Searched::from);
            }
            Ok(match endless_recursion(theorem, &trial, &point, &error) {
                Some(verdict) => verdict.into(),
                None => Searched { verdict: halted(theorem, &trial, &point, &error, agreements), agreements },
            })
        }
    }
}

/// A recursion that starts at 1 never ends at 0, where the variables start.
fn endless_recursion(theorem: &Theorem, trial: &Trial, point: &[Integer], error: &Error) -> Option<Verdict> {
    // One that branches or does much at each level runs out of steps before it runs out of depth.
    let is_first_point = point.iter().eq(trial.ranges.iter().map(|range| &range.low));
    let is_endless = *error == CALL_DEPTH.exceeded()
        || is_first_point && is_recursive(theorem) && matches!(error, Error::Limit { .. });
    let is_at_start = |&place: &usize| point[place] == trial.ranges[place].low && point[place] < LATEST_BASE_CASE;
    let place = (0..point.len()).find(is_at_start).filter(|_| is_endless)?;
    let (n, start) = (&trial.variables[place], &point[place]);
    let reason = format!(
        "the statement{} is {error}; {n} runs from {start}, so a recursion that starts later needs a condition \
         such as `{n} >= {}`",
        at_point(&trial.variables, point),
        start + Integer::from(1)
    );
    Some(Verdict::blocked(Obstacle::EndlessRecursion, reason))
}

/// Why a search that could not evaluate this point, and has met no counterexample, settles nothing.
fn halted(theorem: &Theorem, trial: &Trial, point: &[Integer], error: &Error, agreements: usize) -> Verdict {
    let cause = match at_point(&trial.variables, point) {
        place if place.is_empty() => error.to_string(),
        place => format!("it cannot be evaluated{place}: {error}"),
    };
    let is_limit = matches!(error, Error::Limit { .. });
    if !trial.is_finite() && has_late_bounds(theorem) {
        Verdict::blocked(
            Obstacle::TooManyPoints,
            "bounds make a range finite only if they come before the other conditions",
        )
    } else if !trial.is_finite()
        && agreements > 0
        && let Some(entry) = functions::called_in(theorem).find(|entry| !entry.has_formula())
    {
        // The other methods would complain of some part of a definition that the user never wrote.
        Verdict::blocked(
            Obstacle::TooManyPoints,
            format!("no method proves this statement about `{}` on an infinite range", entry.name()),
        )
    } else if !trial.is_finite() {
        // No budget would have made this search a proof.
        let is_inequality = matches!(
            theorem.conclusion(),
            Term::Compare(_, Relation::Less | Relation::AtMost | Relation::Greater | Relation::AtLeast, _)
        );
        let noun = if is_inequality { "an inequality" } else { "a statement" };
        let reason = format!("no method proves {noun} of this form");
        Verdict::blocked(Obstacle::NoMethod, if agreements == 0 { format!("{reason}, and {cause}") } else { reason })
    } else if is_limit && agreements > 0 {
        Verdict::blocked(
            Obstacle::TooManyPoints,
            "a finite range is gone through point by point, and this one is too long; try it without its upper bounds",
        )
    } else {
        Verdict::blocked(if is_limit { Obstacle::Limit } else { Obstacle::OutOfScope }, cause)
    }
}

/// Whether the range would be finite if the hypotheses that might be undefined came last.
fn has_late_bounds(theorem: &Theorem) -> bool {
    let conditions = theorem.hypotheses().into_iter().filter(|hypothesis| hypothesis.is_total()).cloned().collect();
    Trial::new(&Theorem { conditions, ..theorem.clone() }).is_ok_and(|trial| trial.is_finite())
}

/// A counterexample among the first few points, which spares the other methods a false statement.
pub(super) fn refute_at_once(theorem: &Theorem) -> Result<Option<Verdict>> {
    let mut trial = Trial::new(theorem)?;
    trial.allow(FIRST_STEPS);
    if fails_in(trial, FIRST_POINTS) { Ok(Some(search(theorem)?.verdict)) } else { Ok(None) }
}

pub(super) fn refute_among(theorem: &Theorem, count: usize) -> Result<Option<Verdict>> {
    if fails_among(theorem, count)? { Ok(Some(search(theorem)?.verdict)) } else { Ok(None) }
}

/// Whether the engine finds the statement false or undefined at one of the first points.
pub(super) fn fails_among(theorem: &Theorem, count: usize) -> Result<bool> {
    Ok(fails_in(Trial::new(theorem)?, count))
}

fn fails_in(mut trial: Trial, count: usize) -> bool {
    let (mut tried, mut fails) = (0, false);
    _ = visit_box(&trial.ranges.clone(), &mut |point| {
        tried += 1;
        let outcome = trial.fails_at(point);
        fails = matches!(outcome, Ok(true) | Err(Error::Undefined(_)));
        if outcome == Ok(false) && tried < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    fails
}

/// The verdict, given the smallest point where the statement is false or undefined.
pub(super) fn refute_at(theorem: &Theorem, point: &[Integer]) -> Result<Option<Verdict>> {
    Trial::new(theorem)?.fails_at(point)?.then(|| refutation(theorem, point, true)).transpose()
}
