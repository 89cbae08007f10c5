//! Outcomes by nimbers.
//!
//! A land has the nimber n exactly when the couple of the land and a Nim heap of n loses, and that is a
//! question of outcome, which one losing option settles. In a sum, all lands but the hardest are replaced
//! by their nimbers. So the search meets only couples, and never the whole tree of a large land.
//!
//! Which option to try is decided by proof numbers (Allis), depth first (Nagai): each open couple carries
//! estimates of the work to show that it wins and that it loses. They steer the search and decide nothing.

use super::land::{Land, lands};
use super::notation::Position;
use algebra::exact::Result;
use algebra::exact::budget::Budget;
use algebra::exact::limits::SPROUTS_MOVES;
use algebra::exact::sorting::Arrange;
use rustc_hash::FxHashMap;
use std::rc::Rc;

type LandId = u32;

/// A land beside a Nim heap.
type Couple = (LandId, u8);

/// Estimates of the work to show each outcome. A zero means that it has been shown.
#[derive(Clone, Copy)]
struct Effort {
    win: u32,
    loss: u32,
}

const NEVER: u32 = u32::MAX;
const WINS: Effort = Effort { win: 0, loss: NEVER };
const LOSES: Effort = Effort { win: NEVER, loss: 0 };

struct Entry {
    land: Land,
    /// About the number of its moves.
    size: u32,
    nimber: Option<u8>,
    /// By the heap beside it.
    efforts: Vec<Option<Effort>>,
    /// Each is a sum, with the largest land last.
    options: Option<Rc<[Box<[LandId]>]>>,
}

/// What is known of the lands that have been met.
#[derive(Default)]
pub struct Solver {
    ids: FxHashMap<Land, LandId>,
    entries: Vec<Entry>,
}

fn size(land: &Land) -> u32 {
    let drawing = land.drawing();
    let moves = drawing.regions.iter().map(|region| {
        let spots = region.iter().flatten().count() as u32;
        spots * spots * region.len() as u32
    });
    moves.sum::<u32>() / 4 + 1
}

impl Solver {
    pub fn lands_met(&self) -> usize {
        self.entries.len()
    }

    pub fn loses(&mut self, position: &Position) -> Result<bool> {
        let sum = self.sum(&position.0);
        self.settle(&sum, 0, &mut Budget::new(SPROUTS_MOVES))
    }

    pub fn nimber(&mut self, position: &Position) -> Result<u8> {
        let (mut total, mut budget) = (0, Budget::new(SPROUTS_MOVES));
        for land in self.sum(&position.0) {
            let mut heap = 0;
            while !self.settle(&[land], heap, &mut budget)? {
                heap += 1;
            }
            total ^= heap;
        }
        Ok(total)
    }

