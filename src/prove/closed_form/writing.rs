//! A hypergeometric term in powers, factorials and binomial coefficients, up to a constant factor.

use super::Writer;
use super::petkovsek::{Solution, distance, product};
use algebra::exact::integer::factorial;
use algebra::exact::limits::SOLUTION_DEGREE;
use algebra::exact::{Error, Integer, Result};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::{Atom, Head, Scalar};
use check::term::{FoldOperator, Function, Identifier, Theorem};
use itertools::Itertools;

/// Beyond this a factorial with a late start is not also written with a polynomial.
const EARLIEST_SHIFT: i64 = -8;

fn binomial(top: Scalar, bottom: Scalar) -> Result<Scalar> {
    Scalar::apply(Function::Binomial, &[top, bottom])
}

/// A term with the ratio n + shift, which is not zero in the end.
fn rising(shift: &Scalar, n: &Scalar) -> Result<Scalar> {
    let top = n.plus(shift)?.minus(&Scalar::ONE)?;
    if shift.integer().is_some() {
        return top.image(Function::Factorial);
    }
    binomial(top, n.clone())?.times(&n.image(Function::Factorial)?)
}

/// `factor` times a term with the ratio constant·Π(n + α)/Π(n + β), for the α above and the β below.
#[derive(Clone, PartialEq)]
struct Hypergeometric {
    factor: Scalar,
    constant: Scalar,
    above: Vec<Scalar>,
    below: Vec<Scalar>,
}

impl Hypergeometric {
    /// Moves a factor n + α above, where α has parameters, out of the ratio and into a binomial coefficient.
    fn absorb_above(&mut self, shift: &Scalar, n: &Scalar) -> Result<()> {
        let term = if is_falling(shift)? {
            // binomial(−α, n) has the ratio −(n + α)/(n + 1).
            self.constant = self.constant.negative();
            binomial(shift.negative(), n.clone())?
        } else {
            multiset_coefficient(shift, n)?
        };
        self.factor = self.factor.times(&term)?;
        self.above.push(Scalar::ONE);
        Ok(())
    }

    /// Likewise for a factor below.
    fn absorb_below(&mut self, shift: &Scalar, n: &Scalar) -> Result<()> {
        if !is_falling(shift)? {
            self.factor = self.factor.over(&multiset_coefficient(shift, n)?)?;
            self.below.push(Scalar::ONE);
            return Ok(());
        }
        // binomial(n + j − 1, j − α) has the ratio (n + j)/(n + α). It takes up a factor n + j above, if there is one.
        let j = match self.above.iter().position(|j| j.integer().is_some_and(|j| j > 0)) {
            Some(place) => self.above.remove(place),
            None => {
                self.below.push(Scalar::ONE);
                Scalar::ONE
            }
        };
        let term = binomial(n.plus(&j)?.minus(&Scalar::ONE)?, j.minus(shift)?)?;
        self.factor = self.factor.times(&term)?;
        Ok(())
    }

    /// With each 1/(n − j)! as n(n − 1)⋯(n − j + 1)/n!, which is also defined before j.
    fn defined_from_zero(mut self, n: &Scalar) -> Result<Self> {
        for shift in &mut self.below {
            if let Scalar::Small(small @ EARLIEST_SHIFT..=0) = *shift {
                self.factor = self.factor.times(&binomial(n.clone(), Scalar::Small(1 - small))?)?;
                *shift = Scalar::ONE;
            }
        }
        Ok(self)
    }

