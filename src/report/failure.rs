//! What is said of a failing trial.

use std::time::Duration;

use super::review::review;
use super::{Part, Tone, excerpt};
use crate::generate::Case;
use crate::judge::diagnose::Diagnosis;
use crate::judge::failure::Failure;
use crate::judge::sanitizer::{in_plain_words, split_line};
use crate::judge::submission::Submission;
use crate::judge::trial::{Trial, Verdict};
use crate::mistakes::{CONSTANT_OUTPUT, KnownMistakes, UNDEFINED_BEHAVIOUR};
use crate::problems::{Family, Problem};
use crate::process::{
    Ending, MAX_FILE_BYTES, MAX_PROCESSES, MEGABYTE, Run, Status, USUAL_FILES, command_line,
};
use crate::words::{count, printable};

/// Up to this size no method is too slow, not even one that tries every order.
const TINY_SIZE: usize = 6;
const SOURCE_CHARACTERS: usize = 200;
const ENDLESS_LOOP: &str = "Look for a loop or a recursion that never ends";

/// What a signal usually means. These three have the same numbers on every Unix.
const SIGNALS: [(i32, &str); 3] = [
    (6, "This signal usually means an exception that was not caught, a failed `assert`, or damaged memory."),
    (8, "This signal usually means a division by zero, or `% 0`."),
    (11, "This signal usually means an index outside an array, or a recursion that never ends."),
];

/// It names no seed and no saved file, so it can stand alone in a file.
pub struct FailureReport<'a, F: Family> {
    pub problem: &'a Problem<F>,
    pub submission: &'a Submission<'a>,
    pub failure: &'a Failure<F::Case>,
}

impl Diagnosis {
    pub(in crate::judge) fn part(&self) -> Part {
        let what = if self.id == CONSTANT_OUTPUT { "A clue" } else { "Likely cause" };
        let (words, rest) = (format!("{what} ({}):", self.id), format!(" {}", self.text));
        Part::Lead { tone: Tone::Notice, words, rest, items: self.checks.clone() }
    }
}

