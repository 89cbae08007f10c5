//! Arithmetic on machine words, which is too quick to be charged.

use num_traits::PrimInt;

/// It is not negative.
pub fn gcd<T: PrimInt>(a: T, b: T) -> T {
    if b.is_zero() { if a < T::zero() { T::zero() - a } else { a } } else { gcd(b, a % b) }
}

/// The number in another type. The limits see to it that it fits.
pub fn converted<T>(n: impl TryInto<T>) -> crate::rejection::Result<T> {
    n.try_into().or(Err(crate::Rejection::BeyondLimits("a machine word")))
}
