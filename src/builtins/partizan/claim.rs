//! A statement about games as it is written. Sums, negatives, `game`, `value` and `outcome` are not
//! carried out but go to the checker, and a name stands for the value or the position that it holds.

use super::operators::is_game;
use super::rulesets;
use super::subject::Subject;
use crate::EvaluateAs;
use algebra::exact::limits::{CLAIMED_COPIES, SOURCE_NESTING};
use algebra::exact::{Integer, traits::*};
use check::certificate::strategy::Statement;
use check::term::Relation;
use games::partizan::strategy::{self, Stated};
use games::partizan::{Outcome, reading};
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail, undecided};
use lang::function::{Body, Env};
use lang::syntax::{Argument, Comparison, Expr, Kind, Name, Operator};
use lang::value::Value;
use prove::Verdict;

/// The name of the builtin that is called.
fn builtin(it: &Interpreter, expr: &Expr, env: &Env) -> Option<&'static str> {
    let Kind::Call(callee, _) = &expr.kind else { return None };
    it.builtin_named(callee, env).map(|builtin| builtin.name())
}

fn makes_position(name: &str) -> bool {
    rulesets::BUILTINS.iter().any(|builtin| builtin.name() == name)
}

fn holds_games(value: &Value) -> bool {
    match value {
        Value::Table(table) => table.parts().any(holds_games),
        _ => is_game(value) || value.members().iter().any(holds_games),
    }
}

/// Whether games enter into the expression, also through the user's definitions.
pub fn is_about_games(it: &Interpreter, expr: &Expr, env: &Env) -> bool {
    fn search(it: &Interpreter, expr: &Expr, env: &Env, seen: &mut Vec<u64>) -> bool {
        let is_here = match expr.as_name().and_then(|name| it.binding(name, expr.span, env)) {
            Some(Value::Function(function)) if !seen.contains(&function.id) && seen.len() < 100 => {
                seen.push(function.id);
                match &function.body {
                    Body::Lambda(lambda, outer) => search(it, &lambda.body, outer, seen),
                    Body::Cases(_, cases) => cases.iter().any(|case| search(it, &case.body, &case.env, seen)),
                    Body::Builtin(_) => false,
                }
            }
            Some(value) => holds_games(value),
            None => builtin(it, expr, env)
                .is_some_and(|name| ["game", "nimber", "value", "outcome"].contains(&name) || makes_position(name)),
        };
        is_here || expr.children().into_iter().any(|child| search(it, child, env, seen))
    }
    search(it, expr, env, &mut Vec::new())
}

struct Reader<'a> {
    it: &'a mut Interpreter,
    depth: usize,
    /// The forms that have been made.
    size: usize,
}

pub fn verdict(it: &mut Interpreter, claim: &Expr, env: &Env) -> Result<Verdict> {
    let read = Reader { it, depth: 0, size: 0 }.statement(claim, env);
    match read.and_then(|(statement, game)| Ok(strategy::prove(statement, game)?)) {
        Err(error) if super::loopy::is_cycle(&error) => undecided("no strategy is sought in a game with cycles"),
        verdict => Ok(it.record(verdict?)),
    }
}

/// Whether evaluating it carries out no call and nothing on games: it reads names, does arithmetic on numbers,
/// and makes lists, positions, nimbers and games from their text.
fn is_given(it: &mut Interpreter, expr: &Expr, env: &Env) -> bool {
    let all_given = |it: &mut Interpreter, parts: &[&Expr]| parts.iter().all(|part| is_given(it, part, env));
    match (&expr.kind, builtin(it, expr, env)) {
        (Kind::Call(_, arguments), Some("game")) => {
            matches!(&arguments[..], [Argument { name: None, value, .. }]
                if is_given(it, value, env) && matches!(it.evaluate(value, env), Ok(Value::Text(_))))
        }
        (Kind::Call(..), Some(name)) if ["nimber", "seq"].contains(&name) || makes_position(name) => {
            all_given(it, &expr.children()[1..])
        }
        (Kind::Name(_), _) => true,
        (Kind::List(_) | Kind::Set(_) | Kind::Index(_) | Kind::Field(..), _) => all_given(it, &expr.children()),
        _ => is_arithmetic(expr) && !is_about_games(it, expr, env),
    }
}

