//! A value of the language as a position in a search.

use games::impartial::search::Position;
use lang::packing::{CompactString, pack, unpack};
use lang::value::Value;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Packed(CompactString),
    Whole(Value),
}

impl Key {
    pub fn of(value: &Value) -> Self {
        pack(value).map_or_else(|| Self::Whole(value.clone()), Self::Packed)
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Packed(packed) => unpack(packed),
            Self::Whole(value) => value.clone(),
        }
    }

    /// About the machine words that it takes.
    pub fn words(&self) -> u64 {
        match self {
            Self::Packed(packed) => 3 + packed.len() as u64 / 8,
            Self::Whole(value) => value.words(),
        }
    }
}

impl Position for Key {
    fn weight(&self) -> u64 {
        (self.words() / 4).max(1)
    }

    fn describe(&self) -> String {
        self.value().brief()
    }
}
