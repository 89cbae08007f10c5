//! Polynomials with integer coefficients in the numbered variables, and where they can vanish.

use super::region::{Images, Linear, Region, WIDTH, small};
use crate::arithmetic::integer::{divide, gcd, multiply, read, words};
use crate::certificate::holonomic::Polynomial;
use crate::limits::{MEMORY, Work};
use crate::ordered::Inserted;
use crate::rejection::{Rejection, Result, malformed, out_of_scope};
use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// A monomial holds each exponent in 16 bits. The highest of them stays clear, so adding two cannot carry.
const HIGH_BITS: u128 = u128::MAX / 0xffff * 0x8000;

const LATEST_START: i64 = 3;
const UNKNOWN_ZEROS: &str = "it is not known where a polynomial in several variables vanishes";

pub type Exponents = [u16; WIDTH];

fn unpacked(monomial: u128) -> Exponents {
    let bytes = monomial.to_le_bytes();
    std::array::from_fn(|variable| u16::from_le_bytes([bytes[2 * variable], bytes[2 * variable + 1]]))
}

fn within_degree(monomial: u128) -> Result<u128> {
    if monomial & HIGH_BITS == 0 { Ok(monomial) } else { Err(Rejection::BeyondLimits("the degree of a polynomial")) }
}

/// No coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sparse(BTreeMap<u128, BigInt>);

impl From<Linear> for Sparse {
    fn from(form: Linear) -> Self {
        let terms =
            (0..WIDTH).map(|variable| (1 << (16 * variable), form.slopes[variable])).chain([(0, form.constant)]);
        Self(terms.filter(|(_, c)| *c != 0).map(|(monomial, c)| (monomial, c.into())).inserted())
    }
}

