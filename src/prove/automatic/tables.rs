//! Guessing the automata of a function from its values.

use super::learn::{acceptor, learnt};
use crate::automaton::PlaceValues;
use crate::is_without_value;
use algebra::exact::budget::Budget;
use algebra::exact::limits::AUTOMATIC_STEPS;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Rational, Result, undecided};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::{Evaluator, integer};
use check::certificate::automatic::{Automaton, Classes, Numeration, Subject, Values};
use check::term::{Count, Decimal, Fold, Identifier, Term, Theorem};
use itertools::Itertools;

/// A function with more values than this is read beside its value.
const MOST_LEVELS: usize = 12;
/// A synchronised function grows at most linearly. One that is seen to outgrow this slope is given up.
const LARGEST_SLOPE: i64 = 1 << 10;

/// What kind of table a function is to get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    Exact,
    Classes(Classes),
    Regular,
}

/// The values, or their classes, at the points of a cube at which there are some.
pub(super) struct Sample {
    arity: usize,
    side: usize,
    wanted: Sought,
    /// The last argument varies fastest.
    values: Vec<Option<i64>>,
}

pub(super) fn fold_at(theorem: &Theorem, place: Count) -> &Fold {
    match theorem.terms().flat_map(Term::subterms).nth(place.0) {
        Some(Term::Fold(fold)) => fold,
        _ => unreachable!("the automata ask only for a sum that they have met"),
    }
}

fn points(arity: usize, side: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::repeat_n(0..side, arity).multi_cartesian_product()
}

impl Sample {
    /// With about so many points. Undecided if the values already show that there is no automaton.
    pub fn new(theorem: &Theorem, subject: &Subject, wanted: Sought, size: usize) -> Result<Self> {
        let classes = if let Sought::Classes(classes) = wanted { Some(classes) } else { None };
        let name = |place: usize| Identifier::fixed("x").indexed(place as i64);
        let (term, variables) = match subject {
            Subject::Call(function, fixed) => {
                let argument = |(place, fixed): (usize, &Option<Decimal>)| {
                    fixed.clone().map_or(Term::Symbol(name(place)), Term::Integer)
                };
                let call = Term::Call(function.clone(), fixed.iter().enumerate().map(argument).collect());
                (call, fixed.iter().positions(Option::is_none).map(name).collect_vec())
            }
            Subject::Sum(place) => {
                (fold_at(theorem, *place).body.clone(), vec![fold_at(theorem, *place).variable.clone()])
            }
        };
        let (arity, mut evaluator) = (variables.len(), Evaluator::new(theorem));
        if arity == 0 {
            return undecided("the function has other variables than its arguments");
        }
        let mut endless = 0;
        evaluator.weighs_numbers = true;
        let first = match subject {
            Subject::Sum(place) if let Term::Integer(from) = &fold_at(theorem, *place).from => integer(from),
            Subject::Sum(_) => return undecided("a sum does not start at a number"),
            Subject::Call(..) => Integer::ZERO,
        };
        let (side, mut values, mut total) = (size.floor_root(arity as u64), Vec::new(), Some(Integer::ZERO));
        for point in points(arity, side) {
            evaluator.budget = Budget::new(AUTOMATIC_STEPS);
            let mut locals = variables.iter().zip(point.iter().map(|&x| Scalar::from(x))).collect();
            let mut value = match (point[0] >= first).then(|| evaluator.number(&term, &mut locals)) {
                None => Some(Integer::ZERO),
                Some(Err(error)) if is_without_value(&error) => None,
                // A recursion may never end where an argument is 0. The checker sees to it that no such point is used.
                Some(Err(Error::Limit { .. })) if point.contains(&0) && endless < 4 * size / side => {
                    endless += 1;
                    None
                }
                Some(value) => Some(value?.integer().map_or_else(|| undecided("a value is no integer"), Ok)?),
            };
            if let Subject::Sum(_) = subject {
                let next = total.as_ref().zip(value).map(|(total, term)| total + term);
                value = std::mem::replace(&mut total, next);
            }
            let bound = LARGEST_SLOPE * (1 + point.iter().sum::<usize>() as i64);
            let small = |x: Integer| match classes {
                Some(Classes { threshold, .. }) if threshold.0 > 0 && x < threshold.0 => {
                    i64::try_from(&x).ok().filter(|x| *x >= 0)
                }
                Some(Classes { threshold, modulus }) => i64::try_from(
                    &((x - Integer::from(threshold.0)).mod_op(Integer::from(modulus.0)) + Integer::from(threshold.0)),
                )
                .ok(),
                None => i64::try_from(&x).ok().filter(|x| x.abs() <= bound || wanted == Sought::Regular),
            };
            values.push(value.map(|x| small(x).map_or_else(|| undecided("the values grow too fast"), Ok)).transpose()?);
        }
        Ok(Self { arity, side, wanted, values })
    }

