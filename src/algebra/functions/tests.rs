//! Each definition against its fast method, in the checker and in the engine, and the methods against each other.

use super::*;
use crate::exact::budget::Budget;
use crate::exact::limits::{NAMED_WORK, SEARCH_STEPS, STEPS};
use crate::exact::{Error, Result};
use crate::symbolic::Scalar;
use crate::symbolic::evaluate::Evaluator;
use crate::symbolic::notation::symbol;
use check::Rejection;
use check::certificate::statement::Precision;
use check::certificate::{Certificate, PointEvidence};
use check::term::{Count, Definition, Function, Identifier, Term, Theorem};
use itertools::Itertools;
use testing::check;

fn every_entry() -> impl Iterator<Item = &'static Entry> {
    SUBJECTS.into_iter().flatten()
}

fn value(name: &str, arguments: &[Scalar]) -> Result<Scalar> {
    find(name, arguments.len()).unwrap().value(arguments, &mut Memory::default(), None)
}

fn call(entry: &Entry, arguments: &[Scalar]) -> Term {
    Term::Call(Identifier::fixed(entry.name()), arguments.iter().map(Scalar::to_term).collect())
}

fn theorem(statement: Term) -> Theorem {
    complete(Theorem { definitions: Vec::new(), conditions: Vec::new(), statement })
}

fn checked(statement: Term) -> std::result::Result<(), Rejection> {
    let evidence = PointEvidence::new(Precision { bits: Count(64) }, &[]);
    check::accept(Certificate::Evaluation(theorem(statement), evidence)).map(drop)
}

/// The statement that the definition has this value.
fn has_value(entry: &Entry, arguments: &[Scalar], value: &Scalar) -> Term {
    match entry.gives {
        Gives::Truth if value.is_zero() => Term::Not(Box::new(call(entry, arguments))),
        Gives::Truth => call(entry, arguments),
        _ => call(entry, arguments).equal_to(value.to_term()),
    }
}

/// Integers of both signs and fractions, fewer of them the more arguments there are.
fn points(entry: &Entry) -> Vec<Vec<Scalar>> {
    let (integers, fractions) = [(-9..=66, 4), (-3..=12, 2), (-2..=6, 1), (-2..=3, 1)][entry.arity() - 1].clone();
    let fractions = [(1, 2), (-3, 2), (9, 4), (-4, 9)].into_iter().take(fractions);
    let numbers = integers.map(Scalar::Small).chain(fractions.map(|(a, b)| Scalar::fraction(a, b))).collect_vec();
    entry.domains.iter().map(|_| numbers.clone()).multi_cartesian_product().collect()
}

/// The value of the definition in the engine, under names by which it is not recognised.
fn by_definition(entry: &Entry, arguments: &[Scalar]) -> Result<Scalar> {
    let mut theorem = theorem(call(entry, arguments));
    let disguise = |name: &mut Identifier| *name = Identifier::fixed(&format!("slow_{name}"));
    theorem.definitions.iter_mut().for_each(|definition| disguise(&mut definition.name));
    for term in theorem.terms_mut() {
        term.rewrite(&mut |part| {
            if let Term::Call(name, _) = part {
                disguise(name);
            }
        });
    }
    let mut evaluator = Evaluator::new(&theorem);
    evaluator.budget = Budget::new(STEPS);
    match entry.gives {
        Gives::Truth => evaluator.truth(&theorem.statement, &mut Vec::new()).map(call::truth),
        _ => evaluator.number(&theorem.statement, &mut Vec::new()),
    }
}

#[test]
fn each_text_prints_as_it_is_written() {
    for text in every_entry().flat_map(|entry| entry.formula.into_iter().chain([entry.body])) {
        assert_eq!(reader::read(text).to_string(), text);
    }
}

#[test]
fn each_definition_is_closed_and_has_a_name_of_its_own() {
    assert!(every_entry().map(|entry| (entry.name(), entry.arity())).all_unique());
    for entry in every_entry() {
        assert!(!Definition::is_reserved(entry.name()));
        assert_eq!(entry.parameters().count(), entry.arity());
    }
    let calls = all().map(|entry| call(entry, &vec![Scalar::ONE; entry.arity()]));
    let theorem = theorem(Term::And(calls.collect()));
    assert_eq!((theorem.variables(), theorem.flaw()), (Vec::new(), None));
    assert_eq!(theorem.definitions.iter().map(|known| known.cases.len()).sum::<usize>(), every_entry().count());
    assert!(theorem.definitions.iter().all(|known| is_supplied(&theorem, known)));
}

