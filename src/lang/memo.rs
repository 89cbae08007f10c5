//! Remembering what defined functions return, where that pays and for as long as it is true.
//!
//! **Where it pays.** A result is remembered if computing it again would take at least some number of steps. The steps
//! of a remembered call do not count for its caller. So every call is either looked up or cheap, and a recursion such
//! as Fibonacci's is linear, while a small function takes no memory at all. The number doubles each time that a function
//! has filled a megabyte with results that were hardly asked for, and it falls when they are.
//!
//! **How long.** Whatever is remembered belongs to a [`Dependent`], which knows the global names that were read on the
//! way to it, also by the functions that it called. Changing one of those names forgets it.
//!
//! **How much.** Results are kept in two generations. When the young one is full the old one is dropped, except for the
//! results that were asked for meanwhile.

use super::value::Value;
use algebra::exact::limits::REMEMBERED_WORDS;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The steps that a result must save, at the least. A call and a pass of a loop are one each.
const FEWEST_STEPS: u64 = 3;

/// A function's use of memory is reviewed after so many words, or so many results that were asked for again.
const REVIEW_WORDS: u64 = 1 << 17;
const REVIEW_HITS: u32 = 1 << 10;

/// Results pay if one in so many is asked for again.
const RESULTS_PER_HIT: u32 = 8;

/// Now and then a cheaper result is remembered too, to find out whether that has come to pay. This is in multiples of the
/// steps that a result must save.
const STEPS_BETWEEN_SAMPLES: u64 = 64;

/// After so many calls in a row that were not remembered, only some are looked up, until one is found.
const MISSES_IN_A_ROW: u64 = 1 << 15;

/// What an entry takes in a hash table, beyond the memory that its values hold.
const ENTRY_WORDS: u64 = 8;

/// Something that is remembered as long as certain global names keep their values.
pub struct Dependent {
    id: u64,
    globals: RefCell<FxHashSet<u32>>,
    /// The last caller to have taken over the globals, and how many they were.
    handed_to: Cell<(u64, usize)>,
    /// Whether the session's list has it.
    is_listed: Cell<bool>,
    is_stale: Cell<bool>,
    least_steps: Cell<u64>,
    /// The steps of the calls since the last that was remembered.
    passed_over: Cell<u64>,
    /// The calls since a result was last found.
    misses: Cell<u64>,
    results: RefCell<Results>,
}

#[derive(Default)]
struct Results {
    young: FxHashMap<Arguments, Value>,
    old: FxHashMap<Arguments, Value>,
    young_words: u64,
    since_review: Use,
}

#[derive(Default)]
struct Use {
    words: u64,
    results: u32,
    hits: u32,
}

/// One or two take no memory apart.
enum Arguments {
    One(Value),
    Two([Value; 2]),
    Any(Box<[Value]>),
}

impl Arguments {
    fn new(values: &[Value]) -> Self {
        match values {
            [a] => Self::One(a.copy()),
            [a, b] => Self::Two([a.copy(), b.copy()]),
            _ => Self::Any(values.into()),
        }
    }

    #[inline]
    fn values(&self) -> &[Value] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Two(values) => values,
            Self::Any(values) => values,
        }
    }
}

impl Borrow<[Value]> for Arguments {
    fn borrow(&self) -> &[Value] {
        self.values()
    }
}

impl PartialEq for Arguments {
    fn eq(&self, other: &Self) -> bool {
        self.values() == other.values()
    }
}

impl Eq for Arguments {}

impl Hash for Arguments {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values().hash(state);
    }
}

impl Default for Dependent {
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(1);
        let (globals, handed_to, is_listed, is_stale, passed_over, misses, results) = Default::default();
        let (id, least_steps) = (MADE.fetch_add(1, Ordering::Relaxed), Cell::new(FEWEST_STEPS));
        Self { id, globals, handed_to, is_listed, is_stale, least_steps, passed_over, misses, results }
    }
}

impl Dependent {
    /// Whether one of its names has changed since this was last asked.
    pub fn take_staleness(&self) -> bool {
        self.is_stale.take()
    }

    #[inline]
    pub(crate) fn is_worth_asking(&self) -> bool {
        if !self.is_listed.get() {
            return false;
        }
        let misses = self.misses.get().wrapping_add(1);
        self.misses.set(misses);
        // One in eight, without a period.
        misses < MISSES_IN_A_ROW || misses.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61 == 0
    }

    #[inline]
    pub(crate) fn is_worth(&self, steps: u64) -> bool {
        if steps < FEWEST_STEPS {
            return false;
        }
        let (least, passed_over) = (self.least_steps.get(), self.passed_over.get() + steps);
        let is_worth = steps >= least || passed_over / STEPS_BETWEEN_SAMPLES >= least;
        self.passed_over.set(if is_worth { 0 } else { passed_over });
        is_worth
    }

    pub(crate) fn depend_on(&self, globals: &[u32]) {
        self.globals.borrow_mut().extend(globals);
    }

    fn forget_results(&self) {
        self.results.take();
        self.misses.set(0);
    }

    fn review(&self, used: &mut Use) {
        let Use { results, hits, .. } = std::mem::take(used);
        let (steps, has_paid) = (self.least_steps.get(), hits.saturating_mul(RESULTS_PER_HIT) >= results);
        self.least_steps.set(if has_paid { FEWEST_STEPS.max(steps / 2) } else { steps.saturating_mul(2) });
    }
}

