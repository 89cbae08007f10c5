//! The losing positions of a heap game.
//!
//! **Theorem.** Suppose that every move lowers a tuple of non-negative integers lexicographically,
//! and that a position is in the set L exactly when no move leads from it into L. Then every play
//! ends, and L is the set of losing positions.
//!
//! That order is well founded, so the claim follows by induction along it.

use super::linear::Linear;
use super::numeration::System;
use super::relation::Relation;
use super::statement::{Locals, Translator};
use crate::certificate::automatic::{Automaton, LosingSet, Ranking};
use crate::limits::Work;
use crate::ordered::Inserted;
use crate::reading::require_well_formed;
use crate::rejection::{Result, malformed, require};
use crate::term::{Function, HeapGame, Identifier, Move, Relation as Comparison, Term, Theorem};
use std::collections::BTreeSet;

pub fn check(claim: &LosingSet, evidence: &Ranking, work: &Work) -> Result<()> {
    let system = System::new(&claim.numeration, work)?;
    let losing = verified(&claim.game, &claim.automaton, &evidence.ranking, &system)?;
    if let Some(formula) = &claim.formula {
        let difference = system.combine(&described(&claim.game, formula, &system)?, &losing, |a, b| a != b)?;
        require(difference.is_empty(), "the formula does not describe the losing positions")?;
    }
    Ok(())
}

/// The losing positions on the first tracks.
pub(super) fn verified(game: &HeapGame, automaton: &Automaton, ranking: &[Term], system: &System) -> Result<Relation> {
    require_ranking(game, ranking, system)?;
    let losing = system.import(automaton, game.variables.len())?;
    require(
        mistakes(game, &losing, system)?.is_empty(),
        "a losing position has a move to another, or a winning one has none",
    )?;
    Ok(losing)
}

/// The rules, with the position on the first tracks and the one after the move on the next.
struct Rules<'a> {
    game: &'a HeapGame,
    translator: Translator<'a>,
    before: Locals<'a>,
    after: Locals<'a>,
}

fn scope<'a>(game: &'a HeapGame, others: impl IntoIterator<Item = &'a Term>) -> Result<Theorem> {
    let (scope, heaps) = (game.scope(others), game.variables.len());
    require_well_formed(&scope)?;
    let is_distinct = game.variables.iter().inserted::<BTreeSet<_>>().len() == heaps;
    if heaps == 0 || !is_distinct || game.moves.iter().any(|rule| rule.target.len() != heaps) {
        return malformed("a game needs distinct variables, and each target one entry for each");
    }
    if !scope.games().is_empty() {
        return malformed("the rules, the ranking and the formula of a game cannot mention a game");
    }
    Ok(scope)
}

impl<'a> Rules<'a> {
    fn new(game: &'a HeapGame, scope: &'a Theorem, system: &'a System<'a>) -> Result<Self> {
        let mut translator = Translator::new(scope, system)?;
        let mut position =
            || game.variables.iter().map(|name| Ok((name, translator.fresh_variable()?))).collect::<Result<Locals>>();
        Ok(Self { game, before: position()?, after: position()?, translator })
    }

