//! The normal forms and the laws against plain evaluation.

use super::*;
use crate::arithmetic::number::Number;
use crate::certificate::derivation::Law;
use crate::term::{Function, Relation};
use num_bigint::BigInt;
use num_rational::BigRational;
use quickcheck::{Gen, QuickCheck};

type Choices<'c> = dyn Iterator<Item = u8> + 'c;

fn name(text: &str) -> Identifier {
    Identifier::fixed(text)
}

fn random_statement(choices: &mut Choices, depth: u32) -> Term {
    use Relation::*;
    let choice = choices.next().unwrap_or(0);
    let mut part = || random_statement(choices, depth - 1);
    match choice % 9 {
        6 if depth > 0 => Term::And(vec![part(), part()]),
        7 if depth > 0 => Term::Or(vec![part(), part()]),
        8 if depth > 0 => Term::Implies(Box::new(part()), Box::new(part())),
        other => {
            let relation = [Equal, Unequal, Less, AtMost, Greater, AtLeast][usize::from(other % 6)];
            random_number(choices, depth).compared(relation, random_number(choices, depth.saturating_sub(1)))
        }
    }
}

fn random_number(choices: &mut Choices, depth: u32) -> Term {
    use Function::*;
    let (choice, small) = (choices.next().unwrap_or(0), i32::from(choices.next().unwrap_or(0) % 9) - 2);
    let variable = Term::Symbol(name(if small % 2 == 0 { "m" } else { "n" }));
    if depth == 0 {
        return if choice % 3 == 0 { small.into() } else { variable };
    }
    let mut part = || random_number(choices, depth - 1);
    match choice % 16 {
        0 | 1 => Term::Sum(vec![part(), part()]),
        2 => Term::Product(vec![part(), part()]),
        3 => Term::Sum(vec![part(), part().negative()]),
        4 => part().over(part()),
        5 | 6 => Term::Apply(Floor, vec![part().over(small.into())]),
        7 => part().modulo(small.into()),
        8 => part().modulo(part()),
        9 => Term::from(small).power(variable - i32::from(choice % 3)),
        10 => part().power(small.min(3).into()),
        11 => part().power(variable),
        12 => Term::Apply([Abs, Ceil, Sign][usize::from(choice % 3)], vec![part()]),
        13 => Term::Apply([Min, Max, Gcd][usize::from(choice % 3)], vec![part(), part()]),
        14 => Term::Apply(Binomial, vec![part(), if choice % 3 == 0 { variable } else { small.into() }]),
        _ => {
            let branches = [part(), part()].map(Box::new);
            let [yes, no] = branches;
            Term::If(Box::new(random_statement(choices, depth - 1)), yes, no)
        }
    }
}

/// The statement is read, simplified under true bounds on its variables, and only then given their values.
fn normal_forms_agree_at(choices: &[u8], point: [i32; 2], slack: [u8; 2]) -> Result<bool> {
    let statement = random_statement(&mut choices.iter().copied(), 3);
    let (scope, work) = (Theorem { definitions: Vec::new(), conditions: Vec::new(), statement }, Work::default());
    let (theory, variables) = (Theory::new(&scope, &work)?, [name("m"), name("n")]);
    let ids = variables.iter().map(|it| theory.atoms.id(Atom::Variable(it.clone()))).collect::<Result<Vec<_>>>()?;
    let mut known = Known::new(&theory.atoms);
    for ((&id, value), slack) in ids.iter().zip(point).zip(slack) {
        let (variable, slack) = (Form::from(id), i32::from(slack));
        known.assume(&theory.atoms.at_least(&variable, &Form::integer(value - slack % 3))?, 0);
        known.assume(&theory.atoms.at_least(&Form::integer(value + slack % 7), &variable)?, 0);
    }
    let names = theory.names(&ids);
    let mut reader = Reader::new(&theory, &names);
    let truth = reader.truth(&scope.statement)?;
    let mut substitution = Substitution::new(&theory.atoms, &ids, &point.map(Form::integer));
    let mut at_point = |fact: &Fact| substitution.fact(&known.fact(fact)?);
    let (is_defined, truth) = (at_point(&Fact::all(reader.needs))?, at_point(&truth)?);

    let mut evaluator = Evaluator::new(&scope, Reals::new(BITS, &work)?);
    evaluator.move_to(&variables, &point.map(BigInt::from));
    Ok(match evaluator.truth(&scope.statement, &mut Vec::new()) {
        Err(Rejection::Undefined(_)) => is_defined != Fact::Truth(true),
        value => is_defined == Fact::Truth(true) && truth == Fact::Truth(value?),
    })
}

