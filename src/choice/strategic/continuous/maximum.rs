//! The global maximum of one player's payoff.
//!
//! The line is cut until on each open interval the payoff is one smooth formula whose slope has one
//! sign. The supremum is then among the values at the cuts, on the level intervals, and in the limit at
//! the upper ends of the slopes. Those that a neighbour beats are dropped first, so a payoff with a
//! single peak needs no comparison of values, and assumes nothing for one.

use super::attempt;
use super::cells::{Cell, Place, Question, cells};
use super::signs::Signs;
use super::zeros::Interval;
use algebra::exact::{Result, undecided};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Scalar, Substitution};
use check::ordered::singleton;
use check::term::Identifier;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// What a move pays, and whatever else follows from it. A move that is not allowed has no outcome.
#[derive(Clone)]
pub struct Outcome<T> {
    pub payoff: Scalar,
    pub sequel: T,
}

pub struct Choice<T> {
    pub strategy: Scalar,
    /// What is zero there, or `None` if the strategy stands for an interval of equally good ones.
    pub cut: Option<Scalar>,
    pub outcome: Outcome<T>,
    /// What follows from the moves on a slope beside it whose payoffs tend to its own.
    pub approach: Option<T>,
}

pub enum Best<T> {
    NoMove,
    /// Every move is beaten by another.
    NotAttained,
    /// All the best moves.
    At(Vec<Choice<T>>),
}

/// What the payoff tends to as it rises to the end of an interval.
enum Limit {
    Finite(Scalar),
    Infinite,
    Unknown,
}

/// A slope whose upper end no move reaches.
struct Rise<'a> {
    payoff: &'a Scalar,
    interval: &'a Interval,
    limit: Limit,
}

/// An outcome, with the sign of the slope if it is for an interval.
type Trend<T> = Option<(Outcome<T>, Ordering)>;

pub fn maximise<T: Clone>(
    signs: &mut Signs,
    x: &Identifier,
    hint: Option<&Scalar>,
    play: &mut Question<Option<Outcome<T>>>,
) -> Result<Best<T>> {
    let cells = cells(signs, x, hint, &mut |signs, at| -> Result<Trend<T>> {
        let Some(outcome) = play(signs, at)? else { return Ok(None) };
        let slope = signs.sign(&outcome.payoff.derivative(x)?)?;
        Ok(Some((outcome, slope)))
    })?;
    let (mut peaks, mut rises) = (Vec::new(), Vec::new());
    for (place, cell) in cells.iter().enumerate() {
        let Some((outcome, slope)) = &cell.answer else { continue };
        match &cell.place {
            Place::Point { at, cut } => {
                let sides = [&cells[place - 1], &cells[place + 1]];
                if let Standing::Peak { approach } = standing(signs, x, at, &outcome.payoff, sides)? {
                    peaks.push(Choice {
                        strategy: at.clone(),
                        cut: Some(cut.clone()),
                        outcome: outcome.clone(),
                        approach,
                    });
                }
            }
            Place::Between(interval) if slope.is_eq() => {
                let strategy = interval.inner_point(&Scalar::fraction(1, 2))?;
                peaks.extend(play(signs, &strategy)?.map(|outcome| Choice {
                    strategy,
                    cut: None,
                    outcome,
                    approach: None,
                }));
            }
            Place::Between(interval @ Interval { low, high }) => {
                let (end, next) = if slope.is_gt() { (high, place + 1) } else { (low, place.wrapping_sub(1)) };
                let limit = limit(signs, &outcome.payoff, x, end.as_ref())?;
                // A slope that ends at a move which pays as much as its limit has nothing to add.
                if let (Limit::Finite(value), Some(Cell { answer: Some((there, _)), .. })) = (&limit, cells.get(next))
                    && signs.compare(value, &there.payoff)?.is_le()
                {
                    continue;
                }
                rises.push(Rise { payoff: &outcome.payoff, interval, limit });
            }
        }
    }
    highest(signs, x, peaks, &rises)
}

/// How a point compares with the slopes beside it.
enum Standing<T> {
    /// One of them starts at least as high, and rises away from it.
    Beaten,
    Peak {
        approach: Option<T>,
    },
}

