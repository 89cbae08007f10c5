//! Where a recursion ends without an error, and where a table is zero.

use super::{PROOF_WORK, Subject};
use crate::induction::ledger::LemmaId;
use crate::induction::lemmas::Plan;
use crate::induction::numbers::constant;
use crate::induction::shapes::Kind;
use crate::induction::{Flow, Search, Stop};
use check::derivation::{Atom, AtomId, Fact, Form, Signs};
use itertools::Itertools;

/// A domain is tried at so many points before its proof.
const PROBES: usize = 24;
/// A recursion may start as late as this.
const LATEST_START: i64 = 4;
/// Where the probes of a variable without a bound begin.
const LOWEST_PROBE: i64 = -2;

type Bounds = Vec<(AtomId, Option<i64>)>;

impl Search<'_> {
    fn within_bounds(&self, bounds: &Bounds, also: &Fact) -> Flow<Fact> {
        let least = bounds.iter().filter_map(|&(variable, low)| Some((variable, low?))).collect_vec();
        Ok(Fact::all([self.at_least_all(&least)?, also.clone()]))
    }

    fn seems_defined(&mut self, subject: &Subject, bounds: &Bounds, also: &Fact) -> Flow<bool> {
        let least = bounds.iter().map(|&(variable, low)| (variable, low.unwrap_or(LOWEST_PROBE))).collect_vec();
        let corners = least
            .iter()
            .map(|&(variable, low)| (low..low.max(0) + 3).map(move |value| (variable, value)))
            .multi_cartesian_product();
        let corners = corners.collect_vec();
        let defined = Fact::all(subject.calls.iter().map(|&call| Fact::Defined(call, true)));
        // The sides of the box have 3 to 5 points, so this stride meets every value on each.
        let is_coprime = |stride: &usize| [2, 3, 5].into_iter().all(|prime| !stride.is_multiple_of(prime));
        let stride = (corners.len() / PROBES..).find(is_coprime).unwrap_or(1);
        Ok(corners.iter().step_by(stride).all(|point| {
            self.sampler.holds(also, point) == Some(false) || self.sampler.holds(&defined, point).is_some()
        }))
    }

    /// The widest bounds from below, and the narrowest that are natural, within which the calls seem to be defined.
    fn likely_domains(&mut self, subject: &Subject) -> Flow<Vec<Fact>> {
        let mut extras = vec![Fact::Truth(true)];
        // A sum may have to stop at one of its parameters.
        for (&other, margin) in
            subject.variables.iter().filter(|other| **other != subject.moving[0]).cartesian_product([0, 1])
        {
            let gap = &(&Form::from(other) - &subject.moving[0].into()) - margin;
            extras.push(self.atoms.compare(&gap, Signs::NON_NEGATIVE)?);
            if subject.moving.contains(&other) || self.shapes.kind(subject.calls[0]) != Some(Kind::Fold) {
                extras.push(self.atoms.compare(&(&-&gap - 2 * margin), Signs::NON_NEGATIVE)?);
            }
        }
        for (also, start) in extras.iter().cartesian_product(0..=LATEST_START) {
            let mut bounds: Bounds = subject.variables.iter().map(|&variable| (variable, Some(start))).collect();
            if !self.seems_defined(subject, &bounds, also)? {
                continue;
            }
            let mut domains = Vec::new();
            for lower in [(0..start).map(Some).collect_vec(), vec![None, Some(-1)]] {
                for place in 0..bounds.len() {
                    for &low in &lower {
                        let mut wider = bounds.clone();
                        wider[place].1 = low;
                        if self.seems_defined(subject, &wider, also)? {
                            bounds = wider;
                            break;
                        }
                    }
                }
                domains.insert(0, self.within_bounds(&bounds, also)?);
            }
            return Ok(domains.into_iter().unique().collect());
        }
        Ok(Vec::new())
    }

    /// The arguments in turn, and then how far each test in the body is from its end.
    fn likely_measures(&mut self, subject: &Subject) -> Flow<Vec<Vec<Form>>> {
        let call = subject.calls[0];
        if let Some((_, _, arguments)) = self.shapes.call(call).filter(|(_, callee, _)| callee.kind == Kind::Fold) {
            return Ok(vec![vec![&(&arguments[1] - &arguments[0]) + 1]]);
        }
        let measure = subject.moving.iter().map(|&count| &Form::from(count) + 1).collect_vec();
        let mut measures = vec![measure.clone(), measure.into_iter().rev().collect()];
        if let Some(choice) = self.body(call)?.as_atom()
            && let Atom::If(Fact::Compare(test), ..) = &*self.atoms.get(choice)
            && self.shapes.are_plain(test.side.atoms())
        {
            measures.extend([vec![&test.difference() + 1], vec![&-&test.difference() + 1]]);
        }
        Ok(measures.into_iter().unique().collect())
    }

    pub(super) fn study_domain(&mut self, subject: &Subject) -> Flow<LemmaId> {
        let defined = subject.calls.iter().map(|&call| Fact::Defined(call, true)).collect_vec();
        let plans = self.likely_measures(subject)?.into_iter().map(Plan::by_recursion).collect_vec();
        // A proof costs less than a call that never ends.
        let everywhere = subject.lemma(Fact::Truth(true), defined.clone());
        if let Some(proved) = self.within(PROOF_WORK / 4, |this| this.prove_lemma(&everywhere, &plans[0])) {
            return Ok(proved);
        }
        for domain in self.likely_domains(subject)? {
            let lemma = subject.lemma(domain.clone(), defined.clone());
            if let Some(proved) =
                plans.iter().find_map(|plan| self.within(PROOF_WORK, |this| this.prove_lemma(&lemma, plan)))
            {
                return Ok(proved);
            }
            // A divisor or an argument may be one of its own values.
            let mut scratch = self.scratch(&domain)?;
            let least: Vec<_> = subject
                .variables
                .iter()
                .map(|&v| Ok::<_, Stop>((v, self.least(&mut scratch, &v.into())?.unwrap_or(0))))
                .try_collect()?;
            let is_bounded = self
                .at_least_all(&least)?
                .conjuncts()
                .iter()
                .all(|bound| scratch.known.fact(bound) == Ok(Fact::Truth(true)));
            if !is_bounded && subject.variables.len() > 1 {
                continue;
            }
            for guesses in self.likely_bounds(subject, &least, &domain)? {
                let lemma = subject.lemma(domain.clone(), [defined.clone(), guesses].concat());
                if let Some(proved) = self.prove_most(&lemma, defined.len(), &plans[0], PROOF_WORK) {
                    return Ok(proved);
                }
            }
        }
        Err(Stop::Failed)
    }

    /// Guesses that a table is constant beyond its diagonal, on it, or where its second argument is negative.
    pub(super) fn study_support(&mut self, subject: &Subject) -> Flow<LemmaId> {
        let ([call], &[a, b, ..]) = (&subject.calls[..], &subject.moving[..]) else { return Err(Stop::Failed) };
        let ((least, domain), gap) = (self.least_arguments(subject, LOWEST_PROBE)?, &Form::from(b) - &a.into());
        let natural = self.at_least_all(&[(a, 0), (b, 0)])?;
        let mut regions =
            vec![Fact::all([self.at_least_all(&[(a, 0)])?, self.atoms.compare(&b.into(), Signs::NEGATIVE)?])];
        for signs in [Signs::POSITIVE, Signs::NEGATIVE, Signs::ZERO] {
            regions.push(Fact::all([natural.clone(), self.atoms.compare(&gap, signs)?]));
        }
        let mut parts = Vec::new();
        for region in regions {
            let points = self.sampler.points(&least, &Fact::all([domain.clone(), region.clone()]), 8);
            let values = self.sampler.table(&[(*call).into()], &points);
            if values.len() >= 5 && values.len() == points.len() && values.iter().all_equal() {
                parts
                    .push(self.atoms.implies(&[region], self.atoms.equal(&(*call).into(), &constant(&values[0][0]))?)?);
            }
        }
        let plan = Plan::by_recursion(self.measure_of(*call)?);
        (!parts.is_empty())
            .then(|| self.prove_most(&subject.lemma(domain, parts), 0, &plan, PROOF_WORK))
            .flatten()
            .ok_or(Stop::Failed)
    }
}
