//! Families of subtraction games, whose periods depend on a parameter k.
//!
//! The evidence gives a preperiod q, a period p and the values below q + p, for all k at once. They are continued for some
//! more periods, which must be together at least as long as every amount, and held to the rules there. Then they are right
//! everywhere, by the theorem in [`crate::grundy_period`].
//!
//! The heaps that differ by a multiple of p form no automatic set. So one variable n may be read as r + Φ, where Φ stands for
//! some multiple of p that the automata never see. Here r < q + 3p, and Φ is 0 unless r is *far*: at least q + 2p. A term
//! may use Φ only where its value is shown not to depend on it.

use super::linear::Linear;
use super::numeration::System;
use super::relation::Relation;
use super::statement::Translator;
use super::terms::{Branch, Branches};
use crate::certificate::automatic::FamilyPeriod;
use crate::reading::require_well_formed;
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{HeapGame, Identifier, Impartial, Relation as Comparison, Term};

/// The periods after the first for which the values are known.
const REPEATS: i64 = 8;
/// The track of Φ, which is beyond all real ones.
const PERIODS: usize = 999;

/// How a variable was split.
#[derive(Clone)]
pub(super) struct Cycle<'a> {
    game: &'a Impartial,
    parameter: Linear,
    preperiod: Linear,
    period: Linear,
    is_far: Relation,
}

/// The graph of a term in the parameter, on these two tracks.
fn graph_of(term: &Term, parameter: &Identifier, tracks: [usize; 2], system: &System) -> Result<Relation> {
    let value = Identifier::fresh("value", |name| name == parameter);
    let scope =
        HeapGame { variables: vec![parameter.clone(), value.clone()], moves: Vec::new(), definitions: Vec::new() };
    require_well_formed(&scope.scope([term]))?;
    if term.free_symbols().iter().any(|name| name != parameter) {
        return malformed("a term of a family has another variable than its parameter");
    }
    system.moved(&super::game::described(&scope, &term.clone().equal_to(Term::Symbol(value)), system)?, &tracks)
}

/// On the tracks of the heap, the parameter and the value, where the amounts are positive and the heap is in reach.
pub(super) fn graph(
    parameter: &Identifier,
    amounts: &[Term],
    evidence: &FamilyPeriod,
    system: &System,
) -> Result<Relation> {
    let ([n, k, v, q, p, m], work) = ([0, 1, 2, 3, 4, 5], system.work);
    let at_least = |terms: &[(usize, i64)], constant| system.linear(terms, constant, Comparison::AtLeast);
    let lengths = graph_of(&evidence.preperiod, parameter, [k, q], system)?
        .and(&graph_of(&evidence.period, parameter, [k, p], system)?, work)?;
    let with_lengths =
        |parts: Vec<Relation>| system.exists([parts, vec![lengths.clone()]].concat(), system.tracks_from(q));
    require(
        system.not(&with_lengths(vec![at_least(&[(p, 1)], -1)?])?)?.is_empty(),
        "a period is not always a positive integer",
    )?;

    let amounts =
        amounts.iter().map(|amount| graph_of(amount, parameter, [k, m], system)).collect::<Result<Vec<_>>>()?;
    let mut domain = with_lengths(vec![at_least(&[(n, -1), (q, 1), (p, REPEATS + 1)], -1)?])?;
    for amount in &amounts {
        let too_large = with_lengths(vec![amount.clone(), at_least(&[(m, 1), (p, -REPEATS)], -1)?])?;
        require(too_large.is_empty(), "an amount is longer than the periods that are checked")?;
        domain = domain.and(&with_lengths(vec![amount.clone(), at_least(&[(m, 1)], -1)?])?, work)?;
    }
    let mut values = with_lengths(vec![system.import(&evidence.start, 3)?, at_least(&[(n, -1), (q, 1), (p, 1)], -1)?])?;
    let later = system.exists(
        vec![
            lengths.clone(),
            at_least(&[(m, 1), (q, -1)], 0)?,
            system.linear(&[(n, 1), (m, -1), (p, -1)], 0, Comparison::Equal)?,
        ],
        system.mask_of(&[q, p])?,
    )?;
    for _ in 0..REPEATS {
        let shifted = system.exists(vec![system.moved(&values, &[m, k, v])?, later.clone()], system.mask(m)?)?;
        values = system.combine(&values, &shifted, |a, b| a || b)?;
    }
    let values = values.and(&domain, work)?;
    require(
        domain.and(&system.not(&system.project(&values, system.mask(v)?)?)?, work)?.is_empty(),
        "a heap has no value",
    )?;

    let left = system.linear(&[(n, 1), (m, -1), (q, -1)], 0, Comparison::Equal)?;
    let options = system.exists(
        vec![system.any(amounts.into_iter().map(Ok))?, left, system.moved(&values, &[q, k, v])?],
        system.tracks_from(q),
    )?;
    system.require_least_excluded(&values, &options, v).map(|()| values)
}

