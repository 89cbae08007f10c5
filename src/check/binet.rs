//! A sequence as a sum of powers of the roots of polynomials.
//!
//! **Theorem.** From the first index on, c·a(n) = b(n), where c is the multiplier, and b(n) is the sum of
//! w·n^j·r^(n + i) over the parts, their weights w and the complex roots r of their polynomials.
//!
//! Fix the parameters. If P(r) = 0, then P(S)^e annihilates n^j·r^n for j < e, where S is the shift. So b satisfies the
//! recurrence whose characteristic polynomial χ is the product of these powers. Its leading coefficient is not zero, so
//! c·a = b if a satisfies that recurrence too, and the two agree at the first deg χ indices.
//!
//! No root is ever computed. The sum of r^m over the roots is the trace of x^m modulo P, which Newton's identities give.
//! What is left to show is a theorem about a alone, and the evidence is that of the kind `holonomic`.

use super::arithmetic::polynomial::Polynomial;
use super::limits::{BINET_START, MEMORY, ORDER, Work};
use super::normalise::Normaliser;
use super::rejection::{Result, malformed};
use super::{holonomic, reading};
use crate::certificate::binet::{Binet, RootSum};
use crate::certificate::holonomic::Steps;
use crate::term::{Decimal, Identifier, Relation, Term, Theorem};
use num_traits::Zero;

pub(super) fn check(claim: &Binet, steps: &Steps, work: &Work) -> Result<()> {
    holonomic::check(&obligation(claim, work)?, steps, work)
}

/// The recurrence and the first values that imply the claim.
pub(super) fn obligation(claim: &Binet, work: &Work) -> Result<Theorem> {
    let scope = claim.scope();
    reading::require_well_formed(&scope)?;
    let is_misnamed = claim.definitions.iter().any(|definition| definition.name.as_str() == Binet::ROOT_SUM);
    if is_misnamed || scope.counts() > 0 || scope.has_predicates() {
        return malformed("the definitions have a count, a predicate or the name of a sum over roots");
    }
    let varies = |term: &Term| term.free_symbols().contains(&claim.index);
    if scope.variables_of_definitions().contains(&claim.index) || claim.constants().any(varies) {
        return malformed("a definition, a coefficient or a weight depends on the index");
    }
    let mut normaliser = Normaliser::new(&scope, work)?;
    let (mut characteristic, mut polynomials) = (vec![Polynomial::constant(1)], Vec::new());
    for part in &claim.parts {
        let p = polynomial_of(part, &mut normaliser)?;
        for _ in &part.weights {
            ORDER.admit(characteristic.len() + p.len() - 2)?;
            characteristic = product(&characteristic, &p, work)?;
        }
        polynomials.push(p);
    }
    let (first, order) = (BINET_START.admit(claim.from.0)?, characteristic.len() - 1);
    if order == 0 {
        return malformed("there are no parts");
    }
    let mut size = 0;
    let mut written = |p: &Polynomial| {
        size = MEMORY.admit(size as u64 + 64 * p.words())?;
        work.spend(p.words().saturating_pow(2))?;
        Ok(term_of(p, &normaliser.variables))
    };

    let mut recurrence = Vec::new();
    for (j, c) in characteristic.iter().enumerate() {
        recurrence.push(Term::Product(vec![
            written(c)?,
            claim.at(Term::Sum(vec![Term::Symbol(claim.index.clone()), whole(j)])),
        ]));
    }
    let mut equations = vec![Term::Sum(recurrence).compared(Relation::Equal, whole(0))];

    let traces =
        polynomials.iter().map(|p| scaled_power_sums(p, first + order + p.len(), work)).collect::<Result<Vec<_>>>()?;
    for n in first..first + order {
        // Every weight stands here, even if its factor is zero, so that it is shown to be defined.
        let mut summands = Vec::new();
        for ((part, p), traces) in claim.parts.iter().zip(&polynomials).zip(&traces) {
            for (j, row) in part.weights.iter().enumerate() {
                for (m, weight) in (n..).zip(row) {
                    work.spend_on(weight.size(), 1024)?;
                    let trace = written(&traces[m])?.over(written(&p[p.len() - 1].power(m, work)?)?);
                    summands.push(Term::Product(vec![weight.clone(), written(&constant(n).power(j, work)?)?, trace]));
                }
            }
        }
        work.spend_on(claim.multiplier.size(), 1024)?;
        let value = Term::Product(vec![claim.multiplier.clone(), claim.at(whole(n))]);
        equations.push(value.compared(Relation::Equal, Term::Sum(summands)));
    }
    let theorem = claim.stating(Term::And(equations));
    reading::require_well_formed(&theorem).map(|()| theorem)
}