    /// Where the move can be made so that its target meets all the relations that `test` lists.
    fn with_move(
        &mut self,
        rule: &'a Move,
        mut test: impl FnMut(&mut Translator<'a>, Vec<Linear>) -> Result<Vec<Relation>>,
    ) -> Result<Relation> {
        let (translator, mut locals, mut parts) = (&mut self.translator, self.before.clone(), Vec::new());
        let mark = translator.tracks;
        for choice in self.game.choices(rule) {
            let mut value = translator.fresh_variable()?;
            // Where addition is dear, a track holds what is left of a heap, and not what is taken from it.
            let is_lowered = |((heap, _), target): &(&(&Identifier, Linear), &Term)| {
                **target == Term::Sum(vec![Term::Symbol((*heap).clone()), Term::Symbol(choice.clone()).negative()])
            };
            if translator.system.recurrence.is_some()
                && let Some(((_, heap), _)) = self.before.iter().zip(&rule.target).find(is_lowered)
            {
                value = heap.minus(&value, translator.system.work)?;
                parts.push(translator.compare(&value, Comparison::AtLeast)?);
            }
            locals.push((choice, value));
        }
        translator.conjuncts(&rule.condition, true, &mut locals, &mut parts)?;
        let mut with_condition = |this: &mut Translator<'a>, target| Ok([&parts[..], &test(this, target)?].concat());
        let branches = translator.numbers(&rule.target, &mut locals)?;
        let system = translator.system;
        let each = |branch: super::terms::Branch<_>| {
            system.exists([branch.given, with_condition(translator, branch.value)?].concat(), system.tracks_from(mark))
        };
        let relation = system.any(branches.into_iter().map(each));
        self.translator.tracks = mark;
        relation
    }

    /// The pairs of positions that one rule joins.
    fn pairs(&mut self, rule: &'a Move) -> Result<Relation> {
        let after = self.after.clone();
        self.with_move(rule, |translator, target| {
            let work = translator.system.work;
            target
                .iter()
                .zip(&after)
                .map(|(value, (_, heap))| translator.compare(&value.minus(heap, work)?, Comparison::Equal))
                .collect()
        })
    }

    /// The pairs of positions at which a rank compares so, the later one on the left.
    fn rank_change(&mut self, rank: &'a Term, comparison: Comparison) -> Result<Relation> {
        let (mut before, mut after) = (self.before.clone(), self.after.clone());
        let both = |this: &mut Translator<'a>| {
            let (old, work) = (this.number(rank, &mut before)?, this.system.work);
            let change = |new: Linear| {
                super::terms::then(work, old.clone(), |old| new.minus(&old, work).map(super::terms::always))
            };
            super::terms::then(work, this.number(rank, &mut after)?, change)
        };
        self.translator.in_some_branch(both, |this, change| Ok(vec![this.compare(&change, comparison)?]))
    }
}

/// The positions that are in the set and have a move into it, or are not and have none.
pub(super) fn mistakes(game: &HeapGame, set: &Relation, system: &System) -> Result<Relation> {
    let scope = scope(game, [])?;
    let mut rules = Rules::new(game, &scope, system)?;
    let into_set = game
        .moves
        .iter()
        .map(|rule| rules.with_move(rule, |translator, target| Ok(vec![translator.member(set, &target)?])));
    system.combine(set, &system.any(into_set)?, |is_in, moves_in| is_in == moves_in)
}

/// The pairs of a position and an option.
pub(super) fn moves(game: &HeapGame, system: &System) -> Result<Relation> {
    let scope = scope(game, [])?;
    let mut rules = Rules::new(game, &scope, system)?;
    system.any(game.moves.iter().map(|rule| rules.pairs(rule)))
}

/// The positions at which a statement in the game's variables holds.
pub(super) fn described(game: &HeapGame, formula: &Term, system: &System) -> Result<Relation> {
    let scope = scope(game, [formula])?;
    let Rules { mut translator, mut before, .. } = Rules::new(game, &scope, system)?;
    translator.relation(formula, &mut before)
}

pub(super) fn require_ranking(game: &HeapGame, ranking: &[Term], system: &System) -> Result<()> {
    let scope = scope(game, ranking)?;
    // Only a non-negative integer is the absolute value of its own floor.
    let natural = |rank: &Term| Term::Apply(Function::Abs, vec![Term::Apply(Function::Floor, vec![rank.clone()])]);
    let flaws: Vec<_> = ranking.iter().map(|rank| natural(rank).compared(Comparison::Unequal, rank.clone())).collect();
    let mut rules = Rules::new(game, &scope, system)?;
    let mut remaining = game.moves.iter().map(|rule| rules.pairs(rule)).collect::<Result<Vec<_>>>()?;
    for (rank, flaw) in ranking.iter().zip(&flaws) {
        require(
            rules.translator.relation(flaw, &mut rules.before)?.is_empty(),
            "a rank is not always a non-negative integer",
        )?;
        let (rises, stays) =
            (rules.rank_change(rank, Comparison::Greater)?, rules.rank_change(rank, Comparison::Equal)?);
        for pairs in &mut remaining {
            require(pairs.and(&rises, system.work)?.is_empty(), "a move raises the ranking")?;
            *pairs = pairs.and(&stays, system.work)?;
        }
    }
    require(remaining.iter().all(Relation::is_empty), "a move does not lower the ranking")
}
