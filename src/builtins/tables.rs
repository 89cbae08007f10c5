//! Tables from keys to values.

use super::{Builtin, Call};
use lang::error::{Result, expected, fail};
use lang::table::Table;
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "table(pairs?, default = value)",
        "A table, empty or from a list of pairs [key, value]. Any value can be a key. `t[key]` reads an entry, `t[key] = value` sets one, and `key in t` asks for one. With a default, a key that was never set has that value.",
        ["t = table(default = 0); t[\"a\"] = t[\"a\"] + 1; t", "table([[\"a\", 1]], default = 0)"],
        |_, call| {
            let mut table = Table::new(call.keyword("default")?)?;
            for [key, value] in call.optional::<Vec<[Value; 2]>>(0)?.unwrap_or_default() {
                if table.has_key(&key)? {
                    return fail(format!("the key {} stands twice", key.brief())).map_err(|error| call.blame(0, error));
                }
                table.set(&key, value)?;
            }
            Ok(table.into_value())
        },
    ),
    Builtin::new(
        "keys(t)",
        "The list of the keys of a table, in the order in which a set would have them.",
        ["keys(table([[3, \"c\"], [1, \"a\"]]))", "[1, 3]"],
        |_, call| table(call)?.keys(),
    ),
    Builtin::new(
        "values(t)",
        "The list of the values of a table, in the order of their keys.",
        ["values(table([[3, \"c\"], [1, \"a\"]]))", "[\"a\", \"c\"]"],
        |_, call| Value::list(table(call)?.entries().map(|(_, value)| value)),
    ),
];

fn table<'a>(call: &'a Call) -> Result<&'a Table> {
    match &call.values[0] {
        Value::Table(table) => Ok(table),
        other => expected("a table", other).map_err(|error| call.blame(0, error)),
    }
}
