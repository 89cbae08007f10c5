//! Polynomials with integer coefficients, and quotients of them that are never reduced.

use super::integer::{divide, gcd, multiply, words};
use crate::limits::{DEGREE, MEMORY, STEP, Work};
use crate::ordered::{Inserted, singleton};
use crate::rejection::Result;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::BTreeMap;

/// The exponent of each variable by its index, without trailing zeros.
type Monomial = Vec<usize>;

/// No coefficient is zero, so equal polynomials are equal as data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial(BTreeMap<Monomial, BigInt>);

impl Polynomial {
    pub fn constant(value: impl Into<BigInt>) -> Self {
        let mut constant = Self::default();
        constant.add_term(Vec::new(), value.into());
        constant
    }

    pub fn variable(index: usize) -> Self {
        Self(singleton(([vec![0; index], vec![1]].concat(), BigInt::one())))
    }

    fn add_term(&mut self, monomial: Monomial, coefficient: BigInt) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + coefficient;
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = (&Monomial, &BigInt)> {
        self.0.iter()
    }

    /// The size in machine words, which is the cost of a copy.
    pub fn words(&self) -> u64 {
        self.terms().map(|(monomial, coefficient)| STEP + monomial.len() as u64 + words(coefficient)).sum()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_constant(&self) -> Option<BigInt> {
        self.0.keys().all(Vec::is_empty).then(|| self.0.values().sum())
    }

    pub fn negative(&self) -> Self {
        Self(self.terms().map(|(monomial, coefficient)| (monomial.clone(), -coefficient)).inserted())
    }

    pub fn plus(mut self, other: &Self, work: &Work) -> Result<Self> {
        work.spend(2 * other.words())?;
        other.terms().for_each(|(monomial, coefficient)| self.add_term(monomial.clone(), coefficient.clone()));
        Ok(self)
    }

    pub fn times(&self, other: &Self, work: &Work) -> Result<Self> {
        work.spend_on(self.0.len(), other.words())?;
        work.spend_on(other.0.len(), self.words())?;
        let (mut product, mut largest_term) = (Self::default(), 0);
        for (left, a) in self.terms() {
            for (right, b) in other.terms() {
                let exponent = |i| DEGREE.admit(left.get(i).unwrap_or(&0) + right.get(i).unwrap_or(&0));
                let monomial: Monomial = (0..left.len().max(right.len())).map(exponent).collect::<Result<_>>()?;
                largest_term = largest_term.max(STEP + monomial.len() as u64 + words(a) + words(b));
                product.add_term(monomial, multiply(a, b, work)?);
                MEMORY.admit(product.0.len() as u64 * largest_term)?;
            }
        }
        Ok(product)
    }

    pub fn power(&self, exponent: usize, work: &Work) -> Result<Self> {
        if exponent == 0 {
            return Ok(Self::constant(1));
        }
        // Squaring a dense polynomial in several variables costs more than multiplying it out.
        if self.0.len() > 2 {
            work.foresee((exponent as u64).saturating_pow(2))?;
            return (1..exponent).try_fold(self.clone(), |power, _| power.times(self, work));
        }
        let half = self.power(exponent / 2, work)?;
        let even = half.times(&half, work)?;
        if exponent % 2 == 1 { even.times(self, work) } else { Ok(even) }
    }

    /// Divided by the positive gcd of its coefficients.
    pub fn primitive(&self, work: &Work) -> Result<Self> {
        let content = self.0.values().try_fold(BigInt::zero(), |content, c| gcd(&content, c, work))?;
        let divided = self.terms().map(|(monomial, c)| Ok((monomial.clone(), divide(c, &content, work)?.0)));
        divided.collect::<Result<_>>().map(Self)
    }
}

/// A rational function as a numerator over a denominator that is not the zero polynomial.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub top: Polynomial,
    pub bottom: Polynomial,
}

impl From<Polynomial> for Quotient {
    fn from(top: Polynomial) -> Self {
        Self { top, bottom: Polynomial::constant(1) }
    }
}

impl From<&BigRational> for Quotient {
    fn from(x: &BigRational) -> Self {
        Self { top: Polynomial::constant(x.numer().clone()), bottom: Polynomial::constant(x.denom().clone()) }
    }
}

impl Quotient {
    pub fn words(&self) -> u64 {
        self.top.words() + self.bottom.words()
    }

    pub fn negative(&self) -> Self {
        Self { top: self.top.negative(), bottom: self.bottom.clone() }
    }

    pub fn plus(self, other: &Self, work: &Work) -> Result<Self> {
        if self.bottom == other.bottom {
            return Ok(Self { top: self.top.plus(&other.top, work)?, bottom: self.bottom });
        }
        let top = self.top.times(&other.bottom, work)?.plus(&other.top.times(&self.bottom, work)?, work)?;
        Ok(Self { top, bottom: self.bottom.times(&other.bottom, work)? })
    }

    pub fn times(&self, other: &Self, work: &Work) -> Result<Self> {
        Ok(Self { top: self.top.times(&other.top, work)?, bottom: self.bottom.times(&other.bottom, work)? })
    }

    pub fn power(&self, exponent: usize, work: &Work) -> Result<Self> {
        Ok(Self { top: self.top.power(exponent, work)?, bottom: self.bottom.power(exponent, work)? })
    }

    pub fn equals(&self, other: &Self, work: &Work) -> Result<bool> {
        work.spend(self.words())?;
        Ok(self.clone().plus(&other.negative(), work)?.top.is_zero())
    }
}
