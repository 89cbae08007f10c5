//! Functions as values, and the local bindings that they close over.

use super::case::Case;
use super::code::{Closure, Code};
use super::memo::Dependent;
use super::primitive::Primitive;
use super::syntax::{Lambda, Name};
use super::value::Value;
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Function {
    /// Tells functions apart, in the order of their making.
    pub id: u64,
    /// How deeply it nests other values.
    pub depth: u64,
    pub body: Body,
    /// The results of a function that the user defined by cases.
    pub(crate) memory: Option<Rc<Dependent>>,
    /// The code of a lambda, once it has been called.
    pub(crate) closure: OnceCell<Closure>,
}

pub enum Body {
    Lambda(Rc<Lambda>, Env),
    /// In the order in which they are tried.
    Cases(Name, Vec<Rc<Case>>),
    Builtin(&'static dyn Primitive),
}

impl Function {
    /// What the body of one of its cases sees besides the parameters and the globals.
    pub fn scope_of(self: &Rc<Self>, case: &Case) -> Env {
        match &self.body {
            Body::Cases(name, _) if case.is_local => case.env.with(name, Value::Function(self.clone())),
            _ => case.env.clone(),
        }
    }

    /// The code for any so many arguments, if that is a leaf, has been compiled, and needs nothing else in its registers.
    #[inline(always)]
    pub(crate) fn leaf_for(&self, count: usize) -> Option<&Code> {
        let closure = match &self.body {
            Body::Cases(_, cases)
                if let [case] = &cases[..]
                    && case.is_general()
                    && !case.is_local
                    && case.parameters.len() == count =>
            {
                case.closure.get()?
            }
            Body::Lambda(lambda, _) if lambda.parameters.len() == count => self.closure.get()?,
            _ => return None,
        };
        (closure.code.is_leaf && closure.captured.is_empty()).then_some(&closure.code)
    }

    /// Whether a call of it only ever evaluates its arguments and passes them on. The library's may read them as written.
    #[inline]
    pub(crate) fn is_the_users(&self) -> bool {
        self.memory.is_some() || matches!(self.body, Body::Lambda(..))
    }
}

/// Local bindings, innermost first.
#[derive(Clone, Default)]
pub struct Env(Option<Rc<Binding>>);

struct Binding {
    name: usize,
    value: Value,
    outer: Env,
}

impl Env {
    pub fn with(&self, name: &Name, value: Value) -> Self {
        self.clone().extended(name.id, value)
    }

    pub(crate) fn extended(self, name: usize, value: Value) -> Self {
        Self(Some(Rc::new(Binding { name, value, outer: self })))
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding> {
        std::iter::successors(self.0.as_deref(), |binding| binding.outer.0.as_deref())
    }

    pub fn get(&self, name: &Name) -> Option<&Value> {
        self.get_by_id(name.id)
    }

    pub(crate) fn get_by_id(&self, name: usize) -> Option<&Value> {
        self.bindings().find(|binding| binding.name == name).map(|binding| &binding.value)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        self.bindings().map(|binding| &binding.value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Dropping the bindings recurses through each of them and into its value.
    pub fn depth(&self) -> u64 {
        (1..).zip(self.bindings()).map(|(place, binding)| place + binding.value.depth()).max().unwrap_or(0)
    }
}
