//! Puts inputs to a program: plain settings in, a plain outcome out. It knows no command line and no
//! terminal, and the program may be any [`Contestant`], so its tests need no process.

mod compare;
#[allow(dead_code)]
mod diagnose;
mod pace;
mod search;
mod shrink;
mod tally;
mod timing;
mod trial;

use anyhow::Result;

use crate::problems::Family;
pub use compare::Compare;
pub use search::Plan;
pub use shrink::Shrunk;
pub use tally::Tally;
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
