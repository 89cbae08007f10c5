//! The members of a list or a set.
//!
//! Whoever holds the only reference may change them in place. To everyone else they are a slice, in increasing order
//! for a set. Behind that slice, a long list of machine integers or truth values is packed, and a set that keeps
//! changing is hashed. Those write the slice out when it is first asked for, which `len`, `at` and `contains` never do.

use super::distinct::require_distinct_constants;
use super::error::Result;
use super::hashed::Hashed;
use super::summary::{SumOfHashes, Summary};
use super::value::Value;
use algebra::exact::budget;
use algebra::exact::limits::{LIST_LENGTH, VALUE_WORDS};
use algebra::symbolic::Scalar;
use itertools::Itertools;
use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

/// A list that a program builds is packed when it reaches this length.
pub const PACKED_LENGTH: usize = 4096;

/// A set keeps its slice in order through so many changes after it was copied or written out, which took longer.
const CHANGES_IN_ORDER: u8 = 16;

/// A set of fewer members is never hashed.
const HASHED_LENGTH: usize = 64;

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

/// Making and reading.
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
        let (words, depth) = (values.len() as u64 * Summary::WORD.words, (!values.is_empty()).into());
        Self { store: Store::Slice(values), summary: Summary { words, depth, ..Summary::WORD }, ..Self::default() }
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

    /// The members that take memory of their own, if they are at hand as a slice.
    pub(crate) fn unpacked(&self) -> &[Value] {
        if let Store::Slice(values) = &self.store { values } else { &[] }
    }
}

/// Changing a list. A call that fails changes nothing.
impl Items {
    #[inline]
    fn slice_mut(&mut self) -> &mut Vec<Value> {
        if let Store::Other(_) = self.store {
            self.unpack();
        }
        let Store::Slice(values) = &mut self.store else { unreachable!("it has just been unpacked") };
        values
    }

    #[cold]
    fn unpack(&mut self) {
        _ = self.first();
        if let Store::Other(other) = &mut self.store {
            self.store = Store::Slice(other.1.take().unwrap_or_default());
        }
    }

    /// The packed members, unless somebody has asked for the slice and so may well do so again.
    #[inline]
    fn packed_mut(&mut self) -> Option<&mut Unlisted> {
        match &mut self.store {
            Store::Other(other) if other.1.get().is_none() => Some(&mut other.0),
            _ => None,
        }
    }

    #[inline]
    fn note_change_of_list(&mut self) {
        (self.hash_as_set, self.is_charged) = Default::default();
    }

    #[inline(never)]
    pub fn push(&mut self, value: Value) -> Result<()> {
        let (member, place) = (Summary::of(&value), self.len());
        self.summary.admit(member)?;
        LIST_LENGTH.admit(place + 1)?;
        budget::poll()?;
        self.summary.add(member);
        self.hash_as_list.add((place, &value));
        self.note_change_of_list();
        match (self.packed_mut(), value) {
            (Some(Unlisted::Integers(all)), Value::Scalar(Scalar::Small(n))) => all.push(n),
            (Some(Unlisted::Truths(all)), Value::Boolean(truth)) => all.push(truth),
            (_, value) => self.slice_mut().push(value),
        }
        Ok(())
    }

    /// For a list that a program builds, and so is more likely to index than to hand to a builtin.
    #[inline]
    pub(crate) fn push_packing(&mut self, value: Value) -> Result<()> {
        if self.len() == PACKED_LENGTH {
            self.pack();
        }
        self.push(value)
    }

    #[cold]
    fn pack(&mut self) {
        fn packed<T>(values: &Vec<Value>, read: fn(&Value) -> Option<T>) -> Option<Vec<T>> {
            let mut all = Vec::with_capacity(values.capacity());
            values.iter().try_for_each(|value| read(value).map(|one| all.push(one))).map(|()| all)
        }
        let Store::Slice(values) = &self.store else { return };
        let unlisted = match values[0] {
            Value::Boolean(_) => packed(values, Value::as_boolean).map(Unlisted::Truths),
            _ => packed(values, Value::as_small).map(Unlisted::Integers),
        };
        if let Some(unlisted) = unlisted {
            self.store = Store::Other(Box::new((unlisted, OnceCell::new())));
        }
    }

