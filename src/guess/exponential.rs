//! A recurrence's solution as Σ p(n)·r^n, where its characteristic roots r are rational, but perhaps for
//! one pair of real quadratic ones.
//!
//! The sequences n^j·r^n, for j below the multiplicity of r, are a basis of the solutions, so the
//! combination that gives as many consecutive terms as the order gives them all.

use algebra::exact::linear::kernel;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::recurrence::LinearRecurrence;
use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::univariate::{self, Univariate};
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::roots::zeros;
use algebra::symbolic::to_term::{number, scaled, sum, whole};
use algebra::symbolic::{Atom, Scalar, presentation};
use check::term::{Identifier, Term};
use std::cmp::Reverse;

/// Beyond this order or first index the formula would be harder to read than the recurrence.
const HIGHEST_ORDER: usize = 12;
const FURTHEST_START: u64 = 100;

/// The solution n^degree·root^n.
struct RationalSolution {
    root: Rational,
    degree: u64,
}

/// Two real quadratic roots r and s. The solutions r^n + s^n and (r^n − s^n)·(r − s) are rational.
struct ConjugateRoots([Scalar; 2]);

impl ConjugateRoots {
    /// The coefficients of r^n and s^n in a combination of those two solutions.
    fn coefficients(&self, of_sum: &Rational, of_difference: &Rational) -> Result<[Scalar; 2]> {
        let [r, s] = &self.0;
        let coefficient =
            |own: &Scalar, other| Scalar::from(of_sum).plus(&own.minus(other)?.times(&of_difference.into())?);
        Ok([coefficient(r, s)?, coefficient(s, r)?])
    }

    /// The two solutions at an index.
    fn values(&self, index: i64) -> Result<[Rational; 2]> {
        let [r, s] = &self.0;
        let value = |of_sum: Rational, of_difference: Rational| -> Result<Rational> {
            let [a, b] = self.coefficients(&of_sum, &of_difference)?;
            let total = a.times(&r.integer_power(&index.into())?)?.plus(&b.times(&s.integer_power(&index.into())?)?)?;
            Ok(total.rational().unwrap_or_default().into_owned())
        };
        Ok([value(Rational::ONE, Rational::ZERO)?, value(Rational::ZERO, Rational::ONE)?])
    }
}

/// A basis of the solutions of a recurrence.
struct Basis {
    /// From the largest root down, and for each root by degree.
    rational: Vec<RationalSolution>,
    conjugates: Option<ConjugateRoots>,
}

impl Basis {
    /// `None` if the characteristic polynomial has roots of another kind.
    fn of(linear: &LinearRecurrence, n: &Identifier) -> Result<Option<Self>> {
        let mut rest = Univariate::new(linear.coefficients.iter().rev().map(|c| -c).chain([Rational::ONE]).collect());
        let mut rational = Vec::new();
        for root in univariate::rational_roots(&rest)? {
            let multiplicity = rest.remove(&Univariate::with_root(&root))?;
            rational.extend((0..multiplicity as u64).map(|degree| RationalSolution { root: root.clone(), degree }));
        }
        rational.arrange_by_key(|RationalSolution { root, degree }| (Reverse((root.abs(), root.clone())), *degree));
        let remaining = Scalar::from_polynomial(Polynomial::from_univariate(Atom::Symbol(n.clone()), &rest))?;
        let pair = if rest.length() == 3 { zeros(&remaining, n)? } else { Vec::new() };
        let is_complete = rational.len() + pair.len() >= linear.order();
        Ok(is_complete.then(|| Self { rational, conjugates: pair.try_into().ok().map(ConjugateRoots) }))
    }

    fn values(&self, index: i64) -> Result<Vec<Rational>> {
        let value =
            |RationalSolution { root, degree }: &RationalSolution| root.pow(index) * Rational::from(index).pow(*degree);
        let mut values: Vec<_> = self.rational.iter().map(value).collect();
        if let Some(conjugates) = &self.conjugates {
            values.extend(conjugates.values(index)?);
        }
        Ok(values)
    }

    /// The combination with these weights, as a formula in n.
    fn combination(&self, weights: &[Rational], n: &Identifier) -> Result<Term> {
        let (mut rational_weights, conjugate_weights) = weights.split_at(self.rational.len());
        let mut all = Vec::new();
        if let (Some(conjugates), [of_sum, of_difference]) = (&self.conjugates, conjugate_weights) {
            for (coefficient, root) in conjugates.coefficients(of_sum, of_difference)?.iter().zip(&conjugates.0).rev() {
                all.push(coefficient.to_term() * root.to_term().power(Term::Symbol(n.clone())));
            }
        }
        // The weights of one root are the coefficients of its polynomial.
        for group in self.rational.chunk_by(|a, b| a.root == b.root) {
            let (own, later) = rational_weights.split_at(group.len());
            all.extend(summands(&Univariate::new(own.to_vec()), &group[0].root, n));
            rational_weights = later;
        }
        Ok(sum(all))
    }
}

/// The formula in `n` that holds from the index `start`, where the irregular terms end.
pub(super) fn solution(linear: &LinearRecurrence, start: &Integer, n: &Identifier) -> Result<Option<Term>> {
    let start = i64::try_from(start).ok().filter(|start| start.unsigned_abs() <= FURTHEST_START);
    let (Some(start), 1..=HIGHEST_ORDER) = (start, linear.order()) else { return Ok(None) };
    let Some(basis) = Basis::of(linear, n)? else { return Ok(None) };

    // Each initial term gives an equation Σ weight·solution − scale·term = 0.
    let mut equations = Vec::new();
    for (index, term) in (start..).zip(&linear.initial[linear.irregular()..]) {
        equations.push([basis.values(index)?, vec![-term]].concat());
    }
    let Some(mut weights) = kernel(&equations, linear.order() + 1)?.pop().map(|vector| vector.entries) else {
        return Ok(None);
    };
    let Some(scale) = weights.pop().filter(|scale| *scale != 0) else { return Ok(None) };
    let weights: Vec<_> = weights.into_iter().map(|weight| weight / &scale).collect();
    basis.combination(&weights, n).map(Some)
}

/// part(n)·root^n, with powers of the root moved into the exponent: 2^(n − 1) for 2^n/2.
fn summands(part: &Univariate, root: &Rational, n: &Identifier) -> Vec<Term> {
    let Some(leading) = part.coefficients().to_vec().pop() else { return Vec::new() };
    if *root == 1 {
        return match presentation::polynomial(part, n) {
            Term::Sum(summands) => summands,
            other => vec![other],
        };
    }
    let content = Polynomial::from_univariate((), part).content();
    let mut factor = if leading < 0 { -content } else { content };
    let primitive = part * Univariate::from((&factor).reciprocal());
    let mut shifts = (0..=FURTHEST_START as i64).flat_map(|size| [size, -size]);
    let shift = shifts.find(|&shift| root.pow(shift).abs() == (&factor).abs()).unwrap_or(0);
    factor /= root.pow(shift);
    let exponent = match Term::Symbol(n.clone()) {
        n if shift == 0 => n,
        n if shift > 0 => Term::Sum(vec![n, whole(shift as usize)]),
        n => Term::Sum(vec![n, whole(shift.unsigned_abs() as usize).negative()]),
    };
    let polynomial = (primitive.length() > 1).then(|| presentation::polynomial(&primitive, n));
    vec![scaled(&factor, polynomial.into_iter().chain([number(root).power(exponent)]).collect())]
}
