//! A quick estimate of the memory that a value keeps alive.

use super::value::Value;
use algebra::symbolic::Scalar;
use std::rc::Rc;
use std::sync::Arc;

/// What more than so many hold is taken to be there anyway.
const MOST_HOLDERS: usize = 3;

/// It looks at so many members of a collection, and so many levels down.
const SAMPLES: usize = 8;
const LEVELS: u32 = 3;

impl Value {
    /// About its words, divided among those who hold it.
    pub(crate) fn share_of_memory(&self) -> u64 {
        self.share_within(LEVELS)
    }

    fn share_within(&self, levels: u32) -> u64 {
        let holders = match self {
            Self::Scalar(Scalar::Small(_)) | Self::Boolean(_) | Self::None => return 0,
            Self::Scalar(Scalar::Rational(x)) => Arc::strong_count(x),
            Self::Scalar(Scalar::Quadratic(x)) => Arc::strong_count(x),
            Self::Scalar(Scalar::Formula(x)) => Arc::strong_count(x),
            Self::Text(text) => Rc::strong_count(text),
            Self::List(items) | Self::Set(items) => Rc::strong_count(items),
            Self::Record(record) => Rc::strong_count(record),
            Self::Table(table) => Rc::strong_count(table),
            Self::Function(function) => Rc::strong_count(function),
            Self::Object(object) => Rc::strong_count(object),
        };
        if holders > MOST_HOLDERS {
            return 0;
        }
        let inside = |members: &[Self]| {
            let stride = members.len().div_ceil(SAMPLES).max(1);
            let samples = members.iter().step_by(stride).take_while(|_| levels > 0);
            samples.map(|member| member.share_within(levels - 1)).sum::<u64>() * stride as u64
        };
        let words = match self {
            Self::List(items) | Self::Set(items) => 12 + 2 * items.len() as u64 + inside(items.unpacked()),
            Self::Record(record) => 16 + 4 * record.values.len() as u64 + inside(&record.values),
            Self::Table(table) => 16 + 8 * table.len() as u64,
            Self::Function(_) => 32,
            _ => self.words(),
        };
        words / holders as u64
    }
}
