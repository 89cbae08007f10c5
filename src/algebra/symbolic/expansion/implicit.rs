//! Power series that are given by an equation F(y, x) = 0, and reversions, by Newton's iteration.
//!
//! If y(0) is a simple root of F(y, 0), there is exactly one such series, and y − F/F′ has twice as many right terms as
//! y. The value is a kernel that remembers the equation, so any number of terms can be asked for later.

use super::{Expansion, Series, series};
use crate::exact::{Error, Result, invalid, undecided};
use crate::symbolic::solve::solve;
use crate::symbolic::{Head, Scalar, Scalars};
use check::term::{Identifier, joined};

/// The series y in which the formula is zero, as `small` tends to 0. Without a start, there must be only one.
pub fn implicit_series(equation: &Scalar, y: &Identifier, small: &Scalar, start: Option<Scalar>) -> Result<Scalar> {
    let Some(x) = small.as_symbol() else {
        let Some(start) = start else { return invalid("a series in something other than a symbol needs its `start`") };
        return Head::Implicit(y.clone()).evaluate(&[equation.clone(), start, small.clone()]);
    };
    if x == y || !equation.mentions(y) {
        return invalid(format!("expected an equation for {y}, as a series in another symbol"));
    }
    // The lowest power of x has the equation for y(0).
    let lowest = super::start_of(equation, x)?;
    let (power, first) = lowest.leading().or_else(|_| invalid(format!("the equation says nothing about {y}")))?;
    let start = match start {
        Some(start) if start.mentions(x) || !first.at(y, start.clone())?.equals(&Scalar::ZERO)? => {
            return invalid(format!("no series with {y} = {} at {x} = 0 solves the equation", start.abridged()));
        }
        Some(start) => start,
        None => only_start(first, y, x)?,
    };
    if first.derivative(y)?.at(y, start.clone())?.equals(&Scalar::ZERO)? {
        return undecided(format!(
            "{y} = {} is a multiple root at {x} = 0, so there may be no power series or several",
            start.abridged()
        ));
    }
    Head::Implicit(y.clone()).keep(&[&equation.over(&small.integer_power(&power.into())?)?, &start, small])
}

fn only_start(equation: &Scalar, y: &Identifier, x: &Identifier) -> Result<Scalar> {
    let starts = match solve(std::slice::from_ref(equation), std::slice::from_ref(y)) {
        Err(Error::Undecided(_)) => return undecided(format!("cannot find {y} at {x} = 0; give it as `start`")),
        starts => starts?.concat(),
    };
    match &starts[..] {
        [] => invalid(format!("no power series solves the equation: at {x} = 0 it has no real solution")),
        [only] => Ok(only.clone()),
        _ => invalid(format!(
            "{y} may start with {}; choose one as `start`",
            joined(starts.iter().map(Scalar::abridged), " or ")
        )),
    }
}

/// The series g with f(g(x)) = x, with `small` in place of x.
pub fn reversion(f: &Scalar, x: &Identifier, small: &Scalar) -> Result<Scalar> {
    if series(f, x, 2)?.valuation() != 1 {
        return invalid(format!(
            "{} has no reversion: its series must start with a nonzero multiple of {x}",
            f.abridged()
        ));
    }
    Head::Reversion(x.clone()).evaluate(&[f.clone(), small.clone()])
}

impl Expansion<'_> {
    /// The series of what must vanish at 0.
    fn small(&self, formula: &Scalar) -> Result<Series> {
        let series = self.scalar(formula)?.normalised()?;
        match series.valuation() {
            1.. => Ok(series),
            _ if series.leading().is_err() => Err(Error::Imprecise),
            _ => invalid(format!("a formal series in {} has no expansion at {} = 0", formula.abridged(), self.x)),
        }
    }

    /// The bound symbol under a name that nothing else has, and the formula in it.
    fn renamed(&self, formula: &Scalar, bound: &Identifier) -> Result<(Scalar, Identifier)> {
        let is_taken = |name: &Identifier| {
            name == self.x
                || self.unknowns.iter().any(|(other, _)| other == name)
                || name != bound && formula.mentions(name)
        };
        let y = Identifier::fresh(bound.as_str(), is_taken);
        Ok((formula.at(bound, Scalar::symbol(y.clone()))?, y))
    }

    /// Extends the known terms of y to a series at which the formula has this value.
    fn newton(&self, formula: &Scalar, y: &Identifier, value: &Series, known: Series) -> Result<Series> {
        let (slope, mut known) = (formula.derivative(y)?, known);
        let sizes = std::iter::successors(Some(self.length as i64), |size| Some((size + 1) / 2));
        let sizes: Vec<_> = sizes.take_while(|&size| size > known.precision()).collect();
        for size in sizes.into_iter().rev() {
            let size = size.min(2 * known.precision());
            let padded = known.with_precision(size + self.spare as i64);
            let at = |formula: &Scalar, size: i64| {
                let length = size as usize + self.spare;
                self.with_unknown(y, padded.truncated(length as i64), length).scalar(formula)
            };
            let error = at(formula, size)?.minus(value)?;
            known = padded.minus(&error.over(&at(&slope, size - size / 2)?)?)?.truncated(size);
        }
        Ok(known)
    }

    pub(super) fn implicit(&self, equation: &Scalar, y: &Identifier, start: &Scalar, small: &Scalar) -> Result<Series> {
        self.small(small)?;
        let ((equation, y), zero) = (self.renamed(equation, y)?, self.constant(Scalar::ZERO));
        // A substitution for a parameter may have made the root multiple.
        let at_start = self.with_unknown(&y, self.constant(start.clone()), self.length.min(1 + self.spare));
        if at_start.scalar(&equation.derivative(&y)?)?.normalised()?.valuation() != 0 {
            return undecided("the start of the series is not a simple root of its equation");
        }
        self.newton(&equation, &y, &zero, Series::monomial(Scalars, start.clone(), 0, 1))
    }

    pub(super) fn reverted(&self, f: &Scalar, y: &Identifier, small: &Scalar) -> Result<Series> {
        let (small, (f, y)) = (self.small(small)?, self.renamed(f, y)?);
        if !self.is_fixed(&Head::Reversion(y.clone()).keep(&[&f, &Scalar::ZERO])?) {
            return undecided(format!("the coefficients of a series that is reverted must be free of {}", self.x));
        }
        let slope = super::coefficient(&f, &y, &1.into())?;
        self.newton(&f, &y, &small, small.scaled(&slope.reciprocal()?, 0)?.truncated(small.valuation() + 1))
    }
}
