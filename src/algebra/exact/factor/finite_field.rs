//! Factoring modulo an odd prime p.
//!
//! x^(p^d) − x is the product of the irreducible polynomials whose degree divides d, so gcds with it part the factors by
//! degree. Modulo a factor of degree d, a^((p^d − 1)/2) is ±1 at random, which parts those of one degree (Cantor and
//! Zassenhaus).

use crate::exact::dense::{Dense, Modulus};
use crate::exact::modular::PrimeField;
use crate::exact::random::Random;
use crate::exact::traits::*;
use crate::exact::{Natural, Result};

/// So many degrees share one gcd, which costs more than a product.
const DEGREES_AT_ONCE: usize = 16;

/// For each degree that occurs, the product of the irreducible factors that have it.
pub(super) struct DistinctDegrees(Vec<(usize, Dense<PrimeField>)>);

impl DistinctDegrees {
    /// The polynomial must be monic and square-free.
    pub fn of(polynomial: &Dense<PrimeField>) -> Result<Self> {
        let (prime, x) = (Natural::from(polynomial.ring().prime), polynomial.monomial(1));
        let (mut rest, mut parts) = (polynomial.clone(), Vec::new());
        let (mut degree, mut frobenius) = (0, x.clone());
        while 2 * (degree + 1) <= rest.degree() {
            let modulus = Modulus::new(&rest)?;
            let (mut differences, mut product) = (Vec::new(), x.monomial(0));
            while differences.len() < DEGREES_AT_ONCE && 2 * (degree + 1) <= rest.degree() {
                (degree, frobenius) = (degree + 1, modulus.power(&frobenius, &prime)?);
                let difference = frobenius.minus(&x)?;
                product = modulus.times(&product, &difference)?;
                differences.push((degree, difference));
            }
            let mut common = rest.euclid(&product)?;
            [rest, _] = rest.divided(&common)?;
            for (degree, difference) in differences {
                let part = common.euclid(&difference)?;
                [common, _] = common.divided(&part)?;
                parts.extend((part.degree() > 0).then_some((degree, part)));
            }
        }
        parts.extend((rest.degree() > 0).then(|| (rest.degree(), rest)));
        Ok(Self(parts))
    }

    /// The number of irreducible factors.
    pub fn count(&self) -> usize {
        self.0.iter().map(|(degree, part)| part.degree() / degree).sum()
    }

    /// The monic irreducible factors.
    pub fn split(self) -> Result<Vec<Dense<PrimeField>>> {
        let (mut pending, mut factors, mut random) = (self.0, Vec::new(), Random::new(0));
        while let Some((degree, part)) = pending.pop() {
            if part.degree() == degree {
                factors.push(part);
                continue;
            }
            let prime = part.ring().prime;
            let drawn = part.with((0..part.degree()).map(|_| random.up_to(prime - 1)).collect());
            let signs = Modulus::new(&part)?.power(&drawn, &(Natural::from(prime).pow(degree as u64) >> 1_u32))?;
            let positive = part.euclid(&signs.minus(&part.monomial(0))?)?;
            let [others, _] = part.divided(&positive)?;
            pending.extend([positive, others].into_iter().filter(|side| side.degree() > 0).map(|side| (degree, side)));
        }
        Ok(factors)
    }
}
