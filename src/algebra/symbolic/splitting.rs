//! The factors of a polynomial whose coefficients are any scalars. Their atoms count as independent variables.

use super::dense::ScalarPolynomial;
use super::{Atom, Scalar};
use crate::exact::Result;
use check::term::Function;

/// Monic factors with their multiplicities, and the monic rest.
pub struct Splitting {
    pub factors: Vec<(ScalarPolynomial, usize)>,
    pub rest: ScalarPolynomial,
}

impl ScalarPolynomial {
    /// The monic irreducible factors of a nonzero polynomial, with their multiplicities.
    pub fn factors(&self) -> Result<Vec<(Self, usize)>> {
        let x = self.unused_symbol("x");
        let (whole, symbol) = (self.monic()?.in_symbol(&x)?.formula()?.numerator().clone(), Atom::Symbol(x.clone()));
        let factors = whole.factors()?.into_iter().filter(|(factor, _)| factor.degree_in(&symbol) > 0);
        factors.map(|(factor, count)| Ok((Self::of(&factor, &x)?.monic()?, count))).collect()
    }
}

impl Splitting {
    /// The linear factors without new surds. The polynomial must not be zero.
    pub fn linear(polynomial: &ScalarPolynomial) -> Result<Self> {
        Self::of(polynomial, |_| Ok(Vec::new()))
    }

    /// Also the real quadratic roots, and the quadratic factors that have no real root.
    pub fn real(polynomial: &ScalarPolynomial) -> Result<Self> {
        Self::of(polynomial, |quadratic| {
            let middle = quadratic.coefficient(1).over(&Scalar::Small(2))?;
            let square = middle.times(&middle)?.minus(&quadratic.coefficient(0))?;
            if !square.is_constant() {
                return Ok(Vec::new());
            }
            if square.sign()?.is_lt() {
                return Ok(vec![quadratic.clone()]);
            }
            let root = square.image(Function::Sqrt)?;
            Ok(vec![ScalarPolynomial::linear(middle.minus(&root)?), ScalarPolynomial::linear(middle.plus(&root)?)])
        })
    }

    /// `parts` gives what is to be taken out of a quadratic factor.
    fn of(
        polynomial: &ScalarPolynomial,
        parts: impl Fn(&ScalarPolynomial) -> Result<Vec<ScalarPolynomial>>,
    ) -> Result<Self> {
        let (mut factors, mut rest) = (Vec::new(), polynomial.monic()?);
        for (factor, _) in polynomial.factors()?.into_iter().filter(|(factor, _)| factor.degree() <= 2) {
            // Surds may make two factors share a root, so each is counted by division.
            for part in if factor.degree() == 1 { vec![factor] } else { parts(&factor)? } {
                let count = rest.remove(&part)?;
                factors.extend((count > 0).then_some((part, count)));
            }
        }
        Ok(Self { factors, rest })
    }

    pub fn roots(&self) -> impl Iterator<Item = Scalar> {
        let linear = self.factors.iter().filter(|(factor, _)| factor.degree() == 1);
        linear.map(|(factor, _)| factor.coefficient(0).negative())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::Random;
    use check::term::Identifier;

    #[test]
    fn planted_quadratics_and_roots_with_parameters_are_found() {
        let mut random = Random::new(1);
        let [a, b] = ["a", "b"].map(|name| Scalar::symbol(Identifier::fixed(name)));
        let product = |all: &[ScalarPolynomial]| ScalarPolynomial::one().times_all(all).unwrap();
        for _ in 0..10 {
            let mut small = || Scalar::Small(random.up_to(10) as i64 - 5);
            let quadratics = [(); 3].map(|()| ScalarPolynomial::new(vec![small(), small(), Scalar::ONE]));
            let shift = |slope| ScalarPolynomial::new(vec![b.clone(), slope]).at(&a).unwrap();
            let lines = [(); 2].map(|()| ScalarPolynomial::linear(shift(small())));
            for planted in [product(&quadratics), product(&lines)] {
                let Splitting { factors, rest } = Splitting::real(&planted).unwrap();
                let found: Vec<_> = factors.into_iter().flat_map(|(factor, count)| vec![factor; count]).collect();
                assert_eq!((product(&found), rest), (planted, ScalarPolynomial::one()));
            }
        }
    }
}
