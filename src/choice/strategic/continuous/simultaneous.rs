//! Players who all choose at once: each candidate is put to each player's global maximum.

use super::candidates::{Candidate, Candidates, candidates};
use super::cells::{Place, cells};
use super::maximum::{Best, Outcome, maximise};
use super::parameters::{advice, witnesses};
use super::signs::Signs;
use super::{Game, Solution, attempt, sequential, written};
use algebra::exact::sorting::Arrange;
use algebra::exact::{Result, undecided};
use algebra::symbolic::{Scalar, Substitution};
use check::ordered::Inserted;
use check::term::{Identifier, joined};
use itertools::Itertools;

/// A candidate is tested at so many of the witnesses at which it meets the conditions.
const MOST_TRIALS: usize = 12;

/// An equilibrium in pure strategies, or `None` if it has been shown that there is none.
///
/// With parameters it is one that lies on as few bounds as possible, for the values at which it was shown.
pub fn simultaneous(game: &Game) -> Result<Option<Solution>> {
    if game.variables.len() == 1 {
        return sequential(game);
    }
    let trials = witnesses(&game.parameters, &game.hypotheses)?;
    let Candidates { mut all, unsolved: mut reason } = candidates(game)?;
    all.arrange_by_key(|candidate| {
        (!game.free_in(&candidate.strategies).is_empty(), game.binding(&candidate.strategies))
    });
    for (place, candidate) in all.iter().enumerate() {
        let possible = trials.iter().filter(|signs| game.may_allow(signs, &candidate.strategies));
        for mut signs in possible.take(MOST_TRIALS).cloned() {
            let found = game.equilibria_among(&mut signs, &candidate.strategies);
            let Some(mut found) = attempt(found, &mut reason)?.filter(|found| !found.is_empty()) else { continue };
            // Without parameters the earlier candidates have already failed at this witness.
            let earlier = if game.parameters.is_empty() { &[] } else { &all[..place] };
            found.extend(game.rivals(&signs, earlier.iter().chain(&all[place + 1..]))?);
            let found = distinct(&signs, found)?;
            if let [strategies] = &found[..] {
                return game.solution(signs, strategies, candidate.equations.clone()).map(Some);
            }
            let examples = joined(found.iter().take(4).map(|strategies| written(strategies)), " and ");
            return undecided(format!("the game has several solutions, such as {examples}"));
        }
    }
    if reason.is_some() || !game.parameters.is_empty() {
        return undecided(advice(reason, &game.parameters));
    }
    // Conditions that nothing meets are a slip, and not a game without an equilibrium.
    witnesses(&game.variables, &game.constraints).map(|_| None)
}

impl Game {
    fn free_in(&self, strategies: &[Scalar]) -> Vec<Identifier> {
        self.variables.iter().filter(|x| strategies.iter().any(|strategy| strategy.mentions(x))).cloned().collect()
    }

    /// False if a quick test in numbers shows that the profile breaks a condition at this witness.
    fn may_allow(&self, signs: &Signs, strategies: &[Scalar]) -> bool {
        let test = || {
            let symbols = self.parameters.iter().cloned().map(Scalar::symbol);
            let numbers: Vec<_> =
                strategies.iter().cloned().chain(symbols).map(|x| signs.at_witness(&x)).try_collect()?;
            let point = self.variables.iter().chain(&self.parameters).cloned().zip(numbers).inserted();
            self.allows(&mut signs.with([]), &point)
        };
        self.parameters.is_empty() || !self.free_in(strategies).is_empty() || test().unwrap_or(false)
    }

