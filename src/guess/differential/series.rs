//! A sequence as the coefficients of a series that solves an equation, and the search for that equation.

use super::equation::{Equation, Monomial};
use super::solution::Solution;
use crate::ansatz::cost_of;
use crate::{Bits, Fit, Form, GeneratingFunction, Program, Sequence, Task, Weighting, algebraic};
use algebra::exact::ansatz::{Ansatz, Column, Data, MARGIN, Variable};
use algebra::exact::integer::height;
use algebra::exact::modular::PrimeField;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result};
use check::ordered::singleton;
use check::term::{Identifier, Term};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A series that must start at x⁰ gets at most so many zeros before the first term.
const LONGEST_PADDING: usize = 8;

/// A solution is compared with so many terms here. The search compares the rest.
const TERMS_COMPARED: usize = 130;

/// The terms as the coefficients of a series from x⁰ on.
pub struct Series<'a> {
    task: &'a Task<'a>,
    weighting: Weighting,
    /// The index of the coefficient of x⁰, less that of the first term.
    skipped: i64,
    terms: Vec<Rational>,
    residues: Vec<u64>,
}

impl<'a> Series<'a> {
    /// The generating function, if the first index allows. An exponential one needs terms that grow fast.
    pub fn whole(task: &'a Task<'a>, weighting: Weighting) -> Option<Self> {
        let Sequence { offset, terms } = task.sequence;
        let padding = usize::try_from(offset).ok().filter(|&padding| padding <= LONGEST_PADDING)?;
        let is_plausible = weighting == Weighting::Ordinary || terms.iter().any(|x| height(x) >= terms.len() as u64);
        is_plausible.then(|| Self {
            task,
            weighting,
            skipped: -(padding as i64),
            terms: [&vec![Rational::ZERO; padding], &terms[..]].concat(),
            residues: [&vec![0; padding], &task.residues[..]].concat(),
        })
    }

    /// The ordinary generating function divided by its lowest power of x.
    pub fn unit(task: &'a Task<'a>) -> Option<Self> {
        let zeros = task.sequence.terms.iter().position(|x| *x != 0)?;
        let (terms, residues) = (task.sequence.terms[zeros..].to_vec(), task.residues[zeros..].to_vec());
        Some(Self { task, weighting: Weighting::Ordinary, skipped: zeros as i64, terms, residues })
    }

    /// The monomials' series modulo a prime, as far as the terms determine them all.
    fn features(&self, monomials: &[Monomial], order: usize, field: PrimeField, terms: &[u64]) -> Vec<Column> {
        let mut series = terms.to_vec();
        if self.weighting == Weighting::Exponential {
            let mut weight = field.invert((1..terms.len() as u64).fold(1, |product, n| field.multiply(product, n)));
            for (n, coefficient) in series.iter_mut().enumerate().rev() {
                (*coefficient, weight) = (field.multiply(*coefficient, weight), field.multiply(weight, n as u64));
            }
        }
        let rows = terms.len() - order;
        let mut known =
            singleton::<BTreeMap<_, _>, _>((Vec::new(), (0..rows).map(|n| u64::from(n == 0)).collect_vec()));
        for k in 0..=order {
            known.insert(vec![k], series[..rows].to_vec());
            series = (1..).zip(&series[1..]).map(|(n, &c)| field.multiply(n, c)).collect();
        }
        for product in monomials.iter().flat_map(|monomial| (2..=monomial.len()).map(|length| &monomial[..length])) {
            if !known.contains_key(product) {
                let (most, last) = product.split_at(product.len() - 1);
                let (most, reversed) = (&known[most], known[last].iter().rev().copied().collect_vec());
                let column = (0..rows).map(|n| field.dot(most, &reversed[rows - 1 - n..])).collect();
                known.insert(product.to_vec(), column);
            }
        }
        monomials.iter().map(|monomial| known[monomial].clone()).collect()
    }

