//! The commonest changes of a list, for the machine's inner loop. Each returns `None`, and changes nothing, if it is not
//! as simple as it may be.

use super::{Items, PACKED_LENGTH, Store, Unlisted};
use crate::summary::Summary;
use crate::value::Value;
use algebra::exact::limits::{LIST_LENGTH, VALUE_WORDS};
use algebra::symbolic::Scalar;
use std::rc::Rc;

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
            Value::Scalar(x @ (Scalar::Small(_) | Scalar::Rational(_))) => x.words().try_into().ok(),
            _ => value.is_word().then_some(Summary::WORD.words),
        };
        let new = words(&number).filter(|&new| u64::from(self.summary.words) + u64::from(new) <= VALUE_WORDS.most)?;
        self.start_quick_change()?;
        let Store::Slice(rows) = &mut self.store else { return None };
        let Value::List(row) = rows.get_mut(row)? else { return None };
        let row = Rc::get_mut(row)?;
        row.start_quick_change()?;
        let Store::Slice(entries) = &mut row.store else { return row.set_small(column, number.as_small()?) };
        let entry = entries.get_mut(column)?;
        let old = words(entry)?;
        entry.assign(number);
        row.summary.words = (row.summary.words + new).saturating_sub(old);
        self.summary.words = (self.summary.words + new).saturating_sub(old);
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
        (u64::from(self.summary.words) < LIST_LENGTH.most && !is_due_to_be_packed).then_some(())?;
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
