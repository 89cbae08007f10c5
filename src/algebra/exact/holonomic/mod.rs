//! P-recursive sequences: those with a linear recurrence whose coefficients are polynomials in n.
//!
//! The recurrence gives a(n) wherever its leading coefficient is not zero. At the other, singular, indices
//! the term must be given.

mod guess;

pub use guess::{Guessed, Guesser, Variant, of_least_order, reduced};

use super::budget::{self, Budget};
use super::integer::{clear_denominators, numerator};
use super::limits::{RECURRENCE_BITS, VALUE_WORDS};
use super::real::splitting::both;
use super::ring::{Integers, Ring};
use super::traits::*;
use super::univariate::{Univariate, rational_roots};
use super::{Integer, Rational, Result, parallel};
use itertools::Itertools;
use std::collections::{BTreeMap, VecDeque};

/// Binary splitting multiplies matrices, so single steps are faster up to this many times their size.
const STEPS_BEFORE_SPLITTING: usize = 20;

/// So many steps are multiplied together at least, and from so many on, on two threads.
const SHORTEST_STRETCH: usize = 64;
const PARALLEL_STEPS: usize = 256;

/// p₀(n)·a(n) + p₁(n)·a(n − 1) + ... + p_r(n)·a(n − r) + q(n) = 0, with r ≥ 1 and neither p₀ nor p_r zero.
/// All coefficients are integers, and p₀ is positive for large n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operator {
    coefficients: Vec<Univariate>,
    inhomogeneous: Univariate,
}

impl Operator {
    /// From p₀, p₁, ... and q, which must have integer coefficients.
    pub fn new(mut coefficients: Vec<Univariate>, mut inhomogeneous: Univariate) -> Option<Self> {
        coefficients.truncate(1 + coefficients.iter().rposition(|p| *p != Univariate::zero()).filter(|&r| r > 0)?);
        if coefficients[0].coefficients().to_vec().pop()? < 0 {
            coefficients.iter_mut().chain([&mut inhomogeneous]).for_each(|p| *p = -&*p);
        }
        Some(Self { coefficients, inhomogeneous })
    }

    pub fn coefficients(&self) -> &[Univariate] {
        &self.coefficients
    }

    pub fn inhomogeneous(&self) -> &Univariate {
        &self.inhomogeneous
    }

    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    pub fn degree(&self) -> usize {
        self.coefficients.iter().map(|p| p.degree()).max().unwrap_or(0)
    }

    /// The greatest integer at which p₀ is zero.
    pub fn last_singularity(&self) -> Result<Option<Integer>> {
        last_integer_root(&self.coefficients[0])
    }

    /// p₀(n), and the weights of a(n − 1), ..., a(n − r) and 1 in p₀(n)·a(n).
    fn step(&self, n: &Integer) -> (Integer, Vec<Integer>) {
        let n = Rational::from(n);
        let at = |p: &Univariate| numerator(&p.evaluate(&n));
        (
            at(&self.coefficients[0]),
            self.coefficients[1..].iter().chain([&self.inhomogeneous]).map(|p| -at(p)).collect(),
        )
    }

    /// The matrix that takes a window past `count` ≥ 1 indices, by binary splitting. Its last row is left out: that is
    /// the second result, in the last column.
    fn steps(&self, first: &Integer, count: usize) -> Result<(Vec<Vec<Integer>>, Integer)> {
        if count == 1 {
            let ((leading, weights), order) = (self.step(first), self.order());
            let unit = |i: usize| (0..=order).map(|j| if i == j { leading.clone() } else { Integer::ZERO }).collect();
            return Ok((std::iter::once(weights).chain((0..order - 1).map(unit)).collect(), leading));
        }
        budget::poll()?;
        let (half, is_long) = (count / 2, count >= PARALLEL_STEPS);
        let (early, late) =
            both(is_long, || self.steps(first, half), || self.steps(&(first + Integer::from(half)), count - half));
        let ((early, early_scale), (late, late_scale)) = (early?, late?);
        let row = |row: &Vec<Integer>| {
            let mut product = (0..row.len()).map(|j| dot(row, early.iter().map(|other| &other[j]))).collect_vec();
            product[early.len()] += &row[early.len()] * &early_scale;
            product
        };
        Ok((late.iter().map(row).collect(), early_scale * late_scale))
    }
}

