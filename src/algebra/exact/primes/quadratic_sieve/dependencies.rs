//! Sets of relations whose product is a square, by Gaussian elimination on their exponents modulo 2.
//!
//! Large primes are rare, so they are eliminated first, and from the relations that have the fewest: the rows then stay
//! sparse for longest. Each row carries the set of relations of which it is the sum.

use super::relations::Relation;
use crate::exact::sorting::Arranged;
use crate::exact::{Result, budget};

/// The sign and the prime 2 come before the odd primes.
const FIRST_ODD_COLUMN: usize = 2;

/// A vector modulo 2, whose last word is not zero.
#[derive(Clone, Default)]
struct Bits(Vec<u64>);

impl Bits {
    fn of(places: impl IntoIterator<Item = usize>) -> Self {
        let mut words = Vec::new();
        for place in places {
            words.resize(words.len().max(place / 64 + 1), 0);
            words[place / 64] ^= 1 << (place % 64);
        }
        let mut bits = Self(words);
        bits.trim();
        bits
    }

    fn trim(&mut self) {
        while self.0.pop_if(|word| *word == 0).is_some() {}
    }

    fn highest(&self) -> Option<usize> {
        self.0.last().map(|word| 64 * (self.0.len() - 1) + word.ilog2() as usize)
    }

    /// The other must be no longer.
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word ^= other);
        self.trim();
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|place| self.0[place / 64] >> (place % 64) & 1 == 1)
    }
}

fn exponents(relation: &Relation) -> Bits {
    let first = [relation.is_negative.then_some(0), (relation.twos % 2 == 1).then_some(1)];
    Bits::of(first.into_iter().flatten().chain(relation.places.iter().map(|place| place + FIRST_ODD_COLUMN)))
}

/// A basis of those sets, each as places in the list.
pub fn among(relations: &[Relation], prime_count: usize) -> Result<Vec<Vec<usize>>> {
    let order: Vec<_> = (0..relations.len()).arranged_by_key(|&place| relations[place].places.len()).collect();
    let mut pivots: Vec<Option<(Bits, Bits)>> = vec![None; FIRST_ODD_COLUMN + prime_count];
    let mut subsets = Vec::new();
    for (turn, &place) in order.iter().enumerate() {
        budget::poll()?;
        let (mut row, mut sources) = (exponents(&relations[place]), Bits::of([turn]));
        while let Some((pivot, its_sources)) = row.highest().and_then(|column| pivots[column].as_ref()) {
            row.add(pivot);
            sources.add(its_sources);
        }
        match row.highest() {
            Some(column) => pivots[column] = Some((row, sources)),
            None => subsets.push(sources.members().map(|turn| order[turn]).collect()),
        }
    }
    Ok(subsets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn each_set_has_even_exponents_and_the_surplus_gives_as_many_sets() {
        fn property(rows: Vec<(bool, u8, Vec<u8>)>) -> bool {
            let relation = |(is_negative, twos, places): (bool, u8, Vec<u8>)| {
                let places = places.into_iter().map(|place| usize::from(place % 70)).collect();
                Relation { root: 1_u8.into(), is_negative, twos: twos.into(), places, large: 1 }
            };
            let relations: Vec<_> = rows.into_iter().map(relation).collect();
            let is_square = |subset: &Vec<usize>| {
                let count = |of: &dyn Fn(&Relation) -> usize| subset.iter().map(|&i| of(&relations[i])).sum::<usize>();
                count(&|r| r.is_negative.into()) % 2 == 0
                    && count(&|r| r.twos as usize) % 2 == 0
                    && (0..70).all(|prime| count(&|r| r.places.iter().filter(|&&p| p == prime).count()) % 2 == 0)
            };
            let subsets = among(&relations, 70).unwrap();
            subsets.len() + 72 >= relations.len() && subsets.iter().take(3).all(|set| !set.is_empty() && is_square(set))
        }
        check(100, property as fn(_) -> _);
    }
}
