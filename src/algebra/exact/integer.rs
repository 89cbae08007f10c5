//! Operations on integers and rationals that refuse an oversized result before computing it.

use super::limits::NUMBER_BITS;
use super::traits::*;
use super::{Error, Integer, Natural, Rational, Result, budget, undefined};
use malachite::base::num::arithmetic::traits::{
    BinomialCoefficient, DoubleFactorial, Factorial, Fibonacci, ModInverse,
};

/// The multiplications that lead to a long product take about 16 times its size.
const PEAK_BYTES_PER_BIT: u64 = 2;

/// The bits of the larger of numerator and denominator.
pub fn height(x: &Rational) -> u64 {
    x.numerator_ref().significant_bits().max(x.denominator_ref().significant_bits())
}

/// The numerator with its sign.
pub fn numerator(x: &Rational) -> Integer {
    Integer::from_sign_and_abs_ref(*x >= 0, x.numerator_ref())
}

/// The integer in 0..m that is congruent to the fraction.
pub fn residue(x: &Rational, modulus: &Integer) -> Result<Natural> {
    let Some(m) = Natural::try_from(modulus).ok().filter(|m| *m > 0) else {
        return undefined("the modulus must be positive");
    };
    if x.denominator_ref().gcd(&m) != 1 {
        return undefined("there is no residue, since the denominator has a factor in common with the modulus");
    }
    let inverse = if m == 1 { None } else { (x.denominator_ref() % &m).mod_inverse(&m) };
    Ok((numerator(x) * Integer::from(inverse.unwrap_or_default())).mod_op(modulus).unsigned_abs())
}

pub fn common_denominator<'a>(all: impl IntoIterator<Item = &'a Rational>) -> Natural {
    // A test of divisibility is far cheaper than a gcd.
    let denominators = all.into_iter().map(Rational::denominator_ref);
    denominators.fold(Natural::ONE, |common, next| if (&common).divisible_by(next) { common } else { common.lcm(next) })
}

/// The numbers times their common denominator.
pub fn clear_denominators(all: &[Rational]) -> Vec<Integer> {
    super::ring::CommonDenominator::of(all).numerators
}

/// A count of factors whose product has about `bits_each` bits a factor.
fn admit_factors(count: &Natural, bits_each: u64) -> Result<u64> {
    let count = NUMBER_BITS.admit(count)? as u64;
    let bits = NUMBER_BITS.admit(count.saturating_mul(bits_each))? as u64;
    budget::foresee_memory(bits * PEAK_BYTES_PER_BIT).map(|()| count)
}

pub fn power(base: &Rational, exponent: &Integer) -> Result<Rational> {
    if *base == 0 && *exponent < 0 {
        return Err(Error::division_by_zero());
    }
    if height(base) <= 1 && *exponent != 0 {
        return Ok(if exponent.even() { base.abs() } else { base.clone() });
    }
    if *base == 2 {
        let places = NUMBER_BITS.admit(exponent.unsigned_abs_ref())?;
        return Ok(if *exponent < 0 { Rational::ONE >> places } else { Rational::ONE << places });
    }
    let count = admit_factors(exponent.unsigned_abs_ref(), height(base) - 1)?;
    Ok(if *exponent < 0 { base.pow(count).reciprocal() } else { base.pow(count) })
}

pub fn factorial(n: &Integer) -> Result<Natural> {
    if *n < 0 {
        return undefined(format!("the factorial of the negative integer {n} is undefined"));
    }
    Ok(Natural::factorial(admit_factors(n.unsigned_abs_ref(), n.significant_bits().saturating_sub(2))?))
}

/// n (n − 2) (n − 4) ..., which is 1 at 0 and −1.
pub fn double_factorial(n: &Integer) -> Result<Natural> {
    if *n < -1 {
        return undefined(format!("the double factorial of {n} is undefined"));
    }
    Ok(Natural::double_factorial(admit_factors(n.unsigned_abs_ref(), n.significant_bits() / 2)?))
}

