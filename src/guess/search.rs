//! Runs every method on the terms, on their tails and on their transforms, and weighs what is found.

use super::composite::{Interleaved, Patched};
use super::method::{LINEAR_METHODS, METHODS};
use super::transform::{Transform, Transformed};
use super::{Bits, Effort, Fit, Form, LEAST_SPARE, Model, Sequence, Task};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Rational, Result, budget};
use std::sync::Arc;

/// A formula is a conjecture only if it is shorter than the terms by this much.
pub(super) const LEAST_EVIDENCE: Bits = Bits::whole(6);

/// With this much, and a formula under a third of the terms, nothing else is tried.
const OVERWHELMING: Bits = Bits::whole(200);

/// So many terms are predicted, to see that a formula goes on, in integers if it began so.
const LOOKAHEAD: usize = 6;

/// The slower methods and the transforms see only so many terms. What they find must still give all.
const TERMS_FOR_ALL_METHODS: usize = 1000;
const TERMS_FOR_TRANSFORMS: usize = 160;

const MOST_STRANDS: usize = 4;

/// A formula that gives all the terms.
#[derive(Clone)]
pub(super) struct Found {
    pub model: Model,
    pub spare: usize,
    pub cost: Bits,
    pub evidence: Bits,
    /// Empty until it is confirmed.
    pub next: Vec<Rational>,
}

/// Only being stopped is an error: a method that cannot go on has found nothing.
fn unless_stopped<T>(attempt: Result<Option<T>>) -> Result<Option<T>> {
    attempt.or_else(|error| if let Error::Stopped(_) = error { Err(error) } else { Ok(None) })
}

impl Found {
    /// Terms that end in a run have had runs that ended, so to say that this one goes on is worth less.
    fn weighed(mut self, data: &[Rational]) -> Self {
        let last = &data[data.len() - 1];
        let run = data.iter().rev().take_while(|term| *term == last).count();
        if (LOOKAHEAD..data.len()).contains(&run) && self.next.iter().all(|term| term == last) {
            self.evidence = self.evidence - LEAST_EVIDENCE * 2;
        }
        self
    }

    /// The terms are compared in growing stages, so that a wrong formula costs little.
    fn confirmed(mut self, sequence: &Sequence) -> Result<Option<Self>> {
        let (data, mut count) = (&sequence.terms, TERMS_FOR_ALL_METHODS);
        while 4 * count < data.len() {
            if self.model.terms(count)? != data[..count] {
                return Ok(None);
            }
            count *= 4;
        }
        let mut terms = self.model.terms(data.len() + LOOKAHEAD)?;
        self.next = terms.split_off(data.len());
        let is_whole = |terms: &[Rational]| terms.iter().all(|x| *x.denominator_ref() == 1);
        Ok((terms == *data && (is_whole(&self.next) || !is_whole(data))).then_some(self))
    }
}

struct Search<'a> {
    sequence: &'a Sequence,
    effort: Effort,
    /// The length of the terms.
    length: Bits,
    least: Bits,
    found: Vec<Found>,
}

impl<'a> Search<'a> {
    fn new(sequence: &'a Sequence, effort: Effort, least: Bits) -> Self {
        Self { sequence, effort, length: Bits::list(&sequence.terms), least, found: Vec::new() }
    }

    fn best(&self) -> Option<&Found> {
        self.found.iter().rev().max_by_key(|found| found.evidence)
    }

    fn is_settled(&self) -> bool {
        self.best().is_some_and(|best| best.evidence >= OVERWHELMING && best.cost * 3 <= self.length)
    }

    /// Whether a formula that costs this much could still come first.
    fn is_worth(&self, cost: Bits) -> bool {
        !self.is_settled() && self.length - cost >= self.best().map_or(self.least, |best| best.evidence)
    }

    /// The evidence is at most what the parts have, so that no transform makes weak evidence look strong.
    fn offer(&mut self, form: Arc<dyn Form>, spare: usize, cost: Bits, most_evidence: Bits) -> Result<bool> {
        let evidence = most_evidence.min(self.length - cost);
        if evidence < self.least || spare < LEAST_SPARE {
            return Ok(false);
        }
        let model = Model { form, offset: self.sequence.offset.clone() };
        let found = unless_stopped(Found { model, spare, cost, evidence, next: Vec::new() }.confirmed(self.sequence))?;
        let found = found.map(|found| found.weighed(&self.sequence.terms)).filter(|found| found.evidence >= self.least);
        Ok(found.map(|found| self.found.push(found)).is_some())
    }

    fn run_methods(&mut self) -> Result<()> {
        let start = self.sequence.start(TERMS_FOR_ALL_METHODS);
        let mut task = Task::new(self.sequence, self.effort);
        for (place, listed) in METHODS.iter().enumerate() {
            budget::poll()?;
            if place >= LINEAR_METHODS && !self.is_worth(listed.cost) {
                continue;
            }
            if place >= LINEAR_METHODS && task.residues.len() > start.terms.len() {
                task = Task::new(&start, self.effort);
            }
            task.most = self.length - listed.cost - self.best().map_or(self.least, |best| best.evidence);
            if let Some(Fit { form, spare, cost }) = unless_stopped(listed.method.fit(&task))? {
                let unseen = self.sequence.terms.len() - task.residues.len();
                self.offer(form.into(), spare + unseen, cost + listed.cost, self.length)?;
            }
        }
        Ok(())
    }

