//! Accepts or rejects a certificate.
//!
//! This module is what a reader must trust. It is slow and obvious on purpose, shares no
//! arithmetic with the engine, and builds without it. Each kind's file opens with the theorem that
//! acceptance proves and the argument for it.

#![deny(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::float_arithmetic)]

mod arctangent;
mod arithmetic;
pub mod arrow;
pub mod automatic;
mod binet;
pub mod certificate;
mod coalition;
mod congruence;
mod congruent;
pub mod count;
pub mod derivation;
mod digit_map;
mod evaluate;
mod generating_function;
mod grundy_period;
pub mod holonomic;
mod identity;
pub mod in_a_row;
pub mod interrupt;
pub mod life;
pub mod limit;
pub mod limits;
mod matching;
pub mod misere;
mod nash;
mod normalise;
pub mod ordered;
mod pegs;
mod period;
mod points;
pub mod q_series;
mod quasi_polynomial;
pub mod rankings;
mod reading;
mod rejection;
pub mod report;
mod series;
mod status;
pub mod strategy;
pub mod term;
mod tower;
mod wythoff_row;

pub use congruence::Cycle;
pub use rejection::Rejection;
pub use status::Status;

use crate::certificate::derivation::Embedded;
use crate::certificate::generating_function::Rewrite;
use crate::certificate::{Certificate, NoEvidence};
use crate::term::{Counted, Theorem};
use limits::Work;
use std::fmt::{self, Display};
use std::sync::Arc;

/// A claim that the checker has accepted. Only [`check`] makes one, from the text of a certificate.
///
/// It prints as its status and the claim.
#[derive(Clone, Debug)]
pub struct Accepted(Arc<Certificate>);

impl Accepted {
    /// `"proved"`, `"refuted"` if the claim is that a statement is false, `"conditional"` if the claim
    /// assumes an open hypothesis, or `"partial"` if it settles a game only up to some heap.
    pub fn status(&self) -> &'static str {
        self.typed_status().as_str()
    }

    /// The status, as a value to match on.
    pub fn typed_status(&self) -> Status {
        match self.0.hypothesis() {
            Some(_) => Status::Conditional,
            None if self.0.is_refutation() => Status::Refuted,
            None if self.0.is_partial() => Status::Partial,
            None => Status::Proved,
        }
    }

    /// The certificate, as [`check`] reads it.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    #[doc(hidden)]
    pub fn certificate(&self) -> &Certificate {
        &self.0
    }
}

impl Display for Accepted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.status(), self.0.claim())
    }
}

/// Checks a certificate given as JSON.
///
/// ```
/// let json = r#"{"format": 1, "kind": "period", "evidence": {}, "claim": {"least": false,
///     "pattern": {"moves": ["1", "2"], "preperiod": "0", "early": [], "period": "3", "residues": ["0"]}}}"#;
/// assert_eq!(surmise::check(json).unwrap().status(), "proved");
/// assert!(surmise::check(&json.replace(r#""3""#, r#""4""#)).is_err());
/// ```
pub fn check(json: &str) -> Result<Accepted, Rejection> {
    on_large_stack(|| {
        let certificate = reading::parse(json)?;
        verify(&certificate, &Work::default())?;
        Ok(Accepted(Arc::new(certificate)))
    })
}

/// Checks a certificate that the engine has just made, from its text as a referee would.
pub fn accept(certificate: Certificate) -> Result<Accepted, Rejection> {
    let json = on_large_stack(move || {
        certificate.theorem().map(reading::require_readable).transpose()?;
        Ok(certificate.to_json())
    })?;
    check(&json)
}

/// Runs the procedure for identities while an oracle gives the steps, which then make a certificate.
///
/// The oracle is the engine, which may use the engine's threads. So this runs on the caller's own thread, whose stack
/// must have [`limits::STACK_BYTES`] to spare.
pub fn derive(theorem: &Theorem, oracle: &mut impl holonomic::Oracle, work: &Work) -> Result<Accepted, Rejection> {
    reading::require_well_formed(theorem)?;
    if theorem.has_predicates() {
        return rejection::out_of_scope("a predicate is settled only by evaluation");
    }
    if theorem.counts() > 0 {
        return rejection::out_of_scope("a count must be spelled out first");
    }
    let steps = holonomic::derive(theorem, oracle, work)?;
    accept(Certificate::Holonomic(theorem.clone(), steps))
}

