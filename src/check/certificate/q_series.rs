//! The evidence of the kinds `q_telescoping` and `eta_quotient`.

use crate::term::{Count, Decimal, Identifier, Term};
use serde::{Deserialize, Serialize};

/// The difference D of the sides obeys Σ operator[i]·D(n + i) = 0 for n ≥ from, where n is the variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Telescoping {
    pub variable: Identifier,
    /// Variables that stand in exponents only, and are taken for real numbers.
    pub generic: Vec<Identifier>,
    pub from: Count,
    pub operator: Vec<Term>,
    /// For each summand of the statement that has a sum, from the left.
    pub sums: Vec<Antidifference>,
}

/// The operator takes the term of a sum to the difference of this one, but at so many of its first and last indices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Antidifference {
    pub term: Term,
    pub margins: [Count; 2],
}

/// Powers of E(d) = (1 − q^d)·(1 − q^2d)·..., each as d and its exponent.
pub type EulerProduct = Vec<(Count, Decimal)>;

/// What turns the series of a statement into modular forms of one weight and character on Γ₀(level).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multiplier {
    pub level: Count,
    /// The generating function of the statement is multiplied by q to this power, and by the product.
    pub shift: Decimal,
    pub product: EulerProduct,
    /// For a congruence modulo m = pᵉ, each series is multiplied by (E(1)^m/E(p)^(m/p)) to this power, which is 1 modulo m.
    pub filler: Count,
}
