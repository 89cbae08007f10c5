//! Algebraic numbers among the constants.
//!
//! One that has no short form in roots is an atom, and a formula holds only the powers of it below its degree. Different
//! atoms may still be related, so a constant in several of them is zero if it is smaller than Liouville's bound.

mod root_sum;
mod writing;

pub use root_sum::root_sum;
pub use writing::root_near;
pub(super) use writing::to_term;

use super::{Atom, Formula, Head, Scalar};
use crate::exact::algebraic::{Algebraic, Domain, conjugates, with_enough_bits};
use crate::exact::dense::Dense;
use crate::exact::limits::ALGEBRAIC_DEGREE;
use crate::exact::polynomial::Polynomial;
use crate::exact::real::Ball;
use crate::exact::ring::Integers;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Error, Integer, Rational, Result};
use check::term::Function;
use itertools::Itertools;

impl Atom {
    /// The number, if the atom is a root that is given by its minimal polynomial.
    pub fn as_algebraic(&self) -> Option<&Algebraic> {
        if let Head::Algebraic(number) = &self.kernel()?.head { Some(number) } else { None }
    }

    /// The r of cos(r·π), or of the sine that is equal to that.
    fn half_turns(&self) -> Option<Rational> {
        let kernel = self.kernel()?;
        let Head::Function(function @ (Function::Sin | Function::Cos)) = kernel.head else { return None };
        let turns = kernel.arguments[0].over(&Self::Pi.into()).ok()?.rational()?.into_owned();
        Some(if function == Function::Cos { turns } else { Rational::from_signeds(1, 2) - turns })
    }

    /// Whether its form shows it to be an algebraic number.
    pub fn is_algebraic(&self) -> bool {
        let is_root = || self.as_root().is_some_and(|(radicand, _)| radicand.atoms().all(Self::is_algebraic));
        self.is_constant() && (self.as_algebraic().is_some() || is_root() || self.half_turns().is_some())
    }

    /// It must be algebraic.
    pub(super) fn algebraic_value(&self) -> Result<Algebraic> {
        let annihilator = match (self.as_algebraic(), self.as_root()) {
            (Some(number), _) => return Ok(number.clone()),
            (_, Some((radicand, index))) => {
                let inner = radicand.algebraic_value()?;
                ALGEBRAIC_DEGREE.admit(inner.degree() * index as usize)?;
                inner.minimal_polynomial().inflated(index as usize)
            }
            _ => cosine_polynomial(&self.half_turns().expect("the atom is algebraic"))?,
        };
        let this = Scalar::from(self.clone());
        Algebraic::root_of(&annihilator, &|bits| this.complex_enclosure(bits))
    }
}

/// T(q) − (−1)^p vanishes at cos(p·π/q), where T(q) is Chebyshev's polynomial.
fn cosine_polynomial(half_turns: &Rational) -> Result<Dense<Integers>> {
    let twice = Dense::<Integers>::new(vec![0.into(), 2.into()]);
    let (mut previous, mut current) = (twice.monomial(0), twice.monomial(1));
    for _ in 1..ALGEBRAIC_DEGREE.admit(half_turns.denominator_ref())? {
        (current, previous) = (twice.times(&current)?.minus(&previous)?, current);
    }
    current.plus(&Dense::new(vec![if half_turns.numerator_ref().odd() { 1 } else { -1 }.into()]))
}

fn values_of(atoms: &[Atom]) -> Result<Vec<Algebraic>> {
    atoms.iter().map(Atom::algebraic_value).collect()
}

/// Whether a polynomial in algebraic atoms is zero.
fn is_zero(polynomial: &Polynomial<Atom>) -> Result<bool> {
    let (numbers, numbered) = (values_of(polynomial.variables())?, polynomial.numbered(polynomial.variables()));
    let least = conjugates::zero_bits(&numbered, &numbers);
    with_enough_bits(|bits| {
        let point: Vec<_> = numbers.iter().map(|number| number.enclosure(bits)).try_collect()?;
        let value = conjugates::value(&numbered, &point.iter().collect_vec(), bits)?;
        Ok(if value.excludes_zero() {
            Some(false)
        } else {
            (value.magnitude() < -(least.clone()? as i64)).then_some(true)
        })
    })
}

/// Whether the coefficient of each product of the other atoms is an algebraic number that is zero.
fn has_zero_coefficients(polynomial: &Polynomial<Atom>) -> Result<bool> {
    let Some(other) = polynomial.variables().iter().find(|atom| !atom.is_algebraic()) else {
        return is_zero(polynomial);
    };
    polynomial.coefficients_in(other).values().try_fold(true, |so_far, c| Ok(so_far && has_zero_coefficients(c)?))
}

/// The only integer that a ball may hold, if it is tight and may hold one.
fn integer_within(ball: &Ball) -> Option<Integer> {
    let nearest = (ball.scaled_middle(1) + Integer::ONE) >> 1_u32;
    let gap = ball.minus(&nearest.clone().into(), 64 + nearest.significant_bits());
    (ball.uncertainty() < -16 && gap.sign().ok().is_none_or(|sign| sign.is_eq())).then_some(nearest)
}

