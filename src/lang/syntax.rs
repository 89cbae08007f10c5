//! The syntax tree.

use super::block::Block;
use super::compile::Compiled;
use super::source::Span;
use super::value::Value;
use check::term::Relation;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

/// An interned name. The number indexes the interpreter's global bindings.
#[derive(Clone, Debug)]
pub struct Name {
    pub id: usize,
    pub text: Rc<str>,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

#[derive(Default)]
pub struct Names {
    ids: FxHashMap<Rc<str>, usize>,
    texts: Vec<Rc<str>>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let name = Name { id: self.count(), text: text.into() };
            self.ids.insert(name.text.clone(), name.id);
            self.texts.push(name.text.clone());
            name
        })
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.ids.get(text).map(|&id| self.get(id))
    }

    pub fn get(&self, id: usize) -> Name {
        Name { id, text: self.texts[id].clone() }
    }

    pub fn iter(&self) -> impl Iterator<Item = Name> {
        (0..self.count()).map(|id| self.get(id))
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

pub enum Statement {
    Assign(Place, Expr),
    Define(Rc<Definition>),
    Assert(Expr),
    Include(Expr),
    For {
        variable: Name,
        items: Expr,
        body: Vec<Statement>,
    },
    While {
        condition: Expr,
        body: Vec<Statement>,
    },
    If {
        condition: Expr,
        yes: Vec<Statement>,
        no: Vec<Statement>,
    },
    /// These two hold the word itself, which is a name like any other if it has a value.
    Break(Expr),
    Continue(Expr),
    Return(Expr),
    Show(Expr),
}

/// What stands left of `=`: a name, and the way from its value to one entry.
pub struct Place {
    pub name: Name,
    pub span: Span,
    pub steps: Vec<Step>,
}

/// `[index]`, or `.field` with the field's name as a string.
pub struct Step {
    pub key: Expr,
    pub is_field: bool,
}

/// A case of a function. A parameter that is not a bare name is a value or a pattern to match.
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Expr>,
    pub body: Rc<Expr>,
}

impl Statement {
    /// The statements directly inside it.
    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        let (first, second): (&[Self], &[Self]) = match self {
            Self::For { body, .. } | Self::While { body, .. } => (body, &[]),
            Self::If { yes, no, .. } => (yes, no),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// Visits it and every statement inside it, but none in the body of a function.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        self.inner().for_each(|inner| inner.visit(visitor));
    }

    /// The expressions that it holds outside its inner statements.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Assign(place, value) => place.steps.iter().map(|step| &step.key).chain([value]).collect(),
            Self::Define(definition) => definition.parameters.iter().chain([&*definition.body]).collect(),
            Self::For { items: expr, .. }
            | Self::While { condition: expr, .. }
            | Self::If { condition: expr, .. }
            | Self::Assert(expr)
            | Self::Include(expr)
            | Self::Break(expr)
            | Self::Continue(expr)
            | Self::Return(expr)
            | Self::Show(expr) => vec![expr],
        }
    }
}

pub struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// Its code, once it has been run on its own or as the body of a function.
    pub(crate) compiled: OnceCell<Box<Compiled>>,
}

pub enum Kind {
    Literal(Value),
    Name(Name),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Range(Box<[Expr; 2]>),
    Negative(Box<Expr>),
    /// Operators of one level, applied from the left. A long sum is thus not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Power(Box<[Expr; 2]>),
    /// `!` or `!!`.
    Postfix(check::term::Function, Box<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `a == b == ... (mod m)`: the sides, and the modulus.
    Congruence(Vec<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Box<[Expr; 2]>),
    Iff(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Lambda(Rc<Lambda>),
    /// The body, then the name's value.
    Where(Name, Box<[Expr; 2]>),
    Call(Rc<Expr>, Rc<[Argument]>),
    Index(Box<[Expr; 2]>),
    Field(Box<Expr>, Rc<str>),
    /// `x[1] = e` among the arguments of a call.
    Replacement(Box<[Expr; 2]>),
    /// `do ... end`, which is only ever the whole body of a function.
    Block(Box<Block>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Mod,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Relation(Relation),
    In,
}

pub struct Lambda {
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// What `name = value` means is up to the callee.
pub struct Argument {
    pub name: Option<Name>,
    /// It starts with a bracket, as `(k in L)` does to say that it is a condition.
    pub is_bracketed: bool,
    pub value: Expr,
}

impl Expr {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, compiled: OnceCell::new() }
    }

    /// Visits every name that is written in it, whatever binds that. Some may come twice.
    pub fn visit_names<'a>(&'a self, visitor: &mut dyn FnMut(&'a Name)) {
        match &self.kind {
            Kind::Name(name) => visitor(name),
            Kind::Call(_, arguments) => arguments.iter().filter_map(|a| a.name.as_ref()).for_each(&mut *visitor),
            Kind::Block(block) => block.locals.iter().for_each(&mut *visitor),
            _ => {}
        }
        self.children().into_iter().for_each(|child| child.visit_names(visitor));
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// Whether it, or anything inside it, passes the test.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.contains(test))
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Literal(_) | Kind::Name(_) => vec![],
            Kind::List(all) | Kind::Set(all) | Kind::And(all) | Kind::Or(all) => all.iter().collect(),
            Kind::Range(pair)
            | Kind::Power(pair)
            | Kind::Implies(pair)
            | Kind::Iff(pair)
            | Kind::Where(_, pair)
            | Kind::Index(pair)
            | Kind::Replacement(pair) => pair.iter().collect(),
            Kind::Negative(a) | Kind::Postfix(_, a) | Kind::Not(a) | Kind::Field(a, _) => vec![a],
            Kind::Chain(first, rest) => std::iter::once(&**first).chain(rest.iter().map(|(_, a)| a)).collect(),
            Kind::Compare(first, rest) => std::iter::once(&**first).chain(rest.iter().map(|(_, a)| a)).collect(),
            Kind::Congruence(sides, modulus) => sides.iter().chain([&**modulus]).collect(),
            Kind::If(parts) => parts.iter().collect(),
            Kind::Lambda(lambda) => vec![&lambda.body],
            Kind::Block(block) => block.expressions(),
            Kind::Call(callee, arguments) => {
                std::iter::once(&**callee).chain(arguments.iter().map(|a| &a.value)).collect()
            }
        }
    }
}
