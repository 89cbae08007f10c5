//! Hypergeometric terms, and nested sums and products of a rational function, as in Krattenthaler's Rate.
//!
//! Differences and ratios are taken, in every order, until a rational function of n is left. Modulo a prime
//! each value is kept as a numerator and a denominator, so that nothing is inverted.

mod factorials;

pub use factorials::term_with_ratio;

use super::ansatz::{cheaper, cost_of};
use super::holonomic::Holonomic;
use super::rational::Quotient;
use super::{Bits, Effort, Fit, Form, GeneratingFunction, Method, Program, Sequence, Task, Valid};
use algebra::exact::ansatz::{Ansatz, Column, MARGIN, Variable};
use algebra::exact::budget::Budget;
use algebra::exact::holonomic::{Operator, PRecursive};
use algebra::exact::limits::VALUE_WORDS;
use algebra::exact::modular::PrimeField;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{product_over, sum_over, symbol};
use algebra::symbolic::to_term::number;
use algebra::symbolic::to_term::signed;
use check::term::{Identifier, Term};
use itertools::Itertools;

/// The variable at each depth of nesting.
const VARIABLES: [&str; 4] = ["n", "k", "j", "i"];
const MOST_UNKNOWNS: usize = 100;
const MOST_UNKNOWNS_WHEN_NESTED: usize = 40;

pub(super) struct Products;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fold {
    Product,
    Sum,
}

impl Fold {
    /// The ratios or differences. There are no ratios of a sequence with a zero.
    fn undo(self, sequence: &Sequence) -> Option<Sequence> {
        let step = |(x, y): (&Rational, &Rational)| match self {
            Self::Product => (*x != 0 && *y != 0).then(|| y / x),
            Self::Sum => Some(y - x),
        };
        let terms = sequence.terms.iter().tuple_windows().map(step).collect::<Option<_>>()?;
        Some(Sequence { offset: sequence.index(1), terms })
    }
}

/// The denominators and the numerators of what is left when the folds are undone.
fn innermost(folds: &[Fold], field: PrimeField, terms: &[u64]) -> Vec<Column> {
    let (mut bottoms, mut tops) = (vec![1; terms.len()], terms.to_vec());
    for fold in folds {
        let step = |i: usize| {
            let (new, old) = (field.multiply(tops[i], bottoms[i - 1]), field.multiply(tops[i - 1], bottoms[i]));
            match fold {
                Fold::Product => (old, new),
                Fold::Sum => (field.multiply(bottoms[i - 1], bottoms[i]), field.add(new, field.negate(old))),
            }
        };
        (bottoms, tops) = (1..tops.len()).map(step).unzip();
    }
    vec![bottoms, tops]
}

/// The folds are listed from the outside in.
fn fit_nested(task: &Task, folds: &[Fold]) -> Result<Option<Fit>> {
    let most_unknowns = task.most_unknowns(if folds.len() == 1 { MOST_UNKNOWNS } else { MOST_UNKNOWNS_WHEN_NESTED });
    let features = |field: PrimeField, terms: &[u64]| innermost(folds, field, terms);
    let ansatz =
        Ansatz { features: &features, variable: Variable::Index(task.sequence.index(folds.len())), most_unknowns };
    let Some(relation) = ansatz.solve(task.data().start(folds.len() + most_unknowns + MARGIN))? else {
        return Ok(None);
    };
    let (mut values, mut levels) = (task.sequence.clone(), Vec::new());
    for &fold in folds {
        levels.push(Level { fold, offset: values.offset.clone(), first: values.terms[0].clone() });
        let Some(inner) = fold.undo(&values) else { return Ok(None) };
        values = inner;
    }
    let Some(core) = Quotient::fitting(&relation, &values)? else { return Ok(None) };
    let cost = cost_of(&relation) + levels.iter().map(|level| Bits::rational(&level.first) + Bits::whole(2)).sum();
    let form = Nested::new(levels, core)?;
    Ok(Some(Fit { form: Box::new(form), spare: values.terms.len() - relation.equations, cost }))
}

