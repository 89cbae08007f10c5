//! The engine's value of a term, for searching. What it finds still has to pass the checker.
//!
//! A definition that comes from the table of functions is not followed at rational arguments: its fast method is used.

use super::asymptotic::Limit;
use super::{Atom, Head, Scalar, Substitution};
use crate::exact::budget::Budget;
use crate::exact::limits::{CALL_DEPTH, INTEGRAND_DEGREE, SEARCH_STEPS, STEPS};
use crate::exact::quadratic::Quadratic;
use crate::exact::{Error, Integer, Result, invalid, stack, undecided, undefined};
use crate::functions::{self, Domain, Entry, Gives, Memory};
use check::term::{
    Coefficient, Constant, Decimal, Fold, FoldOperator, Function, Identifier, Pattern, Predicate, Relation, Term,
    Theorem, joined,
};
use rustc_hash::FxHashMap;

/// Local names and their values. The last binding of a name is the one in force.
pub type Locals<'a> = Vec<(&'a Identifier, Scalar)>;

/// Whether some numbers have a property.
#[derive(Clone)]
pub struct Question {
    pub predicate: Predicate,
    pub arguments: Vec<Scalar>,
}

/// Answers a question, and charges the work.
pub type Oracle = fn(&Question, &mut Budget) -> Result<bool>;

#[derive(Clone)]
enum Value {
    Number(Scalar),
    Truth(bool),
}

pub fn integer(decimal: &Decimal) -> Integer {
    decimal.as_str().parse().expect("a decimal is an integer")
}

pub fn fraction(fraction: &check::term::Fraction) -> crate::exact::Rational {
    let (numerator, denominator) = fraction.parts();
    crate::exact::Rational::from_integers(integer(&numerator), integer(&denominator))
}

fn without_definitions<'a>() -> Evaluator<'a> {
    static EMPTY: Theorem = Theorem { definitions: Vec::new(), conditions: Vec::new(), statement: Term::Boolean(true) };
    Evaluator { budget: Budget::new(STEPS), ..Evaluator::new(&EMPTY) }
}

/// The value of a term that calls no definition.
pub fn evaluated<'a>(term: &'a Term, mut locals: Locals<'a>) -> Result<Scalar> {
    without_definitions().number(term, &mut locals)
}

/// Likewise, with a sum or a product kept as a formula if its range has a symbol.
pub fn evaluated_as_formula<'a>(term: &'a Term, mut locals: Locals<'a>) -> Result<Scalar> {
    Evaluator { keeps_folds: true, ..without_definitions() }.number(term, &mut locals)
}

/// The truth of a statement that has no variable and calls no definition.
pub fn evaluated_truth(statement: &Term) -> Result<bool> {
    without_definitions().truth(statement, &mut Vec::new())
}

/// The steps that a number counts for, if its arithmetic takes much longer than that of an integer of its length.
fn weight(number: &Scalar) -> Option<u64> {
    let words = number.words();
    match number {
        Scalar::Rational(x) if words > 64 && *x.denominator_ref() != 1_u32 => Some(words / 2 + (words / 64).pow(2)),
        Scalar::Formula(_) => {
            let degree = number.atoms().filter_map(Atom::as_algebraic).map(|root| root.degree() as u64).max();
            // The degree of nested roots doubles with each, which counts as four levels.
            let depth = number.atoms().filter_map(Atom::kernel).map(|kernel| kernel.depth).max();
            Some(words + 10 * degree.unwrap_or(0).pow(4) + (1 << (depth.unwrap_or(0) / 4).min(40)))
        }
        _ => None,
    }
}

