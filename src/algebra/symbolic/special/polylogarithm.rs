//! Exact values and laws of the polylogarithm Liₛ(z) = Σ zᵏ/kˢ, which is real for z < 1.
//!
//! It is a logarithm for s = 1 and a rational function for s = 0, −1, −2, ..., and at z = ±1 it is a multiple of ζ(s).

use super::Special;
use crate::exact::limits::SPECIAL_ORDER;
use crate::exact::traits::*;
use crate::exact::{Natural, Result, budget, undefined};
use crate::symbolic::{Atom, Scalar};
use check::term::Function;

pub fn exact_value(s: &Scalar, z: &Scalar) -> Result<Option<Scalar>> {
    let one = Scalar::ONE;
    if z.is_zero() {
        return Ok(Some(Scalar::ZERO));
    }
    let side = z.is_constant().then(|| z.compare(&one)).transpose()?;
    if side.is_some_and(|side| side.is_eq()) && s.is_constant() {
        if s.compare(&one)?.is_le() {
            return undefined("polylog is infinite at 1 unless its order is above 1");
        }
        return s.image(Function::Zeta).map(Some);
    }
    if let Some(n) = s.integer().filter(|n| *n <= 0) {
        return rational_function(SPECIAL_ORDER.admit(n.unsigned_abs_ref())?, z).map(Some);
    }
    if side.is_some_and(|side| side.is_gt()) && s.is_constant() {
        return undefined(format!("polylog is not real at {}, which is above 1", z.abridged()));
    }
    Ok(match (s, z) {
        (Scalar::Small(1), _) => Some(one.minus(z)?.image(Function::Log)?.negative()),
        (_, Scalar::Small(-1)) if s.is_constant() => {
            Some(Scalar::Small(2).power(&one.minus(s)?)?.minus(&one)?.times(&s.image(Function::Zeta)?)?)
        }
        _ => None,
    })
}

/// Li₋ₙ(z) = z·Aₙ(z)/(1 − z)ⁿ⁺¹, where the coefficients of Aₙ are the Eulerian numbers.
fn rational_function(n: usize, z: &Scalar) -> Result<Scalar> {
    let mut eulerian = vec![Natural::ONE];
    for row in 2..=n {
        budget::poll()?;
        eulerian.push(Natural::ZERO);
        for k in (1..row).rev() {
            eulerian[k] = &eulerian[k] * Natural::from(k + 1) + &eulerian[k - 1] * Natural::from(row - k);
        }
    }
    let top = eulerian.into_iter().try_fold(Scalar::ZERO, |sum, number| sum.plus(&number.into())?.times(z))?;
    top.over(&Scalar::ONE.minus(z)?.integer_power(&(n + 1).into())?)
}

/// Euler's reflection, Li₂(z) + Li₂(1 − z) = ζ(2) − log z·log(1 − z), and Landen's value of Li₃(1/2).
pub fn expanded(s: &Scalar, z: &Scalar) -> Result<Option<Scalar>> {
    let half = Scalar::fraction(1, 2);
    if !matches!(s, Scalar::Small(2 | 3)) || !z.is_constant() || z.compare(&half)?.is_lt() {
        return Ok(None);
    }
    let (rest, log) = (Scalar::ONE.minus(z)?, z.image(Function::Log)?);
    let zeta_two = Scalar::from(Atom::Pi).integer_power(&2.into())?.over(&Scalar::Small(6))?;
    let pair = zeta_two.minus(&log.times(&rest.image(Function::Log)?)?)?;
    Ok(match (s, *z == half) {
        (Scalar::Small(2), true) => Some(pair.times(&half)?),
        (Scalar::Small(2), false) if z.compare(&half)?.is_gt() => {
            Some(pair.minus(&Special::Polylog.evaluate(&[s.clone(), rest])?)?)
        }
        (_, true) => Some(Scalar::sum([
            s.image(Function::Zeta)?.times(&Scalar::fraction(7, 8)),
            zeta_two.times(&log)?.times(&half),
            log.integer_power(&3.into())?.over(&Scalar::Small(-6)),
        ])?),
        _ => None,
    })
}

pub fn coefficients(s: &Scalar, count: usize) -> Result<Vec<Scalar>> {
    let coefficient = |k: usize| if k == 0 { Ok(Scalar::ZERO) } else { Scalar::from(k).power(&s.negative()) };
    (0..count).map(|k| budget::poll().and_then(|()| coefficient(k))).collect()
}
