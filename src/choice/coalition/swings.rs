//! The coalitions that lose, and win once a given player joins, from generating functions.
//!
//! The coalitions by size and weight are the coefficients of ∏(1 + y·x^w). Dividing by one factor takes
//! a player out, so its swings are an alternating sum over windows of weights below the quota.

use algebra::exact::limits::{POWER_TABLE, POWER_WORK};
use algebra::exact::parallel;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Result, budget};
use check::ordered::Inserted;
use itertools::Itertools;
use malachite::base::num::arithmetic::traits::ModInverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// The counts are taken modulo numbers just below 2^56, so that a word survives seven doublings.
const MODULUS_BITS: u32 = 56;
const UNREDUCED_PLAYERS: usize = 7;
/// Up to so many players, coalitions can be counted from those of the two halves, whatever the weights.
const MOST_HALVED: usize = 40;

pub(super) struct Votes {
    /// Increasing, positive and at most the quota.
    pub weights: Vec<usize>,
    pub quota: usize,
}

/// For each weight that a player has.
type ByWeight<T> = BTreeMap<usize, T>;

impl Votes {
    /// The swings of a player, of any size.
    pub fn swings(&self) -> Result<ByWeight<Natural>> {
        let count = self.weights.len();
        if self.prefers_halves(self.quota) {
            return Ok(self
                .by_halves()?
                .into_iter()
                .map(|(weight, swings)| (weight, swings.into_iter().sum()))
                .inserted());
        }
        POWER_TABLE.admit(self.quota.saturating_mul(4 + count / 64))?;
        POWER_WORK.admit(self.quota * count * (60 + count / 32))?;
        // Starting from 1/(1 − x) counts the coalitions of at most each weight.
        let mut at_most = vec![Natural::ONE; self.quota];
        for &weight in &self.weights {
            budget::poll()?;
            for total in (weight..self.quota).rev() {
                let (lower, rest) = at_most.split_at_mut(total);
                rest[0] += &lower[total - weight];
            }
        }
        let swings = |&weight: &usize| {
            let ends = at_most.iter().rev().step_by(weight).map(Integer::from).chain([Integer::ZERO]);
            let windows = ends.tuple_windows().map(|(high, low)| high - low).collect_vec();
            (weight, windows.into_iter().rev().fold(Integer::ZERO, |later, window| window - later).unsigned_abs())
        };
        Ok(self.weights.iter().dedup().map(swings).inserted())
    }

    fn prefers_halves(&self, entries: usize) -> bool {
        let count = self.weights.len();
        count <= MOST_HALVED && entries > (count << count.div_ceil(2)).min(POWER_TABLE.most as usize)
    }

    /// The swings of a player, by the size of the coalition that it joins.
    pub fn swings_by_size(&self) -> Result<ByWeight<Vec<Natural>>> {
        let lightest = (0..self.weights.len())
            .scan(0, |total, place| Some(std::mem::replace(total, *total + self.weights[place])));
        let lightest = lightest.chain([self.weights.iter().sum()]).collect_vec();
        let count = self.weights.len();
        let heaviest = |size: usize| lightest[count] - lightest[count - size];
        let ranges = (0..=count).map(|size| lightest[size]..self.quota.min(heaviest(size) + 1));
        let ranges = ranges.take_while(|range| !range.is_empty()).collect_vec();
        let entries: usize = ranges.iter().map(Range::len).sum();
        if self.prefers_halves(entries) {
            return self.by_halves();
        }
        let moduli = coprime_moduli(count);
        POWER_WORK.admit(POWER_TABLE.admit(entries)? * count * moduli.len())?;
        let modulo = |&modulus: &u64| Ok(self.windows(&self.table(&lightest, &ranges, modulus)?, &ranges, modulus));
        let residues = parallel::try_map(&moduli, modulo)?;
        let product: Natural = moduli.iter().map(|&modulus| Natural::from(modulus)).product();
        let unit = |&modulus: &u64| {
            let (modulus, others) = (Natural::from(modulus), &product / Natural::from(modulus));
            (&others % &modulus).mod_inverse(modulus).expect("the moduli are coprime") * others
        };
        let units = moduli.iter().map(unit).collect_vec();
        let combined = |weight: &usize, size: usize| {
            residues.iter().zip(&units).map(|(all, unit)| unit * Natural::from(all[weight][size])).sum::<Natural>()
                % &product
        };
        Ok(residues[0]
            .keys()
            .map(|weight| (*weight, (0..ranges.len()).map(|size| combined(weight, size)).collect()))
            .inserted())
    }

