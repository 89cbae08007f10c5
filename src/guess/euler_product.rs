//! Generating functions that are products of powers of 1 − x^k: finite products, cyclotomic polynomials
//! and eta quotients.
//!
//! A series that starts with 1 is Π (1 − x^k)^−e(k) in just one way. A finite product has few nonzero e(k).
//! The R-th cyclotomic polynomial has e(d) = −μ(R/d) at the divisors of R, so its primes tell all. An eta
//! quotient has e(k) = Σ r(d) over d | k, with few nonzero r(d).

use super::transform::mobius;
use super::{Bits, Fit, Form, GeneratingFunction, Method, Program, Task, Weighting};
use algebra::exact::budget::Budget;
use algebra::exact::limits::TRANSFORM_WORK;
use algebra::exact::recurrence::coefficient;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Natural, Rational, Result};
use algebra::symbolic::notation::{call, function, product_over, sum_over, symbol, when};
use algebra::symbolic::to_term::signed;
use algebra::symbolic::to_term::{product, raised, scaled, sum};
use check::term::{Identifier, Term};
use itertools::Itertools;
use malachite::base::num::factorization::traits::IsPrime;

const LARGEST_EXPONENT: u64 = 300;
const MOST_PRIMES: usize = 6;

/// A finite product up to this degree is multiplied out, to reach far terms at once.
const HIGHEST_DEGREE: usize = 5000;

pub(super) struct EulerProducts;

/// (1 − x^step)^−exponent.
#[derive(Clone, Copy, Debug)]
struct Factor {
    step: usize,
    exponent: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ProductKind {
    Finite,
    /// Each factor stands for those of all the multiples of its step.
    Eta,
}

/// e(1), e(2), ..., if all are small, from the logarithmic derivative modulo the task's prime.
fn exponents(task: &Task, start: usize) -> Option<Vec<i64>> {
    let (field, series) = (task.field, &task.residues[start..]);
    let unit = (series[0] != 0).then(|| field.invert(series[0]))?;
    let reversed = series.iter().rev().map(|&a| field.multiply(a, unit)).collect_vec();
    let (mut slopes, mut signed) = (Vec::new(), Vec::new());
    for n in 1..series.len() {
        let earlier = &reversed[series.len() - 1 - n..];
        let slope = field.add(field.multiply(earlier[0], n as u64), field.negate(field.dot(&slopes, &earlier[1..])));
        let size = Some(slope.min(field.prime - slope)).filter(|size| *size < 8 * LARGEST_EXPONENT * n as u64)?;
        signed.push(if size == slope { size as i64 } else { -(size as i64) });
        slopes.push(slope);
    }
    let exponent = |(k, c): (i64, i64)| (c % k == 0 && (c / k).unsigned_abs() <= LARGEST_EXPONENT).then_some(c / k);
    (1..).zip(mobius::<i64>(&signed)).map(exponent).collect()
}

/// The nonzero entries, and the cost of listing them.
fn listed(exponents: &[i64]) -> (Vec<Factor>, Bits) {
    let factors =
        (1..).zip(exponents).filter(|(_, e)| **e != 0).map(|(step, &exponent)| Factor { step, exponent }).collect_vec();
    let last = factors.last().map_or(0, |factor| factor.step);
    let steps = std::iter::once(0).chain(factors.iter().map(|factor| factor.step));
    let gaps: Bits = steps.tuple_windows().map(|(a, b)| Bits::count(b - a - 1)).sum();
    let sparse =
        Bits::count(factors.len()) + gaps + Bits::integers(&factors.iter().map(|f| f.exponent.into()).collect_vec());
    let dense = Bits::count(last) + Bits::integers(&exponents[..last].iter().map(|&e| e.into()).collect_vec());
    (factors, sparse.min(dense))
}

/// A power of a cyclotomic polynomial in a power of x, with the factors beyond the data.
fn cyclotomic(exponents: &[i64]) -> Option<(Vec<Factor>, Bits)> {
    let (seen, _) = listed(exponents);
    let first = *seen.first()?;
    let primes =
        seen.iter().map(|factor| factor.step / first.step).filter(|&p| (p as u64).is_prime()).dedup().collect_vec();
    if !(1..=MOST_PRIMES).contains(&primes.len()) {
        return None;
    }
    let factor = |chosen: Vec<&usize>| {
        let step = chosen.iter().try_fold(first.step, |step, &&prime| step.checked_mul(prime))?;
        Some(Factor { step, exponent: if chosen.len().odd() { -first.exponent } else { first.exponent } })
    };
    let all = primes.iter().powerset().map(factor).collect::<Option<Vec<_>>>()?;
    let all = all.into_iter().arranged_by_key(|factor| factor.step).collect_vec();
    let pair = |factor: &Factor| (factor.step, factor.exponent);
    let fits = all.iter().filter(|factor| factor.step <= exponents.len()).map(pair).eq(seen.iter().map(pair));
    let ranks = primes.iter().map(|&p| (2..=p as u64).filter(IsPrime::is_prime).count());
    let gaps: Bits = std::iter::once(0).chain(ranks).tuple_windows().map(|(a, b)| Bits::count(b - a - 1)).sum();
    fits.then(|| {
        (all, Bits::count(first.step - 1) + Bits::small(first.exponent) + Bits::count(primes.len() - 1) + gaps)
    })
}

impl Method for EulerProducts {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let terms = &task.sequence.terms;
        let Some(zeros) = terms.iter().position(|term| *term != 0) else { return Ok(None) };
        let Some(exponents) = exponents(task, zeros) else { return Ok(None) };
        let of_kind = |kind, (factors, cost): (Vec<Factor>, Bits)| (kind, factors, cost);
        // A list that still has entries near the end of the data is likely to have more beyond.
        let has_ended = |(factors, _): &(Vec<Factor>, Bits)| {
            factors.last().is_some_and(|last| 4 * last.step <= 3 * exponents.len())
        };
        let candidates = [
            cyclotomic(&exponents).map(|found| of_kind(ProductKind::Finite, found)),
            Some(listed(&exponents)).filter(has_ended).map(|found| of_kind(ProductKind::Finite, found)),
            Some(listed(&mobius::<i64>(&exponents))).filter(has_ended).map(|found| of_kind(ProductKind::Eta, found)),
        ];
        let Some((kind, factors, cost)) = candidates.into_iter().flatten().min_by_key(|found| found.2) else {
            return Ok(None);
        };
        let spare = exponents.len().saturating_sub(factors.len());
        let cost = cost + Bits::count(zeros) + Bits::rational(&terms[zeros]) - Bits::whole(2);
        let form = Product { offset: task.sequence.offset.clone(), zeros, first: terms[zeros].clone(), kind, factors };
        Ok(Some(Fit { form: Box::new(form), spare, cost }))
    }
}

