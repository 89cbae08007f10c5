//! Coins tied to each other and to the ground, and what a coin on offer allows.
//!
//! A coin on one string can be taken. Declining it makes sense only to keep from moving next in the rest,
//! by a cut that leaves two coins on one string: whoever takes those must move again. So the only choice
//! arises when the next coin has two strings, and the second does not end in another coin on offer.

use super::symmetry::Symmetries;
use algebra::exact::Result;
use algebra::exact::bit_set::{component, members};
use algebra::exact::limits::COIN_STRINGS;
use algebra::exact::sorting::Arranged;
use itertools::Itertools;

/// A set of strings, a bit each.
pub type Strings = u128;

pub struct Web {
    /// For each end of each string, the strings of the coin there. The ground has none.
    ends: Vec<[Strings; 2]>,
    /// The strings of each coin.
    coins: Vec<Strings>,
    /// For each string, the earlier ones with the same ends.
    twins: Vec<Strings>,
    /// For each string, how near the ground it is. Central cuts tend to settle a search sooner.
    pub(super) outwardness: Vec<u32>,
    symmetries: Symmetries,
}

/// What cutting the last string of a coin starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offer {
    /// Nothing is gained by declining.
    Free,
    /// The player may take, or decline by cutting this string.
    Choice(usize),
    /// Likewise, but the choice is still there after this coin is taken.
    LaterChoice,
}

impl Web {
    /// Each string is a pair of coins, with 0 for the ground. One from a coin to itself acts as one to the ground.
    pub fn new(strings: &[[usize; 2]]) -> Result<Self> {
        COIN_STRINGS.admit(strings.len())?;
        let names = strings.iter().flatten().copied().chain([0]).arranged().dedup().collect_vec();
        let number = |name: usize| names.partition_point(|&other| other < name);
        let pairs =
            strings.iter().map(|&[a, b]| [if a == b { 0 } else { a.min(b) }, a.max(b)].map(number)).collect_vec();
        let those =
            |test: &dyn Fn(usize) -> bool| (0..pairs.len()).filter(|&s| test(s)).map(|s| 1 << s).sum::<Strings>();
        let held = (0..names.len()).map(|coin| those(&|s| coin > 0 && pairs[s].contains(&coin))).collect_vec();
        let grounded = those(&|s| pairs[s][0] == 0);
        let exposure = |coin: usize| if coin == 0 { 9 } else { (held[coin] & grounded).count_ones() };
        Ok(Self {
            outwardness: pairs.iter().map(|&[a, b]| exposure(a) + exposure(b)).collect(),
            ends: pairs.iter().map(|pair| pair.map(|coin| held[coin])).collect(),
            twins: (0..pairs.len()).map(|string| those(&|s| s < string && pairs[s] == pairs[string])).collect(),
            symmetries: Symmetries::of(&pairs, names.len()),
            coins: held[1..].to_vec(),
        })
    }

    pub fn all(&self) -> Strings {
        (0..self.ends.len()).map(|string| 1 << string).sum()
    }

    pub fn coins_left(&self, left: Strings) -> i32 {
        self.coins.iter().filter(|&&held| held & left != 0).count() as i32
    }

    /// The number of coins that cutting the string frees.
    pub fn freed(&self, left: Strings, string: usize) -> i32 {
        self.ends[string].iter().filter(|&&held| held != 0 && held & left & !(1 << string) == 0).count() as i32
    }

    /// For each end of the string, the other strings of its coin. An end on the ground has none.
    fn others(&self, left: Strings, string: usize) -> [Strings; 2] {
        let ([one, other], rest) = (self.ends[string], left & !(1 << string));
        [one & rest, other & rest]
    }

    /// For each coin of the string that has exactly one other string, that string.
    pub(super) fn beyond(&self, left: Strings, string: usize) -> impl Iterator<Item = usize> {
        let alone = self.others(left, string).into_iter().filter(|others| others.is_power_of_two());
        alone.map(|other| other.trailing_zeros() as usize)
    }

    /// Whether each end of the string is at a coin that has exactly one other.
    pub(super) fn is_interior(&self, left: Strings, string: usize) -> bool {
        let [one, other] = self.others(left, string);
        one.is_power_of_two() && other.is_power_of_two()
    }

    /// The strings that are the last of a coin, and those that are one of its last two.
    pub(super) fn weak(&self, left: Strings) -> [Strings; 2] {
        let mut weak = [0; 2];
        for held in self.coins.iter().map(|held| held & left).filter(|&held| held != 0) {
            match held & (held - 1) {
                0 => weak[0] |= held,
                rest if rest & (rest - 1) == 0 => weak[1] |= held,
                _ => {}
            }
        }
        weak
    }

    /// The string must be the last of a coin.
    pub(super) fn offer(&self, left: Strings, string: usize) -> Offer {
        let after = |from: usize, not: usize| self.beyond(left, from).find(|&next| next != not);
        match after(string, string) {
            Some(second) if self.freed(left, second) == 0 => match after(second, string) {
                Some(third) if self.freed(left, third) == 0 => Offer::LaterChoice,
                _ => Offer::Choice(second),
            },
            _ => Offer::Free,
        }
    }

    /// The strings to consider cutting: one of each bundle with the same ends.
    pub(super) fn distinct(&self, left: Strings) -> impl Iterator<Item = usize> {
        members(left).filter(move |&string| self.twins[string] & left == 0)
    }

    /// The strings that coins connect to the first.
    pub(super) fn component(&self, left: Strings) -> Strings {
        component(left, |some| members(some).fold(0, |near, s| near | self.ends[s][0] | self.ends[s][1]))
    }

    /// An isomorphic position, under which to remember this one.
    pub(super) fn key(&self, left: Strings) -> Strings {
        self.symmetries.least_image(left)
    }
}
