//! All the Hankel determinants of a sequence at once, by Euclid's algorithm.
//!
//! The quotients of xᴺ and Σ a(i)·x^(N − 1 − i) are those of the continued fraction of the generating function. A
//! quotient of degree m stands for m − 1 determinants that vanish. The next is the last nonzero one times
//! (−1)^(m(m − 1)/2) and the mth power of the leading coefficients of the two remainders.

use crate::exact::limits::MATRIX_WORK;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result};

/// The determinants of a(i + j) for 0 ≤ i, j < n, for each n ≥ 1 that the terms reach.
pub fn hankel_determinants(terms: &[Rational]) -> Result<Vec<Rational>> {
    MATRIX_WORK.admit(terms.len().saturating_pow(3) / 64)?;
    let (count, mut determinants, mut last) = (terms.len().div_ceil(2), Vec::new(), Rational::ONE);
    let mut current = Univariate::new(terms.iter().rev().cloned().collect());
    let mut previous = current.monomial(terms.len());
    while determinants.len() < count && !current.is_zero() {
        let gap = previous.degree() - current.degree();
        last *= (previous.leading() * current.leading()).pow(gap as u64);
        if gap % 4 >= 2 {
            last = -last;
        }
        determinants.resize(determinants.len() + gap - 1, Rational::ZERO);
        determinants.push(last.clone());
        (current, previous) = (previous.remainder(&current)?.negative(), current);
    }
    determinants.resize(count, Rational::ZERO);
    Ok(determinants)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::matrix::Matrix;
    use crate::exact::ring::Rationals;
    use testing::check;

    #[test]
    fn they_are_the_determinants_even_where_some_vanish() {
        fn property(terms: Vec<i8>) -> bool {
            let terms: Vec<_> = terms.iter().map(|c| Rational::from(c % 3 * (c % 2))).collect();
            let minor = |n: usize| Matrix::tabulated(Rationals, [n; 2], |i, j| terms[i + j].clone()).bareiss().unwrap();
            hankel_determinants(&terms).unwrap() == (1..=terms.len().div_ceil(2)).map(minor).collect::<Vec<_>>()
        }
        check(24, property as fn(_) -> _);
    }
}
