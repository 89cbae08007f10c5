//! Arithmetic modulo word-size primes, and the way back to the rationals.

use super::primes::word_primes;
use super::ring::Residues;
use super::traits::*;
use super::{Integer, Natural, Rational, Result, budget, parallel};
use malachite::base::num::arithmetic::traits::ModInverse;

/// The integers modulo a prime below 2^60.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrimeField {
    pub prime: u64,
}

impl PrimeField {
    /// Largest first.
    pub fn all() -> impl Iterator<Item = Self> {
        word_primes().map(|prime| Self { prime })
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.prime))
    }

    pub fn negate(self, a: u64) -> u64 {
        if a == 0 { 0 } else { self.prime - a }
    }

    pub fn multiply(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.prime)) as u64
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, place| {
            let square = self.multiply(power, power);
            if exponent >> place & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    /// The argument must not be zero.
    pub fn invert(self, a: u64) -> u64 {
        a.mod_inverse(self.prime).expect("a nonzero residue has an inverse")
    }

    pub fn reduce_integer(self, n: &Integer) -> u64 {
        let size = self.reduce_natural(n.unsigned_abs_ref());
        if *n < 0 { self.negate(size) } else { size }
    }

    fn reduce_natural(self, n: &Natural) -> u64 {
        match u64::try_from(n) {
            Ok(word) => word % self.prime,
            Err(_) => u64::try_from(&(n % Natural::from(self.prime))).expect("a residue fits a word"),
        }
    }

    /// `None` if the prime divides the denominator.
    pub fn reduce(self, x: &Rational) -> Option<u64> {
        let top = self.reduce_natural(x.numerator_ref());
        let size = match self.reduce_natural(x.denominator_ref()) {
            0 => return None,
            1 => top,
            bottom => self.multiply(top, self.invert(bottom)),
        };
        Some(if *x < 0 { self.negate(size) } else { size })
    }

    /// Σ a·b. A product has 120 bits, so 255 of them add up before one reduction.
    pub fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        a.chunks(255).zip(b.chunks(255)).fold(0, |total, (a, b)| {
            let products = a.iter().zip(b).map(|(&a, &b)| u128::from(a) * u128::from(b));
            (products.fold(u128::from(total), u128::wrapping_add) % u128::from(self.prime)) as u64
        })
    }

    /// target −= factor·source, with Shoup's precomputed quotient in place of divisions.
    pub fn subtract_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        let factor = self.negate(factor);
        let scaled = (u128::from(factor) << 64) / u128::from(self.prime);
        for (target, &source) in target.iter_mut().zip(source) {
            let quotient = ((u128::from(scaled as u64) * u128::from(source)) >> 64) as u64;
            let product = factor.wrapping_mul(source).wrapping_sub(quotient.wrapping_mul(self.prime));
            *target = self.add(*target, product.min(product.wrapping_sub(self.prime)));
        }
    }
}

/// A rational vector as one prime sees it. Its profile is what does not vary with a lucky prime, such as a rank
/// profile or a degree. A prime whose profile is not the greatest is unlucky.
pub struct Image<Profile> {
    pub profile: Profile,
    pub residues: Vec<u64>,
}

/// So many images are held at a time.
const PRIMES_AT_ONCE: u64 = 64;

/// So many primes in a row without an image end the search.
const PATIENCE: usize = 20;

