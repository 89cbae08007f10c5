//! Formulas as polynomials in chosen symbols: factors, resultants, partial fractions and Gröbner bases.
//!
//! Other symbols are generic. Each function refuses a formula that is no polynomial in the chosen ones.

use super::dense::ScalarPolynomial;
use super::{Atom, Scalar, Scalars};
use crate::exact::groebner::{self, Order, Terms};
use crate::exact::limits::FACTORED_DEGREE;
use crate::exact::polynomial::{Monomial, Polynomial};
use crate::exact::{Result, invalid, undecided, undefined};
use check::term::Identifier;
use itertools::Itertools;
use std::collections::BTreeMap;

/// A polynomial in the symbols, and the divisor that is free of them.
pub fn polynomial_in(formula: &Scalar, symbols: &[Identifier]) -> Result<(Polynomial<Atom>, Scalar)> {
    let quotient = formula.formula()?;
    let depends = |atom: &Atom| symbols.iter().any(|name| atom.mentions(name));
    if quotient.denominator().variables().iter().any(depends)
        || quotient.variables().any(|atom| atom.kernel().is_some() && depends(atom))
    {
        return invalid(format!(
            "expected a polynomial in {}, but {} is not one",
            symbols.iter().join(", "),
            formula.abridged()
        ));
    }
    Ok((quotient.numerator().clone(), Scalar::from_polynomial(quotient.denominator().clone())?))
}

/// The formula by its coefficients, the last of which is not zero in disguise.
pub fn dense_in(formula: &Scalar, x: &Identifier) -> Result<ScalarPolynomial> {
    let (top, divisor) = polynomial_in(formula, std::slice::from_ref(x))?;
    let mut dense = ScalarPolynomial::of(&top, x)?.scaled(&divisor.reciprocal()?)?;
    while !dense.is_zero() && dense.leading().equals(&Scalar::ZERO)? {
        dense = dense.truncated(dense.degree());
    }
    Ok(dense)
}

/// A polynomial in symbols alone, with rational coefficients.
fn plain_polynomial(formula: &Scalar) -> Result<Polynomial<Atom>> {
    let polynomial = formula
        .formula()?
        .as_polynomial()
        .filter(|p| p.variables().iter().all(|atom| atom.kernel().is_none()))
        .cloned();
    polynomial.map_or_else(
        || invalid(format!("expected a polynomial with rational coefficients, but {} is not one", formula.abridged())),
        Ok,
    )
}

/// The irreducible factors over the rationals of a rational function, with negative exponents for those below the line.
/// A constant other than 1 comes first.
pub fn factors(formula: &Scalar) -> Result<Vec<(Scalar, i64)>> {
    let quotient = formula.formula()?;
    let (mut all, constant) = (Vec::new(), quotient.numerator().signed_content());
    all.extend((constant != 1).then(|| (constant.into(), 1)));
    for (part, sign) in [(quotient.numerator(), 1), (quotient.denominator(), -1)] {
        for (factor, count) in plain_polynomial(&Scalar::from_polynomial(part.clone())?)?.factors()? {
            all.push((Scalar::from_polynomial(factor)?, sign * count as i64));
        }
    }
    Ok(all)
}

pub fn resultant(a: &Scalar, b: &Scalar, x: &Identifier) -> Result<Scalar> {
    let (a, b) = (dense_in(a, x)?, dense_in(b, x)?);
    FACTORED_DEGREE.admit(a.degree().max(b.degree()))?;
    if a.is_zero() || b.is_zero() {
        return Ok(Scalar::ZERO);
    }
    // Each is a polynomial with integer coefficients, times a constant.
    let split = |p: &ScalarPolynomial| -> Result<_> {
        let whole = p.in_symbol(x)?;
        let primitive = whole.formula()?.numerator().primitive();
        Ok((whole.over(&Scalar::from_polynomial(primitive.clone())?)?, primitive))
    };
    let ((of_a, whole_a), (of_b, whole_b), symbol) = (split(&a)?, split(&b)?, Atom::Symbol(x.clone()));
    let atoms = whole_a.joint_variables(&whole_b).into_iter().merge([symbol.clone()]).dedup().collect_vec();
    let core = if atoms.len() == 1 {
        whole_a.to_univariate().primitive().modular_resultant(&whole_b.to_univariate().primitive())?.into()
    } else {
        let place = atoms.binary_search(&symbol).expect("it was added");
        let [a, b] = [whole_a, whole_b].map(|whole| whole.numbered(&atoms).in_variable(place));
        Scalar::from_polynomial(a.resultant(&b)?.named(&atoms))?
    };
    core.times(&of_a.integer_power(&b.degree().into())?)?.times(&of_b.integer_power(&a.degree().into())?)
}

