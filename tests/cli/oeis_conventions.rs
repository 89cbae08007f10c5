//! The audit accuses no line that is right by the OEIS's conventions, and still refutes a misprint in one.

use crate::session::Session;

const TANGENT: &str = "1,2,16,272,7936,353792,22368256";
const SECANT: &str = "1,1,5,61,1385,50521,2702765";
const BELL: &str = "1,1,2,5,15,52,203,877,4140";
const POWERS: &str = "1,2,4,8,16,32,64,128";

/// What is said of the last of the lines, each of which starts with its tag.
fn finding(offset: i32, terms: &str, lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("%{} A999001{}\n", &line[..1], &line[1..])).collect();
    let entry = format!("%S A999001 {terms}\n{lines}%O A999001 {offset},2\n");
    let run = Session::new().run_with_stdin(&["oeis", "audit", "-", "--json"], &entry);
    let record: serde_json::Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    record["text"].as_str().unwrap().into()
}

#[track_caller]
fn assert_findings(rows: &[(i32, &str, &str, &str)]) {
    for (offset, terms, line, start) in rows {
        let text = finding(*offset, terms, &[line]);
        assert!(text.starts_with(start), "{line}: {text}");
    }
}

#[test]
fn zero_coefficients_may_be_left_out() {
    let odd = "agrees with the terms for n = 0..6: the terms are taken as the coefficients of x^(2*n + 1)/(2*n + 1)!";
    assert_findings(&[
        (0, TANGENT, "N Expansion of e.g.f. tan(x).", odd),
        (0, TANGENT, "N Expansion of tan(x).", odd),
        (0, TANGENT, "N E.g.f. tan(x) (odd powers only).", odd),
        (0, TANGENT, "N E.g.f. tan(x) + cos(x), odd powers only.", odd),
        (1, TANGENT, "F E.g.f.: tan(x).", "agrees with the terms for n = 1..7"),
        (0, SECANT, "F E.g.f.: 1/cos(x).", "agrees with the terms for n = 0..6"),
        (1, &SECANT[2..], "F E.g.f.: 1/cos(x).", "agrees with the terms for n = 1..6"),
        (0, "0,2,8,32,128", "N Expansion of e.g.f. sinh(x)^2.", "agrees with the terms for n = 0..4"),
        (0, "2,8,32,128", "N Expansion of e.g.f. sinh(x)^2.", "agrees with the terms for n = 0..3"),
        (0, "1,6,360,60480", "N Expansion of e.g.f. exp(x^3).", "agrees with the terms for n = 0..3"),
        (0, "2,6,12,20,30", "N Expansion of e.g.f. x^2*exp(x).", "agrees with the terms for n = 0..4"),
        (0, "1,2,2,-4,-8,-8,16,32", "N Expansion of e.g.f. exp(x)*sin(x).", "agrees with the terms for n = 0..7"),
        (0, POWERS, "N Expansion of g.f. 1/(1-2*x^2).", "agrees with the terms for n = 0..7"),
        (0, POWERS, "F G.f.: 1/(1-2*x^2) (even powers only).", "agrees with the terms for n = 0..7"),
        (0, POWERS, "F G.f.: 1/(1-2*x^2).", "not understood: the terms look like the coefficients of x^(2*n),"),
    ]);
}

#[test]
fn a_misprint_is_refuted_where_it_is_though_zeros_are_left_out() {
    let wrong = TANGENT.replace("7936", "7396");
    assert_findings(&[
        (0, &wrong, "N Expansion of e.g.f. tan(x).", "refuted by the terms at n = 4"),
        (0, TANGENT, "N Expansion of e.g.f. sin(x).", "refuted"),
        (0, TANGENT, "N Expansion of e.g.f. sinh(x) (odd powers only).", "refuted by the terms at n = 1"),
        (0, "1,2,2,-4,-8,-8,16,33", "N Expansion of e.g.f. exp(x)*sin(x).", "refuted by the terms at n = 7"),
        (0, "1,4,16,64,256", "F E.g.f.: exp(2*x).", "refuted by the terms at n = 1"),
        (0, POWERS, "F G.f.: x/(1-2*x).", "refuted by the terms at n = 0"),
    ]);
}

#[test]
fn a_series_without_its_zeros_serves_as_a_premise() {
    let lines = ["N Expansion of e.g.f. cosh(2*x).", "F Conjecture: a(n) = 4*a(n-1)."];
    assert_eq!(finding(0, "1,4,16,64,256", &lines), "follows from line 2 for n >= 1");
}

