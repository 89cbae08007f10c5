//! The search for a derivation: recursions of any shape, inequalities, and the lemmas that they need.
//!
//! A goal is denied, and the cases of the denial are refuted one by one (`tableau.rs`). Facts are kept simplified under
//! each other (`saturate.rs`), definitions are unfolded as far as that relates their calls (`unfolding.rs`), and each
//! recursion is studied once for its domain, its closed form and its sign (`study/`). What is left becomes a lemma for
//! an induction (`generalise.rs`), helped by invariants that are guessed from computed values (`invariants.rs`).
//!
//! Every step is made with the checker's normal forms and written down (`ledger.rs`), so a search that succeeds has its
//! certificate. All limits count work.

mod abbreviations;
mod branch;
mod cases;
mod congruences;
mod division;
mod generalise;
mod instances;
mod invariants;
mod laws;
mod ledger;
mod lemmas;
mod linear;
mod numbers;
mod other_kinds;
mod polynomials;
mod positivity;
mod ratios;
mod roots;
mod sample;
mod saturate;
mod shapes;
mod signs;
mod squares;
mod state;
mod stuck;
mod study;
mod sums;
mod tableau;
mod unfolding;
mod writing;

use crate::{Obstacle, Verdict};
use algebra::exact::{Error, Result, budget, stack};
use branch::{Branch, Frame, Origin};
use check::Rejection;
use check::certificate::Certificate;
use check::certificate::derivation::Derivation;
use check::derivation::{Atom, AtomId, Atoms, Fact, Form, Known, Theory};
use check::limits::{STACK_BYTES, Work};
use check::term::{Definition, Identifier, Relation, Term, Theorem};
use ledger::{Ground, Ledger, LemmaId, NodeId, Refutation};
use std::collections::HashMap;

/// The work for one theorem, which takes about three seconds.
const WORK: u64 = 2_000_000_000;
const MOST_DEFINITIONS: usize = 200;
/// The inductions that may stand inside each other's base cases.
const NESTED_INDUCTIONS: u32 = 3;

/// The user's help.
#[derive(Clone, Default)]
pub struct Hints {
    /// Accepted proofs of theorems.
    pub using: Vec<Certificate>,
    /// The variable on which to try induction first.
    pub induction: Option<Identifier>,
    /// The system in which automata are to read the statement.
    pub numeration: Option<check::certificate::automatic::Numeration>,
}

/// Why work on a branch ends.
enum Stop {
    /// This step says `false`.
    Closed(NodeId),
    /// A case resists, or the work is used up.
    Failed,
}

type Flow<T> = std::result::Result<T, Stop>;

impl From<Rejection> for Stop {
    fn from(_: Rejection) -> Self {
        Self::Failed
    }
}

impl From<Error> for Stop {
    fn from(_: Error) -> Self {
        Self::Failed
    }
}

struct Search<'a> {
    theory: &'a Theory<'a>,
    atoms: &'a Atoms<'a>,
    shapes: &'a shapes::Shapes<'a>,
    sampler: sample::Sampler<'a>,
    ledger: Ledger,
    /// So many of the definitions are those of the claim.
    own_definitions: usize,
    hint: Option<AtomId>,
    /// The lemmas that are used wherever their patterns match.
    triggers: Vec<instances::Trigger>,

    /// The work at which the present attempt ends. Studies do not count for it.
    deadline: u64,
    spent_on_studies: u64,

    /// What has been found, or sought in vain, by the atom or the statement that it is about.
    findings: HashMap<(study::Topic, AtomId), Option<study::Finding>>,
    sequences: HashMap<AtomId, Option<study::Formula>>,
    bodies: HashMap<AtomId, Form>,
    bridges: HashMap<AtomId, Vec<LemmaId>>,
    states: HashMap<(Fact, usize), state::State>,
    questions: HashMap<Theorem, Option<LemmaId>>,

    /// Each with the first function of its recursion.
    open_studies: Vec<(study::Topic, Identifier)>,
    /// The place in the present lemma of the part that resisted.
    failed_part: Option<usize>,
    /// The goal that resisted, for the user.
    stuck: Option<stuck::Stuck>,
}

impl<'a> Search<'a> {
    fn new(theory: &'a Theory<'a>, shapes: &'a shapes::Shapes<'a>) -> Self {
        let (ledger, triggers, findings, sequences, bodies, bridges, states, questions, open_studies) =
            Default::default();
        Self {
            theory,
            atoms: &theory.atoms,
            shapes,
            sampler: sample::Sampler::new(theory),
            ledger,
            own_definitions: 0,
            hint: None,
            triggers,
            deadline: WORK,
            spent_on_studies: 0,
            findings,
            sequences,
            bodies,
            bridges,
            states,
            questions,
            open_studies,
            failed_part: None,
            stuck: None,
        }
    }

