//! Whether the members of a set are distinct.
//!
//! Their forms tell most members apart. But two constants such as `4*arctan(1/5) - arctan(1/239)` and `pi/4` differ in
//! form and not in value, and a set that kept both would have the wrong size.

use super::error::{Result, undecided};
use super::value::Value;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, budget};
use algebra::symbolic::Scalar;
use itertools::Itertools;
use std::cmp::Ordering;

const BITS: u64 = 64;

/// Fails as undecided unless all constants within the members that differ in form differ in value too.
pub fn require_distinct_constants(members: &[Value], holder: &str) -> Result<()> {
    let mut constants = Vec::new();
    members.iter().for_each(|member| gather_constants(member, &mut constants));
    let estimated = |x: &Scalar| Some((x.enclosure(BITS).ok()?.middle().ok()?, x.clone()));
    let forms = constants.into_iter().unique_by(|x| Value::from((*x).clone()).expanded());
    let mut sorted = forms.filter_map(estimated).arranged().map(|(_, x)| x).collect_vec();
    // The estimates have nearly sorted them. Insertion finishes that exactly, and so compares any two that are equal.
    for last in 1..sorted.len() {
        for place in (1..=last).rev() {
            let (a, b) = (&sorted[place - 1], &sorted[place]);
            match a.compare(b) {
                Ok(Ordering::Less) => break,
                Ok(Ordering::Greater) => sorted.swap(place - 1, place),
                Ok(Ordering::Equal) | Err(Error::Undecided(_)) => {
                    let (a, b) = (a.abridged(), b.abridged());
                    return undecided(format!(
                        "{holder} cannot tell {a} from {b}; write both in one way, or use a list"
                    ));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    Ok(budget::poll()?)
}

fn gather_constants<'v>(value: &'v Value, constants: &mut Vec<&'v Scalar>) {
    let parts = match value {
        Value::Scalar(x) if x.is_constant() => return constants.push(x),
        Value::List(items) | Value::Set(items) => &items[..],
        Value::Record(record) => &record.values[..],
        Value::Table(table) => return table.parts().for_each(|part| gather_constants(part, constants)),
        _ => &[],
    };
    parts.iter().for_each(|part| gather_constants(part, constants));
}
