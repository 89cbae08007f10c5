//! The real roots of a polynomial, told apart by Descartes' rule of signs and halving (Collins and
//! Akritas): the sign changes of (1 + x)ⁿ·p(1/(1 + x)) bound the roots of p in (0, 1), with even excess.

use crate::exact::budget::Budget;
use crate::exact::integer::clear_denominators;
use crate::exact::limits::ROOT_INTERVALS;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::univariate::Univariate;
use crate::exact::{Integer, Rational, Result, budget};
use itertools::Itertools;

/// p(x + 1).
fn shifted(mut p: Vec<Integer>) -> Result<Vec<Integer>> {
    for done in 1..p.len() {
        budget::poll()?;
        for i in (done..p.len()).rev() {
            let (lower, upper) = p.split_at_mut(i);
            lower[i - 1] += &upper[0];
        }
    }
    Ok(p)
}

/// Disjoint intervals in increasing order, each around one root. The polynomial must be square-free,
/// and have no rational root.
pub fn isolate(polynomial: &Univariate) -> Result<Vec<[Rational; 2]>> {
    let p = clear_denominators(&polynomial.to_coefficients_asc());
    let Some((leading, lower)) = p.split_last() else { return Ok(Vec::new()) };
    // By Fujiwara's bound, every root is below 2^reach in size.
    let excess = |c: &Integer| (c.significant_bits() + 1).saturating_sub(leading.significant_bits());
    let reach = 1 + lower.iter().rev().zip(1..).map(|(c, i)| excess(c).div_ceil(i)).max().unwrap_or(0);
    let (mut found, mut budget) = (Vec::new(), Budget::new(ROOT_INTERVALS));
    for sign in [-1, 1].map(Integer::from) {
        let scaled = p.iter().zip(0..).map(|(c, i)| (c * (&sign).pow(i)) << (reach * i)).collect_vec();
        let mut pending = vec![(scaled, Rational::ZERO, Rational::from(&sign) << reach)];
        while let Some((p, from, width)) = pending.pop() {
            budget.spend(1)?;
            let signs = shifted(p.iter().rev().cloned().collect())?.iter().map(Sign::sign).collect_vec();
            match signs.into_iter().filter(|sign| sign.is_ne()).dedup().count() {
                0 | 1 => {}
                2 => {
                    let to = &from + width;
                    found.push(if from < to { [from, to] } else { [to, from] });
                }
                _ => {
                    let near = p.iter().zip((0..p.len()).rev()).map(|(c, places)| c << places).collect_vec();
                    let half = width >> 1_u32;
                    pending.push((shifted(near.clone())?, &from + &half, half.clone()));
                    pending.push((near, from, half));
                }
            }
        }
    }
    found.arrange();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::univariate::from_coefficients;
    use testing::check;

    #[test]
    fn planted_square_roots_are_each_isolated() {
        fn property(radicands: Vec<i16>) -> bool {
            let radicands = radicands.iter().map(|&d| 4 * i64::from(d) + 2).unique().collect_vec();
            let factor = |&d: &i64| from_coefficients([-d, 0, 1].map(Rational::from).to_vec());
            let product = radicands.iter().map(factor).fold(Univariate::one(), |product, factor| product * factor);
            let intervals = isolate(&product).unwrap();
            intervals.len() == 2 * radicands.iter().filter(|&&d| d > 0).count()
                && intervals.iter().all(|[a, b]| (&product).evaluate(a) * (&product).evaluate(b) < 0)
                && intervals.iter().flatten().is_sorted()
        }
        check(8, property as fn(_) -> _);
    }
}