/// Counts the sets. The checker needs no evidence for that, so it writes the claim itself.
pub fn derive_count(counted: &Counted) -> Result<Accepted, Rejection> {
    let claim = on_large_stack(|| count::describe(counted, &Work::default()))?;
    accept(Certificate::LatticeCount(claim, NoEvidence {}))
}

/// The theorem that is checked in place of one that mentions counts.
pub fn spell_counts(theorem: &Theorem) -> Result<Theorem, Rejection> {
    on_large_stack(|| reading::require_well_formed(theorem).and_then(|()| count::spelled(theorem)))
}

fn verify(certificate: &Certificate, work: &Work) -> Result<(), Rejection> {
    if let Some(theorem) = certificate.theorem() {
        use Certificate::{EtaQuotient, GeneratingFunction, Limit, LimitCounterexample};
        match certificate {
            GeneratingFunction(..) | Limit(..) | LimitCounterexample(..) | EtaQuotient(..) => {
                reading::require_readable(theorem)?
            }
            _ => reading::require_well_formed(theorem)?,
        }
        if theorem.counts() > 0 {
            return verify(&certificate.clone().about(count::spelled(theorem)?), work);
        }
        let is_evaluated = matches!(
            certificate,
            Certificate::Evaluation(..) | Certificate::Counterexample(..) | Certificate::Conditional(..)
        );
        if theorem.has_predicates() && !is_evaluated {
            return rejection::out_of_scope("a predicate is settled only by evaluation");
        }
        let is_automatic = matches!(certificate, Certificate::Automatic(..) | Certificate::AutomaticCounterexample(..));
        if !theorem.valued_games().is_empty() && !is_automatic {
            return rejection::out_of_scope("a Grundy value is read only by the kind `automatic`");
        }
    }
    match certificate {
        Certificate::Evaluation(theorem, evidence) => points::check_all(theorem, None, evidence, work),
        Certificate::Counterexample(claim, evidence) => points::check_counterexample(claim, evidence, work),
        Certificate::Conditional(claim, evidence) => {
            points::check_all(&claim.theorem, Some(claim.hypothesis), evidence, work)
        }
        Certificate::RationalIdentity(theorem, evidence) => identity::check(theorem, evidence, work),
        Certificate::Holonomic(theorem, evidence) => holonomic::check(theorem, evidence, work),
        Certificate::Derivation(theorem, evidence) => derivation::check(theorem, evidence, work),
        Certificate::GeneratingFunction(theorem, evidence) => generating_function::check(theorem, evidence, work),
        Certificate::Limit(theorem, evidence) => limit::check(theorem, evidence, work),
        Certificate::LimitCounterexample(claim, evidence) => limit::check_counterexample(claim, evidence, work),
        Certificate::QTelescoping(theorem, evidence) => q_series::telescoping::check(theorem, evidence, work),
        Certificate::EtaQuotient(theorem, evidence) => q_series::eta::check(theorem, evidence, work),
        Certificate::Binet(claim, evidence) => binet::check(claim, evidence, work),
        Certificate::Arctangent(theorem, evidence) => arctangent::check(theorem, evidence, work),
        Certificate::ArctangentCounterexample(claim, base) => arctangent::check_counterexample(claim, base, work),
        Certificate::Congruence(theorem, _) => congruence::check(theorem, work),
        Certificate::CongruenceCounterexample(claim, _) => congruence::check_counterexample(claim, work),
        Certificate::FirstOrder(theorem, evidence) => automatic::check(theorem, evidence, None, work),
        Certificate::FirstOrderCounterexample(claim, evidence) => {
            automatic::check_counterexample(claim, evidence, None, work)
        }
        Certificate::Automatic(theorem, evidence) => {
            automatic::check(theorem, &evidence.decision, Some(evidence), work)
        }
        Certificate::AutomaticCounterexample(claim, evidence) => {
            automatic::check_counterexample(claim, &evidence.decision, Some(evidence), work)
        }
        Certificate::ArithmeticPeriod(claim, evidence) => automatic::check_arithmetic_period(claim, evidence, work),
        Certificate::HeapGame(claim, evidence) => automatic::check_game(claim, evidence, work),
        Certificate::Period(claim, _) => period::check(claim, work),
        Certificate::PeriodCounterexample(claim, _) => period::check_counterexample(claim, work),
        Certificate::GrundyPeriod(claim, space) => grundy_period::check(claim, *space, work),
        Certificate::WythoffRow(claim, cycle) => wythoff_row::check(claim, *cycle, work),
        Certificate::MisereQuotient(claim, _) => misere::check(claim, work),
        Certificate::DigitMap(claim, evidence) => digit_map::check(claim, evidence, work),
        Certificate::LatticeCount(claim, _) => count::check(claim, work),
        Certificate::QuasiPolynomial(theorem, _) => quasi_polynomial::check(theorem, work),
        Certificate::Arrow(claim, refutation) => arrow::check(claim, refutation, work),
        Certificate::ArrowCounterexample(claim, _) => arrow::check_rule(claim, work),
        Certificate::LifeCycle(claim, _) => life::check_cycle(claim, work),
        Certificate::GardenOfEden(claim, refutation) => life::check_orphan(claim, refutation, work),
        Certificate::GardenOfEdenCounterexample(claim, _) => life::check_parent(claim, work),
        Certificate::Nash(claim, _) => nash::check(claim, work),
        Certificate::SymbolicNash(claim, signs) => nash::check_symbolic(claim, signs, work),
        Certificate::InARow(claim, answers) => in_a_row::check(claim, answers, work),
        Certificate::Core(claim, _) => coalition::check(claim, work),
        Certificate::StableMatching(claim, _) => matching::check(claim, work),
        Certificate::PegSolitaire(claim, evidence) => pegs::check(claim, evidence, work),
        Certificate::SolitaireArmy(claim, evidence) => pegs::army::check(claim, evidence, work),
        Certificate::Strategy(claim, evidence) => strategy::check(claim, evidence, work),
    }
}

