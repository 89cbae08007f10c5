//! First-order statements about addition, order, floors of multiples and losing positions.
//!
//! All that is searched for here is the numeration, and each game's automaton in it.

use super::automaton::BINARY;
use super::{Obstacle, Verdict, is_recursive};
use crate::automaton::PlaceValues;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Natural, Result, budget, undecided};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use check::Rejection;
use check::automatic::oracle;
use check::certificate::Certificate;
use check::certificate::automatic::{Decision, LosingSet, Numeration, Ranking, Solution};
use check::certificate::statement::Counterexample;
use check::term::{Constant, Function, Term, Theorem};
use itertools::Itertools;

/// A game whose losing positions are proved.
pub struct Solved<'a> {
    pub claim: &'a LosingSet,
    pub evidence: &'a Ranking,
}

impl Solved<'_> {
    /// A formula can be read in any numeration.
    pub(crate) fn solution(&self, numeration: &Numeration) -> Result<Solution> {
        let automaton = match &self.claim.formula {
            Some(formula) if self.claim.numeration != *numeration => {
                answered(oracle::described(&self.claim.game, formula, numeration))?
            }
            _ => self.claim.automaton.clone(),
        };
        Ok(Solution { automaton, ranking: self.evidence.ranking.clone() })
    }
}

pub(super) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let is_quantified = theorem.terms().flat_map(Term::subterms).any(|term| matches!(term, Term::Quantified(..)));
    if !is_quantified && theorem.variables().is_empty() {
        return Ok(None);
    }
    let (obstacle, reason) = match decide(theorem, &[]) {
        Ok(Ok(verdict)) => return Ok(Some(verdict)),
        Ok(Err(rejection)) if is_quantified => return Ok(Some(refusal_of_quantified(theorem, &rejection))),
        Ok(Err(Rejection::OutOfScope(_) | Rejection::Undefined(_) | Rejection::Malformed(_))) => return Ok(None),
        Ok(Err(rejection)) => (Obstacle::of_rejection(&rejection), refusal(&rejection)),
        // No one numeration serves.
        Err(Error::Undecided(reason)) => (Obstacle::OutOfScope, reason),
        Err(error) => return Err(error),
    };
    // The automata may give up on a statement before they see that it was never theirs.
    let is_theirs = is_quantified || nonlinear_term(theorem).is_none() && !is_recursive(theorem);
    Ok(is_theirs.then(|| Verdict::blocked(obstacle, reason)))
}

fn refusal(rejection: &Rejection) -> String {
    match rejection {
        Rejection::BeyondLimits(_) => format!("it is linear arithmetic, but deciding it is {rejection}"),
        other => obstacle(other),
    }
}

/// No other method knows quantifiers, so the user is told what keeps the statement from this one.
fn refusal_of_quantified(theorem: &Theorem, rejection: &Rejection) -> Verdict {
    let culprit = match (rejection, nonlinear_term(theorem)) {
        (Rejection::OutOfScope(_), Some(term)) => format!("`{term}` is not linear"),
        (Rejection::OutOfScope(why), None) => why.clone(),
        // The automata put each call in place, which a recursion does not let them finish.
        (Rejection::BeyondLimits(_), _) if is_recursive(theorem) => "a function is recursive".into(),
        _ => return Verdict::blocked(Obstacle::of_rejection(rejection), refusal(rejection)),
    };
    let reason = format!("`exists` and `forall` are decided only in linear arithmetic, and {culprit}");
    Verdict::blocked(Obstacle::OutOfScope, reason)
}

/// A product of variables or a power with one, which linear arithmetic cannot express.
fn nonlinear_term(theorem: &Theorem) -> Option<&Term> {
    let varies = |term: &&Term| !term.free_symbols().is_empty();
    theorem.terms().flat_map(Term::subterms).find(|term| match term {
        Term::Product(factors) => factors.iter().filter(varies).count() > 1,
        Term::Power(..) => varies(term),
        _ => false,
    })
}

