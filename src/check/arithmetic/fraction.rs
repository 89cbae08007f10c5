//! Fractions in lowest terms. The library's own reduction is quadratic even against 1, so the
//! reduction here is Euclid's, which is also what lets it be charged.

use super::integer::{self, divide, gcd, multiply};
use crate::limits::Work;
use crate::rejection::{Rejection, Result};
use crate::term::Fraction;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

pub fn whole(n: impl Into<BigInt>) -> BigRational {
    n.into().into()
}

pub fn reduced(numerator: BigInt, denominator: BigInt, work: &Work) -> Result<BigRational> {
    if denominator.is_zero() {
        return Err(Rejection::Undefined("division by zero"));
    }
    if denominator.is_one() {
        return Ok(numerator.into());
    }
    let common = gcd(&numerator, &denominator, work)?;
    let (top, bottom) = (divide(&numerator, &common, work)?.0, divide(&denominator, &common, work)?.0);
    Ok(if bottom.is_negative() { BigRational::new_raw(-top, -bottom) } else { BigRational::new_raw(top, bottom) })
}

pub fn read(fraction: &Fraction, work: &Work) -> Result<BigRational> {
    let (numerator, denominator) = fraction.parts();
    reduced(integer::read(&numerator, work)?, integer::read(&denominator, work)?, work)
}

/// The numbers times the least common multiple of their denominators, and that multiple.
pub fn common_scale(all: &[BigRational], work: &Work) -> Result<(Vec<BigInt>, BigInt)> {
    let mut scale = BigInt::one();
    for x in all.iter().filter(|x| !x.is_integer()) {
        scale = multiply(&scale, &divide(x.denom(), &gcd(&scale, x.denom(), work)?, work)?.0, work)?;
    }
    work.keep(all.len() as u64 * integer::words(&scale))?;
    let scaled = all.iter().map(|x| multiply(x.numer(), &divide(&scale, x.denom(), work)?.0, work));
    Ok((scaled.collect::<Result<_>>()?, scale))
}

/// Only a common factor of the denominators can cancel, so a small fraction is added quickly to a large one (Henrici).
pub fn add(x: &BigRational, y: &BigRational, work: &Work) -> Result<BigRational> {
    if x.denom().bits().max(y.denom().bits()) <= 64 {
        let top = multiply(x.numer(), y.denom(), work)? + multiply(y.numer(), x.denom(), work)?;
        return reduced(top, multiply(x.denom(), y.denom(), work)?, work);
    }
    let common = gcd(x.denom(), y.denom(), work)?;
    let (of_x, of_y) = (divide(x.denom(), &common, work)?.0, divide(y.denom(), &common, work)?.0);
    let part = reduced(multiply(x.numer(), &of_y, work)? + multiply(y.numer(), &of_x, work)?, common, work)?;
    let bottom = multiply(part.denom(), &multiply(&of_x, &of_y, work)?, work)?;
    Ok(BigRational::new_raw(part.numer().clone(), bottom))
}

pub fn times(x: &BigRational, y: &BigRational, work: &Work) -> Result<BigRational> {
    reduced(multiply(x.numer(), y.numer(), work)?, multiply(x.denom(), y.denom(), work)?, work)
}

pub fn over(x: &BigRational, y: &BigRational, work: &Work) -> Result<BigRational> {
    reduced(multiply(x.numer(), y.denom(), work)?, multiply(x.denom(), y.numer(), work)?, work)
}