/// Combines images by Chinese remaindering until `confirm`, which must check exactly, accepts the
/// reconstructed fractions. Returns `None` if the primes stop giving images.
pub fn lift<Profile: Ord, T>(
    mut image: impl FnMut(PrimeField) -> Result<Option<Image<Profile>>>,
    mut confirm: impl FnMut(&Profile, Vec<Rational>) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let (mut best, mut residues, mut modulus) = (None, Vec::<Natural>::new(), Natural::ONE);
    let (mut misses, mut next_attempt) = (0, 0);
    for field in PrimeField::all() {
        budget::poll()?;
        let Some(image) = image(field)?.filter(|image| best.as_ref().is_none_or(|best| image.profile >= *best)) else {
            misses += 1;
            if misses == PATIENCE {
                break;
            }
            continue;
        };
        misses = 0;
        if best.as_ref() != Some(&image.profile) {
            (residues, modulus, next_attempt) = (vec![Natural::ZERO; image.residues.len()], Natural::ONE, 0);
        }
        let profile = best.insert(image.profile);
        combine(&mut residues, &mut modulus, field, &image.residues);
        if modulus.significant_bits() >= next_attempt {
            next_attempt = modulus.significant_bits() * 5 / 4;
            if let Some(fractions) = reconstruct(&residues, &modulus)
                && let Some(answer) = confirm(profile, fractions)?
            {
                return Ok(Some(answer));
            }
        }
    }
    Ok(None)
}

/// Takes in the residues modulo one more prime (Garner).
fn combine(residues: &mut [Natural], modulus: &mut Natural, field: PrimeField, image: &[u64]) {
    let inverse = field.invert(field.reduce_natural(modulus));
    for (known, &new) in residues.iter_mut().zip(image) {
        let gap = field.add(new, field.negate(field.reduce_natural(known)));
        *known += &*modulus * Natural::from(field.multiply(gap, inverse));
    }
    *modulus *= Natural::from(field.prime);
}

/// Integers that are known to be below 2^bits in size, from their images, which are found on all cores. A prime
/// that has no image is passed over.
pub fn chinese_remainders(
    bits: u64,
    image: &(dyn Fn(PrimeField) -> Result<Option<Vec<u64>>> + Sync),
) -> Result<Vec<Integer>> {
    let (mut fields, mut residues, mut modulus) = (PrimeField::all(), Vec::new(), Natural::ONE);
    while let Some(missing @ 1..) = (bits + 2).checked_sub(modulus.significant_bits()) {
        let batch: Vec<_> = fields.by_ref().take(missing.div_ceil(60).min(PRIMES_AT_ONCE) as usize).collect();
        for (image, field) in parallel::try_map(&batch, |&field| image(field))?.into_iter().zip(batch) {
            let Some(image) = image else { continue };
            budget::poll()?;
            residues.resize(image.len(), Natural::ZERO);
            combine(&mut residues, &mut modulus, field, &image);
        }
    }
    let ring = Residues::new(modulus.into());
    Ok(residues.into_iter().map(|residue| ring.balanced(&residue.into())).collect())
}

/// The entries tend to share a denominator, so each is first multiplied by the one found so far.
pub(crate) fn reconstruct(residues: &[Natural], modulus: &Natural) -> Option<Vec<Rational>> {
    let mut denominator = Natural::ONE;
    let fraction = |residue: &Natural| {
        let scaled = Rational::reconstruct_ref(&(residue * &denominator % modulus), modulus)?;
        let fraction = &scaled / Rational::from(&denominator);
        denominator *= scaled.denominator_ref();
        (2 * denominator.significant_bits() <= modulus.significant_bits()).then_some(fraction)
    };
    residues.iter().map(fraction).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn vector_operations_agree_with_single_multiplications() {
        fn property(pairs: Vec<(u64, u64)>, factor: u64) -> bool {
            let field = PrimeField::all().next().unwrap();
            let (a, b): (Vec<_>, Vec<_>) = pairs.iter().map(|(a, b)| (a % field.prime, b % field.prime)).unzip();
            let (factor, mut reduced) = (factor % field.prime, a.clone());
            field.subtract_multiple(&mut reduced, factor, &b);
            field.dot(&a, &b) == a.iter().zip(&b).fold(0, |sum, (&a, &b)| field.add(sum, field.multiply(a, b)))
                && (0..a.len()).all(|i| field.add(reduced[i], field.multiply(factor, b[i])) == a[i])
        }
        check(700, property as fn(_, _) -> _);
    }
}
