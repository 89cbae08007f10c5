//! Certain digits of definite integrals.
//!
//! The range is halved until the integrand is analytic on a disc around each piece. A bound on that disc bounds the error of
//! Clenshaw and Curtis's rule. Towards an end at which the integrand is singular the pieces shrink, until the last is
//! negligible by the power of the distance that bounds the integrand there. An infinite range is first made finite.

mod disc;
mod end;
mod rule;

use super::asymptotic::{self, has_divergent_integral};
use super::{Head, Scalar};
use crate::exact::budget::Budget;
use crate::exact::limits::{Limit, QUADRATURE_BITS, QUADRATURE_WORK};
use crate::exact::real::Ball;
use crate::exact::{Error, Integer, Result, undecided, undefined};
use check::term::{Function, Identifier};
use rule::Rule;
use std::collections::BTreeMap;

/// The sizes of the ellipses that are tried, by their binary logarithm.
const ELLIPSES: [u32; 5] = [6, 4, 3, 2, 1];

/// A piece inside the range is halved at most so often, beyond the halvings that bring it near an end.
const INNER_HALVINGS: i64 = 40;

/// The test that an integral exists may take this part of the work.
const TRIAL_SHARE: u64 = 40;

/// The integral as a constant, once it is known to exist. The upper end is infinity if there is none.
pub(super) fn constant(integrand: &Scalar, x: &Identifier, ends: &[Scalar]) -> Result<Scalar> {
    let far = Scalar::symbol(x.clone()).reciprocal()?;
    for part in from_ends(integrand, x, ends)? {
        if has_divergent_integral(&part.at(x, far.clone())?.times(&far)?.times(&far)?, x)? {
            return undefined("the integral diverges");
        }
    }
    let trial = Limit { most: QUADRATURE_WORK.most / TRIAL_SHARE, ..QUADRATURE_WORK };
    match within(integrand, x, ends, 4, Budget::new(trial)) {
        Ok(_) => Head::Integral(x.clone()).keep(&std::iter::once(integrand).chain(ends).collect::<Vec<_>>()),
        Err(error @ (Error::Stopped(_) | Error::Undefined(_))) => Err(error),
        Err(_) => undecided(format!(
            "the integral of {} has no closed form here, and no digits: the integrand must be analytic inside the \
             range, and bounded by an integrable power at its ends",
            integrand.abridged()
        )),
    }
}

/// The integrand on a stretch, as one from 0 to 1.
fn along(integrand: &Scalar, x: &Identifier, [from, to]: [&Scalar; 2]) -> Result<Scalar> {
    let width = to.minus(from)?;
    integrand.at(x, width.times(&Scalar::symbol(x.clone()))?.plus(from)?)?.times(&width)
}

/// Integrands from 0 to 1 whose integrals add up to this one. Each end of the range, and 0 if it is inside, is at their 0.
fn from_ends(integrand: &Scalar, x: &Identifier, ends: &[Scalar]) -> Result<Vec<Scalar>> {
    let from = &ends[0];
    let Some(to) = ends.get(1) else {
        let (to, t) = (from.image(Function::Abs)?.plus(&Scalar::ONE)?, Scalar::symbol(x.clone()));
        // A growing exponential is written as one over a small one, which can be bounded.
        let falling = integrand.map_atoms(&mut |atom| match Scalar::from(atom.clone()).argument_of(Function::Exp) {
            Some(u)
                if asymptotic::Limit::at_infinity(u, x)
                    == Ok(asymptotic::Limit::Infinite(std::cmp::Ordering::Greater)) =>
            {
                u.negative().image(Function::Exp)?.reciprocal()
            }
            _ => Ok(atom.clone().into()),
        })?;
        let far = falling.at(x, to.over(&t)?)?.times(&to)?.over(&t.times(&t)?)?;
        return Ok([from_ends(integrand, x, &[from.clone(), to])?, vec![far]].concat());
    };
    if from.times(to)?.sign()?.is_lt() {
        return Ok([
            from_ends(integrand, x, &[from.clone(), Scalar::ZERO])?,
            from_ends(integrand, x, &[Scalar::ZERO, to.clone()])?,
        ]
        .concat());
    }
    let middle = from.plus(to)?.over(&Scalar::Small(2))?;
    Ok(vec![along(integrand, x, [from, &middle])?, along(integrand, x, [to, &middle])?.negative()])
}

