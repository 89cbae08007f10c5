//! The cases of a defined function: how one is read, where it ranks, and which arguments it matches.

use super::Interpreter;
use super::code::Closure;
use super::error::{Result, fail, fail_at, undecided};
use super::function::{Body, Env};
use super::syntax::{Definition, Expr, Name};
use super::truth::Truth;
use super::value::Value;
use algebra::exact::limits::VALUE_NESTING;
use algebra::symbolic::Scalar;
use check::term::{Identifier, joined};
use itertools::Itertools;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Case {
    pub parameters: Vec<Parameter>,
    /// For each parameter that was written as a pattern. Empty if none was.
    pub patterns: Vec<Option<Progression>>,
    pub body: Rc<Expr>,
    /// The values that local names, or those of a loop, had when the case was defined.
    pub env: Env,
    /// It was defined in the body of another function, so no global name holds its own.
    pub is_local: bool,
    is_general: bool,
    pub(crate) closure: OnceCell<Closure>,
}

#[derive(Clone, PartialEq)]
pub enum Parameter {
    Name(Name),
    Value(Value),
    /// A name that already stood at this place, so that the two must be given the same value.
    Repeat(usize),
}

/// The pattern `step*n + start`, with a positive step. It matches where n is a non-negative integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Progression {
    pub step: i64,
    pub start: i64,
}

impl Parameter {
    pub fn name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl Progression {
    /// The n that gives this number.
    #[inline]
    pub fn solved(self, x: &Scalar) -> Result<Option<Scalar>> {
        if let Scalar::Small(x) = x
            && let Some(beyond) = x.checked_sub(self.start)
        {
            return Ok((beyond >= 0 && beyond % self.step == 0).then(|| Scalar::Small(beyond / self.step)));
        }
        let n = x.minus(&Scalar::Small(self.start))?.over(&Scalar::Small(self.step))?;
        Ok(n.integer().is_some_and(|n| n >= 0).then_some(n))
    }

    fn has(self, value: &Value) -> bool {
        matches!(value, Value::Scalar(x) if matches!(self.solved(x), Ok(Some(_))))
    }
}

impl Case {
    /// Whether its parameters are distinct names.
    pub fn is_general(&self) -> bool {
        self.is_general
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.parameters.iter().filter_map(Parameter::name)
    }

    pub fn pattern(&self, place: usize) -> Option<Progression> {
        self.patterns.get(place).copied().flatten()
    }

    /// Whether the two match the same arguments.
    fn is_replaced_by(&self, other: &Self) -> bool {
        let same =
            |(a, b): (&Parameter, &Parameter)| matches!((a, b), (Parameter::Name(_), Parameter::Name(_))) || a == b;
        self.parameters.len() == other.parameters.len()
            && self.parameters.iter().zip(&other.parameters).all(same)
            && self.patterns == other.patterns
    }

    /// Whether one of the two has a pattern, and the other plainly matches all that this one does.
    fn is_within(&self, other: &Self) -> bool {
        let fits = |place: usize| match (&self.parameters[place], &other.parameters[place], other.pattern(place)) {
            (_, Parameter::Name(_), None) => true,
            (Parameter::Value(value), Parameter::Name(_), Some(wider)) => wider.has(value),
            (_, Parameter::Name(_), Some(wider)) => {
                self.pattern(place).is_some_and(|own| own.step % wider.step == 0 && wider.has(&Value::small(own.start)))
            }
            (own @ Parameter::Repeat(first), theirs, pattern) => {
                own == theirs && self.pattern(place) == pattern && self.pattern(*first) == other.pattern(*first)
            }
            (own, theirs, _) => own == theirs,
        };
        !(self.patterns.is_empty() && other.patterns.is_empty())
            && self.parameters.len() == other.parameters.len()
            && (0..self.parameters.len()).all(fits)
    }

    /// Cases with constants or repeats alone come first, then those with patterns, then the general ones.
    fn rank(&self) -> u8 {
        if self.is_general() { 2 } else { (!self.patterns.is_empty()).into() }
    }

