//! Whether two formulas are identically equal. The answer is never a guess: it is yes by algebra,
//! no by algebra or by a point where they differ, and otherwise undecided.

use super::special::Special;
use super::{Atom, Head, Scalar, Substitution};
use crate::exact::polynomial::Polynomial;
use crate::exact::primes::partial_factors;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Natural, Rational, Result, integer, undecided};
use check::ordered::Inserted;
use check::term::{Function, Identifier};
use std::collections::BTreeMap;

/// Each symbol takes these values in turn, from different places, in the search for a difference.
const SAMPLES: [i64; 13] = [3, 7, 2, 12, 5, 0, 9, 1, 17, 4, 6, -3, 30];

/// Special functions may be defined only between −1 and 1, so for them the samples are also divided by this.
const SHRINKAGE: i64 = 31;

/// Larger whole parts of exponents and factorials stay unexpanded.
const LARGEST_SHIFT: i64 = 1000;

/// Roots that need a larger index in common stay apart.
const LARGEST_COMMON_INDEX: u64 = 1000;

/// Which laws of special functions may be applied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Laws {
    /// The result is defined wherever the formula was, so it has all its zeros.
    KeepingDomain,
    /// Also those that fail at single points, as Γ(x + 1) = x·Γ(x) does at 0. An identity extends there by continuity.
    All,
}

impl Scalar {
    pub fn equals(&self, other: &Self) -> Result<bool> {
        if self == other {
            return Ok(true);
        }
        if self.rational().is_some() && other.rational().is_some() {
            return Ok(false);
        }
        if let (Self::Quadratic(a), Self::Quadratic(b)) = (self, other) {
            return Ok(a.compare(b).is_eq());
        }
        self.minus(other)?.vanishes()
    }

    /// Whether it is zero wherever it is defined.
    fn vanishes(&self) -> Result<bool> {
        let (bare, _) = self.split_conditions();
        // Symbols and π satisfy no algebraic relation.
        if bare.is_normal() {
            return Ok(bare.is_zero());
        }
        if bare.is_constant() {
            return bare.is_zero_constant();
        }
        let has_special = bare.has_special_function();
        let expanded = bare.expanded_by(Laws::All)?;
        if expanded.is_zero()
            || expanded.vanishes_algebraically()?
            || has_special && bare.vanishes_by_other_definitions()?
        {
            return Ok(true);
        }
        // A reversed range is empty by convention, which is no reason to deny that a sum has its closed form.
        let least = if self.has_head(&|head| matches!(head, Head::Fold(..))) { 1 } else { i64::MIN };
        let divisors = std::iter::once(1).chain(has_special.then_some(SHRINKAGE));
        for (divisor, round) in itertools::iproduct!(divisors, 0..SAMPLES.len()) {
            let whole = |i: usize| SAMPLES[(round + i * (round % 3 + 1)) % SAMPLES.len()].max(least);
            let sample = |i: usize| Self::fraction(whole(i), divisor);
            let point: Substitution =
                self.symbols().into_iter().enumerate().map(|(i, name)| (name, sample(i))).inserted();
            match self.substitute(&point).and_then(|value| value.complex_enclosure(256)) {
                Ok(ball) if ball.excludes_zero() => return Ok(false),
                Err(stop @ Error::Stopped(_)) => return Err(stop),
                _ => {}
            }
        }
        undecided(format!("cannot tell whether {} is identically zero", self.abridged()))
    }

    pub(super) fn has_head(&self, test: &dyn Fn(&Head) -> bool) -> bool {
        let mut kernels = self.atoms().filter_map(Atom::kernel);
        kernels.any(|kernel| test(&kernel.head) || kernel.arguments.iter().any(|argument| argument.has_head(test)))
    }

    /// With factorials as values of the gamma function, and inverse functions by their second definitions.
    fn vanishes_by_other_definitions(&self) -> Result<bool> {
        let rewritten = self.map_atoms(&mut |atom| match atom.kernel().map(|k| (&k.head, &k.arguments[..])) {
            Some((Head::Function(Function::Factorial), [n])) => Special::Gamma.evaluate(&[n.plus(&Self::ONE)?]),
            Some((Head::Special(Special::Elementary(function)), [x])) => function.spelled_out_otherwise(x),
            _ => Ok(atom.clone().into()),
        });
        Ok(rewritten?.expanded_by(Laws::All)?.is_zero())
    }

    /// Of a value and its negative, exactly one is, unless both are zero.
    pub(super) fn is_written_negative(&self) -> bool {
        self.formula().is_ok_and(|formula| formula.numerator().leading_coefficient() < 0)
    }

    /// Whether its form alone tells it from every other value.
    pub fn is_normal(&self) -> bool {
        self.atoms().all(|atom| atom.kernel().is_none())
    }

