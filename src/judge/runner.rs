//! How a program meets a test, and a plan of them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::solution::{Cancel, Solution};
use super::tally::Tally;
use super::task::{Plan, Task};
use super::test::{Check, Stopped, Test, Trial, Verdict};
use crate::process::{Account, Ending, Run, alone, shared_time};
use crate::words::count;

/// A test that is not timed whole gets the time limit, plus this many times what its parts take.
const SLACK_FACTOR: u32 = 3;
/// The most parts into which a long test is split at a time.
const MAX_PARTS: usize = 16;
/// A program may print this many times the right output, and these bytes more.
const OUTPUT_FACTOR: usize = 4;
const EXTRA_OUTPUT_BYTES: usize = 8 << 20;
const OUTPUT_BYTES_WITHOUT_ANSWER: usize = 256 << 20;

/// What is the same for every program that is judged.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub task: &'a dyn Task,
    /// How many runs go side by side.
    pub jobs: usize,
    /// Once it holds, builds and runs are cut off, and fail with [`Stopped`].
    pub is_stopped: Cancel<'a>,
    /// Hears what share of the present stage is done, from 0 to 1, and a few words on it.
    pub progress: &'a (dyn Fn(f64, &dyn Fn() -> String) + Sync),
    /// The time since some fixed moment. Tests bring their own.
    pub clock: fn() -> Duration,
    /// Whether each run waits until there is no other beside it.
    pub is_alone: bool,
}

/// What is done about a run that is out of time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timeout {
    /// It is repeated, with no other run beside it.
    Confirm,
    /// It is believed, since the program is known to be slow.
    Believe,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    FirstFailure,
    End,
}

impl<'a> Judge<'a> {
    pub fn new(task: &'a dyn Task, jobs: usize, is_stopped: Cancel<'a>) -> Self {
        Self { task, jobs, is_stopped, progress: &|_, _| {}, clock: shared_time, is_alone: false }
    }

    /// One run.
    pub fn run(&self, solution: &dyn Solution, test: &Test, time_limit: Duration) -> Result<Trial> {
        ensure!(!(self.is_stopped)(), Stopped);
        let most = if test.has_answer {
            OUTPUT_FACTOR * test.expected.len() + EXTRA_OUTPUT_BYTES
        } else {
            OUTPUT_BYTES_WITHOUT_ANSWER
        };
        let run = || solution.run(&test.input, time_limit, most, self.is_stopped);
        let run = || if self.is_alone { alone(run) } else { run() };
        // A signal that was meant for us may reach the program too, and sooner.
        let run = match run()? {
            Run { ending: Ending::Exited(status), .. } if status.is_interrupt() => run()?,
            undisturbed => undisturbed,
        };
        let (mut test, mut checker) = (test.clone(), None);
        let verdict = match run.ending {
            Ending::Cancelled => bail!(Stopped),
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::Flooded | Ending::TooManyFiles => Verdict::OutputLimit,
            _ if !run.has_ended_well() => Verdict::RuntimeError,
            _ if !test.has_answer => Verdict::Accepted,
            _ => match self.task.check(&test, &run.output)? {
                Check::Wrong(words) => {
                    checker = words;
                    Verdict::WrongAnswer
                }
                check => {
                    test.has_answer = matches!(check, Check::Right);
                    Verdict::Accepted
                }
            },
        };
        ensure!(verdict == Verdict::Accepted || !(self.is_stopped)(), Stopped);
        Ok(Trial { test, run, verdict, checker, is_second_try: false })
    }

