//! Integers as strings of bits. A negative one is in two's complement, with ones without end to the left.

use super::arithmetic::on_words;
use super::{Builtin, Call};
use algebra::exact::limits::NUMBER_BITS;
use algebra::exact::{Integer, Natural};
use lang::error::Result;
use lang::value::Value;
use malachite::base::num::logic::traits::{BitAccess, CountOnes, SignificantBits};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "bit_and(values...)",
        "The bits that all of the integers have, which may come as a list. A negative integer is in two's complement.",
        ["bit_and(12, 10)", "8"],
        |_, call| combined(call, -1, |a, b| a & b),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a & b))),
    Builtin::new("bit_or(values...)", "The bits that any of the integers has.", ["bit_or(12, 10)", "14"], |_, call| {
        combined(call, 0, |a, b| a | b)
    })
    .with_shortcut(|values| on_words(values, |a, b| Some(a | b))),
    Builtin::new(
        "bit_xor(values...)",
        "The bits that an odd number of the integers have.",
        ["bit_xor(12, 10)", "6"],
        |_, call| combined(call, 0, |a, b| a ^ b),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a ^ b))),
    Builtin::new("bit_not(n)", "Every bit changed, which is -n - 1.", ["bit_and(15, bit_not(5))", "10"], |_, call| {
        Ok((!call.get::<Integer>(0)?).into())
    })
    .with_shortcut(|values| Some(Value::small(!values[0].as_small()?))),
    Builtin::new(
        "bit_shift(n, places)",
        "floor(n*2^places): to the left for positive places, and to the right for negative ones.",
        ["[bit_shift(5, 2), bit_shift(5, -1)]", "[20, 2]"],
        |_, call| {
            let (n, places): (Integer, Integer) = (call.get(0)?, call.get(1)?);
            if places < 0 || n == 0 {
                return Ok((n >> saturated(places.unsigned_abs_ref())).into());
            }
            NUMBER_BITS.admit(saturated(places.unsigned_abs_ref()).saturating_add(n.significant_bits()))?;
            Ok((n << saturated(places.unsigned_abs_ref())).into())
        },
    )
    .with_shortcut(|values| {
        on_words(values, |n, places| match places {
            -63..0 => Some(n >> -places),
            0..63 => n.checked_mul(1 << places),
            _ => None,
        })
    }),
    Builtin::new(
        "bit_test(n, place)",
        "Whether the bit that is worth 2^place is set.",
        ["seq(bit_test(5, k), k = 0..2)", "[true, false, true]"],
        |_, call| Ok(call.get::<Integer>(0)?.get_bit(saturated(&call.get(1)?)).into()),
    )
    .with_shortcut(|values| {
        let place = values[1].as_small().filter(|place| (0..64).contains(place))?;
        Some(Value::Boolean(values[0].as_small()? >> place & 1 == 1))
    }),
    Builtin::new(
        "bit_count(n)",
        "The number of ones of a non-negative integer.",
        ["bit_count(255)", "8"],
        |_, call| Ok((&call.get::<Natural>(0)?).count_ones().into()),
    )
    .with_shortcut(|values| Some(Value::small(values[0].as_small().filter(|n| *n >= 0)?.count_ones().into()))),
    Builtin::new(
        "bit_length(n)",
        "The number of binary digits of a non-negative integer, and 0 for 0.",
        ["bit_length(256)", "9"],
        |_, call| Ok(call.get::<Natural>(0)?.significant_bits().into()),
    ),
];

fn combined(call: &Call, neutral: i64, join: fn(Integer, Integer) -> Integer) -> Result<Value> {
    Ok(call.spread::<Integer>()?.into_iter().fold(neutral.into(), join).into())
}

/// No number has a bit at the greatest of these places.
fn saturated(places: &Natural) -> u64 {
    u64::try_from(places).map_or(2 * NUMBER_BITS.most, |places| places.min(2 * NUMBER_BITS.most))
}
