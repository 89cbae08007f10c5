//! Instant runoff, under every way to break ties for last place.

use super::profile::Profile;
use algebra::exact::budget::Budget;
use algebra::exact::limits::TIE_BREAKING;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// A ballot's vote is split equally among its best standing candidates. One that ranks none of them
/// would give each the same, so it is left out.
fn votes(profile: &Profile, standing: &[usize]) -> Vec<Rational> {
    let mut by_split = vec![BTreeMap::<usize, u64>::new(); standing.len()];
    let place = |candidate: &usize| standing.binary_search(candidate).ok();
    for ballot in &profile.ballots {
        if let Some(tier) = ballot.tiers.iter().find(|tier| tier.iter().any(|c| place(c).is_some())) {
            let split = tier.iter().filter_map(place).count();
            tier.iter().filter_map(place).for_each(|place| *by_split[place].entry(split).or_default() += ballot.voters);
        }
    }
    let share = |(&split, &voters): (&usize, &u64)| Rational::from_unsigneds(voters, split as u64);
    by_split.iter().map(|parts| parts.iter().map(share).sum()).collect()
}

pub fn winners(profile: &Profile) -> Result<Vec<usize>> {
    profile.voters()?;
    let (mut budget, mut winners) = (Budget::new(TIE_BREAKING), BTreeSet::new());
    let (mut seen, mut pending) = (FxHashSet::default(), vec![(0..profile.candidates.len()).collect_vec()]);
    let places: usize = profile.ballots.iter().map(|ballot| 4 + ballot.ranked()).sum();
    while let Some(standing) = pending.pop() {
        if standing.iter().all(|candidate| winners.contains(candidate)) {
            continue;
        }
        budget.spend((places + 100 * standing.len()) as u64)?;
        let votes = votes(profile, &standing);
        if standing.len() == 1 || votes.iter().all(|votes| *votes == 0) {
            winners.extend(standing);
            continue;
        }
        let order = (0..standing.len()).arranged_by_key(|&place| &votes[place]).collect_vec();
        // A group with fewer votes together than anyone else has alone goes first, in whatever order.
        let (mut together, mut hopeless) = (Rational::ZERO, 0);
        for (count, (&place, &next)) in order.iter().tuple_windows().enumerate() {
            together += &votes[place];
            hopeless = if together < votes[next] { count + 1 } else { hopeless };
        }
        let last = order.iter().take_while(|&&place| votes[place] == votes[order[0]]).count();
        let choices = if hopeless > 0 { order[..hopeless].chunks(hopeless) } else { order[..last].chunks(1) };
        for eliminated in choices {
            budget.spend(10 * standing.len() as u64)?;
            let rest = (0..standing.len()).filter(|place| !eliminated.contains(place));
            let rest = rest.map(|place| standing[place]).collect_vec();
            pending.extend(seen.insert(rest.clone()).then_some(rest));
        }
    }
    Ok(winners.into_iter().collect())
}
