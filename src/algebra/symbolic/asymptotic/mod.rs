//! Limits and asymptotic expansions, of formulas and of the solutions of recurrences.

pub mod connection;
mod expand;
mod formal;
mod limit;
mod monomial;
pub mod recurrence;
mod sequence;
mod transseries;

pub use limit::{Limit, has_divergent_integral, has_divergent_sum};

use super::notation::function;
use super::{Atom, Head, Scalar};
use crate::exact::{Error, Rational, Result};
use check::term::{Function, Identifier, Term};
use monomial::{Monomial, Scale, exponential};
use transseries::Transseries;

/// How well a constant is known.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Exact(Scalar),
    /// A number with as many certain digits as are asked for.
    Enclosed(Scalar),
    /// Two approximations from far terms, the better one first.
    Estimated([Rational; 2]),
}

/// constant·factor·baseⁿ·n^exponent·(1 + corrections).
#[derive(Clone, Debug)]
pub struct Contribution {
    pub constant: Constant,
    pub base: Scalar,
    pub exponent: Scalar,
    /// What else grows, such as nⁿ, exp(√n) or log n.
    factor: Monomial,
    /// It starts with 1.
    series: Transseries,
}

/// A sequence as a sum of contributions of one size, which differ in the direction of their bases.
#[derive(Clone, Debug)]
pub struct Asymptotics {
    pub n: Identifier,
    pub contributions: Vec<Contribution>,
}

/// Why a sequence that ends in zeros has no expansion.
pub fn eventually_zero() -> Error {
    Error::Undefined("the sequence is 0 from some index on, and so has no order of growth".into())
}

/// √π/π as 1/√π.
fn with_root_of_pi_below(c: &Scalar) -> Result<Scalar> {
    let root = Scalar::from(Atom::Pi).image(Function::Sqrt)?;
    let other = c.times(&root)?.over(&root)?;
    Ok(if other.size() < c.size() { other } else { c.clone() })
}

impl Contribution {
    /// Of the series times unitⁿ. The constant is that of its first term, unless it is replaced.
    fn of(series: &Transseries, unit: &Scalar, terms: usize) -> Result<Self> {
        let (monomial, c) = series.leading()?;
        if series.terms.len() < terms && series.error.is_some() {
            return Err(Error::Imprecise);
        }
        let (exponent, rest) = monomial.without(&Scale::Log(1));
        let (rate, factor) = rest.without(&Scale::Large(Monomial::power_of_n(Scalar::ONE)));
        let series = series.clone().cut(terms).scaled(&Monomial::default().over(monomial)?, &c.reciprocal()?)?;
        Ok(Self {
            constant: Constant::Exact(with_root_of_pi_below(c)?),
            base: exponential(&rate)?.times(unit)?,
            exponent,
            factor,
            series,
        })
    }

    pub fn factor(&self, n: &Identifier) -> Result<Scalar> {
        self.factor.formula(n)
    }

    /// Without the constant and the corrections.
    pub fn growth(&self, n: &Identifier) -> Result<Scalar> {
        let symbol = Scalar::symbol(n.clone());
        self.factor(n)?.times(&self.base.power(&symbol)?)?.times(&symbol.power(&self.exponent)?)
    }

    /// The terms of 1 + corrections.
    pub fn corrections(&self, n: &Identifier) -> Result<Vec<Scalar>> {
        self.series.terms.iter().map(|(monomial, c)| monomial.formula(n)?.times(c)).collect()
    }

    /// Their error, as an atom with this serial number.
    pub fn error(&self, n: &Identifier, serial: u32) -> Result<Scalar> {
        self.series.error.as_ref().map_or(Ok(Scalar::ZERO), |error| {
            Head::Order(serial).keep(&[&error.formula(n)?, &Scalar::symbol(n.clone())])
        })
    }

