//! Products over i of factors such as 1 − q^(n − i), as quotients of a function P with P(z) = (1 − z)·P(z·w).
//!
//! Here w is a power of an integer q > 1. Such a function exists, and has no zero, on the z that are *safe*: those above 1,
//! those up to −1, and those with a factor q^m for a generic real m. For none of them is any z·wʲ with j ≥ 0 equal to 1.

use crate::arithmetic::fraction::whole;
use crate::derivation::{AtomId, Form, Signs};
use crate::rejection::{Result, out_of_scope};
use crate::term::Fold;
use crate::tower::{Divisors, Generator, Scope, Sort, Tower, monomial};

fn is_safe(tower: &Tower, z: &Form, q: AtomId) -> Result<bool> {
    let Some(&(atom, power)) = z.monomials().flatten().find(|factor| tower.is_generic(&factor.0.into())) else {
        return Ok(tower.signs(&(z - 1))? == Signs::POSITIVE || Signs::NON_POSITIVE.has(tower.signs(&(z + 1))?));
    };
    let rest = tower.times(z, &monomial(atom, -power))?;
    let is_alone = |m: AtomId| !tower.mentions(&rest, m);
    let is_power =
        matches!(tower.get(atom), Generator::Power(base, m) if base == q.into() && m.as_atom().is_some_and(is_alone));
    // Of z and 1/z only one is taken, so that equal products look alike.
    Ok(is_power && power > 0)
}

/// P(z) for w = q^step, by the z that has q to a power from 1 to the step.
fn pochhammer(tower: &Tower, z: &Form, q: AtomId, step: i32) -> Result<Form> {
    let power = z.monomials().flatten().find(|factor| factor.0 == q).map_or(0, |factor| factor.1);
    let count = (power - 1).div_euclid(step);
    let first = tower.times(z, &monomial(q, -count * step))?;
    if !is_safe(tower, z, q)? || !is_safe(tower, &first, q)? {
        return out_of_scope("a factor of a product is not shown to differ from 0");
    }
    let factor = |j: i32| Ok(&Form::integer(1) - &tower.times(&first, &monomial(q, j * step))?);
    let passed = (0..count).map(|j| tower.inverse(&factor(j)?)).chain((count..0).map(factor));
    tower.product(passed.chain([tower.place(Generator::Pochhammer(first.clone(), monomial(q, step))).map(Form::from)]))
}

/// The product of a − b over i from 0 to length − 1, if b/a is a safe number times a power of qⁱ.
fn of_difference(tower: &Tower, [a, b]: [&Form; 2], i: AtomId, length: &Form) -> Result<Option<Form>> {
    let ratio = tower.over(b, a)?;
    let varying: Vec<_> = ratio.monomials().flatten().filter(|factor| tower.mentions(&factor.0.into(), i)).collect();
    let [&(atom, slope)] = varying[..] else { return Ok(None) };
    let Generator::Power(base, exponent) = tower.get(atom) else { return Ok(None) };
    let q = base.as_atom().filter(|&q| exponent == i.into() && matches!(tower.sort(q), Some(Sort::Natural(2..))));
    let Some(q) = q else { return Ok(None) };
    let moved = |z: &Form, steps: &Form| tower.times(z, &tower.power(&base, &steps.scaled(&whole(slope)))?);
    let first = tower.times(&ratio, &monomial(atom, -slope))?;
    let ends = if slope > 0 {
        [first.clone(), moved(&first, length)?]
    } else {
        [moved(&first, &(length - 1))?, moved(&first, &Form::integer(-1))?]
    };
    if ratio.terms().len() != 1 || !is_safe(tower, &ends[0], q)? {
        return Ok(None);
    }
    let quotient = tower.with_divisors(Divisors::Generic, || {
        tower.over(&pochhammer(tower, &ends[0], q, slope.abs())?, &pochhammer(tower, &ends[1], q, slope.abs())?)
    })?;
    tower.times(&quotient, &of_form(tower, a, i, length)?).map(Some)
}

/// The product of a form over i from 0 to length − 1.
fn of_form(tower: &Tower, form: &Form, i: AtomId, length: &Form) -> Result<Form> {
    tower.product(tower.pieces(form)?.iter().map(|(piece, own)| {
        let terms: Vec<_> = piece.terms().map(|(monomial, c)| Form::term(monomial.clone(), &c)).collect();
        match (piece.as_atom().map(|atom| tower.get(atom)), &terms[..]) {
            _ if !tower.mentions(piece, i) => tower.power(piece, &length.scaled(own)),
            (Some(Generator::Power(base, exponent)), _) if exponent == i.into() && !tower.mentions(&base, i) => {
                tower.power(&base, &tower.times(length, &(length - 1))?.scaled(&(own / whole(2))))
            }
            (_, [a, b]) if own.is_integer() => {
                for [a, b] in [[a, b], [b, a]] {
                    if let Some(product) = of_difference(tower, [a, &-b], i, length)? {
                        return tower.rational_power(&product, own);
                    }
                }
                out_of_scope("a factor of a product is not of the form 1 - q^i, or is not shown to differ from 0")
            }
            _ => out_of_scope("a factor of a product is not of the form 1 - q^i"),
        }
    }))
}

/// A product whose length varies, and is not negative.
pub(super) fn product(tower: &Tower, fold: &Fold, [from, width]: [Form; 2], scope: &Scope) -> Result<Form> {
    let (i, length) = (tower.natural()?, &width + 1);
    if !tower.is_natural(&length, scope)? {
        return out_of_scope("the range of a product may be reversed");
    }
    let factors = tower.factors(&fold.body, &scope.with(&fold.variable, &from + &i.into()))?;
    tower.product(factors.iter().map(|(factor, power)| tower.raised(&of_form(tower, factor, i, &length)?, *power)))
}
