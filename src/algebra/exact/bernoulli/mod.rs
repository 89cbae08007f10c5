//! The Bernoulli numbers. Those of even index come from the zeta function, singly or many at once.
//!
//! The table grows once single values have cost about as much as that would.

mod zeta;

use super::limits::BERNOULLI_INDEX;
use super::traits::*;
use super::{Rational, Result};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The table ends at this index, at 130 MB.
const LAST_KEPT: u64 = 20_000;

/// A single value costs about as much as so many entries of the table.
const ENTRIES_PER_SINGLE: usize = 16;

struct Table {
    /// B(2), B(4), B(6), ...
    values: Vec<Rational>,
    /// The work on single values since it last grew, in entries.
    spent: usize,
}

/// It is not held during a computation, which may use other threads.
fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table { values: Vec::new(), spent: 0 });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// B(n), with B(1) = −1/2.
pub fn bernoulli(n: u64) -> Result<Rational> {
    match n {
        0 => return Ok(Rational::ONE),
        1 => return Ok(Rational::from_signeds(-1, 2)),
        _ if n.odd() => return Ok(Rational::ZERO),
        _ => {}
    }
    let place = BERNOULLI_INDEX.admit(n)? / 2 - 1;
    let (known, spent) = {
        let mut table = table();
        if let Some(value) = table.values.get(place) {
            return Ok(value.clone());
        }
        table.spent += ENTRIES_PER_SINGLE;
        (table.values.len(), table.spent)
    };
    if n > LAST_KEPT || place >= known + spent {
        return Ok(zeta::even_bernoulli(n, n)?.swap_remove(0));
    }
    let more = zeta::even_bernoulli(2 * known as u64 + 2, LAST_KEPT.min(n + 2 * (n / 32) + 64))?;
    let mut table = table();
    let added_meanwhile = table.values.len() - known;
    table.values.extend(more.into_iter().skip(added_meanwhile));
    table.spent = 0;
    Ok(table.values[place].clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Natural;
    use crate::exact::integer::binomial;

    #[test]
    fn the_numbers_satisfy_their_defining_recurrence() {
        for n in 2..90_u64 {
            let term = |k: u64| binomial(&n.into(), &k.into()).unwrap() * bernoulli(k).unwrap();
            assert_eq!((0..n).map(term).sum::<Rational>(), 0);
        }
    }

    /// |B(n)| = n·T(n/2)/(2ⁿ·(2ⁿ − 1)), with the tangent numbers T by Brent and Harvey's recurrence.
    #[test]
    fn single_values_and_runs_agree_with_the_tangent_numbers() {
        let half = 400;
        let mut tangents = vec![Natural::ONE];
        (1..half).for_each(|k| tangents.push(&tangents[k - 1] * Natural::from(k)));
        for (k, j) in (1..half).flat_map(|k| (k..half).map(move |j| (k, j))) {
            tangents[j] = &tangents[j - 1] * Natural::from(j - k) + &tangents[j] * Natural::from(j - k + 2);
        }
        let run = zeta::even_bernoulli(2, 2 * half as u64).unwrap();
        for ((n, tangent), in_run) in (2_u64..).step_by(2).zip(tangents).zip(run) {
            let size = Rational::from_naturals(tangent * Natural::from(n), ((Natural::ONE << n) - Natural::ONE) << n);
            assert_eq!(in_run, if n % 4 == 2 { size } else { -size });
            assert_eq!(zeta::even_bernoulli(n, n).unwrap(), [in_run]);
        }
    }
}
