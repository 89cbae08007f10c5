//! Functions of numbers.

use super::{Builtin, Call};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural};
use algebra::symbolic::Scalar;
use check::term::Function;
use lang::Interpreter;
use lang::error::{Result, fail};
use lang::primitive::Form;
use lang::value::Value;

macro_rules! function {
    ($function:ident, $signature:literal, $summary:literal, $example:expr) => {
        Builtin::new($signature, $summary, $example, |it, call| apply(it, Function::$function, call))
    };
}

fn apply(it: &mut Interpreter, function: Function, call: &Call) -> Result<Value> {
    if let [only] = &call.values[..]
        && let Some(image) = super::series::image(only, &|x| x.image(function))
    {
        return image;
    }
    let arguments = call.all()?;
    match function {
        Function::Sqrt => return Ok(it.square_root(&arguments[0])?.into()),
        Function::Log => it.note_critical(&arguments[0]),
        _ => {}
    }
    Ok(Scalar::apply(function, &arguments)?.into())
}

pub const BUILTINS: &[Builtin] = &[
    function!(Abs, "abs(x)", "The absolute value.", ["abs(1 - sqrt(2))", "sqrt(2) - 1"])
        .with_shortcut(|values| values[0].as_small()?.checked_abs().map(Value::small)),
    function!(Floor, "floor(x)", "The greatest integer at most x, exactly.", ["floor(1000*phi)", "1618"])
        .compiled_as(Form::Floor)
        .with_shortcut(|values| values[0].as_small().map(Value::small)),
    function!(Ceil, "ceil(x)", "The least integer at least x, exactly.", ["ceil(pi)", "4"]),
    function!(Round, "round(x)", "The nearest integer. A half goes away from zero.", ["round(-5/2)", "-3"]),
    function!(Sign, "sign(x)", "-1, 0 or 1.", ["sign(pi - 22/7)", "-1"]),
    Builtin::new(
        "min(values...)",
        "The least of the arguments, or of one list or set.",
        ["min(3, pi, 22/7)", "3"],
        |it, call| extreme(it, call, Function::Min),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a.min(b)))),
    Builtin::new(
        "max(values...)",
        "The greatest of the arguments, or of one list or set.",
        ["max([3, pi, 22/7])", "22/7"],
        |it, call| extreme(it, call, Function::Max),
    )
    .with_shortcut(|values| on_words(values, |a, b| Some(a.max(b)))),
    Builtin::new(
        "gcd(values...)",
        "The greatest common divisor of integers or of polynomials.",
        ["[gcd(12, 18), gcd(x^2 - 1, x^3 - 1)]", "[6, x - 1]"],
        |it, call| {
            let values = call.spread::<Scalar>()?;
            // The index of a sum is an integer to come, and not the variable of a polynomial.
            if it.require_free_of_indices("`gcd`", &call.values).is_err() && values.len() > 1 {
                let keep = |a, b: &Scalar| Scalar::apply(Function::Gcd, &[a, b.clone()]);
                return Ok(values[1..].iter().try_fold(values[0].clone(), keep)?.into());
            }
            it.require_free_of_indices("`gcd`", &call.values)?;
            Ok(values.iter().try_fold(Scalar::ZERO, gcd)?.into())
        },
    )
    .with_shortcut(|values| on_words(values, |a, b| a.unsigned_abs().gcd(b.unsigned_abs()).try_into().ok())),
    Builtin::new("lcm(values...)", "The least common multiple of integers.", ["lcm(1..10)", "2520"], |_, call| {
        super::tabulated::folded("lcm", 1, call)
    }),
    Builtin::tabulated(
        "residue(x, m)",
        "The integer from 0 to m - 1 that is congruent to a fraction, whose denominator is inverted modulo m.",
        ["residue(1/2, 7)", "4"],
    ),
    function!(
        Factorial,
        "factorial(n)",
        "The same as `n!`. It is undefined for a negative integer.",
        ["factorial(10)", "3628800"]
    ),
    function!(
        DoubleFactorial,
        "double_factorial(n)",
        "The same as `n!!`: n(n - 2)(n - 4)..., and 1 at 0 and -1.",
        ["double_factorial(7)", "105"]
    ),
    function!(
        Binomial,
        "binomial(n, k)",
        "Zero for k < 0, and otherwise the polynomial n(n - 1)...(n - k + 1)/k! in n.",
        ["binomial(1/2, 2)", "-1/8"]
    ),
    function!(Fibonacci, "fibonacci(n)", "The Fibonacci number, for any integer n.", ["fibonacci(50)", "12586269025"]),
    function!(
        Sqrt,
        "sqrt(x)",
        "The non-negative square root. Of a negative or complex number it is the principal one, but in a theorem it is undefined there.",
        ["sqrt(8)/sqrt(3)", "2*sqrt(6)/3"]
    ),
    function!(Exp, "exp(x)", "The exponential function.", ["decimal(exp(1), 10)", "2.718281828..."]),
    function!(Log, "log(x)", "The natural logarithm.", ["log(8) == 3*log(2)", "true"]),
    function!(Sin, "sin(x)", "The sine.", ["sin(pi/3)", "sqrt(3)/2"]),
    function!(Cos, "cos(x)", "The cosine.", ["decimal(cos(1), 6)", "0.540302..."]),
    function!(Tan, "tan(x)", "The tangent.", ["tan(pi/4)", "1"]),
    function!(
        Arctan,
        "arctan(x)",
        "The angle between -pi/2 and pi/2 whose tangent is x.",
        ["arctan(1/2) + arctan(1/3) == pi/4", "true"]
    ),
    Builtin::new(
        "random(a, b, seed = none)",
        "A uniformly random integer from a to b. Without a seed it draws from the session's stream.",
        ["random(1, 6) in 1..6", "true"],
        |it, call| {
            let (low, high): (Integer, Integer) = (call.get(0)?, call.get(1)?);
            let Ok(width) = Natural::try_from(high - &low) else { return fail("the range to draw from is empty") };
            Ok((low + Integer::from(call.draw(it, |random| random.natural_up_to(&width))?)).into())
        },
    ),
];

