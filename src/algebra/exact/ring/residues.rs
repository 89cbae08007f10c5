//! The integers modulo a prime of one word, and modulo any number.

use super::{Field, Integers, Ring};
use crate::exact::modular::PrimeField;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result, budget};
use malachite::base::num::arithmetic::traits::ModInverse;

/// Factors shorter than these are multiplied term by term: if a sum of products fits a word, and if not.
const PACKED_FROM: usize = 16;
const LIFTED_FROM: usize = 200;

impl Ring for PrimeField {
    type Element = u64;

    const HAS_FIXED_SIZE: bool = true;

    fn of(&self, integer: i64) -> u64 {
        integer.rem_euclid(self.prime as i64) as u64
    }

    fn is_zero(&self, a: &u64) -> bool {
        *a == 0
    }

    fn negative(&self, a: &u64) -> u64 {
        self.negate(*a)
    }

    fn plus(&self, a: &u64, b: &u64) -> Result<u64> {
        Ok(self.add(*a, *b))
    }

    fn times(&self, a: &u64, b: &u64) -> Result<u64> {
        Ok(self.multiply(*a, *b))
    }

    fn quotient(&self, a: &u64, b: &u64) -> Result<Option<u64>> {
        Ok(Some(self.multiply(*a, self.invert(*b))))
    }

    fn words(&self, _: &u64) -> u64 {
        1
    }

    fn subtract_scaled(&self, target: &mut [u64], factor: &u64, source: &[u64]) -> Result<()> {
        self.subtract_multiple(target, *factor, source);
        budget::poll()
    }

    fn inner_product(&self, a: &[u64], b: &[u64]) -> Result<u64> {
        Ok(self.dot(a, b))
    }

    fn convolution(&self, a: &[u64], b: &[u64], length: usize) -> Result<Vec<u64>> {
        budget::poll()?;
        let (a, b) = (&a[..a.len().min(length)], &b[..b.len().min(length)]);
        let shorter = a.len().min(b.len());
        let largest_sum = u128::from(self.prime - 1).pow(2).saturating_mul(shorter as u128);
        let bits = largest_sum.significant_bits() as usize;
        if bits < 64 && shorter >= PACKED_FROM {
            // Kronecker's substitution: with 2^bits for x, the product of the two numbers shows the coefficients.
            let product = (packed(a, bits) * packed(b, bits)).into_limbs_asc();
            return Ok((0..length).map(|place| digit(&product, place, bits) % self.prime).collect());
        }
        if shorter >= LIFTED_FROM {
            let [a, b] = [a, b].map(|side| side.iter().map(|&c| Integer::from(c)).collect::<Vec<_>>());
            return Ok(Integers.convolution(&a, &b, length)?.iter().map(|c| self.reduce_integer(c)).collect());
        }
        let reversed: Vec<_> = b.iter().rev().copied().collect();
        let coefficient = |n: usize| match (n + 1).checked_sub(b.len()) {
            Some(first) => self.dot(&a[first.min(a.len())..], &reversed),
            None => self.dot(a, &reversed[b.len() - 1 - n..]),
        };
        Ok((0..length).map(coefficient).collect())
    }
}

/// The number with these digits in base 2^bits.
fn packed(digits: &[u64], bits: usize) -> Natural {
    let mut words = vec![0_u64; digits.len() * bits / 64 + 2];
    for (place, &digit) in digits.iter().enumerate() {
        let (word, shifted) = (place * bits / 64, u128::from(digit) << (place * bits % 64));
        words[word] |= shifted as u64;
        words[word + 1] |= (shifted >> 64) as u64;
    }
    Natural::from_owned_limbs_asc(words)
}

#[inline(always)]
fn digit(words: &[u64], place: usize, bits: usize) -> u64 {
    let word = |i: usize| u128::from(words.get(place * bits / 64 + i).copied().unwrap_or(0));
    ((word(0) | word(1) << 64) >> (place * bits % 64)) as u64 & ((1 << bits) - 1)
}

impl Field for PrimeField {
    fn of_rational(&self, x: Rational) -> u64 {
        self.reduce(&x).expect("the prime does not divide the denominator")
    }
}

/// The integers modulo a number above 1, each written from 0 up to it. Only its units divide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Residues {
    modulus: Integer,
}

impl Residues {
    pub fn new(modulus: Integer) -> Self {
        Self { modulus }
    }

    pub fn modulus(&self) -> &Integer {
        &self.modulus
    }

    pub fn reduce(&self, n: &Integer) -> Integer {
        n.mod_op(&self.modulus)
    }

    /// The congruent integer that is nearest to 0.
    pub fn balanced(&self, residue: &Integer) -> Integer {
        if residue << 1_u32 > self.modulus { residue - &self.modulus } else { residue.clone() }
    }
}

impl Ring for Residues {
    type Element = Integer;

    const HAS_FIXED_SIZE: bool = true;

    fn of(&self, integer: i64) -> Integer {
        self.reduce(&integer.into())
    }

    fn is_zero(&self, a: &Integer) -> bool {
        *a == 0
    }

    fn negative(&self, a: &Integer) -> Integer {
        if *a == 0 { Integer::ZERO } else { &self.modulus - a }
    }

    fn plus(&self, a: &Integer, b: &Integer) -> Result<Integer> {
        let sum = a + b;
        Ok(if sum >= self.modulus { sum - &self.modulus } else { sum })
    }

    fn times(&self, a: &Integer, b: &Integer) -> Result<Integer> {
        Ok((a * b) % &self.modulus)
    }

    fn quotient(&self, a: &Integer, b: &Integer) -> Result<Option<Integer>> {
        let inverse = b.unsigned_abs_ref().mod_inverse(self.modulus.unsigned_abs_ref());
        inverse.map(|inverse| self.times(a, &inverse.into())).transpose()
    }

    fn words(&self, a: &Integer) -> u64 {
        Integers.words(a)
    }

    fn convolution(&self, a: &[Integer], b: &[Integer], length: usize) -> Result<Vec<Integer>> {
        Ok(Integers.convolution(a, b, length)?.into_iter().map(|c| c % &self.modulus).collect())
    }
}
