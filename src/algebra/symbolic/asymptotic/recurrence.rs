//! The asymptotics of the solution of a linear recurrence with polynomial coefficients.
//!
//! The largest roots of the characteristic polynomial give the formal solutions. The constant is exact for a recurrence of
//! the first order or with constant coefficients. It is enclosed where all roots are simple, and else it is fitted to far
//! terms. A sequence that is one of the smaller solutions has the constant 0, which no digits show, and stays undecided.

use super::expand::expanded;
use super::formal::Solutions;
use super::monomial::{Monomial, Scale};
use super::transseries::Transseries;
use super::{Asymptotics, Constant, Contribution};
use crate::exact::algebraic::{Algebraic, Domain};
use crate::exact::holonomic::{Operator, PRecursive, last_integer_root};
use crate::exact::integer::common_denominator;
use crate::exact::limits::{ASYMPTOTIC_TERMS, FITTED_TERMS};
use crate::exact::matrix::Matrix;
use crate::exact::real::Ball;
use crate::exact::ring::Rationals;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Error, Integer, Rational, Result, invalid, undecided};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Atom, Head, Scalar};
use check::ordered::Inserted;
use check::term::{FoldOperator, Function, Identifier};
use itertools::Itertools;
use std::cmp::Ordering;

/// A constant is fitted to the terms near these indices, with so many terms of each formal solution.
const FAR: [u64; 2] = [3000, 2000];
const FITTED_SERIES: usize = 10;
const FITTED_BITS: u64 = 256;
/// The two fits must agree in so many bits.
const LEAST_AGREEMENT: u64 = 12;

/// Σ coefficients[i](n)·a(n + i) = 0 for n ≥ from, where the last coefficient has no zero. `first` starts with a(from).
#[derive(Clone, Debug)]
pub struct Recurrence {
    pub(super) coefficients: Vec<Univariate>,
    pub(super) from: u64,
    pub(super) first: Vec<Rational>,
}

fn smaller_solution<T>() -> Result<T> {
    undecided("the sequence seems to be one of the smaller solutions of its recurrence, which no digits can show")
}

impl Recurrence {
    /// It holds from the index on. `term` gives the sequence.
    pub fn new(
        mut coefficients: Vec<Univariate>,
        from: u64,
        mut term: impl FnMut(u64) -> Result<Rational>,
    ) -> Result<Self> {
        coefficients.truncate(coefficients.iter().rposition(|p| !p.is_zero()).map_or(0, |last| last + 1));
        let Some(leading) = coefficients.last().filter(|_| coefficients.iter().filter(|p| !p.is_zero()).count() > 1)
        else {
            return Err(super::eventually_zero());
        };
        let regular = last_integer_root(leading)?.map_or(Integer::ZERO, |root| root + Integer::ONE).max(from.into());
        let from = FITTED_TERMS.admit(&regular)? as u64;
        let first = (from..).take(coefficients.len() - 1).map(&mut term).try_collect()?;
        Ok(Self { coefficients, from, first })
    }

    pub(super) fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The index of its first term.
    pub fn from(&self) -> u64 {
        self.from
    }

    pub(super) fn has_constant_coefficients(&self) -> bool {
        let leading = &self.coefficients[self.order()];
        self.coefficients
            .iter()
            .all(|p| leading.scaled(&(p.leading() / leading.leading())).is_ok_and(|multiple| multiple == *p))
    }

    /// That of the sums of the terms before n.
    pub(super) fn with_partial_sums(&self) -> Result<Self> {
        let at = |i: Option<usize>| i.and_then(|i| self.coefficients.get(i)).cloned().unwrap_or_else(Univariate::zero);
        let coefficients = (0..=self.order() + 1).map(|i| at(i.checked_sub(1)) - at(Some(i))).collect();
        let first = (0..=self.order()).map(|count| self.first[..count].iter().sum()).collect();
        Ok(Self { coefficients, from: self.from, first })
    }

    /// With constant coefficients, the limit of the partial sums is their part that belongs to the root 1.
    pub(super) fn exact_constant_at_one(&self) -> Result<Scalar> {
        self.with_partial_sums()?.exact_constant(&Scalar::ONE)
    }