fn given(it: &mut Interpreter, expr: &Expr, env: &Env) -> Result<Value> {
    if is_given(it, expr, env) {
        return it.evaluate(expr, env);
    }
    undecided(format!(
        "`{}` has no definition that the checker can replay; give its value a name first",
        it.text_of(expr)
    ))
}

fn is_arithmetic(expr: &Expr) -> bool {
    !matches!(expr.kind, Kind::Call(..)) && expr.children().into_iter().all(is_arithmetic)
}

impl Reader<'_> {
    /// Reads what a `where` or a call of the user's own function stands for, or else gives `None`.
    fn unfolded<T>(
        &mut self,
        expr: &Expr,
        env: &Env,
        read: fn(&mut Self, &Expr, &Env) -> Result<T>,
    ) -> Option<Result<T>> {
        let called = if let Kind::Call(callee, _) = &expr.kind {
            callee.as_name().and_then(|name| self.it.callee(name, callee.span, env))
        } else {
            None
        };
        let mut within = |names: Vec<&Name>, values: Vec<&Expr>, body: &Expr, outer: &Env| {
            if let Kind::Block(_) = body.kind {
                return undecided("a statement about games cannot use a function with a body `do ... end`");
            }
            let mut inner = outer.clone();
            for (name, value) in names.into_iter().zip(values) {
                // A position or a number is data. A computed value would hide what it is the value of.
                inner = inner.with(name, given(self.it, value, env)?);
            }
            self.depth = SOURCE_NESTING.admit(self.depth + 1)?;
            let result = read(self, body, &inner);
            self.depth -= 1;
            result
        };
        match &expr.kind {
            Kind::Where(name, pair) => Some(within(vec![name], vec![&pair[1]], &pair[0], env)),
            Kind::Call(_, arguments) if arguments.iter().all(|argument| argument.name.is_none()) => {
                let values: Vec<_> = arguments.iter().map(|argument| &argument.value).collect();
                let Some(Value::Function(function)) = called else { return None };
                match &function.body {
                    Body::Lambda(lambda, outer) if lambda.parameters.len() == values.len() => {
                        Some(within(lambda.parameters.iter().collect(), values, &lambda.body, outer))
                    }
                    Body::Cases(_, cases)
                        if let [case] = &cases[..]
                            && case.is_general()
                            && !case.is_local
                            && case.parameters.len() == values.len() =>
                    {
                        Some(within(case.names().collect(), values, &case.body, &case.env))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn statement(&mut self, expr: &Expr, env: &Env) -> Result<(Statement, Stated)> {
        let (left, relation, right) = match &expr.kind {
            Kind::Compare(left, rest) if let [(Comparison::Relation(relation), right)] = &rest[..] => {
                (&**left, *relation, right)
            }
            _ if let Some(found) = self.unfolded(expr, env, Self::statement) => return found,
            _ => return undecided("a statement about games is one equation or inequality, or one outcome"),
        };
        for (call, class) in [(left, right), (right, left)] {
            let (Some("outcome"), Kind::Call(_, arguments)) = (builtin(self.it, call, env), &call.kind) else {
                continue;
            };
            if !is_given(self.it, class, env) {
                return undecided("an outcome is proved to be \"L\", \"R\", \"N\" or \"P\"");
            }
            let (game, named) = (self.played(arguments, env)?, self.it.evaluate(class, env)?);
            let Some(outcome) = Outcome::ALL.into_iter().find(|outcome| Value::from(outcome.to_string()) == named)
            else {
                return expected("\"L\", \"R\", \"N\" or \"P\"", &named).map_err(|error| error.at(class.span));
            };
            return match relation {
                Relation::Equal => Ok((Statement::Outcome(game.form.clone(), outcome), game)),
                Relation::Unequal => Ok((Statement::NotOutcome(game.form.clone(), outcome), game)),
                _ => fail("an outcome is compared by `==` or `!=`"),
            };
        }
        let (left, right) = (self.game(left, env)?, self.game(right, env)?);
        let statement = Statement::Compare(left.form.clone(), relation, right.form.clone());
        Ok((statement, Stated::sum(vec![left, right.negative()?])?))
    }

    /// The game that the arguments of `value` or `outcome` name.
    fn played(&mut self, arguments: &[Argument], env: &Env) -> Result<Stated> {
        match arguments {
            [Argument { name: None, value, .. }] => self.game(value, env),
            [Argument { name: None, value: ruleset, .. }, Argument { name: None, value: position, .. }] => {
                let values = vec![self.it.evaluate(ruleset, env)?, given(self.it, position, env)?];
                Subject::whole(self.it, &crate::Call::of(values))?.stated(self.it)
            }
            _ => fail("expected a game, or a ruleset and a position"),
        }
    }

    fn game(&mut self, expr: &Expr, env: &Env) -> Result<Stated> {
        self.size = CLAIMED_COPIES.admit(self.size + 1)?;
        self.unlocated(expr, env).map_err(|error| error.at(expr.span))
    }

    fn unlocated(&mut self, expr: &Expr, env: &Env) -> Result<Stated> {
        let (name, is_number) =
            (builtin(self.it, expr, env), is_arithmetic(expr) && !is_about_games(self.it, expr, env));
        match (&expr.kind, name) {
            (Kind::Negative(game), _) if !is_number => Ok(self.game(game, env)?.negative()?),
            (Kind::Chain(first, rest), _) if !is_number => match &rest[..] {
                [(Operator::Times, second)] => self.multiple([first, second], env),
                _ => {
                    let mut parts = vec![self.game(first, env)?];
                    for (operator, operand) in rest {
                        parts.push(match operator {
                            Operator::Plus => self.game(operand, env)?,
                            Operator::Minus => self.game(operand, env)?.negative()?,
                            _ => return undecided("the checker knows only sums, differences and multiples of games"),
                        });
                    }
                    Ok(Stated::sum(parts)?)
                }
            },
            (Kind::Call(_, arguments), Some("value")) => self.played(arguments, env),
            (Kind::Call(_, arguments), Some("game")) if let [only @ Argument { name: None, .. }] = &arguments[..] => {
                match is_given(self.it, &only.value, env).then(|| self.it.evaluate(&only.value, env)).transpose()? {
                    Some(Value::Text(text)) => {
                        let written = reading::read(&text)?;
                        Ok(Stated::written(written.form()?, written.value()?))
                    }
                    _ => self.game(&only.value, env),
                }
            }
            _ if let Some(found) = self.unfolded(expr, env, Self::game) => found,
            _ => {
                let value = given(self.it, expr, env)?;
                Subject::of(self.it, &[value])?.0.stated(self.it)
            }
        }
    }

    fn multiple(&mut self, factors: [&Expr; 2], env: &Env) -> Result<Stated> {
        let [count, game] = if is_about_games(self.it, factors[0], env) { [factors[1], factors[0]] } else { factors };
        if !is_given(self.it, count, env) {
            return undecided("the checker knows only sums, differences and multiples of games");
        }
        let count = self.it.evaluate_as::<Integer>(count, env)?;
        self.game(game, env)?;
        let copies = (0..CLAIMED_COPIES.admit(&(&count).unsigned_abs())?).map(|_| self.game(game, env));
        let sum = Stated::sum(copies.collect::<Result<_>>()?)?;
        Ok(if count < 0 { sum.negative()? } else { sum })
    }
}
