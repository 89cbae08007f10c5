//! The variable of a series or an integral.
//!
//! To the interpreter, `coefficient(e, x, n)` and `integral(e, x = a..b)` take every x in the value of e, however it
//! got there. In a term, they bind only the x that is written inside them, and a call passes numbers. So a function
//! that would carry an x in or out is put in place. What is left over is found in the finished theorem, and refused.

use super::Quoter;
use crate::error::{Result, fail, undecided};
use crate::function::Env;
use crate::syntax::{Expr, Name};
use crate::value::Value;
use algebra::symbolic::Scalar;
use check::ordered::Inserted;
use check::term::{Definition, FoldOperator, Identifier, Pattern, Term, Theorem};
use std::collections::BTreeSet;

impl Quoter<'_> {
    /// Quotes the body of a series or an integral in the variable that is declared, and returns its symbol too.
    pub fn in_indeterminate(
        &mut self,
        name: &Name,
        place: &Expr,
        body: &Expr,
        env: &Env,
    ) -> Result<(Identifier, Term)> {
        // A name that holds a symbol stands for that one. An index holds an integer, though it looks like a symbol here.
        let held = match self.it.value_of(name, place.span, env) {
            Value::Scalar(x) => x.as_symbol().filter(|symbol| !self.scope.indices.contains(symbol)).cloned(),
            other if other.as_object::<super::Quoted>().is_some_and(super::Quoted::may_be_a_symbol) => {
                return undecided(format!("`{}` is the variable here, so it cannot also name a formula", name.text));
            }
            _ => None,
        };
        let x = held.unwrap_or_else(|| Identifier::fixed(&name.text));
        if self.scope.parameters.contains(&x) || self.scope.indices.contains(&x) {
            return undecided(format!(
                "`{x}` is bound already, and is the variable of a series or an integral; rename one"
            ));
        }
        if self.it.reachable_symbols(&[name], &[body], env).contains(&x) {
            self.captured.insert(x.clone());
        }
        self.scope.indeterminates.push(x.clone());
        let body = self.term(body, &env.with(name, Scalar::symbol(x.clone()).into()));
        self.scope.indeterminates.pop();
        Ok((x, body?))
    }

    /// Whether a call of this definition would carry the variable of a series or an integral in or out.
    pub(super) fn shares_an_indeterminate(&self, name: &Identifier, arguments: &[Term]) -> bool {
        let all: Vec<_> = self.definitions().collect();
        let free = free_in(&called_by([name], &all));
        self.scope.indeterminates.iter().any(|x| free.contains(x)) || passed_in(name, arguments, &all).is_some()
    }
}

impl super::Quoted {
    /// Whether its value might be a bare symbol, as that of `x + 0` is.
    fn may_be_a_symbol(&self) -> bool {
        self.own_term().is_some_and(|term| term.contains(&|part| matches!(part, Term::Symbol(_) | Term::Call(..))))
    }
}

/// The variable and the body of a series or an integral.
pub(super) fn as_capture(term: &Term) -> Option<(&Identifier, &Term)> {
    match term {
        Term::Coefficient(of) => Some((&of.variable, &of.series)),
        Term::Fold(fold) if matches!(fold.operator, FoldOperator::Integral | FoldOperator::Implicit) => {
            Some((&fold.variable, &fold.body))
        }
        _ => None,
    }
}

fn calls(term: &Term) -> impl Iterator<Item = &Identifier> {
    term.subterms().filter_map(|part| if let Term::Call(name, _) = part { Some(name) } else { None })
}

/// The definitions with these names, and all that they call.
fn called_by<'d>(names: impl IntoIterator<Item = &'d Identifier>, all: &[&'d Definition]) -> Vec<&'d Definition> {
    let (mut pending, mut seen, mut found) = (Vec::from_iter(names), BTreeSet::new(), Vec::new());
    while let Some(name) = pending.pop() {
        if seen.insert(name)
            && let Some(&definition) = all.iter().find(|known| known.name == *name)
        {
            pending.extend(definition.cases.iter().flat_map(|case| calls(&case.body)));
            found.push(definition);
        }
    }
    found
}

fn free_in(definitions: &[&Definition]) -> BTreeSet<Identifier> {
    let mut free = BTreeSet::new();
    for case in definitions.iter().flat_map(|definition| &definition.cases) {
        let is_parameter = |name: &Identifier| case.parameters.contains(&Pattern::Symbol(name.clone()));
        free.extend(case.body.free_symbols().into_iter().filter(|name| !is_parameter(name)));
    }
    free
}

/// A symbol of the arguments that the function takes as the variable of a series or an integral.
fn passed_in(name: &Identifier, arguments: &[Term], all: &[&Definition]) -> Option<Identifier> {
    let bodies = called_by([name], all).into_iter().flat_map(|definition| &definition.cases).map(|case| &case.body);
    let variables: BTreeSet<_> = bodies.flat_map(Term::subterms).filter_map(as_capture).map(|(x, _)| x).inserted();
    if variables.is_empty() {
        return None;
    }
    let indirect = free_in(&called_by(arguments.iter().flat_map(calls), all));
    arguments.iter().flat_map(Term::free_symbols).chain(indirect).find(|symbol| variables.contains(symbol))
}

/// `captured` has the variables that reached their series or integrals through a name or a function.
pub(super) fn require_faithful(theorem: &Theorem, captured: &BTreeSet<Identifier>) -> Result<()> {
    let parts = || theorem.terms().flat_map(Term::subterms);
    if parts().all(|part| as_capture(part).is_none()) {
        return Ok(());
    }
    let all: Vec<_> = theorem.definitions.iter().collect();
    for part in parts() {
        let crossing = match (part, as_capture(part)) {
            (Term::Call(name, arguments), _) => passed_in(name, arguments, &all),
            (_, Some((x, body))) => free_in(&called_by(calls(body), &all)).take(x),
            _ => None,
        };
        if let Some(x) = crossing {
            return undecided(format!(
                "`{x}` reaches a series or an integral through a definition; write the formula inside it"
            ));
        }
    }
    match theorem.variables().iter().find(|variable| captured.contains(variable)) {
        Some(x) => fail(format!("`{x}` is both an integer variable and that of a series or an integral; rename one")),
        None => Ok(()),
    }
}
