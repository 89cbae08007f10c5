//! The sign of a polynomial, from products of known inequalities.
//!
//! If g ≥ 0 and cᵏ·p = q·g + r with c > 0, then p ≥ 0 as soon as q ≥ 0 and r ≥ 0. Dividing by one bound after another
//! leaves polynomials whose signs show once every atom is measured from its least value. This is the induction step of
//! Gerhold and Kauers, with division in the place of a cylindrical decomposition.

use super::Flow;
use super::numbers::for_engine;
use super::polynomials::{coefficient, degree, pseudo_division};
use super::shapes::Shapes;
use algebra::exact::Rational;
use algebra::exact::traits::Pow;
use check::certificate::derivation::{Factors, Identity};
use check::derivation::{AtomId, Atoms, Form, Known, Signs};
use check::term::Count;
use itertools::Itertools;
use num_traits::Signed;
use std::collections::HashMap;

const MOST_TERMS: usize = 400;

/// Identities, each of which shows the sign of its subject from those before it.
pub type Chain = Vec<Identity<Form>>;

/// A product of forms that are known not to be negative.
#[derive(Clone)]
pub struct Bound {
    pub form: Form,
    pub factors: Factors<Form>,
    pub is_strict: bool,
}

pub struct Signer<'s, 'a> {
    pub atoms: &'a Atoms<'a>,
    pub shapes: &'s Shapes<'a>,
    pub known: &'s mut Known<'a>,
    pub bounds: Vec<Bound>,
    /// The work at which it gives up.
    pub deadline: u64,
    pub has_begun: bool,
    /// A variable, and a value from which on it is taken for granted to be large enough.
    pub raised: Option<(AtomId, i64)>,
    /// Values of the atoms that meet the bounds. What is negative at one of them cannot follow.
    pub models: Vec<HashMap<AtomId, Rational>>,
}

fn value(p: &Form, model: &HashMap<AtomId, Rational>) -> Option<Rational> {
    let power =
        |&(atom, exponent): &(AtomId, i32)| model.get(&atom).filter(|_| exponent > 0).map(|x| x.pow(exponent as u64));
    p.terms()
        .map(|(monomial, c)| Some(for_engine(&c) * monomial.iter().map(power).product::<Option<Rational>>()?))
        .sum()
}

fn wanted(is_strict: bool) -> Signs {
    if is_strict { Signs::POSITIVE } else { Signs::NON_NEGATIVE }
}

impl Signer<'_, '_> {
    /// Writes p in the distances of its atoms from their bounds, if then no coefficient is negative.
    fn shifted(&mut self, p: &Form, is_strict: bool) -> Flow<Option<Chain>> {
        let (mut images, mut distances) = (HashMap::new(), HashMap::new());
        for atom in p.atoms().unique() {
            let x = Form::from(atom);
            let low = match self.raised {
                Some((variable, least)) if variable == atom => Some((Form::integer(least), false)),
                _ => self.known.ranges.low(&x, self.atoms)?.map(|low| (Form::rational(&low.value), low.is_strict)),
            };
            if let Some((low, is_positive)) = low {
                images.insert(atom, &x + &low);
                distances.insert(atom, (&x - &low, is_positive));
            } else if let Some(low) = self.known.ranges.low(&-&x, self.atoms)? {
                let distance = &-&x - &Form::rational(&low.value);
                images.insert(atom, distance.clone());
                distances.insert(atom, (distance, low.is_strict));
            }
        }
        if p.monomials().flatten().any(|factor| factor.1 < 0) {
            return Ok(None);
        }
        let moved = self
            .atoms
            .mapped(p, &mut |atom| Ok(images.get(&atom).filter(|image| image.as_atom() != Some(atom)).cloned()))?;
        let (mut summands, mut is_positive) = (Vec::new(), false);
        for (monomial, c) in moved.terms() {
            if c.is_negative()
                || monomial.iter().any(|(atom, exponent)| exponent % 2 == 1 && !distances.contains_key(atom))
            {
                return Ok(None);
            }
            is_positive |= monomial.iter().all(|(atom, _)| distances.get(atom).is_some_and(|distance| distance.1));
            let factor = |&(atom, exponent): &(AtomId, i32)| {
                (distances.get(&atom).map_or(atom.into(), |it| it.0.clone()), Count(exponent as usize))
            };
            summands.push([(Form::rational(&c), Count(1))].into_iter().chain(monomial.iter().map(factor)).collect());
        }
        Ok((is_positive || !is_strict).then(|| vec![Identity { of: p.clone(), scale: Vec::new(), summands }]))
    }

