//! The claim that a sequence is a sum of powers of algebraic numbers, as in Binet's formula for Fibonacci's.

use crate::term::{Count, Decimal, Definition, Identifier, Relation, Term, Theorem};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// At all non-negative integer values of the parameters, and each integer index from `from` on, the sequence is defined,
/// and its product with the multiplier is the sum of the parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binet {
    pub definitions: Vec<Definition>,
    pub sequence: Identifier,
    pub index: Identifier,
    pub from: Count,
    pub multiplier: Term,
    pub parts: Vec<RootSum>,
}

/// The sum of `weights[j][i]`·n^j·r^i·r^n over all i and j, and over the complex roots r with their multiplicities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RootSum {
    /// From the constant coefficient up. Each is a polynomial in the parameters with integer coefficients, and the last is
    /// a constant that is not zero.
    pub polynomial: Vec<Term>,
    pub weights: Vec<Vec<Term>>,
}

impl Binet {
    /// The name by which a part prints.
    pub const ROOT_SUM: &str = "root_sum";

    pub fn at(&self, index: Term) -> Term {
        Term::Call(self.sequence.clone(), vec![index])
    }

    /// The statement for all indices from the first on.
    pub fn stating(&self, statement: Term) -> Theorem {
        let begun = Term::Symbol(self.index.clone()).compared(Relation::AtLeast, Term::Integer(Decimal::of(self.from)));
        Theorem { definitions: self.definitions.clone(), conditions: vec![begun], statement }
    }

    /// The terms that must not depend on the index.
    pub fn constants(&self) -> impl Iterator<Item = &Term> {
        let of_parts = self.parts.iter().flat_map(|part| part.weights.iter().flatten().chain(&part.polynomial));
        of_parts.chain([&self.multiplier])
    }

    /// A theorem that has every term of the claim.
    pub fn scope(&self) -> Theorem {
        let all = Term::Sum(self.constants().cloned().collect());
        self.stating(self.at(Term::Symbol(self.index.clone())).compared(Relation::Equal, all))
    }
}

/// Σ coefficients[i]·x^i, from the highest power down.
fn polynomial(coefficients: impl DoubleEndedIterator<Item = Term> + ExactSizeIterator, x: &Identifier) -> Term {
    let term = |(power, c): (usize, Term)| match power {
        0 => c,
        1 => c * Term::Symbol(x.clone()),
        _ => c * Term::Symbol(x.clone()).power(power.into()),
    };
    coefficients.enumerate().rev().filter(|(_, c)| *c != 0.into()).map(term).fold(0.into(), |sum, term| sum + term)
}

impl Display for Binet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (variables, n) = (self.scope().variables(), &self.index);
        let r = Identifier::fresh("r", |name| variables.contains(name));
        let part = |part: &RootSum| {
            let weight = polynomial(part.weights.iter().map(|row| polynomial(row.iter().cloned(), &r)), n);
            let body = weight * Term::Symbol(r.clone()).power(Term::Symbol(n.clone()));
            format!("{}({body}, {}, {r})", Self::ROOT_SUM, polynomial(part.polynomial.iter().cloned(), &r))
        };
        let (sum, names) =
            (crate::term::joined(self.parts.iter().map(part), " + "), crate::term::joined(&variables, ", "));
        let left = self.multiplier.clone() * self.at(Term::Symbol(n.clone()));
        write!(f, "{left} == {sum} for all integers {names} >= 0")?;
        if self.from.0 > 0 {
            write!(f, " with {n} >= {}", self.from)?;
        }
        crate::term::write_definitions(f, &self.definitions)
    }
}
