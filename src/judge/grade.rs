//! Many sources against the same tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use serde::Serialize;

use super::diagnose::SourceFacts;
use super::own_file::OwnFile;
use super::report::{excerpt, failure::headline, review::review};
use super::shrink::shrink;
use super::stress::Sanitizers;
use super::submission::Prepared;
use super::tally::Cost;
use super::timing::TestOrigin;
use super::trial::{Judge, Test, Trial, Verdict};
use super::{Rules, Session, Submission};
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem};
use crate::toolchain::BuildError;
use crate::words::{count, printable};

/// So many characters of a reason are kept.
const REASON_KEPT: usize = 300;

/// The tests that every source meets, each with its name.
pub struct TestSet<C> {
    tests: Vec<(String, Test<C>)>,
    origin: TestOrigin,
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

impl<C> TestSet<C> {
    pub fn new<F: Family<Case = C>>(
        problem: &Problem<F>,
        tests: impl IntoIterator<Item = (String, Vec<C>)>,
        origin: TestOrigin,
    ) -> Result<Self> {
        let tests = tests.into_iter().map(|(name, cases)| Ok((name, Test::new(problem, cases)?)));
        Ok(Self { tests: tests.collect::<Result<_>>()?, origin, shrinks: false })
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
        test_set: &TestSet<F::Case>,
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
            let graded = session.grade_one(source, rules, test_set);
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
        test_set: &TestSet<F::Case>,
    ) -> Result<Option<Graded<F::Case>>> {
        let (file, is_stopped) = (source.to_string_lossy(), || self.stop.load(Ordering::Relaxed));
        if is_stopped() {
            return Ok(None);
        }
        let submission = Submission::source(source, &self.problem.about, rules);
        let graded = match submission.and_then(|submission| Ok((submission.build(&is_stopped)?, submission)))
        {
            Ok((Prepared { program, own_file, .. }, submission)) => {
                let runner = submission.runner(&program);
                let judge = self.judge(&submission, &runner);
                let sanitizers = |input: &[u8], time| submission.check(&program, input, time, &is_stopped);
                judge.grade(&file, test_set, rules.megabytes, own_file.as_ref(), &sanitizers)?
            }
            Err(error) => {
                let reason = Some(printable(&why_not_built(&error, &file), REASON_KEPT));
                Some(Graded {
                    row: Row { reason, ..test_set.row(&file, Verdict::CompileError) },
                    smallest: None,
                })
            }
        };
        Ok(graded.filter(|_| !is_stopped()))
    }
}

/// The row names the file already.
fn why_not_built(error: &BuildError, file: &str) -> String {
    match error {
        BuildError::Refused { reason, .. } => {
            reason.strip_prefix(file).and_then(|rest| rest.strip_prefix(':')).unwrap_or(reason).trim().into()
        }
        _ => format!("{error:#}"),
    }
}

impl<F: KnownMistakes> Judge<'_, F> {
    pub(super) fn grade(
        &self,
        file: &str,
        test_set: &TestSet<F::Case>,
        megabytes: u64,
        own_file: Option<&OwnFile>,
        sanitizers: Sanitizers,
    ) -> Result<Option<Graded<F::Case>>> {
        let mut row = test_set.row(file, Verdict::Accepted);
        let (mut worst, mut first_failure, mut is_slow) = (None, None, false);
        for (index, (name, test)) in test_set.tests.iter().enumerate() {
            (self.progress)(index as f64 / row.tests as f64, name.clone());
            let Some(trial) = self.run_test(test.clone(), test_set.origin, is_slow)? else { return Ok(None) };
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
        let facts = SourceFacts { own_file: own_file.map(|file| &*file.name), sanitizer };
        row.mistake = self.diagnose(&trial, &facts)?.map(|named| named.id);
        row.verdict = trial.verdict;
        row.reason = Some(printable(&format!("{name}: {}", self.reason(&trial, megabytes)?), REASON_KEPT));

        let smallest = test_set.shrinks.then(|| shrink(self, trial, test_set.origin).0.trial);
        Ok(Some(Graded { row, smallest }))
    }

    /// `is_slow` says that the program has run out of time before.
    fn run_test(
        &self,
        test: Test<F::Case>,
        origin: TestOrigin,
        is_slow: bool,
    ) -> Result<Option<Trial<F::Case>>> {
        if is_slow {
            return self.try_after_timeout(test, origin, &|| false);
        }
        match self.try_test(test, self.time_limit, &|| false)? {
            Some(slow) if slow.verdict == Verdict::TimeLimit => self.confirm_timeout(slow, origin, &|| false),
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
    use crate::judge::submission::SanitizerResult;
    use crate::judge::tests::{FakeProgram, judge, ladder, musket};
    use crate::process::{Ending, Run};

    /// The row, and whether the sanitizers were asked.
    fn grade(origin: TestOrigin, change: impl Fn(&[Tournament], &mut Run) + Sync) -> (Row, bool) {
        let tests = [("one", vec![ladder(3)]), ("many", vec![ladder(4); 9]), ("large", vec![ladder(50)])];
        let test_set =
            TestSet::new(musket(), tests.map(|(name, cases)| (name.into(), cases)), origin).unwrap();
        let asked = Cell::new(false);
        let sanitizers = |_: &[u8], _| {
            asked.set(true);
            SanitizerResult::Clean
        };
        let graded =
            judge(&FakeProgram(change), &AtomicBool::new(false)).grade("a", &test_set, 64, None, &sanitizers);
        let Graded { row, smallest: None } = graded.unwrap().unwrap() else { panic!("it was shrunk") };
        (row, asked.get())
    }

    #[test]
    fn every_test_counts_and_the_first_failure_gives_the_verdict() {
        let (row, asked) =
            grade(TestOrigin::Generated, |cases, run| match cases.first().map(Tournament::people) {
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
        let (row, asked) = grade(TestOrigin::Generated, |_, run| run.output.insert(0, b'\n'));
        assert_eq!((row.verdict, row.mistake, asked), (Verdict::WrongAnswer, Some("layout"), false));
    }

    #[test]
    fn a_slow_program_is_held_to_the_coachs_files_and_not_to_ours() {
        for (origin, verdict, passed) in
            [(TestOrigin::Generated, Verdict::Accepted, 3), (TestOrigin::User, Verdict::TimeLimit, 2)]
        {
            let (row, _) = grade(origin, |cases, run| run.elapsed = Duration::from_secs(cases.len() as u64));
            assert_eq!((row.verdict, row.passed), (verdict, passed));
        }
    }
}
