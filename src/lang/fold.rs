//! Sums, products, counts and searches over many values.

use super::Interpreter;
use super::binders::{Binder, Binders};
use super::connective::Connective;
use super::error::{Result, undecided};
use super::evaluate::operate;
use super::function::Env;
use super::matrix::is_matrix;
use super::object::Object;
use super::syntax::{Argument, Operator};
use super::value::Value;
use crate::quote::Quoter;
use crate::syntax::{Expr, Name};
use algebra::exact::budget;
use algebra::symbolic::{Atom, Head, Scalar, Total};
use check::term::{FoldOperator, Identifier, Term};
use prove::holonomic::recurrence::Subject;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

/// One that is under way.
pub(crate) enum Running {
    /// The numbers and formulas, and apart from them matrices or the values of a subject, such as games.
    Sum(Total, Option<Value>),
    /// Once a factor is no number or formula, the second holds the product, since the order may matter.
    Product(Total, Option<Value>),
    Count(u64),
    Search(Connective),
}

impl Running {
    pub fn new(binder: Binder) -> Self {
        match binder {
            Binder::Sum => Self::Sum(Total::sum(), None),
            Binder::Product => Self::Product(Total::product(), None),
            Binder::Count => Self::Count(0),
            Binder::All | Binder::Any => Self::Search(Connective::new(binder == Binder::Any)),
            Binder::Seq => unreachable!("a list is its own running value"),
        }
    }

    /// Returns whether more items could change the result.
    pub fn take(&mut self, it: &mut Interpreter, item: &Value) -> Result<bool> {
        budget::poll()?;
        match self {
            Self::Sum(_, others) if item.operators().is_some() => {
                *others = Some(operate(&others.take().unwrap_or(Value::small(0)), Operator::Plus, item)?);
            }
            Self::Sum(_, others) if is_matrix(item) => {
                *others = Some(others.take().map_or(Ok(item.clone()), |sum| operate(&sum, Operator::Plus, item))?);
            }
            Self::Product(total, others) if others.is_some() || is_matrix(item) || item.operators().is_some() => {
                let so_far = others.take().map_or_else(|| total.value().map(Value::from), Ok)?;
                *others = Some(operate(&so_far, Operator::Times, item)?);
            }
            Self::Sum(total, _) | Self::Product(total, _) => total.push(&item.scalar()?)?,
            Self::Count(count) => *count += u64::from(it.truth_of(item)?),
            Self::Search(connective) => return connective.take(it, item),
        }
        Ok(true)
    }

    pub fn value(&self) -> Result<Value> {
        match self {
            Self::Product(_, Some(others)) => Ok(others.clone()),
            Self::Sum(total, Some(others)) if is_matrix(others) && total.value()?.is_zero() => Ok(others.clone()),
            Self::Sum(total, Some(others)) => operate(others, Operator::Plus, &total.value()?.into()),
            Self::Sum(total, None) | Self::Product(total, None) => Ok(total.value()?.into()),
            Self::Count(count) => Ok((*count).into()),
            Self::Search(connective) => connective.value(),
        }
    }
}

/// What a register holds for a fold that has outgrown a machine integer or a truth value.
pub(crate) struct Unfinished(pub RefCell<Running>);

impl Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

impl Object for Unfinished {
    fn type_name(&self) -> &'static str {
        "an unfinished fold"
    }

    fn words(&self) -> u64 {
        match self.0.try_borrow().as_deref() {
            Ok(Running::Sum(total, _) | Running::Product(total, _)) => 16 + total.words(),
            _ => 32,
        }
    }
}

impl Interpreter {
    /// `sum(L)` and the like. There is no `seq(L)`.
    pub fn fold_members(&mut self, binder: Binder, collection: &mut dyn Iterator<Item = Value>) -> Result<Value> {
        let mut running = Running::new(binder);
        for member in collection {
            if !running.take(self, &member)? {
                break;
            }
        }
        running.value()
    }

    /// A sum or a product whose first range has a symbolic end. A series whose term has no formula that can be summed may
    /// yet have a recurrence.
    pub(crate) fn symbolic_fold(
        &mut self,
        binder: Binder,
        arguments: &Rc<[Argument]>,
        first: usize,
        [from, to]: [Scalar; 2],
        env: &Env,
    ) -> Result<Value> {
        let is_series = binder == Binder::Sum && to.as_symbol() == Some(&Identifier::infinity());
        let obstacle = match self.fold_of_formula(binder, arguments, first, [from.clone(), to], env) {
            Err(error) if is_series && matches!(error.engine(), Some(algebra::exact::Error::Undecided(_))) => error,
            value => return value,
        };
        let Binders { body, clauses } = Binders::of("", arguments)?;
        let (Some(from), [clause]) = (from.integer(), &clauses[first..]) else { return Err(obstacle) };
        let Some(subject) = self.sequence_in(clause.variable().expect("it is a range"), body, env) else {
            return Err(obstacle);
        };
        let (sum, proof) = prove::asymptotics::sum(&subject, &from)?;
        self.record(proof);
        Ok(sum.into())
    }

