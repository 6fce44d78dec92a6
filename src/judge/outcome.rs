//! From a program's runs to all that can be said of it. No error on the way loses a failure.

use std::cell::{Cell, LazyCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::runner::{Judge, Until};
use super::sanitizer::SanitizerResult;
use super::solution::Solution;
use super::tally::Tally;
use super::task::{Coverage, Purpose};
use super::test::{Stopped, Test, Trial};
use super::tutor::{Diagnosis, FailedProgram, Shrunk};
use crate::process::{Ending, Files};

/// An unoptimised build under the sanitizers gets this many time limits for an input that has passed.
const SANITIZED_TIME_LIMITS: u32 = 5;
/// No probe starts once they have run for this long. Waiting for a core does not count, so load changes no name.
const PROBE_TIME: Duration = Duration::from_secs(30);

pub struct Outcome {
    pub tally: Tally,
    pub coverage: Coverage,
    pub finding: Finding,
}

pub enum Finding {
    Passed {
        /// How many inputs the sanitizers found clean, and what they said of the rest.
        sanitized: usize,
        sanitizer: SanitizerResult,
    },
    Failed(Box<Failure>),
    Interrupted,
}

pub struct Failure {
    /// As it was before shrinking.
    pub found: Trial,
    pub shrunk: Shrunk,
    pub diagnosis: Option<Diagnosis>,
    /// What the sanitizers said of the shrunk input.
    pub sanitizer: SanitizerResult,
    /// A value of `--files` that was tried, and helped.
    pub better_files: Option<Files>,
    /// What stopped the shrinking or the diagnosis.
    pub error: Option<String>,
}

/// How far a failure is looked into. Each step includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Mistake,
    SmallestInput,
    Fix,
}

impl Outcome {
    pub fn failure(&self) -> Option<&Failure> {
        if let Finding::Failed(failure) = &self.finding { Some(failure) } else { None }
    }
}

impl Failure {
    pub fn mistake(&self) -> Option<&'static str> {
        self.diagnosis.as_ref().map(|diagnosis| diagnosis.id)
    }

    /// Not one on a secret test, and not one that the sandbox stopped, which would take many more runs of the kind.
    pub fn is_looked_into(&self) -> bool {
        !self.found.test.is_secret
            && !matches!(self.found.run.ending, Ending::TooManyProcesses | Ending::TooManyFiles)
    }
}

impl Judge<'_> {
    /// Looks for a failure. If the search `is_endless`, a stop is its ordinary end, once it has passed something.
    pub fn search(&self, solution: &dyn Solution, is_endless: bool) -> Result<Outcome> {
        let (plan, mut tally) = (self.task.search(solution.time_limit())?, Tally::default());
        self.run_plan(solution, &*plan, Until::FirstFailure, &mut tally)?;
        let has_ended = is_endless && tally.failure.is_none() && tally.cases > 0;
        let judge = if has_ended { Judge { is_stopped: &|| false, ..*self } } else { *self };
        let finding = judge.conclude(solution, &tally, Detail::SmallestInput);
        Ok(Outcome { tally, coverage: plan.coverage(), finding })
    }

    /// Looks into the tally's failure, or else runs the sanitizers.
    pub(super) fn conclude(&self, solution: &dyn Solution, tally: &Tally, detail: Detail) -> Finding {
        if let Some(found) = &tally.failure {
            let largest_passed = (tally.cases > 0).then_some(tally.largest);
            return Finding::Failed(Box::new(self.examine(solution, found, largest_passed, detail)));
        }
        let (sanitized, sanitizer) = self.sanitize(solution, tally.sanitizer_tests());
        if (self.is_stopped)() { Finding::Interrupted } else { Finding::Passed { sanitized, sanitizer } }
    }

    /// How many inputs the sanitizers found clean, and what they said of the rest. The second list gets only the
    /// time that the first leaves.
    pub(super) fn sanitize(
        &self,
        solution: &dyn Solution,
        [needed, others]: [Vec<&Test>; 2],
    ) -> (usize, SanitizerResult) {
        let (started, time_limit) = ((self.clock)(), solution.time_limit());
        let others = others.into_iter().take_while(|_| (self.clock)() - started < time_limit);
        let (mut clean, mut worst) = (0, SanitizerResult::Clean);
        for (index, test) in needed.iter().copied().chain(others).enumerate() {
            (self.progress)(index as f64 / needed.len() as f64, &|| "checking for memory errors".into());
            match solution.sanitize(&test.input, SANITIZED_TIME_LIMITS * time_limit, self.is_stopped) {
                SanitizerResult::Clean => clean += 1,
                SanitizerResult::Unfinished => worst = SanitizerResult::Unfinished,
                last_word => return (clean, last_word),
            }
        }
        (clean, worst)
    }

    fn examine(
        &self,
        solution: &dyn Solution,
        found: &Trial,
        largest_passed: Option<usize>,
        detail: Detail,
    ) -> Failure {
        let shrunk = Shrunk {
            trial: found.clone(),
            repeats: true,
            cut_short: false,
            is_too_long: false,
            largest_passed,
        };
        let sanitizer = SanitizerResult::NotApplicable;
        let mut failure = Failure {
            found: found.clone(),
            shrunk,
            diagnosis: None,
            sanitizer,
            better_files: None,
            error: None,
        };
        if !failure.is_looked_into() {
            return failure;
        }
        let shrinking =
            if detail > Detail::Mistake { self.shrink(solution, &mut failure.shrunk) } else { Ok(()) };
        let trial = &failure.shrunk.trial;
        let sanitizer =
            LazyCell::new(|| solution.sanitize(&trial.test.input, solution.time_limit(), self.is_stopped));
        let diagnosis = self.diagnose(solution, trial, &|| sanitizer.diagnostic().map(Into::into));
        if detail > Detail::Mistake {
            failure.sanitizer = sanitizer.clone();
        }
        let examined = diagnosis.map(|diagnosis| failure.diagnosis = diagnosis).and(shrinking);
        Failure { error: examined.err().map(|error| format!("{error:#}")), ..failure }
    }

    pub fn diagnose(
        &self,
        solution: &dyn Solution,
        failure: &Trial,
        sanitizer: &dyn Fn() -> Option<String>,
    ) -> Result<Option<Diagnosis>> {
        // Many symptoms need the same probes.
        let (spent, cache) = (Cell::new(Duration::ZERO), RefCell::new(HashMap::new()));
        let run = &|test: &Test, time_limit| {
            let key = (test.input.clone(), time_limit);
            if let Some(trial) = cache.borrow().get(&key) {
                return Ok(Rc::clone(trial));
            }
            ensure!(spent.get() < PROBE_TIME, Stopped);
            (self.progress)(spent.get().div_duration_f64(PROBE_TIME), &|| "looking for the cause".into());
            let trial = Rc::new(self.run(solution, test, time_limit)?);
            spent.set(spent.get() + trial.run.elapsed);
            cache.borrow_mut().insert(key, trial.clone());
            Ok(trial)
        };
        let (time_limit, own_file) = (solution.time_limit(), solution.own_file());
        let probes = &|| self.task.tests(Purpose::Screen)?.all();
        let program = FailedProgram { failure, time_limit, run, probes, own_file, sanitizer };
        self.task.tutor().map_or(Ok(None), |tutor| tutor.diagnose(&program))
    }
}
