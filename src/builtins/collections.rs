//! Lists, sets and records.

use super::{Builtin, Call};
use algebra::exact::sorting::Arranged;
use itertools::Itertools;
use lang::edit::{self, Edit};
use lang::error::{Result, fail};
use lang::primitive::Form;
use lang::stream::Stream;
use lang::value::{Items, Value};
use std::rc::Rc;

type Members = Rc<Items>;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "len(x)",
        "The number of members of a list or a set, of keys of a table, or of characters of a string.",
        ["len({1, 2, 2})", "2"],
        |_, call| {
            Ok(match &call.values[0] {
                Value::Text(text) => text.chars().count().into(),
                Value::Table(table) => table.len().into(),
                other if let Some(stream) = other.as_object::<Stream>() => stream.length.clone().into(),
                _ => call.get::<Members>(0)?.len().into(),
            })
        },
    )
    .consuming(0)
    .with_shortcut(|values| Some(Value::small(values[0].items()?.len() as i64)))
    .quoted(|quoter, call| quoter.length(call)),
    Builtin::new("list(x)", "The members as a list.", ["list({3, 1, 2})", "[1, 2, 3]"], |_, call| {
        Ok(Value::List(call.get(0)?))
    }),
    Builtin::new("set(x)", "The members as a set.", ["set([3, 1, 3])", "{1, 3}"], |_, call| {
        Value::set(call.get::<Members>(0)?.iter())
    }),
    Builtin::new(
        "map(f, x)",
        "f of each member: a list for a list, and a set for a set.",
        ["map(abs, [-1, 2, -3])", "[1, 2, 3]"],
        |it, call| {
            let (members, mut images) = (members_in_turn(call, 1)?, Items::default());
            algebra::exact::limits::LIST_LENGTH.admit(members.size_hint().0)?;
            for member in members {
                images.push(it.call(&call.values[0], [member]).map_err(|error| call.blame(0, error))?)?;
            }
            like(&call.values[1], images)
        },
    )
    .consuming(1),
    Builtin::new(
        "filter(f, x)",
        "The members for which f is true.",
        ["filter(n -> n mod 2 == 0, 1..7)", "[2, 4, 6]"],
        |it, call| {
            let mut kept = Items::default();
            for member in members_in_turn(call, 1)? {
                let answer = it.call(&call.values[0], [member.clone()]);
                if answer.and_then(|answer| it.truth_of(&answer)).map_err(|error| call.blame(0, error))? {
                    kept.push(member)?;
                }
            }
            like(&call.values[1], kept)
        },
    )
    .consuming(1),
    Builtin::new(
        "fold(f, start, x)",
        "f(...f(f(start, x[1]), x[2])...).",
        ["fold((s, k) -> 10*s + k, 0, [1, 2, 3])", "123"],
        |it, call| {
            members_in_turn(call, 2)?
                .try_fold(call.values[1].clone(), |state, member| it.call(&call.values[0], [state, member]))
        },
    )
    .consuming(2),
    Builtin::new(
        "sort(x, key = none)",
        "The members in increasing order, or in that of a function of them. Ties keep their order.",
        ["sort([-3, 1, 2], key = abs)", "[1, 2, -3]"],
        |it, call| {
            let members = call.get::<Members>(0)?;
            let key = call.setting::<Value>("key")?;
            let keys = members
                .iter()
                .map(|member| key.as_ref().map_or(Ok(member.clone()), |key| it.call(key, [member.clone()])));
            let keyed = keys.collect::<Result<Vec<_>>>()?.into_iter().zip(members.iter());
            let mut sorted = keyed.sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
            // The order of sets places a transcendental number by an approximation, and a formula by its form.
            for next in 1..sorted.len() {
                for place in (0..next).rev() {
                    let (a, b) = (&sorted[place].0, &sorted[place + 1].0);
                    let has_size =
                        matches!((a, b), (Value::Scalar(_), Value::Scalar(_)) | (Value::List(_), Value::List(_)));
                    if !has_size || !(a.has_formulas() || b.has_formulas()) || it.order(a, b)?.is_le() {
                        break;
                    }
                    sorted.swap(place, place + 1);
                }
            }
            Value::list(sorted.into_iter().map(|(_, member)| member))
        },
    ),
    Builtin::new("reverse(x)", "The members from the last to the first.", ["reverse(1..3)", "[3, 2, 1]"], |_, call| {
        Value::list(call.get::<Members>(0)?.iter().rev())
    }),
    Builtin::new(
        "append(x, values...)",
        "The list or set with more members.",
        ["append([1, 2], 3)", "[1, 2, 3]"],
        |_, call| {
            like(
                &call.values[0],
                Items::collect(call.get::<Members>(0)?.iter().chain(&call.values[1..]).cloned().map(Ok))?,
            )
        },
    )
    .compiled_as(Form::Edit(Edit::Append)),
    Builtin::new(
        "delete(x, i)",
        "The list without its entry at the index i, or the table without the key i.",
        ["delete([5, 6, 7], 2)", "[5, 7]"],
        |_, call| edit::without(&call.values[0], &call.values[1]),
    )
    .compiled_as(Form::Edit(Edit::Delete)),
    Builtin::new(
        "concat(lists...)",
        "The lists one after another.",
        ["concat([1], [2, 3])", "[1, 2, 3]"],
        |_, call| Items::joined(&call.all()?).map(Items::into_list),
    )
    .compiled_as(Form::Edit(Edit::Concat)),
    Builtin::new(
        "flatten(lists)",
        "The members of the members, in one list.",
        ["flatten([[1], [2, 3]])", "[1, 2, 3]"],
        |_, call| Items::joined(&call.get::<Vec<Members>>(0)?).map(Items::into_list),
    ),
    Builtin::new(
        "zip(x, y)",
        "The pairs of members in equal places. The lengths must agree.",
        ["zip([1, 2], [3, 4])", "[[1, 3], [2, 4]]"],
        |_, call| {
            let (x, y) = (call.get::<Members>(0)?, call.get::<Members>(1)?);
            if x.len() != y.len() {
                return fail(format!("the lengths {} and {} differ", x.len(), y.len()));
            }
            Items::collect(x.iter().zip(y.iter()).map(|(a, b)| Value::list([a, b]))).map(Items::into_list)
        },
    ),
    Builtin::new(
        "union(sets...)",
        "The members of any of the sets.",
        ["union({1, 2}, {2, 3})", "{1, 2, 3}"],
        |_, call| Value::set(call.all::<Members>()?.iter().flat_map(|members| members.iter())),
    )
    .compiled_as(Form::Edit(Edit::Union)),
    Builtin::new(
        "intersection(x, sets...)",
        "The members of all of the sets.",
        ["intersection({1, 2}, {2, 3})", "{2}"],
        |_, call| {
            let others = (1..call.values.len()).map(|place| membership(call, place)).collect::<Result<Vec<_>>>()?;
            Value::set(call.get::<Members>(0)?.iter().filter(|member| others.iter().all(|holds| holds(member))))
        },
    ),
    Builtin::new(
        "difference(x, y)",
        "The members of x that are not in y.",
        ["difference({1, 2}, {2, 3})", "{1}"],
        |_, call| {
            let holds = membership(call, 1)?;
            Value::set(call.get::<Members>(0)?.iter().filter(|member| !holds(member)))
        },
    )
    .compiled_as(Form::Edit(Edit::Difference)),
    Builtin::new(
        "is_subset(x, y)",
        "Whether every member of x is in y.",
        ["is_subset({1}, {1, 2})", "true"],
        |_, call| Ok(call.get::<Members>(0)?.iter().all(membership(call, 1)?).into()),
    ),
    Builtin::on_syntax(
        "record(name = value)",
        "A record with any number of named fields.",
        ["record(a = 1, b = 2).b", "2"],
        |it, call| {
            let fields = call.named.iter().map(|(name, value)| Ok((name.text.clone(), it.evaluate(value, call.env)?)));
            Value::record(fields.collect::<Result<Vec<_>>>()?)
        },
    )
    .written_out(|quoter, call| quoter.record(call)),
];

/// A set if the model is one, and else a list.
fn like(model: &Value, items: Items) -> Result<Value> {
    if let Value::Set(_) = model { items.into_set() } else { Ok(items.into_list()) }
}

/// Of a list, a set or a stream. A table could mean its keys or its values.
fn members_in_turn(call: &Call, place: usize) -> Result<lang::stream::Members> {
    match call.values[place] {
        Value::Table(_) => fail("expected a list or a set; of a table, take its `keys` or its `values`")
            .map_err(|error| call.blame(place, error)),
        _ => call.each(place),
    }
}

/// The test for being in one of the arguments.
fn membership(call: &Call, place: usize) -> Result<impl Fn(&Value) -> bool + use<>> {
    let set = match &call.values[place] {
        Value::Set(members) if call.values[place].is_normal() => members.clone(),
        _ => Rc::new(Items::of(call.get::<Members>(place)?.iter().map(Value::expanded).arranged().collect())?),
    };
    Ok(move |value: &Value| set.has_form(&value.expanded()))
}
