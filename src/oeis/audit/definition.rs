//! The entry's sequence as a definition in a theorem: by its listed terms, or by one of its formulas.

use super::claim::Claim;
use super::expression::{sequence_index, sequence_name};
use crate::entry::Entry;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::notation::symbol;
use algebra::symbolic::to_term::number;
use check::term::{Case, Coefficient, Decimal, Definition, Fold, Identifier, Pattern, Relation, Term, Theorem};

pub fn listed(entry: &Entry) -> Definition {
    let case =
        |(index, term): (i64, _)| Case { parameters: vec![Pattern::Integer(Decimal::of(index))], body: number(term) };
    Definition { name: sequence_name(), cases: (entry.offset..).zip(&entry.terms).map(case).collect() }
}

/// What an evaluator needs for these terms: the sequence, if given, and the table's functions that they call.
pub fn scope(sequence: Option<Definition>, terms: &[Term]) -> Theorem {
    let statement = Term::And(terms.to_vec());
    algebra::functions::complete(Theorem { definitions: Vec::from_iter(sequence), conditions: Vec::new(), statement })
}

fn value(term: &Term) -> Option<Scalar> {
    let theorem = scope(None, &[symbol("n"), term.clone()]);
    Evaluator::new(&theorem).number(term, &mut Vec::new()).ok()
}

/// The c of an index n + c.
pub fn shift(index: &Term) -> Option<i64> {
    i32::try_from(&value(&(index.clone() - symbol("n")))?.integer()?).ok().map(i64::from)
}

/// The term with something else for n, which the parser never binds.
fn at(term: &Term, n: &Term) -> Term {
    let one = |part: &Term| Box::new(at(part, n));
    let each = |parts: &[Term]| parts.iter().map(|part| at(part, n)).collect();
    match term {
        Term::Symbol(name) if name.as_str() == "n" => n.clone(),
        Term::Negative(a) => Term::Negative(one(a)),
        Term::Sum(all) => Term::Sum(each(all)),
        Term::Product(all) => Term::Product(each(all)),
        Term::And(all) => Term::And(each(all)),
        Term::Quotient(a, b) => Term::Quotient(one(a), one(b)),
        Term::Power(a, b) => Term::Power(one(a), one(b)),
        Term::Mod(a, b) => Term::Mod(one(a), one(b)),
        Term::Implies(a, b) => Term::Implies(one(a), one(b)),
        Term::If(condition, yes, no) => Term::If(one(condition), one(yes), one(no)),
        Term::Compare(a, relation, b) => Term::Compare(one(a), *relation, one(b)),
        Term::Apply(function, all) => Term::Apply(*function, each(all)),
        Term::Call(name, all) => Term::Call(name.clone(), each(all)),
        Term::Fold(fold) => Term::Fold(Box::new(Fold {
            body: at(&fold.body, n),
            from: at(&fold.from, n),
            to: at(&fold.to, n),
            ..(**fold).clone()
        })),
        Term::Coefficient(of) => Term::Coefficient(Box::new(Coefficient { index: at(&of.index, n), ..(**of).clone() })),
        leaf => {
            assert!(leaf.children().is_empty(), "the parser builds no other compound term");
            leaf.clone()
        }
    }
}

/// The statement for n >= `from`. A theorem's variable is never negative, so from below 0 it is n − `from`.
pub fn from_index(definition: Definition, statement: &Term, from: i64) -> Theorem {
    let conditions = Vec::from_iter((from > 0).then(|| symbol("n").compared(Relation::AtLeast, from.into())));
    Theorem { definitions: vec![definition], conditions, statement: at(statement, &(symbol("n") + from.min(0))) }
}

pub fn at_index(definition: Definition, statement: &Term, index: i64) -> Theorem {
    Theorem { definitions: vec![definition], conditions: Vec::new(), statement: at(statement, &index.into()) }
}

/// The u and v with `term` = u·a(n + top) + v, if its form shows it to be linear in a(n + top).
fn linear(term: &Term, top: i64) -> Option<(Term, Term)> {
    let is_top = |part: &Term| sequence_index(part).and_then(shift) == Some(top);
    let times = |u: Term, factor: &Term| if u == Term::from(0) { u } else { u * factor.clone() };
    match term {
        _ if is_top(term) => Some((1.into(), 0.into())),
        _ if !term.contains(&is_top) => Some((0.into(), term.clone())),
        Term::Negative(a) => linear(a, top).map(|(u, v)| (-u, -v)),
        Term::Sum(all) => all.iter().try_fold((Term::from(0), Term::from(0)), |(u, v), part| {
            linear(part, top).map(|(more_u, more_v)| (u + more_u, v + more_v))
        }),
        Term::Product(all) => {
            let (with, without): (Vec<&Term>, Vec<&Term>) = all.iter().partition(|part| part.contains(&is_top));
            let [only] = with[..] else { return None };
            Some(without.into_iter().fold(linear(only, top)?, |(u, v), factor| (times(u, factor), times(v, factor))))
        }
        Term::Quotient(a, b) if !b.contains(&is_top) => {
            let reciprocal = Term::from(1) / (**b).clone();
            linear(a, top).map(|(u, v)| (times(u, &reciprocal), times(v, &reciprocal)))
        }
        _ => None,
    }
}

/// The first equation of a claim that holds from `from` on, solved for its last term. Earlier terms are the entry's.
pub fn solved(claim: &Claim, mut from: i64, entry: &Entry) -> Option<Definition> {
    if claim.parity.is_some() || claim.modulus.is_some() || claim.last.is_some() {
        return None;
    }
    let parts = claim.sides[..2].iter().flat_map(Term::subterms);
    let shifts = parts.filter_map(sequence_index).map(shift);
    let top = shifts.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    let ((left_u, left_v), (right_u, right_v)) = (linear(&claim.sides[0], top)?, linear(&claim.sides[1], top)?);
    let (leading, rest) = (left_u - right_u, right_v - left_v);
    let end = entry.offset + entry.terms.len() as i64 - top;
    // Where the leading coefficient vanishes, the equation does not give the term.
    let is_singular = |index: &i64| value(&at(&leading, &(*index).into())).is_none_or(|value| value.is_zero());
    from = (from..=end).rfind(is_singular).map_or(from, |index| index + 1);
    let mut definition = listed(entry);
    definition.cases.truncate(usize::try_from(from + top - entry.offset).ok().filter(|_| from <= end)?);
    let body = at(&(rest / leading), &(symbol("n") - top));
    definition.cases.push(Case { parameters: vec![Pattern::Symbol(Identifier::fixed("n"))], body });
    Some(definition)
}
