//! The term of a series, split into hypergeometric parts, whose ratios are read off its atoms.
//! Up to the last zero or pole of any factor met on the way, the terms are added as they stand.

use crate::exact::limits::{DEGREE, SERIES_HEAD};
use crate::exact::polynomial::{Monomial, Polynomial};
use crate::exact::quadratic::Quadratic;
use crate::exact::real::Ball;
use crate::exact::real::hypergeometric::{Argument, Hypergeometric};
use crate::exact::traits::*;
use crate::exact::univariate::{self, Univariate};
use crate::exact::{Error, Integer, Rational, Result, undecided, undefined};
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{FoldOperator, Function, Identifier};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// Finds the quotients a(k + 1)/a(k), and an index from which they all hold and are finite and nonzero.
struct Ratios<'a> {
    k: &'a Identifier,
    start: Integer,
}

/// slope·k + offset.
struct Line {
    slope: i64,
    whole: Scalar,
}

impl Ratios<'_> {
    fn unfit<T>(&self, part: &Scalar) -> Result<T> {
        undecided(format!(
            "only hypergeometric and harmonic series are summed, and {} is no such factor in {}",
            part.abridged(),
            self.k
        ))
    }

    /// A polynomial in k with rational coefficients, times the constant that is returned with it.
    fn in_k(&self, polynomial: &Polynomial<Atom>) -> Result<(Univariate, Scalar)> {
        let k = Atom::Symbol(self.k.clone());
        let content = polynomial.coefficient_in(&k, polynomial.degree_in(&k));
        match polynomial.divide_exactly(&content)? {
            Some(monic) if monic.variables().iter().all(|atom| *atom == k) => {
                Ok((monic.to_univariate(), Scalar::from_polynomial(content)?))
            }
            _ => self.unfit(&Scalar::from_polynomial(polynomial.clone())?),
        }
    }

    /// Moves the start past the rational zeros and poles of a rational function of k.
    fn pass(&mut self, x: &Scalar) -> Result<()> {
        let formula = x.formula()?;
        for part in [formula.numerator(), formula.denominator()].into_iter().filter(|part| !part.is_zero()) {
            if let Some(last) = univariate::rational_roots(&self.in_k(part)?.0)?.pop() {
                self.start = self.start.clone().max(last.floor() + Integer::ONE);
            }
        }
        Ok(())
    }

    fn step(&self, x: &Scalar) -> Result<Scalar> {
        let is_polynomial = x.atoms().all(|atom| !atom.mentions(self.k) || atom.kernel().is_none());
        let slope = if is_polynomial { x.derivative(self.k)? } else { x.clone() };
        if slope.mentions(self.k) { self.unfit(x) } else { Ok(slope) }
    }

    fn line(&mut self, x: &Scalar) -> Result<Line> {
        let Scalar::Small(slope) = self.step(x)? else { return self.unfit(x) };
        DEGREE.admit(slope.unsigned_abs().saturating_mul(1 << 10))?;
        self.pass(x)?;
        Ok(Line { slope, whole: x.clone() })
    }

    /// (x + slope)!/x!, as a rational function. With a stride of 2 it is that of the double factorial.
    fn rising(&mut self, line: &Line, stride: i64) -> Result<Scalar> {
        let mut factor = |i: i64| {
            let factor = line.whole.plus(&Scalar::Small(i * stride))?;
            self.pass(&factor).map(|()| factor)
        };
        let count = line.slope / stride;
        Scalar::product((1..=count).map(&mut factor))?.over(&Scalar::product((count + 1..=0).map(&mut factor))?)
    }

    /// Zero stands for an atom that is zero from the start on.
    fn of_atom(&mut self, atom: &Atom) -> Result<Scalar> {
        let this = Scalar::from(atom.clone());
        let Some(kernel) = atom.kernel().filter(|_| atom.mentions(self.k)) else { return Ok(Scalar::ONE) };
        match (&kernel.head, &kernel.arguments[..]) {
            (Head::Power, [base, exponent]) if !base.mentions(self.k) => {
                if base.is_zero() {
                    self.pass(exponent)?;
                }
                base.power(&self.step(exponent)?)
            }
            (Head::Function(Function::Exp), [x]) => self.step(x)?.image(Function::Exp),
            (Head::Function(function @ (Function::Factorial | Function::DoubleFactorial)), [x]) => {
                let (line, stride) = (self.line(x)?, if *function == Function::Factorial { 1 } else { 2 });
                match line.slope {
                    ..0 => undefined(format!("{this} is undefined for large {}", self.k)),
                    slope if slope % stride == 0 => self.rising(&line, stride),
                    _ => self.unfit(&this),
                }
            }
            // Cleared of its denominator, this ratio is an identity of polynomials in n.
            (Head::Function(Function::Binomial), [n, m]) => {
                let (rest, n, m) = (self.line(&n.minus(m)?)?, self.line(n)?, self.line(m)?);
                if m.slope < 0 {
                    return Ok(Scalar::ZERO);
                }
                self.rising(&n, 1)?.over(&self.rising(&m, 1)?.times(&self.rising(&rest, 1)?)?)
            }
            (Head::Fold(FoldOperator::Product, j), [body, from, to])
                if from.is_constant() && body.is_constant_but_for(j) =>
            {
                let slope = self.line(&to.minus(from)?)?.slope;
                let factor = |i: i64| {
                    let factor = body.at(j, to.plus(&Scalar::Small(i))?)?;
                    self.pass(&factor).map(|()| factor)
                };
                Scalar::product((1..=slope).map(factor))
            }
            _ => self.unfit(&this),
        }
    }
}