fn standing<T: Clone>(
    signs: &mut Signs,
    x: &Identifier,
    at: &Scalar,
    payoff: &Scalar,
    sides: [&Cell<Trend<T>>; 2],
) -> Result<Standing<T>> {
    let mut approach = None;
    for (side, away) in sides.into_iter().zip([Less, Greater]) {
        let Some((outcome, slope)) = side.answer.as_ref().filter(|(_, slope)| slope.is_ne()) else { continue };
        let Limit::Finite(start) = limit(signs, &outcome.payoff, x, Some(at))? else { continue };
        match signs.compare(&start, payoff)? {
            Greater | Equal if *slope == away => return Ok(Standing::Beaten),
            Equal => approach = Some(outcome.sequel.clone()),
            _ => {}
        }
    }
    Ok(Standing::Peak { approach })
}

/// The limit of a smooth formula at the end of an interval. `Infinite` does not tell the sign.
fn limit(signs: &mut Signs, payoff: &Scalar, x: &Identifier, end: Option<&Scalar>) -> Result<Limit> {
    let Some(end) = end else {
        let Some([top, bottom]) = ScalarPolynomial::fraction(payoff, x)? else { return Ok(Limit::Unknown) };
        if signs.is_zero(&top.leading())? || signs.is_zero(&bottom.leading())? {
            return Ok(Limit::Unknown);
        }
        return Ok(match top.degree().cmp(&bottom.degree()) {
            Greater => Limit::Infinite,
            Equal => Limit::Finite(top.leading().over(&bottom.leading())?),
            Less => Limit::Finite(Scalar::ZERO),
        });
    };
    let point = singleton::<Substitution, _>((x.clone(), end.clone()));
    if let Some(value) = signs.value(payoff, &point)? {
        return Ok(Limit::Finite(value));
    }
    let formula = payoff.formula()?;
    let mut part = |p: &_| signs.value(&Scalar::from_polynomial(Clone::clone(p))?, &point);
    Ok(match (part(formula.numerator())?, part(formula.denominator())?) {
        (Some(top), Some(_)) if !signs.is_zero(&top)? => Limit::Infinite,
        _ => Limit::Unknown,
    })
}

/// The best of the peaks, unless a slope rises above them.
fn highest<T>(signs: &mut Signs, x: &Identifier, peaks: Vec<Choice<T>>, rises: &[Rise]) -> Result<Best<T>> {
    if peaks.is_empty() && rises.is_empty() {
        return Ok(Best::NoMove);
    }
    if peaks.is_empty() || rises.iter().any(|rise| matches!(rise.limit, Limit::Infinite)) {
        return Ok(Best::NotAttained);
    }
    let best = greatest(signs, peaks, |choice| &choice.outcome.payoff)?;
    for rise in rises {
        if rise.passes(signs, x, &best[0].outcome.payoff)? {
            return Ok(Best::NotAttained);
        }
    }
    Ok(Best::At(best))
}

impl Rise<'_> {
    fn passes(&self, signs: &mut Signs, x: &Identifier, level: &Scalar) -> Result<bool> {
        if let Limit::Finite(limit) = &self.limit {
            return Ok(signs.compare(limit, level)?.is_gt());
        }
        // A product has a sign where its difference from a number has none that can be found.
        if self.is_ever_above(signs, x, &Scalar::ZERO)? == Some(false) && signs.sign(level)?.is_ge() {
            return Ok(false);
        }
        self.is_ever_above(signs, x, level)?.map_or_else(
            || {
                undecided(format!(
                    "cannot tell how high {} rises as {x} varies; bounds may help",
                    self.payoff.abridged()
                ))
            },
            Ok,
        )
    }

    /// `None` if that cannot be told.
    fn is_ever_above(&self, signs: &mut Signs, x: &Identifier, level: &Scalar) -> Result<Option<bool>> {
        let mut trial = signs.clone();
        let cells = cells(&mut trial, x, None, &mut |signs, at| {
            if !self.interval.contains(at, signs)? {
                return Ok(false);
            }
            let payoff = signs.evaluate(self.payoff, &singleton((x.clone(), at.clone())))?;
            Ok(signs.compare(&payoff, level)?.is_gt())
        });
        let Some(cells) = attempt(cells, &mut None)? else { return Ok(None) };
        *signs = trial;
        Ok(Some(cells.iter().any(|cell| cell.answer)))
    }
}

/// All that have the greatest payoff.
pub fn greatest<T>(signs: &mut Signs, all: Vec<T>, payoff: impl Fn(&T) -> &Scalar) -> Result<Vec<T>> {
    let mut best = Vec::new();
    for one in all {
        match best.first().map_or(Ok(Greater), |first| signs.compare(payoff(&one), payoff(first)))? {
            Greater => best = vec![one],
            Equal => best.push(one),
            Less => {}
        }
    }
    Ok(best)
}
