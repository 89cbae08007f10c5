//! Recurrences that are polynomials in earlier terms and n, and linear in a(n), such as Somos's
//! a(n)·a(n − 4) = a(n − 1)·a(n − 3) + a(n − 2)².
//!
//! Their solutions grow so fast that few terms are known, so the smallest sets of monomials are tried first,
//! and the larger ones by lattice reduction.

use super::ansatz::cost_of;
use super::rational::multiple;
use super::{Bits, Effort, Fit, Form, Method, Program, Task, Valid};
use algebra::exact::ansatz::{Ansatz, Column, MARGIN, SPARE_EQUATIONS, Variable};
use algebra::exact::budget::Budget;
use algebra::exact::integer::height;
use algebra::exact::limits::{NUMBER_BITS, VALUE_WORDS};
use algebra::exact::modular::PrimeField;
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result, undefined};
use algebra::symbolic::notation::{call, symbol};
use algebra::symbolic::to_term::raised;
use check::term::{Identifier, Term};
use itertools::Itertools;
use std::sync::LazyLock;

const MOST_UNKNOWNS: usize = 60;
const QUICK_SUPPORTS: usize = 6;
const LONGEST_SOMOS: usize = 12;

/// Lattice reduction takes at most so many more unknowns than equations.
const LARGEST_EXCESS: usize = 18;

/// A product of terms a(n − lag), by increasing lag. Only the first lag may be 0.
type Monomial = Vec<usize>;

struct Support {
    order: usize,
    monomials: Vec<Monomial>,
}

/// The products of at most so many terms with lags from 1 to `last`.
fn earlier(last: usize, degree: usize) -> impl Iterator<Item = Monomial> {
    (0..=degree).flat_map(move |count| (1..=last).combinations_with_replacement(count))
}

/// By their number of monomials.
static SUPPORTS: LazyLock<Vec<Support>> = LazyLock::new(|| {
    let mut supports = Vec::new();
    for order in 2..=LONGEST_SOMOS {
        // Somos's products, whose lags add up to the order, with a constant and the middle term.
        let middle = order.even().then(|| vec![order / 2]);
        let products = (0..=order / 2).rev().map(|lag| vec![lag, order - lag]);
        supports
            .push(Support { order, monomials: std::iter::once(Vec::new()).chain(middle).chain(products).collect() });
    }
    for (order, degree) in [(1, 2), (1, 4), (2, 2), (2, 3), (2, 4), (3, 2), (3, 3), (4, 2), (5, 2)] {
        // a(n) is a polynomial; or one over the next older term; or a quotient of polynomials.
        let with_new = |factors: Vec<Monomial>| {
            earlier(order, degree).chain(factors.into_iter().map(|factor| [vec![0], factor].concat())).collect()
        };
        supports.push(Support { order, monomials: with_new(vec![Vec::new()]) });
        supports.push(Support { order: order + 1, monomials: with_new(vec![vec![order + 1]]) });
        supports.push(Support { order, monomials: with_new(earlier(order, degree - 1).collect()) });
    }
    supports.arrange_by_key(|support| support.monomials.len());
    supports
});

pub(super) struct Recurrences;

impl Method for Recurrences {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let (terms, is_thorough) = (&task.sequence.terms, task.effort == Effort::Thorough);
        let longest = |count: usize| terms[..count].iter().map(height).max().unwrap_or(0);
        let (count, bits) = (terms.len(), longest(terms.len()));
        // Slower growth comes from a linear recurrence. Squaring multiplies the length at every step.
        if bits < 12 || bits < longest(count.div_ceil(2)) * if is_thorough { 2 } else { 3 } {
            return Ok(None);
        }
        let is_explosive = is_thorough && 2 * bits >= 3 * longest(count.saturating_sub(2));
        let supports = || SUPPORTS.iter().enumerate().filter(|(_, support)| support.order + SPARE_EQUATIONS < count);
        for (place, support) in supports().take(if is_thorough { usize::MAX } else { QUICK_SUPPORTS }) {
            if let Some(fit) = support.fit(task, place, false)? {
                return Ok(Some(fit));
            }
        }
        for (place, support) in supports().filter(|_| is_explosive) {
            let excess = (support.monomials.len() + support.order + SPARE_EQUATIONS).saturating_sub(count);
            if (2..=LARGEST_EXCESS).contains(&excess)
                && let Some(fit) = support.fit(task, place, true)?
            {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }
}

impl Support {
    /// The relation with these coefficients as a(n) = dividend/divisor, with the divisor's first coefficient leading
    /// positive. `None` if a(n) is not in it.
    fn solved_for_newest(&self, coefficients: impl IntoIterator<Item = Univariate>) -> Option<[Side; 2]> {
        let summands = self.monomials.iter().cloned().zip(coefficients).filter(|(_, p)| *p != Univariate::zero());
        let (mut divisor, mut dividend): (Vec<_>, Vec<_>) =
            summands.collect_vec().into_iter().rev().partition(|(lags, _)| lags.first() == Some(&0));
        let is_negative = divisor.first()?.1.leading() < 0;
        for (lags, _) in &mut divisor {
            lags.remove(0);
        }
        // One side changes its sign as it crosses the equation.
        for (_, p) in if is_negative { &mut divisor } else { &mut dividend } {
            *p = -&*p;
        }
        Some([Side(dividend), Side(divisor)])
    }

