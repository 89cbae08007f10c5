//! Numbers and formulas as terms, in the one way that they print.

use super::notation::function;
use super::{Atom, Condition, Formula, Head, Scalar, presentation};
use crate::exact::integer::{common_denominator, numerator};
use crate::exact::polynomial::{Monomial, Polynomial};
use crate::exact::sorting::Arranged;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational};
use check::term::{Constant, Decimal, Fold, FoldOperator, Function, Identifier, Term};
use itertools::Itertools;
use std::cmp::Reverse;
use std::fmt::{self, Display};

pub fn whole(n: impl Display) -> Term {
    Term::Integer(Decimal::of(n))
}

/// The coefficient times the factors, as in `-3*x*y/2`.
pub fn scaled(coefficient: &Rational, mut factors: Vec<Term>) -> Term {
    if *coefficient.numerator_ref() != 1 || factors.is_empty() {
        factors.insert(0, whole(coefficient.numerator_ref()));
    }
    let mut term = product(factors);
    if *coefficient.denominator_ref() != 1 {
        term = term.over(whole(coefficient.denominator_ref()));
    }
    if *coefficient < 0 { term.negative() } else { term }
}

pub fn number(x: &Rational) -> Term {
    scaled(x, Vec::new())
}

pub fn signed(n: &Integer) -> Term {
    number(&n.into())
}

pub fn product(factors: Vec<Term>) -> Term {
    Term::product_of(factors)
}

pub fn sum(summands: Vec<Term>) -> Term {
    Term::sum_of(summands)
}

pub fn raised(base: Term, exponent: u64) -> Term {
    if exponent == 1 { base } else { base.power(whole(exponent)) }
}

