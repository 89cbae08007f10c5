//! From terms to normal forms, and to the exact condition under which a term is defined.
//!
//! This is the one place where definedness is raised. It follows the evaluator: `and`, `or`, `implies` and `if` need
//! only the parts that they reach.

use super::atoms::Atom;
use super::fact::{Fact, Signs};
use super::form::Form;
use super::theory::Theory;
use crate::arithmetic::integer;
use crate::certificate::derivation::Statement;
use crate::limits::{INLINING_DEPTH, STEP};
use crate::rejection::{Result, malformed, out_of_scope};
use crate::term::{Constant, Function, Identifier, Term};
use num_rational::BigRational;

/// The symbols in scope and their values. The last binding of a name is the one in force.
pub type Names = [(Identifier, Form)];

pub struct Reader<'r> {
    theory: &'r Theory<'r>,
    names: &'r Names,
    /// What was read so far is defined just where all of these hold.
    pub needs: Vec<Fact>,
    /// The number of definitions of statements that are being read.
    depth: usize,
}

impl<'r> Reader<'r> {
    pub fn new(theory: &'r Theory<'r>, names: &'r Names) -> Self {
        Self { theory, names, needs: Vec::new(), depth: 0 }
    }

    /// Reads a part that is reached only where the guard holds.
    pub(super) fn guarded<T>(&mut self, guard: &Fact, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.needs.len();
        let value = read(self)?;
        let needs = Fact::all(self.needs.split_off(before));
        self.needs.push(self.theory.atoms.implies(std::slice::from_ref(guard), needs)?);
        Ok(value)
    }

    pub fn numbers(&mut self, terms: &[Term]) -> Result<Vec<Form>> {
        terms.iter().map(|term| self.number(term)).collect()
    }

    pub fn number(&mut self, term: &Term) -> Result<Form> {
        let (atoms, work) = (&self.theory.atoms, self.theory.atoms.work);
        work.spend(STEP + 4 * self.names.len() as u64)?;
        let form = match term {
            Term::Integer(value) => Form::integer(integer::read(value, work)?),
            Term::Symbol(name) => match self.names.iter().rev().find(|(bound, _)| bound == name) {
                Some((_, value)) => value.clone(),
                None => return malformed(&format!("`{name}` is not in scope")),
            },
            Term::Constant(Constant::Pi) => atoms.form(Atom::Pi)?,
            Term::Constant(Constant::Phi) => (&atoms.apply(Function::Sqrt, vec![Form::integer(5)])? + 1)
                .scaled(&BigRational::new_raw(1.into(), 2.into())),
            Term::Negative(a) => -&self.number(a)?,
            Term::Sum(all) => Form::sum(&self.numbers(all)?, work)?,
            Term::Product(all) => {
                self.numbers(all)?.iter().try_fold(Form::integer(1), |product, a| product.times(a, work))?
            }
            Term::Quotient(a, b) => self.number(a)?.times(&self.inverse(b)?, work)?,
            Term::Mod(a, m) => {
                let (a, m) = (self.number(a)?, self.number(m)?);
                self.needs.push(atoms.compare(&m, Signs::POSITIVE)?);
                &a - &m.times(&atoms.floor(&a.times(&atoms.inverse(&m)?, work)?)?, work)?
            }
            Term::Power(a, b) => self.power(a, b)?,
            Term::Apply(function, arguments) => self.apply(*function, arguments)?,
            Term::Call(name, arguments) => {
                let arguments = self.numbers(arguments)?;
                self.call(name, arguments)?
            }
            Term::Fold(_) | Term::Coefficient(_) => {
                let (name, arguments) = self.theory.abbreviated(term)?;
                let arguments = self.numbers(&arguments)?;
                self.call(name, arguments)?
            }
            Term::If(condition, yes, no) => {
                let condition = self.truth(condition)?;
                let yes = self.guarded(&condition, |this| this.number(yes))?;
                let no = self.guarded(&atoms.not(&condition)?, |this| this.number(no))?;
                atoms.form(Atom::If(condition, yes, no))?
            }
            _ => return out_of_scope("a derivation cannot read this term as a number"),
        };
        form.charged(work)
    }

    pub(super) fn call(&mut self, name: &Identifier, arguments: Vec<Form>) -> Result<Form> {
        let call = self.theory.atoms.id(Atom::Call(name.clone(), arguments))?;
        self.needs.push(Fact::Defined(call, true));
        Ok(call.into())
    }

    /// A divisor that is written in factors is inverted factor by factor.
    fn inverse(&mut self, term: &Term) -> Result<Form> {
        let atoms = &self.theory.atoms;
        match term {
            Term::Product(all) => {
                all.iter().try_fold(Form::integer(1), |product, a| product.times(&self.inverse(a)?, atoms.work))
            }
            Term::Power(base, exponent) if matches!(&**exponent, Term::Integer(n) if !n.is_negative() && n.as_str() != "0") => {
                atoms.power(&self.inverse(base)?, &self.number(exponent)?)
            }
            _ => {
                let divisor = self.number(term)?;
                self.needs.push(atoms.compare(&divisor, Signs::NONZERO)?);
                atoms.inverse(&divisor)
            }
        }
    }

