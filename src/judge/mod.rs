//! Puts inputs to a program: plain settings in, a plain outcome out. It knows no command line and no
//! terminal, and the program may be any [`Contestant`], so its tests need no process.

mod compare;
#[allow(dead_code)]
mod diagnose;
mod pace;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;

use std::time::Duration;

use anyhow::Result;

use crate::generate::Pattern;
use crate::problems::Family;
pub use compare::Compare;
use search::Search;
pub use search::Tally;
pub use shrink::Shrunk;
pub use trial::{Judge, Trial, Verdict, most_output};

/// Where to look for a failure.
pub struct Plan<C> {
    /// The user's own inputs. If there are any, all of them are tried and nothing else.
    pub given: Option<Vec<Vec<C>>>,
    pub patterns: Vec<Pattern<C>>,
    /// Whether every small case is tried too.
    pub sweeps: bool,
    pub seed: u64,
    pub budget: Option<Duration>,
    pub jobs: usize,
}

pub struct Outcome<C> {
    pub tally: Tally,
    /// What the small cases are, and how many, if they were on the plan.
    pub sweep: Option<(String, usize)>,
    pub failure: Option<Shrunk<C>>,
}

impl<F: Family> Judge<'_, F> {
    /// Searches for a failure, and shrinks the first that it finds.
    pub fn stress(&self, plan: &Plan<F::Case>) -> Result<Outcome<F::Case>> {
        let sweep = plan.sweeps.then(|| self.problem.generator.sweep(self.sizes.clone()));
        let sweep = sweep.filter(|sweep| sweep.count() > 0);
        let (tally, failure) = Search::run(self, plan, sweep.as_ref())?;
        let failure = failure.map(|failure| shrink::shrink(self, failure, sweep.as_ref(), &plan.patterns));
        let sweep = sweep.map(|sweep| (sweep.what.clone(), sweep.count()));
        Ok(Outcome { tally, sweep, failure: failure.transpose()? })
    }
}
