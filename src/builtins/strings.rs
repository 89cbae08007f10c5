//! Strings.

use super::Builtin;
use algebra::exact::integer::parse_rational;
use algebra::exact::limits::FILE_BYTES;
use itertools::Itertools;
use lang::error::{Result, fail};
use lang::value::{Items, Value};
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "string(values...)",
        "The values as they print, joined into one string.",
        ["string(\"n = \", 2^5)", "n = 32"],
        |_, call| joined(&call.values, ""),
    ),
    Builtin::new(
        "join(x, separator?)",
        "The members as they print, joined into one string with the separator between them.",
        ["join([1, 2, 3], \" + \")", "1 + 2 + 3"],
        |_, call| joined(&call.get::<Rc<Items>>(0)?, &call.optional::<String>(1)?.unwrap_or_default()),
    ),
    Builtin::new(
        "split_string(text, separator?)",
        "The list of the pieces between the separators, or without one, of the words between blanks.",
        [
            "[split_string(\"a-b--c\", \"-\"), split_string(\" to  be \")]",
            "[[\"a\", \"b\", \"\", \"c\"], [\"to\", \"be\"]]",
        ],
        |_, call| match (call.get::<String>(0)?, call.optional::<String>(1)?.as_deref()) {
            (text, None) => Value::list(text.split_whitespace()),
            (_, Some("")) => fail("the separator is empty; `letters` gives the characters"),
            (text, Some(separator)) => Value::list(text.split(separator)),
        },
    ),
    Builtin::new(
        "letters(word)",
        "The characters of a string as a list. A list stays as it is.",
        ["letters(\"HT\")", "[\"H\", \"T\"]"],
        |_, call| match &call.values[0] {
            Value::Text(text) => Value::list(text.chars().map(String::from)),
            _ => Ok(Value::List(call.get(0)?)),
        },
    ),
    Builtin::new(
        "number(text)",
        "The integer, fraction or decimal that a string spells, or `none` if it spells none. `none` gives `none`.",
        ["map(number, [\"12\", \" -3/4\", \"0.5\", \"twelve\"])", "[12, -3/4, 1/2, none]"],
        |_, call| match call.values[0] {
            Value::None => Ok(Value::None),
            _ => Ok(parse_rational(call.get::<String>(0)?.trim()).into()),
        },
    ),
];

fn joined(values: &[Value], separator: &str) -> Result<Value> {
    FILE_BYTES.admit(values.iter().map(|value| 8 * value.words() + separator.len() as u64).sum::<u64>())?;
    Ok(values.iter().map(Value::bare).join(separator).into())
}
