//! A formula on a complex disc with a real centre. A ball stands for that disc: its rules for sums, products, quotients and
//! roots hold for complex members too. Where no rule fails, the formula is analytic on the disc.

use super::Arithmetic;
use crate::exact::real::Ball;
use crate::exact::{Error, Result, undecided, undefined};
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{Function, Identifier};

/// The precision of radii.
const ROUGH: u64 = 32;

struct Discs<'a> {
    x: &'a Identifier,
    disc: Ball,
    bits: u64,
}

/// eʳ − 1 for the radius r, which bounds how far exp, sin and cos move from a real point where they are at most 1 in size.
fn spread(u: &Ball) -> Result<Ball> {
    let radius = u.radius();
    if radius.magnitude() > 30 {
        return Err(Error::Imprecise);
    }
    if radius.magnitude() < -4 {
        radius.times(&Ball::of(17).shifted(-4), ROUGH)
    } else {
        Ok(radius.exp(ROUGH)?.minus(&Ball::of(1), ROUGH))
    }
}

/// An elementary function of a disc.
pub(super) fn image(function: Function, u: &Ball, bits: u64) -> Result<Ball> {
    let centre = u.centre();
    match function {
        Function::Exp if centre.magnitude() > 30 => Err(Error::Imprecise),
        Function::Exp => centre.exp(bits)?.times(&Ball::of(1).with_radius(&spread(u)?, bits), bits),
        Function::Log if u.is_positive() => {
            Ok(centre.log(bits)?.with_radius(&u.radius().over(&centre.minus(&u.radius(), bits), ROUGH)?, bits))
        }
        Function::Sin | Function::Cos => {
            let spread = spread(u)?;
            Ok(centre.sin_cos(bits)?[usize::from(function == Function::Cos)].with_radius(&spread, bits))
        }
        Function::Tan => image(Function::Sin, u, bits)?.over(&image(Function::Cos, u, bits)?, bits),
        Function::Arctan => {
            let slope = Ball::of(1).over(&Ball::of(1).plus(&u.times(u, bits)?, bits), ROUGH)?;
            Ok(centre.arctan(bits)?.with_radius(&slope.bound().times(&u.radius(), ROUGH)?, bits))
        }
        Function::Abs => Ok(if u.sign()?.is_lt() { u.negative() } else { u.clone() }),
        Function::Log => Err(Error::Imprecise),
        _ => undecided(format!("`{}` is not analytic", function.name())),
    }
}

impl Discs<'_> {
    fn positive(&self, formula: &Scalar) -> Result<Ball> {
        let u = self.formula(formula, self.x)?;
        match u.sign()?.is_gt() {
            true => Ok(u),
            false => {
                undefined(format!("the integrand is undefined in the range, where {} is negative", formula.abridged()))
            }
        }
    }
}

impl Arithmetic for Discs<'_> {
    type Value = Ball;

    fn constant(&self, x: &Scalar) -> Result<Ball> {
        x.enclosure(self.bits)
    }

    fn atom(&self, atom: &Atom) -> Result<Ball> {
        let Some(kernel) = atom.kernel() else { return Ok(self.disc.clone()) };
        let log = |u: &Scalar| image(Function::Log, &self.positive(u)?, self.bits);
        match (&kernel.head, &kernel.arguments[..]) {
            (Head::Root(index), [u]) => self.positive(u)?.root((*index).into(), self.bits),
            (Head::Power, [u, v]) => image(Function::Exp, &self.times(&log(u)?, &self.formula(v, self.x)?)?, self.bits),
            (Head::Function(Function::Log), [u]) => log(u),
            (Head::Function(function), [u]) => image(*function, &self.formula(u, self.x)?, self.bits),
            _ => undecided(format!("{} is not known to be analytic", Scalar::from(atom.clone()).abridged())),
        }
    }

    fn plus(&self, a: &Ball, b: &Ball) -> Result<Ball> {
        Ok(a.plus(b, self.bits))
    }

    fn times(&self, a: &Ball, b: &Ball) -> Result<Ball> {
        a.times(b, self.bits)
    }

    /// The inverse of a disc is the disc between the inverses of its ends.
    fn reciprocal(&self, a: &Ball) -> Result<Ball> {
        if a.sign()?.is_eq() {
            return Err(Error::division_by_zero());
        }
        let end = |end: Ball| Ball::of(1).over(&end, self.bits);
        let (centre, radius) = (a.centre(), a.radius());
        Ok(end(centre.minus(&radius, self.bits))?.hull(&end(centre.plus(&radius, self.bits))?, self.bits))
    }
}

/// A bound on the formula, if it is shown to be analytic on the disc.
pub(super) fn bound(formula: &Scalar, x: &Identifier, centre: &Ball, radius: &Ball, bits: u64) -> Result<Option<Ball>> {
    match (Discs { x, disc: centre.with_radius(radius, bits), bits }).formula(formula, x) {
        Err(Error::Imprecise | Error::Limit { .. }) => Ok(None),
        value => Ok(Some(value?.bound())),
    }
}