    /// The ways to write it, once all its shifts are rational. The last is not zero in the end.
    fn written(&self, n: &Identifier, scope: &Theorem, write: Writer) -> Result<Vec<Scalar>> {
        let x = Scalar::symbol(n.clone());
        // The writer takes a(n)/a(n − 1) with rational coefficients, so an irrational constant stays outside.
        let is_rational = self.constant.rational().is_some();
        let (inside, outside) =
            if is_rational { (&self.constant, &Scalar::ONE) } else { (&Scalar::ONE, &self.constant) };
        let earlier = |side: &[Scalar]| {
            product(&side.iter().cloned().map(ScalarPolynomial::linear).collect_vec())?.shifted(&Scalar::Small(-1))
        };
        let (top, bottom) = (earlier(&self.above)?.scaled(inside)?, earlier(&self.below)?);
        let ratio = top.rational().zip(bottom.rational());

        // From this index on, no factor of the ratio vanishes.
        let integer_shifts = self.above.iter().chain(&self.below).filter_map(Scalar::integer);
        let late = integer_shifts.map(|shift| Integer::from(1) - shift).fold(Integer::from(0), Integer::max);
        let mut ways = Vec::new();
        for start in [Integer::from(0), late.clone()].into_iter().dedup() {
            let term = ratio.as_ref().map(|(top, bottom)| write(top, bottom, &start, n.as_str())).transpose()?;
            let way = match term.flatten() {
                Some(term) => Evaluator::new(scope).number(&term, &mut Vec::new())?.times(&outside.power(&x)?)?,
                // The writer knows no neat form, but rising factorials always serve.
                None if start == late => {
                    let side = |side: &[Scalar]| Scalar::product(side.iter().map(|shift| rising(shift, &x)));
                    side(&self.above)?.over(&side(&self.below)?)?.times(&self.constant.power(&x)?)?
                }
                None => continue,
            };
            ways.push(way.times(&self.factor)?);
        }
        Ok(ways)
    }
}

/// Whether a shift with parameters is negative when they are large, like −m.
fn is_falling(shift: &Scalar) -> Result<bool> {
    Ok(shift.formula()?.numerator().leading_coefficient() < 0)
}

/// binomial(n + α − 1, n), which has the ratio (n + α)/(n + 1).
fn multiset_coefficient(shift: &Scalar, n: &Scalar) -> Result<Scalar> {
    binomial(n.plus(shift)?.minus(&Scalar::ONE)?, n.clone())
}

/// The α of the linear factors n + α: those that are rational, and the others.
fn shifts(factors: &[ScalarPolynomial]) -> (Vec<Scalar>, Vec<Scalar>) {
    let linear = factors.iter().filter(|factor| factor.degree() == 1);
    linear.map(|factor| factor.coefficient(0)).partition(|shift| shift.rational().is_some())
}

/// A term whose ratio is the factors of higher degree. q(n)/q(n + h) is the ratio of 1/(q(n)⋯q(n + h − 1)), and any other
/// factor stays in a product.
fn of_nonlinear_factors(solution: &Solution, n: &Identifier) -> Result<Scalar> {
    let [above, mut below] =
        [&solution.above, &solution.below].map(|side| side.iter().filter(|factor| factor.degree() > 1).collect_vec());
    let (x, mut term) = (Scalar::symbol(n.clone()), Scalar::ONE);
    let running_product = |factor: &ScalarPolynomial| {
        let k = Identifier::fresh("k", |name| name == n || factor.coefficients().iter().any(|c| c.mentions(name)));
        let body = factor.in_symbol(&k)?.formula()?.numerator().primitive();
        let scale = Scalar::from_polynomial(body.coefficient_in(&Atom::Symbol(k.clone()), factor.degree() as u32))?;
        Head::Fold(FoldOperator::Product, k)
            .keep(&[&Scalar::from_polynomial(body)?, &Scalar::ZERO, &x.minus(&Scalar::ONE)?])?
            .over(&scale.power(&x)?)
    };
    for factor in above {
        let distances: Vec<_> = below.iter().map(|other| distance(other, factor)).try_collect()?;
        match distances.into_iter().enumerate().find_map(|(place, gap)| Some((place, gap?))) {
            Some((place, gap)) => {
                below.remove(place);
                term = term.over(&Scalar::product(
                    (0..SOLUTION_DEGREE.admit(&gap)?).map(|i| factor.at(&x.plus(&i.into())?)),
                )?)?;
            }
            None => term = term.times(&running_product(factor)?)?,
        }
    }
    term.over(&Scalar::product(below.into_iter().map(running_product))?)
}

