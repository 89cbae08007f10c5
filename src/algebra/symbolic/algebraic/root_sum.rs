//! Sums over all the roots of a polynomial.

use crate::exact::dense::Modulus;
use crate::exact::ring::Ring;
use crate::exact::{Error, Result};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Head, Scalar, Scalars};
use check::term::Identifier;
use itertools::Itertools;

/// The sum of the body over the roots of a polynomial of positive degree, each as often as it is one. For a rational function that is a
/// trace, and so rational in the coefficients.
pub fn root_sum(body: &Scalar, root: &Identifier, polynomial: &ScalarPolynomial) -> Result<Scalar> {
    let Some([top, bottom]) = ScalarPolynomial::fraction(body, root)? else {
        let arguments = std::iter::once(body).chain(polynomial.coefficients()).collect_vec();
        return Head::RootSum(root.clone()).keep(&arguments);
    };
    let (monic, x) = (polynomial.monic()?, polynomial.monomial(1));
    let modulus = Modulus::new(&monic)?;
    // Powers such as r^n are far apart, so each is reached from the one before by squaring.
    let reduce = |part: &ScalarPolynomial| {
        let (mut sum, mut power, mut reached) = (ScalarPolynomial::zero(), ScalarPolynomial::one(), 0);
        for (exponent, c) in part.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero()) {
            (power, reached) = (modulus.times(&power, &modulus.power(&x, &(exponent - reached).into())?)?, exponent);
            sum = sum.plus(&power.scaled(c)?)?;
        }
        Ok(sum)
    };
    let inverse = reduce(&bottom)?.inverse_modulo(&monic)?.ok_or_else(Error::division_by_zero)?;
    let residue = modulus.times(&reduce(&top)?, &inverse)?;
    Scalars.inner_product(residue.coefficients(), &monic.power_sums(monic.degree())?)
}
