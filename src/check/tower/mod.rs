//! Terms as polynomials in *generators*, such as n, 1/(1 − x), 2ⁿ, √π or exp(x), each built on earlier ones.
//!
//! A form stands for a real number that depends on some natural numbers, or for a Laurent series with such coefficients.
//! A generator is made only once it is shown to have a value. Some are roots of a polynomial in the earlier ones, their
//! *relation*. Two forms are equal if their difference reduces to 0 by these. Other relations may hold and go unnoticed,
//! which loses proofs and no truth.
//!
//! `read.rs` turns a term into a form, `functions.rs` makes the generators, `signs.rs` tells signs, and `series.rs`
//! differentiates and expands.

mod functions;
mod read;
mod series;
mod signs;

pub use read::{Scope, substituted};

use crate::arithmetic::interval::Reals;
use crate::derivation::{AtomId, Form};
use crate::evaluate::Evaluator;
use crate::limits::{GENERATORS, STEP, Work};
use crate::rejection::{Result, require};
use crate::term::{Function, Identifier, Relation, Term, Theorem};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The binary places to which a constant is enclosed for its sign.
const BITS: usize = 512;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Generator {
    /// A quantity that depends on no other. The number tells it from the others of its sort.
    Free(Sort, usize),
    Pi,
    Inverse(Form),
    /// The positive root of this index.
    Root(Form, u32),
    /// Here the factorial of x is Γ(x + 1), for any x > −1.
    Function(Function, Form),
    /// A base to a product of free numbers.
    Power(Form, Form),
    /// Like kᵏ⁻¹: a positive integer to an integer that shares a symbol with it.
    SelfPower(Form, Form),
    /// The power series that is a root of the polynomial with these coefficients, and has this simple start.
    Implicit(Vec<Form>, Form),
    /// The power series E with E = exp(u·E), for a u that vanishes at 0.
    Tree(Form),
    /// Of a series in the first variable, at an index.
    Coefficient(Form, Form),
    /// (z; w)∞, of which only P(z) = (1 − z)·P(z·w) and P(z) ≠ 0 are used where z is a number.
    Pochhammer(Form, Form),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    /// An integer from this one on.
    Natural(u32),
    /// A real number from 0 on.
    Real,
    /// The variable of a series.
    Variable,
    /// A number from −1 to 1.
    Error,
    /// A number that grows more slowly than any power of the index of a limit.
    Slow,
}

/// What may be divided by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Divisors {
    /// What is shown never to be zero.
    Nonzero,
    /// Of those, what is free of the variables of series. Roots and logarithms too must be free of them.
    Constant,
    /// Also what is zero for only countably many values of the real numbers in it.
    Generic,
    /// Anything, since the term is known to be defined.
    Any,
}

#[derive(Default)]
struct Table {
    /// Each with the free quantities on which it depends.
    generators: Vec<(Generator, BTreeSet<AtomId>)>,
    places: HashMap<Generator, AtomId>,
}

pub struct Tower<'a> {
    pub theorem: &'a Theorem,
    pub work: &'a Work,
    /// The values of the theorem's variables, which its hypotheses may bound below.
    pub globals: Vec<(Identifier, Form)>,
    /// A series is one in the first of these, whose coefficients are series in the others.
    pub variables: Vec<AtomId>,
    table: RefCell<Table>,
    evaluator: RefCell<Evaluator<'a>>,
    divisors: Cell<Divisors>,
    depth: Cell<u64>,
}

impl Generator {
    fn arguments(&self) -> Vec<&Form> {
        match self {
            Self::Free(..) | Self::Pi => Vec::new(),
            Self::Inverse(u) | Self::Root(u, _) | Self::Function(_, u) | Self::Tree(u) => vec![u],
            Self::Power(u, v) | Self::SelfPower(u, v) | Self::Coefficient(u, v) | Self::Pochhammer(u, v) => vec![u, v],
            Self::Implicit(coefficients, start) => coefficients.iter().chain([start]).collect(),
        }
    }
}

/// The coefficients of a form as a Laurent polynomial in one generator.
pub fn by_powers(form: &Form, atom: AtomId, work: &Work) -> Result<BTreeMap<i32, Form>> {
    let mut parts = BTreeMap::<i32, Vec<Form>>::new();
    for (monomial, c) in form.terms() {
        let power = monomial.iter().find(|factor| factor.0 == atom).map_or(0, |factor| factor.1);
        let rest = monomial.iter().copied().filter(|factor| factor.0 != atom).collect();
        parts.entry(power).or_default().push(Form::term(rest, &c));
    }
    parts.into_iter().map(|(power, terms)| Ok((power, Form::sum(&terms, work)?))).collect()
}

