//! All the solutions of a polynomial system over the rationals that has finitely many.
//!
//! Once each variable satisfies a square-free polynomial, no solution is repeated (Seidenberg). Then most linear forms t
//! differ at all solutions, so that the powers of t span the quotient, and each variable is a polynomial in t. A solution
//! is real just if its t is.

use super::quotient::{Quotient, Vector};
use super::{Ideal, Order, Terms};
use crate::exact::algebraic::{Algebraic, Domain};
use crate::exact::matrix::Matrix;
use crate::exact::ring::Rationals;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result};
use itertools::Itertools;

impl Quotient<Rationals> {
    /// The 0th to the `highest` power of a linear form.
    fn powers(&self, form: &[(usize, i64)], highest: usize) -> Result<Vec<Vector<Rationals>>> {
        let mut powers = vec![self.one()];
        for last in 0..highest {
            powers.push(self.times(&powers[last], form)?);
        }
        Ok(powers)
    }

    /// The least polynomial that a linear form satisfies.
    fn minimal_polynomial(&self, form: &[(usize, i64)]) -> Result<Univariate> {
        let relations = Matrix::new(Rationals, self.powers(form, self.dimension)?)?.transposed().kernel()?;
        Ok(Univariate::new(relations.into_iter().next().expect("there are more powers than dimensions").entries))
    }

    /// The polynomial that a separating form satisfies, and each variable as a polynomial in it.
    fn shape(&self, variables: usize) -> Result<(Univariate, Vec<Univariate>)> {
        for base in 0_i64.. {
            let form =
                (0..variables).map(|variable| (variable, base.wrapping_pow(variable as u32) % (1 << 40))).collect_vec();
            let minimal = self.minimal_polynomial(&form)?;
            if minimal.degree() == self.dimension {
                let mut vectors = self.powers(&form, self.dimension - 1)?;
                for variable in 0..variables {
                    vectors.push(self.times(&self.one(), &[(variable, -1)])?);
                }
                let relations = Matrix::new(Rationals, vectors)?.transposed().kernel()?;
                let in_form =
                    relations.into_iter().map(|relation| Univariate::new(relation.entries).truncated(self.dimension));
                return Ok((minimal, in_form.collect()));
            }
        }
        unreachable!("two solutions agree on finitely many of the forms")
    }
}

/// The distinct real or complex solutions, or `None` if there are infinitely many complex ones.
pub fn points(variables: usize, equations: &[Terms<Rational>], domain: Domain) -> Result<Option<Vec<Vec<Algebraic>>>> {
    let ideal = Ideal::new(Rationals, Order::DegreeReverseLexicographic, variables, equations)?;
    let Some(quotient) = ideal.quotient()? else { return Ok(None) };
    if quotient.dimension == 0 {
        return Ok(Some(Vec::new()));
    }
    let (mut radical, mut candidates) = (ideal.basis(), Vec::new());
    for variable in 0..variables {
        let eliminant = quotient.minimal_polynomial(&[(variable, 1)])?;
        let square_free = eliminant.square_free_part()?;
        if square_free.degree() < eliminant.degree() {
            let exponents = |power: u32| (0..variables).map(|i| if i == variable { power } else { 0 }).collect();
            radical.push((0..).map(exponents).zip(square_free.into_coefficients()).collect());
            return points(variables, &radical, domain);
        }
        candidates.push(Algebraic::roots(&eliminant.primitive(), domain)?);
    }
    let (minimal, coordinates) = quotient.shape(variables)?;
    let point = |t: Algebraic| {
        let coordinate = |(in_t, candidates): (&Univariate, &Vec<Algebraic>)| {
            Algebraic::among(candidates, &|bits| t.enclosure(bits)?.value_of(in_t, bits)).cloned()
        };
        coordinates.iter().zip(&candidates).map(coordinate).collect()
    };
    Algebraic::roots(&minimal.primitive(), domain)?.into_iter().map(point).collect::<Result<_>>().map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::polynomial::Polynomial;
    use testing::check;

    #[test]
    fn planted_points_are_found_once_each() {
        /// The lines u = a, for each a, meet the lines v = b, where u = x + y and v = x − y. Nothing real has v² = −1.
        fn property(us: Vec<i8>, vs: Vec<i8>) -> bool {
            let [us, vs] = [us, vs].map(|all| all.iter().map(|c| i32::from(c % 3)).chain([1]).collect_vec());
            let ([x, y], one) = ([0_usize, 1].map(Polynomial::variable), Polynomial::constant(1));
            let lines = |first: Polynomial<usize>, form: Polynomial<usize>, values: &[i32]| {
                let product =
                    values.iter().fold(first, |p, &c| p.times(&form.minus(&Polynomial::constant(c))).unwrap());
                product.terms().iter().map(|term| (term.exponents.clone(), term.coefficient.clone())).collect()
            };
            let system = [
                lines(one.clone(), x.plus(&y), &us),
                lines(x.minus(&y).power(2).unwrap().plus(&one), x.minus(&y), &vs),
            ];
            let found = points(2, &system, Domain::Real).unwrap().unwrap();
            let found = found.iter().map(|point| point.iter().map(|c| c.rational().unwrap()).collect_vec()).sorted();
            let point = |(u, v): (&i32, &i32)| [u + v, u - v].map(|twice| Rational::from_signeds(twice, 2)).to_vec();
            found.eq(us.iter().cartesian_product(&vs).map(point).sorted().dedup())
        }
        check(3, property as fn(_, _) -> _);
    }
}
