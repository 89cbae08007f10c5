//! The numbers that count partitions and permutations: those of Stirling, Bell, Euler and Bernoulli, and p(n).
//!
//! Most have a triangle, for whole tables, and an explicit sum of powers, for one far value.

use super::Domain::{AtLeast, Integers};
use super::call::{Call, factorial_words, multiplication, words};
use super::triangles::{Rule, Triangle};
use super::{Entry, Gives};
use crate::exact::bernoulli::bernoulli;
use crate::exact::partitions::partitions;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget, integer};
use crate::symbolic::Scalar;

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(
        "stirling1(n, k)",
        &[AtLeast(0), Integers],
        Gives::Integer,
        "if k == n then 1 else if k <= 0 or k > n then 0 else stirling1(n - 1, k - 1) - (n - 1)*stirling1(n - 1, k)",
        |call| in_triangle(call, stirling1),
    ),
    Entry::new(
        "stirling2(n, k)",
        &[AtLeast(0), Integers],
        Gives::Integer,
        "if k == n then 1 else if k <= 0 or k > n then 0 else k*stirling2(n - 1, k) + stirling2(n - 1, k - 1)",
        |call| in_triangle(call, stirling2),
    )
    .with_formula("sum((-1)^(k - j)*j^n/(j!*(k - j)!), j = 0..k)"),
    Entry::new(
        "eulerian(n, k)",
        &[AtLeast(0), Integers],
        Gives::Integer,
        "sum((-1)^j*binomial(n + 1, j)*(k + 1 - j)^n, j = 0..k)",
        |call| in_triangle(call, eulerian),
    )
    .explicit(),
    Entry::new(
        "bell(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n == 0 then 1 else sum(binomial(n - 1, k)*bell(k), k = 0..n - 1)",
        bell,
    )
    .with_formula("sum(k^n/k!*sum((-1)^j/j!, j = 0..n - k), k = 0..n)"),
    Entry::new(
        "euler_number(n)",
        &[AtLeast(0)],
        Gives::Integer,
        "if n == 0 then 1 else if n mod 2 == 1 then 0 else -sum(binomial(n, 2*k)*euler_number(2*k), k = 0..n/2 - 1)",
        euler_number,
    ),
    Entry::new(
        "bernoulli(n)",
        &[AtLeast(0)],
        Gives::Number,
        "if n == 0 then 1 else if n > 1 and n mod 2 == 1 then 0 \
         else -sum(binomial(n + 1, k)*bernoulli(k), k = 0..n - 1)/(n + 1)",
        |call| Ok(bernoulli_number(call, call.word(0))?.into()),
    ),
    // Euler's pentagonal theorem. The kth pentagonal number is at least k².
    Entry::new(
        "partitions(n)",
        &[Integers],
        Gives::Integer,
        "if n < 0 then 0 else if n == 0 then 1 else sum((-1)^(k + 1)*(partitions(n - k*(3*k - 1)/2) \
         + partitions(n - k*(3*k + 1)/2)), k = 1..floor(sqrt(n)))",
        |call| {
            call.charge(&[call.word(0), 20])?;
            Ok(partitions(&call.integer(0))?.into())
        },
    ),
];

#[derive(Default)]
pub(super) struct Triangles {
    stirling1: Triangle,
    stirling2: Triangle,
    eulerian: Triangle,
    bell: Triangle,
    seidel: Triangle,
}

/// The row after this one, for T(n + 1, k) = a·T(n, k − 1) + b·T(n, k), where `weights(n, k)` is [a, b].
fn pascal_step(row: &[Integer], weights: fn(i64, i64) -> [i64; 2]) -> Vec<Integer> {
    let entry = |k: usize| {
        let above = [k.checked_sub(1).map(|left| &row[left]), row.get(k)];
        let weights = weights(row.len() as i64 - 1, k as i64).map(Integer::from);
        above.into_iter().zip(weights).filter_map(|(entry, weight)| Some(entry? * weight)).sum()
    };
    (0..=row.len()).map(entry).collect()
}

