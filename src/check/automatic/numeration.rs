//! Numeration systems, and words for numbers.
//!
//! Every number has exactly one valid word, up to leading zeros (Ostrowski). In base k the digits
//! are below k. In an Ostrowski system digit i is at most a(i), and a digit that reaches its bound
//! is followed by 0, or, if it is the last, needs w(−1) = 1. The digits below place i are then worth
//! less than w(i), and words of one length compare as their numbers do.
//!
//! In the system of a recurrence, a valid word is made of blocks a(1)...a(j − 1)c with c < a(j), and a last one without
//! its c. There are w(i) such words of length i, so the word for n has n words before it (Parry, Bertrand).

use super::relation::{Letter, Relation};
use crate::arithmetic::integer::{divide, words};
use crate::arithmetic::word::converted;
use crate::certificate::automatic::{Automaton, Numeration, State, Transition};
use crate::limits::{DIGITS, RECURRENCE_ORDER, STEP, TRANSITIONS, WORD_LENGTH, Work};
use crate::rejection::{Rejection, Result, malformed};
use crate::term::Count;
use num_bigint::BigInt;
use num_traits::Zero;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

/// The weights follow w(i + 1) = factors[i mod period]·w(i) + carry·w(i − 1).
pub(super) struct System<'a> {
    pub factors: Vec<u32>,
    /// 0 in a base and 1 in an Ostrowski system.
    pub carry: u32,
    /// w(−1).
    pub before_first: u32,
    /// The coefficients, in the system of a recurrence. The fields above are then those of the least base with its digits.
    pub recurrence: Option<Vec<u32>>,
    digit_bits: usize,
    pub work: &'a Work,
    universes: RefCell<HashMap<Letter, Relation>>,
    pub beatty: OnceCell<Relation>,
}

impl<'a> System<'a> {
    pub fn new(numeration: &Numeration, work: &'a Work) -> Result<Self> {
        let (factors, carry, before_first) = match numeration {
            Numeration::Recurrence(coefficients) => return Self::of_recurrence(coefficients, work),
            Numeration::Base(base) => (std::slice::from_ref(base), 0, false),
            Numeration::Ostrowski { quotients, starts_with_one } => (&quotients[..], 1, *starts_with_one),
        };
        DIGITS.admit(factors.len())?;
        let factor = |factor: &Count| DIGITS.admit(factor.0).map(|factor| u32::try_from(factor).unwrap_or(0));
        let factors = factors.iter().map(factor).collect::<Result<Vec<_>>>()?;
        if factors.is_empty() || factors.iter().any(|factor| factor + carry < 2) {
            return malformed("a base is at least 2, and partial quotients are at least 1");
        }
        let largest_digit = factors.iter().max().map_or(1, |factor| factor + carry - 1);
        let (digit_bits, universes, beatty) = (largest_digit.ilog2() as usize + 1, RefCell::default(), OnceCell::new());
        Ok(Self {
            factors,
            carry,
            before_first: before_first.into(),
            recurrence: None,
            digit_bits,
            work,
            universes,
            beatty,
        })
    }

    fn of_recurrence(coefficients: &[Count], work: &'a Work) -> Result<Self> {
        let order = RECURRENCE_ORDER.admit(coefficients.len())?;
        let small =
            coefficients.iter().map(|a| DIGITS.admit(a.0).and_then(converted::<u32>)).collect::<Result<Vec<_>>>()?;
        // Parry's condition, under which the valid words are the greedy ones.
        if order < 2 || small[order - 1] == 0 || (1..order).any(|start| small[start..] >= small[..]) {
            return malformed(
                "a recurrence needs two coefficients, the last not 0, and each tail smaller than the whole",
            );
        }
        let base = Self::new(&Numeration::Base(Count(coefficients[0].0 + 1)), work)?;
        Ok(Self { recurrence: Some(small), ..base })
    }

    /// The base, if the system is one.
    pub fn base(&self) -> Option<u32> {
        (self.carry == 0 && self.recurrence.is_none()).then(|| self.factors[0])
    }

    pub fn is_zeckendorf(&self) -> bool {
        self.factors == [1] && self.before_first == 1
    }

    pub fn period(&self) -> usize {
        self.factors.len()
    }

    /// The place in the cycle of the next digit, after one at this place. The first has place 0 before it.
    pub fn next_place(&self, place: usize) -> usize {
        (place + self.period() - 1) % self.period()
    }

    pub fn mask(&self, track: usize) -> Result<Letter> {
        let fits = (track + 1) * self.digit_bits <= Letter::BITS as usize;
        fits.then(|| self.letter(track, (1 << self.digit_bits) - 1))
            .ok_or(Rejection::BeyondLimits("the variables of an automaton"))
    }

