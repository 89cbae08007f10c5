//! The constant C in a(n) ≈ C·λⁿ·n^α for a solution of a recurrence, with a certain bound on its error.
//!
//! The recurrence is Σ pᵢ(n)·a(n + i) = 0. Its characteristic polynomial χ has the full degree and only simple roots, of which
//! none is larger than λ. For any y, Lagrange's concomitant W(n) = Σ a(n + j)·pᵢ(n + j − i)·y(n + j − i), over j < i, changes
//! by −a(n)·L*y(n) in a step, where L* is the adjoint. Take y(n − r) = λ⁻ⁿ·Σ cⱼ·g(s − j, n) in the falling powers
//! g(s, n) = Γ(n + 1)/Γ(n + 1 − s), with the cⱼ that cancel the first terms of L*y. Then W tends to C·λ¹⁻ʳ·χ′(λ). What is
//! left of L*y is a few small falling powers, and a(n) grows at most like |λ|ⁿ times a power that is computed here. That
//! bounds the distance from W(N) to its limit.
//!
//! The same gives the sum of the sequence, if no root is larger than 1. Then λ is 1, and the cⱼ make L*y nearly 1. So W(N) is
//! nearly the sum from N on, provided that W tends to 0.

use super::recurrence::Recurrence;

use crate::exact::algebraic::{Algebraic, Complex, Domain};
use crate::exact::limits::CONNECTION_BITS;
use crate::exact::real::{Ball, gamma::gamma};
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Error, Integer, Rational, Result, budget, invalid, undecided, undefined};
use crate::symbolic::notation::function;
use crate::symbolic::{Head, Scalar};
use check::term::{Identifier, Term};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The precision of bounds.
const ROUGH: u64 = 128;

/// A number that a recurrence and its first terms determine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Connection {
    coefficients: Vec<Vec<Rational>>,
    from: u64,
    first: Vec<Rational>,
    sought: Sought,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Sought {
    /// The real or the imaginary part of the constant for this root.
    Growth { root: Algebraic, is_imaginary: bool },
    /// The sum of the terms from the first on.
    Sum,
}

/// Σ c·g(s + shift, n), by shift.
type Falling = BTreeMap<i64, Complex>;

fn complex(x: &Rational, bits: u64) -> Result<Complex> {
    Complex::rational(&[x.clone(), Rational::ZERO], bits)
}

fn size(z: &Complex) -> Result<Ball> {
    Ok(z.norm(ROUGH)?.bound().root(2, ROUGH)?.bound())
}

impl Recurrence {
    /// Whether the method applies to this root, which is one of the largest.
    pub(super) fn has_connection(&self, root: &Algebraic) -> Result<bool> {
        let chi = self.characteristic(&Rational::ZERO);
        Ok(chi.degree() == self.order()
            && chi.square_free_part()?.degree() == self.order()
            && self.exponent(root)?.is_real()?)
    }

    /// α = −Σ mᵢ·λⁱ/(λ·χ′(λ)), where mᵢ is the second coefficient of pᵢ.
    pub(super) fn exponent(&self, root: &Algebraic) -> Result<Scalar> {
        let (lambda, degree) = (Scalar::from_algebraic(root)?, self.coefficients[self.order()].degree());
        let sum = |weight: &dyn Fn(usize, &Univariate) -> Rational| {
            Scalar::sum(
                self.coefficients
                    .iter()
                    .enumerate()
                    .map(|(i, p)| lambda.integer_power(&i.into())?.times(&weight(i, p).into())),
            )
        };
        let second = sum(&|_, p| degree.checked_sub(1).map_or(Rational::ZERO, |power| -p.coefficient(power)))?;
        second.over(&sum(&|i, p| p.coefficient(degree) * Rational::from(i))?)
    }

    /// The constant for the root that is nearest to a number.
    pub fn growth_constant(&self, near: &Scalar) -> Result<Scalar> {
        let (kappa, roots) = self.dominant_roots()?;
        let nearest = crate::symbolic::algebraic::root_near(&self.characteristic(&Rational::ZERO).primitive(), near)?;
        match nearest.filter(|root| kappa == 0 && roots.iter().any(|(own, _)| own == root)) {
            Some(root) if self.has_connection(&root)? => self.connection(&root),
            _ => invalid("the base must be a largest root of a characteristic polynomial that has only simple roots"),
        }
    }

    fn constant(&self, sought: Sought) -> Result<Scalar> {
        let coefficients = self.coefficients.iter().map(|p| p.coefficients().to_vec()).collect();
        Head::Connection(Box::new(Connection { coefficients, from: self.from, first: self.first.clone(), sought }))
            .keep(&[])
    }

