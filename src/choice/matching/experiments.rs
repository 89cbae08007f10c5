//! Markets with n on each side and uniformly random complete lists, and searches that repair a matching.

use super::market::{Market, Partners};
use algebra::exact::budget::Budget;
use algebra::exact::estimate::{Estimate, Tally};
use algebra::exact::limits::{BLOCKING_SIZE, MATCHING_PAIRS, MATCHING_STEPS};
use algebra::exact::random::Random;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Natural, Rational, Result, budget, invalid};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn random_lists(members: usize, others: usize, random: &mut Random) -> Result<Vec<Vec<u32>>> {
    MATCHING_PAIRS.admit((members + 1).saturating_mul(others + 1))?;
    let list = |_| {
        let mut list = (0..others as u32).collect_vec();
        random.shuffle(&mut list);
        budget::poll().map(|()| list)
    };
    (0..members).map(list).collect()
}

/// The chance that a fixed perfect matching has 0, 1, 2, ... blocking pairs.
///
/// Someone prefers d given others to their partner with the chance 1/(d + 1). So a set of pairs all block
/// with the product of those chances, and the sums over sets of each size are the coefficients of the
/// generating function in x − 1. The sets are built one member at a time, keeping only the multiset of
/// degrees on the other side, apart for the partners of those who are done.
pub fn blocking_distribution(couples: usize) -> Result<Vec<Rational>> {
    let unit = (1..=BLOCKING_SIZE.admit(couples)? as u64).fold(1, |unit, k| unit.lcm(k));
    let mut sets = FxHashMap::from_iter([([0_u8; BLOCKING_SIZE.most as usize], 1_u128)]);
    for member in 0..couples {
        let mut larger = FxHashMap::default();
        for (degrees, weight) in sets {
            budget::poll()?;
            for chosen in (0..1_u32 << couples).filter(|chosen| chosen >> member & 1 == 0) {
                let mut degrees = degrees;
                degrees.iter_mut().enumerate().for_each(|(other, degree)| *degree += (chosen >> other & 1) as u8);
                degrees[..=member].sort_unstable();
                degrees[member + 1..couples].sort_unstable();
                *larger.entry(degrees).or_insert(0) += weight * u128::from(unit / u64::from(chosen.count_ones() + 1));
            }
        }
        sets = larger;
    }
    let mut moments = vec![Rational::ZERO; couples * couples.saturating_sub(1) + 1];
    for (degrees, weight) in sets {
        let divisor = degrees.iter().map(|&degree| Natural::from(degree + 1)).product::<Natural>()
            * Natural::from(unit).pow(couples as u64);
        moments[degrees.iter().map(|&degree| usize::from(degree)).sum::<usize>()] +=
            Rational::from_naturals(weight.into(), divisor);
    }
    Ok(Univariate::new(moments).shifted(&-Rational::ONE)?.into_coefficients())
}

/// The number of proposals in deferred acceptance. The lists are drawn only as far as they are needed:
/// a receiver's k-th proposal is its best so far with the chance 1/k.
pub fn proposals(couples: usize, samples: usize, seed: u64) -> Result<Estimate> {
    let (mut random, mut tally) = (Random::new(seed), Tally::default());
    MATCHING_PAIRS.admit(couples * 50)?;
    MATCHING_STEPS.admit(samples.saturating_mul(8 * couples * (couples.ilog2() as usize + 1)))?;
    let mut asked = FxHashSet::default();
    for _ in 0..samples {
        let (mut held, mut received) = (vec![None; couples], vec![0; couples]);
        asked.clear();
        for newcomer in 0..couples {
            let mut free = Some(newcomer);
            while let Some(proposer) = free {
                let receiver = random.up_to(couples as u64 - 1) as usize;
                if asked.insert([proposer, receiver]) {
                    free = if random.up_to(received[receiver]) == 0 { held[receiver].replace(proposer) } else { free };
                    received[receiver] += 1;
                }
            }
        }
        tally.add(asked.len() as u64)?;
    }
    tally.estimate(couples as u64..=(couples * (couples - 1) + 1) as u64, seed)
}

#[derive(Clone, Copy)]
pub enum Repair {
    /// A random blocking pair marry, and so do the two they leave.
    Random,
    /// Two neighbours of the first side swap partners, where that leaves the fewest blocking pairs.
    Descent,
}

pub struct Repaired {
    pub stable: Option<Partners>,
    pub steps: usize,
}

/// From a random perfect matching. Descent also ends where no swap helps.
pub fn repair(market: &Market, method: Repair, most: usize, random: &mut Random) -> Result<Repaired> {
    let (size, mut budget) = (market.0[0].size(), Budget::new(MATCHING_STEPS));
    if market.0.iter().any(|side| side.size() != size || side.lists.iter().any(|list| list.len() != size)) {
        return invalid("this search needs two sides of equal size with complete lists");
    }
    let mut partners: Partners = (0..size).map(Some).collect();
    random.shuffle(&mut partners);
    let mut blocking = |partners: &Partners| {
        budget.spend(100 + 2 * (size * size) as u64).and_then(|()| market.blocking_pairs(partners))
    };
    for steps in 0.. {
        let pairs = blocking(&partners)?;
        let swap = match method {
            _ if pairs.is_empty() || steps == most => None,
            Repair::Random => {
                let [member, other] = pairs[random.up_to(pairs.len() as u64 - 1) as usize];
                partners.iter().position(|partner| *partner == Some(other)).map(|rival| [member, rival])
            }
            Repair::Descent => {
                let after = |place: usize| {
                    let mut swapped = partners.clone();
                    swapped.swap(place - 1, place);
                    blocking(&swapped).map(|pairs| (pairs.len(), place))
                };
                let best = (1..size).map(after).process_results(|all| all.min())?;
                best.filter(|(count, _)| *count < pairs.len()).map(|(_, place)| [place - 1, place])
            }
        };
        match swap {
            Some([a, b]) => partners.swap(a, b),
            None => return Ok(Repaired { stable: pairs.is_empty().then_some(partners), steps }),
        }
    }
    unreachable!("the steps are bounded")
}
