//! An option of a `ruleset` that is a game value, and not a position for the rules.

use super::ruleset::{parts, split};
use crate::partizan::operators::is_game;
use crate::{FromValue, IntoValue};
use games::partizan::{Game, Side};
use lang::error::{Result, fail};
use lang::object::{Object, same_type};
use lang::value::{Items, Value};
use std::fmt::{self, Display};
use std::rc::Rc;

pub struct Worth(pub Game);

impl Worth {
    /// Its own options. Without a side the game is impartial, and it must be a nimber.
    pub fn options(&self, side: Option<Side>) -> Result<Rc<Items>> {
        if side.is_none() {
            self.heap()?;
        }
        let options = self.0.listed(side.unwrap_or(Side::Left))?;
        Ok(Items::of(options.into_iter().map(|option| Value::object(Self(option))).collect())?.into())
    }

    /// The Nim heap that it is.
    pub fn heap(&self) -> Result<u32> {
        let nimber = self.0.compact().filter(|compact| compact.number == 0 && compact.ups == 0);
        match nimber.map(|compact| u32::try_from(&compact.star)) {
            Some(Ok(heap)) if heap < 1 << 31 => Ok(heap),
            Some(_) => fail("a nimber that is an option must be below 2^31"),
            None => fail(format!("in an impartial game a value must be a nimber, not {}", self.0.into_value().brief())),
        }
    }
}

/// The options of a position, with the games among them and among their parts marked as values. If the position is a
/// game itself, the rules are about games, and nothing is marked.
pub fn with_values_marked(position: &Value, options: Rc<Items>) -> Result<Rc<Items>> {
    let has_games = |option: &Value| matches!(option, Value::Object(_)) && parts(option).iter().any(is_game);
    if !options.iter().any(has_games) || is_game(position) {
        return Ok(options);
    }
    let marked =
        |part: &Value| Ok(if is_game(part) { Value::object(Worth(Game::from_value(part)?)) } else { part.clone() });
    let option = |option: &Value| split(parts(option).iter().map(marked).collect::<Result<Vec<_>>>()?.iter());
    Items::collect(options.iter().map(option)).map(Rc::new)
}

impl Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "worth({})", self.0.into_value())
    }
}

impl Object for Worth {
    fn type_name(&self) -> &'static str {
        "a value as a position"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["value"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok((name == "value").then(|| self.0.into_value()))
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        self.0.listing_order(same_type::<Self>(other).0)
    }

    fn digest(&self) -> u64 {
        crate::native::digest(self.0)
    }

    fn words(&self) -> u64 {
        6
    }
}
