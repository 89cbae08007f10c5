//! The search for a derivation: recursions of any shape, inequalities, and the lemmas that they need.
//!
//! A goal is denied, and the cases of the denial are refuted one by one (`tableau.rs`). Facts are kept simplified under
//! each other (`branch.rs`), definitions are unfolded as far as that relates their calls (`unfolding.rs`), and each
//! recursion is studied once for its domain, its closed form and its sign (`study/`). What is left becomes a lemma for
//! an induction (`generalise.rs`), helped by invariants that are guessed from computed values (`invariants.rs`).
//!
//! Every step is made with the checker's normal forms and written down (`ledger.rs`), so a search that succeeds has its
//! certificate. All limits count work.

mod branch;
mod cases;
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
mod shapes;
mod squares;
mod study;
mod sums;
mod tableau;
mod unfolding;
mod writing;

use crate::{Obstacle, Verdict};
use algebra::exact::{Error, Result, budget, invalid, stack};
use branch::{Branch, Frame, Origin, Role};
use check::Rejection;
use check::certificate::Certificate;
use check::certificate::derivation::Derivation;
use check::derivation::{Atom, AtomId, Atoms, Fact, Form, Known, Theory, template};
use check::limits::{STACK_BYTES, Work};
use check::term::{Case, Definition, FoldOperator, Identifier, Pattern, Relation, Term, Theorem};
use itertools::Itertools;
use ledger::{Ground, Ledger, LemmaId, NodeId, Refutation};
use std::collections::HashMap;

/// The work for one theorem, which takes about three seconds.
const WORK: u64 = 2_000_000_000;
const MOST_DEFINITIONS: usize = 200;
/// The inductions that may stand inside each other's base cases.
const NESTED_INDUCTIONS: u32 = 3;
/// A goal that resists is cut short after so many characters.
const LONGEST_REPORT: usize = 300;

/// The user's help.
#[derive(Clone, Default)]
pub struct Hints {
    /// Accepted proofs of theorems.
    pub using: Vec<Certificate>,
    /// The variable on which to try induction first.
    pub induction: Option<Identifier>,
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
    hint: Option<AtomId>,
    /// The lemmas that are used wherever their patterns match.
    triggers: Vec<instances::Trigger>,

    /// The work for the whole search, and that at which the present attempt ends. Studies count only for the first.
    allowance: u64,
    deadline: u64,
    spent_on_studies: u64,

    /// What has been found, or sought in vain, by the atom or the statement that it is about.
    findings: HashMap<(study::Topic, AtomId), Option<study::Finding>>,
    sequences: HashMap<AtomId, Option<study::Formula>>,
    bodies: HashMap<AtomId, Form>,
    bridges: HashMap<AtomId, Vec<LemmaId>>,
    states: HashMap<(Fact, usize), invariants::State>,
    questions: HashMap<Theorem, Option<LemmaId>>,

    /// Each with the first function of its recursion.
    open_studies: Vec<(study::Topic, Identifier)>,
    /// The place in the present lemma of the part that resisted.
    failed_part: Option<usize>,
    /// The goal that resisted, for the user.
    obstacle: Option<String>,
}

impl<'a> Search<'a> {
    fn new(theory: &'a Theory<'a>, shapes: &'a shapes::Shapes<'a>) -> Self {
        let (ledger, triggers, findings, sequences, bodies, bridges, states, questions, open_studies) = Default::default();
        Self {
            theory,
            atoms: &theory.atoms,
            shapes,
            sampler: sample::Sampler::new(theory),
            ledger,
            hint: None,
            triggers,
            allowance: WORK,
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
            obstacle: None,
        }
    }

