//! Tideman's ranked pairs, under every order of equal margins.

use super::majority::Margins;
use algebra::exact::Result;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{RANKED_PAIRS_CANDIDATES, TIE_BREAKING};
use algebra::exact::sorting::Arranged;
use itertools::Itertools;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
struct Victory {
    winner: usize,
    loser: usize,
    margin: i64,
}

/// For each candidate, the set of those that locked victories lead to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Locked(Vec<u128>);

impl Locked {
    fn leads(&self, a: usize, b: usize) -> bool {
        self.0[a] >> b & 1 == 1
    }

    /// Locking it would neither close a cycle nor say what is known.
    fn is_open(&self, victory: &Victory) -> bool {
        !self.leads(victory.winner, victory.loser) && !self.leads(victory.loser, victory.winner)
    }

    fn with(mut self, &Victory { winner, loser, .. }: &Victory) -> Self {
        let below = self.0[loser] | 1 << loser;
        for (candidate, set) in self.0.iter_mut().enumerate() {
            *set |= if candidate == winner || *set >> winner & 1 == 1 { below } else { 0 };
        }
        self
    }

    fn unbeaten(&self) -> u128 {
        self.0.iter().fold(u128::MAX >> (128 - self.0.len()), |unbeaten, below| unbeaten & !below)
    }
}

/// No victory of a candidate in the Smith set over one outside closes a cycle, so only that set matters.
pub fn winners(margins: &Margins) -> Result<Vec<usize>> {
    let top = margins.smith_set();
    let (size, margins) = (RANKED_PAIRS_CANDIDATES.admit(top.len())?, margins.among(&top).0);
    let victory = |(winner, loser): (usize, usize)| Victory { winner, loser, margin: margins[winner][loser] };
    let victories = (0..size).cartesian_product(0..size).map(victory).filter(|victory| victory.margin > 0);
    let victories = victories.arranged_by_key(|victory| -victory.margin).collect_vec();
    let (mut budget, mut winners) = (Budget::new(TIE_BREAKING), 0_u128);
    let (mut seen, mut pending) = (FxHashSet::default(), vec![Locked(vec![0; size])]);
    while let Some(locked) = pending.pop() {
        let unbeaten = locked.unbeaten();
        if unbeaten & !winners == 0 {
            continue;
        }
        let mut open = victories.iter().filter(|victory| locked.is_open(victory)).peekable();
        let Some(strongest) = open.peek().map(|victory| victory.margin).filter(|_| unbeaten.count_ones() > 1) else {
            winners |= unbeaten;
            continue;
        };
        let equal = open.take_while(|victory| victory.margin == strongest).collect_vec();
        budget.spend((victories.len() + equal.len() * (100 + 4 * size)) as u64)?;
        // A victory on no cycle of all these is locked in any order, and blocks none.
        let all = equal.iter().copied().fold(locked.clone(), Locked::with);
        let safe = equal.iter().copied().filter(|victory| !all.leads(victory.loser, victory.winner)).collect_vec();
        let next = if safe.is_empty() {
            // Trying first what spares the candidates that have not won yet finds new winners sooner.
            let harms = |victory: &&&Victory| (unbeaten & !winners) >> victory.loser & 1 == 0;
            equal.iter().arranged_by_key(harms).map(|victory| locked.clone().with(victory)).collect()
        } else {
            vec![safe.into_iter().fold(locked, Locked::with)]
        };
        pending.extend(next.into_iter().filter(|locked| seen.insert(locked.clone())));
    }
    Ok((0..size).filter(|&place| winners >> place & 1 == 1).map(|place| top[place]).collect())
}
