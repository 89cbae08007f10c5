//! Certain digits of Euler sums: series whose terms are zᵏ times a polynomial in harmonic sums, with rational functions for
//! coefficients.
//!
//! Far out, a rational function is a series in the falling powers g(s, k) = k!/(k − s)!, up to a small remainder. Those have
//! antidifferences of the same sort. Summation by parts then trades each product of harmonic sums for lower ones, until none
//! is left. Each remainder is bounded as it arises, by the fact that a harmonic sum grows at most linearly.

use crate::exact::holonomic::last_integer_root;
use crate::exact::limits::{EULER_SUM_BITS, SERIES_HEAD};
use crate::exact::polynomial::Polynomial;
use crate::exact::real::Ball;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Error, Integer, Rational, Result, budget, undecided, undefined};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::{Atom, Head, Scalar};
use check::term::{FoldOperator, Identifier};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The precision of bounds.
const ROUGH: u64 = 64;

/// The exponent of each harmonic sum.
type Exponents = Vec<u32>;

/// Σ c·g(s, k), by s.
type Falling = BTreeMap<i64, Ball>;

fn is_sum(atom: &Atom, k: &Identifier) -> bool {
    atom.mentions(k) && atom.kernel().is_some_and(|kernel| matches!(kernel.head, Head::Fold(FoldOperator::Sum, _)))
}

pub(super) fn applies(body: &Scalar, k: &Identifier) -> bool {
    body.atoms().any(|atom| is_sum(atom, k))
}

fn unfit<T>() -> Result<T> {
    undecided("a series with sums in its term is summed if they are harmonic, and the rest is rational times a power")
}

/// A rational function with rational coefficients, over a monic denominator.
#[derive(Clone)]
struct Fraction {
    top: Univariate,
    bottom: Univariate,
}

impl Fraction {
    fn of(x: &Scalar, k: &Identifier) -> Result<Self> {
        let Some([top, bottom]) = ScalarPolynomial::fraction(x, k)? else { return unfit() };
        let top = top.scaled(&bottom.leading().reciprocal()?)?;
        top.rational().zip(bottom.monic()?.rational()).map_or_else(unfit, |(top, bottom)| Ok(Self { top, bottom }))
    }

    fn degree(&self) -> i64 {
        self.top.degree() as i64 - self.bottom.degree() as i64
    }

    fn at(&self, k: u64, bits: u64) -> Result<Ball> {
        let k = Rational::from(k);
        Ball::rational(&(self.top.evaluate(&k) / self.bottom.evaluate(&k)), bits)
    }

    /// A bound on the size of its poles.
    fn reach(&self) -> Result<u64> {
        let bits = crate::exact::real::isolation::root_bits(&self.bottom.primitive());
        Ok(SERIES_HEAD.admit(1_u64 << bits.min(40))? as u64)
    }
}

/// Σ |cᵢ|·nⁱ, for a polynomial.
fn majorant(polynomial: &Univariate, n: u64) -> Rational {
    polynomial.coefficients().iter().rev().fold(Rational::ZERO, |sum, c| sum * Rational::from(n) + c.abs())
}

/// A number that the size of a monic polynomial is at least from n on, if it is positive.
fn minorant(polynomial: &Univariate, n: u64) -> Rational {
    (Rational::from(n).pow(polynomial.degree() as u64) << 1_u32) - majorant(polynomial, n)
}

/// The polynomial in the sums, with its coefficients.
fn by_exponents(x: &Scalar, sums: &[Atom], k: &Identifier) -> Result<BTreeMap<Exponents, Fraction>> {
    let formula = x.formula()?;
    let mut parts = vec![(Vec::new(), formula.numerator().clone())];
    for atom in sums {
        let split = |(exponents, part): (Exponents, Polynomial<Atom>)| {
            part.coefficients_in(atom).into_iter().map(move |(power, c)| ([&exponents[..], &[power]].concat(), c))
        };
        parts = parts.into_iter().flat_map(split).collect();
    }
    let bottom = Scalar::from_polynomial(formula.denominator().clone())?;
    let nonzero = parts.into_iter().filter(|(_, c)| !c.is_zero());
    nonzero
        .map(|(exponents, c)| Ok((exponents, Fraction::of(&Scalar::from_polynomial(c)?.over(&bottom)?, k)?)))
        .collect()
}

