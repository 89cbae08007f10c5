//! A number as a list of branches. In each branch it equals a linear form, once some extra tracks
//! meet some relations. At every point some branch applies, and all that apply give the true value.

use super::linear::{Linear, Split, Whole};
use super::relation::Relation;
use super::statement::{Locals, Translator};
use crate::arithmetic::integer;
use crate::arithmetic::number::Number;
use crate::arithmetic::surd::Surd;
use crate::certificate::automatic::Classes;
use crate::evaluate::integers;
use crate::limits::{BRANCHES, STEP, Work};
use crate::rejection::{Rejection, Result, out_of_scope};
use crate::term::{Constant, Count, FoldOperator, Function, Relation as Comparison, Term};
use num_traits::One;

#[derive(Clone)]
pub(super) struct Branch<T = Linear> {
    pub given: Vec<Relation>,
    pub value: T,
}

pub(super) type Branches<T = Linear> = Vec<Branch<T>>;

pub(super) fn always<T>(value: T) -> Branches<T> {
    vec![Branch { given: Vec::new(), value }]
}

/// Continues each branch with branches of its own.
pub(super) fn then<T, U>(
    work: &Work,
    branches: Branches<T>,
    mut next: impl FnMut(T) -> Result<Branches<U>>,
) -> Result<Branches<U>> {
    let mut all = Vec::new();
    for Branch { given, value } in branches {
        for Branch { given: more, value } in next(value)? {
            work.spend_on(1 + given.len() + more.len(), STEP)?;
            all.push(Branch { given: [&given[..], &more].concat(), value });
            BRANCHES.admit(all.len().max(given.len()))?;
        }
    }
    Ok(all)
}

fn words(branches: &Branches) -> u64 {
    branches.iter().map(|branch| branch.value.words()).sum()
}

pub(super) fn not_linear<T>() -> Result<T> {
    out_of_scope("a term is not linear")
}

pub(super) fn exact(number: Number) -> Result<Branches> {
    if let Number::Exact(x) = number {
        Ok(always(Linear::constant(*x)))
    } else {
        out_of_scope("a constant is not rational or quadratic")
    }
}

pub(super) fn constants(values: &[Linear]) -> Option<Vec<Number>> {
    values.iter().map(|value| value.as_constant().map(Number::from)).collect()
}

