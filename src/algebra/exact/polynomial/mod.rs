//! Sparse polynomials with rational coefficients, in variables of any ordered type.

mod factor;
mod gcd;
mod hensel;
mod multiply;
mod ring;

pub use ring::Polynomials;

use super::integer::{common_denominator, height};
use super::traits::*;
use super::univariate::Univariate;
use super::{Natural, Rational, Result, budget};
use check::ordered::Inserted;
use itertools::{EitherOrBoth, Itertools};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What can serve as a variable.
pub trait Variable: Clone + Ord {}

impl<V: Clone + Ord> Variable for V {}

/// One term, with an exponent for each of the polynomial's variables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial {
    pub exponents: Vec<u32>,
    pub coefficient: Rational,
}

impl Monomial {
    pub fn degree(&self) -> u64 {
        self.exponents.iter().map(|&exponent| u64::from(exponent)).sum()
    }
}

/// In normal form: the variables increase and each one occurs; the terms increase
/// lexicographically by exponents and none is zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial<V> {
    variables: Vec<V>,
    terms: Vec<Monomial>,
}

impl Polynomial<usize> {
    /// The inverse of [`Polynomial::numbered`].
    pub fn named<V: Variable>(self, all: &[V]) -> Polynomial<V> {
        Polynomial { variables: self.variables.iter().map(|&place| all[place].clone()).collect(), terms: self.terms }
    }
}

