//! Subtraction games.

use super::Game;
use super::game::GameValue;
use crate::AsNative;
use crate::Native;
use crate::{Builtin, Call, FromValue};
use algebra::exact::Natural;
use algebra::symbolic::evaluate::integer;
use check::certificate::Certificate;
use check::certificate::period::LosingPattern;
use check::ordered::Inserted;
use check::term::{HeapGame, joined};
use games::impartial::stream;
use games::impartial::subtraction::{self, LosingConjecture, Subtraction};
use lang::Interpreter;
use lang::error::{Result, undecided};
use lang::object::Object;
use lang::value::Value;
use prove::Verdict;
use std::fmt::{self, Display};

/// The verdicts that a session has on the periods of games.
#[derive(Default)]
struct Periods(std::collections::HashMap<Subtraction, Verdict>);

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "subtraction(moves)",
        "The game in which a move takes one of these amounts from a pile. Who cannot move loses.",
        ["subtraction({4, 1, 3})", "subtraction({1, 3, 4})"],
        |_, call| Ok(Native::value(Subtraction::new(&call.get::<Vec<_>>(0)?).map_err(|error| call.blame(0, error))?)),
    ),
    Builtin::new(
        "prove_losing(game, period, residues)",
        "The verdict on whether a pile n >= 0 of a subtraction game loses exactly when n mod period is among the residues.",
        ["prove_losing(subtraction({2, 4, 7}), 3, {0}).counterexample", "1"],
        |it, call| {
            Ok(Native::value(
                it.record(game(call)?.prove_residues(&call.get(1)?, &call.get::<Vec<_>>(2)?.into_iter().inserted())?),
            ))
        },
    ),
    Builtin::new(
        "count_losing(game, last)",
        "How many of the piles from 0 to `last` lose, in a game on one pile. A subtraction game's outcomes are all computed, in memory that depends only on its moves.",
        ["count_losing(subtraction({1, 3, 4}), 10^6)", "285715"],
        |it, call| match call.values[0].as_native() {
            Some(game) => Ok(stream::count_losing(game, call.get(1)?)?.into()),
            None => Ok(GameValue::first(it, call)?.losing_piles(it, call.get(1)?)?.len().into()),
        },
    ),
];

fn game<'a>(call: &'a Call) -> Result<&'a Subtraction> {
    call.native(0, "a subtraction game")
}

/// Piles up to this size are answered from a table, which needs no period.
const LARGEST_TABULATED: usize = 1 << 12;

impl Game for Subtraction {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let pile = Natural::from_value(position)?;
        Ok(self
            .moves()
            .iter()
            .filter(|&&amount| amount <= pile)
            .map(|&amount| (&pile - Natural::from(amount)).into())
            .collect())
    }

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        super::heap_values::subtraction_grundy(it, self, position)
    }

    fn guess_grundy(&self, it: &mut Interpreter, call: &Call) -> Result<Value> {
        let game = games::impartial::breaking::Breaking::Subtraction(self.clone());
        super::heap_values::guess_grundy(it, &game, call)
    }

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        let pile = Natural::from_value(position)?;
        let small = usize::try_from(&pile).ok().filter(|&pile| pile <= LARGEST_TABULATED.max(self.largest_move()));
        if let Some(pile) = small {
            return Ok(self.outcomes(pile + 1)?[pile]);
        }
        if !it.memory::<Periods>().0.contains_key(self) {
            let verdict = it.record(Subtraction::guess_losing(self)?.prove());
            it.memory::<Periods>().0.insert(self.clone(), verdict);
        }
        let verdict = &it.memory::<Periods>().0[self];
        match verdict.certificate().and_then(Certificate::losing_pattern) {
            Some(pattern) => Ok(subtraction::loses(pattern, &pile)),
            None => undecided(verdict.reason().unwrap_or_default()),
        }
    }

    fn losing_piles(&self, _: &mut Interpreter, last: usize) -> Result<Vec<usize>> {
        Ok(itertools::Itertools::positions(self.outcomes(last + 1)?.into_iter(), |loses| loses).collect())
    }

    fn guess_losing(&self, _: &mut Interpreter) -> Result<Value> {
        Ok(Native::value(Subtraction::guess_losing(self)?))
    }

    fn rules(&self, _: usize) -> Option<HeapGame> {
        Some(Subtraction::rules(self))
    }
}

pub(super) const PATTERN_FIELDS: [&str; 5] = ["moves", "preperiod", "early", "period", "residues"];

pub(super) fn pattern_field(pattern: &LosingPattern, name: &str) -> Result<Option<Value>> {
    Ok(Some(match name {
        "moves" => Value::set(pattern.moves.iter().map(integer))?,
        "preperiod" => integer(&pattern.preperiod).into(),
        "early" => Value::set(pattern.early.iter().map(integer))?,
        "period" => integer(&pattern.period).into(),
        "residues" => Value::set(pattern.residues.iter().map(integer))?,
        _ => return Ok(None),
    }))
}

impl Display for Native<Subtraction> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "subtraction({{{}}})", joined(self.moves(), ", "))
    }
}

impl Object for Native<Subtraction> {
    fn type_name(&self) -> &'static str {
        "a subtraction game"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_native_game::<Subtraction>()
    }
}

impl Display for Native<LosingConjecture> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "conjectured: {}\n  fits the first {} piles", self.pattern, self.piles)
    }
}

impl Object for Native<LosingConjecture> {
    fn type_name(&self) -> &'static str {
        "a conjecture on losing piles"
    }

    fn field_names(&self) -> Vec<&'static str> {
        [&["status"], &PATTERN_FIELDS[..]].concat()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        if name == "status" { Ok(Some("conjectured".into())) } else { pattern_field(&self.pattern, name) }
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [pile] = arguments else { return lang::error::fail("the conjecture takes one pile") };
        Ok(Some(subtraction::loses(&self.pattern, &FromValue::from_value(pile)?).into()))
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.0.prove()))
    }
}
