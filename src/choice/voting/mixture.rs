//! Labelled voters, where one voter's choices in the contests are a signed mixture of independent coins.
//!
//! The count is the umbra of the profiles in the event: the sum of their multinomial coefficients. If
//! the polynomial of one voter is a sum of products ∏(1 − p + p·z) over the contests, the multinomial
//! theorem splits the voters among those products, and the contests of each split are independent.
//!
//! - Three candidates: the six rankings are the eight outcomes of three fair coins without the two cycles.
//! - One candidate against k others: given its quantile p it beats each with the chance p, and the
//!   integral over p of a polynomial of degree k is a sum over the nodes of a quadrature rule.

use super::event::{atoms, named, truth};
use algebra::exact::budget;
use algebra::exact::integer::{clear_denominators, numerator};
use algebra::exact::limits::LABELLED_WORK;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::evaluate::integer;
use check::term::Event;
use itertools::Itertools;
use std::ops::Range;

/// A coin that shows heads `up` times and tails `down` times, and the weight of each such outcome.
struct Coin {
    up: Integer,
    down: Integer,
    weight: Integer,
}

pub(super) struct Mixture {
    /// Heads is a vote for the first of the two.
    contests: Vec<[usize; 2]>,
    /// The weights of voting for the second in every contest, and for the first.
    constant: [Integer; 2],
    coins: Vec<Coin>,
}

/// For each contest, a range of the votes for its first candidate.
type Cell = Vec<Range<usize>>;

/// The weights with which the values at the nodes give the integral from 0 to 1 of their interpolant.
fn quadrature(nodes: &[Rational]) -> Vec<Rational> {
    let weight = |node: &Rational| {
        let others = nodes.iter().filter(|other| *other != node);
        let vanishing =
            others.fold(Univariate::from(Rational::ONE), |product, other| product * Univariate::with_root(other));
        let terms = vanishing.coefficients().iter().cloned().zip(1_u64..);
        terms.map(|(c, power)| c / Rational::from(power)).sum::<Rational>() / vanishing.evaluate(node)
    };
    nodes.iter().map(weight).collect()
}

impl Mixture {
    /// For an event of contests that names all the candidates.
    pub fn of(event: &Event, candidates: usize) -> Option<Self> {
        let pairs = atoms(event).into_iter().map(named).collect_vec();
        let Some(centre) = (1..=candidates).find(|candidate| pairs.iter().all(|pair| pair.contains(candidate))) else {
            let fair = Coin { up: 1.into(), down: 1.into(), weight: 1.into() };
            let (contests, constant) = (vec![[1, 2], [2, 3], [3, 1]], [(-1).into(), (-1).into()]);
            return (candidates == 3).then(|| Self { contests, constant, coins: vec![fair] });
        };
        let contests = (1..=candidates).filter(|&rival| rival != centre).map(|rival| [centre, rival]).collect_vec();
        // An odd number of evenly spaced nodes is exact up to that degree, and so are these four.
        let nodes = match contests.len() {
            4 => [(0_u8, 1_u8), (1, 3), (4, 5), (1, 1)].map(|(a, b)| Rational::from_unsigneds(a, b)).into(),
            25.. => return None,
            rivals => {
                (0..rivals.max(3) | 1).map(|k| Rational::from_unsigneds(k, (rivals.max(3) | 1) - 1)).collect_vec()
            }
        };
        let outcomes = |node: &Rational| Rational::from(node.denominator_ref().pow(contests.len() as u64));
        let weights = quadrature(&nodes).into_iter().zip(&nodes).map(|(weight, node)| weight / outcomes(node));
        let weights = clear_denominators(&weights.collect_vec());
        let coin = |(node, weight): (&Rational, &Integer)| Coin {
            up: numerator(node),
            down: numerator(&(Rational::ONE - node)),
            weight: weight.clone(),
        };
        let coins = nodes.iter().zip(&weights).skip(1).take(nodes.len() - 2).map(coin).collect();
        Some(Self { contests, constant: [weights[0].clone(), weights[nodes.len() - 1].clone()], coins })
    }

