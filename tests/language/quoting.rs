//! `prove(S, n <= 12)` agrees with the values of S, for random statements over the whole grammar.

use algebra::functions::{self, Gives};
use quickcheck::Gen;
use surmise::Interpreter;

const LAST: usize = 12;

const DEFINITIONS: &str = "
    L = [2, 0, -3]; S = {1, 4}; R = record(a = 1/2, b = [5, 7]); c = 3
    half(k) = k/2; odd(k) = k mod 2 == 1; shift(k) = k + n; first(a, b) = a
    fib(0) = 0; fib(1) = 1; fib(k) = if k < 0 or k > 20 or k != floor(k) then 0 else fib(k - 1) + fib(k - 2)
    twin(a, a) = 1; twin(a, b) = 0; only(0) = 5; only(1) = 6; at(1/2) = 9; at(k) = k
    step(k) = if k > 3 then [k/2, 0] else [3*k + 1, 1/(k - 2)]
    pair(0) = [1, 1]; pair(k) = [k, 2*k]; wrap(k) = record(a = k^2, b = [k, 1/(k - 5)])
    corner([0, 0]) = 1; corner(p) = p[1] - p[2]; swap(p) = [p[2], p[1]]
    apply(f, k) = f(k); adder(a) = k -> k + a; square = k -> k^2
    T(0) = 1; T(1) = x; T(k) = 2*x*T(k - 1) - T(k - 2); G(m) = (1 + x)^m
    slope(F) = coefficient(F, x, 1); area(F) = integral(F, x = 0..1); part(F, t) = coefficient(F, t, 2)
    zig(k) = -k; zig(2*k) = k; zig(3*k + 4) = k^2; zig(6) = 0; lucas(0) = 2; lucas(1) = 1; lucas(k + 2) = lucas(k + 1) + lucas(k)
    twice(2*k, k) = 1; twice(k + 1, j) = j; late(k + 3) = 1/(k - 1); halves(2*k) = [k, k]; halves(2*k + 1) = [k, k + 1]
    steps(k) = do j = k + c; if j > 6 do return 1/(k - 5) elif j < 4 do c = 0 else k = [k, 1/(k - 2)][1] end; k*c end
    both(k) = do p = [k, k^2]; if odd(k) do p = swap(p) end; p end; table_of = table([[1, 4], [[1, 2], 1/3]], default = 7)
    least_factor(k, d) = k*d; natural(k) = k + 1; is_prime_1(k) = true; euler_number(k) = k - 1
";

