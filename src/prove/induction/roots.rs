//! Inequalities with square roots, and with their floors, turned into polynomial ones.

use super::branch::{Branch, Entry, Origin, Role, Task};
use super::polynomials::{coefficient, degree, slope};
use super::tableau::View;
use super::{Flow, Search};
use check::certificate::derivation::{Factors, Identity};
use check::derivation::{AtomId, Form, Signs};
use check::term::{Count, Function};
use num_traits::{One, Signed};

fn product<const N: usize>(factors: [&Form; N]) -> Factors<Form> {
    factors.into_iter().map(|factor| (factor.clone(), Count(1))).collect()
}

fn identity(of: Form, summands: Vec<Factors<Form>>) -> Identity<Form> {
    Identity { of, scale: Vec::new(), summands }
}

impl<'a> Search<'a> {
    /// Among sequences, the floor of a root is best replaced by a polynomial.
    pub(super) fn solve_floors_of_roots(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for &atom in view
            .atoms
            .iter()
            .filter(|_| view.atoms.iter().any(|&other| branch.has_done(Task::Study, other)))
            .collect::<Vec<_>>()
        {
            if self.is_floor_of_root(atom)
                && branch.begins(Task::Solve, atom)
                && self.solve_floor_of_root(branch, atom)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn remove_roots(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        for entry in branch.literals.clone() {
            let Some((slack, _)) = entry.slack() else { continue };
            let atoms = self.shapes.descending(&slack);
            let root = atoms.iter().find(|&&atom| self.shapes.argument_of(Function::Sqrt, atom).is_some());
            let floor =
                atoms.iter().find(|&&atom| self.is_floor_of_root(atom)).filter(|_| entry.origin.role != Role::Passive);
            match (root, floor) {
                (Some(&root), _) if degree(&slack, root) == 1 && self.square(branch, &entry, &slack, root)? => {
                    return Ok(true);
                }
                (None, Some(&floor)) if branch.tries("floor", vec![entry.fact.clone()]) => {
                    self.open_floor(branch, &entry, &slack, floor)?
                }
                _ => {}
            }
        }
        Ok(!branch.queue.is_empty())
    }

    /// For an integer r, ⌊x⌋ ≥ r says that x ≥ r, and ⌊x⌋ ≤ r that x < r + 1.
    fn open_floor(&mut self, branch: &mut Branch<'a>, entry: &Entry, slack: &Form, floor: AtomId) -> Flow<()> {
        let (Some(c), Some(x)) = (slope(slack, floor), self.shapes.argument_of(Function::Floor, floor)) else {
            return Ok(());
        };
        if c.abs().is_one() {
            let bound = if c.is_positive() { &x - &floor.into() } else { &(&Form::from(floor) + 1) - &x };
            self.add_identity(
                branch,
                identity(slack + &bound, vec![product([slack]), product([&bound])]),
                entry.origin,
            )?;
        }
        Ok(())
    }

    /// Multiplies a + b·√x ≥ 0 by its conjugate, where a and b have opposite signs.
    fn square(&mut self, branch: &mut Branch<'a>, entry: &Entry, slack: &Form, root: AtomId) -> Flow<bool> {
        let (work, s, two) = (self.atoms.work, Form::from(root), Form::integer(2));
        let (a, b) = (coefficient(slack, root, 0, work)?, coefficient(slack, root, 1, work)?);
        if branch.tried.contains(&("root", vec![entry.fact.clone()])) {
            return Ok(false);
        }
        let (signs_of_a, signs_of_b) = (self.settle_sign(branch, &a)?, self.settle_sign(branch, &b)?);
        let rest = if Signs::NON_POSITIVE.has(signs_of_b) {
            self.add_identity(
                branch,
                identity(a.clone(), vec![product([slack]), product([&-&b, &s])]),
                Origin::PASSIVE,
            )?;
            product([&two, &-&b, &s])
        } else if signs_of_b.has(Signs::NEGATIVE) || signs_of_a.has(Signs::NONZERO) {
            let unknown = if signs_of_b.has(Signs::NEGATIVE) { &b } else { &a };
            return Ok(Self::may_split(branch)
                && self.case(branch, &self.atoms.compare(unknown, Signs::NON_POSITIVE)?, Origin::HELPER)?);
        } else if Signs::NON_POSITIVE.has(signs_of_a) {
            product([&two, &-&a])
        } else {
            return Ok(false);
        };
        branch.tries("root", vec![entry.fact.clone()]);
        let value = rest.iter().try_fold(Form::integer(1), |value, (factor, _)| value.times(factor, work))?;
        let of = slack.times(&(slack + &value), work)?;
        let summands = vec![vec![(slack.clone(), Count(2))], [product([slack]), rest].concat()];
        let role = if entry.origin.role == Role::Goal { Role::Goal } else { Role::Helper };
        self.add_identity(branch, identity(of, summands), Origin { role, ..entry.origin })?;
        Ok(true)
    }
}
