//! A formula as a polynomial in one symbol, whose coefficients are any scalars: surds and parameters too.

use super::{Atom, Scalar, Scalars};
use crate::exact::Result;
use crate::exact::dense::Dense;
use crate::exact::polynomial::Polynomial;
use crate::exact::ring::Field;
use crate::exact::univariate::Univariate;
use check::term::Identifier;

pub type ScalarPolynomial = Dense<Scalars>;

impl ScalarPolynomial {
    /// No other atom may have the symbol.
    pub fn of(polynomial: &Polynomial<Atom>, x: &Identifier) -> Result<Self> {
        let symbol = Atom::Symbol(x.clone());
        let mut all = vec![Scalar::ZERO; polynomial.degree_in(&symbol) as usize + 1];
        for (power, c) in polynomial.coefficients_in(&symbol) {
            all[power as usize] = Scalar::from_polynomial(c)?;
        }
        Ok(Self::new(all))
    }

    /// The numerator and the denominator, if the formula is a rational function of the symbol.
    pub fn fraction(formula: &Scalar, x: &Identifier) -> Result<Option<[Self; 2]>> {
        let formula = formula.formula()?;
        if formula.variables().any(|atom| atom.kernel().is_some() && atom.mentions(x)) {
            return Ok(None);
        }
        Ok(Some([Self::of(formula.numerator(), x)?, Self::of(formula.denominator(), x)?]))
    }

    /// The formula as a polynomial in the symbol, if it is one.
    pub fn polynomial(formula: &Scalar, x: &Identifier) -> Result<Option<Self>> {
        let fraction = Self::fraction(formula, x)?.filter(|[_, bottom]| bottom.degree() == 0);
        fraction.map(|[top, bottom]| top.scaled(&bottom.leading().reciprocal()?)).transpose()
    }

    pub fn from_rational(polynomial: &Univariate) -> Self {
        polynomial.mapped(Scalars, |c| c.into())
    }

    pub fn rational(&self) -> Option<Univariate> {
        Scalars.to_rationals(self.coefficients()).map(Univariate::new)
    }

    /// As a formula in a symbol.
    pub fn in_symbol(&self, x: &Identifier) -> Result<Scalar> {
        let symbol = Atom::Symbol(x.clone());
        if let Some(rational) = self.rational() {
            return Scalar::from_polynomial(Polynomial::from_univariate(symbol, &rational));
        }
        let term = |(power, c): (u32, &Scalar)| {
            Scalar::from_polynomial(Polynomial::variable_power(symbol.clone(), power))?.times(c)
        };
        Scalar::sum((0..).zip(self.coefficients()).map(term))
    }

    /// A name like this one that no coefficient has.
    pub fn unused_symbol(&self, name: &str) -> Identifier {
        Identifier::fresh(name, |name| self.coefficients().iter().any(|c| c.mentions(name)))
    }
}
