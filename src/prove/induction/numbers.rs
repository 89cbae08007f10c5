//! Between the checker's numbers, in which steps are written, and the engine's, in which it guesses.

use algebra::exact::{Integer, Natural, Rational};
use check::derivation::Form;
use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use num_traits::ToPrimitive;

fn engine_integer(n: &BigInt) -> Integer {
    let (sign, limbs) = n.to_u64_digits();
    Integer::from_sign_and_abs(sign != Sign::Minus, Natural::from_owned_limbs_asc(limbs))
}

fn checker_integer(n: &Natural) -> BigInt {
    BigUint::new(n.limbs().flat_map(|limb| [limb as u32, (limb >> 32) as u32]).collect()).into()
}

pub fn for_engine(x: &BigRational) -> Rational {
    Rational::from_integers(engine_integer(x.numer()), engine_integer(x.denom()))
}

pub fn for_checker(x: &Rational) -> BigRational {
    let size = BigRational::new_raw(checker_integer(x.numerator_ref()), checker_integer(x.denominator_ref()));
    if *x < 0 { -size } else { size }
}

pub fn constant(x: &Rational) -> Form {
    Form::rational(&for_checker(x))
}

pub fn fraction(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

/// The value of a form that is an integer of modest size.
pub fn small(form: &Form) -> Option<i64> {
    form.as_integer()?.to_i32().map(i64::from)
}
