//! What does not change the verdict here, but should be known.

use super::subject::Report;
use crate::judge::{
    Compare, Cost, Failure, Finding, OwnFile, SanitizerResult, Tally, Verdict, in_plain_words,
};
use crate::process::USUAL_FILES;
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
const TRAILING_SPACE: &str = "Your program prints a space at the end of a line. That is accepted here, but a strict \
                              judge may refuse it. To test as such a judge does, add `--compare exact`.";

impl Report<'_> {
    pub fn warnings(&self) -> Vec<String> {
        let own_file = self.submission.own_file.as_ref().map(|OwnFile { name, line, .. }| {
            format!("Line {line} opens `{}`, which the judge does not have.", printable(name, 100))
        });
        let of_runs = match &self.outcome.finding {
            Finding::Passed { sanitizer, .. } => self.after_pass(sanitizer),
            Finding::Failed(failure) => self.after_failure(failure),
            Finding::Interrupted => Vec::new(),
        };
        let workarounds = self.submission.workarounds.iter().map(ToString::to_string);
        workarounds.chain(own_file).chain(of_runs.into_iter().flatten()).collect()
    }

    fn after_failure(&self, Failure { shrunk, sanitizer, error, .. }: &Failure) -> Vec<Option<String>> {
        let (errors, is_crash) = (
            String::from_utf8_lossy(&shrunk.trial.run.errors),
            shrunk.trial.verdict == Verdict::RuntimeError,
        );
        let sandbox =
            self.submission.builder.as_ref().filter(|it| is_crash && it.is_confined()).and_then(|builder| {
                let code = builder.tokens();
                let used = NOT_IN_THE_SANDBOX.into_iter().find(|word| code.has(word));
                used.or(REFUSALS
                    .into_iter()
                    .find(|words| errors.contains(words) && !shrunk.trial.test.is_secret))
            });
        vec![
            self.submission.small_stack().filter(|_| is_crash).map(|megabytes| {
                format!(
                    "This computer allows only {megabytes} MB of stack, which is less than many judges give. If \
                     your program has a large local array or deep recursion, this crash may not happen on the judge."
                )
            }),
            sandbox.map(|sign| {
                format!(
                    "The sandbox in which your program was graded may have caused this crash (see `{sign}`). There, \
                     a program can use no network, no shared memory, and no files outside its own folder."
                )
            }),
            sanitizer.why_unavailable(),
            error.as_ref().map(|error| format!("The failure is real, but an error stopped the search for its cause: {error}")),
        ]
    }

    fn after_pass(&self, sanitizer: &SanitizerResult) -> Vec<Option<String>> {
        let (rules, terms) = (self.submission.rules, self.submission.terms);
        let over = |taken: fn(Cost) -> f64, allowed: Option<f64>, unit| {
            let (taken, allowed) = (taken(self.cost()?), allowed?);
            (taken > allowed)
                .then(|| format!("A run took {taken} {unit}, and the judge allows {allowed} {unit}."))
        };
        let Tally { has_trailing_space, answered_in, left_empty, flaky_timeouts, .. } = &self.outcome.tally;
        let judges = terms.files.map_or("standard output", |[_, output]| output);
        vec![
            sanitizer.diagnostic().map(in_plain_words).map(|does| {
                format!("Your program {does}. Its answers were right here, but they may be wrong on the judge.")
            }),
            sanitizer.why_unavailable(),
            over(Cost::seconds, self.submission.judges_seconds(), "s"),
            over(Cost::megabytes, terms.megabytes.map(|megabytes| megabytes as f64), "MB"),
            (*has_trailing_space && rules.compare == Compare::Lines).then(|| TRAILING_SPACE.into()),
            (rules.files.is_none() && answered_in.as_deref() == Some(USUAL_FILES[1]))
                .then(|| format!("The answers were in {}, but the judge reads {judges}.", USUAL_FILES[1])),
            (left_empty.as_deref() == Some(judges))
                .then(|| format!("Your program printed its answers and left {judges} empty, but the judge reads {judges}.")),
            (*flaky_timeouts > 0).then(|| {
                format!(
                    "{} went over the time limit, but not on a second try. Your program may be close to the limit, \
                     or may sometimes never end.",
                    count(*flaky_timeouts, "run")
                )
            }),
        ]
    }
}
