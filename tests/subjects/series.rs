//! Generating functions, limits and infinite sums from the typed source to the verdict, against direct evaluation.

use quickcheck::{Gen, QuickCheck, Testable};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicUsize, Ordering};
use surmise::{Interpreter, check};

fn eval(source: &str) -> String {
    Interpreter::new().eval(source).unwrap_or_else(|error| panic!("{source}: {error}")).trim().into()
}

fn for_random(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 7)).tests(cases).quickcheck(property);
}

/// Definitions, and the two sides of a true identity in n, perhaps with a parameter t ≥ 2.
fn identity([family, a, b]: [u8; 3]) -> [String; 3] {
    let (a, b) = (a % 3 + 1, b % 3);
    let gaussian = "g(n, k) = product((1 - t^(n - i))/(1 - t^(i + 1)), i = 0..k - 1)";
    match family % 8 {
        0 => {
            ["0".into(), format!("coefficient((1 + {a}*x)^(2*n + {b}), x, n)"), format!("{a}^n*binomial(2*n + {b}, n)")]
        }
        1 => [
            "0".into(),
            format!("coefficient(1/(1 - t*x)^{a}, x, n + {b})"),
            format!("t^(n + {b})*binomial(n + {a} + {b} - 1, {a} - 1)"),
        ],
        2 => [
            "0".into(),
            format!("coefficient(coefficient(1/(1 - x - {a}*y), x, n + {b}), y, n)"),
            format!("{a}^n*binomial(2*n + {b}, n)"),
        ],
        3 => [
            format!("c(0) = {a}; c(m) = {b}*c(m - 1) + sum(c(k)*c(m - 1 - k), k = 0..m - 1)"),
            "c(n)".into(),
            format!("sum(binomial(n + k, 2*k)*binomial(2*k, k)/(k + 1)*{a}^(k + 1)*{b}^(n - k), k = 0..n)"),
        ],
        4 => [
            format!("c(0) = 1; c(m) = {a}*sum(binomial(m - 1, k)*c(k), k = 0..m - 1)"),
            "c(n)".into(),
            format!("n!*coefficient(exp({a}*(exp(x) - 1)), x, n)"),
        ],
        5 => [
            "0".into(),
            format!("integral(x^t*({a} - x)^n, x = 0..{a})"),
            format!("{a}^(t + n + 1)*t!*n!/(t + n + 1)!"),
        ],
        6 => [
            gaussian.into(),
            format!("sum(t^(k*(k - 1)/2 + {b}*k)*{a}^k*g(n, k), k = 0..n)"),
            format!("product(1 + {a}*t^(i + {b}), i = 0..n - 1)"),
        ],
        _ => [
            "0".into(),
            format!("coefficient(product(1 + q^({a}*k), k = 1..infinity), q, n + {b})"),
            format!("coefficient(product(1/(1 - q^({a}*(2*k - 1))), k = 1..infinity), q, n + {b})"),
        ],
    }
}

/// Most of these changes make it false or undefined, and some only late.
fn damaged(left: &str, right: &str, kind: u8, place: u8) -> String {
    let place = place % 10;
    match kind % 8 {
        0 => format!("{left} == {right} + (if n == {place} then 1 else 0)"),
        1 => format!("{left} + 0/(n - {place}) == {right}"),
        2 => format!("{left} + binomial(n, {place}) == {right}"),
        _ => format!("{left} == {right}"),
    }
}

#[test]
fn what_is_proved_of_a_generating_function_holds_at_the_first_points() {
    static PROVED: AtomicUsize = AtomicUsize::new(0);
    fn property(numbers: [u8; 3], kind: u8, place: u8) -> bool {
        let [definitions, left, right] = identity(numbers);
        let claim = damaged(&left, &right, kind, place);
        let condition = if definitions.contains("t^") { ", t >= 2" } else { "" };
        let verdict = Interpreter::new().eval(&format!("{definitions}; prove({claim}{condition}).status"));
        if !verdict.is_ok_and(|status| status.trim().ends_with("proved")) {
            return true;
        }
        PROVED.fetch_add(1, Ordering::Relaxed);
        [2, 3].iter().all(|t| eval(&format!("t = {t}; {definitions}; all({claim}, n = 0..10)")).ends_with("true"))
    }
    for_random(40, property as fn(_, _, _) -> bool);
    assert!(PROVED.load(Ordering::Relaxed) >= 18, "too few were proved to tell: {PROVED:?}");
}

