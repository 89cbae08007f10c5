//! Which coins of a row may be turned together. Places count from 1, and the last coin turned must go
//! from heads to tails. The value of a lone head is the least number that is not the nim sum of the
//! values of the other coins in a turn.
//!
//! With at most t coins the values are the columns of a parity check of the lexicographic code of
//! distance t + 1. By the Mock Turtle theorem those for an odd t are those for t - 1, moved on by one
//! place and given a last bit that makes their number of ones odd.

use crate::impartial::nim::mex;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{NIMBER_BITS, TURNED_COINS, TURNING_STEPS, TURNING_TABLE};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Result};
use itertools::Itertools;
use malachite::base::num::logic::traits::CountOnes;
use std::cell::RefCell;
use std::iter::{once, successors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// From one coin to so many, which is at least 1.
    AtMost(u64),
    /// So many coins, which is at least 1.
    Exactly(u64),
    /// Any coins.
    Motley,
    /// Any run of neighbours.
    Ruler,
    /// Three equally spaced coins.
    Turnips,
    /// Four coins placed symmetrically, of which one is the first of the row.
    Grunt,
    /// Any coins placed symmetrically.
    Sym,
}

impl Rule {
    /// The turns whose last coin is at this place, each in increasing order.
    pub fn turns(self, last: u64) -> Result<Vec<Vec<u64>>> {
        TURNED_COINS.admit(last)?;
        let with_last = |mut others: Vec<u64>| {
            others.push(last);
            others
        };
        let choose = |count: u64| (1..last).combinations(count as usize).map(with_last);
        let turns: Box<dyn Iterator<Item = Vec<u64>>> = match self {
            Self::AtMost(most) => Box::new((0..most.min(last)).flat_map(choose)),
            Self::Exactly(count) => Box::new(choose((count - 1).min(last))),
            Self::Motley => Box::new((0..last).flat_map(choose)),
            Self::Ruler => Box::new((1..=last).map(|first| (first..=last).collect())),
            Self::Turnips => Box::new((1..last.div_ceil(2)).map(|step| vec![last - 2 * step, last - step, last])),
            Self::Grunt => Box::new((1..last / 2).map(|step| vec![1, 1 + step, last - step, last])),
            Self::Sym => Box::new((1..=last).rev().flat_map(|first| {
                let mirrored = move |inner: Vec<u64>| {
                    once(first)
                        .chain(inner)
                        .flat_map(|place| [place, first + last - place])
                        .arranged()
                        .dedup()
                        .collect()
                };
                (first + 1..=first.midpoint(last)).powerset().map(mirrored)
            })),
        };
        let mut listed = Budget::new(TURNED_COINS);
        turns.map(|turn| listed.spend(turn.len() as u64).map(|()| turn)).collect()
    }
}

/// A rule, with the values that have been tabulated for it.
pub struct Row {
    pub rule: Rule,
    values: RefCell<Vec<u32>>,
    /// For each number, the fewest tabulated values whose nim sum it is.
    fewest: RefCell<Vec<u8>>,
}

fn made_odious(n: Natural) -> Natural {
    let is_even = (&n).count_ones().is_multiple_of(2);
    (n << 1_u32) | Natural::from(u8::from(is_even))
}

impl Row {
    pub fn new(rule: Rule) -> Self {
        Self { rule, values: RefCell::default(), fewest: RefCell::new(vec![0]) }
    }

    /// The value of a lone head.
    pub fn value(&self, place: u64) -> Result<Natural> {
        match self.rule {
            Rule::AtMost(most) => self.at_most(most, place),
            // The first coins are worth nothing, and fill up any smaller turn.
            Rule::Exactly(count) if place < count => Ok(Natural::ZERO),
            Rule::Exactly(count) => self.at_most(count, place - count + 1),
            Rule::Motley => self.at_most(place, place),
            Rule::Ruler => Ok(Natural::ONE << place.trailing_zeros()),
            Rule::Turnips => {
                let last_two = successors(Some(place - 1), |&n| (n > 0).then_some(n / 3)).position(|n| n % 3 == 2);
                Ok(last_two.map_or(Natural::ZERO, |digit| made_odious(digit.into())))
            }
            Rule::Grunt | Rule::Sym => self.by_definition(place),
        }
    }

    fn at_most(&self, most: u64, place: u64) -> Result<Natural> {
        match most {
            _ if place <= most => Ok(Natural::ONE << NIMBER_BITS.admit(place - 1)?),
            1 => Ok(Natural::ONE),
            2 => Ok(place.into()),
            _ if most % 2 == 1 => Ok(made_odious(self.at_most(most - 1, place - 1)?)),
            _ => self.lexicographic(most, place),
        }
    }

    /// Each value is the least number that needs `most` of the earlier ones.
    fn lexicographic(&self, most: u64, place: u64) -> Result<Natural> {
        TURNING_TABLE.admit(1_u64 << most.min(63))?;
        // The sums of two values differ, so the table has at least place^2/2 entries.
        TURNING_TABLE.admit(place.saturating_mul(place) / 2)?;
        let (mut values, mut fewest) = (self.values.borrow_mut(), self.fewest.borrow_mut());
        let mut work = Budget::new(TURNING_STEPS);
        while (values.len() as u64) < place {
            let (from, length) = (values.last().map_or(0, |&value| value as usize), fewest.len());
            work.spend(length as u64)?;
            let value = (from..length).find(|&sum| u64::from(fewest[sum]) >= most).unwrap_or(length);
            if value == length {
                fewest.resize(TURNING_TABLE.admit(2 * length)?, u8::MAX);
            }
            // The value has the table's top bit, so it pairs the lower half with the upper.
            let half = fewest.len() / 2;
            let (lower, upper) = fewest.split_at_mut(half);
            for (sum, low) in lower.iter_mut().enumerate() {
                let high = &mut upper[sum ^ value ^ half];
                (*low, *high) = ((*low).min(high.saturating_add(1)), (*high).min(low.saturating_add(1)));
            }
            values.push(value as u32);
        }
        Ok(values[place as usize - 1].into())
    }

    fn by_definition(&self, place: u64) -> Result<Natural> {
        let mut values = self.values.borrow_mut();
        if (values.len() as u64) < place {
            // No earlier place has more turns, and listing one costs about 16 steps.
            TURNING_STEPS.admit(16 * self.rule.turns(place)?.len() as u64 * place)?;
        }
        for last in values.len() as u64 + 1..=place {
            let sum = |turn: &Vec<u64>| turn.iter().rev().skip(1).fold(0, |sum, &at| sum ^ values[at as usize - 1]);
            let value = mex(&mut self.rule.turns(last)?.iter().map(sum).collect_vec());
            values.push(value);
        }
        Ok(values[place as usize - 1].into())
    }
}
