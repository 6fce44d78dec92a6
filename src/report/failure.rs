//! What is said of a failure. It names no seed and no saved file, so it can stand alone as feedback.

use super::layout::{Part, Tone};
use super::subject::Report;
use crate::excerpt;
use crate::judge::{
    Diagnosis, Failure, Origin, Purpose, Solution, Trial, Verdict, in_plain_words, split_line,
};
use crate::mistakes::general::UNDEFINED_BEHAVIOUR;
use crate::process::{
    Ending, MAX_FILE_BYTES, MAX_PROCESSES, MEGABYTE, Run, Status, USUAL_FILES, command_line,
};
use crate::words::{count, printable};

const SOURCE_CHARACTERS: usize = 200;

/// What a signal usually means. These three have the same numbers on every Unix.
const SIGNALS: [(i32, &str); 3] = [
    (6, "This signal usually means an exception that was not caught, a failed `assert`, or damaged memory."),
    (8, "This signal usually means a division by zero, or `% 0`."),
    (11, "This signal usually means an index outside an array, or a recursion that never ends."),
];

pub fn diagnosis(Diagnosis { id, text, checks }: &Diagnosis) -> Part {
    let what = if checks.is_empty() { "Likely cause" } else { "A clue" };
    Part::Lead {
        tone: Tone::Notice,
        words: format!("{what} ({id}):"),
        rest: format!(" {text}"),
        items: checks.clone(),
    }
}

