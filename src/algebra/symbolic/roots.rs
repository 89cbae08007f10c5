//! The real zeros of one formula, each certain to exist and none missed.
//!
//! A rational polynomial has algebraic roots. Otherwise the range is halved until on each piece the formula
//! or its derivative is away from zero, so that the signs at the ends tell all.

use super::dense::ScalarPolynomial;
use super::{Atom, Head, Scalar};
use crate::exact::algebraic::{Algebraic, Domain};
use crate::exact::budget::Budget;
use crate::exact::limits::ROOT_INTERVALS;
use crate::exact::real::Ball;
use crate::exact::real::continued_fraction::{convergents, of_rational};
use crate::exact::traits::*;
use crate::exact::{Error, Result, budget, invalid, undecided};
use check::term::{Function, Identifier};

/// A piece that is still unclear after so many halvings holds a multiple zero or a singular point.
const MOST_HALVINGS: u64 = 100;

/// Gets each zero, and says whether to go on.
pub type Visitor<'a> = dyn FnMut(Scalar) -> Result<bool> + 'a;

/// All the zeros of a polynomial or a rational function.
pub fn zeros(formula: &Scalar, x: &Identifier) -> Result<Vec<Scalar>> {
    let mut all = Vec::new();
    visit_zeros(formula, x, None, &mut |zero| {
        all.push(zero);
        Ok(true)
    })?;
    Ok(all)
}

/// The zeros in increasing order, in a closed range or, for a polynomial, anywhere.
pub fn visit_zeros(formula: &Scalar, x: &Identifier, range: Option<[Scalar; 2]>, visit: &mut Visitor) -> Result<()> {
    if !formula.is_constant_but_for(x) || !range.iter().flatten().all(Scalar::is_constant) {
        return invalid(format!("the equation and its range may have no other symbol than {x}"));
    }
    // With each tangent written as a quotient, the numerator has no poles to search around.
    let cleared = formula.split_conditions().0.expanded()?.formula()?.into_owned();
    if cleared.numerator().is_zero() {
        return invalid(format!("every {x} solves the equation"));
    }
    let (top, symbol) = (cleared.numerator(), Atom::Symbol(x.clone()));
    let top =
        top.over_factor(&top.variables().iter().try_fold(top.clone(), |all, atom| all.gcd(&top.derivative(atom)))?)?;
    let bottom = Scalar::from_polynomial(cleared.denominator().clone())?;
    let mut last = None;
    let mut accept = |zero: Scalar| {
        let is_defined = match formula.at(x, zero.clone()).and_then(|_| bottom.at(x, zero.clone())?.sign()) {
            Err(Error::Undefined(_)) => false,
            sign => sign?.is_ne(),
        };
        if is_defined && last.replace(zero.clone()).as_ref() != Some(&zero) { visit(zero) } else { Ok(true) }
    };
    if top.variables().iter().all(|atom| *atom == symbol) {
        for zero in Algebraic::roots(&top.to_univariate().primitive(), Domain::Real)? {
            let zero = Scalar::from_algebraic(&zero)?;
            let is_inside = match &range {
                Some([low, high]) => low.compare(&zero)?.is_le() && zero.compare(high)?.is_le(),
                None => true,
            };
            if is_inside && !accept(zero)? {
                break;
            }
        }
    } else {
        let top = Scalar::from_polynomial(top)?;
        let range = match range {
            Some(range) => range,
            None if let Some(polynomial) = ScalarPolynomial::polynomial(&top, x)? => cauchy_range(&polynomial)?,
            None => return invalid(format!("this equation needs a range, as in `{x} = 0..10`")),
        };
        search(&top, x, range, &mut accept)?;
    }
    Ok(())
}

/// A range that holds all the real roots of a polynomial with constant coefficients (Cauchy).
fn cauchy_range(polynomial: &ScalarPolynomial) -> Result<[Scalar; 2]> {
    let sizes = polynomial
        .monic()?
        .coefficients()
        .iter()
        .map(|c| c.image(Function::Abs)?.floor())
        .collect::<Result<Vec<_>>>()?;
    let reach = Scalar::from(sizes.into_iter().max().unwrap_or_default()).plus(&Scalar::Small(2))?;
    Ok([reach.negative(), reach])
}

fn between([low, high]: &[Scalar; 2], bits: u64) -> Result<Ball> {
    Ok(low.enclosure(bits)?.hull(&high.enclosure(bits)?, bits))
}

fn middle([low, high]: &[Scalar; 2]) -> Result<Scalar> {
    low.plus(high)?.over(&Scalar::Small(2))
}

/// Whether a ball shows that there is no zero. Where the formula is undefined throughout, there is none.
fn excludes_zero(ball: Result<Ball>) -> Result<bool> {
    match ball.and_then(|ball| ball.sign()) {
        Err(Error::Imprecise) => Ok(false),
        Err(Error::Undefined(_)) => Ok(true),
        sign => Ok(sign?.is_ne()),
    }
}

