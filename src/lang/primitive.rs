//! A function that is written in Rust, as the evaluator and the quoter see it.

use super::Interpreter;
use super::binders::{Binder, Binders};
use super::edit::Edit;
use super::error::Result;
use super::function::Env;
use super::quote::{Quoted, Quoter};
use super::source::Span;
use super::syntax::{Argument, Expr, Name};
use super::value::Value;

pub trait Primitive {
    fn name(&self) -> &'static str;

    /// How its calls are compiled.
    fn form(&self) -> Form;

    /// Fails unless the number of arguments and their keywords fit it.
    fn admit(&self, arguments: &[Argument]) -> Result<()>;

    /// A call as it stands in the source, with its arguments unevaluated.
    fn call_written(&self, it: &mut Interpreter, arguments: &[Argument], span: Span, env: &Env) -> Result<Value>;

    /// A call on values, with those of the site's keywords last. There is no site if it was passed to another function.
    fn call(&self, it: &mut Interpreter, values: &mut Vec<Value>, site: Option<&Site>) -> Result<Value>;

    /// What a call stands for inside a statement.
    fn quote(&self, quoter: &mut Quoter, arguments: &[Argument], env: &Env) -> Result<Quoted>;

    /// The place of an argument that lists variables, which shadow globals in all the arguments.
    fn declares(&self) -> Option<usize>;

    /// The place of an argument whose members it reads once each, and so may get as a [`super::stream::Stream`].
    fn consumes(&self) -> Option<usize>;

    /// A quick way for the commonest arguments.
    fn shortcut(&self) -> Option<Shortcut>;

    /// How it treats the names in its arguments, beyond binding those before a `=`.
    fn scoping(&self) -> Scoping;

    /// Whether it is called for its effect, and prints nothing as a statement.
    fn is_silent(&self) -> bool;

    /// Whether, when quoted, it is a statement and not a number.
    fn is_predicate(&self) -> bool;
}

/// Gives the result in a few machine operations, or else `None`.
pub type Shortcut = fn(&[Value]) -> Option<Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It takes the values of its arguments.
    Values,
    /// It reads its arguments as they are written.
    Syntax,
    /// With a range, as in `sum(e, k = a..b)`, it becomes a loop.
    Binder(Binder),
    /// It changes its first argument in place, if the result is assigned to where that came from.
    Edit(Edit),
    /// `floor(a/b)` makes no fraction.
    Floor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoping {
    Lexical,
    /// The name before the `=` is a symbol like any other, which it finds in the value of its body, as an integral does.
    Capturing,
    /// The first argument lists variables, and every other name that has no value is its own too, as in a game's rules.
    Closed,
}

/// A call as it stands in the source.
pub struct Written<'a> {
    pub name: &'static str,
    pub arguments: &'a [Argument],
    pub plain: Vec<&'a Expr>,
    pub named: Vec<(&'a Name, &'a Expr)>,
    pub env: &'a Env,
}

impl<'a> Written<'a> {
    pub fn binders(&self) -> Result<Binders<'a>> {
        Binders::of(self.name, self.arguments)
    }

    /// Whether this is one of the arguments, and is written in brackets.
    pub fn is_bracketed(&self, expr: &Expr) -> bool {
        self.arguments.iter().any(|argument| argument.is_bracketed && std::ptr::eq(&argument.value, expr))
    }
}

/// Where a call and its arguments stand in the source.
pub struct Site {
    pub span: Span,
    pub plain: Vec<Span>,
    pub named: Vec<(Name, Span)>,
    /// Its result is read one member at a time, so it may be a stream.
    pub is_consumed: bool,
}

impl Site {
    pub fn new(span: Span, arguments: &[Argument]) -> Self {
        let plain = arguments.iter().filter(|a| a.name.is_none()).map(|a| a.value.span).collect();
        let named = arguments.iter().filter_map(|a| Some((a.name.clone()?, a.value.span))).collect();
        Self { span, plain, named, is_consumed: false }
    }
}
