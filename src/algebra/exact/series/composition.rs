//! Composition in O(log n) products of length O(n), by Kinoshita and Li's method, and reversion by Newton's.
//!
//! f(g(x)) is the coefficient of y⁰ in f(1/y)/Q(x, y) with Q = 1 − y·g(x). Multiplying above and below by Q(−x, y) makes
//! the denominator a polynomial in x², of half the length in that and twice the degree in y.

use super::Series;
use crate::exact::Result;
use crate::exact::ring::Field;

/// The coefficients of y⁰, y¹, ..., each a series in x of the same length.
type Bivariate<T> = Vec<Vec<T>>;

/// The product modulo x^length, by putting x^(2·length) for y.
fn product<F: Field>(field: &F, sides: [&Bivariate<F::Element>; 2], length: usize) -> Result<Bivariate<F::Element>> {
    let stride = 2 * length;
    let [a, b] = sides.map(|side| {
        let mut flat = vec![field.of(0); side.len() * stride];
        flat.chunks_mut(stride).zip(side).for_each(|(chunk, row)| chunk[..length].clone_from_slice(row));
        flat
    });
    let flat = field.convolution(&a, &b, a.len() + b.len() - stride)?;
    Ok(flat.chunks(stride).map(|chunk| chunk[..length].to_vec()).collect())
}

/// The coefficients of y^(1 − d), ..., y⁰ in f(1/y)/Q, where Q has degree d in y, and is 1 at x = 0.
fn window<F: Field>(field: &F, f: &[F::Element], q: &Bivariate<F::Element>) -> Result<Bivariate<F::Element>> {
    let (length, degree) = (q[0].len(), q.len() - 1);
    if length == 1 {
        return Ok((0..degree).rev().map(|i| vec![f.get(i).cloned().unwrap_or_else(|| field.of(0))]).collect());
    }
    let signed = |(i, c): (usize, &F::Element)| if i % 2 == 0 { c.clone() } else { field.negative(c) };
    let mirror: Bivariate<_> = q.iter().map(|row| row.iter().enumerate().map(signed).collect()).collect();
    let even =
        product(field, [q, &mirror], length)?.into_iter().map(|row| row.into_iter().step_by(2).collect()).collect();
    let spread = |row: Vec<F::Element>| row.into_iter().flat_map(|c| [c, field.of(0)]).take(length).collect();
    let wider = window(field, f, &even)?.into_iter().map(spread).collect();
    Ok(product(field, [&wider, &mirror], length)?.drain(degree..2 * degree).collect())
}

impl<F: Field> Series<F> {
    /// f(g), for g that vanishes at 0.
    pub fn of_series(&self, inner: &Self) -> Result<Self> {
        let (field, inner) = (&self.field, inner.normalised()?);
        assert!(inner.valuation > 0, "the inner series vanishes at 0");
        // f is x^valuation times a series whose constant term is exact.
        let length = (self.coefficients.len() as i64).saturating_mul(inner.valuation).min(inner.precision()) as usize;
        let mut unit = self.with(0, Vec::new());
        if length > 0 {
            let one = (0..length).map(|i| field.of((i == 0).into())).collect();
            let negated = inner.taylor_coefficients(length).iter().map(|c| field.negative(c)).collect();
            unit = self.with(0, window(field, &self.coefficients, &vec![one, negated])?.remove(0));
        }
        match self.valuation {
            0 => Ok(unit),
            power @ 1.. => unit.times(&inner.power(power as u32)?),
            power => unit.over(&inner.power(-power as u32)?),
        }
    }

    /// The g with f(g(x)) = x, for f of valuation 1. Each step g − (f(g) − x)·g′ nearly doubles the known terms.
    pub fn reversion(&self) -> Result<Self> {
        let (field, precision) = (&self.field, self.precision());
        if precision <= 2 {
            return Ok(self.with(1, vec![field.over(&field.of(1), self.leading()?.1)?]));
        }
        let known = self.truncated(precision / 2 + 1).reversion()?.with_precision(precision);
        let x = Self::monomial(field.clone(), field.of(1), 1, precision as usize);
        known.minus(&self.of_series(&known)?.minus(&x)?.times(&known.derivative()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::fractions;
    use super::*;
    use crate::exact::ring::Rationals;
    use testing::check;

    #[test]
    fn composition_agrees_with_horner() {
        fn property(f: Vec<(i8, u8)>, g: Vec<(i8, u8)>, is_square: bool) -> bool {
            let (f, g) = (fractions(0, &f), fractions(1 + i64::from(is_square), &g));
            let unknown = Series::new(Rationals, 0, Vec::new());
            let horner = f.coefficients.iter().rev().fold(unknown, |sum, c| {
                sum.times(&g).unwrap().plus(&Series::monomial(Rationals, c.clone(), 0, 100)).unwrap()
            });
            let precision = g.precision().min(f.precision() * g.valuation);
            f.of_series(&g).unwrap() == horner.truncated(precision)
        }
        check(20, property as fn(_, _, _) -> _);
    }

    #[test]
    fn a_reversion_undoes_the_series_on_both_sides() {
        fn property(f: Vec<(i8, u8)>) -> bool {
            let f = fractions(1, &f);
            let (g, x) = (f.reversion().unwrap(), Series::monomial(Rationals, 1.into(), 1, f.coefficients.len()));
            f.of_series(&g).unwrap() == x && g.of_series(&f).unwrap() == x
        }
        check(16, property as fn(_) -> _);
    }
}
