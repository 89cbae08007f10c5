//! Deriving a recurrence: it is guessed from terms where they are rational, which gives the least order, or
//! else taken from the operators that telescope. Either way it is then proved like any other statement.

use super::{ProofStep, Search, from_index};
use crate::series::{Reduced, solution, unless_unfit, with_value};
use crate::{Obstacle, Verdict, is_without_value};
use algebra::exact::ansatz::Data;
use algebra::exact::budget::Budget;
use algebra::exact::holonomic::{Guesser, Variant, of_least_order, reduced};
use algebra::exact::limits::RECURRENCE_STEPS;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::traits::Gcd;
use algebra::exact::{Error, Integer, Rational, Result, undefined};
use algebra::symbolic::elimination::dense_in;
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::notation::call;
use algebra::symbolic::ore::{Action, OreOperator};
use algebra::symbolic::{Atom, Scalar, presentation};
use check::term::{Case, Definition, Identifier, Pattern, Term, Theorem};
use itertools::Itertools;

/// The sequence may be undefined at indices below this.
const LATEST_START: usize = 5;
/// A recurrence is guessed from so many terms, in turn.
const TERM_COUNTS: [usize; 7] = [20, 36, 60, 90, 140, 220, 340];
/// So many operators that telescope are composed at most.
const MOST_FACTORS: usize = 4;
/// A proof that fails near its start is begun later, so many times.
const LATER_STARTS: u32 = 8;
/// So many terms are not spent on unknowns, and so many equations must be left over to confirm a guess.
const RESERVED_TERMS: usize = 6;
const SPARE_EQUATIONS: usize = 4;

/// Σ coefficients[i]·a(n − i) = 0 from an index on, and the verdict on it.
pub struct Derived {
    pub verdict: Verdict,
    pub coefficients: Vec<Scalar>,
    pub from: Integer,
    /// Whether its proof stopped at an index where it fails.
    is_false: bool,
    n: Identifier,
}

impl Derived {
    /// The same recurrence in forward shifts.
    pub fn operator(&self) -> Result<OreOperator> {
        let later = Scalar::symbol(self.n.clone()).plus(&(self.coefficients.len() - 1).into())?;
        let forwards = self.coefficients.iter().rev().map(|c| c.at(&self.n, later.clone())).try_collect()?;
        Ok(OreOperator::new(Action::Shift, &self.n, forwards))
    }
}

/// A sequence `name(n)` among the definitions of a theorem, whose statement is still to be made.
pub struct Subject {
    pub theorem: Theorem,
    pub name: Identifier,
    pub n: Identifier,
}

impl Subject {
    /// The theorem's statement is the expression.
    pub fn new(mut theorem: Theorem, n: Identifier) -> Self {
        let name = match &theorem.statement {
            Term::Call(name, arguments) if arguments[..] == [Term::Symbol(n.clone())] => name.clone(),
            body => {
                let name = Identifier::fresh("a", |name| {
                    theorem.definition(name).is_some() || theorem.variables().contains(name)
                });
                let cases = vec![Case { parameters: vec![Pattern::Symbol(n.clone())], body: body.clone() }];
                theorem.definitions.insert(0, Definition { name: name.clone(), cases });
                name
            }
        };
        theorem.statement = call(&name, Term::Symbol(n.clone()));
        Self { theorem, name, n }
    }

