//! The real roots of a polynomial, told apart by Descartes' rule of signs and halving (Collins and
//! Akritas): the sign changes of (1 + x)ⁿ·p(1/(1 + x)) bound the roots of p in (0, 1), with even excess.

use crate::exact::budget::Budget;
use crate::exact::dense::Dense;
use crate::exact::limits::ROOT_INTERVALS;
use crate::exact::ring::Integers;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, budget};
use itertools::Itertools;

/// Every complex root of a nonzero polynomial is below 2 to this power in size, by Fujiwara's bound.
pub fn root_bits(polynomial: &Dense<Integers>) -> u64 {
    let (leading, lower) = polynomial.coefficients().split_last().expect("it is not zero");
    let excess = |c: &Integer| (c.significant_bits() + 1).saturating_sub(leading.significant_bits());
    1 + lower.iter().rev().zip(1..).map(|(c, i)| excess(c).div_ceil(i)).max().unwrap_or(0)
}

/// p(x + 1), by additions alone.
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
pub fn isolate(polynomial: &Dense<Integers>) -> Result<Vec<[Rational; 2]>> {
    let (p, reach) = (polynomial.coefficients(), root_bits(polynomial));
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
    use crate::exact::univariate::Univariate;
    use testing::check;

    #[test]
    fn planted_square_roots_are_each_isolated() {
        fn property(radicands: Vec<i16>) -> bool {
            let radicands = radicands.iter().map(|&d| 4 * i64::from(d) + 2).unique().collect_vec();
            let factor = |&d: &i64| Univariate::new([-d, 0, 1].map(Rational::from).to_vec());
            let product = radicands.iter().map(factor).fold(Univariate::one(), |product, factor| product * factor);
            let intervals = isolate(&product.primitive()).unwrap();
            intervals.len() == 2 * radicands.iter().filter(|&&d| d > 0).count()
                && intervals.iter().all(|[a, b]| product.evaluate(a) * product.evaluate(b) < 0)
                && intervals.iter().flatten().is_sorted()
        }
        check(8, property as fn(_) -> _);
    }
}
