//! From a recurrence to the differential equation of its generating function and back, and the terms of a solution.
//!
//! On Σ a(n)·xⁿ, the operator θ = x·d/dx multiplies a(n) by n, and x shifts it back.

use super::{Action, OreOperator};
use crate::exact::holonomic::{Operator, PRecursive};
use crate::exact::integer::common_denominator;
use crate::exact::limits::OPERATOR_ORDER;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result, invalid};
use crate::symbolic::Scalar;
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::elimination::dense_in;
use check::term::Identifier;
use itertools::Itertools;

impl OreOperator {
    /// The coefficients as polynomials. Only if they are not, the operator is made primitive first.
    fn polynomials(&self) -> Result<Vec<ScalarPolynomial>> {
        self.require_nonzero()?;
        let all = |operator: &Self| {
            operator.coefficients.coefficients().iter().map(|c| dense_in(c, &self.variable)).collect::<Result<_>>()
        };
        all(self).or_else(|_| all(&self.primitive()?))
    }

    fn require_action(&self, action: Action, new_variable: &Identifier) -> Result<()> {
        if self.action != action {
            return invalid(format!(
                "expected an operator in `{}`, but this one is in `{}`",
                action.name(),
                self.action.name()
            ));
        }
        if *new_variable != self.variable && self.coefficients.coefficients().iter().any(|c| c.mentions(new_variable)) {
            return invalid(format!("{new_variable} is a parameter of the operator already"));
        }
        Ok(())
    }

    /// The operator that annihilates Σ a(n)·xⁿ, if this one annihilates a for all n ≥ 0.
    pub fn to_differential(&self, x: &Identifier) -> Result<Self> {
        self.require_action(Action::Shift, x)?;
        let (polynomials, order, symbol) = (self.polynomials()?, self.order(), Scalar::symbol(x.clone()));
        let theta_plus = |c: Scalar| Self::new(Action::Derivative, x, vec![c, symbol.clone()]);
        let mut sum = Self::new(Action::Derivative, x, Vec::new());
        for (i, p) in polynomials.iter().enumerate() {
            let (argument, power) =
                (theta_plus(Scalar::from(i).negative()), symbol.integer_power(&(order - i).into())?);
            let step = |value: Self, c: &Scalar| {
                argument.times(&value)?.plus(&sum.with(ScalarPolynomial::new(vec![c.clone()])))
            };
            let value = p.coefficients().iter().rev().try_fold(sum.with(ScalarPolynomial::zero()), step)?;
            sum = sum.plus(&sum.with(value.coefficients.scaled(&power)?))?;
        }
        // Where the recurrence fails at n = −j, a multiple of x^(order − j) is left, which θ − (order − j) removes.
        for j in 1..=order {
            let weights: Vec<_> = polynomials[j..].iter().map(|p| p.at(&Scalar::from(j).negative())).try_collect()?;
            if weights.iter().any(|weight| !weight.is_zero()) {
                sum = theta_plus(Scalar::from(order - j).negative()).times(&sum)?;
            }
        }
        sum.primitive()
    }

    /// The operator that annihilates the coefficients of every power series that this one does. With zeros before the
    /// first, it does so at every integer.
    pub fn to_recurrence(&self, n: &Identifier) -> Result<Self> {
        self.require_action(Action::Derivative, n)?;
        let polynomials = self.polynomials()?;
        // The coefficient of xᵐ in xⁱ·Dʲ f is a(m + j − i) times the j factors from m + j − i down.
        let terms = polynomials
            .iter()
            .enumerate()
            .flat_map(|(j, p)| p.coefficients().iter().enumerate().map(move |(i, c)| (j, j as i64 - i as i64, c)));
        let terms = terms.filter(|(_, _, c)| !c.is_zero()).collect_vec();
        let (lowest, highest) =
            terms.iter().map(|(_, shift, _)| *shift).minmax().into_option().expect("it is not zero");
        let mut coefficients = vec![Scalar::ZERO; OPERATOR_ORDER.admit(highest - lowest)? + 1];
        for (j, shift, c) in terms {
            let falling =
                (0..j as i64).map(|below| Scalar::symbol(n.clone()).plus(&Scalar::Small(shift - lowest - below)));
            let entry = &mut coefficients[(shift - lowest) as usize];
            *entry = entry.plus(&Scalar::product(falling)?.times(c)?)?;
        }
        Self::new(Action::Shift, n, coefficients).without_rational_content()
    }

    /// The solution that starts with these terms, or with these coefficients of its series.
    pub fn solution(&self, start: &[Rational]) -> Result<PRecursive> {
        let (recurrence, regular) = match self.action {
            Action::Shift => (self.clone(), self.order()),
            Action::Derivative => (self.to_recurrence(&self.variable)?, 0),
        };
        if start.len() < regular {
            return invalid(format!("a recurrence of order {regular} needs at least so many first terms"));
        }
        let (back, mut backwards) = (-Rational::from(recurrence.order()), Vec::new());
        for p in recurrence.polynomials()?.iter().rev() {
            let Some(p) = p.rational() else { return invalid("the terms are computed only for rational coefficients") };
            backwards.push(p.shifted(&back)?);
        }
        let scale = Rational::from(common_denominator(backwards.iter().flat_map(Univariate::coefficients)));
        let Some(operator) =
            Operator::new(backwards.iter().map(|p| p.scaled(&scale)).try_collect()?, Univariate::zero())
        else {
            return invalid("the recurrence has only one term");
        };
        if let Some(last) = operator.last_singularity()?.filter(|last| *last >= start.len()) {
            return invalid(format!(
                "the operator does not determine the term at {last}, so the first terms must reach that far"
            ));
        }
        PRecursive::fitting(operator, &0.into(), start, regular)?
            .map_or_else(|| invalid("the first terms do not satisfy the equation"), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::drawn;
    use super::*;
    use testing::check;

    #[test]
    fn solutions_survive_both_conversions_and_products_have_the_symmetric_product() {
        fn property(middle: Vec<(i8, i8)>, start: (i8, i8)) -> bool {
            let (a, b) = (drawn(true, &middle), drawn(true, &[]));
            let x = a.variable.clone();
            let terms = |operator: &OreOperator| {
                operator
                    .solution(&[start.0, start.1].map(Rational::from)[..operator.order()])
                    .unwrap()
                    .terms(40)
                    .unwrap()
            };
            let holds_at = |operator: &OreOperator, terms: &[Rational], n: usize| {
                let parts = operator.coefficients.coefficients().iter().zip(&terms[n..]);
                Scalar::sum(parts.map(|(c, term)| c.at(&x, n.into())?.times(&term.into()))).unwrap().is_zero()
            };
            let there_and_back = a.to_differential(&x).unwrap().to_recurrence(&x).unwrap();
            let squares = terms(&a).iter().map(|term| term * term).collect_vec();
            let thirds = terms(&a).into_iter().skip(1).step_by(3).collect_vec();
            let inner = ScalarPolynomial::new(vec![Scalar::ONE, Scalar::Small(3)]).in_symbol(&x).unwrap();
            (0..5).all(|n| holds_at(&there_and_back, &terms(&a), n))
                && holds_at(&a.lclm(&b).unwrap(), &terms(&a), 25)
                && holds_at(&a.symmetric_product(&a).unwrap(), &squares, 25)
                && holds_at(&a.composed(&inner).unwrap(), &thirds, 9)
        }
        check(2, property as fn(_, _) -> _);
    }
}
