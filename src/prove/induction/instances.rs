//! Finding the instances of lemmas and of the induction hypothesis that speak of the atoms in sight.

use super::branch::{Branch, Origin, Task};
use super::ledger::{Ground, LemmaId};
use super::numbers::small;
use super::polynomials::slope;
use super::shapes::Kind;
use super::tableau::View;
use super::unfolding::WIDEST_WINDOW;
use super::{Flow, Search};
use check::derivation::Signs;
use check::derivation::{Atom, AtomId, Fact, Form, General, Substitution};
use check::term::Function;
use itertools::Itertools;

/// The instances of the induction hypothesis that matching may add to one branch.
const MOST_INSTANCES: usize = 24;

/// For which of the atoms that match its pattern a lemma is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// Those near the goal.
    Near,
    /// Those that are not unfolded.
    Lowest,
    /// Those in the goal of an induction.
    Goal,
    /// Those that stand at least so far above another.
    Above(i64),
}

#[derive(Clone, Copy)]
pub struct Trigger {
    pub lemma: LemmaId,
    pub pattern: AtomId,
    pub occasion: Occasion,
}

impl<'a> Search<'a> {
    pub(super) fn add_instance(
        &mut self,
        branch: &mut Branch<'a>,
        lemma: LemmaId,
        values: Vec<Form>,
        origin: Origin,
    ) -> Flow<()> {
        branch.add(
            self.ledger.lemmas[lemma].0.instance(&values, None, self.atoms)?,
            Ground::Instance(lemma, values),
            origin,
        );
        Ok(())
    }

    pub(super) fn add_hypothesis(&mut self, branch: &mut Branch<'a>, values: Vec<Form>, age: u32) -> Flow<()> {
        let Some((lemma, measure)) = &branch.frame.induction else { return Ok(()) };
        let fact = lemma.instance(&values, Some(measure), self.atoms)?;
        branch.add(fact, Ground::Induction(values), Origin { age, ..Origin::HELPER });
        Ok(())
    }

    /// The ways to give the variables integer values that turn the pattern into the atom. A variable that this does
    /// not determine keeps its value less one of the `lags`.
    pub(super) fn matches(
        &self,
        branch: &mut Branch<'a>,
        variables: &[AtomId],
        pattern: AtomId,
        atom: AtomId,
        lags: &[i64],
    ) -> Flow<Vec<Vec<Form>>> {
        let (pattern, atom) = (self.atoms.get(pattern), self.atoms.get(atom));
        let is_same_function = match (&*pattern, &*atom) {
            (Atom::Call(f, a), Atom::Call(g, b)) => f == g && a.len() == b.len(),
            (Atom::Apply(f, _), Atom::Apply(g, _)) => f == g,
            (Atom::Exponential(a, _), Atom::Exponential(b, _)) => a == b,
            (Atom::Power(..), Atom::Power(..)) => true,
            _ => false,
        };
        let equations = pattern.arguments().into_iter().zip(atom.arguments()).collect_vec();
        let (mut partial, mut found) =
            (Vec::from_iter(is_same_function.then(|| vec![None; variables.len()])), Vec::new());
        while let Some(mut values) = partial.pop() {
            let (bound, known): (Vec<AtomId>, Vec<Form>) = variables
                .iter()
                .zip(&values)
                .filter_map(|(v, value): (_, &Option<Form>)| Some((*v, value.clone()?)))
                .unzip();
            let mut substitution = Substitution::new(self.atoms, &bound, &known);
            let open = (0..variables.len()).filter(|&place| values[place].is_none()).collect_vec();
            if open.is_empty() {
                let mut fits = true;
                for (ours, theirs) in &equations {
                    fits = fits && branch.known.form(&(&substitution.form(ours)? - *theirs))?.is_zero();
                }
                for value in &known {
                    fits = fits && branch.known.fact(&self.atoms.whole(value)?)? == Fact::Truth(true);
                }
                found.extend(fits.then_some(known));
                continue;
            }
            let solvable = equations.iter().cartesian_product(&open).find_map(|(&(ours, theirs), &place)| {
                let c = slope(ours, variables[place])?;
                let rest = ours - &Form::from(variables[place]).scaled(&c);
                open.iter()
                    .all(|&other| !self.shapes.mentions(&rest, variables[other]))
                    .then_some((place, c, rest, theirs))
            });
            if let Some((place, c, rest, theirs)) = solvable {
                values[place] = Some((theirs - &substitution.form(&rest)?).scaled(&c.recip()));
                partial.push(values);
                continue;
            }
            let is_linear = |place: &usize| equations.iter().any(|(ours, _)| slope(ours, variables[*place]).is_some());
            let place = *open.iter().min_by_key(|place| is_linear(place)).expect("a variable is open");
            for lag in lags {
                values[place] = Some(&Form::from(variables[place]) - *lag);
                partial.push(values.clone());
            }
        }
        Ok(found)
    }

    /// The atoms of the statement that a use of it should match: its outermost sequences.
    pub(super) fn patterns(&self, general: &General) -> Vec<AtomId> {
        let has_variable =
            |atom: AtomId| general.variables.iter().any(|&variable| self.shapes.is_inside(variable, atom));
        let all = self
            .shapes
            .deep(general.conclusion.atoms())
            .into_iter()
            .filter(|&atom| self.shapes.is_sequence(atom) && has_variable(atom))
            .collect_vec();
        all.iter().copied().filter(|&atom| !all.iter().any(|&outer| self.shapes.is_inside(atom, outer))).collect()
    }

