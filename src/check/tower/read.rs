//! A term as a form. A term that is read is defined, and has the value of its form.

use super::{Divisors, Generator, Sort, Tower, by_powers};
use crate::arithmetic::fraction::whole;
use crate::arithmetic::integer;
use crate::arithmetic::number::Number;
use crate::derivation::{Form, Signs};
use crate::evaluate::integers;
use crate::limits::{DEGREE, STEP, TERM_DEPTH};
use crate::rejection::{Rejection, Result, out_of_scope};
use crate::term::{Constant, Fold, FoldOperator, Function, Identifier, Pattern, Relation, Term};
use num_traits::{Signed, ToPrimitive};

/// Reads the terms that only one kind of certificate knows. It is asked first.
pub type Reader<'s> = &'s dyn Fn(&Term, &Scope) -> Result<Option<Form>>;

#[derive(Clone)]
pub struct Scope<'s> {
    /// Local names and their values. The last binding of a name is the one in force.
    pub names: Vec<(Identifier, Form)>,
    /// What the ranges around the term keep from being negative.
    pub slacks: Vec<Form>,
    pub reader: Reader<'s>,
}

impl Default for Scope<'_> {
    fn default() -> Self {
        Self { names: Vec::new(), slacks: Vec::new(), reader: &|_, _| Ok(None) }
    }
}

impl Scope<'_> {
    pub fn with(&self, name: &Identifier, value: Form) -> Self {
        Self { names: [&self.names[..], &[(name.clone(), value)]].concat(), ..self.clone() }
    }
}

/// With a value in place of a symbol. No binder in the term may have that symbol or one of the value.
pub fn substituted(term: &Term, name: &Identifier, value: &Term) -> Result<Term> {
    let symbols = value.free_symbols();
    if term.binds(&|bound| bound == name || symbols.contains(bound)) {
        return out_of_scope("a variable is bound again inside its own scope");
    }
    let mut copy = term.clone();
    copy.rewrite(&mut |part| {
        if matches!(part, Term::Symbol(own) if own == name) {
            *part = value.clone();
        }
    });
    Ok(copy)
}

