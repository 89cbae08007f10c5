//! All minimal sets of angles, of one size, whose Gaussian factors can cancel.
//!
//! A set is grown from its last angle. While some prime stands in only one member, a further member
//! must have that prime, and few angles have a given large prime. When no prime is lonely, linear
//! algebra says whether the factors cancel. If they cannot, a further member must share a prime with
//! the set, or the relation would fall into two. An angle that has been tried at one step is barred
//! from the later branches of that step, so each set is met once.

use super::smooth::{Angle, SmoothAngles};
use algebra::exact::budget::Budget;
use algebra::exact::integer::clear_denominators;
use algebra::exact::limits::MACHIN_STEPS;
use algebra::exact::linear::{kernel, row_reduce};
use algebra::exact::modular::PrimeField;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Integer, Rational, Result};
use itertools::Itertools;

/// The steps charged for each member of a set, each entry of a matrix, and each relation.
const MEMBER_STEPS: u64 = 4;
const ENTRY_STEPS: u64 = 30;
const RELATION_STEPS: u64 = 500;

/// Pairs (x, c) by increasing x, for which Σ c·arctan(1/x) is a multiple of π/4, perhaps zero.
pub type Relation = Vec<(u64, Integer)>;

pub fn minimal_relations(smooth: &SmoothAngles, size: usize) -> Result<Vec<Relation>> {
    let mut holders = vec![Vec::new(); smooth.primes.len()];
    for (place, angle) in smooth.angles.iter().enumerate() {
        angle.factors.iter().for_each(|factor| holders[factor.prime].push(place));
    }
    let largest = smooth.angles.iter().map(|angle| angle.denominator).max().unwrap_or(0);
    let mut search = Search {
        smooth,
        holders: &holders,
        starts: (0..=smooth.primes.len())
            .map(|prime| smooth.angles.partition_point(|angle| angle.factors[0].prime < prime))
            .collect(),
        size,
        norm_bits: (largest * largest + 1).ilog2() as usize,
        field: PrimeField::all().next().expect("there is a prime"),
        members: Vec::new(),
        counts: vec![0; smooth.primes.len()],
        is_barred: vec![false; smooth.angles.len()],
        barred: Vec::new(),
        budget: Budget::new(MACHIN_STEPS),
        found: Vec::new(),
    };
    (size.saturating_sub(1)..smooth.angles.len()).try_for_each(|last| search.grow_by(last))?;
    Ok(search.found)
}

struct Search<'a> {
    smooth: &'a SmoothAngles,
    /// For each prime, the places of the angles that have it, in order.
    holders: &'a [Vec<usize>],
    /// For each prime, the place of the first angle whose largest prime is no smaller.
    starts: Vec<usize>,
    size: usize,
    /// The logarithm of the largest x² + 1, rounded down.
    norm_bits: usize,
    field: PrimeField,
    members: Vec<usize>,
    /// For each prime, how many members have it.
    counts: Vec<u8>,
    is_barred: Vec<bool>,
    barred: Vec<usize>,
    budget: Budget,
    found: Vec<Relation>,
}

