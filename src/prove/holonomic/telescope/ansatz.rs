//! The telescoping equation for one variable and one order, with undetermined coefficients.
//!
//! The unknowns come in this order: for each Gosper form, each choice of offsets and each monomial, a coefficient
//! of a certificate; and then c₀, c₁, ... of the telescoper. So the first linear dependence that has a cᵢ is a
//! telescoper of least order.

use super::system::System;
use crate::holonomic::gosper::GosperForm;
use crate::holonomic::relation::{Entry, Rows, copied, first_dependence, written};
use algebra::exact::Result;
use algebra::exact::modular::PrimeField;
use check::certificate::holonomic::{Antidifference, Induction, Polynomial};
use check::holonomic::Situation;
use check::holonomic::region::WIDTH;
use check::holonomic::summand::{Atom, Summand};
use check::term::{Count, Decimal};
use itertools::Itertools;

pub(super) struct Ansatz<'s> {
    pub situation: &'s Situation<'s, 's>,
    /// Similar summands whose sum is F. The first is the leading one.
    pub class: &'s [&'s Summand],
    /// The variable that the telescoper shifts.
    pub variable: usize,
    pub order: i64,
    /// One for each variable of summation.
    pub forms: Vec<GosperForm>,
}

impl Ansatz<'_> {
    pub fn lead(&self) -> &Summand {
        self.class[0]
    }

    /// The leading summand's atoms, each with its index moved by its offset.
    pub fn offset_atoms(&self, offsets: &[i64]) -> Vec<Atom> {
        let moved = |(atom, &offset): (&Atom, &i64)| Atom { index: atom.index.shifted(offset), ..*atom };
        self.lead().atoms.iter().zip(offsets).map(moved).collect()
    }

    fn certificate_unknowns(&self) -> usize {
        self.forms.iter().map(|form| form.offsets.len() * form.monomials.len()).sum()
    }

    pub fn unknowns(&self) -> usize {
        self.certificate_unknowns() + self.order as usize + 1
    }

    fn rows(&self, field: PrimeField) -> Rows<'_> {
        let system = System::new(self, field);
        Box::new(move |free, count| system.rows(free, count))
    }

    /// `None` if there is no telescoper of this order. The checker knows the leading summand by its place.
    pub fn solve(&self, place_of_lead: usize) -> Result<Option<Induction>> {
        let live = self.situation.live;
        let first_of_telescoper = self.certificate_unknowns();
        let solution = first_dependence(live.len(), self.unknowns(), first_of_telescoper, &|field| self.rows(field))?;
        let Some(mut solution) = solution else { return Ok(None) };

        let leading = solution.pop().expect("the dependent column is last");
        let (certificates, lower) = solution.split_at(first_of_telescoper);
        let in_free_variables = |entry: &Entry| written(entry, live, [0; WIDTH]);
        Ok(Some(Induction {
            variable: Count(self.variable),
            operator: lower.iter().map(in_free_variables).collect(),
            leading: factors_of(leading)?.iter().map(in_free_variables).collect(),
            antidifferences: self.antidifferences(certificates, place_of_lead),
        }))
    }

    /// The certificates that have these coefficients, without those that are zero.
    fn antidifferences(&self, coefficients: &[Entry], place_of_lead: usize) -> Vec<Antidifference> {
        let mut coefficients = coefficients.iter();
        let mut antidifferences = Vec::new();
        for form in &self.forms {
            for offsets in &form.offsets {
                let terms = (form.monomials.iter().zip(coefficients.by_ref()))
                    .flat_map(|(monomial, coefficient)| written(coefficient, self.situation.live, *monomial).0)
                    .collect_vec();
                if terms.is_empty() {
                    continue;
                }
                let factors = form.factors.iter().map(|(factor, exponent)| (copied(factor), Decimal::of(exponent)));
                antidifferences.push(Antidifference {
                    piece: Count(place_of_lead),
                    variable: Count(form.variable),
                    polynomial: Polynomial(terms),
                    factors: factors.collect(),
                    offsets: offsets.iter().map(Decimal::of).collect(),
                });
            }
        }
        antidifferences
    }
}

/// Factors whose product is the polynomial. One in a single variable stays whole, since the checker finds its roots.
fn factors_of(polynomial: Entry) -> algebra::exact::Result<Vec<Entry>> {
    if polynomial.variables().len() <= 1 {
        return Ok(vec![polynomial]);
    }
    let factors = polynomial.factors()?.into_iter().flat_map(|(factor, count)| vec![factor; count]);
    Ok(factors.chain([Entry::constant(polynomial.signed_content())]).collect())
}
