//! Formulas with one value of a special function: as a factor of an entry of the table, or in a linear combination.
//!
//! Only `identify` tries them. A guessed sequence must have a definition that the checker can read.

use super::table::size;
use super::{Constant, Interval, Outer, Search, Window, float};
use crate::Bits;
use algebra::exact::Result;
use algebra::exact::traits::*;
use algebra::symbolic::special::{Elementary, Special};
use algebra::symbolic::{Atom, Scalar};
use check::term::Function;
use itertools::iproduct;
use std::sync::OnceLock;

/// No special value is cheaper to name.
const LEAST_COST: Bits = Bits::whole(7);

/// A linear combination costs at least so much more than its basis.
const LEAST_COMBINATION: Bits = Bits::whole(12);

/// A positive constant.
struct Named {
    value: Scalar,
    estimate: f64,
    cost: Bits,
    /// Whether it is also tried in sums.
    is_summand: bool,
}

fn fractions(most: i64) -> impl Iterator<Item = (Scalar, Bits)> {
    let reduced = iproduct!(1..=most, 1..=most).filter(|&(p, q): &(i64, i64)| p.unsigned_abs().gcd(q as u64) == 1);
    reduced.map(|(p, q)| (Scalar::fraction(p, q), size(p) + size(q)))
}

fn catalogue() -> Result<Vec<Named>> {
    let mut all = Vec::new();
    let mut add = |value: Scalar, cost: Bits, is_summand: bool| -> Result<()> {
        let (value, cost) = (value.image(Function::Abs)?, LEAST_COST + cost);
        all.push(Named { estimate: float(&value.enclosure(64)?.middle()?), value, cost, is_summand });
        Ok(())
    };
    let euler = Special::EulerGamma.evaluate(&[])?;
    add(euler.clone(), Bits::ZERO, true)?;
    for relative in
        [euler.reciprocal()?, euler.times(&euler)?, euler.image(Function::Exp)?, euler.negative().image(Function::Exp)?]
    {
        add(relative, Bits::whole(4), false)?;
    }
    // Up to elementary factors, powers of these two give Γ at all thirds, quarters and sixths.
    for (q, exponent) in iproduct!([3, 4], [1_i64, 2, 3, 4, 6, -1, -2, -3, -4, -6]) {
        let power = Special::Gamma.evaluate(&[Scalar::fraction(1, q)])?.integer_power(&exponent.into())?;
        add(power, Bits::whole(if exponent > 0 { 1 } else { 3 }) + size(exponent.abs()), exponent == 1)?;
    }
    for (x, cost) in fractions(8) {
        let is_proper = x.compare(&Scalar::ONE)?.is_lt();
        if is_proper && (2..=4).all(|q| x != Scalar::fraction(1, q)) {
            add(Special::Gamma.evaluate(std::slice::from_ref(&x))?, Bits::whole(2) + cost, false)?;
        }
    }
    for (x, cost) in fractions(5).filter(|(x, _)| x.integer().is_none()) {
        add(x.image(Function::Zeta)?, Bits::whole(2) + cost, x == Scalar::fraction(1, 2))?;
    }
    // The table knows the dilogarithm at a half by its elementary value.
    for (s, q) in iproduct!(2..=5, [2_i64, -2, 3, -3, 4]).filter(|&(s, q)| (s, q) != (2, 2) && (s <= 3 || q == 2)) {
        let cost = Bits::whole(if q > 0 { 3 } else { 4 }) + size(s - 1) + size(q.abs() - 1);
        add(Special::Polylog.evaluate(&[Scalar::Small(s), Scalar::fraction(1, q)])?, cost, q == 2)?;
    }
    let inverses = [Elementary::Arcsin, Elementary::Arccos, Elementary::Arcsinh, Elementary::Arccosh];
    for (function, (x, cost)) in iproduct!(inverses.map(Special::Elementary), fractions(4).collect::<Vec<_>>()) {
        match function.evaluate(&[x]) {
            Ok(value) if value.as_atom().is_some_and(|atom| atom.kernel().is_some()) => {
                add(value, Bits::whole(4) + cost, false)?;
            }
            Err(error) if !error.is_undefined() => return Err(error),
            _ => {}
        }
    }
    Ok(all)
}

