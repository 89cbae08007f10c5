//! What the checker is willing to spend. A certificate past a limit is neither accepted nor wrong.

use super::rejection::{Rejection, Result};
use std::cell::Cell;

/// A named upper bound.
#[derive(Clone, Copy)]
pub struct Limit {
    pub name: &'static str,
    pub most: u64,
}

pub const FILE_BYTES: Limit = Limit { name: "the size of a file", most: 1 << 28 };
pub(crate) const JSON_VALUES: Limit = Limit { name: "the values in a file", most: 1 << 24 };
pub(crate) const TERM_DEPTH: Limit = Limit { name: "the nesting of a term", most: 1000 };
/// A level of a term takes two levels of JSON, and the envelope a few more.
pub(crate) const JSON_DEPTH: Limit = Limit { name: "the nesting of JSON", most: 2 * TERM_DEPTH.most + 16 };
pub(crate) const EVALUATION_DEPTH: Limit = Limit { name: "the depth of recursion", most: 40_000 };
pub const NUMBER_BITS: Limit = Limit { name: "the bits of a number", most: 1 << 24 };
pub const VARIABLES: Limit = Limit { name: "the number of variables", most: 256 };
pub(crate) const DEFINITIONS: Limit = Limit { name: "the number of definitions and cases", most: 10_000 };
pub const DEGREE: Limit = Limit { name: "the degree of a polynomial", most: 1 << 20 };
pub(crate) const POSITIONS: Limit = Limit { name: "the positions of a game", most: 1 << 29 };
pub const GRUNDY_VALUE: Limit = Limit { name: "a Grundy value", most: u16::MAX as u64 };
pub const WYTHOFF_ROW: Limit = Limit { name: "the row of Wythoff's game", most: 127 };
pub const QUOTIENT_ORDER: Limit = Limit { name: "the order of a misere quotient, or an exponent", most: 1 << 13 };
pub(crate) const QUOTIENT_GENERATORS: Limit = Limit { name: "the generators of a misere quotient", most: 256 };
pub const QUOTIENT_HEAPS: Limit = Limit { name: "the heaps of a misere quotient", most: 1 << 20 };
pub const TRICK_COEFFICIENT: Limit = Limit { name: "a coefficient of a digit trick", most: 1 << 20 };
pub const TRICK_NUMBER: Limit = Limit { name: "a number in a claim about a digit trick", most: 1 << 60 };
pub const TUNNELL_NUMBER: Limit = Limit { name: "a square-free number in Tunnell's test", most: 4_000_000_000 };
pub const MODULUS: Limit = Limit { name: "the modulus of a congruence", most: 1 << 62 };
pub(crate) const PERIOD: Limit = Limit { name: "the search for the period of a congruence", most: 1 << 24 };
pub const NAME_BYTES: Limit = Limit { name: "the length of a name", most: 100 };
/// In machine words, for the values in use, and again for one product and for remembered calls.
pub(crate) const MEMORY: Limit = Limit { name: "memory", most: 1 << 26 };
pub(crate) const TRANSITIONS: Limit = Limit { name: "the transitions of an automaton", most: 1 << 23 };
pub(crate) const DIGITS: Limit = Limit { name: "a base, a partial quotient or their period", most: 255 };
pub const LONGEST_RECURRENCE: usize = 6;
pub(crate) const RECURRENCE_ORDER: Limit =
    Limit { name: "the order of a numeration's recurrence", most: LONGEST_RECURRENCE as u64 };
