//! A stable matching between two sides with strict preferences, incomplete lists and capacities.
//!
//! Stability is checked on every pair. For optimality, the favoured side proposes down its lists, and
//! the other holds the best proposals that it has room for. By induction no refused pair is in any
//! stable matching (Gale and Shapley): the refuser would have room for one of those it preferred, who
//! could have nobody better. So the pairs that are held at the end are the best that the proposers can have.

use super::limits::{MATCHING_PAIRS, MEMBERS, STEP, Work};
use super::rejection::{Result, malformed, require};
use crate::certificate::matching::{Preferences, StableMatching};
use crate::ordered::Inserted;
use crate::term::Count;
use std::collections::{BTreeSet, BinaryHeap};

/// One side, with everyone numbered from 0.
struct Side<'a> {
    lists: &'a [Preferences],
    /// By member and by partner: the place in the member's list, or `UNACCEPTABLE`.
    ranks: Vec<Vec<u32>>,
    capacities: Vec<usize>,
}

const UNACCEPTABLE: u32 = u32::MAX;

/// A member of the first side and one of the second.
type Pair = [usize; 2];

impl<'a> Side<'a> {
    fn new(lists: &'a [Preferences], capacities: Vec<usize>, others: usize) -> Result<Self> {
        let ranks = |Preferences(list): &Preferences| {
            let mut ranks = vec![UNACCEPTABLE; others];
            for (rank, Count(other)) in (0..).zip(list) {
                match other.checked_sub(1).and_then(|other| ranks.get_mut(other)) {
                    Some(place @ &mut UNACCEPTABLE) => *place = rank,
                    _ => return malformed("a list names somebody twice, or somebody who is not there"),
                }
            }
            Ok(ranks)
        };
        Ok(Self { ranks: lists.iter().map(ranks).collect::<Result<_>>()?, lists, capacities })
    }

    /// For each member: it would take a partner of any lower rank than this.
    fn thresholds(&self, pairs: impl Iterator<Item = Pair>) -> Result<Vec<u32>> {
        let mut held = vec![Vec::new(); self.lists.len()];
        pairs.for_each(|[member, partner]| held[member].push(self.ranks[member][partner]));
        let threshold = |(ranks, &capacity): (Vec<u32>, &usize)| {
            require(ranks.len() <= capacity, "somebody has too many partners")?;
            require(!ranks.contains(&UNACCEPTABLE), "somebody has an unacceptable partner")?;
            Ok(if ranks.len() < capacity { UNACCEPTABLE } else { ranks.into_iter().max().unwrap_or(0) })
        };
        held.into_iter().zip(&self.capacities).map(threshold).collect()
    }
}

pub(super) fn check(claim: &StableMatching, work: &Work) -> Result<()> {
    let sizes = claim.preferences.each_ref().map(Vec::len);
    MEMBERS.admit(sizes[0].max(sizes[1]))?;
    work.spend_on(MATCHING_PAIRS.admit((sizes[0] + 1).saturating_mul(sizes[1] + 1))?, STEP / 4)?;
    let is_there = |partner: &Count| (1..=sizes[1]).contains(&partner.0);
    if [claim.partners.len(), claim.capacities.len()] != sizes || !claim.partners.iter().flatten().all(is_there) {
        return malformed("the partners or the capacities do not fit the two sides");
    }
    let first = Side::new(&claim.preferences[0], vec![1; sizes[0]], sizes[1])?;
    let second =
        Side::new(&claim.preferences[1], claim.capacities.iter().map(|capacity| capacity.0).collect(), sizes[0])?;
    let pairs =
        claim.partners.iter().enumerate().filter_map(|(member, partner)| Some([member, partner.as_ref()?.0 - 1]));
    let wanted = [first.thresholds(pairs.clone())?, second.thresholds(pairs.clone().map(|[a, b]| [b, a]))?];
    for (member, Preferences(list)) in first.lists.iter().enumerate() {
        let mut preferred = list.iter().take(wanted[0][member] as usize).map(|other| other.0 - 1);
        require(
            preferred.all(|other| second.ranks[other][member] >= wanted[1][other]),
            "a pair would rather be together",
        )?;
    }
    let best = match claim.best_for.map(|side| side.place()) {
        None => return Ok(()),
        Some(0) => deferred_acceptance(&first, &second),
        Some(_) => deferred_acceptance(&second, &first).into_iter().map(|[a, b]| [b, a]).inserted(),
    };
    require(best == pairs.inserted(), "another stable matching is better for that side")
}

/// The pairs of a proposer and a receiver that are held at the end.
fn deferred_acceptance(proposers: &Side, receivers: &Side) -> BTreeSet<Pair> {
    let mut unproposed: Vec<_> = proposers.lists.iter().map(|list| list.0.iter()).collect();
    let mut held = vec![BinaryHeap::new(); receivers.lists.len()];
    let openings = |(member, Preferences(list)): (usize, &Preferences)| {
        std::iter::repeat_n(member, proposers.capacities[member].min(list.len()))
    };
    let mut openings: Vec<_> = proposers.lists.iter().enumerate().flat_map(openings).collect();
    while let Some(proposer) = openings.pop() {
        let Some(receiver) = unproposed[proposer].next().map(|receiver| receiver.0 - 1) else { continue };
        let rank = receivers.ranks[receiver][proposer];
        held[receiver].push((rank, proposer));
        if rank == UNACCEPTABLE || held[receiver].len() > receivers.capacities[receiver] {
            openings.extend(held[receiver].pop().map(|(_, worst)| worst));
        }
    }
    let pairs = held
        .into_iter()
        .enumerate()
        .flat_map(|(receiver, held)| held.into_iter().map(move |(_, proposer)| [proposer, receiver]));
    pairs.inserted()
}