impl<V: Variable> Polynomial<V> {
    /// From increasing variables, and terms in increasing order with distinct exponents.
    fn from_sorted(mut variables: Vec<V>, terms: impl IntoIterator<Item = Monomial>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|term| term.coefficient != 0).collect();
        for index in (0..variables.len()).rev() {
            if terms.iter().all(|term| term.exponents[index] == 0) {
                variables.remove(index);
                terms.iter_mut().for_each(|term| _ = term.exponents.remove(index));
            }
        }
        Self { variables, terms }
    }

    /// From increasing variables, and terms in any order.
    pub fn from_terms(variables: Vec<V>, terms: impl IntoIterator<Item = Monomial>) -> Self {
        let mut sums = BTreeMap::<_, Rational>::new();
        for term in terms {
            *sums.entry(term.exponents).or_default() += term.coefficient;
        }
        Self::from_sorted(
            variables,
            sums.into_iter().map(|(exponents, coefficient)| Monomial { exponents, coefficient }),
        )
    }

    pub fn constant(value: impl Into<Rational>) -> Self {
        Self::from_sorted(Vec::new(), [Monomial { exponents: Vec::new(), coefficient: value.into() }])
    }

    pub fn variable(variable: V) -> Self {
        Self::variable_power(variable, 1)
    }

    pub fn variable_power(variable: V, exponent: u32) -> Self {
        Self::from_sorted(vec![variable], [Monomial { exponents: vec![exponent], coefficient: Rational::ONE }])
    }

    pub fn from_univariate(variable: V, polynomial: &Univariate) -> Self {
        let terms = (0..).zip(polynomial.coefficients().iter().cloned());
        Self::from_sorted(vec![variable], terms.map(|(i, coefficient)| Monomial { exponents: vec![i], coefficient }))
    }

    /// There must be at most one variable.
    pub fn to_univariate(&self) -> Univariate {
        assert!(self.variables.len() <= 1, "not a polynomial in one variable");
        let mut coefficients = vec![Rational::ZERO; self.terms.last().map_or(0, |term| term.degree() as usize + 1)];
        self.terms.iter().for_each(|term| coefficients[term.degree() as usize] = term.coefficient.clone());
        Univariate::new(coefficients)
    }

    /// With each variable replaced by its place in a list that has them all. Long algorithms are compiled for this
    /// type alone.
    pub fn numbered(&self, all: &[V]) -> Polynomial<usize> {
        let place = |variable: &V| all.binary_search(variable).expect("the list has every variable");
        Polynomial { variables: self.variables.iter().map(place).collect(), terms: self.terms.clone() }
    }

    pub fn variables(&self) -> &[V] {
        &self.variables
    }

    pub fn terms(&self) -> &[Monomial] {
        &self.terms
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn constant_term(&self) -> Rational {
        self.terms.first().filter(|term| term.degree() == 0).map_or(Rational::ZERO, |term| term.coefficient.clone())
    }

    pub fn leading_coefficient(&self) -> Rational {
        self.terms.last().map_or(Rational::ZERO, |term| term.coefficient.clone())
    }

    /// The bits of the largest numerator or denominator.
    pub fn height(&self) -> u64 {
        self.terms.iter().map(|term| height(&term.coefficient)).max().unwrap_or(0)
    }

    /// About the machine words that it takes.
    pub fn words(&self) -> u64 {
        self.terms.iter().map(|term| 12 + term.exponents.len() as u64 / 2 + height(&term.coefficient) / 64).sum()
    }

    pub fn degree_in(&self, variable: &V) -> u32 {
        let Ok(index) = self.variables.binary_search(variable) else { return 0 };
        self.terms.iter().map(|term| term.exponents[index]).max().unwrap_or(0)
    }

    /// The gcd of the gaps between the exponents of a variable. It is 0 if there is only one.
    pub fn exponent_step(&self, variable: &V) -> u32 {
        let Ok(index) = self.variables.binary_search(variable) else { return 0 };
        self.terms.iter().fold(0, |step, term| step.gcd(term.exponents[index].abs_diff(self.terms[0].exponents[index])))
    }

    /// The nonzero coefficient of each power of one variable.
    pub fn coefficients_in(&self, variable: &V) -> BTreeMap<u32, Self> {
        let index = self.variables.binary_search(variable).ok();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for mut term in self.terms.iter().cloned() {
            groups.entry(index.map_or(0, |index| std::mem::take(&mut term.exponents[index]))).or_default().push(term);
        }
        groups.into_iter().map(|(power, terms)| (power, Self::from_sorted(self.variables.clone(), terms))).inserted()
    }

    pub fn coefficient_in(&self, variable: &V, power: u32) -> Self {
        self.coefficients_in(variable).remove(&power).unwrap_or_else(|| Self::constant(0))
    }

    pub fn joint_variables(&self, other: &Self) -> Vec<V> {
        self.variables.iter().merge(&other.variables).dedup().cloned().collect()
    }

    /// The terms with exponents for a longer list of variables.
    fn terms_over(&self, variables: &[V]) -> Cow<'_, [Monomial]> {
        if variables.len() == self.variables.len() {
            return Cow::Borrowed(&self.terms);
        }
        let places = variables.iter().map(|variable| self.variables.binary_search(variable).ok()).collect_vec();
        let widen = |term: &Monomial| Monomial {
            exponents: places.iter().map(|place| place.map_or(0, |place| term.exponents[place])).collect(),
            coefficient: term.coefficient.clone(),
        };
        self.terms.iter().map(widen).collect()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let variables = self.joint_variables(other);
        let (left, right) = (self.terms_over(&variables), other.terms_over(&variables));
        let merged = left.iter().merge_join_by(right.iter(), |a, b| a.exponents.cmp(&b.exponents));
        let terms = merged.map(|pair| match pair {
            EitherOrBoth::Both(a, b) => {
                Monomial { exponents: a.exponents.clone(), coefficient: &a.coefficient + &b.coefficient }
            }
            EitherOrBoth::Left(term) | EitherOrBoth::Right(term) => term.clone(),
        });
        Self::from_sorted(variables, terms)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negative())
    }

    pub fn negative(&self) -> Self {
        self.scaled(&-Rational::ONE)
    }

    pub fn scaled(&self, factor: &Rational) -> Self {
        let scale =
            |term: &Monomial| Monomial { exponents: term.exponents.clone(), coefficient: &term.coefficient * factor };
        Self::from_sorted(self.variables.clone(), self.terms.iter().map(scale))
    }

    /// The positive rational that leaves coprime integer coefficients, or 1 for zero.
    pub fn content(&self) -> Rational {
        let top = self.terms.iter().fold(Natural::ZERO, |gcd, term| gcd.gcd(term.coefficient.numerator_ref()));
        Rational::from_naturals(
            top.max(Natural::ONE),
            common_denominator(self.terms.iter().map(|term| &term.coefficient)),
        )
    }

    /// The content with the sign of the leading coefficient.
    pub fn signed_content(&self) -> Rational {
        if self.leading_coefficient() < 0 { -self.content() } else { self.content() }
    }

    /// With coprime integer coefficients, the leading one positive.
    pub fn primitive(&self) -> Self {
        self.scaled(&self.signed_content().reciprocal())
    }

    pub fn derivative(&self, variable: &V) -> Self {
        let Ok(index) = self.variables.binary_search(variable) else { return Self::constant(0) };
        let terms = self.terms.iter().filter(|term| term.exponents[index] > 0).cloned().map(|mut term| {
            term.coefficient *= Rational::from(term.exponents[index]);
            term.exponents[index] -= 1;
            term
        });
        Self::from_sorted(self.variables.clone(), terms)
    }

    /// With a polynomial in place of one variable, by Horner's rule.
    pub fn substitute(&self, variable: &V, value: &Self) -> Result<Self> {
        let (mut sum, mut above) = (Self::constant(0), self.degree_in(variable));
        for (power, coefficient) in self.coefficients_in(variable).into_iter().rev() {
            sum = sum.times(&value.power(u64::from(above - power))?)?.plus(&coefficient);
            above = power;
        }
        sum.times(&value.power(above.into())?)
    }

    /// The quotient, if there is no remainder. The divisor must not be zero.
    pub fn divide_exactly(&self, divisor: &Self) -> Result<Option<Self>> {
        if divisor.is_constant() || self.is_zero() {
            return Ok(Some(self.scaled(&divisor.leading_coefficient().reciprocal())));
        }
        if divisor.variables.iter().any(|variable| divisor.degree_in(variable) > self.degree_in(variable)) {
            return Ok(None);
        }
        if let [only] = &self.variables[..]
            && 4 * divisor.terms.len() > divisor.degree_in(only).max(32) as usize
        {
            let quotient = self.to_univariate().primitive().divide_exactly(&divisor.to_univariate().primitive())?;
            let scale = self.signed_content() / divisor.signed_content();
            return Ok(quotient.map(|quotient| Self::from_univariate(only.clone(), &(&quotient).into()).scaled(&scale)));
        }
        // The quotient's degree in each variable is known, which ends a failing division early.
        let room = self.variables.iter().map(|v| self.degree_in(v) - divisor.degree_in(v)).collect_vec();
        let divisor = divisor.terms_over(&self.variables);
        let (leading, lower) = divisor.split_last().expect("the divisor is not zero");
        let mut rest: BTreeMap<_, _> =
            self.terms.iter().map(|t| (t.exponents.clone(), t.coefficient.clone())).collect();
        let mut quotient = Vec::new();
        while let Some((exponents, coefficient)) = rest.pop_last() {
            budget::poll()?;
            if coefficient == 0 {
                continue;
            }
            let gap = |((a, b), room): ((&u32, &u32), &u32)| a.checked_sub(*b).filter(|gap| gap <= room);
            let gaps = exponents.iter().zip(&leading.exponents).zip(&room).map(gap);
            let Some(exponents) = gaps.collect::<Option<Vec<_>>>() else { return Ok(None) };
            let coefficient = coefficient / &leading.coefficient;
            for term in lower {
                let place = exponents.iter().zip(&term.exponents).map(|(a, b)| a + b).collect();
                *rest.entry(place).or_default() -= &coefficient * &term.coefficient;
            }
            quotient.push(Monomial { exponents, coefficient });
        }
        Ok(Some(Self::from_sorted(self.variables.clone(), quotient.into_iter().rev())))
    }

    /// The quotient by a known divisor.
    pub fn over_factor(&self, factor: &Self) -> Result<Self> {
        Ok(self.divide_exactly(factor)?.expect("a factor divides"))
    }
}

#[cfg(test)]
pub mod testing {
    use super::*;

    /// Coefficients and exponents for a small polynomial in three variables.
    pub type Seed = Vec<(i8, u8, u8, u8)>;

    pub fn polynomial(seed: &Seed) -> Polynomial<char> {
        let term = |&(c, x, y, z): &(i8, u8, u8, u8)| Monomial {
            exponents: vec![u32::from(x % 4), u32::from(y % 3), u32::from(z % 2)],
            coefficient: Rational::from_signeds(i32::from(c), i32::from(z % 3) + 1),
        };
        Polynomial::from_terms(vec!['x', 'y', 'z'], seed.iter().map(term))
    }
}
