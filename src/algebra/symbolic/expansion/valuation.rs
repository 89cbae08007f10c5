//! The lowest power of x in a formula, as a function of an index k, for all large k at once.
//!
//! The first terms of a sum say nothing about the later ones: those of Σ x^((k − 20)²) come back. So the bound is read
//! off the form of the term. Wherever two polynomials in k are compared, the start moves past the point where they cross.

use super::start_of;
use crate::exact::algebraic::{Algebraic, Domain};
use crate::exact::limits::SERIES_HEAD;
use crate::exact::polynomial::Polynomial;
use crate::exact::traits::*;
use crate::exact::univariate::{self, Univariate};
use crate::exact::{Integer, Rational, Result};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{FoldOperator, Function, Identifier};
use std::cmp::Ordering;

/// How a series begins, for each index from the start on.
#[derive(Clone)]
struct Beginning {
    /// No lower power occurs.
    power: Univariate,
    /// The coefficient of that power, if it is known and never zero.
    coefficient: Option<Scalar>,
    /// What may be added to the bound: powers like 2^k, which are positive and never fall.
    excess: Scalar,
}

impl Beginning {
    fn exact(power: i64, coefficient: Option<Scalar>) -> Self {
        Self { power: Rational::from(power).into(), coefficient, excess: Scalar::ZERO }
    }
}

pub(super) struct Valuations<'a> {
    x: &'a Identifier,
    k: &'a Identifier,
    /// Everything that was found holds from this index on.
    pub start: Integer,
}

/// Leaves a function with `Ok(None)` where the form says nothing.
macro_rules! known {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}

impl<'a> Valuations<'a> {
    pub fn new(x: &'a Identifier, k: &'a Identifier, start: Integer) -> Self {
        Self { x, k, start }
    }

    fn in_k(&self, formula: &Scalar) -> Result<Option<Univariate>> {
        Ok(ScalarPolynomial::polynomial(formula, self.k)?.and_then(|polynomial| polynomial.rational()))
    }

    /// Its sign from the start on, which is moved past its last zero.
    fn sign(&mut self, polynomial: &Univariate) -> Result<Ordering> {
        if polynomial.degree() > 0
            && let Some(last) = Algebraic::roots(&polynomial.primitive(), Domain::Real)?.pop()
        {
            self.start = self.start.clone().max(Scalar::from_algebraic(&last)?.floor()? + Integer::ONE);
        }
        Ok(polynomial.leading().sign())
    }

    /// The formula, if it is not zero from the start on. Other symbols are generic.
    fn nonzero(&mut self, formula: Scalar) -> Result<Option<Scalar>> {
        let mut rest = formula.formula()?.numerator().clone();
        let is_never_zero = |atom: &Atom| {
            let kernel = atom.kernel().expect("it is not a symbol");
            let is_power =
                kernel.head == Head::Power && !kernel.arguments[0].mentions(self.k) && !kernel.arguments[0].is_zero();
            is_power
                || matches!(
                    kernel.head,
                    Head::Function(Function::Factorial | Function::DoubleFactorial | Function::Exp)
                )
        };
        // It is enough that one coefficient in the parameters is not zero.
        while let Some(atom) = rest.variables().iter().find(|atom| **atom != Atom::Symbol(self.k.clone())).cloned() {
            let mut parts = rest.coefficients_in(&atom);
            let is_harmless =
                matches!(atom, Atom::Symbol(_)) || parts.len() == 1 && (atom.is_constant() || is_never_zero(&atom));
            rest = known!(parts.pop_last().filter(|_| is_harmless)).1;
        }
        Ok(self.sign(&rest.to_univariate())?.is_ne().then_some(formula))
    }

    /// Whether an atom such as 2^k or k! is at least 1 and never falls, from the start on.
    fn is_growing(&mut self, atom: &Atom) -> Result<bool> {
        let Some(kernel) = atom.kernel() else { return Ok(false) };
        let argument = match (&kernel.head, &kernel.arguments[..]) {
            (Head::Power, [base, exponent]) if base.rational().is_some_and(|base| *base > 1) => exponent,
            (
                Head::Function(
                    Function::Factorial | Function::Fibonacci | Function::Floor | Function::Ceil | Function::Abs,
                ),
                [u],
            ) => u,
            _ => return Ok(false),
        };
        let Some(argument) = self.in_k(argument)? else { return Ok(false) };
        Ok(self.sign(&argument.derivative()?)?.is_gt() && self.sign(&(argument - Univariate::one()))?.is_gt())
    }

