//! Dirichlet convolutions: a(n) = Σ f(d)·g(n/d) over the divisors d of n, or that over n, as for necklaces.
//!
//! A kernel g with g(1) ≠ 0 determines f, so each standard kernel is divided out and f is looked up in the table.

use super::expression::Combination;
use super::rivals::undisputed;
use super::vocabulary::table::{CORE, Table, Window};
use super::vocabulary::{Binary, DISCRIMINANTS, Formula, Reach, Unary, X, factors};
use super::{Bits, Effort, Fit, Form, Method, Program, Task};
use algebra::exact::modular::PrimeField;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, budget};
use algebra::symbolic::notation::{sum_over, symbol, when};
use algebra::symbolic::to_term::signed;
use check::term::Identifier;
use itertools::{Itertools, iproduct};
use std::sync::LazyLock;

/// The terms from which f is found.
const SAMPLED: usize = 20;
const QUICK_KERNELS: usize = 6;
const MOST_LEADS: usize = 6;

pub(super) struct Convolutions;

struct Kernel {
    formula: Formula,
    /// Of its inverse under convolution, from 1 on.
    inverse: Vec<Rational>,
    inverse_residues: Vec<u64>,
}

fn kernels() -> Vec<Kernel> {
    use Unary::*;
    let (field, sign) = (PrimeField::all().next().expect("there are primes"), Formula::from(-1));
    let mut all = vec![1.into(), Mobius.of(X), EulerPhi.of(X), X, sign.clone().power(X + 1), X % 2];
    all.extend([Abs.of(Mobius.of(X)), sign.power(BigOmega.of(X)), X * Mobius.of(X), (X % 2) * Mobius.of(X)]);
    all.extend((2..=8).map(|k| X.power(k)).chain(CORE.map(|function| function.of(X))));
    all.extend(iproduct!(0..3, DISCRIMINANTS).map(|(k, d)| Binary::Kronecker.of(d, X) * X.power(k)));
    let kernel = |formula: Formula| {
        let values = (1..=SAMPLED).map(|n| formula.value(&[n.into()], Reach::CHECK).ok().map(Rational::from));
        let values = values.collect::<Option<Vec<_>>>().filter(|values| values[0] != 0)?;
        let mut inverse = (0..SAMPLED).map(|place| Rational::from(place == 0)).collect_vec();
        for d in 1..=SAMPLED {
            let own = &inverse[d - 1] / &values[0];
            (2..=SAMPLED / d).for_each(|k| inverse[k * d - 1] -= &own * &values[k - 1]);
            inverse[d - 1] = own;
        }
        let inverse_residues = inverse.iter().map(|x| field.reduce(x)).collect::<Option<_>>()?;
        Some(Kernel { formula, inverse, inverse_residues })
    };
    all.into_iter().filter_map(kernel).collect()
}

/// Each n up to the count with each of its divisors d, as the places of n, d and n/d.
fn divisor_places(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (1..=count).flat_map(move |d| (1..=count / d).map(move |k| [k * d - 1, d - 1, k - 1]))
}

fn convolved(f: &[Rational], g: &[Rational]) -> Result<Vec<Rational>> {
    let mut sums = vec![Rational::ZERO; f.len()];
    for [n, d, k] in divisor_places(f.len()) {
        budget::poll()?;
        sums[n] += &f[d] * &g[k];
    }
    Ok(sums)
}

/// A kernel whose quotient f agrees with a formula of the table modulo the task's prime.
struct Lead<'a> {
    cost: Bits,
    kernel: &'a Kernel,
    /// Whether the convolution is divided by n.
    is_mean: bool,
    formula: &'a Formula,
}

impl Kernel {
    /// The first values of f modulo the task's prime, if the terms, or n times them, are f convolved with this kernel.
    fn quotient(&self, task: &Task, count: usize, is_mean: bool) -> Vec<u64> {
        let field = task.field;
        let mut f = vec![0; count];
        for [n, d, k] in divisor_places(count) {
            let sum = if is_mean { field.multiply(task.residues[d], d as u64 + 1) } else { task.residues[d] };
            f[n] = field.add(f[n], field.multiply(sum, self.inverse_residues[k]));
        }
        f
    }
}

