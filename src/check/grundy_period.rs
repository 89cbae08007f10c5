//! The Grundy values of an octal game or a subtraction game.
//!
//! Let a sequence V repeat with period p from q on, and let no move take more than t counters. Call
//! V *right at n* if V(n) is the least number that is not the value of an option of the heap n,
//! where two heaps have the nim sum of their values (Sprague and Grundy). A sequence that is right
//! everywhere is the sequence of Grundy values, by induction.
//!
//! **Theorem** (Guy and Smith). In an octal game let r = max(q, 1). If V is right at every
//! n < 2r + 2p + t, it is right everywhere.
//!
//! For a larger n, a move leaves m ≥ 2r + 2p counters. The larger heap left has at least r + p, and
//! with p fewer it has the same value and is still not empty, since r ≥ 1. That makes an option of
//! n − p. Conversely the larger heap of an option of n − p has at least r, and may be given p more.
//! So n and n − p have the same values of options, and the same V. A move that takes nothing and
//! splits the heap is no exception. With three heaps left the argument fails.
//!
//! **Theorem.** In a subtraction game it is enough that V is right at every n < q + p + t, since for
//! a larger n the heap and all its options are at least q + p.
//!
//! **Sparse spaces.** The colour of a value x on m counters is the parity of the bits of x in the
//! mask, plus m if the evidence says so. Whatever the mask, the colour of two heaps together is the
//! sum of their colours modulo 2. So a split with colour 1 has a heap of colour 0, a *rare* one, and
//! only the splits with a rare heap need be tried to show that such a value is missing.

use super::limits::{GRUNDY_VALUE, MEMORY, POSITIONS, Work};
use super::period::require_least;
use super::rejection::{Rejection, Result, malformed, out_of_scope};
use crate::certificate::grundy::{GrundyPeriod, PeriodicGame, SparseSpace, ValuePattern};
use crate::term::Count;

pub(super) fn check(claim: &GrundyPeriod, space: SparseSpace, work: &Work) -> Result<()> {
    let (preperiod, period) = read_lengths(&claim.pattern)?;
    let moves = Moves::read(&claim.game)?;
    let horizon = POSITIONS.admit(match claim.game {
        PeriodicGame::Octal(_) => 2 * preperiod.max(1) + 2 * period + moves.most_taken,
        PeriodicGame::Subtraction(_) => preperiod + period + moves.most_taken,
    })?;
    MEMORY.admit(horizon / 2)?;
    work.spend_on(horizon, 16 + 2 * moves.count())?;
    let small = |value: &Count| u16::try_from(value.0).or(Err(Rejection::BeyondLimits(GRUNDY_VALUE.name)));
    let mut values = claim.pattern.values.iter().map(small).collect::<Result<Vec<_>>>()?;
    for heap in values.len()..horizon {
        values.push(values[heap - period]);
    }
    let option_of = &mut vec![usize::MAX; 1 << u16::BITS];
    let option_of = option_of.first_chunk_mut().expect("there is an entry for each value");
    let mut table = Table { values: &values, space, rare: Vec::new(), option_of };
    for (heap, &value) in values.iter().enumerate() {
        if !table.is_right_at(heap, &moves, work)? {
            return Err(Rejection::Fails(format!("the Grundy value of the heap {heap} is wrong")));
        }
        if heap > 0 && !moves.leaving[2].is_empty() && !table.is_common(value, heap) {
            work.keep(2)?;
            table.rare.push((heap, value));
        }
    }
    require_least(&values, preperiod, period, work)
}

/// The preperiod and the period.
pub(super) fn read_lengths(pattern: &ValuePattern) -> Result<(usize, usize)> {
    let (preperiod, period) = (POSITIONS.admit(pattern.preperiod.0)?, POSITIONS.admit(pattern.period.0)?);
    if period == 0 || pattern.values.len() != preperiod + period {
        return malformed("the period must be positive, and the values as many as preperiod and period together");
    }
    Ok((preperiod, period))
}

struct Moves {
    /// The amounts that can be taken so as to leave no heap, one heap, and two.
    leaving: [Vec<usize>; 3],
    most_taken: usize,
}

impl Moves {
    fn read(game: &PeriodicGame) -> Result<Self> {
        match game {
            PeriodicGame::Octal(digits) => {
                if digits.iter().any(|digit| digit.0 > 7) {
                    return out_of_scope("a digit above 7, since the theorem of Guy and Smith is about octal codes");
                }
                if !matches!(digits.first(), Some(Count(0 | 4))) {
                    return malformed("the digit before the point must be 0 or 4");
                }
                let with_bit = |bit: u8| (0..digits.len()).filter(|&k| digits[k].0 >> bit & 1 == 1).collect();
                Ok(Self { leaving: [0, 1, 2].map(with_bit), most_taken: digits.len() - 1 })
            }
            PeriodicGame::Subtraction(moves) => {
                let moves = moves.iter().map(|amount| POSITIONS.admit(amount.0)).collect::<Result<Vec<_>>>()?;
                if moves.first() == Some(&0) || !moves.is_sorted_by(|a, b| a < b) {
                    return malformed("the moves must be positive and increasing");
                }
                Ok(Self { most_taken: moves.last().copied().unwrap_or(0), leaving: [moves.clone(), moves, Vec::new()] })
            }
        }
    }

