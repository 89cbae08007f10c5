//! Automatic sequences and games in theorems, from the typed source to the verdict, against direct evaluation.

use quickcheck::{Gen, QuickCheck, Testable};
use serde_json::{Value, json};
use surmise::{Interpreter, check};

fn eval(source: &str) -> String {
    Interpreter::new().eval(source).unwrap_or_else(|error| panic!("{source}: {error}")).trim().into()
}

fn for_random(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 11)).tests(cases).quickcheck(property);
}

/// Definitions, and a statement about n.
fn statement([family, a, b]: [u8; 3]) -> [String; 2] {
    let (a, b) = (a % 3 + 1, b % 3);
    let plain = |statement| ["x = 0".into(), statement];
    match family % 14 {
        0 => plain(format!("digit_sum({a}*n + {b}, 2 + {b}) mod ({a} + 1) == 1")),
        1 => plain(format!("valuation({a}*n + 1, 2 + {b} mod 2) >= {b}")),
        2 => plain(format!("digit_sum(n + {b}, 2) == {a}")),
        3 => plain(format!("nim_sum(n, {a}*n) + bit_and(n, n + {b}) < 3*n")),
        4 => plain(format!("binomial({a}*n + {b}, n - 1) mod (2 + {b} mod 2)^2 == {b}")),
        5 => plain(format!("sum((-1)^k*binomial(n, k)^{a}*binomial(n + k, k)*2^k, k = {b}..n) mod 3 == 1")),
        6 => plain(format!("coefficient((1 - x_1)*(1 + {b}*x_1 + {a}*x_1^2)^n, x_1, n + 1) mod 4 == {b}")),
        7 => ["w = morphic_word([[0, 1], [0, 2], [0]])".into(), format!("w(n + {a}) == w(n) and w(n + 1) != {b}")],
        8 => [format!("w = morphic_word([[0, 0, 1, {b} mod 2], [0]])"), format!("w(n) == w(n + {a})")],
        9 => ["H(0) = 0; H(m) = m - H(H(H(m - 1)))".into(), format!("H(n + {a}) - H(n) == {b}")],
        10 => ["t(m) = digit_sum(m, 2) mod 2".into(), format!("2*sum(t(k + {b}), k = 0..n) >= n + {a} - 1")],
        11 => plain(format!("sum(k*(k + {a}), k = {b}..n) mod 4 == {b} and (-1)^n == 1")),
        12 => plain(format!("grundy(subtraction({{{a}, 4 + {b}, 7}}), 2*n + {b}) == {b}")),
        _ => plain(format!("grundy(laskers_nim, n + {b}) > n + {a} - 1")),
    }
}

#[test]
fn a_set_of_solutions_has_the_members_that_evaluation_finds() {
    fn property(numbers: [u8; 3]) -> bool {
        let [definitions, statement] = statement(numbers);
        let members = format!("filter(n -> {statement}, 0..119)");
        let agrees = "filter(n -> n in S, 0..119) == L and smallest(S, len(L)) == L and count_below(S, 120) == len(L)";
        eval(&format!("{definitions}; S = solutions({statement}, n); L = {members}; {agrees}")) == "true"
    }
    (0..14).for_each(|family| assert!(property([family, family / 2, family / 3]), "{family}"));
    for_random(20, property as fn(_) -> bool);
}

#[test]
fn a_morphic_word_is_the_limit_of_its_images() {
    fn property(letters: [u8; 7]) -> bool {
        let [a, b, c, d, e, f, g] = letters.map(|letter| usize::from(letter % 3));
        let images = [vec![0, a, b], vec![c, d], [e, f][..=g % 2].to_vec()];
        let mut word = vec![0];
        while word.len() < 60 {
            word = word.iter().flat_map(|&letter| images[letter].clone()).collect();
        }
        let (start, all) = (format!("w = morphic_word({images:?})"), &word[..60]);
        // The second reads the definition that the checker is given.
        eval(&format!("{start}; seq(w(n), n = 0..59)")) == format!("{all:?}")
            && eval(&format!("{start}; prove(sum(w(k)*3^k, k = 0..59) == {}).status", weighted(all))) == "proved"
    }
    fn weighted(word: &[usize]) -> u128 {
        word.iter().rev().fold(0, |sum, &letter| 3 * sum + letter as u128)
    }
    for_random(12, property as fn(_) -> bool);
}

#[test]
fn arithmetic_in_the_numeration_of_a_recurrence_is_that_of_the_integers() {
    fn property(system: u8, [a, b, c]: [u8; 3]) -> bool {
        let numeration = ["[1, 1, 1]", "[1, 0, 1]", "[2, 2]", "[3, 2]", "[2, 0, 1]"][usize::from(system % 5)];
        let statement = format!("x + {} {} {}*y", b % 50, ["==", "<", ">="][usize::from(c % 3)], a % 2 + 1);
        let agrees = format!("all(([x, y] in S) == ({statement}), x = 0..70, y = 0..70)");
        eval(&format!("S = solutions({statement}, [x, y], numeration = {numeration}); {agrees}")) == "true"
    }
    for_random(15, property as fn(_, _) -> bool);
}

