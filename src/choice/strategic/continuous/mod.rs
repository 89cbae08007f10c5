//! Games in which each player picks a real number.
//!
//! A player may pick any number that meets the conditions and at which the player's own payoff is
//! defined. An answer is given only if each choice has been shown to be a global best reply, in exact
//! arithmetic. There is no certificate.
//!
//! Everything rests on asking for signs. [`signs`] answers at one *witness*, a number for each symbol,
//! and keeps the facts that it used, so a result holds wherever those facts do. [`cells`] cuts a line
//! where a fact changes, and [`maximum`] reads the best choice off the cells. The facts that are left
//! speak of the parameters alone, and are the conditions that the answer carries.

mod candidates;
mod cells;
mod commons;
mod constraint;
mod domain;
mod factors;
mod maximum;
mod parameters;
mod sequential;
mod signs;
mod simultaneous;
#[cfg(test)]
mod tests;
mod triangular;
mod zeros;

pub use commons::commons;
pub use parameters::can_be_met;
pub use sequential::sequential;
pub use simultaneous::simultaneous;

use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result, invalid};
use algebra::symbolic::{Condition, Scalar, Substitution};
use check::ordered::Inserted;
use check::term::{Identifier, Term, joined};
use constraint::Constraint;
use itertools::Itertools;
use signs::Signs;

pub struct Game {
    payoffs: Vec<Scalar>,
    variables: Vec<Identifier>,
    /// The conditions that mention a player's variable.
    constraints: Vec<Constraint>,
    /// The conditions on the parameters alone.
    hypotheses: Vec<Constraint>,
    parameters: Vec<Identifier>,
}

pub struct Solution {
    pub strategies: Vec<Scalar>,
    pub payoffs: Vec<Scalar>,
    /// For each player, what is zero at the strategy: a factor of the marginal payoff, or a bound.
    pub first_order: Vec<Scalar>,
    /// On the parameters. All of the above has been shown wherever they hold.
    pub conditions: Vec<Condition>,
}

impl Game {
    pub fn new(payoffs: Vec<Scalar>, variables: Vec<Identifier>, conditions: &[Term]) -> Result<Self> {
        if payoffs.len() != variables.len() || variables.is_empty() || !variables.iter().all_unique() {
            let count = payoffs.len();
            return invalid(format!("{count} payoff(s) need as many different variables, one for each player"));
        }
        let conditions: Vec<_> = conditions.iter().flat_map(Term::conjuncts).map(Constraint::of).try_collect()?;
        let formulas = payoffs.iter().chain(conditions.iter().flat_map(Constraint::sides)).collect_vec();
        for formula in &formulas {
            domain::require_piecewise_smooth(formula, &variables)?;
        }
        let symbols = formulas.into_iter().flat_map(Scalar::symbols);
        let parameters = symbols.filter(|name| !variables.contains(name)).arranged().dedup().collect();
        let (constraints, hypotheses) =
            conditions.into_iter().partition(|condition| variables.iter().any(|x| condition.mentions(x)));
        Ok(Self { payoffs, variables, constraints, hypotheses, parameters })
    }

    /// The choices of the first few players, or of all.
    fn point(&self, strategies: &[Scalar]) -> Substitution {
        self.variables.iter().cloned().zip(strategies.iter().cloned()).inserted()
    }

    fn allows(&self, signs: &mut Signs, point: &Substitution) -> Result<bool> {
        constraint::all_hold(&self.constraints, signs, point)
    }

    /// How many of the constraints' bounds a profile lies on. With parameters, the fewest are preferred.
    fn binding(&self, strategies: &[Scalar]) -> usize {
        let point = self.point(strategies);
        let sides = self.constraints.iter().flat_map(Constraint::sides);
        sides.filter(|side| side.substitute(&point).is_ok_and(|slack| slack.is_zero())).count()
    }

    /// The answer for a profile that has been shown to be an equilibrium with these signs.
    fn solution(&self, mut signs: Signs, strategies: &[Scalar], first_order: Vec<Scalar>) -> Result<Solution> {
        let point = self.point(strategies);
        let payoffs: Vec<_> = self.payoffs.iter().map(|payoff| signs.evaluate(payoff, &point)).try_collect()?;
        let conditions = parameters::assumptions(signs.facts(), &self.hypotheses)?;
        Ok(Solution { strategies: strategies.to_vec(), payoffs, first_order, conditions })
    }
}

fn written(strategies: &[Scalar]) -> String {
    format!("[{}]", joined(strategies.iter().map(Scalar::abridged), ", "))
}

/// Sets aside a failure after which another witness or candidate is worth trying, and keeps the first reason.
fn attempt<T>(outcome: Result<T>, reason: &mut Option<String>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Undecided(why) | Error::Undefined(why)) => {
            reason.get_or_insert(why);
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
