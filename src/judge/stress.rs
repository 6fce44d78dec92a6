//! From a program to an outcome: build, search, and then either shrink and diagnose, or sanitize.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::own_file::OwnFile;
use super::search::{Found, FoundIn, Plan};
use super::submission::{Prepared, SanitizerResult, Submission};
use super::tally::{SanitizerInputs, Tally};
use super::trial::{Judge, Trial, Verdict};
use super::{Session, Warning};
use crate::mistakes::KnownMistakes;
use crate::process::Files;
use crate::toolchain::BuildError;

/// An unoptimised build under the sanitizers gets this many time limits for an input that has passed.
pub(super) const SANITIZED_TIME_LIMITS: u32 = 5;

pub struct Outcome<C> {
    pub tally: Tally,
    pub finding: Finding<C>,
    /// Where the failure was found, if there is one.
    pub found_in: Option<FoundIn>,
    pub build_warnings: Vec<Warning>,
}

pub enum Finding<C> {
    Passed {
        /// How many inputs the sanitizers found clean, and what they said of the rest.
        sanitized: usize,
        sanitizer: SanitizerResult,
    },
    Failed(Box<Failure<C>>),
    Interrupted,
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
                Err(BuildError::Cancelled) => Ok(Outcome::new(Tally::default(), Finding::Interrupted)),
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
        let Prepared { program, own_file, .. } = prepared;
        let runner = submission.runner(program);
        let mut outcome = self.judge(submission, &runner).stress(plan, own_file.as_ref(), sanitizers)?;
        if let Finding::Failed(failure) = &mut outcome.finding
            && outcome.tally.passed() == 0
        {
            failure.better_files = self.better_files(submission, prepared, &failure.shrunk.trial);
        }
        Ok(Outcome { build_warnings: Warning::of_build(prepared), ..outcome })
    }

    /// A value of `--files` with which a program that passes nothing passes this, or at least answers.
    fn better_files(
        &self,
        submission: &Submission,
        prepared: &Prepared,
        failed: &Trial<F::Case>,
    ) -> Option<Files> {
        submission.other_files(prepared, &failed.run).into_iter().find(|files| {
            let runner = submission.runner_with_files(&prepared.program, files);
            let trial = self.judge(submission, &runner).try_cases(failed.cases.clone(), &|| false);
            trial.ok().flatten().is_some_and(|trial| {
                trial.verdict == Verdict::Accepted
                    || failed.run.output.is_empty() && !trial.run.output.is_empty()
            })
        })
    }
}

impl<C> Outcome<C> {
    pub fn failure(&self) -> Option<&Failure<C>> {
        if let Finding::Failed(failure) = &self.finding { Some(failure) } else { None }
    }

    fn new(tally: Tally, finding: Finding<C>) -> Self {
        Self { tally, finding, found_in: None, build_warnings: Vec::new() }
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
        if let Some(Found { trial, found_in }) = found {
            let mut failure = self.examine(trial, plan.origin(), own_file, sanitizers);
            failure.is_from_sample |= found_in == FoundIn::Sample;
            let largest = &mut failure.shrunk.largest_passed;
            *largest = (*largest).max((tally.passed() > 0).then_some(tally.largest));
            return Ok(Outcome {
                found_in: Some(found_in),
                ..Outcome::new(tally, Finding::Failed(Box::new(failure)))
            });
        }
        // Ctrl-C is the ordinary end of a search with no budget, once that has passed something.
        let is_interrupted = || self.is_stopped() && !(plan.is_endless() && tally.passed() > 0);
        let sanitized = (!is_interrupted()).then(|| self.sanitize(&tally.sanitizer_inputs, sanitizers));
        let finding = match sanitized.filter(|_| !is_interrupted()) {
            Some((sanitized, sanitizer)) => Finding::Passed { sanitized, sanitizer },
            None => Finding::Interrupted,
        };
        Ok(Outcome::new(tally, finding))
    }

    /// How many inputs the sanitizers found clean, and what they said of the rest.
    pub(super) fn sanitize(
        &self,
        sanitizer_inputs: &SanitizerInputs,
        sanitizers: Sanitizers,
    ) -> (usize, SanitizerResult) {
        let ([needed, others], started) = (sanitizer_inputs.inputs(), (self.clock)());
        let others = others.into_iter().take_while(|_| (self.clock)() - started < self.time_limit);
        let (mut clean, mut worst) = (0, SanitizerResult::Clean);
        for (index, input) in needed.iter().copied().chain(others).enumerate() {
            (self.progress)(index as f64 / needed.len() as f64, "checking for memory errors".into());
            match sanitizers(input, SANITIZED_TIME_LIMITS * self.time_limit) {
                SanitizerResult::Clean => clean += 1,
                SanitizerResult::Unfinished => worst = SanitizerResult::Unfinished,
                last_word => return (clean, last_word),
            }
        }
        (clean, worst)
    }
}
