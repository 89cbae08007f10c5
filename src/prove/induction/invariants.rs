//! Guessing the invariants that make an induction go through: polynomial relations between the sequences of the state.

use super::branch::{Branch, Origin};
use super::congruences::LONGEST_PERIOD;
use super::generalise::{DEEP_WORK, Leaf, QUICK_WORK};
use super::lemmas::Plan;
use super::numbers::constant;
use super::sample::Point;
use super::{Flow, Search};
use algebra::exact::Rational;
use algebra::exact::sorting::Arranged;
use check::derivation::{Atom, AtomId, Fact, Form, General, Monomial, Substitution, cofactor};
use itertools::Itertools;

/// So many first values may be irregular.
pub const IRREGULAR: i64 = 3;
/// So many samples beyond the unknowns confirm a relation.
pub const SPARE: usize = 8;
pub const MOST_FLOORS: usize = 40;
const MOST_COLUMNS: usize = 90;

impl<'a> Search<'a> {
    pub(super) fn low(&self, leaf: &Leaf) -> i64 {
        leaf.least.iter().find(|it| it.0 == leaf.counters[0]).map_or(0, |it| it.1)
    }

    /// The guesses as a lemma that starts where they do.
    pub(super) fn conjecture(&mut self, leaf: &Leaf, guesses: Vec<Fact>) -> Flow<General> {
        let (conclusion, counter, low) = (Fact::all(guesses), leaf.counters[0], self.low(leaf));
        let mut start = low + IRREGULAR;
        while start > low {
            let is_here = Fact::all([
                leaf.lemma.hypothesis.clone(),
                self.atoms.equal(&counter.into(), &Form::integer(start - 1))?,
            ]);
            let least = leaf
                .least
                .iter()
                .map(|&(variable, own)| (variable, if variable == counter { start - 1 } else { own }))
                .collect_vec();
            let points = self.sampler.points(&least, &is_here, if least.len() == 1 { 1 } else { 4 });
            if points.iter().any(|point| self.sampler.holds(&conclusion, point) != Some(true)) {
                break;
            }
            start -= 1;
        }
        let hypothesis =
            Fact::all([leaf.lemma.hypothesis.clone(), self.atoms.at_least(&counter.into(), &Form::integer(start))?]);
        Ok(General { variables: leaf.lemma.variables.clone(), hypothesis, conclusion })
    }

    pub(super) fn late_points(&mut self, leaf: &Leaf, count: usize) -> Vec<Point> {
        let later = |&(variable, low): &(AtomId, i64)| {
            (variable, low + if variable == leaf.counters[0] { IRREGULAR } else { 0 })
        };
        self.sampler.points(&leaf.least.iter().map(later).collect_vec(), &leaf.lemma.hypothesis, count)
    }

