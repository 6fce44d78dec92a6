//! What `stress --json` prints.

use std::borrow::Cow;

use serde::Serialize;

use super::subject::Report;
use crate::excerpt;
use crate::judge::{Cost, Failure, Finding, FixOutcome, Origin, Verdict};
use crate::repair::LineChange;

/// The characters of a flood that go into the summary.
const FLOOD_CHARACTERS: usize = 4096;

#[derive(Serialize)]
pub struct Summary<'a> {
    verdict: Option<Verdict>,
    seed: u64,
    runs: u64,
    cases: u64,
    exhaustive: bool,
    largest: Option<usize>,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    warnings: &'a [String],
    sanitizer: Option<&'a str>,
    #[serde(flatten)]
    failure: Option<FailureSummary<'a>>,
}

#[derive(Serialize)]
struct FailureSummary<'a> {
    input: Cow<'a, str>,
    expected: Option<Cow<'a, str>>,
    actual: Cow<'a, str>,
    stderr: String,
    mistake: Option<&'static str>,
    saved: Option<&'a str>,
    fix: Option<&'a [LineChange]>,
    partial_fix: Option<&'a [LineChange]>,
    test: Option<&'a str>,
    checker: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn summary(
        &self,
        seed: u64,
        warnings: &'a [String],
        saved: Option<&'a str>,
        fix: Option<&'a FixOutcome>,
    ) -> Summary<'a> {
        let of_failure = |failure: &'a Failure| {
            let trial = &failure.shrunk.trial;
            let [input, expected, mut actual] =
                [&*trial.test.input, &trial.test.expected, &trial.run.output].map(String::from_utf8_lossy);
            if trial.verdict == Verdict::OutputLimit {
                actual = actual.chars().take(FLOOD_CHARACTERS).collect();
            }
            let stderr = excerpt::log(&trial.run.errors).into_iter().map(|line| line + "\n").collect();
            let mistake = fix.and_then(FixOutcome::mistake).or(failure.mistake());
            FailureSummary {
                input,
                expected: trial.test.has_answer.then_some(expected),
                test: trial.test.name.as_deref().filter(|_| trial.test.origin == Origin::Given),
                checker: trial.checker.as_deref(),
                actual,
                stderr,
                mistake,
                saved,
                fix: fix.and_then(|it| Some(&*it.fix()?.changes.lines)),
                partial_fix: fix.and_then(|it| Some(&*it.partial()?.lines)),
            }
        };
        let (verdict, sanitizer) = match &self.outcome.finding {
            Finding::Passed { sanitizer, .. } => (Some(Verdict::Accepted), sanitizer.diagnostic()),
            Finding::Failed(failure) => (Some(failure.shrunk.trial.verdict), failure.sanitizer.diagnostic()),
            Finding::Interrupted => (None, None),
        };
        let tally = &self.outcome.tally;
        Summary {
            verdict,
            seed,
            runs: tally.runs,
            cases: tally.cases,
            exhaustive: self.outcome.coverage.is_exhaustive,
            largest: self.outcome.coverage.has_sizes.then_some(tally.largest),
            seconds: self.cost().map(Cost::seconds),
            megabytes: self.cost().map(Cost::megabytes),
            warnings,
            sanitizer,
            failure: self.outcome.failure().map(of_failure),
        }
    }
}
