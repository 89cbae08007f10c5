//! A condition as a signed sum of convex regions, by inclusion and exclusion, and a region as equations.

use super::condition::Condition;
use crate::arithmetic::word::gcd;
use crate::limits::{CONSTRAINTS, MEMORY, MINOR, SLICES, STEP, Work};
use crate::ordered::singleton;
use crate::rejection::Result;
use std::collections::BTreeMap;

/// The integers between two bounds. The extreme values of the type stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    pub const ALL: Self = Self { low: i64::MIN, high: i64::MAX };
    const EMPTY: Self = Self { low: i64::MAX, high: i64::MIN };

    /// The n with slope·n ≥ bound.
    pub fn solving(slope: i64, bound: i64) -> Self {
        match slope.signum() {
            1 => Self { low: -(-bound).div_euclid(slope), ..Self::ALL },
            -1 => Self { high: (-bound).div_euclid(-slope), ..Self::ALL },
            _ if bound <= 0 => Self::ALL,
            _ => Self::EMPTY,
        }
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_endless(self) -> bool {
        self.high == i64::MAX
    }
}

/// Bounds on scalar products. Each direction is primitive and starts with a positive entry.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Region(BTreeMap<Vec<i64>, Span>);

/// The indicator function of a set, as a combination of those of regions.
type Signed = BTreeMap<Region, i64>;

/// A variable of a system, standing for so many variables with the same coefficients.
pub(super) struct Column {
    pub copies: usize,
    /// It must be positive, not only non-negative.
    pub is_strict: bool,
}

/// Each row holds its coefficient in each column, then p and q of its right side p + qn.
pub(super) struct System {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<i64>>,
}

pub(super) fn decompose(condition: &Condition, work: &Work) -> Result<Signed> {
    work.spend(STEP)?;
    match condition {
        Condition::AtLeast(coefficients, bound) => Ok(half_space(coefficients, *bound)),
        Condition::Not(part) => match &**part {
            Condition::AtLeast(coefficients, bound) => decompose(&Condition::at_most(coefficients, bound - 1), work),
            other => complement(decompose(other, work)?, work),
        },
        Condition::And(parts) => {
            parts.iter().try_fold(everything(), |all, part| meet(&all, &decompose(part, work)?, work))
        }
        Condition::Or(parts) => {
            let without = |none: Signed, part| meet(&none, &complement(decompose(part, work)?, work)?, work);
            complement(parts.iter().try_fold(everything(), without)?, work)
        }
    }
}

fn everything() -> Signed {
    singleton((Region::default(), 1))
}

fn half_space(coefficients: &[i64], bound: i64) -> Signed {
    let Some(first) = coefficients.iter().find(|&&c| c != 0) else {
        return if bound <= 0 { everything() } else { Signed::new() };
    };
    let factor = first.signum() * coefficients.iter().fold(0, |common, &c| gcd(common, c));
    let direction = coefficients.iter().map(|c| c / factor).collect();
    singleton((Region(BTreeMap::from([(direction, Span::solving(factor, bound))])), 1))
}

fn complement(mut set: Signed, work: &Work) -> Result<Signed> {
    work.spend_on(set.len(), STEP)?;
    set.values_mut().for_each(|weight| *weight = -*weight);
    *set.entry(Region::default()).or_default() += 1;
    set.retain(|_, weight| *weight != 0);
    Ok(set)
}

fn meet(left: &Signed, right: &Signed, work: &Work) -> Result<Signed> {
    let (mut product, mut largest) = (Signed::new(), 0);
    for (a, a_weight) in left {
        for (b, b_weight) in right {
            let mut region = a.clone();
            for (direction, span) in &b.0 {
                let known = region.0.entry(direction.clone()).or_insert(Span::ALL);
                *known = known.meet(*span);
            }
            CONSTRAINTS.admit(region.0.len())?;
            let words = STEP + region.0.keys().map(|direction| STEP + direction.len() as u64).sum::<u64>();
            work.spend(4 * words)?;
            largest = largest.max(words);
            if region.0.values().all(|span| !span.is_empty()) {
                let weight = product.entry(region).or_default();
                *weight += a_weight * b_weight;
                SLICES.admit(weight.unsigned_abs())?;
                MEMORY.admit(SLICES.admit(product.len())? as u64 * largest)?;
            }
        }
    }
    product.retain(|_, weight| *weight != 0);
    work.keep(product.len() as u64 * largest / 16)?;
    Ok(product)
}

/// coefficients·(x, n) = constant, or with a slack variable taken off the left side.
struct Equation {
    coefficients: Vec<i64>,
    constant: i64,
    /// `None` if it has no slack.
    has_strict_slack: Option<bool>,
}

impl Region {
    /// Each inequality gets a slack variable. `x ≥ 1` becomes `x − s = 0` with s positive, so that
    /// strict comparisons leave the system homogeneous.
    fn equations(&self) -> Vec<Equation> {
        let mut equations = Vec::new();
        for (direction, span) in &self.0 {
            let mut at_least = |sign: i64, bound: i64, has_slack: bool| {
                let is_strict = has_slack && bound > 0;
                equations.push(Equation {
                    coefficients: direction.iter().map(|c| sign * c).collect(),
                    constant: bound - i64::from(is_strict),
                    has_strict_slack: has_slack.then_some(is_strict),
                });
            };
            if span.low != i64::MIN {
                at_least(1, span.low, span.low != span.high);
            }
            if !span.is_endless() && span.low != span.high {
                at_least(-1, -span.high, true);
            }
        }
        equations
    }

    /// The region as Ay = p + qn. Equal columns of A are kept once, with their number of copies.
    pub fn system(&self, variables: usize, work: &Work) -> Result<System> {
        let equations = self.equations();
        let height = CONSTRAINTS.admit(equations.len())?;
        work.spend_on((variables + height) * (height + 1), 20)?;
        // The strict columns sort first, so that they are moved furthest.
        let mut copies = BTreeMap::<(bool, Vec<i64>), usize>::new();
        for variable in 0..variables {
            *copies.entry((true, equations.iter().map(|e| e.coefficients[variable]).collect())).or_default() += 1;
        }
        for (place, equation) in equations.iter().enumerate() {
            if let Some(is_strict) = equation.has_strict_slack {
                let column = (0..height).map(|row| -i64::from(row == place)).collect();
                *copies.entry((!is_strict, column)).or_default() += 1;
            }
        }
        let row = |(place, equation): (usize, &Equation)| {
            let right = [equation.constant, -equation.coefficients[variables]];
            let entries = copies.keys().map(|(_, column)| column[place]).chain(right);
            entries.map(|entry| MINOR.admit(entry.unsigned_abs()).map(|_| entry)).collect()
        };
        let rows = equations.iter().enumerate().map(row).collect::<Result<_>>()?;
        let columns = copies.iter().map(|((is_weak, _), &copies)| Column { copies, is_strict: !is_weak }).collect();
        Ok(System { columns, rows })
    }
}
