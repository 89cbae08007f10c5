//! Machin-like formulas Σ c·arctan(1/x) = π/4, by Størmer's method.
//!
//! A relation among the Gaussian factors of the x + i makes the sum a multiple of π/4. An enclosure
//! says which, and unless it is zero, dividing by it gives a formula. Only minimal relations count:
//! any other formula is one of infinitely many on the same denominators.
//!
//! Lehmer's measure Σ 1/log₁₀ x is proportional to the terms of the series needed for a digit.

use super::relations::{Relation, minimal_relations};
use super::smooth::smooth_angles;
use algebra::exact::limits::{MACHIN_DENOMINATOR, MACHIN_FORMULAS, MACHIN_TERMS};
use algebra::exact::real::{Ball, pi::pi};
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, budget, invalid, undecided};
use algebra::symbolic::Scalar;
use algebra::symbolic::to_term::{number, scaled, sum, whole};
use check::term::{self, Constant, Function, Term, Theorem};
use itertools::Itertools;
use prove::{Verdict, prove_by_algebra};
use std::collections::hash_map::{Entry, HashMap};

/// The precision at which measures are ranked.
const MEASURE_BITS: u64 = 128;

/// coefficient·arctan(1/denominator).
pub struct Summand {
    pub coefficient: Rational,
    pub denominator: u64,
}

pub struct MachinFormula {
    /// By increasing denominator.
    pub summands: Vec<Summand>,
    pub proof: Verdict,
}

/// All minimal formulas with so many denominators x in 2..=bound, whose x² + 1 have no odd prime
/// above `largest_prime`, by increasing measure.
pub fn machin_formulas(terms: u64, bound: u64, largest_prime: u64) -> Result<Vec<MachinFormula>> {
    let terms = MACHIN_TERMS.admit(terms)?;
    let smooth = smooth_angles(MACHIN_DENOMINATOR.admit(bound)? as u64, largest_prime)?;
    let mut found = Vec::new();
    for relation in minimal_relations(&smooth, terms)? {
        budget::poll()?;
        found.extend(scaled_to_quarter_pi(relation)?);
        MACHIN_FORMULAS.admit(found.len())?;
    }
    let proved = |summands: Vec<_>| Ok(MachinFormula { proof: proof(&summands)?, summands });
    ranked(found.into_iter().map(proved).collect::<Result<_>>()?)
}

fn scaled_to_quarter_pi(relation: Relation) -> Result<Option<Vec<Summand>>> {
    let bits = 64 + relation.iter().map(|(_, coefficient)| coefficient.significant_bits()).max().unwrap_or(0);
    let mut total = Ball::of(0);
    for (x, coefficient) in &relation {
        let angle = Ball::arctan_of_rational(&Rational::from(*x).reciprocal(), bits)?;
        total = total.plus(&angle.times(&coefficient.clone().into(), bits)?, bits);
    }
    let quarters = total.shifted(2).over(&pi(bits)?, bits)?.plus(&Ball::of(1).shifted(-1), bits).floor()?;
    let summand = |(denominator, c)| Summand { coefficient: Rational::from_integers(c, quarters.clone()), denominator };
    Ok((quarters != 0).then(|| relation.into_iter().map(summand).collect()))
}

fn proof(summands: &[Summand]) -> Result<Verdict> {
    let angle = |x: u64| Term::Apply(Function::Arctan, vec![number(&Rational::from(x).reciprocal())]);
    let left = sum(summands.iter().map(|s| scaled(&s.coefficient, vec![angle(s.denominator)])).collect());
    let statement = left.compared(term::Relation::Equal, Term::Constant(Constant::Pi).over(whole(4)));
    let theorem = Theorem { definitions: Vec::new(), conditions: Vec::new(), statement };
    prove_by_algebra(&theorem)?
        .map_or_else(|| undecided(format!("the checker did not confirm {}", theorem.statement)), Ok)
}

/// Sorts by the middles of enclosures, and then confirms the order of each pair of neighbours.
fn ranked(formulas: Vec<MachinFormula>) -> Result<Vec<MachinFormula>> {
    let (mut shares, mut measured) = (HashMap::new(), Vec::new());
    for formula in formulas {
        budget::poll()?;
        let mut measure = Ball::of(0);
        for summand in &formula.summands {
            let share = match shares.entry(summand.denominator) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(lehmer_measure([summand.denominator.into()])?.enclosure(MEASURE_BITS)?)
                }
            };
            measure = measure.plus(share, MEASURE_BITS);
        }
        measured.push((measure, formula));
    }
    measured.arrange_by_key(|(measure, _)| measure.scaled_middle(MEASURE_BITS as i64));
    let exact = |formula: &MachinFormula| lehmer_measure(formula.summands.iter().map(|s| s.denominator.into()));
    for ((low, first), (high, second)) in measured.iter().tuple_windows() {
        if high.minus(low, MEASURE_BITS).sign().is_err() && exact(first)?.compare(&exact(second)?)?.is_gt() {
            return undecided("two formulas are too close in Lehmer's measure to be ranked");
        }
    }
    Ok(measured.into_iter().map(|(_, formula)| formula).collect())
}

/// Σ 1/log₁₀ |x|.
pub fn lehmer_measure(denominators: impl IntoIterator<Item = Scalar>) -> Result<Scalar> {
    let share = |x: Scalar| {
        let size = x.image(Function::Abs)?;
        if size.compare(&Scalar::ONE)?.is_le() {
            return invalid(format!("Lehmer's measure needs denominators above 1 in size, not {}", x.abridged()));
        }
        Scalar::Small(10).image(Function::Log)?.over(&size.image(Function::Log)?)
    };
    Scalar::sum(denominators.into_iter().map(share))
}
