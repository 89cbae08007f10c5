//! How the coefficients of a rational function grow: like n^(m−1)·rⁿ, if 1/r is a pole of order m that
//! outweighs all others.

use algebra::exact::real::Ball;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Rational, Result, polynomial::Polynomial};
use algebra::symbolic::notation::symbol;
use algebra::symbolic::roots::zeros;
use algebra::symbolic::to_term::raised;
use algebra::symbolic::{Atom, Scalar};
use check::term::{Function, Identifier, Term};

const HIGHEST_DEGREE: usize = 60;
const BITS: u64 = 1024;
const SQUARINGS: usize = 14;

/// The square-free polynomials whose product it is, each dividing the one before.
fn layers(polynomial: &Univariate) -> Result<Vec<Univariate>> {
    let (mut rest, mut layers) = (polynomial.clone(), Vec::new());
    while rest.length() > 1 {
        layers.push(rest.square_free_part()?);
        rest = rest.over_factor(&layers[layers.len() - 1])?;
    }
    Ok(layers)
}

fn has_only_roots_of_unity(square_free: &Univariate) -> Result<bool> {
    let mut rest = square_free.clone();
    for k in 1..=4 * square_free.length() {
        let cycle = Univariate::with_root(&Rational::ZERO).pow(k as u64) - Univariate::one();
        rest = rest.over_factor(&rest.gcd(&cycle)?)?;
    }
    Ok(rest.length() == 1)
}

/// Whether one root is nearer to 0 than all others, by Pellet's test after Graeffe's squaring of the roots.
fn has_one_nearest_root(polynomial: &Univariate) -> Result<bool> {
    let mut c: Vec<_> = polynomial.coefficients().iter().map(|c| Ball::rational(c, BITS)).collect::<Result<_>>()?;
    for _ in 0..SQUARINGS {
        let mut squared = vec![Ball::of(0); c.len()];
        for (i, j) in (0..c.len()).flat_map(|i| (i % 2..c.len()).step_by(2).map(move |j| (i, j))) {
            let product = c[i].times(&c[j], BITS)?;
            squared[(i + j) / 2] = squared[(i + j) / 2].plus(&if i.odd() { product.negative() } else { product }, BITS);
        }
        c = squared;
    }
    if !c[1].sign().is_ok_and(|sign| sign.is_ne()) {
        return Ok(false);
    }
    // On the circle of this radius the linear term is twice the constant one.
    let radius = c[0].over(&c[1], BITS)?.bound().shifted(1);
    let rest = c[2..].iter().rev().try_fold(Ball::of(0), |sum, c| sum.plus(&c.bound(), BITS).times(&radius, BITS))?;
    Ok(c[0].bound().shifted(-1).minus(&rest.times(&radius, BITS)?, BITS).sign().is_ok_and(|sign| sign.is_gt()))
}

/// The denominator must be in lowest terms, and not vanish at 0.
pub(super) fn of_denominator(denominator: &Univariate) -> Result<Option<Term>> {
    if !(2..=HIGHEST_DEGREE).contains(&denominator.length()) {
        return Ok(None);
    }
    let layers = layers(denominator)?;
    let power_of_n = |order: usize| if order == 1 { Term::from(1) } else { raised(symbol("n"), order as u64 - 1) };
    if layers[layers.len() - 1] == Univariate::with_root(&Rational::ONE) && has_only_roots_of_unity(&layers[0])? {
        return Ok(Some(power_of_n(layers.len())));
    }
    if !has_one_nearest_root(&layers[0])? {
        return Ok(None);
    }
    // The only nearest root is real. It lies in the first layers, and each root in one quotient of them.
    let (x, mut largest) = (Identifier::fixed("x"), None::<(Scalar, usize)>);
    for (place, layer) in layers.iter().enumerate() {
        let own = layer.over_factor(layers.get(place + 1).unwrap_or(&Univariate::one()))?;
        let reversed = Univariate::new(own.coefficients().iter().cloned().rev().collect());
        let formula = Scalar::from_polynomial(Polynomial::from_univariate(Atom::Symbol(x.clone()), &reversed))?;
        let all = zeros(&formula, &x)?;
        for root in all.first().into_iter().chain(all.last()) {
            let size = |root: &Scalar| root.image(Function::Abs);
            let is_larger = |(known, _): &(Scalar, usize)| size(root).and_then(|own| own.compare(&size(known)?));
            if largest
                .as_ref()
                .map(is_larger)
                .transpose()
                .unwrap_or(Some(std::cmp::Ordering::Equal))
                .is_none_or(|order| order.is_gt())
            {
                largest = Some((root.clone(), place + 1));
            }
        }
    }
    let exponential = |root: Scalar| if root == Scalar::ONE { 1.into() } else { root.to_term().power(symbol("n")) };
    Ok(largest.map(|(root, order)| power_of_n(order) * exponential(root)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pole_that_outweighs_the_others_gives_the_growth() {
        let growth = |c: &[i32]| of_denominator(&Univariate::new(c.iter().map(|&c| c.into()).collect())).unwrap();
        let text = |c: &[i32]| growth(c).unwrap().to_string();
        assert_eq!(text(&[1, -1, -1]), "((1 + sqrt(5))/2)^n");
        assert_eq!(text(&[1, -5, 8, -4]), "n*2^n");
        assert_eq!(text(&[1, 2, -3]), "(-3)^n");
        assert_eq!(text(&[1, -2, 0, 2, -1]), "n^2");
        for tied in [&[1, 0, -2][..], &[1, -2, 5], &[1, -1, 4, -4], &[1, 0, -1]] {
            assert_eq!(growth(tied), None);
        }
    }
}
