//! Functions of the digits of n ≥ 0, in base 10 or another. Zero has one digit.

use super::Domain::AtLeast;
use super::call::{Call, multiplication};
use super::{Entry, Gives};
use crate::exact::limits::LISTED_DIGITS;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result};
use crate::symbolic::Scalar;
use malachite::base::num::conversion::traits::Digits;

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(
        "digit_sum(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n < 10 then n else digit_sum(floor(n/10)) + (n mod 10)",
        digit_sum,
    ),
    Entry::new(
        "digit_sum(n, base)",
        &[AtLeast(0), AtLeast(2)],
        Gives::Integer,
        "if n < base then n else digit_sum(floor(n/base), base) + (n mod base)",
        digit_sum,
    ),
    Entry::new(
        "digit_product(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n < 10 then n else digit_product(floor(n/10))*(n mod 10)",
        digit_product,
    ),
    Entry::new(
        "digit_product(n, base)",
        &[AtLeast(0), AtLeast(2)],
        Gives::Integer,
        "if n < base then n else digit_product(floor(n/base), base)*(n mod base)",
        digit_product,
    ),
    Entry::new(
        "digit_occurrences(n, digit)",
        &[AtLeast(0), AtLeast(0)],
        Gives::Integer,
        "(if n mod 10 == digit then 1 else 0) + (if n < 10 then 0 else digit_occurrences(floor(n/10), digit))",
        digit_occurrences,
    ),
    Entry::new(
        "digit_occurrences(n, digit, base)",
        &[AtLeast(0), AtLeast(0), AtLeast(2)],
        Gives::Integer,
        "(if n mod base == digit then 1 else 0) \
         + (if n < base then 0 else digit_occurrences(floor(n/base), digit, base))",
        digit_occurrences,
    ),
    // The digits of r, followed by those of n in reverse.
    Entry::auxiliary(
        "reversed_after(r, n, base)",
        "if n == 0 then r else reversed_after(base*r + (n mod base), floor(n/base), base)",
    ),
    Entry::new("reverse_digits(n)", &[AtLeast(0)], Gives::Integer, "reversed_after(0, n, 10)", reverse_digits),
    Entry::new(
        "reverse_digits(n, base)",
        &[AtLeast(0), AtLeast(2)],
        Gives::Integer,
        "reversed_after(0, n, base)",
        reverse_digits,
    ),
    Entry::new("last_digit(n)", &[AtLeast(0)], Gives::Integer, "n mod 10", |call| digit_map(call, 0, 1)),
    Entry::new("first_part(n)", &[AtLeast(0)], Gives::Integer, "floor(n/10)", |call| digit_map(call, 1, 0)),
    Entry::new("minus_last(n)", &[AtLeast(0)], Gives::Integer, "floor(n/10) - (n mod 10)", |call| {
        digit_map(call, 1, -1)
    }),
    Entry::new("double_plus_last(n)", &[AtLeast(0)], Gives::Integer, "2*floor(n/10) + (n mod 10)", |call| {
        digit_map(call, 2, 1)
    }),
];

/// The digits in a base of at least 2, the most significant first.
pub fn digits(n: &Natural, base: &Natural) -> Result<Vec<Natural>> {
    LISTED_DIGITS.admit(n.significant_bits() / (base.significant_bits() - 1))?;
    Ok(if n < base { vec![n.clone()] } else { n.to_digits_desc(base) })
}

impl Call<'_> {
    /// The argument at this place if there is one, and else 10.
    fn base(&self, place: usize) -> Natural {
        if place < self.arguments.len() { self.natural(place) } else { 10_u8.into() }
    }

    /// Of the first argument.
    fn digits(&mut self, place_of_base: usize) -> Result<Vec<Natural>> {
        let n = self.natural(0);
        self.charge(&[multiplication(n.limb_count()).saturating_add(10 * n.significant_bits())])?;
        digits(&n, &self.base(place_of_base))
    }
}

fn digit_sum(call: &mut Call) -> Result<Scalar> {
    Ok(call.digits(1)?.into_iter().sum::<Natural>().into())
}

fn digit_product(call: &mut Call) -> Result<Scalar> {
    Ok(call.digits(1)?.into_iter().product::<Natural>().into())
}

fn digit_occurrences(call: &mut Call) -> Result<Scalar> {
    let wanted = call.natural(1);
    Ok(call.digits(2)?.iter().filter(|digit| **digit == wanted).count().into())
}

fn reverse_digits(call: &mut Call) -> Result<Scalar> {
    let reversed = Natural::from_digits_asc(&call.base(1), call.digits(1)?.into_iter());
    Ok(reversed.expect("digits are below their base").into())
}

/// first·q + last·r, for n = 10q + r.
fn digit_map(call: &Call, first: i8, last: i8) -> Result<Scalar> {
    let (first_part, last_digit) = call.integer(0).div_mod(Integer::from(10));
    Ok((Integer::from(first) * first_part + Integer::from(last) * last_digit).into())
}
