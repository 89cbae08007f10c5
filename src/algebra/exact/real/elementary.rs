//! The elementary functions on balls, by the bit-burst method: peel off leading chunks of the
//! argument that double in length, sum each chunk's Taylor series by binary splitting, and join the
//! results by the function's addition formula. What is left at the end only widens the ball.

use super::Ball;
use super::pi::pi;
use super::splitting::{Step, split};
use crate::exact::limits::NUMBER_BITS;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Rational, Result, integer, undefined};

/// Extra bits against the rounding errors of one function.
const GUARD: u64 = 24;

/// A fraction below a half in size, not necessarily in lowest terms.
struct Small {
    top: Integer,
    bottom: Integer,
}

impl Small {
    /// Sixteen times a lower bound on −log₂ of its size, and at least 16.
    fn smallness(&self) -> u64 {
        let (excess, top) = (self.top.significant_bits().saturating_sub(64), self.top.unsigned_abs_ref());
        let top = Integer::from(top >> excess) + Integer::from(excess > 0);
        let spare = self.bottom.significant_bits().saturating_sub(64);
        let bottom_bits = (&self.bottom >> spare).pow(16).significant_bits() - 1 + 16 * spare;
        bottom_bits.saturating_sub(top.pow(16).significant_bits() + 16 * excess).max(16)
    }

    /// A power n with |x|^n < 2^-bits.
    fn negligible_power(&self, bits: u64) -> u64 {
        16 * bits / self.smallness() + 1
    }

    /// An n with |x|^n/n! < 2^-bits.
    fn negligible_term(&self, bits: u64) -> u64 {
        let (smallness, mut gained) = (self.smallness() / 16, 0);
        let is_enough = |n: &u64| {
            gained += smallness + u64::from(n.ilog2());
            gained > bits
        };
        (1..).find(is_enough).expect("the terms tend to zero")
    }

    /// The sum of x·(±x²)^k·Π ratio(j) for k below `terms`, and a tail that the caller has
    /// made smaller than 2^-bits.
    fn odd_series(&self, kind: Kind, terms: u64, ratio: impl Fn(u64) -> [u64; 2] + Sync, bits: u64) -> Result<Ball> {
        let square = if kind == Kind::Circular { -(&self.top).square() } else { (&self.top).square() };
        let bottom_square = (&self.bottom).square();
        let step = |k| match k {
            0 => Step { top: self.top.clone(), bottom: self.bottom.clone(), weight: Integer::ONE },
            k => {
                let [top, bottom] = ratio(k).map(Integer::from);
                Step { top: &square * top, bottom: &bottom_square * bottom, weight: Integer::ONE }
            }
        };
        Ok(split(0..terms, &step)?.sum(bits)?.widened(1 - bits as i64, bits))
    }

    fn inverse_tangent(&self, kind: Kind, bits: u64) -> Result<Ball> {
        self.odd_series(kind, self.negligible_power(bits) / 2 + 1, |k| [2 * k - 1, 2 * k + 1], bits)
    }

    fn sin_cos(&self, bits: u64) -> Result<[Ball; 2]> {
        let terms = self.negligible_term(bits) / 2 + 1;
        let sin = self.odd_series(Kind::Circular, terms, |k| [1, 2 * k * (2 * k + 1)], bits)?;
        let cos = Ball::of(1).minus(&sin.times(&sin, bits)?, bits).root(2, bits)?;
        Ok([sin, cos])
    }

