//! Relations as minimal deterministic automata, and the operations of logic on them.
//!
//! Each variable has a track: a fixed field of bits in a letter. A relation accepts only valid words
//! on its own tracks, with any amount of padding, and ignores all other tracks.

use super::numeration::System;
use crate::limits::{STEP, TRANSITIONS, Work};
use crate::rejection::Result;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::rc::Rc;

/// One digit on each track, or a mask of whole tracks.
pub(super) type Letter = u128;

/// The work charged for a transition.
const TRANSITION: u64 = 100;

/// The states in all subsets so far, from which on it pays to thin them out.
const CROWDED: usize = 2000;

/// What an automaton says of a word: a truth value, or a number if it has one. The default is the least, and rejects.
pub(super) trait Output: Copy + Ord + Hash + Default {}

impl Output for bool {}
impl Output for Option<u32> {}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Node<O = bool> {
    pub accepts: O,
    /// By increasing letter.
    pub moves: Vec<(Letter, usize)>,
}

/// State 0 is the start. Every other state can reach acceptance.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Relation<O = bool> {
    pub tracks: Letter,
    pub nodes: Rc<[Node<O>]>,
}

/// The states reachable from `start`. `step` lists a state's moves, at most one a letter, and says
/// whether it accepts.
fn reachable<K: Clone + Eq + Hash, O>(
    start: K,
    work: &Work,
    mut step: impl FnMut(&K, &mut Vec<(Letter, K)>) -> Result<O>,
) -> Result<Vec<Node<O>>> {
    let (mut numbers, mut keys) = (HashMap::from([(start.clone(), 0)]), vec![start]);
    let (mut nodes, mut found, mut size) = (Vec::new(), Vec::new(), 0);
    while let Some(key) = keys.get(nodes.len()) {
        let accepts = step(key, &mut found)?;
        work.spend(4 * STEP + found.len() as u64 * TRANSITION)?;
        size = TRANSITIONS.admit(size + found.len() + 4)?;
        found.sort_unstable_by_key(|(letter, _)| *letter);
        let number = |key| {
            *numbers.entry(key).or_insert_with_key(|key| {
                keys.push(key.clone());
                keys.len() - 1
            })
        };
        let (letters, targets): (Vec<_>, Vec<_>) = found.drain(..).unzip();
        nodes.push(Node { accepts, moves: letters.into_iter().zip(targets.into_iter().map(number)).collect() });
    }
    Ok(nodes)
}

/// Drops the moves into states that cannot reach acceptance.
fn trim<O: Output>(nodes: &mut [Node<O>]) {
    let mut sources = vec![Vec::new(); nodes.len()];
    for (source, node) in nodes.iter().enumerate() {
        node.moves.iter().for_each(|&(_, target)| sources[target].push(source));
    }
    let mut is_live: Vec<_> = nodes.iter().map(|node| node.accepts != O::default()).collect();
    let mut pending: Vec<_> = (0..nodes.len()).filter(|&state| is_live[state]).collect();
    while let Some(state) = pending.pop() {
        pending.extend(sources[state].iter().filter(|&&source| !std::mem::replace(&mut is_live[source], true)));
    }
    nodes.iter_mut().for_each(|node| node.moves.retain(|&(_, target)| is_live[target]));
}

/// For each key, the first place that has an equal one.
fn representatives<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut first = HashMap::new();
    keys.enumerate().map(|(place, key)| *first.entry(key).or_insert(place)).collect()
}

impl<O: Output> Relation<O> {
    /// The minimal automaton of the states reachable from `start`, by Moore's refinement.
    pub fn explore<K: Clone + Eq + Hash>(
        tracks: Letter,
        start: K,
        work: &Work,
        step: impl FnMut(&K, &mut Vec<(Letter, K)>) -> Result<O>,
    ) -> Result<Self> {
        let mut nodes = reachable(start, work, step)?;
        trim(&mut nodes);
        let size: usize = nodes.iter().map(|node| node.moves.len() + 12).sum();
        let mut class = representatives(
            nodes.iter().map(|node| (node.accepts, node.moves.iter().map(|m| m.0).collect::<Vec<_>>())),
        );
        loop {
            work.spend_on(size, 12)?;
            let signature = |(node, own): (&Node<O>, &usize)| {
                node.moves.iter().map(|m| class[m.1]).chain([*own]).collect::<Vec<_>>()
            };
            let refined = representatives(nodes.iter().zip(&class).map(signature));
            if refined == class {
                break;
            }
            class = refined;
        }
        let merged = reachable(0, work, |&state: &usize, moves| {
            moves.extend(nodes[state].moves.iter().map(|&(letter, target)| (letter, class[target])));
            Ok(nodes[state].accepts)
        });
        Ok(Self { tracks, nodes: merged?.into() })
    }

