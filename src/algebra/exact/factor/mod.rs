//! The irreducible factors of a polynomial in one variable over the rationals.
//!
//! Repeated factors and cyclotomic ones come out first. The rest is factored modulo a prime, and the factors are lifted
//! to a power of it and put together by lattice reduction. Every factor is confirmed by division.

mod cyclotomic;
mod finite_field;
mod hensel;
mod van_hoeij;

use super::dense::Dense;
use super::limits::FACTORED_DEGREE;
use super::modular::PrimeField;
use super::ring::Integers;
use super::sorting::Arrange;
use super::traits::*;
use super::{Natural, Result};
use finite_field::DistinctDegrees;
use malachite::base::num::factorization::traits::Primes;

/// So few modular factors are put together at once. With more, other primes are tried, up to so many in all.
const FEW_FACTORS: usize = 20;
const PRIMES_TRIED: usize = 4;

impl Dense<Integers> {
    /// The primitive irreducible factors of positive degree of a nonzero polynomial, with their multiplicities. They
    /// come by degree, and then by their coefficients from the top.
    pub fn factors(&self) -> Result<Vec<(Self, usize)>> {
        let zeros = self.coefficients().iter().take_while(|c| **c == 0).count();
        let rest = Self::new(self.coefficients()[zeros..].to_vec());
        FACTORED_DEGREE.admit(rest.degree())?;
        let mut all = Vec::from_iter((zeros > 0).then(|| (self.monomial(1), zeros)));
        for (part, multiplicity) in rest.square_free_parts()? {
            all.extend(of_square_free(part)?.into_iter().map(|factor| (factor, multiplicity)));
        }
        all.arrange_by_key(|(factor, _)| (factor.degree(), factor.reversed().into_coefficients()));
        Ok(all)
    }
}

/// The polynomial is primitive, and not zero at 0.
fn of_square_free(mut polynomial: Dense<Integers>) -> Result<Vec<Dense<Integers>>> {
    if polynomial.degree() == 1 || meets_eisenstein(&polynomial) || meets_eisenstein(&polynomial.reversed()) {
        return Ok(vec![polynomial]);
    }
    let mut factors = cyclotomic::remove(&mut polynomial)?;
    if polynomial.degree() > 0 {
        let modular = fewest_modular_factors(&polynomial)?;
        factors.extend(if modular.count() == 1 {
            vec![polynomial]
        } else {
            van_hoeij::recombine(polynomial, modular.split()?)?
        });
    }
    Ok(factors)
}

/// Whether some prime divides all coefficients but the leading one, and its square does not divide the constant one. A
/// primitive polynomial is then irreducible.
fn meets_eisenstein(polynomial: &Dense<Integers>) -> bool {
    let lower = &polynomial.coefficients()[..polynomial.degree()];
    let common = lower.iter().fold(Natural::ZERO, |common, c| common.gcd(c.unsigned_abs_ref()));
    let is_single = |prime: u64| {
        (&common).divisible_by(Natural::from(prime))
            && !lower[0].unsigned_abs_ref().divisible_by(Natural::from(prime * prime))
    };
    common > 1 && u64::primes().take(100).any(is_single)
}

/// Only the primes that divide the leading coefficient or the discriminant are of no use.
fn fewest_modular_factors(polynomial: &Dense<Integers>) -> Result<DistinctDegrees> {
    let mut tried: Vec<DistinctDegrees> = Vec::new();
    for prime in u64::primes().skip(1) {
        let image = polynomial.modulo(PrimeField { prime });
        if image.degree() == polynomial.degree() && image.euclid(&image.derivative()?)?.degree() == 0 {
            tried.push(DistinctDegrees::of(&image.monic()?)?);
            if tried.len() == PRIMES_TRIED || tried.iter().any(|one| one.count() <= FEW_FACTORS) {
                break;
            }
        }
    }
    Ok(tried.into_iter().min_by_key(DistinctDegrees::count).expect("some prime is of use"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Integer;
    use crate::exact::dense::tests::integral;
    use itertools::Itertools;
    use testing::check;

    /// Irreducible by Eisenstein's criterion at 2, with x + shift for x.
    fn irreducible(coefficients: &[i8], shift: i8) -> Dense<Integers> {
        let middle = coefficients.iter().map(|&c| 2 * i64::from(c));
        let eisenstein = integral(&[2].into_iter().chain(middle).chain([3]).collect_vec());
        eisenstein.shifted(&(shift % 3).into()).unwrap().primitive()
    }

    #[test]
    fn planted_factors_are_found_with_their_multiplicities() {
        fn property(planted: Vec<(Vec<i8>, i8, bool)>) -> bool {
            let copies =
                |(c, shift, twice): &(Vec<i8>, i8, bool)| vec![irreducible(c, *shift); 1 + usize::from(*twice)];
            let planted = planted.iter().flat_map(copies).sorted().collect_vec();
            let found = integral(&[-6]).times_all(&planted).unwrap().factors().unwrap();
            found.into_iter().flat_map(|(factor, count)| vec![factor; count]).sorted().collect_vec() == planted
        }
        check(7, property as fn(_) -> _);
    }

    /// The minimal polynomial of the sum of the square roots. It splits into quadratics modulo every prime.
    fn swinnerton_dyer(radicands: &[i64]) -> Dense<Integers> {
        radicands.iter().fold(integral(&[0, 1]), |p, &d| {
            // p(x + √d) = a + b·√d, whose norm is a² − d·b².
            let (x, d) = (integral(&[0, 1]), Integer::from(d));
            let (a, b) = p.coefficients().iter().rev().fold((Dense::zero(), Dense::zero()), |(a, b), c| {
                let next = x.times(&a).unwrap().plus(&b.scaled(&d).unwrap()).unwrap();
                (next.plus(&Dense::new(vec![c.clone()])).unwrap(), x.times(&b).unwrap().plus(&a).unwrap())
            });
            a.times(&a).unwrap().minus(&b.times(&b).unwrap().scaled(&d).unwrap()).unwrap()
        })
    }

    #[test]
    fn polynomials_with_many_modular_factors_are_put_together() {
        let (small, large) = (swinnerton_dyer(&[2, 3, 7, 13]), swinnerton_dyer(&[2, 3, 5, 7, 11]));
        assert_eq!(small.times(&large).unwrap().factors().unwrap(), [(small, 1), (large, 1)]);
    }

    #[test]
    fn a_difference_of_powers_has_a_factor_for_each_divisor() {
        for (n, constant) in (1..50).cartesian_product([1_u32, 2]) {
            let mut coefficients = vec![Integer::from(0); n + 1];
            (coefficients[0], coefficients[n]) = (-Integer::from(u64::from(constant).pow(n as u32)), 1.into());
            assert_eq!(
                Dense::<Integers>::new(coefficients).factors().unwrap().len(),
                (1..=n).filter(|d| n % d == 0).count()
            );
        }
    }
}
