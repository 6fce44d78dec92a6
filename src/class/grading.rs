//! Grades each student's sources, keeps the best, and gives her row.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, MAIN_SEPARATOR, Path};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::file::File;
use super::row::{Row, feedback};
use super::work::{Work, Workspace};
use crate::excerpt;
use crate::judge::{
    Detail, FIX_BUDGET, Finding, Grader, Outcome, ProblemFault, Purpose, Score, Solution, Stopped,
    Submission, Test, Verdict, in_parallel,
};
use crate::process::SCRATCH_PREFIX;
use crate::report::{Part, Report, for_student, plain_text};
use crate::toolchain::BuildError;
use crate::words::{printable, wrap};

/// How a row's reason names a test that has no name.
const BROAD_TEST: &str = "broad test";
const PROBLEM_FAULT: &str = "Not graded: the problem's own checker, reference or generator failed.";
/// A longer reason or warning is cut short.
const MOST_CELL_CHARACTERS: usize = 400;

/// What is too large to keep for a whole class.
pub struct Handout {
    pub feedback: String,
    pub smallest: Option<Test>,
}

impl Handout {
    /// The failing input, if the feedback shows only its start.
    pub fn attachment(&self) -> Option<Arc<[u8]>> {
        self.smallest.as_ref().and_then(attachment)
    }
}

fn attachment(test: &Test) -> Option<Arc<[u8]>> {
    (!test.is_secret && excerpt::is_cut(&test.input)).then(|| test.input.clone())
}

pub struct Grading<'a> {
    pub grader: Grader<'a>,
    pub detail: Detail,
    /// The problem's.
    pub title: &'a str,
}

/// A source that has met the tests. Its copy lasts as long as its program may run.
struct Tested<'a> {
    source: &'a File,
    score: Score<'a>,
    workspace: Workspace,
}

impl<'a> Grading<'a> {
    /// What the tests hold, as a sentence.
    pub fn describe_tests(&self) -> Result<String> {
        let [files, broad] =
            [Purpose::Grade, Purpose::Broad].map(|purpose| self.grader.judge.task.tests(purpose));
        let broad =
            Some(broad?).filter(|it| it.count > 0).map(|it| format!(", and a {BROAD_TEST} of {}", it.about));
        Ok(format!("The tests: {}{}.", files?.about, broad.unwrap_or_default()))
    }