    pub fn is_empty(&self) -> bool {
        self.nodes[0].accepts == O::default() && self.nodes[0].moves.is_empty()
    }

    pub fn after(&self, state: Option<usize>, letter: Letter) -> Option<usize> {
        let moves = &self.nodes[state?].moves;
        moves.binary_search_by_key(&(letter & self.tracks), |m| m.0).ok().map(|place| moves[place].1)
    }

    /// Whether no word gives more from the first state than from the second. `known` keeps the answers.
    fn is_below(&self, pair: (usize, usize), known: &mut HashMap<(usize, usize), bool>, work: &Work) -> Result<bool> {
        if let Some(&answer) = known.get(&pair) {
            return Ok(answer);
        }
        let (mut seen, mut pending) = (HashSet::from([pair]), vec![pair]);
        while let Some((a, b)) = pending.pop() {
            work.spend_on(self.nodes[a].moves.len() + 2, TRANSITION / 4)?;
            let mut holds = self.nodes[a].accepts <= self.nodes[b].accepts;
            for &(letter, target) in &self.nodes[a].moves {
                let next = self.after(Some(b), letter).map(|other| (target, other));
                match next.map(|next| (next, known.get(&next))) {
                    None | Some((_, Some(false))) => holds = false,
                    Some((next, None)) if next.0 != next.1 && seen.insert(next) => pending.push(next),
                    Some(_) => {}
                }
            }
            if !holds {
                known.extend([(pair, false), ((a, b), false)]);
                return TRANSITIONS.admit(known.len()).map(|_| false);
            }
        }
        known.extend(seen.into_iter().map(|pair| (pair, true)));
        Ok(true)
    }

    /// With other outputs. The change must keep a rejection one.
    pub fn map<P: Output>(&self, work: &Work, change: impl Fn(O) -> P) -> Result<Relation<P>> {
        Relation::explore(self.tracks, 0, work, |&state: &usize, moves| {
            moves.extend_from_slice(&self.nodes[state].moves);
            Ok(change(self.nodes[state].accepts))
        })
    }

    /// Both side by side. The operation must reject if one of them does.
    pub fn zip<P: Output>(&self, other: &Relation<P>, work: &Work, operation: impl Fn(O, P) -> O) -> Result<Self> {
        let shared = self.tracks & other.tracks;
        let by_shared_digits = |node: &Node<P>| {
            work.spend_on(node.moves.len() + 1, TRANSITION / 2)?;
            let mut moves = node.moves.clone();
            moves.sort_by_key(|m| m.0 & shared);
            Ok(moves)
        };
        let sorted = other.nodes.iter().map(by_shared_digits).collect::<Result<Vec<_>>>()?;
        Self::explore(self.tracks | other.tracks, (0, 0), work, |&(a, b): &(usize, usize), moves| {
            work.spend_on(self.nodes[a].moves.len(), TRANSITION / 4)?;
            for &(letter, target) in &self.nodes[a].moves {
                let candidates = &sorted[b][sorted[b].partition_point(|m| m.0 & shared < letter & shared)..];
                let agreeing = candidates.iter().take_while(|m| m.0 & shared == letter & shared);
                moves.extend(agreeing.map(|m| (letter | m.0, (target, m.1))));
                TRANSITIONS.admit(moves.len())?;
            }
            Ok(operation(self.nodes[a].accepts, other.nodes[b].accepts))
        })
    }

    /// Only where the other holds.
    pub fn and(&self, other: &Relation, work: &Work) -> Result<Self> {
        self.zip(other, work, |own, holds| if holds { own } else { O::default() })
    }
}

