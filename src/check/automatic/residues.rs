//! The class of an integer term, such as its residue, as the output of an automaton.
//!
//! Many terms that are too large for any automaton have one for their classes. The class of a sum or a product follows from
//! those of its parts. A sum over a range is an automaton whose state counts, by classes, the indices that lead to each state
//! of the automaton for its terms. Each result has an output throughout the context, so the term is an integer there.

use super::linear::Linear;
use super::numeration::System;
use super::oracle::Demand;
use super::relation::{Letter, Relation};
use super::statement::{Locals, Translator};
use super::terms::{Branch, Branches, always, constants, exact};
use crate::arithmetic::word::converted;
use crate::certificate::automatic::Classes;
use crate::certificate::derivation::Embedded;
use crate::limits::{CLASSES, MEMORY, STEP};
use crate::ordered::Inserted;
use crate::rejection::{Rejection, Result, malformed, out_of_scope};
use crate::term::{Count, Fold, FoldOperator, Function, Relation as Comparison, Term};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(super) type Residues = Relation<Option<u32>>;

impl Classes {
    pub(super) fn count(self) -> Result<usize> {
        if self.modulus.0 == 0 {
            return malformed("a modulus is 0");
        }
        Ok(CLASSES.admit(self.threshold.0)? + CLASSES.admit(self.modulus.0)?)
    }

    /// The least member of the class.
    pub fn of(self, n: u64) -> u32 {
        let (threshold, modulus) = (self.threshold.0 as u64, self.modulus.0 as u64);
        u32::try_from(if n < threshold { n } else { threshold + (n - threshold) % modulus }).unwrap_or(u32::MAX)
    }

    pub(super) fn of_integer(self, n: &BigInt) -> Option<u32> {
        let (threshold, modulus) = (self.threshold.0, self.modulus.0);
        match n.to_u64() {
            Some(n) => Some(self.of(n)),
            None if n.is_negative() && threshold > 0 => None,
            None => (((n - threshold) % modulus + modulus) % modulus + threshold).to_u32(),
        }
    }

    pub(super) fn refines(self, other: Self) -> bool {
        self.threshold.0 >= other.threshold.0 && self.modulus.0.is_multiple_of(other.modulus.0)
    }

    fn times(self, a: u32, b: u32) -> u32 {
        self.of(u64::from(a) * u64::from(b))
    }

    /// The classes of 1, c, c², ... before one repeats, and the classes of exponents that this makes.
    fn powers(self, c: u32) -> (Vec<u32>, Self) {
        let (mut powers, mut places, mut next) = (Vec::new(), BTreeMap::new(), self.of(1));
        while *places.entry(next).or_insert(powers.len()) == powers.len() {
            powers.push(next);
            next = self.times(next, c);
        }
        // A negative exponent gives no integer, and has no class with a positive threshold.
        let exponents = Self { threshold: Count(places[&next] + 1), modulus: Count(powers.len() - places[&next]) };
        powers.push(next);
        (powers, exponents)
    }
}

/// Whether its form shows that the term has an exact automaton if it has any.
pub(super) fn is_linear(term: &Term) -> bool {
    let varies = |term: &&Term| term.contains(&|part| matches!(part, Term::Symbol(_)));
    !term.contains(&|part| match part {
        Term::Call(..) | Term::Fold(_) | Term::Coefficient(_) | Term::Grundy(..) => true,
        Term::Power(..) | Term::Apply(Function::Binomial | Function::Factorial, _) => varies(&part),
        Term::Product(factors) => factors.iter().filter(varies).count() > 1,
        _ => false,
    })
}

