//! The zeros of a formula in an open interval whose ends, like its coefficients, may have symbols.

use super::signs::Signs;
use algebra::exact::{Error, Integer, Result, undecided};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Scalar, Substitution, roots};
use check::term::{Function, Identifier};
use itertools::Itertools;

/// An open interval that is not empty. A missing end is infinite.
#[derive(Clone, Default)]
pub struct Interval {
    pub low: Option<Scalar>,
    pub high: Option<Scalar>,
}

impl Interval {
    /// A formula for the point at this fraction of the way, or this far from the only end.
    pub fn inner_point(&self, fraction: &Scalar) -> Result<Scalar> {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) => low.plus(&high.minus(low)?.times(fraction)?),
            (Some(low), None) => low.plus(fraction),
            (None, Some(high)) => high.minus(fraction),
            (None, None) => Ok(fraction.clone()),
        }
    }

    /// A short rational number that is inside at the witness.
    pub fn sample(&self, signs: &Signs) -> Result<Scalar> {
        let end = |end: &Option<Scalar>| end.as_ref().map(|end| signs.at_witness(end)).transpose();
        let numbers = Self { low: end(&self.low)?, high: end(&self.high)? };
        let inner = numbers.inner_point(&Scalar::fraction(4, 7))?;
        if inner.rational().is_some() {
            return Ok(inner);
        }
        let (mut plain, mut scale) = (signs.with([]), Integer::from(7));
        loop {
            let scaled = inner.times(&scale.clone().into())?.plus(&Scalar::fraction(1, 101))?;
            let near = Scalar::from(scaled.floor()?).over(&scale.clone().into())?;
            if numbers.contains(&near, &mut plain)? {
                return Ok(near);
            }
            scale = &scale * &scale;
        }
    }

    pub fn contains(&self, x: &Scalar, signs: &mut Signs) -> Result<bool> {
        if let Some(low) = &self.low
            && signs.compare(x, low)?.is_le()
        {
            return Ok(false);
        }
        self.high.as_ref().map_or(Ok(true), |high| Ok(signs.compare(x, high)?.is_lt()))
    }
}

/// Formulas for all the roots, or `None` if there are none to be had. With symbols they need not be real.
/// The leading coefficient must not be zero.
pub fn root_formulas(p: &ScalarPolynomial, x: &Identifier) -> Result<Option<Vec<Scalar>>> {
    Ok(Some(match p.coefficients() {
        [] | [_] => Vec::new(),
        [b, a] => vec![b.negative().over(a)?],
        _ if p.rational().is_some() => roots::zeros(&p.at(&Scalar::symbol(x.clone()))?, x)?,
        [c, b, a] => {
            let discriminant = b.times(b)?.minus(&a.times(c)?.times(&Scalar::Small(4))?)?;
            let sign = discriminant.is_constant().then(|| Signs::new().sign(&discriminant)).transpose()?;
            let root = match sign {
                Some(sign) if sign.is_lt() => return Ok(Some(Vec::new())),
                Some(sign) if sign.is_eq() => Scalar::ZERO,
                _ => discriminant.image(Function::Sqrt)?,
            };
            [root.negative(), root].iter().dedup().map(|root| root.minus(b)?.over(&a.plus(a)?)).try_collect()?
        }
        _ => return scaled_roots(p, x),
    }))
}

/// If the only other symbol is a unit of measurement, the roots are numbers times it.
fn scaled_roots(p: &ScalarPolynomial, x: &Identifier) -> Result<Option<Vec<Scalar>>> {
    let symbols = p.coefficients().iter().flat_map(Scalar::symbols).unique();
    let Ok(unit) = symbols.map(Scalar::symbol).exactly_one() else { return Ok(None) };
    let scaled = p.at(&unit.times(&Scalar::symbol(x.clone()))?)?;
    let Some(scaled) = ScalarPolynomial::polynomial(&scaled, x)?.map(|scaled| scaled.monic()).transpose()? else {
        return Ok(None);
    };
    let Some(numbers) = scaled.rational().map(|_| root_formulas(&scaled, x)).transpose()?.flatten() else {
        return Ok(None);
    };
    numbers.iter().map(|number| number.times(&unit)).try_collect().map(Some)
}

