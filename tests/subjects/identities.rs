//! Identities against direct evaluation, and the checker against false claims with good-looking steps.

use quickcheck::{Gen, QuickCheck};
use serde_json::{Value, json};
use surmise::{Interpreter, Rejection, check, prove};

/// The two sides of a true identity in n, chosen by some small numbers.
fn identity([family, a, b, c]: [u8; 4]) -> [String; 2] {
    let (a, b, c) = (a % 4, b % 4, c % 3 + 1);
    match family % 6 {
        0 => [
            format!("sum(binomial(n + {a}, k)*binomial(n + {b}, n + {c} - k), k = 0..n + {c})"),
            format!("binomial(2*n + {a} + {b}, n + {c})"),
        ],
        1 => [
            format!("sum(binomial(n, k)*binomial(k, {a})*{c}^k, k = 0..n)"),
            format!("binomial(n, {a})*{c}^{a}*({c} + 1)^(n - {a})"),
        ],
        2 => {
            let term = |k: &str| format!("binomial(n - {a}, {k})*({k} + {b})!/(2*{k} + {c})");
            [
                format!("sum({} - {}, k = 0..floor(n/{c}))", term("(k + 1)"), term("k")),
                format!("{} - {}", term(&format!("(floor(n/{c}) + 1)")), term("0")),
            ]
        }
        3 => [
            format!("sum((-1)^k*binomial(n - {a}, k), k = 0..{c}*n + {b})"),
            format!("(-1)^({c}*n + {b})*binomial(n - {a} - 1, {c}*n + {b})"),
        ],
        4 => [format!("sum(binomial(n, k)*fibonacci(k + {a} - {b}), k = 0..n)"), format!("fibonacci(2*n + {a} - {b})")],
        _ => [
            format!("coefficient(x^{a}/((1 - 4*x)^{b}*sqrt(1 - 4*x)), x, n)"),
            format!("(-4)^(n - {a})*binomial(-{b} - 1/2, n - {a})"),
        ],
    }
}

/// Most of these changes make it false, some only late, and some not at all.
fn damaged([left, right]: [String; 2], kind: u8, size: u8) -> String {
    let size = size % 24;
    match kind % 7 {
        0 | 1 => format!("{left} == {right}"),
        2 => format!("{left} + binomial(n, {size}) == {right}"),
        3 => format!("{left} == {right} + (if n == {size} then 1 else 0)"),
        4 => format!(
            "{} == {right}",
            left.replacen("k = 0..", &format!("k = {}..", i32::from(size % 3) - 1), 1)
                .replace("k = -1..floor", "k = 1..floor")
        ),
        5 => format!("{} == {right}", left.replacen("..n", &format!("..min(n, {size})"), 1)),
        _ => format!("(n - {size})*({left}) == abs(n - {size})*({right})"),
    }
}

#[test]
fn each_verdict_agrees_with_direct_evaluation() {
    fn property(numbers: [u8; 4], kind: u8, size: u8) -> bool {
        let statement = damaged(identity(numbers), kind, size);
        let evaluate = |source: String| Interpreter::new().eval(&source).unwrap().trim().to_owned();
        let failure =
            evaluate(format!("F = filter(n -> not ({statement}), 0..30); if F == [] then \"none\" else F[1]"));
        let verdict = evaluate(format!("r = prove({statement}); print(r.status, r.counterexample)"));
        assert_eq!(
            verdict,
            format!("{} {failure}", if failure == "none" { "proved" } else { "refuted" }),
            "{statement}"
        );
        true
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(200, 1)).tests(120).quickcheck(property as fn(_, _, _) -> _);
}

fn certificate(statement: &str) -> Value {
    serde_json::from_str(&prove(statement).unwrap().accepted().unwrap().to_json()).unwrap()
}

/// Checks a false statement with the steps that prove a true one.
fn with_steps_of(true_statement: &str, false_statement: &str) -> Rejection {
    let mut forged = certificate(true_statement);
    assert_eq!(forged["kind"], "holonomic");
    forged["claim"] = certificate(false_statement)["claim"]["theorem"].take();
    check(&forged.to_string()).unwrap_err()
}

fn fails(reason: &str) -> Rejection {
    Rejection::Fails(reason.into())
}

#[test]
fn a_boundary_term_is_not_lost() {
    let rejection = with_steps_of("sum(binomial(n, k), k = 0..n) == 2^n", "sum(binomial(n, k), k = 0..n - 1) == 2^n");
    assert_eq!(rejection, fails("the steps leave something that is not shown to be zero"));
}

#[test]
fn the_first_value_is_checked() {
    let [good, bad] = [1, 2].map(|factor| format!("sum(binomial(n, k), k = 0..n) == {factor}*2^n"));
    assert_eq!(with_steps_of(&good, &bad), fails("the statement is false at 0"));
}

