//! Power series: the coefficients of a formula, series that an equation gives, and truncated series as values.

use super::{AsNative, Builtin, Call, EvaluateAs, Native, Written};
use algebra::exact::limits::LIST_LENGTH;
use algebra::exact::{Integer, invalid};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::expansion::{self, Series};
use algebra::symbolic::{Atom, Scalar, notation};
use check::term::{Fold, FoldOperator, Identifier, Relation, Term};
use lang::Interpreter;
use lang::error::{Result, expected, fail, fail_at, undecided};
use lang::object::{Object, Operators};
use lang::quote::Quoter;
use lang::syntax::{Comparison, Kind, Operator};
use lang::value::Value;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "coefficients(e, x, count)",
        "The first coefficients of the power series of e at x = 0.",
        ["coefficients((1 - sqrt(1 - 4*x))/(2*x), x, 6)", "[1, 1, 2, 5, 14, 42]"],
        |_, call| {
            let (x, count) = (call.get(1)?, call.get::<usize>(2)?);
            let Some(known) = truncated(call, &x, &count.into())? else {
                return Value::list(expansion::coefficients(&call.get(0)?, &x, count)?);
            };
            if known.valuation() < 0 {
                return fail("the series has a pole at 0; `coefficient` reads any power");
            }
            Value::list((0..count as i64).map(|power| known.coefficient(power)))
        },
    )
    .declaring(1),
    Builtin::new(
        "coefficient(e, x, n)",
        "The coefficient of x^n in the Laurent series of e at x = 0.",
        ["coefficient(exp(x), x, 5)", "1/120"],
        |_, call| {
            let (x, power) = (call.get(1)?, call.get::<Integer>(2)?);
            Ok(match truncated(call, &x, &(&power + Integer::from(1)))? {
                Some(known) => known.coefficient(bounded(&power)?),
                None => expansion::coefficient(&call.get(0)?, &x, &power)?,
            }
            .into())
        },
    )
    .quoted(super::identities::quote_coefficient)
    .declaring(1),
    Builtin::new(
        "series(e, x, n?)",
        "The Laurent series of e at x = 0, up to O(x^n), by default O(x^10). It has arithmetic and the elementary functions, and a call composes it with a series that vanishes at 0. Its fields are `polynomial`, `valuation` and `precision`.",
        ["series(1/sin(x), x, 4)", "1/x + x/6 + 7*x^3/360 + O(x^4)"],
        |_, call| {
            let (x, precision) = (call.get(1)?, call.optional::<Integer>(2)?.unwrap_or(10.into()));
            let series = match truncated(call, &x, &precision)? {
                Some(known) => known.truncated(bounded(&precision)?),
                None => expansion::series(&call.get(0)?, &x, bounded(&precision)?)?,
            };
            Ok(Native::value(Truncated { x, series }))
        },
    )
    .declaring(1),
    Builtin::new(
        "reversion(f, x, at?)",
        "The power series g with f(g(x)) = x, for a series f that starts with a multiple of x. With `at`, it is g(at).",
        ["coefficients(reversion(x - x^2, x), x, 6)", "[0, 1, 1, 2, 5, 14]"],
        |_, call| {
            let x = call.get(1)?;
            let Some(known) = truncated(call, &x, &2.into())? else {
                let small = call.optional(2)?.unwrap_or_else(|| Scalar::symbol(x.clone()));
                return Ok(expansion::reversion(&call.get::<Scalar>(0)?.as_stated()?, &x, &small)?.into());
            };
            if known.normalised()?.valuation() != 1 {
                return fail(format!("the series has no reversion: it must start with a nonzero multiple of {x}"));
            }
            let reverted = Truncated { series: known.normalised()?.reversion()?, x };
            call.values.get(2).map_or_else(|| Ok(Native::value(reverted.clone())), |inner| reverted.of(inner))
        },
    )
    .declaring(1),
    Builtin::on_syntax(
        "implicit_series(equation, y, x, start?)",
        "The power series y in x that solves the equation. Where there are several, `start` is its value at x = 0.",
        ["coefficients(implicit_series(A == 1 + x*A^3, A, x), x, 6)", "[1, 1, 3, 12, 55, 273]"],
        implicit_series,
    )
    .quoted(quote_implicit_series),
];

