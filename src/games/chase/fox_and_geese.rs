//! Fox and Geese on a board without a top edge.
//!
//! Left moves a goose diagonally towards row 1, and Right moves the fox diagonally either way. Nothing is captured.
//! The fox has escaped once it is level with the highest goose, or can step to that row, where no goose can arrive
//! first. As in CGSuite, the position is then `off`: the geese have no move, and the fox can pass for ever.

use crate::partizan::Side;
use crate::partizan::position::{self, Named, Position};
use crate::partizan::ruleset::Ruleset;
use algebra::exact::limits::FOX_BOARD;
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::{Error, Result, invalid};
use itertools::Itertools;
use std::rc::Rc;

/// A row and a column, from 1.
type Square = [u8; 2];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Flock {
    /// In increasing order.
    geese: Vec<Square>,
    fox: Square,
}

struct FoxAndGeese {
    width: u8,
}

pub const USUAL_WIDTH: usize = 8;

pub fn start(geese: &[[usize; 2]], fox: [usize; 2], width: usize) -> Result<Rc<dyn Position>> {
    FOX_BOARD.admit(width.max(geese.len()))?;
    let square = |&[row, column]: &[usize; 2]| {
        if row == 0 || !(1..=width).contains(&column) {
            return invalid(format!(
                "[{row}, {column}] is not on the board, with rows from 1 and columns 1 to {width}"
            ));
        }
        Ok([FOX_BOARD.admit(row)? as u8, column as u8])
    };
    let flock = Flock { geese: geese.iter().arranged().map(square).try_collect()?, fox: square(&fox)? };
    if let Some([row, column]) = geese.iter().chain([&fox]).duplicates().next() {
        return invalid(format!("there are two animals on [{row}, {column}]"));
    }
    Ok(position::start(FoxAndGeese { width: width as u8 }, flock))
}

impl FoxAndGeese {
    /// The vacant squares of the row that are in the columns next to this one.
    fn beside(&self, flock: &Flock, row: u8, column: u8) -> impl Iterator<Item = Square> {
        let is_vacant = |square: &Square| *square != flock.fox && !flock.geese.contains(square);
        let is_on_board = |&[row, column]: &Square| row >= 1 && (1..=self.width).contains(&column);
        [[row, column - 1], [row, column + 1]].into_iter().filter(is_on_board).filter(is_vacant)
    }

    fn has_escaped(&self, flock: &Flock) -> bool {
        let ([row, column], top) = (flock.fox, flock.geese.last().map_or(0, |goose| goose[0]));
        row >= top || row + 1 == top && self.beside(flock, top, column).next().is_some()
    }
}

impl Ruleset for FoxAndGeese {
    type Position = Flock;
    type Error = Error;

    fn options(&self, flock: &Flock, side: Side) -> Result<Vec<Flock>> {
        if self.has_escaped(flock) {
            return Ok(Vec::from_iter((side == Side::Right).then(|| flock.clone())));
        }
        if side == Side::Right {
            let [row, column] = flock.fox;
            let targets = self.beside(flock, row + 1, column).chain(self.beside(flock, row - 1, column));
            return Ok(targets.map(|fox| Flock { fox, ..flock.clone() }).collect());
        }
        let mut options = Vec::new();
        for (goose, &[row, column]) in flock.geese.iter().enumerate() {
            for target in self.beside(flock, row - 1, column) {
                let mut option = flock.clone();
                option.geese[goose] = target;
                option.geese.arrange();
                options.push(option);
            }
        }
        Ok(options)
    }

    fn describe(&self, flock: &Flock) -> String {
        let width =
            if usize::from(self.width) == USUAL_WIDTH { String::new() } else { format!(", width = {}", self.width) };
        format!("fox_and_geese({:?}, {:?}{width})", flock.geese, flock.fox)
    }

    fn words(&self, flock: &Flock) -> u64 {
        6 + flock.geese.len() as u64 / 4
    }
}

impl Named for FoxAndGeese {}
