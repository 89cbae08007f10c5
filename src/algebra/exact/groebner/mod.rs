//! Gröbner bases over any field, by Buchberger's algorithm.
//!
//! Pairs are taken by least sugar, the degree that they would have if everything were homogeneous (Giovini and
//! others). Gebauer and Möller's rules drop those that must reduce to zero.

mod points;
mod quotient;

pub use points::points;

use super::Result;
use super::budget::Budget;
use super::limits::GROEBNER_WORK;
use super::ring::Field;
use super::sorting::Arrange;
use itertools::Itertools;
use std::collections::BTreeMap;

/// One for each variable, the greatest variable first.
pub type Exponents = Vec<u32>;

/// A polynomial as its terms, with distinct exponents.
pub type Terms<T> = Vec<(Exponents, T)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Lexicographic,
    /// By degree, and then by fewer of the last variable. It is the fastest.
    DegreeReverseLexicographic,
}

/// Exponents in a form that compares as their monomials do, and adds as they multiply.
type Key = Vec<u32>;

impl Order {
    fn key(self, exponents: &[u32]) -> Key {
        match self {
            Self::Lexicographic => exponents.to_vec(),
            Self::DegreeReverseLexicographic => {
                (0..exponents.len()).rev().map(|i| exponents[..=i].iter().sum()).collect()
            }
        }
    }

    fn exponents(self, key: &[u32]) -> Exponents {
        match self {
            Self::Lexicographic => key.to_vec(),
            Self::DegreeReverseLexicographic => {
                (0..key.len()).rev().map(|i| key[i] - key.get(i + 1).unwrap_or(&0)).collect()
            }
        }
    }
}

fn divides(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b)
}

fn lcm(a: &[u32], b: &[u32]) -> Exponents {
    a.iter().zip(b).map(|(a, b)| *a.max(b)).collect()
}

fn degree(exponents: &[u32]) -> u32 {
    exponents.iter().sum()
}

/// A monic polynomial.
struct Generator<T> {
    leading: Exponents,
    tail: Vec<(Key, T)>,
    /// Its sugar, less the degree of its leading monomial.
    excess: u32,
    /// No later generator's leading monomial divides its own.
    is_needed: bool,
}

struct Pair {
    places: [usize; 2],
    lcm: Exponents,
    sugar: u32,
}

/// An ideal of polynomials, held as its reduced Gröbner basis.
pub struct Ideal<F: Field> {
    field: F,
    order: Order,
    variables: usize,
    generators: Vec<Generator<F::Element>>,
}

impl<F: Field> Ideal<F> {
    pub fn new(field: F, order: Order, variables: usize, polynomials: &[Terms<F::Element>]) -> Result<Self> {
        let mut ideal = Self { field, order, variables, generators: Vec::new() };
        let (mut pairs, mut budget) = (Vec::<Pair>::new(), Budget::new(GROEBNER_WORK));
        for terms in polynomials {
            let sugar = terms.iter().map(|(exponents, _)| degree(exponents)).max().unwrap_or(0);
            let keyed = terms.iter().map(|(exponents, c)| (order.key(exponents), c.clone()));
            ideal.add(keyed.collect(), sugar, &mut pairs, &mut budget)?;
        }
        while let Some(next) = pairs.iter().position_min_by_key(|pair| (pair.sugar, order.key(&pair.lcm))) {
            budget.spend(pairs.len() as u64)?;
            let (Pair { places, lcm, sugar }, mut s_polynomial) = (pairs.swap_remove(next), BTreeMap::new());
            for (place, sign) in places.into_iter().zip([1, -1]) {
                ideal.subtract(
                    &mut s_polynomial,
                    &ideal.generators[place],
                    &lcm,
                    &ideal.field.of(sign),
                    &mut budget,
                )?;
            }
            ideal.add(s_polynomial, sugar, &mut pairs, &mut budget)?;
        }
        ideal.generators.retain(|generator| generator.is_needed);
        ideal.generators.arrange_by_key(|generator| order.key(&generator.leading));
        for place in 0..ideal.generators.len() {
            ideal.generators[place].tail =
                ideal.reduced(ideal.generators[place].tail.iter().cloned().collect(), &mut budget)?;
        }
        Ok(ideal)
    }