/// The catalogue is made once, unless that is interrupted.
fn named() -> Result<&'static [Named]> {
    static NAMED: OnceLock<Vec<Named>> = OnceLock::new();
    match NAMED.get() {
        Some(all) => Ok(all),
        None => catalogue().map(|all| &NAMED.get_or_init(|| all)[..]),
    }
}

impl Search<'_> {
    /// Tries a special value times a fraction, or times a fraction and an entry of the table.
    pub(super) fn special_multiples(&mut self, window: Window) -> Result<()> {
        // The near misses among elementary formulas say nothing against these.
        self.rejected.clear();
        if !self.is_worth(LEAST_COST + Bits::whole(2)) {
            return Ok(());
        }
        for special in named()? {
            let quotient = Window::between(window.low / special.estimate, window.high / special.estimate);
            if !(self.is_worth(special.cost) && quotient.low > 0.0 && quotient.high.is_finite()) {
                continue;
            }
            let whole = |factor: &Constant| -> Result<Constant> {
                let value = factor.value.times(&special.value)?;
                Ok(Constant { term: value.to_term(), value, cost: factor.cost + special.cost })
            };
            let accepts_whole = self.accepts;
            let accepts = |factor: &Constant| accepts_whole(&whole(factor)?);
            let mut factors = Search::new(self.most - special.cost, &accepts);
            factors.fractions(quotient, Bits::ZERO, &|term| term)?;
            factors.products(quotient, Outer::Identity, &|term| term)?;
            if let Some(factor) = factors.best {
                self.test(whole(&factor)?)?;
            }
        }
        Ok(())
    }

    /// Tries (p + q·c)/r for the commonest values c, and Euler's constant beside the logarithms that it comes with.
    pub(super) fn special_combinations(&mut self, interval: &Interval) -> Result<()> {
        let x = (&interval.low + &interval.high) >> 1_u32;
        let is_open = |search: &Self, cost: Bits| search.best.is_none() && search.is_worth(cost + LEAST_COMBINATION);
        if !is_open(self, LEAST_COST) || x.floor_log_base_2_abs().abs() > 64 {
            return Ok(());
        }
        let summands = named()?.iter().filter(|special| special.is_summand);
        let mut bases: Vec<_> = summands.map(|special| (vec![special.value.clone()], special.cost)).collect();
        let (euler, pi) = (Special::EulerGamma.evaluate(&[])?, Scalar::from(Atom::Pi));
        let log = |n: i64| Scalar::Small(n).image(Function::Log);
        let pi_root_three = pi.times(&Scalar::Small(3).image(Function::Sqrt)?)?;
        bases.push((vec![euler.clone(), log(2)?, pi.image(Function::Log)?], LEAST_COST));
        bases.push((vec![euler, log(2)?, log(3)?, pi, pi_root_three], LEAST_COST));
        for (basis, cost) in bases {
            if is_open(self, cost) {
                self.combination(&x, interval.places(), &basis, cost)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::identify;
    use super::*;
    use algebra::exact::Rational;
    use algebra::exact::random::Random;

    #[test]
    fn every_named_value_is_recognised_in_a_multiple() {
        for special in named().unwrap().iter().step_by(3) {
            let x = special.value.times(&Scalar::fraction(2, 3)).unwrap();
            let found = identify(&Interval::around(&x, 80).unwrap()).unwrap().unwrap_or_else(|| panic!("{x}"));
            assert!(found.minus(&x).unwrap().enclosure(300).unwrap().magnitude() < -200, "{x}: {found}");
        }
    }

    #[test]
    fn random_numbers_get_no_name() {
        let mut random = Random::new(1);
        for _ in 0..20 {
            let x = Scalar::from(Rational::from(random.up_to(1 << 62)) >> 60_u32);
            assert_eq!(identify(&Interval::around(&x, 50).unwrap()).unwrap(), None);
        }
    }
}