    /// With this for the constant, and with each factor apart.
    pub fn to_term(&self, constant: Term, n: &Identifier) -> Result<Term> {
        let symbol = || Term::Symbol(n.clone());
        let power =
            |exponent: &Scalar| if *exponent == Scalar::ONE { symbol() } else { symbol().power(exponent.to_term()) };
        let of_monomial = |c: Term, monomial: &Monomial| {
            let (exponent, rest) = monomial.without(&Scale::Log(1));
            let parts = |term| if let Term::Quotient(top, bottom) = term { [*top, *bottom] } else { [term, 1.into()] };
            let ([c, bottom], [above, below]) = (parts(c), parts(rest.formula(n)?.to_term()));
            let (c, bottom) = (c * above, bottom * below);
            Ok::<_, Error>(match exponent.sign() {
                Ok(sign) if sign.is_eq() => c / bottom,
                Ok(sign) if sign.is_lt() => c / (bottom * power(&exponent.negative())),
                _ => c * power(&exponent) / bottom,
            })
        };
        let mut sum = Vec::new();
        for (monomial, c) in &self.series.terms {
            sum.push(match c.to_term() {
                Term::Negative(size) => -of_monomial(*size, monomial)?,
                c => of_monomial(c, monomial)?,
            });
        }
        if let Some(error) = &self.series.error {
            sum.push(function("O", [of_monomial(1.into(), error)?]));
        }
        let geometric = if self.base == Scalar::ONE { 1.into() } else { self.base.to_term().power(symbol()) };
        let polynomial = if self.exponent.is_zero() { 1.into() } else { power(&self.exponent) };
        Ok(constant * self.factor(n)?.to_term() * geometric * polynomial * Term::sum_of(sum))
    }
}

impl Asymptotics {
    /// Of a formula in an integer. The residue classes are joined by the discrete Fourier transform.
    pub fn of_formula(formula: &Scalar, n: &Identifier, terms: usize) -> Result<Self> {
        let (classes, mut waves) = (sequence::by_residues(formula, n)?, Vec::new());
        let period = Scalar::from(classes.len());
        let unit = |turns: usize| {
            let angle = Scalar::from(Atom::Pi).times(&(2 * turns).into())?.over(&period)?;
            angle.times(&Scalar::imaginary_unit())?.image(Function::Exp)
        };
        for frequency in 0..classes.len() {
            let weighted = |(residue, class): (usize, &Scalar)| class.over(&unit(frequency * residue)?);
            let wave = Scalar::sum(classes.iter().enumerate().map(weighted))?.over(&period)?;
            if let Some(size) = expand::with_enough_terms(&wave, n, 1, |series| {
                series.size().map(|_| series.leading().map(|(size, _)| size.clone())).transpose()
            })? {
                waves.push((size, wave, unit(frequency)?));
            }
        }
        let mut largest = Vec::<(Monomial, Scalar, Scalar)>::new();
        for wave in waves {
            match largest.first().map(|known| wave.0.compare(&known.0)).transpose()? {
                Some(order) if order.is_lt() => {}
                Some(order) if order.is_eq() => largest.push(wave),
                _ => largest = vec![wave],
            }
        }
        if largest.is_empty() {
            return Err(eventually_zero());
        }
        // A smaller wave adds to the error of the largest.
        let mut others = Scalar::ZERO;
        for (serial, class) in (1 << 16..).zip(&classes).filter(|_| largest.len() < classes.len()) {
            let residue = serial as usize - (1 << 16);
            let main =
                Scalar::sum(largest.iter().map(|(_, wave, unit)| wave.times(&unit.integer_power(&residue.into())?)))?;
            let rest = class.minus(&main)?;
            if !rest.is_zero() {
                others = others.plus(&Head::Order(serial).keep(&[&rest, &Scalar::symbol(n.clone())])?)?;
            }
        }
        let contribution = |(_, wave, unit): &(Monomial, Scalar, Scalar)| {
            let bound = expand::expanded(&others, n, 16)?;
            expand::with_enough_terms(wave, n, terms, |series| {
                let known = series.plus(&bound)?;
                let is_bounded = known.error.is_some() && known.error == bound.error;
                Contribution::of(&known, unit, if is_bounded { terms.min(known.terms.len()) } else { terms })
            })
        };
        Ok(Self { n: n.clone(), contributions: largest.iter().map(contribution).collect::<Result<_>>()? })
    }

    /// The expansion, if no constant is only estimated. With a serial number it has its error terms, numbered from there.
    pub fn formula(&self, serial: Option<u32>) -> Result<Option<Scalar>> {
        let mut sum = Scalar::ZERO;
        for (place, part) in (0..).zip(&self.contributions) {
            let error = serial.map_or(Ok(Scalar::ZERO), |serial| part.error(&self.n, serial + place))?;
            let (Constant::Exact(c) | Constant::Enclosed(c)) = &part.constant else { return Ok(None) };
            let series = Scalar::sum(part.corrections(&self.n)?.into_iter().map(Ok))?.plus(&error)?;
            sum = sum.plus(&c.times(&part.growth(&self.n)?)?.times(&series)?)?;
        }
        Ok(Some(sum))
    }
}
