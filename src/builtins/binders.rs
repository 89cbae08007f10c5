//! The builtins in which `k = a..b` or `k in L` binds a variable. The compiler makes loops of them. Here they are
//! declared, and quoted.

use super::{Builtin, Call, Written};
use crate::Native;
use algebra::exact::limits::STEPS;
use algebra::symbolic::notation::when;
use check::term::{Fold, FoldOperator, Identifier, Term, joined};
use lang::Interpreter;
use lang::binders::{Binder, Binders, Clause};
use lang::error::{Result, fail, fail_at};
use lang::function::Env;
use lang::primitive::Form;
use lang::quote::Quoter;
use lang::syntax::{Expr, Kind, Name};
use lang::value::Value;
use prove::Verdict;

/// With no range it takes a collection.
macro_rules! fold {
    ($binder:ident, $signature:literal, $summary:literal, $example:expr) => {
        Builtin::new($signature, $summary, $example, |it, call| fold_members(it, Binder::$binder, call))
            .compiled_as(Form::Binder(Binder::$binder))
            .consuming(0)
    };
}

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "seq(e, k = a..b, more...)",
        "The list of the values of e. The variable may also run over a list, a set or the keys of a table, as in `k in L`. More ranges may follow, and conditions on the variables before them. So too for the other functions here.",
        ["[seq(k^2, k = 1..5), seq(d, d in divisors(30), d > 5)]", "[[1, 4, 9, 16, 25], [6, 10, 15, 30]]"],
        |_, _| fail("`seq` needs a range, as in `k = 1..10`"),
    )
    .compiled_as(Form::Binder(Binder::Seq))
    .written_out(|quoter, call| quoter.sequence(call)),
    fold!(
        Sum,
        "sum(e, k = a..b, more...)",
        "The sum, which is 0 if empty and stays unevaluated if a bound is symbolic. `sum(L)` adds up a list. A series may run to `infinity`, and from `-infinity`. It is then exact, or a constant known to any precision.",
        ["sum(1/k^2, k = 1..4)", "205/144"]
    )
    .quoted(|quoter, call| quote_call(quoter, Binder::Sum, call)),
    fold!(
        Product,
        "product(e, k = a..b, more...)",
        "The product, which is 1 if empty. `product(L)` multiplies out a list.",
        ["product(x + k, k = 0..2)", "x^3 + 3*x^2 + 2*x"]
    )
    .quoted(|quoter, call| quote_call(quoter, Binder::Product, call)),
    fold!(
        Count,
        "count(e, k = a..b, more...)",
        "For how many k e holds. `count(L)` counts the true members of a list.",
        ["count(is_prime(k), k = 1..100)", "25"]
    )
    .quoted(|quoter, call| quote_call(quoter, Binder::Count, call)),
    fold!(
        All,
        "all(e, k = a..b, more...)",
        "Whether e holds for every k. `all(L)` asks it of a list.",
        ["all(k^2 >= k, k = 0..100)", "true"]
    )
    .predicate(|quoter, call| quote_call(quoter, Binder::All, call)),
    fold!(
        Any,
        "any(e, k = a..b, more...)",
        "Whether e holds for some k. `any(L)` asks it of a list.",
        ["any(k^2 == 50, k = 0..100)", "false"]
    )
    .predicate(|quoter, call| quote_call(quoter, Binder::Any, call)),
    Builtin::on_syntax(
        "check_range(e, k = a..b, more...)",
        "Tests e at every k. The verdict is `conjectured`, with how far it was checked, or `undecided`, with the first failure: nothing here goes to the checker.",
        [
            "check_range(2^k > k, k = 0..1000)",
            "conjectured: 2^k > k holds for k = 0..1000, all 1001 cases checked exactly; not proved",
        ],
        check_range,
    ),
];

fn fold_members(it: &mut Interpreter, binder: Binder, call: &Call) -> Result<Value> {
    match &call.values[..] {
        [Value::Table(_)] => fail("this takes a list; of a table, take its `keys` or its `values`"),
        [_] => it.fold_members(binder, &mut call.each(0)?),
        _ => fail("without a range, this takes one list"),
    }
}

fn quote_call(quoter: &mut Quoter, binder: Binder, call: &Written) -> Result<Term> {
    let Binders { body, clauses } = call.binders()?;
    if clauses.is_empty() {
        return Ok(written_out(
            binder,
            quoter.list(body, call.env)?.into_iter().map(|item| counted(binder, item)).collect(),
        ));
    }
    // Out of brackets, `k in L` may be meant as a range, so it makes no k a variable of the theorem.
    for &clause in clauses.iter().filter(|clause| !call.is_bracketed(clause.expr())) {
        let is_bound = |name| clauses.iter().any(|other| other.variable() == Some(name));
        if clause.name_to_have_a_value().is_some_and(|name| !is_bound(name)) {
            quoter.it.admit_filter(clause, call.env)?;
        }
    }
    quote(quoter, binder, body, &clauses, call.env)
}

