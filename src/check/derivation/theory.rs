//! The definitions of a derivation, and what they say of a call.
//!
//! No form has a bound variable. A sum, a product or a coefficient is read as a call of its *abbreviation*: a
//! definition such as `S(a, b, n) = sum(binomial(n, k), k = a..b)`, whose parameters are the bounds or the index, and
//! then the other free symbols in alphabetical order.

use super::atoms::{Atom, Atoms};
use super::fact::Fact;
use super::form::{AtomId, Form};
use super::read::{Names, Reader};
use crate::arithmetic::integer;
use crate::limits::{STEP, TERM_DEPTH, Work};
use crate::ordered::Inserted;
use crate::rejection::{Result, malformed, out_of_scope};
use crate::term::{Case, Definition, Fold, FoldOperator, Function, Identifier, Pattern, Term, Theorem};
use std::collections::{BTreeSet, HashMap};

pub struct Theory<'a> {
    /// The claim, with the definitions of the derivation added.
    pub scope: &'a Theorem,
    pub atoms: Atoms<'a>,
    /// The free variables of the definitions. They are fixed throughout, and not negative.
    pub globals: Vec<(Identifier, Form)>,
    /// By their bodies, with 0 for the bounds or the index.
    abbreviations: HashMap<Term, &'a Identifier>,
}

/// For a sum, a product or a coefficient: the same with 0 for its bounds or its index, and the arguments of its
/// abbreviation.
pub fn template(term: &Term) -> Option<(Term, Vec<Term>)> {
    let mut blank = term.clone();
    let take = |place: &mut Term| std::mem::replace(place, 0.into());
    let mut arguments = match &mut blank {
        Term::Fold(fold) => vec![take(&mut fold.from), take(&mut fold.to)],
        Term::Coefficient(of) => vec![take(&mut of.index)],
        _ => return None,
    };
    arguments.extend(blank.free_symbols().into_iter().map(Term::Symbol));
    Some((blank, arguments))
}

/// The template that the definition abbreviates, if it is an abbreviation.
fn abbreviates(scope: &Theorem, definition: &Definition) -> Option<Term> {
    let (parameters, body) = scope.formula(&definition.name, definition.cases[0].parameters.len())?;
    let (blank, arguments) = template(body)?;
    parameters.into_iter().cloned().map(Term::Symbol).eq(arguments).then_some(blank)
}

/// Whether the term is an integer wherever it is defined, if its symbols are integers and these functions keep them so.
fn keeps_integers(term: &Term, functions: &BTreeSet<Identifier>) -> bool {
    use Function::*;
    let keeps = |term: &Term| keeps_integers(term, functions);
    match term {
        Term::Apply(Floor | Ceil | Round | Sign | Gcd | Factorial | DoubleFactorial | Fibonacci, _) => true,
        Term::Integer(_) | Term::Symbol(_) | Term::Negative(_) | Term::Sum(_) | Term::Product(_) | Term::Mod(..) => {
            term.children().into_iter().all(keeps)
        }
        Term::Apply(Abs | Min | Max | Binomial, arguments) => arguments.iter().all(keeps),
        Term::Call(name, arguments) => functions.contains(name) && arguments.iter().all(keeps),
        Term::Power(base, exponent) => keeps(base) && matches!(&**exponent, Term::Integer(n) if !n.is_negative()),
        Term::Quotient(_, divisor) => **divisor == 0.into(),
        Term::If(_, yes, no) => keeps(yes) && keeps(no),
        Term::Fold(fold) => matches!(fold.operator, FoldOperator::Sum | FoldOperator::Product) && keeps(&fold.body),
        _ => false,
    }
}

/// The largest set of definitions whose bodies keep integers if all of the set do. They do, by induction on the
/// evaluation.
fn whole_functions(scope: &Theorem, work: &Work) -> Result<BTreeSet<Identifier>> {
    let mut functions: BTreeSet<_> = scope.definitions.iter().map(|definition| definition.name.clone()).inserted();
    loop {
        work.spend_on(scope.terms().map(Term::size).sum(), STEP)?;
        let before = functions.len();
        for Definition { name, cases } in &scope.definitions {
            if !cases.iter().all(|case| keeps_integers(&case.body, &functions)) {
                functions.remove(name);
            }
        }
        if functions.len() == before {
            return Ok(functions);
        }
    }
}

impl<'a> Theory<'a> {
    /// For a theorem that is well formed.
    pub fn new(scope: &'a Theorem, work: &'a Work) -> Result<Self> {
        let atoms = Atoms::new(whole_functions(scope, work)?, work);
        let global = |name: Identifier| Ok((name.clone(), atoms.variable(&name)?));
        let globals = scope.variables_of_definitions().into_iter().map(global).collect::<Result<_>>()?;
        work.spend_on(scope.definitions.len().pow(2), 8)?;
        let abbreviations = scope.definitions.iter().filter_map(|one| Some((abbreviates(scope, one)?, &one.name)));
        Ok(Self { scope, atoms, globals, abbreviations: abbreviations.collect() })
    }

