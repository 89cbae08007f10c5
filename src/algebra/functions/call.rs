//! What a fast method is given: its arguments, what is remembered, and a way to charge its work.

use super::combinatorial::Triangles;
use super::factorials::HarmonicNumbers;
use crate::exact::budget::Budget;
use crate::exact::limits::NAMED_WORK;
use crate::exact::primes::table::PrimeTable;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result};
use crate::symbolic::Scalar;
use std::borrow::Cow;

/// A step of a search takes about as long as so many operations on machine words.
const OPERATIONS_PER_STEP: u64 = 100;

/// What makes the next value of a sequence cheaper than the first. An empty one costs nothing to make.
#[derive(Default)]
pub struct Memory {
    pub(super) primes: PrimeTable,
    pub(super) triangles: Triangles,
    pub(super) harmonic_numbers: HarmonicNumbers,
    /// Whether a value has rested on a number that is only probably prime. Whoever reports that clears it.
    pub has_trusted_a_probable_prime: bool,
}

pub(super) struct Call<'a> {
    pub arguments: &'a [Scalar],
    pub memory: &'a mut Memory,
    pub search: Option<&'a mut Budget>,
}

impl<'a> Call<'a> {
    pub fn integer(&self, place: usize) -> Integer {
        self.arguments[place].integer().expect("the domain has only integers")
    }

    /// A negative integer gives 0.
    pub fn natural(&self, place: usize) -> Natural {
        self.integer(place).try_into().unwrap_or_default()
    }

    /// Likewise, and anything beyond a word is as far beyond the limits as the largest word.
    pub fn word(&self, place: usize) -> u64 {
        u64::try_from(&self.natural(place)).unwrap_or(u64::MAX)
    }

    pub fn rational(&self, place: usize) -> Cow<'a, Rational> {
        self.arguments[place].rational().expect("the domain has only rational numbers")
    }

    /// Charges a search for the product of these numbers of word operations. The method has its own limit.
    pub fn charge(&mut self, factors: &[u64]) -> Result<()> {
        self.search.as_mut().map_or(Ok(()), |budget| budget.spend(product(factors) / OPERATIONS_PER_STEP))
    }

    /// Likewise for a method without a limit of its own.
    pub fn admit(&mut self, factors: &[u64]) -> Result<()> {
        NAMED_WORK.admit(product(factors))?;
        self.charge(factors)
    }
}

pub(super) fn product(factors: &[u64]) -> u64 {
    factors.iter().fold(1, |product, factor| product.saturating_mul(*factor))
}

/// The words of a product of so many factors with so many bits each.
pub(super) fn words(factors: u64, bits: u64) -> u64 {
    factors.saturating_mul(bits) / 64 + 1
}

/// The words of nⁿ, which bounds n! and the numbers that count arrangements of n things.
pub(super) fn factorial_words(n: u64) -> u64 {
    words(n, n.significant_bits())
}

/// About the word operations in a product of two numbers of this length.
pub(super) fn multiplication(words: u64) -> u64 {
    words.saturating_mul(words.min(4 * words.isqrt()).min(500))
}

/// About the bits that a product gains with each factor x.
pub(super) fn bits(x: &Scalar) -> u64 {
    x.rational().map_or_else(|| 4 * x.words(), |x| crate::exact::integer::height(&x))
}

pub(super) fn truth(holds: bool) -> Scalar {
    Scalar::Small(holds.into())
}
