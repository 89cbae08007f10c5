//! A set of numbers or tuples that an automaton accepts, perhaps with an output for each.

use super::morphic::MorphicWord;
use crate::FromValue;
use crate::impartial::heaps::position;
use algebra::exact::limits::LEAST_MEMBERS;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, budget};
use algebra::symbolic::evaluate::integer;
use check::automatic::oracle;
use check::certificate::automatic::{Automaton, Numeration, State, Transition};
use check::term::{Count, Definition, Identifier, Relation, Term, joined};
use draw::dot::Drawn;
use itertools::Itertools;
use lang::error::{Result, fail, undecided};
use lang::infinity::Infinity;
use lang::object::{Object, Operators, same_type};
use lang::value::Value;
use prove::automatic::formula::short_formula;
use prove::automaton::{Acceptor, PlaceValues, letters};
use prove::first_order::answered;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::fmt::{self, Display};

const SHOWN_MEMBERS: usize = 8;

pub(crate) struct Automatic {
    pub(super) numeration: Numeration,
    pub(super) variables: Vec<Identifier>,
    pub(super) automaton: Automaton,
    /// One for each state. A mere set has none.
    pub(super) outputs: Vec<i64>,
    /// The least automaton that accepts only the valid words of members.
    members: Automaton,
    formula: OnceCell<Option<Term>>,
}

/// The least automaton of the empty set has no transition at all, but padding must have one.
fn padded(mut automaton: Automaton, arity: usize) -> Automaton {
    if let [State { accepts: false, transitions }] = &mut automaton.states[..]
        && transitions.is_empty()
    {
        transitions.push(Transition { digits: vec![Count(0); arity], to: Count(0) });
    }
    automaton
}

impl Automatic {
    pub(super) fn new(
        numeration: Numeration,
        variables: Vec<Identifier>,
        automaton: Automaton,
        outputs: Vec<i64>,
    ) -> Result<Self> {
        let automaton = padded(automaton, variables.len());
        let members = padded(answered(oracle::minimal(&automaton, variables.len(), &numeration))?, variables.len());
        Ok(Self { numeration, variables, automaton, outputs, members, formula: OnceCell::new() })
    }

    pub fn drawn(&self) -> Drawn<'_> {
        let Self { numeration, variables, automaton, outputs, .. } = self;
        Drawn {
            automaton,
            numeration,
            variables,
            outputs,
            subject: if outputs.is_empty() { "the set of" } else { "the outputs at" },
        }
    }

    pub(super) fn output(&self, state: usize) -> i64 {
        self.outputs.get(state).copied().unwrap_or(self.automaton.states[state].accepts.into())
    }

    fn formula(&self) -> Result<Option<&Term>> {
        if self.formula.get().is_none() {
            _ = self.formula.set(short_formula(&self.members, &self.numeration, &self.variables)?);
        }
        Ok(self.formula.get().and_then(Option::as_ref))
    }

    pub(super) fn smallest(&self, count: usize) -> Result<Vec<Value>> {
        let members =
            oracle::least_members(&self.members, &self.numeration, self.variables.len(), LEAST_MEMBERS.admit(count)?);
        let shown = |member: Vec<_>| {
            if let [only] = &member[..] { Ok(integer(only).into()) } else { Value::list(member.iter().map(integer)) }
        };
        answered(members)?.into_iter().map(shown).collect()
    }

    pub(super) fn count_below(&self, bound: &Natural) -> Result<Natural> {
        // For each state, and for the entries whose digits are so far those of the bound: how many tuples lead there.
        let mut counts = FxHashMap::from_iter([((0, vec![true; self.variables.len()]), Natural::ONE)]);
        for most in letters(std::slice::from_ref(bound), &self.numeration.places_for(bound)).into_iter().flatten() {
            budget::poll()?;
            for ((state, is_level), count) in std::mem::take(&mut counts) {
                for Transition { digits, to } in &self.members.states[state].transitions {
                    let entries = || digits.iter().zip(&is_level);
                    if entries().all(|(digit, &is_level)| !is_level || digit.0 <= most.0) {
                        let is_level = entries().map(|(digit, &is_level)| is_level && *digit == most).collect();
                        *counts.entry((to.0, is_level)).or_default() += &count;
                    }
                }
            }
        }
        let is_counted =
            |(state, is_level): &(usize, Vec<bool>)| self.members.states[*state].accepts && !is_level.contains(&true);
        Ok(counts.into_iter().filter(|(key, _)| is_counted(key)).map(|(_, count)| count).sum())
    }

    /// `None` if it is infinite: then some member has more digits than there are states.
    fn size(&self) -> Result<Option<Natural>> {
        let (states, zeros) = (&self.members.states, vec![Count(0); self.variables.len()]);
        let padding =
            std::iter::successors(Some(0), |&state| self.members.step(state, &zeros)).take(self.numeration.period());
        let first = padding.flat_map(|state| &states[state].transitions).filter(|step| step.digits != zeros);
        let mut reached: FxHashSet<_> = first.map(|step| step.to.0).collect();
        for length in 1..=states.len() + 1 {
            budget::poll()?;
            if reached.is_empty() {
                return self.count_below(&self.numeration.places(length + 1)[0]).map(Some);
            }
            let next = reached.iter().flat_map(|&state| &states[state].transitions).map(|step| step.to.0).collect();
            if std::mem::replace(&mut reached, next) == reached {
                break;
            }
        }
        Ok(None)
    }

    /// The outputs at 0, 1, 2, ... are a morphic word, whose letters are pairs of a state and one of the valid words (Rigo).
    fn word(&self) -> Option<MorphicWord> {
        (self.variables.len() == 1 && self.numeration.period() == 1).then_some(())?;
        let transitions =
            (0..self.numeration.radix()).map(|digit| Transition { digits: vec![Count(digit)], to: Count(0) }).collect();
        let valid =
            oracle::minimal(&Automaton { states: vec![State { accepts: true, transitions }] }, 1, &self.numeration)
                .ok()?;
        valid.states.iter().all(|state| state.accepts).then_some(())?;
        let (mut pairs, mut images) = (vec![(Some(0), 0)], Vec::new());
        while let Some(&(state, own)) = pairs.get(images.len()) {
            let letter = |Transition { digits, to }: &Transition| {
                let next = (state.and_then(|state| self.automaton.step(state, digits)), to.0);
                pairs.iter().position(|known| *known == next).unwrap_or_else(|| {
                    pairs.push(next);
                    pairs.len() - 1
                })
            };
            images.push(valid.states[own].transitions.iter().map(letter).collect());
            algebra::exact::limits::MORPHISM_SIZE.admit(images.len()).ok()?;
        }
        MorphicWord::new(
            images,
            Some(pairs.iter().map(|(state, _)| state.map_or(0, |state| self.output(state)).into()).collect()),
        )
        .ok()
    }

    fn require_arity(&self, entries: usize) -> Result<()> {
        match self.variables.len() {
            arity if arity == entries => Ok(()),
            arity => fail(format!("the automaton reads {arity} number(s), not {entries}")),
        }
    }

    fn key(&self) -> String {
        format!("{:?}", (&self.numeration, &self.automaton, &self.outputs))
    }
}

