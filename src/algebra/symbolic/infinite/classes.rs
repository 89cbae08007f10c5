//! Hypergeometric terms in a normal form: a rational function times the standard term of a class.
//!
//! Two terms have the same class exactly if their quotient is rational. A class is a constant z, and an exponent for each
//! irreducible polynomial up to shifts. Its standard term is zᵏ times the products of those polynomials at 0, ..., k − 1.

use super::parts::{Part, Split};
use crate::exact::limits::POLE_DISTANCE;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Head, Scalar};
use check::term::{FoldOperator, Function, Identifier};
use std::collections::BTreeMap;

/// The coefficients of a monic irreducible polynomial whose roots have a mean from −1 to below 0. For k + α, that is 0 < α ≤ 1.
pub type Standard = Vec<Rational>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    pub z: Scalar,
    pub exponents: BTreeMap<Standard, i64>,
}

/// Each irreducible factor as a standard one at k + shift, with its multiplicity.
pub(super) fn shifted_factors(polynomial: &Univariate) -> Result<Vec<(Standard, i64, i64)>> {
    let factor = |(factor, count): (ScalarPolynomial, usize)| {
        let factor = factor.rational().expect("its coefficients are rational");
        let shift =
            -(-factor.coefficient(factor.degree() - 1) / Rational::from(factor.degree())).floor() - Integer::ONE;
        let size = POLE_DISTANCE.admit(shift.unsigned_abs_ref())? as i64;
        Ok((
            factor.translated(&-Rational::from(&shift)).into_coefficients(),
            if shift < 0 { -size } else { size },
            count as i64,
        ))
    };
    ScalarPolynomial::from_rational(polynomial).factors()?.into_iter().map(factor).collect()
}

pub(super) fn at_shift(standard: &Standard, shift: i64) -> Univariate {
    Univariate::new(standard.clone()).translated(&shift.into())
}

impl Class {
    /// The α of the linear factors k + α above or below, each as often as it stands there.
    pub fn parameters(&self, sign: i64) -> Vec<Rational> {
        let linear = self.exponents.iter().filter(|(standard, _)| standard.len() == 2);
        linear.flat_map(|(standard, e)| std::iter::repeat_n(standard[0].clone(), (e * sign).max(0) as usize)).collect()
    }

    /// The numerator and the denominator of the ratio of its standard term, without z.
    pub(super) fn ratio(&self) -> [Univariate; 2] {
        [1, -1].map(|sign| {
            let powers = self.exponents.iter().map(|(standard, e)| at_shift(standard, 0).pow((e * sign).max(0) as u64));
            powers.fold(Univariate::one(), |product, power| product * power)
        })
    }

    /// The ratio of its standard term.
    pub fn ratio_in(&self, k: &Identifier) -> Result<Scalar> {
        let [above, below] = self.ratio().map(|part| ScalarPolynomial::from_rational(&part).in_symbol(k));
        above?.over(&below?)?.times(&self.z)
    }

    pub fn standard_term(&self, k: &Identifier) -> Result<Scalar> {
        let (index, j) = (Scalar::symbol(k.clone()), Identifier::fresh("j", |name| name == k || self.z.mentions(name)));
        let product = |(standard, exponent): (&Standard, &i64)| {
            let body = ScalarPolynomial::from_rational(&at_shift(standard, 0)).in_symbol(&j)?;
            let product = match standard[..] == [Rational::ONE, Rational::ONE] {
                true => index.image(Function::Factorial)?,
                false => Head::Fold(FoldOperator::Product, j.clone()).keep(&[
                    &body,
                    &Scalar::ZERO,
                    &index.minus(&Scalar::ONE)?,
                ])?,
            };
            product.integer_power(&(*exponent).into())
        };
        Scalar::product(self.exponents.iter().map(product))?.times(&self.z.power(&index)?)
    }

    /// The class of the terms with the ratio z·top/bottom, for monic polynomials, and the rational function by which one of
    /// them exceeds its standard term.
    pub fn with_ratio(z: &Scalar, [top, bottom]: [&Univariate; 2], k: &Identifier) -> Result<(Self, Scalar)> {
        let (mut class, mut rational) = (Self { z: z.clone(), exponents: BTreeMap::new() }, Scalar::ONE);
        for (polynomial, sign) in [(top, 1), (bottom, -1)] {
            for (standard, shift, count) in shifted_factors(polynomial)? {
                // f(k + s)/f(k) is the ratio of the product of f(k + i) over 0 ≤ i < s.
                let factor = |i| ScalarPolynomial::from_rational(&at_shift(&standard, i)).in_symbol(k);
                let passed = Scalar::product((0..shift).chain(shift..0).map(factor))?;
                rational = rational.times(&passed.integer_power(&(sign * count * shift.signum()).into())?)?;
                *class.exponents.entry(standard).or_default() += sign * count;
            }
        }
        class.exponents.retain(|_, exponent| *exponent != 0);
        Ok((class, rational))
    }

    /// The class of a part, and the rational function by which the part exceeds its standard term.
    fn of(part: &Part, k: &Identifier) -> Result<(Self, Scalar)> {
        let (class, rational) = Self::with_ratio(&part.z, [&part.series.top, &part.series.bottom], k)?;
        let in_k = |polynomial: &Univariate| ScalarPolynomial::from_rational(polynomial).in_symbol(k);
        let start = Scalar::from(part.series.start);
        let at_start = rational.at(k, start.clone())?.times(&class.standard_term(k)?.at(k, start)?)?;
        Ok((class, rational.times(&in_k(&part.series.weight)?)?.times(&part.first.over(&at_start)?)?))
    }
}

/// The rational multiple of each standard term in a formula, and an index from which they add up to it.
pub fn by_classes(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<(BTreeMap<Class, Scalar>, Integer)> {
    let (split, mut classes) = (Split::new(body, k, from)?, BTreeMap::<Class, Scalar>::new());
    for part in &split.parts {
        let (class, multiple) = Class::of(part, k)?;
        let sum = classes.entry(class).or_insert(Scalar::ZERO);
        *sum = sum.plus(&multiple)?;
    }
    classes.retain(|_, multiple| !multiple.is_zero());
    Ok((classes, split.start))
}
