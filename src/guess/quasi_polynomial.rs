//! Polynomials and quasi-polynomials, by finite differences in each residue class.
//!
//! The differences are first taken modulo a prime, which rules out almost every period cheaply.

use super::{Bits, Fit, Form, LEAST_SPARE, Method, Program, Sequence, Task, Valid};
use algebra::exact::modular::PrimeField;
use algebra::exact::quasi_polynomial::QuasiPolynomial;
use algebra::exact::traits::*;
use algebra::exact::univariate::{self, Univariate};
use algebra::exact::{Integer, Rational, Result, budget};
use algebra::symbolic::presentation;
use algebra::symbolic::to_term::whole;
use check::term::{Identifier, Relation, Term};
use itertools::Itertools;

/// No higher degree is looked for, which keeps a long list that fits nothing cheap.
const HIGHEST_DEGREE: usize = 2000;

pub(super) struct Polynomials;

impl Method for Polynomials {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        Ok(Screen::of(task).fit(1)?.and_then(|found| convincing(found, task.sequence)))
    }
}

pub(super) struct QuasiPolynomials;

impl Method for QuasiPolynomials {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let found = Screen::of(task).with_least_period()?;
        Ok(found.filter(|found| found.period() > 1).and_then(|found| convincing(found, task.sequence)))
    }
}

/// A class of low degree lends no weight to one of high degree, or any sparse list would fit. So the
/// classes of each degree must have enough spare terms between them.
fn convincing(found: QuasiPolynomial, sequence: &Sequence) -> Option<Fit> {
    let (period, count) = (found.period(), sequence.terms.len());
    let classes = (0..period).map(|place| {
        let used = found.part_at(&sequence.index(place)).length();
        (used, (count - place).div_ceil(period) - used.max(1))
    });
    let spares = classes.into_grouping_map().sum();
    let is_convincing = spares.values().all(|&spare| spare >= LEAST_SPARE);
    // The parts are priced by their coefficients, or by as many terms as determine them.
    let coefficient =
        |power: usize| Bits::list(&found.parts().iter().map(|part| part.coefficient(power)).collect_vec());
    let by_terms = Bits::list(&sequence.terms[..count.min(period * (found.degree() + 1))]);
    let numbers = (0..=found.degree()).map(coefficient).sum::<Bits>().min(by_terms);
    let cost = Bits::choice(period) * 2 + Bits::choice(found.degree() + 1) + numbers;
    let form = Box::new(Parts { found, offset: sequence.offset.clone() });
    is_convincing.then(|| Fit { form, spare: spares.values().sum(), cost })
}

/// The quasi-polynomial of this period that fits with a term to spare in every residue class.
pub fn with_period(sequence: &Sequence, period: usize) -> Result<Option<QuasiPolynomial>> {
    Screen::new(sequence).fit(period)
}

/// Likewise, for the least period that has one.
pub fn with_least_period(sequence: &Sequence) -> Result<Option<QuasiPolynomial>> {
    Screen::new(sequence).with_least_period()
}

struct Screen<'a> {
    sequence: &'a Sequence,
    field: PrimeField,
    residues: Vec<u64>,
}

impl<'a> Screen<'a> {
    fn new(sequence: &'a Sequence) -> Self {
        Self::of(&Task::new(sequence, super::Effort::Quick))
    }

    fn of(task: &Task<'a>) -> Self {
        Self { sequence: task.sequence, field: task.field, residues: task.residues.clone() }
    }

    fn with_least_period(&self) -> Result<Option<QuasiPolynomial>> {
        (1..=self.residues.len() / 2).find_map(|period| self.fit(period).transpose()).transpose()
    }

