//! Cases such as `a(2*n + 1) = e`.
//!
//! The pattern `step*n + start` matches x if x >= start and (x - start)/step is an integer, which is then n. In a theorem the
//! case thus reads `a(n) = if n >= 1 and ((n - 1)/2) mod 1 == 0 then ... else ...`. Only `mod 1` is defined for a fraction.

use super::functions::Clause;
use super::{Quoted, Quoter, Scope, undefined};
use crate::case::{Parameter, Progression};
use crate::error::{Result, undecided};
use crate::value::Value;
use algebra::symbolic::Scalar;
use check::term::{self, Definition, Identifier, Pattern, Relation, Term};

impl Quoter<'_> {
    /// The conditions under which the patterns match, and what each parameter is then given. `None` if constants rule
    /// that out.
    pub(super) fn solved(&mut self, clause: &Clause, arguments: &[Quoted]) -> Result<Option<(Vec<Term>, Vec<Quoted>)>> {
        let (mut conditions, mut given) = (Vec::new(), arguments.to_vec());
        for (pattern, argument) in clause.patterns.iter().zip(&mut given) {
            let Some(pattern @ Progression { step, start }) = *pattern else { continue };
            if let Some(x) = argument.constant()? {
                let Some(n) = pattern.solved(&x)? else { return Ok(None) };
                *argument = Quoted::Held(n.into());
                continue;
            }
            if !argument.is_term() {
                return undecided("in a statement, the argument of a pattern must be a number");
            }
            let x = self.term_of(argument.clone())?;
            conditions.push(x.clone().compared(Relation::AtLeast, integer(start)));
            let beyond = shifted(x, -i128::from(start));
            let n = if step == 1 { beyond } else { beyond.over(integer(step)) };
            conditions.push(n.clone().modulo(1.into()).equal_to(0));
            *argument = match n {
                Term::Symbol(name) => Quoted::Held(Scalar::symbol(name).into()),
                n => Quoted::Term(n),
            };
        }
        Ok(Some((conditions, given)))
    }

    /// One case that tries these in turn. `earlier` has the cases before it.
    pub(super) fn merged_case(&mut self, clauses: &[&Clause], earlier: &Definition) -> Result<term::Case> {
        let mut taken = std::collections::BTreeSet::new();
        for clause in clauses {
            let names: Vec<_> = clause.parameters.iter().filter_map(Parameter::name).collect();
            taken.extend(self.it.reachable_symbols(&names, &[clause.body], &clause.env));
        }
        let mut parameters = Vec::new();
        for place in 0..clauses[0].parameters.len() {
            let stem = clauses.iter().find_map(|clause| clause.parameters[place].name()).map_or("x", |name| &name.text);
            parameters.push(Identifier::fresh(stem, |symbol| taken.contains(symbol) || parameters.contains(symbol)));
        }
        let symbol = |name: &Identifier| Quoted::Held(Value::from(Scalar::symbol(name.clone())));
        let arguments: Vec<_> = parameters.iter().map(symbol).collect();
        let outer = std::mem::replace(&mut self.scope, Scope { parameters: parameters.clone(), ..Scope::default() });
        let body = self.strictly(|this| this.in_place(clauses, &arguments).and_then(|body| this.term_of(body)));
        self.scope = outer;

        let mut body = body?;
        body.rewrite(&mut join_shifts);
        if let ([clause], [n]) = (clauses, &parameters[..])
            && let [Some(Progression { step: 1, start })] = clause.patterns
            && let Term::If(_, yes, no) = &body
            && **no == undefined()
            && only_descends_to_its_cases(earlier, *start, n, yes)
        {
            body = Term::clone(yes);
        }
        Ok(term::Case { parameters: parameters.into_iter().map(Pattern::Symbol).collect(), body })
    }
}

fn integer(n: impl Into<i128>) -> Term {
    Scalar::from(n.into()).to_term()
}

fn as_integer(term: &Term) -> Option<i128> {
    match term {
        Term::Integer(digits) => digits.as_str().parse::<i64>().ok().map(i128::from),
        Term::Negative(inner) => as_integer(inner).map(|n| -n),
        _ => None,
    }
}

fn shifted(x: Term, shift: i128) -> Term {
    match shift {
        0 => x,
        1.. => Term::Sum(vec![x, integer(shift)]),
        _ => Term::Sum(vec![x, integer(-shift).negative()]),
    }
}

/// The symbol and the integer of `n`, `n + 1` or `(n - 2) + 1`.
fn as_shift(term: &Term) -> Option<(&Identifier, i128)> {
    match term {
        Term::Symbol(name) => Some((name, 0)),
        Term::Sum(summands) => {
            let (first, rest) = summands.split_first()?;
            let (name, shift) = as_shift(first)?;
            Some((name, shift + rest.iter().map(as_integer).sum::<Option<i128>>()?))
        }
        _ => None,
    }
}

/// Writes `(n - 2) + 1` as `n - 1`.
fn join_shifts(term: &mut Term) {
    if let Some((name, shift)) = as_shift(term) {
        *term = shifted(Term::Symbol(name.clone()), shift);
    }
}

/// Whether `a(n) = body` is undefined wherever the pattern `n + start` does not match, so that it needs no condition.
///
/// That is so if the other cases are at the integers just below `start`, and the body always calls a at n less a positive
/// integer. From a fraction, or from an integer below those cases, the calls then never end.
fn only_descends_to_its_cases(earlier: &Definition, start: i64, n: &Identifier, body: &Term) -> bool {
    let cases: Vec<_> = earlier.cases.iter().filter(|case| case.parameters.len() == 1).collect();
    let has_case = |at: i128| {
        cases.iter().any(|case| matches!(&case.parameters[0], Pattern::Integer(own) if own.as_str() == at.to_string()))
    };
    (1..=cases.len() as i128).all(|below| has_case(i128::from(start) - below))
        && always_descends(body, &earlier.name, n)
}

fn always_descends(term: &Term, function: &Identifier, n: &Identifier) -> bool {
    match term {
        Term::Call(name, arguments)
            if let (true, [argument]) = (name == function, &arguments[..])
                && as_shift(argument).is_some_and(|(symbol, shift)| symbol == n && shift < 0) =>
        {
            true
        }
        Term::Sum(_) | Term::Product(_) | Term::Negative(_) | Term::Quotient(..) | Term::Power(..) | Term::Mod(..) => {
            term.children().into_iter().any(|part| always_descends(part, function, n))
        }
        _ => false,
    }
}
