//! The value of a term at one point, straight from the conventions of the language.
//!
//! `and`, `or`, `implies`, `if`, `all` and `any` look no further than they must, left to right.

use super::arithmetic::integer;
use super::arithmetic::interval::{Interval, Reals};
use super::arithmetic::number::Number;
use super::arithmetic::surd::Surd;
use super::congruent::Areas;
use super::holonomic::integral_value;
use super::limits::{EVALUATION_DEPTH, MEMORY, STEP, WORK, Work};
use super::rejection::{Rejection, Result, malformed, out_of_scope};
use super::series::Series;
use crate::ordered::Inserted;
use crate::term::{Case, Constant, Fold, FoldOperator, Function, Identifier, Pattern, Predicate, Term, Theorem};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::collections::{BTreeMap, HashMap};

/// Factorials up to this one are kept.
const TABULATED: usize = 2000;

/// Local names and their values. The last binding of a name is the one in force.
pub(super) type Locals<'a, T = Number> = Vec<(&'a Identifier, T)>;

#[derive(Clone)]
enum Value {
    Number(Number),
    Truth(bool),
}

impl Value {
    fn words(&self) -> u64 {
        if let Self::Number(number) = self { number.words() } else { 0 }
    }
}

pub(super) struct Evaluator<'a> {
    pub theorem: &'a Theorem,
    pub reals: Reals<'a>,
    pub areas: Areas,
    /// The values of the theorem's free variables.
    point: BTreeMap<Identifier, Number>,
    /// Calls at integers, and whether any remembered value could depend on the point.
    memo: HashMap<(&'a Identifier, Vec<BigInt>), Value>,
    memo_depends_on_point: bool,
    memo_words: u64,
    open_calls: usize,
    pi: Option<Interval>,
    /// The series that depend on no variable, as far as they are known.
    pub expansions: Vec<(&'a Term, &'a Identifier, Series)>,
    pub has_closed_definitions: bool,
    /// 0!, 1!, ..., for binomials.
    factorials: Vec<BigInt>,
    pub depth: u64,
}

/// The integers `from..to`, if there are few enough of them to visit.
pub(super) fn integers(from: &BigInt, to: &BigInt, work: &Work) -> Result<impl Iterator<Item = BigInt> + use<>> {
    let count: BigInt = to - from + 1;
    let count = if count.is_positive() { WORK.admit(count)? } else { 0 };
    work.foresee(count as u64 * STEP)?;
    work.spend_on(count, 4 * (integer::words(from) - 1))?;
    let from = from.clone();
    Ok((0..count).map(move |offset| &from + offset))
}

impl<'a> Evaluator<'a> {
    pub fn new(theorem: &'a Theorem, reals: Reals<'a>) -> Self {
        let (point, memo) = Default::default();
        Self {
            theorem,
            reals,
            areas: Areas::default(),
            point,
            memo,
            memo_depends_on_point: false,
            memo_words: 0,
            open_calls: 0,
            pi: None,
            expansions: Vec::new(),
            has_closed_definitions: theorem.variables_of_definitions().is_empty(),
            factorials: vec![1.into()],
            depth: 0,
        }
    }

    /// A variable that is left out has no value, and a term that reads it is rejected.
    pub fn move_to(&mut self, variables: &[Identifier], values: &[BigInt]) {
        self.point = variables.iter().cloned().zip(values.iter().cloned().map(Number::from)).inserted();
        if std::mem::take(&mut self.memo_depends_on_point) {
            (self.memo, self.memo_words) = Default::default();
        }
    }

    /// Whether the conditions hold at the point, and the statement does not.
    pub fn refutes(&mut self, theorem: &'a Theorem) -> Result<bool> {
        for condition in &theorem.conditions {
            if !self.truth(condition, &mut Vec::new())? {
                return Ok(false);
            }
        }
        Ok(!self.truth(&theorem.statement, &mut Vec::new())?)
    }

