//! A formula on a short stretch 0 < t ≤ 2^−depth, as an exact constant plus a bounded multiple of a power of t.

use super::Arithmetic;
use super::disc::image;
use crate::exact::real::Ball;
use crate::exact::traits::*;
use crate::exact::{Error, Rational, Result};
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{Function, Identifier};

/// A logarithm is bounded by the power 1/this.
const LOGARITHM_ROOT: i64 = 32;
/// A falling exponential is bounded by this power.
const STEEP: i64 = 64;

/// constant + factor·t^power, where the factor varies with t inside its ball.
#[derive(Clone)]
struct Near {
    constant: Scalar,
    factor: Ball,
    power: Rational,
}

struct Stretch<'a> {
    t: &'a Identifier,
    depth: i64,
    bits: u64,
}

impl Near {
    fn power(factor: Ball, power: Rational) -> Self {
        Self { constant: Scalar::ZERO, factor, power }
    }
}

impl Stretch<'_> {
    /// The values of t to a power that is not negative.
    fn values(&self, power: &Rational) -> Ball {
        let places = i64::try_from(&(power * Rational::from(self.depth)).floor()).unwrap_or(0).min(1 << 30);
        if *power == 0 { Ball::of(1) } else { Ball::of(0).hull(&Ball::of(1).shifted(-places), self.bits) }
    }

    /// Without an exact constant.
    fn plain(&self, x: &Near) -> Result<Near> {
        if x.constant.is_zero() {
            return Ok(x.clone());
        }
        self.plus(
            &Near::power(x.constant.enclosure(self.bits)?, Rational::ZERO),
            &Near::power(x.factor.clone(), x.power.clone()),
        )
    }

    /// A smooth function of what tends to its constant, by the mean value theorem.
    fn smooth(&self, x: &Near, value: Scalar, slope: impl Fn(&Ball) -> Result<Ball>) -> Result<Near> {
        let constant = x.constant.enclosure(self.bits)?;
        let range = constant.plus(&x.factor.times(&self.values(&x.power), self.bits)?, self.bits);
        Ok(Near { constant: value, factor: slope(&range)?.times(&x.factor, self.bits)?, power: x.power.clone() })
    }

    fn function(&self, function: Function, x: &Near) -> Result<Near> {
        let (bits, one, unit) = (self.bits, Ball::of(1), Ball::of(0).with_radius(&Ball::of(1), self.bits));
        let smooth = |slope: &dyn Fn(&Ball) -> Result<Ball>| self.smooth(x, x.constant.image(function)?, slope);
        let (converges, plain) = (x.power > 0, self.plain(x)?);
        match function {
            // 1 − cos u is from 0 to u²/2.
            Function::Cos if converges && x.constant.is_zero() => {
                let half = Ball::of(0).hull(&Ball::of(-1).shifted(-1), bits);
                let factor = image(Function::Cos, &x.factor.times(&self.values(&x.power), bits)?, bits)
                    .map_or(Ok(half), |cos| Ok::<_, Error>(cos.shifted(-1).negative()))?;
                Ok(Near {
                    constant: Scalar::ONE,
                    factor: factor.times(&x.factor.power(2, bits)?, bits)?,
                    power: &x.power << 1_u32,
                })
            }
            Function::Exp if converges => smooth(&|range| image(function, range, bits)),
            Function::Sin if converges => smooth(&|range| image(Function::Cos, range, bits)),
            Function::Cos if converges => smooth(&|range| Ok(image(Function::Sin, range, bits)?.negative())),
            Function::Arctan if converges => smooth(&|range| one.over(&one.plus(&range.power(2, bits)?, bits), bits)),
            Function::Log if converges && !x.constant.is_zero() => smooth(&|range| one.over(range, bits)),
            Function::Tan => {
                self.times(&self.function(Function::Sin, x)?, &self.reciprocal(&self.function(Function::Cos, x)?)?)
            }
            Function::Sin | Function::Cos => Ok(Near::power(unit, Rational::ZERO)),
            Function::Arctan => Ok(Near::power(unit.shifted(1), Rational::ZERO)),
            Function::Abs => Ok(Near::power(image(function, &plain.factor, bits)?, plain.power)),
            // t^δ·log t is from −1/δ to 0.
            Function::Log => {
                let scale = Ball::of(0)
                    .hull(&Ball::of(-LOGARITHM_ROOT), bits)
                    .times(&Ball::rational(&plain.power, bits)?, bits)?;
                let unbounded = Near::power(scale, Rational::from_signeds(-1, LOGARITHM_ROOT));
                self.plus(&unbounded, &Near::power(image(function, &plain.factor, bits)?, Rational::ZERO))
            }
            Function::Exp if plain.power == 0 => Ok(Near::power(image(function, &plain.factor, bits)?, Rational::ZERO)),
            // If the exponent is below −X at the far end, and X·|power| ≥ m, then exp is below e^−X·(t·2^depth)^m.
            Function::Exp if plain.factor.negative().is_positive() => {
                let places =
                    i64::try_from(&(-&plain.power * Rational::from(self.depth)).floor()).unwrap_or(0).min(1 << 20);
                let least = plain.factor.centre().negative().minus(&plain.factor.radius(), bits).shifted(places);
                if !least
                    .times(&Ball::rational(&-&plain.power, bits)?, bits)?
                    .minus(&Ball::of(STEEP), bits)
                    .is_positive()
                {
                    return Err(Error::Imprecise);
                }
                let halvings = i64::try_from(&least.scaled_ends(0)[0]).unwrap_or(i64::MAX).min(1 << 30);
                Ok(Near::power(Ball::of(0).hull(&one.shifted(STEEP * self.depth - halvings), bits), STEEP.into()))
            }
            _ => Err(Error::Imprecise),
        }
    }
}

