//! The multiplier that turns the series of a statement into holomorphic modular forms, with as low a bound as can be found.
//!
//! It cancels one series, or is a power of E(1), so that the rest is modular. A power of Δ = q·E(1)²⁴, which vanishes at every
//! cusp, then removes the poles.

use crate::{Obstacle, Verdict};
use algebra::exact::traits::*;
use algebra::exact::{Result, budget};
use check::certificate::Certificate;
use check::certificate::q_series::Multiplier;
use check::limits::{ETA_LEVEL, Work};
use check::q_series::eta::{EtaClaim, Exponents, modular_type, sturm_bound};
use check::term::{Count, Decimal, Theorem};
use itertools::Itertools;

const HIGHEST_POWER_OF_DELTA: i64 = 1 << 10;
const LEVEL_FACTORS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

fn multiplier(product: &Exponents, shift: i64, filler: usize, level: i64) -> Multiplier {
    let product = product.iter().filter(|(_, r)| **r != 0).map(|(&d, r)| (Count(d as usize), Decimal::of(r))).collect();
    Multiplier { level: Count(level as usize), shift: Decimal::of(shift), product, filler: Count(filler) }
}

/// The number of coefficients that the checker will compute, if it accepts the multiplier.
fn cost(claim: &EtaClaim, multiplier: &Multiplier) -> Option<i64> {
    let (terms, level) = (claim.multiplied(multiplier, &Work::default()).ok()?, multiplier.level.0 as i64);
    let (weight, _) = terms.iter().map(|term| modular_type(term, level).ok()).all_equal_value().ok()??;
    terms.iter().map(|term| term.step * (sturm_bound(weight, level) + 1)).max()
}

/// With the power of q that fits, the least level, and the least power of Δ.
fn completed(claim: &EtaClaim, product: &Exponents, filler: usize) -> Option<(i64, Multiplier)> {
    let terms = claim.multiplied(&multiplier(product, 0, filler, 1), &Work::default()).ok()?;
    let first = terms.first()?;
    let missing = first.exponents.iter().map(|(d, r)| d * r).sum::<i64>() - 24 * first.shift;
    let shift = Some(missing / (24 * first.step)).filter(|shift| shift * 24 * first.step == missing)?;
    let mut steps = terms.iter().flat_map(|term| term.exponents.keys().chain([&term.step]));
    let least =
        steps.try_fold(1_u64, |level, &d| Some(level.lcm(d as u64)).filter(|&level| level <= ETA_LEVEL.most))? as i64;
    let with_delta = |power: i64, level| {
        let mut product = product.clone();
        *product.entry(1).or_default() += 24 * power;
        let multiplier = multiplier(&product, shift + power, filler, level);
        cost(claim, &multiplier).map(|cost| (cost, multiplier))
    };
    let mut levels = LEVEL_FACTORS.iter().map(|factor| factor * least).filter(|&level| level as u64 <= ETA_LEVEL.most);
    let level = levels.find(|&level| with_delta(HIGHEST_POWER_OF_DELTA, level).is_some())?;
    let powers = (0..=HIGHEST_POWER_OF_DELTA).collect_vec();
    with_delta(powers[powers.partition_point(|&power| with_delta(power, level).is_none())], level)
}

pub(crate) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let has_partitions =
        theorem.definitions.iter().any(|definition| definition.name.as_str().starts_with("partitions"));
    let is_product = |term: &check::term::Term| matches!(term, check::term::Term::Coefficient(of) if check::limit::limits_in(&of.series).next().is_some());
    if !has_partitions && !theorem.terms().any(|term| term.contains(&is_product)) {
        return Ok(None);
    }
    let claim = match check::eta_claim(theorem) {
        Ok(claim) => claim,
        Err(_) if has_partitions => return Ok(None),
        Err(rejection) => {
            return Ok(Some(Verdict::blocked(Obstacle::OutOfScope, format!("for eta quotients, it is {rejection}"))));
        }
    };
    let inverses = claim
        .terms
        .iter()
        .filter(|term| term.step == 1)
        .map(|term| term.exponents.iter().map(|(&d, r)| (d, -r)).collect());
    let products = inverses.chain((0..24).map(|r| Exponents::from_iter([(1, r)]))).collect_vec();
    let mut found = Vec::from_iter(claim.terms.is_empty().then(|| (0, multiplier(&Exponents::new(), 0, 0, 1))));
    for (product, filler) in itertools::iproduct!(&products, 0..if claim.modulus.is_some() { 24 } else { 1 }) {
        budget::poll()?;
        found.extend(completed(&claim, product, filler));
    }
    Ok(Some(match found.into_iter().min_by_key(|(cost, _)| *cost) {
        Some((_, multiplier)) => Verdict::of(Certificate::EtaQuotient(theorem.clone(), multiplier)),
        None => Verdict::blocked(
            Obstacle::NoCertificate,
            "no multiplier is found that makes its series modular forms of one weight",
        ),
    }))
}
