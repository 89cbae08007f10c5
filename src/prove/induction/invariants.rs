//! Guessing the invariants that make an induction go through: polynomial relations between the sequences that the goal
//! rests on, and their residues.

use super::branch::{Branch, Origin, Task};
use super::generalise::{DEEP_WORK, Leaf, QUICK_WORK};
use super::instances::{Occasion, Trigger};
use super::ledger::LemmaId;
use super::numbers::{constant, fraction};
use super::sample::Point;
use super::shapes::Kind;
use super::{Flow, Search, Stop};
use algebra::exact::Rational;
use algebra::exact::sorting::Arranged;
use check::derivation::{Atom, AtomId, Fact, Form, General, Monomial, Substitution, cofactor};
use check::term::Function;
use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

/// So many first values may be irregular.
const IRREGULAR: i64 = 3;
/// So many samples beyond the unknowns confirm a relation.
const SPARE: usize = 8;
const MOST_COLUMNS: usize = 90;
const MOST_FLOORS: usize = 40;
const LONGEST_PERIOD: usize = 24;
/// The most residue classes into which a goal is split for the sake of its recursions.
const MOST_CLASSES: usize = 12;

/// What the goal's sequences are computed from, one step after another.
#[derive(Clone)]
pub struct State {
    sequences: Vec<AtomId>,
    floors: Vec<AtomId>,
}

impl<'a> Search<'a> {
    /// Unfolds the goal at the next values of the counter down to the present one, and sees what is left.
    fn state(&mut self, leaf: &Leaf) -> Flow<State> {
        let key = (leaf.lemma.conclusion.clone(), self.triggers.len());
        if let Some(known) = self.states.get(&key) {
            return Ok(known.clone());
        }
        let (counter, low) = (leaf.counters[0], self.low(leaf));
        let is_late = self.atoms.at_least(&counter.into(), &Form::integer(low + 4 * IRREGULAR))?;
        let mut scratch = self.scratch(&Fact::all([leaf.lemma.hypothesis.clone(), is_late]))?;
        let is_own = |atom: &AtomId| self.shapes.is_sequence(*atom) && self.shapes.is_inside(counter, *atom);
        for (atom, lead) in leaf.atoms.iter().copied().filter(is_own).cartesian_product(0..3) {
            scratch.watched.push(Substitution::new(self.atoms, &[counter], &[&Form::from(counter) + lead]).form(&atom.into())?);
        }
        let triggers = self.triggers.clone();
        self.triggers.retain(|trigger| matches!(trigger.occasion, Occasion::Above(_)));
        // The residue classes are not split, so nothing should wait for that.
        scratch.classes = u64::MAX;
        self.within(QUICK_WORK, |this| {
            while this.advance(&mut scratch, &[Self::expand, Self::watch_branches, Self::unfold_windows, Self::apply_lemmas])? {}
            Ok(())
        });
        self.triggers = triggers;
        let seen = self.view(&mut scratch)?.atoms.into_iter().chain(leaf.atoms.iter().copied()).unique().collect_vec();
        let is_open = |atom: AtomId| ![Task::Unfold, Task::Solve, Task::Recur].into_iter().any(|task| scratch.has_done(task, atom));
        let is_simple = |atom: AtomId| self.shapes.are_plain(self.shapes.of(atom).inner.clone()) && self.shapes.kind(atom) != Some(Kind::Formula);
        let is_state = |atom: &AtomId| self.shapes.is_sequence(*atom) && (leaf.atoms.contains(atom) || is_open(*atom) && is_simple(*atom) && self.shapes.is_inside(counter, *atom));
        let sequences = seen.iter().copied().filter(is_state).arranged_by_key(|&atom| self.shapes.rank(atom)).collect();
        let floors = seen.into_iter().filter(|&atom| self.shapes.argument_of(Function::Floor, atom).is_some()).collect();
        Ok(self.states.entry(key).or_insert(State { sequences, floors }).clone())
    }

