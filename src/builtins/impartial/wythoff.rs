//! Wythoff's game: a heap game with more known about its Grundy values.

use super::patterns::Shared;
use super::{Game, heaps};
use crate::{Builtin, Call};
use algebra::exact::Natural;
use algebra::exact::limits::{WYTHOFF_CELLS, WYTHOFF_ROW};
use algebra::exact::sorting::Arrange;
use check::term::HeapGame;
use games::impartial::pattern::Pattern;
use games::impartial::wythoff::MexSequence;
use games::impartial::wythoff::rules;
use games::impartial::wythoff_values::{Table, guess_row};
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::object::Object;
use lang::value::Value;
use prove::Verdict;
use std::collections::HashMap;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "wythoff()",
        "Wythoff's game: take any amount from one of two heaps, or the same from both. The bare name stands for it.",
        ["losing(wythoff, [3, 5])", "true"],
        |_, _| Ok(Value::object(Wythoff(rules()))),
    ),
    Builtin::new(
        "wythoff_mex(i)",
        "The smaller pile a of the losing position [a, a + i] of Wythoff's game, by the recurrence: the least number in no earlier pair.",
        ["seq(wythoff_mex(i), i = 0..5)", "[0, 1, 3, 4, 6, 8]"],
        |it, call| Ok(it.memory::<MexSequence>().get(call.get(0)?)?.into()),
    ),
];

/// Up to this row, and past this column, a proof of the row is quicker than a table.
const LAST_QUICK_ROW: usize = 48;
const LONGEST_SHORT_TABLE: usize = 1 << 12;

/// What a session has found out about the Grundy values.
#[derive(Default)]
pub struct WythoffValues {
    table: Table,
    rows: HashMap<usize, Verdict>,
}

pub struct Wythoff(HeapGame);

fn from_proved_row(it: &mut Interpreter, row: usize, column: &Natural) -> Result<Natural> {
    if !it.memory::<WythoffValues>().rows.contains_key(&row) {
        let verdict = it.record(guess_row(row)?.prove());
        it.memory::<WythoffValues>().rows.insert(row, verdict);
    }
    let verdict = &it.memory::<WythoffValues>().rows[&row];
    match Pattern::proved_by(verdict) {
        Some(pattern) => Ok(pattern.value(column)),
        None => undecided(verdict.reason().unwrap_or_default()),
    }
}

impl Game for Wythoff {
    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        let mut heaps = heaps::position(position)?;
        heaps.arrange();
        let [smaller, larger] = &heaps[..] else {
            return fail(format!("a position has 2 heap(s), not {}", heaps.len()));
        };
        let [a, b] = [smaller, larger].map(|heap| usize::try_from(heap).unwrap_or(usize::MAX));
        if Table::can_hold(a, b) && (a > LAST_QUICK_ROW || b < LONGEST_SHORT_TABLE) {
            Ok(it.memory::<WythoffValues>().table.get(a, b)?.into())
        } else if WYTHOFF_ROW.admit(a).is_ok() {
            from_proved_row(it, a, larger)
        } else {
            undecided(format!(
                "the Grundy values of Wythoff's game with two large heaps are an open problem; \
                 beyond a table of {} positions, the smaller heap must be at most {}",
                WYTHOFF_CELLS.most, WYTHOFF_ROW.most
            ))
        }
    }

    fn guess_grundy(&self, _: &mut Interpreter, call: &Call) -> Result<Value> {
        if call.setting::<Value>("heaps")?.or(call.setting("checkpoint")?).is_some() {
            return fail("a row of Wythoff's game takes neither `heaps` nor `checkpoint`");
        }
        let Some(row) = call.setting::<Natural>("row")? else {
            return undecided("to describe all Grundy values of Wythoff's game is an open problem; choose a `row`");
        };
        Ok(Value::object(Shared(guess_row(usize::try_from(&row).unwrap_or(usize::MAX))?.into())))
    }

    fn options(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        self.0.options(it, position)
    }

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        self.0.losing(it, position)
    }

    fn winning_moves(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        self.0.winning_moves(it, position)
    }

    fn any_option(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        self.0.any_option(it, position)
    }

    fn any_winning_move(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        self.0.any_winning_move(it, position)
    }

    fn is_move(&self, it: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        self.0.is_move(it, from, to)
    }

    fn guess_losing(&self, it: &mut Interpreter) -> Result<Value> {
        self.0.guess_losing(it)
    }

    fn rules(&self, heaps: usize) -> Option<HeapGame> {
        self.0.rules(heaps)
    }
}

impl Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("wythoff()")
    }
}

impl Object for Wythoff {
    fn type_name(&self) -> &'static str {
        "Wythoff's game"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}
