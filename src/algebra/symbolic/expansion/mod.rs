//! The Laurent series of a formula at 0.

mod formal;
mod functions;
mod implicit;
mod valuation;

pub use implicit::{implicit_series, reversion};

use super::{Atom, Scalar, Scalars};
use crate::exact::limits::LIST_LENGTH;
use crate::exact::polynomial::Polynomial;
use crate::exact::{Error, Integer, Natural, Result, invalid, recurrence, undecided};
use check::term::Identifier;

pub type Series = crate::exact::series::Series<Scalars>;

/// Cancellation may cost this many places before the expansion gives up.
const MOST_LOST_PLACES: usize = 1 << 10;

/// The series up to O(x^precision).
pub fn series(formula: &Scalar, x: &Identifier, precision: i64) -> Result<Series> {
    let count = LIST_LENGTH.admit(precision.max(0))?;
    if formula.has_conditions() {
        let (bare, conditions) = formula.split_conditions_apart_from(x);
        let bare = series(&bare, x, precision)?;
        let coefficients = bare.coefficients().iter().map(|c| c.provided(&conditions)).collect::<Result<_>>()?;
        return Ok(Series::new(Scalars, bare.valuation(), coefficients));
    }
    let mut spare = 1;
    loop {
        match (Expansion { x, length: count + spare, spare, unknowns: Vec::new() }).scalar(formula) {
            Ok(series) if series.precision() >= precision => return series.truncated(precision).normalised(),
            Ok(_) | Err(Error::Imprecise) if spare >= MOST_LOST_PLACES => {
                return undecided(format!(
                    "the expansion of {} cancels further than it can follow",
                    formula.abridged()
                ));
            }
            Ok(series) => spare += LIST_LENGTH.admit(precision - series.precision())?.max(spare),
            Err(Error::Imprecise) => spare *= 4,
            Err(error) => return Err(error),
        }
    }
}

/// The series up to its first nonzero coefficient, or further.
fn start_of(formula: &Scalar, x: &Identifier) -> Result<Series> {
    let mut precision = 1;
    loop {
        match series(formula, x, precision)? {
            start if start.leading().is_ok() || precision as usize >= MOST_LOST_PLACES => return Ok(start),
            _ => precision *= 4,
        }
    }
}

/// The series of a formula, known so far that it limits no sum, product or composition with another series.
pub fn beside(formula: &Scalar, x: &Identifier, other: &Series) -> Result<Series> {
    let lowest = if formula.is_zero() { 0 } else { start_of(formula, x)?.valuation() };
    let length = other.coefficients().len().max(other.precision().unsigned_abs() as usize) as i64;
    series(formula, x, (lowest.max(1).saturating_mul(length + 1)).min(lowest + 16 * (length + 1)))
}

/// The series of a formula in x and in a symbol that stands for a series in x, as far as that determines it.
pub fn with_series(formula: &Scalar, x: &Identifier, (symbol, value): (&Identifier, &Series)) -> Result<Series> {
    let length = value.coefficients().len().max(LIST_LENGTH.admit(value.precision().max(1))?);
    match (Expansion { x, length, spare: 1, unknowns: vec![(symbol.clone(), value.clone())] }).scalar(formula) {
        Err(Error::Imprecise) => undecided("too few terms of the series are known"),
        series => series,
    }
}

/// The coefficients of x^0 to x^(count − 1), of a series without a pole.
pub fn coefficients(formula: &Scalar, x: &Identifier, count: usize) -> Result<Vec<Scalar>> {
    let count = LIST_LENGTH.admit(count)? as i64;
    let series = series(formula, x, count)?;
    if series.valuation() < 0 {
        return not_a_series(formula, x);
    }
    Ok((0..count).map(|power| series.coefficient(power)).collect())
}

