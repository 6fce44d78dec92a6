//! Runs share the machine, but for those that confirm a timeout.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

static MACHINE: RwLock<()> = RwLock::new(());
thread_local!(static IS_ALONE: Cell<bool> = const { Cell::new(false) });
/// The shared time up to the last pause, and since when it has run again.
static CLOCK: LazyLock<Mutex<(Duration, Option<Instant>)>> =
    LazyLock::new(|| Mutex::new((Duration::ZERO, Some(Instant::now()))));

/// It stands still while a run is alone, so that no one else's budget pays for that.
pub fn shared_time() -> Duration {
    let (before, since) = *CLOCK.lock().expect("nothing panics there");
    before + since.map_or(Duration::ZERO, |since| since.elapsed())
}

/// Waits until no other thread runs a program, and lets none start until this one run is done.
pub fn alone<T>(run: impl FnOnce() -> T) -> T {
    let _machine = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
    let switch = |is_alone: bool| {
        let (before, since) = &mut *CLOCK.lock().expect("nothing panics there");
        *before += since.map_or(Duration::ZERO, |since| since.elapsed());
        *since = (!is_alone).then(Instant::now);
        IS_ALONE.set(is_alone);
    };
    switch(true);
    let result = run();
    switch(false);
    result
}

pub fn shared<T>(run: impl FnOnce() -> T) -> T {
    let _machine = (!IS_ALONE.get()).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
    run()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn no_run_is_beside_one_that_is_alone() {
        let running = AtomicUsize::new(0);
        let run = || {
            let others = running.fetch_add(1, SeqCst);
            thread::yield_now();
            others + running.fetch_sub(1, SeqCst) - 1
        };
        thread::scope(|scope| {
            scope.spawn(|| (0..500).for_each(|_| _ = shared(run)));
            assert!((0..500).all(|_| alone(|| shared(run)) == 0));
            assert!(alone(|| shared_time() == shared_time()));
        });
    }
}
