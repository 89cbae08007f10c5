//! Finite sums of monomials with an error term, and their arithmetic. An operation that needs more than is known fails as
//! imprecise.

use super::monomial::{Monomial, Scale, exponential, tidy};
use crate::exact::{Error, Result, budget, undefined};
use crate::symbolic::Scalar;
use check::term::Function;
use std::cmp::Ordering;

/// Σ c·monomial + O(error). The terms fall, none is zero, and all outgrow the error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transseries {
    pub terms: Vec<(Monomial, Scalar)>,
    pub error: Option<Monomial>,
}

fn larger(a: Option<Monomial>, b: Option<Monomial>) -> Result<Option<Monomial>> {
    Ok(match (a, b) {
        (Some(a), Some(b)) => Some(if a.compare(&b)?.is_ge() { a } else { b }),
        (a, b) => a.or(b),
    })
}

impl Transseries {
    pub fn term(monomial: Monomial, c: Scalar) -> Result<Self> {
        let c = tidy(c)?;
        Ok(Self { terms: Vec::from_iter((!c.is_zero()).then_some((monomial, c))), error: None })
    }

    pub fn constant(c: Scalar) -> Result<Self> {
        Self::term(Monomial::default(), c)
    }

    /// O(monomial).
    pub fn at_most(error: Option<Monomial>) -> Self {
        Self { terms: Vec::new(), error }
    }

    /// A monomial of which it is O, unless it is zero.
    pub fn size(&self) -> Option<&Monomial> {
        self.terms.first().map(|(monomial, _)| monomial).or(self.error.as_ref())
    }

    pub fn leading(&self) -> Result<&(Monomial, Scalar)> {
        self.terms.first().ok_or(if self.error.is_some() { Error::Imprecise } else { Error::division_by_zero() })
    }

    pub fn sign(&self) -> Result<Ordering> {
        if self.size().is_none() { Ok(Ordering::Equal) } else { self.leading()?.1.sign() }
    }

    pub fn is_large(&self) -> Result<bool> {
        Ok(self.terms.first().map(|(monomial, _)| monomial.trend()).transpose()?.is_some_and(Ordering::is_gt))
    }

    pub fn cut(mut self, most: usize) -> Self {
        if let Some((first, _)) = self.terms.get(most) {
            self.error = Some(first.clone());
            self.terms.truncate(most);
        }
        self
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        budget::poll()?;
        let (mut terms, mut others) = (Vec::new(), other.terms.iter().peekable());
        for (monomial, c) in &self.terms {
            let mut c = c.clone();
            while let Some((next, own)) = others.peek() {
                match next.compare(monomial)? {
                    Ordering::Less => break,
                    Ordering::Equal => c = tidy(c.plus(own)?)?,
                    Ordering::Greater => terms.push((next.clone(), own.clone())),
                }
                others.next();
            }
            terms.extend((!c.is_zero()).then(|| (monomial.clone(), c)));
        }
        terms.extend(others.cloned());
        let error = larger(self.error.clone(), other.error.clone())?;
        while let Some(((last, _), error)) = terms.last().zip(error.as_ref())
            && last.compare(error)?.is_le()
        {
            terms.pop();
        }
        Ok(Self { terms, error })
    }

    /// Times c·monomial, for a c other than 0.
    pub fn scaled(&self, monomial: &Monomial, c: &Scalar) -> Result<Self> {
        let terms = self.terms.iter().map(|(own, weight)| Ok((own.times(monomial)?, weight.times(c)?)));
        let error = self.error.as_ref().map(|error| error.times(monomial)).transpose()?;
        Ok(Self { terms: terms.collect::<Result<_>>()?, error })
    }

    pub fn negative(&self) -> Result<Self> {
        self.scaled(&Monomial::default(), &Scalar::Small(-1))
    }

    pub fn times(&self, other: &Self, most: usize) -> Result<Self> {
        let error = self.error.as_ref().zip(other.size()).map(|(a, b)| a.times(b)).transpose()?;
        let add = |sum: Self, (monomial, c): &(Monomial, Scalar)| Ok(sum.plus(&other.scaled(monomial, c)?)?.cut(most));
        self.terms.iter().try_fold(Self::at_most(error), add)
    }

    /// The terms that tend to infinity, the constant, and the rest, which tends to 0.
    pub fn parts(&self) -> Result<(Self, Scalar, Self)> {
        if self.error.as_ref().map(Monomial::trend).transpose()?.is_some_and(Ordering::is_ge) {
            return Err(Error::Imprecise);
        }
        let (mut large, mut constant, mut small) = (Self::default(), Scalar::ZERO, Self::at_most(self.error.clone()));
        for term in &self.terms {
            match term.0.trend()? {
                Ordering::Greater => large.terms.push(term.clone()),
                Ordering::Equal => constant = term.1.clone(),
                Ordering::Less => small.terms.push(term.clone()),
            }
        }
        Ok((large, constant, small))
    }

    /// Σ cⱼ·selfʲ, with the error of the first power that is left out. This must tend to 0.
    pub fn in_series(&self, coefficients: &[Scalar], most: usize) -> Result<Self> {
        let rest = Self::at_most(Some(Monomial::default()));
        coefficients
            .iter()
            .rev()
            .try_fold(rest, |sum, c| Ok(sum.times(self, most)?.plus(&Self::constant(c.clone())?)?.cut(most)))
    }

    /// The ε for which it is its leading term times 1 + ε.
    fn relative_rest(&self) -> Result<Self> {
        let (monomial, c) = self.leading()?;
        let rest = Self { terms: self.terms[1..].to_vec(), error: self.error.clone() };
        rest.scaled(&Monomial::default().over(monomial)?, &c.reciprocal()?)
    }

    pub fn power(&self, exponent: &Scalar, most: usize) -> Result<Self> {
        if let Scalar::Small(count @ 0..=8) = exponent {
            return (0..*count).try_fold(Self::constant(Scalar::ONE)?, |power, _| power.times(self, most));
        }
        let ((monomial, c), mut binomials) = (self.leading()?, vec![Scalar::ONE]);
        let first = c.power(exponent)?;
        for j in 0..most {
            binomials.push(binomials[j].times(&exponent.minus(&j.into())?)?.over(&(j + 1).into())?);
        }
        self.relative_rest()?.in_series(&binomials, most)?.scaled(&monomial.power(exponent)?, &first)
    }

    pub fn log(&self, most: usize) -> Result<Self> {
        if self.sign().is_ok_and(Ordering::is_le) {
            return undefined("log is undefined where its argument is not positive");
        }
        let (monomial, c) = self.leading()?;
        let large =
            Self { terms: monomial.0.iter().map(|(scale, c)| (scale.monomial(), c.clone())).collect(), error: None };
        let series = (0..=most as i64).map(|j| if j == 0 { Scalar::ZERO } else { Scalar::fraction(j % 2 * 2 - 1, j) });
        let small = self.relative_rest()?.in_series(&series.collect::<Vec<_>>(), most)?;
        large.plus(&Self::constant(c.image(Function::Log)?.expanded()?)?)?.plus(&small)
    }

    pub fn exp(&self, most: usize) -> Result<Self> {
        let ((large, constant, small), mut series) = (self.parts()?, vec![Scalar::ONE]);
        for j in 0..most {
            series.push(series[j].over(&(j + 1).into())?);
        }
        let monomial = Monomial(large.terms.into_iter().map(|(own, c)| (Scale::of(own), c)).collect());
        small.in_series(&series, most)?.scaled(&monomial, &exponential(&constant)?)
    }
}