#[test]
fn an_expansion_holds_only_as_far_as_it_is_shown() {
    for end in ["...", "+...", " + ... .", " . . .", "…", "..", " + O(x^4).", "", "... - _A. N. Author_, Jan 01 2020"]
    {
        let line = |last| format!("F E.g.f.: exp(exp(x)-1) = 1+x+2/2!*x^2+{last}/3!*x^3{end}");
        assert_findings(&[
            (0, BELL, &line(5), "agrees with the terms for n = 0..8"),
            (0, BELL, &line(6), "refuted by the terms at n = 3"),
        ]);
    }
    assert_findings(&[
        (0, TANGENT, "N E.g.f. tan(x)=x+2/3!*x^3+16/5!*x^5...", "agrees with the terms for n = 0..6"),
        (0, TANGENT, "N E.g.f. tan(x)=x+2/3!*x^3+61/5!*x^5...", "refuted by the terms at n = 2"),
        (0, POWERS, "F G.f. = 1 + 2*x + 4*x^2 + ...", "agrees with the terms for n = 0..2"),
        (0, POWERS, "F G.f.: 1 + 2*x + 4*x^2.", "refuted by the terms at n = 3"),
        (0, POWERS, "F G.f.: 1/(1-3*x) = 1 + 2*x + 4*x^2...", "refuted by the terms at n = 1"),
    ]);
    let lines = ["F G.f.: 1 + 2*x + 4*x^2...", "F Conjecture: a(n) = 2*a(n-1)."];
    assert!(finding(0, POWERS, &lines).ends_with("no other line serves as a definition"));
}

#[test]
fn any_other_formula_that_goes_on_is_not_read() {
    for line in [
        "F G.f.: (1+2*x)*(1+4*x^2)*(1+16*x^4)...",
        "F G.f.: 1 + x/(1-x) + x^2/(1-x)^2...",
        "F G.f.: 1/(1-2*x) = 1 + 2*x + 4*x^2 + 8...",
        "F a(n) = 1 + n + binomial(n,2) ...",
        "F a(n) = 1 + n + binomial(n,2) . . . - _A. N. Author_, Jan 01 2020",
    ] {
        assert_findings(&[(0, POWERS, line, "not understood")]);
    }
}

#[test]
fn a_convention_is_no_misprint() {
    assert_findings(&[
        // A half is rounded to the even side.
        (1, "1,0,0,0,0,0,0,0,0", "F a(n) = round(1/n).", "not understood"),
        (1, "1,0,0,0,0,0,0,0,0", "F a(n) = round(2/(2*n+1) - 1/(n+5)^2).", "agrees"),
        // Here 1/2 is 2, and its remainder says nothing.
        (0, "2,1,2,4,8", "F a(n) == 2^(n-1) (mod 3).", "not understood: a side of the congruence is no integer"),
        (0, "5,7,2,4,8", "F a(n) = 2*a(n-1).", "undecided: it fails before n = 3"),
        (0, "1,2,4,9,18", "F a(n) = 2*a(n-1).", "refuted by the terms at n = 3"),
    ]);
    let fractions = |formula| finding(1, "1,1,3,2,5,3", &["N Numerators of n/2.", formula]);
    assert!(fractions("F a(n) = n/2.").starts_with("not understood: it gives the fractions"));
    assert!(fractions("F a(n) = n/3.").starts_with("refuted"));
    let shifted = |formula| finding(1, POWERS, &["F The formulas below assume offset 0.", formula]);
    assert!(shifted("F a(n) = 2^n.").ends_with("line 2 speaks of an offset"));
    assert!(shifted("F a(n) = 3^n.").starts_with("refuted"));
}

#[test]
fn a_congruence_is_not_refuted_by_a_fraction_past_the_terms() {
    let lines = ["F a(n) = 2^n.", "F Conjecture: a(n) == 2^(10-n) (mod 3)."];
    assert!(finding(0, POWERS, &lines).starts_with("agrees"));
}

#[test]
fn a_function_of_the_table_is_refuted_only_under_a_name_that_has_one_meaning() {
    const SIGMA: &str = "1,3,4,7,6,12,8,15,13,18,12,28,14";
    assert_findings(&[
        (1, SIGMA, "F a(n) = sigma(n).", "agrees with the terms for n = 1..13"),
        (1, SIGMA, "F a(n) = Sum_{k=1..n} tau(gcd(n,k)).", "agrees with the terms for n = 1..13"),
        (1, SIGMA, "F a(prime(n)) = A000040(n) + 1.", "agrees with the terms for n = 1..6"),
        (1, SIGMA, "F a(n) = A000203(n) + 1.", "refuted by the terms at n = 1"),
        (1, SIGMA, "F a(n) = tau(n).", "not understood: it fails with the usual meaning of `tau`"),
        (1, SIGMA, "F a(n) = nextprime(n).", "not understood: unknown function"),
        (0, BELL, "F a(n) = Sum_{k=0..n} Stirling2(n,k).", "agrees with the terms for n = 0..8"),
        (0, "1,1,1,0,-4,0,120,0,-12096", "F a(n) = (n+1)!*Bernoulli(n).", "not understood"),
    ]);
    let lines = ["F a(n) = n!*H(n).", "F Conjecture: a(n) = (2*n-1)*a(n-1) - (n-1)^2*a(n-2)."];
    assert!(finding(1, "1,3,11,50,274,1764,13068,109584", &lines).starts_with("follows from line 2"));
}
