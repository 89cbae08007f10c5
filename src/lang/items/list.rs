//! Changing a list. A call that fails changes nothing.

use super::{Items, PACKED_LENGTH, Store, Unlisted};
use crate::error::Result;
use crate::summary::{SumOfHashes, Summary};
use crate::value::Value;
use algebra::exact::budget;
use algebra::exact::limits::LIST_LENGTH;
use algebra::symbolic::Scalar;
use std::cell::OnceCell;

impl Items {
    #[inline]
    pub(super) fn slice_mut(&mut self) -> &mut Vec<Value> {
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
    pub(super) fn packed_mut(&mut self) -> Option<&mut Unlisted> {
        match &mut self.store {
            Store::Other(other) if other.1.get().is_none() => Some(&mut other.0),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn note_change_of_list(&mut self) {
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
