//! Each rule of a derivation, with a step that it justifies and with false ones.

use crate::notation::{check, term, theorem, theorem_about_f};
use serde_json::{Value, json};
use surmise::Rejection;

const NOT_GIVEN: &str = "the statement is not what its reason gives";

fn holds(text: &str) -> Value {
    json!({"holds": if let Ok(truth) = text.parse::<bool>() { json!({"boolean": truth}) } else { term(text) }})
}

fn terms(texts: &[&str]) -> Vec<Value> {
    texts.iter().map(|text| term(text)).collect()
}

fn step(statement: Value, by: Value, given: &[usize]) -> Value {
    let given: Vec<_> = given.iter().map(usize::to_string).collect();
    json!({"statement": statement, "by": by, "given": given, "replacing": []})
}

fn absurd(fact: usize, given: &[usize]) -> Value {
    step(holds("false"), json!({"fact": fact.to_string()}), given)
}

fn lemma(variables: &[&str], [hypothesis, conclusion]: [&str; 2], measure: &[&str], steps: &[Value]) -> Value {
    let (hypothesis, conclusion) = (holds(hypothesis), holds(conclusion));
    json!({"argued": {"variables": variables, "hypothesis": hypothesis, "conclusion": conclusion, "measure": terms(measure), "steps": steps}})
}

fn outcome(claim: Value, lemmas: &[Value], steps: &[Value]) -> String {
    let evidence = json!({"definitions": [], "lemmas": lemmas, "steps": steps});
    check("derivation", claim, evidence).map_or_else(|rejection| rejection.to_string(), |_| "accepted".into())
}

/// The outcome of proving a claim without conditions by one step that states it.
fn in_one_step(claim: &str, by: Value, lemmas: &[Value]) -> String {
    outcome(theorem(claim, &[]), lemmas, &[step(holds(claim), by, &[0]), absurd(1, &[2])])
}

fn fails_at_first_step(reason: &str) -> String {
    format!("fact 2: {reason}")
}

#[test]
fn a_fact_is_simplified_only_under_the_facts_that_are_given() {
    let attempt = |claim, given: &[usize]| outcome(theorem(claim, &[]), &[], &[absurd(1, given)]);
    assert_eq!(attempt("(>= (+ n 1) 1)", &[0]), "accepted");
    assert_eq!(attempt("(>= (+ n 1) 1)", &[]), fails_at_first_step(NOT_GIVEN));
    assert_eq!(attempt("(>= (+ n 1) 2)", &[0]), fails_at_first_step(NOT_GIVEN));
    assert!(attempt("(>= n 1)", &[2]).contains("does not come before it"));
}

#[test]
fn the_steps_must_end_in_a_contradiction() {
    assert_eq!(outcome(theorem("(>= n 1)", &[]), &[], &[]), "the steps do not end in a contradiction");
}

#[test]
fn a_replacement_needs_its_equation() {
    let attempt = |condition| {
        let mut last = absurd(1, &[2]);
        last["replacing"] = json!([terms(&["n", "3"])]);
        outcome(
            theorem("(== (* n n) 9)", &[condition]),
            &[],
            &[step(holds(condition), json!({"fact": "1"}), &[]), last],
        )
    };
    assert_eq!(attempt("(== n 3)"), "accepted");
    assert_eq!(attempt("(>= n 3)"), "fact 3: the given facts do not justify a replacement");
}

#[test]
fn an_identity_must_hold_and_its_factors_have_their_signs() {
    let attempt = |claim: &str, of, scale: &[&str], base, exponent: &str| {
        let scale: Vec<_> = scale.iter().map(|factor| json!([term(factor), "1"])).collect();
        in_one_step(
            claim,
            json!({"identity": {"of": term(of), "scale": scale, "summands": [[[term(base), exponent]]]}}),
            &[],
        )
    };
    let square = "(- (+ (* a a) (* b b)) (* 2 a b))";
    assert_eq!(attempt(&format!("(>= {square} 0)"), square, &[], "(- a b)", "2"), "accepted");
    let wrong = fails_at_first_step(NOT_GIVEN);
    assert_eq!(attempt(&format!("(> {square} 0)"), square, &[], "(- a b)", "2"), wrong);
    assert_eq!(attempt("(>= a b)", "(- a b)", &[], "(- a b)", "1"), wrong);
    assert_eq!(attempt("(>= a b)", "(- a b)", &["(- a b)"], "(- a b)", "2"), wrong);
    assert_eq!(attempt("(>= a b)", "(- a b)", &["0"], "0", "1"), wrong);
    assert_eq!(attempt("(>= a b)", "(- a b)", &[], "(- a b)", "2"), fails_at_first_step("the identity does not hold"));
}

