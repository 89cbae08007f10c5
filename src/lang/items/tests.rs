//! Packed lists and hashed sets behave as a vector and an ordered set do.

use super::*;
use std::collections::BTreeSet;
use std::hash::BuildHasher;

fn member(choice: u8) -> Value {
    match choice % 64 {
        0 => Value::Boolean(choice > 127),
        1 => Value::list([u64::from(choice)]).unwrap(),
        _ => Value::small(choice.into()),
    }
}

/// Whether the two have the same members, hash and summary. The bound on the depth may differ.
fn are_alike(changed: Value, fresh: Value) -> bool {
    let facts = |value: &Value| (rustc_hash::FxBuildHasher.hash_one(value), value.words(), value.is_plain());
    facts(&changed) == facts(&fresh) && changed.depth() >= fresh.depth() && changed == fresh
}

#[test]
fn a_long_list_changes_as_a_vector_does() {
    fn property(of_truths: bool, changes: Vec<(u8, u16, u8)>) -> bool {
        let word =
            |choice: u8| if of_truths { Value::Boolean(choice.is_multiple_of(3)) } else { Value::small(choice.into()) };
        let (mut items, mut model) = (Items::default(), Vec::from_iter((0..=PACKED_LENGTH).map(|n| word(n as u8))));
        model.iter().for_each(|value| items.push_packing(value.clone()).unwrap());
        assert!(matches!(items.store, Store::Other(_)));
        for (change, place, choice) in changes {
            let (place, value) =
                (usize::from(place) % model.len(), if choice % 8 == 0 { member(choice) } else { word(choice) });
            match (change % 16, &value) {
                (0, _) => assert_eq!(items[place].words(), model[place].words()),
                (1, _) => _ = items.hash_as_list(),
                (2 | 3, _) => {
                    let place = if change < 128 { place } else { model.len() - 1 };
                    items.delete(place);
                    model.remove(place);
                }
                (4..8, _) => {
                    let pushed = match value {
                        Value::Boolean(truth) => items.push_boolean(truth),
                        _ => value.as_small().and_then(|n| items.push_small(n)),
                    };
                    pushed.unwrap_or_else(|| items.push_packing(value.clone()).unwrap());
                    model.push(value);
                }
                (_, Value::Boolean(truth)) if items.set_boolean(place, *truth).is_some() => model[place] = value,
                (_, Value::Scalar(Scalar::Small(n))) if items.set_small(place, *n).is_some() => model[place] = value,
                _ => {
                    let mut put = |old: &mut Value| {
                        *old = value.clone();
                        Ok(())
                    };
                    items.change(place, &mut put).unwrap();
                    model[place] = value;
                }
            }
        }
        items.values().eq(model.iter().cloned()) && are_alike(items.into_list(), Value::list(model).unwrap())
    }
    testing::check(12, property as fn(_, _) -> _);
}

#[test]
#[expect(clippy::mutable_key_type, reason = "the cells in a value are caches, which its order ignores")]
fn a_large_set_changes_as_an_ordered_set_does() {
    fn property(changes: Vec<(u8, u8)>) -> bool {
        let mut model: BTreeSet<_> = (0..200).step_by(2).map(member).collect();
        let mut items = Items::of(model.iter().cloned().collect()).unwrap();
        for (change, choice) in changes {
            let value = member(choice);
            match change % 40 {
                0 => assert!(items.iter().eq(&model)),
                1 => _ = items.hash_as_set(),
                2..20 => {
                    items.remove(&value);
                    model.remove(&value);
                }
                _ => {
                    items.insert(&value);
                    model.insert(value);
                }
            }
            assert_eq!((items.len(), items.has_form(&member(change))), (model.len(), model.contains(&member(change))));
        }
        are_alike(Value::Set(items.into()), Value::set(model).unwrap())
    }
    testing::check(200, property as fn(_) -> _);
}
