//! The ballots of an election, and their scores.

use algebra::exact::limits::{CANDIDATES, VOTERS};
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, budget, invalid};
use algebra::symbolic::evaluate::integer;
use check::term::Scoring;
use itertools::Itertools;
use std::fmt::{self, Display};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// As the user knows it. Everything else here goes by the place in the list of candidates.
    pub number: usize,
    pub name: Option<String>,
}

/// What a ballot says of the candidates that it leaves out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unranked {
    Last,
    Ignored,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ballot {
    /// Groups of tied candidates, the best first. None is empty.
    pub tiers: Vec<Vec<usize>>,
    pub voters: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Profile {
    /// By increasing number.
    pub candidates: Vec<Candidate>,
    pub ballots: Vec<Ballot>,
    pub unranked: Unranked,
}

impl Candidate {
    pub fn numbered(number: usize) -> Self {
        Self { number, name: None }
    }
}

impl Unranked {
    pub fn name(self) -> &'static str {
        if self == Self::Last { "last" } else { "ignore" }
    }

    pub fn meaning(self) -> &'static str {
        if self == Self::Last { "unranked candidates tie for last" } else { "unranked candidates are ignored" }
    }
}

impl Ballot {
    pub fn strict(ranking: impl IntoIterator<Item = usize>) -> Self {
        Self { tiers: ranking.into_iter().map(|candidate| vec![candidate]).collect(), voters: 1 }
    }

    pub fn ranked(&self) -> usize {
        self.tiers.iter().map(Vec::len).sum()
    }
}

/// The points of each place.
pub fn weights(scoring: &Scoring, candidates: usize) -> Result<Vec<Rational>> {
    let Some(weights) = scoring.weights(candidates) else {
        return invalid(format!("the rule {scoring} has more weights than the {candidates} candidate(s)"));
    };
    Ok(weights.iter().map(|weight| integer(weight).into()).collect())
}

/// The candidates in groups of equal score, the highest first.
pub fn by_score<T: Ord>(scores: &[T]) -> Vec<Vec<usize>> {
    let order = (0..scores.len()).arranged_by(|&a, &b| scores[b].cmp(&scores[a])).collect_vec();
    order.chunk_by(|&a, &b| scores[a] == scores[b]).map(Vec::from).collect()
}

impl Profile {
    pub fn without_ballots(mut candidates: Vec<Candidate>, unranked: Unranked) -> Result<Self> {
        if CANDIDATES.admit(candidates.len())? == 0 {
            return invalid("an election needs a candidate");
        }
        candidates.arrange();
        Ok(Self { candidates, ballots: Vec::new(), unranked })
    }

    /// With the candidates 1, 2, ..., and no ballots yet.
    pub fn among(candidates: usize, unranked: Unranked) -> Result<Self> {
        Self::without_ballots((1..=CANDIDATES.admit(candidates)?).map(Candidate::numbered).collect(), unranked)
    }

    pub fn place_of(&self, number: usize) -> Result<usize> {
        let place = self.candidates.binary_search_by_key(&number, |candidate| candidate.number);
        place.or_else(|_| invalid(format!("there is no candidate {number} among the {}", self.candidates.len())))
    }

    /// Adds a ballot that gives the candidates by their numbers.
    pub fn cast(&mut self, numbers: &[Vec<usize>], voters: u64) -> Result<()> {
        budget::poll()?;
        let places = |tier: &Vec<usize>| tier.iter().arranged().map(|&number| self.place_of(number)).collect();
        let tiers: Vec<Vec<usize>> =
            numbers.iter().filter(|tier| !tier.is_empty()).map(places).collect::<Result<_>>()?;
        if let Some(&repeated) = tiers.iter().flatten().duplicates().next() {
            return invalid(format!("candidate {} is ranked twice", self.label(repeated)));
        }
        self.ballots.push(Ballot { tiers, voters: VOTERS.admit(voters)? as u64 });
        Ok(())
    }

    pub fn label(&self, candidate: usize) -> String {
        let Candidate { number, name } = &self.candidates[candidate];
        name.as_ref().map_or_else(|| number.to_string(), |name| format!("{number} ({name})"))
    }

    pub fn voters(&self) -> Result<u64> {
        let total = self.ballots.iter().map(|ballot| ballot.voters).fold(0, u64::saturating_add);
        VOTERS.admit(total).map(|_| total)
    }

    pub fn is_complete(&self) -> bool {
        self.ballots.iter().all(|ballot| ballot.ranked() == self.candidates.len())
    }

    /// The tiers of the ballot, with the unranked candidates as the last if they count.
    pub fn tiers(&self, ballot: &Ballot) -> Vec<Vec<usize>> {
        let mut tiers = ballot.tiers.clone();
        if self.unranked == Unranked::Last && ballot.ranked() < self.candidates.len() {
            let mut is_ranked = vec![false; self.candidates.len()];
            tiers.iter().flatten().for_each(|&candidate| is_ranked[candidate] = true);
            tiers.push(is_ranked.iter().positions(|is_ranked| !is_ranked).collect());
        }
        tiers
    }

    /// Tied candidates share the points of their places equally.
    pub fn scores(&self, weights: &[Rational]) -> Result<Vec<Rational>> {
        let mut scores = vec![Rational::ZERO; self.candidates.len()];
        for ballot in &self.ballots {
            budget::poll()?;
            let mut left = weights.iter();
            for tier in self.tiers(ballot) {
                let points: Rational = left.by_ref().take(tier.len()).sum();
                let share = points * Rational::from_unsigneds(ballot.voters, tier.len() as u64);
                tier.iter().for_each(|&candidate| scores[candidate] += &share);
            }
        }
        Ok(scores)
    }
}

impl Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let voters: u128 = self.ballots.iter().map(|ballot| u128::from(ballot.voters)).sum();
        write!(f, "profile of {voters} voter(s) on {} candidate(s); ", self.candidates.len())?;
        f.write_str(if self.is_complete() { "every ballot ranks them all" } else { self.unranked.meaning() })
    }
}
