//! A polynomial in algebraic numbers, seen through its values at all choices of their conjugates.
//!
//! Times a suitable integer those values are algebraic integers, and whatever is symmetric in them is an integer. So the
//! product of all x − value can be rounded from enclosures. And a value that is not zero is at least the reciprocal of the
//! product of the others (Liouville).

use super::{Algebraic, Complex, with_enough_bits};
use crate::exact::dense::Dense;
use crate::exact::limits::{ALGEBRAIC_DEGREE, ZERO_TEST_BITS};
use crate::exact::polynomial::Polynomial;
use crate::exact::real::{Ball, isolation};
use crate::exact::ring::Integers;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget};
use itertools::Itertools;

/// The value with the ith point for the variable i.
pub fn value(polynomial: &Polynomial<usize>, point: &[&Complex], bits: u64) -> Result<Complex> {
    polynomial.terms().iter().try_fold(Complex::from(Ball::of(0)), |sum, term| {
        budget::poll()?;
        let mut product = Complex::from(Ball::rational(&term.coefficient, bits)?);
        for (&variable, &exponent) in polynomial.variables().iter().zip(&term.exponents).filter(|(_, e)| **e > 0) {
            product = product.times(&point[variable].power(exponent, bits)?, bits)?;
        }
        Ok(sum.plus(&product, bits))
    })
}

/// A positive integer whose product with the value is an algebraic integer.
pub fn denominator(polynomial: &Polynomial<usize>, numbers: &[Algebraic]) -> Integer {
    let power = |&variable: &usize| numbers[variable].minimal.leading().pow(polynomial.degree_in(&variable).into());
    polynomial.variables().iter().map(power).product::<Integer>()
        * Integer::from(polynomial.content().into_denominator())
}

fn choices(numbers: &[Algebraic]) -> u64 {
    numbers.iter().fold(1, |count, number| count.saturating_mul(number.degree() as u64))
}

/// If the value is below 2 to minus this power in size, it is zero.
pub fn zero_bits(polynomial: &Polynomial<usize>, numbers: &[Algebraic]) -> Result<u64> {
    let bounds = numbers.iter().map(|number| Ball::of(1).shifted(isolation::root_bits(&number.minimal) as i64).into());
    let positive = polynomial
        .terms()
        .iter()
        .map(|term| crate::exact::polynomial::Monomial { coefficient: (&term.coefficient).abs(), ..term.clone() });
    let positive = Polynomial::from_terms(polynomial.variables().to_vec(), positive);
    let scale_bits = denominator(polynomial, numbers).significant_bits();
    let largest = value(&positive, &bounds.collect_vec().iter().collect_vec(), 64)?.magnitude() + scale_bits as i64;
    let bits = (choices(numbers) - 1).saturating_mul(largest.max(0) as u64).saturating_add(scale_bits);
    Ok(ZERO_TEST_BITS.admit(bits)? as u64)
}

/// The coefficients of the product of all a + b·x.
pub(super) fn product_of_linear_factors(factors: &[[Complex; 2]], bits: u64) -> Result<Vec<Complex>> {
    let mut product = vec![Complex::from(Ball::of(1))];
    for [constant, slope] in factors {
        budget::poll()?;
        product.push(Ball::of(0).into());
        for i in (0..product.len()).rev() {
            product[i] = product[i].times(constant, bits)?;
            if i > 0 {
                product[i] = product[i].plus(&product[i - 1].times(slope, bits)?, bits);
            }
        }
    }
    Ok(product)
}

/// A polynomial that vanishes at top/bottom. It is zero only if some conjugates make both zero.
pub fn annihilator([top, bottom]: [&Polynomial<usize>; 2], numbers: &[Algebraic]) -> Result<Dense<Integers>> {
    ALGEBRAIC_DEGREE.admit(choices(numbers))?;
    let scale =
        Rational::from(denominator(top, numbers).unsigned_abs().lcm(denominator(bottom, numbers).unsigned_abs()));
    let (top, bottom) = (top.scaled(&-&scale), bottom.scaled(&scale));
    let conjugates: Vec<_> = numbers.iter().map(Algebraic::conjugates).try_collect()?;
    with_enough_bits(|bits| {
        let enclosures = |all: &Vec<Algebraic>| all.iter().map(|one| one.enclosure(bits)).collect::<Result<Vec<_>>>();
        let enclosures: Vec<_> = conjugates.iter().map(enclosures).try_collect()?;
        let factor = |point: Vec<&Complex>| Ok([value(&top, &point, bits)?, value(&bottom, &point, bits)?]);
        let factors = enclosures.iter().multi_cartesian_product().map(factor).collect::<Result<Vec<_>>>()?;
        let needed: i64 = factors.iter().map(|[a, b]| a.magnitude().max(b.magnitude()).max(1) - 1).sum();
        if needed > bits as i64 {
            return Ok(None);
        }
        let rounded = |c: Complex| c.real.plus(&Ball::of(1).shifted(-1), bits).floor();
        Ok(Some(Dense::new(product_of_linear_factors(&factors, bits)?.into_iter().map(rounded).try_collect()?)))
    })
}