impl<'a> Translator<'a> {
    /// The value of a variable that is read as r + Φ, where r is on the track given.
    pub fn bind_remainder(&mut self, rest: Linear, parts: &mut Vec<Relation>) -> Result<Linear> {
        let (system, work) = (self.system, self.system.work);
        let (Some((game @ Impartial::Family { parameter: name, .. }, evidence)), None) = (self.family, &self.cycle)
        else {
            return malformed("only one variable is read as a remainder, and only beside a family of games");
        };
        let Some(k) = self.globals.get(name).and_then(Linear::as_track) else {
            return malformed("the parameter of a family is no free variable");
        };
        let mut length = |term| {
            parts.push(graph_of(term, name, [k, self.tracks], system)?);
            self.fresh_variable()
        };
        let (preperiod, period) = (length(&evidence.preperiod)?, length(&evidence.period)?);
        let beyond = rest.minus(&preperiod, work)?.minus(&period, work)?.minus(&period, work)?;
        parts.push(self.compare(&beyond.minus(&period, work)?, Comparison::Less)?);
        let is_far = self.compare(&beyond, Comparison::AtLeast)?;
        self.cycle = Some(Cycle { game, parameter: Linear::track(k), preperiod, period, is_far });
        rest.plus(&Linear::track(PERIODS), work)
    }

    /// x, if the form is x + Φ.
    fn without_periods(&self, form: &Linear) -> Result<Option<(Linear, Cycle<'a>)>> {
        let Some(cycle) = &self.cycle else { return Ok(None) };
        let rest = form.minus(&Linear::track(PERIODS), self.system.work)?;
        Ok((!rest.reads(PERIODS)).then(|| (rest, cycle.clone())))
    }

    fn require_where_far(&mut self, cycle: &Cycle, x: &Linear, comparison: Comparison) -> Result<()> {
        let holds = self.compare(x, comparison)?;
        self.assuming(std::slice::from_ref(&cycle.is_far), |this| {
            this.require_throughout(
                &holds,
                "the statement is not shown to repeat with the period of its family of games",
            )
        })
    }

    /// A form that is positive where Φ can be, stays so.
    pub fn compare_periodic(&mut self, form: &Linear, comparison: Comparison) -> Result<Relation> {
        for (form, comparison) in [(form.clone(), comparison), (form.negative(), comparison.mirrored())] {
            if let Some((rest, cycle)) = self.without_periods(&form)? {
                self.require_where_far(&cycle, &rest, Comparison::Greater)?;
                return self.compare(&rest, comparison);
            }
        }
        out_of_scope("the heap of a family of games is multiplied")
    }

    /// The position without Φ, if it is one of the family past its preperiod.
    pub fn periodic_position(&mut self, game: &Impartial, position: Vec<Linear>) -> Result<Vec<Linear>> {
        let work = self.system.work;
        let [heap, parameter] = &position[..] else { return Ok(position) };
        let Some((rest, cycle)) = self.without_periods(heap)?.filter(|(_, cycle)| cycle.game == game) else {
            return Ok(position);
        };
        self.require_where_far(&cycle, &rest.minus(&cycle.preperiod, work)?, Comparison::AtLeast)?;
        self.require_where_far(&cycle, &parameter.minus(&cycle.parameter, work)?, Comparison::Equal)?;
        Ok(vec![rest, parameter.clone()])
    }

    /// x + Φ modulo the period, or modulo a number that divides it.
    pub fn periodic_remainder(&mut self, x: &Linear, modulus: &Linear) -> Result<Branches> {
        let (system, work) = (self.system, self.system.work);
        let Some((x, cycle)) =
            self.without_periods(x)?.filter(|(x, _)| x.split(system).is_ok_and(|it| it.whole().is_some()))
        else {
            return out_of_scope("the heap of a family of games is multiplied");
        };
        if let Some(size) = modulus.as_constant().filter(|size| size.sign(work).is_ok_and(|sign| sign.is_gt())) {
            let remainder = |this: &mut Self, x: &Linear| {
                let quotients = this.floor(&x.scaled(&size.reciprocal(work)?, work)?)?;
                super::terms::then(work, quotients, |quotient| {
                    x.minus(&quotient.scaled(&size, work)?, work).map(super::terms::always)
                })
            };
            let of_period = remainder(self, &cycle.period)?;
            self.each(of_period, |this, left| {
                this.require_where_far(&cycle, &left, Comparison::Equal).map(|()| Branches::<()>::new())
            })?;
            return remainder(self, &x);
        }
        let is_period = self.compare(&modulus.minus(&cycle.period, work)?, Comparison::Equal)?;
        self.require_throughout(&is_period, "a modulus is not the period of the family of games")?;
        let mut branches = Vec::new();
        for quotient in -2..=REPEATS {
            let value = x.minus(&modulus.scaled(&crate::arithmetic::fraction::whole(quotient).into(), work)?, work)?;
            let is_inside = self
                .compare(&value, Comparison::AtLeast)?
                .and(&self.compare(&value.minus(modulus, work)?, Comparison::Less)?, work)?;
            branches.push(Branch { given: vec![is_inside.and(&is_period, work)?], value });
        }
        let is_covered = system.any(branches.iter().map(|branch| Ok(branch.given[0].clone())))?;
        self.require_throughout(&is_covered, "a heap is too many periods away").map(|()| branches)
    }
}

impl Linear {
    pub fn has_periods(&self) -> bool {
        self.reads(PERIODS)
    }
}