impl<F: KnownMistakes> FailureReport<'_, F> {
    /// What went wrong and on which input, then why, then what else is known.
    pub fn parts(&self) -> Vec<Part> {
        let (trial, rules) = (self.trial(), self.submission.rules());
        let (cases, size) = (count(trial.cases.len() as u64, "case"), trial.size());
        let of = if trial.cases.iter().all(|case| case.size() == size) { "of" } else { "up to" };
        let words = headline(&trial.run, self.submission.time_limit(), rules.megabytes);
        let mut parts = vec![
            Part::Lead {
                tone: Tone::Bad,
                words,
                rest: format!(" on {cases} {of} size {size}:"),
                items: Vec::new(),
            },
            Part::Lines(excerpt::head(&trial.input)),
        ];
        if trial.verdict == Verdict::WrongAnswer {
            parts.extend(self.wrong_answer());
        }
        parts.extend(streams(trial));
        parts.extend(self.causes());
        parts.push(Part::Paragraphs(self.circumstances().collect()));
        parts
    }

    fn trial(&self) -> &Trial<F::Case> {
        &self.failure.shrunk.trial
    }

    fn wrong_answer(&self) -> Vec<Part> {
        let (trial, shrunk) = (self.trial(), &self.failure.shrunk);
        let compare = self.submission.rules().compare;
        let Ok(review) = review(self.problem, trial, compare) else {
            let outputs =
                [("Your program printed:", &trial.run.output), ("The right output is:", &trial.expected)];
            return outputs
                .into_iter()
                .flat_map(|(caption, text)| captioned(caption.into(), excerpt::head(text)))
                .collect();
        };
        let stops_at = |index| {
            self.problem
                .answers(&trial.cases[..index])
                .is_ok_and(|answers| compare.accepts(&answers, &trial.run.output))
        };
        let is_unexplained = self.failure.diagnosis.is_none() && shrunk.repeats;
        let which = match review.case {
            _ if trial.run.output.trim_ascii().is_empty() => Some("Your program gave no answer.".into()),
            Some(index @ 1..) if is_unexplained && stops_at(index) => Some(format!(
                "Your program answers {} correctly, and then prints nothing for case {}. Look for a `break`, a \
                 `return` or a limit that ends the loop over the cases too early.",
                count(index as u64, "case"),
                index + 1
            )),
            Some(index @ 1..) if is_unexplained && !shrunk.cut_short => Some(format!(
                "The first wrong answer is in case {}. It appears only when the other cases are in the input too.",
                index + 1
            )),
            case => case
                .filter(|_| trial.cases.len() > 1)
                .map(|index| format!("The first wrong answer is in case {}.", index + 1)),
        };
        review
            .table
            .into_iter()
            .chain([Part::Paragraphs(which.into_iter().chain(review.reasons).collect())])
            .collect()
    }

    /// The mistake and the sanitizers' finding with its line, or else what such a failure usually means.
    fn causes(&self) -> Vec<Part> {
        let Failure { diagnosis, sanitizer, .. } = self.failure;
        let mut parts = Vec::from_iter(diagnosis.as_ref().map(Diagnosis::part));
        if let Some(diagnostic) = sanitizer.diagnostic() {
            if self.failure.mistake() != Some(UNDEFINED_BEHAVIOUR) {
                let also = if diagnosis.is_some() { " also" } else { "" };
                let does = in_plain_words(diagnostic);
                parts.push(Part::Paragraphs(vec![format!("On this input your program{also} {does}.")]));
            }
            parts.extend(split_line(diagnostic).0.and_then(|line| self.source_line(line)));
        }
        parts.extend(self.exception_line().into_iter().flatten());
        if parts.is_empty() || self.trial().verdict == Verdict::TimeLimit {
            parts.push(Part::Paragraphs(Vec::from_iter(self.usual_meaning())));
        }
        parts
    }

    /// Java's stack trace gives a line's number, and not its text as Python's does.
    fn exception_line(&self) -> Option<[Part; 2]> {
        let source = self.submission.builder()?.source();
        let line = excerpt::java_line(&self.trial().run.errors, |name| {
            source.path.file_stem().is_some_and(|stem| stem == name)
                || source.text.contains(&format!("public class {name}"))
        })?;
        Some([
            Part::Paragraphs(vec![format!("The exception came from line {line}:")]),
            self.source_line(line)?,
        ])
    }

    fn usual_meaning(&self) -> Option<String> {
        let run = &self.trial().run;
        let meaning = match run.ending {
            Ending::TimedOut => return Some(self.time_advice()),
            Ending::Flooded => {
                "Your program prints far too much. Look for a loop that prints and never ends."
            }
            Ending::OutOfMemory => {
                "Look for an array that is much too large, or for a loop or a recursion that keeps adding to a \
                 list and never ends."
            }
            Ending::Exited(Status::Signal(signal)) if self.submission.small_stack().is_none() => {
                SIGNALS.iter().find(|(known, _)| *known == signal)?.1
            }
            Ending::Exited(Status::Code(1..)) if run.errors.is_empty() => {
                "A program must end with exit status 0. Check what `main` returns, and any call of `exit`."
            }
            _ => return None,
        };
        Some(meaning.into())
    }

    fn source_line(&self, line: usize) -> Option<Part> {
        let text = self.submission.builder()?.source().text.lines().nth(line.checked_sub(1)?)?;
        Some(Part::Lines(vec![format!(
            "{line} | {}",
            printable(&text.trim().replace('\t', " "), SOURCE_CHARACTERS)
        )]))
    }

    fn time_advice(&self) -> String {
        let (shrunk, trial, about) = (&self.failure.shrunk, self.trial(), &self.problem.about);
        let (size, judges) = (trial.size(), about.sizes.end());
        if shrunk.is_too_long {
            return "Each case alone ends in time, but your program is too slow for so many cases in one file.".into();
        } else if trial.cases.len() > 1 && !shrunk.cut_short && about.layout.most_cases().is_none() {
            // Where the judge states no number of cases, several are out of time only by the lenient rule.
            return format!(
                "Each case alone ends in time, but together they take far longer, or never end. {ENDLESS_LOOP} \
                 because of something left over from an earlier case."
            );
        }
        let Some(passed) = shrunk.largest_passed else {
            let even = if size <= *about.sizes.start() {
                "even on a case of the smallest size"
            } else {
                "on any input that was tried"
            };
            return format!(
                "Your program does not end {even}. {ENDLESS_LOOP}, such as a loop that reads past the end of the input."
            );
        };
        let sizes = format!(
            "The largest case that it passed has size {passed}, and the judge's largest has size {judges}."
        );
        if size <= TINY_SIZE && trial.cases.len() == 1 {
            format!("Your program does not end on this input, though it is small. {sizes} {ENDLESS_LOOP}.")
        } else {
            format!(
                "Your program is too slow on this input, or never ends. {sizes} If it tries every order, or a \
                 recursion solves the same part many times, it needs a faster method. `pecking explain {} \
                 --method FILE` shows the usual one.",
                about.name
            )
        }
    }

    fn circumstances(&self) -> impl Iterator<Item = String> {
        let Failure { shrunk, better_files, is_from_sample, .. } = self.failure;
        let (trial, run) = (&shrunk.trial, &shrunk.trial.run);
        let unwritten =
            run.file.as_ref().filter(|_| run.output.is_empty() && self.submission.rules().files.is_some());
        let left_empty =
            run.file.as_ref().filter(|_| run.printed.is_none() && trial.verdict == Verdict::WrongAnswer);
        let answered_in = run.file.as_ref().filter(|file| {
            *file == USUAL_FILES[1]
                && run.printed.is_some()
                && !run.output.is_empty()
                && trial.verdict == Verdict::WrongAnswer
        });
        let sample = match self.problem.is_sample(&trial.input) {
            true => Some("This input is the sample from the problem statement."),
            false => {
                is_from_sample.then_some("Your program also fails the sample from the problem statement.")
            }
        };
        let doubt = if shrunk.repeats {
            shrunk
                .cut_short
                .then_some("The search for a smaller input stopped early, so a smaller one may fail too.")
        } else {
            Some(
                "The failure does not repeat: a second run on the same input gave another result. Look for a \
                 variable or an array that is read before it has a value.",
            )
        };
        let notes = [
            answered_in.map(|file| format!("Your program's answer was taken from {file}.")),
            unwritten.map(|file| format!("Your program wrote nothing to {file}.")),
            left_empty.map(|file| {
                format!(
                    "Your program opened {file} and left it empty{}. If it writes there, make sure that it \
                     closes or flushes the file.",
                    if run.output.is_empty() { "" } else { ", so what it printed was taken as its answer" }
                )
            }),
            better_files.as_ref().map(|files| {
                format!(
                    "Your program finds its input and gives an answer if you add `{}`.",
                    command_line(["--files", &files.to_string()])
                )
            }),
            sample.map(Into::into),
            doubt.map(Into::into),
        ];
        notes.into_iter().flatten()
    }
}

