//! The moves on a board or a graph, whose state is one byte for each cell, vertex or edge.

use crate::certificate::encoding::{Board, Colouring, Drawing, Edge, Rewrite};
use crate::certificate::strategy::Side;
use crate::limits::{CELLS, MEMORY, STEP, Work};
use crate::ordered::singleton;
use crate::rejection::{Result, malformed};
use std::collections::BTreeSet;

const ANY: u8 = b'?';

/// A rewrite in one orientation. Each cell holds what it needs and what it becomes.
type Pattern = Vec<Vec<[u8; 2]>>;

pub(super) enum Rules<'a> {
    Board {
        width: usize,
        patterns: [BTreeSet<Pattern>; 2],
    },
    /// A vertex is 0 without a colour, 1 for Left and 2 for Right.
    Colouring(&'a Colouring),
    /// An edge is 1 while it stands.
    Hackenbush(&'a Drawing),
}

fn orientations(rewrite: &Rewrite, work: &Work) -> Result<Vec<Pattern>> {
    let (from, to, width) = (rewrite.from.cells(), rewrite.to.cells(), rewrite.from.width());
    if from.len() != to.len() || width != rewrite.to.width() {
        return malformed("a pattern and its replacement differ in shape");
    }
    work.keep(32 * from.len() as u64)?;
    let cells: Vec<_> = from.into_iter().zip(to).map(<[u8; 2]>::from).collect();
    let mut all: Vec<Pattern> = vec![cells.chunks(width).map(Vec::from).collect()];
    // Turning over and transposing in turn reaches all eight.
    while rewrite.turned && all.len() < 8 {
        let last = &all[all.len() - 1];
        let transposed = (0..last[0].len()).map(|column| last.iter().map(|row| row[column]).collect());
        all.push(if all.len() % 2 == 1 { last.iter().rev().cloned().collect() } else { transposed.collect() });
    }
    Ok(all)
}

fn colour(side: Side) -> u8 {
    1 + side as u8
}

/// The standing edges that have a path to the ground.
fn grounded(edges: &[Edge], standing: &[u8], work: &Work) -> Result<Vec<u8>> {
    let (mut reached, mut kept, mut has_grown) = (singleton::<BTreeSet<_>, _>(0), vec![0; edges.len()], true);
    while std::mem::take(&mut has_grown) {
        work.spend_on(edges.len(), STEP / 4)?;
        for (place, edge) in edges.iter().enumerate() {
            if standing[place] > kept[place] && edge.ends.iter().any(|end| reached.contains(&end.0)) {
                reached.extend(edge.ends.map(|end| end.0));
                (kept[place], has_grown) = (1, true);
            }
        }
    }
    Ok(kept)
}

impl<'a> Rules<'a> {
    pub fn board(board: &Board, work: &Work) -> Result<(Self, Vec<u8>)> {
        let mut patterns = [BTreeSet::new(), BTreeSet::new()];
        for (patterns, moves) in patterns.iter_mut().zip(&board.moves) {
            moves.iter().try_for_each(|rewrite| orientations(rewrite, work).map(|all| patterns.extend(all)))?;
        }
        let cells = board.cells.cells();
        CELLS.admit(cells.len()).map(|_| (Self::Board { width: board.cells.width(), patterns }, cells))
    }

    pub fn colouring(colouring: &'a Colouring) -> Result<(Self, Vec<u8>)> {
        let vertices = 1..=CELLS.admit(colouring.colours.len())?;
        if !colouring.edges.iter().flatten().all(|end| vertices.contains(&end.0)) {
            return malformed("an edge ends in a vertex that is not there");
        }
        Ok((Self::Colouring(colouring), colouring.colours.iter().map(|side| side.map_or(0, colour)).collect()))
    }

    pub fn hackenbush(drawing: &'a Drawing, work: &Work) -> Result<(Self, Vec<u8>)> {
        let standing = vec![1; CELLS.admit(drawing.edges.len())?];
        if grounded(&drawing.edges, &standing, work)? != standing {
            return malformed("an edge has no path to the ground");
        }
        Ok((Self::Hackenbush(drawing), standing))
    }

    pub fn options(&self, cells: &[u8], side: Side, work: &Work) -> Result<Vec<Vec<u8>>> {
        let mut options = Vec::new();
        let changed = |place: usize, to: u8| [&cells[..place], &[to], &cells[place + 1..]].concat();
        match self {
            Self::Board { width, patterns } => {
                for pattern in &patterns[side as usize] {
                    let (rows, columns) = (pattern.len(), pattern[0].len());
                    work.spend_on(cells.len(), 2 + (rows * columns) as u64 / 2)?;
                    let fits = |corner: &usize| {
                        corner % width + columns <= *width && corner + (rows - 1) * width < cells.len()
                    };
                    for corner in (0..cells.len()).filter(fits) {
                        let covered =
                            || (corner..).step_by(*width).zip(pattern).flat_map(|(start, row)| (start..).zip(row));
                        if covered().all(|(place, &[from, _])| from == ANY || from == cells[place]) {
                            let mut option = cells.to_vec();
                            covered()
                                .filter(|(_, [_, to])| *to != ANY)
                                .for_each(|(place, &[_, to])| option[place] = to);
                            options.push(option);
                            MEMORY.admit(options.len() * (cells.len() / 8 + 16))?;
                        }
                    }
                }
            }
            Self::Colouring(Colouring { edges, avoided, .. }) => {
                work.spend_on(edges.len() + cells.len(), 8)?;
                let mut is_open: Vec<_> = cells.iter().map(|&cell| cell == 0).collect();
                for [a, b] in edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                    is_open[a.0 - 1] &= cells[b.0 - 1] != colour(avoided.by(side));
                }
                options.extend(
                    (0..cells.len()).filter(|&vertex| is_open[vertex]).map(|vertex| changed(vertex, colour(side))),
                );
            }
            Self::Hackenbush(Drawing { edges, childish }) => {
                work.spend_on(edges.len(), 4)?;
                for place in
                    (0..edges.len()).filter(|&place| cells[place] == 1 && edges[place].owner != Some(side.other()))
                {
                    let cut = changed(place, 0);
                    options.extend(Some(grounded(edges, &cut, work)?).filter(|left| !childish || *left == cut));
                }
            }
        }
        Ok(options)
    }
}