/// The tail from n on, as far as it has been summed.
struct Tail {
    n: u64,
    bits: u64,
    /// The falling powers below this one are bounded and dropped.
    lowest: i64,
    z: Rational,
    /// A sum is at most its entry here times k/n.
    growth: Vec<Ball>,
    /// g(s, n) for s = 0, −1, ...
    powers: Vec<Ball>,
    /// A bound on what has been dropped, without the factor zⁿ.
    error: Ball,
}

impl Tail {
    fn power(&mut self, s: i64) -> Result<Ball> {
        while self.powers.len() as i64 <= -s {
            let next = self.powers[self.powers.len() - 1]
                .over(&Ball::of(self.n as i64 + self.powers.len() as i64), self.bits)?;
            self.powers.push(next);
        }
        let first = self.powers[(-s).max(0) as usize].clone();
        (0..s).try_fold(first, |power, i| power.times(&Ball::of(self.n as i64 - i), self.bits))
    }

    fn add(&self, sum: &mut Falling, s: i64, c: &Ball) {
        let entry = sum.entry(s).or_insert(Ball::of(0));
        *entry = entry.plus(c, self.bits);
    }

    /// By k·g(s) = g(s + 1) + s·g(s).
    fn times_polynomial(&self, x: &Falling, polynomial: &Univariate) -> Result<Falling> {
        polynomial.coefficients().iter().rev().try_fold(Falling::new(), |sum, c| {
            let (mut next, c) = (Falling::new(), Ball::rational(c, self.bits)?);
            for (&s, own) in &sum {
                self.add(&mut next, s + 1, own);
                self.add(&mut next, s, &own.times(&Ball::of(s), self.bits)?);
            }
            for (&s, own) in x {
                self.add(&mut next, s, &own.times(&c, self.bits)?);
            }
            Ok(next)
        })
    }

    /// Bounds the sum of the remainder, over a divisor that is at least so large, times a product of harmonic sums. Each term
    /// of that falls at least like k/(k + 2), if its power is below −2ᵈ⁺² for the degree d of the product.
    fn drop(&mut self, remainder: &Falling, divisor: &Rational, exponents: &Exponents) -> Result<()> {
        let mut scale = Ball::rational(&(Rational::from(self.n + 1) / divisor), ROUGH)?;
        for (growth, &exponent) in self.growth.iter().zip(exponents) {
            scale = scale.times(&growth.power(exponent.into(), ROUGH)?, ROUGH)?;
        }
        for (&s, c) in remainder {
            if *divisor <= 0 || s > -(4 << exponents.iter().sum::<u32>()) {
                return Err(Error::Imprecise);
            }
            self.error =
                self.error.clone().plus(&c.bound().times(&self.power(s)?, ROUGH)?.times(&scale, ROUGH)?, ROUGH);
        }
        Ok(())
    }

    /// The series times a rational function, as the coefficient of a product of harmonic sums.
    fn times(&mut self, x: &Falling, fraction: &Fraction, exponents: &Exponents) -> Result<Falling> {
        let (mut left, mut quotient) = (self.times_polynomial(x, &fraction.top)?, Falling::new());
        while let Some(top) = left.last_entry().filter(|top| *top.key() >= self.lowest) {
            budget::poll()?;
            let (s, c) = top.remove_entry();
            let term: Falling = check::ordered::singleton((s - fraction.bottom.degree() as i64, c));
            for (power, own) in self.times_polynomial(&term, &fraction.bottom)?.into_iter().filter(|it| it.0 < s) {
                self.add(&mut left, power, &own.negative());
            }
            quotient.extend(term);
        }
        self.drop(&left, &minorant(&fraction.bottom, self.n), exponents).map(|()| quotient)
    }

