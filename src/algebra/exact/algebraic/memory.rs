//! What an algebraic number remembers of its own digits.

use super::Complex;
use crate::exact::Result;
use std::cmp::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

/// The tightest enclosure so far, with its bits. It is no part of the number's identity.
#[derive(Clone, Debug, Default)]
pub struct BestEnclosure(Arc<Mutex<Option<(u64, Complex)>>>);

impl BestEnclosure {
    /// It is computed anew only if more bits are wanted.
    pub fn at(&self, bits: u64, compute: impl FnOnce() -> Result<Complex>) -> Result<Complex> {
        let mut best = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, ball) = match &*best {
            Some(known) if known.0 >= bits => known,
            _ => best.insert((bits, compute()?)),
        };
        Ok(Complex { real: ball.real.clone().rounded(bits + 8), imaginary: ball.imaginary.clone().rounded(bits + 8) })
    }
}

impl PartialEq for BestEnclosure {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for BestEnclosure {}

impl PartialOrd for BestEnclosure {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for BestEnclosure {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl std::hash::Hash for BestEnclosure {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}