    /// The masks of the single tracks in a mask.
    pub fn masks(&self, tracks: Letter) -> impl Iterator<Item = Letter> {
        (0..).map_while(|track| self.mask(track).ok()).filter(move |mask| mask & tracks != 0)
    }

    /// The mask of all tracks from this one on.
    pub fn tracks_from(&self, track: usize) -> Letter {
        u32::try_from(track * self.digit_bits).ok().and_then(|shift| Letter::MAX.checked_shl(shift)).unwrap_or(0)
    }

    pub fn mask_of(&self, tracks: &[usize]) -> Result<Letter> {
        tracks.iter().try_fold(0, |all, &track| Ok(all | self.mask(track)?))
    }

    /// The track must have a mask.
    pub fn letter(&self, track: usize, digit: u32) -> Letter {
        Letter::from(digit) << (track * self.digit_bits)
    }

    pub fn digit(&self, letter: Letter, track: usize) -> u32 {
        u32::try_from(letter >> (track * self.digit_bits) & ((1 << self.digit_bits) - 1)).unwrap_or(0)
    }

    /// w(−1), w(0), ..., w(length).
    pub fn weights(&self, length: usize) -> Result<Vec<BigInt>> {
        let mut weights = vec![BigInt::from(self.before_first), 1.into()];
        for i in 0..WORD_LENGTH.admit(length)? {
            self.work.spend(STEP + 3 * words(&weights[i]))?;
            weights.push(match &self.recurrence {
                Some(a) => {
                    weights[1..].iter().rev().zip(a).map(|(w, a)| w * a).sum::<BigInt>() + u32::from(i + 1 < a.len())
                }
                None => &weights[i + 1] * self.factors[i % self.period()] + &weights[i] * self.carry,
            });
        }
        Ok(weights)
    }

    /// On one track, or on none.
    fn valid_words(&self, mask: Letter) -> Result<Relation> {
        let unit = mask & mask.wrapping_neg();
        if let Some(a) = self.recurrence.as_ref().filter(|_| mask != 0) {
            return Relation::explore(mask, 0, self.work, |&read: &usize, moves| {
                moves.extend((0..a[read]).map(|digit| (unit * Letter::from(digit), 0)));
                moves.extend((read + 1 < a.len()).then_some((unit * Letter::from(a[read]), read + 1)));
                Ok(true)
            });
        }
        Relation::explore(mask, (0, false), self.work, |&(place, was_full): &(usize, bool), moves| {
            let next = self.next_place(place);
            let full = self.factors[next];
            let largest = if was_full || mask == 0 { 0 } else { full + self.carry - 1 };
            moves.extend((0..=largest).map(|digit| (unit * Letter::from(digit), (next, digit == full))));
            Ok(place == 0 && (!was_full || self.before_first == 1))
        })
    }

    /// All tuples on these tracks.
    pub fn universe(&self, tracks: Letter) -> Result<Relation> {
        if let Some(known) = self.universes.borrow().get(&tracks) {
            return Ok(known.clone());
        }
        let mask = self.masks(tracks).next().unwrap_or(0);
        let one = self.valid_words(mask)?;
        let all = if mask == tracks { one } else { one.and(&self.universe(tracks & !mask)?, self.work)? };
        let mut universes = self.universes.borrow_mut();
        if universes.len() > 32 {
            universes.clear();
        }
        universes.insert(tracks, all.clone());
        Ok(all)
    }

    /// The number on the track is this non-negative one.
    pub fn constant(&self, track: usize, value: &BigInt) -> Result<Relation> {
        // The weights at least double every two places, or as many as the order of the recurrence.
        let length = WORD_LENGTH.admit(self.recurrence.as_ref().map_or(2, Vec::len) as u64 * (value.bits() + 1))?;
        let (mut rest, mut word) = (value.clone(), Vec::new());
        for weight in self.weights(length)?[1..].iter().rev() {
            let (digit, remainder) = divide(&rest, weight, self.work)?;
            word.extend((!word.is_empty() || !digit.is_zero()).then(|| u32::try_from(digit).unwrap_or(0)));
            rest = remainder;
        }
        // A state is the place in the cycle and the number of the word's digits read.
        Relation::explore(self.mask(track)?, (0, 0), self.work, |&(place, read): &(usize, usize), moves| {
            let next = self.next_place(place);
            moves.extend((read == 0).then_some((0, (next, 0))));
            moves.extend(word.get(read).map(|&digit| (self.letter(track, digit), (next, read + 1))));
            Ok(place == 0 && read == word.len())
        })
    }

