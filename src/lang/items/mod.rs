//! The members of a list or a set.
//!
//! Whoever holds the only reference may change them in place. To everyone else they are a slice, in increasing order
//! for a set. Behind that slice, a long list of machine integers or truth values is packed, and a set that keeps
//! changing is hashed. Those write the slice out when it is first asked for, which `len`, `has_form` and reading a packed member never do.

mod hashed;
mod list;
mod quick;
mod set;
#[cfg(test)]
mod tests;

use super::distinct::require_distinct_constants;
use super::error::Result;
use super::summary::{SumOfHashes, Summary};
use super::value::Value;
use algebra::exact::budget;
use algebra::exact::limits::{LIST_LENGTH, VALUE_WORDS};
use algebra::symbolic::Scalar;
use hashed::Hashed;
use itertools::Itertools;
use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

/// A list that a program builds is packed when it reaches this length.
pub const PACKED_LENGTH: usize = 4096;

#[derive(Default)]
pub struct Items {
    store: Store,
    pub(crate) summary: Summary,
    /// One `Items` may serve as a list and as a set.
    hash_as_list: SumOfHashes,
    hash_as_set: SumOfHashes,
    changes: Cell<u8>,
    /// Whether the remembered results have counted its memory.
    pub(crate) is_charged: Cell<bool>,
}

enum Store {
    Slice(Vec<Value>),
    Other(Box<(Unlisted, OnceCell<Vec<Value>>)>),
}

#[derive(Clone)]
enum Unlisted {
    Integers(Vec<i64>),
    Truths(Vec<bool>),
    Hashed(Hashed),
}

/// A member of a list, which may be packed.
#[derive(Clone, Copy)]
pub(crate) enum Member<'a> {
    Small(i64),
    Boolean(bool),
    Other(&'a Value),
}

impl<'a> Member<'a> {
    #[inline(always)]
    pub fn of(value: &'a Value) -> Self {
        match *value {
            Value::Scalar(Scalar::Small(n)) => Self::Small(n),
            Value::Boolean(truth) => Self::Boolean(truth),
            _ => Self::Other(value),
        }
    }
}

/// In most lists no member holds memory, and testing for that is quicker than a call to drop each.
impl Drop for Store {
    fn drop(&mut self) {
        if let Self::Slice(values) = self {
            while let Some(value) = values.pop_if(|value| value.is_word()) {
                std::mem::forget(value);
            }
        }
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::Slice(Vec::new())
    }
}

impl Clone for Items {
    fn clone(&self) -> Self {
        let store = match &self.store {
            Store::Slice(values) => {
                let mut copies = Vec::with_capacity(values.len());
                extend_by_copies(&mut copies, values);
                Store::Slice(copies)
            }
            Store::Other(other) => Store::Other(other.clone()),
        };
        let (hash_as_list, hash_as_set) = (self.hash_as_list.clone(), self.hash_as_set.clone());
        Self { store, summary: self.summary, hash_as_list, hash_as_set, ..Self::default() }
    }
}

/// The commonest members are written straight to their places.
fn extend_by_copies(copies: &mut Vec<Value>, values: &[Value]) {
    for value in values {
        match value {
            Value::Scalar(Scalar::Small(n)) => copies.push(Value::small(*n)),
            Value::Scalar(Scalar::Rational(x)) => copies.push(Value::Scalar(Scalar::Rational(x.clone()))),
            _ => copies.push(value.clone()),
        }
    }
}

impl Deref for Items {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match &self.store {
            Store::Slice(values) => values,
            Store::Other(other) => self.written_out(other),
        }
    }
}

impl Items {
    /// Asking for the memory first makes a lack of it show at once.
    pub fn with_room_for(count: usize) -> Result<Self> {
        Ok(Self { store: Store::Slice(Vec::with_capacity(LIST_LENGTH.admit(count)?)), ..Self::default() })
    }

    pub fn collect(values: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        Self::collect_from(&mut values.into_iter())
    }

    fn collect_from(values: &mut dyn Iterator<Item = Result<Value>>) -> Result<Self> {
        let mut items = Self::with_room_for(values.size_hint().0)?;
        for value in values {
            items.push(value?)?;
        }
        Ok(items)
    }

    /// From values that are at hand already.
    pub fn of(values: Vec<Value>) -> Result<Self> {
        let mut summary = Summary::default();
        for member in values.iter().map(Summary::of) {
            summary.admit(member)?;
            summary.add(member);
        }
        Ok(Self { store: Store::Slice(values), summary, ..Self::default() })
    }

    /// The members of several, one after another.
    pub fn joined(parts: &[Rc<Self>]) -> Result<Self> {
        let mut summary = Summary::default();
        parts.iter().for_each(|part| summary.include(part.summary));
        VALUE_WORDS.admit(summary.words)?;
        let mut values = Vec::with_capacity(LIST_LENGTH.admit(parts.iter().map(|part| part.len()).sum::<usize>())?);
        for part in parts {
            budget::poll()?;
            match &part.store {
                Store::Slice(own) => extend_by_copies(&mut values, own),
                Store::Other(_) => values.extend(part.values()),
            }
        }
        Ok(Self { store: Store::Slice(values), summary, ..Self::default() })
    }