    fn watch_branches(&mut self, branch: &mut Branch<'a>, view: &super::tableau::View) -> Flow<bool> {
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

    pub(super) fn low(&self, leaf: &Leaf) -> i64 {
        leaf.least.iter().find(|it| it.0 == leaf.counters[0]).map_or(0, |it| it.1)
    }

    /// The values of a form in the counter alone on its residue classes, if they repeat.
    fn cycle(&mut self, form: &Form, leaf: &Leaf) -> Option<Vec<Rational>> {
        let (first, mut values) = (self.low(leaf) + IRREGULAR, Vec::new());
        for period in 1..=LONGEST_PERIOD {
            while values.len() < 2 * period + SPARE {
                values.push(self.sampler.rational(form, &[(leaf.counters[0], first + values.len() as i64)])?);
            }
            if values.iter().zip(&values[period..]).all(|(a, b)| a == b) {
                return Some((0..period as i64).map(|r| values[(r - first).rem_euclid(period as i64) as usize].clone()).collect());
            }
        }
        None
    }

    fn fractional_part(&self, floor: AtomId) -> Form {
        &self.shapes.argument_of(Function::Floor, floor).expect("it is a floor") - &floor.into()
    }

    /// The least common period of the fractional parts of those of the floors that have a short one.
    fn period(&mut self, floors: &[AtomId], leaf: &Leaf, longest: usize) -> usize {
        let periods = floors.iter().filter_map(|&floor| self.cycle(&self.fractional_part(floor), leaf).map(|cycle| cycle.len())).collect_vec();
        periods.into_iter().fold(1, |common, own| (common..=longest).step_by(common).find(|multiple| multiple % own == 0).unwrap_or(common))
    }

    /// Recursions whose steps depend on the residue of the counter are simpler on each class.
    pub(super) fn split_by_period(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let floors = self.state(leaf)?.floors.into_iter().filter(|&floor| self.shapes.of(floor).is_plain).collect_vec();
        let period = self.period(&floors, leaf, MOST_CLASSES) as u32;
        match (2..=period).find(|prime| period % prime == 0) {
            Some(prime) if branch.classes * u64::from(period) <= 2 * MOST_CLASSES as u64 => self.split_modulo(branch, leaf.counters[0], prime),
            _ => Ok(false),
        }
    }

    /// The guesses as a lemma that starts where they do.
    pub(super) fn conjecture(&mut self, leaf: &Leaf, guesses: Vec<Fact>) -> Flow<General> {
        let (conclusion, counter, low) = (Fact::all(guesses), leaf.counters[0], self.low(leaf));
        let mut start = low + IRREGULAR;
        while start > low {
            let is_here = Fact::all([leaf.lemma.hypothesis.clone(), self.atoms.equal(&counter.into(), &Form::integer(start - 1))?]);
            let least = leaf.least.iter().map(|&(variable, own)| (variable, if variable == counter { start - 1 } else { own })).collect_vec();
            let points = self.sampler.points(&least, &is_here, if least.len() == 1 { 1 } else { 4 });
            if points.iter().any(|point| self.sampler.holds(&conclusion, point) != Some(true)) {
                break;
            }
            start -= 1;
        }
        let hypothesis = Fact::all([leaf.lemma.hypothesis.clone(), self.atoms.at_least(&counter.into(), &Form::integer(start))?]);
        Ok(General { variables: leaf.lemma.variables.clone(), hypothesis, conclusion })
    }

    pub(super) fn late_points(&mut self, leaf: &Leaf, count: usize) -> Vec<Point> {
        let later = |&(variable, low): &(AtomId, i64)| (variable, low + if variable == leaf.counters[0] { IRREGULAR } else { 0 });
        self.sampler.points(&leaf.least.iter().map(later).collect_vec(), &leaf.lemma.hypothesis, count)
    }

    pub(super) fn combination(&self, columns: &[Form], weights: &[Rational]) -> Flow<Form> {
        let parts = columns.iter().zip(weights).filter(|(_, weight)| **weight != 0).map(|(column, weight)| column.times(&constant(weight), self.atoms.work));
        Ok(Form::sum(&parts.try_collect::<_, Vec<_>, _>()?, self.atoms.work)?)
    }

    /// The equations that give some of the monomials in terms of the `known` forms and of lower monomials. `None` if
    /// there are not enough values to tell.
    fn relations(&mut self, leaf: &Leaf, known: &[Form], monomials: &[Form]) -> Flow<Option<Vec<Fact>>> {
        let rank = |form: &Form| form.monomials().next().map(|monomial| self.shapes.monomial_rank(monomial));
        let ascending = monomials.iter().filter(|form| !known.contains(form)).unique().cloned().arranged_by_key(rank);
        let columns = known.iter().cloned().chain(ascending).collect_vec();
        if columns.len() > MOST_COLUMNS {
            return Ok(None);
        }
        let points = self.late_points(leaf, columns.len() + SPARE);
        let rows = self.sampler.table(&columns, &points);
        if rows.len() < columns.len() + 2 {
            return Ok(None);
        }
        let (mut heads, mut facts) = (Vec::new(), Vec::new());
        for (place, weights) in self.sampler.relations(&rows, columns.len()).into_iter().filter(|it| it.0 >= known.len()) {
            let head = columns[place].monomials().next().expect("a column is a monomial");
            if heads.iter().all(|&earlier| cofactor(head, earlier).is_none()) {
                heads.push(head);
                facts.push(self.atoms.equal(&self.combination(&columns, &weights)?, &Form::integer(0))?);
            }
        }
        Ok(Some(facts))
    }

    /// The monomials of the variables up to this degree.
    pub(super) fn monomials(&self, variables: &[AtomId], degree: usize) -> Flow<Vec<Form>> {
        let choices = (0..=degree).flat_map(|count| variables.iter().combinations_with_replacement(count));
        let product = |factors: Vec<&AtomId>| factors.into_iter().try_fold(Form::integer(1), |product, &x| product.times(&x.into(), self.atoms.work));
        Ok(choices.map(product).try_collect()?)
    }

    pub(super) fn products(&self, left: &[Form], right: &[Form]) -> Flow<Vec<Form>> {
        Ok(left.iter().cartesian_product(right).map(|(a, b)| a.times(b, self.atoms.work)).try_collect()?)
    }

    /// The relations of the given degree between the sequences of the state and the goal's own monomials.
    fn likely_relations(&mut self, leaf: &Leaf, degree: usize) -> Flow<Vec<Fact>> {
        let (state, counter, variables) = (self.state(leaf)?, leaf.counters[0], &leaf.lemma.variables);
        let sides = leaf.lemma.conclusion.literals().into_iter().filter_map(|it| if let Fact::Compare(it) = it { Some(it.side.clone()) } else { None });
        let inner = leaf.atoms.iter().filter(|&&atom| !self.shapes.is_sequence(atom)).flat_map(|&atom| self.atoms.get(atom).arguments().into_iter().cloned().collect_vec());
        let mut own = Vec::new();
        for form in sides.chain(inner) {
            let kept = |monomial: &Monomial| {
                monomial.iter().copied().filter(|factor| self.shapes.is_sequence(factor.0) || self.shapes.is_variable(factor.0)).collect_vec()
            };
            own.extend(form.monomials().map(kept).filter(|monomial| monomial.iter().all(|factor| factor.1 > 0)).map(Form::monomial));
        }
        let (plain, own): (Vec<_>, Vec<_>) = own.into_iter().partition(|form| self.shapes.are_plain(form.atoms()));
        let floors = leaf.atoms.iter().copied().filter(|atom| state.floors.contains(atom)).collect_vec();
        let period = self.period(&floors, leaf, LONGEST_PERIOD);
        let mut classes = Vec::new();
        for r in 1..period {
            classes.push(self.by_residue(counter, &(0..period).map(|other| Form::integer(u8::from(other == r))).collect_vec())?);
        }
        // A sequence that soon outgrows the samples would leave none for the others.
        let far = self.late_points(leaf, 12).pop().unwrap_or_default();
        let sequences = state.sequences.into_iter().filter(|&atom| leaf.atoms.contains(&atom) || self.sampler.rational(&atom.into(), &far).is_some()).collect_vec();
        let base = self.monomials(&sequences, degree)?.split_off(1);
        // The quotient of two sequences may settle down, as in a continued fraction.
        let mut quotients = Vec::new();
        for &floor in state.floors.iter().take(MOST_FLOORS) {
            let inner = self.shapes.of(floor).inner.clone();
            if inner.iter().any(|&atom| matches!(*self.atoms.get(atom), Atom::Inverse(_))) && !inner.iter().any(|atom| state.floors.contains(atom)) {
                quotients.extend(self.periodicity(&floor.into(), leaf)?);
            }
        }
        let (highest, multiplier) = if variables.len() == 1 { (4, 2) } else { (2, 1) };
        for (highest, multiplier) in [(highest, multiplier), (highest, 1), (2, 0), (0, 0)].into_iter().skip(2 * (degree - 1)) {
            let known = self.monomials(variables, highest)?.into_iter().chain(plain.clone()).chain(classes.clone()).unique().collect_vec();
            let monomials = [self.products(&base, &self.monomials(variables, multiplier)?)?, own.clone()].concat();
            if let Some(facts) = self.relations(leaf, &known, &monomials)? {
                return Ok([quotients, facts].concat());
            }
        }
        Ok(quotients)
    }

    /// The goal with a new variable for the counter wherever that counts steps, if it is also a parameter of a call.
    /// That makes no true statement, but its sequences may have relations for all values of both.
    fn separated(&mut self, leaf: &Leaf) -> Flow<Option<Leaf>> {
        let counter = leaf.counters[0];
        let steps = self.atoms.id(Atom::Variable(self.fresh("k", &leaf.lemma.variables)))?;
        let (mut renaming, mut atoms, mut has_parameter) = (Substitution::new(self.atoms, &[counter], &[steps.into()]), Vec::new(), false);
        for &atom in leaf.atoms.iter().filter(|&&atom| self.shapes.is_sequence(atom)) {
            let Some((name, callee, mut arguments)) = self.shapes.call(atom) else {
                atoms.extend(renaming.form(&atom.into())?.as_atom());
                continue;
            };
            for (place, argument) in arguments.iter_mut().enumerate() {
                if callee.moving.first() == Some(&place) {
                    *argument = renaming.form(argument)?;
                } else {
                    has_parameter |= self.shapes.mentions(argument, counter);
                }
            }
            atoms.push(self.atoms.id(Atom::Call(name, arguments))?);
        }
        let hypothesis = Fact::all([leaf.lemma.hypothesis.clone(), self.atoms.at_least(&steps.into(), &Form::integer(0))?]);
        let conclusion = Fact::all(atoms.iter().filter(|&&atom| self.shapes.kind(atom).is_some()).map(|&call| Fact::Defined(call, true)));
        let lemma = General { variables: [&leaf.lemma.variables[..], &[steps]].concat(), hypothesis, conclusion };
        Ok(has_parameter.then(|| Leaf { lemma, counters: vec![steps], least: [&leaf.least[..], &[(steps, 0)]].concat(), atoms: self.shapes.deep(atoms), inductions: 0 }))
    }

    /// The relations of this degree as a lemma, unless they are none or say no more than the goal.
    fn stronger(&mut self, leaf: &Leaf, degree: usize) -> Option<General> {
        let lemma = self.within(2 * QUICK_WORK, |this| this.likely_relations(leaf, degree).and_then(|guesses| this.conjecture(leaf, guesses)))?;
        (lemma.conclusion != Fact::Truth(true) && lemma.conclusion != leaf.lemma.conclusion).then_some(lemma)
    }

    pub(super) fn strengthen_linearly(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        if let Some(lemma) = self.stronger(leaf, 1).filter(|lemma| branch.tries("lemma", vec![lemma.conclusion.clone(), Fact::Truth(self.triggers.is_empty())])) {
            let proved = self.prove_most(&lemma, 0, &self.plan(leaf, leaf.counters[0], 1), 2 * QUICK_WORK);
            if self.use_lemma(branch, proved)? {
                // The floors of the goal are best settled for all residue classes at once, before it is split.
                let has_classes = self.shapes.deep(lemma.conclusion.atoms()).into_iter().any(|atom| matches!(*self.atoms.get(atom), Atom::If(..)));
                if has_classes {
                    self.find_congruences(branch, leaf)?;
                }
                return Ok(true);
            }
        }
        let Some(wider) = self.separated(leaf)? else { return Ok(false) };
        let Some(lemma) = self.stronger(&wider, 1).filter(|lemma| branch.tries("lemma", vec![lemma.conclusion.clone()])) else { return Ok(false) };
        let Some(proved) = self.prove_most(&lemma, 0, &self.plan(&wider, wider.counters[0], 1), 2 * QUICK_WORK) else { return Ok(false) };
        let values = leaf.lemma.variables.iter().chain([&leaf.counters[0]]).map(|&variable| variable.into()).collect();
        self.add_instance(branch, proved, values, Origin::HELPER).map(|()| true)
    }

    pub(super) fn strengthen_deeply(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let lemma = self.stronger(leaf, 1).filter(|lemma| branch.tries("deep lemma", vec![lemma.conclusion.clone()]));
        let proved = lemma.and_then(|lemma| self.prove_deeply(&lemma, leaf));
        self.use_lemma(branch, proved)
    }

    pub(super) fn strengthen_quadratically(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let lemma = self.stronger(leaf, 2).filter(|lemma| branch.tries("products", vec![lemma.conclusion.clone()]));
        let proved = lemma.and_then(|lemma| self.prove_most(&lemma, 0, &self.plan(leaf, leaf.counters[0], 1), DEEP_WORK));
        self.use_lemma(branch, proved)
    }

    /// That the form takes these values on the residue classes of the counter, if they repeat.
    fn periodicity(&mut self, form: &Form, leaf: &Leaf) -> Flow<Option<Fact>> {
        let Some(cycle) = self.cycle(form, leaf) else { return Ok(None) };
        Ok(Some(self.atoms.equal(form, &self.by_residue(leaf.counters[0], &cycle.iter().map(constant).collect_vec())?)?))
    }

    /// The residues of the state modulo what its floors divide by, and with them the floors of the goal.
    fn prove_congruences(&mut self, leaf: &Leaf) -> Flow<LemmaId> {
        let (state, mut modulus, mut powers, mut floors) = (self.state(leaf)?, BigInt::one(), Vec::new(), Vec::new());
        for floor in state.floors.iter().copied().filter(|&floor| !self.shapes.of(floor).is_plain).take(MOST_FLOORS).collect_vec() {
            let part = self.fractional_part(floor);
            let Some(guess) = self.periodicity(&part, leaf)? else { continue };
            modulus *= BigRational::new(part.denominator().clone(), modulus.clone()).numer();
            floors.extend(leaf.atoms.contains(&floor).then_some(guess));
            // A product of powers often has a shorter period than its factors.
            let power = |monomial: &Monomial| monomial.iter().copied().filter(|factor| matches!(*self.atoms.get(factor.0), Atom::Exponential(..))).collect_vec();
            powers.extend(part.monomials().map(power).filter(|power| !power.is_empty() && leaf.atoms.contains(&floor)).map(Form::monomial));
        }
        let modulus = modulus.to_i64().filter(|&modulus| modulus > 1).ok_or(Stop::Failed)?;
        let is_kept = |atom: &AtomId| !matches!(*self.atoms.get(*atom), Atom::Exponential(..)) || leaf.atoms.iter().any(|&other| self.shapes.kind(other).is_some());
        let sequences = state.sequences.into_iter().filter(is_kept).map(Form::from).collect_vec();
        let mut guesses = Vec::new();
        for x in powers.into_iter().chain(sequences).unique() {
            let residue = &x - &self.atoms.floor(&x.scaled(&fraction(1, modulus)))?.scaled(&fraction(modulus, 1));
            guesses.extend(self.periodicity(&residue, leaf)?);
        }
        let lemma = self.conjecture(leaf, [guesses, floors].concat())?;
        self.prove_most(&lemma, 0, &self.plan(leaf, leaf.counters[0], 1), DEEP_WORK / 2).ok_or(Stop::Failed)
    }

    pub(super) fn find_congruences(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let Some(lemma) = self.within(DEEP_WORK, |this| this.prove_congruences(leaf)) else { return Ok(false) };
        let calls = self.patterns(&self.ledger.lemmas[lemma].0).into_iter().filter(|&atom| self.shapes.kind(atom).is_some());
        // Where the steps of a recursion have floors, later inductions need the residues too.
        let triggers = calls.map(|pattern| Trigger { lemma, pattern, occasion: Occasion::Lowest }).collect_vec();
        if self.state(leaf)?.floors.iter().any(|floor| !leaf.atoms.contains(floor) && !self.shapes.of(*floor).is_plain) {
            self.triggers.extend(triggers);
        }
        self.use_lemma(branch, Some(lemma))
    }

    /// The floor of a root in the goal may be a polynomial.
    pub(super) fn solve_floor_of_root(&mut self, branch: &mut Branch<'a>, floor: AtomId) -> Flow<bool> {
        let [counter] = self.shapes.variables([floor])[..] else { return Ok(false) };
        let Some(low) = self.least(branch, &counter.into())? else { return Ok(false) };
        let hypothesis = self.atoms.at_least(&counter.into(), &Form::integer(low))?;
        let lemma = General { variables: vec![counter], hypothesis, conclusion: Fact::Truth(true) };
        let leaf = Leaf { lemma, counters: vec![counter], least: vec![(counter, low)], atoms: Vec::new(), inductions: 0 };
        let guesses = self.relations(&leaf, &self.monomials(&[counter], 3)?, &[floor.into()])?.unwrap_or_default();
        let lemma = self.conjecture(&leaf, guesses)?;
        if lemma.conclusion == Fact::Truth(true) || branch.frame.induction.as_ref().is_some_and(|(_, measure)| measure.is_empty()) {
            return Ok(false);
        }
        let proved = self.within(QUICK_WORK, |this| this.prove_lemma(&lemma, &super::lemmas::Plan::default()));
        self.use_lemma(branch, proved)
    }
}