    /// Goes by its rank and then by age, but before any case that would hide it and after any that it would hide.
    fn take_place_among(self, cases: &mut Vec<Rc<Self>>) {
        if let Some(place) = cases.iter().position(|known| known.is_replaced_by(&self)) {
            cases[place] = Rc::new(self);
            return;
        }
        let earliest = cases.iter().rposition(|known| known.is_within(&self)).map_or(0, |place| place + 1);
        let yields = |known: &Rc<Self>| known.rank() > self.rank() || self.is_within(known);
        let place = cases[earliest..].iter().position(yields).map_or(cases.len(), |place| earliest + place);
        cases.insert(place, Rc::new(self));
    }

    /// What the parameter at a place is given, or `None` if its pattern does not match.
    pub(crate) fn given<'v>(&self, place: usize, argument: &'v Value) -> Result<Option<Cow<'v, Value>>> {
        match (self.pattern(place), argument) {
            (None, _) => Ok(Some(Cow::Borrowed(argument))),
            (Some(_), Value::Scalar(x @ Scalar::Formula(_))) if x.is_constant() => {
                let floor = Scalar::from(x.floor()?);
                let integer = x.equals(&floor)?.then(|| Value::from(floor));
                let given = integer.as_ref().map(|integer| self.given(place, integer)).transpose()?.flatten();
                Ok(given.map(|given| Cow::Owned(given.into_owned())))
            }
            (Some(pattern), Value::Scalar(x)) => Ok(pattern.solved(x)?.map(|n| Cow::Owned(n.into()))),
            _ => Ok(None),
        }
    }

    /// Whether it matches as many arguments as it has parameters, or `None` if that depends on a symbol.
    #[inline(never)]
    fn matches(&self, arguments: &[Value]) -> Result<Option<bool>> {
        if self.patterns.is_empty() { self.takes(arguments) } else { self.matches_by_patterns(arguments) }
    }

    /// Likewise, if comparing machine integers tells.
    #[inline(always)]
    fn plainly_matches(&self, arguments: &[Value]) -> Option<bool> {
        if self.is_general {
            return Some(true);
        }
        for (parameter, argument) in self.parameters.iter().zip(arguments) {
            match parameter {
                Parameter::Name(_) => {}
                Parameter::Value(required) if required.as_small()? == argument.as_small()? => {}
                Parameter::Value(_) => return Some(false),
                Parameter::Repeat(_) if !self.patterns.is_empty() => return None,
                Parameter::Repeat(place) if arguments[*place].as_small()? == argument.as_small()? => {}
                Parameter::Repeat(_) => return Some(false),
            }
        }
        self.patterns.is_empty().then_some(true)
    }

    #[inline(never)]
    fn matches_by_patterns(&self, arguments: &[Value]) -> Result<Option<bool>> {
        let (mut given, mut is_open) = (Vec::new(), false);
        let needs_all = self.parameters.iter().any(|parameter| parameter.name().is_none());
        for (place, argument) in arguments.iter().enumerate() {
            if self.pattern(place).is_some() && matches!(argument, Value::Scalar(x) if !x.is_constant()) {
                is_open = true;
                given.push(argument.clone());
                continue;
            }
            let Some(value) = self.given(place, argument)? else { return Ok(Some(false)) };
            given.extend(needs_all.then(|| value.into_owned()));
        }
        let repeats = self.parameters.iter().any(|parameter| matches!(parameter, Parameter::Repeat(_)));
        Ok(match (is_open, needs_all) {
            (true, true) if !repeats => self.takes(&given)?.filter(|matches| !matches),
            (true, _) => None,
            (false, true) => self.takes(&given)?,
            (false, false) => Some(true),
        })
    }

    /// Whether these values fit its constants and repeats.
    #[inline(never)]
    fn takes(&self, given: &[Value]) -> Result<Option<bool>> {
        all_match(&mut self.parameters.iter().zip(given).filter_map(|(parameter, value)| match parameter {
            Parameter::Name(_) => None,
            Parameter::Value(required) => Some((value, required)),
            Parameter::Repeat(place) => Some((value, &given[*place])),
        }))
    }
}

