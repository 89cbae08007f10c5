//! From the first terms of a count to its generating function in normal form, and all that follows.
//!
//! Φ_k is the product of (1 − x^d)^μ(k/d) over the divisors d of k: the cyclotomic polynomial, or 1 − x.
//! In lowest terms the denominator is a product of Φ_k. The orders k that occur give the least period,
//! their greatest multiplicity the degree, and the polynomial part the index of the last exception.

use super::field::prime_factors;
use super::terms::Terms;
use crate::arithmetic::fraction::reduced;
use crate::arithmetic::integer::{gcd, words};
use crate::certificate::count::{Constituent, Factor, LatticeCount};
use crate::limits::{COUNTED_TERMS, MEMORY, STEP, Work};
use crate::ordered::{Inserted, singleton};
use crate::rejection::{Result, require};
use crate::term::{Count, Counted, Decimal, Fraction};
use num_bigint::BigInt;
use num_traits::{One, Zero};
use std::collections::BTreeMap;

/// The polynomials are part of a claim if they have at most so many coefficients. This is part of the format.
const LISTED_COEFFICIENTS: usize = 1 << 16;

/// The multiplicity of each Φ_k in a denominator.
pub(super) type Poles = BTreeMap<usize, usize>;

/// The exponent of each 1 − x^d in a product.
type Exponents = BTreeMap<usize, isize>;

pub(super) fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// The degree of Φ_k.
pub(super) fn totient(k: usize) -> usize {
    prime_factors(k).into_iter().fold(k, |totient, p| totient / p * (p - 1))
}

fn degree(poles: &Poles) -> usize {
    poles.iter().map(|(&k, multiplicity)| totient(k) * multiplicity).sum()
}

/// The product of the Φ_k, raised to the sign.
fn exponents(poles: &Poles, sign: isize) -> Exponents {
    let mut exponents = Exponents::new();
    for (&k, &multiplicity) in poles {
        let mut factors = vec![(k, sign * multiplicity.cast_signed())];
        for p in prime_factors(k) {
            factors = factors.iter().flat_map(|&(d, exponent)| [(d, exponent), (d / p, -exponent)]).collect();
        }
        factors.into_iter().for_each(|(d, exponent)| *exponents.entry(d).or_default() += exponent);
    }
    exponents
}

/// The first terms of the polynomial times the product, as a power series.
fn times(polynomial: &[BigInt], exponents: &Exponents, length: usize, work: &Work) -> Result<Vec<BigInt>> {
    let mut series = polynomial.to_vec();
    series.resize(length, BigInt::ZERO);
    for (&step, &exponent) in exponents.iter().rev() {
        for _ in 0..exponent.unsigned_abs() {
            let size: u64 = series.iter().map(|term| 4 + words(term)).sum();
            work.spend(4 * MEMORY.admit(size)? as u64)?;
            if exponent > 0 {
                // Times 1 − x^step: from the top down, so that each term loses an old one.
                for place in (step..length).rev() {
                    let (earlier, later) = series.split_at_mut(place);
                    later[0] -= &earlier[place - step];
                }
            } else {
                // Over 1 − x^step: from the bottom up, so that each term gains a new one.
                for place in step..length {
                    let (earlier, later) = series.split_at_mut(place);
                    later[0] += &earlier[place - step];
                }
            }
        }
    }
    Ok(series)
}

fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    polynomial.truncate(polynomial.iter().rposition(|c| !c.is_zero()).map_or(0, |last| last + 1));
    polynomial
}

/// The first sizes of the sets.
pub(super) fn first_terms(claim: &LatticeCount, length: usize, work: &Work) -> Result<Vec<BigInt>> {
    let read = |c| crate::arithmetic::integer::read(c, work);
    let numerator = claim.numerator.iter().take(length).map(read).collect::<Result<Vec<_>>>()?;
    let exponents = claim.denominator.iter().map(|factor| (factor.step.0, -factor.power.0.cast_signed())).inserted();
    times(&numerator, &exponents, length, work)
}

