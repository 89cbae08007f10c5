//! Bounds on forms: those that facts state, and what interval arithmetic makes of them.

use super::atoms::{Atom, Atoms};
use super::fact::{Comparison, Signs, isolated};
use super::form::{AtomId, Form, Monomial};
use crate::limits::{FORM_BITS, STEP};
use crate::rejection::Result;
use crate::term::Function;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::HashMap;

/// A bound on a power uses at most this much of its exponent.
pub(super) const MOST_EXPONENT: u32 = 64;

/// A lower bound, with the numbers of the facts on which it rests. Those only tell the engine what to cite.
#[derive(Clone, Debug, Default)]
pub struct End {
    pub value: BigRational,
    pub is_strict: bool,
    pub sources: Vec<usize>,
}

impl End {
    fn join(&mut self, other: &Self) {
        let new: Vec<_> = other.sources.iter().filter(|source| !self.sources.contains(source)).collect();
        self.sources.extend(new);
    }

    fn excludes_zero(&self) -> bool {
        self.value.is_positive() || self.value.is_zero() && self.is_strict
    }
}

/// The stronger of two bounds, and the first of equals.
fn stronger(a: Option<End>, b: Option<End>) -> Option<End> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if (&b.value, b.is_strict) > (&a.value, a.is_strict) { b } else { a }),
        (a, b) => a.or(b),
    }
}

/// What facts state about one side of a comparison.
#[derive(Clone, Default)]
struct Stated {
    /// The lower bounds on it and on its negative.
    ends: [Option<End>; 2],
    excluded: Vec<(BigRational, usize)>,
}

#[derive(Clone, Default)]
pub struct Ranges {
    stated: HashMap<Form, Stated>,
    /// The lower bounds on atoms and on their negatives, as far as they were asked for.
    of_atoms: HashMap<(AtomId, bool), Option<End>>,
}

impl Ranges {
    pub fn assume(&mut self, Comparison { side, signs, bound }: &Comparison, source: usize) {
        self.of_atoms = HashMap::new();
        let stated = self.stated.entry(side.clone()).or_default();
        for (end, (wrong, value)) in
            stated.ends.iter_mut().zip([(Signs::NEGATIVE, bound.clone()), (Signs::POSITIVE, -bound)])
        {
            let new = End { value, is_strict: !signs.has(Signs::ZERO), sources: vec![source] };
            *end = stronger(end.take(), (!signs.has(wrong)).then_some(new));
        }
        if *signs == Signs::NONZERO {
            stated.excluded.push((bound.clone(), source));
        }
    }

    fn stated(&self, side: &Form, is_negated: bool) -> Option<End> {
        self.stated.get(side)?.ends[usize::from(is_negated)].clone()
    }

    /// A lower bound on the form.
    pub fn low(&mut self, form: &Form, atoms: &Atoms) -> Result<Option<End>> {
        atoms.work.spend(4 * form.size())?;
        if let Some(value) = form.as_constant() {
            return Ok(Some(End { value, ..End::default() }));
        }
        let (scale, side, bound) = isolated(form);
        let stated = self.stated(&side, scale.is_negative());
        let stated = stated.map(|end| End { value: end.value * scale.abs() - &scale * &bound, ..end });
        let mut total = End::default();
        for (monomial, c) in form.terms() {
            let Some(end) = self.of_monomial(monomial, c.is_negative(), atoms)? else { return Ok(stated) };
            total.value += c.abs() * &end.value;
            total.is_strict |= end.is_strict;
            total.join(&end);
            let bits = FORM_BITS.admit(total.value.numer().bits() + total.value.denom().bits())? as u64;
            atoms.work.spend(4 * STEP + bits * bits / 16 + 8 * total.sources.len() as u64)?;
        }
        Ok(stronger(stated, Some(total)))
    }