    pub(super) fn combination(&self, columns: &[Form], weights: &[Rational]) -> Flow<Form> {
        let parts = columns
            .iter()
            .zip(weights)
            .filter(|(_, weight)| **weight != 0)
            .map(|(column, weight)| column.times(&constant(weight), self.atoms.work));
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
        for (place, weights) in
            self.sampler.relations(&rows, columns.len()).into_iter().filter(|it| it.0 >= known.len())
        {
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
        let product = |factors: Vec<&AtomId>| {
            factors.into_iter().try_fold(Form::integer(1), |product, &x| product.times(&x.into(), self.atoms.work))
        };
        Ok(choices.map(product).try_collect()?)
    }

    pub(super) fn products(&self, left: &[Form], right: &[Form]) -> Flow<Vec<Form>> {
        Ok(left.iter().cartesian_product(right).map(|(a, b)| a.times(b, self.atoms.work)).try_collect()?)
    }

    /// The relations of the given degree between the sequences of the state and the goal's own monomials.
    fn likely_relations(&mut self, leaf: &Leaf, degree: usize) -> Flow<Vec<Fact>> {
        let (state, counter, variables) = (self.state(leaf)?, leaf.counters[0], &leaf.lemma.variables);
        let sides = leaf
            .lemma
            .conclusion
            .literals()
            .into_iter()
            .filter_map(|it| if let Fact::Compare(it) = it { Some(it.side.clone()) } else { None });
        let inner = leaf
            .atoms
            .iter()
            .filter(|&&atom| !self.shapes.is_sequence(atom))
            .flat_map(|&atom| self.atoms.get(atom).arguments().into_iter().cloned().collect_vec());
        let mut own = Vec::new();
        for form in sides.chain(inner) {
            let kept = |monomial: &Monomial| {
                monomial
                    .iter()
                    .copied()
                    .filter(|factor| self.shapes.is_sequence(factor.0) || self.shapes.is_variable(factor.0))
                    .collect_vec()
            };
            own.extend(
                form.monomials()
                    .map(kept)
                    .filter(|monomial| monomial.iter().all(|factor| factor.1 > 0))
                    .map(Form::monomial),
            );
        }
        let (plain, own): (Vec<_>, Vec<_>) = own.into_iter().partition(|form| self.shapes.are_plain(form.atoms()));
        let floors = leaf.atoms.iter().copied().filter(|atom| state.floors.contains(atom)).collect_vec();
        let period = self.period(&floors, leaf, LONGEST_PERIOD);
        let mut classes = Vec::new();
        for r in 1..period {
            classes.push(
                self.by_residue(counter, &(0..period).map(|other| Form::integer(u8::from(other == r))).collect_vec())?,
            );
        }
        // A sequence that soon outgrows the samples would leave none for the others.
        let far = self.late_points(leaf, 12).pop().unwrap_or_default();
        let sequences = state
            .sequences
            .into_iter()
            .filter(|&atom| leaf.atoms.contains(&atom) || self.sampler.rational(&atom.into(), &far).is_some())
            .collect_vec();
        let base = self.monomials(&sequences, degree)?.split_off(1);
        // The quotient of two sequences may settle down, as in a continued fraction.
        let mut quotients = Vec::new();
        for &floor in state.floors.iter().take(MOST_FLOORS) {
            let inner = self.shapes.of(floor).inner.clone();
            if inner.iter().any(|&atom| matches!(*self.atoms.get(atom), Atom::Inverse(_)))
                && !inner.iter().any(|atom| state.floors.contains(atom))
            {
                quotients.extend(self.periodicity(&floor.into(), leaf)?);
            }
        }
        let (highest, multiplier) = if variables.len() == 1 { (4, 2) } else { (2, 1) };
        for (highest, multiplier) in
            [(highest, multiplier), (highest, 1), (2, 0), (0, 0)].into_iter().skip(2 * (degree - 1))
        {
            let known = self
                .monomials(variables, highest)?
                .into_iter()
                .chain(plain.clone())
                .chain(classes.clone())
                .unique()
                .collect_vec();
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
        let (mut renaming, mut atoms, mut has_parameter) =
            (Substitution::new(self.atoms, &[counter], &[steps.into()]), Vec::new(), false);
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
        let hypothesis =
            Fact::all([leaf.lemma.hypothesis.clone(), self.atoms.at_least(&steps.into(), &Form::integer(0))?]);
        let conclusion = Fact::all(
            atoms.iter().filter(|&&atom| self.shapes.kind(atom).is_some()).map(|&call| Fact::Defined(call, true)),
        );
        let lemma = General { variables: [&leaf.lemma.variables[..], &[steps]].concat(), hypothesis, conclusion };
        Ok(has_parameter.then(|| Leaf {
            lemma,
            counters: vec![steps],
            least: [&leaf.least[..], &[(steps, 0)]].concat(),
            atoms: self.shapes.deep(atoms),
            inductions: 0,
        }))
    }

    /// The relations of this degree as a lemma, unless they are none or say no more than the goal.
    fn stronger(&mut self, leaf: &Leaf, degree: usize) -> Option<General> {
        let lemma = self.within(2 * QUICK_WORK, |this| {
            this.likely_relations(leaf, degree).and_then(|guesses| this.conjecture(leaf, guesses))
        })?;
        (lemma.conclusion != Fact::Truth(true) && lemma.conclusion != leaf.lemma.conclusion).then_some(lemma)
    }

    pub(super) fn strengthen_linearly(&mut self, branch: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        if let Some(lemma) = self.stronger(leaf, 1).filter(|lemma| {
            branch.tries("lemma", vec![lemma.conclusion.clone(), Fact::Truth(self.triggers.is_empty())])
        }) {
            let proved = self.prove_most(&lemma, 0, &self.plan(leaf, leaf.counters[0], 1), 2 * QUICK_WORK);
            if self.use_lemma(branch, proved)? {
                // The floors of the goal are best settled for all residue classes at once, before it is split.
                let has_classes = self
                    .shapes
                    .deep(lemma.conclusion.atoms())
                    .into_iter()
                    .any(|atom| matches!(*self.atoms.get(atom), Atom::If(..)));
                if has_classes {
                    self.find_congruences(branch, leaf)?;
                }
                return Ok(true);
            }
        }
        let Some(wider) = self.separated(leaf)? else { return Ok(false) };
        let Some(lemma) =
            self.stronger(&wider, 1).filter(|lemma| branch.tries("lemma", vec![lemma.conclusion.clone()]))
        else {
            return Ok(false);
        };
        let Some(proved) = self.prove_most(&lemma, 0, &self.plan(&wider, wider.counters[0], 1), 2 * QUICK_WORK) else {
            return Ok(false);
        };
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
        let proved =
            lemma.and_then(|lemma| self.prove_most(&lemma, 0, &self.plan(leaf, leaf.counters[0], 1), DEEP_WORK));
        self.use_lemma(branch, proved)
    }

    /// The floor of a root in the goal may be a polynomial.
    pub(super) fn solve_floor_of_root(&mut self, branch: &mut Branch<'a>, floor: AtomId) -> Flow<bool> {
        let [counter] = self.shapes.variables([floor])[..] else { return Ok(false) };
        let Some(low) = self.least(branch, &counter.into())? else { return Ok(false) };
        let hypothesis = self.atoms.at_least(&counter.into(), &Form::integer(low))?;
        let lemma = General { variables: vec![counter], hypothesis, conclusion: Fact::Truth(true) };
        let leaf =
            Leaf { lemma, counters: vec![counter], least: vec![(counter, low)], atoms: Vec::new(), inductions: 0 };
        let guesses = self.relations(&leaf, &self.monomials(&[counter], 3)?, &[floor.into()])?.unwrap_or_default();
        let lemma = self.conjecture(&leaf, guesses)?;
        if lemma.conclusion == Fact::Truth(true)
            || branch.frame.induction.as_ref().is_some_and(|(_, measure)| measure.is_empty())
        {
            return Ok(false);
        }
        let proved = self.within(QUICK_WORK, |this| this.prove_lemma(&lemma, &Plan::default()));
        self.use_lemma(branch, proved)
    }
}
