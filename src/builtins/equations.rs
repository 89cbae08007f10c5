//! `solve`, for equations and for inequalities.

use super::arguments::list_of;
use super::native::prints_as_itself;
use super::{Builtin, EvaluateAs, FromValue, Native, Written};
use algebra::symbolic::Scalar;
use algebra::symbolic::solve::{self, End, RealSet};
use check::term::{Identifier, Relation};
use itertools::Itertools;
use lang::Interpreter;
use lang::binders::Binders;
use lang::error::{Result, fail_at};
use lang::function::Env;
use lang::object::Object;
use lang::syntax::{Comparison, Expr, Kind};
use lang::value::{Items, Value};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "solve(equations, unknowns, complex = false)",
    "The list of real solutions, or of complex ones: values for one unknown, lists of values for a list of them. It finds them all if there are finitely many. Other symbols are generic, and an unknown that stays free stands for itself. For inequalities in one unknown it gives the set of real solutions, which has `in` and `intervals`.",
    ["solve([x + y == a, x - y == 1], [x, y])", "[[(a + 1)/2, (a - 1)/2]]"],
    solve_written,
)];

fn solve_written(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let mut env = call.env.clone();
    it.declare(call.plain[1], &mut env);
    let declared = it.evaluate(call.plain[1], &env)?;
    let single = Identifier::from_value(&declared).ok();
    let unknowns = single
        .clone()
        .map_or_else(|| Vec::from_value(&declared), |one| Ok(vec![one]))
        .map_err(|error| error.at(call.plain[1].span))?;
    if let Some(twice) = unknowns.iter().duplicates().next() {
        return fail_at(call.plain[1].span, format!("the unknown `{twice}` stands twice"));
    }
    let is_complex = match call.named.first() {
        Some((name, setting)) if &*name.text == "complex" && call.named.len() == 1 => {
            it.evaluate_as(setting, call.env)?
        }
        Some((_, setting)) => return fail_at(setting.span, "the only keyword is `complex`; to compare, write `==`"),
        None => false,
    };
    if is_inequality(call.plain[0]) {
        return match &unknowns[..] {
            [x] if !is_complex => solve_inequality(it, call.plain[0], x, &env),
            _ => fail_at(
                call.plain[0].span,
                "expected equations with `==`; an inequality is solved for one real unknown",
            ),
        };
    }
    let (mut equations, complex_roots) = (Vec::new(), it.complex_roots());
    collect_equations(it, call.plain[0], &env, &mut equations)?;
    let is_real = !is_complex && it.complex_roots() == complex_roots;
    let zeros = equations.iter().map(|(difference, _)| difference.clone()).collect_vec();
    it.require_free_of_indices("`solve`", &zeros.iter().cloned().map(Value::Scalar).collect_vec())?;
    let solve = if is_complex { solve::solve_complex } else { solve::solve };
    let (found, mut solutions) = (solve(&zeros, &unknowns)?, Items::default());
    // Testing algebraic numbers is costly, and needless if nothing was divided by.
    if found.iter().flatten().flat_map(Scalar::atoms).any(|atom| atom.as_algebraic().is_some())
        && it.watching(|it| collect_equations(it, call.plain[0], &env, &mut Vec::new())).1.is_empty()
    {
        equations.clear();
    }
    'solutions: for solution in found {
        // A pole that cancelled from a formula is still a pole of the equation as written.
        for (_, (equation, env)) in equations.iter().filter(|_| solution.iter().all(Scalar::is_constant)) {
            let named = unknowns
                .iter()
                .zip(&solution)
                .filter_map(|(unknown, value)| Some((it.names.find(unknown.as_str())?, value)));
            let env = named.fold(env.clone(), |env, (name, value)| env.with(&name, value.clone().into()));
            if has_pole(it, equation, &env, is_real) {
                continue 'solutions;
            }
        }
        solutions.push(if single.is_some() { solution[0].clone().into() } else { Value::list(solution)? })?;
    }
    Ok(solutions.into_list())
}

/// Whether it is undefined as it was written, over the reals or with complex roots.
fn has_pole(it: &mut Interpreter, expr: &Expr, env: &Env, is_real: bool) -> bool {
    let value = if is_real { it.over_the_reals(|it| it.evaluate(expr, env)) } else { it.evaluate(expr, env) };
    value.is_err_and(|error| error.engine().is_some_and(algebra::exact::Error::is_undefined))
}

/// Left minus right, with the equation as it was written.
type Equation<'a> = (Scalar, (&'a Expr, Env));