/// The polynomial must not be zero.
pub fn last_integer_root(polynomial: &Univariate) -> Result<Option<Integer>> {
    Ok(rational_roots(polynomial)?.iter().rev().find_map(|root| Integer::try_from(root).ok()))
}

fn dot<'a>(weights: &[Integer], values: impl IntoIterator<Item = &'a Integer>) -> Integer {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

/// The last r terms, newest first, and 1, all times one denominator. That spares the gcds of large fractions.
struct Window(VecDeque<Integer>);

impl Window {
    /// Terms before the first count as zero.
    fn after(terms: &[Rational], order: usize) -> Self {
        let last = terms.iter().rev().cloned().chain(std::iter::repeat(Rational::ZERO)).take(order);
        Self(clear_denominators(&last.chain([Rational::ONE]).collect_vec()).into())
    }

    /// Moves on to a(n), and returns its numerator and denominator, unless n is singular.
    fn advance(&mut self, operator: &Operator, n: &Integer) -> Option<(&Integer, &Integer)> {
        let (leading, weights) = Some(operator.step(n)).filter(|(leading, _)| *leading != 0)?;
        let (total, order) = (dot(&weights, &self.0), operator.order());
        let common = Integer::from((&total % &leading).unsigned_abs().gcd(leading.unsigned_abs_ref()));
        let scale = leading.div_exact(&common);
        self.0.remove(order - 1);
        if scale != 1 {
            self.0.iter_mut().for_each(|value| *value *= &scale);
        }
        self.0.push_front(total.div_exact(common));
        Some((&self.0[0], &self.0[order]))
    }

    /// Moves on by a product of steps, whose scale is dropped if it divides all the terms.
    fn leap(&mut self, (matrix, scale): (Vec<Vec<Integer>>, Integer)) -> Result<()> {
        budget::poll()?;
        let totals = parallel::map(&matrix, |row| dot(row, &self.0));
        let denominator = self.0.pop_back().expect("it ends with the denominator");
        let is_whole = denominator.significant_bits() < scale.significant_bits();
        let quotients =
            is_whole.then(|| parallel::map(&totals, |total| Integers.quotient(total, &scale).ok().flatten()));
        self.0 = match quotients.and_then(|all| all.into_iter().collect::<Option<Vec<_>>>()) {
            Some(quotients) => quotients.into_iter().chain([denominator]).collect(),
            None => totals.into_iter().chain([denominator * scale]).collect(),
        };
        Ok(())
    }
}

/// A sequence from `offset` on. With zeros before it, the recurrence gives each term that is not `given`.
#[derive(Clone, Debug)]
pub struct PRecursive {
    pub operator: Operator,
    pub offset: Integer,
    /// By place, counted from 0. Every singular index from the offset on is here.
    pub given: BTreeMap<usize, Rational>,
}

impl PRecursive {
    /// The sequence that starts with the terms. There is none if the recurrence fails at a place from
    /// `regular` on, or is singular beyond the terms.
    pub fn fitting(operator: Operator, offset: &Integer, terms: &[Rational], regular: usize) -> Result<Option<Self>> {
        let (mut window, mut given) = (Window::after(&[], operator.order()), BTreeMap::new());
        for (place, term) in terms.iter().enumerate() {
            budget::poll()?;
            match window.advance(&operator, &(offset + Integer::from(place))) {
                Some((top, bottom)) if top * Integer::from(term.denominator_ref()) == bottom * numerator(term) => {
                    continue;
                }
                Some(_) if place >= regular => return Ok(None),
                _ => given.insert(place, term.clone()),
            };
            window = Window::after(&terms[..=place], operator.order());
        }
        let goes_on = operator.last_singularity()?.is_none_or(|last| last - offset < terms.len());
        Ok(goes_on.then(|| Self { operator, offset: offset.clone(), given }))
    }

    /// The place from which the recurrence gives every term from earlier terms of the sequence.
    pub fn regular(&self) -> usize {
        self.given.last_key_value().map_or(0, |(place, _)| place + 1).max(self.operator.order())
    }

    pub fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let (mut terms, mut memory) = (Vec::new(), Budget::new(VALUE_WORDS));
        let mut window = Window::after(&[], self.operator.order());
        for place in 0..count {
            if let Some(term) = self.given.get(&place) {
                terms.push(term.clone());
                window = Window::after(&terms, self.operator.order());
                continue;
            }
            let n = &self.offset + Integer::from(place);
            let (top, bottom) = window.advance(&self.operator, &n).expect("singular terms are given");
            memory.spend(12 + (top.significant_bits() + bottom.significant_bits()) / 32)?;
            terms.push(Rational::from_integers_ref(top, bottom));
        }
        Ok(terms)
    }

    /// One term, by its place from 0, in time nearly linear in its length.
    pub fn term(&self, place: &Integer) -> Result<Rational> {
        let (place, regular, order) = (RECURRENCE_BITS.admit(place)?, self.regular(), self.operator.order());
        let mut start = self.terms(regular)?;
        if place < regular {
            return Ok(start.swap_remove(place));
        }
        let (leading, weights) = self.operator.step(&(&self.offset + Integer::from(place)));
        let bits = weights.iter().chain([&leading]).map(|w| w.significant_bits() as usize).max().unwrap_or(0);
        RECURRENCE_BITS.admit(place.saturating_mul(bits + 1).saturating_mul((order + 1).pow(2)))?;
        let mut window = Window::after(&start, order);
        if place < STEPS_BEFORE_SPLITTING * order * order {
            for n in regular..=place {
                budget::poll()?;
                window.advance(&self.operator, &(&self.offset + Integer::from(n))).expect("singular terms are given");
            }
            return Ok(Rational::from_integers_ref(&window.0[0], &window.0[order]));
        }
        // The matrices hold factorials that the terms seldom have. Those cancel after each stretch, whose matrix is
        // about as long as the terms are by then. So no number grows far beyond the result.
        let mut next = regular;
        while next <= place {
            let length = Integers::height(window.0.make_contiguous()) as usize;
            let count = (length / (bits + 1)).max(SHORTEST_STRETCH).min(place + 1 - next);
            window.leap(self.operator.steps(&(&self.offset + Integer::from(next)), count)?)?;
            next += count;
        }
        Ok(Rational::from_integers_ref(&window.0[0], &window.0[order]))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::exact::random::Random;

    /// A random operator with no singularity from 0 on, and terms computed in the obvious way.
    pub fn planted(random: &mut Random, order: usize, degree: usize, count: usize) -> (Operator, Vec<Rational>) {
        let mut numbers = |count: usize| (0..count).map(|_| Rational::from(1 + random.up_to(8))).collect_vec();
        let coefficients = (0..=order).map(|_| Univariate::new(numbers(degree + 1))).collect_vec();
        let mut terms = numbers(order);
        for n in order..count {
            let at = |lag: usize| coefficients[lag].evaluate(Rational::from(n));
            terms.push(-(1..=order).map(|lag| at(lag) * &terms[n - lag]).sum::<Rational>() / at(0));
        }
        (Operator::new(coefficients, Univariate::zero()).unwrap(), terms)
    }

    #[test]
    fn the_window_and_binary_splitting_agree_with_plain_fractions() {
        let mut random = Random::new(1);
        for (order, degree) in (1..4).cartesian_product(0..3) {
            let (operator, terms) = planted(&mut random, order, degree, 200);
            let sequence = PRecursive::fitting(operator, &Integer::ZERO, &terms[..8], order).unwrap().unwrap();
            assert_eq!(sequence.terms(200).unwrap(), terms);
            for place in (0..20).chain([199]) {
                assert_eq!(sequence.term(&place.into()).unwrap(), terms[place]);
            }
        }
    }

    #[test]
    fn a_singular_term_must_be_among_the_data() {
        let factor = Univariate::new(vec![Rational::from(-4), Rational::ONE]);
        let operator = Operator::new(vec![factor.clone(), -factor], Univariate::zero()).unwrap();
        let terms = [1, 1, 1, 1, 7, 7, 7].map(Rational::from);
        let fitting = |count| PRecursive::fitting(operator.clone(), &Integer::ZERO, &terms[..count], 1).unwrap();
        assert!(fitting(4).is_none());
        assert_eq!(fitting(5).unwrap().terms(7).unwrap(), terms);
    }
}
