//! One case of a proof by contradiction: the facts that hold in it, and what has been done with them.

use super::ledger::{Ground, NodeId};
use check::derivation::{AtomId, Comparison, Fact, Form, General, Known, Signs};
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It comes from the denial of what is to be proved.
    Goal,
    Helper,
    /// It is used if it applies, but no case is made for it and its terms are not unfolded.
    Passive,
}

/// What a fact passes on to its simplified forms.
#[derive(Clone, Copy)]
pub struct Origin {
    pub role: Role,
    /// How many unfoldings and instances it is away from the goal.
    pub age: u32,
    /// The atom that it should replace, if it is an equation.
    pub head: Option<AtomId>,
}

impl Origin {
    pub const GOAL: Self = Self { role: Role::Goal, age: 0, head: None };
    pub const HELPER: Self = Self { role: Role::Helper, age: 2, head: None };
    pub const PASSIVE: Self = Self { role: Role::Passive, ..Self::HELPER };

    pub fn defining(head: AtomId, age: u32) -> Self {
        Self { role: Role::Helper, age, head: Some(head) }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub node: NodeId,
    pub fact: Fact,
    pub origin: Origin,
}

impl Entry {
    pub fn comparison(&self) -> Option<&Comparison> {
        if let Fact::Compare(comparison) = &self.fact { Some(comparison) } else { None }
    }

    /// For an inequality: the form that it says is not negative, and whether it says positive.
    pub fn slack(&self) -> Option<(Form, bool)> {
        let comparison = self.comparison().filter(|it| it.signs != Signs::ZERO && it.signs != Signs::NONZERO)?;
        let slack =
            if comparison.signs.has(Signs::POSITIVE) { comparison.difference() } else { -&comparison.difference() };
        Some((slack, !comparison.signs.has(Signs::ZERO)))
    }
}

/// A fact that has yet to be simplified.
#[derive(Clone)]
pub struct Pending {
    pub fact: Fact,
    pub ground: Ground,
    pub given: Vec<NodeId>,
    pub origin: Origin,
    /// Whether the branch knows it already, so that it would simplify to `true`.
    pub is_known: bool,
}

/// What is done to an atom at most once in a branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Task {
    Evaluate,
    Unfold,
    Study,
    /// A closed form has been found for it.
    Solve,
    Laws,
    Signs,
    Bounds,
    Match,
    /// The induction hypothesis speaks of it.
    Matched,
    Trigger(usize),
    /// A recurrence that is not its definition gives it.
    Recur,
    Residues,
}

#[derive(Clone, Default)]
pub struct Marks {
    pub age: u32,
    pub done: Vec<Task>,
}

impl Marks {
    pub fn of_age(age: u32) -> Self {
        Self { age, done: Vec::new() }
    }
}

/// The statement that the branch is part of the proof of.
#[derive(Default)]
pub struct Frame {
    /// The lemma and its measure.
    pub induction: Option<(General, Vec<Form>)>,
    /// Whether the calls in the goal are unfolded at once, and the hypothesis is applied to whatever they give.
    pub follows_recursion: bool,
    /// Whether a case that resists is shown to the user.
    pub is_reported: bool,
}

#[derive(Clone)]
pub struct Branch<'a> {
    pub frame: Rc<Frame>,
    pub known: Known<'a>,
    /// Those that are rules of `known`, in the same order.
    pub equations: Vec<Entry>,
    pub literals: Vec<Entry>,
    /// Disjunctions. All parts but the last are mostly denied guards.
    pub clauses: Vec<Entry>,
    pub queue: VecDeque<Pending>,
    /// Forms that are treated as if they stood in a fact.
    pub watched: Vec<Form>,
    pub marks: BTreeMap<AtomId, Marks>,
    pub has_new_rules: bool,
    /// Methods, each with what it has been tried on.
    pub tried: HashSet<(&'static str, Vec<Fact>)>,
    /// How many inductions may still be nested in this branch.
    pub inductions: u32,
    /// The number of cases on something other than variables that led here.
    pub splits: u32,
    /// The number of residue classes among which it is one.
    pub classes: u64,
    /// The values at which matching has used the induction hypothesis.
    pub instances: Vec<Vec<Form>>,
}

impl<'a> Branch<'a> {
    pub fn new(known: Known<'a>, frame: Frame) -> Self {
        let (equations, literals, clauses, queue, watched, marks, tried) = Default::default();
        let frame = Rc::new(frame);
        Self {
            frame,
            known,
            equations,
            literals,
            clauses,
            queue,
            watched,
            marks,
            has_new_rules: false,
            tried,
            inductions: 0,
            splits: 0,
            classes: 1,
            instances: Vec::new(),
        }
    }

    pub fn add(&mut self, fact: Fact, ground: Ground, origin: Origin) {
        self.queue.push_back(Pending { fact, ground, given: Vec::new(), origin, is_known: false });
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.literals.iter().chain(&self.equations).chain(&self.clauses)
    }

    pub fn age(&self, atom: AtomId) -> u32 {
        self.marks.get(&atom).map_or(2, |marks| marks.age)
    }

    pub fn has_done(&self, task: Task, atom: AtomId) -> bool {
        self.marks.get(&atom).is_some_and(|marks| marks.done.contains(&task))
    }

    /// Whether the task is still to be done. From now on it is not.
    pub fn begins(&mut self, task: Task, atom: AtomId) -> bool {
        let is_new = !self.has_done(task, atom);
        self.marks.entry(atom).or_insert(Marks::of_age(2)).done.extend(is_new.then_some(task));
        is_new
    }

    pub fn tries(&mut self, method: &'static str, facts: Vec<Fact>) -> bool {
        self.tried.insert((method, facts))
    }

    pub fn is_replaced(&self, atom: AtomId) -> bool {
        self.known.rules().iter().any(|rule| rule.head == [(atom, 1)])
    }

    /// Takes the fact out of the lists. The branch still knows its sign.
    pub fn retire(&mut self, node: NodeId) {
        self.literals.retain(|entry| entry.node != node);
        if let Some(place) = self.equations.iter().position(|entry| entry.node == node) {
            self.equations.remove(place);
            self.known.rules_mut().remove(place);
        }
    }

    /// Has the fact simplified anew.
    pub fn revisit(&mut self, Entry { node, fact, origin }: Entry) {
        self.retire(node);
        self.clauses.retain(|entry| entry.node != node);
        self.queue.push_back(Pending { fact, ground: Ground::Fact(node), given: Vec::new(), origin, is_known: true });
    }
}
