//! The irreducible factors of a polynomial in several variables over the rationals.
//!
//! Contents and repeated factors come out by gcds. The rest is factored at a point, in one variable, and those factors
//! are lifted. By Hilbert's irreducibility theorem, a point at which a true factor splits is rare, so the products of
//! several images seldom have to be tried.

use super::hensel::Point;
use super::{Polynomial, Variable};
use crate::exact::Result;
use crate::exact::budget::Budget;
use crate::exact::limits::{FACTOR_SUBSETS, FACTORED_DEGREE};
use crate::exact::sorting::Arrange;
use crate::exact::univariate::Univariate;
use itertools::Itertools;

type Numbered = Polynomial<usize>;

/// So many points are tried for the one with the fewest factors.
const POINTS_TRIED: usize = 3;

impl<V: Variable> Polynomial<V> {
    /// The primitive irreducible factors of a nonzero polynomial, with their multiplicities, the simplest first. Their
    /// product is the polynomial over its [signed content](Self::signed_content).
    pub fn factors(&self) -> Result<Vec<(Self, usize)>> {
        let factors = self.numbered(&self.variables).factors_in_order()?;
        Ok(factors.into_iter().map(|(factor, count)| (factor.named(&self.variables), count)).collect())
    }
}

impl Numbered {
    fn factors_in_order(&self) -> Result<Vec<(Self, usize)>> {
        let mut factors = Vec::new();
        self.primitive().gather_factors(&mut factors)?;
        factors.arrange_by_key(|(factor, _)| {
            let degree = factor.terms.iter().map(super::Monomial::degree).max();
            let sizes = factor.terms.iter().rev().map(|term| (term.coefficient.to_numerator(), term.coefficient > 0));
            (degree, factor.terms.len() > 1, factor.variables.clone(), sizes.collect_vec())
        });
        Ok(factors)
    }

    fn gather_factors(&self, factors: &mut Vec<(Self, usize)>) -> Result<()> {
        if let [x] = self.variables[..] {
            let found = self.to_univariate().primitive().factors()?;
            factors.extend(found.iter().map(|(factor, count)| (Self::from_univariate(x, &factor.into()), *count)));
            return Ok(());
        }
        for x in &self.variables {
            let content = self.content_in(x)?;
            if !content.is_constant() {
                content.gather_factors(factors)?;
                return self.over_factor(&content)?.gather_factors(factors);
            }
        }
        if self.is_constant() {
            return Ok(());
        }
        // Now every factor has every variable.
        let x = self.main_variable();
        FACTORED_DEGREE.admit(self.terms.iter().map(super::Monomial::degree).max().unwrap_or(0))?;
        let mut repeated = self.gcd(&self.derivative(&x))?;
        for factor in self.over_factor(&repeated)?.split_square_free(x)? {
            let mut count = 1;
            while let Some(quotient) = repeated.divide_exactly(&factor)? {
                (repeated, count) = (quotient, count + 1);
            }
            factors.push((factor, count));
        }
        Ok(())
    }

    /// A point at which it stays square-free, and its factors there.
    fn best_image(&self, x: usize) -> Result<(Point, Vec<Univariate>)> {
        let mut tried = Vec::new();
        for point in Point::all(&self.variables, x) {
            let Some(image) = point.image(self)? else { continue };
            let factors = image.primitive().factors()?;
            if factors.iter().all(|(_, count)| *count == 1) {
                tried.push((point, factors.iter().map(|(factor, _)| Univariate::from(factor)).collect_vec()));
                if factors.len() == 1 || tried.len() == POINTS_TRIED {
                    break;
                }
            }
        }
        Ok(tried.into_iter().min_by_key(|(_, factors)| factors.len()).expect("most points are lucky"))
    }