/// The zeros in increasing order. The facts noted also fix the formula's sign between them. The hint is a
/// point that may well be a zero.
pub fn zeros_inside(
    signs: &mut Signs,
    formula: &Scalar,
    x: &Identifier,
    interval: &Interval,
    hint: Option<&Scalar>,
) -> Result<Vec<Scalar>> {
    let all = match ScalarPolynomial::polynomial(formula, x)? {
        Some(p) => polynomial_zeros(signs, p, x, interval, hint)?,
        None => searched_zeros(formula, x, interval)?,
    };
    let mut inside = Vec::<Scalar>::new();
    for zero in all {
        if !interval.contains(&zero, signs)? {
            continue;
        }
        let orders: Vec<_> = inside.iter().map(|other| signs.compare(other, &zero)).try_collect()?;
        if orders.iter().all(|order| order.is_ne()) {
            inside.insert(orders.iter().filter(|order| order.is_lt()).count(), zero);
        }
    }
    Ok(inside)
}

/// At least those inside the interval.
fn polynomial_zeros(
    signs: &mut Signs,
    mut p: ScalarPolynomial,
    x: &Identifier,
    interval: &Interval,
    hint: Option<&Scalar>,
) -> Result<Vec<Scalar>> {
    // Given where the zeros are, the sign of the leading coefficient fixes the sign everywhere.
    while !p.is_zero() && signs.sign(&p.leading())?.is_eq() {
        p = ScalarPolynomial::new(p.coefficients()[..p.degree()].to_vec());
    }
    let mut zeros = Vec::new();
    while let Some(hint) = hint.filter(|_| p.degree() > 0 && (p.degree() == 1 || p.rational().is_none())) {
        // That the hint is no zero is not a fact that anything rests on.
        let [quotient, rest] = p.divided(&ScalarPolynomial::linear(hint.negative()))?;
        let mut trial = signs.clone();
        match trial.is_zero(&rest.coefficient(0)) {
            Ok(true) => (*signs, p) = (trial, quotient),
            Ok(false) | Err(Error::Undecided(_)) => break,
            Err(error) => return Err(error),
        }
        zeros.push(hint.clone());
    }
    match root_formulas(&p, x)? {
        Some(formulas) => {
            for formula in formulas {
                zeros.extend(signs.value(&formula, &Substitution::new())?);
            }
        }
        None if has_no_sign_change(signs, &p, x, interval)? => {}
        None => zeros.extend(searched_zeros(&p.at(&Scalar::symbol(x.clone()))?, x, interval)?),
    }
    Ok(zeros)
}

/// Descartes' rule: the positive numbers t are mapped onto the interval, and a polynomial in t whose
/// coefficients have one sign has no zero among them.
fn has_no_sign_change(signs: &mut Signs, p: &ScalarPolynomial, t: &Identifier, interval: &Interval) -> Result<bool> {
    let positive = Scalar::symbol(t.clone());
    let fraction = match (&interval.low, &interval.high) {
        (None, None) => return Ok(false),
        (Some(_), Some(_)) => positive.over(&positive.plus(&Scalar::ONE)?)?,
        _ => positive.clone(),
    };
    let mut mapped = p.at(&interval.inner_point(&fraction)?)?;
    if fraction != positive {
        mapped = mapped.times(&positive.plus(&Scalar::ONE)?.integer_power(&p.degree().into())?)?;
    }
    let Some(mapped) = ScalarPolynomial::polynomial(&mapped, t)? else { return Ok(false) };
    let all: Vec<_> = mapped.coefficients().iter().map(|c| signs.sign(c)).try_collect()?;
    Ok(all.into_iter().filter(|sign| sign.is_ne()).all_equal())
}

/// By enclosures, which need numbers and a bounded range.
fn searched_zeros(formula: &Scalar, x: &Identifier, interval: &Interval) -> Result<Vec<Scalar>> {
    let cannot = |advice: &str| undecided(format!("cannot find the zeros of {} in {x}{advice}", formula.abridged()));
    let ends = interval.low.clone().zip(interval.high.clone()).map(<[_; 2]>::from);
    if !formula.is_constant_but_for(x) || !ends.iter().flatten().all(Scalar::is_constant) {
        return cannot(" while other symbols have no value");
    }
    if ends.is_none() {
        return cannot(&format!("; bounds on {x} may help"));
    }
    let mut zeros = Vec::new();
    roots::visit_zeros(formula, x, ends, &mut |zero| {
        zeros.push(zero);
        Ok(true)
    })?;
    Ok(zeros)
}
