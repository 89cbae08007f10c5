//! Heap games and first-order statements, against their definitions worked out in the language.

use quickcheck::{Gen, QuickCheck};
use surmise::Interpreter;

const ROOK: &str = "move([a - k, b], k >= 1), move([a, b - k], k >= 1)";

fn eval(source: &str) -> String {
    Interpreter::new()
        .eval(source)
        .map_or_else(|error| format!("{}: {}", error.exit_code(), error.message()), |text| text.trim_end().into())
}

/// A step, taken once or any number of times. It may move counters to the second heap.
type Step = (u8, u8, bool);

/// The game `g`, and its `reach`, `value` and `loses` by plain recursion.
fn game_and_definition(steps: &[Step]) -> String {
    let vectors = steps.iter().map(|&(x, y, repeats)| {
        let (x, y) = (i32::from(x % 3), i32::from(y % 4) - 1);
        (x, if x + y > 0 { y } else { 1 }, if repeats { "a + b" } else { "1" })
    });
    let rule = |(x, y, most)| format!("move([a - {x}*k, b - ({y})*k], 1 <= k, k <= {most})");
    let listed = |(x, y, most)| format!("seq([a - {x}*k, b - ({y})*k], k = 1..{most})");
    let (rules, lists): (Vec<_>, Vec<_>) = vectors.map(|vector| (rule(vector), listed(vector))).unzip();
    format!(
        "g = heap_game([a, b], [{}])
         reach(a, b) = set(filter(p -> min(p) >= 0, concat({})))
         least_missing(S, n) = if n in S then least_missing(S, n + 1) else n
         value(a, b) = least_missing(map(p -> value(p[1], p[2]), reach(a, b)), 0)
         loses(p) = value(p[1], p[2]) == 0\n",
        rules.join(", "),
        lists.join(", ")
    )
}

#[test]
fn tables_and_options_agree_with_the_definition() {
    fn property(steps: Vec<Step>) -> bool {
        let test = "all(options(g, [a, b]) == reach(a, b) and grundy(g, [a, b]) == value(a, b)
            and losing(g, [a, b]) == loses([a, b]) and winning_moves(g, [a, b]) == filter(loses, reach(a, b)),
            a = 0..9, b = 0..9)";
        eval(&(game_and_definition(&steps) + test)) == "true"
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(5, 1)).tests(25).quickcheck(property as fn(_) -> _);
}

#[test]
fn proved_descriptions_agree_with_the_definition() {
    let games: [(&[Step], &str); 4] = [
        (&[(1, 1, true), (0, 2, true), (1, 2, true)], "zeckendorf"),
        (&[(2, 1, true), (0, 3, true), (1, 2, true)], "pell"),
        (&[(1, 1, false), (0, 3, false), (2, 0, false)], "base 2"),
        (&[(1, 1, true), (0, 2, true), (1, 2, false)], "base 2"),
    ];
    for (steps, numeration) in games {
        let test = "c = guess_losing(g); r = prove(c)
            print(r.status, r.numeration, all(c([a, b]) == loses([a, b]), a = 0..25, b = 0..25))";
        assert_eq!(eval(&(game_and_definition(steps) + test)), format!("proved {numeration} true"));
    }
}

#[test]
fn the_numeration_is_picked_from_the_data() {
    let numeration = |rule: &str| eval(&format!("prove(guess_losing(heap_game([n], [{rule}]))).numeration"));
    assert_eq!(numeration("move([n - k], k >= 1, 2*k <= n)"), "base 2");
    assert_eq!(numeration("move([n - k], k >= 1, 3*k <= 2*n)"), "base 3");
    assert_eq!(numeration("move([k], k < n, floor(k*phi) >= n)"), "zeckendorf");
    assert_eq!(
        eval("prove(guess_losing(heap_game([a, b], [move([a - k, 2*k], 1 <= k, k <= b)]))).numeration"),
        "zeckendorf"
    );
}

#[test]
fn a_rule_that_shows_only_beyond_the_first_table_refines_the_guess() {
    let game = |exception: &str| format!("g = heap_game([n], [move([n - k], 1 <= k, k <= 2, n != {exception})]); ");
    let answers = "print(prove(guess_losing(g)).status, losing(g, 10^50), losing(g, 10^50 + 2))";
    assert_eq!(eval(&(game("10000") + answers)), "proved true false");
    let beyond = eval(&(game("10^9") + "prove(guess_losing(g))"));
    assert!(beyond.starts_with("undecided: the guess contradicts the rules at [1000000000]"), "{beyond}");
    assert!(eval(&(game("10^9") + "losing(g, 10^50)")).starts_with("3: "));
}

#[test]
fn huge_positions_are_answered_from_the_proof() {
    let test = "p = [floor(10^100*phi), floor(10^100*phi^2)]
        [losing(wythoff, p), winning_moves(wythoff, p), p in winning_moves(wythoff, [p[1] + 7, p[2] + 7])]";
    assert_eq!(eval(test), "[true, {}, true]");
}

#[test]
fn sectors_with_their_own_periods_are_found() {
    let two = "g = heap_game([a, b], [move([a - 2, b - 5])])
        prove(losing(g, [a, b]) == (min(floor(a/2), floor(b/5)) mod 2 == 0)).status";
    assert_eq!(eval(two), "proved");
    let three = "g = heap_game([a, b, c], [move([a - 1, b - 1, c]), move([a, b - 1, c - 1]), move([a - 1, b, c - 1])])
        r = guess_losing(g); print(prove(r).status, all(r([a, b, 7]) == losing(g, [a, b, 7]), a = 0..9, b = 0..9))";
    assert_eq!(eval(three), "proved true");
}