/// All that a session remembers.
#[derive(Default)]
pub struct Memo {
    /// Those whose computations are under way, innermost last.
    readers: Vec<Rc<Dependent>>,
    /// The id of the innermost, or 0.
    reader: u64,
    /// Those that may remember something.
    listed: Vec<Rc<Dependent>>,
    /// Counts the times that anything was remembered.
    additions: u64,
    young_words: u64,
    /// Past this many young words, it looks for functions that nobody holds any more.
    next_sweep: u64,
}

impl Memo {
    #[inline]
    pub(crate) fn reader_id(&self) -> u64 {
        self.reader
    }

    #[inline]
    pub(crate) fn additions(&self) -> u64 {
        self.additions
    }

    pub(crate) fn reader(&self) -> Option<&Dependent> {
        self.readers.last().map(|reader| &**reader)
    }

    /// Until [`Self::leave`], the names that are read count for this one.
    #[inline]
    pub(crate) fn enter(&mut self, reader: &Rc<Dependent>) {
        self.reader = reader.id;
        self.readers.push(reader.clone());
    }

    #[inline]
    pub(crate) fn leave(&mut self) -> Rc<Dependent> {
        let left = self.readers.pop().expect("each is left once");
        self.reader = self.readers.last().map_or(0, |reader| reader.id);
        if self.reader != 0 {
            self.hand_on(&left);
        }
        left
    }

    /// Whoever uses a result depends on all that it does.
    #[inline]
    fn hand_on(&self, used: &Dependent) {
        if let Some(reader) = self.readers.last().filter(|reader| reader.id != used.id) {
            let globals = used.globals.borrow();
            if used.handed_to.replace((reader.id, globals.len())) != (reader.id, globals.len()) {
                reader.globals.borrow_mut().extend(&*globals);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn look_up(&mut self, function: &Rc<Dependent>, arguments: &[Value]) -> Option<Value> {
        let mut results = function.results.borrow_mut();
        let (value, is_old) = match results.young.get(arguments) {
            Some(value) => (value.copy(), false),
            None if results.old.is_empty() => return None,
            None => (results.old.remove(arguments)?, true),
        };
        function.misses.set(0);
        results.since_review.hits += 1;
        if results.since_review.hits == REVIEW_HITS {
            function.review(&mut results.since_review);
        }
        drop(results);
        self.hand_on(function);
        if is_old {
            self.remember(function, arguments, &value);
        }
        Some(value)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, function: &Rc<Dependent>, arguments: &[Value], result: &Value) {
        let words = ENTRY_WORDS + arguments.iter().chain([result]).map(charge).sum::<u64>();
        let mut results = function.results.borrow_mut();
        results.young.insert(Arguments::new(arguments), result.copy());
        results.young_words += words;
        results.since_review.words += words;
        results.since_review.results += 1;
        if results.since_review.words >= REVIEW_WORDS {
            function.review(&mut results.since_review);
        }
        drop(results);
        self.young_words += words;
        self.list(function);
    }

    /// Notes that it has remembered something.
    pub(crate) fn list(&mut self, dependent: &Rc<Dependent>) {
        self.additions += 1;
        if !dependent.is_listed.replace(true) {
            self.listed.push(dependent.clone());
            self.young_words += 8 * ENTRY_WORDS;
        }
        if self.young_words > self.next_sweep {
            self.sweep();
        }
    }

    #[cold]
    fn sweep(&mut self) {
        self.listed.retain(|dependent| Rc::strong_count(dependent) > 1);
        self.young_words = self.listed.iter().map(|dependent| dependent.results.borrow().young_words).sum();
        let generation = REMEMBERED_WORDS.most / 2;
        if self.young_words > generation - generation / 8 {
            for dependent in &self.listed {
                let mut results = dependent.results.borrow_mut();
                (results.old, results.young_words) = (std::mem::take(&mut results.young), 0);
            }
            self.young_words = 0;
        }
        let slack = REVIEW_WORDS + 8 * ENTRY_WORDS * self.listed.len() as u64;
        self.next_sweep = generation.min(2 * self.young_words) + slack;
    }

    /// Forgets what depends on a global name. `last_time` is the caller's note of when it last asked for this name.
    #[inline]
    pub(crate) fn forget_readers_of(&mut self, name: u32, last_time: &mut u64) {
        if std::mem::replace(last_time, self.additions) != self.additions {
            self.forget_listed_readers_of(name);
        }
    }

    #[inline(never)]
    fn forget_listed_readers_of(&mut self, name: u32) {
        self.listed.retain(|dependent| {
            let is_reader = dependent.globals.borrow().contains(&name);
            if is_reader {
                dependent.forget_results();
                dependent.is_stale.set(true);
                dependent.is_listed.set(false);
            }
            !is_reader && Rc::strong_count(dependent) > 1
        });
    }

    /// Forgets the results of all functions.
    pub(crate) fn forget_results(&mut self) {
        self.listed.iter().for_each(|dependent| dependent.forget_results());
    }
}

/// A result may hold its own function.
impl Drop for Memo {
    fn drop(&mut self) {
        self.forget_results();
    }
}

/// The words that keeping the value adds. A collection counts the first time that it is kept.
fn charge(value: &Value) -> u64 {
    match value {
        _ if value.is_word() => 0,
        Value::List(items) | Value::Set(items) if items.is_charged.replace(true) => 0,
        Value::List(items) | Value::Set(items) => {
            14 + items.own_words() + items.unpacked().iter().map(charge).sum::<u64>()
        }
        Value::Table(table) if table.is_charged.replace(true) => 0,
        Value::Table(table) => 16 + table.parts().map(|part| 3 + charge(part)).sum::<u64>(),
        _ => value.share_of_memory(),
    }
}
