//! The user's source after some steps, and which of its edits come nearer to the right outputs.

use std::collections::HashSet;

use anyhow::Result;

use super::confirm::Original;
use super::near_miss::NearMiss;
use super::path::Path;
use super::score::{Output, has_right_shape};
use super::screen::Screening;
use crate::judge::runner::Judge;
use crate::judge::test::Test;
use crate::repair::Candidate;

/// Edits are scored on this many tests at most, each cut down to this many cases, and none longer than this.
const SCORED_TESTS: usize = 7;
const SCORED_CASES: usize = 30;
const SCORED_BYTES: usize = 3000;
/// Of two edits with the same gain, the likelier is better. This share of a gain is lost as the rank doubles.
const RANK_DISCOUNT: f64 = 0.1;
/// A gain counts for this share of itself if it comes with a loss on some test.
const MIXED_SHARE: f64 = 0.5;
/// An edit that changes no score must be among this many of the likeliest.
const FLAT_RANKS: usize = 40;

pub struct Variant {
    pub path: Path,
    /// Whether each step removed a symptom.
    is_sure: bool,
    /// Whether a print was reworded, and most outputs have had the wrong shape since. The words may then be a guess.
    is_half_reworded: bool,
    /// The tests that it is known to fail, the shortest first. There is at least one.
    pub failures: Vec<(Test, Output)>,
}

/// One step further.
pub struct Neighbour {
    pub variant: Variant,
    pub reason: Reason,
}

/// Why a step is worth taking, from the best reason to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// It removes a symptom.
    Symptom,
    /// The source shows the mistake, whatever the score.
    Evident,
    Gain,
    /// It gains nothing, but is of a kind that often hides behind another mistake.
    Trap,
}

impl Variant {
    pub fn unedited(original: &Original) -> Self {
        let trials = [&original.failure.shrunk.trial, &original.failure.found];
        let failures = trials.map(|it| (it.test.clone(), it.is_answered().then(|| it.run.output.clone())));
        Self { path: Path::default(), is_sure: true, is_half_reworded: false, failures: failures.into() }
    }

    /// Whether its path may be shown by itself.
    pub fn is_partial_fix(&self) -> bool {
        self.is_sure && !self.is_half_reworded
    }

    fn test(&self) -> &Test {
        &self.failures[0].0
    }

    /// Of the edits that have been screened since the last call, those that lead somewhere, the best first.
    pub fn neighbours(&self, original: &Original, screen: &Screening) -> Result<Vec<Neighbour>> {
        let mut tests = scored_tests(&original.judge, &screen.tests())?;
        tests.retain(|test| test.input != self.test().input);
        tests.insert(0, self.test().clone());
        let scores = |outputs: &[Output]| {
            Vec::from_iter(
                tests.iter().zip(outputs).map(|(test, it)| original.scorer.score(test, it.as_deref())),
            )
        };
        let Some((own, near)) = screen.run_near_misses(&tests)? else { return Ok(Vec::new()) };
        let (before, mut seen, mut found) = (scores(&own), HashSet::new(), Vec::new());
        for NearMiss { edit: index, test: missed, outputs } in near {
            let (candidate, after) = (&screen.candidates[index], scores(&outputs));
            let gain = after.iter().sum::<f64>() - before.iter().sum::<f64>();
            let is_never_worse = before.iter().zip(&after).all(|(before, after)| {
                before <= after && (*before > 0.0 || *after > 0.0 || !candidate.is_output)
            });
            let ends_crashes =
                candidate.purpose.is_some() && before[0] == 0.0 && after.iter().all(|&it| it > 0.0);
            let is_sure = is_never_worse && (gain > 0.0 && is_sure(candidate, original) || ends_crashes);
            let is_evident = candidate.is_evident && (is_never_worse || gain > 0.0);
            // Where the score is flat, only an edit of a known trap is worth a step.
            let is_flat = gain == 0.0 && is_never_worse;
            let is_trap =
                candidate.is_evident || is_flat && index < FLAT_RANKS && candidate.purpose.is_some();
            if !is_trap && (gain <= 0.0 || !seen.insert(outputs.clone())) {
                continue;
            }
            let has_shape = |(test, output): (&Test, &Output)| {
                output.as_ref().is_some_and(|it| has_right_shape(test, it))
            };
            let is_half_reworded = (self.is_half_reworded || candidate.is_rewording())
                && 2 * tests.iter().zip(&outputs).filter(|&it| has_shape(it)).count() < tests.len();
            let failed = tests.iter().cloned().zip(outputs).zip(after).filter(|(_, score)| *score < 1.0);
            let mut failures = Vec::from_iter(failed.map(|(failure, _)| failure));
            failures.sort_by_key(|(test, _)| test.input.len());
            failures.extend(failures.is_empty().then_some((missed, None)));
            let path = self.path.then(original.text(), candidate);
            let variant = Variant { path, is_sure: self.is_sure && is_sure, is_half_reworded, failures };
            let share = (1.0 - RANK_DISCOUNT).powf((index as f64 + 1.0).log2())
                * if is_never_worse { 1.0 } else { MIXED_SHARE };
            let reason = match () {
                () if is_sure => Reason::Symptom,
                () if is_evident => Reason::Evident,
                () if gain > 0.0 => Reason::Gain,
                () => Reason::Trap,
            };
            found.push((gain * share, Neighbour { variant, reason }));
        }
        found.sort_by(|(a, one), (b, other)| one.reason.cmp(&other.reason).then(b.total_cmp(a)));
        Ok(found.into_iter().map(|(_, neighbour)| neighbour).collect())
    }
}

/// Whether the outputs, or the mistake that was named, ask for this edit.
pub fn is_sure(candidate: &Candidate, original: &Original) -> bool {
    candidate.is_asked_for() || candidate.proves.is_some_and(|id| Some(id) == original.failure.mistake())
}

pub fn scored_tests(judge: &Judge, tests: &[Test]) -> Result<Vec<Test>> {
    let cut = |test: &Test| Ok(judge.task.split(test, SCORED_CASES)?.swap_remove(0));
    let mut tests = tests.iter().map(cut).collect::<Result<Vec<_>>>()?;
    tests.retain(|test| test.has_answer && test.input.len() <= SCORED_BYTES);
    Ok(tests.iter().step_by(tests.len().div_ceil(SCORED_TESTS).max(1)).cloned().collect())
}