/// first·Σ, where the series has the constant z in its ratio.
pub(super) struct Part {
    pub first: Scalar,
    pub z: Scalar,
    pub series: Hypergeometric,
}

enum Convergence {
    Geometric,
    Slow(Rational),
    Divergent,
}

impl Part {
    fn convergence(&self) -> Result<Convergence> {
        let by_degree = self.series.top.length().cmp(&self.series.bottom.length());
        let size = if by_degree.is_eq() { self.z.image(Function::Abs)?.compare(&Scalar::ONE)? } else { by_degree };
        Ok(match size {
            Ordering::Less => Convergence::Geometric,
            Ordering::Greater => Convergence::Divergent,
            Ordering::Equal => match self.z.sign()? as i32 {
                sign if self.series.growth() < -sign.max(0) => Convergence::Slow(sign.into()),
                _ => Convergence::Divergent,
            },
        })
    }
}

/// The sum of the terms before the start, and the parts of the later ones.
pub(super) struct Split {
    exact: Scalar,
    pub start: Integer,
    pub parts: Vec<Part>,
}

/// With Binet's formula for the Fibonacci numbers.
fn in_powers(body: &Scalar, k: &Identifier) -> Result<Scalar> {
    let phi = Scalar::from(Quadratic::golden_ratio());
    let other = Scalar::ONE.minus(&phi)?;
    body.map_atoms(&mut |atom| match Scalar::from(atom.clone()).argument_of(Function::Fibonacci) {
        Some(n) if atom.mentions(k) => phi.power(n)?.minus(&other.power(n)?)?.over(&phi.minus(&other)?),
        _ => Ok(atom.clone().into()),
    })
}

/// A polynomial as a sum of polynomials in k, each times a product of other atoms.
fn by_products(polynomial: &Polynomial<Atom>, k: &Atom) -> Vec<(Polynomial<Atom>, Polynomial<Atom>)> {
    let (atoms, mut groups) = (polynomial.variables(), BTreeMap::<_, Vec<_>>::new());
    for term in polynomial.terms() {
        let keep =
            |is_k: bool| atoms.iter().zip(&term.exponents).map(|(a, &e)| e * u32::from((a == k) == is_k)).collect();
        groups
            .entry(keep(false))
            .or_default()
            .push(Monomial { exponents: keep(true), coefficient: term.coefficient.clone() });
    }
    let of = |terms| Polynomial::from_terms(atoms.to_vec(), terms);
    let pair = |(exponents, terms)| (of(vec![Monomial { exponents, coefficient: Rational::ONE }]), of(terms));
    groups.into_iter().map(pair).collect()
}

