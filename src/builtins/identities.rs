//! Integrals, and recurrences that are derived and proved.

use super::{Builtin, FromValue, Written};
use crate::EvaluateAs;
use crate::Native;
use algebra::symbolic::Scalar;
use check::term::{Coefficient, Constant, Fold, FoldOperator, Identifier, Term};
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::object::Object;
use lang::quote::Quoter;
use lang::syntax::{Expr, Kind, Name};
use lang::value::Value;
use prove::Verdict;
use prove::holonomic::recurrence::{Derived, Subject};
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "recurrence(e, n)",
    "Derives and proves a linear recurrence for e in n, with polynomial coefficients. It is a verdict that also has `order`, `coefficients` (those of a(n), a(n - 1), ...), `operator` and `holds_from`. The order is not certified to be the least.",
    ["recurrence(sum(binomial(n, k)^2, k = 0..n), n).coefficients", "[n, 2 - 4*n]"],
    |it, call| {
        let mut derived = subject(it, call)?.derive().map_err(|error| lang::error::Error::from(error).at(call.plain[0].span))?;
        derived.verdict = it.record(derived.verdict);
        Ok(Native::value(derived))
    },
),
    Builtin::on_syntax(
        "integral(e, x = a..b)",
        "The definite integral, where it is elementary. The upper end may be `infinity`. In `prove` and `recurrence` the integrand may have a parameter in its exponents.",
        ["integral(x^2*(1 - x)^2, x = 0..1)", "1/30"],
        |it, call| {
            let (name, ends) = range(call)?;
            let mut env = call.env.clone();
            it.declare_name(name, &ends[0], &mut env);
            let x = Identifier::from_value(&it.value_of(name, ends[0].span, &env))?;
            let ends = [it.evaluate_as(&ends[0], call.env)?, it.evaluate_bound(&ends[1], call.env)?];
            let integrand: Scalar = it.evaluate_as(call.plain[0], &env)?;
            it.require_free_of_indices("`integral`", &[integrand.clone().into()])?;
            Ok(integrand.integral(&x, &ends)?.into())
        },
    )
    .scoped(lang::primitive::Scoping::Capturing)
    .quoted(|quoter, call| {
        let (name, ends) = range(call)?;
        let (from, to) = (quoter.term(&ends[0], call.env)?, quoter.bound(&ends[1], call.env)?);
        let (variable, body) = quoter.in_indeterminate(name, &ends[0], call.plain[0], call.env)?;
        let to = to.unwrap_or(Term::Constant(Constant::Infinity));
        Ok(Term::Fold(Box::new(Fold { operator: FoldOperator::Integral, body, variable, from, to })))
    }),
];

fn range<'a>(call: &Written<'a>) -> Result<(&'a Name, &'a [Expr; 2])> {
    match call.named[..] {
        [(name, range)] if let Kind::Range(ends) = &range.kind => Ok((name, ends)),
        _ => fail("`integral` needs one range, as in `x = 0..1`"),
    }
}

/// The first argument as a sequence in the second.
pub(super) fn subject(it: &mut Interpreter, call: &Written) -> Result<Subject> {
    let mut env = call.env.clone();
    it.declare(call.plain[1], &mut env);
    let n = it.evaluate_as::<Identifier>(call.plain[1], &env)?;
    let mut quoter = Quoter::new(it);
    let term = quoter.term(call.plain[0], &env)?;
    if term.is_statement() {
        return Err(lang::error::Error::from(algebra::exact::Error::Invalid(
            "expected an expression, not a statement".into(),
        ))
        .at(call.plain[0].span));
    }
    let theorem = quoter.theorem(term, Vec::new())?;
    if theorem.counts() > 0 {
        return undecided("a count has its formula already, as `.polynomials` and `.generating_function`");
    }
    Ok(Subject::new(theorem, n))
}

/// `coefficient(e, x, n)` in a statement. The x in any formula that e names is the same x.
pub(super) fn quote_coefficient(quoter: &mut Quoter, call: &Written) -> Result<Term> {
    let Some(name) = call.plain[1].as_name() else {
        return undecided("in a statement, the variable of a series is a plain name");
    };
    let (variable, series) = quoter.in_indeterminate(name, call.plain[1], call.plain[0], call.env)?;
    // The interpreter reads the index with the variable declared too.
    let index = quoter.term(call.plain[2], &call.env.with(name, Scalar::symbol(variable.clone()).into()))?;
    if index.free_symbols().contains(&variable) {
        return undecided("the index of a coefficient has the variable of its series");
    }
    Ok(Term::Coefficient(Box::new(Coefficient { series, variable, index })))
}

impl Display for Native<Derived> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.verdict.fmt(f)
    }
}

impl Object for Native<Derived> {
    fn type_name(&self) -> &'static str {
        "a recurrence"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["status", "claim", "reason", "order", "coefficients", "operator", "holds_from", "certificate"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            "order" | "coefficients" | "operator" | "holds_from" if self.verdict.accepted().is_none() => Value::None,
            "order" => (self.coefficients.len() - 1).into(),
            "coefficients" => Value::list(self.coefficients.clone())?,
            "operator" => Native::value(self.operator()?),
            "holds_from" => self.from.clone().into(),
            _ => return crate::proof::field(&self.verdict, name),
        }))
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.verdict.clone()))
    }
}
