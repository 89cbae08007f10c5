//! Algebraic numbers of any degree, real and complex, each as its minimal polynomial and a region that holds no other
//! root of it.
//!
//! The region follows from the polynomial alone, so equal numbers are equal as data.

mod aberth;
mod complex;
pub mod conjugates;
mod memory;
mod refinement;

pub use complex::Complex;

use super::dense::Dense;
use super::limits::{ALGEBRAIC_DEGREE, NUMBER_BITS};
use super::real::isolation;
use super::ring::Integers;
use super::sorting::Arranged;
use super::traits::*;
use super::{Error, Rational, Result};
pub(crate) use memory::BestEnclosure;
use std::sync::Arc;

/// Where solutions are sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Real,
    Complex,
}

/// The derived order is by structure, not by size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Algebraic {
    minimal: Arc<Dense<Integers>>,
    region: Region,
    best: BestEnclosure,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Region {
    /// An interval of the real line. For a rational number it is one point.
    Real([Rational; 2]),
    /// Every other root is farther than 2^(separation − 1) from the centre, and this one so much nearer that Newton's
    /// iteration finds it.
    Complex { centre: [Rational; 2], separation: i64 },
}

/// A ball around one number, computed with so many bits.
pub type Enclose<'a> = dyn Fn(u64) -> Result<Complex> + 'a;

/// Tries 64, 128, 256, ... bits, until there is an answer.
pub fn with_enough_bits<T>(mut attempt: impl FnMut(u64) -> Result<Option<T>>) -> Result<T> {
    let mut bits = 64;
    loop {
        match attempt(NUMBER_BITS.admit(bits)? as u64) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) | Err(Error::Imprecise) => bits *= 2,
            Err(error) => return Err(error),
        }
    }
}

/// The one candidate for which the formula is zero. Enclosures rule the others out.
fn only_zero<'a, T>(
    candidates: &'a [T],
    enclose: &Enclose,
    formula: impl Fn(&T, &Complex, u64) -> Result<Complex>,
) -> Result<&'a T> {
    let mut left: Vec<_> = candidates.iter().collect();
    with_enough_bits(|bits| {
        if left.len() > 1 {
            let number = enclose(bits)?;
            let values = left.iter().map(|candidate| formula(candidate, &number, bits)).collect::<Result<Vec<_>>>()?;
            left = left.iter().zip(values).filter(|(_, value)| !value.excludes_zero()).map(|(c, _)| *c).collect();
        }
        assert!(!left.is_empty(), "an enclosure holds its number");
        Ok((left.len() == 1).then(|| left[0]))
    })
}

impl Algebraic {
    fn of_irreducible(minimal: Dense<Integers>, domain: Domain) -> Result<Vec<Self>> {
        let intervals = match minimal.coefficients() {
            [constant, slope] => vec![[(); 2].map(|()| -Rational::from_integers_ref(constant, slope))],
            _ => isolation::isolate(&minimal)?,
        };
        let pairs = if domain == Domain::Complex { (minimal.degree() - intervals.len()) / 2 } else { 0 };
        let mut regions: Vec<_> = intervals.into_iter().map(Region::Real).collect();
        if pairs > 0 {
            ALGEBRAIC_DEGREE.admit(minimal.degree())?;
            regions
                .extend(aberth::upper_roots(&minimal, pairs)?.into_iter().flat_map(|upper| [upper.conjugate(), upper]));
        }
        let minimal = Arc::new(minimal);
        Ok(regions
            .into_iter()
            .map(|region| Self { minimal: minimal.clone(), region, best: BestEnclosure::default() })
            .collect())
    }

