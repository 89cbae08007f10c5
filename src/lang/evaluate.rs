//! The value of an expression, for a builtin that reads the source. Also what names and operators mean.

use super::Interpreter;
use super::error::{Error, Result, expected, fail};
use super::function::Env;
use super::infinity::Infinity;
use super::matrix;
use super::source::Span;
use super::stream::{Members, Stream};
use super::syntax::{Expr, Kind, Name, Operator};
use super::truth::Truth;
use super::value::Value;
use algebra::exact::quadratic::Quadratic;
use algebra::symbolic::{Atom, Scalar};
use check::term::{Identifier, Theorem};

impl Interpreter {
    pub fn evaluate(&mut self, expr: &Expr, env: &Env) -> Result<Value> {
        match &expr.kind {
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Name(name) if let Some(value) = self.binding(name, expr.span, env) => Ok(value.clone()),
            _ => self.run(&self.closure(expr, Vec::new(), env)).map_err(|error| error.at(expr.span)),
        }
    }

    pub fn value_of(&self, name: &Name, span: Span, env: &Env) -> Value {
        self.binding(name, span, env).cloned().unwrap_or_else(|| unbound(name))
    }

    /// The value, converted, with any complaint pointing at the expression.
    pub fn evaluate_by<T>(&mut self, expr: &Expr, env: &Env, convert: fn(&Value) -> Result<T>) -> Result<T> {
        convert(&self.evaluate(expr, env)?).map_err(|error| error.at(expr.span))
    }

    pub fn truth(&mut self, expr: &Expr, env: &Env) -> Result<bool> {
        let value = self.evaluate(expr, env)?;
        self.truth_of(&value).map_err(|error| error.at(expr.span))
    }

    /// A statement is true or false once it is proved or refuted.
    pub fn truth_of(&mut self, value: &Value) -> Result<bool> {
        if let Value::Boolean(holds) = value { Ok(*holds) } else { self.generic_truth_of(value)?.certain() }
    }

    /// Likewise, where it need not hold at all values of the symbols.
    pub(crate) fn generic_truth_of(&mut self, value: &Value) -> Result<Truth> {
        match value.as_object::<Theorem>() {
            Some(theorem) if theorem.variables().is_empty() => self.decide(theorem).map(Truth::from),
            _ => Truth::of(value).map_or_else(|| expected("true or false", value), Ok),
        }
    }

    /// Whether a claim is true, with its symbols taken as symbols.
    pub fn holds(&mut self, claim: &Expr, env: &Env) -> Result<bool> {
        let value = self.evaluate(claim, env)?;
        Ok(self.generic_truth_of(&value).map_err(|error| error.at(claim.span))?.holds)
    }

    fn decide(&mut self, theorem: &Theorem) -> Result<bool> {
        self.machine.count_builtin();
        let verdict = self.library.settle(self, theorem)?;
        match verdict.certificate() {
            Some(certificate) => Ok(!certificate.is_refutation()),
            None => {
                super::error::undecided(format!("cannot settle {theorem}: {}", verdict.reason().unwrap_or_default()))
            }
        }
    }

    /// In the term of a sum, a divisor may cancel from the formula and still vanish at some index.
    #[inline]
    pub(crate) fn note_divisor(&mut self, divisor: &Value) {
        if let Value::Scalar(formula @ Scalar::Formula(_)) = divisor {
            self.note_critical(formula);
            self.open_sums.divisors.extend((!self.open_sums.indices.is_empty()).then(|| formula.clone()));
        }
    }

    /// The members of a collection. A range, or a family such as the permutations, is not built as a list.
    pub fn iterate(&mut self, expr: &Expr, env: &Env) -> Result<Members> {
        let items = match &expr.kind {
            Kind::Range(ends) => Stream::range(
                &self.evaluate_by(&ends[0], env, Value::scalar)?,
                &self.evaluate_by(&ends[1], env, Value::scalar)?,
            ),
            Kind::Call(..) => self.run(&self.consumed_closure(expr, env)),
            _ => self.evaluate(expr, env),
        };
        items.and_then(|items| items.each()).map_err(|error| error.at(expr.span))
    }
}

/// What a name means that has no binding.
pub(crate) fn unbound(name: &Name) -> Value {
    Value::Scalar(match &*name.text {
        "pi" => Atom::Pi.into(),
        "phi" => Quadratic::golden_ratio().into(),
        "infinity" => return Value::object(Infinity),
        text => Scalar::symbol(Identifier::fixed(text)),
    })
}

/// `span` is that of the operand.
pub(crate) fn negative(value: &Value, span: Span) -> Result<Value> {
    let of_scalar = || Ok(value.scalar().map_err(|error: Error| error.at(span))?.negative().into());
    let own = value.operators().and_then(|own| own.negative(value));
    own.or_else(|| matrix::operate(&Value::small(-1), Operator::Times, value)).unwrap_or_else(of_scalar)
}

#[inline(never)]
pub fn operate(left: &Value, operator: Operator, right: &Value) -> Result<Value> {
    let (Value::Scalar(a), Value::Scalar(b)) = (left, right) else {
        let mut subjects = [left, right].into_iter().filter_map(Value::operators);
        if let Some(result) = subjects
            .find_map(|subject| subject.operate(left, operator, right))
            .or_else(|| matrix::operate(left, operator, right))
        {
            return result;
        }
        let verb = ["add", "subtract", "multiply", "divide", "take `mod` of"][operator as usize];
        return fail(format!(
            "cannot {verb} {} and {}: arithmetic needs numbers or formulas",
            left.type_name(),
            right.type_name()
        ));
    };
    Ok(Value::Scalar(match operator {
        Operator::Plus => a.plus(b),
        Operator::Minus => a.minus(b),
        Operator::Times => a.times(b),
        Operator::Over => a.over(b),
        Operator::Mod => a.modulo(b),
    }?))
}