fn atom_power(atom: &Atom, exponent: u32) -> Term {
    let (head, arguments) = match atom {
        Atom::Pi => return raised(Term::Constant(Constant::Pi), exponent.into()),
        Atom::Symbol(name) => return raised(Term::Symbol(name.clone()), exponent.into()),
        Atom::Constant(kernel) | Atom::Kernel(kernel) => (&kernel.head, &kernel.arguments),
    };
    let argument = |place: usize| arguments[place].to_term();
    let base = match head {
        Head::Root(2) => Term::Apply(Function::Sqrt, vec![argument(0)]),
        Head::Root(index) => return argument(0).power(number(&Rational::from_unsigneds(exponent, *index))),
        Head::Power => argument(0).power(argument(1)),
        Head::Mod => argument(0).modulo(argument(1)),
        Head::Function(function) => Term::Apply(*function, arguments.iter().map(Scalar::to_term).collect()),
        Head::Special(function) => function.to_term(arguments),
        Head::Fold(operator, variable) => {
            let (body, from, to) = (argument(0), argument(1), argument(2));
            Term::Fold(Box::new(Fold { operator: *operator, body, variable: variable.clone(), from, to }))
        }
        Head::Series(variable) | Head::InfiniteProduct(variable) => {
            let operator = if let Head::Series(_) = head { FoldOperator::Sum } else { FoldOperator::Product };
            let (body, from, to) = (argument(0), argument(1), Term::Symbol(Identifier::infinity()));
            Term::Fold(Box::new(Fold { operator, body, variable: variable.clone(), from, to }))
        }
        Head::Implicit(y) => {
            let (body, from, to) = (argument(0), argument(1), argument(2));
            Term::Fold(Box::new(Fold { operator: FoldOperator::Implicit, body, variable: y.clone(), from, to }))
        }
        Head::Integral(x) => {
            let to = arguments.get(2).map_or(Term::Symbol(Identifier::infinity()), Scalar::to_term);
            let (operator, body, from) = (FoldOperator::Integral, argument(0), argument(1));
            Term::Fold(Box::new(Fold { operator, body, variable: x.clone(), from, to }))
        }
        Head::Connection(constant) => constant.to_term(),
        Head::Order(_) => function("O", [argument(0)]),
        Head::Reversion(x) => {
            let point = (arguments[1].as_symbol() != Some(x)).then(|| argument(1));
            function("reversion", [argument(0), Term::Symbol(x.clone())].into_iter().chain(point))
        }
        Head::Algebraic(root) => super::algebraic::to_term(root),
        Head::RootSum(root) => {
            let powers = arguments[1..].iter().enumerate().rev().filter(|(_, c)| !c.is_zero());
            let power =
                |power: usize| if power == 0 { 1.into() } else { raised(Term::Symbol(root.clone()), power as u64) };
            let polynomial = powers.fold(Term::from(0), |sum, (i, c)| sum + c.to_term() * power(i));
            let body = arguments[0].neat_term().unwrap_or_else(|_| argument(0));
            function("root_sum", [body, polynomial, Term::Symbol(root.clone())])
        }
        Head::Provided(relations) => {
            // Only an interruption keeps a value from being written neatly.
            let value = if relations.is_empty() { arguments[0].factored_term() } else { arguments[0].neat_term() };
            let value = value.unwrap_or_else(|_| argument(0));
            let mut conditions = Condition::of_kernel(relations, arguments);
            conditions.retain(|condition| !condition.is_tacit);
            if conditions.is_empty() {
                return raised(value, exponent.into());
            }
            let all = std::iter::once(value).chain(conditions.iter().map(Condition::to_term));
            Term::Call(Identifier::fixed(super::notation::PROVIDED), all.collect())
        }
        Head::Solution(variable) => {
            let (body, from, to) = (argument(0), argument(1), argument(2));
            Term::Fold(Box::new(Fold { operator: FoldOperator::Root, body, variable: variable.clone(), from, to }))
        }
    };
    raised(base, exponent.into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Descending,
    Ascending,
}

fn monomials(polynomial: &Polynomial<Atom>, direction: Direction) -> Vec<&Monomial> {
    let descending = polynomial.terms().iter().rev().arranged_by_key(|term| Reverse(term.degree()));
    if direction == Direction::Descending { descending.collect() } else { descending.rev().collect() }
}

fn starts_negative(polynomial: &Polynomial<Atom>, direction: Direction) -> bool {
    monomials(polynomial, direction).first().is_some_and(|term| term.coefficient < 0)
}

/// Term by term.
pub fn expanded(polynomial: &Polynomial<Atom>, direction: Direction) -> Term {
    let monomial = |term: &Monomial| {
        let powers = polynomial.variables().iter().zip(&term.exponents).filter(|(_, exponent)| **exponent > 0);
        // Square roots of integers go under one sign.
        let radicand = |atom: &Atom| atom.as_root().filter(|(_, index)| *index == 2)?.0.integer();
        let (roots, others): (Vec<_>, Vec<_>) = powers.partition(|(atom, _)| radicand(atom).is_some());
        let radicand = roots.iter().filter_map(|(atom, _)| radicand(atom)).product1();
        let root = radicand.map(|radicand: Integer| Term::Apply(Function::Sqrt, vec![signed(&radicand)]));
        scaled(
            &term.coefficient,
            root.into_iter().chain(others.into_iter().map(|(atom, &e)| atom_power(atom, e))).collect(),
        )
    };
    sum(monomials(polynomial, direction).into_iter().map(monomial).collect())
}

/// Highest degree first, unless only the other way starts without a minus sign.
pub fn readable(polynomial: &Polynomial<Atom>) -> Term {
    let ascending =
        starts_negative(polynomial, Direction::Descending) && !starts_negative(polynomial, Direction::Ascending);
    expanded(polynomial, if ascending { Direction::Ascending } else { Direction::Descending })
}

/// With integer coefficients above and below, and a positive start to both where that can be had.
pub fn quotient(formula: &Formula) -> Term {
    let scale = Rational::from(common_denominator(formula.numerator().terms().iter().map(|term| &term.coefficient)));
    let (top, bottom) = (formula.numerator().scaled(&scale), formula.denominator().scaled(&scale));
    if bottom.is_constant() {
        return if scale == 1 { readable(&top) } else { readable(&top).over(number(&scale)) };
    }
    let oriented = |direction| {
        let sign = Rational::from(if starts_negative(&bottom, direction) { -1 } else { 1 });
        let (top, bottom) = (top.scaled(&sign), bottom.scaled(&sign));
        (starts_negative(&top, direction), expanded(&top, direction).over(expanded(&bottom, direction)))
    };
    [Direction::Descending, Direction::Ascending]
        .map(oriented)
        .into_iter()
        .min_by_key(|(is_negative, _)| *is_negative)
        .expect("two")
        .1
}

impl Scalar {
    pub fn to_term(&self) -> Term {
        match self {
            Self::Small(n) => number(&(*n).into()),
            Self::Rational(x) => number(x),
            Self::Quadratic(x) => {
                let [a, b, c] = x.coefficients();
                let root = |b: &Rational| scaled(b, vec![Term::Apply(Function::Sqrt, vec![whole(x.radicand())])]);
                if *a == 0 {
                    return root(&x.root_part());
                }
                let parts = [number(&a.into()), root(&b.into())];
                let top = Term::Sum(if *a < 0 && *b > 0 { parts.into_iter().rev().collect() } else { parts.into() });
                if *c == Integer::ONE { top } else { top.over(whole(c)) }
            }
            Self::Formula(formula) => match formula.as_polynomial() {
                Some(polynomial) if self.is_constant() && self.atoms().any(Atom::is_imaginary_unit) => {
                    let unit = &polynomial.variables()[0];
                    let (real, imaginary) = (polynomial.coefficient_in(unit, 0), |real| polynomial.minus(real));
                    readable(&real) + readable(&imaginary(&real))
                }
                Some(polynomial) if self.is_constant() || polynomial.terms().len() == 1 => readable(polynomial),
                Some(polynomial)
                    if let [Atom::Symbol(name)] = polynomial.variables()
                        && polynomial.content().denominator_ref() != &1 =>
                {
                    presentation::polynomial(&polynomial.to_univariate(), name)
                }
                _ => quotient(formula),
            },
        }
    }

    /// Short enough for a message.
    pub fn abridged(&self) -> String {
        if self.words() > 2000 || self.size() > 2000 {
            return "a very long expression".into();
        }
        let text = self.to_string();
        if text.len() <= 80 { text } else { format!("{} ... {}", &text[..50], &text[text.len() - 20..]) }
    }
}

impl Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Small(n) => n.fmt(f),
            Self::Rational(x) if *x.denominator_ref() == 1 => numerator(x).fmt(f),
            _ => self.to_term().fmt(f),
        }
    }
}
