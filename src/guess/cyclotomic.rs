//! Rational generating functions whose denominator is a product of factors 1 − x^k, as those of Molien
//! series are. Such a denominator is cheap to state, so far fewer terms will do than for a general one.
//!
//! The series is multiplied by one factor after another, keeping the few products with the smallest
//! coefficients, until one ends in a run of zeros.

use super::recurrence::{Recurrence, imitation};
use super::{Bits, Effort, Fit, Method, Task};
use algebra::exact::recurrence::LinearRecurrence;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result, budget};
use itertools::Itertools;

const MOST_FACTORS: usize = 9;
const PRODUCTS_KEPT: usize = 12;
const MOST_TERMS: usize = 200;
const LEAST_ZEROS: usize = 5;

pub(super) struct Denominators;

#[derive(Clone)]
struct Product {
    /// The k of each factor, in increasing order.
    steps: Vec<usize>,
    series: Vec<i64>,
}

impl Product {
    fn times(&self, step: usize) -> Self {
        let series = (0..self.series.len()).map(|n| self.series[n] - if n < step { 0 } else { self.series[n - step] });
        Self { steps: self.steps.iter().copied().merge([step]).collect(), series: series.collect() }
    }

    /// The size of the coefficients after one more factor. The later ones count most, as they must vanish.
    fn size_after(&self, step: usize) -> u64 {
        let size = |n: usize| {
            let c = self.series[n] - if n < step { 0 } else { self.series[n - step] };
            (c.significant_bits() + u64::from(c != 0)) * n as u64
        };
        (0..self.series.len()).map(size).sum()
    }

    fn numerator(&self) -> &[i64] {
        &self.series[..self.series.iter().rposition(|&c| c != 0).map_or(0, |last| last + 1)]
    }

    /// The recurrence of the series numerator/∏(1 − x^k).
    fn recurrence(&self) -> LinearRecurrence {
        let factor = |&step: &usize| {
            Univariate::new((0..=step).map(|i| Rational::from(i8::from(i == 0) - i8::from(i == step))).collect())
        };
        let bottom = self.steps.iter().map(factor).fold(Univariate::one(), |product, factor| product * factor);
        let coefficients = bottom.coefficients().iter().skip(1).cloned().map(|c| -c).collect_vec();
        // Dividing the numerator by each factor gives the first terms, of which the data may have too few.
        let mut initial = self.numerator().iter().map(|&c| Rational::from(c)).collect_vec();
        initial.resize(initial.len().max(coefficients.len()), Rational::ZERO);
        for &step in &self.steps {
            for n in step..initial.len() {
                initial[n] = &initial[n] + &initial[n - step];
            }
        }
        LinearRecurrence { coefficients, initial }
    }

    /// The zeros are worth what as many coefficients of the numerator would cost, and no more: the factors
    /// make any smooth sequence shorter, whether it ends or not.
    fn cost(&self, length: Bits) -> Option<Bits> {
        let numerator = self.numerator().iter().map(|&c| Integer::from(c)).collect_vec();
        let zeros = self.series.len() - numerator.len();
        if zeros < LEAST_ZEROS || numerator.is_empty() {
            return None;
        }
        let is_symmetric = numerator.iter().map(Abs::abs).eq(numerator.iter().rev().map(Abs::abs));
        let gaps: Bits = std::iter::once(&1).chain(&self.steps).tuple_windows().map(|(a, b)| Bits::count(b - a)).sum();
        let stated = &numerator[..if is_symmetric { numerator.len().div_ceil(2) } else { numerator.len() }];
        let cost = Bits::count(self.steps.len()) + gaps + Bits::count(numerator.len()) + Bits::integers(stated);
        let each = Bits::integers(&numerator).floor() as usize * zeros / numerator.len();
        let worth = Bits::whole(each as i64) + Bits::integers(&numerator) - Bits::integers(stated);
        Some(cost.max(length - worth + gaps) + imitation(self.series.len(), zeros))
    }
}

impl Method for Denominators {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let Some(words) = task.words.as_ref().filter(|_| task.effort == Effort::Thorough) else { return Ok(None) };
        let words = &words[..words.len().min(MOST_TERMS)];
        // Each factor at most doubles a coefficient, so smaller terms cannot overflow.
        if words.iter().any(|word| word.significant_bits() > 60 - MOST_FACTORS as u64) {
            return Ok(None);
        }
        let length = Bits::list(&task.sequence.terms[..words.len()]);
        let Some((cost, best)) = cheapest_product(words, length)? else { return Ok(None) };
        let form = Recurrence { offset: task.sequence.offset.clone(), linear: best.recurrence() };
        Ok(Some(Fit { form: Box::new(form), spare: task.residues.len() - best.numerator().len(), cost }))
    }
}

/// A beam search among the products that end in zeros. Listing the series would cost `length`.
fn cheapest_product(series: &[i64], length: Bits) -> Result<Option<(Bits, Product)>> {
    let mut kept = vec![Product { steps: Vec::new(), series: series.to_vec() }];
    let mut ended = Vec::new();
    for _ in 0..MOST_FACTORS {
        budget::poll()?;
        let choices = kept.iter().cartesian_product(1..=series.len() / 2);
        let ranked = choices.arranged_by_key(|(product, step)| product.size_after(*step));
        let products = ranked.map(|(product, step)| product.times(step));
        kept = products.unique_by(|product| product.steps.clone()).take(PRODUCTS_KEPT).collect();
        ended.extend(kept.iter().filter_map(|product| Some((product.cost(length)?, product.clone()))));
    }
    Ok(ended.into_iter().min_by_key(|(cost, _)| *cost))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;

    #[test]
    fn a_molien_series_is_found_from_fewer_terms_than_twice_its_order() {
        let mut series = vec![0_i64; 55];
        [(0, 1), (5, 2), (9, 3), (13, 2), (18, 1)].into_iter().for_each(|(power, c)| series[power] = c);
        for step in [2, 3, 8, 12, 14] {
            (step..55).for_each(|n| series[n] += series[n - step]);
        }
        assert_predicts(&Denominators, 0, series);
    }
}