/// A generator to any power. The caller knows that it is not zero if the exponent is negative.
pub fn monomial(atom: AtomId, exponent: i32) -> Form {
    Form::monomial(if exponent == 0 { Vec::new() } else { vec![(atom, exponent)] })
}

impl<'a> Tower<'a> {
    /// For a theorem that is readable, with so many variables of series.
    pub fn new(theorem: &'a Theorem, variables: usize, work: &'a Work) -> Result<Self> {
        let mut tower = Self {
            theorem,
            work,
            globals: Vec::new(),
            variables: Vec::new(),
            table: RefCell::default(),
            evaluator: RefCell::new(Evaluator::new(theorem, Reals::new(BITS, work)?)),
            divisors: Cell::new(Divisors::Nonzero),
            depth: Cell::new(0),
        };
        let bounds = theorem.bounds();
        for name in theorem.variables() {
            work.spend_on(bounds.len(), STEP)?;
            let least = bounds.iter().filter(|bound| *bound.variable == name).filter_map(|bound| {
                let Term::Integer(n) = bound.constant else { return None };
                let excess = [Relation::AtLeast, Relation::Greater].iter().position(|it| *it == bound.relation)?;
                n.as_str().parse::<u32>().ok()?.checked_add(excess.try_into().ok()?)
            });
            let value = tower.free(Sort::Natural(least.max().unwrap_or(0)))?;
            tower.globals.push((name, value.into()));
        }
        tower.variables = (0..variables).map(|_| tower.free(Sort::Variable)).collect::<Result<_>>()?;
        Ok(tower)
    }

    /// The caller has shown that it has a value.
    pub fn place(&self, generator: Generator) -> Result<AtomId> {
        self.work.spend(generator.arguments().into_iter().map(Form::size).sum::<u64>() + STEP)?;
        let table = &mut *self.table.borrow_mut();
        if let Some(&known) = table.places.get(&generator) {
            return Ok(known);
        }
        let atom = AtomId(GENERATORS.admit(table.generators.len())?);
        let mut free = BTreeSet::from_iter(matches!(generator, Generator::Free(..)).then_some(atom));
        for inner in generator.arguments().into_iter().flat_map(Form::atoms) {
            self.work.spend_on(table.generators[inner.0].1.len(), 32)?;
            free.extend(&table.generators[inner.0].1);
        }
        if let Generator::Coefficient(..) = generator {
            free.retain(|symbol| !self.variables.contains(symbol));
        }
        table.generators.push((generator.clone(), free));
        table.places.insert(generator, atom);
        Ok(atom)
    }

    pub fn free(&self, sort: Sort) -> Result<AtomId> {
        let number = self.table.borrow().generators.len();
        self.place(Generator::Free(sort, number))
    }

    pub fn natural(&self) -> Result<AtomId> {
        self.free(Sort::Natural(0))
    }

    pub fn get(&self, atom: AtomId) -> Generator {
        self.table.borrow().generators[atom.0].0.clone()
    }

    pub fn sort(&self, atom: AtomId) -> Option<Sort> {
        if let Generator::Free(sort, _) = self.get(atom) { Some(sort) } else { None }
    }

    /// Whether it depends on a free quantity that passes the test.
    pub fn depends(&self, form: &Form, test: impl Fn(AtomId) -> bool) -> bool {
        let table = self.table.borrow();
        form.atoms().any(|atom| table.generators[atom.0].1.iter().any(|&symbol| test(symbol)))
    }

    pub fn mentions(&self, form: &Form, symbol: AtomId) -> bool {
        self.depends(form, |other| other == symbol)
    }

    pub fn is_series(&self, form: &Form) -> bool {
        self.depends(form, |symbol| self.variables.contains(&symbol))
    }

    pub fn with_divisors<T>(&self, divisors: Divisors, task: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.divisors.replace(divisors);
        let result = task();
        self.divisors.set(outer);
        result
    }

    pub fn allows_any_divisor(&self) -> bool {
        self.divisors.get() == Divisors::Any
    }

    pub fn times(&self, a: &Form, b: &Form) -> Result<Form> {
        a.times(b, self.work)
    }

