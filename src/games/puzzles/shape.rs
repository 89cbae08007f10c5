//! Sets of unit cubes up to translation, and the 48 isometries of the cubic lattice that fix a point.
//!
//! A shape is kept sorted, with each least coordinate 0. A flat one lies in layer 0, and a rotation of
//! space may turn it over, so the rotations give the free polyominoes as well as the polycubes.

use algebra::exact::budget;
use algebra::exact::limits::{POLYCUBE_CELLS, POLYOMINO_CELLS, SHAPE_BOX};
use algebra::exact::sorting::Arrange;
use algebra::exact::{Result, invalid};
use check::ordered::singleton;
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;

/// A layer, a row and a column.
pub type Cell = [i32; 3];

#[derive(Clone, Copy)]
pub struct Isometry {
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Isometry {
    pub fn all() -> impl Iterator<Item = Self> {
        let axes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        iproduct!(axes, [1, -1], [1, -1], [1, -1]).map(|(axes, a, b, c)| Self { axes, signs: [a, b, c] })
    }

    pub fn apply(self, cell: Cell) -> Cell {
        [0, 1, 2].map(|axis| self.signs[axis] * cell[self.axes[axis]])
    }

    /// Whether it maps layers to layers.
    pub fn keeps_layers(self) -> bool {
        self.axes[0] == 0
    }

    fn is_rotation(self) -> bool {
        let is_even = self.axes[1] == (self.axes[0] + 1) % 3;
        is_even == (self.signs.iter().product::<i32>() == 1)
    }
}

/// How a piece may be moved, beside being shifted.
#[derive(Clone, Copy)]
pub enum Motions {
    /// By any rotation of space.
    Rotations,
    /// By the rotations that keep its top on top.
    FaceUp,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape(Vec<Cell>);

impl Shape {
    pub fn new(cells: &[[i64; 3]]) -> Result<Self> {
        let Some(first) = cells.first() else { return invalid("a shape needs at least one cell") };
        let near = |cell: &[i64; 3]| {
            for axis in 0..3 {
                SHAPE_BOX.admit(cell[axis].abs_diff(first[axis]))?;
            }
            Ok([0, 1, 2].map(|axis| (cell[axis] - first[axis]) as i32))
        };
        let shape = Self::shifted(cells.iter().map(near).collect::<Result<_>>()?);
        SHAPE_BOX.admit(shape.sides().iter().product::<usize>())?;
        if shape.0.windows(2).any(|pair| pair[0] == pair[1]) {
            return invalid("a shape lists a cell twice");
        }
        Ok(shape)
    }

    pub fn cuboid(sides: [usize; 3]) -> Result<Self> {
        SHAPE_BOX.admit(sides.iter().fold(1usize, |volume, &side| volume.saturating_mul(side)))?;
        let [a, b, c] = sides.map(|side| 0..side as i64);
        Self::new(&iproduct!(a, b, c).map(<[i64; 3]>::from).collect_vec())
    }

    /// `#` is a cell and `.` a gap; `/` or a newline ends a row, and `|` a layer.
    pub fn from_picture(picture: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for (layer, rows) in (0..).zip(picture.split('|')) {
            for (row, marks) in (0..).zip(rows.split(['/', '\n'])) {
                for (column, mark) in (0..).zip(marks.chars()) {
                    match mark {
                        '#' => cells.push([layer, row, column]),
                        '.' => {}
                        _ => return invalid(format!("row {} of the shape has {mark:?}, not `#` or `.`", row + 1)),
                    }
                }
            }
        }
        Self::new(&cells)
    }

    fn shifted(mut cells: Vec<Cell>) -> Self {
        let least = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        for cell in &mut cells {
            *cell = [0, 1, 2].map(|axis| cell[axis] - least[axis]);
        }
        cells.arrange();
        Self(cells)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The sides of the least box that holds it.
    pub fn sides(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.0.iter().map(|cell| cell[axis] as usize + 1).max().unwrap_or(0))
    }

    pub fn place_of(&self, cell: Cell) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    pub fn image(&self, isometry: Isometry) -> Self {
        Self::shifted(self.0.iter().map(|&cell| isometry.apply(cell)).collect())
    }

    /// Where each cell goes, if the isometry and a shift map the shape to itself.
    pub fn symmetry(&self, isometry: Isometry) -> Option<Vec<usize>> {
        let images = self.0.iter().map(|&cell| isometry.apply(cell)).collect_vec();
        let least = images.iter().min()?;
        let place = |image: &Cell| self.place_of([0, 1, 2].map(|axis| image[axis] - least[axis] + self.0[0][axis]));
        images.iter().map(place).collect()
    }

    /// Its different positions, in order. The first stands for them all, and is in layer 0 if any is.
    pub fn orientations(&self, motions: Motions) -> Vec<Self> {
        let is_allowed = |isometry: &Isometry| match motions {
            Motions::Rotations => isometry.is_rotation(),
            Motions::FaceUp => isometry.is_rotation() && isometry.keeps_layers() && isometry.signs[0] == 1,
        };
        let mut images = Isometry::all().filter(is_allowed).map(|isometry| self.image(isometry)).collect_vec();
        images.arrange_by_key(|image| (image.sides(), image.clone()));
        images.dedup();
        images
    }

    pub fn canonical(&self, motions: Motions) -> Self {
        self.orientations(motions).swap_remove(0)
    }
}

pub fn polyominoes(size: usize, motions: Motions) -> Result<BTreeSet<Shape>> {
    animals(POLYOMINO_CELLS.admit(size)?, &[1, 2], motions)
}

pub fn polycubes(size: usize) -> Result<BTreeSet<Shape>> {
    animals(POLYCUBE_CELLS.admit(size)?, &[0, 1, 2], Motions::Rotations)
}

/// The connected shapes of a positive size. Each is a smaller one with a cell added along one of the axes.
fn animals(size: usize, axes: &[usize], motions: Motions) -> Result<BTreeSet<Shape>> {
    let mut shapes = singleton::<BTreeSet<_>, _>(Shape(vec![[0; 3]]));
    for _ in 1..size {
        let mut grown = BTreeSet::new();
        for shape in &shapes {
            budget::poll()?;
            for (&(mut cell), &axis, step) in iproduct!(&shape.0, axes, [1, -1]) {
                cell[axis] += step;
                if shape.place_of(cell).is_none() {
                    grown.insert(Shape::shifted([&shape.0[..], &[cell]].concat()));
                }
            }
        }
        shapes = grown.iter().map(|shape| budget::poll().map(|()| shape.canonical(motions))).collect::<Result<_>>()?;
    }
    Ok(shapes)
}