    /// The numbers from 1 of places that count from 0.
    pub fn numbers(places: impl Iterator<Item = u32>, count: usize) -> Self {
        let mut values = Vec::with_capacity(count);
        values.extend(places.map(|place| Value::small(i64::from(place) + 1)));
        Self::of_words(values)
    }

    fn of_words(values: Vec<Value>) -> Self {
        let words = values.len() as u64 * u64::from(Summary::WORD.words);
        let summary = Summary { depth: (!values.is_empty()).into(), ..Summary::plain(words) };
        Self { store: Store::Slice(values), summary, ..Self::default() }
    }

    /// In a collection made by [`Self::numbers`], puts the number of one place instead of the first members.
    pub fn replace_first_numbers(&mut self, count: usize, place: u32) {
        let mut values = std::mem::take(self.slice_mut());
        values.drain(..count);
        values.insert(0, Value::small(i64::from(place) + 1));
        *self = Self::of_words(values);
    }

    pub fn into_list(self) -> Value {
        Value::List(Rc::new(self))
    }

    #[inline(never)]
    pub fn into_set(mut self) -> Result<Value> {
        self.make_set()?;
        Ok(Value::Set(Rc::new(self)))
    }

    pub(crate) fn make_set(&mut self) -> Result<()> {
        if self.slice_mut().len() < 2 && self.summary.kernels == 0 {
            return Ok(());
        }
        let mut values = std::mem::take(self.slice_mut());
        values.sort();
        values.dedup();
        if self.summary.kernels > 0 {
            values = values.into_iter().unique_by(Value::expanded).collect();
            require_distinct_constants(&values, "a set")?;
        }
        *self = Self::of(values)?;
        Ok(())
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Slice(values) => values.len(),
            Store::Other(other) => match &other.0 {
                Unlisted::Integers(all) => all.len(),
                Unlisted::Truths(all) => all.len(),
                Unlisted::Hashed(all) => all.len(),
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The member at a place that counts from 0.
    #[inline]
    pub fn at(&self, place: usize) -> Option<Value> {
        Some(match self.member(place)? {
            Member::Small(n) => Value::small(n),
            Member::Boolean(truth) => Value::Boolean(truth),
            Member::Other(value) => value.clone(),
        })
    }

    /// Likewise, without a copy.
    #[inline(always)]
    pub(crate) fn member(&self, place: usize) -> Option<Member<'_>> {
        match &self.store {
            Store::Slice(values) => values.get(place).map(Member::of),
            Store::Other(other) => match &other.0 {
                Unlisted::Integers(all) => all.get(place).copied().map(Member::Small),
                Unlisted::Truths(all) => all.get(place).copied().map(Member::Boolean),
                Unlisted::Hashed(_) => self.written_out(other).get(place).map(Member::of),
            },
        }
    }

    /// Copies of the members, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> {
        (0..self.len()).map(|place| self.at(place).expect("the place is below the length"))
    }

    #[cold]
    fn written_out<'a>(&self, (unlisted, slice): &'a (Unlisted, OnceCell<Vec<Value>>)) -> &'a [Value] {
        self.changes.set(0);
        slice.get_or_init(|| match unlisted {
            Unlisted::Hashed(members) => {
                let mut values = Vec::from_iter(members.values());
                values.sort();
                values
            }
            _ => self.values().collect(),
        })
    }

    pub fn has_formulas(&self) -> bool {
        self.summary.formulas > 0
    }

    /// Whether a set has a member of this very form.
    #[inline]
    pub fn has_form(&self, value: &Value) -> bool {
        match &self.store {
            Store::Other(other) if let Unlisted::Hashed(members) = &other.0 => members.contains(value),
            _ => self.binary_search(value).is_ok(),
        }
    }

    pub(crate) fn hash_as_list(&self) -> u32 {
        self.hash_as_list.get(self.values().enumerate().map(SumOfHashes::term))
    }

    pub(crate) fn hash_as_set(&self) -> u32 {
        match &self.store {
            Store::Other(other) if let Unlisted::Hashed(members) = &other.0 => {
                self.hash_as_set.get(members.values().map(SumOfHashes::term))
            }
            _ => self.hash_as_set.get(self.iter().map(SumOfHashes::term)),
        }
    }

    /// About the words that it has taken for its members, without what those hold in turn.
    pub(crate) fn own_words(&self) -> u64 {
        (match &self.store {
            Store::Slice(values) => 2 * values.capacity(),
            Store::Other(other) => match &other.0 {
                Unlisted::Integers(all) => all.capacity(),
                Unlisted::Truths(all) => all.capacity() / 8,
                Unlisted::Hashed(all) => 4 * all.len(),
            },
        }) as u64
    }

    /// The members that take memory of their own, if they are at hand as a slice.
    pub(crate) fn unpacked(&self) -> &[Value] {
        if let Store::Slice(values) = &self.store { values } else { &[] }
    }
}
