//! Games on a few numbers of any size, whose losing positions are known in closed form.

use crate::impartial::search::{self, Goal, Table, Target};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{HEAP_OPTIONS, SEARCHED_POSITIONS, STRIP_COINS};
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Result, invalid};
use itertools::Itertools;
use std::iter::successors;

pub type Position = Vec<Natural>;
pub type Options<'a> = Box<dyn Iterator<Item = Position> + 'a>;

/// Every method but the first takes positions in normal form.
pub trait Chips {
    /// The normal form, or why the numbers are no position.
    fn position(&self, numbers: Vec<Natural>) -> Result<Position>;

    /// Lazily, since there may be very many.
    fn options<'a>(&'a self, position: &'a [Natural]) -> Options<'a>;

    fn is_move(&self, from: &[Natural], to: &[Natural]) -> bool;

    /// The Grundy value, if a formula gives it.
    fn value(&self, _position: &[Natural]) -> Option<Natural> {
        None
    }

    fn is_losing(&self, position: &[Natural]) -> bool;

    /// A few lists of numbers that hold a winning move if there is one.
    fn candidates(&self, position: &[Natural]) -> Vec<Position>;

    /// Whether the candidates hold every winning move.
    fn has_all_candidates(&self) -> bool {
        true
    }

    fn winning_candidates(&self, position: &[Natural]) -> Vec<Position> {
        let candidates = self.candidates(position).into_iter().filter_map(|numbers| self.position(numbers).ok());
        candidates.filter(|option| self.is_move(position, option) && self.is_losing(option)).collect()
    }

    fn listed_options(&self, position: &[Natural]) -> Result<Vec<Position>> {
        let (mut count, mut words) = (Budget::new(HEAP_OPTIONS), Budget::new(SEARCHED_POSITIONS));
        let charged = |option: Position| {
            count.spend(1)?;
            words.spend(search::Position::weight(&option)).map(|()| option)
        };
        self.options(position).map(charged).collect()
    }

    fn grundy(&self, position: &[Natural], known: &Table<Position>) -> Result<Natural> {
        if let Some(value) = self.value(position) {
            return Ok(value);
        }
        if self.is_losing(position) {
            return Ok(Natural::ZERO);
        }
        let options = |from: &Position| self.listed_options(from).map(|all| all.into_iter().map(Target::One).collect());
        known.solve(Target::One(position.to_vec()), Goal::Grundy, options).map(Natural::from)
    }
}

impl search::Position for Position {
    fn weight(&self) -> u64 {
        1 + self.iter().map(|n| 1 + n.significant_bits() / 256).sum::<u64>()
    }

    fn describe(&self) -> String {
        format!("[{}]", self.iter().join(", "))
    }
}

/// The numbers from `start` that are below `end`.
pub fn between(start: Natural, end: Natural) -> impl Iterator<Item = Natural> + Clone {
    successors(Some(start), |n| Some(n + Natural::ONE)).take_while(move |n| *n < end)
}

pub fn replaced(position: &[Natural], place: usize, number: Natural) -> Position {
    let mut changed = position.to_vec();
    changed[place] = number;
    changed
}

/// The squares of coins on a strip, in increasing order.
pub fn distinct_squares(mut squares: Vec<Natural>) -> Result<Position> {
    STRIP_COINS.admit(squares.len())?;
    squares.arrange();
    match squares.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => invalid(format!("two coins are on the square {}", pair[0])),
        None => Ok(squares),
    }
}
