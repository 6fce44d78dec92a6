//! The user's source after some steps: its edits, and which of them come nearer to the right outputs.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::confirm::Original;
use super::outcome::Obstacle;
use super::path::Path;
use super::score::score;
use super::screen::Screening;
use crate::judge::runner::Judge;
use crate::judge::solution::Solution;
use crate::judge::task::Purpose;
use crate::judge::test::{Test, Verdict};
use crate::repair::{Candidate, Hints, candidates};
use crate::toolchain::Builder;

/// A program that fails only above this size has probably too little room.
const LARGE_SIZE: usize = 12;
/// Edits are scored on this many tests at most, each cut down to this many cases, and none longer than this.
const SCORED_TESTS: usize = 7;
const SCORED_CASES: usize = 30;
const SCORED_BYTES: usize = 3000;
/// Of two edits with the same gain, the likelier is better. This share of a gain is lost as the rank doubles.
const RANK_DISCOUNT: f64 = 0.06;

/// What a program printed, or `None` if it crashed or did not end.
type Output = Option<Vec<u8>>;

pub struct Variant {
    pub path: Path,
    /// Whether each step removed a symptom, so that the path may be shown by itself.
    pub is_sure: bool,
    /// The tests that it is known to fail, the shortest first. There is at least one.
    failures: Vec<(Test, Output)>,
}

/// One step further.
pub struct Neighbour {
    pub variant: Variant,
    /// Whether this step removes a symptom, and whether it changes the score at all.
    pub is_sure: bool,
    pub has_gain: bool,
}

impl Variant {
    pub fn unedited(original: &Original) -> Self {
        let trials = [&original.failure.shrunk.trial, &original.failure.found];
        let failures = trials.map(|it| (it.test.clone(), it.is_answered().then(|| it.run.output.clone())));
        Self { path: Path::default(), is_sure: true, failures: failures.into() }
    }

    pub fn test(&self) -> &Test {
        &self.failures[0].0
    }

