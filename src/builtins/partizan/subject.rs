//! Whatever has options for Left and Right: a value, a position, or a ruleset with a position in it.

use super::loopy::{position_value, unless_cyclic};
use super::user::Partizan;
use crate::AsNative;
use crate::IntoValue;
use crate::Native;
use crate::{Builtin, Call, FromValue, GameValue};
use algebra::exact::sorting::Arrange;
use games::loopy::arena::{Arena, turn};
use games::loopy::retrograde::{Convention, remoteness};
use games::loopy::smith::Smith;
use games::loopy::{Loopy, Winners};
use games::partizan::position::Position;
use games::partizan::strategy::Stated;
use games::partizan::{Game, Side};
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::value::Value;
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "value(game, position?)",
        "The canonical form of a position of a named game, or of a position in a `ruleset` or an impartial game.",
        ["value(domineering(2, 3))", "{2|-1/2}"],
        |it, call| Ok(Subject::whole(it, call)?.value(it)?.into_value()),
    ),
    Builtin::new(
        "outcome(game, position?)",
        "Who wins: \"L\" or \"R\" for Left or Right whoever starts, \"N\" for the player who starts and \"P\" for the other. With cycles it may be \"D\" for a draw, or a draw for one starter only. A large board is searched without finding its value.",
        ["outcome(domineering(6, 6))", "N"],
        |it, call| {
            let of_smith = |value: &Smith| {
                Winners(Side::BOTH.map(|first| value.wins().map(|wins| if wins { first } else { first.other() })))
            };
            Ok(call.values[0]
                .as_native()
                .map_or_else(|| Subject::whole(it, call)?.outcome(it), |value| Ok(of_smith(value)))?
                .name()
                .into())
        },
    ),
];

#[derive(Clone)]
pub enum Subject {
    Value(Loopy),
    Position(Rc<dyn Position>),
    Ruled { ruleset: Partizan, position: Value },
    Impartial { game: GameValue, position: Value },
}

pub struct Ranked {
    pub option: Subject,
    remoteness: Option<u32>,
}

fn stopper(game: &Loopy) -> Result<Arena> {
    game.as_stopper()?.map_or_else(|| fail("only a stopper has options of its own; take its onside or its offside"), Ok)
}

impl Subject {
    /// Whether a call that starts with this value asks about a partizan game.
    pub fn is_partizan(value: &Value) -> bool {
        super::operators::is_game(value)
            || value.as_object::<Partizan>().is_some()
            || matches!(value, Value::Scalar(x) if x.is_constant())
    }

