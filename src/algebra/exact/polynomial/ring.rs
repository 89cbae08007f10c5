//! The polynomials in numbered variables as a ring, for resultants and determinants.

use super::Polynomial;
use crate::exact::Result;
use crate::exact::dense::Dense;
use crate::exact::ring::Ring;

type Numbered = Polynomial<usize>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polynomials;

impl Ring for Polynomials {
    type Element = Numbered;

    fn of(&self, integer: i64) -> Numbered {
        Numbered::constant(integer)
    }

    fn is_zero(&self, a: &Numbered) -> bool {
        a.is_zero()
    }

    fn negative(&self, a: &Numbered) -> Numbered {
        a.negative()
    }

    fn plus(&self, a: &Numbered, b: &Numbered) -> Result<Numbered> {
        Ok(a.plus(b))
    }

    fn times(&self, a: &Numbered, b: &Numbered) -> Result<Numbered> {
        a.times(b)
    }

    fn quotient(&self, a: &Numbered, b: &Numbered) -> Result<Option<Numbered>> {
        a.divide_exactly(b)
    }

    fn words(&self, a: &Numbered) -> u64 {
        a.words()
    }
}

impl Numbered {
    /// As a polynomial in one variable, over those in the others.
    pub fn in_variable(&self, variable: usize) -> Dense<Polynomials> {
        let mut coefficients = vec![Self::constant(0); self.degree_in(&variable) as usize + 1];
        self.coefficients_in(&variable).into_iter().for_each(|(power, c)| coefficients[power as usize] = c);
        Dense::new(coefficients)
    }
}
