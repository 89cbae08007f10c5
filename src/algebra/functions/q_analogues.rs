//! Polynomials that are quotients of factors 1 − qᵃ: the q-factorials, the Gaussian binomials and the cyclotomic ones.
//!
//! Such a quotient has a value at the roots of unity too, where its factors vanish. So its coefficients are found
//! first, as those of a power series, in which multiplying or dividing by 1 − qᵃ is one pass of additions.
//! The definitions do not divide by the variable either, so the checker can expand them as polynomials.

use super::Domain::{AtLeast, Integers, Numbers};
use super::call::{Call, bits, factorial_words, multiplication, words};
use super::orthogonal::polynomial_at;
use super::{Entry, Gives};
use crate::exact::limits::DEGREE;
use crate::exact::traits::*;
use crate::exact::{Integer, Natural, Result, budget, integer};
use crate::symbolic::Scalar;

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(
        "q_pochhammer(a, q, n)",
        &[Numbers, Numbers, AtLeast(0)],
        Gives::Number,
        "product(1 - a*q^k, k = 0..natural(n) - 1)",
        q_pochhammer,
    )
    .unguarded()
    .with_formula("product(1 - a*q^k, k = 0..n - 1)"),
    Entry::new(
        "q_factorial(n, q)",
        &[AtLeast(0), Numbers],
        Gives::Number,
        "product(sum(q^j, j = 0..k - 1), k = 1..natural(n))",
        q_factorial,
    )
    .unguarded()
    .with_formula("product(sum(q^j, j = 0..k - 1), k = 1..n)"),
    // The coefficient of q^j, for 0 ≤ k ≤ n, from (1 − qᵏ)·[n, k] = (1 − qⁿ)·[n − 1, k − 1].
    Entry::auxiliary(
        "q_coefficient(n, k, j)",
        "if j < 0 then 0 else if k == 0 then 0^j \
         else q_coefficient(n, k, j - k) + q_coefficient(n - 1, k - 1, j) - q_coefficient(n - 1, k - 1, j - n)",
    ),
    Entry::auxiliary("q_degree(n, k)", "if k == floor(k) then k*(natural(n) - k) else 1/0"),
    Entry::new(
        "q_binomial(n, k, q)",
        &[AtLeast(0), Integers, Numbers],
        Gives::Number,
        "sum(q_coefficient(n, k, j)*q^j, j = 0..q_degree(n, k))",
        q_binomial,
    )
    .unguarded(),
    // The sum of the mth powers of the primitive nth roots of unity, by Hölder's formula.
    Entry::auxiliary("ramanujan_sum(n, m)", "mobius(n/gcd(n, m))*euler_phi(n)/euler_phi(n/gcd(n, m))"),
    // The coefficient that is j places from the highest, by Newton's identities.
    Entry::auxiliary(
        "cyclotomic_coefficient(n, j)",
        "if j == 0 then 1 else -sum(cyclotomic_coefficient(n, i)*ramanujan_sum(n, j - i), i = 0..j - 1)/j",
    ),
    Entry::new(
        "cyclotomic(n, x)",
        &[AtLeast(1), Numbers],
        Gives::Number,
        "sum(cyclotomic_coefficient(n, j)*x^(euler_phi(n) - j), j = 0..euler_phi(n))",
        cyclotomic,
    )
    .unguarded(),
];

/// A polynomial that is a product of quotients (1 − qᵃ)/(1 − qᵇ), with these exponents [a, b].
struct Quotient<I> {
    exponents: I,
    count: u64,
    degree: u64,
    /// At most, of a coefficient.
    words: u64,
}

impl<I: Iterator<Item = [u64; 2]>> Quotient<I> {
    fn at(self, call: &mut Call, q: &Scalar) -> Result<Scalar> {
        if q.rational().is_none_or(|q| integer::height(&q) <= 1) {
            return self.by_coefficients(call, q);
        }
        // No factor vanishes, and the numbers on the way are not much longer than the result.
        call.admit(&[self.count.significant_bits(), 40, multiplication(words(self.degree, bits(q)))])?;
        let factor =
            |exponent: u64| budget::poll().and_then(|()| Scalar::ONE.minus(&q.integer_power(&exponent.into())?));
        let exponents: Vec<_> = self.exponents.collect();
        let side = |place: usize| Scalar::product(exponents.iter().map(|pair| factor(pair[place])));
        side(0)?.over(&side(1)?)
    }

