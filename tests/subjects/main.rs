//! The subjects and their files, through the public library. One program, since each costs a link.

#![cfg(feature = "engine")]

mod automatic;
mod ballot_files;
mod closed_forms;
mod counts;
mod embedding;
mod game_files;
mod grundy_values;
mod heap_games;
mod identities;
mod induction;
mod series;
mod tables;
mod term_files;