/// The start, and its sums with more and more of the numbers.
fn running_sums<'a>(start: Integer, numbers: impl Iterator<Item = &'a Integer>) -> Vec<Integer> {
    let mut sums = vec![start];
    for number in numbers {
        sums.push(&sums[sums.len() - 1] + number);
    }
    sums
}

const STIRLING1: Rule =
    Rule { kept: |memory| &mut memory.triangles.stirling1, next_row: |row| pascal_step(row, |n, _| [1, -n]) };
const STIRLING2: Rule =
    Rule { kept: |memory| &mut memory.triangles.stirling2, next_row: |row| pascal_step(row, |_, k| [1, k]) };
const EULERIAN: Rule =
    Rule { kept: |memory| &mut memory.triangles.eulerian, next_row: |row| pascal_step(row, |n, k| [n + 1 - k, k + 1]) };

/// Row n of Bell's triangle starts with the Bell number.
const BELL: Rule = Rule {
    kept: |memory| &mut memory.triangles.bell,
    next_row: |row| running_sums(row[row.len() - 1].clone(), row.iter()),
};

/// Row n of Seidel's triangle ends with the number of alternating permutations, a secant or a tangent number.
const SEIDEL: Rule =
    Rule { kept: |memory| &mut memory.triangles.seidel, next_row: |row| running_sums(Integer::ZERO, row.iter().rev()) };

/// Outside 0 ≤ k ≤ n the entries are 0.
fn in_triangle(call: &mut Call, entry: fn(&mut Call, u64, u64) -> Result<Integer>) -> Result<Scalar> {
    let k = call.integer(1);
    if k < 0 || k > call.integer(0) {
        return Ok(Scalar::ZERO);
    }
    let n = call.word(0);
    call.admit(&[n])?;
    Ok(entry(call, n, call.word(1))?.into())
}

/// The operations in a sum of so many nth powers of numbers up to that count.
fn powers(count: u64, n: u64) -> [u64; 2] {
    [count.saturating_add(1), 100_u64.saturating_add(multiplication(words(n, count.significant_bits())))]
}

/// Σ (−1)^j·binomial(m, j)·(top − j)ⁿ over 0 ≤ j ≤ top.
fn alternating_powers(m: u64, top: u64, n: u64) -> Result<Integer> {
    let (mut sum, mut weight) = (Integer::ZERO, Integer::ONE);
    for j in 0..=top.min(m) {
        budget::poll()?;
        sum += &weight * Integer::from(top - j).pow(n);
        weight = -(weight * Integer::from(m - j)).div_exact(Integer::from(j + 1));
    }
    Ok(sum)
}

/// The coefficient of xᵏ in x·(x − 1)·…·(x − n + 1). The product is cut off from the nearer of its two ends.
fn stirling1(call: &mut Call, n: u64, k: u64) -> Result<Integer> {
    let depth = k.min(n - k);
    if depth == 0 {
        return Ok(Integer::from(k == n));
    }
    let zero = Integer::ZERO;
    let size = words(n - k, 2 * n.significant_bits()).min(factorial_words(n));
    STIRLING1.entry(call, [n, k], &[n, depth + 1, 20 + size], || {
        let mut coefficients = vec![Integer::ZERO; depth as usize + 1];
        coefficients[0] = Integer::ONE;
        for root in (0..n).map(|i| -Integer::from(i)) {
            budget::poll()?;
            for place in (0..coefficients.len()).rev() {
                let (lower, own) = coefficients.split_at_mut(place);
                let lower = lower.last().unwrap_or(&zero);
                // From the low end the factor is x − i, and from the high end it is 1 − i·x.
                own[0] = if depth == k { &own[0] * &root + lower } else { &own[0] + lower * &root };
            }
        }
        Ok(coefficients.swap_remove(depth as usize))
    })
}

