//! Statements about infinite sums, infinite products and limits. Each term is decomposed, and the other provers prove the
//! decomposition.

mod partial;
mod remainder;
mod wz;

use crate::holonomic::recurrence::Subject;
use crate::series::{formula, unless_unfit, with_value};
use crate::{Obstacle, Verdict, prove_theorem};
use algebra::exact::holonomic::last_integer_root;
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Result, undecided};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::infinite::Class;
use algebra::symbolic::infinite::decomposition::{Decomposed, Known, decomposed};
use algebra::symbolic::{Head, Scalar};
use check::certificate::Certificate;
use check::certificate::derivation::Embedded;
use check::certificate::limit::{Acceleration, Convergence, Decomposition, KnownSeries, Limits};
use check::certificate::statement::Counterexample;
use check::limit::{fast_term, limits_in, obligation, slow_series};
use check::term::{Count, Fold, FoldOperator, Identifier, Term, Theorem};
use itertools::Itertools;

/// A decomposition that the checker cannot read from its first index is started so much later.
const LATER: [usize; 3] = [0, 2, 8];

struct Search<'a> {
    theorem: &'a Theorem,
    /// Why the last decomposition was of no use.
    obstacle: String,
}

fn telescoping(from: &Integer, tail: Term) -> Result<Decomposition> {
    let from = algebra::exact::limits::FITTED_TERMS.admit(&from.clone().max(Integer::ZERO))?;
    Ok(Decomposition { from: Count(from), multiples: Vec::new(), tail, remainder: None })
}

/// The given series, if any, is the one that is not classical.
fn written(found: Decomposed, given: Option<&Acceleration>) -> Result<Decomposition> {
    let multiple = |(weight, series): (Scalar, Known)| match (series, given) {
        (Known::Classical(series), _) => Ok((weight.to_checkable_term()?, KnownSeries::Classical(series))),
        (_, Some(given)) => Ok((weight.to_checkable_term()?, KnownSeries::Accelerated(Box::new(given.clone())))),
        _ => undecided("a series is not known"),
    };
    let multiples = found.multiples.into_iter().map(multiple).try_collect()?;
    Ok(Decomposition { multiples, ..telescoping(&found.from, found.tail.to_checkable_term()?)? })
}

/// One over the partial product, for a factor that is rational.
fn of_rational_product(factor: &Scalar, k: &Identifier, first: &Integer) -> Result<Option<Decomposition>> {
    let Some([top, bottom]) = ScalarPolynomial::fraction(factor, k)?.filter(|[top, _]| !top.is_zero()) else {
        return Ok(None);
    };
    let Some((above, below)) = top.monic()?.rational().zip(bottom.monic()?.rational()) else { return Ok(None) };
    let (class, rational) = Class::with_ratio(&top.leading().over(&bottom.leading())?, [&above, &below], k)?;
    let from =
        last_integer_root(&(above * below))?.map_or(Integer::ZERO, |root| root + Integer::ONE).max(first.clone());
    telescoping(&from, rational.times(&class.standard_term(k)?)?.reciprocal()?.to_checkable_term()?).map(Some)
}