    /// An exponent as a polynomial in k, and a positive combination of growing atoms.
    fn exponent(&mut self, exponent: &Scalar) -> Result<Option<(Univariate, Scalar)>> {
        let formula = exponent.formula()?;
        let (whole, mut plain) = (known!(formula.as_polynomial()), formula.numerator().clone());
        for atom in whole.variables().iter().filter(|atom| **atom != Atom::Symbol(self.k.clone())) {
            known!(self.is_growing(atom)?.then_some(()));
            plain = plain.coefficient_in(atom, 0);
        }
        let excess = whole.minus(&plain);
        known!(excess.terms().iter().all(|term| term.coefficient > 0).then_some(()));
        if !excess.is_zero() {
            self.start = self.start.clone().max(Integer::ONE);
        }
        Ok(Some((plain.to_univariate(), Scalar::from_polynomial(excess)?)))
    }

    fn power(&mut self, base: Beginning, exponent: &Scalar) -> Result<Option<Beginning>> {
        let coefficient = base.coefficient.as_ref().map(|c| c.power(exponent)).transpose()?;
        if base.power.is_zero() && coefficient.is_some() {
            return Ok(Some(Beginning::exact(0, coefficient)));
        }
        let (plain, excess) = known!(self.exponent(exponent)?);
        let power = &base.power * &plain;
        if !excess.is_zero() {
            let step = known!(Some(base.power.leading()).filter(|step| base.power.degree() == 0 && *step > 0));
            known!((coefficient.is_some() || self.sign(&plain)?.is_ge()).then_some(()));
            return Ok(Some(Beginning { power, coefficient: None, excess: excess.times(&step.into())? }));
        }
        known!((coefficient.is_some() || self.sign(&plain)?.is_gt()).then_some(()));
        let excess = if plain.degree() == 0 { base.excess.times(exponent)? } else { Scalar::ZERO };
        Ok(Some(Beginning { power, coefficient, excess }))
    }

    /// A product over j from an integer to a polynomial in k, whose factors are free of k.
    fn product(&mut self, body: &Scalar, j: &Identifier, [from, to]: [&Scalar; 2]) -> Result<Option<Beginning>> {
        let (first, to) =
            (known!(from.integer().filter(|_| j == self.k || !body.mentions(self.k))), known!(self.in_k(to)?));
        let mut inner = Valuations::new(self.x, j, first.clone());
        let late = known!(inner.scalar(body)?.filter(|late| late.coefficient.is_some()));
        SERIES_HEAD.admit(&(&inner.start - first))?;
        known!(self.sign(&(&to - Univariate::from(Rational::from(&inner.start))))?.is_gt().then_some(()));
        let (mut early, mut is_monic) = (0, late.coefficient == Some(Scalar::ONE));
        for index in Scalar::range(from, &(&inner.start - Integer::ONE).into())? {
            let start = start_of(&body.at(j, index)?, self.x)?;
            let (power, coefficient) = known!(start.leading().ok());
            (early, is_monic) = (early + power, is_monic && *coefficient == Scalar::ONE);
        }
        // The sum of the late valuations up to m − 1 has them as its differences at m.
        let mut differences = vec![Rational::from(early)];
        let mut step = late.power;
        while !step.is_zero() {
            differences.push(step.evaluate(Rational::from(&inner.start)));
            step = step.shifted(&Rational::ONE)? - &step;
        }
        let (sum, end) = (univariate::from_differences(&differences, &inner.start, 1)?, to + Univariate::one());
        let power = sum
            .coefficients()
            .iter()
            .rev()
            .fold(Univariate::zero(), |value, c| value * &end + Univariate::from(c.clone()));
        // A symbol stands for a product of coefficients that are not zero, but it might cancel in a sum.
        let coefficient = if is_monic {
            Scalar::ONE
        } else {
            Head::Function(Function::Exp).keep(&[&Scalar::symbol(self.x.clone())])?
        };
        Ok(Some(Beginning { power, coefficient: Some(coefficient), excess: Scalar::ZERO }))
    }

    fn atom(&mut self, atom: &Atom) -> Result<Option<Beginning>> {
        let this = Scalar::from(atom.clone());
        if !atom.mentions(self.k) {
            return self.scalar(&this);
        }
        let kernel = atom.kernel().expect("k is part of a coefficient");
        if let (Head::Fold(FoldOperator::Product, j), [body, from, to]) = (&kernel.head, &kernel.arguments[..]) {
            return self.product(body, j, [from, to]);
        }
        let inner = known!(self.scalar(&kernel.arguments[0])?);
        match (&kernel.head, &kernel.arguments[1..]) {
            (Head::Power, [exponent]) if !exponent.mentions(self.x) => self.power(inner, exponent),
            (Head::Root(index), _) => self.power(inner, &Scalar::fraction(1, (*index).into())),
            (Head::Function(Function::Log), _) if inner.power.is_zero() && inner.coefficient == Some(Scalar::ONE) => {
                let slope = this.derivative(self.x)?.times(&Scalar::symbol(self.x.clone()))?;
                Ok(self.scalar(&slope)?.map(|slope| Beginning { coefficient: None, ..slope }))
            }
            (Head::Function(function), _) if self.is_positive(&inner)? => Ok(match function {
                Function::Exp | Function::Cos => Some(Beginning::exact(0, Some(Scalar::ONE))),
                Function::Sin | Function::Tan | Function::Arctan => Some(inner),
                _ => None,
            }),
            _ => Ok(None),
        }
    }

