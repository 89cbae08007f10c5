//! The audit of an OEIS entry: each formula line is read, tried on the terms, and derived from another.
//!
//! A premise is a line that is neither conjectured nor at odds with any term. Solved for its last term, it is
//! the definition of the sequence in the theorem that goes to the prover.

mod claim;
mod definition;
mod expression;
mod finding;
mod known;
mod layout;
mod prose;
mod reading;
mod series;
mod token;
mod trial;

pub use finding::{Derivation, Finding, Outcome};

use crate::entry::Entry;
use algebra::exact::{Error, Result};
use algebra::symbolic::notation::call;
use check::Status;
use check::certificate::Certificate;
use check::term::{Definition, Theorem};
use expression::sequence_name;
use prose::Sentence;
use prove::{Verdict, prove_theorem};
use reading::{Tried, fitting_offset, try_on_terms};
use token::Reading;

/// A line is tried against so many premises, since each failure costs a whole search.
const MOST_PREMISES: usize = 4;

/// Which lines to derive from others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Targets {
    Conjectures,
    /// A line that is not conjectured is derived only from one above it, so that there is no circle.
    All,
}

struct Premise {
    line: usize,
    definition: Definition,
}

/// A statement that is undefined somewhere is no fault of the user's here.
fn prove(theorem: &Theorem) -> Result<Verdict> {
    prove_theorem(&algebra::functions::complete(theorem.clone())).or_else(|error| match error {
        Error::Stopped(_) => Err(error),
        _ => Ok(Verdict::undecided(error.to_string())),
    })
}

/// What the premises make of a line past its failures among the terms, or the first reason why they make nothing.
fn derive(tried: &Tried, premises: &[&Premise]) -> Result<Reading<Outcome>> {
    let (claim, from, mut obstacle) = (&tried.claim, tried.trial.from, None);
    for Premise { line, definition } in premises.iter().take(MOST_PREMISES) {
        let verdict = prove(&definition::from_index(definition.clone(), &claim.statement(), from))?;
        if verdict.is_proved() {
            return Ok(Ok(Outcome::Follows(Derivation { premise: *line, from, verdict })));
        }
        let index = |text: &str| text.parse::<i64>().ok().map(|index| index + from.min(0));
        let eventual = verdict.eventual_proof().filter(|later| claim.may_start_late() && later.verdict.is_proved());
        if let Some((from, later)) = eventual.and_then(|later| index(&later.from.to_string()).zip(Some(later))) {
            return Ok(Ok(Outcome::Follows(Derivation { premise: *line, from, verdict: later.verdict.clone() })));
        }
        // Any other index might fall before the offset, where the premise says nothing.
        let stays_inside = claim.presumed.is_none() && claim.indices().all(|index| definition::shift(index).is_some());
        let has_integer_sides = |at| {
            let sides = trial::sides_at(claim, definition.clone(), at);
            sides.is_some_and(|sides| sides.iter().all(|side| *side.denominator_ref() == 1))
        };
        if let (Some(Certificate::Counterexample(found, _)), true) = (verdict.certificate(), stays_inside)
            && let Some(at) = found.point.first().and_then(|point| index(point.as_str()))
            && (claim.modulus.is_none() || has_integer_sides(at))
        {
            return Ok(Ok(Outcome::Refuted { at, premise: Some(*line), verdict }));
        }
        let reason = verdict.reason().unwrap_or("the two differ past the listed terms");
        obstacle.get_or_insert_with(|| format!("not derived from line {line} ({reason})"));
    }
    Ok(Err(obstacle.unwrap_or_else(|| "no other line serves as a definition".into())))
}

