//! The signs of formulas at a witness, with a record of what they rest on.
//!
//! A formula is factored, and roots are squared away, until only polynomials or other irreducible
//! formulas are left. Their signs at the witness become facts. Every answer given is then right at
//! all values of the symbols at which the facts hold.

use super::factors::{Surd, factors};
use algebra::exact::budget::Budget;
use algebra::exact::limits::GAME_SIGNS;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::{Result, undecided};
use algebra::symbolic::{Atom, Head, Scalar, Substitution};
use check::ordered::Inserted;
use check::term::{Function, Identifier};
use std::cell::RefCell;
use std::cmp::Ordering::{self, Equal, Greater};
use std::rc::Rc;

/// The precision at which a constant is first tried, before algebra is asked whether it is zero.
const FIRST_BITS: u64 = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Only that the formula is not zero.
    Nonzero,
    Sign,
}

#[derive(Clone)]
pub struct Fact {
    pub formula: Scalar,
    pub sign: Ordering,
    pub need: Need,
}

#[derive(Clone)]
pub struct Signs {
    witness: Substitution,
    facts: Vec<Fact>,
    budget: Rc<RefCell<Budget>>,
}

impl Signs {
    /// For formulas without symbols. All that are made from it share its budget.
    pub fn new() -> Self {
        Self { witness: Substitution::new(), facts: Vec::new(), budget: Rc::new(Budget::new(GAME_SIGNS).into()) }
    }

    /// With numbers for more symbols, and no facts yet.
    pub fn with(&self, more: impl IntoIterator<Item = (Identifier, Scalar)>) -> Self {
        let witness = self.witness.clone().into_iter().chain(more).inserted();
        Self { witness, facts: Vec::new(), budget: self.budget.clone() }
    }

    /// In the order in which they were first needed.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn at_witness(&self, x: &Scalar) -> Result<Scalar> {
        x.substitute(&self.witness)
    }

    /// It is `Equal` only if the formula is zero wherever the facts hold. A witness at which it is zero
    /// by accident is an error, after which the caller finds the accident as the last fact.
    pub fn sign(&mut self, x: &Scalar) -> Result<Ordering> {
        self.of(x, Need::Sign)
    }

    pub fn compare(&mut self, a: &Scalar, b: &Scalar) -> Result<Ordering> {
        if a == b { Ok(Equal) } else { self.sign(&a.minus(b)?) }
    }

    /// Like `sign`, but with weaker facts.
    pub fn is_zero(&mut self, x: &Scalar) -> Result<bool> {
        Ok(self.of(x, Need::Nonzero)?.is_eq())
    }

    fn of(&mut self, x: &Scalar, need: Need) -> Result<Ordering> {
        self.budget.borrow_mut().spend(1)?;
        if x.is_constant() {
            return self.of_constant(x);
        }
        let (formula, mut sign) = (x.formula()?, Greater);
        for part in [formula.numerator(), formula.denominator()] {
            if part.leading_coefficient() < 0 {
                sign = sign.reverse();
            }
            for (factor, multiplicity) in factors(part)? {
                let is_odd = multiplicity % 2 == 1;
                match self.of_factor(factor, if is_odd { need } else { Need::Nonzero })? {
                    Equal => return Ok(Equal),
                    own if is_odd => sign = product(sign, own),
                    _ => {}
                }
            }
        }
        Ok(sign)
    }

    fn of_factor(&mut self, factor: Polynomial<Atom>, need: Need) -> Result<Ordering> {
        let x = Scalar::from_polynomial(factor.clone())?;
        if x.is_constant() {
            return self.of_constant(&x);
        }
        if let Some(kernel) = x.as_atom().and_then(Atom::kernel) {
            match kernel.head {
                Head::Function(Function::Exp) => return Ok(Greater),
                Head::Function(Function::Log) => return self.of(&kernel.arguments[0].minus(&Scalar::ONE)?, need),
                Head::Power | Head::Root(_) => return self.sign(&kernel.arguments[0]),
                _ => {}
            }
        }
        match Surd::of(&factor, |atom| !atom.is_constant())? {
            Some(surd) => self.of_surd(&surd),
            None => self.note(x, need),
        }
    }

    fn of_surd(&mut self, surd: &Surd) -> Result<Ordering> {
        let plain = self.sign(&surd.u)?;
        let rooted = product(self.sign(&surd.v)?, self.sign(&surd.radicand)?);
        if plain.is_eq() || rooted.is_eq() || plain == rooted {
            return Ok(plain.then(rooted));
        }
        let norm = self.sign(&surd.norm()?)?;
        Ok(if surd.has_even_index() { product(plain, norm) } else { norm })
    }

    /// The sign of a formula that does not split any further, which becomes a fact.
    pub fn note(&mut self, formula: Scalar, need: Need) -> Result<Ordering> {
        let place = match self.facts.iter().position(|fact| fact.formula == formula) {
            Some(place) => place,
            None => {
                let sign = self.of_constant(&self.at_witness(&formula)?)?;
                self.facts.push(Fact { formula, sign, need });
                self.facts.len() - 1
            }
        };
        let fact = &mut self.facts[place];
        fact.need = fact.need.max(need);
        if fact.sign.is_eq() {
            return undecided(format!("the answer depends on whether {} is zero", fact.formula.abridged()));
        }
        Ok(fact.sign)
    }

    /// No enclosure shows that a number is zero, so algebraic numbers are asked by algebra.
    fn of_constant(&mut self, x: &Scalar) -> Result<Ordering> {
        let Some(formula) = x.as_formula() else { return x.sign() };
        if let Ok(sign) = x.enclosure(FIRST_BITS).and_then(|ball| ball.sign()) {
            return Ok(sign);
        }
        let is_zero = match Surd::of(formula.numerator(), |_| true)? {
            Some(surd) => self.of_surd(&surd)?.is_eq(),
            None => false,
        };
        if is_zero { Ok(Equal) } else { x.sign() }
    }
}

fn product(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}
