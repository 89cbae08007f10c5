//! Equality, order and membership. A question that cannot be settled stops as undecided.

use super::Interpreter;
use super::error::{Result, fail};
use super::infinity;
use super::source::Span;
use super::table::Table;
use super::truth::Truth;
use super::value::Value;
use algebra::exact;
use algebra::symbolic::Scalar;
use check::term::{Function, Identifier, Relation, Theorem};
use std::rc::Rc;

impl Interpreter {
    /// Whether it is an integer between the ends, each of which comes with its place in the source.
    pub(crate) fn is_in_range(&mut self, member: &Value, [from, to]: [(&Value, Span); 2]) -> Result<Truth> {
        if let (Some(n), Some(from), Some(to)) = (member.as_small(), from.0.as_small(), to.0.as_small()) {
            return Ok((from..=to).contains(&n).into());
        }
        let from = from.0.real().map_err(|error| error.at(from.1))?;
        let is_endless = infinity::as_bound(to.0).is_ok_and(|to| to.as_symbol() == Some(&Identifier::infinity()));
        let to = if is_endless { from.clone() } else { to.0.real().map_err(|error| error.at(to.1))? };
        self.require_free_of_indices("`in`", std::slice::from_ref(member))?;
        let Value::Scalar(x) = member else { return Ok(false.into()) };
        if !x.is_constant() {
            return Ok(Truth { holds: false, generic: Some(Rc::new([x.clone(), from])) });
        }
        let is_between = from.compare(x)?.is_le() && (is_endless || x.compare(&to)?.is_le());
        Ok((is_between && x.equals(&x.image(Function::Floor)?)?).into())
    }

    pub(crate) fn is_member(&mut self, value: &Value, collection: &Value) -> Result<Truth> {
        if let Value::Object(object) = collection
            && let Some(answer) = object.has_member(value)?
        {
            return Ok(answer.into());
        }
        if let Value::Table(table) = collection {
            self.require_free_of_indices("a table", std::slice::from_ref(value))?;
            return Ok(table.has_key(value)?.into());
        }
        let (items, are_plain) = (collection.collection()?, value.is_plain() && collection.is_plain());
        match collection {
            Value::Set(_) if items.has_form(value) => return Ok(true.into()),
            Value::Set(_) if are_plain => return Ok(false.into()),
            Value::List(_) if are_plain => return Ok(items.values().any(|item| item == *value).into()),
            _ => {}
        }
        Truth::any(items.iter().map(|item| self.equal(value, item)))
    }

    #[inline(never)]
    pub fn related(&mut self, left: &Value, relation: Relation, right: &Value) -> Result<Truth> {
        let mut subjects = [left, right].into_iter().filter_map(Value::operators);
        match (left, relation, right) {
            (Value::Scalar(Scalar::Small(a)), _, Value::Scalar(Scalar::Small(b))) => {
                Ok(relation.accepts(a.cmp(b)).into())
            }
            _ if let Some(holds) = subjects.find_map(|subject| subject.related(left, relation, right)) => {
                holds.map(Truth::from)
            }
            (_, Relation::Equal, _) => self.equal(left, right),
            (_, Relation::Unequal, _) => self.equal(left, right).map(Truth::negated),
            _ => Ok(relation.accepts(self.order(left, right)?).into()),
        }
    }

    /// Numbers by size, strings alphabetically, lists by their first difference.
    pub fn order(&mut self, left: &Value, right: &Value) -> Result<std::cmp::Ordering> {
        match (left, right) {
            (Value::Scalar(a), Value::Scalar(b)) => match a.compare(b) {
                Err(exact::Error::Undecided(_)) if self.are_provably_equal(a, b)? => Ok(std::cmp::Ordering::Equal),
                order => Ok(order?),
            },
            (Value::Text(a), Value::Text(b)) => Ok(a.cmp(b)),
            (Value::List(a), Value::List(b)) => {
                let first = a
                    .iter()
                    .zip(b.iter())
                    .map(|(a, b)| self.order(a, b))
                    .find(|order| !matches!(order, Ok(std::cmp::Ordering::Equal)));
                first.unwrap_or(Ok(a.len().cmp(&b.len())))
            }
            _ => fail(format!("cannot order {} and {}", left.type_name(), right.type_name())),
        }
    }

