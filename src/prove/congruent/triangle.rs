//! Right triangles with rational sides.
//!
//! Each is similar to one with the sides r² − s², 2rs and r² + s², whose area is rs(r² − s²). It can be
//! scaled to the area n exactly when n·rs(r² − s²) is a square.

use algebra::exact::sorting::Arrange;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Rational, integer};

/// The shorter leg, the longer leg and the hypotenuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triangle([Rational; 3]);

impl Triangle {
    /// The triangle of this area whose shape r and s give, if its sides are rational.
    pub(super) fn of_shape(r: &Natural, s: &Natural, area: u64) -> Option<Self> {
        if *s == 0 || r <= s {
            return None;
        }
        let (area, difference, product) = (Natural::from(area), r.square() - s.square(), r * s);
        let root = (&area * &difference * &product).checked_sqrt()?;
        let mut sides = [difference, product << 1_u32, r.square() + s.square()];
        sides.arrange();
        Some(Self(sides.map(Rational::from)).scaled(&Rational::from_naturals(area, root)))
    }

    pub(super) fn scaled(self, factor: &Rational) -> Self {
        Self(self.0.map(|side| side * factor))
    }

    /// The bits that it takes to write the hypotenuse.
    pub(super) fn height(&self) -> u64 {
        integer::height(&self.0[2])
    }

    pub fn sides(self) -> [Rational; 3] {
        self.0
    }
}