    fn by_coefficients(self, call: &mut Call, q: &Scalar) -> Result<Scalar> {
        let length = DEGREE.admit(self.degree)? + 1;
        call.admit(&[self.count, self.degree, 4, 10 + self.words])?;
        if q.as_formula().is_some() && q.as_symbol().is_none() {
            call.admit_polynomial(self.degree)?;
        }
        let mut coefficients = vec![Integer::ZERO; length];
        coefficients[0] = Integer::ONE;
        for exponents in self.exponents {
            budget::poll()?;
            let [a, b] = exponents.map(|exponent| exponent.min(length as u64) as usize);
            for place in (a..length).rev() {
                let (lower, own) = coefficients.split_at_mut(place);
                own[0] -= &lower[place - a];
            }
            for place in b..length {
                let (lower, own) = coefficients.split_at_mut(place);
                own[0] += &lower[place - b];
            }
        }
        polynomial_at(coefficients.into_iter().map(Scalar::from).collect(), q)
    }
}

fn q_pochhammer(call: &mut Call) -> Result<Scalar> {
    let (a, q, n) = (&call.arguments[0], &call.arguments[1], call.word(2));
    let degree = n.saturating_mul(n) / 2;
    match (a.is_constant(), q.is_constant()) {
        (true, true) => {
            let size = words(degree, bits(q).saturating_sub(1)).saturating_add(words(n, bits(a) + 1));
            call.admit(&[n.significant_bits(), 40, multiplication(size)])?;
        }
        (false, true) => call.admit(&[n, words(degree, bits(q)), 3000])?,
        // With a symbol of its own in a, each power of q has up to n coefficients.
        _ => {
            call.admit(&[degree, n, if a.atoms().all(|atom| q.atoms().any(|own| own == atom)) { 300 } else { 30_000 }])?
        }
    }
    let (mut product, mut term) = (crate::symbolic::Total::product(), a.clone());
    for _ in 0..n {
        budget::poll()?;
        product.push(&Scalar::ONE.minus(&term)?)?;
        term = term.times(q)?;
    }
    product.value()
}

fn q_factorial(call: &mut Call) -> Result<Scalar> {
    let (n, q) = (call.word(0), call.last());
    if *q == Scalar::ONE {
        call.charge(&[multiplication(factorial_words(n))])?;
        return Ok(integer::factorial(&call.integer(0))?.into());
    }
    let degree = n.saturating_mul(n.saturating_sub(1)) / 2;
    Quotient { exponents: (1..=n).map(|k| [k, 1]), count: n, degree, words: factorial_words(n) }.at(call, q)
}

fn q_binomial(call: &mut Call) -> Result<Scalar> {
    let (n, k, q) = (call.integer(0), call.integer(1), call.last());
    if k < 0 || k > n {
        return Ok(Scalar::ZERO);
    }
    match q {
        Scalar::Small(1) => return Ok(integer::binomial(&n.into(), &k)?.into()),
        Scalar::Small(-1) if n.even() && k.odd() => return Ok(Scalar::ZERO),
        Scalar::Small(-1) => return Ok(integer::binomial(&(n >> 1_u32).into(), &(k >> 1_u32))?.into()),
        _ if k == 0 || k == n => return Ok(Scalar::ONE),
        _ => call.admit(&[call.word(0)])?,
    }
    let n = call.word(0);
    let k = call.word(1).min(n - call.word(1));
    let words = words(k, n.significant_bits()).min(words(n, 1));
    Quotient { exponents: (1..=k).map(|j| [n - k + j, j]), count: k, degree: k.saturating_mul(n - k), words }
        .at(call, q)
}

/// Φₙ(x) = Φᵣ(x^(n/r)) for the radical r of n, and Φᵣ(x) = Π (1 − x^d)^μ(r/d) over the divisors d of r > 1.
fn cyclotomic(call: &mut Call) -> Result<Scalar> {
    let (factors, x) = (call.factors(0)?, call.last());
    let radical = factors.radical();
    let Some((least, others)) = factors.powers().split_first() else { return x.minus(&Scalar::ONE) };
    if *x == Scalar::ONE {
        return Ok(if others.is_empty() { least.prime.clone().into() } else { Scalar::ONE });
    }
    let word = |n: &Natural| u64::try_from(n).unwrap_or(u64::MAX);
    call.admit(&[word(&radical)])?;
    // The divisors come in pairs d and p·d for the least prime p, with opposite values of μ.
    let mut exponents = vec![[word(&least.prime), 1]];
    for prime in others.iter().map(|power| word(&power.prime)) {
        exponents = exponents.into_iter().flat_map(|[a, b]| [[a * prime, b * prime], [b, a]]).collect();
    }
    let degree = factors.powers().iter().map(|power| word(&power.prime) - 1).product();
    let power = x.integer_power(&(call.natural(0) / radical).into())?;
    Quotient { count: exponents.len() as u64, exponents: exponents.into_iter(), degree, words: 2 }.at(call, &power)
}
