//! Grundy values as the graph of a function: a position on the first tracks, and its value on the next.
//!
//! **arithmetic_period.** The claimed values of one heap make such a graph in base 2, where the nim sum is an automaton
//! too. So are the values of the options, even if a move leaves several heaps. The claim follows by induction if, at every
//! heap, no option has the claimed value and some option has each smaller one.

use super::game;
use super::numeration::System;
use super::relation::Relation;
use crate::arithmetic::word::converted;
use crate::certificate::Certificate;
use crate::certificate::automatic::{Classes, GameValues, Numeration, Ranking};
use crate::certificate::grundy::{ArithmeticPeriod, PeriodicGame, ValuePattern};
use crate::limits::{COEFFICIENT, DIGITS, Work};
use crate::ordered::Inserted;
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Count, Impartial, Relation as Comparison, Term};
use std::collections::BTreeSet;

/// The length of a position.
pub(super) fn heaps(game: &Impartial) -> usize {
    match game {
        Impartial::Heaps(game) => game.variables.len(),
        Impartial::Family { .. } => 2,
        Impartial::Code(_) | Impartial::Lasker => 1,
    }
}

pub(super) fn graph(game: &Impartial, values: &GameValues, system: &System) -> Result<Relation> {
    match (game, values) {
        (Impartial::Heaps(rules), GameValues::BesideNim(solution)) => {
            let graph = game::verified(&rules.beside_nim(), &solution.automaton, &solution.ranking, system)?;
            let without_value = system.not(&system.project(&graph, system.mask(heaps(game))?)?)?;
            require(without_value.is_empty(), "a position has no finite Grundy value").map(|()| graph)
        }
        (Impartial::Family { parameter, amounts }, GameValues::Family(evidence)) => {
            super::family::graph(parameter, amounts, evidence, system)
        }
        (_, GameValues::Period(proof)) => {
            let (pattern, saltus) = match (&*proof.0, game) {
                (Certificate::ArithmeticPeriod(claim, _), _) if claim.game == *game => (&claim.pattern, claim.saltus.0),
                (Certificate::GrundyPeriod(claim, _), Impartial::Code(digits))
                    if claim.game == PeriodicGame::Octal(digits.clone()) =>
                {
                    (&claim.pattern, 0)
                }
                _ => return malformed("a period is not that of its game"),
            };
            crate::verify(&proof.0, system.work)?;
            system.periodic_graph(pattern, saltus)
        }
        _ => malformed("the values are not of the form that their game needs"),
    }
}