#[test]
fn an_equation_of_regular_sequences_is_proved_only_if_it_is_true() {
    let stern = "s(0) = 0; s(1) = 1; s(m) = if m mod 2 == 0 then s(m/2) else s((m - 1)/2) + s((m + 1)/2)";
    for (left, right, base) in [
        ("sum(valuation(k, 3), k = 1..n)", "(n - digit_sum(n, 3))/2", 3),
        ("sum(k^2*(-1)^digit_sum(k, 2), k = 0..8*n - 1)", "0", 2),
        ("s(4*n + 1) + s(4*n + 3)", "3*s(2*n + 1)", 2),
    ] {
        let status = |right: &str| eval(&format!("{stern}; prove({left} == {right}, numeration = {base}).status"));
        assert_eq!(status(right), "proved", "{left}");
        assert_ne!(status(&format!("{right} + (if n == 2^70 + 1 then 1 else 0)")), "proved", "{left}");
    }
}

#[test]
fn a_false_law_of_a_family_fails_first_where_its_games_say() {
    fn property(a: u8, b: u8) -> bool {
        let (game, shift) = (["{1, 2*k}", "{1, k, k + 1}", "{2, 2*k + 1}"][usize::from(a % 3)], b % 3);
        let law = format!("grundy(subtraction({game}), n) == grundy(subtraction({game}), n + 2*k + {shift})");
        let first = format!(
            "filter(p -> p[1] >= 1 and not ((k, n) -> {law})(p[1], p[2]), seq([k, s - k], s = 0..14, k = 0..s))"
        );
        let expected =
            r#"if len(F) == 0 then v.status == "proved" else [v.counterexample.k, v.counterexample.n] == F[1]"#;
        eval(&format!("v = prove({law}, k >= 1); F = {first}; {expected}")) == "true"
    }
    for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)] {
        assert!(property(a, b), "{a}, {b}");
    }
}

fn certificate(source: &str) -> Value {
    serde_json::from_str(&Interpreter::new().prove(source).unwrap().accepted().expect(source).to_json()).unwrap()
}

#[test]
fn a_table_is_refused_for_a_recursion_that_does_not_end() {
    let mut forged = certificate("f(0) = 0; f(m) = f(floor(m/2)); forall(i, exists(j, f(i + j) == 0))");
    *forged.pointer_mut("/claim/definitions/0/cases/1/body/call/1/0").unwrap() = json!({"symbol": "m"});
    assert!(check(&forged.to_string()).unwrap_err().to_string().contains("may not lower the sum"));
}

#[test]
fn a_term_must_be_defined_wherever_it_is_computed() {
    let mut forged = certificate("exists(j, j == n and valuation(2*j, 2) mod 2 != valuation(j, 2) mod 2), n >= 1");
    forged["claim"]["conditions"] = json!([]);
    assert!(check(&forged.to_string()).unwrap_err().to_string().contains("division by zero"));
}

#[test]
fn a_file_of_walnut_reads_back_and_names_its_faults() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.txt");
    for numeration in ["3", r#""zeckendorf""#, r#""pell""#, r#""tribonacci""#, r#""narayana""#] {
        let set = format!("solutions(a < 2*b, [a, b], numeration = {numeration})");
        assert!(
            eval(&format!("S = {set}; x = to_walnut(S, file = {path:?}); read_walnut({path:?}) == S"))
                .ends_with("true")
        );
    }
    for (text, cause) in [
        ("lsd_2\n0 1\n0 -> 0", "line 1: `lsd_2` reads the least significant digit first"),
        ("msd_2 msd_3\n0 1", "line 1: the arguments have different numerations"),
        ("msd_2\n\n0 1\n0 -> 0\n2 -> 0", "line 5: 2 is no digit in base 2"),
        ("msd_2\n0 1\n* -> 0\n1 -> 0", "line 4: this state already has a transition on 1"),
        ("msd_2\n0 1\n0 -> 0\n1 -> 7", "line 4: there is no state 7"),
        ("msd_2\n0 1\n1 -> 0", "stays as it is on leading zeros"),
        ("", "is empty"),
    ] {
        std::fs::write(&path, text).unwrap();
        let error = Interpreter::new().eval(&format!("read_walnut({path:?})")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_power_with_the_exponent_0_still_needs_its_base() {
    let statement = "sum(valuation(k, 2), k = 1..n) == n - digit_sum(n, 2)*(1/(n - 100000))^0";
    let verdict = Interpreter::new().eval(&format!("prove({statement}, numeration = 2).status"));
    assert!(!verdict.is_ok_and(|status| status.trim() == "proved"));
}

#[test]
fn a_definition_may_hold_a_grundy_value() {
    assert_eq!(eval("h(k) = grundy(nim, [k, 1]); prove(h(n) != h(1) or n == 1).status"), "proved");
}

#[test]
fn a_game_with_three_sectors_and_one_with_a_pisot_numeration_are_solved() {
    let vectors = "move([a - 3, b - 2]), move([a - 2, b - 1]), move([a - 1, b - 3])";
    let cones = "move([a - k, b], k >= 1), move([a, b - k], k >= 1), move([a - k, b - l], k >= 1, k <= l, l < 2*k + 2), \
                 move([a - l, b - k], k >= 1, k <= l, l < 2*k + 2)";
    for (moves, numeration) in [(vectors, "base 2"), (cones, "recurrence [3, 2]")] {
        let agrees = "all(c(a, b) == (grundy(g, [a, b]) == 0), a = 0..40, b = 0..40)";
        let source = format!("g = heap_game([a, b], [{moves}]); c = guess_losing(g); [c.numeration, {agrees}]");
        assert_eq!(eval(&source), format!(r#"["{numeration}", true]"#));
    }
}
