//! Floors whose fractional parts repeat, and the congruences that show it.

use super::branch::Branch;
use super::generalise::{DEEP_WORK, Leaf};
use super::instances::{Occasion, Trigger};
use super::invariants::{IRREGULAR, MOST_FLOORS, SPARE};
use super::ledger::LemmaId;
use super::numbers::{constant, fraction};
use super::{Flow, Search, Stop};
use algebra::exact::Rational;
use check::derivation::{Atom, AtomId, Fact, Form, Monomial};
use check::term::Function;
use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

pub const LONGEST_PERIOD: usize = 24;
/// The most residue classes into which a goal is split for the sake of its recursions.
const MOST_CLASSES: usize = 12;

impl<'a> Search<'a> {
    /// The values of a form in the counter alone on its residue classes, if they repeat.
    fn cycle(&mut self, form: &Form, leaf: &Leaf) -> Option<Vec<Rational>> {
        let (first, mut values) = (self.low(leaf) + IRREGULAR, Vec::new());
        for period in 1..=LONGEST_PERIOD {
            while values.len() < 2 * period + SPARE {
                values.push(self.sampler.rational(form, &[(leaf.counters[0], first + values.len() as i64)])?);
            }
            if values.iter().zip(&values[period..]).all(|(a, b)| a == b) {
                return Some(
                    (0..period as i64)
                        .map(|r| values[(r - first).rem_euclid(period as i64) as usize].clone())
                        .collect(),
                );
            }
        }
        None
    }

    fn fractional_part(&self, floor: AtomId) -> Form {
        &self.shapes.argument_of(Function::Floor, floor).expect("it is a floor") - &floor.into()
    }

    /// The least common period of the fractional parts of those of the floors that have a short one.
    pub(super) fn period(&mut self, floors: &[AtomId], leaf: &Leaf, longest: usize) -> usize {
        let periods = floors
            .iter()
            .filter_map(|&floor| self.cycle(&self.fractional_part(floor), leaf).map(|cycle| cycle.len()))
            .collect_vec();
        periods.into_iter().fold(1, |common, own| {
            (common..=longest).step_by(common).find(|multiple| multiple % own == 0).unwrap_or(common)
        })
    }

    /// Recursions whose steps depend on the residue of the counter are simpler on each class.
    pub(super) fn split_by_period(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let floors = self.state(leaf)?.floors.into_iter().filter(|&floor| self.shapes.of(floor).is_plain).collect_vec();
        let period = self.period(&floors, leaf, MOST_CLASSES) as u32;
        match (2..=period).find(|prime| period.is_multiple_of(*prime)) {
            Some(prime) if branch.classes * u64::from(period) <= 2 * MOST_CLASSES as u64 => {
                self.split_modulo(branch, leaf.counters[0], prime)
            }
            _ => Ok(false),
        }
    }

    /// That the form takes these values on the residue classes of the counter, if they repeat.
    pub(super) fn periodicity(&mut self, form: &Form, leaf: &Leaf) -> Flow<Option<Fact>> {
        let Some(cycle) = self.cycle(form, leaf) else { return Ok(None) };
        Ok(Some(
            self.atoms.equal(form, &self.by_residue(leaf.counters[0], &cycle.iter().map(constant).collect_vec())?)?,
        ))
    }

    /// The residues of the state modulo what its floors divide by, and with them the floors of the goal.
    fn prove_congruences(&mut self, leaf: &Leaf) -> Flow<LemmaId> {
        let (state, mut modulus, mut powers, mut floors) = (self.state(leaf)?, BigInt::one(), Vec::new(), Vec::new());
        for floor in state
            .floors
            .iter()
            .copied()
            .filter(|&floor| !self.shapes.of(floor).is_plain)
            .take(MOST_FLOORS)
            .collect_vec()
        {
            let part = self.fractional_part(floor);
            let Some(guess) = self.periodicity(&part, leaf)? else { continue };
            modulus *= BigRational::new(part.denominator().clone(), modulus.clone()).numer();
            floors.extend(leaf.atoms.contains(&floor).then_some(guess));
            // A product of powers often has a shorter period than its factors.
            let power = |monomial: &Monomial| {
                monomial
                    .iter()
                    .copied()
                    .filter(|factor| matches!(*self.atoms.get(factor.0), Atom::Exponential(..)))
                    .collect_vec()
            };
            powers.extend(
                part.monomials()
                    .map(power)
                    .filter(|power| !power.is_empty() && leaf.atoms.contains(&floor))
                    .map(Form::monomial),
            );
        }
        let modulus = modulus.to_i64().filter(|&modulus| modulus > 1).ok_or(Stop::Failed)?;
        let is_kept = |atom: &AtomId| {
            !matches!(*self.atoms.get(*atom), Atom::Exponential(..))
                || leaf.atoms.iter().any(|&other| self.shapes.kind(other).is_some())
        };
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
        let calls =
            self.patterns(&self.ledger.lemmas[lemma].0).into_iter().filter(|&atom| self.shapes.kind(atom).is_some());
        // Where the steps of a recursion have floors, later inductions need the residues too.
        let triggers = calls.map(|pattern| Trigger { lemma, pattern, occasion: Occasion::Lowest }).collect_vec();
        if self.state(leaf)?.floors.iter().any(|floor| !leaf.atoms.contains(floor) && !self.shapes.of(*floor).is_plain)
        {
            self.triggers.extend(triggers);
        }
        self.use_lemma(branch, Some(lemma))
    }
}
