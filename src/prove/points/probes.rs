//! Points that are worth trying although the search in order would not reach them.

use super::confirmation::refutation;
use super::order::{Point, Range, first_points};
use super::trial::Trial;
use crate::{Obstacle, Verdict};
use algebra::exact::limits::Limit;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::random::Random;
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Result, univariate};
use algebra::symbolic::{Atom, Scalar};
use check::term::{Function, Identifier, Term, Theorem};
use itertools::Itertools;

/// So many points far from the origin are tried when none near it is a counterexample.
const FAR_POINTS: u32 = 64;

/// The sizes of the numbers in a statement that may say where it starts to fail.
const LANDMARKS: std::ops::RangeInclusive<u32> = 14..=2000;
const MOST_LANDMARKS: usize = 6;
const LANDMARK_STEPS: Limit = Limit { name: "the steps at one far point", most: 100_000_000 };
const APPROACH_STEPS: Limit = Limit { name: "the steps on the way to a known counterexample", most: 1_000_000_000 };

/// The zeros of a divisor are sought on the lines through so many points.
const LINE_STARTS: usize = 101;

/// A nonzero polynomial in many variables may vanish at all the first points, but not at random ones.
pub fn far_counterexample(theorem: &Theorem) -> Result<Option<Point>> {
    let mut trial = Trial::new(theorem)?;
    let mut random = Random::new(0);
    for round in 0..FAR_POINTS {
        // The cheap points come first, since they all share one budget.
        let reach = 4_usize << (round / 6);
        let coordinate = |range: &Range| &range.low + Integer::from(random.up_to(range.width().min(reach) as u64));
        let point: Point = trial.ranges.iter().map(coordinate).collect();
        match trial.fails_at(&point) {
            Ok(true) => return Ok(Some(point)),
            Ok(false) => {}
            Err(error) if Obstacle::of_error(&error).is_some() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// The numbers in exponents, in the bounds of sums and wherever else a term changes its form.
fn landmarks(theorem: &Theorem) -> Vec<u32> {
    let places = theorem.terms().flat_map(Term::subterms).flat_map(|term| match term {
        Term::Power(_, place) | Term::If(place, ..) => vec![&**place],
        Term::Fold(fold) => vec![&fold.from, &fold.to],
        Term::Apply(Function::Binomial | Function::Min | Function::Max, places) => places.iter().collect(),
        _ => Vec::new(),
    });
    let numbers = places.flat_map(Term::subterms).filter_map(|term| match term {
        Term::Integer(number) => number.as_str().parse().ok(),
        _ => None,
    });
    numbers.filter(|number| LANDMARKS.contains(number)).arranged().dedup().take(MOST_LANDMARKS).collect()
}

/// A statement in one variable that holds at first tends to fail, if at all, just after a number that it mentions.
pub fn refute_at_landmarks(theorem: &Theorem) -> Result<Option<Verdict>> {
    let mut trial = Trial::new(theorem)?;
    let [Range { low, .. }] = &trial.ranges.clone()[..] else { return Ok(None) };
    let probes = landmarks(theorem).into_iter().flat_map(|number| number..=number + 2).dedup();
    for far in probes.map(Integer::from) {
        trial.allow(LANDMARK_STEPS);
        match fails_at_index(&mut trial, &far)? {
            None => break,
            Some(false) => continue,
            Some(true) => {}
        }
        // The statement is false. Walk up to the failure, for the least one if the budget allows.
        trial.allow(APPROACH_STEPS);
        let mut index = low.clone();
        while index < far && fails_at_index(&mut trial, &index)? == Some(false) {
            index += Integer::ONE;
        }
        let is_least = fails_at_index(&mut trial, &index)? == Some(true);
        let verdict = refutation(theorem, &[if is_least { index } else { far }], is_least)?;
        return Ok(verdict.accepted().is_some().then_some(verdict));
    }
    Ok(None)
}

/// For one variable: the index after the last failure among the next ones, unless they go on to the end.
pub fn end_of_failures(theorem: &Theorem, failure: &Integer, count: u32) -> Result<Option<Integer>> {
    let mut trial = Trial::new(theorem)?;
    for step in (1..=count).rev() {
        match fails_at_index(&mut trial, &(failure + Integer::from(step)))? {
            Some(false) => {}
            // A failure in the later half suggests that there is no last one.
            Some(true) => return Ok((2 * step < count).then(|| failure + Integer::from(step + 1))),
            None => break,
        }
    }
    Ok(Some(failure + Integer::ONE))
}

/// `None` if the statement has no value there, or none within the budget.
fn fails_at_index(trial: &mut Trial, index: &Integer) -> Result<Option<bool>> {
    match trial.fails_at(std::slice::from_ref(index)) {
        Err(stop @ Error::Stopped(_)) => Err(stop),
        other => Ok(other.ok()),
    }
}

/// Fails, naming the point, if the statement is undefined at a zero of the divisor that can be found
/// by fixing all variables but one.
pub fn require_defined_at_zeros(theorem: &Theorem, divisor: &Scalar) -> Result<()> {
    let mut trial = Trial::new(theorem)?;
    let mut zeros = Vec::new();
    for start in first_points(&trial.ranges, LINE_STARTS) {
        for place in 0..start.len() {
            zeros.extend(zeros_on_line(divisor, &trial.variables, &start, place)?);
        }
    }
    // In the order of the search, so that the error names the least point.
    zeros.arrange_by_key(|point| (point.iter().sum::<Integer>(), point.clone()));
    for point in zeros.into_iter().dedup() {
        match trial.fails_at(&point) {
            Err(error) if Obstacle::of_error(&error).is_none() => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

/// The zeros that differ from `start` only at this place. If the whole line vanishes, `start` stands for it.
fn zeros_on_line(divisor: &Scalar, variables: &[Identifier], start: &[Integer], place: usize) -> Result<Vec<Point>> {
    let mut restricted = divisor.formula()?.numerator().clone();
    for (name, value) in variables.iter().zip(start).filter(|(name, _)| **name != variables[place]) {
        restricted = restricted.substitute(&Atom::Symbol(name.clone()), &Polynomial::constant(value))?;
    }
    if restricted.is_zero() {
        return Ok(vec![start.to_vec()]);
    }
    // A divisor inside a series may also hold the variable of that.
    if restricted.variables().iter().any(|atom| *atom != Atom::Symbol(variables[place].clone())) {
        return Ok(Vec::new());
    }
    let roots = univariate::rational_roots(&restricted.to_univariate())?;
    let naturals = roots.iter().filter(|root| **root >= 0).filter_map(|root| Integer::try_from(root).ok());
    Ok(naturals.map(|root| [&start[..place], &[root], &start[place + 1..]].concat()).collect())
}
