//! The values of the language, with the one order that sorts them and identifies them in sets.

use super::distinct::require_distinct_constants;
use super::error::{Result, expected};
use super::function::Function;
use super::object::{Object, Operators};
use algebra::exact::limits::{LIST_LENGTH, VALUE_NESTING, VALUE_WORDS};
use algebra::exact::sorting::Arrange;
use algebra::exact::{Integer, Natural, Rational, budget};
use algebra::symbolic::Scalar;
use check::term::Identifier;
use itertools::Itertools;
use std::any::Any;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone)]
pub enum Value {
    Scalar(Scalar),
    Boolean(bool),
    None,
    Text(Rc<String>),
    List(Rc<Items>),
    /// Sorted, without repeats.
    Set(Rc<Items>),
    Record(Rc<Record>),
    Function(Rc<Function>),
    Object(Rc<Box<dyn Object>>),
}

/// The members of a collection, with its size and depth kept within the limits.
#[derive(Default)]
pub struct Items {
    values: Vec<Value>,
    words: u64,
    depth: u64,
    has_kernels: bool,
    has_formulas: bool,
    hash: OnceCell<u64>,
}

/// The fields are in alphabetical order.
pub struct Record {
    pub names: Vec<Rc<str>>,
    pub values: Items,
}

impl Items {
    #[inline(never)]
    pub fn push(&mut self, value: Value) -> Result<()> {
        self.words = VALUE_WORDS.admit(self.words + value.words())? as u64;
        self.depth = VALUE_NESTING.admit(self.depth.max(value.depth() + 1))? as u64;
        LIST_LENGTH.admit(self.values.len() + 1)?;
        self.has_kernels |= !value.is_normal();
        self.has_formulas |= value.has_formulas();
        self.values.push(value);
        Ok(budget::poll()?)
    }

    /// Asking for the memory first makes a lack of it show at once.
    pub fn with_room_for(count: usize) -> Result<Self> {
        Ok(Self { values: Vec::with_capacity(LIST_LENGTH.admit(count)?), ..Self::default() })
    }

    pub fn collect(values: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        let values = values.into_iter();
        let mut items = Self::with_room_for(values.size_hint().0)?;
        for value in values {
            items.push(value?)?;
        }
        Ok(items)
    }

    /// The numbers from 1 of places that count from 0, without the accounting that other values need.
    pub fn numbers(places: impl Iterator<Item = u32>, count: usize) -> Self {
        let mut values = Vec::with_capacity(count);
        values.extend(places.map(|place| Value::Scalar(Scalar::Small(i64::from(place) + 1))));
        let (words, depth) = (values.len() as u64 * Scalar::ZERO.words(), u64::from(!values.is_empty()));
        Self { values, words, depth, ..Self::default() }
    }

    /// In a collection made by [`Self::numbers`], puts the number of one place instead of the first members.
    pub fn replace_first_numbers(&mut self, count: usize, place: u32) {
        self.values.drain(..count);
        self.values.insert(0, Value::Scalar(Scalar::Small(i64::from(place) + 1)));
        (self.words, self.depth, self.hash) = (self.values.len() as u64 * Scalar::ZERO.words(), 1, OnceCell::new());
    }

    pub fn has_formulas(&self) -> bool {
        self.has_formulas
    }

    pub fn into_list(self) -> Value {
        Value::List(Rc::new(self))
    }

    #[inline(never)]
    pub fn into_set(mut self) -> Result<Value> {
        self.values.sort();
        self.values.dedup();
        if self.has_kernels {
            self.values = self.values.into_iter().unique_by(Value::expanded).collect();
            require_distinct_constants(&self.values)?;
        }
        Ok(Value::Set(Rc::new(self)))
    }

    fn hash_value(&self) -> u64 {
        *self.hash.get_or_init(|| rustc_hash::FxBuildHasher.hash_one(&self.values))
    }
}

impl Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl Value {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Result<Self> {
        Items::collect(items.into_iter().map(|item| Ok(item.into()))).map(Items::into_list)
    }

