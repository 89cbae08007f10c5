//! Elections in which each voter picks a ranking uniformly and independently: the impartial culture.

use super::event::{atoms, named, require_fit};
use super::profile::{Ballot, Profile, Unranked};
use super::{mixture, tallies};
use algebra::exact::estimate::{Estimate, Tally};
use algebra::exact::limits::{CANDIDATES, NUMBER_BITS, RANDOM_PLACES, SAMPLED_PLACES};
use algebra::exact::random::Random;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Rational, Result, integer};
use check::term::{Count, Event};
use itertools::Itertools;

pub fn profiles(candidates: usize, voters: usize) -> Result<Natural> {
    let rankings = integer::factorial(&CANDIDATES.admit(candidates)?.into())?;
    NUMBER_BITS.admit(rankings.significant_bits().saturating_mul(voters as u64))?;
    Ok(rankings.pow(voters as u64))
}

pub fn probability(candidates: usize, event: &Event, voters: usize) -> Result<Rational> {
    require_fit(event, candidates)?;
    let atoms = atoms(event);
    if !atoms.iter().all(|atom| matches!(atom, Event::Beats { .. })) {
        return tallies::probability(candidates, event, voters);
    }
    // The order of the candidates that a contest names is uniform, whoever else runs.
    let involved = atoms.into_iter().flat_map(named).arranged().dedup().collect_vec();
    let event = renumbered(event, &involved);
    match mixture::Mixture::of(&event, involved.len()) {
        Some(mixture) => mixture.probability(&event, voters),
        None => tallies::probability(involved.len().max(1), &event, voters),
    }
}

fn renumbered(event: &Event, involved: &[usize]) -> Event {
    let number = |old: &Count| Count(1 + involved.partition_point(|&other| other < old.0));
    let parts = || event.parts().iter().map(|part| renumbered(part, involved)).collect();
    match event {
        Event::Beats { winner, loser, margin } => {
            Event::Beats { winner: number(winner), loser: number(loser), margin: margin.clone() }
        }
        Event::Not(part) => Event::Not(Box::new(renumbered(part, involved))),
        Event::And(_) => Event::And(parts()),
        Event::Or(_) => Event::Or(parts()),
        other => other.clone(),
    }
}

/// That nobody beats everyone else. No two do, and all are alike.
pub fn paradox_probability(candidates: usize, voters: usize) -> Result<Rational> {
    let wins = Event::And((2..=CANDIDATES.admit(candidates)?).map(|rival| Event::beats(1, rival)).collect());
    Ok(Rational::ONE - Rational::from(candidates) * probability(candidates, &wins, voters)?)
}

/// The share of seeded random profiles that pass the test.
pub fn estimate<E: From<algebra::exact::Error>>(
    [candidates, voters]: [usize; 2],
    samples: usize,
    seed: u64,
    mut test: impl FnMut(&Profile) -> std::result::Result<bool, E>,
) -> std::result::Result<Estimate, E> {
    let (mut random, mut tally) = (Random::new(seed), Tally::default());
    SAMPLED_PLACES.admit((candidates * voters.max(1)).saturating_mul(samples).saturating_mul(4 + candidates / 4))?;
    for _ in 0..samples {
        tally.add(test(&random_profile(candidates, voters, &mut random)?)?.into())?;
    }
    Ok(tally.estimate(0..=1, seed)?)
}

/// As [`estimate`] of there being no Condorcet winner, in time linear in the ballots.
pub fn estimate_paradox([candidates, voters]: [usize; 2], samples: usize, seed: u64) -> Result<Estimate> {
    let (mut random, mut tally) = (Random::new(seed), Tally::default());
    SAMPLED_PLACES.admit((CANDIDATES.admit(candidates)? * voters.max(1)).saturating_mul(samples))?;
    RANDOM_PLACES.admit(candidates * voters)?;
    // The inverse of a uniform ranking is uniform, so these are taken as the places of the candidates.
    let mut places = (0..voters).flat_map(|_| 0..candidates).collect_vec();
    for _ in 0..samples {
        places.chunks_mut(candidates).for_each(|ballot| random.shuffle(ballot));
        let beats = |a: usize, b: usize| 2 * places.chunks(candidates).filter(|at| at[a] < at[b]).count() > voters;
        let survivor = (1..candidates).fold(0, |holder, rival| if beats(holder, rival) { holder } else { rival });
        tally.add((0..candidates).any(|rival| rival != survivor && !beats(survivor, rival)).into())?;
    }
    tally.estimate(0..=1, seed)
}

pub fn random_profile(candidates: usize, voters: usize, random: &mut Random) -> Result<Profile> {
    let mut profile = Profile::among(candidates, Unranked::Last)?;
    RANDOM_PLACES.admit(candidates * voters)?;
    let mut ranking = (0..candidates).collect_vec();
    for _ in 0..voters {
        random.shuffle(&mut ranking);
        profile.ballots.push(Ballot::strict(ranking.iter().copied()));
    }
    Ok(profile)
}
