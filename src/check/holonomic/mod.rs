//! Identities between sums, recurrences, coefficients of generating functions and integrals.
//!
//! **Theorem.** Wherever the hypotheses hold, both sides of each concluded equation are defined and equal.
//!
//! The difference of the sides becomes a sum of *summands*, each a product summed over a polyhedron on which
//! every factorial and divisor in it is defined. A *goal* says that such a sum E is zero at the integer points
//! of a region. It is met when nothing is left of E, and otherwise it is replaced by others:
//!
//! - Its region is cut in two, or into residue classes or slices.
//! - **Induction.** For an operator L in one variable, E is zero if L·E is, and if E is at the points that L does
//!   not reach: the first ones, and those where its leading coefficient vanishes.
//! - **Telescoping.** A summand minus the same summand with a variable of summation shifted is zero, and may be
//!   added to L·E. With the right summand the sums cancel but for strips along their edges. These are the
//!   boundary terms, and the strips where a certificate has poles. They stay in the goal.
//!
//! Every goal's E is a combination of the original difference at a few known points. So when a region is
//! finite, the claim itself is evaluated at those points: these are the initial values.
//!
//! The operators and the summands to telescope come from an oracle, and are not trusted. No choice of them can
//! meet a false goal.
//!
//! Read `goal` first, then `induction` and `simplify`. `summand`, `region` and `sparse` are their data. The other
//! files turn the theorem into summands: `statement` and `translate`, with a file for each sort of term.

mod condition;
mod constants;
mod differential;
mod elementary;
mod functions;
mod generating_function;
mod goal;
mod induction;
mod integral;
mod integrand;
mod product;
mod recursion;
pub mod region;
pub mod sequence;
mod simplify;
pub mod sparse;
mod statement;
mod sum;
pub mod summand;
#[cfg(test)]
mod tests;
mod translate;

pub(super) use elementary::integral_value;
pub use generating_function::Derivatives;
pub(super) use generating_function::rational_series;
pub use goal::has_transcendental_values;

use super::arithmetic::interval::Reals;
use super::evaluate::Evaluator;
use super::limits::{HOLONOMIC_STEPS, Work};
use super::rejection::{Rejection, Result, malformed};
use crate::certificate::holonomic::{Step, Steps};
use crate::term::{Fold, Identifier, Term, Theorem};
use num_bigint::BigInt;
use num_rational::BigRational;
use region::{Linear, Region};
use sequence::Sequence;
use sparse::Sparse;
use summand::Summand;

/// What the checker needs next.
pub enum Question<'q, 'a> {
    /// An induction that simplifies these summands.
    Induction(Situation<'q, 'a>),
    /// A differential equation for a generating function.
    Series { series: &'a Term, x: &'a Identifier, derivatives: &'q mut Derivatives<'a> },
    /// A recurrence for an integral.
    Integral(Integration<'q, 'a>),
}

/// An integrand f(n, x), in the variables 0 and 1.
pub struct Integration<'q, 'a> {
    pub integral: &'a Fold,
    pub n: &'a Identifier,
    /// f(n + 1, x)/f(n, x).
    pub step: &'q Summand,
    /// f′/f.
    pub slope: &'q Summand,
    /// The denominator of the step.
    pub divisor: &'q Sparse,
    pub must_vanish: Vec<BigRational>,
}

pub struct Situation<'q, 'a> {
    pub summands: &'q [Summand],
    pub domain: &'q Region,
    /// The free variables that are left, among so many.
    pub live: &'q [usize],
    pub scope: usize,
    /// The theorem's variables in terms of those.
    pub point: &'q [Linear],
    pub sequences: &'q [Sequence<'a>],
    /// The parameters of the sequences in the summands, which no induction may move.
    pub parameters: &'q [Linear],
}

pub trait Oracle {
    fn answer(&mut self, question: Question, work: &Work) -> Result<Step>;

    /// Hears of the summands that are left of a goal once its sums have telescoped, and whether they then cancel.
    fn observe_boundary(&mut self, _left: Situation, _cancels: bool) {}

    /// Hears of each point at which the claim is evaluated, and whether it holds there.
    fn observe(&mut self, _point: &[BigInt], _holds: bool) {}
}

/// Why the work on a goal stops.
enum Stop {
    Rejected(Rejection),
    /// It can go on in each residue class of a variable.
    Residues {
        variable: usize,
        modulus: i64,
    },
    /// A term may be undefined, but not where any one of these forms is at least 0.
    Doubt {
        cuts: Vec<Linear>,
        cause: &'static str,
    },
}

type Attempt<T> = std::result::Result<T, Stop>;

impl From<Rejection> for Stop {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl Stop {
    /// For a variable that cannot be taken by residue classes.
    fn beyond(self, fixed: usize) -> Self {
        match self {
            Self::Residues { variable, .. } if variable == fixed => {
                Rejection::OutOfScope("the factors of a product go by residue classes".into()).into()
            }
            other => other,
        }
    }
}

/// A variable of the theorem that some definition reads.
struct Parameter<'a> {
    name: &'a Identifier,
    /// Among the theorem's variables.
    place: usize,
}

struct Prover<'a> {
    theorem: &'a Theorem,
    work: &'a Work,
    evaluator: Evaluator<'a>,
    oracle: &'a mut dyn Oracle,
    steps: Vec<Step>,
    sequences: Vec<Sequence<'a>>,
    parameters: Vec<Parameter<'a>>,
    open: Option<recursion::Open>,
    depth: u64,
}

impl<'a> Prover<'a> {
    fn new(
        theorem: &'a Theorem,
        variables: &'a [Identifier],
        oracle: &'a mut dyn Oracle,
        work: &'a Work,
    ) -> Result<Self> {
        let evaluator = Evaluator::new(theorem, Reals::new(0, work)?);
        let read = theorem.variables_of_definitions();
        let parameters = variables.iter().enumerate().filter(|(_, name)| read.contains(name));
        let parameters = parameters.map(|(place, name)| Parameter { name, place }).collect();
        let (steps, sequences) = (Vec::new(), Vec::new());
        Ok(Self { theorem, work, evaluator, oracle, steps, sequences, parameters, open: None, depth: 0 })
    }

    fn ask(&mut self, question: Question<'_, 'a>) -> Result<Step> {
        HOLONOMIC_STEPS.admit(self.steps.len() + 1)?;
        let step = self.oracle.answer(question, self.work)?;
        self.steps.push(step.clone());
        Ok(step)
    }
}

/// Checks the theorem with the oracle's help, and returns what the oracle said.
pub(super) fn derive(theorem: &Theorem, oracle: &mut dyn Oracle, work: &Work) -> Result<Steps> {
    let variables = theorem.variables();
    let mut prover = Prover::new(theorem, &variables, oracle, work)?;
    prover.prove(&variables)?;
    Ok(Steps { steps: prover.steps })
}

impl Oracle for std::slice::Iter<'_, Step> {
    fn answer(&mut self, _: Question, _: &Work) -> Result<Step> {
        self.next()
            .cloned()
            .ok_or_else(|| Rejection::Fails("the steps leave something that is not shown to be zero".into()))
    }
}

pub(super) fn check(theorem: &Theorem, evidence: &Steps, work: &Work) -> Result<()> {
    let used = derive(theorem, &mut evidence.steps.iter(), work)?;
    if used.steps.len() == evidence.steps.len() { Ok(()) } else { malformed("some steps are not needed") }
}
