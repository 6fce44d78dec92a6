//! Screening: each edit meets a few tests, the smallest first, until it fails one.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::confirm::Original;
use super::near_miss::{NearMiss, NearMisses};
use super::queue::{Batch, Chunk, Queue, Screened};
use super::score::Output;
use crate::judge::runner::{Judge, in_parallel};
use crate::judge::solution::{Cancel, Solution};
use crate::judge::submission::Submission;
use crate::judge::test::Test;
use crate::repair::{Candidate, Schema, SchemaRun, batches};
use crate::toolchain::{BuildError, Builder, Profile};
use crate::words::grouped;

/// An edit may take this many times as long as the unedited program, besides the usual time.
const BASELINE_FACTOR: u32 = 5;
/// A build for screening may be this many times slower than the judge's.
const SLOWDOWN: u32 = 3;
/// It may also answer quickly because it skips the work, so this many of the best edits get a second chance.
const SECOND_CHANCES: usize = 200;
/// What an edit may print besides the right output.
const SPARE_BYTES: usize = 1000;
/// A near miss gets this many times the usual time when it is scored.
const SCORING_PATIENCE: u32 = 3;
/// A failure that rests on undefined behaviour may show in only one of these builds.
const PROFILES: [Profile; 3] = [Profile::Unoptimised, Profile::UnoptimisedWithSanitizers, Profile::Optimised];
/// If it shows in no schema, this many of the best edits are built one by one.
const OWN_BUILDS: usize = 30;

