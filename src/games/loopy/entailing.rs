//! Impartial games in which a move may oblige the opponent to answer in the same part.
//!
//! A move is described by the Nim heaps beside which it wins. Moving to a position and entailing the answer
//! wins beside the heaps that none of its own moves does. Moving there freely wins only beside the least
//! of these, its Grundy value. With no such heap the position is *loony*, and with all it is *sunny*.

use algebra::exact::Result;
use algebra::exact::budget::poll;
use algebra::exact::limits::ENTAILED_HEAPS;
use check::ordered::Inserted;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// A set of heap sizes that is finite, or lacks only finitely many.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Heaps {
    pub listed: BTreeSet<usize>,
    pub is_complement: bool,
}

impl Heaps {
    pub fn contains(&self, heap: usize) -> bool {
        self.listed.contains(&heap) != self.is_complement
    }

    /// The Grundy value, or `None` if it is loony.
    pub fn least(&self) -> Option<usize> {
        if self.is_complement { (0..).find(|&heap| self.contains(heap)) } else { self.listed.first().copied() }
    }

    /// What is left of it beside a further heap.
    pub fn shifted(&self, heap: usize) -> Self {
        Self { listed: self.listed.iter().map(|own| own ^ heap).inserted(), ..*self }
    }

    pub fn only(heaps: impl IntoIterator<Item = usize>) -> Self {
        Self { listed: heaps.into_iter().inserted(), is_complement: false }
    }

    /// The heaps beside which none of these moves wins.
    pub fn unanswered(moves: &[Self]) -> Self {
        let is_complement = moves.iter().all(|heaps| !heaps.is_complement);
        let mentioned = moves.iter().flat_map(|heaps| &heaps.listed).copied();
        Self {
            listed: mentioned
                .filter(|&heap| is_complement || !moves.iter().any(|heaps| heaps.contains(heap)))
                .inserted(),
            is_complement,
        }
    }
}

impl Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.is_complement, self.listed.is_empty()) {
            (false, true) => f.write_str("loony"),
            (true, true) => f.write_str("sunny"),
            (is_complement, _) => write!(
                f,
                "{}{{{}}}",
                if is_complement { "all but " } else { "" },
                check::term::joined(&self.listed, ", ")
            ),
        }
    }
}

/// Top Entails: split a stack in two, or take its top coin and entail. The values of the stacks from 1.
pub fn top_entails(last: usize) -> Result<Vec<Option<usize>>> {
    let (mut values, mut below) = (Vec::<Option<usize>>::new(), Heaps::unanswered(&[]));
    for _ in 0..ENTAILED_HEAPS.admit(last)? {
        poll()?;
        let mut is_reached = vec![false; (2 * values.len() + 2).next_power_of_two()];
        let splits = values.iter().zip(values.iter().rev()).take(values.len().div_ceil(2));
        splits.filter_map(|(a, b)| Some((*a)? ^ (*b)?)).for_each(|sum| is_reached[sum] = true);
        below = Heaps::unanswered(&[below, Heaps::only((0..is_reached.len()).filter(|&sum| is_reached[sum]))]);
        values.push(below.least());
    }
    Ok(values)
}
