//! Identities between finite q-series, and identities and congruences for the coefficients of eta quotients.

pub mod eta;
mod pochhammer;
pub mod telescoping;

use crate::rejection::{Result, out_of_scope};
use crate::term::{Term, Theorem};

/// The proofs make little use of the conditions, but the theorem says that they have a truth value everywhere.
fn require_defined_conditions(claim: &Theorem) -> Result<()> {
    if claim.conditions.iter().all(Term::is_total) {
        Ok(())
    } else {
        out_of_scope("a condition is more than a comparison of polynomials")
    }
}
