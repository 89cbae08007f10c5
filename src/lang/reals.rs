//! Square roots of negative numbers, and evaluation over the reals for the functions that solve equations.

use super::Interpreter;
use super::error::Result;
use algebra::symbolic::Scalar;
use check::term::Function;

#[derive(Default)]
pub(crate) struct Reals {
    /// A square root of a negative number is undefined for now.
    are_required: bool,
    /// How many square roots were not real, in all and when results were last forgotten.
    complex_roots: u64,
    forgotten_at: u64,
    /// While they are watched: the formulas that were divided by, or of which a root or a logarithm was taken.
    pub critical: Option<Vec<Scalar>>,
}

impl Interpreter {
    /// The principal root of a constant, and the real root of a formula.
    pub fn square_root(&mut self, radicand: &Scalar) -> Result<Scalar> {
        self.note_critical(radicand);
        match radicand.image(Function::Sqrt) {
            Err(error) if error.is_undefined() && radicand.is_constant() && !self.reals.are_required => {
                self.reals.complex_roots += 1;
                Ok(radicand.complex_square_root()?)
            }
            root => Ok(root?),
        }
    }

    /// An exponent with the denominator 2 goes through [`Self::square_root`].
    pub(crate) fn scalar_power(&mut self, base: &Scalar, exponent: &Scalar) -> Result<Scalar> {
        match exponent {
            Scalar::Small(_) => {}
            Scalar::Rational(x) if *x.denominator_ref() == 2 && base.is_constant() => {
                return Ok(self.square_root(base)?.power(&exponent.plus(exponent)?)?);
            }
            _ => self.note_critical(base),
        }
        Ok(base.power(exponent)?)
    }

    /// Where this formula is zero, what is being evaluated may begin to be undefined, even if it cancels later.
    pub fn note_critical(&mut self, formula: &Scalar) {
        if let Some(critical) = self.reals.critical.as_mut().filter(|_| !formula.is_constant()) {
            critical.push(formula.clone());
        }
    }

    /// The task's result, and the critical formulas that it met.
    pub fn watching<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> (T, Vec<Scalar>) {
        self.memo.forget_results();
        let outer = self.reals.critical.replace(Vec::new());
        let result = task(self);
        (result, std::mem::replace(&mut self.reals.critical, outer).unwrap_or_default())
    }

    /// Grows with each square root that is not real.
    pub fn complex_roots(&self) -> u64 {
        self.reals.complex_roots
    }

    /// Runs a task in which a square root of a negative number is undefined.
    pub fn over_the_reals<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        if std::mem::replace(&mut self.reals.forgotten_at, self.reals.complex_roots) != self.reals.complex_roots {
            self.memo.forget_results();
        }
        let outer = std::mem::replace(&mut self.reals.are_required, true);
        let result = task(self);
        self.reals.are_required = outer;
        result
    }
}
