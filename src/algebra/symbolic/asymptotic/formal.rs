//! Formal solutions of a recurrence at infinity, after Birkhoff: exp(κ·n·log n + Σ μ·n^γ)·λⁿ times a series in powers of n
//! and log n.
//!
//! In terms of the difference Δ, a solution that grows like exp(c·n^(1 − γ)/(1 − γ)) has Δ ≈ c·n^−γ. Newton's polygon gives γ
//! and c for the largest, and that factor is divided out. When no γ below 1 is left, the exponents of n are the roots of an
//! indicial polynomial, and each further term is the one that cancels the largest that the operator leaves.

use super::expand::expanded;
use super::monomial::{Monomial, Scale, tidy};
use super::transseries::Transseries;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Error, Rational, Result, integer, undecided};
use crate::symbolic::Scalar;
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::splitting::Splitting;
use check::term::{Function, Identifier};

/// The largest solutions for one root λ of the characteristic polynomial.
pub struct Solutions<'a> {
    n: &'a Identifier,
    most: usize,
    /// The logarithm of their common factor, without λⁿ.
    pub exponential: Scalar,
    /// The operator, with that factor and λⁿ divided out.
    operator: Vec<Transseries>,
    /// It takes nˢ to about indicial(s)·n^(s + level).
    indicial: ScalarPolynomial,
    level: Scalar,
    /// The roots of that polynomial, from the largest down, with their multiplicities.
    pub exponents: Vec<(Scalar, usize)>,
}

/// The real roots with their multiplicities, from the largest down. There must be no others.
fn real_roots(polynomial: &ScalarPolynomial) -> Result<Vec<(Scalar, usize)>> {
    let splitting = Splitting::real(polynomial)?;
    if splitting.rest.degree() > 0 || splitting.factors.iter().any(|(factor, _)| factor.degree() > 1) {
        return undecided("the largest solutions of the recurrence oscillate, or need roots of a higher degree");
    }
    let mut roots: Vec<_> = splitting.roots().zip(splitting.factors.iter().map(|(_, count)| *count)).collect();
    crate::exact::sorting::Arrange::arrange_by(&mut roots[..], |a, b| b.0.order(&a.0));
    Ok(roots)
}

impl<'a> Solutions<'a> {
    /// For a root of this multiplicity. The coefficients are those of forward shifts.
    pub fn new(
        coefficients: &[Univariate],
        n: &'a Identifier,
        kappa: &Rational,
        (lambda, mut count): (&Scalar, usize),
        most: usize,
    ) -> Result<Self> {
        let symbol = Scalar::symbol(n.clone());
        let mut exponential = symbol.image(Function::Log)?.minus(&Scalar::ONE)?.times(&symbol)?.times(&kappa.into())?;
        loop {
            let gauged = |(i, p): (usize, &Univariate)| {
                let step = exponential.at(n, symbol.plus(&i.into())?)?.minus(&exponential)?.image(Function::Exp)?;
                let formula = ScalarPolynomial::from_rational(p).in_symbol(n)?.times(&step)?;
                let series = expanded(&formula, n, most + 4)?;
                series.scaled(&Monomial::default(), &lambda.integer_power(&i.into())?)
            };
            let operator = coefficients.iter().enumerate().map(gauged).collect::<Result<Vec<_>>>()?;

            // The exponent of n and the leading coefficient at each power of Δ, or a bound on that exponent.
            let mut points = Vec::new();
            for j in 0..=count {
                let sum = operator.iter().enumerate().skip(j).try_fold(Transseries::default(), |sum, (i, p)| {
                    sum.plus(&p.scaled(&Monomial::default(), &integer::binomial(&i.into(), &j.into())?.into())?)
                })?;
                let exponent =
                    sum.size().and_then(|size| size.without(&Scale::Log(1)).0.rational().map(|it| it.into_owned()));
                points.extend(exponent.map(|exponent| (j, exponent, sum.leading().map(|(_, c)| c.clone()))));
            }
            let Some((_, top, _)) = points.last().filter(|point| point.0 == count) else {
                return Err(Error::Imprecise);
            };
            let slopes =
                points.iter().filter(|point| point.0 < count).map(|(j, e, _)| (top - e) / Rational::from(count - j));
            let gamma = slopes.min().unwrap_or(Rational::ONE).min(Rational::ONE);
            let level = top - &gamma * Rational::from(count);
            let mut edge = ScalarPolynomial::zero();
            for (j, _, c) in points.iter().filter(|(j, e, _)| e - &gamma * Rational::from(*j) == level) {
                let factor = |i: usize| {
                    ScalarPolynomial::linear(if gamma == 1 { Scalar::from(i).negative() } else { Scalar::ZERO })
                };
                edge = edge
                    .plus(&ScalarPolynomial::new(vec![c.clone()?]).times_all(&Vec::from_iter((0..*j).map(factor)))?)?;
            }
            let roots = real_roots(&edge)?;
            if gamma == 1 {
                return Ok(Self {
                    n,
                    most,
                    exponential,
                    operator,
                    indicial: edge,
                    level: level.into(),
                    exponents: roots,
                });
            }
            let power = Scalar::from(Rational::ONE - gamma);
            exponential = exponential.plus(&symbol.power(&power)?.times(&roots[0].0)?.over(&power)?)?;
            count = roots[0].1;
        }
    }

    /// The operator, applied to nˢ·(log n)^logs.
    fn image(&self, s: &Scalar, logs: usize) -> Result<Transseries> {
        self.operator.iter().enumerate().try_fold(Transseries::default(), |sum, (i, p)| {
            let moved = expanded(&Scalar::symbol(self.n.clone()).plus(&i.into())?, self.n, self.most)?;
            let term =
                moved.power(s, self.most)?.times(&moved.log(self.most)?.power(&logs.into(), self.most)?, self.most)?;
            sum.plus(&p.times(&term, self.most)?)
        })
    }

    /// The solution that starts with nˢ·(log n)^logs, to at most so many terms.
    pub fn series(&self, s: &Scalar, logs: usize, terms: usize) -> Result<Transseries> {
        let monomial = |s: &Scalar, logs: usize| {
            Monomial::power_of_n(s.clone()).times(&Scale::Log(1).monomial().power(&logs.into())?)
        };
        let (mut solution, mut left) = (Transseries::term(monomial(s, logs)?, Scalar::ONE)?, self.image(s, logs)?);
        while let Some(size) = left.size() {
            let s = size.without(&Scale::Log(1)).0.minus(&self.level)?;
            let Scalar::Small(own) = size.without(&Scale::Log(2)).0 else { return Err(Error::Imprecise) };
            // At a root of the indicial polynomial, its first derivative that is not zero acts on a higher logarithm.
            let (mut slope, mut logs, mut weight) = (self.indicial.clone(), own as usize, Scalar::ONE);
            while tidy(slope.at(&s)?)?.is_zero() {
                logs += 1;
                (slope, weight) =
                    (slope.derivative()?, weight.times(&logs.into())?.over(&(logs - own as usize).into())?);
            }
            let Some((_, c)) = left.terms.first().filter(|_| solution.terms.len() < terms) else {
                return solution.plus(&Transseries::at_most(Some(monomial(&s, logs)?)));
            };
            let c = c.over(&slope.at(&s)?.times(&weight)?)?.negative();
            solution = solution.plus(&Transseries::term(monomial(&s, logs)?, c.clone())?)?;
            left = left.plus(&self.image(&s, logs)?.scaled(&Monomial::default(), &c)?)?;
        }
        Ok(solution)
    }
}
