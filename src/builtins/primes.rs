//! Primes, factors and arithmetic functions.

use super::{Builtin, Call, FromValue};
use algebra::exact::primes::{self, Factorisation, PrimePower};
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Rational};
use lang::Interpreter;
use lang::error::Result;
use lang::error::expected;
use lang::value::{Items, Value};

/// The summary of a function whose answer may rest on a probable prime.
macro_rules! probable {
    ($summary:literal) => {
        concat!($summary, " A prime above 3.3*10^24 rests on the unproved BPSW test, and a note on stderr says so.")
    };
}

pub const BUILTINS: &[Builtin] = &[
    Builtin::tabulated(
        "is_prime(n)",
        probable!("Whether an integer is prime. The answer `false` is always certain."),
        ["is_prime(2^61 - 1)", "true"],
    )
    .with_shortcut(|values| Some(primes::is_prime(&values[0].as_small()?.try_into().ok()?).ok()?.into())),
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
    Builtin::tabulated("prime(n)", "The nth prime, where 2 is the first.", ["prime(10^6)", "15485863"]),
    Builtin::tabulated("prime_count(n)", "The number of primes up to n.", ["prime_count(10^9)", "50847534"]),
    Builtin::tabulated("next_prime(n)", probable!("The least prime greater than n."), ["next_prime(113)", "127"]),
    Builtin::tabulated(
        "previous_prime(n)",
        probable!("The greatest prime less than n."),
        ["previous_prime(127)", "113"],
    ),
    Builtin::new(
        "factor(x)",
        probable!(
            "The pairs [prime, exponent] of a nonzero rational number, in increasing order, after [-1, 1] if it is negative. It is undecided if the work runs out, as it does beyond about 80 digits without a small factor. Of a polynomial or a rational function, the pairs [irreducible factor, exponent] over the rationals, after [constant, 1] if that is not 1."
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
    Builtin::tabulated(
        "divisor_count(n)",
        probable!("The number of divisors of n >= 1."),
        ["divisor_count(360)", "24"],
    ),
    Builtin::tabulated(
        "sigma(n, k?)",
        probable!("The sum of the divisors of n >= 1, or of their kth powers for any integer k."),
        ["[sigma(28), sigma(28, 2), sigma(28, -1)]", "[56, 1050, 2]"],
    ),
    Builtin::tabulated("euler_phi(n)", probable!("How many of 1..n are coprime to n."), ["euler_phi(100)", "40"]),
    Builtin::tabulated(
        "mobius(n)",
        probable!("0 if a square above 1 divides n >= 1, and otherwise (-1)^omega(n)."),
        ["map(mobius, 1..6)", "[1, -1, -1, 0, -1, 1]"],
    ),
    Builtin::tabulated("omega(n)", probable!("The number of distinct primes in n >= 1."), ["omega(360)", "3"]),
    Builtin::tabulated(
        "big_omega(n)",
        probable!("The number of primes in n >= 1, with repeats."),
        ["big_omega(360)", "6"],
    ),
    Builtin::tabulated(
        "smallest_prime_factor(n)",
        probable!("The least prime in n >= 2, and 1 for 1."),
        ["smallest_prime_factor(91)", "7"],
    ),
    Builtin::tabulated(
        "largest_prime_factor(n)",
        probable!("The greatest prime in n >= 2, and 1 for 1."),
        ["largest_prime_factor(91)", "13"],
    ),
    Builtin::tabulated(
        "prime_factor_sum(n)",
        probable!("The sum of the primes in n >= 1, with repeats."),
        ["prime_factor_sum(360)", "17"],
    ),
    Builtin::tabulated(
        "radical(n)",
        probable!("The product of the distinct primes in n >= 1."),
        ["radical(360)", "30"],
    ),
    Builtin::tabulated(
        "is_square_free(n)",
        probable!("Whether no square above 1 divides the integer."),
        ["filter(is_square_free, 1..10)", "[1, 2, 3, 5, 6, 7, 10]"],
    ),
    Builtin::tabulated(
        "square_free_part(n)",
        probable!("A nonzero integer divided by its largest square factor. It keeps its sign."),
        ["square_free_part(-360)", "-10"],
    ),
    Builtin::tabulated(
        "is_square(x)",
        "Whether a rational number is the square of one.",
        ["[is_square(49/4), is_square(-1)]", "[true, false]"],
    ),
    Builtin::tabulated(
        "valuation(x, p)",
        "How often p >= 2 divides the numerator of a nonzero rational number, less how often it divides the denominator.",
        ["[valuation(100!, 5), valuation(3/8, 2)]", "[24, -3]"],
    ),
    Builtin::tabulated(
        "kronecker(a, n)",
        "The Kronecker symbol of two integers, which extends those of Legendre and Jacobi.",
        ["seq(kronecker(a, 7), a = 0..6)", "[0, 1, 1, -1, 1, -1, -1]"],
    ),
    Builtin::tabulated(
        "power_mod(a, k, m)",
        "a^k mod m, without forming the power. A negative k takes the inverse of a.",
        ["[power_mod(2, 10^100, 1001), power_mod(3, -1, 7)]", "[562, 5]"],
    ),
    Builtin::tabulated(
        "multiplicative_order(a, m)",
        probable!("The least k >= 1 for which a^k is 1 modulo m. The two must be coprime."),
        ["multiplicative_order(10, 49)", "42"],
    ),
    Builtin::tabulated(
        "primitive_root(p)",
        probable!("The least positive number whose powers give every nonzero residue modulo the prime p."),
        ["primitive_root(41)", "6"],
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

fn note_probable(it: &mut Interpreter, is_only_probable: bool) {
    if is_only_probable {
        super::tabulated::note_probable_prime(it);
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

fn factor(it: &mut Interpreter, call: &Call) -> Result<Value> {
    if let Value::Scalar(formula) = &call.values[0]
        && !formula.is_constant()
    {
        return super::polynomials::factor(formula).map_err(|error| call.blame(0, error));
    }
    let x: Rational = call.get(0)?;
    let mut pairs = Vec::from_iter((x < 0).then(|| [Integer::from(-1), Integer::ONE]));
    for (part, sign) in [(x.numerator_ref(), 1), (x.denominator_ref(), -1)] {
        let pair = |PrimePower { prime, exponent }: &PrimePower| [prime.into(), (sign * i128::from(*exponent)).into()];
        pairs.extend(factorise(it, part)?.powers().iter().map(pair));
    }
    pairs.arrange();
    Items::collect(pairs.into_iter().map(Value::list)).map(Items::into_list)
}
