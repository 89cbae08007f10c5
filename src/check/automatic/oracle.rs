//! Questions that the engine puts to the automata while it searches. No answer from here is a
//! verdict: what the engine builds on it comes back as a certificate.

use super::numeration::System;
use super::relation::Relation;
use super::statement::Translator;
use super::{failures, game, reads_a_variable};
use crate::certificate::automatic::{Automaton, Classes, Decision, Interpretation, Numeration, Reading, Subject};
use crate::limits::Work;
use crate::reading::require_well_formed;
use crate::rejection::{Rejection, Result, out_of_scope};
use crate::term::{Decimal, HeapGame, Identifier, Term, Theorem};
use num_bigint::BigInt;

fn ask<T: Send>(numeration: &Numeration, question: impl FnOnce(&System) -> Result<T> + Send) -> Result<T> {
    crate::on_large_stack(|| question(&System::new(numeration, &Work::default())?))
}

fn decimals(point: Option<Vec<BigInt>>) -> Option<Vec<Decimal>> {
    point.map(|point| point.iter().map(Decimal::of).collect())
}

pub fn least_counterexample(theorem: &Theorem, evidence: &Decision) -> Result<Option<Vec<Decimal>>> {
    ask(&evidence.numeration, |system| {
        require_well_formed(theorem)?;
        system.least_point(failures(theorem, evidence, None, system)?, theorem.variables().len()).map(decimals)
    })
}

/// Evidence that might let the automata go on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Demand {
    /// Of exact values, or of these classes.
    Table(Subject, Option<Classes>),
    /// Another term with the same value as this one.
    Equation(Term, Classes),
}

/// Why an interpretation gives no answer.
pub struct Stuck {
    pub rejection: Rejection,
    /// How many of its groups of tables were confirmed.
    pub confirmed: usize,
    pub demands: Vec<Demand>,
    /// The innermost statement whose automaton met a limit.
    pub culprit: Option<Box<Term>>,
}

fn interpret<T: Send>(
    theorem: &Theorem,
    evidence: &Interpretation,
    question: impl FnOnce(&System, Vec<Relation>) -> Result<T> + Send,
) -> std::result::Result<T, Stuck> {
    let (mut confirmed, mut demands, mut culprit) = (0, Vec::new(), None);
    let without_tables = Interpretation { recursions: Vec::new(), ..evidence.clone() };
    let answer = ask(&evidence.decision.numeration, |system| {
        require_well_formed(theorem)?;
        let mut translator = Translator::new(theorem, system)?;
        translator.prepare(&evidence.decision, Some(&without_tables))?;
        let tables =
            evidence.recursions.iter().try_for_each(|group| translator.add_tables(group).map(|()| confirmed += 1));
        let failures = tables.and_then(|()| translator.failures(evidence.is_linear));
        (demands, culprit) = (translator.tables.demands, translator.culprit.cloned().map(Box::new));
        question(system, failures?)
    });
    answer.map_err(|rejection| Stuck { rejection, confirmed, demands, culprit })
}

pub fn least_counterexample_with(
    theorem: &Theorem,
    evidence: &Interpretation,
) -> std::result::Result<Option<Vec<Decimal>>, Stuck> {
    interpret(theorem, evidence, |system, failures| match reads_a_variable(theorem, evidence) {
        true if system.exists(failures.clone(), !0)?.is_empty() => Ok(None),
        true => out_of_scope("it seems false (uncertified), and a counterexample in an exponent cannot be read off"),
        false => system.least_point(failures, theorem.variables().len()).map(decimals),
    })
}

/// All of them, with the variables in this order of their alphabetical places.
pub fn counterexamples(
    theorem: &Theorem,
    evidence: &Interpretation,
    order: &[usize],
) -> std::result::Result<Automaton, Stuck> {
    interpret(theorem, evidence, |system, failures| match reads_a_variable(theorem, evidence) {
        true => out_of_scope("a variable of the set stands in an exponent"),
        false if evidence.readings.iter().any(|(_, reading)| *reading == Reading::Remainder) => {
            out_of_scope("a period that depends on a variable makes no automatic set")
        }
        false => system.export(&system.moved(&system.exists(failures, 0)?, order)?, order.len()),
    })
}

/// Reads a position and then an option of it.
pub fn moves(rules: &HeapGame, numeration: &Numeration) -> Result<Automaton> {
    ask(numeration, |system| system.export(&game::moves(rules, system)?, 2 * rules.variables.len()))
}

/// The positions at which a statement in the game's variables holds.
pub fn described(rules: &HeapGame, formula: &Term, numeration: &Numeration) -> Result<Automaton> {
    ask(numeration, |system| system.export(&game::described(rules, formula, system)?, rules.variables.len()))
}

/// The same set with the fewest states.
pub fn minimal(automaton: &Automaton, heaps: usize, numeration: &Numeration) -> Result<Automaton> {
    ask(numeration, |system| system.export(&system.import(automaton, heaps)?, heaps))
}

pub fn require_ranking(rules: &HeapGame, ranking: &[Term], numeration: &Numeration) -> Result<()> {
    ask(numeration, |system| game::require_ranking(rules, ranking, system))
}

/// The least position at which the automaton contradicts the rules.
pub fn least_mistake(rules: &HeapGame, automaton: &Automaton, numeration: &Numeration) -> Result<Option<Vec<Decimal>>> {
    ask(numeration, |system| {
        let heaps = rules.variables.len();
        let mistakes = game::mistakes(rules, &system.import(automaton, heaps)?, system)?;
        system.least_point(vec![mistakes], heaps).map(decimals)
    })
}

pub fn require_numeration(numeration: &Numeration) -> Result<()> {
    ask(numeration, |_| Ok(()))
}

/// The least point at which an automaton and a statement in these variables differ.
pub fn least_difference(
    automaton: &Automaton,
    numeration: &Numeration,
    variables: &[Identifier],
    formula: &Term,
) -> Result<Option<Vec<Decimal>>> {
    let scope = HeapGame { variables: variables.to_vec(), moves: Vec::new(), definitions: Vec::new() };
    ask(numeration, |system| {
        let (set, described) = (system.import(automaton, variables.len())?, game::described(&scope, formula, system)?);
        system.least_point(vec![system.combine(&set, &described, |a, b| a != b)?], variables.len()).map(decimals)
    })
}

/// At most so many members, by their sums and then lexicographically.
pub fn least_members(
    automaton: &Automaton,
    numeration: &Numeration,
    arity: usize,
    count: usize,
) -> Result<Vec<Vec<Decimal>>> {
    ask(numeration, |system| {
        let (mut rest, mut members) = (system.import(automaton, arity)?, Vec::new());
        while members.len() < count
            && let Some(point) = system.least_point(vec![rest.clone()], arity)?
        {
            let entries =
                point.iter().enumerate().map(|(track, x)| system.constant(track, x)).collect::<Result<_>>()?;
            rest = system.combine(&rest, &system.exists(entries, 0)?, |is_in, is_it| is_in && !is_it)?;
            members.extend(decimals(Some(point)));
        }
        Ok(members)
    })
}
