//! The evidence of the kind `limit`: why each infinite sum, infinite product and limit has a value, and which.

use super::derivation::Embedded;
use crate::term::{Count, Term};
use serde::{Deserialize, Serialize};

/// One for each of them in the statement, from the left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub limits: Vec<Convergence>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convergence {
    pub decomposition: Decomposition,
    /// Of the equation that the decomposition states.
    pub proof: Embedded,
}

/// For k ≥ from, the term of a sum is a combination of the terms of known series, plus tail(k) − tail(k + 1), plus a
/// remainder. The term of a limit is the difference of its sequence. The factor of a product is tail(k)/tail(k + 1).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decomposition {
    pub from: Count,
    pub multiples: Vec<(Term, KnownSeries)>,
    pub tail: Term,
    #[serde(deserialize_with = "Option::deserialize")]
    pub remainder: Option<Remainder>,
}

/// A term whose `ratio` to the one before it is small enough to bound its sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remainder {
    pub term: Term,
    pub ratio: Term,
}

/// A series over the natural numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum KnownSeries {
    Classical(Classical),
    Accelerated(Box<Acceleration>),
}

/// What is taken on trust. `limit/classical.rs` states each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Classical {
    Exp(Term),
    Cos(Term),
    Sin(Term),
    Cosh(Term),
    Sinh(Term),
    Log(Term),
    Arctan(Term),
    Artanh(Term),
    Binomial(Term, Term),
    Arcsin(Term),
    ArcsinOverRoot(Term),
    ArcsinSquared(Term),
    ArsinhOverRoot(Term),
    ArsinhSquared(Term),
    Digamma(Count, Count),
    AlternatingDigamma(Count, Count),
    Zeta(Count),
    OddZeta(Count),
    AlternatingZeta(Count),
    Catalan,
    AlternatingOddCubes,
    Euler(Count),
    Gauss([Term; 3]),
    Dougall([Term; 4]),
    AlternatingDougall([Term; 3]),
}

/// A WZ pair F, G in the symbols `n` and `k`, by rational functions. F(0, 0) is 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WzPair {
    /// F(n + 1, k)/F(n, k).
    pub across: Term,
    /// F(n, k + 1)/F(n, k).
    pub down: Term,
    /// G/F.
    pub certificate: Term,
    /// A constant below 1 that bounds the size of `across`.
    pub rate: Term,
}

/// The series of G(n, 0), which has the sum of the series of F(0, k).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acceleration {
    pub pair: WzPair,
    pub slow: Convergence,
}