/// (−1)^(n(n − 1)/2)·res(p, p′)/leading, for a polynomial of degree n ≥ 1.
pub fn discriminant(formula: &Scalar, x: &Identifier) -> Result<Scalar> {
    let polynomial = dense_in(formula, x)?;
    if polynomial.degree() == 0 {
        return undefined(format!("a discriminant needs a polynomial of positive degree in {x}"));
    }
    let size = resultant(formula, &formula.derivative(x)?, x)?.over(&polynomial.leading())?;
    Ok(if polynomial.degree() % 4 >= 2 { size.negative() } else { size })
}

/// The polynomial part if it is not zero, and then the fractions over the powers of each irreducible factor.
pub fn partial_fractions(formula: &Scalar, x: &Identifier) -> Result<Vec<Scalar>> {
    let Some([top, bottom]) = ScalarPolynomial::fraction(formula, x)? else {
        return invalid(format!("expected a rational function of {x}, but {} is not one", formula.abridged()));
    };
    let ([whole, top], mut parts) = (top.divided(&bottom)?, Vec::new());
    parts.extend((!whole.is_zero()).then(|| whole.in_symbol(x)).transpose()?);
    for (factor, count) in bottom.factors()? {
        let power = ScalarPolynomial::one().times_all(&vec![factor.clone(); count])?;
        let Some(inverse) = bottom.over_factor(&power)?.inverse_modulo(&power)? else {
            return undecided("the irrational coefficients of the denominator hide a repeated factor");
        };
        // The digits in base `factor` are the numerators, from that over the highest power down.
        let (mut rest, base, first) = (top.times(&inverse)?.remainder(&power)?, factor.in_symbol(x)?, parts.len());
        for exponent in (1..=count).rev() {
            let [higher, digit] = rest.divided(&factor)?;
            if !digit.is_zero() {
                parts.insert(first, digit.in_symbol(x)?.over(&base.integer_power(&exponent.into())?)?.factored()?);
            }
            rest = higher;
        }
    }
    Ok(parts)
}

/// The terms of a polynomial in some atoms, with all others in the coefficients.
pub(super) fn terms_in(polynomial: &Polynomial<Atom>, atoms: &[Atom]) -> Result<Terms<Scalar>> {
    let places = atoms.iter().map(|atom| polynomial.variables().binary_search(atom).ok()).collect_vec();
    let mut groups = BTreeMap::<_, Vec<Monomial>>::new();
    for mut term in polynomial.terms().iter().cloned() {
        let exponents = places.iter().map(|place| place.map_or(0, |place| std::mem::take(&mut term.exponents[place])));
        groups.entry(exponents.collect_vec()).or_default().push(term);
    }
    let coefficient = |terms| Scalar::from_polynomial(Polynomial::from_terms(polynomial.variables().to_vec(), terms));
    groups.into_iter().map(|(exponents, terms)| Ok((exponents, coefficient(terms)?))).collect()
}

/// The reduced basis, with the first symbol as the greatest, by increasing leading monomial. Each member is monic.
pub fn groebner_basis(formulas: &[Scalar], symbols: &[Identifier], order: Order) -> Result<Vec<Scalar>> {
    let atoms = symbols.iter().cloned().map(Atom::Symbol).collect_vec();
    let generators: Vec<_> = formulas.iter().map(|f| terms_in(&polynomial_in(f, symbols)?.0, &atoms)).try_collect()?;
    let term = |(exponents, c): (Vec<u32>, Scalar)| {
        let powers =
            atoms.iter().zip(exponents).map(|(atom, power)| Scalar::from(atom.clone()).integer_power(&power.into()));
        Scalar::product(powers)?.times(&c)
    };
    let basis = groebner::basis(Scalars, order, symbols.len(), &generators)?;
    basis.into_iter().map(|member| Scalar::sum(member.into_iter().map(term))).collect()
}
