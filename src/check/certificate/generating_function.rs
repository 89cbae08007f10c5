//! The evidence of the kind `generating_function`: changes to the theorem, and a proof of what they leave.

use super::derivation::Embedded;
use crate::term::{Count, Identifier, Term};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reduction {
    pub rewrites: Vec<Rewrite>,
    /// There is none if the rewrites leave the statement `true`.
    #[serde(deserialize_with = "Option::deserialize")]
    pub rest: Option<Embedded>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Rewrite {
    Recurrence(Recurrence),
    Value(Value),
    /// The recursion `name` has this `value` at each natural number.
    Solution {
        name: Identifier,
        value: Term,
        comparison: Comparison,
    },
    /// The two sides of the statement have one generating function.
    Identity(Comparison),
}

/// A coefficient or an integral T obeys Σ operator[i]·T(n − i) = boundary for n ≥ from, and becomes that recursion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recurrence {
    pub term: Term,
    pub variable: Identifier,
    pub name: Identifier,
    pub from: Count,
    pub operator: Vec<Term>,
    pub boundary: Term,
    /// One for each variable of the term, from the innermost.
    pub antiderivatives: Vec<Term>,
}

/// A coefficient at a fixed index, or an integral with an antiderivative, becomes its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Value {
    pub term: Term,
    pub value: Term,
    #[serde(deserialize_with = "Option::deserialize")]
    pub antiderivative: Option<Term>,
}

/// Two sequences in a variable are compared term by term below `from`, and from there on by their generating functions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    pub variable: Identifier,
    pub from: Count,
    pub exponential: bool,
}
