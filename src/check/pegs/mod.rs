//! Peg solitaire: whether jumps lead from one position to another, or to a single peg.
//!
//! A solution is replayed. Otherwise each finish is ruled out in one of three ways.
//!
//! - A set of holes meets every line of three in an even number. A jump changes just those three, so it keeps the
//!   parity of the pegs on the set, and the finish has the other parity.
//! - Weights satisfy w(from) + w(over) >= w(to) for every jump, so no jump adds weight, and the finish is heavier.
//! - Every jump removes one peg. So a solution passes through a position of each size between its ends, and for one
//!   size no position both follows from the start and leads to a finish.

pub(super) mod army;

use super::limits::{PEG_HOLES, PEG_LEVEL, PEG_PICTURE, PEG_WEIGHT_DIGITS, STEP, Work};
use super::rejection::{Rejection, Result, malformed, require};
use crate::certificate::encoding::Picture;
use crate::certificate::pegs::{Grid, Leap, Obstacles, PegClaim, PegEvidence, Place};
use crate::ordered::singleton;
use crate::term::{Count, Decimal};
use num_bigint::BigInt;
use std::collections::{BTreeSet, HashSet};

type Point = [i64; 2];

/// A bit for each hole, in reading order.
type Holes = u128;

fn point(place: &Place) -> Result<Point> {
    let coordinate = |decimal: &Decimal| decimal.as_str().parse::<i32>().map(i64::from);
    match (coordinate(&place[0]), coordinate(&place[1])) {
        (Ok(row), Ok(column)) => Ok([row, column]),
        _ => Err(Rejection::BeyondLimits("a row or a column")),
    }
}

/// The steps from a hole to its neighbours.
fn steps(grid: Grid) -> impl Iterator<Item = Point> {
    let count = match grid {
        Grid::Square => 2,
        Grid::Triangular => 3,
        Grid::Diagonal => 4,
    };
    [[0, 1], [1, 0], [1, 1], [1, -1]].into_iter().take(count).flat_map(|[x, y]| [[x, y], [-x, -y]])
}

/// Makes the jumps, and returns the pegs that are left.
fn replay(
    grid: Grid,
    mut pegs: BTreeSet<Point>,
    jumps: &[Leap],
    is_hole: impl Fn(&Point) -> bool,
    work: &Work,
) -> Result<BTreeSet<Point>> {
    for [from, to] in jumps {
        work.spend(4 * STEP)?;
        let (from @ [row, column], to) = (point(from)?, point(to)?);
        let step = steps(grid).find(|[x, y]| [row + 2 * x, column + 2 * y] == to);
        let is_legal = step.is_some_and(|[x, y]| pegs.remove(&from) && pegs.remove(&[row + x, column + y]));
        require(is_legal && is_hole(&to) && pegs.insert(to), "a jump is not legal")?;
    }
    Ok(pegs)
}

/// The holes in reading order, and those with pegs.
fn read(picture: &Picture) -> Result<(Vec<Point>, BTreeSet<Point>)> {
    let (mut holes, mut pegs, cells) = (Vec::new(), BTreeSet::new(), picture.cells());
    PEG_PICTURE.admit(cells.len())?;
    for (row, line) in (1..).zip(cells.chunks(picture.width())) {
        for (column, cell) in (1..).zip(line) {
            if !b"o.#".contains(cell) {
                return malformed("a cell is not `o`, `.` or `#`");
            }
            holes.extend((*cell != b'#').then_some([row, column]));
            pegs.extend((*cell == b'o').then_some([row, column]));
        }
    }
    PEG_HOLES.admit(holes.len())?;
    Ok((holes, pegs))
}

pub(super) fn check(claim: &PegClaim, evidence: &PegEvidence, work: &Work) -> Result<()> {
    let (holes, start) = read(&claim.start)?;
    let finishes = match &claim.finish {
        None => holes.iter().map(|&hole| singleton(hole)).collect(),
        Some(picture) => match read(picture)? {
            (same, pegs) if same == holes => vec![pegs],
            _ => return malformed("the start and the finish have different holes"),
        },
    };
    match (claim.solvable, evidence) {
        (true, PegEvidence::Jumps(jumps)) => {
            let left = replay(claim.grid, start, jumps, |hole| holes.contains(hole), work)?;
            require(finishes.contains(&left), "the jumps do not end at the finish")
        }
        (false, PegEvidence::Obstacles(obstacles)) => {
            let number = |point: Point| holes.iter().position(|&hole| hole == point);
            let line = |[row, column]: Point, [x, y]: Point| {
                Some([number([row, column])?, number([row + x, column + y])?, number([row + 2 * x, column + 2 * y])?])
            };
            let jumps = holes.iter().flat_map(|&hole| steps(claim.grid).filter_map(move |step| line(hole, step)));
            let bits = |pegs: &BTreeSet<Point>| pegs.iter().filter_map(|&peg| number(peg)).map(|hole| 1 << hole).sum();
            let board = Board { holes: holes.len(), jumps: jumps.collect(), work };
            board.rule_out(bits(&start), finishes.iter().map(bits).collect(), obstacles)
        }
        _ => malformed("a solution needs jumps, and the lack of one needs obstacles"),
    }
}

