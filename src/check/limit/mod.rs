//! Statements about infinite sums, infinite products and limits of sequences.
//!
//! **Theorem.** Each of them in the statement converges, and the statement is true. For the counterexample it is false.
//!
//! Another certificate proves that from an index on the terms are defined, and are those of known series, plus terms that
//! telescope, plus a remainder. The sum is then the first terms, the rest of the known series, and the tail at that index
//! less its limit, which `growth.rs` finds. The remainder falls at least like 1/(k·(k + 1)) from the index N, so it adds
//! up to at most N + 1 times its first term. The values are exact forms, and only the sign of a difference that is not
//! zero comes from digits.

mod classical;
mod growth;
mod wz;

pub use classical::Stated;
pub use wz::{fast_term, slow_series};

use crate::arithmetic::fraction::whole;
use crate::certificate::limit::{Convergence, Decomposition, KnownSeries, Limits, Remainder};
use crate::certificate::statement::Counterexample;
use crate::derivation::{Form, Signs};
use crate::evaluate::integers;
use crate::limits::{ORDER, SERIES_TERMS, Work};
use crate::reading::require_small;
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Fold, FoldOperator, Identifier, Relation, Term, Theorem};
use crate::tower::{Scope, Sort, Tower, substituted};

pub(super) fn check(claim: &Theorem, evidence: &Limits, work: &Work) -> Result<()> {
    require(truth(claim, evidence, work)? == Form::integer(1), "the statement is false for the values of its limits")
}

pub(super) fn check_counterexample(claim: &Counterexample, evidence: &Limits, work: &Work) -> Result<()> {
    if !claim.point.is_empty() || !claim.theorem.variables().is_empty() || !claim.theorem.conditions.is_empty() {
        return out_of_scope("the statement has variables or conditions");
    }
    require(truth(&claim.theorem, evidence, work)?.is_zero(), "the statement is true for the values of its limits")
}

/// The infinite sums, products and limits of a statement, from the left.
pub fn limits_in(statement: &Term) -> impl Iterator<Item = &Fold> {
    statement
        .subterms()
        .filter_map(|term| if let Term::Fold(fold) = term { Some(&**fold) } else { None })
        .filter(|fold| fold.is_limit())
}

fn truth(claim: &Theorem, evidence: &Limits, work: &Work) -> Result<Form> {
    let (tower, folds) = (Tower::new(claim, 0, work)?, Vec::from_iter(limits_in(&claim.statement)));
    if ORDER.admit(folds.len())? != evidence.limits.len() {
        return malformed("each limit needs one argument");
    }
    let values = folds.iter().zip(&evidence.limits).map(|(fold, convergence)| value(&tower, fold, convergence));
    let values = values.collect::<Result<Vec<_>>>()?;
    // Under a binder, the symbols in it might not be the theorem's variables.
    let reader = |term: &Term, scope: &Scope| {
        let Term::Fold(own) = term else { return Ok(None) };
        let place = folds.iter().position(|fold| std::ptr::eq(*fold, &**own)).filter(|_| scope.names.is_empty());
        Ok(place.map(|place| values[place].clone()))
    };
    tower.indicator(&claim.statement, &Scope { reader: &reader, ..Scope::default() })
}

impl KnownSeries {
    fn term(&self, k: &Identifier) -> Result<Term> {
        match self {
            Self::Classical(classical) => Ok(classical.stated(k)?.term),
            Self::Accelerated(acceleration) => fast_term(&acceleration.pair, k),
        }
    }
}

