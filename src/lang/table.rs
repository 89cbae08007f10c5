//! Tables from keys to values. Two keys are the same if a set would hold only one of them.

use super::distinct::require_distinct_constants;
use super::error::{Result, fail};
use super::summary::{SumOfHashes, Summary};
use super::value::Value;
use algebra::exact::sorting::Arranged;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

#[derive(Default)]
pub struct Table {
    /// The keys are expanded, so that `log(4)` and `2*log(2)` are one.
    entries: FxHashMap<Value, Value>,
    default: Option<Value>,
    /// Of the keys, the values and the default.
    pub(crate) summary: Summary,
    keys_with_kernels: usize,
    hash: SumOfHashes,
    /// Whether the remembered results have counted its memory.
    pub(crate) is_charged: Cell<bool>,
}

impl Clone for Table {
    fn clone(&self) -> Self {
        let (entries, default, hash) = (self.entries.clone(), self.default.clone(), self.hash.clone());
        Self { entries, default, hash, is_charged: Cell::new(false), ..*self }
    }
}

impl Table {
    /// The default is what a key has that was never given a value.
    pub fn new(default: Option<Value>) -> Result<Self> {
        let mut summary = Summary::default();
        if let Some(default) = default.as_ref().map(Summary::of) {
            summary.admit(default)?;
            summary.add(default);
        }
        Ok(Self { default, summary, ..Self::default() })
    }

    pub fn into_value(self) -> Value {
        Value::Table(Rc::new(self))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn default_value(&self) -> Option<&Value> {
        self.default.as_ref()
    }

    /// In increasing order of the keys.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> {
        self.entries.iter().arranged_by(|a, b| a.0.cmp(b.0))
    }

    pub fn keys(&self) -> Result<Value> {
        Value::list(self.entries().map(|(key, _)| key))
    }

    /// The keys, the values and the default, in any order.
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().flat_map(|(key, value)| [key, value]).chain(&self.default)
    }

    /// The form in which it has the key, or would have it. That is undecided if the key may equal one of another form.
    #[inline]
    fn stored<'k>(&self, key: &'k Value) -> Result<Cow<'k, Value>> {
        if self.keys_with_kernels == 0 && key.is_normal() { Ok(Cow::Borrowed(key)) } else { self.told_apart(key) }
    }

    #[cold]
    fn told_apart<'k>(&self, key: &'k Value) -> Result<Cow<'k, Value>> {
        let key = key.expanded();
        if !self.entries.contains_key(&key) {
            require_distinct_constants(&Vec::from_iter(self.entries.keys().chain([&key]).cloned()), "a table")?;
        }
        Ok(Cow::Owned(key))
    }

    #[inline]
    pub fn has_key(&self, key: &Value) -> Result<bool> {
        Ok(self.entries.contains_key(&*self.stored(key)?))
    }

    /// The key's value, or else the default.
    #[inline]
    pub fn get(&self, key: &Value) -> Result<&Value> {
        self.entries.get(&*self.stored(key)?).or(self.default.as_ref()).map_or_else(|| missing(key), Ok)
    }

    /// `has_key` for a machine integer, or `None` if that is not quickly told.
    #[inline]
    pub(crate) fn has_small(&self, key: i64) -> Option<bool> {
        (self.keys_with_kernels == 0).then(|| self.entries.contains_key(&Value::small(key)))
    }

    /// Likewise `get`.
    #[inline]
    pub(crate) fn get_small(&self, key: i64) -> Option<&Value> {
        let default = || self.default.as_ref().filter(|_| self.keys_with_kernels == 0);
        self.entries.get(&Value::small(key)).or_else(default)
    }

    pub fn set(&mut self, key: &Value, value: Value) -> Result<()> {
        let (of_key, of_value) = (Summary::of(key), Summary::of(&value));
        self.summary.admit(Summary { words: of_key.words.saturating_add(of_value.words), ..of_key })?;
        self.summary.admit(of_value)?;
        let key = self.stored(key)?.into_owned();
        self.is_charged.set(false);
        self.summary.add(of_value);
        self.hash.add((&key, &value));
        match self.entries.entry(key) {
            Entry::Occupied(mut entry) => {
                let old = entry.insert(value);
                self.summary.remove(Summary::of(&old));
                self.hash.remove((entry.key(), &old));
            }
            Entry::Vacant(entry) => {
                let of_key = Summary::of(entry.key());
                self.summary.add(of_key);
                self.keys_with_kernels += of_key.kernels as usize;
                entry.insert(value);
            }
        }
        Ok(())
    }

    /// Changes the key's value, or gives the key a changed copy of the default. The caller has seen to the limits.
    pub(crate) fn change(&mut self, key: &Value, change: &mut dyn FnMut(&mut Value) -> Result<()>) -> Result<()> {
        let key = self.stored(key)?;
        let Some(value) = self.entries.get_mut(&*key) else {
            let mut value = self.get(&key)?.clone();
            change(&mut value)?;
            return self.set(&key, value);
        };
        self.is_charged.set(false);
        self.summary.remove(Summary::of(value));
        self.hash.remove((&*key, &*value));
        let result = change(value);
        self.summary.add(Summary::of(value));
        self.hash.add((&*key, &*value));
        result
    }

    pub(crate) fn delete(&mut self, key: &Value) -> Result<()> {
        if let Some((key, value)) = self.entries.remove_entry(&*self.stored(key)?) {
            self.keys_with_kernels -= Summary::of(&key).kernels as usize;
            self.summary.remove(Summary::of(&key));
            self.summary.remove(Summary::of(&value));
            self.hash.remove((&key, &value));
        }
        Ok(())
    }

    /// The same keys, with each value and the default changed.
    pub fn map_values(&self, image: &mut dyn FnMut(&Value) -> Result<Value>) -> Result<Self> {
        let mut table = Self::new(self.default.as_ref().map(&mut *image).transpose()?)?;
        self.entries().try_for_each(|(key, value)| table.set(key, image(value)?))?;
        Ok(table)
    }

    pub(crate) fn hash_value(&self) -> u32 {
        self.hash.get(self.entries.iter().map(SumOfHashes::term))
    }
}

#[cold]
fn missing<T>(key: &Value) -> Result<T> {
    fail(format!("the table has no key {}; test with `in`, or make it by `table(default = ...)`", key.brief()))
}
