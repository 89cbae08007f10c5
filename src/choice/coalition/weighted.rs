//! Weighted majority games and their power indices.

use super::set_function::SetFunction;
use super::swings::Votes;
use algebra::exact::integer::{clear_denominators, common_denominator, factorial};
use algebra::exact::limits::{SET_FUNCTION_SIZE, WEIGHTED_PLAYERS};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Rational, Result, budget, invalid};
use algebra::symbolic::Scalar;
use itertools::Itertools;

/// A coalition is worth 1 if its weight is at least the quota, and otherwise 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct WeightedMajority {
    pub weights: Vec<Rational>,
    pub quota: Rational,
    pub names: Option<Vec<String>>,
}

impl WeightedMajority {
    /// Without a quota, more than half of the weight wins.
    pub fn new(weights: Vec<Rational>, quota: Option<Rational>, names: Option<Vec<String>>) -> Result<Self> {
        WEIGHTED_PLAYERS.admit(weights.len())?;
        if let Some(place) = weights.iter().position(|weight| *weight < 0) {
            return invalid(format!("the weight of player {} is negative", place + 1));
        }
        if let Some(names) = names.as_ref().filter(|names| names.len() != weights.len()) {
            return invalid(format!("there are {} name(s) for {} weight(s)", names.len(), weights.len()));
        }
        let (total, unit) = (weights.iter().sum::<Rational>(), Rational::from(common_denominator(&weights)));
        let quota = quota.unwrap_or_else(|| Rational::from(((&total * &unit) >> 1_u32).floor() + Integer::ONE) / unit);
        if quota <= 0 || quota > total {
            return invalid(format!(
                "the quota {quota} must be positive and at most the total weight, which is {total}"
            ));
        }
        Ok(Self { weights, quota, names })
    }

    pub fn wins(&self, players: impl IntoIterator<Item = usize>) -> bool {
        players.into_iter().map(|player| &self.weights[player]).sum::<Rational>() >= self.quota
    }

    pub fn table(&self) -> Result<SetFunction> {
        SET_FUNCTION_SIZE.admit(self.weights.len() + 2)?;
        let mut whole = clear_denominators(&[&self.weights[..], std::slice::from_ref(&self.quota)].concat());
        let mut shortfalls = whole.split_off(self.weights.len());
        for weight in whole {
            budget::poll()?;
            shortfalls.extend(shortfalls.iter().map(|shortfall| shortfall - &weight).collect_vec());
        }
        Ok(SetFunction::new(shortfalls.iter().map(|shortfall| Scalar::Small((*shortfall <= 0).into())).collect()))
    }

    /// The same swings with the smallest whole numbers, and the place of each player that has a weight.
    /// A player swings a coalition exactly if it swings the complement under the opposite quota.
    fn votes(&self) -> Result<(Votes, Vec<usize>)> {
        let mut whole = clear_denominators(&[&self.weights[..], std::slice::from_ref(&self.quota)].concat());
        let quota = whole.split_off(self.weights.len()).remove(0).unsigned_abs();
        let players =
            whole.iter().positions(|weight| *weight > 0).arranged_by_key(|&player| &whole[player]).collect_vec();
        let weights = players.iter().map(|&player| (&whole[player]).unsigned_abs()).collect_vec();
        let unit = weights.iter().fold(Natural::ZERO, |unit, weight| unit.gcd(weight));
        let quota = (quota - Natural::ONE) / &unit + Natural::ONE;
        let quota = (weights.iter().sum::<Natural>() / &unit + Natural::ONE - &quota).min(quota);
        let Some(quota) = usize::try_from(&quota).ok().filter(|&quota| quota < 1 << 50) else {
            return invalid("the weights have too many digits; round them");
        };
        let capped = |weight: &Natural| usize::try_from(&(weight / &unit)).map_or(quota, |weight| weight.min(quota));
        Ok((Votes { weights: weights.iter().map(capped).collect(), quota }, players))
    }

    fn spread(&self, players: &[usize], values: impl Iterator<Item = Rational>) -> Vec<Rational> {
        let mut all = vec![Rational::ZERO; self.weights.len()];
        players.iter().zip(values).for_each(|(&player, value)| all[player] = value);
        all
    }

    /// The chance that the player's arrival makes a random ordering win.
    pub fn shapley_shubik(&self) -> Result<Vec<Rational>> {
        let (votes, players) = self.votes()?;
        let (swings, count) = (votes.swings_by_size()?, players.len());
        let mut orderings = vec![factorial(&(count - 1).into())?];
        for before in 1..count {
            orderings.push((&orderings[before - 1] * Natural::from(before)).div_exact(Natural::from(count - before)));
        }
        let all = &orderings[0] * Natural::from(count);
        let index = |swings: &Vec<Natural>| {
            Rational::from_naturals(swings.iter().zip(&orderings).map(|(a, b)| a * b).sum(), all.clone())
        };
        let indices =
            votes.weights.iter().dedup_with_count().flat_map(|(equal, weight)| vec![index(&swings[weight]); equal]);
        Ok(self.spread(&players, indices))
    }

    /// The chance that the player decides the outcome, if each other player joins with the chance 1/2.
    pub fn banzhaf(&self) -> Result<Vec<Rational>> {
        let (votes, players) = self.votes()?;
        let swings = votes.swings()?;
        Ok(self.spread(
            &players,
            votes.weights.iter().map(|weight| Rational::from(&swings[weight]) >> (players.len() - 1)),
        ))
    }
}
