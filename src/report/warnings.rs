//! What does not change the verdict here, but should be known.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Compare;
use super::failure::Failure;
use super::own_file::OwnFile;
use super::sanitizer::in_plain_words;
use super::submission::{Prepared, SanitizerResult, Submission};
use super::tally::{Cost, ForgivenOutput, Tally};
use super::trial::{Trial, Verdict};
use crate::process::USUAL_FILES;
use crate::toolchain::Workaround;
use crate::words::{count, printable};

/// These need files outside the scratch folder, or sockets.
const NOT_IN_THE_SANDBOX: [&str; 8] = [
    "tmpfile",
    "tmpnam",
    "mkstemp",
    "createTempFile",
    "multiprocessing",
    "ProcessPoolExecutor",
    "asyncio",
    "socket",
];
/// How programs report what the sandbox refused.
const REFUSALS: [&str; 3] = ["Permission denied", "permission denied", "AccessDeniedException"];

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    Workaround(Workaround),
    OwnFile(OwnFile),
    /// Their first diagnostic, on an input that was answered rightly.
    Sanitizers(String),
    /// Why they could not be run, as a sentence.
    NoSanitizers(String),
    OverJudgesLimit {
        taken: f64,
        allowed: f64,
        unit: &'static str,
    },
    TrailingSpace,
    /// `judges` is the file that the judge reads, if it does not read standard output.
    AnswersElsewhere {
        file: String,
        judges: Option<&'static str>,
    },
    JudgesFileLeftEmpty(String),
    /// The number of runs that were out of time once, and not twice.
    FlakyTimeouts(u64),
    /// A crash, where this machine allows only this many megabytes of stack.
    SmallStack(u64),
    /// A crash, and a word of the source or of its error that points to the sandbox.
    Sandbox(&'static str),
    /// The name of an input of the user's.
    IllegalInput(String),
    /// An error of the machine's, after a failure was found.
    NotExamined(String),
    /// The error in writing a failure.
    NotSaved(String),
    /// The name of an earlier failure.
    SavedButUnreadable(String),
}

impl Warning {
    pub(super) fn of_build(prepared: &Prepared) -> Vec<Self> {
        let workarounds = prepared.workarounds.iter().cloned().map(Self::Workaround);
        workarounds.chain(prepared.own_file.clone().map(Self::OwnFile)).collect()
    }

    pub(super) fn of_failure<C>(submission: &Submission, failure: &Failure<C>) -> Vec<Self> {
        let others = [Self::if_unavailable(&failure.sanitizer), failure.error.clone().map(Self::NotExamined)];
        Self::of_crash(submission, &failure.shrunk.trial).into_iter().chain(others).flatten().collect()
    }

    /// Why a crash may not be the program's fault.
    pub(super) fn of_crash<C>(submission: &Submission, trial: &Trial<C>) -> [Option<Self>; 2] {
        let errors = String::from_utf8_lossy(&trial.run.errors);
        let sandbox = submission.builder().filter(|builder| builder.is_confined()).and_then(|builder| {
            let code = builder.tokens();
            let used = NOT_IN_THE_SANDBOX.into_iter().find(|word| code.has(word));
            used.or(REFUSALS.into_iter().find(|words| errors.contains(words)))
        });
        [submission.small_stack().map(Self::SmallStack), sandbox.map(Self::Sandbox)]
            .map(|warning| warning.filter(|_| trial.verdict == Verdict::RuntimeError))
    }

    pub(super) fn of_pass(submission: &Submission, tally: &Tally, sanitizer: &SanitizerResult) -> Vec<Self> {
        let (rules, terms) = (submission.rules(), &submission.about.terms);
        let over = |taken: fn(Cost) -> f64, allowed: Option<f64>, unit| {
            let (taken, allowed) = (taken(tally.cost(rules)?), allowed?);
            (taken > allowed).then_some(Self::OverJudgesLimit { taken, allowed, unit })
        };
        let ForgivenOutput { trailing_space, answered_in, left_empty } = &tally.forgiven;
        let judges = terms.files.map(|[_, output]| output);
        let elsewhere = answered_in.clone().filter(|file| rules.files.is_none() && file == USUAL_FILES[1]);
        let warnings = [
            sanitizer.diagnostic().map(|diagnostic| Self::Sanitizers(diagnostic.into())),
            Self::if_unavailable(sanitizer),
            over(Cost::seconds, submission.judges_seconds(), "s"),
            over(Cost::megabytes, terms.megabytes.map(|megabytes| megabytes as f64), "MB"),
            (*trailing_space && rules.compare == Compare::Lines).then_some(Self::TrailingSpace),
            elsewhere.map(|file| Self::AnswersElsewhere { file, judges }),
            left_empty.clone().filter(|file| Some(&**file) == judges).map(Self::JudgesFileLeftEmpty),
            (tally.flaky_timeouts > 0).then_some(Self::FlakyTimeouts(tally.flaky_timeouts)),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn if_unavailable(sanitizer: &SanitizerResult) -> Option<Self> {
        if let SanitizerResult::Unavailable(why) = sanitizer {
            Some(Self::NoSanitizers(why.clone()))
        } else {
            None
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Workaround(workaround) => workaround.fmt(out),
            Self::OwnFile(OwnFile { name, line, .. }) => {
                write!(out, "Line {line} opens `{}`, which the judge does not have.", printable(name, 100))
            }
            Self::Sanitizers(diagnostic) => write!(
                out,
                "Your program {}. Its answers were right here, but they may be wrong on the judge.",
                in_plain_words(diagnostic)
            ),
            Self::NoSanitizers(why) => out.write_str(why),
            Self::OverJudgesLimit { taken, allowed, unit } => {
                write!(out, "A run took {taken} {unit}, and the judge allows {allowed} {unit}.")
            }
            Self::TrailingSpace => out.write_str(
                "Your program prints a space at the end of a line. That is accepted here, but a strict judge \
                 may refuse it. To test as such a judge does, add `--compare exact`.",
            ),
            Self::AnswersElsewhere { file, judges } => {
                write!(
                    out,
                    "The answers were in {file}, but the judge reads {}.",
                    judges.unwrap_or("standard output")
                )
            }
            Self::JudgesFileLeftEmpty(file) => {
                write!(
                    out,
                    "Your program printed its answers and left {file} empty, but the judge reads {file}."
                )
            }
            Self::FlakyTimeouts(runs) => write!(
                out,
                "{} went over the time limit, but not on a second try. Your program may be close to the \
                 limit, or may sometimes never end.",
                count(*runs, "run")
            ),
            Self::SmallStack(megabytes) => write!(
                out,
                "This computer allows only {megabytes} MB of stack, which is less than many judges give. If \
                 your program has a large local array or deep recursion, this crash may not happen on the judge."
            ),
            Self::Sandbox(sign) => write!(
                out,
                "The sandbox in which your program was graded may have caused this crash (see `{sign}`). There, a \
                 program can use no network, no shared memory, and no files outside its own folder."
            ),
            Self::IllegalInput(name) => {
                write!(out, "{name} is outside the judge's limits, so a right program may fail it.")
            }
            Self::NotExamined(error) => {
                write!(out, "The failure is real, but an error stopped the search for its cause: {error}")
            }
            Self::NotSaved(error) => write!(out, "The failing input is not in a file: {error}"),
            Self::SavedButUnreadable(name) => write!(
                out,
                "{name} was skipped, because it cannot be read as an input of this problem. `pecking validate` \
                 shows why."
            ),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
