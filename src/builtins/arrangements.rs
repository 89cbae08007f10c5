//! Permutations, partitions, compositions, tuples and subsets, as streams.

use super::{Builtin, Call, FromValue};
use algebra::exact::Natural;
use algebra::exact::arrangements::{self, Family};
use algebra::exact::limits::ARRANGED_SIZE;
use algebra::exact::sorting::Arranged;
use itertools::Itertools;
use lang::error::Result;
use lang::stream::Stream;
use lang::value::{Items, Value};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "permutations(x)",
        "The list of the orders of 1 to n, or of the members of a list or a set, in lexicographic order. Equal members give each order once. This and the other lists here are made one member at a time when they go straight to `for`, a range of `sum` and the like, `map`, `filter`, `fold` or `len`.",
        ["permutations(3)", "[[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]]"],
        |_, call| {
            let members = members(call)?.into_iter().arranged().dedup_with_count().collect_vec();
            let (copies, distinct): (Vec<_>, Vec<_>) = members.into_iter().unzip();
            let size = ARRANGED_SIZE.admit(copies.iter().sum::<usize>())?;
            picking(arrangements::permutations(&copies)?, size, distinct, Items::into_list)
        },
    ),
    Builtin::new(
        "integer_partitions(n)",
        "The ways to write n as a sum of positive integers, each as a list that never rises, in decreasing lexicographic order. `partitions(n)` is their number.",
        ["integer_partitions(4)", "[[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]]"],
        |_, call| Ok(of_parts(arrangements::partitions(size(call, 0)?)?)),
    ),
    Builtin::new(
        "compositions(n, parts?)",
        "The lists of positive integers with the sum n, or those of one length, in lexicographic order.",
        ["compositions(3)", "[[1, 1, 1], [1, 2], [2, 1], [3]]"],
        |_, call| Ok(of_parts(arrangements::compositions(size(call, 0)?, call.optional(1)?)?)),
    ),
    Builtin::new(
        "set_partitions(x)",
        "The ways to cut 1 to n, or the members of a list or a set, into blocks that are not empty. Each is a set of sets.",
        ["set_partitions(3)", "[{{1, 2, 3}}, {{1, 2}, {3}}, {{1, 3}, {2}}, {{1}, {2, 3}}, {{1}, {2}, {3}}]"],
        |_, call| {
            let members = distinct(members(call)?)?;
            let mut family = arrangements::set_partitions(ARRANGED_SIZE.admit(members.len())?)?;
            // The members are in order, and so are the blocks, by their first members.
            let set = |members| Value::Set(Items::of(members).expect("the members fit in a list").into());
            let (count, words) = (family.count.clone(), admitted_words(&members, members.len(), 2)?);
            let partition = move || {
                let labels = family.advance()?;
                let mut blocks = vec![Vec::new(); labels.iter().max().map_or(0, |last| last + 1)];
                labels.iter().zip(&members).for_each(|(&label, member)| blocks[label].push(member.copy()));
                Some(set(blocks.into_iter().map(set).collect()))
            };
            Ok(Stream::value(count, words, std::iter::from_fn(partition)))
        },
    ),
    Builtin::new(
        "tuples(x, length)",
        "The lists of this length with entries from 1 to n, or from a list or a set. The last entry changes fastest.",
        ["tuples([0, 1], 2)", "[[0, 0], [0, 1], [1, 0], [1, 1]]"],
        |_, call| {
            let (members, length) = (members(call)?, size(call, 1)?);
            picking(arrangements::tuples(members.len(), length), length, members, Items::into_list)
        },
    ),
    Builtin::new(
        "subsets(x, size?)",
        "The list of all subsets, smallest first, or of those of one size.",
        ["subsets(1..3, 2)", "[{1, 2}, {1, 3}, {2, 3}]"],
        |_, call| {
            let (members, size) = (distinct(call.get(0)?)?, call.optional::<usize>(1)?);
            let family = arrangements::subsets(members.len(), size)?;
            let typical = size.unwrap_or(members.len() / 2).min(members.len());
            picking(family, typical, members, |items| Value::Set(items.into()))
        },
    ),
];

fn size(call: &Call, place: usize) -> Result<usize> {
    ARRANGED_SIZE.admit(&call.get::<Natural>(place)?).map_err(|error| call.blame(place, error))
}

/// Those of the first argument, where a number n stands for 1 to n.
fn members(call: &Call) -> Result<Vec<Value>> {
    match call.values[0] {
        Value::Scalar(_) => Ok((1..=size(call, 0)?).map(Value::from).collect()),
        _ => call.get(0),
    }
}

/// In the order of a set.
fn distinct(members: Vec<Value>) -> Result<Vec<Value>> {
    Vec::from_value(&Value::set(members)?)
}

/// About the fewest words of a collection of so many of the members. Fails if one, so many levels deep, could be past a limit.
fn admitted_words(members: &[Value], size: usize, levels: u64) -> Result<u64> {
    use algebra::exact::limits::{VALUE_NESTING, VALUE_WORDS};
    let (least, most) = members.iter().map(Value::words).minmax().into_option().unwrap_or_default();
    VALUE_WORDS.admit((size as u64 * (most + 10 * levels)).max(members.iter().map(Value::words).sum()))?;
    VALUE_NESTING.admit(members.iter().map(Value::depth).max().unwrap_or(0) + levels)?;
    Ok(10 + size as u64 * least)
}

/// Each arrangement of places picks those members.
fn picking(mut family: Family, size: usize, members: Vec<Value>, collection: fn(Items) -> Value) -> Result<Value> {
    let (count, words) = (family.count.clone(), admitted_words(&members, size, 1)?);
    let picked = move || {
        let values = family.advance()?.iter().map(|&place| members[place].copy()).collect();
        Some(collection(Items::of(values).expect("the largest was admitted")))
    };
    Ok(Stream::value(count, words, std::iter::from_fn(picked)))
}

fn of_parts(mut family: Family) -> Value {
    let count = family.count.clone();
    let list = move || {
        family.advance().map(|parts| Items::numbers(parts.iter().map(|&part| part as u32 - 1), parts.len()).into_list())
    };
    Stream::value(count, 16, std::iter::from_fn(list))
}
