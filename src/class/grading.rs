//! Grades each student's sources, keeps the best, and gives her row.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, MAIN_SEPARATOR, Path};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use serde::Serialize;

use super::feedback;
use super::file::File;
use super::work::{Work, Workspace};
use crate::judge::{Grader, Mark, Score, Trial, Verdict, in_parallel};
use crate::mistakes::KnownMistakes;
use crate::problems::Family;
use crate::process::SCRATCH_PREFIX;
use crate::words::printable;

/// A longer reason or warning is cut short.
const MOST_CELL_CHARACTERS: usize = 400;

/// The columns of `--json` and `--csv`, in their order. A reason or a warning is one line, safe on a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct Row<Warnings = Vec<String>> {
    pub file: String,
    /// `None` if there is no source, or the machine is at fault.
    pub verdict: Option<Verdict>,
    pub passed: usize,
    pub tests: usize,
    /// The most that one test took.
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub mistake: Option<&'static str>,
    pub reason: Option<String>,
    pub student: Option<String>,
    pub id: Option<String>,
    pub warnings: Warnings,
    #[serde(skip)]
    pub is_machines_fault: bool,
}

/// What is too large to keep for a whole class.
pub struct Evidence<C> {
    pub feedback: String,
    pub smallest: Option<Trial<C>>,
}

/// A source that has met the tests. Its copy lasts as long as its program may run.
struct Candidate<'a, C> {
    source: &'a File,
    score: Score<'a, C>,
    workspace: Workspace,
}

/// The rows in the order of `works`, less those that an interrupt cut off. `begin` hears of each as it is
/// begun, and `deliver` as it is done, with its index.
pub fn grade<F: KnownMistakes>(
    grader: &Grader<F>,
    works: &[Work],
    jobs: usize,
    begin: &(dyn Fn(usize) + Sync),
    deliver: &(dyn Fn(usize, Evidence<F::Case>) + Sync),
) -> Vec<Row> {
    let (next, rows) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    in_parallel(jobs.min(works.len()), || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(work) = works.get(index).filter(|_| !grader.is_stopped()) else { return };
            begin(index);
            let (row, evidence) = match grade_work(grader, work) {
                // A signal that was meant for us may have reached a compiler too.
                _ if grader.is_stopped() => return,
                Ok(None) => return,
                Ok(Some(graded)) => graded,
                Err(error) => {
                    let row = ungraded(work, grader.tests().count(), &format!("Not graded: {error:#}"));
                    without_source(grader, Row { is_machines_fault: true, ..row })
                }
            };
            deliver(index, evidence);
            rows.lock().expect("no job panics").insert(index, row);
        }
    });
    rows.into_inner().expect("no job panics").into_values().collect()
}

type Graded<F> = (Row, Evidence<<F as Family>::Case>);

/// An error is the machine's fault.
fn grade_work<F: KnownMistakes>(grader: &Grader<F>, work: &Work) -> Result<Option<Graded<F>>> {
    let sources = work.sources();
    if sources.is_empty() {
        return Ok(Some(without_source(
            grader,
            ungraded(work, grader.tests().count(), &work.why_no_source()),
        )));
    }
    let Some(Candidate { source, score, workspace: _kept }) = best(grader, work, &sources)? else {
        return Ok(None);
    };
    let Mark { verdict, passed, cost, mistake, reason, warnings, report, smallest } = grader.mark(score)?;

    let row = Row {
        file: source.shown.clone(),
        verdict: Some(verdict),
        passed,
        seconds: cost.map(|cost| cost.seconds()),
        megabytes: cost.map(|cost| cost.megabytes()),
        mistake,
        reason: reason.as_deref().map(cell),
        warnings: warnings.iter().map(|warning| cell(&warning.to_string())).collect(),
        ..ungraded(work, grader.tests().count(), "")
    };
    let choice = feedback::Choice { source, among: sources.len() };
    let feedback = feedback::text(
        &grader.problem().about,
        &row,
        Some(choice),
        &without_scratch_folders(&report, &env::temp_dir()),
    );
    Ok(Some((row, Evidence { feedback, smallest })))
}

/// The first of those that pass most tests. A source that the machine could not try may have been the best,
/// unless another passes all.
fn best<'a, F: KnownMistakes>(
    grader: &'a Grader<F>,
    work: &Work,
    sources: &[&'a File],
) -> Result<Option<Candidate<'a, F::Case>>> {
    let (mut best, mut fault) = (None::<Candidate<_>>, Ok(()));
    for &source in sources {
        let candidate = work.workspace(source).and_then(|workspace| {
            let score = grader.score(&workspace.source, workspace.folder.path())?;
            Ok(score.map(|score| Candidate { source, score, workspace }))
        });
        match candidate {
            Err(error) => fault = fault.and(Err(error)),
            Ok(None) => return Ok(None),
            Ok(Some(candidate)) if candidate.score.passed == grader.tests().count() => {
                return Ok(Some(candidate));
            }
            Ok(Some(candidate)) => {
                if best.as_ref().is_none_or(|best| candidate.score.passed > best.score.passed) {
                    best = Some(candidate);
                }
            }
        }
    }
    fault.map(|()| best)
}

fn ungraded(work: &Work, tests: usize, reason: &str) -> Row {
    Row {
        file: work.shown().into(),
        verdict: None,
        passed: 0,
        tests,
        seconds: None,
        megabytes: None,
        mistake: None,
        reason: Some(cell(reason)),
        student: work.student.as_ref().map(|student| student.name.clone()),
        id: work.student.as_ref().and_then(|student| student.id.clone()),
        warnings: Vec::new(),
        is_machines_fault: false,
    }
}

fn without_source<F: KnownMistakes>(grader: &Grader<F>, row: Row) -> Graded<F> {
    let feedback = feedback::text(&grader.problem().about, &row, None, "");
    (row, Evidence { feedback, smallest: None })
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
