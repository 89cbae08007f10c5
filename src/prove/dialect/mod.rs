//! Formulas in the notation of other systems.

mod conjecture;
mod exact;
mod functions;
mod inexact;
mod latex;
mod linear;
#[cfg(test)]
mod tests;

pub use conjecture::conjecture;

use algebra::exact::Result;
use check::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Surmise,
    Latex,
    Pari,
    Maple,
    Mathematica,
    SymPy,
    Oeis,
}

impl Dialect {
    pub fn parse(name: &str) -> std::result::Result<Self, String> {
        match name.to_lowercase().as_str() {
            "surmise" => Ok(Self::Surmise),
            "latex" => Ok(Self::Latex),
            "pari" => Ok(Self::Pari),
            "maple" => Ok(Self::Maple),
            "mathematica" => Ok(Self::Mathematica),
            "sympy" => Ok(Self::SymPy),
            "oeis" => Ok(Self::Oeis),
            _ => Err("expected one of surmise, latex, pari, maple, mathematica, sympy and oeis".into()),
        }
    }

    /// A program that needs a function which the other system lacks is undecided.
    pub fn write(self, term: &Term) -> Result<String> {
        match self {
            Self::Surmise => Ok(term.to_string()),
            Self::Latex => Ok(latex::write(term)),
            Self::Mathematica | Self::SymPy => exact::write(self, term),
            _ => linear::write(self, term),
        }
    }
}

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Logic,
    Compare,
    Sum,
    Product,
    Power,
    Atom,
}

/// Text with how tightly it binds.
struct Written(Level, String);

impl Written {
    fn at(self, level: Level, [open, close]: [&str; 2]) -> String {
        if self.0 < level { format!("{open}{}{close}", self.1) } else { self.1 }
    }
}

/// A sum, with `-` for the negative summands.
fn signed_sum<E>(
    summands: &[Term],
    operand: impl Fn(&Term) -> std::result::Result<String, E>,
) -> std::result::Result<String, E> {
    let summand = |(place, term): (usize, &Term)| match term {
        Term::Negative(term) => Ok(format!("{}{}", if place == 0 { "-" } else { " - " }, operand(term)?)),
        _ => Ok(format!("{}{}", if place == 0 { "" } else { " + " }, operand(term)?)),
    };
    if summands.is_empty() { Ok("0".into()) } else { summands.iter().enumerate().map(summand).collect() }
}
