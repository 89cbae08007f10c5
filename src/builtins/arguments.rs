//! The arguments of a builtin, and their conversion to Rust types.

use algebra::exact::limits::STEPS;
use algebra::exact::random::Random;
use algebra::exact::{Integer, Natural, Rational};
use algebra::symbolic::Scalar;
use check::term::Identifier;
use lang::Interpreter;
use lang::error::{Error, Result, expected};
use lang::function::Env;
use lang::object::Object;
use lang::primitive::Site;
use lang::syntax::Expr;
use lang::truth::Truth;
use lang::value::{Items, Value};
use std::path::PathBuf;
use std::rc::Rc;

/// Evaluated arguments, whose number fits the signature.
pub struct Call<'a> {
    pub values: Vec<Value>,
    /// In the order in which they are written.
    pub keywords: Vec<Value>,
    /// There is none if the builtin was passed to another function.
    pub site: Option<&'a Site>,
}

impl Call<'_> {
    pub fn of(values: Vec<Value>) -> Self {
        Self { values, keywords: Vec::new(), site: None }
    }

    /// Points an error at an argument.
    pub fn blame(&self, place: usize, error: impl Into<Error>) -> Error {
        match self.site {
            Some(site) => error.into().at(site.plain[place]),
            None => error.into(),
        }
    }

    pub fn get<T: FromValue>(&self, place: usize) -> Result<T> {
        T::from_value(&self.values[place]).map_err(|error| self.blame(place, error))
    }

    pub fn optional<T: FromValue>(&self, place: usize) -> Result<Option<T>> {
        (place < self.values.len()).then(|| self.get(place)).transpose()
    }

    pub fn all<T: FromValue>(&self) -> Result<Vec<T>> {
        (0..self.values.len()).map(|place| self.get(place)).collect()
    }

    /// The members of the argument that the builtin consumes, one at a time.
    pub fn each(&self, place: usize) -> Result<lang::stream::Members> {
        self.values[place].each().map_err(|error| self.blame(place, error))
    }

    /// The arguments, or the members of the only one if it is a list or a set.
    pub fn spread<T: FromValue>(&self) -> Result<Vec<T>> {
        if matches!(&self.values[..], [only] if Rc::<Items>::from_value(only).is_ok()) {
            self.get(0)
        } else {
            self.all()
        }
    }

    /// `what` names the type with its article.
    pub fn object<T: Object>(&self, place: usize, what: &str) -> Result<&T> {
        self.values[place]
            .as_object()
            .map_or_else(|| expected(what, &self.values[place]).map_err(|error| self.blame(place, error)), Ok)
    }

    /// Likewise for a subject's own type.
    pub fn native<T>(&self, place: usize, what: &str) -> Result<&T>
    where
        crate::Native<T>: Object,
    {
        self.object::<crate::Native<T>>(place, what).map(|native| &native.0)
    }

    pub fn keyword<T: FromValue>(&self, name: &str) -> Result<Option<T>> {
        let mut named = self.site.iter().flat_map(|site| &site.named).zip(&self.keywords);
        let found = named.find(|((known, _), _)| *known.text == *name);
        found.map(|((_, span), value)| T::from_value(value).map_err(|error| error.at(*span))).transpose()
    }

    /// A keyword for which `none` is as good as leaving it out.
    pub fn setting<T: FromValue>(&self, name: &str) -> Result<Option<T>> {
        if matches!(self.keyword(name)?, Some(Value::None)) { Ok(None) } else { self.keyword(name) }
    }

    /// The path of a file to be read, relative to the script that the call stands in.
    pub fn path(&self, it: &Interpreter, written: &str) -> PathBuf {
        it.path(written, self.site.map(|site| site.span))
    }

    /// Writes a file, unless it is one that the session has read.
    pub fn write_file(&self, it: &Interpreter, written: &str, text: &str) -> Result<()> {
        it.write_file(written, self.site.map(|site| site.span), text)
    }

    /// The file that the first argument names.
    pub fn input(&self, it: &Interpreter) -> Result<files::file::Input> {
        it.open(&self.path(it, &self.get::<String>(0)?)).map_err(|error| self.blame(0, error))
    }

    /// Draws from a stream of its own if the call has `seed =`, and else from the session's.
    pub fn draw<T>(&self, it: &mut Interpreter, task: impl FnOnce(&mut Random) -> T) -> Result<T> {
        if let Some(seed) = self.keyword::<u64>("seed")? {
            return Ok(task(&mut Random::new(seed)));
        }
        it.effects += 1;
        Ok(task(&mut it.random))
    }
}

