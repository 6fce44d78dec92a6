//! One input put to the program, and the verdict on it.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::Compare;
use crate::problems::{Family, Problem};
use crate::runner::{Contestant, Ending, Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

pub struct Trial<C> {
    pub cases: Vec<C>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub run: Run,
    pub verdict: Verdict,
}

/// The program, the problem, and the bounds on what may be tried.
pub struct Judge<'a, F: Family> {
    pub problem: &'a Problem<F>,
    pub contestant: &'a dyn Contestant,
    pub time_limit: Duration,
    pub compare: Compare,
    pub sizes: RangeInclusive<usize>,
    pub most_cases: usize,
    /// Once this is set, runs are cut off and no more start.
    pub stop: &'a AtomicBool,
    /// Hears what share of the present stage is done, from 0 to 1, and a few words on it.
    pub progress: &'a (dyn Fn(f64, String) + Sync),
}

/// Leaves room for any trailing spaces, and for a wrong answer that is merely long.
pub fn most_output(expected: &[u8]) -> usize {
    4 * expected.len() + (8 << 20)
}

impl<F: Family> Judge<'_, F> {
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// `None` if the run was cancelled or interrupted.
    pub fn try_cases(&self, cases: Vec<F::Case>, cancel: &AtomicBool) -> Result<Option<Trial<F::Case>>> {
        let input = self.problem.file(&cases);
        self.put(cases, input, self.time_limit, cancel)
    }

    /// Puts these cases in a form of the caller's own. `None` if the run was interrupted.
    #[allow(dead_code)]
    pub fn try_input(
        &self,
        cases: Vec<F::Case>,
        input: Vec<u8>,
        time_limit: Duration,
    ) -> Result<Option<Trial<F::Case>>> {
        self.put(cases, input, time_limit, self.stop)
    }

    fn put(
        &self,
        cases: Vec<F::Case>,
        input: Vec<u8>,
        time_limit: Duration,
        cancel: &AtomicBool,
    ) -> Result<Option<Trial<F::Case>>> {
        let expected = self.problem.answers(&cases)?;
        let is_cancelled = || self.is_stopped() || cancel.load(Ordering::Relaxed);
        let run = || self.contestant.run(&input, time_limit, most_output(&expected), &is_cancelled);
        // A signal that was meant for us may reach the program too, and sooner.
        let run = match run()? {
            Run { ending: Ending::Exited(status), .. } if status.is_interrupt() => run()?,
            undisturbed => undisturbed,
        };
        let verdict = match run.ending {
            Ending::Cancelled => return Ok(None),
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::Flooded => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            Ending::Exited(_) if self.compare.accepts(&expected, &run.output) => Verdict::Accepted,
            Ending::Exited(_) => Verdict::WrongAnswer,
        };
        let counts = verdict == Verdict::Accepted || !self.is_stopped();
        Ok(counts.then_some(Trial { cases, input, expected, run, verdict }))
    }

    /// Whether the judge is known to send so many cases at once, so that running out of time is a fault.
    pub fn may_time(&self, cases: usize) -> bool {
        cases <= self.problem.about.layout.most_cases().unwrap_or(1)
    }
}