    fn is_positive(&mut self, beginning: &Beginning) -> Result<bool> {
        let sign = self.sign(&beginning.power)?;
        Ok(sign.is_gt() || sign.is_eq() && !beginning.excess.is_zero())
    }

    fn polynomial(&mut self, polynomial: &Polynomial<Atom>) -> Result<Option<Beginning>> {
        let Some(atom) = polynomial.variables().iter().find(|atom| atom.mentions(self.x)) else {
            return Ok(Some(Beginning::exact(0, self.nonzero(Scalar::from_polynomial(polynomial.clone())?)?)));
        };
        let (base, mut lowest) = (known!(self.atom(atom)?), None::<Beginning>);
        for (exponent, part) in polynomial.coefficients_in(atom) {
            let mut term = known!(self.polynomial(&part)?);
            if exponent > 0 {
                let factor = known!(self.power(base.clone(), &Scalar::Small(exponent.into()))?);
                let coefficient = term.coefficient.zip(factor.coefficient).map(|(a, b)| a.times(&b)).transpose()?;
                term = Beginning {
                    power: term.power + factor.power,
                    coefficient,
                    excess: term.excess.plus(&factor.excess)?,
                };
            }
            lowest = Some(match lowest {
                Some(other) => self.sum(term, other)?,
                None => term,
            });
        }
        Ok(lowest)
    }

    fn sum(&mut self, a: Beginning, b: Beginning) -> Result<Beginning> {
        let order = self.sign(&(&a.power - &b.power))?;
        let (low, high) = if order.is_gt() || order.is_eq() && !a.excess.is_zero() { (b, a) } else { (a, b) };
        let coefficient = match (low.coefficient, high.coefficient) {
            (own, _) if order.is_ne() || !high.excess.is_zero() => own,
            (Some(a), Some(b)) if !a.mentions(self.x) && !b.mentions(self.x) => self.nonzero(a.plus(&b)?)?,
            _ => None,
        };
        // The smaller excess is a bound for both.
        let ratio =
            if low.excess.is_zero() { None } else { high.excess.over(&low.excess)?.rational().map(|r| r.into_owned()) };
        let excess = low.excess.times(&ratio.unwrap_or_default().min(Rational::ONE).into())?;
        Ok(Beginning { power: low.power, coefficient, excess })
    }

    fn scalar(&mut self, formula: &Scalar) -> Result<Option<Beginning>> {
        if !formula.mentions(self.k) {
            let start = start_of(formula, self.x)?;
            return Ok(Some(Beginning::exact(start.valuation(), start.coefficients().first().cloned())));
        }
        let formula = formula.formula()?;
        let top = known!(self.polynomial(formula.numerator())?);
        // A divisor that is free of x is not zero where the term has a value.
        let mut bottom = formula.denominator().clone();
        for atom in formula.denominator().variables().iter().filter(|atom| atom.mentions(self.x)) {
            bottom = bottom.content_in(atom)?;
        }
        let varying = known!(self.polynomial(&formula.denominator().over_factor(&bottom)?)?);
        let (divisor, fixed) = (known!(varying.coefficient), Scalar::from_polynomial(bottom)?);
        // The start moves past its rational zeros, so that they are met among the early terms.
        self.nonzero(fixed.clone())?;
        let coefficient = top.coefficient.map(|c| c.over(&divisor)?.over(&fixed)).transpose()?;
        Ok(Some(Beginning { power: top.power - varying.power, coefficient, excess: top.excess }))
    }

    pub fn starts_with_one(&mut self, formula: &Scalar) -> Result<bool> {
        Ok(self.scalar(formula)?.is_some_and(|start| start.power.is_zero() && start.coefficient == Some(Scalar::ONE)))
    }

    /// A lower bound on the valuation that is positive from the start on, never falls, and tends to infinity.
    pub fn growing_bound(&mut self, formula: &Scalar) -> Result<Option<Scalar>> {
        if formula.is_zero() {
            return Ok(Some(u64::MAX.into()));
        }
        let Beginning { power, excess, .. } = known!(self.scalar(formula)?);
        let slope = self.sign(&power.derivative()?)?;
        known!((slope.is_gt() || slope.is_eq() && !excess.is_zero()).then_some(()));
        let bound = ScalarPolynomial::from_rational(&power).in_symbol(self.k)?.plus(&excess)?;
        for _ in 0..SERIES_HEAD.most {
            if bound.at(self.k, self.start.clone().into())?.compare(&Scalar::ONE)?.is_ge() {
                return Ok(Some(bound));
            }
            self.start += Integer::ONE;
        }
        Err(SERIES_HEAD.exceeded())
    }
}
