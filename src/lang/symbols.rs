//! Choosing the symbols that bound and declared variables stand for.

use super::Interpreter;
use super::binders::Binders;
use super::error::{Result, fail_at};
use super::function::{Body, Env, Function};
use super::primitive::{Form, Scoping};
use super::quote::Quoted;
use super::source::Span;
use super::syntax::{Expr, Kind, Name, Statement};
use super::value::Value;
use algebra::symbolic::Scalar;
use check::term::{Identifier, Term, Theorem};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

/// What an expression could come to mention, through the values of its names.
#[derive(Default)]
pub struct Reach {
    pub symbols: BTreeSet<Identifier>,
    /// The names that are read outside any local binding, those of builtins too.
    pub globals: HashSet<Rc<str>>,
    /// The names without a value inside the rules of a game, which are the rules' own.
    pub own_to_rules: BTreeSet<Identifier>,
    /// Whether it has a set or a table, which tell members apart by their forms.
    pub has_sets: bool,
    /// Whether a local name holds a term that is being quoted, and so has no value.
    pub has_quoted: bool,
    is_in_rules: bool,
    functions: HashSet<u64>,
    /// Values that are still to be looked into.
    pending: Vec<Value>,
}

impl Reach {
    pub fn of(it: &Interpreter, bound: &[&Name], exprs: &[&Expr], env: &Env) -> Self {
        let mut reach = Self::default();
        exprs.iter().for_each(|expr| reach.expr(it, expr, env, &mut bound.to_vec()));
        reach.completed(it)
    }

    /// Of the bodies of a function.
    pub fn of_function(it: &Interpreter, function: &Rc<Function>) -> Self {
        let mut reach = Self::default();
        reach.bodies(it, function);
        reach.completed(it)
    }

    fn completed(mut self, it: &Interpreter) -> Self {
        while let Some(value) = self.pending.pop() {
            self.value(it, &value);
        }
        self
    }

    fn expr<'a>(&mut self, it: &Interpreter, expr: &'a Expr, env: &Env, bound: &mut Vec<&'a Name>) {
        let outer = bound.len();
        // A name that is bound on the way here may hold any function.
        let builtin = match &expr.kind {
            Kind::Call(callee, _) if callee.as_name().is_none_or(|name| !bound.contains(&name)) => {
                it.builtin_named(callee, env)
            }
            _ => None,
        };
        match &expr.kind {
            Kind::Name(name) => self.name(it, name, expr.span, env, bound),
            Kind::Set(_) => self.has_sets = true,
            Kind::Block(block) => {
                let mut own = Vec::from_iter(&block.locals);
                block.visit(&mut |statement| match statement {
                    Statement::For { variable, .. } => own.push(variable),
                    Statement::Define(definition) => own.extend(definition.parameters.iter().filter_map(Expr::as_name)),
                    _ => {}
                });
                for name in own {
                    match block.inherits(name) {
                        true => self.name(it, name, expr.span, env, bound),
                        false => bound.push(name),
                    }
                }
            }
            Kind::Call(callee, arguments)
                if let Some(Form::Binder(_)) = builtin.map(|builtin| builtin.form())
                    && let Ok(Binders { body, clauses }) = Binders::of("", arguments) =>
            {
                self.expr(it, callee, env, bound);
                for clause in clauses {
                    self.expr(it, clause.expr(), env, bound);
                    bound.extend(clause.variable());
                }
                self.expr(it, body, env, bound);
                return bound.truncate(outer);
            }
            Kind::Lambda(lambda) => bound.extend(&lambda.parameters),
            Kind::Where(name, pair) => {
                self.expr(it, &pair[1], env, bound);
                bound.push(name);
                self.expr(it, &pair[0], env, bound);
                return bound.truncate(outer);
            }
            Kind::Call(callee, arguments) => {
                self.expr(it, callee, env, bound);
                arguments.iter().filter(|a| a.name.is_some()).for_each(|a| self.expr(it, &a.value, env, bound));
                let scoping = builtin.map_or(Scoping::Lexical, |builtin| builtin.scoping());
                let was_in_rules = self.is_in_rules;
                if let (Scoping::Closed, Some(variables)) = (scoping, arguments.first()) {
                    bound.extend(variable_names(&variables.value).unwrap_or_default());
                    self.is_in_rules = true;
                }
                for name in arguments.iter().filter_map(|a| a.name.as_ref()) {
                    if scoping == Scoping::Capturing && !bound.contains(&name) {
                        self.symbols.insert(Identifier::fixed(&name.text));
                        self.pending.push(it.value_of(name, expr.span, env));
                    }
                    bound.push(name);
                }
                arguments.iter().filter(|a| a.name.is_none()).for_each(|a| self.expr(it, &a.value, env, bound));
                self.is_in_rules = was_in_rules;
                return bound.truncate(outer);
            }
            _ => {}
        }
        expr.children().into_iter().for_each(|child| self.expr(it, child, env, bound));
        bound.truncate(outer);
    }

    fn name(&mut self, it: &Interpreter, name: &Name, span: Span, env: &Env, bound: &[&Name]) {
        if bound.contains(&name) {
            return;
        }
        if self.is_in_rules && it.binding(name, span, env).is_none() {
            self.own_to_rules.insert(Identifier::fixed(&name.text));
            return;
        }
        if env.get(name).is_none() && !span.is_in_prelude() {
            self.globals.insert(name.text.clone());
        }
        self.pending.push(it.value_of(name, span, env));
    }

    fn bodies(&mut self, it: &Interpreter, function: &Rc<Function>) {
        match &function.body {
            Body::Lambda(lambda, env) => self.expr(it, &lambda.body, env, &mut lambda.parameters.iter().collect()),
            Body::Cases(_, cases) => cases
                .iter()
                .for_each(|case| self.expr(it, &case.body, &function.scope_of(case), &mut case.names().collect())),
            Body::Builtin(_) => {}
        }
    }

    fn value(&mut self, it: &Interpreter, value: &Value) {
        match value {
            Value::Scalar(x) => {
                let symbols = x.symbols();
                // A bound `x` beside `x[1]` would print as something that does not read back.
                self.symbols.extend(symbols.iter().filter_map(Identifier::stem));
                self.symbols.extend(symbols);
            }
            Value::Table(table) => {
                self.has_sets = true;
                table.parts().for_each(|part| self.value(it, part));
            }
            Value::List(items) | Value::Set(items) => items.iter().for_each(|item| self.value(it, item)),
            Value::Record(record) => record.values.iter().for_each(|item| self.value(it, item)),
            Value::Function(function) if self.functions.insert(function.id) => self.bodies(it, function),
            _ if let Some(quoted) = value.as_object() => self.quoted(quoted),
            _ if let Some(theorem) = value.as_object::<Theorem>() => self.symbols.extend(theorem.variables()),
            _ => {}
        }
    }

    fn quoted(&mut self, quoted: &Quoted) {
        self.has_quoted = true;
        if let Quoted::Held(value) = quoted {
            self.pending.push(value.clone());
        }
        self.symbols.extend(quoted.own_term().into_iter().flat_map(Term::free_symbols));
        quoted.parts().into_iter().for_each(|part| self.quoted(part));
    }
}