// In a production, N is a number, B a statement, P a list of two numbers, F a function and X a polynomial in x.
// T is a call from the table of functions that gives a number, and U one that gives a truth.
// K is a number in whose scope k is bound, C likewise a statement, and Q a number in whose scope p is a list.
const NUMBERS: &[&str] = &[
    "(‹N + ‹N)",
    "(‹N - ‹N)",
    "(‹N*‹N)",
    "(‹N/‹N)",
    "(-‹N)",
    "(‹N mod 3)",
    "(‹N mod ‹N)",
    "(‹N)^2",
    "(‹N)^-1",
    "2^(n - 2)",
    "(n - 2)!",
    "n!!",
    "floor(‹N)",
    "ceil(‹N)",
    "round(‹N)",
    "abs(‹N)",
    "sign(‹N)",
    "min(‹N, ‹N)",
    "max(‹P)",
    "gcd(‹N, 6)",
    "binomial(‹N, 2)",
    "residue(‹N, 5)",
    "denominator(‹N)",
    "‹T",
    "‹T",
    "‹T",
    "‹T",
    "‹T",
    "‹T",
    "len({‹N, ‹N})",
    "provided(‹N, n > 1)",
    "(if ‹B then ‹N else ‹N)",
    "(‹K where k = ‹N)",
    "(‹Q where p = ‹P)",
    "(‹N where t = ‹B)",
    "(‹N where n = ‹N)",
    "(k -> ‹K)(‹N)",
    "(p -> ‹Q)(‹P)",
    "((k, j) -> ‹K)(‹N, ‹N)",
    "‹F(‹N)",
    "apply(‹F, ‹N)",
    "‹P[1]",
    "‹P[2]",
    "‹P[c - 1]",
    "[‹N, ‹N, ‹N][2]",
    "[‹P, ‹P][2][1]",
    "{3, 1, 2}[1]",
    "{‹N, ‹N}[1]",
    "L[len(L)]",
    "‹P[1 + n mod 2]",
    "record(a = ‹N, b = ‹N).b",
    "wrap(‹N).a",
    "R.a",
    "R.b[2]",
    "corner(‹P)",
    "half(‹N)",
    "shift(‹N)",
    "first(‹N, ‹N)",
    "fib(‹N)",
    "twin(‹N, ‹N)",
    "only(‹N)",
    "at(‹N)",
    "sum(‹P)",
    "product(‹P)",
    "sum({‹N, ‹N})",
    "sum({1, 2 - 1, 3})",
    "sum(‹K, k = 1..n)",
    "sum(‹N, n = 0..2)",
    "product(‹K, k = -1..1)",
    "sum(‹K, k = ‹P)",
    "sum(‹K, k = S)",
    "sum(‹K, k = {n, 2})",
    "sum(L[k]*‹K, k = 1..3)",
    "sum(j*‹K, k = 1..2, j = k..n)",
    "sum(‹K, k = divisors(6))",
    "coefficient(‹X, x, 1)",
    "coefficient(‹X, x, n)",
    "integral(‹X, x = 0..1)",
    "slope(‹X)",
    "area(‹X)",
    "part(‹X, x)",
    "(coefficient(F, x, 2) where F = ‹X)",
    "sum(slope(x + ‹X), x = 1..2)",
    "part(‹X, ‹N)",
    "zig(‹N)",
    "zig(n - 3)",
    "lucas(n - 1)",
    "twice(‹N, ‹N)",
    "late(‹N)",
    "steps(‹N)",
    "(k -> do j = ‹K; if ‹C do return j end; ‹K end)(‹N)",
    "table_of[c - 2]",
    "table_of[‹P]",
    "sum(‹K, k in ‹P)",
    "sum(‹K, k in 0..n, ‹C)",
    "product(j + ‹K, k = 1..2, ‹C, j in S)",
    "count(‹C, k = 1..n)",
    "count([‹B, ‹B])",
];
const STATEMENTS: &[&str] = &[
    "‹N == ‹N",
    "‹N != ‹N",
    "‹N < ‹N",
    "‹N <= ‹N",
    "‹N > ‹N",
    "‹N >= ‹N",
    "‹N < ‹N <= ‹N",
    "‹N == ‹N (mod 3)",
    "‹N != ‹N (mod 4)",
    "‹N == ‹N == ‹N (mod 2)",
    "‹N == ‹N (mod ‹N)",
    "‹N in ‹N..‹N",
    "‹N in 2..infinity",
    "‹N in ‹P",
    "‹N in {‹N, ‹N}",
    "‹N in S",
    "‹N in []",
    "‹P in [‹P, ‹P]",
    "‹P == ‹P",
    "‹P != ‹P",
    "‹P == [‹N]",
    "{‹N, ‹N} == {‹N}",
    "wrap(‹N) == wrap(‹N)",
    "not ‹B",
    "‹B and ‹B",
    "‹B or ‹B",
    "‹B implies ‹B",
    "‹B iff ‹B",
    "all(‹C, k = 0..n, ‹C)",
    "any(‹C, k in {‹N, 2}, ‹C)",
    "‹B == ‹B",
    "‹B != ‹B",
    "if ‹B then ‹B else ‹B",
    "‹C where k = ‹N",
    "(t or ‹B) where t = ‹B",
    "(k -> ‹C)(‹N)",
    "[‹B, ‹B][1]",
    "record(a = ‹N, b = ‹B).b",
    "odd(‹N)",
    "‹U",
    "‹U",
    "odd(‹N) == odd(‹N)",
    "all(‹C, k = 0..n)",
    "any(‹C, k = ‹P)",
    "all(‹C, k = {‹N, 2})",
    "all([‹B, ‹B])",
    "any(seq(‹C, k = 1..2))",
];
/// What the table does not show by itself: other numbers of arguments, and functions that are passed.
const TABULATED: &[&str] = &[
    "lcm(‹N, ‹N, ‹N)",
    "lcm(‹P)",
    "bit_xor(‹P)",
    "bit_xor({‹N, 2})",
    "nim_sum(‹N, 3, ‹N)",
    "multinomial(‹N, ‹N)",
    "multinomial(‹P)",
    "apply(euler_phi, ‹N)",
    "(sigma(‹N) + sigma(‹N, -1))",
    "(least_factor(‹N, 2) + omega(‹N) + natural(‹N))",
];
const PAIRS: &[&str] = &[
    "[‹N, ‹N]",
    "[‹N, ‹N]",
    "step(‹N)",
    "pair(‹N)",
    "swap(‹P)",
    "wrap(‹N).b",
    "(if ‹B then ‹P else ‹P)",
    "seq(‹K, k = 1..2)",
    "[‹N, ‹N, ‹N][2..3]",
    "L[[3, 1]]",
    "(‹P where k = ‹N)",
    "(k -> [‹K, k])(‹N)",
    "reverse(‹P)",
    "halves(‹N)",
    "both(‹N)",
    "seq(‹K, k = 1..3, k != 2)",
];
const FUNCTIONS: &[&str] =
    &["half", "abs", "square", "adder(‹N)", "(k -> ‹K)", "[half, square][2]", "record(f = fib).f"];
