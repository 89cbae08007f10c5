//! Regular sequences, as automata with rational weights (Schützenberger; Allouche and Shallit).
//!
//! Sums, products and sums over a range of such automata are such automata again, and a linear term is the number of the
//! integers below it. An equation holds if the difference of its sides has the output 0 on every vector of weights that a
//! word can reach, and so if it has on a basis of their span.

use super::linear::Linear;
use super::numeration::System;
use super::relation::{Letter, Relation};
use super::residues::is_linear;
use super::statement::{Locals, Translator};
use super::terms::{Branch, Branches, always};
use crate::arithmetic::fraction::{self, add, over, times, whole};
use crate::arithmetic::word::converted;
use crate::certificate::automatic::{Classes, Transition, WeightedState};
use crate::limits::{STEP, TRANSITIONS, Work};
use crate::ordered::{Inserted, singleton};
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Count, Fold, FoldOperator, Relation as Comparison, Term};
use num_rational::BigRational;
use num_traits::Zero;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The weights of states that are not 0.
type Vector = BTreeMap<usize, BigRational>;

#[derive(Clone)]
struct Node {
    output: BigRational,
    moves: Vec<(Letter, usize, BigRational)>,
}

/// Its value is the same however a word is padded, and 0 on a word that is not valid.
#[derive(Clone)]
pub(super) struct Weighted {
    tracks: Letter,
    start: Vector,
    nodes: Vec<Node>,
}

fn add_to(vector: &mut Vector, state: usize, weight: &BigRational, work: &Work) -> Result<()> {
    let total = vector.remove(&state).map_or(Ok(weight.clone()), |known| add(&known, weight, work))?;
    vector.extend((!total.is_zero()).then_some((state, total)));
    work.spend(STEP)
}

impl Weighted {
    /// The constant where a relation holds, and 0 elsewhere.
    fn on(relation: &Relation, constant: &BigRational) -> Self {
        let node = |node: &super::relation::Node| Node {
            output: if node.accepts { constant.clone() } else { whole(0) },
            moves: node.moves.iter().map(|&(letter, target)| (letter, target, whole(1))).collect(),
        };
        Self {
            tracks: relation.tracks,
            start: singleton((0, whole(1))),
            nodes: relation.nodes.iter().map(node).collect(),
        }
    }

    fn after(&self, vector: &Vector, letter: Letter, work: &Work) -> Result<Vector> {
        let mut next = Vector::new();
        for (&state, weight) in vector {
            work.spend_on(self.nodes[state].moves.len(), 4)?;
            for (_, target, factor) in self.nodes[state].moves.iter().filter(|m| m.0 == letter) {
                add_to(&mut next, *target, &times(weight, factor, work)?, work)?;
            }
        }
        Ok(next)
    }

    pub fn times(&self, other: &Self, work: &Work) -> Result<Self> {
        let (shared, mut numbers, mut pairs, mut size) = (self.tracks & other.tracks, HashMap::new(), Vec::new(), 0);
        let mut number = |pairs: &mut Vec<(usize, usize)>, pair| {
            *numbers.entry(pair).or_insert_with(|| {
                pairs.push(pair);
                pairs.len() - 1
            })
        };
        let mut product = Self { tracks: self.tracks | other.tracks, start: Vector::new(), nodes: Vec::new() };
        for ((&a, x), (&b, y)) in self.start.iter().flat_map(|a| other.start.iter().map(move |b| (a, b))) {
            add_to(&mut product.start, number(&mut pairs, (a, b)), &times(x, y, work)?, work)?;
        }
        while let Some(&(a, b)) = pairs.get(product.nodes.len()) {
            let (a, b, mut moves) = (&self.nodes[a], &other.nodes[b], Vec::new());
            work.spend_on(1 + a.moves.len() * b.moves.len(), 8)?;
            for (x, y) in a
                .moves
                .iter()
                .flat_map(|x| b.moves.iter().map(move |y| (x, y)))
                .filter(|(x, y)| (x.0 ^ y.0) & shared == 0)
            {
                size = TRANSITIONS.admit(size + 4)?;
                moves.push((x.0 | y.0, number(&mut pairs, (x.1, y.1)), times(&x.2, &y.2, work)?));
            }
            product.nodes.push(Node { output: times(&a.output, &b.output, work)?, moves });
        }
        Ok(product)
    }

    pub fn only(&self, relation: &Relation, work: &Work) -> Result<Self> {
        self.times(&Self::on(relation, &whole(1)), work)
    }
}

