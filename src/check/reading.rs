//! From untrusted bytes to a certificate that is safe to walk.

use super::limits::{DEFINITIONS, FILE_BYTES, JSON_DEPTH, JSON_VALUES, NAME_BYTES, TERM_DEPTH, VARIABLES};
use super::rejection::{Rejection, Result, out_of_scope};
use crate::certificate::Certificate;
use crate::term::{Pattern, Term, Theorem};
use std::io::Read;
use std::path::Path;

/// The text of a file: UTF-8, or UTF-16 with a byte-order mark as some shells redirect it.
pub(super) fn read_file(path: &Path) -> Result<String> {
    let unreadable = |error: std::io::Error| Rejection::Unreadable(error.to_string());
    let file = std::fs::File::open(path).map_err(unreadable)?;
    FILE_BYTES.admit(file.metadata().map_err(unreadable)?.len())?;
    let mut bytes = Vec::new();
    file.take(FILE_BYTES.most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()).ok()
    };
    FILE_BYTES.admit(bytes.len())?;
    let text = match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    text.ok_or(Rejection::Unreadable("not a text file".into()))
}

pub(super) fn parse(json: &str) -> Result<Certificate> {
    let json = json.trim_start_matches('\u{feff}');
    FILE_BYTES.admit(json.len())?;
    let (depth, values) = extent(json);
    JSON_DEPTH.admit(depth)?;
    JSON_VALUES.admit(values)?;
    Certificate::from_json(json).map_err(|fault| match serde_json::from_str::<serde::de::IgnoredAny>(json) {
        Ok(_) => Rejection::Malformed(fault),
        Err(error) => Rejection::Unreadable(format!("not JSON: {error}")),
    })
}

/// The deepest nesting of brackets, and about the number of values. Neither counts what stands in strings.
fn extent(json: &str) -> (u64, u64) {
    let (mut depth, mut deepest, mut values) = (0_u64, 0, 0);
    let mut rest = json.as_bytes();
    while let [byte, after @ ..] = rest {
        rest = if *byte == b'"' { after_string(after) } else { after };
        match byte {
            b'[' | b'{' => (depth, deepest, values) = (depth + 1, deepest.max(depth + 1), values + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
    }
    (deepest, values)
}

/// What follows the closing quote.
fn after_string(mut rest: &[u8]) -> &[u8] {
    while let Some(place) = memchr::memchr2(b'"', b'\\', rest) {
        if rest[place] == b'"' {
            return &rest[place + 1..];
        }
        rest = rest.get(place + 2..).unwrap_or_default();
    }
    &[]
}

/// Names are short so that comparing two of them counts as one step.
pub(super) fn require_small(term: &Term) -> Result<()> {
    TERM_DEPTH.admit(term.depth())?;
    for part in term.subterms() {
        if let Term::Quantified(_, variables, _) = part {
            VARIABLES.admit(variables.len())?;
        }
    }
    let is_long = |part: &Term| matches!(part, Term::Symbol(name) | Term::Call(name, _) if NAME_BYTES.admit(name.as_str().len()).is_err());
    if term.contains(&is_long) { Err(Rejection::BeyondLimits(NAME_BYTES.name)) } else { Ok(()) }
}

/// For the kinds that know no infinite sum, limit or implicit series.
pub(super) fn require_well_formed(theorem: &Theorem) -> Result<()> {
    require_readable(theorem)?;
    if theorem.is_analytic() {
        out_of_scope("it has an infinite sum or product, a limit or an implicit series")
    } else {
        Ok(())
    }
}

pub(super) fn require_readable(theorem: &Theorem) -> Result<()> {
    theorem.terms().try_for_each(require_small)?;
    let cases = || theorem.definitions.iter().flat_map(|definition| &definition.cases);
    DEFINITIONS.admit(theorem.definitions.len() + cases().count())?;
    for case in cases() {
        VARIABLES.admit(case.parameters.len())?;
        for parameter in &case.parameters {
            if let Pattern::Symbol(name) = parameter {
                NAME_BYTES.admit(name.as_str().len())?;
            }
        }
    }
    VARIABLES.admit(theorem.variables().len())?;
    theorem.flaw().map_or(Ok(()), |flaw| Err(Rejection::Malformed(flaw)))
}
