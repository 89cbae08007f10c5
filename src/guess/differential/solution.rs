//! The power series that solves an algebraic or differential equation and starts with given coefficients.
//!
//! Write A = P + T, where P has the first t coefficients. In the equation of T, let h be the least j − k over
//! the linear summands x^j·T^(k). The coefficient of x^(n + h) then has a(n) times a polynomial in n, and
//! earlier terms. Once t is large enough, the products of two or more factors involve only earlier terms and
//! that polynomial has no more roots, so this is a recurrence. An exponential series is kept as its terms a(n),
//! with binomial convolutions, so that integers stay integers.

use super::equation::{Equation, Monomial, valuation};
use crate::rational::multiple;
use crate::{Program, Weighting};
use algebra::exact::budget::Budget;
use algebra::exact::holonomic::last_integer_root;
use algebra::exact::limits::TRANSFORM_WORK;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{call, function, sum_over, symbol};
use algebra::symbolic::to_term::signed;
use check::term::{Identifier, Term};
use std::collections::BTreeMap;

/// No more first coefficients are taken as given.
const LONGEST_START: usize = 24;

/// (n + shift)(n + shift − 1)..., with so many factors.
fn falling(shift: i64, factors: usize) -> Univariate {
    (0..factors as i64).fold(Univariate::one(), |product, i| product * Univariate::with_root(&(i - shift).into()))
}

fn falling_at(n: usize, factors: usize) -> Rational {
    (0..factors).map(|i| Integer::from(n.saturating_sub(i))).product::<Integer>().into()
}

/// weight(n) times the term of the monomial's series at n + shift.
#[derive(Debug)]
struct Product {
    monomial: Monomial,
    shift: i64,
    weight: Univariate,
}

/// Here n counts from the coefficient of x⁰. For n ≥ t the three parts add up to zero.
#[derive(Debug)]
pub struct Solution {
    weighting: Weighting,
    /// The first t terms.
    pub start: Vec<Rational>,
    /// The weight of a(n − lag), where that is a term of T.
    linear: Vec<Univariate>,
    products: Vec<Product>,
    /// The part without T, from n = t on.
    constants: Vec<Rational>,
}

/// The first terms of T's monomials.
struct Tables {
    terms: BTreeMap<Monomial, Vec<Rational>>,
    work: Budget,
}

