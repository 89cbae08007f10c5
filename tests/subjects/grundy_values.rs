//! Taking and breaking, and its checkpoints, through the language.

use surmise::Interpreter;

/// What the source prints, or the cause of its error.
fn outcome(source: &str) -> String {
    Interpreter::new().eval(source).map_or_else(|error| error.message().into(), |output| output.trim_end().into())
}

#[test]
fn a_bad_code_is_refused_for_its_digits() {
    for code in ["0.7z", "", ".", "77", "1.7", "0.7.7", "0.é"] {
        assert!(outcome(&format!("octal({code:?})")).contains("digit"), "{code}");
    }
}

#[test]
fn nothing_is_extrapolated_without_a_proof() {
    assert_eq!(outcome("prove(guess_grundy(laskers_nim)).status"), "proved");
    assert_ne!(outcome("prove(guess_grundy(octal(\"0.1E\"), heaps = 16)).status"), "proved");
    assert_eq!(outcome("grundy(laskers_nim, 10^100) - 10^100"), "-1");
    assert!(outcome("winning_moves(laskers_nim, 10^100)").contains("not the moves that win"));
    assert!(outcome("grundy(grundys_game, 10^100)").contains("no method to prove"));
    assert!(outcome("grundy(wythoff, [10^100, 2*10^100])").contains("open"));
    assert!(outcome("guess_grundy(octal(\".6\"), heaps = 0)").ends_with("first 0 heaps"));
}

#[test]
fn the_winning_moves_of_a_sum_are_its_losing_options() {
    let source = "g = octal(\".137\"); p = [9, 4, 4, 13]; m = winning_moves(g, p)
        [len(m) > 0, m == filter(o -> losing(g, o), options(g, p)), losing(g, first_winning_move(g, [10^100, 1]))]";
    assert_eq!(outcome(source), "[true, true, true]");
}

#[test]
fn a_search_resumes_from_its_checkpoint_and_refuses_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search");
    let guess =
        |code: &str, heaps: &str| format!("guess_grundy(octal({code:?}), heaps = {heaps}, checkpoint = {path:?})");
    assert!(outcome(&guess(".156", "1000")).ends_with("no period in the first 1000 heaps"));
    assert!(outcome(&guess(".156", "1500")).ends_with("trusting the checkpoint's 1000 values"));
    assert_eq!(outcome(&format!("prove({}).period", guess(".156", "none"))), "349");
    assert!(outcome(&guess(".77", "none")).contains("another game"));
    let saved = std::fs::read(&path).unwrap();
    std::fs::write(&path, &saved[..saved.len() - 2]).unwrap();
    assert!(outcome(&guess(".156", "none")).contains("damaged"));
}

#[test]
fn a_forged_checkpoint_gives_neither_a_proof_nor_a_value() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search");
    let mut bytes = [&b"surmise grundy checkpoint 1\noctal(\"0.77\")\n"[..], &[0; 2000]].concat();
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.extend(bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes());
    std::fs::write(&path, bytes).unwrap();
    let source = format!(
        "g = octal(\".77\"); c = guess_grundy(g, checkpoint = {path:?})
        [c.period, prove(c).status == \"undecided\", grundy(g, 27), grundy(g, 10^100)]"
    );
    assert_eq!(outcome(&source), "[1, true, 8, 1]");
}
