//! Linear recurrence and differential operators as values.

use super::{AsNative, Builtin, Call, FromValue, Native};
use algebra::exact::limits::{LIST_LENGTH, OPERATOR_ORDER};
use algebra::exact::{Natural, Rational};
use algebra::symbolic::Scalar;
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::ore::{Action, OreOperator};
use lang::error::{Result, expected, fail};
use lang::object::{Object, Operators};
use lang::syntax::Operator;
use lang::value::Value;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "shift(n)",
        "The operator that adds 1 to n. Operators have `+`, `-`, `*` and `^`, and a call applies one to a formula. Their fields are `order` and `coefficients`, from the 0th power up.",
        ["(shift(n) - 2)*n", "(n + 1)*shift(n) - 2*n"],
        |_, call| generator(Action::Shift, call),
    )
    .declaring(0),
    Builtin::new(
        "derivative(x)",
        "The operator that differentiates in x.",
        ["(derivative(x)^2 + 1)(x*sin(x))", "2*cos(x)"],
        |_, call| generator(Action::Derivative, call),
    )
    .declaring(0),
    Builtin::new(
        "right_divide(A, B)",
        "The operators [Q, R] with A = Q*B + R, where R has a lower order than B.",
        ["right_divide(shift(n)^2, shift(n) - n)", "[shift(n) + n + 1, n*(n + 1)]"],
        |_, call| Value::list(operator(call, 0)?.right_divided(&call.get(1)?)?.map(Native::value)),
    ),
    Builtin::new(
        "gcrd(A, B)",
        "The greatest common right divisor of two operators, whose solutions are those that they share.",
        ["gcrd(shift(n)^2 - 4, shift(n)^2 - 3*shift(n) + 2)", "shift(n) - 2"],
        |_, call| Ok(Native::value(operator(call, 0)?.gcrd(&call.get(1)?)?)),
    ),
    Builtin::new(
        "lclm(A, B)",
        "The least common left multiple of two operators. It annihilates every sum of a solution of each.",
        ["lclm(shift(n) - 2, shift(n) - 3)", "shift(n)^2 - 5*shift(n) + 6"],
        |_, call| Ok(Native::value(operator(call, 0)?.lclm(&call.get(1)?)?)),
    ),
    Builtin::new(
        "symmetric_product(A, B)",
        "The least operator that annihilates every product of a solution of each.",
        ["symmetric_product(shift(n) - n - 1, shift(n)^2 - 1)", "shift(n)^2 - (n + 1)*(n + 2)"],
        |_, call| Ok(Native::value(operator(call, 0)?.symmetric_product(&call.get(1)?)?)),
    ),
    Builtin::new(
        "composed_operator(A, g)",
        "The operator for f(g), where A annihilates f. For a recurrence in n, g is u*n + v with integers u >= 1 and v. For a differential operator it is a rational function.",
        ["composed_operator(shift(n)^2 - shift(n) - 1, 2*n)", "shift(n)^2 - 3*shift(n) + 1"],
        |_, call| Ok(Native::value(operator(call, 0)?.composed(&call.get(1)?)?)),
    ),
    Builtin::new(
        "to_differential(A, x)",
        "The differential operator that annihilates the generating function of each sequence that A annihilates for all n >= 0.",
        ["to_differential((n + 1)*shift(n) - 4*n - 2, x)", "(4*x - 1)*derivative(x) + 2"],
        |_, call| Ok(Native::value(operator(call, 0)?.to_differential(&call.get(1)?)?)),
    )
    .declaring(1),
    Builtin::new(
        "to_recurrence(A, n)",
        "The recurrence operator that annihilates the coefficients of each power series that A annihilates.",
        ["to_recurrence(derivative(x) - 1, n)", "(n + 1)*shift(n) - 1"],
        |_, call| Ok(Native::value(operator(call, 0)?.to_recurrence(&call.get(1)?)?)),
    )
    .declaring(1),
    Builtin::new(
        "solution_terms(A, start, count)",
        "The first terms of the sequence that A annihilates and that starts so, from n = 0. For a differential operator they are the coefficients of a power series.",
        ["solution_terms((n + 2)*shift(n) - 4*n - 2, [1], 7)", "[1, 1, 2, 5, 14, 42, 132]"],
        |_, call| {
            let solution = operator(call, 0)?.solution(&call.get::<Vec<Rational>>(1)?)?;
            Value::list(solution.terms(LIST_LENGTH.admit(call.get::<usize>(2)?)?)?)
        },
    ),
    Builtin::new(
        "solution_term(A, start, n)",
        "One far term of that sequence, by binary splitting.",
        ["solution_term((n + 2)*shift(n) - 4*n - 2, [1], 30)", "3814986502092304"],
        |_, call| {
            let solution = operator(call, 0)?.solution(&call.get::<Vec<Rational>>(1)?)?;
            Ok(solution.term(&call.get::<Natural>(2)?.into())?.into())
        },
    ),
];

