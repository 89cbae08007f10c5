//! The product of a rational function over a range, in factorials, binomial coefficients and powers.
//!
//! The ratio of (q·n + c)! to its predecessor is q^q times the product of n + (c − i)/q over 0 ≤ i < q: one
//! factor in each class of multiples of 1/q modulo 1. So factorials are taken out, largest q first, until the
//! exponents in every class add up to zero. What is left telescopes to a rational function.

use crate::rational::{Factored, Linear};
use algebra::exact::integer::{binomial, factorial, height, numerator, power};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{function, symbol};
use algebra::symbolic::to_term::number;
use algebra::symbolic::to_term::raised;
use algebra::symbolic::to_term::signed;
use check::term::Term;
use itertools::Itertools;

/// Beyond these the product reads better as it is.
const LARGEST_SLOPE: i64 = 24;
const LARGEST_SHIFT: i64 = 1000;
const MOST_FACTORIALS: usize = 40;
const MOST_LINEAR_FACTORS: usize = 12;

/// (slope·n + shift)!.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Factorial {
    slope: i64,
    shift: i64,
}

impl Factorial {
    /// The factors without those of this factorial's ratio, to the power `sign`.
    fn taken_from(self, linear: &Linear, sign: i64) -> Linear {
        let mut rest = linear.clone();
        (0..self.slope).for_each(|i| rest.multiply(Rational::from_signeds(self.shift - i, self.slope), -sign));
        rest
    }

    fn argument(self, variable: &str) -> Term {
        Term::from(self.slope) * symbol(variable) + self.shift
    }
}

/// The exponents of the factors n + β with β in the class modulo 1, added up.
fn excess(linear: &Linear, class: &Rational) -> i64 {
    linear.0.iter().filter(|(shift, _)| *(*shift - class).denominator_ref() == 1).map(|(_, exponent)| exponent).sum()
}

/// Takes out the factorials above and below. They are all defined from n = start on.
fn take_factorials(linear: &mut Linear, start: i64) -> Option<[Vec<Factorial>; 2]> {
    let mut sides = [Vec::new(), Vec::new()];
    for _ in 0..MOST_FACTORIALS {
        let unbalanced = linear.0.keys().filter(|shift| excess(linear, shift) != 0);
        let Some(class) = unbalanced.max_by_key(|shift| shift.denominator_ref()) else { return Some(sides) };
        let slope = i64::try_from(class.denominator_ref()).ok().filter(|&slope| slope <= LARGEST_SLOPE)?;
        let sign = excess(linear, class).signum();
        let mut conjugates = (0..slope).map(|i| Rational::from_signeds(i, slope));
        if conjugates
            .any(|other| other.denominator_ref() == class.denominator_ref() && excess(linear, &other) * sign <= 0)
        {
            return None;
        }
        let met = linear.0.keys().filter_map(|shift| i64::try_from(&(shift * Rational::from(slope))).ok());
        let shifts = met.flat_map(|shift| shift..shift + slope).chain([-slope * start]);
        let candidates = shifts.filter(|shift| shift + slope * start >= 0).map(|shift| Factorial { slope, shift });
        let left = |factorial: &Factorial| factorial.taken_from(linear, sign).0.values().map(|e| e.abs()).sum::<i64>();
        let best = candidates.min_by_key(|factorial| (left(factorial), factorial.shift.abs()))?;
        *linear = best.taken_from(linear, sign);
        sides[usize::from(sign < 0)].push(best);
    }
    None
}

/// R with R(n)/R(n − 1) equal to the linear factors times the ratio's other factors.
fn telescoped(mut rest: Linear, ratio: &Factored) -> Option<Factored> {
    let earlier = |polynomial: &Univariate| polynomial.translated(&-Rational::ONE);
    let (top, bottom) = if earlier(&ratio.top) == ratio.bottom {
        (ratio.top.clone(), Univariate::one())
    } else if earlier(&ratio.bottom) == ratio.top {
        (Univariate::one(), ratio.bottom.clone())
    } else {
        return None;
    };
    let mut linear = Linear::default();
    while let Some((shift, exponent)) = rest.0.pop_last() {
        rest.multiply(&shift - Rational::ONE, exponent);
        linear.multiply(shift, exponent);
        if linear.0.len() > MOST_LINEAR_FACTORS {
            return None;
        }
    }
    Some(Factored { constant: Rational::ONE, linear, top, bottom })
}

