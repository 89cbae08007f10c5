//! The differential equation of a P-recursive sequence's generating function.
//!
//! With θ = x·d/dx, the sum of p(n)·a(n − i)·xⁿ is xⁱ·p(θ + i)·A(x), and Newton's series turns a polynomial
//! in θ into a sum of x^k·d^k/dx^k. The right side collects the inhomogeneous part and the given terms.

use crate::differential::{Equation, valuation};
use algebra::exact::holonomic::PRecursive;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::presentation;
use check::term::{Identifier, Term};
use itertools::Itertools;

/// The polynomials in x that multiply A, A′, A″, ..., for a recurrence with these coefficients by lag.
fn differential_operator(by_lag: &[Univariate], order: usize, degree: usize) -> Vec<Univariate> {
    let mut left = vec![vec![Rational::ZERO; order + degree + 1]; degree + 1];
    for (lag, p) in by_lag.iter().enumerate() {
        // The k-th difference of p at the lag, over k!, is the coefficient of x^(lag + k)·d^k/dx^k.
        let mut row = (lag..=lag + degree).map(|n| p.evaluate(Rational::from(n))).collect_vec();
        for (k, coefficients) in left.iter_mut().enumerate() {
            coefficients[lag + k] += &row[0];
            row = row.windows(2).map(|pair| (&pair[1] - &pair[0]) / Rational::from(k + 1)).collect();
        }
    }
    left.into_iter().map(Univariate::new).collect()
}

pub fn of(sequence: &PRecursive) -> Result<Term> {
    let (operator, degree) = (&sequence.operator, sequence.operator.degree());
    let left = differential_operator(operator.coefficients(), operator.order(), degree);

    // In the normal form no power of x is common, and the highest derivative's polynomial starts positive.
    let common = left.iter().filter_map(valuation).min().unwrap_or(0);
    let is_negative = left[degree].coefficients().iter().find(|&c| *c != 0).cloned().is_some_and(|c| c < 0);
    let sign = Univariate::from(Rational::from(if is_negative { -1 } else { 1 }));
    let lowered = |p: &Univariate| Univariate::new(p.coefficients().iter().skip(common).cloned().collect()) * &sign;
    let left = Equation::new(left.iter().enumerate().map(|(k, p)| (vec![k], lowered(p))));

    // From the regular place on the left side has the coefficients −q(n), which differencing ends.
    let differences = operator.inhomogeneous().length();
    let terms = sequence.terms(sequence.regular() + differences)?;
    let applied = |place: usize| {
        let n = Rational::from(&sequence.offset + Integer::from(place));
        operator
            .coefficients()
            .iter()
            .zip(terms[..=place].iter().rev())
            .map(|(p, a)| p.evaluate(&n) * a)
            .sum::<Rational>()
    };
    let difference = Univariate::new(vec![Rational::ONE, -Rational::ONE]);
    let bottom = (0..differences).fold(Univariate::one(), |power, _| power * &difference);
    let top = (Univariate::new((0..terms.len()).map(applied).collect()) * &bottom * sign).truncated(terms.len());
    let shift = &sequence.offset - Integer::from(common);
    Ok(left.left_side()?.equal_to(presentation::generating_function(&top, &bottom, &shift, &Identifier::fixed("x"))?))
}
