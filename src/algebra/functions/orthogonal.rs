//! The classical orthogonal polynomials, and Bernoulli's, in the usual normalisations.
//!
//! Each is a terminating hypergeometric sum, so a coefficient follows from its neighbour. The steps go in the direction
//! that never divides by a parameter, and so they hold for all values of the parameters.
//!
//! Each definition has n! as a factor or a divisor, which makes it undefined unless n is a non-negative integer.
//! Without an `if`, the checker can also expand it as a polynomial or a series.

use super::Domain::{AtLeast, Numbers};
use super::call::{Call, bits, words};
use super::combinatorial::bernoulli_number;
use super::{Domain, Entry, Gives};
use crate::exact::traits::*;
use crate::exact::{Rational, Result, budget, integer};
use crate::symbolic::Scalar;
use itertools::Itertools;
use malachite::base::num::logic::traits::BitIterable;

/// Its parameters are the degree, and then any numbers.
const fn polynomial(
    signature: &'static str,
    arity: usize,
    body: &'static str,
    method: fn(&mut Call) -> Result<Scalar>,
) -> Entry {
    const DOMAINS: &[Domain] = &[AtLeast(0), Numbers, Numbers, Numbers];
    Entry::new(signature, DOMAINS.split_at(arity).0, Gives::Number, body, method).unguarded()
}

pub(super) const ENTRIES: &[Entry] = &[
    polynomial("legendre(n, x)", 2, "n!*sum(binomial(n + k, k)*((x - 1)/2)^k/(k!*(n - k)!), k = 0..n)", |call| {
        gegenbauer(call, &Scalar::fraction(1, 2))
    })
    .explicit(),
    polynomial(
        "chebyshev_t(n, x)",
        2,
        "n!*sum((x^2 - 1)^k*x^(n - 2*k)/((2*k)!*(n - 2*k)!), k = 0..floor(n/2))",
        chebyshev_t,
    )
    .explicit(),
    polynomial(
        "chebyshev_u(n, x)",
        2,
        "(n + 1)*n!*sum((x^2 - 1)^k*x^(n - 2*k)/((2*k + 1)!*(n - 2*k)!), k = 0..floor(n/2))",
        chebyshev_u,
    )
    .explicit(),
    polynomial("hermite(n, x)", 2, "n!*sum((-1)^k*(2*x)^(n - 2*k)/(k!*(n - 2*k)!), k = 0..floor(n/2))", hermite)
        .explicit(),
    polynomial(
        "gegenbauer(n, alpha, x)",
        3,
        "1/n!*sum((-1)^k*binomial(n, 2*k)*(2*k)!/k!*product(alpha + j, j = 0..n - k - 1)*(2*x)^(n - 2*k), \
         k = 0..floor(n/2))",
        |call| gegenbauer(call, &call.arguments[1]),
    )
    .explicit(),
    polynomial("laguerre(n, x)", 2, "n!*sum((-x)^k/(k!^2*(n - k)!), k = 0..n)", |call| laguerre(call, &Scalar::ZERO))
        .explicit(),
    polynomial(
        "laguerre(n, alpha, x)",
        3,
        "1/n!*sum(binomial(n, k)*product(alpha + j, j = k + 1..n)*(-x)^k, k = 0..n)",
        |call| laguerre(call, &call.arguments[1]),
    )
    .explicit(),
    polynomial(
        "jacobi(n, alpha, beta, x)",
        4,
        "1/n!*sum(binomial(n, k)*product(alpha + j, j = k + 1..n)*product(n + alpha + beta + j, j = 1..k)*((x - 1)/2)^k, \
         k = 0..n)",
        jacobi,
    )
    .explicit(),
    polynomial("bernoulli_polynomial(n, x)", 2, "n!*sum(bernoulli(k)*x^(n - k)/(k!*(n - k)!), k = 0..n)", |call| {
        bernoulli_polynomial(call, call.word(0), call.last())
    }),
];