impl Method for Products {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let is_whole = task.sequence.terms.iter().all(|x| *x.denominator_ref() == 1);
        let (has_zero, deepest) = (task.residues.contains(&0), if task.effort == Effort::Thorough { 3 } else { 1 });
        for depth in 1..=deepest {
            let mut best = None;
            for folds in std::iter::repeat_n([Fold::Product, Fold::Sum], depth).multi_cartesian_product() {
                // Sums of a rational function that stay whole are polynomials.
                let is_futile = has_zero && folds[0] == Fold::Product || is_whole && !folds.contains(&Fold::Product);
                if !is_futile {
                    best = cheaper(best, fit_nested(task, &folds)?);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }
}

/// A sequence that is `first` at the offset, and then adds or multiplies by the terms of the next level.
#[derive(Debug)]
struct Level {
    fold: Fold,
    offset: Integer,
    first: Rational,
}

#[derive(Debug)]
struct Nested {
    levels: Vec<Level>,
    core: Quotient,
    formula: Term,
    /// The recurrence of a single sum or product.
    single: Option<Holonomic>,
}

impl Nested {
    fn new(levels: Vec<Level>, core: Quotient) -> Result<Self> {
        let mut formula = core.formula(VARIABLES[levels.len()]);
        for (depth, Level { fold, offset, first }) in levels.iter().enumerate().rev() {
            let (outer, inner, from) = (VARIABLES[depth], VARIABLES[depth + 1], offset + Integer::ONE);
            let is_hypergeometric = *fold == Fold::Product && depth + 1 == levels.len();
            let closed =
                if is_hypergeometric { factorials::closed_form(&core.factored, first, offset, outer)? } else { None };
            formula = closed.unwrap_or_else(|| match fold {
                Fold::Product => number(first) * product_over(inner, signed(&from), symbol(outer), formula),
                Fold::Sum => number(first) + sum_over(inner, signed(&from), symbol(outer), formula),
            });
        }
        let single = levels.iter().exactly_one().ok().and_then(|Level { fold, offset, first }| {
            let operator = match fold {
                Fold::Product => Operator::new(vec![core.bottom.clone(), -&core.top], Univariate::zero()),
                Fold::Sum => Operator::new(vec![core.bottom.clone(), -&core.bottom], -&core.top),
            };
            Some(Holonomic(PRecursive {
                operator: operator?,
                offset: offset.clone(),
                given: [(0, first.clone())].into(),
            }))
        });
        Ok(Self { levels, core, formula, single })
    }

    fn if_single<T>(&self, ask: impl FnOnce(&Holonomic) -> Result<Option<T>>) -> Result<Option<T>> {
        self.single.as_ref().map_or(Ok(None), ask)
    }
}

impl Form for Nested {
    fn kind(&self) -> &'static str {
        match (self.levels[0].fold, self.levels.len()) {
            (Fold::Product, 1) => "hypergeometric term",
            (Fold::Product, _) => "product",
            (Fold::Sum, _) => "sum",
        }
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let (mut terms, mut memory) =
            (self.core.terms(count.saturating_sub(self.levels.len()))?, Budget::new(VALUE_WORDS));
        for Level { fold, first, .. } in self.levels.iter().rev() {
            let mut last = first.clone();
            for term in &mut terms {
                let next = if *fold == Fold::Product { &last * &*term } else { &last + &*term };
                memory.spend(next.significant_bits() / 32)?;
                *term = std::mem::replace(&mut last, next);
            }
            terms.push(last);
        }
        terms.truncate(count);
        Ok(terms)
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        self.if_single(|single| single.term(index))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.rule(name, self.formula.clone());
    }

    fn closed_form(&self) -> Result<Option<Valid>> {
        Ok(Some(Valid { term: self.formula.clone(), from: self.levels[0].offset.clone() }))
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        self.if_single(Holonomic::recurrence)
    }

    fn generating_function(&self) -> Result<Option<GeneratingFunction>> {
        self.if_single(Holonomic::generating_function)
    }

    fn growth(&self) -> Result<Option<Term>> {
        self.if_single(Holonomic::growth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use algebra::exact::integer::factorial;
    use algebra::exact::random::Random;

    #[test]
    fn planted_quotients_of_factorials_are_written_without_a_product() {
        let mut random = Random::new(1);
        for _ in 0..40 {
            let parts = (0..3).map(|_| [1 + random.up_to(2), random.up_to(3), random.up_to(1)]).collect_vec();
            let (offset, base) = (random.up_to(3), Rational::from_signeds(-2, 1 + random.up_to(2) as i64));
            let part = |n: u64, &[slope, shift, side]: &[u64; 3]| {
                Rational::from(factorial(&(slope * n + shift).into()).unwrap()).pow(2 * side as i64 - 1)
            };
            let term = |n: u64| {
                parts.iter().map(|p| part(n, p)).product::<Rational>() * (&base).pow(n) * Rational::from(n * n + 1)
            };
            let fit = assert_predicts(&Products, offset as i64, (offset..offset + 36).map(term));
            let formula = fit.form.closed_form().unwrap().unwrap().term.to_string();
            assert!(!formula.contains("product"), "{formula}");
        }
    }

    #[test]
    fn every_nesting_of_sums_and_products_is_found() {
        for folds in
            (1..=3).flat_map(|depth| std::iter::repeat_n([Fold::Product, Fold::Sum], depth).multi_cartesian_product())
        {
            let mut terms = (1..16).map(|n| Rational::from_signeds(3 * n + 1, n + 1)).collect_vec();
            for fold in folds {
                for i in 1..terms.len() {
                    terms[i] = if fold == Fold::Sum { &terms[i - 1] + &terms[i] } else { &terms[i - 1] * &terms[i] };
                }
            }
            assert_predicts(&Products, 1, terms);
        }
    }
}
