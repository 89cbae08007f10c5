//! What the table says of one function with one number of arguments.

use super::call::{Call, Memory};
use super::reader;
use crate::exact::budget::Budget;
use crate::exact::{Result, undefined};
use crate::symbolic::Scalar;
use crate::symbolic::evaluate::evaluated_as_formula;
use check::term::{Identifier, joined};

/// What a parameter may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Integers,
    /// The integers from this one on.
    AtLeast(u8),
    /// No term tells a fraction from an irrational number. At one of those the definition never comes to an end.
    Rationals,
    /// Any number, or a formula.
    Numbers,
}

impl Domain {
    pub fn contains(self, x: &Scalar) -> bool {
        match (self, x) {
            (Self::Numbers, _) | (Self::Rationals, Scalar::Rational(_)) => true,
            (Self::Integers | Self::Rationals, Scalar::Small(_)) => true,
            (Self::AtLeast(least), Scalar::Small(n)) => *n >= i64::from(least),
            (Self::Integers, Scalar::Rational(x)) => *x.denominator_ref() == 1,
            (Self::AtLeast(least), Scalar::Rational(x)) => *x.denominator_ref() == 1 && **x >= least,
            _ => false,
        }
    }

    /// A member, with its article.
    pub fn noun(self) -> String {
        match self {
            Self::Integers => "an integer".into(),
            Self::AtLeast(0) => "a non-negative integer".into(),
            Self::AtLeast(least) => format!("an integer of at least {least}"),
            Self::Rationals => "a rational number".into(),
            Self::Numbers => "a number or a formula".into(),
        }
    }
}

/// What the values of a function are, on all of its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Integer,
    Number,
    /// The fast value is 1 for true and 0 for false.
    Truth,
}

/// A fast method. Its arguments are in their domains.
type Method = fn(&mut Call) -> Result<Scalar>;

pub struct Entry {
    /// Like `sigma(n, k)`.
    signature: &'static str,
    pub domains: &'static [Domain],
    pub gives: Gives,
    /// The definition on the domain, as a term prints. It may call itself and other entries, but none that calls it.
    pub(super) body: &'static str,
    /// Whether the body needs a test around it to be undefined outside the domain.
    pub(super) needs_guard: bool,
    /// What stands for the function while an argument that must be an integer is a formula.
    pub(super) formula: Option<&'static str>,
    /// Whether it is associative, and takes any number of arguments two at a time.
    pub is_associative: bool,
    method: Option<Method>,
}

impl Entry {
    pub(super) const fn new(
        signature: &'static str,
        domains: &'static [Domain],
        gives: Gives,
        body: &'static str,
        method: Method,
    ) -> Self {
        Self { domains, gives, needs_guard: true, method: Some(method), ..Self::auxiliary(signature, body) }
    }

    /// A definition that only serves others, which call it within its domain. The language does not have it.
    pub(super) const fn auxiliary(signature: &'static str, body: &'static str) -> Self {
        let (domains, gives) = (&[], Gives::Number);
        Self { signature, domains, gives, body, needs_guard: false, formula: None, is_associative: false, method: None }
    }

    /// The body is undefined outside the domain by itself. More provers can read it without an `if`.
    pub(super) const fn unguarded(self) -> Self {
        Self { needs_guard: false, ..self }
    }

    pub(super) const fn with_formula(self, formula: &'static str) -> Self {
        Self { formula: Some(formula), ..self }
    }

    /// The body has no case and no call, and so serves as a formula.
    pub(super) const fn explicit(self) -> Self {
        Self { formula: Some(self.body), ..self }
    }

    pub(super) const fn associative(self) -> Self {
        Self { is_associative: true, ..self }
    }

    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').expect("a signature has brackets").0
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.signature[self.name().len()..].trim_matches(['(', ')']).split(", ")
    }

    pub fn arity(&self) -> usize {
        if self.is_auxiliary() { self.parameters().count() } else { self.domains.len() }
    }

    pub(super) fn is_auxiliary(&self) -> bool {
        self.method.is_none()
    }

    pub fn has_formula(&self) -> bool {
        self.formula.is_some()
    }

    /// The place of the first argument that the function cannot take.
    pub fn misfit(&self, arguments: &[Scalar]) -> Option<usize> {
        let fits = |(domain, x): (&Domain, &Scalar)| domain.contains(x) || self.has_formula() && !x.is_constant();
        self.domains.iter().zip(arguments).position(|pair| !fits(pair))
    }

    /// The value by the fast method, or a formula that has this value wherever the function has one.
    /// A search passes its budget, which is charged before any long computation.
    pub fn value(&self, arguments: &[Scalar], memory: &mut Memory, search: Option<&mut Budget>) -> Result<Scalar> {
        if let Some(place) = self.misfit(arguments) {
            let (name, noun) = (self.name(), self.domains[place].noun());
            let parameter = self.parameters().nth(place).expect("each domain has a parameter");
            let shown = joined(arguments.iter().map(Scalar::abridged), ", ");
            return undefined(format!("{name}({shown}) is undefined, since its {parameter} must be {noun}"));
        }
        if let Some(formula) = self.formula
            && self.domains.iter().zip(arguments).any(|(domain, x)| !domain.contains(x))
        {
            let names: Vec<_> = self.parameters().map(Identifier::fixed).collect();
            return evaluated_as_formula(&reader::read(formula), names.iter().zip(arguments.iter().cloned()).collect());
        }
        self.method.expect("only functions of the language are handed out")(&mut Call { arguments, memory, search })
    }
}