impl Tower<'_> {
    /// Runs a step that may recurse, within the limit on depth.
    pub fn deeper<T>(&self, step: impl FnOnce() -> Result<T>) -> Result<T> {
        TERM_DEPTH.admit(self.depth.get())?;
        self.work.spend(STEP)?;
        self.depth.set(self.depth.get() + 1);
        let result = step();
        self.depth.set(self.depth.get() - 1);
        result
    }

    pub fn read(&self, term: &Term, scope: &Scope) -> Result<Form> {
        self.work.spend_on(scope.names.len() + self.globals.len(), 16)?;
        self.deeper(|| (scope.reader)(term, scope)?.map_or_else(|| self.read_plain(term, scope), Ok))
    }

    pub fn read_all(&self, terms: &[Term], scope: &Scope) -> Result<Vec<Form>> {
        terms.iter().map(|term| self.read(term, scope)).collect()
    }

    pub fn read_integer(&self, term: &Term, scope: &Scope) -> Result<Form> {
        let form = self.reduced(&self.read(term, scope)?)?;
        if self.is_integer(&form) {
            Ok(form)
        } else {
            out_of_scope("an index or a bound is not shown to be an integer")
        }
    }

    /// The lower bound, and by how much the upper one exceeds it.
    pub fn range(&self, fold: &Fold, scope: &Scope) -> Result<[Form; 2]> {
        let from = self.read_integer(&fold.from, scope)?;
        Ok([from.clone(), &self.read_integer(&fold.to, scope)? - &from])
    }

    /// A term as a product of powers, as it is written.
    pub fn factors(&self, term: &Term, scope: &Scope) -> Result<Vec<(Form, i64)>> {
        let raised = |base: &Term, exponent: i64| {
            let factor = |(factor, own): (Form, i64)| {
                if exponent < 0 {
                    self.inverse(&factor)?;
                }
                DEGREE.admit((own * exponent).unsigned_abs()).map(|_| (factor, own * exponent))
            };
            self.deeper(|| self.factors(base, scope))?.into_iter().map(factor).collect::<Result<Vec<_>>>()
        };
        match term {
            Term::Product(all) => Ok(all.iter().map(|a| raised(a, 1)).collect::<Result<Vec<_>>>()?.concat()),
            Term::Quotient(a, b) => Ok([raised(a, 1)?, raised(b, -1)?].concat()),
            Term::Power(base, exponent) if let Some(n) = self.read(exponent, scope)?.as_integer() => {
                raised(base, DEGREE.admit(n.abs()).map(|_| n.to_i64().unwrap_or(0))?)
            }
            _ => Ok(vec![(self.read(term, scope)?, 1)]),
        }
    }

    fn read_power(&self, base: &Term, exponent: &Form, scope: &Scope) -> Result<Form> {
        if !self.is_integer(exponent) {
            return self.power(&self.read(base, scope)?, exponent);
        }
        self.product(self.factors(base, scope)?.into_iter().map(|(factor, own)| {
            let exponent = exponent.scaled(&whole(own));
            let is_shared = exponent.atoms().any(|symbol| self.mentions(&factor, symbol));
            if is_shared && self.is_natural(&(&factor - 1), scope)? {
                return Ok(self.place(Generator::SelfPower(factor, exponent))?.into());
            }
            self.power(&factor, &exponent)
        }))
    }

    fn read_plain(&self, term: &Term, scope: &Scope) -> Result<Form> {
        match term {
            Term::Integer(value) => Form::integer(integer::read(value, self.work)?).charged(self.work),
            Term::Symbol(name) => match scope.names.iter().rev().chain(&self.globals).find(|(own, _)| own == name) {
                Some((_, value)) => Ok(value.clone()),
                None => Err(Rejection::OutOfScope(format!("`{name}` is not a variable of the claim"))),
            },
            Term::Constant(Constant::Pi) => Ok(self.place(Generator::Pi)?.into()),
            Term::Constant(Constant::Phi) => self.golden_ratio(),
            Term::Negative(a) => Ok(-&self.read(a, scope)?),
            Term::Sum(all) => self.sum(all.iter().map(|a| self.read(a, scope))),
            Term::Product(all) => self.product(all.iter().map(|a| self.read(a, scope))),
            Term::Quotient(a, b) => self.times(&self.read(a, scope)?, &self.read_power(b, &Form::integer(-1), scope)?),
            Term::Power(base, exponent) => self.read_power(base, &self.reduced(&self.read(exponent, scope)?)?, scope),
            Term::Mod(a, modulus) if **modulus == 2.into() => {
                let sign = self.power(&Form::integer(-1), &self.read_integer(a, scope)?)?;
                Ok((&Form::integer(1) - &sign).scaled(&whole(2).recip()))
            }
            Term::Apply(function, arguments) => self.apply(*function, &self.read_all(arguments, scope)?, scope),
            Term::Call(name, arguments) => self.call(name, &self.read_all(arguments, scope)?, scope),
            Term::If(condition, yes, no) => {
                let holds = self.indicator(condition, scope)?;
                let branches = [(holds.clone(), yes), (&Form::integer(1) - &holds, no)].into_iter();
                let reached = branches.filter(|(weight, _)| !weight.is_zero());
                self.sum(reached.map(|(weight, branch)| self.times(&weight, &self.read(branch, scope)?)))
            }
            Term::Fold(fold) => self.fold(fold, scope),
            _ => Err(Rejection::OutOfScope(format!("`{term}` cannot be read here"))),
        }
    }

    fn apply(&self, function: Function, arguments: &[Form], scope: &Scope) -> Result<Form> {
        use Function::*;
        let factorial = |x: &Form| match self.is_natural(x, scope)? {
            true => self.factorial(x),
            false => out_of_scope("the argument of a factorial or a binomial is not shown to be a natural number"),
        };
        let constants = arguments.iter().map(|x| x.as_constant().map(Number::from)).collect::<Option<Vec<_>>>();
        let is_rational = !matches!(function, Sqrt | Exp | Log | Sin | Cos | Tan | Arctan | Zeta | CatalanConstant);
        if let Some(constants) = constants.filter(|_| is_rational)
            && let Some(value) = Number::apply(function, &constants, self.evaluator.borrow().reals)?.rational()
        {
            return Form::rational(value).charged(self.work);
        }
        match (function, arguments) {
            (Factorial, [n]) => factorial(n),
            (Binomial, [n, k]) if let Some(k) = k.as_integer() => {
                let factor = |i| Ok((n - &Form::integer(&i - 1)).scaled(&whole(i).recip()));
                let product = self.product(integers(&1.into(), &k, self.work)?.map(factor))?;
                Ok(product.scaled(&whole(u8::from(!k.is_negative()))))
            }
            (Binomial, [n, k]) => self.over(&factorial(n)?, &self.times(&factorial(k)?, &factorial(&(n - k))?)?),
            (_, [u]) => self.function(function, u),
            (CatalanConstant, _) => self.function(function, &Form::integer(0)),
            _ => Err(Rejection::OutOfScope(format!("`{}` cannot be read at such arguments", function.name()))),
        }
    }

    fn call(&self, name: &Identifier, arguments: &[Form], scope: &Scope) -> Result<Form> {
        let constants = arguments.iter().map(|x| x.as_constant().map(Number::from)).collect::<Option<Vec<_>>>();
        if let Some((definition, constants)) = self.theorem.definition(name).zip(constants)
            && let Ok(value) = self.evaluator.borrow_mut().call_number(&definition.name, constants)
            && let Some(value) = value.rational()
        {
            return Form::rational(value).charged(self.work);
        }
        self.unfold(name, arguments, scope)
    }

    /// The body of the case that applies.
    pub fn unfold(&self, name: &Identifier, arguments: &[Form], scope: &Scope) -> Result<Form> {
        self.work.spend_on(self.theorem.definitions.len(), 8)?;
        let cases = self.theorem.definition(name).into_iter().flat_map(|definition| &definition.cases);
        'cases: for case in cases.filter(|case| case.parameters.len() == arguments.len()) {
            let mut inner = Scope { names: Vec::new(), ..scope.clone() };
            for (parameter, argument) in case.parameters.iter().zip(arguments) {
                let required = match parameter {
                    Pattern::Integer(value) => Some(self.read(&Term::Integer(value.clone()), scope)?),
                    Pattern::Symbol(name) => {
                        let earlier = inner.names.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
                        inner.names.push((name.clone(), argument.clone()));
                        earlier
                    }
                };
                match required.map(|required| self.signs_in(&(argument - &required), scope)).transpose()? {
                    None | Some(Signs::ZERO) => {}
                    Some(signs) if !signs.has(Signs::ZERO) => continue 'cases,
                    Some(_) => return out_of_scope("which case of a definition applies depends on the variables"),
                }
            }
            return self.read(&case.body, &inner);
        }
        Err(Rejection::Undefined("no case of a definition matches its arguments"))
    }

    fn fold(&self, fold: &Fold, scope: &Scope) -> Result<Form> {
        match fold.operator {
            FoldOperator::Sum | FoldOperator::Product => {
                let [from, width] = self.range(fold, scope)?;
                let Some(width) = width.as_integer() else {
                    return out_of_scope("a sum or a product has no fixed length");
                };
                let at = |step| self.read(&fold.body, &scope.with(&fold.variable, &from + &Form::integer(step)));
                let items = integers(&0.into(), &width, self.work)?.map(at);
                if fold.operator == FoldOperator::Sum { self.sum(items) } else { self.product(items) }
            }
            FoldOperator::Implicit if self.variables.first().copied() == self.read(&fold.to, scope)?.as_atom() => {
                let (y, start) = (self.free(Sort::Variable)?, self.read(&fold.from, scope)?);
                let equation = self.read(&fold.body, &scope.with(&fold.variable, y.into()))?;
                let parts = by_powers(&equation.primitive().1, y, self.work)?;
                let (Some((&0, _)), Some((&degree, _))) = (parts.first_key_value(), parts.last_key_value()) else {
                    return out_of_scope("the equation of a series has no term that is free of the series");
                };
                let all: Vec<_> = (0..=degree).map(|i| parts.get(&i).cloned().unwrap_or(Form::integer(0))).collect();
                if all.iter().any(|c| self.mentions(c, y)) || self.divisors.get() == Divisors::Any {
                    return out_of_scope("the equation of a series is not a polynomial in that series");
                }
                self.implicit(all, &start)
            }
            _ => Err(Rejection::OutOfScope(format!("`{}` cannot be read here", fold.operator.name()))),
        }
    }

    /// The signs of a form, of which one slack may be a part.
    pub fn signs_in(&self, form: &Form, scope: &Scope) -> Result<Signs> {
        scope.slacks.iter().try_fold(self.signs(form)?, |signs, slack| {
            let (less, more) = (self.signs(&(form - slack))?, self.signs(&(form + slack))?);
            Ok(signs.and(less.plus(Signs::NON_NEGATIVE)).and(more.plus(Signs::NON_POSITIVE)))
        })
    }

    pub fn is_natural(&self, form: &Form, scope: &Scope) -> Result<bool> {
        Ok(self.is_integer(form) && Signs::NON_NEGATIVE.has(self.signs_in(form, scope)?))
    }

    /// 1 where the statement holds, and 0 elsewhere. It may depend on the parity of a number.
    pub fn indicator(&self, statement: &Term, scope: &Scope) -> Result<Form> {
        let flipped = |form: &Form| &Form::integer(1) - form;
        let all = |parts: &[Term], is_denied: bool| {
            parts.iter().try_fold(Form::integer(1), |so_far, part| {
                if so_far.is_zero() {
                    return Ok(so_far);
                }
                let own = self.deeper(|| self.indicator(part, scope))?;
                self.reduced(&self.times(&so_far, &if is_denied { flipped(&own) } else { own })?)
            })
        };
        match statement {
            Term::Boolean(truth) => Ok(Form::integer(u8::from(*truth))),
            Term::Not(a) => all(std::slice::from_ref(a), true),
            Term::And(parts) => all(parts, false),
            Term::Or(parts) => Ok(flipped(&all(parts, true)?)),
            Term::Compare(a, relation, b) => {
                self.compared(&self.reduced(&(&self.read(a, scope)? - &self.read(b, scope)?))?, *relation, scope)
            }
            _ => Err(Rejection::OutOfScope(format!("`{statement}` cannot be decided here"))),
        }
    }

    /// Whether the conditions of the theorem are shown to fail.
    pub fn is_excluded(&self, scope: &Scope) -> bool {
        self.indicator(&Term::And(self.theorem.conditions.clone()), scope).is_ok_and(|holds| holds.is_zero())
    }

    fn compared(&self, difference: &Form, relation: Relation, scope: &Scope) -> Result<Form> {
        let (signs, accepted) = (self.signs_in(difference, scope)?, Signs::accepted_by(relation));
        if accepted.has(signs) || accepted.complement().has(signs) {
            return Ok(Form::integer(u8::from(accepted.has(signs))));
        }
        let Some(atom) = difference.atoms().find(|&atom| self.is_sign(atom)) else {
            return Err(Rejection::Fails("a comparison is not settled".into()));
        };
        let parts = by_powers(difference, atom, self.work)?;
        self.sum([1_i32, -1].map(|sign| {
            let at_sign = self.sum(parts.iter().map(|(&n, c)| Ok(c.scaled(&whole(sign.pow(n.unsigned_abs()))))))?;
            let weight = (&Form::from(atom).scaled(&whole(sign)) + 1).scaled(&whole(2).recip());
            self.times(&weight, &self.deeper(|| self.compared(&at_sign, relation, scope))?)
        }))
    }
}
