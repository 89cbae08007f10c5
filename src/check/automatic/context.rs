//! Terms that are defined only in places.
//!
//! A statement is computed from left to right, and an `if` computes one side. The context is a list of relations that hold
//! wherever the term under way is computed. A term must be defined there, its automaton need be right only there, and a
//! branch that the context rules out is not read at all. It is always safe to leave a relation out of the context.

use super::linear::{Linear, Whole};
use super::relation::Relation;
use super::residues::is_linear;
use super::statement::{Locals, Translator};
use super::terms::{Branch, Branches, constants, exact, then};
use crate::arithmetic::word::converted;
use crate::certificate::automatic::Classes;
use crate::limits::CLASSES;
use crate::rejection::{Result, malformed, out_of_scope};
use crate::term::{Count, FoldOperator, Relation as Comparison, Term};
use num_traits::ToPrimitive;

impl<'a> Translator<'a> {
    pub fn assuming<T>(&mut self, given: &[Relation], step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.context.as_ref().map_or(0, Vec::len);
        self.system.work.spend_on(given.len(), 8)?;
        self.context.iter_mut().for_each(|context| context.extend_from_slice(given));
        let result = step(self);
        self.context.iter_mut().for_each(|context| context.truncate(outer));
        result
    }

    /// Whether no point of the context meets all these relations. Only what is linked to their tracks is looked at.
    pub fn rules_out(&self, given: &[Relation]) -> Result<bool> {
        let mut joined = self.system.exists(given.to_vec(), 0)?;
        let mut others: Vec<_> = self.context.iter().flatten().collect();
        while let Some(place) = others.iter().position(|other| other.tracks & joined.tracks != 0 || other.is_empty())
            && !joined.is_empty()
        {
            joined = joined.and(others.remove(place), self.system.work)?;
        }
        Ok(joined.is_empty())
    }

    pub fn require_throughout(&self, relation: &Relation, otherwise: &str) -> Result<()> {
        if self.rules_out(&[self.system.not(relation)?])? { Ok(()) } else { out_of_scope(otherwise) }
    }

    /// The value as a form without negative coefficients, on a new track if need be.
    pub fn natural(&mut self, x: &Linear) -> Result<Branch<Whole>> {
        if let Some(whole) = x.split(self.system)?.whole().filter(|whole| whole.is_never_negative()) {
            return Ok(Branch { given: Vec::new(), value: whole.clone() });
        }
        let copy = self.fresh_variable()?;
        let equal = self.compare(&x.minus(&copy, self.system.work)?, Comparison::Equal)?;
        let is_natural = self.system.project(&equal, self.system.mask(self.tracks - 1)?)?;
        self.require_throughout(&is_natural, "an index or a heap may not be a non-negative integer")?;
        Ok(Branch { given: vec![equal], value: copy.split(self.system)?.plain })
    }

    /// Continues each branch that can apply, with what it is given in the context.
    pub fn each<T, U>(
        &mut self,
        branches: Branches<T>,
        mut next: impl FnMut(&mut Self, T) -> Result<Branches<U>>,
    ) -> Result<Branches<U>> {
        let mut continued = Vec::new();
        for Branch { given, value } in branches {
            if given.is_empty() || !self.rules_out(&given)? {
                continued.push(Branch { value: self.assuming(&given, |this| next(this, value))?, given });
            }
        }
        then(self.system.work, continued, Ok)
    }

