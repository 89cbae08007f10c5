//! Polynomial equations in x, a power series A(x) and its derivatives.

use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Result};
use algebra::symbolic::notation::{function, symbol};
use algebra::symbolic::presentation;
use algebra::symbolic::to_term::raised;
use check::term::{Identifier, Term};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A product of derivatives of A, by their orders from the lowest up. A itself has order 0.
pub type Monomial = Vec<usize>;

/// The lowest power of x that occurs.
pub fn valuation(polynomial: &Univariate) -> Option<usize> {
    polynomial.coefficients().iter().position(|c| *c != 0)
}

/// In rising powers of x.
pub fn rising(polynomial: &Univariate) -> Result<Term> {
    presentation::generating_function(polynomial, &Univariate::one(), &Integer::ZERO, &Identifier::fixed("x"))
}

/// The monomials times their nonzero coefficients add up to zero.
#[derive(Clone, Debug)]
pub struct Equation(pub BTreeMap<Monomial, Univariate>);

impl Equation {
    pub fn new(summands: impl IntoIterator<Item = (Monomial, Univariate)>) -> Self {
        let mut all = BTreeMap::new();
        for (monomial, coefficient) in summands {
            let total = all.remove(&monomial).unwrap_or(Univariate::zero()) + coefficient;
            all.extend((total != Univariate::zero()).then_some((monomial, total)));
        }
        Self(all)
    }

    pub fn order(&self) -> usize {
        self.0.keys().flatten().copied().max().unwrap_or(0)
    }

    pub fn degree(&self) -> usize {
        self.0.keys().map(Vec::len).max().unwrap_or(0)
    }

    /// The equation of A − start.
    pub fn without(&self, start: &Univariate) -> Self {
        let derivatives = std::iter::successors(Some(start.clone()), |p| Some(p.differentiated()));
        let derivatives = derivatives.take(self.order() + 1).collect_vec();
        let times_derivative = |product: Self, &order: &usize| {
            let both = |(monomial, c): (Monomial, Univariate)| {
                [([&monomial[..], &[order]].concat(), c.clone()), (monomial, c * &derivatives[order])]
            };
            Self::new(product.0.into_iter().flat_map(both))
        };
        let expand = |(monomial, c): (&Monomial, &Univariate)| {
            monomial.iter().fold(Self::new([(Vec::new(), c.clone())]), times_derivative).0
        };
        Self::new(self.0.iter().flat_map(expand))
    }

    /// The highest derivative first, and then the highest power.
    fn summands(&self) -> impl Iterator<Item = (&Monomial, &Univariate)> {
        self.0.iter().arranged_by_key(|(monomial, _)| monomial.iter().rev().copied().collect_vec()).rev()
    }

    pub fn left_side(&self) -> Result<Term> {
        let derivative = |(count, &order): (usize, &usize)| {
            let series = function("A", [symbol("x")]);
            raised(
                if order == 0 { series } else { function("diff", [series, symbol("x"), order.into()]) },
                count as u64,
            )
        };
        self.summands().try_fold(Term::from(0), |sum, (monomial, coefficient)| {
            let factors = monomial.iter().dedup_with_count().map(derivative);
            Ok(sum + factors.fold(rising(coefficient)?, |product, factor| product * factor))
        })
    }

    /// With the sign that makes it start without a minus.
    pub fn to_term(&self) -> Result<Term> {
        let first = self.summands().next().and_then(|(_, p)| p.coefficients().iter().find(|&c| *c != 0).cloned());
        let is_negative = first.is_some_and(|c| c < 0);
        let signed = self.0.iter().map(|(monomial, p)| (monomial.clone(), if is_negative { -p } else { p.clone() }));
        Ok(Self::new(signed).left_side()?.equal_to(0))
    }
}
