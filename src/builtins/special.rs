//! The reciprocal, inverse and hyperbolic functions, and the special functions.

use super::{Builtin, Call};
use algebra::exact::limits::HYPERGEOMETRIC_PARAMETERS;
use algebra::symbolic::Scalar;
use algebra::symbolic::special::{Elementary, Special};
use lang::error::Result;
use lang::value::Value;

/// In a statement it stands for its definition, which the checker can read.
macro_rules! elementary {
    ($function:ident, $signature:literal, $summary:literal, $example:expr) => {
        Builtin::new($signature, $summary, $example, |_, call| apply(Special::Elementary(Elementary::$function), call))
            .quoted(|quoter, call| Ok(Elementary::$function.quoted(quoter.term(call.plain[0], call.env)?)?))
    };
}

pub const BUILTINS: &[Builtin] = &[
    elementary!(Sec, "sec(x)", "The secant, 1/cos(x).", ["sec(pi/3)", "2"]),
    elementary!(Csc, "csc(x)", "The cosecant, 1/sin(x).", ["csc(pi/4)", "sqrt(2)"]),
    elementary!(Cot, "cot(x)", "The cotangent, cos(x)/sin(x).", ["cot(pi/6)", "sqrt(3)"]),
    elementary!(Arcsin, "arcsin(x)", "The angle from -pi/2 to pi/2 whose sine is x.", ["arcsin(1/2)", "pi/6"]),
    elementary!(Arccos, "arccos(x)", "The angle from 0 to pi whose cosine is x.", ["arccos(-1/2)", "2*pi/3"]),
    elementary!(Arccot, "arccot(x)", "The angle between 0 and pi whose cotangent is x.", ["arccot(-1)", "3*pi/4"]),
    elementary!(Sinh, "sinh(x)", "The hyperbolic sine.", ["sinh(log(2))", "3/4"]),
    elementary!(Cosh, "cosh(x)", "The hyperbolic cosine.", ["cosh(x)^2 - sinh(x)^2 == 1", "true"]),
    elementary!(Tanh, "tanh(x)", "The hyperbolic tangent.", ["diff(tanh(x), x)", "1 - tanh(x)^2"]),
    elementary!(Sech, "sech(x)", "The hyperbolic secant, 1/cosh(x).", ["sech(log(2))", "4/5"]),
    elementary!(Csch, "csch(x)", "The hyperbolic cosecant, 1/sinh(x).", ["csch(log(2))", "4/3"]),
    elementary!(Coth, "coth(x)", "The hyperbolic cotangent, 1/tanh(x).", ["coth(log(2))", "5/3"]),
    elementary!(Arcsinh, "arcsinh(x)", "The number whose hyperbolic sine is x.", ["arcsinh(1/2) == log(phi)", "true"]),
    elementary!(
        Arccosh,
        "arccosh(x)",
        "The number from 0 on whose hyperbolic cosine is x, for x >= 1.",
        ["arccosh(5/4) == log(2)", "true"]
    ),
    elementary!(
        Arctanh,
        "arctanh(x)",
        "The number whose hyperbolic tangent is x, for -1 < x < 1.",
        ["2*arctanh(1/3) == log(2)", "true"]
    ),
    Builtin::new(
        "gamma(x)",
        "Euler's gamma function, which is (x - 1)! at a positive integer. A fraction is moved between 0 and 1 by gamma(x + 1) = x*gamma(x).",
        ["[gamma(5), gamma(1/2), gamma(7/3)]", "[24, sqrt(pi), 4*gamma(1/3)/9]"],
        |_, call| apply(Special::Gamma, call),
    ),
    Builtin::new(
        "euler_gamma()",
        "Euler's constant, the limit of 1 + 1/2 + ... + 1/n - log(n).",
        ["decimal(euler_gamma(), 12)", "0.577215664901..."],
        |_, call| apply(Special::EulerGamma, call),
    ),
    Builtin::new("digamma(x)", "The derivative of log(gamma(x)).", ["digamma(3)", "3/2 - euler_gamma()"], |_, call| {
        Ok(Special::Polygamma.evaluate(&[Scalar::ZERO, call.get(0)?])?.into())
    }),
    Builtin::new(
        "polygamma(m, x)",
        "The derivative of order m >= 0 of `digamma`.",
        ["polygamma(1, 1/2)", "pi^2/2"],
        |_, call| apply(Special::Polygamma, call),
    ),
    Builtin::new(
        "polylog(s, z)",
        "The polylogarithm, the sum of z^k/k^s over k >= 1, continued to all z < 1. For s = 0, -1, -2, ... it is a rational function.",
        ["[polylog(2, -1), decimal(polylog(3, 1/2), 12)]", "[-pi^2/12, \"0.537213193608...\"]"],
        |_, call| apply(Special::Polylog, call),
    ),
    Builtin::new(
        "hypergeometric(upper, lower, z)",
        "The generalised hypergeometric series with these lists of parameters. It is a polynomial if an upper one is 0 or a negative integer, and an error where it diverges, except that 1F0 and 2F1 are continued to all z < 1.",
        ["[hypergeometric([-2, 1], [2], x), hypergeometric([1/2, 1/2], [3/2], 1)]", "[(x^2 - 3*x + 3)/3, pi/2]"],
        |_, call| {
            let (upper, lower): (Vec<Scalar>, Vec<Scalar>) = (call.get(0)?, call.get(1)?);
            HYPERGEOMETRIC_PARAMETERS.admit(upper.len() + lower.len())?;
            let function = Special::Hypergeometric(upper.len());
            Ok(function.evaluate(&[upper, lower, vec![call.get(2)?]].concat())?.into())
        },
    ),
    Builtin::new(
        "list_of(items...)",
        "The list of its arguments. The parameters of `hypergeometric` print this way inside a formula.",
        ["list_of(1/2, 1)", "[1/2, 1]"],
        |_, call| Value::list(call.all::<Value>()?),
    ),
];

fn apply(function: Special, call: &Call) -> Result<Value> {
    let Some((last, others)) = call.values.split_last() else { return Ok(function.evaluate(&[])?.into()) };
    let fixed = (0..others.len()).map(|place| call.get(place)).collect::<Result<Vec<Scalar>>>()?;
    let image = |x: &Scalar| function.evaluate(&[&fixed[..], std::slice::from_ref(x)].concat());
    super::series::image(last, &image).unwrap_or_else(|| Ok(image(&call.get(others.len())?)?.into()))
}
