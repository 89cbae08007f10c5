//! `heap_game` and `move`: the rules as they are written, quoted as terms.

use crate::Native;
use crate::{Builtin, Written};
use check::term::{HeapGame, Move, Term};
use lang::Interpreter;
use lang::binders::Binders;
use lang::error::{Result, fail, fail_at};
use lang::function::Env;
use lang::quote::{Quoter, conjunction};
use lang::symbols::variable_names;
use lang::syntax::{Expr, Kind};
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "heap_game(variables, moves)",
        "The game whose positions are non-negative integer values of the variables, with a list of `move`s, which may hold `seq`. Who cannot move loses. For rules that are not linear, use `ruleset`.",
        ["losing(heap_game([a, b], [move([a - k, b], k >= 1), move([a, b - k], k >= 1)]), [10^50, 10^50])", "true"],
        heap_game,
    )
    .scoped(lang::primitive::Scoping::Closed),
    Builtin::on_syntax(
        "move(target, conditions...)",
        "Inside `heap_game`: a move to the target, wherever the conditions hold and the target is a position. Both are in linear arithmetic. A name that is no variable and has no value is a non-negative integer of the player's choice. It may be 0 unless a condition such as `k >= 1` forbids it, and a move that changes nothing lets play go on for ever.",
        ["options(heap_game([n], [move([k], 2*k <= n and k < n)]), 5)", "{0, 1, 2}"],
        |_, _| fail("a `move` stands inside the list of a `heap_game`"),
    ),
];

fn heap_game(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let names = variable_names(call.plain[0])?;
    if names.is_empty() {
        return fail_at(call.plain[0].span, "a game needs at least one variable");
    }
    let (mut quoter, mut moves) = (Quoter::new(it), Vec::new());
    let (variables, ()) = quoter.binding(&names, &call.plain[1..], call.env, |quoter, env| {
        quote_moves(quoter, call.plain[1], env, names.len(), &mut moves)
    })?;
    // The terms of the moves go through a theorem, which has the checks on the whole and the definitions.
    let terms = moves.iter().flat_map(|rule| rule.target.iter().chain([&rule.condition])).cloned().collect();
    let scope = quoter.theorem(Term::Boolean(true), terms)?;
    for (rule, terms) in moves.iter_mut().zip(scope.conditions.chunks(names.len() + 1)) {
        *rule = Move { target: terms[..names.len()].to_vec(), condition: terms[names.len()].clone() };
    }
    if let Some(stray) = scope.variables_of_definitions().first() {
        return fail(format!(
            "a definition that the rules use holds `{stray}`, which has no value; pass it as an argument"
        ));
    }
    if let Some(name) = algebra::functions::called_in(&scope).next().map(|entry| entry.name()) {
        return lang::error::undecided(format!(
            "automata cannot read `{name}`; `ruleset` searches a game with any rules"
        ));
    }
    let game = HeapGame { variables, moves, definitions: scope.definitions };
    prove::remainders::require_whole_in_rules(&game)?;
    Ok(Native::value(game))
}

fn quote_moves(quoter: &mut Quoter, expr: &Expr, env: &Env, heaps: usize, moves: &mut Vec<Move>) -> Result<()> {
    let callee =
        |callee: &Expr, name: &str| quoter.it.builtin_named(callee, env).is_some_and(|builtin| builtin.name() == name);
    match &expr.kind {
        Kind::List(all) | Kind::Set(all) => all.iter().try_for_each(|one| quote_moves(quoter, one, env, heaps, moves)),
        Kind::Call(name, arguments)
            if callee(name, "seq")
                && let Ok(binders) = Binders::of("seq", arguments)
                && !binders.clauses.is_empty() =>
        {
            let visit = &mut |quoter: &mut Quoter, env: &Env| quote_moves(quoter, binders.body, env, heaps, moves);
            quoter.each_of(&binders, env, visit)
        }
        Kind::Call(name, arguments)
            if callee(name, "move")
                && let [written, conditions @ ..] = &arguments[..] =>
        {
            if let Some(named) = arguments.iter().find(|argument| argument.name.is_some()) {
                return fail_at(
                    named.value.span,
                    "a move takes no `name = value`; write a condition, such as `k == 2` or `k in 1..3`",
                );
            }
            let target = quoter.entries(&written.value, env)?;
            if target.len() != heaps {
                return fail_at(
                    written.value.span,
                    format!("the target has {} heap(s), but the game has {heaps}", target.len()),
                );
            }
            let conditions = quoter.terms(conditions.iter().map(|condition| &condition.value), env)?;
            moves.push(Move {
                target,
                condition: if conditions.is_empty() { Term::Boolean(true) } else { conjunction(conditions) },
            });
            Ok(())
        }
        _ => fail_at(expr.span, "expected `move(target, condition)`, or a list or `seq` of them, written out"),
    }
}