#[test]
fn a_law_keeps_its_guards() {
    let attempt = |n: &str| {
        let claim = format!("(>= (fibonacci {n}) 1)");
        in_one_step(&claim, json!({"law": ["fibonacci_sign", [term(n)]]}), &[])
    };
    assert_eq!(attempt("(+ n 1)"), "accepted");
    assert_eq!(attempt("n"), fails_at_first_step(NOT_GIVEN));
}

#[test]
fn an_evaluated_statement_must_be_true_and_closed() {
    let attempt = |claim| in_one_step(claim, json!({"evaluate": term(claim)}), &[]);
    assert_eq!(attempt("(> pi 3)"), "accepted");
    assert_eq!(attempt("(> pi 4)"), fails_at_first_step("the statement evaluates to false"));
    assert!(attempt("(> pi n)").contains("stands where a constant must"));
}

#[test]
fn a_name_must_be_new_and_stays_in_its_scope() {
    let naming = |name: &str| step(holds(&format!("(== {name} 0)")), json!({"name": [name, term("0")]}), &[]);
    let attempt = |steps: &[Value]| outcome(theorem("(== n 0)", &[]), &[], steps);
    assert_eq!(attempt(&[naming("n"), absurd(1, &[2])]), fails_at_first_step("the variable `n` is not new"));
    assert_eq!(attempt(&[naming("q")]), "the steps do not end in a contradiction");
    let inside = step(holds("(>= n 0)"), json!({"contradiction": [naming("q"), absurd(2, &[0])]}), &[]);
    assert!(attempt(&[inside, step(holds("(== q q)"), json!({"fact": "0"}), &[])]).contains("`q` is not in scope"));
}

#[test]
fn a_supposition_must_be_refuted_and_ends_with_its_proof() {
    let by_contradiction = |claim| in_one_step(claim, json!({"contradiction": [absurd(2, &[0])]}), &[]);
    assert_eq!(by_contradiction("(>= n 0)"), "accepted");
    assert_eq!(by_contradiction("(>= n 1)"), format!("fact 2: fact 3: {NOT_GIVEN}"));
    let refuted = step(holds("(>= n 0)"), json!({"contradiction": [absurd(2, &[0])]}), &[]);
    assert!(outcome(theorem("(>= n 1)", &[]), &[], &[refuted, absurd(3, &[])]).contains("does not come before it"));
}

#[test]
fn an_instance_needs_integers_that_meet_the_hypothesis() {
    let lemma = [lemma(&["k"], ["(> k 0)", "(>= k 1)"], &[], &[absurd(2, &[1])])];
    let attempt = |claim, value| {
        outcome(
            theorem(claim, &[]),
            &lemma,
            &[step(holds("false"), json!({"instance": ["0", [term(value)]]}), &[0, 1])],
        )
    };
    assert_eq!(attempt("(>= n 1)", "n"), fails_at_first_step(NOT_GIVEN));
    assert_eq!(attempt("(>= n 1)", "(/ 1 2)"), fails_at_first_step(NOT_GIVEN));
    let at_successor = step(holds("true"), json!({"instance": ["0", [term("(+ n 1)")]]}), &[0]);
    assert_eq!(outcome(theorem("(>= n 0)", &[]), &lemma, &[at_successor, absurd(1, &[0])]), "accepted");
}

/// A lemma whose one step takes the induction hypothesis at this value.
fn by_induction(hypothesis: &str, conclusion: &str, measure: &str, value: &str) -> String {
    let steps = [step(holds("false"), json!({"induction": [term(value)]}), &[1, 2])];
    outcome(theorem("(== 0 0)", &[]), &[lemma(&["k"], [hypothesis, conclusion], &[measure], &steps)], &[])
}

#[test]
fn induction_needs_a_measure_that_falls_and_is_bounded_below() {
    let wrong = format!("lemma 0: fact 3: {NOT_GIVEN}");
    assert_eq!(by_induction("(>= k 0)", "false", "k", "k"), wrong);
    assert_eq!(by_induction("(>= k 0)", "false", "k", "(- k 1)"), wrong);
    assert_eq!(by_induction("(>= k 0)", "false", "(- k)", "(+ k 1)"), wrong);
    assert_eq!(by_induction("(>= k 1)", "false", "(/ 1 k)", "(+ k 1)"), wrong);
    assert_eq!(by_induction("true", "false", "k", "(- k 1)"), wrong);
    assert!(in_one_step("(>= n 1)", json!({"induction": [term("n")]}), &[]).contains("only the proof of a lemma"));
}