pub struct Evaluator<'a> {
    theorem: &'a Theorem,
    /// A variable without a value here stays a symbol.
    point: Substitution,
    memo: FxHashMap<(&'a Identifier, Vec<Scalar>), Value>,
    memo_depends_on_point: bool,
    /// For each name and number of arguments that has been called, the function of the table that it stands for.
    recognised: FxHashMap<(&'a Identifier, usize), Option<&'static Entry>>,
    memory: Memory,
    /// Whether a sum or a product is kept as a formula if its range has a symbol.
    pub keeps_folds: bool,
    variables: Vec<Identifier>,
    /// The first coefficients of the series that have been met.
    expansions: FxHashMap<&'a Term, Vec<Scalar>>,
    open_calls: u64,
    pub budget: Budget,
    /// Whether long fractions and irrational numbers are charged for the time that they take.
    pub weighs_numbers: bool,
    /// Every formula in symbols that was divided by.
    pub divisors: Vec<Scalar>,
    /// Every formula in symbols that was a factor of a product, or the base of a power.
    pub factors: Vec<Scalar>,
    /// The arguments of the arctangents met since the last move.
    pub arctangents: Vec<Scalar>,
    /// Whether the comparison under way has a number that the checker may only enclose.
    is_inexact: bool,
    /// Whether the sides of such a comparison were found equal. Enclosures cannot show that, however fine.
    pub has_met_a_tie: bool,
    /// Whether a function was called with arguments for which it has no case.
    pub has_lacked_a_case: bool,
    /// Without one, no predicate is decided.
    pub oracle: Option<Oracle>,
    /// Every question that the oracle answered.
    pub questions: Vec<Question>,
}

impl<'a> Evaluator<'a> {
    pub fn new(theorem: &'a Theorem) -> Self {
        let (point, memo, divisors, factors, arctangents) = Default::default();
        Self {
            theorem,
            point,
            memo,
            memo_depends_on_point: false,
            recognised: FxHashMap::default(),
            memory: Memory::default(),
            keeps_folds: false,
            variables: theorem.variables(),
            expansions: FxHashMap::default(),
            open_calls: 0,
            budget: Budget::new(SEARCH_STEPS),
            weighs_numbers: false,
            divisors,
            factors,
            arctangents,
            is_inexact: false,
            has_met_a_tie: false,
            has_lacked_a_case: false,
            oracle: None,
            questions: Vec::new(),
        }
    }

    pub fn move_to(&mut self, point: Substitution) {
        self.point = point;
        self.arctangents.clear();
        if std::mem::take(&mut self.memo_depends_on_point) {
            self.memo.clear();
        }
    }

    pub fn number(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Scalar> {
        match self.value(term, locals)? {
            Value::Number(number) => Ok(number),
            Value::Truth(_) => invalid(format!("expected a number, but `{term}` is a statement")),
        }
    }

    pub fn truth(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<bool> {
        match self.value(term, locals)? {
            Value::Truth(truth) => Ok(truth),
            Value::Number(_) => invalid(format!("expected a statement, but `{term}` is a number")),
        }
    }

    pub fn numbers(&mut self, terms: &'a [Term], locals: &mut Locals<'a>) -> Result<Vec<Scalar>> {
        terms.iter().map(|term| self.number(term, locals)).collect()
    }

    fn value(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Value> {
        let value = stack::with_room(|| match term {
            Term::Call(name, arguments) => self.numbers(arguments, locals).and_then(|values| self.call(name, values)),
            Term::If(condition, yes, no) => {
                self.truth(condition, locals).and_then(|holds| self.value(if holds { yes } else { no }, locals))
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Integral => {
                self.integral(fold, locals).map(Value::Number)
            }
            Term::Fold(fold) => self.fold(fold, locals),
            Term::Coefficient(of) => self.coefficient(of, locals).map(Value::Number),
            _ if term.is_statement() => self.logic(term, locals).map(Value::Truth),
            _ => self.arithmetic(term, locals).map(Value::Number),
        })??;
        // A long number costs more than a step, and a transcendental one much more.
        let cost = match &value {
            Value::Number(number)
                if self.weighs_numbers
                    && let Some(weight) = weight(number) =>
            {
                weight
            }
            Value::Number(number) => 1 + number.words() / 16 + (number.words() / 256).pow(2) / 8,
            Value::Truth(_) => 1,
        };
        self.budget.spend(cost).map(|()| value)
    }

    fn factor(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Scalar> {
        let factor = self.number(term, locals)?;
        self.factors.extend((!factor.is_constant()).then(|| factor.clone()));
        Ok(factor)
    }

    fn note_divisor(&mut self, divisor: &Scalar) {
        self.divisors.extend((!divisor.is_constant()).then(|| divisor.clone()));
    }

    #[inline(never)]
    fn arithmetic(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<Scalar> {
        match term {
            Term::Integer(value) => Ok(value.as_str().parse().map_or_else(|_| integer(value).into(), Scalar::Small)),
            Term::Symbol(name) => Ok(match locals.iter().rev().find(|(bound, _)| *bound == name) {
                Some((_, value)) => value.clone(),
                None => {
                    self.memo_depends_on_point |= self.open_calls > 0;
                    self.point.get(name).cloned().unwrap_or_else(|| Scalar::symbol(name.clone()))
                }
            }),
            Term::Constant(Constant::Pi) => Ok(Atom::Pi.into()),
            Term::Constant(Constant::Phi) => Ok(Quadratic::golden_ratio().into()),
            Term::Constant(Constant::Infinity) => Ok(Scalar::symbol(Identifier::infinity())),
            Term::Negative(a) => Ok(self.number(a, locals)?.negative()),
            Term::Sum(all) => Scalar::sum(all.iter().map(|a| self.number(a, locals))),
            Term::Product(all) => Scalar::product(all.iter().map(|a| self.factor(a, locals))),
            Term::Quotient(a, b) => {
                let (dividend, divisor) = (self.number(a, locals)?, self.number(b, locals)?);
                self.note_divisor(&divisor);
                dividend.over(&divisor)
            }
            Term::Mod(a, b) => self.number(a, locals)?.modulo(&self.number(b, locals)?),
            Term::Power(a, b) => {
                let (base, exponent) = (self.factor(a, locals)?, self.number(b, locals)?);
                if exponent.integer().is_some_and(|exponent| exponent < 0) {
                    self.note_divisor(&base);
                }
                base.power(&exponent)
            }
            Term::Apply(function, arguments) => {
                let arguments = self.numbers(arguments, locals)?;
                self.arctangents.extend((*function == Function::Arctan).then(|| arguments[0].clone()));
                if *function == Function::Gcd {
                    let words = arguments[0].words().min(arguments[1].words());
                    self.budget.spend(words * words / 32)?;
                }
                self.is_inexact |=
                    arguments.iter().any(|x| x.as_formula().is_some() || matches!(x, Scalar::Quadratic(_)));
                let value = Scalar::apply(*function, &arguments)?;
                // Far from the middle of a row, a binomial is built one factor at a time.
                if *function == Function::Binomial && self.weighs_numbers {
                    self.budget.spend(value.words().pow(2) / 32 * u64::from(value.words() > 64))?;
                }
                Ok(value)
            }
            _ => invalid(format!("expected a number, but `{term}` is not one")),
        }
    }

    #[inline(never)]
    fn logic(&mut self, term: &'a Term, locals: &mut Locals<'a>) -> Result<bool> {
        match term {
            Term::Boolean(truth) => Ok(*truth),
            Term::Compare(a, relation, b) => {
                self.is_inexact = false;
                let (a, b) = (self.number(a, locals)?, self.number(b, locals)?);
                if !a.is_constant() || !b.is_constant() {
                    return undecided(format!("`{term}` depends on the variables"));
                }
                let has_formula = a.as_formula().or(b.as_formula()).is_some();
                self.budget.spend(if has_formula { 200 } else { 0 })?;
                let order = match relation {
                    Relation::Equal | Relation::Unequal => a.equals(&b)?.cmp(&true),
                    _ => a.compare(&b)?,
                };
                self.has_met_a_tie |= order.is_eq() && (has_formula || self.is_inexact);
                Ok(relation.accepts(order))
            }
            Term::Holds(predicate, arguments) => {
                let Some(oracle) = self.oracle else { return undecided(format!("this method cannot decide `{term}`")) };
                let question = Question { predicate: *predicate, arguments: self.numbers(arguments, locals)? };
                oracle(&question, &mut self.budget).inspect(|_| self.questions.push(question))
            }
            Term::Not(a) => Ok(!self.truth(a, locals)?),
            Term::And(all) => all.iter().try_fold(true, |so_far, a| Ok(so_far && self.truth(a, locals)?)),
            Term::Or(all) => all.iter().try_fold(false, |so_far, a| Ok(so_far || self.truth(a, locals)?)),
            Term::Implies(a, b) => Ok(!self.truth(a, locals)? || self.truth(b, locals)?),
            _ => undecided(format!("`{term}` is about infinitely many cases")),
        }
    }

    /// The term with a variable left as a symbol, under a name that nothing else has.
    fn with_symbol(
        &mut self,
        term: &'a Term,
        variable: &'a Identifier,
        locals: &mut Locals<'a>,
    ) -> Result<(Scalar, Identifier)> {
        let is_taken =
            |name: &Identifier| locals.iter().any(|(_, value)| value.mentions(name)) || self.variables.contains(name);
        let symbol = Identifier::fresh(variable.as_str(), is_taken);
        locals.push((variable, Scalar::symbol(symbol.clone())));
        let value = self.number(term, locals);
        locals.pop();
        Ok((value?, symbol))
    }

    #[inline(never)]
    fn coefficient(&mut self, of: &'a Coefficient, locals: &mut Locals<'a>) -> Result<Scalar> {
        let Some(index) = self.number(&of.index, locals)?.integer() else {
            return undecided("the index of a coefficient is not known to be an integer");
        };
        let Ok(index) = usize::try_from(&index) else {
            let (series, x) = self.with_symbol(&of.series, &of.variable, locals)?;
            return super::expansion::coefficient(&series, &x, &index);
        };
        let is_fixed = of.series.free_symbols().iter().all(|name| *name == of.variable)
            && self.theorem.variables_of_definitions().is_empty();
        let known = self.expansions.get(&of.series).filter(|_| is_fixed).map_or(&[][..], Vec::as_slice);
        if let Some(coefficient) = known.get(index) {
            return Ok(coefficient.clone());
        }
        let count = (index + 1).max(if is_fixed { 2 * known.len() + 24 } else { 0 });
        self.budget.spend((count as u64).saturating_pow(2) * (1 + count as u64 / 100))?;
        let (series, x) = self.with_symbol(&of.series, &of.variable, locals)?;
        let series = super::expansion::series(&series, &x, count as i64)?;
        let all = (0..count as i64).map(|power| series.coefficient(power)).collect();
        Ok(self.expansions.entry(&of.series).insert_entry(all).get()[index].clone())
    }

    #[inline(never)]
    fn integral(&mut self, fold: &'a Fold, locals: &mut Locals<'a>) -> Result<Scalar> {
        let ends = [self.number(&fold.from, locals)?, self.number(&fold.to, locals)?];
        let (integrand, x) = self.with_symbol(&fold.body, &fold.variable, locals)?;
        self.budget.spend(1000 + 100 * integrand.size())?;
        if super::dense::ScalarPolynomial::polynomial(&integrand, &x)?.is_none() {
            // Partial fractions and integration by parts are at least quadratic in the degree.
            let (formula, atom) = (integrand.formula()?, Atom::Symbol(x.clone()));
            let degree = formula.numerator().degree_in(&atom).max(formula.denominator().degree_in(&atom));
            self.budget.spend(50 * u64::from(degree).min(INTEGRAND_DEGREE.most).pow(2))?;
        }
        integrand.elementary_integral(&x, &ends)
    }

    #[inline(never)]
    fn fold(&mut self, fold: &'a Fold, locals: &mut Locals<'a>) -> Result<Value> {
        let (from, to) = (self.number(&fold.from, locals)?, self.number(&fold.to, locals)?);
        if fold.is_limit() || fold.operator == FoldOperator::Implicit {
            let (body, index) = self.with_symbol(&fold.body, &fold.variable, locals)?;
            return match fold.operator {
                FoldOperator::Sum => Head::Series(index).evaluate(&[body, from]),
                FoldOperator::Product => Head::InfiniteProduct(index).evaluate(&[body, from]),
                FoldOperator::Implicit => super::expansion::implicit_series(&body, &index, &to, Some(from)),
                _ => match Limit::of_sequence(&body, &index)? {
                    Limit::Finite(limit) => Ok(limit),
                    _ => undefined("the sequence has no finite limit"),
                },
            }
            .map(Value::Number);
        }
        if !from.is_constant() || !to.is_constant() {
            if self.keeps_folds {
                let (body, index) = self.with_symbol(&fold.body, &fold.variable, locals)?;
                return Head::Fold(fold.operator, index).evaluate(&[body, from, to]).map(Value::Number);
            }
            return undecided(format!("the range of `{}` depends on the variables", fold.operator.name()));
        }
        let mut indices = Scalar::range(&from, &to)?;
        fn with<'a, T>(
            fold: &'a Fold,
            index: Scalar,
            locals: &mut Locals<'a>,
            body: impl FnOnce(&mut Locals<'a>) -> T,
        ) -> T {
            locals.push((&fold.variable, index));
            let item = body(locals);
            locals.pop();
            item
        }
        if let FoldOperator::Sum | FoldOperator::Product = fold.operator {
            let items = indices.map(|index| {
                with(fold, index.clone(), locals, |locals| self.factor(&fold.body, locals)).map_err(|error| match error
                {
                    _ if error == Error::division_by_zero() => Error::Undefined(format!(
                        "division by zero, since the {} has a pole at {} = {index}",
                        fold.operator.name(),
                        fold.variable
                    )),
                    other => other,
                })
            });
            return if fold.operator == FoldOperator::Sum { Scalar::sum(items) } else { Scalar::product(items) }
                .map(Value::Number);
        }
        let decisive = fold.operator == FoldOperator::Any;
        let mut item = |index| with(fold, index, locals, |locals| self.truth(&fold.body, locals));
        let stop = indices.find_map(|index| Some(item(index)).filter(|truth| *truth != Ok(!decisive)));
        stop.unwrap_or(Ok(!decisive)).map(Value::Truth)
    }

    /// The body of the case that applies to these arguments, with its parameters bound.
    pub fn case(&mut self, name: &Identifier, arguments: &[Scalar]) -> Result<(&'a Term, Locals<'a>)> {
        let cases = self.theorem.definition(name).into_iter().flat_map(|definition| &definition.cases);
        'cases: for case in cases.filter(|case| case.parameters.len() == arguments.len()) {
            let mut locals: Locals = Vec::new();
            for (parameter, argument) in case.parameters.iter().zip(arguments) {
                let required = match parameter {
                    Pattern::Integer(value) => Some(integer(value).into()),
                    Pattern::Symbol(name) => {
                        locals.iter().find(|(bound, _)| *bound == name).map(|(_, value)| value.clone())
                    }
                };
                match required.map(|required| argument.minus(&required)).transpose()? {
                    Some(gap) if !gap.is_constant() => {
                        return undecided(format!("which case of `{name}` applies depends on the variables"));
                    }
                    Some(gap) if gap.sign()?.is_ne() => continue 'cases,
                    _ => locals.extend(if let Pattern::Symbol(name) = parameter {
                        Some((name, argument.clone()))
                    } else {
                        None
                    }),
                }
            }
            return Ok((&case.body, locals));
        }
        self.has_lacked_a_case = true;
        undefined(format!("no case defines {name}({})", joined(arguments.iter().map(Scalar::abridged), ", ")))
    }

    /// The value by a fast method, if the table has one. With a formula for an argument the definition is followed,
    /// since the provers read what it divides by.
    fn tabulated(&mut self, name: &'a Identifier, arguments: &[Scalar]) -> Result<Option<Value>> {
        let (theorem, arity) = (self.theorem, arguments.len());
        let known = self.recognised.entry((name, arity)).or_insert_with(|| functions::recognised(theorem, name, arity));
        let Some(entry) = *known else { return Ok(None) };
        let is_rational = |x: &Scalar| Domain::Rationals.contains(x);
        if !arguments.iter().all(is_rational) {
            let is_endless =
                |(domain, x): &(&Domain, &Scalar)| **domain == Domain::Rationals && x.is_constant() && !is_rational(x);
            return match entry.domains.iter().zip(arguments).find(is_endless) {
                Some((_, x)) => undecided(format!(
                    "in a statement, `{}` takes a rational number, not {}",
                    entry.name(),
                    x.abridged()
                )),
                None => Ok(None),
            };
        }
        let value = entry.value(arguments, &mut self.memory, Some(&mut self.budget))?;
        Ok(Some(if entry.gives == Gives::Truth { Value::Truth(!value.is_zero()) } else { Value::Number(value) }))
    }

    #[inline(never)]
    fn call(&mut self, name: &'a Identifier, arguments: Vec<Scalar>) -> Result<Value> {
        let key = (name, arguments);
        if let Some(known) = self.memo.get(&key) {
            return Ok(known.clone());
        }
        if let Some(value) = self.tabulated(name, &key.1)? {
            self.memo.insert(key, value.clone());
            return Ok(value);
        }
        let (body, mut locals) = self.case(name, &key.1)?;
        // The checker could not follow a recursion anywhere near the engine's own limit.
        CALL_DEPTH.admit(self.open_calls * 100)?;
        self.open_calls += 1;
        let value = self.value(body, &mut locals);
        self.open_calls -= 1;
        self.memo.insert(key, value.clone()?);
        value
    }
}
