//! Machin-like formulas, by Gaussian integers.
//!
//! The numbers q + pi and their conjugates are refined by gcds to a coprime base, so nothing is
//! factored and a coefficient may be of any size. The checker then sees whether the base cancels.
//! Equal sides settle any comparison. Sides that fail here differ, and are left to an enclosure.

use super::Verdict;
use algebra::exact::integer::numerator;
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Rational, Result, budget};
use algebra::symbolic::evaluate::Evaluator;
use check::certificate::Certificate;
use check::certificate::statement::{Counterexample, Gaussian, GaussianBase};
use check::term::{Constant, Decimal, Function, Term, Theorem};
use check::{self, Rejection};
use malachite::base::num::arithmetic::traits::{AbsSquared, Conjugate, DivRem};
use malachite::gaussian_integer::GaussianInteger;
use std::cmp::Ordering;

pub(super) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let has_angle = |term: &Term| matches!(term, Term::Constant(Constant::Pi) | Term::Apply(Function::Arctan, _));
    if !theorem.variables().is_empty() || !theorem.terms().any(|term| term.contains(&has_angle)) {
        return Ok(None);
    }
    let mut sides = Vec::new();
    let Some(is_true) = truth_if_sides_are_equal(&theorem.statement, &mut sides) else { return Ok(None) };
    let mut evaluator = Evaluator::new(theorem);
    for side in sides {
        match evaluator.number(side, &mut Vec::new()) {
            // If earlier sides differ, this one may never be reached.
            Err(Error::Undefined(_)) => return Ok(None),
            value => _ = value?,
        }
    }
    let arguments: Option<Vec<_>> =
        evaluator.arctangents.iter().map(|x| x.rational().map(|x| x.into_owned())).collect();
    let Some(arguments) = arguments else { return Ok(None) };
    let base = coprime_base(&arguments)?
        .into_iter()
        .map(|g| Gaussian { real: Decimal::of(g.real), imaginary: Decimal::of(g.imaginary) });
    let (theorem, evidence) = (theorem.clone(), GaussianBase { base: base.collect() });
    let certificate = if is_true {
        Certificate::Arctangent(theorem, evidence)
    } else {
        Certificate::ArctangentCounterexample(Counterexample { theorem, point: Vec::new(), least: false }, evidence)
    };
    Ok(match check::accept(certificate) {
        Err(Rejection::Fails(_) | Rejection::OutOfScope(_)) => None,
        result => Some(Verdict::from_check(result)),
    })
}

/// Also lists the sides that are reached. `None` if the statement is not made of comparisons.
fn truth_if_sides_are_equal<'a>(statement: &'a Term, sides: &mut Vec<&'a Term>) -> Option<bool> {
    let mut truth = |part| truth_if_sides_are_equal(part, sides);
    match statement {
        Term::Compare(left, relation, right) => {
            sides.extend([&**left, &**right]);
            Some(relation.accepts(Ordering::Equal))
        }
        Term::Not(a) => Some(!truth(a)?),
        Term::And(all) => all.iter().try_fold(true, |so_far, a| Some(so_far && truth(a)?)),
        Term::Or(all) => all.iter().try_fold(false, |so_far, a| Some(so_far || truth(a)?)),
        Term::Implies(a, b) => Some(!truth(a)? || truth(b)?),
        _ => None,
    }
}

/// Pairwise coprime Gaussian integers whose powers make up each q + pi, but for units and 1 + i.
/// Of two conjugates only one is listed.
fn coprime_base(arguments: &[Rational]) -> Result<Vec<GaussianInteger>> {
    let mut pending = Vec::new();
    for x in arguments {
        let (q, p) = (Integer::from(x.denominator_ref()), numerator(x));
        let odd = if q.odd() && p.odd() {
            GaussianInteger { real: (&q + &p) >> 1_u32, imaginary: (p - q) >> 1_u32 }
        } else {
            GaussianInteger { real: q, imaginary: p }
        };
        pending.extend([(&odd).conjugate(), odd]);
    }
    let is_unit = |g: &GaussianInteger| g.abs_squared() == 1;
    let mut base = Vec::<GaussianInteger>::new();
    while let Some(next) = pending.pop() {
        budget::poll()?;
        match base.iter().map(|known| known.gcd(&next)).enumerate().find(|(_, common)| !is_unit(common)) {
            Some((place, common)) => {
                pending.extend([base.swap_remove(place).div_rem(&common).0, next.div_rem(&common).0, common]);
            }
            None => base.extend((!is_unit(&next)).then_some(next)),
        }
    }
    // Up to units and conjugation an element is a + bi with a > b > 0, and it has one such form.
    let mut base: Vec<_> = base
        .into_iter()
        .map(|g| (g.real.abs(), g.imaginary.abs()))
        .map(|(a, b)| if a > b { (a, b) } else { (b, a) })
        .collect();
    base.arrange();
    base.dedup();
    Ok(base.into_iter().map(|(real, imaginary)| GaussianInteger { real, imaginary }).collect())
}
