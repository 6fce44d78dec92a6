//! The one step that decides whether an edit is a fix: its real text, built as the user would build it.

use std::sync::atomic::Ordering;
use std::thread;

use anyhow::Result;

use crate::judge::broad::{BroadResult, BroadTest, Coverage};
use crate::judge::stress::SANITIZED_TIME_LIMITS;
use crate::judge::submission::SanitizerResult;
use crate::judge::timing::TestOrigin;
use crate::judge::trial::Test;
use crate::judge::{Session, Submission, Trial, Verdict};
use crate::problems::Family;
use crate::repair::LineChange;
use crate::toolchain::BuildError;

pub enum Confirmation<C> {
    Holds {
        coverage: Coverage,
        is_sanitized: bool,
    },
    /// With the input that shows it, if that is a new one.
    Fails(Option<Box<Trial<C>>>),
}

impl<F: Family> Session<'_, F> {
    /// The first of `tests` is the failure that was reported.
    pub(super) fn confirm(
        &self,
        original: &Submission,
        changes: &[LineChange],
        tests: &[Test<F::Case>],
        broad_test: &BroadTest,
        jobs: usize,
    ) -> Result<Confirmation<F::Case>> {
        let (edited, is_stopped) = (original.with_changes(changes), || self.stop.load(Ordering::Relaxed));
        (self.progress)(0.0, "testing an edit that may be the fix".into());
        thread::scope(|scope| {
            if jobs > 1 {
                let _else_on_demand =
                    thread::Builder::new().spawn_scoped(scope, || edited.sanitized(&is_stopped));
            }
            let prepared = match edited.build(&is_stopped) {
                Ok(prepared) => prepared,
                Err(BuildError::Machine(error)) => return Err(error),
                Err(_) => return Ok(Confirmation::Fails(None)),
            };
            // The judge would not supply what the edit lacks.
            if prepared
                .workarounds
                .iter()
                .any(|workaround| original.builder().is_some_and(|it| it.lacks(workaround)))
            {
                return Ok(Confirmation::Fails(None));
            }
            let runner = edited.runner(&prepared.program);
            let judge = self.judge(&edited, &runner);
            for (index, test) in tests.iter().enumerate() {
                // The failure that was reported is on the screen already, and may be a file that is too long.
                let origin = if index == 0 { TestOrigin::User } else { TestOrigin::Generated };
                match judge.run_test(test.clone(), origin, false)? {
                    Some(trial) if trial.verdict == Verdict::Accepted => {}
                    trial => return Ok(Confirmation::Fails(trial.filter(|_| index > 0).map(Box::new))),
                }
            }
            let coverage = match judge.broad_test(broad_test, jobs)? {
                BroadResult::Passed(coverage) => coverage,
                BroadResult::Failed(trial) => return Ok(Confirmation::Fails(Some(trial))),
                BroadResult::Cancelled => return Ok(Confirmation::Fails(None)),
            };
            let mut is_sanitized = true;
            for input in
                [&tests[0].input].into_iter().chain(broad_test.sanitizer_files().map(|file| &file.input))
            {
                match edited.check(
                    &prepared.program,
                    input,
                    SANITIZED_TIME_LIMITS * judge.time_limit,
                    &is_stopped,
                ) {
                    SanitizerResult::Found(_) => return Ok(Confirmation::Fails(None)),
                    _ if is_stopped() => return Ok(Confirmation::Fails(None)),
                    result => is_sanitized &= result == SanitizerResult::Clean,
                }
            }
            Ok(Confirmation::Holds { coverage, is_sanitized })
        })
    }
}
