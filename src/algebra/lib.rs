//! The engine's arithmetic, on malachite: exact numbers and structures, and formulas in one normal form.

pub mod exact;
pub mod functions;
pub mod symbolic;
