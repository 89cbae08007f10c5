//! Guessing the periods of a family of subtraction games, as functions of its parameter.
//!
//! The period must be linear on each of a few residue classes of the parameter, but for some small values. The values up to
//! the end of the first period are then learnt as one automaton.

use super::subtraction::Subtraction;
use algebra::exact::periodic::{self, Repetition};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, budget, undecided};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::notation::when;
use algebra::symbolic::to_term::number;
use check::certificate::automatic::FamilyPeriod;
use check::term::{Identifier, Term};
use itertools::Itertools;
use prove::automatic::learn::learnt;
use prove::automaton::{BINARY, PlaceValues};

/// The periods are read from the games with a parameter below this.
const GAMES: usize = 96;
const LARGEST_MODULUS: usize = 12;
/// So many of them may be exceptions.
const EXCEPTIONS: usize = GAMES / 4;
/// The automaton is learnt from the heaps and the parameters below this.
const SIDE: usize = 1 << 10;
/// The most heaps that are computed, in multiples of the largest amount.
const REACH: usize = 40;

fn game(parameter: &Identifier, amounts: &[Term], k: usize) -> Result<Option<Subtraction>> {
    let amounts: Vec<_> = amounts.iter().map(|amount| evaluated(amount, vec![(parameter, k.into())])).try_collect()?;
    let amounts = amounts
        .iter()
        .map(|amount| amount.integer().filter(|x| *x > 0 && *x < 1 << 16))
        .collect::<Option<Vec<Integer>>>();
    amounts.map(|amounts| Subtraction::new(&amounts)).transpose()
}

fn values(game: &Subtraction, heaps: usize) -> Vec<usize> {
    let mut values = Vec::with_capacity(heaps);
    for heap in 0..heaps {
        let is_taken =
            |value: &usize| game.moves().iter().any(|&amount| amount <= heap && values[heap - amount] == *value);
        values.push((0..).find(|value| !is_taken(value)).unwrap_or_default());
    }
    values
}

/// A term with these values, and their law from the exceptions on.
fn law(lengths: &[usize], k: &Identifier) -> Option<(Term, impl Fn(usize) -> usize + use<>)> {
    let is_linear = |m: &usize| {
        (EXCEPTIONS..GAMES - 2 * m)
            .all(|k| lengths[k] + lengths[k + 2 * m] == 2 * lengths[k + m] && lengths[k] <= lengths[k + m])
    };
    let modulus = (1..=LARGEST_MODULUS).find(is_linear)?;
    let line = |residue: usize| {
        let k = (EXCEPTIONS..).find(|k| k % modulus == residue).unwrap_or_default();
        let slope = Rational::from_unsigneds(lengths[k + modulus] - lengths[k], modulus);
        (Rational::from(lengths[k]) - &slope * Rational::from(k), slope)
    };
    let (lines, symbol) = ((0..modulus).map(line).collect_vec(), || Term::Symbol(k.clone()));
    let at = |k: usize| &lines[k % modulus].0 + &lines[k % modulus].1 * Rational::from(k);
    let pieces = lines.iter().map(|(constant, slope)| number(slope) * symbol() + number(constant)).enumerate().rev();
    let (_, general) =
        pieces.reduce(|(_, others), (residue, own)| (0, when((symbol() % modulus).equal_to(residue), own, others)))?;
    let term = (0..EXCEPTIONS)
        .filter(|&k| at(k) != lengths[k])
        .fold(general, |rest, k| when(symbol().equal_to(k), lengths[k], rest));
    let early = lengths.to_vec();
    Some((term, move |k: usize| match early.get(k) {
        Some(&length) => length,
        None => {
            usize::try_from(&(&lines[k % modulus].0 + &lines[k % modulus].1 * Rational::from(k)).floor()).unwrap_or(0)
        }
    }))
}

/// Evidence that the checker has yet to see.
pub fn guess(parameter: &Identifier, amounts: &[Term]) -> Result<FamilyPeriod> {
    let games: Vec<_> = (0..SIDE).map(|k| game(parameter, amounts, k)).try_collect()?;
    let failure = |what: &str| {
        undecided(format!("{what} of the family is not seen to be linear on residue classes of `{parameter}`"))
    };
    let (mut periods, mut slope) = (Vec::new(), 0);
    for (k, game) in games[..GAMES].iter().enumerate() {
        budget::poll()?;
        let Some(game) = game else {
            periods.push(1);
            continue;
        };
        let Some(Repetition { preperiod, period }) = periodic::find(&values(game, REACH * (game.largest_move() + 8)))
        else {
            return failure("the period");
        };
        slope = slope.max(preperiod.div_ceil(k + 1));
        periods.push(period);
    }
    // In a class where the period does not grow, it is too short to cover the moves, and a multiple of it is taken.
    let bounded = periods[GAMES - LARGEST_MODULUS..]
        .iter()
        .copied()
        .filter(|period| periods[EXCEPTIONS..GAMES / 2].contains(period) && *period < EXCEPTIONS)
        .collect_vec();
    for (k, (period, game)) in periods.iter_mut().zip(&games).enumerate() {
        let largest = game.as_ref().map_or(1, Subtraction::largest_move);
        if k >= EXCEPTIONS && bounded.contains(period) || largest > 8 * *period {
            *period *= largest;
        }
    }
    let Some((period, period_at)) = law(&periods, parameter) else { return failure("the period") };
    let mut members = Vec::new();
    for (k, game) in games.iter().enumerate().filter_map(|(k, game)| Some((k, game.as_ref()?))) {
        let first = values(game, SIDE.min(slope * (k + 1) + period_at(k)));
        members.extend(first.into_iter().enumerate().map(|(heap, value)| [heap, k, value]));
    }
    let Some(start) = learnt(&BINARY, 3, &BINARY.longest_below(SIDE).0, members.iter().map(|member| &member[..]))?
    else {
        return failure("the pattern of values");
    };
    Ok(FamilyPeriod { preperiod: Term::from(slope) * (Term::Symbol(parameter.clone()) + 1), period, start })
}