    fn fit(&self, task: &Task, place: usize, has_little_data: bool) -> Result<Option<Fit>> {
        let (terms, order, width) = (&task.sequence.terms, self.order, self.monomials.len());
        let features = |field: PrimeField, a: &[u64]| -> Vec<Column> {
            let at =
                |lags: &Monomial, n: usize| lags.iter().fold(1, |product, lag| field.multiply(product, a[n - lag]));
            self.monomials.iter().map(|lags| (order..a.len()).map(|n| at(lags, n)).collect()).collect()
        };
        // The coefficients are at most quadratic in n.
        let most_unknowns = if has_little_data { width } else { task.most_unknowns(MOST_UNKNOWNS).min(3 * width) };
        if width > most_unknowns || !has_little_data && width + order >= terms.len() + SPARE_EQUATIONS {
            return Ok(None);
        }
        let ansatz =
            Ansatz { features: &features, variable: Variable::Index(task.sequence.index(order)), most_unknowns };
        let data = task.data().start(order + most_unknowns + MARGIN);
        let found = if has_little_data { ansatz.solve_with_little_data(data)? } else { ansatz.solve(data)? };
        let Some(relation) = found else { return Ok(None) };
        let Some([dividend, divisor]) = self.solved_for_newest(relation.polynomials()) else { return Ok(None) };
        let initial = terms[..order].to_vec();
        let form = Nonlinear { offset: task.sequence.offset.clone(), initial, dividend, divisor };
        // The relation must also determine each term, which it does not where the divisor vanishes.
        for n in order..terms.len() {
            if form.next(&terms[..n])?.as_ref() != Some(&terms[n]) {
                return Ok(None);
            }
        }
        let cost = Bits::count(place) + cost_of(&relation) + Bits::list(&form.initial);
        Ok(Some(Fit { form: Box::new(form), spare: terms.len() - order - relation.equations, cost }))
    }
}

/// A polynomial in earlier terms, with polynomials in n as coefficients.
#[derive(Debug)]
struct Side(Vec<(Monomial, Univariate)>);

impl Side {
    fn value(&self, n: &Rational, earlier: &[Rational]) -> Result<Rational> {
        self.0.iter().try_fold(Rational::ZERO, |sum, (lags, coefficient)| {
            algebra::exact::budget::poll()?;
            let factors = || lags.iter().map(|lag| &earlier[earlier.len() - lag]);
            NUMBER_BITS.admit(factors().map(height).sum::<u64>())?;
            Ok(sum + factors().fold(coefficient.evaluate(n), |product, factor| product * factor))
        })
    }

    fn term(&self, name: &Identifier) -> Term {
        let power = |(count, &lag): (usize, &usize)| raised(call(name, symbol("n") - lag), count as u64);
        let sorted = self.0.iter().arranged_by_key(|(lags, _)| (std::cmp::Reverse(lags.len()), lags.clone()));
        sorted.fold(0.into(), |sum: Term, (lags, p)| {
            sum + multiple(p, lags.iter().dedup_with_count().map(power).collect())
        })
    }
}

#[derive(Debug)]
struct Nonlinear {
    offset: Integer,
    initial: Vec<Rational>,
    dividend: Side,
    divisor: Side,
}

impl Nonlinear {
    /// The term after these, unless the divisor is zero.
    fn next(&self, earlier: &[Rational]) -> Result<Option<Rational>> {
        let n = Rational::from(&self.offset + Integer::from(earlier.len()));
        let (dividend, divisor) = (self.dividend.value(&n, earlier)?, self.divisor.value(&n, earlier)?);
        Ok((divisor != 0).then(|| dividend / divisor))
    }
}

impl Form for Nonlinear {
    fn kind(&self) -> &'static str {
        "polynomial recurrence"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let (mut terms, mut memory) = (self.initial.clone(), Budget::new(VALUE_WORDS));
        while terms.len() < count {
            let Some(next) = self.next(&terms)? else {
                return undefined(format!(
                    "the recurrence divides by zero at n = {}",
                    &self.offset + Integer::from(terms.len())
                ));
            };
            memory.spend(12 + next.significant_bits() / 2)?;
            terms.push(next);
        }
        terms.truncate(count);
        Ok(terms)
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.values(name, &self.offset, &self.initial);
        program.rule(name, self.dividend.term(name) / self.divisor.term(name));
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("order", self.initial.len())]
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        let a = Identifier::fixed("a");
        let term = (call(&a, symbol("n")) * self.divisor.term(&a)).equal_to(self.dividend.term(&a));
        Ok(Some(Valid { term, from: &self.offset + Integer::from(self.initial.len()) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;

    fn assert_found(start: &[i32], count: usize, next: impl Fn(usize, &[Rational]) -> Rational) {
        let mut terms = start.iter().map(|&a| Rational::from(a)).collect_vec();
        while terms.len() < count {
            terms.push(next(terms.len(), &terms));
        }
        assert_predicts(&Recurrences, 0, terms);
    }

    #[test]
    fn somos_sequences_are_found_whether_or_not_they_stay_whole() {
        for order in 4..10 {
            assert_found(&vec![1; order], 30, |n, a| {
                (1..=order / 2).map(|lag| &a[n - lag] * &a[n - order + lag]).sum::<Rational>() / &a[n - order]
            });
        }
    }

    #[test]
    fn explosive_recurrences_are_found_from_few_terms() {
        assert_found(&[2], 12, |n, a| (&a[n - 1]).square() - &a[n - 1] + Rational::ONE);
        assert_found(&[1], 14, |n, a| (&a[n - 1]).square() + Rational::from(n));
        assert_found(&[1, 2, 3], 18, |n, a| &a[n - 1] * &a[n - 2] * &a[n - 3] + Rational::ONE);
    }
}
