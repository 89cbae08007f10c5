//! The automata against brute force, point by point.

use super::failures;
use super::numeration::System;
use super::relation::Relation;
use crate::arithmetic::interval::Reals;
use crate::certificate::automatic::{Decision, Numeration};
use crate::evaluate::Evaluator;
use crate::limits::{WORK, Work};
use crate::term::{Count, Theorem};
use num_bigint::BigInt;
use quickcheck::{Arbitrary, Gen};
use serde_json::{Value, json};

fn ostrowski(quotients: &[usize], starts_with_one: bool) -> Numeration {
    Numeration::Ostrowski { quotients: quotients.iter().copied().map(Count).collect(), starts_with_one }
}

/// Each system with the radicand of its field, which is 1 for a base.
fn systems() -> Vec<(Numeration, i64)> {
    let periods: [(&[usize], i64); 6] =
        [(&[1], 5), (&[2], 2), (&[1, 2], 3), (&[2, 1], 3), (&[1, 1, 2], 10), (&[2, 1, 1], 10)];
    let irrational = periods.into_iter().flat_map(|(period, d)| [false, true].map(|one| (ostrowski(period, one), d)));
    [2, 3, 10].map(|base| (Numeration::Base(Count(base)), 1)).into_iter().chain(irrational).collect()
}

/// Runs the automaton on the greedy words of a point, with so many extra periods of zeros.
fn accepts(system: &System, relation: &Relation, point: &[u64], padding: usize) -> bool {
    let (period, mut weights) = (system.period(), vec![u128::from(system.before_first), 1]);
    while (weights.len() - 2) % period != 0 || point.iter().any(|&x| u128::from(x) >= weights[weights.len() - 1]) {
        let i = weights.len() - 2;
        weights.push(weights[i + 1] * u128::from(system.factors[i % period]) + weights[i] * u128::from(system.carry));
    }
    let mut rests: Vec<_> = point.iter().map(|&x| u128::from(x)).collect();
    let mut letters = vec![0; padding * period];
    for weight in weights[1..weights.len() - 1].iter().rev() {
        let digits = rests.iter().map(|rest| u32::try_from(rest / weight).unwrap());
        letters.push(digits.enumerate().map(|(track, digit)| system.letter(track, digit)).sum());
        rests.iter_mut().for_each(|rest| *rest %= weight);
    }
    let step = |state: usize, letter: &u128| {
        relation.nodes[state].moves.iter().find(|m| m.0 == letter & relation.tracks).map(|m| m.1)
    };
    letters.iter().try_fold(0, step).is_some_and(|state| relation.nodes[state].accepts)
}

fn integer(n: i64) -> Value {
    json!({"integer": n.to_string()})
}

fn theorem(statement: Value, definitions: Value) -> Theorem {
    serde_json::from_value(json!({"definitions": definitions, "conditions": [], "statement": statement})).unwrap()
}

/// Random statements. One seed gives the same meaning whether ranges are written as folds, which
/// the evaluator can run, or as quantifiers.
struct Statements {
    random: Gen,
    radicand: i64,
    writes_quantifiers: bool,
    names: Vec<&'static str>,
    may_call: bool,
}

