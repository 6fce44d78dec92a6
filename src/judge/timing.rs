//! When running out of time is the program's fault, and not that of a file that we made too long.

use std::time::Duration;

use anyhow::Result;

use super::trial::{Cancel, Judge, Test, Trial, Verdict};
use crate::problems::Family;

/// A long file of ours gets the time limit, plus this many times what its cases take one by one.
pub(super) const SLACK_FACTOR: u32 = 3;

/// Whose file it is.
#[derive(Clone, Copy, PartialEq)]
pub enum TestOrigin {
    User,
    Generated,
}

/// How often a run must be out of time before that is believed.
#[derive(Clone, Copy, PartialEq)]
enum Confirmation {
    Once,
    Twice,
}

impl<F: Family> Judge<'_, F> {
    /// Whether a file of so many cases is held to the time limit as a whole.
    pub(super) fn is_timed_whole(&self, origin: TestOrigin, cases: usize) -> bool {
        origin == TestOrigin::User || cases <= self.problem.about.layout.most_cases().unwrap_or(1)
    }

    /// The last word on a trial that ran out of time.
    pub(super) fn confirm_timeout(
        &self,
        slow: Trial<F::Case>,
        origin: TestOrigin,
        cancel: Cancel,
    ) -> Result<Option<Trial<F::Case>>> {
        if self.is_timed_whole(origin, slow.cases.len()) {
            self.try_test(slow.into(), self.time_limit, cancel)
        } else {
            self.time_case_by_case(&slow.cases, Confirmation::Twice, cancel)
        }
    }

    /// Judges a test for a program that is known to run out of time, and so waits as seldom as it can.
    pub(super) fn try_after_timeout(
        &self,
        test: Test<F::Case>,
        origin: TestOrigin,
        cancel: Cancel,
    ) -> Result<Option<Trial<F::Case>>> {
        if self.is_timed_whole(origin, test.cases.len()) {
            return self.try_test(test, self.time_limit, cancel);
        }
        match self.try_cases(test.cases[..1].to_vec(), cancel)? {
            Some(first) if first.verdict == Verdict::TimeLimit => Ok(Some(first)),
            _ => match self.try_test(test, self.time_limit, cancel)? {
                Some(slow) if slow.verdict == Verdict::TimeLimit => {
                    self.time_case_by_case(&slow.cases, Confirmation::Once, cancel)
                }
                trial => Ok(trial),
            },
        }
    }

    /// Times the cases one by one, and tries the first 2, 4, 8 and so on together, so that a hang on
    /// a later case is met early. Returns the first part that fails, or else the trial of them all.
    fn time_case_by_case(
        &self,
        cases: &[F::Case],
        confirmation: Confirmation,
        cancel: Cancel,
    ) -> Result<Option<Trial<F::Case>>> {
        let attempt = |cases: &[F::Case], time_limit| match self.try_test(
            Test::new(self.problem, cases.to_vec())?,
            time_limit,
            cancel,
        )? {
            Some(slow) if slow.verdict == Verdict::TimeLimit && confirmation == Confirmation::Twice => {
                self.try_test(slow.into(), time_limit, cancel)
            }
            trial => Ok(trial),
        };
        let (mut one_by_one, mut together) = (Duration::ZERO, None);
        for taken in 1..=cases.len() {
            match attempt(&cases[taken - 1..taken], self.time_limit)? {
                Some(alone) if alone.verdict == Verdict::Accepted => one_by_one += alone.run.elapsed,
                failure => return Ok(failure),
            }
            if taken == cases.len() || taken > 1 && taken.is_power_of_two() {
                together = attempt(&cases[..taken], self.time_limit + SLACK_FACTOR * one_by_one)?;
                if together.as_ref().is_none_or(|trial| trial.verdict != Verdict::Accepted) {
                    break;
                }
            }
        }
        Ok(together)
    }
}