    pub(super) fn connection(&self, root: &Algebraic) -> Result<Scalar> {
        let part = |is_imaginary| self.constant(Sought::Growth { root: root.clone(), is_imaginary });
        if root.is_real() { part(false) } else { part(true)?.times(&Scalar::imaginary_unit())?.plus(&part(false)?) }
    }

    /// Whether every solution falls so fast that its series converges, and that W tends to 0.
    fn is_summable(&self) -> Result<bool> {
        let (kappa, roots) = self.dominant_roots()?;
        if kappa != 0 {
            return Ok(kappa < 0);
        }
        let highest = Scalar::Small(-i64::from(self.characteristic(&kappa).evaluate(Rational::ONE) == 0));
        roots.iter().try_fold(true, |so_far, (root, count)| {
            let size = Scalar::from_algebraic(root)?
                .times(&Scalar::from_algebraic(&root.conjugate())?)?
                .compare(&Scalar::ONE)?;
            Ok(so_far
                && (size.is_lt()
                    || size.is_eq() && *count == 1 && self.exponent(root)?.real_part()?.compare(&highest)?.is_lt()))
        })
    }

    /// The sum of the sequence from its first term on. It is exact for the first order where the table of series allows, and
    /// for constant coefficients.
    pub fn sum(&self, n: &Identifier) -> Result<Scalar> {
        if self.order() == 1 {
            return Head::Series(n.clone()).evaluate(&[self.product(n)?, self.from.into()]);
        }
        if !self.is_summable()? {
            let formula = self.asymptotics(n, 1)?.formula(Some(0))?;
            return match formula.map(|formula| super::has_divergent_sum(&formula, n)).transpose()? {
                Some(true) => undefined("the series diverges"),
                _ => undecided("the series is not shown to converge"),
            };
        }
        if self.has_constant_coefficients() {
            return self.exact_constant_at_one();
        }
        let sum = self.constant(Sought::Sum)?;
        match sum.enclosure(32) {
            Err(Error::Imprecise) => {
                undecided("the tail of the series is not bounded: its recurrence has a multiple root")
            }
            enclosure => enclosure.map(|_| sum),
        }
    }

    /// K and β with |a(n)| ≤ K·|λ|^(n − N)·Π (1 + β/j) over N ≤ j < n. The coordinates zᵢ = (χ/(S − λᵢ))·a have
    /// zᵢ(n + 1) = λᵢ·zᵢ(n) + χ(S)·a(n), and the last term is small, since the recurrence is nearly χ(S).
    fn majorant(&self, start: u64, window: &[Ball], modulus: &Ball) -> Result<Option<[Ball; 2]>> {
        let (chi, leading) = (self.characteristic(&Rational::ZERO).monic()?, &self.coefficients[self.order()]);
        let (n, degree) = (Rational::from(start), leading.degree() as u64);
        // For x ≥ N, a polynomial of at most this degree is at most this times x to that power.
        let spread = |p: &Univariate| {
            p.coefficients().iter().rev().fold(Rational::ZERO, |sum, c| sum * &n + c.abs()) / (&n).pow(degree)
        };
        let least = (leading.leading().abs() << 1_u32) - spread(leading);
        if least <= 0 {
            return Ok(None);
        }
        // No term exceeds those before it, if the other coefficients add up to less than the last.
        let others: Rational = self.coefficients[..self.order()].iter().map(spread).sum();
        if others <= least && Ball::of(1).minus(modulus, ROUGH).is_zero() {
            return Ok(Some([
                window.iter().fold(Ball::of(0), |sum, a| sum.plus(&a.bound(), ROUGH)).bound(),
                Ball::of(0),
            ]));
        }
        if chi.square_free_part()?.degree() < self.order() {
            return Ok(None);
        }
        let (mut largest, mut total, mut drift) = (Ball::of(0), Ball::of(0), Ball::of(0));
        for root in Algebraic::roots(&chi.primitive(), Domain::Complex)? {
            let lambda = root.enclosure(ROUGH)?;
            let (mut quotient, mut z) = (Complex::from(Ball::of(0)), Complex::from(Ball::of(0)));
            for (c, a) in chi.coefficients()[1..].iter().zip(window).rev() {
                quotient = quotient.times(&lambda, ROUGH)?.plus(&complex(c, ROUGH)?, ROUGH);
                z = z.plus(&quotient.times(&a.clone().into(), ROUGH)?, ROUGH);
            }
            largest = largest.plus(&size(&z)?, ROUGH);
            let mut weight =
                size(&Complex::from(Ball::of(1)).over(&lambda.value_of(&chi.differentiated(), ROUGH)?, ROUGH)?)?;
            total = total.plus(&weight, ROUGH);
            for (p, c) in self.coefficients.iter().zip(chi.coefficients()) {
                let excess = spread(&(p - leading.scaled(c)?)) * &n / &least;
                drift = drift.plus(&weight.times(&Ball::rational(&excess, ROUGH)?, ROUGH)?, ROUGH);
                weight = weight.times(&size(&lambda)?, ROUGH)?;
            }
        }
        Ok(Some([largest.times(&total, ROUGH)?.bound(), drift.over(modulus, ROUGH)?.bound()]))
    }
}

