//! The table's entries as definitions of a theorem.
//!
//! A definition is one case, `f(n) = if n is in the domain then body else 1/0`. It has no free variable, so it
//! captures nothing. It may stand in a theorem under any name, and is known again by its form alone.

use super::{Domain, Entry, entries, entry, reader};
use crate::symbolic::notation::{connected, function, symbol, when};
use check::term::{Case, Definition, Identifier, Pattern, Relation, Term, Theorem};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The name and the number of arguments of each call, left to right.
fn calls(term: &Term) -> impl Iterator<Item = (&Identifier, usize)> {
    term.subterms().filter_map(|part| if let Term::Call(name, all) = part { Some((name, all.len())) } else { None })
}

fn called(name: &Identifier, arity: usize) -> &'static Entry {
    entry(name.as_str(), arity).expect("an entry calls only entries")
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.arity()) == (other.name(), other.arity())
    }
}

impl Entry {
    /// The conditions for the parameters to be in their domains.
    fn guard(&self) -> Vec<Term> {
        let conditions = |(name, domain): (&str, &Domain)| {
            let is_integer = symbol(name).equal_to(function("floor", [symbol(name)]));
            match *domain {
                Domain::Integers => vec![is_integer],
                Domain::AtLeast(least) => {
                    vec![symbol(name).compared(Relation::AtLeast, u32::from(least).into()), is_integer]
                }
                Domain::Rationals | Domain::Numbers => Vec::new(),
            }
        };
        self.parameters().zip(self.domains).flat_map(conditions).collect()
    }

    fn read(&self) -> Case {
        let (guard, mut body) = (self.guard(), reader::read(self.body));
        if self.needs_guard && !guard.is_empty() {
            body = when(connected(Term::And, guard), body, Term::from(1).over(0.into()));
        }
        Case { parameters: self.parameters().map(|name| Pattern::Symbol(Identifier::fixed(name))).collect(), body }
    }

    /// Its case, which calls the entries by their names in the table.
    fn case(&self) -> &'static Case {
        static CASES: LazyLock<FxHashMap<(&str, usize), Case>> = LazyLock::new(|| {
            super::SUBJECTS.into_iter().flatten().map(|entry| ((entry.name(), entry.arity()), entry.read())).collect()
        });
        &CASES[&(self.name(), self.arity())]
    }

    /// The other entries that its definition calls, perhaps with repeats.
    pub fn callees(&self) -> impl Iterator<Item = &'static Self> {
        calls(&self.case().body).map(|(name, arity)| called(name, arity)).filter(move |callee| *callee != self)
    }

    /// Its definition under a name, given the names of its callees.
    pub fn definition(&self, name: &Identifier, callees: &[(&Self, Identifier)]) -> Definition {
        let mut case = self.case().clone();
        case.body.rewrite(&mut |part| {
            if let Term::Call(written, arguments) = part {
                let callee = called(written, arguments.len());
                let given = callees.iter().find(|(known, _)| *known == callee).map(|(_, given)| given);
                *written = if callee == self { name } else { given.expect("each callee has a name") }.clone();
            }
        });
        Definition { name: name.clone(), cases: vec![case] }
    }

    /// Whether a call of this name, with the entry's number of arguments, reads just the entry's definition.
    fn is_defined_as(&self, name: &Identifier, theorem: &Theorem) -> bool {
        let mut cases = theorem.definition(name).into_iter().flat_map(|definition| &definition.cases);
        let Some(case) = cases.find(|case| case.parameters.len() == self.arity()) else { return false };
        // If the forms are the same, then the calls stand in the same places, and that tells the callees' names.
        let (own, given) = (calls(&self.case().body).collect_vec(), calls(&case.body).collect_vec());
        if own.len() != given.len() {
            return false;
        }
        let pairs = own.into_iter().zip(given).map(|((own, arity), (given, _))| (called(own, arity), given.clone()));
        let callees = pairs.filter(|(callee, _)| *callee != self).dedup().collect_vec();
        self.definition(name, &callees).cases[0] == *case
            && callees.iter().all(|(callee, given)| callee.is_defined_as(given, theorem))
    }
}

