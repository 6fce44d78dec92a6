//! Screening: each edit meets a few tests, the smallest first, until it fails one.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::queue::{Batch, Chunk, Queue, Screened};
use crate::judge::runner::{Judge, in_parallel};
use crate::judge::solution::Solution;
use crate::judge::submission::Submission;
use crate::judge::test::{Test, Trial, Verdict};
use crate::repair::{Candidate, Schema, SchemaRun, batches};
use crate::toolchain::{BuildError, Builder, Profile};
use crate::words::grouped;

/// The time that an edit may take on an input: this, this for each byte, and this many times the
/// unedited program's.
const BASE_TIME: Duration = Duration::from_millis(25);
const TIME_A_BYTE: Duration = Duration::from_micros(60);
const BASELINE_FACTOR: u32 = 5;
/// A build for screening may be this many times slower than the judge's.
const SLOWDOWN: u32 = 3;
/// It may also answer quickly because it skips the work, so this many of the best edits get a second chance.
const SECOND_CHANCES: usize = 200;
/// What an edit may print besides the right output.
const SPARE_BYTES: usize = 1000;
/// A failure that rests on undefined behaviour may show in only one of these builds.
const PROFILES: [Profile; 3] = [Profile::Unoptimised, Profile::UnoptimisedWithSanitizers, Profile::Optimised];

pub struct Screening<'a> {
    judge: Judge<'a>,
    submission: &'a Submission<'a>,
    builder: &'a Builder,
    candidates: &'a [Candidate],
    /// Whether the unedited program gives an answer, so that its time says something.
    has_baseline: bool,
    /// Each with the unedited program's time, if it answers.
    tests: Vec<(Test, OnceLock<Option<Duration>>)>,
    profile: Profile,
    /// The schema of the best edits, which also runs the program with none.
    first: Option<Arc<Batch>>,
    queue: Mutex<Queue>,
    error: Mutex<Option<anyhow::Error>>,
}

impl<'a> Screening<'a> {
    pub fn new(
        judge: Judge<'a>,
        submission: &'a Submission<'a>,
        builder: &'a Builder,
        candidates: &'a [Candidate],
        failed: &Trial,
    ) -> Self {
        let has_baseline =
            failed.verdict == Verdict::WrongAnswer && !failed.run.output.trim_ascii().is_empty();
        let (tests, profile) = (vec![(failed.test.clone(), OnceLock::new())], PROFILES[0]);
        let (first, queue, error) = Default::default();
        let mut screen = Self {
            judge,
            submission,
            builder,
            candidates,
            has_baseline,
            tests,
            profile,
            first,
            queue,
            error,
        };
        screen.start(profile, |_| true);
        screen
    }

    fn start(&mut self, profile: Profile, is_wanted: impl Fn(&[usize]) -> bool) {
        let (mut queue, at_a_time) = (Queue::default(), Schema::runs_at_a_time(self.builder));
        let batches = batches(self.candidates, self.builder).into_iter().filter(|batch| is_wanted(batch));
        let batches: Vec<_> = batches.map(|batch| queue.add(batch, at_a_time, 0)).collect();
        self.first = batches.into_iter().find(|batch| batch.candidates.len() > 1);
        self.tests.iter_mut().for_each(|(_, baseline)| *baseline = OnceLock::new());
        (self.profile, self.queue) = (profile, Mutex::new(queue));
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("no job panics")
    }

