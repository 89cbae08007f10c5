//! Closed forms that are found and proved.

use super::Builtin;
use super::identities::subject;
use guess::term_with_ratio;
use lang::error::Error;
use lang::value::Value;
use prove::closed_form::{Outcome, closed_form};

pub const BUILTINS: &[Builtin] = &[Builtin::on_syntax(
    "closed_form(e, n)",
    "A sum of hypergeometric terms that is proved equal to e, or `none` if no such sum agrees with e for all large n. Powers of algebraic numbers of degree 3 or more come as a `root_sum`. It stops as undecided if the search is not complete. If the formula holds only from some n on, or not for all values of the parameters, it comes as `provided(formula, conditions...)`.",
    ["closed_form(sum(binomial(n, k)^2, k = 0..n), n)", "binomial(2*n, n)"],
    |it, call| match closed_form(&subject(it, call)?, term_with_ratio)
        .map_err(|error| Error::from(error).at(call.plain[0].span))?
    {
        Outcome::Found(found) => {
            it.record(found.verdict);
            Ok(found.formula.into())
        }
        Outcome::Impossible(recurrence) => {
            it.record(recurrence);
            Ok(Value::None)
        }
    },
)];
