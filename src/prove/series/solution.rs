//! Formulas that might solve a convolution recursion: what the statement offers, and generating functions that are guessed
//! from its first terms. The checker tells which does.

use super::formula;
use algebra::exact::linear::kernel;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Rational, Result, integer, undecided};
use algebra::symbolic::evaluate::{Evaluator, evaluated};
use algebra::symbolic::expansion;
use algebra::symbolic::notation::{call, when};
use algebra::symbolic::to_term::{number, raised, scaled, sum};
use check::term::{Coefficient, Definition, Fold, FoldOperator, Function, Identifier, Relation, Term, Theorem};
use itertools::Itertools;

/// A generating function is guessed from so many terms, of which so many must be left over.
pub const TERMS: usize = 56;
const SPARE_TERMS: usize = 8;
/// So many first terms may be set apart.
const MOST_SET_APART: usize = 4;

/// A variable, and a formula in it.
type Candidates = Vec<(Identifier, Term)>;

pub(super) const SOURCES: [fn(&Theorem, &Identifier) -> Result<Candidates>; 4] =
    [series_in_statement, other_side, algebraic, exponential];

/// Whether it has one argument, and calls itself inside a sum over a range that grows with that argument.
pub(super) fn is_convolution(definition: &Definition) -> bool {
    let is_own = |term: &Term| matches!(term, Term::Call(name, _) if *name == definition.name);
    let is_linear =
        |end: &Term| !end.contains(&|part| matches!(part, Term::Apply(..) | Term::Quotient(..) | Term::Call(..)));
    let is_sum = |term: &Term| {
        matches!(term, Term::Fold(fold) if fold.operator == FoldOperator::Sum
            && fold.body.contains(&is_own) && is_linear(&fold.to) && !fold.to.free_symbols().is_empty())
    };
    definition.cases.iter().all(|case| case.parameters.len() == 1)
        && definition.cases.iter().any(|case| case.body.contains(&is_sum))
}

/// A symbol that is no parameter of the theorem's definitions.
fn unused(stem: &str, theorem: &Theorem) -> Identifier {
    Identifier::fresh(stem, |name| {
        theorem.variables_of_definitions().contains(name) || theorem.definition(name).is_some()
    })
}

pub(crate) fn coefficient_of(series: Term, x: &Identifier, n: &Identifier) -> Term {
    Term::Coefficient(Box::new(Coefficient { series, variable: x.clone(), index: Term::Symbol(n.clone()) }))
}

fn with_factorial(term: Term, n: &Identifier) -> Term {
    Term::Apply(Function::Factorial, vec![Term::Symbol(n.clone())]) * term
}

fn series_in_statement(theorem: &Theorem, _: &Identifier) -> Result<Candidates> {
    let all = theorem
        .terms()
        .flat_map(Term::subterms)
        .filter_map(|term| if let Term::Coefficient(of) = term { Some(of) } else { None });
    let both = |of: &Coefficient| {
        let n = Identifier::fresh("n", |name| {
            of.series.free_symbols().contains(name) || theorem.variables_of_definitions().contains(name)
        });
        let plain = coefficient_of(of.series.clone(), &of.variable, &n);
        [(n.clone(), with_factorial(plain.clone(), &n)), (n, plain)]
    };
    Ok(all.flat_map(|of| both(of)).unique().collect())
}

/// In `f(n) == e`, the formula e, perhaps with the first values set apart.
fn other_side(theorem: &Theorem, name: &Identifier) -> Result<Candidates> {
    let (Term::Compare(a, Relation::Equal, b), mut all) = (&theorem.statement, Vec::new()) else {
        return Ok(Vec::new());
    };
    for (own, other) in [(a, b), (b, a)] {
        if let Term::Call(called, arguments) = &**own
            && let ([Term::Symbol(n)], true) = (&arguments[..], called == name)
        {
            let mut value = (**other).clone();
            for first in 0..2 {
                all.push((n.clone(), value.clone()));
                value = when(
                    Term::Symbol(n.clone()).equal_to(first),
                    formula(theorem, &call(name, first))?.to_checkable_term()?,
                    value,
                );
            }
            all.push((n.clone(), value));
        }
    }
    Ok(all)
}

pub(crate) fn first_terms(theorem: &Theorem, name: &Identifier) -> Result<Vec<Rational>> {
    let calls = (0..TERMS).map(|n| call(name, n)).collect_vec();
    let mut evaluator = Evaluator::new(theorem);
    evaluator.budget = algebra::exact::budget::Budget::new(algebra::exact::limits::RECURRENCE_STEPS);
    let rational = |term| {
        evaluator
            .number(term, &mut Vec::new())?
            .rational()
            .map_or_else(|| undecided("a term is not rational"), |x| Ok(x.into_owned()))
    };
    calls.iter().map(rational).collect()
}

/// The weights of a combination of the series that vanishes up to the length, with terms to spare.
fn relation(columns: &[Univariate], length: usize) -> Result<Option<Vec<Rational>>> {
    if columns.len() + SPARE_TERMS > length {
        return Ok(None);
    }
    let rows =
        (0..length).map(|power| columns.iter().map(|column| column.coefficient(power)).collect_vec()).collect_vec();
    let weights =
        kernel(&rows, columns.len())?.into_iter().next().map(|first| integer::clear_denominators(&first.entries));
    Ok(weights.map(|weights| weights.into_iter().map(Rational::from).collect()))
}

/// The terms with a weight each, as a sum.
fn combined(weights: &[Rational], terms: impl IntoIterator<Item = Term>) -> Term {
    let parts = weights.iter().zip(terms).filter(|(weight, _)| **weight != 0);
    sum(parts.map(|(weight, term)| scaled(weight, Vec::from_iter((term != 1.into()).then_some(term)))).collect())
}