pub(super) fn claim(counted: &Counted, variables: usize, known: Terms, work: &Work) -> Result<LatticeCount> {
    let Terms { terms, mut poles } = known;
    // The terms give the numerator over the known multiple of the denominator. Common factors Φ_k then cancel.
    let mut numerator = trimmed(times(&terms, &exponents(&poles, 1), terms.len(), work)?);
    for (&k, multiplicity) in poles.iter_mut().rev() {
        while *multiplicity > 0 {
            // The series of the quotient stops short by the degree of Φ_k exactly if the division is exact.
            let quotient = trimmed(times(&numerator, &exponents(&singleton((k, 1)), -1), numerator.len(), work)?);
            if !numerator.is_empty() && quotient.len() + totient(k) > numerator.len() {
                break;
            }
            (numerator, *multiplicity) = (quotient, *multiplicity - 1);
        }
    }
    poles.retain(|_, multiplicity| *multiplicity > 0);
    let is_election = matches!(counted, Counted::Elections { .. });
    let limit = is_election.then(|| share(&numerator, &poles, variables, work)).transpose()?;
    // The normal form has a denominator of factors 1 − x^k, so the numerator gets what those have in excess.
    let (denominator, extra) = covering(&poles);
    let length = COUNTED_TERMS.admit(numerator.len() + degree(&extra))?;
    let mut claim = LatticeCount {
        counted: counted.clone(),
        numerator: trimmed(times(&numerator, &exponents(&extra, 1), length, work)?).iter().map(Decimal::of).collect(),
        denominator,
        from: Count(numerator.len().saturating_sub(degree(&poles))),
        // It divides the common multiple of the indices, which is within its limit.
        period: Count(poles.keys().fold(1, |period, &k| period / common_divisor(period, k) * k)),
        degree: Count(poles.values().max().map_or(0, |multiplicity| multiplicity - 1)),
        polynomials: Vec::new(),
        limit,
    };
    claim.polynomials = constituents(&claim, work)?;
    Ok(claim)
}

/// Factors 1 − x^k, each time for the greatest k that is left, and the Φ_k that they hold beyond the poles.
fn covering(poles: &Poles) -> (Vec<Factor>, Poles) {
    let (mut left, mut factors, mut extra) = (poles.clone(), Vec::new(), Poles::new());
    while let Some((&k, &power)) = left.last_key_value() {
        factors.insert(0, Factor { step: Count(k), power: Count(power) });
        for d in (1..=k).filter(|&d| k.is_multiple_of(d)) {
            let wanted = left.remove(&d).unwrap_or(0);
            left.extend((wanted > power).then(|| (d, wanted - power)));
            *extra.entry(d).or_default() += power.saturating_sub(wanted);
        }
    }
    (factors, extra)
}

/// All profiles have the generating function 1/(1 − x)^rankings. If only x = 1 can be a pole of that
/// order, the limit of the share is the value there of the series times (1 − x)^rankings.
fn share(numerator: &[BigInt], poles: &Poles, rankings: usize, work: &Work) -> Result<Fraction> {
    let settles = poles.iter().all(|(&k, &multiplicity)| multiplicity < rankings + usize::from(k == 1));
    require(settles, "the share of all profiles has no limit")?;
    let top = if poles.get(&1) == Some(&rankings) { numerator.iter().sum() } else { BigInt::ZERO };
    // Φ_k(1) is p for a power of a prime p, and 1 for any other k > 1.
    let at_one = |(&k, &multiplicity): (&usize, &usize)| match prime_factors(k)[..] {
        [p] => num_traits::pow(BigInt::from(p), multiplicity),
        _ => BigInt::one(),
    };
    reduced(top, poles.iter().map(at_one).product(), work).map(Fraction::of)
}

/// Newton's interpolation through degree + 1 terms of each residue class.
fn constituents(claim: &LatticeCount, work: &Work) -> Result<Vec<Constituent>> {
    let (from, period, size) = (claim.from.0, claim.period.0, claim.degree.0 + 1);
    if period.saturating_mul(size) > LISTED_COEFFICIENTS {
        return Ok(Vec::new());
    }
    let terms = first_terms(claim, from + period * size, work)?;
    let constituent = |residue: usize| {
        let start = from + (residue + period - from % period) % period;
        let mut differences: Vec<_> = terms[start..].iter().step_by(period).take(size).cloned().collect();
        work.spend_on(size * size, STEP + 8 * words(&differences[size - 1]))?;
        for order in 1..size {
            (order..size).rev().for_each(|k| differences[k] = &differences[k] - &differences[k - 1]);
        }
        // Horner's rule for the sum of differences[k]·binomial((n − start)/period, k).
        let (mut top, mut divisor) = (vec![differences[size - 1].clone()], BigInt::one());
        for k in (0..size - 1).rev() {
            divisor *= period * (k + 1);
            top.insert(0, &differences[k] * &divisor);
            (1..top.len()).for_each(|i| top[i - 1] = &top[i - 1] - &top[i] * (start + k * period));
        }
        let common = top.iter().try_fold(divisor.clone(), |common, c| gcd(c, &common, work))?;
        let coefficients = trimmed(top).iter().map(|c| Decimal::of(c / &common)).collect();
        Ok(Constituent { coefficients, divisor: Decimal::of(divisor / common) })
    };
    (0..period).map(constituent).collect()
}