#[test]
fn a_definition_gives_an_equation_only_where_it_is_defined() {
    let attempt = |claim, body| {
        let unfolding = json!({"unfold": term("(f n)")});
        let steps = [
            step(json!({"defined": term("(f n)")}), unfolding.clone(), &[0]),
            step(holds(claim), unfolding, &[0, 2]),
            absurd(1, &[2, 3]),
        ];
        outcome(theorem_about_f(claim, body), &[], &steps)
    };
    assert_eq!(attempt("(== (f n) (+ n 1))", "(+ x 1)"), "accepted");
    assert_eq!(attempt("(== (f n) n)", "(+ x 1)"), format!("fact 3: {NOT_GIVEN}"));
    for undefined_somewhere in
        ["(+ (f x) 1)", "(f (- x 1))", "(* 0 (/ 1 x))", "(* 0 (factorial (- x 1)))", "(* 0 (mod 1 x))"]
    {
        assert_eq!(
            attempt("(== (f n) 0)", undefined_somewhere),
            fails_at_first_step(NOT_GIVEN),
            "{undefined_somewhere}"
        );
    }
}

#[test]
fn a_claim_that_is_true_only_of_the_stand_in_for_an_undefined_term_is_rejected() {
    for claim in ["(== (* 0 (/ 1 n)) 0)", "(>= (sqrt (- n 1)) 0)", "(== (/ 1 0) 0)", "(== (* 0 (^ n -1)) 0)"] {
        assert_eq!(outcome(theorem(claim, &[]), &[], &[absurd(1, &[0])]), fails_at_first_step(NOT_GIVEN), "{claim}");
    }
}

#[test]
fn an_embedded_certificate_must_prove_a_theorem_about_the_same_functions() {
    let embedded = |kind: &str, claim: Value| json!({"certified": {"format": 1, "kind": kind, "claim": claim, "evidence": {"bits": "64"}}});
    let attempt = |lemma: Value| {
        let claim = "(== (f 1) 1)";
        let instance = json!({"instance": ["0", []]});
        let steps = [
            step(json!({"defined": term("(f 1)")}), instance.clone(), &[]),
            step(holds(claim), instance, &[]),
            absurd(1, &[2, 3]),
        ];
        outcome(theorem_about_f(claim, "x"), &[lemma], &steps)
    };
    assert_eq!(attempt(embedded("evaluation", theorem_about_f("(== (f 1) 1)", "x"))), "accepted");
    assert_eq!(
        attempt(embedded("evaluation", theorem_about_f("(== (f 1) 1)", "1"))),
        "lemma 0: its definitions are not those of the derivation"
    );
    assert_eq!(
        attempt(embedded("evaluation", theorem_about_f("(== (f 1) 2)", "x"))),
        "lemma 0: the statement is false"
    );
    let refutation = json!({"theorem": theorem_about_f("(== (f 1) 2)", "x"), "point": [], "least": false});
    assert_eq!(attempt(embedded("counterexample", refutation)), "lemma 0: its certificate proves no theorem");
}

#[test]
fn certificates_nest_only_so_deep() {
    let evidence = |lemmas: &[Value]| json!({"definitions": [], "lemmas": lemmas, "steps": []});
    let nested = |depth: usize| {
        let wrapped = |inner: Value, _| {
            evidence(&[
                json!({"certified": {"format": 1, "kind": "derivation", "claim": theorem("(== 0 0)", &[]), "evidence": inner}}),
            ])
        };
        check("derivation", theorem("(== 0 0)", &[]), (0..depth).fold(evidence(&[]), wrapped))
    };
    assert!(nested(16).is_ok());
    assert!(matches!(nested(17), Err(Rejection::Malformed(why)) if why.contains("nested more than 16 deep")));
}

#[test]
fn a_small_derivation_cannot_ask_for_unbounded_time_or_memory() {
    let variables = |count: usize| (0..count).map(|i| format!("x{i}")).collect::<Vec<_>>().join(" ");
    let huge_denominator = format!("(>= (floor (/ (* {}) (^ 3 40000))) 1)", variables(10));
    let huge_base = "(>= (* (^ (^ (+ (^ 2 60000) 1) (+ n 1)) 16) (^ (+ a b 1) 12)) c)".to_owned();
    let long_monomials = format!("(>= (+ {}) 7)", format!("(* (^ (+ a b c 1) 30) {}) ", variables(240)).repeat(60));
    for claim in [huge_denominator, huge_base, long_monomials] {
        assert_ne!(outcome(theorem(&claim, &[]), &[], &[absurd(1, &[0])]), "accepted");
    }
}
