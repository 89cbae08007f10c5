//! The values of the language as Rust data.

use crate::{Conjecture, Integer, Rational, Verdict};
use builtins::AsNative;
use lang::truth::Truth;
use std::collections::BTreeMap;

/// The value of an expression. It is a copy, and outlives its session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// `none`.
    None,
    /// `true` or `false`.
    Boolean(bool),
    /// An integer.
    Integer(Integer),
    /// A rational number that is no integer.
    Fraction(Rational),
    /// An irrational number or a formula in symbols, as source text that reads back.
    Formula(String),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// The members of a set, in increasing order.
    Set(Vec<Value>),
    /// A record.
    Record(BTreeMap<String, Value>),
    /// A table.
    Table {
        /// The keys with their values, in increasing order of the keys.
        entries: Vec<(Value, Value)>,
        /// What any other key has.
        default: Option<Box<Value>>,
    },
    /// What `guess` returns.
    Conjecture(Conjecture),
    /// What `prove` returns.
    Verdict(Verdict),
    /// A function, or a subject's own value such as a game. Ask the session for its fields.
    Other {
        /// What it is, such as "a heap game".
        kind: &'static str,
        /// How it prints.
        text: String,
    },
}

impl Value {
    pub(crate) fn of(value: &lang::Value) -> Self {
        let all = |members: &[lang::Value]| members.iter().map(Self::of).collect::<Vec<_>>();
        match value {
            lang::Value::None => Self::None,
            _ if let Some(truth) = Truth::of(value) => Self::Boolean(truth.holds),
            lang::Value::Scalar(x) if let Some(integer) = x.integer() => Self::Integer(integer),
            lang::Value::Scalar(x) if let Some(fraction) = x.rational() => Self::Fraction(fraction.into_owned()),
            lang::Value::Scalar(x) => Self::Formula(x.to_string()),
            lang::Value::Text(text) => Self::Text(text.to_string()),
            lang::Value::List(members) => Self::List(all(members)),
            lang::Value::Set(members) => Self::Set(all(members)),
            lang::Value::Record(record) => {
                Self::Record(record.names.iter().map(ToString::to_string).zip(all(&record.values)).collect())
            }
            lang::Value::Table(table) => Self::Table {
                entries: table.entries().map(|(key, value)| (Self::of(key), Self::of(value))).collect(),
                default: table.default_value().map(|default| Box::new(Self::of(default))),
            },
            _ if let Some(conjecture) = value.as_native::<Conjecture>() => Self::Conjecture(conjecture.clone()),
            _ if let Some(verdict) = value.as_native::<Verdict>() => Self::Verdict(verdict.clone()),
            other => Self::Other { kind: other.type_name(), text: other.to_string() },
        }
    }
}
