//! Any impartial game with the rule that who cannot move wins.
//!
//! A game with a theory is answered from it. Any other is searched, as the normal game in which a position without
//! moves is given one last move.

use super::swapped::Swapped;
use super::{heaps, values};
use crate::AsNative;
use crate::Native;
use crate::impartial::graphs::GraphGame;
use crate::impartial::heap_values;
use crate::impartial::key::Key;
use crate::impartial::pile_survey::{DEFAULT_PILES, Survey, require_one_pile};
use crate::impartial::ruleset::Ruleset;
use crate::impartial::settled::Settled;
use crate::{Builtin, Call, Game, GameValue};
use algebra::exact::Natural;
use algebra::exact::limits::{SEARCHED_POSITIONS, VALUE_NESTING};
use algebra::exact::sorting::Arrange;
use games::impartial::breaking::Breaking;
use games::impartial::search::{Goal, Target};
use games::impartial::subtraction::Subtraction;
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::object::{Object, same_type};
use lang::value::Value;
use std::cmp::Ordering;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[Builtin::new(
    "misere(game)",
    "The impartial game with the same moves in which who cannot move wins. Its `grundy` is the misere Grundy value, which is 1 for a position without moves. Large heaps of an octal game are answered from a checked quotient.",
    ["losing_positions(misere(octal(\"0.77\")), 30)", "[1, 4, 9, 12, 20]"],
    |it, call| {
        let normal = GameValue::first(it, call)?;
        if normal.value().as_object::<Misere>().is_some() {
            return fail("the game is in misere play already");
        }
        VALUE_NESTING.admit(normal.value().depth() + 1)?;
        Ok(Value::object(Misere { normal, known: Settled::default() }))
    },
)];

struct Misere {
    normal: GameValue,
    known: Settled,
}

/// The first argument as a game in normal play, since only its moves matter.
pub fn moves_of(it: &mut Interpreter, call: &Call) -> Result<GameValue> {
    let game = GameValue::first(it, call)?;
    Ok(game.value().as_object::<Misere>().map_or(&game, |misere| &misere.normal).clone())
}

impl Misere {
    fn search(&self, it: &mut Interpreter, position: &Value, goal: Goal) -> Result<u32> {
        self.known.solve(it, Target::One(Key::of(position)), goal, &|it, position| {
            let options = self.normal.options(it, &position.value())?;
            let last_move = options.is_empty().then(|| Target::Sum(Vec::new(), 0));
            Ok(options.iter().map(Key::of).map(Target::One).chain(last_move).collect())
        })
    }

    fn breaking(&self) -> Option<&Breaking> {
        self.normal.value().as_native()
    }

    /// A table long enough to show the true period of a subtraction game, whose normal values are proved to repeat.
    fn ample_table(&self, it: &mut Interpreter) -> Result<Option<usize>> {
        let Some(game) = self.normal.value().as_native::<Subtraction>() else { return Ok(None) };
        let values = heap_values::up_to(it, &Breaking::Subtraction(game.clone()), &u128::MAX.into())?;
        let length = values.borrow().proved().map_or(0, |pattern| pattern.repetition().length());
        Ok(Some(SEARCHED_POSITIONS.admit(DEFAULT_PILES.max(4 * length))?))
    }

    /// At most so many winning moves if a theory finds them, and else all.
    fn winning(&self, it: &mut Interpreter, position: &Value, most: usize) -> Result<Vec<Value>> {
        if let Some(game) = self.breaking()
            && let Some(found) = heaps::winning_moves(it, game, position, most)?
        {
            return Ok(found);
        }
        let candidates = match Swapped::of(&self.normal) {
            Some(game) => game.candidates(it, position)?,
            None => self.options(it, position)?,
        };
        let losing = |option: Value| self.losing(it, &option).map(|loses| loses.then_some(option)).transpose();
        itertools::Itertools::sorted(candidates.into_iter()).filter_map(losing).take(most).collect()
    }
}

impl Game for Misere {
    fn is_normal_play(&self) -> bool {
        false
    }

    fn options(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        self.normal.options(it, position)
    }

    fn is_move(&self, it: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        self.normal.is_move(it, from, to)
    }

    fn any_option(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        self.normal.any_option(it, position)
    }

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        match Swapped::of(&self.normal) {
            Some(game) => game.grundy(it, position),
            None if self.breaking().is_some() => Ok(values::misere_grundy(it, &self.normal, position)?.into()),
            None => Ok(self.search(it, position, Goal::Grundy)?.into()),
        }
    }

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        if let Some(game) = Swapped::of(&self.normal) {
            return game.losing(it, position);
        } else if let Some(game) = self.breaking()
            && let Some(loses) = heaps::losing(it, game, position)?
        {
            return Ok(loses);
        }
        Ok(self.search(it, position, Goal::Outcome)? == 0)
    }

    fn winning_moves(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        self.winning(it, position, usize::MAX)
    }

    fn any_winning_move(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        Ok(self.winning(it, position, 1)?.pop())
    }

    fn losing_piles(&self, it: &mut Interpreter, last: usize) -> Result<Vec<usize>> {
        let vertices = self.normal.value().as_object().map(|graph: &GraphGame| 1..=last.min(graph.vertices()));
        let piles = vertices.map_or_else(|| SEARCHED_POSITIONS.admit(last).map(|last| 0..=last), Ok)?;
        let losing = |pile: usize| {
            algebra::exact::budget::poll()?;
            Ok(self.losing(it, &pile.into())?.then_some(pile))
        };
        // From the largest down, one quotient serves for all.
        let mut found: Vec<_> = match self.breaking() {
            Some(_) => piles.rev().map(losing).filter_map(Result::transpose).collect::<Result<_>>()?,
            None => piles.map(losing).filter_map(Result::transpose).collect::<Result<_>>()?,
        };
        found.arrange();
        Ok(found)
    }

    fn guess_losing(&self, it: &mut Interpreter) -> Result<Value> {
        if self.normal.rules(1).is_some_and(|rules| rules.variables.len() > 1) {
            return undecided(
                "misère play is guessed for one pile only; forbid the last move in a `heap_game` to study more heaps",
            );
        }
        if let Some(ruleset) = self.normal.value().as_object::<Ruleset>() {
            require_one_pile(it, ruleset, DEFAULT_PILES)?;
        }
        let survey = Survey { game: self, goal: Goal::Outcome, piles: self.ample_table(it)? };
        let pattern = survey.pattern(it, |it, piles| {
            let mut outcomes = vec![1; piles];
            self.losing_piles(it, piles - 1)?.into_iter().for_each(|pile| outcomes[pile] = 0);
            Ok(outcomes)
        });
        Ok(pattern?.map(Native::value).into())
    }
}

impl Display for Misere {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "misere({})", self.normal.value())
    }
}

impl Object for Misere {
    fn type_name(&self) -> &'static str {
        "a game in misere play"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }

    fn order(&self, other: &dyn Object) -> Ordering {
        let other: &Self = same_type(other);
        self.normal.value().cmp(other.normal.value())
    }

    fn depth(&self) -> u64 {
        self.normal.value().depth() + 1
    }
}
