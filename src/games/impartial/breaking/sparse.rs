//! The sparse-space phenomenon of Berlekamp, Conway and Guy.
//!
//! Colour a value by the parity of its bits in a mask, and perhaps of its heap too. Colours add
//! under splitting. In many games some mask gives all but a few *rare* heaps the colour 1, and then
//! a value of colour 1 can only come from one of the few splits with a rare heap.

use check::certificate::grundy::SparseSpace;
use check::term::Count;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Colouring {
    mask: u16,
    parity: bool,
}

impl Colouring {
    #[inline]
    pub fn is_common(self, value: u16, counters: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != (self.parity && counters % 2 == 1)
    }

    /// The colouring with the fewest rare heaps, where `counts[2 x + r]` heaps have the value x and
    /// the parity r. Entry m of the Walsh-Hadamard transform is rare less common under the mask m.
    pub fn sparsest(counts: &[i64], may_use_parity: bool) -> Self {
        let mut excess = counts.to_vec();
        for level in 0..excess.len().ilog2() {
            for block in excess.chunks_mut(2 << level) {
                let (low, high) = block.split_at_mut(1 << level);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let masks = (0..excess.len()).step_by(if may_use_parity { 1 } else { 2 });
        let best = masks.min_by_key(|&mask| excess[mask]).unwrap_or(0);
        Self { mask: (best / 2) as u16, parity: best % 2 == 1 }
    }

    pub fn evidence(self) -> SparseSpace {
        SparseSpace { mask: Count(self.mask.into()), parity: self.parity }
    }
}

/// For each value, one more than the last heap that had an option with it.
pub type Stamps = [u32; 1 << u16::BITS];

/// So many values are read before any is stamped, since a read waits for the place of an earlier write.
const GROUP: usize = 8;

/// The rare heaps from 1 on, increasing, with their values.
#[derive(Default)]
pub struct RareHeaps(Vec<(usize, u16)>);

impl RareHeaps {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, heap: usize, value: u16) {
        self.0.push((heap, value));
    }

    /// Stamps the splits with a rare heap other than `barred`. `parts` has the values of the heaps
    /// from 1 to the largest that a split can have.
    #[inline(never)]
    pub fn stamp(&self, stamps: &mut Stamps, stamp: u32, parts: &[u16], barred: Option<usize>) {
        let too_large = self.0.iter().rev().take_while(|rare| rare.0 > parts.len()).count();
        let fitting = &self.0[..self.len() - too_large];
        let sides = match barred.and_then(|heap| fitting.binary_search_by_key(&heap, |rare| rare.0).ok()) {
            Some(place) => [&fitting[..place], &fitting[place + 1..]],
            None => [fitting, &[]],
        };
        let split = |(heap, value): (usize, u16)| value ^ parts[parts.len().wrapping_sub(heap)];
        for (groups, others) in sides.map(<[_]>::as_chunks::<GROUP>) {
            for group in groups {
                let values: [u16; GROUP] = std::array::from_fn(|i| split(group[i]));
                values.into_iter().for_each(|value| stamps[usize::from(value)] = stamp);
            }
            others.iter().for_each(|&rare| stamps[usize::from(split(rare))] = stamp);
        }
    }
}

/// The heaps of a range of splits: `smaller` read forwards goes with `larger` read backwards.
pub struct Splits<'a> {
    smaller: &'a [u16],
    larger: &'a [u16],
}

impl<'a> Splits<'a> {
    /// The splits of `rest` whose smaller heap is above `after` and at most `last`.
    #[inline]
    pub fn of(values: &'a [u16], rest: usize, after: usize, last: usize) -> Self {
        let after = after.min(last);
        Self { smaller: &values[after + 1..last + 1], larger: &values[rest - last..rest - after] }
    }

    pub fn len(&self) -> usize {
        self.smaller.len()
    }

    #[inline]
    pub fn values(&self) -> impl Iterator<Item = u16> {
        self.smaller.iter().zip(self.larger.iter().rev()).map(|(a, b)| a ^ b)
    }

    pub fn stamp(&self, stamps: &mut Stamps, stamp: u32) {
        let ((low, smaller), (larger, high)) = (self.smaller.as_chunks::<GROUP>(), self.larger.as_rchunks::<GROUP>());
        for (a, b) in low.iter().zip(high.iter().rev()) {
            let values: [u16; GROUP] = std::array::from_fn(|i| a[i] ^ b[GROUP - 1 - i]);
            values.into_iter().for_each(|value| stamps[usize::from(value)] = stamp);
        }
        Splits { smaller, larger }.values().for_each(|value| stamps[usize::from(value)] = stamp);
    }

    /// About how many splits come before one with this value. Blocks are compared without a
    /// branch, so that the compiler uses vector instructions.
    pub fn find(&self, value: u16) -> Option<usize> {
        const BLOCK: usize = 64;
        let ((low, smaller), (larger, high)) = (self.smaller.as_chunks::<BLOCK>(), self.larger.as_rchunks::<BLOCK>());
        let holds = |(a, b): (&[u16; BLOCK], &[u16; BLOCK])| {
            (0..BLOCK).fold(0, |found, i| found | u16::from(a[i] ^ b[BLOCK - 1 - i] == value)) != 0
        };
        let in_blocks = low.iter().zip(high.iter().rev()).position(holds).map(|block| (block + 1) * BLOCK);
        in_blocks.or_else(|| Splits { smaller, larger }.values().any(|found| found == value).then_some(self.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use testing::check;

    #[test]
    fn splits_are_stamped_in_groups_as_one_by_one() {
        fn property(seeds: Vec<u8>, rest: u8, bars: bool) -> bool {
            let rest = usize::from(rest) + 2;
            let (edges, barred) = ([1, rest / 2, rest - 1, rest, rest + 1], bars.then_some(rest / 2));
            let values: Vec<_> = (0..260_usize).map(|heap| (heap.pow(3) % 65_521) as u16).collect();
            let agrees = |stamp: &dyn Fn(&mut Stamps), parts: Vec<usize>| {
                let mut stamps: Box<Stamps> = vec![0; 1 << u16::BITS].try_into().unwrap();
                stamp(&mut stamps);
                let expected: BTreeSet<_> = parts.into_iter().map(|part| values[part] ^ values[rest - part]).collect();
                (0..=u16::MAX).filter(|&value| stamps[usize::from(value)] == 1).eq(expected)
            };
            let heaps: BTreeSet<_> = seeds.iter().map(|&seed| usize::from(seed) + 1).chain(edges).collect();
            let rare = RareHeaps(heaps.iter().map(|&heap| (heap, values[heap])).collect());
            let allowed = heaps.into_iter().filter(|&heap| heap < rest && Some(heap) != barred).collect();
            agrees(&|stamps| rare.stamp(stamps, 1, &values[1..rest], barred), allowed)
                && agrees(&|stamps| Splits::of(&values, rest, 0, rest / 2).stamp(stamps, 1), (1..=rest / 2).collect())
        }
        check(60, property as fn(_, _, _) -> _);
    }
}
