//! Signs that show when the same cases are put in another way.

use std::time::Duration;

use anyhow::Result;

use super::prober::{Prober, cases_in};
use crate::judge::{Trial, Verdict};
use crate::mistakes::Rewording;
use crate::problems::Family;

/// A wording that a program does not expect often makes it hang. So the first try is on the smallest
/// case, and gets only this long, plus so many times what the failing run took.
const FIRST_TRY: (Duration, u32) = (Duration::from_millis(300), 4);
/// So many cases of the failing input get a run each, where a rewording needs that.
const MOST_ALONE: usize = 8;

impl<F: Family> Prober<'_, F> {
    /// Whether other inputs get the same output, or no answer either. A program that only keeps a log in
    /// a file does not behave so.
    pub(super) fn ignores_input(&self) -> Result<bool> {
        let failure = self.failure;
        if failure.is_answered() {
            let is_alike = |trial: &Trial<F::Case>| Ok(trial.run.output == failure.run.output);
            return Ok(self.probe(self.judge.most_cases, None, is_alike)?.is_some());
        }
        // Each such run may take the whole time limit, so one must do.
        Ok(!self.run(&self.smallest()?)?.is_answered())
    }

    /// On how many probes the program is right after the rewording, if it always is.
    pub(super) fn turns_right(&self, rewording: Rewording) -> Result<Option<usize>> {
        let (judge, failure) = (self.judge, self.failure);
        let brief = judge.time_limit.min(FIRST_TRY.0 + FIRST_TRY.1 * failure.run.elapsed);
        if rewording.file(judge.problem, &failure.cases)? == failure.input
            || !self.run_reworded(&self.smallest()?, Some(rewording), brief)?.is_right()
        {
            return Ok(None);
        }
        for cases in failure.cases.chunks(if rewording.alone { 1 } else { usize::MAX }).take(MOST_ALONE) {
            if !self.run_reworded(cases, Some(rewording), judge.time_limit)?.is_right() {
                return Ok(None);
            }
        }
        let most_cases = if rewording.alone { 1 } else { judge.most_cases };
        let right_on_probes = |rewording| self.probe(most_cases, rewording, |trial| Ok(trial.is_right()));
        let Some(trials) = right_on_probes(Some(rewording))? else { return Ok(None) };
        // A program that takes both wordings, and failed by chance, has not turned right.
        Ok(right_on_probes(None)?.is_none().then(|| cases_in(&trials)))
    }

    /// The number of the case that needs others before it to fail, and how many probes were right alone.
    pub(super) fn is_right_alone(&self) -> Result<Option<(usize, usize)>> {
        let cases = &self.failure.cases;
        if cases.len() == 1 {
            return Ok(None);
        }
        // So many of the first cases pass together, and so many do not.
        let (mut pass, mut fail, mut took) = (0, cases.len(), Duration::ZERO);
        while pass + 1 < fail {
            let half = (pass + fail) / 2;
            match self.run(&cases[..half])? {
                trial if trial.is_right() => (pass, took) = (half, trial.run.elapsed),
                _ => fail = half,
            }
        }
        let alone = self.run(&cases[pass..fail])?;
        if pass == 0 || !alone.is_right() {
            return Ok(None);
        }
        // It must fail again, and not merely because the cases' times add up.
        let Trial { verdict, .. } = self.run(&cases[..fail])?;
        let is_slow = verdict == Verdict::TimeLimit && took + alone.run.elapsed > self.judge.time_limit / 2;
        if verdict == Verdict::Accepted || is_slow {
            return Ok(None);
        }
        Ok(self.probe(1, None, |trial| Ok(trial.is_right()))?.map(|trials| (fail, trials.len())))
    }
}
