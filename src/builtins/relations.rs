//! Integer relations, and formulas for numbers.

use super::arguments::{Positive, Real};
use super::{Builtin, Call};
use algebra::exact::limits::{RELATION_DIGITS, RELATION_NUMBERS};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Rational};
use algebra::symbolic::Scalar;
use guess::identify::{Interval, identify, relation};
use itertools::Itertools;
use lang::error::{Result, fail};
use lang::value::Value;

/// A shorter decimal, such as 0.25, is taken to be exact.
const LEAST_DIGITS: u64 = 5;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "integer_relation(numbers, digits = none)",
        "Small integers c, not all zero, such that the sum of c[i]*numbers[i] seems to be zero, or `none` if there is too little evidence for any. The result is a conjecture, not proved. A decimal of five or more digits is trusted to within one unit of its last place. With `digits`, every number is trusted to so many significant digits; by default constants are taken to 60, and 10 more for each number.",
        ["integer_relation([pi, arctan(1/2), arctan(1/3)])", "[1, -4, -4]"],
        |_, call| integer_relation(call)?.map_or(Ok(Value::None), Value::list),
    ),
    Builtin::new(
        "identify(x, digits = none)",
        "A short formula that seems to equal x, or `none` if there is too little evidence for any. The result is a conjecture, not proved. It knows fractions, algebraic numbers, and simple expressions in pi, exp, log, the trigonometric functions and their inverses, Catalan's and Euler's constants, and values of zeta, gamma and polylog. A decimal of five or more digits is trusted to within one unit of its last place. With `digits`, x is trusted to so many significant digits; by default a constant is taken to 100.",
        ["identify(1.6449340668482264)", "pi^2/6"],
        |_, call| {
            let (Real(x), digits) = (call.get(0)?, digits(call)?);
            if x.sign()?.is_eq() {
                return Ok(Scalar::ZERO.into());
            }
            let interval = match (digits, x.rational()) {
                (None, Some(exact)) => match last_place(&exact) {
                    Some(unit) => Interval { low: &*exact - &unit, high: &*exact + unit },
                    None => return Ok(x.clone().into()),
                },
                _ => Interval::around(&x, bits(digits.unwrap_or(100)))?,
            };
            Ok(identify(&interval)?.into())
        },
    ),
];

fn digits(call: &Call) -> Result<Option<usize>> {
    Ok(call.keyword::<Positive>("digits")?.map(|digits| RELATION_DIGITS.admit(digits.0)).transpose()?)
}

/// A little less than the digits hold, for the last may be cut off or rounded.
fn bits(digits: usize) -> u64 {
    (digits as u64 - 1) * 332 / 100 + 1
}

/// The unit of the last trusted place of a long decimal.
fn last_place(x: &Rational) -> Option<Rational> {
    let (bottom, five) = (x.denominator_ref(), Natural::from(5_u32));
    let twos = bottom.trailing_zeros()?;
    // 5^k has more than 2.3219·k bits, and fewer than that plus 2.
    let odd = bottom >> twos;
    let estimate = (odd.significant_bits() - 1) * 100_000_000 / 232_192_810;
    let fives = (estimate..estimate + 2).find(|&k| (&five).pow(k) == odd)?;
    let scale = Rational::from(10).pow(twos.max(fives));
    let mantissa = x.abs() * &scale;
    let excess = mantissa.floor_log_base_2_abs().unsigned_abs().saturating_sub(bits(RELATION_DIGITS.most as usize));
    (scale != 1 && mantissa >= 10_u64.pow(LEAST_DIGITS as u32 - 1)).then(|| scale.reciprocal() << excess)
}

fn integer_relation(call: &Call) -> Result<Option<Vec<Integer>>> {
    let numbers = call.get::<Vec<Real>>(0)?.into_iter().map(|x| x.0).collect_vec();
    if RELATION_NUMBERS.admit(numbers.len())? < 2 {
        return fail("a relation needs at least two numbers");
    }
    let mut magnitudes = Vec::new();
    for (place, x) in numbers.iter().enumerate() {
        if x.sign()?.is_eq() {
            return Ok(Some((0..numbers.len()).map(|other| Integer::from(other == place)).collect()));
        }
        magnitudes.push(x.settle("the size", None, |ball| ball.sign().map(|_| ball.magnitude()))?);
    }
    let (least, most) = magnitudes.into_iter().minmax().into_option().unwrap_or_default();
    let coarsest = numbers.iter().filter_map(|x| last_place(&*x.rational()?)).max();
    let digits = digits(call)?;
    let places = match (digits, &coarsest) {
        (Some(digits), _) => bits(digits) as i64 - most,
        (None, Some(unit)) => -unit.floor_log_base_2_abs() - 1,
        (None, None) => bits(60 + 10 * numbers.len()) as i64 - least,
    };
    RELATION_DIGITS.admit((places + most).max(0) * 3 / 10)?;
    let scaled: Vec<_> = numbers.iter().map(|x| relation::scaled(x, places)).try_collect()?;
    let Some(found) = relation::between(&scaled)? else { return Ok(None) };
    if digits.is_none() && coarsest.is_none() {
        // Exact constants have more digits to give, and those can only refute.
        let sum = Scalar::sum(numbers.iter().zip(&found).map(|(x, c)| x.times(&c.clone().into())))?;
        if sum.enclosure(8 * (places + most) as u64).and_then(|ball| ball.sign()).is_ok_and(|sign| sign.is_ne()) {
            return Ok(None);
        }
    }
    Ok(Some(found))
}
