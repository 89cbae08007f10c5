//! Smith's Grundy values for impartial games with cycles.
//!
//! A position has the value m if it has options of all smaller values and none of m, and from each
//! option without a smaller value a move leads back to an m. The others have no finite value, and are told
//! apart only by the finite values of their options.

use crate::impartial::graph::Graph;
use algebra::exact::{Natural, Result, budget};
use check::ordered::Inserted;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Smith {
    Finite(Natural),
    Infinite(BTreeSet<Natural>),
}

impl Smith {
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Finite(heap), Self::Infinite(exits)) | (Self::Infinite(exits), Self::Finite(heap)) => {
                Self::Infinite(exits.iter().map(|exit| exit ^ heap).inserted())
            }
            _ => Self::Infinite(BTreeSet::new()),
        }
    }

    /// Whether the player to move wins, unless it is a draw.
    pub fn wins(&self) -> Option<bool> {
        match self {
            Self::Finite(value) => Some(*value != 0),
            Self::Infinite(exits) => exits.first().is_some_and(|least| *least == 0).then_some(true),
        }
    }
}

impl Display for Smith {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Finite(value) => value.fmt(f),
            Self::Infinite(exits) => write!(f, "infinite({})", check::term::joined(exits, ", ")),
        }
    }
}

/// One pass over the edges for each value (Fraenkel and Yesha).
pub fn values(graph: &Graph) -> Result<Vec<Smith>> {
    let (parents, count) = (graph.reversed(), graph.vertices().len());
    let (mut finite, mut is_candidate) = (vec![None::<u32>; count], vec![true; count]);
    for value in 0.. {
        let open =
            |vertex| graph.successors(vertex).iter().filter(|&&option| finite[option as usize].is_none()).count();
        let mut unanswered: Vec<_> = graph.vertices().map(open).collect();
        let mut ready: Vec<_> = graph
            .vertices()
            .filter(|&vertex| is_candidate[vertex as usize] && unanswered[vertex as usize] == 0)
            .collect();
        let mut reaches = vec![false; count];
        if ready.is_empty() {
            break;
        }
        while let Some(vertex) = ready.pop() {
            budget::poll()?;
            finite[vertex as usize] = Some(value);
            for &parent in parents.successors(vertex) {
                if !std::mem::replace(&mut reaches[parent as usize], true) && finite[parent as usize].is_none() {
                    for &earlier in parents.successors(parent) {
                        unanswered[earlier as usize] -= 1;
                        ready.extend(
                            (unanswered[earlier as usize] == 0 && is_candidate[earlier as usize]).then_some(earlier),
                        );
                    }
                }
            }
        }
        is_candidate.iter_mut().zip(reaches).for_each(|(is_candidate, reaches)| *is_candidate &= reaches);
    }
    let exits = |vertex| {
        graph.successors(vertex).iter().filter_map(|&option| finite[option as usize]).map(Natural::from).inserted()
    };
    Ok(graph
        .vertices()
        .map(|vertex| {
            finite[vertex as usize].map_or_else(|| Smith::Infinite(exits(vertex)), |value| Smith::Finite(value.into()))
        })
        .collect())
}
