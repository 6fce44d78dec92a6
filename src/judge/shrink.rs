//! Makes a failing input smaller, for as long as it fails in the same way. The task proposes the smaller ones.

use std::time::Duration;

use anyhow::Result;

use super::runner::{Judge, Timeout};
use super::solution::{Cancel, Solution};
use super::task::Shrinker;
use super::test::{Stopped, Test, Trial, Verdict};
use super::tutor::Shrunk;
use crate::words::count;

/// Shrinking may take this long, plus this many time limits.
const SHRINK_TIME: Duration = Duration::from_secs(10);
const SHRINK_TIME_LIMITS: u32 = 5;
/// No run counts for less.
const MIN_RUN_TIME: Duration = Duration::from_millis(5);

struct Shrinking<'a> {
    judge: Judge<'a>,
    solution: &'a dyn Solution,
    shrunk: &'a mut Shrunk,
    share_of_time: &'a dyn Fn() -> f64,
    program_time: Duration,
}

impl Judge<'_> {
    /// After an error too, `shrunk` is the smallest failure that was found.
    pub(super) fn shrink(&self, solution: &dyn Solution, shrunk: &mut Shrunk) -> Result<()> {
        let (started, allowed) = ((self.clock)(), SHRINK_TIME + SHRINK_TIME_LIMITS * solution.time_limit());
        let share_of_time = &|| ((self.clock)() - started).div_duration_f64(allowed);
        let judge = Judge { is_stopped: &|| (self.is_stopped)() || share_of_time() > 1.0, ..*self };
        // A timeout has been confirmed already.
        let fails_again = |Trial { test, verdict, .. }: &Trial| -> Result<bool> {
            let again = || Stopped::caught(self.run(solution, test, solution.time_limit()));
            Ok(*verdict == Verdict::TimeLimit || again()?.is_none_or(|again| again.verdict == *verdict))
        };
        shrunk.cut_short = true;
        shrunk.repeats = fails_again(&shrunk.trial)?;
        let mut shrinking =
            Shrinking { judge, solution, shrunk, share_of_time, program_time: Duration::ZERO };
        shrunk.cut_short = Stopped::caught(shrinking.shrink())?.is_none();
        shrunk.repeats = shrunk.repeats && fails_again(&shrunk.trial)?;
        Ok(())
    }
}

impl Shrinking<'_> {
    fn shrink(&mut self) -> Result<()> {
        let (task, Trial { test, verdict, .. }) = (self.judge.task, self.best());
        if *verdict == Verdict::TimeLimit && test.is_timed_whole {
            // What we make of the user's file is timed leniently. If the whole passes so, its parts will.
            let ours = task.split(test, test.cases())?.swap_remove(0);
            self.shrunk.is_too_long = !ours.is_timed_whole && !self.attempt(ours)?;
        }
        if self.shrunk.is_too_long { Ok(()) } else { task.shrink(self) }
    }
}

impl Shrinker for Shrinking<'_> {
    fn best(&self) -> &Trial {
        &self.shrunk.trial
    }

    fn attempt(&mut self, test: Test) -> Result<bool> {
        let (judge, Trial { test: best, verdict, .. }) = (self.judge, self.best());
        (judge.progress)((self.share_of_time)(), &|| {
            format!("making the failing input smaller: {}", count(best.input.len() as u64, "byte"))
        });
        let trial = match verdict {
            Verdict::TimeLimit => judge.verdict(self.solution, &test, Timeout::Believe)?,
            _ => judge.run(self.solution, &test, self.solution.time_limit())?,
        };
        let is_better = trial.verdict == *verdict;
        self.program_time += trial.run.elapsed.max(MIN_RUN_TIME);
        self.shrunk.largest_passed = self.shrunk.largest_passed.max(trial.is_right().then(|| test.size()));
        if is_better {
            self.shrunk.trial = trial;
        }
        Ok(is_better)
    }

    fn is_over(&self) -> Cancel<'_> {
        self.judge.is_stopped
    }

    fn program_time(&self) -> Duration {
        self.program_time
    }
}
