//! Bernoulli numbers of even index n, from Euler's formula |B(n)| = 2·n!·ζ(n)/(2π)ⁿ.
//!
//! By the theorem of von Staudt and Clausen, B(n) + Σ 1/p is an integer, where p runs over the primes with p − 1
//! dividing n. So a ball of radius below a half settles B(n), and for that the terms of ζ(n) up to about n/(2πe) are
//! enough. As in Euler's product, only primes are raised to the power. From n to n − 2, each term is just multiplied by
//! k², as Bloemen proposed, so a run costs little more than its first member.

use crate::exact::primes::sieve::small_primes;
use crate::exact::real::{Ball, pi::pi};
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Rational, Result, budget, parallel};
use malachite::base::num::arithmetic::traits::Factorial;
use malachite::base::num::factorization::traits::IsPrime;

/// The bits after the point. They outlast the rounding errors of the longest run.
const GUARD: u64 = 64;

/// B(low), B(low + 2), ..., B(high), for even indices from 2 on.
pub fn even_bernoulli(low: u64, high: u64) -> Result<Vec<Rational>> {
    let factorial = Ball::from(Integer::from(Natural::factorial(high)));
    let scale_to = |turn: &Ball, bits| factorial.clone().rounded(bits).shifted(1).over(&turn.power(high, bits)?, bits);
    let mut bits = precision(&scale_to(&pi(GUARD)?.shifted(1), GUARD)?);
    let (scale, terms) = parallel::join(
        || pi(bits).map(|pi| pi.shifted(1)).and_then(|turn| Ok((scale_to(&turn, bits)?, turn.times(&turn, bits)?))),
        || odd_terms(high, bits),
    );
    let ((mut scale, mut turn_squared), mut terms) = (scale?, terms?);
    let mut values = Vec::new();
    for n in (low / 2..=high / 2).rev().map(|half| 2 * half) {
        budget::poll()?;
        let size = scale.times(&zeta(n, &terms, bits), bits)?;
        let fraction = staudt_clausen_fraction(n);
        let whole = if n % 4 == 2 { size } else { size.negative() }.plus(&Ball::rational(&fraction, GUARD)?, bits);
        values.push(Rational::from(whole.only_integer()?) - fraction);
        if n > low {
            turn_squared = turn_squared.rounded(bits);
            scale = scale.times(&turn_squared, bits)?.over(&Integer::from(n * (n - 1)).into(), bits)?;
            bits = precision(&scale);
            terms.truncate(term_count(n - 2));
            for (term, k) in terms.iter_mut().zip((3_u64..).step_by(2)) {
                *term = term.times(&Integer::from(k * k).into(), term_precision(k, n - 2, bits))?;
            }
        }
    }
    values.reverse();
    Ok(values)
}

fn precision(scale: &Ball) -> u64 {
    scale.magnitude().max(0) as u64 + GUARD
}

/// The odd numbers from 3 to a little beyond n/(2πe).
fn term_count(n: u64) -> usize {
    n as usize / 34 + 4
}

/// The significant bits of k⁻ⁿ that lie within so many after the point. Only the tightness depends on it.
fn term_precision(k: u64, n: u64, bits: u64) -> u64 {
    bits.saturating_sub((n as f64 * (k as f64).log2()) as u64).max(GUARD)
}

/// 3⁻ⁿ, 5⁻ⁿ, 7⁻ⁿ, ...
fn odd_terms(n: u64, bits: u64) -> Result<Vec<Ball>> {
    let mut terms: Vec<Ball> = Vec::new();
    for k in (3..).step_by(2).take(term_count(n)) {
        budget::poll()?;
        let bits = term_precision(k, n, bits);
        let known = |factor: u64| terms[factor as usize / 2 - 1].clone().rounded(bits);
        terms.push(match small_primes().iter().take_while(|&&p| p * p <= k).find(|&&p| k % p == 0) {
            Some(&p) => known(p).times(&known(k / p), bits)?,
            None => Ball::of(1).over(&Ball::from(Integer::from(k)).power(n, bits)?, bits)?,
        });
    }
    Ok(terms)
}

/// From the terms up to an odd K. The later odd ones add up to less than K·K⁻ⁿ, by comparison with an integral.
fn zeta(n: u64, odd_terms: &[Ball], bits: u64) -> Ball {
    let (last, last_term) = (2 * odd_terms.len() as u64 + 1, &odd_terms[odd_terms.len() - 1]);
    // From the smallest term up, so that the sum is short for as long as it can be.
    let sum = odd_terms.iter().rev().fold(Ball::of(0), |sum, term| sum.plus(term, bits)).plus(&Ball::of(1), bits);
    // Euler's factor for the prime 2 is a geometric series, and only shifts.
    let whole = (0..bits / n).fold(sum.clone(), |whole, _| sum.plus(&whole.shifted(-(n as i64)), bits));
    whole.widened(1 - bits as i64, bits).widened(last_term.magnitude() + last.significant_bits() as i64 + 1, bits)
}

/// Σ 1/p over the primes with p − 1 dividing n.
fn staudt_clausen_fraction(n: u64) -> Rational {
    let small_divisors = (1..=n.isqrt()).filter(|&d| n.is_multiple_of(d));
    let divisors = small_divisors.flat_map(|d| std::iter::once(d).chain((d * d != n).then_some(n / d)));
    divisors.map(|d| d + 1).filter(IsPrime::is_prime).map(|p| Rational::from_unsigneds(1, p)).sum()
}
