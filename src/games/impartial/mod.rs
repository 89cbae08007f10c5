//! Impartial games in normal play: both players have the same moves, and who cannot move loses.

pub mod breaking;
pub mod checkpoint;
pub mod decreasing;
pub mod family;
pub mod graph;
pub mod heaps;
pub mod nim;
pub mod pattern;
pub mod pile_pattern;
pub mod random_graph;
pub mod search;
pub mod stream;
pub mod subtraction;
pub mod wythoff;
pub mod wythoff_values;
