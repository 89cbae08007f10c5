//! The ways to split a branch into cases.

use super::branch::{Branch, Entry, Origin, Role, Task};
use super::ledger::Ground;
use super::numbers::fraction;
use super::polynomials::is_linear;
use super::tableau::View;
use super::{Flow, Search};
use check::certificate::derivation::Law;
use check::derivation::{Atom, AtomId, Fact, Form, Known, Signs};
use check::term::{Function, Identifier};
use itertools::Itertools;
use num_traits::{One, Zero};

/// The values of a variable that are gone through one by one: if it is the only one, and among others.
pub const LONGEST_RANGE: i64 = 400;
pub const LONGEST_RANGE_AMONG_OTHERS: i64 = 12;
/// The residue classes of the variables that are told apart, and the largest prime in their modulus.
const MOST_CLASSES: u64 = 720;
const LARGEST_PRIME: u32 = 47;
/// The largest prime for the residues of anything but a variable.
const LARGEST_PRIME_FOR_TERMS: u32 = 7;
/// So many cases on anything but variables are nested.
const MOST_SPLITS: u32 = 14;
const MOST_ORDERED: usize = 4;

impl<'a> Search<'a> {
    /// The variables of the view that no equation has replaced.
    pub(super) fn free_variables(&self, branch: &Branch, view: &View) -> Vec<AtomId> {
        view.atoms.iter().copied().filter(|&atom| self.shapes.is_variable(atom) && !branch.is_replaced(atom)).collect()
    }

    pub(super) fn enumerate_short_range(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let variables = self.free_variables(branch, view);
        let longest = if variables.len() == 1 { LONGEST_RANGE + 20 } else { LONGEST_RANGE_AMONG_OTHERS };
        for variable in variables.into_iter().map(Form::from) {
            if let (Some(low), Some(negated_high)) = (self.least(branch, &variable)?, self.least(branch, &-&variable)?)
                && (1..=longest).contains(&(-negated_high - low))
            {
                return self.case(branch, &self.atoms.equal(&variable, &Form::integer(low))?, Origin::HELPER);
            }
        }
        Ok(false)
    }

    /// Introduces a variable for the floor of the form.
    pub(super) fn name(&mut self, branch: &mut Branch<'a>, form: &Form) -> Flow<Form> {
        let name = Identifier::fresh(&format!("q{}", self.ledger.names.len() + 1), |name| self.is_taken(name));
        let (variable, floor) = (self.atoms.id(Atom::Variable(name))?, self.atoms.floor(form)?);
        self.shapes.introduced.borrow_mut().insert(variable);
        // It rests on nothing, so that it stays in scope wherever the variable is used.
        let fact = Known::new(self.atoms).fact(&self.atoms.equal(&variable.into(), &floor)?)?;
        let node = self.ledger.bare(fact.clone(), Ground::Name(variable, form.clone()));
        self.ledger.names.insert(variable, node);
        branch.add(fact, Ground::Fact(node), Origin { head: floor.as_atom(), ..Origin::HELPER });
        Ok(variable.into())
    }

    /// Writes an integer as `modulus·q + r`, with a case for each r.
    pub(super) fn split_modulo(&mut self, branch: &mut Branch<'a>, atom: AtomId, modulus: u32) -> Flow<bool> {
        let share = Form::from(atom).scaled(&fraction(1, modulus.into()));
        let remainder = &Form::from(atom) - &self.name(branch, &share)?.scaled(&fraction(modulus.into(), 1));
        self.add_law(branch, Law::FloorBounds, vec![share], Origin::HELPER)?;
        branch.classes *= u64::from(modulus);
        for r in 0..modulus - 1 {
            self.saturate(branch)?;
            self.case(branch, &self.atoms.equal(&remainder, &Form::integer(r))?, Origin::HELPER)?;
        }
        Ok(true)
    }

    /// An atom under the floor that passes the test, and the least prime in a denominator that it stands over.
    fn divided_atom(&self, floor: AtomId, largest: u32, test: &mut dyn FnMut(AtomId) -> bool) -> Option<(AtomId, u32)> {
        let argument = self.shapes.argument_of(Function::Floor, floor)?;
        let mut choices = Vec::new();
        for (monomial, c) in argument.terms().filter(|(_, c)| !c.denom().is_one()) {
            let prime = (2..=largest).find(|&p| (c.denom() % p).is_zero());
            choices
                .extend(monomial.iter().filter(|factor| test(factor.0)).filter_map(|factor| Some((factor.0, prime?))));
        }
        choices.into_iter().min_by_key(|&(atom, prime)| (prime, self.shapes.rank(atom)))
    }

    /// The comparisons that conditions and guards wait for.
    fn open_comparisons(&self, branch: &Branch, view: &View) -> Vec<Fact> {
        let mut open = Vec::new();
        for entry in branch.clauses.iter().filter(|entry| entry.origin.role != Role::Passive) {
            let Fact::Any(parts) = &entry.fact else { continue };
            let count = parts.len() - usize::from(!matches!(parts.last(), Some(Fact::All(_))));
            open.extend(parts[..count].iter().flat_map(Fact::literals).cloned());
        }
        self.conditions(view).into_iter().chain(open).filter(|literal| matches!(literal, Fact::Compare(_))).collect()
    }

