//! The Shapley value in three ways, and its relatives. The worths may be symbolic.

use super::set_function::{Coalition, SetFunction};
use algebra::exact::bit_set::members;
use algebra::exact::limits::ORDERED_PLAYERS;
use algebra::exact::parallel;
use algebra::exact::subsets::Transform;
use algebra::exact::{Result, budget, integer};
use algebra::symbolic::Scalar;

#[derive(Clone, Copy)]
pub enum Method {
    Marginals,
    Dividends,
    Orderings,
}

fn weighted(sums: &[Scalar], weight: impl Fn(usize) -> Result<Scalar>) -> Result<Scalar> {
    Scalar::sum(sums.iter().enumerate().filter(|(_, sum)| !sum.is_zero()).map(|(size, sum)| sum.times(&weight(size)?)))
}

fn for_each_player<T: Send>(game: &SetFunction, value: impl Fn(usize) -> Result<T> + Sync + Send) -> Result<Vec<T>> {
    if game.size < 14 { (0..game.size).map(value).collect() } else { parallel::try_map(0..game.size, value) }
}

/// For each player: the sum of what it adds to the coalitions without it, by their size.
fn marginals_by_size(game: &SetFunction) -> Result<Vec<Vec<Scalar>>> {
    let all = game.sums_by_size(0)?;
    for_each_player(game, |player| {
        let with = game.sums_by_size(1 << player)?;
        (0..game.size).map(|size| with[size + 1].plus(&with[size])?.minus(&all[size])).collect()
    })
}

pub fn shapley(game: &SetFunction, method: Method) -> Result<Vec<Scalar>> {
    let factorial = |n: usize| integer::factorial(&n.into()).map(Scalar::from);
    match method {
        Method::Marginals => {
            // The chance that just the players of a given coalition of this size come before.
            let chance =
                |size: usize| factorial(size)?.times(&factorial(game.size - 1 - size)?)?.over(&factorial(game.size)?);
            marginals_by_size(game)?.iter().map(|sums| weighted(sums, chance)).collect()
        }
        Method::Dividends => {
            let dividends = game.transformed(Transform::Mobius)?;
            for_each_player(game, |player| share(&dividends, 1 << player, |size| size))
        }
        Method::Orderings => {
            let mut totals = vec![Scalar::ZERO; ORDERED_PLAYERS.admit(game.size)?];
            arrive(game, 0, &mut totals)?;
            totals.iter().map(|total| total.over(&factorial(game.size)?)).collect()
        }
    }
}

/// The mean of what each player adds to the coalitions without it.
pub fn banzhaf(game: &SetFunction) -> Result<Vec<Scalar>> {
    marginals_by_size(game)?
        .iter()
        .map(|sums| weighted(sums, |_| Scalar::from(1_usize << (game.size - 1)).reciprocal()))
        .collect()
}

/// Adds up what each player brings in every ordering that starts with those present. Returns their number.
fn arrive(game: &SetFunction, present: Coalition, totals: &mut [Scalar]) -> Result<usize> {
    budget::poll()?;
    let mut orderings = usize::from(present == game.everyone());
    for player in members(game.everyone() ^ present) {
        let (joined, brought) = (present | 1 << player, game.at(present | 1 << player).minus(&game.at(present))?);
        let endings = arrive(game, joined, totals)?;
        totals[player] = totals[player].plus(&brought.times(&endings.into())?)?;
        orderings += endings;
    }
    Ok(orderings)
}

/// The dividends of the coalitions that hold these players, each divided by a function of its size.
fn share(dividends: &SetFunction, within: Coalition, parts: impl Fn(usize) -> usize) -> Result<Scalar> {
    weighted(&dividends.sums_by_size(within)?, |size| Scalar::from(parts(size)).reciprocal())
}

/// What the coalition gets if it counts as one in the sharing of each dividend that needs all of it.
pub fn coalition_value(game: &SetFunction, coalition: Coalition) -> Result<Scalar> {
    share(&game.transformed(Transform::Mobius)?, coalition, |size| size + 1 - coalition.count_ones() as usize)
}

/// The part of one player's Shapley value that is owed to the other.
pub fn pair_value(game: &SetFunction, [a, b]: [usize; 2]) -> Result<Scalar> {
    share(&game.transformed(Transform::Mobius)?, 1 << a | 1 << b, |size| size * size)
}
