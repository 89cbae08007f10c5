//! Substitution, derivatives and the parts of a formula.

use super::{Builtin, Call, FromValue, substitution};
use crate::IntoValue;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::{Rational, umbra};
use algebra::symbolic::{Atom, Scalar};
use check::term::Identifier;
use lang::error::{Result, expected};
use lang::table::Table;
use lang::value::{Items, Value};

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "subs(e, x = value, more...)",
        "e with values in place of any number of symbols, all at once. A symbol may have an index, as in `x[1] = 3`.",
        ["subs(x^2 + y, x = 3, y = 1/2)", "19/2"],
        substitution::subs,
    ),
    Builtin::on_syntax(
        "provided(e, conditions...)",
        "e where the comparisons hold, and undefined elsewhere. Arithmetic keeps the conditions, and `subs` tests them.",
        ["2*provided(n - 3, n >= 3)", "provided(2*n - 6, n >= 3)"],
        substitution::provided,
    )
    .quoted(|quoter, call| {
        let conditions = quoter.terms(call.plain[1..].iter().copied(), call.env)?;
        Ok(lang::quote::provided(quoter.term(call.plain[0], call.env)?, conditions))
    }),
    Builtin::new(
        "is_identical(a, b)",
        "Whether two values are the same whatever their symbols stand for. Unlike `a == b`, it may choose a branch, so `is_identical(p, 0)` tests for the zero polynomial.",
        ["if is_identical(x^2 - 1, 0) then \"zero\" else \"not zero\"", "not zero"],
        |it, call| Ok(it.equal(&call.values[0], &call.values[1])?.holds.into()),
    ),
    Builtin::new(
        "diff(e, x, times?)",
        "The derivative, taken once or several times.",
        ["diff(x^3*y, x)", "3*x^2*y"],
        |_, call| {
            let (x, times) =
                (call.get(1)?, algebra::exact::limits::DEGREE.admit(call.optional::<usize>(2)?.unwrap_or(1))?);
            if let Some(derivative) = super::series::derivative(&call.values[0], &x, times) {
                return derivative;
            }
            each_scalar(&call.values[0], &|e| {
                Ok((0..times)
                    .try_fold(e.clone(), |e, _| algebra::exact::budget::poll().and_then(|()| e.derivative(&x)))?)
            })
        },
    )
    .declaring(1),
    Builtin::new("numerator(e)", "The numerator in lowest terms.", ["numerator(1/x + 1/2)", "x + 2"], |_, call| {
        Ok(fraction(&call.get(0)?)?[0].clone().into())
    }),
    Builtin::new("denominator(e)", "The denominator in lowest terms.", ["denominator(1/x + 1/2)", "2*x"], |_, call| {
        Ok(fraction(&call.get(0)?)?[1].clone().into())
    }),
    Builtin::new(
        "degree(p, x?)",
        "The degree of a polynomial in x, or `none` for zero. Without x, the degree of loopiness of a stopper: the upsum of it and its negative.",
        ["degree(x^3*y + x, x)", "3"],
        |_, call| {
            let x = match &call.values[..] {
                [Value::Scalar(p)] if !p.is_constant() => return lang::error::fail("the variable is missing, as in `degree(p, x)`"),
                [_] => return Ok(call.get::<games::loopy::Loopy>(0)?.degree()?.into_value()),
                _ => Atom::Symbol(call.get(1)?),
            };
            let (polynomial, _) = polynomial_in(call, std::slice::from_ref(&x))?;
            Ok((!polynomial.is_zero()).then(|| polynomial.degree_in(&x) as usize).into())
        },
    )
    .declaring(1),
    Builtin::new(
        "umbra(p, variables)",
        "The linear map that sends x1^a1...xk^ak to the multinomial coefficient (a1 + ... + ak)!/(a1!...ak!).",
        ["umbra(3*x^2*y + 5, [x, y])", "14"],
        |_, call| {
            let variables = atoms(call)?;
            let (polynomial, divisor) = polynomial_in(call, &variables)?;
            Ok(Scalar::from_polynomial(umbra::umbra(&polynomial, &variables)?)?.over(&divisor)?.into())
        },
    )
    .declaring(1),
    Builtin::new(
        "umbral_transform(p, variables, count)",
        "The umbrae of p, p^2, ..., p^count.",
        ["umbral_transform(x + y, [x, y], 5)", "[2, 6, 20, 70, 252]"],
        |_, call| {
            let variables = atoms(call)?;
            let (polynomial, divisor) = polynomial_in(call, &variables)?;
            let images = umbra::umbral_transform(
                &polynomial,
                &variables,
                algebra::exact::limits::DEGREE.admit(call.get::<usize>(2)?)?,
            )?;
            let value = |(power, image): (usize, _)| {
                Ok(Scalar::from_polynomial(image)?.over(&divisor.integer_power(&power.into())?)?.into())
            };
            Items::collect((1..).zip(images).map(value)).map(Items::into_list)
        },
    )
    .declaring(1),
];

fn atoms(call: &Call) -> Result<Vec<Atom>> {
    Ok(call.get::<Vec<Identifier>>(1)?.into_iter().map(Atom::Symbol).collect())
}

/// The first argument as a polynomial in the variables, over a divisor that is free of them.
fn polynomial_in(call: &Call, variables: &[Atom]) -> Result<(Polynomial<Atom>, Scalar)> {
    let formula = call.get::<Scalar>(0)?.split_conditions().0.formula()?.into_owned();
    let depends =
        |atom: &Atom| variables.iter().any(|variable| matches!(variable, Atom::Symbol(name) if atom.mentions(name)));
    if formula.denominator().variables().iter().any(depends)
        || formula.variables().any(|atom| atom.kernel().is_some() && depends(atom))
    {
        return expected("a polynomial", &call.values[0]).map_err(|error| call.blame(0, error));
    }
    Ok((formula.numerator().clone(), Scalar::from_polynomial(formula.denominator().clone())?))
}

fn fraction(x: &Scalar) -> Result<[Scalar; 2]> {
    let (x, conditions) = x.split_conditions();
    let formula = x.formula()?;
    let scale = Rational::from(formula.numerator().content().into_denominator());
    Ok([
        Scalar::from_polynomial(formula.numerator().scaled(&scale))?.provided(&conditions)?,
        Scalar::from_polynomial(formula.denominator().scaled(&scale))?.provided(&conditions)?,
    ])
}

/// Applies an operation to a formula, or to each one in nested lists and sets.
pub(super) fn each_scalar(value: &Value, operation: &dyn Fn(&Scalar) -> Result<Scalar>) -> Result<Value> {
    let all = |items: &Items| Items::collect(items.iter().map(|item| each_scalar(item, operation)));
    match value {
        Value::List(items) => all(items).map(Items::into_list),
        Value::Set(items) => all(items).and_then(Items::into_set),
        Value::Table(table) => table.map_values(&mut |value| each_scalar(value, operation)).map(Table::into_value),
        _ => operation(&Scalar::from_value(value)?).map(Value::Scalar),
    }
}