    pub fn number(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Number> {
        match self.value(term, locals)? {
            Value::Number(number) => Ok(number),
            Value::Truth(_) => malformed("a statement stands where a number should"),
        }
    }

    pub fn truth(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<bool> {
        match self.value(term, locals)? {
            Value::Truth(truth) => Ok(truth),
            Value::Number(_) => malformed("a number stands where a statement should"),
        }
    }

    fn value(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Value> {
        EVALUATION_DEPTH.admit(self.depth)?;
        self.depth += 1;
        let mark = self.reals.work.held();
        let value = match term {
            Term::Call(name, arguments) => self.numbers(arguments, locals).and_then(|values| self.call(name, values)),
            Term::If(condition, yes, no) => {
                self.truth(condition, locals).and_then(|holds| self.value(if holds { yes } else { no }, locals))
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Integral => {
                self.integral(fold, locals).map(Value::Number)
            }
            Term::Fold(fold) => self.fold(fold, locals),
            _ if term.is_statement() => self.logic(term, locals).map(Value::Truth),
            _ => self.arithmetic(term, locals).map(Value::Number),
        };
        self.depth -= 1;
        let size = value.as_ref().map_or(0, Value::words);
        self.reals.work.spend(STEP + 8 * size + 4 * locals.len() as u64)?;
        self.reals.work.hold(mark, size)?;
        value
    }

    pub fn numbers(&mut self, terms: &'a [Term], locals: &mut Locals<'a>) -> Result<Vec<Number>> {
        terms.iter().map(|term| self.number(term, locals)).collect()
    }

    #[inline(never)]
    fn arithmetic(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Number> {
        let reals = self.reals;
        match term {
            Term::Integer(value) => integer::read(value, reals.work).map(Number::from),
            Term::Symbol(name) => self.look_up(name, locals),
            Term::Constant(Constant::Phi) => Ok(Surd::golden_ratio().into()),
            Term::Constant(Constant::Pi) => {
                let pi = self.pi.take().map_or_else(|| reals.pi(), Ok)?;
                Ok(Number::Enclosed(self.pi.insert(pi).clone()))
            }
            Term::Negative(a) => Ok(self.number(a, locals)?.negative()),
            Term::Sum(all) => all.iter().try_fold(Number::of(0), |sum, a| sum.plus(&self.number(a, locals)?, reals)),
            Term::Product(all) => {
                all.iter().try_fold(Number::of(1), |product, a| product.times(&self.number(a, locals)?, reals))
            }
            Term::Quotient(a, b) => self.number(a, locals)?.over(&self.number(b, locals)?, reals),
            Term::Mod(a, b) => self.number(a, locals)?.modulo(&self.number(b, locals)?, reals),
            Term::Power(a, b) => self.number(a, locals)?.power(&self.number(b, locals)?, reals),
            Term::Apply(function, arguments) => {
                let arguments = self.numbers(arguments, locals)?;
                self.tabulated(*function, &arguments)?.map_or_else(|| Number::apply(*function, &arguments, reals), Ok)
            }
            Term::Coefficient(of) => {
                let index = self.number(&of.index, locals)?;
                self.coefficient(&of.series, &of.variable, index.integer()?, locals).map(Number::from)
            }
            _ => malformed("a statement stands where a number should"),
        }
    }

    #[inline(never)]
    fn logic(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<bool> {
        match term {
            Term::Boolean(truth) => Ok(*truth),
            Term::Compare(a, relation, b) => {
                Ok(relation.accepts(self.number(a, locals)?.compare(&self.number(b, locals)?, self.reals)?))
            }
            Term::Holds(predicate, arguments) => match (predicate, &self.numbers(arguments, locals)?[..]) {
                (Predicate::Congruent, [area]) => self.areas.is_congruent(area, self.reals.work),
                _ => malformed("a predicate has the wrong number of arguments"),
            },
            Term::Not(a) => Ok(!self.truth(a, locals)?),
            Term::And(all) => all.iter().try_fold(true, |so_far, a| Ok(so_far && self.truth(a, locals)?)),
            Term::Or(all) => all.iter().try_fold(false, |so_far, a| Ok(so_far || self.truth(a, locals)?)),
            Term::Implies(a, b) => Ok(!self.truth(a, locals)? || self.truth(b, locals)?),
            _ => out_of_scope("a statement about infinitely many cases cannot be evaluated"),
        }
    }

    /// Sums ask for the same small factorials again and again.
    fn tabulated(&mut self, function: Function, arguments: &[Number]) -> Result<Option<Number>> {
        let (work, all) =
            (self.reals.work, arguments.iter().map(|x| x.integer().ok()?.to_usize().filter(|&n| n <= TABULATED)));
        let Some(all) =
            all.collect::<Option<Vec<_>>>().filter(|_| matches!(function, Function::Factorial | Function::Binomial))
        else {
            return Ok(None);
        };
        while self.factorials.len() <= all[0] {
            self.factorials.push(integer::multiply(
                &self.factorials[self.factorials.len() - 1],
                &self.factorials.len().into(),
                work,
            )?);
        }
        let of = &self.factorials;
        Ok(match all[..] {
            [n] => Some(of[n].clone().into()),
            [n, k] if k <= n && k.min(n - k) > 2 => {
                Some(integer::divide(&of[n], &integer::multiply(&of[k], &of[n - k], work)?, work)?.0.into())
            }
            _ => None,
        })
    }

    #[inline(never)]
    fn integral(&mut self, fold: &'a Fold, locals: &mut Locals<'a>) -> Result<Number> {
        self.reals.work.spend_on(fold.body.size() + fold.from.size() + fold.to.size(), 4 * STEP)?;
        let (free, mut known) = (Term::Fold(Box::new(fold.clone())).free_symbols(), Vec::new());
        for term in [&fold.body, &fold.from, &fold.to].into_iter().flat_map(Term::subterms) {
            if let Term::Symbol(name) = term
                && free.contains(name)
            {
                let value = self.look_up(name, locals)?.rational().cloned();
                known.push((name, value.map_or_else(|| out_of_scope("a parameter of an integral is irrational"), Ok)?));
            }
        }
        let reals = self.reals;
        integral_value(self.theorem, fold, known, reals)?.into_iter().try_fold(Number::of(0), |sum, part| {
            let factor = part.of.map_or(Ok(Number::of(1)), |(function, x)| Number::apply(function, &[x], reals))?;
            sum.plus(&part.weight.times(&factor, reals)?, reals)
        })
    }

    fn look_up(&mut self, name: &Identifier, locals: &Locals) -> Result<Number> {
        if let Some((_, value)) = locals.iter().rev().find(|(bound, _)| *bound == name) {
            return Ok(value.clone());
        }
        self.memo_depends_on_point |= self.open_calls > 0;
        self.point
            .get(name)
            .cloned()
            .map_or_else(|| out_of_scope(&format!("`{name}` stands where a constant must")), Ok)
    }

    #[inline(never)]
    fn fold(&mut self, fold: &'a Fold, locals: &mut Locals<'a>) -> Result<Value> {
        let (from, to) = (self.number(&fold.from, locals)?, self.number(&fold.to, locals)?);
        let mut total = match fold.operator {
            FoldOperator::Sum => Value::Number(Number::of(0)),
            FoldOperator::Product => Value::Number(Number::of(1)),
            FoldOperator::All => Value::Truth(true),
            FoldOperator::Any => Value::Truth(false),
            _ => return out_of_scope("a limit or the root of an equation cannot be evaluated"),
        };
        let mark = self.reals.work.held();
        for index in integers(from.integer()?, to.integer()?, self.reals.work)? {
            self.reals.work.hold(mark, total.words())?;
            locals.push((&fold.variable, index.into()));
            let item = self.value(&fold.body, locals);
            locals.pop();
            total = match (fold.operator, total, item?) {
                (FoldOperator::Sum, Value::Number(sum), Value::Number(x)) => Value::Number(sum.plus(&x, self.reals)?),
                (FoldOperator::Product, Value::Number(p), Value::Number(x)) => Value::Number(p.times(&x, self.reals)?),
                (_, Value::Truth(neutral), Value::Truth(x)) if x == neutral => Value::Truth(neutral),
                (_, Value::Truth(_), decisive @ Value::Truth(_)) => return Ok(decisive),
                _ => return malformed("numbers and statements are mixed"),
            };
        }
        Ok(total)
    }

    /// The value of one of the theorem's definitions, which must be a number.
    pub fn call_number(&mut self, name: &'a Identifier, arguments: Vec<Number>) -> Result<Number> {
        match self.call(name, arguments)? {
            Value::Number(number) => Ok(number),
            Value::Truth(_) => malformed("a statement stands where a number should"),
        }
    }

    #[inline(never)]
    fn call(&mut self, name: &'a Identifier, arguments: Vec<Number>) -> Result<Value> {
        let key = arguments.iter().map(|x| x.integer().ok().cloned()).collect::<Option<Vec<_>>>().map(|at| (name, at));
        if let Some(known) = key.as_ref().and_then(|key| self.memo.get(key)) {
            return Ok(known.clone());
        }
        let (body, mut locals) = self.case(name, &arguments)?;
        self.open_calls += 1;
        let value = self.value(body, &mut locals);
        self.open_calls -= 1;
        if let (Some(key), Ok(value)) = (key, &value) {
            self.reals.work.spend(5 * STEP)?;
            // Forgetting a call costs only work.
            self.memo_words += STEP + value.words() + arguments.iter().map(Number::words).sum::<u64>();
            if self.memo_words > MEMORY.most {
                (self.memo, self.memo_words) = Default::default();
            }
            self.memo.insert(key, value.clone());
        }
        value
    }

    /// The body of the first case that matches the arguments, with its parameters bound.
    pub fn case(&self, name: &Identifier, arguments: &[Number]) -> Result<(&'a Term, Locals<'a>)> {
        self.reals.work.spend_on(self.theorem.definitions.len(), 8)?;
        for case in self.theorem.definition(name).into_iter().flat_map(|definition| &definition.cases) {
            if let Some(locals) = self.matching(case, arguments)? {
                return Ok((&case.body, locals));
            }
        }
        Err(Rejection::Undefined("no case of a definition matches its arguments"))
    }

    fn matching(&self, case: &'a Case, arguments: &[Number]) -> Result<Option<Locals<'a>>> {
        self.reals.work.spend_on(1 + case.parameters.len(), STEP)?;
        if case.parameters.len() != arguments.len() {
            return Ok(None);
        }
        let mut locals: Locals = Vec::new();
        for (parameter, argument) in case.parameters.iter().zip(arguments) {
            self.reals.work.spend(2 * argument.words() + 4 * locals.len() as u64)?;
            let required = match parameter {
                Pattern::Integer(value) => Some(integer::read(value, self.reals.work)?.into()),
                Pattern::Symbol(name) => {
                    let earlier = locals.iter().find(|(bound, _)| *bound == name).map(|(_, value)| value.clone());
                    locals.push((name, argument.clone()));
                    earlier
                }
            };
            if let Some(required) = required
                && argument.compare(&required, self.reals)?.is_ne()
            {
                return Ok(None);
            }
        }
        Ok(Some(locals))
    }
}