    pub(super) fn sequence(&self) -> Result<PRecursive> {
        let (scale, back) =
            (common_denominator(self.coefficients.iter().flat_map(Univariate::coefficients)), self.order());
        let backwards =
            self.coefficients.iter().rev().map(|p| p.translated(&-Rational::from(back)).scaled(&(&scale).into()));
        let Some(operator) = Operator::new(backwards.try_collect()?, Univariate::zero()) else {
            return invalid("the recurrence has only one term");
        };
        Ok(PRecursive { operator, offset: self.from.into(), given: self.first.iter().cloned().enumerate().inserted() })
    }

    /// As many terms as the order, from an index on.
    pub(super) fn window(&self, start: u64) -> Result<Vec<Rational>> {
        let sequence = self.sequence()?;
        (start - self.from..).take(self.order()).map(|place| sequence.term(&place.into())).collect()
    }

    /// That of the solutions that grow like n!^κ·λⁿ, as a polynomial in λ.
    pub(super) fn characteristic(&self, kappa: &Rational) -> Univariate {
        let top = Rational::from(self.coefficients[self.order()].degree());
        let on_edge = |(i, p): (usize, &Univariate)| {
            usize::try_from(&(&top + kappa * Rational::from(self.order() - i)))
                .map_or(Rational::ZERO, |power| p.coefficient(power))
        };
        Univariate::new(self.coefficients.iter().enumerate().map(on_edge).collect())
    }

    /// The largest κ, and the roots of the largest size with their multiplicities.
    pub(super) fn dominant_roots(&self) -> Result<(Rational, Vec<(Algebraic, usize)>)> {
        let (order, top) = (self.order(), self.coefficients[self.order()].degree() as i64);
        let lower = self.coefficients[..order].iter().enumerate().filter(|(_, p)| !p.is_zero());
        let kappa = lower
            .map(|(i, p)| Rational::from_signeds(p.degree() as i64 - top, (order - i) as i64))
            .max()
            .unwrap_or_default();
        let mut largest = Vec::<(Algebraic, usize)>::new();
        for (factor, count) in self.characteristic(&kappa).primitive().square_free_parts()? {
            for root in Algebraic::roots(&factor, Domain::Complex)? {
                match largest.first().map(|(known, _)| by_size(&root, known)).transpose()? {
                    Some(Ordering::Less) => {}
                    Some(Ordering::Equal) => largest.push((root, count)),
                    _ => largest = vec![(root, count)],
                }
            }
        }
        Ok((kappa, largest))
    }

    /// That of a(n)/n!^κ.
    fn without_factorials(&self, kappa: i64) -> Result<Self> {
        let rising = |steps: std::ops::RangeInclusive<usize>| {
            steps
                .map(|j| Univariate::linear(j.into()))
                .fold(Univariate::one(), |product, factor| product * factor)
                .pow(kappa.unsigned_abs())
        };
        let weight = |i: usize| if kappa >= 0 { rising(1..=i) } else { rising(i + 1..=self.order()) };
        let coefficients = self.coefficients.iter().enumerate().map(|(i, p)| p * weight(i)).collect();
        let scaled =
            |(n, a): (u64, &Rational)| Ok(a * Rational::from(crate::exact::integer::factorial(&n.into())?).pow(-kappa));
        Ok(Self {
            coefficients,
            from: self.from,
            first: (self.from..).zip(&self.first).map(scaled).collect::<Result<_>>()?,
        })
    }

    /// With constant coefficients, the part of the sequence that belongs to a simple root.
    fn exact_constant(&self, lambda: &Scalar) -> Result<Scalar> {
        let chi = ScalarPolynomial::from_rational(&self.characteristic(&Rational::ZERO));
        let [quotient, _] = chi.divided(&ScalarPolynomial::linear(lambda.negative()))?;
        let sum = Scalar::sum(quotient.coefficients().iter().zip(&self.first).map(|(q, a)| q.times(&a.into())))?;
        sum.over(&quotient.at(lambda)?.times(&lambda.integer_power(&self.from.into())?)?)
    }

