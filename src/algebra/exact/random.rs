//! A seeded random stream that is the same on every machine and in every release.

use super::traits::*;
use super::{Natural, Rational, Result, invalid};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub const DEFAULT_SEED: u64 = 0;

/// A rational number from 0 to 1.
pub struct Probability {
    value: Rational,
    /// The most trials in which at most one success is expected.
    run: u64,
}

impl Probability {
    pub fn new(value: Rational) -> Result<Self> {
        if !(Rational::ZERO..=Rational::ONE).contains(&value) {
            return invalid("a probability must be between 0 and 1");
        }
        let run = (value != 0).then(|| value.denominator_ref() / value.numerator_ref());
        Ok(Self { run: run.and_then(|run| u64::try_from(&run).ok()).unwrap_or(u64::MAX), value })
    }

    pub fn value(&self) -> &Rational {
        &self.value
    }
}

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Uniform on `0..=most`, by rejection.
    #[inline(always)]
    pub fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let candidate = self.0.next_u64() & mask;
            if candidate <= most {
                return candidate;
            }
        }
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|place| items.swap(place, self.below(place as u32 + 1) as usize));
    }

    /// Uniform on `0..bound`, by Lemire's multiplication, which seldom rejects.
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let (low, high) = self.0.next_u32().carrying_mul(bound, 0);
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return high;
            }
        }
    }

    /// Uniform on `0..=most`.
    pub fn natural_up_to(&mut self, most: &Natural) -> Natural {
        if let Ok(most) = u64::try_from(most) {
            return self.up_to(most).into();
        }
        let bits = most.significant_bits();
        loop {
            let limbs = (0..bits.div_ceil(64)).map(|_| self.0.next_u64()).collect();
            let candidate = Natural::from_owned_limbs_asc(limbs) >> (bits.next_multiple_of(64) - bits);
            if candidate <= *most {
                return candidate;
            }
        }
    }

    /// True with the probability favourable/possible.
    pub fn chance(&mut self, favourable: &Natural, possible: &Natural) -> bool {
        *favourable != 0 && (favourable >= possible || self.natural_up_to(&(possible - Natural::ONE)) < *favourable)
    }

    /// True with the probability (1 − p)^n, for np <= 1. The terms t_i = C(n, i) p^i then decrease.
    /// Draws with the chances t_i/t_(i−1) succeed at least i times in a row with the probability
    /// t_i, so an even number of times with the probability t_0 − t_1 + t_2 − ...
    fn all_fail(&mut self, p: &Rational, n: u64) -> bool {
        let succeeds = |&i: &u64| {
            self.chance(&(p.numerator_ref() * Natural::from(n - i + 1)), &(p.denominator_ref() * Natural::from(i)))
        };
        (1..=n).take_while(succeeds).count().even()
    }

    /// The number of failures before the first success in so many independent trials, if there is
    /// one. It takes a few draws on average, however small p is: whole runs are skipped while they
    /// fail, and the place within a run is drawn by rejection.
    pub fn first_success(&mut self, p: &Probability, trials: u64) -> Option<u64> {
        let mut skipped = 0;
        while skipped < trials {
            let run = p.run.min(trials - skipped);
            if !self.all_fail(&p.value, run) {
                loop {
                    let place = if run == 1 { 0 } else { self.up_to(run - 1) };
                    if self.all_fail(&p.value, place) {
                        return Some(skipped + place);
                    }
                }
            }
            skipped += run;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_success_has_the_geometric_distribution() {
        const DRAWS: u32 = 40_000;
        let mut random = Random::new(1);
        for (top, bottom) in [(0_u8, 1), (1, 1), (1, 2), (4, 5), (2, 7), (1, 9), (1, 50)] {
            let p = Probability::new(Rational::from_unsigneds(top, bottom)).unwrap();
            let mut counts = [0_u32; 13];
            (0..DRAWS).for_each(|_| counts[random.first_success(&p, 12).unwrap_or(12) as usize] += 1);
            for (place, count) in (0_u64..).zip(counts) {
                let reached = Rational::from(DRAWS) * (Rational::ONE - p.value()).pow(place);
                let expected = if place < 12 { reached * p.value() } else { reached };
                // Within five standard deviations.
                assert!(
                    (Rational::from(count) - &expected).square() <= Rational::from(25) * expected,
                    "{top}/{bottom} at {place}"
                );
            }
        }
    }
}
