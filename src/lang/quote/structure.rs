//! Lists, sets, records and ranges. A term has none of them, so each is taken apart while quoting.

use super::{Quoter, Scope};
use crate::binders::{Binders, Clause};
use crate::entry::{field, indexed_symbol};
use crate::error::{Result, fail, fail_at, undecided};
use crate::function::Env;
use crate::infinity::Infinity;
use crate::object::Object;
use crate::primitive::Written;
use crate::syntax::{Expr, Name};
use crate::value::{Items, Value};
use algebra::exact::limits::FORMULA_SIZE;
use algebra::exact::sorting::Arrange;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::{evaluated, evaluated_truth};
use algebra::symbolic::notation::when;
use check::term::{Function, Term};
use std::fmt::{self, Display};
use std::rc::Rc;

/// What an expression stands for while it is quoted.
#[derive(Clone)]
pub enum Quoted {
    Term(Term),
    /// A literal, or what a name holds.
    Held(Value),
    List(Vec<Quoted>),
    /// The members as written, some of which may be equal.
    Set(Vec<Quoted>),
    /// The fields are in alphabetical order.
    Record(Vec<(Rc<str>, Quoted)>),
    /// An `if` whose branches are not both terms.
    Choice(Term, Box<[Quoted; 2]>),
    /// A call that no case defines.
    Undefined,
}

impl Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Term(term) = self { term.fmt(f) } else { f.write_str(self.type_name()) }
    }
}

/// A local name holds one while its scope is quoted.
impl Object for Quoted {
    fn type_name(&self) -> &'static str {
        match self {
            Self::Held(value) => value.type_name(),
            Self::List(_) => "a list",
            Self::Set(_) => "a set",
            Self::Record(_) => "a record",
            Self::Term(_) | Self::Choice(..) | Self::Undefined => "a quoted term",
        }
    }
}

