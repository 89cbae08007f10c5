//! Constraints and events as Boolean combinations of linear inequalities.

use crate::arithmetic::polynomial::Polynomial;
use crate::limits::{EVENT_CANDIDATES, MINOR, NAME_BYTES, STEP, TERM_DEPTH, VARIABLES, Work};
use crate::normalise::Normaliser;
use crate::ordered::Inserted;
use crate::rankings::{self, Places};
use crate::reading::require_well_formed;
use crate::rejection::{Rejection, Result, malformed, out_of_scope};
use crate::term::{Count, Decimal, Event, Identifier, Points, Relation, Scoring, Term};
use num_traits::{Signed, ToPrimitive};
use std::collections::BTreeSet;

/// A condition on a vector of integers: the variables, and after them the parameter.
#[derive(Clone, Debug)]
pub enum Condition {
    /// The scalar product with these coefficients is at least the bound.
    AtLeast(Vec<i64>, i64),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
}

impl Condition {
    pub(super) fn equation(coefficients: Vec<i64>, value: i64) -> Self {
        Self::And(vec![Self::at_most(&coefficients, value), Self::AtLeast(coefficients, value)])
    }

    pub(super) fn at_most(coefficients: &[i64], bound: i64) -> Self {
        Self::AtLeast(coefficients.iter().map(|c| -c).collect(), -bound)
    }

    /// The variables are the numbers of voters with each of [`rankings::all`].
    pub fn of_event(candidates: usize, event: &Event, work: &Work) -> Result<Self> {
        TERM_DEPTH.admit(event.depth())?;
        if EVENT_CANDIDATES.admit(candidates)? == 0 {
            return malformed("an election needs a candidate");
        }
        Election { candidates, rankings: rankings::all(candidates), work }.condition(event)
    }

    /// It has no `Not`, so that every region of its decomposition lies within the set.
    pub(super) fn of_points(points: &Points, work: &Work) -> Result<Self> {
        let scope = points.scope();
        require_well_formed(&scope)?;
        let names: Vec<_> = points.variables.iter().chain([&points.parameter]).collect();
        VARIABLES.admit(names.len())?;
        names.iter().try_for_each(|name| NAME_BYTES.admit(name.as_str().len()).map(drop))?;
        if names.iter().inserted::<BTreeSet<_>>().len() < names.len() {
            return malformed("the variables and the parameter must have different names");
        }
        if scope.counts() > 0 || !scope.variables_of_definitions().is_empty() {
            return out_of_scope("a function in a constraint may depend only on its arguments, and on no count");
        }
        if let Some(stray) = scope.variables().iter().find(|name| !names.contains(name)) {
            return out_of_scope(&format!("`{stray}` is neither a variable nor the parameter"));
        }
        let mut reader = Constraints { normaliser: Normaliser::new(&scope, work)?, names, work };
        scope.conditions.iter().map(|term| reader.condition(term, true)).collect::<Result<_>>().map(Self::And)
    }
}

fn small(number: Option<i64>) -> Result<i64> {
    let number = number.ok_or(Rejection::BeyondLimits(MINOR.name))?;
    MINOR.admit(number.unsigned_abs()).map(|_| number)
}

fn read(number: &Decimal) -> Result<i64> {
    small(number.as_str().parse().ok())
}

struct Election<'a> {
    candidates: usize,
    rankings: Vec<Places>,
    work: &'a Work,
}

impl Election<'_> {
    fn condition(&self, event: &Event) -> Result<Condition> {
        let parts = || event.parts().iter().map(|part| self.condition(part)).collect::<Result<_>>();
        match event {
            Event::Beats { winner, loser, margin } => {
                let [a, b] = self.pair(*winner, *loser)?;
                self.at_least(|places| if places[a] < places[b] { 1 } else { -1 }, read(margin)?)
            }
            Event::Outscores { winner, loser, scoring } => {
                self.outscores(self.pair(*winner, *loser)?, &self.weights(scoring)?)
            }
            Event::Wins { winner, scoring } => {
                let (a, weights) = (self.candidate(*winner)?, self.weights(scoring)?);
                let rivals = (0..self.candidates).filter(|&b| b != a);
                rivals.map(|b| self.outscores([a, b], &weights)).collect::<Result<_>>().map(Condition::And)
            }
            Event::Not(part) => Ok(Condition::Not(Box::new(self.condition(part)?))),
            Event::And(_) => parts().map(Condition::And),
            Event::Or(_) => parts().map(Condition::Or),
        }
    }

    fn candidate(&self, Count(number): Count) -> Result<usize> {
        if (1..=self.candidates).contains(&number) {
            return Ok(number - 1);
        }
        malformed(&format!("the event mentions candidate {number}, but there are {}", self.candidates))
    }

    fn pair(&self, a: Count, b: Count) -> Result<[usize; 2]> {
        if a == b {
            malformed("a candidate is compared with itself")
        } else {
            Ok([self.candidate(a)?, self.candidate(b)?])
        }
    }

    fn weights(&self, scoring: &Scoring) -> Result<Vec<i64>> {
        let weights = scoring.weights(self.candidates);
        weights.map_or_else(
            || malformed("the rule has more weights than there are candidates"),
            |all| all.iter().map(read).collect(),
        )
    }

    fn outscores(&self, [a, b]: [usize; 2], weights: &[i64]) -> Result<Condition> {
        self.at_least(|places| weights[places[a]] - weights[places[b]], 1)
    }

    fn at_least(&self, lead: impl Fn(&Places) -> i64, bound: i64) -> Result<Condition> {
        self.work.keep(STEP + self.rankings.len() as u64)?;
        Ok(Condition::AtLeast(self.rankings.iter().map(lead).chain([0]).collect(), bound))
    }
}

