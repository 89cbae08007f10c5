//! The rules of a game on heaps, as data.

use super::theorem::write_definitions;
use super::{Count, Definition, Identifier, Relation, Term, Theorem, joined};
use crate::ordered::Inserted;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// A position gives each variable a non-negative integer. The player who cannot move loses.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeapGame {
    pub variables: Vec<Identifier>,
    pub moves: Vec<Move>,
    pub definitions: Vec<Definition>,
}

/// A move to the target, wherever the condition holds and the target is a position. Any symbol
/// that is not a variable of the game is a non-negative integer of the player's choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub target: Vec<Term>,
    pub condition: Term,
}

/// A game whose Grundy values a claim may speak of.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Impartial {
    Heaps(HeapGame),
    /// The digits of an octal or hexadecimal code, from the one before the point. Bit j of digit k allows a move that
    /// takes k counters from a heap and leaves the rest as exactly j heaps, none of them empty.
    Code(Vec<Count>),
    /// Take any amount from a heap, or split it in two.
    Lasker,
    /// Subtraction games whose amounts are terms in one parameter. A position is a heap and a value of that.
    Family {
        parameter: Identifier,
        amounts: Vec<Term>,
    },
}

impl Display for Impartial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Heaps(game) => game.fmt(f),
            Self::Code(digits) => {
                let written: Vec<_> = digits.iter().map(|digit| format!("{:X}", digit.0)).collect();
                let (whole, fraction) = written.split_at(written.len().min(1));
                write!(f, "octal(\"{}.{}\")", whole.concat(), fraction.concat())
            }
            Self::Family { amounts, .. } => write!(f, "subtraction({{{}}})", joined(amounts, ", ")),
            Self::Lasker => f.write_str("laskers_nim()"),
        }
    }
}

impl Move {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.target.iter().chain([&self.condition])
    }
}

impl HeapGame {
    /// The symbols of a move whose values the player chooses.
    pub fn choices<'a>(&self, rule: &'a Move) -> BTreeSet<&'a Identifier> {
        let free: BTreeSet<_> = rule.terms().flat_map(Term::free_symbols).inserted();
        let parts = rule.terms().flat_map(Term::subterms);
        let symbols = parts.filter_map(|term| if let Term::Symbol(name) = term { Some(name) } else { None });
        symbols.filter(|name| free.contains(name) && !self.variables.contains(name)).inserted()
    }

    /// What the printed rules leave unsaid: that their other symbols are not fixed, but chosen at each move.
    pub fn choice_clause(&self) -> Option<String> {
        let chosen: BTreeSet<_> = self.moves.iter().flat_map(|rule| self.choices(rule)).inserted();
        (!chosen.is_empty()).then(|| format!("the player chooses {} anew", joined(&chosen, ", ")))
    }

    /// The sum of the game and a nim heap, which comes last. It is lost where that heap is the Grundy value of the rest.
    pub fn beside_nim(&self) -> Self {
        let scope = self.scope([]);
        let is_taken = |name: &Identifier| {
            self.variables.contains(name) || scope.terms().any(|term| term.free_symbols().contains(name))
        };
        let [heap, left] = ["value", "smaller"].map(|stem| Identifier::fresh(stem, is_taken));
        let (mut sum, symbol) = (self.clone(), |name: &Identifier| Term::Symbol(name.clone()));
        sum.moves.iter_mut().for_each(|rule| rule.target.push(symbol(&heap)));
        let target = self.variables.iter().chain([&left]).map(symbol).collect();
        sum.moves.push(Move { target, condition: symbol(&left).compared(Relation::Less, symbol(&heap)) });
        sum.variables.push(heap);
        sum
    }

    /// The rules and some more terms in one theorem, as the scope in which its definitions hold.
    pub fn scope<'a>(&'a self, others: impl IntoIterator<Item = &'a Term>) -> Theorem {
        let conditions = self.moves.iter().flat_map(Move::terms).chain(others).cloned().collect();
        Theorem { definitions: self.definitions.clone(), conditions, statement: Term::Boolean(true) }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "move([{}], {})", joined(&self.target, ", "), self.condition)
    }
}

impl Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "heap_game([{}], [{}])", joined(&self.variables, ", "), joined(&self.moves, ", "))?;
        if self.definitions.is_empty() {
            return Ok(());
        }
        f.write_str(" (in whose rules")?;
        write_definitions(f, &self.definitions)?;
        f.write_str(")")
    }
}