fn generator(action: Action, call: &Call) -> Result<Value> {
    Ok(Native::value(OreOperator::new(action, &call.get(0)?, vec![Scalar::ZERO, Scalar::ONE])))
}

fn operator(call: &Call, place: usize) -> Result<OreOperator> {
    call.get(place)
}

impl FromValue for OreOperator {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_native().cloned().map_or_else(|| expected("an operator, such as `shift(n) - 2`", value), Ok)
    }
}

/// An operator, or a formula as the operator of this kind that multiplies by it.
fn operand(kind: &OreOperator, value: &Value) -> Result<OreOperator> {
    let Value::Scalar(factor) = value else { return OreOperator::from_value(value) };
    let factor = factor.split_conditions_apart_from(&kind.variable).0;
    if ScalarPolynomial::fraction(&factor, &kind.variable)?.is_none() {
        return expected(&format!("a rational function of {} as a coefficient", kind.variable), value);
    }
    Ok(kind.with(ScalarPolynomial::new(vec![factor])))
}

impl Display for Native<OreOperator> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_term().fmt(f)
    }
}

impl Object for Native<OreOperator> {
    fn type_name(&self) -> &'static str {
        "an operator"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["order", "coefficients"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            "order" => (!self.coefficients.is_zero()).then(|| self.0.order()).into(),
            "coefficients" => Value::list(self.coefficients.coefficients().iter().cloned())?,
            _ => return Ok(None),
        }))
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [formula] = arguments else { return fail("an operator takes one formula") };
        Ok(Some(self.applied(&formula.scalar()?)?.into()))
    }

    fn operators(&self) -> Option<&'static dyn Operators> {
        Some(&OnOperators)
    }

    fn words(&self) -> u64 {
        16 + self.coefficients.coefficients().iter().map(Scalar::words).sum::<u64>()
    }
}

struct OnOperators;

impl Operators for OnOperators {
    fn negative(&self, value: &Value) -> Option<Result<Value>> {
        value
            .as_native::<OreOperator>()
            .map(|operator| Ok(Native::value(operator.with(operator.coefficients.negative()))))
    }

    fn operate(&self, left: &Value, operator: Operator, right: &Value) -> Option<Result<Value>> {
        let kind = left.as_native::<OreOperator>().or(right.as_native())?;
        let result = || {
            let (a, b) = (operand(kind, left)?, operand(kind, right)?);
            Ok(Native::value(match (operator, right) {
                (Operator::Plus, _) => a.plus(&b)?,
                (Operator::Minus, _) => a.plus(&b.with(b.coefficients.negative()))?,
                (Operator::Times, _) => a.times(&b)?,
                (Operator::Over, Value::Scalar(divisor)) => a.times(&operand(kind, &divisor.reciprocal()?.into())?)?,
                _ => return fail("an operator is divided with `right_divide`"),
            }))
        };
        Some(result())
    }

    fn power(&self, base: &Value, exponent: &Scalar) -> Option<Result<Value>> {
        let base = base.as_native::<OreOperator>()?;
        let power = |exponent: Natural| Ok(Native::value(base.power(OPERATOR_ORDER.admit(&exponent)?)?));
        Some(Natural::from_value(&exponent.clone().into()).and_then(power))
    }

    fn related(&self, left: &Value, relation: check::term::Relation, right: &Value) -> Option<Result<bool>> {
        use check::term::Relation::{Equal, Unequal};
        let kind =
            left.as_native::<OreOperator>().or(right.as_native()).filter(|_| matches!(relation, Equal | Unequal))?;
        let (a, b) = (operand(kind, left).ok()?, operand(kind, right).ok()?);
        Some(Ok((a == b) == (relation == Equal)))
    }
}
