//! Infinite sums and products that converge formally: only finitely many terms reach any one power of x.
//!
//! A product is found from its logarithmic derivative, which is such a sum. A term that is a function of x^k is expanded
//! in that, so n coefficients of a q-series take about n·log n steps for all its terms together.

use super::valuation::Valuations;
use super::{Expansion, Series, in_steps};
use crate::exact::limits::FORMAL_TERMS;
use crate::exact::polynomial::Polynomial;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Result, budget, undecided, undefined};
use crate::symbolic::{Atom, Head, Scalar, Scalars};
use check::term::{FoldOperator, Identifier};

/// The numerator and the denominator at one index. They need no gcd, and a finite product stays a kernel, since most of
/// it would be cut off.
fn term_at(body: &Scalar, k: &Identifier, index: &Scalar, x: &Identifier) -> Result<[Scalar; 2]> {
    let formula = body.formula()?;
    let part = |part: &Polynomial<Atom>| {
        Scalar::from_polynomial(part.clone())?.map_atoms(&mut |atom| match atom.kernel() {
            Some(kernel) if matches!(&kernel.head, Head::Fold(_, j) if j != k) && atom.mentions(x) => {
                let arguments = kernel.arguments.iter().map(|argument| argument.at(k, index.clone()));
                kernel.head.clone().unevaluated(arguments.collect::<Result<_>>()?).map(Scalar::from)
            }
            _ => Scalar::from(atom.clone()).at(k, index.clone()),
        })
    };
    let located = |error| match error {
        Error::Undefined(cause) => Error::Undefined(format!("{cause} in the term for {k} = {index}")),
        other => other,
    };
    let parts = [part(formula.numerator()).map_err(located)?, part(formula.denominator()).map_err(located)?];
    if parts[1].is_zero() { Err(located(Error::division_by_zero())) } else { Ok(parts) }
}

impl Expansion<'_> {
    fn term(&self, body: &Scalar, k: &Identifier, index: &Scalar) -> Result<Series> {
        let [top, bottom] = term_at(body, k, index, self.x)?;
        self.scalar(&top)?.over(&self.scalar(&bottom)?)
    }

    /// A sum or a product over a constant range.
    pub(super) fn fold(
        &self,
        operator: FoldOperator,
        body: &Scalar,
        k: &Identifier,
        [from, to]: [&Scalar; 2],
    ) -> Result<Series> {
        let is_sum = operator == FoldOperator::Sum;
        Scalar::range(from, to)?.try_fold(self.constant(Scalar::Small((!is_sum).into())), |total, index| {
            let term = self.term(body, k, &index)?;
            if is_sum { total.plus(&term) } else { total.times(&term) }
        })
    }

    /// Adds a quotient without a pole to the coefficients from x⁰ on. Fewer are left if it is not known so far.
    fn add_quotient(&self, total: &mut Vec<Scalar>, parts: [Scalar; 2], valuation: usize) -> Result<()> {
        let (x, room) = (Atom::Symbol(self.x.clone()), total.len().saturating_sub(valuation).max(1));
        let [top, bottom] = [parts[0].formula()?, parts[1].formula()?];
        let is_plain = |atom: &Atom| *atom == x || !self.varies(atom);
        let (step, series) = match (top.as_polynomial(), bottom.as_polynomial()) {
            (Some(top), _) if top.is_zero() => return Ok(()),
            (Some(top), Some(bottom)) if top.variables().iter().chain(bottom.variables()).all(is_plain) => {
                let step = top.exponent_step(&x).gcd(bottom.exponent_step(&x)) as usize;
                let step = if step == 0 { room } else { step };
                let expanded = |part| in_steps(part, &x, step, room.div_ceil(step));
                (step, expanded(top)?.over(&expanded(bottom)?)?)
            }
            _ => {
                let short = Self { length: room + self.spare, ..self.clone() };
                let series = short.scalar(&parts[0])?.over(&short.scalar(&parts[1])?)?;
                total.truncate(usize::try_from(series.precision()).map_err(|_| Error::Imprecise)?);
                (1, series)
            }
        };
        let first = usize::try_from(series.valuation()).map_err(|_| Error::Imprecise)?;
        for (entry, c) in total.iter_mut().skip(first).step_by(step).zip(series.coefficients()) {
            *entry = entry.plus(c)?;
        }
        Ok(())
    }

    /// The sum or the product from an index to infinity.
    pub(super) fn formal(
        &self,
        operator: FoldOperator,
        body: &Scalar,
        k: &Identifier,
        from: &Scalar,
    ) -> Result<Series> {
        let Some(first) = from.integer() else { return undefined(format!("a range needs integer bounds, not {from}")) };
        let (mut valuations, x) = (Valuations::new(self.x, k, first), Scalar::symbol(self.x.clone()));
        let (summand, may_converge) = match operator {
            FoldOperator::Sum => (body.clone(), true),
            _ if body.is_zero() => return Ok(self.constant(Scalar::ZERO)),
            _ => (body.derivative(self.x)?.times(&x)?.over(body)?, valuations.starts_with_one(body)?),
        };
        let Some(bound) = valuations.growing_bound(&summand)?.filter(|_| may_converge) else {
            let limit = if operator == FoldOperator::Sum { "terms tend to 0" } else { "factors tend to 1" };
            return undecided(format!(
                "the {} is not known to converge formally: it is not clear that its {limit} as series in {x}",
                operator.name()
            ));
        };
        let mut index = valuations.start;
        FORMAL_TERMS.admit(&(&index - from.floor()?))?;
        let early = self.fold(operator, body, k, [from, &Scalar::from(&index - Integer::ONE)])?;
        let (mut total, mut count) = (vec![Scalar::ZERO; self.length], 0);
        loop {
            // The bound grows from here on, and the true valuation is at least that of a fast exponent such as 2^k.
            let valuation = bound.at(k, index.clone().into())?.floor()?;
            let Some(valuation) = usize::try_from(&valuation).ok().filter(|&valuation| valuation < total.len()) else {
                break;
            };
            budget::poll()?;
            count = FORMAL_TERMS.admit(count + 1)?;
            self.add_quotient(&mut total, term_at(&summand, k, &index.clone().into(), self.x)?, valuation)?;
            index += Integer::ONE;
        }
        let late = Series::new(Scalars, 0, total);
        if operator == FoldOperator::Sum {
            early.plus(&late)
        } else {
            early.times(&late.with_logarithmic_derivative(self.length)?)
        }
    }
}
