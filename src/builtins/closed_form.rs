//! Closed forms that are found and proved.

use super::Builtin;
use super::identities::subject;
use super::substitution::gather_conditions;
use guess::term_with_ratio;
use lang::error::Error;
use lang::value::Value;
use prove::closed_form::wider::CLASSES;
use prove::closed_form::{Outcome, closed_form};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "closed_form(e, n, conditions...)",
    "A formula that is proved equal to e under the conditions: a sum of hypergeometric terms, or else one by residue classes, or with Fibonacci numbers, harmonic numbers or an indefinite sum. It is `none` if no sum of hypergeometric terms agrees with e for all large n, and none of the others is found. Powers of algebraic numbers of degree 3 or more come as a `root_sum`. It stops as undecided if the search is not complete. If the formula holds only from some n on, or not for all values of the parameters, it comes as `provided(formula, conditions...)`.",
    ["closed_form(sum(binomial(n, k)^2, k = 0..n), n)", "binomial(2*n, n)"],
    |it, call| {
        let (mut conditions, mut env) = (Vec::new(), call.env.clone());
        it.declare(call.plain[1], &mut env);
        call.plain[2..].iter().try_for_each(|written| gather_conditions(it, written, &env, &mut conditions))?;
        let subject = subject(it, call, &call.plain[2..])?;
        match closed_form(&subject, term_with_ratio).map_err(|error| Error::from(error).at(call.plain[0].span))? {
            Outcome::Found(found) => {
                it.record(found.verdict);
                Ok(found.formula.provided(&conditions)?.into())
            }
            Outcome::Impossible(recurrence) => {
                it.record(recurrence);
                it.note_once(format!("no closed form is found among {CLASSES}"));
                Ok(Value::None)
            }
        }
    },
)];