/// The entry that a call reads, whether or not it is auxiliary. A name that was taken has a number added.
fn any_recognised(theorem: &Theorem, name: &Identifier, arity: usize) -> Option<&'static Entry> {
    let mut stem = name.as_str();
    while let Some((shorter, _)) = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()) {
        stem = shorter;
    }
    entries(stem).iter().copied().find(|entry| entry.arity() == arity && entry.is_defined_as(name, theorem))
}

/// The function of the language that a call in the theorem stands for.
pub fn recognised(theorem: &Theorem, name: &Identifier, arity: usize) -> Option<&'static Entry> {
    any_recognised(theorem, name, arity).filter(|entry| !entry.is_auxiliary())
}

/// The functions of the table that a theorem calls, left to right, but for the `denominator` that congruences bring.
pub fn called_in(theorem: &Theorem) -> impl Iterator<Item = &'static Entry> {
    let entries = theorem.terms().flat_map(calls).filter_map(|(name, arity)| recognised(theorem, name, arity));
    entries.filter(|entry| entry.name() != "denominator")
}

/// Whether all of a definition in the theorem is the table's.
pub fn is_supplied(theorem: &Theorem, Definition { name, cases }: &Definition) -> bool {
    cases.iter().all(|case| any_recognised(theorem, name, case.parameters.len()).is_some())
}

/// Defines the functions of the table that the theorem calls by name. Its own definitions have other names.
pub fn complete(mut theorem: Theorem) -> Theorem {
    let is_open = |(name, _): &(&Identifier, usize)| theorem.definition(name).is_none();
    let open = theorem.terms().flat_map(calls).filter(is_open);
    let mut needed: Vec<_> = open.filter_map(|(name, arity)| super::find(name.as_str(), arity)).collect();
    let mut place = 0;
    while let Some(&entry) = needed.get(place) {
        if !needed[..place].contains(&entry) {
            needed.extend(entry.callees());
            let (name, case) = (Identifier::fixed(entry.name()), entry.case().clone());
            match theorem.definitions.iter_mut().find(|known| known.name == name) {
                Some(known) => known.cases.push(case),
                None => theorem.definitions.push(Definition { name, cases: vec![case] }),
            }
        }
        place += 1;
    }
    theorem
}

/// Gives one name to `harmonic(n)` and `harmonic(n, order)`, and their like, where both were supplied.
///
/// Each of the two is called only with its own number of arguments, so every call still reads the same case.
pub fn merge_arities(theorem: &mut Theorem, supplied: &[(&Entry, Identifier)]) {
    let pairs = supplied
        .iter()
        .enumerate()
        .flat_map(|(place, one)| supplied[..place].iter().map(move |earlier| (earlier, one)));
    for ((first, kept), (second, merged)) in pairs {
        let stands_alone = |entry: &Entry, name: &Identifier| {
            theorem.definition(name).is_some_and(|known| known.cases.len() == 1)
                && entry.is_defined_as(name, theorem)
                && theorem.terms().flat_map(calls).all(|call| call.0 != name || call.1 == entry.arity())
        };
        if first.name() != second.name()
            || first == second
            || !stands_alone(first, kept)
            || !stands_alone(second, merged)
        {
            continue;
        }
        let place =
            |theorem: &Theorem, name: &Identifier| theorem.definitions.iter().position(|known| known.name == *name);
        let moved = theorem.definitions.remove(place(theorem, merged).expect("it is defined"));
        let home = place(theorem, kept).expect("it is defined");
        theorem.definitions[home].cases.extend(moved.cases);
        for term in theorem.terms_mut() {
            term.rewrite(&mut |part| {
                if let Term::Call(name, _) = part
                    && *name == *merged
                {
                    *name = Identifier::clone(kept);
                }
            });
        }
    }
}