impl System<'_> {
    /// The tuples on the tracks of both for which the connective gives true.
    pub fn combine<O: Output>(
        &self,
        a: &Relation<O>,
        b: &Relation<O>,
        connective: fn(O, O) -> O,
    ) -> Result<Relation<O>> {
        let valid = self.universe(a.tracks | b.tracks)?;
        let accepts = |relation: &Relation<O>, state: Option<usize>| {
            state.map_or(O::default(), |state| relation.nodes[state].accepts)
        };
        Relation::explore(valid.tracks, (0, Some(0), Some(0)), self.work, |&(state, x, y): &(usize, _, _), moves| {
            let node = &valid.nodes[state];
            if connective(O::default(), O::default()) != O::default() || x.is_some() || y.is_some() {
                moves.extend(
                    node.moves
                        .iter()
                        .map(|&(letter, target)| (letter, (target, a.after(x, letter), b.after(y, letter)))),
                );
            }
            Ok(if node.accepts { connective(accepts(a, x), accepts(b, y)) } else { O::default() })
        })
    }

    pub fn not(&self, relation: &Relation) -> Result<Relation> {
        self.combine(relation, relation, |holds, _| !holds)
    }

    pub fn any(&self, relations: impl IntoIterator<Item = Result<Relation>>) -> Result<Relation> {
        relations
            .into_iter()
            .try_fold(self.not(&self.universe(0)?)?, |so_far, next| self.combine(&so_far, &next?, |a, b| a || b))
    }

    /// The subset construction. A witness may be longer than the other numbers, so the start is
    /// every state that whole periods of padding on the remaining tracks can reach.
    pub fn project<O: Output>(&self, relation: &Relation<O>, dropped: Letter) -> Result<Relation<O>> {
        let (kept, period) = (relation.tracks & !dropped, self.period());
        let (mut seen, mut pending) = (std::collections::BTreeSet::from([(0, 0)]), vec![(0, 0)]);
        while let Some((state, phase)) = pending.pop() {
            let node: &Node<O> = &relation.nodes[state];
            self.work.spend_on(node.moves.len(), TRANSITION)?;
            let padding = node.moves.iter().filter(|m| m.0 & kept == 0);
            pending.extend(padding.map(|m| (m.1, (phase + 1) % period)).filter(|&next| seen.insert(next)));
        }
        let start: Rc<[_]> = seen.into_iter().filter(|(_, phase)| *phase == 0).map(|(state, _)| state).collect();
        let (mut stored, mut inclusions) = (0, HashMap::new());
        Relation::explore(kept, start, self.work, |subset: &Rc<[usize]>, moves| {
            let mut all: Vec<_> =
                subset.iter().flat_map(|&state| &relation.nodes[state].moves).map(|m| (m.0 & kept, m.1)).collect();
            self.work.spend_on(all.len(), TRANSITION / 2)?;
            stored += subset.len();
            TRANSITIONS.admit(stored)?;
            all.sort_unstable();
            all.dedup();
            for run in all.chunk_by(|a, b| a.0 == b.0) {
                let mut targets: Vec<_> = run.iter().map(|m| m.1).collect();
                // The comparisons of a recurrence have many states, most of which add nothing to another's words.
                for place in (0..targets.len()).rev().filter(|_| self.recurrence.is_some() && stored > CROWDED) {
                    self.work.spend_on(targets.len(), TRANSITION / 2)?;
                    let state = targets.remove(place);
                    let is_below = |found: bool, &other| {
                        Ok(found || relation.is_below((state, other), &mut inclusions, self.work)?)
                    };
                    if !targets.iter().try_fold::<_, _, Result<_>>(false, is_below)? {
                        targets.insert(place, state);
                    }
                }
                moves.push((run[0].0, targets.into()));
            }
            Ok(subset.iter().map(|&state| relation.nodes[state].accepts).max().unwrap_or_default())
        })
    }

    /// The intersection of the parts with some tracks projected away. Each track goes as soon as the
    /// parts that read it are joined, the one that involves the fewest other tracks first.
    pub fn exists(&self, mut parts: Vec<Relation>, dropped: Letter) -> Result<Relation> {
        let read_by = |parts: &[Relation], mask: Letter| {
            parts.iter().filter(|p| p.tracks & mask != 0).fold(0, |all, p| all | p.tracks)
        };
        let join = |mut parts: Vec<Relation>| {
            parts.sort_by_key(|part| std::cmp::Reverse((part.tracks.count_ones(), part.nodes.len())));
            let first = parts.pop().map_or_else(|| self.universe(0), Ok)?;
            parts.iter().rev().try_fold(first, |so_far, part| so_far.and(part, self.work))
        };
        loop {
            self.work.spend_on(parts.len(), 4 * STEP)?;
            let candidates = self.masks(read_by(&parts, !0) & dropped);
            let Some(track) = candidates.min_by_key(|&track| read_by(&parts, track).count_ones()) else {
                return join(parts);
            };
            let involved = read_by(&parts, track);
            let (inner, outer): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.tracks & !involved == 0);
            parts = outer;
            parts.push(self.project(&join(inner)?, dropped & !read_by(&parts, !0))?);
        }
    }
}