    fn exp(&self, bits: u64) -> Result<Ball> {
        let step = |k: u64| match k {
            0 => Step { top: Integer::ONE, bottom: Integer::ONE, weight: Integer::ONE },
            k => Step { top: self.top.clone(), bottom: &self.bottom * Integer::from(k), weight: Integer::ONE },
        };
        Ok(split(0..self.negligible_term(bits), &step)?.sum(bits)?.widened(1 - bits as i64, bits))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Circular,
    Hyperbolic,
}

/// Peels chunks off a ball below a half in size. `take` gets each chunk, also as a ball, with the
/// rest so far, and returns the new rest. The last rest is below 2 to the returned power.
fn peel(mut rest: Ball, bits: u64, mut take: impl FnMut(&Small, &Ball, &Ball) -> Result<Ball>) -> Result<i64> {
    let mut places = 8;
    loop {
        if rest.magnitude() > -1 {
            return Err(Error::Imprecise);
        }
        if places > 2 * bits as i64 {
            return Ok(rest.magnitude().max(-(bits as i64)));
        }
        // Rounding towards zero keeps a small negative rest from growing.
        let top = rest.scaled_middle(places);
        let top = if top < 0 { -rest.negative().scaled_middle(places) } else { top };
        if top != 0 {
            let chunk = Ball::from(top.clone()).shifted(-places);
            rest = take(&Small { top, bottom: Integer::ONE << places }, &chunk, &rest)?;
        }
        places *= 2;
    }
}

impl Ball {
    /// The arctangent or its hyperbolic kin, for |x| < 1/2: f(x) = f(r) + f((x − r)/(1 ± xr)).
    fn inverse_tangent(&self, kind: Kind, bits: u64) -> Result<Self> {
        let mut sum = Self::of(0);
        let rest = peel(self.clone(), bits, |small, chunk, rest| {
            sum = sum.plus(&small.inverse_tangent(kind, bits)?, bits);
            let product = rest.times(chunk, bits)?;
            let product = if kind == Kind::Circular { product } else { product.negative() };
            rest.minus(chunk, bits).over(&Self::of(1).plus(&product, bits), bits)
        })?;
        Ok(sum.widened(rest + 1, bits))
    }

    /// arctan x = 2 arctan(x/(1 + √(1 + x²))), which three times over is below 1/4.
    pub fn arctan(&self, bits: u64) -> Result<Self> {
        let (bits, mut x, mut halvings) = (bits + GUARD, self.clone(), 0);
        while x.magnitude() > -2 && halvings < 3 {
            let hypotenuse = Self::of(1).plus(&x.times(&x, bits)?, bits).root(2, bits)?;
            (x, halvings) = (x.over(&Self::of(1).plus(&hypotenuse, bits), bits)?, halvings + 1);
        }
        Ok(x.inverse_tangent(Kind::Circular, bits)?.shifted(halvings))
    }

    /// A small fraction with short terms, as in Machin's formula, needs just one series.
    pub fn arctan_of_rational(x: &Rational, bits: u64) -> Result<Self> {
        let small = Small { top: integer::numerator(x), bottom: x.denominator_ref().into() };
        if *x != 0 && x.abs() <= Rational::from_unsigneds(1_u8, 2) && small.top.significant_bits() <= 8 {
            return small.inverse_tangent(Kind::Circular, bits + GUARD);
        }
        Self::rational(x, bits + GUARD)?.arctan(bits)
    }

    /// log x = n·log 2 + 2 artanh((m − 1)/(m + 1)), where x = m·2^n and log 2 = 2 artanh(1/3).
    pub fn log(&self, bits: u64) -> Result<Self> {
        if self.sign()?.is_le() {
            return undefined("the logarithm of a number that is not positive is undefined");
        }
        let (bits, one, twos) = (bits + GUARD, Self::of(1), self.magnitude() - 1);
        let mantissa = self.clone().shifted(-twos);
        let ratio = mantissa.minus(&one, bits).over(&mantissa.plus(&one, bits), bits)?;
        let mut half = ratio.inverse_tangent(Kind::Hyperbolic, bits)?;
        if twos != 0 {
            let third = Small { top: Integer::ONE, bottom: 3.into() };
            half = half.plus(&third.inverse_tangent(Kind::Hyperbolic, bits)?.times(&Self::of(twos), bits)?, bits);
        }
        Ok(half.shifted(1))
    }

    /// exp x = exp(x/2)².
    pub fn exp(&self, bits: u64) -> Result<Self> {
        if self.magnitude() > 48 {
            return Err(if self.sign().is_ok() { NUMBER_BITS.exceeded() } else { Error::Imprecise });
        }
        let halvings = (self.magnitude() + 2).max(0);
        let (bits, mut product) = (bits + GUARD + halvings as u64, Self::of(1));
        let rest = peel(self.clone().shifted(-halvings), bits, |small, chunk, rest| {
            product = product.times(&small.exp(bits)?, bits)?;
            Ok(rest.minus(chunk, bits))
        })?;
        let small = product.times(&Self::of(1).widened(rest + 1, bits), bits)?;
        (0..halvings).try_fold(small, |y, _| y.times(&y, bits))
    }

    /// A positive number to any power.
    pub fn real_power(&self, exponent: &Self, bits: u64) -> Result<Self> {
        let long = bits + exponent.magnitude().clamp(0, 64) as u64 + GUARD;
        self.log(long)?.times(exponent, long)?.exp(bits)
    }

