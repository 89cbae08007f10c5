//! Hensel's lifting of two factors in one variable to factors in all variables (Wang and Rothschild).
//!
//! The other variables are moved so that the point is the origin, and the factors are built up by their total degree in
//! those. The part e of the product that is still missing in one degree is G·h + H·g for the images g and h, which
//! has one solution with G of lower degree than g. Both factors get the leading coefficient of the whole in advance.

use super::{Monomial, Polynomial};
use crate::exact::random::Random;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result};
use std::collections::BTreeMap;

type Numbered = Polynomial<usize>;

/// Values for all the variables but the main one.
pub(super) struct Point {
    main: usize,
    values: Vec<(usize, i64)>,
}

impl Point {
    /// Ever farther from the origin. Zeros come first, since they keep a polynomial sparse.
    pub fn all(variables: &[usize], main: usize) -> impl Iterator<Item = Self> {
        let mut random = Random::new(0);
        (0..).map(move |round: u64| {
            let reach = round.div_ceil(2) + round * round / 32;
            let others = variables.iter().filter(|&&variable| variable != main);
            Self {
                main,
                values: others.map(|&variable| (variable, random.up_to(2 * reach) as i64 - reach as i64)).collect(),
            }
        })
    }

    /// The polynomial there, if it keeps its degree in the main variable.
    pub fn image(&self, polynomial: &Numbered) -> Result<Option<Univariate>> {
        let put =
            |rest: Numbered, &(variable, value): &(usize, i64)| rest.substitute(&variable, &Numbered::constant(value));
        let image = self.values.iter().try_fold(polynomial.clone(), put)?.to_univariate();
        Ok((image.degree() == polynomial.degree_in(&self.main) as usize).then_some(image))
    }

    /// With each other variable moved by its value times the sign.
    fn moved(&self, polynomial: &Numbered, sign: i64) -> Result<Numbered> {
        self.values.iter().filter(|(_, value)| *value != 0).try_fold(polynomial.clone(), |rest, &(variable, value)| {
            rest.substitute(&variable, &Numbered::variable(variable).plus(&Numbered::constant(sign * value)))
        })
    }

    /// The parts of each total degree in the other variables.
    fn graded(&self, polynomial: &Numbered) -> BTreeMap<u64, Numbered> {
        let (main, mut parts) =
            (polynomial.variables.binary_search(&self.main).ok(), BTreeMap::<_, Vec<Monomial>>::new());
        for term in &polynomial.terms {
            parts
                .entry(term.degree() - main.map_or(0, |main| term.exponents[main].into()))
                .or_default()
                .push(term.clone());
        }
        parts
            .into_iter()
            .map(|(degree, terms)| (degree, Numbered::from_sorted(polynomial.variables.clone(), terms)))
            .collect()
    }

    /// The primitive factor of the polynomial whose image is a multiple of `g`, if there is one. The two images must
    /// have positive degrees, and multiply to that of the polynomial.
    pub fn lift(&self, polynomial: &Numbered, [g, h]: [&Univariate; 2]) -> Result<Option<Numbered>> {
        let x = &self.main;
        let leading = polynomial.coefficient_in(x, polynomial.degree_in(x));
        let (whole, leading) = (self.moved(&polynomial.times(&leading)?, 1)?, self.moved(&leading, 1)?);
        let [g, h] = [g.monic()?.scaled(&leading.constant_term())?, h.monic()?.scaled(&leading.constant_term())?];
        let Some(inverse) = h.inverse_modulo(&g)? else { return Ok(None) };
        // The corrections [G, H] for each power of x as the error.
        let mut corrections = Vec::new();
        for power in 0..g.degree() + h.degree() {
            let for_g = inverse.times(&g.monomial(power))?.remainder(&g)?;
            let for_h = g.monomial(power).minus(&for_g.times(&h)?)?.over_factor(&g)?;
            corrections.push([for_g, for_h].map(|correction| Numbered::from_univariate(*x, &correction)));
        }
        let (targets, leading) = (self.graded(&whole), self.graded(&leading));
        let zero = Numbered::constant(Rational::from(0));
        let mut parts = [&g, &h].map(|image| vec![Numbered::from_univariate(*x, image)]);
        let mut tops = [0, 0];
        let most = *targets.keys().last().expect("the polynomial is not zero") as usize;
        for degree in 1..=most {
            let top = leading.get(&(degree as u64)).unwrap_or(&zero);
            for (parts, image) in parts.iter_mut().zip([&g, &h]) {
                parts.push(top.times(&Numbered::variable_power(*x, image.degree() as u32))?);
            }
            let mut error = targets.get(&(degree as u64)).unwrap_or(&zero).clone();
            for (of_g, of_h) in parts[0].iter().zip(parts[1].iter().rev()) {
                error = error.minus(&of_g.times(of_h)?);
            }
            for (power, coefficient) in error.coefficients_in(x) {
                for (parts, correction) in parts.iter_mut().zip(&corrections[power as usize]) {
                    parts[degree] = parts[degree].plus(&coefficient.times(correction)?);
                }
            }
            // The degrees of true factors add up to that of their product.
            tops = [0, 1].map(|side| if parts[side][degree].is_zero() { tops[side] } else { degree });
            if tops[0] + tops[1] > most {
                return Ok(None);
            }
        }
        let factor = self.moved(&parts[0].iter().fold(zero, |sum, part| sum.plus(part)), -1)?;
        Ok(Some(factor.over_factor(&factor.content_in(x)?)?.primitive()))
    }
}

impl Numbered {
    /// The gcd of two polynomials in the same variables, lifted from that of their images (Moses and Yun).
    pub(super) fn gcd_by_lifting(&self, other: &Self) -> Result<Self> {
        let x = self.main_variable();
        let contents = [self.content_in(&x)?, other.content_in(&x)?];
        let (a, b) = (self.over_factor(&contents[0])?, other.over_factor(&contents[1])?);
        let (content, variables) = (contents[0].gcd(&contents[1])?, self.joint_variables(other));
        for (point, weight) in Point::all(&variables, x).zip(0..) {
            // For most weights, the gcd is coprime to its cofactor in this combination.
            let mixed = a.plus(&b.scaled(&Rational::from(weight)));
            let (Some(whole), Some(image)) = (point.image(&mixed)?.filter(|image| !image.is_zero()), point.image(&b)?)
            else {
                continue;
            };
            // The image's gcd has at least the true degree. So a common divisor of that degree is the greatest.
            let common = whole.gcd(&image)?;
            let candidate = match common.degree() {
                0 => return Ok(content),
                degree if degree == whole.degree() => Some(mixed.over_factor(&mixed.content_in(&x)?)?),
                _ => point.lift(&mixed, [&common, &whole.over_factor(&common)?])?,
            };
            if let Some(candidate) = candidate
                && b.divide_exactly(&candidate)?.is_some()
            {
                return Ok(candidate.times(&content)?.primitive());
            }
        }
        unreachable!("most points are lucky")
    }

    /// The variable with the simplest leading coefficient, and then the least degree. There must be one.
    pub(super) fn main_variable(&self) -> usize {
        let cost = |x: &&usize| {
            let (degree, leading) = self.coefficients_in(x).pop_last().expect("the variable occurs");
            (degree > 1, leading.terms.len(), leading.terms.iter().map(Monomial::degree).max(), degree)
        };
        *self.variables.iter().min_by_key(cost).expect("it is not constant")
    }
}
