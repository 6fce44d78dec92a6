//! One input put to the program, and the verdict on it.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::Compare;
use crate::generate::Case;
use crate::problems::{Family, Problem};
use crate::process::{Contestant, Ending, Run};

/// Says when a run's result is no longer wanted.
pub type Cancel<'a> = &'a dyn Fn() -> bool;
/// Hears what share of the present stage is done, from 0 to 1, and a few words on it.
pub type Progress<'a> = &'a (dyn Fn(f64, String) + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// Of a source, and never of a trial.
    CompileError,
}

/// An input with its right answer.
#[derive(Clone)]
pub struct Test<C> {
    pub cases: Vec<C>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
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
    pub progress: Progress<'a>,
    /// The time since some fixed moment. Tests bring their own.
    pub clock: fn() -> Duration,
}

/// Leaves room for any trailing spaces, and for a wrong answer that is merely long.
fn most_output(expected: &[u8]) -> usize {
    const TIMES_THE_ANSWER: usize = 4;
    const EXTRA_BYTES: usize = 8 << 20;
    TIMES_THE_ANSWER * expected.len() + EXTRA_BYTES
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::TimeLimit => "Time limit exceeded",
            Self::MemoryLimit => "Memory limit exceeded",
            Self::RuntimeError => "Runtime error",
            Self::OutputLimit => "Output limit exceeded",
            Self::CompileError => "Compile error",
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<C> Test<C> {
    pub fn new<F: Family<Case = C>>(problem: &Problem<F>, cases: Vec<C>) -> Result<Self> {
        Ok(Self { input: problem.file(&cases), expected: problem.answers(&cases)?, cases })
    }
}

impl<C: Case> Trial<C> {
    /// That of its largest case.
    pub fn size(&self) -> usize {
        self.cases.iter().map(Case::size).max().unwrap_or(0)
    }
}

impl<C> From<Trial<C>> for Test<C> {
    fn from(Trial { cases, input, expected, .. }: Trial<C>) -> Self {
        Self { cases, input, expected }
    }
}

/// Whether the judge could ask this. A size that only the user asked for waives the judge's limits.
pub(super) fn is_legal<F: Family>(problem: &Problem<F>, case: &F::Case) -> bool {
    let (cases, is_judges_size) = (std::slice::from_ref(case), problem.about.sizes.contains(&case.size()));
    let keeps_format = if is_judges_size { problem.allows(cases) } else { problem.can_answer(cases) };
    keeps_format && problem.generator.has_short_answer(case)
}

impl<F: Family> Judge<'_, F> {
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// `None` if the run was cancelled or interrupted, here and below.
    pub(super) fn try_cases(&self, cases: Vec<F::Case>, cancel: Cancel) -> Result<Option<Trial<F::Case>>> {
        self.try_test(Test::new(self.problem, cases)?, self.time_limit, cancel)
    }

    /// Puts these cases in a form of the caller's own.
    pub(super) fn try_input(
        &self,
        cases: Vec<F::Case>,
        input: Vec<u8>,
        time_limit: Duration,
    ) -> Result<Option<Trial<F::Case>>> {
        self.try_test(Test { expected: self.problem.answers(&cases)?, cases, input }, time_limit, &|| false)
    }

    pub(super) fn try_test(
        &self,
        test: Test<F::Case>,
        time_limit: Duration,
        cancel: Cancel,
    ) -> Result<Option<Trial<F::Case>>> {
        let Test { cases, input, expected } = test;
        let is_cancelled = || self.is_stopped() || cancel();
        if is_cancelled() {
            return Ok(None);
        }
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
            Ending::Flooded | Ending::TooManyFiles => Verdict::OutputLimit,
            Ending::TooManyProcesses => Verdict::RuntimeError,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            Ending::Exited(_) if self.compare.accepts(&expected, &run.output) => Verdict::Accepted,
            Ending::Exited(_) => Verdict::WrongAnswer,
        };
        let counts = verdict == Verdict::Accepted || !self.is_stopped();
        Ok(counts.then_some(Trial { cases, input, expected, run, verdict }))
    }
}