    fn conditions(&self, view: &View) -> Vec<Fact> {
        let condition = |&atom: &AtomId| match &*self.atoms.get(atom) {
            Atom::If(condition, ..) => condition.literals().first().map(|&literal| literal.clone()),
            _ => None,
        };
        view.atoms.iter().filter_map(condition).collect()
    }

    /// Splits on a comparison of variables. The larger case comes first, since it is the likelier to fail.
    pub(super) fn split_on(&mut self, branch: &mut Branch<'a>, literal: &Fact) -> Flow<bool> {
        let is_small = matches!(literal, Fact::Compare(it) if !it.signs.has(Signs::POSITIVE));
        self.case(branch, &if is_small { self.atoms.not(literal)? } else { literal.clone() }, Origin::HELPER)
    }

    pub(super) fn split_on_variables(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let open = self
            .open_comparisons(branch, view)
            .into_iter()
            .filter(|it| self.shapes.are_plain(it.atoms()))
            .collect_vec();
        if let Some(simple) = open.iter().find(|it| it.atoms().into_iter().all(|atom| self.shapes.is_variable(atom))) {
            return self.split_on(branch, simple);
        }
        for &floor in view.atoms.iter().filter(|&&atom| self.shapes.of(atom).is_plain) {
            if let Some((variable, prime)) =
                self.divided_atom(floor, LARGEST_PRIME, &mut |atom| self.shapes.is_variable(atom))
                && branch.classes * u64::from(prime) <= MOST_CLASSES
            {
                return self.split_modulo(branch, variable, prime);
            }
        }
        open.first().map_or(Ok(false), |literal| self.split_on(branch, literal))
    }

    pub(super) fn may_split(branch: &mut Branch) -> bool {
        branch.splits += 1;
        branch.splits <= MOST_SPLITS
    }

    /// Proves the parts of a lemma one by one, and notes the one that fails.
    pub(super) fn split_conclusion(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let frame = branch.frame.clone();
        let Some((lemma, _)) = &frame.induction else { return Ok(false) };
        if lemma.conclusion.conjuncts().len() < 2 || !branch.tries("parts", Vec::new()) {
            return Ok(false);
        }
        for (place, part) in lemma.conclusion.conjuncts().iter().enumerate() {
            self.saturate(branch)?;
            if branch.known.fact(part)? != Fact::Truth(true) {
                let outcome = self.case(branch, &self.atoms.not(part)?, Origin::GOAL);
                self.failed_part = Some(place);
                outcome?;
                self.failed_part = None;
            }
        }
        Ok(true)
    }

    pub(super) fn split_on_conditions(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        match self.conditions(view).first() {
            Some(condition) if Self::may_split(branch) => self.split_on(branch, condition),
            _ => Ok(false),
        }
    }

    pub(super) fn split_clauses(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        // That a call is undefined leads nowhere, unless the goal says so.
        let choice = |entry: &Entry| match (&entry.fact, entry.origin.role) {
            (Fact::Any(parts), Role::Goal) => Some((parts[0].clone(), Role::Goal)),
            (Fact::Any(parts), Role::Helper) if !matches!(parts[0], Fact::Defined(..)) => {
                Some((parts[0].clone(), Role::Helper))
            }
            _ => None,
        };
        let undefined = |entry: &Entry| match &entry.fact {
            Fact::Any(parts)
                if parts.iter().all(|part| !matches!(part, Fact::Defined(_, true)))
                    && !matches!(parts.last(), Some(Fact::Compare(it)) if it.signs == Signs::ZERO)
                    && entry.origin.role == Role::Helper =>
            {
                Some((parts[0].clone(), Role::Goal))
            }
            _ => None,
        };
        let chosen = branch.clauses.iter().filter_map(choice).min_by_key(|(_, role)| *role == Role::Goal);
        match chosen.or_else(|| branch.clauses.iter().find_map(undefined)) {
            Some((part, Role::Goal)) => self.case(branch, &part, Origin::GOAL),
            Some((part, _)) if Self::may_split(branch) => self.case(branch, &self.atoms.not(&part)?, Origin::HELPER),
            _ => Ok(false),
        }
    }

    /// The guards of what is known about an atom of the goal, such as where a binomial vanishes.
    pub(super) fn split_on_passive_guards(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let goal = self.shapes.deep(
            branch.entries().filter(|entry| entry.origin.role == Role::Goal).flat_map(|entry| entry.fact.atoms()),
        );
        let guard = |entry: &Entry| {
            let literals = entry.fact.literals();
            let (last, guards) = literals.split_last()?;
            let is_relevant = last.atoms().iter().any(|atom| goal.contains(atom) && !self.shapes.of(*atom).is_plain);
            guards.iter().find(|it| is_relevant && self.shapes.are_plain(it.atoms())).map(|&it| it.clone())
        };
        match branch.clauses.iter().filter(|entry| entry.origin.role == Role::Passive).find_map(guard) {
            Some(guard) if Self::may_split(branch) => self.case(branch, &self.atoms.not(&guard)?, Origin::HELPER),
            _ => Ok(false),
        }
    }

