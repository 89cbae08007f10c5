//! Writing terms by hand: the operators build a term as written, and drop only a plain 0 or 1.
//! The checker writes with them the classical series, and the theorems that a certificate leaves to another.

use super::{Decimal, Relation, Term, Theorem};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

macro_rules! from_integers {
    ($($source:ty),*) => {$(
        impl From<$source> for Term {
            fn from(n: $source) -> Self {
                let size = Self::Integer(Decimal::of(n.abs_diff(0)));
                if n.cmp(&0).is_lt() { size.negative() } else { size }
            }
        }
    )*};
}

from_integers!(i32, i64, u32, u64, usize);

impl Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Negative(inner) => *inner,
            zero if zero == Self::from(0) => zero,
            other => other.negative(),
        }
    }
}

impl<T: Into<Self>> Add<T> for Term {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let summands = |term| if let Self::Sum(all) = term { all } else { vec![term] };
        let all = [self, other.into()].into_iter().flat_map(summands);
        Self::sum_of(all.filter(|term| *term != Self::from(0)).collect())
    }
}

impl<T: Into<Self>> Sub<T> for Term {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl<T: Into<Self>> Mul<T> for Term {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let factors = |term| if let Self::Product(all) = term { all } else { vec![term] };
        match (self, other.into()) {
            (Self::Negative(a), b) => -(*a * b),
            (a, Self::Negative(b)) => -(a * *b),
            (a, b) => Self::product_of([a, b].into_iter().flat_map(factors).filter(|f| *f != Self::from(1)).collect()),
        }
    }
}

impl<T: Into<Self>> Div<T> for Term {
    type Output = Self;

    fn div(self, divisor: T) -> Self {
        let divisor = divisor.into();
        if divisor == Self::from(1) { self } else { self.over(divisor) }
    }
}

impl<T: Into<Self>> Rem<T> for Term {
    type Output = Self;

    fn rem(self, modulus: T) -> Self {
        self.modulo(modulus.into())
    }
}

impl Term {
    /// The sum, which for one summand is that one.
    pub fn sum_of(summands: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(summands)
            .map_or_else(|all| if all.is_empty() { 0.into() } else { Self::Sum(all) }, |[one]| one)
    }

    /// The product, which for one factor is that one.
    pub fn product_of(factors: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(factors)
            .map_or_else(|all| if all.is_empty() { 1.into() } else { Self::Product(all) }, |[one]| one)
    }

    /// Applies the change to every part, from the leaves up. The rules of a game are not inside.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Self)) {
        let children: Vec<&mut Self> = match self {
            Self::Integer(_) | Self::Symbol(_) | Self::Constant(_) | Self::Boolean(_) => vec![],
            Self::Negative(a) | Self::Not(a) | Self::Quantified(_, _, a) | Self::Count(_, a) => vec![a],
            Self::Sum(all) | Self::Product(all) | Self::And(all) | Self::Or(all) => all.iter_mut().collect(),
            Self::Apply(_, all)
            | Self::Call(_, all)
            | Self::Losing(_, all)
            | Self::Grundy(_, all)
            | Self::Holds(_, all) => all.iter_mut().collect(),
            Self::Quotient(a, b) | Self::Mod(a, b) | Self::Power(a, b) => vec![a, b],
            Self::Compare(a, _, b) | Self::Implies(a, b) => vec![a, b],
            Self::Fold(fold) => vec![&mut fold.body, &mut fold.from, &mut fold.to],
            Self::Coefficient(of) => vec![&mut of.series, &mut of.index],
            Self::If(condition, yes, no) => vec![condition, yes, no],
        };
        children.into_iter().for_each(|child| child.rewrite(change));
        change(self);
    }

    pub fn equal_to(self, other: impl Into<Self>) -> Self {
        self.compared(Relation::Equal, other.into())
    }
}

impl Theorem {
    /// The statement, the conditions and the bodies of the definitions.
    pub fn terms_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        let cases = self.definitions.iter_mut().flat_map(|definition| &mut definition.cases);
        std::iter::once(&mut self.statement).chain(&mut self.conditions).chain(cases.map(|case| &mut case.body))
    }
}
