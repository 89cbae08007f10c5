//! One of Tunnell's coefficients, by counting representations.
//!
//! For odd n, the coefficient is half the sum of (−1)^z over the integer solutions of
//! t·x² + y² + 8z² = n, where t is 2 or 4. Both binary forms t·x² + y² have class number 1, so the
//! solutions for one z are counted from the factors of n − 8z², and the cost is √n factorisations.

use algebra::exact::limits::TUNNELL_NUMBER;
use algebra::exact::parallel;
use algebra::exact::{Result, budget};
use malachite::base::num::factorization::traits::Factor;

/// The values of z that one parallel task takes.
const AT_ONCE: usize = 1000;

/// Tunnell's two modular forms of weight 3/2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// t = 2. If an odd square-free n is congruent, a(n) = 0.
    A,
    /// t = 4. If an even square-free n is congruent, b(n/2) = 0.
    B,
}

impl Form {
    pub const ALL: [Self; 2] = [Self::A, Self::B];

    pub fn t(self) -> usize {
        match self {
            Self::A => 2,
            Self::B => 4,
        }
    }

    /// The form and the index of the coefficient that tests a square-free number.
    pub fn testing(n: u64) -> (Self, u64) {
        if n % 2 == 1 { (Self::A, n) } else { (Self::B, n / 2) }
    }

    /// Whether t·x² + y² takes the value of this odd prime.
    fn represents(self, prime: u64) -> bool {
        prime % 8 == 1 || prime % 8 == 1 + self.t() as u64
    }

    /// Half the number of solutions of t·x² + y² = m, for odd m.
    fn binary_solutions(self, m: u64) -> i64 {
        let at_prime =
            |(prime, exponent): (u64, u8)| if self.represents(prime) { exponent + 1 } else { 1 - exponent % 2 };
        if self.represents(m) { m.factor().into_iter().map(|power| i64::from(at_prime(power))).product() } else { 0 }
    }

    pub fn coefficient(self, n: u64) -> Result<i64> {
        TUNNELL_NUMBER.admit(n)?;
        if n.is_multiple_of(2) {
            return Ok(0);
        }
        let summand = |z: u64| {
            let sign = if z.is_multiple_of(2) { 1 } else { -1 };
            sign * self.binary_solutions(n - 8 * z.pow(2))
        };
        let last = (n / 8).isqrt();
        let stretch = |first: u64| budget::poll().map(|()| (first..=last).take(AT_ONCE).map(summand).sum::<i64>());
        let for_positive_z: i64 = parallel::try_map((1..=last).step_by(AT_ONCE), stretch)?.iter().sum();
        Ok(self.binary_solutions(n) + 2 * for_positive_z)
    }
}

/// Tunnell's test of a square-free number.
pub(super) fn passes(n: u64) -> Result<bool> {
    let (form, index) = Form::testing(n);
    Ok(form.coefficient(index)? == 0)
}
