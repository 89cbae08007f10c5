//! Each row of `rows/*.tsv` is source text, a tab, and what it prints, with `\n` between lines, or `!` and a part of its error.

use crate::outcome;

fn assert_rows(table: &str) {
    let failure = |row: &str| {
        let (source, expected) = row.split_once('\t').expect("a row has a tab");
        let found = outcome(source);
        let is_right = match expected.strip_prefix('!') {
            Some(part) => found.starts_with('!') && found.contains(part),
            None => found == expected || found == expected.replace(r"\n", "\n"),
        };
        (!is_right).then(|| format!("{source}\n  expected {expected}\n     found {found}"))
    };
    let failures: Vec<_> = table.lines().filter(|row| !row.starts_with('#')).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

macro_rules! tables {
    ($($test:ident: $file:literal,)*) => {$(
        #[test]
        fn $test() {
            assert_rows(include_str!(concat!("rows/", $file, ".tsv")));
        }
    )*};
}

tables! {
    identities_get_their_verdicts: "identities",
    expressions_and_names_follow_the_manual: "expressions",
    programs_change_data_branch_and_count: "programming",
    numbers_are_exact: "numbers",
    formulas_follow_the_laws_of_algebra: "formulas",
    polynomials_equations_and_matrices_are_exact: "polynomials",
    series_and_operators_have_their_terms: "series",
    statements_get_their_verdicts: "proofs",
    recursions_and_inequalities_are_proved_by_induction: "induction",
    theorems_are_the_statements_that_were_typed: "quoting",
    symbols_and_loop_variables_choose_no_branch: "symbols",
    fractions_have_residues_and_no_remainders: "residues",
    values_carry_their_conditions: "conditions",
    classic_names_give_the_classic_results: "classics",
    recursion_goes_deep_and_absurd_sizes_name_their_limit: "limits",
    rulesets_graphs_and_named_games_follow_their_rules: "rulesets",
    games_with_coins_and_chips_have_their_values: "coins",
    misere_games_have_their_outcomes_and_quotients: "misere",
    real_numbers_have_only_right_digits: "reals",
    special_functions_have_their_values_and_laws: "special",
    constants_floors_and_digit_rules_are_recognised: "constants",
    formulas_and_series_give_pi: "pi",
    primes_and_arithmetic_functions_have_their_known_values: "primes",
    named_functions_have_their_values_and_stand_in_statements: "named",
    digit_tricks_end_where_they_should: "digit_maps",
    terms_are_found_in_the_catalogue: "lookup",
    congruent_numbers_get_their_verdicts: "congruent",
    congruences_are_settled_by_their_period: "congruences",
    recurrences_and_equations_are_guessed: "holonomic",
    number_theoretic_sequences_are_computed_and_guessed: "number_theory_guesses",
    elections_are_counted_and_decided: "elections",
    games_with_payoffs_are_solved: "strategic",
    continuous_games_have_only_best_replies: "continuous",
    coalitions_and_matchings_are_solved: "cooperative",
    partizan_games_have_their_values: "partizan",
    chases_have_their_winners: "chases",
    loopy_games_and_compounds_have_their_values: "loopy",
    lines_and_squares_have_their_winners: "lines",
    puzzles_are_solved_and_dates_are_found: "puzzles",
    games_with_paper_and_pencil_are_solved: "paper",
    peg_solitaire_is_solved_refuted_and_counted: "pegs",
    life_patterns_run_and_are_classified: "life",
    closed_forms_and_integrals_are_exact: "closed_forms",
    limits_asymptotics_and_infinite_sums_have_their_values: "asymptotics",
}
