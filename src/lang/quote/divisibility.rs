//! Congruences between fractions, as a definition in the checker's own terms.
//!
//! `a == b (mod m)` becomes `is_multiple(a - b, m)`, which is defined for all fractions. Its definition runs
//! Euclid's algorithm, which only an evaluation can follow, so it has two simpler forms:
//!
//! - in a theorem in which no fraction can arise, it is `x mod m == 0`;
//! - `gcd(x, m) mod m == 0` agrees with it on integers and is undefined elsewhere, so a verdict with that body
//!   is a verdict with the full one.

use super::Quoter;
use algebra::functions::{self, Entry};
use algebra::symbolic::notation::{call, function, symbol, when};
use check::term::{Case, Definition, Identifier, Pattern, Relation, Term, Theorem};

fn formula(name: &Identifier, parameters: &[&str], body: Term) -> Definition {
    let parameters = parameters.iter().map(|name| Pattern::Symbol(Identifier::fixed(name))).collect();
    Definition { name: name.clone(), cases: vec![Case { parameters, body }] }
}

fn is_integer(x: Term) -> Term {
    x.clone().equal_to(function("floor", [x]))
}

fn denominator() -> &'static Entry {
    functions::find("denominator", 1).expect("the table has it")
}

/// Modulo an integer above 1 it asks whether m divides the numerator, and otherwise whether x/m is an integer.
fn is_multiple(name: &Identifier, denominator: &Identifier) -> Definition {
    let (x, m) = (symbol("x"), symbol("m"));
    let has_inverses = Term::And(vec![m.clone().compared(Relation::Greater, 1.into()), is_integer(m.clone())]);
    let numerator = x.clone() * call(denominator, x.clone());
    formula(name, &["x", "m"], (when(has_inverses, numerator, x) % m).equal_to(0))
}

impl Quoter<'_> {
    pub(super) fn define_is_multiple(&mut self) -> Identifier {
        let denominator = self.define_entry(denominator());
        self.define_as("is_multiple", &|name| is_multiple(name, &denominator))
    }
}

/// The places of the definitions of `is_multiple` and of the `denominator` that it calls.
fn find_is_multiple(theorem: &Theorem) -> Option<[usize; 2]> {
    let all = &theorem.definitions;
    let below = all.iter().position(|known| *known == denominator().definition(&known.name, &[]))?;
    let own = all.iter().position(|known| *known == is_multiple(&known.name, &all[below].name))?;
    Some([own, below])
}

/// Leaves out a definition if no other term calls it.
fn remove_if_unused(theorem: &mut Theorem, place: usize) {
    let definition = theorem.definitions.remove(place);
    let is_call = |term: &Term| matches!(term, Term::Call(name, _) if *name == definition.name);
    if theorem.terms().any(|term| term.contains(&is_call)) {
        theorem.definitions.insert(place, definition);
    }
}

/// With `x mod m == 0` for each congruence, if no fraction can arise.
pub(super) fn simplified(theorem: Theorem) -> Theorem {
    let Some([own, below]) = find_is_multiple(&theorem) else { return theorem };
    let mut simple = theorem.clone();
    let is_multiple = simple.definitions.remove(own).name;
    for term in simple.terms_mut() {
        term.rewrite(&mut |part| {
            if let Term::Call(name, arguments) = part
                && *name == is_multiple
                && let [x, m] = &arguments[..]
            {
                *part = x.clone().modulo(m.clone()).equal_to(0);
            }
        });
    }
    remove_if_unused(&mut simple, below - usize::from(own < below));
    if algebra::symbolic::integrality::takes_remainders_of_integers(&simple) { simple } else { theorem }
}

/// With congruences that are undefined unless the two sides differ by an integer. `None` if there are none to change.
pub fn between_integers(theorem: &Theorem) -> Option<Theorem> {
    let ([own, below], mut theorem) = (find_is_multiple(theorem)?, theorem.clone());
    let body = (function("gcd", [symbol("x"), symbol("m")]) % symbol("m")).equal_to(0);
    theorem.definitions[own] = formula(&theorem.definitions[own].name, &["x", "m"], body);
    remove_if_unused(&mut theorem, below);
    Some(theorem)
}
