//! Farkas's lemma: inequalities that contradict each other as linear ones in their monomials have a combination, with
//! weights that are not negative, in which all monomials cancel.

use super::branch::Role;
use super::branch::{Branch, Entry, Origin};
use super::numbers::{constant, for_engine};
use super::polynomials::is_linear;
use super::tableau::View;
use super::{Flow, Search};
use algebra::exact::Rational;
use algebra::exact::budget::Budget;
use algebra::exact::limits::Limit;
use algebra::exact::linear_program::{Constraint, maximise_within};
use check::certificate::derivation::Identity;
use check::derivation::{Form, Monomial, Signs};
use check::term::Count;
use itertools::Itertools;
use num_traits::Signed;
use std::collections::HashMap;

/// The most entries in a linear program.
const MOST_ENTRIES: usize = 6000;
const PIVOTS: Limit = Limit { name: "the work on the pivots for one case", most: 20_000_000 };
/// What a unit of that counts for in the search.
const PIVOT_WORK: u64 = 2;

/// Drops the slacks with a monomial that no other can cancel.
fn prune(slacks: &mut Vec<(Form, bool)>) {
    loop {
        let mut signs = HashMap::<Monomial, [bool; 2]>::new();
        for (monomial, c) in slacks.iter().flat_map(|(slack, _)| slack.terms()) {
            signs.entry(monomial.clone()).or_default()[usize::from(c.is_negative())] = true;
        }
        let before = slacks.len();
        slacks
            .retain(|(slack, _)| slack.monomials().all(|monomial| monomial.is_empty() || signs[monomial] == [true; 2]));
        if slacks.len() == before {
            return;
        }
    }
}

impl<'a> Search<'a> {
    /// The forms that these facts say are not negative, each with whether it is positive.
    fn slacks(&self, branch: &mut Branch<'a>, entries: &[Entry]) -> Flow<Vec<(Form, bool)>> {
        let mut slacks = entries.iter().filter_map(Entry::slack).collect_vec();
        for equation in entries.iter().filter_map(Entry::comparison).filter(|it| it.signs == Signs::ZERO) {
            slacks.extend([(equation.difference(), false), (-&equation.difference(), false)]);
        }
        for monomial in slacks
            .iter()
            .flat_map(|(slack, _)| slack.monomials())
            .filter(|it| !it.is_empty())
            .unique()
            .cloned()
            .collect_vec()
        {
            for form in [Form::monomial(monomial.clone()), -&Form::monomial(monomial)] {
                let low = branch.known.ranges.low(&form, self.atoms)?;
                slacks.extend(low.map(|low| (&form - &Form::rational(&low.value), low.is_strict)));
            }
        }
        Ok(slacks.into_iter().unique().collect())
    }

    fn refute_linearly(&mut self, branch: &mut Branch<'a>, entries: &[Entry]) -> Flow<bool> {
        let has_sum = entries.iter().filter_map(Entry::comparison).any(|it| {
            it.signs != Signs::NONZERO && it.side.as_atom().is_none_or(|atom| !self.shapes.is_variable(atom))
        });
        if !has_sum || !branch.tries("linear", entries.iter().map(|entry| entry.fact.clone()).collect()) {
            return Ok(false);
        }
        let mut slacks = self.slacks(branch, entries)?;
        prune(&mut slacks);
        let monomials =
            slacks.iter().flat_map(|(slack, _)| slack.monomials()).filter(|it| !it.is_empty()).unique().collect_vec();
        let size = monomials.len() * slacks.len();
        if size == 0 || size > MOST_ENTRIES {
            return Ok(false);
        }
        self.atoms.work.spend_on(size, 2000)?;
        let row = |monomial: &Monomial| {
            let entry = |(slack, _): &(Form, bool)| {
                slack.terms().find(|term| term.0 == monomial).map_or(0.into(), |term| for_engine(&term.1))
            };
            Constraint { coefficients: slacks.iter().map(entry).collect(), bound: 0.into() }
        };
        // The constants must add up to less than 0, or to 0 with a strict inequality among them.
        let constants = row(&Vec::new());
        let objective = constants
            .coefficients
            .iter()
            .zip(&slacks)
            .map(|(c, (_, is_strict))| Rational::from(u8::from(*is_strict)) - c)
            .collect_vec();
        let total = Constraint { coefficients: vec![1.into(); slacks.len()], bound: 1.into() };
        let constraints =
            monomials.iter().flat_map(|monomial| row(monomial).exactly()).chain([constants, total]).collect_vec();
        let mut budget = Budget::new(PIVOTS);
        let optimum = maximise_within(&objective, &constraints, &mut budget);
        self.atoms.work.spend(PIVOT_WORK * budget.spent())?;
        let Some(optimum) = optimum.ok().flatten().filter(|optimum| optimum.value > 0) else {
            return Ok(false);
        };
        let least = optimum.point.iter().filter(|weight| **weight > 0).min().expect("the optimum is not 0");
        let parts = optimum
            .point
            .iter()
            .zip(&slacks)
            .filter(|(weight, _)| **weight > 0)
            .map(|(weight, (slack, _))| (constant(&(weight / least)), slack.clone()))
            .collect_vec();
        let products: Vec<_> =
            parts.iter().map(|(weight, slack)| weight.times(slack, self.atoms.work)).try_collect()?;
        let summands = parts.into_iter().map(|(weight, slack)| vec![(weight, Count(1)), (slack, Count(1))]).collect();
        let identity = Identity { of: Form::sum(&products, self.atoms.work)?, scale: Vec::new(), summands };
        self.add_identity(branch, identity, Origin::HELPER)?;
        Ok(true)
    }

    /// Looks for a contradiction among the facts on variables alone, before anything is spent on the case.
    pub(super) fn compare_variables(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let plain =
            branch.literals.iter().filter(|entry| self.shapes.are_plain(entry.fact.atoms())).cloned().collect_vec();
        if self.refute_linearly(branch, &plain)? {
            return Ok(true);
        }
        let is_curved = |entry: &&Entry| {
            entry.origin.role != Role::Goal && entry.slack().is_some_and(|(slack, _)| !is_linear(&slack))
        };
        let curved = plain.iter().filter(is_curved).cloned().collect_vec();
        self.contradict(branch, &curved, &plain)
    }

    pub(super) fn combine_linearly(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        self.refute_linearly(branch, &branch.literals.clone())
    }
}
