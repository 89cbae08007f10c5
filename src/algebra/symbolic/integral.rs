//! Definite integrals that have an elementary value.
//!
//! A rational function goes by partial fractions. Roots of one linear base become rational by taking a root
//! as the variable. A polynomial times exponentials, sines and cosines has an antiderivative of its own form.

use super::dense::ScalarPolynomial;
use super::splitting::Splitting;
use super::{Atom, Head, Scalar, roots};
use crate::exact::limits::{DEGREE, INTEGRAND_DEGREE};
use crate::exact::traits::*;
use crate::exact::{Result, budget, undecided, undefined};
use check::ordered::singleton;
use check::term::{Function, Identifier};
use itertools::Itertools;
use std::collections::BTreeMap;

struct Range<'a> {
    x: &'a Identifier,
    ends: &'a [Scalar; 2],
}

/// The polynomials that multiply the cosine and the sine of each angle.
type TrigonometricPolynomial = BTreeMap<Scalar, [Scalar; 2]>;

/// 2·cos a·cos b = cos(a + b) + cos(a − b), and so on.
fn times_sinusoid(
    trigonometric: &TrigonometricPolynomial,
    function: Function,
    angle: &Scalar,
) -> Result<TrigonometricPolynomial> {
    let mut product = TrigonometricPolynomial::new();
    for (known, [cosine, sine]) in trigonometric {
        budget::poll()?;
        for sign in [1, -1] {
            let (half, signed) = (Scalar::fraction(1, 2), Scalar::fraction(sign, 2));
            let more = match function {
                Function::Cos => [cosine.times(&half)?, sine.times(&half)?],
                _ => [sine.times(&signed)?.negative(), cosine.times(&signed)?],
            };
            let angle = known.plus(&angle.times(&Scalar::Small(sign))?)?;
            let entry = product.entry(angle).or_insert([Scalar::ZERO, Scalar::ZERO]);
            *entry = [entry[0].plus(&more[0])?, entry[1].plus(&more[1])?];
        }
    }
    INTEGRAND_DEGREE.admit(product.len())?;
    Ok(product)
}

/// An odd or even function, with the sign taken out of its argument.
fn unsigned(function: Function, x: &Scalar) -> Result<Scalar> {
    if x.formula()?.numerator().leading_coefficient() >= 0 {
        return x.image(function);
    }
    let value = x.negative().image(function)?;
    Ok(if function == Function::Cos { value } else { value.negative() })
}

