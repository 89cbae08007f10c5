//! Random recursions and inequalities, from the typed source to the verdict, against direct evaluation.

use quickcheck::{Gen, QuickCheck};
use std::sync::atomic::{AtomicUsize, Ordering};
use surmise::Interpreter;

/// Beyond every place at which a damaged statement starts to fail.
const LAST: u32 = 70;

/// Definitions, and two sides with the relation between them. Most are true.
fn statement([family, a, b, c]: [u8; 4]) -> (String, [String; 3]) {
    let (a, b, c) = (a % 4 + 2, b % 5, c % 3 + 1);
    let (definitions, left, relation, right) = match family % 10 {
        0 => (
            format!("f(k) = if k <= 0 then {b} else {a}*f(k - 1) + {c}"),
            "f(n)".into(),
            "==",
            format!("{b}*{a}^n + {c}*floor({a}^n/({a} - 1))"),
        ),
        1 => (
            format!("f(k, s) = if k <= 0 then s else f(k - 1, s + {c}*k + {b})"),
            format!("f(n, {a}*n)"),
            "==",
            format!("{a}*n + {c}*n*(n + 1)/2 + {b}*n"),
        ),
        2 => (
            format!("f(0) = 1; g(0) = 0; f(k) = {a}*f(k - 1) + {b}*g(k - 1); g(k) = f(k - 1) + {a}*g(k - 1)"),
            format!("f(n)^2 - {b}*g(n)^2"),
            "==",
            format!("({a}^2 - {b})^n"),
        ),
        3 => (format!("f(0) = {b}; f(k) = f(floor(k/{a})) + k mod {a}"), "f(n)".into(), "<=", format!("n + {b}")),
        4 => (
            format!("f(0) = {c}; f(k) = f(k - 1)/(1 + {a}*f(k - 1))"),
            "f(n)".into(),
            "==",
            format!("{c}/(1 + {a}*{c}*n)"),
        ),
        5 => (format!("f(k) = {a}^(k + {b})"), "f(n)".into(), ">=", format!("n^{c}")),
        6 => (format!("f(k) = (k + {b})!"), format!("{c}*f(n)"), ">=", format!("{a}^n")),
        7 => (format!("f(k) = sum(1/(j + {b})^2, j = 1..k)"), "f(n)".into(), "<=", format!("2 - {c}/(n + 1)")),
        8 => (
            format!("f(k) = sum(floor((j + {b})/{a}), j = 0..k)"),
            format!("2*{a}*f(n)"),
            "<=",
            format!("(n + {b})*(n + {b} + {c})"),
        ),
        _ => (
            format!("f(0) = {b}; f(k) = {a}*f(k - 1) + k mod {c}"),
            format!("f(n) mod {a}"),
            "==",
            format!("(if n == 0 then {b} else n mod {c}) mod {a}"),
        ),
    };
    (definitions, [left, relation.into(), right])
}

/// Most of these changes make it false or undefined, some only late, and some not at all.
fn damaged([left, relation, right]: [String; 3], kind: u8, place: u8) -> String {
    let place = place % 60;
    match kind % 8 {
        0 => format!("{left} {relation} {right} + (if n == {place} then 1 else 0)"),
        1 => format!("{left} + 0/(n - {place}) {relation} {right}"),
        2 => format!("{left} + floor(n/{}) {relation} {right}", place + 1),
        3 => format!("{} {relation} {right}", left.replace("(n", &format!("(min(n, {place})"))),
        _ => format!("{left} {relation} {right}"),
    }
}

static DERIVED: AtomicUsize = AtomicUsize::new(0);

/// With a hint, the search for a derivation comes before any point is tried, and so meets the false statements too.
#[test]
fn what_is_proved_holds_at_the_first_points() {
    fn property(numbers: [u8; 4], kind: u8, place: u8, start: u8) -> bool {
        let ((definitions, sides), start) = (statement(numbers), start % 12);
        let claim = damaged(sides, kind, place);
        let verdict = Interpreter::new().prove(&format!("{definitions}; {claim}, n >= {start}, induction = n"));
        let truth = Interpreter::new().eval(&format!("{definitions}; all(seq({claim}, n = {start}..{LAST}))"));
        match verdict {
            Ok(verdict) if verdict.is_proved() => {
                DERIVED.fetch_add(
                    usize::from(verdict.accepted().unwrap().to_json().contains("derivation")),
                    Ordering::Relaxed,
                );
                truth.is_ok_and(|truth| truth.trim() == "true")
            }
            Ok(verdict) => !verdict.to_string().contains("the checker did not accept"),
            Err(_) => truth.is_err(),
        }
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 5)).tests(80).quickcheck(property as fn(_, _, _, _) -> bool);
    assert!(DERIVED.load(Ordering::Relaxed) >= 25, "too few were proved to tell: {DERIVED:?}");
}
