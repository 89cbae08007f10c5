//! WZ pairs from Dougall's well-poised series, as in Chu and Zhang's accelerations.
//!
//! The term is (a + 2k)·Π Γ(b + k)/Γ(1 + a − b + k) over four parameters b, or over three with the sign (−1)ᵏ. Each parameter
//! grows by a fixed step with n. With the factor Π Γ(1 + a − b − c) over the pairs, and for four parameters over
//! Γ(1 + 2a − Σb), the sum over k changes by a hypergeometric term from n to n + 1. The steps give the rate of the series of
//! these terms, and the fractional parts of the parameters give its class. So both are searched for those of the series at hand.

use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, budget};
use algebra::symbolic::Scalar;
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::infinite::by_classes;
use algebra::symbolic::infinite::decomposition::combination;
use algebra::symbolic::to_term::number;
use check::certificate::limit::WzPair;
use check::term::Identifier;
use itertools::Itertools;
use std::collections::BTreeMap;

const LARGEST_STEP: i64 = 4;
const MOST_FRACTIONS: usize = 5;
const MOST_FAMILIES: usize = 12;
/// The pair starts at this n, where its ratios are nearer to their limits.
const FIRST_ROW: i64 = 2;

/// start + step·n.
#[derive(Clone)]
struct Parameter {
    start: Rational,
    step: i64,
}

pub(super) struct Family {
    a: Parameter,
    others: Vec<Parameter>,
}

/// The α with 0 < α ≤ 1 that differs from x by an integer.
fn fractional(x: Rational) -> Rational {
    &x + Rational::from((-&x).floor() + Integer::ONE)
}

impl Family {
    /// 1 + count·a less the parameters.
    fn less(&self, count: i64, some: &[&Parameter]) -> Parameter {
        let start = some.iter().fold(Rational::ONE + &self.a.start * Rational::from(count), |rest, b| rest - &b.start);
        Parameter { start, step: count * self.a.step - some.iter().map(|b| b.step).sum::<i64>() }
    }

    /// The arguments of Γ at k = 0, each with its exponent and whether k is added to it.
    fn gammas(&self) -> Vec<(Parameter, i64, bool)> {
        let mut all = Vec::new();
        for b in &self.others {
            all.extend([(b.clone(), 1, true), (self.less(1, &[b]), -1, true)]);
        }
        all.extend(self.others.iter().tuple_combinations().map(|(b, c)| (self.less(1, &[b, c]), 1, false)));
        all.extend((self.others.len() == 4).then(|| (self.less(2, &self.others.iter().collect_vec()), -1, false)));
        all
    }

    /// The size of the limit of the ratio in n, if no argument falls.
    fn rate(&self) -> Option<Rational> {
        let power = |(x, exponent, _): &(Parameter, i64, bool)| {
            (x.step >= 0).then(|| Rational::from(x.step.max(1)).pow(x.step * exponent))
        };
        self.gammas().iter().map(power).product()
    }

    fn class(&self) -> BTreeMap<Rational, i64> {
        let mut class = BTreeMap::new();
        for (x, exponent, _) in self.gammas() {
            for i in 0..x.step {
                *class.entry(fractional((&x.start + Rational::from(i)) / Rational::from(x.step))).or_default() +=
                    exponent;
            }
        }
        class.retain(|_, exponent| *exponent != 0);
        class
    }