impl<'a> Call<'a> {
    pub(super) fn last(&self) -> &'a Scalar {
        self.arguments.last().expect("a function has an argument")
    }

    /// For a polynomial of this degree in each symbol of the arguments.
    pub(super) fn admit_polynomial(&mut self, degree: u64) -> Result<()> {
        let symbols = self.arguments.iter().flat_map(Scalar::atoms).unique().count();
        let terms = degree.saturating_add(1).saturating_pow(symbols.max(1) as u32);
        let bits_each = self.arguments.iter().filter(|x| x.as_symbol().is_none()).map(bits).sum();
        // Fractions, and products of formulas in several symbols, make each word dear.
        let weight = match symbols {
            0 | 1 => 300,
            2 => 3000,
            _ => degree.saturating_mul(1000),
        };
        self.admit(&[terms, 4 + words(degree, bits_each), weight])
    }

    /// The first argument, if a polynomial of that degree is within the limits.
    fn degree(&mut self) -> Result<u64> {
        self.admit_polynomial(self.word(0)).map(|()| self.word(0))
    }
}

/// Σ cₖ·xᵏ, by joining neighbours as c₀ + c₁·x and going on in x². That keeps the products balanced.
pub(super) fn polynomial_at(mut coefficients: Vec<Scalar>, x: &Scalar) -> Result<Scalar> {
    let mut power = x.clone();
    while coefficients.len() > 1 {
        let join = |pair: &[Scalar]| match pair {
            [low, high] => budget::poll().and_then(|()| low.plus(&high.times(&power)?)),
            _ => Ok(pair[0].clone()),
        };
        coefficients = coefficients.chunks(2).map(join).try_collect()?;
        if coefficients.len() > 1 {
            power = power.times(&power)?;
        }
    }
    Ok(coefficients.pop().unwrap_or(Scalar::ZERO))
}

/// The first term, and so many more, each the one before times `ratio(place of the one before)`.
fn progression(first: Scalar, steps: u64, ratio: impl Fn(u64) -> Result<Scalar>) -> Result<Vec<Scalar>> {
    let mut terms = vec![first];
    for place in 0..steps {
        budget::poll()?;
        terms.push(terms[place as usize].times(&ratio(place)?)?);
    }
    Ok(terms)
}

fn factorial(n: u64) -> Result<Scalar> {
    Ok(integer::factorial(&n.into())?.into())
}

fn fraction(top: u64, bottom: u64) -> Scalar {
    Rational::from_unsigneds(top, bottom).into()
}

/// Σ (−1)ᵏ·w(n − k)·(2x)^(n − 2k)/(k!·(n − 2k)!), given w at ⌈n/2⌉ and its ratio `rise(m)` = w(m + 1)/w(m).
fn even_or_odd(n: u64, x: &Scalar, weight: Scalar, rise: impl Fn(u64) -> Result<Scalar>) -> Result<Scalar> {
    let (half, twice) = (n / 2, x.plus(x)?);
    let lowest = if half.odd() { weight.negative() } else { weight }.over(&factorial(half)?)?;
    let coefficients = progression(lowest, half, |place| {
        let (k, power) = (half - place, n % 2 + 2 * place);
        rise(n - k)?.times(&fraction(k, (power + 1) * (power + 2)).negative())
    })?;
    let even_part = polynomial_at(coefficients, &twice.times(&twice)?)?;
    if n.odd() { even_part.times(&twice) } else { Ok(even_part) }
}

/// The weight is the rising factorial of α.
fn gegenbauer(call: &mut Call, alpha: &Scalar) -> Result<Scalar> {
    let (n, rise) = (call.degree()?, |m: u64| alpha.plus(&m.into()));
    even_or_odd(n, call.last(), Scalar::product((0..n.div_ceil(2)).map(rise))?, rise)
}

fn hermite(call: &mut Call) -> Result<Scalar> {
    let n = call.degree()?;
    even_or_odd(n, call.last(), factorial(n)?, |_| Ok(Scalar::ONE))
}

