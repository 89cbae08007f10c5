//! Permutations, partitions, compositions, tuples and subsets: how many there are, and each in turn.
//!
//! Each is a list of small numbers, and each family is a first one and a rule for the next.

use super::integer::{binomial, factorial, numerator};
use super::traits::*;
use super::{Integer, Natural, Result, budget};

/// Turns an arrangement into the next, and says whether there was one.
type Step = dyn Fn(&mut Vec<usize>) -> bool;

pub struct Family {
    pub count: Natural,
    state: State,
    current: Vec<usize>,
    /// Changes one into the next, or returns false.
    step: Box<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Before,
    Running,
    Ended,
}

impl Family {
    fn new(count: Natural, first: Vec<usize>, step: impl Fn(&mut Vec<usize>) -> bool + 'static) -> Self {
        let state = if count == 0 { State::Ended } else { State::Before };
        Self { count, state, current: first, step: Box::new(step) }
    }

    /// The next arrangement.
    pub fn advance(&mut self) -> Option<&[usize]> {
        let has_next = self.state == State::Before || self.state == State::Running && (self.step)(&mut self.current);
        self.state = if has_next { State::Running } else { State::Ended };
        has_next.then_some(&self.current)
    }
}

fn choose(n: usize, k: usize) -> Result<Natural> {
    if k > n { Ok(Natural::ZERO) } else { Ok(numerator(&binomial(&n.into(), &k.into())?).unsigned_abs()) }
}

/// The orders of a multiset that has so many copies of 0, 1, 2 and so on, in lexicographic order.
pub fn permutations(copies: &[usize]) -> Result<Family> {
    let first: Vec<_> = copies.iter().enumerate().flat_map(|(kind, &count)| std::iter::repeat_n(kind, count)).collect();
    let mut count = factorial(&first.len().into())?;
    for &equal in copies.iter().filter(|&&equal| equal > 1) {
        count /= factorial(&equal.into())?;
    }
    Ok(Family::new(count, first, |order| {
        // The longest tail that never rises is the last of its orders. The entry before it takes the next greater value.
        let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
        let greater = order.iter().rposition(|&entry| entry > order[pivot]).expect("the next entry is greater");
        order.swap(pivot, greater);
        order[pivot + 1..].reverse();
        true
    }))
}

/// The partitions of n, with parts that never rise, in decreasing lexicographic order.
pub fn partitions(n: usize) -> Result<Family> {
    let count = super::partitions::partitions(&Integer::from(n))?.unsigned_abs();
    Ok(Family::new(count, Vec::from_iter((n > 0).then_some(n)), |parts| {
        // The last part above 1 falls by one, and what is left over is cut into parts that are as large as may be.
        let Some(place) = parts.iter().rposition(|&part| part > 1) else { return false };
        let (largest, left) = (parts[place] - 1, parts.len() - place);
        parts.truncate(place);
        parts.extend(std::iter::repeat_n(largest, 1 + left / largest));
        parts.extend(Some(left % largest).filter(|&rest| rest > 0));
        true
    }))
}

/// The compositions of n, or those with so many parts, in lexicographic order.
pub fn compositions(n: usize, length: Option<usize>) -> Result<Family> {
    let Some(length) = length else {
        return Ok(Family::new(Natural::ONE << n.saturating_sub(1), vec![1; n], |parts| {
            let [.., before, last] = parts[..] else { return false };
            parts.truncate(parts.len() - 2);
            parts.push(before + 1);
            parts.extend(std::iter::repeat_n(1, last - 1));
            true
        }));
    };
    if length == 0 || length > n {
        return Ok(Family::new(Natural::from(length == n), Vec::new(), |_| false));
    }
    let first = [vec![1; length - 1], vec![n - length + 1]].concat();
    Ok(Family::new(choose(n - 1, length - 1)?, first, |parts| {
        // The last part above 1 gives one to the part before it, and the rest of its excess to the very last part.
        let Some(place @ 1..) = parts.iter().rposition(|&part| part > 1) else { return false };
        let (part, end) = (std::mem::replace(&mut parts[place], 1), parts.len() - 1);
        parts[place - 1] += 1;
        parts[end] = part - 1;
        true
    }))
}

