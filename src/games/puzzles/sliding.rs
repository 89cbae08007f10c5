//! The Fifteen Puzzle on any rectangle.
//!
//! A move exchanges the gap with a neighbour, so it changes both the parity of the arrangement and that
//! of the gap's distance from its goal. With at least two rows and two columns, a position is solvable
//! exactly when these parities agree (Johnson and Story). In a single line the tiles keep their order.
//!
//! A shortest solution comes from iterative deepening. Its lower bound is the sum of the tiles' distances
//! from home, plus 2 for each tile that must leave its home row or column so that others can pass.

use super::permutation::Permutation;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{SLIDING_MOVES, SLIDING_SIDE, SLIDING_STEPS};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, invalid};
use itertools::Itertools;

#[derive(Clone)]
pub struct SlidingPuzzle {
    width: usize,
    /// For each cell, the cell where its tile belongs.
    homes: Vec<usize>,
    /// The goal's tile on each cell, with 0 for the gap.
    goal: Vec<usize>,
    gap: usize,
}

impl SlidingPuzzle {
    /// The usual goal has the tiles in order and the gap last.
    pub fn new(rows: &[Vec<usize>], goal: Option<&[Vec<usize>]>) -> Result<Self> {
        let tiles = tiles_of(rows)?;
        let goal = match goal {
            Some(goal) if goal.iter().map(Vec::len).eq(rows.iter().map(Vec::len)) => tiles_of(goal)?,
            Some(_) => return invalid("the goal has another shape than the position"),
            None => (1..tiles.len()).chain([0]).collect(),
        };
        let places = Permutation::from_images(&goal)?.inverse();
        let (homes, gap) = (tiles.iter().map(|&tile| places.image(tile)).collect(), tiles.iter().position_min());
        Ok(Self { width: rows[0].len(), homes, goal, gap: gap.unwrap_or(0) })
    }

    pub fn sides(&self) -> [usize; 2] {
        [self.homes.len() / self.width, self.width]
    }

    /// The position and the goal, row after row.
    pub fn tiles(&self) -> [Vec<usize>; 2] {
        [self.homes.iter().map(|&home| self.goal[home]).collect(), self.goal.clone()]
    }

    pub fn is_solvable(&self) -> Result<bool> {
        if self.sides().contains(&1) {
            return Ok(self.homes.iter().filter(|&&home| self.goal[home] != 0).is_sorted());
        }
        let exchanges: usize =
            Permutation::from_images(&self.homes)?.cycles().iter().map(|cycle| cycle.len() - 1).sum();
        Ok(exchanges % 2 == self.distance(self.gap) % 2)
    }

    /// The tiles to move in a shortest solution, if there is any.
    pub fn solve(&self) -> Result<Option<Vec<usize>>> {
        if !self.is_solvable()? {
            return Ok(None);
        }
        let [height, width] = self.sides();
        let distances: usize =
            (0..height * width).filter(|&cell| cell != self.gap).map(|cell| self.distance(cell)).sum();
        let rows: usize = (0..height).map(|row| self.row_detours(row)).sum();
        let estimate = distances + rows + (0..width).map(|column| self.column_detours(column)).sum::<usize>();
        let (mut board, mut budget, mut moves) = (self.clone(), Budget::new(SLIDING_STEPS), Vec::new());
        let mut length = estimate;
        // All solutions have the parity of the estimate.
        while !board.descend(estimate, SLIDING_MOVES.admit(length)?, None, &mut moves, &mut budget)? {
            length += 2;
        }
        moves.reverse();
        Ok(Some(moves))
    }

    /// Looks for a solution of at most `allowed` moves, and lists it backwards.
    fn descend(
        &mut self,
        estimate: usize,
        allowed: usize,
        previous: Option<usize>,
        moves: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Result<bool> {
        if estimate == 0 || estimate > allowed {
            return Ok(estimate == 0);
        }
        let (gap, [height, width]) = (self.gap, self.sides());
        budget.spend((height + width) as u64)?;
        let neighbours = [
            (gap >= width).then(|| gap - width),
            (gap % width > 0).then(|| gap - 1),
            (gap % width + 1 < width).then_some(gap + 1),
            (gap + width < height * width).then_some(gap + width),
        ];
        for cell in neighbours.into_iter().flatten().filter(|&cell| Some(cell) != previous) {
            let home = self.homes[cell];
            // Only the tile's home line across the move can gain or lose a detour.
            let share = |board: &Self, place: usize| {
                let detours = if cell / width == gap / width {
                    if place % width == home % width { board.column_excess(place) } else { 0 }
                } else if place / width == home / width {
                    board.row_excess(place)
                } else {
                    0
                };
                board.distance(place) + detours
            };
            let before = share(self, cell);
            self.slide(cell);
            if self.descend(estimate + share(self, gap) - before, allowed - 1, Some(gap), moves, budget)? {
                moves.push(self.goal[home]);
                return Ok(true);
            }
            self.slide(gap);
        }
        Ok(false)
    }

    fn slide(&mut self, cell: usize) {
        self.homes.swap(cell, self.gap);
        self.gap = cell;
    }

    fn distance(&self, cell: usize) -> usize {
        let (home, width) = (self.homes[cell], self.width);
        (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width)
    }

    /// The detours in the cell's row that are due to its tile.
    fn row_excess(&self, cell: usize) -> usize {
        let row = cell / self.width;
        self.row_detours(row) - detours(self.in_row(row).filter(|&home| home != self.homes[cell]))
    }

    fn column_excess(&self, cell: usize) -> usize {
        let column = cell % self.width;
        self.column_detours(column) - detours(self.in_column(column).filter(|&home| home != self.homes[cell]))
    }

    fn row_detours(&self, row: usize) -> usize {
        detours(self.in_row(row))
    }

    fn column_detours(&self, column: usize) -> usize {
        detours(self.in_column(column))
    }

    /// The homes of the tiles that are in the row and belong there.
    fn in_row(&self, row: usize) -> impl Iterator<Item = usize> {
        let cells = row * self.width..(row + 1) * self.width;
        self.homes[cells.clone()].iter().copied().filter(move |home| cells.contains(home) && self.goal[*home] != 0)
    }

    fn in_column(&self, column: usize) -> impl Iterator<Item = usize> {
        let homes = self.homes[column..].iter().step_by(self.width).copied();
        homes.filter(move |&home| home % self.width == column && self.goal[home] != 0)
    }
}

/// Two moves for each tile outside a longest increasing subsequence, which patience sorting measures.
fn detours(homes: impl Iterator<Item = usize>) -> usize {
    let (mut tops, mut piles, mut count) = ([0; SLIDING_SIDE.most as usize], 0, 0);
    for home in homes {
        let pile = tops[..piles].partition_point(|&top| usize::from(top) < home);
        tops[pile] = home as u16;
        piles = piles.max(pile + 1);
        count += 1;
    }
    2 * (count - piles)
}

fn tiles_of(rows: &[Vec<usize>]) -> Result<Vec<usize>> {
    let tiles = rows.concat();
    let size = tiles.len();
    if size == 0 || !rows.iter().map(Vec::len).all_equal() {
        return invalid("a sliding puzzle has rows of one length, which is not 0");
    }
    SLIDING_SIDE.admit(rows.len().max(rows[0].len()))?;
    let sorted = tiles.iter().arranged().collect_vec();
    match (0..size).find(|tile| sorted.binary_search(&tile).is_err()) {
        Some(tile) => {
            invalid(format!("the cells hold 0 to {} once each, with 0 for the gap, but {tile} is missing", size - 1))
        }
        None => Ok(tiles),
    }
}
