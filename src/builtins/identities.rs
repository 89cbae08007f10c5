//! Integrals, and recurrences that are derived and proved.

use super::{Builtin, FromValue, Written};
use crate::EvaluateAs;
use crate::Native;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::evaluated;
use check::term::{Coefficient, Constant, Fold, FoldOperator, Identifier, Term, Theorem};
use lang::Interpreter;
use lang::error::{Result, fail, fail_at, undecided};
use lang::function::Env;
use lang::object::Object;
use lang::quote::Quoter;
use lang::syntax::{Expr, Kind, Name};
use lang::value::Value;
use prove::Verdict;
use prove::holonomic::recurrence::{Derived, Subject};
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "recurrence(e, n)",
    "Derives and proves a linear recurrence for e in n, with polynomial coefficients. It is a verdict that also has `order`, `coefficients` (those of a(n), a(n - 1), ...), `operator`, `holds_from`, and for the generating function y in x its `differential_equation` and, if one is found and proved, its `algebraic_equation`. The order is not certified to be the least.",
    ["recurrence(sum(binomial(n, k)^2, k = 0..n), n).coefficients", "[n, 2 - 4*n]"],
    |it, call| {
        let subject = subject(it, call, &[])?;
        let mut derived = subject.derive().map_err(|error| lang::error::Error::from(error).at(call.plain[0].span))?;
        derived.verdict = it.record(derived.verdict);
        Ok(Native::value(Proved { derived, subject }))
    },
),
    Builtin::on_syntax(
        "integral(e, x = a..b)",
        "The definite integral: exact where it is elementary, and else a constant known to any precision. The ends may be infinite. In `prove` and `recurrence` the integrand may have parameters.",
        ["integral(x^2*(1 - x)^2, x = 0..1)", "1/30"],
        |it, call| {
            let (name, ends) = range(call)?;
            let mut env = call.env.clone();
            it.declare_name(name, &ends[0], &mut env);
            let x = Identifier::from_value(&it.value_of(name, ends[0].span, &env))?;
            let ends = [it.evaluate_signed_bound(&ends[0], call.env)?, it.evaluate_bound(&ends[1], call.env)?];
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

/// An expression, as the statement of a theorem with these conditions.
pub(super) fn quoted_expression(it: &mut Interpreter, expr: &Expr, conditions: &[&Expr], env: &Env) -> Result<Theorem> {
    let mut quoter = Quoter::new(it);
    let (term, conditions) = (quoter.term(expr, env)?, quoter.terms(conditions.iter().copied(), env)?);
    if term.is_statement() {
        return fail_at(expr.span, "expected an expression, not a statement");
    }
    let theorem = quoter.theorem(term, conditions)?;
    if theorem.counts() > 0 {
        return undecided("a count has its formula already, as `.polynomials` and `.generating_function`");
    }
    Ok(theorem)
}

/// The first argument as a sequence in the second.
pub(super) fn subject(it: &mut Interpreter, call: &Written, conditions: &[&Expr]) -> Result<Subject> {
    let mut env = call.env.clone();
    it.declare(call.plain[1], &mut env);
    let n = it.evaluate_as::<Identifier>(call.plain[1], &env)?;
    Ok(Subject::new(quoted_expression(it, call.plain[0], conditions, &env)?, n))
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

/// A sequence, and the recurrence that was derived for it.
pub(super) struct Proved {
    pub derived: Derived,
    subject: Subject,
}

impl Proved {
    /// A symbol for the generating function, which is no parameter of the sequence.
    fn unused(&self, stem: &str) -> Identifier {
        Identifier::fresh(stem, |name| self.subject.theorem.variables().contains(name))
    }
}

/// The fields that are `none` without a proof.
const OF_RECURRENCE: [&str; 6] =
    ["order", "coefficients", "operator", "holds_from", "differential_equation", "algebraic_equation"];

impl Display for Native<Proved> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.derived.verdict.fmt(f)
    }
}

impl Object for Native<Proved> {
    fn type_name(&self) -> &'static str {
        "a recurrence"
    }

    fn field_names(&self) -> Vec<&'static str> {
        [&["status", "claim", "reason"][..], &OF_RECURRENCE, &["certificate"]].concat()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            _ if OF_RECURRENCE.contains(&name) && self.derived.verdict.accepted().is_none() => Value::None,
            "order" => (self.derived.coefficients.len() - 1).into(),
            "coefficients" => Value::list(self.derived.coefficients.clone())?,
            "operator" => Native::value(self.derived.operator()?),
            "differential_equation" => {
                Native::value(self.subject.differential_equation(&self.derived, &self.unused("x"))?)
            }
            "algebraic_equation" => match self.subject.algebraic_equation(&self.unused("x"), &self.unused("y"))? {
                Some((equation, _)) => evaluated(&equation, Vec::new())?.into(),
                None => Value::None,
            },
            "holds_from" => self.derived.from.clone().into(),
            _ => return crate::proof::field(&self.derived.verdict, name),
        }))
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.derived.verdict.clone()))
    }
}
