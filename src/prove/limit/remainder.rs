//! A hypergeometric series as its first terms and a bounded remainder. If it converges slowly, differences of powers of k times
//! the term are taken out first, each of which cancels the largest part of what is left.

use super::telescoping;
use algebra::exact::{Integer, Result, undecided};
use algebra::symbolic::Scalar;
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::infinite::by_classes;
use check::certificate::limit::{Decomposition, Remainder};
use check::term::{Function, Identifier};
use itertools::Itertools;

/// How many terms are added as they stand, and how many differences are taken out.
pub(super) const LEVELS: [(u32, usize); 3] = [(16, 3), (100, 6), (400, 10)];

/// The degree and the leading coefficient of a rational function.
fn leading(x: &Scalar, k: &Identifier) -> Result<(i64, Scalar)> {
    let Some([top, bottom]) = ScalarPolynomial::fraction(x, k)? else {
        return undecided("a term is not hypergeometric");
    };
    Ok((top.degree() as i64 - bottom.degree() as i64, top.leading().over(&bottom.leading())?))
}

pub(super) fn bounded(term: &Scalar, k: &Identifier, first: &Integer, level: usize) -> Result<Option<Decomposition>> {
    let ((classes, start), (count, rounds)) = (by_classes(term, k, &first.clone().into())?, LEVELS[level]);
    let Ok((class, mut rest)) = classes.into_iter().exactly_one() else { return Ok(None) };
    let (index, ratio) = (Scalar::symbol(k.clone()), class.ratio_in(k)?);
    let next = |x: &Scalar| x.at(k, index.plus(&Scalar::ONE)?);
    let is_slow = leading(&ratio, k)?.0 == 0 && class.z.image(Function::Abs)? == Scalar::ONE;
    let mut taken = Scalar::ZERO;
    for _ in (0..rounds).filter(|_| is_slow) {
        let (degree, c) = leading(&rest, k)?;
        let power = index.integer_power(&(degree + i64::from(class.z == Scalar::ONE)).into())?;
        let difference = power.minus(&ratio.times(&next(&power)?)?)?;
        let weight = c.over(&leading(&difference, k)?.1)?;
        (taken, rest) = (taken.plus(&weight.times(&power)?)?, rest.minus(&weight.times(&difference)?)?);
    }
    let standard = class.standard_term(k)?;
    let remainder = Remainder {
        term: rest.to_checkable_term()? * standard.to_checkable_term()?,
        ratio: ratio.times(&next(&rest)?)?.over(&rest)?.to_checkable_term()?,
    };
    let decomposition = telescoping(&(start + Integer::from(count)), taken.times(&standard)?.to_checkable_term()?)?;
    Ok(Some(Decomposition { remainder: Some(remainder), ..decomposition }))
}