/// The factors of one side. A factorial whose argument is the sum of two on the other side takes those along.
fn with_binomials(own: &mut Vec<Factorial>, other: &mut Vec<Factorial>, variable: &str) -> Vec<Term> {
    let mut binomials = Vec::new();
    own.retain(|&whole| {
        let adds_up = |&(i, j): &(usize, usize)| {
            whole == Factorial { slope: other[i].slope + other[j].slope, shift: other[i].shift + other[j].shift }
        };
        let Some((i, j)) = (0..other.len()).tuple_combinations().find(adds_up) else { return true };
        let part = other.remove(j).min(other.remove(i));
        binomials.push(function("binomial", [whole.argument(variable), part.argument(variable)]));
        false
    });
    binomials
}

/// The term that is `first` at `start` and has this ratio to its predecessor from then on.
pub fn closed_form(ratio: &Factored, first: &Rational, start: &Integer, variable: &str) -> Result<Option<Term>> {
    let Some(start) = i64::try_from(start).ok().filter(|start| start.unsigned_abs() <= LARGEST_SHIFT as u64) else {
        return Ok(None);
    };
    // A term that ends after n = N has the factor binomial(N, n), whose ratio is −(n − N − 1)/n.
    let ending = ratio.linear.0.iter().find(|(shift, _)| *shift.denominator_ref() == 1 && **shift < -start);
    if let Some((shift, &exponent)) = ending.filter(|(_, exponent)| **exponent > 0 && start >= 0) {
        let (last, mut rest) = (-shift - Rational::ONE, ratio.clone());
        rest.linear.multiply(shift.clone(), -exponent);
        rest.linear.multiply(Rational::ZERO, exponent);
        rest.constant *= Rational::from(-1).pow(exponent);
        let first = first / binomial(&last, &start.into())?.pow(exponent);
        let factor = raised(function("binomial", [number(&last), symbol(variable)]), exponent.unsigned_abs());
        return Ok(closed_form(&rest, &first, &start.into(), variable)?.map(|rest| rest * factor));
    }
    let is_harmless =
        |shift: &Rational| shift.abs() <= LARGEST_SHIFT && (*shift.denominator_ref() != 1 || *shift >= -start);
    if !ratio.linear.0.keys().all(is_harmless) {
        return Ok(None);
    }
    let mut linear = ratio.linear.clone();
    let Some([mut above, mut below]) = take_factorials(&mut linear, start) else { return Ok(None) };
    let Some(mut rational) = telescoped(linear, ratio) else { return Ok(None) };

    let (mut base, mut constant) = (ratio.constant.clone(), first / rational.value(&start.into()));
    for (side, sign) in [(&above, -1_i64), (&below, 1)] {
        for &Factorial { slope, shift } in side {
            base *= Rational::from(slope).pow(slope * sign);
            constant *= Rational::from(factorial(&(slope * start + shift).into())?).pow(sign);
        }
    }
    // The power counts from the index that leaves the simplest constant.
    let from = |origin: i64| Ok((&constant * power(&base, &(origin - start).into())?, origin));
    let choices = [0, start, 1, -1].into_iter().map(from).collect::<Result<Vec<_>>>()?;
    let (constant, origin) = choices.into_iter().min_by_key(|(constant, _)| height(constant)).expect("there are four");
    rational.constant = constant;

    let binomials =
        [with_binomials(&mut above, &mut below, variable), with_binomials(&mut below, &mut above, variable)];
    let side = |base: Integer, binomials: &[Term], factorials: Vec<Factorial>| {
        let power = (base != 1).then(|| signed(&base).power(symbol(variable) - origin));
        let factorials = factorials.into_iter().arranged().map(|f| function("factorial", [f.argument(variable)]));
        let all = binomials.iter().cloned().chain(factorials).dedup_with_count();
        power.into_iter().chain(all.map(|(count, factor)| raised(factor, count as u64))).collect()
    };
    let above = side(numerator(&base), &binomials[0], above);
    Ok(Some(rational.term(variable, above, side(base.denominator_ref().into(), &binomials[1], below))))
}

/// The term that is 1 at `start` and has the ratio top/bottom to its predecessor from then on.
pub fn term_with_ratio(top: &Univariate, bottom: &Univariate, start: &Integer, variable: &str) -> Result<Option<Term>> {
    closed_form(&Factored::of(top, bottom)?, &Rational::ONE, start, variable)
}
