//! Sums and products in a balanced tree, so that many fractions or monomials do not take quadratic time.

use super::Scalar;
use crate::exact::Result;

/// Joins items the way a binary counter carries. Machine integers join at once.
pub struct Total {
    join: fn(&Scalar, &Scalar) -> Result<Scalar>,
    neutral: i64,
    current: Scalar,
    pending: Vec<Scalar>,
    count: u64,
}

impl Total {
    pub fn sum() -> Self {
        Self { join: Scalar::plus, neutral: 0, current: Scalar::ZERO, pending: Vec::new(), count: 0 }
    }

    pub fn product() -> Self {
        Self { join: Scalar::times, neutral: 1, current: Scalar::ONE, pending: Vec::new(), count: 0 }
    }

    pub fn push(&mut self, item: &Scalar) -> Result<()> {
        self.current = (self.join)(&self.current, item)?;
        if !matches!(self.current, Scalar::Small(_)) {
            self.count += 1;
            let carried = self.pending.len() - self.count.trailing_zeros() as usize;
            for earlier in self.pending.drain(carried..).rev() {
                self.current = (self.join)(&earlier, &self.current)?;
            }
            self.pending.push(std::mem::replace(&mut self.current, Scalar::Small(self.neutral)));
        }
        Ok(())
    }

    pub fn value(&self) -> Result<Scalar> {
        self.pending.iter().rev().try_fold(self.current.clone(), |total, earlier| (self.join)(earlier, &total))
    }

    /// About the machine words that it takes.
    pub fn words(&self) -> u64 {
        16 + self.pending.iter().map(Scalar::words).sum::<u64>()
    }

    pub(super) fn of(mut self, all: impl IntoIterator<Item = Result<Scalar>>) -> Result<Scalar> {
        all.into_iter().try_for_each(|item| self.push(&item?))?;
        self.value()
    }
}
