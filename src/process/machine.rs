//! Runs share the machine, but for those that confirm a timeout.

use std::cell::Cell;
use std::sync::{PoisonError, RwLock};

static MACHINE: RwLock<()> = RwLock::new(());
thread_local!(static IS_ALONE: Cell<bool> = const { Cell::new(false) });

/// Waits until no other thread runs a program, and lets none start until the work is done.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    let was_alone = IS_ALONE.replace(true);
    let _machine = (!was_alone).then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
    let result = work();
    IS_ALONE.set(was_alone);
    result
}

pub(super) fn shared<T>(work: impl FnOnce() -> T) -> T {
    let _machine = (!IS_ALONE.get()).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
    work()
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
            assert!((0..500).all(|_| alone(|| alone(|| shared(run))) == 0));
        });
    }
}
