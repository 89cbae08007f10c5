//! Impartial games. Each kind of game answers the same questions through [`Game`].

pub(super) mod claims;
pub(super) mod decreasing;
pub(super) mod entailing;
pub(super) mod game;
pub(super) mod graphs;
mod heap_conjecture;
pub(super) mod heap_rules;
pub(super) mod heap_values;
pub(super) mod heaps;
pub(crate) mod key;
mod long_search;
pub(super) mod loopy;
pub(super) mod naming;
pub(super) mod nim;
pub(super) mod octal;
mod ordinal_nim;
mod patterns;
pub(super) mod pile_pattern;
pub(super) mod pile_survey;
pub(super) mod ruleset;
pub(super) mod settled;
pub(super) mod subtraction;
pub(super) mod theorems;
pub(crate) mod worth;
pub(super) mod wythoff;

pub use game::Game;
