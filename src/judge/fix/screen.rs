//! Screening: each edit meets a few inputs, the smallest first, until it fails one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;

use crate::input::{Mode, Scanner};
use crate::judge::broad::BroadTest;
use crate::judge::{Session, Submission, Trial, Verdict, in_parallel};
use crate::problems::Family;
use crate::repair::{Answer, Candidate, Schema, batches};
use crate::toolchain::{BuildError, Builder, Profile};
use crate::words::grouped;

/// The time that an edit may take on an input: this, this for each byte, and this many times the
/// unedited program's.
const BASE_TIME: Duration = Duration::from_millis(25);
const TIME_A_BYTE: Duration = Duration::from_micros(60);
const BASELINE_FACTOR: u32 = 5;
/// Where the unedited program gives no answer, its time says nothing. An edit that is out of time then waits,
/// and gets this many times as long. It waits for twice as many others, so that most time goes to new edits.
const RETRY_FACTOR: usize = 8;
const FIRST_RETRY: usize = 200;
/// A build for screening may be this many times slower than the judge's.
const SLOWDOWN: u32 = 3;
/// What an edit may print besides the right output.
const SPARE_BYTES: usize = 1000;
/// Where a file holds one case, this many serve in place of one file of many.
const ONE_CASE_FILES: usize = 8;
/// The cases in the one short file, which finds most edits that hang on a second case.
const CASES_IN_THE_SHORT_FILE: usize = 8;
/// A failure that rests on undefined behaviour may show in only one of these builds.
const PROFILES: [Profile; 3] = [Profile::Unoptimised, Profile::UnoptimisedWithSanitizers, Profile::Optimised];

pub struct Screen<'a, F: Family> {
    session: &'a Session<'a, F>,
    submission: &'a Submission<'a>,
    builder: &'a Builder,
    candidates: &'a [Candidate],
    jobs: usize,
    profile: Profile,
    /// The schema of the best edits, which also runs the program with none.
    first: Option<Arc<Batch>>,
    inputs: Vec<Input>,
    /// Whether the unedited program gives an answer, so that its time says something.
    has_baseline: bool,
    state: Mutex<State>,
}

struct Input {
    text: Vec<u8>,
    expected: Vec<u8>,
    time_limit: OnceLock<Duration>,
}

/// Candidates that share a schema, which is built when it is first needed.
struct Batch {
    candidates: Vec<usize>,
    schema: OnceLock<Option<Schema>>,
}

/// What a job takes at a time.
struct Chunk {
    batch: Arc<Batch>,
    candidates: Vec<usize>,
    /// How many times the usual time they get.
    patience: usize,
}

#[derive(Default)]
struct State {
    /// By their turn, and then their best candidate.
    waiting: BTreeMap<(usize, usize), Chunk>,
    /// The candidates that have passed every input.
    survivors: BTreeMap<usize, Chunk>,
    tried: BTreeSet<usize>,
    error: Option<anyhow::Error>,
}

impl State {
    fn add(&mut self, candidates: Vec<usize>, at_a_time: usize) -> Arc<Batch> {
        let batch = Arc::new(Batch { candidates, schema: OnceLock::new() });
        for chunk in batch.candidates.chunks(at_a_time) {
            self.wait(chunk[0], Chunk { batch: batch.clone(), candidates: chunk.to_vec(), patience: 1 });
        }
        batch
    }

    fn wait(&mut self, turn: usize, chunk: Chunk) {
        self.waiting.insert((turn, chunk.candidates[0]), chunk);
    }

    fn best_survivor(&self) -> usize {
        self.survivors.keys().next().copied().unwrap_or(usize::MAX)
    }
}

impl<'a, F: Family> Screen<'a, F> {
    pub fn new(
        session: &'a Session<'a, F>,
        submission: &'a Submission<'a>,
        builder: &'a Builder,
        candidates: &'a [Candidate],
        jobs: usize,
    ) -> Self {
        let (first, inputs, state, profile) = (None, Vec::new(), Mutex::default(), PROFILES[0]);
        let mut screen = Self {
            session,
            submission,
            builder,
            candidates,
            jobs,
            profile,
            first,
            inputs,
            has_baseline: true,
            state,
        };
        screen.start(profile, |_| true);
        screen
    }

