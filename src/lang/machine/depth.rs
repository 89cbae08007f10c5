//! The limits on recursion: how deep it goes, and how much memory the calls under way hold.
//!
//! Every few levels, the values in the new frames are measured. So a shallow call costs nothing.

use super::Machine;
use super::calls::Frame;
use crate::error::Result;
use crate::value::Value;
use algebra::exact::limits::{CALL_DEPTH, RECURSION_BYTES};

const LEVELS_A_MEASURE: usize = 16;

/// About what a call takes of the machine's own stack if a builtin makes it, and a search besides.
pub const BYTES_OF_A_CALL_FROM_RUST: u64 = 2000;
pub const BYTES_OF_A_SEARCH: u64 = 1600;

/// What the arguments of one builtin count for at most, since one large list is no sign of a runaway recursion.
const MOST_BYTES_IN_A_BUILTIN: u64 = 1 << 23;

/// A formula counts for much more than its size: a recursion on a symbol never meets its base case, and each of its
/// steps is slow.
const WORDS_OF_A_FORMULA: u64 = 1 << 9;

/// A stack that is no longer than this is kept from one statement to the next.
const KEPT_REGISTERS: usize = 1 << 12;

#[derive(Default)]
pub struct Gauge {
    marks: Vec<Mark>,
    /// The depth of the last mark.
    measured: usize,
    /// What the builtins hold that are under way.
    pub outside_registers: u64,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    registers: usize,
    /// What the values in those registers hold.
    words: u64,
    /// The most of that between two marks. It is left out, since one large table is no sign of a runaway recursion.
    most_at_once: u64,
}

impl Gauge {
    /// The bytes that a builtin is taken to hold, for its arguments and a result like them.
    #[inline]
    pub fn held_for(&self, arguments: &[Value]) -> u64 {
        let bytes = || 16 * arguments.iter().map(Value::share_of_memory).sum::<u64>();
        if self.measured == 0 { 0 } else { bytes().min(MOST_BYTES_IN_A_BUILTIN) }
    }

    #[inline(always)]
    pub fn is_due(&self, depth: usize) -> bool {
        depth >= self.measured + LEVELS_A_MEASURE
    }

    #[inline(always)]
    pub fn note_return(&mut self, depth: usize) {
        if depth + LEVELS_A_MEASURE / 2 < self.measured {
            self.marks.pop();
            self.measured -= LEVELS_A_MEASURE;
        }
    }
}

impl Machine {
    /// The registers up to this one are in use.
    #[inline(never)]
    pub(super) fn measure(&mut self, registers: usize) -> Result<()> {
        let held = |value: &Value| match value.share_of_memory() {
            words @ 1.. if matches!(value, Value::Scalar(x) if !x.is_constant()) => words + WORDS_OF_A_FORMULA,
            words => words,
        };
        let last = self.depth.marks.last().copied().unwrap_or_default();
        let words: u64 = self.stack[last.registers.min(registers)..registers].iter().map(held).sum();
        let mark = Mark { registers, words: last.words + words, most_at_once: last.most_at_once.max(words) };

        let frames =
            self.frames.len() * (size_of::<Frame>() + size_of::<usize>()) + self.depth.marks.len() * size_of::<Mark>();
        let own = frames + registers * size_of::<Value>();
        CALL_DEPTH.admit(self.frames.len())?;
        RECURSION_BYTES.admit(own as u64 + self.depth.outside_registers + 8 * (mark.words - mark.most_at_once))?;
        self.depth.marks.push(mark);
        self.depth.measured += LEVELS_A_MEASURE;
        Ok(())
    }

    /// Lengthens the stack to its top.
    #[cold]
    pub(super) fn grow(&mut self) {
        self.stack.resize(self.top + KEPT_REGISTERS / 16, Value::None);
    }

    /// For when no call is under way.
    pub(super) fn release_memory(&mut self) {
        if self.stack.len() > KEPT_REGISTERS {
            (self.stack, self.frames, self.depth.marks) = Default::default();
        }
    }
}
