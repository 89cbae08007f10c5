//! Every step that the search has made, and the derivation that keeps only those which the proof needs.

use super::writing::Writer;
use algebra::exact::sorting::Arranged;
use check::certificate::Certificate;
use check::certificate::derivation::{Argued, Embedded, Identity, Law, Lemma, Reason, Step};
use check::derivation::{Atom, AtomId, Fact, Form, General};
use check::term::{Count, Identifier};
use std::collections::{HashMap, HashSet};
use std::convert::Infallible;

/// The terms of a certificate have at most about so many nodes.
const MOST_LENGTH: usize = 3_000_000;

pub type NodeId = usize;
pub type LemmaId = usize;

/// As in a certificate, but in normal forms.
#[derive(Clone)]
pub enum Ground {
    Assumed,
    Fact(NodeId),
    Instance(LemmaId, Vec<Form>),
    Induction(Vec<Form>),
    Unfold(AtomId),
    Law(Law, Vec<Form>),
    Evaluate(Fact),
    Name(AtomId, Form),
    Identity(Identity<Form>),
    /// The last open assumption leads to this absurdity.
    Contradiction(NodeId),
}

pub struct Node {
    pub fact: Fact,
    pub ground: Ground,
    pub given: Vec<NodeId>,
    pub replacing: Vec<(Form, Form)>,
}

/// Steps from some consecutive assumptions to `false`.
pub struct Refutation {
    pub assumptions: std::ops::Range<NodeId>,
    pub absurdity: NodeId,
}

pub enum Proof {
    Argued { measure: Vec<Form>, refutation: Refutation },
    Certified(Box<Certificate>),
}

#[derive(Default)]
pub struct Ledger {
    pub nodes: Vec<Node>,
    pub lemmas: Vec<(General, Proof)>,
    /// The step that introduces each new variable.
    pub names: HashMap<AtomId, NodeId>,
}

impl Node {
    fn premises(&self) -> impl Iterator<Item = NodeId> {
        let own = match self.ground {
            Ground::Fact(node) | Ground::Contradiction(node) => Some(node),
            _ => None,
        };
        self.given.iter().copied().chain(own)
    }

    /// With repeats.
    fn atoms(&self) -> Vec<AtomId> {
        let mut atoms = self.fact.atoms();
        let mut add = |form: &Form| {
            atoms.extend(form.atoms());
            Ok::<_, Infallible>(())
        };
        match &self.ground {
            Ground::Instance(_, forms) | Ground::Induction(forms) | Ground::Law(_, forms) => {
                _ = forms.iter().try_for_each(&mut add)
            }
            Ground::Unfold(call) => _ = add(&(*call).into()),
            Ground::Name(_, form) => _ = add(form),
            Ground::Identity(identity) => _ = identity.mapped(&mut add),
            _ => {}
        }
        atoms.extend(self.replacing.iter().flat_map(|(old, new)| old.atoms().chain(new.atoms())));
        atoms
    }
}

impl Ledger {
    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn bare(&mut self, fact: Fact, ground: Ground) -> NodeId {
        self.add(Node { fact, ground, given: Vec::new(), replacing: Vec::new() })
    }

    pub fn rests_on(&self, node: NodeId, assumption: NodeId) -> bool {
        let (mut pending, mut seen) = (vec![node], HashSet::new());
        while let Some(next) = pending.pop() {
            pending
                .extend(self.nodes[next].premises().filter(|&premise| premise >= assumption && seen.insert(premise)));
        }
        node == assumption || seen.contains(&assumption)
    }

    /// The lemmas and the steps that the refutation needs, unless they are too long to write.
    pub fn derivation(&self, refutation: &Refutation, writer: &Writer) -> Option<(Vec<Lemma>, Vec<Step>)> {
        let mut transcript =
            Transcript { ledger: self, writer, lemmas: Vec::new(), lemma_numbers: HashMap::new(), length: 0 };
        let steps = transcript.steps(refutation)?;
        Some((transcript.lemmas, steps))
    }
}

struct Transcript<'c> {
    ledger: &'c Ledger,
    writer: &'c Writer<'c>,
    lemmas: Vec<Lemma>,
    lemma_numbers: HashMap<LemmaId, usize>,
    length: usize,
}

