//! Polynomials with rational coefficients in numbered atoms. Equal polynomials are equal as data.

use crate::arithmetic::integer::words;
use crate::limits::{DEGREE, FORM_BITS, FORM_TERMS, STEP, Work};
use crate::rejection::Result;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::ops::{Add, Neg, Sub};
use std::rc::Rc;

/// The place of an atom in the table of atoms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtomId(pub usize);

/// Atoms in increasing order, with their exponents. An exponent is negative only for an atom that is never zero.
pub type Monomial = Vec<(AtomId, i32)>;

#[derive(Clone, Debug)]
pub struct Form(Rc<Parts>);

/// The terms are in increasing order, none is zero, and no factor of the positive denominator divides them all.
#[derive(Debug)]
struct Parts {
    terms: Vec<(Monomial, BigInt)>,
    denominator: BigInt,
    /// Of the other fields, once it is asked for.
    hash: OnceCell<u64>,
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || (self.0.terms == other.0.terms && self.0.denominator == other.0.denominator)
    }
}

impl Eq for Form {}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let anew = || BuildHasherDefault::<DefaultHasher>::new().hash_one((&self.0.terms, &self.0.denominator));
        state.write_u64(*self.0.hash.get_or_init(anew));
    }
}

pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    if a.is_one() || b.is_one() {
        return BigInt::one();
    }
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}

/// In lowest terms, for a positive bottom.
fn ratio(top: &BigInt, bottom: &BigInt) -> BigRational {
    if bottom.is_one() {
        return top.clone().into();
    }
    let common = gcd(bottom, top);
    BigRational::new_raw(top / &common, bottom / common)
}

fn merged(a: &Monomial, b: &Monomial) -> Result<Monomial> {
    let mut product = a.clone();
    for &(atom, exponent) in b {
        match product.binary_search_by_key(&atom, |factor| factor.0) {
            Err(place) => product.insert(place, (atom, exponent)),
            Ok(place) => {
                product[place].1 += exponent;
                DEGREE.admit(product[place].1.unsigned_abs())?;
            }
        }
    }
    product.retain(|factor| factor.1 != 0);
    Ok(product)
}

