//! What to do with a goal that simplifying does not close: state it as a lemma, and try induction on it, with more and
//! more guessed help. This is the waterfall of Boyer and Moore, with computed values in the place of their heuristics.

use super::branch::{Branch, Origin, Role};
use super::ledger::LemmaId;
use super::lemmas::Plan;
use super::shapes::Kind;
use super::tableau::View;
use super::{Flow, Search, Stop};
use algebra::exact::sorting::Arranged;
use check::derivation::{AtomId, Fact, Form, General, Known};
use itertools::Itertools;

/// The work for one attempt of each kind.
pub const QUICK_WORK: u64 = 150_000_000;
pub const DEEP_WORK: u64 = 600_000_000;
/// The numbers of earlier cases that an induction may assume, once one and two have failed.
pub const DEPTHS: [i64; 6] = [3, 4, 6, 9, 13, 18];
/// A goal is tried at so many points before an induction.
const TRIALS: usize = 6;

/// The goal of a branch as a statement of its own.
pub struct Leaf {
    pub lemma: General,
    /// The variables on which an induction might run, the likeliest first.
    pub counters: Vec<AtomId>,
    /// The least value of each variable.
    pub least: Vec<(AtomId, i64)>,
    /// The atoms of the conclusion and those inside them.
    pub atoms: Vec<AtomId>,
    pub inductions: u32,
}

/// It returns whether it has added to the branch or to the lemmas that are used everywhere.
type Strategy<'a> = fn(&mut Search<'a>, &mut Branch<'a>, &Leaf) -> Flow<bool>;

