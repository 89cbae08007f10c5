//! Statements about all integers, and their instances.

use super::atoms::{Atom, Atoms};
use super::fact::{Fact, Signs};
use super::form::{AtomId, Form};
use super::read::Reader;
use super::theory::Theory;
use crate::rejection::{Result, malformed};
use crate::term::{Identifier, Theorem};
use std::collections::HashMap;

/// "At all integer values of the variables, the hypothesis implies the conclusion."
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct General {
    pub variables: Vec<AtomId>,
    pub hypothesis: Fact,
    pub conclusion: Fact,
}

/// Puts forms in the place of variables, all at once.
pub struct Substitution<'s> {
    atoms: &'s Atoms<'s>,
    /// `None` for an atom that has none of the variables.
    images: HashMap<AtomId, Option<Form>>,
}

impl<'s> Substitution<'s> {
    pub fn new(atoms: &'s Atoms<'s>, variables: &[AtomId], values: &[Form]) -> Self {
        Self { atoms, images: variables.iter().copied().zip(values.iter().cloned().map(Some)).collect() }
    }

    pub fn form(&mut self, form: &Form) -> Result<Form> {
        self.atoms.mapped(form, &mut |atom| self.atom(atom))
    }

    fn atom(&mut self, id: AtomId) -> Result<Option<Form>> {
        if let Some(image) = self.images.get(&id) {
            return Ok(image.clone());
        }
        let atom = self.atoms.get(id);
        let mut all = |forms: &[Form]| forms.iter().map(|form| self.form(form)).collect::<Result<Vec<_>>>();
        let rebuilt = match &*atom {
            Atom::Variable(_) | Atom::Pi => return Ok(None),
            Atom::Call(name, arguments) => Atom::Call(name.clone(), all(arguments)?),
            Atom::Apply(function, arguments) => Atom::Apply(*function, all(arguments)?),
            Atom::Inverse(x) => Atom::Inverse(self.form(x)?),
            Atom::Exponential(base, exponent) => Atom::Exponential(base.clone(), self.form(exponent)?),
            Atom::Power(base, exponent) => Atom::Power(self.form(base)?, self.form(exponent)?),
            Atom::If(condition, yes, no) => Atom::If(self.fact(condition)?, self.form(yes)?, self.form(no)?),
        };
        let image = (rebuilt != *atom).then(|| self.atoms.form(rebuilt)).transpose()?;
        self.images.insert(id, image.clone());
        Ok(image)
    }

    pub fn fact(&mut self, fact: &Fact) -> Result<Fact> {
        self.atoms.work.spend(crate::limits::STEP)?;
        let mut all = |parts: &[Fact]| parts.iter().map(|part| self.fact(part)).collect::<Result<Vec<_>>>();
        Ok(match fact {
            Fact::Truth(_) => fact.clone(),
            Fact::All(parts) => Fact::all(all(parts)?),
            Fact::Any(parts) => Fact::any(all(parts)?),
            Fact::Compare(comparison) => self.atoms.compare(&self.form(&comparison.difference())?, comparison.signs)?,
            Fact::Defined(call, is_defined) => {
                Fact::Defined(self.form(&(*call).into())?.as_atom().expect("a call stays a call"), *is_defined)
            }
        })
    }
}

impl General {
    /// "If the values are integers that meet the hypothesis, the conclusion holds of them." With a measure, they
    /// must also make it smaller.
    ///
    /// A list is smaller than another if, at the first place where they differ, the other is not negative and it is
    /// less by at least 1. No chain of ever smaller lists is infinite.
    pub fn instance(&self, values: &[Form], measure: Option<&[Form]>, atoms: &Atoms) -> Result<Fact> {
        if values.len() != self.variables.len() {
            return malformed("an instance has the wrong number of values");
        }
        let mut substitution = Substitution::new(atoms, &self.variables, values);
        let mut guards = values.iter().map(|value| atoms.whole(value)).collect::<Result<Vec<_>>>()?;
        if let Some(measure) = measure {
            let mut is_smaller = Fact::Truth(false);
            for now in measure.iter().rev() {
                let then = substitution.form(now)?;
                let falls = Fact::all([atoms.compare(now, Signs::NON_NEGATIVE)?, atoms.at_least(now, &(&then + 1))?]);
                is_smaller = Fact::any([falls, Fact::all([atoms.equal(now, &then)?, is_smaller])]);
            }
            guards.push(is_smaller);
        }
        guards.push(substitution.fact(&self.hypothesis)?);
        atoms.implies(&guards, substitution.fact(&self.conclusion)?)
    }
}

impl Theory<'_> {
    /// The globals, and then these variables, each standing for itself.
    pub fn names(&self, variables: &[AtomId]) -> Vec<(Identifier, Form)> {
        let named = variables.iter().filter_map(|&id| match &*self.atoms.get(id) {
            Atom::Variable(name) => Some((name.clone(), id.into())),
            _ => None,
        });
        self.globals.iter().cloned().chain(named).collect()
    }

    /// "None of these is negative."
    pub fn natural(&self, names: &[(Identifier, Form)]) -> Result<Fact> {
        let signs = names.iter().map(|(_, value)| self.atoms.compare(value, Signs::NON_NEGATIVE));
        signs.collect::<Result<Vec<_>>>().map(Fact::all)
    }

    /// What a theorem says, if its definitions are among those of the theory.
    pub fn general(&self, theorem: &Theorem) -> Result<General> {
        let own = theorem.variables().into_iter().filter(|name| self.globals.iter().all(|(global, _)| global != name));
        let variables = own.map(|name| self.atoms.id(Atom::Variable(name))).collect::<Result<Vec<_>>>()?;
        let names = self.names(&variables);
        let conclusion = Reader::new(self, &names).claim(&theorem.conditions, &theorem.statement)?;
        Ok(General { variables, hypothesis: self.natural(&names)?, conclusion })
    }
}