    /// An option that loses, and if possible one that the search has settled already.
    pub fn winning_move(&mut self, position: &Position) -> Result<Option<Position>> {
        if self.loses(position)? {
            return Ok(None);
        }
        let mut options = position.options()?;
        options.arrange_by_key(|option| {
            let sum = self.sum(&option.0);
            self.assess(&sum, 0).0.loss
        });
        for option in options {
            if self.loses(&option)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    fn sum(&mut self, lands: &[Land]) -> Box<[LandId]> {
        let mut id = |land: &Land| {
            *self.ids.entry(land.clone()).or_insert_with(|| {
                let (land, size) = (land.clone(), size(land));
                self.entries.push(Entry { land, size, nimber: None, efforts: Vec::new(), options: None });
                (self.entries.len() - 1) as LandId
            })
        };
        let mut sum: Box<[_]> = lands.iter().map(&mut id).collect();
        sum.arrange_by_key(|&land| (self.entries[land as usize].size, land));
        sum
    }

    fn options(&mut self, land: LandId, budget: &mut Budget) -> Result<Rc<[Box<[LandId]>]>> {
        if let Some(options) = &self.entries[land as usize].options {
            return Ok(options.clone());
        }
        let mut options = Vec::new();
        self.entries[land as usize].land.drawing().each_move(&mut |drawing| {
            options.push(self.sum(&lands(drawing)));
            budget.spend(1)
        })?;
        options.arrange();
        options.dedup();
        Ok(self.entries[land as usize].options.insert(options.into()).clone())
    }

    fn effort(&self, (land, heap): Couple) -> Effort {
        let entry = &self.entries[land as usize];
        match entry.nimber {
            Some(nimber) if nimber == heap => LOSES,
            Some(_) => WINS,
            None => {
                (entry.efforts.get(usize::from(heap)).copied().flatten()).unwrap_or(Effort { win: 1, loss: entry.size })
            }
        }
    }

    /// The efforts for a sum beside a heap, and the couple to work on unless they settle it.
    fn assess(&self, sum: &[LandId], mut heap: u8) -> (Effort, Option<Couple>) {
        let (mut last, mut first, mut spent) = (None, None, 0_u32);
        for &land in sum {
            if let Some(nimber) = self.entries[land as usize].nimber {
                heap ^= nimber;
            } else if let Some(smaller) = last.replace(land) {
                // Its nimber is needed: the least heap beside which it is not known to win.
                let couple = (smaller, (0..u8::MAX).find(|&heap| self.effort((smaller, heap)).win > 0).unwrap_or(0));
                let effort = self.effort(couple);
                spent = spent.saturating_add(effort.win.min(effort.loss));
                first.get_or_insert(couple);
            }
        }
        let Some(last) = last else { return (if heap == 0 { LOSES } else { WINS }, None) };
        if first.is_none() {
            return (self.effort((last, heap)), Some((last, heap)));
        }
        let open = |effort: u32| effort.saturating_add(spent).min(NEVER - 1);
        (Effort { win: open(1), loss: open(self.entries[last as usize].size) }, first)
    }

    /// Whether the sum loses beside the heap.
    fn settle(&mut self, sum: &[LandId], heap: u8, budget: &mut Budget) -> Result<bool> {
        loop {
            match self.assess(sum, heap) {
                (effort, Some(couple)) if effort.win > 0 && effort.loss > 0 => {
                    self.explore(couple, Effort { win: NEVER, loss: NEVER }, budget)?;
                }
                (effort, _) => return Ok(effort.loss == 0),
            }
        }
    }

    /// Works on an open couple until it is settled or one of its estimates reaches the bound. Every call
    /// takes at least one step, so the search ends whatever the estimates are.
    fn explore(&mut self, (land, heap): Couple, bound: Effort, budget: &mut Budget) -> Result<()> {
        let mut may_stop = self.entries[land as usize].options.is_none();
        let (options, alone) = (self.options(land, budget)?, [land]);
        loop {
            budget.spend(options.len() as u64 / 64)?;
            let smaller_heaps = (0..heap).map(|heap| (&alone[..], heap));
            let (mut best, mut second, mut loss) = ((WINS, None), NEVER, 0_u32);
            for (sum, heap) in smaller_heaps.chain(options.iter().map(|sum| (&sum[..], heap))) {
                let option = self.assess(sum, heap);
                loss = loss.saturating_add(option.0.win).min(NEVER - 1);
                second = second.min(option.0.loss.max(best.0.loss));
                if option.0.loss < best.0.loss {
                    best = option;
                }
            }
            let effort = if best.0.loss == 0 { WINS } else { Effort { win: best.0.loss, loss } };
            let entry = &mut self.entries[land as usize];
            entry.efforts.resize(entry.efforts.len().max(usize::from(heap) + 1), None);
            entry.efforts[usize::from(heap)] = Some(effort);
            if loss == 0 {
                (entry.nimber, entry.options) = (Some(heap), None);
            }
            let is_done = effort.win == 0 || loss == 0 || may_stop && (effort.win >= bound.win || loss >= bound.loss);
            let (option, Some(couple)) = best else { return Ok(()) };
            if is_done {
                return Ok(());
            }
            let win = bound.loss.saturating_sub(loss).saturating_add(option.win);
            self.explore(couple, Effort { win, loss: bound.win.min(second.saturating_add(second / 2 + 1)) }, budget)?;
            may_stop = true;
        }
    }
}
