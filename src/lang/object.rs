//! How a subject's own type becomes a value of the language.

use super::error::Result;
use super::syntax::Operator;
use super::value::{Items, Value};
use check::term::{Definition, Identifier, Relation, Theorem};
use prove::Verdict;
use std::any::Any;
use std::cmp::Ordering;
use std::fmt::Display;
use std::rc::Rc;

/// A value of a subject's own type. Only the name is required.
pub trait Object: Any + Display {
    /// With its article, as in "a conjecture".
    fn type_name(&self) -> &'static str;

    /// How it prints.
    fn text(&self) -> String {
        self.to_string()
    }

    /// The fields that it has, in the order that JSON lists them.
    fn field_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn field(&self, _name: &str) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `None` if it cannot be called.
    fn call(&self, _arguments: &[Value]) -> Result<Option<Value>> {
        Ok(None)
    }

    /// What it stands for where a list is expected.
    fn items(&self) -> Option<Rc<Items>> {
        None
    }

    /// The answer to `value in self`, if it has members that it does not list.
    fn has_member(&self, _value: &Value) -> Result<Option<bool>> {
        Ok(None)
    }

    /// What calling it means, as definitions in a theorem. The first has the name, and no other a taken one.
    fn definitions(&self, _name: &Identifier, _taken: Vec<Identifier>) -> Option<Vec<Definition>> {
        None
    }

    /// The outcome of `prove`, for a conjecture.
    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(None)
    }

    /// What the operators of the language do with it.
    fn operators(&self) -> Option<&'static dyn Operators> {
        None
    }

    /// For a value that `not`, `and` and `or` combine into another of its kind: the function that does so.
    fn connectives(&self) -> Option<Connect> {
        None
    }

    /// Something that its subject's own functions ask it for, and know by its type.
    fn interface(&self) -> Option<&'static dyn Any> {
        None
    }

    /// The order among objects with the same type name. By default equal printing is equality.
    fn order(&self, other: &dyn Object) -> Ordering {
        self.to_string().cmp(&other.to_string())
    }

    /// A hash that equal objects share. Without one, a table or a set of many of them is slow.
    fn digest(&self) -> u64 {
        0
    }

    /// About the machine words that it takes.
    fn words(&self) -> u64 {
        32
    }

    /// How deeply it nests other values.
    fn depth(&self) -> u64 {
        0
    }
}

/// The operators on a subject's values. Each gives `None` for operands that are not its business.
pub trait Operators {
    fn negative(&self, _value: &Value) -> Option<Result<Value>> {
        None
    }

    fn operate(&self, _left: &Value, _operator: Operator, _right: &Value) -> Option<Result<Value>> {
        None
    }

    fn power(&self, _base: &Value, _exponent: &algebra::symbolic::Scalar) -> Option<Result<Value>> {
        None
    }

    fn related(&self, _left: &Value, _relation: Relation, _right: &Value) -> Option<Result<bool>> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    Not,
    And,
    Or,
}

/// Combines one value by `not`, or several by `and` or `or`.
pub type Connect = fn(Logic, &[Value]) -> Result<Value>;

/// A statement as a value: its free variables stay free.
impl Object for Theorem {
    fn type_name(&self) -> &'static str {
        "a statement"
    }

    fn text(&self) -> String {
        self.statement.to_string()
    }
}

/// The argument of [`Object::order`], as the type that it is known to have.
pub fn same_type<T: Object>(other: &dyn Object) -> &T {
    (other as &dyn Any).downcast_ref().expect("the type names agree")
}
