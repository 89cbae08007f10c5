//! The misère quotient of a game on heaps.
//!
//! Acceptance proves that a sum of heaps loses in misère play exactly when the product of their values is in the
//! P-portion P, and that no smaller monoid would do. The first part is an induction on play, from three facts:
//!
//! 1. A heap without moves has the value 1, which is not in P: who cannot move wins.
//! 2. No move leads from P to P. This is checked for each heap beside each element.
//! 3. Every other position that is not in P has a move into P. `winning.rs` checks this for all sums.
//!
//! These see a heap only through its value and the values of its options, and `rules.rs` gives a bound past which
//! no heap is new in that respect. Lastly the heaps generate the monoid, and any two elements differ in which
//! multiples are in P. So positions have the same product exactly when they have the same outcome in every sum.

mod monoid;
pub mod rules;
mod winning;

use super::limits::{QUOTIENT_HEAPS, Work};
use super::rejection::{Result, malformed, out_of_scope, require};
use crate::certificate::misere::{Extent, MisereQuotient};
use crate::ordered::Inserted;
use monoid::Monoid;
use std::collections::BTreeSet;

/// All that the argument needs of a heap that has a move.
struct Heap {
    value: usize,
    /// For each element: whether beside it some move in the heap leads into P.
    wins_beside: Vec<bool>,
}

impl Heap {
    /// If a position with the other heap breaks fact 3, it still does with this one in its place.
    fn stands_for(&self, other: &Self) -> bool {
        self.value == other.value && self.wins_beside.iter().zip(&other.wins_beside).all(|(ours, its)| ours <= its)
    }
}

pub(super) fn check(claim: &MisereQuotient, work: &Work) -> Result<()> {
    rules::require_well_formed(&claim.game, claim.values.len())?;
    let monoid = Monoid::presented(claim, work)?;
    let mut in_p = vec![false; monoid.order()];
    for word in &claim.p_portion {
        if std::mem::replace(&mut in_p[monoid.element(word, work)?], true) {
            return malformed("the P-portion lists an element twice");
        }
    }
    require(!in_p[0], "the empty position does not lose in misere play")?;
    let heaps = distinct_heaps(claim, &monoid, &in_p, work)?;
    winning::check(&heaps, &monoid, &in_p, work)?;

    work.spend_on(monoid.order() * monoid.order(), 16)?;
    work.keep((monoid.order() * monoid.order() / 8) as u64)?;
    let outcomes = |x| (0..monoid.order()).map(|z| in_p[monoid.times(x, z)]).collect::<Vec<_>>();
    let kinds: BTreeSet<_> = (0..monoid.order()).map(outcomes).inserted();
    require(kinds.len() == monoid.order(), "two elements are indistinguishable")
}

/// The values of the heaps that have to be looked at.
fn values(claim: &MisereQuotient, monoid: &Monoid, work: &Work) -> Result<Vec<usize>> {
    QUOTIENT_HEAPS.admit(claim.values.len())?;
    let mut values = claim.values.iter().map(|word| monoid.element(word, work)).collect::<Result<Vec<_>>>()?;
    if let Extent::Period(period) = claim.extent {
        let Some(preperiod) = values.len().checked_sub(period.0).filter(|_| period.0 > 0) else {
            return malformed("the period is 0 or longer than the list of values");
        };
        let Some(horizon) = rules::horizon(&claim.game, preperiod, period.0) else {
            return out_of_scope("no theorem gives a period for such a game");
        };
        for heap in values.len()..QUOTIENT_HEAPS.admit(horizon)? {
            values.push(values[heap - period.0]);
        }
    }
    Ok(values)
}

/// Checks facts 1 and 2, and gives heaps that stand for all those with a move.
fn distinct_heaps(claim: &MisereQuotient, monoid: &Monoid, in_p: &[bool], work: &Work) -> Result<Vec<Heap>> {
    let (values, order, mut kept) = (values(claim, monoid, work)?, monoid.order(), Vec::<Heap>::new());
    for (size, &value) in values.iter().enumerate() {
        let mut options = BTreeSet::new();
        rules::each_option(&claim.game, size, work, |parts| {
            options.insert(parts.iter().fold(0, |product, &part| monoid.times(product, values[part])));
        })?;
        if options.is_empty() {
            require(value == 0, "a heap without moves must have the value 1")?;
            continue;
        }
        let rivals = kept.iter().filter(|known| known.value == value).count();
        work.spend_on((options.len() + rivals + 1) * order + kept.len(), 4)?;
        let wins_beside: Vec<_> =
            (0..order).map(|z| options.iter().any(|&option| in_p[monoid.times(option, z)])).collect();
        let clashes = (0..order).any(|z| wins_beside[z] && in_p[monoid.times(value, z)]);
        require(!clashes, "a move leads from the P-portion into it")?;
        let heap = Heap { value, wins_beside };
        if !kept.iter().any(|known| known.stands_for(&heap)) {
            work.keep(order as u64 / 8 + 4)?;
            kept.push(heap);
        }
    }
    Ok(kept)
}
