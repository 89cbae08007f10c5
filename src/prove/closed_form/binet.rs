//! A sequence as Σ p(n)·rⁿ over algebraic numbers r of any degree.
//!
//! The r are among the roots of the leading terms of any recurrence for it. Conjugate roots have conjugate weights, so
//! the unknowns are the rational coordinates of one weight for each irreducible factor, and the equations are traces.

use super::{ClosedForm, Values, is_rational_in};
use crate::holonomic::recurrence::Subject;
use crate::{Verdict, holonomic};
use algebra::exact::matrix::Matrix;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::{Result, undecided};
use algebra::symbolic::algebraic::root_sum;
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Condition, Scalar, Scalars};
use check::certificate::Certificate;
use check::certificate::binet::{Binet, RootSum};
use check::term::{Count, Identifier, Relation};
use itertools::Itertools;

/// The degrees of the p are sought so far beyond the multiplicities of their roots, in turn.
const EXTRA_DEGREES: [usize; 4] = [0, 2, 6, 14];

/// So many values beyond the unknowns confirm a fit, before its proof is tried.
const SPARE_VALUES: usize = 4;

/// The sum of `weights[j][i]`·n^j·r^(n + i) over the roots r of a monic irreducible polynomial.
struct Part {
    polynomial: ScalarPolynomial,
    weights: Vec<Vec<Scalar>>,
}

impl Part {
    /// With the polynomial cleared of fractions, and the weights times the multiplier.
    fn written(&self, multiplier: &Scalar) -> Result<RootSum> {
        let content = self.polynomial.in_symbol(&self.polynomial.unused_symbol("r"))?.formula()?.numerator().content();
        let terms = |all: &[Scalar], scale: &Scalar| all.iter().map(|x| Ok(x.times(scale)?.to_term())).collect();
        Ok(RootSum {
            polynomial: terms(self.polynomial.coefficients(), &content.into_denominator().into())?,
            weights: self.weights.iter().map(|row| terms(row, multiplier)).collect::<Result<_>>()?,
        })
    }

    /// Roots of degree 1 are written out, and those of degree 2 if they are numbers.
    fn formula(&self, n: &Identifier, r: &Identifier) -> Result<Scalar> {
        let at_root = |root: &Scalar| {
            let weights = self.weights.iter().map(|row| ScalarPolynomial::new(row.clone()).at(root));
            ScalarPolynomial::new(weights.try_collect()?).in_symbol(n)?.times(&root.power(&Scalar::symbol(n.clone()))?)
        };
        match self.polynomial.coefficients() {
            [constant, _] => at_root(&constant.negative()),
            [constant, slope, _] if self.polynomial.rational().is_some() => {
                let middle = slope.over(&Scalar::Small(-2))?;
                let root = middle.times(&middle)?.minus(constant)?.complex_square_root()?;
                at_root(&middle.plus(&root)?)?.plus(&at_root(&middle.minus(&root)?)?)
            }
            _ => {
                let content = self.polynomial.in_symbol(r)?.formula()?.numerator().content();
                root_sum(
                    &at_root(&Scalar::symbol(r.clone()))?,
                    r,
                    &self.polynomial.scaled(&content.into_denominator().into())?,
                )
            }
        }
    }
}

/// The parts that give the values from `start` on, and the first index from which they do.
fn fit(factors: &[(ScalarPolynomial, usize)], values: &Values, start: usize) -> Result<Option<(Vec<Part>, usize)>> {
    let mut columns: Vec<Vec<Scalar>> = Vec::new();
    for (polynomial, count) in factors {
        let traces = polynomial.power_sums(values.len() + polynomial.degree())?;
        for (j, i) in (0..*count).cartesian_product(0..polynomial.degree()) {
            columns.push(
                (0..values.len())
                    .map(|n| Scalar::from(n).integer_power(&j.into())?.times(&traces[n + i]))
                    .try_collect()?,
            );
        }
    }
    let row = |n: usize| {
        Some(columns.iter().map(|column| column[n].clone()).chain([values[n].as_ref()?.negative()]).collect_vec())
    };
    let Some(rows) = (start..values.len()).map(row).collect() else { return Ok(None) };
    let Some(relation) = Matrix::new(Scalars, rows)?.kernel()?.pop() else { return Ok(None) };
    let holds_at = |n: usize| {
        let products = row(n).map(|row| Scalar::sum(row.iter().zip(&relation.entries).map(|(a, b)| a.times(b))));
        products.is_some_and(|sum| sum.is_ok_and(|sum| sum.is_zero()))
    };
    let first = (0..start).rfind(|&n| !holds_at(n)).map_or(0, |last| last + 1);
    let (mut entries, mut parts) = (relation.entries.iter().cloned(), Vec::new());
    for (polynomial, count) in factors {
        let mut weights = (0..*count).map(|_| entries.by_ref().take(polynomial.degree()).collect_vec()).collect_vec();
        weights.truncate(weights.iter().rposition(|row| !row.iter().all(Scalar::is_zero)).map_or(0, |last| last + 1));
        parts.extend((!weights.is_empty()).then(|| Part { polynomial: polynomial.clone(), weights }));
    }
    Ok((!parts.is_empty()).then_some((parts, first)))
}

