//! Closed forms beyond sums of hypergeometric terms: with Fibonacci or harmonic numbers, by residue classes, and with one
//! indefinite sum. Each is guessed from the terms, and then proved.

use super::{ClosedForm, Writer, proved, values_of};
use crate::holonomic::recurrence::Subject;
use crate::series::unless_unfit;
use algebra::exact::ansatz::Data;
use algebra::exact::holonomic::{Guesser, Variant, last_integer_root, reduced};
use algebra::exact::linear::kernel;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::evaluate::evaluated_as_formula;
use algebra::symbolic::{Head, Scalar};
use check::term::{FoldOperator, Function, Identifier, Term};
use itertools::Itertools;

/// What is searched after the sums of hypergeometric terms, for a note.
pub const CLASSES: &str =
    "sums of hypergeometric terms, also by residue classes or times harmonic numbers, and one indefinite sum";

const TERMS: usize = 72;
/// The first terms may be irregular.
const SKIPPED: usize = 6;
const SPARE_TERMS: usize = 8;
const LONGEST_PERIOD: usize = 4;

pub(super) struct Search<'a> {
    subject: &'a Subject,
    write: Writer,
    /// All terms, and those after the skipped ones, which are rational.
    values: super::Values,
    terms: Vec<Rational>,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject, write: Writer) -> Result<Option<Self>> {
        let is_plain = subject.theorem.variables().iter().all(|name| *name == subject.n);
        let Some(values) = is_plain.then(|| unless_unfit(values_of(subject, TERMS))).transpose()?.flatten() else {
            return Ok(None);
        };
        let terms =
            values[SKIPPED..].iter().map(|value| Some(value.as_ref()?.rational()?.into_owned())).collect::<Option<_>>();
        Ok(terms.map(|terms| Self { subject, write, values, terms }))
    }

    fn n(&self) -> Scalar {
        Scalar::symbol(self.subject.n.clone())
    }

    fn sampled(&self, formula: &Scalar) -> Result<Option<Vec<Rational>>> {
        let values = super::values(TERMS, |index| formula.at(&self.subject.n, index))?;
        Ok(values[SKIPPED..].iter().map(|value| Some(value.as_ref()?.rational()?.into_owned())).collect())
    }

    /// The proof, from the first index on which the formula agrees with all the terms.
    fn proved(&self, formula: Scalar) -> Result<Option<ClosedForm>> {
        let fitted = super::values(TERMS, |index| formula.at(&self.subject.n, index))?;
        let start =
            (0..TERMS).rfind(|&i| fitted[i].is_none() || fitted[i] != self.values[i]).map_or(0, |last| last + 1);
        let begins_there = self.values[..start].iter().all(Option::is_none);
        (start <= SKIPPED)
            .then(|| unless_unfit(proved(self.subject, formula, start, begins_there)))
            .transpose()
            .map(Option::flatten)
    }

    /// As a combination of these sequences with rational functions for coefficients.
    fn combination(&self, basis: &[Scalar]) -> Result<Option<ClosedForm>> {
        let Some(samples) = basis.iter().map(|one| self.sampled(one)).collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(None);
        };
        let width = (self.terms.len() - SPARE_TERMS) / (basis.len() + 1);
        let row = |place: usize| {
            let values = samples.iter().chain([&self.terms]).map(|sample| &sample[place]).collect_vec();
            itertools::iproduct!(0..width, values)
                .map(|(power, value)| value * Rational::from(place + SKIPPED).pow(power as u64))
                .collect_vec()
        };
        let rows = (0..self.terms.len()).map(row).collect_vec();
        let Some(relation) = kernel(&rows, width * (basis.len() + 1))?.into_iter().next() else { return Ok(None) };
        let weight = |place: usize| {
            let polynomial =
                Univariate::new(relation.entries.iter().skip(place).step_by(basis.len() + 1).cloned().collect());
            ScalarPolynomial::from_rational(&polynomial).in_symbol(&self.subject.n)
        };
        let divisor = weight(basis.len())?.negative();
        if divisor.is_zero() {
            return Ok(None);
        }
        self.proved(
            Scalar::sum(basis.iter().enumerate().map(|(place, one)| one.times(&weight(place)?)))?.over(&divisor)?,
        )
    }

    /// Only for a sequence that is written with them.
    pub fn with_fibonacci(&self) -> Result<Option<ClosedForm>> {
        let [f, g] = [self.n(), self.n().plus(&Scalar::ONE)?].map(|index| index.image(Function::Fibonacci));
        let (f, g, sign) = (f?, g?, Scalar::Small(-1).power(&self.n())?);
        let linear = vec![Scalar::ONE, f.clone(), g.clone()];
        let quadratic = vec![Scalar::ONE, sign.clone(), f.times(&f)?, f.times(&g)?];
        let alternating = vec![Scalar::ONE, f.times(&sign)?, g.times(&sign)?];
        [linear, quadratic, alternating].iter().find_map(|basis| self.combination(basis).transpose()).transpose()
    }

    /// The factors are 1, and the hypergeometric solutions of its recurrence.
    pub fn with_harmonic(&self, factors: &[Scalar]) -> Result<Option<ClosedForm>> {
        let k = Identifier::fresh("k", |name| *name == self.subject.n);
        let harmonic = |order: i64, multiple: i64| {
            let term = Scalar::symbol(k.clone()).integer_power(&(-order).into())?;
            Head::Fold(FoldOperator::Sum, k.clone()).keep(&[
                &term,
                &Scalar::ONE,
                &self.n().times(&Scalar::Small(multiple))?,
            ])
        };
        let (h, one) = (harmonic(1, 1)?, Scalar::ONE);
        let families = [
            vec![one.clone(), h.clone()],
            vec![one.clone(), h.clone(), harmonic(1, 2)?],
            vec![one.clone(), h.clone(), h.times(&h)?, harmonic(2, 1)?],
        ];
        for (family, factor) in itertools::iproduct!(&families, std::iter::once(&one).chain(factors)) {
            let mut basis: Vec<_> = family.iter().map(|sum| sum.times(factor)).try_collect()?;
            basis.extend((!factor.is_normal()).then(|| one.clone()));
            if let Some(found) = self.combination(&basis)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The hypergeometric term in n that seems to have these values from an index on.
    fn hypergeometric(&self, terms: &[Rational], offset: usize, n: &Identifier) -> Result<Option<Scalar>> {
        if terms.iter().all(|term| *term == 0) {
            return Ok(Some(Scalar::ZERO));
        }
        let ((field, residues), offset) = (reduced(terms), Integer::from(offset));
        let guesser = Guesser {
            data: Data { terms, field, residues: &residues },
            offset: &offset,
            variant: Variant::Homogeneous,
        };
        let Some(found) = guesser.search(terms.len().saturating_sub(5))? else { return Ok(None) };
        let [now, before] = found.sequence.operator.coefficients() else { return Ok(None) };
        if last_integer_root(&(now * before))?.is_some_and(|root| root > offset) {
            return Ok(None);
        }
        let Some(term) = (self.write)(&-before, now, &offset, n.as_str())? else { return Ok(None) };
        evaluated_as_formula(&term, Vec::new())?.times(&(&terms[0]).into()).map(Some)
    }

    /// A hypergeometric term in each residue class.
    pub fn by_residues(&self) -> Result<Option<ClosedForm>> {
        let n = &self.subject.n;
        'periods: for period in 2..=LONGEST_PERIOD {
            let (modulus, first) = (Scalar::from(period), SKIPPED.div_ceil(period));
            let below = |residue: usize| self.n().minus(&residue.into())?.over(&modulus)?.image(Function::Floor);
            let mut formula = Scalar::ZERO;
            for residue in 0..period {
                let terms =
                    self.terms.iter().skip(first * period + residue - SKIPPED).step_by(period).cloned().collect_vec();
                let Some(own) = self.hypergeometric(&terms, first, n)? else { continue 'periods };
                let indicator = match (period, residue) {
                    (2, 0) => self.n().plus(&Scalar::ONE)?.modulo(&modulus)?,
                    (2, _) => self.n().modulo(&modulus)?,
                    _ => below(residue)?.minus(&below(residue + 1)?)?,
                };
                formula = formula.plus(&own.at(n, below(0)?)?.times(&indicator)?)?;
            }
            return self.proved(formula);
        }
        Ok(None)
    }

    /// A solution of its recurrence, times the partial sums of a hypergeometric term.
    pub fn with_indefinite_sum(&self, factors: &[Scalar]) -> Result<Option<ClosedForm>> {
        let (theorem, k) = (&self.subject.theorem, Identifier::fresh("k", |name| *name == self.subject.n));
        let is_a_sum = theorem.formula(&self.subject.name, 1).is_some_and(
            |(parameters, body)| matches!(body, Term::Fold(fold) if !fold.body.free_symbols().contains(parameters[0])),
        );
        // A sum of a term that is free of n would only be given back.
        for factor in factors.iter().filter(|_| !is_a_sum) {
            let Some(values) = self.sampled(factor)?.filter(|values| values.iter().all(|value| *value != 0)) else {
                continue;
            };
            let quotients = self.terms.iter().zip(values).map(|(term, value)| term / value).collect_vec();
            let differences = quotients.iter().tuple_windows().map(|(a, b)| b - a).collect_vec();
            let Some(term) = self.hypergeometric(&differences, SKIPPED + 1, &k)? else { continue };
            let early = super::values(SKIPPED + 1, |index| term.at(&k, index))?;
            let first = early.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
            let constant =
                Scalar::from(&quotients[0]).minus(&Scalar::sum(early[first..].iter().flatten().cloned().map(Ok))?)?;
            let sum = Head::Fold(FoldOperator::Sum, k.clone()).keep(&[&term, &first.into(), &self.n()])?;
            if let Some(found) = self.proved(sum.plus(&constant)?.times(factor)?)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
