//! All stable matchings, through their rotations (Gusfield and Irving).
//!
//! From the best matching for the first side, a rotation moves some of them each to the partner of the
//! next. Some rotations must come before others, and the stable matchings correspond to the down-sets of that
//! order. A capacity is split into seats, which everyone ranks in the same order.

use super::closure;
use super::market::{Market, Partners, UNACCEPTABLE};
use algebra::exact::limits::{LISTED_PARTNERS, MATCHING_PAIRS};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, budget};
use itertools::Itertools;

/// A member of the first side changes partners.
#[derive(Clone, Copy)]
pub struct Change {
    pub member: usize,
    pub from: usize,
    pub to: usize,
}

pub struct Rotation {
    pub changes: Vec<Change>,
    /// Earlier rotations that must come before it.
    pub needs: Vec<usize>,
}

pub struct Lattice {
    best: Partners,
    pub rotations: Vec<Rotation>,
}

/// A seat's partner, and the rotation that brought it.
#[derive(Clone, Copy)]
struct Tenure {
    member: usize,
    since: Option<usize>,
}

/// The market with a member for each seat, and the owner of each seat.
fn seats(market: &Market) -> Result<(Market, Vec<usize>)> {
    let [first, second] = &market.0;
    let counts = (0..second.size()).map(|owner| second.capacities[owner].min(second.lists[owner].len())).collect_vec();
    MATCHING_PAIRS.admit(counts.iter().sum::<usize>() * first.size())?;
    let owners = counts.iter().enumerate().flat_map(|(owner, &count)| vec![owner; count]).collect_vec();
    let starts = counts.iter().scan(0, |next, count| Some(std::mem::replace(next, *next + count))).collect_vec();
    let list = |member: usize| {
        first.list(member).flat_map(|owner| starts[owner] as u32..(starts[owner] + counts[owner]) as u32).collect()
    };
    let lists =
        [(0..first.size()).map(list).collect(), owners.iter().map(|&owner| second.lists[owner].clone()).collect()];
    Ok((Market::new(lists, None)?, owners))
}

impl Lattice {
    pub fn of(market: &Market) -> Result<Self> {
        let (market, owners) = seats(market)?;
        let [first, second] = &market.0;
        let [mut current, worst] = [0, 1].map(|side| market.deferred_acceptance(side, drop));
        let best = current.iter().map(|seat| seat.map(|seat| owners[seat])).collect();
        let mut tenures = vec![Vec::<Tenure>::new(); second.size()];
        current.iter().enumerate().for_each(|(member, seat)| {
            seat.iter().for_each(|&seat| tenures[seat].push(Tenure { member, since: None }))
        });
        let place = |member: usize, seat: Option<usize>| seat.map_or(0, |seat| first.ranks[member][seat] as usize);
        // For each member: the place in its list before which no seat would take it instead.
        let mut next = (0..first.size()).map(|member| place(member, current[member])).collect_vec();
        let (mut rotations, mut moved_by) = (Vec::new(), vec![None; first.size()]);
        let (mut path, mut is_on_path) = (Vec::new(), vec![false; first.size()]);
        for start in 0..first.size() {
            while let Some(member) = path.last().copied().or((current[start] != worst[start]).then_some(start)) {
                if path.is_empty() {
                    path.push(member);
                    is_on_path[member] = true;
                }
                let rival = loop {
                    let seat = first.lists[member][next[member]] as usize;
                    match tenures[seat].last() {
                        Some(holder) if second.ranks[seat][member] < second.ranks[seat][holder.member] => {
                            break holder.member;
                        }
                        _ => next[member] += 1,
                    }
                };
                if !std::mem::replace(&mut is_on_path[rival], true) {
                    path.push(rival);
                    continue;
                }
                budget::poll()?;
                let cycle = path.split_off(path.iter().rposition(|&other| other == rival).expect("it is on the path"));
                let (mut changes, mut needs) = (Vec::new(), Vec::new());
                for &member in &cycle {
                    // Each seat that it passes over must first have come to prefer its own partner.
                    for seat in first.list(member).take(next[member]).skip(place(member, current[member]) + 1) {
                        let rank = second.ranks[seat][member];
                        let first_preferred =
                            tenures[seat].partition_point(|tenure| second.ranks[seat][tenure.member] > rank);
                        needs.extend(
                            tenures[seat]
                                .get(first_preferred)
                                .filter(|_| rank != UNACCEPTABLE)
                                .and_then(|tenure| tenure.since),
                        );
                    }
                    // So must the rotation that last moved this member.
                    needs.extend(moved_by[member].replace(rotations.len()));
                }
                for member in cycle {
                    let seat = first.lists[member][next[member]] as usize;
                    let from = current[member].replace(seat).expect("only the matched move");
                    tenures[seat].push(Tenure { member, since: Some(rotations.len()) });
                    is_on_path[member] = false;
                    changes.extend((owners[from] != owners[seat]).then(|| Change {
                        member,
                        from: owners[from],
                        to: owners[seat],
                    }));
                }
                rotations.push(Rotation { changes, needs: needs.into_iter().arranged().dedup().collect() });
            }
        }
        Ok(Self { best, rotations })
    }

    fn after(&self, is_applied: &[bool]) -> Partners {
        let mut partners = self.best.clone();
        let applied = self.rotations.iter().zip(is_applied).filter(|(_, is_applied)| **is_applied);
        applied
            .flat_map(|(rotation, _)| &rotation.changes)
            .for_each(|change| partners[change.member] = Some(change.to));
        partners
    }

    /// From the best for the first side to the worst.
    pub fn matchings(&self) -> Result<Vec<Partners>> {
        let (mut all, mut is_applied) = (Vec::new(), vec![false; self.rotations.len()]);
        loop {
            budget::poll()?;
            all.push(self.after(&is_applied));
            LISTED_PARTNERS.admit(all.len() * (self.best.len() + self.rotations.len() / 16))?;
            // The next set in lexicographic order adds the last rotation that it can, and drops those after it.
            let can_come =
                |&place: &usize| !is_applied[place] && self.rotations[place].needs.iter().all(|&need| is_applied[need]);
            let Some(place) = (0..is_applied.len()).rfind(can_come) else { return Ok(all) };
            is_applied[place..].fill(false);
            is_applied[place] = true;
        }
    }

    /// The least total cost. Of several such matchings, the best for the first side.
    pub fn egalitarian(&self, market: &Market) -> Result<Partners> {
        let saving = |&Change { member, from, to }: &Change| market.cost(member, from) - market.cost(member, to);
        let savings = self.rotations.iter().map(|rotation| rotation.changes.iter().map(saving).sum()).collect_vec();
        let needs = self
            .rotations
            .iter()
            .enumerate()
            .flat_map(|(place, rotation)| rotation.needs.iter().map(move |&need| [place, need]));
        Ok(self.after(&closure::heaviest(&savings, needs)?))
    }
}
