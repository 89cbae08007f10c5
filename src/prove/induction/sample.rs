//! The values of forms at points, with the engine's arithmetic. They suggest lemmas, and prove nothing.

use super::numbers::for_engine;
use algebra::exact::Rational;
use algebra::exact::budget::Budget;
use algebra::exact::limits::Limit;
use algebra::exact::linear::kernel;
use algebra::exact::random::Random;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use check::derivation::{Atom, AtomId, Fact, Form, Signs, Theory};
use check::ordered::Inserted;
use check::term::{Identifier, Term};
use std::cmp::Ordering;
use std::collections::HashMap;

const CALL_STEPS: Limit = Limit { name: "the steps for one sample", most: 30_000 };
const SERIES_STEPS: Limit = Limit { name: "the steps for one sample of a series", most: 3_000_000 };
/// The work that a step of the evaluator counts for.
const STEP_WORK: u64 = 120;
const MOST_WORDS: u64 = 500;
/// So many random points are drawn for each one that is wanted.
const DRAWS: usize = 30;

pub type Point = Vec<(AtomId, i64)>;

pub struct Sampler<'a> {
    theory: &'a Theory<'a>,
    evaluator: Evaluator<'a>,
    calls: HashMap<(Identifier, Vec<Scalar>), Option<Scalar>>,
    point: Point,
    /// At the point.
    values: HashMap<AtomId, Option<Scalar>>,
}

impl<'a> Sampler<'a> {
    pub fn new(theory: &'a Theory<'a>) -> Self {
        let mut evaluator = Evaluator::new(theory.scope);
        evaluator.weighs_numbers = true;
        let globals = theory
            .globals
            .iter()
            .enumerate()
            .map(|(place, (name, _))| (name.clone(), Scalar::Small(Self::global(place))));
        evaluator.move_to(globals.inserted());
        Self { theory, evaluator, calls: HashMap::new(), point: Vec::new(), values: HashMap::new() }
    }

    /// The free variables of the definitions keep values that are unlikely to be special.
    fn global(place: usize) -> i64 {
        [7, 11, 17, 23, 31][place % 5] + 30 * (place / 5) as i64
    }

    fn move_to(&mut self, point: &[(AtomId, i64)]) {
        if self.point != point {
            self.point = point.to_vec();
            self.values.clear();
        }
    }

    /// `None` if it is undefined, irrational, huge or slow.
    pub fn rational(&mut self, form: &Form, point: &[(AtomId, i64)]) -> Option<Rational> {
        self.move_to(point);
        Some(self.form(form)?.rational()?.into_owned())
    }

    pub fn holds(&mut self, fact: &Fact, point: &[(AtomId, i64)]) -> Option<bool> {
        self.move_to(point);
        self.fact(fact)
    }

    fn fact(&mut self, fact: &Fact) -> Option<bool> {
        match fact {
            Fact::Truth(truth) => Some(*truth),
            Fact::Defined(call, is_defined) => self.atom(*call).map(|_| *is_defined),
            Fact::All(parts) => parts.iter().try_fold(true, |so_far, part| Some(so_far && self.fact(part)?)),
            Fact::Any(parts) => parts.iter().try_fold(false, |so_far, part| Some(so_far || self.fact(part)?)),
            Fact::Compare(comparison) => {
                Some(comparison.signs.has(match self.form(&comparison.difference())?.sign().ok()? {
                    Ordering::Less => Signs::NEGATIVE,
                    Ordering::Equal => Signs::ZERO,
                    Ordering::Greater => Signs::POSITIVE,
                }))
            }
        }
    }

    fn form(&mut self, form: &Form) -> Option<Scalar> {
        let mut sum = Scalar::ZERO;
        for (monomial, c) in form.terms() {
            let mut product = Scalar::from(for_engine(&c));
            for &(atom, exponent) in monomial {
                let base = self
                    .atom(atom)
                    .filter(|base| (base.words() * u64::from(exponent.unsigned_abs())) < 20 * MOST_WORDS)?;
                product = product
                    .times(&if exponent == 1 { base } else { base.integer_power(&exponent.into()).ok()? })
                    .ok()?;
            }
            let each = if product.rational().is_some() { 30 } else { 2000 };
            self.theory.atoms.work.spend(500 + each * product.words() + product.words().pow(2)).ok()?;
            sum = sum.plus(&product).ok()?;
        }
        Some(sum)
    }

    fn atom(&mut self, id: AtomId) -> Option<Scalar> {
        if !self.values.contains_key(&id) {
            let value = self.atom_anew(id).filter(|value| value.is_constant() && value.words() <= MOST_WORDS);
            self.values.insert(id, value);
        }
        self.values[&id].clone()
    }

