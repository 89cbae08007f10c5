//! A sequence as Σ p(n)·rⁿ over algebraic numbers r of any degree.
//!
//! The r are among the roots of the leading terms of any recurrence for it. Conjugate roots have conjugate weights, so
//! the unknowns are the rational coordinates of one weight for each irreducible factor, and the equations are traces.

use super::{ClosedForm, Values, is_rational_in};
use crate::holonomic::recurrence::Subject;
use crate::{Verdict, holonomic};
use algebra::exact::dense::Dense;
use algebra::exact::matrix::Matrix;
use algebra::exact::ring::Integers;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Rational, Result, undecided};
use algebra::symbolic::algebraic::root_sum;
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Condition, Scalar, Scalars};
use check::certificate::Certificate;
use check::certificate::binet::{Binet, RootSum};
use check::term::{Count, Decimal, Identifier, Relation};
use itertools::Itertools;

/// The degrees of the p are sought so far beyond the multiplicities of their roots, in turn.
const EXTRA_DEGREES: [usize; 4] = [0, 2, 6, 14];

/// So many values beyond the unknowns confirm a fit, before its proof is tried.
const SPARE_VALUES: usize = 4;

/// The sum of `weights[j][i]`·n^j·r^(n + i) over the roots r of an irreducible polynomial.
struct Part {
    polynomial: Dense<Integers>,
    weights: Vec<Vec<Scalar>>,
}

impl Part {
    /// Roots of degree 1 and 2 are written out.
    fn formula(&self, n: &Identifier, r: &Identifier) -> Result<Scalar> {
        let polynomial = ScalarPolynomial::from_rational(&Univariate::from(&self.polynomial));
        let at_root = |root: &Scalar| {
            let weights = self.weights.iter().map(|row| ScalarPolynomial::new(row.clone()).at(root));
            ScalarPolynomial::new(weights.try_collect()?).in_symbol(n)?.times(&root.power(&Scalar::symbol(n.clone()))?)
        };
        match polynomial.monic()?.coefficients() {
            [constant, _] => at_root(&constant.negative()),
            [constant, slope, _] => {
                let middle = slope.over(&Scalar::Small(-2))?;
                let root = middle.times(&middle)?.minus(constant)?.complex_square_root()?;
                at_root(&middle.plus(&root)?)?.plus(&at_root(&middle.minus(&root)?)?)
            }
            _ => root_sum(&at_root(&Scalar::symbol(r.clone()))?, r, &polynomial),
        }
    }
}

/// The parts that give the values from `start` on, and the first index from which they do.
fn fit(factors: &[(Dense<Integers>, usize)], values: &Values, start: usize) -> Result<Option<(Vec<Part>, usize)>> {
    let mut columns: Vec<Vec<Scalar>> = Vec::new();
    for (polynomial, count) in factors {
        let traces = Univariate::from(polynomial).monic()?.power_sums(values.len() + polynomial.degree())?;
        for (j, i) in (0..*count as u64).cartesian_product(0..polynomial.degree()) {
            columns.push((0..values.len()).map(|n| (Rational::from(n).pow(j) * &traces[n + i]).into()).collect());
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
    let Some(characteristic) = characteristic.monic()?.rational() else { return Ok(None) };
    let factors = characteristic.primitive().factors()?;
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
    let formula = Scalar::sum(parts.iter().map(|part| part.formula(n, &r)))?;
    let written = |part: &Part| RootSum {
        polynomial: part.polynomial.coefficients().iter().map(Decimal::of).collect(),
        weights: part.weights.iter().map(|row| row.iter().map(Scalar::to_term).collect()).collect(),
    };
    let (definitions, sequence) = (subject.theorem.definitions.clone(), subject.name.clone());
    let claim = Binet {
        definitions,
        sequence,
        index: n.clone(),
        from: Count(from),
        parts: parts.iter().map(written).collect(),
    };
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
    let scope = claim.scope();
    let limited =
        variables.into_iter().filter(|name| name != n && !scope.terms().all(|term| is_rational_in(term, name)));
    conditions.extend(limited.map(|name| Condition::not_negative(Scalar::symbol(name))));
    Ok(ClosedForm { formula: formula.provided(&conditions)?, verdict })
}