impl Split {
    pub fn new(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Self> {
        let body = &in_powers(body, k)?;
        let Some(first) = from.integer() else { return undefined(format!("a range needs integer bounds, not {from}")) };
        let (formula, index) = (body.formula()?, Atom::Symbol(k.clone()));
        let mut ratios = Ratios { k, start: first.clone().max(Integer::ONE) };
        let mut of_product = |product: &Polynomial<Atom>| {
            let power = |atom: &Atom| ratios.of_atom(atom)?.integer_power(&product.degree_in(atom).into());
            Scalar::product(product.variables().iter().map(power))
        };
        let divisor = Scalar::from_polynomial(formula.denominator().clone())?;
        let kernels = formula.denominator().content_in(&index)?;
        let is_product = kernels.terms().len() == 1 || !Scalar::from_polynomial(kernels.clone())?.mentions(k);
        let (below, plain) =
            (of_product(&kernels)?, Scalar::from_polynomial(formula.denominator().over_factor(&kernels)?)?);
        let groups = by_products(formula.numerator(), &index);
        let above = groups.iter().map(|(product, _)| of_product(product)).collect::<Result<Vec<_>>>()?;
        if !is_product {
            return ratios.unfit(&divisor);
        }
        ratios.pass(&plain)?;
        SERIES_HEAD.admit(&(&ratios.start - first))?;
        let start = Scalar::from(ratios.start.clone());
        let term = |at: Scalar| {
            body.at(k, at.clone()).map_err(|error| match error {
                Error::Undefined(cause) => Error::Undefined(format!("{cause} in the term for {k} = {at}")),
                other => other,
            })
        };
        let exact = Scalar::sum(Scalar::range(from, &start.minus(&Scalar::ONE)?)?.map(term))?;
        term(start.clone())?;
        let below = below.times(&plain.at(k, Scalar::symbol(k.clone()).plus(&Scalar::ONE)?)?.over(&plain)?)?;
        let mut parts = Vec::new();
        for ((product, weight), above) in groups.into_iter().zip(above) {
            let first = Scalar::from_polynomial(product)?.at(k, start.clone())?.over(&divisor.at(k, start.clone())?)?;
            if first.is_zero() {
                continue;
            }
            let ratio = above.over(&below)?.formula()?.into_owned();
            let ((top, up), (bottom, down)) = (ratios.in_k(ratio.numerator())?, ratios.in_k(ratio.denominator())?);
            let start = crate::exact::limits::STEPS.admit(&ratios.start)? as u64;
            let series = Hypergeometric { weight: weight.to_univariate(), top, bottom, start };
            parts.push(Part { first, z: up.over(&down)?, series });
        }
        Ok(Self { exact, start: ratios.start, parts })
    }

    pub fn require_convergence(&self) -> Result<()> {
        self.parts.iter().try_for_each(|part| match part.convergence()? {
            Convergence::Divergent if self.parts.len() == 1 => undefined("the series diverges"),
            Convergence::Divergent => undecided("a part of the series diverges, though the whole may not"),
            _ => Ok(()),
        })
    }

    pub fn enclosure(&self, bits: u64) -> Result<Ball> {
        self.parts.iter().try_fold(self.exact.enclosure(bits)?, |total, part| {
            let sum = match (part.convergence()?, part.z.rational()) {
                (Convergence::Divergent, _) => undefined("the series diverges"),
                (Convergence::Slow(z), _) => part.series.slow_sum(&z, bits),
                (Convergence::Geometric, Some(z)) => part.series.geometric_sum(&(&*z).into(), bits),
                (Convergence::Geometric, None) => part
                    .series
                    .geometric_sum(&Argument { top: part.z.enclosure(bits + 64)?, bottom: Ball::of(1) }, bits),
            };
            Ok(total.plus(&sum?.times(&part.first.enclosure(bits)?, bits)?, bits))
        })
    }
}
