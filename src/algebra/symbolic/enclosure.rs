//! Balls around constants, and around the values of a formula on an interval.

use super::{Atom, Head, Scalar, infinite, quadrature, roots};
use crate::exact::limits::NUMBER_BITS;
use crate::exact::polynomial::Polynomial;
use crate::exact::real::{Ball, constants, pi::pi};
use crate::exact::{Integer, Result, budget, undecided};
use check::term::{Function, Identifier};
use std::collections::HashMap;

/// Enclosures at one precision. Each atom is computed once.
struct Enclosures<'a> {
    bits: u64,
    known: HashMap<&'a Atom, Ball>,
}

impl<'a> Enclosures<'a> {
    fn scalar(&mut self, x: &'a Scalar) -> Result<Ball> {
        let bits = self.bits;
        match x {
            Scalar::Small(n) => Ok(Ball::of(*n)),
            Scalar::Rational(x) => Ball::rational(x, bits),
            Scalar::Quadratic(x) => {
                let [a, b, c] = x.coefficients().map(|n| Ball::from(n.clone()));
                let root = Ball::from(Integer::from(x.radicand())).root(2, bits)?;
                a.plus(&b.times(&root, bits)?, bits).over(&c, bits)
            }
            Scalar::Formula(_) if x.has_complex_atoms() => {
                x.require_real().and_then(|()| x.enclosure_of_real_part(bits))
            }
            Scalar::Formula(x) => self.polynomial(x.numerator())?.over(&self.polynomial(x.denominator())?, bits),
        }
    }

    fn polynomial(&mut self, polynomial: &'a Polynomial<Atom>) -> Result<Ball> {
        let (bits, mut sum) = (self.bits, Ball::of(0));
        for term in polynomial.terms() {
            budget::poll()?;
            let mut product = Ball::rational(&term.coefficient, bits)?;
            for (atom, &exponent) in polynomial.variables().iter().zip(&term.exponents).filter(|(_, e)| **e > 0) {
                product = product.times(&self.atom(atom)?.power(exponent.into(), bits)?, bits)?;
            }
            sum = sum.plus(&product, bits);
        }
        Ok(sum)
    }

    fn atom(&mut self, atom: &'a Atom) -> Result<Ball> {
        if let Some(known) = self.known.get(atom) {
            return Ok(known.clone());
        }
        let ball = match atom {
            Atom::Pi => pi(self.bits)?,
            Atom::Constant(kernel) if matches!(kernel.head, Head::Integral(_) | Head::Connection(_)) => {
                kernel.best.at(self.bits, || self.kernel(&kernel.head, &kernel.arguments).map(Into::into))?.real
            }
            Atom::Constant(kernel) => self.kernel(&kernel.head, &kernel.arguments)?,
            Atom::Kernel(kernel) if kernel.head.bound().is_none() => self.kernel(&kernel.head, &kernel.arguments)?,
            Atom::Symbol(_) | Atom::Kernel(_) => {
                return undecided(format!("`{}` is not a number", Scalar::from(atom.clone())));
            }
        };
        self.known.insert(atom, ball.clone());
        Ok(ball)
    }

    fn kernel(&mut self, head: &Head, arguments: &'a [Scalar]) -> Result<Ball> {
        let bits = self.bits;
        match (head, arguments) {
            (Head::Function(Function::CatalanConstant), _) => return constants::catalan(bits),
            (Head::Function(Function::Zeta), [s]) if let Some(s) = s.integer() => {
                return constants::zeta(u64::try_from(&s).unwrap_or(u64::MAX), bits);
            }
            (Head::Algebraic(number), _) => return Ok(number.enclosure(bits)?.real),
            (Head::Special(function), _) => return function.enclosure(arguments, &mut |x| self.scalar(x), bits),
            (Head::Series(k), [body, from]) => return infinite::enclosure(body, k, from, bits),
            (Head::Integral(x), [body, ends @ ..]) => return quadrature::enclosure(body, x, ends, bits),
            (Head::Connection(constant), _) => return constant.enclosure(bits),
            (Head::Solution(x), [formula, low, high]) => return roots::refined(formula, x, [low, high], bits),
            _ => {}
        }
        if head.bound().is_some() {
            return undecided("this constant cannot be computed");
        }
        let x = self.scalar(&arguments[0])?;
        match head {
            // On an interval that reaches to where the root begins.
            Head::Root(index @ ..=8) if x.sign().is_err() && !arguments[0].is_constant() => {
                Ok(Ball::of(0).hull(&x.bound().root((*index).into(), bits)?, bits))
            }
            Head::Root(index @ ..=8) => x.root((*index).into(), bits),
            Head::Root(index) => x.log(bits)?.over(&Ball::of((*index).into()), bits)?.exp(bits),
            Head::Power if !arguments[1].is_constant() && x.sign().is_ok_and(|sign| sign.is_le()) => {
                undecided("a power whose exponent varies is searched only where its base is positive")
            }
            Head::Power => x.log(bits)?.times(&self.scalar(&arguments[1])?, bits)?.exp(bits),
            Head::Function(Function::Exp) => x.exp(bits),
            Head::Function(Function::Log) => x.log(bits),
            Head::Function(Function::Arctan) => {
                arguments[0].rational().map_or_else(|| x.arctan(bits), |x| Ball::arctan_of_rational(&x, bits))
            }
            Head::Function(Function::Sin) => x.sin_cos(bits).map(|[sin, _]| sin),
            Head::Function(Function::Cos) => x.sin_cos(bits).map(|[_, cos]| cos),
            Head::Function(Function::Tan) => x.sin_cos(bits).and_then(|[sin, cos]| sin.over(&cos, bits)),
            Head::Function(Function::Abs) => Ok(if x.sign()?.is_lt() { x.negative() } else { x }),
            _ => undecided("this constant cannot be computed"),
        }
    }
}

impl Scalar {
    /// A ball around a constant, computed with so many significant bits.
    pub fn enclosure(&self, bits: u64) -> Result<Ball> {
        Enclosures { bits: NUMBER_BITS.admit(bits)? as u64, known: HashMap::new() }.scalar(self)
    }

    pub(super) fn enclosure_of_real_part(&self, bits: u64) -> Result<Ball> {
        self.complex_enclosure(bits).map(|ball| ball.real)
    }

    /// A ball around all the values that a formula has for its one symbol in a ball.
    pub(super) fn enclosure_on(&self, symbol: &Identifier, ball: &Ball, bits: u64) -> Result<Ball> {
        let atom = Atom::Symbol(symbol.clone());
        Enclosures { bits: NUMBER_BITS.admit(bits)? as u64, known: HashMap::from([(&atom, ball.clone())]) }.scalar(self)
    }
}