    /// For each size, the losing coalitions by weight. Several players pass through the rows together,
    /// one row apart, so that each row is fetched from memory once for all of them.
    fn table(&self, lightest: &[usize], ranges: &[Range<usize>], modulus: u64) -> Result<Vec<Vec<u64>>> {
        let mut rows = ranges.iter().map(|range| vec![0_u64; range.len()]).collect_vec();
        rows[0][0] = 1;
        // The length of the row that the first so many players can fill.
        let filled = |size: usize, players: usize| {
            (lightest[players] - lightest[players - size] + 1).min(ranges[size].end) - ranges[size].start
        };
        let (mask, excess) = ((1 << MODULUS_BITS) - 1, u64::from(((1 << MODULUS_BITS) - modulus) as u32));
        for first in (0..self.weights.len()).step_by(UNREDUCED_PLAYERS) {
            let group = (self.weights.len() - first).min(UNREDUCED_PLAYERS);
            for front in (1..rows.len().min(first + 2) + group).rev() {
                budget::poll()?;
                for (player, size) in (first..first + group)
                    .zip(front + 1..)
                    .filter_map(|(player, row)| Some((player, row.checked_sub(group)?)))
                {
                    if (1..rows.len().min(player + 2)).contains(&size) {
                        let [smaller, row] = rows.get_disjoint_mut([size - 1, size]).expect("the rows differ");
                        let shift = (self.weights[player] + ranges[size - 1].start - ranges[size].start).min(row.len());
                        let source = &smaller[..filled(size - 1, player)];
                        row[shift..]
                            .iter_mut()
                            .zip(source)
                            .for_each(|(entry, more)| *entry = entry.wrapping_add(*more));
                    }
                }
                if front < rows.len() && front <= first + group {
                    let row = &mut rows[front][..filled(front, first + group)];
                    row.iter_mut().for_each(|entry| {
                        *entry = (*entry & mask).wrapping_add((*entry >> MODULUS_BITS).wrapping_mul(excess))
                    });
                }
            }
        }
        for row in &mut rows {
            (1..row.len()).for_each(|place| row[place] = (row[place] + row[place - 1]) % modulus);
        }
        Ok(rows)
    }

    /// From the running sums of the table's rows.
    fn windows(&self, rows: &[Vec<u64>], ranges: &[Range<usize>], modulus: u64) -> ByWeight<Vec<u64>> {
        let mut swings: ByWeight<_> = self.weights.iter().map(|&weight| (weight, vec![0_i128; rows.len()])).inserted();
        for (size, (row, range)) in rows.iter().zip(ranges).enumerate() {
            let below =
                |end: usize| end.min(range.end).checked_sub(range.start + 1).map_or(0, |place| i128::from(row[place]));
            for (&weight, swings) in &mut swings {
                let ends = (range.start..=self.quota).rev().step_by(weight);
                for ((swings, end), sign) in swings[size..].iter_mut().zip(ends).zip([1, -1].into_iter().cycle()) {
                    *swings += sign * (below(end) - below(end.saturating_sub(weight)));
                }
            }
        }
        let reduced = |swings: Vec<i128>| swings.into_iter().map(|x| x.rem_euclid(modulus.into()) as u64).collect();
        swings.into_iter().map(|(weight, swings)| (weight, reduced(swings))).inserted()
    }

    /// A swing is a losing coalition without the player, less one that still loses with it.
    fn by_halves(&self) -> Result<ByWeight<Vec<Natural>>> {
        let count = self.weights.len();
        let totals = |half: &[usize]| {
            half.iter().fold(vec![0], |sums, w| sums.iter().copied().chain(sums.iter().map(|x| x + w)).collect_vec())
        };
        let (halves, mut swings) = ([&self.weights[..count / 2], &self.weights[count / 2..]], ByWeight::new());
        for (own, other) in [(halves[0], halves[1]), (halves[1], halves[0])] {
            let sorted = |half| totals(half).into_iter().zip(0_usize..).sorted().collect_vec();
            let (mut partners, mut losing) = (sorted(other).into_iter().peekable(), vec![0_i64; other.len() + 1]);
            let mut by_player = vec![vec![0_i64; count + 1]; own.len()];
            for (total, coalition) in sorted(own).into_iter().rev() {
                budget::poll()?;
                partners
                    .peeking_take_while(|(more, _)| total + more < self.quota)
                    .for_each(|(_, set)| losing[set.count_ones() as usize] += 1);
                for (player, swings) in by_player.iter_mut().enumerate() {
                    let is_in = coalition >> player & 1;
                    let (swings, sign) = (&mut swings[coalition.count_ones() as usize - is_in..], 1 - 2 * is_in as i64);
                    swings.iter_mut().zip(&losing).for_each(|(swings, losing)| *swings += sign * losing);
                }
            }
            swings.extend(
                own.iter()
                    .copied()
                    .zip(by_player)
                    .map(|(weight, all)| (weight, all.iter().map(|x| x.unsigned_abs().into()).collect())),
            );
        }
        Ok(swings)
    }
}

/// With a product above 2^bits.
fn coprime_moduli(bits: usize) -> Vec<u64> {
    let mut moduli = Vec::<u64>::new();
    for candidate in (1..1 << MODULUS_BITS).rev().step_by(2) {
        if moduli.len() * MODULUS_BITS as usize > bits {
            break;
        }
        moduli.extend(moduli.iter().all(|&known| known.gcd(candidate) == 1).then_some(candidate));
    }
    moduli
}
