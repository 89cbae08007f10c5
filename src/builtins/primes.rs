//! Primes, factors and arithmetic functions.

use super::{Builtin, Call, FromValue};
use algebra::exact::primes::table::PrimeTable;
use algebra::exact::primes::{self, Factorisation, PrimePower, powers};
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Rational};
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::value::{Items, Value};
use malachite::base::num::arithmetic::traits::KroneckerSymbol;

/// The summary of a function whose answer may rest on a probable prime.
macro_rules! probable {
    ($summary:literal) => {
        concat!($summary, " A prime above 3.3*10^24 rests on the unproved BPSW test, and a note on stderr says so.")
    };
}

macro_rules! from_factors {
    ($signature:literal, $summary:literal, $example:expr, $function:ident) => {
        Builtin::new($signature, probable!($summary), $example, |it, call| Ok(factors(it, call)?.$function().into()))
    };
}

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "is_prime(n)",
        probable!("Whether an integer is prime. The answer `false` is always certain."),
        ["is_prime(2^61 - 1)", "true"],
        |it, call| {
            let n = at_least_zero(call, 0)?;
            let is_prime = primes::is_prime(&n)?;
            note_probable(it, is_prime && primes::is_only_probable(&n));
            Ok(is_prime.into())
        },
    ),
    Builtin::new(
        "primes(a, b?)",
        probable!("The list of the primes up to a, or from a to b."),
        ["[primes(12), primes(90, 101)]", "[[2, 3, 5, 7, 11], [97, 101]]"],
        |it, call| {
            let low = if call.values.len() == 2 { at_least_zero(call, 0)? } else { Natural::ZERO };
            let found = primes::primes_among(&low, &at_least_zero(call, call.values.len() - 1)?)?;
            Value::list(found.map(|prime| noted(it, prime)))
        },
    ),
    Builtin::new("prime(n)", "The nth prime, where 2 is the first.", ["prime(10^6)", "15485863"], |it, call| {
        Ok(it.memory::<PrimeTable>().nth_prime(saturated(&call.get::<AtLeast<1>>(0)?.0))?.into())
    }),
    Builtin::new("prime_count(n)", "The number of primes up to n.", ["prime_count(10^9)", "50847534"], |it, call| {
        Ok(it.memory::<PrimeTable>().prime_count(saturated(&at_least_zero(call, 0)?))?.into())
    }),
    Builtin::new(
        "next_prime(n)",
        probable!("The least prime greater than n."),
        ["next_prime(113)", "127"],
        |it, call| Ok(noted(it, primes::next_prime(&at_least_zero(call, 0)?)?)),
    ),
    Builtin::new(
        "previous_prime(n)",
        probable!("The greatest prime less than n."),
        ["previous_prime(127)", "113"],
        |it, call| match primes::previous_prime(&at_least_zero(call, 0)?)? {
            Some(prime) => Ok(noted(it, prime)),
            None => fail("there is no prime below 2"),
        },
    ),
    Builtin::new(
        "factor(x)",
        probable!(
            "The pairs [prime, exponent] of a nonzero rational number, in increasing order, after [-1, 1] if it is negative. It is undecided if the work runs out, as is likely with two primes of 30 digits."
        ),
        ["factor(360)", "[[2, 3], [3, 2], [5, 1]]"],
        factor,
    ),
    Builtin::new(
        "divisors(n)",
        probable!("The positive divisors of n >= 1, in increasing order."),
        ["divisors(28)", "[1, 2, 4, 7, 14, 28]"],
        |it, call| Value::list(factors(it, call)?.divisors()?),
    ),
    from_factors!("divisor_count(n)", "The number of divisors of n >= 1.", ["divisor_count(360)", "24"], divisor_count),
    Builtin::new(
        "sigma(n, k?)",
        probable!("The sum of the divisors of n >= 1, or of their kth powers for any integer k."),
        ["[sigma(28), sigma(28, 2), sigma(28, -1)]", "[56, 1050, 2]"],
        |it, call| {
            let k = call.optional(1)?.unwrap_or(Integer::ONE);
            Ok(factors(it, call)?.sigma(&k)?.into())
        },
    ),
    from_factors!("euler_phi(n)", "How many of 1..n are coprime to n.", ["euler_phi(100)", "40"], euler_phi),
    Builtin::new(
        "mobius(n)",
        probable!("0 if a square above 1 divides n >= 1, and otherwise (-1)^omega(n)."),
        ["map(mobius, 1..6)", "[1, -1, -1, 0, -1, 1]"],
        |it, call| Ok(Integer::from(mobius(it, &call.get::<AtLeast<1>>(0)?.0)?).into()),
    ),
    from_factors!("omega(n)", "The number of distinct primes in n >= 1.", ["omega(360)", "3"], omega),
    from_factors!("big_omega(n)", "The number of primes in n >= 1, with repeats.", ["big_omega(360)", "6"], big_omega),
    from_factors!(
        "smallest_prime_factor(n)",
        "The least prime in n >= 2, and 1 for 1.",
        ["smallest_prime_factor(91)", "7"],
        smallest_prime
    ),
    from_factors!(
        "largest_prime_factor(n)",
        "The greatest prime in n >= 2, and 1 for 1.",
        ["largest_prime_factor(91)", "13"],
        largest_prime
    ),
    from_factors!(
        "prime_factor_sum(n)",
        "The sum of the primes in n >= 1, with repeats.",
        ["prime_factor_sum(360)", "17"],
        prime_sum
    ),
    from_factors!("radical(n)", "The product of the distinct primes in n >= 1.", ["radical(360)", "30"], radical),
    Builtin::new(
        "is_square_free(n)",
        probable!("Whether no square above 1 divides the integer."),
        ["filter(is_square_free, 1..10)", "[1, 2, 3, 5, 6, 7, 10]"],
        |it, call| Ok((mobius(it, &call.get::<Integer>(0)?.unsigned_abs())? != 0).into()),
    ),
    Builtin::new(
        "square_free_part(n)",
        probable!("A nonzero integer divided by its largest square factor. It keeps its sign."),
        ["square_free_part(-360)", "-10"],
        |it, call| {
            let n: Integer = call.get(0)?;
            Ok(Integer::from_sign_and_abs(n > 0, factorise(it, n.unsigned_abs_ref())?.square_free_part()).into())
        },
    ),
    Builtin::new(
        "is_square(x)",
        "Whether a rational number is the square of one.",
        ["[is_square(49/4), is_square(-1)]", "[true, false]"],
        |_, call| {
            let x: Rational = call.get(0)?;
            Ok((x >= 0 && x.checked_sqrt().is_some()).into())
        },
    ),
    Builtin::new(
        "valuation(x, p)",
        "How often p >= 2 divides the numerator of a nonzero rational number, less how often it divides the denominator.",
        ["[valuation(100!, 5), valuation(3/8, 2)]", "[24, -3]"],
        |_, call| {
            let (x, AtLeast::<2>(p)): (Rational, _) = (call.get(0)?, call.get(1)?);
            if x == 0 {
                return fail("the valuation of 0 is infinite");
            }
            let (mut top, mut bottom) = x.into_numerator_and_denominator();
            Ok((Integer::from(primes::remove(&mut top, &p)) - Integer::from(primes::remove(&mut bottom, &p))).into())
        },
    ),
    Builtin::new(
        "kronecker(a, n)",
        "The Kronecker symbol of two integers, which extends those of Legendre and Jacobi.",
        ["seq(kronecker(a, 7), a = 0..6)", "[0, 1, 1, -1, 1, -1, -1]"],
        |_, call| Ok(Integer::from(call.get::<Integer>(0)?.kronecker_symbol(call.get::<Integer>(1)?)).into()),
    ),
    Builtin::new(
        "power_mod(a, k, m)",
        "a^k mod m, without forming the power. A negative k takes the inverse of a.",
        ["[power_mod(2, 10^100, 1001), power_mod(3, -1, 7)]", "[562, 5]"],
        |_, call| Ok(powers::signed_power_mod(&call.get(0)?, &call.get(1)?, &call.get::<AtLeast<1>>(2)?.0)?.into()),
    ),
    Builtin::new(
        "multiplicative_order(a, m)",
        probable!("The least k >= 1 for which a^k is 1 modulo m. The two must be coprime."),
        ["multiplicative_order(10, 49)", "42"],
        |it, call| {
            let order = powers::multiplicative_order(&call.get(0)?, &call.get::<AtLeast<1>>(1)?.0)?;
            note_probable(it, order.is_only_probable);
            Ok(order.value.into())
        },
    ),
    Builtin::new(
        "primitive_root(p)",
        probable!("The least positive number whose powers give every nonzero residue modulo the prime p."),
        ["primitive_root(41)", "6"],
        |it, call| {
            let prime = at_least_zero(call, 0)?;
            let root = powers::primitive_root(&prime)?;
            note_probable(it, primes::is_only_probable(&prime));
            Ok(root.into())
        },
    ),
];