/// T(n) and U(n − 1) at a number, from (x + √(x² − 1))ⁿ = T(n) + U(n − 1)·√(x² − 1) by repeated squaring.
fn chebyshev_pair(call: &mut Call) -> Result<[Scalar; 2]> {
    let x = call.last();
    let radicand = x.times(x)?.minus(&Scalar::ONE)?;
    // At 0, ±1/2 and ±1 the values stay small, or grow as n does.
    let is_bounded = matches!(x.plus(x)?, Scalar::Small(-2..=2));
    let size = if is_bounded { call.arguments[0].words().pow(2) } else { words(call.word(0), bits(x) + 1) };
    call.admit(&[size, if x.integer().is_some() { 3000 } else { 50_000 }])?;
    call.natural(0).bits().rev().try_fold([Scalar::ONE, Scalar::ZERO], |[t, u], is_odd| {
        budget::poll()?;
        let twice = t.plus(&t)?;
        let (t, u) = (twice.times(&t)?.minus(&Scalar::ONE)?, twice.times(&u)?);
        Ok(if is_odd { [t.times(x)?.plus(&u.times(&radicand)?)?, u.times(x)?.plus(&t)?] } else { [t, u] })
    })
}

/// For n ≥ 1 the weight is n/2·(m − 1)!.
fn chebyshev_t(call: &mut Call) -> Result<Scalar> {
    if call.last().as_formula().is_none() || call.word(0) == 0 {
        return chebyshev_pair(call).map(|[t, _]| t);
    }
    let n = call.degree()?;
    even_or_odd(n, call.last(), fraction(n, 2).times(&factorial(n.div_ceil(2) - 1)?)?, |m| Ok(m.into()))
}

fn chebyshev_u(call: &mut Call) -> Result<Scalar> {
    if call.last().as_formula().is_some() {
        return gegenbauer(call, &Scalar::ONE);
    }
    let [t, u] = chebyshev_pair(call)?;
    u.times(call.last())?.plus(&t)
}

/// binomial(n + α, n − k) for k = 0..n.
fn upper_binomials(n: u64, alpha: &Scalar) -> Result<impl Iterator<Item = Scalar>> {
    Ok(progression(Scalar::ONE, n, |j| alpha.plus(&(n - j).into())?.times(&fraction(1, j + 1)))?.into_iter().rev())
}

/// Σ binomial(n + α, n − k)·(−x)ᵏ/k!, from the highest coefficient down.
fn laguerre(call: &mut Call, alpha: &Scalar) -> Result<Scalar> {
    let n = call.degree()?;
    let ratio = |j: u64| alpha.plus(&(n - j).into())?.times(&fraction(n - j, j + 1));
    let mut coefficients = progression(factorial(n)?.reciprocal()?, n, ratio)?;
    coefficients.reverse();
    polynomial_at(coefficients, &call.last().negative())
}

/// Σ binomial(n + α, n − k)·binomial(n + α + β + k, k)·((x − 1)/2)ᵏ.
fn jacobi(call: &mut Call) -> Result<Scalar> {
    let (n, alpha, beta) = (call.degree()?, &call.arguments[1], &call.arguments[2]);
    let base = alpha.plus(beta)?;
    let lower = progression(Scalar::ONE, n, |k| base.plus(&(n + k + 1).into())?.times(&fraction(1, k + 1)))?;
    let product = |(a, b): (Scalar, Scalar)| budget::poll().and_then(|()| a.times(&b));
    let coefficients = upper_binomials(n, alpha)?.zip(lower).map(product).try_collect()?;
    polynomial_at(coefficients, &call.last().minus(&Scalar::ONE)?.times(&fraction(1, 2))?)
}

/// Σ binomial(n, k)·B(k)·x^(n − k).
pub(super) fn bernoulli_polynomial(call: &mut Call, n: u64, x: &Scalar) -> Result<Scalar> {
    call.admit_polynomial(n)?;
    call.admit(&[n, n, super::call::factorial_words(n)])?;
    let mut coefficients = progression(Scalar::ONE, n, |k| Ok(fraction(n - k, k + 1)))?;
    for (k, coefficient) in (0..).zip(&mut coefficients) {
        *coefficient = coefficient.times(&bernoulli_number(call, k)?.into())?;
    }
    coefficients.reverse();
    polynomial_at(coefficients, x)
}
