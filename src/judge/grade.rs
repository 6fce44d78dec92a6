//! One source's mark: how many of the tests it passes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};

use super::outcome::{Detail, Outcome};
use super::rules::Rules;
use super::runner::{Judge, Until};
use super::solution::Solution;
use super::submission::Submission;
use super::tally::Tally;
use super::task::{Coverage, Purpose};
use super::test::Stopped;
use crate::process::{Ending, MEGABYTE, Runner, Sandbox, Wiring};
use crate::toolchain::{BuildError, Builder};

/// Ample for a program that does nothing.
const SMALLEST_PROGRAM_TIME: Duration = Duration::from_secs(10);

/// What is the same for every source of a class.
pub struct Grader<'a> {
    /// With one job, so that a program meets the same failure every time.
    pub judge: Judge<'a>,
    pub points: usize,
    rules: &'a Rules,
    sandbox: Option<Sandbox>,
    /// The languages in which this machine has built and run a program.
    working: Mutex<HashSet<&'static str>>,
}

/// Enough to choose among a student's sources. Only the best is looked into.
pub struct Score<'a> {
    pub passed: usize,
    /// The error is a refusal of the source.
    pub tested: Result<(Submission<'a>, Tally), BuildError>,
}

impl Judge<'_> {
    pub fn points(&self) -> Result<usize> {
        Ok(self.task.tests(Purpose::Grade)?.count + self.task.tests(Purpose::Broad)?.count.min(1))
    }

    /// The points that a program earns.
    pub fn mark(&self, solution: &dyn Solution) -> Result<(usize, Tally)> {
        let (mut tally, broad) = (Tally::default(), self.task.tests(Purpose::Broad)?);
        self.run_plan(solution, &self.task.tests(Purpose::Grade)?, Until::End, &mut tally)?;
        let (mut passed, cost, cost_at_judge, first) =
            (tally.tests, tally.cost, tally.cost_at_judge, tally.failure.take());
        if broad.count > 0 && (first.is_none() || !self.task.broad_test_includes_the_others()) {
            self.run_plan(solution, &broad, Until::FirstFailure, &mut tally)?;
            passed += usize::from(tally.failure.is_none());
        }
        ensure!(!(self.is_stopped)(), Stopped);
        if self.task.broad_test_includes_the_others() {
            (tally.cost, tally.cost_at_judge) = (cost.or(tally.cost), cost_at_judge);
        }
        // One that can be shown goes before a secret one.
        tally.failure = first.into_iter().chain(tally.failure).min_by_key(|trial| trial.test.is_secret);
        Ok((passed, tally))
    }
}

impl<'a> Grader<'a> {
    pub fn new(judge: Judge<'a>, rules: &'a Rules, sandbox: Option<Sandbox>) -> Result<Self> {
        Ok(Self {
            judge: Judge { jobs: 1, ..judge },
            points: judge.points()?,
            rules,
            sandbox,
            working: Mutex::default(),
        })
    }

    /// Builds a source and runs every test. `folder` holds all that it may read of its author's. An error is
    /// [`Stopped`], or else the machine's fault.
    pub fn score(&self, source: &Path, folder: &Path) -> Result<Score<'a>> {
        let (judge, sandbox) = (&self.judge, self.sandbox.as_ref().map(|sandbox| sandbox.reading([folder])));
        let builder = Builder::new(source, judge.task.terms().drivers, sandbox).map(Arc::new);
        let readable = builder.as_ref().ok().cloned();
        let score = match builder.and_then(|builder| Submission::source(builder, judge, self.rules)) {
            Ok(submission) => judge
                .mark(&submission)
                .map(|(passed, tally)| Score { passed, tested: Ok((submission, tally)) })?,
            Err(refusal @ BuildError::Refused { .. }) => Score { passed: 0, tested: Err(refusal) },
            Err(BuildError::Cancelled) => bail!(Stopped),
            Err(fault) => bail!(fault),
        };
        readable.filter(|_| score.passed == 0).map_or(Ok(()), |builder| self.check_machine(&builder))?;
        Ok(score)
    }

    pub fn conclude(&self, submission: &Submission, tally: Tally, detail: Detail) -> Outcome {
        Outcome {
            finding: self.judge.conclude(submission, &tally, detail),
            tally,
            coverage: Coverage::default(),
        }
    }

    /// A source that achieves nothing is at fault only if the smallest program of its language builds and runs.
    fn check_machine(&self, builder: &Builder) -> Result<()> {
        let working = || self.working.lock().expect("no job panics");
        let (language, cancel) = (builder.language(), self.judge.is_stopped);
        if working().contains(language) {
            return Ok(());
        }
        let tried = builder.check_toolchain(cancel).map_err(Error::from).and_then(|program| {
            let runner = Runner::new(&program, Wiring::Any(None), u64::MAX);
            let run = runner.run(b"", SMALLEST_PROGRAM_TIME, MEGABYTE as usize, cancel)?;
            let has_crashed = matches!(run.ending, Ending::Exited(status) if !status.success());
            ensure!(
                !has_crashed,
                "this machine cannot run any {language} program: {}",
                String::from_utf8_lossy(&run.errors).trim().lines().last().unwrap_or_default()
            );
            Ok(())
        });
        match self.sandbox {
            Some(_) => tried.context("in the sandbox (which --no-sandbox turns off)")?,
            None => tried?,
        }
        working().insert(language);
        Ok(())
    }
}
