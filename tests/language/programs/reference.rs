//! What the manual says that a program does, in the most obvious way.

use super::tree::{Expr, Name, Parameter, Statement, joined};
use num_bigint::BigInt;
use num_traits::{Euclid, Signed, ToPrimitive};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::rc::Rc;

const MOST_STEPS: u32 = 30_000;
const MOST_BITS: u64 = 400;
const MOST_MEMBERS: usize = 500;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    None,
    Boolean(bool),
    Integer(BigInt),
    List(Vec<Value>),
    Set(BTreeSet<Value>),
    Table(BTreeMap<Value, Value>, Option<Box<Value>>),
    /// An index into the lambdas that were made.
    Lambda(usize),
}

pub enum Stop {
    Error,
    TooLong,
    Break,
    Return(Value),
}

type Result<T> = std::result::Result<T, Stop>;
type Names = BTreeMap<Name, Value>;
type Case = (Vec<Parameter>, Rc<Expr>);

#[derive(Default)]
pub struct Reference {
    globals: Names,
    /// The variables of the script's loops, which a lambda keeps.
    loop_variables: Vec<Name>,
    /// The writer defines the cases of a function in the order in which they are to be tried.
    functions: BTreeMap<Name, Vec<Case>>,
    lambdas: Vec<(Name, Rc<Expr>, Names)>,
    printed: String,
    steps: u32,
}

impl Value {
    fn integer(self) -> Result<BigInt> {
        if let Self::Integer(n) = self { Ok(n) } else { Err(Stop::Error) }
    }

    fn truth(self) -> Result<bool> {
        if let Self::Boolean(truth) = self { Ok(truth) } else { Err(Stop::Error) }
    }

    fn members(self) -> Result<Vec<Self>> {
        match self {
            Self::List(all) => Ok(all),
            Self::Set(all) => Ok(Vec::from_iter(all)),
            Self::Table(entries, _) => Ok(entries.into_keys().collect()),
            _ => Err(Stop::Error),
        }
    }

    fn place(&self, length: usize) -> Result<usize> {
        self.clone()
            .integer()?
            .to_usize()
            .filter(|index| (1..=length).contains(index))
            .map(|index| index - 1)
            .ok_or(Stop::Error)
    }

    fn entry(self, key: &Self) -> Result<Self> {
        match self {
            Self::Table(mut entries, default) => {
                entries.remove(key).or(default.map(|default| *default)).ok_or(Stop::Error)
            }
            other => other.members().and_then(|all| Ok(all[key.place(all.len())?].clone())),
        }
    }

    fn with_entry(self, keys: &[Self], value: Self) -> Result<Self> {
        let Some((key, inner)) = keys.split_first() else { return Ok(value) };
        let value = if inner.is_empty() { value } else { self.clone().entry(key)?.with_entry(inner, value)? };
        match self {
            Self::List(mut all) => {
                let place = key.place(all.len())?;
                all[place] = value;
                Ok(Self::List(all))
            }
            Self::Table(mut entries, default) => {
                entries.insert(key.clone(), value);
                Ok(Self::Table(entries, default))
            }
            _ => Err(Stop::Error),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Integer(n) => n.fmt(f),
            Self::List(all) => write!(f, "[{}]", joined(all, ", ")),
            Self::Set(all) => write!(f, "{{{}}}", joined(all, ", ")),
            Self::Table(entries, default) => {
                let pairs = joined(entries.iter().map(|(key, value)| format!("[{key}, {value}]")), ", ");
                let pairs = (!entries.is_empty()).then(|| format!("[{pairs}]"));
                write!(
                    f,
                    "table({})",
                    joined(pairs.into_iter().chain(default.iter().map(|one| format!("default = {one}"))), ", ")
                )
            }
            Self::Lambda(_) => unreachable!("none is printed"),
        }
    }
}

impl Reference {
    /// What a statement of the script prints.
    pub fn run(&mut self, statement: &Statement) -> Result<String> {
        (self.steps, self.printed) = Default::default();
        self.statement(statement, &mut None).map(|_| self.printed.clone())
    }

