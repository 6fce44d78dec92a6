//! What `stress` found, as text or JSON.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::Args;
use crate::cli::console::{Console, Output};
use crate::explain::{Explain, critique, lines};
use crate::generate::Case;
use crate::judge::{Shrunk, Tally, Trial, Verdict};
use crate::problems::{Family, Problem};
use crate::render::json;
use crate::runner::{Ending, command_line};
use crate::words::{count, grouped, printable, wrap};

/// So many lines of an input or an output are shown.
const SHOWN: usize = 24;

pub struct Report<'a, F: Family> {
    pub problem: &'a Problem<F>,
    pub args: &'a Args,
    pub seed: u64,
    pub tally: Tally,
    pub sweep: Option<(String, usize)>,
    pub interrupted: bool,
    /// The user's file that failed.
    pub culprit: Option<&'a Path>,
}

#[derive(Serialize)]
struct Summary<'a> {
    verdict: &'static str,
    seed: u64,
    runs: u64,
    cases: u64,
    exhaustive: bool,
    #[serde(flatten)]
    failure: Option<Evidence<'a>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    input: Cow<'a, str>,
    expected: Cow<'a, str>,
    actual: Cow<'a, str>,
    saved: Option<Cow<'a, str>>,
}

impl<F: Explain> Report<'_, F> {
    pub fn pass(&self, Console { out, err, .. }: &mut Console) -> Result<()> {
        let Tally { runs, given, swept, seeded, largest, flukes: slow, .. } = self.tally;
        if slow > 0 {
            let doubt = "ran out of time, with several cases at once or beside other runs. That is not counted as a \
                         failure, but check that the program is not slow, and does not hang on a later case.";
            err.warn(wrap(&format!("{} {doubt}", count(slow, "run")), ""));
        }
        if self.args.json {
            return self.json(Verdict::Accepted, None, out);
        }
        let verdict =
            if self.interrupted { out.style.notice("Interrupted") } else { out.style.good("Passed") };
        writeln!(out, "{verdict}: no failure in {} (seed {}), which covered", count(runs, "run"), self.seed)?;
        if self.args.input.is_some() {
            writeln!(out, "  {} of your own", count(given, "case"))?;
        } else if given > 0 {
            writeln!(out, "  the sample")?;
        }
        if let Some((what, all)) = &self.sweep {
            let all = format!("{} {what}", grouped(*all as u64));
            match self.is_exhaustive() {
                true => writeln!(out, "  all {all}")?,
                false => writeln!(out, "  {} of {all}; raise --budget for the rest", grouped(swept))?,
            }
        }
        if seeded > 0 {
            writeln!(out, "  {}, the largest of size {largest}", count(seeded, "seeded case"))?;
        }
        Ok(())
    }

    pub fn failure(
        &self,
        shrunk: &Shrunk<F::Case>,
        diagnostic: Option<String>,
        saved: Option<PathBuf>,
        out: &mut Output,
    ) -> Result<()> {
        let trial = &shrunk.trial;
        let texts =
            [&trial.input, &trial.expected, &trial.run.output].map(|bytes| String::from_utf8_lossy(bytes));
        if self.args.json {
            let [input, expected, mut actual] = texts;
            if trial.verdict == Verdict::OutputLimit {
                actual = actual.chars().take(4096).collect();
            }
            let saved = saved.as_deref().map(Path::to_string_lossy);
            return self.json(trial.verdict, Some(Evidence { input, expected, actual, saved }), out);
        }
        let [input, expected, actual] = texts.each_ref().map(|text| lines(text));
        let size = trial.cases.iter().map(Case::size).max().unwrap_or(0);
        let sizes = if trial.cases.iter().all(|case| case.size() == size) { "of" } else { "up to" };
        let cases = count(trial.cases.len() as u64, "case");
        writeln!(out, "{} on {cases} {sizes} size {size}:\n", out.style.bad(self.headline(trial)))?;
        block(&input, out)?;

        let mut notes = Vec::new();
        let is_wrong_answer = trial.verdict == Verdict::WrongAnswer;
        if is_wrong_answer && let Some(critique) = critique(self.problem, &trial.cases, &texts[1], &texts[2])?
        {
            side_by_side(&actual, &expected, critique.line, out)?;
            if let Some(index) = critique.case.filter(|_| trial.cases.len() > 1) {
                let needs_others = index > 0 && shrunk.repeats && !shrunk.cut_short;
                let hint = if needs_others {
                    " It takes the cases before it, so something may be left over from them."
                } else {
                    ""
                };
                notes.push(format!("The first mistake is in case {}.{hint}", index + 1));
            }
            notes.extend(critique.reasons);
        } else if trial.verdict == Verdict::RuntimeError
            && !trial.run.errors.is_empty()
            && diagnostic.is_none()
        {
            let errors = String::from_utf8_lossy(&trial.run.errors);
            let errors = lines(&errors);
            writeln!(out, "Its standard error ends with:\n")?;
            block(&errors[errors.len().saturating_sub(8)..], out)?;
        }
        notes.extend(
            diagnostic.map(|diagnostic| format!("The sanitizers report: {}", printable(&diagnostic, 300))),
        );
        // A program that says why it stopped needs no guess, unless it misses a file.
        let errors = String::from_utf8_lossy(&trial.run.errors);
        let explained = trial.verdict == Verdict::RuntimeError
            && !errors.is_empty()
            && !errors.contains("No such file")
            && !errors.contains("FileNotFound");
        if actual.is_empty() && self.tally.passed() == 0 && !explained {
            notes.push(match &self.args.files {
                None => {
                    "It printed nothing. If it reads NAME.in and writes NAME.out, add `--files NAME`.".into()
                }
                Some(_) => "It wrote nothing to its file. Under --files, what it prints is ignored.".into(),
            });
        }
        if !shrunk.repeats {
            notes.push(
                "The failure does not repeat: the same input gave another result on a second run. \
                        Look for an uninitialised variable, or anything else that differs between runs."
                    .into(),
            );
        } else if shrunk.cut_short {
            notes.push("Shrinking was cut short, so a smaller input may fail too.".into());
        }
        notes.iter().try_for_each(|note| writeln!(out, "{}", wrap(note, "")))?;

        let found = match self.culprit {
            Some(file) => format!("Found with {}, and seed {}.", file.display(), self.seed),
            None => format!("Found in {} with seed {}.", count(self.tally.runs, "run"), self.seed),
        };
        write!(out, "{}{found}", if notes.is_empty() { "" } else { "\n" })?;
        let Some(saved) = saved else { return Ok(writeln!(out)?) };
        writeln!(out, " Saved as {}, with its answer.", saved.display())?;
        if is_wrong_answer {
            let page = saved.with_extension("html");
            let words = ["pecking", "draw", self.problem.about.name].map(Path::new);
            writeln!(
                out,
                "Draw it:   {}",
                command_line(words.into_iter().chain([&*saved, Path::new("-o"), &page]))
            )?;
        }
        Ok(writeln!(out, "Try a fix: {}", super::retry(self.args, &saved))?)
    }

    fn is_exhaustive(&self) -> bool {
        self.sweep.as_ref().is_some_and(|&(_, all)| self.tally.swept == all as u64)
    }

    fn json(&self, verdict: Verdict, failure: Option<Evidence>, out: &mut Output) -> Result<()> {
        let verdict = verdict.code();
        let (runs, cases, exhaustive) = (self.tally.runs, self.tally.passed(), self.is_exhaustive());
        json::line(&Summary { verdict, seed: self.seed, runs, cases, exhaustive, failure }, out)
    }

    fn headline(&self, trial: &Trial<F::Case>) -> String {
        match trial.run.ending {
            Ending::Exited(status) if !status.success() => format!("Runtime error ({status})"),
            Ending::TimedOut => format!("Time limit ({:?}) exceeded", self.args.time_limit),
            Ending::OutOfMemory => format!("Memory limit ({} MB) exceeded", self.args.memory_limit),
            Ending::Flooded => "Output limit exceeded".into(),
            Ending::Exited(_) | Ending::Cancelled => "Wrong answer".into(),
        }
    }
}