impl Lead<'_> {
    /// Finds f exactly from so many terms, and tries the convolution on all of them.
    fn fit(&self, task: &Task, count: usize) -> Result<Option<Fit>> {
        let (sequence, is_mean) = (task.sequence, self.is_mean);
        let sum = |(n, a): (usize, &Rational)| a * Rational::from(if is_mean { n } else { 1 });
        let f = convolved(&(1..=count).zip(&sequence.terms).map(sum).collect_vec(), &self.kernel.inverse)?;
        let samples = (1..=count).map(|n| vec![n.into()]).zip(f).collect_vec();
        let Some(f) = Combination::through(std::slice::from_ref(self.formula), &samples)? else { return Ok(None) };
        let cost = self.cost + f.cost() + Bits::whole(if sequence.offset == 1 { 0 } else { 2 });
        let form = Convolution { offset: sequence.offset.clone(), f, g: self.kernel.formula.clone(), is_mean };
        // A short run comes first, since most leads fail on it.
        let gives = |count: usize| form.within(count, Reach::CHECK).is_ok_and(|own| sequence.terms.starts_with(&own));
        let holds = cost <= task.most && gives(sequence.terms.len().min(2 * SAMPLED)) && gives(sequence.terms.len());
        Ok(holds.then(|| Fit { form: Box::new(form), spare: sequence.terms.len() - 2, cost }))
    }
}

impl Method for Convolutions {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| check::interrupt::unstoppable(kernels));
        let count = task.residues.len().min(SAMPLED);
        let Some(window) = Window::within(1..count as i64 + 1).filter(|_| task.most >= Bits::whole(12)) else {
            return Ok(None);
        };
        let table = Table::of(if task.most < Bits::whole(24) { Effort::Quick } else { task.effort })?;
        let kernels = KERNELS.iter().take(if task.effort == Effort::Quick { QUICK_KERNELS } else { usize::MAX });
        let mut leads = Vec::new();
        for ((rank, kernel), is_mean) in iproduct!(kernels.enumerate(), [false, true]) {
            let f = kernel.quotient(task, count, is_mean);
            for entry in table.matches(window, &f[window.places(1)]).take(2) {
                let cost = Bits::choice(rank + 2) + entry.cost + Bits::whole(4);
                leads.push(Lead { cost, kernel, is_mean, formula: &entry.formula });
            }
        }
        let mut fits = Vec::new();
        for lead in leads.iter().arranged_by_key(|lead| lead.cost).take(MOST_LEADS) {
            fits.extend(lead.fit(task, count)?);
        }
        undisputed(task.sequence, fits)
    }
}

/// The first term is that for n = 1, whatever its index.
#[derive(Debug)]
struct Convolution {
    offset: Integer,
    f: Combination,
    g: Formula,
    is_mean: bool,
}

impl Convolution {
    fn within(&self, count: usize, reach: Reach) -> Result<Vec<Rational>> {
        let both = |n: usize| {
            budget::poll()?;
            Ok((self.f.value(&[n.into()], reach)?, Rational::from(self.g.value(&[n.into()], reach)?)))
        };
        let (f, g): (Vec<_>, Vec<_>) = (1..=count).map(both).collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let sums = (1..=count).zip(convolved(&f, &g)?);
        Ok(sums.map(|(n, sum)| if self.is_mean { sum / Rational::from(n) } else { sum }).collect())
    }
}

impl Form for Convolution {
    fn kind(&self) -> &'static str {
        "Dirichlet convolution"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        self.within(count, Reach::FULL)
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        let n = index - &self.offset + Integer::ONE;
        if n < 1 {
            return Ok(None);
        }
        let mut sum = Rational::ZERO;
        for d in factors(n.unsigned_abs_ref())?.divisors()?.into_iter().map(Integer::from) {
            budget::poll()?;
            sum += Rational::from(self.g.value(&[&n / &d], Reach::FULL)?) * self.f.value(&[d], Reach::FULL)?;
        }
        Ok(Some(if self.is_mean { sum / Rational::from(n) } else { sum }))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        let (n, d) = (|| symbol("n") + signed(&(Integer::ONE - &self.offset)), || symbol("d"));
        let summand = self.f.term(&[d()]) * self.g.term(&[n() / d()]);
        let sum = sum_over("d", 1, n(), when((n() % d()).equal_to(0), summand, 0));
        program.rule(name, if self.is_mean { sum / n() } else { sum });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;

    #[test]
    fn a_divisor_sum_with_a_character_is_found() {
        let term = |n: i64| {
            (1..=n).filter(|d| n % d == 0).map(|d| 4 * d * d * [0, 1, 0, -1][(n / d % 4) as usize]).sum::<i64>()
        };
        assert_predicts(&Convolutions, 1, (1..40).map(term));
    }

    #[test]
    fn necklaces_are_a_mean_over_the_divisors() {
        let by_rotations = |n: u64| (1..=n).map(|turn| 3_u64.pow(turn.gcd(n) as u32)).sum::<u64>() / n;
        assert_predicts(&Convolutions, 0, (1..30).map(by_rotations));
    }
}
