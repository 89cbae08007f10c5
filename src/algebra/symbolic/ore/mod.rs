//! Linear recurrence and differential operators, as Ore polynomials in one symbol ∂ over the rational functions.
//!
//! The shift has ∂·c(n) = c(n + 1)·∂, and the derivative has ∂·c = c·∂ + c′. Products do not commute, but division from
//! the right works as for polynomials, and so does Euclid's algorithm.

mod closure;
mod conversion;

use super::dense::ScalarPolynomial;
use super::notation::function;
use super::to_term::raised;
use super::{Atom, Scalar};
use crate::exact::limits::OPERATOR_ORDER;
use crate::exact::polynomial::Polynomial;
use crate::exact::traits::*;
use crate::exact::{Error, Result, invalid};
use check::term::{Identifier, Term};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shift,
    Derivative,
}

/// Σ cᵢ·∂ⁱ, with each coefficient on the left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OreOperator {
    pub action: Action,
    pub variable: Identifier,
    pub coefficients: ScalarPolynomial,
}

impl Action {
    /// The function that gives ∂.
    pub fn name(self) -> &'static str {
        if self == Self::Shift { "shift" } else { "derivative" }
    }

    /// ∂ applied to a formula.
    fn on(self, formula: &Scalar, variable: &Identifier) -> Result<Scalar> {
        match self {
            Self::Shift => formula.at(variable, Scalar::symbol(variable.clone()).plus(&Scalar::ONE)?),
            Self::Derivative => formula.derivative(variable),
        }
    }
}

impl OreOperator {
    /// From the coefficient of ∂⁰ up.
    pub fn new(action: Action, variable: &Identifier, coefficients: Vec<Scalar>) -> Self {
        Self { action, variable: variable.clone(), coefficients: ScalarPolynomial::new(coefficients) }
    }

    /// Another operator of the same kind.
    pub fn with(&self, coefficients: ScalarPolynomial) -> Self {
        Self { action: self.action, variable: self.variable.clone(), coefficients }
    }

    pub fn order(&self) -> usize {
        self.coefficients.degree()
    }

    fn require_same_kind(&self, other: &Self) -> Result<()> {
        if (self.action, &self.variable) == (other.action, &other.variable) {
            return Ok(());
        }
        let [a, b] = [self, other].map(|operator| format!("{}({})", operator.action.name(), operator.variable));
        invalid(format!("operators in {a} and in {b} cannot be combined"))
    }

    fn require_nonzero(&self) -> Result<()> {
        if self.coefficients.is_zero() { invalid("the operator must not be zero") } else { Ok(()) }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        self.require_same_kind(other)?;
        Ok(self.with(self.coefficients.plus(&other.coefficients)?))
    }

    /// ∂ⁱ times this, for i from 0 up to the highest.
    fn left_multiples(&self, highest: usize) -> Result<Vec<ScalarPolynomial>> {
        OPERATOR_ORDER.admit(self.order() + highest)?;
        let mut multiples = vec![self.coefficients.clone()];
        for last in 0..highest {
            let (known, generator) = (&multiples[last], self.coefficients.monomial(1));
            let acted =
                known.with(known.coefficients().iter().map(|c| self.action.on(c, &self.variable)).try_collect()?);
            multiples.push(match self.action {
                Action::Shift => acted.times(&generator)?,
                Action::Derivative => acted.plus(&known.times(&generator)?)?,
            });
        }
        Ok(multiples)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        self.require_same_kind(other)?;
        let mut terms = self.coefficients.coefficients().iter().zip(other.left_multiples(self.order())?);
        Ok(self.with(terms.try_fold(ScalarPolynomial::zero(), |sum, (c, multiple)| sum.plus(&multiple.scaled(c)?))?))
    }

    pub fn power(&self, exponent: usize) -> Result<Self> {
        OPERATOR_ORDER.admit(exponent.saturating_mul(self.order().max(1)))?;
        (0..exponent).try_fold(self.with(ScalarPolynomial::one()), |power, _| self.times(&power))
    }

    /// Q and R with this = Q·divisor + R, where R has a lower order than the divisor.
    pub fn right_divided(&self, divisor: &Self) -> Result<[Self; 2]> {
        self.require_same_kind(divisor)?;
        if divisor.coefficients.is_zero() {
            return Err(Error::division_by_zero());
        }
        let (mut rest, mut quotient) = (self.coefficients.clone(), Vec::new());
        for multiple in divisor.left_multiples(self.order().saturating_sub(divisor.order()))?.iter().rev() {
            let digit = rest.coefficient(multiple.degree()).over(&multiple.leading())?;
            rest = rest.minus(&multiple.scaled(&digit)?)?.truncated(multiple.degree());
            quotient.insert(0, digit);
        }
        Ok([self.with(ScalarPolynomial::new(quotient)), self.with(rest)])
    }

