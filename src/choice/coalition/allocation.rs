//! The core and the nucleolus, by linear programs that take in coalitions only as they complain.
//!
//! Both work with what players and coalitions get beyond the worths of their members alone.

use super::set_function::{Coalition, SetFunction};
use algebra::exact::bit_set::members;
use algebra::exact::integer::{clear_denominators, common_denominator};
use algebra::exact::limits::CORE_PLAYERS;
use algebra::exact::linear::kernel;
use algebra::exact::linear_program::{Constraint, maximise};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, budget, invalid};
use check::certificate::coalition::{Core, CoreClaim, Weighted};
use check::certificate::{Certificate, NoEvidence};
use check::term::{Count, Fraction};
use itertools::Itertools;
use prove::Verdict;

struct Surplus {
    size: usize,
    worths: Vec<Rational>,
    /// What each coalition is worth beyond its members alone, times the scale.
    scaled: Vec<Integer>,
    scale: Rational,
}

/// The sum over each coalition, in order.
fn subset_sums(entries: &[Integer]) -> impl Iterator<Item = Integer> + use<> {
    let table = |part: &[Integer]| {
        part.iter().fold(vec![Integer::ZERO], |sums, entry| {
            sums.iter().cloned().chain(sums.iter().map(|sum| sum + entry)).collect_vec()
        })
    };
    let (low, high) = (table(&entries[..entries.len() / 2]), table(&entries[entries.len() / 2..]));
    (0..low.len() * high.len()).map(move |coalition| &low[coalition % low.len()] + &high[coalition / low.len()])
}

impl Surplus {
    fn of(game: &SetFunction) -> Result<Self> {
        let size = CORE_PLAYERS.admit(game.size)?;
        let Some(worths) = game.values().map(|worth| Some(worth.rational()?.into_owned())).collect::<Option<Vec<_>>>()
        else {
            return invalid("this needs rational worths");
        };
        if size == 0 || worths[0] != 0 {
            return invalid("this needs a player, and the worth 0 for the empty coalition");
        }
        let whole = clear_denominators(&worths);
        let alone = subset_sums(&(0..size).map(|player| whole[1 << player].clone()).collect_vec());
        let scaled = whole.iter().zip(alone).map(|(worth, alone)| worth - alone).collect();
        Ok(Self { size, scale: common_denominator(&worths).into(), worths, scaled })
    }

    fn at(&self, coalition: Coalition) -> Rational {
        Rational::from(&self.scaled[coalition]) / &self.scale
    }

    fn everyone(&self) -> Coalition {
        self.worths.len() - 1
    }

    fn indicator(&self, coalition: Coalition) -> Vec<Rational> {
        (0..self.size).map(|player| (coalition >> player & 1).into()).collect()
    }

    /// Some of the coalitions whose surplus is furthest above what they get plus the tolerance.
    fn complaints(
        &self,
        extra: &[Rational],
        tolerance: &Rational,
        counts: impl Fn(Coalition) -> bool,
    ) -> Result<Vec<Coalition>> {
        budget::poll()?;
        let numbers = extra.iter().chain([tolerance]).map(|x| x * &self.scale).chain([Rational::ONE]);
        let mut whole = clear_denominators(&numbers.collect_vec());
        let (unit, tolerance) = (whole.remove(self.size + 1), whole.remove(self.size));
        let slacks = subset_sums(&whole).zip(&self.scaled).map(|(paid, surplus)| paid - surplus * &unit + &tolerance);
        let complaining = slacks.zip(0..).filter(|(slack, coalition)| *slack < 0 && counts(*coalition));
        Ok(complaining.k_smallest(self.size).map(|(_, coalition)| coalition).collect())
    }

    fn payoffs(&self, extra: &[Rational]) -> Vec<Rational> {
        extra.iter().enumerate().map(|(player, extra)| extra + &self.worths[1 << player]).collect()
    }
}