    /// The rows in the order of `works`, less those that an interrupt cut off. `hear` gets the index of each as it
    /// is begun, and again with its handout.
    pub fn grade(
        &self,
        works: &'a [Work],
        jobs: usize,
        hear: &(dyn Fn(usize, Option<Handout>) + Sync),
    ) -> Vec<Row> {
        let (next, rows, is_stopped) =
            (AtomicUsize::new(0), Mutex::new(BTreeMap::new()), self.grader.judge.is_stopped);
        in_parallel(jobs.min(works.len()), || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(work) = works.get(index).filter(|_| !is_stopped()) else { return };
                hear(index, None);
                let mut row = Row::new(work, self.grader.points);
                let handout = self.grade_work(work, &mut row).unwrap_or_else(|error| {
                    let said = cell(&format!("Not graded: {error:#}"));
                    let (reason, fault) = match error.is::<ProblemFault>() {
                        true => (PROBLEM_FAULT.into(), format!("{error:#}")),
                        false => (said.clone(), format!("of a fault of this machine. {said}")),
                    };
                    row = Row { reason: Some(reason), fault: Some(fault), ..Row::new(work, row.tests) };
                    Handout { feedback: feedback(self.title, &row, None, ""), smallest: None }
                });
                // A signal that was meant for us may have reached a compiler too.
                if !is_stopped() {
                    hear(index, Some(handout));
                    rows.lock().expect("no job panics").insert(index, Row { index, ..row });
                }
            }
        });
        rows.into_inner().expect("no job panics").into_values().collect()
    }

    /// Fills in the row. An error is an interrupt, or the machine's fault.
    fn grade_work(&self, work: &'a Work, row: &mut Row) -> Result<Handout> {
        let sources = work.sources();
        let Some(Tested { source, score, workspace }) = self.best(work, &sources)? else {
            row.reason = Some(cell(&work.why_no_source()));
            return Ok(Handout { feedback: feedback(self.title, row, None, ""), smallest: None });
        };
        (row.file, row.passed) = (source.shown.clone(), Some(score.passed));
        row.warnings.extend(work.describe_choice(source).map(|choice| cell(&choice)));
        let (report, smallest) = match score.tested {
            Ok((submission, tally)) => {
                self.mark(&submission, self.grader.conclude(&submission, tally, self.detail), row)?
            }
            Err(BuildError::Refused { reason, details, is_runtime_error }) => {
                row.verdict =
                    Some(if is_runtime_error { Verdict::RuntimeError } else { Verdict::CompileError });
                // The row names the source already.
                let after_path = reason.strip_prefix(&format!("{}:", workspace.source.display()));
                row.reason = Some(cell(after_path.unwrap_or(&reason).trim()));
                (refusal(&details), None)
            }
            Err(fault) => return Err(fault.into()),
        };
        let report = without_scratch_folders(&report, &env::temp_dir());
        Ok(Handout { feedback: feedback(self.title, row, Some((source, sources.len())), &report), smallest })
    }

    /// The first of those that pass most tests. A source that the machine could not try may have been the best,
    /// unless another passes all.
    fn best(&self, work: &Work, sources: &[&'a File]) -> Result<Option<Tested<'a>>> {
        let (mut best, mut fault) = (None::<Tested>, Ok(()));
        for &source in sources {
            let tested = work.workspace(source).and_then(|workspace| {
                Ok(Tested {
                    source,
                    score: self.grader.score(&workspace.source, workspace.folder.path())?,
                    workspace,
                })
            });
            match tested {
                Err(error) if error.is::<Stopped>() => return Err(error),
                Err(error) => fault = fault.and(Err(error)),
                Ok(tested) if tested.score.passed == self.grader.points => return Ok(Some(tested)),
                Ok(tested) => {
                    best = best.filter(|best| best.score.passed >= tested.score.passed).or(Some(tested))
                }
            }
        }
        fault.map(|()| best)
    }

    /// Why a program can pass with more CPU time than the limit.
    fn why_in_time(&self) -> Result<&'static str> {
        let tests = self.grader.judge.task.tests(Purpose::Grade)?.all()?;
        Ok(match tests.iter().all(|test| test.is_timed_whole) {
            true => "It passed, because the clock counts where several threads run at once.",
            false => {
                "It passed, because a test with more cases than the judge is known to send is timed in parts. \
                 And where several threads run at once, the clock counts."
            }
        })
    }

    /// Fills in the row, and gives the report with the smallest failing test.
    fn mark(
        &self,
        submission: &Submission,
        outcome: Outcome,
        row: &mut Row,
    ) -> Result<(String, Option<Test>)> {
        let (judge, cost) = (&self.grader.judge, outcome.tally.cost);
        let report = Report { task: judge.task, submission, outcome: &outcome, is_feedback: true };
        (row.seconds, row.megabytes) = cost.map(|cost| (cost.seconds(), cost.megabytes())).unzip();
        row.warnings.extend(report.warnings().iter().map(|warning| cell(warning)));
        let Finding::Failed(failure) = &outcome.finding else {
            row.verdict = Some(Verdict::Accepted);
            let limit = submission.time_limit();
            if let Some(seconds) = row.seconds.filter(|&seconds| seconds > limit.as_secs_f64()) {
                let why = self.why_in_time()?;
                row.warnings
                    .push(format!("A test took {seconds} s of CPU time, and the limit is {limit:?}. {why}"));
            }
            return Ok((
                wrap(&format!("Your program passed every test. {}", self.describe_tests()?), ""),
                None,
            ));
        };
        let (found, shown) = (&failure.found.test, &failure.shrunk.trial);
        let (test, is_smaller) =
            (found.name.as_deref().unwrap_or(BROAD_TEST), found.input != shown.test.input);
        let smaller = if is_smaller { ", and a smaller input" } else { "" };
        row.reason = Some(cell(&format!("{test}{smaller}: {}", report.reason(shown))));
        let fix = (self.detail == Detail::Fix).then(|| judge.find_fix(submission, failure, FIX_BUDGET));
        (row.verdict, row.mistake) =
            (Some(failure.found.verdict), fix.as_ref().and_then(|it| it.mistake()).or(failure.mistake()));
        row.fix_lines = fix.as_ref().and_then(|it| Some(it.fix()?.changes.lines.len()));
        let name = submission.builder.as_ref().and_then(|builder| builder.source().path.file_name());
        let fix = fix.map(|fix| report.fix(failure, &fix, &name.unwrap_or_default().to_string_lossy(), None));
        let test = found.name.as_ref().map_or(format!("the {BROAD_TEST}"), |name| {
            format!("the test {}", cell(without_own_folders(name)))
        });
        let opening = [
            Some(format!("Your program fails {test}.")),
            is_smaller.then(|| "It also fails the smaller input below.".into()),
            attachment(&shown.test)
                .map(|_| "The input is too long to show here, so it is attached whole.".into()),
        ];
        let opening = Part::Paragraphs(vec![Vec::from_iter(opening.into_iter().flatten()).join(" ")]);
        let opening = [opening].into_iter().filter(|_| !found.is_secret);
        let parts = opening.chain(report.failure(failure)).chain(fix.unwrap_or_default());
        Ok((
            plain_text(&Vec::from_iter(parts.map(Part::for_student))),
            Some(failure.shrunk.trial.test.clone()),
        ))
    }
}

/// Why a source was not built, for its student. Any advice is in the last paragraph.
fn refusal(details: &str) -> String {
    let (errors, last) = details.split_at(details.rfind("\n\n").map_or(0, |at| at + 2));
    let advice = last.replace('\n', " ");
    let told = Some(for_student(&advice)).filter(|told| told != advice.trim_end());
    let text = errors.to_owned() + &told.map_or(last.into(), |told| wrap(&told, ""));
    text.lines().map(|line| printable(&line.replace('\t', " "), usize::MAX) + "\n").collect()
}

/// A test's name tells a student nothing of where the coach keeps her files.
fn without_own_folders(name: &str) -> &str {
    let is_outside = Path::new(name).has_root() || name.starts_with("..");
    name.rsplit(path::is_separator).next().filter(|_| is_outside).unwrap_or(name)
}

fn cell(text: &str) -> String {
    printable(&without_scratch_folders(text, &env::temp_dir()), MOST_CELL_CHARACTERS)
}

/// Leaves of each path in a scratch folder only what follows that folder. They all lie in `parent`.
fn without_scratch_folders(text: &str, parent: &Path) -> String {
    let start = parent.join(SCRATCH_PREFIX);
    let start = path::absolute(&start).unwrap_or(start).to_string_lossy().into_owned();
    let mut pieces = text.split(&start);
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start_matches(MAIN_SEPARATOR)
    });
    first.into_iter().chain(rest).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_only_the_students_own_path() {
        let text = "File \"/t m/pecking-Ab1/src/a.py\", /t m/pecking-Z9/Main.java:3, /usr/lib/a.py, /t m/pecking-Z...";
        let short = without_scratch_folders(text, Path::new("/t m"));
        assert_eq!(short, "File \"src/a.py\", Main.java:3, /usr/lib/a.py, ...");
    }
}
