//! The solitaire army: men stand on or behind a line, and jump so as to send one of them some rows beyond it.
//!
//! Give a place at distance d from the goal the weight F(k - d), a Fibonacci number. No jump adds weight. So the
//! search takes jumps back from a lone man on the goal, and drops a position that weighs more than the best army
//! of the size in hand. It tries the sizes in turn.

use super::board::{Board, Holes, Point, Time};
use super::search::{narrow, next_level, retrace};
use algebra::exact::Result;
use algebra::exact::bit_set::members;
use algebra::exact::sorting::Arrange;

/// The rows behind the line, and the columns on each side of the goal, in which the search stays.
const DEPTH: i32 = 5;
const FLANK: i32 = 4;
const WIDTH: usize = 2000;

/// A place is its row beyond the line, which is 0 or less for the army, and its column from that of the goal.
pub struct Advance {
    pub men: Vec<Point>,
    pub jumps: Vec<[Point; 2]>,
}

/// A small army that reaches a row from 0 to 4.
pub fn advance(row: i32) -> Result<Option<Advance>> {
    let points = (1 - DEPTH..=row).flat_map(|row| (-FLANK..=FLANK).map(move |column| [row, column]));
    let board = Board::new(points.collect(), &[[0, 1], [1, 0]])?;
    let fibonacci = |n: i32| (0..n).fold((0i64, 1), |(a, b), _| (b, a + b)).0;
    let weights: Vec<_> = board.points.iter().map(|[x, y]| fibonacci(30 - (row - x) - y.abs())).collect();
    let weight = |position: Holes| members(position).map(|hole| weights[hole]).sum::<i64>();
    let camp: Holes = (1 << (DEPTH * (2 * FLANK + 1))) - 1;
    let mut best: Vec<_> = members(camp).map(|hole| weights[hole]).collect();
    best.arrange_by(|a, b| b.cmp(a));
    let goal: Holes = 1 << (board.points.len() - 1 - FLANK as usize);
    // Weight that is still beyond the line has yet to be brought back, and weight once added is never lost.
    let cost = |position: Holes| {
        let height = |hole: usize| i64::from(board.points[hole][0]);
        members(position & !camp).map(|hole| weights[hole] * height(hole)).sum::<i64>() + 4 * weight(position)
    };
    for size in 1..=best.len() {
        let (most, mut levels) = (best[..size].iter().sum::<i64>(), vec![vec![goal]]);
        for level in 0..size - 1 {
            let mut next = next_level(&board, &levels[level], Time::Backward)?;
            next.retain(|&position| weight(position) <= most);
            narrow(&mut next, WIDTH, cost);
            levels.push(next);
        }
        if let Some(&army) = levels[size - 1].iter().find(|&position| position & !camp == 0) {
            let jumps = board.jumps_along(&retrace(&board, &levels, Time::Backward, army));
            return Ok(Some(Advance { men: members(army).map(|hole| board.points[hole]).collect(), jumps }));
        }
    }
    Ok(None)
}