#[test]
fn a_zero_of_the_leading_coefficient_needs_its_own_value() {
    let term = "binomial(n, k)*binomial(k, 40)";
    let [good, bad] = ["binomial(n, 40)*2^(n - 40)", "0"].map(|right| format!("sum({term}, k = 0..n) == {right}"));
    assert_eq!(with_steps_of(&good, &bad), fails("the statement is false at 40"));
}

#[test]
fn another_series_does_not_obey_the_differential_equation() {
    let [good, bad] = [4, 5].map(|c| format!("coefficient(1/sqrt(1 - {c}*x), x, n) == binomial(2*n, n)"));
    assert_eq!(with_steps_of(&good, &bad), fails("the generating function does not obey the differential equation"));
}

#[test]
fn another_integrand_does_not_fit_the_certificate() {
    let [good, bad] = [1, 2].map(|c| format!("integral(x^n*({c} - x)^n, x = 0..1) == n!^2/(2*n + 1)!"));
    assert_eq!(with_steps_of(&good, &bad), fails("the certificate of an integral does not give its operator"));
}

#[test]
fn a_zero_operator_proves_nothing() {
    let mut forged = certificate("sum(binomial(n, k), k = 0..n) == 2^n");
    forged["evidence"]["steps"] =
        json!([{"induction": {"variable": "0", "operator": [], "leading": [[]], "antidifferences": []}}]);
    assert_eq!(check(&forged.to_string()).unwrap_err(), Rejection::Undefined("division by zero"));
}

#[test]
fn a_proof_is_told_with_its_operator_certificate_and_initial_values() {
    let text = Interpreter::new().eval(r#"export(prove(sum(binomial(n, k), k = 0..n) == 2^n), "latex")"#).unwrap();
    for part in [r"\[ L = S - 2 \]", r"\[ R_{k} = ", "at $n = 0$ both sides are $1$"] {
        assert!(text.contains(part), "{text}");
    }
}

/// The checker integrates by its own code, so the engine's value, cut to a few digits, must lie just beside it.
#[test]
fn the_checker_and_the_engine_agree_on_integrals() {
    fn property([a, b, c, d, e]: [u8; 5], is_infinite: bool) -> bool {
        let (top, end) = (format!("(x - {})^{}", a % 5, b % 3), if is_infinite { "infinity" } else { "5/2" });
        let integrand = match c % 2 {
            0 => format!("{top}/((2*x + {})^{}*(x^2 + {}*x + 3)^{})", 1 + d % 3, 2 + e % 2, d % 4, 1 + e % 3),
            _ => format!("{top}*exp(1 - {}*x)/exp(x/{}) + exp(-x)", d % 3, 1 + e % 3),
        };
        let integral = format!("integral({integrand}, x = 1/3..{end})");
        let source = format!("v = floor(10^12*{integral}); prove(v <= 10^12*{integral} < v + 1).status");
        assert_eq!(Interpreter::new().eval(&source).unwrap().trim(), "proved", "{integral}");
        true
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(200, 2)).tests(40).quickcheck(property as fn(_, _) -> _);
}

/// The steps of a true statement, with a part of its claim's JSON replaced.
fn with_claim_changed(statement: &str, old: &Value, new: &Value) -> Rejection {
    let text = certificate(statement).to_string();
    assert!(text.contains(&old.to_string()), "{text}");
    check(&text.replace(&old.to_string(), &new.to_string())).unwrap_err()
}

#[test]
fn an_integral_to_infinity_must_exist() {
    let x = json!({"symbol": "x"});
    let rejection = with_claim_changed("integral(x^n*exp(-x), x = 0..infinity) == n!", &json!({"negative": x}), &x);
    assert_eq!(rejection, Rejection::OutOfScope("an integral may not exist".into()));
}

#[test]
fn infinity_stands_only_at_the_upper_end_of_an_integral() {
    let (zero, infinity) = (json!({"integer": "0"}), json!({"constant": "infinity"}));
    let rejection = with_claim_changed("integral(x^n*exp(-x), x = 0..infinity) == n!", &zero, &infinity);
    assert!(rejection.to_string().contains("`infinity`"), "{rejection}");
}

/// With the parameter moved, a(n) − a(n) would cancel although the two are different sequences.
#[test]
fn no_induction_moves_the_parameter_of_a_recursion() {
    let source = "a(0) = 1; a(n) = c*a(n - 1); prove(a(n) == c^n).certificate";
    let mut forged: Value = serde_json::from_str(&Interpreter::new().eval(source).unwrap()).unwrap();
    let step =
        json!({"induction": {"variable": "0", "operator": [[["-1", []]]], "leading": [], "antidifferences": []}});
    forged["evidence"]["steps"].as_array_mut().unwrap().fill(step);
    let rejection = check(&forged.to_string()).unwrap_err();
    assert!(rejection.to_string().contains("the induction moves a parameter"), "{rejection}");
}

#[test]
fn a_congruence_is_told_with_its_period() {
    let text = Interpreter::new().eval(r#"export(prove(fibonacci(3*n) mod 2 == 0), "markdown")"#).unwrap();
    assert!(text.contains("with period 1 in $n$ from $n = 0$ on"), "{text}");
}
