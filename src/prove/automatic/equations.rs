//! A sequence as the middle coefficients of the powers of a polynomial, whose residues the automata can read.
//!
//! That form exists for the sequences of Catalan, Motzkin, Schröder, Delannoy and Fuss, and for many others with an
//! algebraic generating function. It is guessed from the first terms, and then proved.

use algebra::exact::budget::Budget;
use algebra::exact::limits::RECURRENCE_STEPS;
use algebra::exact::matrix::Matrix;
use algebra::exact::ring::Rationals;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Error, Rational, Result};
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::notation::call;
use algebra::symbolic::to_term::{raised, scaled, sum};
use check::certificate::derivation::Embedded;
use check::term::{Coefficient, Identifier, Term, Theorem};
use itertools::Itertools;

const TERMS: usize = 12;
/// The factor beside the power has so many coefficients.
const WIDTH: usize = 4;
const LARGEST_COEFFICIENT: i64 = 9;

/// The quadratics that start with 1, and the powers of 1 + x.
fn bases() -> impl Iterator<Item = Univariate> {
    let signed = || (0..=LARGEST_COEFFICIENT).flat_map(|c| [c, -c]).dedup();
    let quadratics = signed()
        .skip(1)
        .cartesian_product(signed())
        .map(|(c, b)| Univariate::new([1, b, c].map(Rational::from).into()));
    quadratics.chain((3..=6).map(|exponent| Univariate::linear(Rational::ONE).pow(exponent)))
}

fn written(p: &Univariate, x: &Identifier) -> Term {
    let terms = (0..).zip(p.coefficients()).filter(|(_, c)| **c != 0);
    sum(terms
        .map(|(i, c)| scaled(c, (i > 0).then(|| raised(Term::Symbol(x.clone()), i)).into_iter().collect()))
        .collect())
}

/// The factor Q with integer coefficients for which the terms are the coefficients of xⁿ in Q·baseⁿ.
fn factor(terms: &[Rational], base: &Univariate) -> Result<Option<Univariate>> {
    let powers = std::iter::successors(Some(Univariate::one()), |power| Some(power * base));
    let row = |((n, term), power): ((usize, &Rational), Univariate)| {
        let shifted = (0..WIDTH).map(|i| n.checked_sub(i).map_or(Rational::ZERO, |i| power.coefficient(i)));
        shifted.chain([-term]).collect()
    };
    let kernel = Matrix::new(Rationals, terms.iter().enumerate().zip(powers).map(row).collect())?.kernel()?.pop();
    let solution = kernel.filter(|it| it.free_column == WIDTH && it.entries.iter().all(|c| *c.denominator_ref() == 1));
    Ok(solution.map(|it| Univariate::new(it.entries[..WIDTH].to_vec())))
}

/// A checked proof that the term has that form, or the function that it calls has.
pub(super) fn proved(theorem: &Theorem, term: &Term) -> Result<Option<Embedded>> {
    let (left, n) = match (term, term.free_symbols().into_iter().exactly_one()) {
        (Term::Call(name, arguments), _) if arguments.len() == 1 => {
            (call(name, Term::Symbol(Identifier::fixed("n"))), Identifier::fixed("n"))
        }
        (_, Ok(n)) => (term.clone(), n),
        _ => return Ok(None),
    };
    let mut evaluator = Evaluator::new(theorem);
    evaluator.budget = Budget::new(RECURRENCE_STEPS);
    let mut terms = Vec::new();
    for index in 0..TERMS {
        match evaluator.number(&left, &mut vec![(&n, index.into())]) {
            Err(stop @ Error::Stopped(_)) => return Err(stop),
            Ok(value) if let Some(value) = value.integer() => terms.push(Rational::from(value)),
            _ => return Ok(None),
        }
    }
    let found = bases().filter_map(|base| factor(&terms, &base).map(|q| Some((q?, base))).transpose()).next();
    let Some((factor, base)) = found.transpose()?.filter(|(factor, _)| !factor.is_zero()) else { return Ok(None) };
    let (variable, index) = (Identifier::fresh("x", |name| *name == n), Term::Symbol(n));
    let series = Term::Product(vec![written(&factor, &variable), written(&base, &variable).power(index.clone())]);
    let statement = left.equal_to(Term::Coefficient(Box::new(Coefficient { series, variable, index })));
    let claim = Theorem { definitions: theorem.definitions.clone(), conditions: Vec::new(), statement };
    match crate::prove_theorem(&claim) {
        Err(stop @ Error::Stopped(_)) => Err(stop),
        Ok(verdict) if verdict.is_proved() => Ok(verdict.certificate().map(|proof| Embedded(Box::new(proof.clone())))),
        _ => Ok(None),
    }
}
