//! Taking and breaking: a move takes counters from one heap and may split what is left of it.
//!
//! In a code d0.d1d2..., bit j of the digit dk allows a move that takes k counters and leaves exactly
//! j heaps, none of them empty. Octal digits leave up to two heaps, and hexadecimal ones three.

pub mod options;
pub mod search;
mod sparse;
pub mod table;
#[cfg(test)]
mod tests;
mod triples;

use super::subtraction::Subtraction;
use algebra::exact::limits::CODE_DIGITS;
use algebra::exact::periodic::Repetition;
use algebra::exact::{Result, invalid};
use check::certificate::grundy::PeriodicGame;
use check::term::{Count, Impartial};
use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Breaking {
    /// The digits from d0 on, with at least one after the point and no needless zero at the end.
    Code(Vec<u8>),
    Subtraction(Subtraction),
    /// Split a heap into two unequal ones.
    Grundy,
    /// Take any amount, or split a heap in two: the infinite code 4.333...
    Lasker,
}

impl Breaking {
    pub fn from_code(code: &str) -> Result<Self> {
        let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
        CODE_DIGITS.admit(fraction.len())?;
        let digit = |symbol: char| match symbol.to_digit(16) {
            Some(digit) => Ok(digit as u8),
            None => invalid(format!("{symbol:?} is not an octal or hexadecimal digit")),
        };
        let read = |text: &str| text.chars().map(digit).collect::<Result<Vec<_>>>();
        let mut digits = match (&read(whole)?[..], read(fraction)?) {
            ([], fraction) if fraction.is_empty() => return invalid("a code needs a digit, as in \"0.77\""),
            ([], fraction) => [vec![0], fraction].concat(),
            (&[first], fraction) if first % 4 == 0 => [vec![first], fraction].concat(),
            _ => return invalid("a code has one digit before its point, which is 0, 4, 8 or C, as in \"0.77\""),
        };
        digits.resize(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0).max(1) + 1, 0);
        Ok(Self::Code(digits))
    }

    /// The amounts, increasing, that a move can take and leave so many heaps. The moves of Lasker's
    /// Nim that do not split are not listed, since they take any amount.
    fn amounts(&self, heaps: usize) -> Vec<usize> {
        match (self, heaps) {
            (Self::Code(digits), 0..4) => (0..digits.len()).filter(|&k| digits[k] >> heaps & 1 == 1).collect(),
            (Self::Subtraction(game), 0 | 1) => game.moves().to_vec(),
            (Self::Grundy | Self::Lasker, 2) => vec![0],
            _ => Vec::new(),
        }
    }

    /// The most that a listed move takes.
    fn most_taken(&self) -> usize {
        match self {
            Self::Code(digits) => digits.len() - 1,
            Self::Subtraction(game) => game.largest_move(),
            Self::Grundy | Self::Lasker => 0,
        }
    }

    /// Whether a long enough table proves a period.
    pub fn has_period_theorem(&self) -> bool {
        match self {
            Self::Code(digits) => digits.iter().all(|&digit| digit < 8),
            Self::Subtraction(_) => true,
            Self::Grundy | Self::Lasker => false,
        }
    }

    /// The game as a certificate states it, if it has such a theorem.
    fn as_periodic(&self) -> Option<PeriodicGame> {
        self.has_period_theorem().then(|| match self {
            Self::Code(digits) => PeriodicGame::Octal(digits.iter().map(|&digit| Count(digit.into())).collect()),
            _ => PeriodicGame::Subtraction(self.amounts(1).into_iter().map(Count).collect()),
        })
    }

    /// The game as a statement or a period with a saltus names it.
    pub fn as_impartial(&self) -> Option<Impartial> {
        match self {
            Self::Code(digits) => Some(Impartial::Code(digits.iter().map(|&digit| Count(digit.into())).collect())),
            Self::Subtraction(game) => Some(Impartial::Heaps(game.rules())),
            Self::Grundy => None,
            Self::Lasker => Some(Impartial::Lasker),
        }
    }

    /// The length of table that the theorem asks for.
    fn horizon(&self, found: Repetition) -> usize {
        match self {
            Self::Subtraction(_) => found.length() + self.most_taken(),
            _ => 2 * (found.preperiod.max(1) + found.period) + self.most_taken(),
        }
    }
}

/// As the language writes it.
impl Display for Breaking {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Code(digits) => {
                write!(f, "octal(\"{:X}.", digits[0])?;
                digits[1..].iter().try_for_each(|digit| write!(f, "{digit:X}"))?;
                f.write_str("\")")
            }
            Self::Subtraction(game) => write!(f, "subtraction({{{}}})", check::term::joined(game.moves(), ", ")),
            Self::Grundy => f.write_str("grundys_game()"),
            Self::Lasker => f.write_str("laskers_nim()"),
        }
    }
}
