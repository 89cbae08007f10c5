//! Filling a region with pieces, as an exact cover of its cells.
//!
//! Congruent pieces are one kind and are not told apart, so a packing is a partition of the region. A
//! symmetry is an isometry of the region that maps the collection of pieces to itself: a mirror counts
//! for Soma, where it exchanges the two twisted pieces.
//!
//! If some kind is used exactly once, the symmetries that fix the kind can move that piece to the least
//! place in its orbit, so only such places are tried. Any packings that are still equivalent have the same
//! least image, and only the first of them is kept.

use super::exact_cover::{Demand, ExactCover};
use super::shape::{Cell, Isometry, Motions, Shape};
use algebra::exact::Result;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{COVER_ENTRIES, COVER_STEPS, SOLUTION_ENTRIES};
use algebra::exact::sorting::{Arrange, Arranged};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// Which of the pieces a packing uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    EachOnce,
    EachAtMostOnce,
    Unlimited,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    All,
    UpToSymmetry,
}

pub struct Puzzle {
    pub region: Shape,
    pub pieces: Vec<Shape>,
    pub motions: Motions,
    pub supply: Supply,
}

/// For each cell of the region, in order, the number from 1 of the piece on it. With an unlimited supply,
/// copy c from 0 of piece p out of n has the number p + cn.
pub type Packing = Vec<usize>;

struct Kind {
    shape: Shape,
    /// The places of its pieces in the puzzle's list.
    pieces: Vec<usize>,
}

struct Symmetry {
    cells: Vec<usize>,
    kinds: Vec<usize>,
}

impl Puzzle {
    /// Stops when it has `most` packings, which is at least 1.
    pub fn packings(&self, counting: Counting, most: usize) -> Result<Vec<Packing>> {
        let size = self.region.cells().len();
        let volume: usize = self.pieces.iter().map(|piece| piece.cells().len()).sum();
        if self.supply == Supply::EachOnce && volume != size {
            return Ok(Vec::new());
        }
        COVER_ENTRIES.admit(volume * 48)?;
        let kinds = self.kinds();
        let symmetries = if counting == Counting::All { Vec::new() } else { self.symmetries(&kinds) };
        let mut places = self.places(&kinds)?;
        let demands = kinds.iter().map(|kind| self.demand(kind)).collect_vec();
        let singles = (0..kinds.len()).filter(|&kind| demands[kind] == Demand::Once);
        if let Some(pivot) = singles.min_by_key(|&kind| places[kind].len()) {
            let stabiliser = symmetries.iter().filter(|symmetry| symmetry.kinds[pivot] == pivot).collect_vec();
            places[pivot].retain(|place| {
                stabiliser
                    .iter()
                    .all(|symmetry| place.iter().map(|&cell| symmetry.cells[cell]).arranged().ge(place.iter().copied()))
            });
        }

        let options =
            (0..kinds.len()).flat_map(|kind| places[kind].iter().map(move |place| (kind, place))).collect_vec();
        let mut cover = ExactCover::new(&[vec![Demand::Once; size], demands].concat());
        for &(kind, place) in &options {
            cover.add_option(&[&place[..], &[size + kind]].concat())?;
        }
        let (mut seen, mut packings) = (FxHashSet::default(), Vec::new());
        cover.search(|chosen| {
            let (mut packing, mut used) = (vec![0; size], vec![0; kinds.len()]);
            for (kind, place) in chosen.iter().arranged().map(|&option| options[option]) {
                let (pieces, copy) = (&kinds[kind].pieces, used[kind]);
                let number = 1 + pieces[copy % pieces.len()] + copy / pieces.len() * self.pieces.len();
                place.iter().for_each(|&cell| packing[cell] = number);
                used[kind] += 1;
            }
            let least_image = symmetries.iter().map(|symmetry| partition(&packing, &symmetry.cells)).min();
            if least_image.is_none_or(|image| seen.insert(image)) {
                SOLUTION_ENTRIES.admit((packings.len() + 1) * self.region.sides().iter().product::<usize>())?;
                packings.push(packing);
            }
            Ok(if packings.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        packings.arrange();
        Ok(packings)
    }

    /// In the order of their shapes.
    fn kinds(&self) -> Vec<Kind> {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            kinds.entry(piece.canonical(self.motions)).or_default().push(number);
        }
        kinds.into_iter().map(|(shape, pieces)| Kind { shape, pieces }).collect()
    }

    /// When the volumes agree, a full region that has no piece too often has each exactly once.
    fn demand(&self, kind: &Kind) -> Demand {
        match (self.supply, kind.pieces.len()) {
            (Supply::EachOnce, 1) => Demand::Once,
            (Supply::Unlimited, _) => Demand::AtMost(u32::MAX),
            (_, copies) => Demand::AtMost(copies as u32),
        }
    }

    fn symmetries(&self, kinds: &[Kind]) -> Vec<Symmetry> {
        let image_of = |kind: &Kind, isometry| {
            let shape = kind.shape.image(isometry).canonical(self.motions);
            let image = kinds.binary_search_by(|other| other.shape.cmp(&shape)).ok()?;
            (self.demand(&kinds[image]) == self.demand(kind)).then_some(image)
        };
        let symmetry = |isometry| {
            let cells = self.region.symmetry(isometry)?;
            Some(Symmetry { cells, kinds: kinds.iter().map(|kind| image_of(kind, isometry)).collect::<Option<_>>()? })
        };
        let keeps_motions = |isometry: &Isometry| matches!(self.motions, Motions::Rotations) || isometry.keeps_layers();
        let symmetries = Isometry::all().filter(keeps_motions).filter_map(symmetry);
        symmetries.unique_by(|symmetry| (symmetry.cells.clone(), symmetry.kinds.clone())).collect()
    }

    /// For each kind, the increasing lists of the region's cells that it can lie on.
    fn places(&self, kinds: &[Kind]) -> Result<Vec<Vec<Vec<usize>>>> {
        let (mut budget, mut entries, mut places) = (Budget::new(COVER_STEPS), 0, vec![Vec::new(); kinds.len()]);
        for (kind, places) in kinds.iter().zip(&mut places) {
            for shape in kind.shape.orientations(self.motions) {
                let cells = shape.cells();
                for anchor in self.region.cells() {
                    budget.spend(cells.len() as u64)?;
                    let shifted = |cell: &Cell| [0, 1, 2].map(|axis| cell[axis] - cells[0][axis] + anchor[axis]);
                    if let Some(place) = cells.iter().map(|cell| self.region.place_of(shifted(cell))).collect() {
                        entries = COVER_ENTRIES.admit(entries + cells.len())?;
                        places.push(place);
                    }
                }
            }
        }
        Ok(places)
    }
}

/// The packing as read in the given order of the cells, with the pieces renumbered as they appear.
fn partition(packing: &[usize], order: &[usize]) -> Vec<u32> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let renumbered = |&cell: &usize| {
        let next = numbers.len() as u32;
        *numbers.entry(packing[cell]).or_insert(next)
    };
    order.iter().map(renumbered).collect()
}
