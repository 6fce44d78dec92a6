//! What decides whether edits are shown: their real text, built as the user would build it.

use anyhow::{Result, ensure};

use super::outcome::{Fix, FixOutcome};
use super::path::{Path, Step};
use super::score::Scorer;
use crate::judge::outcome::{Detail, Failure, Finding};
use crate::judge::runner::{Judge, Timeout, Until};
use crate::judge::sanitizer::{SanitizerResult, split_line};
use crate::judge::solution::Solution;
use crate::judge::submission::Submission;
use crate::judge::tally::Tally;
use crate::judge::task::{Plan, Purpose, TestList};
use crate::judge::test::{Stopped, Test};
use crate::judge::tutor::Diagnosis;
use crate::repair::with_changes;
use crate::toolchain::{BuildError, Builder};

/// The user's program, which has failed.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub judge: Judge<'a>,
    pub submission: &'a Submission<'a>,
    pub builder: &'a Builder,
    pub failure: &'a Failure,
    pub scorer: Scorer<'a>,
}

pub enum Confirmed {
    Yes(Fix),
    /// With the test that shows it, if the search can go on from there.
    No(Option<Test>),
}

impl<'a> Original<'a> {
    pub fn text(&self) -> &'a str {
        &self.builder.source().text
    }

    /// `None` if it does not build, or needs what the judge would not supply.
    pub fn build(&self, text: String, judge: &Judge) -> Result<Option<Submission<'a>>> {
        match self.submission.with_source(self.builder.with_text(text).into(), judge) {
            Ok(edited) => {
                let lacks = edited.workarounds.iter().any(|it| self.builder.was_built_without(it));
                Ok((!lacks).then_some(edited))
            }
            Err(BuildError::Machine(error)) => Err(error),
            Err(BuildError::Cancelled) => Err(Stopped.into()),
            Err(_) => Ok(None),
        }
    }

    /// `known` are quick tests that other edits have failed.
    pub fn confirm(&self, path: &Path, known: &[Test]) -> Result<Confirmed> {
        let (judge, changes, Failure { found, shrunk, .. }) =
            (&self.judge, path.changes(self.text()), self.failure);
        (judge.progress)(0.0, &|| "testing an edit that may be the fix".into());
        let Some(edited) = self.build(with_changes(self.text(), &changes.lines), judge)? else {
            return Ok(Confirmed::No(None));
        };
        let (failed, mut tally, others) = (&shrunk.trial.test, Tally::default(), judge.task.confirmation()?);
        let first = [failed].into_iter().chain(known).chain([&found.test]).cloned().collect();
        for tests in [&TestList::of(first, String::new()) as &dyn Plan, &*others] {
            tally = Tally::default();
            judge.run_plan(&edited, tests, Until::FirstFailure, &mut tally)?;
            if let Some(trial) = tally.failure {
                let is_new = |test: &Test| test.input != failed.input && !test.is_secret;
                return Ok(Confirmed::No(Some(trial.test).filter(is_new)));
            }
        }
        let [needed, _] = tally.sanitizer_tests();
        let tests = Vec::from_iter(
            [failed].into_iter().chain(needed.into_iter().filter(|it| it.input != failed.input)),
        );
        let (clean, sanitizer) = judge.sanitize(&edited, [tests.clone(), Vec::new()]);
        let old_diagnostic = sanitizer.diagnostic().and_then(|new| {
            let old = self.submission.sanitize(&tests[clean].input, edited.time_limit(), judge.is_stopped);
            let line = |source: &Submission, found: &str| {
                let text = &source.builder.as_ref()?.source().text;
                Some(text.lines().nth(split_line(found).0?.checked_sub(1)?)?.to_owned())
            };
            let is_same =
                |old: &&str| line(self.submission, old).is_some_and(|it| Some(it) == line(&edited, new));
            old.diagnostic().filter(is_same).map(Into::into)
        });
        ensure!(!(judge.is_stopped)(), Stopped);
        if sanitizer.diagnostic().is_some() && old_diagnostic.is_none() {
            return Ok(Confirmed::No(Some(tests[clean].clone())));
        }
        let proved = |step: &Step| judge.proved_by_fix(self.failure, step.proves?);
        let (is_sanitized, diagnosis) = (sanitizer == SanitizerResult::Clean, path.kept().find_map(proved));
        Ok(Confirmed::Yes(Fix {
            changes,
            coverage: others.coverage(),
            is_sanitized,
            old_diagnostic,
            diagnosis,
        }))
    }

    /// Drops each step that the fix does not need.
    pub fn prune(&self, mut path: Path, mut fix: Fix, known: &[Test]) -> Result<Fix> {
        // Without only the last step, the program is known to fail.
        let (mut step, mut steps) = (0, path.steps.len() - 1);
        while step < steps {
            let shorter = Path { patch: path.patch.without(step), ..path.clone() };
            let is_other = path.patch.has(step) && shorter.kept().next().is_some();
            match if is_other { self.confirm(&shorter, known)? } else { Confirmed::No(None) } {
                Confirmed::Yes(less) if less.old_diagnostic.is_none() || fix.old_diagnostic.is_some() => {
                    (steps, step, path, fix) = (path.steps.len(), 0, shorter, less);
                }
                _ => step += 1,
            }
        }
        Ok(fix)
    }

    /// `None` if the edited program fails a test that the user's passes, or fails none.
    pub fn partial(&self, path: &Path, known: &[Test]) -> Result<Option<FixOutcome>> {
        /// The most tests of a mark that are tried, besides those for screening.
        const MAX_TESTS: usize = 12;
        let (judge, changes, mut tally) = (&self.judge, path.changes(self.text()), Tally::default());
        let Some(edited) = self.build(with_changes(self.text(), &changes.lines), judge)? else {
            return Ok(None);
        };
        let (graded, never) = (judge.task.tests(Purpose::Grade)?, &|| false);
        let graded = (0..MAX_TESTS).map_while(|_| graded.next(Default::default(), never).transpose());
        for test in known.iter().cloned().map(Ok).chain(graded) {
            let test = test?;
            let trial = judge.verdict(&edited, &test, Timeout::Believe)?;
            if !trial.is_right() && judge.verdict(self.submission, &test, Timeout::Believe)?.is_right() {
                return Ok(None);
            } else if !test.is_secret {
                tally.record(trial);
            }
        }
        let finding = tally.failure.is_some().then(|| judge.conclude(&edited, &tally, Detail::SmallestInput));
        Ok(if let Some(Finding::Failed(next)) = finding {
            Some(FixOutcome::Partial(changes, next))
        } else {
            None
        })
    }
}

impl Judge<'_> {
    pub fn proved_by_fix(&self, failure: &Failure, id: &str) -> Option<Diagnosis> {
        let is_open = failure.diagnosis.as_ref().is_none_or(|diagnosis| !diagnosis.checks.is_empty());
        let mistake =
            self.task.tutor()?.mistakes().into_iter().find(|mistake| is_open && mistake.id == id)?;
        let text = format!("The fix shows that your program {}. {}", mistake.does, mistake.advice);
        Some(Diagnosis { id: mistake.id, text, checks: Vec::new() })
    }
}
