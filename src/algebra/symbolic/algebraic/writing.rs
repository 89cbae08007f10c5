//! An algebraic number as a user sees it: in radicals where those are short, and else as the call that finds it.

use crate::exact::algebraic::{Algebraic, Domain, Region, with_enough_bits};
use crate::exact::dense::Dense;
use crate::exact::polynomial::Polynomial;
use crate::exact::real::Ball;
use crate::exact::ring::Integers;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result};
use crate::symbolic::notation::function;
use crate::symbolic::to_term::{number, readable, whole};
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{Fold, FoldOperator, Function, Identifier, Term};
use itertools::Itertools;

impl Scalar {
    /// In roots where a shift leaves a polynomial of degree 1 or 2 in a power, and otherwise as an atom.
    pub fn from_algebraic(number: &Algebraic) -> Result<Self> {
        if let Some(x) = number.rational() {
            return Ok(x.into());
        }
        let (minimal, degree) = (Univariate::from(number.minimal_polynomial()).monic()?, number.degree());
        let centre = -minimal.coefficient(degree - 1) / Rational::from(degree);
        let centred = minimal.shifted(&centre)?;
        let step = centred.coefficients().iter().positions(|c| *c != 0).fold(0, Gcd::gcd);
        // The roots of x⁴ + 1 are square roots of square roots.
        let step = if step == 4 && degree == 4 && centred.coefficient(0) > 0 { 2 } else { step };
        let powers = match Self::from(centred.coefficient(0)).negative() {
            only if degree == step => vec![only],
            product if degree == 2 * step => {
                let middle = Self::from(-centred.coefficient(step) >> 1_u32);
                let root = middle.times(&middle)?.plus(&product)?.complex_square_root()?;
                vec![middle.minus(&root)?, middle.plus(&root)?]
            }
            _ => Vec::new(),
        };
        // These are distinct roots of the minimal polynomial, but they may not be all.
        for power in powers {
            for offset in simple_roots(&power, step)? {
                let candidate = offset.plus(&(&centre).into())?;
                if is_same_root(number, &candidate)? {
                    return Ok(candidate);
                }
            }
        }
        Head::Algebraic(number.clone()).keep(&[])
    }
}

/// The real roots of this index of a constant, and for the indices 2, 3, 4 and 6 the others that square roots give.
fn simple_roots(radicand: &Scalar, index: usize) -> Result<Vec<Scalar>> {
    if index == 2 {
        return radicand.complex_square_root().map(|root| vec![root.negative(), root]);
    }
    if radicand.has_complex_atoms() {
        return Ok(Vec::new());
    }
    let size = radicand.image(Function::Abs)?.power(&Scalar::fraction(1, index as i64))?;
    let (sixth, mut roots) =
        (Scalar::Small(-3).complex_square_root()?.plus(&Scalar::ONE)?.over(&Scalar::Small(2))?, Vec::new());
    let units = (0..6)
        .map(|power| sixth.integer_power(&power.into()))
        .chain([1, 3].map(|power| Scalar::imaginary_unit().integer_power(&power.into())));
    for unit in units {
        let unit = unit?;
        if unit.integer_power(&index.into())? == Scalar::Small(radicand.sign()? as i64) {
            roots.push(size.times(&unit)?);
        }
    }
    Ok(roots)
}

/// For a constant that is a root of the number's minimal polynomial.
fn is_same_root(number: &Algebraic, constant: &Scalar) -> Result<bool> {
    if number.is_real() == constant.has_complex_atoms() {
        return Ok(false);
    }
    let roots = if number.is_real() {
        Algebraic::roots(number.minimal_polynomial(), Domain::Real)?
    } else {
        number.conjugates()?
    };
    Ok(Algebraic::among(&roots, &|bits| constant.complex_enclosure(bits))? == number)
}

/// The call that finds it again: by its interval, or by the shortest decimal that is nearer to it than to any other root.
pub(in crate::symbolic) fn to_term(root: &Algebraic) -> Term {
    let x = Identifier::fixed("x");
    let minimal = Polynomial::from_univariate(Atom::Symbol(x.clone()), &root.minimal_polynomial().into());
    let body = readable(&minimal);
    match root.region() {
        Region::Real([low, high]) => Term::Fold(Box::new(Fold {
            operator: FoldOperator::Root,
            body,
            variable: x,
            from: number(low),
            to: number(high),
        })),
        Region::Complex { centre, separation } => {
            let scale = Rational::from(10).pow(((4 - separation).max(0) as u64 * 31).div_ceil(100));
            let [real, imaginary] =
                centre.each_ref().map(|part| number(&(part * &scale + Rational::from_signeds(1, 2)).floor().into()));
            let near = (real + imaginary * function("sqrt", [Term::from(-1)])) / whole(scale);
            function("root_near", [body, Term::Symbol(x), near])
        }
    }
}

/// The root of a nonzero polynomial that is nearest to a constant. `None` if there is none, or two are about as near.
pub fn root_near(polynomial: &Dense<Integers>, point: &Scalar) -> Result<Option<Algebraic>> {
    let bits = 256 + 2 * point.height();
    let point = with_enough_bits(|extra| point.complex_enclosure(bits + extra).map(Some))?;
    let mut roots = Vec::new();
    for root in Algebraic::roots(polynomial, Domain::Complex)? {
        let distance = root.enclosure(bits)?.minus(&point, bits).norm(bits)?;
        roots.push((distance.middle()?, distance, root));
    }
    let Some(best) = roots.iter().position_min_by_key(|(middle, ..)| middle) else { return Ok(None) };
    let (_, least, nearest) = roots.swap_remove(best);
    let is_farther = |distance: &Ball| distance.minus(&least, bits).sign().is_ok_and(|sign| sign.is_gt());
    Ok(roots.iter().all(|(_, distance, _)| is_farther(distance)).then_some(nearest))
}
