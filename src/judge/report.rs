//! The sentences about an outcome, and its figures. The caller only lays them out.

pub(super) mod excerpt;
pub(super) mod failure;
mod pass;
pub(super) mod review;
mod warnings;

use std::borrow::Cow;

use anyhow::Result;
use serde::Serialize;

use super::stress::{Failure, Finding, Outcome};
use super::tally::Cost;
use super::{Plan, Submission, Verdict};
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem};

/// So many characters of a flood go into the summary, and of a diagnostic into a sentence.
const FLOOD_KEPT: usize = 4096;
const DIAGNOSTIC_SHOWN: usize = 300;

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
    warnings: &'a [String],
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
}

impl<'a, F: KnownMistakes> Report<'a, F> {
    pub fn failure(&self) -> Option<&'a Failure<F::Case>> {
        if let Finding::Failed(failure) = &self.outcome.finding { Some(failure) } else { None }
    }

    pub fn summary(&self, warnings: &'a [String], saved: Option<&'a str>) -> Summary<'a> {
        let evidence = |Failure { shrunk, diagnosis, .. }: &'a Failure<F::Case>| {
            let trial = &shrunk.trial;
            let [input, expected, mut actual] = [&trial.input, &trial.expected, &trial.run.output]
                .map(|bytes| String::from_utf8_lossy(bytes));
            if trial.verdict == Verdict::OutputLimit {
                actual = actual.chars().take(FLOOD_KEPT).collect();
            }
            let stderr = excerpt::log(&trial.run.errors).into_iter().map(|line| line + "\n").collect();
            Evidence {
                input,
                expected,
                actual,
                stderr,
                mistake: diagnosis.as_ref().map(|named| named.id),
                saved,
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
            sanitizer: self.outcome.check.diagnostic(),
            failure: self.failure().map(evidence),
        }
    }

    /// `names` are those of the user's inputs, and `saved` is that of the failing input.
    pub fn parts(&self, names: &[String], saved: Option<&str>) -> Result<Vec<Part>> {
        match &self.outcome.finding {
            Finding::Passed { sanitized } => Ok(self.pass(Tone::Good, "Passed", *sanitized)),
            Finding::Interrupted => Ok(self.pass(Tone::Notice, "Interrupted", 0)),
            Finding::Failed(failure) => self.fail(failure, names, saved),
        }
    }

    fn is_exhaustive(&self) -> bool {
        self.plan.sweep.as_ref().is_some_and(|sweep| self.outcome.tally.small == sweep.count() as u64)
    }

    /// Runs under the sanitizers say nothing of what the program costs.
    fn worst(&self) -> Option<Cost> {
        self.outcome.tally.worst.filter(|_| !self.submission.rules().sanitize)
    }
}
