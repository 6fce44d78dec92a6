//! Symptoms that show when the same cases are written in another way.

use std::time::Duration;

use anyhow::Result;

use super::prober::{Prober, cases_in};
use crate::judge::{FailedProgram, Trial, Verdict};
use crate::mistakes::Rewording;
use crate::problems::Family;
use crate::task::symptoms::without_spaces;

/// A wording that a program does not expect often makes it hang. So the first try is on the smallest case,
/// and gets only a moment, plus a few times what the failing run took, and a second at most.
const FIRST_TRY_TIME: Duration = Duration::from_millis(300);
const FIRST_TRY_FACTOR: u32 = 4;
const MAX_FIRST_TRY_TIME: Duration = Duration::from_secs(1);
/// The most cases of the failing input that get a run each.
const MAX_CASES_ALONE: usize = 8;
/// A failure that needs more cases than this may come from their number, and not from what they leave behind.
const MAX_STALE_CASES: usize = 3;

impl<F: Family> Prober<'_, F> {
    /// Whether other inputs get the same output, or no answer either. A program that only keeps a log in
    /// a file does not behave so.
    pub(super) fn ignores_input(&self) -> Result<bool> {
        let failure = self.program.failure;
        if failure.is_answered() {
            let is_alike = |trial: &Trial| Ok(trial.run.output == failure.run.output);
            return Ok(self.probe(self.builtin.most_cases, None, is_alike)?.is_some());
        }
        // Each such run may take the whole time limit, so one must do.
        Ok(!self.run(&self.smallest()?)?.is_answered())
    }

    /// On how many probes the program is right after the rewording, if it always is.
    pub(super) fn turns_right(&self, rewording: Rewording) -> Result<Option<usize>> {
        let (cases, &FailedProgram { failure, time_limit, .. }) = (&self.failed_cases, self.program);
        let brief =
            (FIRST_TRY_TIME + FIRST_TRY_FACTOR * failure.run.elapsed).min(MAX_FIRST_TRY_TIME).min(time_limit);
        let inputs = cases.chunks(if rewording.alone { 1 } else { usize::MAX }).take(MAX_CASES_ALONE);
        let is_right = |trial: &Trial| Ok(trial.is_right());
        if rewording.file(self.builtin.problem, cases)? == *failure.test.input
            || !self.run_reworded(&self.smallest()?, Some(rewording), brief)?.is_right()
            || !self.each_fits(inputs, Some(rewording), is_right)?
        {
            return Ok(None);
        }
        let most_cases = if rewording.alone { 1 } else { self.builtin.most_cases };
        let right_on_probes = |rewording| self.probe(most_cases, rewording, is_right);
        let Some(trials) = right_on_probes(Some(rewording))? else { return Ok(None) };
        // A program that takes both wordings, and failed by chance, has not turned right.
        Ok(right_on_probes(None)?.is_none().then(|| cases_in(&trials)))
    }

    /// On how many inputs the program crashes, but not after the rewording. It may still be slow or wrong.
    pub(super) fn stops_crashing(&self, rewording: Rewording) -> Result<Option<usize>> {
        let crashes = |trial: &Trial| Ok(trial.verdict == Verdict::RuntimeError);
        if !rewording.keeps_words || !crashes(self.program.failure)? {
            return Ok(None);
        }
        let cases = self.cases_with_different_answers()?;
        let inputs = Vec::from_iter(cases.windows(2).chain([&self.failed_cases[..]]));
        let holds = inputs.len() > 1
            && self.each_fits(inputs.iter(), None, crashes)?
            && self.each_fits(inputs.iter(), Some(rewording), |trial| Ok(!crashes(trial)?))?;
        Ok(holds.then_some(inputs.len()))
    }

    /// The number of the case that needs others before it to fail, and how many probes were right alone.
    pub(super) fn is_right_alone(&self) -> Result<Option<(usize, usize)>> {
        let cases = &self.failed_cases;
        if cases.len() == 1 {
            return Ok(None);
        }
        // The first `pass` cases pass together, and the first `fail` do not.
        let (mut pass, mut fail) = (0, cases.len());
        while pass + 1 < fail {
            let half = (pass + fail) / 2;
            if self.run(&cases[..half])?.is_right() { pass = half } else { fail = half }
        }
        if pass == 0 || !self.run(&cases[pass..fail])?.is_right() {
            return Ok(None);
        }
        let pairs = cases[..pass]
            .iter()
            .rev()
            .take(MAX_CASES_ALONE)
            .map(|before| vec![before.clone(), cases[pass].clone()]);
        let short_inputs: Vec<_> =
            if fail <= MAX_STALE_CASES { vec![cases[..fail].to_vec()] } else { pairs.collect() };
        for cases in short_inputs {
            if self.fails_after_the_others(&cases)? {
                return Ok(self
                    .probe(1, None, |trial| Ok(trial.is_right()))?
                    .map(|trials| (fail, trials.len())));
            }
        }
        Ok(None)
    }

    /// Whether the last case goes wrong. To stop before it, or to be too slow for them all, is something else.
    fn fails_after_the_others(&self, cases: &[F::Case]) -> Result<bool> {
        let (trial, (others, last)) = (self.run(cases)?, cases.split_at(cases.len() - 1));
        Ok(match trial.verdict {
            Verdict::Accepted => false,
            Verdict::WrongAnswer => {
                let earlier_answers = without_spaces(&self.builtin.problem.answers(others)?);
                without_spaces(&trial.run.output)
                    .strip_prefix(&earlier_answers[..])
                    .is_some_and(|rest| !rest.is_empty())
            }
            Verdict::TimeLimit => {
                self.run(others)?.run.elapsed + self.run(last)?.run.elapsed <= self.program.time_limit / 2
            }
            _ => true,
        })
    }
}