pub fn headline(run: &Run, time_limit: Duration, megabytes: u64) -> String {
    match run.ending {
        Ending::Exited(status) if !status.success() => format!("Runtime error ({status})"),
        Ending::TimedOut => format!("Time limit ({time_limit:?}) exceeded"),
        Ending::OutOfMemory => format!("Memory limit ({megabytes} MB) exceeded"),
        Ending::Flooded => "Output limit exceeded".into(),
        Ending::TooManyFiles => {
            format!("Stopped for writing more than {} MB of files", MAX_FILE_BYTES / MEGABYTE)
        }
        Ending::TooManyProcesses => format!("Stopped for starting more than {MAX_PROCESSES} processes"),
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
        (
            file.map_or("Your program printed:".into(), |file| format!("Your program wrote to {file}:")),
            answer,
        ),
        (
            "It also printed this, which is not part of its answer:".into(),
            excerpt::log(run.printed.as_deref().unwrap_or_default()),
        ),
        ("Its error output (stderr):".into(), excerpt::log(&run.errors)),
    ];
    let written = streams.into_iter().filter(|(_, lines)| !lines.is_empty());
    written.flat_map(|(caption, lines)| captioned(caption, lines)).collect()
}

fn captioned(caption: String, lines: Vec<String>) -> [Part; 2] {
    [Part::Paragraphs(vec![caption]), Part::Lines(lines)]
}
