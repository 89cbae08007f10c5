//! Short formulas for a real number that is known only roughly.
//!
//! A formula is a function of a fraction, of a fraction times a constant from a table, or of a sum
//! (p ± m·constant)/q. The table is sorted, so each fraction costs one look-up and not a pass through it.
//! Floating point only proposes: the caller's exact test accepts. `relation.rs` goes on by lattice reduction,
//! and `special.rs` with the values of special functions.

pub mod relation;
mod special;
mod table;

use super::Bits;
use algebra::exact::budget::{self};
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Rational, Result};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::notation::function;
use check::term::{Constant as Named, Term};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use table::{FRACTIONS, PRODUCTS, SUMS, root, size};

/// More than the relative error of a few floating-point operations.
const ROUNDING: f64 = 2e-14;

/// A number that is very near a simple one attracts many formulas, and each exact test takes time.
const MOST_REJECTED: usize = 24;

/// A number is known better than its formula is long by this much, or the formula may be chance.
pub(super) const MARGIN: Bits = Bits::whole(20);

#[derive(Clone, Debug)]
pub struct Constant {
    pub term: Term,
    pub value: Scalar,
    pub cost: Bits,
}

pub(super) fn float(x: &Rational) -> f64 {
    f64::rounding_from(x, RoundingMode::Nearest).0
}

/// A product with at most one fraction bar.
pub(super) fn times(a: Term, b: Term) -> Term {
    let parts = |term| if let Term::Quotient(top, bottom) = term { (*top, *bottom) } else { (term, 1.into()) };
    let ((a, below_a), (b, below_b)) = (parts(a), parts(b));
    a * b / (below_a * below_b)
}

/// Where a number lies, with room for rounding errors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub low: f64,
    pub high: f64,
}

impl Window {
    pub fn between(a: f64, b: f64) -> Self {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        Self { low: low - low.abs() * ROUNDING, high: high + high.abs() * ROUNDING }
    }

    fn relative_width(self) -> f64 {
        (self.high - self.low) / self.low
    }

    /// The significant bits that are known of a positive number.
    pub fn precision(self) -> Bits {
        Bits::whole((-self.relative_width().log2()).clamp(0.0, 64.0) as i64)
    }
}

/// Where a number lies, exactly. The ends differ.
#[derive(Clone, Debug)]
pub struct Interval {
    pub low: Rational,
    pub high: Rational,
}

impl Interval {
    pub(super) fn window(&self) -> Window {
        Window::between(float(&self.low), float(&self.high))
    }

    /// The binary places that the ends share, about.
    fn places(&self) -> i64 {
        -(&self.high - &self.low).floor_log_base_2_abs() - 1
    }

    /// The significant bits that the ends share, about.
    pub(super) fn precision(&self) -> i64 {
        let size = (&self.low).abs().min((&self.high).abs());
        if size == 0 { 0 } else { self.places() + size.floor_log_base_2_abs() + 1 }
    }

    /// Whether the number is certain to lie strictly inside.
    pub(super) fn contains(&self, x: &Scalar) -> Result<bool> {
        let places = self.places() + 64;
        let [low, high] = x.enclosure(self.precision().max(0) as u64 + 128)?.scaled_ends(places);
        Ok(self.low < Rational::from(low) >> places && Rational::from(high) >> places < self.high)
    }
}

/// The outermost function of a formula.
#[derive(Clone, Copy, PartialEq)]
enum Outer {
    Identity,
    Reciprocal,
    Root(i64),
    Square,
    Exp,
    Log,
    PowerOf(i64),
    PowerOfPi,
    Sin,
    Cos,
    Tan,
    Arctan,
}

impl Outer {
    fn all() -> impl Iterator<Item = Self> {
        use Outer::*;
        let named = [Identity, Reciprocal, Log, Exp, Square, Sin, Cos, Tan, Arctan, PowerOfPi];
        named.into_iter().chain((2..=128).map(Root)).chain([2, 3, 10].map(PowerOf))
    }

    fn cost(self) -> Bits {
        match self {
            Self::Identity => Bits::whole(1),
            Self::Root(index) => Bits::whole(2) + size(index - 1),
            Self::Reciprocal | Self::Log | Self::Exp => Bits::whole(4),
            _ => Bits::whole(8),
        }
    }

    /// How many of the cheapest fractions are tried with the table.
    fn fractions(self) -> usize {
        match self {
            Self::Identity => usize::MAX,
            Self::Root(13..) => 0,
            Self::Root(5..) => 3,
            _ => 48,
        }
    }

