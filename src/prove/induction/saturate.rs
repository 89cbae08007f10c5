//! Keeping the facts of a branch simplified under each other.
//!
//! An equation becomes a rule that replaces its highest term, so that linear algebra on monomials comes for free.

use super::branch::{Branch, Entry, Marks, Origin, Pending, Role, Task};
use super::ledger::{Ground, Node, NodeId};
use super::polynomials::slope;
use super::{Flow, Search, Stop};
use check::derivation::{Atom, AtomId, Comparison, Fact, Form, Known, Monomial, Rewrite, Signs, Used, cofactor};
use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive};

impl<'a> Search<'a> {
    /// The least integer that the form can be, if that is known and modest.
    pub(super) fn least(&self, branch: &mut Branch, form: &Form) -> Flow<Option<i64>> {
        let low = branch.known.ranges.low(form, self.atoms)?;
        Ok(low.and_then(|low| low.value.ceil().to_integer().to_i32()).map(i64::from))
    }

    /// Simplifies all facts under each other.
    pub(super) fn saturate(&mut self, branch: &mut Branch<'a>) -> Flow<()> {
        while !branch.queue.is_empty() {
            while let Some(pending) = branch.queue.pop_front() {
                self.absorb(branch, pending)?;
            }
            self.revisit_changed(branch)?;
        }
        if std::mem::take(&mut branch.has_new_rules) {
            for (atom, marks) in std::mem::take(&mut branch.marks) {
                if let Some(now) = branch.known.inside(atom)?.as_atom() {
                    let merged = branch.marks.entry(now).or_insert(Marks::of_age(marks.age));
                    merged.age = merged.age.min(marks.age);
                    // A call with more constant arguments has a study of its own.
                    let constants =
                        |call| self.atoms.get(call).arguments().iter().filter(|it| it.as_constant().is_some()).count();
                    let is_special =
                        now != atom && constants(now) > constants(atom) && !marks.done.contains(&Task::Solve);
                    merged.done.extend(
                        marks.done.into_iter().filter(|task| !is_special || !matches!(task, Task::Study | Task::Signs)),
                    );
                }
            }
        }
        Ok(())
    }

    fn revisit_changed(&mut self, branch: &mut Branch<'a>) -> Flow<()> {
        let mut changed = Vec::new();
        for (entry, rule) in branch.equations.iter().zip(branch.known.rules().to_vec()) {
            let is_product = !matches!(rule.head[..], [(_, 1)]);
            let is_divided =
                |other: &Rewrite| other.source != rule.source && cofactor(&rule.head, &other.head).is_some();
            let mut is_changed = is_product && branch.known.rules().iter().any(is_divided);
            for atom in entry.fact.atoms().into_iter().unique() {
                is_changed = is_changed
                    || match branch.is_replaced(atom) {
                        true => is_product || branch.known.inside(atom)?.as_atom() != Some(atom),
                        false => branch.known.atom(atom)?.is_some(),
                    };
            }
            changed.extend(is_changed.then(|| entry.clone()));
        }
        for entry in &branch.literals {
            changed.extend(is_stale(&entry.fact, &mut branch.known)?.then(|| entry.clone()));
        }
        for entry in &branch.clauses {
            changed.extend((branch.known.fact(&entry.fact)? != entry.fact).then(|| entry.clone()));
        }
        changed.into_iter().for_each(|entry| branch.revisit(entry));
        Ok(())
    }

    /// Records a step that has drawn on what the branch says it has used.
    pub(super) fn record(&mut self, fact: Fact, ground: Ground, used: &Used, known: &Known) -> NodeId {
        let rules = known.rules().iter().filter(|rule| used.rules.contains(&rule.source));
        let replacing = rules.map(|rule| (Form::monomial(rule.head.clone()), rule.value.clone())).collect();
        let given = used.facts.iter().chain(&used.rules).copied().unique().collect();
        self.ledger.add(Node { fact, ground, given, replacing })
    }