fn block(lines: &[&str], out: &mut Output) -> Result<()> {
    for line in lines.iter().take(SHOWN) {
        writeln!(out, "{}", format!("    {}", printable(line, 110)).trim_end())?;
    }
    if lines.len() > SHOWN {
        writeln!(out, "    ... and {}", count((lines.len() - SHOWN) as u64, "more line"))?;
    }
    Ok(writeln!(out)?)
}

/// The two outputs around their first difference, with a mark where they differ.
fn side_by_side(actual: &[&str], expected: &[&str], first: usize, out: &mut Output) -> Result<()> {
    let (start, length) = (first.saturating_sub(SHOWN / 2), actual.len().max(expected.len()));
    let shown = start..length.min(start + SHOWN);
    let cell =
        |lines: &[&str], line: usize| lines.get(line).map_or(String::new(), |text| printable(text, 40));
    let width = shown.clone().map(|line| cell(actual, line).chars().count()).fold("yours".len(), usize::max);
    writeln!(out, "    {}", out.style.bold(format!("{:width$}   right", "yours")))?;
    if start > 0 {
        writeln!(out, "    ... {} alike", count(start as u64, "line"))?;
    }
    for line in shown.clone() {
        let mark = if actual.get(line) == expected.get(line) { " ".into() } else { out.style.bad("≠") };
        writeln!(
            out,
            "{}",
            format!("    {:width$} {mark} {}", cell(actual, line), cell(expected, line)).trim_end()
        )?;
    }
    Ok(writeln!(out, "{}", if shown.end < length { "    ...\n" } else { "" })?)
}