/// What the decomposition says of the terms.
pub fn obligation(claim: &Theorem, fold: &Fold, decomposition: &Decomposition) -> Result<Theorem> {
    let (Decomposition { from, multiples, tail, remainder }, k) = (decomposition, &fold.variable);
    ORDER.admit(multiples.len())?;
    let of_remainder = remainder.iter().flat_map(|it| [&it.term, &it.ratio]);
    multiples.iter().map(|(weight, _)| weight).chain([tail]).chain(of_remainder).try_for_each(require_small)?;
    if claim.variables().contains(k) {
        return out_of_scope("the index of a limit is also a variable of the statement");
    }
    let next = |term: &Term| substituted(term, k, &(Term::Symbol(k.clone()) + 1));
    let mut parts = vec![tail.clone(), next(tail)?.negative()];
    for (weight, series) in multiples {
        parts.push(Term::Product(vec![weight.clone(), series.term(k)?]));
    }
    parts.extend(remainder.iter().map(|it| it.term.clone()));
    let mut statement = match fold.operator {
        FoldOperator::Sum => fold.body.clone().equal_to(Term::Sum(parts)),
        FoldOperator::Limit => {
            Term::Sum(vec![next(&fold.body)?, fold.body.clone().negative()]).equal_to(Term::Sum(parts))
        }
        _ if parts.len() == 2 => fold.body.clone().equal_to(tail.clone().over(next(tail)?)),
        _ => return malformed("a product has a known series or a remainder"),
    };
    if let Some(Remainder { term, ratio }) = remainder {
        statement = Term::And(vec![statement, next(term)?.equal_to(Term::Product(vec![ratio.clone(), term.clone()]))]);
    }
    let is_late = Term::Symbol(k.clone()).compared(Relation::AtLeast, from.0.into());
    let conditions = [&claim.conditions[..], &[is_late]].concat();
    Ok(Theorem { definitions: claim.definitions.clone(), conditions, statement })
}

fn value(tower: &Tower, fold: &Fold, Convergence { decomposition, proof }: &Convergence) -> Result<Form> {
    crate::verify_proof_of(&obligation(tower.theorem, fold, decomposition)?, proof, tower.work)?;
    let (outer, from) = (Scope::default(), SERIES_TERMS.admit(decomposition.from.0)?);
    let at = |term: &Term, k: Form| tower.read(term, &outer.with(&fold.variable, k));
    let before = |first| integers(&first, &(num_bigint::BigInt::from(from) - 1), tower.work);
    let Some(first) = tower.read(&fold.from, &outer)?.as_integer().filter(|first| *first <= from.into()) else {
        return out_of_scope("a range starts at no fixed integer, or after its decomposition");
    };
    let head = before(first)?.map(|k| at(&fold.body, Form::integer(k)));
    let tail = at(&decomposition.tail, Form::integer(from))?;
    let end = growth::limit_of_defined(tower, &decomposition.tail, &fold.variable, from)?;
    let mut total = match fold.operator {
        FoldOperator::Sum => tower.sum(head)?,
        FoldOperator::Limit => at(&fold.body, Form::integer(from))?,
        _ => return tower.over(&tower.times(&tower.product(head)?, &tail)?, &end),
    };
    total = &total + &(&tail - &end);
    for (weight, series) in &decomposition.multiples {
        let sum = match series {
            KnownSeries::Classical(classical) => classical.stated(&fold.variable)?.sum(tower)?,
            KnownSeries::Accelerated(acceleration) => {
                wz::confirm(tower, &acceleration.pair)?;
                tower.deeper(|| value(tower, &slow_series(&acceleration.pair, &fold.variable)?, &acceleration.slow))?
            }
        };
        let term = series.term(&fold.variable)?;
        let head = tower.sum(before(0.into())?.map(|k| at(&term, Form::integer(k))))?;
        total = &total + &tower.times(&tower.read(weight, &outer)?, &(&sum - &head))?;
    }
    if let Some(Remainder { term, ratio }) = &decomposition.remainder {
        let k = &Form::from(tower.natural()?) + &Form::integer(from);
        let (ratio, most) = (at(ratio, k.clone())?, tower.over(&k, &(&k + 2))?);
        for room in [&most - &ratio, &most + &ratio] {
            require(Signs::NON_NEGATIVE.has(tower.signs(&room)?), "the remainder is not shown to fall fast enough")?;
        }
        let bound = at(term, Form::integer(from))?.scaled(&whole(from + 1));
        total = &total + &tower.times(&bound, &tower.free(Sort::Error)?.into())?;
    }
    Ok(total)
}
