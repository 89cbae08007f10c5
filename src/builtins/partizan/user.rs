//! Partizan games given by two functions from a position to its options.

use crate::FromValue;
use crate::impartial::key::Key;
use crate::impartial::ruleset::{Rule, listed, options_by, parts};
use crate::impartial::settled::Settled;
use crate::impartial::worth::Worth;
use algebra::exact::Integer;
use games::impartial::search::{Goal, Position, Target};
use games::partizan::ruleset::{Part, Ruleset, Solver, Table, Values};
use games::partizan::strategy::Stated;
use games::partizan::{Game, Side};
use lang::Interpreter;
use lang::error::{Error, Result};
use lang::memo::Dependent;
use lang::object::{Object, same_type};
use lang::value::Value;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

#[derive(Clone)]
pub struct Partizan {
    rules: [Value; 2],
    /// What is settled. It is emptied when a name that the rules have read changes.
    known: Rc<RefCell<Table<Key>>>,
    dependent: Rc<Dependent>,
    outcomes: Rc<Settled<Turn>>,
}

/// A position, and who is to move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Turn(Key, Side);

impl Position for Turn {
    fn weight(&self) -> u64 {
        self.0.weight()
    }

    fn describe(&self) -> String {
        self.0.describe()
    }
}

/// The rules on positions as the user has them.
struct Running<'a> {
    rules: &'a [Value; 2],
    it: RefCell<&'a mut Interpreter>,
}

impl Ruleset for Running<'_> {
    type Position = Value;
    type Error = Error;

    fn options(&self, position: &Value, side: Side) -> Result<Vec<Value>> {
        options_by(&mut self.it.borrow_mut(), Rule(&self.rules[side as usize], Some(side)), position)
    }

    fn describe(&self, position: &Value) -> String {
        position.brief()
    }

    fn parts(&self, position: &Value, all: &mut Vec<Part<Value>>) {
        all.extend(parts(position).iter().cloned().map(Part::of));
    }
}

/// The same rules on packed positions, for the search.
struct Packed<'a>(Running<'a>);

impl Ruleset for Packed<'_> {
    type Position = Key;
    type Error = Error;

    /// The search asks only about parts.
    fn options(&self, part: &Key, side: Side) -> Result<Vec<Key>> {
        let options =
            listed(&mut self.0.it.borrow_mut(), Rule(&self.0.rules[side as usize], Some(side)), &part.value())?;
        Ok(options.iter().map(Key::of).collect())
    }

    fn describe(&self, position: &Key) -> String {
        position.value().brief()
    }

    fn parts(&self, position: &Key, all: &mut Vec<Part<Key>>) {
        match position {
            Key::Packed(_) => all.push(Part::of(position.clone())),
            Key::Whole(value) => all.extend(parts(value).iter().map(Key::of).map(Part::of)),
        }
    }

    fn shortcut(&self, part: &Key, _: Values<Self>) -> Result<Option<Game>> {
        Ok(if let Key::Whole(value) = part { value.as_object().map(|Worth(game)| *game) } else { None })
    }

    /// A call of the rules costs far more than its memory.
    fn words(&self, position: &Key) -> u64 {
        32 + position.words()
    }
}

impl Partizan {
    pub fn new(rules: [Value; 2]) -> Self {
        Self { rules, known: Rc::default(), dependent: Rc::default(), outcomes: Rc::default() }
    }

    fn running<'a>(&'a self, it: &'a mut Interpreter) -> Running<'a> {
        Running { rules: &self.rules, it: RefCell::new(it) }
    }

    pub fn options(&self, it: &mut Interpreter, position: &Value, side: Side) -> Result<Vec<Value>> {
        self.running(it).options(position, side)
    }

    /// The table is taken out meanwhile, since the rules may ask for values themselves.
    pub fn value(&self, it: &mut Interpreter, position: &Value) -> Result<Game> {
        let (table, effects) = (self.known.take(), it.effects);
        let mut table = if self.dependent.take_staleness() { Table::default() } else { table };
        let solve = |it: &mut Interpreter| Solver::new(&Packed(self.running(it)), &mut table).value(&Key::of(position));
        let value = it.depending(&self.dependent, solve)?;
        if effects == it.effects {
            self.known.replace(table);
        }
        Ok(value)
    }

    /// Whether the side wins by starting. The search ends at the first winning move, and finds values only for sums.
    pub fn wins(&self, it: &mut Interpreter, position: &Value, first: Side) -> Result<bool> {
        let target = |it: &mut Interpreter, position: &Value, mover: Side| {
            if position.as_object::<Worth>().is_none() && parts(position).len() == 1 {
                return Ok(Target::One(Turn(Key::of(position), mover)));
            }
            Ok(Target::Sum(Vec::new(), self.value(it, position)?.wins_first(mover)?.into()))
        };
        let options = |it: &mut Interpreter, Turn(position, mover): &Turn| {
            let options = listed(it, Rule(&self.rules[*mover as usize], Some(*mover)), &position.value())?;
            options.iter().map(|option| target(it, option, mover.other())).collect()
        };
        let start = target(it, position, first)?;
        Ok(self.outcomes.solve(it, start, Goal::Outcome, &options)? != 0)
    }

    pub fn stated(&self, it: &mut Interpreter, position: &Value) -> Result<Stated> {
        let name = |part: &Value| Integer::from_value(part).map(|n| vec![n]).or_else(|_| Vec::from_value(part)).ok();
        Stated::tabulated(&self.running(it), position, name)
    }
}

impl Display for Partizan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ruleset({}, {})", self.rules[0], self.rules[1])
    }
}

impl Object for Partizan {
    fn type_name(&self) -> &'static str {
        "a partizan ruleset"
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        self.rules.cmp(&same_type::<Self>(other).rules)
    }

    fn depth(&self) -> u64 {
        self.rules[0].depth().max(self.rules[1].depth()) + 1
    }
}
