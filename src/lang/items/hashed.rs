//! The members of a set, in no order.

use crate::value::Value;
use rustc_hash::FxHashSet;

/// Machine integers are kept apart, where they take half the memory.
#[derive(Clone, Default)]
pub struct Hashed {
    integers: FxHashSet<i64>,
    others: FxHashSet<Value>,
}

impl Hashed {
    #[inline]
    pub fn len(&self) -> usize {
        self.integers.len() + self.others.len()
    }

    #[inline]
    pub fn contains(&self, value: &Value) -> bool {
        match value.as_small() {
            Some(n) => self.integers.contains(&n),
            None => self.others.contains(value),
        }
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, value: &Value) -> bool {
        match value.as_small() {
            Some(n) => self.integers.insert(n),
            None => self.others.insert(value.clone()),
        }
    }

    /// Returns the member that was equal to it.
    pub fn remove(&mut self, value: &Value) -> Option<Value> {
        match value.as_small() {
            Some(n) => self.integers.take(&n).map(Value::small),
            None => self.others.take(value),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.integers.iter().copied().map(Value::small).chain(self.others.iter().cloned())
    }
}
