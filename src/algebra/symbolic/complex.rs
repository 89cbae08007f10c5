//! Complex constants. They are formulas in √−1 and in algebraic numbers that are not real.
//!
//! Only [`Scalar::complex_square_root`] and a search for complex roots make one. Everything else stays over the reals:
//! a root of a negative number is undefined, and so are the sign and the digits of what is not real.

use super::{Atom, Head, Scalar};
use crate::exact::algebraic::{Complex, conjugates};
use crate::exact::polynomial::Polynomial;
use crate::exact::real::Ball;
use crate::exact::{Result, undefined};
use check::term::Function;
use itertools::Itertools;

impl Atom {
    pub fn is_imaginary_unit(&self) -> bool {
        self.as_root() == Some((&Scalar::Small(-1), 2))
    }

    pub(super) fn is_complex(&self) -> bool {
        self.is_imaginary_unit() || self.as_algebraic().is_some_and(|number| !number.is_real())
    }

    fn complex_enclosure(&self, bits: u64) -> Result<Complex> {
        match self.as_algebraic() {
            Some(number) => number.enclosure(bits),
            None if self.is_imaginary_unit() => Ok(Complex { real: Ball::of(0), imaginary: Ball::of(1) }),
            None => Scalar::from(self.clone()).enclosure(bits).map(Complex::from),
        }
    }
}

impl Scalar {
    pub fn imaginary_unit() -> Self {
        Head::Root(2).keep(&[&Self::Small(-1)]).expect("it is within the limits")
    }

    /// Without any, a constant is real.
    pub fn has_complex_atoms(&self) -> bool {
        self.atoms().any(Atom::is_complex)
    }

    /// Symbols count as real.
    pub fn conjugate(&self) -> Result<Self> {
        self.map_atoms(&mut |atom| match (atom.as_algebraic(), atom.kernel()) {
            (Some(number), _) => Head::Algebraic(number.conjugate()).keep(&[]),
            _ if atom.is_imaginary_unit() => Ok(Self::imaginary_unit().negative()),
            (_, Some(kernel)) if !atom.is_constant() => {
                kernel.head.evaluate(&kernel.arguments.iter().map(Self::conjugate).collect::<Result<Vec<_>>>()?)
            }
            _ => Ok(atom.clone().into()),
        })
    }

    pub fn real_part(&self) -> Result<Self> {
        self.plus(&self.conjugate()?)?.over(&Self::Small(2))
    }

    pub fn imaginary_part(&self) -> Result<Self> {
        self.conjugate()?.minus(self)?.times(&Self::imaginary_unit())?.over(&Self::Small(2))
    }

    /// The absolute value of a constant.
    pub fn modulus(&self) -> Result<Self> {
        self.times(&self.conjugate()?)?.image(Function::Sqrt)
    }

    /// For a constant.
    pub fn is_real(&self) -> Result<bool> {
        Ok(!self.has_complex_atoms()
            || self.conjugate()? == *self
            || self.imaginary_part()?.sign_of_real_part()?.is_eq())
    }

    pub(super) fn require_real(&self) -> Result<()> {
        if self.is_real()? { Ok(()) } else { undefined(format!("{} is not a real number", self.abridged())) }
    }

    /// Whether a constant is zero, however it is written.
    pub(super) fn is_zero_constant(&self) -> Result<bool> {
        if self.has_complex_atoms() && self.complex_enclosure(64).is_ok_and(|ball| ball.excludes_zero()) {
            return Ok(false);
        }
        Ok(self.sign_of_real_part()?.is_eq() && self.is_real()?)
    }

    /// The principal root of a constant, whose real part is positive, or else whose imaginary part is not negative.
    pub fn complex_square_root(&self) -> Result<Self> {
        let (unit, root) = (Self::imaginary_unit(), |x: &Self| x.image(Function::Sqrt));
        if self.is_real()? {
            return if self.sign()?.is_lt() { root(&self.negative())?.times(&unit) } else { root(self) };
        }
        let (size, real, two) = (self.modulus()?, self.real_part()?, Self::Small(2));
        let imaginary = root(&size.minus(&real)?.over(&two)?)?.times(&unit)?;
        root(&size.plus(&real)?.over(&two)?)?
            .plus(&imaginary.times(&Self::Small(self.imaginary_part()?.sign()? as i64))?)
    }

    /// A ball around a constant, computed with so many significant bits.
    pub fn complex_enclosure(&self, bits: u64) -> Result<Complex> {
        let Some(formula) = self.as_formula().filter(|_| self.has_complex_atoms()) else {
            return self.enclosure(bits).map(Complex::from);
        };
        let atoms = formula.variables().cloned().collect_vec();
        let point: Vec<_> = atoms.iter().map(|atom| atom.complex_enclosure(bits)).try_collect()?;
        let value =
            |part: &Polynomial<Atom>| conjugates::value(&part.numbered(&atoms), &point.iter().collect_vec(), bits);
        value(formula.numerator())?.over(&value(formula.denominator())?, bits)
    }
}
