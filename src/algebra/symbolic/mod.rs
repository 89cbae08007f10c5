//! Numbers and formulas in one normal form, with their algebra and calculus.
//!
//! A [`Scalar`] is a rational, a quadratic irrational, or a rational function of atoms: symbols, π,
//! and kernels such as `2^n` or `arctan(1/5)` that do not simplify.

pub mod algebraic;
mod approximation;
pub mod asymptotic;
mod atom;
mod complex;
pub mod dense;
mod derivative;
pub mod digits;
pub mod elimination;
mod enclosure;
mod equality;
pub mod evaluate;
pub mod expansion;
mod factored;
mod functions;
pub mod infinite;
mod integral;
pub mod integrality;
pub mod matrix;
pub mod notation;
pub mod ore;
mod positivity;
mod power;
pub mod presentation;
mod proviso;
mod quadrature;
pub mod real;
mod ring;
pub mod roots;
mod scalar;
pub mod solve;
pub mod special;
pub mod splitting;
mod substitute;
pub mod to_term;
mod total;

pub use atom::{Atom, Formula, Head};
pub use proviso::Condition;
pub use ring::Scalars;
pub use scalar::Scalar;
pub use substitute::Substitution;
pub use total::Total;