    /// The call that stands for a sum, a product or a coefficient.
    pub(super) fn abbreviated(&self, term: &Term) -> Result<(&'a Identifier, Vec<Term>)> {
        self.atoms.work.spend_on(term.size(), 4 * STEP)?;
        let call = template(term).and_then(|(blank, arguments)| Some((*self.abbreviations.get(&blank)?, arguments)));
        call.map_or_else(|| out_of_scope("a sum, a product or a coefficient has no abbreviation"), Ok)
    }

    /// The sum or the product that this function abbreviates.
    pub fn fold(&self, name: &Identifier) -> Option<&'a Fold> {
        let definition = self.scope.definition(name)?;
        let Term::Fold(fold) = &definition.cases[0].body else { return None };
        let is_finite = matches!(fold.operator, FoldOperator::Sum | FoldOperator::Product);
        (is_finite && abbreviates(self.scope, definition).is_some()).then_some(fold)
    }

    /// The names in the body of the case, and the condition under which it matches these arguments.
    pub fn matching(&self, case: &Case, arguments: &[Form]) -> Result<(Vec<(Identifier, Form)>, Fact)> {
        let (mut bound, mut conditions) = (Vec::<(Identifier, Form)>::new(), Vec::new());
        for (parameter, argument) in case.parameters.iter().zip(arguments) {
            let required = match parameter {
                Pattern::Integer(value) => Some(Form::integer(integer::read(value, self.atoms.work)?)),
                Pattern::Symbol(name) => {
                    let earlier = bound.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone());
                    bound.push((name.clone(), argument.clone()));
                    earlier
                }
            };
            conditions.extend(required.map(|required| self.atoms.equal(argument, &required)).transpose()?);
        }
        Ok(([self.globals.clone(), bound].concat(), Fact::all(conditions)))
    }

    /// The value of the call by its definition, and the condition under which the definition gives one.
    pub fn body(&self, call: AtomId) -> Result<(Form, Fact)> {
        let (atoms, atom) = (&self.atoms, self.atoms.get(call));
        let Atom::Call(name, arguments) = &*atom else { return malformed("only a call can be unfolded") };
        atoms.work.spend_on(self.scope.definitions.len(), 16)?;
        let cases = self.scope.definition(name).map_or(&[][..], |definition| &definition.cases);
        // With no case left, there is no value.
        let (mut value, mut is_defined) = (Form::integer(0), Fact::Truth(false));
        for (place, case) in cases.iter().enumerate().rev().filter(|(_, case)| case.parameters.len() == arguments.len())
        {
            TERM_DEPTH.admit(cases.len() - place)?;
            atoms.work.spend_on(case.body.size() + self.globals.len(), STEP)?;
            let (names, matches) = self.matching(case, arguments)?;
            let mut reader = Reader::new(self, &names);
            let own = match self.fold(name) {
                Some(fold) => self.last_term(&mut reader, &names, fold, name, arguments)?,
                None => reader.number(&case.body)?,
            };
            let here = atoms.implies(std::slice::from_ref(&matches), Fact::all(reader.needs))?;
            is_defined = Fact::all([here, Fact::any([matches.clone(), is_defined])]);
            value = atoms.form(Atom::If(matches, own, value))?;
        }
        Ok((value, is_defined))
    }

    /// A sum or a product is empty, or else it is a shorter one and its last term.
    fn last_term(
        &self,
        reader: &mut Reader,
        names: &Names,
        fold: &Fold,
        name: &Identifier,
        arguments: &[Form],
    ) -> Result<Form> {
        let (atoms, from, to) = (&self.atoms, &arguments[0], &arguments[1]);
        reader.needs.extend([atoms.whole(from)?, atoms.whole(to)?]);
        let (has_terms, is_sum) = (atoms.at_least(to, from)?, fold.operator == FoldOperator::Sum);
        let total = reader.guarded(&has_terms, |reader| {
            let shorter = reader.call(name, [&[from.clone(), to - 1], &arguments[2..]].concat())?;
            let names = [names, &[(fold.variable.clone(), to.clone())]].concat();
            let mut inner = Reader::new(self, &names);
            let last = inner.number(&fold.body)?;
            reader.needs.extend(inner.needs);
            if is_sum { Ok(&shorter + &last) } else { shorter.times(&last, atoms.work) }
        })?;
        atoms.form(Atom::If(has_terms, total, Form::integer(u8::from(!is_sum))))
    }

    /// "If the body is defined, so is the call, and if the call is defined, it equals the body."
    pub fn unfolded(&self, call: AtomId) -> Result<Fact> {
        let (atoms, (value, is_defined)) = (&self.atoms, self.body(call)?);
        let equation = atoms.implies(&[Fact::Defined(call, true)], atoms.equal(&call.into(), &value)?)?;
        Ok(Fact::all([atoms.implies(&[is_defined], Fact::Defined(call, true))?, equation]))
    }
}
