//! The term of a series as a combination of the terms of known series, and a difference that telescopes.
//!
//! In each class that is Gosper's problem with parameters: m − Σ wᵢ·mᵢ = R(k) − ρ(k)·R(k + 1), where ρ is the ratio of the
//! standard term. Abramov's bound gives the denominator of R, and the rest is linear algebra. A multiple of a harmonic number
//! is first reduced to Euler's sums, by summation by parts.

use super::classes::{Class, Standard, at_shift, by_classes, shifted_factors};
use super::table;
use crate::exact::holonomic::last_integer_root;
use crate::exact::limits::POLE_DISTANCE;
use crate::exact::matrix::Matrix;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, undecided};
use crate::symbolic::asymptotic::Limit;
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::evaluate::evaluated_as_formula;
use crate::symbolic::{Head, Scalar, Scalars};
use check::certificate::limit::Classical;
use check::term::{Count, FoldOperator, Identifier, Term};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A series over the natural numbers whose sum is known.
#[derive(Clone, Debug)]
pub enum Known {
    Classical(Classical),
    /// One of those that the caller gave, by its place.
    Given(usize),
}

/// For k ≥ from, the term is the sum of the multiples, plus tail(k) − tail(k + 1).
#[derive(Clone, Debug)]
pub struct Decomposed {
    pub from: Integer,
    pub multiples: Vec<(Scalar, Known)>,
    pub tail: Scalar,
}

/// Weights with Σ weight·column = target. Of columns that depend on each other, the earlier are preferred.
pub fn combination(columns: &[ScalarPolynomial], target: &ScalarPolynomial) -> Result<Option<Vec<Scalar>>> {
    let (target, height) = (target.negative(), columns.iter().chain([target]).map(|it| it.length()).max().unwrap_or(0));
    let rows =
        (0..height.max(1)).map(|power| columns.iter().chain([&target]).map(|it| it.coefficient(power)).collect());
    let last = Matrix::new(Scalars, rows.collect())?.kernel()?.pop().filter(|last| last.free_column == columns.len());
    Ok(last.map(|last| last.entries.into_iter().chain(std::iter::repeat(Scalar::ZERO)).take(columns.len()).collect()))
}

/// A rational function over a monic denominator.
fn fraction(x: &Scalar, k: &Identifier) -> Result<(ScalarPolynomial, Univariate)> {
    if let Some([top, bottom]) = ScalarPolynomial::fraction(x, k)?
        && let Some(monic) = bottom.monic()?.rational()
    {
        return Ok((top.scaled(&bottom.leading().reciprocal()?)?, monic));
    }
    undecided(format!("the poles of {} are not algebraic numbers over the rationals", x.abridged()))
}

fn lcm(a: Univariate, b: &Univariate) -> Result<Univariate> {
    Ok(b.over_factor(&a.gcd(b)?)? * a)
}

/// The shifts of each standard factor, with their multiplicities.
fn by_standard(polynomial: &Univariate) -> Result<BTreeMap<Standard, Vec<(i64, i64)>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (standard, shift, count) in shifted_factors(polynomial)? {
        all.entry(standard).or_default().push((shift, count));
    }
    Ok(all)
}

/// A pole of R must be cancelled, step by step, by a pole or a factor of the ratio on each side of it.
fn universal_denominator(class: &Class, poles: &Univariate) -> Result<Univariate> {
    let mut denominator = Univariate::one();
    for (standard, shifts) in by_standard(poles)? {
        let exponent = class.exponents.get(&standard).copied().unwrap_or(0);
        let (low, high) = shifts.iter().map(|it| it.0).chain([0]).minmax().into_option().unwrap_or_default();
        for s in low..high {
            let most =
                |is_above: bool| shifts.iter().filter(|it| (it.0 > s) == is_above).map(|it| it.1).max().unwrap_or(0);
            let (above, below) =
                (most(true) + exponent.max(0) * i64::from(s < 0), most(false) + (-exponent).max(0) * i64::from(s >= 0));
            denominator *= at_shift(&standard, s).pow(above.min(below) as u64);
            POLE_DISTANCE.admit(denominator.degree())?;
        }
    }
    Ok(denominator)
}

