//! The table of integer functions and named polynomials, each declared once.
//!
//! An [`Entry`] has a fast value and a definition in the checker's own terms. The builtins, the guesser and the search
//! for a counterexample take the value. A statement takes the definition, which is printed with its theorem, so the
//! checker needs to know none of these functions. The two agree on every argument, and are undefined together.
//!
//! | File | Has |
//! |---|---|
//! | `entry.rs`, `call.rs` | the form of an entry, and what its fast method is given |
//! | `definition.rs`, `reader.rs` | definitions as terms: reading, supplying and recognising them |
//! | `spelling.rs` | what other systems call each function |
//! | the others | the entries, by subject, with their methods |

mod bits;
mod call;
mod combinatorial;
mod definition;
mod digits;
mod divisors;
mod entry;
mod factorials;
mod modular;
mod orthogonal;
mod primes;
mod q_analogues;
mod reader;
pub mod spelling;
#[cfg(test)]
mod tests;
mod triangles;

pub use call::Memory;
pub use definition::{called_in, complete, is_supplied, merge_arities, recognised};
pub use digits::digits;
pub use divisors::factors;
pub use entry::{Domain, Entry, Gives};
pub use factorials::multinomial;

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const SUBJECTS: [&[Entry]; 9] = [
    primes::ENTRIES,
    divisors::ENTRIES,
    modular::ENTRIES,
    digits::ENTRIES,
    bits::ENTRIES,
    factorials::ENTRIES,
    combinatorial::ENTRIES,
    orthogonal::ENTRIES,
    q_analogues::ENTRIES,
];

/// The entries of a name, one for each number of arguments, auxiliary ones included.
fn entries(name: &str) -> &'static [&'static Entry] {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Entry>>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for entry in SUBJECTS.into_iter().flatten() {
            by_name.entry(entry.name()).or_default().push(entry);
        }
        by_name
    });
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

fn entry(name: &str, arity: usize) -> Option<&'static Entry> {
    entries(name).iter().copied().find(|entry| entry.arity() == arity)
}

/// Every function of the language that the table has.
pub fn all() -> impl Iterator<Item = &'static Entry> {
    SUBJECTS.into_iter().flatten().filter(|entry| !entry.is_auxiliary())
}

/// The entries of a function of the language, one for each number of arguments.
pub fn named(name: &str) -> impl Iterator<Item = &'static Entry> + use<> {
    entries(name).iter().copied().filter(|entry| !entry.is_auxiliary())
}

/// The function of the language with this name and so many arguments.
pub fn find(name: &str, arity: usize) -> Option<&'static Entry> {
    named(name).find(|entry| entry.arity() == arity)
}
