//! Coefficients, integrals and convolutions, by rewriting them until another kind of certificate suffices.
//!
//! **Theorem.** The claim holds.
//!
//! Each rewrite replaces terms or a definition. Wherever what it puts in is defined, so is what it takes out, and the two
//! are equal. The conditions have none of these, so the theorem after a rewrite implies the one before it. That a
//! recursion ends, and never divides by zero, is thus left to the proof of the last theorem.

mod convolution;
mod telescoping;

use crate::certificate::generating_function::{Reduction, Rewrite};
use crate::limits::{HOLONOMIC_STEPS, STEP, Work};
use crate::reading::{require_readable, require_small};
use crate::rejection::{Result, out_of_scope, require};
use crate::term::{Identifier, Pattern, Term, Theorem};
use std::collections::BTreeSet;

pub(super) fn check(claim: &Theorem, evidence: &Reduction, work: &Work) -> Result<()> {
    HOLONOMIC_STEPS.admit(evidence.rewrites.len())?;
    let rest =
        evidence.rewrites.iter().try_fold(claim.clone(), |theorem, rewrite| rewritten(&theorem, rewrite, work))?;
    match &evidence.rest {
        Some(proof) => crate::verify_proof_of(&rest, proof, work),
        None => require(rest.statement == Term::Boolean(true), "the rewrites leave something to prove"),
    }
}

/// A theorem that implies this readable one.
pub(super) fn rewritten(theorem: &Theorem, rewrite: &Rewrite, work: &Work) -> Result<Theorem> {
    work.spend_on(theorem.terms().map(Term::size).sum(), 16 * STEP)?;
    if !theorem.conditions.iter().all(Term::is_total) || theorem.has_quantifiers() {
        return out_of_scope(
            "the theorem has a quantifier, or a condition that is more than a comparison of polynomials",
        );
    }
    let next = match rewrite {
        Rewrite::Recurrence(recurrence) => telescoping::recursion(theorem, recurrence, work)?,
        Rewrite::Value(value) => telescoping::evaluated(theorem, value, work)?,
        Rewrite::Solution { name, value, comparison } => {
            require_small(value)?;
            convolution::solved(theorem, name, value, comparison, work)?
        }
        Rewrite::Identity(comparison) => convolution::compared(theorem, comparison, work)?,
    };
    require_readable(&next).map(|()| next)
}

/// Applies the change in the statement and in each case where none of these symbols is bound, and so means the theorem's
/// own variable.
fn replaced(theorem: &Theorem, symbols: &BTreeSet<Identifier>, change: &mut dyn FnMut(&mut Term)) -> Theorem {
    let mut theorem = theorem.clone();
    let cases = theorem.definitions.iter_mut().flat_map(|definition| &mut definition.cases);
    let scopes = cases.map(|case| (&case.parameters[..], &mut case.body)).chain([(&[][..], &mut theorem.statement)]);
    for (parameters, term) in scopes {
        let is_parameter = parameters.iter().any(|it| matches!(it, Pattern::Symbol(name) if symbols.contains(name)));
        if !is_parameter && !term.binds(&|name| symbols.contains(name)) {
            term.rewrite(change);
        }
    }
    theorem
}