    pub fn set<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Result<Self> {
        Items::collect(items.into_iter().map(|item| Ok(item.into()))).and_then(Items::into_set)
    }

    /// The names must be distinct.
    pub fn record<N: AsRef<str>>(fields: impl IntoIterator<Item = (N, Self)>) -> Result<Self> {
        let mut fields: Vec<(Rc<str>, _)> =
            fields.into_iter().map(|(name, value)| (name.as_ref().into(), value)).collect();
        fields.arrange_by(|a, b| a.0.cmp(&b.0));
        let (names, values): (_, Vec<_>) = fields.into_iter().unzip();
        Ok(Self::Record(Rc::new(Record { names, values: Items::collect(values.into_iter().map(Ok))? })))
    }

    pub fn object(object: impl Object) -> Self {
        Self::Object(Rc::new(Box::new(object)))
    }

    pub fn as_object<T: Object>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        (&***object as &dyn Any).downcast_ref()
    }

    /// The members of a list or a set.
    pub fn items(&self) -> Option<&Rc<Items>> {
        if let Self::List(items) | Self::Set(items) = self { Some(items) } else { None }
    }

    /// The members of a list or a set, or of a subject's value that stands for one.
    pub fn collection(&self) -> Result<Rc<Items>> {
        let items = if let Self::Object(object) = self { object.items() } else { self.items().cloned() };
        items.map_or_else(|| expected("a list or a set", self), Ok)
    }

    #[inline]
    pub fn scalar(&self) -> Result<Scalar> {
        if let Self::Scalar(x) = self { Ok(x.clone()) } else { expected("a number or a formula", self) }
    }

    /// A real number, without symbols.
    pub fn real(&self) -> Result<Scalar> {
        match self {
            Self::Scalar(x) if x.is_constant() => Ok(x.clone()),
            _ => expected("a number", self),
        }
    }

    pub fn text(&self) -> Result<String> {
        if let Self::Text(text) = self { Ok(text.to_string()) } else { expected("a string", self) }
    }

    /// How a subject's value takes part in arithmetic and comparisons.
    #[inline]
    pub fn operators(&self) -> Option<&'static dyn Operators> {
        if let Self::Object(object) = self { object.operators() } else { None }
    }

    /// The members of a list or a set, or the values of a record.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::List(items) | Self::Set(items) => items,
            Self::Record(record) => &record.values,
            _ => &[],
        }
    }

    pub fn mentions(&self, symbol: &Identifier) -> bool {
        matches!(self, Self::Scalar(x) if x.mentions(symbol)) || self.members().iter().any(|x| x.mentions(symbol))
    }

    /// Whether it holds no symbol.
    pub fn is_constant(&self) -> bool {
        if let Self::Scalar(x) = self { x.is_constant() } else { self.members().iter().all(Self::is_constant) }
    }

    /// Whether its form alone tells it from every other value.
    pub fn is_normal(&self) -> bool {
        match self {
            Self::Scalar(x) => x.is_normal(),
            Self::List(items) | Self::Set(items) => !items.has_kernels,
            Self::Record(record) => !record.values.has_kernels,
            _ => true,
        }
    }

    /// Whether it holds a symbol, or a constant beyond the quadratic ones.
    pub fn has_formulas(&self) -> bool {
        match self {
            Self::Scalar(x) => x.as_formula().is_some(),
            Self::List(items) | Self::Set(items) => items.has_formulas,
            Self::Record(record) => record.values.has_formulas,
            _ => false,
        }
    }

    /// A form that `log(4)` and `2*log(2)` share, by which the members of sets are told apart.
    pub fn expanded(&self) -> Self {
        let expanded = match self {
            _ if self.is_normal() => None,
            Self::Scalar(x) => x.expanded().map(Self::Scalar).ok(),
            Self::List(items) => Self::list(items.iter().map(Self::expanded)).ok(),
            Self::Set(items) => Self::set(items.iter().map(Self::expanded)).ok(),
            Self::Record(record) => {
                Self::record(record.names.iter().zip(record.values.iter().map(Self::expanded))).ok()
            }
            _ => None,
        };
        expanded.unwrap_or_else(|| self.clone())
    }

    /// About the machine words that it takes, with shared parts counted each time.
    pub fn words(&self) -> u64 {
        match self {
            Self::Scalar(x) => x.words(),
            Self::Text(text) => 6 + text.len() as u64 / 8,
            Self::List(items) | Self::Set(items) => 10 + items.words,
            Self::Record(record) => 16 + record.values.words,
            Self::Object(object) => object.words(),
            Self::Boolean(_) | Self::None | Self::Function(_) => 2,
        }
    }

    /// The words that only this value keeps alive.
    pub fn own_words(&self) -> u64 {
        match self {
            Self::List(items) | Self::Set(items) if Rc::strong_count(items) == 1 => {
                items.iter().map(Self::own_words).sum()
            }
            Self::Scalar(Scalar::Rational(x)) if std::sync::Arc::strong_count(x) == 1 => self.words(),
            Self::Scalar(Scalar::Quadratic(x)) if std::sync::Arc::strong_count(x) == 1 => self.words(),
            Self::Scalar(Scalar::Formula(x)) if std::sync::Arc::strong_count(x) == 1 => self.words(),
            Self::Text(text) if Rc::strong_count(text) == 1 => self.words(),
            _ => 2,
        }
    }

    pub fn depth(&self) -> u64 {
        match self {
            Self::List(items) | Self::Set(items) => items.depth,
            Self::Record(record) => record.values.depth,
            Self::Function(function) => function.depth,
            Self::Object(object) => object.depth(),
            _ => 0,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Scalar(x) if x.integer().is_some() => "an integer",
            Self::Scalar(x) if x.is_constant() => "a number",
            Self::Scalar(x) if x.as_symbol().is_some() => "a symbol",
            Self::Scalar(_) => "a formula",
            Self::Boolean(_) => "a boolean",
            Self::None => "none",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Set(_) => "a set",
            Self::Record(_) => "a record",
            Self::Function(_) => "a function",
            Self::Object(object) => object.type_name(),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Boolean(_) => 1,
            Self::Scalar(_) => 2,
            Self::Text(_) => 3,
            Self::List(_) => 4,
            Self::Set(_) => 5,
            Self::Record(_) => 6,
            Self::Function(_) => 7,
            Self::Object(_) => 8,
        }
    }
}