impl System<'_> {
    /// Each class where its relation holds.
    pub fn gathered(&self, levels: impl IntoIterator<Item = Result<(u32, Relation)>>) -> Result<Residues> {
        levels.into_iter().try_fold(self.universe(0)?.map(self.work, |_| None)?, |so_far, level| {
            let (class, at) = level?;
            self.combine(&so_far, &at.map(self.work, |holds| holds.then_some(class))?, Ord::max)
        })
    }

    /// The sum of the outputs over all numbers on one track, of which only finitely many may have one.
    fn summed(&self, terms: &Residues, index: Letter, classes: Classes) -> Result<Residues> {
        type Counts = Rc<[(usize, u32)]>;
        let (valid, work, mut stored) = (self.universe(terms.tracks & !index)?, self.work, 0);
        let digits: BTreeSet<_> = terms.nodes.iter().flat_map(|node| &node.moves).map(|m| m.0 & index).inserted();
        let after = |counts: &Counts, letter: Letter| {
            work.spend_on((counts.len() + 1) * digits.len(), 60)?;
            let mut next = BTreeMap::new();
            for (&(state, count), digit) in
                counts.iter().flat_map(|entry| digits.iter().map(move |digit| (entry, digit)))
            {
                if let Some(target) = terms.after(Some(state), letter | digit) {
                    let total = next.entry(target).or_insert(0);
                    *total = classes.of(u64::from(*total + count));
                }
            }
            Ok::<Counts, Rejection>(next.into_iter().filter(|(_, count)| *count != 0).collect())
        };
        // An index may be longer than the other numbers, so they are padded until that changes nothing.
        let mut start = Counts::from([(0, classes.of(1))]);
        loop {
            let padded = (0..self.period()).try_fold(start.clone(), |counts, _| after(&counts, 0))?;
            if std::mem::replace(&mut start, padded) == start {
                break;
            }
        }
        Relation::explore(valid.tracks, (0, start), work, |(state, counts): &(usize, Counts), moves| {
            let node = &valid.nodes[*state];
            for &(letter, target) in &node.moves {
                moves.push((letter, (target, after(counts, letter)?)));
            }
            stored = MEMORY.admit(stored + 4 * counts.len())?;
            let parts =
                counts.iter().map(|&(state, count)| classes.times(count, terms.nodes[state].accepts.unwrap_or(0)));
            Ok(node.accepts.then(|| classes.of(parts.map(u64::from).sum())))
        })
    }
}

impl<'a> Translator<'a> {
    pub fn add_equation(&mut self, proof: &'a Embedded) -> Result<()> {
        let Some(claim) = proof.0.theorem() else { return malformed("an equation is no theorem") };
        crate::verify_proof_of(claim, proof, self.system.work)?;
        match (&claim.statement, &claim.variables()[..]) {
            (Term::Compare(left, Comparison::Equal, right), [variable])
                if claim.conditions.is_empty()
                    && claim.definitions == self.theorem.definitions
                    && self.globals_are_unread =>
            {
                self.equations.push((variable.clone(), left, right));
                Ok(())
            }
            _ => malformed("an equation needs one variable, no conditions, and the definitions of the theorem"),
        }
    }

    /// A branch for each output.
    pub fn by_output(&mut self, residues: &Residues, value: impl Fn(u32) -> Linear) -> Result<Branches> {
        let outputs: BTreeSet<_> = residues.nodes.iter().filter_map(|node| node.accepts).inserted();
        let level = |class| {
            Ok(Branch { given: vec![residues.map(self.system.work, |x| x == Some(class))?], value: value(class) })
        };
        outputs.into_iter().map(level).collect()
    }

    /// The outputs of whichever branch applies, with the tracks from the mark on given up.
    pub fn merged(&mut self, branches: Branches<Residues>, mark: usize) -> Result<Residues> {
        let (system, dropped) = (self.system, self.system.tracks_from(mark));
        self.tracks = mark;
        branches.into_iter().try_fold(system.gathered([])?, |so_far, Branch { given, value }| {
            let applies = system.exists(given, dropped & !value.tracks)?;
            system.combine(&so_far, &system.project(&value.and(&applies, system.work)?, dropped)?, Ord::max)
        })
    }

    pub fn residues(&mut self, term: &'a Term, classes: Classes, locals: &mut Locals<'a>) -> Result<Residues> {
        let (mark, _) = (self.tracks, classes.count()?);
        self.system.work.spend_on(term.size(), STEP)?;
        let branches = self.nested(|this| this.classes_by_branch(term, classes, locals));
        if matches!(branches, Err(Rejection::OutOfScope(_))) {
            self.tables.demands.push(Demand::Equation(term.clone(), classes));
        }
        self.merged(branches?, mark)
    }

