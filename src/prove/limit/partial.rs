//! Partial sums and products that are rational in Fibonacci numbers or in powers, guessed from their values.

use super::telescoping;
use crate::series::{formula, with_value};
use algebra::exact::linear::kernel;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, integer, undecided};
use algebra::symbolic::to_term::{scaled, signed, sum};
use check::certificate::limit::Decomposition;
use check::term::{Fold, FoldOperator, Function, Term, Theorem};
use itertools::Itertools;

const HIGHEST_DEGREE: usize = 3;
const MOST_GENERATORS: usize = 3;
const SPARE_VALUES: usize = 6;

/// The sequences in which the term is rational.
fn generators(fold: &Fold) -> Vec<Term> {
    let (index, mut all) = (Term::Symbol(fold.variable.clone()), Vec::new());
    let varies = |term: &Term| term.free_symbols().contains(&fold.variable);
    for part in fold.body.subterms() {
        match part {
            Term::Apply(Function::Fibonacci, _) => {
                all.extend([0, 1].map(|i| Term::Apply(Function::Fibonacci, vec![index.clone() + i])))
            }
            Term::Power(base, exponent) if varies(exponent) && !varies(base) && **base != (-1).into() => {
                all.push((**base).clone().power(index.clone()));
            }
            _ => {}
        }
    }
    all.into_iter().unique().collect()
}

pub(super) fn guessed(theorem: &Theorem, fold: &Fold, first: &Integer) -> Result<Option<Decomposition>> {
    let (generators, is_sum) = (generators(fold), fold.operator == FoldOperator::Sum);
    if fold.operator == FoldOperator::Limit || !(1..=MOST_GENERATORS).contains(&generators.len()) {
        return Ok(None);
    }
    let at = |term: &Term, k: &Integer| {
        let value = formula(theorem, &with_value(term, &fold.variable, &signed(k)))?;
        value.rational().map_or_else(|| undecided("a term is not rational"), |x| Ok(x.into_owned()))
    };
    let from = first.clone().max(Integer::ONE);
    for degree in 1..=HIGHEST_DEGREE {
        let monomials = (0..=degree)
            .flat_map(|count| generators.iter().cloned().combinations_with_replacement(count))
            .collect_vec();
        let (mut rows, mut partial, mut k) = (Vec::new(), Rational::from(u8::from(!is_sum)), from.clone());
        for _ in 0..2 * monomials.len() + SPARE_VALUES {
            let values: Vec<_> =
                monomials.iter().map(|factors| at(&Term::product_of(factors.clone()), &k)).try_collect()?;
            rows.push(values.iter().cloned().chain(values.iter().map(|value| -value * &partial)).collect_vec());
            partial = if is_sum { partial + at(&fold.body, &k)? } else { partial * at(&fold.body, &k)? };
            k += Integer::ONE;
        }
        let Some(relation) = kernel(&rows, 2 * monomials.len())?.into_iter().next() else { continue };
        let weights = integer::clear_denominators(&relation.entries);
        let [top, bottom] = [0, monomials.len()].map(|skipped| {
            let parts = weights.iter().skip(skipped).zip(&monomials).filter(|(weight, _)| **weight != 0);
            sum(parts.map(|(weight, factors)| scaled(&weight.into(), factors.clone())).collect())
        });
        return telescoping(&from, if is_sum { -(top / bottom) } else { bottom / top }).map(Some);
    }
    Ok(None)
}
