//! The real numbers that meet a condition in one unknown.
//!
//! The truth of the condition can change only where one of finitely many formulas is zero or begins to be undefined. So
//! it is enough to test those points, and one number in each gap.

use super::solve;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Rational, Result, undecided};
use crate::symbolic::{Head, Scalar};
use check::term::{Function, Identifier, Relation};
use itertools::Itertools;
use std::fmt::{self, Display};

/// So many formulas are searched for zeros at most. Each absolute value doubles their number.
const MOST_CASES: usize = 4096;

#[derive(Clone, Debug)]
pub struct End {
    pub at: Scalar,
    pub is_included: bool,
}

/// The lower end and the upper one. There is none where it is unbounded.
pub type Interval = [Option<End>; 2];

/// Disjoint intervals in increasing order.
#[derive(Clone, Debug)]
pub struct RealSet {
    pub variable: Identifier,
    pub intervals: Vec<Interval>,
}

/// Finitely many points, between which each of the formulas is undefined or keeps its sign.
fn critical_points(formulas: &[Scalar], x: &Identifier) -> Result<Vec<Scalar>> {
    let (mut pending, mut seen, mut points) = (formulas.to_vec(), Vec::new(), Vec::<Scalar>::new());
    while let Some(formula) = pending.pop() {
        if !formula.is_constant_but_for(x) || seen.len() == MOST_CASES {
            return undecided(format!("an inequality in {x} is solved only without other symbols, and with few cases"));
        }
        if formula.has_complex_atoms() && !formula.is_constant() {
            return undecided(format!("an inequality in {x} is solved only among real numbers"));
        }
        if formula.is_constant() || seen.contains(&formula) {
            continue;
        }
        seen.push(formula.clone());
        let (formula, conditions) = formula.split_conditions();
        pending.extend(conditions.iter().map(|one| one.left.minus(&one.right)).collect::<Result<Vec<_>>>()?);
        let quotient = formula.formula()?;
        pending.push(Scalar::from_polynomial(quotient.denominator().clone())?);
        let top = Scalar::from_polynomial(quotient.numerator().clone())?;
        let cases = top.atoms().filter(|atom| atom.mentions(x)).find_map(|atom| {
            match (&atom.kernel()?.head, &atom.kernel()?.arguments[..]) {
                (Head::Function(Function::Abs), [a]) => Some((atom, [a.clone(), a.negative()])),
                (Head::Function(Function::Min | Function::Max), [a, b]) => Some((atom, [a.clone(), b.clone()])),
                _ => None,
            }
        });
        if let Some((atom, cases)) = cases {
            pending.push(cases[0].minus(&cases[1])?);
            for case in cases {
                pending.push(
                    top.map_atoms(&mut |other| Ok(if other == atom { case.clone() } else { other.clone().into() }))?,
                );
            }
        } else if top.mentions(x) {
            pending.extend(top.atoms().filter_map(|atom| Some(atom.as_root()?.0.clone())));
            points.extend(solve(std::slice::from_ref(&top), std::slice::from_ref(x))?.concat());
        }
    }
    // They are nearly in order, so that insertion needs few exact comparisons.
    points.arrange_by(Scalar::order);
    let mut distinct: Vec<Scalar> = Vec::new();
    'points: for point in points {
        for place in (0..distinct.len()).rev() {
            let order = distinct[place].compare(&point)?;
            if order.is_le() {
                distinct.splice(place + 1..place + 1, order.is_lt().then_some(point));
                continue 'points;
            }
        }
        distinct.insert(0, point);
    }
    Ok(distinct)
}

/// A rational strictly between two numbers.
fn between(low: &Scalar, high: &Scalar) -> Result<Scalar> {
    let mut scale = Rational::ONE;
    loop {
        let above = Scalar::from((Rational::from(low.times(&(&scale).into())?.floor()?) + Rational::ONE) / &scale);
        if above.compare(high)?.is_lt() {
            return Ok(above);
        }
        scale = (scale << 1_u32).square();
    }
}

impl RealSet {
    /// Where a condition holds whose truth depends only on the signs and the domains of the formulas.
    pub fn of(formulas: &[Scalar], x: &Identifier, holds: &mut dyn FnMut(&Scalar) -> Result<bool>) -> Result<Self> {
        let points = critical_points(formulas, x)?;
        let (mut intervals, mut open) = (Vec::new(), None::<Option<End>>);
        let ends = std::iter::once(None).chain(points.iter().map(Some)).chain([None]);
        for (low, high) in ends.tuple_windows() {
            let end = |at: Option<&Scalar>, is_included| at.map(|at| End { at: at.clone(), is_included });
            let inside = match (low, high) {
                (Some(low), Some(high)) => between(low, high)?,
                (Some(low), None) => Scalar::from(low.floor()?).plus(&Scalar::ONE)?,
                (None, Some(high)) => Scalar::from(high.floor()?).minus(&Scalar::ONE)?,
                (None, None) => Scalar::ZERO,
            };
            // The point `low` is tested, and then the gap after it. An interval that ends at a gap has the point.
            for (sample, is_gap) in low.map(|low| (low, false)).into_iter().chain([(&inside, true)]) {
                match (holds(sample)?, open.take()) {
                    (true, begun) => open = Some(begun.unwrap_or_else(|| end(low, !is_gap))),
                    (false, begun) => intervals.extend(begun.map(|begun| [begun, end(low, is_gap)])),
                }
            }
        }
        intervals.extend(open.map(|begun| [begun, None]));
        Ok(Self { variable: x.clone(), intervals })
    }

    pub fn contains(&self, number: &Scalar) -> Result<bool> {
        let admits = |end: &Option<End>, side| match end {
            Some(end) => number.compare(&end.at).map(|order| order == side || order.is_eq() && end.is_included),
            None => Ok(true),
        };
        self.intervals.iter().try_fold(false, |found, [low, high]| {
            Ok(found || admits(low, std::cmp::Ordering::Greater)? && admits(high, std::cmp::Ordering::Less)?)
        })
    }
}

/// As the condition, like `x < -1 or 0 <= x <= 2`.
impl Display for RealSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (x, less) = (&self.variable, |end: &End| if end.is_included { Relation::AtMost } else { Relation::Less });
        let condition = |interval: &Interval| match interval {
            [None, None] => "true".into(),
            [None, Some(high)] => format!("{x} {} {}", less(high), high.at),
            [Some(low), None] => format!("{x} {} {}", less(low).mirrored(), low.at),
            [Some(low), Some(high)] if low.at == high.at => format!("{x} == {}", low.at),
            [Some(low), Some(high)] => format!("{} {} {x} {} {}", low.at, less(low), less(high), high.at),
        };
        if self.intervals.is_empty() {
            f.write_str("false")
        } else {
            f.write_str(&self.intervals.iter().map(condition).join(" or "))
        }
    }
}
