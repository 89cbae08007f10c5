//! Divisibility and residues: fractions in lowest terms, powers, orders and quadratic characters.

use super::Domain::{AtLeast, Integers, Rationals};
use super::call::{Call, multiplication, truth};
use super::{Entry, Gives};
use crate::exact::primes::{self, powers};
use crate::exact::traits::*;
use crate::exact::{Integer, Result, integer, undefined};
use crate::symbolic::Scalar;
use malachite::base::num::arithmetic::traits::KroneckerSymbol;

pub(super) const ENTRIES: &[Entry] = &[
    // If x has the fractional part r/q in lowest terms, then q/r has the denominator r.
    Entry::new(
        "denominator(x)",
        &[Rationals],
        Gives::Integer,
        "if x == floor(x) then 1 else denominator(1/(x mod 1))/(x mod 1)",
        |call| Ok(call.rational(0).to_denominator().into()),
    ),
    Entry::new("numerator(x)", &[Rationals], Gives::Integer, "x*denominator(x)", |call| {
        Ok(integer::numerator(&call.rational(0)).into())
    }),
    Entry::new(
        "is_square(x)",
        &[Rationals],
        Gives::Truth,
        "x*denominator(x)^2 == floor(sqrt(abs(x)*denominator(x)^2))^2",
        |call| Ok(truth(*call.rational(0) >= 0 && (&*call.rational(0)).checked_sqrt().is_some())),
    ),
    Entry::auxiliary("multiplicity(n, p)", "if n mod p == 0 then 1 + multiplicity(n/p, p) else 0"),
    Entry::new(
        "valuation(x, p)",
        &[Rationals, AtLeast(2)],
        Gives::Integer,
        "if x == 0 then 1/0 else multiplicity(x*denominator(x), p) - multiplicity(denominator(x), p)",
        valuation,
    ),
    Entry::new(
        "lcm(a, b)",
        &[Integers, Integers],
        Gives::Integer,
        "if gcd(a, b) == 0 then 0 else abs(a*b)/gcd(a, b)",
        |call| Ok(call.integer(0).unsigned_abs().lcm(call.integer(1).unsigned_abs()).into()),
    )
    .unguarded()
    .associative(),
    // If k·m ≡ 1 (mod a), then (1 − k·m)/a is an inverse of a modulo m. With a common factor it reaches `mod 0`.
    Entry::auxiliary("inverse(a, m)", "if a == 1 then 1 else (1 - inverse(m mod a, a)*m)/a"),
    Entry::new(
        "residue(x, m)",
        &[Rationals, Integers],
        Gives::Integer,
        "(x*denominator(x)*inverse(denominator(x), m)) mod m",
        |call| Ok(integer::residue(&call.rational(0), &call.integer(1))?.into()),
    ),
    Entry::auxiliary(
        "modular_power(a, k, m)",
        "if k == 0 then 1 mod m else (modular_power(a, floor(k/2), m)^2*a^(k mod 2)) mod m",
    ),
    Entry::new(
        "power_mod(a, k, m)",
        &[Integers, Integers, AtLeast(1)],
        Gives::Integer,
        "modular_power(if k < 0 and m > 1 then inverse(a mod m, m) else a, abs(k), m)",
        power_mod,
    ),
    // The order of a, given that it divides e, and that only the primes of r can still be taken out of e.
    Entry::auxiliary(
        "order_dividing(a, m, e, r)",
        "if r == 1 then e else order_dividing(a, m, \
         if modular_power(a, e/least_factor(r, 2), m) == 1 then e/least_factor(r, 2) else e, r/least_factor(r, 2))",
    ),
    Entry::new(
        "multiplicative_order(a, m)",
        &[Integers, AtLeast(1)],
        Gives::Integer,
        "if gcd(a, m) == 1 then order_dividing(a, m, euler_phi(m), euler_phi(m)) else 1/0",
        multiplicative_order,
    ),
    Entry::auxiliary(
        "next_generator(g, p)",
        "if order_dividing(g, p, p - 1, p - 1) == p - 1 then g else next_generator(g + 1, p)",
    ),
    Entry::new(
        "primitive_root(p)",
        &[Integers],
        Gives::Integer,
        "if is_prime(p) then next_generator(1, p) else 1/0",
        primitive_root,
    )
    .unguarded(),
    // For an odd n ≥ 1, by the law of quadratic reciprocity and its supplement for 2.
    Entry::auxiliary(
        "jacobi_symbol(a, n)",
        "if n == 1 then 1 else if a == 0 then 0 \
         else if a mod 2 == 0 then (-1)^((n^2 - 1)/8)*jacobi_symbol(a/2, n) \
         else (-1)^((a - 1)*(n - 1)/4)*jacobi_symbol(n mod a, a)",
    ),
    Entry::new(
        "kronecker(a, n)",
        &[Integers, Integers],
        Gives::Integer,
        "if gcd(a, n) != 1 then 0 else if n == 0 then 1 else if n < 0 then (if a < 0 then -1 else 1)*kronecker(a, -n) \
         else if n mod 2 == 0 then (-1)^((a^2 - 1)/8)*kronecker(a, n/2) else jacobi_symbol(a mod n, n)",
        |call| Ok(Scalar::Small(call.integer(0).kronecker_symbol(call.integer(1)).into())),
    )
    .unguarded(),
];

fn valuation(call: &mut Call) -> Result<Scalar> {
    let ((mut top, mut bottom), p) = (call.rational(0).to_numerator_and_denominator(), call.natural(1));
    if top == 0 {
        return undefined("the valuation of 0 is infinite");
    }
    Ok((Integer::from(primes::remove(&mut top, &p)) - Integer::from(primes::remove(&mut bottom, &p))).into())
}

fn power_mod(call: &mut Call) -> Result<Scalar> {
    let (exponent, modulus) = (call.integer(1), call.natural(2));
    call.charge(&[exponent.significant_bits(), 4, multiplication(modulus.limb_count() + 1)])?;
    Ok(powers::signed_power_mod(&call.integer(0), &exponent, &modulus)?.into())
}

fn multiplicative_order(call: &mut Call) -> Result<Scalar> {
    let modulus = call.natural(1);
    call.charge_factoring(&modulus)?;
    call.charge(&[modulus.significant_bits().pow(2), multiplication(modulus.limb_count() + 1)])?;
    let order = powers::multiplicative_order(&call.integer(0), &modulus)?;
    call.memory.has_trusted_a_probable_prime |= order.is_only_probable;
    Ok(order.value.into())
}

fn primitive_root(call: &mut Call) -> Result<Scalar> {
    let prime = call.natural(0);
    call.charge_factoring(&prime)?;
    call.charge(&[prime.significant_bits().pow(2), multiplication(prime.limb_count() + 1)])?;
    let root = powers::primitive_root(&prime)?;
    call.rely_on(&prime);
    Ok(root.into())
}
