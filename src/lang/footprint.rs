//! A quick estimate of the memory that a value keeps alive.

use super::function::Body;
use super::value::Value;
use algebra::symbolic::Scalar;
use std::rc::Rc;
use std::sync::Arc;

/// What more than so many hold is taken to be there anyway.
const MOST_HOLDERS: usize = 8;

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
        // What the first few of so many parts hold stands for all.
        let inside = |parts: &mut dyn Iterator<Item = &Self>, count: usize| {
            let samples = parts.take(if levels > 0 { SAMPLES } else { 0 });
            samples.map(|part| part.share_within(levels - 1)).sum::<u64>() * count.div_ceil(SAMPLES) as u64
        };
        let spread = |members: &[Self]| {
            inside(&mut members.iter().step_by(members.len().div_ceil(SAMPLES).max(1)), members.len())
        };
        let words = match self {
            Self::List(items) | Self::Set(items) => 14 + items.own_words() + spread(items.unpacked()),
            Self::Record(record) => 16 + 4 * record.values.len() as u64 + spread(&record.values),
            Self::Table(table) => 32 + 8 * table.len() as u64 + inside(&mut table.parts(), 2 * table.len()),
            Self::Function(function) => match &function.body {
                Body::Lambda(_, env) => 32 + inside(&mut env.values(), 1),
                Body::Cases(_, cases) => 80 + 40 * cases.len() as u64 + inside(&mut cases[0].env.values(), 1),
                Body::Builtin(_) => 0,
            },
            _ => self.words(),
        };
        words / holders as u64
    }
}
