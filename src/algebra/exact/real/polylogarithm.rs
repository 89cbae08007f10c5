//! The polylogarithm Liₛ(z) = Σ zᵏ/kˢ for real z < 1, and Riemann's zeta function at any real s.
//!
//! For s > 0 the numbers (k + 1)⁻ˢ are the moments of a positive measure μ on [0, 1] of mass 1, so that
//! Liₛ(z)/z = ∫ dμ(t)/(1 − zt) for all z < 1. Cohen, Rodriguez Villegas and Zagier's method then applies: if
//! P(t) = Σ pⱼtʲ is at most 1 in size on [0, 1], the mean of the partial sums with weights pⱼ/zʲ is off by at most the
//! fraction 1/|P(1/z)|. Here P is the Chebyshev polynomial Tₙ(1 − 2t). At z = −1 this gives the alternating zeta function.

use super::Ball;
use super::gamma::gamma;
use super::parameter::{Parameter, admit_terms};
use super::pi::pi;
use crate::exact::traits::*;
use crate::exact::{Error, Integer, Result, budget, undecided};

/// Extra bits against the rounding errors of a long sum.
const GUARD: u64 = 32;

/// ζ(s), for s other than 0 and 1.
pub fn zeta(s: &Parameter, bits: u64) -> Result<Ball> {
    let (bits, one) = (bits + GUARD, Ball::of(1));
    if s.ball(bits)?.sign()?.is_gt() {
        // −Liₛ(−1) = (1 − 2¹⁻ˢ)·ζ(s).
        let moments = Moments::new(s, &Ball::of(-1), bits)?;
        return moments.polylogarithm(&Ball::of(-1))?.over(&moments.twice_second().minus(&one, bits), bits);
    }
    // With t = 1 − s, the functional equation is ζ(s) = 2·(2π)⁻ᵗ·cos(πt/2)·Γ(t)·ζ(t).
    let (t, long) = (s.complement(), bits + 64);
    let (t_ball, pi) = (t.ball(long)?, pi(long)?);
    let gamma = gamma(&t_ball, bits)?;
    let [_, cosine] = pi.times(&t_ball, long)?.shifted(-1).sin_cos(bits)?;
    let power = pi.shifted(1).real_power(&t_ball.negative(), bits)?;
    zeta(&t, bits)?.times(&gamma, bits)?.times(&cosine, bits)?.times(&power, bits).map(|half| half.shifted(1))
}

/// Liₛ(z), for z < 1 if s > 0, and else for |z| < 1.
pub fn polylogarithm(s: &Parameter, z: &Ball, bits: u64) -> Result<Ball> {
    let (bits, one) = (bits + GUARD, Ball::of(1));
    if z.is_zero() {
        return Ok(z.clone());
    }
    if !one.minus(z, bits).is_positive() {
        return Err(Error::Imprecise);
    }
    if s.ball(bits)?.sign()?.is_le() {
        return defining_series(s, z, bits);
    }
    match s {
        Parameter::Rational(n)
            if let Ok(n) = u64::try_from(n)
                && z.plus(&Ball::of(4), bits).negative().is_positive() =>
        {
            inverted(n, z, bits)
        }
        _ if is_above_half(z) => by_duplication(s, z, bits),
        _ => Moments::new(s, z, bits)?.polylogarithm(z),
    }
}

fn is_above_half(z: &Ball) -> bool {
    z.centre().minus(&Ball::of(1).shifted(-1), 64).is_positive()
}

/// Liₛ(z) = 2¹⁻ˢ·Liₛ(z²) − Liₛ(−z), until z is at most a half.
fn by_duplication(s: &Parameter, z: &Ball, bits: u64) -> Result<Ball> {
    let moments = Moments::new(s, &Ball::of(1).shifted(-1), bits)?;
    let (mut z, mut factor, mut sum) = (z.clone(), Ball::of(1), Ball::of(0));
    let mut steps = 0;
    while is_above_half(&z) {
        steps = admit_terms(steps + moments.powers.len() as u64, bits)?;
        sum = sum.minus(&moments.polylogarithm(&z.negative())?.times(&factor, bits)?, bits);
        (z, factor) = (z.times(&z, bits)?, factor.times(&moments.twice_second(), bits)?);
    }
    Ok(sum.plus(&moments.polylogarithm(&z)?.times(&factor, bits)?, bits))
}

