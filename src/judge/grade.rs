//! Many sources against the same tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Error, Result};
use serde::Serialize;

use super::diagnose::Clues;
use super::report::{excerpt, failure::headline, review::review};
use super::shrink::shrink;
use super::stress::{LEAST_TO_DIAGNOSE, Sanitizers};
use super::tally::Cost;
use super::timing::Author;
use super::trial::{Judge, Test, Trial, Verdict};
use super::{Entry, Rules, Session};
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem};
use crate::toolchain::{BuildError, Opened};
use crate::words::{count, printable};

/// So many characters of a reason are kept.
const REASON_KEPT: usize = 300;

/// The tests that every source meets, each with its name.
pub struct Exam<C> {
    tests: Vec<(String, Test<C>)>,
    author: Author,
    /// Whether the first failure of each source is shrunk and kept.
    pub shrinks: bool,
}

/// The columns of `--json` and `--csv`.
#[derive(Debug, Serialize)]
pub struct Row {
    pub file: String,
    pub verdict: Verdict,
    pub passed: usize,
    pub tests: usize,
    /// The most that one test took.
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub mistake: Option<&'static str>,
    /// One line, which is safe on a terminal.
    pub reason: Option<String>,
}

pub struct Graded<C> {
    pub row: Row,
    pub smallest: Option<Trial<C>>,
}

impl<C> Exam<C> {
    pub fn new<F: Family<Case = C>>(
        problem: &Problem<F>,
        tests: impl IntoIterator<Item = (String, Vec<C>)>,
        author: Author,
    ) -> Result<Self> {
        let tests = tests.into_iter().map(|(name, cases)| Ok((name, Test::new(problem, cases)?)));
        Ok(Self { tests: tests.collect::<Result<_>>()?, author, shrinks: false })
    }

    /// The row of a source that has not run.
    fn row(&self, file: &str, verdict: Verdict) -> Row {
        let (file, tests) = (file.into(), self.tests.len());
        Row { file, verdict, passed: 0, tests, seconds: None, megabytes: None, mistake: None, reason: None }
    }
}

impl<F: KnownMistakes> Session<'_, F> {
    /// What became of each source, in their order: `None` if the stop came before it was done.
    pub fn grade(
        &self,
        sources: &[PathBuf],
        rules: &Rules,
        exam: &Exam<F::Case>,
        jobs: usize,
    ) -> Vec<Result<Option<Graded<F::Case>>>> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
        let show = || {
            let done = done.lock().expect("no job panics").len();
            (self.progress)(
                done as f64 / sources.len() as f64,
                format!("{done} of {} graded", count(sources.len() as u64, "source")),
            );
        };
        // Whatever a stage says of itself, the class's progress is what is shown.
        let session = Session { sizes: self.sizes.clone(), progress: &|_, _| show(), ..*self };
        let work = || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(source) = sources.get(index) else { return };
            let graded = session.grade_one(source, rules, exam);
            done.lock().expect("no job panics").insert(index, graded);
            show();
        };
        thread::scope(|scope| {
            for _ in 1..jobs.min(sources.len()) {
                // If a thread cannot be had, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        done.into_inner().expect("no job panics").into_values().collect()
    }

    fn grade_one(
        &self,
        source: &Path,
        rules: &Rules,
        exam: &Exam<F::Case>,
    ) -> Result<Option<Graded<F::Case>>> {
        let (file, is_stopped) = (source.to_string_lossy(), || self.stop.load(Ordering::Relaxed));
        if is_stopped() {
            return Ok(None);
        }
        let entry = Entry::source(source, &self.problem.about, rules);
        let graded = match entry.and_then(|entry| Ok((entry.build(&is_stopped)?, entry))) {
            Ok((program, entry)) => {
                let runner = entry.runner(&program);
                let (judge, own_file) = (self.judge(&entry, &runner), entry.own_file(&runner));
                let sanitizers = |input: &[u8], time| entry.check(&program, input, time, &is_stopped);
                judge.grade(&file, exam, rules.megabytes, own_file.as_ref(), &sanitizers)?
            }
            Err(error) => {
                let reason = Some(printable(&why_not_built(&error, &file), REASON_KEPT));
                Some(Graded { row: Row { reason, ..exam.row(&file, Verdict::CompileError) }, smallest: None })
            }
        };
        Ok(graded.filter(|_| !is_stopped()))
    }
}

/// The row names the file already.
fn why_not_built(error: &Error, file: &str) -> String {
    match error.downcast_ref() {
        Some(BuildError::Refused { reason, .. }) => {
            reason.strip_prefix(file).and_then(|rest| rest.strip_prefix(':')).unwrap_or(reason).trim().into()
        }
        _ => format!("{error:#}"),
    }
}

impl<F: KnownMistakes> Judge<'_, F> {
    pub(super) fn grade(
        &self,
        file: &str,
        exam: &Exam<F::Case>,
        megabytes: u64,
        own_file: Option<&Opened>,
        sanitizers: Sanitizers,
    ) -> Result<Option<Graded<F::Case>>> {
        let mut row = exam.row(file, Verdict::Accepted);
        let (mut worst, mut first_failure, mut is_slow) = (None, None, false);
        for (index, (name, test)) in exam.tests.iter().enumerate() {
            (self.progress)(index as f64 / row.tests as f64, name.clone());
            let Some(trial) = self.sit(test.clone(), exam.author, is_slow)? else { return Ok(None) };
            worst = Some(Cost::worst(worst, &trial.run));
            is_slow |= trial.verdict == Verdict::TimeLimit;
            if trial.verdict == Verdict::Accepted {
                row.passed += 1;
            } else {
                first_failure.get_or_insert((name, trial));
            }
        }
        (row.seconds, row.megabytes) = (worst.map(Cost::seconds), worst.map(Cost::megabytes));
        let Some((name, trial)) = first_failure else { return Ok(Some(Graded { row, smallest: None })) };

        let sanitizer = &|| sanitizers(&trial.input, self.time_limit).diagnostic().map(Into::into);
        let clues = Clues { own_file: own_file.map(|file| &*file.name), sanitizer };
        row.mistake = self.diagnose(&trial, &clues, LEAST_TO_DIAGNOSE)?.map(|named| named.id);
        row.verdict = trial.verdict;
        row.reason = Some(printable(&format!("{name}: {}", self.reason(&trial, megabytes)?), REASON_KEPT));

        let smallest = exam.shrinks.then(|| {
            let (sweep, patterns) =
                (self.problem.generator.sweep(self.sizes.clone()), self.problem.generator.patterns());
            shrink(self, trial, exam.author, Some(&sweep), &patterns).map(|shrunk| shrunk.trial)
        });
        Ok(Some(Graded { row, smallest: smallest.transpose()? }))
    }

    /// `is_slow` says that the program has run out of time before.
    fn sit(&self, test: Test<F::Case>, author: Author, is_slow: bool) -> Result<Option<Trial<F::Case>>> {
        if is_slow {
            return self.try_slow(test, author, &|| false);
        }
        match self.try_test(test, self.time_limit, &|| false)? {
            Some(slow) if slow.verdict == Verdict::TimeLimit => self.settle(slow, author, &|| false),
            trial => Ok(trial),
        }
    }

    fn reason(&self, trial: &Trial<F::Case>, megabytes: u64) -> Result<String> {
        if trial.verdict == Verdict::WrongAnswer {
            let review = review(self.problem, trial, self.compare)?;
            let case =
                review.case.filter(|_| trial.cases.len() > 1).map(|index| format!("Case {}.", index + 1));
            return Ok(case
                .into_iter()
                .chain(review.reasons.into_iter().take(1))
                .collect::<Vec<_>>()
                .join(" "));
        }
        let error = excerpt::error_line(&trial.run.errors).map_or(".".into(), |line| format!(": {line}"));
        Ok(headline(&trial.run, self.time_limit, megabytes) + &error)
    }
}

