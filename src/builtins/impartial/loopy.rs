//! Impartial games whose play has no bound on its length.

use super::Game;
use super::ordinal_nim::{OrdinalNim, omega, written};
use crate::AsNative;
use crate::IntoValue;
use crate::Native;
use crate::native::prints_as_itself;
use crate::partizan::subject::Subject;
use crate::{Builtin, Call, FromValue};
use algebra::exact::Natural;
use algebra::exact::limits::HEAP_OPTIONS;
use algebra::exact::sorting::Arranged;
use check::ordered::Inserted;
use games::loopy::ordinal::Ordinal;
use games::loopy::smith::{self, Smith};
use games::rulesets::l_game::{self, Board};
use itertools::Itertools;
use lang::Interpreter;
use lang::error::Result;
use lang::error::expected;
use lang::object::Object;
use lang::value::Value;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "loopy_grundy(game, position?)",
        "Smith's value of a position, or of each vertex of a graph, where there may be cycles. `nim_sum` adds such values, and `outcome` of an `infinite` one is \"N\" if it lists 0 and else \"D\".",
        ["loopy_grundy([{1, 2}, {3}, {}])", "[infinite(1), 1, 0]"],
        |it, call| match &call.values[..] {
            [_] => Value::list(smith::values(&call.get(0)?)?.into_iter().map(Smith::into_value)),
            _ => match Subject::whole(it, call)? {
                subject @ Subject::Impartial { .. } => {
                    Ok(smith::values(&subject.explored(it)?.0.moves()?)?.swap_remove(0).into_value())
                }
                _ => expected("an impartial game", &call.values[0]),
            },
        },
    ),
    Builtin::new(
        "infinite(values...)",
        "Smith's value of a position that has no finite one, given the finite values of its options.",
        ["nim_sum(infinite(1, 2), 1)", "infinite(0, 3)"],
        |_, call| Ok(Smith::Infinite(call.spread()?.into_iter().inserted()).into_value()),
    ),
    Builtin::new(
        "fair_shares()",
        "Fair Shares and Varied Pairs: divide a heap into equal ones, or unite two of different sizes. A position is a list of heaps. The bare name stands for the game.",
        ["[loopy_grundy(fair_shares, [10]), outcome(fair_shares, [2, 9])]", "[2, \"D\"]"],
        |_, _| Ok(Value::object(Cyclic::FairShares)),
    ),
    Builtin::new(
        "l_game()",
        "De Bono's L-game. A position is a 4 by 4 board with the mover's L as `x`, the other as `o` and two neutral pieces `n`; it starts as \"nxx.|.ox.|.ox.|.oon\". The bare name stands for the game.",
        ["len(options(l_game, \"nxx.|.ox.|.ox.|.oon\"))", "65"],
        |_, _| Ok(Value::object(Cyclic::LGame)),
    ),
    Builtin::new(
        "ordinal_nim()",
        "Nim in which a heap is a polynomial in `omega` with coefficients that are not negative. `nim_sum` adds such heaps. The bare name stands for the game.",
        ["winning_moves(ordinal_nim, [omega^2, omega + 5, 3])", "{[omega + 6, omega + 5, 3]}"],
        |_, _| Ok(Value::object(OrdinalNim)),
    ),
];

/// The nim sum of Smith's values or of ordinals, if there are such among the arguments.
pub fn general_nim_sum(call: &Call) -> Option<Result<Value>> {
    let values = call.spread::<Value>().ok()?;
    if values.iter().any(|value| value.as_native::<Smith>().is_some()) {
        return Some(
            call.spread::<Smith>().map(|all| all.into_iter().reduce(|a, b| a.plus(&b)).map(Smith::into_value).into()),
        );
    }
    values.iter().any(|value| value.mentions(&omega())).then(|| written(&Ordinal::nim_sum(&call.spread::<Ordinal>()?)))
}

impl IntoValue for Smith {
    fn into_value(self) -> Value {
        if let Self::Finite(value) = self { value.into() } else { Native::value(self) }
    }
}

impl FromValue for Smith {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_native().cloned().map_or_else(|| Natural::from_value(value).map(Self::Finite), Ok)
    }
}

prints_as_itself!(Smith);

impl Object for Native<Smith> {
    fn type_name(&self) -> &'static str {
        "an infinite Grundy value"
    }
}

#[derive(Clone, Copy)]
enum Cyclic {
    FairShares,
    LGame,
}

fn fair_shares(position: &Value) -> Result<Vec<Value>> {
    let heaps = if position.items().is_some() {
        Vec::<usize>::from_value(position)?
    } else {
        vec![usize::from_value(position)?]
    };
    let heaps = heaps.into_iter().filter(|&heap| heap > 0).arranged().collect_vec();
    HEAP_OPTIONS.admit(heaps.iter().sum::<usize>().saturating_pow(2))?;
    let places = (0..heaps.len()).dedup_by(|&a, &b| heaps[a] == heaps[b]).collect_vec();
    let after = |gone: &[usize], added: Vec<usize>| {
        Value::list((0..heaps.len()).filter(|place| !gone.contains(place)).map(|place| heaps[place]).merge(added))
    };
    let shares = places
        .iter()
        .flat_map(|&place| (2..=heaps[place]).map(move |count| (place, count)))
        .filter(|&(place, count)| heaps[place].is_multiple_of(count));
    let divided = shares.map(|(place, count)| after(&[place], vec![heaps[place] / count; count]));
    divided
        .chain(places.iter().tuple_combinations().map(|(&a, &b)| after(&[a, b], vec![heaps[a] + heaps[b]])))
        .collect()
}

impl Game for Cyclic {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        match self {
            Self::FairShares => fair_shares(position),
            Self::LGame => Ok(Board::read(&String::from_value(position)?)?
                .options()
                .iter()
                .map(|board| board.to_string().into())
                .collect()),
        }
    }

    fn grundy(&self, _: &mut Interpreter, _: &Value) -> Result<Natural> {
        let advice = "the game has cycles; ask for `outcome`, `remoteness` or `loopy_grundy`";
        Err(algebra::exact::Error::Cycle(advice.into()).into())
    }

    fn start(&self) -> Option<Value> {
        matches!(self, Self::LGame).then(|| l_game::START.into())
    }
}

impl Display for Cyclic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["fair_shares()", "l_game()"][*self as usize])
    }
}

impl Object for Cyclic {
    fn type_name(&self) -> &'static str {
        "a game with cycles"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}
