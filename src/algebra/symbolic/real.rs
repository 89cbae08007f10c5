//! Signs and floors of constants, from enclosures that tighten until they decide.

use super::{Atom, Head, Scalar};
use crate::exact::limits::SEPARATION_BITS;
use crate::exact::real::Ball;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Result, undecided};
use std::cmp::Ordering;

impl Scalar {
    /// The bits of the longest number written in it.
    pub(super) fn height(&self) -> u64 {
        let Some(formula) = self.as_formula() else { return 64 * self.words() };
        let inner = self.atoms().filter_map(Atom::kernel).flat_map(|kernel| &kernel.arguments).map(Self::height);
        inner.chain([formula.numerator().height(), formula.denominator().height()]).max().unwrap_or(0)
    }

    /// Whether it has a constant whose cost grows like the cube of its digits.
    pub fn is_slow_to_enclose(&self) -> bool {
        self.has_head(&|head| matches!(head, Head::Integral(_) | Head::Connection(_)))
    }

    /// Puts a question to ever tighter enclosures, each within about 2^-places at least. Constants
    /// that are secretly equal would go on for ever, so the effort is bounded by the size of the input.
    pub fn settle<T>(&self, what: &str, places: Option<u64>, question: impl Fn(&Ball) -> Result<T>) -> Result<T> {
        if self.is_constant() {
            self.require_real()?;
        }
        self.settle_real_part(what, places, question)
    }

    fn settle_real_part<T>(&self, what: &str, places: Option<u64>, question: impl Fn(&Ball) -> Result<T>) -> Result<T> {
        // A special function at so many bits would take minutes, and these constants hours.
        let is_nested = |head: &Head| matches!(head, Head::Fold(..));
        let is_special = self.has_special_function() || self.has_head(&is_nested);
        let extra = SEPARATION_BITS.most
            / if self.is_slow_to_enclose() {
                512
            } else if is_special {
                16
            } else {
                1
            };
        let (mut bits, mut most) = (64, extra + if self.is_slow_to_enclose() { 0 } else { 4 * self.height() });
        while bits <= most {
            let ball = self.enclosure_of_real_part(bits);
            match ball.as_ref().map_err(Clone::clone).and_then(&question) {
                Err(Error::Imprecise) => {}
                answer => return answer,
            }
            let sized = ball.ok().filter(|ball| ball.sign().is_ok()).zip(places);
            let needed = sized.map_or(0, |(ball, places)| (ball.magnitude() + places as i64).max(0) as u64 + 64);
            most = most.max(needed + extra);
            bits = if needed > bits + 32 { needed } else { bits + bits.min(1024.max(bits / 2)) };
        }
        undecided(format!(
            "cannot settle {what} of {} with {most} bits; it may be an exact boundary case",
            self.abridged()
        ))
    }

    pub fn sign(&self) -> Result<Ordering> {
        if self.has_complex_atoms() && self.is_constant() {
            self.require_real()?;
        }
        self.sign_of_real_part()
    }

    pub(super) fn sign_of_real_part(&self) -> Result<Ordering> {
        match self {
            Self::Small(n) => Ok(n.cmp(&0)),
            Self::Rational(x) => Ok(x.sign()),
            Self::Quadratic(x) => Ok(x.sign()),
            Self::Formula(_) if !self.is_constant() => {
                undecided(format!("the sign of {} depends on its symbols", self.abridged()))
            }
            Self::Formula(_) => match self.enclosure_of_real_part(64).and_then(|ball| ball.sign()) {
                Err(Error::Imprecise) if self.real_part()?.is_zero_by_algebra()? => Ok(Ordering::Equal),
                Err(Error::Imprecise) => self.settle_real_part("the sign", None, Ball::sign),
                sign => sign,
            },
        }
    }

    /// Whether the laws of its functions, or the relations between its algebraic numbers, make it zero.
    pub(super) fn is_zero_by_algebra(&self) -> Result<bool> {
        let expanded = self.expanded()?;
        Ok(expanded.is_zero() || expanded.vanishes_algebraically()?)
    }

    /// By size.
    pub fn compare(&self, other: &Self) -> Result<Ordering> {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => Ok(a.cmp(b)),
            (Self::Quadratic(a), Self::Quadratic(b)) => Ok(a.compare(b)),
            _ => match (self.rational(), other.rational()) {
                (Some(a), Some(b)) => Ok(a.cmp(&b)),
                _ => self.minus(other)?.sign(),
            },
        }
    }

    /// A total order for sets that never fails: numbers by size, then formulas by structure. Other
    /// constants than quadratic ones are placed by a fixed approximation, so the order is consistent.
    pub fn order(&self, other: &Self) -> Ordering {
        let place = |x: &Self| match x {
            Self::Formula(_) => x.enclosure(256).and_then(|ball| ball.middle()).ok().map(Self::from),
            exact => Some(exact.clone()),
        };
        let by_size = match (self, other) {
            (Self::Small(a), Self::Small(b)) => return a.cmp(b),
            _ if self == other => return Ordering::Equal,
            _ => match (place(self), place(other)) {
                (Some(a), Some(b)) => a.compare(&b).unwrap_or(Ordering::Equal),
                (a, b) => a.is_none().cmp(&b.is_none()),
            },
        };
        by_size.then_with(|| self.cmp(other))
    }

    pub fn floor(&self) -> Result<Integer> {
        match self {
            Self::Small(n) => Ok((*n).into()),
            Self::Rational(x) => Ok((&**x).floor()),
            Self::Quadratic(x) => Ok(x.floor()),
            Self::Formula(_) => match self.expanded()? {
                expanded @ Self::Formula(_) => match self.enclosure(64).and_then(|ball| ball.floor()) {
                    Err(Error::Imprecise) if let Some(integer) = expanded.algebraic_integer()? => Ok(integer),
                    Err(Error::Imprecise) => self.settle("the floor", Some(0), Ball::floor),
                    floor => floor,
                },
                exact => exact.floor(),
            },
        }
    }
}