/// The ways to write a solution.
pub fn ways(solution: &Solution, n: &Identifier, scope: &Theorem, write: Writer) -> Result<Vec<Scalar>> {
    let x = Scalar::symbol(n.clone());
    let factor = solution.polynomial.in_symbol(n)?.times(&of_nonlinear_factors(solution, n)?)?;
    let (above, symbolic_above) = shifts(&solution.above);
    let (below, symbolic_below) = shifts(&solution.below);
    let mut term = Hypergeometric { factor, constant: solution.constant.clone(), above, below };
    for shift in &symbolic_above {
        term.absorb_above(shift, &x)?;
    }
    for shift in &symbolic_below {
        term.absorb_below(shift, &x)?;
    }
    let mut ways = Vec::new();
    for variant in [term.clone(), term.defined_from_zero(&x)?].into_iter().dedup() {
        ways.extend(variant.written(n, scope, write)?);
    }
    Ok(ways)
}

/// The m of binomial(0, m), which is 1 at m = 0 and 0 at other integers.
pub fn impulse(atom: &Atom) -> Option<&Identifier> {
    let kernel = atom.kernel().filter(|kernel| kernel.head == Head::Function(Function::Binomial))?;
    kernel.arguments[1].as_symbol().filter(|_| kernel.arguments[0].is_zero())
}

/// With m = 0 in whatever multiplies binomial(0, m).
pub fn at_integers(value: Scalar) -> Result<Scalar> {
    let Some((atom, m)) = value.atoms().find_map(|atom| Some((atom, impulse(atom)?))) else { return Ok(value.clone()) };
    // The value is what it is elsewhere, plus the impulse times the jump at m = 0.
    let simplified = || -> Result<Scalar> {
        let elsewhere =
            value.map_atoms(&mut |other| Ok(if other == atom { Scalar::ZERO } else { other.clone().into() }))?;
        let jump = value.minus(&elsewhere)?.at(m, Scalar::ZERO)?;
        jump.times(&Scalar::from(atom.clone()))?.plus(&elsewhere)
    };
    match simplified() {
        Err(Error::Undefined(_)) => Ok(value.clone()),
        other => other,
    }
}

/// With related binomial coefficients of the parameters in common atoms, as for generic parameters. Only the
/// proof shows that what is fitted to such values holds for integers.
pub fn generic(value: &Scalar) -> Result<Scalar> {
    let rewritten = value.map_atoms(&mut |atom| {
        let kernel = atom.kernel().filter(|kernel| kernel.head == Head::Function(Function::Binomial));
        let Some([top, bottom]) = kernel.map(|kernel| &kernel.arguments[..]) else { return Ok(atom.clone().into()) };
        let rest = top.minus(bottom)?;
        if rest.integer().is_some() {
            return binomial(top.clone(), rest);
        }
        let shift = Scalar::from(bottom.formula()?.numerator().constant_term());
        let (Some(j), Some(steps)) = (top.integer().filter(|j| *j >= 0), shift.integer()) else {
            return Ok(atom.clone().into());
        };
        // binomial(j, y) = binomial(0, y)·j!/((1 − y)⋯(j − y)), and y·binomial(0, y) changes sign with each step.
        let base = bottom.minus(&shift)?;
        let sine =
            binomial(Scalar::ZERO, base.clone())?.times(&base)?.times(&Scalar::Small(-1).integer_power(&steps)?)?;
        let below = Scalar::product((1..=SOLUTION_DEGREE.admit(&j)?).map(|i| Scalar::from(i).minus(bottom)))?;
        sine.over(bottom)?.times(&factorial(&j)?.into())?.over(&below)
    })?;
    rewritten.expanded()
}