const POLYNOMIALS: &[&str] = &["T(3)", "G(2)", "G(n)", "(‹X + ‹X)", "(x*‹X)", "half(‹X)", "[‹X, ‹N][1]", "(n*x^2)"];

struct Writer {
    random: Gen,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.random.choose(choices).expect("there is a choice")
    }

    /// A call of any function in the table. The arguments are kept small, since some values grow fast.
    fn tabulated(&mut self, is_statement: bool) -> String {
        let all: Vec<_> = functions::all().filter(|entry| (entry.gives == Gives::Truth) == is_statement).collect();
        let entry = self.random.choose(&all).expect("the table has both kinds");
        let arguments: Vec<_> = (0..entry.arity()).map(|_| self.pick(&["‹N", "n", "min(‹N, 9)", "2"])).collect();
        format!("{}({})", entry.name(), arguments.join(", "))
    }

    /// `locals` are the numbers that are bound here.
    fn write(&mut self, sort: char, depth: usize, locals: &[&'static str]) -> String {
        let with = |more: &[&'static str]| [locals, more].concat();
        let call;
        let production = match (sort, depth) {
            ('T', _) if self.pick(&["other", "", "", ""]) == "other" => self.pick(TABULATED),
            ('T' | 'U', _) => {
                call = self.tabulated(sort == 'U');
                &call
            }
            ('K', _) => return self.write('N', depth, &with(&["k", "k"])),
            ('C', _) => return self.write('B', depth, &with(&["k", "k"])),
            ('Q', _) => return self.write('N', depth, &with(&["p[1]", "p[2]"])),
            ('N', 0) => self.pick(&with(&["n", "n", "n", "0", "1", "2", "c", "(n - 3)", "(1/(n - 7))"])),
            ('B', 0) => self.pick(&["n > 4", "n mod 2 == 0", "true", "n != 7"]),
            ('P', 0) => self.pick(&["[n, 1]", "[0, n - 2]", "R.b", "(1..2)"]),
            ('F', 0) => "half",
            ('X', 0) => self.pick(&["x", "(1 + x)^2"]),
            ('N', _) => self.pick(NUMBERS),
            ('B', _) => self.pick(STATEMENTS),
            ('P', _) => self.pick(PAIRS),
            ('F', _) => self.pick(FUNCTIONS),
            _ => self.pick(POLYNOMIALS),
        };
        let mut pieces = production.split('‹');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let depth = if self.pick(&["leaf", "", ""]) == "leaf" { 0 } else { depth.saturating_sub(1) };
            text += &self.write(piece.chars().next().expect("a sort follows the mark"), depth, locals);
            text += &piece[1..];
        }
        if sort == 'B' { format!("({text})") } else { text }
    }
}