impl Sparse {
    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self(Some((0, value.into())).filter(|(_, c)| !c.is_zero()).into_iter().inserted())
    }

    pub fn monomial(exponents: Exponents, coefficient: BigInt) -> Result<Self> {
        let monomial = exponents.iter().rev().fold(0, |packed, &exponent| packed << 16 | u128::from(exponent));
        let monomial = within_degree(monomial)?;
        Ok(Self(Self::constant(coefficient).0.into_values().map(|c| (monomial, c)).inserted()))
    }

    /// It may have only the variables that pass the test.
    pub fn read(written: &Polynomial, is_known: impl Fn(usize) -> bool, work: &Work) -> Result<Self> {
        written.0.iter().try_fold(Self::default(), |sum, (coefficient, powers)| {
            let mut exponents = [0; WIDTH];
            for (variable, power) in powers.iter().enumerate().filter(|(_, power)| power.0 > 0) {
                match u16::try_from(power.0) {
                    Ok(power) if variable < WIDTH && is_known(variable) => exponents[variable] = power,
                    _ => return malformed("a polynomial has a variable or a degree that it may not"),
                }
            }
            sum.plus(&Self::monomial(exponents, read(coefficient, work)?)?, work)
        })
    }

    pub fn terms(&self) -> impl Iterator<Item = (Exponents, &BigInt)> {
        self.0.iter().map(|(&monomial, coefficient)| (unpacked(monomial), coefficient))
    }

    pub fn words(&self) -> u64 {
        self.0.values().map(|c| 30 + words(c)).sum()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree_in(&self, variable: usize) -> usize {
        self.terms().map(|(exponents, _)| exponents[variable].into()).max().unwrap_or(0)
    }

    pub fn as_constant(&self) -> Option<BigInt> {
        self.0.keys().all(|&monomial| monomial == 0).then(|| self.0.values().sum())
    }

    /// `None` also if a coefficient is too large.
    pub fn as_linear(&self) -> Option<Linear> {
        self.0.iter().try_fold(Linear::default(), |mut form, (&monomial, c)| {
            let variable = (0..WIDTH).find(|variable| monomial == 1 << (16 * variable));
            *(if monomial == 0 { &mut form.constant } else { &mut form.slopes[variable?] }) = small(c).ok()?;
            Some(form)
        })
    }

    pub fn plus(mut self, other: &Self, work: &Work) -> Result<Self> {
        work.spend(2 * other.words())?;
        for (&monomial, coefficient) in &other.0 {
            let sum = self.0.entry(monomial).or_default();
            *sum += coefficient;
            if sum.is_zero() {
                self.0.remove(&monomial);
            }
        }
        Ok(self)
    }

    pub fn times(&self, other: &Self, work: &Work) -> Result<Self> {
        let (short, long) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        work.foresee(short.0.len() as u64 * long.words())?;
        let mut product = Vec::<(u128, BigInt)>::new();
        // Each row is in order, so it is merged into the sum of the rows before.
        for (left, a) in &short.0 {
            work.spend(long.words() + 4 * product.len() as u64)?;
            MEMORY.admit((product.len() + long.0.len()) as u64 * (words(a) + long.words() / long.0.len() as u64))?;
            let mut known = std::mem::take(&mut product).into_iter().peekable();
            for (right, b) in &long.0 {
                let (monomial, term) = (within_degree(left + right)?, multiply(a, b, work)?);
                product.extend(std::iter::from_fn(|| known.next_if(|(earlier, _)| *earlier < monomial)));
                let same = known.next_if(|(same, _)| *same == monomial);
                product.push((monomial, if let Some((_, c)) = same { c + term } else { term }));
            }
            product.extend(known);
        }
        Ok(Self(product.into_iter().filter(|(_, c)| !c.is_zero()).collect()))
    }

    pub fn scaled(&self, factor: &BigInt, work: &Work) -> Result<Self> {
        self.times(&Self::constant(factor.clone()), work)
    }

    pub fn derivative(&self, variable: usize) -> Self {
        let terms = self.0.iter().filter(|(monomial, _)| unpacked(**monomial)[variable] > 0);
        Self(
            terms.map(|(&monomial, c)| (monomial - (1 << (16 * variable)), c * unpacked(monomial)[variable])).collect(),
        )
    }

    /// The coefficients of the powers of a variable, from the constant up.
    pub fn coefficients_in(&self, variable: usize) -> Vec<Self> {
        let mut all = vec![Self::default(); self.degree_in(variable) + 1];
        for (&monomial, c) in &self.0 {
            all[usize::from(unpacked(monomial)[variable])].0.insert(monomial & !(0xffff << (16 * variable)), c.clone());
        }
        all
    }

    /// By Horner's rule in the last variable that it has.
    pub fn substituted(&self, images: &Images, work: &Work) -> Result<Self> {
        let used = unpacked(self.0.keys().fold(0, |all, monomial| all | monomial));
        let moves = |variable: usize| used[variable] > 0 && images[variable] != Linear::variable(variable);
        let Some(variable) = (0..WIDTH).rfind(|&variable| moves(variable)) else {
            return work.spend(self.words()).map(|()| self.clone());
        };
        work.spend(self.words())?;
        let image = Self::from(images[variable]);
        self.coefficients_in(variable).iter().rev().try_fold(Self::default(), |sum, coefficient| {
            sum.times(&image, work)?.plus(&coefficient.substituted(images, work)?, work)
        })
    }

    /// A number and a polynomial whose product it is. The coefficients are coprime and the last is positive.
    pub fn split_content(self, work: &Work) -> Result<(BigInt, Self)> {
        let mut content = BigInt::zero();
        for c in self.0.values().rev() {
            content = if content.is_one() { break } else { gcd(c, &content, work)? };
        }
        let sign = self.0.values().next_back().map_or(BigInt::one(), Signed::signum);
        let content = content.max(BigInt::one());
        if content.is_one() && sign.is_one() {
            return Ok((content, self));
        }
        let divided = self.0.into_iter().map(|(monomial, c)| Ok((monomial, divide(&c, &content, work)?.0 * &sign)));
        Ok((&content * &sign, Self(divided.collect::<Result<_>>()?)))
    }

    /// Planes that hold all its integer zeros in the region. On them it need not vanish.
    pub fn zeros(&self, region: &Region, work: &Work) -> Result<Vec<Linear>> {
        let used: Vec<_> = (0..WIDTH).filter(|&variable| self.degree_in(variable) > 0).collect();
        let is_natural = |&variable: &usize| region.implies(Linear::variable(variable), work);
        if self.is_zero() {
            return Err(Rejection::Undefined("division by zero"));
        }
        match (self.as_linear(), &used[..]) {
            (_, []) => Ok(Vec::new()),
            (Some(form), _) => Ok(vec![form]),
            (_, [variable]) => {
                let signs: &[i64] = if is_natural(variable)? { &[1] } else { &[1, -1] };
                let mut planes = Vec::new();
                for &sign in signs {
                    let signed = self.coefficients_in(*variable).into_iter().zip([1, sign].into_iter().cycle());
                    let signed: Vec<_> = signed.map(|(c, sign)| c.0.into_values().sum::<BigInt>() * sign).collect();
                    planes.extend(
                        natural_roots(&signed, work)?
                            .into_iter()
                            .map(|root| Linear::variable(*variable).shifted(-sign * root)),
                    );
                }
                Ok(planes)
            }
            _ if used.iter().try_fold(true, |all, variable| Ok(all && is_natural(variable)?))? => {
                self.zeros_by_signs(&used, work)
            }
            _ => out_of_scope(UNKNOWN_ZEROS),
        }
    }

    /// At non-negative points, a sum of terms of one sign vanishes only where each term does. It may take that form
    /// only once the first few values of each variable are set aside.
    fn zeros_by_signs(&self, used: &[usize], work: &Work) -> Result<Vec<Linear>> {
        for start in 0..=LATEST_START {
            let shifted = self.substituted(&std::array::from_fn(|v| Linear::variable(v).shifted(start)), work)?;
            let (lowest, first) = shifted.terms().next().expect("the polynomial is not zero");
            if shifted.0.values().all(|c| c.sign() == first.sign()) {
                let planes = |&variable: &usize| {
                    (0..start + i64::from(lowest[variable] > 0)).map(move |at| Linear::variable(variable).shifted(-at))
                };
                return Ok(used.iter().flat_map(planes).collect());
            }
        }
        out_of_scope(UNKNOWN_ZEROS)
    }
}