impl Solution {
    /// With as few of the terms as determine it, but at least `least`.
    pub fn new(equation: &Equation, weighting: Weighting, terms: &[Rational], least: usize) -> Result<Option<Self>> {
        for length in least..=(least + LONGEST_START).min(terms.len() / 2) {
            if let Some(solution) = Self::starting(equation, weighting, &terms[..length])? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn starting(equation: &Equation, weighting: Weighting, start: &[Rational]) -> Result<Option<Self>> {
        let is_exponential = weighting == Weighting::Exponential;
        let scale = |n: usize| falling_at(n, if is_exponential { n } else { 0 });
        let tail = equation.without(&Univariate::new(start.iter().enumerate().map(|(n, a)| a / scale(n)).collect()));
        let linear = tail.0.iter().filter(|(monomial, _)| monomial.len() == 1);
        let lowest = linear.filter_map(|(monomial, p)| Some(valuation(p)? as i64 - monomial[0] as i64)).min();
        let Some(h) = lowest else { return Ok(None) };
        let Ok(first_equation) = usize::try_from(start.len() as i64 + h) else { return Ok(None) };
        let mut solution =
            Self { weighting, start: start.to_vec(), linear: Vec::new(), products: Vec::new(), constants: Vec::new() };
        for (monomial, polynomial) in tail.0 {
            let coefficients = polynomial.coefficients().iter().cloned().enumerate();
            if monomial.is_empty() {
                solution.constants = coefficients.skip(first_equation).map(|(m, c)| c * scale(m)).collect();
                continue;
            }
            for (j, c) in coefficients.filter(|(_, c)| *c != 0) {
                let (shift, weight) =
                    (h - j as i64, Univariate::from(c) * falling(h, if is_exponential { j } else { 0 }));
                // The latest term that this summand needs is a(n − lag).
                let lag = |&k: &usize| (solution.lowest(&monomial) - solution.lowest(&[k])) as i64 - k as i64 - shift;
                let lag = monomial.iter().map(lag).min().expect("there is a factor");
                if let [k] = monomial[..] {
                    solution.linear.resize(solution.linear.len().max(lag as usize + 1), Univariate::zero());
                    let weight = weight * falling(-lag, if is_exponential { 0 } else { k });
                    solution.linear[lag as usize] = weight + &solution.linear[lag as usize];
                } else if lag > 0 {
                    solution.products.push(Product { monomial: monomial.clone(), shift, weight });
                } else {
                    return Ok(None);
                }
            }
        }
        Ok(last_integer_root(&solution.linear[0])?.is_none_or(|root| root < start.len()).then_some(solution))
    }

    /// The monomial in T has no lower power of x.
    fn lowest(&self, monomial: &[usize]) -> usize {
        monomial.iter().map(|&order| self.start.len().saturating_sub(order)).sum()
    }

    /// Extends the monomial's table to the power `last`.
    fn tabulate(&self, monomial: &[usize], last: usize, series: &[Rational], tables: &mut Tables) -> Result<()> {
        let mut table = tables.terms.remove(monomial).unwrap_or_default();
        let ((first, rest), is_ordinary) = (monomial.split_at(1), self.weighting == Weighting::Ordinary);
        for m in table.len()..=last {
            table.push(if m < self.lowest(monomial) {
                Rational::ZERO
            } else if rest.is_empty() {
                &series[m + first[0]] * falling_at(m + first[0], if is_ordinary { first[0] } else { 0 })
            } else {
                let (low, high) = (self.lowest(first), m - self.lowest(rest));
                self.tabulate(first, high, series, tables)?;
                self.tabulate(rest, m - low, series, tables)?;
                let (left, right, mut sum) = (&tables.terms[first], &tables.terms[rest], Rational::ZERO);
                let mut binomial = falling_at(m, low) / falling_at(low, low);
                for k in low..=high {
                    let product = &left[k] * &right[m - k];
                    if is_ordinary {
                        sum += product;
                    } else {
                        sum += product * &binomial;
                        binomial *= Rational::from_unsigneds(m - k, k + 1);
                    }
                }
                tables.work.spend(m as u64 * (100 + sum.significant_bits() / 4))?;
                sum
            });
        }
        tables.terms.insert(monomial.to_vec(), table);
        Ok(())
    }

    pub fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let (mut series, given) = (self.start.clone(), self.start.len());
        let mut tables = Tables { terms: BTreeMap::new(), work: Budget::new(TRANSFORM_WORK) };
        for n in given..count {
            let at = |p: &Univariate| p.evaluate(Rational::from(n));
            let mut sum = self.constants.get(n - given).cloned().unwrap_or_default();
            sum += self.linear[1..].iter().zip(series[given..].iter().rev()).map(|(p, a)| at(p) * a).sum::<Rational>();
            for Product { monomial, shift, weight } in &self.products {
                if let Ok(m) = usize::try_from(n as i64 + shift) {
                    self.tabulate(monomial, m, &series, &mut tables)?;
                    sum += at(weight) * &tables.terms[monomial][m];
                }
            }
            tables.work.spend(100 + sum.significant_bits())?;
            series.push(-sum / at(&self.linear[0]));
        }
        series.truncate(count);
        Ok(series)
    }

    /// The number of terms before `rule` holds.
    pub fn irregular(&self) -> usize {
        self.start.len() + self.constants.len().max(self.linear.len() - 1)
    }

    /// a(n) from earlier terms, where a(origin) is the coefficient of x⁰. The convolutions get definitions.
    pub fn rule(&self, name: &Identifier, origin: &Integer, program: &mut Program) -> Term {
        let in_index = |p: &Univariate| p.translated(&-Rational::from(origin));
        let mut writer = Writer { solution: self, name, origin, program, names: BTreeMap::new() };
        let earlier = (1..self.linear.len()).map(|lag| (&self.linear[lag], call(name, symbol("n") - lag)));
        let products = self.products.iter().map(|Product { monomial, shift, weight }| {
            (weight, writer.term(monomial, symbol("n") + signed(&(Integer::from(*shift) - origin))))
        });
        let sign = Univariate::from(Rational::from(if self.linear[0].leading() < 0 { -1 } else { 1 }));
        let summands = earlier.chain(products).map(|(weight, term)| multiple(&-(in_index(weight) * &sign), vec![term]));
        summands.fold(Term::from(0), |sum, term| sum + term)
            / multiple(&(in_index(&self.linear[0]) * &sign), Vec::new())
    }
}

struct Writer<'a> {
    solution: &'a Solution,
    name: &'a Identifier,
    origin: &'a Integer,
    program: &'a mut Program,
    names: BTreeMap<Monomial, Identifier>,
}

impl Writer<'_> {
    /// The term of the monomial's series at a power.
    fn term(&mut self, monomial: &[usize], power: Term) -> Term {
        let ((first, rest), is_ordinary) = (monomial.split_at(1), self.solution.weighting == Weighting::Ordinary);
        if rest.is_empty() {
            let factors =
                (1..=first[0]).filter(|_| is_ordinary).fold(Term::from(1), |all, i| all * (power.clone() + i));
            return factors * call(self.name, power + signed(&(self.origin + Integer::from(first[0]))));
        }
        if !self.names.contains_key(monomial) {
            let (name, n, k) = (self.program.fresh(), || symbol("n"), || symbol("k"));
            let binomial = if is_ordinary { 1.into() } else { function("binomial", [n(), k()]) };
            let summand = binomial * self.term(first, k()) * self.term(rest, n() - k());
            let (low, high) = (self.solution.lowest(first), n() - self.solution.lowest(rest));
            self.program.rule(&name, sum_over("k", low, high, summand));
            self.names.insert(monomial.to_vec(), name);
        }
        call(&self.names[monomial], power)
    }
}
