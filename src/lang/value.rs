//! The values of the language, with the one order that sorts them and identifies them in sets.

use super::error::{Result, expected};
use super::function::Function;
pub use super::items::Items;
use super::object::{Object, Operators};
use super::summary::Summary;
use super::table::Table;
use algebra::exact::sorting::Arrange;
use algebra::exact::{Integer, Natural, Rational};
use algebra::symbolic::Scalar;
use check::term::Identifier;
use std::any::Any;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Value {
    Scalar(Scalar),
    Boolean(bool),
    #[default]
    None,
    Text(Rc<String>),
    List(Rc<Items>),
    /// Sorted, without repeats.
    Set(Rc<Items>),
    Record(Rc<Record>),
    Table(Rc<Table>),
    Function(Rc<Function>),
    Object(Rc<Box<dyn Object>>),
}

/// The fields are in alphabetical order.
#[derive(Clone)]
pub struct Record {
    pub names: Vec<Rc<str>>,
    pub values: Items,
}

impl Value {
    #[inline]
    pub const fn small(n: i64) -> Self {
        Self::Scalar(Scalar::Small(n))
    }

    #[inline]
    pub fn as_small(&self) -> Option<i64> {
        if let Self::Scalar(Scalar::Small(n)) = self { Some(*n) } else { None }
    }

    #[inline]
    pub fn as_boolean(&self) -> Option<bool> {
        if let Self::Boolean(truth) = self { Some(*truth) } else { None }
    }

    /// Whether it is a machine integer, a truth value or `none`, and so holds no other memory.
    #[inline(always)]
    pub fn is_word(&self) -> bool {
        matches!(self, Self::Scalar(Scalar::Small(_)) | Self::Boolean(_) | Self::None)
    }

    /// `clone`, with the commonest case in line.
    #[inline]
    pub fn copy(&self) -> Self {
        self.as_small().map_or_else(|| self.clone(), Self::small)
    }

    /// `*self = value`, with the commonest case in line.
    #[inline(always)]
    pub fn assign(&mut self, value: Self) {
        self.release();
        std::mem::forget(std::mem::replace(self, value));
    }

    /// Lets go of any memory that it holds. What it is afterwards means nothing.
    #[inline(always)]
    pub(crate) fn release(&mut self) {
        #[inline(never)]
        fn discard(value: &mut Value) {
            *value = Value::None;
        }
        if !self.is_word() {
            discard(self);
        }
    }

    #[inline(always)]
    pub(crate) fn release_all(values: &mut [Self]) {
        for value in values {
            value.release();
        }
    }

    #[inline(always)]
    pub(crate) fn set_small(&mut self, n: i64) {
        if let Self::Scalar(Scalar::Small(old)) = self { *old = n } else { self.assign(Self::small(n)) }
    }

    #[inline(always)]
    pub(crate) fn set_boolean(&mut self, truth: bool) {
        self.assign(Self::Boolean(truth));
    }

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

    /// Whether it, or any number or formula inside it, passes the test.
    fn has_formula(&self, test: &dyn Fn(&Scalar) -> bool) -> bool {
        match self {
            _ if !self.has_formulas() => false,
            Self::Scalar(x) => test(x),
            Self::Table(table) => table.parts().any(|part| part.has_formula(test)),
            _ => self.members().iter().any(|member| member.has_formula(test)),
        }
    }

    pub fn mentions(&self, symbol: &Identifier) -> bool {
        self.has_formula(&|x| x.mentions(symbol))
    }

    /// Whether it holds no symbol.
    pub fn is_constant(&self) -> bool {
        !self.has_formula(&|x| !x.is_constant())
    }

    /// Whether its form alone tells it from every other member of a set.
    #[inline]
    pub fn is_normal(&self) -> bool {
        Summary::of(self).kernels == 0
    }

    /// Whether it holds a symbol, or a constant beyond the quadratic ones.
    pub fn has_formulas(&self) -> bool {
        if let Self::Scalar(x) = self { x.as_formula().is_some() } else { Summary::of(self).formulas > 0 }
    }

    /// Whether `==` between it and any other such value compares only their forms.
    #[inline]
    pub fn is_plain(&self) -> bool {
        Summary::of(self).irregular == 0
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
            Self::Table(table) => table.map_values(&mut |value| Ok(value.expanded())).map(Table::into_value).ok(),
            _ => None,
        };
        expanded.unwrap_or_else(|| self.clone())
    }

    /// About the machine words that it takes, with shared parts counted each time.
    pub fn words(&self) -> u64 {
        Summary::of(self).words.into()
    }

    /// How deeply it nests other values, at most.
    pub fn depth(&self) -> u64 {
        Summary::of(self).depth.into()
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
            Self::Table(_) => "a table",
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
            Self::Table(_) => 7,
            Self::Function(_) => 8,
            Self::Object(_) => 9,
        }
    }
}

/// Equality of normal forms. The language's `==` goes further for formulas.
impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_small().zip(other.as_small()).map_or_else(|| self.has_the_form_of(other), |(a, b)| a == b)
    }
}

impl Value {
    fn has_the_form_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => a == b,
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => {
                Rc::ptr_eq(a, b) || a.len() == b.len() && a[..] == b[..]
            }
            (Self::Table(a), Self::Table(b)) if a.len() != b.len() => false,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Value {}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Scalar(Scalar::Small(a)), Self::Scalar(Scalar::Small(b))) => a.cmp(b),
            (Self::Scalar(a), Self::Scalar(b)) => a.order(b),
            (Self::Boolean(a), Self::Boolean(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => a[..].cmp(&b[..]),
            (Self::Record(a), Self::Record(b)) => (&a.names, &a.values[..]).cmp(&(&b.names, &b.values[..])),
            (Self::Table(a), Self::Table(b)) if Rc::ptr_eq(a, b) => Ordering::Equal,
            (Self::Table(a), Self::Table(b)) => {
                a.entries().cmp(b.entries()).then_with(|| a.default_value().cmp(&b.default_value()))
            }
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
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.as_small().map_or_else(|| self.digest(), i64::cast_unsigned));
    }
}

impl Value {
    fn digest(&self) -> u64 {
        use std::hash::BuildHasher;
        match self {
            Self::Scalar(x) => rustc_hash::FxBuildHasher.hash_one(x),
            Self::Boolean(truth) => (*truth).into(),
            Self::None => 0,
            Self::Text(text) => rustc_hash::FxBuildHasher.hash_one(text),
            Self::List(items) => items.hash_as_list().into(),
            Self::Set(items) => items.hash_as_set().into(),
            Self::Record(record) => record.values.hash_as_list().into(),
            Self::Table(table) => table.hash_value().into(),
            Self::Function(function) => function.id,
            Self::Object(object) => object.digest(),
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