impl System<'_> {
    fn constant_weight(&self, constant: &BigRational) -> Result<Weighted> {
        Ok(Weighted::on(&self.universe(0)?, constant))
    }

    pub(super) fn difference(&self, a: Weighted, b: &Weighted) -> Result<Weighted> {
        self.total(vec![a, b.times(&self.constant_weight(&whole(-1))?, self.work)?])
    }

    fn total(&self, parts: Vec<Weighted>) -> Result<Weighted> {
        let valid = self.universe(parts.iter().fold(0, |all, part| all | part.tracks))?;
        let mut sum = Weighted { tracks: valid.tracks, start: Vector::new(), nodes: Vec::new() };
        for part in parts {
            let (mut part, first) = (part.only(&valid, self.work)?, sum.nodes.len());
            part.nodes.iter_mut().flat_map(|node| &mut node.moves).for_each(|m| m.1 += first);
            sum.start.extend(part.start.into_iter().map(|(state, weight)| (first + state, weight)));
            sum.nodes.append(&mut part.nodes);
        }
        Ok(sum)
    }

    /// The sum over all numbers on some tracks. They may be longer than the others, which are padded until that changes nothing.
    fn sum_over(&self, mut terms: Weighted, dropped: Letter) -> Result<Weighted> {
        terms.tracks &= !dropped;
        terms.nodes.iter_mut().flat_map(|node| &mut node.moves).for_each(|m| m.0 &= !dropped);
        for _ in 0..=terms.nodes.len() {
            let padded =
                (0..self.period()).try_fold(terms.start.clone(), |vector, _| terms.after(&vector, 0, self.work))?;
            if std::mem::replace(&mut terms.start, padded) == terms.start {
                return Ok(terms);
            }
        }
        out_of_scope("a sum of regular sequences does not settle under padding")
    }

    pub(super) fn vanishes(&self, weighted: &Weighted) -> Result<bool> {
        let letters: BTreeSet<_> = weighted.nodes.iter().flat_map(|node| &node.moves).map(|m| m.0).inserted();
        // Each vector of the basis is filed under its first state.
        let (mut basis, mut pending, work) =
            (BTreeMap::<usize, Vector>::new(), vec![weighted.start.clone()], self.work);
        while let Some(mut vector) = pending.pop() {
            while let Some((first, known)) = vector.first_key_value().and_then(|(first, _)| basis.get_key_value(first))
            {
                let factor = -over(&vector[first], &known[first], work)?;
                known.iter().try_for_each(|(&state, weight)| {
                    add_to(&mut vector, state, &times(weight, &factor, work)?, work)
                })?;
            }
            let Some((&first, _)) = vector.first_key_value() else { continue };
            let part = |sum, (&state, weight): (&usize, _)| {
                add(&sum, &times(weight, &weighted.nodes[state].output, work)?, work)
            };
            if !vector.iter().try_fold(whole(0), part)?.is_zero() {
                return Ok(false);
            }
            work.keep(12 * (vector.len() * (1 + letters.len())) as u64)?;
            letters
                .iter()
                .try_for_each(|&letter| weighted.after(&vector, letter, work).map(|next| pending.push(next)))?;
            basis.insert(first, vector);
        }
        Ok(true)
    }

    /// A representation from a certificate, on these distinct tracks.
    pub(super) fn represented(&self, states: &[WeightedState], tracks: &[usize]) -> Result<Weighted> {
        let (valid, work) = (self.universe(self.mask_of(tracks)?)?, self.work);
        let step = |(Transition { digits, to }, weight): &(Transition, _)| {
            if digits.len() != tracks.len()
                || to.0 >= states.len()
                || digits.iter().any(|digit| digit.0 >= self.factors[0] as usize)
            {
                return malformed("a transition has wrong digits or no target");
            }
            Ok((
                tracks
                    .iter()
                    .zip(digits)
                    .map(|(&track, digit)| Ok(self.letter(track, converted(digit.0)?)))
                    .sum::<Result<_>>()?,
                to.0,
                fraction::read(weight, work)?,
            ))
        };
        let node = |state: &WeightedState| {
            Ok(Node {
                output: fraction::read(&state.output, work)?,
                moves: state.transitions.iter().map(step).collect::<Result<_>>()?,
            })
        };
        let read = Weighted {
            tracks: valid.tracks,
            start: singleton((0, whole(1))),
            nodes: states.iter().map(node).collect::<Result<_>>()?,
        };
        if self.base().is_none() || states.is_empty() || read.after(&read.start, 0, work)? != read.start {
            return malformed("a linear representation needs a base, and zeros must lead from state 0 back to it");
        }
        Ok(read)
    }
}

impl<'a> Translator<'a> {
    pub fn require_equation(&mut self, statement: &'a Term, conditions: &[Relation]) -> Result<()> {
        let Term::Compare(a, Comparison::Equal, b) = statement else {
            return out_of_scope("the statement is not one equation");
        };
        let mut side = |side| self.assuming(conditions, |this| this.weighted(side, &mut Vec::new()));
        let (a, b, system) = (side(a)?, side(b)?, self.system);
        let difference = system.difference(a, &b)?.only(&system.exists(conditions.to_vec(), 0)?, system.work)?;
        require(system.vanishes(&difference)?, "the linear representations of the two sides differ")
    }

    /// The value of whichever branch applies. No two may apply at once, and the tracks from the mark on must be functions of
    /// the others.
    pub fn joined(&mut self, branches: Branches<Weighted>, mark: usize) -> Result<Weighted> {
        let system = self.system;
        self.tracks = mark;
        let part = |Branch { given, value }: Branch<Weighted>| {
            system.sum_over(value.only(&system.exists(given, 0)?, system.work)?, system.tracks_from(mark))
        };
        system.total(branches.into_iter().map(part).collect::<Result<_>>()?)
    }