/// The positive and the negative terms each grow with x. So an interval has no root if one of them at its
/// start exceeds the other at its end. Fujiwara's bound gives the first interval.
fn natural_roots(coefficients: &[BigInt], work: &Work) -> Result<Vec<i64>> {
    let part = |sign: Sign, x: &BigInt| {
        let term = |sum: BigInt, c: &BigInt| {
            Ok(multiply(&sum, x, work)? + if c.sign() == sign { c.abs() } else { BigInt::ZERO })
        };
        coefficients.iter().rev().try_fold(BigInt::ZERO, term)
    };
    let (leading, lower) = coefficients.split_last().expect("the polynomial is not zero");
    let reach =
        lower.iter().rev().zip(1..).map(|(c, i)| (c.bits() + 1).saturating_sub(leading.bits()).div_ceil(i)).max();
    let (mut roots, mut pending) = (Vec::new(), vec![(BigInt::ZERO, BigInt::from(2) << reach.unwrap_or(0))]);
    while let Some((low, high)) = pending.pop() {
        if part(Sign::Plus, &low)? > part(Sign::Minus, &high)? || part(Sign::Minus, &low)? > part(Sign::Plus, &high)? {
            continue;
        }
        let middle: BigInt = (&low + &high) >> 1;
        if low == high {
            roots.push(small(low.to_i64().unwrap_or(i64::MAX))?);
        } else {
            pending.extend([(&middle + 1, high), (low, middle)]);
        }
    }
    Ok(roots)
}
