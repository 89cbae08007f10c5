//! When to unfold a definition.
//!
//! A formula, a base case and a loop of a few steps are unfolded at once. Any other call is unfolded only towards a
//! lower one that is in sight, so that all come to be written in the lowest *window* of consecutive terms.

use super::branch::{Branch, Origin, Task};
use super::ledger::Ground;
use super::numbers::{constant, small};
use super::polynomials::varying_part;
use super::shapes::Kind;
use super::study::Topic;
use super::tableau::View;
use super::{Flow, Search};
use check::derivation::Reader;
use check::derivation::{Atom, AtomId, Fact, Form};
use check::term::Function;
use check::term::Identifier;
use num_rational::BigRational;
use std::collections::HashMap;

/// A loop of at most so many steps is written out.
const SHORT_LOOP: i64 = 20;
/// A call is brought down to one that is at most this far below it.
pub const WIDEST_WINDOW: i32 = 100;

/// Calls of one family differ only by a constant in the argument that counts their steps.
#[derive(PartialEq, Eq, Hash)]
struct Family {
    component: Identifier,
    index: Form,
    others: Vec<Form>,
}

impl<'a> Search<'a> {
    pub(super) fn body(&mut self, call: AtomId) -> Flow<Form> {
        if !self.bodies.contains_key(&call) {
            self.bodies.insert(call, self.theory.body(call)?.0);
        }
        Ok(self.bodies[&call].clone())
    }

    fn unfold(&mut self, branch: &mut Branch<'a>, call: AtomId, age: u32) -> Flow<()> {
        branch.begins(Task::Unfold, call);
        branch.add(self.theory.unfolded(call)?, Ground::Unfold(call), Origin::defining(call, age));
        Ok(())
    }

    /// The calls within its own recursion that the body may make in this branch.
    fn own_calls(&mut self, branch: &mut Branch<'a>, call: AtomId) -> Flow<Vec<AtomId>> {
        let Some((_, callee, _)) = self.shapes.call(call) else { return Ok(Vec::new()) };
        let (mut pending, mut seen, mut calls) = (self.body(call)?.atoms().collect::<Vec<_>>(), Vec::new(), Vec::new());
        while let Some(id) = pending.pop() {
            if seen.contains(&id) || id != call && self.shapes.is_inside(id, call) {
                continue;
            }
            seen.push(id);
            let atom = self.atoms.get(id);
            match &*atom {
                Atom::If(condition, yes, no)
                    if self.shapes.are_plain(condition.atoms()) || self.is_outside(condition, call) =>
                {
                    match branch.known.fact(condition)? {
                        Fact::Truth(holds) => pending.extend(if holds { yes } else { no }.atoms()),
                        _ => pending.extend(atom.children()),
                    }
                }
                Atom::Call(name, _) if callee.component.contains(name) => {
                    calls.push(id);
                    pending.extend(atom.children());
                }
                _ => pending.extend(atom.children()),
            }
        }
        Ok(calls)
    }

    /// Whether the condition is about the arguments of the call alone.
    fn is_outside(&self, condition: &Fact, call: AtomId) -> bool {
        condition.atoms().into_iter().all(|atom| self.shapes.is_inside(atom, call))
    }

    /// Whether its number of steps is a small constant.
    fn is_short_loop(&mut self, call: AtomId) -> Flow<bool> {
        let Some((_, callee, arguments)) = self.shapes.call(call) else { return Ok(false) };
        let is_short = |form: &Form| small(form).is_some_and(|steps| steps.abs() <= SHORT_LOOP);
        if callee.kind == Kind::Fold {
            return Ok(is_short(&(&arguments[1] - &arguments[0])));
        }
        if !callee.moving.iter().all(|&place| is_short(&arguments[place])) {
            return Ok(false);
        }
        // A loop that counts up to some other argument leaves open whether it stops here.
        let Some(choice) = self.body(call)?.as_atom() else { return Ok(true) };
        let Atom::If(_, yes, no) = &*self.atoms.get(choice) else { return Ok(true) };
        let recurs = |form: &Form| {
            self.shapes
                .deep(form.atoms())
                .into_iter()
                .any(|atom| matches!(&*self.atoms.get(atom), Atom::Call(name, _) if callee.component.contains(name)))
        };
        Ok(recurs(yes) == recurs(no))
    }

    fn evaluate(&mut self, branch: &mut Branch<'a>, call: AtomId) -> Flow<bool> {
        let is_closed = self.theory.globals.is_empty() && self.atoms.get(call).children().is_empty();
        if !is_closed || !branch.begins(Task::Evaluate, call) {
            return Ok(false);
        }
        let Some(value) = self.sampler.rational(&call.into(), &[]) else { return Ok(false) };
        let equation = self.atoms.equal(&call.into(), &constant(&value).charged(self.atoms.work)?)?;
        branch.begins(Task::Unfold, call);
        branch.begins(Task::Solve, call);
        let fact = Fact::all([Fact::Defined(call, true), equation.clone()]);
        branch.add(fact, Ground::Evaluate(equation), Origin::defining(call, 2));
        Ok(true)
    }