/// R and the weights.
fn telescoped(
    class: &Class,
    multiple: &Scalar,
    known: &[Scalar],
    k: &Identifier,
) -> Result<Option<(Scalar, Vec<Scalar>)>> {
    let fractions: Vec<_> = known.iter().chain([multiple]).map(|x| fraction(x, k)).try_collect()?;
    let poles = fractions.iter().try_fold(Univariate::one(), |poles, (_, bottom)| lcm(poles, bottom))?;
    let ([above, below], denominator) = (class.ratio(), universal_denominator(class, &poles)?);
    let later = denominator.translated(&Rational::ONE) * &below;
    let common = lcm(lcm(poles, &denominator)?, &later)?;
    let over =
        |bottom: &Univariate| common.over_factor(bottom).map(|quotient| ScalarPolynomial::from_rational(&quotient));

    // If the ratio is 1 − d/k + ..., the difference of kᵈ times the term loses one more degree.
    let degrees = fractions.iter().map(|(top, bottom)| top.degree() as i64 - bottom.degree() as i64 + 1);
    let lost = (&below - &above).coefficient(above.degree().saturating_sub(1));
    let lost = i64::try_from(&lost).ok().filter(|_| class.z == Scalar::ONE && above.degree() == below.degree());
    let count =
        POLE_DISTANCE.admit((degrees.chain(lost).max().unwrap_or(0) + denominator.degree() as i64 + 1).max(0))?;
    let (mut now, mut next) =
        (over(&denominator)?, over(&later)?.times(&ScalarPolynomial::from_rational(&above))?.scaled(&class.z)?);
    let mut columns = Vec::new();
    for _ in 0..count {
        columns.push(now.minus(&next)?);
        (now, next) =
            (now.times(&ScalarPolynomial::linear(Scalar::ZERO))?, next.times(&ScalarPolynomial::linear(Scalar::ONE))?);
    }
    for (top, bottom) in &fractions {
        columns.push(top.times(&over(bottom)?)?);
    }
    let target = columns.pop().expect("the multiple comes last");
    let Some(mut weights) = combination(&columns, &target)? else { return Ok(None) };
    let (known, bottom) = (weights.split_off(count), ScalarPolynomial::from_rational(&denominator));
    let mut top = ScalarPolynomial::new(weights);
    if class.z == Scalar::ONE && class.exponents.is_empty() {
        top = top.minus(&bottom.scaled(&top.divided(&bottom)?[0].coefficient(0))?)?;
    }
    Ok(Some((top.in_symbol(k)?.over(&bottom.in_symbol(k)?)?, known)))
}

/// The linear factors k + α of its denominator up to shifts, with the highest multiplicity of each.
fn pole_orders(multiple: &Scalar, k: &Identifier) -> Result<Vec<(Rational, usize)>> {
    let linear = by_standard(&fraction(multiple, k)?.1)?.into_iter().filter(|(standard, _)| standard.len() == 2);
    Ok(linear
        .map(|(standard, shifts)| (standard[0].clone(), shifts.iter().map(|it| it.1 as usize).max().unwrap_or(0)))
        .collect())
}

impl Decomposed {
    /// Moves the start past the poles of a rational function.
    fn pass(&mut self, x: &Scalar, k: &Identifier) -> Result<()> {
        let last = last_integer_root(&fraction(x, k)?.1)?;
        self.from = last.map_or(self.from.clone(), |last| self.from.clone().max(last + Integer::ONE));
        Ok(())
    }

    fn add_multiples(&mut self, weights: Vec<Scalar>, series: impl IntoIterator<Item = Known>) {
        self.multiples.extend(weights.into_iter().zip(series).filter(|(weight, _)| !weight.is_zero()));
    }

