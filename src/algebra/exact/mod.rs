//! Exact arithmetic on malachite, and the budgets that every computation keeps to.

pub mod algebraic;
pub mod ansatz;
pub mod arrangements;
pub mod berlekamp_massey;
pub mod bernoulli;
pub mod bit_set;
pub mod budget;
pub mod deadline;
pub mod dense;
pub mod dictionary;
mod error;
pub mod estimate;
pub mod factor;
pub mod groebner;
pub mod holonomic;
pub mod integer;
pub mod interpolation;
pub mod lattice;
pub mod limits;
pub mod linear;
pub mod linear_program;
pub mod matrix;
pub mod modular;
pub mod parallel;
pub mod partitions;
pub mod periodic;
pub mod polynomial;
pub mod primes;
pub mod quadratic;
pub mod quasi_polynomial;
pub mod random;
pub mod rational_function;
pub mod real;
pub mod recurrence;
pub mod ring;
pub mod series;
pub mod sorting;
pub mod stack;
pub mod subsets;
pub mod umbra;
pub mod univariate;

pub use error::Error;
pub use error::{Result, invalid, undecided, undefined};
pub use malachite::{Integer, Natural, Rational};

/// The traits behind malachite's methods.
pub mod traits {
    pub use malachite::base::num::arithmetic::traits::{
        Abs, CheckedRoot, CheckedSqrt, DivExact, DivMod, DivisibleBy, Floor, FloorRoot, FloorSqrt, Gcd, Lcm, Mod,
        Parity, Pow, Reciprocal, Sign, Square, UnsignedAbs,
    };
    pub use malachite::base::num::basic::traits::{One, Zero};
    pub use malachite::base::num::logic::traits::SignificantBits;
}
