//! What can be learnt of a recursion by itself: where it ends, its closed form, and bounds on it.
//!
//! Each is guessed from values and proved along the recursion, when a call first asks for it. Functions that call each
//! other share one lemma.

mod bounds;
mod closed_form;
mod domain;

pub use closed_form::Formula;

use super::branch::{Branch, Origin};
use super::ledger::{LemmaId, Proof};
use super::shapes::Kind;
use super::{Flow, Search, Stop};
use check::derivation::{Atom, AtomId, Fact, Form, General, Substitution};
use itertools::Itertools;

/// The work for one study, and for one proof in it.
const STUDY_WORK: u64 = 500_000_000;
const PROOF_WORK: u64 = 100_000_000;
const MOST_NESTED: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Domain,
    /// Where a table of two arguments is zero.
    Support,
    ClosedForm,
    Bounds,
}

/// A lemma, and the call in it that stands for the one in question.
#[derive(Clone, Copy)]
pub struct Finding {
    lemma: LemmaId,
    call: AtomId,
}

/// One call of each function of a recursion. Their arguments are constants and variables.
struct Subject {
    calls: Vec<AtomId>,
    variables: Vec<AtomId>,
    /// Those that change along the recursion. The first counts its steps.
    moving: Vec<AtomId>,
}

impl Subject {
    fn lemma(&self, hypothesis: Fact, parts: Vec<Fact>) -> General {
        General { variables: self.variables.clone(), hypothesis, conclusion: Fact::all(parts) }
    }
}

impl<'a> Search<'a> {
    /// The call with its parameters in the place of its arguments, but for a constant lower bound, and other
    /// constants if they are to be kept.
    fn pattern(&self, call: AtomId, keeps_constants: bool) -> Flow<AtomId> {
        let (name, callee, arguments) = self.shapes.call(call).ok_or(Stop::Failed)?;
        let is_short = callee.moving.iter().all(|&place| arguments[place].as_constant().is_some());
        let general = arguments.iter().enumerate().map(|(place, argument)| {
            let is_kept = keeps_constants && !(is_short && callee.moving.contains(&place))
                || callee.kind == Kind::Fold && place == 0;
            if is_kept && argument.as_constant().is_some() {
                Ok(argument.clone())
            } else {
                self.atoms.variable(&callee.parameters[place])
            }
        });
        Ok(self.atoms.id(Atom::Call(name, general.try_collect()?))?)
    }

    fn subject(&mut self, pattern: AtomId) -> Flow<Subject> {
        let (_, callee, arguments) = self.shapes.call(pattern).ok_or(Stop::Failed)?;
        let moving = callee.moving.iter().filter_map(|&place| arguments[place].as_atom()).collect_vec();
        let (index, component, kind) = (*moving.first().ok_or(Stop::Failed)?, callee.component.clone(), callee.kind);
        let mut calls = vec![pattern];
        for place in 0..component.len() {
            let Some(&caller) = calls.get(place) else { break };
            let body = self.body(caller)?;
            for called in self.shapes.deep(body.atoms()) {
                let Some((name, other, passed)) =
                    self.shapes.call(called).filter(|(name, ..)| component.contains(name))
                else {
                    continue;
                };
                if calls.iter().any(|&known| self.shapes.call(known).is_some_and(|(own, ..)| own == name)) {
                    continue;
                }
                let own = if other.kind == Kind::Recursion && kind == Kind::Recursion && passed.len() == arguments.len()
                {
                    arguments.clone()
                } else {
                    let argument = |(place, given): (usize, &Form)| match place {
                        _ if place == other.moving[0] => Ok(index.into()),
                        0 if other.kind == Kind::Fold && given.as_constant().is_some() => Ok(given.clone()),
                        _ => self.atoms.variable(&self.fresh(other.parameters[place].as_str(), &[index])),
                    };
                    passed.iter().enumerate().map(argument).try_collect()?
                };
                calls.push(self.atoms.id(Atom::Call(name, own))?);
            }
        }
        Ok(Subject { variables: self.shapes.variables(calls.clone()), calls, moving })
    }

    pub(super) fn is_studying(&self) -> bool {
        !self.open_studies.is_empty()
    }

    /// What is known of the pattern. The first question about it starts the study.
    fn finding(&mut self, topic: Topic, pattern: AtomId) -> Flow<Option<Finding>> {
        if let Some(known) = self.findings.get(&(topic, pattern)) {
            return Ok(*known);
        }
        let component =
            self.shapes.call(pattern).map(|(_, callee, _)| callee.component[0].clone()).ok_or(Stop::Failed)?;
        let is_blocked =
            |(open, name): &(Topic, _)| *name == component && (*open != Topic::ClosedForm || topic == Topic::Bounds);
        if self.open_studies.iter().any(is_blocked) || self.open_studies.len() > MOST_NESTED {
            return Ok(None);
        }
        let subject = self.subject(pattern)?;
        let keys: Vec<_> = subject.calls.iter().map(|&call| self.pattern(call, true)).try_collect()?;
        keys.iter().chain([&pattern]).for_each(|&key| _ = self.findings.entry((topic, key)).or_insert(None));
        // A study serves every later attempt, so it does not count against the one that asks for it.
        let (before, outer) =
            (self.spent_outside_studies(), (self.deadline, self.failed_part, std::mem::take(&mut self.triggers)));
        self.open_studies.push((topic, component));
        self.deadline = before + STUDY_WORK;
        let lemma = self.within(STUDY_WORK, |this| match topic {
            Topic::Domain => this.study_domain(&subject),
            Topic::Support => this.study_support(&subject),
            Topic::ClosedForm => this.study_closed_form(&subject),
            Topic::Bounds => this.study_bounds(&subject),
        });
        self.open_studies.pop();
        self.spent_on_studies += self.spent_outside_studies() - before;
        (self.deadline, self.failed_part, self.triggers) = outer;
        self.set_ceiling();
        let Some(lemma) = lemma else { return Ok(None) };
        for (&call, key) in subject.calls.iter().zip(keys) {
            if self.ledger.lemmas[lemma].0.conclusion.atoms().contains(&call) {
                self.findings.insert((topic, key), Some(Finding { lemma, call }));
            }
        }
        Ok(self.findings[&(topic, pattern)])
    }

