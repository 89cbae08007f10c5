//! What stands between a method and a proof.

use algebra::exact::Error;
use check::Rejection;

/// The kind of thing that stopped a method, from the farthest from a proof to the closest. Of all the methods that
/// fail on a statement, the user hears of the one with the greatest obstacle in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// No method is meant for statements like it.
    NoMethod,
    /// A method is meant for statements like it, but cannot read one of its terms.
    OutOfScope,
    /// It could be settled point by point, if it had fewer points.
    TooManyPoints,
    /// The search for a derivation, which applies to almost anything, has met a case that resists.
    Stuck,
    /// A method applies, and reached a limit on size or work.
    Limit,
    /// A method applies, and its search ended without a certificate.
    NoCertificate,
    /// A method applies, but cannot show that every term has a value.
    MaybeUndefined,
    /// The engine has an answer, which the checker does not confirm.
    Unconfirmed,
    /// A recursion does not end at the first values of the variables, so no method can succeed.
    EndlessRecursion,
}

impl Obstacle {
    /// `None` for an error that is no verdict: bad input, an undefined term, or a stop.
    pub(crate) fn of_error(error: &Error) -> Option<Self> {
        match error {
            Error::Undecided(_) => Some(Self::NoCertificate),
            Error::Limit { .. } | Error::Imprecise => Some(Self::Limit),
            _ => None,
        }
    }

    /// For a method in which the checker does the deciding, and so may refuse at any stage.
    pub(crate) fn of_rejection(rejection: &Rejection) -> Self {
        match rejection {
            Rejection::OutOfScope(_) | Rejection::Malformed(_) => Self::OutOfScope,
            Rejection::BeyondLimits(_) | Rejection::Imprecise => Self::Limit,
            Rejection::Undefined(_) => Self::MaybeUndefined,
            _ => Self::NoCertificate,
        }
    }
}