    fn at_sight(&mut self, p: &Form, is_strict: bool) -> Flow<Option<Chain>> {
        if wanted(is_strict).has(self.known.signs(p)?) { Ok(Some(Vec::new())) } else { self.shifted(p, is_strict) }
    }

    fn is_late(&self) -> bool {
        self.atoms.work.spent() > self.deadline
    }

    fn is_false(&self, p: &Form, is_strict: bool) -> Flow<bool> {
        self.atoms.work.spend_on(self.models.len(), 3 * p.size())?;
        Ok(self.models.iter().filter_map(|model| value(p, model)).any(|value| value < 0 || is_strict && value == 0))
    }

    /// No bound that mentions an atom in `gone` is used.
    pub fn show(&mut self, p: &Form, is_strict: bool, gone: &[AtomId]) -> Flow<Option<Chain>> {
        if self.is_late() || p.monomials().len() > MOST_TERMS {
            return Ok(None);
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.is_false(p, is_strict)? {
            return Ok(None);
        }
        if let Some(chain) = self.at_sight(p, is_strict)? {
            return Ok(Some(chain));
        }
        // Of the first polynomial the opposite is known, since that is what is being refuted.
        if !is_first && self.known.signs(p)?.and(wanted(is_strict)) == Signs::NONE {
            return Ok(None);
        }
        for x in self.shapes.descending(p) {
            let fits = |bound: &&Bound| {
                (1..=degree(p, x)).contains(&degree(&bound.form, x))
                    && !bound.form.atoms().any(|atom| gone.contains(&atom))
            };
            let mut bounds = self.bounds.iter().filter(fits).cloned().collect_vec();
            // A bound from below times one from above bounds a concave function.
            for (a, b) in bounds
                .clone()
                .iter()
                .filter(|bound| degree(p, x) > 1 && degree(&bound.form, x) == 1)
                .tuple_combinations()
            {
                let leads =
                    [coefficient(&a.form, x, 1, self.atoms.work)?, coefficient(&b.form, x, 1, self.atoms.work)?];
                if self.sign(&leads[0])?.zip(self.sign(&leads[1])?).is_some_and(|(a, b)| a.0 != b.0) {
                    let (form, factors) =
                        (a.form.times(&b.form, self.atoms.work)?, [&a.factors[..], &b.factors].concat());
                    bounds.push(Bound { form, factors, is_strict: a.is_strict && b.is_strict });
                }
            }
            for bound in bounds {
                if let Some(chain) = self.divided(p, is_strict, x, &bound, gone)? {
                    return Ok(Some(chain));
                }
            }
        }
        Ok(None)
    }

    /// Whether the form is positive, if it is seen to be that or negative.
    fn sign(&mut self, form: &Form) -> Flow<Option<(bool, Chain)>> {
        match self.at_sight(form, true)? {
            Some(chain) => Ok(Some((true, chain))),
            None => Ok(self.at_sight(&-form, true)?.map(|chain| (false, chain))),
        }
    }

    fn divided(&mut self, p: &Form, is_strict: bool, x: AtomId, bound: &Bound, gone: &[AtomId]) -> Flow<Option<Chain>> {
        let work = self.atoms.work;
        let leading = coefficient(&bound.form, x, degree(&bound.form, x), work)?;
        let Some((is_positive, mut chain)) = self.sign(&leading)?.filter(|_| !self.is_late()) else { return Ok(None) };
        let (scale, divisor) = if is_positive { (leading, bound.form.clone()) } else { (-&leading, -&bound.form) };
        let division = pseudo_division(p, &divisor, &scale, x, work)?;
        let (quotient, remainder) =
            (if is_positive { division.quotient } else { -&division.quotient }, division.remainder);
        if self.is_false(&remainder, false)? {
            return Ok(None);
        }
        let without = if degree(&bound.form, x) == 1 { [gone, &[x]].concat() } else { gone.to_vec() };
        for (is_quotient_strict, is_remainder_strict) in
            [(false, is_strict)].into_iter().chain((is_strict && bound.is_strict).then_some((true, false)))
        {
            let Some(first) = self.show(&quotient, is_quotient_strict, gone)? else { break };
            if let Some(second) = self.show(&remainder, is_remainder_strict, &without)? {
                let summands =
                    vec![[&[(quotient, Count(1))], &bound.factors[..]].concat(), vec![(remainder, Count(1))]];
                chain.extend(first.into_iter().chain(second));
                chain.push(Identity { of: p.clone(), scale: vec![(scale, Count(division.power))], summands });
                return Ok(Some(chain));
            }
        }
        Ok(None)
    }
}