    /// With powers, exponentials, logarithms of rationals, tangents, shifted factorials and special functions
    /// rewritten in common atoms, so that the laws that relate them show.
    pub fn expanded(&self) -> Result<Self> {
        self.expanded_by(Laws::KeepingDomain)
    }

    pub(super) fn expanded_by(&self, laws: Laws) -> Result<Self> {
        self.map_atoms(&mut |atom| {
            let Some(kernel) = atom.kernel() else { return Ok(atom.clone().into()) };
            if let (Some(bound), [body, limits @ ..]) = (kernel.head.bound(), &kernel.arguments[..]) {
                let common = Identifier::fresh("k", |name| name != bound && body.mentions(name));
                let body = body.at(bound, Self::symbol(common.clone()))?;
                let arguments = std::iter::once(&body).chain(limits).map(|x| x.expanded_by(laws));
                // The rewritten term of a series may hide its ratio, and a zero is found once.
                return match kernel.head.rebound(common) {
                    head @ Head::Fold(..) => head.evaluate(&arguments.collect::<Result<Vec<_>>>()?),
                    head => head.keep(&std::iter::once(&body).chain(limits).collect::<Vec<_>>()),
                };
            }
            let arguments = kernel.arguments.iter().map(|x| x.expanded_by(laws)).collect::<Result<Vec<_>>>()?;
            match (&kernel.head, &arguments[..]) {
                (Head::Power, [base, exponent]) => expand_power(base, exponent),
                (Head::Function(Function::Exp), [x]) => by_summands(x, |part| part.image(Function::Exp)),
                (Head::Function(Function::Log), [x]) if let Some(x) = x.rational() => {
                    Self::sum(prime_powers(&x).map(|(prime, e)| prime.image(Function::Log)?.times(&Self::Small(e))))
                }
                (Head::Function(Function::Tan), [x]) => sine(x)?.over(&cosine(x)?),
                (Head::Function(Function::Factorial), [x]) => expand_factorial(x),
                (Head::Function(Function::Sin), [x]) => sine(x),
                (Head::Function(Function::Cos), [x]) => cosine(x),
                (Head::Function(Function::Arctan), [x]) => expand_arctan(x),
                (Head::Special(function), _) => function.expanded(&arguments, laws),
                (head, _) => head.evaluate(&arguments),
            }
        })?
        .with_common_roots()?
        .without_squared_cosines()
    }

    /// All roots of one radicand as powers of a single root, of the least index that will do.
    fn with_common_roots(self) -> Result<Self> {
        let mut indices = BTreeMap::new();
        for (radicand, index) in self.atoms().filter_map(Atom::as_root) {
            let common = indices.entry(radicand).or_insert(1_u64);
            *common = common.lcm(index.into());
            if *common > LARGEST_COMMON_INDEX {
                return Ok(self.clone());
            }
        }
        let joined = self.map_atoms(&mut |atom| match atom.as_root() {
            Some((radicand, index)) => {
                let common = indices[radicand] as u32;
                Head::Root(common).keep(&[radicand])?.integer_power(&(common / index).into())
            }
            None => Ok(atom.clone().into()),
        })?;
        let Some(formula) = joined.as_formula() else { return Ok(joined) };
        for atom in formula.variables() {
            let Some((radicand, index)) = atom.as_root() else { continue };
            let parts = [formula.numerator(), formula.denominator()].map(|part| part.coefficients_in(atom));
            let step = parts.iter().flat_map(|part| part.keys()).fold(index, |step, &power| step.gcd(power));
            if step > 1 {
                let root = Head::Root(index / step).keep(&[radicand])?;
                let [top, bottom] = parts.map(|part| {
                    Self::sum(part.into_iter().map(|(power, coefficient)| {
                        Self::from_polynomial(coefficient)?.times(&root.integer_power(&(power / step).into())?)
                    }))
                });
                return top?.over(&bottom?)?.with_common_roots();
            }
        }
        Ok(joined)
    }

    /// The integer that it is, also if it is written like log(4)/log(2).
    pub(super) fn disguised_integer(&self) -> Result<Option<Integer>> {
        if self.is_normal() || !self.is_constant() || self.has_complex_atoms() {
            return Ok(self.integer());
        }
        self.expanded()?.algebraic_integer()
    }

    /// cos² = 1 − sin².
    fn without_squared_cosines(self) -> Result<Self> {
        let Some(formula) = self.as_formula() else { return Ok(self) };
        for atom in formula.numerator().variables().iter().filter(|atom| formula.numerator().degree_in(atom) > 1) {
            let cosine = Self::from(atom.clone());
            let Some(angle) = cosine.argument_of(Function::Cos) else { continue };
            let square = Self::ONE.minus(&angle.image(Function::Sin)?.integer_power(&2.into())?)?;
            let top = Self::sum(formula.numerator().coefficients_in(atom).into_iter().map(|(power, coefficient)| {
                let rest = Self::from_polynomial(coefficient)?.times(&cosine.integer_power(&(power % 2).into())?)?;
                rest.times(&square.integer_power(&(power / 2).into())?)
            }))?;
            return top.without_squared_cosines()?.over(&Self::from_polynomial(formula.denominator().clone())?);
        }
        Ok(self)
    }
}