#[derive(Debug)]
struct Product {
    offset: Integer,
    zeros: usize,
    first: Rational,
    kind: ProductKind,
    factors: Vec<Factor>,
}

/// A power of x in a polynomial whose coefficients are 1 and −1.
struct Signed {
    power: usize,
    is_negative: bool,
}

impl Product {
    fn start(&self) -> Integer {
        &self.offset + Integer::from(self.zeros)
    }

    /// A factor's base but for its leading 1. That of an eta quotient is by Euler's pentagonal theorem.
    fn base(&self, step: usize, length: usize) -> Vec<Signed> {
        let pentagonal =
            (1..).flat_map(|k: usize| [k * (3 * k - 1) / 2, k * (3 * k + 1) / 2].map(|power| (power, k.odd())));
        let all = pentagonal.take(if self.kind == ProductKind::Finite { 1 } else { usize::MAX });
        let all = all.map(|(power, is_negative)| Signed { power: power.saturating_mul(step), is_negative });
        all.take_while(|term| term.power < length).collect()
    }
}

impl Form for Product {
    fn kind(&self) -> &'static str {
        if self.kind == ProductKind::Eta { "eta quotient" } else { "Euler product" }
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let mut series = (0..count).map(|place| Integer::from(place == self.zeros)).collect_vec();
        let mut budget = Budget::new(TRANSFORM_WORK);
        for &Factor { step, exponent } in &self.factors {
            let base = self.base(step, count);
            // Going up divides by the base, and going down multiplies.
            for (_, turn) in (0..exponent.unsigned_abs()).cartesian_product(0..count) {
                let n = if exponent > 0 { turn } else { count - 1 - turn };
                let (earlier, rest) = series.split_at_mut(n);
                budget.spend(base.len() as u64 * (2 + rest[0].significant_bits() / 256))?;
                for term in base.iter().take_while(|term| term.power <= n) {
                    let other = &earlier[n - term.power];
                    if term.is_negative == (exponent > 0) { rest[0] += other } else { rest[0] -= other }
                }
            }
        }
        Ok(series.into_iter().map(|c| Rational::from(c) * &self.first).collect())
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        let degree =
            self.factors.iter().map(|factor| factor.step.saturating_mul(factor.exponent.unsigned_abs() as usize));
        let Ok(place) = Natural::try_from(index - self.start()) else { return Ok(None) };
        if self.kind == ProductKind::Eta || degree.fold(0, usize::saturating_add) > HIGHEST_DEGREE {
            return Ok(None);
        }
        let side = |sign: i64| {
            let factors = self.factors.iter().filter(|factor| factor.exponent.signum() == sign);
            let power = |factor: &Factor| {
                (Univariate::one() - Univariate::with_root(&Rational::ZERO).pow(factor.step as u64))
                    .pow(factor.exponent.unsigned_abs())
            };
            factors.map(power).fold(Univariate::one(), |product, factor| product * factor)
        };
        Ok(Some(coefficient(&side(-1), &side(1), place)? * &self.first))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        let (slope, n, k) = (program.fresh(), || symbol("n"), || symbol("k"));
        let summand = |&Factor { step, exponent }: &Factor| {
            let weight = signed(&(Integer::from(step) * Integer::from(exponent)));
            let weight = if self.kind == ProductKind::Eta { weight * function("sigma", [n() / step]) } else { weight };
            if step == 1 { weight } else { when((n() % step).equal_to(0), weight, 0) }
        };
        program.rule(&slope, sum(self.factors.iter().map(summand).collect()));
        program.values(name, &self.offset, &[vec![Rational::ZERO; self.zeros], vec![self.first.clone()]].concat());
        let place = || n() - signed(&self.start());
        program.rule(name, sum_over("k", 1, place(), call(&slope, k()) * call(name, n() - k())) / place());
    }

    fn text(&self) -> Option<String> {
        Some(format!("a(n) is the coefficient of x^n in {}", self.generating_function().ok()??.term))
    }

    fn generating_function(&self) -> Result<Option<GeneratingFunction>> {
        let power = |exponent: Term| if exponent == 1.into() { symbol("x") } else { symbol("x").power(exponent) };
        let side = |sign: i64| {
            let factor = |factor: &Factor| {
                let step = Term::from(factor.step) * if self.kind == ProductKind::Eta { symbol("k") } else { 1.into() };
                raised(Term::from(1) - power(step), factor.exponent.unsigned_abs())
            };
            self.factors.iter().filter(|factor| factor.exponent.signum() == sign).map(factor).collect_vec()
        };
        let shift = (self.start() != 0).then(|| power(signed(&self.start())));
        let term = if self.kind == ProductKind::Eta {
            let all = product_over("k", 1, Term::Symbol(Identifier::infinity()), product(side(-1)) / product(side(1)));
            scaled(&self.first, shift.into_iter().chain([all]).collect())
        } else {
            scaled(&self.first, shift.into_iter().chain(side(-1)).collect()) / product(side(1))
        };
        Ok(Some(GeneratingFunction { weighting: Weighting::Ordinary, term }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use crate::transform::euler_product;
    use testing::check;

    fn product_with(count: usize, exponent: impl Fn(usize) -> i64) -> Vec<Rational> {
        euler_product(&(1..count).map(|k| exponent(k).into()).collect_vec()).unwrap()
    }

    #[test]
    fn planted_products_and_eta_quotients_are_found() {
        fn property(planted: Vec<i8>, is_eta: bool) -> bool {
            let own = |k: usize| if k == 9 { 1 } else { planted.get(k - 1).map_or(0, |&e| i64::from(e % 4)) };
            let exponent =
                |k: usize| if is_eta { (1..=k).filter(|d| k.is_multiple_of(*d)).map(own).sum() } else { own(k) };
            assert_predicts(&EulerProducts, 2, product_with(30, exponent)).spare > 10
        }
        check(8, property as fn(_, _) -> _);
    }

    #[test]
    fn a_cyclotomic_polynomial_foretells_a_factor_beyond_the_data() {
        let exponent = |k| match k {
            1 | 21 | 33 | 77 => -1,
            3 | 7 | 11 => 1,
            _ => 0,
        };
        assert_predicts(&EulerProducts, 0, product_with(80, exponent));
    }
}
