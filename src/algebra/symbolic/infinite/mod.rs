//! Sums and products to infinity: exact values where a method gives them, and certain digits otherwise.

mod classes;
pub mod decomposition;
mod harmonic;
mod parts;
pub mod table;

pub use classes::{Class, by_classes};

use super::asymptotic::{Limit, has_divergent_sum};
use super::dense::ScalarPolynomial;
use super::{Atom, Head, Scalar};
use crate::exact::real::Ball;
use crate::exact::{Error, Result, undecided, undefined};
use check::term::{FoldOperator, Identifier};

/// The result, unless it is outside the method or its limits.
fn attempt<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| match error {
        Error::Undecided(_) | Error::Limit { .. } | Error::Imprecise => Ok(None),
        other => Err(other),
    })
}

/// The limit of the partial sums or products.
fn limit_of_partial(operator: FoldOperator, body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Limit> {
    let n = Identifier::fresh("n", |name| name == k);
    Limit::of_sequence(&Head::Fold(operator, k.clone()).keep(&[body, from, &Scalar::symbol(n.clone())])?, &n)
}

/// Of a rational function whose poles are rational, by the polygamma functions. Alternating terms are taken in pairs.
fn rational_sum(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Option<Scalar>> {
    let sign = |atom: &Atom| match atom
        .kernel()
        .filter(|kernel| kernel.head == Head::Power)
        .map(|kernel| &kernel.arguments[..])
    {
        Some([Scalar::Small(-1), _]) => Scalar::from(atom.clone()).at(k, Scalar::ZERO),
        _ => Ok(atom.clone().into()),
    };
    let even = Scalar::symbol(k.clone()).times(&Scalar::Small(2))?.plus(from)?;
    let pair = body
        .at(k, even.clone())?
        .map_atoms(&mut { sign })?
        .plus(&body.at(k, even.plus(&Scalar::ONE)?)?.map_atoms(&mut { sign })?)?;
    let (body, from) =
        if ScalarPolynomial::fraction(body, k)?.is_some() { (body, from) } else { (&pair, &Scalar::ZERO) };
    let Some([_, bottom]) = ScalarPolynomial::fraction(body, k)? else { return Ok(None) };
    if super::splitting::Splitting::linear(&bottom)?.rest.degree() > 0 {
        return Ok(None);
    }
    Ok(if let Limit::Finite(sum) = limit_of_partial(FoldOperator::Sum, body, k, from)? { Some(sum) } else { None })
}

/// The exact sum, or else the series as a constant once it is known to converge.
pub(super) fn sum(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Scalar> {
    let convergence = match harmonic::applies(body, k) {
        true => harmonic::enclosure(body, k, from, 16).map(drop),
        false => parts::Split::new(body, k, from).and_then(|split| split.require_convergence()),
    };
    if let Err(Error::Undecided(_) | Error::Imprecise) = convergence
        && has_divergent_sum(body, k)?
    {
        return undefined("the series diverges");
    }
    convergence?;
    let exact = attempt(decomposition::value(body, k, from))?;
    let exact = exact.map_or_else(|| attempt(rational_sum(body, k, from)), |value| Ok(Some(value)))?;
    exact.map_or_else(|| Head::Series(k.clone()).keep(&[body, from]), Ok)
}

pub(super) fn enclosure(body: &Scalar, k: &Identifier, from: &Scalar, bits: u64) -> Result<Ball> {
    match harmonic::applies(body, k) {
        true => harmonic::enclosure(body, k, from, bits),
        false => parts::Split::new(body, k, from)?.enclosure(bits),
    }
}

/// The limit of the partial products, which may be 0.
pub(super) fn product(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Scalar> {
    match limit_of_partial(FoldOperator::Product, body, k, from) {
        Ok(Limit::Finite(product)) => Ok(product),
        Ok(_) => undefined("the product diverges"),
        Err(Error::Undecided(_)) => undecided(
            "a product may run to `infinity` if its factor is a rational function whose zeros and poles are real and \
             at most quadratic, or telescope, or else as a power series in another symbol",
        ),
        Err(error) => Err(error),
    }
}