    /// It must have no factor that is free of x.
    fn split_square_free(mut self, x: usize) -> Result<Vec<Self>> {
        let (point, mut images) = self.best_image(x)?;
        let (mut factors, mut size, mut budget) = (Vec::new(), 1, Budget::new(FACTOR_SUBSETS));
        // A product that lifts is irreducible, since no smaller one did.
        'sizes: while 2 * size <= images.len() {
            for chosen in (0..images.len()).combinations(size) {
                budget.spend(1)?;
                let side = |is_chosen: bool| {
                    let places = (0..images.len()).filter(|place| chosen.contains(place) == is_chosen);
                    places.map(|place| images[place].clone()).collect_vec()
                };
                let (g, h) = (Univariate::one().times_all(&side(true))?, Univariate::one().times_all(&side(false))?);
                if let Some(factor) = point.lift(&self, [&g, &h])? {
                    (self, images) = (self.over_factor(&factor)?, side(false));
                    factors.push(factor);
                    continue 'sizes;
                }
            }
            size += 1;
        }
        factors.push(self.primitive());
        Ok(factors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::polynomial::Monomial;
    use testing::check;

    type Terms = Vec<(u8, i8)>;

    /// In the variables 0, 1 and 2, with exponents up to 2.
    fn small(terms: &Terms) -> Numbered {
        let term = |&(code, c): &(u8, i8)| Monomial {
            exponents: [code % 3, code / 3 % 3, code / 9 % 3].map(u32::from).to_vec(),
            coefficient: (c % 9).into(),
        };
        Numbered::from_terms(vec![0, 1, 2], terms.iter().map(term))
    }

    /// a·v + b for coprime a and b that are free of v is irreducible.
    fn irreducible((a, b, v): &(Terms, Terms, u8)) -> Numbered {
        let (v, one) = (usize::from(v % 3), Numbered::constant(1));
        let [a, b] = [a, b].map(|side| small(side).substitute(&v, &one).unwrap());
        let whole = if a.is_zero() { one } else { a }.times(&Numbered::variable(v)).unwrap().plus(&b);
        whole.over_factor(&whole.content_in(&v).unwrap()).unwrap().primitive()
    }

    #[test]
    fn planted_factors_in_three_variables_are_found() {
        fn property(planted: Vec<(Terms, Terms, u8)>, repeats: bool) -> bool {
            let planted =
                planted.iter().chain(planted.first().filter(|_| repeats)).map(irreducible).sorted().collect_vec();
            let product = planted.iter().fold(Numbered::constant(-3), |product, factor| product.times(factor).unwrap());
            let found = product.factors().unwrap().into_iter().flat_map(|(factor, count)| vec![factor; count]);
            found.sorted().collect_vec() == planted
        }
        check(4, property as fn(_, _) -> _);
    }

    #[test]
    fn images_that_split_further_are_put_together() {
        let [x, y] = [0, 1].map(Numbered::variable);
        // Each factor is a difference of squares wherever y is small.
        let vanishing = (-6..=6).fold(Numbered::constant(1), |p, k| p.times(&y.plus(&Numbered::constant(k))).unwrap());
        let factor = |c: i32| x.power(2).unwrap().minus(&vanishing).minus(&Numbered::constant(c));
        let found = factor(1).times(&factor(4)).unwrap().split_square_free(0).unwrap();
        assert_eq!(found.into_iter().sorted().collect_vec(), [factor(1), factor(4)].into_iter().sorted().collect_vec());
    }

    #[test]
    fn the_lifted_gcd_has_a_planted_factor_and_agrees_with_the_heuristic() {
        fn property(common: Terms, a: Terms, b: Terms) -> bool {
            let all = small(&vec![(13, 1), (0, 2)]).times(&small(&common).plus(&Numbered::constant(11))).unwrap();
            let [a, b] = [a, b].map(|side| small(&side).plus(&Numbered::constant(13)).times(&all).unwrap());
            if a.is_zero() || b.is_zero() {
                return true;
            }
            let lifted = a.gcd_by_lifting(&b).unwrap();
            lifted == a.gcd(&b).unwrap() && lifted.divide_exactly(&all).unwrap().is_some()
        }
        check(4, property as fn(_, _, _) -> _);
    }
}