impl Display for Automatic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (states, numeration) = (self.automaton.states.len(), &self.numeration);
        if !self.outputs.is_empty() {
            return write!(f, "an automaton with outputs and {states} state(s) in {numeration} numeration");
        }
        let members = self.smallest(SHOWN_MEMBERS + 1).unwrap_or_else(|_| vec!["...".into()]);
        if members.len() <= SHOWN_MEMBERS {
            return write!(f, "{{{}}}", joined(&members, ", "));
        }
        write!(f, "{{{}, ...}}", joined(&members[..SHOWN_MEMBERS], ", "))?;
        match self.formula() {
            Ok(Some(formula)) => write!(f, ", where {formula}"),
            _ => write!(f, ", by an automaton with {states} state(s) in {numeration} numeration"),
        }
    }
}

impl Object for Automatic {
    fn type_name(&self) -> &'static str {
        "an automatic set"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["size", "numeration", "states", "formula"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            "size" => self.size()?.map_or_else(|| Value::object(Infinity), Value::from),
            "numeration" => self.numeration.to_string().into(),
            "states" => self.automaton.states.len().into(),
            "formula" => self.formula()?.map(ToString::to_string).into(),
            _ => return Ok(None),
        }))
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        self.require_arity(arguments.len())?;
        let numbers: Vec<_> = arguments.iter().map(Natural::from_value).try_collect()?;
        let places = self.numeration.places_for(numbers.iter().max().unwrap_or(&Natural::ZERO));
        let end = letters(&numbers, &places).iter().try_fold(0, |state, digits| self.automaton.step(state, digits));
        Ok(Some(Integer::from(end.map_or(0, |state| self.output(state))).into()))
    }

    fn has_member(&self, value: &Value) -> Result<Option<bool>> {
        let entries = position(value)?;
        self.require_arity(entries.len())?;
        Ok(Some(self.members.accepts(&self.numeration, &entries)))
    }

    fn definitions(&self, name: &Identifier, taken: Vec<Identifier>) -> Option<Vec<Definition>> {
        self.word()?.definitions(name, taken)
    }

    fn operators(&self) -> Option<&'static dyn Operators> {
        Some(&Equality)
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        self.key().cmp(&same_type::<Self>(other).key())
    }

    fn words(&self) -> u64 {
        32 + 16 * self.automaton.states.iter().map(|state| state.transitions.len() as u64).sum::<u64>()
    }
}

struct Equality;

impl Operators for Equality {
    /// One set has several automata, in different numerations.
    fn related(&self, left: &Value, relation: Relation, right: &Value) -> Option<Result<bool>> {
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        Some(match [left, right].map(Value::as_object::<Automatic>) {
            [Some(a), Some(b)]
                if is_equality && a.numeration == b.numeration && a.outputs.is_empty() && b.outputs.is_empty() =>
            {
                Ok((a.members == b.members) == (relation == Relation::Equal))
            }
            _ => undecided(
                "an automatic set is only tested for equality, with another in its numeration; `prove` compares statements",
            ),
        })
    }
}
