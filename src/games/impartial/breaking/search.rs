//! Lengthening a table until its values repeat.
//!
//! Where the game has a theorem on periods, the search ends as soon as the table is as long as the
//! theorem asks. Elsewhere it looks for a period of the differences, which is an arithmetic period.

use super::table::Table;
use crate::impartial::pattern::{Conjectured, GrundyConjecture, start_of};
use algebra::exact::limits::{GRUNDY_STEPS, PERIOD_SEARCH_HEAPS, PERIOD_SEARCH_STEPS};
use algebra::exact::periodic::{Repetition, repetitions};
use algebra::exact::{Result, undecided};
use check::certificate::Certificate;
use check::certificate::grundy::GrundyPeriod;

/// Sees the table every few milliseconds of work, to show progress or to save it.
pub type Watcher<'a> = &'a mut dyn FnMut(&Table) -> Result<()>;

const STEPS_BETWEEN_REPORTS: u64 = 1 << 22;

/// Without a theorem, a shorter table is not asked for a pattern: many break after hundreds of heaps.
const LEAST_UNPROVABLE_TABLE: usize = 1 << 11;

pub struct Search {
    pub table: Table,
    /// The length at which to look for a period again.
    next_look: usize,
    /// A period that the table is long enough to prove.
    certain: Option<Repetition>,
}

impl Search {
    pub fn new(table: Table) -> Self {
        Self { table, next_look: 64, certain: None }
    }

    fn len(&self) -> usize {
        self.table.values().len()
    }

    /// Grows the table to a length, unless its steps reach a total first. Says whether it got there.
    fn extend(&mut self, heaps: usize, steps: u64, watch: Watcher) -> Result<bool> {
        let mut reported = self.table.steps();
        while self.len() < heaps && self.table.steps() < steps {
            self.table.grow()?;
            if self.table.steps() - reported > STEPS_BETWEEN_REPORTS {
                reported = self.table.steps();
                watch(&self.table)?;
            }
        }
        Ok(self.len() >= heaps)
    }

    /// The repetition in the first heaps that is nearest to a proof.
    fn most_promising(&self, heaps: usize) -> Option<Repetition> {
        repetitions(&self.table.values()[..heaps]).min_by_key(|&found| self.table.game().horizon(found))
    }

    /// Like `extend`, but stops at a certain period.
    fn seek(&mut self, heaps: usize, steps: u64, watch: Watcher) -> Result<()> {
        while self.certain.is_none() && self.extend(heaps.min(self.next_look), steps, watch)? {
            let length = self.len();
            if length < self.next_look {
                break;
            }
            let best = self.most_promising(length).expect("the table has several heaps");
            let horizon = self.table.game().horizon(best);
            self.certain = (horizon <= length).then_some(best);
            self.next_look = horizon.clamp(length + length / 64, 2 * length);
        }
        Ok(())
    }

    /// A certain period, if one shows within so many heaps and the usual effort.
    pub fn certain_period(&mut self, heaps: usize, watch: Watcher) -> Result<Option<GrundyConjecture>> {
        if self.table.game().has_period_theorem() {
            self.seek(heaps.min(PERIOD_SEARCH_HEAPS.most as usize), PERIOD_SEARCH_STEPS.most, watch)?;
        }
        Ok(self.certain.map(|found| self.conjecture(found, self.table.game().horizon(found))))
    }

    /// Grows the table to a length. It gives up as soon as its pace shows that to be too much work.
    pub fn reach(&mut self, heaps: usize, watch: Watcher) -> Result<()> {
        self.table.limit().admit(heaps)?;
        let allowed = self.table.steps() + GRUNDY_STEPS.most;
        loop {
            let (length, steps) = (self.len(), self.table.steps());
            if self.extend(heaps, steps + GRUNDY_STEPS.most / 64, watch)? {
                return Ok(());
            }
            let pace = (self.table.steps() - steps) / (self.len() - length) as u64;
            if self.table.steps() + pace * (heaps - self.len()) as u64 > allowed {
                return Err(GRUNDY_STEPS.exceeded());
            }
        }
    }

