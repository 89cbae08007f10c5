//! Choosing the variables that the automata read as weights, or as sums.

use super::numerations::zeckendorf;
use algebra::exact::traits::*;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::evaluated;
use check::certificate::automatic::{Numeration, Reading};
use check::term::{Count, FoldOperator, Function, Identifier, Impartial, Term, Theorem};
use itertools::Itertools;

/// The powers and Fibonacci numbers whose exact values matter, and not only their residues.
fn exponentials<'a>(term: &'a Term, is_residue: bool, found: &mut Vec<&'a Term>) {
    let is_exponential = matches!(term, Term::Power(..) | Term::Apply(Function::Fibonacci, _));
    found.extend((is_exponential && !is_residue).then_some(term));
    let keeps_residues = match term {
        Term::Fold(fold) => fold.operator == FoldOperator::Sum,
        _ => matches!(term, Term::Sum(_) | Term::Product(_) | Term::Negative(_) | Term::Power(..) | Term::If(..)),
    };
    for child in term.children() {
        exponentials(child, matches!(term, Term::Mod(..)) || is_residue && keeps_residues, found);
    }
}

/// Its variable, the numeration whose weights it follows, and how many places it moves on at each step.
fn growth(term: &Term) -> Option<(Identifier, Numeration, usize)> {
    let k = term.free_symbols().into_iter().exactly_one().ok()?;
    let Term::Power(base, _) = term else { return Some((k, zeckendorf(), 1)) };
    let at =
        |value: i64| evaluated(term, vec![(&k, Scalar::Small(value))]).ok().filter(|_| base.free_symbols().is_empty());
    let ratio = usize::try_from(&at(1)?.over(&at(0)?).ok()?.integer()?).ok().filter(|&ratio| ratio > 1)?;
    let (base, step) = (1..=ratio.ilog2()).rev().find_map(|step| Some((ratio.checked_root(step.into())?, step)))?;
    Some((k, Numeration::Base(Count(base)), step as usize))
}

/// The variable that is added to this one in the arguments of all the calls that hold it.
fn offset(variable: &Identifier, body: &Term) -> Option<Identifier> {
    let calls = body.subterms().filter_map(|term| if let Term::Call(_, all) = term { Some(all) } else { None });
    let summands = |argument: &Term| match argument {
        Term::Sum(all) if all.contains(&Term::Symbol(variable.clone())) => all.clone(),
        _ => Vec::new(),
    };
    let each = calls.flatten().filter(|argument| argument.free_symbols().contains(variable)).map(summands);
    let common = each.reduce(|common, next| common.into_iter().filter(|part| next.contains(part)).collect())?;
    common
        .into_iter()
        .find_map(|part| if let Term::Symbol(name) = part { Some(name).filter(|it| it != variable) } else { None })
}

/// The free variable in the heap of the first family of games, if there is one beside the parameter.
fn heap_of_family(theorem: &Theorem) -> Option<Identifier> {
    let (variables, parts) = (theorem.variables(), theorem.terms().flat_map(Term::subterms));
    let mut heaps = parts.filter_map(|term| match term {
        Term::Grundy(game, position) if let Impartial::Family { parameter, .. } = &**game => {
            Some((parameter, position.first()?))
        }
        _ => None,
    });
    heaps.find_map(|(parameter, heap)| {
        heap.free_symbols().into_iter().find(|name| name != parameter && variables.contains(name))
    })
}

/// With the numerations that they call for.
pub(super) fn of(theorem: &Theorem) -> (Vec<(Identifier, Reading)>, Vec<Numeration>) {
    let (mut found, mut readings, mut numerations) = (Vec::new(), Vec::new(), Vec::new());
    theorem.conditions.iter().chain([&theorem.statement]).for_each(|term| exponentials(term, false, &mut found));
    for (variable, numeration, step) in found.into_iter().filter_map(growth) {
        readings.push((variable, Reading::Weight(Count(step))));
        numerations.push(numeration);
    }
    for term in theorem.terms().flat_map(Term::subterms) {
        if let Term::Quantified(_, variables, body) = term {
            // Only the last, since the others may be its offset.
            readings.extend(variables.last().and_then(|last| Some((last.clone(), Reading::Plus(offset(last, body)?)))));
        }
    }
    readings.extend(heap_of_family(theorem).map(|heap| (heap, Reading::Remainder)));
    (readings.into_iter().unique_by(|(name, _)| name.clone()).collect(), numerations.into_iter().unique().collect())
}
