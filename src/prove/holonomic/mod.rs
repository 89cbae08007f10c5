//! Identities between sums, recurrences, coefficients and integrals.
//!
//! The checker leads: it turns the statement into summands and asks for an operator or a certificate whenever
//! it needs one. This module finds them.

mod analytic;
mod argument;
mod gosper;
pub mod recurrence;
pub(crate) mod relation;
mod telescope;

pub use argument::{Antidifferences, Argument, ProofStep};

use super::verdict::EventualProof;
use super::{Obstacle, Verdict, points};
use algebra::exact::{Error, Integer, Result, budget, undecided};
use algebra::symbolic::to_term::raised;
use algebra::symbolic::to_term::signed;
use check::certificate::holonomic::Step;
use check::holonomic::region::Linear;
use check::holonomic::{Integration, Oracle, Question, Situation, has_transcendental_values};
use check::limits::Work;
use check::term::{Definition, FoldOperator, Function, Identifier, Relation, Term, Theorem};
use check::{self, Rejection};
use num_bigint::BigInt;

/// So many points are tried before any certificate is sought.
const FIRST_POINTS: usize = 16;

/// A statement that fails is tried on so many more indices, to see whether it holds from somewhere on.
const LATER_POINTS: u32 = 24;
const LATER_ATTEMPTS: usize = 4;

/// The steps of a proof after so many are only counted.
pub const MOST_STEPS_TOLD: usize = 60;

/// The work after which a theorem that may unfold forever is left to the search for a derivation.
const UNFOLDING_WORK: u64 = 200_000_000;

fn obstacle(rejection: Rejection) -> Error {
    Error::Undecided(rejection.to_string())
}

#[derive(Default)]
struct Search {
    variables: Vec<Identifier>,
    /// Stop at the first operator of positive order in this variable, outside special cases.
    wanted: Option<usize>,
    /// The work after which the checker gives up, if that is less than usual.
    ceiling: Option<u64>,
    argument: Argument,
    failure: Option<Vec<Integer>>,
    error: Option<Error>,
}

impl Search {
    fn step(&mut self, question: Question, work: &Work) -> Result<Step> {
        budget::poll()?;
        let in_names = |all: &[_], name: &Identifier| {
            all.iter().map(|c| argument::polynomial(c, std::slice::from_ref(name))).collect()
        };
        match question {
            Question::Induction(situation) => {
                let induction = telescope::induction(&situation, self.wanted, work)?;
                self.argument.steps.push(argument::induction_step(&induction, &situation, &self.variables));
                let is_general = situation.point.iter().copied().eq((0..situation.scope).map(Linear::variable));
                if self.wanted == Some(induction.variable.0) && is_general && !induction.operator.is_empty() {
                    undecided("the operator that is found does not end the search")
                } else {
                    Ok(Step::Induction(induction))
                }
            }
            Question::Series { series, x, derivatives } => {
                let step = analytic::differential_equation(derivatives)?;
                if let Step::DifferentialEquation { operator, rest } = &step {
                    let (operator, rest) = (in_names(operator, x), argument::polynomial(rest, std::slice::from_ref(x)));
                    self.argument.steps.push(ProofStep::DifferentialEquation {
                        series: series.clone(),
                        x: x.clone(),
                        operator,
                        rest,
                    });
                }
                Ok(step)
            }
            Question::Integral(question) => {
                let (step, Integration { integral, n, divisor, .. }) = (analytic::integration(&question)?, question);
                if let Step::Integration { operator, certificate } = &step {
                    let (integrand, x) = (integral.body.clone(), integral.variable.clone());
                    let written = |polynomial| argument::polynomial(polynomial, &[n.clone(), x.clone()]);
                    let divisor = relation::copied(divisor);
                    let certificate = written(certificate) / raised(written(&divisor), operator.len() as u64 - 1);
                    self.argument.steps.push(ProofStep::Integration {
                        integrand,
                        x,
                        n: n.clone(),
                        operator: in_names(operator, n),
                        certificate,
                    });
                }
                Ok(step)
            }
        }
    }