    /// `locals` are those of the function, and none in the script. Returns the value of the last statement.
    fn statements(&mut self, statements: &[Statement], locals: &mut Option<Names>) -> Result<Value> {
        statements.iter().try_fold(Value::None, |_, statement| self.statement(statement, locals))
    }

    fn scope(&self, locals: &Option<Names>) -> Names {
        locals
            .clone()
            .unwrap_or_else(|| self.loop_variables.iter().map(|name| (*name, self.globals[name].clone())).collect())
    }

    fn statement(&mut self, statement: &Statement, locals: &mut Option<Names>) -> Result<Value> {
        let scope = &self.scope(locals);
        match statement {
            Statement::Assign(name, keys, value) => {
                let (keys, value) = (self.all(keys, scope)?, self.value(value, scope)?);
                let old = if keys.is_empty() { Value::None } else { self.value(&Expr::Name(name), scope)? };
                locals.as_mut().unwrap_or(&mut self.globals).insert(name, old.with_entry(&keys, value)?);
            }
            Statement::Define(name, parameters, body) => {
                let cases = self.functions.entry(name).or_default();
                match cases.iter_mut().find(|(known, _)| known == parameters) {
                    Some((_, old)) => *old = body.clone(),
                    None => cases.push((parameters.clone(), body.clone())),
                }
            }
            Statement::For(name, items, body) => {
                let items = self.value(items, scope)?.members()?;
                let outer = locals.as_ref().unwrap_or(&self.globals).get(name).cloned();
                let loops = self.loop_variables.len();
                let passes = items.into_iter().try_for_each(|item| {
                    locals.as_mut().unwrap_or(&mut self.globals).insert(name, item);
                    self.loop_variables.extend(locals.is_none().then_some(name));
                    self.statements(body, locals).map(drop)
                });
                self.loop_variables.truncate(loops);
                let names = locals.as_mut().unwrap_or(&mut self.globals);
                names.remove(name);
                names.extend(outer.map(|outer| (*name, outer)));
                passes.or_else(|stop| if let Stop::Break = stop { Ok(()) } else { Err(stop) })?;
            }
            Statement::While(condition, body) => {
                while self.value(condition, &self.scope(locals))?.truth()? {
                    match self.statements(body, locals) {
                        Err(Stop::Break) => break,
                        pass => _ = pass?,
                    }
                }
            }
            Statement::If(condition, yes, no) => {
                let branch = if self.value(condition, scope)?.truth()? { yes } else { no };
                return self.statements(branch, locals);
            }
            Statement::Break => return Err(Stop::Break),
            Statement::Return(value) => return Err(Stop::Return(self.value(value, scope)?)),
            Statement::Show(expr) => {
                let value = self.value(expr, scope)?;
                if locals.is_none() {
                    self.printed += &format!("{value}\n");
                }
                return Ok(value);
            }
        }
        Ok(Value::None)
    }

