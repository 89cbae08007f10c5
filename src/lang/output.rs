//! Values as text and as JSON, and where they go.

use super::error::{Cause, Result};
use super::function::Body;
use super::notes::Notes;
use super::value::{Items, Value};
use check::report::Style;
use serde_json::{Map, Value as Json};
use std::fmt::{self, Display};

/// Prints one line.
pub type Print = fn(&dyn Display) -> std::io::Result<()>;

/// Where a script's output goes.
#[derive(Default)]
pub struct Sink {
    /// How it is printed, or `None` if it is kept.
    printer: Option<(Style, Print)>,
    kept: String,
    pub notes: Notes,
}

impl Sink {
    pub fn new(printer: Option<(Style, Print)>, notes: Notes) -> Self {
        Self { printer, kept: String::new(), notes }
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.kept)
    }

    /// One line of text, or one JSON object with the text, the values and any notes.
    pub fn show(&mut self, values: &[Value]) -> Result<()> {
        let text = || check::term::joined(values.iter().map(Value::bare), " ");
        let printed = match (self.printer, values) {
            (None, _) => {
                let text = text();
                algebra::exact::limits::FILE_BYTES.admit(self.kept.len() + text.len())?;
                self.kept.extend([&text, "\n"]);
                Ok(())
            }
            // The text of a long list would take more memory than the list does.
            (Some((Style::Text, say)), [list @ (Value::List(_) | Value::Set(_))]) => say(list),
            (Some((Style::Text, say)), _) => say(&text()),
            (Some((Style::JsonLines, say)), _) => {
                let value = match values {
                    [one] => one.json()?,
                    _ => Json::Array(values.iter().map(Value::json).collect::<Result<_>>()?),
                };
                say(&self.notes.added_to(serde_json::json!({"value": value, "text": text()})))
            }
        };
        printed.map_err(|error| Cause::Output(error).into())
    }
}

impl Value {
    /// As printed at the top level, where a string has no quotes.
    pub fn bare(&self) -> String {
        if let Self::Text(text) = self { text.to_string() } else { self.to_string() }
    }

    /// For a message.
    pub fn brief(&self) -> String {
        match self {
            Self::Scalar(x) => x.abridged(),
            _ if self.words() < 200
                && let text = self.to_string()
                && text.len() <= 60
                && !text.contains('\n') =>
            {
                text
            }
            _ => self.type_name().into(),
        }
    }

    /// Numbers and formulas are strings, sets are arrays, a table is an array of pairs, and a subject's value is its fields.
    pub fn json(&self) -> Result<Json> {
        Ok(match self {
            Self::Boolean(truth) => Json::Bool(*truth),
            _ if let Some(truth) = self.as_object::<super::truth::Truth>() => Json::Bool(truth.holds),
            Self::None => Json::Null,
            Self::List(items) | Self::Set(items) => Json::Array(items.iter().map(Self::json).collect::<Result<_>>()?),
            Self::Record(record) => {
                let fields = record
                    .names
                    .iter()
                    .zip(record.values.iter())
                    .map(|(name, value)| Ok((name.to_string(), value.json()?)));
                Json::Object(fields.collect::<Result<_>>()?)
            }
            Self::Table(table) => {
                let pairs = table.entries().map(|(key, value)| Ok(Json::Array(vec![key.json()?, value.json()?])));
                Json::Array(pairs.collect::<Result<_>>()?)
            }
            Self::Object(object) if !object.field_names().is_empty() => {
                let mut fields = Map::new();
                for name in object.field_names() {
                    fields.insert(name.into(), Self::from(object.field(name)?).json()?);
                }
                Json::Object(fields)
            }
            _ => Json::String(self.bare()),
        })
    }
}

fn write_items(f: &mut fmt::Formatter, brackets: [&str; 2], items: &Items) -> fmt::Result {
    f.write_str(brackets[0])?;
    for (place, item) in items.values().enumerate() {
        f.write_str(if place == 0 { "" } else { ", " })?;
        item.fmt(f)?;
    }
    f.write_str(brackets[1])
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(x) => x.fmt(f),
            Self::Boolean(truth) => truth.fmt(f),
            Self::None => f.write_str("none"),
            Self::Text(text) => {
                write!(f, "\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
            }
            Self::List(items) => write_items(f, ["[", "]"], items),
            Self::Set(items) => write_items(f, ["{", "}"], items),
            Self::Record(record) => {
                let fields =
                    record.names.iter().zip(record.values.iter()).map(|(name, value)| format!("{name} = {value}"));
                write!(f, "record({})", check::term::joined(fields, ", "))
            }
            Self::Table(table) => {
                let pairs = check::term::joined(table.entries().map(|(key, value)| format!("[{key}, {value}]")), ", ");
                let pairs = (!table.is_empty()).then(|| format!("[{pairs}]"));
                let default = table.default_value().map(|default| format!("default = {default}"));
                write!(f, "table({})", check::term::joined(pairs.into_iter().chain(default), ", "))
            }
            Self::Function(function) => match &function.body {
                Body::Lambda(lambda, _) => {
                    write!(f, "({}) -> ...", check::term::joined(lambda.parameters.iter().map(|p| &p.text), ", "))
                }
                Body::Cases(name, _) => name.text.fmt(f),
                Body::Builtin(declared) => declared.name().fmt(f),
            },
            Self::Object(object) => f.write_str(&object.text()),
        }
    }
}