impl Transcript<'_> {
    fn name(&self, variable: AtomId) -> Option<Identifier> {
        if let Atom::Variable(name) = &*self.writer.atoms.get(variable) { Some(name.clone()) } else { None }
    }

    fn lemma(&mut self, id: LemmaId) -> Option<Count> {
        if !self.lemma_numbers.contains_key(&id) {
            let (writer, (general, proof)) = (self.writer, &self.ledger.lemmas[id]);
            let lemma = match proof {
                Proof::Certified(certificate) => Lemma::Certified(Embedded(certificate.clone())),
                Proof::Argued { measure, refutation } => Lemma::Argued(Argued {
                    variables: general.variables.iter().map(|&variable| self.name(variable)).collect::<Option<_>>()?,
                    hypothesis: writer.statement(&general.hypothesis),
                    conclusion: writer.statement(&general.conclusion),
                    measure: measure.iter().map(|form| writer.form(form)).collect(),
                    steps: self.steps(refutation)?,
                }),
            };
            self.lemma_numbers.insert(id, self.lemmas.len());
            self.lemmas.push(lemma);
        }
        Some(Count(self.lemma_numbers[&id]))
    }

    /// The steps that lead to the absurdity, and those that introduce their variables, in order.
    fn needed(&mut self, refutation: &Refutation) -> Option<Vec<NodeId>> {
        let (ledger, shapes) = (self.ledger, self.writer.shapes);
        let (mut pending, mut seen) = (vec![refutation.absurdity], HashSet::from([refutation.absurdity]));
        while let Some(next) = pending.pop() {
            let (node, atoms) = (&ledger.nodes[next], ledger.nodes[next].atoms());
            self.length = atoms.iter().fold(self.length, |length, &atom| length.saturating_add(shapes.of(atom).length));
            // A lemma may have a variable that another proof has introduced.
            let introductions =
                shapes.variables(atoms).into_iter().filter_map(|variable| ledger.names.get(&variable).copied());
            let premises = node.premises().chain(introductions.filter(|&step| step >= refutation.assumptions.end));
            pending.extend(premises.filter(|&premise| seen.insert(premise)));
        }
        (self.length <= MOST_LENGTH)
            .then(|| seen.into_iter().filter(|&node| node >= refutation.assumptions.end).arranged().collect())
    }

    fn steps(&mut self, refutation: &Refutation) -> Option<Vec<Step>> {
        let mut numbers: HashMap<_, _> = refutation.assumptions.clone().zip(0..).collect();
        // The proofs that are open, from the outermost, each with the number of its first step.
        let mut open = vec![(numbers.len(), Vec::new())];
        for id in self.needed(refutation)? {
            let node = &self.ledger.nodes[id];
            let by = match &node.ground {
                Ground::Assumed => {
                    let number = open.last().map(|(first, steps)| first + steps.len())?;
                    numbers.insert(id, number);
                    open.push((number + 1, Vec::new()));
                    continue;
                }
                Ground::Contradiction(_) => Reason::Contradiction(open.pop()?.1),
                ground => self.reason(ground, &numbers)?,
            };
            let step = Step {
                statement: self.writer.statement(&node.fact),
                by,
                given: node.given.iter().map(|premise| Count(numbers[premise])).collect(),
                replacing: node
                    .replacing
                    .iter()
                    .map(|(old, new)| (self.writer.form(old), self.writer.form(new)))
                    .collect(),
            };
            let (first, steps) = open.last_mut()?;
            numbers.insert(id, *first + steps.len());
            steps.push(step);
        }
        open.pop().map(|(_, steps)| steps)
    }

    fn reason(&mut self, ground: &Ground, numbers: &HashMap<NodeId, usize>) -> Option<Reason> {
        let writer = self.writer;
        let all = |forms: &[Form]| forms.iter().map(|form| writer.form(form)).collect();
        Some(match ground {
            Ground::Fact(node) => Reason::Fact(Count(numbers[node])),
            Ground::Instance(lemma, values) => Reason::Instance(self.lemma(*lemma)?, all(values)),
            Ground::Induction(values) => Reason::Induction(all(values)),
            Ground::Unfold(call) => Reason::Unfold(writer.atom(*call)),
            Ground::Law(law, arguments) => Reason::Law(*law, all(arguments)),
            Ground::Evaluate(fact) => Reason::Evaluate(writer.condition(fact)),
            Ground::Name(variable, form) => Reason::Name(self.name(*variable)?, writer.form(form)),
            Ground::Identity(identity) => {
                Reason::Identity(identity.mapped(&mut |form| Ok::<_, Infallible>(writer.form(form))).ok()?)
            }
            Ground::Assumed | Ground::Contradiction(_) => return None,
        })
    }
}