    /// The contest of an atom, and the votes in it from which the atom changes to the truth value given.
    fn threshold(&self, atom: &Event, voters: usize) -> (usize, usize, bool) {
        let Event::Beats { winner, loser, margin } = atom else { unreachable!("the event has only contests") };
        let needed = ((Integer::from(voters + 1) + integer(margin)) >> 1_u32).clamp(0.into(), (voters + 1).into());
        let needed = usize::try_from(&needed).expect("it was clamped");
        let find = |pair: [usize; 2]| self.contests.iter().position(|contest| *contest == pair);
        match find([winner.0, loser.0]) {
            Some(contest) => (contest, needed, true),
            None => (find([loser.0, winner.0]).expect("every pair is a contest"), voters + 1 - needed, false),
        }
    }

    fn cells(&self, event: &Event, voters: usize) -> Result<Vec<Cell>> {
        let thresholds = atoms(event).into_iter().map(|atom| self.threshold(atom, voters)).collect_vec();
        let ranges = |contest: usize| {
            let cuts = thresholds.iter().filter(|(own, ..)| *own == contest).map(|&(_, cut, _)| cut);
            cuts.chain([0, voters + 1]).arranged().dedup().tuple_windows().map(|(from, to)| from..to).collect_vec()
        };
        let ranges = (0..self.contests.len()).map(ranges).collect_vec();
        LABELLED_WORK
            .admit(ranges.iter().map(Vec::len).fold(10_000 + 100 * thresholds.len(), usize::saturating_mul))?;
        let occurs = |cell: &Cell| {
            truth(event, &mut |atom| {
                let (contest, cut, above) = self.threshold(atom, voters);
                (cell[contest].start >= cut) == above
            })
        };
        Ok(ranges.into_iter().multi_cartesian_product().filter(occurs).collect())
    }

    pub fn probability(&self, event: &Event, voters: usize) -> Result<Rational> {
        let (cells, contests) = (self.cells(event, voters)?, self.contests.len() as u64);
        let outcomes = |coin: &Coin| (&coin.up + &coin.down).pow(contests) * &coin.weight;
        let one_voter: Integer = self.coins.iter().map(outcomes).chain(self.constant.clone()).sum();
        let words = 4 + (one_voter.significant_bits() * voters as u64 / 64) as usize;
        let splits = (1..=self.coins.len() + 1).fold(1_usize, |count, k| count.saturating_mul(voters + k) / k);
        let each = (cells.len() * self.contests.len() + 4).saturating_mul(60 + words * words.min(200) / 6);
        LABELLED_WORK.admit(splits.saturating_mul(each))?;
        let total = self.split(&self.coins, vec![Integer::ONE], voters, &cells)?;
        Ok(Rational::from_integers(total, one_voter.pow(voters as u64)))
    }

    /// Gives the first coin to each number of the voters that are left. `heads` counts the outcomes of
    /// one contest so far, by their number of heads.
    fn split(&self, coins: &[Coin], mut heads: Vec<Integer>, left: usize, cells: &[Cell]) -> Result<Integer> {
        let Some((coin, others)) = coins.split_first() else { return self.finish(&heads, left, cells) };
        let (mut total, mut ways, zero) = (Integer::ZERO, Integer::ONE, Integer::ZERO);
        for taken in 0..=left {
            total += self.split(others, heads.clone(), left - taken, cells)? * &ways;
            ways = (ways * &coin.weight * Integer::from(left - taken)).div_exact(Integer::from(taken + 1));
            let padded = [&zero].into_iter().chain(&heads).chain([&zero]);
            heads = padded.tuple_windows().map(|(fewer, same)| fewer * &coin.up + same * &coin.down).collect();
        }
        Ok(total)
    }

    /// The voters that are left vote the same way in every contest.
    fn finish(&self, heads: &[Integer], left: usize, cells: &[Cell]) -> Result<Integer> {
        budget::poll()?;
        let mut below = vec![Integer::ZERO];
        heads.iter().for_each(|count| below.push(&below[below.len() - 1] + count));
        let [down, up] = &self.constant;
        let (mut total, mut ways) = (Integer::ZERO, down.pow(left as u64));
        for ups in 0..=left {
            let place = |votes: usize| votes.saturating_sub(ups).min(heads.len());
            let is_possible = |cell: &&Cell| cell.iter().all(|range| place(range.start) < place(range.end));
            for cell in cells.iter().filter(is_possible) {
                let outcomes = cell.iter().dedup_with_count().map(|(contests, range)| {
                    (&below[place(range.end)] - &below[place(range.start)]).pow(contests as u64)
                });
                total += outcomes.product::<Integer>() * &ways;
            }
            ways = (ways * (up * Integer::from(left - ups))).div_exact(down * Integer::from(ups + 1));
        }
        Ok(total)
    }
}