pub struct Screening<'a> {
    judge: Judge<'a>,
    submission: &'a Submission<'a>,
    builder: Arc<Builder>,
    pub candidates: Vec<Candidate>,
    near_misses: Mutex<NearMisses<'a>>,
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
    /// The source of `builder` fails `test` with this output.
    pub fn new(
        &Original { judge, submission, scorer, .. }: &Original<'a>,
        builder: Arc<Builder>,
        candidates: Vec<Candidate>,
        (test, output): &(Test, Output),
    ) -> Self {
        let mut screen = Self {
            judge,
            submission,
            builder,
            candidates,
            near_misses: Mutex::new(NearMisses::new(scorer, test.clone(), output.as_deref())),
            has_baseline: output.as_ref().is_some_and(|output| !output.trim_ascii().is_empty()),
            tests: vec![(test.clone(), OnceLock::new())],
            profile: PROFILES[0],
            first: None,
            queue: Mutex::default(),
            error: Mutex::default(),
        };
        screen.start(PROFILES[0], batches(&screen.candidates, &screen.builder));
        screen
    }

    fn start(&mut self, profile: Profile, batches: Vec<Vec<usize>>) {
        let (mut queue, at_a_time) = (Queue::default(), Schema::runs_at_a_time(&self.builder));
        let batches: Vec<_> = batches.into_iter().map(|batch| queue.add(batch, at_a_time, 0)).collect();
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

    pub fn near_misses(&self) -> MutexGuard<'_, NearMisses<'a>> {
        self.near_misses.lock().expect("no job panics")
    }

    pub fn tried(&self) -> usize {
        self.queue().tried.len()
    }

    pub fn waits_within(&self, ranks: usize) -> bool {
        self.queue().first_turn().is_some_and(|turn| turn < ranks)
    }

    pub fn is_done(&self) -> bool {
        self.queue().is_empty()
    }

    pub fn tests(&self) -> Vec<Test> {
        self.tests.iter().map(|(test, _)| test.clone()).collect()
    }

    /// For instance one that an edit has failed after it had passed the others.
    pub fn add_test(&mut self, test: &Test) {
        if self.tests.iter().any(|(old, _)| old.input == test.input) {
            return;
        }
        // The failing input goes first unless it is long, since it fails the most edits.
        let is_shorter = |old: &Test| old.input.len() <= test.input.len().max(SPARE_BYTES);
        let at = self.tests.iter().take_while(|(old, _)| is_shorter(old)).count();
        self.tests.insert(at, (test.clone(), OnceLock::new()));
        self.queue().screen_survivors_again();
    }

    /// Chooses a build in which the unedited program fails. In any other, every edit that changes nothing would pass.
    pub fn choose_build(&mut self) -> Result<()> {
        for &profile in &PROFILES[..if self.builder.can_sanitize() { PROFILES.len() } else { 1 }] {
            if profile != self.profile {
                self.start(profile, batches(&self.candidates, &self.builder));
            }
            match self.first.as_ref().map(|batch| self.schema(batch)) {
                Some(Some(schema)) if self.run(schema, &[None], 1)? == [Screened::Passed] => {}
                Some(None) if profile != PROFILES[0] => {}
                _ => return Ok(()),
            }
        }
        // Only edits that are built as they stand can still be told apart, and each takes a build.
        let is_worth_it = |&index: &usize| index < OWN_BUILDS || self.candidates[index].needs_own_build();
        let alone = (0..self.candidates.len()).filter(is_worth_it).map(|index| vec![index]).collect();
        self.start(Profile::Optimised, alone);
        Ok(())
    }

    /// The best candidate that passes every test, and has not been given before. It is among the first `ranks`.
    pub fn next_survivor(&self, ranks: usize, is_over: Cancel) -> Result<Option<usize>> {
        let goes_on = || self.error().is_none() && !(self.judge.is_stopped)() && !is_over();
        let next = || goes_on().then(|| self.queue().next(ranks))?;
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
            match Schema::build(&self.builder, &candidates, self.profile, self.judge.is_stopped) {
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
        let mut has_passed = false;
        for (test, baseline) in &self.tests {
            let left = Vec::from_iter((0..edits.len()).filter(|&at| results[at] == Screened::Passed));
            if left.is_empty() {
                break;
            }
            let baseline = *baseline.get_or_init(|| self.baseline(test));
            let usual = schema.usual_time(test.input.len()) + BASELINE_FACTOR * baseline.unwrap_or_default();
            let time_limit = longest.min(usual * patience as u32);
            let gets_more = |at: usize| {
                time_limit < longest
                    && (baseline.is_none() || patience == 1 && edits[at] < Some(SECOND_CHANCES))
            };
            let answers =
                self.answers(schema, &Vec::from_iter(left.iter().map(|&at| edits[at])), test, time_limit)?;
            for (at, answer) in left.into_iter().zip(answers) {
                results[at] = match &answer {
                    SchemaRun::Printed { output, .. } if self.judge.task.accepts(test, output) => {
                        Screened::Passed
                    }
                    SchemaRun::OutOfTime if gets_more(at) => Screened::MayNeedTime,
                    answer => {
                        edits[at]
                            .into_iter()
                            .for_each(|edit| self.record_failure(edit, test, has_passed, answer));
                        Screened::Failed
                    }
                };
            }
            has_passed |= self.near_misses().is_failing_input(test);
        }
        Ok(results)
    }

    /// `has_passed` says that the edit has got past the input that the unedited program fails.
    fn record_failure(&self, edit: usize, test: &Test, has_passed: bool, run: &SchemaRun) {
        let (mut near, output) = (self.near_misses(), run.output().map(Vec::from));
        if has_passed || self.candidates[edit].is_evident {
            near.add_promising(edit, test);
        } else if near.is_failing_input(test) && (output.is_some() || self.candidates[edit].purpose.is_some())
        {
            near.add_failing(edit, output);
        }
    }

    /// What the unedited program prints on these tests, and what the best of the new near misses print.
    pub fn run_near_misses(&self, tests: &[Test]) -> Result<Option<(Vec<Output>, Vec<NearMiss>)>> {
        let mut near = self.near_misses().take();
        let Some(first) = self.first.as_ref().filter(|_| !near.is_empty()) else { return Ok(None) };
        let batch_of = |miss: &NearMiss| self.queue().batch_of(miss.edit);
        let groups = near.chunk_by_mut(|one, next| Arc::ptr_eq(&batch_of(one), &batch_of(next)));
        let chunks = Mutex::new(groups.flat_map(|it| it.chunks_mut(Schema::runs_at_a_time(&self.builder))));
        let next = || chunks.lock().expect("no job panics").next();
        in_parallel(self.judge.jobs, || {
            while let Some(chunk) = next() {
                let edits = Vec::from_iter(chunk.iter().map(|miss| Some(miss.edit)));
                match self.outputs(&batch_of(&chunk[0]), &edits, tests) {
                    Ok(all) => chunk.iter_mut().zip(all).for_each(|(miss, outputs)| miss.outputs = outputs),
                    Err(error) => *self.error() = Some(error),
                }
            }
        });
        let own = self.outputs(first, &[None], tests)?.swap_remove(0);
        let is_whole = own.len() == tests.len() && !(self.judge.is_stopped)();
        self.error().take().map_or(Ok(is_whole.then_some((own, near))), Err)
    }

    /// For each edit, what it prints on each test. Those are empty if the batch has no schema.
    fn outputs(&self, batch: &Batch, edits: &[Option<usize>], tests: &[Test]) -> Result<Vec<Vec<Output>>> {
        let mut all = vec![Vec::new(); edits.len()];
        for (test, schema) in tests.iter().filter_map(|test| Some((test, self.schema(batch)?))) {
            let runs =
                self.answers(schema, edits, test, SCORING_PATIENCE * schema.usual_time(test.input.len()))?;
            all.iter_mut().zip(runs).for_each(|(outputs, run)| outputs.push(run.output().map(Vec::from)));
        }
        Ok(all)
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
            (&test.input, time_limit, 2 * (test.expected.len() + test.input.len()) + SPARE_BYTES),
            self.judge.is_stopped,
        )
    }

    fn baseline(&self, test: &Test) -> Option<Duration> {
        let schema = self.first.as_ref().filter(|_| self.has_baseline)?.schema.get()?.as_ref()?;
        let run = self.answers(schema, &[None], test, self.submission.time_limit()).ok()?.pop()?;
        if let SchemaRun::Printed { time, .. } = run { Some(time) } else { None }
    }
}
