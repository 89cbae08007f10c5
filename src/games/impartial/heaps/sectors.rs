//! Losing positions that are periodic on each side of some planes through the origin, and along them.
//!
//! Games with finitely many moves often have such a set. Its binary automaton has too many states to be learnt, but
//! it can be written down: a state is the class of each heap, and the value of each plane's form if that is small.

use super::Description;
use super::table::Table;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::Gcd;
use algebra::exact::{Result, budget};
use check::certificate::automatic::{Automaton, Numeration, State, Transition};
use check::term::Count;
use itertools::Itertools;
use prove::automaton::BINARY;
use rustc_hash::FxHashMap;

const MOST_HEAPS: usize = 3;
const LARGEST_COEFFICIENT: u8 = 12;
const MOST_CELLS: usize = 1 << 18;
const LONGEST_SIDE: usize = 1 << 11;
/// The sets of rays that are tried on one table.
const MOST_FANS: usize = 6;

/// The heaps, and then the values of the forms. Unused places are 0.
type Class = [i32; 2 * MOST_HEAPS];

struct Sectors<'a> {
    heaps: usize,
    forms: &'a [Vec<i32>],
    period: i32,
    /// Heaps below this are told apart exactly, and so are the values of a form up to twice this.
    margin: i32,
}

impl Sectors<'_> {
    /// The class of factor·x + step, given that of x. A value beyond the margin stays there when it is doubled.
    fn moved(&self, class: &Class, factor: i32, step: &[i32]) -> Class {
        let mut next = Class::default();
        for (heap, amount) in step.iter().enumerate() {
            let size = factor * class[heap] + amount;
            next[heap] = size.min(self.margin + (size - self.margin).rem_euclid(self.period));
        }
        for (place, form) in (self.heaps..).zip(self.forms) {
            let value = factor * class[place] + form.iter().zip(step).map(|(c, amount)| c * amount).sum::<i32>();
            next[place] = value.clamp(-2 * self.margin, 2 * self.margin);
        }
        next
    }

    /// Whether each class loses, if the table agrees with itself on that. Scattered positions show a mistake soonest.
    fn outcomes(&self, table: &Table<bool>, side: usize) -> Option<FxHashMap<Class, bool>> {
        let mut known = FxHashMap::default();
        let cells = side.pow(self.heaps as u32);
        let stride = (cells * 5 / 13..).find(|stride| stride.gcd(cells) == 1).unwrap_or(1);
        for cell in std::iter::successors(Some(0), |cell| Some((cell + stride) % cells)).take(cells) {
            let position: [usize; MOST_HEAPS] = std::array::from_fn(|heap| cell / side.pow(heap as u32) % side);
            let class = self.moved(&Class::default(), 0, &position.map(|heap| heap as i32)[..self.heaps]);
            let loses = table.at(&position[..self.heaps]);
            if *known.entry(class).or_insert(loses) != loses {
                return None;
            }
        }
        Some(known)
    }

    /// `None` if some class does not occur in the table.
    fn automaton(&self, outcomes: &FxHashMap<Class, bool>) -> Option<Automaton> {
        let letters = std::iter::repeat_n(0..2, self.heaps).multi_cartesian_product().collect_vec();
        let (mut classes, mut states) = (vec![Class::default()], Vec::new());
        let mut numbers = FxHashMap::from_iter([(Class::default(), 0)]);
        while let Some(&class) = classes.get(states.len()) {
            let transition = |letter: &Vec<i32>| {
                let next = self.moved(&class, 2, letter);
                let to = *numbers.entry(next).or_insert_with(|| {
                    classes.push(next);
                    classes.len() - 1
                });
                Transition { digits: letter.iter().map(|&digit| Count(digit as usize)).collect(), to: Count(to) }
            };
            states
                .push(State { accepts: *outcomes.get(&class)?, transitions: letters.iter().map(transition).collect() });
        }
        Some(Automaton { states })
    }
}

/// For two heaps one line of small slope. For three, where two heaps are equal or one is the sum of the others.
fn arrangements(heaps: usize) -> Vec<Vec<Vec<i32>>> {
    if heaps == 2 {
        let slopes = (1..=LARGEST_COEFFICIENT).cartesian_product(1..=LARGEST_COEFFICIENT);
        let coprime = slopes.filter(|&(p, q)| p.gcd(q) == 1).arranged_by_key(|(p, q)| p + q);
        return coprime.map(|(p, q)| vec![vec![p.into(), -i32::from(q)]]).collect();
    }
    let families = [[[1, -1, 0], [0, 1, -1], [-1, 0, 1]], [[1, 1, -1], [1, -1, 1], [-1, 1, 1]]];
    let all = families.into_iter().flat_map(|forms| forms.map(Vec::from).into_iter().powerset().skip(1));
    all.arranged_by_key(Vec::len).collect()
}

/// For two heaps, with the rays that the table shows.
pub(super) fn describe_by_rays(table: &Table<bool>, numeration: &Numeration) -> Result<Option<Description>> {
    if table.heaps != 2 || *numeration != BINARY || table.is_thin() {
        return Ok(None);
    }
    let side = table.side.min(LONGEST_SIDE);
    for (rays, period) in
        (1..side / 8).filter_map(|period| super::rays::rays(table, side, period)).unique().take(MOST_FANS)
    {
        let forms = rays.iter().map(|&[p, q]| vec![q as i32, -(p as i32)]).collect_vec();
        let least = forms.iter().flatten().map(|c| c.abs()).fold(8, i32::max);
        for margin in [least, 2 * least, 4 * least, 8 * least] {
            budget::poll()?;
            let sectors = Sectors { heaps: 2, forms: &forms, period: period as i32, margin };
            if let Some(outcomes) = sectors.outcomes(table, side) {
                match sectors.automaton(&outcomes) {
                    None => break,
                    automaton => return Ok(Some(Description { numeration: BINARY, automaton, formula: None })),
                }
            }
        }
    }
    Ok(None)
}

pub(super) fn describe(table: &Table<bool>, numeration: &Numeration) -> Result<Option<Description>> {
    let heaps = table.heaps;
    // A thin set fills no sector, and each wrong description would take long to fail on it.
    if !(2..=MOST_HEAPS).contains(&heaps) || *numeration != BINARY || table.is_thin() {
        return Ok(None);
    }
    let side = table.side.min(algebra::exact::traits::FloorRoot::floor_root(MOST_CELLS, heaps as u64));
    // Short periods leave room for a wide margin.
    let narrow = (1..=side as i32 / 6).map(|period| (period, side as i32 / 16));
    let (shapes, arrangements) = (
        narrow.merge((1..=side as i32 / 24).map(|period| (period, side as i32 / 5)).filter(|_| heaps > 2)),
        arrangements(heaps),
    );
    for ((period, margin), forms) in shapes.cartesian_product(&arrangements) {
        budget::poll()?;
        let sectors = Sectors { heaps, forms, period, margin };
        let is_closed = forms.iter().flatten().all(|c| c.abs() <= margin);
        let outcomes = is_closed.then(|| sectors.outcomes(table, side)).flatten();
        if let Some(automaton) = outcomes.and_then(|outcomes| sectors.automaton(&outcomes)) {
            return Ok(Some(Description { numeration: BINARY, automaton: Some(automaton), formula: None }));
        }
    }
    Ok(None)
}
