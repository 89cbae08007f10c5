//! Solutions of systems of equations. Other symbols than the unknowns are taken to be generic.
//!
//! Linear systems with rational coefficients go to the modular solver, and polynomial ones to a Gröbner basis. With
//! parameters, or with infinitely many solutions, one unknown at a time is solved for and put into the other equations.

mod inequality;
mod substitution;
mod system;

pub use inequality::{End, RealSet};

use super::elimination::groebner_basis;
use super::{Atom, Scalar, Substitution};
use crate::exact::algebraic::Domain;
use crate::exact::groebner::Order;
use crate::exact::linear::kernel;
use crate::exact::polynomial::Polynomial;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Error, Rational, Result, undecided};
use check::ordered::Inserted;
use check::term::Identifier;
use std::cmp::Ordering;
use substitution::{eliminate, may_be_real};
use system::Solutions;

/// The real values of the unknowns at which all the formulas are zero. An unknown that stays free stands
/// for itself.
pub fn solve(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Vec<Vec<Scalar>>> {
    if zeros.iter().any(Scalar::has_conditions) {
        return solve_under_conditions(zeros, unknowns);
    }
    if let Some(rows) = rational_rows(zeros, unknowns)? {
        return solve_linear(&rows, unknowns);
    }
    if zeros.iter().any(Scalar::has_complex_atoms) {
        let parts =
            zeros.iter().flat_map(|zero| [zero.real_part(), zero.imaginary_part()]).collect::<Result<Vec<_>>>()?;
        if !parts.iter().any(Scalar::has_complex_atoms) {
            return solve(&parts, unknowns);
        }
        let is_real =
            |solution: &Vec<Scalar>| solution.iter().try_fold(true, |so_far, value| Ok(so_far && value.is_real()?));
        return solve_complex(zeros, unknowns)?
            .into_iter()
            .filter_map(|one| is_real(&one).map(|holds| holds.then_some(one)).transpose())
            .collect();
    }
    let mut solutions = listed(real_solutions(zeros, unknowns)?, unknowns);
    solutions.arrange_by(|a, b| a.iter().zip(b).fold(Ordering::Equal, |order, (a, b)| order.then_with(|| a.order(b))));
    Ok(solutions)
}

/// All the complex solutions of a system that is linear, or has algebraic coefficients and finitely many. They come by
/// their real parts, and then by their imaginary parts.
pub fn solve_complex(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Vec<Vec<Scalar>>> {
    if let Some(rows) = rational_rows(zeros, unknowns)? {
        return solve_linear(&rows, unknowns);
    }
    let solutions = match system::solve(zeros, unknowns, Domain::Complex)? {
        Solutions::Finite(solutions) => listed(solutions, unknowns),
        Solutions::Infinite => return undecided("the system has infinitely many complex solutions"),
        Solutions::OutOfReach => {
            return undecided("complex solutions are found only for polynomials without parameters");
        }
    };
    // Parts that are equal have the same first bits, unless they lie very near a rounding boundary.
    let place = |value: &Scalar| {
        let ball = crate::exact::algebraic::with_enough_bits(|bits| value.complex_enclosure(bits + 192).map(Some))?;
        Ok([ball.real, ball.imaginary].map(|part| (part.scaled_middle(100) + crate::exact::Integer::from(3)) >> 3_u32))
    };
    let placed = |solution: Vec<Scalar>| Ok((solution.iter().map(place).collect::<Result<Vec<_>>>()?, solution));
    let mut placed = solutions.into_iter().map(placed).collect::<Result<Vec<_>>>()?;
    placed.arrange();
    Ok(placed.into_iter().map(|(_, solution)| solution).collect())
}

fn listed(solutions: Vec<Substitution>, unknowns: &[Identifier]) -> Vec<Vec<Scalar>> {
    let value = |solution: &Substitution, name: &Identifier| {
        solution.get(name).cloned().unwrap_or_else(|| Scalar::symbol(name.clone()))
    };
    solutions.iter().map(|solution| unknowns.iter().map(|name| value(solution, name)).collect()).collect()
}

fn real_solutions(zeros: &[Scalar], unknowns: &[Identifier]) -> Result<Vec<Substitution>> {
    let by_substitution = |equations: Vec<Scalar>| {
        let mut solutions = Vec::new();
        for solution in eliminate(equations, unknowns)? {
            if is_defined_at(zeros, &solution)? && may_be_real(&solution)? {
                solutions.push(solution);
            }
        }
        Ok(solutions)
    };
    // Substitution keeps the radicals that the equations have. Without any, it would only pile up algebraic numbers.
    let is_unknown = |atom: &Atom| matches!(atom, Atom::Symbol(name) if unknowns.contains(name));
    let is_plain = zeros.iter().all(|zero| !matches!(zero, Scalar::Quadratic(_)) && zero.atoms().all(is_unknown));
    let early = (unknowns.len() == 1 || !is_plain).then(|| by_substitution(zeros.to_vec()));
    if let Some(answer) = early.clone().filter(|answer| !matches!(answer, Err(Error::Undecided(_)))) {
        return answer;
    }
    let obstacle = match system::solve(zeros, unknowns, Domain::Real) {
        Ok(Solutions::Finite(solutions)) => return Ok(solutions),
        Ok(Solutions::Infinite) => Error::Undecided(
            "the system has infinitely many complex solutions, and no formula for the real ones".into(),
        ),
        Ok(Solutions::OutOfReach) => {
            let numerators = zeros.iter().map(|zero| Scalar::from_polynomial(zero.formula()?.numerator().clone()));
            return match groebner_basis(&numerators.collect::<Result<Vec<_>>>()?, unknowns, Order::Lexicographic) {
                Err(Error::Invalid(_)) => early.expect("only a plain system is not tried early"),
                triangular => by_substitution(triangular?),
            };
        }
        Err(limit @ Error::Limit { .. }) => limit,
        Err(error) => return Err(error),
    };
    early
        .unwrap_or_else(|| by_substitution(zeros.to_vec()))
        .map_err(|error| if let Error::Undecided(_) = error { obstacle } else { error })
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
