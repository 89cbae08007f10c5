//! Calls such as `sum(e, k = a..b, d in L, condition)`, whose arguments bind variables and filter their values.

use super::Interpreter;
use super::error::{Result, fail, fail_at};
use super::function::Env;
use super::syntax::{Argument, Comparison, Expr, Kind, Name};
use algebra::exact::budget;

/// What is made of the values of the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binder {
    Seq,
    Sum,
    Product,
    All,
    Any,
    Count,
}

#[derive(Clone, Copy)]
pub enum Clause<'a> {
    /// `k = items` or `k in items`.
    Bind(&'a Name, &'a Expr),
    Filter(&'a Expr),
}

pub struct Binders<'a> {
    pub body: &'a Expr,
    /// The first is outermost, and no filter.
    pub clauses: Vec<Clause<'a>>,
}

impl<'a> Clause<'a> {
    pub fn variable(self) -> Option<&'a Name> {
        if let Self::Bind(name, _) = self { Some(name) } else { None }
    }

    /// The name in a condition `k in items`.
    pub fn name_to_have_a_value(self) -> Option<&'a Name> {
        let Self::Filter(Expr { kind: Kind::Compare(left, links), .. }) = self else { return None };
        left.as_name().filter(|_| matches!(links[..], [(Comparison::In, _)]))
    }

    /// The items or the condition.
    pub fn expr(self) -> &'a Expr {
        let (Self::Bind(_, expr) | Self::Filter(expr)) = self;
        expr
    }
}

/// The error for when the name in a condition `k in items` has no value.
pub(crate) fn lack_of_a_value(name: &Name) -> String {
    format!("`{0}` has no value in this condition; for a range, write `{0} = ...`", name.text)
}

impl<'a> Binders<'a> {
    /// The body is the first argument without a `name =`. After it, `k in items` is a range, unless it is in brackets, or
    /// it is not the first and the call has bound k already or makes no other use of it.
    pub fn of(callee: &str, arguments: &'a [Argument]) -> Result<Self> {
        let (mut body, mut clauses) = (None, Vec::<Clause>::new());
        for (place, Argument { name, is_bracketed, value }) in arguments.iter().enumerate() {
            let is_new = |name: &Name| {
                !clauses.iter().any(|clause| clause.variable() == Some(name))
                    && !arguments.iter().any(|argument| argument.name.as_ref() == Some(name))
            };
            let is_used = |name: &Name| {
                let (mut is_used, later) = (false, arguments[place + 1..].iter().map(|argument| &argument.value));
                later.chain(body).for_each(|expr: &Expr| expr.visit_names(&mut |written| is_used |= written == name));
                is_used
            };
            let clause = match (name, &value.kind) {
                (Some(name), _) => Clause::Bind(name, value),
                _ if body.is_none() => {
                    body = Some(value);
                    continue;
                }
                (_, Kind::Compare(left, rest))
                    if let (Some(name), [(Comparison::In, items)]) = (left.as_name(), &rest[..])
                        && !is_bracketed
                        && (clauses.is_empty() || is_new(name) && is_used(name)) =>
                {
                    Clause::Bind(name, items)
                }
                _ if clauses.is_empty() => {
                    let expected = "a range such as `k = 1..10` or `k in L`, which any condition follows";
                    return fail_at(value.span, format!("after its first argument, `{callee}` takes {expected}"));
                }
                _ => Clause::Filter(value),
            };
            clauses.push(clause);
        }
        body.map_or_else(|| fail(format!("`{callee}` needs something to compute")), |body| Ok(Self { body, clauses }))
    }

    /// Fails if there is no range.
    pub fn required(self, callee: &str) -> Result<Self> {
        if self.clauses.is_empty() { fail(format!("`{callee}` needs a range, as in `k = 1..10`")) } else { Ok(self) }
    }
}

impl Interpreter {
    /// Visits every combination of values while the visitor says to go on. Returns whether it always did.
    pub fn each_binding(
        &mut self,
        clauses: &[Clause],
        env: &Env,
        visit: &mut dyn FnMut(&mut Self, &Env) -> Result<bool>,
    ) -> Result<bool> {
        match clauses.split_first() {
            None => visit(self, env),
            Some((filter @ Clause::Filter(condition), inner)) => {
                self.admit_filter(*filter, env)?;
                Ok(!self.truth(condition, env)? || self.each_binding(inner, env, visit)?)
            }
            Some((Clause::Bind(name, items), inner)) => {
                for value in self.iterate(items, env)? {
                    budget::poll()?;
                    if !self.each_binding(inner, &env.with(name, value), visit)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    /// Fails for a condition `k in items` whose name has no value, since a range may have been meant.
    pub fn admit_filter(&self, filter: Clause, env: &Env) -> Result<()> {
        let span = filter.expr().span;
        match filter.name_to_have_a_value() {
            Some(name) if self.binding(name, span, env).is_none() => fail_at(span, lack_of_a_value(name)),
            _ => Ok(()),
        }
    }

    /// The number of combinations, if there is no filter, and no range has a call or depends on a variable.
    pub(crate) fn count_bindings(&mut self, clauses: &[Clause], env: &Env) -> Option<usize> {
        let varies = |part: &Expr| {
            matches!(part.kind, Kind::Call(..))
                || part.as_name().is_some_and(|name| clauses.iter().any(|clause| clause.variable() == Some(name)))
        };
        clauses.iter().try_fold(1_usize, |count, clause| match clause {
            Clause::Bind(_, items) if !items.contains(&varies) => {
                Some(count.saturating_mul(self.iterate(items, env).ok()?.size_hint().0))
            }
            _ => None,
        })
    }
}