impl Report<'_> {
    /// What went wrong and on which input, then why, then what else is known.
    pub fn failure(&self, failure: &Failure) -> Vec<Part> {
        let trial = &failure.shrunk.trial;
        if trial.test.is_secret {
            return vec![Part::Paragraphs(vec![format!(
                "{} on the secret test {}.",
                trial.verdict.name(),
                trial.test.name.as_deref().unwrap_or_default()
            )])];
        }
        let mut parts = self.what_happened(failure);
        parts.extend(self.causes(failure));
        parts.push(self.circumstances(failure));
        parts
    }

    /// Of an edited program, whose lines are not those of the user's source.
    pub(super) fn next_failure(&self, failure: &Failure) -> Vec<Part> {
        let named = failure.diagnosis.as_ref().filter(|it| it.id != UNDEFINED_BEHAVIOUR.id);
        self.what_happened(failure).into_iter().chain(named.map(diagnosis)).collect()
    }

    fn what_happened(&self, failure: &Failure) -> Vec<Part> {
        let trial = &failure.shrunk.trial;
        let input = self.task.tutor().map_or("this input".into(), |tutor| tutor.describe(&trial.test));
        let mut parts = vec![
            Part::lead(Tone::Bad, self.headline(&trial.run), format!(" on {input}:")),
            Part::Lines(excerpt::head(&trial.test.input)),
        ];
        if trial.verdict == Verdict::WrongAnswer {
            parts.extend(self.wrong_answer(failure));
        }
        parts.extend(streams(trial));
        parts
    }

    /// Where the failure was found, and where its input is saved.
    pub fn whereabouts(&self, Failure { found, shrunk, .. }: &Failure, saved: Option<&str>) -> Part {
        let name = found.test.name.as_deref();
        let found_with = match (found.test.origin, name) {
            (Origin::Saved, Some(name)) => {
                Some(format!("The failure was found with {name}, which an earlier run saved."))
            }
            (_, Some(name))
                if self.task.tutor().is_some_and(|it| it.describe(&shrunk.trial.test).contains(name)) =>
            {
                None
            }
            (_, Some(name)) => Some(format!("The failure was found with {name}.")),
            (Origin::Sample, _) => None,
            _ => self.outcome.coverage.seed.map(|seed| format!("The failure was found with --seed {seed}.")),
        };
        let saved = saved.filter(|_| found.test.origin != Origin::Saved || saved != name);
        Part::paragraphs([found_with, saved.map(|name| format!("The input above is saved as {name}."))])
    }

    /// In one line.
    pub fn reason(&self, trial: &Trial) -> String {
        if trial.test.is_secret {
            return format!("{}.", trial.verdict.name());
        } else if trial.verdict != Verdict::WrongAnswer {
            return self.headline(&trial.run)
                + &excerpt::error_line(&trial.run.errors).map_or(".".into(), |line| format!(": {line}"));
        }
        let review = self.review(trial).1;
        let case = review.case.filter(|_| trial.test.cases() > 1).map(|index| format!("Case {}.", index + 1));
        Vec::from_iter(case.into_iter().chain(review.reasons.into_iter().take(1))).join(" ")
    }

    fn headline(&self, run: &Run) -> String {
        match run.ending {
            Ending::Exited(status) if !status.success() => format!("Runtime error ({status})"),
            Ending::TimedOut => format!("Time limit ({:?}) exceeded", self.submission.time_limit()),
            Ending::OutOfMemory => format!("Memory limit ({} MB) exceeded", self.submission.rules.megabytes),
            Ending::Flooded => "Output limit exceeded".into(),
            Ending::TooManyFiles => {
                format!("Stopped for writing more than {} MB of files", MAX_FILE_BYTES / MEGABYTE)
            }
            Ending::TooManyProcesses => format!("Stopped for starting more than {MAX_PROCESSES} processes"),
            Ending::Exited(_) | Ending::Cancelled => "Wrong answer".into(),
        }
    }

    fn wrong_answer(&self, Failure { shrunk, diagnosis, .. }: &Failure) -> Vec<Part> {
        let (trial, (table, review)) = (&shrunk.trial, self.review(&shrunk.trial));
        let stops_at = |index| {
            let parts = self.task.split(&trial.test, index);
            parts.is_ok_and(|parts| self.task.accepts(&parts[0], &trial.run.output))
        };
        let is_unexplained = diagnosis.is_none() && shrunk.repeats;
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
                .filter(|_| trial.test.cases() > 1)
                .map(|index| format!("The first wrong answer is in case {}.", index + 1)),
        };
        table
            .into_iter()
            .chain([Part::Paragraphs(which.into_iter().chain(review.reasons).collect())])
            .collect()
    }

    /// The mistake and the sanitizers' finding with its line, or else what such a failure usually means.
    fn causes(&self, failure: &Failure) -> Vec<Part> {
        let mut parts = Vec::from_iter(failure.diagnosis.as_ref().map(diagnosis));
        if let Some(diagnostic) = failure.sanitizer.diagnostic() {
            if failure.mistake() != Some(UNDEFINED_BEHAVIOUR.id) {
                let also = if failure.diagnosis.is_some() { " also" } else { "" };
                parts.push(Part::Paragraphs(vec![format!(
                    "On this input your program{also} {}.",
                    in_plain_words(diagnostic)
                )]));
            }
            parts.extend(split_line(diagnostic).0.and_then(|line| self.source_line(line)));
        }
        parts.extend(self.exception_line(&failure.shrunk.trial.run).into_iter().flatten());
        if parts.is_empty() || failure.shrunk.trial.verdict == Verdict::TimeLimit {
            parts.push(Part::paragraphs([self.usual_meaning(failure)]));
        }
        parts
    }

    /// Java's stack trace gives a line's number, and not its text as Python's does.
    fn exception_line(&self, run: &Run) -> Option<[Part; 2]> {
        let source = self.submission.builder.as_ref()?.source();
        let line = excerpt::java_line(&run.errors, |name| {
            source.path.file_stem().is_some_and(|stem| stem == name)
                || source.text.contains(&format!("public class {name}"))
        })?;
        Some([
            Part::Paragraphs(vec![format!("The exception came from line {line}:")]),
            self.source_line(line)?,
        ])
    }

    fn usual_meaning(&self, Failure { shrunk, .. }: &Failure) -> Option<String> {
        let meaning = match shrunk.trial.run.ending {
            Ending::TimedOut => return Some(self.task.tutor()?.explain_timeout(shrunk)),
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
            Ending::Exited(Status::Code(1..)) if shrunk.trial.run.errors.is_empty() => {
                "A program must end with exit status 0. Check what `main` returns, and any call of `exit`."
            }
            _ => return None,
        };
        Some(meaning.into())
    }

    fn source_line(&self, line: usize) -> Option<Part> {
        let text = self.submission.builder.as_ref()?.source().text.lines().nth(line.checked_sub(1)?)?;
        Some(Part::Lines(vec![format!(
            "{line} | {}",
            printable(&text.trim().replace('\t', " "), SOURCE_CHARACTERS)
        )]))
    }

    fn circumstances(&self, Failure { found, shrunk, better_files, .. }: &Failure) -> Part {
        let Trial { test, run, verdict, .. } = &shrunk.trial;
        let file = |is_so: bool| run.file.as_ref().filter(|_| is_so);
        let (is_wrong, is_empty) = (*verdict == Verdict::WrongAnswer, run.output.is_empty());
        let samples = self.task.tests(Purpose::Sample).and_then(|tests| tests.all()).unwrap_or_default();
        let is_sample =
            |input| samples.iter().any(|sample| sample.origin == Origin::Sample && sample.input == input);
        let sample = if is_sample(test.input.clone()) {
            Some("This input is the sample from the problem statement.")
        } else {
            let is_from_sample = found.test.origin == Origin::Sample || is_sample(found.test.input.clone());
            is_from_sample.then_some("Your program also fails the sample from the problem statement.")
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
        Part::paragraphs([
            file(is_wrong && !is_empty && run.printed.is_some())
                .filter(|file| *file == USUAL_FILES[1])
                .map(|file| format!("Your program's answer was taken from {file}.")),
            file(is_empty && self.submission.rules.files.is_some())
                .map(|file| format!("Your program wrote nothing to {file}.")),
            file(is_wrong && run.printed.is_none()).map(|file| {
                format!(
                    "Your program opened {file} and left it empty{}. If it writes there, make sure that it \
                     closes or flushes the file.",
                    if is_empty { "" } else { ", so what it printed was taken as its answer" }
                )
            }),
            better_files.as_ref().map(|files| command_line(["--files", &files.to_string()])).map(|option| {
                format!("Your program finds its input and gives an answer if you add `{option}`.")
            }),
            sample.map(Into::into),
            self.task.tutor().and_then(|tutor| tutor.provenance(test)),
            doubt.map(Into::into),
        ])
    }
}

/// All that the program wrote, but for a wrong answer, which stands beside the right one.
fn streams(Trial { run, verdict, .. }: &Trial) -> Vec<Part> {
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
    written.flat_map(|(caption, lines)| [Part::Paragraphs(vec![caption]), Part::Lines(lines)]).collect()
}