impl<'a> Search<'a> {
    fn angles(&self) -> impl Iterator<Item = &'a Angle> {
        self.members.iter().map(|&place| &self.smooth.angles[place])
    }

    /// With repetitions.
    fn primes(&self) -> impl Iterator<Item = usize> {
        self.angles().flat_map(|angle| &angle.factors).map(|factor| factor.prime)
    }

    fn grow_by(&mut self, place: usize) -> Result<()> {
        self.budget.spend(MEMBER_STEPS * (self.members.len() as u64 + 1))?;
        let factors = &self.smooth.angles[place].factors;
        self.members.push(place);
        factors.iter().for_each(|factor| self.counts[factor.prime] += 1);
        self.complete()?;
        factors.iter().for_each(|factor| self.counts[factor.prime] -= 1);
        self.members.pop();
        Ok(())
    }

    fn complete(&mut self) -> Result<()> {
        let missing = self.size - self.members.len();
        let (mut lonely, mut lonely_bits) = (None, 0);
        for prime in self.primes().filter(|&prime| self.counts[prime] == 1) {
            lonely = lonely.max(Some(prime));
            lonely_bits += self.smooth.primes[prime].ilog2() as usize;
        }
        match lonely {
            // The lonely primes all divide the product of the missing x² + 1.
            Some(_) if lonely_bits > missing * self.norm_bits => Ok(()),
            Some(prime) if missing == 1 => self.finish(prime),
            Some(prime) => self.branch(&[prime]),
            None => self.complete_without_lonely_prime(missing),
        }
    }

    fn complete_without_lonely_prime(&mut self, missing: usize) -> Result<()> {
        let primes = self.primes().sorted().dedup().collect_vec();
        self.budget.spend(ENTRY_STEPS * (primes.len() * self.members.len()) as u64)?;
        match &self.cancelling_coefficients(&primes)?[..] {
            [] if missing == 1 => self.finish(0),
            [] if missing > 1 => self.branch(&primes),
            [only] if missing == 0 && only.iter().all(|coefficient| *coefficient != 0) => {
                let relation =
                    self.angles().map(|angle| angle.denominator).zip(only.iter().cloned()).arranged().collect();
                self.found.push(relation);
                self.budget.spend(RELATION_STEPS)
            }
            _ => Ok(()),
        }
    }

    /// Tries each angle that has one of the primes as the next member.
    fn branch(&mut self, primes: &[usize]) -> Result<()> {
        let (last, mark) = (self.members[0], self.barred.len());
        for &prime in primes {
            for &place in self.holders[prime].iter().take_while(|&&place| place < last) {
                self.try_member(place)?;
            }
        }
        self.lift_bars(mark);
        Ok(())
    }

    /// The final member brings no new prime, so its largest is one of the set's, and at least `least`.
    fn finish(&mut self, least: usize) -> Result<()> {
        let (last, mark) = (self.members[0], self.barred.len());
        for prime in self.primes().filter(|&prime| prime >= least).sorted_unstable().dedup() {
            for place in self.starts[prime]..self.starts[prime + 1].min(last) {
                self.budget.spend(1)?;
                if self.smooth.angles[place].factors.iter().all(|factor| self.counts[factor.prime] > 0) {
                    self.try_member(place)?;
                }
            }
        }
        self.lift_bars(mark);
        Ok(())
    }

    fn try_member(&mut self, place: usize) -> Result<()> {
        self.budget.spend(1)?;
        if std::mem::replace(&mut self.is_barred[place], true) {
            return Ok(());
        }
        self.barred.push(place);
        self.grow_by(place)
    }

    fn lift_bars(&mut self, mark: usize) {
        self.barred.drain(mark..).for_each(|place| self.is_barred[place] = false);
    }

    /// A basis of the relations among the members.
    fn cancelling_coefficients(&self, primes: &[usize]) -> Result<Vec<Vec<Integer>>> {
        let columns = self.members.len();
        let residue = |exponent: i8| self.field.reduce_integer(&exponent.into());
        // Most sets are independent, and full rank modulo one prime shows that.
        if row_reduce(&self.field, &mut self.matrix(primes, residue), columns)?.len() == columns {
            return Ok(Vec::new());
        }
        let basis = kernel(&self.matrix(primes, Rational::from), columns)?;
        Ok(basis.iter().map(|vector| clear_denominators(&vector.entries)).collect())
    }

    /// The exponents, with a row for each prime and a column for each member.
    fn matrix<T>(&self, primes: &[usize], entry: impl Fn(i8) -> T) -> Vec<Vec<T>> {
        let exponent = |angle: &Angle, prime| angle.factors.iter().find(|f| f.prime == prime).map_or(0, |f| f.exponent);
        primes.iter().map(|&prime| self.angles().map(|angle| entry(exponent(angle, prime))).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::smooth::smooth_angles;
    use super::*;

    fn by_trying_every_set(smooth: &SmoothAngles, size: usize) -> Vec<Vec<u64>> {
        let field = PrimeField::all().next().unwrap();
        let rank = |set: &[&Angle]| {
            let mut rows = vec![vec![0; smooth.primes.len()]; set.len()];
            for (row, angle) in rows.iter_mut().zip(set) {
                angle.factors.iter().for_each(|f| row[f.prime] = field.reduce_integer(&f.exponent.into()));
            }
            row_reduce(&field, &mut rows, smooth.primes.len()).unwrap().len()
        };
        let is_minimal = |set: &Vec<&Angle>| {
            rank(set) < size && set.iter().copied().combinations(size - 1).all(|part| rank(&part) == size - 1)
        };
        let sets = smooth.angles.iter().combinations(size).filter(is_minimal);
        sets.map(|set| set.iter().map(|angle| angle.denominator).sorted().collect()).sorted().collect()
    }

    #[test]
    fn the_search_finds_each_minimal_relation_once() {
        for (size, bound) in [(2, 300), (3, 100), (4, 50), (5, 35), (6, 32)] {
            let smooth = smooth_angles(bound, u64::MAX).unwrap();
            let found = minimal_relations(&smooth, size).unwrap();
            let sets = found.iter().map(|relation| relation.iter().map(|(x, _)| *x).collect_vec()).sorted();
            assert!(!found.is_empty(), "{size} terms");
            assert_eq!(sets.collect_vec(), by_trying_every_set(&smooth, size), "{size} terms");
        }
    }
}