impl Quoted {
    /// What stands directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Term(_) | Self::Held(_) | Self::Undefined => Vec::new(),
            Self::List(all) | Self::Set(all) => all.iter().collect(),
            Self::Record(fields) => fields.iter().map(|(_, part)| part).collect(),
            Self::Choice(_, branches) => branches.iter().collect(),
        }
    }

    /// The term that it is, or the condition of a choice.
    pub fn own_term(&self) -> Option<&Term> {
        if let Self::Term(term) | Self::Choice(term, _) = self { Some(term) } else { None }
    }

    pub(super) fn size(&self) -> u64 {
        self.own_term().map_or(1, Term::size) as u64 + self.parts().into_iter().map(Self::size).sum::<u64>()
    }

    /// Whether it is a number or a statement.
    pub(super) fn is_term(&self) -> bool {
        match self {
            Self::Held(value) => {
                matches!(value, Value::Scalar(_)) || value.as_object::<check::term::Theorem>().is_some()
            }
            other => matches!(other, Self::Term(_) | Self::Undefined),
        }
    }

    /// For a local name to hold. Plain data becomes a plain value, from which a game can be built.
    pub fn into_value(self) -> Result<Value> {
        let is_plain = |all: &[Self]| all.iter().all(|one| matches!(one, Self::Held(_)));
        let values = |all: Vec<Self>| Items::collect(all.into_iter().map(Self::into_value));
        Ok(match self {
            Self::Held(value) => value,
            Self::List(all) if is_plain(&all) => values(all)?.into_list(),
            Self::Set(all) if is_plain(&all) => values(all)?.into_set()?,
            other => Value::object(other),
        })
    }

    /// Its value, if it is a rational number written in plain arithmetic.
    pub(super) fn constant(&self) -> Result<Option<Scalar>> {
        let value = match self {
            Self::Held(Value::Scalar(x)) => x.clone(),
            Self::Term(term) if is_plain_arithmetic(term) && !term.is_statement() => evaluated(term, Vec::new())?,
            _ => return Ok(None),
        };
        Ok(value.rational().is_some().then_some(value))
    }

    /// One level of what a name holds, as if it were written out.
    pub(super) fn opened(self) -> Result<Self> {
        let Self::Held(value) = &self else { return Ok(self) };
        let held = |items: &Items| -> Result<Vec<Self>> {
            FORMULA_SIZE.admit(items.len())?;
            Ok(items.iter().cloned().map(Self::Held).collect())
        };
        Ok(match value {
            Value::List(items) => Self::List(held(items)?),
            Value::Set(items) => Self::Set(held(items)?),
            Value::Record(record) => Self::Record(record.names.iter().cloned().zip(held(&record.values)?).collect()),
            Value::Object(object) if let Some(items) = object.items() => Self::List(held(&items)?),
            _ => self,
        })
    }

    /// The members of a list, or those of a set once each and in order. `None` for anything else.
    pub(super) fn members(self) -> Result<Option<Vec<Self>>> {
        let is_settled = matches!(&self, Self::Held(set) if set.is_constant());
        match self.opened()? {
            Self::List(all) => Ok(Some(all)),
            Self::Set(all) if all.len() <= 1 || is_settled => Ok(Some(all)),
            Self::Set(all) => {
                let mut members = Vec::new();
                for member in all {
                    let Some(value) = member.fixed_value()? else {
                        return undecided(format!(
                            "whether the members of a set are equal, and their order, may depend on `{}`; write a list",
                            member.brief()
                        ));
                    };
                    members.push((value, member));
                }
                members.arrange_by(|a, b| a.0.cmp(&b.0));
                members.dedup_by(|a, b| a.0 == b.0);
                Ok(Some(members.into_iter().map(|(_, member)| member).collect()))
            }
            Self::Choice(..) => undecided("a list that an `if` chooses can only be indexed or compared"),
            _ => Ok(None),
        }
    }

    /// Its value, if it is a constant or a list of such.
    pub(super) fn fixed_value(&self) -> Result<Option<Value>> {
        match self.clone().opened()? {
            Self::List(all) => {
                let values = all.iter().map(Self::fixed_value).collect::<Result<Option<Vec<_>>>>()?;
                values.map(Value::list).transpose()
            }
            other => Ok(other.constant()?.map(Value::from)),
        }
    }

    fn brief(&self) -> String {
        if let Self::Held(value) = self { value.brief() } else { self.to_string() }
    }

    /// Takes the same piece from each branch of a choice.
    fn project(self, piece: &dyn Fn(Self) -> Result<Self>) -> Result<Self> {
        match self {
            Self::Undefined => Ok(Self::Undefined),
            Self::Choice(condition, branches) => {
                let [yes, no] = *branches;
                Ok(Self::Choice(condition, Box::new([yes.project(piece)?, no.project(piece)?])))
            }
            Self::Term(Term::Call(name, _)) => {
                undecided(format!("`{name}` does not give a list or a record that can be written out"))
            }
            other => piece(other),
        }
    }

    /// The entry at a constant index, or those at a list of them.
    fn entry(self, index: &Value) -> Result<Self> {
        let entries = || match index {
            Value::List(indices) => {
                let entries = indices.iter().map(|index| self.at(index));
                entries.collect::<Result<_>>().map(Self::List)
            }
            _ => self.at(index),
        };
        match &self {
            Self::List(_) | Self::Set(_) => entries(),
            Self::Held(value) if value.collection().is_ok() => entries(),
            Self::Held(Value::Table(table)) => table.get(index).cloned().map(Self::Held),
            Self::Held(Value::Scalar(x)) if x.as_symbol().is_some() => entries(),
            Self::Held(Value::Text(_)) => undecided("a statement to prove is about numbers, and this is a string"),
            Self::Held(Value::Object(_)) => {
                undecided(format!("an entry of {} is computed; give it a name first", self.type_name()))
            }
            _ => fail(format!("cannot index {}, which is not a list", self.brief())),
        }
    }

    /// One entry of a list or a set.
    fn at(&self, index: &Value) -> Result<Self> {
        let place = |length: usize| match index {
            Value::Scalar(Scalar::Small(place @ 1..)) if *place as usize <= length => Ok(*place as usize - 1),
            _ => fail(format!("the index {} is not an integer in 1..{length}", index.brief())),
        };
        if let Self::Held(Value::Scalar(x)) = self
            && let Some(stem) = x.as_symbol()
        {
            return indexed_symbol(stem, index).map(Self::Held);
        }
        // A long list is not opened for one entry.
        if let Self::Held(Value::List(items)) = self {
            return Ok(Self::Held(items[place(items.len())?].clone()));
        }
        let mut members = self.clone().members()?.unwrap_or_default();
        Ok(members.swap_remove(place(members.len())?))
    }
}

