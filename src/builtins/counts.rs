//! `count_points`, and a proved count as a value.

use super::guessing::formula;
use super::{Builtin, FromValue, Written};
use crate::EvaluateAs;
use crate::claim_fields::ClaimFields;
use algebra::exact::limits::LIST_LENGTH;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Natural, Rational, recurrence};
use algebra::symbolic::evaluate::{fraction, integer};
use check::certificate::Certificate;
use check::certificate::count::{Constituent, LatticeCount};
use check::term::{Counted, Decimal, Definition, Identifier, Points, Term, Theorem};
use lang::Interpreter;
use lang::binders::Binders;
use lang::error::{Result, fail, fail_at};
use lang::function::Env;
use lang::object::{Object, same_type};
use lang::quote::Quoter;
use lang::syntax::{Expr, Kind};
use lang::value::Value;
use prove::{self, Verdict};
use std::cell::OnceCell;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "count_points(variables, constraints, n)",
    "The number of non-negative integer values of the variables that meet the linear constraints, proved for all n >= 0. The constraints may hold `seq`, `and`, `or` and `not`. The count can be called at any n and used in `prove`, and has `generating_function`, `polynomials`, `period`, `degree` and `from`.",
    ["count_points([a, b, c], [a + 2*b + 3*c == n], n)(1000)", "83834"],
    count_points,
)];

const CLAIM_FIELDS: [&str; 6] = ["generating_function", "polynomials", "period", "degree", "from", "limit"];

/// A count prints no formula longer than this.
const PRINTED_CHARACTERS: usize = 700;

fn count_points(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let mut env = call.env.clone();
    it.declare(call.plain[0], &mut env);
    it.declare(call.plain[2], &mut env);
    let listed = it.evaluate(call.plain[0], &env)?;
    let variables = Identifier::from_value(&listed).map(|one| vec![one]).or_else(|_| Vec::from_value(&listed));
    let variables = variables.map_err(|error| error.at(call.plain[0].span))?;
    let parameter = it.evaluate_as(call.plain[2], &env)?;
    let (mut quoter, mut constraints) = (Quoter::new(it), Vec::new());
    quote_constraints(&mut quoter, call.plain[1], &env, &mut constraints)?;
    let Theorem { definitions, conditions, .. } = quoter.theorem(Term::Boolean(true), constraints)?;
    count(it, &Counted::Points(Points { variables, parameter, constraints: conditions, definitions }))
}

fn quote_constraints(quoter: &mut Quoter, expr: &Expr, env: &Env, all: &mut Vec<Term>) -> Result<()> {
    let is_range = |callee: &Expr| {
        quoter.it.builtin_named(callee, env).is_some_and(|builtin| ["seq", "all"].contains(&builtin.name()))
    };
    match &expr.kind {
        Kind::List(parts) | Kind::Set(parts) => {
            parts.iter().try_for_each(|part| quote_constraints(quoter, part, env, all))
        }
        Kind::Call(callee, arguments)
            if is_range(callee)
                && let Ok(binders) = Binders::of("seq", arguments)
                && !binders.clauses.is_empty() =>
        {
            let visit = &mut |quoter: &mut Quoter, env: &Env| quote_constraints(quoter, binders.body, env, all);
            quoter.each_of(&binders, env, visit)
        }
        Kind::Name(name) if quoter.it.value_of(name, expr.span, env).items().is_some() => fail_at(
            expr.span,
            "the constraints must be written out here, since a stored comparison is only true or false",
        ),
        _ => quoter.term(expr, env).map(|term| all.push(term)),
    }
}

pub(super) fn count(it: &mut Interpreter, counted: &Counted) -> Result<Value> {
    let verdict = it.record(prove::count::count(counted)?);
    Ok(Value::object(Count { verdict, series: OnceCell::new() }))
}

struct Count {
    verdict: Verdict,
    /// The numerator and the denominator of the generating function.
    series: OnceCell<[Univariate; 2]>,
}