fn search(f: &Scalar, x: &Identifier, range: [Scalar; 2], accept: &mut Visitor) -> Result<()> {
    let (slope, mut budget) = (f.derivative(x)?, Budget::new(ROOT_INTERVALS));
    let mut pending = if range[0].compare(&range[1])?.is_le() { vec![(range, 0)] } else { Vec::new() };
    while let Some((ends, halvings)) = pending.pop() {
        budget.spend(1)?;
        let bits = 64 + 2 * halvings;
        let ball = between(&ends, bits)?;
        if excludes_zero(f.enclosure_on(x, &ball, bits))? {
            continue;
        }
        let steepness = slope.enclosure_on(x, &ball, bits);
        if steepness.as_ref().is_ok_and(|steepness| steepness.sign().is_ok_and(|sign| sign.is_ne())) {
            let (left, right) = (f.at(x, ends[0].clone())?.sign()?, f.at(x, ends[1].clone())?.sign()?);
            let [low, high] = &ends;
            let zero = match (left, right) {
                _ if left.is_eq() => low.clone(),
                _ if right.is_eq() => high.clone(),
                _ if left == right => continue,
                _ => named(f, x, [low, high])?,
            };
            if !accept(zero)? {
                break;
            }
            continue;
        }
        // The mean value theorem is far tighter than direct evaluation where terms cancel.
        let centred = steepness.and_then(|steepness| {
            let change = steepness.times(&ball.minus(&ball.centre(), bits), bits)?;
            Ok(f.enclosure_on(x, &ball.centre(), bits)?.plus(&change, bits))
        });
        if centred.is_ok() && excludes_zero(centred)? {
            continue;
        }
        let middle = middle(&ends)?;
        if halvings == MOST_HALVINGS {
            let near = Scalar::from((ball.middle()? * crate::exact::Rational::from(1_000_000)).floor())
                .over(&Scalar::Small(1_000_000))?;
            let near = near.digits(12)?;
            return undecided(format!(
                "cannot count the roots near {x} = {near}: a multiple root or a singular point may lie there"
            ));
        }
        let [low, high] = ends;
        pending.extend([([middle.clone(), high], halvings + 1), ([low, middle], halvings + 1)]);
    }
    Ok(())
}

/// The only zero between the ends, as a short fraction or such a multiple of π if algebra shows it to be one.
fn named(f: &Scalar, x: &Identifier, ends: [&Scalar; 2]) -> Result<Scalar> {
    let ball = refined(f, x, ends, 128)?;
    for unit in [Scalar::ONE, Atom::Pi.into()] {
        let mut quotients = of_rational(&ball.over(&unit.enclosure(128)?, 128)?.middle()?)?;
        let Some(cut) = quotients
            .iter()
            .skip(1)
            .position(|quotient| quotient.significant_bits() > 64)
            .map(|i| i + 1)
            .or((quotients.len() < 20).then_some(quotients.len()))
        else {
            continue;
        };
        quotients.truncate(cut);
        let candidate = unit.times(&convergents(&quotients).last().unwrap_or_default().into())?;
        let is_zero = f.at(x, candidate.clone()).and_then(|value| value.expanded()).is_ok_and(|value| value.is_zero());
        if is_zero && ends[0].compare(&candidate)?.is_le() && candidate.compare(ends[1])?.is_le() {
            return Ok(candidate);
        }
    }
    Head::Solution(x.clone()).keep(&[f, ends[0], ends[1]])
}

/// Interval Newton: if a ball X holds the zero, so does m − f(m)/f′(X). Where that stalls, the range is halved.
pub(super) fn refined(f: &Scalar, x: &Identifier, ends: [&Scalar; 2], bits: u64) -> Result<Ball> {
    let (slope, mut ends) = (f.derivative(x)?, ends.map(Scalar::clone));
    let (left, mut extra) = (f.at(x, ends[0].clone())?.sign()?, 64);
    let mut ball = between(&ends, extra)?;
    // The second bound ends the search for a zero at 0.
    while ball.uncertainty() > (ball.magnitude() - bits as i64).max(-4 * bits as i64) {
        budget::poll()?;
        let precision = (2 * (ball.magnitude().max(0) - ball.uncertainty()).unsigned_abs())
            .min(4 * bits)
            .min(bits + ball.magnitude().unsigned_abs())
            + extra;
        let step = f
            .enclosure_on(x, &ball.centre(), precision)
            .and_then(|value| value.over(&slope.enclosure_on(x, &ball, precision / 2 + extra)?, precision));
        match step.map(|step| ball.centre().minus(&step, precision)) {
            Ok(next) if next.uncertainty() < ball.uncertainty() - 1 => ball = next,
            Ok(_) | Err(Error::Imprecise | Error::Undefined(_)) => {
                let middle = middle(&ends)?;
                let sign = f.at(x, middle.clone())?.sign()?;
                if sign.is_eq() {
                    return middle.enclosure(bits);
                }
                (ends[usize::from(sign != left)], extra) = (middle, extra + 16);
                let halved = between(&ends, precision)?;
                ball = if halved.uncertainty() <= ball.uncertainty() { halved } else { ball };
            }
            Err(error) => return Err(error),
        }
    }
    Ok(ball)
}