impl Interpreter {
    /// The symbols that may reach the bodies by any other name than the variables.
    pub(crate) fn reachable_symbols(&self, variables: &[&Name], bodies: &[&Expr], env: &Env) -> BTreeSet<Identifier> {
        let reach = Reach::of(self, variables, bodies, env);
        &reach.symbols | &reach.own_to_rules
    }

    /// Whether the function may call itself.
    pub(crate) fn is_recursive(&self, function: &Rc<Function>) -> bool {
        Reach::of_function(self, function).functions.contains(&function.id)
    }

    /// Symbols for variables bound over the bodies. Each has its own name, unless that would capture
    /// a symbol that reaches a body from elsewhere.
    pub fn bound_symbols(&self, variables: &[&Name], bodies: &[&Expr], env: &Env) -> Vec<Identifier> {
        let mut taken = self.reachable_symbols(variables, bodies, env);
        let fresh = |variable: &&Name| {
            let symbol = Identifier::fresh(&variable.text, |symbol| taken.contains(symbol));
            taken.insert(symbol.clone());
            symbol
        };
        variables.iter().map(fresh).collect()
    }

    /// Makes a declared variable, or each in a list of them, a symbol in `env` whatever number the
    /// name holds outside. A name that holds symbols stands for those.
    pub fn declare(&self, declaration: &Expr, env: &mut Env) {
        match &declaration.kind {
            Kind::Name(name) => self.declare_name(name, declaration, env),
            Kind::List(all) | Kind::Set(all) => all.iter().for_each(|one| self.declare(one, env)),
            _ => {}
        }
    }

    pub fn declare_name(&self, name: &Name, place: &Expr, env: &mut Env) {
        let value = self.value_of(name, place.span, env);
        let is_symbol = |value: &Value| matches!(value, Value::Scalar(x) if x.as_symbol().is_some());
        let holds_symbols = is_symbol(&value) || value.collection().is_ok_and(|all| all.iter().all(is_symbol));
        // The prelude's parameters are not the user's variables.
        if !holds_symbols && !place.span.is_in_prelude() {
            *env = env.with(name, Scalar::symbol(Identifier::fixed(&name.text)).into());
        }
    }
}

/// The names in `x` or `[x, y]`, which must be distinct.
pub fn variable_names(expr: &Expr) -> Result<Vec<&Name>> {
    let written = if let Kind::List(all) | Kind::Set(all) = &expr.kind { &all[..] } else { std::slice::from_ref(expr) };
    let mut names = Vec::new();
    for one in written {
        match one.as_name() {
            Some(name) if names.contains(&name) => {
                return fail_at(one.span, format!("the variable `{}` stands twice", name.text));
            }
            Some(name) => names.push(name),
            None => return fail_at(one.span, "expected the name of a variable"),
        }
    }
    Ok(names)
}
