//! Exact values and laws of the gamma function and of the derivatives of its logarithm.
//!
//! By Γ(x + 1) = x·Γ(x), a rational argument is moved into (0, 1], where Γ(1) = 1 and Γ(1/2) = √π. In a comparison,
//! reflection and Legendre's duplication formula reduce the arguments further.

use super::{Special, is_pole_of_gamma};
use crate::exact::integer::{self, height};
use crate::exact::limits::SPECIAL_ORDER;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, undefined};
use crate::symbolic::{Atom, Scalar};
use check::term::Function;

/// A fraction stays as it is if moving it would take a factor of more bits.
const LARGEST_FACTOR_BITS: u64 = 1 << 20;

/// The same for the sum that moves a polygamma function, whose denominators must be found as well.
const LARGEST_SUM_BITS: u64 = 1 << 15;

/// A formula is moved by at most so many steps.
const LARGEST_SHIFT: u64 = 1000;

fn require_no_pole(name: &str, x: &Scalar) -> Result<()> {
    if is_pole_of_gamma(x) { undefined(format!("{name} has a pole at {}", x.abridged())) } else { Ok(()) }
}

/// The integer n for which x − n, or its constant term, is in (0, 1]. Without such a term it is 0.
fn whole_part(x: &Scalar) -> Result<Integer> {
    let constant = x.formula()?.as_polynomial().map_or(Rational::ZERO, |polynomial| polynomial.constant_term());
    Ok(if x.rational().is_some() { -(-constant).floor() - Integer::ONE } else { constant.floor() })
}

/// That integer, if it is not 0, and so many steps of so many bits each are within the bound.
fn affordable_shift(x: &Scalar, bits_each: u64, most: u64) -> Result<Option<i64>> {
    let shift = i64::try_from(&whole_part(x)?).ok();
    Ok(shift.filter(|shift| *shift != 0 && shift.unsigned_abs().saturating_mul(bits_each) <= most))
}

/// The numbers x − 1, ..., x − shift, or for a negative shift x, x + 1, ..., x − shift − 1.
fn passed(x: &Scalar, shift: i64) -> impl Iterator<Item = Result<Scalar>> {
    (1..=shift).chain(shift + 1..=0).map(|k| x.minus(&Scalar::Small(k)))
}

fn shifted_gamma(x: &Scalar, shift: i64) -> Result<Scalar> {
    let (moved, factor) = (Special::Gamma.of(&x.minus(&Scalar::Small(shift))?)?, Scalar::product(passed(x, shift))?);
    if shift > 0 { moved.times(&factor) } else { moved.over(&factor) }
}

fn root_of_pi() -> Result<Scalar> {
    Scalar::from(Atom::Pi).image(Function::Sqrt)
}

/// The argument, if the series for fractions suits it.
pub fn short_fraction(x: &Scalar) -> Option<Rational> {
    x.rational().map(|x| x.into_owned()).filter(|x| *x > 0 && *x <= 1 && height(x) <= 64)
}

pub fn exact_gamma(x: &Scalar) -> Result<Option<Scalar>> {
    require_no_pole("gamma", x)?;
    if let Some(n) = x.integer() {
        return Ok(Some(integer::factorial(&(n - Integer::ONE))?.into()));
    }
    match x.rational() {
        _ if *x == Scalar::fraction(1, 2) => root_of_pi().map(Some),
        Some(fraction) => {
            let shift = affordable_shift(x, height(&fraction), LARGEST_FACTOR_BITS)?;
            shift.map(|shift| shifted_gamma(x, shift)).transpose()
        }
        None => Ok(None),
    }
}