/// The adjoint operator on the falling powers, with λ⁻ⁿ divided out.
struct Adjoint {
    /// The coefficient of each forward shift.
    coefficients: Vec<Vec<Complex>>,
    s: Ball,
    bits: u64,
}

impl Adjoint {
    fn add(&self, sum: &mut Falling, shift: i64, c: &Complex) {
        let entry = sum.entry(shift).or_insert_with(|| Ball::of(0).into());
        *entry = entry.plus(c, self.bits);
    }

    /// S·g(s) = g(s) + s·g(s − 1), and n·g(s) = g(s + 1) + s·g(s).
    fn step(&self, x: &Falling, plain: i64) -> Result<Falling> {
        let mut image = Falling::new();
        for (&shift, c) in x {
            self.add(&mut image, shift + plain, c);
            let s = self.s.plus(&Ball::of(shift), self.bits);
            self.add(&mut image, shift + plain - 1, &c.times(&s.into(), self.bits)?);
        }
        Ok(image)
    }

    fn image(&self, shift: i64) -> Result<Falling> {
        let (mut moved, mut sum) = (check::ordered::singleton((shift, Ball::of(1).into())), Falling::new());
        for polynomial in &self.coefficients {
            let mut power: Falling = Falling::clone(&moved);
            for c in polynomial {
                for (&shift, own) in &power {
                    self.add(&mut sum, shift, &own.times(c, self.bits)?);
                }
                power = self.step(&power, 1)?;
            }
            moved = self.step(&moved, 0)?;
        }
        Ok(sum)
    }
}

impl Connection {
    fn recurrence(&self) -> Recurrence {
        let coefficients = self.coefficients.iter().cloned().map(Univariate::new).collect();
        Recurrence { coefficients, from: self.from, first: self.first.clone() }
    }

    pub fn to_term(&self) -> Term {
        let list = |all: &[Rational]| function("list_of", all.iter().map(crate::symbolic::to_term::number));
        let given =
            [function("list_of", self.coefficients.iter().map(|p| list(p))), self.from.into(), list(&self.first)];
        let Sought::Growth { root, is_imaginary } = &self.sought else { return function("solution_sum", given) };
        let base = Scalar::from_algebraic(root).map_or(0.into(), |root| root.to_term());
        let whole = function("growth_constant", given.into_iter().chain([base]));
        if root.is_real() {
            whole
        } else {
            function(if *is_imaginary { "imaginary_part" } else { "real_part" }, [whole])
        }
    }

    pub fn enclosure(&self, bits: u64) -> Result<Ball> {
        let (recurrence, bits) = (self.recurrence(), CONNECTION_BITS.admit(bits)? as u64);
        let (mut start, mut terms) = (self.from + 4 * bits + 64, bits / 6 + 16);
        // A root that is near another needs a later start, and large coefficients need more terms.
        for _ in 0..6 {
            match self.attempt(&recurrence, start, terms as i64, 2 * bits + 4 * terms)? {
                Some(z)
                    if z.real.uncertainty().max(z.imaginary.uncertainty()) < z.magnitude().max(0) + 8 - bits as i64 =>
                {
                    return Ok(if let Sought::Growth { is_imaginary: true, .. } = self.sought {
                        z.imaginary
                    } else {
                        z.real
                    });
                }
                _ => (start, terms) = (3 * start, 2 * terms),
            }
        }
        Err(Error::Imprecise)
    }

