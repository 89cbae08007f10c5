//! Every kind with a good certificate and an oracle. A new kind needs one line in `KINDS`.

use crate::{game_oracle, grundy_oracle, statement_oracle};
use serde_json::Value;
use std::path::{Path, PathBuf};
use surmise::{Accepted, Rejection};

/// Whether a claim is true, judged without the evidence and without the checker's code.
pub type Oracle = fn(&Value) -> bool;

pub const KINDS: &[(&str, Oracle)] = &[
    ("first_order", crate::automatic::oracle::holds),
    ("first_order_counterexample", crate::automatic::oracle::is_counterexample),
    ("automatic", statement_oracle::holds),
    ("automatic_counterexample", statement_oracle::is_counterexample),
    ("heap_game", crate::automatic::oracle::is_losing_set),
    ("evaluation", statement_oracle::holds),
    ("counterexample", statement_oracle::is_counterexample),
    ("conditional", crate::congruent::holds),
    ("rational_identity", statement_oracle::holds),
    ("holonomic", statement_oracle::holds),
    ("binet", crate::binet::holds),
    ("derivation", statement_oracle::holds),
    ("generating_function", statement_oracle::holds),
    ("limit", statement_oracle::holds),
    ("limit_counterexample", statement_oracle::is_counterexample),
    ("q_telescoping", statement_oracle::holds),
    ("eta_quotient", statement_oracle::holds),
    ("arctangent", statement_oracle::holds),
    ("arctangent_counterexample", statement_oracle::is_counterexample),
    ("congruence", statement_oracle::holds),
    ("congruence_counterexample", statement_oracle::is_counterexample),
    ("period", game_oracle::is_period),
    ("period_counterexample", game_oracle::is_first_mistake),
    ("grundy_period", grundy_oracle::is_period),
    ("arithmetic_period", grundy_oracle::is_arithmetic_period),
    ("wythoff_row", grundy_oracle::is_row),
    ("misere_quotient", crate::misere::holds),
    ("digit_map", crate::digit_maps::holds),
    ("lattice_count", crate::counts::holds),
    ("quasi_polynomial", statement_oracle::holds),
    ("arrow", crate::arrow::is_impossible),
    ("arrow_counterexample", crate::arrow::is_possible),
    ("life_cycle", crate::life::is_cycle),
    ("garden_of_eden", crate::life::is_orphan),
    ("garden_of_eden_counterexample", crate::life::has_parent),
    ("nash", crate::nash::holds),
    ("symbolic_nash", crate::nash::holds_on_a_grid),
    ("in_a_row", crate::in_a_row::holds),
    ("core", crate::coalitions::holds),
    ("stable_matching", crate::matchings::holds),
    ("peg_solitaire", crate::pegs::holds),
    ("solitaire_army", crate::pegs::army_holds),
    ("strategy", crate::strategies::holds),
];

pub fn path(kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/checker/certificates/{kind}.json"))
}

pub fn good(kind: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path(kind)).unwrap()).unwrap()
}

/// Checks the good certificate with the value at a JSON pointer replaced.
pub fn check_changed(kind: &str, pointer: &str, value: Value) -> Result<Accepted, Rejection> {
    let mut certificate = good(kind);
    *certificate.pointer_mut(pointer).unwrap() = value;
    surmise::check(&certificate.to_string())
}

#[test]
fn every_good_certificate_is_true_and_accepted_and_written_back_unchanged() {
    for (kind, is_true) in KINDS {
        let certificate = good(kind);
        assert!(is_true(&certificate["claim"]), "{kind}");
        let accepted = surmise::check(&certificate.to_string()).expect(kind);
        assert_eq!(serde_json::from_str::<Value>(&accepted.to_json()).unwrap(), certificate);
    }
}

#[test]
fn every_kind_of_the_checker_has_an_oracle() {
    let reason = check_changed("period", "/kind", "unknown".into()).unwrap_err().to_string();
    for kind in reason.split_once("the kinds are ").unwrap().1.split(", ") {
        assert!(KINDS.iter().any(|(name, _)| *name == kind), "{kind} is missing from KINDS");
    }
}