/// A count is a sum of ones.
fn counted(binder: Binder, item: Term) -> Term {
    if binder == Binder::Count { when(item, 1, 0) } else { item }
}

fn quote(quoter: &mut Quoter, binder: Binder, body: &Expr, clauses: &[Clause], env: &Env) -> Result<Term> {
    let Some((clause, inner)) = clauses.split_first() else { return Ok(counted(binder, quoter.term(body, env)?)) };
    let item = |quoter: &mut Quoter, env: &Env| quoter.strictly(|quoter| quote(quoter, binder, body, inner, env));
    let Clause::Bind(name, range) = *clause else {
        let (condition, item) =
            (quoter.term(clause.expr(), env)?, quoter.under_a_condition(|quoter| item(quoter, env))?);
        return Ok(match binder {
            Binder::All => Term::Implies(Box::new(condition), Box::new(item)),
            Binder::Any => Term::And(vec![condition, item]),
            Binder::Product => when(condition, item, 1),
            _ => when(condition, item, 0),
        });
    };
    let scope: Vec<_> = inner.iter().map(|clause| clause.expr()).chain([body]).collect();
    // An entry such as `L[k]` has no meaning as a term, so a range with one is written out if it can be.
    let has_entry = scope.iter().any(|expr| expr.contains(&|part| matches!(part.kind, Kind::Index(_))));
    if let Kind::Range(ends) = &range.kind
        && !(has_entry && quoter.is_constant_range(ends, env)?)
    {
        let infinity = || Term::Symbol(Identifier::infinity());
        let (from, to) = (quoter.term_at_end(&ends[0], env)?, quoter.bound(&ends[1], env)?.unwrap_or_else(infinity));
        let (mut symbols, body) = quoter.binding(&[name], &scope, env, item)?;
        return Ok(Term::Fold(Box::new(Fold {
            operator: operator(binder),
            body,
            variable: symbols.remove(0),
            from,
            to,
        })));
    }
    let mut items = Vec::new();
    // Statements that are defined everywhere may be asked in any order.
    if matches!(binder, Binder::All | Binder::Any) && inner.iter().all(|clause| clause.variable().is_none()) {
        quoter
            .each_in_any_order((name, range), env, &mut |quoter, env| item(quoter, env).map(|item| items.push(item)))?;
        if items.iter().all(|item| quoter.is_surely_defined(item))
            || matches!(range.kind, Kind::List(_) | Kind::Range(_))
        {
            return Ok(written_out(binder, items));
        }
        items.clear();
    }
    quoter.each_binding(&clauses[..1], env, &mut |quoter, env| item(quoter, env).map(|item| items.push(item)))?;
    Ok(written_out(binder, items))
}

fn operator(binder: Binder) -> FoldOperator {
    match binder {
        Binder::Product => FoldOperator::Product,
        Binder::All => FoldOperator::All,
        Binder::Any => FoldOperator::Any,
        _ => FoldOperator::Sum,
    }
}

fn written_out(binder: Binder, items: Vec<Term>) -> Term {
    match operator(binder) {
        FoldOperator::Sum => Term::Sum(items),
        FoldOperator::Product => Term::Product(items),
        FoldOperator::All => Term::And(items),
        _ => Term::Or(items),
    }
}

fn check_range(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let (Binders { body, clauses }, mut cases, mut last) =
        (call.binders()?.required(call.name)?, 0_u64, Env::default());
    let holds = it.each_binding(&clauses, call.env, &mut |it, env| {
        (cases, last) = (STEPS.admit(cases + 1)? as u64, env.clone());
        it.holds(body, env)
    })?;
    if cases == 0 {
        return fail_at(clauses[0].expr().span, "the range is empty, so there is nothing to check");
    }
    let claim = it.text_of(body);
    let as_written = |clause: &Clause| match *clause {
        Clause::Bind(name, range) => format!("{} = {}", name.text, it.text_of(range)),
        Clause::Filter(condition) => it.text_of(condition).into(),
    };
    let at_last = |name: &Name| format!("{} = {}", name.text, Value::from(last.get(name)));
    Ok(Native::value(if holds {
        let ranges = joined(clauses.iter().map(as_written), ", ");
        Verdict::conjectured(format!("{claim} holds for {ranges}, all {cases} cases checked exactly; not proved"))
    } else {
        let point = joined(clauses.iter().filter_map(|clause| clause.variable()).map(at_last), ", ");
        Verdict::undecided(format!("{claim} fails at {point} (uncertified)"))
    }))
}
