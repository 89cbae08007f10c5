//! Two sides with strict preferences, and Gale and Shapley's deferred acceptance.

use algebra::exact::limits::MATCHING_PAIRS;
use algebra::exact::{Result, budget, invalid};
use check::certificate::matching::{self, StableMatching};
use check::certificate::{Certificate, NoEvidence};
use check::term::Count;
use itertools::Itertools;
use prove::Verdict;
use std::collections::{BinaryHeap, VecDeque};

pub const UNACCEPTABLE: u32 = u32::MAX;

/// For each of the first side.
pub type Partners = Vec<Option<usize>>;

#[derive(Clone)]
pub struct Side {
    /// The acceptable partners, the best first.
    pub lists: Vec<Vec<u32>>,
    /// By member and partner: the place in the list, or `UNACCEPTABLE`.
    pub ranks: Vec<Vec<u32>>,
    pub capacities: Vec<usize>,
}

/// The first side take one partner each.
#[derive(Clone)]
pub struct Market(pub [Side; 2]);

pub struct Proposal {
    pub proposer: usize,
    pub receiver: usize,
    /// Whom the receiver turns away for it, which may be the proposer.
    pub refused: Option<usize>,
}

impl Side {
    /// `owner` says whose list has a fault, given its number from 1.
    pub fn new(lists: Vec<Vec<u32>>, others: usize, owner: impl Fn(usize) -> String) -> Result<Self> {
        MATCHING_PAIRS.admit((lists.len() + 1).saturating_mul(others + 1))?;
        let ranks = |(member, list): (usize, &Vec<u32>)| {
            let mut ranks = vec![UNACCEPTABLE; others];
            for (rank, &other) in (0..).zip(list) {
                let fault = match ranks.get_mut(other as usize) {
                    Some(place @ &mut UNACCEPTABLE) => {
                        *place = rank;
                        continue;
                    }
                    Some(_) => " twice".into(),
                    None => format!(", but there are only {others} to choose from"),
                };
                return invalid(format!("{} lists {}{fault}", owner(member + 1), other + 1));
            }
            budget::poll().map(|()| ranks)
        };
        Ok(Self { ranks: lists.iter().enumerate().map(ranks).try_collect()?, capacities: vec![1; lists.len()], lists })
    }

    pub fn size(&self) -> usize {
        self.lists.len()
    }

    pub fn list(&self, member: usize) -> impl Iterator<Item = usize> + Clone {
        self.lists[member].iter().map(|&other| other as usize)
    }
}

impl Market {
    pub fn new([first, second]: [Vec<Vec<u32>>; 2], capacities: Option<Vec<usize>>) -> Result<Self> {
        let sizes = [first.len(), second.len()];
        let first = Side::new(first, sizes[1], |number| format!("member {number} of the first side"))?;
        let mut second = Side::new(second, sizes[0], |number| format!("member {number} of the second side"))?;
        second.capacities = capacities.unwrap_or(second.capacities);
        if second.capacities.len() != sizes[1] {
            return invalid(format!(
                "there are {} capacities for {} on the second side",
                second.capacities.len(),
                sizes[1]
            ));
        }
        Ok(Self([first, second]))
    }

    /// The best stable matching for the proposing side. Those with an opening propose in turn.
    pub fn deferred_acceptance(&self, proposing: usize, mut witness: impl FnMut(Proposal)) -> Partners {
        let (proposers, receivers) = (&self.0[proposing], &self.0[1 - proposing]);
        let mut unproposed = (0..proposers.size()).map(|member| proposers.list(member)).collect_vec();
        let mut held = vec![BinaryHeap::new(); receivers.size()];
        let openings = |member: usize| {
            std::iter::repeat_n(member, proposers.capacities[member].min(proposers.lists[member].len()))
        };
        let mut openings: VecDeque<_> = (0..proposers.size()).flat_map(openings).collect();
        while let Some(proposer) = openings.pop_front() {
            let Some(receiver) = unproposed[proposer].next() else { continue };
            let (rank, held) = (receivers.ranks[receiver][proposer], &mut held[receiver]);
            held.push((rank, proposer));
            let is_full = rank == UNACCEPTABLE || held.len() > receivers.capacities[receiver];
            let refused = is_full.then(|| held.pop()).flatten().map(|(_, worst)| worst);
            openings.extend(refused);
            witness(Proposal { proposer, receiver, refused });
        }
        let mut partners = vec![None; self.0[0].size()];
        for (receiver, proposer) in
            held.into_iter().enumerate().flat_map(|(receiver, held)| held.into_iter().map(move |(_, p)| (receiver, p)))
        {
            let [member, partner] = if proposing == 0 { [proposer, receiver] } else { [receiver, proposer] };
            partners[member] = Some(partner);
        }
        partners
    }

    /// The pairs who would both rather be together. It is an error if the partners are no matching.
    pub fn blocking_pairs(&self, partners: &[Option<usize>]) -> Result<Vec<[usize; 2]>> {
        let [first, second] = &self.0;
        if partners.len() != first.size() {
            return invalid(format!("there are {} partner(s) for {} on the first side", partners.len(), first.size()));
        }
        let (mut taken, mut worst) = (vec![0; second.size()], vec![0; second.size()]);
        for (member, partner) in partners.iter().enumerate().filter_map(|(member, partner)| Some((member, (*partner)?)))
        {
            let (a, b) = (member + 1, partner + 1);
            if partner >= second.size()
                || first.ranks[member][partner].max(second.ranks[partner][member]) == UNACCEPTABLE
            {
                return invalid(format!(
                    "{a} of the first side is matched with {b}, but they are not on each other's lists"
                ));
            }
            (taken[partner], worst[partner]) = (taken[partner] + 1, second.ranks[partner][member].max(worst[partner]));
            if taken[partner] > second.capacities[partner] {
                return invalid(format!("{b} of the second side is matched more often than its capacity allows"));
            }
        }
        let bar = |other: usize| if taken[other] < second.capacities[other] { UNACCEPTABLE } else { worst[other] };
        let wishes = |member: usize| {
            first
                .list(member)
                .take_while(move |&other| Some(other) != partners[member])
                .map(move |other| [member, other])
        };
        Ok((0..first.size())
            .flat_map(wishes)
            .filter(|&[member, other]| second.ranks[other][member] < bar(other))
            .collect())
    }

    /// The sum of the places, from 1, that partners have in each other's lists.
    pub fn cost(&self, member: usize, partner: usize) -> i64 {
        2 + i64::from(self.0[0].ranks[member][partner]) + i64::from(self.0[1].ranks[partner][member])
    }

    pub fn certify(&self, partners: &Partners, best_for: Option<matching::Side>) -> Verdict {
        let lists = |side: &Side| {
            let list = |member| matching::Preferences(side.list(member).map(|other| Count(other + 1)).collect());
            (0..side.size()).map(list).collect()
        };
        let claim = StableMatching {
            preferences: self.0.each_ref().map(lists),
            capacities: self.0[1].capacities.iter().copied().map(Count).collect(),
            partners: partners.iter().map(|partner| partner.map(|partner| Count(partner + 1))).collect(),
            best_for,
        };
        Verdict::of(Certificate::StableMatching(claim, NoEvidence {}))
    }
}