/// The verdict on a statement, given the solutions of its games in their order.
pub(crate) fn prove_with_games(theorem: &Theorem, games: &[Solved]) -> Result<Verdict> {
    let decided = decide(theorem, games).or_else(|error| Verdict::from_obstacle(error).map(Ok))?;
    Ok(decided.unwrap_or_else(|rejection| Verdict::undecided(obstacle(&rejection))))
}

/// Why the automata give no answer.
pub fn obstacle(rejection: &Rejection) -> String {
    match rejection {
        Rejection::OutOfScope(why) => format!("outside linear arithmetic in one numeration system: {why}"),
        other => other.to_string(),
    }
}

/// An answer of the automata, with a refusal as undecided.
pub fn answered<T>(answer: std::result::Result<T, Rejection>) -> Result<T> {
    budget::poll()?;
    answer.map_err(|rejection| match rejection {
        Rejection::Undefined(cause) => Error::Undefined(format!("a term is undefined: {cause}")),
        other => Error::Undecided(obstacle(&other)),
    })
}

fn decide(theorem: &Theorem, games: &[Solved]) -> Result<std::result::Result<Verdict, Rejection>> {
    let numeration = required_numeration(theorem, games.iter())?.unwrap_or(BINARY);
    let evidence =
        Decision { solutions: games.iter().map(|game| game.solution(&numeration)).try_collect()?, numeration };
    let least = oracle::least_counterexample(theorem, &evidence);
    budget::poll()?;
    Ok(least.map(|least| {
        Verdict::of(match least {
            None => Certificate::FirstOrder(theorem.clone(), evidence),
            Some(point) => Certificate::FirstOrderCounterexample(
                Counterexample { theorem: theorem.clone(), point, least: true },
                evidence,
            ),
        })
    }))
}

/// A game without a formula fixes the numeration. Otherwise a square root does, and else any serves.
pub(crate) fn required_numeration<'a>(
    theorem: &Theorem,
    games: impl Iterator<Item = &'a Solved<'a>> + Clone,
) -> Result<Option<Numeration>> {
    let mut roots = radicands(theorem);
    for Solved { claim, .. } in games.clone() {
        roots.extend(radicands(&claim.game.scope(&claim.formula)));
    }
    let fixed =
        games.filter(|game| game.claim.formula.is_none()).map(|game| &game.claim.numeration).unique().collect_vec();
    let natural = for_radicands(roots.clone())?;
    match fixed[..] {
        [] => Ok((!roots.is_empty()).then_some(natural)),
        [only @ Numeration::Base(_)] if !roots.is_empty() => {
            undecided(format!("the statement mixes the numerations {only} and {natural}"))
        }
        [only] => Ok(Some(only.clone())),
        _ => undecided(format!("the statement mixes the numerations {}", fixed.iter().join(" and "))),
    }
}

/// The numeration in which multiples of these square roots can be read.
pub fn for_radicands(radicands: Vec<Natural>) -> Result<Numeration> {
    match &radicands.into_iter().arranged().dedup().collect_vec()[..] {
        [] => Ok(BINARY),
        [d] => Numeration::for_radicand(d)
            .map_or_else(|| undecided(format!("the continued fraction of sqrt({d}) is too long for automata")), Ok),
        several => undecided(format!(
            "the statement mixes the numerations of {}",
            several.iter().map(|d| format!("sqrt({d})")).join(" and ")
        )),
    }
}

/// The square-free parts of the constant square roots.
pub fn radicands(theorem: &Theorem) -> Vec<Natural> {
    let is_root =
        |term: &&Term| matches!(term, Term::Constant(Constant::Phi) | Term::Apply(Function::Sqrt, _) | Term::Power(..));
    let roots = theorem.terms().flat_map(Term::subterms).filter(is_root).filter(|term| term.free_symbols().is_empty());
    let mut evaluator = Evaluator::new(theorem);
    let values = roots.filter_map(|root| evaluator.number(root, &mut Vec::new()).ok());
    values
        .filter_map(|value| if let Scalar::Quadratic(x) = value { Some(x.radicand().clone()) } else { None })
        .collect()
}
