//! A game as a player meets it: the moves that are open, and the best reply to each.

mod reading;

use crate::GameValue;
pub use crate::Naming;
use crate::partizan::subject::Subject;
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::{self};
pub use games::partizan::Side;
use itertools::Itertools;
use lang::error::{Error, Result, fail};
use lang::function::Env;
use lang::syntax::Statement;
use lang::value::Value;
use lang::{Interpreter, ScriptError};
use reading::{board_text, expression, read};
use std::path::PathBuf;

type Public<T> = std::result::Result<T, ScriptError>;

pub struct Opponent {
    it: Interpreter,
    game: Rules,
}

enum Rules {
    Impartial(GameValue),
    /// A partizan ruleset, or nothing if each position knows its own.
    Partizan(Option<Value>),
}

fn subject(it: &mut Interpreter, ruleset: Option<&Value>, position: &Value) -> Result<Subject> {
    let values = ruleset.into_iter().chain([position]).cloned().collect_vec();
    Ok(Subject::of(it, &values)?.0)
}

impl Rules {
    fn naming(&self) -> Naming<'_> {
        match self {
            Self::Impartial(game) => game.naming(),
            Self::Partizan(Some(_)) => Naming::Position,
            Self::Partizan(None) => Naming::Place,
        }
    }

    fn subject(&self, it: &mut Interpreter, position: &Value) -> Result<Subject> {
        match self {
            Self::Impartial(game) => Ok(Subject::Impartial { game: game.clone(), position: position.clone() }),
            Self::Partizan(ruleset) => subject(it, ruleset.as_ref(), position),
        }
    }

    fn winner(&self, it: &mut Interpreter, position: &Value, first: Side) -> Result<Option<Side>> {
        self.subject(it, position)?.winner(it, first)
    }

    fn options(&self, it: &mut Interpreter, position: &Value, side: Side) -> Result<Vec<Value>> {
        let options = match self {
            Self::Impartial(game) => game.options(it, position)?,
            Self::Partizan(ruleset) => {
                subject(it, ruleset.as_ref(), position)?.options(it, side)?.iter().map(Subject::shown).collect()
            }
        };
        Ok(options.into_iter().arranged().dedup().collect())
    }

    fn is_move(&self, it: &mut Interpreter, from: &Value, to: &Value, side: Side) -> Result<bool> {
        if let Self::Impartial(game) = self {
            game.is_move(it, from, to)
        } else {
            Ok(self.options(it, from, side)?.contains(to))
        }
    }
}

impl Opponent {
    /// The source text ends in a game, and definitions may come before it. A game that is itself a
    /// position comes back as the start.
    pub fn new(mut it: Interpreter, source: &str) -> Public<(Self, Option<Value>)> {
        let (game, start) = it.guarded(|it| {
            let mut statements = it.parse("game", source, PathBuf::new())?;
            let Some(Statement::Show(last)) = statements.pop() else {
                return fail("expected a game, such as nim, wythoff or subtraction({1, 2})");
            };
            it.execute(&statements)?;
            let value = match it.evaluate(&last, &Env::default())? {
                Value::Scalar(x) if x.as_symbol().is_some_and(|name| name.as_str() == "decreasing") => {
                    expression(it, "decreasing_game")?
                }
                value => value,
            };
            match Subject::is_partizan(&value).then(|| subject(it, None, &value).is_ok()) {
                Some(true) => Ok((Rules::Partizan(None), Some(value))),
                Some(false) if matches!(value, Value::Object(_)) => Ok((Rules::Partizan(Some(value)), None)),
                _ => GameValue::of(it, &value)
                    .map(|game| (Rules::Impartial(game.clone()), game.start()))
                    .map_err(|error| error.at(last.span)),
            }
        })?;
        Ok((Self { it, game }, start))
    }

    pub fn is_partizan(&self) -> bool {
        matches!(self.game, Rules::Partizan(_))
    }