    /// Adds what needs no choice: values, formulas, short loops, base cases, closed forms and the simplest laws.
    pub(super) fn expand(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let mut recursions = Vec::new();
        for &atom in &view.atoms {
            let Some(kind) = self.shapes.kind(atom) else {
                self.add_basic_laws(branch, atom)?;
                continue;
            };
            if self.evaluate(branch, atom)? || branch.has_done(Task::Unfold, atom) || kind == Kind::Opaque {
                continue;
            }
            if kind == Kind::Formula || self.is_short_loop(atom)? || self.own_calls(branch, atom)?.is_empty() {
                self.unfold(branch, atom, branch.age(atom))?;
            } else {
                recursions.push(atom);
            }
        }
        // An argument may yet turn out to be constant.
        if !branch.queue.is_empty() {
            return Ok(true);
        }
        for call in recursions {
            let waits = |inner: &AtomId| {
                matches!(*self.atoms.get(*inner), Atom::If(..)) && self.shapes.of(*inner).is_plain
                    || self.is_about_to_split(*inner) && branch.classes < 100
            };
            if !self.shapes.of(call).inner.iter().any(waits) && branch.begins(Task::Study, call) {
                self.apply_study(branch, Topic::Domain, call)?;
                if self.apply_study(branch, Topic::ClosedForm, call)? {
                    branch.begins(Task::Solve, call);
                } else if self.is_table(call) {
                    self.apply_study(branch, Topic::Support, call)?;
                }
            }
        }
        self.evaluate_constants(branch)?;
        Ok(!branch.queue.is_empty())
    }

    /// Whether the atom is a floor of variables that a split into residue classes is about to remove.
    fn is_about_to_split(&self, inner: AtomId) -> bool {
        let argument = self.shapes.argument_of(Function::Floor, inner);
        self.shapes.of(inner).is_plain && argument.is_some_and(|x| *x.denominator() <= 6.into())
    }

    /// A comparison of irrational constants is settled by the checker's enclosures.
    fn evaluate_constants(&mut self, branch: &mut Branch<'a>) -> Flow<()> {
        for entry in branch.literals.clone() {
            let atoms = self.shapes.deep(entry.fact.atoms());
            let is_closed =
                atoms.iter().all(|&atom| !self.shapes.is_variable(atom) && self.shapes.kind(atom).is_none());
            if is_closed
                && branch.tries("evaluation", vec![entry.fact.clone()])
                && self.sampler.holds(&entry.fact, &[]) == Some(false)
            {
                let denial = self.atoms.not(&entry.fact)?;
                let claim = Reader::new(self.theory, &[]).claim(&[], &self.writer().condition(&denial))?;
                branch.add(claim, Ground::Evaluate(denial), Origin::HELPER);
            }
        }
        Ok(())
    }

    fn family(&self, call: AtomId) -> Option<(Family, BigRational)> {
        let (_, callee, arguments) = self.shapes.call(call)?;
        let place = *callee.moving.iter().find(|&&place| arguments[place].as_constant().is_none())?;
        let is_like = |name: &Identifier| {
            let other = self.shapes.callee(name);
            other.kind == callee.kind && other.parameters.len() == arguments.len()
        };
        let is_uniform = callee.component.iter().all(is_like);
        let others =
            (0..arguments.len()).filter(|&other| is_uniform && (other < place || !callee.moving.contains(&other)));
        let others = others.map(|other| arguments[other].clone()).collect();
        let family =
            Family { component: callee.component.first()?.clone(), index: varying_part(&arguments[place]), others };
        Some((family, arguments[place].constant_term()))
    }

    /// An induction along the recursion starts by unfolding the calls in its goal.
    pub(super) fn unfold_goal(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for &call in &view.atoms {
            let is_open = !branch.has_done(Task::Solve, call) && !branch.has_done(Task::Unfold, call);
            let is_recursive = matches!(self.shapes.kind(call), Some(Kind::Recursion | Kind::Fold));
            if branch.frame.follows_recursion
                && is_recursive
                && is_open
                && branch.age(call) == 0
                && !self.has_recurrence(branch, call)?
            {
                self.unfold(branch, call, 1)?;
            }
        }
        Ok(!branch.queue.is_empty())
    }

    pub(super) fn unfold_windows(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let is_open = |call: &AtomId| {
            matches!(self.shapes.kind(*call), Some(Kind::Recursion | Kind::Fold))
                && !branch.has_done(Task::Solve, *call)
        };
        let calls: Vec<_> = view.atoms.iter().copied().filter(is_open).collect();
        let mut lowest = HashMap::<Family, BigRational>::new();
        for (family, offset) in calls.iter().filter_map(|&call| self.family(call)) {
            lowest.entry(family).and_modify(|low| *low = offset.clone().min(low.clone())).or_insert(offset);
        }
        for call in calls {
            if branch.has_done(Task::Unfold, call) {
                continue;
            }
            let age = branch.age(call);
            let is_table = self.shapes.call(call).is_some_and(|(_, callee, _)| callee.moving.len() > 1);
            let Some((family, offset)) = self.family(call) else { continue };
            let low = &lowest[&family];
            if is_table && (age > 2 || branch.has_done(Task::Matched, call))
                || &offset - low > BigRational::from_integer(WIDEST_WINDOW.into())
            {
                continue;
            }
            let (mut stays_in_sight, mut keeps_index) = (true, false);
            for next in self.own_calls(branch, call)? {
                let next = branch.known.inside(next)?.as_atom().and_then(|next| self.family(next));
                stays_in_sight &= next.as_ref().is_some_and(|(own, at)| *own == family && at >= low && *at <= offset);
                keeps_index |= next.is_some_and(|(_, at)| at == offset);
            }
            if stays_in_sight && !(is_table && offset == *low) {
                self.unfold(branch, call, if is_table && keeps_index && age > 0 { 3 } else { age.max(1) })?;
            }
        }
        self.add_recurrences(branch, view)?;
        Ok(!branch.queue.is_empty())
    }
}
