//! Integers and floors in normal form.
//!
//! Three laws are applied. For an integer w, ⌊x + w⌋ = ⌊x⌋ + w. For an integer m > 0, ⌊(⌊y⌋ + w)/m⌋ = ⌊(y + w)/m⌋.
//! And a polynomial takes integers to integers if it does so on a grid with one more point in each variable than its
//! degree there, as Newton's interpolation shows.

use super::atoms::{Atom, Atoms, Grain};
use super::form::{AtomId, Form, Monomial, gcd};
use crate::limits::STEP;
use crate::rejection::Result;
use crate::term::Function;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::BTreeMap;

/// A polynomial that needs a larger grid is not seen to be an integer.
const MOST_GRID_POINTS: u32 = 2000;
const HIGHEST_DEGREE: u32 = 64;

/// A positive integer of which the monomial is a multiple.
fn grain_of(monomial: &Monomial, grain: &mut Grain) -> Result<Option<BigInt>> {
    let mut product = BigInt::one();
    for &(atom, exponent) in monomial {
        let Some(factor) = grain(atom)?.filter(|_| exponent > 0) else { return Ok(None) };
        if product.bits() < 1 << 10 {
            product *= factor.pow(exponent.unsigned_abs().min(4));
        }
    }
    Ok(Some(product))
}

impl Atoms<'_> {
    pub(super) fn has_whole_monomials(&self, form: &Form, grain: &mut Grain) -> Result<bool> {
        let mut factors = form.monomials().flatten();
        factors.try_fold(true, |so_far, &(atom, exponent)| Ok(so_far && exponent > 0 && grain(atom)?.is_some()))
    }

    /// Whether the form is seen to be an integer.
    pub fn is_whole(&self, form: &Form, grain: &mut Grain) -> Result<bool> {
        if !self.has_whole_monomials(form, grain)? {
            return Ok(false);
        }
        if form.denominator().is_one() {
            return Ok(true);
        }
        let rest = self.fractional_terms(form, grain)?;
        let mut degrees = BTreeMap::<AtomId, u32>::new();
        for &(atom, exponent) in rest.monomials().flatten() {
            let degree = degrees.entry(atom).or_default();
            *degree = exponent.unsigned_abs().max(*degree);
        }
        let points = degrees.values().fold(1_u32, |points, degree| points.saturating_mul(degree + 1));
        if points > MOST_GRID_POINTS || degrees.values().any(|&degree| degree > HIGHEST_DEGREE) {
            return Ok(false);
        }
        let (modulus, cleared) = (rest.denominator(), rest.scaled(&rest.denominator().clone().into()));
        for mut place in 0..points {
            self.work.spend(rest.size() + STEP * degrees.len() as u64)?;
            let mut point = BTreeMap::new();
            for (atom, degree) in &degrees {
                point.insert(*atom, BigInt::from(place % (degree + 1)));
                place /= degree + 1;
            }
            let power = |&(atom, exponent): &(AtomId, i32)| point[&atom].pow(exponent.unsigned_abs());
            let value = cleared.terms().map(|(monomial, c)| c.numer() * monomial.iter().map(power).product::<BigInt>());
            if !(value.sum::<BigInt>() % modulus).is_zero() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The form less integer multiples of its monomials that are integers.
    fn fractional_terms(&self, form: &Form, grain: &mut Grain) -> Result<Form> {
        let mut parts = Vec::new();
        for (monomial, mut c) in form.terms() {
            if let Some(grain) = grain_of(monomial, grain)? {
                let unit = BigRational::from(gcd(&grain, c.denom()));
                c -= (&c * &unit).floor() / unit;
            }
            parts.push(Form::term(monomial.clone(), &c));
        }
        Form::sum(&parts, self.work)
    }

    pub fn floor(&self, x: &Form) -> Result<Form> {
        self.floor_with(x, &mut |atom| Ok(self.grain(atom)))
    }

    pub(super) fn floor_with(&self, x: &Form, grain: &mut Grain) -> Result<Form> {
        if x.denominator().is_one() && self.has_whole_monomials(x, grain)? {
            return Ok(x.clone());
        }
        let mut rest = self.fractional_terms(x, grain)?;
        let (taken, varying) = (x - &rest, rest.part(&|monomial| !monomial.is_empty()));
        // The constant term now lies between 0 and 1.
        if self.is_whole(&varying, grain)? {
            return Ok(&taken + &varying);
        }
        if self.has_whole_monomials(&varying, grain)? {
            // All is a multiple of 1/m but the constant term, which may therefore be rounded down to one.
            let m = BigRational::from(varying.denominator().clone());
            rest = &varying + &Form::rational(&((rest.constant_term() * &m).floor() / &m));
            let inner = |(monomial, c): (&Monomial, BigRational)| match monomial[..] {
                [(atom, 1)]
                    if c == m.recip()
                        && let Atom::Apply(Function::Floor, y) = &*self.get(atom) =>
                {
                    Some((&y[0] - &atom.into()).scaled(&c))
                }
                _ => None,
            };
            if let [change] = &rest.terms().filter_map(inner).collect::<Vec<_>>()[..] {
                return Ok(&taken + &self.floor_with(&(&rest + change).charged(self.work)?, grain)?);
            }
        }
        Ok(&taken + &self.id(Atom::Apply(Function::Floor, vec![rest]))?.into())
    }
}
