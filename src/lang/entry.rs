//! `owner[key]` and `owner.field`.

use super::error::{Result, fail, undecided};
use super::source::Span;
use super::value::{Items, Record, Value};
use algebra::symbolic::Scalar;
use check::term::Identifier;

/// The place from 0 that an index from 1 means among so many members.
#[inline]
pub(crate) fn place_in(length: usize, index: &Value) -> Result<usize> {
    match index.as_small() {
        Some(index @ 1..) if index as usize <= length => Ok(index as usize - 1),
        _ => no_place(length, index),
    }
}

#[cold]
fn no_place(length: usize, index: &Value) -> Result<usize> {
    fail(format!("the index {} is not an integer in 1..{length}", index.brief()))
}

impl Record {
    /// A field is named by a string, or by a symbol such as the `x[1]` of a counterexample.
    pub(crate) fn place_of(&self, key: &Value) -> Option<usize> {
        let name = match key {
            Value::Text(text) => text.as_str(),
            Value::Scalar(x) => x.as_symbol()?.as_str(),
            _ => return None,
        };
        self.names.iter().position(|known| **known == *name)
    }
}

/// The entry at a key, or those at a list of indices. `span` is that of the key.
#[inline(never)]
pub(crate) fn entry(owner: &Value, key: &Value, span: Span) -> Result<Value> {
    let each = |one: &dyn Fn(&Value) -> Result<Value>| match key {
        Value::List(keys) => Items::collect(keys.values().map(|key| one(&key))).map(Items::into_list),
        _ => one(key),
    };
    let found = match owner {
        Value::Table(table) => table.get(key).cloned(),
        Value::Record(record) if let Some(place) = record.place_of(key) => Ok(record.values[place].clone()),
        Value::Text(text) => characters(text, key),
        Value::Scalar(x) if let Some(stem) = x.as_symbol() => each(&|index| indexed_symbol(stem, index)),
        Value::Object(object)
            if object.items().is_none()
                && let Some(value) = object.call(std::slice::from_ref(key))? =>
        {
            Ok(value)
        }
        _ if let Ok(items) = owner.collection() => {
            each(&|index| place_in(items.len(), index).map(|place| items.at(place).expect("it has the place")))
        }
        Value::Record(_) if matches!(key, Value::Text(_)) => field(owner, &key.bare()),
        _ => return fail(format!("cannot index {}, which is not a list", owner.brief())),
    };
    found.map_err(|error| error.at(span))
}

fn characters(text: &str, key: &Value) -> Result<Value> {
    // Where all before it are single bytes, a character is found without decoding them.
    if let Some(start) = key.as_small().and_then(|index| text.get(..usize::try_from(index).ok()?))
        && start.is_ascii()
        && let Some(last) = start.chars().next_back()
    {
        return Ok(String::from(last).into());
    }
    let indices = if let Value::List(indices) = key { &indices[..] } else { std::slice::from_ref(key) };
    let all: Vec<char> = text.chars().collect();
    indices.iter().map(|index| Ok(all[place_in(all.len(), index)?])).collect::<Result<String>>().map(Value::from)
}

/// `x[2]`, for a name that has no value.
pub(crate) fn indexed_symbol(stem: &Identifier, index: &Value) -> Result<Value> {
    let symbol = match index {
        Value::Scalar(x) if !x.is_constant() => {
            return undecided(format!("`{stem}` has no value, and a symbol's index must be a number, not {x}"));
        }
        Value::Scalar(Scalar::Small(index)) => Some(stem.indexed(*index)),
        _ => None,
    };
    let refusal = || fail(format!("`{stem}` has no value, and a symbol's index is an integer, not {}", index.brief()));
    symbol.map_or_else(refusal, |symbol| Ok(Scalar::symbol(symbol).into()))
}

#[inline(never)]
pub fn field(owner: &Value, name: &str) -> Result<Value> {
    let names = match owner {
        Value::Record(record) => match record.names.iter().position(|known| **known == *name) {
            Some(place) => return Ok(record.values[place].clone()),
            None => record.names.join(", "),
        },
        Value::Object(object) => match object.field(name)? {
            Some(found) => return Ok(found),
            None => object.field_names().join(", "),
        },
        _ => String::new(),
    };
    no_field(owner.type_name(), name, &names)
}

pub(crate) fn no_field<T>(owner: &str, name: &str, others: &str) -> Result<T> {
    let others = if others.is_empty() { String::new() } else { format!("; it has {others}") };
    fail(format!("{owner} has no field `{name}`{others}"))
}