    /// The y with z·y(k + 1) − y(k) = x(k), by g(s, k + 1) = g(s, k) + s·g(s − 1, k).
    fn antidifference(&mut self, x: &Falling, exponents: &Exponents) -> Result<Falling> {
        if self.z == 1 {
            return x.iter().map(|(&s, c)| Ok((s + 1, c.over(&Ball::of(s + 1), self.bits)?))).collect();
        }
        let (mut left, mut y) = (x.clone(), Falling::new());
        let [z, gap] = [self.z.clone(), &self.z - Rational::ONE].map(|x| Ball::rational(&x, self.bits));
        let (z, gap) = (z?, gap?);
        while let Some(top) = left.last_entry().filter(|top| *top.key() >= self.lowest) {
            let (s, c) = top.remove_entry();
            let c = c.over(&gap, self.bits)?;
            self.add(&mut left, s - 1, &c.times(&z, self.bits)?.times(&Ball::of(-s), self.bits)?);
            y.insert(s, c);
        }
        self.drop(&left, &Rational::ONE, exponents).map(|()| y)
    }
}

/// The term as zᵏ times a constant and the rest.
fn without_powers(body: &Scalar, k: &Identifier) -> Result<(Rational, Scalar)> {
    let (formula, mut z) = (body.formula()?, Scalar::ONE);
    let rest = body.map_atoms(&mut |atom| match atom.kernel().map(|kernel| (&kernel.head, &kernel.arguments[..])) {
        Some((Head::Power, [base, exponent])) if atom.mentions(k) => {
            let [above, below] = [formula.numerator(), formula.denominator()].map(|part| part.coefficients_in(atom));
            let line =
                ScalarPolynomial::polynomial(exponent, k)?.filter(|line| line.degree() == 1 && base.is_constant());
            let Some(line) = line.filter(|_| above.len() == 1 && below.len() == 1) else { return unfit() };
            let power = Scalar::Small(i64::from(above.keys().sum::<u32>()) - i64::from(below.keys().sum::<u32>()));
            z = z.times(&base.power(&line.coefficient(1).times(&power)?)?)?;
            base.power(&line.coefficient(0))
        }
        _ => Ok(atom.clone().into()),
    })?;
    z.rational().filter(|z| (&**z).abs() <= 1).map_or_else(unfit, |z| Ok((z.into_owned(), rest)))
}

/// What a sum gains from k to k + 1, and an index from which that holds.
fn step_of(sum: &Atom, k: &Identifier) -> Result<(Scalar, Integer)> {
    let kernel = sum.kernel().expect("a sum is a kernel");
    let (Some(j), [body, from, to]) = (kernel.head.bound(), &kernel.arguments[..]) else { return unfit() };
    let line = ScalarPolynomial::polynomial(to, k)?.filter(|line| line.degree() == 1 && (j == k || !body.mentions(k)));
    let Some((Scalar::Small(slope @ 1..=16), Some(offset), Some(first))) =
        line.map(|line| (line.coefficient(1), line.coefficient(0).integer(), from.integer()))
    else {
        return unfit();
    };
    let term = Fraction::of(body, j)?;
    if last_integer_root(&term.bottom)?.is_some_and(|pole| pole >= first) {
        return undefined("a sum inside the term has a pole in its range");
    }
    let step = Scalar::sum((1..=slope).map(|i| body.at(j, to.plus(&Scalar::Small(i))?)))?;
    if term.degree() < 0 { Ok((step, (first - offset).max(Integer::ONE))) } else { unfit() }
}