    pub fn naming(&self) -> Naming<'_> {
        self.game.naming()
    }

    /// `None` is a draw.
    pub fn winner(&mut self, position: &Value, first: Side) -> Public<Option<Side>> {
        self.it.guarded(|it| self.game.winner(it, position, first))
    }

    /// The position that the text names, and who wins there.
    pub fn start(&mut self, text: &str, first: Side) -> Public<(Value, Option<Side>)> {
        self.it.guarded(|it| {
            let position = read(it, text)?;
            let winner = self.game.winner(it, &position, first);
            match (winner, &position) {
                // One heap may be written without its brackets.
                (Err(error), Value::Scalar(_)) if is_misfit(&error) => {
                    let heaps = Value::list([position])?;
                    self.game.winner(it, &heaps, first).map(|winner| (heaps, winner)).map_err(|_| error)
                }
                (winner, _) => Ok((position, winner?)),
            }
        })
    }

    /// The option of `from` that the text names, or an error that says why it names none.
    pub fn option_named(&mut self, from: &Value, text: &str, side: Side) -> Public<Value> {
        let naming = self.game.naming();
        self.it.guarded(|it| {
            if matches!(naming, Naming::Place) {
                let is_named = |(number, option): &(usize, Value)| {
                    text == number.to_string()
                        || text.parse::<usize>().is_err() && board_text(text) == board_text(&option.to_string())
                };
                let found = (1..).zip(self.game.options(it, from, side)?).find(is_named);
                return found
                    .map_or_else(|| fail("that is neither an option nor the number of one"), |(_, option)| Ok(option));
            }
            if !matches!(naming, Naming::Position)
                && let Ok(name) = read(it, text)
                && let Some(option) = naming.option(from, &name)?
            {
                return Ok(option);
            }
            let to = match from {
                Value::Text(_) if !text.starts_with('"') => text.into(),
                _ => read(it, text)?,
            };
            // The brackets around one heap are optional, and so is their shape around a set.
            let others = match (&to, from) {
                (Value::List(items), Value::Set(_)) => vec![Value::set(items.iter())?],
                (Value::List(items), _) if items.len() == 1 => vec![items[0].clone()],
                (Value::Scalar(_), Value::Set(_)) => vec![Value::set([&to])?],
                (Value::Scalar(_), _) => vec![Value::list([&to])?],
                _ => Vec::new(),
            };
            let mut readings = [vec![to.clone()], others].concat();
            readings.arrange_by_key(|reading| std::mem::discriminant(reading) != std::mem::discriminant(from));
            for reading in readings {
                match self.game.is_move(it, from, &reading, side) {
                    Ok(true) => return Ok(reading),
                    Err(error) if !is_misfit(&error) => return Err(error),
                    _ => {}
                }
            }
            fail(format!("no move leads from {} to {}", from.brief(), to.brief()))
        })
    }

    /// In order, or `None` if they are beyond listing.
    pub fn options(&mut self, position: &Value, side: Side) -> Public<Option<Vec<Value>>> {
        self.it.guarded(|it| match self.game.options(it, position, side) {
            Err(error) if matches!(error.engine(), Some(exact::Error::Limit { .. } | exact::Error::Undecided(_))) => {
                Ok(None)
            }
            options => options.map(Some),
        })
    }

    /// `None` when the game is over.
    pub fn any_option(&mut self, position: &Value, side: Side) -> Public<Option<Value>> {
        self.it.guarded(|it| match &self.game {
            Rules::Impartial(game) => game.any_option(it, position),
            partizan => Ok(partizan.options(it, position, side)?.pop()),
        })
    }

    /// A winning move if there is one, and else any move.
    pub fn reply(&mut self, position: &Value, side: Side) -> Public<Option<Value>> {
        if let Rules::Impartial(game) = &self.game
            && let Some(best) = self.it.guarded(|it| game.best_move(it, position))?
        {
            return Ok(Some(best));
        }
        let ranked = self.it.guarded(|it| self.game.subject(it, position)?.ranked_by_remoteness(it, side))?;
        if let Some(options) = ranked {
            return Ok(options.first().map(|best| best.option.shown()));
        }
        if self.winner(position, side)? != Some(side) {
            return self.any_option(position, side);
        }
        self.it.guarded(|it| match &self.game {
            Rules::Impartial(game) => game.any_winning_move(it, position),
            Rules::Partizan(ruleset) => {
                Ok(subject(it, ruleset.as_ref(), position)?.winning_move(it, side)?.map(|option| option.shown()))
            }
        })
    }

    /// The numbers of the moves, in a game that has its own.
    pub fn legend(&mut self, position: &Value) -> Public<Option<String>> {
        let Naming::Number(game) = self.game.naming() else { return Ok(None) };
        self.it.guarded(|_| game.legend(position).map(Some))
    }

    pub fn keeps_turn(&mut self, from: &Value, to: &Value) -> Public<bool> {
        self.it.guarded(|_| if let Rules::Impartial(game) = &self.game { game.keeps_turn(from, to) } else { Ok(false) })
    }

    pub fn json(&mut self, position: &Value) -> Public<serde_json::Value> {
        self.it.guarded(|_| position.json())
    }
}

/// Whether the error says only that a value is no position.
fn is_misfit(error: &Error) -> bool {
    matches!(error.engine(), Some(exact::Error::Invalid(_) | exact::Error::Undefined(_) | exact::Error::Cycle(_)))
}