impl Form {
    /// From terms in increasing order, over a positive denominator.
    fn reduced(terms: impl IntoIterator<Item = (Monomial, BigInt)>, mut denominator: BigInt) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|(_, c)| !c.is_zero()).collect();
        if !denominator.is_one() {
            let common = terms.iter().fold(denominator.clone(), |common, (_, c)| gcd(&common, c));
            terms.iter_mut().for_each(|(_, c)| *c /= &common);
            denominator /= common;
        }
        Self(Rc::new(Parts { terms, denominator, hash: OnceCell::new() }))
    }

    pub fn term(monomial: Monomial, coefficient: &BigRational) -> Self {
        Self::reduced([(monomial, coefficient.numer().clone())], coefficient.denom().clone())
    }

    pub fn monomial(monomial: Monomial) -> Self {
        Self::reduced([(monomial, BigInt::one())], BigInt::one())
    }

    pub fn integer(n: impl Into<BigInt>) -> Self {
        Self::reduced([(Vec::new(), n.into())], BigInt::one())
    }

    pub fn rational(x: &BigRational) -> Self {
        Self::term(Vec::new(), x)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Monomial, BigRational)> + ExactSizeIterator {
        self.0.terms.iter().map(|(monomial, c)| (monomial, ratio(c, &self.0.denominator)))
    }

    pub fn monomials(&self) -> impl ExactSizeIterator<Item = &Monomial> {
        self.0.terms.iter().map(|term| &term.0)
    }

    /// With repeats, and without those inside other atoms.
    pub fn atoms(&self) -> impl Iterator<Item = AtomId> {
        self.monomials().flatten().map(|factor| factor.0)
    }

    pub fn denominator(&self) -> &BigInt {
        &self.0.denominator
    }

    /// The terms whose monomials pass the test.
    pub fn part(&self, keeps: &dyn Fn(&Monomial) -> bool) -> Self {
        Self::reduced(self.0.terms.iter().filter(|term| keeps(&term.0)).cloned(), self.0.denominator.clone())
    }

    pub fn constant_term(&self) -> BigRational {
        self.terms().next().filter(|term| term.0.is_empty()).map_or_else(BigRational::zero, |term| term.1)
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        self.atoms().next().is_none().then(|| self.constant_term())
    }

    pub fn as_integer(&self) -> Option<BigInt> {
        self.as_constant().filter(BigRational::is_integer).map(|x| x.numer().clone())
    }

    pub fn as_atom(&self) -> Option<AtomId> {
        let [(monomial, c)] = &self.0.terms[..] else { return None };
        let [(atom, 1)] = monomial[..] else { return None };
        (*c == self.0.denominator).then_some(atom)
    }

    pub fn is_zero(&self) -> bool {
        self.0.terms.is_empty()
    }

    /// The work of one pass over it, greatest common divisors included.
    pub fn size(&self) -> u64 {
        let number = |n: &BigInt| 32 * words(n).pow(2);
        let terms = self.0.terms.iter().map(|(monomial, c)| STEP + 4 * (monomial.len() as u64).pow(2) + number(c));
        terms.sum::<u64>() + number(&self.0.denominator)
    }

    /// Pays for a result, and refuses one on which the next sum would take long.
    pub fn charged(self, work: &Work) -> Result<Self> {
        FORM_TERMS.admit(self.0.terms.len())?;
        FORM_BITS.admit(self.0.terms.iter().map(|term| term.1.bits()).fold(self.0.denominator.bits(), u64::max))?;
        work.spend(self.size()).map(|()| self)
    }

    pub fn scaled(&self, factor: &BigRational) -> Self {
        let terms = self.0.terms.iter().map(|(monomial, c)| (monomial.clone(), c * factor.numer()));
        Self::reduced(terms, &self.0.denominator * factor.denom())
    }

    /// A nonzero form as a multiple of one with coprime integer coefficients, of which the last is positive.
    pub fn primitive(&self) -> (BigRational, Self) {
        let common = self.0.terms.iter().fold(BigInt::ZERO, |common, (_, c)| gcd(&common, c));
        let common = self.0.terms.last().map_or_else(BigInt::one, |(_, last)| common * last.signum());
        let terms = self.0.terms.iter().map(|(monomial, c)| (monomial.clone(), c / &common));
        (ratio(&common, &self.0.denominator), Self::reduced(terms, BigInt::one()))
    }

    fn over_common(parts: &[Self], denominator: BigInt) -> Self {
        let mut sum = BTreeMap::<&Monomial, BigInt>::new();
        for part in parts {
            let scale = &denominator / &part.0.denominator;
            part.0.terms.iter().for_each(|(monomial, c)| *sum.entry(monomial).or_default() += c * &scale);
        }
        Self::reduced(sum.into_iter().map(|(monomial, c)| (monomial.clone(), c)), denominator)
    }

    pub fn sum(parts: &[Self], work: &Work) -> Result<Self> {
        let mut denominator = BigInt::one();
        for part in parts {
            if !part.0.denominator.is_one() {
                denominator *= &part.0.denominator / gcd(&denominator, &part.0.denominator);
                FORM_BITS.admit(denominator.bits())?;
            }
            work.spend(part.size() + 32 * words(&denominator).pow(2))?;
        }
        parts.iter().try_for_each(|part| work.spend_on(part.0.terms.len(), 32 * (words(&denominator).pow(2) - 1)))?;
        Self::over_common(parts, denominator).charged(work)
    }

    pub fn times(&self, other: &Self, work: &Work) -> Result<Self> {
        work.spend_on(self.0.terms.len(), other.size())?;
        work.spend_on(other.0.terms.len(), self.size())?;
        let mut product = BTreeMap::<Monomial, BigInt>::new();
        for (left, a) in &self.0.terms {
            for (right, b) in &other.0.terms {
                *product.entry(merged(left, right)?).or_default() += a * b;
            }
            FORM_TERMS.admit(product.len())?;
        }
        Self::reduced(product, &self.0.denominator * &other.0.denominator).charged(work)
    }

    pub fn raised(&self, exponent: usize, work: &Work) -> Result<Self> {
        Ok(match exponent {
            0 => Self::integer(1),
            1 => self.clone(),
            _ => {
                let root = self.raised(exponent / 2, work)?;
                let square = root.times(&root, work)?;
                if exponent % 2 == 1 { square.times(self, work)? } else { square }
            }
        })
    }
}

impl From<AtomId> for Form {
    fn from(atom: AtomId) -> Self {
        Self::monomial(vec![(atom, 1)])
    }
}

impl Neg for &Form {
    type Output = Form;

    fn neg(self) -> Form {
        self.scaled(&-BigRational::one())
    }
}

impl Add for &Form {
    type Output = Form;

    fn add(self, other: Self) -> Form {
        let parts = [self.clone(), other.clone()];
        Form::over_common(&parts, parts.iter().map(Form::denominator).product())
    }
}

impl Sub for &Form {
    type Output = Form;

    fn sub(self, other: Self) -> Form {
        self.add(&other.neg())
    }
}

impl Add<i64> for &Form {
    type Output = Form;

    fn add(self, n: i64) -> Form {
        self.add(&Form::integer(n))
    }
}

impl Sub<i64> for &Form {
    type Output = Form;

    fn sub(self, n: i64) -> Form {
        self.sub(&Form::integer(n))
    }
}
