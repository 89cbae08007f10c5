//! The Grundy values of a game on one heap, as a period with a saltus.

use super::Analysis;
use crate::impartial::pattern::{Conjectured, GrundyConjecture, start_of};
use algebra::exact::periodic::{Repetition, repetitions};
use algebra::exact::{Error, Result};
use check::term::Impartial;
use itertools::Itertools;

const SIDES: [usize; 3] = [1 << 8, 1 << 11, 1 << 13];

impl Analysis {
    /// One that the rules bear out, from a table of so many heaps or of the usual sizes.
    pub fn guess_period(&self, heaps: Option<usize>) -> Result<Option<GrundyConjecture>> {
        for side in heaps.map_or(SIDES.into(), |heaps| vec![heaps.max(2)]).into_iter().filter(|_| self.heaps() == 1) {
            let values = match self.grundy_below(side) {
                Err(Error::Limit { .. } | Error::Undecided(_)) if heaps.is_none() => break,
                table => table?.entries,
            };
            let differences = values.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect_vec();
            let is_credible = |found: &Repetition| {
                2 * found.length() < values.len() && values[found.length()] >= values[found.preperiod]
            };
            let Some(found) = repetitions(&differences).filter(is_credible).min_by_key(|found| found.length()) else {
                continue;
            };
            let (start, saltus) =
                (start_of(found, |heap| values[heap] as usize), values[found.length()] - values[found.preperiod]);
            let claim = Conjectured::with_saltus(
                Impartial::Heaps(self.game.clone()),
                start,
                saltus as usize,
                self.ranks.terms(&self.game),
            );
            let conjecture = GrundyConjecture { claim, heaps: values.len(), trusted: 0 };
            if conjecture.prove().is_proved() {
                return Ok(Some(conjecture));
            }
        }
        Ok(None)
    }
}
