//! Changing a collection. Values behave as copies, so one that anything else holds is copied first.
//!
//! A change that fails leaves the value as it was.

use super::entry::{no_field, place_in};
use super::error::{Result, expected, fail, fail_at};
use super::source::Span;
use super::summary::Summary;
use super::value::Value;
use algebra::exact::limits::{LIST_LENGTH, VALUE_NESTING, VALUE_WORDS};
use std::rc::Rc;

/// A builtin that gives its first argument with a few members more or fewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Append,
    Concat,
    Union,
    Difference,
    Delete,
}

impl Edit {
    /// Whether [`Self::apply`] can do it. That leaves out errors, and members of sets that their forms do not tell apart.
    pub(crate) fn applies(self, subject: &Value, others: &[Value]) -> bool {
        let are_collections = || others.iter().all(|other| other.items().is_some());
        let are_normal = || subject.is_normal() && others.iter().all(Value::is_normal);
        match (self, subject) {
            (Self::Append, Value::List(_)) | (Self::Delete, Value::Table(_)) => true,
            (Self::Append, Value::Set(_)) => are_normal(),
            (Self::Concat, Value::List(_)) => are_collections(),
            (Self::Union | Self::Difference, Value::Set(_)) => are_collections() && are_normal(),
            (Self::Delete, Value::List(items)) => place_in(items.len(), &others[0]).is_ok(),
            _ => false,
        }
    }

    /// The values that would join the subject, and how deeply they would lie in it.
    fn admit(self, whole: &Value, levels: usize, others: &[Value]) -> Result<()> {
        if matches!(self, Self::Difference | Self::Delete) {
            return Ok(());
        }
        let (mut words, nesting) = (whole.words(), levels as u32 + u32::from(self == Self::Append));
        for other in others.iter().map(Summary::of) {
            words += u64::from(other.words);
            VALUE_NESTING.admit(other.depth + nesting)?;
        }
        Ok(VALUE_WORDS.admit(words).map(drop)?)
    }

    fn apply(self, subject: &mut Value, others: &[Value]) -> Result<()> {
        let members = others.iter().flat_map(|other| match (self, other.items()) {
            (Self::Append, _) | (_, None) => std::slice::from_ref(other),
            (_, Some(items)) => &items[..],
        });
        match (self, subject) {
            (Self::Delete, Value::Table(table)) => Rc::make_mut(table).delete(&others[0])?,
            (Self::Delete, Value::List(items)) => {
                let place = place_in(items.len(), &others[0])?;
                Rc::make_mut(items).delete(place);
            }
            (Self::Difference, Value::Set(items)) => {
                let items = Rc::make_mut(items);
                members.for_each(|member| items.remove(member));
            }
            (_, Value::Set(items)) => {
                LIST_LENGTH.admit(items.len() + members.clone().count())?;
                let items = Rc::make_mut(items);
                members.for_each(|member| items.insert(member));
            }
            (_, Value::List(items)) => {
                let (length, items) = (items.len(), Rc::make_mut(items));
                let pushed = members.into_iter().try_for_each(|member| items.push_packing(member.copy()));
                while pushed.is_err() && items.len() > length {
                    items.delete(items.len() - 1);
                }
                pushed?;
            }
            _ => unreachable!("the edit applies"),
        }
        Ok(())
    }

    /// Adds or removes one member, if nothing else holds the subject and nothing can go wrong.
    #[inline(never)]
    pub(crate) fn apply_to_one(self, subject: &mut Value, member: Value) -> Option<()> {
        let summary = Summary::of(&member);
        match (self, subject) {
            (Self::Append | Self::Concat, Value::List(items)) => Rc::get_mut(items)?.push_packing(member).ok(),
            (Self::Append | Self::Union | Self::Difference, Value::Set(items)) => {
                let items = Rc::get_mut(items).filter(|items| !items.has_formulas() && summary.formulas == 0)?;
                if self == Self::Difference {
                    items.remove(&member);
                } else {
                    (items.summary.admit(summary).is_ok() && (items.len() as u64) < LIST_LENGTH.most).then_some(())?;
                    items.insert(&member);
                }
                Some(())
            }
            _ => None,
        }
    }

