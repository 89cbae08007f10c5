//! A statement as the relation in which it holds. Tracks are handed out like a stack, and whatever
//! takes new ones projects them away before it returns.

use super::family::Cycle;
use super::linear::Linear;
use super::numeration::System;
use super::relation::Relation;
use super::tables::Tables;
use super::terms::{Branch, Branches};
use crate::arithmetic::integer;
use crate::arithmetic::interval::Reals;
use crate::certificate::automatic::{Classes, FamilyPeriod, Reading};
use crate::evaluate::Evaluator;
use crate::limits::{STEP, TERM_DEPTH};
use crate::rejection::{Rejection, Result, malformed, out_of_scope};
use crate::term::{
    Count, Fold, FoldOperator, HeapGame, Identifier, Impartial, Pattern, Quantifier, Relation as Comparison, Term,
    Theorem,
};
use std::collections::BTreeMap;

pub(super) type Locals<'a> = crate::evaluate::Locals<'a, Linear>;

pub(super) struct Translator<'a> {
    pub theorem: &'a Theorem,
    pub system: &'a System<'a>,
    pub evaluator: Evaluator<'a>,
    /// The free variables, which the definitions also see.
    pub globals: BTreeMap<Identifier, Linear>,
    /// Whether a call at constants is a constant, which can be evaluated.
    pub globals_are_unread: bool,
    pub losing_sets: Vec<(&'a HeapGame, Relation)>,
    pub grundy_graphs: Vec<(&'a Impartial, Relation)>,
    /// The first family of games, and how a variable is split by its period.
    pub family: Option<(&'a Impartial, &'a FamilyPeriod)>,
    pub cycle: Option<Cycle<'a>>,
    /// What holds wherever the term under way is computed. The kinds that admit only total terms keep none.
    pub context: Option<Vec<Relation>>,
    pub readings: &'a [(Identifier, Reading)],
    /// Proved equations, each in one variable.
    pub equations: Vec<(Identifier, &'a Term, &'a Term)>,
    pub tables: Tables<'a>,
    /// For the user: the first statement whose automaton met a limit.
    pub culprit: Option<&'a Term>,
    /// The number of tracks in use.
    pub tracks: usize,
    depth: u64,
}

impl<'a> Translator<'a> {
    pub fn new(theorem: &'a Theorem, system: &'a System<'a>) -> Result<Self> {
        let evaluator = Evaluator::new(theorem, Reals::new(256, system.work)?);
        let definitions_alone = Theorem {
            definitions: theorem.definitions.clone(),
            conditions: Vec::new(),
            statement: Term::Boolean(true),
        };
        let globals_are_unread =
            definitions_alone.variables().is_empty() && definitions_alone.valued_games().is_empty();
        Ok(Self {
            theorem,
            system,
            evaluator,
            globals: BTreeMap::new(),
            globals_are_unread,
            losing_sets: Vec::new(),
            grundy_graphs: Vec::new(),
            family: None,
            cycle: None,
            context: None,
            readings: &[],
            equations: Vec::new(),
            tables: Tables::default(),
            culprit: None,
            tracks: 0,
            depth: 0,
        })
    }

    pub fn fresh_variable(&mut self) -> Result<Linear> {
        self.system.mask(self.tracks)?;
        self.tracks += 1;
        Ok(Linear::track(self.tracks - 1))
    }

    /// Runs a step that may recurse, within the limit on depth.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        TERM_DEPTH.admit(self.depth)?;
        self.system.work.spend(STEP)?;
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    /// Where some branch applies and its value meets all the relations that `test` lists.
    pub fn in_some_branch<T>(
        &mut self,
        branches: impl FnOnce(&mut Self) -> Result<Branches<T>>,
        mut test: impl FnMut(&mut Self, T) -> Result<Vec<Relation>>,
    ) -> Result<Relation> {
        let (system, mark) = (self.system, self.tracks);
        let branches = branches(self)?;
        let each = |Branch { given, value }| {
            let met = self.assuming(&given, |this| test(this, value))?;
            system.exists([given, met].concat(), system.tracks_from(mark))
        };
        let relation = system.any(branches.into_iter().map(each));
        self.tracks = mark;
        relation
    }

    pub fn relation(&mut self, statement: &'a Term, locals: &mut Locals<'a>) -> Result<Relation> {
        self.with_truth(statement, true, locals)
    }

    fn with_truth(&mut self, statement: &'a Term, truth: bool, locals: &mut Locals<'a>) -> Result<Relation> {
        let mut parts = Vec::new();
        self.conjuncts(statement, truth, locals, &mut parts)?;
        self.system.exists(parts, 0)
    }

    /// Adds relations whose intersection is where the statement has this truth value.
    pub fn conjuncts(
        &mut self,
        statement: &'a Term,
        truth: bool,
        locals: &mut Locals<'a>,
        parts: &mut Vec<Relation>,
    ) -> Result<()> {
        self.nested(|this| match (statement, truth) {
            (Term::Not(a), _) => this.conjuncts(a, !truth, locals, parts),
            (Term::And(all), true) | (Term::Or(all), false) => {
                all.iter().try_for_each(|a| this.conjuncts(a, truth, locals, parts))
            }
            (Term::Implies(a, b), false) => {
                this.conjuncts(a, true, locals, parts).and_then(|()| this.conjuncts(b, false, locals, parts))
            }
            _ => {
                let (work, mark) = (this.system.work, this.system.work.held());
                let part = this.assuming(parts, |this| this.undivided(statement, truth, locals));
                if let Err(Rejection::BeyondLimits(_)) = part {
                    this.culprit.get_or_insert(statement);
                }
                let part = part?;
                work.hold(mark, 0)?;
                work.keep(part.nodes.iter().map(|node| 4 + 4 * node.moves.len() as u64).sum::<u64>() / 8)?;
                parts.push(part);
                Ok(())
            }
        })
    }

    fn undivided(&mut self, statement: &'a Term, truth: bool, locals: &mut Locals<'a>) -> Result<Relation> {
        let (system, work) = (self.system, self.system.work);
        let signed = |relation: Relation, is_right: bool| if is_right { Ok(relation) } else { system.not(&relation) };
        match statement {
            Term::Boolean(value) => signed(system.universe(0)?, *value == truth),
            // Each later part is computed only where the earlier ones have not settled the whole.
            Term::And(_) | Term::Or(_) | Term::Implies(..) if self.context.is_some() => {
                system.not(&self.with_truth(statement, !truth, locals)?)
            }
            Term::If(..) | Term::Call(..) if self.context.is_some() => self.in_some_branch(
                |this| {
                    this.unfolded(statement, None, locals, |this, body, locals| {
                        this.with_truth(body, truth, locals).map(super::terms::always)
                    })
                },
                |_, holds| Ok(vec![holds]),
            ),
            Term::And(all) | Term::Or(all) => system.any(all.iter().map(|a| self.with_truth(a, truth, locals))),
            Term::Implies(a, b) => system.any([self.with_truth(a, false, locals), self.relation(b, locals)]),
            Term::If(condition, yes, no) => system.any([(true, yes), (false, no)].map(|(holds, side)| {
                self.with_truth(condition, holds, locals)?.and(&self.with_truth(side, truth, locals)?, work)
            })),
            Term::Compare(a, comparison, b) => {
                let test = |this: &mut Self, sides: Vec<Linear>| {
                    Ok(vec![this.compare(&sides[0].minus(&sides[1], work)?, *comparison)?])
                };
                let (mark, outer) = (self.tracks, locals.len());
                let exactly = self.in_some_branch(|this| this.numbers([&**a, &**b], locals), test);
                self.tracks = mark;
                locals.truncate(outer);
                let relation = match (exactly, &**b) {
                    // A count of digits has no automaton, but whether it is below some number has one.
                    (Err(why @ Rejection::OutOfScope(_)), Term::Integer(bound)) if self.context.is_some() => {
                        let Ok(bound) = bound.as_str().parse::<u8>().map(u32::from) else { return Err(why) };
                        let classes = Classes { threshold: Count(bound as usize + 1), modulus: Count(1) };
                        let capped = self.residues(a, classes, locals).map_err(|_| why)?;
                        capped.map(work, |x| x.is_some_and(|x| comparison.accepts(x.cmp(&bound))))?
                    }
                    (exactly, _) => exactly?,
                };
                signed(relation, truth)
            }
            Term::Losing(game, position) => {
                let known =
                    self.losing_sets.iter().find(|(rules, _)| **rules == **game).map(|(_, losing)| losing.clone());
                let (Some(losing), true) = (known, position.len() == game.variables.len()) else {
                    return malformed("a game has no solution here, or its position has the wrong length");
                };
                signed(
                    self.in_some_branch(
                        |this| this.numbers(position, locals),
                        |this, heaps| Ok(vec![this.member(&losing, &heaps)?]),
                    )?,
                    truth,
                )
            }
            Term::Quantified(quantifier, variables, body) => {
                let (wanted, mark, outer, mut parts) =
                    (*quantifier == Quantifier::Exists, self.tracks, locals.len(), Vec::new());
                for variable in variables {
                    locals.push((variable, self.bind(variable, locals, &mut parts)?));
                }
                self.conjuncts(body, wanted, locals, &mut parts)?;
                locals.truncate(outer);
                self.tracks = mark;
                signed(system.exists(parts, system.tracks_from(mark))?, wanted == truth)
            }
            Term::Fold(fold) if matches!(fold.operator, FoldOperator::All | FoldOperator::Any) => {
                let wanted = fold.operator == FoldOperator::Any;
                signed(self.somewhere_in_range(fold, wanted, locals)?, wanted == truth)
            }
            Term::Call(name, arguments) => self.in_some_branch(
                |this| {
                    super::terms::then(work, this.numbers(arguments, locals)?, |arguments| this.cases(name, &arguments))
                },
                |this, (body, mut locals)| Ok(vec![this.with_truth(body, truth, &mut locals)?]),
            ),
            _ => out_of_scope("a number stands where a statement should"),
        }
    }

    /// Where the body has this truth value at some index, which is the lower bound plus a new track.
    fn somewhere_in_range(&mut self, fold: &'a Fold, truth: bool, locals: &mut Locals<'a>) -> Result<Relation> {
        let system = self.system;
        let copy = |(name, value): &(&'a Identifier, Linear)| Ok((*name, value.clone().counted(system.work)?));
        let mut inner = locals.iter().map(copy).collect::<Result<Locals>>()?;
        self.in_some_branch(
            |this| this.numbers([&fold.from, &fold.to], locals),
            |this, bounds| {
                for bound in &bounds {
                    let split = bound.split(system)?;
                    if !split.sloped.is_zero() || split.divisor != 1.into() {
                        return out_of_scope("a bound of a range may not be an integer");
                    }
                }
                let index = bounds[0].plus(&this.fresh_variable()?, system.work)?;
                let mut parts = vec![this.compare(&index.minus(&bounds[1], system.work)?, Comparison::AtMost)?];
                inner.push((&fold.variable, index));
                this.conjuncts(&fold.body, truth, &mut inner, &mut parts)?;
                inner.pop();
                Ok(parts)
            },
        )
    }

    /// Each case of a definition where it is the first that matches. The last must match everything.
    pub fn cases(&mut self, name: &Identifier, arguments: &[Linear]) -> Result<Branches<(&'a Term, Locals<'a>)>> {
        let (system, mut branches, mut unmatched) = (self.system, Vec::new(), Vec::new());
        let cases = self.theorem.definition(name).into_iter().flat_map(|definition| &definition.cases);
        system.work.spend_on(self.theorem.definitions.len() + cases.clone().count(), 8)?;
        for case in cases.filter(|case| case.parameters.len() == arguments.len()) {
            crate::limits::BRANCHES.admit(branches.len())?;
            let (mut locals, mut tests): (Locals, _) = (Vec::new(), Vec::new());
            for (parameter, argument) in case.parameters.iter().zip(arguments) {
                let argument = argument.clone().counted(system.work)?;
                let required = match parameter {
                    Pattern::Integer(value) => Some(Linear::integer(integer::read(value, system.work)?)),
                    Pattern::Symbol(name) => {
                        let earlier = locals.iter().find(|(bound, _)| *bound == name).map(|(_, value)| value.clone());
                        locals.push((name, argument.clone()));
                        earlier
                    }
                };
                if let Some(required) = required {
                    tests.push(self.compare(&argument.minus(&required, system.work)?, Comparison::Equal)?);
                }
            }
            branches.push(Branch { given: [&unmatched[..], &tests].concat(), value: (&case.body, locals) });
            if tests.is_empty() {
                return Ok(branches);
            }
            unmatched.push(system.not(&system.exists(tests, 0)?)?);
        }
        out_of_scope("a definition has no general case")
    }
}