    /// The equilibria that can be shown among other candidates at the same witness.
    fn rivals<'a>(&self, signs: &Signs, others: impl Iterator<Item = &'a Candidate>) -> Result<Vec<Vec<Scalar>>> {
        let mut found = Vec::new();
        for other in others.filter(|other| self.may_allow(signs, &other.strategies)) {
            let equilibria = self.equilibria_among(&mut signs.with([]), &other.strategies);
            found.extend(attempt(equilibria, &mut None)?.into_iter().flatten());
        }
        Ok(found)
    }

    /// The equilibria in a family of profiles, with two examples for each interval of them.
    fn equilibria_among(&self, signs: &mut Signs, strategies: &[Scalar]) -> Result<Vec<Vec<Scalar>>> {
        // The players' variables are needed for deviations, so the family gets others.
        let mut taken = [&self.variables[..], &self.parameters].concat();
        let mut renaming = Substitution::new();
        for x in self.free_in(strategies) {
            taken.push(Identifier::fresh("t", |name| taken.contains(name)));
            renaming.insert(x, Scalar::symbol(taken[taken.len() - 1].clone()));
        }
        let family: Vec<_> = strategies.iter().map(|strategy| strategy.substitute(&renaming)).try_collect()?;
        self.search(signs, &family, &taken[taken.len() - renaming.len()..], Substitution::new())
    }

    fn search(
        &self,
        signs: &mut Signs,
        family: &[Scalar],
        free: &[Identifier],
        chosen: Substitution,
    ) -> Result<Vec<Vec<Scalar>>> {
        let Some((t, rest)) = free.split_first() else {
            let strategies: Vec<_> = family.iter().map(|strategy| signs.value(strategy, &chosen)).try_collect()?;
            let Some(strategies) = strategies.into_iter().collect::<Option<Vec<_>>>() else { return Ok(Vec::new()) };
            return Ok(Vec::from_iter(self.is_equilibrium(signs, &strategies)?.then_some(strategies)));
        };
        let mut search_at = |signs: &mut Signs, at: &Scalar| {
            self.search(signs, family, rest, chosen.clone().into_iter().chain([(t.clone(), at.clone())]).inserted())
        };
        let mut found = Vec::new();
        for cell in cells(signs, t, None, &mut search_at)? {
            match cell.place {
                Place::Between(interval) if !cell.answer.is_empty() => {
                    for thirds in [1, 2] {
                        found.extend(search_at(signs, &interval.inner_point(&Scalar::fraction(thirds, 3))?)?);
                    }
                }
                _ => found.extend(cell.answer),
            }
        }
        Ok(found)
    }

    fn is_equilibrium(&self, signs: &mut Signs, strategies: &[Scalar]) -> Result<bool> {
        if !self.allows(signs, &self.point(strategies))? {
            return Ok(false);
        }
        let replies = (0..strategies.len()).map(|player| self.is_best_reply(signs, strategies, player));
        replies.process_results(|mut each| each.all(|is_best| is_best))
    }

    /// The profile must meet the conditions.
    pub(super) fn is_best_reply(&self, signs: &mut Signs, strategies: &[Scalar], player: usize) -> Result<bool> {
        let (x, own, mut point) = (&self.variables[player], &strategies[player], self.point(strategies));
        let Some(payoff) = signs.value(&self.payoffs[player], &point)? else { return Ok(false) };
        let best = maximise(signs, x, Some(own), &mut |signs, at| {
            point.insert(x.clone(), at.clone());
            if !self.allows(signs, &point)? {
                return Ok(None);
            }
            Ok(signs.value(&self.payoffs[player], &point)?.map(|payoff| Outcome { payoff, sequel: () }))
        })?;
        let Best::At(choices) = best else { return Ok(false) };
        if choices.iter().any(|choice| choice.strategy == *own) {
            return Ok(true);
        }
        // Strategies are easier to compare than payoffs, but a level interval is known by its payoff.
        for choice in choices {
            let gap = if choice.cut.is_some() {
                choice.strategy.minus(own)?
            } else {
                choice.outcome.payoff.minus(&payoff)?
            };
            if signs.is_zero(&gap)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Without those that are an earlier one written in another way.
fn distinct(signs: &Signs, profiles: Vec<Vec<Scalar>>) -> Result<Vec<Vec<Scalar>>> {
    let (mut plain, mut kept) = (signs.with([]), Vec::<Vec<Scalar>>::new());
    let mut are_same = |a: &[Scalar], b: &[Scalar]| {
        let gaps = a.iter().zip(b).map(|(a, b)| plain.is_zero(&signs.at_witness(&a.minus(b)?)?));
        gaps.process_results(|mut each| each.all(|is_zero| is_zero))
    };
    for profile in profiles {
        let matches = kept.iter().map(|earlier| are_same(earlier, &profile));
        if !matches.process_results(|mut each| each.any(|is_same| is_same))? {
            kept.push(profile);
        }
    }
    Ok(kept)
}
