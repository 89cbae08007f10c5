//! What a search has settled in a game whose rules run the user's code.

use super::key::Key;
use games::impartial::search::{Goal, Position, Table, Target};
use lang::Interpreter;
use lang::error::Result;
use lang::memo::Dependent;
use std::cell::RefCell;
use std::rc::Rc;

/// A table, which is emptied when a name that the rules have read changes.
pub struct Settled<P = Key> {
    table: RefCell<Rc<Table<P>>>,
    dependent: Rc<Dependent>,
}

impl<P> Default for Settled<P> {
    fn default() -> Self {
        Self { table: RefCell::default(), dependent: Rc::default() }
    }
}

/// The rule that gives a position's options.
type Options<'a, P> = dyn Fn(&mut Interpreter, &P) -> Result<Vec<Target<P>>> + 'a;

impl<P: Position> Settled<P> {
    pub fn solve(&self, it: &mut Interpreter, start: Target<P>, goal: Goal, options: &Options<'_, P>) -> Result<u32> {
        if self.dependent.take_staleness() || self.table.borrow().is_full() {
            self.table.take();
        }
        let (table, effects) = (self.table.borrow().clone(), it.effects);
        let value = it.depending(&self.dependent, |it| table.solve(start, goal, |position| options(it, position)));
        // Rules that draw or print are not remembered, like any such call. A failed search may be huge.
        if value.is_err() || effects != it.effects {
            self.table.take();
        }
        value
    }
}
