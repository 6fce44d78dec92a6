//! A look at a running program.

use std::time::Duration;

/// How often a waiting run looks at the program's time and memory, and at `cancel`.
pub const TICK: Duration = Duration::from_millis(20);

/// A system leaves at the default what it cannot tell.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether some thread of it has a core or is waiting for one.
    pub is_busy: bool,
    pub processes: usize,
    /// Of the files that it has deleted, and still holds open.
    pub deleted_bytes: u64,
}
