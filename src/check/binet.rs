//! A sequence as a sum of powers of the roots of polynomials.
//!
//! **Theorem.** From the first index on, a(n) = b(n), where b(n) is the sum of w·n^j·r^(n + i) over the parts, their
//! weights w and the complex roots r of their polynomials.
//!
//! If P(r) = 0, then P(S)^e annihilates n^j·r^n for j < e, where S is the shift. So b satisfies the recurrence whose
//! characteristic polynomial χ is the product of these powers. Its leading coefficient is not zero, so a = b if a
//! satisfies that recurrence too, and the two agree at the first deg χ indices.
//!
//! No root is ever computed. The sum of r^m over the roots is the trace of x^m modulo P, a rational number that Newton's
//! identities give. What is left to show is a theorem about a alone, and the evidence is that of the kind `holonomic`.

use super::arithmetic::integer;
use super::arithmetic::interval::Reals;
use super::arithmetic::number::Number;
use super::limits::{BINET_START, ORDER, Work};
use super::rejection::{Result, malformed};
use super::{holonomic, reading};
use crate::certificate::binet::Binet;
use crate::certificate::holonomic::Steps;
use crate::term::{Decimal, Relation, Term, Theorem};
use num_bigint::BigInt;
use num_traits::Zero;

pub(super) fn check(claim: &Binet, steps: &Steps, work: &Work) -> Result<()> {
    holonomic::check(&obligation(claim, work)?, steps, work)
}

/// The recurrence and the first values that imply the claim.
pub(super) fn obligation(claim: &Binet, work: &Work) -> Result<Theorem> {
    let (scope, reals) = (claim.scope(), Reals::new(0, work)?);
    reading::require_well_formed(&scope)?;
    if scope.counts() > 0
        || scope.has_predicates()
        || claim.definitions.iter().any(|one| one.name.as_str() == Binet::ROOT_SUM)
    {
        return malformed("the definitions have a count, a predicate or the name of a sum over roots");
    }
    if scope.variables_of_definitions().contains(&claim.index)
        || claim.weights().any(|w| w.free_symbols().contains(&claim.index))
    {
        return malformed("a definition or a weight depends on the index");
    }
    let (mut characteristic, mut polynomials) = (vec![BigInt::from(1)], Vec::new());
    for part in &claim.parts {
        ORDER.admit(
            characteristic
                .len()
                .saturating_add(part.polynomial.len().saturating_sub(1).saturating_mul(part.weights.len())),
        )?;
        let p = part.polynomial.iter().map(|c| integer::read(c, work)).collect::<Result<Vec<_>>>()?;
        let has_shape =
            p.len() > 1 && !part.weights.is_empty() && part.weights.iter().all(|row| row.len() == p.len() - 1);
        if !has_shape || p[0].is_zero() || p[p.len() - 1].is_zero() {
            return malformed("a polynomial is constant or has an outer coefficient 0, or its weights do not fit it");
        }
        characteristic = part.weights.iter().try_fold(characteristic, |so_far, _| product(&so_far, &p, work))?;
        polynomials.push(p);
    }
    let (first, order) = (BINET_START.admit(claim.from.0)?, characteristic.len() - 1);
    if order == 0 {
        return malformed("there are no parts");
    }
    let whole = |n: &BigInt| Term::Integer(Decimal::of(n));
    let shifted = |j: usize| claim.at(Term::Sum(vec![Term::Symbol(claim.index.clone()), whole(&j.into())]));
    let recurrence = characteristic.iter().enumerate().map(|(j, c)| Term::Product(vec![whole(c), shifted(j)]));
    let mut equations = vec![Term::Sum(recurrence.collect()).compared(Relation::Equal, whole(&BigInt::ZERO))];

    let traces =
        polynomials.iter().map(|p| power_sums(p, first + order + p.len(), reals)).collect::<Result<Vec<_>>>()?;
    for n in first..first + order {
        // Every weight stands here, even if its factor is zero, so that it is shown to be defined.
        let mut summands = Vec::new();
        for (part, traces) in claim.parts.iter().zip(&traces) {
            let mut power = Number::of(1);
            for row in &part.weights {
                for (weight, trace) in row.iter().zip(&traces[n..]) {
                    let factor = power.times(trace, reals)?;
                    let factor = factor.rational().expect("it is computed from integers");
                    work.spend_on(weight.size(), 64)?;
                    summands
                        .push(Term::Product(vec![weight.clone(), whole(factor.numer()).over(whole(factor.denom()))]));
                }
                power = power.times(&BigInt::from(n).into(), reals)?;
            }
        }
        equations.push(claim.at(whole(&n.into())).compared(Relation::Equal, Term::Sum(summands)));
    }
    let theorem = claim.stating(Term::And(equations));
    reading::require_well_formed(&theorem).map(|()| theorem)
}

fn product(a: &[BigInt], b: &[BigInt], work: &Work) -> Result<Vec<BigInt>> {
    let mut product = vec![BigInt::ZERO; a.len() + b.len() - 1];
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            product[i + j] += integer::multiply(x, y, work)?;
        }
    }
    Ok(product)
}

/// The sums s(m) of the mth powers of the roots. For degree d, Newton's identities say that s(0) = d, and that
/// p(d)·s(m) + p(d − 1)·s(m − 1) + ... = 0, where m stands for s(0), and the sum ends there or at p(0).
fn power_sums(p: &[BigInt], count: usize, reals: Reals) -> Result<Vec<Number>> {
    let (degree, number) = (p.len() - 1, |n: usize| Number::from(BigInt::from(n)));
    let mut sums = vec![number(degree)];
    for m in 1..count {
        let mut rest = Number::of(0);
        for i in 1..=m.min(degree) {
            let earlier = if i == m { &number(m) } else { &sums[m - i] };
            rest = rest.plus(&earlier.times(&p[degree - i].clone().into(), reals)?, reals)?;
        }
        sums.push(rest.negative().over(&p[degree].clone().into(), reals)?);
    }
    Ok(sums)
}
