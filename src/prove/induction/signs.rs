//! Asking for the sign of a polynomial in a branch, and for the value of a variable from which on it shows.

use super::branch::{Branch, Entry, Origin, Role};
use super::cases::{LONGEST_RANGE, LONGEST_RANGE_AMONG_OTHERS};
use super::ledger::Ground;
use super::polynomials::is_linear;
use super::positivity::{Bound, Chain, Signer};
use super::tableau::View;
use super::{Flow, Search, Stop};
use algebra::exact::Rational;
use check::derivation::{AtomId, Fact, Form, Signs, Used};
use check::term::Count;
use itertools::Itertools;
use std::collections::HashMap;

/// The work for the sign of one polynomial.
const SIGN_WORK: u64 = 30_000_000;
/// The inequalities that a search tries to contradict.
const MOST_TARGETS: usize = 6;
const MODELS: usize = 4;

impl<'a> Search<'a> {
    /// The true values of the atoms at a few points where the facts hold.
    fn models(
        &mut self,
        branch: &mut Branch<'a>,
        p: &Form,
        facts: &[Entry],
        raised: Option<(AtomId, i64)>,
    ) -> Flow<Vec<HashMap<AtomId, Rational>>> {
        let atoms = p.atoms().chain(facts.iter().flat_map(|entry| entry.fact.atoms())).unique().collect_vec();
        let mut least = Vec::new();
        for variable in self.shapes.variables(atoms.clone()) {
            let own = raised.filter(|it| it.0 == variable).map(|it| it.1);
            least.push((variable, own.or(self.least(branch, &variable.into())?).unwrap_or(0)));
        }
        let plain =
            Fact::all(facts.iter().map(|entry| entry.fact.clone()).filter(|fact| self.shapes.are_plain(fact.atoms())));
        let (mut points, mut models) =
            (self.sampler.points(&least, &plain, if least.len() == 1 { 1 } else { MODELS }), Vec::new());
        points.push(least.iter().map(|&(variable, low)| (variable, low + 12)).collect());
        for point in points {
            if facts.iter().all(|entry| self.sampler.holds(&entry.fact, &point) == Some(true)) {
                models.push(
                    atoms
                        .iter()
                        .filter_map(|&atom| Some((atom, self.sampler.rational(&atom.into(), &point)?)))
                        .collect(),
                );
            }
        }
        Ok(models)
    }

    fn chain(
        &mut self,
        branch: &mut Branch<'a>,
        (p, is_strict): (&Form, bool),
        facts: &[Entry],
        raised: Option<(AtomId, i64)>,
    ) -> Flow<Option<Chain>> {
        let bound =
            |(form, is_strict): (Form, bool)| Bound { factors: vec![(form.clone(), Count(1))], form, is_strict };
        // A lower bound on one atom is used by the shift, and so is worth no division.
        let is_lower = |entry: &&Entry| {
            entry.comparison().is_some_and(|it| it.side.as_atom().is_some() && it.signs.has(Signs::POSITIVE))
        };
        let bounds = facts.iter().rev().filter(|entry| !is_lower(entry)).filter_map(Entry::slack).map(bound).collect();
        let models = self.models(branch, p, facts, raised)?;
        Signer {
            atoms: self.atoms,
            shapes: self.shapes,
            known: &mut branch.known,
            bounds,
            deadline: self.atoms.work.spent() + SIGN_WORK,
            has_begun: false,
            raised,
            models,
        }
        .show(p, is_strict, &[])
    }

    /// Lets the branch know the signs that the chain shows. They do not join its lists of facts.
    pub(super) fn follow(&mut self, branch: &mut Branch<'a>, chain: Chain) -> Flow<()> {
        for mut identity in chain {
            let is_trivial = |(base, exponent): &(Form, Count)| exponent.0 == 0 || *base == Form::integer(1);
            identity
                .summands
                .retain(|factors| !factors.iter().any(|(base, exponent)| base.is_zero() && exponent.0 > 0));
            identity
                .summands
                .iter_mut()
                .chain([&mut identity.scale])
                .for_each(|factors| factors.retain(|factor| !is_trivial(factor)));
            branch.known.used = Used::default();
            let signs = branch.known.signs_by(&identity)?;
            let fact = branch.known.comparison(&identity.of, signs)?;
            let used = std::mem::take(&mut branch.known.used);
            if fact != Fact::Truth(true) {
                let node = self.record(fact.clone(), Ground::Identity(identity), &used, &branch.known);
                if fact == Fact::Truth(false) {
                    return Err(Stop::Closed(node));
                }
                branch.known.assume(&fact, node);
            }
        }
        Ok(())
    }

