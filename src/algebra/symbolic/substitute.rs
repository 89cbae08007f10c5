//! Putting values in place of symbols, and sums and products over a symbol.

use super::dense::ScalarPolynomial;
use super::{Atom, Condition, Head, Scalar};
use crate::exact::limits::STEPS;
use crate::exact::polynomial::Polynomial;
use crate::exact::{Integer, Rational, Result, budget, undecided, undefined};
use check::ordered::singleton;
use check::term::{FoldOperator, Identifier};
use std::collections::BTreeMap;

/// Values for symbols, all put in at once.
pub type Substitution = BTreeMap<Identifier, Scalar>;

impl Scalar {
    /// With every atom replaced.
    pub fn map_atoms(&self, image: &mut dyn FnMut(&Atom) -> Result<Self>) -> Result<Self> {
        let Some(formula) = self.as_formula() else { return Ok(self.clone()) };
        let images = formula.variables().map(|atom| Ok((atom, image(atom)?))).collect::<Result<BTreeMap<_, _>>>()?;
        if images.iter().all(|(atom, image)| image.as_atom() == Some(atom)) {
            return Ok(self.clone());
        }
        let value = |polynomial: &Polynomial<Atom>| {
            let mut powers = BTreeMap::new();
            Self::sum(polynomial.terms().iter().map(|term| {
                budget::poll()?;
                let mut product = Self::from(&term.coefficient);
                for (atom, &exponent) in polynomial.variables().iter().zip(&term.exponents).filter(|(_, e)| **e > 0) {
                    let power =
                        powers.entry((atom, exponent)).or_insert_with(|| images[atom].integer_power(&exponent.into()));
                    product = product.times(power.as_ref().map_err(Clone::clone)?)?;
                }
                Ok(product)
            }))
        };
        value(formula.numerator())?.over(&value(formula.denominator())?)
    }

    pub fn substitute(&self, values: &Substitution) -> Result<Self> {
        self.map_atoms(&mut |atom| match atom {
            Atom::Symbol(name) => Ok(values.get(name).cloned().unwrap_or_else(|| atom.clone().into())),
            Atom::Kernel(kernel) if values.keys().any(|name| atom.mentions(name)) => {
                let mut arguments = kernel.arguments.clone();
                let mut head = kernel.head.clone();
                let mut inner = values.clone();
                if let Some(variable) = kernel.head.bound() {
                    // The bound symbol hides its name, and must not capture a symbol that is put in.
                    inner.remove(variable);
                    let is_taken = |name: &Identifier| {
                        inner.values().any(|value| value.mentions(name))
                            || name != variable && arguments[0].mentions(name)
                    };
                    let renamed = Identifier::fresh(variable.as_str(), is_taken);
                    head = head.rebound(renamed.clone());
                    inner.insert(variable.clone(), Self::symbol(renamed));
                }
                for (place, argument) in arguments.iter_mut().enumerate() {
                    *argument = argument.substitute(if place == 0 { &inner } else { values })?;
                }
                head.evaluate(&arguments)
            }
            _ => Ok(atom.clone().into()),
        })
    }

    pub fn at(&self, symbol: &Identifier, value: Self) -> Result<Self> {
        self.substitute(&singleton((symbol.clone(), value)))
    }

    /// The integers from one bound to the other, if there are few enough of them.
    pub fn range(from: &Self, to: &Self) -> Result<impl Iterator<Item = Self> + use<>> {
        let bound = |x: &Self| {
            x.integer().map_or_else(|| undefined(format!("a range needs integer bounds, not {}", x.abridged())), Ok)
        };
        let (from, to) = (bound(from)?, bound(to)?);
        let count = STEPS.admit(&(to - &from + Integer::from(1)).max(0.into()))?;
        let small = i64::try_from(&from).ok().filter(|from| from.checked_add(count as i64).is_some());
        Ok((0..count).map(move |step| match small {
            Some(from) => Self::Small(from + step as i64),
            None => Rational::from(&from + Integer::from(step)).into(),
        }))
    }
}

impl Head {
    /// The operation on these arguments, evaluated if it can be.
    pub fn evaluate(&self, arguments: &[Scalar]) -> Result<Scalar> {
        match (self, arguments) {
            (Self::Root(index), [x]) => x.power(&Scalar::fraction(1, (*index).into())),
            (Self::Power, [base, exponent]) => base.power(exponent),
            (Self::Mod, [x, modulus]) => x.modulo(modulus),
            (Self::Provided(relations), [value, ..]) => value.provided(&Condition::of_kernel(relations, arguments)),
            (Self::Function(function), _) => Scalar::apply(*function, arguments),
            (Self::Special(function), _) => function.evaluate(arguments),
            (Self::Fold(operator, variable), [body, from, to]) if from.is_constant() && to.is_constant() => {
                let items =
                    Scalar::range(from, to)?.map(|index| budget::poll().and_then(|()| body.at(variable, index)));
                if *operator == FoldOperator::Sum { Scalar::sum(items) } else { Scalar::product(items) }
            }
            (Self::Series(variable), [body, from]) if from.is_constant() && body.is_constant_but_for(variable) => {
                super::infinite::sum(&body.as_stated()?, variable, from)
            }
            (Self::InfiniteProduct(variable), [body, from])
                if from.is_constant() && body.is_constant_but_for(variable) =>
            {
                super::infinite::product(&body.as_stated()?, variable, from)
            }
            (Self::Implicit(_), [_, start, small]) if small.is_zero() => Ok(start.clone()),
            (Self::Reversion(_), [_, small]) if small.is_zero() => Ok(Scalar::ZERO),
            (Self::Implicit(_) | Self::Reversion(_), [.., small]) if small.is_constant() => {
                undecided(format!("a formal power series has no value at {}", small.abridged()))
            }
            (Self::RootSum(root), [body, coefficients @ ..]) => {
                let polynomial = ScalarPolynomial::new(coefficients.to_vec());
                if polynomial.length() < coefficients.len() {
                    return undefined("the polynomial of a `root_sum` has lost its leading coefficient");
                }
                super::algebraic::root_sum(body, root, &polynomial)
            }
            _ => self.clone().unevaluated(arguments.to_vec()).map(Scalar::from),
        }
    }
}
