//! Three Men's Morris, or Ovid's game, and its relatives.
//!
//! The players put their men on the board in turn, and then move them. Three adjacent men in a row, a column or a
//! diagonal win, and a player without a move loses.

use super::men::{Board, Men, Motion, OFF, Square, Symmetry};
use super::solved::{self, Rules};
use super::{Contest, Notation, Turn};
use crate::partizan::Side;
use crate::rulesets::grid::{AROUND, EMPTY, Grid, ORTHOGONAL};
use algebra::exact::Result;
use algebra::exact::limits::CHASE_SQUARES;
use algebra::exact::sorting::Arranged;
use itertools::{Itertools, iproduct};

pub const NOTATION: Notation = Notation { players: ["first", "second"], letters: "xo." };

#[derive(Clone, Copy)]
pub enum Movement {
    /// To a neighbour in a row or a column, and diagonally between points of the top left corner's colour.
    Lines,
    Orthogonal,
    King,
    Anywhere,
}

#[derive(Clone, Copy)]
pub struct Variant {
    /// Of each player.
    pub men: usize,
    pub movement: Movement,
    /// Whether the first man may go on a central point.
    pub allows_centre: bool,
}

pub fn start(rows: usize, columns: usize) -> Result<Grid> {
    CHASE_SQUARES.admit(rows.saturating_mul(columns))?;
    Ok(Grid::filled(rows, columns, |_, _| EMPTY))
}

pub fn contest(start: &Turn, variant: Variant) -> Result<Box<dyn Contest>> {
    let mut board = Board::new(&start.grid, &[(b'x', variant.men), (b'o', variant.men)])?;
    let targets = board.squares().map(|from| targets(&board, from, variant.movement)).collect_vec();
    let keeps_moves = |symmetry: &Symmetry| {
        board.squares().zip(&targets).all(|(from, reached)| {
            let images = reached.iter().map(|&to| symmetry.image(to)).sorted();
            images.eq(targets[usize::from(symmetry.image(from))].iter().copied())
        })
    };
    let motions = Motion::all().filter_map(|motion| board.symmetry(motion)).filter(keeps_moves).collect_vec();
    let swaps = board.symmetry(Motion::NONE).iter().chain(&motions).map(Symmetry::swapping).collect_vec();
    board.symmetries = motions.into_iter().chain(swaps).collect();
    let mut lines = vec![Vec::new(); targets.len()];
    for (first, &step) in iproduct!(board.squares(), &AROUND[..4]) {
        let rest = board.step(first, step).and_then(|second| Some([second, board.step(second, step)?]));
        lines[usize::from(first)].extend(rest);
    }
    solved::contest(Morris { board, targets, lines, allows_centre: variant.allows_centre }, start)
}

/// In increasing order.
fn targets(board: &Board, from: Square, movement: Movement) -> Vec<Square> {
    let [row, column] = board.place(from);
    let steps = match movement {
        Movement::Anywhere => return board.squares().collect(),
        Movement::King => &AROUND[..],
        Movement::Lines if (row + column) % 2 == 0 => &AROUND,
        Movement::Lines | Movement::Orthogonal => &ORTHOGONAL,
    };
    steps.iter().filter_map(|&step| board.step(from, step)).arranged().collect()
}

struct Morris {
    board: Board,
    targets: Vec<Vec<Square>>,
    /// The other two points of the lines that begin at each.
    lines: Vec<Vec<[Square; 2]>>,
    allows_centre: bool,
}

impl Morris {
    fn has_line(&self, men: &Men, side: Side) -> bool {
        let own = &men.squares[self.board.men(side as usize)];
        let mut lines = own.iter().filter_map(|&first| self.lines.get(usize::from(first))).flatten();
        lines.any(|rest| rest.iter().all(|point| own.contains(point)))
    }

    fn is_central(&self, point: Square) -> bool {
        let sizes = [self.board.grid.height(), self.board.grid.width];
        self.board.place(point).into_iter().zip(sizes).all(|(place, size)| (2 * place + 1).abs_diff(size) <= 1)
    }
}

impl Rules for Morris {
    fn board(&self) -> &Board {
        &self.board
    }

    fn options(&self, men: &Men) -> Option<Vec<Men>> {
        if self.has_line(men, men.mover.other()) {
            return Some(Vec::new());
        }
        let own = self.board.men(men.mover as usize);
        if let Some(man) = own.clone().find(|&man| men.squares[man] == OFF) {
            let avoids_centre = !self.allows_centre && men.squares.iter().all(|&square| square == OFF);
            let is_allowed = |&to: &Square| men.is_vacant(to) && !(avoids_centre && self.is_central(to));
            return Some(self.board.squares().filter(is_allowed).map(|to| men.with(man, to)).collect());
        }
        let moves = own.flat_map(|man| self.targets[usize::from(men.squares[man])].iter().map(move |&to| (man, to)));
        Some(moves.filter(|&(_, to)| men.is_vacant(to)).map(|(man, to)| men.with(man, to)).collect())
    }

    fn fault(&self, men: &Men) -> Option<&'static str> {
        self.has_line(men, men.mover).then_some("the player to move has three in a line already")
    }
}
