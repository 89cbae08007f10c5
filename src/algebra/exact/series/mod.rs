//! Truncated Laurent series over any field.
//!
//! Quotients, powers and the elementary functions come from the differential equations that they satisfy. Zero
//! coefficients are skipped, so n terms of a function of a polynomial take O(n) steps. For a full series over the
//! rationals, every operation takes a quasi-linear number of steps.

mod composition;
mod online;

use super::dense::Dense;
use super::ring::Field;
use super::{Error, Result};
use online::{dense_rationals, unfold};

/// x^valuation times the listed coefficients, up to an unknown remainder. The first coefficient is
/// not zero; with none, the series is only known to vanish to that order.
#[derive(Clone, Debug, PartialEq)]
pub struct Series<F: Field> {
    field: F,
    valuation: i64,
    coefficients: Vec<F::Element>,
}

impl<F: Field> Series<F> {
    /// From the coefficient of x^lowest on. Those after the last are not known.
    pub fn new(field: F, lowest: i64, mut coefficients: Vec<F::Element>) -> Self {
        let zeros = coefficients.iter().take_while(|c| field.is_zero(c)).count();
        coefficients.drain(..zeros);
        Self { field, valuation: lowest + zeros as i64, coefficients }
    }

    /// Another series over the same field.
    fn with(&self, lowest: i64, coefficients: Vec<F::Element>) -> Self {
        Self::new(self.field.clone(), lowest, coefficients)
    }

    /// c·x^power, known for `length` ≥ 1 places.
    pub fn monomial(field: F, coefficient: F::Element, power: i64, length: usize) -> Self {
        let mut coefficients = vec![field.of(0); length];
        coefficients[0] = coefficient;
        Self::new(field, power, coefficients)
    }

    /// The first power whose coefficient is not known to be zero.
    pub fn valuation(&self) -> i64 {
        self.valuation
    }

    /// The first power whose coefficient is not known.
    pub fn precision(&self) -> i64 {
        self.valuation + self.coefficients.len() as i64
    }

    /// The known coefficients, from the valuation on.
    pub fn coefficients(&self) -> &[F::Element] {
        &self.coefficients
    }

    /// The lowest power and its coefficient.
    pub fn leading(&self) -> Result<(i64, &F::Element)> {
        self.coefficients.first().map(|c| (self.valuation, c)).ok_or(Error::Imprecise)
    }

    /// Without the first coefficients that are zero in disguise, so that it can be divided by.
    pub fn normalised(&self) -> Result<Self> {
        let mut zeros = 0;
        while zeros < self.coefficients.len() && self.field.vanishes(&self.coefficients[zeros])? {
            zeros += 1;
        }
        Ok(self.with(self.valuation + zeros as i64, self.coefficients[zeros..].to_vec()))
    }

    /// The power must be below the precision.
    pub fn coefficient(&self, power: i64) -> F::Element {
        usize::try_from(power - self.valuation).map_or(self.field.of(0), |place| self.coefficients[place].clone())
    }

    /// The coefficients from x^0 on, of a series without a pole.
    fn taylor_coefficients(&self, most: usize) -> Vec<F::Element> {
        (0..self.precision().min(most as i64)).map(|power| self.coefficient(power)).collect()
    }

    /// Cut off at this power, or filled up to it with zeros.
    pub fn with_precision(&self, precision: i64) -> Self {
        let mut coefficients = self.coefficients.clone();
        let lowest = if coefficients.is_empty() { precision } else { self.valuation.min(precision) };
        coefficients.resize((precision - lowest) as usize, self.field.of(0));
        self.with(lowest, coefficients)
    }

    /// Cut off at this power, if it is known so far.
    pub fn truncated(&self, precision: i64) -> Self {
        self.with_precision(precision.min(self.precision()))
    }