    /// The sine and the cosine. Whole turns are removed, and an angle of a 32nd is doubled back.
    pub fn sin_cos(&self, bits: u64) -> Result<[Self; 2]> {
        if self.uncertainty() > 0 {
            return Err(Error::Imprecise);
        }
        let (bits, mut angle) = (bits + GUARD, self.clone());
        if angle.magnitude() > 3 {
            let long = bits + angle.magnitude() as u64;
            let turn = pi(long)?.shifted(1);
            angle = angle.minus(&turn.times(&angle.over(&turn, long)?.scaled_middle(0).into(), long)?, long);
        }
        let add = |[s, c]: &[Self; 2], [t, d]: &[Self; 2]| -> Result<_> {
            Ok([s.times(d, bits)?.plus(&c.times(t, bits)?, bits), c.times(d, bits)?.minus(&s.times(t, bits)?, bits)])
        };
        let mut point = [Self::of(0), Self::of(1)];
        let rest = peel(angle.shifted(-5), bits, |small, chunk, rest| {
            point = add(&point, &small.sin_cos(bits)?)?;
            Ok(rest.minus(chunk, bits))
        })?;
        (0..5).try_fold(point.map(|part| part.widened(rest, bits)), |point, _| add(&point, &point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    const BITS: u64 = 200;

    /// So many terms of a Taylor series, in plain fractions.
    fn taylor(x: &Rational, coefficient: impl Fn(u64) -> Rational) -> Rational {
        (0..260).rev().fold(Rational::ZERO, |sum, k| sum * x + coefficient(k))
    }

    fn inverse_factorial(k: u64) -> Rational {
        Rational::from(integer::factorial(&k.into()).unwrap()).reciprocal()
    }

    fn wave(k: u64) -> Rational {
        Rational::from([1, 0, -1, 0][k as usize % 4])
    }

    fn agrees(ball: &Ball, exact: &Rational) -> bool {
        ball.widened(-250, 400).contains(exact) && ball.uncertainty() < ball.magnitude().max(0) + 12 - BITS as i64
    }

    #[test]
    fn the_functions_agree_with_their_taylor_series() {
        for numerator in (-127..128).step_by(23) {
            let (x, small) = (Rational::from_signeds(numerator, 7), Rational::from_signeds(numerator, 257));
            let (ball, small_ball) = (Ball::rational(&x, BITS).unwrap(), Ball::rational(&small, BITS).unwrap());
            let [sin, cos] = ball.sin_cos(BITS).unwrap();
            assert!(agrees(&ball.exp(BITS).unwrap(), &taylor(&x, inverse_factorial)));
            assert!(agrees(&sin, &taylor(&x, |k| wave(k + 3) * inverse_factorial(k))));
            assert!(agrees(&cos, &taylor(&x, |k| wave(k) * inverse_factorial(k))));
            let arctan = taylor(&small, |k| wave(k + 3) / Rational::from(k.max(1)));
            assert!(agrees(&small_ball.arctan(BITS).unwrap(), &arctan));
            assert!(agrees(&Ball::arctan_of_rational(&small, BITS).unwrap(), &arctan));
        }
    }

    #[test]
    fn the_inverse_functions_undo_the_others() {
        fn property(top: i32, bottom: u16) -> Result<bool> {
            let x = Rational::from(top) / Rational::from(bottom.max(1));
            let ball = Ball::rational(&x, 400)?;
            let [sin, cos] = ball.arctan(400)?.sin_cos(400)?;
            let returns = |ball: Ball| ball.contains(&x) && ball.uncertainty() < -250;
            Ok(returns(ball.exp(400)?.log(400)?) && returns(sin.over(&cos, 400)?))
        }
        check(100, property as fn(_, _) -> _);
    }

    #[test]
    fn chudnovsky_agrees_with_machin() {
        for bits in [8, 64, 1000, 100_000] {
            let arctan = |n: u32| Ball::arctan_of_rational(&Rational::from_unsigneds(1, n), bits + 40).unwrap();
            let machin = arctan(5).shifted(4).minus(&arctan(239).shifted(2), bits + 40);
            let pi = pi(bits).unwrap();
            assert!(pi.contains(&machin.middle().unwrap()) && pi.uncertainty() < 10 - bits as i64);
        }
    }
}
