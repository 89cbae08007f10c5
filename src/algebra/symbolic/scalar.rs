//! The field operations, each done in the narrowest form that holds both operands.

use super::{Atom, Formula, Head, Total};
use crate::exact::integer::{height, numerator};
use crate::exact::limits::NUMBER_BITS;
use crate::exact::polynomial::Polynomial;
use crate::exact::primes::partial_factors;
use crate::exact::quadratic::Quadratic;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Natural, Rational, Result};
use check::term::Identifier;
use std::borrow::Cow;
use std::sync::Arc;

/// A number or a formula, always in the first of these forms that can hold it. The derived
/// equality and order are by structure.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Small(i64),
    Rational(Arc<Rational>),
    Quadratic(Arc<Quadratic>),
    Formula(Arc<Formula>),
}

impl From<Rational> for Scalar {
    fn from(x: Rational) -> Self {
        i64::try_from(&x).map_or_else(|_| Self::Rational(Arc::new(x)), Self::Small)
    }
}

impl From<&Rational> for Scalar {
    fn from(x: &Rational) -> Self {
        x.clone().into()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Scalar {
            fn from(n: $integer) -> Self {
                Rational::from(n).into()
            }
        }
    )*};
}

from_integers!(Integer, Natural, i128, u64);

impl From<usize> for Scalar {
    fn from(n: usize) -> Self {
        i64::try_from(n).map_or_else(|_| Rational::from(n).into(), Self::Small)
    }
}

impl From<Quadratic> for Scalar {
    fn from(x: Quadratic) -> Self {
        if x.is_rational() { x.rational_part().into() } else { Self::Quadratic(Arc::new(x)) }
    }
}

impl From<Atom> for Scalar {
    fn from(atom: Atom) -> Self {
        Self::narrowed(Polynomial::variable(atom).into())
    }
}

