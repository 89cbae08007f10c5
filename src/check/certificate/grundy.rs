//! Claims about all the Grundy values of a game on one heap, or of a row of Wythoff's game.

use super::Braced;
use crate::term::{Count, Impartial, joined};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// A longer list of values is printed only in part. What is printed is still a theorem.
const PRINTED_VALUES: usize = 200;

/// A sequence by its first preperiod + period terms. Neither number could be smaller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValuePattern {
    pub preperiod: Count,
    pub period: Count,
    pub values: Vec<Count>,
}

/// The games whose periods a finite table can prove.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum PeriodicGame {
    /// The digits, from the one before the point. Bit j of digit k allows a move that takes k
    /// counters from a heap and leaves the rest as exactly j heaps, none of them empty.
    Octal(Vec<Count>),
    /// The amounts that a move may take, increasing.
    Subtraction(Vec<Count>),
}

/// The Grundy values of single heaps begin as listed, and G(n + period) = G(n) from the preperiod on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrundyPeriod {
    pub game: PeriodicGame,
    pub pattern: ValuePattern,
}

/// Likewise with G(n + period) = G(n) + saltus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArithmeticPeriod {
    pub game: Impartial,
    pub pattern: ValuePattern,
    pub saltus: Count,
}

/// Calls a heap common if its value has an odd number of the bits of `mask`, and else rare. With
/// `parity` it is the other way round for odd heaps. The choice affects only the time of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SparseSpace {
    pub mask: Count,
    pub parity: bool,
}

/// In Wythoff's game G(row, b) begins as listed, and G(row, b) - b repeats from the preperiod on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WythoffRow {
    pub row: Count,
    pub pattern: ValuePattern,
}

/// The sweep over all rows up to the claimed one is in the same state at the columns `start` and
/// `start + length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateCycle {
    pub start: Count,
    pub length: Count,
}

impl Display for PeriodicGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Octal(digits) => {
                let (whole, fraction) = digits.split_at(digits.len().min(1));
                write!(f, "the octal game {}.{}", joined(whole, ""), joined(fraction, ""))
            }
            Self::Subtraction(moves) => write!(f, "the subtraction game {}", Braced(moves)),
        }
    }
}

impl ValuePattern {
    /// The law and the values, for a function whose last argument follows `before` and is called `n`.
    pub fn describe(&self, before: &str, n: char, saltus: usize) -> String {
        let Self { preperiod, period, values } = self;
        let rise = if saltus == 0 { String::new() } else { format!(" + {saltus}") };
        let shown = if values.len() > PRINTED_VALUES { &values[..PRINTED_VALUES / 10] } else { values };
        let rest = match values.len() - shown.len() {
            0 => String::new(),
            more => format!(", and {more} more in the field `values`"),
        };
        format!(
            "G({before}{n} + {period}) = G({before}{n}){rise} for all {n} >= {preperiod}\n  \
             least period {period}, least preperiod {preperiod}\n  \
             from {n} = 0 the Grundy values are {}{rest}",
            joined(shown, ", ")
        )
    }
}

impl Display for GrundyPeriod {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "in {}, {}", self.game, self.pattern.describe("", 'n', 0))
    }
}

impl Display for ArithmeticPeriod {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "in {}, ", self.game)?;
        if let Impartial::Heaps(game) = &self.game
            && let Some(clause) = game.choice_clause()
        {
            write!(f, "in whose moves {clause}, ")?;
        }
        f.write_str(&self.pattern.describe("", 'n', self.saltus.0))
    }
}

impl Display for WythoffRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "in Wythoff's game, {}",
            self.pattern.describe(&format!("{}, ", self.row), 'b', self.pattern.period.0)
        )
    }
}