impl Statements {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        *self.random.choose(options).unwrap()
    }

    fn below(&mut self, bound: u32) -> u32 {
        u32::arbitrary(&mut self.random) % bound
    }

    fn symbol(&mut self) -> Value {
        json!({"symbol": self.pick(&self.names.clone())})
    }

    fn number(&mut self, depth: u32) -> Value {
        let Some(depth) = depth.checked_sub(1) else {
            let constant = integer(self.pick(&[-40, -3, -1, 0, 1, 2, 5, 33]));
            return match self.below(6) {
                0 => constant,
                1 => json!({"sum": [self.symbol(), constant]}),
                2 => json!({"product": [integer(self.pick(&[-2, -1, 2, 3])), self.symbol()]}),
                _ => self.symbol(),
            };
        };
        let (x, small) = (self.number(depth), integer(self.pick(&[2, 3, 4])));
        let root = json!({"apply": ["sqrt", [integer(self.radicand)]]});
        match self.below(11) {
            0 => json!({"sum": [x, self.number(0)]}),
            1 => json!({"sum": [self.number(0), {"negative": x}]}),
            2 => json!({"mod": [x, small]}),
            3 => json!({"apply": [self.pick(&["floor", "ceil"]), [{"quotient": [x, small]}]]}),
            4 => json!({"apply": [self.pick(&["floor", "ceil"]), [{"product": [x, root]}]]}),
            5 => json!({"quotient": [x, self.pick(&[&small, &root])]}),
            6 => json!({"apply": [self.pick(&["min", "max"]), [x, self.number(0)]]}),
            7 => json!({"apply": ["abs", [x]]}),
            8 => json!({"if": [self.statement(0), x, self.number(0)]}),
            9 if self.may_call => json!({"call": ["f", [x, self.number(0)]]}),
            _ => json!({"fold": {"operator": "sum", "body": x, "variable": "m", "from": integer(-1), "to": small}}),
        }
    }

    fn comparison(&mut self, depth: u32) -> Value {
        json!({"compare": [self.number(depth), self.pick(&["==", "!=", "<", "<=", ">", ">="]), self.number(0)]})
    }

    fn statement(&mut self, depth: u32) -> Value {
        let Some(lower) = depth.checked_sub(1) else { return self.comparison(0) };
        match self.below(9) {
            0 => json!({"not": self.statement(lower)}),
            1 => json!({self.pick(&["and", "or", "implies"]): [self.statement(lower), self.comparison(1)]}),
            2 => json!({"if": [self.comparison(0), self.statement(lower), self.comparison(0)]}),
            3 if self.may_call => json!({"call": ["p", [self.number(lower)]]}),
            4 | 5 => self.range(lower),
            _ => self.comparison(depth),
        }
    }

    /// The index may hide a variable, but not the one in its own bound.
    fn range(&mut self, depth: u32) -> Value {
        let (index, is_all, from) = (self.pick(&["k", "m"]), self.below(2) == 0, self.pick(&[0, 0, 2, -2]));
        self.names.push(index);
        let (body, to) = (self.statement(depth), json!({"symbol": "n"}));
        self.names.pop();
        if !self.writes_quantifiers || from != 0 {
            let operator = if is_all { "all" } else { "any" };
            return json!({"fold": {"operator": operator, "body": body, "variable": index, "from": integer(from), "to": to}});
        }
        let (quantifier, connective) = if is_all { ("forall", "implies") } else { ("exists", "and") };
        json!({"quantified": [quantifier, [index], {connective: [{"compare": [{"symbol": index}, "<=", to]}, body]}]})
    }

    /// In m and n. The definitions hide m and read n.
    fn theorem(seed: u64, radicand: i64, writes_quantifiers: bool) -> Theorem {
        let random = Gen::from_size_and_seed(100, seed);
        let mut this = Self { random, radicand, writes_quantifiers, names: vec!["m", "n"], may_call: false };
        let [m, x] = ["m", "x"].map(|name| json!({"symbol": name}));
        let definitions = json!([
            {"name": "f", "cases": [
                {"parameters": [m, integer(1)], "body": this.number(0)},
                {"parameters": [m, m], "body": this.number(0)},
                {"parameters": [m, x], "body": {"sum": [x, this.number(0)]}}]},
            {"name": "p", "cases": [
                {"parameters": [integer(2)], "body": this.comparison(0)},
                {"parameters": [m], "body": this.comparison(1)}]}]);
        this.may_call = true;
        theorem(this.statement(2), definitions)
    }
}