    /// A proof, or an undecided verdict. If the statement was found false at a point, `failure` then has it.
    fn run(&mut self, theorem: &Theorem) -> Result<Verdict> {
        self.variables = theorem.variables();
        let work = Work::default();
        work.set_ceiling(self.ceiling.unwrap_or(work.ceiling()));
        let outcome =
            algebra::exact::stack::with_bytes(check::limits::STACK_BYTES, || check::derive(theorem, self, &work))?;
        Ok(match (outcome, self.error.take()) {
            (_, Some(stop @ Error::Stopped(_))) => return Err(stop),
            (Ok(accepted), _) => Verdict::from_check(Ok(accepted)).with_argument(std::mem::take(&mut self.argument)),
            (_, Some(error)) => {
                Verdict::blocked(Obstacle::of_error(&error).unwrap_or(Obstacle::NoCertificate), error.to_string())
            }
            (Err(rejection), None) => Verdict::blocked(Obstacle::of_rejection(&rejection), refusal(&rejection)),
        })
    }
}

/// Why the checker gave up, for the user.
fn refusal(rejection: &Rejection) -> String {
    match rejection {
        Rejection::OutOfScope(what) => format!("outside the methods for sums and recurrences: {what}"),
        Rejection::Undefined(cause) => format!("it is not shown to be defined everywhere: {cause}"),
        Rejection::BeyondLimits(_) => format!("a proof by recurrences is {rejection}"),
        other => other.to_string(),
    }
}

impl Oracle for Search {
    fn answer(&mut self, question: Question, work: &Work) -> std::result::Result<Step, Rejection> {
        self.step(question, work).map_err(|error| Rejection::Fails(self.error.insert(error).to_string()))
    }

    fn observe_boundary(&mut self, left: Situation, cancels: bool) {
        // Before the first step, what does not cancel is just the statement.
        if (cancels || !self.argument.steps.is_empty()) && self.argument.steps.len() < MOST_STEPS_TOLD {
            self.argument.steps.push(argument::remainder(&left, &self.variables, cancels));
        }
    }

    fn observe(&mut self, point: &[BigInt], holds: bool) {
        let point = point.iter().map(|value| value.to_string().parse().expect("it is an integer")).collect();
        if holds { self.argument.initial.push(point) } else { self.failure = Some(point) }
    }
}

/// Whether it is about equations with more than rational functions, at infinitely many points.
fn applies(theorem: &Theorem) -> bool {
    let is_transcendental = |term: &Term| match term {
        Term::Power(_, exponent) => !exponent.free_symbols().is_empty(),
        Term::Apply(function, _) => matches!(
            function,
            Function::Binomial | Function::Factorial | Function::DoubleFactorial | Function::Fibonacci
        ),
        _ => matches!(term, Term::Fold(_) | Term::Coefficient(_) | Term::Call(..)),
    };
    let is_other = |term: &Term| matches!(term, Term::Quantified(..) | Term::Losing(..));
    let is_bounded = |name: &Identifier| {
        theorem.bounds().iter().any(|bound| {
            bound.variable == name && matches!(bound.relation, Relation::Less | Relation::AtMost | Relation::Equal)
        })
    };
    let is_equation = |part: &&Term| matches!(part, Term::Compare(_, Relation::Equal, _) | Term::Call(..));
    theorem.terms().any(|term| term.contains(&is_transcendental))
        && !theorem.terms().any(|term| term.contains(&is_other))
        && theorem.conclusion().conjuncts().iter().all(is_equation)
        && !theorem.variables().iter().all(is_bounded)
}

