//! Boards and problems of peg solitaire.
//!
//! A board is a finite set of points of the integer lattice. A peg jumps along one of the board's directions, over
//! a neighbouring peg, which is removed, into an empty hole. Holes are numbered in reading order, and a position
//! is the set of the numbers of its pegs.

use algebra::exact::Result;
use algebra::exact::bit_set::members;
use algebra::exact::limits::PEG_HOLES;
use algebra::exact::sorting::Arrange;

/// A row and a column, from 1.
pub type Point = [i32; 2];

/// A set of holes, one bit each.
pub type Holes = u128;

#[derive(Clone, Copy)]
pub struct Jump {
    /// From, over and to.
    pub holes: [usize; 3],
    /// The three holes, all of which change.
    pub line: Holes,
    /// The two that have pegs before it.
    pub pegs: Holes,
}

/// Whether jumps are made or taken back.
#[derive(Clone, Copy)]
pub enum Time {
    Forward,
    Backward,
}

impl Time {
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

pub struct Board {
    /// Sorted.
    pub points: Vec<Point>,
    pub jumps: Vec<Jump>,
    /// For each hole.
    pub neighbours: Vec<Holes>,
}

impl Board {
    /// The points are sorted, and each direction stands for its opposite too.
    pub fn new(points: Vec<Point>, directions: &[Point]) -> Result<Self> {
        let neighbours = vec![0; PEG_HOLES.admit(points.len())?];
        let mut board = Self { points, jumps: Vec::new(), neighbours };
        for from in 0..board.points.len() {
            let [row, column] = board.points[from];
            for [down, right] in directions.iter().flat_map(|&[down, right]| [[down, right], [-down, -right]]) {
                let [over, to] = [1, 2].map(|steps| board.hole([row + steps * down, column + steps * right]));
                board.neighbours[from] |= over.map_or(0, |over| 1 << over);
                if let (Some(over), Some(to)) = (over, to) {
                    let pegs = 1 << from | 1 << over;
                    board.jumps.push(Jump { holes: [from, over, to], line: pegs | 1 << to, pegs });
                }
            }
        }
        Ok(board)
    }

    pub fn hole(&self, point: Point) -> Option<usize> {
        self.points.binary_search(&point).ok()
    }

    pub fn full(&self) -> Holes {
        (0..self.points.len()).map(|hole| 1 << hole).sum()
    }

    /// The numbers of the jumps that can be made, or taken back.
    pub fn moves(&self, position: Holes, time: Time) -> impl Iterator<Item = usize> {
        // To take a jump back is to make it with pegs and gaps exchanged.
        let seen = if let Time::Forward = time { position } else { !position };
        self.jumps.iter().enumerate().filter(move |(_, jump)| seen & jump.line == jump.pegs).map(|(number, _)| number)
    }

    pub fn options(&self, position: Holes, time: Time) -> impl Iterator<Item = Holes> {
        self.moves(position, time).map(move |jump| position ^ self.jumps[jump].line)
    }

    /// The hole left and the hole reached by each jump in a sequence of positions.
    pub fn jumps_along(&self, positions: &[Holes]) -> Vec<[Point; 2]> {
        let between = |pair: &[Holes]| {
            let mut jumps = self.moves(pair[0], Time::Forward).map(|jump| self.jumps[jump]);
            let jump = jumps.find(|jump| jump.line == pair[0] ^ pair[1]).expect("the positions are a jump apart");
            [self.points[jump.holes[0]], self.points[jump.holes[2]]]
        };
        positions.windows(2).map(between).collect()
    }

    /// The permutations of the holes that come from symmetries of the lattice and take jumps to jumps.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let corner = |points: &[Point]| [0, 1].map(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0));
        let permutation = |[a, b, c, d]: [i32; 4]| {
            let images: Vec<_> = self.points.iter().map(|&[x, y]| [a * x + b * y, c * x + d * y]).collect();
            let ([x0, y0], [x1, y1]) = (corner(&self.points), corner(&images));
            images.iter().map(|[x, y]| self.hole([x - x1 + x0, y - y1 + y0])).collect::<Option<Vec<_>>>()
        };
        let keeps_jumps = |map: &Vec<usize>| {
            self.jumps.iter().all(|jump| self.jumps.iter().any(|other| other.holes == jump.holes.map(|hole| map[hole])))
        };
        let matrices = (0..81).map(|code| [1, 3, 9, 27].map(|place| code / place % 3 - 1));
        let invertible = matrices.filter(|[a, b, c, d]: &[i32; 4]| (a * d - b * c).abs() == 1);
        let mut found: Vec<_> = invertible.filter_map(permutation).filter(keeps_jumps).collect();
        found.arrange();
        found.dedup();
        // On a degenerate board, such as a single line, these need not be closed under composition.
        let composes = |f: &Vec<usize>, g: &Vec<usize>| found.contains(&f.iter().map(|&hole| g[hole]).collect());
        let is_group = found.iter().all(|f| found.iter().all(|g| composes(f, g)));
        if is_group { found } else { vec![(0..self.points.len()).collect()] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Exactly(Holes),
    OnePeg,
}

pub struct Problem {
    pub board: Board,
    pub start: Holes,
    pub finish: Finish,
}

impl Problem {
    /// The positions that count as the finish. They have equally many pegs.
    pub fn targets(&self) -> Vec<Holes> {
        match self.finish {
            Finish::Exactly(pegs) => vec![pegs],
            Finish::OnePeg => members(self.board.full()).map(|hole| 1 << hole).collect(),
        }
    }

    /// The jumps in any solution, or `None` if there are too few pegs.
    pub fn length(&self) -> Option<u32> {
        let left = if let Finish::Exactly(pegs) = self.finish { pegs.count_ones() } else { 1 };
        self.start.count_ones().checked_sub(left)
    }
}
