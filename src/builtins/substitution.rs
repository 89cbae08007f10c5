//! `subs`, and the conditions that it tests.

use super::formulas::each_scalar;
use super::{FromValue, Written};
use crate::EvaluateAs;
use crate::declaration::commutes_with_substitution;
use algebra::exact::Error;
use algebra::symbolic::{Condition, Scalar, Substitution};
use check::term::Identifier;
use itertools::Itertools;
use lang::Interpreter;
use lang::error::{Result, fail_at, undecided};
use lang::function::Env;
use lang::primitive::{Form, Primitive};
use lang::symbols::Reach;
use lang::syntax::{Comparison, Expr, Kind, Name};
use lang::value::Value;

/// These tell members apart by their form, so a symbol is one member and its value may be another's twin.
const ON_SETS: [&str; 7] = ["set", "union", "intersection", "difference", "is_subset", "subsets", "table"];

pub(super) fn subs(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let (mut symbolic, mut values) = (call.env.clone(), Substitution::new());
    for (name, value) in &call.named {
        it.declare_name(name, value, &mut symbolic);
        let symbol = Identifier::from_value(&it.value_of(name, value.span, &symbolic))?;
        values.insert(symbol, it.evaluate_as(value, call.env)?);
    }
    let mut stems = Vec::new();
    for replacement in &call.plain[1..] {
        let Kind::Replacement(pair) = &replacement.kind else {
            return fail_at(replacement.span, "expected `x = value` or `x[i] = value`");
        };
        if values.insert(it.evaluate_as(&pair[0], call.env)?, it.evaluate_as(&pair[1], call.env)?).is_some() {
            return fail_at(pair[0].span, "this symbol is given twice");
        }
        let owners = std::iter::successors(Some(&pair[0]), |part| part.children().first().copied());
        stems.extend(owners.last().and_then(Expr::as_name));
    }
    // No name can give such a symbol its value first, so there would be nothing to compare with.
    if values.values().all(Scalar::is_constant) && reads_forms(it, call, &stems) {
        return undecided(
            "this may read a symbol with an index as a symbol; to put values into the result, give it a name first",
        );
    }
    let substituted = |it: &mut Interpreter, env: &Env| {
        each_scalar(&it.evaluate(call.plain[0], env)?, &|e| Ok(e.substitute(&values)?))
    };
    let effects = it.effects;
    let result = substituted(it, &symbolic)?;

    // `subs(f(n), n = 2)` must be f(2). Where f may have read the symbol as a symbol, the two are compared.
    if effects == it.effects
        && values.values().all(Scalar::is_constant)
        && reads_forms(it, call, &call.named.iter().map(|(name, _)| *name).collect_vec())
    {
        let mut numeric = symbolic.clone();
        for (name, place) in &call.named {
            let symbol = Identifier::from_value(&it.value_of(name, place.span, &symbolic))?;
            numeric = numeric.with(name, values[&symbol].clone().into());
        }
        match substituted(it, &numeric) {
            Ok(direct) if !it.equal(&direct, &result)?.holds => {
                return undecided(format!(
                    "this is {} with the values put in first, and {} with them put into the formula; \
                     for the latter, give the formula a name",
                    direct.brief(),
                    result.brief()
                ));
            }
            Err(error) if matches!(error.engine(), Some(Error::Stopped(_))) => return Err(error),
            _ => {}
        }
    }
    Ok(result)
}

/// Whether a symbol that gets a value goes into a set or a table, or into a function of the user's that may read its form.
fn reads_forms(it: &Interpreter, call: &Written, names: &[&Name]) -> bool {
    let is_substituted = |part: &Expr| part.as_name().is_some_and(|name| names.contains(&name));
    let may_read = |part: &Expr| match &part.kind {
        Kind::Set(_) => true,
        Kind::Index(_) | Kind::Compare(..) => Reach::of(it, &[], &[part], call.env).has_sets,
        Kind::Call(callee, _) if let Some(builtin) = it.builtin_named(callee, call.env) => {
            ON_SETS.contains(&builtin.name())
        }
        Kind::Call(callee, arguments) => {
            let reach = Reach::of(it, &[], &[callee], call.env);
            let builtins = reach.symbols.iter().filter_map(|symbol| it.primitive_named(symbol.as_str())).collect_vec();
            // A function that differentiates, say, is meant to take the symbol as one if it names it or is told it.
            let names_it = names.iter().any(|name| reach.symbols.contains(&Identifier::fixed(&name.text)));
            let is_told_it = arguments.len() > 1 && arguments.iter().any(|argument| is_substituted(&argument.value));
            let has_variables = builtins.iter().any(|builtin| takes_a_variable(*builtin));
            let is_formal = |name| name == "gcd" || !commutes_with_substitution(name);
            !(has_variables && (names_it || is_told_it))
                && (reach.has_sets || builtins.iter().any(|builtin| is_formal(builtin.name())))
        }
        _ => false,
    };
    // A local name may carry the symbol to another part.
    let binds = |part: &Expr| match &part.kind {
        Kind::Call(callee, _) => {
            it.builtin_named(callee, call.env).is_some_and(|builtin| matches!(builtin.form(), Form::Binder(_)))
        }
        kind => matches!(kind, Kind::Where(..)),
    };
    call.plain[0]
        .contains(&|part| part.contains(&is_substituted) && (may_read(part) || binds(part) && part.contains(&may_read)))
}

fn takes_a_variable(builtin: &dyn Primitive) -> bool {
    builtin.declares().is_some()
        || [
            "subs",
            "solve",
            "implicit_series",
            "integral",
            "closed_form",
            "recurrence",
            "find_root",
            "real_roots",
            "limit",
            "asymptotics",
        ]
        .contains(&builtin.name())
}

pub(super) fn provided(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let mut conditions = Vec::new();
    for written in &call.plain[1..] {
        gather_conditions(it, written, call.env, &mut conditions)?;
    }
    // A condition that fails is reported before any error that it was there to prevent.
    let guard = Scalar::ZERO.provided(&conditions)?;
    Ok(it.evaluate_as::<Scalar>(call.plain[0], call.env)?.plus(&guard)?.into())
}

pub(super) fn gather_conditions(it: &mut Interpreter, expr: &Expr, env: &Env, all: &mut Vec<Condition>) -> Result<()> {
    let refusal = || fail_at(expr.span, "expected a comparison, such as `n >= 4`");
    let Kind::Compare(first, rest) = &expr.kind else { return refusal() };
    let mut left: Scalar = it.evaluate_as(first, env)?;
    for (comparison, right) in rest {
        let Comparison::Relation(relation) = *comparison else { return refusal() };
        let right: Scalar = it.evaluate_as(right, env)?;
        all.push(Condition::new(std::mem::replace(&mut left, right.clone()), relation, right));
    }
    Ok(())
}