    fn writer(&self) -> writing::Writer<'a> {
        writing::Writer { atoms: self.atoms, shapes: self.shapes }
    }

    /// Whether the theorem has a variable, a parameter or a function of this name.
    fn is_taken(&self, name: &Identifier) -> bool {
        let is_parameter = |definition: &Definition| self.shapes.callee(&definition.name).parameters.contains(name);
        self.theory.scope.definitions.iter().any(|definition| definition.name == *name || is_parameter(definition))
            || self.theory.scope.terms().any(|term| term.contains(&|part| matches!(part, Term::Symbol(own) if own == name)))
    }

    /// A name for a variable of a lemma, unlike the others.
    fn fresh(&self, stem: &str, others: &[AtomId]) -> Identifier {
        let names = self.theory.names(others);
        Identifier::fresh(stem, |name| names.iter().any(|(own, _)| own == name))
    }

    /// Notes the case that resists. The step of the first induction says more than anything before or after it.
    fn report(&mut self, branch: &Branch) {
        if std::env::var_os("TRACE").is_some() {
            let w = self.writer();
            eprintln!("STUCK [{}M] in {}", self.atoms.work.spent() / 1000000, branch.frame.induction.as_ref().map_or("top".into(), |(l, _)| format!("{} => {}", w.condition(&l.hypothesis), w.condition(&l.conclusion))));
            for e in branch.entries().filter(|e| !matches!(e.fact, Fact::Defined(_, true))) {
                eprintln!("    {} {:.400}", match e.origin.role { Role::Goal => "G", Role::Helper => "h", Role::Passive => "p" }, w.condition(&e.fact).to_string());
            }
        }
        let is_step = branch.frame.is_reported;
        let is_first = self.obstacle.as_ref().is_none_or(|known| is_step && !known.starts_with("an induction"));
        if !is_first || !is_step && branch.frame.induction.is_some() {
            return;
        }
        let is_plain = |fact: &Fact| self.shapes.are_plain(fact.atoms());
        let goals = branch.entries().filter(|entry| entry.origin.role == Role::Goal).map(|entry| &entry.fact);
        let Some(goal) = goals.max_by_key(|fact| (!is_plain(fact), fact.atoms().len())).and_then(|goal| self.atoms.not(goal).ok()) else { return };
        let length = |fact: &Fact| fact.atoms().into_iter().fold(0_usize, |sum, atom| sum.saturating_add(self.shapes.of(atom).length));
        let text = |fact: &Fact| match fact.conjuncts() {
            [Fact::Defined(call, true), ..] => format!("that {} is defined", self.writer().atom(*call)),
            _ => self.writer().condition(fact).to_string(),
        };
        if length(&goal) > 100 * LONGEST_REPORT {
            return;
        }
        let denied = self.atoms.not(&goal).ok();
        let is_known = |entry: &&branch::Entry| entry.origin.role != Role::Passive && entry.comparison().is_some() && Some(&entry.fact) != denied.as_ref() && length(&entry.fact) < LONGEST_REPORT;
        let known = branch.literals.iter().filter(is_known).map(|entry| text(&entry.fact)).join(" and ");
        let subgoal = if known.is_empty() { text(&goal) } else { format!("{} given {known}", text(&goal)) };
        let cut = if subgoal.len() > LONGEST_REPORT { " ..." } else { "" };
        self.obstacle = Some(format!("{} is stuck on {subgoal:.LONGEST_REPORT$}{cut}", if is_step { "an induction" } else { "a derivation" }));
    }

    fn run(&mut self, claim: &Theorem, hints: &Hints) -> Flow<Refutation> {
        self.set_ceiling();
        let general = self.theory.general(claim)?;
        self.hint = hints.induction.clone().map(|name| self.atoms.id(Atom::Variable(name))).transpose()?;
        let mut branch = Branch { inductions: NESTED_INDUCTIONS, ..Branch::new(Known::new(self.atoms), Frame::default()) };
        for (fact, origin) in [(general.hypothesis, Origin::HELPER), (self.atoms.not(&general.conclusion)?, Origin::GOAL)] {
            branch.add(fact.clone(), Ground::Fact(self.ledger.bare(fact, Ground::Assumed)), origin);
        }
        for certificate in &hints.using {
            self.add_given(&mut branch, certificate, &general.variables)?;
        }
        Ok(Refutation { assumptions: 0..2, absurdity: self.refute(branch)? })
    }
}