#[test]
fn random_statements_fail_exactly_where_evaluation_says_and_first_at_the_least_point() {
    const SEEDS: u64 = 80;
    let mut points: Vec<_> = (0..12).flat_map(|sum| (0..=sum).map(move |m| [m, sum - m])).collect();
    let in_order = points.len();
    points.extend([[33, 0], [40, 41], [100, 7], [987_654_321, 3], [1 << 40, 20]]);
    for (place, (numeration, radicand)) in (0..).zip(systems()) {
        let (evidence, mut decided) = (Decision { numeration, solutions: Vec::new() }, 0);
        for seed in place * SEEDS..(place + 1) * SEEDS {
            let [theorem, plain] = [true, false].map(|quantifiers| Statements::theorem(seed, radicand, quantifiers));
            let (variables, work, evaluation) = (theorem.variables(), Work::default(), Work::default());
            if variables.len() != 2 {
                continue;
            }
            // The few statements with large automata would take all the time.
            work.spend(WORK.most - 20_000_000).unwrap();
            let system = System::new(&evidence.numeration, &work).unwrap();
            let relation = match failures(&theorem, &evidence, None, &system).and_then(|parts| system.exists(parts, 0))
            {
                Err(rejection) if rejection.is_out_of_work() => continue,
                result => result.unwrap(),
            };
            let mut evaluator = Evaluator::new(&plain, Reals::new(64, &evaluation).unwrap());
            let mut first = None;
            for (i, point) in points.iter().enumerate() {
                evaluator.move_to(&variables, &point.map(BigInt::from));
                let fails = !evaluator.truth(&plain.statement, &mut Vec::new()).unwrap();
                for padding in [0, 2] {
                    let found = accepts(&system, &relation, point, padding);
                    assert_eq!(found, fails, "{theorem}\nat {point:?} in {}", evidence.numeration);
                }
                first = first.or((fails && i < in_order).then(|| point.map(BigInt::from).to_vec()));
            }
            if first.is_some() {
                let system = System::new(&evidence.numeration, &evaluation).unwrap();
                assert_eq!(system.least_point(vec![relation], 2).unwrap(), first, "{theorem}");
            }
            decided += 1;
        }
        assert!(decided >= SEEDS / 2, "only {decided} statements were decided in {}", evidence.numeration);
    }
}

#[test]
fn the_floor_of_a_multiple_of_a_root_is_an_integer_square_root() {
    let more = [(ostrowski(&[3], false), 13), (ostrowski(&[2, 4], true), 6), (ostrowski(&[4, 1], false), 2)];
    for (numeration, d) in systems().into_iter().skip(3).chain(more) {
        let (evidence, work) = (Decision { numeration, solutions: Vec::new() }, Work::default());
        let system = System::new(&evidence.numeration, &work).unwrap();
        // n is ⌊(m − 7)√d⌋ + 50, so both signs occur.
        let multiple = json!({"product": [{"sum": [{"symbol": "m"}, integer(-7)]}, {"apply": ["sqrt", [integer(d)]]}]});
        let sum = json!({"sum": [{"apply": ["floor", [multiple]]}, integer(50)]});
        let theorem = theorem(json!({"compare": [{"symbol": "n"}, "!=", sum]}), json!([]));
        let graph = system.exists(failures(&theorem, &evidence, None, &system).unwrap(), 0).unwrap();
        for m in (0..500).chain((6..36).map(|exponent| 3_u64.pow(exponent))) {
            let root = (u128::from(m.abs_diff(7)).pow(2) * u128::try_from(d).unwrap()).isqrt();
            let floor = u64::try_from(if m < 7 { 49 - root } else { 50 + root }).unwrap();
            for n in floor - 2..=floor + 2 {
                assert_eq!(accepts(&system, &graph, &[m, n], 0), n == floor, "{m}, {n} in {}", evidence.numeration);
            }
        }
    }
}

#[test]
fn every_number_has_one_word_and_is_the_least_that_equals_it() {
    for (numeration, _) in systems() {
        let work = Work::default();
        let system = System::new(&numeration, &work).unwrap();
        let words = system.universe(system.mask(0).unwrap()).unwrap();
        let mut ends = vec![0];
        for _ in 0..if system.carry == 0 { 3 } else { 6 } {
            ends = ends.iter().flat_map(|&state| &words.nodes[state].moves).map(|m| m.1).collect();
        }
        let count = ends.iter().filter(|&&state| words.nodes[state].accepts).count();
        let weights = system.weights(if system.carry == 0 { 3 } else { 6 }).unwrap();
        assert_eq!(Some(&count.into()), weights.last(), "{numeration}");
        for n in 0..60_u64 {
            let constant = system.constant(0, &n.into()).unwrap();
            assert!((0..60).all(|x| accepts(&system, &constant, &[x], 1) == (x == n)), "{n} in {numeration}");
            assert_eq!(system.least_point(vec![constant], 1).unwrap(), Some(vec![n.into()]));
        }
    }
}
