//! The language, through the public `Interpreter`.

#![cfg(feature = "engine")]

mod bad_arguments;
mod messages;
mod programs;
mod quoting;
mod read_back;
mod rows;
mod scripts;
mod verdicts;

use quickcheck::{Gen, QuickCheck, Testable};
use surmise::Interpreter;

/// What the source prints, or `!` and the cause of its error.
fn outcome(source: &str) -> String {
    match Interpreter::new().eval(source) {
        Ok(output) => output.trim_end().into(),
        Err(error) => format!("!{}", error.message()),
    }
}

/// Tests a property on the same inputs every time.
fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(12, 1)).tests(cases).min_tests_passed(cases).quickcheck(property);
}