impl Scalar {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);

    pub fn symbol(name: Identifier) -> Self {
        Atom::Symbol(name).into()
    }

    pub fn fraction(top: i64, bottom: i64) -> Self {
        Rational::from_signeds(top, bottom).into()
    }

    pub fn rational(&self) -> Option<Cow<'_, Rational>> {
        match self {
            Self::Small(n) => Some(Cow::Owned((*n).into())),
            Self::Rational(x) => Some(Cow::Borrowed(x)),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<Integer> {
        match self {
            Self::Small(n) => Some((*n).into()),
            Self::Rational(x) if *x.denominator_ref() == 1 => Some(numerator(x)),
            _ => None,
        }
    }

    pub fn as_formula(&self) -> Option<&Formula> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        let polynomial = self.as_formula()?.as_polynomial()?;
        let is_bare = matches!(polynomial.terms(), [term] if term.degree() == 1 && term.coefficient == 1);
        is_bare.then(|| &polynomial.variables()[0])
    }

    pub fn as_symbol(&self) -> Option<&Identifier> {
        if let Atom::Symbol(name) = self.as_atom()? { Some(name) } else { None }
    }

    /// In the widest form, where √6 is the product of the atoms √2 and √3.
    pub fn formula(&self) -> Result<Cow<'_, Formula>> {
        let polynomial = match self {
            Self::Formula(formula) => return Ok(Cow::Borrowed(formula)),
            Self::Small(n) => Polynomial::constant(*n),
            Self::Rational(x) => Polynomial::constant(Rational::clone(x)),
            Self::Quadratic(x) => {
                let mut root = Polynomial::constant(x.root_part());
                for (base, _) in partial_factors(x.radicand()) {
                    root = root.times(&Polynomial::variable(Head::Root(2).unevaluated(vec![base.into()])?))?;
                }
                root.plus(&Polynomial::constant(x.rational_part()))
            }
        };
        Ok(Cow::Owned(polynomial.into()))
    }

    /// From any formula: reduces the powers of roots and picks the narrowest form.
    pub fn from_formula(formula: Formula) -> Result<Self> {
        super::power::reduce_roots(formula)
    }

    pub fn from_polynomial(polynomial: Polynomial<Atom>) -> Result<Self> {
        Self::from_formula(polynomial.into())
    }

    /// The narrowest form of a formula whose roots are reduced.
    pub(super) fn narrowed(formula: Formula) -> Self {
        let Some(polynomial) = formula.as_polynomial() else { return Self::Formula(Arc::new(formula)) };
        if polynomial.is_constant() {
            return polynomial.constant_term().into();
        }
        let is_single_root = polynomial.terms().iter().filter(|term| term.degree() > 0).count() == 1;
        let radicands = polynomial.variables().iter().map(super::power::integer_radicand);
        match radicands.product::<Option<Natural>>() {
            Some(radicand) if is_single_root => {
                let root = Quadratic::root_of(&radicand.into());
                let scaled = root.times(&root.lift(&polynomial.leading_coefficient()));
                scaled.plus(&root.lift(&polynomial.constant_term())).into()
            }
            _ => Self::Formula(Arc::new(formula)),
        }
    }

    /// Both numbers in one quadratic field, if at least one needs it and one holds them.
    fn in_one_field<'a>(&'a self, other: &'a Self) -> Option<[Cow<'a, Quadratic>; 2]> {
        match (self, other) {
            (Self::Quadratic(x), Self::Quadratic(y)) => {
                (x.radicand() == y.radicand()).then(|| [x, y].map(|z| Cow::Borrowed(&**z)))
            }
            (Self::Quadratic(x), y) | (y, Self::Quadratic(x)) => {
                Some([Cow::Borrowed(x), Cow::Owned(x.lift(&*y.rational()?))])
            }
            _ => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    pub fn negative(&self) -> Self {
        match self {
            Self::Small(n) => n.checked_neg().map_or_else(|| (-i128::from(*n)).into(), Self::Small),
            Self::Rational(x) => (-&**x).into(),
            Self::Quadratic(x) => x.negative().into(),
            Self::Formula(_) if self.has_conditions() => Self::keeping_conditions(&[self], |x| Ok(x[0].negative()))
                .expect("a change of sign leaves the conditions open and the size as it was"),
            Self::Formula(x) => Self::Formula(Arc::new(x.negative())),
        }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(sum) = a.checked_add(*b)
        {
            return Ok(Self::Small(sum));
        }
        if let Some(sum) = self.integer_sum(other, false) {
            return sum;
        }
        if let (Some(a), Some(b)) = (self.rational(), other.rational()) {
            let sum = &*a + &*b;
            NUMBER_BITS.admit(height(&sum))?;
            return Ok(sum.into());
        }
        match self.in_one_field(other) {
            Some([a, b]) => Ok(a.plus(&b).into()),
            None if self.has_conditions() || other.has_conditions() => {
                Self::keeping_conditions(&[self, other], |x| x[0].plus(&x[1]))
            }
            None => Self::from_formula(self.formula()?.plus(&*other.formula()?)?),
        }
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.integer_sum(other, true).unwrap_or_else(|| self.plus(&other.negative()))
    }

    /// Whether an integer is not negative, and its absolute value.
    #[inline]
    fn sign_and_magnitude(&self) -> Option<(bool, Cow<'_, Natural>)> {
        match self {
            Self::Small(n) => Some((*n >= 0, Cow::Owned(n.unsigned_abs().into()))),
            Self::Rational(x) if *x.denominator_ref() == 1_u64 => {
                Some((x.sign().is_ge(), Cow::Borrowed(x.numerator_ref())))
            }
            _ => None,
        }
    }

    #[inline]
    fn from_sign_and_magnitude(is_positive: bool, magnitude: Natural) -> Self {
        let (is_long, x) = (magnitude.limb_count() > 1, Rational::from(magnitude));
        let x = if is_positive { x } else { -x };
        if is_long { Self::Rational(Arc::new(x)) } else { x.into() }
    }

    /// The sum or the difference of two integers, which needs no common denominator.
    #[inline]
    fn integer_sum(&self, other: &Self, subtracts: bool) -> Option<Result<Self>> {
        let ((sign, a), (other_sign, b)) = (self.sign_and_magnitude()?, other.sign_and_magnitude()?);
        if other.is_zero() {
            return Some(Ok(self.clone()));
        }
        let (sign, magnitude) = match (sign == (other_sign != subtracts), &*a, &*b) {
            (true, a, b) => (sign, a + b),
            (false, a, b) if a >= b => (sign, a - b),
            (false, a, b) => (!sign, b - a),
        };
        let bits = if magnitude.limb_count() < NUMBER_BITS.most / 64 { 0 } else { magnitude.significant_bits() };
        Some(NUMBER_BITS.admit(bits).map(|_| Self::from_sign_and_magnitude(sign, magnitude)))
    }

    /// ⌊a/b⌋, if both are integers and b is not 0.
    pub fn integer_quotient(&self, divisor: &Self) -> Option<Self> {
        Some(self.integer()?.div_mod(divisor.integer().filter(|divisor| *divisor != 0)?).0.into())
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(product) = a.checked_mul(*b)
        {
            return Ok(Self::Small(product));
        }
        if let (Some((sign, a)), Some((other_sign, b))) = (self.sign_and_magnitude(), other.sign_and_magnitude()) {
            NUMBER_BITS.admit(a.significant_bits().max(1) + b.significant_bits().max(1))?;
            return Ok(Self::from_sign_and_magnitude(sign == other_sign, &*a * &*b));
        }
        if let (Some(a), Some(b)) = (self.rational(), other.rational()) {
            NUMBER_BITS.admit(height(&a) + height(&b))?;
            return Ok((&*a * &*b).into());
        }
        match self.in_one_field(other) {
            Some([a, b]) => NUMBER_BITS.admit(a.bits() + b.bits()).map(|_| a.times(&b).into()),
            None if self.has_conditions() || other.has_conditions() => {
                Self::keeping_conditions(&[self, other], |x| x[0].times(&x[1]))
            }
            None => Self::from_formula(self.formula()?.times(&*other.formula()?)?),
        }
    }

    pub fn reciprocal(&self) -> Result<Self> {
        match self {
            Self::Small(0) => Err(Error::division_by_zero()),
            Self::Small(n) => Ok(Rational::from_signeds(1, *n).into()),
            Self::Rational(x) => Ok((&**x).reciprocal().into()),
            Self::Quadratic(x) => Ok(x.reciprocal().into()),
            Self::Formula(_) if self.has_conditions() => Self::keeping_conditions(&[self], |x| x[0].reciprocal()),
            Self::Formula(_) if self.is_hidden_zero()? => Err(Error::division_by_zero()),
            Self::Formula(x) => Self::from_formula(x.reciprocal()?),
        }
    }

    /// A constant such as log(4) − 2·log(2) would cancel against itself like any other divisor.
    fn is_hidden_zero(&self) -> Result<bool> {
        if self.is_normal() || !self.is_constant() {
            return Ok(false);
        }
        match self.is_zero_constant() {
            Err(Error::Limit { .. }) => Ok(false),
            answer => answer,
        }
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        match (self, divisor) {
            (Self::Small(a), Self::Small(b)) if a.checked_rem(*b) == Some(0) => Ok(Self::Small(a / b)),
            _ => self.times(&divisor.reciprocal()?),
        }
    }

    pub fn sum(all: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        Total::sum().of(all)
    }

    pub fn product(all: impl IntoIterator<Item = Result<Self>>) -> Result<Self> {
        Total::product().of(all)
    }

    /// About the machine words that it takes.
    #[inline]
    pub fn words(&self) -> u64 {
        match self {
            Self::Small(_) => 2,
            Self::Rational(x) => 8 + x.numerator_ref().limb_count() + x.denominator_ref().limb_count(),
            Self::Quadratic(x) => 16 + x.bits() / 32,
            Self::Formula(x) => 16 + x.numerator().words() + x.denominator().words(),
        }
    }
}
