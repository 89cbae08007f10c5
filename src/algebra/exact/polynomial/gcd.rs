//! Greatest common divisors in several variables. A test modulo a prime settles the usual coprime case. The heuristic
//! of Char, Geddes and Gonnet, confirmed by division, settles most others, and Hensel's lifting always works.

use super::{Monomial, Polynomial, Variable};
use crate::exact::dense::Dense;
use crate::exact::integer::numerator;
use crate::exact::modular::PrimeField;
use crate::exact::sorting::Arranged;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget};

/// The heuristic gives up rather than work with longer numbers.
const HEURISTIC_BITS: u64 = 1 << 22;

const TEST_FIELD: PrimeField = PrimeField { prime: (1 << 60) - 93 };

impl<V: Variable> Polynomial<V> {
    /// Primitive, with a positive leading coefficient. It is zero only if both are.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        budget::poll()?;
        if self.is_zero() || other.is_zero() || self == other {
            return Ok(if self.is_zero() { other } else { self }.primitive());
        }
        let Some(shared) = self.variables.iter().find(|variable| other.variables.contains(variable)) else {
            return Ok(Self::constant(1));
        };
        let variables = self.joint_variables(other);
        if let [only] = &variables[..] {
            let gcd = self.to_univariate().primitive().gcd(&other.to_univariate().primitive())?;
            return Ok(Self::from_univariate(only.clone(), &(&gcd).into()));
        }
        let lone = variables.iter().find(|v| self.degree_in(v) == 0 || other.degree_in(v) == 0);
        let absent = match lone {
            None => self.is_coprime_in(other, shared)?.then_some(shared),
            lone => lone,
        };
        if let Some(absent) = absent {
            let coefficients = [self, other].map(|polynomial| polynomial.coefficients_in(absent).into_values());
            return Self::gcd_of_all(coefficients.into_iter().flatten());
        }
        let (a, b) = (self.primitive(), other.primitive());
        match a.heuristic_gcd(&b)? {
            Some(gcd) => Ok(gcd.primitive()),
            None => Ok(a.numbered(&variables).gcd_by_lifting(&b.numbered(&variables))?.named(&variables)),
        }
    }

    fn gcd_of_all(all: impl Iterator<Item = Self>) -> Result<Self> {
        all.arranged_by_key(|polynomial| polynomial.terms.len()).try_fold(Self::constant(0), |gcd, next| gcd.gcd(&next))
    }

    /// The gcd of the coefficients of the powers of one variable.
    pub fn content_in(&self, variable: &V) -> Result<Self> {
        Self::gcd_of_all(self.coefficients_in(variable).into_values())
    }

    /// True only if the gcd is free of the variable: it would survive in any image of full degree.
    /// Both polynomials must have the same variables.
    fn is_coprime_in(&self, other: &Self, variable: &V) -> Result<bool> {
        let field = TEST_FIELD;
        let image = |polynomial: &Self| {
            let mut image = vec![0; polynomial.degree_in(variable) as usize + 1];
            for term in &polynomial.terms {
                let (mut value, mut power, mut point) = (field.reduce(&term.coefficient)?, 0, 0x9E37_79B9_7F4A);
                for (name, &exponent) in polynomial.variables.iter().zip(&term.exponents) {
                    point = field.add(field.multiply(point, point), 1);
                    if name == variable {
                        power = exponent as usize;
                    } else {
                        value = field.multiply(value, field.power(point, exponent.into()));
                    }
                }
                image[power] = field.add(image[power], value);
            }
            (image.last() != Some(&0)).then(|| Dense::over(field, image))
        };
        let (Some(a), Some(b)) = (image(self), image(other)) else { return Ok(false) };
        Ok(a.euclid(&b)?.degree() == 0)
    }

    /// The gcd over the integers, contents included, of nonzero polynomials with integer
    /// coefficients. It is read off the digits of the gcd at a large value of one variable.
    fn heuristic_gcd(&self, other: &Self) -> Result<Option<Self>> {
        let content = Rational::from(self.content().into_numerator().gcd(other.content().into_numerator()));
        if self.is_constant() || other.is_constant() {
            return Ok(Some(Self::constant(content)));
        }
        if self.variables.len() == 1 && self.variables == other.variables {
            return Ok(Some(self.gcd(other)?.scaled(&content)));
        }
        let (a, b, variable) = (self.primitive(), other.primitive(), &self.variables[0]);
        let degree = u64::from(a.degree_in(variable).max(b.degree_in(variable)));
        let mut point = (Integer::ONE << (a.height().max(b.height()) + 2)) + Integer::from(29);
        for _ in 0..4 {
            if point.significant_bits() * degree > HEURISTIC_BITS {
                break;
            }
            let at_point = |polynomial: &Self| polynomial.substitute(variable, &Self::constant(&point));
            let Some(image) = at_point(&a)?.heuristic_gcd(&at_point(&b)?)? else { break };
            let candidate = image.with_digits_as_coefficients(variable, &point)?.primitive();
            if a.divide_exactly(&candidate)?.is_some() && b.divide_exactly(&candidate)?.is_some() {
                return Ok(Some(candidate.scaled(&content)));
            }
            point = &point * (&point).floor_sqrt() + Integer::from(7);
        }
        Ok(None)
    }

    /// Writes each coefficient in balanced digits, and turns the powers of the base into the variable's.
    fn with_digits_as_coefficients(&self, variable: &V, base: &Integer) -> Result<Self> {
        let variables = self.joint_variables(&Self::variable(variable.clone()));
        let index = variables.binary_search(variable).expect("the variable was just added");
        let (half, mut terms) = (base >> 1_u32, Vec::new());
        for term in self.terms_over(&variables).iter() {
            let (mut rest, mut exponents) = (numerator(&term.coefficient), term.exponents.clone());
            while rest != 0 {
                budget::poll()?;
                let (quotient, digit) = (rest + &half).div_mod(base);
                terms.push(Monomial { exponents: exponents.clone(), coefficient: (digit - &half).into() });
                rest = quotient;
                exponents[index] += 1;
            }
        }
        Ok(Self::from_terms(variables, terms))
    }
}

