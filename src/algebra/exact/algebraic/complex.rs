//! Complex numbers known to any precision, as a ball for each part.

use crate::exact::real::Ball;
use crate::exact::univariate::Univariate;
use crate::exact::{Rational, Result, budget};

#[derive(Clone, Debug)]
pub struct Complex {
    pub real: Ball,
    pub imaginary: Ball,
}

impl From<Ball> for Complex {
    fn from(real: Ball) -> Self {
        Self { real, imaginary: Ball::of(0) }
    }
}

impl Complex {
    pub fn rational([real, imaginary]: &[Rational; 2], bits: u64) -> Result<Self> {
        let part = |x: &Rational| if *x == 0 { Ok(Ball::of(0)) } else { Ball::rational(x, bits) };
        Ok(Self { real: part(real)?, imaginary: part(imaginary)? })
    }

    /// Every member is less than 2 to this power in size.
    pub fn magnitude(&self) -> i64 {
        self.real.magnitude().max(self.imaginary.magnitude()) + 1
    }

    pub fn excludes_zero(&self) -> bool {
        [&self.real, &self.imaginary].iter().any(|part| part.sign().is_ok_and(|sign| sign.is_ne()))
    }

    /// The middle alone.
    pub fn centre(&self) -> Self {
        Self { real: self.real.centre(), imaginary: self.imaginary.centre() }
    }

    /// Wider by 2^power on each side.
    pub fn widened(&self, power: i64, bits: u64) -> Self {
        Self { real: self.real.widened(power, bits), imaginary: self.imaginary.widened(power, bits) }
    }

    pub fn negative(&self) -> Self {
        Self { real: self.real.negative(), imaginary: self.imaginary.negative() }
    }

    pub fn plus(&self, other: &Self, bits: u64) -> Self {
        Self { real: self.real.plus(&other.real, bits), imaginary: self.imaginary.plus(&other.imaginary, bits) }
    }

    pub fn minus(&self, other: &Self, bits: u64) -> Self {
        self.plus(&other.negative(), bits)
    }

    pub fn times(&self, other: &Self, bits: u64) -> Result<Self> {
        let (Self { real: a, imaginary: b }, Self { real: c, imaginary: d }) = (self, other);
        let real = a.times(c, bits)?.minus(&b.times(d, bits)?, bits);
        Ok(Self { real, imaginary: a.times(d, bits)?.plus(&b.times(c, bits)?, bits) })
    }

    /// The square of the absolute value.
    pub fn norm(&self, bits: u64) -> Result<Ball> {
        Ok(self.real.power(2, bits)?.plus(&self.imaginary.power(2, bits)?, bits))
    }

    pub fn over(&self, divisor: &Self, bits: u64) -> Result<Self> {
        let (top, bottom) = if divisor.imaginary.is_zero() {
            (self.clone(), divisor.real.clone())
        } else {
            let conjugate = Self { real: divisor.real.clone(), imaginary: divisor.imaginary.negative() };
            (self.times(&conjugate, bits)?, divisor.norm(bits)?)
        };
        let imaginary = if top.imaginary.is_zero() { top.imaginary } else { top.imaginary.over(&bottom, bits)? };
        Ok(Self { real: top.real.over(&bottom, bits)?, imaginary })
    }

    pub fn power(&self, exponent: u32, bits: u64) -> Result<Self> {
        if exponent <= 1 {
            return Ok(if exponent == 0 { Ball::of(1).into() } else { self.clone() });
        }
        let half = self.power(exponent / 2, bits)?;
        let even = half.times(&half, bits)?;
        if exponent % 2 == 1 { even.times(self, bits) } else { Ok(even) }
    }

    /// The value of a polynomial here.
    pub fn value_of(&self, polynomial: &Univariate, bits: u64) -> Result<Self> {
        polynomial.coefficients().iter().rev().try_fold(Self::from(Ball::of(0)), |sum, c| {
            budget::poll()?;
            Ok(sum.times(self, bits)?.plus(&Ball::rational(c, bits)?.into(), bits))
        })
    }
}