fn power(base: &Term, exponent: usize) -> Term {
    if exponent == 0 { 1.into() } else { raised(base.clone(), exponent as u64) }
}

/// A polynomial in x and y that the generating function seems to make 0, and whether its start is a simple root of that.
pub fn algebraic_equation(terms: &[Rational], x: &Identifier, y: &Identifier) -> Result<Option<(Term, bool)>> {
    let (series, length) = (Univariate::new(terms.to_vec()), terms.len());
    let mut powers = vec![Univariate::one()];
    for degree in 1..=length / 4 {
        powers.push(powers[degree - 1].times_truncated(&series, length)?);
        let width = length.saturating_sub(SPARE_TERMS) / (degree + 1);
        let exponents = itertools::iproduct!(0..width, 0..=degree).collect_vec();
        let columns: Vec<_> = exponents.iter().map(|&(i, j)| powers[j].times(&series.monomial(i))).try_collect()?;
        if let Some(weights) = relation(&columns, length)? {
            let slope = (1..=degree)
                .zip(weights.iter().skip(1))
                .map(|(j, c)| c * Rational::from(j) * (&terms[0]).pow(j as u64 - 1));
            let [x, y] = [x, y].map(|name| Term::Symbol(name.clone()));
            let equation = combined(&weights, exponents.iter().map(|&(i, j)| power(&x, i) * power(&y, j)));
            return Ok(Some((equation, slope.sum::<Rational>() != 0)));
        }
    }
    Ok(None)
}

/// The generating function, as its first terms and an implicit series.
pub(crate) fn algebraic_series(terms: &[Rational], x: &Identifier, y: &Identifier) -> Result<Option<Term>> {
    for skipped in 0..=MOST_SET_APART {
        let Some((body, is_simple)) = algebraic_equation(&terms[skipped..], x, y)? else { break };
        if is_simple {
            let (from, to) = (number(&terms[skipped]), Term::Symbol(x.clone()));
            let head = combined(&terms[..skipped], (0..).map(|i| power(&to, i)));
            let shift = power(&to, skipped);
            return Ok(Some(
                head + shift
                    * Term::Fold(Box::new(Fold {
                        operator: FoldOperator::Implicit,
                        body,
                        variable: y.clone(),
                        from,
                        to,
                    })),
            ));
        }
    }
    Ok(None)
}

fn algebraic(theorem: &Theorem, name: &Identifier) -> Result<Candidates> {
    let [n, x, y] = ["n", "x", "y"].map(|stem| unused(stem, theorem));
    let series = algebraic_series(&first_terms(theorem, name)?, &x, &y)?;
    Ok(Vec::from_iter(series.map(|series| (n.clone(), coefficient_of(series, &x, &n)))))
}

/// An exponential generating function that is a quotient of polynomials in x and exp(x), or in x, sin(x) and cos(x), or the
/// exponential of such a polynomial.
fn exponential(theorem: &Theorem, name: &Identifier) -> Result<Candidates> {
    let ([n, x], mut found) = (["n", "x"].map(|stem| unused(stem, theorem)), Vec::new());
    let terms = first_terms(theorem, name)?
        .into_iter()
        .enumerate()
        .map(|(i, a)| Ok(a / Rational::from(integer::factorial(&i.into())?)));
    let (series, symbol) = (Univariate::new(terms.collect::<Result<_>>()?), Term::Symbol(x.clone()));
    let of = |function| Term::Apply(function, vec![symbol.clone()]);
    let exponentials = (0..4).map(|j| power(&of(Function::Exp), j)).collect_vec();
    let waves = itertools::iproduct!(0..3, 0..2)
        .map(|(i, j)| power(&of(Function::Sin), i) * power(&of(Function::Cos), j))
        .collect_vec();
    for functions in [exponentials, waves] {
        let monomials = itertools::iproduct!(0..3, &functions)
            .map(|(i, function)| power(&symbol, i) * function.clone())
            .collect_vec();
        let expanded = |term: &Term| {
            let all = expansion::coefficients(&evaluated(term, Vec::new())?, &x, TERMS)?;
            Ok(Univariate::new(all.iter().map(|c| c.rational().unwrap_or_default().into_owned()).collect()))
        };
        let plain = monomials.iter().map(expanded).collect::<Result<Vec<_>>>()?;
        let multiples: Vec<_> =
            plain.iter().map(|column| column.times_truncated(&series.negative(), TERMS)).try_collect()?;
        if let Some(weights) = relation(&[&plain[..], &multiples].concat(), TERMS)? {
            let (top, bottom) = weights.split_at(plain.len().min(weights.len()));
            found.push(combined(top, monomials.clone()) / combined(bottom, monomials.clone()));
        }
        let slopes = plain[1..].iter().map(|column| column.differentiated().times_truncated(&series, TERMS));
        let columns: Vec<_> = slopes.chain([Ok(series.differentiated().negative())]).try_collect()?;
        if let Some(weights) = relation(&columns, TERMS - 1)?.filter(|weights| weights.len() == columns.len()) {
            let (scale, weights) = weights.split_last().expect("there are columns");
            let Some(scale) = Some(scale).filter(|scale| **scale != 0) else { continue };
            let start: Rational =
                weights.iter().zip(&plain[1..]).map(|(weight, column)| weight * column.coefficient(0)).sum();
            let weights = std::iter::once(&-start).chain(weights).map(|weight| weight / scale).collect_vec();
            found
                .push(number(&series.coefficient(0)) * Term::Apply(Function::Exp, vec![combined(&weights, monomials)]));
        }
    }
    Ok(found.into_iter().map(|series| (n.clone(), with_factorial(coefficient_of(series, &x, &n), &n))).collect())
}