struct Constraints<'a> {
    normaliser: Normaliser<'a>,
    names: Vec<&'a Identifier>,
    work: &'a Work,
}

impl<'a> Constraints<'a> {
    /// That the term has this truth value.
    fn condition(&mut self, term: &'a Term, truth: bool) -> Result<Condition> {
        let connect = |is_and: bool| if is_and == truth { Condition::And } else { Condition::Or };
        match term {
            Term::Boolean(value) => Ok(connect(*value)(Vec::new())),
            Term::Not(a) => self.condition(a, !truth),
            Term::And(parts) | Term::Or(parts) => {
                let parts = parts.iter().map(|part| self.condition(part, truth)).collect::<Result<_>>();
                parts.map(connect(matches!(term, Term::And(_))))
            }
            Term::Implies(a, b) => Ok(connect(false)(vec![self.condition(a, !truth)?, self.condition(b, truth)?])),
            Term::Compare(a, relation, b) => match self.difference(a, b) {
                Ok((coefficients, constant)) => Ok(comparison(coefficients, *relation, -constant, truth)),
                Err(Rejection::OutOfScope(_)) => {
                    out_of_scope(&format!("`{term}` is not linear with rational coefficients"))
                }
                Err(other) => Err(other),
            },
            _ => out_of_scope(&format!("`{term}` is not an equation or an inequality")),
        }
    }

    /// The coefficients and the constant of a positive multiple of a − b.
    fn difference(&mut self, a: &'a Term, b: &'a Term) -> Result<(Vec<i64>, i64)> {
        let (a, b) = (self.normaliser.quotient(a, &mut Vec::new())?, self.normaliser.quotient(b, &mut Vec::new())?);
        let difference = a.plus(&b.negative(), self.work)?;
        let Some(bottom) = difference.bottom.as_constant().filter(|_| self.normaliser.divisors.is_empty()) else {
            return out_of_scope("a divisor is not constant");
        };
        let sign = Polynomial::constant(bottom.signum());
        let (mut coefficients, mut constant) = (vec![0; self.names.len()], 0);
        self.work.keep(STEP + self.names.len() as u64)?;
        for (monomial, coefficient) in difference.top.times(&sign, self.work)?.primitive(self.work)?.terms() {
            let name = monomial.len().checked_sub(1).map(|last| &self.normaliser.variables[last]);
            let place = match self.names.iter().position(|known| Some(*known) == name) {
                None => &mut constant,
                Some(place) if monomial.iter().sum::<usize>() == 1 => &mut coefficients[place],
                Some(_) => return out_of_scope("a term is not linear"),
            };
            *place = small(coefficient.to_i64())?;
        }
        Ok((coefficients, constant))
    }
}

/// That the relation between the scalar product and the value has this truth value.
fn comparison(coefficients: Vec<i64>, relation: Relation, value: i64, truth: bool) -> Condition {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let [below, at, above] = [Less, Equal, Greater].map(|order| relation.accepts(order) == truth);
    let gap = i64::from(!at);
    match (below, above) {
        (false, false) => Condition::equation(coefficients, value),
        (true, false) => Condition::at_most(&coefficients, value - gap),
        (false, true) => Condition::AtLeast(coefficients, value + gap),
        (true, true) => Condition::Or(vec![
            Condition::at_most(&coefficients, value - 1),
            Condition::AtLeast(coefficients, value + 1),
        ]),
    }
}
