//! What the names mean outside all local bindings.

use super::code::NameId;
use super::memo::Memo;
use super::value::Value;
use std::cell::Cell;

/// Both are indexed by the ids of the names.
#[derive(Default)]
pub struct Globals {
    /// Apart from the rest, so that the machine can read them as it reads registers. A name that has no value has `none`.
    pub values: Vec<Value>,
    pub slots: Vec<Slot>,
}

#[derive(Default)]
pub struct Slot {
    is_bound: bool,
    /// The builtin or classic function of this name.
    pub library: Option<Value>,
    /// Whether anything that is remembered may depend on the binding.
    is_watched: Cell<bool>,
    /// The memo's note of the last change.
    last_change: u64,
}

impl Slot {
    #[inline(always)]
    pub fn is_bound(&self) -> bool {
        self.is_bound
    }
}

impl Globals {
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    pub fn resize(&mut self, count: usize) {
        self.values.resize(count, Value::None);
        self.slots.resize_with(count, Slot::default);
    }

    #[inline]
    pub fn get(&self, name: usize) -> Option<&Value> {
        self.slots.get(name)?.is_bound.then(|| &self.values[name])
    }

    pub fn library(&self, name: usize) -> Option<&Value> {
        self.slots.get(name)?.library.as_ref()
    }

    /// Whether changing the names could make nothing stale. `additions` is the memo's count.
    pub fn can_change_freely(&self, names: &[NameId], additions: u64) -> bool {
        names
            .iter()
            .map(|&name| &self.slots[name as usize])
            .all(|slot| !slot.is_watched.get() || slot.last_change == additions)
    }

    pub fn watch(&self, name: usize) {
        self.slots[name].is_watched.set(true);
    }

    /// Forgets whatever was remembered that depends on the value.
    #[inline]
    pub fn get_to_change(&mut self, name: usize, memo: &mut Memo) -> Option<&mut Value> {
        let slot = &mut self.slots[name];
        if slot.is_watched.get() {
            memo.forget_readers_of(name as NameId, &mut slot.last_change);
        }
        slot.is_bound.then(|| &mut self.values[name])
    }

    /// Binds or unbinds a name.
    pub fn bind(&mut self, name: usize, value: Option<Value>, memo: &mut Memo) {
        self.get_to_change(name, memo);
        self.slots[name].is_bound = value.is_some();
        self.values[name].assign(value.unwrap_or_default());
    }
}
