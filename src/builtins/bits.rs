//! Integers as strings of bits. A negative one is in two's complement, with ones without end to the left.

use super::Builtin;
use super::arithmetic::on_words;
use super::tabulated::folded;
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "bit_and(values...)",
        "The bits that all of the integers have, which may come as a list. A negative integer is in two's complement.",
        ["bit_and(12, 10)", "8"],
        |_, call| folded("bit_and", -1, call),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a & b))),
    Builtin::new("bit_or(values...)", "The bits that any of the integers has.", ["bit_or(12, 10)", "14"], |_, call| {
        folded("bit_or", 0, call)
    })
    .with_shortcut(|values| on_words(values, |a, b| Some(a | b))),
    Builtin::new(
        "bit_xor(values...)",
        "The bits that an odd number of the integers have.",
        ["bit_xor(12, 10)", "6"],
        |_, call| folded("bit_xor", 0, call),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a ^ b))),
    Builtin::tabulated("bit_not(n)", "Every bit changed, which is -n - 1.", ["bit_and(15, bit_not(5))", "10"])
        .with_shortcut(|values| Some(Value::small(!values[0].as_small()?))),
    Builtin::tabulated(
        "bit_shift(n, places)",
        "floor(n*2^places): to the left for positive places, and to the right for negative ones.",
        ["[bit_shift(5, 2), bit_shift(5, -1)]", "[20, 2]"],
    )
    .with_shortcut(|values| {
        on_words(values, |n, places| match places {
            -63..0 => Some(n >> -places),
            0..63 => n.checked_mul(1 << places),
            _ => None,
        })
    }),
    Builtin::tabulated(
        "bit_test(n, place)",
        "Whether the bit that is worth 2^place is set.",
        ["seq(bit_test(5, k), k = 0..2)", "[true, false, true]"],
    )
    .with_shortcut(|values| {
        let place = values[1].as_small().filter(|place| (0..64).contains(place))?;
        Some(Value::Boolean(values[0].as_small()? >> place & 1 == 1))
    }),
    Builtin::tabulated("bit_count(n)", "The number of ones of a non-negative integer.", ["bit_count(255)", "8"])
        .with_shortcut(|values| Some(Value::small(values[0].as_small().filter(|n| *n >= 0)?.count_ones().into()))),
    Builtin::tabulated(
        "bit_length(n)",
        "The number of binary digits of a non-negative integer, and 0 for 0.",
        ["bit_length(256)", "9"],
    )
    .with_shortcut(|values| {
        let n = values[0].as_small().filter(|n| *n >= 0)?;
        Some(Value::small((i64::BITS - n.leading_zeros()).into()))
    }),
];
