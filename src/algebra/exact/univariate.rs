//! Polynomials in one unnamed variable over the rationals: their operators, interpolation and rational roots.

use super::dense::Dense;
use super::modular::PrimeField;
use super::ring::{CommonDenominator, Integers, Rationals};
use super::traits::*;
use super::{Integer, Natural, Rational, Result, budget};
use crate::exact::sorting::Arrange;
use malachite::base::num::arithmetic::traits::ModInverse;
use malachite::base::num::factorization::traits::Primes;
use std::borrow::Borrow;
use std::ops::{Add, Mul, MulAssign, Neg, Sub};

pub type Univariate = Dense<Rationals>;

impl From<Rational> for Univariate {
    fn from(constant: Rational) -> Self {
        Self::new(vec![constant])
    }
}

impl From<&Dense<Integers>> for Univariate {
    fn from(polynomial: &Dense<Integers>) -> Self {
        polynomial.mapped(Rationals, |c| c.into())
    }
}

/// The operators are for polynomials that are known to be of modest size. `times` also keeps to the limits.
macro_rules! operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $coefficients:expr;)*) => {$(
        impl<T: Borrow<Univariate>> $operator<T> for &Univariate {
            type Output = Univariate;

            fn $method(self, other: T) -> Univariate {
                fn operate($a: &Univariate, $b: &Univariate) -> Univariate {
                    Univariate::new($coefficients)
                }
                operate(self, other.borrow())
            }
        }

        impl<T: Borrow<Univariate>> $operator<T> for Univariate {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                (&self).$method(other)
            }
        }
    )*};
}

operators! {
    Add add |a, b| (0..a.length().max(b.length())).map(|i| a.coefficient(i) + b.coefficient(i)).collect();
    Sub sub |a, b| (0..a.length().max(b.length())).map(|i| a.coefficient(i) - b.coefficient(i)).collect();
    Mul mul |a, b| Rationals::product(a.coefficients(), b.coefficients(), a.degree() + b.length());
}

impl<T: Borrow<Self>> MulAssign<T> for Univariate {
    fn mul_assign(&mut self, other: T) {
        *self = &*self * other;
    }
}

impl Neg for Univariate {
    type Output = Self;

    fn neg(self) -> Self {
        self.negative()
    }
}

impl Neg for &Univariate {
    type Output = Univariate;

    fn neg(self) -> Univariate {
        self.negative()
    }
}

impl Univariate {
    /// x − root.
    pub fn with_root(root: &Rational) -> Self {
        Self::linear(-root)
    }

    /// For an exponent that is known to be modest.
    pub fn pow(&self, exponent: u64) -> Self {
        (0..exponent.significant_bits()).rev().fold(Self::one(), |power, place| {
            let square = &power * &power;
            if exponent >> place & 1 == 1 { square * self } else { square }
        })
    }

    /// The value at a point that is known to be modest. [`Dense::at`] also keeps to the limits.
    pub fn evaluate(&self, x: impl Borrow<Rational>) -> Rational {
        let x = x.borrow();
        self.coefficients().iter().rev().fold(Rational::ZERO, |sum, c| sum * x + c)
    }

    /// [`Dense::derivative`] for a polynomial that is known to be modest.
    pub fn differentiated(&self) -> Self {
        Self::new(
            self.coefficients().iter().zip(0_usize..).skip(1).map(|(c, power)| c * Rational::from(power)).collect(),
        )
    }

    /// [`Dense::shifted`] likewise.
    pub fn translated(&self, shift: &Rational) -> Self {
        let moved = Self::linear(shift.clone());
        self.coefficients().iter().rev().fold(Self::zero(), |sum, c| sum * &moved + Self::from(c.clone()))
    }

    /// The multiple with coprime integer coefficients, the leading one positive.
    pub fn primitive(&self) -> Dense<Integers> {
        Dense::<Integers>::new(CommonDenominator::of(self.coefficients()).numerators).primitive()
    }

    /// The monic greatest common divisor. One of the two must not be zero.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        Self::from(&self.primitive().gcd(&other.primitive())?).monic()
    }

    /// With each repeated factor taken once. The polynomial must not be zero.
    pub fn square_free_part(&self) -> Result<Self> {
        self.over_factor(&self.gcd(&self.derivative()?)?)
    }
}

/// The polynomial whose forward differences at `start`, with this step, are the given ones.
pub fn from_differences(differences: &[Rational], start: &Integer, step: usize) -> Result<Univariate> {
    let mut polynomial = Univariate::zero();
    for (k, difference) in differences.iter().enumerate().rev() {
        budget::poll()?;
        let node = Rational::from(start + Integer::from(k * step));
        let scale = Univariate::from(Rational::from_unsigneds(1, (k + 1) * step));
        polynomial = polynomial * Univariate::with_root(&node) * scale + Univariate::from(difference.clone());
    }
    Ok(polynomial)
}

/// The distinct rational roots of a nonzero polynomial, in increasing order. They are found modulo
/// a small prime at which all roots are simple, and lifted by Newton's iteration.
pub fn rational_roots(polynomial: &Univariate) -> Result<Vec<Rational>> {
    let square_free = polynomial.square_free_part()?;
    let coefficients = square_free.primitive().into_coefficients();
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
                found.extend(lifted.filter(|root| square_free.evaluate(root) == 0));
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
            let rootless = Univariate::new([-2, 0, 1].map(Rational::from).to_vec());
            let product = planted.iter().fold(rootless, |product, root| product * Univariate::with_root(root));
            let product = if repeat { &product * &product } else { product };
            rational_roots(&product).unwrap() == planted.into_iter().sorted().dedup().collect_vec()
        }
        check(8, property as fn(_, _) -> _);
    }
}