    /// Makes room for this length in all.
    pub(crate) fn reserve(&mut self, length: usize) -> Result<()> {
        let more = LIST_LENGTH.admit(length)?.saturating_sub(self.len());
        match self.packed_mut() {
            Some(Unlisted::Integers(all)) => all.reserve_exact(more),
            Some(Unlisted::Truths(all)) => all.reserve_exact(more),
            _ => self.slice_mut().reserve_exact(more),
        }
        Ok(())
    }

    /// Changes the member at a place that it has. The caller has seen to the limits.
    pub(crate) fn change(&mut self, place: usize, change: &mut dyn FnMut(&mut Value) -> Result<()>) -> Result<()> {
        let mut member = match &mut self.store {
            Store::Slice(values) => std::mem::take(&mut values[place]),
            Store::Other(_) => self.at(place).expect("it has the place"),
        };
        self.summary.remove(Summary::of(&member));
        self.hash_as_list.remove((place, &member));
        let result = change(&mut member);
        self.summary.add(Summary::of(&member));
        self.hash_as_list.add((place, &member));
        self.note_change_of_list();
        match (self.packed_mut(), member) {
            (Some(Unlisted::Integers(all)), Value::Scalar(Scalar::Small(n))) => all[place] = n,
            (Some(Unlisted::Truths(all)), Value::Boolean(truth)) => all[place] = truth,
            (_, member) => self.slice_mut()[place] = member,
        }
        result
    }

    /// Removes the member at a place that it has.
    pub(crate) fn delete(&mut self, place: usize) {
        let member = match self.packed_mut() {
            Some(Unlisted::Integers(all)) => Value::small(all.remove(place)),
            Some(Unlisted::Truths(all)) => Value::Boolean(all.remove(place)),
            _ => self.slice_mut().remove(place),
        };
        self.summary.remove(Summary::of(&member));
        if place == self.len() {
            self.hash_as_list.remove((place, &member));
        } else {
            self.hash_as_list = SumOfHashes::default();
        }
        self.note_change_of_list();
    }
}

/// The commonest changes of a list, for the machine's inner loop. Each returns `None`, and changes nothing, if it is not
/// as simple as it may be.
impl Items {
    #[inline(always)]
    fn start_quick_change(&mut self) -> Option<()> {
        (!self.hash_as_list.is_known()).then(|| self.note_change_of_list())
    }

    #[inline(always)]
    pub(crate) fn set_small(&mut self, place: usize, n: i64) -> Option<()> {
        self.start_quick_change()?;
        match &mut self.store {
            Store::Slice(values) => values.get_mut(place).filter(|old| old.is_word())?.set_small(n),
            Store::Other(_) => *self.packed_mut()?.integers()?.get_mut(place)? = n,
        }
        Some(())
    }

    #[inline(always)]
    pub(crate) fn set_boolean(&mut self, place: usize, truth: bool) -> Option<()> {
        self.start_quick_change()?;
        match &mut self.store {
            Store::Slice(values) => values.get_mut(place).filter(|old| old.is_word())?.set_boolean(truth),
            Store::Other(_) => *self.packed_mut()?.truths()?.get_mut(place)? = truth,
        }
        Some(())
    }

    /// Puts a rational number in the place of another, in a member that is a list.
    #[inline]
    pub(crate) fn set_in_row(&mut self, row: usize, column: usize, number: Value) -> Option<()> {
        let words = |value: &Value| match value {
            Value::Scalar(x @ (Scalar::Small(_) | Scalar::Rational(_))) => Some(x.words()),
            _ => value.is_word().then_some(Summary::WORD.words),
        };
        let new = words(&number).filter(|new| self.summary.words + new <= VALUE_WORDS.most)?;
        self.start_quick_change()?;
        let Store::Slice(rows) = &mut self.store else { return None };
        let Value::List(row) = rows.get_mut(row)? else { return None };
        let row = Rc::get_mut(row)?;
        row.start_quick_change()?;
        let Store::Slice(entries) = &mut row.store else { return row.set_small(column, number.as_small()?) };
        let entry = entries.get_mut(column)?;
        let old = words(entry)?;
        entry.assign(number);
        row.summary.words = row.summary.words + new - old;
        self.summary.words = self.summary.words + new - old;
        Some(())
    }

