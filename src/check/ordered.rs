//! Filling ordered sets and maps one entry at a time.
//!
//! Their `collect` and `from` sort first, and compile a sort of some ten kilobytes for each place that calls them.

/// Like `collect`, for a `BTreeSet` or a `BTreeMap`.
pub trait Inserted: Iterator + Sized {
    fn inserted<C: Default + Extend<Self::Item> + IntoIterator<Item = Self::Item>>(self) -> C {
        let mut collection = C::default();
        collection.extend(self);
        collection
    }
}

impl<I: Iterator> Inserted for I {}

/// The set or the map with one entry.
pub fn singleton<C: Default + Extend<T> + IntoIterator<Item = T>, T>(entry: T) -> C {
    std::iter::once(entry).inserted()
}
