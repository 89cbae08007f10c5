//! Values that are computed and then dropped.
//!
//! The interpreter computes every entry of a list, every argument and every local name, and fails if one is
//! undefined. A term that keeps only some of them would be defined in more places. So each is noted, and one that
//! might be undefined and that the term does not always compute is added to it as `0*value`.

use super::capture::as_capture;
use super::{Quoted, Quoter};
use crate::error::Result;
use crate::function::Env;
use crate::syntax::Expr;
use crate::value::Value;
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::when;
use algebra::symbolic::to_term::sum;
use check::term::{FoldOperator, Identifier, Term};
use std::collections::{HashMap, HashSet};

impl Quoter<'_> {
    /// Something that the interpreter computes whether or not it is used.
    pub(super) fn operand(&mut self, expr: &Expr, env: &Env) -> Result<Quoted> {
        let quoted = self.quoted(expr, env)?;
        match &quoted {
            Quoted::Term(term) => self.note(term),
            Quoted::Held(formula @ Value::Scalar(Scalar::Formula(_))) => {
                let term = self.splice(formula)?;
                self.note(&term);
            }
            Quoted::Undefined => self.note(&super::undefined()),
            // The entries of a structure were noted as it was built.
            _ => {}
        }
        Ok(quoted)
    }

    pub(super) fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, env: &Env) -> Result<Vec<Quoted>> {
        exprs.into_iter().map(|expr| self.operand(expr, env)).collect()
    }

    pub(super) fn note(&mut self, term: &Term) {
        if !self.is_surely_defined(term) {
            self.computed.push(term.clone());
        }
    }

    /// Whether its form shows that the interpreter can compute it at all integers.
    pub fn is_surely_defined(&self, term: &Term) -> bool {
        // To the checker every remainder by a positive number is defined, but in the language none of a fraction is.
        let may_have_fraction =
            !self.scope.parameters.is_empty() || term.contains(&|part| matches!(part, Term::Quotient(..)));
        let is_doubtful = may_have_fraction && term.contains(&|part| matches!(part, Term::Mod(..)));
        !is_doubtful && (term.is_total() || term.is_total_number())
    }

    /// Notes what a choice computes: its condition, and whatever the branch that is taken does.
    pub(super) fn note_branches(&mut self, condition: &Term, branches: [(&Quoted, Vec<Term>); 2]) {
        let [yes, no] = branches.map(|(branch, mut computed)| {
            match branch {
                Quoted::Term(term) => computed.push(term.clone()),
                Quoted::Undefined => computed.push(super::undefined()),
                _ => {}
            }
            self.zero_from(computed)
        });
        // A number in the place of the condition is an error, however well defined it is.
        if yes == 0.into() && no == 0.into() && self.is_statement(condition) {
            self.note(condition);
        } else {
            self.computed.push(when(condition.clone(), yes, no));
        }
    }

    /// Quotes something that may not be computed at all, and returns what it would compute.
    pub(super) fn lazily<T>(&mut self, quote: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Vec<Term>)> {
        let start = self.computed.len();
        let quoted = quote(self);
        let computed = self.computed.split_off(start);
        Ok((quoted?, computed))
    }

    /// A term that is undefined wherever anything computed for it is.
    pub fn strictly(&mut self, quote: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        let (term, computed) = self.lazily(quote)?;
        Ok(self.guarded(term, computed))
    }

    pub(super) fn guarded(&mut self, mut term: Term, computed: Vec<Term>) -> Term {
        let dropped = self.not_computed_by([&term], computed);
        if !dropped.is_empty() {
            self.add_zero(&mut term, self.zero_from(dropped));
        }
        term
    }

    /// Takes what was noted from `start` on, and returns that which none of the terms always computes.
    pub(super) fn dropped<'t>(&mut self, start: usize, terms: impl IntoIterator<Item = &'t Term>) -> Vec<Term> {
        let values = self.computed.split_off(start);
        self.not_computed_by(terms, values)
    }

    /// Those of the values, once each, that the terms do not compute at every point.
    fn not_computed_by<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>, values: Vec<Term>) -> Vec<Term> {
        if values.is_empty() {
            return values;
        }
        let mut certain = Certain::default();
        terms.into_iter().for_each(|term| certain.gather(term, &[]));
        // A later value may hold an earlier one, and then stands for both.
        let mut dropped = Vec::new();
        for value in values.iter().rev() {
            match certain.0.get(value) {
                // A formula in the x of a series stands for the value only if x is not an integer variable too.
                Some(bound) => {
                    let symbols = if bound.is_empty() { Default::default() } else { value.free_symbols() };
                    self.captured.extend(symbols.into_iter().filter(|symbol| bound.contains(&symbol)));
                }
                None => {
                    certain.gather(value, &[]);
                    dropped.push(value.clone());
                }
            }
        }
        dropped.reverse();
        dropped
    }

    /// A term that is 0 where these are all defined.
    fn zero_from(&self, terms: Vec<Term>) -> Term {
        let zero = |term| if self.is_statement(&term) { when(term, 0, 0) } else { Term::Product(vec![0.into(), term]) };
        sum(terms.into_iter().map(zero).collect())
    }

    /// Adds it to the first number that the term computes.
    fn add_zero(&self, term: &mut Term, zero: Term) {
        match term {
            Term::Compare(first, ..) | Term::Not(first) | Term::Implies(first, _) => self.add_zero(first, zero),
            Term::And(all) | Term::Or(all) if !all.is_empty() => self.add_zero(&mut all[0], zero),
            _ if self.is_statement(term) => *term = Term::And(vec![zero.equal_to(0), term.clone()]),
            _ => *term = Term::Sum(vec![term.clone(), zero]),
        }
    }

    /// Whether it is true or false, and not a number.
    pub fn is_statement(&self, term: &Term) -> bool {
        let (mut pending, mut seen) = (vec![term], HashSet::<&Identifier>::new());
        while let Some(term) = pending.pop() {
            match term {
                Term::Fold(fold) if matches!(fold.operator, FoldOperator::All | FoldOperator::Any) => return true,
                Term::If(_, yes, no) => pending.extend([&**yes, &**no]),
                Term::Call(name, _) if seen.insert(name) => {
                    let cases = self.definitions().filter(|known| known.name == *name).flat_map(|known| &known.cases);
                    pending.extend(cases.map(|case| &case.body));
                }
                _ if term.is_statement() => return true,
                _ => {}
            }
        }
        false
    }
}

/// The parts of some terms that are computed whenever those are. Each comes with the variables of the series and
/// integrals that it stands in.
#[derive(Default)]
struct Certain<'t>(HashMap<&'t Term, Vec<&'t Identifier>>);

impl<'t> Certain<'t> {
    fn gather(&mut self, term: &'t Term, bound: &[&'t Identifier]) {
        if self.0.get(term).is_some_and(|known| known.len() <= bound.len()) {
            return;
        }
        self.0.insert(term, bound.to_vec());
        let capture = as_capture(term);
        let parts = match term {
            Term::If(first, ..) | Term::Implies(first, _) => vec![&**first],
            Term::And(all) | Term::Or(all) => all.iter().take(1).collect(),
            Term::Fold(fold) if capture.is_none() => vec![&fold.from, &fold.to],
            Term::Quantified(..) => Vec::new(),
            _ => term.children(),
        };
        for part in parts {
            match capture {
                Some((x, body)) if std::ptr::eq(part, body) => self.gather(part, &[bound, &[x]].concat()),
                _ => self.gather(part, bound),
            }
        }
    }
}
