//! Searching for proofs. A prover only proposes a certificate; the checker's answer is the verdict.

mod arctangent;
pub mod asymptotics;
pub mod automatic;
pub mod automaton;
pub mod closed_form;
pub mod congruence;
pub mod congruent;
pub mod count;
mod dependence;
pub mod dialect;
pub mod first_order;
pub mod holonomic;
mod identity;
mod induction;
mod limit;
mod nonzero;
pub mod notes;
mod obstacle;
mod points;
mod predicates;
pub mod proof;
mod q_series;
mod quasi_polynomial;
pub mod remainders;
pub mod sat;
mod series;
mod verdict;

pub use induction::Hints;
pub use verdict::Verdict;

use algebra::exact::limits::CALL_DEPTH;
use algebra::exact::{Error, Result, invalid};
use check::certificate::Certificate;
use check::term::{Definition, Identifier, Quantifier, Term, Theorem};
use obstacle::Obstacle;
use points::Searched;

/// A way to prove. It returns `None` for a statement that is not of its kind, and an undecided verdict
/// or the error behind one for a statement that is but resists.
type Prover<'a> = &'a dyn Fn(&Theorem) -> Result<Option<Verdict>>;

/// Settles a question that is raised about a theorem, with the same means as the theorem itself.
pub type SideProver<'a> = dyn FnMut(&Theorem) -> Result<Verdict> + 'a;

/// With a modulus from this on, the automata may take many seconds.
const LARGE_MODULUS: u64 = 256;
/// With a number from this on, so may the procedure for quasi-polynomials.
const LARGE_NUMBER: u64 = 10_000_000;

/// In the order in which they are tried. The search through all points comes after them.
fn provers<'a>(
    theorem: &Theorem,
    hints: &Hints,
    [by_induction, by_automata, at_length]: [Prover<'a>; 3],
) -> Vec<Prover<'a>> {
    // A predicate is known only point by point.
    if theorem.has_predicates() {
        return Vec::new();
    }
    // Nor can these be evaluated.
    if theorem.is_analytic() {
        return vec![&q_series::eta::prove, &series::prove, &limit::prove];
    }
    let mentions = |test: &dyn Fn(&Term) -> bool| theorem.terms().any(|term| term.contains(&test));
    let is_at_least = |term: &Term, least: u64| matches!(term, Term::Integer(n) if n.as_str().parse().map_or(true, |n: u64| n >= least));
    let has_large_modulus = mentions(&|part| matches!(part, Term::Mod(_, m) if is_at_least(m, LARGE_MODULUS)));
    let has_large_number = mentions(&|part| match part {
        Term::Power(base, exponent) if !exponent.free_symbols().is_empty() => **base != (-1).into(),
        Term::Power(base, exponent) => is_at_least(base, 2) && is_at_least(exponent, LARGE_NUMBER.ilog10().into()),
        _ => is_at_least(part, LARGE_NUMBER),
    });
    let is_hinted = !hints.using.is_empty() || hints.induction.is_some();
    let starts_with_induction = is_hinted || holonomic::has_heavy_product(theorem);
    let is_automatic = automatic::may_apply(theorem) || hints.numeration.is_some();
    if is_automatic && (theorem.has_quantifiers() || hints.numeration.is_some()) {
        return vec![by_automata];
    }
    // The search for a derivation comes last, or else before the method that would take long.
    let in_order: [(Prover, bool); 18] = [
        (&arctangent::prove, true),
        (&identity::prove, true),
        (&congruence::prove, true),
        (&q_series::eta::prove, true),
        (&q_series::telescoping::prove, true),
        (&series::prove, series::is_needed(theorem)),
        (by_induction, starts_with_induction),
        (&holonomic::prove, true),
        (&series::prove, !series::is_needed(theorem)),
        (&points::refute_at_once, true),
        (by_automata, is_automatic),
        (&first_order::prove, !has_large_modulus),
        (&points::refute_far_out, true),
        (by_induction, !starts_with_induction && has_large_number),
        (&quasi_polynomial::prove, true),
        (by_induction, !starts_with_induction && !has_large_number),
        (&first_order::prove, has_large_modulus),
        (at_length, is_automatic),
    ];
    in_order.into_iter().filter_map(|(prover, is_tried)| is_tried.then_some(prover)).collect()
}

