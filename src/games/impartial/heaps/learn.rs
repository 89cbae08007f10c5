//! Losing positions that an automaton accepts in one of the usual numerations.

use super::table::Table;
use super::{Description, Reading};
use algebra::exact::Result;
use algebra::exact::parallel;
use algebra::exact::sorting::Arranged;
use check::certificate::automatic::{Automaton, Numeration};
use itertools::Itertools;
use prove::automatic::learn::{acceptor, learnt};
use prove::automatic::numerations::usual;
use prove::automaton::BINARY;
use prove::automaton::PlaceValues;

/// A larger automaton that was read from the whole table has most likely just memorised it.
const MOST_UNTESTED_STATES: usize = 200;

/// A table with more losing positions than this is cut down for learning, and then used for testing.
const MOST_WORDS: usize = 1 << 16;

/// An automaton that gives the whole table: a binary one, since a set that two systems recognise is
/// recognised by all (Cobham, Semenov), and otherwise the smallest.
/// Rules that hold a square root allow only their
/// own numeration.
pub(super) fn describe(table: &Table<bool>, own: &Numeration, reading: Reading) -> Result<Option<Description>> {
    let mut losing = table
        .losing_positions()
        .map(|position| (position.iter().copied().max().unwrap_or(0), position))
        .k_smallest(MOST_WORDS + 1)
        .collect_vec();
    let side = if losing.len() > MOST_WORDS { losing[MOST_WORDS].0 } else { table.side };
    let side = side.min(reading.part_of(table.side));
    losing.truncate(MOST_WORDS);
    from_positions(&losing, side, table, own, reading)
}

/// Likewise from all the losing positions below a side, each after its largest heap and in the order of that.
pub(super) fn from_positions(
    losing: &[(usize, Vec<usize>)],
    side: usize,
    table: &Table<bool>,
    own: &Numeration,
    reading: Reading,
) -> Result<Option<Description>> {
    let candidates = if *own == BINARY { usual() } else { vec![own.clone()] };
    let learn = |numeration: Numeration| {
        let (places, side) = numeration.longest_below(side);
        let inside = losing.iter().take_while(|(largest, _)| *largest < side).map(|(_, position)| &position[..]);
        Ok(learnt(&numeration, table.heaps, &places, inside)?.map(|automaton| (numeration, automaton)))
    };
    let found = parallel::try_map(candidates, learn)?.into_iter().flatten();
    let is_credible = |(numeration, automaton): &(Numeration, Automaton)| {
        (reading == Reading::Cautious || automaton.states.len() <= MOST_UNTESTED_STATES)
            && agrees(automaton, numeration, table)
    };
    let smallest = found
        .arranged_by_key(|(numeration, automaton)| (*numeration != BINARY, automaton.states.len()))
        .find(is_credible);
    Ok(smallest.map(|(numeration, automaton)| Description { numeration, automaton: Some(automaton), formula: None }))
}

/// Losing positions are tested first: they are few, and a wrong automaton soon misses one.
fn agrees(automaton: &Automaton, numeration: &Numeration, table: &Table<bool>) -> bool {
    let accepts = acceptor(automaton, numeration, table.side - 1);
    table.losing_positions().all(|position| accepts(&position))
        && table.entries.iter().positions(|loses| !loses).all(|cell| !accepts(&table.position(cell)))
}
