//! The functions that are read off a factorisation.
//!
//! Each definition takes out the least prime p of n and recurs on what is left. For σₖ the rule is
//! σₖ(n) = pᵏ·σₖ(n/p) + σₖ(m), where m is n without any factor p: the two terms are the divisors with and without p.

use super::Domain::{AtLeast, Integers};
use super::call::{Call, multiplication, truth};
use super::{Entry, Gives};
use crate::exact::primes::{self, Factorisation};
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result};
use crate::symbolic::Scalar;
use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

/// A function of n ≥ 1 that is a method of its factorisation.
macro_rules! from_factors {
    ($signature:literal, $body:literal, $method:ident) => {
        Entry::new($signature, &[AtLeast(1)], Gives::Integer, $body, |call| Ok(call.factors(0)?.$method().into()))
    };
}

pub(super) const ENTRIES: &[Entry] = &[
    // The least prime of n ≥ 2, given that none is below d. It skips a hundred at a time to keep the recursion shallow.
    Entry::auxiliary(
        "least_factor(n, d)",
        "if d^2 > n then n else if n mod d == 0 then d \
         else least_factor(n, if d > 100 and all(n mod k != 0, k = d..d + 99) then d + 100 else d + 1)",
    ),
    Entry::auxiliary("without_factor(n, p)", "if n mod p == 0 then without_factor(n/p, p) else n"),
    from_factors!("smallest_prime_factor(n)", "least_factor(n, 2)", smallest_prime),
    from_factors!(
        "largest_prime_factor(n)",
        "if least_factor(n, 2) == n then n else largest_prime_factor(n/least_factor(n, 2))",
        largest_prime
    ),
    from_factors!(
        "prime_factor_sum(n)",
        "if n == 1 then 0 else least_factor(n, 2) + prime_factor_sum(n/least_factor(n, 2))",
        prime_sum
    ),
    from_factors!("omega(n)", "if n == 1 then 0 else 1 + omega(without_factor(n, least_factor(n, 2)))", omega),
    from_factors!("big_omega(n)", "if n == 1 then 0 else 1 + big_omega(n/least_factor(n, 2))", big_omega),
    from_factors!(
        "radical(n)",
        "if n == 1 then 1 else least_factor(n, 2)*radical(without_factor(n, least_factor(n, 2)))",
        radical
    ),
    from_factors!(
        "divisor_count(n)",
        "if n == 1 then 1 \
         else divisor_count(n/least_factor(n, 2)) + divisor_count(without_factor(n, least_factor(n, 2)))",
        divisor_count
    ),
    from_factors!(
        "euler_phi(n)",
        "if n == 1 then 1 \
         else (least_factor(n, 2) - (if n mod least_factor(n, 2)^2 == 0 then 0 else 1))\
         *euler_phi(n/least_factor(n, 2))",
        euler_phi
    ),
    Entry::new(
        "sigma(n)",
        &[AtLeast(1)],
        Gives::Integer,
        "if n == 1 then 1 \
         else least_factor(n, 2)*sigma(n/least_factor(n, 2)) + sigma(without_factor(n, least_factor(n, 2)))",
        |call| Ok(call.factors(0)?.sigma(&Integer::ONE)?.into()),
    ),
    Entry::new(
        "sigma(n, k)",
        &[AtLeast(1), Integers],
        Gives::Number,
        "if n == 1 then 1 \
         else least_factor(n, 2)^k*sigma(n/least_factor(n, 2), k) + sigma(without_factor(n, least_factor(n, 2)), k)",
        |call| Ok(call.factors(0)?.sigma(&call.integer(1))?.into()),
    ),
    Entry::new(
        "mobius(n)",
        &[AtLeast(1)],
        Gives::Integer,
        "if n == 1 then 1 else if n mod least_factor(n, 2)^2 == 0 then 0 else -mobius(n/least_factor(n, 2))",
        |call| Ok(Scalar::Small(mobius(call)?.into())),
    ),
    Entry::new("is_square_free(n)", &[Integers], Gives::Truth, "n != 0 and mobius(abs(n)) != 0", |call| {
        Ok(truth(mobius(call)? != 0))
    }),
    Entry::new(
        "square_free_part(n)",
        &[Integers],
        Gives::Integer,
        "if n == 0 then 1/0 else if n < 0 then -square_free_part(-n) else if n == 1 then 1 \
         else if n mod least_factor(n, 2)^2 == 0 then square_free_part(n/least_factor(n, 2)^2) \
         else least_factor(n, 2)*square_free_part(n/least_factor(n, 2))",
        |call| Ok(Integer::from_sign_and_abs(call.integer(0) > 0, call.factors(0)?.square_free_part()).into()),
    ),
];

/// The factorisation of n ≥ 1. Searches ask for the same small numbers again and again, so those are kept.
pub fn factors(n: &Natural) -> Result<Cow<'static, Factorisation>> {
    static KNOWN: LazyLock<Vec<OnceLock<Factorisation>>> = LazyLock::new(|| vec![OnceLock::new(); 1 << 14]);
    let Some(slot) = usize::try_from(n).ok().and_then(|n| KNOWN.get(n)) else {
        return Factorisation::of(n).map(Cow::Owned);
    };
    if let Some(known) = slot.get() {
        return Ok(Cow::Borrowed(known));
    }
    let found = Factorisation::of(n)?;
    Ok(Cow::Borrowed(slot.get_or_init(|| found)))
}

impl Call<'_> {
    /// Rho takes about the fourth root of the part of n that has no small prime.
    pub(super) fn charge_factoring(&mut self, n: &Natural) -> Result<()> {
        if self.search.is_none() {
            return Ok(());
        }
        let mut hard_bits = n.significant_bits();
        if hard_bits > 64 {
            self.charge(&[5000, n.limb_count()])?;
            hard_bits = primes::partial_factors(n).last().map_or(0, |(base, _)| base.significant_bits());
        }
        self.charge(&[1 << (hard_bits / 4).min(63), multiplication(hard_bits / 64 + 2)])
    }

    /// Of the absolute value of an argument.
    pub(super) fn factors(&mut self, place: usize) -> Result<Cow<'static, Factorisation>> {
        let n = self.integer(place).unsigned_abs();
        self.charge_factoring(&n)?;
        let factors = factors(&n)?;
        self.memory.has_trusted_a_probable_prime |= factors.is_only_probable();
        Ok(factors)
    }
}

/// Of the absolute value, and 0 for 0.
fn mobius(call: &mut Call) -> Result<i8> {
    Ok(if primes::has_evident_square_factor(call.integer(0).unsigned_abs_ref()) {
        0
    } else {
        call.factors(0)?.mobius()
    })
}