    /// The statement that Σ coefficients[i]·a(n − i) = 0 for n ≥ from.
    fn claim(&self, coefficients: &[Scalar], from: &Integer) -> Theorem {
        let written = |c: &Scalar| match c.as_formula().and_then(|c| c.as_polynomial()) {
            Some(c) if c.variables() == [Atom::Symbol(self.n.clone())] => {
                presentation::polynomial(&c.to_univariate(), &self.n)
            }
            _ => c.to_term(),
        };
        let terms = coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero());
        let left = terms.fold(Term::from(0), |sum, (lag, c)| {
            sum + written(c) * call(&self.name, Term::Symbol(self.n.clone()) - lag)
        });
        from_index(&Theorem { statement: left.equal_to(0), ..self.theorem.clone() }, &self.n, from)
    }

    /// The last recurrence that was guessed from the terms, if they are rational, and the first index at which they are
    /// defined. A guess that turns out false is made again from more terms.
    fn guessed(&self) -> Result<(Option<Derived>, usize)> {
        let (mut terms, mut last) = (Terms::new(self), None::<Derived>);
        for count in TERM_COUNTS {
            if last.as_ref().is_some_and(|last| !last.is_false) || !terms.extend_to(count)? {
                break;
            }
            // The first terms may be irregular.
            let skipped = count / 10 + 1;
            let coefficients = self.fitted(&terms.values[skipped..], terms.first + skipped)?;
            if let Some(new) = coefficients.filter(|new| last.as_ref().is_none_or(|last| last.coefficients != *new)) {
                last = Some(self.proved(new, terms.first)?);
            }
        }
        Ok((last, terms.first))
    }

    /// The coefficients of the recurrence of least order that these terms, from the index `offset`, suggest.
    fn fitted(&self, terms: &[Rational], offset: usize) -> Result<Option<Vec<Scalar>>> {
        let offset = Integer::from(offset);
        let (field, residues) = reduced(terms);
        let data = Data { terms, field, residues: &residues };
        let guesser = Guesser { data, offset: &offset, variant: Variant::Homogeneous };
        let found = guesser.search(terms.len() - RESERVED_TERMS)?;
        let Some(found) = found.filter(|found| found.spare >= SPARE_EQUATIONS) else { return Ok(None) };
        let operator = of_least_order(found.sequence, &offset)?.operator;
        let in_n = |c| Scalar::from_polynomial(Polynomial::from_univariate(Atom::Symbol(self.n.clone()), c));
        Ok(Some(operator.coefficients().iter().map(in_n).try_collect()?))
    }

    /// The proof from the first index at which there is one.
    fn proved(&self, coefficients: Vec<Scalar>, first: usize) -> Result<Derived> {
        // Before this index the recurrence would reach back to a term that does not exist.
        let mut from = Integer::from(first + coefficients.len() - 1);
        let mut later_starts = 0..LATER_STARTS;
        loop {
            let claim = self.claim(&coefficients, &from);
            let place = claim.variables().iter().position(|name| *name == self.n).expect("the index is a variable");
            let mut search = Search::default();
            let verdict = search.run(&claim)?;
            let is_false = search.failure.is_some();
            // Starting later can mend only a failure at one index, or a term that may have no value at first.
            let last_bad_index = match (verdict.obstacle(), search.failure) {
                (Some(_), Some(point)) => Some(point[place].clone()),
                (Some(Obstacle::MaybeUndefined), None) => Some(from.clone()),
                _ => None,
            };
            match last_bad_index {
                Some(index) if later_starts.next().is_some() => from = index + Integer::from(1),
                _ => return Ok(Derived { verdict, coefficients, from, is_false, n: self.n.clone() }),
            }
        }
    }

    /// The product of an operator in forward shifts, moved back by its order, and the coefficients so far.
    fn composed(&self, operator: &[Term], known: &[Scalar]) -> Result<Vec<Scalar>> {
        let order = operator.len() - 1;
        let back = |c: &Scalar, lag: usize| c.at(&self.n, Scalar::symbol(self.n.clone()).minus(&lag.into())?);
        let mut product = vec![Scalar::ZERO; order + known.len()];
        for (lag, c) in operator.iter().rev().enumerate() {
            let c = back(&Evaluator::new(&self.theorem).number(c, &mut Vec::new())?, order)?;
            // A shift that passes a coefficient shifts it too: S^-lag·k(n) = k(n − lag)·S^-lag.
            for (known_lag, k) in known.iter().enumerate() {
                let term = c.times(&back(k, lag)?)?;
                product[lag + known_lag] = product[lag + known_lag].plus(&term)?;
            }
        }
        primitive(&product)
    }

    /// The operator in n that the search has just found for the whole claim, and not for a special case of it.
    fn general_operator<'s>(&self, search: &'s Search) -> Option<&'s [Term]> {
        let ProofStep::Induction { case, variable, operator, .. } = search.argument.steps.last()? else { return None };
        let is_general = case.iter().cloned().eq(search.variables.iter().cloned().map(Term::Symbol));
        (is_general && *variable == self.n && operator.len() > 1).then_some(&operator[..])
    }

    /// Coefficients, integrals and convolutions that need it are first rewritten as recursions.
    pub fn derive(&self) -> Result<Derived> {
        let reduced = Reduced::of_sequence(&self.theorem)?;
        if reduced.rewrites.is_empty() {
            return self.derive_as_it_stands();
        }
        let rewritten = Self { theorem: reduced.theorem.clone(), name: self.name.clone(), n: self.n.clone() };
        let mut derived = rewritten.derive_as_it_stands()?;
        if derived.verdict.is_proved() {
            derived.verdict =
                reduced.verdict(&self.claim(&derived.coefficients, &derived.from), Some(&derived.verdict));
        }
        Ok(derived)
    }

    /// An operator that annihilates the generating function. With θ = x·d/dx, the recurrence takes that function to a
    /// polynomial P, which the first terms give, and P·d/dx − P′ annihilates P. A term without a value counts as 0.
    pub fn differential_equation(&self, derived: &Derived, x: &Identifier) -> Result<OreOperator> {
        let (symbol, last) = (Scalar::symbol(x.clone()), Scalar::from(&derived.from - Integer::from(1)));
        let operator = |coefficients| OreOperator::new(Action::Derivative, x, coefficients);
        let (mut sum, mut rest, mut evaluator) = (operator(Vec::new()), Scalar::ZERO, Evaluator::new(&self.theorem));
        for (lag, c) in derived.coefficients.iter().enumerate() {
            let theta = operator(vec![lag.into(), symbol.clone()]);
            let step = |value: OreOperator, c: &Scalar| theta.times(&value)?.plus(&operator(vec![c.clone()]));
            let value = dense_in(c, &self.n)?.coefficients().iter().rev().try_fold(operator(Vec::new()), step)?;
            sum = sum.plus(&operator(vec![symbol.integer_power(&lag.into())?]).times(&value)?)?;
            for index in Scalar::range(&lag.into(), &last)? {
                evaluator.move_to([(self.n.clone(), index.minus(&lag.into())?)].into());
                let term = match evaluator.number(&self.theorem.statement, &mut Vec::new()) {
                    Err(error) if is_without_value(&error) => Scalar::ZERO,
                    term => term?,
                };
                rest = rest.plus(&c.at(&self.n, index.clone())?.times(&term)?.times(&symbol.power(&index)?)?)?;
            }
        }
        if rest.is_zero() { sum } else { operator(vec![rest.derivative(x)?.negative(), rest]).times(&sum)? }.primitive()
    }

    /// A polynomial in x and y that is 0 at the generating function, with the proof. It is guessed from the terms.
    pub fn algebraic_equation(&self, x: &Identifier, y: &Identifier) -> Result<Option<(Term, Verdict)>> {
        let Some(terms) = unless_unfit(solution::first_terms(&self.theorem, &self.name))? else { return Ok(None) };
        let (Some((equation, _)), Some(series)) =
            (solution::algebraic_equation(&terms, x, y)?, solution::algebraic_series(&terms, x, y)?)
        else {
            return Ok(None);
        };
        let coefficient = |series| solution::coefficient_of(series, x, &self.n);
        let has_series = self.theorem.statement.clone().equal_to(coefficient(series.clone()));
        let has_equation = coefficient(with_value(&equation, y, &series)).equal_to(0);
        let mut verdicts = Vec::new();
        for statement in [has_equation, has_series] {
            verdicts.push(crate::prove_theorem(&Theorem { statement, ..self.theorem.clone() })?);
        }
        Ok(verdicts.iter().all(Verdict::is_proved).then(|| (equation, verdicts.swap_remove(1))))
    }

    fn derive_as_it_stands(&self) -> Result<Derived> {
        let (guessed, first) = self.guessed()?;
        let unproved_guess = match guessed {
            Some(derived) if derived.verdict.accepted().is_some() => return Ok(derived),
            unproved => unproved,
        };
        // Set out to prove a(n) = 0. Each operator that the induction asks for is a left factor of a recurrence:
        // it is applied to the claim, until that is true and needs no further one.
        let mut coefficients = vec![Scalar::ONE];
        for _ in 0..MOST_FACTORS {
            let claim = self.claim(&coefficients, &(first + coefficients.len() + LATEST_START).into());
            let wanted = claim.variables().iter().position(|name| *name == self.n);
            let mut search = Search { wanted, ..Search::default() };
            let verdict = search.run(&claim)?;
            if verdict.accepted().is_some() {
                break;
            }
            match self.general_operator(&search) {
                Some(operator) => coefficients = self.composed(operator, &coefficients)?,
                None if coefficients.len() > 1 => break,
                // Nothing telescopes. The failure of a guess says more, if there was one.
                None => {
                    return Ok(unproved_guess.unwrap_or(Derived {
                        verdict,
                        coefficients,
                        from: first.into(),
                        is_false: false,
                        n: self.n.clone(),
                    }));
                }
            }
        }
        self.proved(coefficients, first)
    }
}