    /// A lower bound on the monomial, or on its negative.
    fn of_monomial(&mut self, monomial: &Monomial, is_negated: bool, atoms: &Atoms) -> Result<Option<End>> {
        match monomial[..] {
            [] => {
                return Ok(Some(End {
                    value: BigRational::from_integer(if is_negated { -1 } else { 1 }.into()),
                    ..End::default()
                }));
            }
            [(atom, 1)] => return self.of_atom(atom, is_negated, atoms),
            _ if is_negated => return Ok(None),
            _ => {}
        }
        let (mut product, mut is_positive) = (End { value: BigRational::one(), ..End::default() }, true);
        for &(atom, exponent) in monomial {
            let low = self.of_atom(atom, false, atoms)?.filter(|low| !low.value.is_negative());
            // An even power of anything is not negative.
            let Some(low) = low.or_else(|| (exponent % 2 == 0).then(End::default)) else { return Ok(None) };
            let bits = |x: &BigRational| x.numer().bits() + x.denom().bits();
            let is_small =
                exponent > 0 && bits(&low.value) * u64::from(exponent.unsigned_abs()) + bits(&product.value) < 2000;
            product.value *= if is_small { low.value.pow(exponent) } else { BigRational::zero() };
            atoms.work.spend(4 * STEP + bits(&product.value).pow(2) / 16)?;
            is_positive &= low.excludes_zero();
            product.join(&low);
        }
        Ok(Some(End { is_strict: is_positive && product.value.is_zero(), ..product }))
    }

    /// A lower bound on the atom, or on its negative.
    fn of_atom(&mut self, id: AtomId, is_negated: bool, atoms: &Atoms) -> Result<Option<End>> {
        if let Some(known) = self.of_atoms.get(&(id, is_negated)) {
            return Ok(known.clone());
        }
        let positive = End { is_strict: true, ..End::default() };
        let inherent = match (&*atoms.get(id), is_negated) {
            (Atom::Apply(Function::Floor, x), false) => {
                self.low(&x[0], atoms)?.map(|end| End { value: end.value.floor(), is_strict: false, ..end })
            }
            // The negative of the floor is the ceiling of the negative.
            (Atom::Apply(Function::Floor, x), true) => self.low(&-&x[0], atoms)?.map(|end| {
                let value = if end.is_strict { end.value.floor() + BigRational::one() } else { end.value.ceil() };
                End { value, is_strict: false, ..end }
            }),
            (Atom::Apply(Function::Sqrt, _), false) => Some(End::default()),
            (Atom::Inverse(x), _) => {
                let low = self.low(&if is_negated { -x } else { x.clone() }, atoms)?;
                low.filter(End::excludes_zero).map(|end| End { sources: end.sources, ..positive })
            }
            (Atom::Exponential(base, exponent), false) => {
                let low = self.low(exponent, atoms)?.filter(|low| !low.value.is_negative() && base.bits() < 64);
                Some(low.map_or(positive, |end| {
                    let least = end.value.to_integer().to_u32().unwrap_or(u32::MAX).min(MOST_EXPONENT);
                    End { value: base.pow(least).into(), is_strict: false, ..end }
                }))
            }
            _ => None,
        };
        let low = stronger(inherent, self.stated(&id.into(), is_negated));
        self.of_atoms.insert((id, is_negated), low.clone());
        Ok(low)
    }

    /// The signs that the form can have. The facts that exclude the others are added to `sources`.
    pub fn signs(&mut self, form: &Form, sources: &mut Vec<usize>, atoms: &Atoms) -> Result<Signs> {
        let mut possible = Signs::ANY;
        let mut exclude = |wrong: Signs, reasons: &[usize]| {
            if possible.and(wrong) != Signs::NONE {
                sources.extend(reasons);
                possible = possible.and(wrong.complement());
            }
        };
        for (form, below) in [(form.clone(), Signs::NEGATIVE), (-form, Signs::POSITIVE)] {
            if let Some(end) = self.low(&form, atoms)?.filter(|end| !end.value.is_negative()) {
                exclude(if end.excludes_zero() { below.or(Signs::ZERO) } else { below }, &end.sources);
            }
        }
        if form.as_constant().is_none() {
            let (_, side, bound) = isolated(form);
            let excluded = self.stated.get(&side).map_or(&[][..], |stated| &stated.excluded);
            atoms.work.spend_on(excluded.len(), STEP)?;
            excluded
                .iter()
                .filter(|(value, _)| *value == bound)
                .for_each(|(_, source)| exclude(Signs::ZERO, &[*source]));
        }
        Ok(possible)
    }
}