    fn error(&self) -> MutexGuard<'_, Option<anyhow::Error>> {
        self.error.lock().expect("no job panics")
    }

    pub fn tried(&self) -> usize {
        self.queue().tried.len()
    }

    pub fn build_first(&self) -> Result<()> {
        (self.judge.progress)(0.0, &|| "looking for a fix".into());
        self.first.iter().for_each(|batch| _ = self.schema(batch));
        self.error().take().map_or(Ok(()), Err)
    }

    /// For instance one that an edit has failed after it had passed the others.
    pub fn add_test(&mut self, test: Test) {
        // The failing input goes first unless it is long, since it fails the most edits.
        let is_shorter = |old: &Test| old.input.len() <= test.input.len().max(SPARE_BYTES);
        let at = self.tests.iter().take_while(|(old, _)| is_shorter(old)).count();
        self.tests.insert(at, (test, OnceLock::new()));
        self.queue().screen_survivors_again();
    }

    /// Chooses a build in which the unedited program fails. In any other, every edit that changes nothing would pass.
    pub fn choose_build(&mut self) -> Result<()> {
        for &profile in &PROFILES[..if self.builder.can_sanitize() { PROFILES.len() } else { 1 }] {
            if profile != self.profile {
                self.start(profile, |_| true);
            }
            match self.first.as_ref().map(|batch| self.schema(batch)) {
                Some(Some(schema)) if self.run(schema, &[None], 1)? == [Screened::Passed] => {}
                Some(None) if profile != PROFILES[0] => {}
                _ => return Ok(()),
            }
        }
        // Only the edits that are built as they stand can still be told apart.
        self.start(Profile::Optimised, |batch| batch.len() == 1);
        Ok(())
    }

    /// The best candidate that passes every test, and has not been given before.
    pub fn next_survivor(&self) -> Result<Option<usize>> {
        let next = || (self.error().is_none() && !(self.judge.is_stopped)()).then(|| self.queue().next())?;
        in_parallel(self.judge.jobs, || {
            while let Some(chunk) = next() {
                let _ = self.screen(&chunk).map_err(|error| *self.error() = Some(error));
            }
        });
        let best = self.queue().take_best_survivor().filter(|_| !(self.judge.is_stopped)());
        self.error().take().map_or(Ok(best), Err)
    }

    fn screen(&self, chunk: &Chunk) -> Result<()> {
        let (tried, all) = (self.tried(), self.candidates.len());
        (self.judge.progress)(tried as f64 / all as f64, &|| {
            format!("looking for a fix: {} of {} edits", grouped(tried as u64), grouped(all as u64))
        });
        let schema = self.schema(&chunk.batch);
        let (held, others): (Vec<_>, Vec<_>) =
            chunk.candidates.iter().partition(|&&it| schema.is_some_and(|schema| schema.holds(it)));
        let edits = Vec::from_iter(held.iter().copied().map(Some));
        let results = schema.map_or(Ok(Vec::new()), |schema| self.run(schema, &edits, chunk.patience))?;
        let others = others.into_iter().map(|candidate| {
            let is_unswitched = chunk.batch.candidates.len() > 1
                && schema.is_none_or(|it| it.unswitched.contains(&candidate));
            (candidate, if is_unswitched { Screened::NeedsOwnBuild } else { Screened::Failed })
        });
        let mut queue = self.queue();
        let results = held.into_iter().zip(results).chain(others).filter(|_| !(self.judge.is_stopped)());
        results.for_each(|(candidate, result)| queue.record(chunk, candidate, result));
        Ok(())
    }

    fn schema<'b>(&self, batch: &'b Batch) -> Option<&'b Schema> {
        let build = || {
            let candidates =
                Vec::from_iter(batch.candidates.iter().map(|&index| (index, &self.candidates[index])));
            match Schema::build(self.builder, &candidates, self.profile, self.judge.is_stopped) {
                Err(BuildError::Machine(error)) => self.error().replace(error).and(None),
                built => built.ok().flatten(),
            }
        };
        batch.schema.get_or_init(build).as_ref()
    }

    /// The result of each edit, where `None` is the program with no edit.
    fn run(&self, schema: &Schema, edits: &[Option<usize>], patience: usize) -> Result<Vec<Screened>> {
        let (longest, mut results) =
            (SLOWDOWN * self.submission.time_limit(), vec![Screened::Passed; edits.len()]);
        for (test, baseline) in &self.tests {
            let left = Vec::from_iter((0..edits.len()).filter(|&at| results[at] == Screened::Passed));
            if left.is_empty() {
                break;
            }
            let baseline = *baseline.get_or_init(|| self.baseline(test));
            let usual = BASE_TIME
                + TIME_A_BYTE * test.input.len() as u32
                + BASELINE_FACTOR * baseline.unwrap_or_default();
            let time_limit = longest.min(usual * patience as u32);
            let gets_more = |at: usize| {
                time_limit < longest
                    && (baseline.is_none() || patience == 1 && edits[at] < Some(SECOND_CHANCES))
            };
            let answers =
                self.answers(schema, &Vec::from_iter(left.iter().map(|&at| edits[at])), test, time_limit)?;
            for (at, answer) in left.into_iter().zip(answers) {
                results[at] = match answer {
                    SchemaRun::Printed { output, .. } if self.judge.task.accepts(test, &output) => {
                        Screened::Passed
                    }
                    SchemaRun::OutOfTime if gets_more(at) => Screened::MayNeedTime,
                    _ => Screened::Failed,
                };
            }
        }
        Ok(results)
    }

    fn answers(
        &self,
        schema: &Schema,
        edits: &[Option<usize>],
        test: &Test,
        time_limit: Duration,
    ) -> Result<Vec<SchemaRun>> {
        let runner =
            self.submission.runner(&schema.program, self.profile == Profile::UnoptimisedWithSanitizers);
        schema.answers(
            &runner,
            edits,
            (
                &test.input,
                time_limit,
                2 * if test.has_answer { test.expected.len() } else { test.input.len() } + SPARE_BYTES,
            ),
            self.judge.is_stopped,
        )
    }

    fn baseline(&self, test: &Test) -> Option<Duration> {
        let schema = self.first.as_ref().filter(|_| self.has_baseline)?.schema.get()?.as_ref()?;
        let run = self.answers(schema, &[None], test, self.submission.time_limit()).ok()?.pop()?;
        if let SchemaRun::Printed { time, .. } = run { Some(time) } else { None }
    }
}