    fn count(&self) -> u64 {
        self.leaving.iter().map(|amounts| amounts.len() as u64).sum()
    }
}

struct Table<'a> {
    values: &'a [u16],
    space: SparseSpace,
    /// All the rare heaps from 1 up to, but without, the one being checked, with their values.
    rare: Vec<(usize, u16)>,
    /// For each value, the last heap that was seen to have an option with it.
    option_of: &'a mut [usize; 1 << u16::BITS],
}

impl Table<'_> {
    /// Whether the colour is 1.
    fn is_common(&self, value: u16, counters: usize) -> bool {
        ((usize::from(value) & self.space.mask.0).count_ones() % 2 == 1) != (self.space.parity && counters % 2 == 1)
    }

    fn is_right_at(&mut self, heap: usize, moves: &Moves, work: &Work) -> Result<bool> {
        let (values, value) = (self.values, self.values[heap]);
        let rests = |heaps: usize| {
            let amounts = moves.leaving[heaps].iter();
            amounts.filter(move |&&taken| taken + heaps <= heap).map(move |taken| heap - taken)
        };
        if moves.leaving[0].contains(&heap) {
            self.option_of[0] = heap;
        }
        rests(1).for_each(|rest| self.option_of[usize::from(values[rest])] = heap);

        // Every option that could have the claimed value is looked at.
        for rest in rests(2) {
            if self.is_common(value, rest) && self.rare.len() < rest / 2 {
                self.see_rare_splits(heap, rest, work)?;
            } else {
                self.see_splits(heap, rest, rest / 2, work)?;
            }
        }
        if self.option_of[usize::from(value)] == heap {
            return Ok(false);
        }

        // Each smaller value needs one option. The first splits serve most, and the others are sought.
        let first_splits = 4 * usize::from(value) + 16;
        work.spend(value.into())?;
        for rest in rests(2) {
            self.see_splits(heap, rest, first_splits.min(rest / 2), work)?;
        }
        'values: for smaller in (0..value).filter(|&smaller| self.option_of[usize::from(smaller)] != heap) {
            for rest in rests(2) {
                if has_split(&values[1..rest], smaller, work)? {
                    continue 'values;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// Notes the splits of `rest` with a rare heap. Reading eight values before noting any is quicker.
    fn see_rare_splits(&mut self, heap: usize, rest: usize, work: &Work) -> Result<()> {
        work.spend_on(self.rare.len(), 1)?;
        let (option_of, values) = (&mut *self.option_of, self.values);
        let too_large = self.rare.iter().rev().take_while(|&&(part, _)| part >= rest).count();
        let (groups, others) = self.rare[..self.rare.len() - too_large].as_chunks::<8>();
        let split = |(part, value): (usize, u16)| usize::from(value ^ values[rest - part]);
        for group in groups {
            let options: [usize; 8] = std::array::from_fn(|i| split(group[i]));
            options.into_iter().for_each(|option| option_of[option] = heap);
        }
        others.iter().for_each(|&rare| option_of[split(rare)] = heap);
        Ok(())
    }

    /// Notes the splits of `rest` with a heap from 1 to `last`, which is less than `rest`.
    fn see_splits(&mut self, heap: usize, rest: usize, last: usize, work: &Work) -> Result<()> {
        let (option_of, parts) = (&mut *self.option_of, &self.values[1..rest]);
        for (a, b) in parts[..last].iter().zip(parts.iter().rev()) {
            option_of[usize::from(a ^ b)] = heap;
        }
        work.spend_on(last, 1)
    }
}

/// Whether some part and the one as far from the other end have this nim sum. Whole blocks are
/// compared without a branch, which the compiler does in vectors.
fn has_split(parts: &[u16], value: u16, work: &Work) -> Result<bool> {
    const BLOCK: usize = 64;
    let (forwards, backwards) = (parts.as_chunks::<BLOCK>().0, parts.as_rchunks::<BLOCK>().1);
    let found = forwards
        .iter()
        .zip(backwards.iter().rev())
        .position(|(a, b)| (0..BLOCK).fold(0, |found, i| found | u16::from(a[i] ^ b[BLOCK - 1 - i] == value)) != 0);
    work.spend_on(found.map_or(forwards.len(), |place| place + 1), BLOCK as u64 / 4)?;
    if found.is_some() {
        return Ok(true);
    }
    work.spend_on(parts.len() + 1, 1)?;
    Ok(parts.iter().zip(parts.iter().rev()).any(|(a, b)| a ^ b == value))
}
