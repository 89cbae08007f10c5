//! Forms as polynomials in one of their atoms.

use check::Rejection;
use check::derivation::{AtomId, Form, Monomial};
use check::limits::Work;
use num_rational::BigRational;

fn exponent(monomial: &Monomial, x: AtomId) -> i32 {
    monomial.iter().find(|factor| factor.0 == x).map_or(0, |factor| factor.1)
}

pub fn degree(form: &Form, x: AtomId) -> i32 {
    form.monomials().map(|monomial| exponent(monomial, x)).max().unwrap_or(0)
}

pub fn total_degree(monomial: &Monomial) -> i32 {
    monomial.iter().map(|factor| factor.1.abs()).sum()
}

pub fn is_linear(form: &Form) -> bool {
    form.monomials().all(|monomial| total_degree(monomial) <= 1)
}

pub fn coefficient(form: &Form, x: AtomId, power: i32, work: &Work) -> Result<Form, Rejection> {
    let terms = form.terms().filter(|(monomial, _)| exponent(monomial, x) == power);
    let without =
        |(monomial, c): (&Monomial, _)| Form::term(monomial.iter().filter(|f| f.0 != x).copied().collect(), &c);
    Form::sum(&terms.map(without).collect::<Vec<_>>(), work)
}

/// Its coefficient, if the atom makes one term by itself and is a factor of no other.
pub fn slope(form: &Form, x: AtomId) -> Option<BigRational> {
    let mut with_it = form.terms().filter(|(monomial, _)| exponent(monomial, x) != 0);
    let (monomial, c) = with_it.next()?;
    (monomial.len() == 1 && monomial[0].1 == 1 && with_it.next().is_none()).then_some(c)
}

pub fn varying_part(form: &Form) -> Form {
    form.part(&|monomial| !monomial.is_empty())
}

/// `leading^power · dividend = quotient · divisor + remainder`, with a remainder of lower degree than the divisor.
pub struct PseudoDivision {
    pub power: usize,
    pub quotient: Form,
    pub remainder: Form,
}

/// `leading` is the leading coefficient of the divisor in x. No power of it is taken if it is constant.
pub fn pseudo_division(
    dividend: &Form,
    divisor: &Form,
    leading: &Form,
    x: AtomId,
    work: &Work,
) -> Result<PseudoDivision, Rejection> {
    let (least, mut power, mut quotient, mut remainder) = (degree(divisor, x), 0, Form::integer(0), dividend.clone());
    while let top @ 1.. = degree(&remainder, x)
        && top >= least
    {
        let shift = Form::monomial(if top > least { vec![(x, top - least)] } else { Vec::new() });
        let mut part = coefficient(&remainder, x, top, work)?.times(&shift, work)?;
        if let Some(c) = leading.as_constant() {
            part = part.scaled(&c.recip());
        } else {
            (quotient, remainder) = (quotient.times(leading, work)?, remainder.times(leading, work)?);
            power += 1;
        }
        (quotient, remainder) = (&quotient + &part, &remainder - &part.times(divisor, work)?);
    }
    Ok(PseudoDivision { power, quotient, remainder })
}
