//! Rules, and the values and outcomes of their positions.
//!
//! A position is broken into independent parts, each in a normal form under the symmetries of the
//! rules, and a table holds what is known of each. A value is the sum of those of the parts. An
//! outcome needs values only for the small parts, and searches the rest until one move wins.

use super::{Game, Side, for_both};
use algebra::exact::limits::{GAME_DEPTH, PARTIZAN_MOVES, PARTIZAN_POSITIONS};
use algebra::exact::sorting::Arrange;
use algebra::exact::stack::with_room;
use algebra::exact::{Error, budget};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// A summand of a position. With `Side::Right` it stands for its negative.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part<P> {
    pub position: P,
    pub sign: Side,
}

impl<P> Part<P> {
    pub fn of(position: P) -> Self {
        Self { position, sign: Side::Left }
    }
}

/// Gives the value of another position.
pub type Values<'a, R> = &'a mut dyn FnMut(&<R as Ruleset>::Position) -> Result<Game, <R as Ruleset>::Error>;

/// Only `options` and `describe` are required. The rest makes the search faster.
pub trait Ruleset {
    type Position: Clone + Ord + Hash;
    type Error: From<Error>;

    fn options(&self, position: &Self::Position, side: Side) -> Result<Vec<Self::Position>, Self::Error>;

    /// For a message.
    fn describe(&self, position: &Self::Position) -> String;

    /// Adds parts whose sum equals the position.
    fn parts(&self, position: &Self::Position, parts: &mut Vec<Part<Self::Position>>) {
        parts.push(Part::of(position.clone()));
    }

    /// The value of a part by a theorem.
    fn shortcut(&self, _part: &Self::Position, _values: Values<Self>) -> Result<Option<Game>, Self::Error> {
        Ok(None)
    }

    /// Whether a part's value is likely to cost less than searching it.
    fn is_small(&self, _part: &Self::Position) -> bool {
        true
    }

    /// A search of the ruleset's own for whether the side wins by starting.
    fn search(&self, _position: &Self::Position, _first: Side) -> Option<Result<bool, Self::Error>> {
        None
    }

    /// Where moves can be undone, a winner must keep this falling in order to finish.
    fn distance(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// About how many machine words it takes.
    fn words(&self, _position: &Self::Position) -> u64 {
        2
    }
}

/// Large parts, the value of the small ones, and who is to move.
type State<P> = (Vec<Part<P>>, Game, Side);

/// What is known of the positions of one ruleset.
pub struct Table<P> {
    /// `None` while a part waits for its options.
    values: FxHashMap<P, Option<Game>>,
    wins: FxHashMap<State<P>, bool>,
    words: u64,
}

impl<P> Default for Table<P> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), wins: FxHashMap::default(), words: 0 }
    }
}

/// One question and its work.
pub struct Solver<'a, R: Ruleset> {
    rules: &'a R,
    table: &'a mut Table<R::Position>,
    moves: budget::Budget,
    depth: u64,
}

impl<'a, R: Ruleset> Solver<'a, R> {
    pub fn new(rules: &'a R, table: &'a mut Table<R::Position>) -> Self {
        if table.words > PARTIZAN_POSITIONS.most / 2 {
            *table = Table::default();
        }
        Self { rules, table, moves: budget::Budget::new(PARTIZAN_MOVES), depth: 0 }
    }

    fn deeper<T>(&mut self, words: u64, task: impl FnOnce(&mut Self) -> Result<T, R::Error>) -> Result<T, R::Error> {
        self.table.words += words + 4;
        PARTIZAN_POSITIONS.admit(self.table.words)?;
        GAME_DEPTH.admit(self.depth)?;
        self.depth += 1;
        let result = with_room(|| task(self));
        self.depth -= 1;
        result?
    }

    fn options(&mut self, position: &R::Position, side: Side) -> Result<Vec<R::Position>, R::Error> {
        let options = self.rules.options(position, side)?;
        self.moves.spend(options.iter().map(|option| self.rules.words(option) / 2).sum())?;
        Ok(options)
    }

    pub fn value(&mut self, position: &R::Position) -> Result<Game, R::Error> {
        self.value_using(position, &mut Vec::new())
    }