/// The partitions of a set, as restricted growth strings: each member's block, numbered in the order of appearance.
pub fn set_partitions(n: usize) -> Result<Family> {
    Ok(Family::new(bell(n)?, vec![0; n], |blocks| {
        // The last member that is not the first of its block moves on, and those after it go back to block 0.
        let (mut used, mut movable) = (0, None);
        for (place, &block) in blocks.iter().enumerate() {
            if block == used { used += 1 } else { movable = Some(place) }
        }
        let Some(place) = movable else { return false };
        blocks[place] += 1;
        blocks[place + 1..].fill(0);
        true
    }))
}

/// By Bell's triangle.
fn bell(n: usize) -> Result<Natural> {
    let mut row = vec![Natural::ONE];
    for _ in 0..n {
        budget::poll()?;
        let mut entry = row.last().expect("a row has entries").clone();
        for above in &mut row {
            std::mem::swap(above, &mut entry);
            entry += &*above;
        }
        row.push(entry);
    }
    Ok(row.swap_remove(0))
}

/// The lists of this length with entries below the base, in lexicographic order.
pub fn tuples(base: usize, length: usize) -> Family {
    Family::new(Natural::from(base).pow(length as u64), vec![0; length], move |entries| {
        let Some(place) = entries.iter().rposition(|&entry| entry + 1 < base) else { return false };
        entries[place] += 1;
        entries[place + 1..].fill(0);
        true
    })
}

/// The subsets of the numbers below n, or those of one size: the smaller first, and then in lexicographic order.
pub fn subsets(n: usize, size: Option<usize>) -> Result<Family> {
    let count = size.map_or(Ok(Natural::ONE << n), |size| choose(n, size))?;
    Ok(Family::new(count, (0..size.unwrap_or(0).min(n)).collect(), move |members| {
        let (count, largest) = (members.len(), size.unwrap_or(n));
        let (kept, next, count) = match (0..count).rposition(|place| members[place] < n - count + place) {
            Some(place) => (place, members[place] + 1, count),
            None if count < largest => (0, 0, count + 1),
            None => return false,
        };
        members.truncate(kept);
        members.extend(next..next + count - kept);
        true
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    /// All of a family, which must be as many as it says.
    fn listed(mut family: Family) -> Vec<Vec<usize>> {
        let all = std::iter::from_fn(|| family.advance().map(<[usize]>::to_vec)).collect_vec();
        assert_eq!(family.count, all.len());
        all
    }

    /// The lists with entries in a range, in lexicographic order, that have the property.
    fn words(
        entries: std::ops::Range<usize>,
        length: usize,
        has_property: impl Fn(&[usize]) -> bool,
    ) -> Vec<Vec<usize>> {
        let all = std::iter::repeat_n(entries, length).multi_cartesian_product();
        all.filter(|word| has_property(word)).collect()
    }

    #[test]
    fn each_family_is_what_filtering_all_words_leaves() {
        for n in 0..6 {
            let with_sum = |length| words(1..n + 1, length, |word| word.iter().sum::<usize>() == n);
            let all_with_sum = (0..=n).flat_map(with_sum).sorted().collect_vec();
            assert_eq!(listed(compositions(n, None).unwrap()), all_with_sum);
            let falling = all_with_sum.into_iter().filter(|word| word.iter().rev().is_sorted()).rev().collect_vec();
            assert_eq!(listed(partitions(n).unwrap()), falling);
            let grows_slowly = |word: &[usize]| word.iter().unique().enumerate().all(|(place, &block)| place == block);
            assert_eq!(listed(set_partitions(n).unwrap()), words(0..n, n, grows_slowly));
            assert_eq!(listed(permutations(&vec![1; n]).unwrap()), words(0..n, n, |word| word.iter().all_unique()));
            let rising = |length| words(0..n, length, |word| word.is_sorted_by(|a, b| a < b));
            assert_eq!(listed(subsets(n, None).unwrap()), (0..=n).flat_map(rising).collect_vec());
            for length in 0..7 {
                assert_eq!(listed(compositions(n, Some(length)).unwrap()), with_sum(length));
                assert_eq!(listed(tuples(n, length)), words(0..n, length, |_| true));
                assert_eq!(listed(subsets(n, Some(length)).unwrap()), rising(length));
            }
        }
    }

    #[test]
    fn equal_members_give_each_order_once() {
        let has_the_copies = |word: &[usize]| word.iter().sorted().eq(&[0, 0, 1, 2, 2, 2]);
        assert_eq!(listed(permutations(&[2, 1, 3]).unwrap()), words(0..3, 6, has_the_copies));
    }
}