/// With L = log(−z), Liₙ(z) = −(−1)ⁿ·Liₙ(1/z) − Lⁿ/n! + 2·Σ Li₂ₖ(−1)·Lⁿ⁻²ᵏ/(n − 2k)! over 2 ≤ 2k ≤ n.
fn inverted(n: u64, z: &Ball, bits: u64) -> Result<Ball> {
    admit_terms(n.saturating_mul(bits), bits)?;
    let of_order = |order: u64, z: &Ball| Moments::new(&Parameter::Rational(order.into()), z, bits)?.polylogarithm(z);
    let (log, inverse) = (z.negative().log(bits)?, of_order(n, &Ball::of(1).over(z, bits)?)?);
    let (mut sum, mut power) = (if n.even() { inverse.negative() } else { inverse }, Ball::of(1));
    for j in 0..n {
        if (n - j).even() {
            sum = sum.plus(&of_order(n - j, &Ball::of(-1))?.times(&power, bits)?.shifted(1), bits);
        }
        power = power.times(&log, bits)?.over(&Integer::from(j + 1).into(), bits)?;
    }
    Ok(sum.minus(&power, bits))
}

/// For s ≤ 0. With m ≥ −s, each term from the nth on is at most r = |z|·(1 + 1/n)ᵐ times the one before.
fn defining_series(s: &Parameter, z: &Ball, bits: u64) -> Result<Ball> {
    let one = Ball::of(1);
    if z.plus(&one, bits).sign()?.is_le() {
        return undecided("`polylog` is computed below -1 only if its order is positive or an integer");
    }
    let m = admit_terms(&-&s.ball(64)?.scaled_ends(0)[0], bits)?;
    let mut count = 16;
    let room = loop {
        let n = Ball::from(Integer::from(admit_terms(count, bits)?));
        let ratio = n.plus(&one, bits).over(&n, bits)?.power(m, bits)?.times(&z.bound(), bits)?;
        let last = z.bound().power(count, 64)?.times(&n.power(m, 64)?, 64)?;
        let room = one.minus(&ratio, bits);
        if room.is_positive() && last.magnitude() <= (z.magnitude() - bits as i64).max(-(1 << 40)) {
            break room;
        }
        count += count / 4;
    };
    let (mut power, mut term, mut sum) = (one, Ball::of(0), Ball::of(0));
    for coefficient in s.inverse_powers(count, bits)? {
        budget::poll()?;
        power = power.times(z, bits)?;
        term = power.times(&coefficient, bits)?;
        sum = sum.plus(&term, bits);
    }
    Ok(sum.widened(term.bound().over(&room, 64)?.magnitude(), bits))
}

/// The first moments 1⁻ˢ, 2⁻ˢ, ..., and the precision at which they are used.
struct Moments {
    powers: Vec<Ball>,
    bits: u64,
}

impl Moments {
    /// Enough for so many bits at this z, which is at most about a half. Only the tightness depends on the estimates.
    fn new(s: &Parameter, z: &Ball, bits: u64) -> Result<Self> {
        let size = if z.magnitude() < -60 { 1e-18 } else { z.bound().middle()?.approx_log().exp() };
        // Each degree multiplies |P(1/z)| by 2 to the gain, and the sum of the sizes of its terms by 2 to the spread.
        let log_growth = |x: f64| x.acosh() / std::f64::consts::LN_2;
        let is_negative = z.centre().negative().is_positive();
        let gain = log_growth(if is_negative { 1.0 + 2.0 / size } else { 2.0 / size.min(0.6) - 1.0 });
        let spread = log_growth(1.0 + 2.0 / size.min(1.0));
        let count = admit_terms((bits as f64 / gain).min(1e18) as u64 + 2, bits)?;
        let bits = bits + ((spread - gain).max(0.0) * count as f64) as u64;
        Ok(Self { powers: s.inverse_powers(count, bits)?, bits })
    }

    /// 2¹⁻ˢ.
    fn twice_second(&self) -> Ball {
        self.powers[1].clone().shifted(1)
    }

