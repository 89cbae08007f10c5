//! A list whose members are made one at a time.
//!
//! A program never holds one. A range, or a builtin such as `permutations`, gives a stream only directly to a loop, a
//! binder or a builtin that consumes it. Anywhere else the list is written out.

use super::error::Result;
use super::object::Object;
use super::value::{Items, Value};
use algebra::exact::Natural;
use algebra::exact::limits::{LIST_LENGTH, STEPS, VALUE_WORDS};
use algebra::symbolic::Scalar;
use std::cell::RefCell;
use std::fmt::{self, Display};

pub type Members = Box<dyn Iterator<Item = Value>>;

pub struct Stream {
    pub length: Natural,
    /// The fewest words that its members take on average.
    member_words: u64,
    members: RefCell<Members>,
}

impl Stream {
    pub fn value(length: Natural, member_words: u64, members: impl Iterator<Item = Value> + 'static) -> Value {
        Value::object(Self { length, member_words, members: RefCell::new(Box::new(members)) })
    }

    pub fn range(from: &Scalar, to: &Scalar) -> Result<Value> {
        let integers = Scalar::range(from, to)?;
        Ok(Self::value(integers.size_hint().0.into(), Scalar::ZERO.words(), integers.map(Value::Scalar)))
    }

    pub(crate) fn next_member(&self) -> Option<Value> {
        self.members.borrow_mut().next()
    }

    /// The value itself, or the list that it stands for if it is a stream.
    pub fn written_out(value: Value) -> Result<Value> {
        let Some(stream) = value.as_object::<Self>() else { return Ok(value) };
        // A long range is better told by its length.
        if stream.member_words > Scalar::ZERO.words() {
            VALUE_WORDS.admit(&(&stream.length * Natural::from(stream.member_words)))?;
        }
        let length = LIST_LENGTH.admit(&stream.length)?;
        let mut items = Items::with_room_for(length)?;
        while let Some(member) = stream.next_member() {
            items.push_packing(member)?;
        }
        Ok(items.into_list())
    }
}

impl Value {
    /// The members of a list, a set or a stream, or the keys of a table, to be read to the end.
    pub fn each(&self) -> Result<Members> {
        if let Some(stream) = self.as_object::<Stream>() {
            let (length, stream) = (STEPS.admit(&stream.length)?, self.clone());
            let next = move |_| stream.as_object().and_then(Stream::next_member).expect("a stream knows its length");
            return Ok(Box::new((0..length).map(next)));
        }
        let items = if let Self::Table(table) = self { table.keys()?.collection() } else { self.collection() }?;
        Ok(Box::new((0..items.len()).map(move |place| items.at(place).expect("the place is below the length"))))
    }
}

impl Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

impl Object for Stream {
    fn type_name(&self) -> &'static str {
        "a list"
    }
}