    /// Whether two values are identically equal.
    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<Truth> {
        if left.is_plain() && right.is_plain() {
            return Ok((left == right).into());
        }
        if let (Value::Table(a), Value::Table(b)) = (left, right) {
            let contents =
                |table: &Table| Value::list(table.entries().map(|(_, value)| value).chain(table.default_value()));
            let has_same_keys = a.len() == b.len()
                && a.entries().try_fold(true, |all, (key, _)| b.has_key(key).map(|has| all && has))?;
            return if has_same_keys { self.equal(&contents(a)?, &contents(b)?) } else { Ok(false.into()) };
        }
        if let (Value::Set(a), Value::Set(b)) = (left, right)
            && (a.has_formulas() || b.has_formulas())
        {
            // Members that are written differently, or that a value of a symbol makes equal, may stand anywhere.
            let pairs = a.iter().map(|member| (member, right)).chain(b.iter().map(|member| (member, left)));
            return Truth::all(pairs.map(|(member, set)| self.is_member(member, set)));
        }
        let mut all = |a: &[Value], b: &[Value]| match a.len() == b.len() {
            true => Truth::all(a.iter().zip(b).map(|(a, b)| self.equal(a, b))),
            false => Ok(false.into()),
        };
        match (left, right) {
            (Value::Scalar(a), Value::Scalar(b)) => self.equal_scalars(a, b),
            (Value::List(a), Value::List(b)) | (Value::Set(a), Value::Set(b)) => all(a, b),
            (Value::Record(a), Value::Record(b)) if a.names == b.names => all(&a.values, &b.values),
            (Value::Object(object), Value::List(b)) | (Value::List(b), Value::Object(object)) => {
                object.items().map_or(Ok(false.into()), |a| all(&a, b))
            }
            _ if let Some((a, b)) = Truth::of(left).zip(Truth::of(right)) => {
                Ok(Truth { holds: a.holds == b.holds, generic: a.generic.or(b.generic) })
            }
            _ => Ok((left == right).into()),
        }
    }

    fn equal_scalars(&mut self, a: &Scalar, b: &Scalar) -> Result<Truth> {
        let differs_by_symbols = || -> Result<bool> {
            Ok(!(a.is_constant() && b.is_constant() || vanishes_nowhere_or_always(&a.minus(b)?)?))
        };
        if !self.open_sums.indices.is_empty() && differs_by_symbols()? {
            return super::error::undecided(
                "inside a range with a symbolic bound, this condition differs from term to term",
            );
        }
        let holds = self.are_provably_equal(a, b)? || a.equals(b)?;
        // Two formulas that are equal under a condition may be anything elsewhere.
        let is_conditional = (a.has_conditions() || b.has_conditions()) && a.minus(b)?.as_stated()?.has_conditions();
        Ok(Truth {
            holds,
            generic: (is_conditional || !holds && differs_by_symbols()?).then(|| Rc::new([a.clone(), b.clone()])),
        })
    }

    /// Constants that no enclosure separates may yet be equal by a Machin-like formula.
    fn are_provably_equal(&mut self, a: &Scalar, b: &Scalar) -> Result<bool> {
        let are_close = a != b
            && a.as_formula().or(b.as_formula()).is_some()
            && a.is_constant()
            && b.is_constant()
            && a.minus(b)
                .map(|gap| !gap.is_slow_to_enclose() && gap.enclosure(512).is_ok_and(|ball| ball.sign().is_err()))?;
        if !are_close {
            return Ok(false);
        }
        let written = |x: &Scalar| if x.has_special_function() { x.expanded()? } else { x.clone() }.to_checkable_term();
        let (Ok(a), Ok(b)) = (written(a), written(b)) else { return Ok(false) };
        let statement = a.compared(Relation::Equal, b);
        let theorem = Theorem { definitions: Vec::new(), conditions: Vec::new(), statement };
        Ok(prove::prove_by_algebra(&theorem)?.is_some_and(|verdict| self.record(verdict).is_proved()))
    }

    /// The index of a sum with a symbolic bound is a symbol that stands for many integers. Whatever
    /// reads the form of a value would give one answer for all of them.
    #[inline]
    pub fn require_free_of_indices(&self, reader: &str, values: &[Value]) -> Result<()> {
        if self.open_sums.indices.is_empty() { Ok(()) } else { self.require_free_of_open_indices(reader, values) }
    }

    fn require_free_of_open_indices(&self, reader: &str, values: &[Value]) -> Result<()> {
        match self.open_sums.indices.iter().find(|index| values.iter().any(|value| value.mentions(index))) {
            Some(index) => super::error::undecided(format!(
                "inside a range with a symbolic bound, {reader} needs the value of `{index}`"
            )),
            None => Ok(()),
        }
    }
}

/// `a == b == ... (mod m)`.
pub(crate) fn are_congruent(sides: &[Scalar], modulus: &Scalar) -> Result<bool> {
    sides.windows(2).try_fold(true, |so_far, pair| Ok(so_far && pair[0].minus(&pair[1])?.is_multiple_of(modulus)?))
}

/// Whether it is a constant, or a multiple of a difference that one of its own conditions keeps from 0.
fn vanishes_nowhere_or_always(difference: &Scalar) -> Result<bool> {
    let (bare, conditions) = difference.split_conditions();
    if bare.is_constant() {
        return Ok(true);
    }
    for condition in conditions.iter().filter(|condition| !condition.relation.accepts(std::cmp::Ordering::Equal)) {
        if matches!(condition.left.minus(&condition.right)?.over(&bare)?, Scalar::Small(_) | Scalar::Rational(_)) {
            return Ok(true);
        }
    }
    Ok(false)
}