struct Quadrature<'a> {
    x: &'a Identifier,
    bits: u64,
    rules: BTreeMap<u64, Rule>,
    budget: Budget,
}

impl Quadrature<'_> {
    /// Over the piece number `place` of length 2^−depth, if a rule of a moderate size does.
    fn piece(&mut self, integrand: &Scalar, place: &Integer, depth: i64) -> Result<Option<Ball>> {
        let (centre, rough) =
            (Ball::from((place << 1_u32) + Integer::from(1)).shifted(-depth - 1), 64 + 2 * depth as u64);
        let mut best = None::<(u64, u32, i64)>;
        for ellipse in ELLIPSES {
            self.budget.spend(8 * integrand.size() * (1 + rough / 256))?;
            // The ellipse ρ lies in the disc of (ρ + 1/ρ)/2 half-lengths, and the error is at most 8·M/ρⁿ half-lengths.
            let radius = Ball::of((1 << (2 * ellipse)) + 1).shifted(-i64::from(ellipse) - depth - 2);
            let Some(bound) = disc::bound(integrand, self.x, &centre, &radius, rough)? else { continue };
            let size = bound.magnitude() + 2 - depth;
            let order = rule::order_from(((size + self.bits as i64).max(0) as u64).div_ceil(ellipse.into()));
            best = best.filter(|known| known.0 <= order).or(Some((order, ellipse, size)));
        }
        let Some((order, ellipse, size)) = best.filter(|best| best.0 <= 2 * self.bits / 3 + 16) else {
            return Ok(None);
        };
        let bits = self.bits + 24 + size.clamp(0, 1 << 12) as u64;
        self.budget.spend(order * integrand.size() * (1 + (bits / 256).pow(2)))?;
        if !self.rules.contains_key(&order) {
            self.rules.insert(order, Rule::new(order, self.bits + 64)?);
        }
        // Near an end, a quotient such as sin(x)/x may lose as many bits as the distance has.
        let value = |node: &Ball| {
            let point = centre.plus(&node.clone().shifted(-depth - 1), bits + depth as u64);
            integrand.enclosure_on(self.x, &point, bits + 2 * depth.min(self.bits as i64) as u64)
        };
        let sum = self.rules[&order].sum(value, bits)?.shifted(-depth - 1);
        Ok(Some(sum.widened(size - (order * u64::from(ellipse)) as i64, bits)))
    }

    /// From 0 to 1. Only at 0 may the integrand be singular.
    fn total(&mut self, integrand: &Scalar) -> Result<Ball> {
        let (mut pending, mut total) = (vec![(Integer::from(0), 0, 0)], Ball::of(0));
        while let Some((place, depth, inner)) = pending.pop() {
            let is_last = place == 0;
            let near_end = if is_last && depth > 0 { end::integral(integrand, self.x, depth)? } else { None };
            let negligible = near_end.filter(|ball| ball.uncertainty() < -(self.bits as i64));
            match negligible.map_or_else(|| self.piece(integrand, &place, depth), |ball| Ok(Some(ball)))? {
                Some(part) => total = total.plus(&part, self.bits + 64),
                None if inner > INNER_HALVINGS || depth > 32 * self.bits as i64 => return Err(Error::Imprecise),
                None => {
                    let (left, inner) = (place << 1_u32, if is_last { 0 } else { inner + 1 });
                    pending.extend([(left.clone(), depth + 1, inner), (left + Integer::from(1), depth + 1, inner)]);
                }
            }
        }
        Ok(total)
    }
}

/// To within about 2^−bits.
pub(super) fn enclosure(integrand: &Scalar, x: &Identifier, ends: &[Scalar], bits: u64) -> Result<Ball> {
    within(integrand, x, ends, bits, Budget::new(QUADRATURE_WORK))
}

fn within(integrand: &Scalar, x: &Identifier, ends: &[Scalar], bits: u64, budget: Budget) -> Result<Ball> {
    let integrand = if integrand.has_special_function() { integrand.expanded()? } else { integrand.clone() };
    let bits = QUADRATURE_BITS.admit(bits)? as u64 + 8;
    let mut quadrature = Quadrature { x, bits, rules: BTreeMap::new(), budget };
    if let [from, to] = ends
        && let Some(whole) = quadrature.piece(&along(&integrand, x, [from, to])?, &0.into(), 0)?
    {
        return Ok(whole);
    }
    from_ends(&integrand, x, ends)?
        .iter()
        .try_fold(Ball::of(0), |sum, part| Ok(sum.plus(&quadrature.total(part)?, bits + 64)))
}

