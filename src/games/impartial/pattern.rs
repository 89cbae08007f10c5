//! Grundy values that repeat, perhaps rising by a *saltus* in each period.

use algebra::exact::Natural;
use algebra::exact::periodic::Repetition;
use check::certificate::Certificate;
use check::certificate::automatic::Ranking;
use check::certificate::grundy::{ArithmeticPeriod, ValuePattern};
use check::term::{Count, Impartial, Term};
use prove::Verdict;

#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub start: &'a ValuePattern,
    pub saltus: usize,
}

impl<'a> Pattern<'a> {
    /// The Grundy values that a claim asserts.
    pub fn of(certificate: &'a Certificate) -> Option<Self> {
        match certificate {
            Certificate::GrundyPeriod(claim, _) => Some(Self { start: &claim.pattern, saltus: 0 }),
            Certificate::ArithmeticPeriod(claim, _) => Some(Self { start: &claim.pattern, saltus: claim.saltus.0 }),
            Certificate::WythoffRow(claim, _) => Some(Self { start: &claim.pattern, saltus: claim.pattern.period.0 }),
            _ => None,
        }
    }

    pub fn proved_by(verdict: &'a Verdict) -> Option<Self> {
        verdict.certificate().and_then(Self::of)
    }

    pub fn repetition(self) -> Repetition {
        Repetition { preperiod: self.start.preperiod.0, period: self.start.period.0 }
    }

    pub fn value(self, heap: &Natural) -> Natural {
        let place = self.repetition().place(heap);
        let first = Natural::from(self.start.values[place].0);
        if self.saltus == 0 {
            return first;
        }
        first + (heap - Natural::from(place)) / Natural::from(self.start.period.0) * Natural::from(self.saltus)
    }
}

/// The start of a sequence that repeats in this way.
pub fn start_of(found: Repetition, value: impl Fn(usize) -> usize) -> ValuePattern {
    let values = (0..found.length()).map(|heap| Count(value(heap))).collect();
    ValuePattern { preperiod: Count(found.preperiod), period: Count(found.period), values }
}

/// A pattern read off a table of Grundy values.
pub struct GrundyConjecture {
    pub claim: Conjectured,
    /// The length of the table.
    pub heaps: usize,
    /// How many of its values came from a checkpoint and were not computed again.
    pub trusted: usize,
}

pub enum Conjectured {
    /// Of a kind that [`Pattern::of`] reads, and not yet checked.
    Certifiable(Certificate),
    /// No theorem of the checker applies to the game.
    Bare { game: String, start: ValuePattern, saltus: usize },
}

impl Conjectured {
    /// Only a heap game needs a ranking.
    pub fn with_saltus(game: Impartial, pattern: ValuePattern, saltus: usize, ranking: Vec<Term>) -> Self {
        Self::Certifiable(Certificate::ArithmeticPeriod(
            ArithmeticPeriod { game, pattern, saltus: Count(saltus) },
            Ranking { ranking },
        ))
    }
}

impl GrundyConjecture {
    pub fn pattern(&self) -> Pattern<'_> {
        match &self.claim {
            Conjectured::Certifiable(certificate) => Pattern::of(certificate).expect("it is about Grundy values"),
            Conjectured::Bare { start, saltus, .. } => Pattern { start, saltus: *saltus },
        }
    }

    pub fn statement(&self) -> String {
        let law = match &self.claim {
            Conjectured::Certifiable(certificate) => certificate.claim().to_string(),
            Conjectured::Bare { game, start, saltus } => format!("in {game}, {}", start.describe("", 'n', *saltus)),
        };
        let source = if self.trusted > 0 {
            format!(", trusting the checkpoint's {} values", self.trusted)
        } else {
            String::new()
        };
        format!("{law}\n  fits the first {} values{source}", self.heaps)
    }

    pub fn prove(&self) -> Verdict {
        match &self.claim {
            Conjectured::Certifiable(certificate) => Verdict::of(certificate.clone()),
            Conjectured::Bare { .. } => {
                Verdict::conjectured(format!("{}\n  no proof: the checker knows no such rules", self.statement()))
            }
        }
    }
}
