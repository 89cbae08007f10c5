//! Simplifying under known facts. Wherever those hold, the result has the same value, or the same truth.
//!
//! Equals are replaced as the given rules say, in their order. A comparison that the ranges settle becomes true or
//! false, and so an `if` may give way to one of its branches. Nothing is tried and taken back.

use super::atoms::{Atom, Atoms};
use super::fact::{Fact, Signs};
use super::form::{AtomId, Form, Monomial};
use super::ranges::{MOST_EXPONENT, Ranges};
use crate::certificate::derivation::{Factors, Identity};
use crate::limits::{DEGREE, REWRITING_DEPTH, STEP};
use crate::rejection::{Result, require};
use crate::term::Function;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::collections::HashMap;

/// The head, whose exponents are positive, equals the value.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub head: Monomial,
    pub value: Form,
    /// The number of the fact that says so.
    pub source: usize,
}

/// What a simplification has drawn on. It only tells the engine what to cite.
#[derive(Clone, Default)]
pub struct Used {
    pub facts: Vec<usize>,
    /// By their sources.
    pub rules: Vec<usize>,
}

impl Used {
    fn add(&mut self, other: &Self) {
        for (own, new) in [(&mut self.facts, &other.facts), (&mut self.rules, &other.rules)] {
            new.iter().for_each(|source| own.extend((!own.contains(source)).then_some(*source)));
        }
    }
}

#[derive(Clone)]
pub struct Known<'a> {
    atoms: &'a Atoms<'a>,
    pub ranges: Ranges,
    defined: HashMap<AtomId, (bool, usize)>,
    rules: Vec<Rewrite>,
    simplified: HashMap<AtomId, (Option<Form>, Used)>,
    depth: usize,
    pub used: Used,
}

/// The monomial over the head, if that divides it.
pub fn cofactor(monomial: &Monomial, head: &Monomial) -> Option<Monomial> {
    let exponent = |of: &Monomial, atom| of.iter().find(|factor| factor.0 == atom).map_or(0, |factor| factor.1);
    let rest = monomial.iter().map(|&(atom, own)| (atom, own - exponent(head, atom))).filter(|factor| factor.1 != 0);
    head.iter().all(|&(atom, least)| exponent(monomial, atom) >= least).then(|| rest.collect())
}

impl<'a> Known<'a> {
    pub fn new(atoms: &'a Atoms<'a>) -> Self {
        let (ranges, defined, rules, simplified, used) = Default::default();
        Self { atoms, ranges, defined, rules, simplified, depth: 0, used }
    }

    /// Takes note of the literals among its conjuncts.
    pub fn assume(&mut self, fact: &Fact, source: usize) {
        self.simplified = HashMap::new();
        for part in fact.conjuncts() {
            match part {
                Fact::Compare(comparison) => self.ranges.assume(comparison, source),
                Fact::Defined(call, is_defined) => _ = self.defined.insert(*call, (*is_defined, source)),
                _ => {}
            }
        }
    }

    pub fn rules(&self) -> &[Rewrite] {
        &self.rules
    }

    /// The caller must know that each rule holds.
    pub fn rules_mut(&mut self) -> &mut Vec<Rewrite> {
        self.simplified = HashMap::new();
        &mut self.rules
    }

    pub fn signs(&mut self, form: &Form) -> Result<Signs> {
        self.ranges.signs(form, &mut self.used.facts, self.atoms)
    }

