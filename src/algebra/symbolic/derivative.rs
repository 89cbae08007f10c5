//! Derivatives, by the chain rule through every atom.

use super::{Atom, Head, Scalar};
use crate::exact::polynomial::Polynomial;
use crate::exact::{Result, undecided};
use check::term::{FoldOperator, Function, Identifier};

impl Scalar {
    pub fn derivative(&self, symbol: &Identifier) -> Result<Self> {
        if self.has_conditions() {
            return Self::keeping_conditions(&[self], |x| x[0].derivative(symbol));
        }
        let Some(formula) = self.as_formula() else { return Ok(Self::ZERO) };
        let total = |polynomial: &Polynomial<Atom>| {
            let atoms = polynomial.variables().iter().filter(|atom| atom.mentions(symbol));
            Self::sum(
                atoms.map(|atom| Self::from_polynomial(polynomial.derivative(atom))?.times(&of_atom(atom, symbol)?)),
            )
        };
        let (top, bottom) = (total(formula.numerator())?, total(formula.denominator())?);
        top.minus(&self.times(&bottom)?)?.over(&Self::from_polynomial(formula.denominator().clone())?)
    }
}

fn of_atom(atom: &Atom, symbol: &Identifier) -> Result<Scalar> {
    let Some(kernel) = atom.kernel() else { return Ok(Scalar::ONE) };
    if let Head::Special(function) = &kernel.head {
        return function.derivative(&kernel.arguments, symbol);
    }
    let (this, x) = (Scalar::from(atom.clone()), &kernel.arguments[0]);
    let outer = match (&kernel.head, &kernel.arguments[1..]) {
        (Head::Root(index), _) => this.over(&x.times(&Scalar::Small((*index).into()))?)?,
        (Head::Power, [exponent]) => {
            let through_base = exponent.times(&x.derivative(symbol)?)?.over(x)?;
            let through_exponent = if exponent.mentions(symbol) {
                exponent.derivative(symbol)?.times(&x.image(Function::Log)?)?
            } else {
                Scalar::ZERO
            };
            return this.times(&through_base.plus(&through_exponent)?);
        }
        (Head::Fold(FoldOperator::Sum, _), [from, to]) if !from.mentions(symbol) && !to.mentions(symbol) => {
            return kernel.head.evaluate(&[x.derivative(symbol)?, from.clone(), to.clone()]);
        }
        (Head::Series(k) | Head::RootSum(k), fixed) if k != symbol && fixed.iter().all(|one| !one.mentions(symbol)) => {
            return kernel.head.evaluate(&[&[x.derivative(symbol)?], fixed].concat());
        }
        (Head::InfiniteProduct(k), [from]) if !from.mentions(symbol) => {
            return this.times(&Head::Series(k.clone()).evaluate(&[x.derivative(symbol)?.over(x)?, from.clone()])?);
        }
        // The chain rule, on the equation that defines it.
        (Head::Implicit(y) | Head::Reversion(y), [.., small]) => {
            let own = if y == symbol { Scalar::ZERO } else { x.derivative(symbol)? };
            let [own, slope] = [own, x.derivative(y)?].map(|part| part.at(y, this.clone()));
            let right_side =
                if let Head::Reversion(_) = kernel.head { small.derivative(symbol)? } else { Scalar::ZERO };
            return right_side.minus(&own?)?.over(&slope?);
        }
        (Head::Function(Function::Exp), _) => this,
        (Head::Function(Function::Log), _) => x.reciprocal()?,
        (Head::Function(Function::Sin), _) => x.image(Function::Cos)?,
        (Head::Function(Function::Cos), _) => x.image(Function::Sin)?.negative(),
        (Head::Function(Function::Tan), _) => this.times(&this)?.plus(&Scalar::ONE)?,
        (Head::Function(Function::Arctan), _) => x.times(x)?.plus(&Scalar::ONE)?.reciprocal()?,
        _ => return undecided(format!("{} has no derivative in {symbol} as a formula", this.abridged())),
    };
    outer.times(&x.derivative(symbol)?)
}
