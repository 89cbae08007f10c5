//! First-order statements and heap games, decided by finite automata (Büchi, Bruyère).
//!
//! A relation between non-negative integers is the language of their words, read side by side.
//! Linear comparisons and ⌊mθ⌋ are such languages, by automata that are built here from the weights
//! of the numeration and never taken from the evidence. `and`, `not` and `exists` are intersection,
//! complement and projection. Only terms that are defined everywhere are admitted.
//!
//! - **first_order.** The theorem holds, as the set of its counterexamples is empty.
//! - **first_order_counterexample.** The point is in that set, and is its least member if so claimed.
//! - **automatic** and its counterexample. Likewise, but a term need be defined only where it is computed ([`context`]).
//!   It may hold recursions ([`tables`]), powers ([`readings`]), residues of sums and binomials ([`residues`]) and Grundy
//!   values, also of a [`family`]. An equation may be one of regular sequences ([`weighted`]).
//! - **heap_game.** See [`game`].
//! - **arithmetic_period.** See [`grundy`].

mod atoms;
mod context;
mod family;
mod game;
mod grundy;
mod linear;
mod numeration;
pub mod oracle;
mod powers;
mod readings;
mod relation;
mod residues;
mod statement;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod weighted;

pub(super) use game::check as check_game;
pub(super) use grundy::check as check_arithmetic_period;

use super::arithmetic::integer;
use super::limits::Work;
use super::rejection::{Result, malformed, require};
use crate::certificate::automatic::{Decision, GameValues, Interpretation, Reading};
use crate::certificate::statement::Counterexample;
use crate::term::Theorem;
use num_traits::Signed;
use numeration::System;
use relation::Relation;
use statement::Translator;

pub(super) fn check(theorem: &Theorem, evidence: &Decision, more: Option<&Interpretation>, work: &Work) -> Result<()> {
    let system = System::new(&evidence.numeration, work)?;
    let failures = failures(theorem, evidence, more, &system)?;
    require(system.exists(failures, !0)?.is_empty(), "the statement has a counterexample")
}

pub(super) fn check_counterexample(
    claim: &Counterexample,
    evidence: &Decision,
    more: Option<&Interpretation>,
    work: &Work,
) -> Result<()> {
    let system = System::new(&evidence.numeration, work)?;
    let point = claim.point.iter().map(|value| integer::read(value, work)).collect::<Result<Vec<_>>>()?;
    if point.len() != claim.theorem.variables().len() || point.iter().any(Signed::is_negative) {
        return malformed("the point must give each variable a non-negative value");
    }
    if more.is_some_and(|more| reads_a_variable(&claim.theorem, more)) {
        return malformed("a variable of a counterexample must be read as itself");
    }
    let failures = failures(&claim.theorem, evidence, more, &system)?;
    let mut at_point = failures.clone();
    for (track, value) in point.iter().enumerate() {
        at_point.push(system.constant(track, value)?);
    }
    require(!system.exists(at_point, !0)?.is_empty(), "the claimed counterexample is not one")?;
    if claim.least {
        require(system.least_point(failures, point.len())? == Some(point), "there is a smaller counterexample")?;
    }
    Ok(())
}

fn reads_a_variable(theorem: &Theorem, evidence: &Interpretation) -> bool {
    let variables = theorem.variables();
    evidence.readings.iter().any(|(name, reading)| *reading != Reading::Remainder && variables.contains(name))
}

/// Relations whose intersection is the set of counterexamples. Variable i is on track i, unless one has a reading.
fn failures(
    theorem: &Theorem,
    evidence: &Decision,
    more: Option<&Interpretation>,
    system: &System,
) -> Result<Vec<Relation>> {
    let mut translator = Translator::new(theorem, system)?;
    translator.prepare(evidence, more)?;
    translator.failures(more.is_some_and(|more| more.is_linear))
}

impl<'a> Translator<'a> {
    /// Confirms the evidence, part by part, and takes it into use.
    fn prepare(&mut self, evidence: &Decision, more: Option<&'a Interpretation>) -> Result<()> {
        let (games, system) = (self.theorem.games(), self.system);
        if games.len() != evidence.solutions.len() {
            return malformed("each game needs one solution");
        }
        for (rules, solution) in games.into_iter().zip(&evidence.solutions) {
            self.losing_sets.push((rules, game::verified(rules, &solution.automaton, &solution.ranking, system)?));
        }
        let (Some(more), games) = (more, self.theorem.valued_games()) else { return Ok(()) };
        if games.len() != more.values.len() {
            return malformed("each game needs its Grundy values");
        }
        for (game, values) in games.into_iter().zip(&more.values) {
            self.grundy_graphs.push((game, grundy::graph(game, values, system)?));
            if let GameValues::Family(evidence) = values {
                self.family.get_or_insert((game, evidence));
            }
        }
        (self.context, self.readings) = (Some(Vec::new()), &more.readings);
        more.equations.iter().try_for_each(|proof| self.add_equation(proof))?;
        more.recursions.iter().try_for_each(|group| self.add_tables(group))
    }

    fn failures(&mut self, is_linear: bool) -> Result<Vec<Relation>> {
        let (theorem, mut parts) = (self.theorem, Vec::new());
        for variable in theorem.variables() {
            let value = self.bind(&variable, &Vec::new(), &mut parts)?;
            self.globals.insert(variable, value);
        }
        let own = self.tracks;
        for (name, _) in self.readings.iter().filter(|(_, reading)| *reading == Reading::Remainder) {
            let Some(rest) =
                self.globals.remove(name).filter(|value| value.as_track().is_some_and(|track| track < own))
            else {
                return malformed("only a free variable with no other reading is read as a remainder");
            };
            let value = self.bind_remainder(rest, &mut parts)?;
            self.globals.insert(name.clone(), value);
        }
        for condition in &theorem.conditions {
            self.conjuncts(condition, true, &mut Vec::new(), &mut parts)?;
        }
        if is_linear {
            self.require_equation(&theorem.statement, &parts)?;
            return Ok(vec![self.system.any([])?]);
        }
        self.conjuncts(&theorem.statement, false, &mut Vec::new(), &mut parts)?;
        // A remainder that fails is itself a counterexample, and smaller than those that it stands for.
        if self.cycle.is_some() {
            Ok(vec![self.system.exists(parts, self.system.tracks_from(own))?])
        } else {
            Ok(parts)
        }
    }
}
