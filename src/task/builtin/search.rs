//! Looks for a failing input: earlier failures and the sample, then small, random and largest cases by turns.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;

use super::pace::{BatchLimit, work};
use super::tally::Tally;
use super::timing::TestOrigin;
use super::trial::{Judge, Trial, Verdict};
use crate::generate::{Case, Pattern, Rng, Size, Sweep};
use crate::problems::Family;
use crate::process::alone;
use crate::words::count;

/// Random cases start this far above the least size, and the reach doubles every other batch.
const FIRST_REACH: usize = 4;
/// The most cases in a random file.
const MAX_RANDOM_CASES: usize = 40;
/// One random case in this many has the largest size within reach.
const LARGEST_ONE_IN: usize = 6;
/// Where the sweep holds every case there is, random ones add little, so it gets this many times their time.
const SWEEP_TIME_FACTOR: u32 = 20;
/// A small failure says more than a large one, so small cases start this much sooner than the largest.
const HEAD_START: Duration = Duration::from_millis(400);

/// Where to look for a failure.
pub struct Plan<C> {
    /// The user's own inputs. If there are any, all of them are tried and nothing else.
    pub given: Option<Vec<Vec<C>>>,
    /// Earlier failures, which are tried first.
    pub saved: Vec<Vec<C>>,
    pub patterns: Vec<Pattern<C>>,
    /// Every small case, if they are to be tried.
    pub sweep: Option<Sweep<C>>,
    pub seed: u64,
    /// Without one, the search goes on until it is stopped.
    pub budget: Option<Duration>,
    pub jobs: usize,
}

pub struct Found<C> {
    pub trial: Trial<C>,
    pub found_in: FoundIn,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FoundIn {
    /// With its index in the plan, like the next.
    Given(usize),
    Saved(usize),
    Sample,
    Generated,
}

/// Each number counts the batches of its kind.
#[derive(Clone)]
enum Batch {
    Given(usize),
    Sweep(Range<usize>),
    Random(usize, BatchLimit),
    Largest(usize),
}

enum BatchResult<C> {
    Passed,
    Failed(Box<Trial<C>>),
    Cancelled,
}

/// How far one kind of batch has got.
#[derive(Clone, Copy)]
struct Stream {
    next: usize,
    spent: Duration,
    limit: BatchLimit,
}

struct State<C> {
    next_given: usize,
    small: Stream,
    random: Stream,
    largest: Stream,
    /// The quickest run so far.
    start_up: Duration,
    tally: Tally,
    outcome: Option<Result<Found<C>>>,
}

struct Search<'a, F: Family> {
    judge: &'a Judge<'a, F>,
    plan: &'a Plan<F::Case>,
    /// The user's inputs, or else the saved failures and the sample.
    given: Vec<(FoundIn, &'a [F::Case])>,
    started: Duration,
    state: Mutex<State<F::Case>>,
    /// Set once there is an outcome.
    done: AtomicBool,
}

impl<C> Plan<C> {
    /// Whether Ctrl-C is its ordinary end.
    pub fn is_endless(&self) -> bool {
        self.budget.is_none() && self.given.is_none()
    }

    pub fn origin(&self) -> TestOrigin {
        if self.given.is_some() { TestOrigin::User } else { TestOrigin::Generated }
    }
}

impl<F: Family> Judge<'_, F> {
    pub(super) fn search(&self, plan: &Plan<F::Case>) -> Result<(Tally, Option<Found<F::Case>>)> {
        let mut sample = self.problem.sample()?;
        sample.retain(|case| self.sizes.contains(&case.size()));
        let (files, found_in): (_, fn(usize) -> FoundIn) = match &plan.given {
            Some(files) => (files, FoundIn::Given),
            None => (&plan.saved, FoundIn::Saved),
        };
        let files = files.iter().enumerate().map(|(index, cases)| (found_in(index), &cases[..]));
        let sample = sample.chunks(self.most_cases).filter(|_| plan.given.is_none());
        let given = files.chain(sample.map(|cases| (FoundIn::Sample, cases))).collect();
        let stream = Stream { next: 0, spent: Duration::ZERO, limit: BatchLimit::first() };
        let state = Mutex::new(State {
            next_given: 0,
            small: stream,
            random: stream,
            largest: stream,
            start_up: Duration::MAX,
            tally: Tally::default(),
            outcome: None,
        });
        let (started, done) = ((self.clock)(), AtomicBool::new(false));
        let search = Search { judge: self, plan, given, started, state, done };

        // The sample runs alone, as a fair measure of the start-up. So do the saved failures and the
        // smallest cases, so that no larger failure gets in before theirs.
        let _ = (0..plan.saved.len() + 2).all(|_| search.step());
        super::in_parallel(plan.jobs, || while search.step() {});
        let state = search.state.into_inner().expect("no job panics");
        Ok((state.tally, state.outcome.transpose()?))
    }
}

