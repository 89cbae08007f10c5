//! A summand: a hypergeometric term times terms of holonomic sequences, summed over the integer points of a region.
//!
//! The variables before some `scope` are those of the context, and the summand sums over the next `sums`.
//! Its region is bounded in these. At every point of the region that the context allows, all of the summand is
//! defined: no factor with a negative exponent and no base of a power is zero, and no factorial is of a
//! negative number. So an operation that meets such a thing as a constant has an empty region, and gives 0.

use super::region::{Images, Linear, Region, Slopes, WIDTH, small};
use super::sparse::Sparse;
use crate::arithmetic::fraction::{self, reduced};
use crate::arithmetic::integer::{divide, gcd, multiply, progression};
use crate::limits::{DEGREE, NUMBER_BITS, STEP, Work};
use crate::ordered::Inserted;
use crate::rejection::{Rejection, Result};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::BTreeMap;

/// Γ(base + L)/Γ(base) to some exponent, for a base in (0, 1] and a linear L. With the base 1 it is L!.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rising {
    pub base: BigRational,
    pub slopes: Slopes,
}

/// The constant of L, and the exponent.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub offset: i64,
    pub exponent: i64,
}

/// A term of the sequence with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Atom {
    pub sequence: usize,
    pub index: Linear,
}

/// The product of all fields from `scale` on.
#[derive(Clone, Debug)]
pub struct Summand {
    /// The number of variables of summation.
    pub sums: usize,
    pub region: Region,
    pub scale: BigRational,
    pub polynomial: Sparse,
    /// Polynomials that are kept factored, with exponents of either sign.
    pub factors: BTreeMap<Sparse, i64>,
    pub risings: BTreeMap<Rising, Use>,
    /// The number that is raised to each variable.
    pub rates: BTreeMap<usize, BigRational>,
    /// Polynomials raised to linear forms without a constant.
    pub powers: BTreeMap<Sparse, Slopes>,
    pub atoms: Vec<Atom>,
}

pub fn raised(base: &BigRational, exponent: i64, work: &Work) -> Result<BigRational> {
    let count = NUMBER_BITS.admit(exponent.unsigned_abs())?;
    let power = |n: &BigInt| if n.is_one() { Ok(BigInt::one()) } else { progression(n, &BigInt::ZERO, count, work) };
    let (top, bottom) = (power(base.numer())?, power(base.denom())?);
    if exponent < 0 { reduced(bottom, top, work) } else { Ok(BigRational::new_raw(top, bottom)) }
}

impl From<Sparse> for Summand {
    fn from(polynomial: Sparse) -> Self {
        let (region, factors, risings, rates, powers, atoms) = Default::default();
        Self { sums: 0, region, scale: BigRational::one(), polynomial, factors, risings, rates, powers, atoms }
    }
}

impl Summand {
    pub fn number(scale: BigRational) -> Self {
        Self { scale, ..Self::one() }
    }

    pub fn one() -> Self {
        Sparse::constant(1).into()
    }

    pub fn is_zero(&self) -> bool {
        self.polynomial.is_zero() || self.scale.is_zero()
    }

    pub fn negative(self) -> Self {
        Self { scale: -&self.scale, ..self }
    }

    pub fn words(&self) -> u64 {
        let parts = self.factors.keys().chain(self.powers.keys()).chain([&self.polynomial]);
        STEP * (5 + self.risings.len() + self.atoms.len()) as u64 + parts.map(Sparse::words).sum::<u64>()
    }

    pub fn scale_by(&mut self, base: &BigRational, exponent: i64, work: &Work) -> Result<()> {
        if !base.is_one() {
            let power = if base.is_zero() && exponent < 0 { base.clone() } else { raised(base, exponent, work)? };
            self.scale = fraction::times(&self.scale, &power, work)?;
        }
        Ok(())
    }

    pub fn times_factor(&mut self, factor: Sparse, exponent: i64, work: &Work) -> Result<()> {
        work.spend(STEP + factor.words())?;
        if let Some(constant) = factor.as_constant() {
            return self.scale_by(&constant.into(), exponent, work);
        }
        let (content, factor) = factor.split_content(work)?;
        let exponent_now = small(self.factors.remove(&factor).unwrap_or(0) + exponent)?;
        self.factors.extend((exponent_now != 0).then_some((factor, exponent_now)));
        self.scale_by(&content.into(), exponent, work)
    }

