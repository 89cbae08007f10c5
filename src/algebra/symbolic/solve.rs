//! Real solutions of systems of equations. Other symbols than the unknowns are taken to be generic.
//!
//! Linear systems with rational coefficients go to the modular solver. Otherwise one unknown at a
//! time is solved for and put into the other equations.

use super::positivity::are_positive_somewhere;
use super::{Atom, Scalar, Substitution};
use crate::exact::linear::kernel;
use crate::exact::polynomial::Polynomial;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Error, Rational, Result, undecided, univariate};
use check::ordered::Inserted;
use check::term::{Function, Identifier};
use itertools::Itertools;
use std::cmp::Ordering;

/// The values of the unknowns at which all the formulas are zero. An unknown that stays free stands
/// for itself.
pub fn solve(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Vec<Vec<Scalar>>> {
    if zeros.iter().any(Scalar::has_conditions) {
        return solve_under_conditions(zeros, unknowns);
    }
    if let Some(rows) = rational_rows(zeros, unknowns)? {
        return solve_linear(&rows, unknowns);
    }
    let mut solutions = Vec::new();
    for solution in eliminate(zeros.to_vec(), unknowns)? {
        if is_defined_at(zeros, &solution)? && may_be_real(&solution)? {
            let value = |name: &Identifier| solution.get(name).cloned().unwrap_or_else(|| Scalar::symbol(name.clone()));
            solutions.push(unknowns.iter().map(value).collect::<Vec<_>>());
        }
    }
    solutions.arrange_by(|a, b| a.iter().zip(b).fold(Ordering::Equal, |order, (a, b)| order.then_with(|| a.order(b))));
    Ok(solutions)
}

/// The solutions of the bare equations, each under what the conditions become there.
fn solve_under_conditions(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Vec<Vec<Scalar>>> {
    let (bare, conditions): (Vec<_>, Vec<_>) = zeros.iter().map(Scalar::split_conditions).unzip();
    let (guard, mut solutions) = (Scalar::ZERO.provided(&conditions.concat())?, Vec::new());
    for solution in solve(&bare, unknowns)? {
        match guard.substitute(&unknowns.iter().cloned().zip(solution.iter().cloned()).inserted()) {
            Ok(guard) => solutions.push(solution.iter().map(|value| value.plus(&guard)).collect::<Result<_>>()?),
            Err(Error::Undefined(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(solutions)
}

/// Clearing denominators can bring in points where they vanish.
pub fn is_defined_at(formulas: &[Scalar], point: &Substitution) -> Result<bool> {
    match formulas.iter().try_for_each(|formula| formula.substitute(point).map(drop)) {
        Err(Error::Undefined(_)) => Ok(false),
        other => other.map(|()| true),
    }
}

/// The coefficients of the unknowns and then the constant, if all are rational.
fn rational_rows(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Option<Vec<Vec<Rational>>>> {
    let row = |polynomial: &Polynomial<Atom>| {
        let column =
            |atom: &Atom| unknowns.iter().position(|name| matches!(atom, Atom::Symbol(symbol) if symbol == name));
        let columns = polynomial.variables().iter().map(column).collect::<Option<Vec<_>>>()?;
        let mut row = vec![Rational::ZERO; unknowns.len() + 1];
        for term in polynomial.terms() {
            let place = term.exponents.iter().position(|&exponent| exponent > 0);
            row[place.map_or(unknowns.len(), |place| columns[place])] =
                (term.degree() <= 1).then(|| term.coefficient.clone())?;
        }
        Some(row)
    };
    zeros.iter().map(|zero| Ok(zero.formula()?.as_polynomial().and_then(row))).collect()
}

fn solve_linear(rows: &[Vec<Rational>], unknowns: &[Identifier]) -> Result<Vec<Vec<Scalar>>> {
    let basis = kernel(rows, unknowns.len() + 1)?;
    if basis.last().is_none_or(|vector| vector.free_column != unknowns.len()) {
        return Ok(Vec::new());
    }
    let weight = |column: usize| unknowns.get(column).cloned().map_or(Scalar::ONE, Scalar::symbol);
    let value = |i: usize| Scalar::sum(basis.iter().map(|v| weight(v.free_column).times(&(&v.entries[i]).into())));
    Ok(vec![(0..unknowns.len()).map(value).collect::<Result<_>>()?])
}

fn eliminate(zeros: Vec<Scalar>, unknowns: &[Identifier]) -> Result<Vec<Substitution>> {
    let mut equations = Vec::new();
    for zero in zeros {
        if unknowns.iter().any(|name| zero.mentions(name)) {
            equations.push(zero.formula()?.numerator().clone());
        } else if !zero.equals(&Scalar::ZERO)? {
            return Ok(Vec::new());
        }
    }
    let Some(first) = equations.first() else { return Ok(vec![Substitution::new()]) };
    let mut choices =
        equations.iter().enumerate().flat_map(|(i, equation)| unknowns.iter().map(move |name| (i, equation, name)));
    let mut solved = choices.clone().filter(|(_, equation, name)| is_linear(equation, name, unknowns));
    let is_alone = |equation: &Polynomial<Atom>, name: &Identifier| {
        equation
            .variables()
            .iter()
            .all(|atom| *atom == Atom::Symbol(name.clone()) || unknowns.iter().all(|u| !atom.mentions(u)))
    };
    let Some((index, equation, name)) =
        solved.next().or_else(|| choices.find(|(_, equation, name)| is_alone(equation, name)))
    else {
        return undecided(format!(
            "cannot solve {} == 0 for any one unknown",
            Scalar::from_polynomial(first.clone())?.abridged()
        ));
    };
    let mut solutions = Vec::new();
    for root in roots(equation, name)? {
        let others = equations.iter().enumerate().filter(|(i, _)| *i != index);
        let rest = others.map(|(_, other)| Scalar::from_polynomial(other.clone())?.at(name, root.clone()));
        for mut solution in eliminate(rest.collect::<Result<_>>()?, unknowns)? {
            solution.insert(name.clone(), root.substitute(&solution)?);
            solutions.push(solution);
        }
    }
    Ok(solutions)
}

/// Whether the unknown stands to the first power only, with a coefficient free of all unknowns.
fn is_linear(equation: &Polynomial<Atom>, name: &Identifier, unknowns: &[Identifier]) -> bool {
    let symbol = Atom::Symbol(name.clone());
    equation.degree_in(&symbol) == 1
        && equation.variables().iter().all(|atom| *atom == symbol || !atom.mentions(name))
        && equation.coefficient_in(&symbol, 1).variables().iter().all(|atom| unknowns.iter().all(|u| !atom.mentions(u)))
}

/// The real roots: the rational ones, and those of a remaining factor of degree at most 2.
fn roots(equation: &Polynomial<Atom>, name: &Identifier) -> Result<Vec<Scalar>> {
    let symbol = Atom::Symbol(name.clone());
    let mut rest = equation.over_factor(&equation.gcd(&equation.derivative(&symbol))?)?;
    let mut found = Vec::new();
    if rest.variables().len() == 1 {
        found = univariate::rational_roots(&rest.to_univariate())?;
    } else if rest.coefficient_in(&symbol, 0).is_zero() {
        found.push(Rational::ZERO);
    }
    for root in &found {
        rest = rest.over_factor(&Polynomial::from_univariate(symbol.clone(), &univariate::linear_factor(root)))?;
    }
    let mut found: Vec<_> = found.into_iter().map(Scalar::from).collect();
    let coefficient = |power| Scalar::from_polynomial(rest.coefficient_in(&symbol, power));
    let (c, b, a) = (coefficient(0)?, coefficient(1)?, coefficient(2)?);
    match rest.degree_in(&symbol) {
        0 => {}
        1 => found.push(c.negative().over(&b)?),
        2 => {
            let discriminant = b.times(&b)?.minus(&a.times(&c)?.times(&Scalar::Small(4))?)?;
            let sign = if discriminant.is_constant() { discriminant.sign()? } else { generic_sign(&discriminant)? };
            // The gcd above misses a repeated root that is irrational.
            if sign.is_eq() {
                found.push(b.negative().over(&a.plus(&a)?)?);
            } else if sign.is_gt() {
                let root = square_root_up_to_sign(&discriminant)?;
                for root in [root.negative(), root] {
                    found.push(root.minus(&b)?.over(&a.plus(&a)?)?);
                }
            }
        }
        _ => {
            return undecided(format!(
                "the roots of {} are not rational or quadratic",
                Scalar::from_polynomial(rest)?.abridged()
            ));
        }
    }
    found.arrange_by(Scalar::order);
    found.dedup();
    Ok(found)
}

/// The sign to go by for a discriminant with symbols: positive if it is so for some values of them, and negative
/// if for none. A square root of it is then undefined just where the roots are not real.
fn generic_sign(discriminant: &Scalar) -> Result<Ordering> {
    Ok(if may_be_positive(std::slice::from_ref(discriminant))? { Ordering::Greater } else { Ordering::Less })
}

fn may_be_positive(radicands: &[Scalar]) -> Result<bool> {
    let conditions = || radicands.iter().map(|radicand| format!("{} >= 0", radicand.abridged())).join(" and ");
    let unknown = || undecided(format!("the roots are real where {}, and no such values are known", conditions()));
    are_positive_somewhere(radicands)?.map_or_else(unknown, Ok)
}

/// Whether some values of the symbols make all the roots in a solution real at once.
fn may_be_real(solution: &Substitution) -> Result<bool> {
    let roots = solution.values().flat_map(Scalar::atoms).filter(|atom| !atom.is_constant()).filter_map(Atom::as_root);
    let radicands = roots.map(|(radicand, _)| radicand.clone()).unique().collect_vec();
    Ok(radicands.is_empty() || may_be_positive(&radicands)?)
}

/// With repeated factors taken outside, so that the root of a square is a polynomial.
fn square_root_up_to_sign(x: &Scalar) -> Result<Scalar> {
    let formula = x.formula()?;
    let (mut inside, mut outside) = (formula.numerator().times(formula.denominator())?, Polynomial::constant(1));
    for atom in formula.variables() {
        loop {
            let factors = inside.over_factor(&inside.content_in(atom)?)?;
            let repeated = factors.gcd(&factors.derivative(atom))?;
            if repeated.is_constant() {
                break;
            }
            let once = repeated.over_factor(&repeated.gcd(&repeated.derivative(atom))?)?;
            (inside, outside) = (inside.over_factor(&once.power(2)?)?, outside.times(&once)?);
        }
    }
    let content = Scalar::from(inside.content());
    let root = content
        .image(Function::Sqrt)?
        .times(&Scalar::from_polynomial(inside)?.over(&content)?.image(Function::Sqrt)?)?;
    root.times(&Scalar::from_polynomial(outside)?)?.over(&Scalar::from_polynomial(formula.denominator().clone())?)
}