    fn classes_by_branch(
        &mut self,
        term: &'a Term,
        classes: Classes,
        locals: &mut Locals<'a>,
    ) -> Result<Branches<Residues>> {
        let (work, is_ring) = (self.system.work, classes.threshold.0 == 0);
        if let Some(branches) = self.by_equation(term, classes, locals)? {
            return Ok(branches);
        }
        let mut folded = |all: &'a [Term], start: u64, operation: fn(u64, u64) -> u64| {
            let start = self.system.universe(0)?.map(work, |holds| holds.then(|| classes.of(start)))?;
            all.iter().try_fold(start, |so_far, part| {
                let both = |a: Option<u32>, b: Option<u32>| Some(classes.of(operation(a?.into(), b?.into())));
                so_far.zip(&self.residues(part, classes, locals)?, work, both)
            })
        };
        let mapped =
            |residues: Residues, change: &dyn Fn(u32) -> u32| residues.map(work, |x| x.map(change)).map(always);
        match term {
            _ if is_linear(term) => self.exactly(term, classes, locals),
            Term::Sum(all) => folded(all, 0, |a, b| a + b).map(always),
            Term::Product(all) => folded(all, 1, |a, b| a * b).map(always),
            Term::Negative(x) if is_ring => {
                mapped(self.residues(x, classes, locals)?, &|x| classes.of(classes.modulus.0 as u64 - u64::from(x)))
            }
            Term::Power(base, exponent) => {
                match (self.small_constant(base, locals)?, self.small_constant(exponent, locals)?) {
                    (_, Some(exponent @ 0..64)) => {
                        let power = |x| (0..exponent).fold(classes.of(1), |power, _| classes.times(power, x));
                        mapped(self.residues(base, classes, locals)?, &power)
                    }
                    (Some(base), _) if let Some(base) = classes.of_integer(&base.into()).filter(|_| base != -1) => {
                        let (powers, exponents) = classes.powers(base);
                        mapped(self.residues(exponent, exponents, locals)?, &|exponent| powers[exponent as usize])
                    }
                    _ => self.exactly(term, classes, locals),
                }
            }
            Term::If(..) => self.unfolded(term, Some(classes), locals, |this, side, locals| {
                this.residues(side, classes, locals).map(always)
            }),
            Term::Call(name, arguments) => {
                let arguments = self.numbers(arguments, locals)?;
                self.each(arguments, |this, arguments| {
                    let values = match constants(&arguments).filter(|_| this.globals_are_unread) {
                        Some(known) => Some(exact(this.evaluator.call_number(name, known)?)?),
                        None => match this.tabulated_class(name, &arguments, classes)? {
                            Some(residues) => return Ok(always(residues)),
                            None => this.tabulated(name, &arguments)?,
                        },
                    };
                    match values {
                        Some(values) => this.each(values, |this, x| this.class_of(&x, classes).map(always)),
                        None => this.in_place(name, &arguments, Some(classes), &mut |this, body, locals| {
                            this.residues(body, classes, locals).map(always)
                        }),
                    }
                })
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Sum => self.sum(fold, classes, locals),
            Term::Apply(Function::Binomial, _) | Term::Coefficient(_) if is_ring => {
                self.coefficient(term, classes, locals)
            }
            _ => self.exactly(term, classes, locals),
        }
    }

