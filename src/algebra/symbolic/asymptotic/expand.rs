//! The expansion of a formula as a real symbol tends to infinity.

use super::monomial::{Monomial, tidy};
use super::transseries::Transseries;
use crate::exact::bernoulli::bernoulli;
use crate::exact::limits::ASYMPTOTIC_TERMS;
use crate::exact::polynomial::Polynomial;
use crate::exact::{Error, Integer, Result, stack, undecided};
use crate::symbolic::special::Special;
use crate::symbolic::{Atom, Head, Scalar, expansion};
use check::term::{Function, Identifier};
use std::cmp::Ordering;

/// Cancellation may cost so many terms.
const MOST_SPARE_TERMS: usize = 24;

/// Asks for more and more terms, until the answer can be read off.
pub fn with_enough_terms<T>(
    formula: &Scalar,
    n: &Identifier,
    least: usize,
    answer: impl Fn(Transseries) -> Result<T>,
) -> Result<T> {
    let (least, mut spare) = (ASYMPTOTIC_TERMS.admit(least)?, 3);
    loop {
        match expanded(formula, n, least + spare).and_then(&answer) {
            Err(Error::Imprecise) if spare < MOST_SPARE_TERMS => spare *= 2,
            Err(Error::Imprecise) => {
                return undecided(format!(
                    "{} oscillates, or cancels further than its expansion can follow",
                    formula.abridged()
                ));
            }
            answer => return answer,
        }
    }
}

/// No intermediate result keeps more than so many terms.
pub fn expanded(formula: &Scalar, n: &Identifier, most: usize) -> Result<Transseries> {
    Expander { n, most }.scalar(formula)
}

struct Expander<'a> {
    n: &'a Identifier,
    most: usize,
}

