//! The margin: how many more of the remaining coins the player to move gets than the other, with best play.
//!
//! It does not depend on the score so far. The search asks only whether it reaches a target, and remembers
//! bounds. Two facts cut the moves. A coin on offer is taken, except that the last two of a chain or the last
//! four of a loop may be declined. And a chain is opened no worse in its interior than at an end.

use super::web::{Offer, Strings, Web};
use algebra::exact::bit_set::members;
use algebra::exact::limits::COIN_POSITIONS;
use algebra::exact::{Result, budget};
use rustc_hash::FxHashMap;

/// The least and the greatest margin that are still possible, for the positions of one web.
#[derive(Default)]
pub struct Margins {
    bounds: FxHashMap<[u64; 2], [i16; 2]>,
}

/// Halves need less alignment than the whole, which saves a quarter of the table.
fn key(web: &Web, left: Strings) -> [u64; 2] {
    let key = web.key(left);
    [key as u64, (key >> 64) as u64]
}

/// Takes the coins that there is no reason to decline. Returns what is left and their number.
fn take_free_coins(web: &Web, mut left: Strings) -> (Strings, i32) {
    let mut taken = 0;
    while let Some(string) = members(web.weak(left)[0]).find(|&s| !matches!(web.offer(left, s), Offer::Choice(_))) {
        taken += web.freed(left, string);
        left ^= 1 << string;
    }
    (left, taken)
}

/// Some cuts among which one is best, the likeliest first, when no coin is free.
fn candidates(web: &Web, left: Strings) -> Vec<usize> {
    let [last, weak] = web.weak(left);
    if last != 0 {
        let decline = |string| if let Offer::Choice(second) = web.offer(left, string) { Some(second) } else { None };
        return members(last).filter_map(decline).chain(members(last)).collect();
    }
    let is_interior = |string: usize| web.is_interior(left, string);
    let ends_chain = |string| !is_interior(string) && web.beyond(left, string).any(is_interior);
    let mut cuts: Vec<_> = web.distinct(left).filter(|&s| weak >> s & 1 == 0 || !ends_chain(s)).collect();
    let gives_choice = |rest: Strings| members(web.weak(rest)[0]).any(|last| web.offer(rest, last) != Offer::Free);
    cuts.sort_by_cached_key(|&s| (weak >> s & 1 == 1 && gives_choice(left ^ 1 << s), web.outwardness[s]));
    cuts
}

impl Margins {
    pub fn margin(&mut self, web: &Web, left: Strings) -> Result<i32> {
        // The margin has the parity of the number of coins, and is seldom far from 0.
        let mut margin = web.coins_left(left) % 2;
        while !self.reaches(web, left, margin)? {
            margin -= 2;
        }
        while self.reaches(web, left, margin + 2)? {
            margin += 2;
        }
        Ok(margin)
    }

    /// Whether the player who makes this cut gets at least the target.
    pub fn cut_reaches(&mut self, web: &Web, left: Strings, string: usize, target: i32) -> Result<bool> {
        match web.freed(left, string) {
            0 => Ok(!self.reaches(web, left ^ 1 << string, 1 - target)?),
            freed => self.reaches(web, left ^ 1 << string, target - freed),
        }
    }

    /// Whether the margin is at least the target.
    pub fn reaches(&mut self, web: &Web, left: Strings, target: i32) -> Result<bool> {
        let (left, taken) = take_free_coins(web, left);
        let (coins, key) = (web.coins_left(left), key(web, left));
        let target = target - taken + ((target - taken + coins) & 1);
        let [least, most] = self.bounds.get(&key).map_or([-coins, coins], |bounds| bounds.map(i32::from));
        if target <= least || target > most {
            return Ok(target <= least);
        }
        budget::poll()?;
        let cuts = candidates(web, left);
        let is_known_to_reach = |&string: &usize| {
            let bounds = self.bounds.get(&self::key(web, left ^ 1 << string));
            bounds.is_some_and(|&[_, most]| -i32::from(most) >= target) && web.freed(left, string) == 0
        };
        let mut reaches = cuts.iter().any(is_known_to_reach);
        for string in cuts {
            reaches = reaches || self.cut_reaches(web, left, string, target)?;
        }
        if let Err(error) = COIN_POSITIONS.admit(self.bounds.len()) {
            *self = Self::default();
            return Err(error);
        }
        self.bounds.insert(key, if reaches { [target, most] } else { [least, target - 2] }.map(|bound| bound as i16));
        Ok(reaches)
    }
}