    /// Takes the first terms as they are. Returns whether a formula gives the rest.
    fn skip(&mut self, count: usize, effort: Effort) -> Result<bool> {
        let (start, penalty) = (&self.sequence.terms[..count], Bits::count(count) + Bits::whole(2));
        if !self.is_worth(Bits::list(start) + penalty) {
            return Ok(false);
        }
        let tail = self.sequence.after(count);
        let mut search = Search::new(&tail, effort, self.least + penalty);
        search.run_methods()?;
        let Some(rest) = search.best() else { return Ok(false) };
        let form = Patched { start: self.sequence.start(count), rest: rest.model.clone() };
        self.offer(Arc::new(form), rest.spare, rest.cost + Bits::list(start) + penalty, rest.evidence - penalty)
    }

    /// A formula for a short tail holds for the longer ones, so the lengths between are tried only then.
    fn run_on_tails(&mut self) -> Result<()> {
        let most = (self.sequence.terms.len() / 5).min(if self.effort == Effort::Thorough { 6 } else { 2 });
        if most > 1 && self.effort == Effort::Thorough && self.skip(1, Effort::Thorough)? {
            return Ok(());
        }
        if most > 0 && self.skip(most, Effort::Quick)? {
            (1..most).try_for_each(|count| self.skip(count, Effort::Quick).map(drop))?;
        }
        Ok(())
    }

    fn run_on_transforms(&mut self) -> Result<()> {
        let start = self.sequence.start(TERMS_FOR_TRANSFORMS);
        for transform in Transform::all() {
            if !self.is_worth(transform.cost()) {
                continue;
            }
            let Some(image) = unless_stopped(transform.apply(&start))? else { continue };
            let Some(inner) = best_of(&image, self.least + transform.cost())? else { continue };
            let form = Transformed { transform, start: start.start(transform.terms_kept()), inner: inner.model };
            let cost = inner.cost + transform.cost() + Bits::list(&form.start.terms);
            self.offer(Arc::new(form), inner.spare, cost, inner.evidence - transform.cost())?;
        }
        Ok(())
    }

    fn run_on_strands(&mut self) -> Result<()> {
        let start = self.sequence.start(MOST_STRANDS * TERMS_FOR_TRANSFORMS);
        for count in 2..=MOST_STRANDS.min(start.terms.len() / 4) {
            let penalty = Bits::count(count) + Bits::whole(2);
            let mut sections = Vec::new();
            while sections.len() < count && self.is_worth(penalty) {
                let Some(found) = best_of(&Interleaved::section(&start, count, sections.len()), LEAST_EVIDENCE)? else {
                    break;
                };
                sections.push(found);
            }
            if sections.len() == count {
                let total = |part: fn(&Found) -> Bits| sections.iter().map(part).sum::<Bits>();
                let form = Interleaved {
                    offset: start.offset.clone(),
                    sections: sections.iter().map(|s| s.model.clone()).collect(),
                };
                let spare = sections.iter().map(|section| section.spare).sum();
                self.offer(Arc::new(form), spare, total(|s| s.cost) + penalty, total(|s| s.evidence) - penalty)?;
            }
        }
        Ok(())
    }
}

/// The best formula for a derived sequence, which is not transformed again.
pub(super) fn best_of(sequence: &Sequence, least: Bits) -> Result<Option<Found>> {
    if sequence.terms.len() <= LEAST_SPARE {
        return Ok(None);
    }
    let mut search = Search::new(sequence, Effort::Quick, least);
    search.run_methods()?;
    if search.found.is_empty() {
        search.run_on_tails()?;
    }
    Ok(distinct(search.found).into_iter().next())
}

/// The formulas that predict different terms, best first.
pub(super) fn all_of(sequence: &Sequence) -> Result<Vec<Found>> {
    let mut search = Search::new(sequence, Effort::Thorough, LEAST_EVIDENCE);
    search.run_methods()?;
    search.run_on_tails()?;
    search.run_on_strands()?;
    search.run_on_transforms()?;
    Ok(distinct(search.found))
}

/// A kind of formula that reads worse must save so much to replace one that predicts the same.
const READABILITY: Bits = Bits::whole(16);

/// Nothing reads better than a polynomial, and a short recurrence says more than its generating function.
fn is_plainer(known: &dyn Form, new: &dyn Form) -> bool {
    known.kind() == "polynomial"
        || new.kind() == "Euler product" && known.denominator().is_some_and(|(_, length)| length <= 24)
}

/// Formulas that predict the same are one conjecture, ranked by the best of them.
fn distinct(found: Vec<Found>) -> Vec<Found> {
    let mut groups = Vec::<(Found, Bits)>::new();
    for new in found {
        match groups.iter_mut().find(|(known, _)| known.next == new.next) {
            Some((known, evidence)) => {
                *evidence = new.evidence.max(*evidence);
                if new.evidence > known.evidence + READABILITY && !is_plainer(&*known.model.form, &*new.model.form) {
                    *known = new;
                }
            }
            None => groups.push((new.clone(), new.evidence)),
        }
    }
    groups.into_iter().arranged_by_key(|(_, evidence)| std::cmp::Reverse(*evidence)).map(|(found, _)| found).collect()
}
