//! Sums whose terms change with the counter, so that splitting off the last one leads nowhere.

use super::branch::{Branch, Origin, Task};
use super::generalise::{DEEP_WORK, Leaf, QUICK_WORK};
use super::instances::{Occasion, Trigger};
use super::invariants::SPARE;
use super::ledger::LemmaId;
use super::lemmas::Plan;
use super::numbers::small;
use super::shapes::Kind;
use super::tableau::View;
use super::{Flow, Search, Stop};
use check::derivation::{Atom, AtomId, Fact, Form, General, Reader, Substitution};
use check::term::FoldOperator;
use itertools::Itertools;

/// The orders and degrees of the recurrences that are tried, in turn.
const SIZES: [(i64, usize); 7] = [(1, 2), (2, 1), (1, 4), (2, 4), (3, 4), (3, 7), (4, 9)];
const MOST_COLUMNS: usize = 220;

/// A sum with variables for its upper bound and its parameters.
struct PartialSum {
    call: AtomId,
    from: i64,
    to: AtomId,
    parameters: Vec<AtomId>,
    /// At the upper bound.
    term: Form,
}

impl<'a> Search<'a> {
    fn partial_sum(&self, sum: AtomId) -> Flow<PartialSum> {
        let (name, callee, arguments) = self.shapes.call(sum).ok_or(Stop::Failed)?;
        let fold = self.theory.fold(&name).filter(|fold| fold.operator == FoldOperator::Sum).ok_or(Stop::Failed)?;
        let from = small(&arguments[0]).ok_or(Stop::Failed)?;
        let is_kept =
            |place: usize| place == 0 || place > 1 && self.shapes.variables(arguments[place].atoms()).is_empty();
        let general =
            |(place, name)| if is_kept(place) { Ok(arguments[place].clone()) } else { self.atoms.variable(name) };
        let general: Vec<_> = callee.parameters.iter().enumerate().map(general).try_collect()?;
        let mut names =
            self.theory.matching(&self.theory.scope.definition(&name).ok_or(Stop::Failed)?.cases[0], &general)?.0;
        names.push((fold.variable.clone(), general[1].clone()));
        let term = Reader::new(self.theory, &names).number(&fold.body)?;
        let parameters = self.shapes.variables(general[2..].iter().flat_map(Form::atoms));
        let to = general[1].as_atom().ok_or(Stop::Failed)?;
        Ok(PartialSum { call: self.atoms.id(Atom::Call(name, general))?, from, to, parameters, term })
    }

    fn moved(&self, form: &Form, variables: &[AtomId], lags: &[i64]) -> Flow<Form> {
        let values = variables.iter().zip(lags).map(|(&variable, &lag)| &Form::from(variable) - lag).collect_vec();
        Ok(Substitution::new(self.atoms, variables, &values).form(form)?)
    }

    /// The first relation that gives one of the last columns, from the place `first` on.
    fn relation_for(
        &mut self,
        columns: &[Form],
        first: usize,
        least: &[(AtomId, i64)],
        hypothesis: &Fact,
    ) -> Flow<Option<Form>> {
        let count = columns.len() + SPARE + (least.len() - 1) * columns.len() / 2;
        let points = self.sampler.points(least, hypothesis, if columns.len() <= MOST_COLUMNS { count } else { 1 });
        let rows = self.sampler.table(columns, &points);
        let relations = if rows.len() == count { self.sampler.relations(&rows, columns.len()) } else { Vec::new() };
        relations
            .into_iter()
            .find(|(place, _)| *place >= first)
            .map(|(_, weights)| self.combination(columns, &weights))
            .transpose()
    }

    /// Guesses a recurrence in the counter, and has the kind `holonomic` prove it.
    fn holonomic_recurrence(&mut self, sum: AtomId, leaf: &Leaf) -> Flow<(LemmaId, i64)> {
        let (counter, low) = (leaf.counters[0], self.low(leaf));
        for (order, degree) in SIZES {
            let powers = self.monomials(&[counter], degree)?;
            let shifts: Vec<_> =
                (0..=order).rev().map(|lag| self.moved(&sum.into(), &[counter], &[lag])).try_collect()?;
            let columns = [powers.clone(), self.products(&shifts, &powers)?].concat();
            let first = columns.len() - powers.len();
            let Some(relation) =
                self.relation_for(&columns, first, &[(counter, low + order + 2)], &Fact::Truth(true))?
            else {
                continue;
            };
            let conclusion = self.atoms.equal(&relation, &Form::integer(0))?;
            let holds = |start: &i64| self.sampler.holds(&conclusion, &[(counter, *start)]) == Some(true);
            let start = (low.min(order).max(0)..=low + order + 2).rev().take_while(holds).last().ok_or(Stop::Failed)?;
            let hypothesis = self.atoms.at_least(&counter.into(), &Form::integer(start))?;
            return Ok((
                self.certified(&General { variables: vec![counter], hypothesis, conclusion }).ok_or(Stop::Failed)?,
                order,
            ));
        }
        Err(Stop::Failed)
    }

