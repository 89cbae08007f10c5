//! The special functions, which formulas hold and the checker does not know.

use super::Scalar;
use crate::exact::Result;
use crate::exact::real::Ball;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Special {}

impl Special {
    /// The value where it is exact, and else the function as a kernel.
    pub fn evaluate(self, _: &[Scalar]) -> Result<Scalar> {
        match self {}
    }

    pub(super) fn to_term(self, _: &[Scalar]) -> check::term::Term {
        match self {}
    }

    /// A ball around the value, given a way to enclose an argument.
    pub(super) fn enclosure<'a>(
        self,
        _: &'a [Scalar],
        _: &mut dyn FnMut(&'a Scalar) -> Result<Ball>,
        _: u64,
    ) -> Result<Ball> {
        match self {}
    }

    /// The derivative of the whole call in a symbol.
    pub(super) fn derivative(self, _: &[Scalar], _: &check::term::Identifier) -> Result<Scalar> {
        match self {}
    }

    /// The first Taylor coefficients at 0 in the last argument, of a function that is defined by them. The others
    /// are expanded by integrating their derivative.
    pub(super) fn taylor_coefficients(self, _: &[Scalar], _: usize) -> Result<Option<Vec<Scalar>>> {
        match self {}
    }
}