    fn power(&mut self, base: &Term, exponent: &Term) -> Result<Form> {
        let (atoms, base, exponent) = (&self.theory.atoms, self.number(base)?, self.number(exponent)?);
        let (base_is, exponent_is) = (|signs| atoms.compare(&base, signs), |signs| atoms.compare(&exponent, signs));
        let has_value = Fact::any([exponent_is(Signs::NON_NEGATIVE)?, base_is(Signs::NONZERO)?]);
        let is_real = Fact::any([atoms.whole(&exponent)?, base_is(Signs::NON_NEGATIVE)?]);
        self.needs.extend([has_value, is_real]);
        atoms.power(&base, &exponent)
    }

    fn apply(&mut self, function: Function, arguments: &[Term]) -> Result<Form> {
        use Function::*;
        let (atoms, arguments) = (&self.theory.atoms, self.numbers(arguments)?);
        let needs = match (function, &arguments[..]) {
            (Abs | Sign | Floor | Ceil | Round | Exp | Sin | Cos | Arctan, [_]) | (Min | Max, [_, _]) => vec![],
            (Gcd, [a, b]) => vec![atoms.whole(a)?, atoms.whole(b)?],
            (Factorial, [n]) => vec![atoms.whole(n)?, atoms.compare(n, Signs::NON_NEGATIVE)?],
            (DoubleFactorial, [n]) => vec![atoms.whole(n)?, atoms.compare(&(n + 1), Signs::NON_NEGATIVE)?],
            (Binomial, [_, n]) | (Fibonacci, [n]) => vec![atoms.whole(n)?],
            (Sqrt, [x]) => vec![atoms.compare(x, Signs::NON_NEGATIVE)?],
            (Log, [x]) => vec![atoms.compare(x, Signs::POSITIVE)?],
            _ => return out_of_scope(&format!("a derivation does not know this use of `{}`", function.name())),
        };
        self.needs.extend(needs);
        atoms.apply(function, arguments)
    }

    pub fn truth(&mut self, term: &Term) -> Result<Fact> {
        let atoms = &self.theory.atoms;
        atoms.work.spend(STEP)?;
        match term {
            Term::Boolean(truth) => Ok(Fact::Truth(*truth)),
            Term::Compare(a, relation, b) => {
                atoms.compare(&(&self.number(a)? - &self.number(b)?), Signs::accepted_by(*relation))
            }
            Term::Not(a) => atoms.not(&self.truth(a)?),
            Term::And(parts) => self.in_turn(parts, true),
            Term::Or(parts) => self.in_turn(parts, false),
            Term::Implies(a, b) => {
                let assumed = self.truth(a)?;
                let concluded = self.guarded(&assumed, |this| this.truth(b))?;
                atoms.implies(&[assumed], concluded)
            }
            // A statement that is defined by one formula is read in place of its call.
            Term::Call(name, arguments)
                if let Some((parameters, body)) = self.theory.scope.formula(name, arguments.len()) =>
            {
                atoms.work.keep((8 * body.size() + self.theory.scope.definitions.len()) as u64)?;
                let bound = parameters.into_iter().cloned().zip(self.numbers(arguments)?);
                let names: Vec<_> = self.theory.globals.iter().cloned().chain(bound).collect();
                let mut inner =
                    Reader { depth: INLINING_DEPTH.admit(self.depth + 1)?, ..Reader::new(self.theory, &names) };
                let truth = inner.truth(body)?;
                self.needs.extend(inner.needs);
                Ok(truth)
            }
            _ => out_of_scope("a derivation cannot read this term as a statement"),
        }
    }

    /// A part is reached where none before it has decided the whole.
    fn in_turn(&mut self, parts: &[Term], is_and: bool) -> Result<Fact> {
        let (atoms, mut truths) = (&self.theory.atoms, Vec::new());
        let connected = |truths: &[Fact]| if is_and { Fact::all(truths.to_vec()) } else { Fact::any(truths.to_vec()) };
        for part in parts {
            atoms.work.keep(8 * truths.len() as u64)?;
            let reached = if is_and { connected(&truths) } else { atoms.not(&connected(&truths))? };
            truths.push(self.guarded(&reached, |this| this.truth(part))?);
        }
        Ok(connected(&truths))
    }

    /// "Where the conditions hold, the statement is true, and all that is reached is defined."
    pub fn claim(mut self, conditions: &[Term], statement: &Term) -> Result<Fact> {
        let assumed = self.in_turn(conditions, true)?;
        let mut inner = Self::new(self.theory, self.names);
        let truth = inner.truth(statement)?;
        let asserted = self.theory.atoms.implies(&[assumed], Fact::all(inner.needs.into_iter().chain([truth])))?;
        Ok(Fact::all(self.needs.into_iter().chain([asserted])))
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Result<Fact> {
        let mut all = |parts: &[Statement]| parts.iter().map(|part| self.statement(part)).collect::<Result<Vec<_>>>();
        match statement {
            Statement::All(parts) => all(parts).map(Fact::all),
            Statement::Any(parts) => all(parts).map(Fact::any),
            Statement::Holds(term) => self.truth(term),
            Statement::Defined(call) | Statement::Undefined(call) => match (call, self.number(call)?.as_atom()) {
                (Term::Call(..), Some(call)) => Ok(Fact::Defined(call, matches!(statement, Statement::Defined(_)))),
                _ => malformed("only a call can be said to be defined"),
            },
        }
    }
}
