//! Bodies `do ... end` that only bind names, branch and return.
//!
//! An assignment is a `where`. A branch is an `if` between the two ways on to the end. Any other statement is refused.

use super::{Quoted, Quoter};
use crate::block::Block;
use crate::error::{Result, undecided};
use crate::function::Env;
use crate::syntax::{Expr, Statement};
use crate::value::Value;

/// The statements that are still to run: some, and then those that follow the branch that they stand in.
#[derive(Clone, Copy)]
struct Rest<'a> {
    statements: &'a [Statement],
    outer: Option<&'a Rest<'a>>,
}

impl Rest<'_> {
    fn is_empty(&self) -> bool {
        self.statements.is_empty() && self.outer.is_none_or(Rest::is_empty)
    }
}

impl Quoter<'_> {
    pub(super) fn block(&mut self, block: &Block, env: &Env) -> Result<Quoted> {
        self.rest_of_body(Rest { statements: &block.statements, outer: None }, env.clone())
    }

    fn rest_of_body(&mut self, mut rest: Rest, mut env: Env) -> Result<Quoted> {
        loop {
            self.size.spend(1)?;
            let Some((statement, later)) = rest.statements.split_first() else {
                let Some(outer) = rest.outer else { return Ok(Quoted::Held(Value::None)) };
                rest = *outer;
                continue;
            };
            rest.statements = later;
            match statement {
                Statement::Assign(place, value) if place.steps.is_empty() => {
                    env = env.with(&place.name, self.operand(value, &env)?.into_value()?);
                    algebra::exact::limits::VALUE_NESTING.admit(env.depth())?;
                }
                Statement::Return(value) => return self.quoted(value, &env),
                Statement::Show(value) if rest.is_empty() => return self.quoted(value, &env),
                Statement::If { condition, yes, no } => {
                    let condition = self.term(condition, &env)?;
                    return self.choice(condition, &mut |this, holds| {
                        let branch = Rest { statements: if holds { yes } else { no }, outer: Some(&rest) };
                        this.deeper(&mut |this| this.rest_of_body(branch, env.clone()))
                    });
                }
                Statement::For { items: place, .. } | Statement::While { condition: place, .. } => {
                    return refusal("a loop", place, "; write it with `sum`, `product` or a recursion");
                }
                Statement::Assign(_, value) => return refusal("an assignment to an entry", value, ""),
                Statement::Define(definition) => return refusal("a definition", &definition.body, "; make it outside"),
                Statement::Assert(claim) => return refusal("an assertion", claim, ""),
                other => return refusal("a value that is not used", other.expressions()[0], ""),
            }
        }
    }
}

fn refusal(what: &str, place: &Expr, advice: &str) -> Result<Quoted> {
    undecided(format!("the checker cannot read a function with {what} in its body{advice}"))
        .map_err(|error| error.at(place.span))
}
