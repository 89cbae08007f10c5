//! Refuting a branch. The methods are tried from the cheapest, and after each success the search starts again from
//! the first. A case that resists them all ends the attempt.

use super::branch::Marks;
use super::branch::{Branch, Origin, Role};
use super::ledger::{Ground, NodeId};
use super::{Flow, Search, Stop};
use algebra::exact::sorting::Arrange;
use check::derivation::{Atom, AtomId, Fact, Signs};
use std::collections::HashSet;

/// The atoms that a branch is about.
#[derive(Default)]
pub struct View {
    /// Each after those inside it. The branches of an `if` are left out until it is settled.
    pub atoms: Vec<AtomId>,
    /// Those whose signs may matter.
    pub compared: HashSet<AtomId>,
    seen: HashSet<AtomId>,
}

/// It returns whether it has added to the branch.
pub type Method<'a> = fn(&mut Search<'a>, &mut Branch<'a>, &View) -> Flow<bool>;

impl<'a> Search<'a> {
    const METHODS: [Method<'a>; 30] = [
        Self::enumerate_short_range,
        Self::compare_variables,
        Self::expand,
        Self::split_on_variables,
        Self::unfold_goal,
        Self::match_hypothesis,
        Self::unfold_windows,
        Self::apply_lemmas,
        Self::solve_floors_of_roots,
        Self::add_signs,
        Self::generalise,
        Self::split_conclusion,
        Self::reduce_gcds,
        Self::pseudo_divide,
        Self::bound_floors,
        Self::combine_linearly,
        Self::name_quotients,
        Self::split_on_conditions,
        Self::eliminate_bounds,
        Self::split_clauses,
        Self::remove_roots,
        Self::sum_squares,
        Self::bridge_sums,
        Self::hand_over,
        Self::split_on_passive_guards,
        Self::split_on_residues,
        Self::split_on_leading_coefficients,
        Self::split_unequal,
        Self::split_on_order,
        Self::split_on_parity_of_roots,
    ];

    /// The step that says `false`.
    pub(super) fn refute(&mut self, mut branch: Branch<'a>) -> Flow<NodeId> {
        loop {
            match self.advance(&mut branch, &Self::METHODS) {
                Ok(true) => {}
                Ok(false) => {
                    self.report(&branch);
                    return Err(Stop::Failed);
                }
                Err(Stop::Closed(absurdity)) => return Ok(absurdity),
                Err(failure) => return Err(failure),
            }
        }
    }

    /// Applies the first of the methods that does anything.
    pub(super) fn advance(&mut self, branch: &mut Branch<'a>, methods: &[Method<'a>]) -> Flow<bool> {
        self.saturate(branch)?;
        let view = self.view(branch)?;
        for method in methods {
            if method(self, branch, &view)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refutes the case in which the fact holds, and goes on with the case in which it does not. If that refutation has
    /// no use for the fact, it closes the whole branch.
    pub(super) fn case(&mut self, branch: &mut Branch<'a>, fact: &Fact, origin: Origin) -> Flow<bool> {
        self.case_with(branch, fact, origin, &mut |_, _| Ok(()))
    }

    /// Likewise, with more to be done to the first case before it is refuted.
    pub(super) fn case_with(
        &mut self,
        branch: &mut Branch<'a>,
        fact: &Fact,
        origin: Origin,
        prepare: &mut dyn FnMut(&mut Self, &mut Branch<'a>) -> Flow<()>,
    ) -> Flow<bool> {
        let denial = self.atoms.not(fact)?;
        let fact = self.atoms.not(&denial)?;
        let (assumption, mut inner) = (self.ledger.bare(fact.clone(), Ground::Assumed), branch.clone());
        self.atoms.work.spend_on(branch.entries().count() + branch.marks.len(), 1000)?;
        inner.add(fact, Ground::Fact(assumption), origin);
        let absurdity = match prepare(self, &mut inner) {
            Err(Stop::Closed(absurdity)) => absurdity,
            outcome => outcome.and_then(|()| algebra::exact::stack::with_room(|| self.refute(inner))?)?,
        };
        if !self.ledger.rests_on(absurdity, assumption) {
            return Err(Stop::Closed(absurdity));
        }
        let node = self.ledger.bare(denial.clone(), Ground::Contradiction(absurdity));
        branch.add(denial, Ground::Fact(node), Origin::HELPER);
        Ok(true)
    }

    pub(super) fn view(&mut self, branch: &mut Branch<'a>) -> Flow<View> {
        let mut starts = Vec::new();
        for entry in branch.entries().filter(|entry| entry.origin.role != Role::Passive) {
            let is_goal = entry.origin.role == Role::Goal;
            let (parts, are_guards) = match &entry.fact {
                Fact::Defined(_, true) => continue,
                Fact::Any(parts) if !is_goal => (&parts[..parts.len() - 1], true),
                whole => (std::slice::from_ref(whole), false),
            };
            let undefined =
                entry.fact.literals().into_iter().filter(|literal| matches!(literal, Fact::Defined(_, false)));
            for literal in parts.iter().flat_map(Fact::literals).chain(undefined) {
                let is_compared = match literal {
                    Fact::Compare(it) => are_guards || it.signs != Signs::ZERO && it.signs != Signs::NONZERO,
                    _ => false,
                };
                starts.extend(literal.atoms().into_iter().map(|atom| (entry.origin.age.max(1), atom, is_compared)));
            }
        }
        for form in branch.watched.clone() {
            starts.extend(branch.known.form(&form)?.atoms().map(|atom| (0, atom, false)));
        }
        self.atoms.work.spend_on(starts.len(), 200)?;
        let mut view = View::default();
        starts.arrange_by_key(|start| start.0);
        starts.into_iter().for_each(|(age, atom, is_compared)| self.visit(branch, &mut view, atom, age, is_compared));
        Ok(view)
    }

    fn visit(&self, branch: &mut Branch, view: &mut View, id: AtomId, age: u32, is_compared: bool) {
        let is_new = view.seen.insert(id);
        let is_newly_compared = is_compared && view.compared.insert(id);
        if !is_new && !is_newly_compared {
            return;
        }
        let atom = self.atoms.get(id);
        let (children, are_compared) = match &*atom {
            Atom::If(condition, ..) => (condition.atoms(), true),
            Atom::Inverse(_) | Atom::Exponential(..) | Atom::Power(..) => (atom.children(), true),
            _ => (atom.children(), is_compared),
        };
        children.into_iter().for_each(|child| self.visit(branch, view, child, age, are_compared));
        if is_new {
            branch.marks.entry(id).or_insert_with(|| Marks::of_age(age));
            view.atoms.push(id);
        }
    }
}
