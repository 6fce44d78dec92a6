//! What is said of a failing trial.

use std::time::Duration;

use anyhow::Result;

use super::review::review;
use super::{DIAGNOSTIC_SHOWN, Part, Report, Tone, excerpt};
use crate::generate::Case;
use crate::judge::stress::Failure;
use crate::judge::trial::{Trial, Verdict};
use crate::mistakes::KnownMistakes;
use crate::process::{Ending, Run, command_line};
use crate::words::{count, printable};

impl<F: KnownMistakes> Report<'_, F> {
    pub(super) fn fail(
        &self,
        failure: &Failure<F::Case>,
        names: &[String],
        saved: Option<&str>,
    ) -> Result<Vec<Part>> {
        let Failure { shrunk, diagnosis, .. } = failure;
        let (trial, rules) = (&shrunk.trial, self.submission.rules());
        let lead = |tone, words, rest| Part::Lead { tone, words, rest, items: Vec::new() };
        let mut parts = Vec::from_iter(diagnosis.as_ref().map(|named| Part::Lead {
            tone: Tone::Notice,
            words: format!("{}:", named.id),
            rest: format!(" {}", named.text),
            items: named.checks.clone(),
        }));

        let size = trial.cases.iter().map(Case::size).max().unwrap_or(0);
        let sizes = if trial.cases.iter().all(|case| case.size() == size) { "of" } else { "up to" };
        let headline = headline(&trial.run, self.submission.time_limit(), rules.megabytes);
        parts.push(lead(
            Tone::Bad,
            headline,
            format!(" on {} {sizes} size {size}:", count(trial.cases.len() as u64, "case")),
        ));
        parts.push(Part::Lines(excerpt::head(&trial.input)));

        let mut notes = Vec::new();
        if trial.verdict == Verdict::WrongAnswer {
            let review = review(self.problem, trial, rules.compare)?;
            parts.extend(review.table);
            if let Some(index) = review.case.filter(|_| trial.cases.len() > 1) {
                let needs_others = diagnosis.is_none() && index > 0 && shrunk.repeats && !shrunk.cut_short;
                let hint = " It takes the cases before it, so something may be left over from them.";
                notes.push(format!(
                    "The first mistake is in case {}.{}",
                    index + 1,
                    if needs_others { hint } else { "" }
                ));
            }
            notes.extend(review.reasons);
        }
        parts.extend(streams(trial));
        notes.extend(self.circumstances(failure)?);

        let found = match failure.given {
            Some(index) => format!("Found with {}, and seed {}.", names[index], self.plan.seed),
            None => {
                format!("Found in {} with seed {}.", count(self.outcome.tally.runs, "run"), self.plan.seed)
            }
        };
        let saved = saved.map_or(String::new(), |name| format!(" Saved as {name}, with its answer."));
        parts.extend([Part::Paragraphs(notes), Part::Paragraphs(vec![found + &saved])]);
        Ok(parts)
    }

    /// What else is known of a failure.
    fn circumstances(&self, failure: &Failure<F::Case>) -> Result<impl Iterator<Item = String>> {
        let Failure { shrunk, diagnosis, better_files, is_from_sample, .. } = failure;
        let (trial, run) = (&shrunk.trial, &shrunk.trial.run);
        let diagnostic =
            self.outcome.check.diagnostic().map(|diagnostic| printable(diagnostic, DIAGNOSTIC_SHOWN));
        let is_news =
            |diagnostic: &String| !diagnosis.as_ref().is_some_and(|named| named.text.contains(diagnostic));
        let unwritten =
            run.file.as_ref().filter(|_| run.output.is_empty() && self.submission.rules().files.is_some());
        let left_empty =
            run.file.as_ref().filter(|_| run.printed.is_none() && trial.verdict == Verdict::WrongAnswer);
        let sample = match trial.input == self.problem.file(&self.problem.sample()?) {
            true => Some("This input is the judge's own sample."),
            false => is_from_sample
                .then_some("It fails the judge's own sample too, from which this input was shrunk."),
        };
        let doubt = if !shrunk.repeats {
            Some(
                "The failure does not repeat: the same input gave another result on a second run. \
                  Look for an uninitialised variable, or anything else that differs between runs.",
            )
        } else if shrunk.is_too_long {
            Some(
                "Each case alone is in time, and nothing hangs: the program is too slow for so many in one file.",
            )
        } else {
            shrunk.cut_short.then_some("Shrinking was cut short, so a smaller input may fail too.")
        };
        // Where the judge states no number of cases, several are out of time only by the lenient rule.
        let needs_several = trial.verdict == Verdict::TimeLimit
            && trial.cases.len() > 1
            && self.problem.about.layout.most_cases().is_none()
            && (failure.given.is_none() || !shrunk.is_too_long && !shrunk.cut_short);
        let notes = [
            needs_several
                .then(|| "Each case alone is in time, but together it hangs, or slows down greatly.".into()),
            diagnostic.filter(is_news).map(|diagnostic| format!("The sanitizers report: {diagnostic}")),
            unwritten.map(|file| format!("It wrote nothing to {file}.")),
            left_empty.map(|file| {
                format!(
                    "It opened {file} and left it empty{}. If it does write there, see that it closes or flushes the file.",
                    if run.output.is_empty() { "" } else { ", so what it printed was judged" }
                )
            }),
            better_files.as_ref().map(|files| {
                format!(
                    "It finds its input and gives an answer if you add `{}`.",
                    command_line(["--files", &files.to_string()])
                )
            }),
            sample.map(Into::into),
            doubt.map(Into::into),
        ];
        Ok(notes.into_iter().flatten())
    }
}

pub fn headline(run: &Run, time_limit: Duration, megabytes: u64) -> String {
    match run.ending {
        Ending::Exited(status) if !status.success() => format!("Runtime error ({status})"),
        Ending::TimedOut => format!("Time limit ({time_limit:?}) exceeded"),
        Ending::OutOfMemory => format!("Memory limit ({megabytes} MB) exceeded"),
        Ending::Flooded => "Output limit exceeded".into(),
        Ending::Exited(_) | Ending::Cancelled => "Wrong answer".into(),
    }
}

/// All that the program wrote, but for a wrong answer, which stands beside the right one.
fn streams<C>(Trial { run, verdict, .. }: &Trial<C>) -> Vec<Part> {
    let file = run.file.as_ref().filter(|_| run.printed.is_some());
    let answer = match verdict {
        Verdict::WrongAnswer => Vec::new(),
        Verdict::OutputLimit => excerpt::head(&run.output),
        _ => excerpt::log(&run.output),
    };
    let streams = [
        (file.map_or("It printed:".into(), |file| format!("It wrote to {file}:")), answer),
        (
            "It printed, which does not count:".into(),
            excerpt::log(run.printed.as_deref().unwrap_or_default()),
        ),
        ("It wrote to standard error:".into(), excerpt::log(&run.errors)),
    ];
    let written = streams.into_iter().filter(|(_, lines)| !lines.is_empty());
    written.flat_map(|(caption, lines)| [Part::Paragraphs(vec![caption]), Part::Lines(lines)]).collect()
}
