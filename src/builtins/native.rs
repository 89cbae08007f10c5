//! A subject's own Rust type as a value of the language.

use lang::object::Object;
use lang::value::Value;
use std::ops::Deref;

/// The mathematics knows nothing of the language, nor the language of any subject. So it is this wrapper, and not
/// the subject's type, that implements [`Object`].
pub struct Native<T>(pub T);

impl<T> Native<T>
where
    Self: Object,
{
    pub fn value(inner: T) -> Value {
        Value::object(Self(inner))
    }
}

pub trait AsNative {
    /// What the value wraps, if it is of this type.
    fn as_native<T>(&self) -> Option<&T>
    where
        Native<T>: Object;
}

impl AsNative for Value {
    fn as_native<T>(&self) -> Option<&T>
    where
        Native<T>: Object,
    {
        self.as_object::<Native<T>>().map(|native| &native.0)
    }
}

impl<T> Deref for Native<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// For [`Object::digest`].
pub fn digest(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, value)
}

/// For a subject's type of which some values are plain numbers.
pub trait IntoValue {
    fn into_value(self) -> Value;
}

/// For a type that has its own `Display`.
macro_rules! prints_as_itself {
    ($type:ty) => {
        impl std::fmt::Display for $crate::Native<$type> {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

pub(crate) use prints_as_itself;
