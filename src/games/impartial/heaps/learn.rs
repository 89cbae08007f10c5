//! Learning an automaton from a complete table (Trakhtenbrot and Barzdin).
//!
//! Two prefixes are taken for one state if they have the same losing continuations, as far as the
//! table can tell. In a numeration that suits the game, new states stop appearing well before the
//! table runs out.

use super::table::Table;
use super::{Description, Reading};
use algebra::exact::parallel;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, budget};
use check::certificate::automatic::{Automaton, Numeration, State, Transition};
use check::term::Count;
use itertools::Itertools;
use prove::automaton::BINARY;
use prove::automaton::PlaceValues;
use rustc_hash::FxHashMap;

const MOST_STATES: usize = 2000;

/// A larger automaton that was read from the whole table has most likely just memorised it.
const MOST_UNTESTED_STATES: usize = 200;

/// A table with more losing positions than this is cut down for learning, and then used for testing.
const MOST_WORDS: usize = 1 << 16;

/// An automaton that gives the whole table: a binary one, since a set that two systems recognise is
/// recognised by all (Cobham, Semenov), and otherwise the smallest.
/// Rules that hold a square root allow only their
/// own numeration.
pub(super) fn describe(table: &Table<bool>, own: &Numeration, reading: Reading) -> Result<Option<Description>> {
    let mut losing = table
        .losing_positions()
        .map(|position| (position.iter().copied().max().unwrap_or(0), position))
        .k_smallest(MOST_WORDS + 1)
        .collect_vec();
    let side = if losing.len() > MOST_WORDS { losing[MOST_WORDS].0 } else { table.side };
    let side = side.min(reading.part_of(table.side));
    losing.truncate(MOST_WORDS);
    let candidates = if *own == BINARY { numerations() } else { vec![own.clone()] };
    let learn = |numeration: Numeration| {
        let (places, side) = numeration.longest_below(side);
        let inside = losing.iter().take_while(|(largest, _)| *largest < side).map(|(_, position)| &position[..]);
        let learner = Learner::new(&numeration, table.heaps, &places, inside);
        Ok(learner.automaton()?.map(|automaton| (numeration, automaton)))
    };
    let found = parallel::try_map(candidates, learn)?.into_iter().flatten();
    let is_credible = |(numeration, automaton): &(Numeration, Automaton)| {
        (reading == Reading::Cautious || automaton.states.len() <= MOST_UNTESTED_STATES)
            && agrees(automaton, numeration, table)
    };
    let smallest = found
        .arranged_by_key(|(numeration, automaton)| (*numeration != BINARY, automaton.states.len()))
        .find(is_credible);
    Ok(smallest.map(|(numeration, automaton)| Description { numeration, automaton: Some(automaton), formula: None }))
}

/// The small bases that are no powers, and the Ostrowski systems with short periods of small quotients.
fn numerations() -> Vec<Numeration> {
    let single = (1..=6).map(|a| vec![a]);
    let double = (1..=4).cartesian_product(1..=4).filter(|(a, b)| a != b && a * b <= 6).map(|(a, b)| vec![a, b]);
    let systems = single
        .chain(double)
        .cartesian_product([false, true])
        .filter(|(quotients, starts_with_one)| quotients[0] > 1 || *starts_with_one);
    let ostrowski = systems.map(|(quotients, starts_with_one)| Numeration::Ostrowski {
        quotients: quotients.into_iter().map(Count).collect(),
        starts_with_one,
    });
    [2, 3, 5, 6, 7, 10].map(|base| Numeration::Base(Count(base))).into_iter().chain(ostrowski).collect()
}

fn word(position: &[usize], places: &[usize], radix: usize) -> Vec<usize> {
    let mut word = vec![0; places.len()];
    for mut rest in position.iter().copied() {
        for (letter, weight) in word.iter_mut().zip(places) {
            (*letter, rest) = (*letter * radix + rest / weight, rest % weight);
        }
    }
    word
}

/// Losing positions are tested first: they are few, and a wrong automaton soon misses one.
fn agrees(automaton: &Automaton, numeration: &Numeration, table: &Table<bool>) -> bool {
    let places = numeration
        .places_for(&(table.side - 1).into())
        .iter()
        .map(|w| usize::try_from(w).unwrap_or(usize::MAX))
        .collect_vec();
    let radix = numeration.radix();
    let code = |transition: &Transition| {
        (transition.digits.iter().fold(0, |code, digit| code * radix + digit.0), transition.to.0)
    };
    let steps = automaton
        .states
        .iter()
        .map(|state| state.transitions.iter().map(code).collect::<FxHashMap<_, _>>())
        .collect_vec();
    let accepts = |position: &[usize]| {
        let end = word(position, &places, radix).iter().try_fold(0, |state, letter| steps[state].get(letter).copied());
        end.is_some_and(|state| automaton.states[state].accepts)
    };
    table.losing_positions().all(|position| accepts(&position))
        && table.entries.iter().positions(|loses| !loses).all(|cell| !accepts(&table.position(cell)))
}

/// A set of words of one length, by its number. Equal sets have equal numbers.
type Words = usize;

const NO_WORD: Words = 0;
const EMPTY_WORD: Words = 1;

/// What the table says of a prefix: its losing continuations of each length that fits, shortest first.
type Continuations = Vec<Words>;

struct Learner {
    heaps: usize,
    radix: usize,
    period: usize,
    /// Each set as its first letters with the sets that follow them.
    sets: Vec<Vec<(usize, Words)>>,
    start: Continuations,
}

impl Learner {
    fn new<'a>(
        numeration: &Numeration,
        heaps: usize,
        places: &[usize],
        losing: impl Iterator<Item = &'a [usize]>,
    ) -> Self {
        let (radix, period) = (numeration.radix(), numeration.period());
        let words = losing.map(|position| word(position, places, radix)).sorted().collect_vec();
        let mut this = Self { heaps, radix, period, sets: vec![Vec::new(); 2], start: Vec::new() };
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
                let digits = (0..self.heaps as u32)
                    .rev()
                    .map(|heap| Count(letter / self.radix.pow(heap) % self.radix))
                    .collect();
                transitions.push(Transition { digits, to: Count(known.unwrap_or(prefixes.len())) });
                prefixes.extend(known.is_none().then_some((next_phase, next)));
            }
            states.push(State { accepts: phase == 0 && continuations[0] == EMPTY_WORD, transitions });
        }
        Ok(Some(Automaton { states }))
    }
}