pub const CLASSES: Limit = Limit { name: "a modulus or a threshold in an automaton", most: 1 << 16 };
pub(crate) const WINDOW: Limit = Limit { name: "the coefficients in a state of an automaton", most: 1 << 12 };
pub(crate) const WORD_LENGTH: Limit = Limit { name: "the digits of a constant in an automaton", most: 1 << 14 };
pub(crate) const COEFFICIENT: Limit = Limit { name: "a coefficient in a linear comparison", most: 1 << 20 };
pub(crate) const BRANCHES: Limit = Limit { name: "the cases of a piecewise linear term", most: 1000 };
pub(crate) const LINEAR_COEFFICIENT: Limit = Limit { name: "a coefficient of an index or a bound", most: 1 << 40 };
pub(crate) const SLICES: Limit = Limit { name: "the slices or residue classes of a region", most: 20_000 };
pub(crate) const ORDER: Limit = Limit { name: "the order of an operator or a root", most: 200 };
pub(crate) const BINET_START: Limit = Limit { name: "the first index of a sum over roots", most: 10_000 };
pub(crate) const HOLONOMIC_STEPS: Limit = Limit { name: "the steps of an identity's proof", most: 2000 };
pub(crate) const FORM_TERMS: Limit = Limit { name: "the terms of a polynomial in a derivation", most: 20_000 };
pub(crate) const FORM_BITS: Limit = Limit { name: "the bits of a number in a derivation", most: 1 << 17 };
pub(crate) const REWRITING_DEPTH: Limit = Limit { name: "the nesting of replacements", most: 1000 };
pub(crate) const INLINING_DEPTH: Limit = Limit { name: "the nesting of defined statements in a derivation", most: 16 };
pub(crate) const GENERATORS: Limit = Limit { name: "the different functions in an identity", most: 4000 };
pub const ETA_LEVEL: Limit = Limit { name: "the level of an eta quotient", most: 20_000 };
pub const ETA_TERMS: Limit = Limit { name: "the coefficients below Sturm's bound", most: 8000 };
pub const SERIES_TERMS: Limit = Limit { name: "the terms of a series", most: 4000 };
pub(crate) const COUNTS: Limit = Limit { name: "the counts in a theorem", most: 16 };
pub(crate) const COUNTED_CANDIDATES: Limit = Limit { name: "the candidates of a counted election", most: 5 };
pub(crate) const EVENT_CANDIDATES: Limit = Limit { name: "the candidates of an event", most: 8 };
pub(crate) const CONSTRAINTS: Limit = Limit { name: "the constraints of a region", most: 256 };
pub(crate) const MINOR: Limit = Limit { name: "a minor of the constraints of a count", most: 1 << 40 };
pub(crate) const CONE_INDEX: Limit = Limit { name: "the index of a cone", most: 1 << 20 };
pub(crate) const COMMON_INDEX: Limit = Limit { name: "the common multiple of the indices of the cones", most: 1 << 56 };
pub(crate) const COUNTED_TERMS: Limit = Limit { name: "the terms that determine a count", most: 1 << 21 };
pub(crate) const LITERALS: Limit = Limit { name: "the literals of a set of clauses", most: 1 << 25 };
pub const LIFE_CELLS: Limit = Limit { name: "the live cells of a Life pattern", most: 1 << 20 };
pub const LIFE_COORDINATE: Limit = Limit { name: "a coordinate of a Life pattern", most: 1 << 61 };
pub(crate) const ORPHAN_CELLS: Limit = Limit { name: "the cells of a Life predecessor's rectangle", most: 1 << 12 };
pub(crate) const RULE_CANDIDATES: Limit = Limit { name: "the candidates of a voting rule", most: 32 };
pub(crate) const RULE_VOTERS: Limit = Limit { name: "the voters of a voting rule", most: 24 };
pub(crate) const PROFILES: Limit = Limit { name: "the profiles of a voting rule", most: 1 << 25 };
pub(crate) const ROW_CELLS: Limit = Limit { name: "the cells of k in a row", most: 64 };
pub(crate) const STRATEGIES: Limit = Limit { name: "the undominated strategies of a game", most: 128 };
pub const MATCHING_PAIRS: Limit = Limit { name: "the pairs of a matching market", most: 1 << 26 };
pub(crate) const MEMBERS: Limit = Limit { name: "the members of a side of a market", most: 1 << 20 };
pub const PEG_HOLES: Limit = Limit { name: "the holes of a solitaire board", most: 128 };
pub(crate) const PEG_PICTURE: Limit = Limit { name: "the cells in the picture of a solitaire board", most: 1 << 16 };
pub(crate) const PEG_WEIGHT_DIGITS: Limit = Limit { name: "the digits of a weight in a pagoda function", most: 200 };
pub(crate) const PEG_LEVEL: Limit = Limit { name: "the solitaire positions with equally many pegs", most: 7_000_000 };
pub(crate) const SUMMANDS: Limit = Limit { name: "the summands of a game, or the size of a nimber", most: 1 << 12 };
pub(crate) const CELLS: Limit = Limit { name: "the cells, vertices or edges of a position", most: 1 << 12 };
/// A unit is about one operation on machine words.
pub(crate) const WORK: Limit = Limit { name: "work", most: 10_000_000_000 };

/// Unoptimised code has larger frames. The stack costs only addresses until it is used.
pub const STACK_BYTES: usize = if cfg!(debug_assertions) { 1 << 29 } else { 1 << 27 };

/// The work charged for any step that allocates.
pub(super) const STEP: u64 = 150;

impl Limit {
    /// The amount as an index, if it is within the limit.
    pub(super) fn admit(self, amount: impl TryInto<u64>) -> Result<usize> {
        let within = amount.try_into().ok().filter(|&amount| amount <= self.most);
        within.and_then(|amount| usize::try_from(amount).ok()).ok_or(Rejection::BeyondLimits(self.name))
    }
}

/// The work and the memory spent on one certificate.
#[derive(Default)]
pub struct Work {
    spent: Cell<u64>,
    /// The part of the limit that may not be spent for now.
    reserved: Cell<u64>,
    /// The words of the values that wait for an unfinished term.
    held: Cell<u64>,
    /// The words of the values that stay until the end.
    kept: Cell<u64>,
}

impl Work {
    #[inline]
    pub fn spend(&self, amount: u64) -> Result<()> {
        self.foresee(amount)?;
        self.spent.set(self.spent.get() + amount);
        Ok(())
    }

    /// Charges for `count` operations of `each` units.
    pub fn spend_on(&self, count: usize, each: u64) -> Result<()> {
        self.spend((count as u64).saturating_mul(each))
    }

    /// Refuses at once a task that is sure to cost more than is left.
    pub fn foresee(&self, amount: u64) -> Result<()> {
        if super::interrupt::requested().is_some() {
            Err(Rejection::BeyondLimits("time"))
        } else if self.spent.get().saturating_add(amount) > WORK.most - self.reserved.get() {
            Err(Rejection::BeyondLimits(WORK.name))
        } else {
            Ok(())
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The work at which it is refused. The engine lowers that for an attempt which may fail.
    pub fn ceiling(&self) -> u64 {
        WORK.most - self.reserved.get()
    }

    pub fn set_ceiling(&self, ceiling: u64) {
        self.reserved.set(WORK.most.saturating_sub(ceiling));
    }

    /// A mark to pass to [`Self::hold`].
    pub fn held(&self) -> u64 {
        self.held.get()
    }

    /// A value of so many words replaces all that were held since the mark.
    pub fn hold(&self, mark: u64, words: u64) -> Result<()> {
        self.held.set(mark + words);
        MEMORY.admit(self.held.get() + self.kept.get()).map(drop)
    }

    /// Counts a value that is never released.
    pub fn keep(&self, words: u64) -> Result<()> {
        self.kept.set(self.kept.get() + words);
        self.hold(self.held(), 0)
    }
}