fn sine(x: &Scalar) -> Result<Scalar> {
    wave(x, Rational::ZERO)
}

fn cosine(x: &Scalar) -> Result<Scalar> {
    wave(x, Rational::from_signeds(1, 2))
}

/// sin(x + phase·π) as ± the sine or cosine of y + c·π, where y is not written negative, and c is from 0 to below 1/2,
/// or to 1/4 if y is 0.
fn wave(x: &Scalar, phase: Rational) -> Result<Scalar> {
    let pi = Scalar::from(Atom::Pi);
    let of_pi = |polynomial: &Polynomial<Atom>| polynomial.coefficient_in(&Atom::Pi, 1).constant_term();
    let c = x.formula()?.as_polynomial().map_or(Rational::ZERO, of_pi);
    let (y, c) = (x.minus(&pi.times(&(&c).into())?)?, c + phase);
    // sin t = sin(π − t).
    let (y, c) = if y.is_written_negative() { (y.negative(), Rational::ONE - c) } else { (y, c) };
    let quadrant = (&c << 1_u32).floor();
    let (mut is_cosine, mut c) = (quadrant.odd(), c - (Rational::from(&quadrant) >> 1_u32));
    if y.is_zero() && c > Rational::from_signeds(1, 4) {
        (is_cosine, c) = (!is_cosine, Rational::from_signeds(1, 2) - c);
    }
    let size = y.plus(&pi.times(&c.into())?)?.image(if is_cosine { Function::Cos } else { Function::Sin })?;
    Ok(if (quadrant >> 1_u32).odd() { size.negative() } else { size })
}

/// The arctangent is odd, and arctan x = π/2 − arctan(1/x) for x > 0.
fn expand_arctan(x: &Scalar) -> Result<Scalar> {
    if x.is_written_negative() {
        return Ok(expand_arctan(&x.negative())?.negative());
    }
    if x.rational().is_some_and(|x| *x > 1) {
        return Scalar::from(Atom::Pi).over(&Scalar::Small(2))?.minus(&x.reciprocal()?.image(Function::Arctan)?);
    }
    x.image(Function::Arctan)
}

fn prime_powers(x: &Rational) -> impl Iterator<Item = (Scalar, i64)> + use<> {
    let signed =
        |part: &Natural, sign: i64| partial_factors(part).into_iter().map(move |(p, e)| (p.into(), sign * e as i64));
    signed(x.numerator_ref(), 1).chain(signed(x.denominator_ref(), -1))
}

/// A function that turns sums into products, applied to each summand with whole multiples pulled out.
fn by_summands(x: &Scalar, function: impl Fn(&Scalar) -> Result<Scalar>) -> Result<Scalar> {
    let formula = x.formula()?;
    let Some(polynomial) = formula.as_polynomial() else { return function(x) };
    Scalar::product(polynomial.terms().iter().map(|term| {
        let multiple = Some(integer::numerator(&term.coefficient)).filter(|multiple| multiple.abs() <= LARGEST_SHIFT);
        let multiple = multiple.unwrap_or(1.into());
        let summand = Polynomial::<Atom>::from_terms(polynomial.variables().to_vec(), [term.clone()]);
        function(&Scalar::from_polynomial(summand)?.over(&multiple.clone().into())?)?.integer_power(&multiple)
    }))
}

fn expand_power(base: &Scalar, exponent: &Scalar) -> Result<Scalar> {
    match base.rational() {
        Some(base) if *base > 0 => Scalar::product(
            prime_powers(&base)
                .map(|(prime, e)| by_summands(exponent, |part| prime.power(part))?.integer_power(&e.into())),
        ),
        // The laws fail for a base of zero, and for a negative one unless the parts are whole.
        Some(base) if *base == 0 || exponent.formula()?.numerator().content().denominator_ref() != &1 => {
            Head::Power.keep(&[&base.into_owned().into(), exponent])
        }
        _ => by_summands(exponent, |part| base.power(part)),
    }
}

/// (x + k)! = x!·(x + 1)⋯(x + k).
fn expand_factorial(x: &Scalar) -> Result<Scalar> {
    let shift = x.formula()?.as_polynomial().map_or(Rational::ZERO, |polynomial| polynomial.constant_term());
    let shift = i64::try_from(&shift).ok().filter(|shift| shift.unsigned_abs() <= LARGEST_SHIFT as u64).unwrap_or(0);
    let base = x.minus(&Scalar::Small(shift))?;
    let rising = |range: std::ops::RangeInclusive<i64>| Scalar::product(range.map(|i| base.plus(&Scalar::Small(i))));
    base.image(Function::Factorial)?.times(&rising(1..=shift)?)?.over(&rising(shift + 1..=0)?)
}