#[test]
fn the_checker_finds_each_value_and_no_value_where_there_is_none() {
    for entry in all() {
        let (mut memory, mut claims) = (Memory::default(), Vec::new());
        for point in points(entry) {
            match entry.value(&point, &mut memory, None) {
                Ok(value) => {
                    assert!(entry.gives == Gives::Number || value.integer().is_some());
                    claims.push(has_value(entry, &point, &value));
                }
                Err(error) => {
                    assert!(error.is_undefined(), "{}: {error}", call(entry, &point));
                    let outcome = checked(has_value(entry, &point, &Scalar::ZERO));
                    assert!(matches!(outcome, Err(Rejection::Undefined(_))), "{}: {outcome:?}", call(entry, &point));
                }
            }
        }
        if checked(Term::And(claims.clone())).is_err() {
            let wrong = claims.iter().find_map(|claim| Some((claim.to_string(), checked(claim.clone()).err()?)));
            panic!("{wrong:?}");
        }
    }
}

/// The engine, unlike the checker, refuses the remainder of a fraction. `integrality.rs` relies on there being none.
#[test]
fn no_definition_takes_the_remainder_of_a_fraction() {
    for (entry, point) in all().flat_map(|entry| points(entry).into_iter().map(move |point| (entry, point))) {
        let slow = by_definition(entry, &point);
        assert!(!slow.as_ref().is_err_and(|error| error.to_string().contains("two meanings")));
        assert_eq!(slow.ok(), value(entry.name(), &point).ok(), "{}", call(entry, &point));
    }
}

#[test]
fn an_irrational_number_is_no_integer_and_may_be_any_other_argument() {
    let root = Scalar::Small(2).image(Function::Sqrt).unwrap();
    for entry in all() {
        for place in (0..entry.arity()).filter(|&place| entry.domains[place] != Domain::Rationals) {
            let mut point = vec![Scalar::Small(6); entry.arity()];
            point[place] = root.clone();
            let fast = value(entry.name(), &point);
            let outcome = checked(has_value(entry, &point, fast.as_ref().unwrap_or(&Scalar::ZERO)));
            let agrees = if fast.is_ok() { outcome.is_ok() } else { matches!(outcome, Err(Rejection::Undefined(_))) };
            assert!(agrees, "{}: {outcome:?}", call(entry, &point));
        }
    }
}

#[test]
fn the_functions_of_number_theory_agree_with_their_definitions_at_larger_numbers() {
    fn property(a: i32, b: i16, c: u8) -> bool {
        let subjects = [divisors::ENTRIES, modular::ENTRIES, digits::ENTRIES, &primes::ENTRIES[..3]];
        let point = [i64::from(a / 64), (b / 256).into(), c.into()].map(Scalar::Small);
        let entries = subjects.into_iter().flatten().chain(bits::ENTRIES).filter(|entry| !entry.is_auxiliary());
        let claims = entries.filter_map(|entry| {
            let point = &point[..entry.arity()];
            Some(has_value(entry, point, &value(entry.name(), point).ok()?))
        });
        checked(Term::And(claims.collect())).is_ok()
    }
    check(100, property as fn(_, _, _) -> _);
}

#[test]
fn the_test_of_fermat_turns_away_no_prime_and_lets_no_composite_in() {
    let entry = find("is_prime", 1).unwrap();
    // The last is a Carmichael number.
    for n in (1_000_000_000..1_000_000_010).chain([(1 << 32) + 1, 1171 * 2341 * 3511]).map(Scalar::Small) {
        let point = [n];
        assert_eq!(checked(has_value(entry, &point, &value("is_prime", &point).unwrap())), Ok(()));
    }
}

