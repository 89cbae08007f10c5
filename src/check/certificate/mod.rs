//! Claims and their evidence as plain data, and their JSON form.
//!
//! A claim states the whole theorem and prints itself. Evidence only helps the checker to see it.

pub mod arrow;
pub mod automatic;
pub mod binet;
pub mod coalition;
pub mod conditional;
pub mod congruent;
pub mod count;
pub mod derivation;
pub mod digit_map;
pub mod encoding;
pub mod generating_function;
pub mod grundy;
pub mod holonomic;
pub mod in_a_row;
pub mod life;
pub mod limit;
pub mod matching;
pub mod misere;
pub mod nash;
pub mod pegs;
pub mod period;
pub mod q_series;
pub mod statement;
pub mod strategy;

use crate::term::{Count, Theorem};
use arrow::{Impossibility, Possibility, Refutation};
use automatic::{Decision, LosingSet, Ranking};
use coalition::CoreClaim;
use conditional::{Conditional, Hypothesis};
use congruent::Area;
use count::LatticeCount;
use digit_map::{DigitClaim, DigitEvidence};
use grundy::{GrundyPeriod, SparseSpace, StateCycle, WythoffRow};
use life::{LifeCycle, Orphan, Parentage};
use matching::StableMatching;
use misere::{Extent, MisereQuotient};
use nash::{Equilibria, OrderedEquilibria, Signs};
use pegs::{ArmyClaim, ArmyEvidence, PegClaim, PegEvidence};
use period::{LosingPattern, PatternCounterexample, PeriodClaim};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use statement::{Counterexample, GaussianBase, NonzeroDivisors, Precision};
use std::fmt::{self, Display};
use strategy::{GameClaim, Strategies};

/// The version of the JSON form.
pub const FORMAT: u64 = 1;

/// The evidence of a kind whose claim says all that the checker needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoEvidence {}

/// What the checker needs to evaluate a statement at points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointEvidence {
    /// The binary places to which irrational numbers are enclosed.
    pub bits: Count,
    /// Every number of which the statement asks whether it is congruent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<Area>,
}

impl PointEvidence {
    pub fn new(precision: Precision, areas: &[Area]) -> Self {
        Self { bits: precision.bits, areas: areas.to_vec() }
    }
}

/// The outer JSON object. The kind says how to read the claim and the evidence.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<Part> {
    format: u64,
    kind: String,
    claim: Part,
    evidence: Part,
}

/// The caller has bounded the nesting, so serde's own low bound is lifted.
fn read_part<'a, T: Deserialize<'a>>(part: &str, json: &'a RawValue) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(json.get());
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).map_err(|error| format!("{error} of the {part}"))
}

fn write_part(part: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(part).expect("certificates hold only strings, lists and records")
}

macro_rules! kinds {
    ($($name:literal => $variant:ident($claim:ty, $evidence:ty),)*) => {
        /// A claim and its evidence. It means nothing until the checker accepts it.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Certificate {
            $($variant($claim, $evidence),)*
        }

        impl Certificate {
            /// The names of all kinds.
            pub const KINDS: &[&str] = &[$($name),*];

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(..) => $name,)*
                }
            }

            pub fn claim(&self) -> &dyn Display {
                match self {
                    $(Self::$variant(claim, _) => claim,)*
                }
            }

            fn parts(&self) -> [Box<RawValue>; 2] {
                match self {
                    $(Self::$variant(claim, evidence) => [write_part(claim), write_part(evidence)],)*
                }
            }

            fn from_parts(kind: &str, claim: &RawValue, evidence: &RawValue) -> Result<Self, String> {
                match kind {
                    $($name => Ok(Self::$variant(read_part("claim", claim)?, read_part("evidence", evidence)?)),)*
                    _ => Err(format!("unknown kind {kind:?}; the kinds are {}", Self::KINDS.join(", "))),
                }
            }
        }
    };
}

kinds! {
    "evaluation" => Evaluation(Theorem, PointEvidence),
    "counterexample" => Counterexample(Counterexample, PointEvidence),
    "conditional" => Conditional(Conditional, PointEvidence),
    "rational_identity" => RationalIdentity(Theorem, NonzeroDivisors),
    "holonomic" => Holonomic(Theorem, holonomic::Steps),
    "binet" => Binet(binet::Binet, holonomic::Steps),
    "derivation" => Derivation(Theorem, derivation::Derivation),
    "generating_function" => GeneratingFunction(Theorem, generating_function::Reduction),
    "limit" => Limit(Theorem, limit::Limits),
    "limit_counterexample" => LimitCounterexample(Counterexample, limit::Limits),
    "q_telescoping" => QTelescoping(Theorem, q_series::Telescoping),
    "eta_quotient" => EtaQuotient(Theorem, q_series::Multiplier),
    "congruence" => Congruence(Theorem, NoEvidence),
    "congruence_counterexample" => CongruenceCounterexample(Counterexample, NoEvidence),
    "arctangent" => Arctangent(Theorem, GaussianBase),
    "arctangent_counterexample" => ArctangentCounterexample(Counterexample, GaussianBase),
    "first_order" => FirstOrder(Theorem, Decision),
    "first_order_counterexample" => FirstOrderCounterexample(Counterexample, Decision),
    "automatic" => Automatic(Theorem, Box<automatic::Interpretation>),
    "automatic_counterexample" => AutomaticCounterexample(Counterexample, Box<automatic::Interpretation>),
    "heap_game" => HeapGame(LosingSet, Ranking),
    "period" => Period(PeriodClaim, NoEvidence),
    "period_counterexample" => PeriodCounterexample(PatternCounterexample, NoEvidence),
    "grundy_period" => GrundyPeriod(GrundyPeriod, SparseSpace),
    "arithmetic_period" => ArithmeticPeriod(grundy::ArithmeticPeriod, Ranking),
    "wythoff_row" => WythoffRow(WythoffRow, StateCycle),
    "misere_quotient" => MisereQuotient(Box<MisereQuotient>, NoEvidence),
    "digit_map" => DigitMap(DigitClaim, DigitEvidence),
    "lattice_count" => LatticeCount(LatticeCount, NoEvidence),
    "quasi_polynomial" => QuasiPolynomial(Theorem, NoEvidence),
    "arrow" => Arrow(Impossibility, Refutation),
    "arrow_counterexample" => ArrowCounterexample(Possibility, NoEvidence),
    "life_cycle" => LifeCycle(LifeCycle, NoEvidence),
    "garden_of_eden" => GardenOfEden(Orphan, Refutation),
    "garden_of_eden_counterexample" => GardenOfEdenCounterexample(Parentage, NoEvidence),
    "nash" => Nash(Equilibria, NoEvidence),
    "symbolic_nash" => SymbolicNash(Box<OrderedEquilibria>, Box<Signs>),
    "in_a_row" => InARow(in_a_row::InARow, in_a_row::Answers),
    "core" => Core(CoreClaim, NoEvidence),
    "stable_matching" => StableMatching(StableMatching, NoEvidence),
    "peg_solitaire" => PegSolitaire(PegClaim, PegEvidence),
    "solitaire_army" => SolitaireArmy(ArmyClaim, ArmyEvidence),
    "strategy" => Strategy(GameClaim, Strategies),
}

