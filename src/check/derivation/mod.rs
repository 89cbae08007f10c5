//! Proofs in small steps, with lemmas and induction.
//!
//! **Theorem.** The claim holds: its statement is defined and true at all natural numbers that meet its conditions.
//!
//! Fix natural values for the free variables of the definitions. Every term gets a real value, 0 where the language
//! gives it none (`atoms.rs`), and that it is defined becomes a statement like any other (`read.rs`). So a recursion
//! ends where `defined` is proved of it, by induction.
//!
//! Each lemma holds at all integer values of its variables. If not, take values that fail it and are minimal for its
//! measure. Then every step of its proof is true there: its reason is a true statement, and simplifying under true facts
//! keeps it so (`simplify.rs`). But the last step is `false`. The claim follows from the lemmas in the same way.
//!
//! The engine makes its steps with these same normal forms. They share no arithmetic with its evaluator, on which it
//! tests what it tries to prove.

mod atoms;
mod fact;
mod floor;
mod form;
mod general;
mod laws;
mod ranges;
mod read;
mod simplify;
#[cfg(test)]
mod tests;
mod theory;

pub use atoms::{Atom, Atoms};
pub use fact::{Comparison, Fact, Signs};
pub use form::{AtomId, Form, Monomial};
pub use general::{General, Substitution};
pub use read::Reader;
pub use simplify::{Known, Rewrite, Used, cofactor};
pub use theory::{Theory, template};

use crate::arithmetic::interval::Reals;
use crate::certificate::Certificate;
use crate::certificate::derivation::{Argued, Derivation, Lemma, Reason, Step};
use crate::evaluate::Evaluator;
use crate::limits::{STEP, VARIABLES, Work};
use crate::reading::{require_small, require_well_formed};
use crate::rejection::{Rejection, Result, malformed, out_of_scope, require};
use crate::term::{Count, Identifier, Term, Theorem};

/// The binary places to which the rule `evaluate` encloses irrational numbers.
const BITS: usize = 512;

/// Whether a [`Theory`] can be made of the theorem.
pub fn is_readable(theorem: &Theorem) -> Result<()> {
    require_well_formed(theorem)
}

/// The claim with the definitions of the derivation.
pub fn scope(claim: &Theorem, derivation: &Derivation) -> Theorem {
    Theorem { definitions: [&claim.definitions[..], &derivation.definitions].concat(), ..claim.clone() }
}

pub(super) fn check(claim: &Theorem, derivation: &Derivation, work: &Work) -> Result<()> {
    let scope = &scope(claim, derivation);
    require_well_formed(scope)?;
    if scope.has_predicates() || scope.counts() > 0 {
        return out_of_scope("a derivation has a predicate or a count among its definitions");
    }
    let theory = &Theory::new(scope, work)?;
    let evaluator = Evaluator::new(scope, Reals::new(BITS, work)?);
    let mut checker =
        Checker { theory, evaluator, lemmas: Vec::new(), induction: None, names: Vec::new(), facts: Vec::new() };
    for (number, lemma) in derivation.lemmas.iter().enumerate() {
        let general = match lemma {
            Lemma::Argued(argued) => checker.argued(argued),
            Lemma::Certified(embedded) => certified(&embedded.0, theory),
        };
        checker.lemmas.push(general.map_err(|rejection| placed(rejection, &format!("lemma {number}")))?);
    }
    let General { variables, hypothesis, conclusion } = theory.general(claim)?;
    (checker.names, checker.facts) = (theory.names(&variables), vec![hypothesis, theory.atoms.not(&conclusion)?]);
    checker.refutation(&derivation.steps)
}

fn size(fact: &Fact) -> u64 {
    let size = |literal: &Fact| if let Fact::Compare(it) = literal { it.difference().size() } else { STEP };
    fact.literals().into_iter().map(size).sum()
}

fn placed(rejection: Rejection, place: &str) -> Rejection {
    if let Rejection::Fails(reason) = rejection { Rejection::Fails(format!("{place}: {reason}")) } else { rejection }
}

/// A theorem that another certificate proves, about the same functions.
fn certified(certificate: &Certificate, theory: &Theory) -> Result<General> {
    let is_proof = !certificate.is_refutation() && certificate.hypothesis().is_none();
    let Some(theorem) = certificate.theorem().filter(|_| is_proof) else {
        return Err(Rejection::Fails("its certificate proves no theorem".into()));
    };
    theory.atoms.work.spend_on(theorem.definitions.len(), 8 * theory.scope.definitions.len() as u64)?;
    let is_shared = theorem.definitions.iter().all(|own| theory.scope.definition(&own.name) == Some(own));
    require(is_shared, "its definitions are not those of the derivation")?;
    crate::verify(certificate, theory.atoms.work)?;
    theory.general(theorem)
}

struct Checker<'a> {
    theory: &'a Theory<'a>,
    evaluator: Evaluator<'a>,
    lemmas: Vec<General>,
    /// The lemma that is being proved, and its measure.
    induction: Option<(General, Vec<Form>)>,
    names: Vec<(Identifier, Form)>,
    facts: Vec<Fact>,
}