    /// The multiple whose coefficients are coprime polynomials with integer coefficients, the leading one positive.
    pub fn primitive(&self) -> Result<Self> {
        if self.coefficients.is_zero() {
            return Ok(self.clone());
        }
        // The monic multiple has no common factor above the line.
        let monic = self.coefficients.monic()?;
        let mut common = Polynomial::<Atom>::constant(1);
        for c in monic.coefficients() {
            let bottom = c.formula()?.denominator().clone();
            common = common.times(&bottom.over_factor(&bottom.gcd(&common)?)?)?;
        }
        self.with(monic.scaled(&Scalar::from_polynomial(common)?)?).without_rational_content()
    }

    fn without_rational_content(&self) -> Result<Self> {
        let nonzero = self.coefficients.coefficients().iter().filter(|c| !c.is_zero());
        let contents: Vec<_> = nonzero.map(|c| c.formula().map(|c| c.numerator().signed_content())).try_collect()?;
        let size = contents.iter().map(|content| content.abs()).reduce(Gcd::gcd).expect("it is not zero");
        let content = if contents[contents.len() - 1] < 0 { -size } else { size };
        Ok(self.with(self.coefficients.scaled(&content.reciprocal().into())?))
    }

    /// The greatest common right divisor, whose solutions are those that the two share.
    pub fn gcrd(&self, other: &Self) -> Result<Self> {
        self.require_same_kind(other)?;
        let (mut a, mut b) = (self.primitive()?, other.primitive()?);
        while !b.coefficients.is_zero() {
            (b, a) = (a.right_divided(&b)?[1].primitive()?, b);
        }
        Ok(a)
    }

    /// Its value on a formula.
    pub fn applied(&self, formula: &Scalar) -> Result<Scalar> {
        let (mut sum, mut image) = (self.coefficients.coefficient(0).times(formula)?, formula.clone());
        for c in self.coefficients.coefficients().iter().skip(1) {
            image = self.action.on(&image, &self.variable)?;
            sum = sum.plus(&c.times(&image)?)?;
        }
        // The laws of powers and factorials may show that the terms cancel.
        Ok(if sum.split_conditions().0.expanded()?.is_zero() { sum.times(&Scalar::ZERO)? } else { sum })
    }

    /// From the highest power down, with the coefficients factored.
    pub fn to_term(&self) -> Term {
        let generator = function(self.action.name(), [Term::Symbol(self.variable.clone())]);
        let mut sum = Term::from(0);
        for (power, c) in self.coefficients.coefficients().iter().enumerate().rev().filter(|(_, c)| !c.is_zero()) {
            let is_negative = c.formula().is_ok_and(|c| c.numerator().leading_coefficient() < 0);
            let size = if is_negative { c.negative() } else { c.clone() };
            let size = size.factored().unwrap_or(size).to_term();
            let term = if power == 0 { size } else { size * raised(generator.clone(), power as u64) };
            sum = if is_negative { sum + term.negative() } else { sum + term };
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    /// With linear coefficients, and of positive order.
    pub fn drawn(is_shift: bool, coefficients: &[(i8, i8)]) -> OreOperator {
        let (x, action) = (Identifier::fixed("x"), if is_shift { Action::Shift } else { Action::Derivative });
        let linear = |&(a, b): &(i8, i8)| {
            ScalarPolynomial::new([a, b].map(|c| Scalar::Small((c % 4).into())).to_vec()).in_symbol(&x)
        };
        OreOperator::new(
            action,
            &x,
            [(1, -1)].iter().chain(coefficients).chain(&[(2, 1)]).map(linear).try_collect().unwrap(),
        )
    }

    #[test]
    fn a_product_acts_as_one_factor_after_the_other() {
        fn property(is_shift: bool, a: Vec<(i8, i8)>, b: Vec<(i8, i8)>) -> bool {
            let (a, b) = (drawn(is_shift, &a), drawn(is_shift, &b));
            let f = Scalar::symbol(a.variable.clone()).integer_power(&9.into()).unwrap();
            a.times(&b).unwrap().applied(&f) == a.applied(&b.applied(&f).unwrap())
        }
        check(3, property as fn(_, _, _) -> _);
    }

    #[test]
    fn a_planted_right_factor_divides_the_gcrd_and_both_divide_the_lclm() {
        fn property(is_shift: bool, a: Vec<(i8, i8)>, b: Vec<(i8, i8)>) -> bool {
            let [a, b, common] = [&a[..], &b, &[]].map(|coefficients| drawn(is_shift, coefficients));
            let divides = |divisor: &OreOperator, multiple: &OreOperator| {
                multiple.right_divided(divisor).unwrap()[1].coefficients.is_zero()
            };
            let (gcrd, lclm) =
                (a.times(&common).unwrap().gcrd(&b.times(&common).unwrap()).unwrap(), a.lclm(&b).unwrap());
            divides(&common, &gcrd)
                && divides(&a, &lclm)
                && divides(&b, &lclm)
                && lclm.order() + gcrd.order() == a.order() + b.order() + 1
        }
        check(2, property as fn(_, _, _) -> _);
    }
}
