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
    /// The fact under the first of the guards with which it holds at the points.
    fn eventually(&mut self, fact: &Fact, guards: &[Fact], points: &[Point]) -> Flow<Option<Fact>> {
        let guarded: Vec<_> =
            guards.iter().map(|guard| self.atoms.implies(std::slice::from_ref(guard), fact.clone())).try_collect()?;
        let mut holds = |guess: &Fact| points.iter().all(|point| self.sampler.holds(guess, point) != Some(false));
        Ok(guarded.into_iter().find(|guess| *guess != Fact::Truth(true) && holds(guess)))
    }

    /// Bounds on the calls that hold at the first points: once alone, and once with comparisons between the calls.
    pub(super) fn likely_bounds(
        &mut self,
        subject: &Subject,
        least: &[(AtomId, i64)],
        domain: &Fact,
    ) -> Flow<Vec<Vec<Fact>>> {
        let calls = subject.calls.iter().map(|&call| Form::from(call)).collect_vec();
        let mut points = self.sampler.points(least, domain, SAMPLES);
        points.insert(0, least.to_vec());
        points.retain(|point| self.sampler.holds(domain, point) == Some(true));
        let table = self.sampler.table(&calls, &points);
        points.truncate(table.len());
        if table.len() < FEWEST_SAMPLES {
            return Ok(Vec::new());
        }
        let index = subject.moving[0];
        let lifted = |(steps, others): (i64, i64)| {
            let lift = |&(variable, low): &(AtomId, i64)| {
                Some((variable, low + Some(if variable == index { steps } else { others }).filter(|&lift| lift > 0)?))
            };
            self.at_least_all(&least.iter().filter_map(lift).collect_vec())
        };
        let later: Vec<_> = [(1, 0), (2, 0), (0, 1), (1, 1), (3, 0), (2, 1)].into_iter().map(lifted).try_collect()?;
        let mut bounds = Vec::new();
        for ((place, call), sign) in calls.iter().enumerate().cartesian_product([1, -1]) {
            let form = if sign == 1 { call.clone() } else { -call };
            let values = table.iter().map(|row| &row[place] * algebra::exact::Rational::from(sign)).collect_vec();
            let low = values.iter().min().expect("there are samples");
            // A least value that comes late is likely to be passed.
            if self.atoms.grain(subject.calls[place]).is_some()
                && values[..values.len() / 2].contains(low)
                && (*low >= 0 || values[values.len() / 2..].contains(low))
            {
                bounds.push(self.atoms.at_least(&form, &constant(low))?);
            }
            if *low >= 0 {
                let positive = self.atoms.compare(&form, Signs::POSITIVE)?;
                let weak = if *low > 0 { positive.clone() } else { self.atoms.compare(&form, Signs::NON_NEGATIVE)? };
                bounds.push(weak);
                bounds.extend(self.eventually(&positive, &later, &points)?.filter(|_| *low == 0));
            }
        }
        let mut next = Substitution::new(self.atoms, &[index], &[&Form::from(index) + 1]);
        let mut pairs = calls
            .iter()
            .cloned()
            .tuple_combinations()
            .flat_map(|(a, b): (Form, Form)| [(a.clone(), b.clone()), (b, a)])
            .collect_vec();
        if let [call] = &calls[..] {
            pairs.push((next.form(call)?, call.clone()));
        }
        let mut orders = Vec::new();
        for (a, b) in pairs {
            let order = self.atoms.at_least(&a, &b)?;
            orders.extend(self.eventually(&order, &[&[Fact::Truth(true)], &later[..]].concat(), &points)?);
        }
        let both = (!orders.is_empty()).then(|| [bounds.clone(), orders].concat());
        Ok([bounds.clone()].into_iter().chain(both).filter(|_| !bounds.is_empty()).collect())
    }

    pub(super) fn study_bounds(&mut self, subject: &Subject) -> Flow<LemmaId> {
        let ((mut least, domain), index) = (self.least_arguments(subject, 0)?, subject.moving[0]);
        let plan = Plan::by_recursion(self.measure_of(subject.calls[0])?);
        // Any number of steps below 0 mostly gives the same value, so one stands for all.
        let is_free = |variable: AtomId| variable == index && !domain.atoms().contains(&index);
        let domain = Fact::all([
            domain.clone(),
            self.at_least_all(&least.iter().copied().filter(|it| !is_free(it.0)).collect_vec())?,
        ]);
        least.iter_mut().filter(|it| it.0 == index && !domain.atoms().contains(&index)).for_each(|it| it.1 = -1);
        let guesses = self.likely_bounds(subject, &least, &domain)?;
        let mut attempts = guesses.into_iter().map(|guesses| subject.lemma(domain.clone(), guesses));
        let (first, second) = (attempts.next().ok_or(Stop::Failed)?, attempts.next());
        // A bound that is lost without the order of the terms may be kept with it.
        let alone = self.prove_most(&first, 0, &plan, PROOF_WORK);
        let is_whole = alone.is_some_and(|lemma| self.ledger.lemmas[lemma].0 == first);
        let both = second.filter(|_| !is_whole).and_then(|second| self.prove_most(&second, 0, &plan, PROOF_WORK));
        both.or(alone).ok_or(Stop::Failed)
    }
}