    /// A pattern within so many heaps, or by default within the usual effort.
    pub fn guess(&mut self, heaps: Option<usize>, watch: Watcher) -> Result<GrundyConjecture> {
        let limit = self.table.limit();
        let (most, steps) = match heaps {
            Some(heaps) => (limit.admit(heaps)?, u64::MAX),
            None => (limit.most.min(PERIOD_SEARCH_HEAPS.most) as usize, PERIOD_SEARCH_STEPS.most),
        };
        let game = self.table.game().clone();
        let seen = |search: &Self| heaps.unwrap_or(usize::MAX).min(search.len());
        let found = if game.has_period_theorem() {
            self.seek(most, steps, watch)?;
            let length = seen(self);
            if let Some(found) = self.certain.filter(|&found| game.horizon(found) <= length) {
                return Ok(self.conjecture(found, game.horizon(found)));
            }
            let is_credible = |found: &Repetition| {
                game.horizon(*found) <= length || self.convinces(*found, length) && self.has_settled(*found, length)
            };
            self.most_promising(length).filter(is_credible)
        } else {
            let mut length = heaps.unwrap_or(LEAST_UNPROVABLE_TABLE);
            loop {
                let is_last = !self.extend(length, steps, watch)? || length >= most;
                match self.arithmetic_period(seen(self)) {
                    None if !is_last => length = most.min(2 * length),
                    found => break found,
                }
            }
        };
        match found {
            Some(found) => Ok(self.conjecture(found, seen(self))),
            None => undecided(format!(
                "a larger `heaps` may find one, but the Grundy values of {game} show no period in the first {} heaps",
                seen(self)
            )),
        }
    }

    /// Whether at least half of the table confirms the repetition, and every move has had its say.
    fn convinces(&self, found: Repetition, heaps: usize) -> bool {
        heaps - found.length() >= found.period.max(found.preperiod).max(2 * self.table.game().most_taken()).max(8)
    }

    /// Whether the exceptions have ended, and are not just ever further apart.
    fn has_settled(&self, found: Repetition, heaps: usize) -> bool {
        let values = self.table.values();
        let rise = |heap: usize| i32::from(values[heap + found.period]) - i32::from(values[heap]);
        found.quiet_length(|heap| rise(heap) == rise(found.preperiod)) <= heaps
    }

    fn arithmetic_period(&self, heaps: usize) -> Option<Repetition> {
        let values = &self.table.values()[..heaps];
        let differences: Vec<_> = values.windows(2).map(|pair| i32::from(pair[1]) - i32::from(pair[0])).collect();
        let rises = |found: &Repetition| values[found.length()] >= values[found.preperiod];
        let convincing = repetitions(&differences).filter(|&found| self.convinces(found, heaps));
        convincing.min_by_key(|found| found.length()).filter(|found| rises(found) && self.has_settled(*found, heaps))
    }

    fn conjecture(&self, found: Repetition, heaps: usize) -> GrundyConjecture {
        let (game, value) = (self.table.game(), |heap: usize| usize::from(self.table.values()[heap]));
        let start = start_of(found, value);
        let claim = match game.as_periodic() {
            Some(game) => Conjectured::Certifiable(Certificate::GrundyPeriod(
                GrundyPeriod { game, pattern: start },
                self.table.colouring().evidence(),
            )),
            None => {
                let saltus = value(found.length()) - value(found.preperiod);
                match game.as_impartial() {
                    Some(game) => Conjectured::with_saltus(game, start, saltus, Vec::new()),
                    None => Conjectured::Bare { game: game.to_string(), start, saltus },
                }
            }
        };
        GrundyConjecture { claim, heaps, trusted: 0 }
    }
}
