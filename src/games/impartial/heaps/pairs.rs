//! Losing positions of two heaps that are pairs (A, B), where each A is the least number in no earlier pair, and the step of
//! B follows from that of A. The variants of Wythoff's game are mostly such.
//!
//! That law gives far more pairs than any table could, and so shows an automaton in a numeration whose weights grow fast.

use super::table::Table;
use super::{Description, Reading, learn};
use algebra::exact::Result;
use check::certificate::automatic::Numeration;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// With fewer, the other methods have not had their chance.
const LEAST_PAIRS: usize = 128;
/// The pairs are continued until B reaches this.
const SIDE: usize = 1 << 17;

/// The step of A, and the last pair modulo some number.
fn key(last: [usize; 2], next: usize, modulus: usize) -> [usize; 3] {
    [next - last[0], last[0] % modulus, last[1] % modulus]
}

/// From the first third of the pairs on, by a law that gives the rest.
fn continued(known: &[[usize; 2]], modulus: usize) -> Option<Vec<[usize; 2]>> {
    let (mut pairs, mut steps) = (known[..known.len() / 3].to_vec(), FxHashMap::default());
    for (last, next) in known[pairs.len() - 1..].iter().tuple_windows() {
        steps.entry(key(*last, next[0], modulus)).or_insert(next[1].checked_sub(last[1]).filter(|step| *step > 0)?);
    }
    let mut is_used = vec![false; SIDE];
    pairs.iter().for_each(|pair| is_used[pair[1]] = true);
    while let Some(&last) = pairs.last().filter(|last| last[1] < SIDE) {
        is_used[last[1]] = true;
        let next = (last[0] + 1..SIDE).find(|&heap| !is_used[heap])?;
        pairs.push([next, last[1] + steps.get(&key(last, next, modulus))?]);
    }
    pairs.starts_with(known).then_some(pairs)
}

pub(super) fn describe(table: &Table<bool>, own: &Numeration, reading: Reading) -> Result<Option<Description>> {
    if table.heaps != 2 || !table.is_thin() || !table.losing_positions().all(|pair| table.at(&[pair[1], pair[0]])) {
        return Ok(None);
    }
    let known = table.losing_positions().filter(|pair| pair[0] <= pair[1]).map(|pair| [pair[0], pair[1]]).collect_vec();
    let Some(pairs) = (1..=4).filter(|_| known.len() >= LEAST_PAIRS).find_map(|modulus| continued(&known, modulus))
    else {
        return Ok(None);
    };
    let both = pairs.iter().flat_map(|&[a, b]| [(b, vec![a, b]), (b, vec![b, a])]).dedup();
    // In a system of Ostrowski's, a larger table may yet show Beatty sequences, which make a better theorem.
    let is_final =
        |found: &Description| reading == Reading::Bold || !matches!(found.numeration, Numeration::Ostrowski { .. });
    Ok(learn::from_positions(&both.collect_vec(), SIDE, table, own, reading)?.filter(is_final))
}
