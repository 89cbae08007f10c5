//! The loops of a script, and what their variables mean to the functions that are defined inside them.
//!
//! A function reads its global names when it is called, and by then a loop has moved on. So a function made in a
//! loop keeps the value that the `for` variable has, and a name that the loop changes is never a parameter:
//! `for p in [4, 6] do s(p) = 0 end` defines two cases.

use super::Interpreter;
use super::case::Scope;
use super::error::{Result, fail_at};
use super::function::Env;
use super::symbols::Reach;
use super::syntax::{Definition, Expr, Name};
use super::value::Value;

/// The loops that are running.
#[derive(Default)]
pub struct Loops {
    /// Outermost first.
    running: Vec<Loop>,
    /// The other names that the loops change, as far as they had a value at the start or have got one in this pass.
    changing: Vec<Name>,
}

struct Loop {
    /// That of a `for`, with the value that it had before.
    variable: Option<(Name, Option<Value>)>,
    /// How many names were changing when it began.
    changing: usize,
}

impl Loops {
    fn variables(&self) -> impl Iterator<Item = &Name> {
        self.running.iter().filter_map(|running| Some(&running.variable.as_ref()?.0))
    }

    fn moving(&self) -> impl Iterator<Item = &Name> {
        self.variables().chain(&self.changing)
    }

    /// Whether it has a name that changes with the loops.
    fn moves(&self, expr: &Expr) -> bool {
        expr.contains(&|part| part.as_name().is_some_and(|name| self.moving().any(|moving| moving == name)))
    }

    pub fn start_pass(&mut self) {
        self.changing.truncate(self.running.last().map_or(0, |innermost| innermost.changing));
    }

    pub fn note_assignment(&mut self, name: &Name) {
        if !self.running.is_empty() && !self.moving().any(|moving| moving == name) {
            self.changing.push(name.clone());
        }
    }
}

impl Interpreter {
    pub(crate) fn enter_loop(&mut self, variable: Option<&Name>, assigned: &[Name]) {
        self.loops.changing.extend(assigned.iter().filter(|name| self.globals.get(name.id).is_some()).cloned());
        let variable = variable.map(|name| (name.clone(), self.globals.get(name.id).cloned()));
        self.loops.running.push(Loop { variable, changing: self.loops.changing.len() });
    }

    pub(crate) fn leave_loop(&mut self) {
        if let Some((name, outer)) = self.loops.running.pop().and_then(|left| left.variable) {
            self.bind(name.id, outer);
        }
        // What an inner loop changed has changed in this pass of the outer one.
        if self.loops.running.is_empty() {
            self.loops.changing.clear();
        }
    }

    /// After an error.
    pub(crate) fn leave_all_loops(&mut self) {
        while !self.loops.running.is_empty() {
            self.leave_loop();
        }
    }

    pub(crate) fn define(&mut self, definition: &Definition) -> Result<()> {
        let Definition { name, parameters, body } = definition;
        let is_entry = parameters.iter().any(|parameter| self.loops.moves(parameter));
        let env =
            if is_entry { self.scope_of_entry(definition)? } else { self.with_values(&mut self.loops.variables()) };
        let function = self.with_case(self.globals.get(name.id).cloned(), definition, Scope::Global(env))?;
        self.bind(name.id, Some(function));
        // A function that the loop defines anew from its variables changes with it, as any other name may.
        if !is_entry && self.loops.moves(body) {
            self.loops.changing.push(name.clone());
        }
        Ok(())
    }

    fn with_values(&self, names: &mut dyn Iterator<Item = &Name>) -> Env {
        let bound = names.filter_map(|name| Some((name, self.globals.get(name.id).cloned()?)));
        bound.fold(Env::default(), |env, (name, value)| env.with(name, value))
    }

    /// A case whose arguments change with the loop is an entry of a table, and keeps the value of every name that changes.
    fn scope_of_entry(&self, Definition { parameters, body, .. }: &Definition) -> Result<Env> {
        let env = self.with_values(&mut self.loops.moving());
        let own: Vec<_> = parameters.iter().filter_map(Expr::as_name).collect();
        let read_later = Reach::of(self, &own, &[body], &env).globals;
        match self.loops.moving().find(|name| read_later.contains(&name.text)) {
            Some(name) => fail_at(
                body.span,
                format!("this calls a function that would read `{}` after the loop; pass it as an argument", name.text),
            ),
            None => Ok(env),
        }
    }
}