/// An error means that the statement is undefined somewhere, or that the search was stopped.
pub fn prove_theorem(theorem: &Theorem) -> Result<Verdict> {
    prove_with(theorem, &Hints::default())
}

/// Likewise, with the user's help.
pub fn prove_with(theorem: &Theorem, hints: &Hints) -> Result<Verdict> {
    if let Some(opened) = with_free_variables(theorem) {
        return prove_with(&opened, hints);
    }
    if let Some(name) = hints.induction.as_ref().filter(|name| !theorem.variables().contains(name)) {
        return invalid(format!("there can be no induction on `{name}`, which is no variable of the statement"));
    }
    if theorem.counts() > 0 {
        return count::prove(theorem);
    }
    let mut failures = Vec::new();
    let by_induction = |theorem: &Theorem| induction::prove(theorem, hints);
    let by_automata = |theorem: &Theorem| automatic::prove(theorem, hints);
    let at_length = |theorem: &Theorem| automatic::prove_at_length(theorem, hints);
    for prover in provers(theorem, hints, [&by_induction, &by_automata, &at_length]) {
        match prover(theorem).or_else(|error| Verdict::from_obstacle(error).map(Some))? {
            Some(verdict) if verdict.accepted().is_some() => return with_eventual_proof(theorem, verdict),
            failure => failures.extend(failure),
        }
    }
    let Searched { verdict, agreements } = match theorem.is_analytic() {
        true => Verdict::blocked(Obstacle::NoMethod, "no method reads an infinite series of this form").into(),
        false => points::search(theorem).or_else(|error| Verdict::from_obstacle(error).map(Searched::from))?,
    };
    if verdict.accepted().is_some() {
        return with_eventual_proof(theorem, verdict);
    }
    // Of equals this takes the last, and so the most special method, which was tried first.
    let closest = failures.into_iter().chain([verdict]).rev().max_by_key(Verdict::obstacle);
    let closest = closest.expect("the search through points has failed");
    Ok(match agreements {
        0 => closest,
        1 => closest.reworded(|reason| format!("{reason}; the first point is no counterexample")),
        _ => {
            closest.reworded(|reason| format!("{reason}; it has no counterexample among the first {agreements} points"))
        }
    })
}

/// Whether a term has no value. A recursion that starts at 1 never ends at 0.
fn is_without_value(error: &Error) -> bool {
    matches!(error, Error::Undefined(_)) || *error == CALL_DEPTH.exceeded()
}

/// Whether something is left after striking out, again and again, the definitions that call none that is left.
fn is_recursive(theorem: &Theorem) -> bool {
    let mut left: Vec<&Definition> = theorem.definitions.iter().collect();
    loop {
        let names: Vec<&Identifier> = left.iter().map(|definition| &definition.name).collect();
        let is_open_call = |term: &Term| matches!(term, Term::Call(name, _) if names.contains(&name));
        left.retain(|definition| definition.cases.iter().any(|case| case.body.contains(&is_open_call)));
        if left.len() == names.len() {
            return !left.is_empty();
        }
    }
}

/// A refuted identity may still hold from some index on.
fn with_eventual_proof(theorem: &Theorem, verdict: Verdict) -> Result<Verdict> {
    let Some(Certificate::Counterexample(claim, _)) = verdict.certificate() else { return Ok(verdict) };
    let [failure] = &claim.point[..] else { return Ok(verdict) };
    let proof = holonomic::prove_later(theorem, algebra::symbolic::evaluate::integer(failure))?;
    Ok(verdict.with_eventual_proof(proof))
}

/// `forall(x, s)` says what `s` says with x free, if no other x is about.
fn with_free_variables(theorem: &Theorem) -> Option<Theorem> {
    let Term::Quantified(Quantifier::Forall, bound, body) = &theorem.statement else { return None };
    let free = theorem.variables();
    bound.iter().all(|name| !free.contains(name)).then(|| Theorem { statement: (**body).clone(), ..theorem.clone() })
}

/// A checked proof that two constants are equal, where an exact method gives one.
pub fn prove_by_algebra(theorem: &Theorem) -> Result<Option<Verdict>> {
    Ok(arctangent::prove(theorem)?.filter(|verdict| verdict.accepted().is_some()))
}
