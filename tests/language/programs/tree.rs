//! Programs as trees, and as source text.

use std::fmt::{self, Display};
use std::rc::Rc;

pub type Name = &'static str;

pub enum Expr {
    Integer(i64),
    Name(Name),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// An empty one, with any default.
    Table(Option<Box<Expr>>),
    /// Also `..`, `in`, `and`, `or`, `implies` and `iff`.
    Binary(Name, Box<[Expr; 2]>),
    /// `a <= b < c`.
    Between(Box<[Expr; 3]>),
    Not(Box<Expr>),
    If(Box<[Expr; 3]>),
    /// The body, then the name's value.
    Where(Name, Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    Call(Name, Vec<Expr>),
    Lambda(Name, Rc<Expr>),
    /// Clauses without a name are conditions.
    Binder(Name, Box<Expr>, Vec<(Option<Name>, Expr)>),
    Block(Vec<Statement>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parameter {
    Name(Name),
    Integer(i64),
    /// `step*name + start`.
    Pattern(i64, Name, i64),
}

pub enum Statement {
    Assign(Name, Vec<Expr>, Expr),
    Define(Name, Vec<Parameter>, Rc<Expr>),
    For(Name, Expr, Vec<Statement>),
    While(Expr, Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Break,
    Return(Expr),
    Show(Expr),
}

pub fn joined(all: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    all.into_iter().map(|one| one.to_string()).collect::<Vec<_>>().join(separator)
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(n) => write!(f, "({n})"),
            Self::Name(name) => name.fmt(f),
            Self::List(all) => write!(f, "[{}]", joined(all, ", ")),
            Self::Set(all) => write!(f, "{{{}}}", joined(all, ", ")),
            Self::Table(default) => {
                write!(f, "table({})", joined(default.iter().map(|one| format!("default = {one}")), ""))
            }
            Self::Binary("//", pair) => write!(f, "floor({}/{})", pair[0], pair[1]),
            Self::Binary(operator, pair) => write!(f, "({} {operator} {})", pair[0], pair[1]),
            Self::Between(all) => write!(f, "({} <= {} < {})", all[0], all[1], all[2]),
            Self::Not(inner) => write!(f, "(not {inner})"),
            Self::If(parts) => write!(f, "(if {} then {} else {})", parts[0], parts[1], parts[2]),
            Self::Where(name, pair) => write!(f, "({} where {name} = {})", pair[0], pair[1]),
            Self::Index(pair) => write!(f, "{}[{}]", pair[0], pair[1]),
            Self::Call(name, arguments) => write!(f, "{name}({})", joined(arguments, ", ")),
            Self::Lambda(name, body) => write!(f, "({name} -> {body})"),
            Self::Binder(binder, body, clauses) => {
                let clause = |(name, expr): &(Option<Name>, Self)| match name {
                    Some(name) => {
                        format!(
                            "{name} {} {expr}",
                            if *name == "i" || matches!(expr, Self::Binary(..)) { "=" } else { "in" }
                        )
                    }
                    None => expr.to_string(),
                };
                write!(f, "{binder}({body}, {})", joined(clauses.iter().map(clause), ", "))
            }
            Self::Block(statements) => write!(f, "do\n{}\nend", joined(statements, "\n")),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Integer(n) => n.fmt(f),
            Self::Pattern(step, name, start) => write!(f, "{step}*{name} + {start}"),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Assign(name, keys, value) => {
                write!(f, "{name}{} = {value}", joined(keys.iter().map(|key| format!("[{key}]")), ""))
            }
            Self::Define(name, parameters, body) => write!(f, "{name}({}) = {body}", joined(parameters, ", ")),
            Self::For(name, items, body) => write!(f, "for {name} in {items} do {} end", joined(body, "; ")),
            Self::While(condition, body) => write!(f, "while {condition} do {} end", joined(body, "; ")),
            Self::If(condition, yes, no) => {
                write!(f, "if {condition} do {} else {} end", joined(yes, "; "), joined(no, "; "))
            }
            Self::Break => f.write_str("break"),
            Self::Return(value) => write!(f, "return {value}"),
            Self::Show(value) => value.fmt(f),
        }
    }
}
