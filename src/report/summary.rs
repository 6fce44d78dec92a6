//! The sentences about an outcome, and its figures. The caller only lays them out.

pub(super) mod excerpt;
pub(super) mod failure;
mod layout;
mod pass;
pub(super) mod review;

use std::borrow::Cow;

use serde::Serialize;

use super::failure::Failure;
use super::search::FoundIn;
use super::stress::{Finding, Outcome};
use super::tally::Cost;
use super::{Plan, Submission, Verdict, Warning};
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem};
use crate::repair::LineChange;
pub use failure::FailureReport;
pub use layout::{lay_out, plain_text};

/// The characters of a flood that go into the summary.
const FLOOD_CHARACTERS: usize = 4096;

pub struct Report<'a, F: Family> {
    pub problem: &'a Problem<F>,
    pub submission: &'a Submission<'a>,
    pub plan: &'a Plan<F::Case>,
    pub outcome: &'a Outcome<F::Case>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Bad,
    Notice,
}

/// An empty line stands between any two.
#[derive(Debug)]
pub enum Part {
    /// A paragraph whose first words stand out, and the items that it introduces.
    Lead {
        tone: Tone,
        words: String,
        rest: String,
        items: Vec<String>,
    },
    Paragraphs(Vec<String>),
    /// Of an input or an output.
    Lines(Vec<String>),
    /// Two outputs. Each row says whether they differ there.
    Columns {
        titles: [&'static str; 2],
        before: Option<String>,
        rows: Vec<([String; 2], bool)>,
        is_cut: bool,
    },
}

/// What `--json` prints.
#[derive(Serialize)]
pub struct Summary<'a> {
    verdict: Option<Verdict>,
    seed: u64,
    runs: u64,
    cases: u64,
    exhaustive: bool,
    largest: usize,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    warnings: &'a [Warning],
    sanitizer: Option<&'a str>,
    #[serde(flatten)]
    failure: Option<Evidence<'a>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    input: Cow<'a, str>,
    expected: Cow<'a, str>,
    actual: Cow<'a, str>,
    stderr: String,
    mistake: Option<&'static str>,
    saved: Option<&'a str>,
    fix: Option<&'a [LineChange]>,
}

impl<'a, F: KnownMistakes> Report<'a, F> {
    pub fn summary(
        &self,
        warnings: &'a [Warning],
        saved: Option<&'a str>,
        fix: Option<&'a [LineChange]>,
    ) -> Summary<'a> {
        let evidence = |Failure { shrunk, diagnosis, .. }: &'a Failure<F::Case>| {
            let trial = &shrunk.trial;
            let [input, expected, mut actual] = [&trial.input, &trial.expected, &trial.run.output]
                .map(|bytes| String::from_utf8_lossy(bytes));
            if trial.verdict == Verdict::OutputLimit {
                actual = actual.chars().take(FLOOD_CHARACTERS).collect();
            }
            let stderr = excerpt::log(&trial.run.errors).into_iter().map(|line| line + "\n").collect();
            Evidence {
                input,
                expected,
                actual,
                stderr,
                mistake: diagnosis.as_ref().map(|named| named.id),
                saved,
                fix,
            }
        };
        let tally = &self.outcome.tally;
        Summary {
            verdict: match &self.outcome.finding {
                Finding::Passed { .. } => Some(Verdict::Accepted),
                Finding::Failed(failure) => Some(failure.shrunk.trial.verdict),
                Finding::Interrupted => None,
            },
            seed: self.plan.seed,
            runs: tally.runs,
            cases: tally.passed(),
            exhaustive: self.is_exhaustive(),
            largest: tally.largest,
            seconds: self.worst().map(Cost::seconds),
            megabytes: self.worst().map(Cost::megabytes),
            warnings,
            sanitizer: match &self.outcome.finding {
                Finding::Passed { sanitizer, .. } => sanitizer.diagnostic(),
                Finding::Failed(failure) => failure.sanitizer.diagnostic(),
                Finding::Interrupted => None,
            },
            failure: self.outcome.failure().map(evidence),
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let Outcome { tally, finding, build_warnings, .. } = self.outcome;
        let of_runs = match finding {
            Finding::Passed { sanitizer, .. } => Warning::of_pass(self.submission, tally, sanitizer),
            Finding::Failed(failure) => Warning::of_failure(self.submission, failure),
            Finding::Interrupted => Vec::new(),
        };
        [build_warnings.clone(), of_runs].concat()
    }

    /// `names` are those of the plan's given or saved inputs, and `saved` is that of the failing input.
    pub fn parts(&self, names: &[String], saved: Option<&str>) -> Vec<Part> {
        let &Self { problem, submission, plan, outcome } = self;
        let Some(failure) = self.outcome.failure() else { return self.pass() };
        let found = match outcome.found_in {
            Some(FoundIn::Given(index)) => Some(format!("The failure was found with {}.", names[index])),
            Some(FoundIn::Saved(index)) => {
                Some(format!("Your program still fails {}, from an earlier run.", names[index]))
            }
            Some(FoundIn::Generated) => Some(format!("The failure was found with --seed {}.", plan.seed)),
            Some(FoundIn::Sample) | None => None,
        };
        let is_news =
            |name: &&str| !matches!(outcome.found_in, Some(FoundIn::Saved(index)) if names[index] == *name);
        let saved = saved.filter(is_news).map(|name| format!("The input above is saved as {name}."));
        let mut parts = FailureReport { problem, submission, failure }.parts();
        parts.push(Part::Paragraphs(found.into_iter().chain(saved).collect()));
        parts
    }

    fn is_exhaustive(&self) -> bool {
        self.plan.sweep.as_ref().is_some_and(|sweep| self.outcome.tally.small == sweep.count() as u64)
    }

    fn worst(&self) -> Option<Cost> {
        self.outcome.tally.cost(self.submission.rules())
    }
}