#[test]
fn termination_needs_a_ranking() {
    let verdict = |rules: &str| eval(&format!("prove(guess_losing(heap_game([a, b], [{rules}]))).status"));
    assert_eq!(verdict("move([a - 1, k]), move([a, b - 1])"), "proved");
    assert_eq!(verdict("move([a - 1, b + 5]), move([a, b - 1])"), "proved");
    assert_eq!(verdict("move([a + 1, b], a < 10), move([a, b - 1])"), "proved");
    assert_eq!(verdict("move([a + k, b], 1 <= k <= 3, a + k <= b)"), "proved");
    assert_eq!(verdict("move([a + 1, b])"), "undecided");
    assert_eq!(verdict("move([b, a])"), "undecided");
    assert_eq!(verdict("move([a - k, b])"), "undecided");
    assert_eq!(verdict("move([a - 1, b]), move([a, b], a == 10^30)"), "undecided");
}

#[test]
fn a_position_with_infinitely_many_options_is_still_decided() {
    let game = "g = heap_game([a, b], [move([a - 1, k]), move([a, b - 1])]); ";
    assert_eq!(eval(&format!("{game}[losing(g, [2, 4]), losing(g, [1, 0])]")), "[true, false]");
    assert_eq!(eval(&format!("{game}winning_moves(g, [1, 0])")), "3: there are infinitely many such moves");
}

#[test]
fn statements_get_their_smallest_counterexample() {
    for (statement, expected) in [
        ("exists([x, y, z], n == 6*x + 9*y + 20*z), n >= 44", "proved none"),
        ("exists([x, y, z], n == 6*x + 9*y + 20*z), n >= 38", "refuted 43"),
        ("floor(n*phi) != floor(m*phi^2), n >= 1", "proved none"),
        ("floor(floor(n*sqrt(2))*sqrt(2)) in 2*n - 2..2*n", "proved none"),
        ("floor(n*phi) == floor(n*233/144)", "refuted 144"),
        ("a == b, a + b >= 10^20", "refuted record(a = 0, b = 100000000000000000000)"),
        ("losing(wythoff, [floor(8*n/5), floor(8*n/5) + n])", "refuted 13"),
        ("losing(subtraction({1, 2}), floor(n*phi)) implies floor(n*phi) mod 3 == 0", "proved none"),
        ("not losing(wythoff, [-1 - n, n])", "proved none"),
        ("exists(m, floor(m*sqrt(2)) >= floor(n*phi))", "undecided none"),
        ("exists(k, k*k <= n)", "undecided none"),
    ] {
        assert_eq!(
            eval(&format!("r = prove({statement}); print(r.status, r.counterexample)")),
            expected,
            "{statement}"
        );
    }
}

#[test]
fn two_numerations_in_one_statement_are_undecided() {
    let game = format!("g = heap_game([a, b], [{ROOK}, move([a - k, b - k], 1 <= k, k <= 3)]); ");
    let verdict = eval(&(game + "prove(losing(g, [a, b]) and losing(wythoff, [a, b]) implies a <= b + 4)"));
    assert_eq!(verdict, "undecided: the statement mixes the numerations base 2 and zeckendorf");
}

#[test]
fn bad_rules_and_positions_name_their_fault() {
    for (source, expected) in [
        ("heap_game([], [])", "2: a game needs at least one variable"),
        ("heap_game([a, a], [])", "2: the variable `a` stands twice"),
        ("heap_game([a, b], [move([a - 1])])", "2: the target has 1 heap(s), but the game has 2"),
        ("heap_game([a], [a - 1])", "2: expected `move(target, condition)`"),
        ("heap_game([a], [move([a - k], k = 1)])", "2: a move takes no `name = value`"),
        ("move([a - 1], true)", "2: a `move` stands inside"),
        ("losing(wythoff, [1, 2, 3])", "2: a position has 2 heap(s), not 3"),
        ("losing(wythoff, [-1, 2])", "2: expected a non-negative integer"),
        ("losing(heap_game([a], [move([a - k^2], k >= 1)]), 3)", "3: outside linear arithmetic"),
        ("losing(heap_game([a], [move([a/0])]), 3)", "2: a term is undefined"),
    ] {
        assert!(eval(source).starts_with(expected), "{source}: {}", eval(source));
    }
}

#[test]
fn a_theorem_names_what_the_player_chooses() {
    let game = "g = heap_game([a], [move([a - k], 1 <= k <= most, most <= 2)]); ";
    for source in ["guess_losing(g)", "prove(guess_losing(g))", "prove(losing(g, 3*n))", "prove(losing(g, n))"] {
        let text = eval(&format!("{game}{source}"));
        assert!(text.contains("the player chooses k, most"), "{text}");
    }
    assert!(!eval("prove(guess_losing(heap_game([a], [move([a - 1])])))").contains("chooses"));
}

#[test]
fn a_guess_that_contradicts_the_rules_answers_nothing() {
    let guess = "c = guess_losing(heap_game([n], [move([n - 1]), move([n - 10^9])])); ";
    assert_eq!(eval(&format!("{guess}c.status")), "undecided");
    for question in ["c(10^9)", "c.formula"] {
        assert!(eval(&format!("{guess}{question}")).starts_with("3: the guess contradicts the rules"));
    }
}
