//! Digit tricks: iterating a map a·first_part + b·last_digit.
//!
//! For x = 10q + r the map f(x) = a·q + b·r has 10·f(x) ≡ a·x modulo 10b − a, which is why such maps
//! test divisibility. A trick starts at n + c·f(n), where c is chosen to land in a class that f keeps,
//! and applies f as long as the value is at least 10.

mod ending;

pub use ending::Ending;

use algebra::exact::budget::Budget;
use algebra::exact::limits::{TRICK_COEFFICIENT, TRICK_WORDS};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Result};
use rustc_hash::FxHashSet;

/// The first part and the last digit.
pub fn split(n: &Natural) -> (Natural, Natural) {
    n.div_mod(Natural::from(10_u8))
}

/// x → first·first_part(x) + last·last_digit(x).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DigitMap {
    pub first: i64,
    pub last: i64,
}

impl DigitMap {
    pub fn apply(self, x: &Natural) -> Integer {
        let (first_part, last_digit) = split(x);
        Integer::from(self.first) * Integer::from(first_part) + Integer::from(self.last) * Integer::from(last_digit)
    }

    /// The same for a non-negative number within the limits of a claim.
    fn at(self, x: i128) -> i128 {
        i128::from(self.first) * (x / 10) + i128::from(self.last) * (x % 10)
    }

    /// A number from which on nothing is lowered, since (first − 10)·q ≥ (1 − last)·r, if there is one.
    fn escape(self) -> Option<i64> {
        let (gain, loss) = (self.first - 10, 9 * (1 - self.last).max(0));
        (gain > 0 || gain == 0 && loss == 0).then(|| 10 * (loss / gain.max(1) + 1))
    }

    /// A number from which on everything is lowered, if there is one.
    fn descent(self) -> Option<i64> {
        (self.first < 10).then(|| 10 * (9 * (self.last - 1).max(0) / (10 - self.first) + 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    pub step: DigitMap,
    /// The c of the start n + c·f(n).
    pub multiple: i64,
}

pub const MINUS_LAST: Trick = Trick { step: DigitMap { first: 1, last: -1 }, multiple: 1 };
pub const DOUBLE_PLUS_LAST: Trick = Trick { step: DigitMap { first: 2, last: 1 }, multiple: -1 };

/// Why a run stops at its last value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is below 10.
    Ends,
    /// It has come before.
    Repeats,
    /// No step will ever lower it.
    Escapes,
}

/// A trick done on one number.
pub struct Run {
    pub trick: Trick,
    pub number: Natural,
    /// From the start on, so never empty.
    pub values: Vec<Integer>,
    pub fate: Fate,
}

impl Run {
    pub fn result(&self) -> Option<&Integer> {
        self.values.last().filter(|_| self.fate == Fate::Ends)
    }
}

impl Trick {
    pub fn new(a: &Integer, b: &Integer, c: &Integer) -> Result<Self> {
        let small = |n: &Integer| {
            TRICK_COEFFICIENT.admit(n.unsigned_abs_ref()).map(|size| if *n < 0 { -(size as i64) } else { size as i64 })
        };
        Ok(Self { step: DigitMap { first: small(a)?, last: small(b)? }, multiple: small(c)? })
    }

    /// n → n + c·f(n).
    fn start(self) -> DigitMap {
        DigitMap { first: 10 + self.multiple * self.step.first, last: 1 + self.multiple * self.step.last }
    }

    pub fn run(self, number: &Natural) -> Result<Run> {
        let (mut values, mut seen, mut budget) = (Vec::new(), FxHashSet::default(), Budget::new(TRICK_WORDS));
        let mut value = self.start().apply(number);
        let fate = loop {
            budget.spend(4 + value.significant_bits() / 64)?;
            values.push(value.clone());
            if value < 10 {
                break Fate::Ends;
            } else if self.step.escape().is_some_and(|escape| value >= escape) {
                break Fate::Escapes;
            }
            let next = self.step.apply(value.unsigned_abs_ref());
            if !seen.insert(std::mem::replace(&mut value, next)) {
                break Fate::Repeats;
            }
        };
        Ok(Run { trick: self, number: number.clone(), values, fate })
    }
}