    fn absorb(&mut self, branch: &mut Branch<'a>, pending: Pending) -> Flow<()> {
        let Pending { fact: old, ground, given, mut origin, is_known } = pending;
        let stays = is_known && !is_stale(&old, &mut branch.known)?;
        branch.known.used = Used { facts: given, rules: Vec::new() };
        let fact = if stays { old.clone() } else { branch.known.fact(&old)? };
        let used = std::mem::take(&mut branch.known.used);
        if fact == Fact::Truth(true) || branch.clauses.iter().any(|entry| entry.fact == fact) {
            return Ok(());
        }
        // An atom that a rule has carried into an old fact keeps the age that it has from elsewhere.
        let is_new = !matches!(ground, Ground::Fact(node) if is_known || !matches!(self.ledger.nodes[node].ground, Ground::Assumed));
        if is_new && origin.role != Role::Passive && !matches!(ground, Ground::Identity(_)) {
            self.shapes
                .deep(fact.atoms())
                .into_iter()
                .for_each(|atom| _ = branch.marks.entry(atom).or_insert(Marks::of_age(origin.age)));
        }
        if let Fact::All(parts) = &fact {
            let nodes =
                parts.iter().map(|part| self.record(part.clone(), ground.clone(), &used, &branch.known)).collect_vec();
            for (part, node) in parts.iter().zip(nodes).rev() {
                let ground = Ground::Fact(node);
                branch.queue.push_front(Pending {
                    fact: part.clone(),
                    ground,
                    given: Vec::new(),
                    origin,
                    is_known: false,
                });
            }
            return Ok(());
        }
        let node = match ground {
            Ground::Fact(node) if fact == old && fact != Fact::Truth(false) => node,
            _ => self.record(fact.clone(), ground, &used, &branch.known),
        };
        // A bound that the goal has sharpened takes its place.
        let is_sharpened_by = |entry: &&Entry| {
            let is_same_side =
                matches!((&fact, entry.comparison()), (Fact::Compare(new), Some(old)) if new.side == old.side);
            entry.origin.role == Role::Goal && is_same_side && used.facts.contains(&entry.node)
        };
        if let Some(goal) = branch.literals.iter().find(is_sharpened_by).cloned() {
            origin = Origin::GOAL;
            if goal.slack().is_none() {
                branch.retire(goal.node);
            }
        }
        origin.head = origin.head.map(|head| branch.known.inside(head)).transpose()?.and_then(|head| head.as_atom());
        let entry = Entry { node, fact: fact.clone(), origin };
        match &fact {
            Fact::Truth(_) => return Err(Stop::Closed(node)),
            Fact::Any(_) => branch.clauses.push(entry),
            Fact::Compare(comparison)
                if comparison.signs == Signs::ZERO
                    && let Some(head) = self.head(&comparison.side, origin.head) =>
            {
                branch.known.assume(&fact, node);
                self.add_rule(branch, head, comparison, entry);
            }
            _ => {
                branch.known.assume(&fact, node);
                // A weaker bound on the same side says nothing more.
                if let Fact::Compare(new) = &fact {
                    let is_weaker = |old: &Comparison| {
                        old.side == new.side
                            && entry.slack().is_some()
                            && old.signs.or(Signs::ZERO) == new.signs.or(Signs::ZERO)
                    };
                    branch.literals.retain(|old| {
                        old.origin.role == Role::Goal && !self.shapes.are_plain(old.fact.atoms())
                            || !old.comparison().is_some_and(is_weaker)
                    });
                }
                branch.literals.push(entry);
            }
        }
        Ok(())
    }

    /// The monomial that an equation with this side should replace.
    fn head(&self, side: &Form, wish: Option<AtomId>) -> Option<Monomial> {
        if let Some(atom) = wish.filter(|&atom| self.is_solvable_for(side, atom)) {
            return Some(vec![(atom, 1)]);
        }
        let leading = side.monomials().max_by_key(|monomial| self.shapes.monomial_rank(monomial))?;
        let is_condition = |atom| matches!(*self.atoms.get(atom), Atom::If(..));
        if side.monomials().flatten().any(|factor| factor.1 < 0) || leading.iter().any(|factor| is_condition(factor.0))
        {
            return None;
        }
        if !leading.iter().all(|factor| self.shapes.is_variable(factor.0)) {
            return Some(leading.clone());
        }
        // A variable gives way only to what is plainly an integer too.
        let unit = self.unit_atom(side, &|_| true).filter(|_| self.shapes.are_plain(side.atoms()));
        unit.map(|atom| vec![(atom, 1)]).or_else(|| (!matches!(leading[..], [(_, 1)])).then(|| leading.clone()))
    }

    fn is_solvable_for(&self, side: &Form, atom: AtomId) -> bool {
        slope(side, atom).is_some() && !side.atoms().any(|other| self.shapes.is_inside(atom, other))
    }

    /// The highest atom that passes the test and for which the side can be solved without a division.
    pub(super) fn unit_atom(&self, side: &Form, test: &dyn Fn(AtomId) -> bool) -> Option<AtomId> {
        let is_unit = |atom| slope(side, atom).is_some_and(|c| c.abs().is_one());
        self.shapes
            .descending(side)
            .into_iter()
            .find(|&atom| test(atom) && is_unit(atom) && self.is_solvable_for(side, atom))
    }

    fn add_rule(&mut self, branch: &mut Branch<'a>, head: Monomial, comparison: &Comparison, entry: Entry) {
        let difference = comparison.difference();
        let c = difference.terms().find(|(monomial, _)| **monomial == head).expect("the head is one of the terms").1;
        let value = &Form::monomial(head.clone()) - &difference.scaled(&c.recip());
        // A rule whose own atoms change could lead back to its head.
        if let [(atom, 1)] = head[..] {
            let is_changed =
                |old: &&Entry| old.fact.atoms().into_iter().any(|outer| self.shapes.is_inside(atom, outer));
            branch
                .equations
                .iter()
                .filter(is_changed)
                .cloned()
                .collect_vec()
                .into_iter()
                .for_each(|old| branch.revisit(old));
        }
        branch.known.rules_mut().push(Rewrite { head, value, source: entry.node });
        branch.equations.push(entry);
        branch.has_new_rules = true;
    }
}

/// Whether something in a fact that is known can be simplified.
fn is_stale(fact: &Fact, known: &mut Known) -> Flow<bool> {
    Ok(match fact {
        Fact::Compare(comparison) => known.form(&comparison.side)? != comparison.side,
        Fact::Defined(call, _) => known.inside(*call)?.as_atom() != Some(*call),
        _ => true,
    })
}