    /// The last word on a test. A failure is one that the judge could meet, so it may be on a part of the test.
    pub(super) fn verdict(&self, solution: &dyn Solution, test: &Test, timeout: Timeout) -> Result<Trial> {
        let (time_limit, lone) = (solution.time_limit(), Judge { is_alone: true, ..*self });
        let first_case_fails = || -> Result<Option<Trial>> {
            let first = self.task.split(test, 1)?.swap_remove(0);
            Ok(Some(self.verdict(solution, &first, timeout)?).filter(|trial| !trial.is_right()))
        };
        // A program that never ends is then waited for only once.
        if timeout == Timeout::Believe
            && !test.is_timed_whole
            && let Some(failure) = first_case_fails()?
        {
            return Ok(failure);
        }
        let whole = self.run(solution, test, time_limit)?;
        let (is_legal, is_late) = (test.cases() <= test.legal_cases, whole.verdict == Verdict::TimeLimit);
        if is_late && test.is_timed_whole && timeout == Timeout::Confirm {
            return Ok(Trial { is_second_try: true, ..lone.run(solution, test, time_limit)? });
        } else if whole.is_right() || test.is_timed_whole || is_legal && !is_late {
            return Ok(whole);
        } else if is_late
            && timeout == Timeout::Confirm
            && let Some(failure) = first_case_fails()?
        {
            return Ok(failure);
        }
        let least = if is_legal { 1 } else { test.legal_cases };
        // A program that hangs for want of room would do so in every part that is still too long.
        let cases = if is_late && !is_legal { least } else { test.cases().div_ceil(MAX_PARTS).max(least) };
        let mut in_parts = Run::default();
        for part in self.task.split(test, cases)? {
            match self.verdict(solution, &part, timeout)? {
                pass if pass.is_right() => in_parts.elapsed += pass.run.elapsed,
                failure => return Ok(failure),
            }
        }
        let again = |judge: &Judge| judge.run(solution, test, time_limit + SLACK_FACTOR * in_parts.elapsed);
        match timeout {
            _ if !is_legal => Ok(Trial { run: in_parts, verdict: Verdict::Accepted, ..whole }),
            Timeout::Confirm => again(&lone),
            Timeout::Believe => again(self),
        }
    }

    /// Adds the plan's tests to the tally. A stop ends it early, and is no error.
    pub(super) fn run_plan(
        &self,
        solution: &dyn Solution,
        plan: &dyn Plan,
        until: Until,
        tally: &mut Tally,
    ) -> Result<()> {
        let (started, is_over, error) = ((self.clock)(), AtomicBool::new(false), Mutex::new(Ok(())));
        let judge = Judge { is_stopped: &|| (self.is_stopped)() || is_over.load(Ordering::Relaxed), ..*self };
        // After a failure, only the runs on shorter inputs go on.
        let failed_bytes = AtomicUsize::new(usize::MAX);
        let shared = Mutex::new(&mut *tally);
        let tally = || shared.lock().expect("no job panics");
        let try_next = || -> Result<bool> {
            ensure!(!(judge.is_stopped)(), Stopped);
            let (began, is_slow) = ((self.clock)(), tally().has_timed_out);
            (self.progress)(plan.share_done(began - started), &|| {
                format!("{} passed", count(tally().cases, "case"))
            });
            let Some(test) = plan.next(began - started, judge.is_stopped)? else { return Ok(false) };
            let timeout = if is_slow { Timeout::Believe } else { Timeout::Confirm };
            let is_stopped =
                &|| (self.is_stopped)() || failed_bytes.load(Ordering::Relaxed) <= test.input.len();
            let trial = Judge { is_alone: is_slow, is_stopped, ..judge }.verdict(solution, &test, timeout)?;
            if trial.is_right() {
                plan.record(&trial, (self.clock)() - began);
            }
            let mut tally = tally();
            if !trial.is_right() && until == Until::FirstFailure {
                is_over.store(true, Ordering::Relaxed);
                failed_bytes.fetch_min(test.input.len(), Ordering::Relaxed);
                tally.failure.take_if(|earlier| earlier.test.input.len() > trial.test.input.len());
            }
            tally.record(trial);
            Ok(true)
        };
        let step = || {
            Stopped::caught(try_next()).unwrap_or_else(|fault| {
                is_over.store(true, Ordering::Relaxed);
                *error.lock().expect("no job panics") = Err(fault);
                None
            }) == Some(true)
        };
        if (0..plan.first_in_turn()).all(|_| step()) {
            in_parallel(self.jobs, || while step() {});
        }
        // No error of another job hides a failure.
        let is_settled = until == Until::FirstFailure && tally().failure.is_some();
        if is_settled { Ok(()) } else { error.into_inner().expect("no job panics") }
    }
}

/// Calls `work` on `jobs` threads, this one among them. If a thread cannot be had, the others do its share.
pub fn in_parallel(jobs: usize, work: impl Fn() + Sync) {
    let account = Account::current();
    thread::scope(|scope| {
        for _ in 1..jobs {
            let _ = thread::Builder::new().spawn_scoped(scope, || account.charge_for(&work));
        }
        work();
    });
}
