//! Puts inputs to a program: plain settings in, a plain outcome out. It knows no command line and no
//! terminal, and to a [`Judge`] the program may be any [`Contestant`], so its tests need no process.

mod broad;
mod compare;
#[path = "../task/builtin/diagnose/symptoms.rs"]
mod diagnose;
mod failure;
mod fix;
mod grade;
mod own_file;
#[path = "../task/builtin/pace.rs"]
mod pace;
#[path = "../report/summary.rs"]
mod report;
mod sanitizer;
#[path = "../task/builtin/search.rs"]
mod search;
#[path = "../task/builtin/shrink.rs"]
mod shrink;
mod stress;
mod submission;
mod tally;
#[cfg(test)]
#[path = "../report/tests.rs"]
mod tests;
mod timing;
mod trial;
#[path = "../report/warnings.rs"]
mod warning;

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use crate::generate::Case;
use crate::problems::{Family, Problem};
use crate::process::Contestant;
pub use compare::Compare;
pub use failure::Failure;
pub use fix::{DEFAULT_FIX_BUDGET, FixOutcome, FixReport, FixSettings};
pub use grade::{Detail, Grader, Mark, Score, TestSet};
pub use report::{Part, Report, Tone, lay_out};
pub use search::Plan;
pub use stress::Finding;
pub use submission::{Rules, Submission};
use trial::{Judge, Progress};
pub use trial::{Trial, Verdict};
pub use warning::Warning;

/// A judge that states no limit still sends no more cases than this in one file.
const DEFAULT_MAX_CASES: usize = 1000;

/// What is the same for every program that is judged.
pub struct Session<'a, F: Family> {
    pub problem: &'a Problem<F>,
    /// The bounds on what is generated.
    pub sizes: RangeInclusive<usize>,
    pub most_cases: Option<usize>,
    /// Once this is set, builds and runs are cut off and no more start.
    pub stop: &'a AtomicBool,
    pub progress: Progress<'a>,
}

impl<F: Family> Session<'_, F> {
    /// Whether this input keeps within the bounds on what is generated.
    pub fn admits(&self, cases: &[F::Case]) -> bool {
        let is_within =
            |case: &F::Case| self.sizes.contains(&case.size()) && trial::is_legal(self.problem, case);
        cases.len() <= self.max_cases() && cases.iter().all(is_within)
    }

    fn max_cases(&self) -> usize {
        let bounds = self.most_cases.into_iter().chain(self.problem.about.layout.most_cases());
        bounds.min().unwrap_or(DEFAULT_MAX_CASES)
    }

    fn judge<'a>(&'a self, submission: &Submission, contestant: &'a dyn Contestant) -> Judge<'a, F> {
        let &Self { problem, stop, progress, .. } = self;
        let (time_limit, compare) = (submission.time_limit(), submission.rules().compare);
        let (sizes, most_cases) = (self.sizes.clone(), self.max_cases());
        Judge {
            problem,
            contestant,
            time_limit,
            compare,
            sizes,
            most_cases,
            stop,
            progress,
            clock: wall_clock,
        }
    }
}

fn wall_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Calls `work` on `jobs` threads, this one among them. If a thread cannot be had, the others do its share.
pub fn in_parallel(jobs: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..jobs {
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
