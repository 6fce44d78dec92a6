//! From a program to an outcome: build, search, and then either shrink and diagnose, or sanitize.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Session;
use super::diagnose::{Diagnosis, SourceFacts};
use super::own_file::OwnFile;
use super::search::{Found, Plan};
use super::shrink::{Shrunk, shrink};
use super::submission::{Prepared, SanitizerResult, Submission};
use super::tally::{SanitizerInputs, Tally};
use super::trial::{Judge, Test, Trial, Verdict};
use crate::mistakes::KnownMistakes;
use crate::process::Files;
use crate::toolchain::{BuildError, Workaround};

/// An unoptimised build under the sanitizers gets so many time limits for an input that has passed.
const SANITIZED_SLOWDOWN: u32 = 5;

pub struct Outcome<C> {
    pub tally: Tally,
    pub finding: Finding<C>,
    /// What the sanitizers said: of the failing input, or the worst of those that had passed.
    pub check: SanitizerResult,
    pub own_file: Option<OwnFile>,
    /// What the build had to say.
    pub warnings: Vec<Workaround>,
}

pub enum Finding<C> {
    /// So many of the inputs were tried under the sanitizers too.
    Passed {
        sanitized: usize,
    },
    Failed(Box<Failure<C>>),
    Interrupted,
}

pub struct Failure<C> {
    pub shrunk: Shrunk<C>,
    /// Which of the user's inputs it came from.
    pub given: Option<usize>,
    /// Whether it came from the judge's sample.
    pub is_from_sample: bool,
    pub diagnosis: Option<Diagnosis>,
    /// A value of `--files` that was tried, and helped.
    pub better_files: Option<Files>,
}

/// Tries an input under the sanitizers, for so long.
pub(super) type Sanitizers<'a> = &'a dyn Fn(&[u8], Duration) -> SanitizerResult;

impl<F: KnownMistakes> Session<'_, F> {
    /// `announce` hears how the program was built.
    pub fn stress(
        &self,
        submission: &Submission,
        plan: &Plan<F::Case>,
        announce: &mut dyn FnMut(&str),
    ) -> Result<Outcome<F::Case>> {
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        // A search with no end is ended by Ctrl-C, and the sanitizers' turn comes after that.
        let is_interrupted = || is_stopped() && !plan.is_endless();
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            // Pass or fail, the second build will be needed, so it is made beside the first.
            let build = || submission.sanitized(&|| is_interrupted() || is_over.load(Ordering::Relaxed));
            let _else_on_demand = thread::Builder::new().spawn_scoped(scope, build);
            let outcome = match submission.build(&is_stopped) {
                Ok(prepared) => {
                    prepared.summary.iter().for_each(|note| announce(note));
                    self.stress_built(submission, &prepared, plan, &|input, time| {
                        submission.check(&prepared.program, input, time, &is_interrupted)
                    })
                }
                Err(BuildError::Cancelled) => {
                    Ok(Outcome::new(Tally::default(), Finding::Interrupted, SanitizerResult::NotApplicable))
                }
                Err(error) => Err(error.into()),
            };
            is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn stress_built(
        &self,
        submission: &Submission,
        prepared: &Prepared,
        plan: &Plan<F::Case>,
        sanitizers: Sanitizers,
    ) -> Result<Outcome<F::Case>> {
        let Prepared { program, own_file, workarounds, .. } = prepared;
        let runner = submission.runner(program);
        let mut outcome = self.judge(submission, &runner).stress(plan, own_file.as_ref(), sanitizers)?;
        if let Finding::Failed(failure) = &mut outcome.finding
            && outcome.tally.passed() == 0
        {
            let Trial { cases, run, .. } = &failure.shrunk.trial;
            for files in submission.other_files(prepared, run) {
                let runner_with_files = submission.runner_with_files(program, &files);
                let trial = self.judge(submission, &runner_with_files).try_test(
                    Test::new(self.problem, cases.clone())?,
                    submission.time_limit(),
                    &|| false,
                )?;
                let answers_at_last =
                    |trial: &Trial<_>| run.output.is_empty() && !trial.run.output.is_empty();
                if trial.is_some_and(|trial| trial.verdict == Verdict::Accepted || answers_at_last(&trial)) {
                    failure.better_files = Some(files.clone());
                    break;
                }
            }
        }
        Ok(Outcome { own_file: own_file.clone(), warnings: workarounds.clone(), ..outcome })
    }
}

impl<C> Outcome<C> {
    fn new(tally: Tally, finding: Finding<C>, check: SanitizerResult) -> Self {
        Self { tally, finding, check, own_file: None, warnings: Vec::new() }
    }
}

impl<F: KnownMistakes> Judge<'_, F> {
    pub(super) fn stress(
        &self,
        plan: &Plan<F::Case>,
        own_file: Option<&OwnFile>,
        sanitizers: Sanitizers,
    ) -> Result<Outcome<F::Case>> {
        let (tally, found) = self.search(plan)?;
        let Some(Found { trial, given }) = found else {
            let is_interrupted = || self.is_stopped() && !plan.is_endless();
            let (sanitized, check) = if is_interrupted() {
                (0, SanitizerResult::NotApplicable)
            } else {
                self.sanitize(&tally.sanitizer_inputs, sanitizers)
            };
            let finding = if is_interrupted() { Finding::Interrupted } else { Finding::Passed { sanitized } };
            return Ok(Outcome::new(tally, finding, check));
        };
        let is_from_sample = given.is_some() && plan.given.is_none()
            || trial.input == self.problem.file(&self.problem.sample()?);
        let shrunk = shrink(self, trial, plan.origin(), plan.sweep.as_ref(), &plan.patterns)?;

        let input = &shrunk.trial.input;
        let check = OnceCell::new();
        let check = || {
            check.get_or_init(|| {
                if self.is_stopped() {
                    SanitizerResult::NotApplicable
                } else {
                    sanitizers(input, self.time_limit)
                }
            })
        };
        let facts = SourceFacts {
            own_file: own_file.map(|file| &*file.name),
            sanitizer: &|| check().diagnostic().map(Into::into),
        };
        let (diagnosis, check) = (self.diagnose(&shrunk.trial, &facts)?, check().clone());
        let given = given.filter(|_| plan.given.is_some());
        let failure = Failure { shrunk, given, is_from_sample, diagnosis, better_files: None };
        Ok(Outcome::new(tally, Finding::Failed(Box::new(failure)), check))
    }

    /// How many inputs the sanitizers found clean, and what they said of the rest.
    fn sanitize(
        &self,
        sanitizer_inputs: &SanitizerInputs,
        sanitizers: Sanitizers,
    ) -> (usize, SanitizerResult) {
        let ([needed, others], started) = (sanitizer_inputs.inputs(), Instant::now());
        let others = others.into_iter().take_while(|_| started.elapsed() < self.time_limit);
        let (mut clean, mut worst) = (0, SanitizerResult::Clean);
        for (index, input) in needed.iter().copied().chain(others).enumerate() {
            (self.progress)(index as f64 / needed.len() as f64, "trying the sanitizers".into());
            match sanitizers(input, SANITIZED_SLOWDOWN * self.time_limit) {
                SanitizerResult::Clean => clean += 1,
                SanitizerResult::Unfinished => worst = SanitizerResult::Unfinished,
                last_word => return (clean, last_word),
            }
        }
        (clean, worst)
    }
}