/// The place of the first case that matches.
#[inline(always)]
pub(crate) fn select(name: &Name, cases: &[Rc<Case>], arguments: &[Value]) -> Result<usize> {
    for (place, case) in cases.iter().enumerate() {
        if case.parameters.len() != arguments.len() {
            continue;
        }
        let matches = match case.plainly_matches(arguments) {
            Some(matches) => matches,
            None => case.matches(arguments)?.map_or_else(|| depends_on_a_symbol(name), Ok)?,
        };
        if matches {
            return Ok(place);
        }
    }
    no_case(&name.text, cases, arguments)
}

#[cold]
fn depends_on_a_symbol(name: &Name) -> Result<bool> {
    undecided(format!("`{}` is defined by cases, and a symbol does not say which applies", name.text))
}

#[cold]
fn no_case(name: &str, cases: &[Rc<Case>], arguments: &[Value]) -> Result<usize> {
    if cases.iter().any(|case| case.parameters.len() == arguments.len()) {
        let arguments = joined(arguments.iter().map(Value::brief), ", ");
        return Err(algebra::exact::Error::Undefined(format!("no case defines {name}({arguments})")).into());
    }
    let counts = joined(cases.iter().map(|case| case.parameters.len()).unique(), " or ");
    fail(format!("`{name}` takes {counts} argument(s), not {}", arguments.len()))
}

/// Whether each argument is the value required of it, or `None` if that depends on a symbol.
fn all_match(pairs: &mut dyn Iterator<Item = (&Value, &Value)>) -> Result<Option<bool>> {
    let mut answer = Some(true);
    for (argument, required) in pairs {
        let is_match = if argument == required { Some(true) } else { may_match(argument, required)? };
        match is_match {
            Some(false) => return Ok(Some(false)),
            Some(true) => {}
            None => answer = None,
        }
    }
    Ok(answer)
}

/// For values of different forms.
fn may_match(argument: &Value, required: &Value) -> Result<Option<bool>> {
    let entries = |a: &[Value], b: &[Value]| match a.len() == b.len() {
        true => all_match(&mut a.iter().zip(b)),
        false => Ok(Some(false)),
    };
    match (argument, required) {
        _ if argument.is_plain() && required.is_plain() => Ok(Some(false)),
        (Value::Object(_), _) | (_, Value::Object(_)) => {
            let is_generic = [argument, required].iter().any(|value| value.as_object::<Truth>().is_some());
            Ok((!is_generic).then_some(false))
        }
        (Value::List(a), Value::List(b)) => entries(a, b),
        (Value::Record(a), Value::Record(b)) if a.names == b.names => entries(&a.values, &b.values),
        _ if !argument.has_formulas() && !required.has_formulas() => Ok(Some(false)),
        (Value::Scalar(a), Value::Scalar(b)) => a.minus(b)?.is_constant().then(|| Ok(a.equals(b)?)).transpose(),
        (Value::Set(_), Value::Set(_)) if argument.expanded() == required.expanded() => Ok(Some(true)),
        (Value::Set(_), Value::Set(_)) => Ok((argument.is_constant() && required.is_constant()).then_some(false)),
        (Value::Table(_), Value::Table(_)) => Ok(None),
        _ => Ok(Some(false)),
    }
}

/// What the parameters and the body of a new case see.
pub(crate) enum Scope {
    /// Names that change with the loops around it, which are no parameters.
    Global(Env),
    /// The names of the function around it, which a parameter hides.
    Local(Env),
}