fn session() -> Interpreter {
    let mut session = Interpreter::new();
    session.eval(DEFINITIONS).unwrap();
    session
}

/// At each n, what the source prints, or `None` if it has no value.
fn values(session: &mut Interpreter, source: &str) -> Vec<Option<String>> {
    (0..=LAST).map(|n| session.eval(&format!("n = {n}; {source}")).ok().map(|text| text.trim_end().into())).collect()
}

/// Whether there was a verdict to compare.
fn assert_agrees(prover: &mut Interpreter, statement: &str, values: &[Option<String>]) -> bool {
    let truths: Vec<_> = values.iter().map(|value| value.as_deref().map(|text| text == "true")).collect();
    let outcome = prover.eval(&format!("v = prove({statement}, n <= {LAST}); print(v.status, v.counterexample)"));
    let is_consistent = match outcome.as_deref().map(|text| text.trim_end().split_once(' ').expect("two words")) {
        Ok(("proved", _)) => truths.iter().all(|truth| *truth == Some(true)),
        // An x that no series takes is a second variable, on which the values say nothing.
        Ok(("refuted", point)) if point.starts_with("record") => return false,
        Ok(("refuted", point)) => point.parse().is_ok_and(|n: usize| truths[n] == Some(false)),
        Ok(_) => return false,
        Err(error) if error.message().contains("rename one") => return false,
        Err(_) => truths.contains(&None),
    };
    assert!(is_consistent, "{statement}\nhas the values {truths:?}, but prove gives {outcome:?}");
    true
}

/// At each n the number is given the value that it has, and what is undefined somewhere is never proved.
fn assert_has_its_values(prover: &mut Interpreter, evaluator: &mut Interpreter, number: &str) {
    let table = values(evaluator, number).into_iter().enumerate();
    let known = table.filter_map(|(n, value)| Some(format!("(n == {n} implies {number} == {})", value?)));
    let claim = known.chain(["true".into()]).collect::<Vec<_>>().join(" and ");
    if !claim.replace(number, "").contains('x') {
        assert_agrees(prover, &claim, &values(evaluator, &claim));
    }
    let trivial = format!("(true where t = {number})");
    assert_agrees(prover, &trivial, &values(evaluator, &trivial));
}

/// This also holds the builtins that do not take their values from the table, such as `nim_sum`, to its definitions.
#[test]
fn each_function_of_the_table_is_proved_to_have_its_values() {
    let (mut prover, mut evaluator) = (Interpreter::new(), Interpreter::new());
    for entry in functions::all() {
        for place in 0..entry.arity() {
            let arguments: Vec<_> = (0..entry.arity()).map(|at| if at == place { "(n - 3)/2" } else { "3" }).collect();
            let call = format!("{}({})", entry.name(), arguments.join(", "));
            let number = if entry.gives == Gives::Truth { format!("(if {call} then 1 else 0)") } else { call };
            for (n, value) in values(&mut evaluator, &number).into_iter().enumerate() {
                let expected = value.as_deref().unwrap_or("0");
                let status = prover.eval(&format!("prove({number} == {expected}, n == {n}).status")).ok();
                assert_eq!(status, value.map(|_| "proved\n".into()), "{number} at {n}");
            }
        }
    }
}

#[test]
fn verdicts_agree_with_the_values_of_random_statements() {
    const ROUNDS: usize = 900;
    let mut writer = Writer { random: Gen::from_size_and_seed(12, 1) };
    let (mut prover, mut evaluator, mut compared) = (session(), session(), 0);
    for round in 0..ROUNDS {
        let statement = writer.write('B', 1 + round % 3, &[]);
        let truths = values(&mut evaluator, &statement);
        compared += usize::from(assert_agrees(&mut prover, &statement, &truths));

        // A random statement is soon false, so numbers are tried too.
        assert_has_its_values(&mut prover, &mut evaluator, &writer.write('N', 1 + round % 3, &[]));
        if round % 3 == 0 {
            assert_has_its_values(&mut prover, &mut evaluator, &writer.write('T', 1, &[]));
        }
    }
    assert!(2 * compared > ROUNDS, "only {compared} statements had a verdict");
}
