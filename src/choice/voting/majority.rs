//! The pairwise contests of an election, and what follows from them alone.

use super::profile::{Profile, by_score};
use algebra::exact::limits::BALLOT_PAIRS;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Rational, Result, budget};
use itertools::Itertools;
use std::collections::VecDeque;

/// Entry (a, b) is the number of voters who prefer a to b.
pub fn support(profile: &Profile) -> Result<Vec<Vec<u64>>> {
    let size = profile.candidates.len();
    profile.voters()?;
    BALLOT_PAIRS.admit(profile.ballots.iter().map(|ballot| (ballot.ranked() + 1) * size).sum::<usize>())?;
    let mut support = vec![vec![0; size]; size];
    for ballot in &profile.ballots {
        budget::poll()?;
        let mut above: Vec<usize> = Vec::new();
        for tier in profile.tiers(ballot) {
            above.iter().cartesian_product(&tier).for_each(|(&a, &b)| support[a][b] += ballot.voters);
            above.extend(tier);
        }
    }
    Ok(support)
}

/// Entry (a, b) is by how many those who prefer a to b outnumber those who prefer b to a.
pub struct Margins(pub Vec<Vec<i64>>);

impl Margins {
    pub fn of(profile: &Profile) -> Result<Self> {
        let support = support(profile)?;
        let row = |a: usize| (0..support.len()).map(|b| support[a][b] as i64 - support[b][a] as i64).collect();
        Ok(Self((0..support.len()).map(row).collect()))
    }

    fn candidates(&self) -> std::ops::Range<usize> {
        0..self.0.len()
    }

    /// The contests among some of the candidates, who are numbered anew.
    pub fn among(&self, candidates: &[usize]) -> Self {
        Self(candidates.iter().map(|&a| candidates.iter().map(|&b| self.0[a][b]).collect()).collect())
    }

    /// One point for each win, and a half for each tie.
    pub fn copeland(&self) -> Vec<Rational> {
        let halves = |row: &Vec<i64>| row.iter().map(|margin| 1 + margin.signum()).sum::<i64>() - 1;
        self.0.iter().map(|row| Rational::from_signeds(halves(row), 2)).collect()
    }

    /// The finest division into groups of which each beats all later ones. The first is the Smith set.
    /// A candidate of an earlier group has the higher Copeland score, so groups are runs in that order.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let order = by_score(&self.copeland()).concat();
        let (mut groups, mut start, mut end) = (Vec::new(), 0, 0);
        for (place, &a) in order.iter().enumerate() {
            end = end.max(order.iter().rposition(|&b| self.0[a][b] <= 0).expect("nobody beats themselves"));
            if end == place {
                groups.push(order[start..=end].iter().copied().arranged().collect());
                start = place + 1;
            }
        }
        groups
    }

    pub fn smith_set(&self) -> Vec<usize> {
        self.groups().swap_remove(0)
    }

    pub fn condorcet_winner(&self) -> Option<usize> {
        self.smith_set().into_iter().exactly_one().ok()
    }

    pub fn ties(&self) -> Vec<[usize; 2]> {
        self.candidates().array_combinations().filter(|&[a, b]| self.0[a][b] == 0).collect()
    }

    /// A shortest cycle of strict majorities, from its least candidate.
    pub fn cycle(&self) -> Result<Option<Vec<usize>>> {
        let mut shortest: Option<Vec<usize>> = None;
        for start in self.groups().into_iter().filter(|group| group.len() > 2).flatten().arranged() {
            budget::poll()?;
            let cycle = self.cycle_through(start);
            shortest = shortest.into_iter().chain(cycle).min_by_key(Vec::len);
            if shortest.as_ref().is_some_and(|cycle| cycle.len() == 3) {
                break;
            }
        }
        Ok(shortest)
    }

    fn cycle_through(&self, start: usize) -> Option<Vec<usize>> {
        let (mut before, mut pending) = (vec![None; self.0.len()], VecDeque::from([start]));
        while let Some(a) = pending.pop_front() {
            if self.0[a][start] > 0 {
                return Some(std::iter::successors(Some(a), |&b| before[b]).collect_vec().into_iter().rev().collect());
            }
            for (b, before) in before.iter_mut().enumerate().skip(start + 1) {
                if self.0[a][b] > 0 && before.is_none() {
                    *before = Some(a);
                    pending.push_back(b);
                }
            }
        }
        None
    }

    /// Those against whom nobody has a stronger path of margins. Winners and their paths lie in the Smith set.
    pub fn schulze(&self) -> Result<Vec<usize>> {
        let top = self.smith_set();
        let mut strength = self.among(&top).0;
        for via in 0..top.len() {
            budget::poll()?;
            let onward = strength[via].clone();
            for row in &mut strength {
                let first = row[via];
                row.iter_mut().zip(&onward).for_each(|(best, &second)| *best = (*best).max(first.min(second)));
            }
        }
        let is_unbeaten = |a: usize| (0..top.len()).all(|b| strength[a][b] >= strength[b][a]);
        Ok((0..top.len()).filter(|&a| is_unbeaten(a)).map(|a| top[a]).collect())
    }
}
