//! Primes: testing, counting and stepping through them.
//!
//! The definition of a prime is trial division up to the square root. A large number must first pass Fermat's test to
//! the base 3, as every prime but 3 does, so the checker sees at once that most large composites are composite.

use super::Domain::{AtLeast, Integers};
use super::call::{Call, multiplication, truth};
use super::{Entry, Gives};
use crate::exact::primes::sieve::{SMALL_BOUND, small_primes};
use crate::exact::traits::*;
use crate::exact::{Natural, Result, primes, undefined};
use crate::symbolic::Scalar;

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(
        "is_prime(n)",
        &[Integers],
        Gives::Truth,
        "n >= 2 and (n < 10^9 or modular_power(3, n - 1, n) == 1) and all(n mod d != 0, d = 2..floor(sqrt(n)))",
        is_prime,
    ),
    Entry::new(
        "next_prime(n)",
        &[Integers],
        Gives::Integer,
        "if n < 2 then 2 else if is_prime(n + 1) then n + 1 else next_prime(n + 1)",
        next_prime,
    ),
    Entry::new(
        "previous_prime(n)",
        &[Integers],
        Gives::Integer,
        "if n <= 2 then 1/0 else if is_prime(n - 1) then n - 1 else previous_prime(n - 1)",
        previous_prime,
    ),
    Entry::new("prime(n)", &[AtLeast(1)], Gives::Integer, "if n == 1 then 2 else next_prime(prime(n - 1))", nth_prime),
    // It goes back to a multiple of 20, so the recursion is shallow and its values are met again.
    Entry::new(
        "prime_count(n)",
        &[Integers],
        Gives::Integer,
        "if n < 2 then 0 else prime_count(20*floor((n - 1)/20)) \
         + sum(if is_prime(k) then 1 else 0, k = 20*floor((n - 1)/20) + 1..n)",
        prime_count,
    ),
];

impl Call<'_> {
    /// For so many tests of numbers near n.
    fn charge_tests(&mut self, n: &Natural, count: u64) -> Result<()> {
        self.charge(&[count, n.significant_bits(), 4, multiplication(n.limb_count() + 1)])
    }

    /// Counting the primes up to x takes about x^(3/4) steps.
    fn charge_count(&mut self, x: u64) -> Result<()> {
        self.charge(&[x / x.isqrt().isqrt().max(1)])
    }

    pub(super) fn rely_on(&mut self, prime: &Natural) {
        self.memory.has_trusted_a_probable_prime |= primes::is_only_probable(prime);
    }
}

fn is_prime(call: &mut Call) -> Result<Scalar> {
    let n = call.natural(0);
    call.charge_tests(&n, 1)?;
    let is_prime = primes::is_prime(&n)?;
    if is_prime {
        call.rely_on(&n);
    }
    Ok(truth(is_prime))
}

fn next_prime(call: &mut Call) -> Result<Scalar> {
    let n = call.natural(0);
    call.charge_tests(&n, n.significant_bits() / 8)?;
    let prime = primes::next_prime(&n)?;
    call.rely_on(&prime);
    Ok(prime.into())
}

fn previous_prime(call: &mut Call) -> Result<Scalar> {
    let n = call.natural(0);
    call.charge_tests(&n, n.significant_bits() / 8)?;
    let Some(prime) = primes::previous_prime(&n)? else { return undefined("there is no prime below 2") };
    call.rely_on(&prime);
    Ok(prime.into())
}

fn nth_prime(call: &mut Call) -> Result<Scalar> {
    let n = call.word(0);
    if let Some(&prime) = usize::try_from(n - 1).ok().and_then(|place| small_primes().get(place)) {
        return Ok(prime.into());
    }
    call.charge_count(n.saturating_mul(n.significant_bits()))?;
    Ok(call.memory.primes.nth_prime(n)?.into())
}

fn prime_count(call: &mut Call) -> Result<Scalar> {
    let n = call.word(0);
    if n < SMALL_BOUND {
        return Ok(small_primes().partition_point(|&prime| prime <= n).into());
    }
    call.charge_count(n)?;
    Ok(call.memory.primes.prime_count(n)?.into())
}
