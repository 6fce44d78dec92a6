//! Puts inputs to a program: plain settings in, a plain outcome out. It knows no command line and no
//! terminal, and the program may be any [`Contestant`], so its tests need no process.

mod compare;
#[allow(dead_code)]
mod diagnose;
mod entry;
mod pace;
mod report;
mod search;
mod shrink;
mod stress;
mod tally;
mod timing;
mod trial;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::problems::{Family, Problem};
use crate::runner::Contestant;
pub use compare::Compare;
pub use entry::{Entry, Rules};
pub use search::Plan;
pub use shrink::Shrunk;
pub use tally::Tally;
use trial::Progress;
pub use trial::{Judge, Trial, Verdict};

pub struct Outcome<C> {
    pub tally: Tally,
    /// Which of the given inputs failed.
    pub culprit: Option<usize>,
    pub failure: Option<Shrunk<C>>,
}

impl<F: Family> Judge<'_, F> {
    /// Searches for a failure, and shrinks the first that it finds.
    pub fn find(&self, plan: &Plan<F::Case>) -> Result<Outcome<F::Case>> {
        let (tally, found) = self.search(plan)?;
        let culprit = found.as_ref().and_then(|found| found.given);
        let shrink = |trial| shrink::shrink(self, trial, plan.author(), plan.sweep.as_ref(), &plan.patterns);
        Ok(Outcome { tally, culprit, failure: found.map(|found| shrink(found.trial)).transpose()? })
    }
}

/// A judge that states no limit still sends no more cases than this in one file.
const MOST_CASES: usize = 1000;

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
    fn judge<'a>(&'a self, entry: &Entry, contestant: &'a dyn Contestant) -> Judge<'a, F> {
        let &Self { problem, stop, progress, .. } = self;
        let bounds = self.most_cases.into_iter().chain(problem.about.layout.most_cases());
        let (time_limit, compare) = (entry.time_limit(), entry.rules().compare);
        let (sizes, most_cases) = (self.sizes.clone(), bounds.min().unwrap_or(MOST_CASES));
        Judge { problem, contestant, time_limit, compare, sizes, most_cases, stop, progress }
    }
}
