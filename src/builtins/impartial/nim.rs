//! Nim and its arithmetic.

use super::{Game, heaps};
use crate::Builtin;
use algebra::exact::Natural;
use algebra::exact::limits::{HEAP_OPTIONS, SOURCE_NESTING};
use check::term::HeapGame;
use games::impartial::nim;
use lang::Interpreter;
use lang::error::Result;
use lang::object::Object;
use lang::value::{Items, Value};
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "nim()",
        "Nim: take any amount from one heap. A position is a list of any number of heaps, or one heap. The bare name stands for the game.",
        ["winning_moves(nim, [3, 4, 5])", "{[1, 4, 5]}"],
        |_, _| Ok(Value::object(Nim)),
    ),
    Builtin::new(
        "nim_sum(values...)",
        "The sum in binary without carries of non-negative integers, or of a list of them.",
        ["nim_sum(5, 9)", "12"],
        |_, call| super::loopy::general_nim_sum(call).unwrap_or_else(|| Ok(nim::nim_sum(&call.spread()?).into())),
    )
    .with_shortcut(|values| crate::arithmetic::on_words(values, |a, b| (a >= 0 && b >= 0).then_some(a ^ b))),
    Builtin::new(
        "mex(values...)",
        "The least non-negative integer that is not among these, which may come as a set or a list.",
        ["mex({0, 1, 3})", "2"],
        |_, call| {
            // The answer is at most the number of values, so a large one plays no part.
            let mut small: Vec<_> =
                call.spread::<Natural>()?.iter().filter_map(|value| u32::try_from(value).ok()).collect();
            Ok(u64::from(nim::mex(&mut small)).into())
        },
    ),
];

pub struct Nim;

/// The positions after these moves, written the way that the position was.
fn after(position: &Value, moves: impl IntoIterator<Item = (usize, Natural)>) -> Result<Vec<Value>> {
    let option = |(place, left): (usize, Natural)| {
        let Some(heaps) = position.items() else { return Ok(left.into()) };
        Value::list(heaps[..place].iter().chain([&left.into()]).chain(&heaps[place + 1..]))
    };
    Ok(Items::collect(moves.into_iter().map(option))?.to_vec())
}

impl Game for Nim {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let heaps = heaps::position(position)?;
        HEAP_OPTIONS.admit(&heaps.iter().sum::<Natural>())?;
        let moves = heaps.iter().enumerate().flat_map(|(place, heap)| {
            (0_usize..).take_while(move |left| heap > left).map(move |left| (place, left.into()))
        });
        after(position, moves)
    }

    fn grundy(&self, _: &mut Interpreter, position: &Value) -> Result<Natural> {
        Ok(nim::nim_sum(&heaps::position(position)?))
    }

    fn winning_moves(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        after(position, nim::winning_moves(&heaps::position(position)?))
    }

    fn is_move(&self, _: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        Ok(nim::is_move(&heaps::position(from)?, &heaps::position(to)?))
    }

    /// Takes one from a largest heap.
    fn any_option(&self, _: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        let heaps = heaps::position(position)?.into_iter().enumerate();
        let largest = heaps.filter(|(_, heap)| *heap > 0).max_by(|a, b| a.1.cmp(&b.1));
        Ok(after(position, largest.map(|(place, heap)| (place, heap - Natural::from(1_u8))))?.pop())
    }

    /// The rules grow with the square of the number of heaps.
    fn rules(&self, heaps: usize) -> Option<HeapGame> {
        SOURCE_NESTING.admit(heaps).ok().map(|heaps| nim::rules(heaps.max(1)))
    }
}

impl Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("nim()")
    }
}

impl Object for Nim {
    fn type_name(&self) -> &'static str {
        "the game of Nim"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}