/// For a builtin that takes its arguments unevaluated.
pub trait EvaluateAs {
    /// The value as a Rust type, with any complaint pointing at the expression.
    fn evaluate_as<T: FromValue>(&mut self, expr: &Expr, env: &Env) -> Result<T>;
}

impl EvaluateAs for Interpreter {
    fn evaluate_as<T: FromValue>(&mut self, expr: &Expr, env: &Env) -> Result<T> {
        self.evaluate_by(expr, env, T::from_value)
    }
}

/// A Rust type that a builtin can ask for.
pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Result<Self>;
}

macro_rules! conversions {
    ($($target:ty, $what:literal, $pattern:pat => $converted:expr;)*) => {$(
        impl FromValue for $target {
            fn from_value(value: &Value) -> Result<Self> {
                let converted = if let $pattern = value { $converted } else { None };
                converted.map_or_else(|| expected($what, value), Ok)
            }
        }
    )*};
}

conversions! {
    Identifier, "a symbol", Value::Scalar(x) => x.as_symbol().cloned();
    Rational, "a rational number", Value::Scalar(x) => x.rational().map(|x| x.into_owned());
    Integer, "an integer", Value::Scalar(x) => x.integer();
    Natural, "a non-negative integer", Value::Scalar(x) => x.integer().and_then(|n| n.try_into().ok());
    u64, "a non-negative integer below 2^64", Value::Scalar(x) => x.integer().and_then(|n| u64::try_from(&n).ok());
}

impl FromValue for String {
    fn from_value(value: &Value) -> Result<Self> {
        value.text()
    }
}

impl FromValue for Scalar {
    fn from_value(value: &Value) -> Result<Self> {
        value.scalar()
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self> {
        Truth::of(value).map_or_else(|| expected("true or false", value), |truth| truth.certain())
    }
}

/// A count, a size or an index.
impl FromValue for usize {
    fn from_value(value: &Value) -> Result<Self> {
        Ok(STEPS.admit(&Natural::from_value(value)?)?)
    }
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromValue for Rc<Items> {
    fn from_value(value: &Value) -> Result<Self> {
        value.collection()
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Result<Self> {
        Rc::<Items>::from_value(value)?.iter().map(T::from_value).collect()
    }
}

impl<T: FromValue> FromValue for [T; 2] {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::List(pair) if let [a, b] = &pair[..] => Ok([T::from_value(a)?, T::from_value(b)?]),
            _ => expected("a list of two", value),
        }
    }
}

/// The list of what each item becomes.
pub fn list_of<T>(items: impl IntoIterator<Item = T>, value: impl FnMut(T) -> Result<Value>) -> Result<Value> {
    Items::collect(items.into_iter().map(value)).map(Items::into_list)
}

/// The set of what each item becomes.
pub fn set_of<T>(items: impl IntoIterator<Item = T>, value: impl FnMut(T) -> Result<Value>) -> Result<Value> {
    Items::collect(items.into_iter().map(value)).and_then(Items::into_set)
}

/// A real number, without symbols.
pub struct Real(pub Scalar);

impl FromValue for Real {
    fn from_value(value: &Value) -> Result<Self> {
        value.real().map(Self)
    }
}

/// A count of at least 1.
pub struct Positive(pub usize);

impl FromValue for Positive {
    fn from_value(value: &Value) -> Result<Self> {
        match Integer::from_value(value) {
            Ok(n) if n > 0 => usize::from_value(value).map(Self),
            _ => expected("a positive integer", value),
        }
    }
}
