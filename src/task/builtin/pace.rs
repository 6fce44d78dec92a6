//! Sizes batches by the program's measured speed, so that a slow starter meets many cases and a slow
//! solver stays far from the time limit.

use std::time::Duration;

/// The first batch may hold this many cases of this size.
const FIRST_CASES: f64 = 4.0;
const FIRST_SIZE: usize = 8;
/// Beyond the program's start-up, a batch should take this long, or as long as the start-up if that is more.
const BATCH_TIME: Duration = Duration::from_millis(250);
/// At least this many batches should fit in one time limit.
const BATCHES_IN_A_LIMIT: u32 = 8;
/// However quick a batch was, the next is at most this many times as large.
const MAX_GROWTH: f64 = 4.0;

/// The usual solutions are cubic.
pub fn work(size: usize) -> f64 {
    (size as f64).powi(3)
}

/// What the next batch may hold. Some programs pay by the case, and others by the work.
#[derive(Clone, Copy)]
pub struct BatchLimit {
    pub cases: f64,
    pub work: f64,
}

impl Default for BatchLimit {
    fn default() -> Self {
        Self { cases: FIRST_CASES, work: FIRST_CASES * work(FIRST_SIZE) }
    }
}

impl BatchLimit {
    /// Takes note that cases of these sizes took `elapsed`, of which `start_up` is not about the cases.
    pub fn record(&mut self, batch: &[usize], elapsed: Duration, start_up: Duration, time_limit: Duration) {
        let aim = (time_limit.saturating_sub(start_up) / BATCHES_IN_A_LIMIT).min(BATCH_TIME.max(start_up));
        let spent = elapsed.saturating_sub(start_up).max(Duration::from_micros(1));
        let scale = aim.div_duration_f64(spent).min(MAX_GROWTH);
        let next = |now: f64, held: f64| if scale > 1.0 { now.max(scale * held) } else { scale * held };
        self.cases = next(self.cases, batch.len() as f64).max(1.0);
        self.work = next(self.work, batch.iter().map(|&size| work(size)).sum());
    }
}