    /// Applies it to an entry of the whole.
    pub(crate) fn apply_at(self, whole: &mut Value, path: Path, others: &[Value]) -> Result<()> {
        self.admit(whole, path.keys.len(), others)?;
        path.change(whole, &mut |subject| self.apply(subject, others))
    }
}

/// A list without the member at a place, or a table without a key.
pub fn without(collection: &Value, key: &Value) -> Result<Value> {
    if !matches!(collection, Value::List(_) | Value::Table(_)) {
        return expected("a list or a table", collection);
    }
    let mut copy = collection.clone();
    Edit::Delete.apply(&mut copy, std::slice::from_ref(key)).map(|()| copy)
}

/// How a key is written left of `=`.
#[derive(Clone, Copy)]
pub struct WrittenKey {
    pub span: Span,
    pub is_field: bool,
}

/// The way from a value to one of its entries, however deep.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub keys: &'a [Value],
    pub written: &'a [WrittenKey],
}

impl Path<'_> {
    /// The collection at its end, if one is stored there.
    pub(crate) fn collection_in(self, whole: &Value) -> Option<&Value> {
        self.keys.iter().zip(self.written).try_fold(whole, |owner, (key, written)| match owner {
            Value::List(items) if !written.is_field => items.unpacked().get(place_in(items.len(), key).ok()?),
            Value::Table(table) if !written.is_field => table.get(key).ok(),
            Value::Record(record) => record.values.get(record.place_of(key)?),
            _ => None,
        })
    }

    /// Puts a value at its end, which must not be its start.
    pub(crate) fn set(self, whole: &mut Value, value: Value) -> Result<()> {
        let (last, new) = (self.keys.len() - 1, Summary::of(&value));
        let of_key = Summary::of(&self.keys[last]);
        VALUE_WORDS.admit(whole.words() + u64::from(new.words) + u64::from(of_key.words))?;
        VALUE_NESTING.admit(u64::from(new.depth.max(of_key.depth)) + self.keys.len() as u64)?;
        let (to_owner, inside) = self.split_at(last);
        let mut value = Some(value);
        to_owner.change(whole, &mut |owner| match owner {
            Value::Table(table) if !inside.written[0].is_field => Rc::make_mut(table)
                .set(&inside.keys[0], value.take().unwrap_or_default())
                .map_err(|error| error.at(inside.written[0].span)),
            _ => inside.change(owner, &mut |entry| {
                entry.assign(value.take().unwrap_or_default());
                Ok(())
            }),
        })
    }

    fn split_at(self, place: usize) -> (Self, Self) {
        let ((early, late), (written_early, written_late)) = (self.keys.split_at(place), self.written.split_at(place));
        (Self { keys: early, written: written_early }, Self { keys: late, written: written_late })
    }

    fn change(self, owner: &mut Value, change: &mut dyn FnMut(&mut Value) -> Result<()>) -> Result<()> {
        let (Some(key), Some(&WrittenKey { span, is_field })) = (self.keys.first(), self.written.first()) else {
            return change(owner);
        };
        let inner = &mut |entry: &mut Value| self.split_at(1).1.change(entry, change);
        let changed = match owner {
            Value::Record(record) if let Some(place) = record.place_of(key) => {
                Rc::make_mut(record).values.change(place, inner)
            }
            Value::Record(record) => no_field("a record", &key.bare(), &record.names.join(", ")),
            _ if is_field => {
                fail(format!("only a record's fields can be assigned to, and this is {}", owner.type_name()))
            }
            Value::List(items) => place_in(items.len(), key).and_then(|place| Rc::make_mut(items).change(place, inner)),
            Value::Table(table) => Rc::make_mut(table).change(key, inner),
            Value::Scalar(x) if let Some(name) = x.as_symbol() => {
                return fail(format!("`{name}` has no value; make it a list first, or a table by `table()`"));
            }
            _ => return fail_at(span, format!("cannot assign to an entry of {}", owner.type_name())),
        };
        changed.map_err(|error| error.at(span))
    }
}
