//! Solving the games that a statement mentions.

use super::heap_values;
use super::heaps::knowledge;
use algebra::exact::Error;
use check::certificate::Certificate;
use check::certificate::automatic::{FamilyPeriod, LosingSet, Ranking};
use check::term::{HeapGame, Identifier, Impartial, Relation, Term, Theorem};
use games::impartial::breaking::Breaking;
use itertools::Itertools;
use lang::Interpreter;
use lang::error::Result;
use prove::automatic::{Games, Valued, solutions};
use prove::first_order::Solved;

type Solution = (LosingSet, Ranking);

enum Values {
    BesideNim(Solution),
    Period(Certificate),
    Family(FamilyPeriod),
}

/// The variables of a position and the condition on them, if the statement says just which positions lose. One that gives
/// the Grundy values says that of the game beside a nim heap.
fn stated_answer(theorem: &Theorem) -> Option<(Vec<Identifier>, Term)> {
    let (position, answer) = match theorem.conclusion() {
        Term::And(both) if let [Term::Implies(a, b), _] = &both[..] => match (&**a, &**b) {
            (Term::Losing(_, position), answer) | (answer, Term::Losing(_, position)) => {
                (position.clone(), answer.clone())
            }
            _ => return None,
        },
        Term::Compare(a, Relation::Equal, b) => match (&**a, &**b) {
            (Term::Grundy(_, position), answer) | (answer, Term::Grundy(_, position)) => {
                let value = Term::Symbol(Identifier::fresh("value", |name| theorem.variables().contains(name)));
                ([&position[..], std::slice::from_ref(&value)].concat(), answer.clone().equal_to(value))
            }
            _ => return None,
        },
        _ => return None,
    };
    let name = |heap: Term| if let Term::Symbol(name) = heap { Some(name) } else { None };
    Some((
        position.into_iter().map(name).collect::<Option<Vec<_>>>().filter(|names| names.iter().all_unique())?,
        answer,
    ))
}

/// The user's own answer, if the rules bear it out at all positions.
fn as_stated(it: &mut Interpreter, game: &HeapGame, theorem: &Theorem) -> Result<Option<Solution>> {
    let Some((variables, statement)) = stated_answer(theorem) else { return Ok(None) };
    let answer = Theorem { definitions: theorem.definitions.clone(), conditions: Vec::new(), statement };
    let has_games = !answer.games().is_empty() || !answer.valued_games().is_empty();
    if has_games
        || theorem.games().len() + theorem.valued_games().len() > 1
        || answer.variables().iter().any(|name| !variables.contains(name))
    {
        return Ok(None);
    }
    let analysis = &knowledge(it, game)?.analysis;
    match solutions(&answer, &variables, &Games::default(), None)
        .and_then(|(numeration, set)| analysis.borne_out(numeration, set))
    {
        Err(stop @ Error::Stopped(_)) => Err(stop.into()),
        tried => Ok(tried.ok().flatten()),
    }
}

fn as_guessed(it: &mut Interpreter, game: &HeapGame) -> Result<Solution> {
    knowledge(it, game)?.solved(it).map(|Solved { claim, evidence }| (claim.clone(), evidence.clone()))
}

fn values(it: &mut Interpreter, game: &Impartial, theorem: &Theorem) -> Result<Values> {
    let breaking = match game {
        Impartial::Heaps(rules) => {
            if let Some(solution) = as_stated(it, &rules.beside_nim(), theorem)? {
                return Ok(Values::BesideNim(solution));
            }
            let period = knowledge(it, rules)?.analysis.guess_period(None)?.map(|found| found.prove());
            return match period.as_ref().and_then(prove::Verdict::certificate) {
                Some(proof) => Ok(Values::Period(proof.clone())),
                None => as_guessed(it, &rules.beside_nim()).map(Values::BesideNim),
            };
        }
        Impartial::Code(digits) => Breaking::Code(digits.iter().map(|digit| digit.0 as u8).collect()),
        Impartial::Family { parameter, amounts } => {
            return Ok(Values::Family(games::impartial::family::guess(parameter, amounts)?));
        }
        Impartial::Lasker => Breaking::Lasker,
    };
    heap_values::proved_period(it, &breaking).map(Values::Period)
}

/// Solves each game of a statement, and goes on with the solutions.
pub fn with_games<T>(it: &mut Interpreter, theorem: &Theorem, then: impl FnOnce(&Games) -> Result<T>) -> Result<T> {
    fn solved((claim, evidence): &Solution) -> Solved<'_> {
        Solved { claim, evidence }
    }
    let solution = |game| as_stated(it, game, theorem)?.map_or_else(|| as_guessed(it, game), Ok);
    let losing: Vec<_> = theorem.games().into_iter().map(solution).try_collect()?;
    let all: Vec<_> = theorem.valued_games().into_iter().map(|game| values(it, game, theorem)).try_collect()?;
    let values = all.iter().map(|values| match values {
        Values::BesideNim(solution) => Valued::BesideNim(solved(solution)),
        Values::Family(evidence) => Valued::Family(evidence.clone()),
        Values::Period(proof) => Valued::Period(proof.clone()),
    });
    then(&Games { losing: losing.iter().map(solved).collect(), values: values.collect() })
}
