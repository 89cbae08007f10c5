//! What a search has settled in a game whose rules run the user's code.

use super::key::Key;
use games::impartial::search::{Goal, Table, Target};
use lang::Interpreter;
use lang::error::Result;
use lang::memo::Dependent;
use lang::value::Value;
use std::cell::RefCell;
use std::rc::Rc;

/// A table, which is emptied when a name that the rules have read changes.
#[derive(Default)]
pub struct Settled {
    table: RefCell<Rc<Table<Key>>>,
    dependent: Rc<Dependent>,
}

impl Settled {
    pub fn solve(
        &self,
        it: &mut Interpreter,
        start: Target<Key>,
        goal: Goal,
        options: &dyn Fn(&mut Interpreter, &Value) -> Result<Vec<Target<Key>>>,
    ) -> Result<u32> {
        if self.dependent.take_staleness() || self.table.borrow().is_full() {
            self.table.take();
        }
        let (table, effects) = (self.table.borrow().clone(), it.effects);
        let value = it.depending(&self.dependent, |it| table.solve(start, goal, |key| options(it, &key.value())));
        // Rules that draw or print are not remembered, like any such call. A failed search may be huge.
        if value.is_err() || effects != it.effects {
            self.table.take();
        }
        value
    }
}