impl Arithmetic for Stretch<'_> {
    type Value = Near;

    fn constant(&self, x: &Scalar) -> Result<Near> {
        Ok(Near { constant: x.clone(), factor: Ball::of(0), power: Rational::ONE })
    }

    fn atom(&self, atom: &Atom) -> Result<Near> {
        let Some(kernel) = atom.kernel() else { return Ok(Near::power(Ball::of(1), Rational::ONE)) };
        let (of, bits) = (|u: &Scalar| self.formula(u, self.t), self.bits);
        match (&kernel.head, &kernel.arguments[..]) {
            (Head::Root(index), [u]) => {
                let (u, index) = (of(u)?, i64::from(*index));
                if u.power > 0 && !u.constant.is_zero() {
                    let slope = |range: &Ball| {
                        range.root(index as u64, bits)?.over(&range.times(&Ball::of(index), bits)?, bits)
                    };
                    return self.smooth(&u, u.constant.power(&Scalar::fraction(1, index))?, slope);
                }
                let u = self.plain(&u)?;
                Ok(Near::power(u.factor.root(index as u64, bits)?, u.power / Rational::from(index)))
            }
            (Head::Power, [u, v]) => {
                self.function(Function::Exp, &self.times(&self.function(Function::Log, &of(u)?)?, &of(v)?)?)
            }
            (Head::Function(function), [u]) => self.function(*function, &of(u)?),
            _ => Err(Error::Imprecise),
        }
    }

    fn plus(&self, a: &Near, b: &Near) -> Result<Near> {
        let (constant, varying) = (a.constant.plus(&b.constant)?, [a, b].into_iter().filter(|x| !x.factor.is_zero()));
        let power = varying.clone().map(|x| &x.power).min().cloned().unwrap_or(Rational::ONE);
        let lowered = varying.map(|x| x.factor.times(&self.values(&(&x.power - &power)), self.bits));
        let factor =
            lowered.into_iter().try_fold(Ball::of(0), |sum, part| part.map(|part| sum.plus(&part, self.bits)))?;
        Ok(Near { constant, factor, power })
    }

    fn times(&self, a: &Near, b: &Near) -> Result<Near> {
        let mixed = |x: &Near, c: &Scalar| {
            Ok::<_, Error>(Near::power(x.factor.times(&c.enclosure(self.bits)?, self.bits)?, x.power.clone()))
        };
        let factor = a.factor.times(&b.factor, self.bits)?;
        let both = Near { constant: a.constant.times(&b.constant)?, factor, power: &a.power + &b.power };
        self.plus(&self.plus(&mixed(a, &b.constant)?, &mixed(b, &a.constant)?)?, &both)
    }

    fn reciprocal(&self, a: &Near) -> Result<Near> {
        if a.power > 0 && !a.constant.is_zero() {
            return self.smooth(a, a.constant.reciprocal()?, |range| {
                Ball::of(-1).over(&range.power(2, self.bits)?, self.bits)
            });
        }
        let a = self.plain(a)?;
        Ok(Near::power(Ball::of(1).over(&a.factor, self.bits)?, -a.power))
    }
}

/// The integral over the stretch, if the formula is bounded there by an integrable power.
pub(super) fn integral(formula: &Scalar, t: &Identifier, depth: i64) -> Result<Option<Ball>> {
    let bits = 64 + depth as u64;
    let stretch = Stretch { t, depth, bits };
    let near = match stretch.formula(formula, t).and_then(|near| stretch.plain(&near)) {
        Err(error @ Error::Stopped(_)) => return Err(error),
        Ok(near) if near.power > -1 && !near.factor.is_zero() => near,
        _ => return Ok(None),
    };
    let above = Ball::rational(&(near.power + Rational::ONE), bits)?;
    Ok(Some(Ball::of(1).shifted(-depth).real_power(&above, bits)?.times(&near.factor, bits)?.over(&above, bits)?))
}
