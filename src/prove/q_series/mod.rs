//! Finite q-identities, and statements about the coefficients of eta quotients.

pub(super) mod eta;
mod ratio;
pub(super) mod telescoping;
