//! The moves of a game as an automaton that reads a position and an option side by side. Walking it
//! with one of the two given lists the other, whatever conditions the rules were written with.

use super::Position;
use algebra::exact::budget::{self, Budget};
use algebra::exact::limits::{HEAP_OPTIONS, HEAP_TABLE_MOVES};
use algebra::exact::traits::*;
use algebra::exact::{Natural, Result, undecided};
use check::certificate::automatic::{Automaton, Numeration};
use check::ordered::{Inserted, singleton};
use check::term::Count;
use prove::automaton::Acceptor;
use prove::automaton::PlaceValues;
use prove::automaton::letters;
use std::collections::BTreeSet;

pub(super) struct Moves {
    pub automaton: Automaton,
    pub numeration: Numeration,
    pub heaps: usize,
}

/// A state of the moves and one of the automaton that the option must also satisfy.
pub(super) type Pair = (usize, usize);

/// One step of the product of the two: the option's digits that fit those given, and where they lead.
pub(super) fn steps<'a>(
    moves: &'a Automaton,
    (state, other): Pair,
    given: &[Count],
    filter: Option<&Automaton>,
) -> impl Iterator<Item = (&'a [Count], Pair)> {
    moves.states[state].transitions.iter().filter_map(move |transition| {
        let option = transition.digits.strip_prefix(given)?;
        Some((option, (transition.to.0, filter.map_or(Some(0), |filter| filter.step(other, option))?)))
    })
}

impl Moves {
    pub fn new(automaton: Automaton, numeration: Numeration, heaps: usize) -> Self {
        Self { automaton, numeration, heaps }
    }

    /// Whether some move makes some heap larger: the first digits that differ then favour the option.
    pub fn can_raise_a_heap(&self) -> bool {
        (0..self.heaps).any(|heap| {
            let (mut seen, mut pending) = (singleton::<BTreeSet<_>, _>(0), vec![0]);
            while let Some(state) = pending.pop() {
                for transition in &self.automaton.states[state].transitions {
                    match transition.digits[heap].cmp(&transition.digits[self.heaps + heap]) {
                        // Every state of a minimal automaton leads to acceptance.
                        std::cmp::Ordering::Less => return true,
                        std::cmp::Ordering::Equal => {
                            pending.extend(seen.insert(transition.to.0).then_some(transition.to.0))
                        }
                        std::cmp::Ordering::Greater => {}
                    }
                }
            }
            false
        })
    }

