//! Northcott's game: each row has Left's `x` and Right's `o`, which slide any distance either way but not
//! past each other. A retreat is reversed by an equal advance, so the gaps are heaps of Nim.

use super::board::{BoardGame, for_side, rewrite};
use super::grid::{EMPTY, Grid};
use crate::partizan::Game;
use crate::partizan::position::Position;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, invalid};
use itertools::Itertools;
use std::rc::Rc;

const NORTHCOTT: BoardGame = BoardGame {
    name: "northcott",
    letters: "xo.",
    rewrites: |grid, side| {
        let slides = (1..grid.width - 1).flat_map(|length| {
            let [left, right] = [format!("x{}", ".".repeat(length)), format!("{}x", ".".repeat(length))];
            [rewrite(&left, &right, false), rewrite(&right, &left, false)]
        });
        for_side(slides, side, &[*b"xo"])
    },
    shortcut: |grid| Some(Game::nimber(gaps(grid).fold(0, |sum, gap| sum ^ gap))),
    distance: |grid| gaps(grid).sum(),
    ..BoardGame::PLAIN
};

fn gaps(grid: &Grid) -> impl Iterator<Item = u64> {
    let pieces = grid.cells.iter().positions(|&cell| cell != EMPTY);
    pieces.tuples().map(|(first, second)| (second - first - 1) as u64)
}

pub fn read(text: &str) -> Result<Rc<dyn Position>> {
    let grid = Grid::read(text, NORTHCOTT.letters)?;
    let is_paired = |row: &[u8]| row.iter().filter(|&&cell| cell != EMPTY).arranged().eq(b"ox");
    match grid.cells.chunks(grid.width).position(|row| !is_paired(row)) {
        Some(row) => invalid(format!("row {} of the board must have one `x` and one `o`", row + 1)),
        None => Ok(NORTHCOTT.start(grid)),
    }
}
