//! `infinity`, which is the end of a range and no number.

use super::Interpreter;
use super::error::{Result, fail};
use super::function::Env;
use super::object::Object;
use super::syntax::{Expr, Kind};
use super::value::Value;
use algebra::symbolic::Scalar;
use check::term::Identifier;
use std::fmt::{self, Display};

/// What a name or a parameter holds that was given `infinity`. No operation takes it.
pub struct Infinity;

impl Display for Infinity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

impl Object for Infinity {
    fn type_name(&self) -> &'static str {
        "infinity"
    }
}

/// A limit may be this, and a sum may start there.
pub struct NegativeInfinity;

impl Display for NegativeInfinity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

impl Object for NegativeInfinity {
    fn type_name(&self) -> &'static str {
        "-infinity"
    }
}

pub fn misplaced<T>() -> Result<T> {
    fail(
        "`infinity` is no number; it can only be an end of a sum, an integral or the range after `in`, or the point of a limit",
    )
}

/// The end of a range. Formulas have a symbol of this name for `infinity`.
pub(crate) fn as_bound(value: &Value) -> Result<Scalar> {
    if value.as_object::<Infinity>().is_some() { Ok(Scalar::symbol(Identifier::infinity())) } else { value.scalar() }
}

/// The start of a range.
pub(crate) fn as_lower_bound(value: &Value) -> Result<Scalar> {
    if value.as_object::<NegativeInfinity>().is_some() {
        Ok(Scalar::symbol(Identifier::infinity()).negative())
    } else {
        value.scalar()
    }
}

impl Interpreter {
    /// The value for a name or a parameter, which may be `infinity` on its way to the end of a range.
    pub(crate) fn evaluate_to_bind(&mut self, expr: &Expr, env: &Env) -> Result<Value> {
        match &expr.kind {
            Kind::Name(name) => Ok(self.value_of(name, expr.span, env)),
            _ => self.evaluate(expr, env),
        }
    }

    /// The start of a range, or the point of a limit, which may be `-infinity` too.
    pub fn evaluate_signed_bound(&mut self, expr: &Expr, env: &Env) -> Result<Scalar> {
        match &expr.kind {
            Kind::Negative(inner) if inner.as_name().is_some() => {
                let value = self.evaluate_to_bind(inner, env)?;
                Ok(as_bound(&value).map_err(|error| error.at(inner.span))?.negative())
            }
            _ => self.evaluate_bound(expr, env),
        }
    }

    /// The end of a range.
    pub fn evaluate_bound(&mut self, expr: &Expr, env: &Env) -> Result<Scalar> {
        as_bound(&self.evaluate_to_bind(expr, env)?).map_err(|error| error.at(expr.span))
    }
}
