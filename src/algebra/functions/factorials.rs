//! Sequences that are one product or one sum: factorial powers and the numbers of Catalan and Lucas, and the harmonic
//! numbers. Their definitions are in the forms that the provers for sums and recurrences read.

use super::Domain::{AtLeast, Integers, Numbers};
use super::call::{Call, bits, multiplication, words};
use super::orthogonal::bernoulli_polynomial;
use super::{Entry, Gives};
use crate::exact::limits::NUMBER_BITS;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result, budget, integer};
use crate::symbolic::Scalar;
use std::ops::Range;

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new("catalan(n)", &[AtLeast(0)], Gives::Integer, "(2*n)!/(n!*(n + 1)!)", catalan)
        .unguarded()
        .with_formula("binomial(2*n, n)/(n + 1)"),
    Entry::new("lucas(n)", &[Integers], Gives::Integer, "fibonacci(n - 1) + fibonacci(n + 1)", lucas)
        .unguarded()
        .explicit(),
    Entry::new("harmonic(n)", &[AtLeast(0)], Gives::Number, "sum(1/k, k = 1..n)", |call| harmonic(call, Integer::ONE))
        .explicit(),
    Entry::new("harmonic(n, order)", &[AtLeast(0), Integers], Gives::Number, "sum(1/k^order, k = 1..n)", |call| {
        harmonic(call, call.integer(1))
    })
    .explicit(),
    // A guard inside the range, and not around the product, lets the checker expand that as a polynomial.
    Entry::auxiliary("natural(n)", "if n >= 0 and n == floor(n) then n else 1/0"),
    Entry::new(
        "rising_factorial(x, n)",
        &[Numbers, AtLeast(0)],
        Gives::Number,
        "product(x + k, k = 0..natural(n) - 1)",
        |call| rising_factorial(call, &call.arguments[0]),
    )
    .unguarded()
    .with_formula("product(x + k, k = 0..n - 1)"),
    Entry::new(
        "falling_factorial(x, n)",
        &[Numbers, AtLeast(0)],
        Gives::Number,
        "product(x - k, k = 0..natural(n) - 1)",
        falling_factorial,
    )
    .unguarded()
    .with_formula("product(x - k, k = 0..n - 1)"),
];

fn catalan(call: &mut Call) -> Result<Scalar> {
    let n = call.integer(0);
    call.charge(&[4, multiplication(words(call.word(0), 2))])?;
    Ok((integer::binomial(&(&n + &n).into(), &n)? / Rational::from(n + Integer::ONE)).into())
}

fn lucas(call: &mut Call) -> Result<Scalar> {
    let n = call.integer(0);
    Ok((integer::fibonacci(&(&n - Integer::ONE))? + integer::fibonacci(&(n + Integer::ONE))?).into())
}

/// (k₁ + k₂ + …)!/(k₁!·k₂!·…), as a product of binomials, which is small if one part has nearly all.
pub fn multinomial(parts: &[Natural]) -> Result<Scalar> {
    let mut total = Natural::ZERO;
    Scalar::product(parts.iter().map(|part| {
        budget::poll()?;
        total += part;
        Ok(integer::binomial(&(&total).into(), &part.into())?.into())
    }))
}

/// x·(x + 1)·…, with as many factors as the second argument says.
fn rising_factorial(call: &mut Call, x: &Scalar) -> Result<Scalar> {
    if x.integer().is_some_and(|x| x <= 0 && -x < call.integer(1)) {
        return Ok(Scalar::ZERO);
    }
    let n = call.word(1);
    let size = words(n, bits(x) + n.significant_bits());
    let Some(x) = x.rational() else {
        call.admit_polynomial(n)?;
        return Scalar::product((0..n).map(|k| budget::poll().and_then(|()| x.plus(&k.into()))));
    };
    NUMBER_BITS.admit(size.saturating_mul(64))?;
    call.admit(&[4, multiplication(size)])?;
    let (top, step) = (integer::numerator(&x), Integer::from(x.denominator_ref()));
    Ok(Rational::from_integers(integer::product(0..n, &|k| &top + &step * Integer::from(k))?, (&step).pow(n)).into())
}

fn falling_factorial(call: &mut Call) -> Result<Scalar> {
    let mirrored = rising_factorial(call, &call.arguments[0].negative())?;
    Ok(if call.integer(1).odd() { mirrored.negative() } else { mirrored })
}

/// The last harmonic number of a few orders. The next that is asked for is mostly near it.
#[derive(Default)]
pub(super) struct HarmonicNumbers(Vec<(u64, u64, Rational)>);

const REMEMBERED_ORDERS: usize = 8;

fn harmonic(call: &mut Call, order: Integer) -> Result<Scalar> {
    if call.word(0) <= 1 {
        return Ok(call.arguments[0].clone());
    }
    let power = u64::try_from(order.unsigned_abs_ref()).unwrap_or(u64::MAX);
    if order <= 0 {
        return sum_of_powers(call, power);
    }
    let (n, kept) = (call.word(0), &mut call.memory.harmonic_numbers.0);
    let last = kept.iter().position(|(known, ..)| *known == power).map(|place| kept.remove(place));
    let (start, value) = match last {
        Some((_, start, value)) if start.abs_diff(n) < n => (start, value),
        _ => (0, Rational::ZERO),
    };
    // The denominator is about e^(order·n), and each level of the splitting takes a gcd of that size.
    let size = words(start.abs_diff(n), power.saturating_mul(2));
    call.admit(&[size.significant_bits(), 40, multiplication(size)])?;
    let between = reciprocal_powers(start.min(n) + 1..start.max(n) + 1, power)?;
    let value = if start <= n { value + between } else { value - between };
    let kept = &mut call.memory.harmonic_numbers.0;
    kept.truncate(REMEMBERED_ORDERS - 1);
    kept.insert(0, (power, n, value.clone()));
    Ok(value.into())
}

/// Σ 1/k^power by binary splitting. The fractions are reduced on the way, but for those of short runs.
fn reciprocal_powers(range: Range<u64>, power: u64) -> Result<Rational> {
    budget::poll()?;
    if range.end - range.start <= 16 {
        let add = |(top, bottom): (Natural, Natural), k: Natural| (top * &k + &bottom, bottom * k);
        let (top, bottom) = range.map(|k| Natural::from(k).pow(power)).fold((Natural::ZERO, Natural::ONE), add);
        return Ok(Rational::from_naturals(top, bottom));
    }
    let middle = range.start.midpoint(range.end);
    Ok(reciprocal_powers(range.start..middle, power)? + reciprocal_powers(middle..range.end, power)?)
}

/// 1^p + … + n^p, term by term or by Faulhaber's formula (B(n + 1) − B(1))/(p + 1) in the Bernoulli polynomial.
fn sum_of_powers(call: &mut Call, power: u64) -> Result<Scalar> {
    let (n, count) = (&call.arguments[0], call.word(0));
    if count / 4 <= power {
        call.admit(&[count, multiplication(words(power, count.significant_bits()))])?;
        return Scalar::sum((1..=count).map(|k| budget::poll().map(|()| Natural::from(k).pow(power).into())));
    }
    let (high, low) = (n.plus(&Scalar::ONE)?, Scalar::ONE);
    let difference =
        bernoulli_polynomial(call, power + 1, &high)?.minus(&bernoulli_polynomial(call, power + 1, &low)?)?;
    difference.over(&(power + 1).into())
}
