//! Constants, their digits and continued fractions, and the roots of one equation.

use super::arguments::{Positive, Real};
use super::{Builtin, Call, FromValue, Written};
use crate::EvaluateAs;
use algebra::exact::real::{continued_fraction, spigot};
use algebra::exact::{Integer, Natural, bernoulli::bernoulli, limits::NUMBER_BITS, traits::*};
use algebra::symbolic::Scalar;
use algebra::symbolic::roots::visit_zeros;
use check::term::{Function, Identifier, Relation};
use lang::Interpreter;
use lang::error::{Result, fail, fail_at};
use lang::function::Env;
use lang::syntax::{Comparison, Kind};
use lang::value::Items;
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "decimal(x, digits?)",
        "x to so many significant digits, 20 by default, cut off and not rounded, with `...` if more follow. Every digit is right. Pi comes from the Chudnovskys' series and `arctan` from its own, so a Machin formula is a cross-check.",
        ["decimal(pi, 12)", "3.14159265358..."],
        |_, call| {
            Ok(call
                .get::<Real>(0)?
                .0
                .digits(call.optional::<Positive>(1)?.map_or(20, |count| count.0 as u64))?
                .to_string()
                .into())
        },
    ),
    Builtin::new(
        "decimal_digits(x, count)",
        "The first significant digits of x as a list.",
        ["decimal_digits(1/70, 4)", "[1, 4, 2, 8]"],
        |_, call| {
            let count = algebra::exact::limits::LIST_LENGTH.admit(call.get::<usize>(1)?)?;
            let digits = call.get::<Real>(0)?.0.digits(count.max(1) as u64)?.digits;
            Value::list(digits.bytes().take(count).map(|digit| Scalar::Small((digit - b'0').into())))
        },
    ),
    Builtin::new(
        "hex_digits(x, place, count)",
        "So many hexadecimal digits of the size of x, from a place on. The first after the point has place 1.",
        ["hex_digits(pi, 1, 8)", "243F6A88"],
        |_, call| {
            let (Real(x), Positive(place), Positive(count)) = (call.get(0)?, call.get(1)?, call.get(2)?);
            let scale = Natural::ONE << NUMBER_BITS.admit(4 * (place + count - 1))?;
            let all = x.image(Function::Abs)?.times(&scale.into())?.floor()?;
            let digits = format!("{:X}", all % (Integer::ONE << (4 * count)));
            Ok(("0".repeat(count - digits.len()) + &digits).into())
        },
    ),
    Builtin::new(
        "pi_hex_digits(place, count?)",
        "Hexadecimal digits of pi from a place on, one by default, by the BBP formula and without those before. It is an independent check of `hex_digits(pi, place, count)`.",
        ["pi_hex_digits(1000, 8)", "349F1C09"],
        |_, call| {
            let (place, count) = (call.get::<u64>(0)?, call.optional::<Positive>(1)?.map_or(1, |count| count.0 as u64));
            if place == 0 {
                return fail("the first digit after the point has place 1");
            }
            Ok(spigot::pi_hex_digits(place, count)?.into())
        },
    ),
    Builtin::new(
        "zeta(s)",
        "Riemann's zeta function at any real s but 1.",
        ["[zeta(2), zeta(-1), floor(1000*zeta(3))]", "[pi^2/6, -1/12, 1202]"],
        |_, call| Ok(Scalar::apply(Function::Zeta, &call.all()?)?.into()),
    ),
    Builtin::new(
        "catalan_constant()",
        "Catalan's constant, 1 - 1/9 + 1/25 - ...",
        ["decimal(catalan_constant(), 12)", "0.915965594177..."],
        |_, _| Ok(Scalar::apply(Function::CatalanConstant, &[])?.into()),
    ),
    Builtin::new(
        "bernoulli(n)",
        "The Bernoulli number, which is -1/2 at 1.",
        ["bernoulli(12)", "-691/2730"],
        |_, call| Ok(Scalar::from(bernoulli(call.get(0)?)?).into()),
    ),
    Builtin::new(
        "continued_fraction(x, count?)",
        "The first partial quotients of x. Without a count, all those of a rational; of a quadratic irrational, those before the period and then the period as a list.",
        ["[continued_fraction(pi, 5), continued_fraction(sqrt(7))]", "[[3, 7, 15, 1, 292], [2, [1, 1, 1, 4]]]"],
        |_, call| match call.get::<Real>(0)?.0 {
            Scalar::Quadratic(x) if call.values.len() == 1 => {
                let continued_fraction::Periodic { start, period } = continued_fraction::of_quadratic(&x)?;
                let start = start.into_iter().map(|quotient| Ok(quotient.into()));
                Items::collect(start.chain([Value::list(period)])).map(Items::into_list)
            }
            _ => Value::list(quotients(call)?),
        },
    ),
    Builtin::new(
        "convergents(x, count?)",
        "The first convergents of the continued fraction of x, or all those of a rational.",
        ["convergents(pi, 4)", "[3, 22/7, 333/106, 355/113]"],
        |_, call| {
            let quotients = quotients(call)?;
            let value = |x| Ok(algebra::exact::budget::poll().map(|()| Scalar::from(x).into())?);
            Items::collect(continued_fraction::convergents(&quotients).map(value)).map(Items::into_list)
        },
    ),
    Builtin::new(
        "best_approximation(x, largest_denominator)",
        "The fraction nearest to x among those whose denominator is within the bound.",
        ["best_approximation(pi, 100)", "311/99"],
        |_, call| match call.get::<Integer>(1)? {
            bound if bound > 0 => Ok(Scalar::from(call.get::<Real>(0)?.0.best_approximation(&bound)?).into()),
            _ => fail("the largest denominator must be at least 1"),
        },
    ),
    Builtin::on_syntax(
        "find_root(equation, x = a..b)",
        "The least solution from a to b, as a constant known to any precision, or `none`. A formula stands for the equation that it is zero.",
        ["decimal(find_root(cos(x) == x, x = 0..1), 12)", "0.739085133215..."],
        |it, call| Ok(roots(it, call, 1)?.into_iter().next().into()),
    ),
    Builtin::on_syntax(
        "real_roots(equation, x = a..b)",
        "All solutions from a to b in increasing order, each once. A rational function needs no range.",
        ["real_roots(2*sin(x) == 1, x = 0..7)", "[pi/6, 5*pi/6, 13*pi/6]"],
        |it, call| Value::list(roots(it, call, usize::MAX)?),
    ),
];

