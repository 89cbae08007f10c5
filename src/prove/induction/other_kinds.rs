//! Lemmas that a certificate of another kind proves.

use super::branch::Origin;
use super::branch::{Branch, Role};
use super::generalise::Leaf;
use super::instances::{Occasion, Trigger};
use super::ledger::{LemmaId, Proof};
use super::shapes::Kind;
use super::tableau::View;
use super::{Flow, Search, Stop};
use check::certificate::Certificate;
use check::derivation::AtomId;
use check::derivation::{Fact, General};
use check::term::{Identifier, Term, Theorem};

/// The other provers count no work for this search, so they are asked only so often, and charged so much.
const MOST_QUESTIONS: usize = 6;
const QUESTION_WORK: u64 = 50_000_000;
const RECURRENCE_WORK: u64 = 300_000_000;

impl<'a> Search<'a> {
    /// The theorem with just the definitions that it needs.
    fn theorem(&self, conditions: Vec<Term>, statement: Term) -> Theorem {
        let mut theorem = Theorem { definitions: Vec::new(), conditions, statement };
        loop {
            let is_called = |name: &Identifier| {
                theorem.terms().any(|term| term.contains(&|part| matches!(part, Term::Call(own, _) if own == name)))
            };
            let mut all = self.theory.scope.definitions.iter();
            match all.find(|definition| theorem.definition(&definition.name).is_none() && is_called(&definition.name)) {
                Some(definition) => theorem.definitions.push(definition.clone()),
                None => return theorem,
            }
        }
    }

    /// A theorem with the definitions that the function rests on.
    pub(super) fn about(&self, name: &Identifier) -> Theorem {
        self.theorem(Vec::new(), Term::Call(name.clone(), Vec::new()))
    }

    fn add_certified(&mut self, certificate: &Certificate) -> Flow<LemmaId> {
        let general = self.theory.general(certificate.theorem().ok_or(Stop::Failed)?)?;
        self.ledger.lemmas.push((general, Proof::Certified(Box::new(certificate.clone()))));
        Ok(self.ledger.lemmas.len() - 1)
    }

    /// A theorem that the user has proved is used as it stands, and for whatever matches one of its sequences.
    pub(super) fn add_given(
        &mut self,
        branch: &mut Branch<'a>,
        certificate: &Certificate,
        variables: &[AtomId],
    ) -> Flow<()> {
        // One with a quantifier, say, cannot be read and so is of no use.
        let Ok(lemma) = self.add_certified(certificate) else { return Ok(()) };
        let general = self.ledger.lemmas[lemma].0.clone();
        self.triggers.extend(self.patterns(&general).into_iter().map(|pattern| Trigger {
            lemma,
            pattern,
            occasion: Occasion::Near,
        }));
        if general.variables.iter().all(|variable| variables.contains(variable)) {
            self.use_lemma(branch, Some(lemma))?;
        } else if let ([_], 1..=3) = (&general.variables[..], variables.len()) {
            variables
                .iter()
                .try_for_each(|&variable| self.add_instance(branch, lemma, vec![variable.into()], Origin::HELPER))?;
        }
        Ok(())
    }

    /// Asks the provers of the other kinds.
    pub(super) fn certified(&mut self, lemma: &General) -> Option<LemmaId> {
        let writer = self.writer();
        let conditions = lemma
            .hypothesis
            .conjuncts()
            .iter()
            .filter(|fact| **fact != Fact::Truth(true))
            .map(|fact| writer.condition(fact));
        let theorem = self.theorem(conditions.collect(), writer.condition(&lemma.conclusion));
        if let Some(known) = self.questions.get(&theorem) {
            return *known;
        }
        if self.questions.len() == MOST_QUESTIONS || self.atoms.work.spend(QUESTION_WORK).is_err() {
            return None;
        }
        let by_recurrences = |theorem: &Theorem| crate::holonomic::prove_within(theorem, RECURRENCE_WORK);
        let provers: [crate::Prover; 3] = [&crate::congruence::prove, &by_recurrences, &crate::quasi_polynomial::prove];
        let verdict =
            provers.iter().find_map(|prover| prover(&theorem).ok().flatten().filter(crate::Verdict::is_proved));
        let lemma = verdict.and_then(|verdict| self.add_certified(verdict.certificate()?).ok());
        self.questions.insert(theorem, lemma);
        // A failure has mostly taken all that it was given.
        self.atoms.work.spend(if lemma.is_none() { QUESTION_WORK } else { 0 }).ok()?;
        lemma
    }

    /// Hands over what is left of an induction step, if that is about explicit sums or floors of variables alone.
    pub(super) fn hand_over(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let is_plain = |fact: &Fact| self.shapes.are_plain(fact.atoms());
        let goals = branch.literals.iter().filter(|entry| entry.origin.role == Role::Goal && entry.slack().is_none());
        let Some(goal) = goals
            .map(|entry| entry.fact.clone())
            .find(|fact| matches!(fact, Fact::Compare(it) if it.side.as_atom().is_none()))
        else {
            return Ok(false);
        };
        let atoms = self.shapes.deep(goal.atoms());
        let calls: Vec<_> = atoms.iter().copied().filter(|&atom| self.shapes.kind(atom).is_some()).collect();
        let has_parameters = |&sum: &_| {
            self.shapes
                .call(sum)
                .is_some_and(|(_, callee, arguments)| callee.kind == Kind::Opaque || arguments.len() > 2)
        };
        let is_about_sums = calls.iter().any(has_parameters) && calls.iter().all(|&sum| self.has_explicit_terms(sum));
        let is_about_floors = is_plain(&goal) && atoms.iter().any(|&atom| !self.shapes.is_variable(atom));
        if !is_about_sums && !is_about_floors || self.is_studying() || !branch.tries("other kinds", vec![goal.clone()])
        {
            return Ok(false);
        }
        let hypothesis = Fact::all(
            branch
                .literals
                .iter()
                .filter(|entry| entry.slack().is_some() && is_plain(&entry.fact) && entry.origin.role != Role::Passive)
                .map(|entry| entry.fact.clone()),
        );
        let lemma = self.certified(&General { variables: Vec::new(), hypothesis, conclusion: self.atoms.not(&goal)? });
        self.use_lemma(branch, lemma)
    }

    pub(super) fn hand_over_leaf(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let is_explicit =
            leaf.atoms.iter().all(|&atom| self.shapes.kind(atom).is_none() || self.has_explicit_terms(atom));
        let lemma = is_explicit.then(|| self.certified(&leaf.lemma)).flatten();
        self.use_lemma(branch, lemma)
    }
}