    fn inverse(self, x: f64) -> f64 {
        match self {
            Self::Identity => x,
            Self::Reciprocal => x.recip(),
            Self::Root(index) => x.powf(index as f64),
            Self::Square => x.sqrt(),
            Self::Exp => x.ln(),
            Self::Log => x.exp(),
            Self::PowerOf(base) => x.ln() / (base as f64).ln(),
            Self::PowerOfPi => x.ln() / std::f64::consts::PI.ln(),
            Self::Sin => x.asin(),
            Self::Cos => x.acos(),
            Self::Tan => x.atan(),
            Self::Arctan if x < std::f64::consts::FRAC_PI_2 => x.tan(),
            Self::Arctan => f64::NAN,
        }
    }

    fn of(self, inner: Term) -> Term {
        match self {
            Self::Identity => inner,
            Self::Reciprocal => match inner {
                Term::Quotient(top, bottom) => *bottom / *top,
                _ => Term::from(1) / inner,
            },
            Self::Root(index) => root(inner, index),
            Self::Square => inner.power(2.into()),
            Self::Exp => function("exp", [inner]),
            Self::Log => function("log", [inner]),
            Self::PowerOf(base) => Term::from(base).power(inner),
            Self::PowerOfPi => Term::Constant(Named::Pi).power(inner),
            Self::Sin => function("sin", [inner]),
            Self::Cos => function("cos", [inner]),
            Self::Tan => function("tan", [inner]),
            Self::Arctan => function("arctan", [inner]),
        }
    }
}

/// The convergents of a positive number, while they are short enough to mean something.
fn convergents(mut x: f64) -> impl Iterator<Item = (i64, i64)> {
    let (mut last, mut before) = ((1.0, 0.0), (0.0, 1.0));
    std::iter::from_fn(move || {
        let quotient = x.floor();
        (last, before) = ((quotient * last.0 + before.0, quotient * last.1 + before.1), last);
        x = (x - quotient).recip();
        (last.0.max(1.0) * last.1 < 1e12).then_some((last.0 as i64, last.1 as i64))
    })
}

/// Keeps the cheapest formula that passes an exact test.
pub(super) struct Search<'a> {
    accepts: &'a dyn Fn(&Constant) -> Result<bool>,
    /// A formula must cost less.
    most: Bits,
    rejected: Vec<Scalar>,
    pub best: Option<Constant>,
}

impl<'a> Search<'a> {
    pub fn new(most: Bits, accepts: &'a dyn Fn(&Constant) -> Result<bool>) -> Self {
        Self { accepts, most, rejected: Vec::new(), best: None }
    }

    fn is_worth(&self, cost: Bits) -> bool {
        cost < self.most && self.rejected.len() < MOST_REJECTED
    }

    fn offer(&mut self, cost: Bits, term: impl FnOnce() -> Term) -> Result<()> {
        if !self.is_worth(cost) {
            return Ok(());
        }
        let term = term();
        match evaluated(&term, Vec::new()) {
            Ok(value) => self.test(Constant { term, value, cost }),
            Err(_) => budget::poll(),
        }
    }

    fn test(&mut self, constant: Constant) -> Result<()> {
        if self.is_worth(constant.cost) && !self.rejected.contains(&constant.value) {
            match (self.accepts)(&constant) {
                Ok(true) => (self.most, self.best) = (constant.cost, Some(constant)),
                Err(stop @ Error::Stopped(_)) => return Err(stop),
                _ => self.rejected.push(constant.value),
            }
        }
        Ok(())
    }

    /// Tries the formulas whose values are in the window, which must hold positive numbers only.
    pub fn look_up(&mut self, window: Window) -> Result<()> {
        for outer in Outer::all() {
            let Window { low, high } = Window::between(outer.inverse(window.low), outer.inverse(window.high));
            if window.low > 0.0 && low * high > 0.0 && (high - low).is_finite() && self.is_worth(outer.cost()) {
                let inner = if low > 0.0 { Window { low, high } } else { Window { low: -high, high: -low } };
                let wrap = |term: Term| outer.of(if low > 0.0 { term } else { -term });
                self.fractions(inner, outer.cost() + Bits::whole(1), &wrap)?;
                self.products(inner, outer, &wrap)?;
                self.sums(inner, outer.cost() + Bits::whole(2), outer.fractions().min(144) as i64 / 6, &wrap)?;
            }
        }
        self.quadratics(window)?;
        budget::poll()
    }

