//! The growth n!^κ·λⁿ·n^α of a P-recursive sequence, after Poincaré and Perron.
//!
//! κ is the steepest slope of the coefficients' degrees against the lag. Write p_i(n) as
//! n^(d + κi)·(l_i + m_i/n + ...). Then λ is a root of Σ l_i·λ^−i, and the next order gives α. The growth is
//! stated only if κ is whole, one simple root is larger than all others and is rational or quadratic, and a
//! far term shows that the sequence is not one of the smaller solutions.

use crate::rational::Factored;
use algebra::exact::holonomic::PRecursive;
use algebra::exact::quadratic::Quadratic;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::{function, symbol};
use check::term::Term;
use itertools::Itertools;

/// The ratio of consecutive terms is compared with the formula so many terms on.
const FAR: usize = 400;

/// The root of greatest modulus, if it is alone and simple and the other roots can be told.
fn dominant_root(polynomial: &Univariate) -> Result<Option<Quadratic>> {
    let Factored { linear, top: rest, .. } = Factored::of(polynomial, &Univariate::one())?;
    let mut field = Quadratic::golden_ratio();
    // Each modulus squared, with the root if it is real and simple.
    let mut roots = Vec::new();
    match rest.coefficients() {
        [_] => {}
        [c, b, _] => {
            let middle = -b / Rational::from(2);
            let discriminant = (&middle).square() - c;
            if discriminant < 0 {
                roots.push((field.lift(c), None));
            } else {
                field = Quadratic::root_of(&discriminant);
                let both = [field.clone(), field.negative()].map(|root| root.plus(&field.lift(&middle)));
                roots.extend(both.map(|root| (root.times(&root), Some(root))));
            }
        }
        _ => return Ok(None),
    }
    for (shift, multiplicity) in linear.0 {
        roots.push((field.lift(&(&shift).square()), (multiplicity == 1).then(|| field.lift(&-shift))));
    }
    let largest = roots.into_iter().max_set_by(|a, b| a.0.compare(&b.0));
    Ok(largest.into_iter().exactly_one().ok().and_then(|(_, root)| root))
}

fn power(base: Term, exponent: Term) -> Term {
    match exponent {
        zero if zero == 0.into() || base == 1.into() => 1.into(),
        one if one == 1.into() => base,
        other => base.power(other),
    }
}

/// n!^κ·λⁿ·n^α.
struct Growth {
    kappa: i64,
    lambda: Quadratic,
    alpha: Quadratic,
}

impl Growth {
    /// That of the largest solutions of the recurrence with these coefficients, listed by lag.
    fn of_recurrence(coefficients: &[Univariate]) -> Result<Option<Self>> {
        // κ is the slope of the first edge of the Newton polygon.
        let degree = |p: &Univariate| p.length() as i64 - 1;
        let lagged = || (0_i64..).zip(coefficients);
        let slope = |(lag, p): (i64, &Univariate)| Rational::from_signeds(degree(p) - degree(&coefficients[0]), lag);
        let steepest = lagged().skip(1).filter(|(_, p)| degree(p) >= 0).map(slope).max();
        let Some(kappa) = steepest.and_then(|slope| i64::try_from(&slope).ok()) else { return Ok(None) };

        // The l_i lie on that edge, and the m_i one degree below it. The former give λ.
        let below_edge = |lag: i64, p: &Univariate, depth: i64| {
            let power = usize::try_from(degree(&coefficients[0]) + kappa * lag - depth).ok();
            power.and_then(|power| p.coefficients().get(power).cloned()).unwrap_or_default()
        };
        let edge = lagged().map(|(lag, p)| below_edge(lag, p, 0)).collect_vec();
        let Some(lambda) = dominant_root(&Univariate::new(edge.iter().rev().cloned().collect()))? else {
            return Ok(None);
        };

        // The terms in 1/n cancel if α·Σ i·l_i·λ^−i = Σ (m_i + κ·l_i·i(i − 1)/2)·λ^−i.
        let (mut above, mut below) = (lambda.lift(&Rational::ZERO), lambda.lift(&Rational::ZERO));
        for ((lag, p), l) in lagged().zip(&edge) {
            let next = below_edge(lag, p, 1) + l * Rational::from(kappa * lag * (lag - 1) / 2);
            above = above.times(&lambda).plus(&lambda.lift(&next));
            below = below.times(&lambda).plus(&lambda.lift(&(l * Rational::from(lag))));
        }
        let alpha = above.times(&below.reciprocal());
        Ok(Some(Self { kappa, lambda, alpha }))
    }

    /// Whether a far term grows like this: n·(a(n)/(a(n − 1)·n^κ·λ) − 1) must be within 1/3 of its limit α.
    fn is_seen_in(&self, sequence: &PRecursive) -> Result<bool> {
        let &Self { kappa, ref lambda, ref alpha } = self;
        let rational = |x: Rational| lambda.lift(&x);
        let place = Integer::from(sequence.regular() + FAR);
        let (last, before) = (sequence.term(&place)?, sequence.term(&(&place - Integer::ONE))?);
        let n = Rational::from(place + &sequence.offset);
        // An inhomogeneous part is a polynomial, which may take over from slower solutions.
        let outgrows_polynomials =
            kappa > 0 || kappa == 0 && lambda.times(lambda).compare(&rational(Rational::ONE)).is_gt();
        if before == 0 || n <= 0 || !outgrows_polynomials && *sequence.operator.inhomogeneous() != Univariate::zero() {
            return Ok(false);
        }
        let scaled = rational(last / before * (&n).pow(1 - kappa)).times(&lambda.reciprocal());
        let error = scaled.plus(&rational(-n)).plus(&alpha.negative());
        Ok(error.times(&error).compare(&rational(Rational::from_signeds(1, 9))).is_le())
    }

    fn into_term(self) -> Term {
        let [lambda, alpha] = [self.lambda, self.alpha].map(|x| Scalar::from(x).to_term());
        let factorials = power(function("factorial", [symbol("n")]), self.kappa.into());
        factorials * power(lambda, symbol("n")) * power(symbol("n"), alpha)
    }
}

pub fn of(sequence: &PRecursive) -> Result<Option<Term>> {
    let Some(growth) = Growth::of_recurrence(sequence.operator.coefficients())? else { return Ok(None) };
    Ok(growth.is_seen_in(sequence)?.then(|| growth.into_term()))
}