/// The value of a formula, from those of its atoms that have the symbol, in any arithmetic.
trait Arithmetic {
    type Value: Clone;

    fn constant(&self, x: &Scalar) -> Result<Self::Value>;
    fn atom(&self, atom: &super::Atom) -> Result<Self::Value>;
    fn plus(&self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value>;
    fn times(&self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value>;
    fn reciprocal(&self, a: &Self::Value) -> Result<Self::Value>;

    /// The lowest power of each atom is kept apart, and a divisor is inverted factor by factor.
    fn polynomial(
        &self,
        polynomial: &crate::exact::polynomial::Polynomial<super::Atom>,
        x: &Identifier,
        inverts: bool,
    ) -> Result<Self::Value> {
        let signed = |value: Self::Value| if inverts { self.reciprocal(&value) } else { Ok(value) };
        let Some(atom) = polynomial.variables().iter().rfind(|atom| atom.mentions(x)) else {
            return signed(self.constant(&Scalar::from_polynomial(polynomial.clone())?)?);
        };
        let (base, parts) = (self.atom(atom)?, polynomial.coefficients_in(atom));
        let raised = |value: Self::Value, base: &Self::Value, count: u32| {
            (0..count).try_fold(value, |value, _| self.times(&value, base))
        };
        let mut terms = parts.iter().rev();
        let (&highest, leading) = terms.next().expect("the atom occurs");
        let (rest, lowest) = match parts.len() {
            1 => (self.polynomial(leading, x, inverts)?, highest),
            _ => {
                let step = |(sum, above), (&power, c): (&u32, _)| {
                    Ok::<_, Error>((
                        self.plus(&raised(sum, &base, above - power)?, &self.polynomial(c, x, false)?)?,
                        power,
                    ))
                };
                let (sum, lowest) = terms.try_fold((self.polynomial(leading, x, false)?, highest), step)?;
                (signed(sum)?, lowest)
            }
        };
        if lowest == 0 { Ok(rest) } else { raised(rest, &signed(base)?, lowest) }
    }

    fn formula(&self, formula: &Scalar, x: &Identifier) -> Result<Self::Value> {
        let Some(formula) = formula.as_formula().filter(|_| formula.mentions(x)) else { return self.constant(formula) };
        self.times(&self.polynomial(formula.numerator(), x, false)?, &self.polynomial(formula.denominator(), x, true)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::Random;

    #[test]
    fn the_digits_are_those_of_an_antiderivative() -> Result<()> {
        let (mut random, x) = (Random::new(3), Identifier::fixed("x"));
        let t = Scalar::symbol(x.clone());
        for round in 0..12 {
            let mut line = || {
                t.times(&Scalar::fraction(random.up_to(5) as i64 + 1, 2))?
                    .plus(&Scalar::fraction(random.up_to(3) as i64 + 1, 4))
            };
            let antiderivative = match round % 6 {
                0 => line()?.image(Function::Sin)?.times(&line()?.image(Function::Log)?)?,
                1 => line()?.times(&line()?)?.image(Function::Arctan)?.over(&line()?)?,
                2 => line()?.power(&line()?)?,
                // These have a singular end, or an infinite one.
                3 => t.image(Function::Sqrt)?.times(&line()?.image(Function::Cos)?)?,
                4 => t.times(&line()?)?.image(Function::Sin)?.power(&Scalar::fraction(2, 3))?,
                _ => line()?.times(&line()?)?.negative().image(Function::Exp)?,
            };
            let ends = [Scalar::ZERO, Scalar::fraction(1, 2)];
            let (ends, last) = if round % 6 == 5 {
                (&ends[..1], Scalar::ZERO)
            } else {
                (&ends[..], antiderivative.at(&x, ends[1].clone())?)
            };
            let exact = last.minus(&antiderivative.at(&x, Scalar::ZERO)?)?.enclosure(200)?;
            let bits = if round % 6 < 3 { 150 } else { 40 };
            assert!(
                exact.agrees_with(&enclosure(&antiderivative.derivative(&x)?, &x, ends, bits)?, bits - 12),
                "{antiderivative}"
            );
        }
        Ok(())
    }
}
