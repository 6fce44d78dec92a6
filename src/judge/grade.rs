//! One source's mark: how many of the tests it passes, and what to tell its author.

mod test_set;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};

use super::diagnose::SourceFacts;
use super::report::{FailureReport, excerpt, failure::headline, plain_text, review::review};
use super::submission::Prepared;
use super::tally::Cost;
use super::trial::{Judge, Trial, Verdict};
use super::{Failure, FixReport, FixSettings, Part, Rules, Session, Submission, Warning};
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem};
use crate::process::{Contestant, Ending, MEGABYTE, Sandbox};
use crate::toolchain::BuildError;
use crate::words::{printable, wrap};
use test_set::Results;
pub use test_set::TestSet;

/// More than `stress` takes, since the search has one core, and the others are grading other students.
const FIX_BUDGET: Duration = Duration::from_secs(60);

/// What is the same for every source of a class.
pub struct Grader<'a, F: Family> {
    session: Session<'a, F>,
    rules: &'a Rules,
    tests: TestSet<F::Case>,
    sandbox: Option<Sandbox>,
    detail: Detail,
    /// The languages in which this machine has built and run a program.
    working: Mutex<HashSet<&'static str>>,
}

/// How far a failure is looked into. Each step includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Mistake,
    SmallestInput,
    Fix,
}

/// Enough to choose among a student's sources. Only the best is looked into.
pub struct Score<'a, C> {
    pub passed: usize,
    /// The mark is known already if the source cannot be built.
    tested: Result<Tested<'a, C>, Mark<C>>,
}

struct Tested<'a, C> {
    submission: Submission<'a>,
    prepared: Prepared,
    results: Results<C>,
}

pub struct Mark<C> {
    pub verdict: Verdict,
    pub passed: usize,
    /// The most that one test took.
    pub cost: Option<Cost>,
    pub mistake: Option<&'static str>,
    /// One line.
    pub reason: Option<String>,
    pub warnings: Vec<Warning>,
    /// Plain text for the author, without the warnings.
    pub report: String,
    pub smallest: Option<Trial<C>>,
}

impl<C> Mark<C> {
    fn new(verdict: Verdict, report: String) -> Self {
        let (cost, mistake, reason, smallest) = (None, None, None, None);
        Self { verdict, passed: 0, cost, mistake, reason, warnings: Vec::new(), report, smallest }
    }

    /// The reason does not name the source, since its row does.
    fn unbuilt(verdict: Verdict, source: &Path, reason: &str, details: &str) -> Self {
        let after_path =
            reason.strip_prefix(&*source.to_string_lossy()).and_then(|rest| rest.strip_prefix(':'));
        let reason = Some(after_path.unwrap_or(reason).trim().into());
        let report =
            details.lines().map(|line| printable(&line.replace('\t', " "), usize::MAX) + "\n").collect();
        Self { reason, ..Self::new(verdict, report) }
    }
}

impl<'a, F: KnownMistakes> Grader<'a, F> {
    pub fn new(
        session: Session<'a, F>,
        rules: &'a Rules,
        tests: TestSet<F::Case>,
        sandbox: Option<Sandbox>,
        detail: Detail,
    ) -> Self {
        Self { session, rules, tests, sandbox, detail, working: Mutex::default() }
    }