/// Zero for k < 0, and otherwise the polynomial n (n − 1) ... (n − k + 1)/k!.
pub fn binomial(n: &Rational, k: &Integer) -> Result<Rational> {
    if *k < 0 {
        return Ok(Rational::ZERO);
    }
    let Ok(n) = Integer::try_from(n) else {
        let count = admit_factors(k.unsigned_abs_ref(), height(n) + k.significant_bits())?;
        let (top, step) = (numerator(n), Integer::from(n.denominator_ref()));
        let falling = product(0..count, &|i| &top - &step * Integer::from(i))?;
        return Ok(Rational::from_integers(falling, step.pow(count) * Integer::from(Natural::factorial(count))));
    };
    if n < 0 {
        let reflected = binomial(&(k - n - Integer::ONE).into(), k)?;
        return Ok(if k.even() { reflected } else { -reflected });
    }
    if *k > n {
        return Ok(Rational::ZERO);
    }
    let (k, n) = (k.clone().min(&n - k).unsigned_abs(), n.unsigned_abs());
    admit_factors(&k, n.significant_bits() - k.significant_bits() + 1)?;
    Ok(Natural::binomial_coefficient(n, k).into())
}

pub fn fibonacci(n: &Integer) -> Result<Integer> {
    let value = Natural::fibonacci(admit_factors(n.unsigned_abs_ref(), 1)?);
    Ok(Integer::from_sign_and_abs(*n >= 0 || n.odd(), value))
}

/// The product over a range, halved so that the factors stay balanced.
pub fn product(range: std::ops::Range<u64>, factor: &impl Fn(u64) -> Integer) -> Result<Integer> {
    if range.end.saturating_sub(range.start) <= 8 {
        return Ok(range.map(factor).product());
    }
    budget::poll()?;
    let middle = range.start.midpoint(range.end);
    Ok(product(range.start..middle, factor)? * product(middle..range.end, factor)?)
}

/// Reads digits with an optional sign and decimal point, or two such numbers around a `/`.
pub fn parse_rational(text: &str) -> Option<Rational> {
    if let Some((top, bottom)) = text.split_once('/') {
        let bottom = parse_decimal(bottom).filter(|bottom| *bottom != 0)?;
        return Some(parse_decimal(top)? / bottom);
    }
    parse_decimal(text)
}

fn parse_decimal(text: &str) -> Option<Rational> {
    let digits = |part: &str| part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse::<Natural>().ok())?;
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let size = match unsigned.split_once('.') {
        None => Rational::from(digits(unsigned)?),
        Some((whole, fraction)) => {
            let scale = Natural::from(10_u32).pow(fraction.len() as u64);
            Rational::from(digits(whole)?) + Rational::from_naturals(digits(fraction)?, scale)
        }
    };
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn binomial_is_the_falling_product_over_the_factorial() {
        fn property(top: i8, bottom: u8, k: i8) -> bool {
            let (n, k) = (Rational::from_signeds(i32::from(top), i32::from(bottom % 3) + 1), i32::from(k) / 4);
            let slow: Rational = (0..k).map(|i| (&n - Rational::from(i)) / Rational::from(i + 1)).product();
            binomial(&n, &k.into()).unwrap() == if k < 0 { Rational::ZERO } else { slow }
        }
        check(100, property as fn(_, _, _) -> _);
    }

    #[test]
    fn units_take_any_exponent_and_other_bases_do_not() {
        let huge = Integer::from(10).pow(30) + Integer::ONE;
        assert_eq!(power(&Rational::from(-1), &huge), Ok(Rational::from(-1)));
        assert_eq!(power(&Rational::from(2), &huge), Err(NUMBER_BITS.exceeded()));
        assert_eq!(power(&Rational::ZERO, &Integer::ZERO), Ok(Rational::ONE));
    }
}
