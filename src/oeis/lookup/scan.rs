//! One pass over the fingerprints of a collection, for all patterns at once.
//!
//! A term's fingerprint is its size modulo a prime, so equal terms have equal fingerprints whatever their
//! signs. Each window of three is hashed, and only one that is some pattern's anchor is looked at further.

use super::pattern::Pattern;
use algebra::exact::parallel;
use algebra::exact::{Integer, Natural, Result, budget};
use std::ops::Range;

pub(super) const ANCHOR: usize = 3;

/// The largest prime that leaves a byte free for `END_OF_ENTRY`. Saved indexes depend on both.
const MODULUS: u8 = 251;
pub(crate) const END_OF_ENTRY: u8 = u8::MAX;

const BUCKET_BITS: u32 = 14;
const POSITIONS_AT_ONCE: usize = 1 << 20;

pub(super) fn fingerprint(term: &Integer) -> u8 {
    u8::try_from(&(term.unsigned_abs_ref() % Natural::from(MODULUS))).expect("a residue is below its modulus")
}

/// The digits are in ASCII, without a sign.
pub(crate) fn fingerprint_of_digits(digits: &[u8]) -> u8 {
    digits.iter().fold(0, |residue, digit| (10 * residue + u32::from(digit - b'0')) % u32::from(MODULUS)) as u8
}

pub(super) struct Alignment {
    pub pattern: usize,
    /// Where the pattern's anchor lies among the fingerprints.
    pub position: usize,
    pub agreeing: Range<usize>,
}

#[inline(always)]
fn bucket(window: &[u8]) -> usize {
    (u32::from_le_bytes([window[0], window[1], window[2], 0]).wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS)) as usize
}

/// Up to eight fingerprints from a pattern's anchor on. Anchors of small terms are common, and one comparison
/// of words disposes of most.
#[derive(Clone, Copy)]
struct Probe {
    word: u64,
    mask: u64,
}

impl Probe {
    fn of(pattern: &Pattern) -> Self {
        let bytes = pattern.fingerprints[pattern.anchor..].iter().take(8).rev();
        let word = bytes.clone().fold(0, |word, &byte| word << 8 | u64::from(byte));
        Self { word, mask: u64::MAX >> (64 - 8 * bytes.len()) }
    }

    /// Whether there is a difference before the entry ends.
    #[inline(always)]
    fn rules_out(self, ahead: [u8; 8]) -> bool {
        let first = ((u64::from_le_bytes(ahead) ^ self.word) & self.mask).trailing_zeros() as usize / 8;
        first < 8 && ahead[first] != END_OF_ENTRY
    }
}

pub(super) fn alignments(patterns: &[Pattern], stream: &[u8]) -> Result<Vec<Alignment>> {
    let mut buckets = vec![Vec::new(); 1 << BUCKET_BITS];
    for (index, pattern) in patterns.iter().enumerate() {
        buckets[bucket(&pattern.fingerprints[pattern.anchor..])].push((index, Probe::of(pattern)));
    }
    let windows = stream.len().saturating_sub(ANCHOR - 1);
    let in_part = |part: usize| {
        let mut found = Vec::new();
        for position in part * POSITIONS_AT_ONCE..windows.min((part + 1) * POSITIONS_AT_ONCE) {
            for &(pattern, probe) in &buckets[bucket(&stream[position..position + ANCHOR])] {
                if stream[position..].first_chunk().is_some_and(|&ahead| probe.rules_out(ahead)) {
                    continue;
                }
                let agreeing = align(&patterns[pattern], stream, position);
                found.extend(agreeing.map(|agreeing| Alignment { pattern, position, agreeing }));
            }
        }
        budget::poll().map(|()| found)
    };
    let parts = parallel::try_map(0..windows.div_ceil(POSITIONS_AT_ONCE), in_part)?;
    Ok(parts.into_iter().flatten().collect())
}

fn align(pattern: &Pattern, stream: &[u8], position: usize) -> Option<Range<usize>> {
    if !pattern.may_lie(&stream[..position], &stream[position..]) {
        return None;
    }
    pattern.align(|place| {
        let theirs = *stream.get((position + place).checked_sub(pattern.anchor)?)?;
        (theirs != END_OF_ENTRY).then_some(theirs == pattern.fingerprints[place])
    })
}