fn quotients(call: &Call) -> Result<Vec<Integer>> {
    let Real(x) = call.get(0)?;
    match (call.optional(1)?, x.rational()) {
        (Some(count), _) => Ok(x.partial_quotients(count)?),
        (None, Some(x)) => Ok(continued_fraction::of_rational(&x)?),
        (None, None) => fail("this continued fraction may never end, so say how many quotients to take"),
    }
}

fn roots(it: &mut Interpreter, call: &Written, most: usize) -> Result<Vec<Scalar>> {
    let (mut env, mut given) = (call.env.clone(), None);
    match call.named[..] {
        [] => {}
        [(name, range)] if let Kind::Range(ends) = &range.kind => {
            it.declare_name(name, range, &mut env);
            let x = Identifier::from_value(&it.value_of(name, range.span, &env))?;
            given = Some((x, [it.evaluate_as(&ends[0], call.env)?, it.evaluate_as(&ends[1], call.env)?]));
        }
        [.., (_, range)] => return fail_at(range.span, "expected one range, as in `x = 0..1`"),
    }
    let sides = match &call.plain[0].kind {
        Kind::Compare(left, rest) => match &rest[..] {
            [(Comparison::Relation(Relation::Equal), right)] => vec![&**left, right],
            _ => return fail_at(call.plain[0].span, "expected one equation with `==`"),
        },
        _ => vec![call.plain[0]],
    };
    let difference = |it: &mut Interpreter, env: &Env| -> Result<Scalar> {
        let right = sides.get(1).map(|right| it.evaluate_as(right, env)).transpose()?;
        Ok(it.evaluate_as::<Scalar>(sides[0], env)?.minus(&right.unwrap_or(Scalar::ZERO))?)
    };
    let formula = difference(it, &env)?;
    it.require_free_of_indices(call.name, &[formula.clone().into()])?;
    let (x, range) = given.unzip();
    let Some(x) = x.or_else(|| formula.symbols().pop_first()) else { return fail("the equation has no unknown") };
    let (name, mut found) =
        (call.named.first().map(|(name, _)| (*name).clone()).or_else(|| it.names.find(x.as_str())), Vec::new());
    visit_zeros(&formula, &x, range, &mut |zero| {
        // What cancelled from the formula still limits where the equation as written is defined.
        let at_zero = name.as_ref().map(|name| env.with(name, zero.clone().into()));
        let value = at_zero.map(|env| it.over_the_reals(|it| difference(it, &env)));
        match value.as_ref().and_then(|value| value.as_ref().err()?.engine()) {
            Some(algebra::exact::Error::Undefined(_)) => {}
            Some(obstacle) => return Err(obstacle.clone()),
            None => found.push(zero),
        }
        Ok(found.len() < most)
    })?;
    Ok(found)
}
