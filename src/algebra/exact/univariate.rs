//! Polynomials in one unnamed variable: division, interpolation and rational roots.

use super::integer::{clear_denominators, height};
use super::limits::NUMBER_BITS;
use super::modular::PrimeField;
use super::polynomial::Polynomial;
use super::traits::*;
use super::{Integer, Natural, Rational, Result, budget};
use crate::exact::sorting::Arrange;
use malachite::base::num::arithmetic::traits::ModInverse;
use malachite::base::num::factorization::traits::Primes;

pub use malachite::rational::rational_polynomial::RationalPolynomial as Univariate;

/// From the constant coefficient up.
pub fn from_coefficients(coefficients: Vec<Rational>) -> Univariate {
    Univariate::from_coefficients_asc(coefficients)
}

/// x − root.
pub fn linear_factor(root: &Rational) -> Univariate {
    from_coefficients(vec![-root, Rational::ONE])
}

/// Zero for the zero polynomial.
pub fn leading(polynomial: &Univariate) -> Rational {
    polynomial.to_coefficients_asc().pop().unwrap_or_default()
}

/// p(x + shift).
pub fn shifted(polynomial: &Univariate, shift: &Rational) -> Univariate {
    let moved = linear_factor(&-shift);
    let descending = polynomial.to_coefficients_asc().into_iter().rev();
    descending.fold(Univariate::ZERO, |sum, c| sum * &moved + Univariate::from(c))
}

/// The monic greatest common divisor. One of the two must not be zero.
pub fn gcd(a: &Univariate, b: &Univariate) -> Result<Univariate> {
    let common = Polynomial::from_univariate((), a).gcd(&Polynomial::from_univariate((), b))?;
    Ok(common.scaled(&common.leading_coefficient().reciprocal()).to_univariate())
}

/// With each repeated factor taken once. The polynomial must not be zero.
pub fn square_free_part(polynomial: &Univariate) -> Result<Univariate> {
    let repeated = gcd(polynomial, &polynomial.derivative())?;
    over_factor(polynomial, &repeated)
}

pub fn value(polynomial: &Univariate, x: &Rational) -> Result<Rational> {
    NUMBER_BITS.admit(polynomial.len().saturating_sub(1).saturating_mul(height(x)))?;
    Ok(polynomial.evaluate(x))
}

/// The quotient by what is known to be a factor.
pub fn over_factor(polynomial: &Univariate, factor: &Univariate) -> Result<Univariate> {
    Ok(divide_exactly(polynomial, factor)?.expect("a factor divides"))
}

/// Divides by x − root as often as it can, and says how often. The polynomial must not be zero.
pub fn remove_root(polynomial: &mut Univariate, root: &Rational) -> Result<u64> {
    let (factor, mut multiplicity) = (linear_factor(root), 0);
    while let Some(quotient) = divide_exactly(polynomial, &factor)? {
        (*polynomial, multiplicity) = (quotient, multiplicity + 1);
    }
    Ok(multiplicity)
}

/// The quotient, if there is no remainder. The divisor must not be zero.
pub fn divide_exactly(dividend: &Univariate, divisor: &Univariate) -> Result<Option<Univariate>> {
    let (mut rest, divisor) = (dividend.to_coefficients_asc(), divisor.to_coefficients_asc());
    let (leading, lower) = divisor.split_last().expect("the divisor is not zero");
    let mut quotient = vec![Rational::ZERO; rest.len().saturating_sub(lower.len())];
    for shift in (0..quotient.len()).rev() {
        budget::poll()?;
        quotient[shift] = rest.pop().expect("the dividend is longer than the quotient") / leading;
        for (entry, coefficient) in rest[shift..].iter_mut().zip(lower).filter(|(_, c)| **c != 0) {
            *entry -= &quotient[shift] * coefficient;
        }
    }
    Ok(rest.iter().all(|entry| *entry == 0).then(|| from_coefficients(quotient)))
}

