//! Functions on the subsets of {1, ..., n}.

use super::{Builtin, Call, FromValue};
use crate::Native;
use algebra::exact::bit_set::members;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{SET_FUNCTION_SIZE, VALUE_WORDS};
use algebra::exact::sorting::Arranged;
use algebra::exact::subsets::{Transform, Words};
use algebra::symbolic::Scalar;
use choice::coalition::set_function::{Coalition, SetFunction, Table};
use itertools::Itertools;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::{Object, same_type};
use lang::value::{Items, Value};
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "set_function(n, f)",
        "The table of f on all subsets of {1, ..., n}. Call it with a set; `size` is n.",
        ["set_function(3, S -> len(S)^2)({1, 3})", "4"],
        tabulate,
    ),
    Builtin::new(
        "random_set_function(n, most, seed = none)",
        "A set function with uniformly random values from 0 to `most`, and 0 on the empty set.",
        ["random_set_function(4, 10)({1}) in 0..10", "true"],
        |it, call| {
            let size = SET_FUNCTION_SIZE.admit(&call.get::<algebra::exact::Natural>(0)?)?;
            let Ok(most) = i64::try_from(call.get::<u64>(1)?) else { return fail("the values must stay below 2^63") };
            let table = call.draw(it, |random| Words::random(size, most, random))?;
            Ok(Native::value(SetFunction { size, table: Table::Words(table) }))
        },
    ),
    Builtin::new(
        "subset_zeta(f)",
        "The set function whose value at T is the sum of f(S) over the subsets S of T.",
        ["subset_zeta(set_function(3, S -> len(S)))({1, 2, 3})", "12"],
        |_, call| transform(call, Transform::Zeta),
    ),
    Builtin::new(
        "subset_mobius(f)",
        "The inverse of `subset_zeta`: the sum of (-1)^(|T| - |S|)*f(S).",
        ["subset_mobius(set_function(4, S -> len(S)!))({1, 2, 3, 4})", "9"],
        |_, call| transform(call, Transform::Mobius),
    ),
];

/// Larger tables print only their size.
const LARGEST_PRINTED: usize = 8;

pub(super) fn subset(coalition: Coalition) -> Result<Value> {
    // The members come in increasing order.
    Ok(Value::Set(
        Items::numbers(members(coalition).map(|player| player as u32), coalition.count_ones() as usize).into(),
    ))
}

/// The set of the players, who are numbered from 1 to `size`.
pub(super) fn players(set: &Value, size: usize) -> Result<Vec<usize>> {
    let place =
        |element: &Value| usize::from_value(element).ok().filter(|number| (1..=size).contains(number)).map(|n| n - 1);
    let places = set.items().and_then(|items| items.iter().map(place).collect::<Option<Vec<_>>>());
    places.map_or_else(
        || expected(&format!("a subset of 1..{size}"), set),
        |all| Ok(all.into_iter().arranged().dedup().collect()),
    )
}

pub(super) fn coalition(set: &Value, size: usize) -> Result<Coalition> {
    Ok(players(set, size)?.into_iter().map(|player| 1 << player).sum())
}

fn tabulate(it: &mut Interpreter, call: &Call) -> Result<Value> {
    let size = SET_FUNCTION_SIZE.admit(&call.get::<algebra::exact::Natural>(0)?)?;
    let (mut values, mut memory, mut set) = (Vec::with_capacity(1 << size), Budget::new(VALUE_WORDS), subset(0)?);
    for mask in 0_usize..1 << size {
        // Counting up clears the lowest bits and sets the next. Unless f has kept the set, it is changed in place.
        if let (Value::Set(items), 1..) = (&mut set, mask)
            && let Some(items) = Rc::get_mut(items)
        {
            items.replace_first_numbers(mask.trailing_zeros() as usize, mask.trailing_zeros());
        } else {
            set = subset(mask)?;
        }
        let value = it
            .call_once(&call.values[1], [set.clone()])
            .and_then(|value| Scalar::from_value(&value))
            .map_err(|error| call.blame(1, error))?;
        memory.spend(value.words())?;
        values.push(value);
    }
    Ok(Native::value(SetFunction::new(values)))
}

fn transform(call: &Call, transform: Transform) -> Result<Value> {
    Ok(Native::value(call.native::<SetFunction>(0, "a set function")?.transformed(transform)?))
}

impl Display for Native<SetFunction> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "set function on the subsets of 1..{}", self.size)?;

        if self.size > LARGEST_PRINTED {
            return Ok(());
        }
        let rows = (0..1_usize << self.size)
            .filter_map(|mask| Some((mask.count_ones(), subset(mask).ok()?, self.at(mask))))
            .arranged();
        rows.into_iter().try_for_each(|(_, set, value)| write!(f, "\n  {set}: {value}"))
    }
}

impl Object for Native<SetFunction> {
    fn type_name(&self) -> &'static str {
        "a set function"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["size"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok((name == "size").then(|| self.size.into()))
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [set] = arguments else { return fail("a set function takes one set") };
        Ok(Some(self.at(coalition(set, self.size)?).into()))
    }

    fn order(&self, other: &dyn Object) -> Ordering {
        let other: &Self = same_type(other);
        self.values().cmp(other.values())
    }

    fn words(&self) -> u64 {
        1 << self.size
    }
}