    /// Reads the side of an `if` or the body of a call that applies, for its exact value or for these classes.
    pub fn unfolded<T>(
        &mut self,
        term: &'a Term,
        classes: Option<Classes>,
        locals: &mut Locals<'a>,
        mut read: impl FnMut(&mut Self, &'a Term, &mut Locals<'a>) -> Result<Branches<T>>,
    ) -> Result<Branches<T>> {
        match term {
            Term::If(condition, yes, no) => {
                let holds = self.relation(condition, locals)?;
                let sides = [(self.system.not(&holds)?, no), (holds, yes)];
                let sides = sides.map(|(given, value)| Branch { given: vec![given], value });
                self.each(sides.into(), |this, side| read(this, side, locals))
            }
            Term::Call(name, arguments) => {
                let arguments = self.numbers(arguments, locals)?;
                self.each(arguments, |this, arguments| this.in_place(name, &arguments, classes, &mut read))
            }
            _ => malformed("only a condition or a call can be unfolded"),
        }
    }

    /// The terms that are read in another way when there is a context.
    pub fn branches_in_context(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Option<Branches>> {
        let modulo = |modulus| Classes { threshold: Count(0), modulus: Count(modulus) };
        Ok(Some(match term {
            Term::If(..) => self.unfolded(term, None, locals, Self::number)?,
            Term::Call(name, arguments) => {
                let arguments = self.numbers(arguments, locals)?;
                self.each(arguments, |this, arguments| match constants(&arguments) {
                    Some(known) if this.globals_are_unread => exact(this.evaluator.call_number(name, known)?),
                    _ => match this.tabulated(name, &arguments)? {
                        Some(branches) => Ok(branches),
                        None => this.in_place(name, &arguments, None, &mut Self::number),
                    },
                })?
            }
            Term::Mod(x, modulus) if !is_linear(x) => {
                let Some(modulus) = self.small_constant(modulus, locals)?.filter(|&m| m > 0) else { return Ok(None) };
                let residues = self.residues(x, modulo(converted(modulus)?), locals)?;
                self.by_output(&residues, Linear::integer)?
            }
            Term::Power(base, exponent) if self.small_constant(base, locals)? == Some(-1) => {
                let parities = self.residues(exponent, modulo(2), locals)?;
                self.by_output(&parities, |parity| Linear::integer(1 - 2 * i64::from(parity)))?
            }
            Term::Fold(fold)
                if fold.operator == FoldOperator::Sum && self.small_constant(&fold.to, locals)?.is_none() =>
            {
                let bounds = self.number(&fold.to, locals)?;
                self.each(bounds, |this, to| this.partial_sum(fold, &to))?
            }
            Term::Grundy(game, position) => {
                let known = self.grundy_graphs.iter().find(|(own, _)| **own == **game).map(|(_, graph)| graph.clone());
                let Some(graph) = known.filter(|_| position.len() == super::grundy::heaps(game)) else {
                    return malformed("a game has no values here, or its position has the wrong length");
                };
                let positions = self.numbers(position, locals)?;
                self.each(positions, |this, heaps| {
                    let heaps = this.periodic_position(game, heaps)?;
                    let has_value =
                        this.member(&this.system.project(&graph, this.system.mask(heaps.len())?)?, &heaps)?;
                    this.require_throughout(
                        &has_value,
                        "a Grundy value may be asked of what is no position, or of no game",
                    )?;
                    this.image(&graph, &heaps)
                })?
            }
            _ => return Ok(None),
        }))
    }

    /// The value of a function whose graph is on the first tracks.
    pub fn image(&mut self, graph: &Relation, arguments: &[Linear]) -> Result<Branches> {
        let value = self.fresh_variable()?;
        let given = vec![self.member(graph, &[arguments, std::slice::from_ref(&value)].concat())?];
        Ok(vec![Branch { given, value }])
    }

    /// The value, if it is one small integer at all points.
    pub fn small_constant(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Option<i64>> {
        if !is_linear(term) {
            return Ok(None);
        }
        let mark = self.tracks;
        let branches = self.number(term, locals)?;
        self.tracks = mark;
        let [Branch { value, .. }] = &branches[..] else { return Ok(None) };
        let integer = value.as_constant().and_then(|x| x.rational().filter(|x| x.is_integer())?.to_i64());
        Ok(integer.filter(|n| n.unsigned_abs() <= CLASSES.most))
    }
}