    /// Creative telescoping by undetermined coefficients: a combination of the partial sums at neighbouring parameters
    /// is guessed to be one of their last terms. Induction on the upper bound proves it.
    fn telescoping(&mut self, sum: AtomId, counter: AtomId) -> Flow<Trigger> {
        let (_, _, arguments) = self.shapes.call(sum).ok_or(Stop::Failed)?;
        let PartialSum { call, from, to, parameters, term } = self.partial_sum(sum)?;
        let places = self.shapes.call(call).ok_or(Stop::Failed)?.2;
        let follows_counter = |parameter: &AtomId| {
            places
                .iter()
                .zip(&arguments)
                .any(|(place, given)| place.as_atom() == Some(*parameter) && self.shapes.mentions(given, counter))
        };
        let lowered = parameters.iter().map(follows_counter).collect_vec();
        let variables = [&[to], &parameters[..]].concat();
        let least = [(to, from)].into_iter().chain(parameters.iter().map(|&parameter| (parameter, 1))).collect_vec();
        for (is_wide, degree) in [(false, 1), (true, 1), (false, 2)] {
            let lags = lowered
                .iter()
                .map(|&is_lowered| if is_lowered { 1..=1 } else { 0..=i64::from(is_wide) })
                .multi_cartesian_product();
            let lags = lags.chain([vec![0; parameters.len()]]).collect_vec();
            let sums: Vec<_> = lags.iter().map(|lags| self.moved(&call.into(), &parameters, lags)).try_collect()?;
            let terms: Vec<_> = [0, -1]
                .iter()
                .cartesian_product(&lags)
                .map(|(lead, lags)| self.moved(&term, &variables, &[&[*lead], &lags[..]].concat()))
                .try_collect()?;
            let weights = self.monomials(&parameters, degree)?;
            let columns =
                [self.products(&self.monomials(&variables, degree)?, &terms)?, self.products(&sums, &weights)?]
                    .concat();
            let Some(relation) =
                self.relation_for(&columns, columns.len() - weights.len(), &least, &Fact::Truth(true))?
            else {
                continue;
            };
            let conclusion = self.atoms.equal(&relation, &Form::integer(0))?;
            let mut wider = least.clone();
            for place in 1..wider.len() {
                wider[place].1 = 0;
                let is_edge = self.atoms.equal(&wider[place].0.into(), &Form::integer(0))?;
                let edge = self.sampler.points(&wider, &is_edge, SPARE);
                wider[place].1 =
                    i64::from(edge.iter().any(|point| self.sampler.holds(&conclusion, point) != Some(true)));
            }
            let lemma = General { variables: variables.clone(), hypothesis: self.at_least_all(&wider)?, conclusion };
            let plan = Plan {
                measure: vec![&Form::from(to) - from],
                variable: Some(to),
                depth: 1,
                inductions: 1,
                is_reported: false,
            };
            if let Some(lemma) = self.within(DEEP_WORK, |this| this.prove_lemma(&lemma, &plan)) {
                return Ok(Trigger { lemma, pattern: call, occasion: Occasion::Goal });
            }
        }
        Err(Stop::Failed)
    }

    /// Whether the term of the sum calls no recursion, so that it may be hypergeometric.
    pub(super) fn has_explicit_terms(&self, sum: AtomId) -> bool {
        self.shapes.call(sum).is_some_and(|(name, callee, _)| {
            matches!(callee.kind, Kind::Fold | Kind::Opaque) && !crate::is_recursive(&self.about(&name))
        })
    }

