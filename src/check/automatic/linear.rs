//! Linear forms in the tracks, with coefficients in one quadratic field.

use super::numeration::System;
use crate::arithmetic::fraction::{add, over, times};
use crate::arithmetic::number::Number;
use crate::arithmetic::surd::Surd;
use crate::limits::{STEP, Work};
use crate::ordered::{Inserted, singleton};
use crate::rejection::{Result, out_of_scope};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::collections::BTreeMap;

/// The nonzero coefficient of each track, and under `None` the constant.
#[derive(Clone, Default)]
pub(super) struct Linear(BTreeMap<Option<usize>, Surd>);

/// A linear form with integer coefficients.
#[derive(Clone, Default)]
pub(super) struct Whole {
    pub terms: Vec<(usize, BigInt)>,
    pub constant: BigInt,
}

/// (plain + θ·sloped)/divisor, with a positive divisor.
pub(super) struct Split {
    pub plain: Whole,
    pub sloped: Whole,
    pub divisor: BigInt,
}

fn in_one_field(result: Option<Surd>) -> Result<Surd> {
    result.map_or_else(|| out_of_scope("the numbers lie in different quadratic fields"), Ok)
}

impl Linear {
    pub fn constant(value: Surd) -> Self {
        Self((!value.a.is_zero() || !value.b.is_zero()).then_some((None, value)).into_iter().inserted())
    }

    pub fn integer(value: impl Into<BigInt>) -> Self {
        Self::constant(BigRational::from(value.into()).into())
    }

    pub fn track(track: usize) -> Self {
        Self(singleton((Some(track), BigRational::one().into())))
    }

    pub fn as_constant(&self) -> Option<Surd> {
        self.0
            .keys()
            .all(Option::is_none)
            .then(|| self.0.get(&None).cloned().unwrap_or_else(|| BigRational::zero().into()))
    }

    pub fn reads(&self, track: usize) -> bool {
        self.0.contains_key(&Some(track))
    }

    pub fn as_track(&self) -> Option<usize> {
        let (track, coefficient) = self.0.first_key_value().filter(|_| self.0.len() == 1)?;
        track.filter(|_| coefficient.rational().is_some_and(One::is_one))
    }

    /// The size in machine words, which is the cost of a copy.
    pub fn words(&self) -> u64 {
        self.0.values().map(|c| STEP + Number::from(c.clone()).words()).sum::<u64>() + 16
    }

    /// Counts a new form as work, and as memory until the term that made it is finished.
    pub fn counted(self, work: &Work) -> Result<Self> {
        let words = self.words();
        work.spend(2 * words)?;
        work.hold(work.held(), words).map(|()| self)
    }

    pub fn negative(&self) -> Self {
        Self(self.0.iter().map(|(key, c)| (*key, c.negative())).inserted())
    }

    pub fn plus(&self, other: &Self, work: &Work) -> Result<Self> {
        work.spend(self.words() + other.words())?;
        let mut sum = self.0.clone();
        for (key, c) in &other.0 {
            let total = sum.remove(key).map_or(Ok(c.clone()), |known| in_one_field(known.plus(c, work)?))?;
            sum.extend(Self::constant(total).0.into_values().map(|total| (*key, total)));
        }
        Self(sum).counted(work)
    }

    pub fn minus(&self, other: &Self, work: &Work) -> Result<Self> {
        self.plus(&other.negative(), work)
    }

    pub fn scaled(&self, factor: &Surd, work: &Work) -> Result<Self> {
        if factor.sign(work)?.is_eq() {
            return Ok(Self::default());
        }
        let products = self.0.iter().map(|(key, c)| Ok((*key, in_one_field(c.times(factor, work)?)?)));
        Self(products.collect::<Result<_>>()?).counted(work)
    }

    /// In terms of the system's θ: a + b√d = (a − sθ.a) + sθ, where s = b/θ.b.
    pub fn split(&self, system: &System) -> Result<Split> {
        let (work, mut parts, mut divisor) = (system.work, Vec::new(), BigRational::one());
        for (key, c) in &self.0 {
            let pair = match c.rational() {
                Some(rational) => [rational.clone(), BigRational::zero()],
                None => {
                    let theta = system.theta()?;
                    let c = in_one_field(c.in_field(&theta.d, work)?)?;
                    let slope = over(&c.b, &theta.b, work)?;
                    [add(&c.a, &-times(&slope, &theta.a, work)?, work)?, slope]
                }
            };
            for part in &pair {
                divisor = times(&divisor, &times(&divisor, part, work)?.denom().clone().into(), work)?;
            }
            parts.push((*key, pair));
        }
        let mut wholes = [Whole::default(), Whole::default()];
        for (key, pair) in parts {
            for (whole, part) in wholes.iter_mut().zip(pair).filter(|(_, part)| !part.is_zero()) {
                let coefficient = times(&part, &divisor, work)?.numer().clone();
                match key {
                    Some(track) => whole.terms.push((track, coefficient)),
                    None => whole.constant = coefficient,
                }
            }
        }
        let [plain, sloped] = wholes;
        Ok(Split { plain, sloped, divisor: divisor.numer().clone() })
    }
}

impl Split {
    /// The form, if its coefficients are integers.
    pub fn whole(&self) -> Option<&Whole> {
        (self.sloped.is_zero() && self.divisor.is_one()).then_some(&self.plain)
    }
}

impl Whole {
    pub fn is_zero(&self) -> bool {
        self.terms.is_empty() && self.constant.is_zero()
    }

    /// Whether the signs of the coefficients alone show it.
    pub fn is_never_negative(&self) -> bool {
        !self.constant.is_negative() && self.terms.iter().all(|(_, c)| c.is_positive())
    }

    pub fn linear(&self) -> Linear {
        let terms = self.terms.iter().map(|(track, c)| (Some(*track), BigRational::from(c.clone()).into()));
        Linear(terms.chain(Linear::integer(self.constant.clone()).0).inserted())
    }
}
