//! What a collection knows of its members without looking at them, and keeps up as they change.

use super::error::Result;
use super::value::Value;
use algebra::exact::limits::{VALUE_NESTING, VALUE_WORDS};
use algebra::symbolic::Scalar;
use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

/// Of one value, or of all the members of a collection.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// About the machine words, with shared parts counted each time. It saturates far above their limit.
    pub words: u32,
    /// It never falls when a member leaves, so it is only a bound.
    pub depth: u32,
    /// How many hold a formula whose form does not tell it from every other.
    pub kernels: u32,
    /// How many hold a symbol, or a constant beyond the quadratic ones.
    pub formulas: u32,
    /// How many hold anything that `==` may find equal to a value of another form.
    pub irregular: u32,
}

impl Summary {
    /// Of a machine integer or a truth value.
    pub const WORD: Self = Self { words: 2, depth: 0, kernels: 0, formulas: 0, irregular: 0 };

    #[inline]
    pub fn of(value: &Value) -> Self {
        match value {
            _ if value.is_word() => Self::WORD,
            Value::Scalar(x @ Scalar::Rational(_)) => Self::plain(x.words()),
            _ => Self::of_other(value),
        }
    }

    /// Of a value that holds no other, and equals none of another form.
    #[inline]
    pub fn plain(words: u64) -> Self {
        Self { words: words.try_into().unwrap_or(u32::MAX), ..Self::WORD }
    }

    fn of_other(value: &Value) -> Self {
        match value {
            Value::Scalar(x) => Self {
                kernels: (!x.is_normal()).into(),
                formulas: x.as_formula().is_some().into(),
                irregular: matches!(x, Scalar::Quadratic(_) | Scalar::Formula(_)).into(),
                ..Self::plain(x.words())
            },
            Value::Text(text) => Self::plain(6 + text.len() as u64 / 8),
            Value::List(items) | Value::Set(items) => items.summary.as_one(10),
            Value::Record(record) => record.values.summary.as_one(16),
            Value::Table(table) => table.summary.as_one(16),
            Value::Function(function) => Self { depth: function.depth as u32, ..Self::WORD },
            Value::Object(object) => Self { depth: object.depth() as u32, irregular: 1, ..Self::plain(object.words()) },
            Value::Boolean(_) | Value::None => Self::WORD,
        }
    }

    fn as_one(self, overhead: u32) -> Self {
        Self {
            words: self.words.saturating_add(overhead),
            depth: self.depth,
            kernels: self.kernels.min(1),
            formulas: self.formulas.min(1),
            irregular: self.irregular.min(1),
        }
    }

    /// Fails if one more member would take the collection past a limit.
    #[inline]
    pub fn admit(&self, member: Self) -> Result<()> {
        VALUE_WORDS.admit(self.words.saturating_add(member.words))?;
        VALUE_NESTING.admit(member.depth + 1)?;
        Ok(())
    }

    #[inline]
    pub fn add(&mut self, member: Self) {
        self.include(Self { depth: member.depth + 1, ..member });
    }

    /// Adds all the members of another collection.
    #[inline]
    pub fn include(&mut self, other: Self) {
        self.words = self.words.saturating_add(other.words);
        self.depth = self.depth.max(other.depth);
        self.kernels = self.kernels.saturating_add(other.kernels);
        self.formulas = self.formulas.saturating_add(other.formulas);
        self.irregular = self.irregular.saturating_add(other.irregular);
    }

    #[inline]
    pub fn remove(&mut self, member: Self) {
        // A subject's value may have grown since it came in.
        self.words = self.words.saturating_sub(member.words);
        self.kernels -= member.kernels;
        self.formulas -= member.formulas;
        self.irregular -= member.irregular;
    }
}

/// The hash of a collection, once it has been asked for. It is a sum over the members, so a change need not
/// compute it anew. A sum of 0 counts as unknown, which saves a word in every list.
#[derive(Clone, Default)]
pub struct SumOfHashes(Cell<Option<NonZeroU32>>);

impl SumOfHashes {
    pub fn term(member: impl Hash) -> u32 {
        // The members' own hashes are nearly linear in them, and sums of those would collide.
        let hash = rustc_hash::FxBuildHasher.hash_one(member);
        let mixed = (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (mixed >> 32) as u32
    }

    pub fn get(&self, terms: impl Iterator<Item = u32>) -> u32 {
        let sum = self.0.get().map_or_else(|| terms.fold(0, u32::wrapping_add), NonZeroU32::get);
        self.0.set(NonZeroU32::new(sum));
        sum
    }

    #[inline]
    pub fn is_known(&self) -> bool {
        self.0.get().is_some()
    }

    #[inline]
    pub fn add(&mut self, member: impl Hash) {
        self.0.set(self.0.get().and_then(|sum| NonZeroU32::new(sum.get().wrapping_add(Self::term(&member)))));
    }

    #[inline]
    pub fn remove(&mut self, member: impl Hash) {
        self.0.set(self.0.get().and_then(|sum| NonZeroU32::new(sum.get().wrapping_sub(Self::term(&member)))));
    }
}