    /// Runs a step whose sources count only if it has a result.
    fn tentatively<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<Option<T>>) -> Result<Option<T>> {
        let (facts, rules) = (self.used.facts.len(), self.used.rules.len());
        let result = step(self)?;
        if result.is_none() {
            self.used.facts.truncate(facts);
            self.used.rules.truncate(rules);
        }
        Ok(result)
    }

    /// The integer part of a lower bound on the form, if that is not negative.
    fn natural_bound(&mut self, form: &Form) -> Result<Option<u32>> {
        let Some(low) = self.ranges.low(form, self.atoms)?.filter(|low| !low.value.is_negative()) else {
            return Ok(None);
        };
        self.used.facts.extend(low.sources);
        Ok(Some(low.value.to_integer().to_u32().unwrap_or(u32::MAX)))
    }

    fn grain(&mut self, id: AtomId) -> Result<Option<BigInt>> {
        let (atoms, atom) = (self.atoms, self.atoms.get(id));
        if let Some(grain) = atoms.grain(id) {
            return Ok(Some(grain));
        }
        atoms.work.spend(STEP)?;
        self.tentatively(|this| {
            let grain = match &*atom {
                Atom::Exponential(base, exponent) => this
                    .natural_bound(exponent)?
                    .map(|least| base.pow(least.min(if base.bits() < 16 { MOST_EXPONENT } else { 0 }))),
                Atom::Power(_, exponent) => this.natural_bound(exponent)?.map(|_| BigInt::one()),
                _ => atoms.whole_if(&atom).map(|_| BigInt::one()),
            };
            for argument in grain.iter().flat_map(|_| atom.arguments()) {
                if !atoms.is_whole(argument, &mut |inner| this.grain(inner))? {
                    return Ok(None);
                }
            }
            Ok(grain)
        })
    }

    pub fn form(&mut self, form: &Form) -> Result<Form> {
        self.depth = REWRITING_DEPTH.admit(self.depth + 1)?;
        let result =
            self.atoms.mapped(form, &mut |atom| self.atom(atom)).and_then(|form| self.with_products_replaced(form));
        self.depth -= 1;
        result
    }

    /// Applies the first rule whose head is more than an atom, and divides some term.
    fn with_products_replaced(&mut self, form: Form) -> Result<Form> {
        let work = self.atoms.work;
        for rule in self.rules.iter().filter(|rule| !matches!(rule.head[..], [(_, 1)])) {
            work.spend_on(form.monomials().map(Vec::len).sum(), 8 * rule.head.len() as u64)?;
            if form.monomials().any(|monomial| cofactor(monomial, &rule.head).is_some()) {
                let quotient =
                    form.terms().filter_map(|(monomial, c)| Some(Form::term(cofactor(monomial, &rule.head)?, &c)));
                let replaced = Form::sum(&quotient.collect::<Vec<_>>(), work)?.times(&rule.value, work)?;
                let sum = &replaced + &form.part(&|monomial| cofactor(monomial, &rule.head).is_none());
                self.used.rules.push(rule.source);
                return self.form(&sum.charged(work)?);
            }
        }
        Ok(form)
    }

    /// `None` if the atom stays as it is.
    pub fn atom(&mut self, id: AtomId) -> Result<Option<Form>> {
        if !self.simplified.contains_key(&id) {
            let outer = std::mem::take(&mut self.used);
            let result = self.atom_anew(id);
            let inner = std::mem::replace(&mut self.used, outer);
            self.simplified.insert(id, (result?, inner));
        }
        let (result, used) = &self.simplified[&id];
        if result.is_some() {
            self.atoms.work.spend_on(
                used.facts.len() + used.rules.len(),
                (self.used.facts.len() + self.used.rules.len()) as u64,
            )?;
            self.used.add(used);
        }
        Ok(result.clone())
    }

    fn atom_anew(&mut self, id: AtomId) -> Result<Option<Form>> {
        let rebuilt = self.inside(id)?;
        if rebuilt.as_atom() != Some(id) {
            return self.form(&rebuilt).map(Some);
        }
        self.atoms.work.spend_on(self.rules.len(), 4)?;
        if let Some(Rewrite { value, source, .. }) = self.rules.iter().find(|rule| rule.head == [(id, 1)]).cloned() {
            self.used.rules.push(source);
            return self.form(&value).map(Some);
        }
        if let Atom::Apply(Function::Floor, _) = *self.atoms.get(id)
            && let Some(low) = self.ranges.low(&rebuilt, self.atoms)?.map(|low| Form::rational(&low.value))
            && self.signs(&(&rebuilt - &low))? == Signs::ZERO
        {
            return Ok(Some(low));
        }
        Ok(None)
    }

    /// The atom with all that is inside it simplified.
    pub fn inside(&mut self, id: AtomId) -> Result<Form> {
        let (atoms, atom) = (self.atoms, self.atoms.get(id));
        let mut all = |forms: &[Form]| forms.iter().map(|form| self.form(form)).collect::<Result<Vec<_>>>();
        let rebuilt = match &*atom {
            Atom::Variable(_) | Atom::Pi => return Ok(id.into()),
            Atom::Apply(Function::Floor, x) => {
                let inner = self.form(&x[0])?;
                let is_settled = inner == x[0] && inner.atoms().all(|atom| atoms.grain(atom).is_some());
                return if is_settled { Ok(id.into()) } else { atoms.floor_with(&inner, &mut |atom| self.grain(atom)) };
            }
            Atom::Call(name, arguments) => Atom::Call(name.clone(), all(arguments)?),
            Atom::Apply(function, arguments) => Atom::Apply(*function, all(arguments)?),
            Atom::Inverse(x) => Atom::Inverse(self.form(x)?),
            Atom::Exponential(base, exponent) => Atom::Exponential(base.clone(), self.form(exponent)?),
            Atom::Power(base, exponent) => Atom::Power(self.form(base)?, self.form(exponent)?),
            Atom::If(condition, yes, no) => match self.fact(condition)? {
                Fact::Truth(holds) => return self.form(if holds { yes } else { no }),
                open => Atom::If(open, self.form(yes)?, self.form(no)?),
            },
        };
        if rebuilt == *atom { Ok(id.into()) } else { atoms.form(rebuilt) }
    }

    pub fn fact(&mut self, fact: &Fact) -> Result<Fact> {
        self.atoms.work.spend(STEP)?;
        self.depth = REWRITING_DEPTH.admit(self.depth + 1)?;
        let result = self.fact_anew(fact);
        self.depth -= 1;
        result
    }

    fn fact_anew(&mut self, fact: &Fact) -> Result<Fact> {
        match fact {
            Fact::Truth(_) => Ok(fact.clone()),
            Fact::Compare(comparison) => {
                let difference = self.form(&comparison.difference())?;
                self.comparison(&difference, comparison.signs)
            }
            Fact::Defined(call, is_defined) => {
                let call = self.inside(*call)?.as_atom().expect("a call stays a call");
                let Some(&(known, source)) = self.defined.get(&call) else {
                    return Ok(Fact::Defined(call, *is_defined));
                };
                self.used.facts.push(source);
                Ok(Fact::Truth(known == *is_defined))
            }
            Fact::All(parts) | Fact::Any(parts) => {
                let (is_all, mut simplified) = (matches!(fact, Fact::All(_)), Vec::new());
                let start = (self.used.facts.len(), self.used.rules.len());
                for part in parts.iter() {
                    let outer = std::mem::take(&mut self.used);
                    let result = self.fact(part);
                    let inner = std::mem::replace(&mut self.used, outer);
                    if result == Ok(Fact::Truth(!is_all)) {
                        // This part decides alone.
                        self.used.facts.truncate(start.0);
                        self.used.rules.truncate(start.1);
                        self.used.add(&inner);
                        return result;
                    }
                    self.used.add(&inner);
                    simplified.push(result?);
                }
                Ok(if is_all { Fact::all(simplified) } else { Fact::any(simplified) })
            }
        }
    }

    /// That the form has one of the signs, without those signs that it cannot have. Nothing in it is replaced.
    pub fn comparison(&mut self, form: &Form, signs: Signs) -> Result<Fact> {
        let mut fact = self.atoms.compare_with(form, signs, &mut |atom| self.grain(atom))?;
        while let Fact::Compare(comparison) = &fact {
            let (difference, signs) = (comparison.difference(), comparison.signs);
            let says_more = |possible: &Signs| signs.has(*possible) || !possible.has(signs);
            let Some(possible) = self.tentatively(|this| Ok(Some(this.signs(&difference)?).filter(says_more)))? else {
                break;
            };
            fact = match signs.has(possible) && possible != Signs::NONE {
                true => Fact::Truth(true),
                false => self.atoms.compare_with(&difference, signs.and(possible), &mut |atom| self.grain(atom))?,
            };
        }
        Ok(fact)
    }

    /// Confirms the identity, and returns the signs that it leaves for its subject.
    pub fn signs_by(&mut self, identity: &Identity<Form>) -> Result<Signs> {
        let work = self.atoms.work;
        let mut product = |factors: &Factors<Form>| -> Result<(Form, Signs)> {
            factors.iter().try_fold((Form::integer(1), Signs::POSITIVE), |(value, signs), (base, exponent)| {
                let power = base.raised(DEGREE.admit(exponent.0)?, work)?;
                Ok((value.times(&power, work)?, signs.times(self.signs(base)?.raised(exponent.0))))
            })
        };
        let (scale, scale_signs) = product(&identity.scale)?;
        let (values, signs): (Vec<_>, Vec<_>) = identity.summands.iter().map(product).collect::<Result<_>>()?;
        require(scale.times(&identity.of, work)? == Form::sum(&values, work)?, "the identity does not hold")?;
        let total = signs.into_iter().fold(Signs::ZERO, Signs::plus);
        let fits = |sign: &Signs| scale_signs.times(*sign).and(total) != Signs::NONE;
        Ok([Signs::NEGATIVE, Signs::ZERO, Signs::POSITIVE].into_iter().filter(fits).fold(Signs::NONE, Signs::or))
    }
}