    fn domain(&mut self, call: AtomId) -> Flow<Option<Finding>> {
        let (general, special) = (self.pattern(call, false)?, self.pattern(call, true)?);
        match self.finding(Topic::Domain, general)? {
            None if special != general => self.finding(Topic::Domain, special),
            found => Ok(found),
        }
    }

    /// The values that the variables of the lemma have for the call. Those that it does not fix are 1.
    fn values(&self, Finding { lemma, call: pattern }: Finding, call: AtomId) -> Vec<Form> {
        let (own, given) = (self.atoms.get(pattern), self.atoms.get(call));
        let value = |variable: &AtomId| {
            let place = own.arguments().into_iter().position(|argument| argument.as_atom() == Some(*variable));
            place.map_or_else(|| Form::integer(1), |place| given.arguments()[place].clone())
        };
        self.ledger.lemmas[lemma].0.variables.iter().map(value).collect()
    }

    /// The measure by which the recursion is known to end, at this call.
    pub(super) fn measure_of(&mut self, call: AtomId) -> Flow<Vec<Form>> {
        let finding = self.domain(call)?.ok_or(Stop::Failed)?;
        let (general, Proof::Argued { measure, .. }) = &self.ledger.lemmas[finding.lemma] else {
            return Err(Stop::Failed);
        };
        let mut substitution = Substitution::new(self.atoms, &general.variables, &self.values(finding, call));
        Ok(measure.iter().map(|part| substitution.form(part)).try_collect()?)
    }

    /// Adds what the study of its function says of the call, and returns whether it says anything.
    pub(super) fn apply_study(&mut self, branch: &mut Branch<'a>, topic: Topic, call: AtomId) -> Flow<bool> {
        let finding = match (topic, self.domain(call)?) {
            (Topic::Domain, domain) | (_, domain @ None) => domain,
            (Topic::Support, _) => self.finding(topic, self.pattern(call, false)?)?,
            (Topic::Bounds, _) => self.finding(topic, self.pattern(call, true)?)?,
            (Topic::ClosedForm, _) => match self.finding(topic, self.pattern(call, true)?)? {
                None if !self.is_table(call) => self.finding(topic, self.pattern(call, false)?)?,
                found => found,
            },
        };
        let Some(finding @ Finding { lemma, .. }) = finding else { return Ok(false) };
        let (general, values) = (&self.ledger.lemmas[lemma].0, self.values(finding, call));
        // An interpolation says nothing at its own nodes.
        if !Substitution::new(self.atoms, &general.variables, &values)
            .fact(&general.conclusion)?
            .atoms()
            .contains(&call)
        {
            return Ok(false);
        }
        let origin = match topic {
            Topic::ClosedForm => Origin::defining(call, branch.age(call)),
            Topic::Support => Origin::PASSIVE,
            Topic::Domain | Topic::Bounds => Origin::HELPER,
        };
        self.add_instance(branch, lemma, values, origin)?;
        Ok(true)
    }

    /// The least value of each variable of the subject at which it is known to be defined, or else `otherwise`.
    fn least_arguments(&mut self, subject: &Subject, otherwise: i64) -> Flow<(Vec<(AtomId, i64)>, Fact)> {
        let Some(Finding { lemma, call }) = self.domain(subject.calls[0])? else { return Err(Stop::Failed) };
        let (general, own, given) =
            (self.ledger.lemmas[lemma].0.clone(), self.atoms.get(call), self.atoms.get(subject.calls[0]));
        let pairs = own
            .arguments()
            .into_iter()
            .zip(given.arguments())
            .filter_map(|(own, given)| Some((own.as_atom()?, given.clone())));
        let (mut variables, mut values): (Vec<_>, Vec<_>) = pairs.unzip();
        let unmatched = general
            .variables
            .iter()
            .filter(|variable| !variables.contains(variable) && !subject.variables.contains(variable))
            .copied()
            .collect_vec();
        values.extend(unmatched.iter().map(|_| Form::integer(1)));
        variables.extend(unmatched);
        let hypothesis = Substitution::new(self.atoms, &variables, &values).fact(&general.hypothesis)?;
        let mut scratch = self.scratch(&hypothesis)?;
        let least = subject.variables.iter().map(|&variable| {
            Ok::<_, Stop>((variable, self.least(&mut scratch, &variable.into())?.unwrap_or(otherwise)))
        });
        Ok((least.try_collect()?, hypothesis))
    }

    pub(super) fn at_least_all(&self, least: &[(AtomId, i64)]) -> Flow<Fact> {
        let bounds: Vec<_> = least
            .iter()
            .map(|&(variable, low)| self.atoms.at_least(&variable.into(), &Form::integer(low)))
            .try_collect()?;
        Ok(Fact::all(bounds))
    }
}
