//! Guessing a linear representation of a regular sequence.
//!
//! The row of a prefix lists the values at its continuations by a few digits. A basis of the rows gives the states.

use algebra::exact::matrix::Matrix;
use algebra::exact::ring::Rationals;
use algebra::exact::{Rational, Result};
use check::certificate::automatic::{Transition, WeightedState};
use check::term::{Count, Fraction};
use itertools::Itertools;

const MOST_STATES: usize = 24;
const LONGEST_ROW: usize = 200;

/// `None` if the values are too few to settle one with few states.
pub(super) fn representation(values: &[Rational], base: usize) -> Result<Option<Vec<WeightedState>>> {
    let scales = std::iter::successors(Some(1), |scale| Some(scale * base));
    let scales = scales.take_while(|scale| scale * scale <= values.len() && *scale <= LONGEST_ROW / 2).collect_vec();
    let row = |prefix: usize| {
        scales
            .iter()
            .map(|scale| values.get(prefix * scale..(prefix + 1) * scale))
            .collect::<Option<Vec<_>>>()
            .map(|parts| parts.concat())
    };
    let (mut prefixes, mut rows, mut states) = (vec![0], Vec::from_iter(row(0)), Vec::new());
    while let Some(&prefix) = prefixes.get(states.len()) {
        let mut transitions = Vec::new();
        for digit in 0..base {
            // With too many states for their length, rows would depend on each other by chance.
            let Some(next) = row(prefix * base + digit).filter(|next| rows.len() <= MOST_STATES.min(next.len() / 3))
            else {
                return Ok(None);
            };
            let entries =
                (0..next.len()).map(|place| rows.iter().map(|row| row[place].clone()).chain([-&next[place]]).collect());
            let weights = match Matrix::new(Rationals, entries.collect())?
                .kernel()?
                .pop()
                .filter(|it| it.free_column == rows.len())
            {
                _ if prefix + digit == 0 => vec![(0, Rational::from(1))],
                Some(solution) => solution
                    .entries
                    .into_iter()
                    .take(rows.len())
                    .enumerate()
                    .filter(|(_, weight)| *weight != 0)
                    .collect(),
                None => {
                    prefixes.push(prefix * base + digit);
                    rows.push(next);
                    vec![(rows.len() - 1, Rational::from(1))]
                }
            };
            transitions.extend(
                weights.into_iter().map(|(to, weight)| {
                    (Transition { digits: vec![Count(digit)], to: Count(to) }, Fraction::of(weight))
                }),
            );
        }
        states.push(WeightedState { output: Fraction::of(&values[prefix]), transitions });
    }
    Ok(Some(states))
}