    /// The reduced basis, by increasing leading monomial. Each polynomial is monic, and has its leading term first.
    pub fn basis(&self) -> Vec<Terms<F::Element>> {
        let terms = |generator: &Generator<F::Element>| {
            let tail = generator.tail.iter().map(|(key, c)| (self.order.exponents(key), c.clone()));
            std::iter::once((generator.leading.clone(), self.field.of(1))).chain(tail).collect()
        };
        self.generators.iter().map(terms).collect()
    }

    /// Takes off the tail of the multiple of a generator whose leading term is factor·x^exponents.
    fn subtract(
        &self,
        rest: &mut BTreeMap<Key, F::Element>,
        generator: &Generator<F::Element>,
        exponents: &[u32],
        factor: &F::Element,
        budget: &mut Budget,
    ) -> Result<()> {
        let (field, gap) = (&self.field, exponents.iter().zip(&generator.leading).map(|(a, b)| a - b).collect_vec());
        let shift = self.order.key(&gap);
        for (key, c) in &generator.tail {
            let entry = rest.entry(key.iter().zip(&shift).map(|(a, b)| a + b).collect()).or_insert_with(|| field.of(0));
            *entry = field.minus(entry, &field.times(factor, c)?)?;
            budget.spend(40 + field.words(entry).pow(2) / 4)?;
        }
        Ok(())
    }

    /// The remainder, with its greatest term first.
    fn reduced(&self, mut rest: BTreeMap<Key, F::Element>, budget: &mut Budget) -> Result<Vec<(Key, F::Element)>> {
        let mut remainder = Vec::new();
        while let Some((key, c)) = rest.pop_last() {
            if self.field.is_zero(&c) {
                continue;
            }
            let exponents = self.order.exponents(&key);
            let divisors = self
                .generators
                .iter()
                .filter(|generator| generator.is_needed && divides(&generator.leading, &exponents));
            match divisors.min_by_key(|generator| generator.tail.len()) {
                Some(divisor) => self.subtract(&mut rest, divisor, &exponents, &c, budget)?,
                None if self.field.vanishes(&c)? => {}
                None => remainder.push((key, c)),
            }
        }
        Ok(remainder)
    }

    /// Makes its remainder a generator, unless that is zero.
    fn add(
        &mut self,
        polynomial: BTreeMap<Key, F::Element>,
        sugar: u32,
        pairs: &mut Vec<Pair>,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut terms = self.reduced(polynomial, budget)?.into_iter();
        let Some((key, top)) = terms.next() else { return Ok(()) };
        let tail = terms.map(|(key, c)| Ok((key, self.field.over(&c, &top)?))).collect::<Result<_>>()?;
        let leading = self.order.exponents(&key);
        let new = Generator { excess: sugar.saturating_sub(degree(&leading)), leading, tail, is_needed: true };
        self.update_pairs(&new, pairs);
        self.generators.iter_mut().for_each(|old| old.is_needed &= !divides(&new.leading, &old.leading));
        self.generators.push(new);
        Ok(())
    }