    pub fn problem(&self) -> &'a Problem<F> {
        self.session.problem
    }

    pub fn tests(&self) -> &TestSet<F::Case> {
        &self.tests
    }

    pub fn is_stopped(&self) -> bool {
        self.session.stop.load(Ordering::Relaxed)
    }

    /// Builds a source and runs every test. `folder` holds all that it may read of its author's.
    /// An error is the machine's fault, and `None` means an interrupt, here and below.
    pub fn score(&self, source: &Path, folder: &Path) -> Result<Option<Score<'a, F::Case>>> {
        let unbuilt = |error| match error {
            BuildError::Refused { reason, details, is_runtime_error } => {
                let verdict = if is_runtime_error { Verdict::RuntimeError } else { Verdict::CompileError };
                Ok(Some(Score { passed: 0, tested: Err(Mark::unbuilt(verdict, source, &reason, &details)) }))
            }
            BuildError::Cancelled => Ok(None),
            fault => Err(fault.into()),
        };
        let sandbox = self.sandbox.as_ref().map(|sandbox| sandbox.reading([folder]));
        let submission = match Submission::confined(source, &self.problem().about, self.rules, sandbox) {
            Ok(submission) => submission,
            Err(error) => return unbuilt(error),
        };
        let prepared = match submission.build(&|| self.is_stopped()) {
            Ok(prepared) => prepared,
            Err(error) => {
                return unbuilt(error).and_then(|score| self.check_machine(&submission).map(|()| score));
            }
        };
        let results =
            self.session.judge(&submission, &submission.runner(&prepared.program)).run_tests(&self.tests)?;
        let Some(results) = results else { return Ok(None) };
        if results.passed == 0 {
            self.check_machine(&submission)?;
        }
        Ok(Some(Score { passed: results.passed, tested: Ok(Tested { submission, prepared, results }) }))
    }

    /// A source that achieves nothing is at fault only if the smallest program of its language builds and runs.
    fn check_machine(&self, submission: &Submission) -> Result<()> {
        let working = || self.working.lock().expect("no job panics");
        let builder = submission.builder().expect("a source has a builder");
        let (language, cancel) = (builder.language(), &|| self.is_stopped());
        if working().contains(language) {
            return Ok(());
        }
        let tried = builder.check_toolchain(cancel).map_err(Error::from).and_then(|program| {
            let run =
                submission.runner(&program).run(b"", submission.time_limit(), MEGABYTE as usize, cancel)?;
            let has_crashed = matches!(run.ending, Ending::Exited(status) if !status.success());
            let error = excerpt::error_line(&run.errors).unwrap_or_default();
            ensure!(!has_crashed, "this machine cannot run any {language} program: {error}");
            Ok(())
        });
        match self.sandbox {
            Some(_) => tried.context("in the sandbox (which --no-sandbox turns off)")?,
            None => tried?,
        }
        working().insert(language);
        Ok(())
    }

    pub fn mark(&self, score: Score<F::Case>) -> Result<Mark<F::Case>> {
        let Tested { submission, prepared, results } = match score.tested {
            Ok(tested) => tested,
            Err(mark) => return Ok(mark),
        };
        let runner = submission.runner(&prepared.program);
        let judge = self.session.judge(&submission, &runner);
        let sanitizers =
            |input: &[u8], time| submission.check(&prepared.program, input, time, &|| self.is_stopped());
        let Results { passed, cost, tally, first_failure } = results;
        let mut warnings = Warning::of_build(&prepared);
        let Some((test, trial)) = first_failure else {
            let (_, sanitizer) = judge.sanitize(&tally.sanitizer_inputs, &sanitizers);
            warnings.extend(Warning::of_pass(&submission, &tally, &sanitizer));
            let report = wrap(&format!("Your program passed every test. {}", self.tests.describe()), "");
            return Ok(Mark { passed, cost, warnings, ..Mark::new(Verdict::Accepted, report) });
        };
        let reason = Some(format!("{test}: {}", judge.reason(&trial, self.rules.megabytes)?));
        let mark = Mark { passed, cost, reason, ..Mark::new(trial.verdict, String::new()) };
        // To look into it would take many more runs of the kind.
        if matches!(trial.run.ending, Ending::TooManyProcesses | Ending::TooManyFiles) {
            return Ok(Mark { report: mark.reason.clone().unwrap_or_default(), warnings, ..mark });
        }
        let own_file = prepared.own_file.as_ref();
        if self.detail == Detail::Mistake {
            let sanitizer = &|| sanitizers(&trial.input, judge.time_limit).diagnostic().map(Into::into);
            let facts = SourceFacts { own_file: own_file.map(|file| &*file.name), sanitizer };
            let diagnosis = judge.diagnose(&trial, &facts).inspect_err(|error| {
                warnings.push(Warning::NotExamined(format!("{error:#}")));
            });
            warnings.extend(Warning::of_crash(&submission, &trial).into_iter().flatten());
            return Ok(Mark { mistake: diagnosis.ok().flatten().map(|named| named.id), warnings, ..mark });
        }
        let mut failure = judge.examine(trial, self.tests.origin(), own_file, &sanitizers);
        let mut parts =
            FailureReport { problem: self.problem(), submission: &submission, failure: &failure }.parts();
        if self.detail == Detail::Fix {
            parts.extend(self.fix(&submission, &mut failure));
        }
        warnings.extend(Warning::of_failure(&submission, &failure));
        let (mistake, report) = (failure.mistake(), plain_text(&parts));
        Ok(Mark { mistake, warnings, report, smallest: Some(failure.shrunk.trial), ..mark })
    }

    /// What is said of the fix. It may give the failure its name.
    fn fix(&self, submission: &Submission, failure: &mut Failure<F::Case>) -> Vec<Part> {
        let settings = &FixSettings {
            inputs: self.tests.inputs(),
            budget: FIX_BUDGET,
            jobs: 1,
            broad_test: self.tests.broad(),
        };
        let (problem, outcome) = (self.problem(), &self.session.find_fix(submission, failure, settings));
        let name = submission.builder().and_then(|builder| builder.source().path.file_name());
        let source = &name.unwrap_or_default().to_string_lossy();
        let mut parts =
            FixReport { problem, failed: &failure.shrunk.trial, outcome, source, saved: None }.parts();
        parts.extend(outcome.fix().and_then(|fix| failure.name_from_fix(problem, fix.proves?)));
        parts
    }
}

impl<F: KnownMistakes> Judge<'_, F> {
    fn reason(&self, trial: &Trial<F::Case>, megabytes: u64) -> Result<String> {
        if trial.verdict == Verdict::WrongAnswer {
            let review = review(self.problem, trial, self.compare)?;
            let case =
                review.case.filter(|_| trial.cases.len() > 1).map(|index| format!("Case {}.", index + 1));
            return Ok(Vec::from_iter(case.into_iter().chain(review.reasons.into_iter().take(1))).join(" "));
        }
        let error = excerpt::error_line(&trial.run.errors).map_or(".".into(), |line| format!(": {line}"));
        Ok(headline(&trial.run, self.time_limit, megabytes) + &error)
    }
}
