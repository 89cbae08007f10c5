//! Sprouts as a game of the language.

use crate::impartial::naming::{Naming, NumberedMoves};
use crate::{Builtin, FromValue, Game};
use algebra::exact::limits::SPROUTS_MOVES;
use algebra::exact::sorting::Arranged;
use algebra::exact::{self, Natural};
use games::sprouts::{Position, Solver};
use itertools::Itertools;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::Object;
use lang::value::Value;
use std::cell::RefCell;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[Builtin::new(
    "sprouts()",
    "Sprouts: join two spots, or a spot to itself, and put a new spot on the curve. No curves cross, and no spot has more than three ends. A position is a number of spots, or a text such as \"0.0.AB|0.AB\", with `.` between boundaries, `|` between regions and `+` between independent lands.",
    ["seq(losing(sprouts, n), n = 1..4)", "[true, true, false, false]"],
    |_, _| Ok(Value::object(Sprouts::default())),
)];

#[derive(Default)]
struct Sprouts(RefCell<Solver>);

fn read(position: &Value) -> Result<Position> {
    match position {
        Value::Text(text) => Ok(Position::parse(text)?),
        Value::Scalar(_) => Ok(Position::of_spots(usize::from_value(position)?)?),
        _ => expected("a number of spots, or a position such as \"0.AB|AB\"", position),
    }
}

/// In the order of their texts, by which play numbers them.
fn options(position: &Value) -> Result<Vec<Value>> {
    Ok(read(position)?.options()?.iter().map(|option| Value::from(option.to_string())).arranged().collect())
}

impl Sprouts {
    /// The solver is kept for the next question, unless it has failed or grown large.
    fn ask<T>(&self, position: &Value, question: fn(&mut Solver, &Position) -> exact::Result<T>) -> Result<T> {
        let (position, mut solver) = (read(position)?, self.0.take());
        let answer = question(&mut solver, &position)?;
        if SPROUTS_MOVES.admit(4 * solver.lands_met()).is_ok() {
            self.0.replace(solver);
        }
        Ok(answer)
    }
}

impl Game for Sprouts {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        options(position)
    }

    fn grundy(&self, _: &mut Interpreter, position: &Value) -> Result<Natural> {
        Ok(self.ask(position, Solver::nimber)?.into())
    }

    fn losing(&self, _: &mut Interpreter, position: &Value) -> Result<bool> {
        self.ask(position, Solver::loses)
    }

    fn any_winning_move(&self, _: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        Ok(self.ask(position, Solver::winning_move)?.map(|option| option.to_string().into()))
    }

    fn naming(&self) -> Naming<'_> {
        Naming::Number(self)
    }
}

impl NumberedMoves for Sprouts {
    fn legend(&self, position: &Value) -> Result<String> {
        Ok((1..).zip(options(position)?).map(|(number, option)| format!("{number}: {option}")).join("\n"))
    }

    fn after_number(&self, from: &Value, number: usize) -> Result<Value> {
        let options = options(from)?;
        match number.checked_sub(1).and_then(|place| options.get(place)) {
            Some(option) => Ok(option.clone()),
            None => fail(format!("the moves have the numbers 1 to {}", options.len())),
        }
    }
}

impl Display for Sprouts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("sprouts")
    }
}

impl Object for Sprouts {
    fn type_name(&self) -> &'static str {
        "the game of Sprouts"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}