struct Board<'a> {
    holes: usize,
    /// From, over and to.
    jumps: Vec<[usize; 3]>,
    work: &'a Work,
}

impl Board<'_> {
    fn rule_out(&self, start: Holes, mut finishes: HashSet<Holes>, obstacles: &Obstacles) -> Result<()> {
        for numbers in &obstacles.classes {
            self.work.spend_on(1 + numbers.len() + self.jumps.len() + finishes.len(), 10)?;
            if !numbers.iter().all(|Count(number)| (1..=self.holes).contains(number)) {
                return malformed("a class names a hole that is not there");
            }
            let set = numbers.iter().fold(0, |set: Holes, Count(number)| set | 1 << (number - 1));
            let parity = |pegs: Holes| (pegs & set).count_ones() % 2;
            let is_kept = |&[from, over, to]: &[usize; 3]| parity(1 << from | 1 << over) == parity(1 << to);
            require(self.jumps.iter().all(is_kept), "a jump changes the parity on a set")?;
            finishes.retain(|&finish| parity(finish) == parity(start));
        }
        for weights in &obstacles.pagodas {
            self.work.spend_on(self.jumps.len() + (1 + finishes.len()) * (1 + self.holes), STEP)?;
            let weights = self.weights(weights)?;
            let is_kept = |&[from, over, to]: &[usize; 3]| &weights[from] + &weights[over] >= weights[to];
            require(self.jumps.iter().all(is_kept), "a jump adds weight")?;
            let weight = |pegs: Holes| -> BigInt {
                (0..self.holes).filter(|hole| pegs >> hole & 1 == 1).map(|hole| &weights[hole]).sum()
            };
            let most = weight(start);
            finishes.retain(|&finish| weight(finish) <= most);
        }
        if obstacles.search {
            self.search(start, finishes)
        } else {
            require(finishes.is_empty(), "no obstacle rules out a finish")
        }
    }

    fn weights(&self, weights: &[Decimal]) -> Result<Vec<BigInt>> {
        if weights.len() != self.holes {
            return malformed("a pagoda function needs one weight for each hole");
        }
        let weight = |decimal: &Decimal| {
            PEG_WEIGHT_DIGITS.admit(decimal.as_str().len())?;
            decimal.as_str().parse().or_else(|_| malformed("a weight is not an integer"))
        };
        weights.iter().map(weight).collect()
    }

    /// The finishes have equally many pegs.
    fn search(&self, start: Holes, finishes: HashSet<Holes>) -> Result<()> {
        let forward: Vec<[Holes; 2]> = self.jumps.iter().map(|[a, b, c]| [1 << a | 1 << b, 1 << c]).collect();
        let backward: Vec<_> = forward.iter().map(|&[before, after]| [after, before]).collect();
        let left = finishes.iter().next().map_or(u32::MAX, |finish| finish.count_ones());
        let (mut reached, mut needed) = (HashSet::from([start]), finishes);
        for _ in left..start.count_ones() {
            if reached.len() <= needed.len() {
                reached = self.next(&reached, &forward)?;
            } else {
                needed = self.next(&needed, &backward)?;
            }
        }
        require(reached.is_disjoint(&needed), "there is a solution")
    }

    /// A change gives the pegs of a line before and after.
    fn next(&self, level: &HashSet<Holes>, changes: &[[Holes; 2]]) -> Result<HashSet<Holes>> {
        self.work.spend_on(level.len() * changes.len(), 2)?;
        let mut next = HashSet::new();
        for position in level {
            for [before, after] in changes.iter().filter(|[before, after]| position & (before | after) == *before) {
                self.work.spend(STEP / 2)?;
                next.insert(position ^ before ^ after);
            }
            PEG_LEVEL.admit(next.len())?;
        }
        Ok(next)
    }
}