/// One coefficient of the Laurent series. That of a rational function of x alone takes O(log index) products.
pub fn coefficient(formula: &Scalar, x: &Identifier, index: &Integer) -> Result<Scalar> {
    if formula.has_conditions() {
        let (bare, conditions) = formula.split_conditions_apart_from(x);
        return coefficient(&bare, x, index)?.provided(&conditions);
    }
    let quotient = formula.formula()?;
    if quotient.variables().all(|atom| matches!(atom, Atom::Symbol(name) if name == x)) {
        let (top, bottom) = (quotient.numerator().to_univariate(), quotient.denominator().to_univariate());
        let pole = bottom.coefficients().iter().take_while(|c| **c == 0).count();
        let Ok(index) = Natural::try_from(index + Integer::from(pole)) else { return Ok(Scalar::ZERO) };
        return recurrence::coefficient(&top, &bottom.with(bottom.coefficients()[pole..].to_vec()), index)
            .map(Scalar::from);
    }
    LIST_LENGTH.admit(index.unsigned_abs_ref())?;
    let index = i64::try_from(index).expect("it is within the limit");
    Ok(series(formula, x, index.max(-1) + 1)?.coefficient(index))
}

fn not_a_series<T>(formula: &Scalar, x: &Identifier) -> Result<T> {
    invalid(format!("{} has no power series in {x}: it has a pole or a branch point at 0", formula.abridged()))
}

/// Expands everything to `length` places from its lowest power.
#[derive(Clone)]
struct Expansion<'a> {
    x: &'a Identifier,
    length: usize,
    /// How many of those places are only there in case some cancel.
    spare: usize,
    /// Other symbols that stand for series.
    unknowns: Vec<(Identifier, Series)>,
}

impl Expansion<'_> {
    fn constant(&self, value: Scalar) -> Series {
        Series::monomial(Scalars, value, 0, self.length)
    }

    fn varies(&self, atom: &Atom) -> bool {
        atom.mentions(self.x) || self.unknowns.iter().any(|(name, _)| atom.mentions(name))
    }

    fn is_fixed(&self, formula: &Scalar) -> bool {
        !formula.atoms().any(|atom| self.varies(atom))
    }

    /// With a symbol for one more series, and another length.
    fn with_unknown(&self, symbol: &Identifier, value: Series, length: usize) -> Self {
        let mut unknowns = self.unknowns.clone();
        unknowns.push((symbol.clone(), value));
        Self { length, unknowns, ..*self }
    }

    fn scalar(&self, formula: &Scalar) -> Result<Series> {
        let Some(formula) = formula.as_formula().filter(|_| !self.is_fixed(formula)) else {
            return Ok(self.constant(formula.clone()));
        };
        let top = self.polynomial(formula.numerator())?;
        if formula.denominator().is_constant() { Ok(top) } else { top.over(&self.polynomial(formula.denominator())?) }
    }

    fn polynomial(&self, polynomial: &Polynomial<Atom>) -> Result<Series> {
        let symbol = Atom::Symbol(self.x.clone());
        let Some(atom) = polynomial.variables().iter().find(|atom| **atom != symbol && self.varies(atom)) else {
            return in_steps(polynomial, &symbol, 1, self.length);
        };
        let (base, mut sum) = (self.atom(atom)?, None::<Series>);
        let (mut power, mut reached) = (None::<Series>, 0);
        for (exponent, coefficient) in polynomial.coefficients_in(atom) {
            let mut part = self.polynomial(&coefficient)?;
            if exponent > 0 {
                let step = base.power(exponent - reached)?;
                (reached, part) =
                    (exponent, part.times(power.insert(power.as_ref().map_or(Ok(step.clone()), |p| p.times(&step))?))?);
            }
            sum = Some(sum.map_or(Ok(part.clone()), |sum| sum.plus(&part))?);
        }
        Ok(sum.expect("a variable occurs in some term"))
    }
}

/// A polynomial as a series of this length in x^step, whose valuation is that in x. The step must divide the gaps
/// between its exponents.
fn in_steps(polynomial: &Polynomial<Atom>, x: &Atom, step: usize, length: usize) -> Result<Series> {
    let parts = polynomial.coefficients_in(x);
    let lowest = parts.keys().next().map_or(0, |&power| power as usize);
    let mut coefficients = vec![Scalar::ZERO; length];
    for (power, part) in parts {
        let Some(entry) = coefficients.get_mut((power as usize - lowest) / step) else { break };
        *entry = Scalar::from_polynomial(part)?;
    }
    Ok(Series::new(Scalars, lowest as i64, coefficients))
}
