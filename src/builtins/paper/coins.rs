//! Dots and Boxes, Strings and Coins and Nimstring as values of the language.

use super::coins_game::{CoinGame, Goal, Layout};
use crate::arguments::{Positive, list_of};
use crate::{Builtin, Call, FromValue, Game};
use algebra::exact::Integer;
use algebra::exact::sorting::Arrange;
use check::term::joined;
use games::strings::Board;
use itertools::Itertools;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::Object;
use lang::value::Value;
use std::fmt::{self, Display};
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "dots_and_boxes(rows, columns?, drawn?)",
        "Dots and Boxes with so many rows and columns of boxes, or from a picture such as \"+-+ +/|/+ + +\". A drawn line is its number in reading order, or two dots [row, column]. The `margin` is how many more of the remaining boxes the player to move gets, and `best_moves` are the lines that achieve it. It also has its `start`, `strings` and `picture`.",
        ["dots_and_boxes(2, 2).margin", "2"],
        dots_and_boxes,
    ),
    Builtin::new(
        "strings_and_coins(strings)",
        "Strings and Coins, from a list of pairs of coins with 0 for the ground. Who cuts the last string of a coin takes it and moves again. The strings are numbered from 1, and the fields are those of `dots_and_boxes`.",
        ["strings_and_coins([[0, 1], [1, 2], [2, 3], [3, 0]]).margin", "-3"],
        |_, call| Ok(game(strings(call)?, Goal::MostCoins)),
    ),
    Builtin::new(
        "nimstring(game)",
        "Nimstring on a position of `dots_and_boxes` or `strings_and_coins`, or on a list of strings: who cannot move loses, even just after taking a coin. Its `value` is a Grundy value or \"loony\", and its `best_moves` are those that win.",
        ["nimstring(dots_and_boxes(1, 3)).value", "1"],
        |_, call| {
            let layout = match &call.values[0] {
                Value::List(_) => strings(call)?,
                _ => call.object::<CoinGame>(0, "a game of coins or boxes, or a list of strings")?.layout.clone(),
            };
            Ok(game(layout, Goal::LastMove))
        },
    ),
];

fn game(layout: Rc<Layout>, goal: Goal) -> Value {
    Value::object(CoinGame::new(layout, goal))
}

fn strings(call: &Call) -> Result<Rc<Layout>> {
    if !matches!(call.values[0], Value::List(_)) {
        return expected("a list of pairs of coins", &call.values[0]).map_err(|error| call.blame(0, error));
    }
    let strings: Vec<[usize; 2]> = call.get(0)?;
    Ok(Rc::new(Layout::new((1..=strings.len()).collect(), strings, None)?))
}

fn line(board: Board, value: &Value) -> Result<usize> {
    let line = match value {
        Value::List(_) => board.line_between(FromValue::from_value(value)?),
        _ => usize::from_value(value).ok().filter(|line| (1..=board.lines()).contains(line)),
    };
    let what = || format!("a line from 1 to {}, or two neighbouring dots of the board", board.lines());
    line.map_or_else(|| expected(&what(), value), Ok)
}

fn dots_and_boxes(_: &mut Interpreter, call: &Call) -> Result<Value> {
    let (board, mut drawn) = match &call.values[..] {
        [Value::Text(picture)] => Board::parse(picture).map_err(|error| call.blame(0, error))?,
        [_] => return fail("expected a picture, or the numbers of rows and columns"),
        _ => {
            let board = Board::new(call.get::<Positive>(0)?.0, call.get::<Positive>(1)?.0)?;
            let lines: Vec<Value> = call.optional(2)?.unwrap_or_default();
            let lines: Result<Vec<_>> = lines.iter().map(|value| line(board, value)).collect();
            (board, lines.map_err(|error| call.blame(2, error))?)
        }
    };
    drawn.arrange();
    let open = (1..=board.lines()).filter(|line| drawn.binary_search(line).is_err()).collect_vec();
    let strings = open.iter().map(|&line| board.boxes_beside(line)).collect();
    Ok(game(Rc::new(Layout::new(open, strings, Some(board))?), Goal::MostCoins))
}

impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(board) = self.board else {
            return write!(f, "strings_and_coins({:?})", self.strings);
        };
        let drawn = (1..=board.lines()).filter(|line| !self.labels.contains(line)).collect_vec();
        let drawn = if drawn.is_empty() { String::new() } else { format!(", {{{}}}", joined(&drawn, ", ")) };
        write!(f, "dots_and_boxes({}, {}{drawn})", board.rows, board.columns)
    }
}

impl Display for CoinGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.goal {
            Goal::MostCoins => self.layout.fmt(f),
            Goal::LastMove => write!(f, "nimstring({})", self.layout),
        }
    }
}

impl Object for CoinGame {
    fn type_name(&self) -> &'static str {
        "a game of coins or boxes"
    }

    fn field_names(&self) -> Vec<&'static str> {
        let result = if self.goal == Goal::MostCoins { "margin" } else { "value" };
        vec![result, "best_moves", "start", "strings", "picture"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        let (layout, all) = (&self.layout, self.layout.web.all());
        Ok(Some(match (name, self.goal) {
            ("margin", Goal::MostCoins) => Integer::from(self.margin(all)?).into(),
            ("value", Goal::LastMove) => self.nimber(all)?.map_or("loony".into(), |value| u64::from(value).into()),
            ("best_moves", _) => layout.labels_of(self.best_cuts(all, usize::MAX)?)?,
            ("start", _) => self.start().into(),
            ("strings", _) => list_of(&layout.strings, |&coins| Value::list(coins))?,
            ("picture", _) => layout.picture(all).into(),
            _ => return Ok(None),
        }))
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}
