//! Constant bounds on a recursion. Where its step subtracts, they need the order of its terms beside them.

use super::{PROOF_WORK, Subject};
use crate::induction::ledger::LemmaId;
use crate::induction::lemmas::Plan;
use crate::induction::numbers::constant;
use crate::induction::sample::Point;
use crate::induction::{Flow, Search, Stop};
use check::derivation::{AtomId, Fact, Form, Signs, Substitution};
use itertools::Itertools;

const SAMPLES: usize = 24;
const FEWEST_SAMPLES: usize = 4;

impl Search<'_> {
    fn holds_at(&mut self, fact: &Fact, points: &[Point]) -> bool {
        points.iter().all(|point| self.sampler.holds(fact, point) != Some(false))
    }

    /// Bounds on the calls that hold at the first points: once alone, and once with comparisons between the calls.
    pub(super) fn likely_bounds(&mut self, subject: &Subject, least: &[(AtomId, i64)], domain: &Fact) -> Flow<Vec<Vec<Fact>>> {
        let calls = subject.calls.iter().map(|&call| Form::from(call)).collect_vec();
        let mut points = self.sampler.points(least, domain, SAMPLES);
        points.insert(0, least.to_vec());
        points.retain(|point| self.sampler.holds(domain, point) == Some(true));
        let table = self.sampler.table(&calls, &points);
        points.truncate(table.len());
        if table.len() < FEWEST_SAMPLES {
            return Ok(Vec::new());
        }
        let is_later = self.at_least_all(&least.iter().map(|&(variable, low)| (variable, low + 1)).collect_vec())?;
        let mut bounds = Vec::new();
        for ((place, call), sign) in calls.iter().enumerate().cartesian_product([1, -1]) {
            let form = if sign == 1 { call.clone() } else { -call };
            let values = table.iter().map(|row| &row[place] * algebra::exact::Rational::from(sign)).collect_vec();
            let low = values.iter().min().expect("there are samples");
            // A least value that comes late is likely to be passed.
            if self.atoms.grain(subject.calls[place]).is_some() && values[..values.len() / 2].contains(low) && (*low >= 0 || values[values.len() / 2..].contains(low)) {
                bounds.push(self.atoms.at_least(&form, &constant(low))?);
            }
            if *low >= 0 {
                let positive = self.atoms.compare(&form, Signs::POSITIVE)?;
                let weak = if *low > 0 { positive.clone() } else { self.atoms.compare(&form, Signs::NON_NEGATIVE)? };
                let later = self.atoms.implies(std::slice::from_ref(&is_later), positive)?;
                bounds.push(weak);
                bounds.extend((*low == 0 && self.holds_at(&later, &points)).then_some(later));
            }
        }
        let index = subject.moving[0];
        let mut next = Substitution::new(self.atoms, &[index], &[&Form::from(index) + 1]);
        let mut pairs = calls.iter().cloned().tuple_combinations().flat_map(|(a, b): (Form, Form)| [(a.clone(), b.clone()), (b, a)]).collect_vec();
        if let [call] = &calls[..] {
            pairs.push((next.form(call)?, call.clone()));
        }
        let mut orders = Vec::new();
        for (a, b) in pairs {
            let order = self.atoms.at_least(&a, &b)?;
            let later = self.atoms.implies(&[self.at_least_all(&[(index, least.iter().find(|it| it.0 == index).map_or(0, |it| it.1) + 1)])?], order.clone())?;
            orders.extend([order, later].into_iter().find(|guess| self.holds_at(guess, &points)));
        }
        let both = (!orders.is_empty()).then(|| [bounds.clone(), orders].concat());
        Ok([bounds.clone()].into_iter().chain(both).filter(|_| !bounds.is_empty()).collect())
    }

    pub(super) fn study_bounds(&mut self, subject: &Subject) -> Flow<LemmaId> {
        let (least, domain) = self.least_arguments(subject, 0)?;
        let (plan, index) = (Plan::by_recursion(subject.measure()), subject.moving[0]);
        // A count of steps that is negative mostly gives the first value.
        let others = least.iter().copied().filter(|(variable, _)| *variable != index).collect_vec();
        for assumed in [&others, &least].into_iter().skip(usize::from(domain.atoms().contains(&index))) {
            let domain = Fact::all([domain.clone(), self.at_least_all(assumed)?]);
            for guesses in self.likely_bounds(subject, &least, &domain)? {
                if let Some(proved) = self.prove_most(&subject.lemma(domain.clone(), guesses), 0, &plan, PROOF_WORK) {
                    return Ok(proved);
                }
            }
        }
        Err(Stop::Failed)
    }
}