    fn update_pairs(&self, new: &Generator<F::Element>, pairs: &mut Vec<Pair>) {
        let with_new = |place: usize| lcm(&self.generators[place].leading, &new.leading);
        // An old pair follows from the two that its members form with the new generator.
        pairs.retain(|pair| !divides(&new.leading, &pair.lcm) || pair.places.iter().any(|&i| with_new(i) == pair.lcm));
        let needed = self.generators.iter().enumerate().filter(|(_, old)| old.is_needed);
        let mut candidates = needed.map(|(place, old)| (place, old, with_new(place))).collect_vec();
        let is_coprime = |old: &Generator<_>, lcm: &[u32]| degree(lcm) == degree(&old.leading) + degree(&new.leading);
        // Of the new pairs, one for each minimal lcm will do. If its leading monomials are coprime, none is needed.
        candidates.arrange_by_key(|(_, old, lcm)| (degree(lcm), !is_coprime(old, lcm)));
        let mut minimal: Vec<Exponents> = Vec::new();
        for (place, old, lcm) in candidates {
            if minimal.iter().all(|earlier| !divides(earlier, &lcm)) {
                minimal.push(lcm.clone());
                let (places, sugar) = ([place, self.generators.len()], degree(&lcm) + old.excess.max(new.excess));
                pairs.extend((!is_coprime(old, &lcm)).then_some(Pair { places, lcm, sugar }));
            }
        }
    }
}

/// The reduced Gröbner basis. Where there are finitely many solutions, the lexicographic one comes from the fast order.
pub fn basis<F: Field>(
    field: F,
    order: Order,
    variables: usize,
    polynomials: &[Terms<F::Element>],
) -> Result<Vec<Terms<F::Element>>> {
    let fast = Ideal::new(field.clone(), Order::DegreeReverseLexicographic, variables, polynomials)?;
    if order == Order::DegreeReverseLexicographic {
        return Ok(fast.basis());
    }
    match fast.quotient()? {
        Some(quotient) => quotient.lexicographic_basis(),
        None => Ok(Ideal::new(field, order, variables, &fast.basis())?.basis()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::modular::PrimeField;
    use crate::exact::ring::Ring;
    use testing::check;

    const FIELD: PrimeField = PrimeField { prime: 101 };

    /// In three variables, of degree at most 3.
    fn system(drawn: &[Vec<(u8, i8)>]) -> Vec<Terms<u64>> {
        let term = |&(code, c): &(u8, i8)| {
            ([code % 3, code / 3 % 2, code / 6 % 2].map(u32::from).to_vec(), FIELD.of(c.into()))
        };
        let terms =
            |one: &Vec<_>| one.iter().map(term).filter(|(e, _)| degree(e) <= 3).unique_by(|(e, _)| e.clone()).collect();
        drawn.iter().map(terms).collect()
    }

    #[test]
    fn the_inputs_and_all_s_polynomials_reduce_to_zero() {
        fn property(drawn: Vec<Vec<(u8, i8)>>) -> bool {
            let (order, mut budget) = (Order::DegreeReverseLexicographic, Budget::new(GROEBNER_WORK));
            let ideal = Ideal::new(FIELD, order, 3, &system(&drawn)).unwrap();
            let mut all =
                system(&drawn).iter().map(|one| one.iter().map(|(e, c)| (order.key(e), *c)).collect()).collect_vec();
            for (a, b) in ideal.generators.iter().tuple_combinations() {
                let (mut s_polynomial, lcm) = (BTreeMap::new(), lcm(&a.leading, &b.leading));
                ideal.subtract(&mut s_polynomial, a, &lcm, &1, &mut budget).unwrap();
                ideal.subtract(&mut s_polynomial, b, &lcm, &FIELD.of(-1), &mut budget).unwrap();
                all.push(s_polynomial);
            }
            all.into_iter().all(|polynomial| ideal.reduced(polynomial, &mut budget).unwrap().is_empty())
        }
        check(6, property as fn(_) -> _);
    }

    #[test]
    fn the_change_of_order_gives_what_buchberger_does() {
        fn property(a: Vec<(u8, i8)>, b: Vec<(u8, i8)>, c: Vec<(u8, i8)>) -> bool {
            let system = system(&[a, b, c]);
            basis(FIELD, Order::Lexicographic, 3, &system).unwrap()
                == Ideal::new(FIELD, Order::Lexicographic, 3, &system).unwrap().basis()
        }
        check(7, property as fn(_, _, _) -> _);
    }
}
