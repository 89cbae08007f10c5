//! Sequences that satisfy a linear recurrence with constant coefficients.

use super::dense::Dense;
use super::integer::{clear_denominators, common_denominator};
use super::limits::{NUMBER_BITS, VALUE_WORDS};
use super::ring::{CommonDenominator, Integers};
use super::traits::*;
use super::univariate::Univariate;
use super::{Integer, Natural, Rational, Result, budget, undefined};
use malachite::base::num::arithmetic::traits::AddMul;

/// a(0), a(1), ... start with `initial`, and then a(n) = c₁a(n − 1) + ... + c_r a(n − r), with
/// c_r ≠ 0. There are at least r initial terms; any more are an irregular start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinearRecurrence {
    pub coefficients: Vec<Rational>,
    pub initial: Vec<Rational>,
}

impl LinearRecurrence {
    pub fn order(&self) -> usize {
        self.coefficients.len()
    }

    /// The number of first terms that the recurrence neither predicts nor uses.
    pub fn irregular(&self) -> usize {
        self.initial.len() - self.order()
    }

    /// 1 − c₁x − ... − c_r x^r.
    pub fn denominator(&self) -> Univariate {
        Univariate::new(std::iter::once(Rational::ONE).chain(self.coefficients.iter().map(|c| -c)).collect())
    }

    /// The generating function is this over the denominator.
    pub fn numerator(&self) -> Univariate {
        (Univariate::new(self.initial.clone()) * self.denominator()).truncated(self.initial.len())
    }

    /// The terms from a(0) on.
    pub fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let scale = Rational::from(common_denominator(&self.coefficients));
        let lags: Vec<_> = (1..).zip(clear_denominators(&self.coefficients)).filter(|(_, c)| *c != 0).collect();
        let (mut terms, mut memory) = (self.initial.clone(), budget::Budget::new(VALUE_WORDS));
        // While the terms are whole, a copy in integers spares all gcds.
        let mut whole: Vec<_> = terms.iter().map_while(|x| Integer::try_from(x).ok()).collect();
        while terms.len() < count {
            let n = terms.len();
            let sum = if whole.len() == n {
                lags.iter().fold(Integer::ZERO, |sum, (lag, c)| sum.add_mul(&whole[n - lag], c)).into()
            } else {
                lags.iter().map(|(lag, c)| &terms[n - lag] * Rational::from(c)).sum::<Rational>()
            };
            let next = sum / &scale;
            memory.spend(12 + next.significant_bits() / 32)?;
            whole.extend(Integer::try_from(&next).ok().filter(|_| whole.len() == n));
            terms.push(next);
        }
        terms.truncate(count);
        Ok(terms)
    }

    /// A negative index runs the recurrence backwards.
    pub fn term(&self, index: &Integer) -> Result<Rational> {
        if *index >= 0 {
            return coefficient(&self.numerator(), &self.denominator(), index.unsigned_abs());
        }
        let (Some((last, others)), 0) = (self.coefficients.split_last(), self.irregular()) else {
            return undefined("the recurrence does not reach back before the first term");
        };
        let coefficients = others.iter().rev().map(|c| -c / last).chain([last.reciprocal()]).collect();
        let reversed = Self { coefficients, initial: self.initial.iter().rev().cloned().collect() };
        reversed.term(&(Integer::from(self.order() - 1) - index))
    }
}

/// The coefficient of x^index in P/Q, by Bostan and Mori's halving: P(x)Q(−x) over the even
/// polynomial Q(x)Q(−x), of which only the terms of the index's parity matter.
pub fn coefficient(numerator: &Univariate, denominator: &Univariate, mut index: Natural) -> Result<Rational> {
    let [top, bottom] = [numerator, denominator].map(|p| CommonDenominator::of(p.coefficients()));
    let scale = Rational::from_naturals(bottom.denominator, top.denominator);
    let [mut top, mut bottom] = [top.numerators, bottom.numerators].map(Dense::<Integers>::new);
    let every_other = |p: Dense<Integers>, first: usize| {
        Dense::new(p.into_coefficients().into_iter().skip(first).step_by(2).collect())
    };
    while index > 0 {
        if let Some(needed) = usize::try_from(&index).ok().filter(|&index| index < bottom.length().max(top.length())) {
            (top, bottom) = (top.truncated(needed + 1), bottom.truncated(needed + 1));
        }
        // Roots of unity keep the coefficients below 2^degree. Any excess doubles with each halving.
        let degree = bottom.length() as u64;
        let excess = bottom.height().saturating_sub(degree);
        NUMBER_BITS.admit(&(Natural::from(excess) * &index / Natural::from(degree)))?;
        VALUE_WORDS.admit(excess * degree / 4)?;
        let signed = bottom.coefficients().iter().enumerate().map(|(i, c)| if i % 2 == 0 { c.clone() } else { -c });
        let mirror = Dense::new(signed.collect());
        (top, bottom) =
            (every_other(top.times(&mirror)?, usize::from(index.odd())), every_other(bottom.times(&mirror)?, 0));
        index >>= 1;
    }
    Ok(Rational::from_integers(top.coefficient(0), bottom.coefficient(0)) * scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn halving_agrees_with_running_the_recurrence() {
        fn property(parts: Vec<(i8, i8)>, irregular: Vec<i8>, index: u8) -> bool {
            let coefficients = parts.iter().map(|&(c, _)| Rational::from_signeds(c | 1, 3)).collect();
            let initial = irregular.iter().chain(parts.iter().map(|(_, a)| a)).map(|&a| Rational::from_signeds(a, 2));
            let sequence = LinearRecurrence { coefficients, initial: initial.collect() };
            sequence.term(&index.into()).ok() == sequence.terms(usize::from(index) + 1).unwrap().pop()
        }
        check(6, property as fn(_, _, _) -> _);
    }

    #[test]
    fn fibonacci_runs_backwards_and_refuses_a_huge_index() {
        let fibonacci = LinearRecurrence { coefficients: vec![Rational::ONE; 2], initial: vec![0.into(), 1.into()] };
        assert_eq!(fibonacci.term(&Integer::from(-6)), Ok(Rational::from(-8)));
        assert_eq!(fibonacci.term(&Integer::from(10).pow(100)), Err(NUMBER_BITS.exceeded()));
    }
}