    /// The values as one branch. One that is not simply linear must be a non-negative integer, and gets a track.
    fn pinned(
        &mut self,
        terms: impl IntoIterator<Item = &'a Term>,
        locals: &mut Locals<'a>,
    ) -> Result<Branches<Vec<Linear>>> {
        let (system, mut all) = (self.system, Branch { given: Vec::new(), value: Vec::new() });
        for term in terms {
            let (mark, own) = (self.tracks, self.fresh_variable()?);
            let values = self.number(term, locals)?;
            if let [Branch { given, value }] = &values[..]
                && given.is_empty()
            {
                self.tracks = mark;
                all.value.push(value.clone());
                continue;
            }
            let equal = |Branch { mut given, value }: Branch| {
                given.push(self.compare(&value.minus(&own, system.work)?, Comparison::Equal)?);
                system.exists(given, system.tracks_from(mark + 1))
            };
            let equal = system.any(values.into_iter().map(equal))?;
            self.tracks = mark + 1;
            self.require_throughout(
                &system.project(&equal, system.mask(mark)?)?,
                "an argument may not be a non-negative integer",
            )?;
            all.given.push(equal);
            all.value.push(own);
        }
        Ok(vec![all])
    }

    pub fn weighted(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Weighted> {
        let mark = self.tracks;
        let branches = self.nested(|this| this.weights_by_branch(term, locals))?;
        self.joined(branches, mark)
    }

    fn weights_by_branch(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Branches<Weighted>> {
        let (system, work) = (self.system, self.system.work);
        let read = &mut |this: &mut Self, term, locals: &mut Locals<'a>| this.weighted(term, locals).map(always);
        let product =
            |this: &mut Self, factors: &mut dyn Iterator<Item = &'a Term>, locals: &mut Locals<'a>, constant| {
                let mut product = system.constant_weight(&constant)?;
                for factor in factors {
                    product = product.times(&this.weighted(factor, locals)?, work)?;
                }
                Ok(always(product))
            };
        match term {
            Term::Quotient(x, divisor)
                if let Some(divisor) = self.small_constant(divisor, locals)?.filter(|&d| d != 0) =>
            {
                product(self, &mut std::iter::once(&**x), locals, over(&whole(1), &whole(divisor), work)?)
            }
            Term::Negative(x) => product(self, &mut std::iter::once(&**x), locals, whole(-1)),
            Term::Product(all) => product(self, &mut all.iter(), locals, whole(1)),
            Term::Power(x, exponent) if let Some(exponent @ 1..8) = self.small_constant(exponent, locals)? => {
                product(self, &mut std::iter::repeat_n(&**x, converted(exponent)?), locals, whole(1))
            }
            Term::Sum(all) if !is_linear(term) => {
                system.total(all.iter().map(|x| self.weighted(x, locals)).collect::<Result<_>>()?).map(always)
            }
            Term::If(..) => self.unfolded(term, None, locals, read),
            Term::Call(name, arguments) if !self.has_exact_table(name) => {
                let arguments = self.pinned(arguments, locals)?;
                self.each(arguments, |this, arguments| match this.represented_call(name, &arguments)? {
                    Some(branches) => Ok(branches),
                    None => this.in_place(name, &arguments, None, read),
                })
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Sum => self.weighted_sum(fold, locals),
            _ => self.counted(term, locals).map(always),
        }
    }

    /// An integer as the number of those from 0 up to it, less the number of those from 0 up to its negative.
    fn counted(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Weighted> {
        let (system, mark, below) = (self.system, self.tracks, self.fresh_variable()?);
        let values = self.number(term, locals)?;
        let mut count = |is_negated: bool| {
            let is_below = |this: &mut Self, x: Linear| {
                this.class_of(&x, Classes { threshold: Count(0), modulus: Count(1) })?;
                this.compare(&below.minus(&if is_negated { x.negative() } else { x }, system.work)?, Comparison::Less)
            };
            let each = self.each(values.clone(), |this, x| is_below(this, x).map(always))?;
            let part = |Branch { given, value }: Branch<Relation>| {
                system.exists([given, vec![value]].concat(), system.tracks_from(mark + 1))
            };
            system.sum_over(Weighted::on(&system.any(each.into_iter().map(part))?, &whole(1)), system.mask(mark)?)
        };
        let (positive, negative) = (count(false)?, count(true)?);
        self.tracks = mark;
        system.difference(positive, &negative)
    }

    fn weighted_sum(&mut self, fold: &'a Fold, locals: &mut Locals<'a>) -> Result<Branches<Weighted>> {
        let (system, bounds) = (self.system, self.pinned([&fold.from, &fold.to], locals)?);
        self.each(bounds, |this, bounds| {
            let (mask, inside, mut inner) = this.range(fold, &bounds, locals)?;
            let terms = this.assuming(std::slice::from_ref(&inside), |this| this.weighted(&fold.body, &mut inner))?;
            system.sum_over(terms.only(&inside, system.work)?, mask).map(always)
        })
    }
}