/// The polynomial whose forward differences at `start`, with this step, are the given ones.
pub fn from_differences(differences: &[Rational], start: &Integer, step: usize) -> Result<Univariate> {
    let mut polynomial = Univariate::ZERO;
    for (k, difference) in differences.iter().enumerate().rev() {
        budget::poll()?;
        let node = Rational::from(start + Integer::from(k * step));
        let scale = Univariate::from(Rational::from_unsigneds(1, (k + 1) * step));
        polynomial = polynomial * linear_factor(&node) * scale + Univariate::from(difference.clone());
    }
    Ok(polynomial)
}

/// The distinct rational roots of a nonzero polynomial, in increasing order. They are found modulo
/// a small prime at which all roots are simple, and lifted by Newton's iteration.
pub fn rational_roots(polynomial: &Univariate) -> Result<Vec<Rational>> {
    let square_free = square_free_part(polynomial)?;
    let coefficients = clear_denominators(&square_free.to_coefficients_asc());
    let slopes: Vec<_> = coefficients.iter().enumerate().skip(1).map(|(i, c)| c * Integer::from(i)).collect();
    let Some(leading) = slopes.last() else { return Ok(Vec::new()) };
    let size = coefficients.iter().map(SignificantBits::significant_bits).max().unwrap_or(0);
    for prime in u64::primes().filter(|&prime| prime > coefficients.len() as u64) {
        let field = PrimeField { prime };
        if field.reduce_integer(leading) == 0 {
            continue;
        }
        let (roots, critical) = (roots_modulo(field, &coefficients)?, roots_modulo(field, &slopes)?);
        if roots.iter().all(|root| critical.binary_search(root).is_err()) {
            let mut found = Vec::new();
            for root in roots {
                budget::poll()?;
                let lifted = lift_root(&coefficients, &slopes, root, prime, 2 * size + 2);
                found.extend(lifted.filter(|root| (&square_free).evaluate(root) == 0));
            }
            found.arrange();
            return Ok(found);
        }
    }
    unreachable!("only finitely many primes divide the discriminant")
}

fn roots_modulo(field: PrimeField, coefficients: &[Integer]) -> Result<Vec<u64>> {
    let residues: Vec<_> = coefficients.iter().rev().map(|c| field.reduce_integer(c)).collect();
    let mut roots = Vec::new();
    for x in 0..field.prime {
        budget::poll()?;
        roots.extend((residues.iter().fold(0, |sum, &c| (sum * x + c) % field.prime) == 0).then_some(x));
    }
    Ok(roots)
}

fn lift_root(coefficients: &[Integer], slopes: &[Integer], root: u64, prime: u64, bits: u64) -> Option<Rational> {
    let (mut root, mut modulus) = (Integer::from(root), Integer::from(prime));
    while modulus.significant_bits() <= bits {
        modulus = modulus.square();
        let at_root =
            |all: &[Integer]| all.iter().rev().fold(Integer::ZERO, |sum, c| (sum * &root + c).mod_op(&modulus));
        let inverse: Natural = at_root(slopes).unsigned_abs().mod_inverse(modulus.unsigned_abs_ref())?;
        root = (&root - at_root(coefficients) * Integer::from(inverse)).mod_op(&modulus);
    }
    Rational::reconstruct(root.unsigned_abs(), modulus.unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;
    use testing::check;

    #[test]
    fn planted_roots_are_found_and_no_others() {
        fn property(planted: Vec<(i32, u8)>, repeat: bool) -> bool {
            let root = |&(top, bottom): &(i32, u8)| Rational::from(top) / Rational::from(bottom % 5 + 1);
            let planted: Vec<_> = planted.iter().map(root).collect();
            let rootless = from_coefficients([-2, 0, 1].map(Rational::from).to_vec());
            let product = planted.iter().fold(rootless, |product, root| product * linear_factor(root));
            let product = if repeat { &product * &product } else { product };
            rational_roots(&product).unwrap() == planted.into_iter().sorted().dedup().collect_vec()
        }
        check(8, property as fn(_, _) -> _);
    }
}
