//! The series of each kind of atom, from those of its arguments.

use super::{Expansion, Series, not_a_series};
use crate::exact::limits::DEGREE;
use crate::exact::{Error, Result, undecided};
use crate::symbolic::special::Special;
use crate::symbolic::{Atom, Head, Scalar, Scalars};
use check::term::{FoldOperator, Function, Identifier};

impl Expansion<'_> {
    pub(super) fn atom(&self, atom: &Atom) -> Result<Series> {
        let Some(kernel) = atom.kernel() else {
            let unknown = self.unknowns.iter().rev().find(|(name, _)| atom.mentions(name));
            return Ok(unknown.expect("x is expanded with its polynomial").1.clone());
        };
        match (&kernel.head, &kernel.arguments[..]) {
            (Head::Root(index), [f]) => self.power(&self.scalar(f)?, &Scalar::fraction(1, (*index).into()), atom),
            (Head::Power, [f, exponent]) if self.is_fixed(exponent) => self.power(&self.scalar(f)?, exponent, atom),
            (Head::Power, [f, exponent]) => {
                self.exp(&self.log(&self.scalar(f)?, atom)?.times(&self.scalar(exponent)?)?, atom)
            }
            (Head::Function(Function::Exp), [f]) => self.exp(&self.scalar(f)?, atom),
            (Head::Function(Function::Log), [f]) => self.log(&self.scalar(f)?, atom),
            (Head::Function(Function::Arctan), [f]) => {
                let f = self.scalar(f)?;
                let start = self.constant(self.start(&f, atom)?.image(Function::Arctan)?);
                f.derivative()?.over(&f.times(&f)?.plus(&self.constant(Scalar::ONE))?)?.integral()?.plus(&start)
            }
            (Head::Function(function @ (Function::Sin | Function::Cos | Function::Tan)), [f]) => {
                let [sine, cosine] = self.sin_cos(&self.scalar(f)?, atom)?;
                match function {
                    Function::Sin => Ok(sine),
                    Function::Cos => Ok(cosine),
                    _ => sine.over(&cosine),
                }
            }
            (Head::Special(function), [fixed @ .., f]) if fixed.iter().all(|one| self.is_fixed(one)) => {
                self.special(*function, fixed, &self.scalar(f)?, atom)
            }
            (Head::Fold(operator, k), [body, from, to]) if from.is_constant() && to.is_constant() => {
                self.fold(*operator, body, k, [from, to])
            }
            (Head::Series(k), [body, from]) if self.unknowns.is_empty() => {
                self.formal(FoldOperator::Sum, body, k, from)
            }
            (Head::InfiniteProduct(k), [body, from]) if self.unknowns.is_empty() => {
                self.formal(FoldOperator::Product, body, k, from)
            }
            (Head::Implicit(y), [equation, start, small]) => self.implicit(equation, y, start, small),
            (Head::Reversion(y), [f, small]) => self.reverted(f, y, small),
            _ => undecided(format!("cannot expand {} as a power series", Scalar::from(atom.clone()).abridged())),
        }
    }

    fn power(&self, base: &Series, exponent: &Scalar, whole: &Atom) -> Result<Series> {
        let base = base.normalised()?;
        let (lowest, leading) = base.leading()?;
        if lowest != 0 && !exponent.is_constant() {
            return undecided(format!(
                "the series of {} depends on its exponent",
                Scalar::from(whole.clone()).abridged()
            ));
        }
        let Some(shift) = exponent.times(&Scalar::Small(lowest))?.integer() else {
            return not_a_series(&whole.clone().into(), self.x);
        };
        let shift = DEGREE.admit(shift.unsigned_abs_ref())? as i64 * if shift < 0 { -1 } else { 1 };
        base.unit_power(exponent)?.scaled(&leading.power(exponent)?, shift)
    }

    /// The value at 0 of a series that must have no pole.
    fn start(&self, series: &Series, whole: &Atom) -> Result<Scalar> {
        if series.leading().is_ok_and(|(power, _)| power < 0) {
            return not_a_series(&whole.clone().into(), self.x);
        }
        if series.precision() < 1 { Err(Error::Imprecise) } else { Ok(series.coefficient(0)) }
    }

    fn exp(&self, f: &Series, whole: &Atom) -> Result<Series> {
        let start = self.start(f, whole)?;
        f.exp(self.length)?.scaled(&start.image(Function::Exp)?, 0)
    }

    fn log(&self, f: &Series, whole: &Atom) -> Result<Series> {
        let (0, start) = f.leading()? else { return not_a_series(&whole.clone().into(), self.x) };
        f.derivative()?.over(f)?.integral()?.plus(&self.constant(start.image(Function::Log)?))
    }

    fn sin_cos(&self, f: &Series, whole: &Atom) -> Result<[Series; 2]> {
        let (start, [sin, cos]) = (self.start(f, whole)?, f.sin_cos(self.length)?);
        let (s, c) = (start.image(Function::Sin)?, start.image(Function::Cos)?);
        Ok([sin.scaled(&c, 0)?.plus(&cos.scaled(&s, 0)?)?, cos.scaled(&c, 0)?.minus(&sin.scaled(&s, 0)?)?])
    }

    /// A special function of a series in its last argument.
    fn special(&self, function: Special, fixed: &[Scalar], f: &Series, whole: &Atom) -> Result<Series> {
        let is_taken = |name: &Identifier| name == self.x || whole.mentions(name);
        let t = Identifier::fresh("t", is_taken);
        let arguments = [fixed, &[Scalar::symbol(t.clone())]].concat();
        let inner = self.with_unknown(&t, f.clone(), self.length);
        if let Some(elementary) = function.elementary(&arguments)? {
            return inner.scalar(&elementary);
        }
        let start = self.start(f, whole)?;
        if fixed.is_empty() && function == Special::Gamma && start.integer().is_some_and(|n| n <= 0) {
            let next = self.special(function, fixed, &f.plus(&self.constant(Scalar::ONE))?, whole)?;
            return next.over(f);
        }
        let small = f.minus(&self.constant(start.clone()))?;
        if start.is_zero()
            && let Some(coefficients) = function.taylor_coefficients(&arguments, self.length)?
        {
            return Series::new(Scalars, 0, coefficients).of_series(&small);
        }
        let mut value = function.evaluate(&arguments)?;
        let slope = value.derivative(&t)?;
        if !slope.atoms().filter_map(Atom::kernel).any(|kernel| matches!(kernel.head, Head::Special(_))) {
            let slope = inner.scalar(&slope)?.times(&f.derivative()?)?;
            self.start(&slope, whole)?;
            return slope.integral()?.plus(&self.constant(value.at(&t, start)?));
        }
        let mut taylor = vec![value.at(&t, start.clone())?];
        for order in 1..self.length {
            value = value.derivative(&t)?.over(&order.into())?;
            taylor.push(value.at(&t, start.clone())?);
        }
        Series::new(Scalars, 0, taylor).of_series(&small)
    }
}