    fn all(&mut self, exprs: &[Expr], scope: &Names) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr, scope)).collect()
    }

    fn value(&mut self, expr: &Expr, scope: &Names) -> Result<Value> {
        self.steps += 1;
        let value = match expr {
            _ if self.steps > MOST_STEPS => return Err(Stop::TooLong),
            Expr::Integer(n) => Value::Integer((*n).into()),
            Expr::Name(name) => {
                scope.get(name).or(self.globals.get(name)).expect("the writer binds every name").clone()
            }
            Expr::List(all) => Value::List(self.all(all, scope)?),
            Expr::Set(all) => Value::Set(BTreeSet::from_iter(self.all(all, scope)?)),
            Expr::Table(default) => Value::Table(
                BTreeMap::new(),
                default.as_ref().map(|one| self.value(one, scope)).transpose()?.map(Box::new),
            ),
            Expr::Binary(operator, pair) => self.binary(operator, pair, scope)?,
            Expr::Between(all) => {
                let (low, middle) = (self.value(&all[0], scope)?, self.value(&all[1], scope)?);
                Value::Boolean(low <= middle && middle < self.value(&all[2], scope)?)
            }
            Expr::Not(inner) => Value::Boolean(!self.value(inner, scope)?.truth()?),
            Expr::If(parts) => {
                let holds = self.value(&parts[0], scope)?.truth()?;
                self.value(&parts[if holds { 1 } else { 2 }], scope)?
            }
            Expr::Where(name, pair) => {
                let inner = with(scope, name, self.value(&pair[1], scope)?);
                self.value(&pair[0], &inner)?
            }
            Expr::Index(pair) => self.value(&pair[0], scope)?.entry(&self.value(&pair[1], scope)?)?,
            Expr::Call(name, arguments) => {
                let arguments = self.all(arguments, scope)?;
                self.call(name, arguments, scope)?
            }
            Expr::Lambda(name, body) => {
                self.lambdas.push((name, body.clone(), scope.clone()));
                Value::Lambda(self.lambdas.len() - 1)
            }
            Expr::Binder(binder, body, clauses) => self.binder(binder, body, clauses, scope)?,
            Expr::Block(statements) => match self.statements(statements, &mut Some(scope.clone())) {
                Err(Stop::Return(value)) => value,
                other => other?,
            },
        };
        match &value {
            Value::Integer(n) if n.bits() > MOST_BITS => Err(Stop::TooLong),
            Value::List(all) if all.len() > MOST_MEMBERS => Err(Stop::TooLong),
            _ => Ok(value),
        }
    }

    fn binary(&mut self, operator: &str, [left, right]: &[Expr; 2], scope: &Names) -> Result<Value> {
        let left = self.value(left, scope)?;
        match (operator, &left) {
            ("and", Value::Boolean(false)) | ("or", Value::Boolean(true)) => return Ok(left),
            ("implies", Value::Boolean(false)) => return Ok(Value::Boolean(true)),
            _ => {}
        }
        let right = self.value(right, scope)?;
        let holds = match operator {
            "and" | "or" | "implies" => right.truth()?,
            "==" | "iff" => left == right,
            "!=" => left != right,
            "<" => left < right,
            ">=" => left >= right,
            "in" => right.members()?.contains(&left),
            _ => return arithmetic(operator, left.integer()?, right.integer()?),
        };
        Ok(Value::Boolean(holds))
    }

    fn binder(&mut self, binder: &str, body: &Expr, clauses: &[(Option<Name>, Expr)], scope: &Names) -> Result<Value> {
        let (mut values, decisive) =
            (Vec::new(), ["all", "any"].contains(&binder).then_some(Value::Boolean(binder == "any")));
        self.gather(body, clauses, scope, &decisive, &mut values)?;
        let integers = values.iter().cloned().map(Value::integer);
        Ok(match binder {
            "sum" => Value::Integer(integers.sum::<Result<_>>()?),
            "product" => Value::Integer(integers.product::<Result<_>>()?),
            "count" => Value::Integer(values.iter().filter(|value| **value == Value::Boolean(true)).count().into()),
            "all" => Value::Boolean(!values.contains(&Value::Boolean(false))),
            "any" => Value::Boolean(values.contains(&Value::Boolean(true))),
            _ => Value::List(values),
        })
    }

    /// The values of the body, up to the first that is decisive.
    fn gather(
        &mut self,
        body: &Expr,
        clauses: &[(Option<Name>, Expr)],
        scope: &Names,
        decisive: &Option<Value>,
        values: &mut Vec<Value>,
    ) -> Result<()> {
        match clauses {
            _ if decisive.is_some() && values.last() == decisive.as_ref() => {}
            [] => values.push(self.value(body, scope)?),
            [(Some(name), items), inner @ ..] => {
                for item in self.value(items, scope)?.members()? {
                    self.gather(body, inner, &with(scope, name, item), decisive, values)?;
                }
            }
            [(None, condition), inner @ ..] if self.value(condition, scope)?.truth()? => {
                self.gather(body, inner, scope, decisive, values)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn apply(&mut self, lambda: &Value, argument: Value) -> Result<Value> {
        let Value::Lambda(place) = lambda else { unreachable!("the writer passes a lambda") };
        let (name, body, scope) = self.lambdas[*place].clone();
        self.value(&body, &with(&scope, name, argument))
    }

    fn call(&mut self, name: Name, arguments: Vec<Value>, scope: &Names) -> Result<Value> {
        if let Some(lambda) = scope.get(name).or(self.globals.get(name)).cloned() {
            return self.apply(&lambda, arguments[0].clone());
        }
        if let Some(cases) = self.functions.get(name) {
            let matching = |(parameters, body): &Case| Some((matched(parameters, &arguments)?, body.clone()));
            let (scope, body) = cases.iter().find_map(matching).ok_or(Stop::Error)?;
            return self.value(&body, &scope);
        }
        let members = |place: usize| arguments[place].clone().members();
        Ok(match (name, &arguments[..]) {
            ("len", _) => Value::Integer(members(0)?.len().into()),
            ("max", [a, b]) => a.max(b).clone(),
            ("bit_xor", [Value::Integer(a), Value::Integer(b)]) => Value::Integer(a ^ b),
            ("list" | "keys", _) => Value::List(members(0)?),
            ("set", _) => Value::Set(BTreeSet::from_iter(members(0)?)),
            ("append", [Value::List(all), last]) => Value::List([&all[..], std::slice::from_ref(last)].concat()),
            ("concat", _) => Value::List([members(0)?, members(1)?].concat()),
            ("union", [Value::Set(a), Value::Set(b)]) => Value::Set(a | b),
            ("difference", [Value::Set(a), Value::Set(b)]) => Value::Set(a - b),
            ("delete", [Value::List(all), index]) => {
                let place = index.place(all.len())?;
                Value::List([&all[..place], &all[place + 1..]].concat())
            }
            ("delete", [Value::Table(entries, default), key]) => {
                Value::Table(entries.clone().into_iter().filter(|(own, _)| own != key).collect(), default.clone())
            }
            ("map", [lambda, _]) => {
                Value::List(members(1)?.into_iter().map(|member| self.apply(lambda, member)).collect::<Result<_>>()?)
            }
            ("print", [value]) => {
                self.printed += &format!("{value}\n");
                Value::None
            }
            _ => unreachable!("the writer does not call {name} so"),
        })
    }
}

fn with(scope: &Names, name: Name, value: Value) -> Names {
    scope.clone().into_iter().chain([(name, value)]).collect()
}

fn arithmetic(operator: &str, a: BigInt, b: BigInt) -> Result<Value> {
    Ok(Value::Integer(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "mod" | "//" if b.is_positive() => {
            if operator == "mod" {
                a.rem_euclid(&b)
            } else {
                a.div_euclid(&b)
            }
        }
        "//" if b.is_negative() => (-a).div_euclid(&-b),
        ".." => {
            let integers = std::iter::successors(Some(a), |n| Some(n + 1)).take_while(|n| *n <= b);
            return Ok(Value::List(integers.take(MOST_MEMBERS + 1).map(Value::Integer).collect()));
        }
        _ => return Err(Stop::Error),
    }))
}

fn matched(parameters: &[Parameter], arguments: &[Value]) -> Option<Names> {
    let mut names = Names::new();
    for (parameter, argument) in parameters.iter().zip(arguments) {
        match *parameter {
            Parameter::Name(name) => _ = names.insert(name, argument.clone()),
            Parameter::Integer(n) => (*argument == Value::Integer(n.into())).then_some(())?,
            Parameter::Pattern(step, name, start) => {
                let beyond = argument.clone().integer().ok()? - start;
                (!beyond.is_negative() && &beyond % step == BigInt::ZERO).then_some(())?;
                names.insert(name, Value::Integer(beyond / step));
            }
        }
    }
    Some(names)
}
