//! The zeta and Möbius transforms on the subsets of an n-set, in n·2^(n−1) additions.
//!
//! A table lists a function's values by the bit mask of the subset. The zeta transform sums over
//! subsets and the Möbius transform undoes it. Both work one element at a time (Yates), and do so
//! recursively, so that each half of the table is finished while it is in the cache.

use super::random::Random;
use super::ring::Ring;
use super::{Result, budget};
use crate::exact::parallel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Zeta,
    Mobius,
}

/// Tables up to this length fit the fastest cache.
const BLOCK: usize = 1 << 11;

/// Applies `step(subset without an element, subset with it)` for every element.
fn butterfly<T: Send>(table: &mut [T], step: &(impl Fn(&T, &mut T) + Sync)) -> Result<()> {
    let combine = |pair: &mut [T]| {
        let (without, with) = pair.split_at_mut(pair.len() / 2);
        without.iter().zip(with).for_each(|(without, with)| step(without, with));
    };
    if table.len() <= BLOCK {
        (1..=table.len().ilog2()).for_each(|level| table.chunks_mut(1 << level).for_each(combine));
        return budget::poll();
    }
    let (without, with) = table.split_at_mut(table.len() / 2);
    let (low, high) = parallel::join(|| butterfly(without, step), || butterfly(with, step));
    low.and(high)?;
    combine(table);
    Ok(())
}

/// A table of machine integers.
#[derive(Clone, Debug)]
pub enum Words {
    Single(Vec<i64>),
    Double(Vec<i128>),
}

impl Words {
    /// For the subsets of so many elements: 0 on the empty one, and elsewhere uniform from 0 to `most`.
    pub fn random(size: usize, most: i64, random: &mut Random) -> Self {
        let value = |mask| if mask == 0 { 0 } else { random.up_to(most as u64) as i64 };
        Self::Single((0..1_usize << size).map(value).collect())
    }

    #[inline(always)]
    pub fn get(&self, mask: usize) -> i128 {
        match self {
            Self::Single(table) => table[mask].into(),
            Self::Double(table) => table[mask],
        }
    }

    /// `None` if an entry could outgrow two words. No entry grows by more than the table's length,
    /// so with that much room the wrapping operations never wrap.
    pub fn transformed(&self, transform: Transform) -> Result<Option<Self>> {
        let (length, largest) = match self {
            Self::Single(table) => (table.len(), table.iter().map(|x| x.unsigned_abs()).max().map(u128::from)),
            Self::Double(table) => (table.len(), table.iter().map(|x| x.unsigned_abs()).max()),
        };
        let bound = largest.unwrap_or(0).saturating_mul(length as u128);
        macro_rules! run {
            ($variant:ident, $word:ty) => {{
                let mut table: Vec<$word> = (0..length).map(|mask| self.get(mask) as $word).collect();
                match transform {
                    Transform::Zeta => butterfly(&mut table, &|a, b| *b = b.wrapping_add(*a))?,
                    Transform::Mobius => butterfly(&mut table, &|a, b| *b = b.wrapping_sub(*a))?,
                }
                Some(Self::$variant(table))
            }};
        }
        Ok(if i64::try_from(bound).is_ok() {
            run!(Single, i64)
        } else if i128::try_from(bound).is_ok() {
            run!(Double, i128)
        } else {
            None
        })
    }
}

/// The same transform over any field.
pub fn transformed<R: Ring<Element: Send> + Sync>(
    ring: R,
    table: &[R::Element],
    transform: Transform,
) -> Result<Vec<R::Element>> {
    let mut table: Vec<Result<R::Element>> = table.iter().cloned().map(Ok).collect();
    let sign = if transform == Transform::Zeta { 1 } else { -1 };
    butterfly(&mut table, &|without, with| {
        *with = without.clone().and_then(|without| ring.plus(&with.clone()?, &ring.times(&without, &ring.of(sign))?));
    })?;
    table.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn the_transforms_agree_with_summing_over_subsets() {
        fn property(seed: u64, size: u8, bits: u8) -> bool {
            let (mut random, length) = (Random::new(seed), 1_usize << (size % 14));
            let table: Vec<_> = (0..length).map(|_| random.up_to(u64::MAX) as i64 >> (bits % 64)).collect();
            let (mask, words) = (random.up_to(length as u64 - 1) as usize, Words::Single(table.clone()));
            let sum = |sign: i128| -> i128 {
                (0..length)
                    .filter(|s| s & !mask == 0)
                    .map(|s| sign.pow((mask ^ s).count_ones()) * i128::from(table[s]))
                    .sum()
            };
            let fast = |transform| words.transformed(transform).unwrap().unwrap().get(mask);
            fast(Transform::Zeta) == sum(1) && fast(Transform::Mobius) == sum(-1)
        }
        check(100, property as fn(_, _, _) -> _);
    }
}
