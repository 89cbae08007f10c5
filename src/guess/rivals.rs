//! Formulas that the data cannot tell apart.
//!
//! A formula may explain much and still predict nothing: if another fits as well, costs about the same and
//! goes on differently, the choice between them is a coin toss.

use super::{Bits, Fit, Sequence};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, budget};

/// A formula that costs so much more than the best is no rival of it.
pub(super) const MARGIN: Bits = Bits::whole(3);

/// Rivals must agree on so many terms beyond the data.
pub(super) const HORIZON: usize = 6;

/// The cheapest of the candidates that give all the terms, unless it has a rival.
pub(super) fn undisputed(sequence: &Sequence, candidates: Vec<Fit>) -> Result<Option<Fit>> {
    let (data, mut best) = (&sequence.terms, None::<(Fit, Vec<_>)>);
    for fit in candidates.into_iter().arranged_by_key(|fit| fit.cost) {
        if best.as_ref().is_some_and(|(best, _)| fit.cost >= best.cost + MARGIN) {
            break;
        }
        let terms = fit.form.terms(data.len() + HORIZON).ok().filter(|terms| terms.starts_with(data));
        budget::poll()?;
        match (&best, terms) {
            (None, Some(terms)) => best = Some((fit, terms)),
            (Some((_, known)), Some(terms)) if *known != terms => return Ok(None),
            _ => {}
        }
    }
    Ok(best.map(|(fit, _)| fit))
}