    /// The distinct roots of a nonzero polynomial. The real ones come first, in increasing order.
    pub fn roots(polynomial: &Dense<Integers>, domain: Domain) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for (factor, _) in polynomial.factors()? {
            all.extend(Self::of_irreducible(factor, domain)?);
        }
        let (real, others): (Vec<_>, Vec<_>) = all.into_iter().partition(Self::is_real);
        let real = with_enough_bits(|bits| {
            let placed =
                |root: &Self| root.enclosure(bits).and_then(|ball| Ok((ball.real.middle()?, ball, root.clone())));
            let placed = real.iter().map(placed).collect::<Result<Vec<_>>>()?;
            let sorted: Vec<_> = placed.into_iter().arranged_by(|a, b| a.0.cmp(&b.0)).collect();
            let are_apart = sorted.windows(2).all(|pair| pair[0].1.minus(&pair[1].1, bits).excludes_zero());
            Ok(are_apart.then(|| sorted.into_iter().map(|(_, _, root)| root).collect::<Vec<_>>()))
        })?;
        Ok([real, others].concat())
    }

    /// The one of these distinct numbers that is enclosed.
    pub fn among<'a>(candidates: &'a [Self], enclose: &Enclose) -> Result<&'a Self> {
        only_zero(candidates, enclose, |candidate, number, bits| Ok(candidate.enclosure(bits)?.minus(number, bits)))
    }

    /// The enclosed number, which must be a root of the polynomial.
    pub fn root_of(polynomial: &Dense<Integers>, enclose: &Enclose) -> Result<Self> {
        let factors = polynomial.factors()?;
        let (minimal, _) =
            only_zero(&factors, enclose, |(factor, _), number, bits| number.value_of(&factor.into(), bits))?;
        let is_plainly_real = with_enough_bits(|bits| enclose(bits).map(Some))?.imaginary.is_zero();
        let roots =
            Self::of_irreducible(minimal.clone(), if is_plainly_real { Domain::Real } else { Domain::Complex })?;
        Self::among(&roots, enclose).cloned()
    }

    /// Primitive, with a positive leading coefficient.
    pub fn minimal_polynomial(&self) -> &Dense<Integers> {
        &self.minimal
    }

    pub fn degree(&self) -> usize {
        self.minimal.degree()
    }

    pub fn region(&self) -> &Region {
        &self.region
    }

    pub fn is_real(&self) -> bool {
        matches!(self.region, Region::Real(_))
    }

    pub fn rational(&self) -> Option<Rational> {
        if let (Region::Real([value, _]), 1) = (&self.region, self.degree()) { Some(value.clone()) } else { None }
    }

    /// The complex conjugate.
    pub fn conjugate(&self) -> Self {
        Self { minimal: self.minimal.clone(), region: self.region.conjugate(), best: BestEnclosure::default() }
    }

    /// All the roots of its minimal polynomial.
    pub fn conjugates(&self) -> Result<Vec<Self>> {
        Self::of_irreducible(Dense::clone(&self.minimal), Domain::Complex)
    }

    /// A ball with about so many correct bits.
    pub fn enclosure(&self, bits: u64) -> Result<Complex> {
        self.best.at(bits, || match &self.region {
            Region::Real([value, _]) if self.degree() == 1 => Complex::rational(&[value.clone(), Rational::ZERO], bits),
            Region::Real(ends) => refinement::real(&self.minimal, ends.clone(), bits).map(Complex::from),
            Region::Complex { centre, separation } => refinement::complex(&self.minimal, centre, *separation, bits),
        })
    }
}

impl Region {
    fn conjugate(&self) -> Self {
        match self {
            Self::Real(_) => self.clone(),
            Self::Complex { centre: [real, imaginary], separation } => {
                Self::Complex { centre: [real.clone(), -imaginary], separation: *separation }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::dense::tests::integral;
    use crate::exact::real::Ball;
    use testing::check;

    /// The enclosures of all the roots must multiply out to the polynomial, and tightly.
    fn has_all_its_roots(polynomial: &Dense<Integers>) -> bool {
        let (bits, roots) = (300 + 2 * polynomial.height(), Algebraic::roots(polynomial, Domain::Complex).unwrap());
        let factor = |root: &Algebraic| [root.enclosure(bits).unwrap().negative(), Ball::of(1).into()];
        let product =
            conjugates::product_of_linear_factors(&roots.iter().map(factor).collect::<Vec<_>>(), bits).unwrap();
        let expected =
            polynomial.coefficients().iter().map(|c| Rational::from_integers(c.clone(), polynomial.leading()));
        product.len() == polynomial.length()
            && product.iter().zip(expected).all(|(ball, c)| ball.real.contains(&c) && ball.real.uncertainty() < -200)
    }

    #[test]
    fn every_root_of_a_random_polynomial_is_enclosed() {
        fn property(coefficients: Vec<i8>) -> bool {
            let polynomial = crate::exact::univariate::Univariate::from(&integral(&[&coefficients[..], &[3]].concat()));
            has_all_its_roots(&polynomial.square_free_part().unwrap().primitive())
        }
        check(7, property as fn(_) -> _);
    }

    #[test]
    fn roots_that_are_very_close_or_of_very_different_sizes_are_told_apart() {
        // Mignotte's x⁹ ± 2·(10⁶·x − 1)².
        for sign in [-1_i64, 1] {
            assert!(has_all_its_roots(&integral(&[
                2 * sign,
                -4_000_000 * sign,
                2_000_000_000_000 * sign,
                0,
                0,
                0,
                0,
                0,
                0,
                1
            ])));
        }
        assert!(has_all_its_roots(&integral(&[1, 0, i64::MAX, 0, 1])));
    }
}
