//! Integer formulas in the core sequences of number theory: the words from which several methods build.
//!
//! A formula has a value where the term that it prints as has one, and they are the same.

mod functions;
mod residue;
pub(super) mod table;

pub(super) use algebra::functions::factors;
pub(super) use functions::{Binary, Reach, Unary};

use algebra::exact::{Integer, Result, undefined};
use algebra::symbolic::notation::when;
use check::term::{Relation, Term};
use std::ops::{Add, Mul, Rem, Sub};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    /// By its place among the arguments.
    Variable(usize),
    Number(i64),
    Unary(Unary, Arc<Self>),
    Binary(Binary, Arc<[Self; 2]>),
    /// The first formula while the variable is at most the bound, and the second beyond.
    Until {
        variable: usize,
        bound: i64,
        parts: Arc<[Self; 2]>,
    },
}

/// The first variable.
pub(super) const X: Formula = Formula::Variable(0);

impl Unary {
    pub fn of(self, argument: Formula) -> Formula {
        Formula::Unary(self, Arc::new(argument))
    }
}

impl Binary {
    pub fn of(self, left: impl Into<Formula>, right: impl Into<Formula>) -> Formula {
        use Formula::Number;
        match (self, left.into(), right.into()) {
            (Self::Add | Self::Subtract, other, Number(0))
            | (Self::Multiply | Self::Power, other, Number(1))
            | (Self::Multiply, Number(1), other) => other,
            (Self::Power, _, Number(0)) | (Self::Power, Number(1), _) => Number(1),
            (Self::Multiply, Number(0), _) => Number(0),
            (Self::Add, Number(a), Number(b)) => Number(a + b),
            (Self::Multiply, Number(a), Number(b)) => Number(a * b),
            (Self::Subtract, other, Number(b)) => other + -b,
            (Self::Add, Formula::Binary(Self::Add, parts), Number(b)) if matches!(parts[1], Number(_)) => {
                parts[0].clone() + (parts[1].clone() + b)
            }
            (_, left, right) => Formula::Binary(self, Arc::new([left, right])),
        }
    }
}

impl Formula {
    pub fn power(self, exponent: impl Into<Self>) -> Self {
        Binary::Power.of(self, exponent)
    }

    pub fn value(&self, arguments: &[Integer], reach: Reach) -> Result<Integer> {
        let argument = |place: &usize| arguments.get(*place).map_or_else(|| undefined("a term is missing"), Ok);
        match self {
            Self::Variable(place) => argument(place).cloned(),
            Self::Number(n) => Ok((*n).into()),
            Self::Unary(function, inner) => function.apply(&inner.value(arguments, reach)?, reach),
            Self::Binary(Binary::Mod, parts) => {
                let modulus = parts[1].value(arguments, reach)?;
                match parts[0].value(arguments, reach) {
                    Err(algebra::exact::Error::Limit { .. }) if modulus > 0 && reach.is_far() => {
                        parts[0].residue(&modulus, arguments, reach)
                    }
                    value => Binary::Mod.apply(&value?, &modulus, reach),
                }
            }
            Self::Binary(operation, parts) => {
                operation.apply(&parts[0].value(arguments, reach)?, &parts[1].value(arguments, reach)?, reach)
            }
            Self::Until { variable, bound, parts } => {
                parts[usize::from(*argument(variable)? > *bound)].value(arguments, reach)
            }
        }
    }

    pub fn term(&self, arguments: &[Term]) -> Term {
        match self {
            Self::Variable(place) => arguments[*place].clone(),
            Self::Number(n) => (*n).into(),
            Self::Unary(function, inner) => function.term(&|step| (Self::clone(inner) + step).term(arguments)),
            Self::Binary(operation, parts) => operation.term(parts[0].term(arguments), parts[1].term(arguments)),
            Self::Until { variable, bound, parts } => {
                let is_early = arguments[*variable].clone().compared(Relation::AtMost, (*bound).into());
                when(is_early, parts[0].term(arguments), parts[1].term(arguments))
            }
        }
    }

    /// With another formula in place of the first variable.
    pub fn at(&self, argument: &Self) -> Self {
        match self {
            Self::Variable(0) => argument.clone(),
            Self::Unary(function, inner) => function.of(inner.at(argument)),
            Self::Binary(operation, parts) => operation.of(parts[0].at(argument), parts[1].at(argument)),
            Self::Until { variable, bound, parts } => {
                let parts = Arc::new([parts[0].at(argument), parts[1].at(argument)]);
                Self::Until { variable: *variable, bound: *bound, parts }
            }
            other => other.clone(),
        }
    }

    /// The place of the last variable in it.
    pub fn last_variable(&self) -> usize {
        match self {
            Self::Variable(place) => *place,
            Self::Number(_) => 0,
            Self::Unary(_, inner) => inner.last_variable(),
            Self::Binary(_, parts) => parts[0].last_variable().max(parts[1].last_variable()),
            Self::Until { variable, parts, .. } => parts.iter().map(Self::last_variable).fold(*variable, usize::max),
        }
    }
}

impl From<i64> for Formula {
    fn from(n: i64) -> Self {
        Self::Number(n)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operation:ident,)*) => {$(
        impl<T: Into<Self>> $name<T> for Formula {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Binary::$operation.of(self, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Rem rem Mod,);

/// The discriminants of the smallest quadratic fields. Their Kronecker symbols are the real characters.
pub(super) const DISCRIMINANTS: [i64; 16] = [-4, -3, 5, -7, -8, 8, -11, 12, 13, -15, 17, -19, -20, -23, -24, 24];