    /// An equation serves for its own left side, and for any call of a function if that side is the general one.
    fn by_equation(
        &mut self,
        term: &'a Term,
        classes: Classes,
        locals: &mut Locals<'a>,
    ) -> Result<Option<Branches<Residues>>> {
        self.system.work.spend_on(self.equations.len() * term.size(), 8)?;
        for (variable, left, right) in self.equations.clone() {
            let is_variable = |term: &&Term| matches!(term, Term::Symbol(name) if *name == variable);
            let Some(symbol @ Term::Symbol(name)) = left.subterms().find(is_variable) else { continue };
            let argument = match (term, left) {
                (Term::Call(called, given), Term::Call(own, all))
                    if called == own && all[..] == [symbol.clone()] && given.len() == 1 =>
                {
                    &given[0]
                }
                _ if term == left => symbol,
                _ => continue,
            };
            let values = self.number(argument, locals)?;
            let read = |this: &mut Self, x: Linear| {
                this.natural(&x)?;
                this.residues(right, classes, &mut vec![(name, x)]).map(always)
            };
            return self.each(values, read).map(Some);
        }
        Ok(None)
    }

    fn exactly(&mut self, term: &'a Term, classes: Classes, locals: &mut Locals<'a>) -> Result<Branches<Residues>> {
        let values = self.number(term, locals)?;
        self.each(values, |this, x| this.class_of(&x, classes).map(always))
    }

    pub fn class_of(&mut self, x: &Linear, classes: Classes) -> Result<Residues> {
        let (system, work, mark) = (self.system, self.system.work, self.tracks);
        let (threshold, modulus) = (classes.threshold.0, BigRational::from(BigInt::from(classes.modulus.0)));
        let residues = if let Some(x) = x.as_constant() {
            let class = x.rational().filter(|x| x.is_integer()).and_then(|x| classes.of_integer(x.numer()));
            system.universe(0)?.map(work, |holds| class.filter(|_| holds))?
        } else {
            // x is the least member of its class plus a multiple of the modulus, by a factor that has either sign or is 0.
            let multiple = self.fresh_variable()?.scaled(&modulus.into(), work)?;
            let level = |class: usize| {
                let (rest, mut ways) = (x.minus(&Linear::integer(class), work)?, vec![Linear::default()]);
                ways.extend((class >= threshold).then(|| multiple.clone()));
                ways.extend((threshold == 0).then(|| multiple.negative()));
                let each = ways.iter().map(|way| self.compare(&rest.minus(way, work)?, Comparison::Equal));
                Ok((converted(class)?, system.project(&system.any(each)?, system.tracks_from(mark))?))
            };
            system.gathered((0..classes.count()?).map(level))?
        };
        self.tracks = mark;
        self.require_throughout(
            &residues.map(work, |x| x.is_some())?,
            "a term may be a fraction, or negative where it counts",
        )?;
        Ok(residues)
    }

    /// A new track for the index of a sum, where that is in its range, and the names that its terms know.
    pub fn range(
        &mut self,
        fold: &'a Fold,
        bounds: &[Linear],
        locals: &Locals<'a>,
    ) -> Result<(Letter, Relation, Locals<'a>)> {
        let (system, work) = (self.system, self.system.work);
        if !bounds
            .iter()
            .all(|bound| !bound.has_periods() && bound.split(system).is_ok_and(|split| split.whole().is_some()))
        {
            return out_of_scope("a bound of a range may not be an integer");
        }
        let (mask, offset) = (system.mask(self.tracks)?, self.fresh_variable()?);
        let index = bounds[0].plus(&offset, work)?;
        let inside = self.compare(&index.minus(&bounds[1], work)?, Comparison::AtMost)?;
        Ok((mask, inside, [&locals[..], &[(&fold.variable, index)]].concat()))
    }

    fn sum(&mut self, fold: &'a Fold, classes: Classes, locals: &mut Locals<'a>) -> Result<Branches<Residues>> {
        let (system, work, bounds) = (self.system, self.system.work, self.numbers([&fold.from, &fold.to], locals)?);
        self.each(bounds, |this, bounds| {
            let (mask, inside, mut inner) = this.range(fold, &bounds, locals)?;
            let terms =
                this.assuming(std::slice::from_ref(&inside), |this| this.residues(&fold.body, classes, &mut inner))?;
            let counted = terms.and(&inside, work)?.map(work, |x| x.filter(|&x| x != 0))?;
            system.summed(&counted, mask, classes).map(always)
        })
    }
}
