//! Values that hold only under conditions on their symbols.
//!
//! `provided(e, n >= 4)` is e where the condition holds, and undefined elsewhere. Arithmetic keeps the
//! conditions of all its operands, outermost, and a substitution tests them.

use super::{Head, Scalar};
use crate::exact::sorting::Arranged;
use crate::exact::{Result, undefined};
use check::term::{Identifier, Relation, Term};
use itertools::Itertools;
use std::fmt::{self, Display};

/// A comparison of two formulas.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition {
    pub left: Scalar,
    pub relation: Relation,
    pub right: Scalar,
    /// It goes without saying, as that the index of a sequence is not negative. It is tested and not printed.
    pub is_tacit: bool,
}

impl Condition {
    pub fn new(left: Scalar, relation: Relation, right: Scalar) -> Self {
        Self { left, relation, right, is_tacit: false }
    }

    /// One that is tested and not printed.
    pub fn tacit(left: Scalar, relation: Relation, right: Scalar) -> Self {
        Self { left, relation, right, is_tacit: true }
    }

    pub fn positive(x: Scalar) -> Self {
        Self::new(x, Relation::Greater, Scalar::ZERO)
    }

    pub fn not_negative(x: Scalar) -> Self {
        Self::new(x, Relation::AtLeast, Scalar::ZERO)
    }

    pub fn nonzero(x: Scalar) -> Self {
        Self::new(x, Relation::Unequal, Scalar::ZERO)
    }

    pub fn mentions(&self, symbol: &Identifier) -> bool {
        self.left.mentions(symbol) || self.right.mentions(symbol)
    }

    /// `None` if that depends on the symbols.
    pub fn truth(&self) -> Result<Option<bool>> {
        let difference = self.left.minus(&self.right)?;
        difference.is_constant().then(|| Ok(self.relation.accepts(difference.sign()?))).transpose()
    }

    pub fn to_term(&self) -> Term {
        self.left.to_term().compared(self.relation, self.right.to_term())
    }

    /// The conditions of a kernel, whose arguments are the value and then the two sides of each.
    pub(super) fn of_kernel(relations: &[(Relation, bool)], arguments: &[Scalar]) -> Vec<Self> {
        let sides = arguments[1..].iter().cloned().tuples();
        relations
            .iter()
            .zip(sides)
            .map(|(&(relation, is_tacit), (left, right))| Self { left, relation, right, is_tacit })
            .collect()
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.left.abridged(), self.relation, self.right.abridged())
    }
}

impl Scalar {
    /// The same value, undefined where a condition fails. Conditions that plainly hold are left out.
    pub fn provided(&self, conditions: &[Condition]) -> Result<Self> {
        let (value, mut open) = self.split_conditions();
        for condition in conditions {
            let ((left, of_left), (right, of_right)) =
                (condition.left.split_conditions(), condition.right.split_conditions());
            open.extend(of_left.into_iter().chain(of_right));
            let condition = Condition { left, right, ..*condition };
            match condition.truth()? {
                Some(true) => {}
                Some(false) => {
                    return undefined(format!("the formula holds only under a condition, which fails: {condition}"));
                }
                None => open.push(condition),
            }
        }
        open.retain(|condition| !condition.is_tacit || value.symbols().iter().any(|name| condition.mentions(name)));
        if open.is_empty() {
            return Ok(value);
        }
        let (mut relations, mut arguments) = (Vec::new(), vec![value]);
        for Condition { left, relation, right, is_tacit } in open.into_iter().arranged().dedup() {
            relations.push((relation, is_tacit));
            arguments.extend([left, right]);
        }
        Head::Provided(relations).unevaluated(arguments).map(Self::from)
    }

    pub fn has_conditions(&self) -> bool {
        self.as_atom().and_then(|atom| atom.kernel()).is_some_and(|kernel| matches!(kernel.head, Head::Provided(_)))
    }

    /// The bare formula, and the conditions under which it holds.
    pub fn split_conditions(&self) -> (Self, Vec<Condition>) {
        match self.as_atom().and_then(|atom| atom.kernel()) {
            Some(kernel) if let Head::Provided(relations) = &kernel.head => {
                (kernel.arguments[0].clone(), Condition::of_kernel(relations, &kernel.arguments))
            }
            _ => (self.clone(), Vec::new()),
        }
    }

    /// As it prints: with only the conditions that are stated.
    pub fn as_stated(&self) -> Result<Self> {
        let (bare, mut conditions) = self.split_conditions();
        conditions.retain(|condition| !condition.is_tacit);
        bare.provided(&conditions)
    }

    /// The bare formula and its conditions, for reading the form in one symbol, to which conditions on that symbol do not matter.
    pub fn split_conditions_apart_from(&self, symbol: &Identifier) -> (Self, Vec<Condition>) {
        let (bare, mut conditions) = self.split_conditions();
        conditions.retain(|condition| !condition.mentions(symbol));
        (bare, conditions)
    }

    /// An operation on the bare formulas, under the conditions of them all.
    pub fn keeping_conditions(operands: &[&Self], operation: impl FnOnce(&[Self]) -> Result<Self>) -> Result<Self> {
        let (bare, conditions): (Vec<_>, Vec<_>) = operands.iter().map(|x| x.split_conditions()).unzip();
        operation(&bare)?.provided(&conditions.concat())
    }
}