fn is_plain_arithmetic(term: &Term) -> bool {
    use Term::*;
    term.subterms().all(|part| {
        matches!(part, Integer(_) | Negative(_) | Sum(_) | Product(_) | Quotient(..) | Mod(..) | Power(..))
            || matches!(
                part,
                Apply(Function::Floor | Function::Ceil | Function::Abs | Function::Min | Function::Max, _)
            )
            || matches!(part, Compare(..) | Not(_) | And(_) | Or(_) | Implies(..) | Boolean(_))
    })
}

impl Quoter<'_> {
    pub(super) fn term_of(&mut self, quoted: Quoted) -> Result<Term> {
        match quoted {
            Quoted::Term(term) => Ok(term),
            Quoted::Held(value) => self.splice(&value),
            Quoted::Undefined => Ok(super::undefined()),
            Quoted::Choice(condition, branches) => {
                let [yes, no] = *branches;
                Ok(when(condition, self.term_of(yes)?, self.term_of(no)?))
            }
            other => undecided(format!("a statement to prove is about numbers, and this is {}", other.type_name())),
        }
    }

    /// One of two things, of which the interpreter computes only the one that the condition picks.
    pub(super) fn choice(
        &mut self,
        condition: Term,
        branch: &mut dyn FnMut(&mut Self, bool) -> Result<Quoted>,
    ) -> Result<Quoted> {
        // An unfolded recursion ends only if it takes the branch that its constants choose.
        if !self.scope.unfolding.is_empty() && is_plain_arithmetic(&condition) {
            return branch(self, evaluated_truth(&condition)?);
        }
        let (yes, dropped_if_yes) = self.lazily(|this| this.under_a_condition(|this| branch(this, true)))?;
        let (no, dropped_if_no) = self.lazily(|this| this.under_a_condition(|this| branch(this, false)))?;
        if yes.is_term() && no.is_term() {
            let (yes, no) = (self.term_of(yes)?, self.term_of(no)?);
            return Ok(Quoted::Term(when(
                condition,
                self.guarded(yes, dropped_if_yes),
                self.guarded(no, dropped_if_no),
            )));
        }
        self.note_branches(&condition, [(&yes, dropped_if_yes), (&no, dropped_if_no)]);
        Ok(Quoted::Choice(condition, Box::new([yes, no])))
    }

    /// Quotes what the interpreter computes only if some condition holds.
    pub fn under_a_condition<T>(&mut self, quote: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scope.conditions += 1;
        let quoted = quote(self);
        self.scope.conditions -= 1;
        quoted
    }

    /// An index or the end of a range.
    fn position(&mut self, expr: &Expr, env: &Env) -> Result<Quoted> {
        let outer = std::mem::replace(&mut self.scope.is_position, true);
        let quoted = self.quoted(expr, env);
        self.scope.is_position = outer;
        quoted
    }

    /// The end of a range, or `None` for `infinity`.
    pub fn bound(&mut self, expr: &Expr, env: &Env) -> Result<Option<Term>> {
        match self.position(expr, env)? {
            Quoted::Held(value) if value.as_object::<Infinity>().is_some() => Ok(None),
            other => self.term_of(other).map(Some).map_err(|error| error.at(expr.span)),
        }
    }

    /// An end of a range that must be a number.
    pub fn term_at_end(&mut self, expr: &Expr, env: &Env) -> Result<Term> {
        self.position(expr, env).and_then(|end| self.term_of(end)).map_err(|error| error.at(expr.span))
    }

    /// `len(L)`, which is the structure of a list only where it picks out a piece of one.
    pub fn length(&mut self, call: &Written) -> Result<Term> {
        if self.scope.is_position
            && let Some(members) = self.quoted(call.plain[0], call.env)?.members()?
        {
            return Ok(members.len().into());
        }
        undecided("`len` is read only of a list, in an index or at the end of a range")
    }

    fn constant_ends(&mut self, ends: &[Expr; 2], env: &Env) -> Result<Option<(Scalar, Scalar)>> {
        Ok(self.position(&ends[0], env)?.constant()?.zip(self.position(&ends[1], env)?.constant()?))
    }

    pub fn is_constant_range(&mut self, ends: &[Expr; 2], env: &Env) -> Result<bool> {
        Ok(self.constant_ends(ends, env)?.is_some())
    }

    pub(super) fn range(&mut self, ends: &[Expr; 2], env: &Env) -> Result<Quoted> {
        let Some((from, to)) = self.constant_ends(ends, env)? else {
            return undecided("this range is written out, so its ends must be numbers, with no variable or call");
        };
        let integers = Scalar::range(&from, &to)?;
        self.size.spend(integers.size_hint().0 as u64)?;
        Ok(Quoted::List(integers.map(|integer| Quoted::Held(integer.into())).collect()))
    }

    pub(super) fn index(&mut self, owner: &Expr, index: &Expr, env: &Env) -> Result<Quoted> {
        let (owner, written) = (self.quoted(owner, env)?, self.position(index, env)?);
        let is_list = !matches!(written, Quoted::Set(_) | Quoted::Held(Value::Set(_)));
        let Some(place) = written.fixed_value()?.filter(|_| is_list) else {
            return undecided(format!(
                "an index must be a number, with no variable or call, not `{}`",
                written.brief()
            ))
            .map_err(|error| error.at(index.span));
        };
        self.note_indexed_symbols(&owner)?;
        let is_guarded = self.scope.conditions > 0;
        owner.project(&|list| {
            // A condition may keep the interpreter from an index that is out of range.
            let is_list = matches!(list, Quoted::List(_) | Quoted::Held(Value::List(_))) && place.as_small().is_some();
            list.entry(&place).or_else(|error| if is_guarded && is_list { Ok(Quoted::Undefined) } else { Err(error) })
        })
    }

    /// A symbol with an index is a variable of its own. So the symbol itself must not stand for a number.
    fn note_indexed_symbols(&mut self, owner: &Quoted) -> Result<()> {
        match owner {
            Quoted::Choice(_, branches) => branches.iter().try_for_each(|branch| self.note_indexed_symbols(branch)),
            Quoted::Held(Value::Scalar(x)) if let Some(stem) = x.as_symbol() => {
                let Scope { parameters, indices, indeterminates, .. } = &self.scope;
                if [parameters, indices, indeterminates].iter().any(|bound| bound.contains(stem)) {
                    return undecided(format!("`{stem}` stands for a number here, so it has no entries"));
                }
                self.indexed.insert(stem.clone());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn field(&mut self, owner: &Expr, name: &str, env: &Env) -> Result<Quoted> {
        self.quoted(owner, env)?.project(&|owner| match owner {
            Quoted::Held(value) => field(&value, name).map(Quoted::Held),
            Quoted::Record(ref fields) if let Some((_, found)) = fields.iter().find(|(known, _)| **known == *name) => {
                Ok(found.clone())
            }
            other => fail(format!("{} has no field `{name}`", other.type_name())),
        })
    }

    /// `record(a = ..., b = ...)`.
    pub fn record(&mut self, call: &Written) -> Result<Quoted> {
        let values = self.operands(call.named.iter().map(|(_, value)| *value), call.env)?;
        let mut fields: Vec<_> = call.named.iter().map(|(name, _)| name.text.clone()).zip(values).collect();
        fields.arrange_by(|a, b| a.0.cmp(&b.0));
        Ok(Quoted::Record(fields))
    }

    /// `seq(e, k = ...)`, written out.
    pub fn sequence(&mut self, call: &Written) -> Result<Quoted> {
        let (binders, mut all) = (call.binders()?.required(call.name)?, Vec::new());
        self.each_binding(&binders.clauses, call.env, &mut |this, env| {
            this.operand(binders.body, env).map(|item| all.push(item))
        })?;
        Ok(Quoted::List(all))
    }

    /// Visits every combination of the members of collections that are written out or held by names.
    pub fn each_binding(
        &mut self,
        clauses: &[Clause],
        env: &Env,
        visit: &mut dyn FnMut(&mut Self, &Env) -> Result<()>,
    ) -> Result<()> {
        let (name, collection, inner) = match clauses {
            [] => return visit(self, env),
            [Clause::Filter(condition), inner @ ..] => {
                return if self.constant_truth(condition, env)? {
                    self.each_binding(inner, env, visit)
                } else {
                    Ok(())
                };
            }
            [Clause::Bind(name, collection), inner @ ..] => (name, collection, inner),
        };
        let items = match self.quoted(collection, env)? {
            Quoted::Held(Value::Table(table)) => Quoted::Held(table.keys()?),
            other => other,
        };
        let members = items.members().map_err(|error| error.at(collection.span))?;
        let Some(members) = members else { return fail_at(collection.span, "expected a list, a set or a range") };
        members
            .into_iter()
            .try_for_each(|member| self.each_binding(inner, &env.with(name, member.into_value()?), visit))
    }

    /// A condition that picks the members of a list.
    fn constant_truth(&mut self, condition: &Expr, env: &Env) -> Result<bool> {
        let term = self.term(condition, env)?;
        let truth = match is_plain_arithmetic(&term) {
            true => evaluated_truth(&term).map_err(Into::into),
            false => undecided(
                "this list is written out, so its condition must be arithmetic on numbers, with no variable or call",
            ),
        };
        truth.map_err(|error| error.at(condition.span))
    }

    /// Like [`Self::each_binding`], where the order does not matter.
    pub fn each_of(
        &mut self,
        binders: &Binders,
        env: &Env,
        visit: &mut dyn FnMut(&mut Self, &Env) -> Result<()>,
    ) -> Result<()> {
        match binders.clauses[..] {
            [Clause::Bind(name, items)] => self.each_in_any_order((name, items), env, visit),
            _ => self.each_binding(&binders.clauses, env, visit),
        }
    }

    /// Like [`Self::each_binding`] for one variable, where it does not matter in what order the members come, or how often.
    pub fn each_in_any_order(
        &mut self,
        (name, collection): (&Name, &Expr),
        env: &Env,
        visit: &mut dyn FnMut(&mut Self, &Env) -> Result<()>,
    ) -> Result<()> {
        match self.quoted(collection, env)?.opened()? {
            Quoted::Set(members) if members.iter().any(|member| !matches!(member.fixed_value(), Ok(Some(_)))) => {
                members.into_iter().try_for_each(|member| visit(self, &env.with(name, member.into_value()?)))
            }
            _ => self.each_binding(&[Clause::Bind(name, collection)], env, visit),
        }
    }

    /// The members of a list or a set as terms, or the one term that the expression is.
    pub fn entries(&mut self, expr: &Expr, env: &Env) -> Result<Vec<Term>> {
        let quoted = self.quoted(expr, env)?;
        let members = if quoted.is_term() { None } else { quoted.clone().members()? };
        let terms = members.unwrap_or_else(|| vec![quoted]).into_iter().map(|member| self.term_of(member));
        terms.collect::<Result<_>>().map_err(|error| error.at(expr.span))
    }

    /// The members of a list or a set as terms.
    pub fn list(&mut self, expr: &Expr, env: &Env) -> Result<Vec<Term>> {
        let Some(members) = self.quoted(expr, env)?.members()? else {
            return undecided("expected a range, or a list that is written out");
        };
        members.into_iter().map(|member| self.term_of(member)).collect()
    }
}
