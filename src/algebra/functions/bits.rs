//! Integers as strings of bits. A negative one is in two's complement, with ones without end to the left,
//! so halving it again and again ends at −1.

use super::Domain::{AtLeast, Integers};
use super::call::{Call, truth};
use super::{Entry, Gives};
use crate::exact::limits::NUMBER_BITS;
use crate::exact::traits::*;
use crate::exact::{Natural, Result};
use crate::symbolic::Scalar;
use malachite::base::num::logic::traits::{BitAccess, CountOnes};

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(
        "bit_and(a, b)",
        &[Integers, Integers],
        Gives::Integer,
        "if a == 0 then 0 else if a == -1 then b else 2*bit_and(floor(a/2), floor(b/2)) + ((a*b) mod 2)",
        |call| Ok((call.integer(0) & call.integer(1)).into()),
    )
    .associative(),
    Entry::new("bit_or(a, b)", &[Integers, Integers], Gives::Integer, "a + b - bit_and(a, b)", |call| {
        Ok((call.integer(0) | call.integer(1)).into())
    })
    .unguarded()
    .associative(),
    Entry::new("bit_xor(a, b)", &[Integers, Integers], Gives::Integer, "a + b - 2*bit_and(a, b)", |call| {
        Ok((call.integer(0) ^ call.integer(1)).into())
    })
    .unguarded()
    .associative(),
    Entry::new(
        "nim_sum(a, b)",
        &[AtLeast(0), AtLeast(0)],
        Gives::Integer,
        "if a == 0 then b else 2*nim_sum(floor(a/2), floor(b/2)) + ((a + b) mod 2)",
        |call| Ok((call.natural(0) ^ call.natural(1)).into()),
    )
    .associative(),
    Entry::new("bit_not(n)", &[Integers], Gives::Integer, "-n - 1", |call| Ok((!call.integer(0)).into())),
    Entry::new("bit_shift(n, places)", &[Integers, Integers], Gives::Integer, "floor(n*2^places)", bit_shift),
    Entry::new("bit_test(n, place)", &[Integers, AtLeast(0)], Gives::Truth, "floor(n/2^place) mod 2 == 1", |call| {
        Ok(truth(call.integer(0).get_bit(saturated(&call.natural(1)))))
    }),
    Entry::new(
        "bit_count(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n == 0 then 0 else bit_count(floor(n/2)) + (n mod 2)",
        |call| Ok((&call.natural(0)).count_ones().into()),
    ),
    Entry::new(
        "bit_length(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n == 0 then 0 else bit_length(floor(n/2)) + 1",
        |call| Ok(call.natural(0).significant_bits().into()),
    ),
];

fn bit_shift(call: &mut Call) -> Result<Scalar> {
    let (n, places) = (call.integer(0), call.integer(1));
    let distance = saturated(places.unsigned_abs_ref());
    if places < 0 || n == 0 {
        return Ok((n >> distance).into());
    }
    NUMBER_BITS.admit(distance + n.significant_bits())?;
    Ok((n << distance).into())
}

/// No number has a bit at the greatest of these places.
fn saturated(places: &Natural) -> u64 {
    u64::try_from(places).map_or(2 * NUMBER_BITS.most, |places| places.min(2 * NUMBER_BITS.most))
}
