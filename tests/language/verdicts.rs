//! `prove` agrees with direct evaluation on true and slightly damaged formulas, and says why it cannot decide.

use crate::{check, outcome};
use surmise::Status;

#[test]
fn a_rational_identity_is_proved_or_refuted_at_its_first_failure() {
    fn property(a: u8, b: u8, c: i8, damage: u8) -> bool {
        let (p, q) = (format!("(m + {})", a % 9 + 1), format!("(n^2 + m*n + {})", b % 9 + 1));
        let damage = match damage % 4 {
            0 | 1 => "0".into(),
            2 => format!("binomial(m, {})*binomial(n, {})/10^30", a % 4, b % 5),
            _ => format!("(m - n)*(m + n - {})", a % 3),
        };
        let statement = format!("{c}/{p} + n/{q} == ({c}*{q} + n*{p})/({p}*{q}) + {damage}");
        let failures = format!(
            "filter(r -> not ({statement} where m = r.m where n = r.n), seq(record(m = m, n = s - m), s = 0..8, m = 0..s))"
        );
        let direct = outcome(&format!("L = {failures}; if L == [] then [\"proved\", none] else [\"refuted\", L[1]]"));
        !direct.starts_with('!') && outcome(&format!("v = prove({statement}); [v.status, v.counterexample]")) == direct
    }
    check(100, property as fn(_, _, _, _) -> _);
}

#[test]
fn an_arctangent_formula_is_proved_exactly_when_its_sides_agree_to_sixty_places() {
    fn property(top: i8, bottom: u8, multiple: u8, damage: u8, scale: u8) -> bool {
        let (a, k) = (format!("({top}/{})", u32::from(bottom) + 129), multiple % 12 + 2);
        let (nudge, turn) = [("0", 0), ("0", 0), ("1/10^20", 0), ("0", 1), ("0", -2)][usize::from(damage % 5)];
        let scale = ["1", "-3/7", "10^40"][usize::from(scale % 3)];
        let setup = format!(
            "b = FindMachin({a}, {k}); t = round(({k}*arctan({a}) + arctan(b))/pi - 1/4) + {turn}; b = b + {nudge}"
        );
        let (left, right) = (format!("{scale}*({k}*arctan({a}) + arctan(b))"), format!("{scale}*(t + 1/4)*pi"));
        let is_close = outcome(&format!("{setup}; -10^-60 < ({left} - {right})/({scale}) < 10^-60"));
        let expected = match is_close.as_str() {
            "true" => "proved",
            "false" => "refuted",
            _ => return false,
        };
        outcome(&format!("{setup}; prove({left} == {right}).status")) == expected
    }
    check(100, property as fn(_, _, _, _, _) -> _);
}

#[test]
fn the_typed_status_is_the_one_that_prints() {
    for (source, status) in [
        ("n + n == 2*n", Status::Proved),
        ("n^2 == n", Status::Refuted),
        ("guess([1, 4, 9, 16, 25, 36, 49, 64])", Status::Conjectured),
        ("none", Status::Undecided),
    ] {
        let verdict = surmise::prove(source).unwrap();
        assert_eq!(verdict.typed_status(), status, "{source}");
        assert!(verdict.to_string().starts_with(&format!("{status}: ")), "{verdict}");
        assert_eq!(verdict.status(), status.as_str());
        let rechecked = verdict.accepted().map(|accepted| surmise::check(&accepted.to_json()).unwrap().typed_status());
        assert_eq!(rechecked, matches!(status, Status::Proved | Status::Refuted).then_some(status));
    }
}

#[test]
fn an_undecided_verdict_names_what_is_in_the_statement() {
    for (source, start) in [
        ("prove(sum(1/fibonacci(2^k), k = 0..infinity) == (7 - sqrt(5))/2)", "a limit in it is not settled"),
        ("r = find_root(cos(x) - x, x = 0..2); prove(r > 0)", "no method proves a statement about `find_root`"),
        (
            "prove(exists(k, k*k >= n))",
            "`exists` and `forall` are decided only in linear arithmetic, and `k*k` is not linear",
        ),
        ("prove(3^(10^10) > 2^(10^10))", "beyond the limit on the bits of a number"),
    ] {
        let reason = outcome(&format!("{source}.reason"));
        assert!(reason.starts_with(start), "{source}: {reason}");
    }
}

#[test]
fn the_reason_is_that_of_the_method_that_came_closest() {
    // The automata give up on each of these before the search through points does.
    let recursion = "f(1) = 1; f(n) = f(n - 1) + 1";
    let endless = outcome(&format!("{recursion}; prove(f(n) >= n).reason"));
    assert!(endless.starts_with("the statement at n = 0 ") && endless.ends_with("such as `n >= 1`"), "{endless}");
    let inequality = outcome(&format!("{recursion}; prove(f(n) >= log(n), n >= 1).reason"));
    assert!(inequality.starts_with("a derivation is stuck on "), "{inequality}");

    // Here an earlier method came closer, and the search adds its evidence.
    let sums = outcome("prove(sum(1/k^n, k = 1..n) == sum(1/(n + 1 - k)^n, k = 1..n)).reason");
    assert!(
        sums.contains("in its base and its exponent") && sums.contains("no counterexample among the first"),
        "{sums}"
    );
}

#[test]
fn a_verdict_without_a_certificate_has_every_field_as_none() {
    let fields = "period preperiod residues saltus holds_from formula states order relations endings from \
                  generating_function displacement lrat equilibria payoffs counterexample";
    for verdict in ["prove(none)", "prove(exists(k, k*k == 2))", r#"classify("b2o$2o$bo!", generations = 5)"#] {
        for field in fields.split(' ') {
            assert_eq!(outcome(&format!("[{verdict}.{field}]")), "[none]", "{verdict}.{field}");
        }
        assert!(outcome(&format!("{verdict}.perod")).starts_with("!a verdict has no field `perod`"));
    }
}

#[test]
fn an_accepted_verdict_has_only_the_fields_of_its_kind() {
    assert!(outcome("prove(n == n).period").starts_with("!a verdict has no field `period`"));
    let refuted = r#"prove(arrow(3, 2, without = "independence"))"#;
    assert_eq!(outcome(&format!("[{refuted}.lrat]")), "[none]");
    assert!(outcome(&format!("{refuted}.period")).starts_with("!a verdict has no field `period`"));

    let quotient = r#"v = prove(misere_quotient(octal("0.123"))); [v.order, v.preperiod, v.period]"#;
    assert_eq!(outcome(quotient), "[20, 5, 5]");
    let equilibria = r#"e = nash(textbook_game("chicken")); v = prove(e)"#;
    let agree = "[len(v.payoffs), v.payoffs == e.payoffs, v.equilibria == e.equilibria, v.complete]";
    assert_eq!(outcome(&format!("{equilibria}; {agree}")), "[3, true, true, true]");
}

#[test]
fn an_undefined_term_is_not_taken_for_a_cycle_of_moves() {
    assert_eq!(outcome(r#"prove(game("1") == 1/0)"#), "!division by zero");
}

#[test]
fn a_division_by_zero_in_a_sum_names_the_pole() {
    let error = outcome("prove(sum(1/(k - 2), k = 0..n) <= 0)");
    assert!(error.ends_with("at n = 2: division by zero, since the sum has a pole at k = 2"), "{error}");
}