/// A term in k ≥ 1 that falls at least like (2/3)^k.
fn term([family, a, b]: [u8; 3]) -> String {
    let (a, b, sign) = (a % 4 + 2, b % 3, if b % 2 == 0 { "" } else { "(-1)^k*" });
    match family % 9 {
        0 => format!("{sign}k^{b}/((k + {b})*{a}^k)"),
        1 => format!("{sign}(k + {b})/((2*k + 1)*{a}^k)"),
        2 => format!("{sign}k^{b}*{a}^k/(k + {b})!"),
        3 => format!("{sign}k^{b}*{a}^k/(2*k + {b})!"),
        4 => format!("{sign}k^({b} - 2)*({a}/2)^k/binomial(2*k, k)"),
        5 => format!("{sign}binomial(2*k, k)/((k + {b})*(4*{a})^k)"),
        6 => format!("k^{b}*fibonacci(k + {a})/3^k"),
        7 => format!("{sign}harmonic(k, {b} + 1)*harmonic(2*k)/(k*{a}^k)"),
        _ => format!("{sign}sum(binomial(k, j)^2*binomial(2*j, j), j = 0..k)/(9*{a})^k"),
    }
}

#[test]
fn an_infinite_sum_is_near_its_partial_sums_and_no_other_value_is_proved() {
    static PROVED: AtomicUsize = AtomicUsize::new(0);
    fn property(numbers: [u8; 3]) -> bool {
        let (term, is_hypergeometric) = (term(numbers), numbers[0] % 9 < 7);
        let sum = format!("sum({term}, k = 1..infinity)");
        if is_hypergeometric {
            let status = |value: &str| eval(&format!("s = {sum}; prove({sum} == {value}).status"));
            PROVED.fetch_add(usize::from(status("s") == "proved"), Ordering::Relaxed);
            assert_ne!(status("s + 1/10^40"), "proved", "{term}");
        }
        eval(&format!("-1/10^15 < {sum} - sum({term}, k = 1..130) < 1/10^15")) == "true"
    }
    for_random(27, property as fn(_) -> bool);
    assert!(PROVED.load(Ordering::Relaxed) >= 12, "too few were proved to tell: {PROVED:?}");
}

/// A sequence in n, with a definition.
fn sequence([family, a, b]: [u8; 3]) -> [String; 2] {
    let (a, b) = (a % 3 + 1, b % 3 + 1);
    match family % 7 {
        0 => ["0".into(), format!("binomial(({a} + {b})*n, {a}*n + 1)")],
        1 => ["0".into(), format!("(n + {a})^n/(2*n + {b})!!")],
        2 => ["0".into(), format!("sum((k + {a})/(k*(2*k + {b})), k = 1..n)*n")],
        3 => ["0".into(), format!("product((3*k + {a})/(2*k - 1), k = 1..n + {b})")],
        4 => [
            format!("f(0) = 1; f(1) = {b}; f(m) = ((3*m + {a})*f(m - 1) + (4*m - {b})*f(m - 2))/(m + 1)"),
            "f(n)".into(),
        ],
        5 => [format!("f(0) = 1; f(1) = {b}; f(m) = {a}*m*f(m - 1) + (m + {b})*f(m - 2)"), "f(n)".into()],
        _ => [format!("f(0) = 1; f(1) = 1; f(2) = {b}; f(m) = {a}*f(m - 1) + (m + 1)/(m + 2)*f(m - 3)"), "f(n)".into()],
    }
}

#[test]
fn an_expansion_is_near_a_far_term() {
    fn property(numbers: [u8; 3]) -> bool {
        let [definition, e] = sequence(numbers);
        let ratio = format!("subs(asymptotics({e}, n, terms = 6).formula, n = 600)/(({e}) where n = 600)");
        eval(&format!("{definition}; abs({ratio} - 1) < 1/10^9")).ends_with("true")
    }
    for_random(21, property as fn(_) -> bool);
}