impl<'a> Translator<'a> {
    pub fn number(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Branches> {
        let (work, mark) = (self.system.work, self.system.work.held());
        let branches = self.nested(|this| this.branches(term, locals))?;
        work.spend(words(&branches) + 4 * locals.len() as u64)?;
        work.hold(mark, words(&branches))?;
        Ok(branches)
    }

    /// Every combination of the branches of several terms.
    pub fn numbers(
        &mut self,
        terms: impl IntoIterator<Item = &'a Term>,
        locals: &mut Locals<'a>,
    ) -> Result<Branches<Vec<Linear>>> {
        let (work, mark) = (self.system.work, self.system.work.held());
        terms.into_iter().try_fold(always(Vec::new()), |so_far, term| {
            let next = self.number(term, locals)?;
            work.hold(mark, 0)?;
            then(work, so_far, |values: Vec<Linear>| {
                then(work, next.clone(), |value| {
                    values.iter().chain([&value]).map(|x| x.clone().counted(work)).collect::<Result<_>>().map(always)
                })
            })
        })
    }

    fn branches(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Branches> {
        let work = self.system.work;
        if self.context.is_some()
            && let Some(branches) = self.branches_in_context(term, locals)?
        {
            return Ok(branches);
        }
        match term {
            Term::Integer(value) => Ok(always(Linear::integer(integer::read(value, work)?))),
            Term::Constant(Constant::Phi) => Ok(always(Linear::constant(Surd::golden_ratio()))),
            Term::Symbol(name) => {
                let local = locals.iter().rev().find(|(bound, _)| *bound == name).map(|(_, value)| value);
                local.or(self.globals.get(name)).map_or_else(
                    || out_of_scope(&format!("`{name}` is not a variable here")),
                    |x| Ok(always(x.clone())),
                )
            }
            Term::If(condition, yes, no) => {
                let holds = self.relation(condition, locals)?;
                let sides = vec![
                    Branch { given: vec![self.system.not(&holds)?], value: no },
                    Branch { given: vec![holds], value: yes },
                ];
                then(work, sides, |side| self.number(side, locals))
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Sum => {
                then(work, self.numbers([&fold.from, &fold.to], locals)?, |bounds| {
                    let Some(bounds) = constants(&bounds) else { return not_linear() };
                    let mark = work.held();
                    integers(bounds[0].integer()?, bounds[1].integer()?, work)?.try_fold(
                        always(Linear::default()),
                        |sum, index| {
                            work.hold(mark, words(&sum))?;
                            locals.push((&fold.variable, Linear::integer(index)));
                            let item = self.number(&fold.body, locals)?;
                            locals.pop();
                            then(work, sum, |sum| then(work, item.clone(), |item| sum.plus(&item, work).map(always)))
                        },
                    )
                })
            }
            Term::Call(name, arguments) => {
                then(work, self.numbers(arguments, locals)?, |arguments| match constants(&arguments) {
                    Some(arguments) if self.globals_are_unread => exact(self.evaluator.call_number(name, arguments)?),
                    _ => then(work, self.cases(name, &arguments)?, |(body, mut locals)| self.number(body, &mut locals)),
                })
            }
            _ if term.is_statement() => out_of_scope("a statement stands where a number should"),
            Term::Constant(_) | Term::Fold(_) | Term::Grundy(..) => not_linear(),
            _ => then(work, self.numbers(term.children(), locals)?, |operands| self.operation(term, &operands)),
        }
    }

    fn operation(&mut self, term: &Term, operands: &[Linear]) -> Result<Branches> {
        let (work, reals) = (self.system.work, self.evaluator.reals);
        let reciprocal =
            |divisor: &Linear| divisor.as_constant().map_or_else(not_linear, |divisor| divisor.reciprocal(work));
        match (term, operands, constants(operands)) {
            (Term::Negative(_), [x], _) => Ok(always(x.negative())),
            (Term::Sum(_), _, _) => operands.iter().try_fold(Linear::default(), |sum, x| sum.plus(x, work)).map(always),
            (Term::Product(_), _, _) => {
                let times = |a: Linear, b: &Linear| match (a.as_constant(), b.as_constant()) {
                    (Some(a), _) => b.scaled(&a, work),
                    (_, Some(b)) => a.scaled(&b, work),
                    _ => not_linear(),
                };
                operands.iter().try_fold(Linear::integer(1), times).map(always)
            }
            (Term::Quotient(..), [x, divisor], _) => x.scaled(&reciprocal(divisor)?, work).map(always),
            (Term::Power(..), _, Some(known)) => exact(known[0].power(&known[1], reals)?),
            (Term::Apply(function, _), _, Some(known)) => exact(Number::apply(*function, &known, reals)?),
            (Term::Power(..), [base, exponent], _) if self.context.is_some() => self.power(base, exponent).map(always),
            (Term::Apply(Function::Fibonacci, _), [x], _) if self.context.is_some() => self.fibonacci(x).map(always),
            (Term::Mod(..), [x, modulus], _) if x.has_periods() => self.periodic_remainder(x, modulus),
            (Term::Mod(..), [x, modulus], _) => {
                let Some(size) = modulus.as_constant() else { return not_linear() };
                if size.sign(work)?.is_le() {
                    return Err(Rejection::Undefined("a modulus that is not positive"));
                }
                // The remainder of a fraction has two meanings. An irrational number, or a modulus of 1, leaves no doubt.
                let is_whole = size.rational().is_some_and(|m| m.is_integer() && !m.is_one());
                let may_be_fraction = |split: Split| split.sloped.is_zero() && split.whole().is_none();
                if self.context.is_some() && is_whole && x.split(self.system).is_ok_and(may_be_fraction) {
                    self.class_of(x, Classes { threshold: Count(0), modulus: Count(1) })?;
                }
                then(work, self.floor(&x.scaled(&reciprocal(modulus)?, work)?)?, |quotient| {
                    x.minus(&quotient.scaled(&size, work)?, work).map(always)
                })
            }
            (Term::Apply(Function::Floor, _), [x], _) => self.floor(x),
            (Term::Apply(Function::Ceil, _), [x], _) => {
                then(work, self.floor(&x.negative())?, |floor| Ok(always(floor.negative())))
            }
            (Term::Apply(Function::Abs, _), [x], _) => self.by_sign(x, x.clone(), x.negative()),
            (Term::Apply(Function::Max, _), [x, y], _) => self.by_sign(&x.minus(y, work)?, x.clone(), y.clone()),
            (Term::Apply(Function::Min, _), [x, y], _) => self.by_sign(&x.minus(y, work)?, y.clone(), x.clone()),
            _ => not_linear(),
        }
    }

    fn by_sign(&mut self, test: &Linear, unless_negative: Linear, if_negative: Linear) -> Result<Branches> {
        let given = [self.compare(test, Comparison::AtLeast)?, self.compare(test, Comparison::Less)?];
        Ok(given
            .into_iter()
            .zip([unless_negative, if_negative])
            .map(|(given, value)| Branch { given: vec![given], value })
            .collect())
    }

    /// ⌊(plain + θ·sloped)/c⌋ = ⌊(plain + ⌊θ·sloped⌋)/c⌋, which is a new track q or is −q − 1.
    pub fn floor(&mut self, x: &Linear) -> Result<Branches> {
        let work = self.system.work;
        if let Some(x) = x.as_constant() {
            return Ok(always(Linear::integer(x.floor_scaled(0, work)?)));
        }
        let split = x.split(self.system)?;
        let (numerators, divisor) = (self.floor_of_numerator(&split)?, Linear::integer(split.divisor.clone()));
        if split.divisor.is_one() {
            return Ok(numerators);
        }
        let (track, scale) = (self.fresh_variable()?, num_rational::BigRational::from(split.divisor).into());
        then(work, numerators, |numerator| {
            let signs = if numerator.split(self.system)?.plain.is_never_negative() { 1 } else { 2 };
            let quotients = [track.clone(), Linear::integer(-1).minus(&track, work)?].into_iter().take(signs);
            let branch = |quotient: Linear| {
                let rest = numerator.minus(&quotient.scaled(&scale, work)?, work)?;
                let given = vec![
                    self.compare(&rest, Comparison::AtLeast)?,
                    self.compare(&rest.minus(&divisor, work)?, Comparison::Less)?,
                ];
                Ok(Branch { given, value: quotient })
            };
            quotients.map(branch).collect()
        })
    }

    /// plain + ⌊θ·sloped⌋. As θ is irrational, ⌊−θm⌋ = −⌊θm⌋ − 1 for m > 0.
    fn floor_of_numerator(&mut self, Split { plain, sloped, .. }: &Split) -> Result<Branches> {
        let (work, plain) = (self.system.work, plain.linear());
        if sloped.is_zero() {
            return Ok(always(plain));
        }
        let (beatty, floor, slope) = (self.system.beatty()?, self.fresh_variable()?, sloped.linear());
        let mut branches = vec![Branch {
            given: vec![self.member(&beatty, &[slope.clone(), floor.clone()])?],
            value: plain.plus(&floor, work)?,
        }];
        if !sloped.is_never_negative() {
            let given = vec![
                self.member(&beatty, &[slope.negative(), floor.clone()])?,
                self.compare(&slope, Comparison::Less)?,
            ];
            branches.push(Branch { given, value: plain.minus(&floor, work)?.minus(&Linear::integer(1), work)? });
        }
        Ok(branches)
    }

    /// Where the form compares so with 0. A number is negative exactly when its floor is.
    pub fn compare(&mut self, x: &Linear, comparison: Comparison) -> Result<Relation> {
        let system = self.system;
        if let Some(x) = x.as_constant() {
            return system.comparison(&[], &(x.sign(system.work)? as i8).into(), comparison, 0);
        }
        if x.has_periods() {
            return self.compare_periodic(x, comparison);
        }
        let split = x.split(system)?;
        if let Some(relation) = self.compare_exponent(&split, comparison)? {
            return Ok(relation);
        }
        let whole = |x: &Whole, comparison, spare| system.comparison(&x.terms, &x.constant, comparison, spare);
        match comparison {
            _ if split.sloped.is_zero() => whole(&split.plain, comparison, self.tracks),
            Comparison::Equal => whole(&split.plain, comparison, self.tracks)?
                .and(&whole(&split.sloped, comparison, self.tracks)?, system.work),
            Comparison::Unequal => system.not(&self.compare(x, Comparison::Equal)?),
            Comparison::AtMost | Comparison::Greater => self.compare(&x.negative(), comparison.mirrored()),
            Comparison::AtLeast | Comparison::Less => self.in_some_branch(
                |this| this.floor_of_numerator(&split),
                |this, floor| Ok(vec![this.compare(&floor, comparison)?]),
            ),
        }
    }

    /// Where the values are non-negative integers that stand in a relation on the first tracks.
    pub fn member(&mut self, relation: &Relation, values: &[Linear]) -> Result<Relation> {
        let (system, mark) = (self.system, self.tracks);
        let (mut tracks, mut parts) = (Vec::new(), Vec::new());
        for value in values {
            let track = value.as_track().filter(|track| !tracks.contains(track));
            tracks.push(track.unwrap_or(self.tracks));
            if track.is_none() {
                let copy = self.fresh_variable()?;
                parts.push(self.compare(&value.minus(&copy, system.work)?, Comparison::Equal)?);
            }
        }
        parts.push(system.moved(relation, &tracks)?);
        self.tracks = mark;
        system.exists(parts, system.tracks_from(mark))
    }
}