fn whole(n: impl std::fmt::Display) -> Term {
    Term::Integer(Decimal::of(n))
}

fn constant(n: usize) -> Polynomial {
    Polynomial::constant(n)
}

fn term_of(p: &Polynomial, variables: &[Identifier]) -> Term {
    let monomial = |(exponents, c): (&Vec<usize>, _)| {
        let powers = variables.iter().zip(exponents).filter(|(_, exponent)| **exponent > 0);
        let powers = powers.map(|(name, exponent)| Term::Symbol(name.clone()).power(whole(exponent)));
        Term::Product(std::iter::once(whole(c)).chain(powers).collect())
    };
    Term::Sum(p.terms().map(monomial).collect())
}

/// The coefficients, which are defined at all values of the parameters.
fn polynomial_of<'a>(part: &'a RootSum, normaliser: &mut Normaliser<'a>) -> Result<Vec<Polynomial>> {
    let degree = ORDER.admit(part.polynomial.len().saturating_sub(1))?;
    if degree == 0 || part.weights.is_empty() || part.weights.iter().any(|row| row.len() != degree) {
        return malformed("a polynomial is constant, or its weights do not fit its degree");
    }
    let quotients = normaliser.quotients(&part.polynomial, &mut Vec::new())?;
    let is_whole = normaliser.divisors.is_empty() && quotients.iter().all(|c| c.bottom.as_constant() == Some(1.into()));
    if !is_whole || quotients[degree].top.as_constant().is_none_or(|leading| leading.is_zero()) {
        return malformed("a coefficient has a denominator, or the leading one is not a constant other than 0");
    }
    Ok(quotients.into_iter().map(|c| c.top).collect())
}

fn product(a: &[Polynomial], b: &[Polynomial], work: &Work) -> Result<Vec<Polynomial>> {
    let mut product = vec![constant(0); a.len() + b.len() - 1];
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            product[i + j] = x.times(y, work)?.plus(&product[i + j], work)?;
        }
    }
    Ok(product)
}

/// The sums t(m) of the mth powers of l·r over the roots r, where l is the leading coefficient and d the degree.
///
/// Those numbers are the roots of the monic polynomial with the coefficients q(i) = l^(i − 1)·p(d − i) from the top. By
/// Newton's identities t(0) = d, and t(m) + q(1)·t(m − 1) + ... = 0, where m stands for t(0) and the sum ends there or at
/// q(d).
fn scaled_power_sums(p: &[Polynomial], count: usize, work: &Work) -> Result<Vec<Polynomial>> {
    let degree = p.len() - 1;
    let q =
        (1..=degree).map(|i| p[degree].power(i - 1, work)?.times(&p[degree - i], work)).collect::<Result<Vec<_>>>()?;
    let (mut sums, mut size) = (vec![constant(degree)], 0);
    for m in 1..count {
        let mut rest = constant(0);
        for (i, q) in (1..=m).zip(&q) {
            rest = rest.plus(&q.times(&if i == m { constant(m) } else { sums[m - i].clone() }, work)?, work)?;
        }
        size = MEMORY.admit(size as u64 + ORDER.most * rest.words())?;
        sums.push(rest.negative());
    }
    Ok(sums)
}