#[cfg(test)]
mod tests {
    use super::{Polynomial, Result};
    use crate::exact::polynomial::testing::{Seed, polynomial};
    use testing::check;

    /// Euclid's algorithm in one variable, with the content removed at each step.
    fn by_remainders(a: &Polynomial<char>, b: &Polynomial<char>, variable: &char) -> Result<Polynomial<char>> {
        let content = a.content_in(variable)?.gcd(&b.content_in(variable)?)?;
        let without_content = |p: &Polynomial<char>| {
            if p.is_zero() { Ok(p.clone()) } else { p.primitive().over_factor(&p.content_in(variable)?) }
        };
        let (mut a, mut b) = (without_content(a)?, without_content(b)?);
        while !b.is_zero() {
            let degree = b.degree_in(variable);
            let leading = b.coefficient_in(variable, degree);
            while !a.is_zero()
                && let Some(shift) = a.degree_in(variable).checked_sub(degree)
            {
                let top =
                    a.coefficient_in(variable, degree + shift).times(&Polynomial::variable_power(*variable, shift))?;
                a = a.times(&leading)?.minus(&b.times(&top)?);
            }
            (a, b) = (b, without_content(&a)?);
        }
        Ok(a.times(&content)?.primitive())
    }

    #[test]
    fn the_gcd_holds_a_planted_factor_and_agrees_with_euclid() {
        fn property(a: Seed, b: Seed, planted: Seed) -> bool {
            let planted = polynomial(&planted);
            let [a, b] = [a, b].map(|seed| polynomial(&seed).times(&planted).unwrap());
            if a.is_zero() || b.is_zero() {
                return true;
            }
            let gcd = a.gcd(&b).unwrap();
            gcd.divide_exactly(&planted).unwrap().is_some() && gcd == by_remainders(&a, &b, &'x').unwrap()
        }
        check(6, property as fn(_, _, _) -> _);
    }

    #[test]
    fn the_test_field_is_a_field() {
        assert_eq!(crate::exact::primes::word_primes().next(), Some(super::TEST_FIELD.prime));
    }
}