    fn atom_anew(&mut self, id: AtomId) -> Option<Scalar> {
        let atom = self.theory.atoms.get(id);
        if let Atom::If(condition, yes, no) = &*atom {
            return self.fact(condition).and_then(|holds| self.form(if holds { yes } else { no }));
        }
        let arguments = atom.arguments().into_iter().map(|form| self.form(form)).collect::<Option<Vec<_>>>()?;
        let is_modest = |x: &Scalar| x.floor().is_ok_and(|n| (-5000..5000).contains(&n));
        match (&*atom, &arguments[..]) {
            (Atom::Variable(name), _) => {
                let global = self.theory.globals.iter().position(|(global, _)| global == name).map(Self::global);
                global.or_else(|| Some(self.point.iter().find(|(variable, _)| *variable == id)?.1)).map(Scalar::Small)
            }
            (Atom::Call(name, _), _) => self.call(name, arguments),
            (Atom::Inverse(_), [x]) => x.reciprocal().ok(),
            (Atom::Exponential(base, _), [x]) if is_modest(x) => {
                Scalar::from(for_engine(&base.clone().into())).power(x).ok()
            }
            (Atom::Power(..), [base, x]) if is_modest(x) && base.words() < 20 => base.power(x).ok(),
            (Atom::Apply(function, _), _) => {
                use check::term::Function::*;
                let is_cheap = matches!(function, Floor | Round | Sqrt | Gcd) || arguments.iter().all(is_modest);
                is_cheap.then(|| Scalar::apply(*function, &arguments).ok())?
            }
            (Atom::Pi, _) => Some(algebra::symbolic::Atom::Pi.into()),
            _ => None,
        }
    }

    fn call(&mut self, name: &Identifier, arguments: Vec<Scalar>) -> Option<Scalar> {
        let key = (name.clone(), arguments);
        if let Some(known) = self.calls.get(&key) {
            return known.clone();
        }
        self.theory.atoms.work.spend(STEP_WORK).ok()?;
        let (body, mut locals) = self.evaluator.case(name, &key.1).ok()?;
        self.evaluator.budget =
            Budget::new(if matches!(body, Term::Coefficient(_)) { SERIES_STEPS } else { CALL_STEPS });
        let value = self.evaluator.number(body, &mut locals).ok();
        self.calls.insert(key, value.clone());
        self.theory.atoms.work.spend(STEP_WORK * self.evaluator.budget.spent().min(SERIES_STEPS.most)).ok()?;
        value
    }

    /// Different points that meet the hypothesis, from the least values on. For one variable they are in order.
    pub fn points(&mut self, least: &[(AtomId, i64)], hypothesis: &Fact, count: usize) -> Vec<Point> {
        let (mut random, mut points) = (Random::new(1), Vec::new());
        for draw in 0..DRAWS * count {
            let reach = 2 + (draw as f64).powf(1.0 / least.len().max(1) as f64) as u64 * 3 / 2;
            let mut offset = || if least.len() == 1 { draw as i64 } else { random.up_to(reach) as i64 };
            let point: Point = least.iter().map(|&(variable, low)| (variable, low + offset())).collect();
            if !points.contains(&point) && self.holds(hypothesis, &point) == Some(true) {
                points.push(point);
            }
            if points.len() == count {
                break;
            }
        }
        points
    }

    /// The values of the forms at the points, as far as the first point where one has none.
    pub fn table(&mut self, forms: &[Form], points: &[Point]) -> Vec<Vec<Rational>> {
        points.iter().map_while(|point| forms.iter().map(|form| self.rational(form, point)).collect()).collect()
    }

    /// The linear relations between the columns of a table. Each gives one column, whose place comes with it, in
    /// terms of earlier ones.
    pub fn relations(&self, rows: &[Vec<Rational>], columns: usize) -> Vec<(usize, Vec<Rational>)> {
        // Clearing the denominators of a row takes greatest common divisors.
        let words = rows.iter().flatten().map(|entry| entry.denominator_ref().limb_count()).max().unwrap_or(0);
        let each = 1500 + 10 * columns as u64 + 20 * (words - words.min(1)) * words * columns as u64;
        let is_affordable = self.theory.atoms.work.spend_on(rows.len() * columns, each).is_ok();
        let basis = is_affordable.then(|| kernel(rows, columns).ok()).flatten().unwrap_or_default();
        basis.into_iter().map(|vector| (vector.free_column, vector.entries)).collect()
    }
}
