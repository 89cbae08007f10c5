//! Learning an automaton from a complete table (Trakhtenbrot and Barzdin).
//!
//! Two prefixes are taken for one state if the same continuations are in the set, as far as the table can tell. In a
//! numeration that suits the set, new states stop appearing well before the table runs out.

use crate::automaton::PlaceValues;
use algebra::exact::{Result, budget};
use check::certificate::automatic::{Automaton, Numeration, State, Transition};
use check::term::Count;
use itertools::Itertools;
use rustc_hash::FxHashMap;

const MOST_STATES: usize = 2000;

/// From all the members of a set of tuples that these places can hold. `None` if they do not settle an automaton.
pub fn learnt<'a>(
    numeration: &Numeration,
    arity: usize,
    places: &[usize],
    members: impl Iterator<Item = &'a [usize]>,
) -> Result<Option<Automaton>> {
    Learner::new(numeration, arity, places, members).automaton()
}

/// A quick test of tuples with entries up to the largest.
pub fn acceptor(automaton: &Automaton, numeration: &Numeration, largest: usize) -> impl Fn(&[usize]) -> bool {
    let small = |weight| usize::try_from(weight).unwrap_or(usize::MAX);
    let (places, radix) = (numeration.places_for(&largest.into()).iter().map(small).collect_vec(), numeration.radix());
    let code = |transition: &Transition| {
        (transition.digits.iter().fold(0, |code, digit| code * radix + digit.0), transition.to.0)
    };
    let table = |state: &State| state.transitions.iter().map(code).collect::<FxHashMap<_, _>>();
    let steps = automaton.states.iter().map(table).collect_vec();
    move |tuple| {
        let end = word(tuple, &places, radix).iter().try_fold(0, |state, letter| steps[state].get(letter).copied());
        end.is_some_and(|state| automaton.states[state].accepts)
    }
}

fn word(tuple: &[usize], places: &[usize], radix: usize) -> Vec<usize> {
    let mut word = vec![0; places.len()];
    for mut rest in tuple.iter().copied() {
        for (letter, weight) in word.iter_mut().zip(places) {
            (*letter, rest) = (*letter * radix + rest / weight, rest % weight);
        }
    }
    word
}

/// A set of words of one length, by its number. Equal sets have equal numbers.
type Words = usize;

const NO_WORD: Words = 0;
const EMPTY_WORD: Words = 1;

/// What the table says of a prefix: its continuations in the set of each length that fits, shortest first.
type Continuations = Vec<Words>;

struct Learner {
    arity: usize,
    radix: usize,
    period: usize,
    /// Each set as its first letters with the sets that follow them.
    sets: Vec<Vec<(usize, Words)>>,
    start: Continuations,
}

impl Learner {
    fn new<'a>(
        numeration: &Numeration,
        arity: usize,
        places: &[usize],
        members: impl Iterator<Item = &'a [usize]>,
    ) -> Self {
        let (radix, period) = (numeration.radix(), numeration.period());
        let words = members.map(|tuple| word(tuple, places, radix)).sorted().collect_vec();
        let mut this = Self { arity, radix, period, sets: vec![Vec::new(); 2], start: Vec::new() };
        let all = this.intern(&words, 0, &mut FxHashMap::default());
        let padded =
            std::iter::successors(Some(all), |&set| Some(this.after(set, 0))).take(places.len() + 1).step_by(period);
        this.start = padded.collect_vec().into_iter().rev().collect();
        this
    }

    fn intern(
        &mut self,
        words: &[Vec<usize>],
        level: usize,
        known: &mut FxHashMap<Vec<(usize, Words)>, Words>,
    ) -> Words {
        match words.first() {
            None => return NO_WORD,
            Some(word) if word.len() == level => return EMPTY_WORD,
            Some(_) => {}
        }
        let parts = words
            .chunk_by(|a, b| a[level] == b[level])
            .map(|run| (run[0][level], self.intern(run, level + 1, known)))
            .collect_vec();
        *known.entry(parts).or_insert_with_key(|parts| {
            self.sets.push(parts.clone());
            self.sets.len() - 1
        })
    }

    fn after(&self, set: Words, letter: usize) -> Words {
        self.sets[set].iter().find(|part| part.0 == letter).map_or(NO_WORD, |part| part.1)
    }

    /// `None` if states are still appearing when the table can no longer tell where they lead.
    fn automaton(&self) -> Result<Option<Automaton>> {
        // A prefix has a phase: the length of its shortest continuation.
        let (mut prefixes, mut states) = (vec![(0, self.start.clone())], Vec::new());
        while let Some((phase, continuations)) = prefixes.get(states.len()).cloned() {
            budget::poll()?;
            let (next_phase, longer) =
                if phase == 0 { (self.period - 1, &continuations[1..]) } else { (phase - 1, &continuations[..]) };
            if longer.len() < 2 || prefixes.len() > MOST_STATES {
                return Ok(None);
            }
            let mut transitions = Vec::new();
            for letter in longer.iter().flat_map(|&set| &self.sets[set]).map(|part| part.0).sorted().dedup() {
                let next = longer.iter().map(|&set| self.after(set, letter)).collect_vec();
                let known = prefixes.iter().position(|(phase, known)| *phase == next_phase && known.starts_with(&next));
                let digits = (0..self.arity as u32)
                    .rev()
                    .map(|track| Count(letter / self.radix.pow(track) % self.radix))
                    .collect();
                transitions.push(Transition { digits, to: Count(known.unwrap_or(prefixes.len())) });
                prefixes.extend(known.is_none().then_some((next_phase, next)));
            }
            states.push(State { accepts: phase == 0 && continuations[0] == EMPTY_WORD, transitions });
        }
        Ok(Some(Automaton { states }))
    }
}
