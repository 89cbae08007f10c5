//! Limits of formulas, read off the first term of an expansion.

use super::expand::with_enough_terms;
use super::monomial::{Monomial, Scale};
use super::sequence::{by_residues, needs_integers};
use crate::exact::{Error, Result, undefined};
use crate::symbolic::Scalar;
use check::term::Identifier;
use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    Finite(Scalar),
    /// With its sign.
    Infinite(Ordering),
    /// Two ways to approach the point give different limits.
    Missing,
}

impl Limit {
    fn of_real(formula: &Scalar, n: &Identifier) -> Result<Self> {
        with_enough_terms(formula, n, 1, |series| match series.is_large()? {
            true => Ok(Self::Infinite(series.sign()?)),
            false => Ok(Self::Finite(series.parts()?.1)),
        })
    }

    fn common(all: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        let mut common = None;
        for own in all {
            let own = own?;
            let agrees = match (common.get_or_insert(own.clone()), &own) {
                (Self::Finite(a), Self::Finite(b)) => a.equals(b)?,
                (a, b) => a == b,
            };
            if !agrees {
                return Ok(Self::Missing);
            }
        }
        common.map_or_else(|| undefined("the expression is not defined on either side of the point"), Ok)
    }

    /// As n runs through the integers.
    pub fn of_sequence(formula: &Scalar, n: &Identifier) -> Result<Self> {
        Self::common(by_residues(formula, n)?.iter().map(|class| Self::of_real(class, n)))
    }

    /// The symbol runs through the real numbers, unless the formula has values at integers only.
    pub fn at_infinity(formula: &Scalar, x: &Identifier) -> Result<Self> {
        if needs_integers(formula, x) {
            return Self::of_sequence(formula, x);
        }
        match Self::of_real(&formula.split_conditions().0, x) {
            Err(Error::Undecided(_)) if Self::of_sequence(formula, x) == Ok(Self::Missing) => Ok(Self::Missing),
            limit => limit,
        }
    }

    /// From those of these sides, −1 and 1, on which the formula is defined.
    pub fn at_point(formula: &Scalar, x: &Identifier, point: &Scalar, sides: &[i64]) -> Result<Self> {
        let from_side = |&side: &i64| {
            let moved = point.plus(&Scalar::Small(side).over(&Scalar::symbol(x.clone()))?)?;
            Self::of_real(&formula.split_conditions().0.at(x, moved)?, x)
        };
        Self::common(sides.iter().map(from_side).filter(|limit| !matches!(limit, Err(Error::Undefined(_)))))
    }
}

/// Whether the integral of a formula up to infinity is shown to diverge: it is not below 1/(x·log x), and keeps its sign.
pub fn has_divergent_integral(formula: &Scalar, x: &Identifier) -> Result<bool> {
    let border = Monomial((1..=4).map(|depth| (Scale::Log(depth), Scalar::Small(-1))).collect());
    let is_above = with_enough_terms(formula, x, 1, |series| match series.size() {
        Some(size) if size.compare(&border)?.is_ge() => series.sign().map(|_| true),
        _ => Ok(false),
    });
    known(is_above)
}

/// Whether a series is shown to diverge: its terms do not tend to 0, or those of a whole period add up to too much.
pub fn has_divergent_sum(term: &Scalar, k: &Identifier) -> Result<bool> {
    known(by_residues(term, k).and_then(|classes| {
        let vanishes = |class: &Scalar| Ok(Limit::of_real(class, k)? == Limit::Finite(Scalar::ZERO));
        let moved = |(residue, class): (usize, &Scalar)| class.at(k, Scalar::symbol(k.clone()).plus(&residue.into())?);
        Ok(!classes.iter().try_fold(true, |all, class| Ok::<_, Error>(all && vanishes(class)?))?
            || has_divergent_integral(&Scalar::sum(classes.iter().enumerate().map(moved))?, k)?)
    }))
}

fn known(answer: Result<bool>) -> Result<bool> {
    answer.or_else(|error| if let Error::Stopped(_) = error { Err(error) } else { Ok(false) })
}