    fn attempt(&self, recurrence: &Recurrence, start: u64, terms: i64, bits: u64) -> Result<Option<Complex>> {
        let (order, chi) = (recurrence.order(), recurrence.characteristic(&Rational::ZERO));
        let (one, degree) = (Complex::from(Ball::of(1)), recurrence.coefficients[order].degree() as i64);
        // In the image of a falling power, the highest power vanishes if λ is a root.
        let (lambda, modulus, lost, s) = match &self.sought {
            Sought::Growth { root, .. } => {
                let (lambda, alpha) = (root.enclosure(bits)?, recurrence.exponent(root)?.enclosure(bits)?);
                (lambda.clone(), lambda.norm(ROUGH)?.root(2, ROUGH)?, 1, alpha.plus(&Ball::of(degree), bits).negative())
            }
            Sought::Sum => {
                let lost = i64::from(chi.evaluate(Rational::ONE) == 0);
                (one.clone(), Ball::of(1), lost, Ball::of(lost - degree))
            }
        };
        let (inverse, is_sum) = (one.over(&lambda, bits)?, self.sought == Sought::Sum);
        let mut coefficients = Vec::<Vec<_>>::new();
        for (shift, (i, p)) in (0..).zip(recurrence.coefficients.iter().enumerate().rev()) {
            let (moved, power) = (p.translated(&-Rational::from(i)), inverse.power(shift, bits)?);
            coefficients
                .push(moved.coefficients().iter().map(|c| complex(c, bits)?.times(&power, bits)).try_collect()?);
        }
        let adjoint = Adjoint { coefficients, s, bits };

        // For the growth, the next power vanishes too at j = 0, by the choice of s.
        let (mut series, mut left) = (Vec::new(), Falling::from_iter(is_sum.then(|| (degree - lost, one.negative()))));
        for j in 0..terms {
            budget::poll()?;
            let (mut image, next) = (adjoint.image(-j)?, degree - lost - j);
            image.remove(&(next + 1));
            let (pivot, excess) = (image.remove(&next), left.remove(&next));
            let c = match (pivot, excess) {
                _ if j == 0 && !is_sum => one.clone(),
                (Some(pivot), Some(excess)) => excess.over(&pivot, bits)?.negative(),
                _ => Ball::of(0).into(),
            };
            for (shift, own) in image {
                adjoint.add(&mut left, shift, &own.times(&c, bits)?);
            }
            series.push(c);
        }

        let window: Vec<_> = recurrence.window(start)?.iter().map(|a| Ball::rational(a, bits)).try_collect()?;
        let Some([factor, beta]) = recurrence.majorant(start, &window, &modulus)? else { return Ok(None) };
        let whole = |n: i64| Ball::of(start as i64 + n);
        // g(s − 1, n) = g(s, n)/(n + 1 − s), and g(s, n + 1) = g(s, n)·(n + 1)/(n + 1 − s).
        let gap = |n: i64, shift: i64| whole(n + 1 - shift).minus(&adjoint.s, bits);
        if !gap(0, 0).is_positive() {
            return Ok(None);
        }
        let first = gamma(&whole(1), bits)?.over(&gamma(&gap(0, 0), bits)?, bits)?;
        let (mut y, mut g) = (Vec::new(), first.clone());
        for n in 0..order as i64 {
            let inner = series.iter().enumerate().rev().try_fold(Complex::from(Ball::of(0)), |sum, (j, c)| {
                Ok::<_, Error>(sum.over(&gap(n, -(j as i64)).into(), bits)?.plus(c, bits))
            })?;
            y.push(inner.times(&g.clone().into(), bits)?.times(&inverse.power(n as u32, bits)?, bits)?);
            g = g.times(&whole(n + 1), bits)?.over(&gap(n, 0), bits)?;
        }
        let mut concomitant = Complex::from(Ball::of(0));
        for (j, i) in (0..=order).tuple_combinations() {
            let p =
                recurrence.coefficients[i].evaluate(Rational::from(Integer::from(start + j as u64) - Integer::from(i)));
            let weight = window[j].times(&Ball::rational(&p, bits)?, bits)?;
            concomitant = concomitant.plus(&y[order + j - i].times(&weight.into(), bits)?, bits);
        }

        // If −(s + shift) ≥ 6β + 4, the bound on a term of the tail falls by n/(n + 2) a step, and N + 1 of them bound it all.
        let (mut error, mut g, mut reached) = (Ball::of(0), first, 0);
        let needed = beta.times(&Ball::of(6), ROUGH)?.plus(&Ball::of(4), ROUGH);
        for (&shift, c) in left.iter().rev() {
            if shift > 0 || !adjoint.s.plus(&Ball::of(shift), ROUGH).plus(&needed, ROUGH).negative().is_positive() {
                return Ok(None);
            }
            while reached > shift {
                (g, reached) = (g.over(&gap(0, reached), ROUGH)?, reached - 1);
            }
            error = error.plus(&size(c)?.times(&g, ROUGH)?, ROUGH);
        }
        let error = error.times(&factor, ROUGH)?.times(&whole(1), ROUGH)?;
        if is_sum {
            let head = recurrence.with_partial_sums()?.sequence()?.term(&(start - self.from).into())?;
            return Ok(Some(concomitant.widened(error.magnitude(), bits).plus(&complex(&head, bits)?, bits)));
        }
        let slope = lambda.value_of(&chi.differentiated(), bits)?;
        let scale =
            inverse.power(u32::try_from(start + 1).map_err(|_| CONNECTION_BITS.exceeded())? - order as u32, bits)?;
        concomitant.widened(error.magnitude(), bits).times(&scale, bits)?.over(&slope, bits).map(Some)
    }
}
