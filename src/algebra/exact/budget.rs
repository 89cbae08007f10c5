//! The stop that every long loop polls, counters of work, and a look ahead at memory.

use super::limits::Limit;
use super::{Error, Result, invalid};

/// Fails once the switch that this work runs under is thrown.
#[inline]
pub fn poll() -> Result<()> {
    check::interrupt::requested().map_or(Ok(()), |stop| Err(Error::Stopped(stop.message())))
}

/// A smaller need shows soon enough by itself.
const WORTH_FORESEEING: u64 = 1 << 28;

/// Asks for the memory that a long computation will need at its peak, and gives it back untouched. So a lack of it
/// shows at once.
pub fn foresee_memory(bytes: u64) -> Result<()> {
    let mut room = Vec::<u8>::new();
    if bytes >= WORTH_FORESEEING && room.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX)).is_err() {
        return invalid("out of memory: the computation needs more than this process may use");
    }
    std::hint::black_box(room);
    Ok(())
}

/// Work counted against a limit.
pub struct Budget {
    limit: Limit,
    spent: u64,
}

impl Budget {
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        self.limit.admit(self.spent)?;
        poll()
    }
}
