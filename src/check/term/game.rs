//! The rules of a game on heaps, as data.

use super::theorem::write_definitions;
use super::{Definition, Identifier, Term, Theorem, joined};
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