impl System<'_> {
    pub(super) fn linear(&self, terms: &[(usize, i64)], constant: i64, comparison: Comparison) -> Result<Relation> {
        let terms: Vec<_> = terms.iter().filter(|(_, c)| *c != 0).map(|&(track, c)| (track, c.into())).collect();
        self.comparison(&terms, &constant.into(), comparison, 6)
    }

    /// Each value is the least that no option has. The values are on the last track, which is given.
    pub(super) fn require_least_excluded(&self, graph: &Relation, options: &Relation, value: usize) -> Result<()> {
        require(graph.and(options, self.work)?.is_empty(), "a heap has an option with its own value")?;
        let smaller = self.linear(&[(value, 1), (value + 1, -1)], 0, Comparison::Greater)?;
        let lacking = self.moved(&self.not(options)?, &(0..value).chain([value + 1]).collect::<Vec<_>>())?;
        require(
            self.exists(vec![graph.clone(), smaller, lacking], 0)?.is_empty(),
            "a heap has no option with some smaller value",
        )
    }

    /// In each class of heaps, period·value − saltus·heap is constant.
    fn periodic_graph(&self, pattern: &ValuePattern, saltus: usize) -> Result<Relation> {
        crate::grundy_period::read_lengths(pattern)?;
        let Some(base) = self.base() else { return out_of_scope("periodic Grundy values are read only in a base") };
        let classes = Classes { threshold: pattern.preperiod, modulus: pattern.period };
        let (scale, saltus) =
            (if saltus == 0 { 1 } else { converted(pattern.period.0)? }, converted::<i64>(COEFFICIENT.admit(saltus)?)?);
        let constant = |heap: usize| {
            Ok(scale * converted::<i64>(COEFFICIENT.admit(pattern.values[heap].0)?)? - saltus * converted::<i64>(heap)?)
        };
        let constants = (0..classes.count()?).map(constant).collect::<Result<Vec<_>>>()?;
        let level = |constant: i64| {
            let heaps = Relation::explore(self.mask(0)?, 0, self.work, |&class: &u32, moves| {
                moves.extend((0..base).map(|digit| (self.letter(0, digit), classes.of((class * base + digit).into()))));
                Ok(constants[class as usize] == constant)
            })?;
            heaps.and(&self.linear(&[(0, saltus), (1, -scale)], constant, Comparison::Equal)?, self.work)
        };
        self.any(constants.iter().copied().inserted::<BTreeSet<_>>().into_iter().map(level))
    }

    /// The totals and the nim sums of one more heap than `fewer` has.
    fn with_heap(&self, fewer: &Relation, one: &Relation) -> Result<Relation> {
        let nim_sum = Relation::explore(self.mask_of(&[1, 3, 5])?, (), self.work, |(), moves| {
            let letter =
                |bits: u32| self.letter(3, bits & 1) | self.letter(5, bits >> 1) | self.letter(1, bits & 1 ^ bits >> 1);
            moves.extend((0..4).map(|bits| (letter(bits), ())));
            Ok(true)
        })?;
        let total = self.linear(&[(0, -1), (2, 1), (4, 1)], 0, Comparison::Equal)?;
        self.exists(vec![self.moved(fewer, &[2, 3])?, self.moved(one, &[4, 5])?, total, nim_sum], self.tracks_from(2))
    }

    /// The pairs of a heap and the value of one of its options.
    fn options(&self, game: &Impartial, ranking: &[Term], graph: &Relation) -> Result<Relation> {
        // The second relation is between the heap and, on track 2, what a move leaves of it.
        let leaving = |values: &Relation, rest| self.exists(vec![self.moved(values, &[2, 1])?, rest], self.mask(2)?);
        let one = graph.and(&self.linear(&[(0, 1)], 0, Comparison::Greater)?, self.work)?;
        match game {
            Impartial::Heaps(rules) if rules.variables.len() == 1 => {
                game::require_ranking(rules, ranking, self)?;
                leaving(graph, self.moved(&game::moves(rules, self)?, &[0, 2])?)
            }
            Impartial::Lasker if ranking.is_empty() => self.any([
                self.with_heap(&one, &one),
                leaving(graph, self.linear(&[(0, 1), (2, -1)], 0, Comparison::Greater)?),
            ]),
            Impartial::Code(digits)
                if ranking.is_empty()
                    && digits.iter().all(|digit| digit.0 < 16)
                    && digits.first().is_some_and(|first| first.0 % 4 == 0) =>
            {
                let mut rests = vec![self.linear(&[(0, 1), (1, 1)], 0, Comparison::Equal)?, one.clone()];
                while digits.iter().any(|digit| digit.0 >> rests.len() != 0) {
                    rests.push(self.with_heap(&rests[rests.len() - 1], &one)?);
                }
                let moves = (0..DIGITS.admit(digits.len())?).flat_map(|taken| (0..4).map(move |heaps| (taken, heaps)));
                self.any(moves.filter(|&(taken, heaps)| digits[taken].0 >> heaps & 1 == 1).map(|(taken, heaps)| {
                    leaving(&rests[heaps], self.linear(&[(0, -1), (2, 1)], converted(taken)?, Comparison::Equal)?)
                }))
            }
            _ => {
                malformed("the game must be on one heap, or a code that starts with 0, 4, 8 or C and needs no ranking")
            }
        }
    }
}

pub fn check(claim: &ArithmeticPeriod, evidence: &Ranking, work: &Work) -> Result<()> {
    let (system, pattern) = (System::new(&Numeration::Base(Count(2)), work)?, &claim.pattern);
    let graph = system.periodic_graph(pattern, claim.saltus.0)?;
    let options = system.options(&claim.game, &evidence.ranking, &graph)?;
    system.require_least_excluded(&graph, &options, 1)?;

    // The differences of neighbours have the same periods and preperiods.
    let values =
        pattern.values.iter().map(|value| value.0).chain([pattern.values[pattern.preperiod.0].0 + claim.saltus.0]);
    let differences: Vec<_> = values.clone().zip(values.skip(1)).map(|(a, b)| b.wrapping_sub(a)).collect();
    crate::period::require_least(&differences, pattern.preperiod.0, pattern.period.0, work)
}
