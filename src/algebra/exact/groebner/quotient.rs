//! The polynomials modulo an ideal with finitely many solutions, as a vector space.
//!
//! The monomials that no leading monomial divides are a basis. Multiplication by a variable is a matrix, and the
//! members of the ideal are the linear relations between monomials.

use super::{Exponents, Ideal, Terms, divides};
use crate::exact::Result;
use crate::exact::budget::Budget;
use crate::exact::limits::{GROEBNER_WORK, SYSTEM_DEGREE};
use crate::exact::ring::Field;
use std::collections::BTreeMap;

/// A member of the quotient. Its first coordinate is that of 1.
pub(super) type Vector<F> = Vec<<F as crate::exact::ring::Ring>::Element>;

pub(super) struct Quotient<F: Field> {
    field: F,
    /// The number of solutions, with their multiplicities.
    pub dimension: usize,
    /// For each variable, its products with the monomials of the basis.
    products: Vec<Vec<Vector<F>>>,
}

fn raised(exponents: &[u32], variable: usize) -> Exponents {
    exponents.iter().enumerate().map(|(i, e)| e + u32::from(i == variable)).collect()
}

impl<F: Field> Ideal<F> {
    /// `None` if there are infinitely many complex solutions.
    pub(super) fn quotient(&self) -> Result<Option<Quotient<F>>> {
        let leading = || self.generators.iter().map(|generator| &generator.leading);
        let is_bounded = |variable: usize| leading().any(|exponents| exponents[variable] == super::degree(exponents));
        if !(0..self.variables).all(is_bounded) {
            return Ok(None);
        }
        let (mut places, mut pending) = (BTreeMap::new(), vec![vec![0; self.variables]]);
        let mut staircase = Vec::new();
        while let Some(monomial) = pending.pop() {
            if !places.contains_key(&monomial) && !leading().any(|exponents| divides(exponents, &monomial)) {
                pending.extend((0..self.variables).map(|variable| raised(&monomial, variable)));
                places.insert(monomial.clone(), SYSTEM_DEGREE.admit(staircase.len() + 1)? - 1);
                staircase.push(monomial);
            }
        }
        let mut budget = Budget::new(GROEBNER_WORK);
        let mut coordinates = |monomial: Exponents| {
            let mut vector = vec![self.field.of(0); staircase.len()];
            for (key, c) in self.reduced([(self.order.key(&monomial), self.field.of(1))].into(), &mut budget)? {
                vector[places[&self.order.exponents(&key)]] = c;
            }
            Ok(vector)
        };
        let products =
            (0..self.variables).map(|variable| staircase.iter().map(|m| coordinates(raised(m, variable))).collect());
        Ok(Some(Quotient {
            field: self.field.clone(),
            dimension: staircase.len(),
            products: products.collect::<Result<_>>()?,
        }))
    }
}

impl<F: Field> Quotient<F> {
    pub fn one(&self) -> Vector<F> {
        (0..self.dimension).map(|place| self.field.of((place == 0).into())).collect()
    }

    /// The vector times the linear form that has these variables with these weights.
    pub fn times(&self, vector: &Vector<F>, form: &[(usize, i64)]) -> Result<Vector<F>> {
        let (field, mut product) = (&self.field, vec![self.field.of(0); self.dimension]);
        for &(variable, weight) in form {
            for (c, image) in vector.iter().zip(&self.products[variable]).filter(|(c, _)| !field.is_zero(c)) {
                field.subtract_scaled(&mut product, &field.times(c, &field.of(-weight))?, image)?;
            }
        }
        Ok(product)
    }

    /// The monomials are taken in lexicographic order, and each one that depends on those before it gives a member of
    /// the basis (Faugère, Gianni, Lazard and Mora).
    pub fn lexicographic_basis(&self) -> Result<Vec<Terms<F::Element>>> {
        let (field, mut basis) = (&self.field, Vec::<Terms<F::Element>>::new());
        // A row is a vector that is 1 at its pivot, followed by the combination of the staircase that it is.
        let (mut staircase, mut echelon) = (Vec::<Exponents>::new(), Vec::<(usize, Vector<F>)>::new());
        let mut pending = BTreeMap::from([(vec![0; self.products.len()], self.one())]);
        while let Some((monomial, vector)) = pending.pop_first() {
            if basis.iter().any(|member| divides(&member[0].0, &monomial)) {
                continue;
            }
            let mut row = vector.clone();
            row.resize(self.dimension + staircase.len(), field.of(0));
            row.push(field.of(1));
            for (pivot, earlier) in &echelon {
                let factor = row[*pivot].clone();
                field.subtract_scaled(&mut row, &factor, earlier)?;
            }
            let mut pivot = 0;
            while pivot < self.dimension && field.vanishes(&row[pivot])? {
                pivot += 1;
            }
            if pivot == self.dimension {
                let terms = staircase.iter().cloned().chain([monomial]).zip(row.split_off(self.dimension));
                basis.push(terms.filter(|(_, c)| !field.is_zero(c)).collect::<Vec<_>>().into_iter().rev().collect());
                continue;
            }
            for variable in 0..self.products.len() {
                pending.insert(raised(&monomial, variable), self.times(&vector, &[(variable, 1)])?);
            }
            echelon.push((pivot, row.iter().map(|entry| field.over(entry, &row[pivot])).collect::<Result<_>>()?));
            staircase.push(monomial);
        }
        Ok(basis)
    }
}