fn polynomial(coefficients: &[Decimal]) -> Univariate {
    Univariate::new(coefficients.iter().map(|c| integer(c).into()).collect())
}

/// The fields of a verdict on a count.
pub const LATTICE_COUNT: ClaimFields = ClaimFields {
    names: &CLAIM_FIELDS,
    is_stated_by: |certificate| matches!(certificate, Certificate::LatticeCount(..)),
    read: |certificate, name| match certificate {
        Certificate::LatticeCount(claim, _) => claim_field(claim, name),
        _ => Ok(None),
    },
    ..ClaimFields::NONE
};

fn claim_field(claim: &LatticeCount, name: &str) -> Result<Option<Value>> {
    let n = claim.counted.parameter();
    Ok(Some(match name {
        "generating_function" => formula(&claim.generating_function(&Identifier::fresh("x", |name| *name == n)))?,
        "polynomials" if claim.polynomials.is_empty() => Value::None,
        "polynomials" => {
            Value::list(claim.polynomials.iter().map(|part| formula(&part.term(&n))).collect::<Result<Vec<_>>>()?)?
        }
        "period" => claim.period.0.into(),
        "degree" => claim.degree.0.into(),
        "from" => claim.from.0.into(),
        "limit" => claim.limit.as_ref().map(fraction).into(),
        _ => return Ok(None),
    }))
}

impl Count {
    fn claim(&self) -> &LatticeCount {
        let Some(Certificate::LatticeCount(claim, _)) = self.verdict.certificate() else {
            unreachable!("a count is made only from its accepted claim")
        };
        claim
    }

    fn at(&self, index: Natural) -> Result<Rational> {
        let claim = self.claim();
        let residue = usize::try_from(&(&index % Natural::from(claim.period.0))).expect("it is below the period");
        if let Some(Constituent { coefficients, divisor }) =
            claim.polynomials.get(residue).filter(|_| index >= claim.from.0)
        {
            return Ok(polynomial(coefficients).at(&index.into())? / Rational::from(integer(divisor)));
        }
        let degree =
            LIST_LENGTH.admit(claim.denominator.iter().map(|factor| factor.step.0 * factor.power.0).sum::<usize>())?;
        let [top, bottom] = self.series.get_or_init(|| {
            let mut bottom = vec![Integer::ZERO; degree + 1];
            bottom[0] = Integer::ONE;
            for step in claim.denominator.iter().flat_map(|factor| std::iter::repeat_n(factor.step.0, factor.power.0)) {
                (step..=degree).rev().for_each(|place| bottom[place] = &bottom[place] - &bottom[place - step]);
            }
            [polynomial(&claim.numerator), Univariate::new(bottom.into_iter().map(Into::into).collect())]
        });
        Ok(recurrence::coefficient(top, bottom, index)?)
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.verdict.status(), self.claim().describe(PRINTED_CHARACTERS))
    }
}

impl Object for Count {
    fn type_name(&self) -> &'static str {
        "a count"
    }

    fn field_names(&self) -> Vec<&'static str> {
        ["status"].into_iter().chain(CLAIM_FIELDS).chain(["claim", "certificate"]).collect()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        if self.field_names().contains(&name) { crate::proof::field(&self.verdict, name) } else { Ok(None) }
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        match arguments {
            [Value::Scalar(x)] if !x.is_constant() => {
                fail("outside `prove` a count takes a number; its formulas are `.polynomials`, one for each residue")
            }
            [index] => Ok(Some(self.at(Natural::from_value(index)?)?.into())),
            _ => fail(format!("a count takes one argument, not {}", arguments.len())),
        }
    }

    fn definitions(&self, name: &Identifier, _taken: Vec<Identifier>) -> Option<Vec<Definition>> {
        Some(vec![Definition::counting(name.clone(), self.claim().counted.clone())])
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.verdict.clone()))
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        let other: &Self = same_type(other);
        self.claim().counted.to_string().cmp(&other.claim().counted.to_string())
    }
}