    /// Times (base + L + i)^exponent for each i in the range, where L has these slopes.
    fn times_run(&mut self, rising: &Rising, run: std::ops::Range<i64>, exponent: i64, work: &Work) -> Result<()> {
        let (top, bottom) = (Sparse::constant(rising.base.numer().clone()), rising.base.denom());
        DEGREE.admit((run.end - run.start).max(0))?;
        for constant in run {
            let factor = Sparse::from(Linear { slopes: rising.slopes, constant }).scaled(bottom, work)?;
            self.times_factor(factor.plus(&top, work)?, exponent, work)?;
            self.scale_by(&bottom.clone().into(), -exponent, work)?;
        }
        Ok(())
    }

    /// Two of one direction are written with the lower offset.
    pub fn times_rising(&mut self, base: &BigRational, form: Linear, exponent: i64, work: &Work) -> Result<()> {
        let rising = Rising { base: base.clone(), slopes: form.slopes };
        if form.is_constant() {
            self.times_run(&rising, 0..form.constant, exponent, work)?;
            return self.times_run(&rising, form.constant..0, -exponent, work);
        }
        let known = self.risings.remove(&rising).unwrap_or(Use { offset: form.constant, exponent: 0 });
        let offset = known.offset.min(form.constant);
        self.times_run(&rising, offset..known.offset, known.exponent, work)?;
        self.times_run(&rising, offset..form.constant, exponent, work)?;
        let exponent = small(known.exponent + exponent)?;
        self.risings.extend((exponent != 0).then_some((rising, Use { offset, exponent })));
        Ok(())
    }

    pub fn times_rate(&mut self, base: &BigRational, exponent: Linear, work: &Work) -> Result<()> {
        if base.is_zero() {
            return self.scale_by(base, 1, work);
        }
        for (variable, slope) in exponent.slopes.into_iter().enumerate().filter(|(_, slope)| *slope != 0) {
            let known = self.rates.remove(&variable).unwrap_or_else(One::one);
            let rate = fraction::times(&known, &raised(base, slope, work)?, work)?;
            self.rates.extend((!rate.is_one()).then_some((variable, rate)));
        }
        self.scale_by(base, exponent.constant, work)
    }

    pub fn times_power(&mut self, base: Sparse, exponent: Linear, work: &Work) -> Result<()> {
        if let Some(constant) = base.as_constant() {
            return self.times_rate(&constant.into(), exponent, work);
        }
        let (content, base) = base.split_content(work)?;
        self.times_rate(&content.into(), exponent, work)?;
        let Linear { slopes, .. } =
            exponent.plus(1, &Linear { slopes: self.powers.remove(&base).unwrap_or_default(), constant: 0 })?;
        self.powers.extend((slopes != [0; WIDTH]).then(|| (base.clone(), slopes)));
        self.times_factor(base, exponent.constant, work)
    }

    /// Times a power of all of another summand but its polynomial and its atoms, with its variables replaced.
    fn times_parts(&mut self, other: &Self, images: &Images, power: i64, work: &Work) -> Result<()> {
        let form = |slopes: &Slopes, constant| Linear { slopes: *slopes, constant }.substituted(images);
        let multiple = |form: Linear| Linear::of(0).plus(power, &form);
        let product = |exponent: i64| small(i128::from(exponent) * i128::from(power));
        self.scale_by(&other.scale, power, work)?;
        for (factor, &exponent) in &other.factors {
            self.times_factor(factor.substituted(images, work)?, product(exponent)?, work)?;
        }
        for (Rising { base, slopes }, used) in &other.risings {
            self.times_rising(base, form(slopes, used.offset)?, product(used.exponent)?, work)?;
        }
        for (&variable, rate) in &other.rates {
            self.times_rate(rate, multiple(images[variable])?, work)?;
        }
        for (base, slopes) in &other.powers {
            self.times_power(base.substituted(images, work)?, multiple(form(slopes, 0)?)?, work)?;
        }
        Ok(())
    }

    pub fn substituted(&self, images: &Images, work: &Work) -> Result<Self> {
        let mut image = Self::from(self.polynomial.substituted(images, work)?);
        image.times_parts(self, images, 1, work)?;
        for atom in &self.atoms {
            image.atoms.push(Atom { index: atom.index.substituted(images)?, ..*atom });
        }
        image.atoms.sort();
        Ok(Self { sums: self.sums, region: self.region.substituted(images)?, ..image })
    }

    /// The other summand's variables of summation come after this one's.
    pub fn times(&self, other: &Self, scope: usize, work: &Work) -> Result<Self> {
        require_room(scope + self.sums + other.sums)?;
        let is_summed = |variable: usize| (scope..scope + other.sums).contains(&variable);
        let other = other.substituted(
            &std::array::from_fn(|v| Linear::variable(if is_summed(v) { v + self.sums } else { v })),
            work,
        )?;
        work.spend(self.words())?;
        let mut product = Self { polynomial: self.polynomial.times(&other.polynomial, work)?, ..self.clone() };
        product.times_parts(&other, &std::array::from_fn(Linear::variable), 1, work)?;
        product.atoms.extend(&other.atoms);
        product.atoms.sort();
        Ok(Self { sums: self.sums + other.sums, region: self.region.meet(&other.region), ..product })
    }

