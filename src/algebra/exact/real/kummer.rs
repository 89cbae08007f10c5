//! Hypergeometric series whose ratio tends to ±1, by Kummer's transformation used again and again.
//!
//! In round j the tail from n on is written with u(k)/(k(k + 1)⋯(k + j − 1)) in place of u(k). What
//! telescopes is taken out of the weight, so its degree stays bounded and the rest falls ever faster.

use super::Ball;
use super::hypergeometric::{Head, Hypergeometric, degree, image_of_degree, spread};
use crate::exact::integer::{common_denominator, numerator};
use crate::exact::limits::{SERIES_TERMS, SLOW_SERIES_BITS};
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, budget};

/// The tail is the sum over k ≥ n of weight(k)·v(k)/v(n), where v is this round's u.
struct Tail {
    weight: Vec<Ball>,
    n: u64,
    bits: u64,
}

impl Tail {
    /// Lowers the degree of the weight as far as it goes, and returns the sum of what was taken out.
    fn reduce(&mut self, top: &Univariate, before: &Univariate) -> Result<Ball> {
        let (bits, n, mut taken) = (self.bits, Rational::from(self.n), Ball::of(0));
        while let Some(leading) = self.weight.last().cloned()
            && let Some((power, image)) = image_of_degree(top, before, self.weight.len() as u64 - 1)
        {
            self.weight.pop();
            let mut entries = image.coefficients().to_vec();
            entries.push(before.evaluate(&n) * power.evaluate(&n));
            let scale = Rational::from(common_denominator(&entries));
            let entries: Vec<Ball> = entries.iter().map(|entry| numerator(&(entry * &scale)).into()).collect();
            let multiple = leading.over(&entries[self.weight.len()], bits)?;
            for (coefficient, entry) in self.weight.iter_mut().zip(&entries) {
                *coefficient = coefficient.minus(&multiple.times(entry, bits)?, bits);
            }
            taken = taken.minus(&multiple.times(&entries[entries.len() - 1], bits)?, bits);
        }
        Ok(taken)
    }

    /// Divides v by k + round, and so multiplies the weight by (k + round)/(n + round).
    fn advance(&mut self, round: u64) -> Result<()> {
        let (bits, mut lower) = (self.bits, Ball::of(0));
        let [shift, scale] = [round, self.n + round].map(|x| Ball::from(Integer::from(x)));
        self.weight.push(Ball::of(0));
        for coefficient in &mut self.weight {
            let next = coefficient.times(&shift, bits)?.plus(&lower, bits).over(&scale, bits)?;
            lower = std::mem::replace(coefficient, next);
        }
        Ok(())
    }

    /// Σ |cᵢ|·nⁱ times n + 1, which bounds the tail if that majorant falls by k/(k + 2) a step.
    fn bound(&self) -> Result<Ball> {
        let n = Ball::from(Integer::from(self.n));
        let size = self
            .weight
            .iter()
            .rev()
            .try_fold(Ball::of(0), |sum, c| sum.times(&n, 64).map(|raised| raised.plus(&c.bound(), 64)));
        size?.times(&n.plus(&Ball::of(1), 64), 64)
    }
}

impl Hypergeometric {
    /// The terms are about k to this power in size, if top and bottom have one degree.
    pub fn growth(&self) -> Rational {
        let gap = (&self.top - &self.bottom).coefficients().to_vec();
        let second = degree(&self.top).checked_sub(1).and_then(|place| gap.get(place as usize).cloned());
        second.unwrap_or_default() + Rational::from(degree(&self.weight))
    }

    /// An s with |top/bottom|·(1 + 1/k)^w·(1 + 2/k) ≤ exp(s/k) for k ≥ n, where w bounds the weight's degree.
    fn drift(&self, w: u64, n: u64) -> Option<Rational> {
        let order = degree(&self.bottom);
        let least_bottom = Rational::from(2) - spread(&self.bottom, order, n);
        let excess = spread(&(&self.top - &self.bottom), order, n) * Rational::from(n);
        (least_bottom > 0).then(|| excess / least_bottom + Rational::from(w + 2))
    }

    /// The sum of a convergent series with z = ±1, whose top and bottom have one degree.
    pub fn slow_sum(&self, z: &Rational, bits: u64) -> Result<Ball> {
        let mut rounds = SLOW_SERIES_BITS.admit(bits)? as u64 / 3 + 8;
        loop {
            if let Some(sum) = self.transformed(z, rounds, bits + 32)? {
                return Ok(sum);
            }
            rounds *= 2;
        }
    }

    /// For s ≤ k, exp(s/k) ≤ 1 + 2s/k, so 2s rounds make the majorant fall as the bound needs.
    fn transformed(&self, z: &Rational, rounds: u64, bits: u64) -> Result<Option<Ball>> {
        let n = self.start + SERIES_TERMS.admit(4 * rounds)? as u64;
        let suffices = |w: u64| self.drift(w, n).is_some_and(|s| s << 1_u32 <= rounds);
        if !suffices(degree(&self.weight)) {
            return Ok(None);
        }
        SLOW_SERIES_BITS.admit(rounds)?;
        let Head { mut sum, next } = self.head(&z.into(), n, bits)?;
        let scaled = |c: &Rational| Ball::rational(c, bits)?.times(&next, bits);
        let weight = self.weight.coefficients().iter().map(scaled).collect::<Result<_>>()?;
        let mut tail = Tail { weight, n, bits };
        let top = &self.top * Univariate::with_root(&Rational::ZERO) * Univariate::from(z.clone());
        let before = self.bottom.shifted(&Rational::from(-1))?;
        for round in 1..=rounds {
            budget::poll()?;
            tail.advance(round - 1)?;
            let before = &before * Univariate::with_root(&-Rational::from(round - 1));
            sum = sum.plus(&tail.reduce(&top, &before)?, bits);
        }
        let error = tail.bound()?.magnitude();
        Ok(suffices(tail.weight.len() as u64).then(|| sum.widened(error, bits)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::real::pi::pi;

    /// Σ z^(k−1)·((1 + a)/(k + a))^s.
    fn power_sum(z: i32, a: Rational, s: u64, bits: u64) -> Ball {
        let [top, bottom] = [-&a, -a - Rational::ONE].map(|root| Univariate::with_root(&root).pow(s));
        Hypergeometric { weight: Univariate::one(), top, bottom, start: 1 }.slow_sum(&z.into(), bits).unwrap()
    }

    #[test]
    fn classical_slow_series_have_their_values() {
        for bits in [20, 64, 500] {
            let pi = pi(bits + 200).unwrap().middle().unwrap();
            let log_two = Ball::of(2).log(bits + 200).unwrap().middle().unwrap();
            let half = Rational::from_signeds(-1, 2);
            for (sum, value) in [
                (power_sum(1, Rational::ZERO, 2, bits), (&pi).square() / Rational::from(6)),
                (power_sum(1, half.clone(), 4, bits), (&pi).pow(4_u64) / Rational::from(96)),
                (power_sum(-1, half, 1, bits), &pi >> 2_u32),
                (power_sum(-1, Rational::ZERO, 1, bits), log_two),
            ] {
                assert!(sum.contains(&value) && sum.uncertainty() < 8 - bits as i64, "{bits}: {sum:?}");
            }
        }
    }
}