    /// The least number in a relation on one track: that of the first word in breadth-first order.
    fn least(&self, relation: &Relation, track: usize) -> Result<Option<BigInt>> {
        // The states are numbered in that order.
        let Some(mut state) = relation.nodes.iter().position(|node| node.accepts) else { return Ok(None) };
        let mut entries = vec![None; relation.nodes.len()];
        for (source, node) in relation.nodes.iter().enumerate() {
            node.moves.iter().for_each(|&(letter, target)| _ = entries[target].get_or_insert((source, letter)));
        }
        let mut digits = Vec::new();
        while let Some((source, letter)) = entries[state].filter(|_| state != 0) {
            digits.push(self.digit(letter, track));
            state = source;
        }
        Ok(Some(digits.iter().zip(&self.weights(digits.len())?[1..]).map(|(digit, weight)| weight * digit).sum()))
    }

    /// The least tuple on the first tracks that is in all the parts, by sum and then lexicographically.
    pub fn least_point(&self, mut parts: Vec<Relation>, count: usize) -> Result<Option<Vec<BigInt>>> {
        if self.exists(parts.clone(), !0)?.is_empty() {
            return Ok(None);
        }
        if count > 1 {
            let sum = (0..count).map(|track| (track, 1.into())).chain([(count, (-1).into())]).collect::<Vec<_>>();
            parts.push(self.comparison(&sum, &BigInt::ZERO, crate::term::Relation::Equal, count + 1)?);
        }
        let mut point = Vec::new();
        for track in (count > 1).then_some(count).into_iter().chain(0..count) {
            let mask = self.mask(track)?;
            let values = self.exists(parts.clone(), !mask)?.and(&self.universe(mask)?, self.work)?;
            let Some(value) = self.least(&values, track)? else { return Ok(None) };
            parts.push(self.constant(track, &value)?);
            point.push(value);
        }
        Ok(Some(point.split_off(point.len() - count)))
    }

    /// The relation on the first tracks that an automaton from a certificate accepts.
    pub fn import(&self, automaton: &Automaton, count: usize) -> Result<Relation> {
        let (tracks, states) = (self.mask_of(&(0..count).collect::<Vec<_>>())?, &automaton.states);
        let mut table = Vec::new();
        for state in states {
            self.work.spend_on(state.transitions.len() + 1, STEP)?;
            let mut moves = HashMap::new();
            for Transition { digits, to } in &state.transitions {
                let digit = |(track, digit): (usize, &Count)| {
                    Some(self.letter(track, u32::try_from(digit.0).ok().filter(|d| d >> self.digit_bits == 0)?))
                };
                let letter = (digits.len() == count && to.0 < states.len())
                    .then(|| digits.iter().enumerate().map(digit).sum::<Option<Letter>>());
                if letter.flatten().is_none_or(|letter| moves.insert(letter, to.0).is_some()) {
                    return malformed("a transition is repeated, or has wrong digits or no target");
                }
            }
            table.push(moves);
        }
        if (0..self.period()).try_fold(0, |state, _| table.get(state)?.get(&0).copied()) != Some(0) {
            return malformed("padding with zeros must lead back to state 0");
        }
        let raw = Relation::explore(tracks, 0, self.work, |&state: &usize, moves| {
            moves.extend(table[state].iter().map(|(&letter, &target)| (letter, target)));
            Ok(states[state].accepts)
        })?;
        raw.and(&self.universe(tracks)?, self.work)
    }

    /// The automaton of a relation on the first tracks.
    pub fn export(&self, relation: &Relation, count: usize) -> Result<Automaton> {
        let relation = relation.and(&self.universe(self.mask_of(&(0..count).collect::<Vec<_>>())?)?, self.work)?;
        TRANSITIONS.admit(relation.nodes.iter().map(|node| node.moves.len() * count).sum::<usize>())?;
        let transition = |&(letter, target): &(Letter, usize)| Transition {
            digits: (0..count).map(|track| Count(self.digit(letter, track) as usize)).collect(),
            to: Count(target),
        };
        let states = relation
            .nodes
            .iter()
            .map(|node| State { accepts: node.accepts, transitions: node.moves.iter().map(transition).collect() });
        Ok(Automaton { states: states.collect() })
    }

    /// A relation on the first tracks, moved to these distinct ones.
    pub fn moved(&self, relation: &Relation, tracks: &[usize]) -> Result<Relation> {
        let (mask, first) = (self.mask_of(tracks)?, self.mask_of(&(0..tracks.len()).collect::<Vec<_>>())?);
        // One that ignores a track must now read it.
        let relation = if relation.tracks == first {
            relation.clone()
        } else {
            relation.and(&self.universe(first)?, self.work)?
        };
        let moved =
            |letter| tracks.iter().enumerate().map(|(from, &to)| self.letter(to, self.digit(letter, from))).sum();
        Relation::explore(mask, 0, self.work, |&state: &usize, moves| {
            moves.extend(relation.nodes[state].moves.iter().map(|&(letter, target)| (moved(letter), target)));
            Ok(relation.nodes[state].accepts)
        })
    }
}