fn implicit_series(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let mut env = call.env.clone();
    it.declare(call.plain[1], &mut env);
    if call.plain[2].as_name().is_some() {
        it.declare(call.plain[2], &mut env);
    }
    let zero = match &call.plain[0].kind {
        Kind::Compare(left, rest) => match &rest[..] {
            [(Comparison::Relation(Relation::Equal), right)] => {
                it.evaluate_as::<Scalar>(left, &env)?.minus(&it.evaluate_as(right, &env)?)?
            }
            _ => return fail_at(call.plain[0].span, "expected one equation with `==`"),
        },
        _ => it.evaluate_as(call.plain[0], &env)?,
    };
    it.require_free_of_indices(call.name, &[zero.clone().into()])?;
    let (y, small) = (it.evaluate_as(call.plain[1], &env)?, it.evaluate_as(call.plain[2], &env)?);
    let start = call.plain.get(3).map(|start| it.evaluate_as(start, call.env)).transpose()?;
    Ok(expansion::implicit_series(&zero, &y, &small, start)?.into())
}

/// A start that is not given is found here, and stands in the theorem, where the checker confirms it as a simple root.
fn quote_implicit_series(quoter: &mut Quoter, call: &Written) -> Result<Term> {
    let Some(name) = call.plain[1].as_name() else {
        return undecided("in a statement, an implicit series has a plain name");
    };
    let (variable, equation) = quoter.in_indeterminate(name, call.plain[1], call.plain[0], call.env)?;
    let body = match equation {
        Term::Compare(left, Relation::Equal, right) => Term::Sum(vec![*left, right.negative()]),
        other if other.is_statement() => return fail_at(call.plain[0].span, "expected one equation with `==`"),
        other => other,
    };
    let to = quoter.term(call.plain[2], call.env)?;
    let from = match call.plain.get(3) {
        Some(start) => quoter.term(start, call.env)?,
        None if body.contains(&|part| matches!(part, Term::Call(..))) => {
            return undecided("in a statement, an implicit series whose equation calls a function needs its `start`");
        }
        None => {
            let series = expansion::implicit_series(
                &evaluated(&body, Vec::new())?,
                &variable,
                &evaluated(&to, Vec::new())?,
                None,
            )?;
            series
                .atoms()
                .filter_map(Atom::kernel)
                .map(|kernel| &kernel.arguments[1])
                .next()
                .unwrap_or(&series)
                .to_checkable_term()?
        }
    };
    Ok(Term::Fold(Box::new(Fold { operator: FoldOperator::Implicit, body, variable, from, to })))
}

fn bounded(power: &Integer) -> Result<i64> {
    let size = LIST_LENGTH.admit(power.unsigned_abs_ref())? as i64;
    Ok(if *power < 0 { -size } else { size })
}

/// The first argument, if it is a truncated series. It must be one in x that is known so far.
fn truncated<'a>(call: &'a Call, x: &Identifier, precision: &Integer) -> Result<Option<&'a Series>> {
    let Some(known) = call.values[0].as_native::<Truncated>() else { return Ok(None) };
    if known.x != *x || *precision > known.series.precision() {
        return fail(format!("the series is known only in {0}, up to O({0}^{1})", known.x, known.series.precision()));
    }
    Ok(Some(&known.series))
}

/// A series with its O-term.
#[derive(Clone)]
pub struct Truncated {
    x: Identifier,
    series: Series,
}

impl Truncated {
    fn with(&self, series: Series) -> Value {
        Native::value(Self { x: self.x.clone(), series })
    }

    /// Another operand as a series. A formula is expanded so far that it loses no precision.
    fn operand(&self, value: &Value) -> Result<Series> {
        match value.as_native::<Self>() {
            Some(other) if other.x == self.x => Ok(other.series.clone()),
            Some(other) => fail(format!("a series in {} and one in {} cannot be combined", self.x, other.x)),
            None => Ok(expansion::beside(&value.scalar()?, &self.x, &self.series)?),
        }
    }

    /// A function of the series, given what it does to a symbol.
    fn image(&self, function: &dyn Fn(&Scalar) -> algebra::exact::Result<Scalar>) -> Result<Value> {
        // The name is one that no user can write.
        let symbol = Identifier::infinity();
        Ok(self.with(expansion::with_series(
            &function(&Scalar::symbol(symbol.clone()))?,
            &self.x,
            (&symbol, &self.series),
        )?))
    }