impl<F: Family> Search<'_, F> {
    fn state(&self) -> MutexGuard<'_, State<F::Case>> {
        self.state.lock().expect("no job panics")
    }

    /// Runs one batch, or returns false if there is none.
    fn step(&self) -> bool {
        let Some(batch) = self.next_batch() else { return false };
        let found_in = if let Batch::Given(index) = batch { self.given[index].0 } else { FoundIn::Generated };
        let outcome = match self.run_batch(&batch) {
            Ok(BatchResult::Passed | BatchResult::Cancelled) => return true,
            Ok(BatchResult::Failed(trial)) => Ok(Found { trial: *trial, found_in }),
            Err(error) => Err(error),
        };
        // The first failure stands, and no error of another job hides it.
        let first = &mut self.state().outcome;
        if !matches!(first, Some(Ok(_))) {
            *first = Some(outcome);
        }
        self.done.store(true, Ordering::Relaxed);
        true
    }

    fn next_batch(&self) -> Option<Batch> {
        let (state, elapsed) = (&mut *self.state(), (self.judge.clock)() - self.started);
        let share = match self.plan.budget {
            _ if self.plan.given.is_some() => state.next_given as f64 / self.given.len() as f64,
            budget => budget.map_or(1.0, |budget| elapsed.div_duration_f64(budget)),
        };
        (self.judge.progress)(share, format!("{} passed", count(state.tally.passed(), "case")));
        let take = |next: &mut usize, step: usize| std::mem::replace(next, *next + step);
        if state.outcome.is_some() || self.judge.is_stopped() {
            return None;
        } else if state.next_given < self.given.len() {
            return Some(Batch::Given(take(&mut state.next_given, 1)));
        } else if self.plan.given.is_some() {
            return None;
        }

        // Whatever the budget, each kind gets its first turn. Then they share the time.
        let State { small, random, largest, .. } = state;
        let is_late = self.plan.budget.is_some_and(|budget| elapsed >= budget);
        let unswept = self.plan.sweep.as_ref().map_or(0, Sweep::count) - small.next;
        let favour =
            if self.plan.sweep.as_ref().is_some_and(|sweep| sweep.complete) { SWEEP_TIME_FACTOR } else { 1 };
        let largest_is_due = match largest.next {
            0 => random.next > 0 && (is_late || elapsed >= HEAD_START),
            next => !is_late && next < self.plan.patterns.len() && largest.spent <= random.spent,
        };
        if largest_is_due {
            Some(Batch::Largest(take(&mut largest.next, 1)))
        } else if unswept > 0 && (small.next == 0 || !is_late && small.spent <= favour * random.spent) {
            let length = (small.limit.cases as usize).min(self.judge.most_cases).min(unswept);
            Some(Batch::Sweep(take(&mut small.next, length)..small.next))
        } else {
            (random.next == 0 || !is_late).then(|| Batch::Random(take(&mut random.next, 1), random.limit))
        }
    }

    /// Cases of different patterns and sizes. The first batches are small, as small failures shrink fastest.
    fn random(&self, index: usize, mut limit: BatchLimit) -> Result<Vec<F::Case>> {
        let (generator, mut rng) = (self.judge.problem.generator, Rng::new(self.plan.seed, index as u64));
        let (least, most) = self.judge.sizes.clone().into_inner();
        let reach = FIRST_REACH.saturating_mul(2_usize.saturating_pow((index / 2) as u32));
        let most = most.min(least.saturating_add(reach));
        let shortest = least.min(*self.judge.problem.about.sizes.start());
        // However slow the program is, it meets a second case once.
        let fewest = self.judge.most_cases.min(if index == 0 { 2 } else { 1 });
        let wanted = rng.mostly_small(1..=self.judge.most_cases.min(MAX_RANDOM_CASES));
        let mut cases = Vec::new();
        for pattern in self.patterns_from(index).take(wanted.min(limit.cases as usize).max(fewest)) {
            let long = if rng.one_in(LARGEST_ONE_IN) { most } else { rng.mostly_small(least..=most) };
            let short =
                if generator.is_oblong() && rng.one_in(2) { rng.within(shortest..=long) } else { long };
            if cases.len() < fewest || work(long) <= limit.work {
                limit.work -= work(long);
                let (height, width) = if rng.one_in(2) { (long, short) } else { (short, long) };
                cases.push(pattern.make(Size { height, width }, &mut rng)?);
            }
        }
        Ok(cases)
    }

    /// As large a file as the options allow, and the judge is known to send.
    fn largest(&self, index: usize) -> Result<Vec<F::Case>> {
        let cases = self.judge.problem.about.layout.most_cases().unwrap_or(1).min(self.judge.most_cases);
        // Random batches count their streams up from 0, so these count down.
        let (size, mut rng) =
            (Size::square(*self.judge.sizes.end()), Rng::new(self.plan.seed, !(index as u64)));
        self.patterns_from(index).take(cases).map(|pattern| pattern.make(size, &mut rng)).collect()
    }

    fn patterns_from(&self, index: usize) -> impl Iterator<Item = &Pattern<F::Case>> {
        self.plan.patterns.iter().cycle().skip(index % self.plan.patterns.len())
    }

    fn run_batch(&self, batch: &Batch) -> Result<BatchResult<F::Case>> {
        let began = (self.judge.clock)();
        let cases = match batch.clone() {
            Batch::Given(index) => self.given[index].1.to_vec(),
            Batch::Sweep(range) => {
                self.plan.sweep.as_ref().map_or(Ok(Vec::new()), |sweep| sweep.cases(range))?
            }
            Batch::Random(index, limit) => self.random(index, limit)?,
            Batch::Largest(index) => self.largest(index)?,
        };
        let is_done = || self.done.load(Ordering::Relaxed);
        let Some(mut trial) = self.judge.try_cases(cases, &is_done)? else {
            return Ok(BatchResult::Cancelled);
        };

        if trial.verdict == Verdict::TimeLimit {
            let is_whole = self.judge.is_timed_whole(self.plan.origin(), trial.cases.len());
            let Some(confirmed) = alone(|| self.judge.confirm_timeout(trial, self.plan.origin(), &is_done))?
            else {
                return Ok(BatchResult::Cancelled);
            };
            trial = confirmed;
            self.state().tally.flaky_timeouts += u64::from(is_whole && trial.verdict == Verdict::Accepted);
            self.done.fetch_or(trial.verdict != Verdict::Accepted, Ordering::Relaxed);
        }
        self.state().tally.runs += 1;
        if trial.verdict != Verdict::Accepted {
            return Ok(BatchResult::Failed(Box::new(trial)));
        }
        self.record(batch, &trial, (self.judge.clock)() - began);
        Ok(BatchResult::Passed)
    }

    fn record(&self, batch: &Batch, Trial { cases, input, run, .. }: &Trial<F::Case>, spent: Duration) {
        let State { small, random, largest, start_up, tally, .. } = &mut *self.state();
        let size = cases.iter().map(Case::size).max().unwrap_or(0);
        *start_up = run.elapsed.min(*start_up);
        let (passed, stream) = match batch {
            &Batch::Given(index) if matches!(self.given[index].0, FoundIn::Saved(_)) => {
                (&mut tally.saved, None)
            }
            Batch::Given(_) => (&mut tally.given, None),
            Batch::Sweep(_) => (&mut tally.small, Some(small)),
            Batch::Random(..) => (&mut tally.random, Some(random)),
            Batch::Largest(_) => (&mut tally.random, Some(largest)),
        };
        if let Some(stream) = stream {
            stream.spent += spent;
            stream.limit.record(cases, run.elapsed, *start_up, self.judge.time_limit);
        }
        let is_whole = self.judge.is_timed_whole(self.plan.origin(), cases.len());
        tally.sanitizer_inputs.offer(input, (size, if is_whole { cases.len() } else { 0 }), *passed == 0);
        *passed += cases.len() as u64;

        tally.largest = tally.largest.max(size);
        if matches!(batch, Batch::Random(..) | Batch::Largest(_)) {
            tally.largest_random = tally.largest_random.max(size);
        }
        let is_judges_size = self.judge.problem.about.sizes.contains(&size);
        tally.record_pass(run, is_whole && (self.plan.given.is_some() || is_judges_size));
    }
}
