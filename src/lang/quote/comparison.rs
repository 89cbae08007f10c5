//! Relations, membership and congruences.

use super::{Quoted, Quoter, conjunction};
use crate::error::{Result, undecided};
use crate::function::Env;
use crate::object::Object;
use crate::syntax::{Comparison, Expr, Kind};
use algebra::symbolic::notation::when;
use check::term::{Function, Relation, Term};

/// Each of two statements implies the other. Both are always computed.
pub(super) fn equivalence(a: &Term, b: &Term) -> Term {
    let implies = |a: &Term, b: &Term| Term::Implies(Box::new(a.clone()), Box::new(b.clone()));
    Term::And(vec![implies(a, b), implies(b, a)])
}

impl Quoter<'_> {
    /// `a < b < c` is `a < b and b < c`.
    pub(super) fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)], env: &Env) -> Result<Term> {
        let lefts = std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand));
        let links = lefts.zip(rest).map(|(left, (comparison, right))| {
            self.strictly(|this| match (comparison, &right.kind) {
                (Comparison::In, Kind::Range(ends)) => this.in_range(left, ends, env),
                (Comparison::In, _) => {
                    let (member, collection) = (this.operand(left, env)?, this.operand(right, env)?);
                    this.membership(&member, collection)
                }
                (Comparison::Relation(relation), _) => this.relation(left, *relation, right, env),
            })
        });
        links.collect::<Result<_>>().map(conjunction)
    }

    fn relation(&mut self, left: &Expr, relation: Relation, right: &Expr, env: &Env) -> Result<Term> {
        if !matches!(relation, Relation::Equal | Relation::Unequal) {
            return Ok(self.term(left, env)?.compared(relation, self.term(right, env)?));
        }
        let (left, right) = (self.side(left, env)?, self.side(right, env)?);
        Ok(match (self.equality(left, right)?, relation) {
            (equality, Relation::Equal) => equality,
            (Term::Compare(a, Relation::Equal, b), _) => Term::Compare(a, Relation::Unequal, b),
            (equality, _) => Term::Not(Box::new(equality)),
        })
    }

    /// A side of an equation. One that is no collection is made a term here, where an error can point at it.
    fn side(&mut self, expr: &Expr, env: &Env) -> Result<Quoted> {
        match self.operand(expr, env)?.opened()? {
            Quoted::Held(value) => self.splice(&value).map(Quoted::Term).map_err(|error| error.at(expr.span)),
            other => Ok(other),
        }
    }

    pub(super) fn equality(&mut self, left: Quoted, right: Quoted) -> Result<Term> {
        self.size.spend(left.size() + right.size())?;
        match (left.opened()?, right.opened()?) {
            (Quoted::Undefined, _) | (_, Quoted::Undefined) => Ok(super::undefined().equal_to(0)),
            (Quoted::Choice(condition, branches), other) | (other, Quoted::Choice(condition, branches)) => {
                let [yes, no] = *branches;
                Ok(when(condition, self.equality(yes, other.clone())?, self.equality(no, other)?))
            }
            (Quoted::List(a), Quoted::List(b)) if a.len() != b.len() => Ok(Term::Boolean(false)),
            (Quoted::List(a), Quoted::List(b)) => self.all_equal(a.into_iter().zip(b)),
            (Quoted::Record(a), Quoted::Record(b)) => {
                if !a.iter().map(|(name, _)| name).eq(b.iter().map(|(name, _)| name)) {
                    return Ok(Term::Boolean(false));
                }
                self.all_equal(a.into_iter().zip(b).map(|((_, a), (_, b))| (a, b)))
            }
            (Quoted::Set(a), Quoted::Set(b)) => {
                let each = a.iter().map(|member| (member, &b)).chain(b.iter().map(|member| (member, &a)));
                let inclusions = each.map(|(member, other)| self.membership(member, Quoted::Set(other.clone())));
                inclusions.collect::<Result<_>>().map(conjunction)
            }
            (a, b) => {
                let (a, b) = (self.term_of(a)?, self.term_of(b)?);
                if !self.is_statement(&a) && !self.is_statement(&b) {
                    return Ok(a.equal_to(b));
                }
                Ok(equivalence(&a, &b))
            }
        }
    }

    fn all_equal(&mut self, pairs: impl Iterator<Item = (Quoted, Quoted)>) -> Result<Term> {
        pairs.map(|(a, b)| self.equality(a, b)).collect::<Result<_>>().map(conjunction)
    }

    fn membership(&mut self, member: &Quoted, collection: Quoted) -> Result<Term> {
        match collection.opened()? {
            Quoted::List(options) | Quoted::Set(options) => {
                let equations = options.into_iter().map(|option| self.equality(member.clone(), option));
                equations.collect::<Result<_>>().map(Term::Or)
            }
            Quoted::Choice(condition, branches) => {
                let [yes, no] = *branches;
                Ok(when(condition, self.membership(member, yes)?, self.membership(member, no)?))
            }
            other => {
                undecided(format!("`in` needs a list, a set or a range that is written out, not {}", other.type_name()))
            }
        }
    }

    /// The member is an integer between the ends.
    fn in_range(&mut self, left: &Expr, ends: &[Expr; 2], env: &Env) -> Result<Term> {
        let member = self.term(left, env)?;
        let mut parts = vec![self.term_at_end(&ends[0], env)?.compared(Relation::AtMost, member.clone())];
        if let Some(to) = self.bound(&ends[1], env)? {
            self.note(&to);
            parts.push(member.clone().compared(Relation::AtMost, to));
        }
        let is_integer = matches!(&member, Term::Symbol(name)
            if !self.scope.parameters.contains(name) && !self.scope.indeterminates.contains(name));
        parts.extend((!is_integer).then(|| Term::Apply(Function::Floor, vec![member.clone()]).equal_to(member)));
        Ok(Term::And(parts))
    }

    /// `a == b == c (mod m)`.
    pub(super) fn congruence(&mut self, sides: &[Expr], modulus: &Expr, env: &Env) -> Result<Term> {
        let (sides, modulus) = (self.terms(sides, env)?, self.term(modulus, env)?);
        sides.iter().for_each(|side| self.note(side));
        let is_multiple = self.define_is_multiple();
        let links = sides.windows(2).map(|pair| {
            let (a, b) = (pair[0].clone(), pair[1].clone());
            let difference = if b == 0.into() { a } else { Term::Sum(vec![a, b.negative()]) };
            Term::Call(is_multiple.clone(), vec![difference, modulus.clone()])
        });
        Ok(conjunction(links.collect()))
    }
}