/// The definitions of the user's lemmas, and an abbreviation for each sum, product and coefficient.
fn definitions(claim: &Theorem, hints: &Hints) -> Result<Vec<Definition>> {
    let mut scope = claim.clone();
    let given = hints.using.iter().filter_map(Certificate::theorem).collect_vec();
    for definition in given.iter().flat_map(|theorem| &theorem.definitions) {
        match scope.definition(&definition.name) {
            Some(own) if own != definition => return invalid(format!("a lemma is about another definition of `{}`", own.name)),
            Some(_) => {}
            None => scope.definitions.push(definition.clone()),
        }
    }
    let is_number = |term: &&Term| !matches!(term, Term::Fold(fold) if fold.is_improper() || matches!(fold.operator, FoldOperator::All | FoldOperator::Any));
    let terms = [claim].into_iter().chain(given).flat_map(Theorem::terms).flat_map(Term::subterms);
    for (mut body, arguments) in terms.filter(is_number).filter_map(template).unique_by(|it| it.0.clone()) {
        let is_used = |name: &Identifier| body.contains(&|part| matches!(part, Term::Symbol(own) if own == name));
        let [from, to] = ["a", "b"].map(|stem| Identifier::fresh(stem, is_used));
        let (stem, mut parameters) = match &mut body {
            Term::Fold(fold) => {
                (fold.from, fold.to) = (Term::Symbol(from.clone()), Term::Symbol(to.clone()));
                (if fold.operator == FoldOperator::Product { "P" } else { "S" }, vec![from, to])
            }
            Term::Coefficient(of) => {
                of.index = Term::Symbol(to.clone());
                ("C", vec![to])
            }
            _ => unreachable!("only these have a template"),
        };
        let own = parameters.len();
        parameters.extend(arguments[own..].iter().flat_map(Term::free_symbols));
        let name = Identifier::fresh(stem, |name| scope.definition(name).is_some() || scope.variables().contains(name));
        let cases = vec![Case { parameters: parameters.into_iter().map(Pattern::Symbol).collect(), body }];
        scope.definitions.push(Definition { name, cases });
    }
    Ok(scope.definitions.split_off(claim.definitions.len()))
}

/// Whether it is about infinitely many points, and has no part that a derivation cannot read.
fn applies(theorem: &Theorem) -> bool {
    let is_bounded = |name: &Identifier| {
        theorem.bounds().iter().any(|bound| bound.variable == name && matches!(bound.relation, Relation::Less | Relation::AtMost | Relation::Equal))
    };
    let is_other = |term: &Term| matches!(term, Term::Quantified(..) | Term::Losing(..) | Term::Holds(..) | Term::Count(..));
    !theorem.variables().iter().all(is_bounded) && !theorem.terms().any(|term| term.contains(&is_other)) && theorem.definitions.len() <= MOST_DEFINITIONS
}

/// A derivation, or the goal on which the search is stuck, or nothing if it did not get that far.
fn search(claim: &Theorem, hints: &Hints, definitions: Vec<Definition>) -> std::result::Result<Derivation, Option<String>> {
    let mut derivation = Derivation { definitions, lemmas: Vec::new(), steps: Vec::new() };
    let (scope, work) = (check::derivation::scope(claim, &derivation), Work::default());
    work.set_ceiling(WORK);
    let theory = Theory::new(&scope, &work).map_err(|_| None)?;
    let shapes = shapes::Shapes::new(&theory);
    let mut search = Search::new(&theory, &shapes);
    let outcome = search.run(claim, hints);
    if std::env::var_os("TRACE").is_some() {
        eprintln!("spent {}M, {} nodes", work.spent() / 1000000, search.ledger.nodes.len());
    }
    let refutation = outcome.map_err(|_| search.obstacle.take())?;
    let written = search.ledger.derivation(&refutation, &search.writer());
    (derivation.lemmas, derivation.steps) = written.ok_or_else(|| Some("the derivation is too long to write".to_owned()))?;
    Ok(derivation)
}

pub(super) fn prove(theorem: &Theorem, hints: &Hints) -> Result<Option<Verdict>> {
    if !applies(theorem) || check::derivation::is_readable(theorem).is_err() {
        return Ok(None);
    }
    let definitions = definitions(theorem, hints)?;
    let outcome = stack::with_bytes(STACK_BYTES, || search(theorem, hints, definitions))?;
    budget::poll()?;
    Ok(match outcome {
        Ok(derivation) => Some(Verdict::of(Certificate::Derivation(theorem.clone(), derivation))),
        Err(obstacle) => obstacle.map(|reason| Verdict::blocked(Obstacle::Stuck, reason)),
    })
}