/// Borrows the statement of a certificate in the way that the certificate is borrowed.
macro_rules! theorem_of {
    ($certificate:expr) => {
        match $certificate {
            Self::Evaluation(theorem, _)
            | Self::Congruence(theorem, _)
            | Self::FirstOrder(theorem, _)
            | Self::Automatic(theorem, _)
            | Self::AutomaticCounterexample(Counterexample { theorem, .. }, _)
            | Self::RationalIdentity(theorem, _)
            | Self::Holonomic(theorem, _)
            | Self::Derivation(theorem, _)
            | Self::GeneratingFunction(theorem, _)
            | Self::Limit(theorem, _)
            | Self::QTelescoping(theorem, _)
            | Self::EtaQuotient(theorem, _)
            | Self::LimitCounterexample(Counterexample { theorem, .. }, _)
            | Self::Arctangent(theorem, _)
            | Self::QuasiPolynomial(theorem, _)
            | Self::Counterexample(Counterexample { theorem, .. }, _)
            | Self::ArctangentCounterexample(Counterexample { theorem, .. }, _)
            | Self::CongruenceCounterexample(Counterexample { theorem, .. }, _)
            | Self::FirstOrderCounterexample(Counterexample { theorem, .. }, _)
            | Self::Conditional(Conditional { theorem, .. }, _) => Some(theorem),
            _ => None,
        }
    };
}

impl Certificate {
    /// Whether the claim is that something is false.
    pub fn is_refutation(&self) -> bool {
        match self {
            Self::Counterexample(..)
            | Self::ArctangentCounterexample(..)
            | Self::LimitCounterexample(..)
            | Self::CongruenceCounterexample(..)
            | Self::FirstOrderCounterexample(..)
            | Self::AutomaticCounterexample(..)
            | Self::ArrowCounterexample(..)
            | Self::GardenOfEdenCounterexample(..)
            | Self::PeriodCounterexample(..) => true,
            Self::DigitMap(claim, _) => claim.is_refutation(),
            Self::Strategy(claim, _) => !claim.holds,
            _ => false,
        }
    }

    /// Whether the claim settles a game only up to some heap.
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::MisereQuotient(claim, _) if claim.extent == Extent::Partial)
    }

    /// The open hypothesis that the claim assumes.
    pub fn hypothesis(&self) -> Option<Hypothesis> {
        if let Self::Conditional(claim, _) = self { Some(claim.hypothesis) } else { None }
    }

    /// The statement that the claim asserts or denies, for the kinds that are about one.
    pub fn theorem(&self) -> Option<&Theorem> {
        theorem_of!(self)
    }

    /// The same claim and evidence for another statement. It has yet to be checked.
    pub fn about(mut self, theorem: Theorem) -> Self {
        if let Some(place) = theorem_of!(&mut self) {
            *place = theorem;
        }
        self
    }

    /// The losing positions that the claim asserts, for the kinds that are about a subtraction game.
    pub fn losing_pattern(&self) -> Option<&LosingPattern> {
        match self {
            Self::Period(claim, _) => Some(&claim.pattern),
            _ => None,
        }
    }

    /// One line for each of the four fields.
    pub fn to_json(&self) -> String {
        let [claim, evidence] = self.parts();
        let envelope = Envelope { format: FORMAT, kind: self.kind().into(), claim, evidence };
        serde_json::to_string_pretty(&envelope).expect("an envelope is a record") + "\n"
    }

    /// Reads JSON whose nesting the caller has bounded.
    pub fn from_json(json: &str) -> Result<Self, String> {
        let envelope: Envelope<&RawValue> = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if envelope.format != FORMAT {
            return Err(format!("unknown format {}; this version reads format {FORMAT}", envelope.format));
        }
        Self::from_parts(&envelope.kind, envelope.claim, envelope.evidence)
    }
}

fn bracketed(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", crate::term::joined(items, ", "))
}

/// A list printed as a set.
struct Braced<'a, T>(&'a [T]);

impl<T: Display> Display for Braced<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{}}}", crate::term::joined(self.0, ", "))
    }
}