fn collect_equations<'a>(
    it: &mut Interpreter,
    expr: &'a Expr,
    env: &Env,
    equations: &mut Vec<Equation<'a>>,
) -> Result<()> {
    match &expr.kind {
        Kind::List(all) | Kind::Set(all) | Kind::And(all) => {
            all.iter().try_for_each(|one| collect_equations(it, one, env, equations))
        }
        Kind::Compare(first, rest) => {
            let left: Scalar = it.evaluate_as(first, env)?;
            for (comparison, right) in rest {
                if *comparison != Comparison::Relation(Relation::Equal) {
                    return fail_at(expr.span, "expected an equation with `==`");
                }
                equations.push((left.minus(&it.evaluate_as(right, env)?)?, (expr, env.clone())));
            }
            Ok(())
        }
        Kind::Call(callee, arguments)
            if it.builtin_named(callee, env).is_some_and(|builtin| builtin.name() == "seq")
                && let Ok(Binders { body, clauses }) = Binders::of("seq", arguments) =>
        {
            it.each_binding(&clauses, env, &mut |it, env| collect_equations(it, body, env, equations).map(|()| true))
                .map(drop)
        }
        _ => {
            let value = it.evaluate(expr, env)?;
            let zeros = if value.items().is_some() {
                Vec::from_value(&value)
            } else {
                Scalar::from_value(&value).map(|zero| vec![zero])
            };
            let zeros = zeros.or_else(|_| {
                fail_at(expr.span, "expected equations that are written out, or formulas to set to zero")
            })?;
            equations.extend(zeros.into_iter().map(|zero| (zero, (expr, env.clone()))));
            Ok(())
        }
    }
}

/// Whether a condition has more than equations that must all hold.
fn is_inequality(condition: &Expr) -> bool {
    match &condition.kind {
        Kind::List(all) | Kind::Set(all) | Kind::And(all) => all.iter().any(is_inequality),
        Kind::Compare(_, rest) => {
            rest.iter().any(|(sign, _)| matches!(sign, Comparison::Relation(r) if *r != Relation::Equal))
        }
        Kind::Or(_) | Kind::Not(_) => true,
        _ => false,
    }
}

/// Comparisons, and their combinations.
enum Condition<'a> {
    /// The difference of two sides, its relation to 0, and the sides as they were written.
    Sign(Scalar, Relation, [&'a Expr; 2]),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<'a> Condition<'a> {
    fn read(it: &mut Interpreter, written: &'a Expr, env: &Env) -> Result<Self> {
        let mut parts = |all: &'a [Expr]| all.iter().map(|part| Self::read(it, part, env)).collect::<Result<Vec<_>>>();
        Ok(match &written.kind {
            Kind::List(all) | Kind::Set(all) | Kind::And(all) => Self::All(parts(all)?),
            Kind::Or(all) => Self::Any(parts(all)?),
            Kind::Not(part) => Self::Not(Box::new(Self::read(it, part, env)?)),
            Kind::Compare(first, rest) => {
                let (mut left, mut signs) = (&**first, Vec::new());
                for (comparison, right) in rest {
                    let Comparison::Relation(relation) = comparison else {
                        return fail_at(written.span, "`in` is not solved for");
                    };
                    let difference = it.evaluate_as::<Scalar>(left, env)?.minus(&it.evaluate_as(right, env)?)?;
                    it.note_critical(&difference);
                    signs.push(Self::Sign(difference, *relation, [std::mem::replace(&mut left, right), right]));
                }
                Self::All(signs)
            }
            _ => return fail_at(written.span, "expected comparisons that are written out"),
        })
    }

    /// `None` where it is undefined. A false part decides `and`, and a true one `or`, whatever the others are.
    fn truth(
        &self,
        it: &mut Interpreter,
        env: &Env,
        point: (&Identifier, &Scalar),
    ) -> algebra::exact::Result<Option<bool>> {
        let (parts, decisive) = match self {
            Self::Sign(_, _, sides) if sides.iter().any(|side| has_pole(it, side, env, true)) => return Ok(None),
            Self::Sign(difference, relation, _) => {
                return match difference.at(point.0, point.1.clone()).and_then(|value| value.sign()) {
                    Err(error) if error.is_undefined() => Ok(None),
                    sign => Ok(Some(relation.accepts(sign?))),
                };
            }
            Self::Not(part) => return Ok(part.truth(it, env, point)?.map(|holds| !holds)),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let truths: Vec<_> = parts.iter().map(|part| part.truth(it, env, point)).try_collect()?;
        Ok(if truths.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!truths.contains(&None)).then_some(!decisive)
        })
    }
}

fn solve_inequality(it: &mut Interpreter, written: &Expr, x: &Identifier, env: &Env) -> Result<Value> {
    let (condition, formulas) = it.watching(|it| it.over_the_reals(|it| Condition::read(it, written, env)));
    let (condition, name) = (condition?, it.names.find(x.as_str()));
    it.require_free_of_indices("`solve`", &formulas.iter().cloned().map(Value::Scalar).collect_vec())?;
    let set = RealSet::of(&formulas, x, &mut |point| {
        let env = name.as_ref().map_or_else(|| env.clone(), |name| env.with(name, point.clone().into()));
        Ok(condition.truth(it, &env, (x, point))? == Some(true))
    })?;
    Ok(Native::value(set))
}

prints_as_itself!(RealSet);

impl Object for Native<RealSet> {
    fn type_name(&self) -> &'static str {
        "a set of real numbers"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["intervals"]
    }

    /// Each interval is its two ends, with `none` where it has no bound.
    fn field(&self, name: &str) -> Result<Option<Value>> {
        let ends = |interval: &[Option<End>; 2]| {
            Value::list(interval.iter().map(|end| Value::from(end.as_ref().map(|end| end.at.clone()))))
        };
        (name == "intervals").then(|| list_of(&self.intervals, ends)).transpose()
    }

    fn has_member(&self, value: &Value) -> Result<Option<bool>> {
        Ok(Some(self.contains(&value.real()?)?))
    }
}
