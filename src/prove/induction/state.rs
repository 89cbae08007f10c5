//! The sequences from which those of a goal are computed, one step after another. Invariants are sought among them.

use super::branch::{Branch, Task};
use super::generalise::{Leaf, QUICK_WORK};
use super::instances::Occasion;
use super::invariants::IRREGULAR;
use super::shapes::Kind;
use super::tableau::View;
use super::{Flow, Search};
use algebra::exact::sorting::Arranged;
use check::derivation::{Atom, AtomId, Fact, Form, Substitution};
use check::term::Function;
use itertools::Itertools;

#[derive(Clone)]
pub struct State {
    pub sequences: Vec<AtomId>,
    /// The floors in the goal and in the steps of its recursions.
    pub floors: Vec<AtomId>,
}

impl<'a> Search<'a> {
    /// Unfolds the goal at the next values of the counter down to the present one, and sees what is left.
    pub(super) fn state(&mut self, leaf: &Leaf) -> Flow<State> {
        let key = (leaf.lemma.conclusion.clone(), self.triggers.len());
        if let Some(known) = self.states.get(&key) {
            return Ok(known.clone());
        }
        let (counter, low) = (leaf.counters[0], self.low(leaf));
        let is_late = self.atoms.at_least(&counter.into(), &Form::integer(low + 4 * IRREGULAR))?;
        let mut scratch = self.scratch(&Fact::all([leaf.lemma.hypothesis.clone(), is_late]))?;
        let is_own = |atom: &AtomId| self.shapes.is_sequence(*atom) && self.shapes.is_inside(counter, *atom);
        for (atom, lead) in leaf.atoms.iter().copied().filter(is_own).cartesian_product(0..3) {
            scratch
                .watched
                .push(Substitution::new(self.atoms, &[counter], &[&Form::from(counter) + lead]).form(&atom.into())?);
        }
        let triggers = self.triggers.clone();
        self.triggers.retain(|trigger| matches!(trigger.occasion, Occasion::Above(_)));
        // The residue classes are not split, so nothing should wait for that.
        scratch.classes = u64::MAX;
        self.within(QUICK_WORK, |this| {
            while this.advance(
                &mut scratch,
                &[Self::expand, Self::watch_branches, Self::unfold_windows, Self::apply_lemmas],
            )? {}
            Ok(())
        });
        self.triggers = triggers;
        let seen = self.view(&mut scratch)?.atoms.into_iter().chain(leaf.atoms.iter().copied()).unique().collect_vec();
        let is_open = |atom: AtomId| {
            ![Task::Unfold, Task::Solve, Task::Recur].into_iter().any(|task| scratch.has_done(task, atom))
        };
        let is_simple = |atom: AtomId| {
            self.shapes.are_plain(self.shapes.of(atom).inner.clone()) && self.shapes.kind(atom) != Some(Kind::Formula)
        };
        let is_state = |atom: &AtomId| {
            self.shapes.is_sequence(*atom)
                && (leaf.atoms.contains(atom)
                    || is_open(*atom) && is_simple(*atom) && self.shapes.is_inside(counter, *atom))
        };
        let sequences = seen.iter().copied().filter(is_state).arranged_by_key(|&atom| self.shapes.rank(atom)).collect();
        let floors =
            seen.into_iter().filter(|&atom| self.shapes.argument_of(Function::Floor, atom).is_some()).collect();
        Ok(self.states.entry(key).or_insert(State { sequences, floors }).clone())
    }

    fn watch_branches(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let before = branch.watched.len();
        for &atom in &view.atoms {
            if let Atom::If(_, yes, no) = &*self.atoms.get(atom)
                && branch.begins(Task::Laws, atom)
            {
                branch.watched.extend([yes.clone(), no.clone()]);
            }
        }
        Ok(branch.watched.len() > before)
    }
}