/// Confirms that the certificate proves just this theorem, and assumes nothing.
fn verify_proof_of(theorem: &Theorem, Embedded(proof): &Embedded, work: &Work) -> Result<(), Rejection> {
    let is_proof = proof.theorem() == Some(theorem) && !proof.is_refutation() && proof.hypothesis().is_none();
    rejection::require(is_proof, "the certificate inside does not prove what is left to prove")?;
    verify(proof, work)
}

/// The theorem that is left after a rewrite of the kind `generating_function`, if that takes at most so much work.
pub fn rewritten(theorem: &Theorem, rewrite: &Rewrite, ceiling: u64) -> Result<Theorem, Rejection> {
    on_large_stack(|| {
        let work = Work::default();
        work.set_ceiling(ceiling);
        reading::require_readable(theorem).and_then(|()| generating_function::rewritten(theorem, rewrite, &work))
    })
}

/// A statement about the coefficients of eta quotients, for the engine to find their multiplier.
pub fn eta_claim(theorem: &Theorem) -> Result<q_series::eta::EtaClaim, Rejection> {
    on_large_stack(|| reading::require_readable(theorem).and_then(|()| q_series::eta::read(theorem, &Work::default())))
}

/// The theorem from which a formula of Binet's kind follows, for the engine to prove.
pub fn binet_obligation(claim: &certificate::binet::Binet) -> Result<Theorem, Rejection> {
    on_large_stack(|| binet::obligation(claim, &Work::default()))
}

/// The smallest point where a congruence fails, for the engine to put in a certificate.
pub fn first_incongruence(theorem: &Theorem) -> Result<Option<Vec<usize>>, Rejection> {
    on_large_stack(|| congruence::first_failure(theorem, &Work::default()))
}

/// How the truth of a congruence repeats in each variable, for telling its proof.
pub fn congruence_cycles(theorem: &Theorem) -> Result<Vec<Cycle>, Rejection> {
    on_large_stack(|| congruence::cycles(theorem, &Work::default()))
}

/// The smallest index where a statement about quasi-polynomials is false or undefined.
pub fn first_exception(theorem: &Theorem) -> Result<Option<u64>, Rejection> {
    on_large_stack(|| quasi_polynomial::first_failure(theorem, &Work::default()))
}

/// The limits on nesting are set for this stack, whatever thread the caller is on.
fn on_large_stack<T: Send>(task: impl FnOnce() -> Result<T, Rejection> + Send) -> Result<T, Rejection> {
    let switch = interrupt::Switch::current();
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, || switch.run(task));
        let thread = thread.map_err(|_| Rejection::BeyondLimits("the memory for its stack"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