    pub fn over(&self, a: &Form, b: &Form) -> Result<Form> {
        self.times(a, &self.inverse(b)?)
    }

    pub fn sum(&self, parts: impl IntoIterator<Item = Result<Form>>) -> Result<Form> {
        parts.into_iter().try_fold(Form::integer(0), |sum, part| Form::sum(&[sum, part?], self.work))
    }

    pub fn product(&self, parts: impl IntoIterator<Item = Result<Form>>) -> Result<Form> {
        parts.into_iter().try_fold(Form::integer(1), |product, part| self.times(&product, &part?))
    }

    /// The coefficients, from the constant one up, of a polynomial with this root. The last is not zero. Such a
    /// generator never has a negative exponent.
    fn relation(&self, atom: AtomId) -> Result<Option<Vec<Form>>> {
        let pure = |u: Form, index| [vec![-&u], vec![Form::integer(0); index - 1], vec![Form::integer(1)]].concat();
        Ok(Some(match self.get(atom) {
            Generator::Inverse(u) => vec![Form::integer(-1), u],
            Generator::Root(u, index) => pure(u, index as usize),
            Generator::Power(base, _) if base == Form::integer(-1) => pure(Form::integer(1), 2),
            Generator::Function(Function::Cos, u) => {
                let sine = self.place(Generator::Function(Function::Sin, u))?;
                pure(&Form::integer(1) - &monomial(sine, 2), 2)
            }
            Generator::Implicit(coefficients, _) => coefficients,
            _ => return Ok(None),
        }))
    }

    /// The remainder by each relation in turn, from the last. It is the form times leading coefficients, so the same
    /// value if only the monic relations are used.
    fn remainder(&self, form: &Form, uses_all: bool) -> Result<Form> {
        let (mut form, mut end) = (form.clone(), usize::MAX);
        while let Some(atom) = form.atoms().filter(|atom| atom.0 < end).max() {
            end = atom.0;
            let Some(mut lower) = self.relation(atom)? else { continue };
            let leading = lower.pop().expect("a relation has a degree");
            if !uses_all && leading != Form::integer(1) {
                continue;
            }
            let (mut parts, degree) = (by_powers(&form, atom, self.work)?, i32::try_from(lower.len()).unwrap_or(0));
            while let Some(top) = parts.last_entry().filter(|top| *top.key() >= degree) {
                let (power, c) = top.remove_entry();
                parts.values_mut().try_for_each(|part| self.times(part, &leading).map(|scaled| *part = scaled))?;
                for (place, own) in (power - degree..).zip(&lower) {
                    let part = parts.entry(place).or_insert_with(|| Form::integer(0));
                    *part = Form::sum(&[part.clone(), -&self.times(&c, own)?], self.work)?;
                }
            }
            form = self.sum(parts.iter().map(|(&power, c)| self.times(c, &monomial(atom, power))))?;
        }
        Ok(form)
    }

    /// The same value, with low powers of the roots.
    pub fn reduced(&self, form: &Form) -> Result<Form> {
        self.remainder(form, false)
    }

    /// Whether it is shown to be zero.
    pub fn vanishes(&self, form: &Form) -> Result<bool> {
        Ok(self.remainder(form, true)?.is_zero())
    }

    pub fn require_equal(&self, a: &Form, b: &Form, otherwise: &str) -> Result<()> {
        require(self.vanishes(&(a - b))?, otherwise)
    }

    /// A numerator and a denominator that is not zero, in neither of which an inverse stands as a factor.
    pub fn fraction(&self, form: &Form) -> Result<[Form; 2]> {
        let mut parts = [form.clone(), Form::integer(1)];
        let is_inverse = |atom: &AtomId| matches!(self.get(*atom), Generator::Inverse(_));
        while let Some(atom) = parts.iter().flat_map(Form::atoms).filter(is_inverse).max()
            && let Generator::Inverse(u) = self.get(atom)
        {
            let split = [by_powers(&parts[0], atom, self.work)?, by_powers(&parts[1], atom, self.work)?];
            let degree = split.iter().flat_map(BTreeMap::keys).copied().max().unwrap_or(0);
            for (part, coefficients) in parts.iter_mut().zip(split) {
                let term = |(power, c): (i32, Form)| self.times(&c, &self.raised(&u, (degree - power).into())?);
                *part = self.sum(coefficients.into_iter().map(term))?;
            }
        }
        Ok(parts)
    }
}