    /// Gosper's equation gives the certificate, for one of the two signs of the ratio in n.
    pub fn pair(&self) -> Result<Option<WzPair>> {
        let [n, k] = ["n", "k"].map(Identifier::fixed);
        let (row, column) = (Scalar::symbol(n), Scalar::symbol(k.clone()));
        let at = |x: &Parameter| row.times(&Scalar::Small(x.step))?.plus(&(&x.start).into());
        let weight = at(&self.a)?.plus(&column.times(&Scalar::Small(2))?)?;
        // The ratios of the gammas in n, apart from those below that have k, and those in k without the weight.
        let (mut top, mut bottom) = (weight.plus(&Scalar::Small(self.a.step))?, weight.clone());
        let (mut above, mut below, mut moved) =
            (Scalar::Small(if self.others.len() == 4 { 1 } else { -1 }), Scalar::ONE, Scalar::ONE);
        for (x, exponent, has_k) in self.gammas() {
            let argument = if has_k { at(&x)?.plus(&column)? } else { at(&x)? };
            let rising = Scalar::product((0..x.step).map(|i| argument.plus(&Scalar::Small(i))))?;
            if has_k && exponent < 0 {
                (bottom, below) = (bottom.times(&rising)?, below.times(&argument)?);
                moved = moved.times(&argument.plus(&Scalar::Small(x.step - 1))?)?;
            } else {
                top = top.times(&rising.integer_power(&exponent.into())?)?;
                above = if has_k { above.times(&argument)? } else { above };
            }
        }
        let in_k = |x: &Scalar| ScalarPolynomial::polynomial(x, &k).map(|it| it.expect("it is a polynomial in k"));
        let (mut next, mut now, mut columns) = (in_k(&above)?, in_k(&moved)?, Vec::new());
        for _ in 0..=(in_k(&bottom)?.degree() + 1).saturating_sub(self.others.len()) {
            columns.push(next.minus(&now)?);
            (next, now) = (
                next.times(&ScalarPolynomial::linear(Scalar::ONE))?,
                now.times(&ScalarPolynomial::linear(Scalar::ZERO))?,
            );
        }
        for top in [top.clone(), top.negative()] {
            let Some(x) = combination(&columns, &in_k(&top.minus(&bottom)?)?)? else { continue };
            let down = above.over(&below)?.times(&weight.plus(&Scalar::Small(2))?)?.over(&weight)?;
            let certificate = ScalarPolynomial::new(x).in_symbol(&k)?.times(&moved)?.over(&bottom)?;
            let rate = number(&Rational::from_unsigneds(99_u8, 100));
            return Ok(Some(WzPair {
                across: top.over(&bottom)?.to_term(),
                down: down.to_term(),
                certificate: certificate.to_term(),
                rate,
            }));
        }
        Ok(None)
    }
}

/// Families whose accelerated series have the class of this term, up to the sign of its ratio.
pub(super) fn families(term: &Scalar, k: &Identifier, first: &Integer) -> Result<Vec<Family>> {
    let Ok((class, _)) = by_classes(term, k, &first.clone().into())?.0.into_iter().exactly_one() else {
        return Ok(Vec::new());
    };
    let Some(rate) = class.z.rational().map(|z| (&*z).abs()).filter(|rate| *rate < 1) else { return Ok(Vec::new()) };
    let wanted: BTreeMap<_, _> =
        class.exponents.iter().map(|(standard, exponent)| (standard[0].clone(), *exponent)).collect();
    let plain = [Rational::ONE, Rational::from_unsigneds(1_u8, 2)];
    let (fractions, mut all) =
        (plain.into_iter().chain(wanted.keys().cloned()).unique().take(MOST_FRACTIONS).collect_vec(), Vec::new());
    for (step, count) in itertools::iproduct!(1..=LARGEST_STEP, [3, 4]) {
        for steps in (0..=step).combinations_with_replacement(count) {
            // With a larger a, every argument of Γ is positive.
            let family = |starts: &[&Rational]| {
                let parameter =
                    |start: Rational, step: i64| Parameter { start: start + Rational::from(FIRST_ROW * step), step };
                let others =
                    starts[1..].iter().zip(&steps).map(|(&start, &step)| parameter(start.clone(), step)).collect();
                Family { a: parameter(starts[0] + Rational::from(2), step), others }
            };
            if family(&vec![&fractions[0]; count + 1]).rate().as_ref() != Some(&rate) {
                continue;
            }
            for starts in std::iter::repeat_n(&fractions, count + 1).multi_cartesian_product() {
                budget::poll()?;
                let is_sorted = steps.iter().zip(&starts[1..]).tuple_windows().all(|(x, y)| x <= y);
                all.extend(is_sorted.then(|| family(&starts)).filter(|family| family.class() == wanted));
            }
        }
    }
    all.truncate(MOST_FAMILIES);
    Ok(all)
}
