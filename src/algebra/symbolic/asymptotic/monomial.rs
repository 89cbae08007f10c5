//! The orders of growth that exponentials and logarithms give, such as nⁿ·exp(√n)/log n, each by its logarithm.

use crate::exact::Result;
use crate::symbolic::Scalar;
use check::term::{Function, Identifier};
use std::cmp::Ordering;

/// A function that tends to infinity with n.
#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    /// log n for 1, log log n for 2, and so on.
    Log(u32),
    /// Any other monomial that does.
    Large(Monomial),
}

/// exp(Σ c·scale), with the scales from the largest down and no c zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Monomial(pub Vec<(Scale, Scalar)>);

/// exp(c), with the rational multiples of logarithms in c taken out as powers.
pub fn exponential(c: &Scalar) -> Result<Scalar> {
    let (formula, mut rest, mut powers) = (c.formula()?, c.clone(), Scalar::ONE);
    for atom in formula.as_polynomial().into_iter().flat_map(|polynomial| polynomial.variables()) {
        let (logarithm, weight) = (Scalar::from(atom.clone()), formula.numerator().coefficient_in(atom, 1));
        if let Some(base) = logarithm.argument_of(Function::Log).filter(|_| weight.is_constant()) {
            let weight = Scalar::from(weight.constant_term());
            (rest, powers) = (rest.minus(&weight.times(&logarithm)?)?, powers.times(&base.power(&weight)?)?);
        }
    }
    powers.times(&rest.image(Function::Exp)?)
}

/// The same number, written as 0 if it is zero.
pub fn tidy(c: Scalar) -> Result<Scalar> {
    if c.is_normal() {
        return Ok(c);
    }
    let is_logarithm = |atom: &crate::symbolic::Atom| Scalar::from(atom.clone()).argument_of(Function::Log).is_some();
    let is_zero = c.atoms().all(is_logarithm) && exponential(&c)? == Scalar::ONE || c.equals(&Scalar::ZERO)?;
    Ok(if is_zero { Scalar::ZERO } else { c })
}

impl Scale {
    pub fn of(monomial: Monomial) -> Self {
        match &monomial.0[..] {
            [(Self::Log(depth @ 2..), Scalar::Small(1))] => Self::Log(depth - 1),
            _ => Self::Large(monomial),
        }
    }

    pub fn monomial(&self) -> Monomial {
        match self {
            Self::Log(depth) => Monomial(vec![(Self::Log(depth + 1), Scalar::ONE)]),
            Self::Large(monomial) => monomial.clone(),
        }
    }

    fn compare(&self, other: &Self) -> Result<Ordering> {
        match (self, other) {
            (Self::Log(a), Self::Log(b)) => Ok(b.cmp(a)),
            _ => self.monomial().compare(&other.monomial()),
        }
    }
}

impl Monomial {
    /// n to a power.
    pub fn power_of_n(exponent: Scalar) -> Self {
        Self(Vec::from_iter((!exponent.is_zero()).then_some((Scale::Log(1), exponent))))
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let (mut product, mut others) = (Vec::new(), other.0.iter().peekable());
        for (scale, c) in &self.0 {
            let mut c = c.clone();
            while let Some((next, own)) = others.peek() {
                match next.compare(scale)? {
                    Ordering::Less => break,
                    Ordering::Equal => c = tidy(c.plus(own)?)?,
                    Ordering::Greater => product.push((next.clone(), own.clone())),
                }
                others.next();
            }
            product.extend((!c.is_zero()).then(|| (scale.clone(), c)));
        }
        product.extend(others.cloned());
        Ok(Self(product))
    }

    pub fn power(&self, exponent: &Scalar) -> Result<Self> {
        let factors = self.0.iter().filter(|_| !exponent.is_zero());
        factors.map(|(scale, c)| Ok((scale.clone(), c.times(exponent)?))).collect::<Result<_>>().map(Self)
    }

    pub fn over(&self, other: &Self) -> Result<Self> {
        self.times(&other.power(&Scalar::Small(-1))?)
    }

    /// Whether it tends to 0, is 1, or tends to infinity.
    pub fn trend(&self) -> Result<Ordering> {
        self.0.first().map_or(Ok(Ordering::Equal), |(_, c)| c.sign())
    }

    pub fn compare(&self, other: &Self) -> Result<Ordering> {
        if self == other { Ok(Ordering::Equal) } else { self.over(other)?.trend() }
    }

    /// The coefficient of a scale in its logarithm, and the monomial without that.
    pub fn without(&self, scale: &Scale) -> (Scalar, Self) {
        let (own, rest): (Vec<_>, Vec<_>) = self.0.iter().cloned().partition(|(known, _)| known == scale);
        (own.into_iter().next().map_or(Scalar::ZERO, |(_, c)| c), Self(rest))
    }

    pub fn formula(&self, n: &Identifier) -> Result<Scalar> {
        let (symbol, linear) = (Scalar::symbol(n.clone()), Self::power_of_n(Scalar::ONE));
        let with_logarithm = linear.times(&Scale::Log(1).monomial())?;
        Scalar::product(self.0.iter().map(|(scale, c)| match scale {
            Scale::Log(depth) => (1..*depth).try_fold(symbol.clone(), |x, _| x.image(Function::Log))?.power(c),
            Scale::Large(own) if *own == linear => exponential(c)?.power(&symbol),
            Scale::Large(own) if *own == with_logarithm => symbol.power(&c.times(&symbol)?),
            Scale::Large(own) => own.formula(n)?.times(c)?.image(Function::Exp),
        }))
    }
}