impl Interpreter {
    /// The function with one more case, which replaces any that matches the same arguments.
    pub(crate) fn with_case(&mut self, old: Option<Value>, definition: &Definition, scope: Scope) -> Result<Value> {
        let Definition { name, parameters: written, body } = definition;
        let is_local = matches!(scope, Scope::Local(_));
        let (Scope::Global(env) | Scope::Local(env)) = scope;
        let (mut parameters, mut patterns) = (Vec::new(), Vec::new());
        let mut depth = old.as_ref().map_or(1, Value::depth).max(env.depth());
        for expr in written {
            let (parameter, pattern) = match expr.as_name().filter(|name| is_local || env.get(name).is_none()) {
                Some(name) => (Parameter::Name(name.clone()), None),
                None => self.constant_or_pattern(expr, &env)?,
            };
            if let Parameter::Value(value) = &parameter {
                depth = depth.max(value.depth() + 1);
            }
            let repeat = parameters.iter().position(|earlier| parameter.name().is_some() && *earlier == parameter);
            parameters.push(repeat.map_or(parameter, Parameter::Repeat));
            patterns.push(pattern);
        }
        VALUE_NESTING.admit(depth)?;
        if patterns.iter().all(Option::is_none) {
            patterns.clear();
        }
        let mut cases = match &old {
            Some(Value::Function(function))
                if let Body::Cases(own, cases) = &function.body
                    && own == name
                    && cases[0].is_local == is_local =>
            {
                cases.clone()
            }
            _ => Vec::new(),
        };
        let is_general = patterns.is_empty() && parameters.iter().all(|parameter| parameter.name().is_some());
        let case =
            Case { parameters, patterns, body: body.clone(), env, is_local, is_general, closure: OnceCell::new() };
        case.take_place_among(&mut cases);
        Ok(self.function(depth, Body::Cases(name.clone(), cases)))
    }

    fn constant_or_pattern(&mut self, expr: &Expr, env: &Env) -> Result<(Parameter, Option<Progression>)> {
        let value = self.evaluate(expr, env)?;
        let formula = match &value {
            Value::Scalar(x) if !x.is_constant() => x,
            _ => return Ok((Parameter::Value(value), None)),
        };
        let pattern = || {
            let symbol = formula.symbols().into_iter().exactly_one().ok()?;
            let name = self.names.find(symbol.as_str()).filter(|name| is_arithmetic_in(name, expr))?;
            // In the body of a function, a local name that is not bound yet holds its own symbol.
            let held = self.value_of(&name, expr.span, env).scalar().ok()?;
            Some((Parameter::Name(name), Some(progression(formula, held.as_symbol().filter(|s| **s == symbol)?)?)))
        };
        let refusal = "a parameter is a bare name, a constant, or a pattern such as `n + 2` or `2*n + 1`";
        pattern().map_or_else(|| fail_at(expr.span, refusal), Ok)
    }
}

/// Whether it has the name once, and only adds, subtracts and multiplies on the way to it.
fn is_arithmetic_in(name: &Name, expr: &Expr) -> bool {
    use super::syntax::{Kind, Operator};
    let has_name = |part: &&Expr| part.contains(&|inner| inner.as_name() == Some(name));
    match &expr.kind {
        Kind::Name(own) => own == name,
        Kind::Chain(_, rest)
            if rest.iter().all(|(operator, _)| !matches!(operator, Operator::Over | Operator::Mod)) =>
        {
            expr.children().into_iter().filter(has_name).exactly_one().is_ok_and(|part| is_arithmetic_in(name, part))
        }
        _ => false,
    }
}

/// Of a formula that is linear in its one symbol.
fn progression(formula: &Scalar, symbol: &Identifier) -> Option<Progression> {
    let at = |n| Value::from(formula.at(symbol, Scalar::Small(n)).ok()?).as_small();
    let (start, step) = (at(0)?, at(1)?.checked_sub(at(0)?)?);
    let line = Scalar::symbol(symbol.clone()).times(&Scalar::Small(step)).ok()?.plus(&Scalar::Small(start)).ok()?;
    (step > 0 && line == *formula).then_some(Progression { step, start })
}
