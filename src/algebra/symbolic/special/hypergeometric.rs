//! The generalised hypergeometric function ₚF_q(a; b; z) = Σ (a₁)ₖ⋯(aₚ)ₖ/((b₁)ₖ⋯(b_q)ₖ) · zᵏ/k!.
//!
//! If some aᵢ is 0 or a negative integer, the series ends there and is a polynomial. Otherwise it converges everywhere
//! for p ≤ q, and only at 0 for p > q + 1. For p = q + 1 it converges for |z| < 1, and with s = Σb − Σa also at 1 if
//! s > 0, and at −1 if s > −1. Gauss's ₂F₁ and the binomial series ₁F₀ are continued to all z < 1.

use super::{Special, is_pole_of_gamma};
use crate::exact::limits::{SERIES_HEAD, SERIES_TERMS};
use crate::exact::real::hypergeometric::Argument;
use crate::exact::real::{Ball, pfq};
use crate::exact::sorting::Arrange;
use crate::exact::{Error, Integer, Rational, Result, budget, undecided, undefined};
use crate::symbolic::Scalar;
use check::term::Function;

#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub upper: &'a [Scalar],
    pub lower: &'a [Scalar],
    pub z: &'a Scalar,
}

fn value(upper: &[Scalar], lower: &[Scalar], z: &Scalar) -> Result<Scalar> {
    Special::Hypergeometric(upper.len()).evaluate(&[upper, lower, std::slice::from_ref(z)].concat())
}

fn rationals(all: &[Scalar]) -> Option<Vec<Rational>> {
    all.iter().map(|x| Some(x.rational()?.into_owned())).collect()
}

/// The last k for which no (x)ₖ is zero, if there is one.
fn last_index(parameters: &[Scalar]) -> Option<Integer> {
    parameters.iter().filter_map(Scalar::integer).filter(|n| *n <= 0).max().map(|n| -n)
}

impl<'a> Series<'a> {
    /// From the arguments of a kernel with so many upper parameters.
    pub fn of(upper_count: usize, arguments: &'a [Scalar]) -> Self {
        let (z, parameters) = arguments.split_last().expect("there is an argument after the parameters");
        let (upper, lower) = parameters.split_at(upper_count);
        Self { upper, lower, z }
    }

    fn has_constant_parameters(self) -> bool {
        self.upper.iter().chain(self.lower).all(Scalar::is_constant)
    }

    fn has_radius_one(self) -> bool {
        self.upper.len() == self.lower.len() + 1
    }

    fn is_continued(self) -> bool {
        self.has_radius_one() && self.upper.len() <= 2
    }

    /// The quotient of the coefficients of zᵏ⁺¹ and zᵏ.
    fn ratio(self, k: usize) -> Result<Scalar> {
        budget::poll()?;
        let product = |all: &[Scalar]| Scalar::product(all.iter().map(|a| a.plus(&k.into())));
        product(self.upper)?.over(&product(self.lower)?.times(&(k + 1).into())?)
    }

    pub fn exact_value(self) -> Result<Option<Scalar>> {
        let (degree, pole) = (last_index(self.upper), last_index(self.lower));
        if pole.is_some_and(|pole| degree.as_ref().is_none_or(|degree| pole < *degree)) {
            // An upper parameter that is a symbol may yet end the series in time.
            return match self.upper.iter().all(Scalar::is_constant) {
                true => {
                    undefined("a lower parameter is 0 or a negative integer, and the series does not end before it")
                }
                false => Ok(None),
            };
        }
        if self.z.is_zero() {
            return Ok(Some(Scalar::ONE));
        }
        if let Some(degree) = degree {
            return self.polynomial(SERIES_TERMS.admit(&degree)?).map(Some);
        }
        // Equal symbols do not cancel, since they may stand for an integer that ends the series.
        let mut pairs = itertools::iproduct!(0..self.upper.len(), 0..self.lower.len());
        if let Some((i, j)) = pairs.find(|&(i, j)| self.upper[i] == self.lower[j] && self.upper[i].is_constant()) {
            let without = |all: &[Scalar], place: usize| [&all[..place], &all[place + 1..]].concat();
            return value(&without(self.upper, i), &without(self.lower, j), self.z).map(Some);
        }
        if self.upper.is_empty() && self.lower.is_empty() {
            return self.z.image(Function::Exp).map(Some);
        }
        if !self.has_constant_parameters() || !self.z.is_constant() {
            return Ok(None);
        }
        self.require_convergence()?;
        match (self.upper, self.lower) {
            ([_], []) => self.expanded(),
            ([a, b], [c]) if self.z.compare(&Scalar::ONE)?.is_eq() => gauss_sum(a, b, c).map(Some),
            _ => Ok(None),
        }
    }

    fn polynomial(self, degree: usize) -> Result<Scalar> {
        if let (Some(upper), Some(lower), Some(z)) = (rationals(self.upper), rationals(self.lower), self.z.rational()) {
            return pfq::partial_sum(&upper, &lower, &z, degree as u64).map(Scalar::from);
        }
        let coefficients = self.coefficients(SERIES_HEAD.admit(degree)? + 1)?;
        Scalar::sum(coefficients.iter().enumerate().map(|(k, c)| c.times(&self.z.integer_power(&k.into())?)))
    }