    pub(super) fn find_recurrences(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let (counter, before) = (leaf.counters[0], self.triggers.len());
        for &sum in &leaf.atoms {
            let varies = self.shapes.call(sum).is_some_and(|(_, callee, arguments)| match callee.kind {
                Kind::Fold => arguments[2..].iter().any(|argument| self.shapes.mentions(argument, counter)),
                kind => kind == Kind::Opaque,
            });
            if !varies || self.has_recurrence(branch, sum)? {
                continue;
            }
            let is_explicit = self.has_explicit_terms(sum);
            let is_sequence = is_explicit && self.shapes.variables([sum]) == [counter];
            let recurrence =
                is_sequence.then(|| self.within(DEEP_WORK, |this| this.holonomic_recurrence(sum, leaf))).flatten();
            let trigger =
                recurrence.map(|(lemma, order)| Trigger { lemma, pattern: sum, occasion: Occasion::Above(order) });
            let may_telescope = self.shapes.kind(sum) == Some(Kind::Fold) && (is_sequence || !is_explicit);
            let trigger = trigger.or_else(|| {
                may_telescope.then(|| self.within(2 * DEEP_WORK, |this| this.telescoping(sum, counter))).flatten()
            });
            self.triggers.extend(trigger);
        }
        Ok(self.triggers.len() > before)
    }

    /// For monotone terms: the terms from a + 1 to b add up to between b − a times the first and b − a times the last.
    fn bridges(&mut self, sum: AtomId) -> Flow<Vec<LemmaId>> {
        let PartialSum { call, from, to, parameters, term } = self.partial_sum(sum)?;
        if let Some(known) = self.bridges.get(&call) {
            return Ok(known.clone());
        }
        self.bridges.insert(call, Vec::new());
        let start = self.atoms.id(Atom::Variable(self.fresh("a", &[&[to], &parameters[..]].concat())))?;
        let at =
            |form: &Form, index: &Form| Substitution::new(self.atoms, &[to], std::slice::from_ref(index)).form(form);
        let (count, block) = (&Form::from(to) - &start.into(), &Form::from(call) - &at(&call.into(), &start.into())?);
        let least = [(to, from), (start, from - 1)]
            .into_iter()
            .chain(parameters.iter().map(|&parameter| (parameter, 0)))
            .collect_vec();
        let hypothesis = Fact::all([self.at_least_all(&least[1..])?, self.atoms.at_least(&count, &Form::integer(1))?]);
        let (points, mut lemmas) = (self.sampler.points(&least, &hypothesis, 30), Vec::new());
        for end in [at(&term, &(&Form::from(start) + 1))?, term.clone()] {
            let bound = count.times(&end, self.atoms.work)?;
            for conclusion in [self.atoms.at_least(&block, &bound)?, self.atoms.at_least(&bound, &block)?] {
                if points.iter().all(|point| self.sampler.holds(&conclusion, point) == Some(true)) {
                    let lemma = General {
                        variables: least.iter().map(|it| it.0).collect(),
                        hypothesis: hypothesis.clone(),
                        conclusion,
                    };
                    let plan = Plan { measure: vec![count.clone()], variable: Some(to), depth: 1, ..Plan::default() };
                    lemmas.extend(self.within(QUICK_WORK, |this| this.prove_lemma(&lemma, &plan)));
                }
            }
        }
        self.bridges.insert(call, lemmas.clone());
        Ok(lemmas)
    }

    /// Relates two sums that differ by a block of terms whose length is not constant.
    pub(super) fn bridge_sums(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let is_open = |atom: &&AtomId| {
            self.shapes.kind(**atom) == Some(Kind::Fold)
                && !branch.has_done(Task::Unfold, **atom)
                && !branch.has_done(Task::Solve, **atom)
        };
        let sums = view
            .atoms
            .iter()
            .filter(is_open)
            .filter_map(|&sum| self.shapes.call(sum).map(|(name, _, arguments)| (sum, name, arguments)))
            .collect_vec();
        for ((upper, f, a), (lower, g, b)) in sums.iter().cartesian_product(&sums) {
            let is_pair = f == g
                && a[0] == b[0]
                && a[2..] == b[2..]
                && (&a[1] - &b[1]).as_constant().is_none()
                && self.shapes.rank(*upper) > self.shapes.rank(*lower);
            if !is_pair || self.is_studying() || !branch.begins(Task::Bounds, *upper) {
                continue;
            }
            let general = |argument: &&Form| !self.shapes.variables(argument.atoms()).is_empty();
            let values = [&a[1], &b[1]].into_iter().chain(a[2..].iter().filter(general)).cloned().collect_vec();
            for lemma in self.within(DEEP_WORK, |this| this.bridges(*upper)).unwrap_or_default() {
                self.add_instance(branch, lemma, values.clone(), Origin::HELPER)?;
            }
        }
        Ok(!branch.queue.is_empty())
    }
}
