//! Identities between finite q-series, and identities and congruences for the coefficients of eta quotients.

pub mod eta;
mod pochhammer;
pub mod telescoping;
