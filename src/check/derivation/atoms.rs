//! The normal form of a number: a polynomial in atoms, which are whatever is no sum or product.
//!
//! Every form has a real value at all integer values of its variables. Where the language has none, as for 1/0 or
//! a recursion that never ends, the operation gives 0. Each function here returns a form with the value that its name
//! says, under that convention.

use super::fact::{Fact, Signs};
use super::form::{AtomId, Form, Monomial};
use crate::arithmetic::interval::Reals;
use crate::arithmetic::number::Number;
use crate::limits::{DEGREE, STEP, TERM_DEPTH, Work};
use crate::rejection::{Rejection, Result};
use crate::term::{Function, Identifier};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// A binomial coefficient with a constant lower index up to this is written as a polynomial.
const EXPANDED_BINOMIALS: usize = 32;
/// The base of a power is split into its prime factors below this, and what is left.
const TRIAL_DIVISORS: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// Every variable is an integer.
    Variable(Identifier),
    Pi,
    Call(Identifier, Vec<Form>),
    Apply(Function, Vec<Form>),
    Inverse(Form),
    /// The base is an integer above 1.
    Exponential(BigInt, Form),
    Power(Form, Form),
    If(Fact, Form, Form),
}

impl Atom {
    /// The forms directly inside it, but for those of a condition.
    pub fn arguments(&self) -> Vec<&Form> {
        match self {
            Self::Variable(_) | Self::Pi => Vec::new(),
            Self::Call(_, arguments) | Self::Apply(_, arguments) => arguments.iter().collect(),
            Self::Inverse(a) | Self::Exponential(_, a) => vec![a],
            Self::Power(a, b) | Self::If(_, a, b) => vec![a, b],
        }
    }

    /// The atoms directly inside it, with repeats.
    pub fn children(&self) -> Vec<AtomId> {
        let tested = if let Self::If(condition, ..) = self { condition.atoms() } else { Vec::new() };
        tested.into_iter().chain(self.arguments().into_iter().flat_map(Form::atoms)).collect()
    }
}

/// Gives a positive integer of which the atom is a multiple, if the atom is known to be an integer.
pub type Grain<'g> = dyn FnMut(AtomId) -> Result<Option<BigInt>> + 'g;

struct Row {
    atom: Rc<Atom>,
    is_whole: bool,
    depth: usize,
}

/// The table in which each atom stands once.
pub struct Atoms<'w> {
    pub work: &'w Work,
    /// The definitions that take integers to integers.
    pub whole_functions: BTreeSet<Identifier>,
    rows: RefCell<Vec<Row>>,
    places: RefCell<HashMap<Rc<Atom>, AtomId>>,
}

impl<'w> Atoms<'w> {
    pub(super) fn new(whole_functions: BTreeSet<Identifier>, work: &'w Work) -> Self {
        Self { work, whole_functions, rows: RefCell::default(), places: RefCell::default() }
    }

    pub fn get(&self, id: AtomId) -> Rc<Atom> {
        self.rows.borrow()[id.0].atom.clone()
    }

    /// What the atom's own shape shows.
    pub fn grain(&self, id: AtomId) -> Option<BigInt> {
        self.rows.borrow()[id.0].is_whole.then(BigInt::one)
    }