#[test]
fn polynomials_in_symbols_are_those_of_their_definitions() {
    for entry in all().filter(|entry| entry.domains.contains(&Domain::Numbers)) {
        for n in (1..=6).chain((entry.name() == "cyclotomic").then_some(7..=36).into_iter().flatten()) {
            let argument = |(name, domain): (&str, &Domain)| match domain {
                Domain::Numbers => Scalar::symbol(Identifier::fixed(name)),
                Domain::Integers => Scalar::Small(n / 2),
                _ => Scalar::Small(n),
            };
            let point = entry.parameters().zip(entry.domains).map(argument).collect_vec();
            assert_eq!(value(entry.name(), &point), by_definition(entry, &point), "{}", call(entry, &point));
        }
    }
}

#[test]
fn a_formula_has_the_values_of_its_function() {
    let names = ["n", "k", "j", "m"].map(Identifier::fixed);
    for entry in all().filter(|entry| entry.has_formula()) {
        let symbols = names[..entry.arity()].iter().cloned().map(Scalar::symbol).collect_vec();
        let formula = value(entry.name(), &symbols).unwrap();
        for point in points(entry)
            .into_iter()
            .filter(|point| point.iter().all(|x| *x < Scalar::Small(7) || x.integer().is_none()))
        {
            let Ok(expected) = value(entry.name(), &point) else { continue };
            let found = formula.substitute(&names.iter().cloned().zip(point.clone()).collect());
            assert_eq!(found, Ok(expected), "{}", call(entry, &point));
        }
    }
}

#[test]
fn remembered_rows_and_explicit_sums_give_the_same_numbers() {
    for name in ["stirling1", "stirling2", "eulerian", "bell", "euler_number", "bernoulli", "harmonic"] {
        for entry in named(name) {
            let mut memory = Memory::default();
            for n in (0..=270).chain([100, 262, 268, 280, 3]) {
                for k in [1, 2, n / 3, n - 2, n - 1] {
                    let point = [n, if name == "harmonic" { k % 3 } else { k }].map(Scalar::Small);
                    let point = &point[..entry.arity()];
                    let remembered = entry.value(point, &mut memory, None);
                    assert!(n % 10 != 0 && n < 260 || remembered == value(name, point), "{}", call(entry, point));
                }
            }
        }
    }
}

#[test]
fn a_changed_definition_is_not_taken_for_the_table_s() {
    let (entry, name) = (find("sigma", 1).unwrap(), Identifier::fixed("sigma"));
    let whole = theorem(Term::Call(name.clone(), vec![symbol("n")]));
    assert!(recognised(&whole, &name, 1) == Some(entry) && recognised(&whole, &name, 2).is_none());
    for place in 0..whole.definitions.len() {
        let mut changed = whole.clone();
        changed.definitions[place].cases[0].body.rewrite(&mut |part| {
            if *part == Term::from(0) {
                *part = 1.into();
            }
        });
        assert!(recognised(&changed, &name, 1).is_none());
    }
}

#[test]
fn what_is_too_large_is_refused_before_it_is_begun() {
    let [large, x] = [Scalar::Small(1 << 50), Scalar::symbol(Identifier::fixed("x"))];
    let subjects = [factorials::ENTRIES, combinatorial::ENTRIES, orthogonal::ENTRIES];
    for entry in subjects.into_iter().flatten().filter(|entry| !entry.is_auxiliary()) {
        for other in [Scalar::Small(5), x.clone()] {
            let argument = |domain: &Domain| match domain {
                Domain::Numbers => other.clone(),
                Domain::Integers if entry.arity() > 1 => Scalar::Small(1 << 40),
                _ => large.clone(),
            };
            let point = entry.domains.iter().map(argument).collect_vec();
            let outcome = value(entry.name(), &point);
            assert!(matches!(outcome, Err(Error::Limit { .. })) || outcome == Ok(Scalar::ZERO), "{}", entry.name());
        }
    }
    assert_eq!(value("q_factorial", &[large, Scalar::Small(2)]), Err(NAMED_WORK.exceeded()));
    let (bell, mut search) = (find("bell", 1).unwrap(), Budget::new(SEARCH_STEPS));
    let outcome = bell.value(&[Scalar::Small(5000)], &mut Memory::default(), Some(&mut search));
    assert_eq!(outcome, Err(SEARCH_STEPS.exceeded()));
}

#[test]
fn each_function_has_its_spellings() {
    assert!(spelling::all().iter().map(|row| (row.name, row.arity)).all_unique());
    for entry in all() {
        assert!(spelling::find(entry.name(), entry.arity()).is_some(), "{}", entry.name());
    }
}