    fn writer(&self) -> writing::Writer<'a> {
        writing::Writer { atoms: self.atoms, shapes: self.shapes }
    }

    /// Whether the theorem has a variable, a parameter or a function of this name.
    fn is_taken(&self, name: &Identifier) -> bool {
        let is_parameter = |definition: &Definition| self.shapes.callee(&definition.name).parameters.contains(name);
        self.theory.scope.definitions.iter().any(|definition| definition.name == *name || is_parameter(definition))
            || self
                .theory
                .scope
                .terms()
                .any(|term| term.contains(&|part| matches!(part, Term::Symbol(own) if own == name)))
    }

    /// A name for a variable of a lemma, unlike the others.
    fn fresh(&self, stem: &str, others: &[AtomId]) -> Identifier {
        let names = self.theory.names(others);
        Identifier::fresh(stem, |name| names.iter().any(|(own, _)| own == name))
    }

    fn run(&mut self, claim: &Theorem, hints: &Hints) -> Flow<Refutation> {
        self.set_ceiling();
        self.own_definitions = claim.definitions.len();
        let general = self.theory.general(claim)?;
        self.hint = hints.induction.clone().map(|name| self.atoms.id(Atom::Variable(name))).transpose()?;
        let mut branch =
            Branch { inductions: NESTED_INDUCTIONS, ..Branch::new(Known::new(self.atoms), Frame::default()) };
        for (fact, origin) in
            [(general.hypothesis, Origin::HELPER), (self.atoms.not(&general.conclusion)?, Origin::GOAL)]
        {
            branch.add(fact.clone(), Ground::Fact(self.ledger.bare(fact, Ground::Assumed)), origin);
        }
        for certificate in &hints.using {
            self.add_given(&mut branch, certificate, &general.variables)?;
        }
        Ok(Refutation { assumptions: 0..2, absurdity: self.refute(branch)? })
    }
}

/// Whether it is about infinitely many points, and has no part that a derivation cannot read.
fn applies(theorem: &Theorem) -> bool {
    let is_bounded = |name: &Identifier| {
        theorem.bounds().iter().any(|bound| {
            bound.variable == name && matches!(bound.relation, Relation::Less | Relation::AtMost | Relation::Equal)
        })
    };
    let is_other =
        |term: &Term| matches!(term, Term::Quantified(..) | Term::Losing(..) | Term::Holds(..) | Term::Count(..));
    !theorem.variables().iter().all(is_bounded)
        && !theorem.terms().any(|term| term.contains(&is_other))
        && theorem.definitions.len() <= MOST_DEFINITIONS
}

/// A derivation, or the goal on which the search is stuck, or nothing if it did not get that far.
fn search(
    claim: &Theorem,
    hints: &Hints,
    definitions: Vec<Definition>,
) -> std::result::Result<Derivation, Option<String>> {
    let mut derivation = Derivation { definitions, lemmas: Vec::new(), steps: Vec::new() };
    let (scope, work) = (check::derivation::scope(claim, &derivation), Work::default());
    work.set_ceiling(WORK);
    let theory = Theory::new(&scope, &work).map_err(|_| None)?;
    let shapes = shapes::Shapes::new(&theory);
    let mut search = Search::new(&theory, &shapes);
    let refutation = search.run(claim, hints).map_err(|_| search.stuck.take().map(|stuck| stuck.to_string()))?;
    let written = search.ledger.derivation(&refutation, &search.writer());
    (derivation.lemmas, derivation.steps) =
        written.ok_or_else(|| Some("the derivation is too long to write".to_owned()))?;
    Ok(derivation)
}

pub(super) fn prove(theorem: &Theorem, hints: &Hints) -> Result<Option<Verdict>> {
    if !applies(theorem) || check::derivation::is_readable(theorem).is_err() {
        return Ok(None);
    }
    let definitions = abbreviations::definitions(theorem, hints)?;
    let outcome = stack::with_bytes(STACK_BYTES, || search(theorem, hints, definitions))?;
    budget::poll()?;
    Ok(match outcome {
        Ok(derivation) => Some(Verdict::of(Certificate::Derivation(theorem.clone(), derivation))),
        Err(obstacle) => obstacle.map(|reason| Verdict::blocked(Obstacle::Stuck, reason)),
    })
}