    /// Times c·x^power.
    pub fn scaled(&self, factor: &F::Element, power: i64) -> Result<Self> {
        let scaled = self.coefficients.iter().map(|c| self.field.times(c, factor)).collect::<Result<_>>()?;
        Ok(self.with(self.valuation + power, scaled))
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let (low, high) = (self.valuation.min(other.valuation), self.precision().min(other.precision()));
        let sums = (low..high).map(|power| self.field.plus(&self.coefficient(power), &other.coefficient(power)));
        Ok(self.with(low, sums.collect::<Result<_>>()?))
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&other.scaled(&self.field.of(-1), 0)?)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let length = self.coefficients.len().min(other.coefficients.len());
        let product = self.field.convolution(&self.coefficients, &other.coefficients, length)?;
        Ok(self.with(self.valuation + other.valuation, product))
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        let (field, divisor) = (&self.field, divisor.normalised()?);
        let (shift, leading) = divisor.leading()?;
        let source = &divisor.coefficients[..self.coefficients.len().min(divisor.coefficients.len())];
        let quotient = if dense_rationals(field, source).is_some() {
            let reciprocal = Dense::over(field.clone(), source.to_vec()).series_reciprocal(source.len())?;
            field.convolution(&self.coefficients, reciprocal.coefficients(), source.len())?
        } else {
            let unit = field.over(&field.of(1), leading)?;
            let [quotient] = unfold(field, source, |n, [sum]| {
                Ok([field.times(&field.minus(&self.coefficients[n], &sum)?, &unit)?])
            })?;
            quotient
        };
        Ok(self.with(self.valuation - shift, quotient))
    }

    /// For an exponent of at least 1.
    pub fn power(&self, exponent: u32) -> Result<Self> {
        if exponent == 1 {
            return Ok(self.clone());
        }
        let half = self.power(exponent / 2)?;
        let even = half.times(&half)?;
        if exponent % 2 == 1 { even.times(self) } else { Ok(even) }
    }

    /// The series divided by its leading term, to any power: f·g′ = exponent·f′·g.
    pub fn unit_power(&self, exponent: &F::Element) -> Result<Self> {
        let (field, leading) = (&self.field, self.leading()?.1);
        if dense_rationals(field, &self.coefficients).is_some() {
            let unit = self.with(0, self.coefficients.clone());
            return unit
                .weighted()?
                .over(&unit)?
                .scaled(exponent, 0)?
                .with_logarithmic_derivative(self.coefficients.len());
        }
        // The second unknown is x·g′, so that both sums are convolutions with f: x·f′·g = x·(f·g)′ − f·x·g′.
        let above = field.plus(exponent, &field.of(1))?;
        let [power, _] = unfold(field, &self.coefficients, |n, [plain, weighted]| {
            let index = field.of(n as i64);
            let total = field
                .minus(&field.times(&field.times(exponent, &index)?, &plain)?, &field.times(&above, &weighted)?)?;
            let slope = field.over(&total, leading)?;
            Ok([if n == 0 { field.of(1) } else { field.over(&slope, &index)? }, slope])
        })?;
        Ok(self.with(0, power))
    }

    /// x·f′.
    fn weighted(&self) -> Result<Self> {
        let scaled =
            (self.valuation..).zip(&self.coefficients).map(|(power, c)| self.field.times(c, &self.field.of(power)));
        Ok(self.with(self.valuation, scaled.collect::<Result<_>>()?))
    }

    /// At most so many terms of the g with g(0) = 1 and x·g′ = f·g, for f that vanishes at 0.
    pub fn with_logarithmic_derivative(&self, most: usize) -> Result<Self> {
        let field = &self.field;
        let next =
            |n: usize, [sum]: [_; 1]| Ok([if n == 0 { field.of(1) } else { field.over(&sum, &field.of(n as i64))? }]);
        let [solution] = unfold(field, &self.taylor_coefficients(most), next)?;
        Ok(self.with(0, solution))
    }

    /// exp(f − f(0)) to at most so many terms, for f without a pole.
    pub fn exp(&self, most: usize) -> Result<Self> {
        self.weighted()?.with_logarithmic_derivative(most)
    }

    /// The sine and cosine of f − f(0), likewise: s′ = f′·c and c′ = −f′·s.
    pub fn sin_cos(&self, most: usize) -> Result<[Self; 2]> {
        let field = &self.field;
        let both =
            unfold(field, &self.weighted()?.taylor_coefficients(most), |n, [with_sine, with_cosine]| match n as i64 {
                0 => Ok([field.of(0), field.of(1)]),
                n => Ok([field.over(&with_cosine, &field.of(n))?, field.over(&with_sine, &field.of(-n))?]),
            })?;
        Ok(both.map(|coefficients| self.with(0, coefficients)))
    }

    pub fn derivative(&self) -> Result<Self> {
        let weighted = self.weighted()?;
        Ok(Self { valuation: weighted.valuation - 1, ..weighted })
    }

    /// The antiderivative that vanishes at 0, of a series without a pole.
    pub fn integral(&self) -> Result<Self> {
        let scaled =
            (self.valuation + 1..).zip(&self.coefficients).map(|(power, c)| self.field.over(c, &self.field.of(power)));
        Ok(self.with(self.valuation + 1, scaled.collect::<Result<_>>()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Rational;
    use crate::exact::modular::PrimeField;
    use crate::exact::ring::Rationals;
    use testing::check;

    /// A prime field has only the methods that take quadratic time.
    const FIELD: PrimeField = PrimeField { prime: (1 << 60) - 93 };

    /// It starts with 2/3 at this power.
    pub fn fractions(lowest: i64, drawn: &[(i8, u8)]) -> Series<Rationals> {
        let all =
            [(2, 2)].iter().chain(drawn).map(|&(top, bottom)| Rational::from_signeds(top, (bottom % 3 + 1) as i8));
        Series::new(Rationals, lowest, all.collect())
    }

    fn reduced(f: &Series<Rationals>) -> Series<PrimeField> {
        Series::new(FIELD, f.valuation, f.coefficients.iter().map(|c| FIELD.of_rational(c.clone())).collect())
    }

    #[test]
    fn the_fast_methods_agree_with_the_recurrences() {
        fn all<F: Field>(f: &Series<F>) -> Vec<Series<F>> {
            let third = f.field.over(&f.field.of(-1), &f.field.of(3)).unwrap();
            let single = [f.derivative().unwrap().over(f), f.exp(200), f.unit_power(&third)];
            single.into_iter().map(Result::unwrap).chain(f.sin_cos(200).unwrap()).collect()
        }
        fn property(drawn: Vec<(i8, u8)>) -> bool {
            let f = fractions(1, &drawn);
            all(&f).iter().map(reduced).eq(all(&reduced(&f)))
        }
        check(50, property as fn(_) -> _);
    }

    #[test]
    fn a_planted_quotient_and_a_planted_root_are_found() {
        fn property(a: Vec<(i8, u8)>, b: Vec<(i8, u8)>) -> bool {
            let length = a.len().min(b.len());
            let (a, b) = (fractions(-2, &a[..length]), fractions(0, &b[..length]));
            let root = b.power(3).unwrap().unit_power(&Rational::from_signeds(1, 3)).unwrap();
            a.times(&b).unwrap().over(&b).unwrap() == a && root.scaled(&b.coefficient(0), 0).unwrap() == b
        }
        check(60, property as fn(_, _) -> _);
    }
}
