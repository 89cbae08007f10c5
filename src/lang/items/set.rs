//! Changing a set, whose members, old and new, must be told apart by their forms alone.

use super::hashed::Hashed;
use super::{Items, Store, Unlisted};
use crate::summary::Summary;
use crate::value::Value;
use std::cell::OnceCell;

/// A set keeps its slice in order through so many changes after it was copied or written out, which took longer.
const CHANGES_IN_ORDER: u8 = 16;

/// A set of fewer members is never hashed.
const HASHED_LENGTH: usize = 64;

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
