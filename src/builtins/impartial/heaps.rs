//! Answering questions about a heap game: from a table where that is small, and else from its proof.

use super::Game;
use super::patterns::Shared;
use crate::Native;
use crate::native::prints_as_itself;
use crate::{Call, FromValue};
use algebra::exact::{self, Natural};
use check::certificate::Certificate;
use check::term::HeapGame;
use games::impartial::heaps::table::Table;
use games::impartial::heaps::{Analysis, HeapConjecture, Position};
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::object::Object;
use lang::value::Value;
use prove::Verdict;
use prove::automaton::Acceptor;
use prove::first_order::Solved;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// What a session has found out about each game.
#[derive(Default)]
struct KnownGames(std::collections::HashMap<HeapGame, Rc<Knowledge>>);

/// A position whose table has at most so many cells is answered from it, without a proof.
const SMALL_TABLE: usize = 1 << 16;

/// What a session has found out about one game.
pub struct Knowledge {
    pub analysis: Analysis,
    conjecture: OnceCell<Option<HeapConjecture>>,
    verdict: OnceCell<Verdict>,
    outcomes: RefCell<Option<Table<bool>>>,
    values: RefCell<Option<Table<u32>>>,
}

pub fn knowledge(it: &mut Interpreter, game: &HeapGame) -> Result<Rc<Knowledge>> {
    if let Some(known) = it.memory::<KnownGames>().0.get(game) {
        return Ok(known.clone());
    }
    let (conjecture, verdict, outcomes, values) = Default::default();
    let known = Rc::new(Knowledge { analysis: Analysis::new(game)?, conjecture, verdict, outcomes, values });
    it.memory::<KnownGames>().0.insert(game.clone(), known.clone());
    Ok(known)
}

/// An entry of a remembered table, which at least doubles its side when it is too small.
fn look_up<T: Copy>(
    table: &RefCell<Option<Table<T>>>,
    position: &[Natural],
    compute: impl Fn(usize) -> exact::Result<Table<T>>,
) -> Result<T> {
    if let Some(entry) = table.borrow().as_ref().and_then(|table| table.get(position)) {
        return Ok(entry);
    }
    let side = exact::limits::HEAP_TABLE_CELLS.admit(position.iter().max().unwrap_or(&Natural::from(0_u8)))? + 1;
    Ok(table.borrow_mut().insert(compute(side)?).get(position).expect("the table was made to hold the position"))
}

impl Knowledge {
    fn conjecture(&self) -> Result<Option<&HeapConjecture>> {
        if self.conjecture.get().is_none() {
            _ = self.conjecture.set(self.analysis.guess_losing()?);
        }
        Ok(self.conjecture.get().and_then(Option::as_ref))
    }

    /// The accepted description of the losing positions, or undecided with the reason.
    pub fn solved(&self, it: &mut Interpreter) -> Result<Solved<'_>> {
        let Some(conjecture) = self.conjecture()? else {
            return undecided(
                "no table suggests a description of the game's losing positions: periods, Beatty sequences, sectors and \
                 automata were tried; if you know them, state them, as in `prove(losing(game, [a, b]) iff ...)`",
            );
        };
        let verdict = self.verdict.get_or_init(|| it.record(conjecture.prove()));
        match verdict.certificate() {
            Some(Certificate::HeapGame(claim, evidence)) => Ok(Solved { claim, evidence }),
            _ => undecided(verdict.reason().unwrap_or_default()),
        }
    }

    fn position(&self, value: &Value) -> Result<Position> {
        let position = position(value)?;
        Ok(self.analysis.require_position(&position).map(|()| position)?)
    }

    fn is_small(&self, position: &[Natural]) -> bool {
        let side = position.iter().max().and_then(|largest| usize::try_from(largest).ok());
        side.is_some_and(|side| side.saturating_pow(position.len() as u32) < SMALL_TABLE)
    }

    fn tabulated(&self, position: &[Natural]) -> Result<bool> {
        look_up(&self.outcomes, position, |side| self.analysis.outcomes_below(side))
    }
}

/// A list of heaps, or one heap alone.
pub fn position(value: &Value) -> Result<Position> {
    if value.items().is_some() {
        Position::from_value(value)
    } else {
        Natural::from_value(value).map(|heap| vec![heap])
    }
}

/// Options are written the way that their position was.
fn like(model: &Value, options: Vec<Position>) -> Result<Vec<Value>> {
    options
        .into_iter()
        .map(|mut option| if model.items().is_some() { Value::list(option) } else { Ok(option.remove(0).into()) })
        .collect()
}