    pub(super) fn split_on_residues(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let goal =
            branch.entries().filter(|entry| entry.origin.role == Role::Goal).flat_map(|entry| entry.fact.atoms());
        for floor in self.shapes.deep(goal).into_iter().filter(|atom| view.atoms.contains(atom)) {
            let mut is_whole = |atom: AtomId| {
                self.atoms.whole(&atom.into()).and_then(|it| branch.known.fact(&it)) == Ok(Fact::Truth(true))
            };
            if let Some((atom, prime)) = self.divided_atom(floor, LARGEST_PRIME_FOR_TERMS, &mut is_whole)
                && branch.classes * u64::from(prime) <= MOST_CLASSES
                && Self::may_split(branch)
            {
                return self.split_modulo(branch, atom, prime);
            }
        }
        Ok(false)
    }

    /// An equation may be proved as two inequalities.
    pub(super) fn split_unequal(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let is_bounded = |atom: &AtomId| {
            branch.literals.iter().any(|entry| entry.slack().is_some() && entry.fact.atoms().contains(atom))
        };
        let unequal = branch.literals.iter().filter_map(Entry::comparison).find(|it| {
            it.signs == Signs::NONZERO
                && it
                    .side
                    .atoms()
                    .all(|atom| is_bounded(&atom) || !self.shapes.is_sequence(atom) || self.shapes.kind(atom).is_none())
        });
        let Some(unequal) = unequal.cloned() else { return Ok(false) };
        let is_this = |entry: &Entry| entry.comparison() == Some(&unequal);
        branch.literals.retain(|entry| !is_this(entry));
        if !Self::may_split(branch) {
            return Ok(false);
        }
        self.case(branch, &self.atoms.compare(&unequal.difference(), Signs::POSITIVE)?, Origin::GOAL)?;
        branch.queue.iter_mut().for_each(|pending| pending.origin = Origin::GOAL);
        Ok(true)
    }

    /// An inequality in several variables is often plain once they are in order.
    pub(super) fn split_on_order(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let goals = branch.literals.iter().filter(|entry| entry.origin.role == Role::Goal).filter_map(Entry::slack);
        let variables = goals.filter(|(slack, _)| !is_linear(slack)).flat_map(|(slack, _)| slack.atoms().collect_vec());
        let variables = variables.filter(|&atom| self.shapes.is_variable(atom)).unique().collect_vec();
        for (&a, &b) in variables.iter().tuple_combinations().filter(|_| variables.len() <= MOST_ORDERED) {
            let gap = &Form::from(a) - &b.into();
            if branch.known.signs(&gap)?.has(Signs::NONZERO) {
                return self.case(branch, &self.atoms.compare(&gap, Signs::NON_NEGATIVE)?, Origin::HELPER);
            }
        }
        Ok(false)
    }

    /// A square is 0 or 1 modulo 4, which sharpens what is known of the floor of a root.
    pub(super) fn split_on_parity_of_roots(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for &atom in &view.atoms {
            if self.is_floor_of_root(atom)
                && !branch.is_replaced(atom)
                && branch.begins(Task::Residues, atom)
                && Self::may_split(branch)
            {
                return self.split_modulo(branch, atom, 2);
            }
        }
        Ok(false)
    }

    /// From `x − m·⌊x/m⌋ = r`, goes over to `x = m·q + r`, which other floors of x can use.
    pub(super) fn name_quotients(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        let is_floor = |atom: AtomId| self.shapes.argument_of(Function::Floor, atom).is_some();
        let floors = view.atoms.iter().copied().filter(|&atom| is_floor(atom)).collect_vec();
        for (entry, rule) in branch.equations.clone().iter().zip(branch.known.rules().to_vec()) {
            let ([(head, 1)], Some(comparison)) = (&rule.head[..], entry.comparison()) else { continue };
            if rule.value.denominator().is_one() || self.atoms.grain(*head).is_none() {
                continue;
            }
            let is_used = |atom| {
                atom != *head && floors.iter().any(|&floor| floor != *head && self.shapes.is_inside(atom, floor))
            };
            let units = comparison.side.terms().filter(|(monomial, c)| {
                c.numer().magnitude().is_one() && monomial.iter().all(|factor| is_used(factor.0))
            });
            let Some((unit, _)) = units.max_by_key(|(monomial, _)| self.shapes.monomial_rank(monomial)) else {
                continue;
            };
            let unit = Form::monomial(unit.clone()).as_atom();
            let (entry, head) = (entry.clone(), *head);
            if branch.begins(Task::Residues, head) {
                branch.retire(entry.node);
                self.name(branch, &head.into())?;
                branch.revisit(Entry { origin: Origin { head: unit, ..entry.origin }, ..entry });
                return Ok(true);
            }
        }
        Ok(false)
    }
}