    /// The arguments that must be integers for the atom to be one, or `None` if no such rule is known.
    pub(super) fn whole_if<'a>(&self, atom: &'a Atom) -> Option<Vec<&'a Form>> {
        use Function::*;
        match atom {
            Atom::Variable(_) | Atom::Apply(Floor | Round | Gcd | Factorial | DoubleFactorial | Fibonacci, _) => {
                Some(Vec::new())
            }
            Atom::Call(name, _) if self.whole_functions.contains(name) => Some(atom.arguments()),
            Atom::Apply(Binomial, _) | Atom::If(..) => Some(atom.arguments()),
            _ => None,
        }
    }

    pub fn id(&self, atom: Atom) -> Result<AtomId> {
        let size = atom.arguments().iter().map(|form| form.size()).sum::<u64>() + STEP;
        self.work.spend(size)?;
        if let Some(id) = self.places.borrow().get(&atom) {
            return Ok(*id);
        }
        self.work.keep(size / 16)?;
        let mut is_whole = self.whole_if(&atom).is_some();
        for argument in self.whole_if(&atom).into_iter().flatten() {
            is_whole = is_whole && self.is_whole(argument, &mut |atom| Ok(self.grain(atom)))?;
        }
        let mut rows = self.rows.borrow_mut();
        let own = if let Atom::If(condition, ..) = &atom { condition.depth() } else { 1 };
        let depth =
            TERM_DEPTH.admit(own + atom.children().iter().map(|child| rows[child.0].depth).max().unwrap_or(0))?;
        let (id, atom) = (AtomId(rows.len()), Rc::new(atom));
        rows.push(Row { atom: atom.clone(), is_whole, depth });
        self.places.borrow_mut().insert(atom, id);
        Ok(id)
    }

    pub fn variable(&self, name: &Identifier) -> Result<Form> {
        self.id(Atom::Variable(name.clone())).map(Form::from)
    }

    /// The atom in normal form.
    pub fn form(&self, atom: Atom) -> Result<Form> {
        match atom {
            Atom::Apply(function, arguments) => self.apply(function, arguments),
            Atom::Inverse(x) => self.inverse(&x),
            Atom::Exponential(base, exponent) => self.exponential(&base, &exponent),
            Atom::Power(base, exponent) => self.power(&base, &exponent),
            Atom::If(Fact::Truth(holds), yes, no) => Ok(if holds { yes } else { no }),
            Atom::If(_, yes, no) if yes == no => Ok(yes),
            _ => self.id(atom).map(Form::from),
        }
    }

    /// Since 1/0 is 0, the inverse of a product is the product of the inverses.
    pub fn inverse(&self, x: &Form) -> Result<Form> {
        if x.is_zero() {
            return Ok(x.clone());
        }
        let (scale, primitive) = x.primitive();
        let mut inverse = Form::rational(&scale.recip());
        let [monomial] = primitive.monomials().collect::<Vec<_>>()[..] else {
            return inverse.times(&self.id(Atom::Inverse(primitive))?.into(), self.work);
        };
        for &(atom, exponent) in monomial {
            let factor = match &*self.get(atom) {
                Atom::Exponential(..) => Form::monomial(vec![(atom, -exponent)]),
                Atom::Inverse(inner) => self.raised(inner, exponent)?,
                _ => Form::monomial(vec![(self.id(Atom::Inverse(atom.into()))?, exponent)]),
            };
            inverse = inverse.times(&factor, self.work)?;
        }
        Ok(inverse)
    }

    pub fn raised(&self, base: &Form, exponent: i32) -> Result<Form> {
        let base = if exponent < 0 { self.inverse(base)? } else { base.clone() };
        base.raised(DEGREE.admit(exponent.unsigned_abs())?, self.work)
    }

    fn raised_to(&self, base: &Form, exponent: &BigInt) -> Result<Form> {
        self.raised(base, exponent.to_i32().ok_or(Rejection::BeyondLimits(DEGREE.name))?)
    }

    pub fn power(&self, base: &Form, exponent: &Form) -> Result<Form> {
        if let Some(n) = exponent.as_integer() {
            return self.raised_to(base, &n);
        }
        let sign = match base.as_constant() {
            Some(c) if c.is_positive() => Form::integer(1),
            Some(c) if c.is_negative() && self.whole(exponent)? == Fact::Truth(true) => {
                let is_even = self.whole(&exponent.scaled(&BigRational::new_raw(1.into(), 2.into())))?;
                self.form(Atom::If(is_even, Form::integer(1), Form::integer(-1)))?
            }
            None if let size = base.primitive().0.abs()
                && !size.is_one() =>
            {
                let rest = self.power(&base.scaled(&size.recip()), exponent)?;
                return rest.times(&self.power(&Form::rational(&size), exponent)?, self.work);
            }
            _ => return self.id(Atom::Power(base.clone(), exponent.clone())).map(Form::from),
        };
        let size = base.constant_term().abs();
        let (top, bottom) = (self.exponential(size.numer(), exponent)?, self.exponential(size.denom(), &-exponent)?);
        sign.times(&top, self.work)?.times(&bottom, self.work)
    }

    /// For a positive base. It is split into factors, and the exponent into terms and their fractional parts.
    fn exponential(&self, base: &BigInt, exponent: &Form) -> Result<Form> {
        self.work.spend_on(TRIAL_DIVISORS.min(base.to_u32().unwrap_or(u32::MAX)) as usize, STEP + base.bits())?;
        let (mut rest, mut factors) = (base.clone(), Vec::new());
        for divisor in (2..TRIAL_DIVISORS).take_while(|&divisor| *base >= divisor.into()) {
            while (&rest % divisor).is_zero() {
                self.work.spend(STEP + rest.bits())?;
                rest /= divisor;
                factors.push(BigInt::from(divisor));
            }
        }
        factors.extend((!rest.is_one()).then_some(rest));
        let mut product = Form::integer(1);
        for factor in factors {
            let atom = |exponent| self.id(Atom::Exponential(factor.clone(), exponent)).map(Form::from);
            for (monomial, c) in exponent.terms() {
                let (whole, fraction) = (c.floor(), &c - c.floor());
                if !whole.is_zero() {
                    let unit = match monomial.is_empty() {
                        true => Form::integer(factor.clone()),
                        false => atom(Form::monomial(monomial.clone()))?,
                    };
                    product = product.times(&self.raised_to(&unit, whole.numer())?, self.work)?;
                }
                if !fraction.is_zero() {
                    product = product.times(&atom(Form::term(monomial.clone(), &fraction))?, self.work)?;
                }
            }
        }
        Ok(product)
    }

    /// For as many arguments as the function takes.
    pub fn apply(&self, function: Function, arguments: Vec<Form>) -> Result<Form> {
        let choice = |test: &Form, signs, yes: &Form, no: &Form| {
            self.form(Atom::If(self.compare(test, signs)?, yes.clone(), no.clone()))
        };
        match (function, &arguments[..]) {
            (Function::Floor, [x]) => self.floor(x),
            (Function::Ceil, [x]) => Ok(-&self.floor(&-x)?),
            (Function::Abs, [x]) => choice(x, Signs::NON_NEGATIVE, x, &-x),
            (Function::Min, [x, y]) => choice(&(x - y), Signs::NON_POSITIVE, x, y),
            (Function::Max, [x, y]) => choice(&(x - y), Signs::NON_NEGATIVE, x, y),
            (Function::Sign, [x]) => {
                let otherwise = choice(x, Signs::ZERO, &Form::integer(0), &Form::integer(-1))?;
                choice(x, Signs::POSITIVE, &Form::integer(1), &otherwise)
            }
            (Function::Binomial, [n, k])
                if let Some(k) = k.as_integer().filter(|k| *k <= EXPANDED_BINOMIALS.into()) =>
            {
                let factor = |i: i64| (n - i).scaled(&BigRational::new_raw(1.into(), (i + 1).into()));
                let start = Form::integer(u8::from(!k.is_negative()));
                (0..k.to_i64().unwrap_or(0)).try_fold(start, |product, i| product.times(&factor(i), self.work))
            }
            _ => match self.computed(function, &arguments)? {
                Some(value) => Form::rational(&value).charged(self.work),
                None => self.id(Atom::Apply(function, arguments)).map(Form::from),
            },
        }
    }

    /// The value at rational arguments, if it is rational.
    fn computed(&self, function: Function, arguments: &[Form]) -> Result<Option<BigRational>> {
        let numbers = arguments.iter().map(|x| x.as_constant().map(Number::from)).collect::<Option<Vec<_>>>();
        let Some(numbers) = numbers else { return Ok(None) };
        match Number::apply(function, &numbers, Reals::new(0, self.work)?) {
            Err(limit @ Rejection::BeyondLimits(_)) => Err(limit),
            value => Ok(value.ok().and_then(|value| value.rational().cloned())),
        }
    }

    /// The form with some atoms replaced.
    pub fn mapped(&self, form: &Form, image: &mut dyn FnMut(AtomId) -> Result<Option<Form>>) -> Result<Form> {
        let mut images = HashMap::new();
        for atom in form.atoms() {
            self.work.spend(STEP / 4)?;
            images.extend(image(atom)?.map(|image| (atom, image)));
        }
        if images.is_empty() {
            return Ok(form.clone());
        }
        let mut parts = Vec::new();
        for (monomial, c) in form.terms() {
            let (changed, kept): (Monomial, Monomial) =
                monomial.iter().partition(|factor| images.contains_key(&factor.0));
            let mut part = Form::term(kept, &c);
            for (atom, exponent) in changed {
                part = part.times(&self.raised(&images[&atom], exponent)?, self.work)?;
            }
            parts.push(part);
        }
        Form::sum(&parts, self.work)
    }
}