impl<'a> Checker<'a> {
    fn reader(&self) -> Reader<'_> {
        Reader::new(self.theory, &self.names)
    }

    /// Brings a new variable into scope.
    fn declare(&mut self, name: &Identifier) -> Result<AtomId> {
        VARIABLES.admit(self.names.len())?;
        require_small(&Term::Symbol(name.clone()))?;
        require(self.names.iter().all(|(known, _)| known != name), &format!("the variable `{name}` is not new"))?;
        let variable = self.theory.atoms.id(Atom::Variable(name.clone()))?;
        self.names.push((name.clone(), variable.into()));
        Ok(variable)
    }

    fn argued(&mut self, lemma: &'a Argued) -> Result<General> {
        let theory = self.theory;
        self.names = theory.globals.clone();
        let variables = lemma.variables.iter().map(|name| self.declare(name)).collect::<Result<_>>()?;
        let (hypothesis, conclusion) =
            (self.reader().statement(&lemma.hypothesis)?, self.reader().statement(&lemma.conclusion)?);
        self.facts = vec![theory.natural(&theory.globals)?, hypothesis.clone(), theory.atoms.not(&conclusion)?];
        let general = General { variables, hypothesis, conclusion };
        VARIABLES.admit(lemma.measure.len())?;
        self.induction = Some((general.clone(), self.reader().numbers(&lemma.measure)?));
        self.refutation(&lemma.steps)?;
        self.induction = None;
        Ok(general)
    }

    /// Confirms that the steps lead from the facts so far to `false`.
    fn refutation(&mut self, steps: &'a [Step]) -> Result<()> {
        for step in steps {
            let number = self.facts.len();
            let fact = self.step(step).map_err(|rejection| placed(rejection, &format!("fact {number}")))?;
            self.theory.atoms.work.keep(size(&fact) / 16)?;
            self.facts.push(fact);
        }
        require(self.facts.last() == Some(&Fact::Truth(false)), "the steps do not end in a contradiction")
    }

    fn fact(&self, number: Count) -> Result<&Fact> {
        self.facts.get(number.0).map_or_else(|| malformed("a step cites a fact that does not come before it"), Ok)
    }

    /// The facts that the step cites, and the replacements that they justify.
    fn known(&self, step: &Step) -> Result<Known<'a>> {
        let atoms = &self.theory.atoms;
        let mut known = Known::new(atoms);
        for number in &step.given {
            let fact = self.fact(*number)?;
            atoms.work.spend(2 * size(fact))?;
            known.assume(fact, number.0);
        }
        for (source, (old, new)) in step.replacing.iter().enumerate() {
            let (old, new) = (self.reader().number(old)?, self.reader().number(new)?);
            require(known.signs(&(&old - &new))? == Signs::ZERO, "the given facts do not justify a replacement")?;
            let is_product = |head: &Monomial| !head.is_empty() && head.iter().all(|factor| factor.1 > 0);
            match &old.terms().collect::<Vec<_>>()[..] {
                [(head, c)] if is_product(head) => {
                    known.rules_mut().push(Rewrite { head: (*head).clone(), value: new.scaled(&c.recip()), source });
                }
                _ => return malformed("only a product can be replaced"),
            }
        }
        Ok(known)
    }

    fn step(&mut self, step: &'a Step) -> Result<Fact> {
        let (theory, atoms, mut known) = (self.theory, &self.theory.atoms, self.known(step)?);
        let reason = match &step.by {
            Reason::Fact(number) => self.fact(*number)?.clone(),
            Reason::Instance(number, values) => match self.lemmas.get(number.0) {
                Some(lemma) => lemma.instance(&self.reader().numbers(values)?, None, atoms)?,
                None => return malformed("a step cites a lemma that does not come before it"),
            },
            Reason::Induction(values) => match &self.induction {
                Some((lemma, measure)) => lemma.instance(&self.reader().numbers(values)?, Some(measure), atoms)?,
                None => return malformed("only the proof of a lemma can use induction"),
            },
            Reason::Unfold(call) => match self.reader().number(call)?.as_atom() {
                Some(call) => theory.unfolded(call)?,
                None => return malformed("only a call can be unfolded"),
            },
            Reason::Law(law, arguments) => atoms.law(*law, &self.reader().numbers(arguments)?)?,
            Reason::Evaluate(statement) => {
                let claim = self.reader().claim(&[], statement)?;
                require(self.evaluator.truth(statement, &mut Vec::new())?, "the statement evaluates to false")?;
                claim
            }
            Reason::Name(name, term) => {
                let floor = atoms.floor(&self.reader().number(term)?)?;
                atoms.equal(&self.declare(name)?.into(), &floor)?
            }
            Reason::Identity(identity) => {
                let identity = identity.mapped(&mut |term| self.reader().number(term))?;
                atoms.compare(&identity.of, known.signs_by(&identity)?)?
            }
            Reason::Contradiction(steps) => {
                let (statement, outside) =
                    (self.reader().statement(&step.statement)?, (self.names.len(), self.facts.len()));
                self.facts.push(atoms.not(&statement)?);
                self.refutation(steps)?;
                self.names.truncate(outside.0);
                self.facts.truncate(outside.1);
                return Ok(statement);
            }
        };
        let (result, stated) = (known.fact(&reason)?, self.reader().statement(&step.statement)?);
        let follows = stated == result || result == Fact::Truth(false) || result.conjuncts().contains(&stated);
        require(follows, "the statement is not what its reason gives").map(|()| stated)
    }
}