/// An integer of any size, from `LEAST` on.
pub(super) struct AtLeast<const LEAST: u8>(pub Natural);

impl<const LEAST: u8> FromValue for AtLeast<LEAST> {
    fn from_value(value: &Value) -> Result<Self> {
        match Natural::from_value(value) {
            Ok(n) if n >= LEAST => Ok(Self(n)),
            _ => expected(&format!("an integer of at least {LEAST}"), value),
        }
    }
}

/// No prime is negative, so a negative integer does what 0 does.
fn at_least_zero(call: &Call, place: usize) -> Result<Natural> {
    Ok(call.get::<Integer>(place)?.try_into().unwrap_or_default())
}

/// Anything beyond a word is as far beyond the limits as the largest word.
fn saturated(n: &Natural) -> u64 {
    n.try_into().unwrap_or(u64::MAX)
}

fn note_probable(it: &mut Interpreter, is_only_probable: bool) {
    if is_only_probable {
        it.note_once("a number is taken as prime on the BPSW test alone, which is not a proof");
    }
}

fn noted(it: &mut Interpreter, prime: Natural) -> Value {
    note_probable(it, primes::is_only_probable(&prime));
    prime.into()
}

fn factorise(it: &mut Interpreter, n: &Natural) -> Result<Factorisation> {
    let factors = Factorisation::of(n)?;
    note_probable(it, factors.is_only_probable());
    Ok(factors)
}

/// Of the first argument.
fn factors(it: &mut Interpreter, call: &Call) -> Result<Factorisation> {
    factorise(it, &call.get::<AtLeast<1>>(0)?.0)
}

fn mobius(it: &mut Interpreter, n: &Natural) -> Result<i8> {
    Ok(if primes::has_evident_square_factor(n) { 0 } else { factorise(it, n)?.mobius() })
}

fn factor(it: &mut Interpreter, call: &Call) -> Result<Value> {
    let x: Rational = call.get(0)?;
    let mut pairs = Vec::from_iter((x < 0).then(|| [Integer::from(-1), Integer::ONE]));
    for (part, sign) in [(x.numerator_ref(), 1), (x.denominator_ref(), -1)] {
        let pair = |PrimePower { prime, exponent }: &PrimePower| [prime.into(), (sign * i128::from(*exponent)).into()];
        pairs.extend(factorise(it, part)?.powers().iter().map(pair));
    }
    pairs.arrange();
    Items::collect(pairs.into_iter().map(Value::list)).map(Items::into_list)
}
