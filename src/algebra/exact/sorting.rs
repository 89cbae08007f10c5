//! A stable sort that is compiled once.
//!
//! The standard library compiles its sort anew for each type and each comparison, at some ten kilobytes a copy. These
//! methods sort places instead, through a trait object. That is a few times slower for plain numbers, so an inner loop
//! calls the standard sort itself.

use std::cmp::Ordering;
use std::vec::IntoIter;

/// Sorts a slice. Equal items keep their order.
pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }

    /// Each key is computed once.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

/// Sorts what an iterator gives. Equal items keep their order.
pub trait Arranged: Iterator + Sized {
    fn arranged_by(self, compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering) -> IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.arrange_by(compare);
        items.into_iter()
    }

    fn arranged(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.arranged_by(Ord::cmp)
    }

    /// Each key is computed once.
    fn arranged_by_key<K: Ord>(self, key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.arrange_by_key(key);
        items.into_iter()
    }
}

impl<I: Iterator> Arranged for I {}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let exchanges = exchanges(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        exchange(self, &exchanges);
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        exchange(self, &exchanges(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
    }
}

#[inline(never)]
fn exchange<T>(items: &mut [T], exchanges: &[usize]) {
    exchanges.iter().enumerate().for_each(|(place, &other)| items.swap(place, other));
}

/// For each place in turn, the place to exchange it with so that all end up in order.
#[inline(never)]
fn exchanges(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if count < 2 {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood at an earlier place has been moved to where that one's item came from.
        let mut source = sources[place];
        while source < place {
            source = sources[source];
        }
        sources[place] = source;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        fn property(items: Vec<(u8, u32)>) -> bool {
            let (mut expected, mut arranged) = (items.clone(), items.clone());
            expected.sort_by_key(|(key, _)| key % 8);
            arranged.arrange_by(|a, b| (a.0 % 8).cmp(&(b.0 % 8)));
            arranged == expected && items.into_iter().arranged_by_key(|(key, _)| key % 8).eq(expected)
        }
        testing::check(1, property as fn(_) -> _);
    }
}