#[test]
fn a_normal_form_has_the_value_and_the_domain_of_its_term() {
    fn property(choices: Vec<u8>, m: u8, n: u8, slack: [u8; 2]) -> bool {
        match normal_forms_agree_at(&choices, [m, n].map(|it| i32::from(it % 9) - 3), slack) {
            Err(Rejection::BeyondLimits(_)) => true,
            outcome => outcome == Ok(true),
        }
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(80, 1)).tests(6000).quickcheck(property as fn(_, _, _, _) -> bool);
}

/// The value of a form without variables, in which an undefined operation gives 0.
fn value(form: &Form, atoms: &Atoms, reals: Reals) -> Result<Number> {
    let mut sum = Number::of(0);
    for (monomial, c) in form.terms() {
        let mut product = Number::from(c);
        for &(id, exponent) in monomial {
            let atom = atoms.get(id);
            let inner = atom.arguments().into_iter().map(|it| value(it, atoms, reals)).collect::<Result<Vec<_>>>()?;
            let factor = match &*atom {
                Atom::Apply(function, _) => Number::apply(*function, &inner, reals),
                Atom::Exponential(base, _) => Number::from(base.clone()).power(&inner[0], reals),
                Atom::Power(..) => inner[0].power(&inner[1], reals),
                other => panic!("{other:?} is not constant"),
            };
            let factor = if let Err(Rejection::Undefined(_)) = factor { Number::of(0) } else { factor? };
            product = product.times(&factor.power(&Number::of(exponent), reals)?, reals)?;
        }
        sum = sum.plus(&product, reals)?;
    }
    Ok(sum)
}

/// A comparison that no enclosure settles is taken for a tie.
fn holds(fact: &Fact, atoms: &Atoms, reals: Reals) -> bool {
    match fact {
        Fact::Truth(truth) => *truth,
        Fact::All(parts) => parts.iter().all(|part| holds(part, atoms, reals)),
        Fact::Any(parts) => parts.iter().any(|part| holds(part, atoms, reals)),
        Fact::Compare(it) => {
            let sign = value(&it.difference(), atoms, reals).unwrap().sign(reals).map_or(0, |order| order as i32);
            it.signs.has(Signs::of(&BigRational::from_integer(sign.into())))
        }
        Fact::Defined(..) => panic!("no law speaks of calls"),
    }
}

#[test]
fn every_law_holds_at_small_integers_and_halves() {
    use Law::*;
    let laws = [
        &[FloorBounds, Inverse, RootSquare, FactorialStep, FactorialSign, FibonacciStep, FibonacciSign][..],
        &[
            FloorOrder,
            RootOrder,
            PowerStep,
            PowerSign,
            Pascal,
            BinomialStep,
            BinomialValues,
            BinomialFactorials,
            GcdValues,
        ],
        &[PowerSum, PowerOrder, ExponentOrder, Euclid],
    ];
    let values = [-6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8]
        .map(|halves| Form::rational(&BigRational::new(halves.into(), 2.into())));
    for (arity, laws) in (1_u32..).zip(laws) {
        for (&law, code) in laws.iter().flat_map(|law| (0..values.len().pow(arity)).map(move |code| (law, code))) {
            let work = Work::default();
            let atoms = Atoms::new(Default::default(), &work);
            let arguments: Vec<_> =
                (0..arity).map(|place| values[code / values.len().pow(place) % values.len()].clone()).collect();
            let fact = atoms.law(law, &arguments).unwrap();
            assert!(holds(&fact, &atoms, Reals::new(64, &work).unwrap()), "{law:?} {arguments:?}");
        }
    }
}

#[test]
fn signs_of_sums_and_products_hold_all_that_can_occur() {
    let sets =
        [Signs::NEGATIVE, Signs::ZERO, Signs::POSITIVE, Signs::NON_POSITIVE, Signs::NON_NEGATIVE, Signs::NONZERO];
    let sign = |x: i32| Signs::of(&BigRational::from_integer(x.into()));
    for (a, b) in sets.into_iter().flat_map(|a| sets.map(|b| (a, b))) {
        let pairs =
            (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))).filter(|&(x, y)| a.has(sign(x)) && b.has(sign(y)));
        let occurring =
            |result: fn(i32, i32) -> i32| pairs.clone().fold(Signs::NONE, |all, (x, y)| all.or(sign(result(x, y))));
        assert_eq!(
            [a.plus(b), a.times(b), a.raised(2)],
            [occurring(|x, y| x + y), occurring(|x, y| x * y), occurring(|x, _| x * x)]
        );
    }
}
