//! Runs share the machine, but for those that confirm a timeout, and each is charged to an account.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::supervise::Run;

/// About what it takes to start a run and to look at its output.
const START_TIME: Duration = Duration::from_millis(4);

static MACHINE: RwLock<()> = RwLock::new(());
thread_local!(static IS_ALONE: Cell<bool> = const { Cell::new(false) });
thread_local!(static ACCOUNT: RefCell<Account> = RefCell::default());
/// The shared time up to the last pause, and since when it has run again.
static CLOCK: LazyLock<Mutex<(Duration, Option<Instant>)>> =
    LazyLock::new(|| Mutex::new((Duration::ZERO, Some(Instant::now()))));

/// What some programs and compilers would have taken on an idle machine, one after another.
#[derive(Clone, Default)]
pub struct Account(Arc<Mutex<Duration>>);

impl Account {
    /// The one that this thread's runs are charged to.
    pub fn current() -> Self {
        ACCOUNT.with_borrow(Self::clone)
    }

    pub fn charge_for<T>(&self, work: impl FnOnce() -> T) -> T {
        let other = ACCOUNT.replace(self.clone());
        let result = work();
        ACCOUNT.set(other);
        result
    }

    pub fn spent(&self) -> Duration {
        *self.0.lock().expect("nothing panics there")
    }
}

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

pub fn shared(run: impl FnOnce() -> Result<Run>) -> Result<Run> {
    let _machine = (!IS_ALONE.get()).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
    run().inspect(|run| {
        *Account::current().0.lock().expect("nothing panics there") += START_TIME + run.elapsed
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn no_run_is_beside_one_that_is_alone() {
        let running = AtomicU64::new(0);
        let run = || {
            let others = running.fetch_add(1, SeqCst);
            thread::yield_now();
            Ok(Run { memory: others + running.fetch_sub(1, SeqCst) - 1, ..Run::default() })
        };
        thread::scope(|scope| {
            scope.spawn(|| (0..500).for_each(|_| _ = shared(run)));
            assert!((0..500).all(|_| alone(|| shared(run)).unwrap().memory == 0));
            assert!(alone(|| shared_time() == shared_time()));
        });
    }

    #[test]
    fn an_account_pays_for_its_own_runs_and_for_no_other() {
        let run =
            |seconds| shared(|| Ok(Run { elapsed: Duration::from_secs(seconds), ..Run::default() })).unwrap();
        let account = Account::default();
        account.charge_for(|| (run(1), Account::default().charge_for(|| run(2)), run(4)));
        run(8);
        assert_eq!(account.spent().as_secs(), 5);
    }
}
