use super::inexact::Inexact;
use super::{Dialect, linear};
use algebra::symbolic::notation::{function, sum_over, symbol};
use check::term::{Relation, Term};

fn code(dialect: Dialect, term: &Term) -> String {
    linear::code(dialect, term, &Inexact::default()).unwrap()
}

#[test]
fn what_jumps_gets_a_settled_argument() {
    let (root, n) = (function("sqrt", [symbol("n")]), symbol("n"));
    let less = root.clone().compared(Relation::Less, 3.into());
    assert_eq!(code(Dialect::Pari, &less), "sign(settle_(() -> sqrt(n) - 3)) < 0");
    assert_eq!(code(Dialect::Maple, &less), "signum(0, simplify(sqrt(n) - 3), 0) < 0");
    assert_eq!(code(Dialect::Pari, &function("ceil", [root.clone()])), "ceil(settle_(() -> sqrt(n)))");
    assert_eq!(code(Dialect::Pari, &root.clone().modulo(2.into())), "sqrt(n) - 2*floor(settle_(() -> sqrt(n)/2))");
    assert_eq!(code(Dialect::Pari, &function("is_prime", [root])), "isprime(settle_(() -> sqrt(n)))");
    assert_eq!(code(Dialect::Pari, &function("round", [n])), "sign(n)*floor(abs(n) + 1/2)");
}

#[test]
fn python_never_divides_its_own_integers() {
    let (half, n) = (Term::from(1).over(2.into()), symbol("n"));
    let term = sum_over("k", 0, n.clone(), half * Term::from(2).power(-symbol("k")) / n);
    assert_eq!(Dialect::SymPy.write(&term).unwrap(), "Add(*[S(1)/2*S(2)**(-k)/n for k in map(S, range(0, n + 1))])");
}

#[test]
fn mathematica_gets_no_underscore_and_no_zero_to_the_zero() {
    let term = function("b_1", [function("euler_phi", [symbol("n")])]) + symbol("n").power(symbol("n"));
    assert_eq!(Dialect::Mathematica.write(&term).unwrap(), "b$1[EulerPhi[n]] + If[n === 0, 1, n^n]");
}

#[test]
fn exact_arguments_and_text_for_readers_stay_plain() {
    let root = function("floor", [function("sqrt", [symbol("n")])]);
    assert_eq!(code(Dialect::Pari, &function("floor", [root.clone() / 2])), "floor(sqrtnint(floor(n), 2)/2)");
    assert_eq!(Dialect::Oeis.write(&root).unwrap(), "floor(sqrt(n))");
}