    /// Whether a lemma gives a recurrence for the sum.
    pub(super) fn has_recurrence(&self, branch: &mut Branch<'a>, sum: AtomId) -> Flow<bool> {
        for trigger in
            self.triggers.iter().filter(|trigger| matches!(trigger.occasion, Occasion::Goal | Occasion::Above(_)))
        {
            if !self
                .matches(branch, &self.ledger.lemmas[trigger.lemma].0.variables, trigger.pattern, sum, &[0])?
                .is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn apply_lemmas(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for (number, Trigger { lemma, pattern, occasion }) in self.triggers.clone().into_iter().enumerate() {
            let variables = self.ledger.lemmas[lemma].0.variables.clone();
            let mut found = Vec::new();
            for &atom in &view.atoms {
                let lags: &[i64] =
                    if variables.iter().all(|&v| self.shapes.is_inside(v, pattern) || view.atoms.contains(&v)) {
                        &[0]
                    } else {
                        &[]
                    };
                found.extend(
                    self.matches(branch, &variables, pattern, atom, lags)?.into_iter().map(|values| (atom, values)),
                );
            }
            for (atom, values) in &found {
                let is_due = match occasion {
                    Occasion::Near => branch.age(*atom) <= 1,
                    Occasion::Lowest => {
                        !branch.has_done(Task::Unfold, *atom)
                            && !branch.has_done(Task::Recur, *atom)
                            && branch.age(*atom) <= 2
                    }
                    Occasion::Goal => branch.age(*atom) == 0 && branch.frame.induction.is_some(),
                    Occasion::Above(order) => found.iter().any(|(_, other)| {
                        small(&(&values[0] - &other[0]))
                            .is_some_and(|gap| (order..=WIDEST_WINDOW.into()).contains(&gap))
                    }),
                };
                if is_due && branch.begins(Task::Trigger(number), *atom) {
                    let origin = match occasion {
                        Occasion::Near => Origin::HELPER,
                        Occasion::Lowest => Origin { age: 3, ..Origin::HELPER },
                        Occasion::Goal | Occasion::Above(_) => Origin::defining(*atom, 1),
                    };
                    if matches!(occasion, Occasion::Goal | Occasion::Above(_))
                        && self.ledger.lemmas[lemma].0.conclusion.conjuncts().iter().all(is_no_inequality)
                    {
                        branch.begins(Task::Recur, *atom);
                    }
                    self.add_instance(branch, lemma, values.clone(), origin)?;
                }
            }
            if !branch.queue.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn match_hypothesis(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let frame = branch.frame.clone();
        let Some((lemma, _)) = frame
            .induction
            .as_ref()
            .filter(|(lemma, measure)| !measure.is_empty() && (frame.follows_recursion || lemma.variables.len() > 1))
        else {
            return Ok(false);
        };
        let (calls, others): (Vec<_>, Vec<_>) =
            self.patterns(lemma).into_iter().partition(|&atom| self.shapes.kind(atom).is_some());
        // Pascal's rule is a recursion too, if the lemma has no other.
        let is_binomial = |atom: &AtomId| self.shapes.argument_of(Function::Binomial, *atom).is_some();
        let patterns = if calls.is_empty() { others.into_iter().filter(is_binomial).collect() } else { calls };
        for &atom in &view.atoms {
            let is_call = matches!(self.shapes.kind(atom), Some(Kind::Recursion | Kind::Fold)) || is_binomial(&atom);
            if !is_call || branch.age(atom) != 1 || !branch.begins(Task::Match, atom) {
                continue;
            }
            for &pattern in &patterns {
                let is_bare = self.atoms.get(pattern).arguments().iter().all(|argument| {
                    argument.as_constant().is_some() || argument.as_atom().is_some_and(|it| self.shapes.is_variable(it))
                });
                let is_constrained = lemma.conclusion.literals().len() > lemma.conclusion.conjuncts().len();
                let lags: &[i64] = if !is_bare {
                    &[0, 1]
                } else if is_constrained && !self.is_studying() {
                    &[0, 2, 1]
                } else {
                    &[0]
                };
                for values in self.matches(branch, &lemma.variables, pattern, atom, lags)? {
                    let simplified: Vec<_> = values.iter().map(|value| branch.known.form(value)).try_collect()?;
                    branch.begins(Task::Matched, atom);
                    if branch.instances.len() < MOST_INSTANCES && !branch.instances.contains(&simplified) {
                        branch.instances.push(simplified);
                        self.add_hypothesis(branch, values, 2)?;
                    }
                }
            }
        }
        Ok(!branch.queue.is_empty())
    }

    pub(super) fn is_table(&self, call: AtomId) -> bool {
        self.shapes.call(call).is_some_and(|(_, callee, _)| callee.kind == Kind::Recursion && callee.moving.len() > 1)
    }
}

fn is_no_inequality(fact: &Fact) -> bool {
    fact.literals().last().is_none_or(|last| !matches!(last, Fact::Compare(it) if it.signs != Signs::ZERO))
}