/// Whether another method is worth trying after this failure.
fn is_obstacle(error: &lang::error::Error) -> bool {
    matches!(error.engine(), Some(exact::Error::Undecided(_) | exact::Error::Limit { .. }))
}

impl Game for HeapGame {
    fn options(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let known = knowledge(it, self)?;
        like(position, known.analysis.options(&known.position(position)?)?)
    }

    fn is_move(&self, it: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        let known = knowledge(it, self)?;
        Ok(known.analysis.is_move(&known.position(from)?, &known.position(to)?))
    }

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        let known = knowledge(it, self)?;
        Ok(look_up(&known.values, &known.position(position)?, |side| known.analysis.grundy_below(side))?.into())
    }

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        let known = knowledge(it, self)?;
        let position = known.position(position)?;
        if known.is_small(&position) {
            match known.tabulated(&position) {
                Err(error) if is_obstacle(&error) => {}
                answer => return answer,
            }
        }
        match known.solved(it) {
            Ok(Solved { claim, .. }) => Ok(claim.automaton.accepts(&claim.numeration, &position)),
            Err(unsolved) if is_obstacle(&unsolved) => {
                known.tabulated(&position).map_err(|error| if is_obstacle(&error) { unsolved } else { error })
            }
            Err(error) => Err(error),
        }
    }

    fn winning_moves(&self, it: &mut Interpreter, value: &Value) -> Result<Vec<Value>> {
        let known = knowledge(it, self)?;
        let position = known.position(value)?;
        let from_table = || {
            let options = known.analysis.options(&position)?.into_iter();
            options
                .filter_map(|option| known.tabulated(&option).map(|loses| loses.then_some(option)).transpose())
                .collect::<Result<Vec<_>>>()
        };
        match known.is_small(&position).then(from_table) {
            Some(Ok(options)) => return like(value, options),
            Some(Err(error)) if !is_obstacle(&error) => return Err(error),
            _ => {}
        }
        let options = match known.solved(it) {
            Ok(Solved { claim, .. }) => known.analysis.winning_moves(&position, claim)?,
            Err(unsolved) if is_obstacle(&unsolved) => {
                from_table().map_err(|error| if is_obstacle(&error) { unsolved } else { error })?
            }
            Err(error) => return Err(error),
        };
        like(value, options)
    }

    fn any_option(&self, it: &mut Interpreter, value: &Value) -> Result<Option<Value>> {
        let known = knowledge(it, self)?;
        Ok(like(value, Vec::from_iter(known.analysis.any_option(&known.position(value)?)?))?.pop())
    }

    fn any_winning_move(&self, it: &mut Interpreter, value: &Value) -> Result<Option<Value>> {
        let known = knowledge(it, self)?;
        let position = known.position(value)?;
        let Some(Ok(Solved { claim, .. })) = (!known.is_small(&position)).then(|| known.solved(it)) else {
            return Ok(self.winning_moves(it, value)?.into_iter().min());
        };
        Ok(like(value, Vec::from_iter(known.analysis.any_winning_move(&position, claim)?))?.pop())
    }

    fn guess_losing(&self, it: &mut Interpreter) -> Result<Value> {
        Ok(knowledge(it, self)?.conjecture()?.cloned().map(Native::value).into())
    }

    fn guess_grundy(&self, it: &mut Interpreter, call: &Call) -> Result<Value> {
        if call.setting::<Value>("row")?.is_some() || call.setting::<Value>("checkpoint")?.is_some() {
            return fail("a heap game takes no `row` and no `checkpoint`");
        }
        if let Some(period) = knowledge(it, self)?.analysis.guess_period(call.setting("heaps")?)? {
            return Ok(Value::object(Shared(Rc::new(period))));
        }
        match knowledge(it, &self.beside_nim())?.conjecture()? {
            Some(graph) => Ok(Native::value(graph.clone().of_values())),
            None => undecided(
                "the Grundy values show no period and no automaton; state them to `prove`, or give more `heaps`",
            ),
        }
    }

    fn rules(&self, _: usize) -> Option<HeapGame> {
        Some(self.clone())
    }
}

prints_as_itself!(HeapGame);

impl Object for Native<HeapGame> {
    fn type_name(&self) -> &'static str {
        "a heap game"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_native_game::<HeapGame>()
    }
}