    /// The equation of least degree in x among these monomials. `shape` is the cost of naming them.
    pub fn fit(&self, monomials: &[Monomial], most_unknowns: usize, shape: Bits) -> Result<Option<Fit>> {
        let order = monomials.iter().flatten().copied().max().unwrap_or(0);
        let (padding, offset) = (usize::try_from(-self.skipped).unwrap_or(0), &self.task.sequence.offset);
        let data = Data { terms: &self.terms, field: self.task.field, residues: &self.residues };
        if self.terms.len() <= padding + order + 2 {
            return Ok(None);
        }
        let features = |field: PrimeField, terms: &[u64]| self.features(monomials, order, field, terms);
        let ansatz = Ansatz { features: &features, variable: Variable::Series, most_unknowns };
        let Some(relation) = ansatz.solve(data.start(padding + order + most_unknowns + MARGIN))? else {
            return Ok(None);
        };
        let equation = Equation::new(monomials.iter().cloned().zip(relation.polynomials()));
        let cost = shape + cost_of(&relation) + Bits::count(usize::try_from(self.skipped).unwrap_or(0));
        // A rational function is a linear recurrence.
        if cost > self.task.most || equation.order() == 0 && equation.degree() < 2 {
            return Ok(None);
        }
        let Some(solution) = Solution::new(&equation, self.weighting, &self.terms, padding)? else { return Ok(None) };
        let compared = data.start(TERMS_COMPARED).terms;
        if solution.terms(compared.len())? != compared {
            return Ok(None);
        }
        let cost = cost + Bits::list(&solution.start[padding..]);
        let spare = (self.terms.len() - padding - order).saturating_sub(relation.equations);
        let form = Coefficients {
            offset: offset.clone(),
            skipped: self.skipped,
            weighting: self.weighting,
            equation,
            solution,
        };
        Ok(Some(Fit { form: Box::new(form), spare, cost }))
    }
}

#[derive(Debug)]
struct Coefficients {
    offset: Integer,
    skipped: i64,
    weighting: Weighting,
    equation: Equation,
    solution: Solution,
}

impl Coefficients {
    /// The index of the series' coefficient of x⁰.
    fn origin(&self) -> Integer {
        &self.offset + Integer::from(self.skipped)
    }

    /// The terms before the series' coefficient of this power.
    fn before(&self, power: usize) -> Result<Vec<Rational>> {
        self.terms(power.saturating_add_signed(self.skipped as isize))
    }
}

impl Form for Coefficients {
    fn kind(&self) -> &'static str {
        match (self.equation.order(), self.equation.degree()) {
            (0, _) => "algebraic",
            (_, 1) => "D-finite",
            _ => "differentially algebraic",
        }
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let series = self.solution.terms(count.saturating_add_signed(-self.skipped as isize))?;
        let zeros = std::iter::repeat_n(Rational::ZERO, self.skipped.max(0) as usize);
        Ok(zeros.chain(series).skip((-self.skipped).max(0) as usize).take(count).collect())
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.values(name, &self.offset, &self.before(self.solution.irregular()).unwrap_or_default());
        let rule = self.solution.rule(name, &self.origin(), program);
        program.rule(name, rule);
    }

    fn text(&self) -> Option<String> {
        let times = if self.weighting == Weighting::Exponential { "n! times " } else { "" };
        let term = self.generating_function().ok()??.term;
        if !matches!(term, Term::Compare(..)) {
            return Some(format!("a(n) is {times}the coefficient of x^n in {term}"));
        }
        let start = self.before(self.solution.start.len().max(1)).ok()?;
        let value = |(place, term): (usize, &Rational)| format!("a({}) = {term}", &self.offset + Integer::from(place));
        let start = start.iter().enumerate().map(value).join(", ");
        Some(format!("a(n) is {times}the coefficient of x^n in A(x), where {term}\nwith {start}"))
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("order", self.equation.order()), ("degree", self.equation.degree())]
    }

    fn generating_function(&self) -> Result<Option<GeneratingFunction>> {
        let term = if self.equation.order() == 0 {
            algebraic::presented(&self.equation, &self.solution, self.weighting, &self.origin())?
        } else {
            Some(self.equation.to_term()?)
        };
        Ok(term.map(|term| GeneratingFunction { weighting: self.weighting, term }))
    }
}