/// `premises` is `None` for a line that is not to be derived.
fn judge(tried: &Tried, premises: Option<&[&Premise]>, entry: &Entry) -> Result<(Outcome, Vec<String>)> {
    let Tried { claim, trial, wrong_value, .. } = tried;
    let (mut remarks, is_late) = (Vec::new(), !trial.failures.is_empty() && trial.holds_later());
    if claim.may_start_late()
        && trial.fails_only_at_first
        && !trial.failures.is_empty()
        && trial.agreements > 0
        && !is_late
    {
        let remark = format!("it fails before n = {}, and the terms are too few to test it from there", trial.from);
        return Ok((Outcome::Undecided, vec![remark]));
    }
    let is_worth_deriving = claim.last.is_none() && (trial.failures.is_empty() || is_late);
    let derived = premises.filter(|_| is_worth_deriving).map(|all| derive(tried, all)).transpose()?;
    let mismatch = match (wrong_value, trial.failures.first()) {
        (Some((index, value)), _) => Some((*index, call(&sequence_name(), *index).equal_to(value.clone()))),
        (None, Some(&index)) if !(is_late && claim.may_start_late()) => Some((index, claim.as_printed())),
        _ => None,
    };
    if let Some((at, statement)) = mismatch {
        match derived {
            Some(Ok(Outcome::Follows(Derivation { premise, from, .. }))) => {
                remarks.push(format!("it follows from line {premise} for n >= {from}"));
            }
            _ if is_late => remarks.push(format!("it agrees with them from n = {} on", trial.from)),
            _ => {}
        }
        let verdict = prove(&definition::at_index(definition::listed(entry), &statement, at))?;
        if verdict.typed_status() == Status::Refuted {
            return Ok((Outcome::Refuted { at, premise: None, verdict }, remarks));
        }
        return Ok((Outcome::Undecided, vec![format!("the checker did not confirm a mismatch at n = {at}")]));
    }
    remarks.extend(trial.failures.last().map(|index| format!("it fails at n = {index}")));
    let outcome = match derived {
        Some(Ok(outcome)) => outcome,
        other => {
            remarks.extend((trial.agreements == 0).then(|| "the terms are too few to test it".to_owned()));
            remarks.extend(other.and_then(Reading::err));
            let (from, to) = (trial.from, trial.last);
            if trial.agreements == 0 { Outcome::Undecided } else { Outcome::Agrees { from, to } }
        }
    };
    Ok((outcome, remarks))
}

fn premise(sentence: &Sentence, tried: &Tried, entry: &Entry) -> Option<Premise> {
    let Tried { claim, trial, wrong_value, .. } = tried;
    if sentence.is_conjectured || wrong_value.is_some() || !trial.failures.is_empty() || trial.agreements == 0 {
        return None;
    }
    Some(Premise { line: sentence.source.number, definition: definition::solved(claim, trial.from, entry)? })
}

/// A finding for each formula line, and for the name if it is a formula.
pub fn audit(entry: &Entry, targets: Targets) -> Result<Vec<Finding>> {
    let sentences = prose::sentences(entry);
    let all = sentences.iter().map(|sentence| try_on_terms(sentence, entry)).collect::<Result<Vec<_>>>()?;
    let lines = || sentences.iter().zip(&all);
    let premises: Vec<_> = lines().filter_map(|(line, tried)| premise(line, tried.as_ref().ok()?, entry)).collect();
    let mut findings = Vec::new();
    for (sentence @ &Sentence { source, is_conjectured, .. }, tried) in lines() {
        let usable: Vec<_> = premises.iter().filter(|premise| is_conjectured || premise.line < source.number).collect();
        let is_target = is_conjectured || targets == Targets::All && !usable.is_empty();
        let (mut outcome, mut remarks) = match tried {
            Ok(tried) => judge(tried, is_target.then_some(&usable[..]), entry)?,
            Err(_) if source.is_name && !source.text.contains('=') && !source.text.starts_with("Expansion") => continue,
            Err(reason) => (Outcome::NotUnderstood, vec![reason.clone()]),
        };
        if matches!(outcome, Outcome::Refuted { premise: None, .. })
            && let Some(offset) = fitting_offset(sentence, entry)?
        {
            if let Some(line) = prose::line_on_offset(entry, source) {
                let reason = format!("it fits the terms with the offset {offset}, and line {line} speaks of an offset");
                (outcome, remarks) = (Outcome::NotUnderstood, vec![reason]);
            } else if remarks.is_empty() {
                remarks.push(format!("it would agree with them if the offset were {offset}"));
            }
        }
        if let Ok(Tried { layout: Some(layout), .. }) = tried {
            remarks.push(format!("the terms are taken as {layout}"));
        }
        findings.push(Finding { line: source.number, text: source.text.clone(), is_conjectured, outcome, remarks });
    }
    Ok(findings)
}