/// Whether it has a product of factorials or of powers, whose values are too large to try at many points.
pub(super) fn has_heavy_product(theorem: &Theorem) -> bool {
    let is_heavy = |factor: &Term| match factor {
        Term::Power(_, exponent) => !exponent.free_symbols().is_empty(),
        _ => matches!(factor, Term::Apply(Function::Factorial | Function::Binomial, _)),
    };
    let is_heavy_product = |term: &Term| matches!(term, Term::Fold(fold) if fold.operator == FoldOperator::Product && fold.body.contains(&is_heavy));
    theorem.terms().any(|term| term.contains(&is_heavy_product))
}

/// Whether it is about recursions alone, of which one is a single formula. The checker puts such a formula in the place
/// of its call, again and again if the recursion is not linear.
fn may_unfold_forever(theorem: &Theorem) -> bool {
    let calls_itself = |definition: &Definition| {
        let is_own = |term: &Term| matches!(term, Term::Call(name, _) if *name == definition.name);
        matches!(&definition.cases[..], [only] if only.body.contains(&is_own))
    };
    let is_sum = |term: &Term| matches!(term, Term::Fold(_) | Term::Coefficient(_));
    theorem.definitions.iter().any(calls_itself) && !theorem.terms().any(|term| term.contains(&is_sum))
}

fn settle(theorem: &Theorem) -> Result<Verdict> {
    let mut search = Search { ceiling: may_unfold_forever(theorem).then_some(UNFOLDING_WORK), ..Search::default() };
    let verdict = search.run(theorem)?;
    match search.failure {
        Some(point) if verdict.accepted().is_none() => points::refutation(theorem, &point, true),
        _ => Ok(verdict),
    }
}

pub(super) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    if theorem.variables().is_empty() && theorem.terms().any(has_transcendental_values) {
        return Ok(Some(Search::default().run(theorem)?).filter(|verdict| verdict.accepted().is_some()));
    }
    if !applies(theorem) {
        return Ok(None);
    }
    let early = points::refute_among(theorem, FIRST_POINTS)?;
    let refuted = early.map_or_else(|| points::refute_at_landmarks(theorem), |verdict| Ok(Some(verdict)))?;
    refuted.map_or_else(|| settle(theorem), Ok).map(Some)
}

/// An attempt that takes at most so much work, and looks for no counterexample.
pub(super) fn prove_within(theorem: &Theorem, ceiling: u64) -> Result<Option<Verdict>> {
    applies(theorem).then(|| Search { ceiling: Some(ceiling), ..Search::default() }.run(theorem)).transpose()
}

/// The theorem for n ≥ start, in place of any lower bound that it had.
fn from_index(theorem: &Theorem, n: &Identifier, start: &Integer) -> Theorem {
    let mut later = theorem.clone();
    let is_lower_bound = |condition: &Term| match condition {
        Term::Compare(left, Relation::AtLeast | Relation::Greater, right) => {
            **left == Term::Symbol(n.clone()) && matches!(**right, Term::Integer(_))
        }
        _ => false,
    };
    later.conditions.retain(|condition| !is_lower_bound(condition));
    later.conditions.insert(0, Term::Symbol(n.clone()).compared(Relation::AtLeast, signed(start)));
    later
}

/// For a statement in one variable that fails at an index: the proof from just after its last failure.
pub(super) fn prove_later(theorem: &Theorem, mut failure: Integer) -> Result<Option<EventualProof>> {
    let ([n], true) = (&theorem.variables()[..], applies(theorem)) else { return Ok(None) };
    for _ in 0..LATER_ATTEMPTS {
        let Some(start) = points::end_of_failures(theorem, &failure, LATER_POINTS)? else { break };
        let mut search = Search::default();
        match (search.run(&from_index(theorem, n, &start))?, search.failure) {
            (verdict, _) if verdict.accepted().is_some() => return Ok(Some(EventualProof { from: start, verdict })),
            (_, Some(mut point)) => failure = point.remove(0),
            _ => break,
        }
    }
    Ok(None)
}