    /// With a series that vanishes at 0 in place of x.
    fn of(&self, inner: &Value) -> Result<Value> {
        let series = self.operand(inner)?.normalised()?;
        if series.valuation() < 1 || series.leading().is_err() && self.series.valuation() < 0 {
            return expected(&format!("a series that vanishes at {} = 0", self.x), inner);
        }
        Ok(self.with(self.series.of_series(&series)?))
    }

    /// The nonzero terms, from the lowest power up.
    fn terms(&self) -> impl Iterator<Item = (i64, &Scalar)> {
        (self.series.valuation()..).zip(self.series.coefficients()).filter(|(_, c)| !c.is_zero())
    }
}

/// The function applied to the value, if that is a truncated series.
pub(super) fn image(
    value: &Value,
    function: &dyn Fn(&Scalar) -> algebra::exact::Result<Scalar>,
) -> Option<Result<Value>> {
    value.as_native::<Truncated>().map(|series| series.image(function))
}

/// The derivative of the value in its own variable, if it is a truncated series.
pub(super) fn derivative(value: &Value, x: &Identifier, times: usize) -> Option<Result<Value>> {
    let known = value.as_native::<Truncated>()?;
    let step = |series: Series, _| {
        if known.x == *x { series.derivative() } else { invalid(format!("the series is one in {}", known.x)) }
    };
    Some((0..times).try_fold(known.series.clone(), step).map(|series| known.with(series)).map_err(Into::into))
}

impl Display for Native<Truncated> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let power = |exponent: i64| match exponent {
            0 => Term::from(1),
            1 => Term::Symbol(self.x.clone()),
            _ => Term::Symbol(self.x.clone()).power(exponent.into()),
        };
        let mut sum = Vec::new();
        for (exponent, c) in self.terms() {
            let is_negative = c.formula().is_ok_and(|c| c.numerator().terms().iter().all(|term| term.coefficient < 0));
            let (top, bottom) = match if is_negative { c.negative() } else { c.clone() }.to_term() {
                Term::Quotient(top, bottom) => (*top, *bottom),
                whole => (whole, Term::from(1)),
            };
            let term = top * power(exponent.max(0)) / (bottom * power((-exponent).max(0)));
            sum.push(if is_negative { term.negative() } else { term });
        }
        sum.push(notation::function("O", [power(self.series.precision())]));
        Term::sum_of(sum).fmt(f)
    }
}

impl Object for Native<Truncated> {
    fn type_name(&self) -> &'static str {
        "a series"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["polynomial", "valuation", "precision"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        let term = |(power, c): (i64, &Scalar)| Scalar::symbol(self.x.clone()).integer_power(&power.into())?.times(c);
        Ok(Some(match name {
            "polynomial" => Scalar::sum(self.terms().map(term))?.into(),
            "valuation" => self.terms().next().map(|(power, _)| Scalar::Small(power)).into(),
            "precision" => Scalar::Small(self.series.precision()).into(),
            _ => return Ok(None),
        }))
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [inner] = arguments else { return fail("a series takes one argument") };
        self.of(inner).map(Some)
    }

    fn operators(&self) -> Option<&'static dyn Operators> {
        Some(&OnSeries)
    }

    fn words(&self) -> u64 {
        16 + self.series.coefficients().iter().map(Scalar::words).sum::<u64>()
    }
}

struct OnSeries;

impl Operators for OnSeries {
    fn negative(&self, value: &Value) -> Option<Result<Value>> {
        image(value, &|x| Ok(x.negative()))
    }

    fn operate(&self, left: &Value, operator: Operator, right: &Value) -> Option<Result<Value>> {
        let known = left.as_native::<Truncated>().or(right.as_native()).filter(|_| operator != Operator::Mod)?;
        let result = || {
            let (a, b) = (known.operand(left)?, known.operand(right)?);
            Ok(known.with(match operator {
                Operator::Plus => a.plus(&b),
                Operator::Minus => a.minus(&b),
                Operator::Times => a.times(&b),
                _ if b.normalised()?.leading().is_err() => invalid("the divisor is zero as far as it is known"),
                _ => a.over(&b),
            }?))
        };
        Some(result())
    }

    fn power(&self, base: &Value, exponent: &Scalar) -> Option<Result<Value>> {
        image(base, &|x| x.power(exponent))
    }
}
