//! Sizes batches by the program's measured speed, so that a slow starter meets many cases and a slow
//! solver stays far from the time limit.

use std::time::Duration;

pub struct Pace {
    /// The work that the next batch may hold, in the caller's units.
    pub allowance: f64,
    /// The time that batches of this kind have taken.
    pub spent: Duration,
}

impl Pace {
    pub fn new(allowance: f64) -> Self {
        Self { allowance, spent: Duration::ZERO }
    }

    /// Takes note that `work` took `elapsed`, of which `start_up` is not about the work.
    pub fn record(&mut self, work: f64, elapsed: Duration, start_up: Duration, time_limit: Duration) {
        let aim = (time_limit.saturating_sub(start_up) / 8).min(Duration::from_millis(250).max(start_up));
        let affordable = work * aim.as_secs_f64() / elapsed.saturating_sub(start_up).as_secs_f64().max(1e-6);
        // A batch that was quick says only that a somewhat larger one is safe.
        let quick = elapsed < start_up + aim;
        self.allowance = if quick { self.allowance.max(affordable.min(4.0 * work)) } else { affordable };
    }
}
