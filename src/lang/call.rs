//! What a name means when it is called, and calls as they are written.

use super::Interpreter;
use super::binders::Binders;
use super::error::{Result, fail, fail_at};
use super::evaluate::unbound;
use super::function::{Body, Env};
use super::primitive::{Form, Primitive};
use super::source::Span;
use super::syntax::{Argument, Expr, Kind, Name};
use super::value::Value;
use std::rc::Rc;

impl Interpreter {
    /// What a name means when it is called: the user's function, or else the library's.
    pub fn callee(&self, name: &Name, span: Span, env: &Env) -> Option<Value> {
        self.called(name.id, self.binding(name, span, env))
    }

    /// Likewise, given what it is bound to.
    pub(crate) fn called(&self, name: usize, bound: Option<&Value>) -> Option<Value> {
        match bound {
            Some(Value::Function(_) | Value::Object(_)) => bound.cloned(),
            _ => bound.and_then(|bound| self.library_function(bound)).or_else(|| self.globals.library(name).cloned()),
        }
    }

    /// Likewise, or else why it cannot be called.
    pub(crate) fn callable(&self, name: &Name, bound: Option<&Value>) -> Result<Value> {
        self.called(name.id, bound).map_or_else(|| self.uncallable(bound.unwrap_or(&unbound(name))), Ok)
    }

    /// The library function that a symbol stands for where a function is expected.
    pub fn library_function(&self, value: &Value) -> Option<Value> {
        let Value::Scalar(x) = value else { return None };
        self.globals.library(self.names.find(x.as_symbol()?.as_str())?.id).cloned()
    }

    pub fn builtin_named(&self, callee: &Expr, env: &Env) -> Option<&'static dyn Primitive> {
        let Value::Function(function) = self.callee(callee.as_name()?, callee.span, env)? else { return None };
        if let Body::Builtin(declared) = &function.body { Some(*declared) } else { None }
    }

    /// The library's builtin of this name, whatever the user has bound to it.
    pub fn primitive_named(&self, name: &str) -> Option<&'static dyn Primitive> {
        let Value::Function(function) = self.globals.library(self.names.find(name)?.id)? else { return None };
        if let Body::Builtin(primitive) = function.body { Some(primitive) } else { None }
    }

    pub(crate) fn function_of(&mut self, callee: &Expr, env: &Env) -> Result<Value> {
        let Some(name) = callee.as_name() else { return self.evaluate(callee, env) };
        self.callable(name, self.binding(name, callee.span, env)).map_err(|error| error.at(callee.span))
    }

    #[cold]
    pub(crate) fn uncallable<T>(&self, value: &Value) -> Result<T> {
        match value {
            Value::Scalar(x) if let Some(name) = x.as_symbol() => {
                let advice = self.similar_name(name.as_str()).map(|near| format!("; did you mean `{near}`?"));
                fail(format!("unknown function `{name}`{}", advice.unwrap_or_default()))
            }
            Value::Scalar(x) => fail(format!("{} is not a function; a product needs its `*`", x.abridged())),
            Value::Table(_) => fail("a table is not a function; an entry is written `t[key]`"),
            Value::None => fail("`none` is not a function; a guess is `none` if no formula fits"),
            _ => fail(format!("{} is not a function", value.type_name())),
        }
    }

    /// Whether a call of it is more than evaluating so many arguments and passing them on.
    pub(crate) fn reads_arguments_as_written(&self, callee: &Value, count: usize) -> bool {
        matches!(callee, Value::Function(function) if matches!(function.body, Body::Builtin(_)))
            || self.declared_place(callee, count).is_some()
    }

    pub(crate) fn call_written(
        &mut self,
        callee: &Value,
        arguments: &Rc<[Argument]>,
        span: Span,
        env: &Env,
    ) -> Result<Value> {
        if let Value::Function(function) = callee
            && let Body::Builtin(builtin) = function.body
        {
            builtin.admit(arguments)?;
            return match builtin.form() {
                Form::Binder(binder) if !Binders::of(builtin.name(), arguments)?.clauses.is_empty() => {
                    self.run(&self.binder_closure(binder, arguments, 0, env))
                }
                _ => builtin.call_written(self, arguments, span, env),
            };
        }
        // A classic name declares the variables that it hands on to a builtin, as the builtin would.
        let (mut env, mut values) = (env.clone(), Vec::new());
        if let Some(declaration) = self.declared_place(callee, arguments.len()).and_then(|place| arguments.get(place)) {
            self.declare(&declaration.value, &mut env);
        }
        for Argument { name, value, .. } in arguments.iter() {
            if name.is_some() {
                return fail_at(value.span, "this function takes no `name = value`; to compare, write `==`");
            }
            values.push(self.evaluate_to_bind(value, &env)?);
        }
        self.call(callee, values)
    }

    fn declared_place(&self, function: &Value, count: usize) -> Option<usize> {
        let Value::Function(function) = function else { return None };
        let case = match &function.body {
            Body::Builtin(declared) => return declared.declares(),
            Body::Cases(_, cases) if cases[0].body.span.is_in_prelude() => {
                cases.iter().find(|case| case.parameters.len() == count)?
            }
            _ => return None,
        };
        // Only a call that is the whole body, or the value of its `where`, is followed.
        let call = if let Kind::Where(_, pair) = &case.body.kind { &pair[1] } else { &*case.body };
        let Kind::Call(callee, arguments) = &call.kind else { return None };
        let inner = self.globals.library(callee.as_name()?.id)?;
        let is_itself = matches!(inner, Value::Function(inner) if inner.id == function.id);
        let place = (!is_itself).then(|| self.declared_place(inner, arguments.len()))??;
        let variable = arguments.get(place)?.value.as_name()?;
        case.parameters.iter().position(|parameter| parameter.name() == Some(variable))
    }
}