fn certificate(source: &str) -> Value {
    serde_json::from_str(&Interpreter::new().prove(source).unwrap().accepted().expect(source).to_json()).unwrap()
}

/// Why the certificate is refused with one change.
fn refusal(good: &Value, pointer: &str, value: Value) -> String {
    let mut forged = good.clone();
    *forged.pointer_mut(pointer).expect(pointer) = value;
    check(&forged.to_string()).expect_err(pointer).to_string()
}

#[test]
fn each_condition_of_a_wz_pair_is_checked() {
    let good = certificate("sum((-1)^(n - 1)/(n^3*binomial(2*n, n)), n = 1..infinity) == 2*zeta(3)/5");
    let pair = "/evidence/limits/0/decomposition/multiples/0/1/accelerated/pair";
    let part = |name: &str| good.pointer(&format!("{pair}/{name}")).unwrap().clone();
    let rate = |top: &str| json!({"quotient": [{"integer": top}, {"integer": "10"}]});
    assert_eq!(refusal(&good, &format!("{pair}/rate"), rate("10")), "the rate of a WZ pair is not below 1");
    assert_eq!(refusal(&good, &format!("{pair}/rate"), rate("1")), "a WZ pair is not shown to fall at its rate");
    // Off the axis that the obligation shows.
    let down = json!({"product": [part("down"), {"sum": [{"symbol": "n"}, {"integer": "1"}]}]});
    assert_eq!(refusal(&good, &format!("{pair}/down"), down), "the ratios of a WZ pair disagree");
    let down = json!({"product": [part("down"), {"integer": "2"}]});
    assert_eq!(refusal(&good, &format!("{pair}/down"), down), "the WZ equation fails");
}

#[test]
fn a_wrong_solution_of_a_convolution_is_refused() {
    let recursion = |first| format!("c(0) = {first}; c(m) = sum(binomial(m - 1, k)*c(k), k = 0..m - 1)");
    let good = certificate(&format!("{}; c(n) == n!*coefficient(exp(exp(x) - 1), x, n)", recursion(1)));
    assert_eq!(
        refusal(&good, "/claim/definitions/0/cases/0/body", json!({"integer": "2"})),
        "the sequences differ at 0"
    );
    let body = "/claim/definitions/0/cases/1/body/fold";
    assert_eq!(refusal(&good, &format!("{body}/from"), json!({"integer": "1"})), "the generating functions differ");
    assert!(
        refusal(&good, &format!("{body}/body/product/1/call/1/0"), json!({"symbol": "m"}))
            .contains("at smaller natural numbers")
    );
}

#[test]
fn the_partition_function_is_known_by_its_whole_definition() {
    let good = certificate("partitions(5*n + 4) mod 5 == 0");
    let text = good.to_string().replacen(r#"{"integer":"3"}"#, r#"{"integer":"5"}"#, 1);
    assert!(check(&text).is_err());
    assert_eq!(refusal(&good, "/evidence/shift", json!("0")), "an eta quotient is not shown to be modular");
}

#[test]
fn these_proofs_are_told_with_their_evidence() {
    for (statement, part) in [
        ("sum(1/(k*2^k), k = 1..infinity) == log(2)", "It is classical that"),
        ("sum((6*k + 1)*binomial(2*k, k)^3/256^k, k = 0..infinity) == 4/pi", "This is a WZ pair"),
        ("coefficient((1 + x)^n/(1 - a*x), x, n) == sum(binomial(n, k)*a^k, k = 0..n)", "a coefficient is a residue"),
        ("bell(n) == n!*coefficient(exp(exp(x) - 1), x, n)", "the same exponential generating function"),
        ("partitions(5*n + 4) mod 5 == 0", r"\Gamma_0(5)"),
    ] {
        let text = eval(&format!(r#"export(prove({statement}), "latex")"#));
        assert!(text.contains(part), "{text}");
    }
}