    fn value_using(&mut self, position: &R::Position, parts: &mut Vec<Part<R::Position>>) -> Result<Game, R::Error> {
        self.rules.parts(position, parts);
        let mut total: Option<Game> = None;
        while let Some(part) = parts.pop() {
            let value = self.value_of_part(&part.position)?.signed(part.sign)?;
            total = Some(total.map_or(Ok(value), |total| total.plus(value))?);
        }
        Ok(total.map_or_else(|| Game::number(0), Ok)?)
    }

    fn value_of_part(&mut self, part: &R::Position) -> Result<Game, R::Error> {
        match self.table.values.get(part) {
            Some(Some(known)) => return Ok(*known),
            Some(None) => {
                return Err(Error::Cycle(format!(
                    "the game has a cycle through the position {}",
                    self.rules.describe(part)
                ))
                .into());
            }
            None => self.table.values.insert(part.clone(), None),
        };
        let value = self.deeper(self.rules.words(part), |this| {
            if let Some(value) = this.rules.shortcut(part, &mut |other| this.value(other))? {
                return Ok(value);
            }
            let mut parts = Vec::new();
            let values =
                |side| this.options(part, side)?.iter().map(|option| this.value_using(option, &mut parts)).collect();
            Ok(Game::new(for_both::<_, R::Error>(values)?)?)
        });
        match value {
            Ok(value) => self.table.values.insert(part.clone(), Some(value)),
            Err(_) => self.table.values.remove(part),
        };
        value
    }

    /// Whether the side wins by starting in the position plus a game.
    pub fn wins(&mut self, position: &R::Position, beside: Game, first: Side) -> Result<bool, R::Error> {
        if let Some(found) = beside.is_zero().then(|| self.rules.search(position, first)).flatten() {
            return found;
        }
        let state = self.with(&Part::of(position.clone()), (Vec::new(), beside, first))?;
        self.search(state)
    }

    fn with(
        &mut self,
        added: &Part<R::Position>,
        (mut large, mut small, mover): State<R::Position>,
    ) -> Result<State<R::Position>, R::Error> {
        let mut parts = Vec::new();
        self.rules.parts(&added.position, &mut parts);
        for mut part in parts {
            part.sign = part.sign.times(added.sign);
            if self.rules.is_small(&part.position) || self.table.values.contains_key(&part.position) {
                small = small.plus(self.value_of_part(&part.position)?.signed(part.sign)?)?;
            } else {
                large.push(part);
            }
        }
        large.arrange();
        Ok((large, small, mover))
    }

    fn search(&mut self, state: State<R::Position>) -> Result<bool, R::Error> {
        let (large, small, mover) = &state;
        if large.is_empty() {
            return Ok(small.wins_first(*mover)?);
        }
        if let Some(&known) = self.table.wins.get(&state) {
            return Ok(known);
        }
        let words = large.iter().map(|part| self.rules.words(&part.position) + 4).sum();
        let wins = self.deeper(words, |this| this.has_winning_move(&state))?;
        self.table.wins.insert(state, wins);
        Ok(wins)
    }

    /// The moves that leave the opponent the fewest, beside one's own, are tried first.
    fn has_winning_move(&mut self, (large, small, mover): &State<R::Position>) -> Result<bool, R::Error> {
        let mut moves = Vec::new();
        for (place, part) in large.iter().enumerate() {
            let side = mover.times(part.sign);
            let lead = |this: &mut Self, position: &R::Position| -> Result<i64, R::Error> {
                Ok(this.options(position, side)?.len() as i64 - this.options(position, side.other())?.len() as i64)
            };
            let before = lead(self, &part.position)?;
            for option in self.options(&part.position, side)? {
                moves.push((before - lead(self, &option)?, place, option));
            }
        }
        moves.arrange_by_key(|(loss, ..)| *loss);
        for (_, place, position) in moves {
            let mut others = large.clone();
            let sign = others.remove(place).sign;
            let next = self.with(&Part { position, sign }, (others, *small, mover.other()))?;
            if !self.search(next)? {
                return Ok(true);
            }
        }
        for option in small.options(*mover)? {
            if !self.search((large.clone(), option, mover.other()))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
