//! Magic figures: the numbers 1 to n on n cells, so that every line has the same given total.
//!
//! The cells are filled in an order that closes lines early. A line that has k more cells to fill needs
//! at least 1 + ... + k from them and at most n + ... + (n - k + 1). That bounds the number on each cell,
//! and forces it on the last cell of a line.

use algebra::exact::budget::Budget;
use algebra::exact::limits::{MAGIC_CELLS, MAGIC_STEPS, SOLUTION_ENTRIES};
use algebra::exact::sorting::Arrange;
use algebra::exact::{Result, invalid};
use itertools::Itertools;

struct Search {
    /// The cells in the order of filling, each with its lines and the cells that those then still lack.
    plan: Vec<(usize, Vec<(usize, i64)>)>,
    /// What each line lacks of the total.
    lacking: Vec<i64>,
    numbers: Vec<usize>,
    found: Vec<Vec<usize>>,
    budget: Budget,
}

/// The numbers on the cells in each solution, in order. The lines list cells from 0.
pub fn labellings(lines: &[Vec<usize>], total: usize) -> Result<Vec<Vec<usize>>> {
    let size = MAGIC_CELLS.admit(lines.iter().flatten().max().map_or(0, |last| last + 1))?;
    if let Some(place) = lines.iter().position(|line| line.is_empty() || !line.iter().all_unique()) {
        return invalid(format!("line {} is empty or has a cell twice", place + 1));
    }
    let mut open = lines.iter().map(|line| line.len() as i64).collect_vec();
    let through = |cell| (0..lines.len()).filter(|&line| lines[line].contains(&cell)).collect_vec();
    let (mut waiting, mut plan) = ((0..size).map(|cell| (cell, through(cell))).collect_vec(), Vec::new());
    while let Some(next) = waiting.iter().position_min_by_key(|(_, lines)| urgency(lines, &open)) {
        let (cell, lines) = waiting.remove(next);
        lines.iter().for_each(|&line| open[line] -= 1);
        plan.push((cell, lines.iter().map(|&line| (line, open[line])).collect()));
    }
    let (lacking, budget) = (vec![total as i64; lines.len()], Budget::new(MAGIC_STEPS));
    let mut search = Search { plan, lacking, numbers: vec![0; size], found: Vec::new(), budget };
    search.fill(0, 0)?;
    search.found.arrange();
    Ok(search.found)
}

/// Least for a cell on the line that is nearest to closing, and then for one on many lines.
fn urgency(lines: &[usize], open: &[i64]) -> (i64, i64) {
    (lines.iter().map(|&line| open[line]).min().unwrap_or(i64::MAX), -(lines.len() as i64))
}

impl Search {
    /// Bit k - 1 of `used` says that the number k is placed.
    fn fill(&mut self, depth: usize, used: u64) -> Result<()> {
        let size = self.numbers.len();
        let Some((cell, lines)) = self.plan.get(depth) else {
            SOLUTION_ENTRIES.admit((self.found.len() + 1) * size)?;
            self.found.push(self.numbers.clone());
            return Ok(());
        };
        self.budget.spend(1 + lines.len() as u64)?;
        let (cell, mut least, mut most) = (*cell, 1, size as i64);
        for &(line, k) in lines {
            least = least.max(self.lacking[line] - (k * size as i64 - k * (k - 1) / 2));
            most = most.min(self.lacking[line] - k * (k + 1) / 2);
        }
        for number in (least..=most).filter(|number| used >> (number - 1) & 1 == 0) {
            self.numbers[cell] = number as usize;
            self.plan[depth].1.iter().for_each(|&(line, _)| self.lacking[line] -= number);
            self.fill(depth + 1, used | 1 << (number - 1))?;
            self.plan[depth].1.iter().for_each(|&(line, _)| self.lacking[line] += number);
        }
        Ok(())
    }
}