/// The shortcut for two or more machine integers.
#[inline]
pub(super) fn on_words(values: &[Value], join: impl Fn(i64, i64) -> Option<i64>) -> Option<Value> {
    let [first, rest @ ..] = values else { return None };
    let first = first.as_small().filter(|_| !rest.is_empty())?;
    rest.iter().try_fold(first, |so_far, next| join(so_far, next.as_small()?)).map(Value::small)
}

fn extreme(it: &mut Interpreter, call: &Call, function: Function) -> Result<Value> {
    if let [set @ Value::Set(members)] = &call.values[..]
        && let (Some(least @ Value::Scalar(_)), Some(greatest @ Value::Scalar(_))) = (members.first(), members.last())
        && set.is_plain()
    {
        return Ok(if function == Function::Min { least } else { greatest }.clone());
    }
    let mut values = match &call.values[..] {
        [only] if only.items().is_some() => only.each()?,
        _ => Box::new(call.spread::<Value>()?.into_iter()),
    };
    let Some(first) = values.next() else { return fail(format!("`{}` of nothing is undefined", function.name())) };
    values.try_fold(first, |best, next| match (&best, &next) {
        _ if let (Some(a), Some(b)) = (best.as_small(), next.as_small()) => {
            Ok(Value::small(if function == Function::Min { a.min(b) } else { a.max(b) }))
        }
        (Value::Scalar(a), Value::Scalar(b)) => Ok(Scalar::apply(function, &[a.clone(), b.clone()])?.into()),
        _ => Ok(if it.order(&best, &next)?.is_le() == (function == Function::Min) { best } else { next }),
    })
}

fn gcd(a: Scalar, b: &Scalar) -> Result<Scalar> {
    if a.is_constant() && b.is_constant() {
        return Ok(Scalar::apply(Function::Gcd, &[a, b.clone()])?);
    }
    let (a, b) = (a.as_stated()?, b.as_stated()?);
    let (a, b) = (a.formula()?, b.formula()?);
    let (Some(a), Some(b)) = (a.as_polynomial(), b.as_polynomial()) else {
        return fail("expected integers or polynomials");
    };
    if [a, b].iter().flat_map(|p| p.variables()).any(|atom| atom.kernel().is_some()) {
        return lang::error::undecided("`gcd` takes polynomials with rational coefficients only");
    }
    let content = [a, b].into_iter().filter(|p| !p.is_zero()).map(|p| p.content()).reduce(|a, b| a.gcd(b));
    Ok(Scalar::from_polynomial(a.gcd(b)?.scaled(&content.unwrap_or_default()))?)
}