    #[inline(always)]
    pub(crate) fn push_small(&mut self, n: i64) -> Option<()> {
        self.start_quick_push()?;
        match &mut self.store {
            Store::Slice(values) => values.push(Value::small(n)),
            Store::Other(_) => self.packed_mut()?.integers()?.push(n),
        }
        self.summary.add(Summary::WORD);
        Some(())
    }

    #[inline(always)]
    pub(crate) fn push_boolean(&mut self, truth: bool) -> Option<()> {
        self.start_quick_push()?;
        match &mut self.store {
            Store::Slice(values) => values.push(Value::Boolean(truth)),
            Store::Other(_) => self.packed_mut()?.truths()?.push(truth),
        }
        self.summary.add(Summary::WORD);
        Some(())
    }

    /// Every member counts for two words at least, so few words mean that the length is within its limit too.
    #[inline(always)]
    fn start_quick_push(&mut self) -> Option<()> {
        let is_due_to_be_packed = matches!(&self.store, Store::Slice(values) if values.len() == PACKED_LENGTH);
        (self.summary.words < LIST_LENGTH.most && !is_due_to_be_packed).then_some(())?;
        self.start_quick_change()
    }
}

impl Unlisted {
    #[inline(always)]
    fn integers(&mut self) -> Option<&mut Vec<i64>> {
        if let Self::Integers(all) = self { Some(all) } else { None }
    }

    #[inline(always)]
    fn truths(&mut self) -> Option<&mut Vec<bool>> {
        if let Self::Truths(all) = self { Some(all) } else { None }
    }
}

/// Changing a set, whose members, old and new, must be told apart by their forms alone.
impl Items {
    /// The hashed members and the slice in order, of which it has at least one.
    fn for_change_of_set(&mut self) -> (Option<&mut Hashed>, Option<&mut Vec<Value>>) {
        (self.hash_as_list, self.is_charged) = Default::default();
        let changes = self.changes.get().saturating_add(1);
        self.changes.set(changes);
        let leaves_order = changes > CHANGES_IN_ORDER && self.len() >= HASHED_LENGTH;
        if leaves_order && let Store::Slice(values) = &mut self.store {
            let mut members = Hashed::default();
            values.iter().for_each(|value| _ = members.insert(value));
            self.store = Store::Other(Box::new((Unlisted::Hashed(members), OnceCell::new())));
        }
        match &mut self.store {
            Store::Slice(values) => (None, Some(values)),
            Store::Other(other) => {
                let (Unlisted::Hashed(members), slice) = &mut **other else { unreachable!("no set is packed") };
                if leaves_order {
                    slice.take();
                }
                (Some(members), slice.get_mut())
            }
        }
    }

    /// The caller has seen to the limits.
    pub(crate) fn insert(&mut self, value: &Value) {
        let (hashed, ordered) = self.for_change_of_set();
        let mut is_new = hashed.is_some_and(|members| members.insert(value));
        if let Some(values) = ordered
            && let Err(place) = values.binary_search(value)
        {
            values.insert(place, value.copy());
            is_new = true;
        }
        if is_new {
            self.summary.add(Summary::of(value));
            self.hash_as_set.add(value);
        }
    }

    pub(crate) fn remove(&mut self, value: &Value) {
        let (hashed, ordered) = self.for_change_of_set();
        let mut removed = hashed.and_then(|members| members.remove(value));
        if let Some(values) = ordered
            && let Ok(place) = values.binary_search(value)
        {
            removed = Some(values.remove(place));
        }
        if let Some(member) = removed {
            self.summary.remove(Summary::of(&member));
            self.hash_as_set.remove(member);
        }
    }
}