/// The most that a balanced collection is worth is the least that satisfies every coalition
/// (Bondareva and Shapley). One program gives the collection, and its prices the payoffs.
pub fn core(game: &SetFunction) -> Result<Verdict> {
    let (surplus, mut known) = (Surplus::of(game)?, Vec::<Coalition>::new());
    let optimum = loop {
        let load = |player: usize| Constraint {
            coefficients: known.iter().map(|set| (set >> player & 1).into()).collect(),
            bound: Rational::ONE,
        };
        let objective = known.iter().map(|&coalition| surplus.at(coalition)).collect_vec();
        let optimum =
            maximise(&objective, &(0..surplus.size).map(load).collect_vec())?.expect("the weights are bounded");
        let complaints = surplus.complaints(&optimum.prices, &Rational::ZERO, |_| true)?;
        if complaints.is_empty() || optimum.value > surplus.at(surplus.everyone()) {
            break optimum;
        }
        known.extend(complaints);
    };
    let core = if optimum.value > surplus.at(surplus.everyone()) {
        let mut collection = known.into_iter().zip(optimum.point).collect_vec();
        for alone in (0..surplus.size).map(|player| 1 << player) {
            let load: Rational = collection.iter().filter(|(set, _)| set & alone != 0).map(|(_, weight)| weight).sum();
            collection.push((alone, Rational::ONE - load));
        }
        let listed = |(set, weight)| Weighted {
            players: members(set).map(|player| Count(player + 1)).collect(),
            weight: Fraction::of(weight),
        };
        Core::Empty(collection.into_iter().filter(|(_, weight)| *weight > 0).arranged().map(listed).collect())
    } else {
        Core::Contains(surplus.payoffs(&optimum.prices).into_iter().map(Fraction::of).collect())
    };
    let verdict = Verdict::of(Certificate::Core(
        CoreClaim { worths: surplus.worths.iter().map(Fraction::of).collect(), core },
        NoEvidence {},
    ));
    budget::poll().map(|()| verdict)
}

/// Each stage makes the greatest excess of the unsettled coalitions least. Those with a positive price
/// have that excess in every optimum, so they are settled, and with them all that they determine.
pub fn nucleolus(game: &SetFunction) -> Result<Vec<Rational>> {
    let surplus = Surplus::of(game)?;
    let (size, total) = (surplus.size, surplus.at(surplus.everyone()));
    if total < 0 {
        return invalid("the players are worth more alone than together, so no sharing gives each its own worth");
    }
    // The variables are the extra payoffs, and the positive and negative parts of the excess.
    let row = |coalition: Coalition, excess: i32, bound: Rational| Constraint {
        coefficients: [surplus.indicator(coalition), vec![excess.into(), (-excess).into()]].concat(),
        bound,
    };
    let (mut settled, mut known) =
        (vec![(surplus.everyone(), total.clone())], (0..size).map(|player| 1 << player).collect_vec());
    let mut extra = vec![total];
    loop {
        let freedom = kernel(&settled.iter().map(|(coalition, _)| surplus.indicator(*coalition)).collect_vec(), size)?;
        if freedom.is_empty() {
            return Ok(surplus.payoffs(&extra[..size]));
        }
        let is_open = open_coalitions(freedom.iter().map(|vector| clear_denominators(&vector.entries)), size);
        known.retain(|&coalition| is_open[coalition]);
        let optimum = loop {
            let complaints = known.iter().map(|&coalition| row(coalition, 1, surplus.at(coalition)).reversed());
            let equations = settled.iter().flat_map(|(coalition, paid)| row(*coalition, 0, paid.clone()).exactly());
            let optimum =
                maximise(&row(0, -1, Rational::ZERO).coefficients, &complaints.chain(equations).collect_vec())?;
            let optimum = optimum.expect("the last stage's point is feasible, and an open player bounds the excess");
            let complaints =
                surplus.complaints(&optimum.point[..size], &-&optimum.value, |coalition| is_open[coalition])?;
            if complaints.is_empty() {
                break optimum;
            }
            known.extend(complaints);
        };
        let binding = known.iter().zip(&optimum.prices).filter(|(_, price)| **price > 0);
        settled.extend(binding.map(|(&coalition, _)| (coalition, surplus.at(coalition) + &optimum.value)));
        extra = optimum.point;
    }
}

/// Whether what a coalition gets changes along one of the directions. They are packed as the digits of one.
fn open_coalitions(directions: impl Iterator<Item = Vec<Integer>>, size: usize) -> Vec<bool> {
    let packed = directions.fold(vec![Integer::ZERO; size], |packed, direction| {
        let base = direction.iter().map(|entry| entry.abs()).sum::<Integer>() + Integer::ONE;
        packed.into_iter().zip(direction).map(|(high, low)| high * &base + low).collect()
    });
    subset_sums(&packed).map(|sum| sum != 0).collect()
}