    /// The exact or enclosed constant of (n/e)^(κ·n)·λⁿ·n^α, if the root has one.
    fn certain_constant(&self, kappa: &Rational, root: &Algebraic) -> Result<Option<Constant>> {
        let Ok(whole) = i64::try_from(kappa) else { return Ok(None) };
        let plain = self.without_factorials(whole)?;
        let stirling = Scalar::Small(2)
            .power(&(kappa >> 1_u32).into())?
            .times(&Scalar::from(Atom::Pi).power(&(kappa >> 1_u32).into())?)?;
        if plain.has_constant_coefficients() {
            return Ok(Some(Constant::Exact(plain.exact_constant(&Scalar::from_algebraic(root)?)?.times(&stirling)?)));
        }
        plain
            .has_connection(root)?
            .then(|| Ok(Constant::Enclosed(plain.connection(root)?.times(&stirling)?)))
            .transpose()
    }

    /// As a product, for the first order.
    pub(super) fn product(&self, n: &Identifier) -> Result<Scalar> {
        let j = Identifier::fresh("j", |name| name == n);
        let [top, bottom] = [0, 1].map(|i| ScalarPolynomial::from_rational(&self.coefficients[i]).in_symbol(&j));
        let last = Scalar::symbol(n.clone()).minus(&Scalar::ONE)?;
        let product =
            Head::Fold(FoldOperator::Product, j).keep(&[&top?.over(&bottom?)?.negative(), &self.from.into(), &last])?;
        product.times(&(&self.first[0]).into())
    }

    pub fn asymptotics(&self, n: &Identifier, terms: usize) -> Result<Asymptotics> {
        if self.order() == 1 {
            match Asymptotics::of_formula(&self.product(n)?, n, terms) {
                Err(Error::Undecided(_)) => {}
                found => return found,
            }
        }
        let mut most = ASYMPTOTIC_TERMS.admit(terms)? + 4;
        loop {
            match self.contributions(n, terms, most) {
                Err(Error::Imprecise) if most < 4 * terms + 40 => most *= 2,
                Err(Error::Imprecise) => return undecided("the formal solutions of the recurrence cancel too far"),
                found => return Ok(Asymptotics { n: n.clone(), contributions: found? }),
            }
        }
    }

    fn contributions(&self, n: &Identifier, terms: usize, most: usize) -> Result<Vec<Contribution>> {
        let ((kappa, roots), mut families) = (self.dominant_roots()?, Vec::new());
        let is_simple = roots.iter().all(|(_, count)| *count == 1);
        let constants =
            roots.iter().map(|(root, _)| if is_simple { self.certain_constant(&kappa, root) } else { Ok(None) });
        let constants = constants.collect::<Result<Option<Vec<_>>>>()?;
        let most = if constants.is_some() { most } else { most + FITTED_SERIES };
        for (root, count) in &roots {
            let lambda = Scalar::from_algebraic(root)?;
            let solutions = Solutions::new(&self.coefficients, n, &kappa, (&lambda, *count), most)?;
            let factor = expanded(&solutions.exponential.image(Function::Exp)?, n, most)?.leading()?.0.clone();
            families.push(Family { lambda, factor, solutions });
        }
        let starts = match constants {
            Some(constants) => families
                .iter()
                .zip(constants)
                .map(|(family, c)| (family, &family.solutions.exponents[0].0, 0, c))
                .collect(),
            None => self.fitted(&families, n)?,
        };

        // Each solution that is smaller than the first adds to its error.
        let size = |family: &Family, s: &Scalar, logs: usize| {
            family.factor.times(&Monomial::power_of_n(s.clone()))?.times(&Scale::Log(1).monomial().power(&logs.into())?)
        };
        let mut largest = None::<Monomial>;
        for (family, s, logs, _) in &starts {
            let own = size(family, s, *logs)?;
            if largest.as_ref().map(|known| own.compare(known)).transpose()?.is_none_or(Ordering::is_gt) {
                largest = Some(own);
            }
        }
        let Some(largest) = largest else { return smaller_solution() };
        let (mut main, mut error) = (Vec::new(), Transseries::default());
        for (family, s, logs, constant) in starts {
            match size(family, s, logs)? {
                own if own.compare(&largest)?.is_eq() => main.push((family, s, logs, constant)),
                own => error = error.plus(&Transseries::at_most(Some(own)))?,
            }
        }
        let has_smaller_solutions = main.len() < self.order();
        let contribution = |(family, s, logs, constant): (&Family, &Scalar, usize, Constant)| {
            let is_nonzero = match &constant {
                Constant::Exact(c) => !c.is_zero(),
                Constant::Enclosed(c) => {
                    [64, 512].iter().any(|&bits| c.complex_enclosure(bits).is_ok_and(|z| z.excludes_zero()))
                }
                Constant::Estimated(_) => true,
            };
            let series = family.solutions.series(s, logs, terms)?.scaled(&family.factor, &Scalar::ONE)?.plus(&error)?;
            // A series that seems to end is shown as far as it is known.
            let is_short = series.error.is_some() && series.error == error.error || most >= 2 * terms + 8;
            // One that does end is still not the whole sequence.
            let is_inexact = has_smaller_solutions && series.error.is_none();
            let rest = largest.times(&Monomial::power_of_n(Scalar::from(terms).negative()))?;
            let series = series.plus(&Transseries::at_most(is_inexact.then_some(rest)))?;
            let known = if is_short || is_inexact { terms.min(series.terms.len()) } else { terms };
            if is_nonzero {
                Ok(Contribution { constant, ..Contribution::of(&series, &family.lambda, known)? })
            } else {
                smaller_solution()
            }
        };
        main.into_iter().map(contribution).collect()
    }