    /// The term as a sequence, if it has a call, a sum or a coefficient, and no other variable.
    fn sequence_in(&mut self, name: &Name, body: &Expr, env: &Env) -> Option<Subject> {
        let mut quoter = Quoter::new(self);
        let (mut symbols, term) = quoter.binding(&[name], &[body], env, |quoter, env| quoter.term(body, env)).ok()?;
        let may_recur = term.contains(&|part| matches!(part, Term::Call(..) | Term::Fold(_) | Term::Coefficient(_)));
        let theorem =
            quoter.theorem(term, Vec::new()).ok().filter(|theorem| may_recur && theorem.variables() == symbols)?;
        Some(Subject::new(theorem, symbols.remove(0)))
    }

    /// Runs a step in which a symbol stands for many numbers, and lists the formulas by which it divides.
    pub fn with_index<T>(&mut self, symbol: &Identifier, step: impl FnOnce(&mut Self) -> T) -> (T, Vec<Scalar>) {
        // In here `==` and `gcd` treat the symbol differently, so no result is remembered across.
        self.open_sums.indices.push(symbol.clone());
        self.memo.forget_results();
        let outer_divisors = self.open_sums.divisors.len();
        let result = step(self);
        self.open_sums.indices.pop();
        self.memo.forget_results();
        (result, self.open_sums.divisors.split_off(outer_divisors))
    }

    /// All but the first range is evaluated once, with a symbol for the index.
    fn fold_of_formula(
        &mut self,
        binder: Binder,
        arguments: &Rc<[Argument]>,
        first: usize,
        [from, to]: [Scalar; 2],
        env: &Env,
    ) -> Result<Value> {
        let Binders { body, clauses } = Binders::of("", arguments)?;
        let (name, inner) = (clauses[first].variable().expect("it starts at a range"), &clauses[first + 1..]);
        let scope: Vec<_> = inner.iter().map(|clause| clause.expr()).chain([body]).collect();
        let symbol = self.bound_symbols(&[name], &scope, env).remove(0);
        let term = |it: &mut Self, index: Scalar| match (inner, &env.with(name, index.into())) {
            ([], env) => it.evaluate(body, env),
            (_, env) => it.run(&it.binder_closure(binder, arguments, first + 1, env)),
        };

        let effects = self.effects;
        let (general_term, divisors) = self.with_index(&symbol, |it| term(it, Scalar::symbol(symbol.clone())));
        if general_term.is_ok() && self.effects != effects {
            return undecided("a range with a symbolic bound cannot draw or print once for each term");
        }
        let general_term = general_term?.scalar()?;

        let operator = if binder == Binder::Sum { FoldOperator::Sum } else { FoldOperator::Product };
        let (is_open_below, is_open_above) =
            (from.mentions(&Identifier::infinity()), to.mentions(&Identifier::infinity()));
        if !is_open_below && !is_open_above {
            return Ok(Head::Fold(operator, symbol).evaluate(&[general_term, from, to])?.into());
        }
        let head = if operator == FoldOperator::Sum { Head::Series } else { Head::InfiniteProduct };
        let upwards = |from: Scalar| head(symbol.clone()).evaluate(&[general_term.clone(), from]);
        let downwards = |from: Scalar| {
            head(symbol.clone())
                .evaluate(&[general_term.at(&symbol, Scalar::symbol(symbol.clone()).negative())?, from.negative()])
        };
        // Over all integers, each half must converge.
        let sum = match (is_open_below, is_open_above) {
            (false, _) => upwards(from.clone())?,
            (_, false) => downwards(to.clone())?,
            _ if binder == Binder::Sum => upwards(Scalar::ZERO)?.plus(&downwards(Scalar::Small(-1))?)?,
            _ => upwards(Scalar::ZERO)?.times(&downwards(Scalar::Small(-1))?)?,
        };
        // The term as written must be defined where a divisor that cancelled is zero.
        for divisor in divisors.iter().filter(|divisor| divisor.is_constant_but_for(&symbol)) {
            for zero in integer_zeros(divisor, &symbol)? {
                let is_late_enough = is_open_below || from.is_constant() && zero.compare(&from)?.is_ge();
                if is_late_enough && (is_open_above || to.is_constant() && zero.compare(&to)?.is_le()) {
                    term(self, zero)?;
                }
            }
        }
        Ok(sum.into())
    }
}

/// Those of its factor that is a polynomial in the index.
fn integer_zeros(formula: &Scalar, index: &Identifier) -> Result<Vec<Scalar>> {
    let mut factor = formula.formula()?.numerator().clone();
    for atom in factor.variables().to_vec().iter().filter(|atom| **atom != Atom::Symbol(index.clone())) {
        factor = factor.content_in(atom)?;
    }
    let roots = algebra::exact::univariate::rational_roots(&factor.to_univariate())?;
    Ok(roots.into_iter().map(Scalar::from).filter(|root| root.integer().is_some()).collect())
}