    /// Roots of a·x² + b·x + c, whose coefficients are shorter than the numbers in their formulas.
    fn quadratics(&mut self, Window { low, high }: Window) -> Result<()> {
        for (a, b) in itertools::iproduct!(1..=6_i64, -30..=30_i64).filter(|_| low > 0.0 && high < 1e4) {
            let [left, right] = [low, high].map(|x| -(a as f64 * x + b as f64) * x);
            let c = left.min(right).ceil() as i64;
            let discriminant = b * b - 4 * a * c;
            if c as f64 <= left.max(right) && discriminant > 0 && discriminant.isqrt().pow(2) != discriminant {
                let cost = Bits::whole(2) + size(a) + Bits::small(b) + Bits::small(c);
                if self.is_worth(cost) {
                    let radical = Term::from(if left > right { 1 } else { -1 }) * root(discriminant.into(), 2);
                    let value = evaluated(&((radical - b) / (2 * a)), Vec::new())?;
                    self.test(Constant { term: value.to_term(), value, cost })?;
                }
            }
        }
        Ok(())
    }

    fn fractions(&mut self, window: Window, cost: Bits, wrap: &dyn Fn(Term) -> Term) -> Result<()> {
        let Window { low, high } = window;
        for (p, q) in [low, (low + high) / 2.0, high].into_iter().flat_map(convergents) {
            // Every window holds long fractions, which are not worth an exact test.
            let is_short = ((p * q) as f64) < (1e-3 / window.relative_width()).max(3e4);
            if is_short && (low..=high).contains(&(p as f64 / q as f64)) {
                self.offer(cost + size(p) + size(q), || wrap(Term::from(p) / q))?;
            }
        }
        Ok(())
    }

    fn products(&mut self, window: Window, outer: Outer, wrap: &dyn Fn(Term) -> Term) -> Result<()> {
        let cost = outer.cost() + Bits::whole(1);
        let (low, high) = (window.low.ln() - ROUNDING, window.high.ln() + ROUNDING);
        for fraction in FRACTIONS.iter().take(outer.fractions()) {
            if !self.is_worth(cost + fraction.cost + Bits::whole(2)) {
                break;
            }
            for entry in PRODUCTS.between(low - fraction.log, high - fraction.log) {
                // A root of a root reads better as one root of a fraction.
                if matches!(outer, Outer::Root(_)) && entry.is_radical() {
                    continue;
                }
                let term = || wrap(times(Term::from(fraction.top) / fraction.bottom, entry.term()));
                self.offer(cost + fraction.cost + entry.cost, term)?;
            }
        }
        Ok(())
    }

    /// If q·x = p ± y, then ±q·x and y have one fractional part.
    fn sums(&mut self, window: Window, cost: Bits, most: i64, wrap: &dyn Fn(Term) -> Term) -> Result<()> {
        for signed in (1..=most).flat_map(|q| [q, -q]) {
            let Window { low, high } = Window::between(window.low * signed as f64, window.high * signed as f64);
            let (whole, cost) = (low.floor(), cost + size(signed.abs()) + Bits::whole(2));
            if high - low > 0.01 || whole.abs() > 1e6 || !self.is_worth(cost + Bits::whole(3)) {
                break;
            }
            for entry in SUMS.between(low - whole - 1e-12, high - whole + 1e-12) {
                let p = (whole - entry.value.abs().floor()) as i64 * signed.signum();
                let sum = || if signed < 0 { Term::from(p) - entry.term() } else { entry.term() + p };
                if p != 0 {
                    self.offer(cost + entry.cost + size(p.abs()), || wrap(sum() / signed.abs()))?;
                }
            }
        }
        Ok(())
    }
}

/// The cheapest formula for a number in the interval, if it is too short to be there by chance.
pub fn identify(interval: &Interval) -> Result<Option<Scalar>> {
    if interval.high < 0 {
        return Ok(identify(&Interval { low: -&interval.high, high: -&interval.low })?.map(|x| x.negative()));
    }
    // Few digits can still point to a famous constant, so the margin grows with them.
    let precision = interval.precision();
    let accepts = |constant: &Constant| interval.contains(&constant.value);
    let mut search = Search::new(Bits::whole(precision) - MARGIN.min(Bits::whole(precision / 3 + 2)), &accepts);
    if interval.low > 0 {
        search.look_up(interval.window())?;
        search.special_multiples(interval.window())?;
        search.reduce_lattices(interval, 10)?;
        search.special_combinations(interval)?;
    }
    Ok(search.best.map(|constant| constant.value))
}

impl Interval {
    /// The numbers that share at least so many significant bits with a constant that is not zero.
    pub fn around(x: &Scalar, bits: u64) -> Result<Self> {
        let magnitude = x.settle("the size", None, |ball| ball.sign().map(|_| ball.magnitude()))?;
        let places = bits as i64 - magnitude;
        let middle = relation::scaled(x, places)?;
        let end = |step: i64| Rational::from(&middle + Integer::from(step)) >> places;
        Ok(Self { low: end(-2), high: end(2) })
    }
}