impl Expander<'_> {
    fn scalar(&self, formula: &Scalar) -> Result<Transseries> {
        let Some(formula) = formula.as_formula().filter(|_| formula.mentions(self.n)) else {
            return Transseries::constant(formula.clone());
        };
        let bottom = self.polynomial(formula.denominator())?.power(&Scalar::Small(-1), self.most)?;
        self.polynomial(formula.numerator())?.times(&bottom, self.most)
    }

    fn polynomial(&self, polynomial: &Polynomial<Atom>) -> Result<Transseries> {
        let Some(atom) = polynomial.variables().iter().rfind(|atom| atom.mentions(self.n)) else {
            return Transseries::constant(Scalar::from_polynomial(polynomial.clone())?);
        };
        let base = stack::with_room(|| self.atom(atom))??;
        polynomial.coefficients_in(atom).into_iter().try_fold(Transseries::default(), |sum, (power, c)| {
            sum.plus(&self.polynomial(&c)?.times(&base.power(&u64::from(power).into(), self.most)?, self.most)?)
        })
    }

    fn atom(&self, atom: &Atom) -> Result<Transseries> {
        let Some(kernel) = atom.kernel() else {
            return Transseries::term(Monomial::power_of_n(Scalar::ONE), Scalar::ONE);
        };
        let (most, this) = (self.most, Scalar::from(atom.clone()));
        let unknown = || undecided(format!("the growth of {} is not known", this.abridged()));
        let is_fixed = |all: &[Scalar]| all.iter().all(|x| !x.mentions(self.n));
        match (&kernel.head, &kernel.arguments[..]) {
            (Head::Root(index), [u]) => self.scalar(u)?.power(&Scalar::fraction(1, (*index).into()), most),
            (Head::Power, [u, exponent]) if !exponent.mentions(self.n) => self.scalar(u)?.power(exponent, most),
            (Head::Power, [u, exponent]) => self.scalar(u)?.log(most)?.times(&self.scalar(exponent)?, most)?.exp(most),
            (Head::Order(_), [u, _]) => Ok(Transseries::at_most(self.scalar(u)?.size().cloned())),
            (Head::Mod, [_, modulus]) => Ok(Transseries::at_most(self.scalar(modulus)?.size().cloned())),
            (Head::Function(function @ (Function::Min | Function::Max)), [a, b]) => {
                let is_less = self.scalar(&a.minus(b)?)?.sign()?.is_lt();
                self.scalar(if is_less == (*function == Function::Min) { a } else { b })
            }
            (Head::Function(function), [u]) => self.function(*function, u)?.map_or_else(unknown, Ok),
            (Head::Special(Special::Elementary(_)), _) => self.scalar(&this.expanded()?),
            (Head::Special(function), [fixed @ .., u]) if is_fixed(fixed) => {
                let u = self.scalar(u)?;
                match (function, fixed) {
                    _ if !u.is_large()? => self.near(&u, |t| function.evaluate(&[fixed, &[t]].concat())),
                    _ if u.sign()?.is_lt() => unknown(),
                    (Special::Gamma, _) => self.log_gamma(&u)?.exp(most),
                    (Special::Polygamma, [Scalar::Small(order)]) => self.polygamma(*order, &u),
                    _ => unknown(),
                }
            }
            _ => unknown(),
        }
    }

    fn function(&self, function: Function, argument: &Scalar) -> Result<Option<Transseries>> {
        let (u, most, bounded) = (self.scalar(argument)?, self.most, Transseries::at_most(Some(Monomial::default())));
        let may_be_large = u.size().map(Monomial::trend).transpose()?.is_some_and(Ordering::is_gt);
        Ok(Some(match function {
            Function::Exp => u.exp(most)?,
            Function::Log => u.log(most)?,
            Function::Abs if u.terms.is_empty() => u,
            Function::Abs => u.times(&Transseries::constant(Scalar::Small(u.sign()? as i64))?, most)?,
            Function::Sign => Transseries::constant(Scalar::Small(u.sign()? as i64))?,
            Function::Sin | Function::Cos if may_be_large => bounded,
            Function::Floor | Function::Ceil | Function::Round if may_be_large => u.plus(&bounded)?,
            Function::Floor => {
                let (_, constant, small) = u.parts()?;
                let floor = Scalar::from(constant.floor()?);
                let is_below = tidy(constant.minus(&floor)?)?.is_zero() && small.sign()?.is_lt();
                Transseries::constant(floor.minus(&Scalar::Small(is_below.into()))?)?
            }
            Function::Ceil => self.scalar(&argument.negative().image(Function::Floor)?.negative())?,
            Function::Arctan if u.is_large()? => {
                let quarter_turn = Scalar::from(Atom::Pi).times(&Scalar::fraction(u.sign()? as i64, 2))?;
                self.scalar(&quarter_turn.minus(&argument.reciprocal()?.image(function)?)?)?
            }
            Function::Sin | Function::Cos | Function::Tan | Function::Arctan if !u.is_large()? => {
                self.near(&u, |t| t.image(function))?
            }
            _ => return Ok(None),
        }))
    }

    /// A function of what has a finite limit, by its Laurent series there.
    fn near(&self, u: &Transseries, function: impl Fn(Scalar) -> Result<Scalar>) -> Result<Transseries> {
        let (_, constant, small) = u.parts()?;
        let moved = function(constant.plus(&Scalar::symbol(self.n.clone()))?)?;
        let series = expansion::series(&moved, self.n, self.most as i64 + 1).or_else(|error| match error {
            Error::Invalid(cause) => undecided(cause),
            other => Err(other),
        })?;
        let lowest = series.valuation().min(0);
        let coefficients: Vec<_> = (lowest..series.precision()).map(|power| series.coefficient(power)).collect();
        small.in_series(&coefficients, self.most)?.times(&small.power(&Scalar::Small(lowest), self.most)?, self.most)
    }

    /// Σ c(j)·B(j)/zʲ over the even j from 2 on.
    fn bernoulli_series(&self, z: &Transseries, c: impl Fn(i64) -> Result<Scalar>) -> Result<Transseries> {
        let coefficient =
            |j: i64| if j == 0 || j % 2 == 1 { Ok(Scalar::ZERO) } else { c(j)?.times(&bernoulli(j as u64)?.into()) };
        let coefficients = (0..self.most as i64 + 3).map(coefficient).collect::<Result<Vec<_>>>()?;
        z.power(&Scalar::Small(-1), self.most)?.in_series(&coefficients, self.most)
    }

    /// Stirling's series.
    fn log_gamma(&self, z: &Transseries) -> Result<Transseries> {
        let (most, half) = (self.most + 4, Scalar::fraction(1, 2));
        let main =
            z.plus(&Transseries::constant(half.negative())?)?.times(&z.log(most)?, most)?.plus(&z.negative()?)?;
        let constant = Scalar::Small(2).image(Function::Log)?.plus(&Scalar::from(Atom::Pi).image(Function::Log)?)?;
        let series = self.bernoulli_series(z, |j| Ok(Scalar::fraction(1, j * (j - 1))))?.times(z, most)?;
        main.plus(&Transseries::constant(constant.times(&half)?)?)?.plus(&series)
    }

    /// The derivatives of log z − 1/(2z) − Σ B(j)/(j·zʲ).
    fn polygamma(&self, order: i64, z: &Transseries) -> Result<Transseries> {
        let falling = |from: i64, count: i64| Scalar::product((0..count).map(|i| Ok(Scalar::Small(from - i))));
        let term = |power: i64, c: Scalar| {
            z.power(&Scalar::Small(power), self.most)?.times(&Transseries::constant(c)?, self.most)
        };
        let main = if order == 0 { z.log(self.most)? } else { term(-order, falling(-1, order - 1)?)? };
        let series = self.bernoulli_series(z, |j| falling(-j, order)?.over(&Integer::from(-j).into()))?;
        main.plus(&term(-order - 1, falling(-1, order)?.over(&Scalar::Small(-2))?)?)?
            .plus(&series.times(&term(-order, Scalar::ONE)?, self.most)?)
    }
}