    /// For a summand without sums or atoms. If the exponent is negative, the caller must know it to have no zero.
    pub fn power(&self, exponent: i64, work: &Work) -> Result<Self> {
        let mut power = Self::one();
        power.times_factor(self.polynomial.clone(), exponent, work)?;
        power.times_parts(self, &std::array::from_fn(Linear::variable), exponent, work)?;
        Ok(power)
    }

    /// Whether the two have the same form but for a rational function, if atoms are left aside.
    pub fn is_similar(&self, other: &Self) -> bool {
        let risings = |summand: &Self| {
            summand.risings.iter().map(|(rising, used)| (rising.clone(), used.exponent)).collect::<Vec<_>>()
        };
        self.sums == other.sums
            && self.rates == other.rates
            && self.powers == other.powers
            && risings(self) == risings(other)
    }

    /// Similar summands as polynomials times one common summand, where all of them are defined.
    pub fn over_common(summands: &[&Self], work: &Work) -> Result<(Self, Vec<Sparse>)> {
        work.spend(summands.iter().map(|summand| summand.words()).sum())?;
        let mut lowered: Vec<Self> = summands.iter().map(|&summand| summand.clone()).collect();
        // Each factorial is written with its lowest offset. The summands then differ only in rational functions.
        for rising in summands[0].risings.keys() {
            let constant = summands.iter().map(|summand| summand.risings[rising].offset).min().unwrap_or(0);
            lowered.iter_mut().try_for_each(|summand| {
                summand.times_rising(&rising.base, Linear { slopes: rising.slopes, constant }, 0, work)
            })?;
        }
        // The common summand has each factor to its least exponent, and the least common denominator of the scales.
        let exponent = |summand: &Self, factor: &Sparse| summand.factors.get(factor).copied().unwrap_or(0);
        let least = |factor: &Sparse| lowered.iter().map(|summand| exponent(summand, factor)).min().unwrap_or(0);
        let mut factors: BTreeMap<_, _> =
            lowered.iter().flat_map(|summand| summand.factors.keys()).map(|f| (f.clone(), least(f))).inserted();
        let mut bottom = BigInt::one();
        for summand in &lowered {
            let new = divide(summand.scale.denom(), &gcd(&bottom, summand.scale.denom(), work)?, work)?.0;
            bottom = multiply(&bottom, &new, work)?;
        }
        // What each has beyond that is a polynomial with integer coefficients.
        let mut polynomials = Vec::new();
        for summand in &lowered {
            let top = multiply(summand.scale.numer(), &divide(&bottom, summand.scale.denom(), work)?.0, work)?;
            let mut polynomial = summand.polynomial.scaled(&top, work)?;
            for (factor, least) in &factors {
                for _ in 0..DEGREE.admit(exponent(summand, factor) - least)? {
                    polynomial = polynomial.times(factor, work)?;
                }
            }
            polynomials.push(polynomial);
        }
        factors.retain(|_, exponent| *exponent != 0);
        let scale = BigRational::new_raw(BigInt::one(), bottom);
        Ok((Self { scale, polynomial: Sparse::constant(1), factors, ..lowered.swap_remove(0) }, polynomials))
    }

    /// The sum of similar summands with the same atoms, on the region of the first.
    pub fn sum(summands: &[&Self], work: &Work) -> Result<Self> {
        let (mut common, polynomials) = Self::over_common(summands, work)?;
        let total = polynomials.iter().try_fold(Sparse::default(), |total, polynomial| total.plus(polynomial, work))?;
        let (content, polynomial) = total.split_content(work)?;
        common.scale_by(&content.into(), 1, work)?;
        Ok(Self { polynomial, ..common })
    }

    /// Whether it is a rational function.
    pub fn is_rational(&self) -> bool {
        self.is_similar(&Self::one()) && self.atoms.is_empty()
    }

    /// As a polynomial over a positive integer, if it has that form.
    pub fn as_polynomial(&self, work: &Work) -> Result<Option<(Sparse, BigInt)>> {
        if !self.is_rational() || self.factors.values().any(|&exponent| exponent < 0) {
            return Ok(None);
        }
        let (common, mut polynomials) = Self::over_common(&[self, &Self::one()], work)?;
        Ok(Some((polynomials.swap_remove(0), common.scale.denom().clone())))
    }
}

pub(super) fn require_room(variables: usize) -> Result<()> {
    if variables < WIDTH { Ok(()) } else { Err(Rejection::BeyondLimits("the variables in an identity")) }
}