    /// The weights of the formal solutions in the sequence, from its far terms. Those that seem to be 0 are left out.
    fn fitted<'f>(
        &self,
        families: &'f [Family],
        n: &Identifier,
    ) -> Result<Vec<(&'f Family<'f>, &'f Scalar, usize, Constant)>> {
        let mut basis = Vec::new();
        for family in families {
            if !family.lambda.is_real()? {
                return undecided("the largest roots of the recurrence are complex, and its roots are not all simple");
            }
            for (s, count) in &family.solutions.exponents {
                for logs in 0..*count {
                    let series = family.solutions.series(s, logs, FITTED_SERIES)?.terms;
                    let sum = Scalar::sum(series.iter().map(|(monomial, c)| monomial.formula(n)?.times(c)))?;
                    basis.push((family, s, logs, sum));
                }
            }
        }
        let sequence = self.sequence()?;
        let [fine, coarse] = FAR.map(|far| {
            let row = |step: u64| {
                let (index, bits) = (self.from + far + 101 * step, FITTED_BITS);
                let (at, term) =
                    (Ball::of(index as i64), Ball::rational(&sequence.term(&(index - self.from).into())?, bits)?);
                let values = basis.iter().map(|(family, _, _, sum)| {
                    let factor = family.solutions.exponential.enclosure_on(n, &at, bits)?.exp(bits)?;
                    let power = family.lambda.enclosure(bits)?.power(index, bits)?;
                    sum.enclosure_on(n, &at, bits)?.times(&factor, bits)?.times(&power, bits)
                });
                let values: Vec<_> = values.chain([Ok(term.negative())]).try_collect()?;
                let scale = -values[0].magnitude();
                values.into_iter().map(|value| value.shifted(scale).middle()).collect::<Result<Vec<_>>>()
            };
            let kernel = Matrix::new(Rationals, (0..basis.len() as u64).map(row).try_collect()?)?.kernel()?.pop();
            kernel
                .filter(|weights| weights.free_column == basis.len())
                .map_or_else(smaller_solution, |weights| Ok(weights.entries))
        });
        let fits = basis.iter().zip(fine?.into_iter().zip(coarse?));
        let fits = fits.filter(|(_, (a, b))| (a - b).abs() << LEAST_AGREEMENT < a.abs());
        Ok(fits.map(|((family, s, logs, _), (a, b))| (*family, *s, *logs, Constant::Estimated([a, b]))).collect())
    }
}

/// The largest formal solutions for one root.
struct Family<'a> {
    lambda: Scalar,
    /// What they share but for λⁿ.
    factor: Monomial,
    solutions: Solutions<'a>,
}

/// Compares the absolute values.
fn by_size(a: &Algebraic, b: &Algebraic) -> Result<Ordering> {
    if a.conjugate() == *b {
        return Ok(Ordering::Equal);
    }
    a.enclosure(128)?.norm(128)?.minus(&b.enclosure(128)?.norm(128)?, 128).sign().or_else(|_| {
        let square = |z: &Algebraic| Scalar::from_algebraic(z)?.times(&Scalar::from_algebraic(&z.conjugate())?);
        square(a)?.compare(&square(b)?)
    })
}
