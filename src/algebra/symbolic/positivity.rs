//! Whether formulas are positive for some real values of their symbols.

use super::{Atom, Scalar, Substitution, roots};
use crate::exact::polynomial::Polynomial;
use crate::exact::random::Random;
use crate::exact::{Error, Result};
use check::ordered::{Inserted, singleton};
use check::term::Identifier;
use std::cmp::Ordering;
use std::collections::BTreeSet;

/// So many points are tried, ever farther from 0 and closer to it.
const SAMPLES: u64 = 200;

/// Whether they are all positive at one point. `None` if none is found and none is ruled out.
pub(super) fn are_positive_somewhere(formulas: &[Scalar]) -> Result<Option<bool>> {
    // Each of these polynomials in the atoms has the sign of its formula wherever that is defined.
    let mut signs = Vec::new();
    for formula in formulas {
        let formula = formula.formula()?;
        signs.push(formula.numerator().times(formula.denominator())?);
    }
    if signs.iter().any(is_sum_of_negative_squares) {
        return Ok(Some(false));
    }
    let product = signs.iter().try_fold(Polynomial::constant(1), |product, sign| product.times(sign))?;
    let points = match product.variables() {
        [Atom::Symbol(x)] => points_between_zeros(&Scalar::from_polynomial(product.clone())?, x)?,
        _ => random_points(&formulas.iter().flat_map(Scalar::symbols).inserted()),
    };
    let is_exhaustive = matches!(product.variables(), [Atom::Symbol(_)]);
    for point in points {
        let is_positive =
            |formula: &Scalar| formula.substitute(&point).and_then(|value| value.sign()).map(Ordering::is_gt);
        match formulas.iter().try_fold(true, |so_far, formula| Ok(so_far && is_positive(formula)?)) {
            Ok(true) => return Ok(Some(true)),
            Ok(false) => {}
            Err(Error::Undefined(_) | Error::Undecided(_)) if !is_exhaustive => {}
            Err(error) => return Err(error),
        }
    }
    Ok(is_exhaustive.then_some(false))
}

fn random_points(symbols: &BTreeSet<Identifier>) -> Vec<Substitution> {
    let mut random = Random::new(0);
    let mut point = |round: u64| {
        let reach = 2 << (round / 10);
        let mut sample = || {
            let size = Scalar::fraction(1 + random.up_to(reach) as i64, 1 + random.up_to(reach * (round % 2)) as i64);
            if random.up_to(2) == 0 { size.negative() } else { size }
        };
        symbols.iter().map(|name| (name.clone(), sample())).inserted()
    };
    (0..SAMPLES).map(&mut point).collect()
}

fn is_sum_of_negative_squares(polynomial: &Polynomial<Atom>) -> bool {
    let is_never_negative = |atom: &Atom| *atom == Atom::Pi || atom.as_root().is_some();
    polynomial.terms().iter().all(|term| {
        let mut powers = polynomial.variables().iter().zip(&term.exponents);
        term.coefficient < 0 && powers.all(|(atom, exponent)| exponent % 2 == 0 || is_never_negative(atom))
    })
}

/// A polynomial keeps its sign from one zero to the next, and beyond them all.
fn points_between_zeros(polynomial: &Scalar, x: &Identifier) -> Result<Vec<Substitution>> {
    let zeros = roots::zeros(polynomial, x)?;
    let (first, last) = (zeros.first().unwrap_or(&Scalar::ZERO), zeros.last().unwrap_or(&Scalar::ZERO));
    let between = zeros.windows(2).map(|pair| pair[0].plus(&pair[1])?.over(&Scalar::Small(2)));
    let values = [first.minus(&Scalar::ONE), last.plus(&Scalar::ONE)].into_iter().chain(between);
    values.map(|value| Ok(singleton((x.clone(), value?)))).collect()
}
