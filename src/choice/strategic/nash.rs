//! Mixed equilibria, with the checker's verdict on them.

use super::bimatrix::Bimatrix;
use super::dominance;
use super::extreme::{self, Profile, normalised, positive_payoffs};
use algebra::exact::limits::NASH_STRATEGIES;
use algebra::exact::linear_program::{Constraint, maximise};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, budget, invalid};
use check::certificate::nash::{Equilibria, Equilibrium};
use check::certificate::{Certificate, NoEvidence};
use check::term::Fraction;
use check::{self, Rejection};
use games::connectivity::representatives;
use itertools::Itertools;
use prove::Verdict;
use std::collections::BTreeMap;

/// Unless asked, the checker lists the vertices only if the bases times the cells are at most so many.
const AFFORDABLE: usize = 1_500_000;

/// From so many strategies on, looking for those that a mixture dominates costs less than it may save.
const WORTH_MIXING: usize = 30;

pub struct Solution {
    pub equilibria: Vec<Profile>,
    pub verdict: Verdict,
}

fn payoffs(game: &Bimatrix<Rational>, profile: &Profile) -> [Rational; 2] {
    // In an equilibrium every strategy that is played earns the same.
    [0, 1].map(|player| {
        let own = profile[player].iter().position(|probability| *probability > 0).expect("some strategy is played");
        profile[1 - player]
            .iter()
            .enumerate()
            .map(|(other, probability)| probability * game.payoff(player, own, other))
            .sum()
    })
}

/// The claim of completeness is dropped if it is beyond the checker's limits.
fn certified(game: &Bimatrix<Rational>, equilibria: Vec<Profile>, complete: bool) -> Result<Solution> {
    let listed = |profile: &Profile| Equilibrium {
        strategies: profile.each_ref().map(|strategy| strategy.iter().map(Fraction::of).collect()),
        payoffs: payoffs(game, profile).map(Fraction::of),
    };
    let cells = game.try_map(|payoff| Ok(Fraction::of(payoff)))?.cells;
    let claim = Equilibria { game: cells, equilibria: equilibria.iter().map(listed).collect(), complete };
    let outcome = check::accept(Certificate::Nash(claim, NoEvidence {}));
    budget::poll()?;
    match outcome {
        Err(Rejection::BeyondLimits(_)) if complete => certified(game, equilibria, false),
        outcome => Ok(Solution { equilibria, verdict: Verdict::from_check(outcome) }),
    }
}

/// All extreme equilibria. `complete` says whether the checker should confirm that, and by default it
/// does where that is quick.
pub fn all(game: &Bimatrix<Rational>, complete: Option<bool>) -> Result<Solution> {
    let mut left = dominance::by_pure(game, false)?.left;
    let count = |left: &[Vec<usize>; 2]| left[0].len() + left[1].len();
    let seen_by_checker = count(&left);
    if (WORTH_MIXING..=NASH_STRATEGIES.most as usize).contains(&seen_by_checker) {
        let places = dominance::by_mixed(&game.restricted(&left), false)?.left;
        left = [0, 1].map(|player| places[player].iter().map(|&place| left[player][place]).collect());
    }
    let (found, bases) = extreme::all(&game.restricted(&left))?;
    let spread = |profile: Profile| {
        let mut whole = game.sizes().map(|size| vec![Rational::ZERO; size]);
        for (player, strategy) in profile.into_iter().enumerate() {
            left[player].iter().zip(strategy).for_each(|(&own, probability)| whole[player][own] = probability);
        }
        whole
    };
    let equilibria = found.into_iter().map(spread).arranged_by(|a, b| b.cmp(a)).collect();
    let is_quick = count(&left) == seen_by_checker && bases * left[0].len() * left[1].len() <= AFFORDABLE;
    certified(game, equilibria, complete.unwrap_or(is_quick))
}

/// The label counts the rows and then the columns, from 0.
pub fn lemke_howson(game: &Bimatrix<Rational>, label: usize) -> Result<Solution> {
    certified(game, vec![extreme::lemke_howson(game, label)?], false)
}

/// Optimal strategies of a game whose payoffs have a constant sum, from one linear program and its dual.
pub fn minimax(game: &Bimatrix<Rational>) -> Result<Solution> {
    let total = |cell| game.at(cell).iter().sum::<Rational>();
    if let Some(cell @ [row, column]) = game.all_cells().find(|&cell| total(cell) != total([0, 0])) {
        let (first, other) = (total([0, 0]), total(cell));
        return invalid(format!(
            "the payoffs add up to {first} at [1, 1] but to {other} at [{}, {}]",
            row + 1,
            column + 1
        ));
    }
    let constraint =
        |row: Vec<_>| Constraint { coefficients: row.into_iter().map(Into::into).collect(), bound: Rational::ONE };
    let constraints = positive_payoffs(game, 0).into_iter().map(constraint).collect_vec();
    let optimum = maximise(&vec![Rational::ONE; game.sizes()[1]], &constraints)?.expect("the polytope is bounded");
    certified(game, vec![[normalised(&optimum.prices), normalised(&optimum.point)]], false)
}

/// The places of the extreme equilibria in each connected set of equilibria. Two that share a strategy
/// are joined by a segment, and every connection is a chain of such.
pub fn components<T: Ord>(equilibria: &[[T; 2]]) -> Vec<Vec<usize>> {
    let mut first_with = BTreeMap::<(usize, &T), usize>::new();
    let uses =
        equilibria.iter().enumerate().flat_map(|(place, [row, column])| [(place, (0, row)), (place, (1, column))]);
    let links = uses.map(|(place, strategy)| [place, *first_with.entry(strategy).or_insert(place)]);
    let labels = representatives(equilibria.len(), links);
    (0..labels.len()).into_group_map_by(|&place| labels[place]).into_values().arranged().collect()
}
