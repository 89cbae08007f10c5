//! Proving one lemma by induction.

use super::branch::{Branch, Frame, Origin};
use super::ledger::{Ground, LemmaId, Proof, Refutation};
use super::{Flow, Search, Stop, WORK};
use check::derivation::{AtomId, Fact, Form, General, Known};

/// So many parts of a guess may be given up.
const MOST_DROPPED: usize = 4;

#[derive(Clone, Default)]
pub struct Plan {
    pub measure: Vec<Form>,
    /// The variable on which it runs, if the least values of that are a case of their own.
    pub variable: Option<AtomId>,
    /// The hypothesis is assumed at so many values before the present one. If at none, the recursion is unfolded and
    /// the hypothesis is used for the calls that it makes.
    pub depth: i64,
    /// The inductions that may be nested in the base case.
    pub inductions: u32,
    pub is_reported: bool,
}

impl Plan {
    pub fn by_recursion(measure: Vec<Form>) -> Self {
        Self { measure, ..Self::default() }
    }
}

impl<'a> Search<'a> {
    /// Runs a task that may spend at most so much work. Its failure is no error.
    pub(super) fn within<T>(&mut self, allowance: u64, task: impl FnOnce(&mut Self) -> Flow<T>) -> Option<T> {
        let (work, outer) = (self.atoms.work, self.deadline);
        self.deadline = outer.min(self.spent_outside_studies() + allowance);
        self.set_ceiling();
        let outcome = work.spend(1).map_err(Stop::from).and_then(|()| task(self));
        self.deadline = outer;
        self.set_ceiling();
        outcome.ok()
    }

    pub(super) fn spent_outside_studies(&self) -> u64 {
        self.atoms.work.spent() - self.spent_on_studies
    }

    pub(super) fn set_ceiling(&self) {
        self.atoms.work.set_ceiling(WORK.min(self.deadline + self.spent_on_studies));
    }

    /// The facts from which a lemma's proof starts.
    fn opening(&mut self, lemma: &General, frame: Frame) -> Flow<(Branch<'a>, std::ops::Range<usize>)> {
        let (mut branch, first) = (Branch::new(Known::new(self.atoms), frame), self.ledger.nodes.len());
        let globals = self.theory.natural(&self.theory.globals)?;
        let facts = [
            (globals, Origin::HELPER),
            (lemma.hypothesis.clone(), Origin::HELPER),
            (self.atoms.not(&lemma.conclusion)?, Origin::GOAL),
        ];
        for (fact, origin) in facts {
            branch.add(fact.clone(), Ground::Fact(self.ledger.bare(fact, Ground::Assumed)), origin);
        }
        Ok((branch, first..self.ledger.nodes.len()))
    }

    /// A branch in which only the hypothesis is known.
    pub(super) fn scratch(&mut self, hypothesis: &Fact) -> Flow<Branch<'a>> {
        let lemma = General { variables: Vec::new(), hypothesis: hypothesis.clone(), conclusion: Fact::Truth(false) };
        let mut branch = self.opening(&lemma, Frame::default())?.0;
        // Its absurdity would be of no use to the branch that asks.
        self.saturate(&mut branch).map_err(|_| Stop::Failed)?;
        Ok(branch)
    }

    /// Refutes the step first, and leaves the base cases.
    fn refute_step(&mut self, branch: &mut Branch<'a>, lemma: &General, plan: &Plan) -> Flow<()> {
        self.saturate(branch)?;
        let Some(variable) = plan.variable else { return Ok(()) };
        let mut assume = |this: &mut Self, step: &mut Branch<'a>| {
            (1..=plan.depth).try_for_each(|lag| {
                let values =
                    lemma.variables.iter().map(|&other| &Form::from(other) - if other == variable { lag } else { 0 });
                this.add_hypothesis(step, values.collect(), 2)
            })
        };
        match self.least(branch, &variable.into())? {
            Some(low) => {
                let is_step = self.atoms.at_least(&variable.into(), &Form::integer(low + plan.depth.max(1)))?;
                self.case_with(branch, &is_step, Origin::HELPER, &mut assume)?;
                branch.inductions = if lemma.variables.len() > 1 { plan.inductions } else { 0 };
                Ok(())
            }
            None => assume(self, branch),
        }
    }

    pub(super) fn prove_lemma(&mut self, lemma: &General, plan: &Plan) -> Flow<LemmaId> {
        let induction = Some((lemma.clone(), plan.measure.clone()));
        let frame = Frame {
            induction,
            follows_recursion: plan.depth == 0 && !plan.measure.is_empty(),
            is_reported: plan.is_reported,
        };
        let (mut branch, assumptions) = self.opening(lemma, frame)?;
        let absurdity = match self.refute_step(&mut branch, lemma, plan) {
            Err(Stop::Closed(absurdity)) => absurdity,
            outcome => outcome.and_then(|()| self.refute(branch))?,
        };
        let proof = Proof::Argued { measure: plan.measure.clone(), refutation: Refutation { assumptions, absurdity } };
        self.ledger.lemmas.push((lemma.clone(), proof));
        Ok(self.ledger.lemmas.len() - 1)
    }

    /// Proves the conjunction of as many of the guesses as support each other: a part whose step fails is dropped, as
    /// in Flanagan and Leino's Houdini. The first `needed` parts must stay.
    pub(super) fn prove_most(
        &mut self,
        lemma: &General,
        needed: usize,
        plan: &Plan,
        allowance: u64,
    ) -> Option<LemmaId> {
        let mut parts = lemma.conclusion.conjuncts().to_vec();
        for _ in 0..=MOST_DROPPED {
            let attempt = General { conclusion: Fact::all(parts.clone()), ..lemma.clone() };
            let outer = self.failed_part.take();
            let outcome = self.within(allowance, |this| this.prove_lemma(&attempt, plan));
            match (outcome, std::mem::replace(&mut self.failed_part, outer)) {
                (None, Some(place)) if (needed..parts.len()).contains(&place) && parts.len() > 1 => {
                    _ = parts.remove(place)
                }
                (outcome, _) => return outcome,
            }
        }
        None
    }
}
