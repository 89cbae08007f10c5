//! Complete factorisation: trial division, roots of perfect powers, the rho method, elliptic curves, the quadratic sieve.
//!
//! The work is counted, so the same numbers are beyond it on every machine.

use super::residues::{Montgomery, Plain, Residues};
use super::sieve::{SMALL_BOUND, primes_in, small_primes};
use super::{elliptic, is_only_probable, is_prime, quadratic_sieve, remove, rho};
use crate::exact::budget::{self, Budget};
use crate::exact::limits::{FACTOR_WORK, PRIME_BITS};
use crate::exact::traits::*;
use crate::exact::{Error, Natural, Result, undecided, undefined};
use malachite::base::num::factorization::traits::Factor;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrimePower {
    pub prime: Natural,
    pub exponent: u64,
}

/// A positive integer as a product of powers of increasing primes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Factorisation(Vec<PrimePower>);

impl Factorisation {
    /// It is undecided if a composite part outlasts [`FACTOR_WORK`].
    pub fn of(n: &Natural) -> Result<Self> {
        if *n == 0 {
            return undefined("0 has no factorisation");
        }
        let mut factors = Self::default();
        factors.multiply(n.clone(), &mut Budget::new(FACTOR_WORK))?;
        Ok(factors)
    }

    /// The factorisation of Euler's φ, which is far easier from the p − 1 than from their product.
    pub fn of_euler_phi(&self) -> Result<Self> {
        let (mut factors, mut budget) = (Self::default(), Budget::new(FACTOR_WORK));
        for PrimePower { prime, exponent } in &self.0 {
            factors.include(prime.clone(), exponent - 1);
            factors.multiply(prime - Natural::ONE, &mut budget)?;
        }
        Ok(factors)
    }

    pub fn powers(&self) -> &[PrimePower] {
        &self.0
    }

    /// Whether some factor is prime on the word of the Baillie–PSW test alone.
    pub fn is_only_probable(&self) -> bool {
        self.0.last().is_some_and(|largest| is_only_probable(&largest.prime))
    }

    fn include(&mut self, prime: Natural, exponent: u64) {
        match self.0.binary_search_by(|known| known.prime.cmp(&prime)) {
            Ok(place) => self.0[place].exponent += exponent,
            Err(place) if exponent > 0 => self.0.insert(place, PrimePower { prime, exponent }),
            Err(_) => {}
        }
    }

    fn multiply(&mut self, n: Natural, budget: &mut Budget) -> Result<()> {
        let mut pending = vec![(self.take_small_primes(n)?, 1)];
        while let Some((mut n, multiplicity)) = pending.pop() {
            if let Ok(word) = u64::try_from(&n) {
                word.factor().into_iter().for_each(|(p, e)| self.include(p.into(), multiplicity * u64::from(e)));
            } else if let Some((root, degree)) = as_power(&n)? {
                pending.push((root, multiplicity * degree));
            } else if is_prime(&n)? {
                self.include(n, multiplicity);
            } else {
                let factor = split(&n, budget)?;
                let times = remove(&mut n, &factor);
                pending.extend([(n, multiplicity), (factor, multiplicity * times)]);
            }
        }
        Ok(())
    }

    /// Returns a word, or a number without a small prime. A long number, such as a factorial, is
    /// tried by further ranges of primes for as long as they divide it.
    fn take_small_primes(&mut self, mut n: Natural) -> Result<Natural> {
        for start in (0..).step_by(SMALL_BOUND as usize) {
            let bits = n.significant_bits();
            if bits <= if start == 0 { 64 } else { 1024 } {
                break;
            }
            for prime in primes_in(start..=start + SMALL_BOUND - 1)?.into_iter().map(Natural::from) {
                budget::poll()?;
                let exponent = remove(&mut n, &prime);
                self.include(prime, exponent);
                if n.significant_bits() <= 64 {
                    break;
                }
            }
            if n.significant_bits() == bits {
                break;
            }
        }
        Ok(n)
    }
}

/// A root and its prime degree, for a number without a small prime.
fn as_power(n: &Natural) -> Result<Option<(Natural, u64)>> {
    let most = PRIME_BITS.admit(n.significant_bits())? as u64 / u64::from(SMALL_BOUND.ilog2());
    for &degree in small_primes().iter().take_while(|&&degree| degree <= most) {
        budget::poll()?;
        if let Some(root) = n.checked_root(degree) {
            return Ok(Some((root, degree)));
        }
    }
    Ok(None)
}

/// The curves to try before the sieve, which take a fraction of its time. Where it does not apply, only the budget
/// ends them.
fn curves_before_sieving(bits: u64) -> u64 {
    match bits {
        _ if !quadratic_sieve::BITS.contains(&bits) => u64::MAX,
        ..=150 => 8,
        151..=180 => 24,
        181..=205 => 48,
        206..=225 => 120,
        226..=245 => 200,
        _ => 424,
    }
}

/// A proper factor of an odd composite that is not a perfect power.
fn split(n: &Natural, budget: &mut Budget) -> Result<Natural> {
    fn search(ring: impl Residues, budget: &mut Budget) -> Result<Natural> {
        if let Some(factor) = rho::find_factor(&ring, budget)? {
            return Ok(factor);
        }
        let curves = curves_before_sieving(ring.modulus().significant_bits());
        elliptic::find_factor(&ring, curves, budget)?.map_or_else(|| quadratic_sieve::find_factor(ring.modulus()), Ok)
    }
    let outcome = match n.limb_count() {
        ..=2 => search(Montgomery::<2>::new(n), budget),
        3 => search(Montgomery::<3>::new(n), budget),
        4 => search(Montgomery::<4>::new(n), budget),
        5 | 6 => search(Montgomery::<6>::new(n), budget),
        7 | 8 => search(Montgomery::<8>::new(n), budget),
        _ => search(Plain(n), budget),
    };
    match outcome {
        Err(limit @ Error::Limit { .. }) => {
            undecided(format!("splitting a composite factor of {} digits is {limit}", n.to_string().len()))
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::super::next_prime;
    use super::*;
    use crate::exact::limits::Limit;
    use testing::check;

    #[test]
    fn planted_primes_are_found_with_their_exponents() {
        fn property(seeds: Vec<(u64, u8, u8)>, last_bits: u8) -> bool {
            let mut planted = Factorisation::default();
            for (seed, shift, exponent) in seeds {
                planted.include(next_prime(&(seed >> (26 + shift % 30)).into()).unwrap(), u64::from(exponent % 4));
            }
            planted.include(next_prime(&(Natural::ONE << last_bits)).unwrap(), u64::from(last_bits % 3));
            let n = planted.0.iter().map(|power| (&power.prime).pow(power.exponent)).product();
            Factorisation::of(&n) == Ok(planted)
        }
        check(6, property as fn(_, _) -> _);
    }

    #[test]
    fn a_hard_composite_is_undecided_when_the_work_runs_out() {
        let n = [100_u8, 101].map(|bits| next_prime(&(Natural::ONE << bits)).unwrap()).into_iter().product();
        let outcome = split(&n, &mut Budget::new(Limit { name: "work", most: 20_000_000 }));
        let reason = "splitting a composite factor of 61 digits is beyond the limit on work, which is 20000000";
        assert_eq!(outcome, undecided(reason));
    }
}
