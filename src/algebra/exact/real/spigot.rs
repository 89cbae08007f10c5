//! Hexadecimal digits of π at any place without those before, by Bailey, Borwein and Plouffe's
//!
//! π = Σ 16^−k (4/(8k + 1) − 1/(2(2k + 1)) − 1/(8k + 5) − 1/(2(4k + 3))).
//!
//! It shares no arithmetic with the Chudnovskys' series, so each checks the other.

use crate::exact::limits::SPIGOT_PLACE;
use crate::exact::parallel;
use crate::exact::{Result, budget, undecided};

/// The digits that one sum in 128 bits gives.
const DIGITS_A_SUM: u64 = 16;

const TERMS_A_TASK: u64 = 1 << 14;

/// ⌊2^exponent/m⌋ modulo 2^128, for an odd m below 2^62. The division of 2^exponent − r is exact, so
/// it is a product with the inverse of m. Montgomery's multiplication gives the remainder r.
fn scaled_reciprocal(exponent: i64, m: u64) -> u128 {
    if exponent < 128 {
        return if exponent < 0 { 0 } else { (1_u128 << exponent) / u128::from(m) };
    }
    let wide = u128::from(m);
    let inverse = (0..6).fold(wide, |x, _| x.wrapping_mul(2_u128.wrapping_sub(wide.wrapping_mul(x))));
    // x stands for x/2^64, and stays below 2m.
    let (negated, power) = ((inverse as u64).wrapping_neg(), exponent as u64 - 64);
    let mut x = (u64::MAX % m) + 1;
    for place in (0..=power.ilog2()).rev() {
        let square = (u128::from(x) * u128::from(x)) << (power >> place & 1);
        x = ((square + u128::from((square as u64).wrapping_mul(negated)) * wide) >> 64) as u64;
    }
    u128::from(x % m).wrapping_neg().wrapping_mul(inverse)
}

/// The 16 digits that follow the first `skipped` after the point.
fn block(skipped: u64) -> Result<u64> {
    let terms = skipped + 34;
    let term = |k: u64| {
        let exponent = 4 * (skipped as i64 - k as i64) + 128;
        let subtracted = [(exponent - 1, 2 * k + 1), (exponent, 8 * k + 5), (exponent - 1, 4 * k + 3)];
        let first = scaled_reciprocal(exponent + 2, 8 * k + 1);
        subtracted.into_iter().fold(first, |sum, (exponent, m)| sum.wrapping_sub(scaled_reciprocal(exponent, m)))
    };
    let task = |task: u64| {
        let range = task * TERMS_A_TASK..terms.min((task + 1) * TERMS_A_TASK);
        budget::poll().map(|()| range.map(term).fold(0, u128::wrapping_add))
    };
    let sum = parallel::try_map(0..terms.div_ceil(TERMS_A_TASK), task)?.into_iter().fold(0, u128::wrapping_add);
    // Each of the four parts of a term is rounded by less than a unit, and so is the tail.
    let error = u128::from(4 * terms + 1);
    match [sum.wrapping_sub(error), sum.wrapping_add(error)].map(|end| (end >> 64) as u64) {
        [low, high] if low == high => Ok(low),
        _ => undecided("a long run of 0 or F follows these digits; ask from a neighbouring place"),
    }
}

/// So many digits from this place on, where the first after the point has place 1.
pub fn pi_hex_digits(place: u64, count: u64) -> Result<String> {
    let blocks = count.div_ceil(DIGITS_A_SUM);
    SPIGOT_PLACE.admit(place.saturating_add(count).saturating_mul(blocks))?;
    let digits = (0..blocks).map(|i| block(place - 1 + i * DIGITS_A_SUM).map(|digits| format!("{digits:016X}")));
    Ok(digits.collect::<Result<String>>()?[..count as usize].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::real::pi::pi;

    #[test]
    fn the_spigot_agrees_with_the_whole_expansion() {
        let all = format!("{:X}", pi(80_400).unwrap().shifted(80_200).floor().unwrap());
        for place in [1, 2, 31, 33, 1000, 20_000] {
            assert_eq!(pi_hex_digits(place as u64, 40).unwrap(), all[place..place + 40]);
        }
    }
}
