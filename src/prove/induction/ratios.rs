//! Bounds on the ratio of consecutive terms, as Chen and Xia use them for log-convexity.
//!
//! The ratio is expanded in powers of 1/n by extrapolating from far terms. That expansion, a little less and a little
//! more, is proved by induction to enclose it.

use super::branch::Branch;
use super::generalise::{DEEP_WORK, Leaf};
use super::instances::{Occasion, Trigger};
use super::numbers::constant;
use super::{Flow, Search, Stop};
use algebra::exact::Rational;
use algebra::exact::traits::*;
use check::derivation::{AtomId, Fact, Form, General, Signs, Substitution};
use itertools::Itertools;

/// The last index that is sampled, and the number of ratios before it from which the expansion is taken.
const LAST: i64 = 110;
const NODES: usize = 13;
/// The terms of the expansion that are used.
const ORDER: usize = 4;
const LARGEST_DENOMINATOR: u32 = 2048;

/// The fraction with the least denominator within the tolerance, if that is small.
fn simplified(x: &Rational, tolerance: &Rational) -> Option<Rational> {
    (1..=LARGEST_DENOMINATOR).map(|denominator| rounded(x, denominator)).find(|near| (near - x).abs() < *tolerance)
}

fn rounded(x: &Rational, denominator: u32) -> Rational {
    Rational::from((x * Rational::from(denominator) + Rational::from_signeds(1, 2)).floor())
        / Rational::from(denominator)
}

impl<'a> Search<'a> {
    /// Polynomials (d, l, u) in n such that the ratio seems to lie between l/d and u/d: close ones if its limit is
    /// rational, and then loose ones.
    fn likely_enclosures(&self, ratios: &[Rational], n: AtomId) -> Flow<Vec<[Form; 3]>> {
        let at = |index: i64| &ratios[ratios.len() - 1 - (LAST - index) as usize];
        let quotient = at(LAST) / at(LAST / 2);
        let growth = (0..4_u64)
            .find(|&power| quotient < Rational::from(2).pow(power) * Rational::from_signeds(7, 5))
            .ok_or(Stop::Failed)?;
        let row = |index: i64| {
            (0..NODES as i64)
                .map(|power| Rational::from(index).pow(-power))
                .chain([-at(index) / Rational::from(index).pow(growth)])
                .collect_vec()
        };
        let rows = (0..NODES as i64).map(|back| row(LAST - back)).collect_vec();
        let (_, series) = self.sampler.relations(&rows, NODES + 1).pop().ok_or(Stop::Failed)?;
        let power = |exponent: usize| Form::from(n).raised(exponent, self.atoms.work);
        let term =
            |c: &Rational, exponent: usize| power(exponent + growth as usize)?.times(&constant(c), self.atoms.work);
        let mut enclosures = Vec::new();
        let tolerance = Rational::from(10).pow(-9_i64);
        if let (Some(limit), Some(slope)) =
            (simplified(&series[0], &tolerance), simplified(&series[1], &(&tolerance * Rational::from(100))))
        {
            let margin = if slope == 0 || growth > 0 {
                Rational::from_signeds(1, 4)
            } else {
                (&slope).abs() / Rational::from(8)
            };
            let coefficients = [limit, slope].into_iter().chain(series[2..ORDER].iter().map(|c| rounded(c, 64)));
            let parts: Vec<_> = coefficients.enumerate().map(|(place, c)| term(&c, ORDER - 1 - place)).try_collect()?;
            let (middle, margin) = (Form::sum(&parts, self.atoms.work)?, term(&margin, ORDER - 3)?);
            enclosures.push([power(ORDER - 1)?, &middle - &margin, &middle + &margin]);
        }
        let loose = |eighths: i64| term(&rounded(&(&series[0] * Rational::from_signeds(eighths, 8)), 16), 0);
        enclosures.push([Form::integer(1), loose(7)?, loose(9)?]);
        Ok(enclosures)
    }

    fn prove_enclosure(&mut self, term: AtomId, leaf: &Leaf) -> Flow<Trigger> {
        let (n, low) = (leaf.counters[0], self.low(leaf));
        let (now, before) =
            (Form::from(term), Substitution::new(self.atoms, &[n], &[&Form::from(n) - 1]).form(&term.into())?);
        let points = (low.max(0) + 2..=LAST).map(|index| vec![(n, index)]).collect_vec();
        let table = self.sampler.table(&[before.clone(), now.clone()], &points);
        let ratios = table
            .iter()
            .rev()
            .map_while(|row| (row[0] > 0 && row[1] > 0).then(|| &row[1] / &row[0]))
            .collect_vec()
            .into_iter()
            .rev()
            .collect_vec();
        if table.len() < points.len() || ratios.len() <= LAST as usize / 2 {
            return Err(Stop::Failed);
        }
        for [scale, lower, upper] in self.likely_enclosures(&ratios, n)? {
            let (work, scaled) = (self.atoms.work, scale.times(&now, self.atoms.work)?);
            let conclusion = Fact::all([
                self.atoms.compare(&before, Signs::POSITIVE)?,
                self.atoms.compare(&now, Signs::POSITIVE)?,
                self.atoms.at_least(&scaled, &lower.times(&before, work)?)?,
                self.atoms.at_least(&upper.times(&before, work)?, &scaled)?,
            ]);
            let start = points
                .iter()
                .rev()
                .take_while(|point| self.sampler.holds(&conclusion, point) == Some(true))
                .last()
                .map(|point| point[0].1);
            let Some(start) = start.filter(|&start| start < LAST - 10) else { continue };
            let lemma = General {
                variables: vec![n],
                hypothesis: self.atoms.at_least(&n.into(), &Form::integer(start))?,
                conclusion,
            };
            if let Some(lemma) = self.within(DEEP_WORK, |this| this.prove_lemma(&lemma, &this.plan(leaf, n, 1))) {
                return Ok(Trigger { lemma, pattern: term, occasion: Occasion::Above(1) });
            }
        }
        Err(Stop::Failed)
    }

    pub(super) fn bound_ratios(&mut self, _: &mut Branch<'a>, leaf: &Leaf) -> Flow<bool> {
        let is_inequality = leaf
            .lemma
            .conclusion
            .literals()
            .iter()
            .any(|it| matches!(it, Fact::Compare(it) if it.signs != Signs::ZERO && it.signs != Signs::NONZERO));
        let lowest = leaf
            .atoms
            .iter()
            .copied()
            .filter(|&atom| self.shapes.kind(atom).is_some())
            .min_by_key(|&atom| self.shapes.rank(atom));
        let Some(term) = lowest.filter(|_| is_inequality && leaf.lemma.variables.len() == 1) else { return Ok(false) };
        let trigger = self.within(2 * DEEP_WORK, |this| this.prove_enclosure(term, leaf));
        self.triggers.extend(trigger);
        Ok(trigger.is_some())
    }
}
