//! The numerations in which a statement or a table is tried.

use algebra::exact::{Result, invalid};
use check::automatic::oracle;
use check::certificate::automatic::Numeration;
use check::term::Count;
use itertools::Itertools;

pub fn zeckendorf() -> Numeration {
    Numeration::Ostrowski { quotients: vec![Count(1)], starts_with_one: true }
}

/// The system of these coefficients, under the name that it has if it is a base or one of Ostrowski's.
pub fn of_recurrence(coefficients: &[usize]) -> Numeration {
    match *coefficients {
        [base] => Numeration::Base(Count(base)),
        [a, 1] => Numeration::Ostrowski { quotients: vec![Count(a)], starts_with_one: true },
        _ => Numeration::Recurrence(coefficients.iter().copied().map(Count).collect()),
    }
}

pub fn named(name: &str) -> Result<Numeration> {
    Ok(match name {
        "zeckendorf" | "fibonacci" => zeckendorf(),
        "pell" => Numeration::Ostrowski { quotients: vec![Count(2)], starts_with_one: false },
        "tribonacci" => of_recurrence(&[1, 1, 1]),
        "narayana" => of_recurrence(&[1, 0, 1]),
        _ => {
            return invalid(
                "a numeration is a base, the list of the coefficients of a recurrence, or one of \"zeckendorf\", \"pell\", \
                 \"tribonacci\" and \"narayana\"",
            );
        }
    })
}

/// Fails, with the cause, if the checker has no such system.
pub fn admitted(numeration: Numeration) -> Result<Numeration> {
    match oracle::require_numeration(&numeration) {
        Ok(()) => Ok(numeration),
        Err(check::Rejection::Malformed(cause)) => invalid(cause),
        Err(other) => invalid(other.to_string()),
    }
}

/// The small bases that are no powers, the Ostrowski systems with short periods of small quotients, and the Pisot
/// recurrences with few and small coefficients.
pub fn usual() -> Vec<Numeration> {
    let single = (1..=6).map(|a| vec![a]);
    let double = (1..=4).cartesian_product(1..=4).filter(|(a, b)| a != b && a * b <= 6).map(|(a, b)| vec![a, b]);
    let systems = single
        .chain(double)
        .cartesian_product([false, true])
        .filter(|(quotients, starts_with_one)| quotients[0] > 1 || *starts_with_one);
    let ostrowski = systems.map(|(quotients, starts_with_one)| Numeration::Ostrowski {
        quotients: quotients.into_iter().map(Count).collect(),
        starts_with_one,
    });
    let longer: [&[usize]; 7] =
        [&[1, 1, 1], &[1, 0, 1], &[1, 0, 0, 1], &[1, 1, 1, 1], &[2, 0, 1], &[2, 1, 1], &[2, 2, 1]];
    let quadratic = (2..=5).flat_map(|a| (2..=a).map(move |b| of_recurrence(&[a, b])));
    let bases = [2, 3, 5, 6, 7, 10].map(|base| Numeration::Base(Count(base)));
    bases.into_iter().chain(ostrowski).chain(longer.map(of_recurrence)).chain(quadratic).collect()
}
