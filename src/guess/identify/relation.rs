//! Integer relations by lattice reduction.
//!
//! With the numbers scaled to integers X, the rows (unit vector, X) span a lattice in which a relation is
//! short. Of the (2M + 1)^n vectors with entries up to M, about one in X/n has so small a sum by chance, so
//! a relation counts only if their number is far less than that.

use super::{Constant, Interval, Search};
use crate::Bits;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Error, Integer, Rational, Result, lattice};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::notation::function;
use algebra::symbolic::roots::zeros;
use algebra::symbolic::{Atom, Scalar};
use check::term::{self, Identifier, Term};
use itertools::Itertools;

/// Chance gives a relation about once in 2 to this power.
const SURPRISE: u32 = 10;

/// The bits that are spent on each coefficient of a formula.
const COEFFICIENT_BITS: i64 = 24;

/// x·2^places, within 2.
pub fn scaled(x: &Scalar, places: i64) -> Result<Integer> {
    x.settle("the digits", Some(places.max(0) as u64), |ball| {
        if ball.is_zero() || ball.uncertainty() < -places {
            Ok(ball.scaled_middle(places))
        } else {
            Err(Error::Imprecise)
        }
    })
}

/// A relation between numbers that are within 2 of these. Its first nonzero entry is positive.
pub fn between(numbers: &[Integer]) -> Result<Option<Vec<Integer>>> {
    let count = numbers.len();
    let row = |i: usize| (0..count).map(|j| Integer::from(i == j)).chain([numbers[i].clone()]).collect_vec();
    let mut rows = (0..count).map(row).collect_vec();
    lattice::reduce(&mut rows)?;
    let is_relation = |row: &Vec<Integer>| {
        let sizes = || row[..count].iter().map(Abs::abs);
        let involved = numbers.iter().zip(row).filter(|(_, c)| **c != 0).map(|(x, _)| x.abs()).max();
        let rivals = ((sizes().max().unwrap_or_default() << 1_u32) + Integer::ONE).pow(count as u64);
        (&row[count]).abs() <= sizes().sum::<Integer>() << 1_u32
            && (rivals * Integer::from(count)) << SURPRISE < involved.unwrap_or_default()
    };
    Ok(rows.into_iter().find(is_relation).map(|mut row| {
        row.pop();
        let is_negative = row.iter().find(|c| **c != 0).is_some_and(|c| *c < 0);
        row.into_iter().map(|c| if is_negative { -c } else { c }).collect()
    }))
}

/// Constants that tend to occur together.
fn bases() -> [Vec<Term>; 4] {
    let (pi, at) = (|| Term::Constant(term::Constant::Pi), |name, n: i64| function(name, [n.into()]));
    [
        vec![at("sqrt", 2), at("sqrt", 3), at("sqrt", 5), at("sqrt", 6), at("sqrt", 7)],
        vec![pi(), at("exp", 1), at("sqrt", 2), at("sqrt", 3), at("exp", -1)],
        vec![pi(), pi() * at("sqrt", 3), at("log", 2), at("log", 3), at("log", 5)],
        vec![
            pi(),
            pi() * pi(),
            at("log", 2),
            at("log", 2) * at("log", 2),
            at("zeta", 3),
            function("catalan_constant", []),
        ],
    ]
}

fn cost(relation: &[Integer]) -> Bits {
    relation.iter().map(Bits::integer).sum::<Bits>() + Bits::whole(8)
}

impl Search<'_> {
    /// Tries roots of polynomials and linear combinations, unless a formula is known already.
    pub fn reduce_lattices(&mut self, interval: &Interval, highest_degree: u64) -> Result<()> {
        let (x, known) = ((&interval.low + &interval.high) >> 1_u32, interval.places());
        if x.floor_log_base_2_abs().abs() > 64 {
            return Ok(());
        }
        let is_open = |search: &Self| search.best.is_none() && search.is_worth(Bits::whole(20));
        for degree in 1..=highest_degree {
            if is_open(self) {
                self.algebraic(&x, known, degree)?;
            }
            // A sum of square roots reads better than its polynomial.
            for basis in if degree == 2 { bases().to_vec() } else { Vec::new() } {
                if is_open(self) {
                    let basis: Vec<_> = basis.iter().map(|term| evaluated(term, Vec::new())).try_collect()?;
                    self.combination(&x, known, &basis, Bits::ZERO)?;
                }
            }
        }
        Ok(())
    }

    fn algebraic(&mut self, x: &Rational, known: i64, degree: u64) -> Result<()> {
        let slope = (x.floor_log_base_2_abs() + 1).max(0) * (degree as i64 - 1) + i64::from(degree.ilog2());
        let places = (known - slope).min(COEFFICIENT_BITS * (degree as i64 + 1).max(5));
        let powers = (0..=degree).map(|exponent| (x.pow(exponent) << places).floor()).collect_vec();
        let Some(relation) = between(&powers)? else { return Ok(()) };
        let (unknown, cost) = (Identifier::fixed("x"), cost(&relation));
        let polynomial = Univariate::new(relation.into_iter().map(Rational::from).collect());
        let formula = Scalar::from_polynomial(Polynomial::from_univariate(Atom::Symbol(unknown.clone()), &polynomial))?;
        for value in zeros(&formula, &unknown)? {
            self.test(Constant { term: value.to_term(), value, cost })?;
        }
        Ok(())
    }

    /// Tries x as a rational combination of 1 and a basis that takes so many bits to name.
    pub(super) fn combination(&mut self, x: &Rational, known: i64, basis: &[Scalar], naming: Bits) -> Result<()> {
        let values = [&[x.into(), Scalar::ONE], basis].concat();
        let places = known.min(COEFFICIENT_BITS * values.len() as i64 * 2 / 3);
        let numbers: Vec<_> = values.iter().map(|value| scaled(value, places)).try_collect()?;
        let Some(relation) = between(&numbers)?.filter(|relation| relation[0] != 0) else { return Ok(()) };
        let sum = Scalar::sum(values.iter().zip(&relation).skip(1).map(|(value, c)| value.times(&c.clone().into())))?;
        let value = sum.over(&(-&relation[0]).into())?;
        self.test(Constant { term: value.to_term(), value, cost: naming + cost(&relation) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use algebra::exact::random::Random;

    #[test]
    fn a_planted_relation_is_found_and_random_numbers_have_none() {
        let mut random = Random::new(1);
        for count in (2..7).cycle().take(40) {
            let mut numbers = (0..count).map(|_| Integer::from(random.up_to(1 << 62))).collect_vec();
            assert_eq!(between(&numbers).unwrap(), None);
            let weights = (0..count).map(|_| Integer::from(random.up_to(8)) - Integer::from(4)).collect_vec();
            numbers.insert(0, Integer::ONE - numbers.iter().zip(&weights).map(|(x, c)| x * c).sum::<Integer>());
            if weights.iter().any(|c| *c != 0) {
                assert_eq!(between(&numbers).unwrap(), Some([vec![Integer::ONE], weights].concat()));
            }
        }
    }
}
