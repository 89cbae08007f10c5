//! Partizan games. A game that is a number is that number of the language.

pub mod claim;
pub(super) mod compounds;
mod family;
pub(super) mod loopy;
pub(crate) mod operators;
pub(super) mod rulesets;
pub mod subject;
pub(super) mod user;
pub(super) mod values;

pub(super) use family::guess_family;

use super::FromValue;
use crate::AsNative;
use crate::IntoValue;
use crate::Native;
use crate::native::prints_as_itself;
use games::loopy::Loopy;
use games::partizan::compact::is_dyadic;
use games::partizan::position::Position;
use games::partizan::{Game, Side};
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::{Object, same_type};
use lang::value::Value;
use std::rc::Rc;

impl IntoValue for Game {
    fn into_value(self) -> Value {
        self.as_number().map_or_else(|| Native::value(self), |number| Value::from(&*number))
    }
}

/// A position stands for its value.
impl FromValue for Game {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            _ if let Some(game) = value.as_native() => Ok(*game),
            _ if let Some(position) = value.as_native::<Rc<dyn Position>>() => Ok(position.value()?),
            Value::Scalar(x) if let Some(number) = x.rational() => {
                if is_dyadic(&number) {
                    Ok(Self::number(number.into_owned())?)
                } else {
                    fail(format!("{} is not dyadic, so it is no short game", value.brief()))
                }
            }
            _ if value.as_native::<Loopy>().is_some() => expected("a short game, and not a loopy one", value),
            Value::Text(_) => expected("a game, which `game` reads from text", value),
            _ => expected("a short game", value),
        }
    }
}

impl FromValue for Side {
    fn from_value(value: &Value) -> Result<Self> {
        match &*value.bare().to_lowercase() {
            "left" | "l" => Ok(Self::Left),
            "right" | "r" => Ok(Self::Right),
            _ => expected("\"left\" or \"right\"", value),
        }
    }
}

prints_as_itself!(Game);

impl Object for Native<Game> {
    fn type_name(&self) -> &'static str {
        "a game"
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        self.listing_order(same_type::<Self>(other).0)
    }

    fn digest(&self) -> u64 {
        crate::native::digest(self.0)
    }

    fn words(&self) -> u64 {
        6
    }

    fn operators(&self) -> Option<&'static dyn lang::object::Operators> {
        Some(&crate::partizan::operators::OnGames)
    }
}

prints_as_itself!(Rc<dyn Position>);

impl Object for Native<Rc<dyn Position>> {
    fn type_name(&self) -> &'static str {
        "a position"
    }

    fn digest(&self) -> u64 {
        crate::native::digest(self.to_string())
    }

    fn operators(&self) -> Option<&'static dyn lang::object::Operators> {
        Some(&crate::partizan::operators::OnGames)
    }
}
