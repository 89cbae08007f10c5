//! Every note on stderr is also in `--json`.

use crate::session::Session;
use serde_json::Value;

/// For each record, its notes as one text.
fn notes(session: &Session, arguments: &[&str]) -> Vec<String> {
    let run = session.run(&[arguments, &["--json"]].concat());
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let of_record = |record: Value| {
        let all = record["notes"].as_array().into_iter().flatten();
        all.map(|note| note.as_str().unwrap()).collect::<Vec<_>>().join("\n")
    };
    let all: Vec<_> = records.map(of_record).collect();
    for note in run.stderr.lines().filter_map(|line| line.strip_prefix("note: ")) {
        assert!(all.iter().any(|notes| notes.contains(note)), "{run:#?}");
    }
    all
}

#[test]
fn each_command_puts_its_notes_in_its_record() {
    let session = Session::new();
    session
        .write("p.sur", "p = next_prime(10^30)")
        .write("b.txt", "1 1\n2 4\n3 9\n")
        .write("none-1.json", "")
        .write("none.sur", "");
    for (arguments, note) in [
        (&["eval", "is_prime(2^89 - 1)"][..], "BPSW"),
        (&["eval", "congruent(5)"], "Swinnerton-Dyer"),
        (&["eval", "assert is_prime(2^89 - 1)"], "BPSW"),
        (&["eval", "assert not is_prime(2^89 - 1)"], "BPSW"),
        (&["run", "p.sur", "--snapshots", ".", "--accept"], "BPSW"),
        (&["run", "none.sur", "--certificates", "."], "earlier run"),
        (&["prove", "1 < 2", "--load", "p.sur"], "BPSW"),
        (&["prove", "exists(k, k*k <= n)", "--certificate", "c.json"], "c.json was not written"),
        (&["oeis", "verify", "next_prime(10^30 + n)", "b.txt"], "BPSW"),
        (&["oeis", "bfile", "10^1000", "1..1"], "at most 1000 digits"),
        (&["oeis", "bfile", "10^1000", "1..1", "--output", "long.txt"], "at most 1000 digits"),
        (&["oeis", "bfile", "1/(n - 2)^2", "1..3"], "at n = 2"),
        (&["oeis", "lookup", "1,2,5,14,42,132,429", "--core", "--most", "1"], "more matches"),
        (&["play", "nim", "0", "--load", "p.sur"], "BPSW"),
    ] {
        let all = notes(&session, arguments);
        assert!(all[0].contains(note), "{arguments:?}: {all:?}");
    }
}

#[test]
fn a_note_that_stderr_has_once_is_with_each_result_that_needs_it() {
    let all = notes(&Session::new(), &["eval", "is_prime(2^89 - 1); is_prime(7); is_prime(2^107 - 1)"]);
    assert_eq!(all.iter().map(|notes| notes.contains("BPSW")).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn an_undecided_search_gives_its_reason() {
    for arguments in [&["guess", "8,3,17,4,29,11,6,40"][..], &["oeis", "lookup", "83,3,917,4,29,11,6,40", "--core"]] {
        let run = Session::new().run(&[arguments, &["--json"]].concat());
        assert!(run.json()["reason"].as_str().unwrap().starts_with("no"), "{run:?}");
    }
}
