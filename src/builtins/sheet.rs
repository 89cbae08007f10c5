//! The keywords that every reader of tables takes.

use super::arguments::Positive;
use super::{Call, FromValue};
use check::ordered::Inserted;
use files::number::DecimalMark;
use files::sheet::{Column, Settings};
use lang::error::Result;
use lang::error::expected;
use lang::value::Value;

pub(super) fn settings(call: &Call) -> Result<Settings> {
    let lines: Vec<Positive> = several(call, "skip_lines")?.unwrap_or_default();
    Ok(Settings {
        header: call.setting("header")?,
        decimal: call.setting("decimal")?,
        skip_lines: lines.into_iter().map(|Positive(line)| line as u64).inserted(),
        skip_columns: several(call, "skip_columns")?.unwrap_or_default(),
    })
}

/// A keyword that takes a list. One item need not stand in brackets.
pub(super) fn several<T: FromValue>(call: &Call, name: &str) -> Result<Option<Vec<T>>> {
    match call.setting(name)? {
        Some(Value::Text(_) | Value::Scalar(_)) => Ok(call.setting(name)?.map(|one| vec![one])),
        _ => call.setting(name),
    }
}

impl FromValue for Column {
    fn from_value(value: &Value) -> Result<Self> {
        match (value, Positive::from_value(value)) {
            (Value::Text(heading), _) => Ok(Self::Headed(heading.to_string())),
            (_, Ok(Positive(number))) => Ok(Self::Numbered(number)),
            _ => expected("the heading of a column, or its number from 1", value),
        }
    }
}

impl FromValue for DecimalMark {
    fn from_value(value: &Value) -> Result<Self> {
        match String::from_value(value).as_deref() {
            Ok(".") => Ok(Self::Point),
            Ok(",") => Ok(Self::Comma),
            _ => expected(r#""." or ",""#, value),
        }
    }
}