pub(super) fn enclosure(body: &Scalar, k: &Identifier, from: &Scalar, bits: u64) -> Result<Ball> {
    let sums = body.atoms().filter(|atom| is_sum(atom, k)).unique().cloned().collect_vec();
    let ((z, rest), Some(first)) = (without_powers(body, k)?, from.integer()) else { return unfit() };
    let (steps, starts): (Vec<_>, Vec<_>) =
        sums.iter().map(|sum| step_of(sum, k)).collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let terms = by_exponents(&rest, &sums, k)?;
    let fractions: Vec<_> = steps.iter().map(|step| Fraction::of(step, k)).try_collect()?;
    let highest = if z == 1 {
        -2
    } else if z == -1 {
        -1
    } else {
        i64::MAX
    };
    let degree = terms.keys().map(|exponents| exponents.iter().sum::<u32>()).max().unwrap_or(0);
    if terms.values().any(|term| term.degree() > highest) || degree > 6 {
        return undecided("a part of the series diverges, or has too many harmonic sums");
    }

    // Up to the last pole the terms are added as they stand.
    let poles =
        terms.values().chain(&fractions).map(|term| last_integer_root(&term.bottom)).collect::<Result<Vec<_>>>()?;
    let start =
        poles.into_iter().flatten().map(|pole| pole + Integer::ONE).chain(starts).fold(first.clone(), Integer::max);
    SERIES_HEAD.admit(&(&start - first))?;
    let exact = Scalar::sum(Scalar::range(from, &(&start - Integer::ONE).into())?.map(|index| body.at(k, index)))?;
    let start = SERIES_HEAD.admit(&start)? as u64;

    let count = EULER_SUM_BITS.admit(bits)? as u64 / 3 + 24 + (4 << degree);
    let reach =
        terms.values().chain(&fractions).map(Fraction::reach).try_fold(0, |most, own| own.map(|own| own.max(most)))?;
    let slowness = if z == 1 { Integer::ONE } else { (Rational::ONE / (Rational::ONE - &z)).floor() + Integer::ONE };
    let n =
        start + crate::exact::limits::SERIES_TERMS.admit(&(slowness * Integer::from(4 * count + 8 * reach)))? as u64;
    let bits = bits + 64 + count;
    let at_start = |sum: &Atom| Scalar::from(sum.clone()).at(k, start.into())?.enclosure(bits);
    let (mut values, ratio) = (sums.iter().map(at_start).collect::<Result<Vec<_>>>()?, Ball::rational(&z, bits)?);
    let product = |values: &[Ball], exponents: &Exponents| {
        values
            .iter()
            .zip(exponents)
            .try_fold(Ball::of(1), |product, (x, &e)| product.times(&x.power(e.into(), bits)?, bits))
    };
    let (mut total, mut power) = (exact.enclosure(bits)?, ratio.power(start, bits)?);
    for index in start..n {
        budget::poll()?;
        for (exponents, term) in &terms {
            total = total
                .plus(&term.at(index, bits)?.times(&product(&values, exponents)?, bits)?.times(&power, bits)?, bits);
        }
        for (value, step) in values.iter_mut().zip(&fractions) {
            *value = value.plus(&step.at(index, bits)?, bits);
        }
        power = power.times(&ratio, bits)?;
    }

    let mut growth = Vec::new();
    for (value, step) in values.iter().zip(&fractions) {
        let least = Some(minorant(&step.bottom, n)).filter(|least| *least > 0).ok_or(Error::Imprecise)?;
        growth.push(
            value.bound().plus(&Ball::rational(&(majorant(&step.top, n) * Rational::from(n) / least), ROUGH)?, ROUGH),
        );
    }
    let mut tail = Tail { n, bits, lowest: -(count as i64), z, growth, powers: vec![Ball::of(1)], error: Ball::of(0) };
    let (one, mut pending) = (check::ordered::singleton((0, Ball::of(1))), BTreeMap::<Exponents, Falling>::new());
    for (exponents, term) in &terms {
        pending.insert(exponents.clone(), tail.times(&one, term, exponents)?);
    }
    // Σ zᵏ·x·m = −zⁿ·y(n)·m(n) − Σ zᵏ·(x + y)·Δm, and each product in Δm comes before m in the order of the table.
    let mut sum = Ball::of(0);
    while let Some((exponents, mut x)) = pending.pop_last() {
        for (s, c) in tail.antidifference(&x, &exponents)? {
            sum = sum.minus(&c.times(&tail.power(s)?, bits)?.times(&product(&values, &exponents)?, bits)?, bits);
            tail.add(&mut x, s, &c);
        }
        let moved = |is_later: bool| {
            let factor = |((sum, step), &e): ((&Atom, &Scalar), &u32)| {
                Scalar::from(sum.clone()).plus(if is_later { step } else { &Scalar::ZERO })?.integer_power(&e.into())
            };
            Scalar::product(sums.iter().zip(&steps).zip(&exponents).map(factor))
        };
        for (lower, fraction) in by_exponents(&moved(false)?.minus(&moved(true)?)?, &sums, k)? {
            for (s, c) in tail.times(&x, &fraction, &lower)? {
                tail.add(pending.entry(lower.clone()).or_default(), s, &c);
            }
        }
    }
    Ok(total.plus(&sum.widened(tail.error.magnitude() + 1, bits).times(&power, bits)?, bits))
}
