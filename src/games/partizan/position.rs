//! A position of any built-in ruleset, with the table that it shares with its options.

use super::ruleset::{Ruleset, Solver, Table};
use super::strategy::Stated;
use super::{Game, Side};
use crate::loopy::arena::Arena;
use algebra::exact::budget::Budget;
use algebra::exact::limits::PARTIZAN_POSITIONS;
use algebra::exact::sorting::Arrange;
use algebra::exact::{Error, Integer, Result};
use check::certificate::strategy::Form;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

/// A built-in ruleset. It describes a position as the language writes it.
pub trait Named: Ruleset<Error = Error> + 'static {
    /// The rules in one of the checker's encodings on cells. Without one, the checker gets a table.
    fn encoded(&self, _position: &Self::Position) -> Option<Form> {
        None
    }

    /// The position that the checker's cells stand for.
    fn decoded(&self, start: &Self::Position, _cells: &[u8]) -> Self::Position {
        start.clone()
    }

    /// What a table calls a part.
    fn name(&self, _part: &Self::Position) -> Option<Vec<Integer>> {
        None
    }
}

pub trait Position: Display {
    fn options(&self, side: Side) -> Result<Vec<Rc<dyn Position>>>;
    fn value(&self) -> Result<Game>;
    /// Whether the side wins by starting in this position plus a game.
    fn wins(&self, beside: Game, first: Side) -> Result<bool>;
    fn distance(&self) -> u64;
    /// All that play can reach.
    fn explored(&self) -> Result<(Arena, Vec<Rc<dyn Position>>)>;
    fn stated(self: Rc<Self>) -> Result<Stated>;
    fn with_cells(&self, cells: &[u8]) -> Rc<dyn Position>;
}

struct Shared<R: Named> {
    rules: R,
    table: RefCell<Table<R::Position>>,
}

struct Placed<R: Named> {
    shared: Rc<Shared<R>>,
    position: R::Position,
}

pub fn start<R: Named>(rules: R, position: R::Position) -> Rc<dyn Position> {
    Rc::new(Placed { shared: Rc::new(Shared { rules, table: RefCell::default() }), position })
}

impl<R: Named> Placed<R> {
    fn moved(&self, position: R::Position) -> Rc<dyn Position> {
        Rc::new(Self { shared: self.shared.clone(), position })
    }
}

impl<R: Named> Position for Placed<R> {
    fn options(&self, side: Side) -> Result<Vec<Rc<dyn Position>>> {
        let mut options = self.shared.rules.options(&self.position, side)?;
        options.arrange();
        options.dedup();
        Ok(options.into_iter().map(|option| self.moved(option)).collect())
    }

    fn value(&self) -> Result<Game> {
        Solver::new(&self.shared.rules, &mut self.shared.table.borrow_mut()).value(&self.position)
    }

    fn wins(&self, beside: Game, first: Side) -> Result<bool> {
        Solver::new(&self.shared.rules, &mut self.shared.table.borrow_mut()).wins(&self.position, beside, first)
    }

    fn distance(&self) -> u64 {
        self.shared.rules.distance(&self.position)
    }

    fn explored(&self) -> Result<(Arena, Vec<Rc<dyn Position>>)> {
        let (rules, mut words) = (&self.shared.rules, Budget::new(PARTIZAN_POSITIONS));
        let (arena, positions) = Arena::explore([self.position.clone()], |position, side| {
            let options = rules.options(position, side)?;
            words.spend(options.iter().map(|option| rules.words(option)).sum()).map(|()| options)
        })?;
        Ok((arena, positions.into_iter().map(|position| self.moved(position)).collect()))
    }

    fn stated(self: Rc<Self>) -> Result<Stated> {
        let rules = &self.shared.rules;
        match rules.encoded(&self.position) {
            Some(form) => Stated::on_cells(form, self),
            None => Stated::tabulated(rules, &self.position, |part| rules.name(part)),
        }
    }

    fn with_cells(&self, cells: &[u8]) -> Rc<dyn Position> {
        self.moved(self.shared.rules.decoded(&self.position, cells))
    }
}

impl<R: Named> Display for Placed<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shared.rules.describe(&self.position))
    }
}