/// `None` if no such sum fits the values from `regular` on.
pub(super) fn closed_form(
    subject: &Subject,
    characteristic: &ScalarPolynomial,
    regular: usize,
) -> Result<Option<ClosedForm>> {
    let is_polynomial = |c: &Scalar| {
        c.rational().is_some() || c.is_normal() && c.as_formula().is_some_and(|c| c.as_polynomial().is_some())
    };
    if !characteristic.monic()?.coefficients().iter().all(is_polynomial) {
        return Ok(None);
    }
    let factors = characteristic.factors()?;
    for extra in EXTRA_DEGREES {
        let factors = factors.iter().map(|(factor, count)| (factor.clone(), count + extra)).collect_vec();
        let unknowns: usize = factors.iter().map(|(factor, count)| factor.degree() * count).sum();
        let values = super::values_of(subject, regular + unknowns + SPARE_VALUES)?;
        if let Some((parts, from)) = fit(&factors, &values, regular)? {
            let begins_there = values[..from].iter().all(Option::is_none);
            return proved(subject, &parts, from, begins_there).map(Some);
        }
    }
    Ok(None)
}

fn proved(subject: &Subject, parts: &[Part], from: usize, begins_there: bool) -> Result<ClosedForm> {
    let (n, variables) = (&subject.n, subject.theorem.variables());
    let r = Identifier::fresh("r", |name| variables.contains(name));
    let mut multiplier = Polynomial::constant(1);
    for weight in parts.iter().flat_map(|part| &part.weights).flatten() {
        let bottom = weight.formula()?.denominator().clone();
        multiplier = multiplier.times(&bottom.over_factor(&bottom.gcd(&multiplier)?)?)?;
    }
    let (multiplier, formula) =
        (Scalar::from_polynomial(multiplier)?, Scalar::sum(parts.iter().map(|part| part.formula(n, &r)))?);
    let parts = parts.iter().map(|part| part.written(&multiplier)).try_collect()?;
    let (definitions, sequence) = (subject.theorem.definitions.clone(), subject.name.clone());
    let claim =
        Binet { definitions, sequence, index: n.clone(), from: Count(from), multiplier: multiplier.to_term(), parts };
    let verdict = match check::binet_obligation(&claim) {
        Ok(obligation) => {
            let lemma =
                holonomic::prove(&obligation)?.unwrap_or_else(|| Verdict::undecided("its recurrence cannot be read"));
            match lemma.certificate() {
                Some(Certificate::Holonomic(_, steps)) => Verdict::of(Certificate::Binet(claim.clone(), steps.clone())),
                Some(_) => Verdict::undecided("its recurrence does not hold"),
                None => lemma,
            }
        }
        Err(rejection) => Verdict::from_check(Err(rejection)),
    };
    if let Some(reason) = verdict.reason() {
        return undecided(format!(
            "the closed form seems to be {}, but that is not proved: {reason}",
            formula.abridged()
        ));
    }
    let mut conditions = vec![Condition {
        is_tacit: begins_there,
        ..Condition::new(Scalar::symbol(n.clone()), Relation::AtLeast, from.into())
    }];
    conditions.push(Condition::nonzero(multiplier));
    let scope = claim.scope();
    let limited =
        variables.into_iter().filter(|name| name != n && !scope.terms().all(|term| is_rational_in(term, name)));
    conditions.extend(limited.map(|name| Condition::not_negative(Scalar::symbol(name))));
    Ok(ClosedForm { formula: formula.provided(&conditions)?, verdict })
}