impl<'a> Search<'a> {
    fn leaf(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<Option<Leaf>> {
        let is_plain = |fact: &Fact| self.shapes.are_plain(fact.atoms());
        let hypothesis =
            branch.literals.iter().filter(|entry| is_plain(&entry.fact) && entry.origin.role != Role::Passive);
        let hypothesis = Fact::all(hypothesis.map(|entry| entry.fact.clone()));
        let goals = branch
            .entries()
            .filter(|entry| entry.origin.role == Role::Goal && !is_plain(&entry.fact))
            .map(|entry| entry.fact.clone());
        let goals = goals.arranged_by_key(|fact| fact.atoms().into_iter().map(|atom| self.shapes.rank(atom)).max());
        let (denial, mut known) = (Fact::all(goals), Known::new(self.atoms));
        // A strict inequality between integers is rounded, since the stronger form makes the better hypothesis.
        known.assume(&hypothesis, 0);
        let conclusion = known.fact(&self.atoms.not(&denial)?)?;
        // A formula in the goal stays folded while a coefficient in it is not known to exist.
        let coefficients = view
            .atoms
            .iter()
            .copied()
            .filter(|&atom| self.shapes.kind(atom) == Some(Kind::Opaque) && !branch.is_replaced(atom));
        let atoms = self.shapes.deep(conclusion.atoms().into_iter().chain(coefficients));
        let variables = self.shapes.variables(atoms.iter().copied().chain(hypothesis.atoms()));
        // A variable is the likelier, the more sequences it counts the steps of.
        let weight = |variable: AtomId, atom: AtomId| match self.shapes.call(atom) {
            Some((_, callee, arguments)) => callee
                .moving
                .iter()
                .position(|&place| self.shapes.mentions(&arguments[place], variable))
                .map_or(0, |place| if place == 0 { 8 } else { 4 }),
            None if self.shapes.is_sequence(atom) => usize::from(
                self.atoms.get(atom).arguments().last().is_some_and(|last| self.shapes.mentions(last, variable)),
            ),
            None => 0,
        };
        let score = |variable: AtomId| {
            atoms.iter().map(|&atom| weight(variable, atom)).sum::<usize>()
                + 1000 * usize::from(self.hint == Some(variable))
        };
        let is_used = |variable: &AtomId| {
            atoms.iter().any(|&atom| self.shapes.is_sequence(atom) && self.shapes.is_inside(*variable, atom))
        };
        let counters = variables
            .iter()
            .copied()
            .filter(is_used)
            .arranged_by_key(|&variable| std::cmp::Reverse(score(variable)))
            .take(3)
            .collect_vec();
        let mut least = Vec::new();
        for &variable in &variables {
            least.push((variable, self.least(branch, &variable.into())?.unwrap_or(0)));
        }
        let lemma = General { variables, hypothesis, conclusion };
        Ok((!counters.is_empty()).then(|| Leaf { lemma, counters, least, atoms, inductions: branch.inductions - 1 }))
    }

    pub(super) fn generalise(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        if branch.inductions == 0 {
            return Ok(false);
        }
        let Some(leaf) = self.leaf(branch, view)? else { return Ok(false) };
        let points = self.sampler.points(&leaf.least, &leaf.lemma.hypothesis, TRIALS);
        if self.theory.globals.is_empty()
            && points.iter().any(|point| self.sampler.holds(&leaf.lemma.conclusion, point) == Some(false))
        {
            return Ok(false);
        }
        // Those with a `true` are tried again when a new lemma is used everywhere.
        let strategies: [(&str, bool, Strategy<'a>); 11] = [
            ("directly", true, Self::refute_directly),
            ("sums", false, Self::find_recurrences),
            ("induction", true, Self::induct_quickly),
            ("classes", false, Self::split_by_period),
            ("relations", true, Self::strengthen_linearly),
            ("congruences", false, Self::find_congruences),
            ("ratios", false, Self::bound_ratios),
            ("deep induction", true, Self::induct_deeply),
            ("deep relations", true, Self::strengthen_deeply),
            ("products", false, Self::strengthen_quadratically),
            ("other kinds", false, Self::hand_over_leaf),
        ];
        for (name, is_repeated, strategy) in strategies {
            let progress = vec![Fact::Truth(true); if is_repeated { self.triggers.len() } else { 0 }];
            if branch.tries(name, [vec![leaf.lemma.conclusion.clone()], progress].concat())
                && strategy(self, branch, &leaf)?
            {
                return Ok(true);
            }
        }
        Err(Stop::Failed)
    }

    fn refute_directly(&mut self, branch: &mut Branch<'a>, _: &Leaf) -> Flow<bool> {
        let direct = Branch { inductions: 0, ..branch.clone() };
        self.within(QUICK_WORK, |this| this.refute(direct)).map_or(Ok(false), |absurdity| Err(Stop::Closed(absurdity)))
    }

    /// The induction on the counter that assumes so many earlier cases.
    pub(super) fn plan(&self, leaf: &Leaf, counter: AtomId, depth: i64) -> Plan {
        let others = leaf.least.iter().filter(|(variable, _)| *variable != counter);
        let measure = leaf.least.iter().filter(|(variable, _)| *variable == counter).chain(others);
        let measure = measure.map(|&(variable, low)| &Form::from(variable) - low.min(0)).collect();
        Plan { measure, variable: Some(counter), depth, inductions: leaf.inductions, is_reported: false }
    }

    /// Adds the lemma for the values that its variables have in the branch.
    pub(super) fn use_lemma(&mut self, branch: &mut Branch<'a>, lemma: Option<LemmaId>) -> Flow<bool> {
        let Some(lemma) = lemma else { return Ok(false) };
        let values = self.ledger.lemmas[lemma].0.variables.iter().map(|&variable| variable.into()).collect();
        self.add_instance(branch, lemma, values, Origin::HELPER).map(|()| true)
    }

    /// Whether every recursion in it steps down by constants in one argument.
    fn has_only_windows(&mut self, leaf: &Leaf) -> Flow<bool> {
        for &call in &leaf.atoms {
            let Some((_, callee, arguments)) =
                self.shapes.call(call).filter(|(_, callee, _)| callee.kind == Kind::Recursion)
            else {
                continue;
            };
            let (component, moving) = (callee.component.clone(), callee.moving.clone());
            let body = self.body(call)?;
            let is_step = |next: AtomId| match self.shapes.call(next) {
                Some((name, other, passed)) if component.contains(&name) && !self.shapes.is_inside(next, call) => {
                    (&passed[other.moving[0]] - &arguments[moving[0]]).as_constant().is_some()
                }
                _ => true,
            };
            if moving.len() > 1 || !self.shapes.deep(body.atoms()).into_iter().all(is_step) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn induct_quickly(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let depths: &[i64] = if self.has_only_windows(leaf)? { &[1, 2] } else { &[0, 1, 2] };
        for (place, (&counter, &depth)) in leaf.counters.iter().cartesian_product(depths).enumerate() {
            let plan = Plan { is_reported: place == 0, ..self.plan(leaf, counter, depth) };
            let proved = self.within(if depth == 2 { QUICK_WORK } else { 3 * QUICK_WORK }, |this| {
                this.prove_lemma(&leaf.lemma, &plan)
            });
            if self.use_lemma(branch, proved)? {
                return Ok(true);
            }
        }
        // A recursion may also count up, or lower several arguments together.
        let highest = leaf
            .atoms
            .iter()
            .copied()
            .filter(|&atom| self.shapes.kind(atom) == Some(Kind::Recursion))
            .max_by_key(|&atom| self.shapes.rank(atom));
        let Some(call) = highest.filter(|_| leaf.lemma.variables.len() > 1) else { return Ok(false) };
        let proved = self.within(QUICK_WORK, |this| {
            this.measure_of(call).and_then(|measure| this.prove_lemma(&leaf.lemma, &Plan::by_recursion(measure)))
        });
        self.use_lemma(branch, proved)
    }

    /// Assumes more and more earlier cases. For polynomials in solutions of linear recurrences some number is enough,
    /// since their shifts span a space of finite dimension. That is Kauers's test for zero.
    pub(super) fn prove_deeply(&mut self, lemma: &General, leaf: &Leaf) -> Option<LemmaId> {
        let attempt = |this: &mut Self| {
            let found = DEPTHS
                .into_iter()
                .find_map(|depth| this.prove_lemma(lemma, &this.plan(leaf, leaf.counters[0], depth)).ok());
            found.ok_or(Stop::Failed)
        };
        self.within(DEEP_WORK, attempt)
    }

    fn induct_deeply(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let proved = self.prove_deeply(&leaf.lemma, leaf);
        self.use_lemma(branch, proved)
    }
}
