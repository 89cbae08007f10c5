//! Congruences between a square and a product of small primes. Two that have the same large prime multiply to one in
//! which it is squared, and so does no harm.

use super::factor_base::FactorBase;
use crate::exact::Natural;
use crate::exact::traits::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// root² ≡ ±2^twos·large·Π primes (mod N). In a complete relation, `large` stands for its square.
pub struct Relation {
    pub root: Natural,
    pub is_negative: bool,
    pub twos: u64,
    /// The places of the primes in the base, each as often as it divides.
    pub places: Vec<usize>,
    pub large: u64,
}

#[derive(Default)]
pub struct Relations {
    complete: Vec<Relation>,
    /// The first relation with each large prime.
    partial: FxHashMap<u64, Relation>,
    /// Two polynomials can meet the same root, which would only give a trivial congruence.
    roots: FxHashSet<Natural>,
}

impl Relations {
    pub fn complete(&self) -> &[Relation] {
        &self.complete
    }

    pub fn insert(&mut self, relation: Relation) {
        if !self.roots.insert(relation.root.clone()) {
            return;
        }
        if relation.large == 1 {
            self.complete.push(relation);
        } else if let Some(first) = self.partial.get(&relation.large) {
            self.complete.push(Relation {
                root: &first.root * relation.root,
                is_negative: first.is_negative != relation.is_negative,
                twos: first.twos + relation.twos,
                places: [&first.places[..], &relation.places].concat(),
                large: relation.large,
            });
        } else {
            self.partial.insert(relation.large, relation);
        }
    }

    /// gcd(X − Y, N), where the complete relations at these places multiply to X² ≡ Y².
    pub fn common_factor(&self, subset: &[usize], base: &FactorBase, n: &Natural) -> Natural {
        let (mut x, mut y, mut twos) = (Natural::ONE, Natural::ONE, 0);
        let mut is_unpaired = vec![false; base.primes.len()];
        for relation in subset.iter().map(|&place| &self.complete[place]) {
            for &place in &relation.places {
                is_unpaired[place] ^= true;
                if !is_unpaired[place] {
                    y *= Natural::from(base.primes[place].prime);
                }
            }
            (x, y, twos) = (x * &relation.root % n, y * Natural::from(relation.large) % n, twos + relation.twos);
        }
        (x + n - (y << (twos / 2)) % n).gcd(n)
    }
}
