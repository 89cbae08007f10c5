//! Hackenbush: a move cuts an edge of one's own or a green one, and what loses its path to the ground falls.
//!
//! By the colon principle, a picture that stands on one edge is worth the ordinal sum of that edge and
//! the rest. By the fusion principle, the cycles of a green picture may be shrunk to loops.

use crate::connectivity::representatives;
use crate::partizan::position::{self, Named, Position};
use crate::partizan::ruleset::{Part, Ruleset, Values};
use crate::partizan::{Game, Side};
use algebra::exact::limits::HACKENBUSH_EDGES;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result, invalid};
use check::certificate::encoding::{Drawing, Edge};
use check::certificate::strategy::Form;
use check::term::Count;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

const GROUND: Count = Count(0);

pub struct Hackenbush {
    /// No move may make anything fall.
    pub is_childish: bool,
}

impl Hackenbush {
    pub fn start(self, edges: Vec<Edge>) -> Result<Rc<dyn Position>> {
        HACKENBUSH_EDGES.admit(edges.len())?;
        let standing = grounded(edges.clone());
        match edges.iter().find(|edge| !standing.contains(edge)) {
            Some(edge) => invalid(format!("the edge {edge} has no path to the ground, which is the vertex 0")),
            None => Ok(position::start(self, edges)),
        }
    }
}

/// For each edge a label, the same for two that are joined by a path. A path may pass the ground if asked.
fn components(edges: &[Edge], through_ground: bool) -> Vec<usize> {
    let mut first_at = FxHashMap::default();
    let ends = edges.iter().enumerate().flat_map(|(place, edge)| edge.ends.map(|end| (place, end)));
    let passable = ends.filter(|&(_, end)| through_ground || end != GROUND);
    representatives(edges.len(), passable.map(|(place, end)| [place, *first_at.entry(end).or_insert(place)]))
}

pub(super) fn grounded(edges: Vec<Edge>) -> Vec<Edge> {
    let labels = components(&edges, true);
    let ground = edges.iter().position(|edge| edge.ends.contains(&GROUND)).map(|place| labels[place]);
    edges.into_iter().zip(labels).filter(|(_, label)| Some(*label) == ground).map(|(edge, _)| edge).collect()
}

fn without(edges: &[Edge], place: usize) -> Vec<Edge> {
    [&edges[..place], &edges[place + 1..]].concat()
}

/// With the edge taken out and its two ends made one. The ground keeps its name.
fn contracted(edges: &[Edge], place: usize) -> Vec<Edge> {
    let [a, b] = edges[place].ends;
    let moved = |edge: Edge| Edge { ends: edge.ends.map(|end| if end == a.max(b) { a.min(b) } else { end }), ..edge };
    without(edges, place).into_iter().map(moved).collect()
}

/// The vertices get their numbers in the order in which they appear.
fn renumbered(edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
    let mut numbers = FxHashMap::from_iter([(GROUND, GROUND)]);
    let mut number = |end: Count| {
        let next = Count(numbers.len());
        *numbers.entry(end).or_insert(next)
    };
    edges.map(|edge| Edge { ends: edge.ends.map(&mut number), ..edge }).collect()
}

impl Ruleset for Hackenbush {
    type Position = Vec<Edge>;
    type Error = Error;

    fn options(&self, edges: &Vec<Edge>, side: Side) -> Result<Vec<Vec<Edge>>> {
        let cuts = edges
            .iter()
            .positions(|edge| edge.owner != Some(side.other()))
            .map(|place| grounded(without(edges, place)));
        Ok(cuts.filter(|rest| !self.is_childish || rest.len() + 1 == edges.len()).collect())
    }

    fn describe(&self, edges: &Vec<Edge>) -> String {
        let is_stalk = edges.iter().enumerate().all(|(height, edge)| edge.ends == [height, height + 1].map(Count));
        let letters = edges.iter().map(|edge| edge.owner.map_or('e', |side| ['l', 'r'][side as usize]));
        let picture =
            if is_stalk { format!("\"{}\"", letters.format("")) } else { format!("[{}]", edges.iter().join(", ")) };
        format!("hackenbush({picture}{})", if self.is_childish { ", childish = true" } else { "" })
    }

    fn parts(&self, edges: &Vec<Edge>, parts: &mut Vec<Part<Vec<Edge>>>) {
        let labelled = components(edges, false).into_iter().zip(edges).arranged_by_key(|(label, _)| *label);
        for (_, part) in &labelled.chunk_by(|(label, _)| *label) {
            parts.push(Part::of(renumbered(part.map(|(_, edge)| *edge))));
        }
    }

    fn shortcut(&self, edges: &Vec<Edge>, values: Values<Self>) -> Result<Option<Game>> {
        let feet = edges.iter().positions(|edge| edge.ends.contains(&GROUND)).collect_vec();
        match feet[..] {
            _ if self.is_childish => Ok(None),
            [trunk] => {
                let base = edges[trunk].owner.map_or_else(|| Game::nimber(1_u8), |side| Game::number(side.sign()))?;
                base.ordinal_sum(values(&contracted(edges, trunk))?).map(Some)
            }
            // A part with two feet has a cycle through both. Fusing the ends of one makes it a loop, worth a star.
            [foot, ..] if edges.iter().all(|edge| edge.owner.is_none()) => {
                values(&contracted(edges, foot))?.plus(Game::nimber(1_u8)?).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn words(&self, edges: &Vec<Edge>) -> u64 {
        4 + 3 * edges.len() as u64
    }
}

impl Named for Hackenbush {
    fn encoded(&self, edges: &Vec<Edge>) -> Option<Form> {
        Some(Form::Hackenbush(Drawing { edges: edges.clone(), childish: self.is_childish }))
    }

    fn decoded(&self, start: &Vec<Edge>, cells: &[u8]) -> Vec<Edge> {
        start.iter().zip(cells).filter(|(_, stands)| **stands == 1).map(|(edge, _)| *edge).collect()
    }
}
