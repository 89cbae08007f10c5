//! Solving for one unknown at a time, and putting it into the other equations. Other symbols are taken to be generic.

use crate::exact::polynomial::Polynomial;
use crate::exact::sorting::Arrange;
use crate::exact::{Result, undecided};
use crate::symbolic::elimination::dense_in;
use crate::symbolic::positivity::are_positive_somewhere;
use crate::symbolic::roots::zeros;
use crate::symbolic::{Atom, Scalar, Substitution};
use check::term::{Function, Identifier};
use itertools::Itertools;
use std::cmp::Ordering;

/// An unknown that stays free has no value in a solution.
pub(super) fn eliminate(zeros: Vec<Scalar>, unknowns: &[Identifier]) -> Result<Vec<Substitution>> {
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

/// The distinct real roots.
fn roots(equation: &Polynomial<Atom>, name: &Identifier) -> Result<Vec<Scalar>> {
    let mut found = Vec::<Scalar>::new();
    // Only factors with surds may share a root.
    let has_surds = equation.variables().iter().any(|atom| atom.kernel().is_some());
    for (factor, _) in equation.factors()? {
        let earlier = if has_surds { found.clone() } else { Vec::new() };
        for root in roots_of_factor(&factor, name)? {
            let is_same = |known: &Scalar| {
                if known.is_constant() && root.is_constant() { known.equals(&root) } else { Ok(*known == root) }
            };
            if !earlier.iter().try_fold(false, |so_far, known| Ok(so_far || is_same(known)?))? {
                found.push(root);
            }
        }
    }
    found.arrange_by(Scalar::order);
    Ok(found)
}

/// With parameters, the degree must be at most 2.
fn roots_of_factor(factor: &Polynomial<Atom>, name: &Identifier) -> Result<Vec<Scalar>> {
    let formula = Scalar::from_polynomial(factor.clone())?;
    match dense_in(&formula, name)?.coefficients() {
        [] => Ok(vec![Scalar::symbol(name.clone())]),
        [_] => Ok(Vec::new()),
        [c, b] => Ok(vec![c.negative().over(b)?]),
        [c, b, a] => {
            let (discriminant, divisor) = (b.times(b)?.minus(&a.times(c)?.times(&Scalar::Small(4))?)?, a.plus(a)?);
            let roots =
                match if discriminant.is_constant() { discriminant.sign()? } else { generic_sign(&discriminant)? } {
                    Ordering::Less => Vec::new(),
                    Ordering::Equal => vec![Scalar::ZERO],
                    Ordering::Greater => {
                        square_root_up_to_sign(&discriminant).map(|root| vec![root.negative(), root])?
                    }
                };
            roots.iter().map(|root| root.minus(b)?.over(&divisor)).collect()
        }
        // Algebraic coefficients are left to the method for systems, whose roots are exact.
        _ if formula.is_constant_but_for(name)
            && (factor.variables().len() == 1
                || formula.atoms().any(|atom| atom.is_constant() && !atom.is_algebraic())) =>
        {
            zeros(&formula, name)
        }
        _ => undecided(format!(
            "the roots of {} have no formula, since its degree in {name} is above 2",
            formula.abridged()
        )),
    }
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
pub(super) fn may_be_real(solution: &Substitution) -> Result<bool> {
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