    /// The options of a position of any size that the filter accepts.
    pub fn options(&self, position: &[Natural], filter: Option<&Automaton>) -> Result<Vec<Position>> {
        // An option may be longer than the position. One that is longer by more than the states that
        // padding reaches can be pumped, and if any is, then one is within twice that.
        let (zeros, mut padded) = (vec![Count(0); self.heaps], singleton::<BTreeSet<_>, _>((0, 0)));
        let mut pending = vec![(0, 0)];
        while let Some(pair) = pending.pop() {
            pending.extend(
                steps(&self.automaton, pair, &zeros, filter).map(|(_, next)| next).filter(|next| padded.insert(*next)),
            );
        }
        let slack = padded.len().next_multiple_of(self.numeration.period());
        let length = self.numeration.places_for(position.iter().max().unwrap_or(&Natural::ZERO)).len();
        let places = self.numeration.places(length + 2 * slack);
        let word = letters(position, &places);

        let mut layers = vec![singleton::<BTreeSet<_>, _>((0, 0))];
        for (level, given) in word.iter().enumerate() {
            budget::poll()?;
            layers.push(
                layers[level]
                    .iter()
                    .flat_map(|&pair| steps(&self.automaton, pair, given, filter))
                    .map(|(_, next)| next)
                    .inserted(),
            );
        }
        layers[word.len()].retain(|&(state, other)| {
            self.automaton.states[state].accepts && filter.is_none_or(|f| f.states[other].accepts)
        });
        for (level, given) in word.iter().enumerate().rev() {
            let (done, later) = layers.split_at_mut(level + 1);
            done[level]
                .retain(|&pair| steps(&self.automaton, pair, given, filter).any(|(_, next)| later[0].contains(&next)));
        }

        let mut paths: Vec<(Pair, Position)> =
            layers[0].iter().map(|&pair| (pair, vec![Natural::ZERO; self.heaps])).collect();
        for (level, given) in word.iter().enumerate() {
            budget::poll()?;
            let mut longer = Vec::new();
            for (pair, option) in &paths {
                for (digits, next) in
                    steps(&self.automaton, *pair, given, filter).filter(|(_, next)| layers[level + 1].contains(next))
                {
                    if level < slack && digits != zeros {
                        return undecided("there are infinitely many such moves");
                    }
                    longer.push((
                        next,
                        option
                            .iter()
                            .zip(digits)
                            .map(|(heap, digit)| heap + &places[level] * Natural::from(digit.0))
                            .collect(),
                    ));
                }
            }
            HEAP_OPTIONS.admit(longer.len())?;
            paths = longer;
        }
        Ok(paths.into_iter().map(|(_, option)| option).collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    ToOptions,
    ToPredecessors,
}

/// Lists the neighbours of a cell in a cube of positions. The first heap is the most significant
/// part of a cell's index.
pub(super) struct Walker {
    pub side: usize,
    heaps: usize,
    radix: usize,
    places: Vec<usize>,
    /// For a state and the given side's letter: the other side's letter and the next state.
    transitions: Vec<Vec<Vec<(usize, usize)>>>,
    accepts: Vec<bool>,
    /// What a letter at each place adds to a cell's index.
    offsets: Vec<Vec<usize>>,
    word: Vec<usize>,
    budget: Budget,
}

impl Walker {
    /// The side is the largest weight of a whole word up to `most_side`.
    pub fn new(moves: &Moves, most_side: usize, direction: Direction) -> Self {
        let (heaps, radix) = (moves.heaps, moves.numeration.radix());
        let ((places, side), letters) = (moves.numeration.longest_below(most_side), radix.pow(heaps as u32));
        let code = |digits: &[Count]| digits.iter().fold(0, |code, digit| code * radix + digit.0);
        let mut transitions = vec![vec![Vec::new(); letters]; moves.automaton.states.len()];
        for (state, by_letter) in moves.automaton.states.iter().zip(&mut transitions) {
            for transition in &state.transitions {
                let (from, to) = (code(&transition.digits[..heaps]), code(&transition.digits[heaps..]));
                let (given, other) = if direction == Direction::ToOptions { (from, to) } else { (to, from) };
                by_letter[given].push((other, transition.to.0));
            }
        }
        let cell = |letter: usize| {
            (0..heaps as u32).map(|heap| letter / radix.pow(heap) % radix * side.pow(heap)).sum::<usize>()
        };
        let offsets = places.iter().map(|weight| (0..letters).map(|letter| weight * cell(letter)).collect()).collect();
        let (accepts, word) =
            (moves.automaton.states.iter().map(|state| state.accepts).collect(), vec![0; places.len()]);
        Self { side, heaps, radix, places, transitions, accepts, offsets, word, budget: Budget::new(HEAP_TABLE_MOVES) }
    }

    pub fn cells(&self) -> usize {
        self.side.pow(self.heaps as u32)
    }

    pub fn position(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        (0..self.heaps as u32).rev().map(move |heap| cell / side.pow(heap) % side)
    }

    pub fn each_neighbour(&mut self, cell: usize, visit: &mut impl FnMut(usize)) -> Result<()> {
        self.word.fill(0);
        for mut rest in self.position(cell) {
            for (letter, weight) in self.word.iter_mut().zip(&self.places) {
                (*letter, rest) = (*letter * self.radix + rest / weight, rest % weight);
            }
        }
        let steps = self.walk(0, 0, 0, visit);
        self.budget.spend(steps)
    }

    fn walk(&self, level: usize, state: usize, cell: usize, visit: &mut impl FnMut(usize)) -> u64 {
        let Some(&given) = self.word.get(level) else {
            if self.accepts[state] {
                visit(cell);
            }
            return 1;
        };
        let steps = self.transitions[state][given].iter();
        1 + steps
            .map(|&(letter, next)| self.walk(level + 1, next, cell + self.offsets[level][letter], visit))
            .sum::<u64>()
    }
}
