//! Linear programs, solved exactly by the simplex method.

use super::budget::Budget;
use super::dictionary::Dictionary;
use super::integer::{clear_denominators, common_denominator};
use super::limits::PIVOT_WORK;
use super::traits::*;
use super::{Rational, Result};

/// The scalar product of the variables with the coefficients is at most the bound.
#[derive(Clone)]
pub struct Constraint {
    pub coefficients: Vec<Rational>,
    pub bound: Rational,
}

pub struct Optimum {
    pub point: Vec<Rational>,
    pub value: Rational,
    /// Non-negative weights of the constraints, with which they add up to that bound on the objective.
    pub prices: Vec<Rational>,
}

impl Constraint {
    pub fn reversed(&self) -> Self {
        Self { coefficients: self.coefficients.iter().map(|c| -c).collect(), bound: -&self.bound }
    }

    /// With equality, as two constraints.
    pub fn exactly(self) -> [Self; 2] {
        [self.reversed(), self]
    }
}

/// The maximum over non-negative variables, or `None` if there is no point or no bound.
pub fn maximise(objective: &[Rational], constraints: &[Constraint]) -> Result<Option<Optimum>> {
    maximise_within(objective, constraints, &mut Budget::new(PIVOT_WORK))
}

/// Likewise, on the caller's budget.
pub fn maximise_within(
    objective: &[Rational],
    constraints: &[Constraint],
    budget: &mut Budget,
) -> Result<Option<Optimum>> {
    let goal = Constraint { coefficients: objective.to_vec(), bound: Rational::ZERO }.reversed();
    let rows =
        constraints.iter().chain([&goal]).map(|row| [&row.coefficients[..], std::slice::from_ref(&row.bound)].concat());
    let (scales, rows): (Vec<_>, _) =
        rows.map(|row| (Rational::from(common_denominator(&row)), clear_denominators(&row))).unzip();
    let (height, width) = (constraints.len(), objective.len());
    let mut dictionary = Dictionary::new(rows, height);
    // The least-index rule reaches a feasible basis, or a row that cannot rise.
    while let Some(row) =
        (0..height).filter(|&row| dictionary.sign(row, width).is_lt()).min_by_key(|&row| dictionary.basic[row])
    {
        let rising = (0..width).filter(|&column| dictionary.sign(row, column).is_lt());
        let Some(column) = rising.min_by_key(|&column| dictionary.nonbasic[column]) else { return Ok(None) };
        dictionary.pivot(row, column, budget)?;
    }
    let first_basis = dictionary.basic.clone();
    while let Some(column) =
        (0..width).filter(|&j| dictionary.sign(height, j).is_lt()).min_by_key(|&j| dictionary.entry(height, j))
    {
        let Some(row) = dictionary.leaving(column, &first_basis) else { return Ok(None) };
        dictionary.pivot(row, column, budget)?;
    }
    let mut prices = vec![Rational::ZERO; height];
    for (column, variable) in dictionary.nonbasic.iter().enumerate().filter(|(_, variable)| **variable >= width) {
        prices[variable - width] = dictionary.value(height, column) * &scales[variable - width] / &scales[height];
    }
    Ok(Some(Optimum { point: dictionary.point(), value: dictionary.value(height, width) / &scales[height], prices }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::Random;
    use itertools::iproduct;
    use testing::check;

    fn dot(a: &[Rational], b: &[Rational]) -> Rational {
        a.iter().zip(b).map(|(a, b)| a * b).sum()
    }

    #[test]
    fn an_optimum_is_proved_by_its_prices_and_none_is_missed() {
        fn property(seed: u64) {
            let random = &mut Random::new(seed);
            let mut number = || Rational::from_signeds(random.up_to(6) as i64 - 3, 1 + random.up_to(1) as i64);
            let mut row = || Constraint { coefficients: vec![number(), number(), number()], bound: number() };
            let bounded = Constraint { coefficients: vec![Rational::ONE; 3], bound: 5.into() };
            let (objective, constraints) = (row().coefficients, [row(), row(), row(), row(), bounded]);
            let is_feasible =
                |point: &[Rational]| constraints.iter().all(|row| dot(&row.coefficients, point) <= row.bound);
            let Some(Optimum { point, value, prices }) = maximise(&objective, &constraints).unwrap() else {
                return assert!(
                    !iproduct!(0..6, 0..6, 0..6).any(|(a, b, c)| is_feasible(&[a, b, c].map(Rational::from)))
                );
            };
            assert!(is_feasible(&point) && point.iter().chain(&prices).all(|x| *x >= 0));
            assert_eq!(dot(&point, &objective), value);
            assert_eq!(dot(&prices, &constraints.clone().map(|row| row.bound)), value);
            assert!(
                (0..3)
                    .all(|j| dot(&prices, &constraints.clone().map(|row| row.coefficients[j].clone())) >= objective[j])
            );
        }
        check(10, property as fn(_));
    }
}
