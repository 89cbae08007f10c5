//! Rational functions with their linear factors shown.

use algebra::exact::polynomial::Polynomial;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::{Univariate, rational_roots};
use algebra::exact::{Rational, Result};
use algebra::symbolic::Atom;
use algebra::symbolic::to_term::{Direction, expanded, raised, scaled};
use check::term::{Identifier, Term};
use std::collections::BTreeMap;

/// The exponent of n + β for each β. None is zero.
#[derive(Clone, Debug, Default)]
pub struct Linear(pub BTreeMap<Rational, i64>);

impl Linear {
    pub fn multiply(&mut self, shift: Rational, exponent: i64) {
        let total = self.0.remove(&shift).unwrap_or(0) + exponent;
        self.0.extend((total != 0).then_some((shift, total)));
    }
}

/// constant·linear·top/bottom, where top and bottom are monic.
#[derive(Clone, Debug)]
pub struct Factored {
    pub constant: Rational,
    pub linear: Linear,
    pub top: Univariate,
    pub bottom: Univariate,
}

impl Factored {
    /// Neither may be zero.
    pub fn of(top: &Univariate, bottom: &Univariate) -> Result<Self> {
        let mut linear = Linear::default();
        let mut rest = |polynomial: &Univariate, exponent: i64| -> Result<Univariate> {
            let mut rest = polynomial * Univariate::from(polynomial.leading().reciprocal());
            for root in rational_roots(polynomial)? {
                for _ in 0..rest.remove(&Univariate::with_root(&root))? {
                    linear.multiply(-&root, exponent);
                }
            }
            Ok(rest)
        };
        let constant = top.leading() / bottom.leading();
        let (top, bottom) = (rest(top, 1)?, rest(bottom, -1)?);
        Ok(Self { constant, linear, top, bottom })
    }

    /// The point must not be a pole.
    pub fn value(&self, n: &Rational) -> Rational {
        let linear: Rational = self.linear.0.iter().map(|(shift, &exponent)| (n + shift).pow(exponent)).product();
        linear * &self.constant * self.top.evaluate(n) / self.bottom.evaluate(n)
    }

    /// One fraction with integer coefficients, and with further factors above and below.
    pub fn term(&self, variable: &str, above: Vec<Term>, below: Vec<Term>) -> Term {
        let linear = self.linear.0.iter().arranged_by_key(|(shift, _)| (shift.denominator_ref(), (*shift).abs()));
        let linear = linear.map(|(shift, &exponent)| (Univariate::with_root(&-shift), exponent));
        let (mut constant, mut sides) = (self.constant.clone(), [Vec::new(), Vec::new()]);
        for (factor, exponent) in linear.chain([(self.top.clone(), 1), (self.bottom.clone(), -1)]) {
            if factor.length() > 1 {
                let factor = Polynomial::from_univariate(Atom::Symbol(Identifier::fixed(variable)), &factor);
                constant *= factor.content().pow(exponent);
                let base = expanded(&factor.primitive(), Direction::Descending);
                sides[usize::from(exponent < 0)].push(raised(base, exponent.unsigned_abs()));
            }
        }
        let [top, bottom] = sides;
        let top = scaled(&constant.numerator_ref().into(), [top, above].concat());
        let size = top / scaled(&constant.denominator_ref().into(), [bottom, below].concat());
        if constant < 0 { -size } else { size }
    }
}

/// The polynomial in n times the factors.
pub fn multiple(polynomial: &Univariate, factors: Vec<Term>) -> Term {
    if *polynomial == Univariate::zero() {
        return 0.into();
    }
    let one = Univariate::one();
    // Only being stopped keeps it from being factored.
    let whole = |_| Factored {
        constant: polynomial.leading(),
        linear: Linear::default(),
        top: polynomial * Univariate::from(polynomial.leading().reciprocal()),
        bottom: one.clone(),
    };
    Factored::of(polynomial, &one).unwrap_or_else(whole).term("n", factors, Vec::new())
}
