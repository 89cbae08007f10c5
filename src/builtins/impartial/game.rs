//! The questions that every impartial game answers.

use super::naming::Naming;
use crate::Native;
use crate::partizan::loopy::unless_cyclic;
use crate::partizan::subject::{Subject, moves};
use crate::{Builtin, Call, Written};
use algebra::exact::Natural;
use check::term::{HeapGame, Identifier, Impartial, Term};
use games::partizan::Side;
use itertools::Itertools;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail, fail_at, undecided};
use lang::object::{Object, same_type};
use lang::quote::Quoter;
use lang::syntax::{Argument, Expr, Kind};
use lang::value::Value;
use std::any::Any;

/// The interface by which an object is seen as a game.
struct AsGame(fn(&dyn Object) -> &(dyn Game + 'static));

/// For [`Object::interface`], in a game that is its own object.
pub fn as_game<T: Game + Object>() -> Option<&'static dyn Any> {
    Some(const { &AsGame(|object| same_type::<T>(object)) })
}

/// Likewise for a game of a subject's own type.
pub fn as_native_game<T: Game + 'static>() -> Option<&'static dyn Any>
where
    Native<T>: Object,
{
    Some(const { &AsGame(|object| &same_type::<Native<T>>(object).0) })
}

fn game_of(object: &dyn Object) -> Option<&(dyn Game + 'static)> {
    object.interface()?.downcast_ref().map(|AsGame(view)| view(object))
}

/// An impartial game, in normal play unless it says otherwise. An answer that goes beyond a search rests on a checked proof.
pub trait Game {
    /// The positions that one move can reach.
    fn options(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>>;

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural>;

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        Ok(self.grundy(it, position)? == 0)
    }

    /// The options that lose.
    fn winning_moves(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let mut winning = Vec::new();
        for option in self.options(it, position)? {
            if self.losing(it, &option)? {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    /// A game with very many options answers without listing them.
    fn is_move(&self, it: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        Ok(self.options(it, from)?.contains(to))
    }

    /// Some option, always the same, if there is one. A game with very many does not list them.
    fn any_option(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        match self.options(it, position) {
            Err(error) if matches!(error.engine(), Some(algebra::exact::Error::Limit { .. })) => {
                let heaps = position.items().map_or(1, |heaps| heaps.len());
                self.rules(heaps).ok_or(error)?.any_option(it, position)
            }
            options => Ok(options?.into_iter().max()),
        }
    }

    /// Likewise some option that loses.
    fn any_winning_move(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        Ok(self.winning_moves(it, position)?.into_iter().min())
    }

    /// The losing piles from 0 to `last`, in a game on one pile.
    fn losing_piles(&self, it: &mut Interpreter, last: usize) -> Result<Vec<usize>> {
        (0..=last)
            .filter_map(|pile| self.losing(it, &pile.into()).map(|loses| loses.then_some(pile)).transpose())
            .collect()
    }

    fn guess_losing(&self, _: &mut Interpreter) -> Result<Value> {
        undecided(
            "no method describes the losing positions of such a game; try `guess_grundy`, or state its rules with `heap_game`",
        )
    }

    /// The call's first argument is the game, and its keywords are those of `guess_grundy`.
    fn guess_grundy(&self, _: &mut Interpreter, _: &Call) -> Result<Value> {
        undecided(
            "no method describes the Grundy values of such a game; a game on one pile can be stated with `ruleset`",
        )
    }

    /// Whether the options and "who cannot move loses" are the whole game.
    fn is_normal_play(&self) -> bool {
        true
    }

    /// Whether best play ends in a draw, in a game that tells this itself.
    fn is_drawn(&self, _: &mut Interpreter, _position: &Value) -> Result<bool> {
        Ok(false)
    }

    /// The move to play, in a game where any winning move will not do: it must keep a draw, gain the most, or hurry.
    fn best_move(&self, _: &mut Interpreter, _position: &Value) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Whether the player who makes this move goes on.
    fn keeps_turn(&self, _from: &Value, _to: &Value) -> Result<bool> {
        Ok(false)
    }

    /// How a player may name a move.
    fn naming(&self) -> Naming<'_> {
        Naming::Position
    }

    /// Where play starts, if the game has such a position.
    fn start(&self) -> Option<Value> {
        None
    }

    /// The rules in linear arithmetic, for positions with so many heaps.
    fn rules(&self, _heaps: usize) -> Option<HeapGame> {
        None
    }

    /// The game as a statement about its Grundy values names it.
    fn valued(&self, heaps: usize) -> Option<Impartial> {
        self.rules(heaps).map(Impartial::Heaps)
    }
}

/// A value that is known to be a game.
#[derive(Clone)]
pub struct GameValue(Value);

impl std::ops::Deref for GameValue {
    type Target = dyn Game;

    fn deref(&self) -> &Self::Target {
        let Value::Object(object) = &self.0 else { unreachable!("a game is an object") };
        game_of(&***object).expect("it was seen to be a game")
    }
}

impl GameValue {
    /// A named game is a builtin without arguments, whose name stands for it where a game is expected.
    pub fn of(it: &mut Interpreter, value: &Value) -> Result<Self> {
        let named = it.library_function(value).and_then(|function| it.call(&function, Vec::new()).ok());
        match named.as_ref().unwrap_or(value) {
            game @ Value::Object(object) if game_of(&***object).is_some() => Ok(Self(game.clone())),
            _ => expected("an impartial game", value),
        }
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    /// The first argument.
    pub fn first(it: &mut Interpreter, call: &Call) -> Result<Self> {
        Self::of(it, &call.values[0]).map_err(|error| call.blame(0, error))
    }
}

/// Puts a question about the position that is the second argument.
fn ask<T>(
    it: &mut Interpreter,
    call: &Call,
    question: fn(&(dyn Game + 'static), &mut Interpreter, &Value) -> Result<T>,
) -> Result<T> {
    let game = GameValue::first(it, call)?;
    let [_, position] = &call.values[..] else {
        return fail("an impartial game is followed by a position, and by nothing else");
    };
    question(&*game, it, position).map_err(|error| call.blame(1, error))
}

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "losing(game, position)",
        "Whether the player to move loses. A large position is answered from a checked proof. Inside a statement the game is one that `grundy` takes there. If its rules are in linear arithmetic, numbers that are not a position do not lose.",
        ["losing(subtraction({1, 3, 4}), 10^100 + 3)", "true"],
        |it, call| ask(it, call, Game::losing).map(Value::from),
    )
    .predicate(quote_losing),
    Builtin::new("grundy(game, position)", "The Grundy value: the least number that no option has. Inside a statement the game needs rules in linear arithmetic, or is one heap of an octal or hexadecimal game or of Lasker's Nim. The amounts of a `subtraction` there may have one variable.", ["grundy(wythoff, [3, 4])", "2"], |it, call| {
        ask(it, call, Game::grundy).map(Value::from)
    })
    .quoted(|quoter, call| quoted_position(quoter, call).map(|(game, position)| Term::Grundy(Box::new(game), position))),
    Builtin::new(
        "options(game, position?, side?)",
        "The set of the positions that one move can reach. In a partizan game these are the moves of the side \"left\" or \"right\", or else a record of both.",
        ["options(subtraction({1, 3}), 5)", "{2, 4}"],
        |it, call| if Subject::is_partizan(&call.values[0]) { moves(it, call, Subject::options) } else { Value::set(ask(it, call, Game::options)?) },
    ),
    Builtin::new("winning_moves(game, position?, side?)", "Likewise the options that lose for the opponent.", ["winning_moves(wythoff, [3, 2])", "{[1, 2], [2, 1]}"], |it, call| {
        if Subject::is_partizan(&call.values[0]) { moves(it, call, Subject::winning_moves) } else { let searched = unless_cyclic(ask(it, call, Game::winning_moves))?;
let by_remoteness = || Ok(Subject::whole(it, call)?.winning_moves(it, Side::Left)?.iter().map(Subject::shown).collect());
Value::set(searched.map_or_else::<Result<_>, _, _>(by_remoteness, Ok)?) }
    }),
    Builtin::new("losing_positions(game, last)", "The losing piles from 0 to `last`, in a game on one pile.", ["losing_positions(subtraction({1, 2}), 10)", "[0, 3, 6, 9]"], |it, call| {
        Value::list(GameValue::first(it, call)?.losing_piles(it, call.get(1)?)?)
    }),
    Builtin::new(
        "guess_losing(game)",
        "A conjecture for all the losing positions, to pass to `prove`, or `none`. For a subtraction game it has the least `preperiod` and `period`, the losing piles below the preperiod as `early`, and the `residues` of the others. For a heap game it has the `numeration`, the number of `states` of its automaton, and a `formula` if the set is periodic or a pair of Beatty sequences. A `ruleset` must be a game on one pile.",
        ["guess_losing(wythoff).numeration", "zeckendorf"],
        |it, call| GameValue::first(it, call)?.guess_losing(it),
    ),
    Builtin::new(
        "guess_grundy(game, row = none, heaps = none, checkpoint = none)",
        "A conjecture for all the Grundy values of single heaps, or of one `row` of Wythoff's game, to pass to `prove`. For a heap game without such a period it describes the losing positions when a nim heap `value` is played beside it, which are those where that is the Grundy value. It has the least `preperiod` and `period`, the `saltus` that each period adds, the first `values`, and the number of `heaps` that it fits. The search decides how far to go unless given `heaps`, and is undecided if it finds no period. It resumes from the file `checkpoint` and saves to it.",
        ["guess_grundy(subtraction({2, 4, 7})).period", "3"],
        |it, call| GameValue::first(it, call)?.guess_grundy(it, call),
    ),
];

/// The parameter and the amounts of `subtraction({...})`, if it is written out with one variable.
fn quoted_family(quoter: &mut Quoter, call: &Written) -> Option<(Identifier, Vec<Term>)> {
    let Kind::Call(callee, arguments) = &call.plain[0].kind else { return None };
    quoter.it.builtin_named(callee, call.env).filter(|builtin| builtin.name() == "subtraction")?;
    let [Argument { name: None, value: Expr { kind: Kind::Set(members) | Kind::List(members), .. }, .. }] =
        &arguments[..]
    else {
        return None;
    };
    let is_arithmetic = |member: &Expr| !member.contains(&|part| matches!(part.kind, Kind::Call(..) | Kind::Range(_)));
    let amounts = quoter.terms(members.iter().all(is_arithmetic).then_some(members)?, call.env).ok()?;
    Some((amounts.iter().flat_map(Term::free_symbols).unique().exactly_one().ok()?, amounts))
}

fn quoted_position(quoter: &mut Quoter, call: &Written) -> Result<(Impartial, Vec<Term>)> {
    if let Some((parameter, amounts)) = quoted_family(quoter, call) {
        let position = vec![quoter.term(call.plain[1], call.env)?, Term::Symbol(parameter.clone())];
        return Ok((Impartial::Family { parameter, amounts }, position));
    }
    let game = quoter.game(call.plain[0], call.env).and_then(|game| GameValue::of(quoter.it, &game));
    let game = game.map_err(|error| error.at(call.plain[0].span))?;
    let position = quoter.entries(call.plain[1], call.env)?;
    match game.valued(position.len()) {
        Some(Impartial::Heaps(rules)) if rules.variables.len() != position.len() => fail_at(
            call.plain[1].span,
            format!("a position has {} heap(s), not {}", rules.variables.len(), position.len()),
        ),
        Some(Impartial::Code(_) | Impartial::Lasker) if position.len() != 1 => {
            undecided("in a statement this game has one heap; for several, write the `nim_sum` of their values")
        }
        Some(game) => Ok((game, position)),
        None => undecided(
            "a statement can speak only of games whose rules are in linear arithmetic, octal and hexadecimal games, and Lasker's Nim",
        ),
    }
}

fn quote_losing(quoter: &mut Quoter, call: &Written) -> Result<Term> {
    Ok(match quoted_position(quoter, call)? {
        (Impartial::Heaps(rules), position) => Term::Losing(Box::new(rules), position),
        (game, position) => Term::Grundy(Box::new(game), position).equal_to(0),
    })
}