    fn fit(&self, period: usize) -> Result<Option<QuasiPolynomial>> {
        if period == 0 || period > self.residues.len() / 2 {
            return Ok(None);
        }
        for start in 0..period {
            // A polynomial of the highest degree shows in the first terms of its class.
            let class = self.residues[start..].iter().step_by(period).take(HIGHEST_DEGREE + 2).copied().collect();
            if differences(class, |&a, &b| self.field.add(b, self.field.negate(a)), |&x| x == 0)?.is_none() {
                return Ok(None);
            }
        }
        let mut parts = Vec::new();
        for start in 0..period {
            let class = self.sequence.terms[start..].iter().step_by(period).cloned().collect();
            let Some(differences) = differences(class, |a, b| b - a, |x| *x == 0)? else { return Ok(None) };
            parts.push(univariate::from_differences(&differences, &self.sequence.index(start), period)?);
        }
        let phase = (&self.sequence.offset).mod_op(Integer::from(period));
        parts.rotate_right(usize::try_from(&phase).expect("a residue is less than the period"));
        Ok(Some(QuasiPolynomial::new(parts)))
    }
}

/// The first entry of each row of differences, if a row of zeros comes before they run out.
fn differences<T: Clone>(
    mut row: Vec<T>,
    step: impl Fn(&T, &T) -> T,
    is_zero: impl Fn(&T) -> bool,
) -> Result<Option<Vec<T>>> {
    let mut firsts = Vec::new();
    while !row.is_empty() && firsts.len() <= HIGHEST_DEGREE + 1 {
        budget::poll()?;
        if row.iter().all(&is_zero) {
            return Ok(Some(firsts));
        }
        firsts.push(row[0].clone());
        row = row.windows(2).map(|pair| step(&pair[0], &pair[1])).collect();
    }
    Ok(None)
}

#[derive(Debug)]
struct Parts {
    found: QuasiPolynomial,
    offset: Integer,
}

impl Parts {
    fn formula(&self) -> Term {
        let n = Identifier::fixed("n");
        let parts = self.found.parts().iter().map(|part| presentation::polynomial(part, &n)).collect_vec();
        by_residue(&Term::Symbol(n).modulo(whole(parts.len())), &parts, 0)
    }
}

impl Form for Parts {
    fn kind(&self) -> &'static str {
        if self.found.period() == 1 { "polynomial" } else { "quasi-polynomial" }
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        (0..count)
            .map(|place| budget::poll().and_then(|()| self.found.value(&(&self.offset + Integer::from(place)))))
            .collect()
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        self.found.value(index).map(Some)
    }

    fn text(&self) -> Option<String> {
        Some(self.found.to_string())
    }

    fn denominator(&self) -> Option<(Univariate, usize)> {
        Some((self.found.denominator(), self.found.period() * (self.found.degree() + 1)))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.rule(name, self.formula());
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("period", self.found.period()), ("degree", self.found.degree())]
    }

    fn closed_form(&self) -> Result<Option<Valid>> {
        Ok((self.found.period() == 1).then(|| Valid { term: self.formula(), from: self.offset.clone() }))
    }
}

/// Picks `parts[residue - first]` by halving, so that a long period does not nest deeply.
fn by_residue(residue: &Term, parts: &[Term], first: usize) -> Term {
    if let [only] = parts {
        return only.clone();
    }
    let (low, high) = parts.split_at(parts.len() / 2);
    let test = residue.clone().compared(Relation::Less, whole(first + low.len()));
    Term::If(
        Box::new(test),
        Box::new(by_residue(residue, low, first)),
        Box::new(by_residue(residue, high, first + low.len())),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn a_planted_quasi_polynomial_is_found() {
        fn property(parts: Vec<Vec<i16>>, offset: i8) -> Result<bool> {
            let part = |part: &Vec<i16>| Univariate::new(part.iter().map(|&c| Rational::from_signeds(c, 6)).collect());
            let planted = QuasiPolynomial::new(parts.iter().chain([&vec![1]]).map(part).collect());
            let mut sequence = Sequence { offset: offset.into(), terms: Vec::new() };
            sequence.terms = (0..100).map(|place| planted.value(&sequence.index(place))).collect::<Result<_>>()?;
            Ok(with_least_period(&sequence)? == Some(planted))
        }
        check(6, property as fn(_, _) -> _);
    }
}