/// The formula with lower powers of an algebraic atom, or without it below the line, or as the rational that it is.
pub(super) fn reduced(formula: &Formula) -> Result<Option<Scalar>> {
    let (top, bottom) = (formula.numerator(), formula.denominator());
    for (atom, number) in formula.variables().filter_map(|atom| Some((atom, atom.as_algebraic()?))) {
        let minimal = Univariate::from(number.minimal_polynomial());
        if top.degree_in(atom).max(bottom.degree_in(atom)) as usize >= number.degree() {
            let remainder = |part: &Polynomial<Atom>| {
                let mut coefficients = vec![Polynomial::constant(0); part.degree_in(atom) as usize + 1];
                part.coefficients_in(atom).into_iter().for_each(|(power, c)| coefficients[power as usize] = c);
                for top in (number.degree()..coefficients.len()).rev() {
                    let factor = coefficients[top].scaled(&-minimal.leading().reciprocal());
                    let lower = coefficients[top - number.degree()..top].iter_mut().zip(minimal.coefficients());
                    lower.for_each(|(entry, c)| *entry = entry.plus(&factor.scaled(c)));
                }
                let powers = (0..number.degree() as u32).map(|power| Polynomial::variable_power(atom.clone(), power));
                let sum = powers
                    .zip(coefficients)
                    .try_fold(Polynomial::constant(0), |sum, (power, c)| Ok(sum.plus(&power.times(&c)?)));
                Scalar::from_polynomial(sum?)
            };
            return remainder(top)?.over(&remainder(bottom)?).map(Some);
        }
        if bottom.variables() == std::slice::from_ref(atom) {
            let inverse = bottom.to_univariate().inverse_modulo(&minimal)?.expect("the polynomial is irreducible");
            return Scalar::from_polynomial(top.times(&Polynomial::from_univariate(atom.clone(), &inverse))?).map(Some);
        }
    }
    let atoms = top.variables();
    let may_be_related = atoms.len() > 1 && atoms.iter().any(|atom| atom.as_algebraic().is_some());
    if !may_be_related || !bottom.is_constant() || !atoms.iter().all(Atom::is_algebraic) {
        return Ok(None);
    }
    match hidden_rational(top) {
        Err(Error::Limit { .. }) => Ok(None),
        rational => Ok(rational?.map(Scalar::from)),
    }
}

/// An algebraic integer that is rational is an integer.
fn hidden_rational(polynomial: &Polynomial<Atom>) -> Result<Option<Rational>> {
    let (numbers, numbered) = (values_of(polynomial.variables())?, polynomial.numbered(polynomial.variables()));
    let scale = Rational::from(conjugates::denominator(&numbered, &numbers));
    let scaled = numbered.scaled(&scale);
    let ball = with_enough_bits(|bits| {
        let point: Vec<_> = numbers.iter().map(|number| number.enclosure(bits)).try_collect()?;
        Ok(Some(conjugates::value(&scaled, &point.iter().collect_vec(), bits)?.real)
            .filter(|ball| ball.uncertainty() < -32))
    })?;
    let Some(candidate) = integer_within(&ball).map(|n| Rational::from(n) / scale) else { return Ok(None) };
    Ok(is_zero(&polynomial.minus(&Polynomial::constant(candidate.clone())))?.then_some(candidate))
}

impl Scalar {
    /// Whether the relations between its algebraic atoms make it zero. Beyond the limits on that test, it says no.
    pub(super) fn vanishes_algebraically(&self) -> Result<bool> {
        if !self.atoms().any(Atom::is_algebraic) {
            return Ok(false);
        }
        match has_zero_coefficients(self.formula()?.numerator()) {
            Err(Error::Limit { .. }) => Ok(false),
            answer => answer,
        }
    }

    /// The integer that a real constant is, by the relations between its algebraic atoms.
    pub(super) fn algebraic_integer(&self) -> Result<Option<Integer>> {
        if !self.is_constant() || !self.atoms().any(Atom::is_algebraic) {
            return Ok(self.integer());
        }
        let tight =
            |ball: &Ball| if ball.uncertainty() < -32 { Ok(integer_within(ball)) } else { Err(Error::Imprecise) };
        let Some(candidate) = self.settle("the value", Some(32), tight)? else { return Ok(None) };
        Ok(self.minus(&candidate.clone().into())?.vanishes_algebraically()?.then_some(candidate))
    }

    /// The number by its minimal polynomial, if its form shows it to be algebraic.
    pub fn algebraic(&self) -> Result<Option<Algebraic>> {
        let plain = if self.atoms().all(Atom::is_algebraic) { self } else { &self.expanded()? };
        plain.atoms().all(Atom::is_algebraic).then(|| plain.algebraic_value()).transpose()
    }

    fn algebraic_value(&self) -> Result<Algebraic> {
        if let Some(x) = self.rational() {
            return Ok(Algebraic::roots(&Univariate::with_root(&x).primitive(), Domain::Real)?.remove(0));
        }
        let formula = self.formula()?;
        let (atoms, parts) = (formula.variables().cloned().collect_vec(), [formula.numerator(), formula.denominator()]);
        let mut annihilator =
            conjugates::annihilator(parts.map(|part| part.numbered(&atoms)).each_ref(), &values_of(&atoms)?)?;
        if annihilator.is_zero() {
            // No conjugate of the denominator is zero, once it is a number of its own.
            let numbers: Vec<_> =
                parts.iter().map(|&part| Self::from_polynomial(part.clone())?.algebraic_value()).try_collect()?;
            annihilator = conjugates::annihilator([&Polynomial::variable(0), &Polynomial::variable(1)], &numbers)?;
        }
        Algebraic::root_of(&annihilator, &|bits| self.complex_enclosure(bits))
    }
}