pub fn expanded_gamma(x: &Scalar) -> Result<Option<Scalar>> {
    if let Some(shift) = affordable_shift(x, 1, LARGEST_SHIFT)? {
        return shifted_gamma(x, shift).map(Some);
    }
    let (pi, half) = (Scalar::from(Atom::Pi), Scalar::fraction(1, 2));
    let reflected = || {
        let sine = pi.times(x)?.image(Function::Sin)?;
        pi.over(&sine.times(&Special::Gamma.of(&Scalar::ONE.minus(x)?)?)?).map(Some)
    };
    match short_fraction(x) {
        // Γ(x)·Γ(x + 1/2) = 2¹⁻²ˣ·√π·Γ(2x), where the other two have an odd denominator.
        Some(fraction) if fraction.denominator_ref().trailing_zeros() == Some(1) && height(&fraction) <= 8 => {
            let double = x.plus(x)?;
            let factor = Scalar::Small(2).power(&Scalar::ONE.minus(&double)?)?.times(&root_of_pi()?)?;
            factor.times(&Special::Gamma.of(&double)?)?.over(&Special::Gamma.of(&x.plus(&half)?)?).map(Some)
        }
        Some(_) if x.compare(&half)?.is_gt() => reflected(),
        None if x.is_written_negative() => reflected(),
        _ => Ok(None),
    }
}

pub fn order_of(order: &Scalar) -> Result<u64> {
    match order.integer() {
        Some(order) if order >= 0 => Ok(SPECIAL_ORDER.admit(&order)? as u64),
        _ => undefined(format!("the order of polygamma must be an integer from 0 on, not {}", order.abridged())),
    }
}

/// (−1)ᵐ·m!, by which ψ⁽ᵐ⁾(x + 1) − ψ⁽ᵐ⁾(x) exceeds 1/xᵐ⁺¹.
fn signed_factorial(order: u64) -> Result<Scalar> {
    let size = Scalar::from(integer::factorial(&order.into())?);
    Ok(if order.even() { size } else { size.negative() })
}

fn shifted_polygamma(order: u64, x: &Scalar, shift: i64) -> Result<Scalar> {
    let moved = Special::Polygamma.evaluate(&[order.into(), x.minus(&Scalar::Small(shift))?])?;
    let exponent = -Integer::from(order + 1);
    let steps = Scalar::sum(passed(x, shift).map(|y| y?.integer_power(&exponent)))?.times(&signed_factorial(order)?)?;
    if shift > 0 { moved.plus(&steps) } else { moved.minus(&steps) }
}

pub fn exact_polygamma(order: &Scalar, x: &Scalar) -> Result<Option<Scalar>> {
    require_no_pole(if order.is_zero() { "digamma" } else { "polygamma" }, x)?;
    let order = order.is_constant().then(|| order_of(order)).transpose()?;
    let (Some(order), Some(fraction)) = (order, x.rational()) else { return Ok(None) };
    if let Some(shift) = affordable_shift(x, (order + 1) * height(&fraction), LARGEST_SUM_BITS)? {
        return shifted_polygamma(order, x, shift).map(Some);
    }
    let is_half = *x == Scalar::fraction(1, 2);
    if !is_half && *x != Scalar::ONE {
        return Ok(None);
    }
    if order == 0 {
        // ψ(1) = −γ, and ψ(1/2) = −γ − 2·log 2.
        let drop = Scalar::Small(2).image(Function::Log)?.times(&Scalar::Small(if is_half { 2 } else { 0 }))?;
        return Ok(Some(Special::EulerGamma.evaluate(&[])?.plus(&drop)?.negative()));
    }
    // Σ (x + k)⁻ˢ is ζ(s) at x = 1, and (2ˢ − 1)·ζ(s) at a half.
    let s = Scalar::from(order + 1);
    let multiple = if is_half { Scalar::Small(2).power(&s)?.minus(&Scalar::ONE)? } else { Scalar::ONE };
    Ok(Some(s.image(Function::Zeta)?.times(&multiple)?.times(&signed_factorial(order)?)?.negative()))
}

pub fn expanded_polygamma(order: &Scalar, x: &Scalar) -> Result<Option<Scalar>> {
    if !order.is_constant() || x.rational().is_some() {
        return Ok(None);
    }
    let order = order_of(order)?;
    affordable_shift(x, order + 1, LARGEST_SHIFT / 10)?.map(|shift| shifted_polygamma(order, x, shift)).transpose()
}
