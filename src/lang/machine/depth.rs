//! The limits on recursion: how deep it goes, and how much memory the calls under way hold.
//!
//! Every few levels, the values in the new frames are measured. So a shallow call costs nothing.

use super::Machine;
use super::calls::Frame;
use crate::error::Result;
use crate::value::Value;
use algebra::exact::limits::{CALL_DEPTH, RECURSION_BYTES};

const LEVELS_A_MEASURE: usize = 16;

/// About what a call takes of the machine's own stack if a builtin makes it.
const BYTES_OF_A_CALL_FROM_RUST: usize = 1280;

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
    pub calls_from_rust: usize,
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
        let own = frames + registers * size_of::<Value>() + self.depth.calls_from_rust * BYTES_OF_A_CALL_FROM_RUST;
        CALL_DEPTH.admit(self.frames.len())?;
        RECURSION_BYTES.admit(own as u64 + 8 * (mark.words - mark.most_at_once))?;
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