    /// The signs that the form can have, after an attempt to show that it has just one.
    pub(super) fn settle_sign(&mut self, branch: &mut Branch<'a>, form: &Form) -> Flow<Signs> {
        let question = branch
            .literals
            .iter()
            .map(|entry| entry.fact.clone())
            .chain([self.atoms.compare(form, Signs::ZERO)?])
            .collect();
        if ![Signs::POSITIVE, Signs::NEGATIVE].contains(&branch.known.signs(form)?) && branch.tries("sign", question) {
            let facts = branch
                .literals
                .iter()
                .filter(|entry| entry.origin.role != Role::Goal || self.shapes.are_plain(entry.fact.atoms()))
                .cloned()
                .collect_vec();
            for (p, is_strict) in [(form.clone(), true), (-form, true), (form.clone(), false), (-form, false)] {
                if let Some(chain) = self.chain(branch, (&p, is_strict), &facts, None)? {
                    self.follow(branch, chain)?;
                    break;
                }
            }
        }
        Ok(branch.known.signs(form)?)
    }

    /// A lower bound on a variable from which on the form has the sign, if the values below it are few.
    fn threshold(&mut self, branch: &mut Branch<'a>, claim: (&Form, bool), facts: &[Entry]) -> Flow<Option<Fact>> {
        let variables = self.shapes.variables(claim.0.atoms().chain(facts.iter().flat_map(|entry| entry.fact.atoms())));
        let has_calls = claim.0.atoms().any(|atom| self.shapes.kind(atom).is_some());
        let longest = if variables.len() > 1 {
            LONGEST_RANGE_AMONG_OTHERS
        } else if has_calls {
            LONGEST_RANGE / 5
        } else {
            LONGEST_RANGE
        };
        for variable in variables.into_iter().take(3) {
            let Some(low) = self.least(branch, &variable.into())? else { continue };
            let (mut fails, mut holds) = (low, low + longest);
            if self.least(branch, &-&Form::from(variable))?.is_some()
                || self.chain(branch, claim, facts, Some((variable, holds)))?.is_none()
            {
                continue;
            }
            while holds - fails > 1 {
                let middle = fails + ((holds - fails) / 4).max(1);
                *if self.chain(branch, claim, facts, Some((variable, middle)))?.is_some() {
                    &mut holds
                } else {
                    &mut fails
                } = middle;
            }
            return Ok(Some(self.atoms.at_least(&variable.into(), &Form::integer(holds))?));
        }
        Ok(None)
    }

    pub(super) fn threshold_for_sign(&mut self, branch: &mut Branch<'a>, form: &Form) -> Flow<Option<Fact>> {
        match self.threshold(branch, (form, true), &[])? {
            None => self.threshold(branch, (&-form, true), &[]),
            found => Ok(found),
        }
    }

    /// Tries to show from the facts that one of the targets fails.
    pub(super) fn contradict(&mut self, branch: &mut Branch<'a>, targets: &[Entry], facts: &[Entry]) -> Flow<bool> {
        if targets.is_empty()
            || !branch.tries("bounds", targets.iter().chain(facts).map(|entry| entry.fact.clone()).collect())
        {
            return Ok(false);
        }
        for is_hopeful in [false, true] {
            for (place, target) in targets.iter().enumerate() {
                let Some((slack, is_strict)) = target.slack() else { continue };
                let others = facts.iter().filter(|entry| entry.node != target.node).cloned().collect_vec();
                if !is_hopeful && let Some(chain) = self.chain(branch, (&-&slack, !is_strict), &others, None)? {
                    self.follow(branch, chain)?;
                } else if is_hopeful
                    && place < 2
                    && let Some(bound) = self.threshold(branch, (&-&slack, !is_strict), &others)?
                {
                    return self.case(branch, &bound, Origin::HELPER);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn eliminate_bounds(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let facts = branch.literals.iter().filter(|entry| entry.slack().is_some()).cloned().collect_vec();
        let is_curved = |entry: &Entry| entry.slack().is_some_and(|(slack, _)| !is_linear(&slack));
        let is_sum = |entry: &&Entry| {
            entry.comparison().is_some_and(|it| {
                it.side.as_atom().is_none_or(|atom| !self.shapes.is_variable(atom) && entry.origin.role == Role::Goal)
            })
        };
        let (goals, helpers): (Vec<_>, Vec<_>) = facts
            .iter()
            .rev()
            .filter(is_sum)
            .filter(|entry| entry.origin.role != Role::Passive)
            .cloned()
            .partition(|entry| entry.origin.role == Role::Goal);
        let helpers =
            helpers.into_iter().filter(is_curved).take(if goals.iter().any(is_curved) { 0 } else { 2 }).collect_vec();
        let targets = goals.into_iter().chain(helpers).take(MOST_TARGETS).collect_vec();
        Ok(facts.iter().any(is_curved) && self.contradict(branch, &targets, &facts)?)
    }
}