impl Range<'_> {
    fn is_infinite(&self) -> bool {
        self.ends[1].as_symbol() == Some(&Identifier::infinity())
    }

    /// With x = from + t/(1 − t), for t from 0 to 1. The new variable keeps the name.
    fn to_infinity(&self, integrand: &Scalar, [top, bottom]: &[ScalarPolynomial; 2]) -> Result<Option<Scalar>> {
        if top.degree() + 2 > bottom.degree() && !integrand.is_zero() {
            return undefined("the integral diverges at infinity");
        }
        let t = Scalar::symbol(self.x.clone());
        let original = t.over(&Scalar::ONE.minus(&t)?)?.plus(&self.ends[0])?;
        let finite = integrand.at(self.x, original.clone())?.times(&original.derivative(self.x)?)?;
        let range = Range { x: self.x, ends: &[Scalar::ZERO, Scalar::ONE] };
        ScalarPolynomial::fraction(&finite, self.x)?.map_or(Ok(None), |fraction| range.rational(fraction, &original))
    }

    /// If the range is infinite, the antiderivative must tend to 0.
    fn change(&self, antiderivative: impl Fn(&Scalar) -> Result<Scalar>) -> Result<Scalar> {
        if self.is_infinite() {
            return Ok(antiderivative(&self.ends[0])?.negative());
        }
        antiderivative(&self.ends[1])?.minus(&antiderivative(&self.ends[0])?)
    }

    /// The coefficient of x in a linear formula.
    fn slope(&self, formula: &Scalar) -> Result<Option<Scalar>> {
        Ok(ScalarPolynomial::polynomial(formula, self.x)?
            .filter(|line| line.degree() <= 1)
            .map(|line| line.coefficient(1)))
    }

    fn polynomial(&self, polynomial: &ScalarPolynomial) -> Result<Scalar> {
        let terms = polynomial.coefficients().iter().zip(1_i64..).filter(|(c, _)| !c.is_zero());
        Scalar::sum(terms.map(|(c, power)| {
            budget::poll()?;
            self.change(|end| end.integer_power(&power.into()))?.times(c)?.over(&Scalar::Small(power))
        }))
    }

    /// Of f′/f^power, for an f that keeps its sign.
    fn logarithmic(&self, factor: &ScalarPolynomial, power: i64) -> Result<Scalar> {
        if power > 1 {
            return self
                .change(|end| factor.at(end)?.integer_power(&(1 - power).into())?.over(&Scalar::Small(1 - power)));
        }
        factor.at(&self.ends[1])?.over(&factor.at(&self.ends[0])?)?.image(Function::Log)?.expanded()
    }

    /// Of top/factor^power, where the factor is y² + k with y = x + middle and k > 0.
    fn over_quadratic(&self, top: &ScalarPolynomial, factor: &ScalarPolynomial, power: i64) -> Result<Scalar> {
        let middle = factor.coefficient(1).over(&Scalar::Small(2))?;
        let k = factor.at(&middle.negative())?;
        let root = k.image(Function::Sqrt)?;
        let mut plain = self.change(|end| unsigned(Function::Arctan, &end.plus(&middle)?.over(&root)?))?.over(&root)?;
        for m in 1..power {
            let boundary = self.change(|end| end.plus(&middle)?.over(&factor.at(end)?.integer_power(&m.into())?))?;
            plain = plain.times(&Scalar::Small(2 * m - 1))?.plus(&boundary)?.over(&k.times(&Scalar::Small(2 * m))?)?;
        }
        let odd = self.logarithmic(factor, power)?.times(&top.coefficient(1))?.over(&Scalar::Small(2))?;
        plain.times(&top.at(&middle.negative())?)?.plus(&odd)
    }

    /// `original` is the user's variable in terms of this one.
    fn refuse_poles(&self, bottom: &ScalarPolynomial, splitting: &Splitting, original: &Scalar) -> Result<()> {
        let (x, [from, to]) = (self.x, self.ends);
        if splitting.roots().next().is_none() && splitting.rest.degree() == 0 {
            return Ok(());
        }
        if !self.ends.iter().chain(bottom.coefficients()).all(Scalar::is_constant) {
            return undecided("whether the integrand has a pole in the range depends on its symbols");
        }
        let [low, high] = if from.compare(to)?.is_le() { [from, to] } else { [to, from] };
        let mut refuse = |pole: Scalar| -> Result<bool> {
            undefined(format!("the integrand has a pole at {x} = {}", original.at(x, pole)?))
        };
        for root in splitting.roots() {
            if low.compare(&root)?.is_le() && root.compare(high)?.is_le() {
                refuse(root)?;
            }
        }
        if splitting.rest.degree() == 0 {
            return Ok(());
        }
        let rest = splitting.rest.at(&Scalar::symbol(x.clone()))?;
        roots::visit_zeros(&rest, x, Some([low.clone(), high.clone()]), &mut refuse)
    }

    fn rational(&self, [top, bottom]: [ScalarPolynomial; 2], original: &Scalar) -> Result<Option<Scalar>> {
        INTEGRAND_DEGREE.admit(bottom.degree())?;
        let (mut top, mut bottom) = (top.scaled(&bottom.leading().reciprocal()?)?, bottom.monic()?);
        if bottom.degree() == 0 {
            return self.polynomial(&top).map(Some);
        }
        INTEGRAND_DEGREE.admit(top.degree() / 10)?;
        let (splitting, mut total) = (Splitting::real(&bottom)?, Scalar::ZERO);
        self.refuse_poles(&bottom, &splitting, original)?;
        if splitting.rest.degree() > 0 {
            return Ok(None);
        }
        for (factor, count) in &splitting.factors {
            bottom.remove(factor)?;
            // Modulo the factor, the rest of the denominator times its conjugate is a number.
            let [_, residue] = bottom.divided(factor)?;
            let (u, v) = (residue.coefficient(1), residue.coefficient(0));
            let conjugate = ScalarPolynomial::new(vec![v.minus(&u.times(&factor.coefficient(1))?)?, u.negative()]);
            let inverse = conjugate.scaled(&residue.times(&conjugate)?.divided(factor)?[1].leading().reciprocal()?)?;
            for power in (1..=*count as i64).rev() {
                let [_, part] = top.divided(factor)?[1].times(&inverse)?.divided(factor)?;
                [top, _] = top.minus(&part.times(&bottom)?)?.divided(factor)?;
                total = total.plus(&match factor.degree() {
                    1 => self.logarithmic(factor, power)?.times(&part.leading())?,
                    _ => self.over_quadratic(&part, factor, power)?,
                })?;
            }
        }
        total.plus(&self.polynomial(&top)?).map(Some)
    }

    /// With base = t^index, for t ≥ 0. The new variable keeps the name.
    fn radical(&self, integrand: &Scalar, roots: &[(&Scalar, u32)]) -> Result<Option<Scalar>> {
        let (base, t) = (roots[0].0, Scalar::symbol(self.x.clone()));
        let Some(slope) = self.slope(base)?.filter(|_| roots.iter().all(|(other, _)| *other == base)) else {
            return Ok(None);
        };
        let index = roots.iter().try_fold(1, |all, &(_, index)| DEGREE.admit((all as u64).lcm(u64::from(index))))?;
        let original = t.integer_power(&index.into())?.minus(&base.at(self.x, Scalar::ZERO)?)?.over(&slope)?;
        let rational = integrand.map_atoms(&mut |atom| match atom.as_root() {
            _ if !atom.mentions(self.x) => Ok(atom.clone().into()),
            Some((_, own)) => t.integer_power(&(index / own as usize).into()),
            None => Ok(original.clone()),
        })?;
        let end = |end: &Scalar| base.at(self.x, end.clone())?.power(&Scalar::fraction(1, index as i64));
        let range = Range { x: self.x, ends: &[end(&self.ends[0])?, end(&self.ends[1])?] };
        let fraction = ScalarPolynomial::fraction(&rational.times(&original.derivative(self.x)?)?, self.x)?;
        fraction.map_or(Ok(None), |fraction| range.rational(fraction, &original))
    }

    /// Of envelope·(p·cos(angle) + q·sin(angle)), where envelope′ = a·envelope and angle′ = b. The antiderivative
    /// has u and v in place of p and q, with u′ + a·u + b·v = p and v′ + a·v − b·u = q.
    fn damped_oscillation(
        &self,
        envelope: &Scalar,
        a: &Scalar,
        angle: &Scalar,
        [p, q]: &[Scalar; 2],
    ) -> Result<Option<Scalar>> {
        let (Some(b), Some(p), Some(q)) =
            (self.slope(angle)?, ScalarPolynomial::polynomial(p, self.x)?, ScalarPolynomial::polynomial(q, self.x)?)
        else {
            return Ok(None);
        };
        let combined = |end: &Scalar, u: Scalar, v: Scalar| {
            let angle = angle.at(self.x, end.clone())?;
            let sum = u.times(&unsigned(Function::Cos, &angle)?)?.plus(&v.times(&unsigned(Function::Sin, &angle)?)?)?;
            sum.times(&envelope.at(self.x, end.clone())?)
        };
        if self.is_infinite() && !(a.is_constant() && a.sign()?.is_lt()) {
            return undecided("an integral to infinity needs an integrand that is known to decay");
        }
        let norm = a.times(a)?.plus(&b.times(&b)?)?;
        if norm.equals(&Scalar::ZERO)? {
            return combined(&Scalar::ZERO, self.polynomial(&p)?, self.polynomial(&q)?).map(Some);
        }
        let degree = INTEGRAND_DEGREE.admit(p.degree().max(q.degree()))?;
        let (mut u, mut v) = (vec![Scalar::ZERO; degree + 2], vec![Scalar::ZERO; degree + 2]);
        for i in (0..=degree).rev() {
            budget::poll()?;
            let p = p.coefficient(i).minus(&u[i + 1].times(&(i + 1).into())?)?;
            let q = q.coefficient(i).minus(&v[i + 1].times(&(i + 1).into())?)?;
            u[i] = a.times(&p)?.minus(&b.times(&q)?)?.over(&norm)?;
            v[i] = b.times(&p)?.plus(&a.times(&q)?)?.over(&norm)?;
        }
        let (u, v) = (ScalarPolynomial::new(u), ScalarPolynomial::new(v));
        self.change(|end| combined(end, u.at(end)?, v.at(end)?)).map(Some)
    }

    /// The logarithmic derivative of an exponential with a linear exponent.
    fn growth(&self, atom: &Atom) -> Result<Option<Scalar>> {
        match atom.kernel().map(|kernel| (&kernel.head, &kernel.arguments[..])) {
            Some((Head::Function(Function::Exp), [exponent])) => self.slope(exponent),
            Some((Head::Power, [base, exponent])) if base.is_constant() && base.sign()?.is_gt() => {
                self.slope(exponent)?.map(|slope| slope.times(&base.image(Function::Log)?)).transpose()
            }
            _ => Ok(None),
        }
    }

    fn exponential(&self, integrand: &Scalar, kernels: &[&Atom]) -> Result<Option<Scalar>> {
        let (formula, mut total) = (integrand.formula()?, Scalar::ZERO);
        let bottom = Scalar::from_polynomial(formula.denominator().clone())?;
        let mut parts = vec![(formula.numerator().clone(), Vec::new())];
        for &atom in kernels {
            let lowest = formula.denominator().degree_in(atom);
            let by_powers = |(part, powers): (crate::exact::polynomial::Polynomial<Atom>, Vec<i64>)| {
                let all = part.coefficients_in(atom).into_iter();
                all.map(|(power, c)| (c, [&powers[..], &[i64::from(power) - i64::from(lowest)]].concat())).collect_vec()
            };
            parts = parts.into_iter().flat_map(by_powers).collect();
        }
        let below = kernels
            .iter()
            .map(|&atom| Scalar::from(atom.clone()).integer_power(&formula.denominator().degree_in(atom).into()));
        let bottom = bottom.over(&Scalar::product(below)?)?;
        if bottom.mentions(self.x) {
            return Ok(None);
        }
        for (part, powers) in parts {
            let mut trigonometric = singleton((Scalar::ZERO, [Scalar::from_polynomial(part)?, Scalar::ZERO]));
            let (mut envelope, mut rate) = (Scalar::ONE, Scalar::ZERO);
            for (&atom, power) in kernels.iter().zip(powers) {
                let factor = Scalar::from(atom.clone());
                let sinusoid =
                    [Function::Sin, Function::Cos].into_iter().find_map(|f| Some((f, factor.argument_of(f)?)));
                if let Some(growth) = self.growth(atom)? {
                    envelope = envelope.times(&factor.integer_power(&power.into())?)?;
                    rate = rate.plus(&growth.times(&Scalar::Small(power))?)?;
                } else if let Some((function, angle)) = sinusoid.filter(|_| power >= 0) {
                    trigonometric = (0..power)
                        .try_fold(trigonometric, |trigonometric, _| times_sinusoid(&trigonometric, function, angle))?;
                } else {
                    return Ok(None);
                }
            }
            for (angle, amplitudes) in &trigonometric {
                let Some(value) = self.damped_oscillation(&envelope, &rate, angle, amplitudes)? else {
                    return Ok(None);
                };
                total = total.plus(&value)?;
            }
        }
        total.over(&bottom).map(Some)
    }

    fn value(&self, integrand: &Scalar) -> Result<Option<Scalar>> {
        if let Some(fraction) = ScalarPolynomial::fraction(integrand, self.x)? {
            return match self.is_infinite() {
                true => self.to_infinity(integrand, &fraction),
                false => self.rational(fraction, &Scalar::symbol(self.x.clone())),
            };
        }
        let is_inner = |atom: &&Atom| atom.kernel().is_some() && atom.mentions(self.x);
        let kernels = integrand.atoms().filter(is_inner).unique().collect_vec();
        match kernels.iter().map(|atom| atom.as_root()).collect::<Option<Vec<_>>>() {
            Some(_) if self.is_infinite() => Ok(None),
            Some(roots) => self.radical(integrand, &roots),
            None => self.exponential(integrand, &kernels),
        }
    }

    /// All at once where that works, since the poles of the summands may cancel. Otherwise term by term.
    fn sum(&self, integrand: &Scalar) -> Result<Option<Scalar>> {
        if let Some(value) = self.value(integrand)? {
            return Ok(Some(value));
        }
        let (formula, mut total) = (integrand.formula()?, Scalar::ZERO);
        let Some(atom) = formula.numerator().variables().iter().find(|atom| {
            atom.kernel().is_some() && atom.mentions(self.x) && formula.numerator().coefficients_in(atom).len() > 1
        }) else {
            return Ok(None);
        };
        for (power, c) in formula.numerator().coefficients_in(atom) {
            let top = Scalar::from(atom.clone()).integer_power(&power.into())?.times(&Scalar::from_polynomial(c)?)?;
            match self.sum(&top.over(&Scalar::from_polynomial(formula.denominator().clone())?)?) {
                Ok(Some(value)) => total = total.plus(&value)?,
                Ok(None) | Err(crate::exact::Error::Undefined(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(total))
    }
}

impl Scalar {
    /// The elementary value, or else the integral as a constant with certain digits.
    pub fn integral(&self, x: &Identifier, ends: &[Self; 2]) -> Result<Self> {
        // A range from −∞ is mirrored, and the whole line is two halves, each of which must converge.
        if ends[0].mentions(&Identifier::infinity()) {
            let (mirrored, endless) = (self.at(x, Self::symbol(x.clone()).negative())?, ends[0].negative());
            return match ends[1] == endless {
                _ if endless.as_symbol().is_none() => undefined("an integral cannot start at infinity"),
                true => self
                    .integral(x, &[Self::ZERO, endless.clone()])?
                    .plus(&mirrored.integral(x, &[Self::ZERO, endless])?),
                false => mirrored.integral(x, &[ends[1].negative(), endless]),
            };
        }
        let finite = &ends[..if (Range { x, ends }).is_infinite() { 1 } else { 2 }];
        match self.elementary_integral(x, ends) {
            Err(crate::exact::Error::Undecided(_))
                if self.is_constant_but_for(x) && finite.iter().all(Self::is_constant) =>
            {
                super::quadrature::constant(&self.as_stated()?.split_conditions().0, x, finite)
            }
            value => value,
        }
    }

    pub fn elementary_integral(&self, x: &Identifier, ends: &[Self; 2]) -> Result<Self> {
        let (bare, conditions) = self.as_stated()?.split_conditions();
        if self.has_conditions() && conditions.iter().all(|condition| !condition.mentions(x)) {
            return bare.elementary_integral(x, ends)?.provided(&conditions);
        }
        let range = Range { x, ends };
        let unknown = || undecided(format!("the integral of {} is not known in closed form", self.abridged()));
        range.sum(self)?.map_or_else(unknown, Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::Random;

    #[test]
    fn integrals_agree_with_simpsons_rule() -> Result<()> {
        const STEPS: i64 = 40;
        let (mut random, x) = (Random::new(1), Identifier::fixed("x"));
        for round in 0..16 {
            let mut polynomial = |degree: usize| {
                let coefficients = (0..=degree).map(|i| Scalar::from(random.up_to(1) + if i == 0 { 3 } else { 1 }));
                ScalarPolynomial::new(coefficients.collect()).at(&Scalar::symbol(x.clone()))
            };
            let factor = match round % 4 {
                0 => polynomial(1)?.times(&polynomial(2)?)?.integer_power(&(-2).into())?,
                1 => polynomial(2)?.times(&polynomial(2)?)?.reciprocal()?,
                2 => polynomial(1)?.power(&Scalar::fraction(-2, 3))?,
                _ => {
                    let trigonometric =
                        polynomial(1)?.image(Function::Sin)?.times(&polynomial(1)?.image(Function::Cos)?)?;
                    trigonometric.over(&polynomial(1)?.image(Function::Exp)?)?
                }
            };
            let integrand = factor.times(&polynomial(3)?)?;
            let near = |value: Scalar| value.enclosure(64)?.middle().map(Scalar::from);
            let weight = |i: i64| Scalar::fraction(if i % STEPS == 0 { 1 } else { 2 + 2 * (i % 2) }, 3 * STEPS);
            let samples = (0..=STEPS).map(|i| near(integrand.at(&x, Scalar::fraction(i, STEPS))?)?.times(&weight(i)));
            let error = near(integrand.integral(&x, &[Scalar::ZERO, Scalar::ONE])?)?.minus(&Scalar::sum(samples)?)?;
            assert!(error.image(Function::Abs)?.compare(&Scalar::fraction(1, 1_000_000))?.is_lt(), "{integrand}");
        }
        Ok(())
    }
}