/// The polynomials without their common factor, and with a positive leading coefficient in the first.
fn primitive(coefficients: &[Scalar]) -> Result<Vec<Scalar>> {
    let polynomials: Vec<_> = coefficients.iter().map(|c| c.formula().map(|c| c.numerator().clone())).try_collect()?;
    let common = polynomials.iter().try_fold(Polynomial::constant(0), |common, c| common.gcd(c))?;
    let contents = polynomials.iter().filter(|c| !c.is_zero()).map(Polynomial::content);
    let content = contents.reduce(Gcd::gcd).unwrap_or_default();
    let signed_content = if polynomials[0].leading_coefficient() < 0 { -content } else { content };
    let divisor = Scalar::from_polynomial(common.primitive().scaled(&signed_content))?;
    coefficients.iter().map(|c| c.over(&divisor)).collect()
}

/// The terms of a sequence, from just after the last of the early indices at which it has no value.
struct Terms<'a> {
    subject: &'a Subject,
    evaluator: Evaluator<'a>,
    first: usize,
    values: Vec<Rational>,
}

impl<'a> Terms<'a> {
    fn new(subject: &'a Subject) -> Self {
        let mut evaluator = Evaluator::new(&subject.theorem);
        evaluator.budget = Budget::new(RECURRENCE_STEPS);
        Self { subject, evaluator, first: 0, values: Vec::new() }
    }

    /// Whether so many terms are rational and within the budget. A late undefined term is an error.
    fn extend_to(&mut self, count: usize) -> Result<bool> {
        let Subject { theorem, n, .. } = self.subject;
        // Where the present run of undefined terms began, and why.
        let mut gap = None;
        while self.values.len() < count {
            let index = self.first + self.values.len();
            self.evaluator.move_to([(n.clone(), index.into())].into());
            match self.evaluator.number(&theorem.statement, &mut Vec::new()) {
                Ok(term) => {
                    let Some(term) = term.rational() else { return Ok(false) };
                    self.values.push(term.into_owned());
                    gap = None;
                }
                Err(error) if is_without_value(&error) && index < LATEST_START => {
                    self.values.clear();
                    self.first = index + 1;
                    if let Error::Undefined(cause) = error {
                        gap.get_or_insert((index, cause));
                    }
                }
                Err(Error::Undefined(cause)) => {
                    let (index, cause) = gap.unwrap_or((index, cause));
                    return undefined(format!("the sequence is undefined at {n} = {index}: {cause}"));
                }
                Err(error @ (Error::Stopped(_) | Error::Invalid(_))) => return Err(error),
                Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }
}