    fn start(&mut self, profile: Profile, is_wanted: impl Fn(&[usize]) -> bool) {
        let (mut state, at_a_time) = (State::default(), Schema::runs_at_a_time(self.builder));
        let batches = batches(self.candidates, self.builder).into_iter().filter(|batch| is_wanted(batch));
        let batches: Vec<_> = batches.map(|batch| state.add(batch, at_a_time)).collect();
        self.first = batches.into_iter().find(|batch| batch.candidates.len() > 1);
        (self.profile, self.state) = (profile, Mutex::new(state));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    fn is_stopped(&self) -> bool {
        self.session.stop.load(Ordering::Relaxed)
    }

    pub fn tried(&self) -> usize {
        self.state().tried.len()
    }

    pub fn build_first(&self) -> Result<()> {
        (self.session.progress)(0.0, "looking for a fix".into());
        self.first.iter().for_each(|batch| _ = self.schema(batch));
        self.state().error.take().map_or(Ok(()), Err)
    }

    /// Also chooses a build in which the unedited program fails them. In any other, every edit that changes
    /// nothing would pass.
    pub fn choose_inputs(&mut self, failed: &Trial<F::Case>, broad_test: &BroadTest) -> Result<()> {
        let problem = self.session.problem;
        self.has_baseline =
            failed.verdict == Verdict::WrongAnswer && !failed.run.output.trim_ascii().is_empty();
        self.add_input(failed.input.clone(), failed.expected.clone());
        let files = if problem.about.layout.most_cases() == Some(1) { ONE_CASE_FILES } else { 1 };
        for file in broad_test.screening_files().take(files) {
            if file.cases > CASES_IN_THE_SHORT_FILE {
                let cases = problem.read_all(&mut problem.about.reader(Scanner::new(
                    "",
                    &file.input[..],
                    Mode::Lenient,
                )))?;
                let cases = &cases[..CASES_IN_THE_SHORT_FILE];
                self.add_input(problem.file(cases), problem.answers(cases)?);
            }
            self.add_input(file.input.clone(), file.expected.clone());
        }
        for &profile in &PROFILES[..if self.builder.can_sanitize() { PROFILES.len() } else { 1 }] {
            if profile != self.profile {
                self.start(profile, |_| true);
                self.inputs.iter_mut().for_each(|input| input.time_limit = OnceLock::new());
            }
            let Some(schema) = self.first.as_ref().map(|batch| self.schema(batch)) else { return Ok(()) };
            match schema {
                Some(schema) if self.passing(schema, vec![None], 1)?[0].is_empty() => return Ok(()),
                None if profile == PROFILES[0] => return Ok(()),
                _ => {}
            }
        }
        // Only the edits that are built as they stand can still be told apart.
        self.start(Profile::Optimised, |batch| batch.len() == 1);
        Ok(())
    }

    /// For instance one that an edit has failed after it had passed the others.
    pub fn add_input(&mut self, text: Vec<u8>, expected: Vec<u8>) {
        // The failing input goes first unless it is long, since it fails the most edits.
        let is_shorter = |old: &Input| old.text.len() <= text.len().max(SPARE_BYTES);
        let at = self.inputs.iter().take_while(|old| is_shorter(old)).count();
        self.inputs.insert(at, Input { text, expected, time_limit: OnceLock::new() });
        let state = self.state.get_mut().expect("no job panics");
        for (survivor, chunk) in std::mem::take(&mut state.survivors) {
            state.wait(survivor, chunk);
        }
    }

    /// The best candidate that passes every input, and has not been given before.
    pub fn next_survivor(&self) -> Result<Option<usize>> {
        in_parallel(self.jobs, || {
            while let Some(chunk) = self.next_chunk() {
                if let Err(error) = self.screen(chunk) {
                    self.state().error.get_or_insert(error);
                }
            }
        });
        let mut state = self.state();
        let best = state.survivors.pop_first().map(|(best, _)| best).filter(|_| !self.is_stopped());
        state.error.take().map_or(Ok(best), Err)
    }

    fn next_chunk(&self) -> Option<Chunk> {
        let mut state = self.state();
        let (tried, all) = (state.tried.len(), self.candidates.len());
        let stage = format!("looking for a fix: {} of {} edits", grouped(tried as u64), grouped(all as u64));
        (self.session.progress)(tried as f64 / all as f64, stage);
        let is_due = state.waiting.keys().next()?.0 < state.best_survivor()
            && state.error.is_none()
            && !self.is_stopped();
        is_due.then(|| state.waiting.pop_first()).flatten().map(|(_, chunk)| chunk)
    }

    fn screen(&self, Chunk { batch, candidates, patience }: Chunk) -> Result<()> {
        let ([mut passed, mut slow], mut unswitched) = ([Vec::new(), Vec::new()], &[][..]);
        if let Some(schema) = self.schema(&batch) {
            let held = candidates.iter().copied().filter(|&it| schema.holds(it));
            [passed, slow] = self.passing(schema, held.map(Some).collect(), patience)?;
            unswitched = &schema.unswitched;
        }
        let mut state = self.state();
        for candidate in candidates.into_iter().filter(|_| !self.is_stopped()) {
            let again = |batch, patience| Chunk { batch, candidates: vec![candidate], patience };
            if batch.candidates.len() > 1
                && (unswitched.contains(&candidate) || self.schema(&batch).is_none())
            {
                // It gets a build of its own, after all the others.
                let alone = Arc::new(Batch { candidates: vec![candidate], schema: OnceLock::new() });
                state.wait(self.candidates.len() + candidate, again(alone, 1));
            } else if slow.contains(&Some(candidate)) {
                let turn = patience * (FIRST_RETRY + 2 * RETRY_FACTOR * candidate);
                state.wait(turn, again(batch.clone(), RETRY_FACTOR * patience));
            } else {
                state.survivors.extend(
                    passed.contains(&Some(candidate)).then(|| (candidate, again(batch.clone(), patience))),
                );
                state.tried.insert(candidate);
            }
        }
        Ok(())
    }

    fn schema<'b>(&self, batch: &'b Batch) -> Option<&'b Schema> {
        let build = || {
            let candidates: Vec<_> =
                batch.candidates.iter().map(|&index| (index, &self.candidates[index])).collect();
            match Schema::build(self.builder, &candidates, self.profile, &|| self.is_stopped()) {
                Err(BuildError::Machine(error)) => self.state().error.replace(error).and(None),
                built => built.ok().flatten(),
            }
        };
        batch.schema.get_or_init(build).as_ref()
    }

    /// Those of the candidates that pass every input, and those that may only need more time. `None` is the
    /// program with no edit.
    fn passing(
        &self,
        schema: &Schema,
        mut candidates: Vec<Option<usize>>,
        patience: usize,
    ) -> Result<[Vec<Option<usize>>; 2]> {
        let runner =
            self.submission.runner_for(&schema.program, self.profile == Profile::UnoptimisedWithSanitizers);
        let (longest, mut slow) = (SLOWDOWN * self.submission.time_limit(), Vec::new());
        for input in &self.inputs {
            if candidates.is_empty() {
                break;
            }
            let time_limit = longest.min(self.time_limit(input) * patience as u32);
            let run = (&input.text[..], time_limit, input.max_bytes());
            let mut answers = schema.answers(&runner, &candidates, run, &|| self.is_stopped())?.into_iter();
            candidates.retain(|&candidate| match answers.next() {
                Some(Answer::Printed { output, .. }) => {
                    self.submission.rules().compare.accepts(&input.expected, &output)
                }
                answer => {
                    let is_slow = matches!(answer, Some(Answer::OutOfTime))
                        && !self.has_baseline
                        && time_limit < longest;
                    slow.extend(is_slow.then_some(candidate));
                    false
                }
            });
        }
        Ok([candidates, slow])
    }

    fn time_limit(&self, input: &Input) -> Duration {
        let baseline = || {
            let schema = self.first.as_ref().filter(|_| self.has_baseline)?.schema.get()?.as_ref()?;
            let runner = self.submission.runner_for(&schema.program, true);
            let run = (&input.text[..], self.submission.time_limit(), input.max_bytes());
            let answer = schema.answers(&runner, &[None], run, &|| self.is_stopped()).ok()?.pop()?;
            if let Answer::Printed { time, .. } = answer { Some(time) } else { None }
        };
        *input.time_limit.get_or_init(|| {
            BASE_TIME
                + TIME_A_BYTE * input.text.len() as u32
                + BASELINE_FACTOR * baseline().unwrap_or_default()
        })
    }
}

impl Input {
    fn max_bytes(&self) -> usize {
        2 * self.expected.len() + SPARE_BYTES
    }
}