    fn require_convergence(self) -> Result<()> {
        if self.upper.len() <= self.lower.len() {
            return Ok(());
        }
        let converges = self.has_radius_one() && {
            let total = |all: &[Scalar]| Scalar::sum(all.iter().cloned().map(Ok));
            let excess = total(self.lower)?.minus(&total(self.upper)?)?;
            match (self.z.compare(&Scalar::ONE)?, self.z.compare(&Scalar::Small(-1))?) {
                (at_one, _) if at_one.is_ge() => at_one.is_eq() && excess.sign()?.is_gt(),
                (_, at_minus_one) if at_minus_one.is_gt() || self.is_continued() => true,
                (_, at_minus_one) => at_minus_one.is_eq() && excess.compare(&Scalar::Small(-1))?.is_gt(),
            }
        };
        if converges {
            Ok(())
        } else {
            undefined(format!("the hypergeometric series diverges at {}", self.z.abridged()))
        }
    }

    /// The binomial series as a power, and any other with its parameters in order.
    pub fn expanded(self) -> Result<Option<Scalar>> {
        if let ([a], []) = (self.upper, self.lower) {
            return Scalar::ONE.minus(self.z)?.power(&a.negative()).map(Some);
        }
        let [upper, lower] = [self.upper, self.lower].map(|all| {
            let mut all = all.to_vec();
            all.arrange();
            all
        });
        (upper != self.upper || lower != self.lower).then(|| value(&upper, &lower, self.z)).transpose()
    }

    /// In z.
    pub fn derivative(self) -> Result<Scalar> {
        let raised = |all: &[Scalar]| all.iter().map(|a| a.plus(&Scalar::ONE)).collect::<Result<Vec<_>>>();
        self.ratio(0)?.times(&value(&raised(self.upper)?, &raised(self.lower)?, self.z)?)
    }

    pub fn coefficients(self, count: usize) -> Result<Vec<Scalar>> {
        let mut all = vec![Scalar::ONE];
        for k in 0..count.saturating_sub(1) {
            all.push(all[k].times(&self.ratio(k)?)?);
        }
        all.truncate(count);
        Ok(all)
    }

    /// Given a ball around z, which is wide if z varies.
    pub fn enclosure(self, z: &Ball, bits: u64) -> Result<Ball> {
        if self.upper.len() > self.lower.len() + 1 {
            return undecided("this hypergeometric series converges only at 0");
        }
        // Pfaff's transformation takes z ≤ −1/2 into [1/3, 1).
        if let ([a, b], [c]) = (self.upper, self.lower)
            && z.plus(&Ball::of(1).shifted(-1), bits).negative().is_positive()
            && self.z.is_constant()
        {
            let rest = Scalar::ONE.minus(self.z)?;
            let moved = value(&[a.clone(), c.minus(b)?], self.lower, &self.z.negative().over(&rest)?)?;
            let factor = rest.enclosure(bits + 64)?.real_power(&a.negative().enclosure(bits + 64)?, bits)?;
            return moved.enclosure(bits)?.times(&factor, bits);
        }
        let series = rationals(self.upper).zip(rationals(self.lower)).map(|(upper, lower)| pfq::series(&upper, &lower));
        if self.has_radius_one() && !Ball::of(1).minus(&z.bound(), bits).is_positive() {
            return match (series, self.z) {
                (Some(series), Scalar::Small(unit @ (1 | -1))) => series.slow_sum(&Rational::from(*unit), bits),
                (None, Scalar::Small(_)) => undecided("at 1 and -1 this series is summed only for rational parameters"),
                _ if z.times(z, bits)?.minus(&Ball::of(1), bits).is_positive() => {
                    undecided("a hypergeometric function is searched only between -1 and 1")
                }
                _ => Err(Error::Imprecise),
            };
        }
        match (series, self.z.rational()) {
            (Some(series), Some(z)) => series.geometric_sum(&(&*z).into(), bits),
            (Some(series), None) if self.z.is_constant() => {
                series.geometric_sum(&Argument { top: self.z.enclosure(bits + 64)?, bottom: Ball::of(1) }, bits)
            }
            _ => {
                let balls = |all: &[Scalar]| all.iter().map(|x| x.enclosure(bits + 64)).collect::<Result<Vec<_>>>();
                pfq::term_by_term(&balls(self.upper)?, &balls(self.lower)?, z, bits)
            }
        }
    }
}

/// ₂F₁(a, b; c; 1) = Γ(c)·Γ(c − a − b)/(Γ(c − a)·Γ(c − b)), where it converges.
fn gauss_sum(a: &Scalar, b: &Scalar, c: &Scalar) -> Result<Scalar> {
    let below = [c.minus(a)?, c.minus(b)?];
    if below.iter().any(is_pole_of_gamma) {
        return Ok(Scalar::ZERO);
    }
    let product = |all: &[Scalar]| Scalar::product(all.iter().map(|x| Special::Gamma.of(x)));
    product(&[c.clone(), below[0].minus(b)?])?.over(&product(&below)?)
}