    /// What the first one or two values are, and the values after them.
    pub fn of<'a>(it: &mut Interpreter, values: &'a [Value]) -> Result<(Self, &'a [Value])> {
        let (first, rest) = values.split_first().expect("there is an argument");
        let placed = |subject: &dyn Fn(Value) -> Self| match rest.split_first() {
            Some((position, rest)) => Ok((subject(position.clone()), rest)),
            None => fail(format!("{} needs a position as the next argument", first.brief())),
        };
        match first {
            _ if let Some(position) = first.as_native::<Rc<dyn Position>>() => {
                Ok((Self::Position(position.clone()), rest))
            }
            _ if let Some(ruleset) = first.as_object::<Partizan>() => {
                placed(&|position| Self::Ruled { ruleset: ruleset.clone(), position })
            }
            _ if let Ok(game) = GameValue::of(it, first) => {
                placed(&|position| Self::Impartial { game: game.clone(), position })
            }
            _ => Ok((Self::Value(Loopy::from_value(first)?), rest)),
        }
    }

    /// From all the arguments.
    pub fn whole(it: &mut Interpreter, call: &Call) -> Result<Self> {
        match Self::of(it, &call.values).map_err(|error| call.blame(0, error))? {
            (subject, []) => Ok(subject),
            _ => fail(format!("{} has its position already", call.values[0].type_name()))
                .map_err(|error| call.blame(1, error)),
        }
    }

    /// The game or the position, without its ruleset.
    pub fn shown(&self) -> Value {
        match self {
            Self::Value(game) => game.clone().into_value(),
            Self::Position(position) => Native::value(position.clone()),
            Self::Ruled { position, .. } | Self::Impartial { position, .. } => position.clone(),
        }
    }

    pub fn options(&self, it: &mut Interpreter, side: Side) -> Result<Vec<Self>> {
        Ok(match self {
            Self::Value(Loopy::Short(game)) => {
                game.listed(side)?.into_iter().map(Loopy::Short).map(Self::Value).collect()
            }
            Self::Value(_) => self
                .explored(it)
                .map(|(arena, nodes)| arena.options(0, side).iter().map(|&node| nodes[node].clone()).collect())?,
            Self::Position(position) => position.options(side)?.into_iter().map(Self::Position).collect(),
            Self::Ruled { ruleset, position } => ruleset
                .options(it, position, side)?
                .into_iter()
                .map(|position| Self::Ruled { ruleset: ruleset.clone(), position })
                .collect(),
            Self::Impartial { game, position } => game
                .options(it, position)?
                .into_iter()
                .map(|position| Self::Impartial { game: game.clone(), position })
                .collect(),
        })
    }

    /// The graph of all that play can reach, with each node as it is shown.
    pub fn explored(&self, it: &mut Interpreter) -> Result<(Arena, Vec<Self>)> {
        self.require_normal_play()?;
        match self {
            Self::Value(Loopy::Short(game)) => {
                let (arena, games) = Arena::with_positions(*game)?;
                Ok((arena, games.into_iter().map(|game| Self::Value(Loopy::Short(game))).collect()))
            }
            Self::Value(game) => {
                let arena = stopper(game)?;
                let nodes = (0..arena.0.len())
                    .map(|node| Ok(Self::Value(Loopy::of(&arena.from(node)?)?)))
                    .collect::<Result<_>>()?;
                Ok((arena, nodes))
            }
            Self::Position(position) => {
                Ok(position.explored().map(|(arena, all)| (arena, all.into_iter().map(Self::Position).collect()))?)
            }
            Self::Ruled { position, .. } | Self::Impartial { position, .. } => {
                // An impartial game is asked only for Left's options.
                let is_impartial = matches!(self, Self::Impartial { .. });
                let (mut arena, all) = Arena::explore([position.clone()], |position, side| -> Result<_> {
                    let options = if is_impartial && side == Side::Right {
                        Vec::new()
                    } else {
                        self.at(position).options(it, side)?
                    };
                    Ok(options.iter().map(Self::shown).collect())
                })?;
                arena.0.iter_mut().filter(|_| is_impartial).for_each(|options| options[1] = options[0].clone());
                Ok((arena, all.iter().map(|position| self.at(position)).collect()))
            }
        }
    }

    fn require_normal_play(&self) -> Result<()> {
        match self {
            Self::Impartial { game, .. } if !game.is_normal_play() => {
                fail("this needs a game in which the last move wins")
            }
            _ => Ok(()),
        }
    }

    /// Another position under the same rules.
    fn at(&self, other: &Value) -> Self {
        let mut moved = self.clone();
        if let Self::Ruled { position, .. } | Self::Impartial { position, .. } = &mut moved {
            *position = other.clone();
        }
        moved
    }

    pub fn value(&self, it: &mut Interpreter) -> Result<Loopy> {
        self.require_normal_play()?;
        let short = match self {
            Self::Value(game) => return Ok(game.clone()),
            Self::Position(position) => return position_value(&**position),
            Self::Ruled { ruleset, position } => ruleset.value(it, position),
            Self::Impartial { game, position } => game.grundy(it, position).and_then(|value| Ok(Game::nimber(value)?)),
        };
        unless_cyclic(short)?.map_or_else(|| Ok(Loopy::of(&self.explored(it)?.0)?), |game| Ok(Loopy::Short(game)))
    }

    /// By a search, which gives `None` if it meets a cycle.
    fn searched(&self, it: &mut Interpreter, first: Side) -> Result<Option<bool>> {
        unless_cyclic(match self {
            Self::Value(Loopy::Short(game)) => Ok(game.wins_first(first)?),
            Self::Value(_) => return Ok(None),
            Self::Position(position) => position.wins(Game::number(0)?, first).map_err(Into::into),
            Self::Ruled { ruleset, position } => {
                ruleset.value(it, position).and_then(|game| Ok(game.wins_first(first)?))
            }
            Self::Impartial { game, position } => game.losing(it, position).map(|loses| !loses),
        })
    }

    /// `None` is a draw.
    pub fn winner(&self, it: &mut Interpreter, first: Side) -> Result<Option<Side>> {
        let wins = match self {
            Self::Ruled { ruleset, position } => unless_cyclic(ruleset.wins(it, position, first))?,
            _ => self.searched(it, first)?,
        };
        match (wins, self) {
            (Some(true), Self::Impartial { game, position }) if game.is_drawn(it, position)? => Ok(None),
            (Some(wins), _) => Ok(Some(if wins { first } else { first.other() })),
            (_, Self::Value(game)) => Ok(game.winner(first)?),
            _ => Ok(Convention::Normal
                .winner(remoteness(&self.explored(it)?.0.turns()?, Convention::Normal)?[first as usize], first)),
        }
    }

    pub fn outcome(&self, it: &mut Interpreter) -> Result<Winners> {
        let left = self.winner(it, Side::Left)?;
        Ok(Winners([
            left,
            if let Self::Impartial { .. } = self { left.map(Side::other) } else { self.winner(it, Side::Right)? },
        ]))
    }

    /// In a game with cycles, the options with their remoteness, the best first. Otherwise `None`.
    pub fn ranked_by_remoteness(&self, it: &mut Interpreter, side: Side) -> Result<Option<Vec<Ranked>>> {
        if self.searched(it, side)?.is_some() {
            return Ok(None);
        }
        let (arena, nodes) = self.explored(it)?;
        let lengths = remoteness(&arena.turns()?, Convention::Normal)?;
        let ranked =
            |&option: &usize| Ranked { remoteness: lengths[turn(option, side.other())], option: nodes[option].clone() };
        let mut options: Vec<_> = arena.options(0, side).iter().map(ranked).collect();
        options.arrange_by_key(|ranked| {
            ranked.remoteness.map_or((1, 0), |moves| if moves % 2 == 0 { (0, moves) } else { (2, u32::MAX - moves) })
        });
        Ok(Some(options))
    }

    /// One that brings the end nearer. Those that leave the fewest replies are tried first.
    pub fn winning_move(&self, it: &mut Interpreter, side: Side) -> Result<Option<Self>> {
        let mut ranked = Vec::new();
        for option in self.options(it, side)? {
            let distance = if let Self::Position(position) = &option { position.distance() } else { 0 };
            let lead = option.options(it, side)?.len() as i64 - option.options(it, side.other())?.len() as i64;
            ranked.push(((distance, -lead), option));
        }
        ranked.arrange_by_key(|(rank, _)| *rank);
        for (_, option) in ranked {
            if option.winner(it, side.other())? == Some(side) {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    pub fn winning_moves(&self, it: &mut Interpreter, side: Side) -> Result<Vec<Self>> {
        if let Some(options) = self.ranked_by_remoteness(it, side)? {
            return Ok(options
                .into_iter()
                .filter(|ranked| ranked.remoteness.is_some_and(|moves| moves % 2 == 0))
                .map(|ranked| ranked.option)
                .collect());
        }
        let mut winning = Vec::new();
        for option in self.options(it, side)? {
            if option.winner(it, side.other())? == Some(side) {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    pub fn stated(&self, it: &mut Interpreter) -> Result<Stated> {
        match self {
            Self::Value(Loopy::Short(game)) => Ok(Stated::canonical(*game)?),
            Self::Value(_) => undecided("the checker knows no loopy values"),
            Self::Position(position) => Ok(position.clone().stated()?),
            Self::Ruled { ruleset, position } => ruleset.stated(it, position),
            Self::Impartial { .. } => undecided("a statement about an impartial game is made with `losing`"),
        }
    }
}

type Moves = fn(&Subject, &mut Interpreter, Side) -> Result<Vec<Subject>>;

/// The set of some moves of the side that the call names, or else the sets of both.
pub fn moves(it: &mut Interpreter, call: &Call, moves: Moves) -> Result<Value> {
    let (subject, rest) = Subject::of(it, &call.values).map_err(|error| call.blame(0, error))?;
    let mut of_side = |side| Value::set(moves(&subject, it, side)?.iter().map(Subject::shown));
    match rest {
        [] => Value::record([("left", of_side(Side::Left)?), ("right", of_side(Side::Right)?)]),
        [_] => of_side(call.get(call.values.len() - 1)?),
        _ => fail("a position is followed only by the side to move"),
    }
}