impl Search<'_> {
    /// The decomposition with its proof, if the checker takes it.
    fn proved(&mut self, fold: &Fold, decomposition: Decomposition) -> Result<Option<Convergence>> {
        for later in LATER {
            let decomposition = Decomposition { from: Count(decomposition.from.0 + later), ..decomposition.clone() };
            let left =
                obligation(self.theorem, fold, &decomposition).or_else(|rejection| undecided(rejection.to_string()))?;
            let Some(verdict) = unless_unfit(prove_theorem(&left))? else { continue };
            let Some(proof) = verdict.certificate().filter(|_| verdict.is_proved()) else {
                self.obstacle = format!("`{}` is not proved", left.statement);
                if verdict.accepted().is_some() {
                    continue;
                } else {
                    break;
                };
            };
            let convergence = Convergence { decomposition, proof: Embedded(Box::new(proof.clone())) };
            let statement = Term::Product(vec![0.into(), Term::Fold(Box::new(fold.clone()))]).equal_to(0);
            let converges = Theorem { statement, ..self.theorem.clone() };
            match check::accept(Certificate::Limit(converges, Limits { limits: vec![convergence.clone()] })) {
                Ok(_) => return Ok(Some(convergence)),
                Err(rejection) => self.obstacle = rejection.to_string(),
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, fold: &Fold, found: Result<Option<Decomposition>>) -> Result<Option<Convergence>> {
        unless_unfit(found)?.flatten().map_or(Ok(None), |decomposition| self.proved(fold, decomposition))
    }

    /// The terms of a sum, or the differences of a sequence, as a formula, and the index from which that holds. One that has no
    /// formula of its own may have a recurrence of the first order.
    fn terms(&self, fold: &Fold, first: &Integer) -> Result<(Scalar, Integer)> {
        let (k, index) = (&fold.variable, Term::Symbol(fold.variable.clone()));
        if fold.operator != FoldOperator::Limit
            && let Some(term) = unless_unfit(formula(self.theorem, &fold.body))?
        {
            return Ok((term, first.clone()));
        }
        let term = match fold.operator {
            FoldOperator::Limit => with_value(&fold.body, k, &(index + 1)) - fold.body.clone(),
            _ => fold.body.clone(),
        };
        let derived = Subject::new(Theorem { statement: term.clone(), ..self.theorem.clone() }, k.clone()).derive()?;
        let ([now, before], true) = (&derived.coefficients[..], derived.verdict.is_proved()) else {
            return undecided("its terms are not hypergeometric");
        };
        let (j, from) = (Identifier::fresh("j", |name| name == k), derived.from.max(first.clone()) + Integer::from(2));
        let ratio = before.over(now)?.negative().at(k, Scalar::symbol(j.clone()))?;
        let product = Head::Fold(FoldOperator::Product, j).keep(&[
            &ratio,
            &(&from + Integer::ONE).into(),
            &Scalar::symbol(k.clone()),
        ])?;
        Ok((
            product
                .times(&formula(self.theorem, &with_value(&term, k, &algebra::symbolic::to_term::signed(&from)))?)?,
            from,
        ))
    }

    /// By the table and telescoping.
    fn classical(&mut self, fold: &Fold, term: &Scalar, first: &Integer) -> Result<Option<Convergence>> {
        let found = decomposed(term, &fold.variable, first, &[]);
        self.attempt(fold, found.and_then(|found| found.map(|found| written(found, None)).transpose()))
    }

    fn accelerated(&mut self, fold: &Fold, term: &Scalar, first: &Integer) -> Result<Option<Convergence>> {
        let k = &fold.variable;
        for family in unless_unfit(wz::families(term, k, first))?.into_iter().flatten() {
            let Some(pair) = unless_unfit(family.pair())?.flatten() else { continue };
            let (Ok(fast), Ok(slow)) = (fast_term(&pair, k), slow_series(&pair, k)) else { continue };
            let Some(found) = unless_unfit(decomposed(term, k, first, &[fast]))?.flatten() else { continue };
            if let Some(slow) = self.classical(&slow, &formula(self.theorem, &slow.body)?, &Integer::ZERO)?
                && let Some(convergence) =
                    self.attempt(fold, written(found, Some(&Acceleration { pair, slow })).map(Some))?
            {
                return Ok(Some(convergence));
            }
        }
        Ok(None)
    }

    /// With an exact value.
    fn exact(&mut self, fold: &Fold, first: &Integer) -> Result<Option<Convergence>> {
        if fold.operator == FoldOperator::Limit
            && let Some(found) =
                self.attempt(fold, telescoping(&Integer::ONE, fold.body.clone().negative()).map(Some))?
        {
            return Ok(Some(found));
        }
        if let Some((term, from)) = unless_unfit(self.terms(fold, first))? {
            let found = match fold.operator {
                FoldOperator::Product => self.attempt(fold, of_rational_product(&term, &fold.variable, &from))?,
                _ => self
                    .classical(fold, &term, &from)?
                    .map_or_else(|| self.accelerated(fold, &term, &from), |it| Ok(Some(it)))?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        self.attempt(fold, partial::guessed(self.theorem, fold, first))
    }

    /// With a bound on its tail, which is the tighter the higher the level.
    fn bounded(&mut self, fold: &Fold, first: &Integer, level: usize) -> Result<Option<Convergence>> {
        let terms =
            self.terms(fold, first).and_then(|(term, from)| remainder::bounded(&term, &fold.variable, &from, level));
        if fold.operator == FoldOperator::Product { Ok(None) } else { self.attempt(fold, terms) }
    }
}

pub(super) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let folds = limits_in(&theorem.statement).collect_vec();
    let blocked = |reason: String| Ok(Some(Verdict::blocked(Obstacle::NoMethod, reason)));
    let is_inner = |fold: &&Fold| limits_in(&fold.body).next().is_some();
    if theorem.terms().skip(1).any(|term| limits_in(term).next().is_some()) || folds.iter().any(is_inner) {
        return blocked(
            "an infinite sum, product or limit must stand in the statement itself, and not inside another".into(),
        );
    }
    if folds.is_empty()
        || theorem
            .statement
            .contains(&|part| matches!(part, Term::Coefficient(of) if limits_in(&of.series).next().is_some()))
    {
        return Ok(None);
    }
    let (mut search, mut exact) =
        (Search { theorem, obstacle: "no known series or telescoping gives its value".into() }, Vec::new());
    for &fold in &folds {
        let Some(first) = formula(theorem, &fold.from)?.integer() else {
            return blocked("an infinite range must start at a fixed integer".into());
        };
        // One that diverges is an error.
        if let Err(error @ (Error::Undefined(_) | Error::Stopped(_))) =
            formula(theorem, &Term::Fold(Box::new(fold.clone())))
        {
            return Err(error);
        }
        exact.push((search.exact(fold, &first)?, first));
    }
    let (obstacle, is_exact) = (search.obstacle.clone(), exact.iter().all(|(found, _)| found.is_some()));
    for level in 0..if is_exact { 1 } else { remainder::LEVELS.len() } {
        let mut limits = Vec::new();
        for (fold, (found, first)) in folds.iter().zip(&exact) {
            limits.extend(found.clone().map_or_else(|| search.bounded(fold, first, level), |found| Ok(Some(found)))?);
        }
        let (limits, denial) =
            (Limits { limits }, Counterexample { theorem: theorem.clone(), point: Vec::new(), least: false });
        let verdicts =
            [Certificate::Limit(theorem.clone(), limits.clone()), Certificate::LimitCounterexample(denial, limits)];
        if let Some(verdict) = verdicts.into_iter().map(Verdict::of).find(|verdict| verdict.accepted().is_some()) {
            return Ok(Some(verdict));
        }
    }
    let reason = match is_exact {
        true => "its limits have exact values, but the laws of constants that the checker knows do not settle the comparison".into(),
        false => format!("a limit in it is not settled: {obstacle}"),
    };
    Ok(Some(Verdict::blocked(Obstacle::NoCertificate, reason)))
}