/// How many rows have each value, the commonest first.
pub fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::atomic::AtomicBool;
    use std::time::Duration;

    use super::*;
    use crate::duel::Tournament;
    use crate::judge::entry::Check;
    use crate::judge::tests::{Spoilt, judge, ladder, musket};
    use crate::process::{Ending, Run};

    /// The row, and whether the sanitizers were asked.
    fn grade(author: Author, spoil: impl Fn(&[Tournament], &mut Run) + Sync) -> (Row, bool) {
        let tests = [("one", vec![ladder(3)]), ("many", vec![ladder(4); 9]), ("large", vec![ladder(50)])];
        let exam = Exam::new(musket(), tests.map(|(name, cases)| (name.into(), cases)), author).unwrap();
        let asked = Cell::new(false);
        let sanitizers = |_: &[u8], _| {
            asked.set(true);
            Check::Clean
        };
        let graded = judge(&Spoilt(spoil), &AtomicBool::new(false)).grade("a", &exam, 64, None, &sanitizers);
        let Graded { row, smallest: None } = graded.unwrap().unwrap() else { panic!("it was shrunk") };
        (row, asked.get())
    }

    #[test]
    fn every_test_counts_and_the_first_failure_gives_the_verdict() {
        let (row, asked) = grade(Author::Pecking, |cases, run| match cases.first().map(Tournament::people) {
            Some(4) => run.ending = Ending::OutOfMemory,
            Some(50) => run.output.clear(),
            _ => {}
        });
        assert_eq!(
            (row.verdict, row.passed, row.tests, row.mistake, asked),
            (Verdict::MemoryLimit, 1, 3, None, true)
        );
        assert_eq!(row.reason.unwrap(), "many: Memory limit (64 MB) exceeded.");
    }

    #[test]
    fn the_sanitizers_are_spared_where_a_mistake_has_a_name() {
        let (row, asked) = grade(Author::Pecking, |_, run| run.output.insert(0, b'\n'));
        assert_eq!((row.verdict, row.mistake, asked), (Verdict::WrongAnswer, Some("layout"), false));
    }

    #[test]
    fn a_slow_program_is_held_to_the_coachs_files_and_not_to_ours() {
        for (author, verdict, passed) in
            [(Author::Pecking, Verdict::Accepted, 3), (Author::User, Verdict::TimeLimit, 2)]
        {
            let (row, _) = grade(author, |cases, run| run.elapsed = Duration::from_secs(cases.len() as u64));
            assert_eq!((row.verdict, row.passed), (verdict, passed));
        }
    }
}
