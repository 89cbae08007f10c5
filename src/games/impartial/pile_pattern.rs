//! Periods seen in the values of a game on one pile, whose rules are a program. They stay conjectures.

use super::search::Goal;
use algebra::exact::Natural;
use algebra::exact::periodic::{Repetition, repetitions};
use algebra::exact::sorting::Arranged;
use check::term::joined;
use itertools::Itertools;
use std::fmt::{self, Display};

/// A table shorter than this suggests nothing.
const LEAST_PILES: usize = 8;

/// From the preperiod on, the value grows by the saltus in each period.
pub struct PilePattern {
    pub goal: Goal,
    pub repetition: Repetition,
    pub saltus: u32,
    /// The irregular start, then one period.
    pub values: Vec<u32>,
    piles: usize,
    /// The length of table that would show the exceptions to have ended.
    pub quiet_length: usize,
}

/// The shortest start and period, if they predict at least two thirds of the list.
fn repetition<T: PartialEq>(list: &[T]) -> Option<Repetition> {
    let best = repetitions(list).take(list.len() / 3).min_by_key(|found| found.length());
    best.filter(|found| list.len() >= LEAST_PILES.max(3 * found.length()))
}

impl PilePattern {
    /// A pile loses where its value is 0.
    pub fn of_outcomes(values: &[u32]) -> Option<Self> {
        let outcomes = values.iter().map(|&value| value.min(1)).collect_vec();
        Some(Self::new(Goal::Outcome, repetition(&outcomes)?, 0, &outcomes))
    }

    /// Values are arithmetic-periodic exactly when their differences are periodic.
    pub fn of_grundy_values(values: &[u32]) -> Option<Self> {
        let found =
            repetition(&values.iter().tuple_windows().map(|(&a, &b)| i64::from(b) - i64::from(a)).collect_vec())?;
        Some(Self::new(Goal::Grundy, found, values[found.length()].checked_sub(values[found.preperiod])?, values))
    }

    fn new(goal: Goal, repetition: Repetition, saltus: u32, table: &[u32]) -> Self {
        let quiet_length = repetition.quiet_length(|pile| table[pile] + saltus == table[pile + repetition.period]);
        Self { goal, repetition, saltus, values: table[..repetition.length()].into(), piles: table.len(), quiet_length }
    }

    /// The Grundy value, or for outcomes 0 if the pile loses and else 1.
    pub fn value(&self, pile: &Natural) -> Natural {
        let place = self.repetition.place(pile);
        let periods = (pile - Natural::from(place)) / Natural::from(self.repetition.period);
        Natural::from(self.values[place]) + periods * Natural::from(self.saltus)
    }

    pub fn early(&self) -> Vec<usize> {
        (0..self.repetition.preperiod).filter(|&pile| self.values[pile] == 0).collect()
    }

    pub fn residues(&self) -> Vec<usize> {
        let losing = (self.repetition.preperiod..self.values.len()).filter(|&pile| self.values[pile] == 0);
        losing.map(|pile| pile % self.repetition.period).arranged().collect()
    }
}

impl Display for PilePattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Repetition { preperiod, period } = self.repetition;
        if self.goal == Goal::Outcome {
            f.write_str("conjectured: a pile n loses exactly when ")?;
            if !self.early().is_empty() {
                write!(f, "n in {{{}}}, or ", joined(self.early(), ", "))?;
            }
            if preperiod > 0 {
                write!(f, "n >= {preperiod} and ")?;
            }
            write!(f, "n mod {period} in {{{}}}", joined(self.residues(), ", "))?;
        } else {
            let growth = if self.saltus == 0 { String::new() } else { format!(" + {}", self.saltus) };
            write!(f, "conjectured: G(n + {period}) = G(n){growth} for n >= {preperiod}")?;
            write!(f, ", and G starts [{}]", joined(&self.values, ", "))?;
        }
        write!(f, "\n  fits the first {} piles", self.piles)
    }
}
