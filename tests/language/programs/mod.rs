//! Random programs print what a plain reference evaluator says that they print.
//!
//! The reference walks a tree, copies every value and remembers nothing. So this holds the compiler, the changes in
//! place and the remembered results to the manual. Statements run one by one, and go on after an error.

mod reference;
mod tree;
mod writer;

use reference::{Reference, Stop};
use surmise::Interpreter;
use writer::Writer;

#[test]
fn random_programs_print_what_the_reference_evaluator_does() {
    const PROGRAMS: u64 = 400;
    let (mut compared, mut failures) = (0, 0);
    for seed in 0..PROGRAMS {
        let (mut session, mut reference, mut source) = (Interpreter::new(), Reference::default(), String::new());
        for statement in &Writer::new(seed).program() {
            let expected = match reference.run(statement) {
                Ok(printed) => Some(printed),
                Err(Stop::TooLong) => break,
                Err(_) => None,
            };
            source += &format!("{statement}\n");
            let printed = session.eval(&statement.to_string());
            assert_eq!(printed.as_ref().ok(), expected.as_ref(), "{printed:?} at the end of program {seed}:\n{source}");
            compared += 1;
            failures += u64::from(expected.is_none());
        }
    }
    assert!(compared > 30 * PROGRAMS, "only {compared} statements were compared");
    assert!((compared / 50..compared / 4).contains(&failures), "{failures} of {compared} statements were errors");
}