    /// Automata that were read from the lower part of the sample, and give all of it.
    pub fn guess(&self, numeration: &Numeration) -> Result<Option<Values>> {
        let (places, side) = numeration.longest_below(self.side * 2 / 3);
        let known = || points(self.arity, self.side).zip(&self.values);
        let distinct = self.values.iter().flatten().copied().arranged().dedup().collect_vec();
        let has_settled = self.values.iter().flatten().take(self.values.len() / 16).unique().count() == distinct.len();
        let read = |arity: usize, members: Vec<Vec<usize>>| {
            let inside = members.iter().filter(|tuple| tuple.iter().all(|&x| x < side));
            learnt(numeration, arity, &places, inside.map(Vec::as_slice))
        };
        if self.wanted == Sought::Regular {
            let (Numeration::Base(base), 1) = (numeration, self.arity) else { return Ok(None) };
            let values = self.values.iter().map(|value| Rational::from(value.unwrap_or(0))).collect_vec();
            let Some(states) = super::regular::representation(&values, base.0)? else { return Ok(None) };
            let domain = read(1, known().filter(|(_, value)| value.is_some()).map(|(point, _)| point).collect())?;
            return Ok(domain.map(|domain| Values::Linear { domain, states }));
        }
        if self.wanted == Sought::Exact && (distinct.len() > MOST_LEVELS || !has_settled) {
            let entry = |(point, value): (Vec<usize>, &Option<i64>)| {
                Some([point, vec![usize::try_from((*value)?).ok()?]].concat())
            };
            let Some(graph) = read(self.arity + 1, known().filter_map(entry).collect())? else { return Ok(None) };
            let is_right = {
                let accepts = acceptor(
                    &graph,
                    numeration,
                    self.side.max(distinct.last().map_or(0, |x| x.unsigned_abs() as usize)),
                );
                known()
                    .filter(|(_, value)| value.is_some())
                    .all(|known| entry(known).is_some_and(|tuple| accepts(&tuple)))
            };
            return Ok(is_right.then_some(Values::Graph(graph)));
        }
        let mut levels = Vec::<(i64, Automaton)>::new();
        for value in distinct {
            let members = known().filter(|(_, own)| **own == Some(value)).map(|(point, _)| point).collect();
            let is_right = |level: &Automaton| {
                let accepts = acceptor(level, numeration, self.side);
                known().all(|(point, own)| accepts(&point) == (*own == Some(value)))
            };
            let Some(level) = read(self.arity, members)?.filter(is_right) else { return Ok(None) };
            levels.push((value, level));
        }
        Ok(Some(match self.wanted {
            Sought::Classes(classes) => {
                Values::Classes(classes, levels.into_iter().map(|(class, at)| (Count(class as usize), at)).collect())
            }
            _ => Values::Levels(levels.into_iter().map(|(value, at)| (Decimal::of(value), at)).collect()),
        }))
    }
}