    /// Lists its edits, those that the evidence points to first.
    pub fn screening<'a>(&self, original: &Original<'a>) -> Result<Result<Screening<'a>, Obstacle>> {
        let (judge, text) = (original.judge, self.path.patch.apply(original.text()));
        let (builder, (test, output)) =
            (Arc::new(original.builder.with_text(text.clone())), &self.failures[0]);
        let (mut failures, mut errors, mut diagnostic) = (self.failures.clone(), Vec::new(), None);
        if self.path.steps.is_empty() {
            errors.clone_from(&original.failure.shrunk.trial.run.errors);
            diagnostic = original.failure.sanitizer.diagnostic().map(String::from);
            // Only several outputs tell a label from an answer.
            let others = if output.is_some() {
                scored_tests(&judge, &judge.task.tests(Purpose::Screen)?.all()?)?
            } else {
                Vec::new()
            };
            for other in others.into_iter().rev().take(3) {
                let trial = judge.run(original.submission, &other, original.submission.time_limit())?;
                failures.extend(
                    (trial.verdict == Verdict::WrongAnswer).then_some((other, Some(trial.run.output))),
                );
            }
        } else if output.is_none()
            && let Some(real) = original.build(text, &Judge { jobs: 1, ..judge })?
        {
            let trial = judge.run(&real, test, real.time_limit())?;
            let sanitizer = (trial.verdict == Verdict::RuntimeError)
                .then(|| real.sanitize(&test.input, real.time_limit(), judge.is_stopped));
            diagnostic = sanitizer.and_then(|it| it.diagnostic().map(String::from));
            failures[0].1 = trial.is_answered().then_some(trial.run.output);
            errors = trial.run.errors;
        }
        let samples = judge.task.tests(Purpose::Sample)?.all()?;
        let texts = samples.iter().flat_map(|test| [&test.expected, &test.input]).chain([&test.expected]);
        let mut seen = HashSet::new();
        let outputs = failures.iter().filter(|(test, _)| test.has_answer && seen.insert(&test.expected));
        let hints = Hints {
            texts: texts.filter_map(|text| str::from_utf8(text).ok()).collect(),
            outputs: outputs
                .filter_map(|(test, output)| {
                    str::from_utf8(&test.expected).ok().zip(str::from_utf8(output.as_ref()?).ok())
                })
                .collect(),
            errors: str::from_utf8(&errors).ok(),
            entry: builder.driven_function(),
            diagnostic: diagnostic.as_deref(),
            fails_when_large: test.size() > LARGE_SIZE,
        };
        let mut candidates = match edits(&builder, &hints, &judge) {
            Some(candidates) => candidates,
            None => return Ok(Err(Obstacle::Unreadable)),
        };
        candidates.sort_by_key(|it| !is_sure(it, original));
        Ok(Ok(Screening::new(
            judge,
            original.submission,
            builder,
            candidates,
            test,
            failures[0].1.as_deref(),
        )))
    }

    /// Of the edits that have been screened since the last call, those that lead somewhere, the best first.
    pub fn neighbours(&self, original: &Original, screen: &Screening) -> Result<Vec<Neighbour>> {
        let mut tests = scored_tests(&original.judge, &screen.tests())?;
        tests.retain(|test| test.input != self.test().input);
        tests.insert(0, self.test().clone());
        let scores = |outputs: &[Output]| {
            Vec::from_iter(
                tests.iter().zip(outputs).map(|(test, it)| score(original.judge.task, test, it.as_deref())),
            )
        };
        let Some((own, near)) = screen.run_near_misses(&tests)? else { return Ok(Vec::new()) };
        let (before, mut seen, mut found) = (scores(&own), HashSet::new(), Vec::new());
        for (index, missed, outputs) in near {
            let (candidate, after) = (&screen.candidates[index], scores(&outputs));
            let gain = after.iter().sum::<f64>() - before.iter().sum::<f64>();
            let is_never_worse = before.iter().zip(&after).all(|(before, after)| {
                before <= after && (*before > 0.0 || *after > 0.0 || !candidate.is_output)
            });
            let ends_crashes =
                candidate.purpose.is_some() && before[0] == 0.0 && after.iter().all(|&it| it > 0.0);
            let is_sure = is_never_worse && (gain > 0.0 && is_sure(candidate, original) || ends_crashes);
            // Where the score is flat, only an edit of a known trap is worth a step.
            let is_trap = gain == 0.0 && is_never_worse && index < FLAT_RANKS && candidate.purpose.is_some();
            if !is_trap && (gain <= 0.0 || !seen.insert(outputs.clone())) {
                continue;
            }
            let failed = tests.iter().cloned().zip(outputs).zip(after).filter(|(_, score)| *score < 1.0);
            let mut failures = Vec::from_iter(failed.map(|(failure, _)| failure));
            failures.sort_by_key(|(test, _)| test.input.len());
            failures.extend(failures.is_empty().then_some((missed, None)));
            let path = self.path.then(original.text(), candidate);
            let variant = Variant { path, is_sure: self.is_sure && is_sure, failures };
            let worth = gain * (1.0 - RANK_DISCOUNT).powf((index as f64 + 1.0).log2());
            found.push((worth, Neighbour { variant, is_sure, has_gain: gain > 0.0 }));
        }
        found.sort_by(|(a, one), (b, other)| other.is_sure.cmp(&one.is_sure).then(b.total_cmp(a)));
        Ok(found.into_iter().map(|(_, neighbour)| neighbour).collect())
    }
}

/// An edit that changes no score must be among this many of the likeliest.
const FLAT_RANKS: usize = 40;

/// Whether the outputs, or the mistake that was named, ask for this edit.
pub fn is_sure(candidate: &Candidate, original: &Original) -> bool {
    candidate.is_asked_for() || candidate.proves.is_some_and(|id| Some(id) == original.failure.mistake())
}

fn scored_tests(judge: &Judge, tests: &[Test]) -> Result<Vec<Test>> {
    let cut = |test: &Test| Ok(judge.task.split(test, SCORED_CASES)?.swap_remove(0));
    let mut tests = tests.iter().map(cut).collect::<Result<Vec<_>>>()?;
    tests.retain(|test| test.has_answer && test.input.len() <= SCORED_BYTES);
    Ok(tests.iter().step_by(tests.len().div_ceil(SCORED_TESTS).max(1)).cloned().collect())
}

/// `None` if much of the source cannot be read, since the few edits that are left then say nothing of the program.
fn edits(builder: &Builder, hints: &Hints, judge: &Judge) -> Option<Vec<Candidate>> {
    let tree = builder.tree(builder.source())?;
    let Some(candidates) = candidates(&tree, hints, judge.is_stopped) else { return Some(Vec::new()) };
    let unread: usize =
        tree.root().children().filter(|it| it.kind() == "ERROR").map(|it| it.span().len()).sum();
    let is_unread =
        candidates.is_empty() && unread > 0 || tree.root().kind() == "ERROR" || 2 * unread > tree.text.len();
    (!is_unread).then_some(candidates)
}