    /// The mean is taken at the centre of the ball. On the ball, let 2ᶜ bound 1/(1 − zt). Then Liₛ(z)/z is at most 2ᶜ,
    /// and the slope of Liₛ at most 4ᶜ.
    fn polylogarithm(&self, z: &Ball) -> Result<Ball> {
        let (bits, n, centre, one) = (self.bits, self.powers.len() as u64, z.centre(), Ball::of(1));
        let (mut coefficient, mut power, mut partial_sum) = (Integer::ONE, one.clone(), Ball::of(0));
        // Horner's rule gives both sums times zⁿ.
        let (mut weighted, mut weights) = (Ball::of(0), one.clone());
        for (j, moment) in (0..).zip(&self.powers) {
            budget::poll()?;
            partial_sum = partial_sum.plus(&power.times(moment, bits)?, bits);
            power = power.times(&centre, bits)?;
            coefficient *= -Integer::from(2 * (n + j) * (n - j));
            coefficient = coefficient.div_exact(Integer::from((2 * j + 1) * (j + 1)));
            let weight = Ball::from(coefficient.clone()).rounded(bits);
            weighted = weighted.times(&centre, bits)?.plus(&weight.times(&partial_sum, bits)?, bits);
            weights = weights.times(&centre, bits)?.plus(&weight, bits);
        }
        let c = match one.minus(&z.bound(), 64) {
            _ if z.negative().is_positive() => 0,
            least if least.is_positive() => one.over(&least, 64)?.magnitude(),
            _ => return Err(Error::Imprecise),
        };
        let mean = weighted.over(&weights, bits)?.widened(power.over(&weights, 64)?.magnitude() + c, bits);
        Ok(mean.times(&centre, bits)?.widened(z.uncertainty() + 2 * c, bits))
    }
}

#[cfg(test)]
mod tests {
    use super::super::constants;
    use super::*;
    use crate::exact::Rational;
    use crate::exact::bernoulli::bernoulli;
    use testing::check;

    /// As if it were not known to be rational.
    fn enclosed(x: &Rational) -> Parameter<'_> {
        Parameter::Enclosed(Box::new(|bits| Ball::rational(x, bits)))
    }

    #[test]
    fn the_polylogarithm_agrees_with_adding_many_terms() {
        fn property(s: i8, z: i8) -> Result<bool> {
            let s = Parameter::Rational(Rational::from_signeds(i32::from(s / 8) | 1, 2));
            let z = Ball::rational(&Rational::from_signeds(i32::from(z) | 1, 160), 300)?;
            let horner = |sum: Ball, power: &Ball| sum.plus(power, 200).times(&z, 200);
            let slow = s.inverse_powers(600, 200)?.iter().rev().try_fold(Ball::of(0), horner)?.widened(-115, 200);
            Ok(polylogarithm(&s, &z, 80)?.agrees_with(&slow, 70))
        }
        check(100, property as fn(_, _) -> _);
    }

    #[test]
    fn the_first_polylogarithm_is_a_logarithm_and_inversion_agrees_with_the_mean() {
        for (top, bottom) in [(-300, 1), (-9, 2), (-1, 1), (1, 1 << 40), (2, 3), ((1 << 40) - 1, 1_i64 << 40)] {
            let z = Ball::rational(&Rational::from_signeds(top, bottom), 400).unwrap();
            let exact = Ball::of(1).minus(&z, 400).log(400).unwrap().negative();
            assert!(polylogarithm(&enclosed(&Rational::ONE), &z, 100).unwrap().agrees_with(&exact, 80), "{z:?}");
            for n in (1..6).map(Rational::from) {
                let by_mean = polylogarithm(&enclosed(&n), &z, 100).unwrap();
                assert!(polylogarithm(&Parameter::Rational(n), &z, 100).unwrap().agrees_with(&by_mean, 80));
            }
        }
    }

    #[test]
    fn a_wide_ball_gives_all_values_on_it() {
        let s = Parameter::Rational(Rational::from(2));
        for centre in -40..15 {
            let [low, high] = [centre, centre + 1].map(|z| Ball::of(z).shifted(-4));
            let on_all = polylogarithm(&s, &low.hull(&high, 64), 64).unwrap();
            let holds = |z| on_all.contains(&polylogarithm(&s, z, 64).unwrap().middle().unwrap());
            assert!(holds(&low) && holds(&high) && on_all.uncertainty() < 6, "{centre}");
        }
    }

    #[test]
    fn zeta_has_its_values_at_the_integers() {
        for bits in [20, 300] {
            for n in [2, 3, 8, 50, 1000] {
                let s = Rational::from(n);
                assert!(zeta(&enclosed(&s), bits).unwrap().agrees_with(&constants::zeta(n, 400).unwrap(), bits));
            }
            for n in [2, 4, 30, 200] {
                let (s, exact) = (Rational::from(1 - n as i64), -bernoulli(n).unwrap() / Rational::from(n));
                assert!(zeta(&enclosed(&s), bits).unwrap().agrees_with(&Ball::rational(&exact, 400).unwrap(), bits));
            }
        }
    }
}
