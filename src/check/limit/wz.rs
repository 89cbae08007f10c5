//! Wilf and Zeilberger's pairs: F(n + 1, k) − F(n, k) = G(n, k + 1) − G(n, k) for all natural n and k.
//!
//! The two ratios agree round each square, so they define F. Say |F(0, k + 1)/F(0, k)| is 1 − (p + o(1))/k with p > 1.
//! Then Σ |F(0, k)| converges, by Raabe's test. Each step in n shrinks F by the rate, so S(n) = Σ F(n, k) converges and
//! tends to 0. If p also exceeds the degree of G/F in k, then G(n, k) tends to 0 as k grows. So S(n) − S(n + 1) is G(n, 0),
//! and the sum of these is S(0).

use super::growth;
use crate::arithmetic::fraction::whole;
use crate::certificate::limit::WzPair;
use crate::derivation::{Form, Signs};
use crate::reading::require_small;
use crate::rejection::{Result, out_of_scope, require};
use crate::term::{Constant, Fold, FoldOperator, Identifier, Term};
use crate::tower::{Scope, Tower, by_powers, substituted};

fn names() -> [Identifier; 2] {
    ["n", "k"].map(Identifier::fixed)
}

/// The rational function with 0 for one symbol and this one for the other.
fn on_axis(function: &Term, [along, across]: [&Identifier; 2], index: &Identifier) -> Result<Term> {
    require_small(function)?;
    let is_other = |part: &Term| matches!(part, Term::Symbol(name) if name != along && name != across);
    if function
        .contains(&|part| is_other(part) || matches!(part, Term::Call(..) | Term::Fold(_) | Term::Coefficient(_)))
    {
        return out_of_scope("a WZ pair has more than rational functions of n and k");
    }
    substituted(&substituted(function, across, &0.into())?, along, &Term::Symbol(index.clone()))
}

/// The product of the ratios on an axis, up to an index.
fn along_axis(ratio: &Term, axis: [&Identifier; 2], index: &Identifier) -> Result<Term> {
    let variable = Identifier::fresh("j", |name| name == index);
    let (body, from, to) = (on_axis(ratio, axis, &variable)?, 0.into(), Term::Symbol(index.clone()) - 1);
    Ok(Term::Fold(Box::new(Fold { operator: FoldOperator::Product, body, variable, from, to })))
}

/// G(index, 0).
pub fn fast_term(pair: &WzPair, index: &Identifier) -> Result<Term> {
    let [n, k] = &names();
    Ok(Term::Product(vec![on_axis(&pair.certificate, [n, k], index)?, along_axis(&pair.across, [n, k], index)?]))
}

/// The sum of F(0, index).
pub fn slow_series(pair: &WzPair, index: &Identifier) -> Result<Fold> {
    let ([n, k], to) = (&names(), Term::Constant(Constant::Infinity));
    let body = along_axis(&pair.down, [k, n], index)?;
    Ok(Fold { operator: FoldOperator::Sum, body, variable: index.clone(), from: 0.into(), to })
}

pub(super) fn confirm(tower: &Tower, pair: &WzPair) -> Result<()> {
    [&pair.across, &pair.down, &pair.certificate, &pair.rate].into_iter().try_for_each(require_small)?;
    let ([n_name, k_name], n, k) = (&names(), tower.natural()?, tower.natural()?);
    let at = |term, n: Form, k: Form| tower.read(term, &Scope::default().with(n_name, n).with(k_name, k));
    let moved = |term, right: i64, up: i64| at(term, &Form::from(n) + right, &Form::from(k) + up);
    let (across, down, certificate) =
        (moved(&pair.across, 0, 0)?, moved(&pair.down, 0, 0)?, moved(&pair.certificate, 0, 0)?);

    let round = tower.times(&across, &moved(&pair.down, 1, 0)?)?;
    tower.require_equal(
        &round,
        &tower.times(&down, &moved(&pair.across, 0, 1)?)?,
        "the ratios of a WZ pair disagree",
    )?;
    let difference = &tower.times(&moved(&pair.certificate, 0, 1)?, &down)? - &certificate;
    tower.require_equal(&(&across - 1), &difference, "the WZ equation fails")?;

    let rate = tower.read(&pair.rate, &Scope::default())?;
    require(tower.signs(&(&rate - 1))? == Signs::NEGATIVE, "the rate of a WZ pair is not below 1")?;
    for room in [&rate - &across, &rate + &across] {
        require(Signs::NON_NEGATIVE.has(tower.signs(&room)?), "a WZ pair is not shown to fall at its rate")?;
    }

    // The degree of G/F in k is at most that of its numerator, less that of a part of its denominator that is never zero.
    let [top, bottom] = tower.fraction(&certificate)?;
    if top.atoms().chain(bottom.atoms()).any(|atom| atom != n && atom != k) {
        return out_of_scope("the certificate of a WZ pair is not a rational function");
    }
    let mut degree = by_powers(&top, k, tower.work)?.into_keys().max().unwrap_or(0);
    for (power, c) in by_powers(&bottom, k, tower.work)?.into_iter().rev() {
        if !tower.signs(&c)?.has(Signs::ZERO) {
            degree -= power;
            break;
        }
    }
    let first = at(&pair.down, Form::integer(0), k.into())?;
    let fall = tower.times(&(&Form::integer(1) - &tower.times(&first, &first)?), &k.into())?.scaled(&whole(2).recip());
    let excess = &growth::limit(tower, &fall, k)? - i64::from(degree.max(1));
    require(tower.signs(&excess)? == Signs::POSITIVE, "the terms of a WZ pair are not shown to fall fast enough in k")
}
