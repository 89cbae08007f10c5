//! Products and powers. Exponents are packed into one word and coefficients made integers; a
//! product that fills its box of exponents goes to the dense univariate multiplication.

use super::{Monomial, Polynomial, Variable};
use crate::exact::integer::{self, numerator};
use crate::exact::limits::{DEGREE, NUMBER_BITS, TERM_PRODUCTS, VALUE_WORDS};
use crate::exact::ring::{Integers, Ring};
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A term with its exponents as the digits of a mixed-radix number.
type Packed = (u64, Integer);

impl<V: Variable> Polynomial<V> {
    pub fn times(&self, other: &Self) -> Result<Self> {
        let bits = NUMBER_BITS.admit(self.height() + other.height())? as u64;
        if self.is_constant() || other.is_constant() {
            let (constant, rest) = if self.is_constant() { (self, other) } else { (other, self) };
            return Ok(rest.scaled(&constant.constant_term()));
        }
        let variables = self.joint_variables(other);
        let radix = |v: &V| Ok(DEGREE.admit(self.degree_in(v) + other.degree_in(v))? as u64 + 1);
        let radices = variables.iter().map(radix).collect::<Result<Vec<_>>>()?;
        let places = radices.iter().try_fold(1_u64, |places, &radix| places.checked_mul(radix));
        let pairs = self.terms.len() as u64 * other.terms.len() as u64;
        VALUE_WORDS.admit(pairs.min(places.unwrap_or(pairs)).saturating_mul(4 + bits / 64))?;
        let Some(places) = places.filter(|_| pairs > 16) else { return self.times_term_by_term(other) };

        let (left_content, right_content) = (self.content(), other.content());
        let pack = |polynomial: &Self, content: &Rational| {
            let place =
                |term: &Monomial| term.exponents.iter().zip(&radices).fold(0, |p, (&e, r)| p * r + u64::from(e));
            let terms = polynomial.terms_over(&variables);
            terms.iter().map(|term| (place(term), numerator(&(&term.coefficient / content)))).collect_vec()
        };
        let (left, right) = (pack(self, &left_content), pack(other, &right_content));
        let product = if places < pairs / 16 { dense_product(left, right)? } else { sparse_product(&left, &right)? };
        let content = left_content * right_content;
        let unpack = |(mut place, coefficient): Packed| {
            let mut exponents = vec![0; radices.len()];
            for (exponent, radix) in exponents.iter_mut().zip(&radices).rev() {
                (*exponent, place) = ((place % radix) as u32, place / radix);
            }
            Monomial { exponents, coefficient: Rational::from(coefficient) * &content }
        };
        Ok(Self::from_sorted(variables, product.into_iter().filter(|(_, c)| *c != 0).map(unpack)))
    }

    fn times_term_by_term(&self, other: &Self) -> Result<Self> {
        let variables = self.joint_variables(other);
        VALUE_WORDS.admit((self.terms.len() * other.terms.len()).saturating_mul(12 + variables.len() / 2))?;
        let (left, right) = (self.terms_over(&variables), other.terms_over(&variables));
        let products = left.iter().cartesian_product(right.iter()).map(|(a, b)| {
            let exponents = a.exponents.iter().zip(&b.exponents).map(|(a, b)| a + b).collect();
            budget::poll().map(|()| Monomial { exponents, coefficient: &a.coefficient * &b.coefficient })
        });
        products.process_results(|terms| Self::from_terms(variables, terms))
    }

    pub fn power(&self, exponent: u64) -> Result<Self> {
        if self.is_constant() || exponent == 0 {
            return Ok(Self::constant(integer::power(&self.constant_term(), &exponent.into())?));
        }
        self.admit_power(exponent)?;
        if let [Monomial { exponents, coefficient }] = &self.terms[..] {
            let exponents = exponents.iter().map(|e| e * exponent as u32).collect();
            let term = Monomial { exponents, coefficient: integer::power(coefficient, &exponent.into())? };
            return Ok(Self::from_sorted(self.variables.clone(), [term]));
        }
        if self.variables.len() > 1 && self.terms.len() > 2 {
            // With several variables, squaring costs more than multiplying out.
            return (1..exponent).try_fold(self.clone(), |power, _| power.times(self));
        }
        let half = self.power(exponent / 2)?;
        let even = half.times(&half)?;
        if exponent % 2 == 1 { even.times(self) } else { Ok(even) }
    }

    /// Refuses a power that would be too large, without computing it.
    pub fn admit_power(&self, exponent: u64) -> Result<()> {
        let mut places = 1_u64;
        for variable in &self.variables {
            let degree = DEGREE.admit(exponent.saturating_mul(self.degree_in(variable).into()))?;
            places = places.saturating_mul(degree as u64 + 1);
        }
        let choices =
            (1..self.terms.len() as u128).try_fold(1_u128, |c, i| Some(c.checked_mul(u128::from(exponent) + i)? / i));
        let terms = choices.map_or(places, |choices| choices.min(places.into()) as u64);
        let bits =
            exponent.saturating_mul(self.height().saturating_sub(1) + u64::from(self.terms.len().max(1).ilog2()));
        VALUE_WORDS.admit(terms.saturating_mul(12 + bits / 64)).map(drop)
    }
}

fn dense_product(left: Vec<Packed>, right: Vec<Packed>) -> Result<Vec<Packed>> {
    let spread = |terms: Vec<Packed>| {
        let mut coefficients = vec![Integer::ZERO; terms.last().map_or(0, |(place, _)| *place as usize + 1)];
        terms.into_iter().for_each(|(place, coefficient)| coefficients[place as usize] = coefficient);
        coefficients
    };
    let (left, right) = (spread(left), spread(right));
    Ok((0..).zip(Integers.convolution(&left, &right, left.len() + right.len())?).collect())
}

fn sparse_product(left: &[Packed], right: &[Packed]) -> Result<Vec<Packed>> {
    TERM_PRODUCTS.admit(left.len() * right.len())?;
    let mut sums = FxHashMap::<u64, Integer>::default();
    for (i, a) in left {
        budget::poll()?;
        right.iter().for_each(|(j, b)| *sums.entry(i + j).or_default() += a * b);
    }
    Ok(sums.into_iter().sorted_unstable_by_key(|(place, _)| *place).collect())
}

#[cfg(test)]
mod tests {
    use crate::exact::polynomial::testing::{Seed, polynomial};
    use testing::check;

    #[test]
    fn packed_products_agree_with_term_by_term_and_divide_back() {
        fn property(a: Seed, b: Seed, dense: bool) -> bool {
            let power = if dense { 2 } else { 1 };
            let (a, b) = (polynomial(&a).power(power).unwrap(), polynomial(&b).power(power).unwrap());
            let product = a.times(&b).unwrap();
            product == a.times_term_by_term(&b).unwrap() && (b.is_zero() || product.divide_exactly(&b) == Ok(Some(a)))
        }
        check(60, property as fn(_, _, _) -> _);
    }
}