/// k!·S(n, k) counts the surjections, by inclusion and exclusion.
fn stirling2(call: &mut Call, n: u64, k: u64) -> Result<Integer> {
    if k == n || k + 1 == n {
        return Ok(integer::numerator(&integer::binomial(&n.into(), &(2 * (n - k)).into())?));
    }
    STIRLING2.entry(call, [n, k], &powers(k, n), || {
        Ok(alternating_powers(k, k, n)?.div_exact(Integer::from(integer::factorial(&k.into())?)))
    })
}

/// The permutations with k ascents are as many as those with k descents, and so with n − 1 − k ascents.
fn eulerian(call: &mut Call, n: u64, k: u64) -> Result<Integer> {
    if k == n {
        return Ok(Integer::from(n == 0));
    }
    let k = k.min(n - 1 - k);
    EULERIAN.entry(call, [n, k], &powers(k + 1, n), || alternating_powers(n + 1, k + 1, n))
}

/// n!·B(n) = Σ kⁿ·binomial(n, k)·D(n − k) with the derangement numbers D, from the explicit sum for S(n, k).
fn bell(call: &mut Call) -> Result<Scalar> {
    let n = call.word(0);
    let explicit = || {
        let (mut sum, mut binomial, mut weight) = (Integer::ZERO, Integer::ONE, Integer::ONE);
        for m in 0..=n {
            budget::poll()?;
            sum += &weight * Integer::from(n - m).pow(n);
            // The weight is binomial(n, m)·D(m), and D(m + 1) = (m + 1)·D(m) − (−1)^m.
            binomial = -(binomial * Integer::from(n - m)).div_exact(Integer::from(m + 1));
            weight = weight * Integer::from(n - m) + &binomial;
        }
        Ok(sum.div_exact(Integer::from(integer::factorial(&n.into())?)))
    };
    Ok(BELL.entry(call, [n, 0], &powers(n, n), explicit)?.into())
}

/// For an even n, 2ⁿ·E(n) = Σ (−1)^j·(2j + 1)ⁿ·Σ binomial(n + 1, i) over 0 ≤ j < i ≤ n + 1. This is Euler's
/// transformation of the divergent series 2·Σ (−1)^j·(2j + 1)ⁿ, which ends since the terms are a polynomial in j.
fn euler_number(call: &mut Call) -> Result<Scalar> {
    if call.integer(0).odd() {
        return Ok(Scalar::ZERO);
    }
    let n = call.word(0);
    let explicit = || {
        let (mut sum, mut binomial, mut tail) = (Integer::ZERO, Integer::ONE, Integer::ZERO);
        for j in (0..=n).rev() {
            budget::poll()?;
            tail += &binomial;
            // The signs alternate, and the last term to be added is that of j = 0.
            sum = &tail * Integer::from(2 * j + 1).pow(n) - sum;
            binomial = (binomial * Integer::from(j + 1)).div_exact(Integer::from(n + 1 - j));
        }
        Ok((sum >> n).abs())
    };
    let size = SEIDEL.entry(call, [n, n], &powers(n, n), explicit)?;
    Ok(if n.is_multiple_of(4) { size } else { -size }.into())
}

/// For an even n ≥ 2 it is ±n·T/(2ⁿ·(2ⁿ − 1)), where T is the tangent number in row n − 1 of Seidel's triangle.
pub(super) fn bernoulli_number(call: &mut Call, n: u64) -> Result<Rational> {
    if n < 2 || n.odd() {
        return bernoulli(n);
    }
    let scale = || Rational::from_integers(((Integer::ONE << n) - Integer::ONE) << n, n.into());
    let explicit = || Ok(integer::numerator(&(bernoulli(n)? * scale()).abs()));
    let size = Rational::from(SEIDEL.entry(call, [n - 1, n - 1], &powers(n, n), explicit)?) / scale();
    Ok(if n.is_multiple_of(4) { -size } else { size })
}