/// Equality of normal forms. The language's `==` goes further for formulas.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => a == b,
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => Rc::ptr_eq(a, b) || a.values == b.values,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Value {}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => a.order(b),
            (Self::Boolean(a), Self::Boolean(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => a.values.cmp(&b.values),
            (Self::Record(a), Self::Record(b)) => (&a.names, &a.values.values).cmp(&(&b.names, &b.values.values)),
            (Self::Function(a), Self::Function(b)) => a.id.cmp(&b.id),
            (Self::Object(a), Self::Object(b)) if Rc::ptr_eq(a, b) => Ordering::Equal,
            (Self::Object(a), Self::Object(b)) => a.type_name().cmp(b.type_name()).then_with(|| a.order(&***b)),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Scalar(x) => x.hash(state),
            Self::Boolean(truth) => truth.hash(state),
            Self::None => {}
            Self::Text(text) => text.hash(state),
            Self::List(items) | Self::Set(items) => items.hash_value().hash(state),
            Self::Record(record) => record.values.hash_value().hash(state),
            Self::Function(function) => function.id.hash(state),
            Self::Object(object) => object.type_name().hash(state),
        }
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(x: $number) -> Self {
                Self::Scalar(x.into())
            }
        }
    )*};
}

from_numbers!(Rational, &Rational, Integer, Natural, usize, u64);

impl From<Scalar> for Value {
    fn from(x: Scalar) -> Self {
        Self::Scalar(x)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Boolean(truth)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(Rc::new(text))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&Self> for Value {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
