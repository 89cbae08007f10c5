//! Floors of an integer polynomial over an integer m, whose period may be far longer than the data.
//!
//! Rounding moves a d-th difference by less than 2^(d−1), whatever its step. So the difference with the
//! widest step leaves few values for the leading coefficient, and the same goes for the others in turn.

use super::{Best, Remainder, Rounded};
use crate::{Bits, Effort};
use algebra::exact::univariate::Univariate;
use algebra::exact::{Rational, Result, budget};
use algebra::symbolic::notation::symbol;
use algebra::symbolic::presentation;
use check::term::Identifier;
use itertools::Itertools;

const HIGHEST_DEGREE: u32 = 5;

/// A coefficient with more possible values is not determined by the data.
const MOST_CHOICES: i128 = 4;

fn differences(values: &[i128]) -> Vec<i128> {
    values.iter().tuple_windows().map(|(a, b)| b - a).collect()
}

/// Finds the coefficients from the degree down, given m·a(n) less the higher terms.
fn descend(best: &mut Best, first: i128, divisor: i64, rest: &[i128], degree: u32, higher: &[i128]) -> Result<()> {
    if degree == 0 {
        let (least, most) = rest.iter().minmax().into_option().expect("there are terms");
        return if most - least < i128::from(divisor) && higher[0] != 0 {
            offer(
                best,
                divisor,
                higher,
                Remainder::cheapest((*most).into(), (least + i128::from(divisor) - 1).into(), divisor),
            )
        } else {
            Ok(())
        };
    }
    let step = (rest.len() - 1) / degree as usize;
    let spaced = rest.iter().step_by(step).take(degree as usize + 1).copied().collect_vec();
    let difference = (0..degree).fold(spaced, |row, _| differences(&row))[0];
    let (unit, error) =
        ((1..=degree).map(|k| i128::from(k) * step as i128).product(), i128::from(divisor - 1) << (degree - 1));
    let (low, high) = (-(error - difference).div_euclid(unit), (difference + error).div_euclid(unit));
    for c in (low..=high).take(if high - low < MOST_CHOICES { usize::MAX } else { 0 }) {
        let less =
            |(n, value): (i128, &i128)| value.checked_sub(c.checked_mul(n.pow(degree))?).filter(|x| x.abs() < 1 << 100);
        if let Some(rest) = (first..).zip(rest).map(less).collect::<Option<Vec<_>>>() {
            descend(best, first, divisor, &rest, degree - 1, &[higher, &[c]].concat())?;
        }
    }
    budget::poll()
}

fn offer(best: &mut Best, divisor: i64, coefficients: &[i128], remainder: Remainder) -> Result<()> {
    let numbers: Bits = coefficients.iter().map(|&c| Bits::integer(&c.into())).sum();
    let cost = Bits::whole(3) + Bits::count(coefficients.len() - 2) + Bits::small(divisor) + numbers + remainder.cost;
    if cost < best.most {
        let rising =
            std::iter::once(remainder.added.into()).chain(coefficients.iter().rev().map(|&c| Rational::from(c)));
        let top = presentation::polynomial(&Univariate::new(rising.collect()), &Identifier::fixed("n"));
        let (rule, growth) = (remainder.rounding.of(top / divisor), symbol("n").power(coefficients.len().into()));
        let form = Rounded { kind: "rounded polynomial", offset: best.offset().clone(), rule, growth: Some(growth) };
        best.offer(form, coefficients.len() + 2, cost);
    }
    Ok(())
}

pub(super) fn search(best: &mut Best) -> Result<()> {
    let (Some(first), Some(words)) = (best.first(), &best.task.words) else { return Ok(()) };
    let values = words[..best.terms.len()].iter().map(|&a| i128::from(a)).collect_vec();
    let mut row = differences(&values);
    let degree = (1..=HIGHEST_DEGREE).find(|&degree| {
        row = differences(&row);
        row.iter().all(|difference| difference.abs() < 1 << degree)
    });
    let Some(least) = degree.filter(|_| row.iter().any(|difference| *difference != 0)) else { return Ok(()) };
    // A small leading coefficient can hide in the differences of a lower degree.
    let degrees = (least.max(2)..=HIGHEST_DEGREE.min(least + 1)).filter(|degree| 4 * *degree as usize <= values.len());
    for (degree, divisor) in degrees.cartesian_product(2..=if best.task.effort == Effort::Thorough { 150 } else { 12 })
    {
        let scaled = values.iter().map(|a| a * i128::from(divisor)).collect_vec();
        descend(best, first.into(), divisor, &scaled, degree, &[])?;
    }
    Ok(())
}