    /// Takes out the multiples of a harmonic number, and returns the rest.
    fn without_harmonic(&mut self, body: &Scalar, k: &Identifier) -> Result<Option<Scalar>> {
        let (index, mut rest, mut weight) = (Scalar::symbol(k.clone()), body.clone(), Scalar::ZERO);
        let reciprocal = |shift: i64| index.plus(&Scalar::Small(shift))?.reciprocal();
        let mut harmonic = None;
        for atom in body.atoms().unique() {
            let Some(kernel) = atom.kernel() else { continue };
            let (Head::Fold(FoldOperator::Sum, j), [term, Scalar::Small(1), to]) =
                (&kernel.head, &kernel.arguments[..])
            else {
                continue;
            };
            let Scalar::Small(shift @ -8..=8) = to.minus(&index)? else { continue };
            if *term != Scalar::symbol(j.clone()).reciprocal()? {
                continue;
            }
            let formula = rest.formula()?.into_owned();
            if formula.numerator().degree_in(atom) != 1 || formula.denominator().degree_in(atom) > 0 {
                return Ok(None);
            }
            let part = |power| {
                Scalar::from_polynomial(formula.numerator().coefficient_in(atom, power))?
                    .over(&Scalar::from_polynomial(formula.denominator().clone())?)
            };
            // It is H(k + 1) and a few terms more or less.
            let excess =
                Scalar::sum((2..=shift).map(reciprocal))?.minus(&Scalar::sum((shift + 1..=1).map(reciprocal))?)?;
            (rest, weight) = (part(0)?.plus(&part(1)?.times(&excess)?)?, weight.plus(&part(1)?)?);
            self.from = self.from.clone().max((-shift).into());
            harmonic = Some(kernel.head.clone().keep(&[term, &Scalar::ONE, &index])?);
        }
        let Some(harmonic) = harmonic else { return Ok(Some(rest)) };
        let orders = 2..=pole_orders(&weight, k)?.iter().map(|it| it.1).max().unwrap_or(0);
        let known: Vec<_> = orders.clone().map(|m| reciprocal(1)?.integer_power(&m.into())).try_collect()?;
        let plain = Class { z: Scalar::ONE, exponents: BTreeMap::new() };
        let Some((r, weights)) = telescoped(&plain, &weight, &known, k)? else { return Ok(None) };
        self.add_multiples(weights, orders.map(|m| Known::Classical(Classical::Euler(Count(m)))));
        self.pass(&r, k)?;
        self.pass(&weight, k)?;
        self.tail = r.times(&harmonic)?;
        rest.plus(&r.times(&reciprocal(1)?)?).map(Some)
    }
}

/// The series starts at `first`. The given terms, in the same index, are those of more known series.
pub fn decomposed(body: &Scalar, k: &Identifier, first: &Integer, given: &[Term]) -> Result<Option<Decomposed>> {
    let mut found = Decomposed { from: first.clone().max(Integer::ZERO), multiples: Vec::new(), tail: Scalar::ZERO };
    let Some(rest) = found.without_harmonic(body, k)? else { return Ok(None) };
    if rest != *body && ScalarPolynomial::fraction(&rest, k)?.is_some() {
        found.pass(&rest, k)?;
    }
    let (classes, start) = by_classes(&rest, k, &found.from.clone().into())?;
    found.from = found.from.max(start);
    for (class, multiple) in &classes {
        let mut known = Vec::new();
        let classical = table::candidates(class, &pole_orders(multiple, k)?, k)?.into_iter();
        let classical = classical.map(|series| Ok((table::stated(&series, k)?.term, Known::Classical(series))));
        for candidate in classical.chain(given.iter().cloned().zip((0..).map(Known::Given)).map(Ok)) {
            let (term, series): (Term, Known) = candidate?;
            let (mut own, start) = by_classes(&evaluated_as_formula(&term, Vec::new())?, k, &Scalar::ZERO)?;
            if let Some(own) = own.remove(class).filter(|_| own.is_empty()) {
                found.from = found.from.max(start);
                known.push((own, series));
            }
        }
        let (multiples, series): (Vec<_>, Vec<_>) = known.into_iter().unzip();
        let Some((r, weights)) = telescoped(class, multiple, &multiples, k)? else { return Ok(None) };
        found.add_multiples(weights, series);
        found.pass(&r, k)?;
        found.tail = found.tail.plus(&r.times(&class.standard_term(k)?)?)?;
    }
    Ok(Some(found))
}

/// The sum of a convergent series, if the table and telescoping give it.
pub(super) fn value(body: &Scalar, k: &Identifier, from: &Scalar) -> Result<Option<Scalar>> {
    let Some(found) = from.integer().map(|first| decomposed(body, k, &first, &[])).transpose()?.flatten() else {
        return Ok(None);
    };
    let Limit::Finite(end) = Limit::of_sequence(&found.tail, k)? else { return Ok(None) };
    let (start, last) = (Scalar::from(found.from.clone()), Scalar::from(found.from - Integer::ONE));
    let head = |term: &Scalar, first: &Scalar| Scalar::sum(Scalar::range(first, &last)?.map(|index| term.at(k, index)));
    let mut sum = head(body, from)?.plus(&found.tail.at(k, start)?)?.minus(&end)?;
    for (weight, series) in &found.multiples {
        let Known::Classical(series) = series else { return Ok(None) };
        let stated = table::stated(series, k)?;
        let rest =
            table::sum(&stated)?.minus(&head(&evaluated_as_formula(&stated.term, Vec::new())?, &Scalar::ZERO)?)?;
        sum = sum.plus(&weight.times(&rest)?)?;
    }
    Ok(Some(sum))
}
